/* Composition. A prim has a tree of nodes, each a path in a stack of layers, joined by arcs. Read depth first, with
 * siblings in the order of BrnUsdArc, the tree gives the opinions from strongest to weakest; whatever lies under a
 * specializes arc comes after all the rest.
 *
 * A child starts from its parent's tree, with its name added to every path, and then follows the arcs of its own specs.
 * Variants come last, since any node may hold the strongest selection. */
#include "formats/usd/stage/stacks.h"

typedef enum BrnUsdArc { ROOT, INHERIT, VARIANT, REFERENCE, PAYLOAD, SPECIALIZE } BrnUsdArc;

/* What a step through a tree counts as. */
enum { STEP_BYTES = 16 };

typedef struct BrnUsdNode {
    BrnUsdStack *stack;
    const BrnUsdPath *path;
    BrnUsdOpinion *sites; /* Its specs, with clocks that lead to the stack's. */
    size_t site_count;
    struct BrnUsdNode *parent, *first_child, *next;

    BrnUsdArc arc;
    uint32_t age;                /* How many prims above this one the arc is authored. */
    const BrnUsdPath *from, *to; /* Paths under the first lie under the second in the parent. NULL: as they are. */
    bool keeps_other_paths;      /* Those outside `from` have a meaning in the parent too. */
    bool is_implied;             /* A class that only a referenced layer names. */
    BrnUsdClock clock;           /* To the parent's. */

    bool is_followed;
    BrnUsdList variant_sets; /* Those that still wait for a selection. */
} Node;

static const BrnUsdPath *moved(BrnUsd *usd, const BrnUsdPath *path, const Node *node) {
    if (path == node->from)
        return node->to;
    return brn_usd_path_child(usd, moved(usd, path->parent, node), path->name, strlen(path->name), path->is_property);
}

static const BrnUsdPath *in_parent(BrnUsd *usd, const Node *node, const BrnUsdPath *path) {
    if (node->from && brn_usd_path_within(path, node->from))
        return moved(usd, path, node);
    return !node->from || node->keeps_other_paths ? path : NULL;
}

const BrnUsdPath *brn_usd_path_on_stage(BrnUsd *usd, const BrnUsdOpinion *opinion, const BrnUsdPath *path) {
    for (const Node *node = opinion->node; node->parent && path; node = node->parent) {
        brn_usd_spend(usd, path->depth, STEP_BYTES);
        path = in_parent(usd, node, path);
    }
    return path;
}

bool brn_usd_is_inherited(const BrnUsdOpinion *opinion) {
    const Node *node = opinion->node;
    while (node && (node->arc != INHERIT || node->age > 0))
        node = node->parent;
    return node != NULL;
}

/* The node's specs that have a child of that name, as those children. */
static Node *child_node(BrnUsd *usd, const Node *node, const char *name, bool has_specs) {
    Node *child = BRN_USD_NEW(usd, Node, 1);
    size_t count = has_specs ? node->site_count : 0, mark = brn_scratch_mark(usd->job->worker);
    BrnUsdOpinion *sites = BRN_SCRATCH(usd->job->worker, BrnUsdOpinion, count), *next = sites;
    brn_usd_spend(usd, count, STEP_BYTES);
    for (size_t i = 0; i < count; i++) {
        *next = node->sites[i];
        next->spec = brn_usd_spec_find(usd, &next->spec->children, name);
        next += next->spec != NULL;
    }
    count = (size_t)(next - sites);
    *child = (Node){node->stack, node->path, brn_usd_copy(usd, sites, count * sizeof *sites), count, .clock.scale = 1};
    brn_scratch_release(usd->job->worker, mark);
    return child;
}

