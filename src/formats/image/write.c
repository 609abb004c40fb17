#include "formats/image/image.h"

#include "base/status.h"

#include <openexr.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

static void write_png_bytes(png_structp png, png_bytep data, size_t size) {
    brn_output_write(png_get_io_ptr(png), data, size);
}
static void flush_nothing(png_structp png) { (void)png; }

static bool write_png_rows(png_structp png, png_infop info, int width, int height, const uint8_t *rgba, bool opaque) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_compression_level(png, 3); /* Dither leaves the higher levels little to find. */
    png_write_info(png, info);
    if (opaque)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < height; y++)
        png_write_row(png, rgba + 4 * (size_t)y * (size_t)width);
    png_write_end(png, info);
    return true;
}

BrnStatus brn_png_write(BrnOutput *output, int width, int height, const uint8_t *rgba, BrnError *err) {
    uint8_t alpha = 255;
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++)
        alpha &= rgba[4 * i + 3];
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, output, write_png_bytes, flush_nothing);
    bool written = info && write_png_rows(png, info, width, height, rgba, alpha == 255);
    png_destroy_write_struct(&png, &info);
    return written ? BRN_OK : brn_fail(err, BRN_NO_MEMORY, "not enough memory to write the PNG");
}

/* OpenEXR goes back to fill in its table of chunks, so the file is made in memory. */
typedef struct Memory {
    uint8_t *data;
    size_t size, capacity;
} Memory;

static int64_t write_exr_bytes(exr_const_context_t file, void *context, const void *data, uint64_t size,
                               uint64_t offset, exr_stream_error_func_ptr_t report) {
    (void)file, (void)report;
    Memory *memory = context;
    if (offset + size > memory->capacity)
        return -1;
    memcpy(memory->data + offset, data, size);
    memory->size = offset + size > memory->size ? offset + size : memory->size;
    return (int64_t)size;
}

static const char CHANNELS[] = "RGBA";

static exr_result_t write_exr_header(exr_context_t file, int width, int height) {
    int part = 0;
    exr_result_t result = exr_add_part(file, NULL, EXR_STORAGE_SCANLINE, &part);
    if (!result)
        result = exr_initialize_required_attr_simple(file, 0, width, height, EXR_COMPRESSION_ZIP);
    for (int i = 0; !result && i < 4; i++)
        result = exr_add_channel(file, 0, (char[]){CHANNELS[i], 0}, EXR_PIXEL_HALF, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    return result ? result : exr_write_header(file);
}

static exr_result_t write_exr_rows(exr_context_t file, int width, int height, const float *rgba) {
    exr_encode_pipeline_t encoder = {0};
    exr_result_t result = EXR_ERR_SUCCESS;
    exr_chunk_info_t chunk = {0};
    for (int y = 0; !result && y < height; y += chunk.height) {
        result = exr_write_scanline_chunk_info(file, 0, y, &chunk);
        if (!result)
            result =
                y ? exr_encoding_update(file, 0, &chunk, &encoder) : exr_encoding_initialize(file, 0, &chunk, &encoder);
        for (int i = 0; !result && i < encoder.channel_count; i++) {
            exr_coding_channel_info_t *channel = &encoder.channels[i];
            channel->encode_from_ptr =
                (const uint8_t *)(rgba + 4 * (size_t)y * (size_t)width + strcspn(CHANNELS, channel->channel_name));
            channel->user_data_type = EXR_PIXEL_FLOAT;
            channel->user_bytes_per_element = sizeof(float);
            channel->user_pixel_stride = 4 * sizeof(float);
            channel->user_line_stride = width * channel->user_pixel_stride;
        }
        if (!result)
            result = exr_encoding_choose_default_routines(file, 0, &encoder);
        if (!result)
            result = exr_encoding_run(file, 0, &encoder);
    }
    exr_encoding_destroy(file, &encoder);
    return result;
}

BrnStatus brn_exr_write(BrnOutput *output, int width, int height, const float *rgba, BrnError *err) {
    /* A chunk that does not compress is stored as it is. Pages that are not written cost nothing. */
    Memory memory = {.capacity = (8 * (size_t)width + 16) * (size_t)height + 4096};
    memory.data = calloc(memory.capacity, 1);
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.user_data = &memory;
    settings.write_fn = write_exr_bytes;
    exr_context_t file = NULL;
    exr_result_t result =
        memory.data ? exr_start_write(&file, "picture", EXR_WRITE_FILE_DIRECTLY, &settings) : EXR_ERR_OUT_OF_MEMORY;
    if (!result)
        result = write_exr_header(file, width, height);
    if (!result)
        result = write_exr_rows(file, width, height, rgba);
    exr_result_t finished = exr_finish(&file);
    result = result ? result : finished;
    if (!result)
        brn_output_write(output, memory.data, memory.size);
    free(memory.data);
    return result ? brn_fail(err, BRN_NO_MEMORY, "cannot write the EXR: %s", exr_get_default_error_message(result))
                  : BRN_OK;
}
