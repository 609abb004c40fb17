// Blur and glow
#include <color>
#include <domain>
#include <passes>

// A Gaussian blur whose deviation is `radius`. It costs the same at any radius, and keeps all of the light.
//: filter linear; radius=8 0..4096
fn blur(uv: vec2f, p: Blur) -> vec4f {
    return light(uv);
}

// Light above `threshold` glows.
//: filter linear; radius=24 0..1024; threshold=0.6 0..100; amount=1 0..100
fn bloom(uv: vec2f, p: Bloom) -> vec4f {
    let own = texel(input0, here);
    let glow = p.amount * (texel(input1, here) + texel(input2, here) + texel(input3, here)).rgb / 3.0;
    return vec4f(own.rgb + glow, own.a + (1.0 - own.a) * saturate(max(glow.r, max(glow.g, glow.b))));
}

fn bloom_bright(uv: vec2f, p: Bloom) -> vec4f {
    let own = texel(input0, here);
    let most = max(own.r, max(own.g, own.b));
    return own * max(most - p.threshold, 0.0) / max(most, 1e-6);
}

// Smooths colours that are within `tolerance` of each other, and keeps edges.
//: filter; radius=6 0..64; tolerance=0.12 0.001..2
fn bilateral(uv: vec2f, p: Bilateral) -> vec4f {
    let own = sqrt(max(light(uv), vec4f(0.0)));
    var sum = own * own;
    var total = 1.0;
    for (var i = 0.5; i < 48.0; i += 1.0) {
        let tap = max(light(uv + p.radius * sqrt(i / 48.0) * heading(2.39996 * i) / info.size), vec4f(0.0));
        let apart = (sqrt(tap) - own) / p.tolerance;
        let weight = exp(-i / 32.0 - dot(apart, apart) / 2.0);
        sum += weight * tap;
        total += weight;
    }
    return to_srgb(sum / total);
}

// Smears along a line of that length.
//: filter linear; length=40 0..4096; angle=0
fn motion_blur(uv: vec2f, p: MotionBlur) -> vec4f {
    var sum = vec4f(0.0);
    for (var i = -3.5; i < 4.0; i += 1.0) {
        sum += light(uv + i / 8.0 * info.stage.x * p.length * heading(p.angle) / info.size);
    }
    return sum / 8.0;
}

fn motion_blur_pass(uv: vec2f, p: MotionBlur) -> vec4f {
    return motion_blur(uv, p);
}

// Smears away from a point by a share of the distance, and around it by an angle.
//: filter linear; zoom=0.2 0..4; spin=0; center=0.5,0.5
fn radial_blur(uv: vec2f, p: RadialBlur) -> vec4f {
    var sum = vec4f(0.0);
    for (var i = -3.5; i < 4.0; i += 1.0) {
        let share = i / 8.0 * info.stage.x;
        sum += light(uncentered(rotate(centered(uv, p.center), share * p.spin) * exp(share * p.zoom), p.center));
    }
    return sum / 8.0;
}

fn radial_blur_pass(uv: vec2f, p: RadialBlur) -> vec4f {
    return radial_blur(uv, p);
}

// Each pixel takes the colour of the calmest of eight sectors around it, which looks like dabs of paint.
//: filter; radius=10 0..64
fn oil_paint(uv: vec2f, p: OilPaint) -> vec4f {
    let own = max(light(uv), vec4f(0.0)) / 7.0;
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var sector = 0.0; sector < 8.0; sector += 1.0) {
        var mean = sqrt(own / 7.0);
        var squares = own;
        for (var i = 0.5; i < 6.0; i += 1.0) {
            let step = p.radius * sqrt(i / 6.0) * heading(TAU / 8.0 * (sector + 1.4 * fract(0.618 * i)));
            let tap = max(light(uv + step / info.size), vec4f(0.0)) / 7.0;
            mean += sqrt(tap / 7.0);
            squares += tap;
        }
        let spread = 1.0 + 2000.0 * max(dot(squares - mean * mean, vec4f(1.0)), 0.0);
        let weight = 1.0 / (spread * spread * spread);
        sum += weight * squares;
        total += weight;
    }
    return to_srgb(sum / max(total, 1e-30));
}

fn middle(a: vec4f, b: vec4f, c: vec4f) -> vec4f {
    return max(min(a, b), min(max(a, b), c));
}

