/* The parts of a seamed page that a plain one does not have: its vertices, its values and its normals. */
#include "package/page_decoder.h"

/* Triangles that reach a new point have a run of their own, as their last corner has no choice. */
static bool read_triangle_symbols(BrnPageDecoder *decoder) {
    uint8_t *symbols = decoder->symbols, *fresh = decoder->widths, *other = fresh + 2 * BRN_PAGE_TRIANGLES;
    uint32_t count = decoder->triangle_count, fresh_count = 0;
    for (size_t t = 0, above = 0; t < count; t++) {
        size_t point = decoder->indices[3 * t + 2] + (size_t)1;
        fresh_count += symbols[t] = point > above;
        above = point > above ? point : above;
    }
    if (!brn_symbols_get(&decoder->bits, BRN_SEAM_SYMBOLS, fresh_count, fresh) ||
        !brn_symbols_get(&decoder->bits, BRN_SEAM_SYMBOLS, count - fresh_count, other))
        return false;
    for (size_t t = 0, taken = 0; t < count; t++) {
        size_t is_fresh = symbols[t];
        symbols[t] = (uint8_t)brn_pick((uint32_t)-is_fresh, fresh[taken], other[t - taken]);
        taken += is_fresh;
    }
    return true;
}

/* A symbol, taken apart ahead of the loop that runs it. */
typedef struct SlotPlan {
    _Alignas(8) uint8_t picked[3], after[3];
} SlotPlan;

static inline uint16_t take_vertex(BrnRecent *recent, size_t slot, size_t slot_after, uint32_t *count) {
    uint32_t vertex = recent->slots[slot];
    *count += vertex == 0;
    vertex |= *count & brn_mask(vertex == 0);
    brn_recent_use(recent, slot_after, vertex);
    return (uint16_t)vertex;
}

static inline void set_corner(BrnPageDecoder *decoder, uint32_t *corner, uint32_t vertex) {
    decoder->point_of[vertex] = (uint16_t)*corner;
    *corner = vertex - 1;
}

/* Turns each of the indices from a point into a vertex. Returns the number of vertices, or 0. */
static uint32_t choose_vertices(BrnPageDecoder *decoder) {
    SlotPlan plans[BRN_NAMES_VERTICES];
    for (uint32_t symbol = 0; symbol < BRN_NAMES_VERTICES; symbol++)
        for (int k = 0; k < 3; k++)
            plans[symbol].after[k] = (uint8_t)brn_slot_after(plans[symbol].picked[k] = symbol >> 2 * k & 3);
    BrnRecent *recent = memset(decoder->recent, 0, decoder->point_count * sizeof *recent);
    uint32_t *points = decoder->indices;
    uint32_t count = 0;
    for (const uint8_t *symbol = decoder->symbols, *end = symbol + decoder->triangle_count; symbol < end;
         symbol++, points += 3) {
        const SlotPlan *plan = &plans[*symbol % BRN_NAMES_VERTICES];
        if (__builtin_expect(*symbol < BRN_NAMES_VERTICES, 1)) {
#pragma GCC unroll 3
            for (int k = 0; k < 3; k++)
                set_corner(decoder, &points[k],
                           take_vertex(&recent[points[k]], plan->picked[k], plan->after[k], &count));
            continue;
        }
        for (int k = 0; k < 3; k++) {
            if (plan->picked[k] != BRN_EMPTY_SLOT || !brn_bits_get(&decoder->bits, 1)) {
                set_corner(decoder, &points[k],
                           take_vertex(&recent[points[k]], plan->picked[k], plan->after[k], &count));
                continue;
            }
            uint32_t named = brn_read_reference(&decoder->bits, count);
            if (!named)
                return 0;
            brn_recent_use(&recent[points[k]], plan->after[k], named);
            set_corner(decoder, &points[k], named);
        }
    }
    return count;
}

bool brn_page_decode_vertices(BrnPageDecoder *decoder, const BrnPage *page) {
    decoder->point_count = decoder->vertex_count;
    decoder->vertex_count = page->mesh.vertex_count;
    return read_triangle_symbols(decoder) && choose_vertices(decoder) == decoder->vertex_count;
}

