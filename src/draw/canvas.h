/* The recorder: everything behind a BrnSketch. Calls go in, and a recording comes out. */
#ifndef BRN_DRAW_CANVAS_H
#define BRN_DRAW_CANVAS_H

#include "draw/effects/node.h"
#include "draw/fields.h"
#include "draw/platform.h"
#include "draw/recording.h"
#include "draw/space/kept.h"
#include "draw/space/space.h"
#include "draw/text/typesetter.h"

#include "base/problem.h"
#include "base/random.h"

#include <burin/sketch/image.h>

enum { BRN_KEY_IS_DOWN = 1, BRN_KEY_WENT_DOWN = 2, BRN_KEY_WENT_UP = 4 }; /* The bits of BrnSketch.keys. */
enum { BRN_MOST_REPORTS = 256, BRN_MOST_CANVAS_SIDE = 1 << 20 };

enum {
    BRN_MOST_SAVED = BRN_MAX_PUSHES + BRN_MAX_LAYER_DEPTH + BRN_MAX_FIELD_DEPTH + BRN_MAX_SCULPTURE_DEPTH + 2
}; /* And a batch and a clip. */

typedef enum BrnInkKind { BRN_INK_NONE, BRN_INK_COLOR, BRN_INK_GRADIENT, BRN_INK_ALONG, BRN_INK_IMAGE } BrnInkKind;

/* A gradient or an image, ready to be recorded. */
typedef struct BrnPattern {
    BrnAffine from_user;
    BrnPaint paint;
    BrnImage image;
    BrnWord stops[2 * BRN_MAX_STOPS];
    uint64_t recorded_in; /* The epoch whose recording has the stops, at paint.stops. */
} BrnPattern;

typedef struct BrnInk {
    uint32_t color[2]; /* As in a mark. Zero unless that is its kind. */
    BrnInkKind kind;
    BrnPattern *pattern;
} BrnInk;

/* The state that brn_push saves. It points into the tables of the depth at which each was set, so it copies quickly. */
typedef struct BrnPen {
    BrnAffine transform;
    BrnInk fill, stroke;
    float stroke_width, hollow, miter_limit, dash_offset;
    uint8_t join, cap, align, rule, marker, blend, dash_count, profile_count;
    bool seamless, pixelated, mirror;
    uint16_t folds, clip_depth;
    uint32_t clip;
    const float *dashes, *profile;
    const BrnAffine *symmetry_frame;
    BrnWord tint; /* Premultiplied light. */
    BrnTextStyle text;
    const BrnSpacePen *space;
} BrnPen;

typedef struct BrnPenTables {
    BrnPattern fill, stroke;
    float dashes[2 * BRN_MAX_DASHES], profile[BRN_MAX_PROFILE];
    BrnAffine symmetry_frame;
    BrnSpacePen space;
    BrnTrim trim;
} BrnPenTables;

typedef struct BrnNamedImage {
    char *path;
    BrnImage image; /* Zero if it could not be loaded. */
} BrnNamedImage;

typedef struct BrnCanvas {
    BrnSketch sketch; /* First, so that each points to the other. */
    BrnPen pen;
    /* The recording's state is the pen's, and there is no symmetry or open clip. Cleared by whatever may end that. */
    bool direct;
    BrnRecording recording; /* The frame's, or an open batch's. */
    uint64_t epoch;         /* Changes whenever that is emptied or swapped. */
    uint64_t taken_count;   /* How often the frame's has been emptied. */

    uint32_t depth, refused_pushes;
    uint32_t floor; /* The depth below which an open layer, batch, clip or field allows no pop. */
    bool in_setup, in_batch, in_clip;
    BrnRecording set_aside; /* The frame's, while a batch is open. */

    bool resizable, quitting;
    bool shows_guides;                         /* The frames are only shown, and not kept. */
    bool keeps_letters;                        /* Text is recorded with its characters. */
    BrnColorOutput color_output, given_output; /* The second, if it is set, is the first. */
    BrnToneMap tone_map;
    float exposure;
    BrnRandom random;
    BrnSpace space;
    BrnImagery imagery;
    BrnFields fields;

    BrnPlatform platform;
    BrnHandles handles;
    BRN_ARRAY(BrnNamedImage) named_images;
    BrnTypesetter typesetter;
    BrnPath scratch, user_path;
    uint64_t reported[BRN_MOST_REPORTS];
    uint32_t report_count;

    BrnPen saved[BRN_MOST_SAVED];
    uint32_t outer_floors[BRN_MOST_SAVED];
    BrnPenTables tables[BRN_MOST_SAVED + 1];

    BrnKeptMeshes kept_meshes;
    bool never_stalls; /* Its clock is an export's, and not a window's or a take's. */
} BrnCanvas;

