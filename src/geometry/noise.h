/* Gradient noise (Perlin, "Improving Noise", 2002), with hashed gradients so that it has a seed and no short period. */
#ifndef BRN_GEOMETRY_NOISE_H
#define BRN_GEOMETRY_NOISE_H

#include <stdint.h>

/* From -1 to 1. 0 where a coordinate is not finite or is beyond 2^30. */
float brn_gradient_noise(uint32_t seed, float x, float y, float z);

#endif