/* Lists the lanes that the predictions miss, as 4 times their vertex plus their own number. Returns how many. */
static uint32_t list_missed_lanes(const uint8_t *symbols, uint32_t count, uint16_t *out) {
    enum { SETS = 1 << BRN_MODE_SHIFT };
    uint64_t lists[SETS] = {0}; /* Four numbers in each. */
    uint8_t sizes[SETS] = {0};
    for (uint32_t set = 0; set < SETS; set++)
        for (uint64_t lane = 0; lane < 4; lane++)
            if (set >> lane & 1)
                lists[set] |= lane << 16 * sizes[set]++;
    size_t total = 0;
    for (uint64_t v = 1; v <= count; v++) {
        size_t set = symbols[v - 1] % SETS;
        uint64_t list = lists[set] + v * 0x0004000400040004U;
        memcpy(out + total, &list, sizeof list);
        total += sizes[set];
    }
    return (uint32_t)total;
}

/* Gives each missed lane its folded residual, or the lane that it copies. Both are 0 for any other. */
static bool read_missed_lanes(BrnPageDecoder *decoder, uint32_t count, uint32_t total) {
    struct {
        uint32_t width, mask, copy_mask, unused;
    } fields[BRN_WIDTH_SYMBOLS];
    for (uint32_t symbol = 0; symbol < BRN_WIDTH_SYMBOLS; symbol++) {
        fields[symbol].width = symbol % BRN_FIRST_COPY;
        fields[symbol].mask = (uint32_t)((1ULL << symbol % BRN_FIRST_COPY) - 1);
        fields[symbol].copy_mask = brn_mask(symbol >= BRN_FIRST_COPY);
    }
    uint32_t *residuals = memset(decoder->residuals, 0, (count + 1) * sizeof(BrnQuad));
    uint32_t *copied = memset(decoder->copied_lanes, 0, (count + 1) * sizeof(BrnQuad)), all = 0;
    BrnBitReader bits = decoder->bits;
    for (size_t i = 0; i < total; i++) {
        size_t symbol = decoder->widths[i], lane = decoder->missed_lanes[i];
        uint32_t number = ((uint32_t)brn_bits_peek(&bits, bits.field_bit) & fields[symbol].mask) + fields[symbol].mask;
        bits.field_bit += fields[symbol].width;
        residuals[lane] = number;
        copied[lane] = ((uint32_t)lane - 4 * (number + 1)) & fields[symbol].copy_mask;
        all |= (copied[lane] - 4) & fields[symbol].copy_mask;
    }
    decoder->bits = bits;
    return all <= UINT16_MAX;
}

bool brn_page_decode_modes(BrnPageDecoder *decoder, const BrnStencil *stencils, uint32_t count, uint32_t width) {
    const uint8_t *symbols = decoder->symbols;
    if (!brn_symbols_get(&decoder->bits, BRN_MODE_SYMBOLS, count, decoder->symbols))
        return false;
    uint8_t any = 0;
    for (size_t v = 0; v < count; v++)
        any |= symbols[v];
    if (any % (1 << BRN_MODE_SHIFT) >> width)
        return false;
    uint32_t total = list_missed_lanes(symbols, count, decoder->missed_lanes);
    if (!brn_symbols_get(&decoder->bits, BRN_WIDTH_SYMBOLS, total, decoder->widths) ||
        !read_missed_lanes(decoder, count, total))
        return false;
    BrnQuad *values = decoder->values;
    values[0] = (BrnQuad){0};
    for (size_t v = 1; v <= count; v++) {
        const uint32_t *from = (const uint32_t *)&decoder->copied_lanes[v];
        const uint32_t *lanes = (const uint32_t *)values;
        BrnQuad copy = {lanes[from[0]], lanes[from[1]], lanes[from[2]], lanes[from[3]]};
        BrnQuad value = brn_predict_in_mode(values, &stencils[v], symbols[v - 1] >> BRN_MODE_SHIFT);
        values[v] = ((value + brn_unfold(decoder->residuals[v])) & (BrnQuad)(decoder->copied_lanes[v] == 0)) | copy;
    }
    return true;
}

/* One lane of four normals. `raw` starts with each one's field. */
static inline BrnFloatQuad correct_lane(BrnFloatQuad predicted, BrnQuad width, BrnQuad raw) {
    BrnQuad mask = (BrnQuad) __builtin_convertvector((BrnFloatQuad)((width + 127) << 23), BrnSignedQuad) - 1;
    BrnFloatQuad lane =
        predicted + __builtin_convertvector((BrnSignedQuad)brn_unfold((raw & mask) + mask), BrnFloatQuad);
    return (BrnFloatQuad)((BrnSignedQuad)lane & (width != BRN_LANE_IS_ZERO));
}

