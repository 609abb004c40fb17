#include "package/page_encoder.h"

/* Corner k of triangle t is 4t + k, and stands for the edge that leaves it. */
enum { NO_CORNER = 4 * BRN_PAGE_CLUSTER_TRIANGLES };

typedef struct Walk {
    BrnPageEncoder *encoder;
    const BrnPageSource *source;
    const uint8_t *vertex_corners; /* In a seamed page, where the source's corners are points. */
    uint32_t nodes;
    uint32_t part, object;
    uint8_t rank_of_step[BRN_STEP_ROWS][BRN_STEPS];

    /* The current cluster. */
    uint32_t first_vertex, first_triangle, vertex_count, triangle_count;
    uint8_t corners[BRN_PAGE_CLUSTER_TRIANGLES * 4];
    uint16_t across[BRN_PAGE_CLUSTER_TRIANGLES * 4]; /* The corner of the reversed edge. */
    bool coded[BRN_PAGE_CLUSTER_TRIANGLES + 1];      /* The last is for NO_CORNER, and stays true. */
} Walk;

/* A region's triangles in the order of its growth. Triangle i makes the edges 2i + 1, on its left, and 2i + 2. */
typedef struct Region {
    uint32_t count;
    uint16_t gates[BRN_PAGE_CLUSTER_TRIANGLES];  /* The edge by which each was reached. 0 is the one to start from. */
    uint16_t apexes[BRN_PAGE_CLUSTER_TRIANGLES]; /* The corner that faces it, and later its vertex. */
    uint8_t crossed[2 * BRN_PAGE_CLUSTER_TRIANGLES + 1];
} Region;

static inline uint32_t next_corner(uint32_t corner) { return corner % 4 == 2 ? corner - 2 : corner + 1; }

/* Points may be shared by parts or objects, but a region has only one of each. */
static void cut_between_labels(Walk *walk, const uint32_t *labels) {
    uint32_t mixed = 0;
    labels += walk->first_triangle;
    for (size_t t = 0; t < walk->triangle_count; t++)
        mixed |= labels[t] ^ labels[0];
    for (size_t t = 0; mixed && t < walk->triangle_count; t++)
        for (uint16_t *across = walk->across + 4 * t, *end = across + 3; across < end; across++)
            if (*across != NO_CORNER && labels[*across / 4] != labels[t])
                *across = NO_CORNER;
}

static void load_cluster(Walk *walk) {
    const uint8_t *corners = walk->source->corners + 3 * (size_t)walk->first_triangle;
    uint16_t *table = walk->encoder->corner_of_edge;
    size_t stride = walk->vertex_count;
    /* Entries are kept as their difference from NO_CORNER, so that zero means none. */
    memset(table, 0, stride * stride * sizeof *table);
    for (size_t t = 0; t < walk->triangle_count; t++) {
        for (size_t k = 0; k < 3; k++) {
            walk->corners[4 * t + k] = corners[3 * t + k];
            table[corners[3 * t + k] * stride + corners[3 * t + (k + 1) % 3]] = (uint16_t)(NO_CORNER - (4 * t + k));
        }
    }
    for (size_t t = 0; t < walk->triangle_count; t++)
        for (size_t k = 0; k < 3; k++)
            walk->across[4 * t + k] = NO_CORNER - table[corners[3 * t + (k + 1) % 3] * stride + corners[3 * t + k]];
    if (walk->vertex_corners && walk->source->parts)
        cut_between_labels(walk, walk->source->parts);
    if (walk->vertex_corners && walk->source->objects)
        cut_between_labels(walk, walk->source->objects);
    memset(walk->coded, 0, walk->triangle_count);
    walk->coded[NO_CORNER / 4] = true;
}

static inline uint32_t source_vertex(const Walk *walk, uint32_t corner) {
    return walk->first_vertex + walk->corners[corner];
}

static inline uint32_t page_vertex(const Walk *walk, uint32_t corner) {
    return walk->encoder->numbers[walk->source->wedges[source_vertex(walk, corner)]];
}

