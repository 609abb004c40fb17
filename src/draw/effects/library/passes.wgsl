// The passes that render/effects/measures.c strings together.

fn read_at(image: texture_2d<f32>, pixel: vec2f) -> vec4f {
    return read(image, pixel / vec2f(size_of(image)));
}

// Weights of 1, 3, 3 and 1 each way.
fn halve(uv: vec2f) -> vec4f {
    let at = 2.0 * vec2f(here) + 1.0;
    let step = vec2f(0.75, -0.75);
    return (read_at(input0, at + step.xx) + read_at(input0, at + step.xy) + read_at(input0, at + step.yx) + read_at(input0, at + step.yy)) / 4.0;
}

// Along stage.xy, with a deviation of stage.z. One tap reads two pixels.
fn bell(uv: vec2f) -> vec4f {
    let deviation = max(info.stage.z, 0.05);
    var sum = texel(input0, here);
    var total = 1.0;
    for (var i = 1.0; i < 3.0 * deviation + 0.5; i += 2.0) {
        let weights = exp(-vec2f(i * i, (i + 1.0) * (i + 1.0)) / (2.0 * deviation * deviation));
        let weight = weights.x + weights.y;
        let step = info.stage.xy * (i + weights.y / max(weight, 1e-20)) / info.pixels;
        sum += weight * (read(input0, uv + step) + read(input0, uv - step));
        total += 2.0 * weight;
    }
    return sum / total;
}

// A cubic B-spline, in four taps.
fn spline_at(image: texture_2d<f32>, pixel: vec2f) -> vec4f {
    let t = fract(pixel - 0.5);
    let second = (3.0 * t * t * t - 6.0 * t * t + 4.0) / 6.0;
    let last = t * t * t / 6.0;
    let early = (1.0 - t) * (1.0 - t) * (1.0 - t) / 6.0 + second;
    let a = pixel - t - 1.0 + second / early;
    let b = pixel - t + 1.0 + last / (1.0 - early);
    return mix(mix(read_at(image, b), read_at(image, vec2f(a.x, b.y)), early.x),
        mix(read_at(image, vec2f(b.x, a.y)), read_at(image, a), early.x), early.y);
}

fn enlarge(uv: vec2f) -> vec4f {
    return spline_at(input0, (vec2f(here) + 0.5) / info.stage.x);
}

const NO_EDGE = 1e6;

fn covered(step: vec2i) -> f32 {
    let uv = (vec2f(here + step) + 0.5) / info.pixels;
    return max(read(input0, uv).a, read(input1, uv).a);
}

// Beside an edge: the point of it that is nearest, and the way out.
fn find_edges(uv: vec2f) -> vec4f {
    let own = covered(vec2i(0));
    let around = vec4f(covered(vec2i(-1, 0)), covered(vec2i(0, -1)), covered(vec2i(1, 0)), covered(vec2i(0, 1)));
    let slope = around.xy - around.zw;
    if all((around >= vec4f(0.5)) == vec4(own >= 0.5)) || length(slope) < 1e-3 {
        return vec4f(NO_EDGE);
    }
    let change = select(abs(around - own), vec4f(0.0), (around >= vec4f(0.5)) == vec4(own >= 0.5));
    let most = max(change.xy, change.zw);
    let way = select(vec2f(-1.0), vec2f(1.0), change.zw > change.xy) * select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), most.x > most.y);
    let crossing = way * abs(own - 0.5) / max(most.x, most.y);
    return vec4f(vec2f(here) + normalize(slope) * dot(crossing, normalize(slope)), normalize(slope));
}

fn flood(uv: vec2f) -> vec4f {
    var nearest = vec4f(NO_EDGE);
    var least = 1e11;
    for (var i = 0; i < 9; i++) {
        let edge = texel(input0, here + vec2i(i % 3 - 1, i / 3 - 1) * i32(info.stage.x));
        let away = edge.xy - vec2f(here);
        nearest = select(nearest, edge, dot(away, away) < least);
        least = min(least, dot(away, away));
    }
    return nearest;
}

// In pixels. Close to an edge its points are too few, so there it is taken as a line.
fn signed_distance(uv: vec2f) -> vec4f {
    let edge = texel(input2, here);
    let side = select(1.0, -1.0, covered(vec2i(0)) >= 0.5);
    if edge.x == NO_EDGE {
        return vec4f(side * 60000.0, 0.0, 0.0, 1.0);
    }
    let away = vec2f(here) - edge.xy;
    let far = smoothstep(0.8, 2.5, length(away));
    return vec4f(side * mix(abs(dot(away, edge.zw)), length(away), far), mix(edge.zw, side * away / max(length(away), 1e-3), far), 1.0);
}

fn extent(uv: vec2f) -> vec4f {
    var found = vec2f(1e30, -1e30);
    for (var i = 0; i < 16; i++) {
        let value = texel(input0, 4 * here + vec2i(i % 4, i / 4));
        found = vec2f(min(found.x, value.x), max(found.y, select(value.y, value.x, info.stage.x > 0.0)));
    }
    return vec4f(found, 0.0, 0.0);
}

// A height is in its own pixels squared.
fn refine(uv: vec2f) -> vec4f {
    return 4.0 * spline_at(input0, (vec2f(here) + 0.5) / 2.0);
}

fn relax(uv: vec2f) -> vec4f {
    let around = texel_within(input0, here + vec2i(1, 0)) + texel_within(input0, here - vec2i(1, 0)) +
        texel_within(input0, here + vec2i(0, 1)) + texel_within(input0, here - vec2i(0, 1));
    return mix(texel(input0, here), (around + 1.0) / 4.0, 0.9) * smoothstep(0.0, 0.6, texel(input1, here).a);
}

fn share_of_most(uv: vec2f) -> vec4f {
    return spline_at(input0, (vec2f(here) + 0.5) / info.stage.x) / max(texel(input1, vec2i(0)).y, 1e-6);
}
