#ifndef BRN_DRAW_SHAPES_H
#define BRN_DRAW_SHAPES_H

#include "draw/record.h"

/* Fills and strokes the outline in the canvas's scratch path as one analytic shape. `model` is BRN_MARK_SEAMLESS or 0.
 */
void brn_draw_figure(BrnCanvas *canvas, const char *call, BrnAffine place, uint32_t model);

#endif
