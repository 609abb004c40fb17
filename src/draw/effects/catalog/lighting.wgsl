// Light in the plane
#include <domain>
#include <passes>

fn arriving_at(pixel: vec2f) -> vec3f {
    return read_at(input3, pixel / info.stage.x).rgb;
}

// What a wall or lamp gives off, and how much of the pixel it covers. Within a wall it is dark, so a wall's light is
// that just off its nearest face.
fn lighting_glow(uv: vec2f, p: Lighting) -> vec4f {
    let wall = light(uv);
    let lamp = other_light(uv);
    let measured = texel(input2, here);
    let face = vec2f(here) + 0.5 + measured.yz * (0.5 + 1.5 * info.stage.x - measured.x);
    let along = vec2f(-measured.z, measured.y) * measured.x / 3.0;
    let got = (arriving_at(face - along) + arriving_at(face) + arriving_at(face + along)) / 3.0;
    return vec4f(lamp.rgb * p.brightness + wall.rgb * (1.0 - lamp.a) * got, max(wall.a, lamp.a));
}

// The light at each point of a flat room, with soft shadows. What is opaque in the image is a wall, which gives back its
// colour of the light at each bounce. The other has the lamps. `quality` has a probe every 4, 2 or 1 pixels.
//: combine linear; brightness=1 0..1000; reach=100000 1..100000; int bounces=1 0..4; sky=#000000
//: quality=automatic|fast|usual|fine
fn lighting(uv: vec2f, p: Lighting) -> vec4f {
    let glow = lighting_glow(uv, p);
    let measured = texel(input2, here);
    let clear = measured.yz * max(1.5 * info.stage.x - measured.x, 0.0); // Of the probes that are inside the wall.
    return vec4f(glow.rgb + (1.0 - glow.a) * arriving_at(vec2f(here) + 0.5 + clear), 1.0);
}

// The light that a thin cone meets between two points, and the share of it that gets past. `half` is half its width at each.
fn march(start: vec2f, end: vec2f, half: vec2f) -> vec4f {
    let size = vec2f(size_of(input0));
    let far = distance(start, end);
    let way = (end - start) / max(far, 1e-6);
    var blocked = 0.0;
    var deepest = start;
    var entry = vec2f(0.0);
    var t = 0.0;
    for (var i = 0; i < 64 && t < far && blocked < 1.0; i++) {
        let at = start + t * way;
        let outside = distance(at, clamp(at, vec2f(0.0), size));
        if outside > 0.0 {
            t += max(outside, 1.0);
            continue;
        }
        let measured = read_at(input0, at);
        let width = mix(half.x, half.y, t / far);
        // The edge crosses the cone at this distance from its axis. One that is met head on is not beside it at all.
        var share = saturate(0.5 - measured.x / (2.0 * width * max(abs(cross2(way, measured.yz)), 0.05)));
        if measured.x < 0.0 && all(entry == vec2f(0.0)) {
            entry = measured.yz;
        }
        if dot(entry, measured.yz) < -0.85 || (i == 63 && measured.x < 4.0) { // Through a thin wall, or along one for too long.
            share = 1.0;
        }
        if share > blocked {
            deepest = select(deepest, at - measured.yz * max(measured.x + 0.5, 0.0), measured.x < 0.5 || blocked == 0.0);
            blocked = share;
        }
        t += max(measured.x - width, 0.6);
    }
    let glow = read_at(input1, deepest);
    return vec4f(blocked * glow.rgb / max(glow.a, 0.05), 1.0 - blocked);
}

// A rung is a tile of probes for each of its directions, and a pixel is the mean of four rays. Each is traced to where
// that ray of each of four probes above begins, so that no stretch is missed or counted twice.
fn lighting_rung(uv: vec2f, p: Lighting) -> vec4f {
    let side = 1 << u32(info.stage.x);
    let probes = vec2i(info.pixels) / side;
    let tile = here / probes;
    let spacing = info.stage.y * f32(side);
    let probe = (vec2f(here - tile * probes) + 0.5) * spacing;
    let rays = f32(4 * side * side);
    let ends = min(info.stage.y * (vec2f(rays / 4.0, rays) - 1.0) / 3.0, vec2f(info.stage.z));
    let half = max(ends * PI / rays, vec2f(0.25));
    let is_top = info.stage.w > 0.0;
    let above = probe / (2.0 * spacing) - 0.5;
    let sky = to_light(p.sky).rgb;
    var sum = vec3f(0.0);
    for (var ray = 4 * (tile.y * side + tile.x); ray < 4 * (tile.y * side + tile.x + 1); ray++) {
        let way = heading(TAU * (f32(ray) + 0.5) / rays);
        let upper_tile = vec2i(ray % (2 * side), ray / (2 * side)) * (probes / 2);
        // Most stretches are nowhere near a wall, and then the four probes above are one filtered read.
        let middle = probe + (ends.x + ends.y) / 2.0 * way;
        let outside = distance(middle, clamp(middle, vec2f(0.0), vec2f(size_of(input0))));
        if !is_top && max(read_at(input0, middle).x, outside) > (ends.y - ends.x) / 2.0 + 2.2 * spacing + half.y {
            sum += read_at(input2, vec2f(upper_tile) + clamp(above, vec2f(0.0), vec2f(max(probes / 2 - 1, vec2i(0)))) + 0.5).rgb;
        } else {
            for (var corner = 0; corner < select(4, 1, is_top); corner++) {
                let step = vec2i(corner & 1, corner >> 1u);
                let upper = clamp(vec2i(floor(above)) + step, vec2i(0), max(probes / 2 - 1, vec2i(0)));
                let weights = select(mix(1.0 - fract(above), fract(above), vec2f(step)), vec2f(1.0), is_top);
                let met = march(probe + ends.x * way, select((vec2f(upper) + 0.5) * 2.0 * spacing, probe, is_top) + ends.y * way, half);
                sum += weights.x * weights.y * (met.rgb + met.a * select(texel(input2, upper_tile + upper).rgb, sky, is_top));
            }
        }
    }
    return sound(vec4f(sum / 4.0, 1.0));
}