/* The corner's vertex of the page, which is made if this is its first use. */
static inline uint32_t number_vertex(const Walk *walk, uint32_t corner, uint32_t *count) {
    BrnPageEncoder *encoder = walk->encoder;
    uint32_t source = source_vertex(walk, corner);
    uint16_t *number = &encoder->numbers[walk->source->wedges[source]];
    encoder->sources[*count + 1] = (uint16_t)source;
    *count += *number == 0;
    return *number |= (uint16_t)(*count & brn_mask(*number == 0));
}

static void write_number(BrnBitWriter *fields, uint32_t value) {
    uint32_t width = brn_bit_length(value);
    brn_bits_put(fields, (uint64_t)value << 6 | width, 6 + width);
}

static BrnGate write_region_start(Walk *walk, uint32_t corner) {
    BrnPageEncoder *encoder = walk->encoder;
    const BrnPageSource *source = walk->source;
    uint32_t triangle = walk->first_triangle + corner / 4;
    uint32_t part = source->parts ? source->parts[triangle] : 0,
             object = source->objects ? source->objects[triangle] : 0;
    bool changed = part != walk->part || object != walk->object;
    brn_bits_put(&encoder->fields, changed, 1);
    if (changed)
        write_number(&encoder->fields, walk->part = part);
    if (changed && source->objects)
        write_number(&encoder->fields, walk->object = object);

    uint32_t ends[2], before = encoder->vertex_count;
    for (int i = 0; i < 2; i++, corner = next_corner(corner)) {
        ends[i] = page_vertex(walk, corner);
        brn_bits_put(&encoder->fields, ends[i] ? BRN_CORNER_OLD : BRN_CORNER_NEW, 1);
        if (ends[i]) {
            brn_write_reference(&encoder->fields, ends[i], encoder->vertex_count);
        } else {
            ends[i] = number_vertex(walk, corner, &encoder->vertex_count);
            brn_border_add_start(&encoder->border, ends[i]);
        }
    }
    walk->nodes += 2;
    return brn_border_start(&encoder->border, walk->nodes - 2, ends[0], ends[1], ends[0] <= before);
}

/* Depth first, and to the right. An edge is crossed unless its triangle is reached another way first. */
static void grow_region(Walk *walk, uint32_t corner, Region *region) {
    uint32_t waiting[BRN_PAGE_CLUSTER_TRIANGLES + 2]; /* An edge in the high half, and the corner across it. */
    uint32_t depth = 0, count = 0;
    memset(region->crossed, 0, sizeof region->crossed);
    for (uint32_t gate = corner;;) {
        uint32_t right = next_corner(gate & UINT16_MAX), left = next_corner(right);
        walk->coded[(gate & UINT16_MAX) / 4] = true;
        region->crossed[gate >> 16] = true;
        region->gates[count] = (uint16_t)(gate >> 16);
        region->apexes[count++] = (uint16_t)left;
        uint32_t left_gate = (2 * count - 1) << 16 | walk->across[left],
                 right_gate = 2 * count << 16 | walk->across[right];
        uint32_t left_open = !walk->coded[walk->across[left] / 4], right_open = !walk->coded[walk->across[right] / 4];
        waiting[depth] = left_gate;
        depth += left_open & right_open;
        gate = brn_pick(brn_mask(right_open), right_gate, left_gate);
        while (walk->coded[(gate & UINT16_MAX) / 4]) {
            if (depth == 0) {
                region->count = count;
                return;
            }
            gate = waiting[--depth];
        }
    }
}

static void note_corner_sources(const Walk *walk, const Region *region) {
    uint16_t *out = walk->encoder->corner_sources + 3 * (size_t)walk->encoder->triangle_count;
    for (size_t i = 0; i < region->count; i++) {
        static const uint8_t after_apex[5] = {1, 2, 0, 1, 2};
        const uint8_t *corners = walk->vertex_corners + 3 * (size_t)(walk->first_triangle + region->apexes[i] / 4);
        for (size_t k = 0; k < 3; k++)
            *out++ = (uint16_t)(walk->first_vertex + corners[after_apex[region->apexes[i] % 4 + k]]);
    }
}

