/* Rays, sweeps and gaps against rigid bodies. */
#include "physics/bodies/moving.h"

typedef struct Visit {
    BrnRigidVisitor *visit;
    void *context;
} Visit;

static void visit_owner(void *context, void *owner) { ((Visit *)context)->visit(((Visit *)context)->context, owner); }

void brn_rigids_in(BrnSimulation *sim, BrnBox3 box, BrnRigidVisitor *visit, void *context) {
    brn_bullet_near(sim->bullet, box.low, box.high, (BrnDVec3){0}, visit_owner, &(Visit){visit, context});
}

void brn_rigids_along(BrnSimulation *sim, const BrnProbe *probe, BrnRigidVisitor *visit, void *context) {
    BrnBox3 box = brn_box3_placed(probe->form ? probe->form->box : (BrnBox3){0}, &probe->start);
    brn_bullet_near(sim->bullet, box.low, box.high, probe->travel, visit_owner, &(Visit){visit, context});
}

bool brn_rigid_cast(BrnSimulation *sim, const BrnRigid *body, const BrnProbe *probe, BrnStrike *out) {
    if (brn_d3_is_zero(probe->travel))
        return false;
    BrnMatrix start = probe->form ? brn_matrix_multiply(&probe->start, &probe->form->mass_frame) : probe->start;
    BrnStrike strike = {0};
    strike.share = brn_bullet_cast(body->bullet, probe->form ? probe->form->shape : NULL, &start, probe->travel,
                                   &strike.point, &strike.normal);
    if (!(strike.share <= 1))
        return false;
    if (sim->flat)
        strike.point.z = strike.normal.z = 0;
    strike.normal = brn_d3_unit(strike.normal);
    *out = strike;
    return true;
}

typedef struct First {
    BrnSimulation *sim;
    const BrnProbe *probe;
    bool (*accepts)(void *context, const BrnRigid *body);
    void *context;
    BrnRigid *body;
    BrnStrike strike;
} First;

static void keep_first(void *context, BrnRigid *body) {
    First *first = context;
    BrnStrike strike;
    if (!first->accepts(first->context, body) || !brn_rigid_cast(first->sim, body, first->probe, &strike))
        return;
    if (!first->body || strike.share < first->strike.share ||
        (strike.share == first->strike.share && body->matter.thing.generation < first->body->matter.thing.generation))
        first->body = body, first->strike = strike;
}

BrnRigid *brn_rigids_cast(BrnSimulation *sim, const BrnProbe *probe,
                          bool (*accepts)(void *context, const BrnRigid *body), void *context, BrnStrike *out) {
    First first = {.sim = sim, .probe = probe, .accepts = accepts, .context = context};
    brn_rigids_along(sim, probe, keep_first, &first);
    if (first.body)
        *out = first.strike;
    return first.body;
}

void brn_rigid_gaps(BrnSimulation *sim, const BrnRigid *body, BrnForm *form, const BrnMatrix *origin, double reach,
                    BrnGapVisitor *visit, void *context) {
    (void)sim;
    BrnMatrix frame = brn_matrix_multiply(origin, &form->mass_frame);
    brn_bullet_gaps(body->bullet, form->shape, &frame, reach, visit, context);
}

static void note_overlap(void *context, BrnDVec3 point, BrnDVec3 normal, double gap) {
    (void)point, (void)normal;
    *(bool *)context |= gap < 0;
}

bool brn_rigid_overlaps(BrnSimulation *sim, const BrnRigid *body, const BrnProbe *probe) {
    BrnMatrix origin = brn_rigid_origin(body);
    BrnDVec3 inner = brn_matrix_point(&probe->start, probe->form ? probe->form->core : (BrnDVec3){0});
    /* What lies wholly inside a mesh meets none of its triangles. */
    bool overlaps = brn_form_contains(body->form, brn_frame_local(&origin, inner));
    if (!overlaps && probe->form)
        brn_rigid_gaps(sim, body, probe->form, &probe->start, 0, note_overlap, &overlaps);
    return overlaps;
}
