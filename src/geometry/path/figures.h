/* The outline of each shape of burin/sketch/shapes.h: its one definition, for filling, stroking and clipping alike.
 *
 * Each is closed, centred on the origin and made of lines and conics, and is added to an empty path. Sizes are not
 * negative. A shape with nothing in it adds nothing. */
#ifndef BRN_GEOMETRY_PATH_FIGURES_H
#define BRN_GEOMETRY_PATH_FIGURES_H

#include "geometry/path/path.h"

void brn_figure_ellipse(BrnPath *path, float rx, float ry);
void brn_figure_box(BrnPath *path, float width, float height, float corner_radius);
/* `inner_radius` is negative for a regular polygon. */
void brn_figure_star(BrnPath *path, float outer_radius, float inner_radius, int points);
void brn_figure_trapezoid(BrnPath *path, float top_width, float bottom_width, float height, float skew);
void brn_figure_stairs(BrnPath *path, float width, float height, int steps);
void brn_figure_cool_s(BrnPath *path, float height);
void brn_figure_rhombus(BrnPath *path, float width, float height, float corner_radius);
void brn_figure_vesica(BrnPath *path, float width, float height, float corner_radius);
void brn_figure_cross(BrnPath *path, float size, float thickness, float corner_radius);
void brn_figure_moon(BrnPath *path, float radius, float bite_radius, float offset, float corner_radius);
/* From the origin to `length` along +x. */
void brn_figure_capsule(BrnPath *path, float radius0, float radius1, float length);
void brn_figure_egg(BrnPath *path, float width, float height);
void brn_figure_heart(BrnPath *path, float width);
void brn_figure_cut_disk(BrnPath *path, float radius, float cut);
void brn_figure_horseshoe(BrnPath *path, float radius, float thickness, float opening, float arm_length);
void brn_figure_parabola(BrnPath *path, float width, float height);
void brn_figure_rounded_x(BrnPath *path, float size, float thickness);
void brn_figure_blobby_cross(BrnPath *path, float size, float tip_radius);
void brn_figure_tunnel(BrnPath *path, float width, float height);

#endif
