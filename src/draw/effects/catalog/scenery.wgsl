// Backdrops
#include <color>
#include <noise>
#include <sdf>

fn on_paper(paper: vec4f, color: vec4f, share: f32) -> vec4f {
    return over(paper, vec4f(color.rgb, color.a * saturate(share)));
}

// Spots of colour that drift and melt together.
//: generator; swirl=0.5 0..8; phase=0; colors=#ffd6a5 #ff5d8f #5b2a86 #2ec4b6 #fdf6e3
fn mesh_gradient(uv: vec2f, p: MeshGradient) -> vec4f {
    let at = uv + 0.3 * p.swirl * vec2f(perlin(vec3f(2.0 * uv, p.phase / 4.0)), perlin(vec3f(2.0 * uv + 9.5, p.phase / 4.0)));
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var i = 0; i < count_of(p.colors); i++) {
        let spot = 0.5 + 0.4 * heading(TAU * f32(i) / f32(count_of(p.colors))) + 0.18 * sin(p.phase * vec2f(0.7, 0.9) + f32(i) * vec2f(2.1, 4.7));
        let weight = 1.0 / (pow(distance(at, spot) + 1e-6, 3.5) + 1e-3);
        let color = color_of(p.colors, i);
        sum += weight * vec4f(color.rgb * color.a, color.a);
        total += weight;
    }
    return vec4f(straight(sum), sum.a / total);
}

// A web of glowing threads.
//: generator; size=420 1..65536; sharpness=26 1..512; phase=0; colors=#03040c #1d3fa8 #58d3ff #ffffff
fn filaments(uv: vec2f, p: Filaments) -> vec4f {
    var at = place_of(uv) / p.size;
    var glow = 0.0;
    for (var i = 0.0; i < 4.0; i += 1.0) {
        let level = perlin(vec3f(at, p.phase / 4.0 + 3.3 * i + 0.4));
        glow += 0.55 / (1.0 + 0.4 * i) / (1.0 + p.sharpness * abs(level));
        at = rotate(at, 1.0) * 1.35 + 0.3 * level;
    }
    return ramp(p.colors, glow - 0.12);
}

// A ring of smoke. Its sizes are shares of the shorter side.
//: generator; radius=0.28 0..4; thickness=0.1 0.001..4; turbulence=0.6 0..4; phase=0; colors=#5a3dd8 #ff8fb1 #fff5e6; paper=#07060f
fn smoke_ring(uv: vec2f, p: SmokeRing) -> vec4f {
    let at = centered(uv, vec2f(0.5));
    let billow = fbm(vec3f(2.5 * at / max(length(at), 1e-4), 7.0 * length(at) - p.phase), 5);
    let away = (length(at) * (1.0 + p.turbulence * billow) - p.radius) / p.thickness;
    let smoke = exp(-2.0 * away * away);
    return on_paper(p.paper, ramp(p.colors, smoke * (0.8 + billow)), smoke);
}

// Sheets of coloured glass that turn about an upright axis.
//: generator; int count=12 1..48; opacity=0.55 0..1; phase=0; colors=#ff9f1c #ff4d6d #7b2cbf #00bbf9 #80ed99; paper=#090812
fn color_panels(uv: vec2f, p: ColorPanels) -> vec4f {
    let at = centered(uv, vec2f(0.5));
    var color = p.paper;
    for (var i = 0; i < p.count; i++) { // From the back, on this side of the axis.
        let turned = p.phase * f32(p.count) * sign(at.x);
        let angle = PI * (f32(i) + fract(turned)) / f32(p.count);
        let along = abs(at.x) / max(sin(angle) + abs(at.x) * cos(angle) * -1.0, 1e-4);
        let shrink = 1.0 + along * cos(angle);
        let inside = coverage((abs(at.y) - 0.26 / max(shrink, 0.1)) * min(info.size.x, info.size.y));
        color = on_paper(color, color_of(p.colors, i - i32(floor(turned))), p.opacity * inside * sin(angle) * smoothstep(0.0, 0.4, along) * saturate((0.42 - along) * 300.0));
    }
    return color;
}

