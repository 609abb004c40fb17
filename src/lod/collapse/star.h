/* A point's fan laid out for trying moves, whatever its topology: on a border or seam, folded, two-sided or
 * non-manifold. */
#ifndef BRN_LOD_STAR_H
#define BRN_LOD_STAR_H

#include "lod/collapse/state.h"

typedef struct BrnNeighbour {
    BrnRow offset;
    /* The sum, and the first, of the unit normals of the edge's triangles, negated for those that arrive along it. They
     * cancel where the surface runs on smoothly. */
    BrnRow turn, first_turn;
    uint32_t point, uses, first_blade;
} BrnNeighbour;

/* A triangle of the fan. */
typedef struct BrnBlade {
    BrnRow normal;      /* Unit, and then twice the area. */
    uint32_t ends[2];   /* Its next and previous corners, as neighbours, */
    uint32_t wedges[2]; /* and their wedges. */
    uint32_t own;       /* Its wedge at the point, as a place in BrnStar.wedges. */
} BrnBlade;

typedef struct BrnStar {
    uint32_t point, blade_count, neighbour_count, wedge_count;
    BrnBlade *blades;
    BrnNeighbour *neighbours;
    uint32_t *wedges;
    BrnRow normal;  /* Zero at a corner or crease, where no one direction speaks for the fan. */
    BrnRow outward; /* The sum of its faces, and then of their areas. Walls between touching solids cancel in it. */
} BrnStar;

/* In the worker's scratch. */
BrnStar brn_star_of(BrnPatch *patch, uint32_t point);

/* Whether the edge is open or sharply folded. */
static inline bool brn_is_rim(const BrnNeighbour *n) {
    return brn_row_dot(n->turn, n->turn) > 0.64F * (float)n->uses * (float)n->uses;
}

/* How far from what remains the collapse leaves anything that it removes outright. For a whole part, that rests on the
 * point's gap, which is 0 until it is measured and may since have grown. */
float brn_removal_distance(const BrnPatch *patch, const BrnStar *star, uint32_t onto);
void brn_measure_gap(BrnPatch *patch, const BrnStar *star);

/* Moves of a star's point. One onto a neighbour is a collapse, and the triangles on that edge are left out. */
typedef struct BrnTrials {
    uint32_t count;
    BrnRow moves[BRN_MAX_LANES];
    uint32_t neighbours[BRN_MAX_LANES]; /* Or BRN_LOD_NONE. */
    /* From the point to the triangles after the move, and to their rim. Infinite if one would flip or flatten. */
    float steps[BRN_MAX_LANES];
    float planes[BRN_MAX_LANES], appearances[BRN_MAX_LANES]; /* As in BRN_COLLAPSE_DISTANCE and BRN_COLLAPSE_COST. */
} BrnTrials;

typedef void BrnTrialKernel(const BrnPatch *patch, const BrnStar *star, BrnTrials *trials);
BRN_LANES_DECLARE(BrnTrialKernel, brn_try_shapes);   /* Sets the steps. */
BRN_LANES_DECLARE(BrnTrialKernel, brn_try_quadrics); /* Sets the planes and appearances. */

#endif
