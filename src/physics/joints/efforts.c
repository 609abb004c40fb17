/* Turns a joint's gauges into the rows of one step: its locks, limits, springs, motors and friction.
 *
 * A row is straight, and a joint's way is curved. So each gauge is read again where the bodies' speeds would take them,
 * and the row allows for the difference. That makes the step one of SHAKE (Ryckaert, Ciccotti and Berendsen, 1977),
 * which keeps a pendulum's energy. What error remains is shoved out, and gives the bodies no speed. */
#include "physics/joints/link.h"

#include <string.h>

typedef struct Writer {
    const BrnSimulation *sim;
    BrnLink *link;
    double h;
    BrnGauges now;
    BrnGauge gauges[BRN_GAUGES];
    double drifts[BRN_GAUGES]; /* How far each will stray in this step from what its speed says. */
    double arms[2];            /* From each centre of mass that can move. */
    double strain;
    unsigned locked;

    BrnLever lock_responses[BRN_JOINT_WAYS][2]; /* To the locks, made at right angles and of unit give. */
    int lock_count;                             /* -1 until they are needed. */

    double impulses[BRN_ROW_SLOTS]; /* Of the step before. */
    bool is_driven;
} Writer;

typedef struct Pull {
    double stiffness, viscosity;
} Pull;

bool brn_link_reserve_rows(BrnLink *link, int count) {
    if (count <= link->row_capacity)
        return true;
    BrnTieRow *rows = realloc(link->rows, (size_t)count * sizeof *rows);
    if (rows)
        link->rows = rows, link->row_capacity = count;
    return rows != NULL;
}

static void add_row(Writer *w, int gauge, BrnRowDuty duty, BrnTieRow row) {
    BrnLink *link = w->link;
    if (!brn_link_reserve_rows(link, link->row_count + 1))
        return;
    int slot = gauge * BRN_DUTIES + (int)duty;
    row.a = w->gauges[gauge].levers[BRN_BODY_END];
    row.b = w->gauges[gauge].levers[BRN_BASE_END];
    row.impulse = w->impulses[slot];
    row.swerve = duty <= BRN_DUTY_HIGH || duty == BRN_DUTY_SPRING ? -w->drifts[gauge] / w->h : 0;
    row.reach = brn_max(w->arms[0], w->arms[1]), row.bend = w->now.bend;
    row.span = w->arms[0] + w->arms[1] + link->tuning.length;
    link->slots[link->row_count] = (uint8_t)slot;
    link->rows[link->row_count++] = row;
}

/* Masses */

static double pair_dot(const BrnLever a[2], const BrnLever b[2]) {
    return brn_lever_dot(&a[0], &b[0]) + brn_lever_dot(&a[1], &b[1]);
}

/* The speed that a unit of impulse gives, and the bodies' answer to it, if the first `locks` hold. */
static double give_of(const Writer *w, const BrnLever levers[2], int locks, BrnLever response[2]) {
    for (int end = 0; end < 2; end++) {
        const BrnRigid *body = w->link->ends[end];
        response[end] = body ? (BrnLever){brn_d3_times(levers[end].shift, body->inverse_mass),
                                          brn_rigid_spin_from(body, levers[end].turn)}
                             : (BrnLever){0};
    }
    double unlocked = pair_dot(levers, response);
    for (int i = 0; i < locks; i++) {
        double share = pair_dot(levers, w->lock_responses[i]);
        for (int end = 0; end < 2; end++)
            brn_lever_step(&response[end], &w->lock_responses[i][end], -share);
    }
    double give = pair_dot(levers, response);
    return give > 1e-12 * unlocked ? give : 0;
}

/* What a gauge's motion weighs while the locks hold: for a door, its inertia about the hinge. 0 if it cannot move. */
static double mass_of(Writer *w, int gauge) {
    BrnLever response[2];
    if (w->lock_count < 0) {
        w->lock_count = 0;
        for (int way = 0; way < BRN_JOINT_WAYS; way++) {
            double give = w->locked >> way & 1 ? give_of(w, w->gauges[way].levers, w->lock_count, response) : 0;
            for (int end = 0; end < 2 && give > 0; end++)
                w->lock_responses[w->lock_count][end] = brn_lever_scale(&response[end], 1 / sqrt(give));
            w->lock_count += give > 0;
        }
    }
    double give = give_of(w, w->gauges[gauge].levers, w->lock_count, response);
    return give > 0 ? 1 / give : 0;
}