// Arms that are `size` apart.
//: generator; size=70 0.1..8192; int arms=2 -64..64; fill=0.5 0..1; phase=0; ink=#1d1a39; paper=#f4d9c6
fn spiral(uv: vec2f, p: Spiral) -> vec4f {
    let at = place_of(uv - 0.5);
    return mix_colors(p.paper, p.ink, stripes(length(at) - p.size * (f32(p.arms) * angle_of(at) / TAU + p.phase), p.size, p.fill));
}

// Wavy bands of each colour in turn.
//: generator; size=54 0.1..8192; amount=36; wavelength=360 0.1..65536; phase=0; colors=#03045e #0077b6 #00b4d8 #90e0ef #f1faff
fn waves(uv: vec2f, p: Waves) -> vec4f {
    let at = place_of(uv);
    let angle = TAU * (at.x / p.wavelength - p.phase);
    let band = (at.y - p.amount * sin(angle)) / p.size;
    let steepness = length(vec2f(1.0, p.amount * TAU / p.wavelength * cos(angle)));
    let edge = round(band);
    return mix_colors(color_of(p.colors, i32(edge) - 1), color_of(p.colors, i32(edge)), coverage((edge - band) * p.size / steepness));
}

// Dots that each circle in a cell, once for each 1 of `phase`.
//: generator; size=72 0.5..4096; fill=0.5 0..1; phase=0; colors=#ffbe0b #fb5607 #ff006e #8338ec #3a86ff; paper=#11101a
fn dot_orbit(uv: vec2f, p: DotOrbit) -> vec4f {
    let at = place_of(uv) / p.size;
    let random = hash3(vec3i(vec2i(floor(at)), 3));
    let radius = p.fill * (0.25 + 0.25 * random.x);
    let middle = 0.5 + (0.48 - radius) * heading(TAU * (random.y + sign(random.x - 0.5) * p.phase));
    return on_paper(p.paper, color_of(p.colors, i32(random.z * f32(count_of(p.colors)))), coverage((distance(fract(at), middle) - radius) * p.size));
}

// A rolling gradient, sprayed on.
//: generator; grain=0.25 0..2; angle=1.1; phase=0; colors=#10002b #5a189a #ff6d00 #ffd6a5
fn grain_gradient(uv: vec2f, p: GrainGradient) -> vec4f {
    let random = hash3(vec3i(vec2i(place_of(uv) / 1.5), 5));
    let place = 0.5 + 0.8 * dot(uv - 0.5, heading(p.angle)) + 0.3 * perlin(vec3f(2.0 * uv, 0.5 + p.phase / 4.0));
    return ramp(p.colors, place + p.grain * min(1.5 / pixel_size(), 1.0) * (random.x + random.y - 1.0) / 2.0);
}

// Lights that chase round a frame, `inset` from the edge.
//: generator; inset=110; corner=90 0..8192; thickness=8 0.1..1024; glow=50 0.1..4096; phase=0; colors=#00e5ff #7c4dff #ff4081 #ffd740; paper=#06060c
fn pulsing_border(uv: vec2f, p: PulsingBorder) -> vec4f {
    let at = place_of(uv - 0.5);
    let away = abs(sd_box(at, info.size / 2.0 - p.inset, p.corner));
    let around = angle_of(at) / TAU;
    let pulse = 0.6 + 0.4 * sin(TAU * (3.0 * around + 2.0 * p.phase));
    let color = cycle(p.colors, around - p.phase);
    let core = coverage(away - p.thickness / 2.0);
    return on_paper(p.paper, vec4f(mix(color.rgb, vec3f(1.0), 0.6 * core * pulse), color.a), core + 0.8 * pulse * exp(-away / p.glow));
}

// Shafts of light from a point.
//: generator; center=0.5,0.1; density=9 0.1..256; reach=0.8 0.01..16; phase=0; colors=#0a0a1e #5e3a87 #ffb26b #fff8e7
fn god_rays(uv: vec2f, p: GodRays) -> vec4f {
    let at = centered(uv, p.center);
    let shafts = saturate(0.5 + 1.1 * fbm(vec3f(p.density * at / max(length(at), 1e-4) / 2.0, 0.4 * length(at) - p.phase / 3.0), 3));
    return ramp(p.colors, exp(-length(at) / p.reach) * (0.15 + shafts * shafts) + exp(-9.0 * length(at) / p.reach));
}
