/* The one way into a recording. It applies the transform, the inks, the symmetry, the blend and the clip. */
#ifndef BRN_DRAW_RECORD_H
#define BRN_DRAW_RECORD_H

#include "draw/canvas.h"

static const BrnInk BRN_NO_INK = {.kind = BRN_INK_NONE};

/* `mark` has its shape, data and flags, and a transform that leads to the user's coordinates. `command` is NULL for a
 * disc or a box. */
void brn_record(BrnCanvas *canvas, const BrnMark *mark, const BrnInk *fill, const BrnInk *stroke,
                const BrnCommand *command);

/* A disc or a box, or what a command starts from. */
typedef struct BrnPrimitive {
    BrnVec2 half;
    float stroke_width, hollow, corner_radius;
    uint32_t flags;
} BrnPrimitive;

static inline void brn_mark_set(BrnMark *mark, BrnAffine transform, BrnPrimitive shape, const BrnInk *fill,
                                const BrnInk *stroke) {
    *mark = (BrnMark){{transform.a, transform.b, transform.c, transform.d},
                      {transform.tx, transform.ty},
                      {fill->color[0], fill->color[1]},
                      {shape.half.x, shape.half.y, shape.stroke_width, shape.hollow},
                      {stroke->color[0], stroke->color[1]},
                      brn_float_bits(shape.corner_radius),
                      shape.flags};
}

/* The same for a disc or a box, in a few nanoseconds where it has plain colours. `axes` may be NULL: not turned. */
__attribute__((always_inline)) static inline void brn_record_primitive(BrnCanvas *canvas, BrnVec2 centre,
                                                                       const BrnAffine *axes, BrnPrimitive shape,
                                                                       const BrnInk *fill, const BrnInk *stroke) {
    BrnMarks *marks = &canvas->recording.marks;
    if (canvas->direct && (fill->kind | stroke->kind) <= BRN_INK_COLOR && marks->count < marks->capacity) {
        BrnAffine transform = axes ? brn_affine_compose(canvas->pen.transform, *axes) : canvas->pen.transform;
        BrnVec2 origin = brn_affine_apply(canvas->pen.transform, centre);
        transform.tx = origin.x, transform.ty = origin.y;
        brn_mark_set(&marks->items[marks->count++], transform, shape, fill, stroke);
        return;
    }
    BrnAffine place = axes ? *axes : BRN_AFFINE_IDENTITY;
    place.tx = centre.x, place.ty = centre.y;
    BrnMark mark;
    brn_mark_set(&mark, place, shape, fill, stroke);
    brn_record(canvas, &mark, fill, stroke, NULL);
}

/* For a command that has one ink. */
void brn_record_command(BrnCanvas *canvas, BrnAffine place, uint32_t flags, const BrnInk *ink,
                        const BrnCommand *command);
void brn_record_bare(BrnCanvas *canvas, BrnCommand command); /* For one that takes no mark. */

static inline bool brn_pen_strokes(const BrnPen *pen) {
    return pen->stroke.kind != BRN_INK_NONE && pen->stroke_width > 0;
}
static inline uint32_t brn_pen_seams(const BrnPen *pen) { return pen->seamless ? BRN_MARK_SEAMLESS : 0; }
/* Whether the stroke depends on the distance along its line, which a mark's own pixels do not know. */
static inline bool brn_pen_follows_line(const BrnPen *pen) {
    return brn_pen_strokes(pen) && (pen->dash_count || pen->profile_count || pen->stroke.kind == BRN_INK_ALONG);
}

/* Copies the path into the recording, unless it is the one copied last. Empty, and reported, if it is not sound. */
BrnRange brn_record_path(BrnCanvas *canvas, const char *call, const BrnPath *path);
void brn_record_fill(BrnCanvas *canvas, BrnAffine place, BrnRange segments, uint32_t flags);
/* `widths` has a multiple for each segment, or is NULL. */
void brn_record_stroke(BrnCanvas *canvas, BrnAffine place, BrnRange segments, const float *widths);

static inline BrnPath *brn_scratch_path(BrnCanvas *canvas) {
    BRN_EMPTY(canvas->scratch);
    return &canvas->scratch;
}

#endif
