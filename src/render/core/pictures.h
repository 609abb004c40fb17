#ifndef BRN_RENDER_CORE_PICTURES_H
#define BRN_RENDER_CORE_PICTURES_H

#include "draw/recording.h"
#include "render/core/graph.h"

/* The picture's texture, to bind. If the picture has changed, uploads it and adds the passes that make its mip levels.
 * The GPU's blank one stands in for NULL, and for a picture that cannot be had, which sets *problem. */
const BrnTexture *brn_picture_texture(BrnGpu *gpu, BrnGraph *graph, BrnPicture *picture, BrnPictureUse use,
                                      const char **problem);

#endif
