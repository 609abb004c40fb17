// Items, and the pages that they are in.

@group(1) @binding(0) var<storage> items: array<Item>;
@group(1) @binding(1) var<storage> placements: array<Placement>;
@group(1) @binding(2) var<storage> pool: array<u32>;
@group(1) @binding(3) var<storage> surfaces: array<Surface>;

fn seen_at(placement: Placement, point: vec3f) -> vec3f {
    let near_camera = vec4f(point - placement.anchor.xyz, 1.0);
    return vec3f(dot(placement.x, near_camera), dot(placement.y, near_camera), dot(placement.z, near_camera));
}

fn first_of(range: u32) -> u32 {
    return range & ((1u << ITEM_COUNT_SHIFT) - 1u);
}

fn count_of(range: u32) -> u32 {
    return (range >> ITEM_COUNT_SHIFT) & 255u;
}

// One of a page's 16-bit indices.
fn page_index(indices: u32, at: u32) -> u32 {
    return (pool[indices + at / 2u] >> (16u * (at & 1u))) & 0xffffu;
}

// Its first word.
fn vertex_of(placement: Placement, index: u32) -> u32 {
    return placement.vertices + index * (placement.offsets & 15u);
}

fn position_at(vertex: u32) -> vec3f {
    return bitcast<vec3f>(vec3u(pool[vertex], pool[vertex + 1u], pool[vertex + 2u]));
}

// For any length that floats hold. Zero stays zero.
fn unit(direction: vec3f) -> vec3f {
    let scaled = direction / max(max(abs(direction.x), abs(direction.y)), max(abs(direction.z), 1e-30));
    return scaled / max(length(scaled), 1e-30);
}
