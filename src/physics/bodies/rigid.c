/* Making a rigid body, and its side of what any body does. */
#include "base/powers.h"
#include "physics/bodies/moving.h"
#include "physics/bullet/shapes.h"
#include "physics/snapshots/archive.h"

enum { ALL_LOCKS = 63, FLAT_LOCKS = BRN_LOCK_Z | BRN_LOCK_TURN_X | BRN_LOCK_TURN_Y };

BrnMatrix brn_rigid_origin_at(const BrnRigid *body, const BrnMatrix *frame) {
    BrnMatrix from_origin = brn_frame_inverse(&body->form->mass_frame);
    return brn_matrix_multiply(frame, &from_origin);
}

BrnMatrix brn_rigid_origin(const BrnRigid *body) { return brn_rigid_origin_at(body, &body->now.frame); }

BrnMatrix brn_rigid_shown(const BrnSimulation *sim, const BrnRigid *body) {
    BrnMatrix frame = brn_frame_blend(&body->previous, &body->now.frame, brn_shown_share(sim));
    return brn_rigid_origin_at(body, &frame);
}

void brn_rigid_changed(BrnRigid *body) { brn_bullet_put(body->bullet, &body->now); }

void brn_rigid_wake(BrnRigid *body) {
    if (body->mobility == BRN_BODY_STATIC)
        return;
    body->now.awake = true;
    body->now.still_seconds = 0;
    brn_rigid_changed(body);
}

static void wake_visited(void *context, BrnRigid *body) {
    (void)context;
    if (!body->now.awake)
        brn_rigid_wake(body);
}

/* What sleeps beside a body does not notice a change to it. */
static void wake_around(BrnSimulation *sim, BrnRigid *body) {
    if (!sim->is_ending)
        brn_rigids_in(sim, brn_box3_grow(brn_rigid_box(body), 0.01 * sim->meter), wake_visited, NULL);
}

void brn_rigid_push(BrnRigid *body, BrnDVec3 impulse, BrnDVec3 twist) {
    if (body->mobility != BRN_BODY_DYNAMIC)
        return;
    body->now.velocity = brn_d3_add(body->now.velocity, brn_d3_times(impulse, body->inverse_mass));
    body->now.spin = brn_d3_add(body->now.spin, brn_rigid_spin_from(body, twist));
    brn_rigid_changed(body);
}

void brn_rigid_push_at(BrnRigid *body, BrnDVec3 impulse, BrnDVec3 point) {
    brn_rigid_push(body, impulse, brn_d3_cross(brn_rigid_arm(body, point), impulse));
}

void brn_rigid_place(BrnSimulation *sim, BrnRigid *body, const BrnMatrix *origin) {
    wake_around(sim, body);
    body->previous = body->now.frame = brn_matrix_multiply(origin, &body->form->mass_frame);
    body->journey = (BrnJourney){0};
    brn_rigid_changed(body);
    wake_around(sim, body);
    brn_rigid_wake(body);
}

static BrnDVec3 freedom_of(unsigned locks) { return (BrnDVec3){!(locks & 1), !(locks & 2), !(locks & 4)}; }

/* About the one axis that is free, its inertia is that of a body on an axle, and not what the principal ones give. */
static BrnDVec3 inertia_of(const BrnRigid *body) {
    BrnDVec3 inertia = brn_d3_scale(body->form->unit_inertia, body->mass), free = body->turn_freedom;
    if (free.x + free.y + free.z != 1)
        return inertia;
    BrnDVec3 axle = brn_matrix_along_axes(&body->now.frame, free);
    double about = brn_d3_dot(axle, brn_d3_times(inertia, axle));
    return (BrnDVec3){about, about, about};
}

static BrnBulletTuning tuned(const BrnSimulation *sim, BrnRigid *body) {
    const BrnTraits *traits = &body->matter.traits;
    bool dynamic = body->mobility == BRN_BODY_DYNAMIC;
    unsigned locks = dynamic ? body->locks | (sim->flat ? FLAT_LOCKS : 0) : ALL_LOCKS;
    body->turn_freedom = freedom_of(locks >> 3);
    BrnDVec3 freedom = freedom_of(locks),
             inertia = brn_d3_is_zero(body->turn_freedom) ? (BrnDVec3){0} : inertia_of(body);
    body->inverse_mass = brn_d3_scale(freedom, 1 / body->mass);
    body->inverse_inertia = inertia.x > 0 ? (BrnDVec3){1 / inertia.x, 1 / inertia.y, 1 / inertia.z} : inertia;
    if (dynamic) {
        body->now.velocity = brn_d3_times(body->now.velocity, freedom);
        body->now.spin = brn_d3_times(body->now.spin, body->turn_freedom);
    }
    BrnDVec3 gravity = brn_d3_scale(sim->desc.gravity, 1 - traits->lift);
    /* What has no weight does not tremble, and may be drifting slowly. */
    double sleep_speed = brn_min(0.02 * sim->meter, 0.2 * body->form->reach) * (brn_d3_is_zero(gravity) ? 1e-3 : 1);
    sleep_speed *= !body->never_sleeps;
    return (BrnBulletTuning){.mass = dynamic ? body->mass : 0,
                             .inertia = inertia,
                             .freedom = freedom,
                             .turn_freedom = body->turn_freedom,
                             .gravity = gravity,
                             .friction = body->matter.friction,
                             .bounce = traits->bounce,
                             .kept_velocity = brn_exp(-traits->drag),
                             .kept_spin = brn_exp(-body->spin_drag),
                             .sleep_speed = sleep_speed,
                             .sleep_spin = sleep_speed / body->form->reach,
                             .kinematic = body->mobility == BRN_BODY_KINEMATIC,
                             .sensor = body->matter.is_sensor};
}