/* The tree of a child prim, before its own arcs. Below an instance, only what the instance's own arcs bring counts. */
static Node *descend(BrnUsd *usd, const Node *node, const char *name, bool is_shut_out) {
    is_shut_out = is_shut_out && (node->arc == ROOT || node->age > 0);
    Node *child = child_node(usd, node, name, !is_shut_out);
    child->path = brn_usd_path_child(usd, node->path, name, strlen(name), false);
    child->arc = node->arc;
    child->age = node->age + 1;
    child->from = node->from;
    child->to = node->to;
    child->keeps_other_paths = node->keeps_other_paths;
    child->is_implied = node->is_implied;
    child->clock = node->clock;
    Node **link = &child->first_child;
    for (const Node *below = node->first_child; below; below = below->next) {
        Node *kept = descend(usd, below, name, is_shut_out);
        if (!kept->site_count && !kept->first_child)
            continue;
        kept->parent = child;
        *link = kept;
        link = &kept->next;
    }
    return child;
}

/* After its equals. An arc of the prim's own is stronger than one of the same kind from an ancestor. */
static void attach(BrnUsd *usd, Node *parent, Node *node, BrnUsdArc arc) {
    Node **link = &parent->first_child;
    for (; *link && ((*link)->arc < arc || ((*link)->arc == arc && (*link)->age == 0)); link = &(*link)->next)
        brn_usd_spend(usd, 1, 1);
    node->arc = arc;
    node->age = 0;
    node->parent = parent;
    node->next = *link;
    *link = node;
}

static BrnUsdPrim *child_named(BrnUsdStage *stage, BrnUsdPrim *parent, const char *name);

static BrnUsdPrim *new_root(BrnUsd *usd, BrnUsdStack *stack) {
    BrnUsdPrim *prim = BRN_USD_NEW(usd, BrnUsdPrim, 1);
    Node *node = BRN_USD_NEW(usd, Node, 1);
    *node = (Node){stack, &usd->root, (BrnUsdOpinion *)stack->layers, stack->layer_count, .clock.scale = 1};
    *prim = (BrnUsdPrim){&usd->root, NULL, stack->layers, stack->layer_count, .node = node};
    return prim;
}

static BrnUsdPrim *prim_below(BrnUsdStage *stage, BrnUsdPrim *root, const BrnUsdPath *path) {
    return path->parent ? child_named(stage, prim_below(stage, root, path->parent), path->name) : root;
}

static bool leads_back(const Node *node, const BrnUsdStack *stack, const BrnUsdPath *target) {
    for (; node; node = node->parent)
        if (node->stack == stack &&
            (brn_usd_path_within(node->path, target) || brn_usd_path_within(target, node->path)))
            return true;
    return false;
}

static _Noreturn void fail_cycle(BrnUsd *usd, const BrnUsdPath *path) {
    brn_usd_fail(usd, path,
                 "its references, payloads or inherits form a cycle, or nest past the limit of %d; remove one",
                 BRN_USD_DEEPEST);
}

/* The target takes along the arcs of its ancestors. Its own are followed later, as a part of this tree. */
static Node *add_arc(BrnUsdStage *stage, Node *parent, BrnUsdArc arc, BrnUsdStack *stack, const BrnUsdPath *target) {
    BrnUsd *usd = stage->usd;
    if (!target->parent || target->is_property)
        brn_usd_fail(usd, parent->path, "a reference, payload or inherit names what is no prim; correct it");
    if (leads_back(parent, stack, target))
        fail_cycle(usd, parent->path);
    stack->root = stack->root ? stack->root : new_root(usd, stack);
    Node *node = descend(usd, prim_below(stage, stack->root, target->parent)->node, target->name, false);
    node->from = target;
    node->to = parent->path;
    node->keeps_other_paths = stack == parent->stack;
    attach(usd, parent, node, arc);
    return node;
}

