/* The predictions of a seamed page. Its normals are predicted in floats, of which every operation is one that IEEE 754
 * defines to the bit, on numbers that are never subnormal or infinite. */
#include "package/page_seams.h"

void brn_page_vertex_stencils(const BrnStencil *of_points, const uint16_t *points, const uint32_t *indices,
                              uint32_t triangle_count, uint16_t *latest, BrnStencil *out) {
    uint16_t count = 0;
    for (const uint32_t *t = indices, *end = t + 3 * (size_t)triangle_count; t < end; t += 3) {
        uint16_t last = count, last_replaced = count;
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            uint16_t vertex = (uint16_t)(t[k] + 1), point = (uint16_t)(points[vertex] + 1), replaced = latest[point];
            uint32_t across = brn_mask(k == 2 && !replaced);
            out[count + 1] =
                (BrnStencil){(uint16_t)brn_pick(across, t[0] + 1, replaced), last,
                             (uint16_t)brn_pick(across, latest[of_points[point].opposite], last_replaced), 0};
            count += vertex > count;
            latest[point] = last = vertex;
            last_replaced = replaced;
        }
    }
}

static inline BrnVectors corners_of(const BrnFloatQuad *points, const uint32_t *indices) {
    return brn_vectors_of_rows(points[indices[0]], points[indices[3]], points[indices[6]], points[indices[9]]);
}

static inline BrnVectors minus(BrnVectors a, BrnVectors b) { return (BrnVectors){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline BrnFloatQuad dot(BrnVectors a, BrnVectors b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/* Four triangles: their cross products, and at each corner the dot product of the edges that meet there. */
typedef struct Faces {
    BrnVectors cross;
    BrnFloatQuad corners[3];
} Faces;

static inline Faces measure_faces(const BrnFloatQuad *points, const uint32_t *indices) {
    BrnVectors a = corners_of(points, indices), b = corners_of(points, indices + 1);
    BrnVectors c = corners_of(points, indices + 2), u = minus(b, a), v = minus(c, b), w = minus(a, c);
    return (Faces){{u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x},
                   {dot(w, u), dot(u, v), dot(v, w)}};
}

/* By the stand-in for an angle that scene/normals.c uses, so that the normals which Burin makes are predicted best. */
static inline void weigh_corners(Faces *faces) {
    BrnFloatQuad area = brn_quad_sqrt(dot(faces->cross, faces->cross));
    for (int k = 0; k < 3; k++) {
        BrnFloatQuad whole = brn_quad_abs(faces->corners[k]) + area;
        faces->corners[k] = (whole + faces->corners[k]) / (whole + 1);
    }
}

/* In three short loops: one long one would fill the processor with operations that wait for a division. */
static void add_triangles(const BrnFloatQuad *points, const uint32_t *indices, size_t fours, BrnFloatQuad *sums) {
    Faces faces[BRN_FOURS_AT_ONCE];
    for (size_t i = 0; i < fours; i++)
        faces[i] = measure_faces(points, indices + 12 * i);
    for (size_t i = 0; i < fours; i++)
        weigh_corners(&faces[i]);
    for (size_t i = 0; i < fours; i++) {
        BrnFloatQuad rows[4];
        brn_vectors_to_rows(faces[i].cross, rows);
#pragma GCC unroll 12
        for (size_t k = 0; k < 12; k++)
            sums[indices[12 * i + k]] += rows[k / 3] * faces[i].corners[k % 3][k / 3];
    }
}

void brn_page_sum_fans(BrnNormalGuide guide, BrnFloatQuad *points, BrnFloatQuad *sums) {
    for (size_t v = 0; v < guide.vertex_count; v++)
        points[v] = __builtin_convertvector(brn_guide_point(&guide, v, BRN_FAN_POINT_BITS), BrnFloatQuad);
    memset(sums, 0, (guide.vertex_count + 3) * sizeof *sums);
    size_t count = guide.triangle_count;
    for (size_t t = 0; t < count; t += 4 * BRN_FOURS_AT_ONCE)
        add_triangles(points, guide.indices + 3 * t, brn_fours_at_once(count - t), sums);
    uint32_t rest[12] = {0}; /* A triangle with no area adds nothing. */
    memcpy(rest, guide.indices + 3 * (count - count % 4), 3 * sizeof *rest * (count % 4));
    add_triangles(points, rest, 1, sums);
}
