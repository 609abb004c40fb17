/* The public calls that are for rigid bodies alone. */
#include "physics/bodies/moving.h"

BrnBody brn_body_add(BrnPhysics *world, BrnBodyDesc desc) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    return brn_body_of(sim ? (BrnMatter *)brn_rigid_add(__func__, sim, &desc) : NULL);
}

static BrnBody add_scenery(const char *call, BrnSimulation *sim, BrnCollider collider, BrnDVec3 at) {
    BrnBodyDesc desc = {.collider = collider, .mobility = BRN_BODY_STATIC, .at = at, .traits.hidden = true};
    return brn_body_of((BrnMatter *)brn_rigid_add(call, sim, &desc));
}

BrnBody brn_ground_add(BrnPhysics *world, double y) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    if (!sim || !BRN_NEED_NUMBER(y))
        return (BrnBody){0};
    double side = 2000 * sim->meter, depth = 10 * sim->meter;
    return sim->flat ? add_scenery(__func__, sim, brn_rect_collider(side, depth), brn_xy(0, y + depth / 2))
                     : add_scenery(__func__, sim, brn_box_collider(side, depth, side), brn_xy(0, y - depth / 2));
}

BrnBody brn_walls_add(BrnPhysics *world, BrnRect inside, bool open_top) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    if (!sim || !BRN_NEED(sim->flat, "walls are for a flat world") || !BRN_NEED_RECT(inside))
        return (BrnBody){0};
    /* Under an open top they rise far, to guide what is dropped from out of sight. */
    double width = inside.width, height = inside.height, thick = brn_min(width, height);
    double tall = height + (open_top ? 20 * height : 0), aside = (width + thick) / 2, below = (height + thick) / 2;
    BrnCollider side = brn_rect_collider(thick, tall), floor = brn_rect_collider(width + 2 * thick, thick);
    BrnCollider parts[] = {side, side, floor, floor};
    parts[0].at = brn_xy(-aside, (height - tall) / 2), parts[1].at = brn_xy(aside, (height - tall) / 2);
    parts[2].at.y = below, parts[3].at.y = -below;
    return add_scenery(__func__, sim, brn_compound_collider(parts, open_top ? 3 : 4),
                       brn_xy(inside.x + width / 2, inside.y + height / 2));
}

bool brn_body_force_at(BrnPhysics *world, BrnBody body, BrnDVec3 force, BrnDVec3 point) {
    BrnRigid *rigid = BRN_FIND(world, body, &brn_rigid_kind);
    if (!rigid || !BRN_NEED_XYZ(__func__, world->inside, force) || !BRN_NEED_XYZ(__func__, world->inside, point))
        return false;
    brn_matter_load(world->inside, &rigid->matter, force, brn_d3_cross(brn_rigid_arm(rigid, point), force));
    return true;
}

bool brn_body_impulse_at(BrnPhysics *world, BrnBody body, BrnDVec3 impulse, BrnDVec3 point) {
    BrnRigid *rigid = BRN_FIND(world, body, &brn_rigid_kind);
    if (!rigid || !BRN_NEED_XYZ(__func__, world->inside, impulse) || !BRN_NEED_XYZ(__func__, world->inside, point))
        return false;
    brn_rigid_push_at(rigid, impulse, point);
    brn_rigid_wake(rigid);
    return true;
}

bool brn_body_torque(BrnPhysics *world, BrnBody body, BrnDVec3 torque) {
    BrnRigid *rigid = BRN_FIND(world, body, &brn_rigid_kind);
    if (!rigid || !BRN_NEED_TURN(__func__, world->inside, torque))
        return false;
    brn_matter_load(world->inside, &rigid->matter, (BrnDVec3){0}, torque);
    return true;
}

bool brn_body_move_to(BrnPhysics *world, BrnBody body, BrnDVec3 at, BrnDVec3 turn) {
    BrnRigid *rigid = BRN_FIND(world, body, &brn_rigid_kind);
    if (!rigid || !BRN_NEED_XYZ(__func__, world->inside, at) || !BRN_NEED_TURN(__func__, world->inside, turn) ||
        !BRN_NEED(rigid->mobility == BRN_BODY_KINEMATIC, "the body is not kinematic; use brn_body_place"))
        return false;
    BrnMatrix origin = brn_frame_at(at, turn);
    brn_rigid_head_for(rigid, &origin);
    return true;
}

bool brn_body_set_mobility(BrnPhysics *world, BrnBody body, BrnMobility mobility) {
    BrnRigid *rigid = BRN_FIND(world, body, &brn_rigid_kind);
    if (!rigid || !brn_rigid_may_be(__func__, rigid, mobility) ||
        !BRN_NEED(!rigid->role.thing || mobility == rigid->mobility, "the mobility of a %s cannot change",
                  rigid->role.thing->kind->name))
        return false;
    if (mobility != rigid->mobility) {
        rigid->mobility = mobility;
        brn_rigid_retune(world->inside, rigid);
    }
    return true;
}

bool brn_body_set_mass(BrnPhysics *world, BrnBody body, double mass) {
    BrnRigid *rigid = BRN_FIND(world, body, &brn_rigid_kind);
    if (!rigid || !brn_mass_is_sound(__func__, mass))
        return false;
    rigid->mass = mass;
    brn_rigid_retune(world->inside, rigid);
    return true;
}

bool brn_body_set_locks(BrnPhysics *world, BrnBody body, unsigned locks) {
    BrnRigid *rigid = BRN_FIND(world, body, &brn_rigid_kind);
    if (!rigid || !brn_locks_are_sound(__func__, locks))
        return false;
    rigid->locks = locks;
    brn_rigid_retune(world->inside, rigid);
    return true;
}
