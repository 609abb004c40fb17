/* Joints: one long mechanism, many small ones, and a net, whose factor is the widest. */
#include "physics/cases.h"

static BrnBody add_bead(BrnPhysics *world, BrnDVec3 at, double speed) {
    BrnBodyDesc bead = {.collider = brn_sphere_collider(0.03), .at = at, .velocity.z = speed, .never_sleeps = true};
    return brn_body_add(world, bead);
}

static void hang(BrnPhysics *world, BrnJointDesc joint, double x, int links) {
    for (int i = 0; i < links; i++) {
        joint.at = brn_xy(x, -0.1 * i);
        joint.body = add_bead(world, brn_xy(x, joint.at.y - 0.05), brn_sin(0.3F * (float)i));
        brn_joint_add(world, joint);
        joint.base = joint.body;
    }
}

static void time_and_free(BrnPhysics *world) {
    brn_physics_step(world, 0.1);
    time_frames(world, 10);
    brn_physics_free(world);
}

CASE(joint_chain, 100, "links", LINEAR) {
    BrnPhysics world = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    hang(&world, (BrnJointDesc){.kind = BRN_JOINT_BALL}, 0, size);
    time_and_free(&world);
}

CASE(joint_limbs, 200, "joints", N_LOG_N) {
    BrnPhysics world = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    for (int i = 0; i < size / 10; i++)
        hang(&world,
             (BrnJointDesc){BRN_JOINT_SWING_TWIST, .swing = 0.3, .limit = brn_limit(-0.2, 0.2), .friction = 0.005}, i,
             10);
    time_and_free(&world);
}

CASE(joint_net, 200, "rods", QUADRATIC) {
    BrnPhysics world = {0};
    BrnBody row[100] = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    int side = (int)sqrt(size / 2.0);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            BrnDVec3 at = brn_xy(0.2 * x, -0.2 * y);
            BrnBody knot = add_bead(&world, at, brn_sin(0.3F * (float)(x + y)));
            brn_joint_add(&world, (BrnJointDesc){BRN_JOINT_ROD, knot, row[x], at, .base_at = brn_xy(at.x, at.y + 0.2)});
            if (x > 0)
                brn_joint_add(&world,
                              (BrnJointDesc){BRN_JOINT_ROD, knot, row[x - 1], at, .base_at = brn_xy(at.x - 0.2, at.y)});
            row[x] = knot;
        }
    time_and_free(&world);
}
