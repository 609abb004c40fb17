/* How wheels and tracks are drawn. */
#include "physics/vehicles/machine.h"

enum { ARC_POINTS = 7, MOST_LOOP_POINTS = 2 * (BRN_MAX_WHEELS + ARC_POINTS), MOST_LINKS = 160 };

#define LINK_PITCH 0.55 /* As a share of a wheel's radius. */
#define LINK_THICKNESS 0.16

bool brn_wheel_parts_get(const char *call, BrnSimulation *sim, const BrnWheel *wheel, BrnForm **parts) {
    double radius = wheel->radius, width = wheel->width;
    const BrnCollider colliders[BRN_WHEEL_PARTS] = {
        [BRN_PART_TIRE] = brn_cylinder_collider(radius, width),
        [BRN_PART_HUB] = brn_cylinder_collider(0.6 * radius, 1.06 * width),
        [BRN_PART_SPOKE] = brn_box_collider(0.95 * radius, 1.1 * width, 0.2 * radius),
        [BRN_PART_LINK] = brn_box_collider(1.25 * width, LINK_THICKNESS * radius, 0.82 * LINK_PITCH * radius),
        [BRN_PART_FEELER] = brn_sphere_collider(radius)};
    for (int i = 0; i < BRN_WHEEL_PARTS; i++) {
        parts[i] = brn_form_get(call, sim, &colliders[i], (BrnBalance){0});
        if (parts[i])
            continue;
        while (i-- > 0) {
            brn_form_release(sim, parts[i]);
            parts[i] = NULL;
        }
        return false;
    }
    return true;
}

static BrnWheelPose pose_shown(const BrnSimulation *sim, const BrnWheelCorner *corner) {
    const BrnWheelPose *a = &corner->previous, *b = &corner->now;
    double t = brn_shown_share(sim);
    return (BrnWheelPose){a->compression + t * (b->compression - a->compression), a->steer + t * (b->steer - a->steer),
                          a->rolled + t * (b->rolled - a->rolled)};
}

static BrnDVec3 hub_shown(const BrnSimulation *sim, const BrnWheelCorner *corner) {
    return brn_d3_step(corner->wheel.at, brn_fork_of(&corner->wheel), pose_shown(sim, corner).compression);
}

BrnMatrix brn_wheel_shown(const BrnSimulation *sim, const BrnMachine *machine, const BrnWheelCorner *corner) {
    BrnWheelPose pose = pose_shown(sim, corner);
    BrnDVec3 axle = brn_axle_of(&corner->wheel, pose.steer);
    BrnDVec3 spoke = brn_quat_apply(brn_quat_of_turn(brn_d3_scale(axle, pose.rolled / corner->wheel.radius)),
                                    brn_fork_of(&corner->wheel));
    BrnMatrix local = {spoke, axle, brn_d3_cross(spoke, axle), hub_shown(sim, corner)};
    BrnMatrix origin = brn_rigid_shown(sim, machine->body);
    return brn_matrix_multiply(&origin, &local);
}

/* Just inside the rim, that many turns from the top toward the front. */
static BrnDVec3 on_rim(const BrnSimulation *sim, const BrnWheelCorner *corner, double turns) {
    return brn_d3_step(hub_shown(sim, corner), (BrnDVec3){0, brn_cos_turns(turns), brn_sin_turns(turns)},
                       corner->wheel.radius * (1 - LINK_THICKNESS / 4));
}

/* Its links go round the front wheel, under each, round the back one and over each. */
static void show_track(const BrnSimulation *sim, const BrnMachine *machine, bool left, const BrnEasel *easel) {
    const BrnWheelCorner *row[BRN_MAX_WHEELS];
    int count = 0, points = 0;
    for (int i = 0; i < machine->count; i++) {
        const BrnWheelCorner *corner = &machine->corners[i];
        if (brn_is_on_left(machine, corner) != left)
            continue;
        int place = count++;
        for (; place > 0 && row[place - 1]->wheel.at.z < corner->wheel.at.z; place--)
            row[place] = row[place - 1];
        row[place] = corner;
    }
    if (count == 0)
        return;
    BrnDVec3 loop[MOST_LOOP_POINTS + 1];
    for (int half = 0; half < 2; half++) {
        for (int i = 0; i < ARC_POINTS; i++)
            loop[points++] = on_rim(sim, row[half ? count - 1 : 0], 0.5 * (half + i / (ARC_POINTS - 1.0)));
        for (int i = 1; i < count - 1; i++)
            loop[points++] = on_rim(sim, row[half ? count - 1 - i : i], half ? 0 : 0.5);
    }
    loop[points] = loop[0];
    double length = 0, radius = row[0]->wheel.radius;
    for (int i = 0; i < points; i++)
        length += brn_d3_distance(loop[i], loop[i + 1]);
    /* Their number and their pace do not follow the springs. */
    double at_rest = 2 * (row[0]->wheel.at.z - row[count - 1]->wheel.at.z + M_PI * radius);
    int links = (int)brn_min(at_rest / (LINK_PITCH * radius), MOST_LINKS);
    double phase = pose_shown(sim, row[0]).rolled * links / at_rest, passed = 0;
    BrnMatrix origin = brn_rigid_shown(sim, machine->body);
    for (int link = 0, i = 0; link < links; link++) {
        double along = (link + phase - floor(phase)) * length / links;
        for (; i < points - 1 && passed + brn_d3_distance(loop[i], loop[i + 1]) <= along; i++)
            passed += brn_d3_distance(loop[i], loop[i + 1]);
        BrnDVec3 way = brn_d3_unit(brn_d3_sub(loop[i + 1], loop[i]));
        BrnDVec3 out = brn_d3_unit(brn_d3_cross(way, (BrnDVec3){1, 0, 0}));
        BrnMatrix local = {brn_d3_cross(out, way), out, way, brn_d3_step(loop[i], way, along - passed)};
        BrnMatrix frame = brn_matrix_multiply(&origin, &local);
        if (!brn_d3_is_zero(out))
            easel->form(easel->context, row[0]->parts[BRN_PART_LINK], &frame, 0.06F);
    }
}

void brn_machine_show(BrnSimulation *sim, BrnThing *thing, const BrnEasel *easel) {
    const BrnMachine *machine = (const BrnMachine *)thing;
    bool tracked = machine->kind == BRN_VEHICLE_TRACKED;
    for (int i = 0; i < machine->count; i++) {
        const BrnWheelCorner *corner = &machine->corners[i];
        BrnMatrix frame = brn_wheel_shown(sim, machine, corner);
        easel->form(easel->context, corner->parts[BRN_PART_TIRE], &frame, tracked ? 0.25F : 0.04F);
        easel->form(easel->context, corner->parts[BRN_PART_HUB], &frame, 1);
        easel->form(easel->context, corner->parts[BRN_PART_SPOKE], &frame, 0.2F);
    }
    for (int side = 0; side < 2 && tracked; side++)
        show_track(sim, machine, side, easel);
}
