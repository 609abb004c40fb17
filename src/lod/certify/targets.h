/* Triangles prepared for measuring distances to them: a frame each, links to neighbours, and a tree of boxes. */
#ifndef BRN_LOD_TARGETS_H
#define BRN_LOD_TARGETS_H

#include "base/isa.h"
#include "base/row.h"
#include "lod/lod.h"

/* In its frame a triangle is (0, 0), (length, 0), (apex x, apex y), with its longest edge first. */
enum {
    BRN_TARGET_ORIGIN,     /* And the length. */
    BRN_TARGET_X,          /* And the apex's x. */
    BRN_TARGET_Y,          /* And the apex's y. */
    BRN_TARGET_LEAN,       /* How the plane that bisects each edge's angle leans. Then the radius. */
    BRN_TARGET_NEIGHBOURS, /* Integers. Negative: none, or one folded flat against this. */
    BRN_TARGET_ROWS
};

/* The distance computed in a frame is wrong by less than this times the triangle's length plus that distance. */
#define BRN_FRAME_ROUNDING 0x1p-19F

enum { BRN_BRANCHES = 16, BRN_TREE_DEPTH = 8 };

typedef struct BrnBoxes {
    float low[3][BRN_BRANCHES], high[3][BRN_BRANCHES], least_radius[BRN_BRANCHES];
} BrnBoxes;

/* A triangle list in a spatially coherent order. */
typedef struct BrnFaces {
    const BrnRow *points;
    const uint32_t *corners; /* 3 points for each. */
    uint32_t point_count, count;
} BrnFaces;

typedef struct BrnTargets {
    uint32_t count, depth;
    BrnRow *rows;
    BrnBoxes *tree[BRN_TREE_DEPTH]; /* Level 0 boxes runs of triangles; the last level is one node. */
} BrnTargets;

/* What lies across half-edge 3t + k: a triangle on the same two points, and its third point. */
typedef struct BrnAcross {
    uint32_t triangle; /* BRN_LOD_NONE on an open border, */
    uint32_t point;    /* and this is then 0. */
} BrnAcross;

/* In the worker's scratch. */
BrnAcross *brn_pair_edges(BrnWorker *worker, const BrnFaces *triangles);

/* `radii`, which may be NULL, are added to every distance to their triangles. In the worker's scratch. */
BrnTargets brn_targets_build(BrnWorker *worker, BrnIsa isa, const BrnFaces *triangles, const float *radii);

/* Fills rows and level 0 of the tree, for `count` triangles from `first`, a multiple of BRN_BRANCHES. */
typedef void BrnFrameKernel(BrnTargets *targets, const BrnFaces *triangles, const BrnAcross *across, const float *radii,
                            uint32_t first, uint32_t count);
BRN_LANES_DECLARE(BrnFrameKernel, brn_frame_targets);

typedef struct BrnNearestTarget {
    uint32_t target;
    float distance;
    uint32_t runs_left; /* Of BRN_BRANCHES triangles. The search gives up when it has looked at so many. */
} BrnNearestTarget;

/* Replaces the target and lowers the distance if some triangle, with its radius, is nearer than that. */
typedef void BrnNearestKernel(const BrnTargets *targets, BrnRow point, BrnNearestTarget *nearest);
BRN_LANES_DECLARE(BrnNearestKernel, brn_nearest_target);

#endif
