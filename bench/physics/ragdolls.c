#include "physics/cases.h"

#include <math.h>

enum { LEGS = 5, BONES = 3, JOINTS = 1 + LEGS * BONES };

/* A starfish with as many joints as a human figure has. */
static BrnSkin starfish(BrnSkinJoint *joints, BrnDVec3 at) {
    for (int i = 0; i < JOINTS; i++) {
        int leg = (i - 1) / BONES, bone = (i - 1) % BONES;
        double out = i ? 0.15 + 0.3 * bone : 0;
        joints[i] = (BrnSkinJoint){.parent = !i     ? -1
                                             : bone ? i - 1
                                                    : 0,
                                   .world = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, at}};
        joints[i].world.translation.x += out * cos(1.26 * leg + at.y);
        joints[i].world.translation.y += out * sin(1.26 * leg + at.y);
    }
    BrnSkin skin = {.joints = joints, .joint_count = JOINTS};
    brn_skin_bind(&skin);
    return skin;
}

static void time_falls(int size, BrnRagdollMode mode) {
    BrnPhysics world = {0};
    BrnSkinJoint joints[JOINTS];
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    for (int i = 0; i < size; i++) {
        int row = i / 10;
        BrnSkin skin = starfish(joints, brn_xyz(3 * (i % 10), 1 + 0.1 * (i % 7), 3 * row));
        brn_ragdoll_add(&world, (BrnRagdollDesc){&skin, .velocity = {1, 0, 1}, .muscles.mode = mode});
    }
    brn_physics_step(&world, 0.3);
    time_frames(&world, 30);
    brn_physics_free(&world);
}

CASE(limp_ragdolls, 10, "figures", LINEAR) { time_falls(size, BRN_RAGDOLL_LIMP); }
CASE(powered_ragdolls, 10, "figures", LINEAR) { time_falls(size, BRN_RAGDOLL_POWERED); }

CASE(ragdoll_fit, 20000, "vertices", N_LOG_N) {
    static BrnVec3 positions[200000];
    static uint16_t owners[200000];
    static float weights[200000];
    BrnSkinJoint joints[JOINTS];
    BrnSkin skin = starfish(joints, brn_xyz(0, 0, 0));
    for (int i = 0; i < size; i++) {
        BrnDVec3 at = joints[i % JOINTS].world.translation;
        positions[i] =
            (BrnVec3){(float)(at.x + 0.1 * sin(i)), (float)(at.y + 0.1 * sin(1.7 * i)), (float)(0.1 * cos(i))};
        owners[i] = (uint16_t)(i % JOINTS), weights[i] = 1;
    }
    skin = (BrnSkin){joints, JOINTS, positions, size, 1, owners, weights, NULL};
    BrnPhysics world = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    TIMED(brn_ragdoll_add(&world, (BrnRagdollDesc){.skin = &skin}).generation);
    brn_physics_free(&world);
}
