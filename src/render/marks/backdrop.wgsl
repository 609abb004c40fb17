// Resolves only what the scissor leaves of the canvas, for the blends that read it.

@group(0) @binding(0) var samples: texture_multisampled_2d<f32>;

@fragment fn average(in: Whole) -> @location(0) vec4f {
    let at = vec2u(in.position.xy);
    return (textureLoad(samples, at, 0) + textureLoad(samples, at, 1) + textureLoad(samples, at, 2) +
        textureLoad(samples, at, 3)) / 4.0;
}
