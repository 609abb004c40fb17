// glTF's metallic-roughness surface: Lambert under GGX with height-correlated Smith shadowing (Heitz, 2014).

struct Spot {
    normal: vec3f,
    toward_eye: vec3f,
    color: vec3f,
    metallic: f32,
    roughness: f32,
    occlusion: f32,
}

// The share of even light that the gloss reflects, in Karis's fit ("Physically Based Shading on Mobile", 2014).
fn gloss_albedo(facing: vec3f, roughness: f32, cosine: f32) -> vec3f {
    let smoothness = 1.0 - roughness;
    let grazing = min(smoothness * smoothness, exp2(-9.28 * cosine)) * smoothness + 0.0425 - 0.0275 * roughness;
    return saturate(facing * (1.04 - 0.572 * roughness - 1.04 * grazing) + 1.04 * grazing - 0.04 + 0.022 * roughness);
}

// What comes back of a light that would make a matt white surface facing it 1. `size` widens its highlight.
fn from_lamp(spot: Spot, matt: vec3f, facing: vec3f, toward: vec3f, size: f32) -> vec3f {
    let lit = saturate(dot(spot.normal, toward));
    let seen = max(dot(spot.normal, spot.toward_eye), 1e-3);
    let between = toward + spot.toward_eye;
    let half = between / max(length(between), 1e-6);
    let width = min(spot.roughness * spot.roughness + size, 1.0);
    let square = width * width;
    let aligned = saturate(dot(spot.normal, half));
    let spread = aligned * aligned * (square - 1.0) + 1.0;
    let shadowing = 0.5 / (lit * sqrt(mix(square, 1.0, seen * seen)) + seen * sqrt(mix(square, 1.0, lit * lit)));
    let slant = 1.0 - saturate(dot(half, toward));
    let fresnel = mix(facing, vec3f(1.0), slant * slant * slant * slant * slant);
    return lit * (matt + fresnel * (square / (spread * spread) * shadowing));
}

// A studio's walls: a bright ceiling over a dim floor, with a horizon as soft as the surface is rough.
fn surroundings(direction: vec3f, roughness: f32) -> vec3f {
    let height = dot(direction, shot.up.xyz);
    let softness = 0.15 + 1.35 * roughness;
    let walls = mix(vec3f(0.1, 0.097, 0.095), vec3f(0.31, 0.325, 0.35), smoothstep(-softness, softness, height));
    return walls * (1.0 + (1.0 - roughness) * (0.9 + 1.3 * height * abs(height)));
}

fn shade(spot: Spot) -> vec3f {
    let facing = mix(vec3f(0.04), spot.color, spot.metallic);
    let gloss = gloss_albedo(facing, spot.roughness, saturate(dot(spot.normal, spot.toward_eye)));
    let matt = spot.color * (1.0 - spot.metallic) * (1.0 - gloss);
    if shot.toward_sun.w != 0.0 {
        return shot.sun.rgb * from_lamp(spot, matt, facing, shot.toward_sun.xyz, 0.005) +
            shot.ambient.rgb * (matt + gloss) * spot.occlusion;
    }
    let key = vec3f(0.78, 0.755, 0.715) * from_lamp(spot, matt, facing, vec3f(-0.48, 0.6, 0.64), 0.12);
    let fill = vec3f(0.12, 0.135, 0.16) * from_lamp(spot, matt, facing, vec3f(0.8, 0.0, 0.6), 0.25);
    let mirrored = mix(reflect(-spot.toward_eye, spot.normal), spot.normal, spot.roughness * spot.roughness);
    return key + fill +
        spot.occlusion * (matt * surroundings(spot.normal, 1.0) + gloss * surroundings(mirrored, spot.roughness));
}
