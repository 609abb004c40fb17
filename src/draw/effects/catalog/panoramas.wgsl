// Panoramas
#include <noise>

// The middle looks along -z, with y up.
fn way_of(turn: f32, rise: f32) -> vec3f {
    return vec3f(sin(turn) * cos(rise), sin(rise), -cos(turn) * cos(rise));
}

fn way_at(uv: vec2f) -> vec3f {
    return way_of(TAU * (uv.x - 0.5), PI * (0.5 - uv.y));
}

fn panel(way: vec3f, toward: vec3f, half: vec2f) -> f32 {
    let right = normalize(cross(vec3f(0.0, 1.0, 0.0), toward));
    let at = abs(vec2f(dot(way, right), dot(way, cross(toward, right)))) / max(dot(way, toward), 1e-3);
    let inside = smoothstep(vec2f(0.0), vec2f(0.05), half - at);
    return inside.x * inside.y * (1.0 - 0.3 * min(dot(at / half, at / half), 2.0));
}

// A photographer's studio, all the way round: a key, a fill, a strip behind and a panel overhead.
//: generator linear
fn soft_boxes(uv: vec2f) -> vec4f {
    let way = way_at(uv);
    let walls = mix(vec3f(0.085, 0.082, 0.08), vec3f(0.2, 0.21, 0.23), smoothstep(-0.5, 0.6, way.y));
    return vec4f(walls + vec3f(5.2, 5.0, 4.7) * panel(way, way_of(-2.3, 0.55), vec2f(0.42, 0.32)) +
        vec3f(1.2, 1.3, 1.5) * panel(way, way_of(1.9, 0.2), vec2f(0.35, 0.5)) + vec3f(3.5) * panel(way, way_of(0.9, 0.6), vec2f(0.1, 0.4)) +
        vec3f(0.8) * panel(way, way_of(0.0, 1.45), vec2f(0.45)), 1.0);
}

// Lengths are kilometres. The depths are at the zenith, for red, green and blue.
const EARTH_RADIUS = 6360.0;
const AIR_DEPTH = vec3f(0.046, 0.108, 0.265);
const OZONE_DEPTH = vec3f(0.01, 0.028, 0.0013);
const AIR_HEIGHTS = vec2f(8.0, 1.2); // Of the air and of the haze.

// How much air and haze there is from that height out to space, over that at the zenith. It is Schüler's fit of Chapman's function.
fn columns(height: f32, rise: f32) -> vec2f {
    let level = sqrt(PI / 2.0 * EARTH_RADIUS / AIR_HEIGHTS);
    let outward = exp(-height / AIR_HEIGHTS) * level / ((level - 1.0) * abs(rise) + 1.0);
    let lowest = (EARTH_RADIUS + height) * sqrt(1.0 - rise * rise) - EARTH_RADIUS;
    return select(outward, 2.0 * level * exp(min(-lowest / AIR_HEIGHTS, vec2f(20.0))) - outward, rise < 0.0);
}

fn passing(amounts: vec2f, haze: f32) -> vec3f {
    return exp(-(AIR_DEPTH + OZONE_DEPTH) * amounts.x - haze * amounts.y);
}

// As a multiple of an even spread.
fn lobe(cosine: f32, forward: f32) -> f32 {
    return (1.0 - forward * forward) / pow(1.0 + forward * forward - 2.0 * forward * cosine, 1.5);
}

fn reach_of(height: f32, rise: f32) -> f32 {
    return sqrt(EARTH_RADIUS * EARTH_RADIUS * rise * rise + height * (2.0 * EARTH_RADIUS + height)) - EARTH_RADIUS * rise;
}

