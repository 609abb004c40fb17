// Not every GPU filters 32-bit floats.
fn read(image: texture_2d<f32>, uv: vec2f) -> vec4f {
    let at = uv * vec2f(size_of(image)) - 0.5;
    let corner = vec2i(floor(at));
    let share = at - floor(at);
    return mix(mix(texel(image, corner), texel(image, corner + vec2i(1, 0)), share.x),
        mix(texel(image, corner + vec2i(0, 1)), texel(image, corner + 1), share.x), share.y);
}
