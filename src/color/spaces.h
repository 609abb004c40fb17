/* sRGB's curve, and OKLab (Ottosson, "A perceptual color space for image processing", 2020). */
#ifndef BRN_COLOR_SPACES_H
#define BRN_COLOR_SPACES_H

#include "base/vector.h"

#include <burin/sketch/color.h>

/* The curve continues above 1. */
float brn_srgb_decode(float encoded);
float brn_srgb_encode(float linear);

/* Of a half that is finite, and not negative. */
static inline float brn_float_of_half(uint16_t half) {
    return (union {
               uint32_t bits;
               float value;
           }){(uint32_t)(half & 0x7fff) << 13}
               .value *
           0x1p112F;
}

BrnVec3 brn_color_light(BrnColor color);
/* The cube roots of the three cone responses. OKLab is a linear map of these, so mixing them mixes in OKLab. */
BrnVec3 brn_color_cones(BrnColor color);
BrnVec3 brn_cones_light(BrnVec3 roots);

#endif
