// What every program over a shot starts with.

@group(0) @binding(0) var<uniform> shot: Shot;

// Lines are drawn this many pixels nearer than they are, so that the surface that they lie on does not hide them.
const LINE_LIFT = 2.5;

// What a place is divided by, at that distance in front of the camera.
fn divisor(lens: vec4f, distance: f32) -> f32 {
    return select(distance, 1.0, lens.y != 0.0);
}

fn to_clip(seen: vec3f) -> vec4f {
    let w = divisor(shot.lens, -seen.z);
    let to_ndc = vec2f(2.0, -2.0) / vec2f(shot.size);
    let centre = shot.lens.zw * to_ndc + vec2f(-1.0, 1.0);
    return vec4f(seen.xy * shot.lens.x * abs(to_ndc) + centre * w, shot.depth.x - shot.depth.y * seen.z, w);
}

fn pyramid_cell_pixels(level: u32) -> u32 {
    return PYRAMID_STEP << (2u * level);
}

// The cells across and down a level, and where it starts.
fn pyramid_level(level: u32) -> vec3u {
    var found = vec3u(0u);
    for (var i = 0u; i <= level; i++) {
        let cell = pyramid_cell_pixels(i);
        found = vec3u((shot.size + cell - 1u) / cell, found.z + found.x * found.y);
    }
    return found;
}
