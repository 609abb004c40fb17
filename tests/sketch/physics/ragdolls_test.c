#include "base/matrix.h"
#include "sketch/physics/one_world.h"

#define assert_at(point, wanted, tolerance) assert_near(brn_d3_distance(point, wanted), 0, tolerance)
#define POWERED ((BrnMuscles){.mode = BRN_RAGDOLL_POWERED})

enum { ROOT, HIPS, CHEST, HEAD, ARM, FOREARM, FINGER, THIGH, SHIN };
enum { JOINTS = 14, LIMBS = 11, RINGS = 5, AROUND = 8, VERTICES = JOINTS * RINGS * AROUND };

/* A tube lies along each bone. The root, at the feet, has none, and the last five are mirrored. */
static const struct {
    const char *name, *mirrored;
    int parent;
    BrnDVec3 from, to;
    double radius;
} BONES[] = {{"root", NULL, -1, {0, 0, 0}, {0, 0.9, 0}, 0},
             {"hips", NULL, ROOT, {0, 0.9, 0}, {0, 1.2, 0}, 0.12},
             {"chest", NULL, HIPS, {0, 1.2, 0}, {0, 1.55, 0}, 0.13},
             {"head", NULL, CHEST, {0, 1.55, 0}, {0, 1.85, 0}, 0.09},
             {"arm", "other arm", CHEST, {0.18, 1.45, 0}, {0.48, 1.45, 0}, 0.05},
             {"forearm", "other forearm", ARM, {0.48, 1.45, 0}, {0.83, 1.45, 0}, 0.04},
             {"finger", "other finger", FOREARM, {0.83, 1.45, 0}, {0.86, 1.45, 0}, 0.005},
             {"thigh", "other thigh", HIPS, {0.1, 0.9, 0}, {0.1, 0.48, 0}, 0.08},
             {"shin", "other shin", THIGH, {0.1, 0.48, 0}, {0.1, 0.02, 0}, 0.055}};

static BrnSkinJoint joints[JOINTS];
static BrnVec3 positions[VERTICES];
static uint16_t owners[VERTICES];
static float weights[VERTICES];
static BrnSkin skin;

static void stand(BrnMatrix place) {
    for (int j = 0, v = 0; j < JOINTS; j++) {
        int bone = j > SHIN ? j - 5 : j, parent = BONES[bone].parent;
        BrnDVec3 from = BONES[bone].from, to = BONES[bone].to;
        if (j > SHIN)
            from.x *= -1, to.x *= -1, parent += parent >= ARM ? 5 : 0;
        joints[j] = (BrnSkinJoint){.name = j > SHIN ? BONES[bone].mirrored : BONES[bone].name,
                                   .parent = parent,
                                   .world = brn_matrix_turning(brn_xyz(1, j, 2), j)}; /* Its axes must not matter. */
        joints[j].world.translation = from;
        BrnDVec3 side = brn_d3_cross(brn_d3_unit(brn_d3_sub(to, from)), brn_xyz(0, 0, BONES[bone].radius));
        for (int ring = 0; ring < RINGS; ring++)
            for (int i = 0; i < AROUND; i++, v++) {
                BrnDVec3 at =
                    brn_d3_add(brn_d3_lerp(from, to, ring / (RINGS - 1.0)), brn_d3_scale(side, cos(i * M_PI / 4)));
                positions[v] = (BrnVec3){(float)at.x, (float)at.y, (float)(BONES[bone].radius * sin(i * M_PI / 4))};
                owners[v] = (uint16_t)j, weights[v] = j == ROOT ? 0 : 1;
            }
    }
    skin = (BrnSkin){joints, JOINTS, positions, VERTICES, 1, owners, weights, NULL};
    assert_true(brn_skin_bind(&skin));
    for (int j = 0; j < JOINTS; j++)
        joints[j].world = brn_matrix_multiply(&place, &joints[j].world);
}

