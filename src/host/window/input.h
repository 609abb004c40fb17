/* SDL's events, as the input of a sketch's next frame. */
#ifndef BRN_HOST_WINDOW_INPUT_H
#define BRN_HOST_WINDOW_INPUT_H

#include "host/input.h"

#include <SDL3/SDL.h>

/* `to_canvas` leads from the window's coordinates. */
void brn_input_take(BrnSketch *s, const SDL_Event *event, BrnAffine to_canvas);

#endif
