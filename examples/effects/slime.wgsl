#include <domain>
#include <hash>

fn smell(agent: vec4f, turn: f32, reach: f32) -> f32 {
    return light((agent.xy + reach * heading(agent.z + turn)) / info.size).r;
}

// Each item is an agent's place and heading.
//: kernel at 0.5; int count=150000; reach=12; turn=0.35; speed=2
fn shade(id: u32, p: Shade) {
    var agent = items[id];
    let random = vec2f(hash(vec3i(i32(id), i32(info.frame), 0)), hash(vec3i(i32(id), i32(info.frame), 1)));
    if info.frame == 0u {
        agent = vec4f(info.size / 2.0 + 500.0 * sqrt(random.x) * heading(TAU * random.y), 997.0 * random.x, 0.0);
    }
    let sides = vec2f(smell(agent, -0.5, p.reach), smell(agent, 0.5, p.reach));
    agent.z += select(0.0, p.turn * sign(sides.y - sides.x), max(sides.x, sides.y) > smell(agent, 0.0, p.reach)) + 0.5 * (random.x - 0.5);
    items[id] = vec4f(fract((agent.xy + p.speed * heading(agent.z)) / info.size) * info.size, agent.zw);
    deposit(items[id].xy, vec4f(0.03, 0.016, 0.004, 0.0));
}
