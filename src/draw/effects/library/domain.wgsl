// Ways to move a place before something is measured at it.

// In units.
fn place_of(uv: vec2f) -> vec2f {
    return uv * info.size;
}

fn pixel_size() -> f32 {
    return info.size.x / info.pixels.x;
}

// From `center`, in lengths of the image's shorter side, and back.
fn centered(uv: vec2f, center: vec2f) -> vec2f {
    return (uv - center) * info.size / min(info.size.x, info.size.y);
}

fn uncentered(at: vec2f, center: vec2f) -> vec2f {
    return center + at * min(info.size.x, info.size.y) / info.size;
}

fn heading(angle: f32) -> vec2f {
    return vec2f(cos(angle), sin(angle));
}

fn angle_of(at: vec2f) -> f32 {
    return atan2(at.y, at.x + 1e-20);
}

fn rotate(at: vec2f, angle: f32) -> vec2f {
    return at.x * heading(angle) + at.y * heading(angle + TAU / 4.0);
}

// From the middle of its cell.
fn repeat(at: vec2f, spacing: vec2f) -> vec2f {
    return at - spacing * round(at / spacing);
}

// Back and forth between 0 and 1.
fn bounce(at: vec2f) -> vec2f {
    return 1.0 - abs(2.0 * fract(at / 2.0) - 1.0);
}

// Into half of the wedge about the x axis.
fn fold(at: vec2f, count: f32) -> vec2f {
    let angle = angle_of(at);
    return length(at) * heading(abs(angle - round(angle * count / TAU) * TAU / count));
}

// From the middle of its cell in a honeycomb whose cells are 1 apart.
fn repeat_hex(at: vec2f) -> vec2f {
    let spacing = vec2f(1.0, sqrt(3.0));
    let a = repeat(at, spacing);
    let b = repeat(at - spacing / 2.0, spacing);
    return select(b, a, dot(a, a) < dot(b, b));
}
