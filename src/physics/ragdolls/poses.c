/* Poses, from a skin to a ragdoll's muscles and from its limbs back to a skin. A limb's body stands at its joint, so
 * the two frames differ only by the joint's scale. */
#include "physics/joints/link.h"
#include "physics/ragdolls/ragdoll.h"
#include "physics/skins/skins.h"

BrnMatrix brn_limb_frame(const BrnSimulation *sim, const BrnSkinJoint *joint) {
    if (!sim->flat)
        return brn_matrix_unscaled(&joint->world);
    const BrnMatrix *world = &joint->world;
    BrnDVec3 x = brn_xy(world->x.x, world->x.y), y = brn_xy(world->y.x, world->y.y);
    x = brn_d3_unit(brn_d3_length(x) > 1e-6 * brn_d3_length(y) ? x : y);
    return (BrnMatrix){x, brn_xy(-x.y, x.x), {0, 0, 1}, brn_xy(world->translation.x, world->translation.y)};
}

bool brn_joint_has_size(const char *call, const BrnSkin *skin, int joint) {
    return BRN_NEED_IN(call, fabs(brn_matrix_determinant(&skin->joints[joint].world)) > 1e-45,
                       "the world matrix of the skin's joint %d has no size", joint);
}

bool brn_muscles_are_sound(const char *call, BrnMuscles muscles) {
    return BRN_NEED_IN(call, (unsigned)muscles.mode <= BRN_RAGDOLL_KINEMATIC, "muscles.mode is none of its choices") &&
           BRN_NEED_AMOUNT(call, muscles.hertz, 0, 1000) && BRN_NEED_AMOUNT(call, muscles.damping, 0, 100) &&
           BRN_NEED_AMOUNT(call, muscles.strength, 0, BRN_MOST_AMOUNT);
}

static BrnMotor motor_for(BrnMuscles muscles, double load) {
    if (muscles.mode != BRN_RAGDOLL_POWERED)
        return (BrnMotor){0};
    double rate = 2 * M_PI * (muscles.hertz > 0 ? muscles.hertz : 8),
           damping = muscles.damping > 0 ? muscles.damping : 1;
    return (BrnMotor){.mode = BRN_MOTOR_POSITION,
                      .strength = muscles.strength,
                      .stiffness = brn_min(load * rate * rate, BRN_MOST_AMOUNT / 2),
                      .viscosity = brn_min(2 * damping * load * rate, BRN_MOST_AMOUNT / 2)};
}

static bool flex_joint(const char *call, BrnSimulation *sim, const BrnRagdoll *ragdoll, const BrnRagdollLimb *limb) {
    BrnLink *link = limb->shown.parent < 0 ? NULL : brn_limb_link(sim, limb);
    if (!link)
        return true;
    BrnMatrix frames[2];
    brn_link_frames(link, frames);
    BrnMatrix base = brn_matrix_multiply(&ragdoll->limbs.items[limb->shown.parent].target, &frames[0]),
              own = brn_matrix_multiply(&limb->target, &frames[1]);
    BrnQuat turn = brn_quat_multiply(brn_quat_inverse(brn_quat_of_frame(&base)), brn_quat_of_frame(&own));
    BrnMotor motor = motor_for(ragdoll->muscles, limb->load);
    if (!limb->is_hinged)
        return brn_link_aim(call, sim, link, motor.mode ? turn : BRN_QUAT_IDENTITY, motor);
    BrnJointAxis axis = brn_link_axis(link, BRN_ABOUT_X);
    axis.motor = motor;
    if (motor.mode) {
        double angle = brn_quat_turn((BrnQuat){{turn.v.x, 0, 0}, turn.w}).x;
        bool is_limited = axis.limit.low != 0 || axis.limit.high != 0;
        axis.motor.position = is_limited ? brn_clamped(angle, axis.limit.low, axis.limit.high) : angle;
    }
    return brn_link_set_axis(call, sim, link, BRN_ABOUT_X, axis);
}

bool brn_ragdoll_flex(const char *call, BrnSimulation *sim, const BrnRagdoll *ragdoll) {
    for (uint32_t i = 0; i < ragdoll->limbs.count; i++)
        if (!flex_joint(call, sim, ragdoll, &ragdoll->limbs.items[i]))
            return false;
    return true;
}

bool brn_ragdoll_set_muscles(BrnPhysics *world, BrnRagdollId ragdoll, BrnMuscles muscles) {
    BrnRagdoll *found = BRN_FIND(world, ragdoll, &brn_ragdoll_kind);
    if (!found || !brn_muscles_are_sound(__func__, muscles))
        return false;
    bool was_kinematic = found->muscles.mode == BRN_RAGDOLL_KINEMATIC,
         is_kinematic = muscles.mode == BRN_RAGDOLL_KINEMATIC;
    found->muscles = muscles;
    for (uint32_t i = 0; was_kinematic != is_kinematic && i < found->limbs.count; i++) {
        const BrnRagdollLimb *limb = &found->limbs.items[i];
        BrnRigid *body = brn_limb_body(world->inside, limb);
        if (!body)
            continue;
        /* One that is let go keeps the motion that it had, and one that is taken up stands until it has a pose. */
        BrnRigidState was = body->now;
        brn_body_set_mobility(world, limb->shown.body, is_kinematic ? BRN_BODY_KINEMATIC : BRN_BODY_DYNAMIC);
        brn_body_set_velocity(world, limb->shown.body, is_kinematic ? (BrnDVec3){0} : was.velocity,
                              is_kinematic ? (BrnDVec3){0} : was.spin);
    }
    return brn_ragdoll_flex(__func__, world->inside, found);
}

