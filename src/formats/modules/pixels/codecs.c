/* burin_pixels.so: for a reader that must move a texture's channels to where glTF has them. */
#include "formats/image/image.h"
#include "formats/modules/exchange.h"

static uint8_t *decode(const void *file, size_t size, int *width, int *height) {
    BrnDecodedImage image = {0};
    (void)brn_image_decode((BrnBytes){file, size}, "", &image, NULL);
    *width = image.width;
    *height = image.height;
    return image.rgba;
}

const BrnPixelCodecs brn_pixel_codecs = {decode, brn_png_encode};
