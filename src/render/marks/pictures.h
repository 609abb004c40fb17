#ifndef BRN_RENDER_MARKS_PICTURES_H
#define BRN_RENDER_MARKS_PICTURES_H

#include "draw/recording.h"
#include "render/core/graph.h"

typedef BRN_ARRAY(uint8_t) BrnTexels;

/* The picture's texture, to bind. If the picture has changed, uploads it and adds the passes that make its mip levels.
 * NULL if it is larger than the GPU allows, or memory ran out. `scratch` is memory to work in. */
WGPUBindGroup brn_picture_group(BrnGpu *gpu, BrnGraph *graph, BrnPicture *picture, BrnTexels *scratch);

#endif
