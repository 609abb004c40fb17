@group(1) @binding(4) var input_sampler: sampler;

fn read(image: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureSampleLevel(image, input_sampler, uv, 0.0);
}
