/* Finds a patch's loose parts, and removes them whole. */
#include "lod/collapse/loose.h"

#include "base/sets.h"

enum { CROWD_PARTS = 12 };

/* Shares of a part's area and volume. A box's first collapses take less, and one that flattens it or halves a card
 * takes more. */
static const float SPOILING_AREA = 0.15F, SPOILING_VOLUME = 0.24F;
/* A solid whose volume is below this times its area to the power 1.5 is a plate, and may become a sheet. A cube has
 * 0.14. */
static const float PLATE = 0.025F;

/* By Euler's formula each part adds one or two to this, and one connected piece comes to little. */
static bool may_have_many_parts(const BrnPatch *p) {
    int64_t free_points = 0;
    for (uint32_t v = 0; v < p->desc.point_count; v++)
        free_points += 2 - p->desc.pinned[v];
    return free_points - p->desc.triangle_count >= 2 * (int64_t)CROWD_PARTS;
}

static void measure_part(const BrnPatch *p, const BrnLooseCrowd *crowd, BrnPart *part) {
    BrnRow origin = p->places[brn_corner_point(p, 4 * part->first)];
    for (uint32_t t = part->first; t != BRN_LOD_NONE; t = crowd->next[t]) {
        if (brn_triangle_is_buried(p, t))
            continue;
        uint32_t first = brn_corner_point(p, 4 * t);
        BrnRow face = brn_face(p, first, brn_opposite(p, 4 * t));
        part->facing += face;
        part->area += brn_row_length(face);
        part->volume += brn_row_dot(face, p->places[first] - origin);
    }
    part->area_before = part->area;
    if (brn_row_length(part->facing) > 1e-3F * part->area ||
        fabsf(part->volume) < PLATE * part->area * sqrtf(part->area))
        part->volume = 0;
}

/* Each edge is seen from its lower point. */
static void join_by_edges(const BrnPatch *p, uint32_t *parents) {
    typedef struct Edge {
        uint32_t lower, triangle;
    } Edge;
    size_t mark = brn_scratch_mark(p->worker);
    Edge *edges = BRN_SCRATCH_ONES(p->worker, Edge, p->desc.point_count); /* By the higher point. */
    for (uint32_t t = 0; t < p->desc.triangle_count; t++)
        parents[t] = t;
    for (uint32_t v = 0; v < p->desc.point_count; v++)
        for (const uint32_t *c = brn_fan(p, v), *end = c + p->points[v].count; c < end; c++) {
            BrnOpposite o = brn_opposite(p, *c);
            const uint32_t ends[2] = {o.next, o.previous};
            for (int k = 0; k < 2; k++) {
                Edge *edge = &edges[ends[k]];
                if ((ends[k] > v) & (edge->lower == v)) {
                    uint32_t other = brn_set_root(parents, edge->triangle), own = brn_set_root(parents, *c / 4);
                    parents[other > own ? other : own] = other < own ? other : own;
                }
                *edge = (Edge){v, *c / 4};
            }
        }
    brn_scratch_release(p->worker, mark);
}

static uint32_t count_loose(const BrnPatch *p, BrnLooseCrowd *crowd) {
    uint32_t *anchors = BRN_SCRATCH_ONES(p->worker, uint32_t, crowd->count), loose = 0;
    for (uint32_t v = 0; v < p->desc.point_count; v++) {
        const uint32_t *fan = brn_fan(p, v);
        bool shared = p->desc.pinned[v];
        for (uint32_t i = 1; i < p->points[v].count; i++)
            shared |= crowd->part_of[fan[i] / 4] != crowd->part_of[fan[0] / 4];
        for (uint32_t i = 0; shared && i < p->points[v].count; i++) {
            uint32_t part = crowd->part_of[fan[i] / 4];
            crowd->parts[part].loose &= anchors[part] == BRN_LOD_NONE || anchors[part] == v;
            anchors[part] = v;
        }
    }
    for (uint32_t part = 0; part < crowd->count; part++)
        loose += crowd->parts[part].loose &&
                 (crowd->parts[part].area > 0 || brn_triangle_is_buried(p, crowd->parts[part].first));
    return loose;
}

