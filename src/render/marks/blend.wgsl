// The blends that read the canvas, as in the W3C's "Compositing and Blending Level 1".

fn hard_light(under: vec3f, over: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - under) * (1.0 - over), 2.0 * under * over, over <= vec3f(0.5));
}

fn soft_light(under: vec3f, over: vec3f) -> vec3f {
    let lifted = select(sqrt(under), ((16.0 * under - 12.0) * under + 4.0) * under, under <= vec3f(0.25));
    return under + (2.0 * over - 1.0) * select(lifted - under, under * (1.0 - under), over <= vec3f(0.5));
}

fn blend_colors(under_light: vec3f, over_light: vec3f) -> vec3f {
    switch draw.blend {
        case BLEND_MULTIPLY: { return under_light * over_light; }
        case BLEND_DARKEN: { return min(under_light, over_light); }
        case BLEND_LIGHTEN: { return max(under_light, over_light); }
        case BLEND_SUBTRACT: { return max(under_light - over_light, vec3f(0.0)); }
        default: {}
    }
    // The rest are defined about the middle of the encoded range.
    let under = srgb_encode(saturate(under_light));
    let over = srgb_encode(saturate(over_light));
    var color = abs(under - over);
    switch draw.blend {
        case BLEND_OVERLAY: { color = hard_light(over, under); }
        case BLEND_HARD_LIGHT: { color = hard_light(under, over); }
        case BLEND_SOFT_LIGHT: { color = soft_light(under, over); }
        case BLEND_DODGE: { color = under / max(1.0 - over, vec3f(1e-3)); }
        case BLEND_BURN: { color = 1.0 - max(1.0 - under - 1e-6, vec3f(0.0)) / max(over, vec3f(1e-3)); }
        default: {}
    }
    return srgb_decode(saturate(color));
}

// Raises the alpha until the channel that has furthest to go moves by at least one step of a half.
fn fade(under: vec4f, color: vec4f) -> vec4f {
    let goal = vec4f(straight(color), 1.0);
    let steps = abs(goal - under) / exp2(floor(log2(max(max(goal, under), vec4f(1e-4)))) - 10.0);
    let least = saturate(1.25 / max(max(max(steps.x, steps.y), max(steps.z, steps.w)), 1.0));
    return goal * select(0.0, max(color.a, least), color.a > 0.0);
}

// The colour to hand to the GPU's own blending.
fn for_blending(color: vec4f, pixel: vec2f) -> vec4f {
    if has(DRAW_BACKDROP) {
        let under = clamp(textureLoad(backdrop, vec2u(pixel), 0), vec4f(0.0), vec4f(vec3f(65504.0), 1.0));
        if draw.blend == BLEND_FADE {
            return fade(under, color);
        }
        return vec4f(mix(color.rgb, color.a * blend_colors(straight(under), straight(color)), under.a), color.a);
    }
    if has(DRAW_OVER_WHITE) { // So that the least of the two leaves what is not covered as it is.
        return vec4f(color.rgb + select(65504.0, 1.0 - color.a, color.a > 0.0), color.a);
    }
    return color;
}