static void add_reference(BrnUsdStage *stage, Node *parent, BrnUsdArc arc, const BrnUsdListed *reference) {
    BrnUsd *usd = stage->usd;
    const BrnUsdItem *item = &reference->item;
    const BrnUsdAsset *referrer = reference->opinion->layer;
    BrnUsdAsset *layer = *item->text ? brn_usd_named_layer(usd, referrer, item->text) : NULL;
    if (*item->text && !layer)
        return;
    BrnUsdStack *stack = layer ? brn_usd_stack_of(usd, layer) : parent->stack;
    const BrnUsdPath *target = item->path ? item->path : &usd->root;
    const char *name = item->path ? "" : brn_usd_text_or(brn_usd_field_find(stack->layers->spec, "defaultPrim"), "");
    for (size_t length = 0; *(name += strspn(name, "/")); name += length)
        target = brn_usd_path_child(usd, target, name, length = strcspn(name, "/"), false);
    Node *node = target->parent || item->path ? add_arc(stage, parent, arc, stack, target) : NULL;
    if (!node || (!node->site_count && !node->first_child)) {
        brn_usd_note(usd, parent->path, "a reference or payload names no prim that its layer has, and was left out");
        return;
    }
    BrnUsdClock given = {item->offset, item->scale};
    node->clock = brn_usd_clock_join(reference->opinion->clock,
                                     brn_usd_clock_between(usd, layer ? layer : referrer, referrer, given));
}

static bool has_arc(BrnUsd *usd, const Node *node, BrnUsdArc arc, const BrnUsdPath *target) {
    const Node *child = node->first_child;
    for (; child && (child->arc != arc || child->path != target); child = child->next)
        brn_usd_spend(usd, 1, 1);
    return child != NULL;
}

/* A class stays open to every layer that references what inherits from it. */
static void add_class(BrnUsdStage *stage, Node *node, BrnUsdArc arc, const BrnUsdPath *target) {
    add_arc(stage, node, arc, node->stack, target);
    for (; node->parent; node = node->parent) {
        const BrnUsdPath *outer = in_parent(stage->usd, node, target);
        target = outer ? outer : target;
        Node *parent = node->parent;
        if (parent->stack != node->stack && !leads_back(parent, parent->stack, target) &&
            !has_arc(stage->usd, parent, arc, target))
            add_arc(stage, parent, arc, parent->stack, target)->is_implied = true;
    }
}

static void follow_own_arcs(BrnUsdStage *stage, Node *node) {
    static const struct {
        const char *field;
        BrnUsdArc arc;
    } arcs[] = {
        {"references", REFERENCE}, {"payload", PAYLOAD}, {"inheritPaths", INHERIT}, {"specializes", SPECIALIZE}};
    BrnUsd *usd = stage->usd;
    node->is_followed = true;
    node->variant_sets = brn_usd_compose_list(usd, node->sites, node->site_count, NULL, "variantSetNames");
    for (size_t a = 0; a < sizeof arcs / sizeof *arcs; a++) {
        BrnUsdList list = brn_usd_compose_list(usd, node->sites, node->site_count, NULL, arcs[a].field);
        for (size_t i = 0; i < list.count; i++) {
            if (arcs[a].arc == REFERENCE || arcs[a].arc == PAYLOAD)
                add_reference(stage, node, arcs[a].arc, &list.entries[i]);
            else if (list.entries[i].item.path)
                add_class(stage, node, arcs[a].arc, list.entries[i].item.path);
        }
    }
}

/* Says whether there were any to follow. A class can add a node where this has already passed. */
static bool follow_arcs(BrnUsdStage *stage, Node *node) {
    brn_usd_spend(stage->usd, 1, STEP_BYTES);
    if (++stage->depth > BRN_USD_DEEPEST)
        fail_cycle(stage->usd, node->path);
    bool any = !node->is_followed;
    if (any)
        follow_own_arcs(stage, node);
    for (Node *child = node->first_child; child; child = child->next)
        any |= follow_arcs(stage, child);
    stage->depth--;
    return any;
}

