#include "package/page_decoder.h"

#include "package/format.h"

#include <math.h>
#include <stddef.h>

_Static_assert(sizeof(BrnPageHeader) == BRN_PAGE_HEADER_BYTES, "the struct is the file's bytes");

size_t brn_page_decoder_bytes(void) { return sizeof(BrnPageDecoder); }

uint32_t brn_page_required_features(const uint8_t header[BRN_PAGE_HEADER_BYTES]) {
    return header[offsetof(BrnPageHeader, flags)] & BRN_PAGE_SEAMED ? BRN_REQUIRES_SEAMED_PAGES : 0;
}

/* Positions and their normals need none, so they are made for the first channel that does. */
static const BrnStencil *vertex_stencils(BrnPageDecoder *decoder) {
    if (!decoder->has_vertex_stencils)
        brn_page_vertex_stencils(decoder->border.stencils, decoder->point_of, decoder->indices, decoder->triangle_count,
                                 memset(decoder->latest, 0, (decoder->point_count + 1) * sizeof *decoder->latest),
                                 decoder->vertex_stencils);
    decoder->has_vertex_stencils = true;
    return decoder->vertex_stencils;
}

/* Leaves vertex v's integers in values[v], from 1, or for a seamed page's positions point v's. Twins have no position
 * of their own. */
static bool read_values(BrnPageDecoder *decoder, uint32_t width, bool is_position) {
    if (decoder->seamed)
        return is_position ? brn_page_decode_modes(decoder, decoder->border.stencils, decoder->point_count, width)
                           : brn_page_decode_modes(decoder, vertex_stencils(decoder), decoder->vertex_count, width);
    uint32_t damping = brn_bits_get(&decoder->bits, 2), count = decoder->vertex_count;
    uint32_t twins = is_position ? decoder->twin_count : 0;
    if (!brn_page_decode_residuals(decoder, count - twins, width))
        return false;
    const BrnQuad *residual = decoder->residuals;
    BrnQuad *values = decoder->values;
    values[0] = (BrnQuad){0};
    const BrnStencil *stencils = decoder->border.stencils;
    if (twins == 0) {
        for (uint32_t v = 1; v <= count; v++)
            values[v] = brn_predict(values, stencils[v], damping) + brn_unfold(*residual++);
        return true;
    }
    for (uint32_t v = 1; v <= count; v++) {
        bool own = !stencils[v].twin; /* If so, the copy is of vertex 0. */
        BrnQuad value = brn_predict(values, stencils[v], damping) + brn_unfold(*residual);
        values[v] = (value & brn_mask(own)) | values[stencils[v].twin];
        residual += own;
    }
    return true;
}

/* Each integer is a sign and a magnitude: a float's own bits, or a multiple of its lane's step. */
static bool read_floats(BrnPageDecoder *decoder, uint32_t width, float *out) {
    BrnQuad step = {0}, infinite = {0};
    for (uint32_t lane = 0; lane < width; lane++)
        step[lane] = brn_bits_get(&decoder->bits, 31);
    if (!read_values(decoder, width, width == 3))
        return false;
    BrnQuad scaled = (BrnQuad)(step != 0);
    bool of_points = decoder->seamed && width == 3;
    float *floats = of_points ? (float *)decoder->residuals : out;
    for (size_t v = 0, count = of_points ? decoder->point_count : decoder->vertex_count; v < count; v++) {
        BrnQuad value = decoder->values[v + 1], negative = (BrnQuad)((BrnSignedQuad)value >> 31);
        BrnQuad magnitude = value ^ negative;
        BrnFloatQuad product = __builtin_convertvector((BrnSignedQuad)magnitude, BrnFloatQuad) * (BrnFloatQuad)step;
        BrnQuad bits = ((BrnQuad)product & scaled) | (magnitude & ~scaled) | negative << 31;
        infinite |= (BrnQuad)((bits & 0x7f800000) == 0x7f800000);
        memcpy(floats + v * width, &bits, sizeof bits);
    }
    for (size_t v = 0, count = of_points ? decoder->vertex_count : 0; v < count; v++)
        memcpy(out + 3 * v, floats + 3 * (size_t)decoder->point_of[v + 1], sizeof(BrnQuad));
    return !(infinite[0] | infinite[1] | infinite[2]);
}

/* Unfolds the octahedron. Dividing, where a reciprocal would do, keeps the axes exact. */
static inline void expand_directions(const int32_t *restrict values, size_t count, uint32_t bits, size_t width,
                                     float *restrict out) {
    float limit = (float)((1 << (bits - 1)) - 1);
    for (size_t v = 0; v < count; v++) {
        float x = (float)values[4 * v], y = (float)values[4 * v + 1], z = limit - fabsf(x) - fabsf(y);
        float fold = (fabsf(z) - z) / 2;
        x -= copysignf(fold, x);
        y -= copysignf(fold, y);
        float length = sqrtf(x * x + y * y + z * z);
        out[width * v] = x / length;
        out[width * v + 1] = y / length;
        out[width * v + 2] = z / length;
        if (width == 4)
            out[width * v + 3] = values[4 * v + 2] ? -1.0F : 1.0F;
    }
}

