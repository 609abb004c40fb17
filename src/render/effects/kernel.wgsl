// What a kernel can use besides. Deposits are whole numbers, so their sum does not depend on the order of the threads.

@group(2) @binding(0) var<storage, read_write> items: array<vec4f>;
@group(2) @binding(1) var<storage, read_write> deposits: array<atomic<u32>>;

const DEPOSIT_STEPS = 16384.0;

// Adds premultiplied light at a place in the image's units, shared among the four pixels around it.
fn deposit(place: vec2f, light: vec4f) {
    let at = place * info.pixels / info.size - 0.5;
    for (var corner = 0; corner < 4; corner++) {
        let pixel = floor(at) + vec2f(f32(corner & 1), f32(corner >> 1u));
        let share = 1.0 - abs(at - pixel);
        if all(pixel >= vec2f(0.0)) && all(pixel < info.pixels) {
            let steps = vec4u(clamp(light, vec4f(0.0), vec4f(4096.0)) * (share.x * share.y * DEPOSIT_STEPS) + 0.5);
            let first = 4u * (u32(pixel.y) * u32(info.pixels.x) + u32(pixel.x));
            for (var channel = 0u; channel < 4u; channel++) {
                atomicAdd(&deposits[first + channel], steps[channel]);
            }
        }
    }
}

fn take_deposits(uv: vec2f) -> vec4f {
    let first = 4u * (u32(here.y) * u32(info.pixels.x) + u32(here.x));
    var sum: vec4f;
    for (var channel = 0u; channel < 4u; channel++) {
        sum[channel] = f32(atomicExchange(&deposits[first + channel], 0u)) / DEPOSIT_STEPS;
    }
    return min(sum, vec4f(vec3f(65504.0), 1.0));
}
