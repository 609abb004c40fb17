// Items, and the pages that they are in.

@group(1) @binding(0) var<storage> items: array<Item>;
@group(1) @binding(1) var<storage> placements: array<Placement>;
@group(1) @binding(2) var<storage> pool: array<u32>;
@group(1) @binding(3) var<storage> surfaces: array<Surface>;
@group(1) @binding(4) var<storage> copies: array<vec4f>;

fn seen_at(placement: Placement, point: vec3f) -> vec3f {
    return by_rows(placement.x, placement.y, placement.z, point - placement.anchor.xyz);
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

// An item of a batch of copies has the sphere of its whole mesh.
fn copy_of(placement: u32, copy: u32) -> Placement {
    var outer = placements[placement];
    let inner = placements[placement - 1u];
    let turn = copies[4u * copy + 1u].xyz;
    let axis = unit(turn);
    let across = mat3x3f(0.0, -axis.z, axis.y, axis.z, 0.0, -axis.x, -axis.y, axis.x, 0.0);
    let turned = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0) + sin(length(turn)) * across + (1.0 - cos(length(turn))) * across * across;
    let scale = abs(copies[4u * copy + 2u].xyz);
    var rows = mat3x4f(inner.x * scale.x, inner.y * scale.y, inner.z * scale.z) * turned;
    let place = copies[4u * copy].xyz - outer.anchor.xyz;
    rows += mat3x4f(vec4f(vec3f(0.0), place.x), vec4f(vec3f(0.0), place.y), vec4f(vec3f(0.0), place.z));
    outer.x = rows * outer.x.xyz + vec4f(vec3f(0.0), outer.x.w);
    outer.y = rows * outer.y.xyz + vec4f(vec3f(0.0), outer.y.w);
    outer.z = rows * outer.z.xyz + vec4f(vec3f(0.0), outer.z.w);
    outer.anchor = vec4f(0.0);
    return outer;
}
