/* Each node is split across the middle of the longest side of its items' centres, which takes one pass. */
#include "physics/colliders/box_tree.h"

/* Below the first depth a node is halved by count, so the second is never reached. */
enum { UNEVEN_DEPTH = 36, MAX_DEPTH = 64 };

typedef struct Item {
    float center[3];
    uint32_t number;
} Item;

typedef struct Build {
    BrnBoxTree *tree;
    Item *items;
    uint32_t leaf_items;
    BrnBox3 (*box_of)(const void *items, uint32_t item);
    const void *source;
} Build;

static uint32_t partition(Item *items, uint32_t count) {
    BrnVec3 low = brn_v3_load(items[0].center), high = low;
    for (uint32_t i = count - 1, step = 1 + count / 61; i >= step; i -= step) {
        low = brn_v3_min(low, brn_v3_load(items[i].center));
        high = brn_v3_max(high, brn_v3_load(items[i].center));
    }
    BrnVec3 size = brn_v3_sub(high, low);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    float middle = (float)brn_along(brn_d3_from(brn_v3_lerp(low, high, 0.5F)), axis);
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        Item item = items[i];
        items[i] = items[below], items[below] = item;
        below += item.center[axis] < middle;
    }
    return below;
}

static void build_node(const Build *build, uint32_t node, uint32_t first, uint32_t count, int depth) {
    BrnBoxTree *tree = build->tree;
    if (count <= build->leaf_items) {
        BrnBox3 box = BRN_BOX3_EMPTY;
        for (uint32_t i = first; i < first + count; i++) {
            tree->order[i] = build->items[i].number;
            box = brn_box3_join(box, build->box_of(build->source, tree->order[i]));
        }
        tree->nodes.items[node] = (BrnBoxNode){box, first, count};
        return;
    }
    uint32_t below = depth < UNEVEN_DEPTH ? partition(build->items + first, count) : 0, pair = tree->nodes.count;
    if (below == 0 || below == count)
        below = count / 2;
    BRN_PUSH(tree->nodes, (BrnBoxNode){0});
    BRN_PUSH(tree->nodes, (BrnBoxNode){0});
    if (tree->nodes.failed)
        return;
    build_node(build, pair, first, below, depth + 1);
    build_node(build, pair + 1, first + below, count - below, depth + 1);
    BrnBoxNode *nodes = tree->nodes.items;
    nodes[node] = (BrnBoxNode){brn_box3_join(nodes[pair].box, nodes[pair + 1].box), pair, 0};
}

bool brn_box_tree_build(BrnBoxTree *tree, uint32_t count, uint32_t leaf_items,
                        BrnBox3 (*box_of)(const void *items, uint32_t item), const void *items) {
    Build build = {tree, calloc(count, sizeof(Item)), leaf_items, box_of, items};
    tree->order = malloc(count * sizeof *tree->order);
    BRN_PUSH(tree->nodes, (BrnBoxNode){0});
    bool had_memory = build.items && tree->order && !tree->nodes.failed;
    if (had_memory) {
        BrnDVec3 origin = box_of(items, 0).low; /* It keeps the floats distinct far from zero. */
        for (uint32_t i = 0; i < count; i++) {
            BrnVec3 center = brn_v3_from(brn_d3_sub(brn_box3_middle(box_of(items, i)), origin));
            build.items[i] = (Item){{center.x, center.y, center.z}, i};
        }
        build_node(&build, 0, 0, count, 0);
    }
    free(build.items);
    return had_memory && !tree->nodes.failed;
}

void brn_box_tree_free(BrnBoxTree *tree) {
    free(tree->nodes.items), free(tree->order);
    *tree = (BrnBoxTree){0};
}

void brn_box_tree_in(const BrnBoxTree *tree, BrnBox3 box, BrnItemVisitor *visit, void *context) {
    uint32_t stack[MAX_DEPTH];
    stack[0] = 0;
    for (int size = 1; size > 0;) {
        const BrnBoxNode *node = &tree->nodes.items[stack[--size]];
        if (!brn_box3_meets(node->box, box))
            continue;
        for (uint32_t i = 0; i < node->count; i++)
            visit(context, tree->order[node->first + i]);
        if (!node->count)
            stack[size++] = node->first + 1, stack[size++] = node->first;
    }
}

/* Visits the leaves whose cost is within the limit, the cheaper of each two nodes first. */
static inline void search(const BrnBoxTree *tree, double (*cost)(const BrnBox3 *box, const void *query),
                          const void *query, const double *limit, BrnItemVisitor *visit, void *context) {
    const BrnBoxNode *nodes = tree->nodes.items;
    uint32_t stack[MAX_DEPTH];
    double costs[MAX_DEPTH];
    stack[0] = 0, costs[0] = cost(&nodes[0].box, query);
    for (int size = 1; size > 0;) {
        const BrnBoxNode *node = &nodes[stack[--size]];
        if (costs[size] > *limit)
            continue;
        for (uint32_t i = 0; i < node->count; i++)
            visit(context, tree->order[node->first + i]);
        if (node->count)
            continue;
        double left = cost(&nodes[node->first].box, query), right = cost(&nodes[node->first + 1].box, query);
        stack[size] = node->first + (right >= left), costs[size++] = brn_max(left, right);
        stack[size] = node->first + (right < left), costs[size++] = brn_min(left, right);
    }
}

static double distance_to(const BrnBox3 *box, const void *point) {
    return sqrt(brn_box3_squared_gap(box, *(const BrnDVec3 *)point));
}

void brn_box_tree_near(const BrnBoxTree *tree, BrnDVec3 point, const double *reach, BrnItemVisitor *visit,
                       void *context) {
    search(tree, distance_to, &point, reach, visit, context);
}

typedef struct Journey {
    BrnBox3 box;
    BrnDVec3 travel;
} Journey;

static double share_to(const BrnBox3 *box, const void *query) {
    const Journey *journey = query;
    BrnDVec3 low = brn_d3_sub(box->low, journey->box.high), high = brn_d3_sub(box->high, journey->box.low);
    double enter = 0, leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double travel = brn_along(journey->travel, axis), from = brn_along(low, axis), to = brn_along(high, axis);
        if (travel != 0) {
            enter = brn_max(enter, brn_min(from / travel, to / travel));
            leave = brn_min(leave, brn_max(from / travel, to / travel));
        } else if (from > 0 || to < 0) {
            return INFINITY;
        }
    }
    return enter <= leave * (1 + 1e-12) ? enter : INFINITY;
}

void brn_box_tree_along(const BrnBoxTree *tree, BrnBox3 box, BrnDVec3 travel, const double *share,
                        BrnItemVisitor *visit, void *context) {
    search(tree, share_to, &(Journey){box, travel}, share, visit, context);
}