static BrnMatrix leaning(void) {
    BrnMatrix place = brn_matrix_turning(brn_xyz(1, 0, 0.4), 0.5);
    place.translation.y = 0.5;
    return place;
}

static BrnRagdollId add(BrnRagdollDesc desc) {
    desc.skin = &skin;
    BrnRagdollId ragdoll = brn_ragdoll_add(&world, desc);
    if (!ragdoll.generation)
        fail_msg("%s", brn_problem()->message);
    return ragdoll;
}

static BrnRagdollId start_with(BrnMatrix place, BrnRagdollDesc desc) {
    assert_true(brn_physics_start(&world, (BrnPhysicsDesc){0}));
    stand(place);
    return add(desc);
}

static BrnLimb limb_named(BrnRagdollId ragdoll, const char *name) {
    return brn_ragdoll_limb(&world, ragdoll, brn_ragdoll_find(&world, ragdoll, name));
}
static BrnBodyState limb_state(const char *name) { return brn_body_state(&world, brn_physics_find(&world, name)); }
static void pin(const char *name) { brn_body_set_mobility(&world, brn_physics_find(&world, name), BRN_BODY_KINEMATIC); }

static void run_until_asleep(void) {
    while (limb_state("hips").awake && world.time < 20)
        run(0.5);
}

/* The furthest that a limb's centre is from where the skin has it, as seen from the first limb. */
static double shape_error(BrnRagdollId ragdoll) {
    BrnMatrix hips = limb_state("hips").transform;
    double most = 0;
    for (int i = 0; i < LIMBS; i++) {
        BrnLimb limb = brn_ragdoll_limb(&world, ragdoll, i);
        BrnMatrix is = brn_matrix_relative(&hips, brn_body_state(&world, limb.body).transform),
                  wanted = brn_matrix_relative(&joints[HIPS].world, joints[limb.skin_joint].world);
        BrnDVec3 center = brn_d3_lerp(limb.from, limb.to, 0.5);
        most = fmax(most, brn_d3_distance(brn_matrix_point(&is, center), brn_matrix_point(&wanted, center)));
    }
    return most;
}

static void a_skin_is_copied_turned_and_posed(void **state) {
    (void)state;
    stand(BRN_MATRIX_IDENTITY);
    BrnSkin copy = {0};
    BrnPoints3 points = {0};
    assert_true(brn_skin_copy(&copy, &skin) && brn_skin_copy(&copy, &copy));
    assert_true(brn_skin_turn(&copy, brn_skin_find(&copy, "arm"), brn_xyz(0, 0, M_PI / 2)));
    assert_at(copy.joints[FINGER].world.translation, brn_xyz(0.18, 2.1, 0), 1e-12);
    assert_at(joints[FINGER].world.translation, BONES[FINGER].from, 1e-12);
    assert_true(brn_skin_points(&points, &copy) && points.count == VERTICES);
    for (int v = 0; v < VERTICES; v++) {
        BrnDVec3 at = brn_d3_from(positions[v]);
        bool turned = owners[v] >= ARM && owners[v] <= FINGER;
        assert_at(brn_d3_from(points.items[v]), turned ? brn_xyz(1.63 - at.y, 1.27 + at.x, at.z) : at, 1e-6);
    }
    assert_int_equal(brn_skin_find(&copy, "tail"), -1);
    brn_points3_free(&points);
    brn_skin_free(&copy);
}

