#include "package/page_encoder.h"

#include <math.h>

/* Choices between predictions look at every so many vertices of a large page. */
enum { SAMPLE_STEP = 16, FEW_VERTICES = 256 };

/* When positions predict normals they are scaled so that a typical edge has about 11 bits, which is precise enough, and
 * none has more than the 15 that fit. */
enum { TYPICAL_EDGE_EXPONENT = 11, LONGEST_EDGE_EXPONENT = 14, FARTHEST_EXPONENT = 29 };

size_t brn_page_encoder_bytes(void) { return sizeof(BrnPageEncoder); }

static uint32_t sample_step(const BrnPageEncoder *encoder) {
    return encoder->vertex_count < FEW_VERTICES ? 1 : SAMPLE_STEP;
}

static inline BrnQuad folded_residual(const BrnPageEncoder *encoder, uint32_t vertex, uint32_t damping) {
    return brn_fold(encoder->values[vertex] - brn_predict(encoder->values, encoder->border.stencils[vertex], damping));
}

static inline void set_residual(BrnPageEncoder *encoder, uint32_t index, BrnQuad residual) {
    for (int lane = 0; lane < 4; lane++)
        encoder->residuals[lane][index] = residual[lane];
}

typedef struct Damping {
    uint32_t value, cost;
} Damping;

static Damping choose_damping(BrnPageEncoder *encoder) {
    Damping best = {0, UINT32_MAX};
    for (uint32_t damping = 0; damping < BRN_DAMPINGS; damping++) {
        BrnQuad sum = {0};
        for (uint32_t v = 1; v <= encoder->vertex_count; v += sample_step(encoder))
            sum += brn_scaled_logarithm(folded_residual(encoder, v, damping));
        if (brn_quad_sum(sum) < best.cost)
            best = (Damping){damping, brn_quad_sum(sum)};
    }
    return best;
}

static const BrnStencil *vertex_stencils(BrnPageEncoder *encoder) {
    if (!encoder->has_vertex_stencils)
        brn_page_vertex_stencils(encoder->border.stencils, encoder->point_of, encoder->indices, encoder->triangle_count,
                                 memset(encoder->twin_slots, 0, (encoder->vertex_count + 1) * sizeof(uint16_t)),
                                 encoder->vertex_stencils);
    encoder->has_vertex_stencils = true;
    return encoder->vertex_stencils;
}

static void write_values(BrnPageEncoder *encoder, uint32_t width, bool is_position) {
    if (encoder->seamed) {
        brn_page_encode_modes(encoder, is_position ? encoder->border.stencils : vertex_stencils(encoder), width);
        return;
    }
    uint32_t damping = choose_damping(encoder).value, count = 0;
    brn_bits_put(&encoder->fields, damping, 2);
    for (uint32_t v = 1, last = encoder->vertex_count; v <= last; v++) {
        set_residual(encoder, count, folded_residual(encoder, v, damping));
        count += !(is_position && encoder->border.stencils[v].twin);
    }
    brn_page_encode_residuals(encoder, count, width);
}

static inline int exponent_of(float value) { return (uint8_t)(((BrnQuad)(BrnFloatQuad){value})[0] >> 23); }
static inline int lower(int a, int b) { return a < b ? a : b; }
static inline int higher(int a, int b) { return a > b ? a : b; }

/* Judged from a sample of the edges. One that is left out and does not fit only predicts badly. */
static uint32_t guide_exponent(const BrnPageEncoder *encoder) {
    int sum = 0, count = 0, longest = 0, farthest = 0;
    for (size_t t = 0; t < encoder->triangle_count; t += 2 * sample_step(encoder) - 1) {
        const float *from = encoder->positions + 3 * (size_t)encoder->indices[3 * t];
        const float *to = encoder->positions + 3 * (size_t)encoder->indices[3 * t + 1];
        int length = 0;
        for (int axis = 0; axis < 3; axis++) {
            length = higher(length, exponent_of(to[axis] - from[axis]));
            farthest = higher(farthest, exponent_of(from[axis]));
        }
        longest = higher(longest, length);
        sum += length;
        count += length > 0;
    }
    int shift = lower(TYPICAL_EDGE_EXPONENT - sum / higher(count, 1), LONGEST_EDGE_EXPONENT - longest);
    return (uint32_t)lower(2 * 127 + lower(shift, FARTHEST_EXPONENT - farthest), BRN_GUIDE_EXPONENT_MOST);
}

