/* A soft body is its facets, each as thick as its particles. A probe advances on a facet by the gap between the two
 * (Mirtich's conservative advancement), and a form finds that gap by projecting back and forth. */
#include "physics/colliders/form.h"
#include "physics/soft/facets.h"

enum { MOST_ADVANCES = 200, PROJECTIONS = 6 };

void brn_facet_approach(BrnSoftFacet *facet, const BrnDVec3 *places, BrnDVec3 target) {
    BrnDVec3 p[3] = {places[facet->corners[0]], places[facet->corners[1]], places[facet->corners[2]]};
    double *weights = facet->weights;
    if (facet->count == 2) {
        weights[1] = brn_share_nearest(p[0], p[1], target);
        weights[0] = 1 - weights[1];
    }
    if (facet->count < 3)
        return;
    BrnDVec3 face = brn_d3_face(p[0], p[1], p[2]);
    double scale = 1 / brn_d3_dot(face, face), least = INFINITY;
    weights[0] = brn_d3_dot(brn_d3_face(target, p[1], p[2]), face) * scale;
    weights[1] = brn_d3_dot(brn_d3_face(p[0], target, p[2]), face) * scale;
    weights[2] = 1 - weights[0] - weights[1];
    if (weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0)
        return;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        double share = brn_share_nearest(p[i], p[next], target);
        BrnDVec3 apart = brn_d3_sub(brn_d3_lerp(p[i], p[next], share), target);
        if (i == 0 || brn_d3_dot(apart, apart) < least) {
            least = brn_d3_dot(apart, apart);
            weights[i] = 1 - share;
            weights[next] = share;
            weights[(i + 2) % 3] = 0;
        }
    }
}

/* The normal leaves the facet. */
static BrnFormGap gap_to(const BrnSoft *soft, BrnSoftFacet *facet, const BrnProbe *probe, double share) {
    BrnMatrix frame = probe->start;
    frame.translation = brn_d3_step(frame.translation, probe->travel, share);
    double radius = soft->radius[facet->corners[0]];
    brn_facet_approach(facet, soft->at, frame.translation);
    if (!probe->form) {
        BrnDVec3 apart = brn_d3_sub(frame.translation, brn_facet_blend(facet, soft->at));
        return (BrnFormGap){brn_d3_length(apart) - radius, brn_d3_unit(apart)};
    }
    BrnFormGap gap = {.distance = BRN_MOST_AMOUNT};
    for (int round = 0;; round++) {
        BrnDVec3 point = brn_facet_blend(facet, soft->at);
        brn_form_nearest(probe->form, brn_frame_local(&frame, point), BRN_MOST_AMOUNT, &gap);
        BrnDVec3 inward = brn_d3_negated(brn_matrix_direction(&frame, gap.normal));
        if (facet->count == 1 || gap.distance <= radius || round == PROJECTIONS)
            return (BrnFormGap){gap.distance - radius, inward};
        brn_facet_approach(facet, soft->at, brn_d3_step(point, inward, gap.distance));
    }
}

static uint32_t piece_count(const BrnSoft *soft) {
    return brn_soft_facet_count(soft) ? brn_soft_facet_count(soft) : soft->count;
}

/* False if it is outside the box. */
static bool piece_in(const BrnSoft *soft, uint32_t index, BrnBox3 box, BrnSoftFacet *out) {
    *out = brn_soft_facet_count(soft) ? brn_soft_facet(soft, index) : brn_particle_facet(index);
    BrnBox3 own = BRN_BOX3_EMPTY;
    for (int i = 0; i < out->count; i++)
        own = brn_box3_add(own, soft->at[out->corners[i]]);
    return brn_box3_meets(brn_box3_grow(own, soft->radius[out->corners[0]]), box);
}

