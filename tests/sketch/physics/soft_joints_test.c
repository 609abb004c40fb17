/* Soft bodies on jointed rigid ones: the joints bear the load as they would a rigid one, and nothing gains energy. */
#include "base/vector.h"
#include "sketch/physics/one_world.h"

#include <math.h>

#define GRAVITY 9.8

static BrnTriMesh mesh;
static BrnPath path;

static int clean_up(void **state) {
    brn_physics_free(&world), brn_trimesh_free(&mesh), brn_path_free(&path);
    return expect_no_reports(state);
}
#define JOINT_TEST(name) cmocka_unit_test_teardown(name, clean_up)

static BrnJointState joint_state(BrnJoint joint) { return brn_joint_state(&world, joint); }

static BrnBody added(BrnBody body) {
    if (!body.generation)
        fail_msg("%s", brn_problem()->message);
    return body;
}

static BrnBody add_box(BrnDVec3 size, BrnDVec3 at, double mass) {
    return added(brn_body_add(
        &world, (BrnBodyDesc){.collider = brn_box_collider(size.x, size.y, size.z), .at = at, .mass = mass}));
}

static BrnJoint join(BrnJointDesc desc) {
    BrnJoint joint = brn_joint_add(&world, desc);
    if (!joint.generation)
        fail_msg("%s", brn_problem()->message);
    return joint;
}

/* Light, and straight down. With no `top` it is pinned. */
static BrnBody add_rope(BrnBody top, BrnDVec3 from, double length, BrnBody bottom) {
    BrnDVec3 points[] = {from, {from.x, from.y - length, from.z}};
    return added(brn_rope_add(&world, (BrnRopeDesc){.points = points,
                                                    .count = 2,
                                                    .segments = 4,
                                                    .density = 0.1,
                                                    .start = {.pinned = !top.generation, .body = top},
                                                    .end.body = bottom}));
}

typedef struct Crane {
    BrnBody jib, load, rope;
    BrnJoint joint;
} Crane;

/* A level jib of 10 kg and 4 m, held by its end, with a load on a rope from its tip. */
static Crane add_crane(BrnJointDesc desc, double mass) {
    Crane crane = {.jib = add_box((BrnDVec3){4, 0.2, 0.2}, (BrnDVec3){2, 8, 0}, 10),
                   .load = add_box((BrnDVec3){0.5, 0.5, 0.5}, (BrnDVec3){4, 3.75, 0}, mass)};
    desc.body = crane.jib, desc.at = (BrnDVec3){0, 8, 0};
    crane.joint = join(desc);
    crane.rope = add_rope(crane.jib, (BrnDVec3){4, 8, 0}, 4, crane.load);
    return crane;
}

static double torque_under(double mass) { return (10 * 2 + mass * 4) * GRAVITY; }

static void a_jib_bears_a_rope_and_reports_it(void **state) {
    (void)state;
    BrnJointDesc holds[] = {{.kind = BRN_JOINT_WELD},
                            {.kind = BRN_JOINT_HINGE, .motor.mode = BRN_MOTOR_SPEED},
                            {.kind = BRN_JOINT_HINGE, .limit = brn_limit(0, 1)},
                            {.kind = BRN_JOINT_HINGE, .friction = 1e6},
                            {.kind = BRN_JOINT_HINGE, .axis.y = 1}};
    for (int i = 0; i < 5; i++) {
        double mass = i % 2 ? 10 : 1000;
        start((BrnPhysicsDesc){.rate = i == 3 ? 30 : 120});
        Crane crane = add_crane(holds[i], mass);
        run(1);
        assert_near(state_of(crane.jib).at.y, 8, 1e-4);
        assert_near(state_of(crane.load).at.y, 3.75, 0.02);
        double torque = 0, tension = 0;
        for (int k = 0; k < 30; k++) {
            run(1 / 30.0);
            torque += joint_state(crane.joint).torque.z / 30;
            tension += brn_rope_segment(&world, crane.rope, 2).tension / 30;
        }
        assert_near(torque / torque_under(mass), 1, 0.02);
        assert_near(tension / (mass * GRAVITY), 1, 0.02);
    }
}

static void a_motor_lifts_and_a_weld_holds_what_they_are_rated_for(void **state) {
    (void)state;
    for (int strong = 0; strong < 2; strong++) {
        double rating = torque_under(50) * (strong ? 1.1 : 0.9);
        start((BrnPhysicsDesc){0});
        Crane crane =
            add_crane((BrnJointDesc){.kind = BRN_JOINT_HINGE, .motor = {.speed = 0.05, .strength = rating}}, 50);
        run(0.8);
        BrnJointState hinge = joint_state(crane.joint);
        assert_true(strong ? fabs(hinge.speed - 0.05) < 0.005 : hinge.speed < -0.15);

        start((BrnPhysicsDesc){0}); /* A load that is put on at once peaks at twice its weight. */
        crane = add_crane((BrnJointDesc){.kind = BRN_JOINT_WELD, .break_torque = rating * (strong ? 2 : 1)}, 50);
        run(0.3);
        assert_true(joint_state(crane.joint).broken == !strong);
    }
}

