/* Makes a joint from its description. */
#include "physics/joints/link.h"

static const BrnDVec3 x_axis = {1, 0, 0}, y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

static BrnRigid *rigid_of(const char *call, const BrnSimulation *sim, BrnBody body, const char *name) {
    BrnThing *thing = brn_thing_at(sim, body.slot, body.generation);
    bool is_there = BRN_NEED_IN(call, thing, "%s is %s", name, body.generation ? "stale: it was removed" : "missing");
    return is_there && BRN_NEED_IN(call, thing->kind == &brn_rigid_kind, "%s is not a rigid body", name)
               ? (BrnRigid *)thing
               : NULL;
}

static bool find_ends(const char *call, const BrnSimulation *sim, BrnLink *link, const BrnJointDesc *desc) {
    if (!brn_link_is_geared(link)) {
        link->ends[BRN_BODY_END] = rigid_of(call, sim, desc->body, "body");
        if (!link->ends[BRN_BODY_END] || brn_same_body(desc->base, (BrnBody){0}))
            return link->ends[BRN_BODY_END] != NULL;
        link->ends[BRN_BASE_END] = rigid_of(call, sim, desc->base, "base");
        return link->ends[BRN_BASE_END] != NULL;
    }
    for (int end = 0; end < 2; end++) {
        BrnJoint joint = end ? desc->follower : desc->driver;
        BrnLink *found = (BrnLink *)brn_thing_at(sim, joint.slot, joint.generation);
        if (!BRN_NEED_IN(call, found && found != link && found->thing.kind == &brn_joint_kind, "%s is missing or stale",
                         end ? "follower" : "driver"))
            return false;
        const BrnRigid *base = found->ends[BRN_BASE_END];
        link->geared[end] = found;
        link->reversed[end] =
            base && base->mobility == BRN_BODY_DYNAMIC && found->ends[BRN_BODY_END]->mobility != BRN_BODY_DYNAMIC;
    }
    return true;
}

static bool direction_is_sound(const char *call, BrnDVec3 direction, const char *name) {
    double length = brn_d3_length(direction);
    return BRN_NEED_IN(call, length < BRN_MOST_AMOUNT && (length > 1e-100 || brn_d3_is_zero(direction)),
                       "%s is not a direction", name);
}

static BrnDVec3 usual_axis(const BrnSimulation *sim, const BrnLink *link, BrnDVec3 at) {
    BrnDVec3 inward = brn_d3_negated(brn_rigid_arm(link->ends[BRN_BODY_END], at));
    switch (link->kind) {
    case BRN_JOINT_HINGE:
        return z_axis;
    case BRN_JOINT_WHEEL:
        return sim->up;
    case BRN_JOINT_BALL:
    case BRN_JOINT_SWING_TWIST:
        if (sim->flat && link->kind == BRN_JOINT_BALL)
            return z_axis;
        return brn_points_coincide(sim, inward, (BrnDVec3){0}) ? sim->up : inward;
    default:
        return x_axis;
    }
}

static bool find_axes(const char *call, const BrnSimulation *sim, const BrnLink *link, const BrnJointDesc *desc,
                      BrnMatrix *frame) {
    if (!direction_is_sound(call, desc->axis, "axis") || !direction_is_sound(call, desc->across, "across"))
        return false;
    BrnDVec3 x = brn_d3_unit(brn_d3_is_zero(desc->axis) ? usual_axis(sim, link, frame->translation) : desc->axis);
    BrnDVec3 across = !brn_d3_is_zero(desc->across)   ? brn_d3_unit(desc->across)
                      : link->kind == BRN_JOINT_WHEEL ? z_axis
                      : sim->flat                     ? brn_d3_across(x)
                                                      : y_axis;
    BrnDVec3 z = brn_d3_cross(x, across);
    if (brn_d3_length(z) < 1e-6) {
        if (!BRN_NEED_IN(call, brn_d3_is_zero(desc->across), "across lies along the axis"))
            return false;
        z = brn_d3_cross(x, brn_d3_across(x));
    }
    frame->x = x, frame->z = brn_d3_unit(z), frame->y = brn_d3_cross(frame->z, x);
    return true;
}

static BrnMatrix origin_of(const BrnLink *link, int end) {
    return link->ends[end] ? brn_rigid_origin(link->ends[end]) : BRN_MATRIX_IDENTITY;
}

