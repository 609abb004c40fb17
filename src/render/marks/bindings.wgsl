// What the marks' shader is given.

// The flags that any mark of the draw has, and the draw's own. Code for the rest is left out of the pipeline.
override features: u32;

@group(0) @binding(0) var<uniform> draw: Draw;
@group(1) @binding(0) var<storage> words: array<vec4f>;
@group(1) @binding(1) var<storage> paints: array<Paint>;
@group(1) @binding(2) var<storage> frame_words: array<vec4f>; // For a batch, which the frame may clip.
@group(2) @binding(0) var image: texture_2d<f32>;
@group(2) @binding(1) var clamped: sampler;
@group(2) @binding(2) var repeated: sampler;
@group(3) @binding(0) var backdrop: texture_2d<f32>;

const MARK_KINDS = MARK_DISC | MARK_BOX | MARK_OUTLINE | MARK_TILE | MARK_FIELD;
const IN_FRAME = 0x80000000u; // Added to the index of one of the frame's words.

fn has(feature: u32) -> bool {
    return (features & feature) != 0u;
}

fn uses(flags: u32, feature: u32) -> bool {
    return has(feature) && (flags & feature) != 0u;
}

fn is_kind(flags: u32, kind: u32) -> bool {
    return (features & MARK_KINDS) == kind || uses(flags, kind);
}

fn word(index: u32) -> vec4f {
    if has(DRAW_FRAME_CLIP) && index >= IN_FRAME {
        return frame_words[index - IN_FRAME];
    }
    return words[index];
}

// The cell of a grid that a point is in (draw/lower/lowerer.h), with the left side of its margin in w.
fn grid_cell(grid: u32, at: vec2f) -> vec4f {
    let place = word(grid);
    let layout_of = word(grid + 1u);
    let cell = floor((at - place.xy) / place.z);
    if any(cell < vec2f(0.0)) || any(cell >= layout_of.xy) {
        return vec4f(0.0);
    }
    let found = word((grid & IN_FRAME) + u32(layout_of.z + cell.y * layout_of.x + cell.x));
    return vec4f(found.xyz, place.x + cell.x * place.z - f32(TILE_MARGIN_EIGHTHS) / 8.0);
}