static void expand_colors(const uint32_t *restrict values, size_t count, uint32_t bits, float *restrict out) {
    uint32_t limit = (1U << bits) - 1;
    for (size_t i = 0; i < 4 * count; i++) {
        float root = (float)(int32_t)(values[i] < limit ? values[i] : limit) / (float)limit;
        out[i] = root * root;
    }
}

static bool read_guided_normals(BrnPageDecoder *decoder, const BrnNormalGuide *guide) {
    if (!brn_page_decode_residuals(decoder, guide->vertex_count, 2))
        return false;
    BrnQuad *normals = decoder->values + 1;
    brn_page_predict_normals(guide, decoder->points, normals);
    for (size_t v = 0, count = guide->vertex_count; v < count; v++)
        normals[v] += brn_unfold(decoder->residuals[v]);
    return true;
}

static bool read_normals(BrnPageDecoder *decoder, const BrnMeshData *mesh, uint32_t direction_bits, float *out) {
    uint32_t exponent = brn_bits_get(&decoder->bits, 8);
    BrnNormalGuide guide = {mesh->positions,    mesh->indices, mesh->triangle_count,
                            mesh->vertex_count, exponent,      direction_bits};
    if (exponent > BRN_GUIDE_EXPONENT_MOST)
        return false;
    if (exponent && decoder->seamed)
        return brn_page_decode_fan_normals(decoder, &guide, out);
    if (exponent ? !read_guided_normals(decoder, &guide) : !read_values(decoder, 2, false))
        return false;
    expand_directions((const void *)(decoder->values + 1), mesh->vertex_count, direction_bits, 3, out);
    return true;
}

static bool read_attribute(BrnPageDecoder *decoder, const BrnPageHeader *header, const BrnPage *page, int attribute,
                           float *out) {
    if (attribute == BRN_NORMAL)
        return read_normals(decoder, &page->mesh, header->direction_bits, out);
    if (attribute == BRN_UV0 || attribute == BRN_UV1 || attribute == BRN_ROWS)
        return read_floats(decoder, 2, out);
    if (!read_values(decoder, brn_channel_width(attribute), false))
        return false;
    const void *values = decoder->values + 1;
    if (attribute == BRN_TANGENT)
        expand_directions(values, header->vertex_count, header->direction_bits, 4, out);
    else
        expand_colors(values, header->vertex_count, header->color_bits, out);
    return true;
}

static bool header_is_valid(const BrnPageHeader *header, size_t size) {
    uint64_t before_unary = sizeof *header + header->cluster_count + (uint64_t)header->field_bytes;
    return header->cluster_count >= 1 && header->cluster_count <= BRN_PAGE_CLUSTERS &&
           header->vertex_count <= BRN_PAGE_VERTICES && header->attributes < 1U << BRN_ATTRIBUTE_COUNT &&
           header->flags <= (BRN_PAGE_HAS_OBJECTS | BRN_PAGE_SEAMED) && header->direction_bits >= 2 &&
           header->direction_bits <= 16 && header->color_bits >= 1 && header->color_bits <= 16 && !header->reserved &&
           before_unary + 8 <= size;
}

bool brn_page_decode(const uint8_t *bytes, size_t size, void *memory, BrnPage *out) {
    BrnPageDecoder *decoder = memory;
    BrnPageHeader header;
    if (size < sizeof header || size > BRN_PAGE_MAX_BYTES)
        return false;
    memcpy(&header, bytes, sizeof header);
    if (!header_is_valid(&header, size))
        return false;

    *out =
        (BrnPage){.mesh = {.vertex_count = header.vertex_count, .indices = decoder->indices, .parts = decoder->parts},
                  .objects = header.flags & BRN_PAGE_HAS_OBJECTS ? decoder->objects : NULL,
                  .cluster_count = header.cluster_count};
    for (uint32_t i = 0; i < header.cluster_count; i++) {
        uint32_t triangles = bytes[sizeof header + i];
        if (triangles < 1 || triangles > BRN_PAGE_CLUSTER_TRIANGLES)
            return false;
        out->first_triangle[i + 1] = out->mesh.triangle_count += triangles;
    }

    const uint8_t *fields = bytes + sizeof header + header.cluster_count, *unary = fields + header.field_bytes;
    decoder->bits = (BrnBitReader){.fields = fields, .field_bytes = header.field_bytes};
    decoder->seamed = header.flags & BRN_PAGE_SEAMED;
    decoder->has_vertex_stencils = false;
    decoder->triangle_count = out->mesh.triangle_count;
    float *floats = decoder->floats;
    if (!brn_page_decode_unary(decoder, unary, (size_t)(bytes + size - unary)) ||
        !brn_page_decode_triangles(decoder, out) || !read_floats(decoder, 3, floats))
        return false;
    out->mesh.positions = floats;
    floats += 3 * (size_t)header.vertex_count;
    for (int attribute = 0; attribute < BRN_ATTRIBUTE_COUNT; attribute++) {
        if (!(header.attributes >> attribute & 1))
            continue;
        if (!read_attribute(decoder, &header, out, attribute, floats))
            return false;
        out->mesh.attributes[attribute] = floats;
        floats += (size_t)brn_attribute_width(attribute) * header.vertex_count;
    }
    return brn_bits_finished(&decoder->bits);
}