static void capsules_fit_the_vertices_and_share_the_mass(void **state) {
    (void)state;
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    stand(leaning());
    positions[HEAD * RINGS * AROUND].z += 0.2F; /* A stray. */
    BrnRagdollId ragdoll = add((BrnRagdollDesc){.mass = 70});
    assert_int_equal(brn_ragdoll_limb_count(&world, ragdoll), LIMBS);
    assert_true(brn_ragdoll_find(&world, ragdoll, "root") < 0 && brn_ragdoll_find(&world, ragdoll, "finger") < 0);
    double mass = 0;
    for (int i = 0; i < LIMBS; i++) {
        BrnLimb limb = brn_ragdoll_limb(&world, ragdoll, i);
        BrnBodyState body = brn_body_state(&world, limb.body);
        int bone = limb.skin_joint > SHIN ? limb.skin_joint - 5 : limb.skin_joint;
        assert_near(limb.radius, BONES[bone].radius, bone == HEAD ? 0.015 : 1e-5);
        assert_at(body.at, joints[limb.skin_joint].world.translation, 1e-9);
        assert_int_equal(brn_ragdoll_limb_of(&world, ragdoll, limb.body), i);
        assert_true(brn_body_traits(&world, limb.body).hidden);
        assert_true(!i || brn_body_state(&world, brn_ragdoll_limb(&world, ragdoll, limb.parent).body).mass <
                              6.001 * body.mass);
        mass += body.mass;
    }
    assert_near(mass, 70, 1e-9);
    assert_near(limb_state("thigh").mass / limb_state("shin").mass,
                limb_state("thigh").volume / limb_state("shin").volume, 1e-6);
    BrnLimb shin = limb_named(ragdoll, "shin");
    BrnMatrix place = leaning();
    assert_near(brn_d3_distance(shin.from, shin.to) + 2 * shin.radius, 0.46, 1e-5);
    assert_at(limb_state("shin").center, brn_matrix_point(&place, brn_xyz(0.1, 0.25, 0)), 1e-5);
    BrnBodyHit hit = brn_physics_cast(
        &world, (BrnQuery){.from = brn_matrix_point(&place, brn_xyz(0.1, 0.25, 1)), .to = limb_state("shin").center});
    assert_true(brn_same_body(hit.body, shin.body));
    assert_near(hit.distance, 1 - 0.055, 2e-3);

    ragdoll = add((BrnRagdollDesc){.only = (const char *[]){"hips", "finger"}, 2, .mass = 70});
    assert_near(brn_body_state(&world, limb_named(ragdoll, "finger").body).mass, 10, 1e-9);

    skin.vertex_count = 0; /* Then the bones alone decide. */
    assert_int_equal(brn_ragdoll_limb_count(&world, add((BrnRagdollDesc){0})), JOINTS);
}

static void a_limp_figure_crumples_and_sleeps_and_a_powered_one_keeps_its_shape(void **state) {
    (void)state;
    double limp_error = 0;
    for (int fall = 0; fall < 6; fall++) {
        bool powered = fall % 2;
        BrnRagdollDesc desc = {.velocity.z = fall - 3,
                               .muscles.mode = powered ? BRN_RAGDOLL_POWERED : BRN_RAGDOLL_LIMP};
        BrnRagdollId ragdoll = start_with(leaning(), desc);
        BrnBody ground = brn_ground_add(&world, 0);
        run(3);
        if (powered) {
            assert_near(shape_error(ragdoll), 0, 0.02);
        } else {
            run_until_asleep();
            assert_false(limb_state("hips").awake);
            limp_error += shape_error(ragdoll) / 3;
        }
        BrnBodies touching = {0};
        assert_true(brn_body_touching(&touching, &world, ground) && touching.count && limb_state("hips").at.y < 0.5);
        assert_true(brn_ragdoll_limb_of(&world, ragdoll, touching.items[0]) >= 0);
        brn_bodies_free(&touching);
    }
    assert_true(limp_error > 0.25);
}

