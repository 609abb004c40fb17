#ifndef BRN_DRAW_TEXT_LAYOUT_H
#define BRN_DRAW_TEXT_LAYOUT_H

#include "draw/canvas.h"

/* Breaks the text into lines and aligns them on `anchor`, in the pen's style. Empty, and reported, on failure. */
BrnTextLayout brn_lay_out_text(BrnCanvas *canvas, const char *call, const char *text, BrnVec2 anchor);

#endif
