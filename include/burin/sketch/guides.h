/* Aids for finding one's way in 3D: an axis widget and a ground grid. */
#ifndef BURIN_SKETCH_GUIDES_H
#define BURIN_SKETCH_GUIDES_H

#include <burin/sketch/orbit.h>

/* Both, for the rig, after the scene. They show in a window, and never in an export or a recording. A click on the
 * widget turns the rig, and so does Control with 1 to 7. */
void brn_guides(BrnSketch *s, BrnOrbit *orbit);

/* The parts of that, which draw wherever they are called. The camera must have its part of the canvas set. */

/* At the camera's top right. `lit` is the BrnOrbitView that is under the pointer, or -1. */
void brn_axes(BrnSketch *s, BrnCamera camera, bool z_up, int lit);
/* The BrnOrbitView that a click there asks for, or -1. */
int brn_axes_view_at(BrnCamera camera, bool z_up, float x, float y);
BrnColor brn_axis_color(int axis);

/* Level lines at round coordinates, which fade out toward a circle of that radius. */
void brn_grid(BrnSketch *s, BrnDVec3 middle, double radius, bool z_up);
double brn_grid_step(double radius);

#endif
