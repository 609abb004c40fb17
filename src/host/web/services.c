#include "host/stage.h"

#include "base/status.h"
#include "host/web/script.h"

#include <burin/sketch/image.h>

#include <stdlib.h>

struct BrnServices {
    bool told_of_fonts;
};

/* Copies the bytes, and answers later with brn_web_decoded. */
BRN_FROM_PAGE(decode) void brn_web_decode(BrnDecoding *decoding, const uint8_t *bytes, size_t size, int most_side);

static BrnStatus load_image(void *context, const char *path, int *width, int *height, uint8_t **rgba, BrnError *err) {
    (void)context, (void)width, (void)height, (void)rgba;
    return brn_fail(err, BRN_UNSUPPORTED, "%s: a page cannot load an image by its name", path);
}

/* Without a font, nothing is ever shaped or outlined. An empty message is not reported. */
static BrnStatus open_font(void *context, const char *name, BrnFace *out, BrnError *err) {
    (void)name, (void)out;
    BrnServices *services = ((BrnStage *)context)->services;
    const char *problem = services->told_of_fonts ? "" : "a page has no fonts, so text is not drawn on its canvas";
    services->told_of_fonts = true;
    return brn_fail(err, BRN_UNSUPPORTED, "%s", problem);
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
    platform->open_font = open_font;
    platform->open_stream = open_stream;
    platform->close_stream = close_stream;
    platform->begin_decoding = begin_decoding;
    platform->end_decoding = end_decoding;
    return calloc(1, sizeof(BrnServices));
}

void brn_services_close(BrnServices *services) { free(services); }
