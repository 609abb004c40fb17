/* What the recorder needs from outside. It links no library, so a host lends it these. */
#ifndef BRN_DRAW_PLATFORM_H
#define BRN_DRAW_PLATFORM_H

#include "draw/space/baked.h"

#include <burin/sketch/path.h>
#include <burin/stream.h>

#include <stdatomic.h>

/* All measures of type are in ems, with y down. */
typedef struct BrnFace {
    uint32_t id;
    float ascent, descent, leading; /* Each is positive. */
} BrnFace;

typedef enum BrnDirection { BRN_DIRECTION_AUTO, BRN_LEFT_TO_RIGHT, BRN_RIGHT_TO_LEFT } BrnDirection;

typedef struct BrnLineRequest {
    uint32_t face;
    BrnDirection direction;
    bool ligatures;
    const char *text;
    uint32_t length;
} BrnLineRequest;

typedef struct BrnShapedGlyph {
    uint32_t face, index, byte;
    float x_offset, y_offset, advance;
} BrnShapedGlyph;

typedef struct BrnShapedLine {
    const BrnShapedGlyph *glyphs; /* From left to right. Valid until the next line is shaped. */
    uint32_t count;
    BrnDirection direction;
} BrnShapedLine;

/* An image file on its way to being pixels. */
typedef struct BrnDecoding {
    uint8_t *bytes; /* The platform frees them. */
    size_t size;
    int width, height;
    uint8_t *rgba; /* As for brn_image_create, from malloc. NULL if it could not be decoded, and `error` says why. */
    BrnError error;
    atomic_bool done; /* The platform sets this last, on any thread. */
    void *task;       /* The platform's own. */
} BrnDecoding;

typedef struct BrnPlatform {
    void *context;
    void (*report)(void *context, const char *message);
    /* *rgba is the caller's to free. */
    BrnStatus (*load_image)(void *context, const char *path, int *width, int *height, uint8_t **rgba, BrnError *err);
    /* UTF-8 with a NUL, also the caller's to free. It stays NULL on failure. */
    BrnStatus (*load_text)(void *context, const char *path, char **text, BrnError *err);
    /* As draw/space/baked.h has it, and the same. */
    BrnStatus (*load_baked)(void *context, BrnBakedKind kind, const char *path, void **bytes, size_t *size,
                            BrnError *err);
    /* NULL names the default. */
    BrnStatus (*open_font)(void *context, const char *name, BrnFace *out, BrnError *err);
    /* False if memory ran out. */
    bool (*shape)(void *context, const BrnLineRequest *request, BrnShapedLine *out);
    /* Adds the glyph's contours, to be filled under the non-zero rule. */
    void (*outline)(void *context, uint32_t face, uint32_t index, BrnPath *path);
    /* As brn_stream_open. Where it can, it first builds a model that is not a package. */
    BrnStatus (*open_stream)(void *context, const BrnStreamDesc *desc, BrnStream **out, BrnError *err);
    void (*close_stream)(void *context, BrnStream *stream); /* As brn_stream_close. It also cancels that build. */
    void (*begin_decoding)(void *context, BrnDecoding *decoding);
    /* Once for each that was begun, done or not. The platform does not touch it afterwards. */
    void (*end_decoding)(void *context, BrnDecoding *decoding);
    bool patient; /* Frames are kept and not shown, so each waits for all that it draws. */
} BrnPlatform;

#endif