void brn_rigid_retune(BrnSimulation *sim, BrnRigid *body) {
    if (body->mobility == BRN_BODY_STATIC)
        body->now = (BrnRigidState){.frame = body->previous = body->now.frame};
    if (body->mobility != BRN_BODY_KINEMATIC)
        body->journey = (BrnJourney){0};
    BrnBulletTuning tuning = tuned(sim, body);
    brn_bullet_tune(body->bullet, &tuning);
    brn_rigid_changed(body);
    brn_rigid_wake(body);
    if (body->mobility != BRN_BODY_DYNAMIC)
        wake_around(sim, body);
}

bool brn_rigid_may_be(const char *call, const BrnRigid *body, BrnMobility mobility) {
    return BRN_NEED_IN(call, (unsigned)mobility <= BRN_BODY_KINEMATIC, "mobility is none of its choices") &&
           (mobility != BRN_BODY_DYNAMIC || (BRN_NEED_IN(call, !body->matter.is_sensor, "a sensor cannot be dynamic") &&
                                             BRN_NEED_IN(call, !body->form->immovable, "%s", body->form->immovable)));
}

bool brn_mass_is_sound(const char *call, double mass) {
    return BRN_NEED_IN(call, mass >= 1e-12 && mass <= BRN_MOST_AMOUNT,
                       "the mass is %g kg, and must be from 1e-12 to 1e15", mass);
}

bool brn_locks_are_sound(const char *call, unsigned locks) {
    return BRN_NEED_IN(call, locks <= ALL_LOCKS, "locks has a bit that is no BRN_LOCK");
}

static bool bring_to_life(const char *call, BrnSimulation *sim, BrnRigid *body) {
    if (!brn_rigid_may_be(call, body, body->mobility) || !brn_mass_is_sound(call, body->mass) ||
        !brn_locks_are_sound(call, body->locks) || !BRN_NEED_AMOUNT(call, body->spin_drag, 0, 30) ||
        !BRN_NEED_AMOUNT(call, body->rolling, 0, 1) || !BRN_NEED_XYZ(call, sim, body->now.velocity) ||
        !BRN_NEED_TURN(call, sim, body->now.spin))
        return false;
    body->now.awake &= body->mobility != BRN_BODY_STATIC;
    BrnBulletTuning tuning = tuned(sim, body);
    body->bullet = brn_bullet_add(sim->bullet, body->form->shape, body, &tuning, &body->now);
    return BRN_HAD_MEMORY_IN(call, body->bullet);
}

static bool fill(const char *call, BrnSimulation *sim, BrnRigid *body, const BrnBodyDesc *desc) {
    if (!BRN_NEED_IN(call, desc->mass > 0 || brn_d3_is_zero(desc->inertia), "an inertia needs a mass beside it"))
        return false;
    BrnDVec3 unit_inertia = desc->mass > 0 ? brn_d3_scale(desc->inertia, 1 / desc->mass) : (BrnDVec3){0};
    body->form =
        brn_form_get(call, sim, &desc->collider, (BrnBalance){desc->ballast, unit_inertia, desc->inertia_turn});
    if (!body->form)
        return false;
    body->matter.is_sensor = desc->sensor;
    body->mobility = desc->sensor && desc->mobility == BRN_BODY_DYNAMIC ? BRN_BODY_STATIC : desc->mobility;
    body->locks = desc->locks, body->spin_drag = desc->spin_drag, body->rolling = desc->rolling;
    body->discrete = desc->discrete, body->never_sleeps = desc->never_sleeps;
    body->mass = desc->mass > 0 ? desc->mass
                                : (desc->density > 0 ? desc->density : 1) * sim->water_density * body->form->weighted;
    if (body->mobility != BRN_BODY_DYNAMIC) /* Scenery may have no volume, or be a planet. */
        body->mass = brn_clamped(body->mass, 1e-12, BRN_MOST_AMOUNT);
    BrnQuat turn = brn_quat_multiply(brn_quat_of_turn((BrnDVec3){0, 0, desc->angle}), brn_quat_of_turn(desc->turn));
    BrnMatrix origin = brn_frame_of_quat(desc->at, turn);
    body->previous = brn_matrix_multiply(&origin, &body->form->mass_frame);
    body->now = (BrnRigidState){.frame = body->previous, .awake = !desc->asleep || desc->never_sleeps};
    if (body->mobility != BRN_BODY_STATIC)
        body->now.velocity = desc->velocity, body->now.spin = desc->spin;
    if (!body->now.awake && body->mobility == BRN_BODY_DYNAMIC)
        body->now.still_seconds = BRN_SECONDS_TO_SLEEP + 1;
    return bring_to_life(call, sim, body);
}

