/* A page's events, as the input of a sketch's next frame. */
#ifndef BRN_HOST_WEB_INPUT_H
#define BRN_HOST_WEB_INPUT_H

#include "host/input.h"

typedef struct BrnWebInput {
    BrnSketch *sketch;
    BrnAffine to_canvas; /* From the page's pixels, at the element's corner. */
} BrnWebInput;

BrnWebInput *brn_web_input(void);

#endif
