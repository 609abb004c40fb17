// Patterns
#include <color>
#include <noise>
#include <sdf>

// Squares of that size.
//: generator; size=90 0.01..65536; angle=0; first=#1a1a22; second=#f2eee4
fn checkers(uv: vec2f, p: Checkers) -> vec4f {
    let at = rotate(place_of(uv), -p.angle) - p.size / 2.0;
    let across = stripes(at.x, 2.0 * p.size, 0.5);
    return mix_colors(p.first, p.second, mix(across, 1.0 - across, stripes(at.y, 2.0 * p.size, 0.5)));
}

// Lines that far apart.
//: generator; size=60 0.01..65536; thickness=2 0..65536; angle=0; ink=#5a7fb0; paper=#f7f4ec
fn grid_lines(uv: vec2f, p: GridLines) -> vec4f {
    let at = rotate(place_of(uv), -p.angle);
    let share = min(p.thickness / p.size, 1.0);
    return mix_colors(p.ink, p.paper, (1.0 - stripes(at.x, p.size, share)) * (1.0 - stripes(at.y, p.size, share)));
}

// Each colour in turn. They move by one for each 1 of `phase`.
//: generator; size=90 0.01..65536; angle=0; phase=0; colors=#264653 #2a9d8f #e9c46a #f4a261 #e76f51
fn bars(uv: vec2f, p: Bars) -> vec4f {
    let at = dot(place_of(uv), heading(p.angle)) / p.size - p.phase;
    let edge = round(at);
    return mix_colors(color_of(p.colors, i32(edge) - 1), color_of(p.colors, i32(edge)), coverage((edge - at) * p.size));
}

// Clouds, with features of about that size. With `colored`, each channel has its own, which suits displace.
//: generator; size=220 0.01..65536; int octaves=4 1..10; phase=0; colored=false; colors=#000000 #ffffff
fn noise(uv: vec2f, p: Noise) -> vec4f {
    let at = vec3f(place_of(uv) / p.size, p.phase + 0.37);
    var color = ramp(p.colors, 0.5 + 0.7 * fbm(at, p.octaves));
    if p.colored {
        color = vec4f(color.r, ramp(p.colors, 0.5 + 0.7 * fbm(at + 41.0, p.octaves)).g, ramp(p.colors, 0.5 + 0.7 * fbm(at - 73.0, p.octaves)).b, color.a);
    }
    return color;
}

// A gradient across the image, in an ordered dither of squares of `size`.
//: generator; size=6 0.01..256; angle=1.5708; colors=#1d2b53 #7e2553 #ff004d #ffa300 #ffec27
fn dithered_ramp(uv: vec2f, p: DitheredRamp) -> vec4f {
    let square = floor(place_of(uv) / p.size);
    let way = heading(p.angle);
    let place = saturate(0.5 + dot((square + 0.5) * p.size / info.size - 0.5, way) / (abs(way.x) + abs(way.y)));
    return color_of(p.colors, i32(place * f32(count_of(p.colors) - 1) + bayer(vec2i(square))));
}

// Plane waves in that many directions, which never repeat.
//: generator; size=46 0.1..8192; int waves=7 1..32; phase=0; colors=#10122b #3b3f8f #e06c75 #ffe7b3
fn quasicrystal(uv: vec2f, p: Quasicrystal) -> vec4f {
    var sum = 0.0;
    for (var i = 0; i < p.waves; i++) {
        sum += cos(TAU * (dot(place_of(uv - 0.5), heading(PI * f32(i) / f32(p.waves))) / p.size + p.phase));
    }
    return ramp(p.colors, 0.45 + 0.36 * sum / sqrt(f32(p.waves)));
}

// Two sets of rings, whose middles are `offset` apart and circle with `phase`.
//: generator; size=14 0.1..8192; offset=140; phase=0; ink=#14131c; paper=#f4efe3
fn moire(uv: vec2f, p: Moire) -> vec4f {
    let at = place_of(uv - 0.5);
    let step = heading(TAU * p.phase) * p.offset / 2.0;
    return mix_colors(p.ink, p.paper, (1.0 - stripes(distance(at, step), p.size, 0.45)) * (1.0 - stripes(distance(at, -step), p.size, 0.45)));
}