static void set_frame(BrnLink *link, int end, const BrnMatrix *in_world) {
    BrnMatrix origin = origin_of(link, end), inverse = brn_frame_inverse(&origin);
    link->frames[end] = brn_matrix_multiply(&inverse, in_world);
}

static BrnMatrix frame_in_world(const BrnLink *link, int end) {
    BrnMatrix origin = origin_of(link, end);
    return brn_matrix_multiply(&origin, &link->frames[end]);
}

static bool find_frames(const char *call, const BrnSimulation *sim, BrnLink *link, const BrnJointDesc *desc) {
    if (!brn_vector_is_sound(call, sim, desc->at, false, "at") ||
        !brn_vector_is_sound(call, sim, desc->base_at, false, "base_at"))
        return false;
    BrnJointKind kind = link->kind;
    bool is_central =
        kind == BRN_JOINT_SLIDER || kind == BRN_JOINT_WELD || kind == BRN_JOINT_WHEEL || kind == BRN_JOINT_PATH;
    BrnMatrix frame = BRN_MATRIX_IDENTITY;
    frame.translation =
        is_central && brn_d3_is_zero(desc->at) ? link->ends[BRN_BODY_END]->now.frame.translation : desc->at;
    if (kind <= BRN_JOINT_SIX_AXIS && !find_axes(call, sim, link, desc, &frame))
        return false;
    set_frame(link, BRN_BODY_END, &frame);
    if (kind > BRN_JOINT_SIX_AXIS)
        frame.translation = kind == BRN_JOINT_PATH ? (BrnDVec3){0} : desc->base_at;
    set_frame(link, BRN_BASE_END, &frame);
    return true;
}

static bool take_frames(const char *call, BrnLink *link, const BrnMatrix frames[2]) {
    for (int end = 0; end < 2; end++) {
        const BrnMatrix *frame = &frames[end];
        double size = brn_d3_length(frame->translation) + fabs(brn_matrix_determinant(frame));
        if (!BRN_NEED_IN(call, size < BRN_MOST_AMOUNT, "a joint's frame is not finite"))
            return false;
        link->frames[end] = brn_frame_of_quat(frame->translation, brn_quat_of_frame(frame));
    }
    return true;
}

/* Less those that repeat the one before. */
static bool take_points(const char *call, const BrnSimulation *sim, BrnRail *rail, const BrnJointDesc *desc) {
    if (!BRN_NEED_IN(call, desc->points && desc->point_count >= 2 && desc->point_count <= BRN_MAX_JOINT_POINTS,
                     "a path needs from 2 to %d points", BRN_MAX_JOINT_POINTS) ||
        !BRN_NEED_IN(call, (unsigned)desc->riding <= BRN_RIDE_LOOSE, "riding is none of its choices") ||
        !BRN_HAD_MEMORY_IN(call, BRN_RESERVE(rail->points, desc->point_count)))
        return false;
    rail->closed = desc->closed;
    for (int i = 0; i < desc->point_count; i++)
        if (i == 0 || !brn_points_coincide(sim, desc->points[i], BRN_LAST(rail->points)))
            BRN_PUSH(rail->points, desc->points[i]);
    if (rail->closed && brn_points_coincide(sim, rail->points.items[0], BRN_LAST(rail->points)))
        rail->points.count--;
    return true;
}

static double length_now(const BrnLink *link) {
    BrnDVec3 base = frame_in_world(link, BRN_BASE_END).translation,
             body = frame_in_world(link, BRN_BODY_END).translation;
    if (link->kind != BRN_JOINT_PULLEY)
        return brn_d3_distance(base, body);
    return brn_d3_distance(link->over[BRN_BODY_END], body) +
           link->ratio * brn_d3_distance(link->over[BRN_BASE_END], base);
}

static bool is_set(const BrnJointAxis *axis) {
    return brn_has_limit(&axis->limit) || axis->spring.hertz != 0 || axis->motor.mode != BRN_MOTOR_OFF ||
           axis->motor.speed != 0 || axis->friction != 0;
}

