// Warps
#include <domain>

fn nearness(at: vec2f, radius: f32) -> f32 {
    return saturate(1.0 - dot(at, at) / (radius * radius));
}

// A wedge, mirrored all the way round.
//: filter linear; int folds=6 1..256; angle=0; center=0.5,0.5
fn kaleidoscope(uv: vec2f, p: Kaleidoscope) -> vec4f {
    return light(bounce(uncentered(rotate(fold(centered(uv, p.center), f32(p.folds)), p.angle), p.center)));
}

// Turns the middle by `angle`, and less out to `radius`, which is a share of the shorter side.
//: filter linear; angle=3; radius=0.5 0.001..8; center=0.5,0.5
fn swirl(uv: vec2f, p: Swirl) -> vec4f {
    let at = centered(uv, p.center);
    let near = nearness(at, p.radius);
    return light(uncentered(rotate(at, -p.angle * near * near), p.center));
}

// The middle is that many times as large, or as small.
//: filter linear; zoom=2 0.3..16; radius=0.45 0.001..8; center=0.5,0.5
fn bulge(uv: vec2f, p: Bulge) -> vec4f {
    let at = centered(uv, p.center);
    let near = nearness(at, p.radius);
    return light(uncentered(at * pow(p.zoom, -near * near), p.center));
}

// Rings that move out by one for each 1 of `phase`.
//: filter linear; amount=8 -1024..1024; wavelength=70 0.1..8192; phase=0; center=0.5,0.5
fn ripple(uv: vec2f, p: Ripple) -> vec4f {
    let at = place_of(uv - p.center);
    return light(uv + at / max(length(at), p.wavelength / 4.0) * p.amount * sin(TAU * (length(at) / p.wavelength - p.phase)) / info.size);
}

// A wave that runs along `angle`.
//: filter linear; amount=16 -1024..1024; wavelength=180 0.1..8192; angle=0; phase=0
fn wave(uv: vec2f, p: Wave) -> vec4f {
    let along = dot(place_of(uv), heading(p.angle));
    return light(uv - heading(p.angle + PI / 2.0) * p.amount * sin(TAU * (along / p.wavelength - p.phase)) / info.size);
}

// The side toward `angle` shows the other side.
//: filter linear; angle=0; center=0.5,0.5
fn mirror(uv: vec2f, p: Mirror) -> vec4f {
    let at = centered(uv, p.center);
    return light(uncentered(at - 2.0 * max(dot(at, heading(p.angle)), 0.0) * heading(p.angle), p.center));
}

// Wraps it round the centre, with its top in the middle, or unrolls it from there.
//: filter linear; unroll=false; angle=0; center=0.5,0.5
fn polar(uv: vec2f, p: Polar) -> vec4f {
    let at = centered(uv, p.center);
    let wrapped = vec2f(fract((angle_of(at) - p.angle) / TAU), 2.0 * length(at));
    return light(select(wrapped, uncentered(uv.y / 2.0 * heading(TAU * uv.x + p.angle), p.center), p.unroll));
}

// The mean over a pixel that covers `reach` of the image.
fn shrunk(uv: vec2f, reach: vec2f) -> vec4f {
    let step = vec3f(0.25, -0.25, 0.0);
    return (light(uv + step.xx * reach) + light(uv + step.xy * reach) + light(uv + step.yx * reach) + light(uv + step.yy * reach)) / 4.0;
}

// That many copies each way.
//: filter linear; count=3,3 0.01..1024; offset=0,0; mirrored=false
fn tile(uv: vec2f, p: Tile) -> vec4f {
    let at = uv * p.count - p.offset;
    return shrunk(select(fract(at), bounce(at), p.mirrored), select(vec2f(0.0), p.count, p.count > vec2f(1.0)) / info.pixels);
}

// It holds itself, `ratio` times smaller each time, in a spiral with that many arms. Each 1 of `phase` zooms in by one.
//: filter linear; ratio=3 1.05..64; int arms=1 -8..8; phase=0; center=0.5,0.5
fn droste(uv: vec2f, p: Droste) -> vec4f {
    let at = centered(uv, p.center);
    let period = log(p.ratio);
    let lean = f32(p.arms) * period / TAU;
    let spiral = vec2f(log(max(2.0 * length(at), 1e-9)), angle_of(at));
    let radius = exp((fract((spiral.x + lean * spiral.y) / period - p.phase) - 1.0) * period) / 2.0;
    return shrunk(uncentered(radius * heading(spiral.y - lean * spiral.x), p.center), (min(radius / length(at), 8.0) - 1.0) / info.pixels);
}