static void the_pose_is_written_back_with_its_scale(void **state) {
    (void)state;
    BrnMatrix place = leaning();
    place.x = brn_d3_scale(place.x, -0.5), place.y = brn_d3_scale(place.y, 0.5), place.z = brn_d3_scale(place.z, 0.5);
    BrnRagdollId ragdoll = start_with(place, (BrnRagdollDesc){.only = (const char *[]){"thigh", "hips", "arm"}, 3});
    BrnMatrix finger = brn_matrix_relative(&joints[ARM].world, joints[FINGER].world),
              root = brn_matrix_relative(&joints[HIPS].world, joints[ROOT].world);
    pin("hips");
    run(0.304);
    BrnDVec3 before = joints[FINGER].world.translation;
    assert_true(brn_ragdoll_limb_count(&world, ragdoll) == 3 && brn_ragdoll_pose(&skin, &world, ragdoll));
    assert_true(brn_d3_distance(before, joints[FINGER].world.translation) > 0.1);
    assert_at(joints[ARM].world.translation, limb_state("arm").at, 1e-12);
    assert_at(joints[ARM].world.y, brn_d3_scale(limb_state("arm").transform.y, 0.5), 1e-12);
    assert_near(brn_matrix_determinant(&joints[ARM].world), -0.125, 1e-12);
    assert_at(brn_matrix_point(&joints[ARM].world, finger.translation), joints[FINGER].world.translation, 1e-12);
    assert_at(brn_matrix_point(&joints[HIPS].world, root.translation), joints[ROOT].world.translation, 1e-12);

    stand(place);
    assert_true(brn_ragdoll_reset(&world, ragdoll, &skin));
    assert_at(limb_state("arm").transform.x, brn_d3_unit(joints[ARM].world.x), 1e-12);
    assert_at(limb_state("arm").spin, brn_xyz(0, 0, 0), 0);
}

/* How far an arm that is held out has fallen at the elbow. */
static double droop(BrnRagdollDesc desc, double seconds) {
    desc.only = (const char *[]){"hips", "arm"}, desc.only_count = 2;
    start_with(BRN_MATRIX_IDENTITY, desc);
    pin("hips");
    run(seconds);
    return atan2(1.45 - limb_state("arm").center.y, limb_state("arm").center.x - 0.18);
}

static void limits_muscles_and_stiffness_hold_an_arm(void **state) {
    (void)state;
    assert_near(droop((BrnRagdollDesc){0}, 1), 0.9, 0.02);
    assert_near(droop((BrnRagdollDesc){.swing = 0.3}, 1), 0.3, 0.02);
    assert_near(droop((BrnRagdollDesc){.swing = 0.3, .ranges = &(BrnLimbRange){"arm", .swing = 0.6}, 1}, 1), 0.6, 0.02);
    BrnLimbRange knee = {"arm", .hinge = {0, 0, 1}, .low = -0.2, .high = 2};
    assert_near(droop((BrnRagdollDesc){.ranges = &knee, 1}, 1), 0.2, 0.02);
    assert_near(droop((BrnRagdollDesc){.stiffness = 1.1}, 1), 0, 0.01);
    double soft = droop((BrnRagdollDesc){.stiffness = -1, .muscles = {BRN_RAGDOLL_POWERED, .hertz = 3}}, 1);
    assert_near(soft / droop((BrnRagdollDesc){.stiffness = -1, .muscles = {BRN_RAGDOLL_POWERED, .hertz = 6}}, 1), 4,
                0.1);
    double needed = limb_state("arm").mass * 9.8 * (limb_state("arm").center.x - 0.18);
    assert_true(droop((BrnRagdollDesc){.muscles = {BRN_RAGDOLL_POWERED, .strength = 1.1 * needed}}, 1) < 0.05);
    assert_true(droop((BrnRagdollDesc){.muscles = {BRN_RAGDOLL_POWERED, .strength = 0.7 * needed}}, 1) > 0.7);

    BrnRagdollId ragdoll = start_with(BRN_MATRIX_IDENTITY, (BrnRagdollDesc){0});
    pin("chest");
    assert_true(brn_joint_set_swing(&world, limb_named(ragdoll, "arm").joint, 0.2, 0));
    run(0.8);
    assert_near(brn_joint_state(&world, limb_named(ragdoll, "arm").joint).swing, 0.2, 0.02);
    assert_true(brn_joint_state(&world, limb_named(ragdoll, "other arm").joint).swing > 0.7);
}

