// A panorama as surfaces reflect it: a tile for each sixth of roughness, one under another. The last is also matt light.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var repeated: sampler;

// Narrow lobes are sampled, each sample from the level that is as wide as its share (Colbert and Křivánek, 2007).
fn sampled(way: vec3f, width: f32) -> vec3f {
    let size = vec2f(textureDimensions(source));
    let right = normalize(vec3f(way.z, 0.0, -way.x));
    var sum = vec4f(0.0);
    for (var i = 0.5; i < 96.0; i += 1.0) {
        let slope = width * sqrt(i / (96.0 - i));
        let half = normalize(way + slope * (cos(2.39996 * i) * right + sin(2.39996 * i) * cross(way, right)));
        let toward = reflect(-way, half);
        let spread = mix(1.0, width * width, dot(way, half) * dot(way, half));
        let level = max(0.5 * log2(spread * spread / (width * width) * size.x * size.y / 96.0) + 0.5, log2(size.x / f32(BLURRED_WIDTH)));
        let edge = exp2(ceil(level) - 1.0) / size.y;
        let uv = panorama_uv(toward);
        sum += vec4f(textureSampleLevel(source, repeated, vec2f(uv.x, clamp(uv.y, min(edge, 0.5), max(1.0 - edge, 0.5))), level).rgb, 1.0) * saturate(dot(way, toward));
    }
    return sum.rgb / sum.a;
}

// Wide ones take every texel of a small level, so a sun leaves no blotches.
fn summed(way: vec3f, width: f32) -> vec3f {
    let level = max(i32(round(log2(f32(textureDimensions(source).x) / 32.0))), 0);
    let size = vec2i(textureDimensions(source, level));
    let grid = max(size, vec2i(16, 8));
    var sum = vec4f(0.0);
    for (var y = 0; y < min(grid.y, 64); y++) {
        for (var x = 0; x < grid.x; x++) {
            let uv = (vec2f(f32(x), f32(y)) + 0.5) / vec2f(f32(grid.x), f32(min(grid.y, 64)));
            let toward = panorama_way(uv);
            let cosine = saturate(dot(way, toward));
            let spread = mix(1.0, width * width, 0.5 + 0.5 * cosine);
            sum += vec4f(textureLoad(source, vec2i(uv * vec2f(size)), level).rgb, 1.0) * (cosine * length(toward.xz) / (spread * spread));
        }
    }
    return sum.rgb / sum.a;
}

@fragment fn blur_panorama(in: Whole) -> @location(0) vec4f {
    let row = in.uv.y * f32(BLURRED_TILES);
    let roughness = min((floor(row) + 1.0) / 6.0, 1.0);
    let edge = 1.0 / f32(BLURRED_WIDTH);
    let way = panorama_way(vec2f(in.uv.x, clamp((fract(row) - edge) / (1.0 - 2.0 * edge), 1e-4, 1.0 - 1e-4)));
    var light: vec3f;
    if row < 2.0 {
        light = sampled(way, roughness * roughness);
    } else {
        light = summed(way, roughness * roughness);
    }
    return vec4f(light, 1.0);
}
