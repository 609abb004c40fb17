/* Images and fonts from the file system. */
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

BrnServices *brn_services_open(BrnPlatform *platform) {
    platform->load_image = load_image;
    platform->open_font = open_font;
    platform->shape = shape;
    platform->outline = outline;
    return calloc(1, sizeof(BrnServices));
}

void brn_services_close(BrnServices *services) {
    if (!services)
        return;
    brn_shaper_free(&services->shaper);
    for (uint32_t i = 0; i < services->images.count; i++)
        free(services->images.items[i]);
    free(services->images.items);
    free(services);
}