/* A wheel's spring is tuned to its share of the chassis, and not to the wheel. */
static double sprung_mass(Writer *w, int gauge) {
    const BrnRigid *base = w->link->ends[BRN_BASE_END];
    if (w->link->kind != BRN_JOINT_WHEEL || gauge != BRN_ALONG_X || !base || base->mobility != BRN_BODY_DYNAMIC)
        return mass_of(w, gauge);
    int wheels = 0;
    const BrnThingList *joints = &base->matter.thing.needed_by;
    for (uint32_t i = 0; i < joints->count; i++) {
        const BrnLink *other = (const BrnLink *)joints->items[i];
        wheels += joints->items[i]->kind == &brn_joint_kind && other->kind == BRN_JOINT_WHEEL && !other->broken &&
                  other->ends[BRN_BASE_END] == base;
    }
    return base->mass / wheels;
}

static Pull pull_of(Writer *w, int gauge, double hertz, double damping) {
    double mass = sprung_mass(w, gauge), omega = 2 * M_PI * hertz;
    return (Pull){mass * omega * omega, 2 * mass * omega * damping};
}

/* Rows */

/* A spring's force is taken at the start of the step, which loses no energy, and further toward its end as the spring
 * gets too stiff for that. */
static void add_pull(Writer *w, int gauge, BrnRowDuty duty, Pull pull, double stretch, BrnTieRow row) {
    double h = w->h, mass = mass_of(w, gauge);
    if (mass == 0)
        return;
    double drag = pull.viscosity + h * pull.stiffness * brn_min(1, h * h * pull.stiffness / mass);
    if (!(drag > 0))
        return;
    row.speed = (pull.viscosity * row.speed - pull.stiffness * stretch) / drag;
    row.softness = 1 / (h * drag);
    add_row(w, gauge, duty, row);
}

static bool is_turn(int gauge) { return gauge >= BRN_ABOUT_X; }

/* All of a small error goes in one step, and a fifth of a large one. */
static double shove_for(const Writer *w, int gauge, double error) {
    double small = is_turn(gauge) || w->link->kind == BRN_JOINT_GEAR ? 0.02 : 0.02 * w->sim->meter;
    return fabs(error) <= small ? -error : -copysign(small + 0.2 * (fabs(error) - small), error);
}

static void hold(Writer *w, int gauge, double at) {
    add_row(
        w, gauge, BRN_DUTY_HOLD,
        (BrnTieRow){.least = -INFINITY, .most = INFINITY, .shove = shove_for(w, gauge, w->gauges[gauge].value - at)});
}

static void stop_at(Writer *w, int gauge, BrnRowDuty duty, const BrnLimit *limit) {
    double end = duty == BRN_DUTY_LOW ? limit->low : limit->high, inward = duty == BRN_DUTY_LOW ? 1 : -1;
    if (fabs(end) >= BRN_MOST_AMOUNT)
        return;
    double h = w->h, past = w->gauges[gauge].value - end, room = inward * past;
    BrnTieRow row = {.least = inward > 0 ? 0 : -INFINITY, .most = inward > 0 ? INFINITY : 0};
    if (limit->hertz > 0) {
        if (room < 0)
            add_pull(w, gauge, duty, pull_of(w, gauge, limit->hertz, limit->damping), past, row);
        return;
    }
    double closing = limit->bounce > 0 ? -inward * brn_gauge_speed(w->link, &w->gauges[gauge]) : 0;
    bool bounces = closing * h > room && closing > (is_turn(gauge) ? 0.3 : 0.3 * w->sim->meter);
    row.speed = inward * (bounces ? limit->bounce * closing : -brn_max(room, 0) / h);
    row.shove = room < 0 ? shove_for(w, gauge, past) : 0;
    add_row(w, gauge, duty, row);
}

static void keep_within(Writer *w, int gauge, const BrnLimit *limit) {
    if (limit->low == limit->high && limit->hertz == 0) {
        hold(w, gauge, limit->low);
        return;
    }
    stop_at(w, gauge, BRN_DUTY_LOW, limit);
    stop_at(w, gauge, BRN_DUTY_HIGH, limit);
}

