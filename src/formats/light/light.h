/* Files of measured light. */
#ifndef BRN_FORMATS_LIGHT_LIGHT_H
#define BRN_FORMATS_LIGHT_LIGHT_H

#include "base/file.h"

enum { BRN_MOST_PANORAMA_PIXELS = 16384 * 8192, BRN_PROFILE_WIDTH = 256, BRN_PROFILE_HEIGHT = 64 };

typedef struct BrnLightImage {
    uint32_t width, height;
    float *rgb; /* In rows from the top. The caller's to free, even after a failure. */
} BrnLightImage;

/* Radiance's RGBE. `name` is for messages. */
BrnStatus brn_hdr_decode(BrnBytes file, const char *name, BrnLightImage *out, BrnError *err);

/* IES LM-63, of type C, with a peak of 1. Its columns run from the nadir to the zenith, and its rows once around from
 * C0. */
BrnStatus brn_ies_decode(BrnBytes file, const char *name, BrnLightImage *out, BrnError *err);

#endif
