// Runs the program of a distance field (draw/fields.h). Distances are in the coordinates of the group that they are in.

struct Melt {
    distance: f32,
    slope: vec2f, // Of the distance. It is shorter than 1 where shapes melt, so the outline is farther than it seems.
    color: vec4f,
}

const NOTHING = 1e20;

fn join(so_far: Melt, next: Melt, way: u32, amount: f32) -> Melt {
    if next.distance == NOTHING {
        return so_far;
    }
    if so_far.distance == NOTHING {
        return Melt(select(next.distance, NOTHING, way == FIELD_CARVE), next.slope, next.color);
    }
    if way == FIELD_MORPH {
        return Melt(mix(so_far.distance, next.distance, amount), mix(so_far.slope, next.slope, amount), mix(so_far.color, next.color, amount));
    }
    // A polynomial smooth minimum. Intersecting and carving take it of what lies outside.
    let side = select(-1.0, 1.0, way == FIELD_ADD);
    let a = side * so_far.distance;
    let next_side = select(side, 1.0, way == FIELD_CARVE);
    let b = next_side * next.distance;
    let share = saturate(0.5 + 0.5 * (a - b) / amount);
    let color = mix(so_far.color, next.color, select(0.0, share, way == FIELD_ADD));
    return Melt(side * (mix(a, b, share) - amount * share * (1.0 - share)), mix(so_far.slope, side * next_side * next.slope, share), color);
}

fn into_step(step: u32, at: vec2f) -> vec2f {
    return matrix_of(words[step + 3u]) * at + words[step + 4u].xy;
}

struct Folded {
    at: vec2f,
    change: mat2x2f, // For a move outside. A stretch is left out, since its jump would notch a stroke.
}

fn folded(step: u32, outer: vec2f) -> Folded {
    let grid = words[step + 1u];
    let rest = words[step + 2u];
    var at = into_step(step, outer);
    var change = matrix_of(words[step + 3u]);
    let last = max(grid.xy - 1.0, vec2f(0.0));
    at -= grid.zw * (clamp(round(at / max(grid.zw, vec2f(1e-9)) + last / 2.0), vec2f(0.0), last) - last / 2.0);
    if rest.z > 1.0 {
        let angle = round(atan2(at.y, at.x + 1e-20) * rest.z / TAU) * TAU / rest.z;
        let back = mat2x2f(cos(angle), -sin(angle), sin(angle), cos(angle));
        at = back * at;
        change = back * change;
    }
    let flip = select(vec2f(1.0), vec2f(-1.0), vec2(rest.w % 2.0 == 1.0, rest.w > 1.5) & (at < vec2f(0.0)));
    return Folded(flip * (at - clamp(at, -rest.xy, rest.xy)), mat2x2f(flip * change[0], flip * change[1]));
}

fn measure_leaf(step: u32, kind: u32, at: vec2f, pixel_size: f32) -> Melt {
    let shape = words[step + 2u];
    var distance: f32;
    var slope: vec2f;
    var scale = 1.0;
    if kind == FIELD_OUTLINE {
        let outline = measure_outline(Pixel(at, mat2x2f(pixel_size, 0.0, 0.0, pixel_size) * 0.02), step + 3u, 1e9, shape.z > 0.0);
        distance = length(outline.to_nearest) * select(1.0, -1.0, outline.cover.area > 0.5);
        slope = select(normalize(vec2f(outline.heading.y, -outline.heading.x)), -outline.to_nearest / distance, abs(distance) > 1e-9);
    } else {
        let local = into_step(step, at);
        let radius = select(shape.z, shape.x, kind == FIELD_DISC);
        let corner = abs(local) - shape.xy + radius;
        let beyond = max(corner, vec2f(0.0));
        distance = length(beyond) + min(max(corner.x, corner.y), 0.0) - radius;
        let normal = select(select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), corner.x > corner.y), beyond / length(beyond), any(corner > vec2f(1e-9)));
        slope = (normal * select(vec2f(1.0), vec2f(-1.0), local < vec2f(0.0))) * matrix_of(words[step + 3u]);
        scale = 1.0 / length(slope);
    }
    let side = select(scale, -scale, shape.w > 0.0 && distance < 0.0);
    return Melt(side * distance - scale * shape.w / 2.0, side * slope, words[step + 1u]);
}

fn measure_field(first: u32, from_centre: vec2f, pixel_size: f32) -> Melt {
    var places: array<vec2f, MAX_FIELD_DEPTH>;
    var beginnings: array<u32, MAX_FIELD_DEPTH>;
    var outer: array<Melt, MAX_FIELD_DEPTH>;
    var depth = 0u;
    var at = from_centre + words[first].yz;
    var so_far = Melt(NOTHING, vec2f(0.0), vec4f(0.0));
    for (var step = first + 1u; step < u32(words[first].x); step = u32(words[step].w)) {
        let head = words[step];
        let kind = u32(head.x);
        var next = so_far;
        if kind == FIELD_BEGIN {
            places[depth] = at;
            beginnings[depth] = step;
            outer[depth] = so_far;
            depth++;
            at = folded(step, at).at;
            so_far.distance = NOTHING;
            continue;
        } else if kind == FIELD_END {
            depth--;
            next.distance = select((next.distance - words[step + 1u].x) * words[step + 1u].y, NOTHING, next.distance == NOTHING);
            at = places[depth];
            next.slope = next.slope * folded(beginnings[depth], at).change * words[step + 1u].y;
            so_far = outer[depth];
        } else {
            next = measure_leaf(step, kind, at, pixel_size);
        }
        so_far = join(so_far, next, u32(head.y), select(max(head.z, 1e-6), head.z, u32(head.y) == FIELD_MORPH));
    }
    // Between shapes that are about to touch the slope falls to 0, and the outline is not as far as that would say.
    so_far.distance /= max(length(so_far.slope), 0.2);
    return so_far;
}
