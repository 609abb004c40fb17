/* The parts of a seamed page that a plain one does not have: its points, its vertices, its values and its normals. */
#include "package/page_encoder.h"

/* A page is seamed if at least one in so many of its vertices repeats a position. With fewer, a plain page is nearly as
 * small and decodes faster. */
enum { SEAMED_ONE_IN = 12 };

/* What a copy is taken to cost beyond its distance, in 16ths of a bit. From 8 to 24, sizes differ by 0.2%. */
enum { COPY_COST = 16 };

#define HASH_FACTOR 0x9e3779b1U

static inline BrnQuad position_bits(const BrnPageSource *source, size_t vertex) {
    const float *position = source->positions + 3 * vertex;
    return (BrnQuad)(BrnFloatQuad){position[0], position[1], position[2]};
}

/* The first of the source's vertices at this one's position. Positions made to collide only lose their point. */
static inline uint32_t find_point(BrnPageEncoder *encoder, const BrnPageSource *source, uint32_t vertex,
                                  uint32_t slot_bits) {
    enum { MOST_PROBES = 16 };
    BrnQuad bits = position_bits(source, vertex);
    for (uint32_t probe = 0, home = brn_position_slot(bits, slot_bits); probe < MOST_PROBES; probe++) {
        uint16_t *slot = &encoder->twin_slots[(home + probe) & ((1U << slot_bits) - 1)];
        *slot |= (uint16_t)((vertex + 1) & brn_mask(*slot == 0));
        BrnQuad difference = bits ^ position_bits(source, *slot - 1U);
        if (!(difference[0] | difference[1] | difference[2]))
            return *slot - 1U;
    }
    return vertex;
}

/* Finds the points of every so many clusters, and returns whether at least one in `one_in` of their vertices repeats
 * one within its cluster. */
static bool merge_clusters(BrnPageEncoder *encoder, const BrnPageSource *source, uint32_t vertices, uint32_t stride,
                           uint32_t one_in) {
    uint32_t slot_bits = brn_bit_length(vertices) + 2, seen = 0, repeats = 0;
    memset(encoder->twin_slots, 0, sizeof *encoder->twin_slots << slot_bits);
    uint16_t *first_in_cluster = memset(encoder->twinned, 0, vertices * sizeof *encoder->twinned);
    for (uint32_t i = 0, first = 0; i < source->cluster_count; first += source->vertex_counts[i++]) {
        for (uint32_t v = first, end = i % stride ? 0 : first + source->vertex_counts[i]; v < end; v++, seen++) {
            uint32_t point = encoder->source_points[v] = find_point(encoder, source, v, slot_bits);
            uint32_t repeated = brn_mask(first_in_cluster[point] > first);
            first_in_cluster[point] = (uint16_t)brn_pick(repeated, first_in_cluster[point], v + 1);
            encoder->symbols[v] = (uint8_t)(first_in_cluster[point] - 1 - first);
            repeats -= repeated;
        }
    }
    return one_in * repeats >= seen;
}

bool brn_page_find_points(BrnPageEncoder *encoder, const BrnPageSource *source, BrnPageSource *over_points) {
    uint32_t vertices = 0, triangles = 0;
    for (uint32_t i = 0; i < source->cluster_count; i++) {
        vertices += source->vertex_counts[i];
        triangles += source->triangle_counts[i];
    }
    /* Clusters without seams have about two vertices for three triangles. So most pages of a scan are not searched,
     * and of its ragged ones only a sample is. */
    if (100 * vertices < 72 * triangles ||
        (vertices < triangles && !merge_clusters(encoder, source, vertices, 5, SEAMED_ONE_IN * 3 / 2)) ||
        !merge_clusters(encoder, source, vertices, 1, SEAMED_ONE_IN))
        return false;
    const uint8_t *merged = encoder->symbols, *corner = source->corners;
    uint8_t *out = encoder->point_corners;
    for (uint32_t i = 0; i < source->cluster_count; merged += source->vertex_counts[i++])
        for (const uint8_t *end = corner + 3 * (size_t)source->triangle_counts[i]; corner < end; corner++)
            *out++ = merged[*corner];
    *over_points = *source;
    over_points->wedges = encoder->source_points;
    over_points->corners = encoder->point_corners;
    return true;
}