static void drive(Writer *w, int gauge, const BrnMotor *motor, const BrnLimit *limit, double stretch) {
    double h = w->h, most = motor->strength > 0 ? motor->strength * h : INFINITY;
    BrnTieRow row = {.speed = motor->speed, .least = -most, .most = brn_link_only_pulls(w->link) ? 0 : most};
    bool is_absolute = motor->stiffness > 0 || motor->viscosity > 0;
    if (motor->mode == BRN_MOTOR_POSITION) {
        Pull pull = is_absolute ? (Pull){motor->stiffness, motor->viscosity}
                                : pull_of(w, gauge, motor->hertz > 0 ? motor->hertz : 2,
                                          motor->damping > 0 ? motor->damping : 1);
        add_pull(w, gauge, BRN_DUTY_MOTOR, pull, stretch, row);
        return;
    }
    /* It stops at a hard limit, which it would otherwise fight with all its strength. */
    if (limit->hertz == 0) {
        double value = w->gauges[gauge].value;
        row.speed = brn_clamped(row.speed, brn_min(limit->low - value, 0) / h, brn_max(limit->high - value, 0) / h);
    }
    row.softness = motor->viscosity > 0 ? 1 / (h * motor->viscosity) : 0;
    w->is_driven |= fabs(row.speed) > 1e-3 * fabs(motor->speed);
    add_row(w, gauge, BRN_DUTY_MOTOR, row);
}

static void rub(Writer *w, int gauge, double friction) {
    if (friction > 0)
        add_row(w, gauge, BRN_DUTY_FRICTION, (BrnTieRow){.least = -friction * w->h, .most = friction * w->h});
}

static void add_spring(Writer *w, int gauge, const BrnSpring *spring, double stretch) {
    bool only_pulls = brn_link_only_pulls(w->link);
    if (spring->hertz > 0 && !(only_pulls && stretch < 0))
        add_pull(w, gauge, BRN_DUTY_SPRING, pull_of(w, gauge, spring->hertz, spring->damping), stretch,
                 (BrnTieRow){.least = -INFINITY, .most = only_pulls ? 0 : INFINITY});
}

/* Tension is a spring that lines links up, and the step takes it explicitly. Where that would shake a light link to
 * pieces it gets just enough damping: Andrews, Teichmann and Kry, "Geometric stiffness for real-time constrained
 * multibody dynamics" (2017). */
static void steady(Writer *w, int gauge, double stiffness, double strain) {
    BrnLever response[2];
    double needed = w->h * w->h * stiffness;
    if (strain <= 1 && needed * give_of(w, w->gauges[gauge].levers, 0, response) <= 1)
        return;
    double mass = mass_of(w, gauge), fourth = strain * strain * strain * strain;
    needed = brn_max(needed, mass * brn_min(fourth * fourth, 1e8));
    if (mass > 0 && needed > mass)
        add_row(w, gauge, BRN_DUTY_STEADY,
                (BrnTieRow){.softness = 1 / (needed - mass), .least = -INFINITY, .most = INFINITY});
}

/* Above 1, a joint is being pulled open by links that spin too fast for the step, and so show little tension. */
static double strain_of(const Writer *w) {
    double gap = 0, arms = w->arms[0] + w->arms[1], size = w->link->ends[BRN_BODY_END]->form->reach;
    for (int way = 0; way < BRN_ABOUT_X; way++)
        if (w->locked >> way & 1)
            gap += fabs(w->gauges[way].value - (way == BRN_ALONG_X ? w->link->tuning.length : 0));
    return gap * arms / (0.03 * (arms * arms + size * size));
}

/* Joints */

static bool springs_every_turn(const BrnLink *link) {
    return link->kind == BRN_JOINT_BALL || link->kind == BRN_JOINT_SWING_TWIST || link->kind == BRN_JOINT_WELD;
}

/* With the ends that a rope or a path has of itself. */
static BrnLimit limit_of(const BrnLink *link, int way) {
    const BrnJointAxis *axis = &link->tuning.axes[way];
    BrnLimit limit = axis->limit;
    if (!brn_has_limit(&limit))
        limit.low = -BRN_MOST_AMOUNT, limit.high = BRN_MOST_AMOUNT;
    if (way != BRN_ALONG_X)
        return limit;
    if (brn_link_only_pulls(link) && axis->spring.hertz == 0) {
        limit.high = brn_min(limit.high, link->tuning.length);
        limit.low = brn_min(limit.low, limit.high);
    } else if (link->kind == BRN_JOINT_PATH && !link->rail.closed) {
        limit.low = brn_clamped(limit.low, 0, link->rail.length);
        limit.high = brn_clamped(limit.high, 0, link->rail.length);
    }
    return limit;
}