static BrnBox3 swept_box(const BrnProbe *probe, double share) {
    BrnBox3 box = brn_box3_placed(probe->form ? probe->form->box : (BrnBox3){0}, &probe->start);
    BrnDVec3 travel = brn_d3_scale(probe->travel, share);
    return brn_box3_join(box, (BrnBox3){brn_d3_add(box.low, travel), brn_d3_add(box.high, travel)});
}

/* By the crossings of a ray, whose slant keeps it off the edges of a regular mesh. */
static bool encloses(const BrnSoft *soft, BrnDVec3 point) {
    const BrnDVec3 slant = {0.5377, 0.7219, 0.4356};
    bool inside = false;
    for (uint32_t i = 0; soft->closed && i < brn_soft_facet_count(soft); i++) {
        BrnSoftFacet facet = brn_soft_facet(soft, i);
        BrnDVec3 a = brn_d3_sub(soft->at[facet.corners[0]], point), b = brn_d3_sub(soft->at[facet.corners[1]], point);
        if (facet.count == 2) {
            inside ^= (a.y > 0) != (b.y > 0) && (a.x * b.y > a.y * b.x) == (b.y > 0);
            continue;
        }
        BrnDVec3 c = brn_d3_sub(soft->at[facet.corners[2]], point), face = brn_d3_cross(a, b);
        bool front = brn_d3_dot(face, c) > 0;
        inside ^= (brn_d3_dot(face, slant) > 0) == front && (brn_d3_dot(brn_d3_cross(b, c), slant) > 0) == front &&
                  (brn_d3_dot(brn_d3_cross(c, a), slant) > 0) == front && brn_d3_dot(face, c) != 0;
    }
    return inside;
}

/* Replaces `best` if it is met sooner. */
static bool advance(const BrnSimulation *sim, const BrnSoft *soft, BrnSoftFacet facet, const BrnProbe *probe,
                    BrnStrike *best) {
    double share = 0, length = brn_d3_length(probe->travel), close = (probe->form ? 1e-5 : 1e-9) * sim->meter;
    for (int i = 0; i < MOST_ADVANCES && share <= best->share; i++) {
        BrnFormGap gap = gap_to(soft, &facet, probe, share);
        double closing = -brn_d3_dot(gap.normal, probe->travel);
        if (closing <= 0 && (!probe->form || gap.distance <= close))
            return false;
        if (gap.distance <= close) {
            BrnDVec3 point = brn_d3_step(brn_facet_blend(&facet, soft->at), gap.normal, soft->radius[facet.corners[0]]);
            *best = (BrnStrike){share, point, gap.normal};
            return true;
        }
        share += gap.distance / (probe->form ? length : closing); /* A form may be hollow. */
    }
    return false;
}

bool brn_soft_cast(BrnSimulation *sim, const BrnMatter *body, const BrnProbe *probe, BrnStrike *out) {
    const BrnSoft *soft = (const BrnSoft *)body;
    BrnStrike best = {.share = 1};
    BrnBox3 box = swept_box(probe, 1);
    bool struck = false;
    for (uint32_t i = 0; i < piece_count(soft); i++) {
        BrnSoftFacet facet;
        if (piece_in(soft, i, box, &facet) && advance(sim, soft, facet, probe, &best)) {
            struck = true;
            box = swept_box(probe, best.share);
        }
    }
    if (!struck || (!probe->form && encloses(soft, probe->start.translation)))
        return false;
    *out = best;
    return true;
}

bool brn_soft_overlaps(BrnSimulation *sim, const BrnMatter *body, const BrnProbe *probe) {
    (void)sim;
    const BrnSoft *soft = (const BrnSoft *)body;
    BrnBox3 box = swept_box(probe, 0);
    for (uint32_t i = 0; i < piece_count(soft); i++) {
        BrnSoftFacet facet;
        if (piece_in(soft, i, box, &facet) && gap_to(soft, &facet, probe, 0).distance <= 0)
            return true;
    }
    return encloses(soft, brn_matrix_point(&probe->start, probe->form ? probe->form->core : (BrnDVec3){0}));
}
