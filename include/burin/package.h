/* A package: every level of a model as clusters with certified errors. Read its figures, take a cut, or its clusters.
 * Errors and distances are in the source's coordinates unless a comment says otherwise. */
#ifndef BURIN_PACKAGE_H
#define BURIN_PACKAGE_H

#include <burin/model.h>

#include <stdbool.h>
#include <stddef.h>

typedef struct BrnPackage BrnPackage;

/* Checks the root. The directory and pages are read, and their digests checked, when they are needed. options may be
 * NULL. On failure *out is NULL. */
BrnStatus brn_package_open(const char *path, const BrnOpenOptions *options, BrnPackage **out, BrnError *err);
BrnStatus brn_package_save(BrnPackage *package, const char *path, BrnError *err); /* .glb or .gltf */
void brn_package_close(BrnPackage *package);                                      /* Ignores NULL. */

/* A BrnStreamDesc's `read`, with a package as its `context`, so that one built in memory streams without a file. Any
 * number of threads may call it. Close the stream before the package. */
BrnStatus brn_package_read(void *package, uint64_t offset, size_t size, void *out, BrnError *err);

/* As brn_model_motion. A mesh's errors and spheres hold in its bind pose with every morph weight at 0. In any other
 * pose, only its finest level is within a bound. */
BrnMotion brn_package_motion(const BrnPackage *package, uint32_t mesh);

enum { BRN_INFO_LEVELS = 64 };

typedef struct BrnLevelInfo {
    uint64_t clusters, triangles; /* Each mesh counts once. */
    double min_error, max_error;  /* Of the level's clusters, at each mesh's largest placement. */
} BrnLevelInfo;

typedef struct BrnPackageInfo {
    uint32_t version;
    uint64_t source_triangles; /* Each mesh counts once. */
    uint64_t placed_triangles; /* Each mesh counts once for each of its objects. */
    uint32_t meshes, objects;
    uint64_t clusters, pages;
    uint64_t bytes;         /* Of the package's files. 0 for a package that was built in memory. */
    uint64_t cluster_bytes; /* Of its root, directory, pages and blobs, but for images. */
    double low[3], high[3]; /* The box around the placed source. */
    uint64_t preview_triangles;
    double preview_error;
    uint32_t levels;                     /* Of the deepest mesh. */
    BrnLevelInfo level[BRN_INFO_LEVELS]; /* Finest first. */
    uint32_t scene_levels;               /* Above the meshes, merging objects. */
    BrnLevelInfo scene_level[BRN_INFO_LEVELS];
    uint32_t nodes;             /* In the tree of a package with CAD. Otherwise 0. */
    double cad_tolerance;       /* How far the finest level may be from its CAD source. 0 without one. */
    uint64_t first_frame_bytes; /* What a viewer fetches to draw the whole model coarsely. */
    bool bare; /* An earlier Burin wrote it, so it streams without materials or names. Building it again adds them. */
} BrnPackageInfo;

BrnStatus brn_package_info(BrnPackage *package, BrnPackageInfo *out, BrnError *err);

typedef enum BrnCutGoal {
    BRN_CUT_BY_ERROR,     /* The lightest cut within `error`. 0: the finest level. */
    BRN_CUT_BY_TRIANGLES, /* The finest cut of at most this many placed triangles. */
    BRN_CUT_BY_CAMERA, /* The lightest cut within `pixels`, appearance included. 0, or a mesh that deforms: the finest
                          level. */
} BrnCutGoal;

/* The zero value is the finest level. A goal that cannot be met gives the nearest cut and a note. */
typedef struct BrnCutOptions {
    BrnCutGoal goal;
    BrnDistance error;
    uint64_t triangles;
    double camera[3], pixels; /* The view is 1080 pixels high with a 60 degree field, and culls nothing. */
    BrnDistance ortho_height; /* Above 0: the view is orthographic, and its 1080 pixels span this. */
    int threads;              /* 0: one for each core. */
    BrnListener listener;
} BrnCutOptions;

