#include <hash>

// Smooth, from -1 to 1, with features about one unit across.
fn perlin(at: vec3f) -> f32 {
    let corner = vec3i(floor(at));
    let within = fract(at);
    let share = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    var sum = 0.0;
    for (var i = 0; i < 8; i++) {
        let step = vec3i(i & 1, (i >> 1u) & 1, i >> 2u);
        let weight = mix(1.0 - share, share, vec3f(step));
        sum += weight.x * weight.y * weight.z * dot(2.0 * hash3(corner + step) - 1.0, within - vec3f(step));
    }
    return clamp(1.4 * sum, -1.0, 1.0);
}

fn fbm(at: vec3f, octaves: i32) -> f32 {
    var sum = vec2f(0.0);
    for (var i = 0; i < octaves; i++) {
        sum += vec2f(perlin(at * exp2(f32(i)) + 17.3 * f32(i)), 1.0) * exp2(-f32(i));
    }
    return sum.x / sum.y;
}

// A flow that has no sources or sinks.
fn curl_noise(at: vec3f) -> vec2f {
    let step = vec2f(0.02, 0.0);
    return vec2f(perlin(at + step.yxy) - perlin(at - step.yxy), perlin(at - step.xyy) - perlin(at + step.xyy)) / 0.04;
}

// The distances to the two nearest of some scattered points, and a random number for the nearest. They circle with `phase`.
fn worley(at: vec2f, phase: f32) -> vec3f {
    var found = vec3f(9.0, 9.0, 0.0);
    for (var i = 0; i < 9; i++) {
        let corner = floor(at) + vec2f(f32(i % 3 - 1), f32(i / 3 - 1));
        let random = hash3(vec3i(vec2i(corner), 7));
        let away = distance(at, corner + 0.5 + 0.42 * sin(phase + TAU * random.xy));
        found = select(vec3f(found.x, min(found.y, away), found.z), vec3f(away, found.x, random.z), away < found.x);
    }
    return found;
}
