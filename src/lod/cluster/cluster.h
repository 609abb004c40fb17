/* Clusters while they are being compiled, and how they are gathered into groups. */
#ifndef BRN_LOD_CLUSTER_H
#define BRN_LOD_CLUSTER_H

#include "base/row.h"
#include "lod/lod.h"

typedef struct BrnCluster {
    BrnLodCluster record;
    BrnLodBounds bounds; /* What it promises: its producer's bounds, or its own at the finest level. */
    uint8_t corners[3 * BRN_CLUSTER_TRIANGLES];
    uint32_t wedges[BRN_CLUSTER_VERTICES];
} BrnCluster;

/* Takes triangles, 3 wedges each, from the start of `corners` until the cluster is full or they end. `slots` has all
 * bits set for each wedge, before and after. Sets the counts, corners and wedges. */
void brn_cluster_fill(BrnCluster *cluster, const uint32_t *corners, uint32_t triangle_count, uint16_t *slots);

/* Sets the record's sphere. `positions` has a row for each wedge. */
void brn_cluster_measure(BrnCluster *cluster, const BrnRow *positions);

/* The largest of each of the clusters' errors and deviations, and a sphere around theirs. */
BrnLodBounds brn_cluster_merge_bounds(const BrnCluster *clusters, const uint32_t *members, uint32_t count);

/* Widens the sphere, about its centre, to hold another. */
void brn_bounds_enclose(BrnLodBounds *bounds, const float center[3], float radius);

typedef struct BrnGrouping {
    uint32_t count;
    uint32_t *group_of; /* For each cluster. */
    uint32_t *first;    /* For each group and one more: where its clusters start in `members`. */
    uint32_t *members;
} BrnGrouping;

/* Gathers clusters that share many points, or failing that lie close, into groups of about `size` and at most `limit`.
 * The result is in the worker's scratch. */
BrnGrouping brn_group_clusters(BrnWorker *worker, const BrnCluster *clusters, uint32_t count,
                               const uint32_t *wedge_points, uint32_t point_count, uint32_t size, uint32_t limit);

#endif
