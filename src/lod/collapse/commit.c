/* Carries one collapse out. Any edge may collapse: parts shrink to nothing, handles pinch off and holes close. Renaming
 * a point and dropping the triangles that then repeat it never turns an edge's use count from even to odd, so a closed
 * surface stays closed. */
#include "lod/collapse/state.h"

#include <string.h>

enum { MAX_SCAN = 32 }; /* Of a target's corners, in looking for a wedge that agrees. */

static void reserve_corners(BrnPatch *p, BrnPoint *point, uint32_t more) {
    if (point->count + more <= point->capacity)
        return;
    point->capacity = (point->count + more) * 3 / 2;
    if (point->capacity > p->fans_capacity - p->fans_used) {
        p->fans_capacity = p->fans_capacity + p->fans_capacity / 2 + point->capacity;
        p->fans = memcpy(BRN_SCRATCH(p->worker, uint32_t, p->fans_capacity), p->fans, p->fans_used * sizeof *p->fans);
    }
    memcpy(p->fans + p->fans_used, p->fans + point->first, point->count * sizeof *p->fans);
    point->first = p->fans_used;
    p->fans_used += point->capacity;
}

static bool agree(const BrnPatch *p, uint32_t a, uint32_t b) {
    for (uint32_t i = 0; i < p->channels; i++)
        if (fabsf(brn_values(p, a)[i] - brn_values(p, b)[i]) > p->agreement[i])
            return false;
    return brn_wedges_may_merge(p, a, b);
}

static void merge_wedge(BrnPatch *p, uint32_t wedge, uint32_t into) {
    float change[BRN_MAX_CHANNELS];
    for (uint32_t i = 0; i < p->channels; i++)
        change[i] = brn_values(p, into)[i] - brn_values(p, wedge)[i];
    BrnRow *quadric = brn_attribute_quadric(p, wedge);
    brn_quadric_shift(quadric, p->channels, *brn_record(p, into) - *brn_record(p, wedge), change);
    brn_quadric_add(brn_attribute_quadric(p, into), quadric, p->channels);
    p->wedge_flags[into] |= p->wedge_flags[wedge] | BRN_WEDGE_CHANGED;
}

/* A wedge that no triangle joins to the target is fitted there, and stays apart unless one there agrees with it. UVs
 * that would leave their island stay as they are, and stretch it. */
static uint32_t carry_wedge(BrnPatch *p, uint32_t wedge, BrnCollapse collapse) {
    float change[BRN_MAX_CHANNELS];
    uint32_t to = collapse.to, held = 0;
    for (int a = BRN_UV0; a <= BRN_UV1; a++)
        held |= brn_leaves_island(p, collapse.from, wedge, a) ? 3U << p->desc.settings->layout.offsets[a] : 0;
    BrnRow *quadric = brn_attribute_quadric(p, wedge), move = p->places[to] - *brn_record(p, wedge);
    brn_quadric_fit(quadric, p->channels, move, change);
    brn_quadric_shift(quadric, p->channels, move, change);
    for (uint32_t i = 0; i < p->channels; i++) /* The quadric is about the wedge, so its fields follow the value. */
        brn_values(p, wedge)[i] += held >> i & 1 ? 0 : change[i];
    *brn_record(p, wedge) = p->places[to];
    p->wedge_flags[wedge] |= BRN_WEDGE_CHANGED | (held ? BRN_WEDGE_STRETCHED : 0);
    for (uint32_t i = 0; i < p->points[to].count && i < MAX_SCAN; i++) {
        uint32_t other = p->corners[brn_fan(p, to)[i]];
        if (agree(p, wedge, other)) {
            merge_wedge(p, wedge, other);
            return other;
        }
    }
    p->points[to].flags |= BRN_POINT_SEAM;
    return wedge;
}

/* Leaves in wedge_notes what each wedge at `from` becomes. */
static void settle_wedges(BrnPatch *p, BrnCollapse collapse) {
    const BrnPoint *from = &p->points[collapse.from];
    brn_match_wedges(p, collapse);
    for (uint32_t i = 0; i < (from->flags & BRN_POINT_SEAM ? from->count : 1); i++) {
        uint32_t wedge = p->corners[brn_fan(p, collapse.from)[i]];
        if (p->wedge_points[wedge] == collapse.to)
            continue;
        if (p->wedge_notes[wedge] == BRN_LOD_NONE)
            p->wedge_notes[wedge] = carry_wedge(p, wedge, collapse);
        else
            merge_wedge(p, wedge, p->wedge_notes[wedge]);
        p->wedge_points[wedge] = collapse.to;
    }
}

