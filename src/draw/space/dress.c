/* A model's materials and images. It is drawn without those that have not come. */
#include "draw/images.h"
#include "draw/space/streamed.h"

#include <stdio.h>

enum { MOST_AT_ONCE = 4 };
#define MOST_IMAGE_BYTES ((size_t)3 << 29)

static void complain(BrnStreamed *model, uint32_t image, const char *problem) {
    char message[sizeof(BrnError) + 64];
    (void)snprintf(message, sizeof message, "%.120s: image %u is left out: %.160s", model->name, image, problem);
    brn_report(model->canvas, "brn_model", message);
}

/* All come before any image, so that each image is known to be needed, and how. */
static bool take_materials(BrnStreamed *model) {
    BrnContents contents = brn_stream_contents(model->stream);
    if (!model->images) {
        model->images = calloc((size_t)contents.image_count + 1, sizeof *model->images);
        model->image_count = model->images ? contents.image_count : 0;
    }
    BrnMaterial material;
    while (model->materials.count < contents.material_count && BRN_RESERVE(model->materials, 1)) {
        if (!brn_stream_material(model->stream, model->materials.count, &material))
            return false;
        for (BrnMap map = 0; map < BRN_MAP_COUNT; map++)
            if (material.maps[map].image < model->image_count)
                model->images[material.maps[map].image].uses |= 1U << brn_use_of_map(map);
        model->materials.items[model->materials.count++] = material;
    }
    return true;
}

static void start_decoding(BrnStreamed *model, uint32_t index) {
    BrnModelImage *image = &model->images[index];
    uint8_t *bytes = NULL;
    size_t size = 0;
    if (image->uses && !brn_stream_take_image(model->stream, index, &bytes, &size))
        return;
    image->decoding = bytes ? calloc(1, sizeof *image->decoding) : NULL;
    image->stage = image->decoding ? BRN_IMAGE_DECODING : BRN_IMAGE_DONE;
    if (!image->decoding) {
        free(bytes);
        return;
    }
    const BrnPlatform *platform = &model->canvas->platform;
    image->decoding->bytes = bytes;
    image->decoding->size = size;
    platform->begin_decoding(platform->context, image->decoding);
}

/* The caller takes the pixels, if there are any. */
static BrnDecoding end_decoding(BrnStreamed *model, BrnModelImage *image) {
    const BrnPlatform *platform = &model->canvas->platform;
    platform->end_decoding(platform->context, image->decoding);
    BrnDecoding result = {.width = image->decoding->width,
                          .height = image->decoding->height,
                          .rgba = image->decoding->rgba,
                          .error = image->decoding->error};
    free(image->decoding);
    image->decoding = NULL;
    image->stage = BRN_IMAGE_DONE;
    return result;
}

static void take_picture(BrnStreamed *model, uint32_t index) {
    BrnModelImage *image = &model->images[index];
    BrnDecoding decoded = end_decoding(model, image);
    size_t bytes = 4 * (size_t)decoded.width * (size_t)decoded.height;
    if (!decoded.rgba || bytes > MOST_IMAGE_BYTES - model->image_bytes) {
        complain(model, index, decoded.rgba ? "the model's images pass 1.5 GiB as pixels" : decoded.error.message);
        free(decoded.rgba);
        return;
    }
    model->image_bytes += bytes;
    image->picture = brn_picture_create(decoded.width, decoded.height, decoded.rgba);
    if (image->picture) {
        image->picture->stale = image->uses;
        image->picture->disposable = true;
    }
}

bool brn_streamed_dress(BrnStreamed *model) {
    if (model->dressed || !model->frame.opened || !take_materials(model))
        return false;
    bool decoding = false;
    for (uint32_t i = model->first_unfinished, busy = 0; i < model->image_count && busy < MOST_AT_ONCE; i++) {
        BrnModelImage *image = &model->images[i];
        if (image->stage == BRN_IMAGE_WANTED)
            start_decoding(model, i);
        if (image->stage == BRN_IMAGE_DECODING && image->decoding->done)
            take_picture(model, i);
        decoding |= image->stage == BRN_IMAGE_DECODING;
        busy += image->stage != BRN_IMAGE_DONE;
        model->first_unfinished += !busy;
    }
    model->dressed = model->first_unfinished == model->image_count;
    return decoding;
}

void brn_streamed_undress(BrnStreamed *model) {
    for (BrnModelImage *image = model->images; image && image < model->images + model->image_count; image++) {
        if (image->decoding)
            free(end_decoding(model, image).rgba);
        if (image->picture)
            brn_resource_release(&image->picture->resource);
    }
    free(model->images);
    free(model->materials.items);
}
