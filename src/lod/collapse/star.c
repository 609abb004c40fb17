#include "lod/collapse/star.h"

static uint32_t add_edge(BrnPatch *p, BrnStar *star, uint32_t point, BrnRow offset, BrnRow turn) {
    /* A stale note names another neighbour or lies past the end; either way this one is new. */
    uint32_t count = star->neighbour_count, at = brn_pick(p->point_notes[point] < count, p->point_notes[point], count);
    star->neighbours[count] = (BrnNeighbour){offset, brn_row_all(0), turn, point, 0, star->blade_count};
    at = brn_pick(star->neighbours[at].point == point, at, count);
    star->neighbour_count += at == count;
    star->neighbours[at].turn += turn;
    star->neighbours[at].uses++;
    return p->point_notes[point] = at;
}

BrnStar brn_star_of(BrnPatch *p, uint32_t point) {
    size_t count = p->points[point].count;
    BrnStar star = {.point = point,
                    .blades = BRN_SCRATCH(p->worker, BrnBlade, count),
                    .neighbours = BRN_SCRATCH(p->worker, BrnNeighbour, 2 * count),
                    .wedges = BRN_SCRATCH(p->worker, uint32_t, count)};
    float area = 0;
    for (; star.blade_count < count; star.blade_count++) {
        uint32_t c = brn_fan(p, point)[star.blade_count];
        uint32_t next = p->corners[brn_next_corner(c)], previous = p->corners[brn_previous_corner(c)];
        BrnRow a = p->places[p->wedge_points[next]] - p->places[point];
        BrnRow b = p->places[p->wedge_points[previous]] - p->places[point];
        BrnRow face = brn_row_cross(a, b), normal = brn_row_unit(face);
        BrnBlade *blade = &star.blades[star.blade_count];
        blade->normal = brn_row(brn_row_xyz(normal), brn_row_length(face));
        blade->ends[0] = add_edge(p, &star, p->wedge_points[next], a, normal);
        blade->ends[1] = add_edge(p, &star, p->wedge_points[previous], b, -normal);
        blade->wedges[0] = next;
        blade->wedges[1] = previous;
        blade->own = brn_number_wedge(p, star.wedges, &star.wedge_count, p->corners[c]);
        star.normal += face;
        area += brn_row_length(face);
    }
    star.outward = brn_row(brn_row_xyz(star.normal), area);
    star.normal = brn_row_length(star.normal) > 0.9F * area ? brn_row_unit(star.normal) : brn_row_all(0);
    return star;
}

bool brn_fan_survives_move(BrnPatch *p, uint32_t point, BrnRow move, uint32_t onto) {
    size_t mark = brn_scratch_mark(p->worker);
    BrnStar star = brn_star_of(p, point);
    BrnTrials trials = {
        .count = 1, .moves = {move}, .neighbours = {onto == BRN_LOD_NONE ? onto : p->point_notes[onto]}};
    BRN_LANES_PICK(brn_try_shapes, BRN_ISA_BASELINE)(p, &star, &trials);
    brn_scratch_release(p->worker, mark);
    return trials.steps[0] < INFINITY;
}
