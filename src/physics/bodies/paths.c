/* Continuous collision. A body that has moved further than its core's radius is swept along that step, relative to each
 * body near its path, and put back where they first meet. It keeps its velocity, so the next step makes an ordinary
 * contact of it, with bounce and friction. Bullet's own check skips compounds, and takes the bounce away. */
#include "physics/bodies/moving.h"

typedef struct Path {
    BrnSimulation *sim;
    const BrnRigid *body;
    BrnMatrix end; /* Of its origin. */
    BrnDVec3 travel;
    double share;  /* Of the first meeting, */
    BrnDVec3 back; /* and the way back to it. */
    bool passes_sensor;
} Path;

static BrnDVec3 travel_of(const BrnRigid *body) {
    return brn_d3_sub(body->now.frame.translation, body->previous.translation);
}

/* 1 if it does not go deep. */
static double meeting_share(const Path *path, const BrnRigid *other, BrnDVec3 travel) {
    BrnForm *form = path->body->form;
    BrnProbe probe = {form->is_scenery ? NULL : form, path->end, travel};
    probe.start.translation = brn_d3_sub(path->end.translation, travel);
    BrnStrike strike;
    if (probe.form) {
        if (!brn_rigid_cast(other, &probe, &strike))
            return 1;
        double closing = -brn_d3_dot(travel, strike.normal);
        if (strike.share * closing > 0.1 * form->core_radius)
            return (1 - strike.share) * closing > 0.5 * form->core_radius
                       ? strike.share + 0.02 * form->core_radius / closing
                       : 1;
    }
    /* They were touching, so the solver has had its say there. Its core may still be heading for another part. */
    probe.form = NULL;
    probe.start.translation = brn_matrix_point(&probe.start, form->core);
    if (!brn_rigid_cast(other, &probe, &strike))
        return 1;
    double closing = -brn_d3_dot(travel, strike.normal);
    return closing > 0 ? brn_max(strike.share - 0.9 * form->core_radius / closing, 0) : 1;
}

static void try_obstacle(void *context, BrnRigid *other) {
    Path *path = context;
    if (other == path->body || !brn_may_touch(path->sim, &path->body->matter, &other->matter))
        return;
    path->passes_sensor |= other->matter.is_sensor;
    if (other->matter.is_sensor)
        return;
    BrnDVec3 travel = brn_d3_sub(path->travel, travel_of(other));
    double share = brn_d3_length(travel) > path->body->form->core_radius ? meeting_share(path, other, travel) : 1;
    if (share < path->share)
        path->share = share, path->back = brn_d3_scale(travel, share - 1);
}

static void try_sensor(void *context, BrnRigid *sensor) {
    Path *path = context;
    const BrnRigid *body = path->body;
    BrnProbe probe = {body->form->is_scenery ? NULL : body->form, brn_rigid_origin(body), travel_of(body)};
    probe.start.translation = brn_d3_sub(probe.start.translation, probe.travel);
    BrnStrike strike;
    if (sensor->matter.is_sensor && brn_may_touch(path->sim, &body->matter, &sensor->matter) &&
        brn_rigid_cast(sensor, &probe, &strike))
        brn_note_touch(path->sim, &sensor->matter, &body->matter, strike.point, strike.normal,
                       brn_max(brn_d3_dot(brn_d3_sub(sensor->now.velocity, body->now.velocity), strike.normal), 0));
}

void brn_rigid_check_path(BrnSimulation *sim, BrnRigid *body) {
    Path path = {.sim = sim, .body = body, .end = brn_rigid_origin(body), .travel = travel_of(body), .share = 1};
    BrnProbe backward = {body->form, path.end, brn_d3_negated(path.travel)};
    brn_rigids_along(sim, &backward, try_obstacle, &path);
    if (path.share < 1) {
        body->now.frame.translation = brn_d3_add(body->now.frame.translation, path.back);
        brn_rigid_changed(body);
    }
    if (path.passes_sensor)
        brn_rigids_along(sim, &backward, try_sensor, &path);
}