typedef struct BrnCutReport {
    uint64_t triangles; /* Placed. */
    double error;       /* The certified distance from the source, true of the file as written. */
    uint64_t bytes;
    double error_to_cad; /* `error` plus the tessellation's tolerance, which is no proof. 0 without CAD. */
} BrnCutReport;

/* options may be NULL. On failure *out is zero. */
BrnStatus brn_package_cut(BrnPackage *package, const BrnCutOptions *options, BrnSurface *out, BrnError *err);

/* glTF, GLB and USD keep nodes and instancing. PLY, OBJ and STL hold the placed triangles. report may be NULL. */
BrnStatus brn_package_cut_to_file(BrnPackage *package, const BrnCutOptions *options, const char *path,
                                  BrnCutReport *report, BrnError *err);

#define BRN_NO_OBJECT UINT32_MAX

typedef struct BrnRay {
    double origin[3], direction[3]; /* The direction may have any length but 0. */
} BrnRay;

typedef struct BrnHit {
    uint32_t object; /* BRN_NO_OBJECT if the ray meets nothing. The distance is then infinite. */
    double distance, position[3];
    double normal[3];    /* Of the triangle's front, whichever side the ray meets. */
    double error;        /* The finest level's distance from the source. 0 unless it was rounded, welded or snapped. */
    uint32_t mesh, node; /* The object's. */
    uint32_t face;       /* In the mesh's BrnCadMesh, if it has one. */
} BrnHit;

/* Finds where a ray first meets the finest level, whatever level is drawn, and reads only the pages along it. Objects
 * that move are met at rest, and meshes that deform in their bind pose. */
BrnStatus brn_package_pick(BrnPackage *package, const BrnRay *ray, BrnHit *out, BrnError *err);

/* The name of the object's node, or else of its mesh, or NULL. Valid until the package is closed. */
const char *brn_package_object_name(const BrnPackage *package, uint32_t object);

/* A mesh's faces and edges, until the package is closed. All zero if it is not from CAD. */
BrnCadMesh brn_package_cad(const BrnPackage *package, uint32_t mesh);

/* An assembly, part, storey or element. Each text is NULL if it has none, and lasts until the package is closed. */
typedef struct BrnNodeInfo {
    uint32_t parent;                    /* BRN_NO_OBJECT at a root. */
    const char *name, *class_name, *id; /* For IFC, the id is the GlobalId. */
    const char *properties;             /* A JSON object of property sets. */
} BrnNodeInfo;

/* `node` is below BrnPackageInfo.nodes. Reads only that node's properties. */
BrnStatus brn_package_node(BrnPackage *package, uint32_t node, BrnNodeInfo *out, BrnError *err);

/* A sphere, and what a surface within it promises, in the mesh's own coordinates. */
typedef struct BrnClusterBounds {
    float center[3], radius;
    float error;                                           /* Certified. */
    float normal_deviation, uv_deviation, color_deviation; /* Measured. */
    float appearance; /* Those three as a length on the surface. A view should judge the larger of this and `error`. */
} BrnClusterBounds;

/* Draw a cluster when `own` is fine enough for the view and `parent` is not. That never leaves a crack. */
typedef struct BrnCluster {
    uint32_t first_triangle, triangle_count; /* At most 128 triangles, on at most 255 vertices. */
    uint32_t level;                          /* 0 is the finest. */
    uint32_t group;                          /* Clusters of one group have one parent. */
    uint32_t producer;                       /* The group that it was made from. UINT32_MAX at the finest level. */
    BrnClusterBounds own, parent;            /* A root's parent has an infinite error. */
} BrnCluster;

/* Every level of one mesh, for an engine with its own cluster renderer. The struct owns the arrays. */
typedef struct BrnClusters {
    BrnMeshData mesh;
    const BrnCluster *clusters; /* Coarse first. */
    uint32_t cluster_count;
    void *memory;
} BrnClusters;

/* On failure *out is zero. */
BrnStatus brn_package_clusters(BrnPackage *package, uint32_t mesh, BrnClusters *out, BrnError *err);
void brn_clusters_free(BrnClusters *clusters); /* Leaves it zero. Ignores the zero value. */

#endif
