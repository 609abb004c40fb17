/* Small scenes that between them have every kind of thing, collider and joint, for a space or a flat world. Each is in
 * metres with y up, and has a stretch of x to itself. */
#ifndef BRN_TEST_SKETCH_PHYSICS_WHOLE_WORLD_H
#define BRN_TEST_SKETCH_PHYSICS_WHOLE_WORLD_H

#include "physics/usd/parting.h"
#include "support/test.h"

#include <burin/sketch.h>

#include <string.h>

#define MADE(handle) ((handle).generation ? (void)0 : fail_made(__LINE__))

static void fail_made(int line) { fail_msg("line %d: %s", line, brn_problem()->message); }

static BrnBody add_body(BrnPhysics *world, BrnBodyDesc desc) {
    BrnBody body = brn_body_add(world, desc);
    MADE(body);
    return body;
}

static BrnBody add_block(BrnPhysics *world, double x, double y, const char *name) {
    return add_body(world, (BrnBodyDesc){brn_box_collider(0.4, 0.2, 0.3), .at = {x, y, 0}, .traits.name = name});
}

static BrnJoint add_joint(BrnPhysics *world, BrnJointDesc desc) {
    BrnJoint joint = brn_joint_add(world, desc);
    MADE(joint);
    return joint;
}

static void add_solids(BrnPhysics *world) {
    BrnCollider pair[] = {brn_sphere_collider(0.2), brn_box_collider(0.5, 0.1, 0.2)};
    pair[1] = brn_placed_collider(pair[1], brn_xy(0.3, 0.1), brn_xyz(0, 0, 0.4)), pair[1].density = 3;
    const BrnCollider shapes[] = {brn_tapered_capsule_collider(0.2, 0.1, 0.3), brn_cylinder_collider(0.2, 0.3),
                                  brn_cone_collider(0.2, 0.4), brn_compound_collider(pair, 2)};
    for (int i = 0; i < 4; i++)
        add_body(world, (BrnBodyDesc){shapes[i], .at = {i, 2, 0}, .spin = {0, 0, i}, .ballast = {0.01 * i, 0, 0},
                                      .spin_drag = 0.1, .rolling = 0.01, .locks = i == 1 ? BRN_LOCK_X : 0,
                                      .traits = {.bounce = 0.2, .drag = 0.1, .group = "solids", .tag = 40U + i}});
    BrnMatter *twins[] = {brn_matter_find(__func__, world, add_block(world, 4, 2, "twin")),
                          brn_matter_find(__func__, world, add_block(world, 4.1, 2, NULL))};
    assert_true(brn_parting_add(__func__, world->inside, twins[0], twins[1])); /* As a USD file's filter would. */
    add_body(world, (BrnBodyDesc){pair[0], .at = {-1, 0.4, 0}, .sensor = true, .traits.name = "sensor"});
    add_body(world, (BrnBodyDesc){pair[0], .at = {-1, 0.2, 0}, .asleep = true, .traits.name = "sleeper"});
    BrnBody lift = add_body(world, (BrnBodyDesc){pair[0], BRN_BODY_KINEMATIC, .at = {-2, 1, 0}, .velocity = {0, 1, 0},
                                                 .traits = {.name = "lift", .color = {1, 0.5F, 0, 1}}});
    assert_true(brn_groups_collide(world, "solids", "ghosts", false) && brn_body_exists(world, lift));
    assert_true(brn_body_remove(world, add_block(world, -3, 1, "gone")));
}

/* Stored snapshots have the fingerprints of these. */
static BrnPhysicsAsset find_asset(void *context, const char *name) {
    (void)context;
    static float heights[] = {1, 1, 1, 1, 1, 0};
    static const float corners[] = {-1, 0, -1, 0, 0, 1, 1, 0, -1};
    static const uint32_t indices[] = {0, 1, 2};
    static const BrnRaster bank = {3, 2, heights};
    static const BrnMeshData shelf = {3, 1, corners, .indices = indices};
    return (BrnPhysicsAsset){strcmp(name, "shelf") == 0 ? &shelf : NULL, strcmp(name, "bank") == 0 ? &bank : NULL};
}
#define WHOLE_ASSETS ((BrnAssetResolver){find_asset, NULL})

