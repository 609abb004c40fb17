/* Finds the best collapse for a point with any fan. Its neighbours are tried side by side (star.h). The most promising
 * are then checked against the pinned edges, and charged for any edge or part that they remove outright. */
#include "lod/collapse/star.h"

/* Showing another island's texture over a square costs as much as a move of this share of its side. */
static const float TRESPASS_WEIGHT = 0.25F;
/* Where solids touch, the shell that shows counts this much more than the walls inside, and a point inside this much.
 */
static const float SHELL_WEIGHT = 8, INNER_COST = 0.25F;
/* What cancellation leaves in a quadric, for each squared unit of move. It would keep flat faces from a tight limit. */
static const float QUADRIC_NOISE = 0x1p-20F;

/* How different two wedges look, from 0 to 1. */
static float contrast(const BrnPatch *p, uint32_t a, uint32_t b) {
    if (a == b)
        return 0;
    if (!brn_wedges_may_merge(p, a, b))
        return 1;
    float sum = 0;
    for (uint32_t i = 0; i < p->channels; i++)
        sum += fabsf(brn_values(p, a)[i] - brn_values(p, b)[i]);
    return brn_minf(sum, 1);
}

static bool joins_solids(const BrnStar *star) {
    uint32_t junctions = 0;
    for (uint32_t i = 0; i < star->neighbour_count; i++)
        junctions += star->neighbours[i].uses > 2;
    return junctions >= 4;
}

/* Planes through rims and seams, across the surface, let them simplify along their length only. */
static void add_edge_plane(BrnPatch *p, uint32_t v, const BrnNeighbour *n, float seam) {
    float weight = brn_is_rim(n) ? 1 : 4 * seam * seam;
    if (weight > 0)
        brn_quadric_add_plane(
            brn_shape_quadric(p, v),
            brn_row_unit(brn_row_cross(brn_is_rim(n) ? n->turn : 2 * n->first_turn - n->turn, n->offset)),
            weight * brn_row_dot(n->offset, n->offset));
}

void brn_constrain_seam(BrnPatch *p, uint32_t v, uint32_t arriving, uint32_t leaving) {
    float seam = brn_maxf(contrast(p, p->corners[arriving], p->corners[leaving]),
                          contrast(p, p->corners[brn_previous_corner(arriving)], p->corners[brn_next_corner(leaving)]));
    if (seam == 0)
        return;
    BrnOpposite o = brn_opposite(p, leaving);
    BrnRow normal = brn_row_unit(brn_face(p, v, o)), other = brn_row_unit(brn_face(p, v, brn_opposite(p, arriving)));
    add_edge_plane(p, v, &(BrnNeighbour){p->places[o.next] - p->places[v], normal - other, normal, .uses = 2}, seam);
}

static void add_constraints(BrnPatch *p, const BrnStar *star) {
    float *seams = BRN_SCRATCH_ZERO(p->worker, float, star->neighbour_count);
    for (const BrnBlade *blade = star->blades; blade < star->blades + star->blade_count; blade++)
        for (int k = 0; k < 2; k++) {
            uint32_t n = blade->ends[k];
            const BrnBlade *first = &star->blades[star->neighbours[n].first_blade];
            seams[n] = brn_maxf(seams[n], brn_maxf(contrast(p, star->wedges[first->own], star->wedges[blade->own]),
                                                   contrast(p, first->wedges[first->ends[1] == n], blade->wedges[k])));
        }
    for (uint32_t i = 0; i < star->neighbour_count; i++)
        add_edge_plane(p, star->point, &star->neighbours[i], seams[i]);
    if (joins_solids(star))
        brn_quadric_add_plane(brn_shape_quadric(p, star->point), brn_row_unit(brn_row(brn_row_xyz(star->outward), 0)),
                              SHELL_WEIGHT * brn_row_length(star->outward));
    p->points[star->point].flags |= BRN_POINT_CONSTRAINED;
}

void brn_constrain(BrnPatch *p, uint32_t v) {
    if (p->points[v].flags & BRN_POINT_CONSTRAINED)
        return;
    size_t mark = brn_scratch_mark(p->worker);
    BrnStar star = brn_star_of(p, v);
    add_constraints(p, &star);
    brn_scratch_release(p->worker, mark);
}

