// Hues are in turns.

// Of sRGB's numbers, so it is near how light a colour looks.
fn luma(color: vec4f) -> f32 {
    return dot(color.rgb, LUMINANCE);
}

fn from_hsv(hsv: vec3f) -> vec3f {
    return hsv.z * mix(vec3f(1.0), saturate(abs(fract(hsv.x + vec3f(3.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0), hsv.y);
}

fn to_oklab(srgb: vec3f) -> vec3f {
    let cones = srgb_decode(srgb) * mat3x3f(0.4122214708, 0.5363325363, 0.0514459929, 0.2119034982, 0.6806995451, 0.1073969566,
        0.0883024619, 0.2817188376, 0.6299787005);
    return pow(max(cones, vec3f(1e-12)), vec3f(1.0 / 3.0)) * mat3x3f(0.2104542553, 0.7936177850, -0.0040720468,
        1.9779984951, -2.4285922050, 0.4505937099, 0.0259040371, 0.7827717662, -0.8086757660);
}

fn from_oklab(lab: vec3f) -> vec3f {
    let roots = lab * mat3x3f(1.0, 0.3963377774, 0.2158037573, 1.0, -0.1055613458, -0.0638541728, 1.0, -0.0894841775, -1.2914855480);
    return srgb_encode(max(light_of_cones(roots), vec3f(0.0)));
}

fn cosine_palette(place: f32, middle: vec3f, swing: vec3f, rate: vec3f, phase: vec3f) -> vec3f {
    return middle + swing * cos(TAU * (rate * place + phase));
}

// `top` laid over `under`.
fn over(under: vec4f, top: vec4f) -> vec4f {
    return mix_colors(under, vec4f(top.rgb, 1.0), saturate(top.a));
}

// From 0 to 1, in an 8 by 8 pattern that spreads each level evenly.
fn bayer(at: vec2i) -> f32 {
    let y = u32(at.y);
    let both = u32(at.x) ^ y;
    let rank = ((both & 1u) << 5u) | ((y & 1u) << 4u) | ((both & 2u) << 2u) | ((y & 2u) << 1u) | ((both & 4u) >> 1u) | ((y & 4u) >> 2u);
    return (f32(rank) + 0.5) / 64.0;
}
