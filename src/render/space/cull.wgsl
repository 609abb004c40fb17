// From a batch's items to an index buffer of those that may show. Their places come from sums and not from atomics, so
// they keep their order: blending needs that, and so does a picture that is to repeat.

// First the sum before each block of the batch, and then a word for each item and each copy of the frame.
@group(2) @binding(0) var<storage, read_write> work: array<u32>;
@group(2) @binding(1) var<storage, read_write> indices: array<u32>;
@group(2) @binding(2) var<storage, read_write> calls: array<Call>;
@group(2) @binding(3) var<storage, read_write> pyramid: array<f32>;

const BLOCKS = BATCH_ITEMS / BLOCK_ITEMS + 1u;
const TAKEN = 0x80000000u; // In an item's word, over the sum before it in its block.

var<workgroup> counts: array<u32, BLOCK_ITEMS>;

// The corners of the pixels that a sphere may cover. It must lie past the near distance.
fn pixels_of(lens: vec4f, centre: vec3f, radius: f32) -> vec4f {
    let sides = vec4f(centre.x, -centre.y, centre.x, -centre.y) + vec4f(-radius, -radius, radius, radius);
    let nearest = sides / divisor(lens, -centre.z - radius);
    let farthest = sides / divisor(lens, -centre.z + radius);
    return lens.zwzw + lens.x * vec4f(min(nearest.xy, farthest.xy), max(nearest.zw, farthest.zw));
}

fn is_outside(centre: vec3f, radius: f32, margin: f32) -> bool {
    let slopes = (vec4f(shot.lens.zw - shot.area.xy, shot.area.zw - shot.lens.zw) + margin) / shot.lens.x;
    let past = vec4f(-centre.x, centre.y, centre.x, -centre.y) - slopes * divisor(shot.lens, -centre.z);
    return any(past > radius * sqrt(1.0 + slopes * slopes * (1.0 - shot.lens.y))) || radius - centre.z < shot.depth.z;
}

fn is_hidden(lens: vec4f, depth: vec4f, centre: vec3f, radius: f32, margin: f32) -> bool {
    let distance = -centre.z - radius;
    if !(distance > depth.z) {
        return false;
    }
    let reach = pixels_of(lens, centre, radius) + vec4f(-margin, -margin, margin, margin);
    let pixels = vec4u(clamp(reach, shot.area.xyxy, shot.area.zwzw - 1.0));
    let across = max(pixels.z - pixels.x, pixels.w - pixels.y);
    var number = 0u;
    while number + 1u < PYRAMID_LEVELS && across > 8u * pyramid_cell_pixels(number) {
        number++;
    }
    let level = pyramid_level(number);
    let cells = pixels / pyramid_cell_pixels(number);
    let nearest = 1.000002 * (depth.x + depth.y * distance) / divisor(lens, distance);
    for (var y = cells.y; y <= cells.w; y++) {
        for (var x = cells.x; x <= cells.z; x++) {
            if pyramid[level.z + y * level.x + x] <= nearest {
                return false;
            }
        }
    }
    return true;
}

fn takes(flag: u32) -> bool {
    return (shot.takes & flag) != 0u;
}

fn is_taken(item: Item, placement: Placement, taken_before: bool) -> bool {
    let late = (item.range & ITEM_LATE) != 0u;
    if !takes(select(TAKES_OPAQUE, TAKES_LATE, late)) || (shot.step == PHASE_REST && taken_before && !late) {
        return false;
    }
    if takes(TAKES_UNSEEN) {
        return true;
    }
    let centre = seen_at(placement, item.sphere.xyz);
    // The largest row sum of M'M is at least the square of M's stretch, and equal to it if M only turns and scales.
    let rows = mat3x3f(placement.x.xyz, placement.y.xyz, placement.z.xyz);
    let square = rows * transpose(rows);
    let sums = abs(square[0]) + abs(square[1]) + abs(square[2]);
    var radius = item.sphere.w * sqrt(max(sums.x, max(sums.y, sums.z))) + 1e-6 * length(centre);
    var margin = 0.5 + shot.depth.w;
    if (item.range & ITEM_LINES) != 0u {
        margin += placement.anchor.w + 1.0;
        radius += (LINE_LIFT + placement.anchor.w) * abs(divisor(shot.lens, radius - centre.z)) / shot.lens.x;
    }
    if is_outside(centre, radius, margin) || dot(placement.section, vec4f(centre, 1.0)) > radius {
        return false;
    }
    if takes(TAKES_CASTERS) {
        return all(vec4f(centre, 1.0) * mat4x4f(shot.former_x, shot.former_y, shot.former_z, shot.former_lens) <= vec4f(radius));
    }
    if shot.step == PHASE_GUESS {
        let at = vec4f(centre, 1.0);
        let former = vec3f(dot(shot.former_x, at), dot(shot.former_y, at), dot(shot.former_z, at));
        return !is_hidden(shot.former_lens, shot.former_depth, former, radius, margin);
    }
    return shot.step != PHASE_REST || !is_hidden(shot.lens, shot.depth, centre, radius, margin);
}

