// What every effect can use, after common.wgsl. docs/shaders.md lists it.

const PI = TAU / 2.0;

@group(0) @binding(0) var<uniform> info: Info;
@group(1) @binding(0) var input0: texture_2d<f32>;
@group(1) @binding(1) var input1: texture_2d<f32>;
@group(1) @binding(2) var input2: texture_2d<f32>;
@group(1) @binding(3) var input3: texture_2d<f32>;

var<private> here: vec2i; // The pixel that is being made.

fn to_srgb(light: vec4f) -> vec4f {
    return vec4f(srgb_encode(max(straight(light), vec3f(0.0))), light.a);
}

fn to_light(color: vec4f) -> vec4f {
    return vec4f(srgb_decode(max(color.rgb, vec3f(0.0))), 1.0) * saturate(color.a);
}

// A half holds no more, and one NaN would spread through every blur after it.
fn sound(color: vec4f) -> vec4f {
    let is_number = (bitcast<vec4u>(color) & vec4u(0x7fffffffu)) <= vec4u(0x7f800000u);
    return clamp(select(vec4f(0.0), color, is_number), vec4f(-65504.0), vec4f(65504.0));
}

fn size_of(image: texture_2d<f32>) -> vec2i {
    return vec2i(textureDimensions(image));
}

// Beyond the image, these three give its nearest pixel, nothing, and the one from the other side.
fn texel(image: texture_2d<f32>, at: vec2i) -> vec4f {
    return textureLoad(image, clamp(at, vec2i(0), size_of(image) - 1), 0);
}

fn texel_within(image: texture_2d<f32>, at: vec2i) -> vec4f {
    return select(vec4f(0.0), texel(image, at), all(vec2u(at) < textureDimensions(image)));
}

fn texel_wrapped(image: texture_2d<f32>, at: vec2i) -> vec4f {
    let size = size_of(image);
    return texel(image, at + select(vec2i(0), size, at < vec2i(0)) - select(vec2i(0), size, at >= size));
}

fn light(uv: vec2f) -> vec4f {
    return read(input0, uv);
}

fn other_light(uv: vec2f) -> vec4f {
    return read(input1, uv);
}

fn sample(uv: vec2f) -> vec4f {
    return to_srgb(light(uv));
}

fn other(uv: vec2f) -> vec4f {
    return to_srgb(other_light(uv));
}

fn cell(x: i32, y: i32) -> vec4f {
    return texel_wrapped(input0, here + vec2i(x, y));
}

fn word_at(index: u32) -> u32 {
    return info.words[index / 4u][index % 4u];
}

fn number_at(index: u32) -> f32 {
    return bitcast<f32>(word_at(index));
}

fn point_at(index: u32) -> vec2f {
    return vec2f(number_at(index), number_at(index + 1u));
}

fn color_at(index: u32) -> vec4f {
    return vec4f(unpack2x16float(word_at(index)), unpack2x16float(word_at(index + 1u))) / 255.0;
}

struct Palette {
    first: u32,
}

fn count_of(palette: Palette) -> i32 {
    return i32(word_at(palette.first));
}

fn color_of(palette: Palette, index: i32) -> vec4f {
    let count = f32(count_of(palette));
    return color_at(palette.first + 1u + 2u * u32(f32(index) - count * floor((f32(index) + 0.5) / count)));
}

// In sRGB, as palettes are designed, and weighted by alpha.
fn mix_colors(a: vec4f, b: vec4f, share: f32) -> vec4f {
    let mixed = mix(vec4f(a.rgb * a.a, a.a), vec4f(b.rgb * b.a, b.a), share);
    return vec4f(straight(mixed), mixed.a);
}

// From the first colour at 0, back to it at 1, and so on.
fn cycle(palette: Palette, place: f32) -> vec4f {
    let at = fract(place) * f32(count_of(palette));
    return mix_colors(color_of(palette, i32(at)), color_of(palette, i32(at) + 1), fract(at));
}

// From the first colour at 0 to the last at 1.
fn ramp(palette: Palette, place: f32) -> vec4f {
    return cycle(palette, saturate(place) * (1.0 - 1.0 / f32(count_of(palette))));
}
