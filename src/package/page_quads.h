/* The page codec's vectors. They are four wide on every processor, as in WebAssembly. */
#ifndef BRN_PACKAGE_PAGE_QUADS_H
#define BRN_PACKAGE_PAGE_QUADS_H

#include <stdint.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

/* One vertex's integers for one channel. Arithmetic wraps. */
typedef uint32_t BrnQuad __attribute__((vector_size(16)));
typedef int32_t BrnSignedQuad __attribute__((vector_size(16)));
typedef float BrnFloatQuad __attribute__((vector_size(16)));

/* Four vectors, side by side. */
typedef struct BrnVectors {
    BrnFloatQuad x, y, z;
} BrnVectors;

static inline BrnVectors brn_vectors_of_rows(BrnFloatQuad a, BrnFloatQuad b, BrnFloatQuad c, BrnFloatQuad d) {
    BrnFloatQuad low = __builtin_shufflevector(a, b, 0, 4, 1, 5), high = __builtin_shufflevector(a, b, 2, 6, 3, 7);
    BrnFloatQuad low2 = __builtin_shufflevector(c, d, 0, 4, 1, 5), high2 = __builtin_shufflevector(c, d, 2, 6, 3, 7);
    return (BrnVectors){__builtin_shufflevector(low, low2, 0, 1, 4, 5), __builtin_shufflevector(low, low2, 2, 3, 6, 7),
                        __builtin_shufflevector(high, high2, 0, 1, 4, 5)};
}

/* A row's fourth number is arbitrary, but finite if the others are. */
static inline void brn_vectors_to_rows(BrnVectors v, BrnFloatQuad rows[4]) {
    BrnFloatQuad low = __builtin_shufflevector(v.x, v.y, 0, 4, 1, 5);
    BrnFloatQuad high = __builtin_shufflevector(v.x, v.y, 2, 6, 3, 7);
    rows[0] = __builtin_shufflevector(low, v.z, 0, 1, 4, 4);
    rows[1] = __builtin_shufflevector(low, v.z, 2, 3, 5, 5);
    rows[2] = __builtin_shufflevector(high, v.z, 0, 1, 6, 6);
    rows[3] = __builtin_shufflevector(high, v.z, 2, 3, 7, 7);
}

static inline BrnFloatQuad brn_quad_abs(BrnFloatQuad a) { return (BrnFloatQuad)((BrnQuad)a & INT32_MAX); }
static inline BrnFloatQuad brn_quad_below_zero(BrnFloatQuad a) { return (brn_quad_abs(a) - a) / 2; }
static inline BrnQuad brn_quad_sign(BrnFloatQuad a) { return (BrnQuad)a & 0x80000000U; }
static inline BrnFloatQuad brn_quad_flip(BrnFloatQuad a, BrnQuad sign) { return (BrnFloatQuad)((BrnQuad)a ^ sign); }

static inline BrnFloatQuad brn_quad_pick(BrnSignedQuad mask, BrnFloatQuad yes, BrnFloatQuad no) {
    return (BrnFloatQuad)((BrnSignedQuad)no ^ (((BrnSignedQuad)yes ^ (BrnSignedQuad)no) & mask));
}

static inline BrnFloatQuad brn_quad_sqrt(BrnFloatQuad a) {
#ifdef __SSE2__
    return _mm_sqrt_ps(a);
#else
    return (BrnFloatQuad){__builtin_sqrtf(a[0]), __builtin_sqrtf(a[1]), __builtin_sqrtf(a[2]), __builtin_sqrtf(a[3])};
#endif
}

/* To the nearest whole numbers, for magnitudes below 2^22. */
static inline BrnFloatQuad brn_quad_nearest(BrnFloatQuad a) { return a + 0x1.8p23F - 0x1.8p23F; }

#endif
