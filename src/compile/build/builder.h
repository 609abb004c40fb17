/* The stages of a build. They run inside one job, whose memory their results are, and abandon it on failure. */
#ifndef BRN_COMPILE_BUILD_BUILDER_H
#define BRN_COMPILE_BUILD_BUILDER_H

#include "compile/build/details.h"
#include "compile/build/spool.h"
#include "compile/reduction.h"

/* A hierarchy before it has a place in the package: producers come before their consumers, links and first_cluster
 * count within the draft, and a group's page_offset is its ticket in the spool, or BRN_PACKAGE_NONE. */
typedef struct BrnHierarchyDraft {
    BrnHierarchyRecord record;
    BrnGroupRecord *groups;
    BrnClusterRecord *clusters;
    uint32_t cluster_count;
} BrnHierarchyDraft;

typedef struct BrnBuilder {
    BrnWork *work;
    const BrnReduction *reduction;
    BrnSpool spool;
    BrnHierarchyDraft *meshes, scene;
    BrnLodStall *stalls; /* For each mesh. */
    BrnDetails details;
    BrnDVec3 origin; /* Of the scene's levels. */
    _Atomic uint64_t encoded_triangles, encoding_nanoseconds;
    uint64_t source_triangles;
} BrnBuilder;

/* `precision` is in the mesh's own units. */
BrnPageQuality brn_build_quality(const BrnBuilder *builder, const BrnMeshData *mesh, double precision);
/* Encodes and spools a page, and returns its ticket. `objects` may be NULL. */
uint32_t brn_build_page(BrnWorker *worker, BrnBuilder *builder, const BrnLodGeometry *geometry, const uint32_t *objects,
                        BrnPageQuality quality);
/* A leaf becomes a link to the instance that `leaf_instances` gives for it. */
BrnHierarchyDraft brn_build_draft(BrnWorker *worker, const BrnLodHierarchy *hierarchy, const uint32_t *leaf_instances);

void brn_build_meshes(BrnWorker *worker, BrnBuilder *builder);
void brn_build_scene_levels(BrnWorker *worker, BrnBuilder *builder);

typedef struct BrnTreeItem {
    float center[3], radius;
    BrnClusterRecord link;
    float key; /* For sorting. */
} BrnTreeItem;

/* Adds to the draft one more root, over a tree of groups whose leaves are the items' links. Reorders the items. */
void brn_build_instance_tree(BrnWorker *worker, BrnHierarchyDraft *draft, BrnTreeItem *items, uint32_t count);

/* The payload as a list of spooled pieces. */
typedef struct BrnPayload {
    const BrnSpool *spool;
    BrnSpooled *pieces;
    uint64_t *offsets; /* Of each piece, and then the end. */
    size_t piece_count;
} BrnPayload;

/* Orders the groups and pages, and spools the root and directory. */
BrnPayload brn_build_payload(BrnWorker *worker, BrnBuilder *builder);
BrnByteSource brn_payload_source(BrnPayload *payload, const char *name);

#endif