BrnRigid *brn_rigid_add(const char *call, BrnSimulation *sim, const BrnBodyDesc *desc) {
    if (!BRN_NEED_XYZ(call, sim, desc->at) || !BRN_NEED_TURN(call, sim, desc->turn) ||
        !BRN_NEED_XYZ(call, sim, desc->velocity) || !BRN_NEED_TURN(call, sim, desc->spin) ||
        !BRN_NEED_XYZ(call, sim, desc->ballast) || !BRN_NEED_AMOUNT(call, desc->angle, -1e9, 1e9) ||
        !BRN_NEED_AMOUNT(call, desc->density, 0, 1e9) || !BRN_NEED_AMOUNT(call, desc->mass, 0, BRN_MOST_AMOUNT) ||
        !BRN_NEED_AMOUNT(call, desc->spin_drag, 0, 30) || !BRN_NEED_AMOUNT(call, desc->rolling, 0, 1))
        return NULL;
    BrnRigid *body = brn_matter_add(call, sim, &brn_rigid_kind, desc->traits);
    if (body && !fill(call, sim, body, desc)) {
        brn_thing_remove(sim, &body->matter.thing);
        return NULL;
    }
    if (body && body->mobility == BRN_BODY_STATIC)
        wake_around(sim, body);
    return body;
}

static void destroy(BrnSimulation *sim, BrnThing *thing) {
    BrnRigid *body = (BrnRigid *)thing;
    if (body->bullet) {
        wake_around(sim, body);
        brn_bullet_remove(body->bullet);
    }
    brn_form_release(sim, body->form);
}

/* The frame of its mass, which keeps its bits unless this release finds other axes for the form. */
static void archive_frame(BrnArchive *archive, const BrnForm *form, BrnMatrix *frame) {
    brn_archive_frame(archive, frame);
    if (!archive->reading || archive->failed)
        return;
    const BrnMatrix *then = &form->restored_mass_frame;
    if (!brn_frames_are_equal(then, &form->mass_frame)) {
        BrnMatrix change = brn_matrix_relative(then, form->mass_frame);
        *frame = brn_matrix_multiply(frame, &change);
    }
    BrnDVec3 at = frame->translation;
    brn_archive_check(archive, brn_d3_length(at) < 1e18, "a body is beyond 1e18");
    brn_archive_check(archive, !archive->sim->flat || (fabs(at.z) < archive->sim->meter && frame->z.z > 1 - 1e-5),
                      "a body is out of its flat world's plane");
}

static void archive_journey(BrnArchive *archive, const BrnForm *form, BrnJourney *journey) {
    bool *holds[] = {&journey->is_asked, &journey->was_asked, &journey->has_goal};
    BrnMatrix *frames[] = {&journey->asked, &journey->last_asked, &journey->goal};
    for (int i = 0; i < 3; i++) {
        brn_archive_bool(archive, holds[i]);
        if (*holds[i])
            archive_frame(archive, form, frames[i]);
    }
    brn_archive_bool(archive, &journey->stops);
}

static void archive_rigid(BrnArchive *archive, BrnThing *thing) {
    BrnRigid *body = (BrnRigid *)thing;
    brn_form_archive(archive, &body->form);
    BRN_ARCHIVE_CHOICE(archive, body->mobility, BRN_BODY_KINEMATIC);
    BRN_ARCHIVE_CHOICE(archive, body->locks, ALL_LOCKS);
    bool *flags[] = {&body->matter.is_sensor, &body->discrete, &body->never_sleeps, &body->now.awake};
    for (int i = 0; i < 4; i++)
        brn_archive_bool(archive, flags[i]);
    double *amounts[] = {&body->mass, &body->spin_drag, &body->rolling, &body->now.still_seconds};
    for (int i = 0; i < 4; i++)
        brn_archive_double(archive, amounts[i]);
    brn_archive_vector(archive, &body->now.velocity);
    brn_archive_vector(archive, &body->now.spin);
    archive_frame(archive, body->form, &body->now.frame);
    /* The earlier frame shows only while the clock is between steps. */
    if (archive->sim->lead > 0)
        archive_frame(archive, body->form, &body->previous);
    else if (archive->reading)
        body->previous = body->now.frame;
    if (body->mobility == BRN_BODY_KINEMATIC)
        archive_journey(archive, body->form, &body->journey);
    if (archive->reading && !archive->failed)
        brn_archive_passed(archive, bring_to_life(archive->call, archive->sim, body));
}