static void muscles_follow_a_pose_and_let_go(void **state) {
    (void)state;
    BrnLimbRange knee = {"shin", .hinge = {1, 0, 0}, .high = 2.4};
    BrnRagdollId ragdoll = start_with(BRN_MATRIX_IDENTITY, (BrnRagdollDesc){.ranges = &knee, 1, .muscles = POWERED});
    pin("hips");
    brn_skin_turn(&skin, SHIN, brn_xyz(1.5, 0, 0));
    brn_skin_turn(&skin, THIGH, brn_xyz(-0.7, 0, 0));
    brn_skin_turn(&skin, ARM, brn_xyz(0.2, 0.3, 0.6));
    brn_skin_turn(&skin, ROOT, brn_xyz(0, 1, 0));
    assert_true(shape_error(ragdoll) > 0.2 && brn_ragdoll_follow(&world, ragdoll, &skin));
    run(1);
    assert_near(shape_error(ragdoll), 0, 0.02);
    assert_at(limb_state("hips").transform.x, joints[HIPS].world.x, 1e-9);
    assert_true(brn_ragdoll_set_muscles(&world, ragdoll, (BrnMuscles){0}));
    run(1);
    assert_true(shape_error(ragdoll) > 0.3);
}

static void a_reset_takes_a_hinge_from_one_end_to_the_other(void **state) {
    (void)state;
    BrnLimbRange knee = {"shin", .hinge = {1, 0, 0}, .low = -2, .high = 2};
    BrnRagdollId ragdoll = start_with(BRN_MATRIX_IDENTITY, (BrnRagdollDesc){.ranges = &knee, 1});
    for (int side = -1; side <= 1; side += 2) {
        stand(BRN_MATRIX_IDENTITY);
        brn_skin_turn(&skin, SHIN, brn_xyz(1.9 * side, 0, 0));
        assert_true(brn_ragdoll_reset(&world, ragdoll, &skin));
        run(0.05);
        assert_near(brn_joint_state(&world, limb_named(ragdoll, "shin").joint).position, 1.9 * side, 1e-3);
    }
}

static void a_kinematic_figure_shoves_a_crate_and_keeps_its_speed_when_let_go(void **state) {
    (void)state;
    BrnRagdollId ragdoll = start_with(BRN_MATRIX_IDENTITY, (BrnRagdollDesc){.muscles.mode = BRN_RAGDOLL_KINEMATIC});
    brn_ground_add(&world, -0.1);
    BrnBody crate = brn_body_add(&world, (BrnBodyDesc){brn_box_collider(1, 0.6, 1), .at = {0, 0.2, 0.8}});
    for (int frame = 0; frame < 30; frame++) {
        for (int j = 0; j < JOINTS; j++)
            joints[j].world.translation.z += 1.0 / 30;
        assert_true(brn_ragdoll_follow(&world, ragdoll, &skin));
        run(1.0 / 30);
    }
    assert_at(limb_state("head").at, brn_xyz(0, 1.55, 1), 1e-9);
    assert_near(brn_body_state(&world, crate).at.z, 1.56, 0.05);
    assert_true(brn_ragdoll_set_muscles(&world, ragdoll, (BrnMuscles){0}));
    assert_int_equal(limb_state("head").mobility, BRN_BODY_DYNAMIC);
    assert_at(limb_state("head").velocity, brn_xyz(0, 0, 1), 1e-6);
}

