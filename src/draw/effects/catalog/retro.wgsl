// Print and screen
#include <color>
#include <hash>
#include <sdf>

// Squares of that size.
//: filter linear; size=16 0.01..4096
fn pixelate(uv: vec2f, p: Pixelate) -> vec4f {
    var sum = vec4f(0.0);
    for (var i = 0; i < 16; i++) {
        sum += light((floor(place_of(uv) / p.size) + (vec2f(f32(i % 4), f32(i / 4)) + 0.5) / 4.0) * p.size / info.size);
    }
    return sum / 16.0;
}

// An ordered dither of each channel to a few levels, in squares of `size`.
//: pixel; int levels=2 2..64; size=3 0.01..256
fn dither(color: vec4f, uv: vec2f, p: Dither) -> vec4f {
    return vec4f(floor(saturate(color.rgb) * f32(p.levels - 1) + bayer(vec2i(place_of(uv) / p.size))) / f32(p.levels - 1), color.a);
}

// The same in two inks.
//: pixel; size=3 0.01..256; dark=#1d2b53; bright=#ffe9c4
fn dither_duo(color: vec4f, uv: vec2f, p: DitherDuo) -> vec4f {
    return select(p.dark, p.bright, luma(color) > bayer(vec2i(place_of(uv) / p.size))) * vec4f(1.0, 1.0, 1.0, color.a);
}

// Dots cover that share of the paper. Past a half they are holes between the dots, so the share is exact.
fn screen_dots(uv: vec2f, size: f32, angle: f32, share: f32) -> f32 {
    let at = abs(repeat(rotate(place_of(uv), -angle), vec2f(size)));
    let ink = coverage(length(at) - size * sqrt(saturate(share) / PI)) * saturate(share * size * size / (pixel_size() * pixel_size()));
    let hole = coverage(length(size / 2.0 - at) - size * sqrt(saturate(1.0 - share) / PI));
    return select(ink, 1.0 - hole * saturate((1.0 - share) * size * size / (pixel_size() * pixel_size())), share > 0.5);
}

fn inked(color: vec4f, ink: vec4f, paper: vec4f, share: f32) -> vec4f {
    return mix_colors(paper, ink, share) * vec4f(1.0, 1.0, 1.0, color.a);
}

// Dots of one ink.
//: pixel; size=10 0.5..512; angle=0.7854; ink=#15131a; paper=#f7f1e3
fn halftone(color: vec4f, uv: vec2f, p: Halftone) -> vec4f {
    return inked(color, p.ink, p.paper, screen_dots(uv, p.size, p.angle, 1.0 - luma(color)));
}

// Dots of four inks, each at the printer's angle.
//: pixel; size=10 0.5..512; paper=#fffdf6
fn cmyk_halftone(color: vec4f, uv: vec2f, p: CmykHalftone) -> vec4f {
    let most = saturate(max(color.r, max(color.g, color.b)));
    let inks = 1.0 - saturate(color.rgb) / max(most, 1e-4);
    let dots = vec3f(screen_dots(uv, p.size, 0.2618, inks.r), screen_dots(uv, p.size, 1.309, inks.g), screen_dots(uv, p.size, 0.0, inks.b));
    return vec4f(p.paper.rgb * (1.0 - dots) * (1.0 - screen_dots(uv, p.size, 0.7854, 1.0 - most)), color.a);
}

// Lines that thicken in the dark, as in an engraving.
//: pixel; size=8 0.5..512; angle=0.6; ink=#15131a; paper=#f7f1e3
fn line_screen(color: vec4f, uv: vec2f, p: LineScreen) -> vec4f {
    return inked(color, p.ink, p.paper, stripes(rotate(place_of(uv), -p.angle).y, p.size, saturate(1.0 - luma(color))));
}

// Up to four layers of strokes.
//: pixel; size=9 0.5..512; angle=0.7854; ink=#1a1c2c; paper=#f7f1e3
fn crosshatch(color: vec4f, uv: vec2f, p: Crosshatch) -> vec4f {
    var bare = 1.0;
    for (var i = 0; i < 4; i++) {
        let across = rotate(place_of(uv), -p.angle - PI / 4.0 * f32(2 * (i % 2) + i / 2)).y;
        bare *= 1.0 - stripes(across, p.size, 0.3 * saturate(4.5 * (1.0 - luma(color)) - 0.5 - f32(i)));
    }
    return inked(color, p.ink, p.paper, 1.0 - bare);
}

// Dark lines, `size` apart.
//: pixel linear; size=6 0.5..512; amount=0.7 0..1; phase=0
fn scanlines(color: vec4f, uv: vec2f, p: Scanlines) -> vec4f {
    return vec4f(color.rgb * (1.0 - p.amount * stripes(place_of(uv).y - p.phase * p.size, p.size, 0.5)), color.a);
}

// That share of the bands slip sideways, and their colours part. Each whole `phase` is another pattern.
//: filter linear; share=0.35 0..1; shift=60 0..4096; size=24 0.5..4096; phase=0
fn glitch(uv: vec2f, p: Glitch) -> vec4f {
    let y = place_of(uv).y / p.size;
    let split = select(1.0, 3.0, hash(vec3i(i32(y), i32(floor(p.phase)), 1)) < 0.4);
    let random = hash3(vec3i(i32(y * split), i32(floor(p.phase)), 2));
    let slip = select(0.0, (2.0 * random.y - 1.0) * p.shift / info.size.x, random.x < p.share);
    let green = light(vec2f(fract(uv.x + slip), uv.y));
    return vec4f(light(vec2f(fract(uv.x + 1.2 * slip), uv.y)).r, green.g, light(vec2f(fract(uv.x + 0.8 * slip), uv.y)).b, green.a);
}

// A curved tube, with lines and a grille of three phosphors.
//: filter linear; curve=0.12 0..1; size=6 0.5..256; amount=0.6 0..1
fn crt(uv: vec2f, p: Crt) -> vec4f {
    let at = 2.0 * uv - 1.0;
    let seen = 0.5 + 0.5 * at * (1.0 + p.curve * at.yx * at.yx);
    let place = place_of(seen);
    let grille = vec3f(stripes(place.x, p.size, 1.0 / 3.0), stripes(place.x - p.size / 3.0, p.size, 1.0 / 3.0), stripes(place.x + p.size / 3.0, p.size, 1.0 / 3.0));
    let mask = mix(vec3f(1.0), 3.0 * grille, p.amount / 2.0) * mix(1.0, 1.5 * stripes(place.y, p.size, 2.0 / 3.0), p.amount);
    let glass = coverage(sd_box(place - info.size / 2.0, info.size / 2.0, p.curve * min(info.size.x, info.size.y) / 4.0));
    return vec4f(light(seen).rgb * mask * glass, 1.0);
}
