/* What stands behind the public model and package handles. */
#ifndef BRN_COMPILE_HANDLES_H
#define BRN_COMPILE_HANDLES_H

#include "scene/scene.h"
#include "stream/reader.h"

#include <burin/package.h>

#define BRN_PACKAGE_EXTENSION "BURIN_cluster_lod"

struct BrnModel {
    BrnScene *scene; /* Read without adding normals. From a package: its finest level, with position_error set. */
    char *name;      /* The path, or "the model", for messages. */
    size_t notes_told;
    int references;    /* The caller's, and one for each package that was built from it. */
    BrnScene **inputs; /* Of a federation, whose scene borrows their memory. From malloc. */
    uint32_t input_count;
};

/* The farthest that a placed vertex is from where its source has it. */
double brn_model_position_error(const BrnScene *scene);

/* Checks the caller's motions against the scene that was made of the caller's meshes, and gives those their rows. */
BrnStatus brn_model_add_motions(BrnScene *scene, const BrnMotion *motions, BrnError *err);

struct BrnPackage {
    /* Nodes, materials and placements. Its meshes are the preview if `opened`, and otherwise not to be read. */
    BrnModel *model;
    bool opened; /* It came from a file. */
    BrnReader reader;
    BrnBytes payload; /* What the reader reads, where it is all in memory or mapped. */
    void *owned_payload;
    uint64_t file_bytes;
    uint64_t preview_triangles; /* Placed. */
    double preview_error;
    /* With CAD, one entry for each mesh: its reduced level, in the scene's memory, and the record of how that was made,
     * which is null where the preview is a cut instead. Otherwise NULL. */
    const BrnMeshData *reduced;
    json_t *prototypes;
};

#endif