static void a_sprung_jib_comes_to_rest_where_hooke_says(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnMotor spring = {.mode = BRN_MOTOR_POSITION, .stiffness = 1e5, .viscosity = 2e4};
    Crane crane = add_crane((BrnJointDesc){.kind = BRN_JOINT_HINGE, .motor = spring}, 100);
    run(2);
    assert_near(joint_state(crane.joint).position * spring.stiffness / torque_under(100), -1, 0.01);
    assert_near(joint_state(crane.joint).speed, 0, 0.001);
}

static void gears_pass_a_load_on(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    Crane crane = add_crane((BrnJointDesc){.kind = BRN_JOINT_HINGE}, 20);
    BrnBody wheel = add_box((BrnDVec3){1, 1, 0.2}, (BrnDVec3){-2, 8, 0}, 5);
    BrnJoint motor =
        join((BrnJointDesc){.kind = BRN_JOINT_HINGE, .body = wheel, .at = {-2, 8, 0}, .motor.mode = BRN_MOTOR_SPEED});
    join((BrnJointDesc){.kind = BRN_JOINT_GEAR, .driver = motor, .follower = crane.joint});
    run(1);
    assert_near(joint_state(crane.joint).position, 0, 1e-4);
    assert_near(fabs(joint_state(motor).effort) / torque_under(20), 1, 0.02);
}

static void a_held_paddle_bears_a_blob(void **state) {
    (void)state;
    for (int on_crate = 0; on_crate < 2; on_crate++) {
        start((BrnPhysicsDesc){.flat = true});
        BrnBody paddle =
            added(brn_body_add(&world, (BrnBodyDesc){.collider = brn_rect_collider(400, 20), .at = {500, 500, 0}}));
        if (on_crate)
            added(brn_body_add(&world, (BrnBodyDesc){.collider = brn_rect_collider(160, 20), .at = {600, 480, 0}}));
        BrnJoint hinge = join((BrnJointDesc){
            .kind = BRN_JOINT_HINGE, .body = paddle, .at = {300, 500, 0}, .motor.mode = BRN_MOTOR_SPEED});
        brn_path_clear(&path);
        brn_path_circle(&path, 0, 0, 50);
        BrnBody blob = added(brn_blob_add(&world, (BrnBlobDesc){.path = &path, .at = {600, 410, 0}}));
        run(1.5);
        assert_near(joint_state(hinge).position, 0, 1e-4);
        assert_near(state_of(blob).at.y, 440 - 20 * on_crate, 10);
    }
}

/* A rope, a hook of 4 kg, a ball joint and a load. */
static BrnBody hang_on_hook(double mass, BrnBody *hook) {
    *hook = added(brn_body_add(&world, (BrnBodyDesc){.collider = brn_sphere_collider(0.1), .at.y = 4.9}));
    BrnBody load = add_box((BrnDVec3){1, 1, 1}, (BrnDVec3){0, 4, 0}, mass);
    join((BrnJointDesc){.kind = BRN_JOINT_BALL, .body = load, .base = *hook, .at.y = 4.7});
    add_rope((BrnBody){0}, (BrnDVec3){0, 9, 0}, 4, *hook);
    return load;
}

static void a_light_hook_carries_a_heavy_load(void **state) {
    (void)state;
    for (int mass = 95; mass < 1000; mass *= 10) {
        start((BrnPhysicsDesc){0});
        BrnBody hook, load = hang_on_hook(mass, &hook);
        assert_true(brn_body_set_velocity(&world, load, (BrnDVec3){0.01, 0, 0.02}, (BrnDVec3){0}));
        for (int i = 0; i < 90; i++) {
            run(1 / 30.0);
            assert_near(state_of(load).at.y, 4, 4e-5 * mass);
            assert_near(brn_d3_length(state_of(hook).velocity), 0, 0.5);
        }
    }
}

static void a_swinging_jib_gains_no_energy(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody arm = add_box((BrnDVec3){0.05, 0.5, 0.05}, (BrnDVec3){0, 4.75, 0}, 5);
    BrnJoint hinge = join((BrnJointDesc){.kind = BRN_JOINT_HINGE, .body = arm, .at.y = 5});
    add_rope(arm, (BrnDVec3){0, 4.5, 0}, 0.2, (BrnBody){0});
    assert_true(brn_body_set_velocity(&world, arm, (BrnDVec3){0.5, 0, 0}, (BrnDVec3){0, 0, 2}));
    run(4);
    double fastest = 0;
    for (int i = 0; i < 80; i++) {
        run(1 / 60.0);
        fastest = fmax(fastest, fabs(joint_state(hinge).speed));
    }
    assert_near(fastest, 1.96, 0.045);
}