// The median of nine taps, which takes out specks.
//: filter linear; radius=1 0..32
fn median(uv: vec2f, p: Median) -> vec4f {
    var lows = vec4f(-1e9);
    var highs = vec4f(1e9);
    var middles: array<vec4f, 3>;
    for (var row = 0; row < 3; row++) {
        let y = f32(row - 1) * p.radius;
        let a = light(uv + vec2f(-p.radius, y) / info.size);
        let b = light(uv + vec2f(0.0, y) / info.size);
        let c = light(uv + vec2f(p.radius, y) / info.size);
        lows = max(lows, min(a, min(b, c)));
        highs = min(highs, max(a, max(b, c)));
        middles[row] = middle(a, b, c);
    }
    return middle(lows, middle(middles[0], middles[1], middles[2]), highs);
}

// Adds what a blur would take away.
//: filter; radius=2 0..256; amount=1 0..20
fn sharpen(uv: vec2f, p: Sharpen) -> vec4f {
    let own = sample(uv);
    return vec4f(own.rgb + p.amount * (own.rgb - other(uv).rgb), own.a);
}

// The same image with `scale` pixels to one of the canvas's: finer before a crisp filter, or coarser before a costly one.
//: filter linear; scale=1 0.01..4
fn resample(uv: vec2f, p: Resample) -> vec4f {
    let size = vec2f(size_of(input0));
    return select(light(uv), spline_at(input0, uv * size), info.pixels.x > 1.2 * size.x);
}

// Over grey, so that an edge of alpha alone is an edge too.
fn brightness(step: vec2f) -> f32 {
    let tap = read_at(input0, vec2f(here) + 0.5 + step);
    return sqrt(max(dot(tap.rgb, LUMINANCE) + 0.2 * (1.0 - tap.a), 0.0));
}

// How far a stair runs that way, and whether its brightness rises at the end.
fn stair_end(start: vec2f, way: vec2f, level: f32, tolerance: f32) -> vec2f {
    var far = 0.0;
    var change = 0.0;
    for (var i = 0; i < 16 && abs(change) < tolerance; i++) {
        far += select(select(4.0, 2.0, i < 13), 1.0, i < 10);
        change = brightness(start + far * way) - level;
    }
    return vec2f(far - 0.5, change);
}

// FXAA, for the stair steps that a shader leaves.
//: filter linear; threshold=0.06 0.001..1
fn antialias(uv: vec2f, p: Antialias) -> vec4f {
    let own = brightness(vec2f(0.0));
    let before = vec2f(brightness(vec2f(-1.0, 0.0)), brightness(vec2f(0.0, -1.0))) - own;
    let after = vec2f(brightness(vec2f(1.0, 0.0)), brightness(vec2f(0.0, 1.0))) - own;
    let steepest = max(abs(before), abs(after));
    if max(steepest.x, steepest.y) < p.threshold {
        return texel(input0, here);
    }
    let rising = brightness(vec2f(1.0, 1.0)) - brightness(vec2f(-1.0, -1.0));
    let falling = brightness(vec2f(1.0, -1.0)) - brightness(vec2f(-1.0, 1.0));
    // At the corner of a stair both axes change alike, so the diagonals decide which way the edge runs.
    let slope = abs(2.0 * (after - before) + rising + vec2f(falling, -falling)) + abs(after + before);
    let axis = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), slope.x > slope.y);
    let across = axis * select(-1.0, 1.0, dot(abs(after) - abs(before), axis) > 0.0);
    let level = brightness(across / 2.0);
    let tolerance = dot(steepest, axis) / 5.0;
    let a = stair_end(across / 2.0, axis.yx, level, tolerance);
    let b = stair_end(across / 2.0, -axis.yx, level, tolerance);
    let nearer = select(b, a, a.x < b.x);
    let shift = select(0.0, 0.5 - nearer.x / (a.x + b.x), (nearer.y < 0.0) != (own < level) && abs(nearer.y) >= tolerance);
    return read_at(input0, vec2f(here) + 0.5 + across * shift);
}

// Red is the distance to where the image is half opaque: 0.5 there, and 0 and 1 at `range` inside and outside.
// Green and blue are the way out, about 0.5. All three are light, as other_light() reads them.
//: filter linear; range=128 0.01..65536
fn distance_field(uv: vec2f, p: DistanceField) -> vec4f {
    let measured = texel(input1, here);
    return vec4f(saturate(0.5 + 0.5 * vec3f(measured.x * pixel_size() / p.range, measured.yz)), 1.0);
}
