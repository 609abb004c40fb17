/* The simplifier: edge collapses on a piece of surface whose pinned points stay as they are.
 *
 * Costs only order the work. Nothing that the compiler declares depends on them: see certify/. */
#ifndef BRN_LOD_PATCH_H
#define BRN_LOD_PATCH_H

#include "base/isa.h"
#include "base/row.h"
#include "lod/collapse/poses.h"
#include "lod/lod.h"

enum { BRN_MAX_CHANNELS = 17 };

/* Where each attribute lies among a wedge's floats, its channels. */
typedef struct BrnLayout {
    uint32_t channels;
    int32_t offsets[BRN_ATTRIBUTE_COUNT]; /* Negative: absent. */
} BrnLayout;

/* Wedges, as parallel arrays. */
typedef struct BrnWedges {
    uint32_t count;
    BrnRow *positions; /* The fourth number is 0. */
    float *values;     /* BrnLayout.channels for each. */
    uint32_t *points, *parts;
} BrnWedges;

/* What every patch of a mesh has in common. */
typedef struct BrnPatchSettings {
    BrnLayout layout;
    BrnReduceOptions options;
    float grid;
    BrnIsa isa;
    bool parts_are_objects;      /* And not materials. */
    bool one_of_many;            /* As in BrnLodInput. */
    const uint8_t *buried_parts; /* Likewise. */
    const BrnPoses *poses;       /* NULL unless the mesh deforms. */
    const BrnLodRules *rules;    /* Or NULL. */
} BrnPatchSettings;

typedef struct BrnPatchDesc {
    const BrnPatchSettings *settings;
    BrnWedges wedges; /* Changed in place by brn_patch_finish, except at pinned points. */
    uint32_t point_count, triangle_count;
    const uint32_t *corners; /* 3 wedges for each triangle. */
    const uint8_t *pinned;   /* For each point. Edges between pinned points stay too. */
    const float *errors;     /* For each triangle: about how far it is from the source already. */
} BrnPatchDesc;

typedef struct BrnCollapse {
    uint32_t from, to; /* Points. */
} BrnCollapse;

typedef struct BrnPatchResult {
    uint32_t triangle_count; /* At least 1. */
    uint32_t *corners;       /* 3 wedges for each triangle, in the input's order. */
    uint32_t *heirs;         /* For each input triangle, an output triangle at or near its place. */
    float normal_deviation, uv_deviation, color_deviation, appearance; /* From the input. */
    float growth;         /* The farthest that a loose part's vertex moved, in making up for parts that went. */
    float posed_distance; /* The largest estimate in the trial poses, if the mesh deforms. */
    double uv_allowance;  /* The area that is left. */
} BrnPatchResult;

/* Points of the source that the patch stands for, each with an input triangle near it. */
typedef struct BrnSamples {
    uint32_t count;
    BrnRow *points;
    uint32_t *triangles;
} BrnSamples;

typedef struct BrnPatch BrnPatch;

/* A patch and its result live in the worker's scratch. */
BrnPatch *brn_patch_create(BrnWorker *worker, const BrnPatchDesc *desc);

/* How much area may come to show another UV island's texture. */
typedef struct BrnUvAllowance {
    double area, earned; /* The second is added for each triangle that goes without any doing so. */
} BrnUvAllowance;

/* Sets how far from the source a collapse may be estimated to end, what it may cost, which is a length too, and the
 * allowance. All start infinite. */
void brn_patch_limit(BrnPatch *patch, double distance, float cost, BrnUvAllowance allowance);

/* Collapses, cheapest first, down to `triangles` or as far as the limits allow. Returns what held it. */
BrnLodStall brn_patch_reduce(BrnPatch *patch, uint32_t triangles);

/* Has the patch list the cost at which each triangle goes, in that order. `prices` has room for all; the rest are 0. */
void brn_patch_record_prices(BrnPatch *patch, float *prices);

/* Fits the attributes, after moving the vertices to fit `samples` unless that is NULL. */
BrnPatchResult brn_patch_finish(BrnPatch *patch, const BrnSamples *samples);

/* The collapses so far, in order. */
const BrnCollapse *brn_patch_history(const BrnPatch *patch, uint32_t *count);

/* Repeats another patch's history on the same input, leaving out entries whose `to` is BRN_LOD_NONE, and those that
 * this makes illegal. */
void brn_patch_replay(BrnPatch *patch, const BrnCollapse *history, uint32_t count);

/* The place in the history of the last collapse that changed a triangle at the point, or BRN_LOD_NONE. */
uint32_t brn_patch_last_change(const BrnPatch *patch, uint32_t point);

#endif
