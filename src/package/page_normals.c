/* Predicts each vertex's normal as the sum of its triangles' cross products. The encoder and every decoder must agree
 * to the bit, so all of it is defined on integers. A sum that wraps only makes a poor prediction. */
#include "package/page_model.h"

#include <math.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Signed products, added in pairs. Compilers do not find the one instruction that does it. */
static inline BrnQuad paired_products(BrnShorts a, BrnShorts b) {
#ifdef __SSE2__
    return (BrnQuad)_mm_madd_epi16((__m128i)a, (__m128i)b);
#else
    BrnQuad sums = {0};
    for (int i = 0; i < 8; i++)
        sums[i / 2] += (uint32_t)((int16_t)a[i] * (int16_t)b[i]);
    return sums;
#endif
}

static inline BrnShorts interleave(BrnQuad even, BrnQuad odd) { return (BrnShorts)((even & UINT16_MAX) | odd << 16); }

static void make_points(BrnNormalGuide guide, BrnGuidePoint *points) {
    for (size_t v = 0; v < guide.vertex_count; v++) {
        BrnQuad xyz = (BrnQuad)brn_guide_point(&guide, v, 31);
        BrnQuad yzx = __builtin_shufflevector(xyz, xyz, 1, 2, 0, 0),
                zxy = __builtin_shufflevector(xyz, xyz, 2, 0, 1, 0);
        points[v] = (BrnGuidePoint){interleave(yzx, zxy), interleave(zxy, -yzx)};
    }
}

static void add_cross_products(const BrnNormalGuide *guide, const BrnGuidePoint *points, BrnQuad *sums) {
    memset(sums, 0, guide->vertex_count * sizeof *sums);
    for (const uint32_t *t = guide->indices, *end = t + 3 * (size_t)guide->triangle_count; t < end; t += 3) {
        size_t a = t[0], b = t[1], c = t[2];
        BrnQuad cross = paired_products(points[b].first - points[a].first, points[c].second - points[a].second);
        sums[a] += cross;
        sums[b] += cross;
        sums[c] += cross;
    }
}

/* Doubles hold these integers exactly, and their quotients are too small to round across a whole number. So this is
 * integer division, in a form that compilers vectorise. */
static void project_on_octahedron(int32_t *quads, size_t count, int32_t limit) {
    for (size_t v = 0; v < count; v++) {
        int32_t *quad = quads + 4 * v, x = quad[0], y = quad[1], z = quad[2];
        double across = fabs((double)x), along = fabs((double)y), sum = across + along + fabs((double)z) + 1;
        int32_t a = (int32_t)((across * limit + sum / 2) / sum), b = (int32_t)((along * limit + sum / 2) / sum);
        int32_t fold = (limit - a - b) & z >> 31;
        quad[0] = ((a + fold) ^ x >> 31) - (x >> 31);
        quad[1] = ((b + fold) ^ y >> 31) - (y >> 31);
        quad[2] = quad[3] = 0;
    }
}

void brn_page_predict_normals(const BrnNormalGuide *guide, BrnGuidePoint *points, BrnQuad *normals) {
    make_points(*guide, points);
    add_cross_products(guide, points, normals);
    project_on_octahedron((int32_t *)normals, guide->vertex_count, (1 << (guide->direction_bits - 1)) - 1);
}
