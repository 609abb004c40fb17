/* Shapes that merge instead of stacking. Between the two calls, each filled shape joins one distance field, which is
 * then drawn as a single shape: with the stroke, and any gradient or image, that the style had at the beginning.
 * Otherwise the shapes' own colours melt into each other. A field within a field is one shape of it. */
#ifndef BURIN_SKETCH_FIELDS_H
#define BURIN_SKETCH_FIELDS_H

#include <burin/sketch/frame.h>
#include <burin/sketch/path.h>

enum { BRN_MAX_FIELD_DEPTH = 16, BRN_MAX_FIELD_SHAPES = 256 };

/* What is done to the whole of a field, in this order, about the origin where it begins. The zero value does nothing.
 */
typedef struct BrnField {
    float grow;              /* Moves its outline out, which rounds its corners, or in. */
    BrnVec2 stretch;         /* Parts it along each axis, and fills a gap of that width. */
    bool mirror_x, mirror_y; /* What lies on the positive side of that coordinate is on the other side too. */
    int folds;               /* The wedge about the positive x axis is repeated around the origin. */
    int columns, rows;       /* The cell about the origin is repeated in a grid, whose middle is there, */
    BrnVec2 spacing;         /* this far apart. */
} BrnField;

void brn_begin_field(BrnSketch *s, BrnField field);
void brn_end_field(BrnSketch *s);

/* How the shapes that follow meet what the field has so far. They blend where they are within `melt` of it. A field
 * starts by adding, without melting. */
void brn_field_add(BrnSketch *s, float melt);
void brn_field_carve(BrnSketch *s, float melt);
void brn_field_intersect(BrnSketch *s, float melt);
/* It turns into the next shape by that share, from 0 to 1. */
void brn_field_morph(BrnSketch *s, float share);

#endif
