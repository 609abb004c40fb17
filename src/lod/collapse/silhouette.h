/* How much of a view some triangles cover, counted at a grid of points in each of a fixed series of views. */
#ifndef BRN_LOD_SILHOUETTE_H
#define BRN_LOD_SILHOUETTE_H

#include "base/isa.h"
#include "base/row.h"

/* `corners` has 3 for each triangle. What lies outside the unit ball may be missed. */
typedef uint32_t BrnSilhouetteKernel(const BrnRow *corners, uint32_t triangle_count, uint32_t view);
BRN_LANES_DECLARE(BrnSilhouetteKernel, brn_silhouette_points);

#endif
