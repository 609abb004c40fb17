// A material's images.

@group(1) @binding(4) var<storage> map_uses: array<vec4f>;
@group(2) @binding(0) var color_map: texture_2d<f32>;
@group(2) @binding(1) var color_sampler: sampler;
@group(2) @binding(2) var metal_rough_map: texture_2d<f32>;
@group(2) @binding(3) var metal_rough_sampler: sampler;
@group(2) @binding(4) var normal_map: texture_2d<f32>;
@group(2) @binding(5) var normal_sampler: sampler;
@group(2) @binding(6) var occlusion_map: texture_2d<f32>;
@group(2) @binding(7) var occlusion_sampler: sampler;
@group(2) @binding(8) var emissive_map: texture_2d<f32>;
@group(2) @binding(9) var emissive_sampler: sampler;

// Both sets, with how they change from pixel to pixel.
struct Uvs {
    here: vec4f,
    across: vec4f,
    down: vec4f,
    maps: u32,
}

struct MapPlace {
    uv: vec2f,
    across: vec2f,
    down: vec2f,
    used: bool,
}

fn place_on(map: u32, uvs: Uvs) -> MapPlace {
    let linear = matrix_of(map_uses[uvs.maps + 2u * map]);
    let rest = map_uses[uvs.maps + 2u * map + 1u];
    let second = rest.z > 0.0;
    return MapPlace(linear * select(uvs.here.xy, uvs.here.zw, second) + rest.xy,
        linear * select(uvs.across.xy, uvs.across.zw, second), linear * select(uvs.down.xy, uvs.down.zw, second),
        rest.z >= 0.0);
}

fn texel_of(map: texture_2d<f32>, way: sampler, place: MapPlace) -> vec4f {
    if place.used {
        return textureSampleGrad(map, way, place.uv, place.across, place.down);
    }
    return vec4f(1.0);
}

// `normal` is the front's. Without tangents, they come from how the map lies on the screen.
fn bent_normal(normal: vec3f, tangent: vec4f, place: MapPlace, across: vec3f, down: vec3f, scale: f32) -> vec3f {
    let bend = (2.0 * texel_of(normal_map, normal_sampler, place).xyz - 1.0) * vec3f(scale, scale, 1.0);
    var right = tangent.xyz;
    var side = tangent.w;
    if tangent.w == 0.0 {
        let turn = sign(cross2(place.across, place.down));
        right = (across * place.down.y - down * place.across.y) * turn;
        side = -dot(cross(normal, unit(right)), unit(down * place.across.x - across * place.down.x)) * turn;
    }
    right = unit(right - normal * dot(normal, right));
    return unit(right * bend.x + cross(normal, right) * sign(side) * bend.y + normal * bend.z);
}