static void limbs_that_start_together_never_touch_even_after_a_snapshot(void **state) {
    (void)state;
    brn_physics_start(&world, (BrnPhysicsDesc){.weightless = true});
    stand(BRN_MATRIX_IDENTITY);
    brn_skin_turn(&skin, THIGH, brn_xyz(0, 0, -0.4)); /* Through the other leg. */
    BrnRagdollId ragdoll = add((BrnRagdollDesc){0});
    BrnSnapshot snapshot = {0};
    assert_true(brn_physics_capture(&snapshot, &world));
    for (int restored = 0; restored < 2; restored++) {
        assert_true(!restored || brn_physics_restore(&world, snapshot, (BrnAssetResolver){0}));
        run(0.1);
        assert_int_equal(brn_physics_contacts(&world).count, 0);
        assert_near(shape_error(ragdoll), 0, 1e-9);
    }
    add((BrnRagdollDesc){0});
    run(0.02);
    assert_true(brn_physics_contacts(&world).count >= LIMBS);
    brn_snapshot_free(&snapshot);
}

static void a_fall_repeats_and_a_snapshot_keeps_the_muscles(void **state) {
    (void)state;
    BrnMatrix ends[3];
    BrnSnapshot snapshot = {0};
    BrnRagdollId ragdoll = {0};
    for (int take = 0; take < 3; take++) {
        if (take < 2) {
            ragdoll = start_with(leaning(),
                                 (BrnRagdollDesc){.velocity = {1, 0, 0}, .muscles = {BRN_RAGDOLL_POWERED, 3, 0.5, 40}});
            brn_skin_turn(&skin, ARM, brn_xyz(0, 0, 0.7));
            brn_ragdoll_follow(&world, ragdoll, &skin);
            run(0.1);
            assert_true(brn_physics_capture(&snapshot, &world));
        } else {
            assert_true(brn_physics_restore(&world, snapshot, (BrnAssetResolver){0}));
        }
        brn_ragdoll_set_muscles(&world, ragdoll, POWERED);
        run(0.1);
        stand(leaning());
        assert_true(brn_ragdoll_pose(&skin, &world, ragdoll));
        ends[take] = joints[FINGER].world;
    }
    assert_memory_equal(&ends[0], &ends[1], sizeof *ends);
    assert_memory_equal(&ends[0], &ends[2], sizeof *ends);
    assert_near(limb_state("hips").velocity.x, 1, 0.5);
    brn_snapshot_free(&snapshot);
}

static void a_flat_figure_falls_on_hinges(void **state) {
    (void)state;
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true});
    brn_ground_add(&world, 0);
    stand((BrnMatrix){{96, 28, 0}, {28, -96, 0}, {0, 0, 100}, {0, -50, 0}});
    BrnRagdollId ragdoll = add((BrnRagdollDesc){0});
    run_until_asleep();
    assert_int_equal(brn_joint_state(&world, limb_named(ragdoll, "shin").joint).kind, BRN_JOINT_HINGE);
    assert_true(brn_ragdoll_pose(&skin, &world, ragdoll) && !limb_state("hips").awake);
    assert_at(joints[HEAD].world.translation, limb_state("head").at, 1e-9);
    assert_near(joints[HIPS].world.translation.y, -30, 25);
}

static void a_limb_can_be_taken_off(void **state) {
    (void)state;
    BrnRagdollId ragdoll = start_with(BRN_MATRIX_IDENTITY, (BrnRagdollDesc){.muscles = POWERED});
    pin("chest");
    assert_true(brn_joint_remove(&world, limb_named(ragdoll, "head").joint));
    assert_true(brn_body_remove(&world, limb_named(ragdoll, "shin").body));
    assert_true(brn_ragdoll_follow(&world, ragdoll, &skin));
    run(0.2);
    assert_true(brn_ragdoll_pose(&skin, &world, ragdoll));
    assert_near(brn_d3_distance(joints[SHIN].world.translation, joints[THIGH].world.translation), 0.42, 1e-9);
    BrnBodies bodies = {0};
    assert_true(brn_ragdoll_remove(&world, ragdoll) && brn_physics_bodies(&bodies, &world) && !bodies.count);
    assert_refused(brn_ragdoll_pose(&skin, &world, ragdoll), "brn_ragdoll_pose");
    brn_bodies_free(&bodies);
}

