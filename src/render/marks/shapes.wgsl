// The analytic shapes. Each gives the share of a pixel within its outline moved out by some distance, so a fill is one
// such level, and a stroke or a band is the difference of two.

// Of the unit disc, between its centre and each of four corners.
fn disc_quadrants(x: vec4f, y: vec4f) -> vec4f {
    let sides = min(abs(vec4f(x.xy, y.xz)), vec4f(1.0));
    let under = (sides * sqrt(1.0 - sides * sides) + asin(sides)) / 2.0;
    let wide = sides.xyxy;
    let high = sides.zzww;
    return sign(x) * sign(y) * select(under.xyxy + under.zzww - TAU / 8.0, wide * high, wide * wide + high * high <= vec4f(1.0));
}

// The exact area of a small disc in a pixel. One that is stretched aslant is an upright one with its rows shifted.
fn small_disc(offset: vec2f, to_local: mat2x2f, radius: f32) -> f32 {
    let lengths = vec2f(dot(to_local[0], to_local[0]), dot(to_local[1], to_local[1]));
    let longer = max(lengths.x, lengths.y);
    let at = select(offset, offset.yx, lengths.y > lengths.x);
    let area = abs(determinant(to_local));
    let x = (at.x + at.y * dot(to_local[0], to_local[1]) / longer + vec4f(-0.5, 0.5, -0.5, 0.5)) * sqrt(longer) / radius;
    let y = (at.y + vec4f(-0.5, -0.5, 0.5, 0.5)) * area / (sqrt(longer) * radius);
    return saturate(dot(disc_quadrants(x, y), vec4f(1.0, -1.0, -1.0, 1.0)) * radius * radius / area);
}

// `offset` is in pixels, from the disc's centre.
fn disc_level(pixel: Pixel, offset: vec2f, radius: f32) -> f32 {
    let m = pixel.to_local;
    let size_squared = (dot(m[0], m[0]) + dot(m[1], m[1])) / 2.0;
    let squared = radius * radius;
    if radius <= 1e-12 {
        return 0.0;
    }
    if squared < size_squared || (squared < 9.0 * size_squared && squared < 64.0 * abs(determinant(m))) {
        return small_disc(offset, m, radius);
    }
    let from_centre = max(length(pixel.at), 1e-6 * radius);
    let gradient = select(m[0], (pixel.at / from_centre) * m, any(pixel.at != vec2f(0.0)));
    // The last term is how much further from the centre a pixel is on average than its own centre is.
    return half_plane(from_centre - radius + size_squared / (24.0 * radius), gradient);
}

fn box_level(pixel: Pixel, half: vec2f, corner_radius: f32) -> f32 {
    let rows = transpose(pixel.to_local);
    let at = abs(pixel.at);
    let wide = half_plane(at.x - half.x, rows[0]) - half_plane(at.x + half.x, rows[0]);
    let high = half_plane(at.y - half.y, rows[1]) - half_plane(at.y + half.y, rows[1]);
    let square = max(wide, 0.0) * max(high, 0.0);
    let corner = at - half + corner_radius;
    if corner_radius <= 0.0 || any(corner <= vec2f(0.0)) {
        return square;
    }
    return min(square, half_plane(length(corner) - corner_radius, (sign(pixel.at) * normalize(corner) + 1e-9) * pixel.to_local));
}

fn box_samples(pixel: Pixel, half: vec2f, corner_radius: f32) -> vec4f {
    let rows = transpose(pixel.to_local);
    let inner = half - corner_radius + SHARED * vec2f(length(rows[0]), length(rows[1]));
    let x = max(abs(pixel.at.x + SAMPLES_X * rows[0].x + SAMPLES_Y * rows[0].y) - inner.x, vec4f(0.0));
    let y = max(abs(pixel.at.y + SAMPLES_X * rows[1].x + SAMPLES_Y * rows[1].y) - inner.y, vec4f(0.0));
    return vec4f(x * x + y * y <= vec4f(corner_radius * corner_radius));
}

// Relative to the pixel's centre.
struct Conic {
    a: vec2f,
    control: vec2f,
    b: vec2f,
    weight: f32,
}

// The point in xy, and the derivative in zw.
fn conic_at(conic: Conic, t: f32) -> vec4f {
    let control = vec3f(conic.control, 1.0) * conic.weight;
    let first = mix(vec3f(conic.a, 1.0), control, t);
    let second = mix(control, vec3f(conic.b, 1.0), t);
    let point = mix(first, second, t);
    let at = point.xy / point.z;
    return vec4f(at, 2.0 * (second.xy - first.xy - at * (second.z - first.z)) / point.z);
}

// A conic of a shape turns by a quarter at most, so the distance to it has one minimum that matters.
fn conic_nearest(conic: Conic) -> f32 {
    var t = 0.5;
    var here = conic_at(conic, t);
    for (var step = 0.25; step > 0.003; step /= 2.0) {
        t += select(-step, step, dot(here.xy, here.zw) < 0.0);
        here = conic_at(conic, t);
    }
    // Along the tangent from there. The later steps matter only to a curve that is thousands of pixels long.
    for (var most = 0.008; most > 1e-4; most /= 8.0) {
        t = saturate(t - clamp(dot(here.xy, here.zw) / dot(here.zw, here.zw), -most, most));
        here = conic_at(conic, t);
    }
    return t;
}