static BrnRagdoll *find_with_skin(const char *call, const BrnPhysics *world, BrnRagdollId ragdoll,
                                  const BrnSkin *skin) {
    BrnRagdoll *found = brn_thing_find(call, world, ragdoll.slot, ragdoll.generation, &brn_ragdoll_kind);
    bool fits = found && brn_skeleton_is_sound(call, skin) &&
                BRN_NEED_IN(call, skin->joint_count == found->joint_count,
                            "the skin has %d joints, and the ragdoll's had %d", skin->joint_count, found->joint_count);
    for (uint32_t i = 0; fits && i < found->limbs.count; i++)
        fits = brn_joint_has_size(call, skin, found->limbs.items[i].shown.skin_joint);
    return fits ? found : NULL;
}

static void put_at_target(BrnSimulation *sim, const BrnRagdollLimb *limb, BrnRigid *body) {
    brn_rigid_place(sim, body, &limb->target);
    brn_rigid_kind.body->set_velocity(sim, &body->matter, (BrnDVec3){0}, (BrnDVec3){0});
    BrnLink *link = brn_limb_link(sim, limb);
    if (link) /* A hinge would take a large jump for the short way round, and end outside its limit. */
        link->wound = 0;
}

bool brn_ragdoll_follow_in(const char *call, BrnPhysics *world, BrnRagdollId ragdoll, const BrnSkin *skin,
                           bool at_once) {
    BrnRagdoll *found = find_with_skin(call, world, ragdoll, skin);
    if (!found)
        return false;
    BrnSimulation *sim = world->inside;
    for (uint32_t i = 0; i < found->limbs.count; i++) {
        BrnRagdollLimb *limb = &found->limbs.items[i];
        limb->target = brn_limb_frame(sim, &skin->joints[limb->shown.skin_joint]);
        BrnRigid *body = brn_limb_body(sim, limb);
        if (body && at_once)
            put_at_target(sim, limb, body);
        else if (body && body->mobility == BRN_BODY_KINEMATIC)
            brn_rigid_head_for(body, &limb->target);
    }
    return brn_ragdoll_flex(call, sim, found);
}

bool brn_ragdoll_follow(BrnPhysics *world, BrnRagdollId ragdoll, const BrnSkin *skin) {
    return brn_ragdoll_follow_in(__func__, world, ragdoll, skin, false);
}

bool brn_ragdoll_reset(BrnPhysics *world, BrnRagdollId ragdoll, const BrnSkin *skin) {
    return brn_ragdoll_follow_in(__func__, world, ragdoll, skin, true);
}

bool brn_ragdoll_pose_in(const char *call, BrnSkin *skin, const BrnPhysics *world, BrnRagdollId ragdoll) {
    const BrnRagdoll *found = find_with_skin(call, world, ragdoll, skin);
    if (!found)
        return false;
    /* Each joint gets the change of the limb that it goes with. One that has been removed goes with its parent. */
    BrnMatrix changes[BRN_MAX_LIMBS];
    for (uint32_t i = 0; i < found->limbs.count; i++) {
        const BrnRagdollLimb *limb = &found->limbs.items[i];
        const BrnRigid *body = brn_limb_body(world->inside, limb);
        changes[i] = i ? changes[limb->shown.parent] : BRN_MATRIX_IDENTITY;
        if (!body)
            continue;
        BrnMatrix frame = brn_rigid_shown(world->inside, body), now = brn_matrix_multiply(&frame, &limb->stretch),
                  undo = brn_matrix_relative(&skin->joints[limb->shown.skin_joint].world, BRN_MATRIX_IDENTITY);
        changes[i] = brn_matrix_multiply(&now, &undo);
    }
    uint8_t limb_of[BRN_MAX_SKIN_JOINTS];
    for (int joint = 0, next = 0; joint < skin->joint_count; joint++) {
        int parent = skin->joints[joint].parent;
        bool is_limb = next < (int)found->limbs.count && found->limbs.items[next].shown.skin_joint == joint;
        limb_of[joint] = is_limb ? (uint8_t)next++ : parent < 0 ? 0 : limb_of[parent];
        skin->joints[joint].world = brn_matrix_multiply(&changes[limb_of[joint]], &skin->joints[joint].world);
    }
    return true;
}

bool brn_ragdoll_pose(BrnSkin *skin, const BrnPhysics *world, BrnRagdollId ragdoll) {
    return brn_ragdoll_pose_in(__func__, skin, world, ragdoll);
}
