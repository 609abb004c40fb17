// A sculpture's colour and distance at a point. draw/space/solid.h has the layout of its steps.

fn beyond(sides: vec3f) -> f32 {
    return length(max(sides, vec3f(0.0))) + min(most_of(sides), 0.0);
}

// From the outline of a cone, in the plane through its axis.
fn cone_distance(at: vec2f, radius: f32, half: f32) -> f32 {
    let slant = vec2f(radius, -2.0 * half);
    let from_tip = at - vec2f(0.0, half);
    let off_side = from_tip - slant * saturate(dot(from_tip, slant) / dot(slant, slant));
    let is_inside = cross2(slant, from_tip) < 0.0 && at.y > -half;
    return min(length(off_side), length(vec2f(max(at.x - radius, 0.0), at.y + half))) * select(1.0, -1.0, is_inside);
}

fn shape_distance(kind: u32, at: vec3f, sizes: vec4f) -> f32 {
    let far = abs(at);
    switch kind {
        case STEP_BOX: {
            return beyond(far - sizes.xyz + sizes.w) - sizes.w;
        }
        case STEP_ELLIPSOID: {
            let radii = max(sizes.xyz, vec3f(1e-9));
            let level = length(at / radii);
            return (level - 1.0) * max(level / max(length(at / (radii * radii)), 1e-20), min(radii.x, min(radii.y, radii.z)));
        }
        case STEP_CYLINDER: {
            return beyond(vec3f(length(at.xz) - sizes.x, far.y - sizes.y, -1e30));
        }
        case STEP_CONE: {
            return cone_distance(vec2f(length(at.xz), at.y), sizes.x, sizes.y);
        }
        case STEP_TORUS: {
            let nearest = sizes.x * heading(min(atan2(far.z, at.x + 1e-20), sizes.z));
            return length(vec3f(vec2f(at.x, far.z) - nearest, at.y)) - sizes.y;
        }
        case STEP_LINK: {
            return length(vec2f(length(vec2f(at.x, max(far.y - sizes.z, 0.0))) - sizes.x, at.z)) - sizes.y;
        }
        case STEP_OCTAHEDRON: {
            return (far.x + far.y + far.z - sizes.x) * 0.57735;
        }
        case STEP_HEX_PRISM: {
            return beyond(vec3f(max(far.z, dot(far.xz, vec2f(0.866025, 0.5))) - sizes.x, far.y - sizes.y, -1e30));
        }
        default: {
            return cone_distance(vec2f(max(far.x, far.z), at.y), sizes.x, sizes.y);
        }
    }
}

// The union of two solids, with their crease filled.
fn joined(a: f32, b: f32, seam: u32, size: f32, steps: f32) -> f32 {
    let sharp = min(a, b);
    if size == 0.0 {
        return sharp;
    }
    switch seam {
        case SEAM_CHAMFER: {
            return min(sharp, (a + b - size) * 0.707107);
        }
        case SEAM_STAIRS: {
            let rise = size / steps;
            let corner = clamp(round(((a - b + size) / rise - 1.0) / 2.0), 0.0, steps - 1.0);
            return min(sharp, max(a - corner * rise - rise / 2.0, b - size + corner * rise + rise / 2.0));
        }
        case SEAM_COLUMNS: {
            let along = (a - b + size) / (2.0 * size) * steps;
            let middle = (clamp(floor(along), 0.0, steps - 1.0) + 0.5) / steps * size;
            return min(min(sharp, (a + b - size) * 0.707107), length(vec2f(a - middle, b - size + middle)) - 0.707107 * size / steps);
        }
        default: {
            let overlap = max(size - abs(a - b), 0.0);
            return sharp - overlap * overlap / (4.0 * size);
        }
    }
}

fn met(so_far: vec4f, shape: vec4f, how: vec4f, steps: f32) -> vec4f {
    let way = u32(how.y);
    let a = so_far.w;
    let b = shape.w;
    let size = how.w;
    if a > 1e29 {
        return shape;
    }
    if way <= SCULPT_INTERSECT {
        let signs = vec2f(select(-1.0, 1.0, way == SCULPT_ADD), select(1.0, -1.0, way == SCULPT_INTERSECT));
        let share = saturate(0.5 + 0.5 * (signs.x * a - signs.y * b) / max(size, 1e-20));
        return vec4f(mix(so_far.rgb, shape.rgb, share), signs.x * joined(signs.x * a, signs.y * b, u32(how.z), size, steps));
    }
    var marked = length(vec2f(a, b)) - size;
    switch way {
        case SCULPT_MORPH: {
            return mix(so_far, shape, saturate(size));
        }
        case SCULPT_ENGRAVE: {
            marked = max(a, (a + size - abs(b)) * 0.707107);
        }
        case SCULPT_GROOVE: {
            marked = max(a, min(a + size, size - abs(b)));
        }
        case SCULPT_TONGUE: {
            marked = min(a, max(a - size, abs(b) - size));
        }
        default: {}
    }
    return vec4f(select(shape.rgb, so_far.rgb, marked == a), marked);
}

