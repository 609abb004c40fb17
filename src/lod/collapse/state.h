/* A patch from the inside. Lengths are in units of about its size, so that no setting depends on the model's scale. */
#ifndef BRN_LOD_STATE_H
#define BRN_LOD_STATE_H

#include "lod/collapse/patch.h"
#include "lod/collapse/quadric.h"

enum { BRN_MAX_RING = 12, BRN_MAX_SIDES = 4 }; /* The highest valence, and most wedges, that the fan kernel takes. */

enum {
    BRN_POINT_PINNED = 1,
    BRN_POINT_STALE = 2,       /* Its fan changed since it was evaluated. */
    BRN_POINT_SEAM = 4,        /* It may have several wedges. */
    BRN_POINT_CONSTRAINED = 8, /* Its quadric has the planes of its borders and seams. */
    BRN_POINT_REMOVES = 16,    /* Its best collapse takes its whole fan, so the cost rests on triangles outside it. */
    BRN_POINT_BURIED = 32,     /* All its triangles are out of sight. */
    BRN_POINT_AWKWARD = 64,    /* The fan kernel found no collapse for it once, and is not asked again. */
};

/* What is out of sight costs this share as much to lose. A smaller one saves no more of a stack's outside, and lets its
 * certified error run further ahead of what shows. */
#define BRN_BURIED_SHARE 0x1p-2F

enum {
    BRN_WEDGE_CHANGED = 1,
    BRN_WEDGE_STRETCHED = 2, /* It, or one that it absorbed, crossed a UV seam. A fit could now leave its island. */
};

typedef struct BrnPoint {
    uint32_t first, count, capacity; /* Its fan: the corners at it, in BrnPatch.fans, in no order. */
    uint32_t flags;
    uint32_t target;      /* The point that it would best collapse onto. */
    float distance;       /* From the source after that collapse, estimated. */
    float error;          /* From the source now, over its fan, estimated. */
    uint32_t last_change; /* See brn_patch_last_change. */
} BrnPoint;

struct BrnPatch {
    BrnWorker *worker;
    BrnPatchDesc desc;
    BrnRow center;
    float scale;       /* A power of two. */
    uint32_t stride;   /* Of desc.wedges.values. */
    uint32_t channels; /* Those that are blended, which is all but the rows at the end. */
    uint32_t record_rows, quadric_rows;
    float weights[BRN_MAX_CHANNELS + 1], agreement[BRN_MAX_CHANNELS + 1];

    /* For each wedge. */
    BrnRow *records; /* Its position, then its weighted values. */
    BrnRow *attribute_quadrics;
    uint32_t *wedge_points;
    uint32_t *wedge_notes; /* Scratch for one operation. */
    uint8_t *wedge_flags;

    /* For each point. */
    BrnPoint *points;
    BrnRow *places;
    BrnRow *shape_quadrics;
    float *costs; /* Of its best collapse, when last evaluated. */
    float *gaps;  /* From other parts of the surface. */
    uint32_t *point_notes;
    float *posed;            /* If the mesh deforms: its places in the trial poses, */
    BrnRow *motion_quadrics; /* and the quadric that has those as its channels. */

    /* Corner 4t + k is triangle t's kth. Entry 4t + 3 is BRN_LOD_NONE, or once the triangle is gone, its heir. */
    uint32_t *corners;
    uint32_t *deaths; /* The triangles that are gone, in the order that they went. */
    uint32_t *slots;  /* For each corner, its place in its point's fan. */
    uint32_t *fans;
    uint32_t fans_used, fans_capacity, live_triangles;

    struct BrnFanBatch *batches; /* Plain and seamed. Unused lanes hold valid numbers. */
    struct BrnLooseCrowd *crowd; /* Or NULL. */
    BrnCollapse *history;
    uint32_t history_count;
    float distance_limit, cost_limit;
    float *prices; /* Or NULL. For each entry of `deaths`. */
    bool has_uvs, held_by_uvs;
    BrnUvAllowance allowance; /* Doubled, as brn_uv_trespass gives areas. */
    float least_cosine;       /* Between a triangle's normals before and after a collapse. */
};

static inline uint32_t brn_next_corner(uint32_t c) { return (c & ~3U) | (0x09U >> 2 * (c & 3) & 3); }
static inline uint32_t brn_previous_corner(uint32_t c) { return (c & ~3U) | (0x12U >> 2 * (c & 3) & 3); }
static inline uint32_t brn_corner_point(const BrnPatch *p, uint32_t c) { return p->wedge_points[p->corners[c]]; }
static inline const uint32_t *brn_fan(const BrnPatch *p, uint32_t point) { return p->fans + p->points[point].first; }
static inline bool brn_triangle_lives(const BrnPatch *p, uint32_t t) { return p->corners[4 * t + 3] == BRN_LOD_NONE; }

static inline bool brn_wedge_is_buried(const BrnPatch *p, uint32_t wedge) {
    return p->desc.settings->buried_parts && p->desc.settings->buried_parts[p->desc.wedges.parts[wedge]];
}

