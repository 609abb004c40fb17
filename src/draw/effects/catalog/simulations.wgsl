// Simulations
#include <color>
#include <domain>
#include <noise>
#include <passes>

fn grey(level: f32) -> vec4f {
    return vec4f(vec3f(level), 1.0);
}

fn sides() -> vec4f {
    return cell(1, 0) + cell(-1, 0) + cell(0, 1) + cell(0, -1);
}

fn corners() -> vec4f {
    return cell(1, 1) + cell(-1, 1) + cell(1, -1) + cell(-1, -1);
}

// What is drawn takes the place of a state that runs from black to white.
fn painted(uv: vec2f) -> vec4f {
    let drawn = other(uv);
    return mix(cell(0, 0), vec4f(saturate(luma(drawn))), drawn.a);
}

// Gray and Scott's two chemicals. Drawing in white adds the one that grows, and it shows as white.
//: simulation at 0.4; feed=0.0545 0..0.2; kill=0.062 0..0.2; int steps=14 0..256
fn reaction_diffusion(uv: vec2f, p: ReactionDiffusion) -> vec4f {
    return grey(saturate(2.5 * cell(0, 0).y));
}

fn reaction_diffusion_start(uv: vec2f, p: ReactionDiffusion) -> vec4f {
    return vec4f(1.0, 0.0, 0.0, 0.0);
}

fn reaction_diffusion_seed(uv: vec2f, p: ReactionDiffusion) -> vec4f {
    let drawn = other(uv);
    return mix(cell(0, 0), vec4f(1.0, 0.0, 0.0, 0.0) + saturate(luma(drawn)) * vec4f(-0.5, 0.5, 0.0, 0.0), drawn.a);
}

fn reaction_diffusion_step(uv: vec2f, p: ReactionDiffusion) -> vec4f {
    let own = cell(0, 0).xy;
    let spread = (0.2 * sides() + 0.05 * corners()).xy - own;
    let reaction = own.x * own.y * own.y;
    return vec4f(saturate(own + vec2f(spread.x - reaction + p.feed * (1.0 - own.x), spread.y / 2.0 + reaction - (p.feed + p.kill) * own.y)), 0.0, 0.0);
}

// Conway's Life, on a torus. White draws live cells, and black dead ones. The rule has a bit for each count of neighbours.
//: simulation at 0.125; int born=8 0..511; int survives=12 0..511; int steps=1 0..256
fn life(uv: vec2f, p: Life) -> vec4f {
    return grey(cell(0, 0).x);
}

fn life_seed(uv: vec2f, p: Life) -> vec4f {
    return step(vec4f(0.5), painted(uv));
}

fn life_step(uv: vec2f, p: Life) -> vec4f {
    return vec4f(f32((select(p.born, p.survives, cell(0, 0).x > 0.5) >> u32((sides() + corners()).x)) & 1));
}

// Chan's Life of smooth values. A cell grows if the mean of a ring `radius` cells wide is within about `tolerance` of `middle`.
//: simulation at 0.2; int radius=13 2..32; middle=0.15 0..1; tolerance=0.017 0.001..1; rate=0.1 0..1; int steps=1 0..16
fn lenia(uv: vec2f, p: Lenia) -> vec4f {
    return grey(cell(0, 0).x);
}

fn lenia_seed(uv: vec2f, p: Lenia) -> vec4f {
    return painted(uv);
}

// A quarter of the ring is gone through, and turned for the other three.
fn lenia_step(uv: vec2f, p: Lenia) -> vec4f {
    var sum = vec2f(0.0);
    for (var y = 0; y < p.radius; y++) {
        for (var x = 1; x * x + y * y < p.radius * p.radius; x++) {
            let away = length(vec2f(f32(x), f32(y))) / f32(p.radius);
            sum += exp(4.0 - 1.0 / (away * (1.0 - away))) * vec2f((cell(x, y) + cell(-y, x) + cell(-x, -y) + cell(y, -x)).x, 4.0);
        }
    }
    let miss = (sum.x / sum.y - p.middle) / p.tolerance;
    return saturate(cell(0, 0) + p.rate * (2.0 * exp(-miss * miss / 2.0) - 1.0));
}

