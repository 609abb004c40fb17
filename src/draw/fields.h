/* A distance field is one mark, whose pixels run a small program in the recording's words: render/marks/fields.wgsl.
 *
 * The first word has where it ends. Each step starts with its FIELD_ kind, its way of joining, its amount and where the
 * next starts. A disc, a box or a group then has the transform that leads to it. */
#ifndef BRN_DRAW_FIELDS_H
#define BRN_DRAW_FIELDS_H

#include "draw/recording.h"

#include <burin/sketch/fields.h>

typedef struct BrnOpenField {
    BrnField field;
    BrnAffine frame; /* From its own coordinates to the canvas's. */
    uint32_t way;
    float amount;
    BrnBox2 bounds;
} BrnOpenField;

typedef struct BrnFields {
    BrnOpenField open[BRN_MAX_FIELD_DEPTH];
    uint32_t depth, refused, shape_count, first_word;
} BrnFields;

typedef struct BrnCanvas BrnCanvas;

/* In place of recording the mark, whose transform leads to the canvas. */
void brn_field_take(BrnCanvas *canvas, const BrnMark *mark, const BrnCommand *command);
void brn_canvas_end_fields(BrnCanvas *canvas); /* Reports and closes any that are open. */

#endif