static void write_region(Walk *walk, uint32_t first_corner) {
    BrnPageEncoder *encoder = walk->encoder;
    BrnBorder *border = &encoder->border;
    Region region;
    BrnGate gates[2 * BRN_PAGE_CLUSTER_TRIANGLES + 1];
    gates[0] = write_region_start(walk, first_corner);
    grow_region(walk, first_corner, &region);
    if (walk->vertex_corners)
        note_corner_sources(walk, &region);
    for (uint32_t i = 0, count = encoder->vertex_count; i < region.count; i++)
        region.apexes[i] = (uint16_t)number_vertex(walk, region.apexes[i], &count);

    uint8_t steps[BRN_PAGE_CLUSTER_TRIANGLES];
    uint32_t vertices = encoder->vertex_count, *triangle = encoder->indices + 3 * (size_t)encoder->triangle_count;
    for (size_t i = 0, fresh = walk->nodes; i < region.count; i++, fresh++, triangle += 3) {
        BrnGate gate = gates[region.gates[i]];
        uint32_t c = region.apexes[i], is_new = brn_mask(c > vertices);
        BrnSide side = {.right = brn_mask(c == border->vertex[brn_border_right_node(border, gate)])};
        side.left = brn_mask(c == border->vertex[brn_border_left_node(border, gate)]) & ~side.right;
        uint32_t kind = (BRN_CORNER_LEFT & side.left) | (BRN_CORNER_RIGHT & side.right);
        brn_border_add_across(border, vertices + 1, gate);
        brn_gate_triangle(gate, c, triangle);
        BrnGrowth growth;
        if (__builtin_expect(!(is_new | side.left | side.right), 0)) {
            kind = BRN_CORNER_OLD;
            brn_write_reference(&encoder->fields, c, vertices);
            growth = brn_border_grow_to_old(border, fresh, gate, c);
        } else {
            growth = brn_border_grow(border, fresh, gate, side, c);
        }
        vertices -= is_new;
        gates[2 * i + 1] = growth.left;
        gates[2 * i + 2] = growth.right;
        steps[i] = (uint8_t)(4 * kind);
    }
    BrnBitWriter unary = encoder->unary;
    for (size_t i = 0, row = 0; i < region.count; i++) {
        uint32_t step =
            steps[i] + BRN_GROW_LEFT * region.crossed[2 * i + 1] + BRN_GROW_RIGHT * region.crossed[2 * i + 2];
        brn_unary_put(&unary, walk->rank_of_step[row][step]);
        row = brn_row_after_step[step];
    }
    encoder->unary = unary;
    encoder->vertex_count = vertices;
    encoder->triangle_count += region.count;
    walk->nodes += region.count;
}

/* Starting on an earlier cluster's border lets the region follow it without naming its vertices. */
static uint32_t corner_on_border(const Walk *walk) {
    const BrnBorder *border = &walk->encoder->border;
    for (uint32_t t = 0; t < walk->triangle_count; t++) {
        for (uint32_t corner = 4 * t; corner < 4 * t + 3; corner++) {
            uint32_t from = walk->across[corner] == NO_CORNER ? page_vertex(walk, corner) : 0;
            if (from && border->vertex[border->next[border->last_node[from]]] == page_vertex(walk, next_corner(corner)))
                return corner;
        }
    }
    return NO_CORNER;
}

/* A region never grows back across the edge that it starts from, so the best one has nothing behind it. */
static uint32_t corner_to_start(const Walk *walk, uint32_t triangle) {
    uint32_t corner = 4 * triangle;
    while (corner % 4 < 2 && !walk->coded[walk->across[corner] / 4])
        corner++;
    return corner;
}