static void write_open_way(Writer *w, int way) {
    const BrnLink *link = w->link;
    const BrnJointAxis *axis = &link->tuning.axes[way];
    double value = w->gauges[way].value;
    BrnLimit limit = limit_of(link, way);
    bool is_own = way != BRN_ABOUT_X || !springs_every_turn(link);
    if (link->kind == BRN_JOINT_WHEEL && way == BRN_ALONG_X && axis->spring.hertz == 0)
        add_spring(w, way, &(BrnSpring){.hertz = 3, .damping = axis->spring.damping > 0 ? axis->spring.damping : 0.7},
                   value - axis->spring.rest);
    else if (is_own)
        add_spring(w, way, &axis->spring, value - axis->spring.rest - link->tuning.length);
    if (axis->motor.mode != BRN_MOTOR_OFF) {
        double stretch = value - axis->motor.position;
        bool wraps = is_turn(way) && !link->counts_turns && !brn_has_limit(&axis->limit);
        drive(w, way, &axis->motor, &limit, wraps ? remainder(stretch, 2 * M_PI) : stretch);
    } else if (is_own) {
        rub(w, way, axis->friction);
    }
    keep_within(w, way, &limit);
}

/* The cone is an ellipse in the two swings. */
static void write_cone(Writer *w) {
    const BrnLinkTuning *tuning = &w->link->tuning;
    const BrnGauge *swings = &w->gauges[BRN_ABOUT_Y];
    double y = swings[0].value / tuning->swing, z = swings[1].value / tuning->swing_across, out = sqrt(y * y + z * z);
    if (out < 0.01)
        return;
    BrnDVec3 slope = {y / tuning->swing / out, z / tuning->swing_across / out, 0}, normal = brn_d3_unit(slope);
    BrnGauge *cone = &w->gauges[BRN_CONE_GAUGE];
    cone->value = (out - 1) / brn_d3_length(slope);
    for (int end = 0; end < 2; end++) {
        cone->levers[end] = brn_lever_scale(&swings[0].levers[end], normal.x);
        brn_lever_step(&cone->levers[end], &swings[1].levers[end], normal.y);
    }
    stop_at(w, BRN_CONE_GAUGE, BRN_DUTY_HIGH, &(BrnLimit){0});
}

/* How far the body is turned past that rotation in the base's frame, about its own axes. */
static BrnDVec3 turn_past(const Writer *w, BrnQuat target) {
    BrnQuat wanted = brn_quat_multiply(brn_quat_of_frame(&w->now.frames[BRN_BASE_END]), target);
    return brn_quat_turn(brn_quat_multiply(brn_quat_inverse(wanted), brn_quat_of_frame(&w->now.frames[BRN_BODY_END])));
}

static void write_plain_turns(Writer *w) {
    const BrnLink *link = w->link;
    const BrnJointAxis *twist = &link->tuning.axes[BRN_ABOUT_X];
    const BrnMotor *motor = &link->tuning.aim_motor;
    bool springs = springs_every_turn(link) && twist->spring.hertz > 0, aims = motor->mode != BRN_MOTOR_OFF;
    BrnDVec3 sprung = springs ? turn_past(w, brn_quat_of_turn((BrnDVec3){twist->spring.rest, 0, 0})) : (BrnDVec3){0};
    BrnDVec3 aimed = aims ? turn_past(w, link->tuning.aim) : (BrnDVec3){0};
    const BrnMatrix *frame = &w->now.frames[BRN_BODY_END];
    double stiffness = brn_d3_length(link->force) * (w->arms[0] + w->arms[1]);
    for (int i = 0; i < 3; i++) {
        if (!((link->open & ~link->idle) >> (BRN_ABOUT_X + i) & 1))
            continue;
        int gauge = BRN_PLAIN_TURN + i;
        BrnDVec3 axis = i == 0 ? frame->x : i == 1 ? frame->y : frame->z;
        w->gauges[gauge] = (BrnGauge){0, {{.turn = brn_d3_negated(axis)}, {.turn = axis}}};
        if (springs)
            add_spring(w, gauge, &twist->spring, brn_along(sprung, i));
        if (aims)
            drive(w, gauge, motor, &(BrnLimit){0}, brn_along(aimed, i));
        else if (springs_every_turn(link) && (i > 0 || twist->motor.mode == BRN_MOTOR_OFF))
            rub(w, gauge, twist->friction);
        steady(w, gauge, stiffness / 2, w->strain);
    }
}