static inline bool brn_triangle_is_buried(const BrnPatch *p, size_t t) {
    return brn_wedge_is_buried(p, p->desc.corners[3 * t]);
}

static inline float brn_cost_share(const BrnPoint *point) {
    return point->flags & BRN_POINT_BURIED ? BRN_BURIED_SHARE : 1;
}

/* The other two points of a corner's triangle. */
typedef struct BrnOpposite {
    uint32_t next, previous;
} BrnOpposite;

static inline BrnOpposite brn_opposite(const BrnPatch *p, uint32_t c) {
    return (BrnOpposite){brn_corner_point(p, brn_next_corner(c)), brn_corner_point(p, brn_previous_corner(c))};
}

static inline bool brn_has(BrnOpposite o, uint32_t point) { return (o.next == point) | (o.previous == point); }

static inline void brn_retire_triangle(BrnPatch *p, uint32_t t, uint32_t heir) {
    p->corners[4 * t + 3] = heir;
    p->deaths[p->desc.triangle_count - p->live_triangles--] = t;
}

static inline void brn_touch(BrnPatch *p, uint32_t v, float error) {
    BrnPoint *point = &p->points[v];
    point->flags |= BRN_POINT_STALE;
    point->error = brn_maxf(point->error, error);
    point->last_change = p->history_count;
}

static inline void brn_leave_fan(BrnPatch *p, uint32_t c) {
    BrnPoint *point = &p->points[brn_corner_point(p, c)];
    uint32_t last = p->fans[point->first + --point->count];
    p->fans[point->first + p->slots[c]] = last;
    p->slots[last] = p->slots[c];
}

static inline void brn_remove_triangle(BrnPatch *p, uint32_t t, uint32_t heir) {
    for (uint32_t c = 4 * t; c < 4 * t + 3; c++)
        brn_leave_fan(p, c);
    brn_retire_triangle(p, t, heir);
}

/* The wedge's place in a list, to which it is added if it is new. A stale note names another wedge or lies past the
 * end. */
static inline uint32_t brn_number_wedge(BrnPatch *p, uint32_t *list, uint32_t *count, uint32_t wedge) {
    uint32_t at = p->wedge_notes[wedge] < *count ? p->wedge_notes[wedge] : *count;
    list[*count] = wedge;
    at = list[at] == wedge ? at : *count;
    *count += at == *count;
    return p->wedge_notes[wedge] = at;
}

/* Twice the area, along the normal. */
static inline BrnRow brn_face(const BrnPatch *p, uint32_t first, BrnOpposite o) {
    return brn_row_cross(p->places[o.next] - p->places[first], p->places[o.previous] - p->places[first]);
}

static inline BrnRow *brn_record(const BrnPatch *p, uint32_t wedge) {
    return p->records + (size_t)wedge * p->record_rows;
}

static inline float *brn_values(const BrnPatch *p, uint32_t wedge) { return (float *)(brn_record(p, wedge) + 1); }

static inline BrnRow *brn_attribute_quadric(const BrnPatch *p, uint32_t wedge) {
    return p->attribute_quadrics + (size_t)wedge * p->quadric_rows;
}

static inline BrnRow *brn_shape_quadric(const BrnPatch *p, uint32_t point) {
    return p->shape_quadrics + (size_t)point * BRN_QUADRIC_HEADER;
}

/* How a collapse's measures combine; the scalar and vector evaluations both expand these. The factors came from a
 * search for the fewest triangles at a certified error, over scans and assemblies. Its optimum is broad.
 *
 * `step` is the distance between the fans before and after, and `error` what the old fan already had. `planes`, the
 * root-mean-square distance from every plane that the point has absorbed, remembers what `error` blurs. `appearance`
 * is the root of the attribute quadric, a length too. The edge's length breaks ties where all else is flat. */
#define BRN_COLLAPSE_DISTANCE(max, step, planes, error) max((step) + 0.6F * (error), 1.3F * (planes))
#define BRN_COLLAPSE_COST(max, min, distance, appearance, length)                                                      \
    (max(distance, appearance) + 0.45F * min(distance, appearance) + 0.004F * (length))

/* At seams, rims and folds the planes are stricter, and charging the carried error in full as well costs a tenth more
 * triangles on CAD. */
#define BRN_IRREGULAR_CARRY 0.5F

/* Up to BRN_MAX_LANES points of one valence, each with one closed ring of neighbours. */
typedef struct BrnFanBatch {
    uint32_t count;
    uint32_t most_sides; /* 0: each point has one wedge, and no seam meets it. */
    uint32_t points[BRN_MAX_LANES], sides[BRN_MAX_LANES], wedges[BRN_MAX_SIDES][BRN_MAX_LANES];
    uint32_t rings[BRN_MAX_RING][BRN_MAX_LANES]; /* A wedge of each neighbour. */
    /* With sides: for each of the point's wedges, the one at each neighbour that it would merge with, or itself. */
    uint32_t matches[BRN_MAX_SIDES][BRN_MAX_RING][BRN_MAX_LANES];
    /* Results. */
    int32_t best[BRN_MAX_LANES]; /* A place in the ring. Negative: the fan needs the general evaluation. */
    float costs[BRN_MAX_LANES], distances[BRN_MAX_LANES];
} BrnFanBatch;

