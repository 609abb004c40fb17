#ifndef BRN_RENDER_CORE_PICTURES_H
#define BRN_RENDER_CORE_PICTURES_H

#include "draw/effects/node.h"
#include "draw/recording.h"
#include "render/core/graph.h"

enum { BRN_MOST_STATES = 4 };

/* A node's result in one run of the graph. */
typedef struct BrnWorked {
    BrnTarget image, state[BRN_MOST_STATES];
    float density; /* Its pixels to a unit. */
} BrnWorked;

/* The renderer's form of a node. It has textures only if it stays. */
typedef struct BrnMade {
    BrnGraph *graph;
    BrnTexture image, state[BRN_MOST_STATES];
    float density, asked_density;
    BrnWorked worked;
    uint64_t run;
    float worked_density;
} BrnMade;

/* The share of its texture that is the picture. A node's pixels are square, so the last may not end where it does. */
BrnVec2 brn_picture_cover(const BrnPicture *picture);

/* The picture's texture, to bind. If the picture has changed, uploads it and adds the passes that make its mip levels.
 * The GPU's blank one stands in for NULL, and for a picture that cannot be had, which sets *problem. */
const BrnTexture *brn_picture_texture(BrnGpu *gpu, BrnGraph *graph, BrnPicture *picture, BrnPictureUse use,
                                      const char **problem);

#endif