// A slice through a gyroid, which repeats each `size`, and each 1 of `phase`.
//: generator; size=270 0.1..8192; phase=0.1; colors=#0d2b45 #2a7f8e #f6ecd4 #e58f4d #6b2737
fn gyroid(uv: vec2f, p: Gyroid) -> vec4f {
    let at = TAU * vec3f(place_of(uv) / p.size, p.phase);
    return ramp(p.colors, 0.5 + dot(sin(at), cos(at.yzx)) / 3.0);
}

// A sunflower's seeds, each a golden angle on from the last.
//: generator; size=15 0.5..1024; fill=0.72 0..1; phase=0; colors=#ffd166 #ef476f #7b2cbf; paper=#14101f
fn phyllotaxis(uv: vec2f, p: Phyllotaxis) -> vec4f {
    let at = rotate(place_of(uv - 0.5), -TAU * p.phase) / p.size;
    // Two Fibonacci numbers near the radius span the lattice there, so the nearest seed is a corner of one of its cells.
    let order = max(round(log(2.236 * 1.77 * max(length(at), 0.5)) / log(1.618034)), 2.0);
    let steps = round(pow(vec2f(1.618034), order + vec2f(0.0, 1.0)) / sqrt(5.0));
    let turns = steps * 0.381966 - round(steps * 0.381966);
    let corner = floor(inverse_of(mat2x2f(turns.x, steps.x, turns.y, steps.y)) * vec2f(angle_of(at) / TAU, dot(at, at)));
    var nearest = vec2f(1e9, 0.0);
    for (var i = 0; i < 16; i++) {
        let seed = max(dot(corner + vec2f(f32(i % 4 - 1), f32(i / 4 - 1)), steps), 1.0);
        let away = distance(at, sqrt(seed) * heading(TAU * fract(seed * 0.381966)));
        nearest = select(nearest, vec2f(away, seed), away < nearest.x);
    }
    let color = ramp(p.colors, 2.0 * sqrt(nearest.y) * p.size / length(info.size));
    return over(p.paper, vec4f(color.rgb, color.a * coverage((nearest.x - p.fill) * p.size)));
}

// Cells of a honeycomb that swell in rings.
//: generator; size=64 0.5..4096; wavelength=420 1..65536; phase=0; colors=#16324f #2ec4b6 #fdfffc; paper=#0a1422
fn hex_pulse(uv: vec2f, p: HexPulse) -> vec4f {
    let at = place_of(uv - 0.5);
    let within = repeat_hex(at / p.size) * p.size;
    let swell = 0.5 + 0.5 * cos(TAU * (distance(at, within) / p.wavelength - p.phase));
    let color = ramp(p.colors, swell);
    return over(p.paper, vec4f(color.rgb, color.a * coverage(sd_ngon(within.yx, p.size * (0.2 + 0.34 * swell), 6.0))));
}

// The smooth count of steps to escape, or -1.
fn escape(start: vec2f, constant: vec2f, most: i32) -> f32 {
    var z = start;
    for (var i = 0; i < most; i++) {
        z = vec2f(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + constant;
        if dot(z, z) > 65536.0 {
            return max(f32(i) + 4.0 - log2(log2(dot(z, z))), 0.0);
        }
    }
    return -1.0;
}

// The Mandelbrot set, 3 wide at a `zoom` of 1. Floats hold out to a zoom of about 10,000.
//: generator; center=-0.6,0; zoom=1 0.01..1e7; int iterations=200 1..8192; phase=0; inside=#05040a
//: colors=#0a1045 #1f6fb2 #e9fbff #ffb000 #5a1400
fn mandelbrot(uv: vec2f, p: Mandelbrot) -> vec4f {
    let steps = escape(vec2f(0.0), p.center + centered(uv, vec2f(0.5)) * vec2f(3.0, -3.0) / p.zoom, p.iterations);
    return select(cycle(p.colors, sqrt(max(steps, 0.0)) / 8.0 - 0.2 + p.phase), p.inside, steps < 0.0);
}

// The Julia set of `constant`.
//: generator; constant=-0.8,0.156; center=0,0; zoom=1 0.01..1e7; int iterations=300 1..8192; phase=0; inside=#05040a
//: colors=#12082b #7b2d8b #ff6f61 #ffe8a3 #1f8a8a
fn julia(uv: vec2f, p: Julia) -> vec4f {
    let steps = escape(p.center + centered(uv, vec2f(0.5)) * vec2f(3.0, -3.0) / p.zoom, p.constant, p.iterations);
    return select(cycle(p.colors, sqrt(max(steps, 0.0)) / 16.0 - 0.1 + p.phase), p.inside, steps < 0.0);
}
