/* Picture files. Pixels have four channels, in rows from the top without gaps. */
#ifndef BRN_FORMATS_IMAGE_IMAGE_H
#define BRN_FORMATS_IMAGE_IMAGE_H

#include "base/file.h"

typedef struct BrnDecodedImage {
    int width, height;
    uint8_t *rgba; /* sRGB with straight alpha. The caller's to free. */
} BrnDecodedImage;

/* PNG, JPEG or WebP, told by its contents. A JPEG is turned as its Exif says. */
BrnStatus brn_image_read(const char *path, BrnDecodedImage *out, BrnError *err);
/* The same from memory, and as it is stored, which is how glTF takes it. `name` is for messages. */
BrnStatus brn_image_decode(BrnBytes file, const char *name, BrnDecodedImage *out, BrnError *err);

/* RGB if every pixel is opaque. */
BrnStatus brn_png_write(BrnOutput *output, int width, int height, const uint8_t *rgba, BrnError *err);
/* Premultiplied linear light, stored as halves. */
BrnStatus brn_exr_write(BrnOutput *output, int width, int height, const float *rgba, BrnError *err);

#endif
