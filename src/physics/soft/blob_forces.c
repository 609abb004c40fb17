/* What holds a blob: links along its skin, bends that keep each particle's place between two others, each ring's area,
 * props that stop a limb from being pinched through itself, and a pull toward the best rigid fit of each island's shape
 * at rest (Müller, Heidelberger, Teschner and Gross, "Meshless Deformations Based on Shape Matching", 2005). Each
 * compliance is measured against the island's own weight and size. */
#include "physics/soft/blob.h"

/* With these, a disc that falls its own height is squashed by a third with no memory, and by a tenth at 0.3. */
#define MEMORY_SOFTNESS 0.004
#define BEND_SOFTNESS 2000.0
#define BEND_REACH 0.16  /* Of the longer bends, in sizes. */
#define THINNEST 0.5     /* The share of its thickness to which a limb can be pinched. */
#define MEMORY_LAG 0.001 /* Seconds of viscosity for each unit of damping, which calms a load as well. */

static double ring_length(const BrnBlobBody *blob, const BrnSoftRing *ring) {
    double length = 0;
    for (uint32_t i = ring->first; i < ring->first + ring->count; i++)
        length += brn_d3_distance(blob->points.items[i].rest, blob->points.items[brn_ring_next(ring, i, 1)].rest);
    return length;
}

/* Every other one in turn, so that each is clear of the one before and the processor can overlap them. */
static void link_ring(BrnBlobBody *blob, const BrnSoftRing *ring, double per_length) {
    for (uint32_t phase = 0; phase < 2; phase++)
        for (uint32_t a = ring->first + phase; a < ring->first + ring->count; a += 2) {
            uint32_t b = brn_ring_next(ring, a, 1);
            double rest = brn_d3_distance(blob->points.items[a].rest, blob->points.items[b].rest);
            BRN_PUSH(blob->soft.links, (BrnSoftLink){a, b, rest, per_length * rest});
        }
}

/* `give` is one over the skin's flexural rigidity. A bend's error is half its curvature times its reach squared. */
static void bend_ring(BrnBlobBody *blob, const BrnSoftRing *ring, uint32_t steps, double give) {
    const BrnBlobPoint *points = blob->points.items;
    double spacing = blob->soft.spacing, reach = spacing * steps;
    for (uint32_t phase = 0; phase < 5 && 3 * steps <= ring->count; phase++)
        for (uint32_t middle = ring->first + phase; middle < ring->first + ring->count; middle += 5) {
            uint32_t a = brn_ring_next(ring, middle, ring->count - steps), b = brn_ring_next(ring, middle, steps);
            BrnDVec3 chord = brn_d3_sub(points[b].rest, points[a].rest),
                     to = brn_d3_sub(points[middle].rest, points[a].rest);
            double squared = brn_d3_dot(chord, chord);
            if (squared > 0.01 * reach * reach)
                BRN_PUSH(blob->bends, (BrnBlobBend){a, middle, b, brn_d3_dot(chord, to) / squared,
                                                    brn_d3_cross(chord, to).z / squared,
                                                    give * reach * reach * reach * reach / (4 * spacing)});
        }
}

/* Each edge looks straight into the body, and takes the nearer end of the first edge that it sees. */
static void prop_island(BrnBlobBody *blob, const BrnBlobIsland *island) {
    const BrnBlobPoint *points = blob->points.items;
    const uint32_t *ends = blob->soft.segments.items;
    for (uint32_t a = island->first; a < island->first + island->count; a++) {
        BrnBlobProp prop = {.a = a, .b = ends[2 * (size_t)a + 1]};
        BrnDVec3 span = brn_d3_sub(points[prop.b].rest, points[a].rest),
                 middle = brn_d3_step(points[a].rest, span, 0.5);
        double nearest = INFINITY;
        for (uint32_t c = island->first; c < island->first + island->count; c++) {
            uint32_t d = ends[2 * (size_t)c + 1];
            BrnDVec3 from = brn_d3_sub(points[c].rest, middle), to = brn_d3_sub(points[d].rest, middle);
            double ahead = brn_d3_dot(from, span), behind = brn_d3_dot(to, span);
            if (ahead <= 0 || behind > 0)
                continue;
            double depth = brn_d3_cross(span, brn_d3_lerp(from, to, ahead / (ahead - behind))).z;
            if (depth > 0 && depth < nearest) {
                nearest = depth;
                prop.across = ahead < -behind ? c : d;
                prop.least = THINNEST * brn_d3_cross(span, ahead < -behind ? from : to).z;
            }
        }
        if (prop.least > 0 && prop.across != prop.a && prop.across != prop.b)
            BRN_PUSH(blob->props, prop);
    }
}