typedef void BrnFanKernel(const BrnPatch *patch, BrnFanBatch *batch, uint32_t valence);
BRN_LANES_DECLARE(BrnFanKernel, brn_evaluate_fans);
typedef void BrnQuadricKernel(BrnPatch *patch);
BRN_LANES_DECLARE(BrnQuadricKernel, brn_sum_quadrics);

/* Sets the point's cost, target and distance, whatever its fan is like. `search`: measure its gap first. */
void brn_evaluate_general(BrnPatch *patch, uint32_t v, bool search);

/* Adds the planes of the point's rims and seams to its quadric, unless it has them. */
void brn_constrain(BrnPatch *patch, uint32_t v);
/* The same for one edge of a closed ring, between two of the point's corners, if it is a seam. */
void brn_constrain_seam(BrnPatch *patch, uint32_t v, uint32_t arriving, uint32_t leaving);

/* Sets the cost, target and distance of those of the points that are stale. */
void brn_evaluate(BrnPatch *patch, const uint32_t *points, uint32_t count);

bool brn_collapse_is_legal(BrnPatch *patch, BrnCollapse collapse);

bool brn_collapse_obeys_rules(BrnPatch *patch, BrnCollapse collapse);
static inline bool brn_breaks_rules(BrnPatch *p, BrnCollapse collapse) {
    return p->desc.settings->rules && !brn_collapse_obeys_rules(p, collapse);
}

/* A distance alone would let a thin solid end as a sheet, which vanishes from the side. */
bool brn_flattens_last_solid(const BrnPatch *patch, BrnCollapse collapse);

/* An edge between pinned points may be shared with other groups. When its triangle goes, another must take the edge
 * over, running the same way and with the same wedges at both ends. */
bool brn_keeps_pinned_edges(BrnPatch *patch, BrnCollapse collapse);

/* Whether no triangle at `point` flips or flattens when it moves onto a neighbour, or if that is BRN_LOD_NONE, freely.
 */
bool brn_fan_survives_move(BrnPatch *patch, uint32_t point, BrnRow move, uint32_t onto);

/* For each wedge at `from`, notes the wedge at `to` that shares a triangle with it, or BRN_LOD_NONE. */
void brn_match_wedges(BrnPatch *patch, BrnCollapse collapse);

/* A live triangle near the point that does not touch it or `other`, and its distance. BRN_LOD_NONE if there is none. */
uint32_t brn_nearby_triangle(const BrnPatch *patch, uint32_t point, uint32_t other, float *distance);

/* Walks from a triangle, or its live heir, toward a place. Returns where it ends, and the corners' weights there. */
uint32_t brn_locate(const BrnPatch *patch, uint32_t t, BrnRow place, BrnRow *weights);

/* Updates the places and `positions`, and marks the points that may have moved. */
void brn_place_points(BrnPatch *patch, const BrnSamples *samples, BrnRow *positions, uint8_t *moved);

/* Whether the wedge, which has no match, is its UV island's last hold on the point. After brn_match_wedges. */
bool brn_leaves_island(const BrnPatch *patch, uint32_t point, uint32_t wedge, int attribute);
/* Twice the area that the collapse would take from one UV island and give to another. */
float brn_uv_trespass(BrnPatch *patch, BrnCollapse collapse);

/* Sets the result's deviations and appearance, given each wedge's new values. */
void brn_measure_deviations(const BrnPatch *patch, const float *fitted, BrnPatchResult *result);

/* Fills `posed` and `motion_quadrics`. */
void brn_start_motion(BrnPatch *patch);
/* The root-mean-square distance, over the trial poses, that the collapse leaves from what the point has absorbed. */
float brn_motion_distance(const BrnPatch *patch, BrnCollapse collapse);
void brn_merge_motion(BrnPatch *patch, BrnCollapse collapse);

static inline bool brn_wedges_differ_at(const BrnPatch *p, size_t a, size_t b, int attribute, size_t channel) {
    int32_t offset = p->desc.settings->layout.offsets[attribute];
    const float *values = p->desc.wedges.values;
    return offset >= 0 &&
           values[a * p->stride + (size_t)offset + channel] != values[b * p->stride + (size_t)offset + channel];
}

/* Wedges that differ in their part, or in a value that is never blended, cannot merge. */
static inline bool brn_wedges_may_merge(const BrnPatch *p, uint32_t a, uint32_t b) {
    return p->desc.wedges.parts[a] == p->desc.wedges.parts[b] && !brn_wedges_differ_at(p, a, b, BRN_TANGENT, 3) &&
           !brn_wedges_differ_at(p, a, b, BRN_ROWS, 1);
}

/* Takes `trespass` from the UV allowance. */
void brn_commit(BrnPatch *patch, BrnCollapse collapse, float trespass);

/* Where solids touch, collapses press their walls together. Leaves one layer of each winding at the point. */
void brn_thin_walls(BrnPatch *patch, uint32_t point);
/* Removes exact copies of triangles, throughout the patch. */
void brn_thin_copies(BrnPatch *patch);

#endif
