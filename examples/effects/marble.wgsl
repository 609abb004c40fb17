#include <domain>
#include <noise>

// Bands, bent by noise that is itself bent by noise.
//: generator; warp=1.6 0..4; colors=#0d2a3a #1f6f78 #f3ead7 #d9a441 #f3ead7 #123047
fn shade(uv: vec2f, p: Shade) -> vec4f {
    let at = vec3f(2.0 * centered(uv, vec2f(0.5)), info.time / 20.0 + 0.5);
    let bend = vec3f(fbm(at, 3), fbm(at + 7.0, 3), 0.0);
    return cycle(p.colors, at.x / 2.0 + 2.0 * fbm(at + p.warp * bend, 3));
}
