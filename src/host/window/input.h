/* SDL's events, as the input of a sketch's next frame. */
#ifndef BRN_HOST_WINDOW_INPUT_H
#define BRN_HOST_WINDOW_INPUT_H

#include "geometry/path/plane.h"

#include <burin/sketch/frame.h>

#include <SDL3/SDL.h>

/* `to_canvas` leads from the window's coordinates. */
void brn_input_take(BrnSketch *s, const SDL_Event *event, BrnAffine to_canvas);
/* Forgets what lasts for one frame. */
void brn_input_end_frame(BrnSketch *s);

#endif
