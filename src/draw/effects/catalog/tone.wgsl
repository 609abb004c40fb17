// Colour and tone
#include <color>
#include <domain>

// Contrast about mid grey, then saturation and a turn of the hue.
//: pixel; brightness=0 -1..1; contrast=1 0..8; saturation=1 0..8; hue=0
fn grade(color: vec4f, uv: vec2f, p: Grade) -> vec4f {
    let toned = (color.rgb - 0.5) * p.contrast + 0.5 + p.brightness;
    let grey = dot(toned, LUMINANCE);
    let turned = (toned - grey) * cos(TAU * p.hue) + cross(vec3f(0.57735), toned - grey) * sin(TAU * p.hue);
    return vec4f(grey + p.saturation * (turned - dot(turned, LUMINANCE)), color.a);
}

// The negative.
//: pixel; amount=1 0..1
fn invert(color: vec4f, uv: vec2f, p: Invert) -> vec4f {
    return vec4f(mix(color.rgb, 1.0 - saturate(color.rgb), p.amount), color.a);
}

// Cuts each channel to a few levels.
//: pixel; int levels=4 2..256
fn posterize(color: vec4f, uv: vec2f, p: Posterize) -> vec4f {
    return vec4f(round(saturate(color.rgb) * f32(p.levels - 1)) / f32(p.levels - 1), color.a);
}

// Black below `level`, and white above.
//: pixel; level=0.5; softness=0.02 0..1
fn threshold(color: vec4f, uv: vec2f, p: Threshold) -> vec4f {
    return vec4f(vec3f(saturate(0.5 + (luma(color) - p.level) / max(p.softness, 1e-6))), color.a);
}

// The browns of an old print.
//: pixel; amount=1 0..1
fn sepia(color: vec4f, uv: vec2f, p: Sepia) -> vec4f {
    let toned = color.rgb * mat3x3f(0.393, 0.769, 0.189, 0.349, 0.686, 0.168, 0.272, 0.534, 0.131);
    return vec4f(mix(color.rgb, min(toned, max(color.rgb, vec3f(1.0))), p.amount), color.a);
}

// Two inks in place of black and white.
//: pixel; dark=#1b1340; bright=#ffc857
fn duotone(color: vec4f, uv: vec2f, p: Duotone) -> vec4f {
    return mix_colors(p.dark, p.bright, saturate(luma(color))) * vec4f(1.0, 1.0, 1.0, color.a);
}

// A palette in place of the greys from `low` to `high`.
//: pixel; colors=#0b0630 #6a1b6f #e4554f #fbc55b #fffbe0; low=0; high=1
fn gradient_map(color: vec4f, uv: vec2f, p: GradientMap) -> vec4f {
    return ramp(p.colors, (luma(color) - p.low) / (p.high - p.low + 1e-9)) * vec4f(1.0, 1.0, 1.0, color.a);
}

// Each stop doubles the light.
//: pixel linear; stops=1 -32..32
fn exposure(color: vec4f, uv: vec2f, p: Exposure) -> vec4f {
    return vec4f(color.rgb * exp2(p.stops), color.a);
}

// Stretches `black` to `white` over the whole range. A `gamma` above 1 lightens the middle.
//: pixel; black=0.1; white=0.9; gamma=1 0.01..100
fn levels(color: vec4f, uv: vec2f, p: Levels) -> vec4f {
    return vec4f(pow(saturate((color.rgb - p.black) / (p.white - p.black + 1e-9)) + 1e-12, vec3f(1.0 / p.gamma)), color.a);
}

// Tones above `level` fold back down.
//: pixel; level=0.5 0..1
fn solarize(color: vec4f, uv: vec2f, p: Solarize) -> vec4f {
    return vec4f(p.level - abs(color.rgb - p.level), color.a);
}

// Toward orange or blue, and magenta or green. Greys keep their luminance.
//: pixel linear; warmth=0.4 -2..2; tint=0 -2..2
fn temperature(color: vec4f, uv: vec2f, p: Temperature) -> vec4f {
    let gains = exp2(vec3f(p.warmth, -p.tint, -p.warmth));
    return vec4f(color.rgb * gains / dot(gains, LUMINANCE), color.a);
}

// Saturates dull colours more than vivid ones.
//: pixel; amount=0.8 -1..4
fn vibrance(color: vec4f, uv: vec2f, p: Vibrance) -> vec4f {
    let most = max(color.r, max(color.g, color.b));
    let dullness = saturate(min(color.r, min(color.g, color.b)) / max(most, 1e-6));
    return vec4f(mix(vec3f(luma(color)), color.rgb, 1.0 + p.amount * dullness), color.a);
}

// What is darker than `low` becomes transparent, and what is lighter than `high` stays. They may be swapped.
//: pixel; low=0.3; high=0.4
fn luma_key(color: vec4f, uv: vec2f, p: LumaKey) -> vec4f {
    return vec4f(color.rgb, color.a * saturate((luma(color) - p.low) / (p.high - p.low + 1e-9)));
}

// Darkens from `inner` to `outer`, which are shares of the way to a corner.
//: pixel linear; amount=0.8 0..1; inner=0.4 0..4; outer=1.1 0..4; center=0.5,0.5
fn vignette(color: vec4f, uv: vec2f, p: Vignette) -> vec4f {
    let share = saturate((sqrt(2.0) * distance(uv, p.center) - p.inner) / max(p.outer - p.inner, 1e-6));
    return vec4f(color.rgb * (1.0 - p.amount * smoothstep(0.0, 1.0, share)), color.a);
}

// As it looks without one kind of cone (Machado, Oliveira and Fernandes, 2009), or with none.
//: pixel linear; lack=deuteranopia|protanopia|tritanopia|achromatopsia; severity=1 0..1
fn color_vision(color: vec4f, uv: vec2f, p: ColorVision) -> vec4f {
    var seen = vec3f(dot(color.rgb, LUMINANCE));
    if p.lack == COLOR_VISION_DEUTERANOPIA {
        seen = color.rgb * mat3x3f(0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.011820, 0.042940, 0.968881);
    } else if p.lack == COLOR_VISION_PROTANOPIA {
        seen = color.rgb * mat3x3f(0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998);
    } else if p.lack == COLOR_VISION_TRITANOPIA {
        seen = color.rgb * mat3x3f(1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.303900);
    }
    return vec4f(mix(color.rgb, max(seen, vec3f(0.0)), p.severity), color.a);
}

// A rough look at a print, without a profile: its paper, its darkest ink, and the most OKLab chroma that it holds.
//: pixel; paper=#f6f2e8; ink=#24211f; chroma=0.16 0.01..0.4
fn soft_proof(color: vec4f, uv: vec2f, p: SoftProof) -> vec4f {
    let lab = to_oklab(saturate(color.rgb));
    let held = from_oklab(vec3f(lab.x, lab.yz * min(1.0, p.chroma / max(length(lab.yz), 1e-6))));
    return vec4f(srgb_encode(mix(to_light(p.ink).rgb, to_light(p.paper).rgb, srgb_decode(saturate(held)))), color.a);
}
