// What every program over a shot starts with.

@group(0) @binding(0) var<uniform> shot: Shot;

// Lines are drawn this many pixels nearer than they are, so that the surface that they lie on does not hide them.
const LINE_LIFT = 2.5;

// What a place is divided by, at that distance in front of the camera.
fn divisor(lens: vec4f, distance: f32) -> f32 {
    return select(distance, 1.0, lens.y != 0.0);
}

// For any length that floats hold. Zero stays zero.
fn unit(direction: vec3f) -> vec3f {
    let scaled = direction / max(max(abs(direction.x), abs(direction.y)), max(abs(direction.z), 1e-30));
    return scaled / max(length(scaled), 1e-30);
}

fn by_rows(x: vec4f, y: vec4f, z: vec4f, point: vec3f) -> vec3f {
    return vec4f(point, 1.0) * mat3x4f(x, y, z);
}

// Looking from off the middle of the lens moves all but what is in focus.
fn lens_shift(z: f32) -> vec3f {
    return vec3f(shot.eye.xy * (1.0 + z * shot.eye.z), 0.0);
}

fn pixel_in(lens: vec4f, seen: vec3f) -> vec2f {
    return lens.zw + lens.x * vec2f(seen.x, -seen.y) / divisor(lens, -seen.z);
}

// With its depth.
fn pixel_of(seen: vec3f) -> vec3f {
    return vec3f(pixel_in(shot.lens, seen - lens_shift(seen.z)), (shot.depth.x - shot.depth.y * seen.z) / divisor(shot.lens, -seen.z));
}

fn distance_in(lens: vec4f, depths: vec4f, depth: f32) -> f32 {
    return select(depths.x / max(depth, 1e-9), (depth - depths.x) / depths.y, lens.y != 0.0);
}

fn seen_through(pixel: vec2f, depth: f32) -> vec3f {
    let distance = distance_in(shot.lens, shot.depth, depth);
    return vec3f((pixel - shot.lens.zw) * vec2f(1.0, -1.0) * divisor(shot.lens, distance) / shot.lens.x, -distance) + lens_shift(-distance);
}

fn toward_eye_from(seen: vec3f) -> vec3f {
    return select(unit(vec3f(shot.eye.xy, 0.0) - seen), vec3f(0.0, 0.0, 1.0), shot.lens.y != 0.0);
}

fn pixel_width_at(seen: vec3f) -> f32 {
    return divisor(shot.lens, -seen.z) / shot.lens.x;
}

fn to_clip(seen: vec3f) -> vec4f {
    let w = divisor(shot.lens, -seen.z);
    let to_ndc = vec2f(2.0, -2.0) / vec2f(shot.size);
    let centre = shot.lens.zw * to_ndc + vec2f(-1.0, 1.0);
    return vec4f((seen - lens_shift(seen.z)).xy * shot.lens.x * abs(to_ndc) + centre * w, shot.depth.x - shot.depth.y * seen.z, w);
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
