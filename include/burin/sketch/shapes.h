/* Shapes, lines and paths. x and y are a shape's centre, except for the rectangles. Pointed shapes point up. */
#ifndef BURIN_SKETCH_SHAPES_H
#define BURIN_SKETCH_SHAPES_H

#include <burin/sketch/frame.h>
#include <burin/sketch/path.h>

enum { BRN_MAX_SIDES = 4096 };

/* The marker, in the stroke's paint and as wide as the stroke. */
void brn_point(BrnSketch *s, float x, float y);
/* Many points. colors and widths have one entry for each, or are NULL for the stroke's. */
void brn_points(BrnSketch *s, const BrnVec2 *points, const BrnColor *colors, const float *widths, int count);

void brn_circle(BrnSketch *s, float x, float y, float radius);
void brn_ellipse(BrnSketch *s, float x, float y, float rx, float ry);
void brn_ring(BrnSketch *s, float x, float y, float outer_radius, float inner_radius);
/* From the corner x, y. A negative width or height goes the other way. */
void brn_rect(BrnSketch *s, float x, float y, float width, float height);
void brn_rounded_rect(BrnSketch *s, float x, float y, float width, float height, float corner_radius);
void brn_oriented_box(BrnSketch *s, float x0, float y0, float x1, float y1, float thickness);

/* An open arc is filled like a chord, and stroked along the curve alone. */
typedef enum BrnArcMode { BRN_ARC_OPEN, BRN_ARC_CHORD, BRN_ARC_PIE } BrnArcMode;
void brn_arc(BrnSketch *s, float x, float y, float rx, float ry, float start, float stop, BrnArcMode mode);

void brn_triangle(BrnSketch *s, float x0, float y0, float x1, float y1, float x2, float y2);
void brn_isosceles(BrnSketch *s, float x, float y, float width, float height);
void brn_ngon(BrnSketch *s, float x, float y, float radius, int sides);
void brn_star(BrnSketch *s, float x, float y, float outer_radius, float inner_radius, int points);
void brn_trapezoid(BrnSketch *s, float x, float y, float top_width, float bottom_width, float height);
/* The top edge lies `skew` to the right of the bottom one. */
void brn_parallelogram(BrnSketch *s, float x, float y, float width, float height, float skew);
void brn_stairs(BrnSketch *s, float x, float y, float width, float height, int steps); /* Rising to the right. */
void brn_cool_s(BrnSketch *s, float x, float y, float height);

/* Rounding these keeps their width and height. */
void brn_rhombus(BrnSketch *s, float x, float y, float width, float height, float corner_radius);
void brn_vesica(BrnSketch *s, float x, float y, float width, float height, float corner_radius);
void brn_cross(BrnSketch *s, float x, float y, float size, float thickness, float corner_radius);
/* A disc, less a second one whose centre is `offset` to the right. */
void brn_moon(BrnSketch *s, float x, float y, float radius, float bite_radius, float offset, float corner_radius);

void brn_oriented_vesica(BrnSketch *s, float x0, float y0, float x1, float y1, float width);
void brn_uneven_capsule(BrnSketch *s, float x0, float y0, float radius0, float x1, float y1, float radius1);
void brn_egg(BrnSketch *s, float x, float y, float width, float height);
void brn_heart(BrnSketch *s, float x, float y, float width);
/* The part of a disc above a line that lies `cut` below its centre. */
void brn_cut_disk(BrnSketch *s, float x, float y, float radius, float cut);
/* A band around a circle, open at the bottom by an angle, whose ends run straight on for `arm_length`. */
void brn_horseshoe(BrnSketch *s, float x, float y, float radius, float thickness, float opening, float arm_length);
void brn_parabola(BrnSketch *s, float x, float y, float width, float height);
void brn_rounded_x(BrnSketch *s, float x, float y, float size, float thickness);
/* Four round tips of `tip_radius`, joined by hollow curves. */
void brn_blobby_cross(BrnSketch *s, float x, float y, float size, float tip_radius);
void brn_tunnel(BrnSketch *s, float x, float y, float width, float height);

/* These are stroked and never filled. */
void brn_line(BrnSketch *s, float x0, float y0, float x1, float y1);
void brn_bezier(BrnSketch *s, float x0, float y0, float c0x, float c0y, float c1x, float c1y, float x1, float y1);
void brn_polyline(BrnSketch *s, const BrnVec2 *points, int count);
/* A polyline with a multiple of the stroke's width at each point, such as a pen's pressure. */
void brn_ribbon(BrnSketch *s, const BrnVec2 *points, const float *multiples, int count);

void brn_polygon(BrnSketch *s, const BrnVec2 *points, int count);
/* A smooth curve through the points. Filled only if closed. */
void brn_curve(BrnSketch *s, const BrnVec2 *points, int count, bool closed);
/* Fills it as if every contour were closed, and then strokes it. */
void brn_path(BrnSketch *s, const BrnPath *path);
/* An empty path that the sketch owns, valid until the next call of this. */
BrnPath *brn_begin_path(BrnSketch *s);

#endif
