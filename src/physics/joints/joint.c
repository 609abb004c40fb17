/* A joint as a thing of the world: how it is joined up, stepped, broken, read and archived. */
#include "physics/joints/link.h"

#include "physics/snapshots/archive.h"

#include <string.h>

BrnJoint brn_joint_of(const BrnLink *link) {
    return link ? (BrnJoint){link->thing.slot, link->thing.generation} : (BrnJoint){0};
}

void brn_link_frames(const BrnLink *link, BrnMatrix frames[2]) { memcpy(frames, link->frames, sizeof link->frames); }

static bool is_dynamic(const BrnRigid *body) { return body && body->mobility == BRN_BODY_DYNAMIC; }

void brn_link_wake(BrnLink *link) {
    link->rows_at_rest = false;
    for (int end = 0; end < 2; end++)
        if (is_dynamic(link->ends[end]))
            brn_rigid_wake(link->ends[end]);
}

/* Joining */

/* In a flat world one axis of the frames is z. The ways along it, and about the others, are idle. */
static bool find_idle_ways(const char *call, BrnLink *link) {
    int axis = 2;
    if (link->kind <= BRN_JOINT_SIX_AXIS || link->kind == BRN_JOINT_PATH) {
        const BrnMatrix *base = &link->frames[BRN_BASE_END], *body = &link->frames[BRN_BODY_END];
        BrnDVec3 agreeing = {base->x.z * body->x.z, base->y.z * body->y.z, base->z.z * body->z.z};
        axis = agreeing.x > 0.5 ? 0 : agreeing.y > 0.5 ? 1 : 2;
        bool suits = link->kind == BRN_JOINT_HINGE    ? axis == 0
                     : link->kind == BRN_JOINT_WHEEL  ? axis == 1
                     : link->kind == BRN_JOINT_PATH   ? axis == 2
                     : link->kind == BRN_JOINT_SLIDER ? axis != 0
                                                      : true;
        if (!BRN_NEED_IN(call, suits && brn_along(agreeing, axis) > 1 - 1e-9,
                         "in a flat world a joint turns about z, and slides along x and y"))
            return false;
    }
    link->idle = 1U << axis | (7U & ~(1U << axis)) << BRN_ABOUT_X;
    return true;
}

static bool lay_rail(const char *call, const BrnSimulation *sim, BrnRail *rail) {
    uint32_t count = rail->points.count;
    if (!BRN_NEED_IN(call, count >= 2U + rail->closed && count <= BRN_MAX_JOINT_POINTS,
                     "a path needs from 2 to %d distinct points, and 3 if it is closed", BRN_MAX_JOINT_POINTS))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        BrnDVec3 point = rail->points.items[i], next = rail->points.items[(i + 1) % count];
        bool is_end = i + 1 == count && !rail->closed;
        if (!brn_vector_is_sound(call, sim, point, false, "a path's point") ||
            !BRN_NEED_IN(call, is_end || !brn_points_coincide(sim, point, next), "a path repeats a point"))
            return false;
    }
    return BRN_HAD_MEMORY_IN(call, brn_rail_lay(rail, sim->flat));
}

static bool find_wheels(const char *call, BrnLink *link) {
    for (int end = 0; end < 2; end++) {
        const BrnLink *joint = link->geared[end];
        bool slides = link->kind == BRN_JOINT_RACK && end == BRN_BODY_END;
        bool suits = joint && (slides ? joint->kind == BRN_JOINT_SLIDER
                                      : joint->kind == BRN_JOINT_HINGE || joint->kind == BRN_JOINT_WHEEL);
        if (!BRN_NEED_IN(call, suits, "%s must be %s", end ? "follower" : "driver",
                         slides ? "a slider" : "a hinge or a wheel") ||
            !BRN_NEED_IN(call, !link->reversed[end] || joint->ends[BRN_BASE_END], "a gear's wheel is missing"))
            return false;
        link->ends[end] = joint->ends[!link->reversed[end]];
        link->bearers[end] = joint->ends[link->reversed[end]];
    }
    return BRN_NEED_IN(call, link->geared[0] != link->geared[1], "driver and follower are the same joint");
}

void brn_link_center_frames(BrnLink *link) {
    for (int end = 0; end < 2; end++) {
        BrnMatrix to_center =
            link->ends[end] ? brn_frame_inverse(&link->ends[end]->form->mass_frame) : BRN_MATRIX_IDENTITY;
        link->held[end] = brn_matrix_multiply(&to_center, &link->frames[end]);
    }
}

