/* Crowds of loose parts: foliage, gravel, greebles, a scene's small objects. Collapses would wear such parts down to
 * slivers and sheets, and the crowd would turn transparent. So a part that cannot lose more and keep its shape goes
 * whole, and those that remain grow by the area that was lost, which keeps how much of any view they cover (Cook,
 * Halstead, Planck and Ryu, "Stochastic Simplification of Aggregate Detail", 2007). The certificate comes after. */
#ifndef BRN_LOD_LOOSE_H
#define BRN_LOD_LOOSE_H

#include "lod/collapse/state.h"

/* In a history, as `to`: the part of the triangle `from` went whole. */
#define BRN_WHOLE_PART (BRN_LOD_NONE - 1)

/* Triangles that are joined by edges. Areas are doubled. */
typedef struct BrnPart {
    uint32_t first;                  /* Of its triangles, which BrnLooseCrowd.next links. */
    bool loose;                      /* At most one of its points is pinned or in another part, as a leaf's stalk is. */
    BrnRow facing;                   /* The sum of the faces that it had. Buried ones count in none of these. */
    float area_before, area, volume; /* The last two are estimates. The volume is 0 unless it is closed, and sixfold. */
    float gap;                       /* From the rest, when last measured, */
    uint32_t heir;                   /* and the triangle that was then nearest. */
} BrnPart;

typedef struct BrnLooseCrowd {
    BrnPart *parts; /* In the order of their first triangles. */
    uint32_t count;
    uint32_t *part_of, *next; /* For each triangle. */
} BrnLooseCrowd;

/* NULL unless the patch has many loose parts, or its mesh is one of many. */
BrnLooseCrowd *brn_find_crowd(const BrnPatch *patch);

/* If the collapse would spoil the shape of a loose part, one of that part's triangles. Otherwise BRN_LOD_NONE, and the
 * part's estimates take the collapse in. `lenient` objects only to halving a card or flattening a solid. */
uint32_t brn_spoiled_part(const BrnPatch *patch, BrnCollapse collapse, bool lenient);

/* How far from what remains the triangle's part would be once gone. Stops early if that is past `enough`. Infinite if
 * nothing would remain. */

float brn_part_removal_distance(BrnPatch *patch, uint32_t triangle, float enough);
/* Just after that distance was found to be enough. */
void brn_remove_part(BrnPatch *patch, uint32_t triangle, float distance);

/* A live triangle of another part, near the triangle in the patch's order and nearest the place. BRN_LOD_NONE if there
 * is none. */
uint32_t brn_nearby_other_part(const BrnPatch *patch, uint32_t triangle, BrnRow place, float *distance);

/* Enlarges small loose parts, in `positions`, by the area that they and their like have lost. Marks their points, and
 * returns the farthest move. */
float brn_grow_loose_parts(const BrnPatch *patch, BrnRow *positions, uint8_t *grown);

#endif