fn indices_each(range: u32) -> u32 {
    return select(3u, select(6u, 18u, (range & ITEM_WIRES) != 0u), (range & ITEM_LINES) != 0u);
}

fn sum_before(thread: u32) -> u32 {
    var sum = 0u;
    for (var i = 0u; i < thread; i++) {
        sum += counts[i];
    }
    return sum;
}

@compute @workgroup_size(BLOCK_ITEMS)
fn cull(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = shot.first_work + id.x;
    var count = 0u;
    if id.x < shot.item_count {
        let item = items[shot.first_item + select(id.x, 0u, takes(TAKES_COPIES))];
        var placement = placements[item.placement];
        count = count_of(item.range) * indices_each(item.range);
        if takes(TAKES_COPIES) {
            placement = copy_of(item.placement, shot.first_copy + id.x);
            count = 1u;
        }
        count *= u32(is_taken(item, placement, work[BLOCKS + index] >= TAKEN));
    }
    counts[thread] = count;
    workgroupBarrier();
    let before = sum_before(thread);
    if id.x < shot.item_count {
        work[BLOCKS + index] = before | select(0u, TAKEN, count > 0u);
    }
    if thread == BLOCK_ITEMS - 1u {
        work[id.x / BLOCK_ITEMS] = before + count;
    }
}

fn first_index_of(item: u32) -> u32 {
    if item == shot.item_count {
        return work[BLOCKS - 1u];
    }
    return work[item / BLOCK_ITEMS] + (work[BLOCKS + shot.first_work + item] & ~TAKEN);
}

@compute @workgroup_size(BLOCK_ITEMS)
fn sum_blocks(@builtin(local_invocation_index) thread: u32) {
    let block_count = (shot.item_count + BLOCK_ITEMS - 1u) / BLOCK_ITEMS;
    let share = (block_count + BLOCK_ITEMS - 1u) / BLOCK_ITEMS;
    let end = min((thread + 1u) * share, block_count);
    var own = 0u;
    for (var block = thread * share; block < end; block++) {
        own += work[block];
    }
    counts[thread] = own;
    workgroupBarrier();
    var sum = sum_before(thread);
    for (var block = thread * share; block < end; block++) {
        let count = work[block];
        work[block] = sum;
        sum += count;
    }
    if thread == BLOCK_ITEMS - 1u {
        work[BLOCKS - 1u] = sum;
    }
    storageBarrier();
    workgroupBarrier();
    var triangles = 0u;
    for (var i = shot.first_call + thread; i < shot.first_call + shot.call_count; i += BLOCK_ITEMS) {
        if takes(TAKES_COPIES) {
            calls[i].instance_count = work[BLOCKS - 1u];
        } else {
            calls[i].first_index = first_index_of(calls[i].first_item);
            calls[i].index_count = first_index_of(calls[i].end_item) - calls[i].first_index;
        }
        triangles += select(calls[i].index_count / 3u * calls[i].instance_count, 0u, calls[i].is_lines != 0u);
    }
    counts[thread] = triangles;
    workgroupBarrier();
    if thread == 0u && takes(TAKES_TALLY) {
        calls[0].index_count += sum_before(BLOCK_ITEMS);
    }
}

// For copies, the buffer gets their numbers, and the pool's own indices are drawn once for each.
@compute @workgroup_size(BLOCK_ITEMS)
fn write_copies(@builtin(global_invocation_id) id: vec3u) {
    if id.x < shot.item_count && work[BLOCKS + shot.first_work + id.x] >= TAKEN {
        indices[first_index_of(id.x)] = shot.first_copy + id.x;
    }
}

@compute @workgroup_size(BLOCK_ITEMS)
fn write_indices(@builtin(global_invocation_id) id: vec3u) {
    let number = id.x / ITEM_THREADS;
    if number >= shot.item_count || work[BLOCKS + shot.first_work + number] < TAKEN {
        return;
    }
    let item = items[shot.first_item + number];
    let page = placements[item.placement].indices;
    let own = number << INDEX_VERTEX_BITS;
    let turned = u32((item.range & ITEM_MIRRORED) != 0u);
    let start = first_index_of(number);
    let edges = select(1u, 3u, (item.range & ITEM_WIRES) != 0u);
    for (var i = id.x % ITEM_THREADS; i < edges * count_of(item.range); i += ITEM_THREADS) {
        let at = start + i * indices_each(item.range) / edges;
        if (item.range & ITEM_LINES) != 0u { // The four corners of a segment, which its vertex shader makes.
            for (var k = 0u; k < 3u; k++) {
                indices[at + k] = own | (4u * i + k);
                indices[at + 3u + k] = own | (4u * i + 3u - k);
            }
        } else {
            let corner = 3u * (first_of(item.range) + i);
            indices[at] = own | page_index(page, corner);
            indices[at + 1u + turned] = own | page_index(page, corner + 1u);
            indices[at + 2u - turned] = own | page_index(page, corner + 2u);
        }
    }
}
