/* What a mesh covers when seen along each of its axes. */
#ifndef BRN_COMPILE_REDUCED_SILHOUETTES_H
#define BRN_COMPILE_REDUCED_SILHOUETTES_H

#include "compile/reduced/extent.h"
#include "lod/lod.h"

enum { BRN_SILHOUETTE_PIXELS = 256 };

/* A view starts at the frame's low corner, and spans the longer of its two sides with square pixels, or fits both. */
typedef enum BrnPixels { BRN_SQUARE_PIXELS, BRN_FITTED_PIXELS } BrnPixels;

typedef struct BrnSilhouettes {
    BrnExtent frame;
    BrnPixels pixels;
    uint64_t rows[3][BRN_SILHOUETTE_PIXELS][BRN_SILHOUETTE_PIXELS / 64];
    uint32_t covered[3];
    double pixel_area[3];
} BrnSilhouettes;

/* In the worker's scratch. The frame must hold the mesh. */
const BrnSilhouettes *brn_silhouettes_of(BrnWorker *worker, const BrnMeshData *mesh, BrnExtent frame, BrnPixels pixels);

/* For each view, the pixels that only one mesh covers, as a share of those that the source does. `drawn` is the
 * source's. A candidate that leaves that frame widens it. */
void brn_silhouette_changes(BrnWorker *worker, const BrnMeshData *source, const BrnSilhouettes *drawn,
                            const BrnMeshData *candidate, double shares[3]);

/* The area by which a collapse would move the outline of a solid in each view, if nothing hid it. */
void brn_outline_change(const BrnLodFan *fan, double areas[3]);

#endif
