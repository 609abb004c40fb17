#include "formats/image/image.h"

#include "base/status.h"

#include <OpenEXR/openexr.h>
#include <stdlib.h>
#include <string.h>

static void say_nothing(exr_const_context_t file, exr_result_t code, const char *message) {
    (void)file, (void)code, (void)message;
}

/* A file of brightness alone has it in red. */
static exr_result_t decode_chunk(exr_context_t file, const exr_chunk_info_t *chunk, float *corner, uint32_t width,
                                 bool *has_color) {
    exr_decode_pipeline_t decoder = {.pipe_size = sizeof decoder};
    exr_result_t result = exr_decoding_initialize(file, 0, chunk, &decoder);
    for (int i = 0; !result && i < decoder.channel_count; i++) {
        exr_coding_channel_info_t *channel = &decoder.channels[i];
        static const char names[] = "RGBY";
        const char *found = strlen(channel->channel_name) == 1 && channel->x_samples == 1 && channel->y_samples == 1
                                ? strchr(names, *channel->channel_name)
                                : NULL;
        *has_color |= found && *found != 'Y';
        channel->decode_to_ptr =
            found && !(*found == 'Y' && *has_color) ? (uint8_t *)(corner + (found - names) % 3) : NULL;
        channel->user_data_type = EXR_PIXEL_FLOAT, channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = 3 * sizeof(float),
        channel->user_line_stride = (int32_t)(3 * sizeof(float) * width);
    }
    result = result ? result : exr_decoding_choose_default_routines(file, 0, &decoder);
    result = result ? result : exr_decoding_run(file, 0, &decoder);
    exr_decoding_destroy(file, &decoder);
    return result;
}

static exr_result_t decode(exr_context_t file, BrnLightImage *out) {
    exr_attr_box2i_t window = {0};
    exr_storage_t storage = EXR_STORAGE_SCANLINE;
    if (exr_get_data_window(file, 0, &window) || exr_get_storage(file, 0, &storage) || storage > EXR_STORAGE_TILED)
        return EXR_ERR_FEATURE_NOT_IMPLEMENTED;
    int64_t width = (int64_t)window.max.x - window.min.x + 1, height = (int64_t)window.max.y - window.min.y + 1;
    if (width < 1 || height < 1 || width > BRN_MOST_PANORAMA_PIXELS / height)
        return EXR_ERR_ARGUMENT_OUT_OF_RANGE;
    *out = (BrnLightImage){(uint32_t)width, (uint32_t)height, calloc((size_t)(width * height), 3 * sizeof(float))};
    int32_t across = (int32_t)width, down = 1;
    bool is_tiled = storage == EXR_STORAGE_TILED, has_color = false;
    exr_result_t result = !out->rgb  ? EXR_ERR_OUT_OF_MEMORY
                          : is_tiled ? exr_get_tile_sizes(file, 0, 0, 0, &across, &down)
                                     : exr_get_scanlines_per_chunk(file, 0, &down);
    for (int y = 0; !result && y < height; y += down)
        for (int x = 0; !result && x < width; x += across) {
            exr_chunk_info_t chunk;
            result = is_tiled ? exr_read_tile_chunk_info(file, 0, x / across, y / down, 0, 0, &chunk)
                              : exr_read_scanline_chunk_info(file, 0, window.min.y + y, &chunk);
            result =
                result ? result : decode_chunk(file, &chunk, out->rgb + 3 * (y * width + x), out->width, &has_color);
        }
    for (int64_t i = 0; !result && !has_color && i < width * height; i++)
        out->rgb[3 * i + 1] = out->rgb[3 * i + 2] = out->rgb[3 * i];
    return result;
}

BrnStatus brn_exr_read(const char *path, BrnLightImage *out, BrnError *err) {
    *out = (BrnLightImage){0};
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.error_handler_fn = say_nothing;
    exr_context_t file = NULL;
    exr_result_t result = exr_start_read(&file, path, &settings);
    result = result ? result : decode(file, out);
    exr_finish(&file);
    if (result == EXR_ERR_ARGUMENT_OUT_OF_RANGE)
        return brn_fail(err, BRN_UNSUPPORTED, "%s: has more pixels than 16384 by 8192; make it smaller", path);
    return result ? brn_fail(err, BRN_CORRUPT, "%s: cannot be read as OpenEXR (%s); copy or save it again", path,
                             exr_get_default_error_message(result))
                  : BRN_OK;
}