/* The slot that holds the vertex, or the first empty one for 0, or else the last. */
static inline uint32_t find_slot(const BrnRecent *recent, uint32_t vertex) {
    uint32_t past_first = recent->slots[0] != vertex, past_second = past_first & (recent->slots[1] != vertex);
    return past_first + past_second + (past_second & (recent->slots[2] != vertex));
}

/* What a triangle that names vertices writes after the symbols. */
static void write_names(BrnPageEncoder *encoder, const uint8_t *symbols) {
    for (uint32_t t = 0, count = 0; t < encoder->triangle_count; t++) {
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t vertex = encoder->indices[3 * t + k] + 1;
            if (symbols[t] & BRN_NAMES_VERTICES && (symbols[t] >> 2 * k & 3) == BRN_EMPTY_SLOT) {
                brn_bits_put(&encoder->fields, vertex <= count, 1);
                if (vertex <= count)
                    brn_write_reference(&encoder->fields, vertex, count);
            }
            count += vertex > count;
        }
    }
}

void brn_page_encode_vertices(BrnPageEncoder *encoder, const BrnPageSource *source) {
    uint8_t *symbols = encoder->symbols, *runs[2] = {encoder->widths, encoder->widths + BRN_PAGE_TRIANGLES};
    uint32_t count = 0, sizes[2] = {0}, any = 0;
    brn_page_forget_wedges(encoder, source);
    memset(encoder->recent, 0, (encoder->vertex_count + 1) * sizeof *encoder->recent);
    for (uint32_t t = 0, highest = 0; t < encoder->triangle_count; t++) {
        uint32_t symbol = 0, is_fresh = 0;
#pragma GCC unroll 3
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t point = encoder->indices[3 * t + k] + 1, from = encoder->corner_sources[3 * t + k];
            uint16_t *number = &encoder->numbers[source->wedges[from]];
            uint32_t slot = find_slot(&encoder->recent[point], *number), is_new = *number == 0;
            symbol |= slot << 2 * k | (BRN_NAMES_VERTICES & brn_mask((slot == BRN_EMPTY_SLOT) & !is_new));
            encoder->vertex_sources[count + 1] = (uint16_t)from;
            encoder->point_of[count + 1] = (uint16_t)(point - 1);
            count += is_new;
            *number |= (uint16_t)(count & -is_new);
            brn_recent_use(&encoder->recent[point], brn_slot_after(slot), *number);
            encoder->indices[3 * t + k] = *number - 1U;
            is_fresh = point > highest;
            highest = k == 2 && is_fresh ? point : highest;
        }
        runs[is_fresh][sizes[is_fresh]++] = symbols[t] = (uint8_t)symbol;
        any |= symbol;
    }
    for (int run = 1; run >= 0; run--)
        brn_symbols_put(&encoder->fields, &encoder->unary, runs[run], sizes[run]);
    if (any & BRN_NAMES_VERTICES)
        write_names(encoder, symbols);
    encoder->seamed_vertex_count = count;
}

static inline uint32_t width_of(uint32_t number) { return 63 - (uint32_t)__builtin_clzll(number + 1ULL); }

static inline uint32_t field_of(uint32_t number) { return (uint32_t)(number + 1ULL - (1ULL << width_of(number))); }

/* About the bits of a residual's lanes, in 16ths. One that is not zero also takes a width. */
static inline BrnQuad cost_of(BrnQuad residual) {
    BrnQuad exponent = (BrnQuad) __builtin_convertvector((BrnSignedQuad)residual, BrnFloatQuad) << 1 >> 20;
    return (exponent - (125 << 4)) & (BrnQuad)(residual != 0);
}

/* For each lane, how far back the last equal one is, or 0. A collision only loses a copy. */
static inline BrnQuad find_copies(BrnPageEncoder *encoder, uint32_t vertex, uint32_t width, uint32_t slot_bits) {
    BrnQuad distances = {0};
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < 4 && lane < width; lane++) {
        uint32_t value = encoder->values[vertex][lane];
        uint16_t *slot = &encoder->twin_slots[(value * HASH_FACTOR >> (32 - slot_bits)) ^ lane];
        bool found = (*slot - 1U < vertex - 1) & (encoder->values[*slot][lane] == value);
        distances[lane] = (vertex - *slot) & brn_mask(found);
        *slot = (uint16_t)vertex;
    }
    return distances;
}

