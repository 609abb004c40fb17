/* A joint's settings: their checks, what follows from them, and the calls that change them. */
#include "physics/joints/link.h"

#include "physics/snapshots/archive.h"

static const char *const kind_names[] = {"a hinge", "a slider", "a ball joint", "a swing-twist", "a weld",
                                         "a wheel", "six axes", "a rod",        "a rope",        "a pulley",
                                         "a path",  "a gear",   "a rack"};
static const double most_hertz = 1e6;

enum {
    MOTOR_NUMBERS = 7,
    AXIS_NUMBERS = 9 + MOTOR_NUMBERS,
    TUNING_NUMBERS = BRN_JOINT_WAYS * AXIS_NUMBERS + 9 + MOTOR_NUMBERS
};

static double **list_motor(double **to, BrnMotor *m) {
    double *numbers[MOTOR_NUMBERS] = {&m->speed,   &m->position,  &m->strength, &m->hertz,
                                      &m->damping, &m->stiffness, &m->viscosity};
    for (int i = 0; i < MOTOR_NUMBERS; i++)
        *to++ = numbers[i];
    return to;
}

/* In the order that snapshots hold them. */
static void list_numbers(double **to, BrnLinkTuning *t) {
    for (BrnJointAxis *a = t->axes; a < t->axes + BRN_JOINT_WAYS; a++) {
        double *numbers[] = {&a->limit.low,    &a->limit.high,     &a->limit.bounce, &a->limit.hertz, &a->limit.damping,
                             &a->spring.hertz, &a->spring.damping, &a->spring.rest,  &a->friction};
        for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
            *to++ = numbers[i];
        to = list_motor(to, &a->motor);
    }
    double *numbers[] = {&t->length,  &t->swing,   &t->swing_across, &t->break_force, &t->break_torque,
                         &t->aim.v.x, &t->aim.v.y, &t->aim.v.z,      &t->aim.w};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        *to++ = numbers[i];
    list_motor(to, &t->aim_motor);
}

static bool are_the_same(BrnLinkTuning *a, BrnLinkTuning *b) {
    double *of_a[TUNING_NUMBERS], *of_b[TUNING_NUMBERS];
    list_numbers(of_a, a), list_numbers(of_b, b);
    bool same = a->aim_motor.mode == b->aim_motor.mode;
    for (int way = 0; way < BRN_JOINT_WAYS; way++)
        same &= a->axes[way].free == b->axes[way].free && a->axes[way].motor.mode == b->axes[way].motor.mode;
    for (int i = 0; i < TUNING_NUMBERS; i++)
        same &= *of_a[i] == *of_b[i];
    return same;
}

/* Most numbers are 0, so a mask for each 64 tells which are there. */
void brn_link_archive_tuning(BrnArchive *archive, BrnLinkTuning *tuning) {
    for (int way = 0; way < BRN_JOINT_WAYS; way++) {
        brn_archive_bool(archive, &tuning->axes[way].free);
        BRN_ARCHIVE_CHOICE(archive, tuning->axes[way].motor.mode, BRN_MOTOR_POSITION);
    }
    BRN_ARCHIVE_CHOICE(archive, tuning->aim_motor.mode, BRN_MOTOR_POSITION);
    double *numbers[TUNING_NUMBERS];
    list_numbers(numbers, tuning);
    for (int first = 0; first < TUNING_NUMBERS; first += 64) {
        int count = TUNING_NUMBERS - first < 64 ? TUNING_NUMBERS - first : 64;
        uint64_t mask = 0;
        for (int i = 0; i < count; i++)
            mask |= (uint64_t)(*numbers[first + i] != 0) << i;
        brn_archive_u64(archive, &mask);
        for (int i = 0; i < count; i++)
            if (mask >> i & 1)
                brn_archive_double(archive, numbers[first + i]);
    }
}

/* Checks */

static bool motor_is_sound(const char *call, BrnMotor motor) {
    const double most = BRN_MOST_AMOUNT;
    return BRN_NEED_IN(call, (unsigned)motor.mode <= BRN_MOTOR_POSITION, "motor.mode is none of its choices") &&
           BRN_NEED_AMOUNT(call, motor.speed, -most, most) && BRN_NEED_AMOUNT(call, motor.position, -most, most) &&
           BRN_NEED_AMOUNT(call, motor.strength, 0, most) && BRN_NEED_AMOUNT(call, motor.hertz, 0, most_hertz) &&
           BRN_NEED_AMOUNT(call, motor.damping, 0, most_hertz) && BRN_NEED_AMOUNT(call, motor.stiffness, 0, most) &&
           BRN_NEED_AMOUNT(call, motor.viscosity, 0, most) &&
           BRN_NEED_IN(call, motor.mode != BRN_MOTOR_OFF || motor.position == 0,
                       "motor.position needs the mode BRN_MOTOR_POSITION");
}