struct Outline {
    cover: Cover,
    to_nearest: vec2f, // From the pixel's centre to the outline.
    heading: vec2f,    // Of the outline there, leaving it if that is a corner.
    corner: u32,       // That corner's word, or 0.
}

fn consider(outline: ptr<function, Outline>, to_point: vec2f, heading: vec2f, corner: u32) {
    if dot(to_point, to_point) < dot((*outline).to_nearest, (*outline).to_nearest) {
        (*outline).to_nearest = to_point;
        (*outline).heading = heading;
        (*outline).corner = corner;
    }
}

// See draw/lower/outlines.c. Distances are right up to `reach`, which is 0 if none is needed.
fn measure_outline(pixel: Pixel, first: u32, reach: f32, even_odd: bool) -> Outline {
    let m = pixel.to_local;
    let to_pixels = inverse_of(m);
    let pixel_radius = max(length(m[0] + m[1]), length(m[0] - m[1])) / 2.0;
    let count = u32(words[first].x);
    var winding = Winding(0.0, vec4f(0.0), vec4(false), SAMPLES_X, SAMPLES_Y);
    var outline = Outline(Cover(), vec2f(1e17), vec2f(1.0, 0.0), 0u);
    for (var i = first + 1u; i <= first + count; i++) {
        let ends = words[i] - pixel.at.xyxy;
        let chord = ends.zw - ends.xy;
        var t = -dot(ends.xy, chord) / dot(chord, chord);
        var nearest = vec4f(ends.xy + chord * saturate(t), chord);
        var leaving = chord;
        var last = ends.xy;
        var conic = Conic();
        if has(MARK_CURVED | MARK_FIELD) {
            let curve = words[i + count];
            conic = Conic(ends.xy, curve.xy - pixel.at, ends.zw, curve.z);
        }
        if conic.weight > 0.0 {
            leaving = conic.control - conic.a;
            let bulge = distance(conic.control, conic.a + chord / 2.0) * conic.weight / (1.0 + conic.weight);
            if length(nearest.xy) - bulge < reach + 2.0 * pixel_radius {
                t = conic_nearest(conic);
                nearest = conic_at(conic, t);
            } else {
                nearest = vec4f(1e17);
            }
            // Straight pieces that pass this pixel as the curve does: through three of its points if it is near, and
            // otherwise by the chord or the control point, whichever is on the far side of it.
            let near = length(nearest.xy) < pixel_radius;
            let across = cross2(conic.b, conic.a) / conic.weight;
            let within = across * across < 4.0 * cross2(conic.control, conic.b) * cross2(conic.a, conic.control);
            let spacing = 1.2 * pixel_radius / length(nearest.zw);
            for (var k = select(select(2.0, 1.0, within), -1.0, near); k < 1.5; k += 1.0) {
                let next = select(conic.control, conic_at(conic, saturate(t + k * spacing)).xy, near);
                add_edge(&winding, to_pixels * last, to_pixels * next);
                last = next;
            }
        }
        add_edge(&winding, to_pixels * last, to_pixels * ends.zw);
        if has(MARK_STROKED | MARK_HOLLOW | MARK_FIELD) {
            consider(&outline, ends.xy, leaving, i + 2u * count);
            if t > 0.0 && t < 1.0 {
                consider(&outline, nearest.xy, nearest.zw, 0u);
            }
        }
    }
    outline.cover = cover_of(winding, even_odd);
    return outline;
}

// A bevel cuts the corner of the level `cut`. A stroke along a hollow band keeps its width from there.
fn outline_level(pixel: Pixel, outline: Outline, level: f32, cut: f32) -> f32 {
    let side = select(1.0, -1.0, outline.cover.area > 0.5);
    let away = -outline.to_nearest;
    let leaving = normalize(outline.heading);
    var normal = vec2f(leaving.y, -leaving.x);
    var beyond = length(away) - side * level;
    if outline.corner != 0u && dot(away, away) > 1e-8 * abs(determinant(pixel.to_local)) {
        normal = normalize(away);
        let corner = words[outline.corner];
        // A corner is also the nearest point found when the curves on either side were too far to measure.
        let faces_corner = dot(corner.xy, normal) > -0.01 && dot(leaving, normal) < 0.01;
        if u32(corner.z) != JOIN_ROUND && side * level > 0.0 && faces_corner {
            let turn = select(-1.0, 1.0, cross2(corner.xy, leaving) >= 0.0);
            let before = turn * vec2f(corner.y, -corner.x);
            let after = turn * vec2f(leaving.y, -leaving.x);
            normal = select(before, after, dot(after, away) > dot(before, away));
            beyond = dot(normal, away) - abs(level);
            let middle = normalize(corner.xy - leaving);
            let past_bevel = dot(middle, away) - cut * dot(middle, before) - (abs(level) - cut);
            if u32(corner.z) == JOIN_BEVEL && past_bevel > beyond {
                normal = middle;
                beyond = past_bevel;
            }
        }
    }
    return half_plane(side * beyond, normal * pixel.to_local);
}
