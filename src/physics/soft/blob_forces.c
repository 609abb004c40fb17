/* What holds a blob: links along its skin, links that skip one and two particles, each ring's area, and a pull toward
 * the best rigid fit of each island's shape at rest (Müller, Heidelberger, Teschner and Gross, "Meshless Deformations
 * Based on Shape Matching", 2005). Each compliance is measured against the island's own weight and size. */
#include "physics/soft/blob.h"

/* Sets how far a landing squashes it: see the tests. */
#define MEMORY_SOFTNESS 0.04

static double ring_length(const BrnBlobBody *blob, const BrnSoftRing *ring) {
    double length = 0;
    for (uint32_t i = ring->first; i < ring->first + ring->count; i++)
        length += brn_d3_distance(blob->points.items[i].rest, blob->points.items[brn_ring_next(ring, i, 1)].rest);
    return length;
}

/* Every fourth in turn, so that each is clear of the one before and the processor can overlap them. */
static void link_ring(BrnBlobBody *blob, const BrnSoftRing *ring, uint32_t steps, double per_length) {
    for (uint32_t phase = 0; phase < 4 && 2 * steps < ring->count; phase++)
        for (uint32_t a = ring->first + phase; a < ring->first + ring->count; a += 4) {
            uint32_t b = brn_ring_next(ring, a, steps);
            double rest = brn_d3_distance(blob->points.items[a].rest, blob->points.items[b].rest);
            BRN_PUSH(blob->soft.links, (BrnSoftLink){a, b, rest, per_length * rest});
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
    double spread = 0, particle_weight = blob->soft.mass[island.first] * blob->pull, weight = particle_weight * island.count;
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
        /* A crease shortens a link by the square of the spacing, so that is made up for. */
        double fine = blob->soft.spacing / size * 20;
        for (uint32_t steps = 3; steps > 1 && feel->bend > 0; steps--)
            link_ring(blob, ring, steps, brn_softness(feel->bend) * fine * fine / weight);
        link_ring(blob, ring, 1, brn_softness(feel->stiffness) / weight);
    }
}

bool brn_blob_derive(BrnBlobBody *blob) {
    BrnSoft *soft = &blob->soft;
    BRN_EMPTY(soft->links);
    BRN_EMPTY(soft->segments);
    BRN_EMPTY(blob->areas);
    BRN_EMPTY(blob->islands);
    if (!BRN_RESERVE(soft->links, 3 * (size_t)soft->count))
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
    for (uint32_t first = 0, end = 1; first < soft->rings.count; first = end++) {
        while (end < soft->rings.count && rings[end].hole)
            end++;
        derive_island(blob, rings + first, end - first);
    }
    return !soft->segments.failed && !blob->areas.failed && !blob->islands.failed;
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

static void remember_shape(BrnBlobBody *blob, const BrnBlobIsland *island, double stiffen) {
    BrnDVec3 *at = blob->soft.at + island->first, start = at[0];
    const BrnBlobPoint *points = blob->points.items + island->first;
    const double *give = blob->soft.inverse_mass + island->first;
    double x = 0, y = 0, cosine = 0, sine = 0;
    for (uint32_t i = 0; i < island->count; i++) { /* The arms sum to zero, so any origin serves. */
        double px = at[i].x - start.x, py = at[i].y - start.y;
        x += px;
        y += py;
        cosine += points[i].arm.x * px + points[i].arm.y * py;
        sine += points[i].arm.x * py - points[i].arm.y * px;
    }
    double length = sqrt(cosine * cosine + sine * sine);
    cosine = length > 0 ? cosine / length : 1;
    sine = length > 0 ? sine / length : 0;
    x = start.x + x / island->count;
    y = start.y + y / island->count;
    double pull = 1 / (1 / blob->soft.mass[island->first] + island->compliance * stiffen);
    for (uint32_t i = 0; i < island->count; i++) {
        BrnDVec3 arm = points[i].arm;
        at[i].x += pull * give[i] * (x + cosine * arm.x - sine * arm.y - at[i].x);
        at[i].y += pull * give[i] * (y + sine * arm.x + cosine * arm.y - at[i].y);
    }
}

void brn_blob_solve(BrnSoft *soft, double dt, double share) {
    (void)share;
    BrnBlobBody *blob = (BrnBlobBody *)soft;
    for (uint32_t i = 0; blob->feel.pressure > 0 && i < soft->rings.count; i++)
        keep_area(soft, &soft->rings.items[i], &blob->areas.items[i], 1 / (dt * dt));
    for (uint32_t i = 0; blob->feel.memory > 0 && i < blob->islands.count; i++)
        remember_shape(blob, &blob->islands.items[i], 1 / (dt * dt));
}
