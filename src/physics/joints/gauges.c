/* Every kind of joint is measured as six numbers, three along and three about, each with its row of the Jacobian. A
 * turn is split into a twist about one axis and the least swing of that axis. */
#include "physics/joints/link.h"

#include "base/trig.h"

static BrnDVec3 axis_of(const BrnMatrix *frame, int axis) {
    return axis == 0 ? frame->x : axis == 1 ? frame->y : frame->z;
}

static BrnLever lever_at(const BrnMatrix *pose, BrnDVec3 point, BrnDVec3 along) {
    return (BrnLever){along, brn_d3_cross(brn_d3_sub(point, pose->translation), along)};
}

static BrnGauge gauge_between(const BrnMatrix poses[2], BrnDVec3 base, BrnDVec3 body, BrnDVec3 along, double value) {
    return (BrnGauge){
        value,
        {lever_at(&poses[BRN_BASE_END], base, brn_d3_negated(along)), lever_at(&poses[BRN_BODY_END], body, along)}};
}

static BrnGauge gauge_about(BrnDVec3 axis, double value) {
    return (BrnGauge){value, {{.turn = brn_d3_negated(axis)}, {.turn = axis}}};
}

static void measure_shifts(const BrnMatrix poses[2], const BrnMatrix *from, BrnDVec3 point, BrnGauges *out) {
    BrnDVec3 off = brn_d3_sub(point, from->translation);
    for (int i = 0; i < 3; i++)
        out->items[i] = gauge_between(poses, point, point, axis_of(from, i), brn_d3_dot(off, axis_of(from, i)));
}

/* Two points that are to coincide need no axes of their own, and a gap between them is then no lever. */
static void measure_gap(const BrnLink *link, const BrnMatrix poses[2], BrnGauges *out) {
    BrnDVec3 base = out->frames[BRN_BASE_END].translation, body = out->frames[BRN_BODY_END].translation;
    int way_of_z = link->idle ? __builtin_ctz(link->idle) : 2;
    for (int axis = 0; axis < 3; axis++) {
        BrnDVec3 along = brn_with_along((BrnDVec3){0}, axis, 1);
        out->items[(way_of_z + 1 + axis) % 3] =
            gauge_between(poses, base, body, along, brn_along(body, axis) - brn_along(base, axis));
    }
}

static void measure_turns(const BrnLink *link, const BrnMatrix *from, const BrnMatrix *to, BrnGauges *out) {
    int i = link->twist_axis, j = (i + 1) % 3, k = (i + 2) % 3;
    BrnDVec3 x = axis_of(from, i), y = axis_of(from, j), z = axis_of(from, k), bone = axis_of(to, i);
    BrnDVec3 to_y = axis_of(to, j), to_z = axis_of(to, k);
    double twist =
        2 * M_PI *
        brn_atan2_turns(brn_d3_dot(z, to_y) - brn_d3_dot(y, to_z), brn_d3_dot(y, to_y) + brn_d3_dot(z, to_z));
    if (link->counts_turns)
        out->wound = twist += 2 * M_PI * round((link->wound - twist) / (2 * M_PI));
    double cosine = brn_d3_dot(x, bone);
    /* Folded right back it has no twist, so the levers there are only kept finite. */
    out->items[BRN_ABOUT_X + i] = gauge_about(brn_d3_scale(brn_d3_add(x, bone), 1 / brn_max(1 + cosine, 0.01)), twist);

    BrnDVec3 normal = brn_d3_cross(x, bone);
    double sine = brn_d3_length(normal);
    if (sine < 1e-5 && cosine > 0) {
        out->items[BRN_ABOUT_X + j] = gauge_about(y, brn_d3_dot(normal, y));
        out->items[BRN_ABOUT_X + k] = gauge_about(z, brn_d3_dot(normal, z));
        return;
    }
    normal = sine > 1e-12 ? brn_d3_scale(normal, 1 / sine) : y;
    double swing = brn_angle_of(sine, cosine);
    BrnDVec3 sideways = brn_d3_scale(brn_d3_cross(bone, normal), swing / brn_max(sine, 0.01 * swing));
    double on_y = brn_d3_dot(normal, y), on_z = brn_d3_dot(normal, z);
    out->items[BRN_ABOUT_X + j] = gauge_about(brn_d3_step(brn_d3_scale(normal, on_y), sideways, -on_z), swing * on_y);
    out->items[BRN_ABOUT_X + k] = gauge_about(brn_d3_step(brn_d3_scale(normal, on_z), sideways, on_y), swing * on_z);
}

static BrnDVec3 heading(BrnDVec3 from, BrnDVec3 to, double *distance) {
    *distance = brn_d3_distance(from, to);
    return *distance > 0 ? brn_d3_scale(brn_d3_sub(to, from), 1 / *distance) : (BrnDVec3){0, -1, 0};
}