static void predict(Writer *w) {
    const BrnLink *link = w->link;
    double h = w->h, turned = 0;
    BrnMatrix poses[2];
    for (int end = 0; end < 2; end++) {
        const BrnRigid *body = link->ends[end];
        poses[end] = body ? brn_frame_moved(&body->now.frame, brn_d3_scale(body->now.velocity, h),
                                            brn_d3_scale(body->now.spin, h))
                          : BRN_MATRIX_IDENTITY;
        turned = brn_max(turned, body ? h * brn_d3_length(body->now.spin) : 0);
    }
    BrnGauges next;
    brn_link_measure(link, poses, &next);
    double strays[BRN_JOINT_WAYS], travelled = 0;
    for (int way = 0; way < BRN_JOINT_WAYS; way++) {
        double moved = h * brn_gauge_speed(link, &w->gauges[way]);
        strays[way] = next.items[way].value - w->gauges[way].value - moved;
        travelled += is_turn(way) ? 0 : moved * moved;
    }
    /* Past half a radian in a step the guess is poor, and would feed the spin that spoils it. */
    double squared = 4 * brn_max(turned * turned, travelled * w->now.bend * w->now.bend);
    for (int way = 0; way < BRN_JOINT_WAYS; way++)
        if (!is_turn(way) || fabs(strays[way]) < 0.1) /* Not where an angle wraps. */
            w->drifts[way] = strays[way] / (1 + squared * squared);
}

static void write_joint(Writer *w) {
    BrnLink *link = w->link;
    brn_link_measure_now(link, &w->now);
    link->wound = w->now.wound;
    link->arm = brn_rigid_arm(link->ends[BRN_BODY_END], w->now.frames[BRN_BODY_END].translation);
    memcpy(w->gauges, w->now.items, sizeof w->now.items);
    for (int end = 0; end < 2; end++)
        if (link->ends[end] && link->ends[end]->mobility == BRN_BODY_DYNAMIC)
            w->arms[end] = brn_d3_length(brn_rigid_arm(link->ends[end], w->now.frames[end].translation));
    w->locked = ~(link->open | link->idle);
    w->strain = strain_of(w);
    if (w->strain < 0.3)
        predict(w);
    for (int way = 0; way < BRN_JOINT_WAYS; way++)
        if (w->locked >> way & 1)
            hold(w, way, way == BRN_ALONG_X ? link->tuning.length : 0);
        else if (!(link->idle >> way & 1) && (way == BRN_ALONG_X || !brn_link_has_length(link)))
            write_open_way(w, way);
    if (link->kind == BRN_JOINT_SWING_TWIST)
        write_cone(w);
    if (link->kind != BRN_JOINT_PULLEY)
        write_plain_turns(w);
    if (link->kind == BRN_JOINT_ROD || link->kind == BRN_JOINT_ROPE)
        for (int way = BRN_ALONG_Y; way <= BRN_ALONG_Z; way++)
            steady(w, way, brn_d3_length(link->force) * w->now.bend, 0);
}

void brn_link_write_rows(BrnSimulation *sim, BrnLink *link, double seconds) {
    Writer w;
    w.sim = sim, w.h = seconds, w.link = link, w.lock_count = -1, w.is_driven = false;
    w.arms[0] = w.arms[1] = w.now.bend = 0;
    memset(w.drifts, 0, sizeof w.drifts);
    memset(w.impulses, 0, sizeof w.impulses);
    for (int i = 0; i < link->row_count; i++)
        w.impulses[link->slots[i]] = link->rows[i].impulse;
    link->row_count = 0;
    if (brn_link_is_geared(link)) {
        w.gauges[0] = brn_gear_gauge(link, link->bearings);
        hold(&w, 0, 0);
    } else {
        write_joint(&w);
    }
    brn_bullet_tie_rows(link->tie, link->rows, link->row_count);
    if (w.is_driven) /* However slowly it turns. */
        brn_link_wake(link);
}
