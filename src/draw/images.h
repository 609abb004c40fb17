#ifndef BRN_DRAW_IMAGES_H
#define BRN_DRAW_IMAGES_H

#include "draw/canvas.h"

/* Takes the pixels, which may be NULL for want of memory. */
BrnPicture *brn_picture_create(int width, int height, uint8_t *rgba);
/* NULL for a zero or stale handle. */
BrnPicture *brn_find_picture(BrnCanvas *canvas, BrnImage image);
/* Gives an image's paint the pen's tint and filter. */
void brn_paint_image_style(const BrnPen *pen, BrnPaint *paint);

#endif