static void a_hooked_load_is_set_down_and_lifted(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    added(brn_ground_add(&world, 3.4));
    BrnBody hook = added(brn_body_add(&world, (BrnBodyDesc){.collider = brn_sphere_collider(0.1), .at.y = 4.9}));
    BrnBody load = add_box((BrnDVec3){1, 1, 1}, (BrnDVec3){0, 4, 0}, 200);
    BrnBody winch = add_box((BrnDVec3){0.3, 0.3, 0.3}, (BrnDVec3){0, 9, 0}, 10);
    join((BrnJointDesc){.kind = BRN_JOINT_WELD, .body = load, .base = hook, .at.y = 4.7});
    BrnJoint slider =
        join((BrnJointDesc){.kind = BRN_JOINT_SLIDER, .body = winch, .at.y = 9, .axis.y = 1, .motor.speed = -0.2});
    BrnBody rope = add_rope(winch, (BrnDVec3){0, 9, 0}, 4, hook);
    run(1);
    assert_true(brn_joint_set_motor(&world, slider, (BrnMotor){.mode = BRN_MOTOR_SPEED}));
    run(0.5);
    assert_near(state_of(load).at.y, 3.9, 0.002); /* A contact keeps a slight overlap. */
    assert_near(brn_d3_length(state_of(load).velocity), 0, 0.01);
    assert_near(brn_rope_segment(&world, rope, 2).tension / (200 * GRAVITY), 0, 0.1);
    assert_true(brn_joint_set_motor(&world, slider, (BrnMotor){.speed = 0.2}));
    run(1.5);
    assert_near(state_of(load).at.y, 4.1, 0.02);
}

static void a_restored_crane_goes_on_exactly(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody hook, loads[] = {hang_on_hook(100, &hook),
                             add_crane((BrnJointDesc){.kind = BRN_JOINT_HINGE, .friction = 300}, 10).load};
    assert_true(brn_body_set_velocity(&world, loads[0], (BrnDVec3){0, 0, 1}, (BrnDVec3){1, 0, 0}));
    run(0.25);
    BrnSnapshot snapshot = {0};
    assert_true(brn_physics_capture(&snapshot, &world));
    run(0.25);
    BrnDVec3 places[] = {state_of(loads[0]).at, state_of(loads[1]).at};
    assert_true(brn_physics_restore(&world, snapshot, (BrnAssetResolver){0}));
    brn_snapshot_free(&snapshot);
    run(0.25);
    for (int i = 0; i < 2; i++)
        assert_near(brn_d3_distance(state_of(loads[i]).at, places[i]), 0, 0);
}

static void a_net_gives_a_car_no_more_than_it_took(void **state) {
    (void)state;
    assert_true(brn_plane_mesh(&mesh, 4, 3, 20, 15));
    for (int i = 0; i < 4; i++) {
        start((BrnPhysicsDesc){0});
        double speed = 12 + 2 * i;
        BrnBody car = added(brn_body_add(&world, (BrnBodyDesc){.collider = brn_box_collider(1.8, 0.6, 4),
                                                               .at = {0.13 * i, 0.6 + 0.03 * i, -2.1},
                                                               .velocity.z = speed,
                                                               .mass = 1500,
                                                               .traits.lift = 1}));
        BrnBody net = added(brn_cloth_add(&world, (BrnClothDesc){.mesh = &mesh.data, .at.y = 1.7, .turn.x = M_PI / 2}));
        brn_cloth_pin_box(&world, net, (BrnDVec3){-9, 3.15, -9}, (BrnDVec3){9, 9, 9});
        brn_cloth_pin_box(&world, net, (BrnDVec3){-9, -9, -9}, (BrnDVec3){9, 0.25, 9});
        run(0.2);
        assert_true(state_of(car).velocity.z < 0);
        assert_true(brn_d3_length(state_of(car).velocity) < speed);
    }
}

RUN_TESTS(JOINT_TEST(a_net_gives_a_car_no_more_than_it_took), JOINT_TEST(a_jib_bears_a_rope_and_reports_it),
          JOINT_TEST(a_motor_lifts_and_a_weld_holds_what_they_are_rated_for),
          JOINT_TEST(a_sprung_jib_comes_to_rest_where_hooke_says), JOINT_TEST(gears_pass_a_load_on),
          JOINT_TEST(a_held_paddle_bears_a_blob), JOINT_TEST(a_light_hook_carries_a_heavy_load),
          JOINT_TEST(a_swinging_jib_gains_no_energy), JOINT_TEST(a_hooked_load_is_set_down_and_lifted),
          JOINT_TEST(a_restored_crane_goes_on_exactly))
