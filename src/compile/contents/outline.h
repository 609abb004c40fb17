/* The nodes that a package's tree has, from the glTF document. */
#ifndef BRN_COMPILE_CONTENTS_OUTLINE_H
#define BRN_COMPILE_CONTENTS_OUTLINE_H

#include "compile/work.h"

typedef struct BrnOutlineNode {
    const char *name, *class_name, *id; /* The document's, or "". */
    uint32_t gltf_node, depth, objects; /* The objects are its own. */
    bool has_cad_properties, has_extras;
} BrnOutlineNode;

typedef struct BrnOutline {
    BrnOutlineNode *nodes; /* Depth first, from brn_keep. */
    uint32_t count;
    uint32_t objects; /* Fewer than the scene's placements if those are in another order than the nodes. */
} BrnOutline;

/* `cad_nodes` is the package's node table, or NULL. */
BrnOutline brn_scene_outline(BrnWorker *worker, const BrnScene *scene, const BrnNodeRecord *cad_nodes);
/* The tree's blob, from brn_keep. */
BrnBytes brn_outline_encode(BrnWorker *worker, BrnOutline outline);

/* A new object of the node's extras, without those that the tree has. NULL without memory. */
json_t *brn_node_extras(const BrnScene *scene, uint32_t node);

#endif