// Waves on water, about mid grey, that move half a cell a step. Drawing pushes it down.
//: simulation at 0.5; damping=0.004 0..1; int steps=3 0..64
fn ripples(uv: vec2f, p: Ripples) -> vec4f {
    return grey(saturate(0.5 + 0.5 * cell(0, 0).x));
}

fn ripples_seed(uv: vec2f, p: Ripples) -> vec4f {
    let drawn = other(uv);
    return cell(0, 0) - vec4f(luma(drawn) * drawn.a, 0.0, 0.0, 0.0);
}

fn ripples_step(uv: vec2f, p: Ripples) -> vec4f {
    var around = vec4f(0.0);
    for (var i = 0; i < 9; i++) {
        around += texel(input0, here + vec2i(i % 3 - 1, i / 3 - 1)) * select(select(1.0, 4.0, i % 2 == 1), -20.0, i == 4) / 6.0;
    }
    let own = cell(0, 0);
    let speed = own.y + 0.25 * around.x + 0.02 * around.y;
    return vec4f(own.x + speed, speed, 0.0, 0.0) * (1.0 - p.damping);
}

// Bak, Tang and Wiesenfeld's sandpile. White pours `pour` grains on each cell, and those that topple over the edge are
// gone. Each grain shows as a quarter of white.
//: simulation at 0.25; int pour=16 0..1024; int steps=32 0..128
fn sandpile(uv: vec2f, p: Sandpile) -> vec4f {
    return grey(min(cell(0, 0).x / 4.0, 1.0));
}

fn sandpile_seed(uv: vec2f, p: Sandpile) -> vec4f {
    let drawn = other(uv);
    return cell(0, 0) + round(saturate(luma(drawn)) * drawn.a * f32(p.pour));
}

fn toppled(x: i32, y: i32) -> f32 {
    return floor(texel_within(input0, here + vec2i(x, y)).x / 4.0);
}

fn sandpile_step(uv: vec2f, p: Sandpile) -> vec4f {
    return vec4f(cell(0, 0).x - 4.0 * toppled(0, 0) + toppled(1, 0) + toppled(-1, 0) + toppled(0, 1) + toppled(0, -1));
}

// McCabe's patterns at several scales, from `radius` cells up by `ratio`. It starts from noise. `colors` tint each part by
// the scale that rules it.
//: simulation at 0.5; int scales=5 1..6; radius=2 1..64; ratio=2.4 1.2..4; rate=0.03 0..1; int folds=1 1..16; colors=#ffffff #ffffff
fn turing(uv: vec2f, p: Turing) -> vec4f {
    let own = cell(0, 0);
    return vec4f((0.5 + 0.5 * own.x) * own.yzw, 1.0);
}

fn turing_start(uv: vec2f, p: Turing) -> vec4f {
    return vec4f(2.0 * hash(vec3i(here, 11)) - 1.0, color_of(p.colors, 0).rgb);
}

fn turing_seed(uv: vec2f, p: Turing) -> vec4f {
    let drawn = other(uv);
    return vec4f(mix(cell(0, 0).x, 2.0 * saturate(luma(drawn)) - 1.0, drawn.a), cell(0, 0).yzw);
}

fn turing_fold(uv: vec2f, p: Turing) -> vec4f {
    var sum = vec4f(0.0);
    for (var i = 0; i < p.folds; i++) {
        sum += light(bounce(uncentered(rotate(centered(uv, vec2f(0.5)), TAU * f32(i) / f32(p.folds)), vec2f(0.5))));
    }
    return sum / f32(p.folds);
}

fn turing_vary(uv: vec2f, p: Turing) -> vec4f {
    return abs(texel(input0, here) - texel(input1, here));
}

// The scale whose two means differ least rules: its variation, the way that it pushes, and which it is.
fn turing_choose(uv: vec2f, p: Turing) -> vec4f {
    let own = vec4f(texel(input1, here).x, sign(texel(input2, here).x - texel(input3, here).x), info.stage.x, 0.0);
    return select(cell(0, 0), own, info.stage.x == 0.0 || own.x < cell(0, 0).x);
}

