/* Sorts points to be evaluated: those with one closed ring go to the fan kernel in batches of one valence, and the rest
 * to the general evaluation. */
#include "lod/collapse/state.h"

enum { RUN = 2048, OTHER = BRN_MAX_RING + 1, FRESH = OTHER + 1 };

static void prefetch_rows(const BrnRow *rows, uint32_t count) {
    __builtin_prefetch(rows);
    __builtin_prefetch(rows + count / 2);
    __builtin_prefetch(rows + count - 1);
}

static void flush(BrnPatch *p, BrnFanBatch *batch, uint32_t valence) {
    BRN_LANES_PICK(brn_evaluate_fans, brn_isa_for(p->desc.settings->isa, batch->count))(p, batch, valence);
    for (uint32_t i = 0; i < batch->count; i++) {
        uint32_t v = batch->points[i], wedge = batch->rings[batch->best[i] < 0 ? 0 : batch->best[i]][i];
        BrnCollapse collapse = {v, p->wedge_points[wedge]};
        p->points[v].flags |= batch->best[i] < 0 && batch->most_sides ? BRN_POINT_AWKWARD : 0;
        if (batch->best[i] < 0 ||
            (batch->most_sides && (!brn_keeps_pinned_edges(p, collapse) || brn_uv_trespass(p, collapse) > 0))) {
            brn_evaluate_general(p, v, false);
            continue;
        }
        prefetch_rows(brn_attribute_quadric(p, wedge), p->quadric_rows);
        p->costs[v] = batch->costs[i] * brn_cost_share(&p->points[v]);
        p->points[v].distance = batch->distances[i];
        p->points[v].target = collapse.to;
    }
    batch->count = batch->most_sides = 0;
}

/* Orders triangles so that each starts where the last ended. False unless that makes one closed ring. `notes` has room
 * for every start and end. */
static inline bool chain(const uint32_t starts[BRN_MAX_LANES], const uint32_t ends[BRN_MAX_LANES], uint32_t valence,
                         uint32_t *notes, uint32_t *order) {
    uint32_t at = 0, visited = 0, broken = 0;
    for (uint32_t i = 0; i < valence; i++)
        notes[starts[i]] = i;
    for (uint32_t i = 0; i < valence; i++) {
        uint32_t end = ends[at];
        visited |= 1U << at;
        order[i] = at;
        at = notes[end] % BRN_MAX_LANES;
        broken |= starts[at] ^ end;
    }
    return !broken && at == 0 && visited == (1U << valence) - 1;
}

static bool add_plain(BrnPatch *p, uint32_t v, BrnFanBatch *batch, uint32_t valence) {
    const uint32_t *fan = brn_fan(p, v), *corners = p->corners;
    uint32_t starts[BRN_MAX_LANES] = {0}, ends[BRN_MAX_LANES] = {0}, order[BRN_MAX_RING];
    uint32_t wedge = corners[fan[0]], others = 0, lane = batch->count;
    for (uint32_t i = 0; i < valence && p->points[v].flags & BRN_POINT_SEAM; i++)
        others |= corners[fan[i]] ^ wedge;
    if (others)
        return false;
    for (uint32_t i = 0; i < valence; i++) {
        starts[i] = corners[brn_next_corner(fan[i])];
        ends[i] = corners[brn_previous_corner(fan[i])];
    }
    if (!chain(starts, ends, valence, p->wedge_notes, order))
        return false;
    for (uint32_t i = 0; i < valence; i++)
        batch->rings[i][lane] = ends[order[i]];
    prefetch_rows(brn_shape_quadric(p, v), BRN_QUADRIC_HEADER);
    prefetch_rows(brn_attribute_quadric(p, wedge), p->quadric_rows);
    batch->points[lane] = v;
    batch->wedges[0][lane] = wedge;
    batch->count++;
    return true;
}