static const char *selection(BrnUsd *usd, const Node *node, const char *set) {
    for (size_t s = 0; s < node->site_count; s++) {
        const BrnUsdValue *pairs = brn_usd_field(node->sites[s].spec, "variantSelection", BRN_USD_TEXTS);
        brn_usd_spend(usd, 1 + (pairs ? pairs->count : 0), STEP_BYTES);
        for (size_t i = 0; pairs && pairs->width == 2 && i < pairs->count; i++)
            if (!strcmp(brn_usd_text_at(pairs, 2 * i), set))
                return brn_usd_text_at(pairs, 2 * i + 1);
    }
    brn_usd_spend(usd, 1, STEP_BYTES);
    const char *found = NULL;
    for (const Node *child = node->first_child; child && !found; child = child->next)
        found = selection(usd, child, set);
    return found;
}

/* Adds the strongest variant that has a selection. False if there is none left. A set's first selection holds for the
 * whole prim, whatever the variant then brings. */
static bool add_variant(BrnUsd *usd, const Node *root, Node *node) {
    BrnUsdList *sets = &node->variant_sets;
    for (size_t i = 0; i < sets->count; i++) {
        const char *set = sets->entries[i].item.text;
        const char **chosen = (const char **)brn_usd_slot(usd, root, set, strlen(set));
        const char *choice = *chosen = *chosen ? *chosen : selection(usd, root, set);
        if (!choice)
            continue;
        memmove(sets->entries + 1, sets->entries, i * sizeof *sets->entries);
        *sets = (BrnUsdList){sets->entries + 1, sets->count - 1};
        attach(usd, node, child_node(usd, node, brn_usd_format(usd, "{%s=%s}", set, choice), true), VARIANT);
        return true;
    }
    for (Node *child = node->first_child; child; child = child->next)
        if (add_variant(usd, root, child))
            return true;
    return false;
}

typedef struct Gathering {
    BrnUsd *usd;
    BrnList opinions;
    bool wants_specialized;
    bool wants_own_arcs; /* Just what comes through an arc that the prim itself has. */
} Gathering;

static void gather(Gathering *g, const Node *node, BrnUsdClock clock, bool is_specialized, bool by_own_arc) {
    clock = brn_usd_clock_join(clock, node->clock);
    is_specialized |= node->arc == SPECIALIZE;
    by_own_arc |= node->arc != ROOT && node->age == 0;
    bool is_wanted = is_specialized == g->wants_specialized && (by_own_arc || !g->wants_own_arcs);
    for (size_t i = 0; is_wanted && i < node->site_count; i++) {
        const BrnUsdOpinion *site = &node->sites[i];
        *BRN_LIST_ADD(g->usd->job->worker, &g->opinions, BrnUsdOpinion, 1) = (BrnUsdOpinion){
            site->spec, site->layer, brn_usd_clock_join(clock, site->clock), g->wants_own_arcs ? NULL : node};
    }
    if (is_wanted && node->variant_sets.count)
        brn_usd_note(g->usd, node->path, "a variant set has no selection, so none of its variants was read");
    /* A referrer's copy of a specialized class is stronger than the one below the reference. */
    for (int implied = 1; implied >= 0; implied--)
        for (const Node *child = node->first_child; child; child = child->next)
            if ((child->arc == SPECIALIZE && child->is_implied) == implied)
                gather(g, child, clock, is_specialized, by_own_arc);
}

static const BrnUsdOpinion *opinions_of(BrnUsd *usd, const Node *root, bool wants_own_arcs, size_t *count) {
    Gathering g = {usd, .wants_own_arcs = wants_own_arcs};
    gather(&g, root, (BrnUsdClock){0, 1}, false, false);
    g.wants_specialized = true;
    gather(&g, root, (BrnUsdClock){0, 1}, false, false);
    *count = g.opinions.count;
    return brn_usd_adopt(usd, &g.opinions, sizeof(BrnUsdOpinion));
}

