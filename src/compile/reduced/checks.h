/* The nine checks of a candidate against a prototype's own tessellation. Lengths are in the mesh's units. */
#ifndef BRN_COMPILE_REDUCED_CHECKS_H
#define BRN_COMPILE_REDUCED_CHECKS_H

#include "compile/reduced/sections.h"
#include "compile/reduced/silhouettes.h"
#include "compile/reduced/topology.h"
#include "scene/scene.h"

#include <burin/checks.h>

#define BRN_SILHOUETTE_LIMIT 0.005

/* The source's side of every check. */
typedef struct BrnStandard {
    const BrnSceneMesh *source;
    double limit;
    BrnTopology topology;
    const BrnSilhouettes *silhouettes;
    BrnCrossSection sections[3];
    const uint32_t *face_parts;  /* For each CAD face, the part of its triangles, or BRN_SCENE_NONE without any. */
    BrnTriangles edges;          /* The CAD edges' segments, as triangles without area. */
    const BrnDistanceTree *tree; /* Or NULL, and it is then made whenever it is needed. */
} BrnStandard;

/* In the worker's scratch, without its tree. The source has triangles. */
BrnStandard brn_standard_of(BrnWorker *worker, const BrnSceneMesh *source, double limit);

typedef struct BrnFindings {
    BrnCheckResult checks[BRN_CHECK_COUNT];
    double views[3]; /* The silhouettes' check, view by view. */
    bool passed;
} BrnFindings;

typedef enum BrnScrutiny {
    BRN_TO_DECIDE, /* Stops at a failure, which is never before the silhouettes. A distance may be a loose bound. */
    BRN_TO_REPORT,
} BrnScrutiny;

/* `certified` is a proven bound on the candidate's distance from the source, or INFINITY to have one found. */
BrnFindings brn_check_candidate(BrnWorker *worker, const BrnStandard *standard, const BrnMeshData *candidate,
                                double certified, BrnScrutiny scrutiny);

/* The tessellation itself, which can be too far from its faces or edges. */
BrnFindings brn_check_source(BrnWorker *worker, const BrnSceneMesh *source, double limit);

/* Marks the triangles that would fail the checks of analytic faces and of sections. */
void brn_find_faults(BrnWorker *worker, const BrnStandard *standard, const BrnMeshData *candidate, bool *faulty);

static inline bool brn_check_is_length(BrnCheck check) {
    return check <= BRN_CHECK_ANALYTIC || check == BRN_CHECK_CAD_EDGES || check == BRN_CHECK_SECTIONS;
}

#endif
