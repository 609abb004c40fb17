// Motion blur: the mean of the moments of one frame, taken one at a time. What does not move stays exactly as it is.

@group(0) @binding(0) var<uniform> share: f32;
@group(1) @binding(0) var moment: texture_2d<f32>;
@group(2) @binding(0) var earlier: texture_2d<f32>;

@fragment fn running_mean(in: Whole) -> @location(0) vec4f {
    let at = vec2u(in.position.xy);
    let mean = min(textureLoad(earlier, at, 0), vec4f(65504.0));
    return mean + share * (min(textureLoad(moment, at, 0), vec4f(65504.0)) - mean);
}