/* A strip on two joints, in hundredths, under a node that scales it. */
static const char SCALED_ARM[] =
    "#usda 1.0\n(\nmetersPerUnit = 1\n)\ndef SkelRoot \"Arm\" {\n"
    "float3 xformOp:scale = (0.01, 0.01, 0.01)\nuniform token[] xformOpOrder = [\"xformOp:scale\"]\n"
    "def Skeleton \"Bones\" {\nuniform token[] joints = [\"upper\", \"upper/lower\"]\n"
    "uniform matrix4d[] bindTransforms = [((1,0,0,0),(0,1,0,0),(0,0,1,0),(0,0,0,1)),"
    "((1,0,0,0),(0,1,0,0),(0,0,1,0),(50,0,0,1))]\n"
    "uniform matrix4d[] restTransforms = [((1,0,0,0),(0,1,0,0),(0,0,1,0),(0,0,0,1)),"
    "((1,0,0,0),(0,1,0,0),(0,0,1,0),(50,0,0,1))]\n}\n"
    "def Mesh \"Strip\" (prepend apiSchemas = [\"SkelBindingAPI\"]) {\nrel skel:skeleton = </Arm/Bones>\n"
    "int[] faceVertexCounts = [4, 4]\nint[] faceVertexIndices = [0, 2, 3, 1, 2, 4, 5, 3]\n"
    "point3f[] points = [(0,-5,0), (0,5,0), (50,-5,0), (50,5,0), (100,-5,0), (100,5,0)]\n"
    "int[] primvars:skel:jointIndices = [0,1, 0,1, 0,1, 0,1, 0,1, 0,1] (\nelementSize = 2\ninterpolation = \"vertex\"\n)\n"
    "float[] primvars:skel:jointWeights = [1,0, 1,0, 0.5,0.5, 0.5,0.5, 0,1, 0,1] "
    "(\nelementSize = 2\ninterpolation = \"vertex\"\n)\n}\n}\n";

static void a_scene_gives_its_skin_and_takes_a_pose(void **state) {
    (void)state;
    test_write_text("arm.usda", SCALED_ARM);
    BrnSketch *s = next_frame();
    BrnSceneId scene = brn_scene_load(s, "arm.usda");
    int lower = brn_scene_find(s, scene, "lower");
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    BrnSkin own = {0};
    brn_push(s);
    brn_translate3(s, 0, 3, 0);
    brn_scale3(s, 2, 2, 2);
    BrnRagdollId ragdoll = brn_scene_ragdoll(s, scene, &world, (BrnRagdollDesc){.muscles = POWERED});
    assert_true(brn_scene_skin(s, scene, &own) && own.joint_count == 2 && own.vertex_count == 6);
    assert_near(limb_named(ragdoll, "lower").radius, 0.1, 1e-6);
    assert_at(limb_state("lower").center, brn_xyz(1.5, 3, 0), 1e-6);
    pin("upper");
    brn_scene_turn(s, scene, brn_scene_find(s, scene, "upper"), brn_xyz(0, 0, 1), M_PI / 2);
    assert_true(brn_scene_reset_ragdoll(s, scene, &world, ragdoll));
    assert_at(limb_state("lower").at, brn_xyz(0, 4, 0), 1e-6);
    brn_scene_turn(s, scene, lower, brn_xyz(0, 0, 1), 0.5);
    assert_true(brn_scene_lead_ragdoll(s, scene, &world, ragdoll));
    brn_pop(s);
    run(1);
    assert_near(limb_state("lower").angle, M_PI / 2 + 0.5, 0.02);

    assert_true(brn_scene_from_ragdoll(s, scene, &world, ragdoll));
    BrnMatrix node = brn_scene_node(s, scene, lower).world;
    assert_at(node.translation, limb_state("lower").at, 1e-9);
    assert_at(node.x, brn_d3_scale(limb_state("lower").transform.x, 0.02), 1e-9);
    assert_true(brn_scene_from_skin(s, scene, &own));
    assert_at(brn_scene_node(s, scene, lower).world.translation, brn_xyz(1, 3, 0), 1e-6);
    brn_translate3(s, 0, 0, 1);
    assert_true(brn_scene_to_skin(s, scene, &own));
    assert_at(own.joints[1].world.translation, brn_xyz(1, 3, 1), 1e-6);
    stand(BRN_MATRIX_IDENTITY);
    assert_false(brn_scene_from_skin(s, scene, &skin));
    assert_non_null(strstr(take_reports(), "14 joints"));
    brn_skin_free(&own);
    brn_physics_free(&world);
}