static inline BrnQuad lesser(BrnQuad a, BrnQuad b) {
    return b ^ ((a ^ b) & (BrnQuad)((BrnSignedQuad)a < (BrnSignedQuad)b));
}

void brn_page_encode_modes(BrnPageEncoder *encoder, const BrnStencil *stencils, uint32_t width) {
    const BrnQuad *values = encoder->values;
    uint32_t count = encoder->vertex_count, total = 0, slot_bits = brn_bit_length(count) + 2;
    memset(encoder->twin_slots, 0, sizeof *encoder->twin_slots << slot_bits);
    for (uint32_t v = 1; v <= count; v++) {
        BrnQuad distances = find_copies(encoder, v, width, slot_bits);
        BrnQuad copy_cost = (cost_of(distances) + COPY_COST) | ((BrnQuad)(distances == 0) & UINT16_MAX);
        uint32_t best = UINT32_MAX;
#pragma GCC unroll 5
        for (uint32_t mode = 0; mode < BRN_MODES; mode++) {
            BrnQuad cost = lesser(cost_of(values[v] - brn_predict_in_mode(values, &stencils[v], mode)), copy_cost);
            best = 8 * brn_quad_sum(cost) + mode < best ? 8 * brn_quad_sum(cost) + mode : best;
        }
        BrnQuad residual = values[v] - brn_predict_in_mode(values, &stencils[v], best % 8);
        BrnQuad copies = (BrnQuad)((BrnSignedQuad)copy_cost < (BrnSignedQuad)cost_of(residual));
        BrnQuad numbers = (brn_fold(residual) & ~copies) | ((distances - 1) & copies),
                missed = (BrnQuad)(residual != 0);
        for (uint32_t lane = 0; lane < width; lane++) {
            encoder->missed[total] = numbers[lane];
            encoder->widths[total] = (uint8_t)(width_of(numbers[lane]) + (copies[lane] & BRN_FIRST_COPY));
            total -= missed[lane];
        }
        encoder->symbols[v - 1] = (uint8_t)(best % 8 << BRN_MODE_SHIFT | brn_quad_sum(missed & (BrnQuad){1, 2, 4, 8}));
    }
    brn_symbols_put(&encoder->fields, &encoder->unary, encoder->symbols, count);
    brn_symbols_put(&encoder->fields, &encoder->unary, encoder->widths, total);
    BrnBitWriter fields = encoder->fields;
    for (uint32_t i = 0; i < total; i++)
        brn_bits_put(&fields, field_of(encoder->missed[i]), width_of(encoder->missed[i]));
    encoder->fields = fields;
}

static uint32_t fan_exponent(const BrnPageEncoder *encoder) {
    uint32_t farthest = 0;
    for (size_t i = 0; i < 3 * (size_t)encoder->vertex_count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, encoder->positions + i, sizeof bits);
        farthest = (bits & INT32_MAX) > farthest ? bits & INT32_MAX : farthest;
    }
    uint32_t exponent = 2 * 127 + BRN_FAN_POINT_BITS - 1 - (farthest >> 23);
    return exponent < BRN_GUIDE_EXPONENT_MOST ? exponent : BRN_GUIDE_EXPONENT_MOST;
}

/* Moves a lane away from zero, which counts as positive. */
static inline BrnFloatQuad move_outward(BrnFloatQuad lane, BrnFloatQuad by) {
    return lane + brn_quad_flip(by, brn_quad_sign(lane + 0.0F));
}

/* The folded residuals of four normals' lane, and their parts of the symbols. */
static inline BrnQuad code_lane(BrnFloatQuad lane, BrnFloatQuad predicted, uint32_t *residuals) {
    BrnSignedQuad is_zero = (lane == 0) & (predicted != 0);
    BrnQuad folded = brn_fold((BrnQuad)(__builtin_convertvector(lane - predicted, BrnSignedQuad) & ~is_zero));
    memcpy(residuals, &folded, sizeof folded);
    BrnQuad width = ((BrnQuad) __builtin_convertvector((BrnSignedQuad)folded + 1, BrnFloatQuad) >> 23) - 127;
    return width | ((BrnQuad)is_zero & BRN_LANE_IS_ZERO);
}