static bool find_tuning(const char *call, const BrnSimulation *sim, const BrnLink *link, const BrnJointDesc *desc,
                        BrnLinkTuning *tuning) {
    *tuning = (BrnLinkTuning){.length = desc->length,
                              .swing = desc->swing,
                              .swing_across = desc->swing_across,
                              .break_force = desc->break_force,
                              .break_torque = desc->break_torque,
                              .aim = BRN_QUAT_IDENTITY};
    if (brn_link_has_length(link) && desc->length == 0 && !(length_now(link) <= 1e-9 * sim->meter))
        tuning->length = length_now(link);
    bool has_axes = false;
    for (int way = 0; way < BRN_JOINT_WAYS; way++) {
        tuning->axes[way] = desc->axes[way];
        has_axes |= is_set(&desc->axes[way]) || desc->axes[way].free;
    }
    if (link->kind == BRN_JOINT_SIX_AXIS)
        return BRN_NEED_IN(call,
                           !is_set(&(BrnJointAxis){false, desc->limit, desc->spring, desc->motor, desc->friction}),
                           "six axes take their limits, springs, motors and friction in `axes`");
    BrnJointAxis *driven = &tuning->axes[brn_link_driven_way(link)], *sprung = &tuning->axes[brn_link_sprung_way(link)];
    driven->motor = desc->motor, driven->friction = desc->friction;
    sprung->limit = desc->limit, sprung->spring = desc->spring;
    return BRN_NEED_IN(call, !has_axes, "`axes` is for BRN_JOINT_SIX_AXIS");
}

/* The rider keeps the attitude to the path that it has where it joins. */
static void board(BrnLink *link) {
    BrnMatrix laid = frame_in_world(link, BRN_BASE_END), rider = frame_in_world(link, BRN_BODY_END);
    link->wound = brn_rail_nearest(&link->rail, brn_frame_local(&laid, rider.translation));
    BrnMatrix place = brn_rail_at(&link->rail, link->wound).frame;
    BrnMatrix frame = link->riding == BRN_RIDE_UPRIGHT ? laid : brn_matrix_multiply(&laid, &place);
    frame.translation = rider.translation;
    set_frame(link, BRN_BODY_END, &frame);
    brn_link_center_frames(link);
}

static bool fill(const char *call, BrnSimulation *sim, BrnLink *link, const BrnJointDesc *desc,
                 const BrnMatrix *frames) {
    link->kind = desc->kind;
    link->collide = desc->collide || desc->kind == BRN_JOINT_ROPE || desc->kind == BRN_JOINT_PULLEY;
    link->ratio = desc->ratio != 0 ? desc->ratio : 1;
    link->joined = BRN_MATRIX_IDENTITY;
    if (desc->kind == BRN_JOINT_PULLEY)
        link->over[BRN_BODY_END] = desc->over, link->over[BRN_BASE_END] = desc->base_over, link->taut = desc->taut;
    if (desc->kind == BRN_JOINT_PATH)
        link->riding = desc->riding;
    BrnLinkTuning tuning;
    if (!find_ends(call, sim, link, desc) ||
        (!brn_link_is_geared(link) &&
         !(frames ? take_frames(call, link, frames) : find_frames(call, sim, link, desc))) ||
        (desc->kind == BRN_JOINT_PATH && !take_points(call, sim, &link->rail, desc)) ||
        !find_tuning(call, sim, link, desc, &tuning) || !brn_link_fit(call, sim, link, &tuning))
        return false;
    if (brn_link_is_geared(link))
        link->wound = brn_gear_gauge(link, link->bearings).value;
    else
        link->joined = frame_in_world(link, BRN_BASE_END);
    if (desc->kind == BRN_JOINT_PATH)
        board(link);
    return brn_link_hold_on(call, sim, link);
}

BrnLink *brn_link_add(const char *call, BrnSimulation *sim, const BrnJointDesc *desc, const BrnMatrix frames[2]) {
    if (!BRN_NEED_IN(call, (unsigned)desc->kind <= BRN_JOINT_RACK, "kind is none of its choices"))
        return NULL;
    BrnLink *link = brn_thing_add(call, sim, &brn_joint_kind);
    if (link && !fill(call, sim, link, desc, frames)) {
        brn_thing_remove(sim, &link->thing);
        return NULL;
    }
    return link;
}

BrnJoint brn_joint_add(BrnPhysics *world, BrnJointDesc desc) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    return brn_joint_of(sim ? brn_link_add(__func__, sim, &desc, NULL) : NULL);
}