/* The second and the third gauges are across the rope, and read 0. */
static void measure_length(const BrnLink *link, const BrnMatrix poses[2], BrnGauges *out) {
    BrnDVec3 base = out->frames[BRN_BASE_END].translation, body = out->frames[BRN_BODY_END].translation;
    double length = 0, other = 0;
    if (link->kind == BRN_JOINT_PULLEY) {
        BrnDVec3 down = heading(link->over[BRN_BODY_END], body, &length);
        BrnDVec3 base_down = brn_d3_scale(heading(link->over[BRN_BASE_END], base, &other), link->ratio);
        out->items[0] =
            (BrnGauge){length + link->ratio * other,
                       {lever_at(&poses[BRN_BASE_END], base, base_down), lever_at(&poses[BRN_BODY_END], body, down)}};
        length = link->ends[BRN_BASE_END] ? brn_min(length, other) : length;
    } else {
        BrnDVec3 along = heading(base, body, &length), across = brn_d3_across(along);
        BrnMatrix ways = {.x = along, .y = across, .z = brn_d3_cross(along, across)};
        for (int i = 0; i < 3; i++)
            out->items[i] = gauge_between(poses, base, body, axis_of(&ways, i), i == 0 ? length : 0);
    }
    out->bend = 1 / brn_max(length, 1e-3 * link->tuning.length);
}

static void measure_path(const BrnLink *link, const BrnMatrix poses[2], BrnGauges *out) {
    BrnMatrix laid = out->frames[BRN_BASE_END];
    const BrnMatrix *rider = &out->frames[BRN_BODY_END];
    BrnRailPlace place = brn_rail_follow(&link->rail, brn_frame_local(&laid, rider->translation), &out->wound);
    BrnMatrix *here = &out->frames[BRN_BASE_END];
    *here = brn_matrix_multiply(&laid, &place.frame);
    measure_shifts(poses, here, rider->translation, out);
    out->items[0].value += out->wound;
    out->bend = brn_d3_length(place.turning);
    measure_turns(link, link->riding == BRN_RIDE_UPRIGHT ? &laid : here, rider, out);
    if (link->riding == BRN_RIDE_UPRIGHT)
        return;
    /* The frame that its turns are measured from itself turns as the rider goes along. */
    BrnDVec3 turning = brn_matrix_direction(&laid, place.turning);
    for (int way = BRN_ABOUT_X; way < BRN_JOINT_WAYS; way++) {
        double share = brn_d3_dot(turning, out->items[way].levers[BRN_BODY_END].turn);
        for (int end = 0; end < 2; end++)
            brn_lever_step(&out->items[way].levers[end], &out->items[0].levers[end], -share);
    }
}

BrnMatrix brn_link_pose(const BrnLink *link, int end) {
    return link->ends[end] ? link->ends[end]->now.frame : BRN_MATRIX_IDENTITY;
}

void brn_link_measure(const BrnLink *link, const BrnMatrix poses[2], BrnGauges *out) {
    for (int end = 0; end < 2; end++)
        out->frames[end] = brn_matrix_multiply(&poses[end], &link->held[end]);
    out->wound = link->wound;
    out->bend = 0;
    if (link->kind == BRN_JOINT_PATH) {
        measure_path(link, poses, out);
    } else if (brn_link_has_length(link)) {
        for (int way = 1; way < BRN_JOINT_WAYS; way++)
            out->items[way] = (BrnGauge){0};
        measure_length(link, poses, out);
    } else {
        if (link->open & ~link->idle & BRN_SHIFT_WAYS)
            measure_shifts(poses, &out->frames[BRN_BASE_END], out->frames[BRN_BODY_END].translation, out);
        else
            measure_gap(link, poses, out);
        measure_turns(link, &out->frames[BRN_BASE_END], &out->frames[BRN_BODY_END], out);
    }
}

void brn_link_measure_now(const BrnLink *link, BrnGauges *out) {
    brn_link_measure(link, (BrnMatrix[]){brn_link_pose(link, 0), brn_link_pose(link, 1)}, out);
}

double brn_gauge_speed(const BrnLink *link, const BrnGauge *gauge) {
    double speed = 0;
    for (int end = 0; end < 2; end++)
        if (link->ends[end])
            speed += brn_lever_dot(&gauge->levers[end],
                                   &(BrnLever){link->ends[end]->now.velocity, link->ends[end]->now.spin});
    return speed;
}

BrnGauge brn_gear_gauge(const BrnLink *link, BrnLever bearings[2]) {
    BrnGauge gauge = {.value = -link->wound};
    for (int end = 0; end < 2; end++) {
        BrnGauges gauges;
        brn_link_measure_now(link->geared[end], &gauges);
        const BrnGauge *own = &gauges.items[brn_link_driven_way(link->geared[end])];
        double weight = end == BRN_BODY_END ? 1 : link->kind == BRN_JOINT_GEAR ? link->ratio : -link->ratio;
        gauge.value += weight * own->value;
        gauge.levers[end] = brn_lever_scale(&own->levers[!link->reversed[end]], weight);
        bearings[end] = brn_lever_scale(&own->levers[link->reversed[end]], weight);
    }
    return gauge;
}
