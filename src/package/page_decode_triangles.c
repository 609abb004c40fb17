#include "package/page_decoder.h"

typedef struct Labels {
    uint32_t part, object;
} Labels;

static bool read_number(BrnBitReader *bits, uint32_t *out) {
    uint32_t width = brn_bits_get(bits, 6);
    *out = brn_bits_get(bits, width <= 32 ? width : 0);
    return width <= 32;
}

static bool read_labels(BrnBitReader *bits, bool has_objects, Labels *labels) {
    return !brn_bits_get(bits, 1) ||
           (read_number(bits, &labels->part) && (!has_objects || read_number(bits, &labels->object)));
}

/* An end of the edge that a region starts from, or 0. */
static uint32_t read_start_vertex(BrnPageDecoder *decoder) {
    if (brn_bits_get(&decoder->bits, 1) == BRN_CORNER_OLD)
        return brn_read_reference(&decoder->bits, decoder->vertex_count);
    brn_border_add_start(&decoder->border, ++decoder->vertex_count);
    return decoder->vertex_count;
}

/* Returns the number of triangles, or 0. Their nodes are numbered from `fresh`. */
static size_t read_region(BrnPageDecoder *decoder, BrnGate gate, uint32_t fresh, uint32_t *indices, size_t most) {
    BrnBorder *border = &decoder->border;
    BrnGate waiting[BRN_PAGE_CLUSTER_TRIANGLES + 4], *top = waiting + 1;
    *top = (BrnGate){0};
    const uint8_t *rank = decoder->bits.numbers, *end = rank + most;
    uint32_t vertices = decoder->vertex_count;
    for (const BrnStepPlan *row = decoder->plans[0]; top > waiting; indices += 3, fresh++) {
        if (rank == end)
            return 0;
        const BrnStepPlan *plan = &row[*rank++];
        brn_border_add_across(border, vertices + 1, gate);
        BrnGrowth growth;
        if (__builtin_expect(plan->names_vertex, 0)) {
            uint32_t named = brn_read_reference(&decoder->bits, vertices);
            if (!named || !plan->next_row)
                return 0;
            growth = brn_border_grow_to_old(border, fresh, gate, named);
        } else {
            growth = brn_border_grow(border, fresh, gate, plan->side, vertices + 1);
        }
        vertices += plan->new_vertices;
        row = plan->next_row;
        brn_gate_triangle(gate, growth.corner, indices);

        top[1] = growth.left;
        top += plan->grows_left;
        top[1] = growth.right;
        top += plan->grows_right;
        gate = *top--;
    }
    size_t count = (size_t)(rank - decoder->bits.numbers);
    decoder->bits.numbers = rank;
    decoder->vertex_count = vertices;
    return count;
}

/* A rank past the last step leads to no row, which is noticed off the common path. */
static void fill_plans(BrnPageDecoder *decoder) {
    for (int row = 0; row < BRN_STEP_ROWS; row++) {
        for (int rank = 0; rank < BRN_STEPS; rank++) {
            uint32_t step = brn_step_of_rank[row][rank], corner = step / 4;
            decoder->plans[row][rank] =
                (BrnStepPlan){.next_row = decoder->plans[brn_row_after_step[step]],
                              .side = {brn_mask(corner == BRN_CORNER_LEFT), brn_mask(corner == BRN_CORNER_RIGHT)},
                              .new_vertices = corner == BRN_CORNER_NEW,
                              .names_vertex = corner == BRN_CORNER_OLD,
                              .grows_left = (step & BRN_GROW_LEFT) != 0,
                              .grows_right = (step & BRN_GROW_RIGHT) != 0};
        }
        for (int rank = BRN_STEPS; rank < BRN_UNARY_LIMIT; rank++)
            decoder->plans[row][rank] = (BrnStepPlan){.names_vertex = true};
    }
}

static bool read_twins(BrnPageDecoder *decoder) {
    BrnBorder *border = &decoder->border;
    if (!brn_page_decode_residuals(decoder, decoder->vertex_count, 1))
        return false;
    border->stencils[0].twin = 0;
    uint32_t count = 0;
    for (uint32_t v = 1; v <= decoder->vertex_count; v++) {
        decoder->twinned[count] = (uint16_t)v;
        count += decoder->residuals[v - 1][0] != BRN_TWIN_NONE;
    }
    decoder->twin_count = count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t v = decoder->twinned[i], code = decoder->residuals[v - 1][0];
        uint32_t twin =
            code == BRN_TWIN_NAMED ? brn_read_reference(&decoder->bits, v - 1) : brn_border_twin(border, v, code);
        if (!twin || code > BRN_TWIN_NAMED)
            return false;
        border->stencils[v].twin = (uint16_t)twin;
    }
    return true;
}

bool brn_page_decode_triangles(BrnPageDecoder *decoder, const BrnPage *page) {
    if (page->mesh.triangle_count > brn_unary_left(&decoder->bits))
        return false;
    decoder->vertex_count = decoder->twin_count = 0;
    fill_plans(decoder);
    Labels labels = {0};
    for (uint32_t cluster = 0, first = 0, nodes = 0; cluster < page->cluster_count;) {
        uint32_t end = page->first_triangle[cluster + 1], known = decoder->vertex_count;
        if (!read_labels(&decoder->bits, page->objects, &labels))
            return false;
        uint32_t a = read_start_vertex(decoder), b = read_start_vertex(decoder);
        if (!a || !b)
            return false;
        BrnGate gate = brn_border_start(&decoder->border, nodes, a, b, a <= known);
        size_t count = read_region(decoder, gate, nodes + 2, decoder->indices + 3 * (size_t)first, end - first);
        if (count == 0 || decoder->vertex_count > page->mesh.vertex_count)
            return false;
        for (size_t t = first; t < first + count; t++)
            decoder->parts[t] = labels.part;
        for (size_t t = first; page->objects && t < first + count; t++)
            decoder->objects[t] = labels.object;
        first += (uint32_t)count;
        nodes += 2 + (uint32_t)count;
        cluster += first == end;
    }
    if (decoder->seamed)
        return brn_page_decode_vertices(decoder, page);
    return decoder->vertex_count == page->mesh.vertex_count &&
           (!brn_bits_get(&decoder->bits, 1) || read_twins(decoder));
}
