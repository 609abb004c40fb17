/* Images, fonts and models from the file system. */
#include "host/native/services.h"

#include "base/status.h"
#include "formats/image/image.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *find_asset(const BrnStage *stage, const char *name, char path[PATH_MAX]) {
    const char *folder = stage->desc.assets;
    bool there = folder && *name && *name != '/' && snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX &&
                 !access(path, F_OK);
    return there ? path : name;
}

static BrnStatus load_image(void *context, const char *name, int *width, int *height, uint8_t **rgba, BrnError *err) {
    BrnStage *stage = context;
    char buffer[PATH_MAX];
    const char *path = find_asset(stage, name, buffer);
    char *copy = BRN_RESERVE(stage->services->images, 1) ? strdup(path) : NULL;
    if (!copy)
        return brn_fail(err, BRN_NO_MEMORY, "%s: not enough memory to read it", path);
    stage->services->images.items[stage->services->images.count++] = copy;
    BrnDecodedImage image = {0};
    BrnStatus status = brn_image_read(path, &image, err);
    *width = image.width, *height = image.height, *rgba = image.rgba;
    return status;
}

static BrnStatus open_font(void *context, const char *name, BrnFace *out, BrnError *err) {
    char buffer[PATH_MAX];
    return brn_fonts_open(&((BrnStage *)context)->services->shaper.fonts,
                          name ? find_asset(context, name, buffer) : NULL, out, err);
}

static bool shape(void *context, const BrnLineRequest *request, BrnShapedLine *out) {
    return brn_shape_line(&((BrnStage *)context)->services->shaper, request, out);
}

static void outline(void *context, uint32_t face, uint32_t index, BrnPath *path) {
    brn_fonts_outline(&((BrnStage *)context)->services->shaper.fonts, face, index, path);
}

static BrnStatus open_stream(void *context, const BrnStreamDesc *desc, BrnStream **out, BrnError *err) {
    BrnStage *stage = context;
    char buffer[PATH_MAX];
    BrnStreamDesc found = desc ? *desc : (BrnStreamDesc){0};
    if (found.location && !found.read)
        found.location = find_asset(stage, found.location, buffer);
    return brn_streams_open(&stage->services->streams, &found, out, err);
}

static void close_stream(void *context, BrnStream *stream) {
    brn_streams_close(&((BrnStage *)context)->services->streams, stream);
}

static void begin_decoding(void *context, BrnDecoding *decoding) {
    brn_decoders_begin(&((BrnStage *)context)->services->decoders, decoding);
}

static void end_decoding(void *context, BrnDecoding *decoding) {
    brn_decoders_end(&((BrnStage *)context)->services->decoders, decoding);
}

BrnServices *brn_services_open(BrnPlatform *platform) {
    platform->load_image = load_image;
    platform->open_font = open_font;
    platform->shape = shape;
    platform->outline = outline;
    platform->open_stream = open_stream;
    platform->close_stream = close_stream;
    platform->begin_decoding = begin_decoding;
    platform->end_decoding = end_decoding;
    BrnServices *services = calloc(1, sizeof *services);
    if (services)
        brn_decoders_init(&services->decoders);
    return services;
}

void brn_services_close(BrnServices *services) {
    if (!services)
        return;
    brn_decoders_free(&services->decoders);
    brn_streams_free(&services->streams);
    brn_shaper_free(&services->shaper);
    for (uint32_t i = 0; i < services->images.count; i++)
        free(services->images.items[i]);
    free(services->images.items);
    free(services);
}