/* Most normals follow the triangles around them. Those that an artist bent follow their neighbours better. */
static void write_normals(BrnPageEncoder *encoder, uint32_t direction_bits) {
    uint32_t count = encoder->vertex_count;
    BrnNormalGuide guide = {encoder->positions,      encoder->indices, encoder->triangle_count, count,
                            guide_exponent(encoder), direction_bits};
    brn_page_predict_normals(&guide, encoder->points, encoder->guided);
    BrnQuad sum = {0};
    for (uint32_t v = 0; v < count; v += sample_step(encoder))
        sum += brn_scaled_logarithm(brn_fold(encoder->values[v + 1] - encoder->guided[v]));
    bool guided = brn_quad_sum(sum) < choose_damping(encoder).cost;
    brn_bits_put(&encoder->fields, guided ? guide.exponent : 0, 8);
    if (!guided) {
        write_values(encoder, 2, false);
        return;
    }
    for (uint32_t v = 0; v < count; v++)
        set_residual(encoder, v, brn_fold(encoder->values[v + 1] - encoder->guided[v]));
    brn_page_encode_residuals(encoder, count, 2);
}

static size_t bytes_since(const BrnPageEncoder *encoder, BrnBitWriter fields, BrnBitWriter unary) {
    return (size_t)(encoder->fields.at - fields.at + encoder->unary.at - unary.at);
}

/* The same choice for a seamed page, made by writing them both ways if the triangles predict badly. */
static void write_seamed_normals(BrnPageEncoder *encoder, uint32_t direction_bits) {
    BrnBitWriter fields = encoder->fields, unary = encoder->unary;
    size_t guided = SIZE_MAX;
    if (direction_bits <= BRN_FAN_DIRECTION_BITS_MOST) {
        if (brn_page_encode_fan_normals(encoder, direction_bits) < encoder->vertex_count * direction_bits * 4 / 3)
            return;
        guided = bytes_since(encoder, fields, unary);
    }
    encoder->fields = fields;
    encoder->unary = unary;
    brn_bits_put(&encoder->fields, 0, 8);
    write_values(encoder, 2, false);
    if (bytes_since(encoder, fields, unary) <= guided)
        return;
    encoder->fields = fields;
    encoder->unary = unary;
    brn_page_encode_fan_normals(encoder, direction_bits);
}

/* The biased exponent of the largest power of two of which every float in the lane is a multiple below 2^24, or 0.
 * Rounded UVs and whole coordinates have one, and predict far better as multiples than as their own bits. */
static uint32_t common_exponent(const BrnPageEncoder *encoder, uint32_t lane) {
    int lowest = 254, highest = 0;
    for (uint32_t v = 1; v <= encoder->vertex_count; v++) {
        uint32_t magnitude = encoder->values[v][lane] & 0x7fffffff;
        if (!magnitude)
            continue;
        int exponent = (int)(magnitude >> 23), last_bit = exponent - 23 + __builtin_ctz(magnitude | 1U << 23);
        lowest = last_bit < lowest ? last_bit : lowest;
        highest = exponent > highest ? exponent : highest;
        if (lowest < 1 || highest - lowest > 23)
            return 0;
    }
    return (uint32_t)lowest;
}

/* The nearest multiples, where they are below 2^24, and otherwise 0. */
static inline BrnSignedQuad count_steps(BrnQuad magnitude, BrnFloatQuad step) {
    BrnFloatQuad quotient = (BrnFloatQuad)magnitude / step;
    quotient += (BrnFloatQuad)((BrnSignedQuad)((BrnFloatQuad){0} + 0.5F) & (quotient < 0x1p23F));
    return __builtin_convertvector((BrnFloatQuad)((BrnSignedQuad)quotient & (quotient < 0x1p24F)), BrnSignedQuad);
}

/* A mask of the lanes in which the decoder would get every float back as a multiple of the grid. */
static BrnSignedQuad lanes_on_grid(const BrnPageEncoder *encoder, float grid) {
    BrnFloatQuad step = (BrnFloatQuad){0} + grid;
    BrnSignedQuad exact = step > 0;
    for (uint32_t v = 1; grid > 0 && v <= encoder->vertex_count; v++) {
        BrnQuad magnitude = encoder->values[v] & INT32_MAX;
        exact &= (BrnQuad)(__builtin_convertvector(count_steps(magnitude, step), BrnFloatQuad) * step) == magnitude;
    }
    return exact;
}