static bool axis_is_sound(const char *call, const BrnJointAxis *axis) {
    const double most = BRN_MOST_AMOUNT, friction = axis->friction;
    BrnLimit limit = axis->limit;
    BrnSpring spring = axis->spring;
    return BRN_NEED_IN(call, limit.low <= limit.high && limit.low < most && limit.high > -most,
                       "limit.low and limit.high must be numbers, in that order") &&
           BRN_NEED_AMOUNT(call, limit.bounce, 0, 1) && BRN_NEED_AMOUNT(call, limit.hertz, 0, most_hertz) &&
           BRN_NEED_AMOUNT(call, limit.damping, 0, most_hertz) && BRN_NEED_AMOUNT(call, spring.hertz, 0, most_hertz) &&
           BRN_NEED_AMOUNT(call, spring.damping, 0, most_hertz) && BRN_NEED_AMOUNT(call, spring.rest, -most, most) &&
           BRN_NEED_AMOUNT(call, friction, 0, most) && motor_is_sound(call, axis->motor);
}

static bool is_worked(const BrnJointAxis *axis) {
    return brn_has_limit(&axis->limit) || axis->spring.hertz > 0 || axis->motor.mode != BRN_MOTOR_OFF;
}

/* The ways that the kind leaves to its settings. */
static unsigned settable_ways(const BrnLink *link) {
    switch (link->kind) {
    case BRN_JOINT_HINGE:
    case BRN_JOINT_WELD:
        return 1 << BRN_ABOUT_X;
    case BRN_JOINT_BALL:
    case BRN_JOINT_SWING_TWIST:
        return BRN_TURN_WAYS;
    case BRN_JOINT_WHEEL:
        return 1 << BRN_ALONG_X | 1 << BRN_ABOUT_Y;
    case BRN_JOINT_SIX_AXIS:
        return BRN_ALL_WAYS;
    default:
        return brn_link_is_geared(link) ? 0 : 1 << BRN_ALONG_X;
    }
}

static unsigned open_ways(const BrnLink *link) {
    const BrnJointAxis *axes = link->tuning.axes;
    unsigned open = settable_ways(link);
    if (link->kind == BRN_JOINT_WELD)
        return axes[BRN_ABOUT_X].spring.hertz > 0 ? BRN_TURN_WAYS : 0;
    if (link->kind == BRN_JOINT_PATH)
        return open | (link->riding == BRN_RIDE_LOOSE     ? BRN_TURN_WAYS
                       : link->riding == BRN_RIDE_ROLLING ? 1 << BRN_ABOUT_X
                                                          : 0);
    if (brn_link_has_length(link))
        return brn_link_only_pulls(link) || is_worked(axes) ? BRN_ALL_WAYS : BRN_ALL_WAYS & ~open;
    for (int way = 0; way < BRN_JOINT_WAYS && link->kind == BRN_JOINT_SIX_AXIS; way++)
        if (!axes[way].free && !is_worked(&axes[way]))
            open &= ~(1U << way);
    return open;
}

