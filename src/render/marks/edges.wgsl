// How much of a pixel lies within edges, and which of its four samples do.

const SAMPLES_X = vec4f(-0.125, 0.375, -0.375, 0.125);
const SAMPLES_Y = vec4f(-0.375, -0.125, 0.125, 0.375);
// In pixels. A sample this near an edge belongs to both sides, so rounding cannot leave it to neither.
const SHARED = 0.004;

struct Pixel {
    at: vec2f,         // Its centre, in the shape's coordinates,
    to_local: mat2x2f, // and how those change from pixel to pixel.
}

struct Cover {
    area: f32,
    owned: vec4f, // 1 for each sample inside.
}

// The share of a pixel that lies behind a straight edge, from the centre's distance and that distance's gradient.
fn half_plane(distance: f32, gradient: vec2f) -> f32 {
    let wide = max(abs(gradient.x), abs(gradient.y));
    let narrow = min(abs(gradient.x), abs(gradient.y));
    let left = max((wide + narrow) / 2.0 - abs(distance), 0.0);
    let far_side = select((left - narrow / 2.0) / wide, left * left / (2.0 * wide * narrow), left < narrow);
    return select(1.0 - far_side, far_side, distance > 0.0);
}

// The sum of signed crossings of the rays that run left from within a pixel. Edges are given relative to its centre,
// in units in which it is one wide and high.
struct Winding {
    area: f32,
    samples: vec4f,
    on_edge: vec4<bool>,
    x: vec4f, // Where the samples are.
    y: vec4f,
}

fn wants_samples() -> bool {
    return has(MARK_SEAMLESS | DRAW_CLIP | DRAW_FRAME_CLIP);
}

fn add_edge(winding: ptr<function, Winding>, a: vec2f, b: vec2f) {
    let step = b - a;
    let y = clamp(vec2f(a.y, b.y), vec2f(-0.5), vec2f(0.5));
    let x = a.x + 0.5 + (y - a.y) * select(step.x / step.y, 0.0, y.x == y.y);
    let span = vec2f(min(x.x, x.y), max(x.x, x.y));
    let within = saturate(span);
    let behind = min(span.y, 0.0) - min(span.x, 0.0) + (within.y - within.x) * (1.0 - (within.x + within.y) / 2.0);
    (*winding).area += (y.y - y.x) * select(1.0 - within.x, behind / (span.y - span.x), span.y - span.x > 1e-5);
    if wants_samples() {
        let sx = (*winding).x;
        let sy = (*winding).y;
        let crossing = vec4f(sy >= vec4f(a.y)) - vec4f(sy >= vec4f(b.y));
        let side = (sx - a.x) * step.y - (sy - a.y) * step.x;
        (*winding).samples += select(vec4f(0.0), crossing, side * crossing >= vec4f(0.0));
        let beyond = max(abs(2.0 * sx - a.x - b.x) - abs(step.x), abs(2.0 * sy - a.y - b.y) - abs(step.y));
        (*winding).on_edge |= (abs(side) <= vec4f(SHARED * (abs(step.x) + abs(step.y)))) & (beyond <= vec4f(SHARED));
    }
}

fn cover_of(winding: Winding, even_odd: bool) -> Cover {
    let folded = select(winding.area, winding.area - 2.0 * round(winding.area / 2.0), even_odd);
    let inside = select(winding.samples != vec4f(0.0), fract(winding.samples / 2.0) != vec4f(0.0), even_odd);
    var area = min(abs(folded), 1.0);
    if wants_samples() && dot(vec4f(inside), vec4f(0.25)) > area + 0.4 { // Opposite windings have cancelled.
        area = dot(vec4f(inside), vec4f(0.25));
    }
    if area < 1e-4 { // Rounding alone, as along a polygon of no area.
        return Cover(0.0, vec4f(0.0));
    }
    return Cover(area, vec4f(inside | winding.on_edge));
}

// See draw/lower/tiles.h. Its steps run along the tile's rows, so a pixel that is turned against them counts as an
// upright one of the same size. A tile that has all of its polygon has no steps, and takes the pixel as it is.
fn tile_cover(pixel: Pixel, first: u32, count: u32, corner_winding: f32, left: f32, even_odd: bool) -> Cover {
    let rows = transpose(pixel.to_local);
    var to_pixel = mat2x2f(1.0 / length(rows[0]), 0.0, 0.0, 1.0 / length(rows[1]));
    if left < -1e14 {
        to_pixel = inverse_of(pixel.to_local);
    }
    let skew = to_pixel * pixel.to_local;
    var winding = Winding(corner_winding, vec4f(corner_winding), vec4(false),
        SAMPLES_X * skew[0].x + SAMPLES_Y * skew[1].x, SAMPLES_X * skew[0].y + SAMPLES_Y * skew[1].y);
    for (var i = first; i < first + count; i++) {
        let edge = word(i);
        let ends = vec4f(to_pixel * (edge.xy - pixel.at), to_pixel * (edge.zw - pixel.at));
        add_edge(&winding, ends.xy, ends.zw);
        let carries_on = f32(edge.z < left) - f32(edge.x < left);
        let height = select(ends.y, ends.w, edge.z < left);
        winding.area += carries_on * saturate(0.5 - height);
        winding.samples += carries_on * vec4f(winding.y >= vec4f(height));
    }
    return cover_of(winding, even_odd);
}