static void add_assets(BrnPhysics *world) {
    BrnCollider parts[] = {brn_mesh_collider(find_asset(NULL, "shelf").mesh),
                           brn_heights_collider(find_asset(NULL, "bank").heights, 4, 0.5, 2)};
    parts[0].asset = "shelf", parts[1].asset = "bank";
    for (int i = 0; i < 2; i++)
        add_body(world, (BrnBodyDesc){parts[i], BRN_BODY_STATIC, .at = {8, 1, 5 + 5 * i}});
}

static void add_scenery(BrnPhysics *world) {
    BrnTriMesh mesh = {0};
    BrnPath star = {0};
    float heights[] = {0, 0.2F, 0.1F, 0.3F, 1, 0.2F, 0, 0.4F, 0.1F};
    BrnRaster land = {3, 3, heights};
    assert_true(brn_pyramid_mesh(&mesh, 0.6F, 0.4F, 0.6F));
    brn_path_star(&star, 0, 0, 0.4F, 0.2F, 3);
    brn_path_circle(&star, 0.7F, 0, 0.1F);
    bool flat = world->desc.flat;
    BrnCollider loose = flat ? brn_region_collider(&star) : brn_hull_collider(&mesh.data);
    add_body(world, (BrnBodyDesc){loose, .at = {6, 2, 0}, .traits.name = "loose"});
    add_body(world, (BrnBodyDesc){flat ? brn_chain_collider(&star, 0.02) : brn_mesh_collider(&mesh.data),
                                  BRN_BODY_STATIC, .at = {6, 0.5, 0}});
    if (!flat) {
        add_body(world, (BrnBodyDesc){brn_heights_collider(&land, 2, 0.5, 2), BRN_BODY_STATIC, .at = {8, 0, 0}});
        add_assets(world);
    }
    add_block(world, 8, 1.5, NULL);
    brn_trimesh_free(&mesh);
    brn_path_free(&star);
}

/* A block hangs from the world, half a metre to its left. */
static BrnJoint hang(BrnPhysics *world, double x, BrnJointDesc desc) {
    desc.body = add_block(world, x + 0.5, 3, desc.kind == BRN_JOINT_HINGE ? "door" : NULL);
    desc.at = brn_xy(x, 3);
    return add_joint(world, desc);
}

static void add_pivots(BrnPhysics *world) {
    hang(world, 10, (BrnJointDesc){BRN_JOINT_HINGE, .limit = {-0.3, 1, .bounce = 0.2}, .friction = 0.5});
    hang(world, 12, (BrnJointDesc){BRN_JOINT_BALL, .spring = {.hertz = 1, .damping = 0.3}});
    BrnJoint aimed = hang(world, 14, (BrnJointDesc){BRN_JOINT_SWING_TWIST, .swing = 0.6});
    assert_true(brn_joint_aim(world, aimed, brn_xyz(0, 0, 0.3), (BrnMotor){BRN_MOTOR_POSITION, .hertz = 3}));
    hang(world, 16, (BrnJointDesc){BRN_JOINT_WELD, .break_force = 0.1});
    hang(world, 18,
         (BrnJointDesc){BRN_JOINT_SIX_AXIS,
                        .axes = {[BRN_ALONG_Y].spring = {.hertz = 2}, [BRN_ABOUT_Z].limit = {-0.2, .high = INFINITY}}});
    BrnBody base = add_block(world, 20, 4, NULL);
    add_joint(world, (BrnJointDesc){BRN_JOINT_WELD, base, .at = {20, 4, 0}});
    hang(world, 20, (BrnJointDesc){BRN_JOINT_WHEEL, .base = base, .spring = {.hertz = 2}, .motor.speed = 3});
}

static void add_mechanisms(BrnPhysics *world) {
    hang(world, 22, (BrnJointDesc){BRN_JOINT_ROD, .base_at = {21.5, 4, 0}});
    hang(world, 24, (BrnJointDesc){BRN_JOINT_ROPE, .base_at = {24, 4, 0}, .length = 1.1});
    hang(world, 26,
         (BrnJointDesc){BRN_JOINT_PULLEY, .base = add_block(world, 28, 3, NULL), .base_at = {28, 3, 0},
                        .over = {26, 5, 0}, .base_over = {28, 5, 0}, .ratio = 2});
    const BrnDVec3 loop[] = {{30, 3, 0}, {31, 2, 0}, {32, 3, 0}, {31, 3.5, 0}};
    hang(world, 30, (BrnJointDesc){BRN_JOINT_PATH, .points = loop, .point_count = 4, .closed = true});
    BrnJoint driver = hang(world, 34, (BrnJointDesc){BRN_JOINT_HINGE, .motor.speed = 30});
    BrnJoint follower = hang(world, 36, (BrnJointDesc){.kind = BRN_JOINT_HINGE});
    BrnJoint rack = hang(world, 38, (BrnJointDesc){.kind = BRN_JOINT_SLIDER});
    add_joint(world, (BrnJointDesc){BRN_JOINT_GEAR, .driver = driver, .follower = follower, .ratio = 0.5});
    add_joint(world, (BrnJointDesc){BRN_JOINT_RACK, .driver = driver, .follower = rack, .ratio = 0.01});
}

