// Surfaces and materials
#include <color>
#include <noise>
#include <passes>
#include <sdf>

// Seen through ribs of glass, `size` wide.
//: filter linear; size=44 1..4096; amount=1.2 -8..8; angle=0; shine=0.25 0..1
fn fluted_glass(uv: vec2f, p: FlutedGlass) -> vec4f {
    let across = 2.0 * fract(dot(place_of(uv), heading(p.angle)) / p.size) - 1.0;
    let seen = light(uv + heading(p.angle) * p.amount * p.size * across * (0.3 + 0.2 * across * across) / info.size);
    return vec4f(seen.rgb * (1.0 - 2.0 * p.shine * pow(max(across, 1e-6), 3.0)) + p.shine * seen.a * exp(-90.0 * (across + 0.7) * (across + 0.7)) / 3.0, seen.a);
}

// Seen through a pool, with its net of light.
//: filter linear; size=150 1..8192; amount=14 0..512; caustics=0.8 0..8; phase=0
fn water(uv: vec2f, p: Water) -> vec4f {
    let at = place_of(uv) / p.size;
    let sway = vec2f(perlin(vec3f(at, p.phase / 2.0)), perlin(vec3f(at + 31.0, p.phase / 2.0)));
    let cells = worley(1.3 * at + 0.55 * sway, p.phase);
    let seen = light(uv + p.amount * sway / info.size);
    let net = p.caustics * (exp(-9.0 * (cells.y - cells.x)) + cells.x * cells.x - 0.35);
    return vec4f(max(seen.rgb * (1.0 + net) + 0.04 * net * seen.a, vec3f(0.0)), seen.a);
}

// Printed on rough paper, with fibres.
//: pixel; amount=0.5 0..4; size=5 0.5..512; paper=#fbf6ea
fn paper_texture(color: vec4f, uv: vec2f, p: PaperTexture) -> vec4f {
    let at = place_of(uv) / p.size;
    let tooth = perlin(vec3f(at, 0.5)) - perlin(vec3f(at + 0.3, 0.5));
    let drift = perlin(vec3f(at / 14.0, 3.5));
    let fibre = exp(-40.0 * abs(perlin(vec3f(at / 5.0, 6.5)))) * max(drift, 0.0);
    return vec4f(color.rgb * p.paper.rgb * (1.0 + p.amount * (0.16 * tooth + 0.04 * drift - 0.3 * fibre)), color.a);
}

// Its shape, as a blown-up drop of chrome.
//: filter; bands=2.5 0..64; dispersion=0.03 0..1; angle=1.1; phase=0; color=#eef2fa
fn liquid_metal(uv: vec2f, p: LiquidMetal) -> vec4f {
    let at = centered(uv, vec2f(0.5));
    let swell = sqrt(saturate(other_light(uv).x));
    let place = p.bands * (dot(at, heading(p.angle)) + 0.8 * swell + 0.1 * perlin(vec3f(3.0 * at, p.phase))) - p.phase;
    let band = fract(place + p.dispersion * vec3f(1.0, 0.0, -1.0) * (1.3 - swell));
    let shine = smoothstep(vec3f(0.0), vec3f(0.85), band) * (1.0 - smoothstep(vec3f(0.88), vec3f(1.0), band));
    return vec4f(p.color.rgb * (0.1 + 0.9 * shine), p.color.a * light(uv).a);
}

// Its shape glows, as in a thermal camera.
//: filter; radius=30 0..1024; phase=0; colors=#05051400 #1b1a8c #2f8be0 #9be7d0 #ffe66b #ff8a1e #e8261a
fn heatmap(uv: vec2f, p: Heatmap) -> vec4f {
    let halo = other_light(uv).a;
    let pulse = 0.85 + 0.15 * sin(TAU * (2.0 * uv.y + p.phase));
    return ramp(p.colors, pulse * mix(0.9 * halo, 1.45 - 0.9 * halo, light(uv).a));
}

// Its shape, as a gem with smoke inside.
//: filter; size=260 1..8192; swirl=1.6 0..16; phase=0; colors=#120a35 #5b2bd0 #f05fb0 #ffe3b8
fn gem_smoke(uv: vec2f, p: GemSmoke) -> vec4f {
    let swell = sqrt(saturate(other_light(uv).x));
    let at = rotate(place_of(uv - 0.5) / p.size, p.swirl * swell);
    let smoke = fbm(vec3f(at + 0.8 * perlin(vec3f(at, 9.0 + p.phase / 3.0)), p.phase / 4.0), 3);
    return ramp(p.colors, 0.3 + 0.9 * smoke + 0.6 * (1.0 - swell) * (1.0 - swell)) * vec4f(1.0, 1.0, 1.0, light(uv).a);
}
