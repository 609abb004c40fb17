/* The tree of a package's nodes, as one blob. docs/package-format.md is the specification. */
#ifndef BRN_PACKAGE_TREE_H
#define BRN_PACKAGE_TREE_H

#include "base/array.h"
#include "package/format.h"

/* The byte that starts a node. Each of the first six says that a field follows. */
enum {
    BRN_TREE_DEPTH = 1,
    BRN_TREE_GLTF_NODE = 2,
    BRN_TREE_OBJECTS = 4,
    BRN_TREE_CLASS = 8,
    BRN_TREE_NAME = 16,
    BRN_TREE_ID = 32,
    BRN_TREE_CAD_PROPERTIES = 64,
    BRN_TREE_EXTRAS = 128,
};
enum { BRN_TREE_MOST_SHARED_BYTES = 255 };

typedef struct BrnTreeEntry {
    uint32_t name, class_name, id; /* Offsets in the tree's text. 0 is the empty one. */
    uint32_t parent, depth, end;   /* As in BrnTreeNode. */
    uint32_t first_object;
    uint32_t
        properties; /* A record of the extras table if `has_extras`, else of the node table, or BRN_PACKAGE_NONE. */
    uint32_t gltf_node;
    bool has_extras;
} BrnTreeEntry;

/* The zero value is empty. */
typedef struct BrnTree {
    BRN_ARRAY(BrnTreeEntry) nodes;
    BRN_ARRAY(char) text;
} BrnTree;

/* Decodes the record's blob, and checks all of it against the root's counts. On failure *out is empty. */
BrnStatus brn_tree_decode(const BrnRoot *root, const BrnTreeRecord *record, const uint8_t *bytes, BrnTree *out,
                          const char *name, BrnError *err);
void brn_tree_free(BrnTree *tree); /* Leaves it empty. */

#endif
