// A panorama's middle looks along -z, with y up.

fn panorama_uv(way: vec3f) -> vec2f {
    return vec2f(atan2(way.x, 1e-20 - way.z) / TAU + 0.5, acos(clamp(way.y, -1.0, 1.0)) / (TAU / 2.0));
}

fn panorama_way(uv: vec2f) -> vec3f {
    let turn = TAU * (uv.x - 0.5);
    return vec3f(sin(turn), 0.0, -cos(turn)) * sin(TAU / 2.0 * uv.y) + vec3f(0.0, cos(TAU / 2.0 * uv.y), 0.0);
}
