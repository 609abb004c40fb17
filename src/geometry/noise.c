#include "geometry/noise.h"

#include <math.h>

typedef float Floats __attribute__((vector_size(16)));
typedef uint32_t Bits __attribute__((vector_size(16)));
typedef int32_t Ints __attribute__((vector_size(16)));

static Floats signed_byte(Bits bits, int place) {
    return __builtin_convertvector((Ints)(bits >> place & 255), Floats) - 127.5F;
}

/* The ramps of one layer's four corners, each along a direction of its own. */
static Floats ramps(Bits hash, Floats x, Floats y, float z) {
    hash = (hash ^ hash >> 16) * 0x7feb352dU;
    hash = (hash ^ hash >> 15) * 0x846ca68bU;
    hash ^= hash >> 16;
    return signed_byte(hash, 0) * x + signed_byte(hash, 8) * y + signed_byte(hash, 16) * z;
}

float brn_gradient_noise(uint32_t seed, float x, float y, float z) {
    if (!(fabsf(x) < 0x1p30F && fabsf(y) < 0x1p30F && fabsf(z) < 0x1p30F))
        return 0;
    /* Such noise is 0 on its lattice. Turning the lattice keeps whole coordinates, and any plane or axis, off it. */
    Floats at = x * (Floats){0.7880F, -0.5613F, 0.2529F} + y * (Floats){0.2529F, 0.6697F, 0.6982F} +
                z * (Floats){-0.5613F, -0.4862F, 0.6697F} + (Floats){0.37F, 0.61F, 0.23F};
    Ints cell = __builtin_convertvector(at, Ints);
    cell += at < __builtin_convertvector(cell, Floats);
    Floats within = at - __builtin_convertvector(cell, Floats);
    Floats fade = within * within * within * (within * (within * 6 - 15) + 10);

    const uint32_t z_step = 0xc2b2ae3dU;
    Bits hash = ((uint32_t)cell[0] + (Bits){0, 1, 0, 1}) * 0x9e3779b1U +
                ((uint32_t)cell[1] + (Bits){0, 0, 1, 1}) * 0x85ebca77U + ((uint32_t)cell[2] * z_step + seed);
    Floats across = within[0] - (Floats){0, 1, 0, 1}, down = within[1] - (Floats){0, 0, 1, 1};
    Floats near = ramps(hash, across, down, within[2]), far = ramps(hash + z_step, across, down, within[2] - 1);
    Floats layer = near + (far - near) * fade[2];
    float top = layer[0] + (layer[1] - layer[0]) * fade[0], bottom = layer[2] + (layer[3] - layer[2]) * fade[0];
    /* Scaled to a deviation of about 0.35, and eased into its limits, which the rare peaks would otherwise pass. */
    float value = (top + (bottom - top) * fade[1]) * (1.9F / 127.5F);
    value = value < -1.5F ? -1.5F : value > 1.5F ? 1.5F : value;
    return value - value * value * value * (4.0F / 27);
}
