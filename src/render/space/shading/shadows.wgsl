// Shadow maps, with a penumbra as wide as the lamp and the gap to what blocks it make it (Fernando, 2005).

// The last of a lamp's views takes whatever the others leave.
fn shadow_view_at(lamp: Lamp, seen: vec3f) -> ShadowView {
    var number = u32(lamp.shadow.x);
    for (var left = lamp.shadow.y; left > 1.0; left -= 1.0) {
        let view = ShadowView_at(number);
        if is_in_view(view, in_shadow_map(view, seen), view.depth.w) {
            break;
        }
        number += WORDS_OF_ShadowView;
    }
    return ShadowView_at(number);
}

// Its texel, its depth and its distance.
fn in_shadow_map(view: ShadowView, seen: vec3f) -> vec4f {
    let at = by_rows(view.x, view.y, view.z, seen);
    return vec4f(pixel_in(view.lens, at), (view.depth.x - view.depth.y * at.z) / divisor(view.lens, -at.z), -at.z);
}

fn is_in_view(view: ShadowView, at: vec4f, inset: f32) -> bool {
    return all(at.xy > view.area.xy + inset) && all(at.xy < view.area.zw - inset) && divisor(view.lens, at.w) > 0.0;
}

fn blocker_at(view: ShadowView, texel: vec2f) -> f32 {
    return textureLoad(shadow_map, vec2i(clamp(texel, view.area.xy, view.area.zw - 1.0)), 0);
}

fn passes_at(view: ShadowView, texel: vec2f, depth: f32) -> f32 {
    let within = clamp(texel, view.area.xy + 0.5, view.area.zw - 0.5);
    return textureSampleCompareLevel(shadow_map, nearer, within / vec2f(textureDimensions(shadow_map)), max(depth, 0.0));
}

// `view` is the one that served the ray's last step, and mostly serves this one.
fn lights_air(lamp: Lamp, view: ptr<function, ShadowView>, seen: vec3f) -> f32 {
    var at = in_shadow_map(*view, seen);
    if lamp.shadow.y > 1.0 && !is_in_view(*view, at, (*view).depth.w) {
        *view = shadow_view_at(lamp, seen);
        at = in_shadow_map(*view, seen);
    }
    return select(1.0, passes_at(*view, at.xy, at.z), is_in_view(*view, at, 0.0));
}

fn next_turn(way: vec2f) -> vec2f {
    return vec2f(cos(GOLDEN_ANGLE) * way.x - sin(GOLDEN_ANGLE) * way.y, sin(GOLDEN_ANGLE) * way.x + cos(GOLDEN_ANGLE) * way.y);
}

// A caster that lets light through is drawn in the texels whose level is below its cover (Bayer, 1973).
fn veil_level(texel: vec2u) -> f32 {
    let across = texel.x ^ texel.y;
    return (f32(((across & 1u) << 3u) | ((texel.y & 1u) << 2u) | (across & 2u) | ((texel.y & 2u) >> 1u)) + 0.5) / 16.0;
}

// Among such casters, a tap moves so that each 16 meet every level once. Their shadows are then even.
fn tap_near(step: vec2f, number: f32) -> vec2f {
    let cell = vec2f(vec2u(u32(number), u32(number) >> 2u) & vec2u(3u)) - 1.5;
    return select(step, cell + 4.0 * round((step - cell) / 4.0), has(LIT_VEILS));
}

// `normal` is on the lamp's side. A model's cut for the camera and its cut for the lamp may each be out by one of their own
// pixels, so `slack` is 1 for those.
fn lights_surface(lamp: Lamp, seen: vec3f, normal: vec3f, pixel: vec2f, slack: f32) -> f32 {
    let view = shadow_view_at(lamp, seen);
    let texel = divisor(view.lens, in_shadow_map(view, seen).w) / view.lens.x;
    let rounding = select(0.0, -2e-7 / view.depth.y, view.lens.y != 0.0); // A sun's depths span the whole scene.
    let lifted = seen + normal * (rounding + (0.6 + slack) * texel + (0.15 + slack) * pixel_width_at(seen));
    let at = in_shadow_map(view, lifted);
    // How the surface's own depth changes over the map, so that a wide filter does not find the surface itself.
    let axes = axes_about(normal);
    let first = in_shadow_map(view, lifted + 4.0 * texel * axes[0]) - at;
    let second = in_shadow_map(view, lifted + 4.0 * texel * axes[1]) - at;
    let area = cross2(first.xy, second.xy);
    let slope = vec2f(first.z * second.y - second.z * first.y, second.z * first.x - first.z * second.x) * area / (area * area + 1.0);

    let own = at.z + 0.7 * (abs(slope.x) + abs(slope.y));
    let widest = 0.05 * (view.area.z - view.area.x);
    let taps = select(by_quality(12.0, 20.0, 40.0), by_quality(16.0, 16.0, 48.0), has(LIT_VEILS));
    var way = heading(TAU * pixel_noise(pixel));
    var radius = 0.0;
    var is_blocked = true;
    if lamp.shadow.z > 0.0 {
        let search = min(lamp.shadow.z * view.lens.x * select(2.0 / at.w, at.w - view.depth.z, view.lens.y != 0.0) + 1.5, widest);
        var found = vec2f(0.0);
        for (var i = 0.0; i < taps; i += 1.0) {
            let step = tap_near(search * i / taps * way, i);
            let depth = blocker_at(view, at.xy + step);
            found += f32(depth > max(own + max(dot(slope, step), 0.0), 0.0)) * vec2f(depth, 1.0) * (i + 1.0);
            way = next_turn(way);
        }
        let blocker = distance_in(view.lens, view.depth, found.x / max(found.y, 1e-6));
        radius = min(lamp.shadow.z * view.lens.x * (at.w - blocker) / divisor(view.lens, at.w * blocker), widest);
        is_blocked = found.y > 0.0;
    }
    var passed = 1.0;
    if is_blocked && is_in_view(view, at, 0.0) {
        let least = clamp(0.45 * pixel_width_at(seen) / texel, 1.0, widest); // Half a pixel smooths a hard edge.
        let count = select(clamp(ceil(3.0 * radius), 6.0, taps), select(16.0, taps, radius > 4.0), has(LIT_VEILS));
        passed = 0.0;
        for (var i = 0.5; i < count; i += 1.0) {
            let step = tap_near(max(radius, least) * sqrt(i / count) * way, i);
            passed += passes_at(view, at.xy + step, own + max(dot(slope, step), 0.0)) / count;
            way = next_turn(way);
        }
    }
    return passed;
}

// How far the lamp's light has come through the solid.
fn thickness_toward(lamp: Lamp, seen: vec3f, normal: vec3f, pixel: vec2f) -> f32 {
    let view = shadow_view_at(lamp, seen);
    let at = in_shadow_map(view, seen - normal * 4.0 * divisor(view.lens, in_shadow_map(view, seen).w) / view.lens.x);
    let depth = blocker_at(view, at.xy + heading(TAU * pixel_noise(pixel)));
    return select(0.0, max(at.w - distance_in(view.lens, view.depth, depth), 0.0), depth > 0.0);
}
