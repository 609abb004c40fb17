/* What the library's own code does with paths, beyond the public builder. */
#ifndef BRN_GEOMETRY_PATH_PATH_H
#define BRN_GEOMETRY_PATH_PATH_H

#include "base/array.h"
#include "geometry/path/plane.h"

/* Far beyond any canvas, and small enough that a product of two is a finite float. */
#define BRN_MOST_COORDINATE 1e15F

typedef struct BrnSegments {
    const BrnSegment *items;
    uint32_t count;
} BrnSegments;

static inline BrnSegments brn_path_segments(const BrnPath *path) { return (BrnSegments){path->items, path->count}; }

static inline void brn_path_line_to(BrnPath *path, BrnVec2 to) { brn_path_line(path, to.x, to.y); }
void brn_path_conic(BrnPath *path, BrnVec2 control, float weight, BrnVec2 to);
/* A line to the circle's point in the unit direction `from`, then the arc to `to`: clockwise, or not, if the radius is
 * negative. Equal directions give no arc. */
void brn_path_circle_arc(BrnPath *path, BrnVec2 centre, float radius, BrnVec2 from, BrnVec2 to);
/* Moves the segments from `first` on. */
void brn_path_transform(BrnPath *path, uint32_t first, BrnAffine transform);

/* Of the points and control points. False if one is not a number or is beyond BRN_MOST_COORDINATE. */
bool brn_segments_bounds(BrnSegments segments, BrnBox2 *out);

#endif
