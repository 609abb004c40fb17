/* Rays, sweeps and gaps against rigid bodies. */
#include "physics/bodies/moving.h"
#include "physics/bullet/shapes.h"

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

bool brn_rigid_cast(const BrnRigid *body, const BrnProbe *probe, BrnStrike *out) {
    BrnMatrix origin = brn_rigid_origin(body);
    return brn_form_cast(body->form, &origin, probe, out);
}

typedef struct First {
    const BrnProbe *probe;
    bool (*accepts)(void *context, const BrnRigid *body);
    void *context;
    BrnRigid *body;
    BrnStrike strike;
} First;

static void keep_first(void *context, BrnRigid *body) {
    First *first = context;
    BrnStrike strike;
    if (!first->accepts(first->context, body) || !brn_rigid_cast(body, first->probe, &strike))
        return;
    if (!first->body || strike.share < first->strike.share ||
        (strike.share == first->strike.share && body->matter.thing.generation < first->body->matter.thing.generation))
        first->body = body, first->strike = strike;
}

BrnRigid *brn_rigids_cast(BrnSimulation *sim, const BrnProbe *probe,
                          bool (*accepts)(void *context, const BrnRigid *body), void *context, BrnStrike *out) {
    First first = {.probe = probe, .accepts = accepts, .context = context};
    brn_rigids_along(sim, probe, keep_first, &first);
    if (first.body)
        *out = first.strike;
    return first.body;
}

void brn_rigid_gaps(const BrnRigid *body, const BrnForm *form, const BrnMatrix *origin, double reach,
                    BrnGapVisitor *visit, void *context) {
    BrnTouchPatches patches;
    brn_shapes_touch(&(BrnMovingShape){.form = body->form, .frame = body->now.frame},
                     &(BrnMovingShape){.form = form, .frame = brn_matrix_multiply(origin, &form->mass_frame)}, reach,
                     &patches);
    for (const BrnTouchPatch *patch = patches.items; patch < patches.items + patches.count; patch++)
        for (const BrnTouchPoint *point = patch->points; point < patch->points + patch->count; point++)
            if (point->gap <= reach)
                visit(context, point->at, point->normal, point->gap);
}

static void note_overlap(void *context, BrnDVec3 point, BrnDVec3 normal, double gap) {
    (void)point, (void)normal;
    *(bool *)context |= gap < 0;
}

bool brn_rigid_overlaps(const BrnRigid *body, const BrnProbe *probe) {
    BrnMatrix origin = brn_rigid_origin(body);
    BrnDVec3 inner = brn_matrix_point(&probe->start, probe->form ? probe->form->core : (BrnDVec3){0});
    /* What lies wholly inside a mesh meets none of its triangles. */
    bool overlaps = brn_form_contains(body->form, brn_frame_local(&origin, inner));
    if (!overlaps && probe->form)
        brn_rigid_gaps(body, probe->form, &probe->start, 0, note_overlap, &overlaps);
    return overlaps;
}