bool brn_link_fit(const char *call, BrnSimulation *sim, BrnLink *link, const BrnLinkTuning *tuning) {
    double ratio = link->ratio;
    if (brn_link_is_geared(link)) {
        if (!find_wheels(call, link) || !BRN_NEED_AMOUNT(call, ratio, -1e6 * sim->meter, 1e6 * sim->meter))
            return false;
    } else if (!BRN_NEED_IN(call, link->ends[BRN_BODY_END], "a joint needs a body") ||
               !BRN_NEED_IN(call, link->ends[0] != link->ends[1], "body and base are the same") ||
               !BRN_NEED_AMOUNT(call, ratio, 1e-6, 1e6) || (sim->flat && !find_idle_ways(call, link))) {
        return false;
    }
    for (int end = 0; end < 2; end++) {
        link->seen[end] = brn_link_pose(link, end);
        if (!brn_vector_is_sound(call, sim, link->over[end], false, end ? "over" : "base_over"))
            return false;
    }
    brn_link_center_frames(link);
    return (link->kind != BRN_JOINT_PATH || lay_rail(call, sim, &link->rail)) && brn_link_tune(call, sim, link, tuning);
}

static BrnBulletBody *bullet_of(const BrnRigid *body) { return body ? body->bullet : NULL; }

bool brn_link_hold_on(const char *call, BrnSimulation *sim, BrnLink *link) {
    BrnRigid *body = link->ends[BRN_BODY_END], *base = link->ends[BRN_BASE_END];
    bool had_memory = true;
    for (int end = 0; end < 2; end++)
        if (link->geared[end] || link->ends[end])
            had_memory &= brn_thing_need(&link->thing, link->geared[end] ? &link->geared[end]->thing
                                                                         : &link->ends[end]->matter.thing);
    link->tie = brn_bullet_tie(bullet_of(body), bullet_of(base), link->thing.generation);
    if (!BRN_HAD_MEMORY_IN(call, had_memory && link->tie))
        return false;
    if (brn_link_is_geared(link))
        brn_bullet_tie_bearers(link->tie, (BrnBulletBody *[]){bullet_of(link->bearers[0]), bullet_of(link->bearers[1])},
                               link->bearings);
    if (!base || base == body || link->collide || link->broken)
        return true;
    link->kept_apart = brn_keep_apart(sim, &body->matter, &base->matter, true);
    return BRN_HAD_MEMORY_IN(call, link->kept_apart);
}

static void let_go(BrnSimulation *sim, BrnLink *link) {
    if (link->kept_apart)
        brn_keep_apart(sim, &link->ends[BRN_BODY_END]->matter, &link->ends[BRN_BASE_END]->matter, false);
    link->kept_apart = false;
    link->row_count = 0;
    if (link->tie && !link->broken) {
        brn_bullet_tie_rows(link->tie, NULL, 0);
        brn_link_wake(link);
    }
    link->broken = true;
}

static void destroy(BrnSimulation *sim, BrnThing *thing) {
    BrnLink *link = (BrnLink *)thing;
    let_go(sim, link);
    brn_bullet_untie(link->tie);
    brn_rail_free(&link->rail);
    free(link->rows);
}

/* Stepping */

static bool is_stirring(const BrnRigid *body) { return is_dynamic(body) && body->now.awake; }

/* Bullet does not wake what is joined to a body that is carried or placed. */
static bool is_carried(BrnLink *link, int end) {
    const BrnRigid *body = link->ends[end];
    if (!body || is_dynamic(body))
        return false;
    bool has_moved = !brn_frames_are_equal(&body->now.frame, &link->seen[end]);
    link->seen[end] = body->now.frame;
    return has_moved || !brn_d3_is_zero(body->now.velocity) || !brn_d3_is_zero(body->now.spin);
}

static void join(BrnSimulation *sim, BrnThing *thing) {
    BrnLink *link = (BrnLink *)thing;
    if (brn_link_is_geared(link) && (link->geared[0]->broken || link->geared[1]->broken))
        let_go(sim, link);
    if (link->broken)
        return;
    if (is_carried(link, 0) + is_carried(link, 1) > 0)
        brn_link_wake(link);
    for (int end = 0; end < 2; end++)
        if (link->ends[end])
            link->speeds[end] = (BrnLever){link->ends[end]->now.velocity, link->ends[end]->now.spin};
    bool is_resting = !is_stirring(link->ends[0]) && !is_stirring(link->ends[1]);
    if (!is_resting || !link->rows_at_rest)
        brn_link_write_rows(sim, link, sim->h);
    link->rows_at_rest = is_resting;
}

