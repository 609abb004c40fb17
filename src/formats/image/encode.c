/* Apart from write.c, so that a module can have it without OpenEXR. */
#include "formats/image/image.h"

#include <png.h>
#include <stdlib.h>

uint8_t *brn_png_encode(int width, int height, const uint8_t *rgba, size_t *size) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t room = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *file = malloc(room);
    if (file && png_image_write_to_memory(&image, file, &room, 0, rgba, 0, NULL)) {
        *size = room;
        return file;
    }
    free(file);
    return NULL;
}
