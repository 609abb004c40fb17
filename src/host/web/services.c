#include "host/stage.h"

#include "base/status.h"
#include "host/web/script.h"
#include "host/web/type.h"

#include <burin/sketch/image.h>

#include <stdlib.h>

struct BrnServices {
    BrnWebType type;
};

/* Copies the bytes, and answers later with brn_web_decoded. */
BRN_FROM_PAGE(decode) void brn_web_decode(BrnDecoding *decoding, const uint8_t *bytes, size_t size, int most_side);

/* A copy from malloc of what the page holds under that name with that many sizes, or NULL. */
BRN_FROM_PAGE(asset) void *brn_web_asset(const char *name, uint32_t *sizes, int count);

#define NOT_HELD "%s: is not in the page, since the export did not see the sketch use it"

static BrnStatus load_image(void *context, const char *path, int *width, int *height, uint8_t **rgba, BrnError *err) {
    (void)context;
    uint32_t sizes[2] = {0};
    *rgba = brn_web_asset(path, sizes, 2);
    *width = (int)sizes[0], *height = (int)sizes[1];
    return *rgba ? BRN_OK : brn_fail(err, BRN_IO, NOT_HELD, path);
}

static BrnStatus load_text(void *context, const char *path, char **text, BrnError *err) {
    (void)context;
    uint32_t size = 0;
    *text = brn_web_asset(path, &size, 1);
    return *text ? BRN_OK : brn_fail(err, BRN_IO, NOT_HELD, path);
}

static BrnStatus load_baked(void *context, BrnBakedKind kind, const char *path, void **bytes, size_t *size,
                            BrnError *err) {
    (void)context, (void)kind;
    uint32_t held = 0;
    *bytes = brn_web_asset(path, &held, 1);
    *size = held;
    return *bytes ? BRN_OK : brn_fail(err, BRN_IO, NOT_HELD, path);
}

BrnStatus brn_services_load_sound(BrnStage *stage, const char *name, float **samples, uint32_t *count, BrnError *err) {
    (void)stage;
    *samples = brn_web_asset(name, count, 1);
    return *samples ? BRN_OK : brn_fail(err, BRN_IO, NOT_HELD, name);
}

BrnStatus brn_services_send(BrnStage *stage, const char *address, int port, const void *bytes, size_t size,
                            BrnError *err) {
    (void)stage, (void)address, (void)port, (void)bytes, (void)size;
    return brn_fail(err, BRN_UNSUPPORTED, "a page cannot send datagrams");
}

static BrnWebType *type_of(void *context) { return &((BrnStage *)context)->services->type; }

static BrnStatus open_font(void *context, const char *name, BrnFace *out, BrnError *err) {
    const BrnFace *face = brn_web_type_face(type_of(context), name ? name : "");
    if (face)
        *out = *face;
    return face ? BRN_OK : brn_fail(err, BRN_IO, NOT_HELD, name ? name : "the default font");
}

static bool shape(void *context, const BrnLineRequest *request, BrnShapedLine *out) {
    return brn_web_type_shape(type_of(context), request, out);
}

static void outline(void *context, uint32_t face, uint32_t index, BrnPath *path) {
    brn_web_type_outline(type_of(context), face, index, path);
}

static BrnStatus open_stream(void *context, const BrnStreamDesc *desc, BrnStream **out, BrnError *err) {
    (void)context;
    return brn_stream_open(desc, out, err);
}

static void close_stream(void *context, BrnStream *stream) {
    (void)context;
    brn_stream_close(stream);
}

static void begin_decoding(void *context, BrnDecoding *decoding) {
    (void)context;
    brn_web_decode(decoding, decoding->bytes, decoding->size, BRN_MAX_IMAGE_SIDE);
    free(decoding->bytes);
    decoding->bytes = NULL;
}

/* `rgba` is from malloc, or NULL with a problem. */
BRN_TO_PAGE(decoded)
void brn_web_decoded(BrnDecoding *decoding, int width, int height, uint8_t *rgba, const char *problem) {
    decoding->width = width;
    decoding->height = height;
    decoding->rgba = rgba;
    if (!rgba)
        brn_error_set(&decoding->error, BRN_CORRUPT, "an image cannot be decoded: %s", problem);
    decoding->done = true;
}

static void end_decoding(void *context, BrnDecoding *decoding) {
    (void)context;
    brn_web_cancel(decoding);
}

BrnServices *brn_services_open(BrnPlatform *platform) {
    platform->load_image = load_image;
    platform->load_text = load_text;
    platform->load_baked = load_baked;
    platform->open_font = open_font;
    platform->open_stream = open_stream;
    platform->close_stream = close_stream;
    platform->begin_decoding = begin_decoding;
    platform->end_decoding = end_decoding;
    platform->shape = shape;
    platform->outline = outline;
    BrnServices *services = calloc(1, sizeof *services);
    if (services)
        brn_web_type_open(&services->type, brn_web_asset("", NULL, 0));
    return services;
}

void brn_services_close(BrnServices *services) {
    if (!services)
        return;
    free(services->type.block);
    free(services->type.line.items);
    free(services);
}