/* The heir when a whole part or flap goes: a triangle nearby, whose points now answer for it. */
static uint32_t distant_heir(BrnPatch *p, BrnCollapse collapse) {
    float gap = 0;
    uint32_t heir = brn_nearby_triangle(p, collapse.from, collapse.to, &gap);
    for (uint32_t t = 0; heir == BRN_LOD_NONE; t++)
        if (brn_triangle_lives(p, t)) {
            uint32_t ends = 0;
            for (uint32_t c = 4 * t; c < 4 * t + 3; c++)
                ends += brn_corner_point(p, c) == collapse.from || brn_corner_point(p, c) == collapse.to;
            heir = ends < 2 ? t : heir;
        }
    for (uint32_t c = 4 * heir; c < 4 * heir + 3; c++)
        brn_touch(p, brn_corner_point(p, c), p->points[collapse.from].distance);
    return heir;
}

void brn_commit(BrnPatch *p, BrnCollapse collapse, float trespass) {
    BrnPoint *from = &p->points[collapse.from], *to = &p->points[collapse.to];
    reserve_corners(p, to, from->count > 2 ? from->count - 1 : 1);
    uint32_t *fan = p->fans + from->first, count = from->count, dying = 0;

    /* Sort the triangles on the edge to the front. A survivor at the same neighbour is each one's best heir. */
    for (uint32_t i = 0; i < count; i++) {
        uint32_t c = fan[i], next = brn_corner_point(p, brn_next_corner(c));
        uint32_t previous = brn_corner_point(p, brn_previous_corner(c));
        uint32_t dies = (next == collapse.to) | (previous == collapse.to);
        brn_touch(p, next, from->distance);
        brn_touch(p, previous, from->distance);
        p->point_notes[next] = p->point_notes[previous] = BRN_LOD_NONE;
        fan[i] = fan[dying];
        fan[dying] = c;
        dying += dies;
    }
    for (uint32_t i = dying; i < count; i++)
        p->point_notes[brn_corner_point(p, brn_next_corner(fan[i]))] =
            p->point_notes[brn_corner_point(p, brn_previous_corner(fan[i]))] = fan[i] / 4;
    uint32_t last_resort = dying == count && dying == to->count ? distant_heir(p, collapse) : BRN_LOD_NONE;

    settle_wedges(p, collapse);
    BrnRow *shape = brn_shape_quadric(p, collapse.from);
    brn_quadric_shift(shape, 0, p->places[collapse.to] - p->places[collapse.from], NULL);
    brn_quadric_add(brn_shape_quadric(p, collapse.to), shape, 0);
    if (p->posed)
        brn_merge_motion(p, collapse);

    for (uint32_t i = 0; i < dying; i++) {
        brn_leave_fan(p, brn_next_corner(fan[i]));
        brn_leave_fan(p, brn_previous_corner(fan[i]));
    }
    for (uint32_t i = dying; i < count; i++) {
        p->corners[fan[i]] = p->wedge_notes[p->corners[fan[i]]];
        p->slots[fan[i]] = to->count;
        p->fans[to->first + to->count++] = fan[i];
    }
    for (uint32_t i = 0; i < dying; i++) {
        uint32_t third = brn_corner_point(p, brn_next_corner(fan[i])) ^
                         brn_corner_point(p, brn_previous_corner(fan[i])) ^ collapse.to;
        uint32_t heir = p->point_notes[third];
        if (heir == BRN_LOD_NONE)
            heir = to->count ? brn_fan(p, collapse.to)[0] / 4 : last_resort;
        brn_retire_triangle(p, fan[i] / 4, heir);
    }
    from->count = 0;
    to->flags &= from->flags | ~(uint32_t)BRN_POINT_BURIED;
    p->allowance.area += trespass > 0 ? -trespass : dying * p->allowance.earned;
    p->history[p->history_count++] = collapse;
    if (dying > 2 && !p->desc.settings->rules)
        brn_thin_walls(p, collapse.to);
}
