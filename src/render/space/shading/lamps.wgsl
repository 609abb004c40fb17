// What arrives from a lamp. An area's light is integrated exactly over a polygon, for a cosine or for one that is
// transformed to fit a glossy lobe (Heitz and others, 2016).

struct Arrival {
    toward: vec3f,
    light: vec3f, // What would make a matt white surface that faces it 1.
}

fn lamp_is(lamp: Lamp, kind: u32) -> bool {
    return u32(lamp.place.w) == kind;
}

fn lamp_has(lamp: Lamp, flag: u32) -> bool {
    return (u32(lamp.cone.w) & flag) != 0u;
}

fn is_area(lamp: Lamp) -> bool {
    return has(LIT_AREA) && u32(lamp.place.w) >= RECT_LAMP;
}

fn through_gels(lamp: Lamp, own: vec3f) -> vec3f {
    var share = vec3f(1.0);
    if lamp.gels.x >= 0.0 {
        share = gel_at(lamp.gels.x, 0.5 + vec2f(own.x, -own.y) / (2.0 * lamp.gels.z * max(-own.z, 1e-4)), 0.0).rgb;
    }
    if lamp.gels.y >= 0.0 {
        share *= gel_at(lamp.gels.y, vec2f(acos(clamp(-own.z, -1.0, 1.0)) / PI, fract(atan2(own.y, own.x + 1e-20) / TAU)), 0.0).rgb;
    }
    return share;
}

// An area's light is its own radiance.
fn arrival_from(lamp: Lamp, seen: vec3f) -> Arrival {
    var arrival = Arrival(lamp.z.xyz, lamp.light.rgb);
    if has(LIT_NEAR) && !lamp_is(lamp, SUN_LAMP) {
        let away = lamp.place.xyz - seen;
        let square = max(dot(away, away), 1e-30);
        arrival.toward = away * inverseSqrt(square);
        let spent = square * lamp.cone.z * lamp.cone.z;
        arrival.light *= saturate(1.0 - spent * spent) / select(max(square, lamp.z.w * lamp.z.w), 1.0, lamp_has(lamp, LAMP_STEADY) || is_area(lamp));
        let within = saturate((dot(arrival.toward, lamp.z.xyz) - lamp.cone.x) / (lamp.cone.y - lamp.cone.x));
        arrival.light *= select(1.0, within * within, lamp_is(lamp, SPOT_LAMP));
        if has(LIT_GELS) {
            arrival.light *= through_gels(lamp, -arrival.toward * mat3x3f(lamp.x.xyz, lamp.y.xyz, lamp.z.xyz));
        }
    }
    return arrival;
}

// A polygon about `middle`, whose corners lie on an ellipse.
struct Panel {
    middle: vec3f,
    first: vec3f,
    second: vec3f,
    corners: f32,
}

// From the spot. A tube looks like a strip that faces it, and a ball like a disk.
fn panel_of(lamp: Lamp, seen: vec3f) -> Panel {
    var middle = lamp.place.xyz - seen;
    var half = mat2x3f(lamp.x.xyz * lamp.x.w, lamp.y.xyz * lamp.y.w);
    let is_round = lamp_is(lamp, DISK_LAMP) || lamp_is(lamp, BALL_LAMP);
    if u32(lamp.place.w) >= TUBE_LAMP {
        let aside = select(cross(lamp.x.xyz, middle), middle, is_round);
        let radius = lamp.z.w * inverseSqrt(max(1.0 - lamp.z.w * lamp.z.w / dot(aside, aside), 1e-4));
        let axes = axes_about(unit(aside));
        half = mat2x3f(select(half[0], axes[0] * radius, is_round), select(axes[2], axes[1], is_round) * radius);
        let closer = select(min(PI / 4.0 * lamp.z.w / length(aside), 0.8), 0.0, is_round); // A tube's surface is, than its axis.
        half[1] *= 1.0 - closer;
        middle -= closer * (middle - lamp.x.xyz * dot(middle, lamp.x.xyz));
    } else if dot(middle, lamp.z.xyz) < 0.0 && !lamp_has(lamp, LAMP_TWO_SIDED) {
        half *= 0.0;
    }
    return with_corners(Panel(middle, select(half[0] + half[1], half[0], is_round), select(half[1] - half[0], half[1], is_round), select(4.0, 64.0, is_round)), 12.0);
}

// A round one keeps its area.
fn with_corners(panel: Panel, corners: f32) -> Panel {
    let count = select(corners, 4.0, panel.corners == 4.0);
    let scale = sqrt(panel.corners * sin(TAU / panel.corners) / (count * sin(TAU / count)));
    return Panel(panel.middle, scale * panel.first, scale * panel.second, count);
}

fn edge_share(start: vec3f, end: vec3f) -> f32 {
    let scale = inverseSqrt(max(dot(start, start) * dot(end, end), 1e-37));
    let cosine = dot(start, end) * scale;
    let gap = 1.0 - abs(cosine);
    let acute = 3.0 / (3.0 - gap) * (1.0 + gap * gap * (0.0222 + gap * (0.0143 + 0.0107 * gap))); // An angle over its sine, to 0.1%.
    return cross2(start.xy, end.xy) * scale * select(acute, PI * inverseSqrt(max(gap * (2.0 - gap), 1e-12)) - acute, cosine < 0.0);
}

// The share of a cosine about z that the panel covers, once `to_cosine` has moved it. What is under the horizon is cut off.
fn covered_by(panel: Panel, to_cosine: mat3x3f) -> f32 {
    let shape = to_cosine * mat3x3f(panel.first, panel.second, panel.middle) * inverseSqrt(dot(panel.first, panel.first) + dot(panel.middle, panel.middle) + 1e-37);
    let step = heading(TAU / panel.corners);
    var way = vec2f(1.0, 0.0);
    var start = shape[0] + shape[2];
    var set_at = vec3f(0.0);
    var rose_at = vec3f(0.0);
    var sum = 0.0;
    for (var i = 0.0; i < panel.corners; i += 1.0) {
        way = vec2f(way.x * step.x - way.y * step.y, way.x * step.y + way.y * step.x);
        let end = select(shape * vec3f(way, 1.0), shape[0] + shape[2], i + 1.0 == panel.corners);
        let crossing = (start * abs(end.z) + end * abs(start.z)) / max(abs(start.z) + abs(end.z), 1e-30);
        set_at = select(set_at, crossing, start.z > 0.0 && end.z <= 0.0);
        rose_at = select(rose_at, crossing, start.z <= 0.0 && end.z > 0.0);
        sum += select(0.0, edge_share(select(crossing, start, start.z > 0.0), select(crossing, end, end.z > 0.0)), max(start.z, end.z) > 0.0);
        start = end;
    }
    return abs(sum + select(0.0, edge_share(set_at, rose_at), any(set_at != rose_at))) / TAU;
}

fn gloss_covered_by(panel: Panel, normal: vec3f, toward_eye: vec3f, roughness: f32) -> f32 {
    let cosine = dot(normal, toward_eye);
    let along = unit(toward_eye - cosine * normal + 1e-4 * axes_about(normal)[0]);
    let fit = looked_up(0.0, roughness, cosine);
    return covered_by(with_corners(panel, select(12.0, 32.0, roughness < 0.2)), mat3x3f(fit.x, 0.0, fit.y, 0.0, 1.0, 0.0, fit.z, 0.0, fit.w) * transpose(mat3x3f(along, cross(normal, along), normal)));
}