/* Points of the octahedron. They are those of a plain page to the bit, so no coordinate is -0. */
static inline BrnVectors correct_four_normals(const BrnPoles *poles, const BrnQuad *coded, float limit) {
    BrnFloatQuad u = correct_lane(poles->first, coded[0] & 15, coded[1]);
    BrnFloatQuad v = correct_lane(poles->second, coded[0] >> 4, coded[2]);
    BrnFloatQuad height = limit - brn_quad_abs(u) - brn_quad_abs(v);
    BrnFloatQuad fold = (BrnFloatQuad)((BrnSignedQuad)height & (height < 0));
    u += brn_quad_flip(fold, brn_quad_sign(u));
    v += brn_quad_flip(fold, brn_quad_sign(v));
    height = brn_quad_flip(height, poles->sign) + 0.0F;
    return (BrnVectors){brn_quad_pick(poles->on_x, height, u),
                        brn_quad_pick(poles->on_x, u, brn_quad_pick(poles->on_z, v, height)),
                        brn_quad_pick(poles->on_z, height, v)};
}

/* In three short loops: one long one would fill the processor with operations that wait for a division. */
static void expand_normals(const BrnFloatQuad *sums, const BrnQuad *coded, size_t fours, float limit, float *out) {
    BrnPoles poles[BRN_FOURS_AT_ONCE];
    BrnVectors normals[BRN_FOURS_AT_ONCE];
    for (size_t i = 0; i < fours; i++)
        poles[i] = brn_find_poles(sums + 4 * i, limit);
    for (size_t i = 0; i < fours; i++)
        normals[i] = correct_four_normals(&poles[i], coded + 4 * i, limit);
    for (size_t i = 0; i < fours; i++) {
        BrnVectors n = normals[i];
        BrnFloatQuad length = brn_quad_sqrt(n.x * n.x + n.y * n.y + n.z * n.z), rows[4];
        brn_vectors_to_rows((BrnVectors){n.x / length, n.y / length, n.z / length}, rows);
        for (size_t k = 0; k < 4; k++)
            memcpy(out + 12 * i + 3 * k, &rows[k], sizeof *rows);
    }
}

/* Leaves for each four normals a quad of symbols and a quad for each lane's fields. Lists the copies' vertices, and
 * returns how many there are. */
static size_t read_normal_fields(BrnPageDecoder *decoder, size_t count, uint16_t *copies) {
    static const uint8_t widths[2][16] = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 0, 0},
                                          {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 0}};
    BrnBitReader bits = decoder->bits;
    size_t copy_count = 0;
    memset(decoder->symbols + count, 0, 3);
    for (size_t v = 0; v < count; v += 4) {
        uint32_t *coded = (uint32_t *)(decoder->residuals + v);
        for (size_t i = 0; i < 4; i++) {
            uint32_t symbol = coded[i] = decoder->symbols[v + i], width = widths[0][symbol % 16];
            coded[4 + i] = (uint32_t)brn_bits_peek(&bits, bits.field_bit);
            coded[8 + i] = coded[4 + i] >> width;
            bits.field_bit += width + widths[1][symbol / 16];
            copies[copy_count] = (uint16_t)(v + i);
            copy_count += symbol % 16 == BRN_NORMAL_IS_COPY;
        }
    }
    decoder->bits = bits;
    return copy_count;
}

bool brn_page_decode_fan_normals(BrnPageDecoder *decoder, const BrnNormalGuide *guide, float *out) {
    if (!brn_symbols_get(&decoder->bits, BRN_NORMAL_SYMBOLS, guide->vertex_count, decoder->symbols))
        return false;
    size_t count = guide->vertex_count, copies = read_normal_fields(decoder, count, decoder->missed_lanes);
    BrnFloatQuad *sums = (BrnFloatQuad *)decoder->values;
    brn_page_sum_fans(*guide, (BrnFloatQuad *)decoder->points, sums);
    float limit = (float)((1 << (guide->direction_bits - 1)) - 1);
    for (size_t v = 0; v < count; v += 4 * BRN_FOURS_AT_ONCE)
        expand_normals(sums + v, decoder->residuals + v, brn_fours_at_once(count - v + 3), limit, out + 3 * v);
    for (size_t i = 0; i < copies; i++) {
        size_t v = decoder->missed_lanes[i], least = (size_t)1 << decoder->symbols[v] / 16;
        size_t distance = least + (decoder->residuals[v - v % 4 + 1][v % 4] & (least - 1));
        if (distance > v)
            return false;
        memcpy(out + 3 * v, out + 3 * (v - distance), 3 * sizeof *out);
    }
    return true;
}
