// Runs the program of a distance field (draw/fields.h). Distances are in the coordinates of the group that they are in.

struct Melt {
    distance: f32,
    color: vec4f,
}

const NOTHING = 1e20;

fn join(so_far: Melt, next: Melt, way: u32, amount: f32) -> Melt {
    if next.distance == NOTHING {
        return so_far;
    }
    if so_far.distance == NOTHING {
        return Melt(select(next.distance, NOTHING, way == FIELD_CARVE), next.color);
    }
    if way == FIELD_MORPH {
        return Melt(mix(so_far.distance, next.distance, amount), mix(so_far.color, next.color, amount));
    }
    // A polynomial smooth minimum. Intersecting and carving take it of what lies outside.
    let side = select(-1.0, 1.0, way == FIELD_ADD);
    let a = side * so_far.distance;
    let b = select(side, 1.0, way == FIELD_CARVE) * next.distance;
    let share = saturate(0.5 + 0.5 * (a - b) / amount);
    let color = mix(so_far.color, next.color, select(0.0, share, way == FIELD_ADD));
    return Melt(side * (mix(a, b, share) - amount * share * (1.0 - share)), color);
}

fn into_step(step: u32, at: vec2f) -> vec2f {
    return matrix_of(words[step + 3u]) * at + words[step + 4u].xy;
}

fn folded(step: u32, outer: vec2f) -> vec2f {
    let grid = words[step + 1u];
    let rest = words[step + 2u];
    var at = into_step(step, outer);
    let last = max(grid.xy - 1.0, vec2f(0.0));
    at -= grid.zw * (clamp(round(at / max(grid.zw, vec2f(1e-9)) + last / 2.0), vec2f(0.0), last) - last / 2.0);
    if rest.z > 1.0 {
        let angle = atan2(at.y, at.x + 1e-20);
        let within = angle - round(angle * rest.z / TAU) * TAU / rest.z;
        at = length(at) * vec2f(cos(within), sin(within));
    }
    at = select(at, abs(at), vec2(rest.w % 2.0 == 1.0, rest.w > 1.5));
    return at - clamp(at, -rest.xy, rest.xy);
}

fn leaf_distance(step: u32, kind: u32, at: vec2f, pixel_size: f32) -> f32 {
    let shape = words[step + 2u];
    var distance: f32;
    var scale = 1.0;
    if kind == FIELD_OUTLINE {
        let outline = measure_outline(Pixel(at, mat2x2f(pixel_size, 0.0, 0.0, pixel_size) * 0.02), step + 3u, 1e9, shape.z > 0.0);
        distance = length(outline.to_nearest) * select(1.0, -1.0, outline.cover.area > 0.5);
    } else {
        let local = into_step(step, at);
        let radius = select(shape.z, shape.x, kind == FIELD_DISC);
        let corner = abs(local) - shape.xy + radius;
        let beyond = max(corner, vec2f(0.0));
        distance = length(beyond) + min(max(corner.x, corner.y), 0.0) - radius;
        let normal = select(select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), corner.x > corner.y), beyond / length(beyond), any(corner > vec2f(1e-9)));
        scale = 1.0 / length((normal * select(vec2f(1.0), vec2f(-1.0), local < vec2f(0.0))) * matrix_of(words[step + 3u]));
    }
    return scale * select(distance, abs(distance) - shape.w / 2.0, shape.w > 0.0);
}

fn measure_field(first: u32, from_centre: vec2f, pixel_size: f32) -> Melt {
    var places: array<vec2f, MAX_FIELD_DEPTH>;
    var outer: array<Melt, MAX_FIELD_DEPTH>;
    var depth = 0u;
    var at = from_centre + words[first].yz;
    var so_far = Melt(NOTHING, vec4f(0.0));
    for (var step = first + 1u; step < u32(words[first].x); step = u32(words[step].w)) {
        let head = words[step];
        let kind = u32(head.x);
        var next = so_far;
        if kind == FIELD_BEGIN {
            places[depth] = at;
            outer[depth] = so_far;
            depth++;
            at = folded(step, at);
            so_far.distance = NOTHING;
            continue;
        } else if kind == FIELD_END {
            depth--;
            next.distance = select((next.distance - words[step + 1u].x) * words[step + 1u].y, NOTHING, next.distance == NOTHING);
            at = places[depth];
            so_far = outer[depth];
        } else {
            next = Melt(leaf_distance(step, kind, at, pixel_size), words[step + 1u]);
        }
        so_far = join(so_far, next, u32(head.y), select(max(head.z, 1e-6), head.z, u32(head.y) == FIELD_MORPH));
    }
    return so_far;
}