/* Leaves the symbols, and the residuals in two lanes. */
static void predict_from_fans(BrnPageEncoder *encoder, BrnNormalGuide guide) {
    BrnFloatQuad *sums = (BrnFloatQuad *)encoder->guided;
    brn_page_sum_fans(guide, (BrnFloatQuad *)encoder->points, sums);
    float limit = (float)((1 << (guide.direction_bits - 1)) - 1);
    memset(encoder->values + guide.vertex_count + 1, 0, 3 * sizeof *encoder->values);
    for (size_t v = 0; v < guide.vertex_count; v += 4) {
        BrnFloatQuad rows[4];
        for (size_t i = 0; i < 4; i++)
            rows[i] = __builtin_convertvector((BrnSignedQuad)encoder->values[v + 1 + i], BrnFloatQuad);
        BrnVectors normal = brn_vectors_of_rows(rows[0], rows[1], rows[2], rows[3]);
        normal.z = limit - brn_quad_abs(normal.x) - brn_quad_abs(normal.y);
        normal.x = move_outward(normal.x, -brn_quad_below_zero(normal.z));
        normal.y = move_outward(normal.y, -brn_quad_below_zero(normal.z));
        BrnPoles poles = brn_find_poles(sums + v, limit);
        normal = brn_turn_to_poles(&poles, normal);
        BrnFloatQuad fold = brn_quad_below_zero(brn_quad_flip(normal.z, poles.sign));
        BrnQuad first = code_lane(move_outward(normal.x, fold), poles.first, encoder->residuals[0] + v);
        BrnQuad second = code_lane(move_outward(normal.y, fold), poles.second, encoder->residuals[1] + v);
        for (size_t i = 0; i < 4; i++)
            encoder->symbols[v + i] = (uint8_t)(first | second << 4)[i];
    }
}

/* Turns a normal into a copy where that is cheaper, and leaves each one's fields joined in the first lane. Returns the
 * bits that they all take. */
static uint32_t choose_copies(BrnPageEncoder *encoder) {
    uint32_t count = encoder->vertex_count, slot_bits = brn_bit_length(count) + 2, total = 0;
    memset(encoder->twin_slots, 0, sizeof *encoder->twin_slots << slot_bits);
    for (uint32_t v = 0; v < count; v++) {
        BrnQuad normal = encoder->values[v + 1];
        uint16_t *slot = &encoder->twin_slots[(normal[0] + (normal[1] << 16)) * HASH_FACTOR >> (32 - slot_bits)];
        BrnQuad difference = normal ^ encoder->values[*slot];
        uint32_t back = v - *slot, back_width = width_of(back), first = encoder->residuals[0][v];
        uint32_t first_width = width_of(first), width = first_width + width_of(encoder->residuals[1][v]);
        uint32_t copies =
            brn_mask((*slot != 0) & !(difference[0] | difference[1]) & (back_width + COPY_COST / 16 < width));
        encoder->residuals[0][v] =
            brn_pick(copies, field_of(back), field_of(first) | field_of(encoder->residuals[1][v]) << first_width);
        encoder->symbols[v] = (uint8_t)brn_pick(copies, back_width << 4 | BRN_NORMAL_IS_COPY, encoder->symbols[v]);
        total += encoder->widths[v] = (uint8_t)brn_pick(copies, back_width, width);
        *slot = (uint16_t)(v + 1);
    }
    return total;
}

uint32_t brn_page_encode_fan_normals(BrnPageEncoder *encoder, uint32_t direction_bits) {
    uint32_t count = encoder->vertex_count;
    BrnNormalGuide guide = {encoder->positions,    encoder->indices, encoder->triangle_count, count,
                            fan_exponent(encoder), direction_bits};
    predict_from_fans(encoder, guide);
    uint32_t field_bits = choose_copies(encoder);
    brn_bits_put(&encoder->fields, guide.exponent, 8);
    brn_symbols_put(&encoder->fields, &encoder->unary, encoder->symbols, count);
    BrnBitWriter fields = encoder->fields;
    for (size_t v = 0; v < count; v++)
        brn_bits_put(&fields, encoder->residuals[0][v], encoder->widths[v]);
    encoder->fields = fields;
    return field_bits;
}