static inline BrnCanvas *brn_canvas(BrnSketch *s) { return (BrnCanvas *)s; }

/* NULL if memory ran out. The canvas starts in its set-up, which brn_canvas_end_frame ends. */
BrnCanvas *brn_canvas_create(const BrnPlatform *platform, uint64_t seed);
void brn_canvas_destroy(BrnCanvas *canvas); /* Ignores NULL. */
typedef bool BrnHandleTest(const void *context, BrnHandle handle);
/* Goes back to the start of the set-up. It frees every handle but those that are held, and those of files that are as
 * they were loaded. The input and the clock stay. */
void brn_canvas_rewind(BrnCanvas *canvas, BrnHandleTest *is_held, const void *context);
void brn_canvas_forget_files(BrnCanvas *canvas); /* So that images and models are loaded again. */
/* Closes what the sketch left open, and resets the transform and clip. Frames add up in the recording until taken. */
void brn_canvas_end_frame(BrnCanvas *canvas);
/* Empties the recording, once it has been rendered. Between frames only. */
void brn_canvas_taken(BrnCanvas *canvas);

/* From now on it reports what fails in the toolbox on this thread. */
void brn_canvas_hear_toolbox(BrnCanvas *canvas);
/* Says "CALL: PROBLEM", unless that has been said. */
__attribute__((cold)) void brn_report(BrnCanvas *canvas, const char *call, const char *problem);

/* For a public call: reports the problem unless the condition holds. */
#define BRN_CHECK(canvas, condition, problem) ((condition) || (brn_report(canvas, __func__, problem), false))

static inline bool brn_all_sound(const float *numbers, size_t count) {
    float size = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        size += fabsf(numbers[i]);
    return size < BRN_MOST_COORDINATE;
}

static inline bool brn_none_negative(const float *numbers, size_t count) {
    bool all = true;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        all &= numbers[i] >= 0;
    return all;
}

#define BRN_FLOATS(...) (const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float)
#define BRN_UNSOUND "a number is NaN, infinite or beyond 1e15"
#define BRN_CHECK_NUMBERS(canvas, ...) BRN_CHECK(canvas, brn_all_sound(BRN_FLOATS(__VA_ARGS__)), BRN_UNSOUND)
#define BRN_CHECK_SIZES(canvas, ...)                                                                                   \
    (BRN_CHECK_NUMBERS(canvas, __VA_ARGS__) &&                                                                         \
     BRN_CHECK(canvas, brn_none_negative(BRN_FLOATS(__VA_ARGS__)), "a size is negative"))
#define BRN_CHECK_CHOICE(canvas, value, last) BRN_CHECK(canvas, (unsigned)(value) <= (last), "there is no such choice")

/* Whether what is drawn goes into something that can hold only flat marks. */
static inline bool brn_canvas_gathers(const BrnCanvas *canvas) {
    return canvas->in_batch || canvas->in_clip || canvas->fields.depth;
}
#define BRN_GATHERING "it cannot be part of a batch, a clip or a field"
void brn_canvas_end_gathering(BrnCanvas *canvas); /* Reports and closes any that is open. */

static inline void brn_pen_start_afresh(BrnPen *pen) {
    pen->transform = BRN_AFFINE_IDENTITY;
    pen->clip = pen->clip_depth = 0;
    pen->folds = 1;
    pen->mirror = false;
}

/* For an open layer, batch, clip or field: saves the pen and forbids popping past it, and undoes that. */
void brn_canvas_enter(BrnCanvas *canvas);
void brn_canvas_leave(BrnCanvas *canvas, const char *call);

#endif