static void sum_loads(const BrnSimulation *sim, BrnLink *link) {
    BrnLever total = {0};
    double driven = 0, aimed = 0;
    int motor = (int)brn_link_driven_way(link) * BRN_DUTIES + BRN_DUTY_MOTOR;
    for (int i = 0; i < link->row_count; i++) {
        double force = link->rows[i].impulse / sim->h;
        int slot = link->slots[i];
        brn_lever_step(&total, &link->rows[i].a, force);
        if (slot == motor)
            driven = force;
        else if (slot % BRN_DUTIES == BRN_DUTY_MOTOR && slot / BRN_DUTIES >= BRN_PLAIN_TURN)
            aimed += force * force;
    }
    link->force = total.shift;
    link->torque = brn_d3_sub(total.turn, brn_d3_cross(link->arm, total.shift));
    link->effort = aimed > 0 ? sqrt(aimed) : driven;
}

static void settle(BrnSimulation *sim, BrnThing *thing) {
    BrnLink *link = (BrnLink *)thing;
    if (link->broken || (!is_stirring(link->ends[0]) && !is_stirring(link->ends[1])))
        return;
    link->rows_at_rest = false;
    sum_loads(sim, link);
    const BrnLinkTuning *tuning = &link->tuning;
    if ((tuning->break_force > 0 && brn_d3_length(link->force) > tuning->break_force) ||
        (tuning->break_torque > 0 && brn_d3_length(link->torque) > tuning->break_torque))
        let_go(sim, link);
}

/* Snapshots */

static void archive_shape(BrnArchive *archive, BrnLink *link) {
    for (int end = 0; end < 2; end++) {
        if (brn_link_is_geared(link)) {
            brn_archive_thing(archive, &link->geared[end], &brn_joint_kind);
            brn_archive_bool(archive, &link->reversed[end]);
        } else {
            brn_archive_thing(archive, &link->ends[end], &brn_rigid_kind);
            brn_archive_frame(archive, &link->frames[end]);
        }
        if (link->kind == BRN_JOINT_PULLEY)
            brn_archive_vector(archive, &link->over[end]);
    }
    brn_archive_frame(archive, &link->joined);
    brn_archive_bool(archive, &link->collide);
    brn_archive_bool(archive, &link->taut);
    brn_archive_double(archive, &link->ratio);
    if (link->kind != BRN_JOINT_PATH)
        return;
    BRN_ARCHIVE_CHOICE(archive, link->riding, BRN_RIDE_LOOSE);
    brn_archive_bool(archive, &link->rail.closed);
    BRN_ARCHIVE_COUNT(archive, link->rail.points, 3 * sizeof(double));
    brn_archive_vectors(archive, link->rail.points.items, link->rail.points.count);
}

static void archive_loads(BrnArchive *archive, BrnLink *link) {
    brn_archive_bool(archive, &link->broken);
    brn_archive_double(archive, &link->wound);
    brn_archive_vector(archive, &link->force);
    brn_archive_vector(archive, &link->torque);
    brn_archive_double(archive, &link->effort);
    int count = link->row_count;
    brn_archive_int(archive, &count, 0, BRN_ROW_SLOTS);
    if (!brn_archive_passed(archive, BRN_HAD_MEMORY_IN(archive->call, brn_link_reserve_rows(link, count))))
        return;
    double sizes = fabs(link->wound) + brn_d3_length(link->force);
    for (int i = 0; i < count; i++) {
        if (archive->reading)
            link->rows[i] = (BrnTieRow){0};
        int slot = link->slots[i];
        brn_archive_int(archive, &slot, 0, BRN_ROW_SLOTS - 1);
        brn_archive_double(archive, &link->rows[i].impulse);
        link->slots[i] = (uint8_t)slot;
        sizes += fabs(link->rows[i].impulse);
    }
    link->row_count = count;
    brn_archive_check(archive, sizes < 1e100, "a joint's load is beyond all reason");
}

static void archive_link(BrnArchive *archive, BrnThing *thing) {
    BrnLink *link = (BrnLink *)thing;
    BrnLinkTuning tuning = link->tuning;
    BRN_ARCHIVE_CHOICE(archive, link->kind, BRN_JOINT_RACK);
    archive_shape(archive, link);
    brn_link_archive_tuning(archive, &tuning);
    archive_loads(archive, link);
    if (archive->reading && !archive->failed)
        brn_archive_passed(archive, brn_link_fit(archive->call, archive->sim, link, &tuning) &&
                                        brn_link_hold_on(archive->call, archive->sim, link));
}

const BrnThingKind brn_joint_kind = {
    .name = "joint",
    .size = sizeof(BrnLink),
    .destroy = destroy,
    .archive = archive_link,
    .phases = {[BRN_PHASE_JOIN] = join, [BRN_PHASE_SETTLE] = settle},
};

/* Public calls */

bool brn_joint_remove(BrnPhysics *world, BrnJoint joint) {
    BrnThing *thing = BRN_FIND(world, joint, &brn_joint_kind);
    if (thing)
        brn_thing_remove(world->inside, thing);
    return thing != NULL;
}

