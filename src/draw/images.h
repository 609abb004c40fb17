#ifndef BRN_DRAW_IMAGES_H
#define BRN_DRAW_IMAGES_H

#include "draw/canvas.h"

#define BRN_NO_IMAGE "there is no such image, or it has been freed, or it was made in an earlier frame and not kept"
#define BRN_ONLY_FOR_POST "what is made from brn_frame_image is only for brn_post"

/* Takes the pixels, which may be NULL for want of memory. */
BrnPicture *brn_picture_create(int width, int height, uint8_t *rgba);
/* With a copy of the node. NULL if memory ran out. */
BrnPicture *brn_picture_of_node(const BrnNode *node, float pixel_scale);
/* Both ignore NULL. */
BrnPicture *brn_picture_hold(BrnPicture *picture);
void brn_picture_release(BrnPicture *picture);
/* Takes over one hold on the picture. If that is NULL, it reports that memory ran out. */
BrnImage brn_add_image(BrnCanvas *canvas, const char *call, BrnPicture *picture);
/* NULL for a zero or stale handle. */
BrnPicture *brn_find_picture(BrnCanvas *canvas, BrnImage image);
/* Gives an image's paint the pen's tint and filter. */
void brn_paint_image_style(const BrnPen *pen, BrnPaint *paint);

#endif
