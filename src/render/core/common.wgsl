// What every program starts with.

const TAU = 6.283185307;
const LUMINANCE = vec3f(0.2126, 0.7152, 0.0722);

fn srgb_decode(encoded: vec3f) -> vec3f {
    return select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded <= vec3f(0.04045));
}

fn srgb_encode(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

// From the cube roots of the cones' responses, as OKLab has them.
fn light_of_cones(roots: vec3f) -> vec3f {
    return (roots * roots * roots) * mat3x3f(4.0767416621, -3.3077115913, 0.2309699292,
        -1.2684380046, 2.6097574011, -0.3413193965, -0.0041960863, -0.7034186147, 1.7076147010);
}

// A BrnInk's colour as light, not premultiplied.
fn ink_light(packed: vec2u) -> vec4f {
    let encoded = vec4f(unpack2x16float(packed.x), unpack2x16float(packed.y)) / 255.0;
    return vec4f(srgb_decode(encoded.rgb), encoded.a);
}

fn straight(premultiplied: vec4f) -> vec3f {
    return premultiplied.rgb / max(premultiplied.a, 1e-6);
}

fn matrix_of(columns: vec4f) -> mat2x2f {
    return mat2x2f(columns.xy, columns.zw);
}

fn inverse_of(m: mat2x2f) -> mat2x2f {
    return matrix_of(vec4f(m[1].y, -m[0].y, -m[1].x, m[0].x) / determinant(m));
}

fn cross2(a: vec2f, b: vec2f) -> f32 {
    return a.x * b.y - a.y * b.x;
}

struct Whole {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

// One triangle that covers the target.
@vertex fn whole_target(@builtin(vertex_index) index: u32) -> Whole {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Whole(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}
