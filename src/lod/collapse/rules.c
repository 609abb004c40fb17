/* Collapses under BrnLodRules. */
#include "lod/collapse/state.h"

enum { UNSEEN, NEIGHBOUR, THIRD };

static void note_neighbours(BrnPatch *p, uint32_t point, uint32_t note) {
    for (uint32_t i = 0; i < p->points[point].count; i++) {
        BrnOpposite o = brn_opposite(p, brn_fan(p, point)[i]);
        p->point_notes[o.next] = p->point_notes[o.previous] = note;
    }
}

static bool has_triangle(const BrnPatch *p, uint32_t point, BrnOpposite wanted) {
    for (uint32_t i = 0; i < p->points[point].count; i++) {
        BrnOpposite o = brn_opposite(p, brn_fan(p, point)[i]);
        if (brn_has(o, wanted.next) && brn_has(o, wanted.previous))
            return true;
    }
    return false;
}

/* The link condition of Dey, Edelsbrunner, Guha and Nekhayev (1999): the ends of the edge have no neighbour in common
 * but the third corners of its triangles, and no triangle lands on another. */
static bool keeps_topology(BrnPatch *p, BrnCollapse collapse) {
    const uint32_t *fan = brn_fan(p, collapse.from);
    uint32_t count = p->points[collapse.from].count, *notes = p->point_notes;
    note_neighbours(p, collapse.from, UNSEEN);
    note_neighbours(p, collapse.to, NEIGHBOUR);
    for (uint32_t i = 0; i < count; i++) {
        BrnOpposite o = brn_opposite(p, fan[i]);
        if (!brn_has(o, collapse.to))
            continue;
        uint32_t third = o.next ^ o.previous ^ collapse.to;
        if (notes[third] == THIRD)
            return false;
        notes[third] = THIRD;
    }
    for (uint32_t i = 0; i < count; i++) {
        BrnOpposite o = brn_opposite(p, fan[i]);
        if (notes[o.next] == NEIGHBOUR || notes[o.previous] == NEIGHBOUR ||
            (notes[o.next] == THIRD && notes[o.previous] == THIRD && has_triangle(p, collapse.to, o)))
            return false;
    }
    return true;
}

static BrnVec3 way(const BrnPatch *p, uint32_t from, uint32_t to) {
    return brn_row_xyz((p->places[to] - p->places[from]) * (1 / p->scale));
}

bool brn_collapse_obeys_rules(BrnPatch *p, BrnCollapse collapse) {
    if (!keeps_topology(p, collapse))
        return false;
    size_t mark = brn_scratch_mark(p->worker), count = p->points[collapse.from].count;
    BrnVec3 *spokes = BRN_SCRATCH(p->worker, BrnVec3, 2 * count);
    for (size_t i = 0; i < count; i++) {
        BrnOpposite o = brn_opposite(p, brn_fan(p, collapse.from)[i]);
        spokes[2 * i] = way(p, collapse.from, o.next);
        spokes[2 * i + 1] = way(p, collapse.from, o.previous);
    }
    const BrnLodRules *rules = p->desc.settings->rules;
    bool allowed =
        rules->allows(rules->context, &(BrnLodFan){way(p, collapse.from, collapse.to), (uint32_t)count, spokes});
    brn_scratch_release(p->worker, mark);
    return allowed;
}