static void add_pool(BrnPhysics *world) {
    /* A flat world's water lies beyond its level in y, as on the canvas, so there the raft is deep in it. */
    double depth = world->desc.flat ? 0 : 2, level = world->desc.flat ? 0.5 : 2;
    MADE(brn_water_add(
        world, (BrnWaterDesc){
                   level, {41, 0, -depth}, {45, 20, depth}, .current = {0.2, 0, 0}, .swell = 0.1, .wavelength = 3}));
    add_body(world,
             (BrnBodyDesc){brn_box_collider(1, 0.4, 1), .at = {43, 2, 0}, .density = 0.5, .traits.name = "raft"});
}

/* Three bones stand one on another, each with a box of vertices. */
static BrnSkin standing_skin(double x) {
    static BrnSkinJoint joints[3];
    static BrnVec3 positions[24];
    static uint16_t vertex_joints[24];
    static float weights[24];
    static const char *const names[] = {"hips", "chest", "head"};
    for (int i = 0; i < 3; i++)
        joints[i] = (BrnSkinJoint){names[i], i - 1, .world = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {x, 2 + 0.5 * i, 0}}};
    for (int i = 0; i < 24; i++) {
        vertex_joints[i] = (uint16_t)(i / 8), weights[i] = 1;
        positions[i] = (BrnVec3){(float)x + (i & 1 ? 0.1F : -0.1F), (i & 2 ? 2.5F : 2) + 0.5F * (float)vertex_joints[i],
                                 i & 4 ? 0.1F : -0.1F};
    }
    BrnSkin skin = {joints, 3, positions, 24, 1, vertex_joints, .weights = weights};
    assert_true(brn_skin_bind(&skin));
    return skin;
}

static void add_figures(BrnPhysics *world) {
    BrnSkin skin = standing_skin(48);
    BrnRagdollId doll = brn_ragdoll_add(world, (BrnRagdollDesc){&skin, .muscles.mode = BRN_RAGDOLL_POWERED});
    MADE(doll);
    assert_true(brn_skin_turn(&skin, 1, brn_xyz(0, 0, 0.4)) && brn_ragdoll_follow(world, doll, &skin));
    BrnBody walker = brn_character_add(
        world, (BrnCharacterDesc){{51, 0, 0}, .gait = {.acceleration = 4, .grace = 0.1}, .traits.name = "walker"});
    MADE(walker);
    assert_true(brn_character_walk(world, walker, brn_xy(2, 0)));
}

static void add_vehicles(BrnPhysics *world) {
    for (int kind = 0; kind <= BRN_VEHICLE_TWO_WHEELED && !world->desc.flat; kind++) {
        BrnVehicleDesc desc = brn_vehicle_of_size(kind, brn_xyz(kind == BRN_VEHICLE_TWO_WHEELED ? 0.4 : 1.8, 1, 3), 1);
        desc.body.at.x += 60 + 6 * kind, desc.body.traits.name = kind ? NULL : "car";
        desc.handling.swept = kind == BRN_VEHICLE_TRACKED;
        BrnBody vehicle = brn_vehicle_add(world, desc);
        MADE(vehicle);
        assert_true(brn_vehicle_drive(world, vehicle, (BrnControls){1, .steer = 0.2}));
    }
}

