// One level of the pyramid. Each cell has the farthest depth of any sample under it.

@group(1) @binding(0) var depths: texture_multisampled_2d<f32>;
@group(2) @binding(3) var<storage, read_write> pyramid: array<f32>;

@compute @workgroup_size(PYRAMID_TILE, PYRAMID_TILE)
fn reduce_depth(@builtin(global_invocation_id) id: vec3u) {
    let level = pyramid_level(shot.step);
    if any(id.xy >= level.xy) {
        return;
    }
    let finer = select(pyramid_level(max(shot.step, 1u) - 1u), vec3u(shot.size, 0u), shot.step == 0u);
    var farthest = 1.0;
    for (var i = 0u; i < PYRAMID_STEP * PYRAMID_STEP && farthest > 0.0; i++) {
        let at = min(id.xy * PYRAMID_STEP + vec2u(i % PYRAMID_STEP, i / PYRAMID_STEP), finer.xy - 1u);
        if shot.step == 0u {
            farthest = min(farthest, min(min(textureLoad(depths, at, 0).x, textureLoad(depths, at, 1).x),
                min(textureLoad(depths, at, 2).x, textureLoad(depths, at, 3).x)));
        } else {
            farthest = min(farthest, pyramid[finer.z + at.y * finer.x + at.x]);
        }
    }
    pyramid[level.z + id.y * level.x + id.x] = farthest;
}
