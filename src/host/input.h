/* The input of a sketch's next frame, whichever system it comes from. */
#ifndef BRN_HOST_INPUT_H
#define BRN_HOST_INPUT_H

#include "geometry/path/plane.h"

#include <burin/sketch/frame.h>

/* A key, or a mouse button once the pointer is in its place. Ignores 0. */
void brn_input_key(BrnSketch *s, int key, bool down);
/* `to_canvas` leads from the coordinates of x and y. */
void brn_input_pointer(BrnSketch *s, BrnAffine to_canvas, float x, float y, float pressure);
/* Forgets what lasts for one frame. */
void brn_input_end_frame(BrnSketch *s);

#endif
