/* A scene of a sketch: its baked bytes, and the pose that this frame's calls have given it. */
#ifndef BRN_DRAW_SPACE_SCENES_POSED_H
#define BRN_DRAW_SPACE_SCENES_POSED_H

#include "draw/space/wardrobe.h"

typedef struct BrnNodeState {
    BrnPose pose;
    bool hidden;
} BrnNodeState;

typedef struct BrnStance {
    BrnNodeState *nodes;
    float *weights;
} BrnStance;

typedef struct BrnPlacedNode {
    BrnMatrix world;
    bool hidden;
} BrnPlacedNode;

typedef struct BrnPosed {
    BrnResource resource;
    BrnBakedScene *baked;
    const BrnBakedNode *nodes;
    uint32_t node_count;
    BrnWardrobe wardrobe;
    BrnPicture *panorama;  /* The dome's, once it has been needed. */
    BrnPagedMesh ***rigid; /* By mesh and part, each made when it is first drawn. */

    BrnStance stance, from_setup;
    uint32_t frame_number, times_drawn;
    bool in_setup, is_placed;
    BrnPlacedNode *placed;
    BRN_ARRAY(float) positions, normals, tangents; /* Of the mesh that is being deformed. */
    BRN_ARRAY(BrnMatrix) joints;
    struct BrnSceneRig *rig; /* Its skeleton, once physics has asked for it. */
} BrnPosed;

/* scenes.c. With this frame's pose. NULL, and reported, if there is no such scene. */
BrnPosed *brn_find_posed(BrnCanvas *canvas, const char *call, BrnSceneId id);
/* Brings `placed` up to date. */
void brn_posed_place(BrnPosed *posed);

/* deform.c. Moves the mesh's vertices as the node has it, and gives the matrix that then places them. False if memory
 * ran out. */
bool brn_posed_deform(BrnPosed *posed, uint32_t node, const BrnBakedMesh *mesh, BrnMeshData *data, BrnMatrix *matrix);

#endif
