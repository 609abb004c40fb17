/* What the rest of the compiler calls: a certified hierarchy of clusters, or one certified level, from one mesh.
 *
 * The hierarchy is a graph of groups. A group is a set of clusters, its members, that were simplified together; the
 * clusters that came out name it as their producer and share its bounds. A cut draws a cluster when its own group is
 * too coarse for the view and its producer is not (or it has none). Errors and spheres grow from producer to group, so
 * any test that is monotonic in them gives a surface without cracks.
 *
 * The calls run inside a job (base/tasks.h), and their results belong to it. Input must be valid: indices in range,
 * finite values, at least one triangle. The same input gives the same result on any thread count and instruction set.
 */
#ifndef BRN_LOD_LOD_H
#define BRN_LOD_LOD_H

#include "base/tasks.h"
#include "base/vector.h"

#include <burin/mesh.h>

enum { BRN_CLUSTER_TRIANGLES = 128, BRN_CLUSTER_VERTICES = 255, BRN_GROUP_CLUSTERS = 64 };
enum { BRN_BOX_TRIANGLES = 12 }; /* The least that a whole object is brought to in one step. */
#define BRN_LOD_NONE UINT32_MAX

/* What a simplified surface promises. Every field is at least that of whatever the surface was made from. */
typedef struct BrnLodBounds {
    float center[3], radius; /* Holds the surface, and the sphere of everything that it stands for. */
    float error;             /* The certified two-sided distance from the source. */
    /* Measured, not certified: root-mean-square over the area, accumulated over the levels. */
    float normal_deviation; /* Length of the difference between unit normals. */
    float uv_deviation, color_deviation;
    float appearance; /* The length over which those differences, and any of material, show. */
} BrnLodBounds;

typedef struct BrnLodCluster {
    uint32_t producer; /* A lower group index than the cluster's own group, or BRN_LOD_NONE at the finest level. */
    uint32_t leaf;     /* Which of the caller's leaves this is, or BRN_LOD_NONE. */
    uint32_t vertex_count, triangle_count;
    float center[3], radius; /* Holds the cluster's own triangles, for culling. */
} BrnLodCluster;

typedef struct BrnLodGroup {
    BrnLodBounds bounds; /* Of what replaces the members. A root has no replacement: its error is INFINITY. */
    uint32_t level;      /* Of the members; 0 is the finest. */
    uint32_t first_cluster, cluster_count;
    uint32_t ticket; /* What the sink returned for the members' geometry. BRN_LOD_NONE if all are leaves. */
} BrnLodGroup;

/* The geometry of one group's members other than leaves, one cluster after another, in the order of
 * BrnLodHierarchy.clusters. */
typedef struct BrnLodGeometry {
    uint32_t level, cluster_count;
    const uint32_t *vertex_counts, *triangle_counts; /* For each cluster. */
    uint32_t vertex_count, triangle_count;           /* Their sums. A vertex that clusters share is repeated in each. */
    const uint32_t *wedges; /* For each vertex, a number below vertex_count that its repeats share, by first use. */
    const float *positions;
    const float *attributes[BRN_ATTRIBUTE_COUNT];
    const uint8_t *corners; /* 3 per triangle, counted from the cluster's first vertex. Vertices come by first use. */
    const uint32_t *parts;  /* 1 per triangle. No vertex is used by two parts. */
} BrnLodGeometry;

/* Receives geometry as soon as it is final, on any thread, in any order and concurrently. The arrays last for the call
 * only. Returns a number of the caller's choosing. It may use the worker's scratch, and may abandon the job. */
typedef uint32_t BrnLodSink(BrnWorker *worker, void *context, const BrnLodGeometry *geometry);

/* A cluster that the caller made: the root of one placed object, when building the levels above a scene's meshes. */
typedef struct BrnLodLeaf {
    uint32_t triangle_count; /* The next so many triangles of the mesh. Within the cluster limits. */
    BrnLodBounds bounds;     /* What those triangles already promise. */
} BrnLodLeaf;