fn turing_nudge(uv: vec2f, p: Turing) -> vec4f {
    let own = cell(0, 0);
    let ruler = texel(input1, here);
    return vec4f(own.x + p.rate * ruler.y, mix(own.yzw, ramp(p.colors, ruler.z / max(f32(p.scales - 1), 1.0)).rgb, 2.0 * min(p.rate, 0.5)));
}

fn turing_spread(uv: vec2f, p: Turing) -> vec4f {
    let ends = texel(input1, vec2i(0));
    return vec4f(2.0 * (cell(0, 0).x - ends.x) / max(ends.y - ends.x, 1e-6) - 1.0, cell(0, 0).yzw);
}

// A liquid in a box, which carries what is drawn as dye. `push` is the speed, in units a second, that it gets there.
// `lift` makes the dye rise, and `fade` thins it by that share a second.
//: simulation linear at 0.3; push=0,0 -1e5..1e5; vorticity=0.25 0..2; lift=0; fade=0.15 0..60; drag=0.1 0..60; int iterations=20 1..200
fn fluid(uv: vec2f, p: Fluid) -> vec4f {
    return texel(input1, here);
}

const FLUID_STEP = 1.0 / 60.0;

// The velocity is in cells a step, and is turned back at the walls.
fn flow_at(x: i32, y: i32) -> vec4f {
    let at = here + vec2i(x, y);
    return texel(input0, at) * vec4f(select(vec2f(-1.0), vec2f(1.0), vec2u(at) < textureDimensions(input0)), 1.0, 1.0);
}

fn fluid_seed(uv: vec2f, p: Fluid) -> vec4f {
    let own = cell(0, 0);
    return vec4f(mix(own.xy, p.push * FLUID_STEP / pixel_size(), select(0.0, other_light(uv).a, any(p.push != vec2f(0.0)))), own.zw);
}

fn fluid_curl(uv: vec2f, p: Fluid) -> vec4f {
    return vec4f(cell(0, 0).xyz, (flow_at(1, 0).y - flow_at(-1, 0).y - flow_at(0, 1).x + flow_at(0, -1).x) / 2.0);
}

// Gives back the small whirls that the grid loses.
fn fluid_push(uv: vec2f, p: Fluid) -> vec4f {
    let own = cell(0, 0);
    let toward = vec2f(abs(flow_at(0, 1).w) - abs(flow_at(0, -1).w), abs(flow_at(-1, 0).w) - abs(flow_at(1, 0).w));
    let lift = p.lift * FLUID_STEP * FLUID_STEP / pixel_size() * texel(input1, here).a;
    let velocity = own.xy + p.vorticity * own.w * toward / (length(toward) + 1e-6) - vec2f(0.0, lift);
    return vec4f(clamp(velocity, vec2f(-32.0), vec2f(32.0)), 0.9 * own.z, 0.0);
}

fn fluid_divergence(uv: vec2f, p: Fluid) -> vec4f {
    return vec4f(cell(0, 0).xyz, (flow_at(1, 0).x - flow_at(-1, 0).x + flow_at(0, 1).y - flow_at(0, -1).y) / 2.0);
}

fn fluid_pressure(uv: vec2f, p: Fluid) -> vec4f {
    let own = flow_at(0, 0);
    return vec4f(own.xy, (flow_at(1, 0).z + flow_at(-1, 0).z + flow_at(0, 1).z + flow_at(0, -1).z - own.w) / 4.0, own.w);
}

fn fluid_project(uv: vec2f, p: Fluid) -> vec4f {
    return cell(0, 0) - vec4f(flow_at(1, 0).z - flow_at(-1, 0).z, flow_at(0, 1).z - flow_at(0, -1).z, 0.0, 0.0) / 2.0;
}

fn upstream(uv: vec2f) -> vec2f {
    return uv - light(uv - cell(0, 0).xy / (2.0 * info.pixels)).xy / info.pixels;
}

fn fluid_dye(uv: vec2f, p: Fluid) -> vec4f {
    let drawn = other_light(uv);
    return drawn + (1.0 - drawn.a) * read(input2, upstream(uv)) * exp(-p.fade * FLUID_STEP);
}

fn fluid_carry(uv: vec2f, p: Fluid) -> vec4f {
    return vec4f(light(upstream(uv)).xy * exp(-p.drag * FLUID_STEP), cell(0, 0).zw);
}
