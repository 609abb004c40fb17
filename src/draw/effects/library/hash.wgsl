// Random numbers from 0 to 1 that depend on whole numbers and the sketch's seed alone, so every GPU has the same.

fn scramble(value: u32) -> u32 {
    var bits = (value ^ (value >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

fn hash_bits(at: vec3i) -> u32 {
    return scramble(u32(at.x) * 0x9e3779b1u + u32(at.y) * 0x85ebca77u + u32(at.z) * 0xc2b2ae3du + scramble(info.seed + 1u));
}

fn hash(at: vec3i) -> f32 {
    return f32(hash_bits(at) >> 8u) / 16777216.0;
}

fn hash3(at: vec3i) -> vec3f {
    return vec3f((vec3u(hash_bits(at)) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 1024.0;
}