static bool tuning_is_sound(const char *call, const BrnLink *link, const BrnLinkTuning *tuning) {
    const char *name = kind_names[link->kind];
    for (int way = 0; way < BRN_JOINT_WAYS; way++) {
        const BrnJointAxis *axis = &tuning->axes[way];
        bool only_springs = !brn_has_limit(&axis->limit) && axis->motor.mode == BRN_MOTOR_OFF;
        if (!axis_is_sound(call, axis) ||
            !BRN_NEED_IN(call, settable_ways(link) >> way & 1 || (!is_worked(axis) && axis->friction == 0),
                         "%s takes no limit, spring, motor or friction there", name) ||
            !BRN_NEED_IN(call, link->kind != BRN_JOINT_WELD || only_springs, "a weld takes no limit or motor") ||
            !BRN_NEED_IN(call, !(link->idle >> way & 1) || only_springs,
                         "that limit or motor would act out of a flat world's plane"))
            return false;
    }
    double length = tuning->length, swing = tuning->swing, swing_across = tuning->swing_across;
    double break_force = tuning->break_force, break_torque = tuning->break_torque;
    bool has_cone = link->kind == BRN_JOINT_SWING_TWIST;
    bool can_aim = has_cone || link->kind == BRN_JOINT_BALL || link->kind == BRN_JOINT_SIX_AXIS;
    BrnQuat aim = tuning->aim;
    return BRN_NEED_AMOUNT(call, length, 0, BRN_MOST_AMOUNT) &&
           BRN_NEED_IN(call, length > 0 || !brn_link_has_length(link), "%s needs a length, or ends that are apart",
                       name) &&
           BRN_NEED_IN(call, length == 0 || brn_link_has_length(link), "%s has no length", name) &&
           (has_cone ? BRN_NEED_AMOUNT(call, swing, 1e-3, M_PI) && BRN_NEED_AMOUNT(call, swing_across, 1e-3, M_PI)
                     : BRN_NEED_IN(call, swing == 0 && swing_across == 0, "%s has no swing", name)) &&
           BRN_NEED_AMOUNT(call, break_force, 0, BRN_MOST_AMOUNT) &&
           BRN_NEED_AMOUNT(call, break_torque, 0, BRN_MOST_AMOUNT) && motor_is_sound(call, tuning->aim_motor) &&
           BRN_NEED_IN(call, can_aim || tuning->aim_motor.mode == BRN_MOTOR_OFF, "%s cannot be aimed", name) &&
           BRN_NEED_IN(call, tuning->aim_motor.mode != BRN_MOTOR_SPEED && tuning->aim_motor.speed == 0,
                       "an aim takes no speed") &&
           BRN_NEED_IN(call, fabs(brn_d3_dot(aim.v, aim.v) + aim.w * aim.w - 1) < 1e-6, "the aim is not a rotation");
}

/* Where a joint has one turn, that is measured as the twist, which can go all the way round. */
static void choose_twist(BrnLink *link, bool flat) {
    unsigned turns = ((flat ? BRN_ALL_WAYS : link->open) & ~link->idle) >> BRN_ABOUT_X;
    int axis = turns == 2 ? 1 : turns == 4 ? 2 : 0;
    bool counts = link->kind <= BRN_JOINT_SIX_AXIS && link->kind != BRN_JOINT_SWING_TWIST && turns == 1U << axis &&
                  link->open >> (BRN_ABOUT_X + axis) & 1;
    if (link->tie && link->kind == BRN_JOINT_SIX_AXIS && (axis != link->twist_axis || counts != link->counts_turns))
        link->wound = 0;
    link->twist_axis = axis, link->counts_turns = counts;
}

bool brn_link_tune(const char *call, BrnSimulation *sim, BrnLink *link, const BrnLinkTuning *tuning) {
    BrnLinkTuning next = *tuning;
    for (BrnJointAxis *axis = next.axes; axis < next.axes + BRN_JOINT_WAYS; axis++) {
        axis->limit.low = brn_max(-BRN_MOST_AMOUNT, axis->limit.low);
        axis->limit.high = brn_min(BRN_MOST_AMOUNT, axis->limit.high);
        if (axis->motor.mode == BRN_MOTOR_OFF && axis->motor.speed != 0)
            axis->motor.mode = BRN_MOTOR_SPEED;
    }
    if (link->kind == BRN_JOINT_SWING_TWIST) {
        BRN_DEFAULT(next.swing, M_PI / 4);
        BRN_DEFAULT(next.swing_across, next.swing);
    }
    if (!tuning_is_sound(call, link, &next))
        return false;
    if (link->tie && !link->broken && !are_the_same(&next, &link->tuning))
        brn_link_wake(link);
    link->tuning = next;
    link->open = open_ways(link);
    choose_twist(link, sim->flat);
    return true;
}

BrnJointWay brn_link_driven_way(const BrnLink *link) {
    unsigned live = link->open & ~link->idle;
    if (link->kind == BRN_JOINT_SIX_AXIS && live)
        return (BrnJointWay)__builtin_ctz(live);
    if (link->kind == BRN_JOINT_WHEEL)
        return BRN_ABOUT_Y;
    return link->kind == BRN_JOINT_SLIDER || link->kind >= BRN_JOINT_SIX_AXIS ? BRN_ALONG_X : BRN_ABOUT_X;
}