// Light that is scattered once, and an even share for what is scattered again.
fn airlight(way: vec3f, sun: vec3f, haze: f32) -> vec3f {
    let far = reach_of(50.0, way.y);
    let cosine = dot(way, sun);
    var amounts = vec2f(0.0);
    var sum = vec3f(0.0);
    for (var i = 0.5; i < 20.0; i += 1.0) {
        let at = vec3f(0.0, EARTH_RADIUS, 0.0) + way * far * i * i / 400.0;
        let height = max(length(at) - EARTH_RADIUS, 0.0);
        let rise = dot(normalize(at), sun);
        let met = exp(-height / AIR_HEIGHTS) / AIR_HEIGHTS * far * i / 200.0;
        let once = passing(columns(height, rise), haze) * (AIR_DEPTH * met.x * 0.75 * (1.0 + cosine * cosine) + 0.9 * haze * met.y * lobe(cosine, 0.76));
        let again = passing(columns(height + 9.0, rise), haze) * (AIR_DEPTH * met.x + haze * met.y) * (0.25 + 0.75 * saturate(rise)) * vec3f(0.75, 1.0, 1.35);
        sum += passing(amounts + met / 2.0, haze) * (once + again) / 4.0;
        amounts += met;
    }
    return sum;
}

// In a shell from 1.5 to 4 km up, with flat bases and heaped tops.
fn cloud_at(at: vec3f, cover: f32, octaves: i32) -> f32 {
    let up = (at.y + dot(at.xz, at.xz) / (2.0 * EARTH_RADIUS) - 1.5) / 2.5;
    return saturate(5.0 * (fbm(at * vec3f(0.33, 0.45, 0.33), octaves) + 0.85 * cover - 0.4 - 0.55 * up * up) * saturate(12.0 * up)) * saturate(8.0 - 8.0 * up);
}

// Their light, and the share of the sky that they leave.
fn clouds_toward(way: vec3f, sun: vec3f, sunlight: vec3f, skylight: vec3f, p: Sky) -> vec4f {
    let near = reach_of(1.5, way.y);
    let step = min(reach_of(4.0, way.y) - near, 14.0) / 48.0;
    let bright = 0.65 + 0.35 * min(lobe(dot(way, sun), 0.55), 5.0);
    var sum = vec4f(0.0, 0.0, 0.0, 1.0);
    for (var i = 0.2 + 0.6 * fract(dot(vec2f(here), vec2f(0.7549, 0.5698))); i < 48.0 && sum.a > 0.02; i += 1.0) {
        let at = way * (near + i * step) + vec3f(p.drift, 0.0, 0.0);
        let density = cloud_at(at, p.clouds, 4);
        if density > 0.0 {
            let shade = 0.9 * cloud_at(at + 0.25 * sun, p.clouds, 2) + 2.2 * cloud_at(at + 0.8 * sun, p.clouds, 1);
            let light = sunlight * bright * (0.62 * exp(-1.3 * shade) + 0.14 * exp(-0.15 * shade)) + skylight;
            let taken = sum.a * (1.0 - exp(-7.0 * density * step));
            sum += vec4f(light, -1.0) * taken;
        }
    }
    return mix(vec4f(0.0, 0.0, 0.0, 1.0), sum, exp(-near / (45.0 - 25.0 * p.haze)));
}

// The sky all the way round, without the sun's own disc. `sun` is its turn from the middle and its rise, in radians.
//: generator linear; sun=-0.5,0.3; haze=0.1 0..1; clouds=0 0..1; drift=0; ground=#6e675c
fn sky(uv: vec2f, p: Sky) -> vec4f {
    let way = way_at(uv);
    let above = normalize(vec3f(way.x, max(way.y, 0.004), way.z));
    let sun = way_of(p.sun.x, p.sun.y);
    let haze = 0.012 + 0.25 * p.haze * p.haze;
    let sunlight = passing(columns(2.5, sun.y), haze / 2.0);
    let skylight = vec3f(0.05, 0.075, 0.125) * (1.0 + 3.0 * haze) * sqrt(saturate(sun.y + 0.08));
    var light = 1.5 * airlight(above, sun, haze);
    light = mix(light, vec3f(0.8 * dot(light, LUMINANCE)), p.clouds * p.clouds);
    if p.clouds > 0.0 && way.y > 0.0 {
        let clouds = clouds_toward(way, sun, sunlight, skylight, p);
        light = clouds.rgb + clouds.a * light;
    }
    let ground = to_light(p.ground).rgb * (sunlight * saturate(sun.y) * (1.0 - 0.7 * pow(p.clouds, 4.0)) + skylight);
    return vec4f(mix(ground, light, exp(14.0 * min(way.y, 0.0))), 1.0);
}