fn spun(at: vec2f, angle: f32) -> vec2f {
    let way = heading(angle);
    return vec2f(dot(at, way), cross2(way, at));
}

// Undoes what is done to a whole sculpture, last first.
fn warped(given: vec3f, step: u32) -> vec3f {
    let bends = words[step + 5u];
    let stretch = words[step + 6u];
    let counts = max(words[step + 7u].xyz, vec3f(1.0));
    let spacing = max(words[step + 8u].xyz, vec3f(1e-20));
    var at = given;
    if bends.y != 0.0 || bends.z != 0.0 {
        at = vec3f(spun(at.xy, bends.z * at.x), at.z);
        at = vec3f(spun(at.zx, bends.y * at.y), at.y).yzx;
    }
    at -= spacing * (clamp(round(at / spacing + (counts - 1.0) / 2.0), vec3f(0.0), counts - 1.0) - (counts - 1.0) / 2.0);
    if stretch.w > 1.0 {
        at = vec3f(spun(at.xz, round(atan2(at.z, at.x + 1e-20) * stretch.w / TAU) * TAU / stretch.w), at.y).xzy;
    }
    at = select(at, abs(at), (vec3u(u32(bends.w)) & vec3u(1u, 2u, 4u)) != vec3u(0u));
    return at - clamp(at, -stretch.xyz, stretch.xyz);
}

// From -1 to 1.
fn lumps(at: vec3f) -> f32 {
    let eased = smoothstep(vec3f(0.0), vec3f(1.0), fract(at));
    var sum = 0.0;
    for (var i = 0u; i < 8u; i++) {
        let corner = vec3f(vec3u(i, i >> 1u, i >> 2u) & vec3u(1u));
        let shares = mix(1.0 - eased, eased, corner);
        sum += shares.x * shares.y * shares.z * random_at(floor(at) + corner).x;
    }
    return 2.0 * sum - 1.0;
}

fn finished(given: f32, at: vec3f, step: u32) -> f32 {
    let shell = words[step + 6u];
    let waves = words[step + 7u];
    var distance = select(given - shell.x, abs(given - shell.x) - shell.y / 2.0, shell.y > 0.0);
    if waves.x != 0.0 {
        let sines = sin(at * TAU / waves.y);
        distance += waves.x * sines.x * sines.y * sines.z;
    }
    if waves.z != 0.0 {
        distance += waves.z * lumps(at / waves.w);
    }
    return distance / shell.z;
}

fn in_step(step: u32, at: vec3f) -> vec3f {
    return by_rows(words[step + 1u], words[step + 2u], words[step + 3u], at);
}

// The first step begins the whole and the last ends it, so only sculptures within it need the stack.
fn sculpture_at(first: u32, point: vec3f) -> vec4f {
    var outer_points: array<vec3f, MAX_SCULPTURE_DEPTH>;
    var outer_values: array<vec4f, MAX_SCULPTURE_DEPTH>;
    var depth = 0;
    var at = warped(point, first + SCULPT_HEAD);
    var value = vec4f(1e30);
    let last = first + SCULPT_HEAD + u32(words[first].w) - SCULPT_WORDS;
    for (var step = first + SCULPT_HEAD + SCULPT_WORDS; step < last; step += SCULPT_WORDS) {
        let bound = words[step + 9u];
        if distance(at, bound.xyz) - bound.w < max(value.w, 0.0) {
            let how = words[step];
            var shape = words[step + 4u];
            if u32(how.x) == STEP_BEGIN {
                outer_points[depth] = at;
                outer_values[depth] = value;
                depth++;
                at = warped(in_step(step, at), step);
                value = vec4f(1e30);
            } else {
                if u32(how.x) == STEP_END {
                    shape = vec4f(value.rgb, shape.w * finished(value.w, at, step));
                    depth--;
                    at = outer_points[depth];
                    value = outer_values[depth];
                } else {
                    shape.w *= shape_distance(u32(how.x), in_step(step, at), words[step + 6u]);
                }
                value = met(value, shape, how, words[step + 5u].x);
            }
        }
    }
    return vec4f(value.rgb, finished(value.w, at, last));
}
