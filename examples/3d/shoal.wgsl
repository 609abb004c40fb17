#include <hash>

// Each swims along a knot, at its own distance from it.
fn place(own: vec3f, time: f32) -> vec3f {
    let along = TAU * own.x + time * (0.1 + 0.03 * own.z);
    let around = TAU * own.y + 3.0 * along;
    let aside = 0.75 * sqrt(own.z) * vec2f(cos(around), sin(around));
    let radius = 3.0 + 1.2 * cos(3.0 * along) + aside.x;
    return vec3f(radius * cos(2.0 * along), 1.6 * sin(3.0 * along) + aside.y, radius * sin(2.0 * along));
}

// The four items of each are its place, turn, scale and tint.
//: kernel at 0.01; int count=12000; int stride=4
fn shade(id: u32, p: Shade) {
    let own = vec3f(hash(vec3i(i32(id), 0, 0)), hash(vec3i(i32(id), 1, 0)), hash(vec3i(i32(id), 2, 0)));
    let way = normalize(place(own, info.time + 0.1) - place(own, info.time));
    items[4u * id] = vec4f(place(own, info.time), 0.0);
    items[4u * id + 1u] = vec4f(normalize(vec3f(way.z, 0.0, -way.x)) * acos(way.y), 0.0);
    items[4u * id + 2u] = vec4f(0.7 + 0.6 * own.y);
    items[4u * id + 3u] = select(vec4f(0.7, 0.88, 0.95, 1.0), vec4f(1.0, 0.55, 0.2, 1.0), fract(40.0 * own.y) < 0.08);
}
