// Signed distances, which are negative inside.
#include <domain>

// How much of the pixel is inside, for a distance in units.
fn coverage(distance: f32) -> f32 {
    return saturate(0.5 - distance / pixel_size());
}

// The same for stripes that are `period` apart and take up that share, about each multiple of it.
fn stripes(place: f32, period: f32, share: f32) -> f32 {
    let width = pixel_size() / period;
    let ends = (place / period + share / 2.0) + vec2f(-width, width) / 2.0;
    let sums = floor(ends) * share + min(fract(ends), vec2f(share));
    return saturate((sums.y - sums.x) / width);
}

fn sd_circle(at: vec2f, radius: f32) -> f32 {
    return length(at) - radius;
}

fn sd_box(at: vec2f, half: vec2f, corner_radius: f32) -> f32 {
    let corner = abs(at) - half + corner_radius;
    return length(max(corner, vec2f(0.0))) + min(max(corner.x, corner.y), 0.0) - corner_radius;
}

fn sd_segment(at: vec2f, a: vec2f, b: vec2f) -> f32 {
    return distance(at, mix(a, b, saturate(dot(at - a, b - a) / max(dot(b - a, b - a), 1e-12))));
}

// With a point on the x axis.
fn sd_star(at: vec2f, outer: f32, inner: f32, points: f32) -> f32 {
    let within = fold(at, points);
    let tip = vec2f(outer, 0.0);
    let notch = inner * heading(PI / points);
    return sd_segment(within, tip, notch) * sign(cross2(within - tip, notch - tip));
}

fn sd_ngon(at: vec2f, radius: f32, sides: f32) -> f32 {
    return sd_star(at, radius, radius * cos(PI / sides), sides);
}

fn smooth_min(a: f32, b: f32, melt: f32) -> f32 {
    let near = max(melt - abs(a - b), 0.0);
    return min(a, b) - near * near / max(4.0 * melt, 1e-12);
}
