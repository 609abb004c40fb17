/* A tree of boxes around numbered items: a form's pieces, or a sheet's triangles. */
#ifndef BRN_PHYSICS_COLLIDERS_BOX_TREE_H
#define BRN_PHYSICS_COLLIDERS_BOX_TREE_H

#include "base/array.h"
#include "physics/world/frames.h"

typedef struct BrnBoxNode {
    BrnBox3 box;
    uint32_t first, count; /* Of `order`. With no count, `first` and the next are its two nodes. */
} BrnBoxNode;

typedef struct BrnBoxTree {
    BRN_ARRAY(BrnBoxNode) nodes;
    uint32_t *order;
} BrnBoxTree;

/* Of at least one item. False if memory ran out, and it is still to be freed. */
bool brn_box_tree_build(BrnBoxTree *tree, uint32_t count, uint32_t leaf_items,
                        BrnBox3 (*box_of)(const void *items, uint32_t item), const void *items);
void brn_box_tree_free(BrnBoxTree *tree);

/* Each search may also visit items that share a leaf with what it seeks. A visitor may lower the limit. */
typedef void BrnItemVisitor(void *context, uint32_t item);
void brn_box_tree_in(const BrnBoxTree *tree, BrnBox3 box, BrnItemVisitor *visit, void *context);
void brn_box_tree_near(const BrnBoxTree *tree, BrnDVec3 point, const double *reach, BrnItemVisitor *visit,
                       void *context);
void brn_box_tree_along(const BrnBoxTree *tree, BrnBox3 box, BrnDVec3 travel, const double *share,
                        BrnItemVisitor *visit, void *context);

static inline BrnDVec3 brn_box3_middle(BrnBox3 box) { return brn_d3_scale(brn_d3_add(box.low, box.high), 0.5); }
static inline double brn_box3_diagonal(BrnBox3 box) { return brn_d3_distance(box.low, box.high); }
static inline double brn_box3_squared_gap(const BrnBox3 *box, BrnDVec3 point) {
    BrnDVec3 gap = brn_d3_max(brn_d3_max(brn_d3_sub(box->low, point), brn_d3_sub(point, box->high)), (BrnDVec3){0});
    return brn_d3_dot(gap, gap);
}

#endif