static BrnBodyState state(const BrnSimulation *sim, const BrnMatter *matter) {
    const BrnRigid *body = (const BrnRigid *)matter;
    BrnMatrix origin = brn_rigid_shown(sim, body);
    BrnMatrix frame = brn_matrix_multiply(&origin, &body->form->mass_frame);
    BrnBox3 box;
    brn_shape_box(body->form, &frame, &box.low, &box.high);
    if (sim->flat)
        box.low.z = box.high.z = 0;
    return (BrnBodyState){.at = origin.translation,
                          .turn = brn_quat_turn(brn_quat_of_frame(&origin)),
                          .angle = brn_angle_of(origin.x.y, origin.x.x),
                          .transform = origin,
                          .center = brn_matrix_point(&origin, body->form->mass_frame.translation),
                          .velocity = body->now.velocity,
                          .spin = body->now.spin,
                          .low = box.low,
                          .high = box.high,
                          .mass = body->mass,
                          .volume = body->form->volume,
                          .mobility = body->mobility,
                          .awake = body->now.awake,
                          .sensor = matter->is_sensor};
}

static void show(BrnSimulation *sim, BrnMatter *matter, const BrnEasel *easel) {
    BrnRigid *body = (BrnRigid *)matter;
    BrnMatrix origin = brn_rigid_shown(sim, body);
    easel->form(easel->context, body->form, &origin, 1);
    if (body->role.show)
        body->role.show(sim, body->role.thing, easel);
}

static bool cast(BrnSimulation *sim, const BrnMatter *body, const BrnProbe *probe, BrnStrike *out) {
    (void)sim;
    return brn_rigid_cast((const BrnRigid *)body, probe, out);
}

static bool overlaps(BrnSimulation *sim, const BrnMatter *body, const BrnProbe *probe) {
    (void)sim;
    return brn_rigid_overlaps((const BrnRigid *)body, probe);
}

static void place(BrnSimulation *sim, BrnMatter *matter, BrnDVec3 at, BrnDVec3 turn) {
    BrnRigid *body = (BrnRigid *)matter;
    BrnMatrix origin = brn_frame_at(at, turn);
    brn_rigid_place(sim, body, &origin);
    if (body->role.placed)
        body->role.placed(sim, body->role.thing);
}

static void set_velocity(BrnSimulation *sim, BrnMatter *matter, BrnDVec3 velocity, BrnDVec3 spin) {
    (void)sim;
    BrnRigid *body = (BrnRigid *)matter;
    bool dynamic = body->mobility == BRN_BODY_DYNAMIC;
    body->now.velocity = dynamic ? brn_d3_times(velocity, freedom_of(body->locks)) : velocity;
    body->now.spin = dynamic ? brn_d3_times(spin, body->turn_freedom) : spin;
    body->journey = (BrnJourney){0};
    brn_rigid_wake(body);
}

static void push(BrnSimulation *sim, BrnMatter *body, BrnDVec3 impulse, BrnDVec3 twist) {
    (void)sim;
    brn_rigid_push((BrnRigid *)body, impulse, twist);
    brn_rigid_wake((BrnRigid *)body);
}

static void retune(BrnSimulation *sim, BrnMatter *body) { brn_rigid_retune(sim, (BrnRigid *)body); }

static bool hold(BrnSimulation *sim, BrnMatter *body, BrnDVec3 point) {
    return brn_grip_take(sim, (BrnRigid *)body, point);
}

static void release(BrnSimulation *sim, BrnMatter *body) {
    (void)body;
    brn_grip_release(sim);
}

const BrnThingKind brn_rigid_kind = {
    .name = "rigid body",
    .size = sizeof(BrnRigid),
    .destroy = destroy,
    .archive = archive_rigid,
    .body = &(const BrnBodyKind){.state = state,
                                 .show = show,
                                 .cast = cast,
                                 .overlaps = overlaps,
                                 .place = place,
                                 .set_velocity = set_velocity,
                                 .push = push,
                                 .retune = retune,
                                 .hold = hold,
                                 .release = release},
};