static bool add_seamed(BrnPatch *p, uint32_t v, BrnFanBatch *batch, uint32_t valence) {
    const uint32_t *fan = brn_fan(p, v), *corners = p->corners;
    uint32_t starts[BRN_MAX_LANES] = {0}, ends[BRN_MAX_LANES] = {0}, order[BRN_MAX_RING];
    uint32_t wedges[BRN_MAX_RING], side_of[BRN_MAX_RING], sides = 0, lane = batch->count;
    for (uint32_t i = 0; i < valence; i++) {
        BrnOpposite o = brn_opposite(p, fan[i]);
        starts[i] = o.next;
        ends[i] = o.previous;
        side_of[i] = brn_number_wedge(p, wedges, &sides, corners[fan[i]]);
    }
    if (sides > BRN_MAX_SIDES || !chain(starts, ends, valence, p->point_notes, order))
        return false;
    for (uint32_t side = 0; side < sides; side++) {
        batch->wedges[side][lane] = wedges[side];
        for (uint32_t i = 0; i < valence; i++)
            batch->matches[side][i][lane] = wedges[side];
    }
    for (uint32_t i = 0; i < valence; i++) {
        uint32_t before = order[i], after = order[i + 1 < valence ? i + 1 : 0];
        batch->matches[side_of[before]][i][lane] = corners[brn_previous_corner(fan[before])];
        batch->matches[side_of[after]][i][lane] = batch->rings[i][lane] = corners[brn_next_corner(fan[after])];
        if (!(p->points[v].flags & BRN_POINT_CONSTRAINED))
            brn_constrain_seam(p, v, fan[before], fan[after]);
    }
    p->points[v].flags |= BRN_POINT_CONSTRAINED;
    batch->points[lane] = v;
    batch->sides[lane] = sides;
    batch->most_sides = sides > batch->most_sides ? sides : batch->most_sides;
    batch->count++;
    return true;
}

static void evaluate_valence(BrnPatch *p, const uint32_t *points, uint32_t count, uint32_t valence) {
    BrnFanBatch *plain = &p->batches[0], *seamed = &p->batches[1];
    for (uint32_t i = 0; i < count; i++) {
        if (valence == OTHER || !(add_plain(p, points[i], plain, valence) || add_seamed(p, points[i], seamed, valence)))
            brn_evaluate_general(p, points[i], false);
        if (plain->count == BRN_MAX_LANES || (plain->count && i + 1 == count))
            flush(p, plain, valence);
        if (seamed->count == BRN_MAX_LANES || (seamed->count && i + 1 == count))
            flush(p, seamed, valence);
    }
}

static void evaluate_run(BrnPatch *p, const uint32_t *points, uint32_t count) {
    uint32_t ends[FRESH + 2] = {0}, sorted[RUN];
    uint8_t kinds[RUN];
    for (uint32_t i = 0; i < count; i++) {
        BrnPoint *point = &p->points[points[i]];
        bool ordinary = point->count - 3 <= BRN_MAX_RING - 3 && !(point->flags & BRN_POINT_AWKWARD);
        uint32_t kind = ordinary && !p->posed ? point->count : OTHER;
        kinds[i] = (uint8_t)(point->flags & BRN_POINT_STALE ? kind : FRESH);
        point->flags &= ~(uint32_t)BRN_POINT_STALE;
        ends[kinds[i] + 1]++;
    }
    for (uint32_t kind = 1; kind <= FRESH; kind++)
        ends[kind] += ends[kind - 1];
    for (uint32_t i = 0; i < count; i++)
        sorted[ends[kinds[i]]++] = points[i];
    for (uint32_t kind = 3; kind <= OTHER; kind++)
        evaluate_valence(p, sorted + ends[kind - 1], ends[kind] - ends[kind - 1], kind);
}

void brn_evaluate(BrnPatch *p, const uint32_t *points, uint32_t count) {
    for (uint32_t first = 0; first < count; first += RUN)
        evaluate_run(p, points + first, count - first < RUN ? count - first : RUN);
}
