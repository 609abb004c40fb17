/* A facet is a particle, a segment or a triangle of a soft body. */
#ifndef BRN_PHYSICS_SOFT_FACETS_H
#define BRN_PHYSICS_SOFT_FACETS_H

#include "physics/soft/soft.h"

typedef struct BrnSoftFacet {
    uint32_t corners[3];
    int count;
    double weights[3]; /* A point on it. */
} BrnSoftFacet;

/* Segments, and then triangles. The point is the middle. */
static inline uint32_t brn_soft_facet_count(const BrnSoft *soft) {
    return soft->segments.count / 2 + soft->triangles.count / 3;
}
static inline BrnSoftFacet brn_soft_facet(const BrnSoft *soft, uint32_t index) {
    size_t segments = soft->segments.count / 2;
    if (index < segments) {
        const uint32_t *ends = soft->segments.items + 2 * (size_t)index;
        return (BrnSoftFacet){{ends[0], ends[1], ends[1]}, 2, {0.5, 0.5, 0}};
    }
    const uint32_t *corners = soft->triangles.items + 3 * (index - segments);
    return (BrnSoftFacet){{corners[0], corners[1], corners[2]}, 3, {1.0 / 3, 1.0 / 3, 1.0 / 3}};
}
static inline BrnSoftFacet brn_particle_facet(uint32_t particle) {
    return (BrnSoftFacet){{particle, particle, particle}, 1, {1, 0, 0}};
}

static inline BrnDVec3 brn_facet_blend(const BrnSoftFacet *facet, const BrnDVec3 *values) {
    BrnDVec3 sum = brn_d3_scale(values[facet->corners[0]], facet->weights[0]);
    for (int i = 1; i < facet->count; i++)
        sum = brn_d3_step(sum, values[facet->corners[i]], facet->weights[i]);
    return sum;
}

/* How far along the segment its nearest point is, from 0 to 1. */
static inline double brn_share_nearest(BrnDVec3 a, BrnDVec3 b, BrnDVec3 point) {
    BrnDVec3 span = brn_d3_sub(b, a);
    return brn_clamped(brn_d3_dot(brn_d3_sub(point, a), span) / brn_d3_dot(span, span), 0, 1);
}

/* Moves its point to the one that is nearest the target. */
void brn_facet_approach(BrnSoftFacet *facet, const BrnDVec3 *places, BrnDVec3 target);

/* casts.c, for the body's kind. */
bool brn_soft_cast(BrnSimulation *sim, const BrnMatter *body, const BrnProbe *probe, BrnStrike *out);
bool brn_soft_overlaps(BrnSimulation *sim, const BrnMatter *body, const BrnProbe *probe);

#endif