static void derive_island(BrnBlobBody *blob, const BrnSoftRing *rings, uint32_t ring_count) {
    const BrnBlobFeel *feel = &blob->feel;
    BrnBlobIsland island = {.first = rings[0].first};
    for (uint32_t i = 0; i < ring_count; i++)
        island.count += rings[i].count;
    BrnBlobPoint *points = blob->points.items + island.first;
    BrnDVec3 middle = {0};
    for (uint32_t i = 0; i < island.count; i++)
        middle = brn_d3_step(middle, points[i].rest, 1.0 / island.count);
    double spread = 0, particle_weight = blob->soft.mass[island.first] * blob->pull,
           weight = particle_weight * island.count;
    for (uint32_t i = 0; i < island.count; i++) {
        points[i].arm = brn_d3_sub(points[i].rest, middle);
        spread += brn_d3_dot(points[i].arm, points[i].arm) / island.count;
    }
    double size = 2 * sqrt(spread);
    island.compliance = feel->memory > 0 ? MEMORY_SOFTNESS * brn_softness(feel->memory) * size / particle_weight : 0;
    BRN_PUSH(blob->islands, island);
    for (const BrnSoftRing *ring = rings; ring < rings + ring_count; ring++) {
        double area = brn_blob_rest_area(blob, ring);
        BRN_PUSH(blob->areas, (BrnBlobRing){area, fabs(area) * size / (fabs(feel->pressure) * weight)});
        link_ring(blob, ring, brn_softness(feel->stiffness) / weight);
        if (feel->bend < 0)
            continue;
        /* One pass carries stiffness no further than a bend reaches, so there are long ones beside the short. */
        double give = BEND_SOFTNESS * brn_softness(feel->bend) / (weight * size * size);
        double steps = brn_min(round(BEND_REACH * size / blob->soft.spacing), ring->count / 3.0);
        bend_ring(blob, ring, 1, steps >= 2 ? 10 * give : give);
        if (steps >= 2)
            bend_ring(blob, ring, (uint32_t)steps, give);
    }
}

bool brn_blob_derive(BrnBlobBody *blob) {
    BrnSoft *soft = &blob->soft;
    BRN_EMPTY(soft->links);
    BRN_EMPTY(soft->segments);
    BRN_EMPTY(blob->areas);
    BRN_EMPTY(blob->islands);
    BRN_EMPTY(blob->bends);
    if (!BRN_RESERVE(soft->links, soft->count) || !BRN_RESERVE(blob->bends, 2 * (size_t)soft->count))
        return false;
    soft->closed = true;
    soft->damping = brn_max(blob->feel.damping, 0);
    soft->spacing = 0;
    const BrnSoftRing *rings = soft->rings.items;
    for (const BrnSoftRing *ring = rings; ring < rings + soft->rings.count; ring++) {
        soft->spacing += ring_length(blob, ring) / soft->count;
        for (uint32_t i = ring->first; i < ring->first + ring->count; i++) {
            BRN_PUSH(soft->segments, i);
            BRN_PUSH(soft->segments, brn_ring_next(ring, i, 1));
        }
    }
    for (uint32_t first = 0, end = 0; first < soft->rings.count; first = end) {
        end = brn_island_end(soft, first);
        derive_island(blob, rings + first, end - first);
    }
    if (soft->segments.failed || blob->areas.failed || blob->islands.failed)
        return false;
    for (uint32_t i = 0, count = blob->props.count ? 0 : blob->islands.count; i < count;
         i++) /* No feel changes them. */
        prop_island(blob, &blob->islands.items[i]);
    return !blob->props.failed;
}