/* Codes the floats whose bits are in `values`, exactly. */
static void write_floats(BrnPageEncoder *encoder, uint32_t width, float grid) {
    BrnSignedQuad on_grid = lanes_on_grid(encoder, grid);
    BrnQuad step = {0};
    for (uint32_t lane = 0; lane < width; lane++) {
        step[lane] = on_grid[lane] ? ((BrnQuad)(BrnFloatQuad){grid})[0] : common_exponent(encoder, lane) << 23;
        brn_bits_put(&encoder->fields, step[lane], 31);
    }
    BrnQuad scaled = (BrnQuad)(step != 0);
    BrnFloatQuad divisor = (BrnFloatQuad)(step | (~scaled & 127U << 23));
    for (uint32_t v = 1, last = encoder->vertex_count; v <= last; v++) {
        BrnQuad bits = encoder->values[v], magnitude = bits & INT32_MAX;
        BrnQuad multiple = (BrnQuad)count_steps(magnitude & scaled, divisor);
        encoder->values[v] = (multiple | (magnitude & ~scaled)) ^ (BrnQuad)((BrnSignedQuad)bits >> 31);
    }
    write_values(encoder, width, width == 3);
}

/* To the nearest whole number, for magnitudes below 2^22, with no call to the maths library. */
static inline float nearest(float x) { return x + 0x1.8p23F - 0x1.8p23F; }

/* Points of the octahedron, with its lower half folded outward, and a tangent's handedness. Four at a time. */
static void quantize_directions(BrnPageEncoder *encoder, const float *directions, size_t width, uint32_t bits) {
    float limit = (float)((1 << (bits - 1)) - 1);
    for (size_t v = 1, last = encoder->vertex_count; v <= last; v += 4) {
        const float *at[4];
        for (size_t i = 0; i < 4; i++)
            at[i] = directions + width * encoder->sources[v + i <= last ? v + i : last];
        BrnFloatQuad x = {at[0][0], at[1][0], at[2][0], at[3][0]}, y = {at[0][1], at[1][1], at[2][1], at[3][1]};
        BrnFloatQuad z = {at[0][2], at[1][2], at[2][2], at[3][2]}, w = {0}, rows[4];
        if (width == 4)
            w = (BrnFloatQuad){at[0][3], at[1][3], at[2][3], at[3][3]};
        BrnFloatQuad sum = brn_quad_abs(x) + brn_quad_abs(y) + brn_quad_abs(z);
        BrnFloatQuad scale = brn_quad_pick(sum > 0x1p-100F, limit / sum, (BrnFloatQuad){0});
        BrnFloatQuad fold = brn_quad_below_zero(z * scale);
        brn_vectors_to_rows((BrnVectors){brn_quad_nearest(x * scale + brn_quad_flip(fold, brn_quad_sign(x))),
                                         brn_quad_nearest(y * scale + brn_quad_flip(fold, brn_quad_sign(y))),
                                         __builtin_convertvector(-(w < 0), BrnFloatQuad)},
                            rows);
        for (size_t i = 0; i < 4; i++)
            encoder->values[v + i] =
                (BrnQuad) __builtin_convertvector(rows[i], BrnSignedQuad) & (BrnQuad){~0U, ~0U, ~0U};
    }
}

static inline uint32_t quantize_color(float channel, float limit) {
    return (uint32_t)nearest(sqrtf(channel > 1 ? 1 : channel > 0 ? channel : 0) * limit);
}

/* Adding and removing 2^23 steps rounds to a whole step. Anything larger is a multiple of the step already. */
static inline float snap_uv(float uv, float shift) {
    return fabsf(uv) < shift ? copysignf(fabsf(uv) + shift - shift, uv) + 0.0F : uv;
}

static void write_directions(BrnPageEncoder *encoder, const BrnPageSource *source, int attribute) {
    uint32_t bits = source->quality.direction_bits;
    quantize_directions(encoder, source->attributes[attribute], brn_attribute_width(attribute), bits);
    if (attribute == BRN_TANGENT)
        write_values(encoder, brn_channel_width(attribute), false);
    else if (encoder->seamed)
        write_seamed_normals(encoder, bits);
    else
        write_normals(encoder, bits);
}

