// Watercolour
#include <noise>

// The water has the speeds across each cell's right and lower sides, its depth, and how damp the paper is. A pigment,
// floating or settled, has how much it absorbs of each channel, and its amount. The paper has its colour and its height.

const WET = 0.01;
const DAMP = 0.05;
const SUBSTEP = 0.25;

// A wash on paper. What is drawn is a brush of that colour: white is clean water, and alpha is how much. Edges darken as
// it dries, and water on damp paint blooms. `dry` fixes all of it as a glaze, and `blot` lifts the water but leaves it
// damp. A low `wetness` is a dry brush, which skips the hollows. `view` can show the pigment's amount or the water, as light.
//: simulation linear at 0.5; wetness=1 0..4; edges=1 0..8; granulation=0.6 0..1; drying=1 0..16; paper=#fbf8f0; tooth=3 0.5..64
//: dry=false; blot=false; view=picture|pigment|water
fn watercolor(uv: vec2f, p: Watercolor) -> vec4f {
    if p.view != WATERCOLOR_PICTURE {
        return vec4f(vec3f(select(texel(input1, here).w + texel(input2, here).w, texel(input0, here).z, p.view == WATERCOLOR_WATER)), 1.0);
    }
    let relief = texel(input3, here + 1).w - texel(input3, here).w;
    return vec4f(srgb_decode(watercolor_glaze(uv, p).rgb * (1.0 + 0.05 * relief)), 1.0);
}

// Kubelka and Munk's layer over the paper, in sRGB, which is how the pigments are given.
fn watercolor_glaze(uv: vec2f, p: Watercolor) -> vec4f {
    let pigment = max(texel(input1, here) + texel(input2, here), vec4f(0.0));
    let paper = texel(input3, here);
    let scattering = 0.02 * pigment.w + 1e-6;
    let a = 1.0 + pigment.rgb / scattering;
    let b = sqrt(max(a * a - 1.0, vec3f(1e-4)));
    let depth = min(b * scattering, vec3f(20.0));
    let divisor = a * sinh(depth) + b * cosh(depth);
    let reflected = sinh(depth) / divisor;
    return vec4f(reflected + b * b / (divisor * divisor) * paper.rgb / (1.0 - reflected * paper.rgb), paper.w);
}

fn watercolor_paper(uv: vec2f, p: Watercolor) -> vec4f {
    return vec4f(p.paper.rgb, saturate(0.5 + 0.9 * fbm(vec3f(vec2f(here) / p.tooth, 0.5), 2)));
}

// The brush touches only what stands high enough for how wet it is.
fn brush(uv: vec2f, p: Watercolor) -> vec4f {
    let drawn = other(uv);
    return vec4f(drawn.rgb, drawn.a * step(1.0 - 1.25 * p.wetness, texel(input3, here).w));
}

fn watercolor_wet(uv: vec2f, p: Watercolor) -> vec4f {
    let own = texel(input0, here) * select(vec4f(1.0), vec4f(0.0, 0.0, 0.0, 1.0), p.blot);
    let added = brush(uv, p).a * max(p.wetness, 0.1);
    return vec4f(own.xy, max(own.z, min(own.z + added, 2.0 * max(p.wetness, 0.1))), max(own.w, select(0.0, 1.0, added > WET)));
}

fn watercolor_load(uv: vec2f, p: Watercolor) -> vec4f {
    let drawn = brush(uv, p);
    let absorbs = -log(clamp(drawn.rgb, vec3f(0.02), vec3f(1.0))) / 2.0;
    return texel(input0, here) + drawn.a * vec4f(absorbs, saturate(8.0 * max(absorbs.r, max(absorbs.g, absorbs.b))));
}

fn water_at(step: vec2i) -> vec4f {
    return texel_within(input0, here + step);
}

// Water runs downhill, between wet cells and into damp ones that are low enough, which makes a bloom's ragged edge.
fn speed_toward(step: vec2i, speed: f32, around: f32) -> f32 {
    let a = water_at(vec2i(0));
    let b = water_at(step);
    let heights = vec2f(texel(input3, here).w, texel(input3, here + step).w);
    let opens = min(a.z, b.z) > WET || (min(a.w, b.w) > DAMP && max(a.z, b.z) > 0.1 + 0.7 * max(heights.x, heights.y));
    let pushed = mix(speed, around / 4.0, 0.2) * 0.96 + 0.5 * (a.z - b.z + 0.08 * (heights.x - heights.y) * min(a.z, b.z));
    return select(0.0, clamp(pushed, -0.6, 0.6), opens);
}

fn watercolor_accelerate(uv: vec2f, p: Watercolor) -> vec4f {
    let own = water_at(vec2i(0));
    let around = water_at(vec2i(1, 0)) + water_at(vec2i(-1, 0)) + water_at(vec2i(0, 1)) + water_at(vec2i(0, -1));
    return vec4f(speed_toward(vec2i(1, 0), own.x, around.x), speed_toward(vec2i(0, 1), own.y, around.y), own.zw);
}

// What comes in from the four sides, less what goes out. Both cells of a side work out the same amount, so none is lost,
// and at most four fifths of a cell's can leave.
fn inflow(carried: texture_2d<f32>, mixing: f32) -> vec4f {
    let own = texel(carried, here);
    let water = water_at(vec2i(0));
    var sum = vec4f(0.0);
    for (var side = 0; side < 4; side++) {
        let step = vec2i(1 - side % 2, side % 2) * (1 - side / 2 * 2);
        let beside = water_at(step);
        let inward = select(-water[side % 2], beside[side % 2], side >= 2);
        let theirs = texel_within(carried, here + step);
        sum += SUBSTEP * inward * select(own, theirs, inward > 0.0) + select(0.0, mixing, min(water.z, beside.z) > WET) * (theirs - own);
    }
    return sum;
}

// Pigment settles in the paper's hollows, and faster as the water goes. Deep water lifts some again.
fn settling(p: Watercolor) -> vec4f {
    let depth = texel(input0, here).z;
    let hollow = 1.0 + p.granulation * (1.0 - 2.0 * texel(input3, here).w) * 1.6;
    return texel(input1, here) * min(max(hollow, 0.1) * (0.0012 + 0.02 * exp(-30.0 * depth)), 0.2) - texel(input2, here) * 0.004 * smoothstep(0.2, 1.0, depth);
}

fn watercolor_carry(uv: vec2f, p: Watercolor) -> vec4f {
    return texel(input1, here) + inflow(input1, 0.03) - settling(p);
}

fn watercolor_settle(uv: vec2f, p: Watercolor) -> vec4f {
    return texel(input2, here) + settling(p);
}

// The rim dries fastest, so water flows out to it and leaves its pigment there.
fn watercolor_flow(uv: vec2f, p: Watercolor) -> vec4f {
    let own = water_at(vec2i(0));
    var rim = 0.0;
    for (var i = 0; i < 4; i++) {
        rim += select(0.25, 0.0, water_at(vec2i(1 - i % 2, i % 2) * (2 - i / 2 * 4)).z > WET);
    }
    let depth = max(own.z + inflow(input0, 0.05).z - p.drying * (0.0006 + 0.012 * p.edges * rim * own.z), 0.0);
    return vec4f(own.xy, depth, select(own.w * (1.0 - 0.002 * p.drying), 1.0, depth > WET));
}