static double ring_area(const BrnDVec3 *at, uint32_t count) {
    double twice = 0;
    for (uint32_t i = 1; i + 1 < count; i++)
        twice += (at[i].x - at[0].x) * (at[i + 1].y - at[0].y) - (at[i].y - at[0].y) * (at[i + 1].x - at[0].x);
    return twice / 2;
}

double brn_blob_area(const BrnSoft *soft) {
    double area = 0;
    for (uint32_t i = 0; i < soft->rings.count; i++)
        area += ring_area(soft->at + soft->rings.items[i].first, soft->rings.items[i].count);
    return area;
}

/* A particle's gradient is half the chord between its neighbours, turned a quarter. */
static void keep_area(BrnSoft *soft, const BrnSoftRing *ring, const BrnBlobRing *rest, double stiffen) {
    BrnDVec3 *at = soft->at + ring->first, start = at[0], behind = at[ring->count - 1];
    const double *give = soft->inverse_mass + ring->first;
    double twice = 0, sum = 0;
    for (uint32_t i = 0; i < ring->count; i++) {
        BrnDVec3 ahead = i + 1 < ring->count ? at[i + 1] : start;
        double x = ahead.y - behind.y, y = behind.x - ahead.x;
        twice += (at[i].x - start.x) * x;
        sum += give[i] * (x * x + y * y);
        behind = at[i];
    }
    double divisor = sum / 4 + rest->compliance * stiffen;
    if (!(divisor > 0))
        return;
    double push = (rest->area - twice / 2) / (2 * divisor);
    for (uint32_t i = 0; i < ring->count; i++) {
        BrnDVec3 own = at[i], ahead = i + 1 < ring->count ? at[i + 1] : start;
        at[i].x += push * give[i] * (ahead.y - behind.y);
        at[i].y += push * give[i] * (behind.x - ahead.x);
        behind = own;
    }
}

/* As complex numbers, the middle is a fixed blend of the two ends. That is linear, so it cannot feed itself energy as
 * a constraint on the angle does, and unlike a link it resists the bowing of a straight side. */
static void keep_bends(BrnBlobBody *blob, double stiffen) {
    BrnDVec3 *at = blob->soft.at;
    const double *give = blob->soft.inverse_mass;
    for (const BrnBlobBend *bend = blob->bends.items, *end = bend + blob->bends.count; bend < end; bend++) {
        BrnDVec3 *a = &at[bend->a], *middle = &at[bend->middle], *b = &at[bend->b];
        double along = bend->along, aside = bend->aside, back = 1 - along;
        double give_a = give[bend->a], give_middle = give[bend->middle], give_b = give[bend->b];
        double divisor = give_middle + give_a * (back * back + aside * aside) +
                         give_b * (along * along + aside * aside) + bend->compliance * stiffen;
        double scale = divisor > 0 ? 1 / divisor : 0, cx = b->x - a->x, cy = b->y - a->y;
        double x = (a->x + along * cx - aside * cy - middle->x) * scale;
        double y = (a->y + along * cy + aside * cx - middle->y) * scale;
        middle->x += give_middle * x;
        middle->y += give_middle * y;
        a->x -= give_a * (back * x - aside * y);
        a->y -= give_a * (back * y + aside * x);
        b->x -= give_b * (along * x + aside * y);
        b->y -= give_b * (along * y - aside * x);
    }
}