static void write_attribute(BrnPageEncoder *encoder, const BrnPageSource *source, int attribute) {
    if (attribute == BRN_NORMAL || attribute == BRN_TANGENT) {
        write_directions(encoder, source, attribute);
        return;
    }
    const BrnPageQuality *quality = &source->quality;
    bool is_uv = attribute == BRN_UV0 || attribute == BRN_UV1;
    float uv_shift = is_uv ? ldexpf(1, quality->uv_exponents[attribute - BRN_UV0] + 23) : 0;
    float color_limit = (float)((1 << quality->color_bits) - 1);
    size_t width = brn_attribute_width(attribute);
    for (uint32_t v = 1; v <= encoder->vertex_count; v++) {
        const float *value = source->attributes[attribute] + width * encoder->sources[v];
        BrnQuad quad = {0};
        if (attribute == BRN_COLOR)
            for (int lane = 0; lane < 4; lane++)
                quad[lane] = quantize_color(value[lane], color_limit);
        else
            quad = (BrnQuad)(BrnFloatQuad){snap_uv(value[0], uv_shift), snap_uv(value[1], uv_shift)};
        encoder->values[v] = quad;
    }
    if (attribute == BRN_COLOR)
        write_values(encoder, 4, false);
    else
        write_floats(encoder, 2, 0);
}

static void load_positions(BrnPageEncoder *encoder, const BrnPageSource *source) {
    for (uint32_t v = 1; v <= encoder->vertex_count; v++) {
        const float *position = source->positions + 3 * (size_t)encoder->sources[v];
        encoder->values[v] = (BrnQuad)(BrnFloatQuad){position[0], position[1], position[2]};
        memcpy(encoder->positions + 3 * (size_t)(v - 1), &encoder->values[v], sizeof(BrnQuad));
    }
    encoder->values[0] = (BrnQuad){0};
}

/* Writes the triangles and positions, and leaves the encoder counting vertices. */
static void write_seamed_surface(BrnPageEncoder *encoder, const BrnPageSource *source,
                                 const BrnPageSource *over_points) {
    brn_page_encode_triangles(encoder, over_points, source->corners);
    brn_page_encode_vertices(encoder, source);
    load_positions(encoder, source);
    write_floats(encoder, 3, source->quality.grid);
    encoder->has_vertex_stencils = false;
    encoder->vertex_count = encoder->seamed_vertex_count;
    memcpy(encoder->sources, encoder->vertex_sources, (encoder->vertex_count + 1) * sizeof *encoder->sources);
    load_positions(encoder, source);
}

const uint8_t *brn_page_encode(const BrnPageSource *source, void *memory, size_t *size) {
    BrnPageEncoder *encoder = memory;
    BrnPageHeader header = {.cluster_count = (uint8_t)source->cluster_count,
                            .flags = source->objects ? BRN_PAGE_HAS_OBJECTS : 0,
                            .direction_bits = source->quality.direction_bits,
                            .color_bits = source->quality.color_bits};
    for (uint32_t i = 0; i < source->cluster_count; i++)
        encoder->page[sizeof header + i] = (uint8_t)source->triangle_counts[i];
    uint8_t *fields = encoder->page + sizeof header + source->cluster_count;
    encoder->fields = (BrnBitWriter){.at = fields};
    encoder->unary = (BrnBitWriter){.at = encoder->unary_bytes};

    BrnPageSource over_points;
    encoder->seamed = brn_page_find_points(encoder, source, &over_points);
    if (encoder->seamed) {
        header.flags |= BRN_PAGE_SEAMED;
        write_seamed_surface(encoder, source, &over_points);
    } else {
        brn_page_encode_triangles(encoder, source, NULL);
        load_positions(encoder, source);
        brn_page_encode_twins(encoder);
        write_floats(encoder, 3, source->quality.grid);
    }
    for (int attribute = 0; attribute < BRN_ATTRIBUTE_COUNT; attribute++) {
        if (source->attributes[attribute]) {
            header.attributes |= (uint8_t)(1U << attribute);
            write_attribute(encoder, source, attribute);
        }
    }

    header.vertex_count = (uint16_t)encoder->vertex_count;
    header.field_bytes = (uint32_t)brn_bits_size(&encoder->fields, fields);
    memcpy(encoder->page, &header, sizeof header);
    size_t unary_bytes = brn_bits_size(&encoder->unary, encoder->unary_bytes),
           padding = unary_bytes < 8 ? 8 - unary_bytes : 0;
    uint8_t *unary = fields + header.field_bytes;
    memcpy(unary, encoder->unary_bytes, unary_bytes);
    memset(unary + unary_bytes, 0, padding);
    *size = (size_t)(unary - encoder->page) + unary_bytes + padding;
    return encoder->page;
}
