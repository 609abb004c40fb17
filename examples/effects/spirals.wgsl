#include <hash>

// A cyclic automaton.
//: simulation at 0.25; int states=4 2..32; int needed=5 1..24; int steps=2 0..16; colors=#1b1f3b #53a2be #f5f0e1 #ff6e40
fn shade(uv: vec2f, p: Shade) -> vec4f {
    return cycle(p.colors, cell(0, 0).x / f32(p.states));
}

fn shade_start(uv: vec2f, p: Shade) -> vec4f {
    return vec4f(floor(hash(vec3i(here, 0)) * f32(p.states)));
}

fn shade_step(uv: vec2f, p: Shade) -> vec4f {
    let next = (cell(0, 0).x + 1.0) % f32(p.states);
    var eaters = 0;
    for (var i = 0; i < 25; i++) {
        eaters += i32(cell(i % 5 - 2, i / 5 - 2).x == next);
    }
    return select(cell(0, 0), vec4f(next), eaters >= p.needed);
}