/* Bit for bit. Vertex 0 is nowhere. */
static inline bool same_place(const BrnPageEncoder *encoder, uint32_t vertex, uint32_t other) {
    BrnQuad difference = encoder->values[vertex] ^ encoder->values[other];
    return (difference[0] | difference[1] | difference[2] | (other == 0)) == 0;
}

/* Gives each vertex the last one at its position as its twin, lists those that have one, and returns their number. A
 * collision only loses a twin. */
static uint32_t find_twins(BrnPageEncoder *encoder) {
    uint32_t slot_bits = brn_bit_length(encoder->vertex_count) + 2, count = 0;
    memset(encoder->twin_slots, 0, sizeof *encoder->twin_slots << slot_bits);
    for (uint32_t v = 1, last = encoder->vertex_count; v <= last; v++) {
        uint16_t *slot = &encoder->twin_slots[brn_position_slot(encoder->values[v], slot_bits)];
        bool found = same_place(encoder, v, *slot);
        encoder->border.stencils[v].twin = (uint16_t)(*slot & brn_mask(found));
        *slot = encoder->twinned[count] = (uint16_t)v;
        count += found;
    }
    return count;
}

void brn_page_encode_twins(BrnPageEncoder *encoder) {
    BrnBorder *border = &encoder->border;
    uint32_t count = find_twins(encoder), named = 0;
    brn_bits_put(&encoder->fields, count > 0, 1);
    if (count == 0)
        return;
    uint32_t *codes = memset(encoder->residuals[0], 0, encoder->vertex_count * sizeof *codes);
    border->stencils[0].twin = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t v = encoder->twinned[i], twin = border->stencils[v].twin, code = BRN_TWIN_NAMED;
        for (uint32_t guess = BRN_TWIN_BEFORE_FROM; guess >= BRN_TWIN_AFTER_TO; guess--) {
            uint32_t proposed = brn_border_twin(border, v, guess), right = brn_mask(same_place(encoder, v, proposed));
            twin = brn_pick(right, proposed, twin);
            code = brn_pick(right, guess, code);
        }
        border->stencils[v].twin = (uint16_t)twin;
        codes[v - 1] = code;
        encoder->twinned[named] = (uint16_t)v;
        named += code == BRN_TWIN_NAMED;
    }
    brn_page_encode_residuals(encoder, encoder->vertex_count, 1);
    for (uint32_t i = 0; i < named; i++)
        brn_write_reference(&encoder->fields, border->stencils[encoder->twinned[i]].twin, encoder->twinned[i] - 1U);
}

void brn_page_forget_wedges(BrnPageEncoder *encoder, const BrnPageSource *source) {
    uint32_t vertices = 0;
    for (uint32_t i = 0; i < source->cluster_count; i++)
        vertices += source->vertex_counts[i];
    for (uint32_t v = 0; v < vertices; v++)
        encoder->numbers[source->wedges[v]] = 0;
}

void brn_page_encode_triangles(BrnPageEncoder *encoder, const BrnPageSource *source, const uint8_t *vertex_corners) {
    brn_page_forget_wedges(encoder, source);
    encoder->vertex_count = encoder->triangle_count = 0;

    Walk walk = {.encoder = encoder, .source = source, .vertex_corners = vertex_corners};
    for (int row = 0; row < BRN_STEP_ROWS; row++)
        for (int rank = 0; rank < BRN_STEPS; rank++)
            walk.rank_of_step[row][brn_step_of_rank[row][rank]] = (uint8_t)rank;
    for (uint32_t i = 0; i < source->cluster_count; i++) {
        walk.vertex_count = source->vertex_counts[i];
        walk.triangle_count = source->triangle_counts[i];
        load_cluster(&walk);
        uint32_t corner = corner_on_border(&walk);
        if (corner != NO_CORNER)
            write_region(&walk, corner);
        for (uint32_t t = 0; t < walk.triangle_count; t++)
            if (!walk.coded[t])
                write_region(&walk, corner_to_start(&walk, t));
        walk.first_vertex += walk.vertex_count;
        walk.first_triangle += walk.triangle_count;
    }
}
