/* One hierarchy of a package, decoded whole, and the checks that an audit runs on it.
 *
 * Everything runs inside a job. A check returns false at its first fault, which it has written to `fault`. Each may
 * assume that those declared before it have passed. */
#ifndef BRN_COMPILE_AUDIT_LEVELS_H
#define BRN_COMPILE_AUDIT_LEVELS_H

#include "compile/handles.h"
#include "geometry/distance.h"

#include <burin/check.h>

typedef struct BrnAuditCluster {
    uint32_t group, producer; /* Counted from the hierarchy's first group. producer may be BRN_PACKAGE_NONE. */
    uint32_t instance;        /* Or BRN_PACKAGE_NONE. */
    uint32_t first_triangle, triangle_count;
    float error;
} BrnAuditCluster;

typedef struct BrnAuditGroup {
    uint32_t first_member, first_product; /* Each range ends where the next group's starts. */
    uint32_t first_vertex;
} BrnAuditGroup;

/* What the scene's levels start from: a mesh at its coarsest. */
typedef struct BrnAuditTop {
    BrnMeshData mesh;        /* Positions and indices. */
    BrnClusterBounds bounds; /* The radius is 0 if it is the finest level. */
    bool closed;             /* Every edge has an even number of triangles. */
} BrnAuditTop;

typedef struct BrnAuditLevels {
    BrnWorker *worker;
    const BrnPackage *package;
    uint32_t mesh_index; /* BRN_PACKAGE_NONE for the scene. */
    const BrnHierarchyRecord *record;
    const BrnAuditTop *tops; /* For the scene: each mesh's. */
    BrnError *fault;
    BrnAuditReport *report;

    const BrnGroupRecord *records; /* Of its groups. */
    BrnAuditGroup *groups;
    BrnAuditCluster *clusters;
    uint32_t *products; /* Clusters, in the order of their producers. */
    uint32_t group_count, cluster_count;

    BrnMeshData mesh;  /* Every cluster's triangles, with positions, parts and any rows. */
    uint32_t *objects; /* For each triangle of the scene's. */
    uint64_t *wedges;  /* For each vertex, a digest of its attributes. */
    BrnAuditTop top;
    uint32_t preview_groups; /* So many are open in the preview. */

    BrnTriangles finest; /* For the checks of CAD, once one has needed them. */
    const BrnDistanceTree *finest_tree;
} BrnAuditLevels;

/* Writes a fault that names the hierarchy, and the group and the cluster unless they are BRN_PACKAGE_NONE. False. */
__attribute__((format(printf, 4, 5))) bool brn_audit_fault(const BrnAuditLevels *levels, uint32_t group,
                                                           uint32_t cluster, const char *format, ...);

/* The cluster that holds a triangle. */
uint32_t brn_audit_cluster_of(const BrnAuditLevels *levels, uint32_t triangle);

static inline BrnDVec3 brn_audit_corner(const BrnMeshData *mesh, size_t corner) {
    return brn_d3_from(brn_v3_load(mesh->positions + 3 * (size_t)mesh->indices[corner]));
}

bool brn_audit_links(BrnAuditLevels *levels); /* Fills the groups and clusters. */
bool brn_audit_pages(BrnAuditLevels *levels); /* Fills the geometry and the top. */
bool brn_audit_bounds(const BrnAuditLevels *levels);
bool brn_audit_cracks(BrnAuditLevels *levels);
bool brn_audit_faces_and_edges(BrnAuditLevels *levels);
bool brn_audit_reduced_preview(BrnAuditLevels *levels); /* Of a CAD mesh, in place of the next. */
bool brn_audit_preview(BrnAuditLevels *levels);
bool brn_audit_mesh_source(const BrnAuditLevels *levels, const BrnSceneMesh *source);
bool brn_audit_scene_source(const BrnAuditLevels *levels, const BrnScene *source);

/* The records outside any one hierarchy: against each other, the glTF document, and the source if it is not NULL. */
BrnStatus brn_audit_directory(BrnWorker *worker, const BrnPackage *package, const BrnModel *source, BrnError *err);
/* The same for the labels, properties, faces and edges. */
BrnStatus brn_audit_cad_records(const BrnPackage *package, const BrnModel *source, BrnError *err);
/* The materials, images, tree and extras against the glTF document. */
BrnStatus brn_audit_contents(BrnWorker *worker, const BrnPackage *package, BrnError *err);

#endif
