/* Continuous collision. A body that has moved further than its core's radius, as another sees it, is swept along that
 * step and put back where they first meet. It keeps its velocity, so the next step makes an ordinary contact of it,
 * with bounce and friction. Bullet's own check skips compounds and paddles, and takes the bounce away. */
#include "physics/bodies/moving.h"

/* In radians. The chord of so short an arc strays from it by an eight-hundredth of its radius. */
#define LONGEST_ARC 0.1

typedef struct Path {
    BrnSimulation *sim;
    BrnRigid *body;
    double share;   /* Of the step, at the first meeting, */
    BrnDVec3 place; /* and where its centre then was, as the other body now lies. */
    bool passes_sensor;
} Path;

static double turn_of(const BrnSimulation *sim, const BrnRigid *body) { return brn_d3_length(body->now.spin) * sim->h; }

/* It may have passed over something small that lay still. */
static bool has_swept(const BrnSimulation *sim, const BrnRigid *body) {
    const BrnForm *form = body->form;
    double sweep = turn_of(sim, body) * (form->reach - form->core_radius);
    return sweep + (body->mobility == BRN_BODY_KINEMATIC ? brn_d3_length(brn_rigid_travel(body)) : 0) >
               form->core_radius &&
           !body->matter.is_sensor && !body->role.thing;
}

static bool has_flown(const BrnRigid *body) {
    BrnDVec3 travel = brn_rigid_travel(body);
    return body->mobility == BRN_BODY_DYNAMIC && !body->discrete &&
           brn_d3_dot(travel, travel) > body->form->core_radius * body->form->core_radius;
}

bool brn_rigid_moved_fast(const BrnSimulation *sim, const BrnRigid *body) {
    return has_flown(body) || has_swept(sim, body);
}

/* Its centre at that share of the step, carried on with the other to the end of it. */
static BrnDVec3 place_beside(const BrnRigid *body, const BrnRigid *other, double share) {
    BrnMatrix then = brn_frame_blend(&other->previous, &other->now.frame, share);
    BrnDVec3 center = brn_d3_lerp(body->previous.translation, body->now.frame.translation, share);
    return brn_matrix_point(&other->now.frame, brn_frame_local(&then, center));
}

/* Of a line that its centre takes, with that many as long to follow. Above 1: it does not go deep. */
static double meeting_share(const BrnRigid *body, const BrnRigid *other, BrnDVec3 from, BrnDVec3 travel, int more) {
    BrnForm *form = body->form;
    BrnMatrix frame = body->now.frame;
    frame.translation = from;
    BrnProbe probe = {form->is_scenery ? NULL : form, brn_rigid_origin_at(body, &frame), travel};
    BrnStrike strike;
    if (probe.form) {
        if (!brn_rigid_cast(other, &probe, &strike))
            return 2;
        double closing = -brn_d3_dot(travel, strike.normal);
        if (strike.share * closing > 0.1 * form->core_radius)
            return (1 + more - strike.share) * closing > 0.5 * form->core_radius
                       ? brn_min(strike.share + 0.02 * form->core_radius / closing, 1)
                       : 2;
    }
    /* They were touching, so the solver has had its say there. Its core may still be heading for another part. */
    probe.form = NULL;
    probe.start.translation = brn_matrix_point(&probe.start, form->core);
    if (!brn_rigid_cast(other, &probe, &strike))
        return 2;
    double closing = -brn_d3_dot(travel, strike.normal);
    return closing > 0 ? brn_max(strike.share - 0.9 * form->core_radius / closing, 0) : 2;
}

static void try_obstacle(void *context, BrnRigid *other) {
    Path *path = context;
    const BrnRigid *body = path->body;
    if (other == body || !brn_may_touch(path->sim, &body->matter, &other->matter))
        return;
    path->passes_sensor |= other->matter.is_sensor;
    BrnDVec3 from = place_beside(body, other, 0);
    if (other->matter.is_sensor || brn_d3_distance(from, body->now.frame.translation) <= body->form->core_radius)
        return;
    int lines = 1 + (int)(brn_min(turn_of(path->sim, other), M_PI) / LONGEST_ARC);
    for (int i = 0; i < lines; i++) {
        BrnDVec3 to = place_beside(body, other, (i + 1.0) / lines);
        double share = meeting_share(body, other, from, brn_d3_sub(to, from), lines - 1 - i);
        if (share <= 1 && (i + share) / lines < path->share)
            path->share = (i + share) / lines, path->place = brn_d3_lerp(from, to, share);
        if (share <= 1)
            return;
        from = to;
    }
}

static void put_back(const Path *path) {
    if (path->share < 1) {
        path->body->now.frame.translation = path->place;
        brn_rigid_wake(path->body);
    }
}

static void try_sensor(void *context, BrnRigid *sensor) {
    Path *path = context;
    const BrnRigid *body = path->body;
    BrnProbe probe = {body->form->is_scenery ? NULL : body->form, brn_rigid_origin(body), brn_rigid_travel(body)};
    probe.start.translation = brn_d3_sub(probe.start.translation, probe.travel);
    BrnStrike strike;
    if (sensor->matter.is_sensor && brn_may_touch(path->sim, &body->matter, &sensor->matter) &&
        brn_rigid_cast(sensor, &probe, &strike))
        brn_note_touch(path->sim, &sensor->matter, &body->matter, strike.point, strike.normal,
                       brn_max(brn_d3_dot(brn_d3_sub(sensor->now.velocity, body->now.velocity), strike.normal), 0));
}

typedef struct Swept {
    const BrnRigid *by;
    BRN_ARRAY(BrnRigid *) bodies;
} Swept;

static void list_swept(void *context, BrnRigid *body) {
    Swept *swept = context;
    if (body->mobility == BRN_BODY_DYNAMIC && !body->discrete && body->form->reach < swept->by->form->reach)
        BRN_PUSH(swept->bodies, body);
}

/* They are listed first, since moving one changes the tree that is being searched. */
static void carry_swept(BrnSimulation *sim, BrnRigid *paddle) {
    BrnBox3 box =
        brn_box3_add(brn_box3_add(BRN_BOX3_EMPTY, paddle->previous.translation), paddle->now.frame.translation);
    Swept swept = {.by = paddle};
    brn_rigids_in(sim, brn_box3_grow(box, paddle->form->reach), list_swept, &swept);
    for (uint32_t i = 0; i < swept.bodies.count; i++) {
        Path path = {.sim = sim, .body = swept.bodies.items[i], .share = 1};
        try_obstacle(&path, paddle);
        put_back(&path);
    }
    free(swept.bodies.items);
}

void brn_rigid_check_path(BrnSimulation *sim, BrnRigid *body) {
    if (has_flown(body)) {
        Path path = {.sim = sim, .body = body, .share = 1};
        BrnProbe backward = {body->form, brn_rigid_origin(body), brn_d3_negated(brn_rigid_travel(body))};
        brn_rigids_along(sim, &backward, try_obstacle, &path);
        put_back(&path);
        if (path.passes_sensor)
            brn_rigids_along(sim, &backward, try_sensor, &path);
    }
    if (has_swept(sim, body))
        carry_swept(sim, body);
}