/* A collapse as the point that goes sees it, in the mesh's units. */
typedef struct BrnLodFan {
    BrnVec3 move;
    uint32_t count;
    const BrnVec3 *spokes; /* For each triangle at the point, the ways to its next and its previous corner. */
} BrnLodFan;

/* What brn_lod_simplify must keep besides its error, which must be finite. Under rules the topology stays too: no hole
 * closes, no part goes and no plate becomes a sheet. The functions are called from one task. */
typedef struct BrnLodRules {
    bool (*allows)(void *context, const BrnLodFan *fan);
    /* Marks triangles whose last collapses are to be taken back, as are those of a triangle beyond the error. */
    void (*find_faults)(BrnWorker *worker, void *context, const BrnMeshData *mesh, bool *faulty);
    void *context;
    double aim;    /* Collapses stop at this share of the error. Below 1, fewer have to be taken back. */
    bool one_step; /* In place of a few, each guided by a certificate of the last. */
} BrnLodRules;

typedef struct BrnLodInput {
    BrnMeshData mesh;
    BrnReduceOptions options;
    const BrnMotion *motion; /* Or NULL. Orders the collapses; the errors are those of the mesh as it is given. */
    double position_error;   /* How far the positions already are from the true source. Joins every bound. */
    /* Optional. Leaves become the finest clusters as they are, and no two of them are welded together. */
    const BrnLodLeaf *leaves;
    uint32_t leaf_count;
    const uint8_t *buried_parts; /* Optional. For each part, whether its triangles are out of sight, and go first. */
    bool one_of_many;            /* The mesh is a member of a crowd, so it keeps its area when little is left of it. */
    uint32_t block_triangles;    /* The largest block. 0: the default. Tests lower it, to meet block borders. */
    const BrnLodRules *rules;    /* Or NULL. */
} BrnLodInput;

/* Why a reduction ended above its target. */
typedef enum BrnLodStall {
    BRN_LOD_REACHED,
    BRN_LOD_HELD_BY_BORDER,
    BRN_LOD_HELD_BY_SHAPE,
    BRN_LOD_HELD_BY_UVS,
    BRN_LOD_HELD_BY_SEAMS
} BrnLodStall;

typedef struct BrnLodHierarchy {
    BrnLodGroup *groups; /* Producers before their consumers; roots last. */
    BrnLodCluster *clusters;
    uint32_t group_count, cluster_count, level_count;
    float finest_error; /* Of clusters with no producer: position_error, weld and snap. 0 by default. */
    float grid;         /* Every position is a multiple of this, rounded. 0 without options.precision. */
    BrnLodStall stall;  /* BRN_LOD_REACHED: the root is one cluster. */
} BrnLodHierarchy;

/* The finest level holds every triangle of the input, degenerate ones too, with its winding, in another order. */
BrnLodHierarchy brn_lod_build_hierarchy(BrnWorker *worker, const BrnLodInput *input, BrnLodSink *sink, void *context);

/* Simplification stops at whichever limit it meets first. */
typedef struct BrnLodTarget {
    uint32_t triangles;  /* Stop at or just below this many. 0: as few as the error allows. */
    double error;        /* The certified error stays within this. INFINITY: no limit. */
    bool cross_uv_seams; /* Go on even when much of the surface would show another UV island's texture. */
} BrnLodTarget;

typedef struct BrnLodLevel {
    BrnMeshData mesh; /* Never empty. Each array came from brn_keep. Has parts if the input has. */
    float error;      /* Certified against the input, position_error included. */
    float appearance; /* As in BrnLodBounds, and at least the estimated distance in the trial poses. */
    BrnLodStall stall;
} BrnLodLevel;

BrnLodLevel brn_lod_simplify(BrnWorker *worker, const BrnLodInput *input, BrnLodTarget target);

#endif