BrnLooseCrowd *brn_find_crowd(const BrnPatch *p) {
    if (!p->desc.settings->one_of_many && !may_have_many_parts(p))
        return NULL;
    uint32_t count = p->desc.triangle_count;
    size_t mark = brn_scratch_mark(p->worker);
    BrnLooseCrowd *crowd = BRN_SCRATCH_ZERO(p->worker, BrnLooseCrowd, 1);
    crowd->part_of = BRN_SCRATCH(p->worker, uint32_t, count);
    crowd->next = BRN_SCRATCH(p->worker, uint32_t, count);
    uint32_t *parents = crowd->next;
    join_by_edges(p, parents);
    for (uint32_t t = 0; t < count; t++)
        crowd->part_of[t] = parents[t] == t ? crowd->count++ : crowd->part_of[parents[t]];
    crowd->parts = BRN_SCRATCH(p->worker, BrnPart, crowd->count);
    for (uint32_t part = 0; part < crowd->count; part++)
        crowd->parts[part] = (BrnPart){.first = BRN_LOD_NONE, .loose = true};
    for (uint32_t t = count; t-- > 0;) {
        BrnPart *part = &crowd->parts[crowd->part_of[t]];
        crowd->next[t] = part->first;
        part->first = t;
    }
    for (uint32_t part = 0; part < crowd->count; part++)
        measure_part(p, crowd, &crowd->parts[part]);
    if (count_loose(p, crowd) >= CROWD_PARTS || p->desc.settings->one_of_many)
        return crowd;
    brn_scratch_release(p->worker, mark);
    return NULL;
}

uint32_t brn_spoiled_part(const BrnPatch *p, BrnCollapse collapse, bool lenient) {
    const BrnLooseCrowd *crowd = p->crowd;
    const uint32_t *fan = brn_fan(p, collapse.from), *end = fan + p->points[collapse.from].count, *on_edge = fan;
    while (!brn_has(brn_opposite(p, *on_edge), collapse.to))
        on_edge++;
    BrnPart *part = &crowd->parts[crowd->part_of[*on_edge / 4]];
    if (!part->loose)
        return BRN_LOD_NONE;
    float area = 0, volume = 0;
    for (const uint32_t *c = fan; c < end; c++)
        if (crowd->part_of[*c / 4] == crowd->part_of[*on_edge / 4] && !brn_triangle_is_buried(p, *c / 4)) {
            BrnRow face = brn_face(p, collapse.from, brn_opposite(p, *c));
            area += brn_row_length(brn_face(p, collapse.to, brn_opposite(p, *c))) - brn_row_length(face);
            volume += part->volume != 0 ? brn_row_dot(face, p->places[collapse.to] - p->places[collapse.from]) : 0;
        }
    float slack = lenient ? 3 : 1;
    bool swells = area > 0 && part->area + area > (1 + slack * SPOILING_AREA) * part->area_before;
    if (swells || fabsf(area) > slack * SPOILING_AREA * part->area ||
        fabsf(volume) > slack * SPOILING_VOLUME * fabsf(part->volume))
        return *on_edge / 4;
    part->area += area;
    part->volume += volume;
    return BRN_LOD_NONE;
}

float brn_part_removal_distance(BrnPatch *p, uint32_t triangle, float enough) {
    const BrnLooseCrowd *crowd = p->crowd;
    BrnPart *part = &crowd->parts[crowd->part_of[triangle]];
    BrnBox box = brn_box_empty();
    float error = 0;
    for (uint32_t t = part->first; t != BRN_LOD_NONE; t = crowd->next[t])
        for (uint32_t c = 4 * t; c < 4 * t + 3 && brn_triangle_lives(p, t); c++) {
            box = brn_box_add(box, p->places[brn_corner_point(p, c)]);
            error = brn_maxf(error, p->points[brn_corner_point(p, c)].error);
        }
    float own = 0.6F * error + brn_row_length(box.high - box.low) / 4;
    if (own + part->gap <= enough)
        part->heir = brn_nearby_other_part(p, triangle, brn_box_center(box), &part->gap);
    return own + part->gap;
}

void brn_remove_part(BrnPatch *p, uint32_t triangle, float distance) {
    const BrnLooseCrowd *crowd = p->crowd;
    const BrnPart *part = &crowd->parts[crowd->part_of[triangle]];
    for (uint32_t t = part->first; t != BRN_LOD_NONE; t = crowd->next[t]) {
        if (!brn_triangle_lives(p, t))
            continue;
        for (uint32_t c = 4 * t; c < 4 * t + 3; c++)
            brn_touch(p, brn_corner_point(p, c), 0);
        brn_remove_triangle(p, t, part->heir);
        p->allowance.area += p->allowance.earned;
    }
    for (uint32_t c = 4 * part->heir; c < 4 * part->heir + 3; c++)
        brn_touch(p, brn_corner_point(p, c), distance);
    p->history[p->history_count++] = (BrnCollapse){triangle, BRN_WHOLE_PART};
}
