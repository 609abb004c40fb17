/* Buildings are mostly small flat polygons, on which Open CASCADE's mesher spends half the time of a build. Unlike
 * formats/common/polygon.h, this takes holes and doubles, makes no sliver where points lie in a line, and gives up on a
 * doubtful outline, which the mesher then gets. This header is also C++. */
#ifndef BRN_FORMATS_MODULES_IFC_POLYGON_H
#define BRN_FORMATS_MODULES_IFC_POLYGON_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { BRN_POLYGON_MOST_POINTS = 256 }; /* The time grows faster than their square. */

typedef struct BrnPolygon {
    uint32_t point_count, loop_count;
    double points[BRN_POLYGON_MOST_POINTS][3];
    uint32_t loop_ends[BRN_POLYGON_MOST_POINTS / 3];
    /* The results: */
    uint32_t triangle_count, indices[5 * BRN_POLYGON_MOST_POINTS];
    double normal[3]; /* Of the largest loop, which is the outer one. Not of unit length. */
} BrnPolygon;

/* These add to a polygon whose counts start at zero. False if it gets too large, or a loop has no three points. */
bool brn_polygon_add_point(BrnPolygon *polygon, const double point[3]);
bool brn_polygon_end_loop(BrnPolygon *polygon);
/* Every point is used, and the triangles wind as the outer loop does. False if it has no area or crosses itself. */
bool brn_polygon_triangulate(BrnPolygon *polygon);

#ifdef __cplusplus
}
#endif

#endif