static void keep_props(BrnBlobBody *blob) {
    BrnDVec3 *at = blob->soft.at;
    const double *give = blob->soft.inverse_mass;
    for (const BrnBlobProp *prop = blob->props.items, *end = prop + blob->props.count; prop < end; prop++) {
        double lacking = prop->least - brn_d3_face(at[prop->a], at[prop->b], at[prop->across]).z;
        if (lacking <= 0)
            continue;
        uint32_t corners[3] = {prop->a, prop->b, prop->across};
        BrnDVec3 gradients[3];
        double sum = 0;
        for (int i = 0; i < 3; i++) {
            BrnDVec3 facing = brn_d3_sub(at[corners[(i + 2) % 3]], at[corners[(i + 1) % 3]]);
            gradients[i] = (BrnDVec3){-facing.y, facing.x, 0};
            sum += give[corners[i]] * brn_d3_dot(facing, facing);
        }
        for (int i = 0; i < 3 && sum > 0; i++)
            at[corners[i]] = brn_d3_step(at[corners[i]], gradients[i], give[corners[i]] * lacking / sum);
    }
}

/* It also resists what is not rigid in their travel, in proportion to its stiffness. */
static void remember_shape(BrnBlobBody *blob, const BrnBlobIsland *island, double dt) {
    BrnDVec3 *at = blob->soft.at + island->first, start = at[0];
    const BrnDVec3 *before = blob->soft.before + island->first;
    const BrnBlobPoint *points = blob->points.items + island->first;
    const double *give = blob->soft.inverse_mass + island->first;
    double x = 0, y = 0, cosine = 0, sine = 0, moved_x = 0, moved_y = 0, swept = 0, spread = 0;
    for (uint32_t i = 0; i < island->count; i++) { /* The arms sum to zero, so any origin serves. */
        double px = at[i].x - start.x, py = at[i].y - start.y, dx = at[i].x - before[i].x, dy = at[i].y - before[i].y;
        x += px;
        y += py;
        cosine += points[i].arm.x * px + points[i].arm.y * py;
        sine += points[i].arm.x * py - points[i].arm.y * px;
        moved_x += dx;
        moved_y += dy;
        swept += px * dy - py * dx;
        spread += px * px + py * py;
    }
    double length = sqrt(cosine * cosine + sine * sine), each = 1.0 / island->count;
    cosine = length > 0 ? cosine / length : 1;
    sine = length > 0 ? sine / length : 0;
    spread -= (x * x + y * y) * each;
    double turned = spread > 0 ? (swept - (x * moved_y - y * moved_x) * each) / spread : 0;
    BrnDVec3 middle = {start.x + x * each, start.y + y * each, 0};
    double own_give = 1 / blob->soft.mass[island->first], compliance = island->compliance / (dt * dt);
    double pull = 1 / (own_give + compliance), lag = blob->soft.damping * MEMORY_LAG / dt;
    double calm = lag * pull / (1 + lag * pull * own_give) * compliance * pull;
    for (uint32_t i = 0; i < island->count; i++) {
        BrnDVec3 arm = points[i].arm;
        double px = at[i].x - middle.x, py = at[i].y - middle.y;
        double dx = at[i].x - before[i].x - moved_x * each + turned * py;
        double dy = at[i].y - before[i].y - moved_y * each - turned * px;
        at[i].x += give[i] * (pull * (cosine * arm.x - sine * arm.y - px) - calm * dx);
        at[i].y += give[i] * (pull * (sine * arm.x + cosine * arm.y - py) - calm * dy);
    }
}

void brn_blob_solve(BrnSoft *soft, double dt, double share) {
    (void)share;
    BrnBlobBody *blob = (BrnBlobBody *)soft;
    keep_bends(blob, 1 / (dt * dt));
    for (uint32_t i = 0; blob->feel.pressure > 0 && i < soft->rings.count; i++)
        keep_area(soft, &soft->rings.items[i], &blob->areas.items[i], 1 / (dt * dt));
    for (uint32_t i = 0; blob->feel.memory > 0 && i < blob->islands.count; i++)
        remember_shape(blob, &blob->islands.items[i], dt);
    if (blob->feel.pressure > 0)
        keep_props(blob);
}