/* Instances are alike if their arcs bring the same specs at the same times. */
static void find_prototype(BrnUsdStage *stage, BrnUsdPrim *prim) {
    if (brn_usd_number_or(brn_usd_metadata(stage, prim, NULL, "instanceable"), 0) == 0)
        return;
    size_t count = 0;
    const BrnUsdOpinion *shared = opinions_of(stage->usd, prim->node, true, &count);
    if (count == 0)
        return;
    void **slot = brn_usd_slot(stage->usd, &stage->root->prototype, shared, count * sizeof *shared);
    prim->prototype = *slot = *slot ? *slot : prim;
}

static BrnUsdPrim *child_named(BrnUsdStage *stage, BrnUsdPrim *parent, const char *name) {
    BrnUsd *usd = stage->usd;
    parent = parent->prototype ? parent->prototype : parent;
    void **slot = brn_usd_slot(usd, parent, name, strlen(name));
    BrnUsdPrim *prim = *slot;
    if (prim && !prim->node)
        fail_cycle(usd, prim->path);
    if (prim)
        return prim;
    prim = *slot = BRN_USD_NEW(usd, BrnUsdPrim, 1);
    Node *root = descend(usd, parent->node, name, parent->prototype != NULL);
    *prim = (BrnUsdPrim){root->path, parent, .is_staged = parent->is_staged};
    while (follow_arcs(stage, root) || add_variant(usd, root, root)) {
    }
    prim->node = root;
    if (prim->is_staged) {
        prim->opinions = opinions_of(usd, root, false, &prim->opinion_count);
        find_prototype(stage, prim);
    }
    return prim;
}

BrnUsdPrim *brn_usd_prim_at(BrnUsdStage *stage, const BrnUsdPath *path) {
    path = path && path->is_property ? path->parent : path;
    if (!path || !path->parent)
        return NULL;
    brn_usd_spend(stage->usd, path->depth, STEP_BYTES);
    BrnUsdPrim *prim = prim_below(stage, stage->root, path);
    return prim->opinion_count ? prim : NULL;
}

void brn_usd_list_children(BrnUsdStage *stage, BrnUsdPrim *prim) {
    BrnUsd *usd = stage->usd;
    if (prim->prototype && prim->prototype != prim) {
        brn_usd_list_children(stage, prim->prototype);
        prim->children = prim->prototype->children;
        prim->child_count = prim->prototype->child_count;
    }
    if (prim->children)
        return;
    BrnList children = {0};
    for (size_t i = prim->opinion_count; i-- > 0;) /* The weakest layer's come first. */
        for (const BrnUsdSpec *spec = prim->opinions[i].spec->children.first; spec; spec = spec->next) {
            brn_usd_spend(usd, 1, STEP_BYTES);
            BrnUsdPrim *child = *spec->name == '{' ? NULL : child_named(stage, prim, spec->name);
            if (child && child->opinion_count && !child->is_listed)
                (*BRN_LIST_ADD(usd->job->worker, &children, BrnUsdPrim *, 1) = child)->is_listed = true;
        }
    prim->child_count = children.count;
    prim->children = (BrnUsdPrim **)brn_usd_adopt(usd, &children, sizeof(BrnUsdPrim *));
}

BrnUsdStage brn_usd_stage_open(BrnUsd *usd, BrnUsdAsset *model) {
    BrnUsdAsset *layer = brn_usd_layer_open(usd, model);
    BrnUsdStage stage = {usd, layer->root, new_root(usd, brn_usd_stack_of(usd, layer)),
                         .codes_per_second = brn_usd_codes_per_second(layer)};
    stage.root->is_staged = true;
    stage.start = brn_usd_number_or(brn_usd_field_find(layer->root, "startTimeCode"), 0);
    stage.start = isfinite(stage.start) ? stage.start : 0;
    stage.end = brn_usd_number_or(brn_usd_field_find(layer->root, "endTimeCode"), INFINITY);
    stage.end = stage.end > stage.start ? stage.end : INFINITY;
    return stage;
}
