// Segments, each widened on the screen into a quad whose pixels work out their own coverage.

struct LineCorner {
    @builtin(position) position: vec4f,
    @location(0) aside: vec2f, // Pixels from its middle, and half its width.
    @location(1) @interpolate(flat) color: vec4f,
}

// Narrows a segment's span to where a value that runs from `start` to `end` along it is not negative.
fn keep_inside(span: vec2f, start: f32, end: f32) -> vec2f {
    if start < 0.0 && end < 0.0 {
        return vec2f(1.0, 0.0);
    }
    let crossing = start / (start - end);
    return vec2f(select(span.x, max(span.x, crossing), start < 0.0), select(span.y, min(span.y, crossing), end < 0.0));
}

fn lifted(seen: vec3f, pixels: f32) -> vec4f {
    let share = pixels / shot.lens.x;
    return to_clip(select(seen * (1.0 - min(share, 0.5)), seen + vec3f(0.0, 0.0, share), shot.lens.y != 0.0));
}

fn end_of(placement: Placement, at: u32) -> vec4f {
    return vec4f(seen_at(placement, position_at(vertex_of(placement, page_index(placement.indices, at)))), 1.0);
}

// A segment is cut to the view here, since its ends must be on the screen for it to be widened there.
@vertex fn line_corner(@builtin(vertex_index) index: u32) -> LineCorner {
    let item = items[shot.first_item + (index >> INDEX_VERTEX_BITS)];
    let placement = placements[item.placement];
    let segment = (index >> 2u) & 511u;
    let triangle = 3u * (first_of(item.range) + segment / 3u);
    let ends = select(2u * (first_of(item.range) + segment) + vec2u(0u, 1u), triangle + vec2u(segment, segment + 1u) % 3u, (item.range & ITEM_WIRES) != 0u);
    let start = end_of(placement, ends.x);
    let end = end_of(placement, ends.y);
    let half = placement.anchor.w / 2.0;
    let a = lifted(start.xyz, LINE_LIFT + half);
    let b = lifted(end.xyz, LINE_LIFT + half);
    var span = keep_inside(vec2f(0.0, 1.0), -dot(placement.section, start), -dot(placement.section, end));
    span = keep_inside(span, a.w - a.z, b.w - b.z);
    for (var i = 0; i < 4; i++) {
        let way = f32(2 * (i & 1) - 1);
        span = keep_inside(span, 2.0 * a.w + way * a[i / 2], 2.0 * b.w + way * b[i / 2]);
    }
    if span.x >= span.y {
        return LineCorner(vec4f(2.0, 2.0, 0.0, 1.0), vec2f(0.0), vec4f(0.0));
    }
    let first = mix(a, b, span.x);
    let last = mix(a, b, span.y);
    let is_point = all(start == end); // Which is drawn as a square.
    let along = select(unit(vec3f((last.xy / last.w - first.xy / first.w) * vec2f(shot.size), 0.0)).xy, vec2f(1.0, 0.0), is_point);
    let aside = (half + 1.0) * select(-1.0, 1.0, (index & 1u) != 0u);
    let at = select(first, last, (index & 2u) != 0u);
    let beyond = select(0.0, select(-half, half, (index & 2u) != 0u), is_point);
    let place = at.xy / at.w + (vec2f(-along.y, along.x) * aside + along * beyond) * 2.0 / vec2f(shot.size);
    let ink = surfaces[item.surface].color * ink_light(surfaces[item.surface].ink);
    return LineCorner(vec4f(place, saturate(at.z / at.w), 1.0), vec2f(aside, half), vec4f(ink.rgb * ink.a, ink.a));
}

@fragment fn line_pixel(in: LineCorner) -> @location(0) vec4f {
    return in.color * saturate(min(in.aside.x + 0.5, in.aside.y) - max(in.aside.x - 0.5, -in.aside.y));
}
