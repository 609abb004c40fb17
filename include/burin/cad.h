/* What a model from STEP or IFC has besides triangles. docs/cad.md explains it. */
#ifndef BURIN_CAD_H
#define BURIN_CAD_H

#include <stdint.h>

typedef enum BrnFaceKind { BRN_FACE_OTHER, BRN_FACE_PLANE, BRN_FACE_CYLINDER, BRN_FACE_SPHERE } BrnFaceKind;

/* In the mesh's coordinates. */
typedef struct BrnCadFace {
    uint32_t kind;   /* A BrnFaceKind. */
    uint32_t entity; /* Its #number in the file, or for IFC that of its representation item. 0: unknown. */
    float origin[3]; /* On a plane, on a cylinder's axis, or a sphere's centre. */
    float axis[3];   /* A plane's normal or a cylinder's axis, of unit length. */
    float radius;
} BrnCadFace;

/* One mesh's. All zero if it is not from CAD. The struct does not own the arrays. */
typedef struct BrnCadMesh {
    /* At every level, the second number of a vertex's BRN_ROWS is its face, and a triangle's three agree. */
    const BrnCadFace *faces;
    uint32_t face_count;
    /* The edges are lines through vertices of the finest level. Edge i ends before point edge_ends[i]. */
    uint32_t edge_count;
    const uint32_t *edge_ends;
    const float *edge_points; /* 3 for each. */
    double tolerance;         /* How near the true surface the CAD kernel was asked to keep the finest level. */
} BrnCadMesh;

#endif
