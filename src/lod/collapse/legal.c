/* Which collapses are allowed, beyond what star.h tests. */
#include "lod/collapse/state.h"

void brn_match_wedges(BrnPatch *p, BrnCollapse collapse) {
    const uint32_t *fan = brn_fan(p, collapse.from);
    uint32_t count = p->points[collapse.from].count;
    for (uint32_t i = 0; i < count; i++)
        p->wedge_notes[p->corners[fan[i]]] = BRN_LOD_NONE;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = p->corners[brn_next_corner(fan[i])], previous = p->corners[brn_previous_corner(fan[i])];
        uint32_t *note = &p->wedge_notes[p->corners[fan[i]]];
        *note = brn_pick(p->wedge_points[next] == collapse.to, next, *note);
        *note = brn_pick(p->wedge_points[previous] == collapse.to, previous, *note);
    }
}

/* The corner of c's triangle at one of its other two points. */
static uint32_t corner_at(const BrnPatch *p, uint32_t c, uint32_t point) {
    return brn_corner_point(p, brn_next_corner(c)) == point ? brn_next_corner(c) : brn_previous_corner(c);
}

/* The number of triangles on the edge between two points. */
static uint32_t edge_uses(const BrnPatch *p, uint32_t a, uint32_t b) {
    uint32_t uses = 0;
    for (uint32_t i = 0; i < p->points[a].count; i++)
        uses += brn_has(brn_opposite(p, brn_fan(p, a)[i]), b);
    return uses;
}

/* Whether a surviving triangle at `point` will have the edge that corner c's triangle has between the target and
 * `third`, running the same way and with the same wedges. */
static bool takes_edge_over(const BrnPatch *p, BrnCollapse collapse, uint32_t c, uint32_t third, uint32_t point) {
    uint32_t near = p->corners[corner_at(p, c, collapse.to)], far = p->corners[corner_at(p, c, third)];
    bool arrives = brn_opposite(p, c).next == third;
    for (uint32_t i = 0; i < p->points[point].count; i++) {
        uint32_t other = brn_fan(p, point)[i], wedge = p->corners[other];
        if (p->corners[arrives ? brn_previous_corner(other) : brn_next_corner(other)] == far &&
            (point == collapse.to ? wedge : p->wedge_notes[wedge]) == near &&
            !brn_has(brn_opposite(p, other), collapse.from ^ collapse.to ^ point))
            return true;
    }
    return false;
}

bool brn_keeps_pinned_edges(BrnPatch *p, BrnCollapse collapse) {
    if (!(p->points[collapse.to].flags & BRN_POINT_PINNED))
        return true;
    const uint32_t *fan = brn_fan(p, collapse.from);
    uint32_t count = p->points[collapse.from].count;
    /* A triangle outside the fan can be relied on only by a collapse that is checked again (BRN_POINT_REMOVES). */
    uint32_t takers = edge_uses(p, collapse.from, collapse.to) == count ? collapse.to : collapse.from;
    brn_match_wedges(p, collapse);
    for (uint32_t i = 0; i < count; i++) {
        BrnOpposite o = brn_opposite(p, fan[i]);
        uint32_t third = o.next ^ o.previous ^ collapse.to;
        if (brn_has(o, collapse.to) && p->points[third].flags & BRN_POINT_PINNED &&
            !takes_edge_over(p, collapse, fan[i], third, takers))
            return false;
    }
    return true;
}

bool brn_collapse_is_legal(BrnPatch *p, BrnCollapse collapse) {
    uint32_t dying = edge_uses(p, collapse.from, collapse.to);
    return dying > 0 && dying < p->live_triangles &&
           brn_fan_survives_move(p, collapse.from, p->places[collapse.to] - p->places[collapse.from], collapse.to) &&
           brn_keeps_pinned_edges(p, collapse) && !brn_breaks_rules(p, collapse);
}

bool brn_flattens_last_solid(const BrnPatch *p, BrnCollapse collapse) {
    enum { LAST_TRIANGLES = 32 };
    if (p->live_triangles > LAST_TRIANGLES || p->distance_limit == INFINITY)
        return false;
    /* Seen from the target, the triangles that move have no volume afterward. */
    BrnRow origin = p->places[collapse.to], facing = brn_row_all(0);
    float area = 0, before = 0, after = 0;
    for (uint32_t t = 0; t < p->desc.triangle_count; t++) {
        if (!brn_triangle_lives(p, t))
            continue;
        uint32_t first = brn_corner_point(p, 4 * t);
        BrnOpposite o = brn_opposite(p, 4 * t);
        BrnRow face = brn_face(p, first, o);
        float volume = brn_row_dot(face, p->places[first] - origin);
        facing += face;
        area += brn_row_length(face);
        before += volume;
        after += first == collapse.from || brn_has(o, collapse.from) ? 0 : volume;
    }
    bool solid = brn_row_length(facing) < 1e-4F * area && fabsf(before) > 1e-7F * area * sqrtf(area);
    return solid && after / before < 0.3F;
}
