// Triangles, pulled from the pool by the indices that culling wrote.

override features: u32;

fn has(feature: u32) -> bool {
    return (features & feature) != 0u;
}

// The offset is 0 for an attribute that is missing.
fn uv_at(vertex: u32, offset: u32) -> vec2f {
    return select(vec2f(0.0), bitcast<vec2f>(vec2u(pool[vertex + offset], pool[vertex + offset + 1u])), offset != 0u);
}

fn direction_of(word: u32) -> vec3f {
    let folded = unpack2x16snorm(word);
    let z = 1.0 - abs(folded.x) - abs(folded.y);
    return vec3f(folded + select(vec2f(1.0), vec2f(-1.0), folded >= vec2f(0.0)) * max(-z, 0.0), z);
}

fn offset_of(item: Item, offsets: u32, which: u32) -> u32 {
    return ((offsets >> (4u * which + 4u)) & 15u) * ((item.range >> (ITEM_ATTRIBUTE_SHIFT + which)) & 1u);
}

// Values at a centroid stay within the triangle's own, however small it is. The others have true derivatives.
struct Corner {
    @builtin(position) position: vec4f,
    @location(0) seen: vec4f, // With its distance past the section.
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) @interpolate(perspective, centroid) color: vec4f,
    @location(3) uv: vec4f,
    @location(4) @interpolate(perspective, centroid) tangent: vec4f,
    @location(5) @interpolate(flat) tint: vec4f,
    @location(6) @interpolate(flat) factors: vec4f,
    @location(7) @interpolate(flat) emissive: vec4f,
    @location(8) @interpolate(flat) unlit_and_maps: vec2u,
}

@vertex fn solid_corner(@builtin(vertex_index) index: u32) -> Corner {
    let item = items[shot.first_item + (index >> INDEX_VERTEX_BITS)];
    let placement = placements[item.placement];
    let surface = surfaces[item.surface];
    let vertex = vertex_of(placement, index & ((1u << INDEX_VERTEX_BITS) - 1u));
    let seen = seen_at(placement, position_at(vertex));
    var out: Corner;
    out.position = to_clip(seen);
    out.seen = vec4f(seen, dot(placement.section, vec4f(seen, 1.0)));
    out.color = surface.color * ink_light(surface.ink);
    out.factors = surface.factors;
    out.emissive = surface.emissive;
    out.unlit_and_maps = vec2u(surface.unlit, surface.maps);

    let rows = mat3x3f(placement.x.xyz, placement.y.xyz, placement.z.xyz);
    let side = select(1.0, -1.0, (item.range & ITEM_MIRRORED) != 0u);
    let normal = offset_of(item, placement.offsets, NORMAL);
    if normal != 0u {
        let cofactors = mat3x3f(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
        out.normal = side * unit(direction_of(pool[vertex + normal]) * cofactors);
    }
    let color = offset_of(item, placement.offsets, COLOR);
    if color != 0u {
        let roots = unpack4x8unorm(pool[vertex + color]);
        out.color *= roots * roots;
    }
    if has(SOLID_TEXTURED) {
        out.uv = vec4f(uv_at(vertex, offset_of(item, placement.offsets, UV0)),
            uv_at(vertex, offset_of(item, placement.offsets, UV1)));
        let tangent = offset_of(item, placement.offsets, TANGENT);
        if tangent != 0u {
            let word = pool[vertex + tangent];
            out.tangent = vec4f(unit(direction_of(word) * rows), select(side, -side, (word & 1u) != 0u));
        }
    }
    if item.tint != 0u {
        let tint = unpack4x8unorm(item.tint);
        out.tint = vec4f(srgb_decode(tint.rgb), tint.a);
    }
    return out;
}

@fragment fn solid_pixel(in: Corner, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let across = dpdx(in.seen.xyz);
    let down = dpdy(in.seen.xyz);
    let uvs = Uvs(in.uv, dpdx(in.uv), dpdy(in.uv), in.unlit_and_maps.y);
    let side = select(-1.0, 1.0, front);
    var normal = unit(select(in.normal, side * cross(unit(down), unit(across)), all(in.normal == vec3f(0.0))));
    var color = in.color;
    var emissive = in.emissive.rgb;
    let toward_eye = select(unit(-in.seen.xyz), vec3f(0.0, 0.0, 1.0), shot.lens.y != 0.0);
    var spot = Spot(normal, toward_eye, color.rgb, in.factors.x, in.factors.y, 1.0);
    if has(SOLID_TEXTURED) {
        color *= texel_of(color_map, color_sampler, place_on(MAP_COLOR, uvs));
        emissive *= texel_of(emissive_map, emissive_sampler, place_on(MAP_EMISSIVE, uvs)).rgb;
        let metal_rough = texel_of(metal_rough_map, metal_rough_sampler, place_on(MAP_METAL_ROUGH, uvs));
        spot.metallic *= metal_rough.b;
        spot.roughness *= metal_rough.g;
        spot.occlusion = mix(1.0, texel_of(occlusion_map, occlusion_sampler, place_on(MAP_OCCLUSION, uvs)).r, in.factors.w);
        let place = place_on(MAP_NORMAL, uvs);
        if place.used {
            normal = bent_normal(normal, in.tangent, place, across, down, in.factors.z);
        }
    }
    if (has(SOLID_CUT) && in.seen.w > 0.0) || (has(SOLID_MASKED) && color.a < in.emissive.w) {
        discard;
    }
    spot.normal = side * normal;
    spot.color = mix(color.rgb, in.tint.rgb, in.tint.a);
    spot.metallic *= 1.0 - in.tint.a;
    let light = select(shade(spot) + emissive, spot.color, in.unlit_and_maps.x != 0u);
    let alpha = select(1.0, saturate(mix(color.a, 1.0, in.tint.a)), has(SOLID_BLENDED));
    return vec4f(clamp(light, vec3f(0.0), vec3f(65504.0)) * alpha, alpha);
}