BrnJointWay brn_link_sprung_way(const BrnLink *link) {
    return link->kind == BRN_JOINT_WHEEL ? BRN_ALONG_X : brn_link_driven_way(link);
}

/* Changes */

BrnJointAxis brn_link_axis(const BrnLink *link, BrnJointWay way) { return link->tuning.axes[way]; }

bool brn_link_set_axis(const char *call, BrnSimulation *sim, BrnLink *link, BrnJointWay way, BrnJointAxis axis) {
    if (!BRN_NEED_IN(call, (unsigned)way < BRN_JOINT_WAYS, "way is none of its choices"))
        return false;
    BrnLinkTuning tuning = link->tuning;
    tuning.axes[way] = axis;
    return brn_link_tune(call, sim, link, &tuning);
}

bool brn_link_set_swing(const char *call, BrnSimulation *sim, BrnLink *link, double swing, double swing_across) {
    BrnLinkTuning tuning = link->tuning;
    tuning.swing = swing, tuning.swing_across = swing_across;
    return brn_link_tune(call, sim, link, &tuning);
}

bool brn_link_aim(const char *call, BrnSimulation *sim, BrnLink *link, BrnQuat target, BrnMotor motor) {
    BrnLinkTuning tuning = link->tuning;
    tuning.aim = target, tuning.aim_motor = motor;
    return brn_link_tune(call, sim, link, &tuning);
}

#define SET_FIELD(world, joint, field, value)                                                                          \
    BrnLink *link = BRN_FIND(world, joint, &brn_joint_kind);                                                           \
    if (!link)                                                                                                         \
        return false;                                                                                                  \
    BrnLinkTuning tuning = link->tuning;                                                                               \
    tuning.field = value;                                                                                              \
    return brn_link_tune(__func__, (world)->inside, link, &tuning)

bool brn_joint_set_motor(BrnPhysics *world, BrnJoint joint, BrnMotor motor) {
    SET_FIELD(world, joint, axes[brn_link_driven_way(link)].motor, motor);
}

bool brn_joint_set_limit(BrnPhysics *world, BrnJoint joint, BrnLimit limit) {
    SET_FIELD(world, joint, axes[brn_link_sprung_way(link)].limit, limit);
}

bool brn_joint_set_spring(BrnPhysics *world, BrnJoint joint, BrnSpring spring) {
    SET_FIELD(world, joint, axes[brn_link_sprung_way(link)].spring, spring);
}

bool brn_joint_set_friction(BrnPhysics *world, BrnJoint joint, double friction) {
    SET_FIELD(world, joint, axes[brn_link_driven_way(link)].friction, friction);
}

bool brn_joint_set_length(BrnPhysics *world, BrnJoint joint, double length) { SET_FIELD(world, joint, length, length); }

bool brn_joint_set_swing(BrnPhysics *world, BrnJoint joint, double swing, double swing_across) {
    BrnLink *link = BRN_FIND(world, joint, &brn_joint_kind);
    return link && brn_link_set_swing(__func__, world->inside, link, swing, swing_across);
}

bool brn_joint_set_axis(BrnPhysics *world, BrnJoint joint, BrnJointWay way, BrnJointAxis axis) {
    BrnLink *link = BRN_FIND(world, joint, &brn_joint_kind);
    return link && brn_link_set_axis(__func__, world->inside, link, way, axis);
}

bool brn_joint_set_breaking(BrnPhysics *world, BrnJoint joint, double force, double torque) {
    BrnLink *link = BRN_FIND(world, joint, &brn_joint_kind);
    if (!link)
        return false;
    BrnLinkTuning tuning = link->tuning;
    tuning.break_force = force, tuning.break_torque = torque;
    return brn_link_tune(__func__, world->inside, link, &tuning);
}

bool brn_joint_aim(BrnPhysics *world, BrnJoint joint, BrnDVec3 turn, BrnMotor motor) {
    BrnLink *link = BRN_FIND(world, joint, &brn_joint_kind);
    return link && BRN_NEED_TURN(__func__, world->inside, turn) &&
           brn_link_aim(__func__, world->inside, link, brn_quat_of_turn(brn_matrix_along_axes(&link->joined, turn)),
                        motor);
}
