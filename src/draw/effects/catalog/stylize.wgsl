// Stylised and optical
#include <color>
#include <noise>
#include <passes>
#include <sdf>

fn height_at(image: texture_2d<f32>, uv: vec2f) -> f32 {
    let color = to_srgb(read(image, uv));
    return luma(color) * color.a;
}

// Sobel's, as the change over two steps of that many units, so it is the same at any resolution.
fn slope_at(image: texture_2d<f32>, uv: vec2f, step: f32) -> vec2f {
    let reach = max(step, pixel_size());
    let by = reach * vec4f(1.0, 0.5, -1.0, -0.5) / info.size.xyxy;
    let turned = reach * vec4f(0.5, 1.0, -0.5, -1.0) / info.size.xyxy;
    return vec2f(height_at(image, uv + by.xy) + height_at(image, uv + by.xw) - height_at(image, uv + by.zy) - height_at(image, uv + by.zw),
        height_at(image, uv + turned.xy) + height_at(image, uv + turned.zy) - height_at(image, uv + turned.xw) - height_at(image, uv + turned.zw)) / 2.0;
}

// Light where the tone changes.
//: filter; width=1.5 0..64; amount=2 0..100
fn edges(uv: vec2f, p: Edges) -> vec4f {
    return vec4f(vec3f(saturate(p.amount * length(slope_at(input0, uv, p.width)))), 1.0);
}

// Grey relief, lit from `angle`.
//: filter; width=2 0..64; amount=1 0..100; angle=-2.356
fn emboss(uv: vec2f, p: Emboss) -> vec4f {
    return vec4f(vec3f(saturate(0.5 - p.amount * dot(slope_at(input0, uv, p.width), heading(p.angle)))), light(uv).a);
}

fn normal_at(image: texture_2d<f32>, uv: vec2f, depth: f32) -> vec3f {
    let step = max(1.0, pixel_size());
    return normalize(vec3f(-slope_at(image, uv, step) * depth / (2.0 * step), 1.0));
}

// For brn_texture, from tones taken as heights up to `depth`. Green is up.
//: filter linear; depth=20 -4096..4096
fn normal_map(uv: vec2f, p: NormalMap) -> vec4f {
    return vec4f(0.5 + 0.5 * normal_at(input0, uv, p.depth) * vec3f(1.0, -1.0, 1.0), 1.0);
}

// Tones become heights up to `depth`, smoothed over `radius`, of a material that is lit from `angle`.
//: filter linear; finish=matte|metal|glass|sand|liquid; depth=30 -4096..4096; radius=3 0..256
//: angle=-2.356; elevation=0.8 0..1.5708; color=#d9c7a8
fn relight(uv: vec2f, p: Relight) -> vec4f {
    var normal = normal_at(input1, uv, p.depth);
    if p.finish == RELIGHT_SAND {
        normal = normalize(normal + 0.7 * (hash3(vec3i(vec2i(place_of(uv) / 1.5), 1)) - 0.5));
    }
    let lamp = vec3f(heading(p.angle) * cos(p.elevation), sin(p.elevation));
    let ray = reflect(vec3f(0.0, 0.0, -1.0), normal);
    let glint = max(dot(ray, lamp), 1e-6);
    let rim = pow(max(1.0 - normal.z, 1e-6), 2.0);
    let tint = to_light(p.color).rgb;
    let own = light(uv);
    var lit = tint * (0.08 + 0.92 * max(dot(normal, lamp), 0.0)) * own.a;
    if p.finish == RELIGHT_METAL {
        lit = (tint * (0.04 + 0.9 * pow(0.5 + 0.5 * sin(5.0 * dot(ray, lamp)) + 1e-6, 3.0)) + pow(glint, 40.0)) * own.a;
    } else if p.finish == RELIGHT_GLASS {
        lit = light(uv - normal.xy * p.depth / info.size).rgb * (1.0 - rim) + (0.8 * rim + 2.0 * pow(glint, 80.0)) * own.a;
    } else if p.finish == RELIGHT_LIQUID {
        lit = lit * (0.15 + height_at(input1, uv)) + (0.3 * rim + 1.5 * pow(glint, 24.0)) * own.a;
    }
    return vec4f(lit, own.a);
}

// Red and blue part by `amount` at the corners.
//: filter linear; amount=8 -512..512; center=0.5,0.5
fn chromatic_aberration(uv: vec2f, p: ChromaticAberration) -> vec4f {
    let step = (uv - p.center) * 2.0 * p.amount / length(info.size);
    let red = light(uv - step);
    let green = light(uv);
    let blue = light(uv + step);
    return vec4f(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a)));
}

// Film grain, strongest in the middle tones. Each whole `phase` is another pattern.
//: pixel; amount=0.12 0..2; size=1.5 0.01..256; phase=0
fn grain(color: vec4f, uv: vec2f, p: Grain) -> vec4f {
    let random = hash3(vec3i(vec2i(place_of(uv) / p.size), i32(floor(p.phase))));
    let tone = saturate(luma(color));
    let amount = p.amount * min(p.size / pixel_size(), 1.0); // The mean of the grains in a pixel strays less.
    return vec4f(color.rgb + amount * (random.x + random.y - 1.0) * sqrt(4.0 * tone * (1.0 - tone)), color.a);
}

// Flat tones with ink lines.
//: filter; int levels=4 2..32; width=1.5 0..32; threshold=0.12 0.001..2; ink=#14121a
fn toon(uv: vec2f, p: Toon) -> vec4f {
    let own = sample(uv);
    let flat = own.rgb * (floor(min(luma(own), 0.999) * f32(p.levels)) + 0.5) / f32(p.levels) / max(luma(own), 1e-3);
    let line = smoothstep(0.7, 1.3, length(slope_at(input0, uv, p.width)) / p.threshold);
    return over(vec4f(saturate(flat), own.a), vec4f(p.ink.rgb, p.ink.a * line));
}

// A pen drawing, from the difference of two blurs.
//: filter; radius=1.6 0..128; sharpness=18 0..200; level=0.4; hardness=12 0..1000; ink=#16141c; paper=#faf6ec
fn xdog(uv: vec2f, p: Xdog) -> vec4f {
    let narrow = height_at(input1, uv);
    let darker = p.level - narrow - p.sharpness * (narrow - height_at(input2, uv));
    return mix_colors(p.paper, p.ink, tanh(clamp(p.hardness * darker, 0.0, 10.0)));
}

// Lines of equal tone, as on a map.
//: filter; int levels=10 1..256; width=1.5 0..32; ink=#101018
fn contour(uv: vec2f, p: Contour) -> vec4f {
    let level = height_at(input0, uv) * f32(p.levels) - 0.5;
    let step = max(1.0, pixel_size());
    let away = abs(level - round(level)) / max(length(slope_at(input0, uv, step)) * f32(p.levels) / (2.0 * step), 1e-9);
    return over(sample(uv), vec4f(p.ink.rgb, p.ink.a * (coverage(away - p.width / 2.0) - coverage(away + p.width / 2.0))));
}
