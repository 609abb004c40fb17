/* Finds the best collapse for many ordinary points at once, one to a lane.
 *
 * Seen along the point's normal, the fan before a collapse and the fan after it are height fields over one polygon.
 * They are farthest apart at the point itself, or where a new diagonal crosses an old spoke. */
#include "lod/collapse/quadric_lanes.h"
#include "lod/collapse/state.h"

enum { RING = BRN_MAX_RING };

typedef struct Fan {
    uint32_t valence;
    BrnLanes3 offsets[RING];
    BrnLanes3 seen[RING];      /* In a frame whose z is the normal. */
    BrnLanes turn[RING][RING]; /* Twice the signed area between two spokes, seen along the normal. */
} Fan;

BRN_LANES_INLINE uint32_t after(const Fan *fan, uint32_t i) { return brn_pick(i + 1 == fan->valence, 0, i + 1); }

/* Returns the lanes whose fan does not fold over in this view. */
static BrnInts project(Fan *fan) {
    BrnLanes3 directions[RING], normal = l3_all(brn_row_all(0));
    for (uint32_t i = 0; i < fan->valence; i++)
        directions[i] = l3_unit(fan->offsets[i]);
    for (uint32_t i = 0; i < fan->valence; i++) {
        /* The cross product has length sin(angle). Over cos(angle / 2), that is close to the angle itself. */
        BrnLanes3 a = directions[i], b = directions[after(fan, i)];
        BrnLanes half_cosine = lanes_sqrt(lanes_max(1 + l3_dot(a, b), lanes_all(1e-6F)));
        normal = l3_add(normal, l3_scale(l3_cross(a, b), 1 / half_cosine));
    }
    normal = l3_unit(normal);
    BrnLanes3 x = l3_perpendicular(normal), y = l3_cross(normal, x);
    for (uint32_t i = 0; i < fan->valence; i++) {
        BrnLanes3 p = {l3_dot(fan->offsets[i], x), l3_dot(fan->offsets[i], y), l3_dot(fan->offsets[i], normal)};
        fan->seen[i] = p;
        for (uint32_t j = 0; j < i; j++) {
            fan->turn[i][j] = p.x * fan->seen[j].y - p.y * fan->seen[j].x;
            fan->turn[j][i] = -fan->turn[i][j];
        }
    }
    BrnInts unfolded = ints_all(-1);
    for (uint32_t i = 0; i < fan->valence; i++)
        unfolded &= fan->turn[i][after(fan, i)] > 0;
    return unfolded;
}

/* For each target, the largest gap between one of its diagonals and a spoke that the diagonal crosses. */
static void measure_crossings(const Fan *fan, BrnLanes *gaps) {
    for (uint32_t u = 0; u < fan->valence; u++)
        gaps[u] = lanes_all(0);
    for (uint32_t u = 0; u < fan->valence; u++)
        for (uint32_t a = after(fan, after(fan, u)); after(fan, a) != u; a = after(fan, a)) {
            BrnLanes gap = lanes_all(0), whole = fan->turn[u][a];
            for (uint32_t j = after(fan, u); j != a; j = after(fan, j)) {
                BrnLanes near = fan->turn[u][j], far = fan->turn[j][a];
                BrnLanes rise = far * fan->seen[u].z + near * fan->seen[a].z - whole * fan->seen[j].z;
                gap = lanes_max(lanes_abs(rise) / (near + far), gap);
            }
            gap = lanes_keep(whole >= 0, gap); /* Otherwise it passes the point on the other side. */
            gaps[u] = lanes_max(gaps[u], gap);
            gaps[a] = lanes_max(gaps[a], gap);
        }
}

/* The point's distance from the fan around `u`. Infinite where a triangle of that fan would flip or stand on edge. */
static BrnLanes measure_point(const Fan *fan, uint32_t u, float least_cosine) {
    BrnInts legal = ints_all(-1);
    BrnLanes squared = lanes_all(0);
    uint32_t i = after(fan, u);
    BrnLanes3 from = l3_sub(fan->seen[i], fan->seen[u]);
    for (uint32_t j = after(fan, i); j != u; i = j, j = after(fan, j)) {
        BrnLanes3 to = l3_sub(fan->seen[j], fan->seen[u]), face = l3_cross(from, to);
        BrnLanes area2 = l3_dot(face, face), volume = l3_dot(face, fan->seen[u]);
        legal &= (face.z > 1e-4F * l3_dot(to, to)) & (face.z * face.z > least_cosine * least_cosine * area2);
        BrnInts holds_point = (fan->turn[u][i] >= 0) & (fan->turn[j][u] >= 0);
        squared = lanes_select(holds_point, volume * volume / area2, squared);
        from = to;
    }
    return lanes_select(legal, lanes_sqrt(squared), lanes_all(INFINITY));
}

/* A quadric's header, for each move in the fan. Returns its weight. */
static BrnLanes header_errors(const Fan *fan, const BrnRow *const *quadrics, BrnLanes *errors) {
    BrnColumns diagonal = lanes_gather(quadrics, BRN_QUADRIC_DIAGONAL);
    BrnColumns mixed = lanes_gather(quadrics, BRN_QUADRIC_MIXED);
    BrnLanes3 linear = lanes_gather(quadrics, BRN_QUADRIC_LINEAR).xyz;
    for (uint32_t u = 0; u < fan->valence; u++)
        errors[u] = header_error(diagonal, mixed, linear, fan->offsets[u]);
    return diagonal.w;
}