static void add_grains_and_blob(BrnPhysics *world) {
    BrnBody grains = brn_particles_add(world, (BrnParticlesDesc){.low.x = 79, .high.x = 82, .traits.name = "grains"});
    for (int i = 0; i < 4; i++) {
        BrnParticleDesc grain = {{80 + 0.2 * i, 1, 0}, .life = i == 3 ? 0.3 : 0, .tag = 70U + i};
        assert_int_equal(brn_particles_emit(world, grains, grain), i);
    }
    assert_true(brn_particles_link(world, grains, (BrnLinkDesc){0, 1, .stiffness = 90}) &&
                brn_particles_link(world, grains, (BrnLinkDesc){1, 2, .slack = true}) &&
                brn_soft_pin(world, grains, 0));
    if (!world->desc.flat)
        return;
    BrnPath ring = {0};
    brn_path_rect(&ring, -0.5F, -0.5F, 1, 1);
    brn_path_polyline(&ring, (const BrnVec2[]){{-0.2F, -0.2F}, {0, 0.2F}, {0.2F, -0.2F}}, 3, true);
    MADE(brn_blob_add(world, (BrnBlobDesc){&ring, {84, 0.7, 0}, .angle = 0.2, .spacing = 0.4, .traits.name = "blob"}));
    brn_path_free(&ring);
}

static void add_cloths(BrnPhysics *world) {
    if (world->desc.flat)
        return;
    BrnTriMesh mesh = {0};
    BrnSkin skin = standing_skin(92);
    assert_true(brn_plane_mesh(&mesh, 0.6F, 0.6F, 2, 2));
    BrnClothDesc desc = {&mesh.data, {88, 2, 0}, .pins = (const int[]){0, 2}, .pin_count = 2, .traits.name = "flag"};
    BrnBody flag = brn_cloth_add(world, desc);
    MADE(flag);
    BrnBody bead = add_body(world, (BrnBodyDesc){brn_sphere_collider(0.02), .at = {88.3, 1.95, 0.3}});
    assert_true(brn_soft_attach(world, flag, 8, bead));
    desc.at = brn_xyz(92, 2.8, 0.4), desc.traits.name = "cape";
    desc.garment = (BrnGarmentDesc){&skin, .sway = 0.2, .back_stop = 0.05};
    BrnBody cape = brn_cloth_add(world, desc);
    MADE(cape);
    assert_true(brn_skin_turn(&skin, 1, brn_xyz(0, 0.5, 0)) && brn_cloth_follow(world, cape, &skin));
    assert_true(brn_icosphere_mesh(&mesh, 0.3F, 0));
    MADE(brn_cloth_add(world, (BrnClothDesc){&mesh.data, {90, 0.4, 0}, .fabric = {.pressure = 20, .fineness = 2}}));
    brn_trimesh_free(&mesh);
}

static void add_ropes(BrnPhysics *world) {
    const BrnDVec3 line[] = {{95, 2, 0}, {96, 2, 0}},
                   blades[] = {{98, 0.1, 0}, {98.1, 0.6, 0}, {99, 0.1, 0}, {99, 0.5, 0}};
    BrnBody load = add_block(world, 96.2, 2, NULL);
    MADE(brn_rope_add(world, (BrnRopeDesc){line, 2, .segments = 4, .start.pinned = true, .end = {true, true, load},
                                           .radius = 0.03, .bend = 0.3, .traits.name = "rope"}));
    MADE(brn_rope_add(world,
                      (BrnRopeDesc){blades, 2, 2, 2, .start.clamped = true, .bend = 0.6, .gusts = 0.5, .quick = true}));
}

static void (*const SCENES[])(BrnPhysics *world) = {add_solids, add_scenery, add_pivots,   add_mechanisms,
                                                    add_pool,   add_figures, add_vehicles, add_grains_and_blob,
                                                    add_cloths, add_ropes};
enum { SCENE_COUNT = sizeof SCENES / sizeof *SCENES, EVERY_SCENE = -1 };

/* On a floor, a quarter of a second on, with its clock between two steps. */
static BrnPhysics world_with(bool flat, int scene) {
    BrnPhysics world = {0};
    assert_true(brn_physics_start(&world, (BrnPhysicsDesc){flat, 1, {0, -9.8, 0}, .wind = {2, 0, 0}, .rate = 60}));
    add_body(&world, (BrnBodyDesc){brn_box_collider(400, 2, 400), BRN_BODY_STATIC, .at = {0, -1, 0}});
    for (int i = 0; i < SCENE_COUNT; i++)
        if (scene == i || scene == EVERY_SCENE)
            SCENES[i](&world);
    assert_true(brn_physics_step(&world, 0.24));
    return world;
}

#endif