/* Every neighbour; or, so that a point of huge valence takes linear time, the nearest of each run of them. */
static void list_trials(const BrnStar *star, BrnTrials *trials) {
    uint32_t count = star->neighbour_count;
    trials->count = count < BRN_MAX_LANES ? count : BRN_MAX_LANES;
    for (uint32_t i = 0; i < BRN_MAX_LANES; i++) {
        trials->neighbours[i] = i < count ? i : 0;
        trials->moves[i] = star->neighbours[trials->neighbours[i]].offset;
    }
    for (uint32_t n = BRN_MAX_LANES; n < count; n++) {
        BrnRow offset = star->neighbours[n].offset, *move = &trials->moves[n % BRN_MAX_LANES];
        if (brn_row_dot(offset, offset) < brn_row_dot(*move, *move)) {
            *move = offset;
            trials->neighbours[n % BRN_MAX_LANES] = n;
        }
    }
}

static float distance_after(const BrnPoint *point, const BrnTrials *trials, uint32_t i) {
    /* These steps miss the crossings that the fan kernel sees, so the planes stand in for those. */
    float step = brn_maxf(trials->steps[i], 0.6F * trials->planes[i]);
    return BRN_COLLAPSE_DISTANCE(brn_maxf, step, trials->planes[i], BRN_IRREGULAR_CARRY * point->error);
}

static float cost_of(const BrnPatch *p, const BrnPoint *point, const BrnTrials *trials, uint32_t i) {
    float distance = distance_after(point, trials, i);
    if (distance > p->distance_limit)
        return INFINITY;
    return BRN_COLLAPSE_COST(brn_maxf, brn_minf, distance, trials->appearances[i], brn_row_length(trials->moves[i]));
}

void brn_evaluate_general(BrnPatch *p, uint32_t v, bool search) {
    BrnPoint *point = &p->points[v];
    size_t mark = brn_scratch_mark(p->worker);
    BrnStar star = brn_star_of(p, v);
    if (!(point->flags & BRN_POINT_CONSTRAINED))
        add_constraints(p, &star);
    if (search)
        brn_measure_gap(p, &star);
    BrnTrials trials;
    list_trials(&star, &trials);
    BrnIsa isa = brn_isa_for(p->desc.settings->isa, trials.count);
    BRN_LANES_PICK(brn_try_shapes, isa)(p, &star, &trials);
    BRN_LANES_PICK(brn_try_quadrics, isa)(p, &star, &trials);
    float costs[BRN_MAX_LANES] = {INFINITY}; /* For a point that has lost its triangles since it was chosen. */
    for (uint32_t i = 0; i < trials.count; i++) {
        BrnCollapse collapse = {v, star.neighbours[trials.neighbours[i]].point};
        if (p->posed)
            trials.planes[i] = brn_maxf(trials.planes[i], brn_motion_distance(p, collapse));
        if (p->distance_limit < INFINITY) {
            float noise = QUADRIC_NOISE * brn_row_dot(trials.moves[i], trials.moves[i]);
            trials.planes[i] = sqrtf(brn_maxf(trials.planes[i] * trials.planes[i] - noise, 0));
        }
        costs[i] = cost_of(p, point, &trials, i);
    }

    for (p->costs[v] = INFINITY;;) {
        uint32_t i = 0;
        for (uint32_t other = 1; other < trials.count; other++)
            i = costs[other] < costs[i] ? other : i;
        if (!(costs[i] < p->costs[v]))
            break;
        costs[i] = INFINITY;
        const BrnNeighbour *target = &star.neighbours[trials.neighbours[i]];
        BrnCollapse collapse = {v, target->point};
        if (target->uses == p->live_triangles || !brn_keeps_pinned_edges(p, collapse) || brn_breaks_rules(p, collapse))
            continue;
        trials.appearances[i] = brn_maxf(trials.appearances[i], TRESPASS_WEIGHT * sqrtf(brn_uv_trespass(p, collapse)));
        trials.steps[i] = brn_maxf(trials.steps[i], brn_removal_distance(p, &star, trials.neighbours[i]));
        float cost = cost_of(p, point, &trials, i);
        if (cost < p->costs[v]) {
            p->costs[v] = cost;
            point->target = target->point;
            point->distance = distance_after(point, &trials, i);
            point->flags &= ~(uint32_t)BRN_POINT_REMOVES;
            point->flags |= target->uses == point->count ? BRN_POINT_REMOVES : 0;
        }
    }
    if (brn_row_length(star.outward) < 0.02F * star.outward[3] && joins_solids(&star))
        p->costs[v] *= INNER_COST;
    p->costs[v] *= brn_cost_share(point);
    brn_scratch_release(p->worker, mark);
}