/* For one wedge of each point. `alone`, which may be NULL, marks the moves after which it is fitted and not merged. */
BRN_LANES_INLINE void attribute_errors(const BrnPatch *p, const Fan *fan, const uint32_t *wedges,
                                       const BrnRow *ring[RING][BRN_LANES], const BrnInts *alone, BrnLanes *errors) {
    const BrnRow *center[BRN_LANES], *quadrics[BRN_LANES];
    for (uint32_t lane = 0; lane < BRN_LANES; lane++) {
        center[lane] = brn_record(p, wedges[lane]);
        quadrics[lane] = brn_attribute_quadric(p, wedges[lane]);
    }
    BrnLanes weight = header_errors(fan, quadrics, errors), inverse = lanes_keep(weight > 1e-30F, 1 / weight);
    for (uint32_t first = 0; first < p->channels; first += 4) {
        uint32_t count = p->channels - first < 4 ? p->channels - first : 4;
        BrnColumns own = lanes_gather(center, 1 + first / 4), fields[4];
        for (uint32_t i = 0; i < count; i++)
            fields[i] = lanes_gather(quadrics, BRN_QUADRIC_HEADER + first + i);
        for (uint32_t u = 0; u < fan->valence; u++) {
            BrnColumns other = lanes_gather(ring[u], 1 + first / 4);
            BrnLanes3 first_three = l3_sub(other.xyz, own.xyz);
            const BrnLanes change[4] = {first_three.x, first_three.y, first_three.z, other.w - own.w};
            for (uint32_t i = 0; i < count; i++) {
                BrnLanes field = field_change(fields[i], fan->offsets[u]);
                errors[u] += channel_error(weight, field,
                                           alone ? lanes_select(alone[u], field * inverse, change[i]) : change[i]);
            }
        }
    }
}

static void seam_errors(const BrnPatch *p, const Fan *fan, const BrnFanBatch *batch, uint32_t first, BrnLanes *errors) {
    for (uint32_t side = 0; side < batch->most_sides; side++) {
        const BrnRow *ring[RING][BRN_LANES];
        BrnInts wedges = (BrnInts)lanes_load(batch->wedges[side] + first), alone[RING];
        BrnInts present = (BrnInts)lanes_load(batch->sides + first) > (int32_t)side;
        BrnLanes own[RING];
        for (uint32_t u = 0; u < fan->valence; u++) {
            alone[u] = (BrnInts)lanes_load(batch->matches[side][u] + first) == wedges;
            for (uint32_t lane = 0; lane < BRN_LANES; lane++)
                ring[u][lane] = brn_record(p, batch->matches[side][u][first + lane]);
        }
        attribute_errors(p, fan, batch->wedges[side] + first, ring, alone, own);
        for (uint32_t u = 0; u < fan->valence; u++)
            errors[u] = side ? errors[u] + lanes_keep(present, own[u]) : own[u];
    }
}

static void evaluate(const BrnPatch *p, BrnFanBatch *batch, uint32_t valence, uint32_t first) {
    const BrnRow *center[BRN_LANES], *shape[BRN_LANES], *ring[RING][BRN_LANES];
    float carried[BRN_LANES];
    for (uint32_t lane = 0; lane < BRN_LANES; lane++) {
        center[lane] = brn_record(p, batch->wedges[0][first + lane]);
        shape[lane] = brn_shape_quadric(p, batch->points[first + lane]);
        carried[lane] = p->points[batch->points[first + lane]].error;
    }
    Fan fan;
    fan.valence = valence;
    BrnLanes3 origin = lanes_gather(center, 0).xyz;
    for (uint32_t i = 0; i < valence; i++) {
        for (uint32_t lane = 0; lane < BRN_LANES; lane++)
            ring[i][lane] = brn_record(p, batch->rings[i][first + lane]);
        fan.offsets[i] = l3_sub(lanes_gather(ring[i], 0).xyz, origin);
    }
    BrnInts unfolded = project(&fan), best = ints_all(-1);
    BrnLanes gaps[RING], planes[RING], appearances[RING],
        zero = lanes_all(0), error = lanes_load(carried) * (batch->most_sides ? BRN_IRREGULAR_CARRY : 1);
    measure_crossings(&fan, gaps);
    if (batch->most_sides)
        seam_errors(p, &fan, batch, first, appearances);
    else
        attribute_errors(p, &fan, batch->wedges[0] + first, ring, NULL, appearances);
    BrnLanes inverse = 1 / header_errors(&fan, shape, planes), best_cost = lanes_all(INFINITY), best_distance = zero;
    for (uint32_t u = 0; u < valence; u++) {
        BrnLanes step = lanes_max(gaps[u], measure_point(&fan, u, p->least_cosine));
        BrnLanes distance =
            BRN_COLLAPSE_DISTANCE(lanes_max, step, lanes_sqrt(lanes_max(planes[u] * inverse, zero)), error);
        BrnLanes appearance = lanes_sqrt(lanes_max(appearances[u], zero));
        BrnLanes cost = BRN_COLLAPSE_COST(lanes_max, lanes_min, distance, appearance, l3_length(fan.offsets[u]));
        BrnInts better = unfolded & (cost < best_cost) & (distance <= p->distance_limit);
        best = ints_select(better, ints_all((int32_t)u), best);
        best_cost = lanes_select(better, cost, best_cost);
        best_distance = lanes_select(better, distance, best_distance);
    }
    lanes_store(batch->best + first, (BrnLanes)best);
    lanes_store(batch->costs + first, best_cost);
    lanes_store(batch->distances + first, best_distance);
}

void BRN_LANES_NAME(brn_evaluate_fans)(const BrnPatch *patch, BrnFanBatch *batch, uint32_t valence) {
    for (uint32_t first = 0; first < batch->count; first += BRN_LANES)
        evaluate(patch, batch, valence, first);
}