#define assert_not_added(words, ...)                                                                                   \
    assert_refused(brn_ragdoll_add(&world, (BrnRagdollDesc){__VA_ARGS__}).generation, words)

static void bad_arguments_are_named_and_leave_nothing(void **state) {
    (void)state;
    BrnRagdollId ragdoll = start_with(BRN_MATRIX_IDENTITY, (BrnRagdollDesc){0});
    assert_not_added("brn_ragdoll_add: the skin needs", .skin = NULL);
    assert_not_added("mass", .skin = &skin, .mass = NAN);
    assert_not_added("mass", .skin = &skin, .mass = 2e-11); /* Enough for the first limbs only. */
    assert_not_added("swing", .skin = &skin, .swing = -1);
    assert_not_added("velocity", .skin = &skin, .velocity.x = INFINITY);
    assert_not_added("\"tail\"", .skin = &skin, .only = (const char *[]){"tail"}, 1);
    assert_not_added("NULL", .skin = &skin, .range_count = 1);
    assert_not_added("hinge", .skin = &skin, .ranges = &(BrnLimbRange){"shin", .high = 1}, 1);
    assert_refused(brn_ragdoll_set_muscles(&world, ragdoll, (BrnMuscles){.hertz = NAN}), "hertz");
    assert_refused(brn_ragdoll_limb(&world, ragdoll, LIMBS).body.generation, "limb");
    owners[100] = JOINTS;
    assert_not_added("vertex 100", .skin = &skin);
    owners[100] = 0, joints[ARM].world.x = brn_xyz(0, 0, 0);
    assert_not_added("no size", .skin = &skin);
    assert_refused(brn_ragdoll_follow(&world, ragdoll, &skin), "no size");
    joints[ARM].parent = ARM;
    assert_not_added("earlier", .skin = &skin);
    skin.joint_count = 3;
    assert_refused(brn_ragdoll_reset(&world, ragdoll, &skin), "3 joints");
    BrnBodies bodies = {0};
    assert_true(brn_physics_bodies(&bodies, &world) && bodies.count == LIMBS);
    brn_bodies_free(&bodies);
}

RUN_TESTS(TEST(a_skin_is_copied_turned_and_posed), TEST(capsules_fit_the_vertices_and_share_the_mass),
          TEST(a_limp_figure_crumples_and_sleeps_and_a_powered_one_keeps_its_shape),
          TEST(the_pose_is_written_back_with_its_scale), TEST(limits_muscles_and_stiffness_hold_an_arm),
          TEST(muscles_follow_a_pose_and_let_go), TEST(a_reset_takes_a_hinge_from_one_end_to_the_other),
          TEST(a_kinematic_figure_shoves_a_crate_and_keeps_its_speed_when_let_go),
          TEST(limbs_that_start_together_never_touch_even_after_a_snapshot),
          TEST(a_fall_repeats_and_a_snapshot_keeps_the_muscles), TEST(a_flat_figure_falls_on_hinges),
          TEST(a_limb_can_be_taken_off), TEST(bad_arguments_are_named_and_leave_nothing),
          TEST(a_scene_gives_its_skin_and_takes_a_pose))
