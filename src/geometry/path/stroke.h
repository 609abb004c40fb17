/* A stroke as the outline of its ink. Filled under the non-zero rule, it has one coat wherever it meets itself. */
#ifndef BRN_GEOMETRY_PATH_STROKE_H
#define BRN_GEOMETRY_PATH_STROKE_H

#include "geometry/path/flatten.h"

#include <burin/sketch/style.h>

enum { BRN_MOST_DASHES_IN_CONTOUR = 1 << 20 };

typedef struct BrnStroke {
    float width, miter_limit;
    BrnJoin join;
    BrnCap cap;
    const float *dashes, *profile; /* An even number of dashes, whose sum is above 0. No profile, or two or more. */
    uint32_t dash_count, profile_count;
    float dash_offset;
    float tolerance;
} BrnStroke;

/* Memory to work in. */
typedef struct BrnStroker {
    BrnFlatContour dash, profiled;
} BrnStroker;

/* Adds loops that run clockwise around the ink. It may change the contour's headings, and applies the profile to it.
 * False if there would be too many dashes, or memory ran out. */
bool brn_stroke_contour(BrnStroker *stroker, BrnFlatContour *contour, const BrnStroke *stroke, BrnPolygons *out);
void brn_stroker_free(BrnStroker *stroker);

#endif