bool brn_joint_exists(const BrnPhysics *world, BrnJoint joint) {
    const BrnThing *thing = world && world->inside ? brn_thing_at(world->inside, joint.slot, joint.generation) : NULL;
    return thing && thing->kind == &brn_joint_kind;
}

static int by_age(const void *a, const void *b) {
    uint32_t first = ((const BrnJoint *)a)->generation, second = ((const BrnJoint *)b)->generation;
    return (first > second) - (first < second);
}

bool brn_physics_joints(BrnJoints *out, const BrnPhysics *world, BrnBody body) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    if (!sim || !BRN_NEED(out, "out is NULL"))
        return false;
    bool of_all = brn_same_body(body, (BrnBody){0});
    const BrnMatter *matter = of_all ? NULL : brn_matter_find(__func__, world, body);
    if (!of_all && !matter)
        return false;
    const BrnThingList *things = matter ? &matter->thing.needed_by : brn_things(sim);
    BRN_EMPTY(*out);
    for (uint32_t i = 0; i < things->count; i++)
        if (things->items[i]->kind == &brn_joint_kind)
            BRN_PUSH(*out, brn_joint_of((const BrnLink *)things->items[i]));
    if (matter && out->count > 1)
        qsort(out->items, (size_t)out->count, sizeof *out->items, by_age);
    return BRN_HAD_MEMORY(!out->failed);
}

void brn_joints_free(BrnJoints *joints) {
    if (!joints)
        return;
    free(joints->items);
    *joints = (BrnJoints){0};
}

static BrnMatrix shown_frame(const BrnSimulation *sim, const BrnLink *link, int end) {
    if (brn_link_is_geared(link))
        return shown_frame(sim, link->geared[end], BRN_BODY_END);
    BrnMatrix origin = link->ends[end] ? brn_rigid_shown(sim, link->ends[end]) : BRN_MATRIX_IDENTITY;
    return brn_matrix_multiply(&origin, &link->frames[end]);
}

static void read_gauges(const BrnLink *link, BrnJointState *state) {
    BrnGauges gauges;
    brn_link_measure_now(link, &gauges);
    const BrnGauge *own = &gauges.items[brn_link_driven_way(link)];
    state->position = own->value, state->speed = brn_gauge_speed(link, own);
    if (link->kind == BRN_JOINT_PATH) {
        state->length = link->rail.length;
        state->base_at = state->at, state->axis = gauges.frames[BRN_BASE_END].x;
    } else if (brn_link_has_length(link)) {
        state->length = link->tuning.length;
        state->axis = own->levers[BRN_BODY_END].shift;
    } else {
        BrnDVec3 base = gauges.frames[BRN_BASE_END].x, body = gauges.frames[BRN_BODY_END].x;
        state->swing = brn_angle_of(brn_d3_length(brn_d3_cross(base, body)), brn_d3_dot(base, body));
        for (int way = 0; way < BRN_JOINT_WAYS; way++)
            state->positions[way] = gauges.items[way].value,
            state->speeds[way] = brn_gauge_speed(link, &gauges.items[way]);
    }
}

BrnJointState brn_joint_state(const BrnPhysics *world, BrnJoint joint) {
    const BrnLink *link = BRN_FIND(world, joint, &brn_joint_kind);
    if (!link)
        return (BrnJointState){0};
    const BrnRigid *base = link->ends[BRN_BASE_END];
    BrnMatrix base_frame = shown_frame(world->inside, link, BRN_BASE_END);
    BrnJointState state = {.kind = link->kind,
                           .body = brn_body_of(&link->ends[BRN_BODY_END]->matter),
                           .base = brn_body_of(base ? &base->matter : NULL),
                           .at = shown_frame(world->inside, link, BRN_BODY_END).translation,
                           .base_at = base_frame.translation,
                           .axis = base_frame.x,
                           .over = link->over[BRN_BODY_END],
                           .base_over = link->over[BRN_BASE_END],
                           .force = link->force,
                           .torque = link->torque,
                           .effort = link->effort,
                           .broken = link->broken};
    if (!brn_link_is_geared(link))
        read_gauges(link, &state);
    return state;
}

BrnDVec3 brn_joint_path_point(const BrnPhysics *world, BrnJoint joint, double distance) {
    const BrnLink *link = BRN_FIND(world, joint, &brn_joint_kind);
    if (!link || !BRN_NEED(link->kind == BRN_JOINT_PATH, "the joint is not a path") || !BRN_NEED_NUMBER(distance))
        return (BrnDVec3){0};
    BrnMatrix laid = shown_frame(world->inside, link, BRN_BASE_END);
    return brn_matrix_point(&laid, brn_rail_at(&link->rail, distance).frame.translation);
}
