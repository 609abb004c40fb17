/* Joints against the laws of pendulums, springs, gears and pulleys, and each setting against a twin without it. */
#include "sketch/physics/one_world.h"

#include "base/random.h"

#include <math.h>

#define G 9.8
#define JOIN(...) join((BrnJointDesc){__VA_ARGS__})
#define assert_not_joined(words, ...)                                                                                  \
    assert_refused(brn_joint_add(&world, (BrnJointDesc){__VA_ARGS__}).generation, words)
#define NONE ((BrnDVec3){0})

static void start_weightless(void) { start((BrnPhysicsDesc){.weightless = true}); }
static BrnBodyState body_state(BrnBody body) { return brn_body_state(&world, body); }
static BrnJointState joint_state(BrnJoint joint) { return brn_joint_state(&world, joint); }
static double length_of(BrnDVec3 v) { return sqrt(v.x * v.x + v.y * v.y + v.z * v.z); }
static double apart(BrnDVec3 a, BrnDVec3 b) { return length_of(brn_xyz(a.x - b.x, a.y - b.y, a.z - b.z)); }
static double gap_of(BrnJoint joint) { return apart(joint_state(joint).at, joint_state(joint).base_at); }

/* A ball of a kilogram and a radius of 0.1, unless it says otherwise. */
static BrnBody add(BrnBodyDesc desc) {
    if (!desc.collider.kind)
        desc.collider = brn_sphere_collider(0.1);
    desc.mass = desc.mass > 0 ? desc.mass : 1;
    BrnBody body = brn_body_add(&world, desc);
    assert_true(brn_body_exists(&world, body));
    return body;
}
static BrnBody ball_at(double x, double y) { return add((BrnBodyDesc){.at = {x, y, 0}}); }
static const double ball_inertia = 0.004;

static BrnJoint join(BrnJointDesc desc) {
    BrnJoint joint = brn_joint_add(&world, desc);
    if (!brn_joint_exists(&world, joint))
        fail_msg("%s", brn_problem()->message);
    return joint;
}

static int free_world(void **state) {
    brn_physics_free(&world);
    return expect_no_reports(state);
}
#define JOINT_TEST(name) cmocka_unit_test_teardown(name, free_world)

/* Between two crossings of x = 0 in the same direction. */
static double period_of(BrnBody body) {
    double step = 1.0 / (world.desc.rate ? world.desc.rate : 120), crossings[3], x = body_state(body).at.x;
    for (int count = 0; count < 3;) {
        assert_true(world.time < 20);
        run(step);
        double next = body_state(body).at.x;
        if (x * next < 0)
            crossings[count++] = world.time - step * next / (next - x);
        x = next;
    }
    return crossings[2] - crossings[0];
}

typedef struct Extent {
    double least, most;
} Extent;

static Extent extent_of(BrnJoint joint, double seconds) {
    Extent extent = {INFINITY, -INFINITY};
    for (int i = 0; i < seconds * 120; i++) {
        run(1.0 / 120);
        double position = joint_state(joint).position;
        extent = (Extent){fmin(extent.least, position), fmax(extent.most, position)};
    }
    return extent;
}

static void a_pendulum_has_its_period_on_every_joint_and_at_every_rate(void **state) {
    (void)state;
    const BrnJointKind kinds[] = {BRN_JOINT_HINGE, BRN_JOINT_BALL, BRN_JOINT_ROD, BRN_JOINT_ROPE};
    for (int i = 0; i < 8; i++) {
        bool flat = i >= 4, turns = i % 4 < 2;
        double meter = flat ? 100 : 1, angle = 0.2;
        start((BrnPhysicsDesc){.flat = flat, .rate = 30 << (i + flat) % 4});
        BrnDVec3 at = brn_xy(meter * sin(angle), (flat ? meter : -meter) * cos(angle));
        BrnBody bob = add((BrnBodyDesc){.collider = brn_sphere_collider(0.3 * meter), .at = at});
        JOIN(kinds[i % 4], .body = bob, .at = turns ? NONE : at);
        double length = 1 + turns * (flat ? 0.5 : 0.4) * 0.3 * 0.3;
        assert_near(period_of(bob) / (2 * M_PI * sqrt(length / G) * (1 + angle * angle / 16)), 1, 0.002);
    }
}

static void a_wide_swing_keeps_its_energy(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnJoint hinge = JOIN(.body = ball_at(1, 0));
    BrnBody bob = add((BrnBodyDesc){.at = {1, 0, 1}});
    JOIN(BRN_JOINT_ROPE, .body = bob, .at = {1, 0, 1}, .base_at.z = 1);
    run(10);
    double highest = -1;
    for (int i = 0; i < 180; i++) {
        run(1.0 / 120);
        highest = fmax(highest, body_state(bob).at.y);
        assert_near(gap_of(hinge), 0, 1e-4);
    }
    assert_near(highest, 0, 0.01);
    Extent swing = extent_of(hinge, 2.5);
    assert_near(swing.most - swing.least, M_PI, 0.02);
}

static BrnJoint hang_chain(int links, double end_mass, BrnDVec3 way, BrnJoint *joints) {
    BrnBody above = {0};
    for (int i = 0; i < links; i++) {
        double top = 0.1 * i, middle = top + 0.05;
        BrnBody link = add((BrnBodyDesc){.collider = brn_sphere_collider(0.04),
                                         .at = brn_xy(way.x * middle, way.y * middle),
                                         .mass = i == links - 1 ? end_mass : 1});
        joints[i] = JOIN(BRN_JOINT_BALL, .body = link, .base = above, .at = brn_xy(way.x * top, way.y * top));
        above = link;
    }
    return joints[0];
}

static void a_chain_with_a_heavy_end_does_not_stretch(void **state) {
    (void)state;
    BrnJoint joints[30];
    start((BrnPhysicsDesc){0});
    BrnJoint top = hang_chain(30, 1000, brn_xy(0, -1), joints);
    run(0.1);
    assert_near(joint_state(top).force.y, 1029 * G, 1);
    assert_near(joint_state(joints[29]).at.y, -2.9, 1e-4);

    for (int frame = 0; frame < 80; frame++) {
        if (frame % 40 == 0) {
            start((BrnPhysicsDesc){0});
            hang_chain(30, frame ? 200 : 20, brn_xy(1, 0), joints);
        }
        run(0.05);
        double stretch = 0;
        for (int i = 0; i < 30; i++)
            stretch += gap_of(joints[i]);
        assert_near(stretch, 0, 0.06);
    }
}

static void a_bridge_that_is_built_straight_sags_a_little_and_bears_a_load(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.flat = true});
    BrnBody last = {0};
    for (int i = 0; i < 12; i++) {
        BrnBody plank = add((BrnBodyDesc){brn_rect_collider(48, 10), .at.x = 50 * i + 25});
        JOIN(.body = plank, .base = last, .at.x = 50 * i);
        last = plank;
    }
    BrnJoint end = JOIN(.body = last, .at.x = 600);
    BrnBody crate = add((BrnBodyDesc){brn_rect_collider(80, 80), .at = {300, -60, 0}, .mass = 50});
    run(1.5);
    assert_near(body_state(crate).at.y, -40, 6);
    assert_near(body_state(crate).velocity.y, 0, 1);
    assert_near(joint_state(end).force.y / (100 * G), -31, 1);
}

/* All of its joints share a body, which is too much to factor. */
static void a_hub_of_many_joints_still_carries_them(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    assert_true(brn_groups_collide(&world, NULL, NULL, false));
    BrnBody hub = add((BrnBodyDesc){brn_sphere_collider(1), .mass = 40});
    BrnJoint top = JOIN(BRN_JOINT_WELD, .body = hub), spoke = {0};
    for (int i = 0; i < 60; i++)
        spoke = JOIN(BRN_JOINT_WELD, .body = ball_at(cos(i), sin(i)), .base = hub);
    run(0.25);
    assert_near(joint_state(top).force.y / G, 100, 0.1);
    assert_near(gap_of(spoke), 0, 1e-4);
}

static void a_spring_rings_at_its_frequency_whatever_it_moves(void **state) {
    (void)state;
    for (int rate = 60; rate <= 240; rate *= 2) {
        start((BrnPhysicsDesc){.weightless = true, .rate = rate});
        BrnBody block = add((BrnBodyDesc){.mass = rate, .velocity.x = 1, .at.x = 1e-9});
        JOIN(BRN_JOINT_SLIDER, .body = block, .spring.hertz = 2);
        assert_near(period_of(block), 0.5, 0.005);
    }
    start_weightless();
    BrnBody door = add((BrnBodyDesc){.at = {1e-9, 1, 0}, .velocity.x = 1, .spin.z = -1});
    BrnJoint hinge = JOIN(.body = door, .spring.hertz = 1);
    assert_near(period_of(door), 1, 0.01);
    assert_near(extent_of(hinge, 1).most, 1 / (2 * M_PI), 0.002);

    /* The first overshoot tells the damping ratio. */
    BrnJoint damped = JOIN(BRN_JOINT_SLIDER, .body = ball_at(0, 5), .spring = {1, 0.3, .rest = 1});
    assert_near(extent_of(damped, 1).most, 1 + exp(-M_PI * 0.3 / sqrt(1 - 0.09)), 0.01);
    assert_true(brn_joint_set_spring(&world, damped, (BrnSpring){4, 1, .rest = -2}));
    run(2);
    assert_near(joint_state(damped).position, -2, 1e-6);
}

static void a_rod_holds_a_rope_pulls_and_a_spring_sags(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnJoint rod = JOIN(BRN_JOINT_ROD, .body = ball_at(0, 1), .at.y = 1);
    BrnJoint rope = JOIN(BRN_JOINT_ROPE, .body = ball_at(1, 1), .at = {1, 1, 0}, .base_at.x = 1, .length = 2);
    BrnJoint spring =
        JOIN(BRN_JOINT_ROD, .body = ball_at(2, -1), .at = {2, -1, 0}, .base_at.x = 2, .spring = {2, 1, 0});
    BrnJoint bungee = JOIN(BRN_JOINT_ROPE, .body = ball_at(3, -1), .at = {3, -1, 0}, .base_at.x = 3, .length = 2,
                           .spring = {2, 1, 0});
    run(0.3);
    assert_near(joint_state(bungee).speed, 0.3 * G, 1e-6);
    assert_near(length_of(joint_state(rope).force), 0, 1e-9);
    run(2);
    assert_near(joint_state(rod).at.y, 1, 1e-6);
    assert_near(joint_state(rope).at.y, -2, 1e-6);
    assert_near(joint_state(rope).force.y, G, 1e-5);
    assert_near(joint_state(spring).position, 1 + G / (16 * M_PI * M_PI), 1e-3);
    assert_near(joint_state(bungee).position, 2 + G / (16 * M_PI * M_PI), 1e-3);
    assert_true(brn_joint_set_length(&world, rod, 1.5));
    assert_true(brn_joint_set_motor(&world, rope, (BrnMotor){.speed = -1}));
    run(0.5);
    assert_near(joint_state(rod).at.y, 1.5, 1e-6);
    assert_near(joint_state(rope).at.y, -1.5, 1e-6);
}

static void motors_reach_their_targets_within_their_strength(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnJoint spun = JOIN(.body = ball_at(0, 0), .motor.speed = 10);
    BrnJoint weak = JOIN(.body = ball_at(1, 0), .at.x = 1, .motor = {.speed = 10, .strength = ball_inertia});
    BrnJoint slow = JOIN(.body = ball_at(2, 0), .at.x = 2, .motor.speed = 0.001);
    BrnJoint servo = JOIN(.body = ball_at(3, 0), .at.x = 3, .motor = {BRN_MOTOR_POSITION, .position = 8});
    BrnJoint lift = JOIN(BRN_JOINT_SLIDER, .body = ball_at(4, 0), .axis.y = 1,
                         .motor = {.speed = 1, .strength = 1.1 * G}, .limit = brn_limit(-1, 1));
    BrnJoint stalled = JOIN(BRN_JOINT_SLIDER, .body = ball_at(5, 0), .axis.y = 1,
                            .motor = {.speed = 1, .strength = 0.9 * G}, .limit = brn_limit(-1, 1));
    BrnJoint stiff = JOIN(BRN_JOINT_SLIDER, .body = ball_at(6, 0), .axis.y = 1,
                          .motor = {BRN_MOTOR_POSITION, .position = 1, .stiffness = 100, .viscosity = 20});
    run(3);
    assert_near(joint_state(spun).position, 30, 1e-4);
    assert_near(joint_state(weak).speed, 3, 1e-6);
    assert_near(joint_state(weak).effort, ball_inertia, 1e-9);
    assert_near(joint_state(slow).position, 0.003, 1e-6);
    assert_near(joint_state(servo).position, 8, 0.001);
    assert_near(joint_state(lift).position, 1, 1e-6);
    assert_near(joint_state(stalled).position, -1, 1e-6);
    assert_near(joint_state(stiff).position, 1 - G / 100, 1e-3);
}

static void limits_stop_give_and_bounce(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnJoint hard = JOIN(.body = ball_at(1, 0), .limit = brn_limit(-0.5, INFINITY));
    assert_near(extent_of(hard, 1).least, -0.5, 1e-3);
    assert_near(joint_state(hard).torque.z, G * cos(0.5), 1e-3);
    assert_true(brn_joint_set_limit(&world, hard, (BrnLimit){0}));
    assert_true(extent_of(hard, 1).least < -2);

    BrnJoint soft =
        JOIN(BRN_JOINT_SLIDER, .body = ball_at(3, 0), .axis.y = 1, .limit = {-0.1, 1, .hertz = 2, .damping = 1});
    BrnJoint lively = JOIN(BRN_JOINT_SLIDER, .body = ball_at(4, 0), .axis.y = 1, .limit = {-1, 1, .bounce = 0.7});
    run(0.5);
    assert_near(extent_of(lively, 1).most, -1 + 0.49, 0.04);
    assert_near(joint_state(soft).position, -0.1 - G / (16 * M_PI * M_PI), 1e-3);

    start((BrnPhysicsDesc){.flat = true});
    BrnBody wheel = add((BrnBodyDesc){.collider = brn_circle_collider(20), .spin.z = 30});
    assert_near(extent_of(JOIN(.body = wheel, .limit = brn_limit(-1, 10)), 1).most, 10, 1e-6);
}

static void friction_slows_a_joint_evenly_and_holds_it(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnJoint wheel = JOIN(.body = add((BrnBodyDesc){.spin.z = 10}), .friction = 4 * ball_inertia);
    BrnJoint held = JOIN(BRN_JOINT_BALL, .body = add((BrnBodyDesc){.at = {1, 0, 1}}), .at.z = 1, .friction = 1.05 * G);
    BrnJoint slips = JOIN(BRN_JOINT_BALL, .body = add((BrnBodyDesc){.at = {1, 0, 2}}), .at.z = 2, .friction = 0.5 * G);
    run(1);
    assert_near(joint_state(wheel).speed, 6, 1e-6);
    assert_near(joint_state(held).swing, 0, 1e-3);
    assert_true(joint_state(slips).swing > 1);
    assert_true(brn_joint_set_friction(&world, wheel, 0));
    run(0.1);
    assert_near(joint_state(wheel).speed, 6, 1e-6);
}

static void a_cone_stops_what_a_ball_lets_by(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnJoint joints[4];
    for (int i = 0; i < 4; i++)
        joints[i] = JOIN(i ? BRN_JOINT_SWING_TWIST : BRN_JOINT_BALL, .body = add((BrnBodyDesc){.at = {1, 0, i}}),
                         .at.z = i, .swing = i ? 0.6 : 0, .swing_across = i > 1 ? 0.3 : 0, .across.z = i == 3);
    run(0.7);
    assert_true(joint_state(joints[0]).swing > 1.5);
    assert_near(joint_state(joints[1]).swing, 0.6, 1e-3);
    assert_near(joint_state(joints[2]).swing, 0.3, 1e-3);
    assert_near(joint_state(joints[3]).swing, 0.6, 1e-3);
    assert_true(brn_joint_set_swing(&world, joints[1], 1, 0));
    run(0.5);
    assert_near(joint_state(joints[1]).swing, 1, 1e-3);

    start((BrnPhysicsDesc){.flat = true});
    BrnJoint flat = JOIN(BRN_JOINT_SWING_TWIST, .body = add((BrnBodyDesc){brn_circle_collider(10), .at.x = 100}));
    run(1);
    assert_near(joint_state(flat).swing, M_PI / 4, 1e-3);
}

static void a_bone_twists_and_aims(void **state) {
    (void)state;
    start_weightless();
    BrnBody bone = add((BrnBodyDesc){brn_capsule_collider(0.1, 0.6), .at.y = 0.5});
    BrnJoint joint = JOIN(BRN_JOINT_SWING_TWIST, .body = bone, .swing = 1, .limit = brn_limit(-0.5, 1.5),
                          .motor = {BRN_MOTOR_POSITION, .position = 1.2});
    run(1.5);
    assert_near(joint_state(joint).position, 1.2, 0.001);
    assert_near(joint_state(joint).swing, 0, 0.001);
    assert_true(brn_joint_set_motor(&world, joint, (BrnMotor){.speed = -5}));
    run(0.5);
    assert_near(joint_state(joint).position, -0.5, 0.001);

    assert_true(brn_joint_set_motor(&world, joint, (BrnMotor){0}));
    assert_true(brn_joint_aim(&world, joint, brn_xyz(0.5, 0.3, -0.4), (BrnMotor){BRN_MOTOR_POSITION, .hertz = 4}));
    run(1);
    assert_near(apart(body_state(bone).turn, brn_xyz(0.5, 0.3, -0.4)), 0, 0.001);
    assert_true(brn_joint_aim(&world, joint, brn_xyz(2, 0, 0), (BrnMotor){BRN_MOTOR_POSITION, .strength = 3}));
    run(2);
    assert_near(joint_state(joint).swing, 1, 0.001);
    assert_near(joint_state(joint).effort, 3, 0.1);
}

static void a_weld_carries_its_load_bends_and_breaks(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody post = add((BrnBodyDesc){.mobility = BRN_BODY_STATIC, .at.x = 1}), beam = ball_at(3, 0),
            springy = ball_at(3, 5);
    BrnJoint weld = JOIN(BRN_JOINT_WELD, .body = beam, .base = post, .at.x = 1, .break_force = 1.1 * G);
    BrnJoint bent = JOIN(BRN_JOINT_WELD, .body = springy, .at = {2, 5, 0}, .spring = {2, 1, 0});
    run(1.5);
    assert_near(apart(body_state(beam).at, brn_xy(3, 0)), 0, 1e-5);
    assert_near(apart(joint_state(weld).force, brn_xy(0, G)), 0, 1e-4);
    assert_near(apart(joint_state(weld).torque, brn_xyz(0, 0, 2 * G)), 0, 1e-4);
    assert_near(joint_state(bent).swing, G / (16 * M_PI * M_PI * (1 + ball_inertia)), 1e-3);
    assert_false(joint_state(weld).broken);
    assert_true(brn_joint_set_breaking(&world, weld, 0, 1.9 * G));
    assert_true(brn_joint_set_breaking(&world, bent, 0.9 * G, 0));
    run(0.5);
    assert_true(joint_state(weld).broken && joint_state(bent).broken);
    assert_true(body_state(beam).at.y < -1);
}

static void six_axes_lock_limit_and_drive_each_way(void **state) {
    (void)state;
    start_weightless();
    BrnBody body = add((BrnBodyDesc){.velocity = {1, 1, 1}, .spin = {5, 5, 5}});
    BrnJoint joint =
        JOIN(BRN_JOINT_SIX_AXIS, .body = body,
             .axes = {[BRN_ALONG_X].free = true, [BRN_ALONG_Z].limit = brn_limit(-1, 0.25), [BRN_ABOUT_Y].free = true});
    run(1);
    assert_near(apart(body_state(body).at, brn_xyz(1, 0, 0.25)), 0, 1e-5);
    assert_near(joint_state(joint).positions[BRN_ABOUT_Y], 5, 1e-3);
    assert_near(joint_state(joint).position, 1, 1e-6);
    assert_true(brn_joint_set_axis(&world, joint, BRN_ALONG_Y, (BrnJointAxis){.motor.speed = 2}));
    run(0.5);
    assert_near(joint_state(joint).speeds[BRN_ALONG_Y], 2, 1e-6);

    body = add((BrnBodyDesc){.at.x = 9, .spin = {3, -3, 3}});
    joint = JOIN(BRN_JOINT_SIX_AXIS, .body = body, .at.x = 9,
                 .axes = {[BRN_ABOUT_Y] = {.limit = brn_limit(-0.2, 1), .spring = {2, 1, -2}},
                          [BRN_ABOUT_Z] = {.limit = brn_limit(-1, 0.7), .spring = {2, 1, 2}}});
    run(1);
    assert_near(joint_state(joint).positions[BRN_ABOUT_X], 0, 1e-3);
    assert_near(joint_state(joint).positions[BRN_ABOUT_Y], -0.2, 1e-3);
    assert_near(joint_state(joint).positions[BRN_ABOUT_Z], 0.7, 1e-3);
}

static void a_cart_sags_on_its_wheels_and_drives(void **state) {
    (void)state;
    for (int flat = 0; flat < 2; flat++) {
        double m = flat ? 100 : 1, up = flat ? -100 : 1;
        start((BrnPhysicsDesc){.flat = flat});
        brn_ground_add(&world, 0);
        BrnBody cart = add((BrnBodyDesc){brn_box_collider(2 * m, 0.2 * m, m), .at.y = 0.6 * up, .mass = 20});
        BrnJoint axles[4];
        int count = flat ? 2 : 4;
        for (int i = 0; i < count; i++) {
            BrnDVec3 at = {(i % 2 ? 0.8 : -0.8) * m, 0.3 * up, flat ? 0 : i / 2 ? 0.7 : -0.7};
            axles[i] = JOIN(BRN_JOINT_WHEEL, .body = add((BrnBodyDesc){brn_sphere_collider(0.3 * m), .at = at}),
                            .base = cart, .spring = {2, 1, 0});
        }
        run(1);
        assert_near(joint_state(axles[0]).positions[BRN_ALONG_X] / m, G / (16 * M_PI * M_PI), 0.002);
        for (int i = 0; i < count; i++)
            assert_true(brn_joint_set_motor(&world, axles[i], (BrnMotor){.speed = flat ? 5 : -5}));
        run(1);
        assert_near(body_state(cart).velocity.x / m, 1.5, 0.05);
    }
}

static void a_pulley_is_atwoods_machine(void **state) {
    (void)state;
    for (int ratio = 1; ratio <= 2; ratio++) {
        start((BrnPhysicsDesc){0});
        BrnBody heavy = add((BrnBodyDesc){.mass = 3}), light = ball_at(1, 0);
        BrnJoint rope = JOIN(BRN_JOINT_PULLEY, .body = heavy, .base = light, .base_at.x = 1, .over.y = 9,
                             .base_over = {1, 9, 0}, .ratio = ratio);
        run(1);
        double falling = G * (3 - 1.0 / ratio) / (3 + 1.0 / (ratio * ratio));
        assert_near(body_state(heavy).velocity.y, -falling, 1e-5);
        assert_near(body_state(light).velocity.y, falling / ratio, 1e-5);
        assert_near(joint_state(rope).force.y, 3 * (G - falling), 1e-5);
    }
    for (int taut = 0; taut < 2; taut++) {
        start_weightless();
        BrnBody lifted = add((BrnBodyDesc){.velocity.y = 1}), other = ball_at(1, 0);
        JOIN(BRN_JOINT_PULLEY, .body = lifted, .base = other, .base_at.x = 1, .over.y = 9, .base_over = {1, 9, 0},
             .taut = taut);
        run(0.1);
        assert_near(body_state(other).velocity.y, -0.5 * taut, 1e-6);
    }
}

static void gears_and_racks_keep_their_ratio_without_drift(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnJoint small = JOIN(.body = ball_at(0, 0), .motor.speed = 30);
    BrnJoint large = JOIN(.body = add((BrnBodyDesc){.at = {1, 0.3, 0}, .mass = 50}), .at.x = 1, .axis = {1, 0, 0});
    BrnJoint rack = JOIN(BRN_JOINT_SLIDER, .body = ball_at(3, 0), .axis.y = 1);
    JOIN(BRN_JOINT_GEAR, .driver = small, .follower = large, .ratio = 1.0 / 3);
    BrnJoint teeth = JOIN(BRN_JOINT_RACK, .driver = large, .follower = rack, .ratio = -0.2);
    run(10);
    assert_near(joint_state(small).position, 300, 0.1);
    assert_near(joint_state(large).position, -joint_state(small).position / 3, 1e-3);
    assert_near(joint_state(rack).position, -0.2 * joint_state(large).position, 1e-3);
    assert_true(brn_joint_remove(&world, rack));
    assert_false(brn_joint_exists(&world, teeth));

    /* A gearbox that floats free has no angular momentum, however its wheels turn. */
    start_weightless();
    BrnBody box = add((BrnBodyDesc){.mass = 2}), first = add((BrnBodyDesc){.at.z = 1}),
            second = add((BrnBodyDesc){.at.z = -1});
    small = JOIN(.body = first, .base = box, .motor.speed = 6);
    large = JOIN(.body = second, .base = box);
    JOIN(BRN_JOINT_GEAR, .driver = small, .follower = large, .ratio = -2);
    run(0.5);
    assert_near(joint_state(large).speed, 12, 1e-5);
    assert_near(body_state(box).spin.z, -4.5, 1e-5);
}

static BrnJoint ride_a_hoop(BrnBody rider, double radius, BrnRiding riding) {
    BrnDVec3 points[13];
    for (int i = 0; i <= 12; i++)
        points[i] = brn_xy(radius * cos(i * M_PI / 6), radius * sin(i * M_PI / 6));
    return JOIN(BRN_JOINT_PATH, .body = rider, .points = points, .point_count = 13, .closed = true, .riding = riding);
}

static void a_rider_keeps_to_its_path_and_its_speed(void **state) {
    (void)state;
    for (int i = 0; i < 3; i++) {
        double m = i == 2 ? 100 : 1;
        start((BrnPhysicsDesc){.flat = i == 2, .rate = i ? 120 : 30});
        BrnBody rider =
            add((BrnBodyDesc){brn_sphere_collider(0.1 * m), .at.x = 2 * m, .velocity.y = 9 * m, .spin.z = 4.5});
        BrnJoint path = ride_a_hoop(rider, 2 * m, BRN_RIDE_FOLLOWING);
        assert_near(joint_state(path).length / m, 4 * M_PI, 1e-3);
        while (joint_state(path).position < 3 * joint_state(path).length) {
            assert_true(world.time < 8);
            run(1.0 / world.desc.rate);
            assert_near(length_of(body_state(rider).at) / m, 2, 0.005);
            assert_near(remainder(body_state(rider).angle - joint_state(path).position / (2 * m), 2 * M_PI), 0, 0.01);
        }
        double height = body_state(rider).at.y / m * (i == 2 ? -1 : 1);
        assert_near(joint_state(path).speed / m, sqrt(81 - 2 * G * height), i ? 0.1 : 0.5);
    }
    for (int riding = BRN_RIDE_FOLLOWING; riding <= BRN_RIDE_LOOSE; riding++) {
        start_weightless();
        BrnBody rider =
            add((BrnBodyDesc){.at.x = 2, .velocity.y = 2, .spin = {0, 3, riding == BRN_RIDE_LOOSE ? 7 : 1}});
        ride_a_hoop(rider, 2, (BrnRiding)riding);
        run(0.5);
        assert_near(length_of(body_state(rider).spin), ((double[]){1, sqrt(10), 0, sqrt(58)})[riding], 0.02);
    }
}

static void a_path_has_ends_and_moves_with_its_base(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody base = add((BrnBodyDesc){.mobility = BRN_BODY_KINEMATIC, .at.y = 9}), rider = ball_at(0, 0);
    BrnDVec3 points[] = {{0, 0, 0}, {1, -1, 0.5}, {2, -1.5, 0}, {3, -3, 0}};
    BrnJoint path = JOIN(BRN_JOINT_PATH, .body = rider, .base = base, .points = points, .point_count = 4);
    run(4);
    assert_near(apart(body_state(rider).at, points[3]), 0, 1e-4);
    assert_false(body_state(rider).awake);
    assert_true(brn_body_place(&world, base, brn_xyz(0, 9, 1), NONE));
    run(0.5);
    assert_near(apart(body_state(rider).at, brn_xyz(3, -3, 1)), 0, 1e-3);
    assert_true(brn_joint_set_motor(&world, path, (BrnMotor){BRN_MOTOR_POSITION, .position = 2, .hertz = 10}));
    run(1);
    assert_near(apart(body_state(rider).at, brn_joint_path_point(&world, path, 2)), 0, 0.005);
}

static void joined_bodies_collide_only_if_asked_and_wake_when_changed(void **state) {
    (void)state;
    for (int collide = 0; collide < 2; collide++) {
        start((BrnPhysicsDesc){0});
        BrnBody stop = add((BrnBodyDesc){.mobility = BRN_BODY_STATIC}), block = ball_at(0, 0.5);
        BrnJoint slider = JOIN(BRN_JOINT_SLIDER, .body = block, .base = stop, .axis.y = 1, .limit = brn_limit(-1, 1),
                               .collide = collide);
        run(3);
        assert_near(joint_state(slider).position, collide ? -0.3 : -1, 0.01);
        assert_true(brn_joint_set_motor(&world, slider, (BrnMotor){0}));
        assert_false(body_state(block).awake);
        assert_near(joint_state(slider).force.y, collide ? 0 : G, 1e-3);
        assert_true(brn_joint_set_motor(&world, slider, (BrnMotor){.speed = 4}));
        run(3);
        assert_near(joint_state(slider).position, 1, 1e-6);
        assert_false(body_state(block).awake);
        assert_true(brn_joint_remove(&world, slider));
        run(1);
        assert_near(body_state(block).at.y, 0.2, 0.01);
    }
}

/* In space its hinges say the same thing several times over. */
static void a_four_bar_linkage_goes_round(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody crank = ball_at(0, 0.5), coupler = ball_at(1.5, 1.5), rocker = ball_at(3, 1);
    BrnJoint joints[] = {JOIN(.body = crank, .motor.speed = 2 * M_PI), JOIN(.body = coupler, .base = crank, .at.y = 1),
                         JOIN(.body = rocker, .base = coupler, .at = {3, 2, 0}), JOIN(.body = rocker, .at.x = 3)};
    for (int frame = 0; frame < 40; frame++) {
        run(0.05);
        for (int i = 0; i < 4; i++)
            assert_near(gap_of(joints[i]), 0, 0.002);
    }
    assert_near(apart(body_state(rocker).at, brn_xy(3, 1)), 0, 0.02);
}

static void build_one_of_each(void) {
    start((BrnPhysicsDesc){0});
    BrnBody last = {0};
    BrnJoint joints[BRN_JOINT_PATH];
    for (int kind = 0; kind < BRN_JOINT_PATH; kind++) {
        BrnBody body = add((BrnBodyDesc){.at = {kind, 0, 0.1 * kind}, .spin = {1, 2, 3}});
        bool is_plain = kind == BRN_JOINT_WELD || kind == BRN_JOINT_SIX_AXIS;
        joints[kind] =
            JOIN((BrnJointKind)kind, .body = body, .base = last, .at = {kind - 0.2, 0, 0}, .base_at.x = kind - 0.8,
                 .over = {kind, 3, 0}, .base_over = {kind - 1, 3, 0}, .friction = is_plain ? 0 : 0.3,
                 .limit.low = is_plain ? 0 : -INFINITY, .limit.high = is_plain ? 0 : 9);
        last = body;
    }
    assert_true(
        brn_joint_aim(&world, joints[BRN_JOINT_BALL], brn_xyz(1, 0, 0), (BrnMotor){.mode = BRN_MOTOR_POSITION}));
    JOIN(BRN_JOINT_GEAR, .driver = joints[BRN_JOINT_HINGE], .follower = joints[BRN_JOINT_WHEEL], .ratio = 2);
    JOIN(BRN_JOINT_RACK, .driver = joints[BRN_JOINT_HINGE], .follower = joints[BRN_JOINT_SLIDER]);
    JOIN(.body = ball_at(0, -30), .at.y = -30, .motor.speed = 40);
    JOIN(.body = ball_at(0, -40), .at.y = -39, .break_force = 1);
    ride_a_hoop(ball_at(20, 0), 20, BRN_RIDE_ROLLING);
}

enum { JOINTS_OF_EACH = 15 };

static void read_joints(double readings[JOINTS_OF_EACH][5]) {
    BrnJoints joints = {0};
    assert_true(brn_physics_joints(&joints, &world, (BrnBody){0}));
    assert_int_equal(joints.count, JOINTS_OF_EACH);
    for (int i = 0; i < joints.count; i++) {
        BrnJointState s = joint_state(joints.items[i]);
        memcpy(readings[i], (double[]){s.position, s.at.y, s.force.y, s.effort, s.broken}, sizeof *readings);
    }
    brn_joints_free(&joints);
}

static void a_run_repeats_and_a_snapshot_carries_on_exactly(void **state) {
    (void)state;
    double first[JOINTS_OF_EACH][5], again[JOINTS_OF_EACH][5], captured[JOINTS_OF_EACH][5];
    BrnSnapshot snapshot = {0};
    build_one_of_each();
    run(0.5);
    read_joints(captured);
    assert_true(brn_physics_capture(&snapshot, &world));
    run(0.5);
    read_joints(first);
    build_one_of_each();
    run(1);
    read_joints(again);
    assert_memory_equal(first, again, sizeof first);
    assert_true(brn_physics_restore(&world, snapshot, (BrnAssetResolver){0}));
    read_joints(again);
    assert_memory_equal(captured, again, sizeof first);
    run(0.5);
    read_joints(again);
    assert_memory_equal(first, again, sizeof first);
    brn_snapshot_free(&snapshot);
}

static void bad_joints_are_refused_by_name(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody a = ball_at(0, 0), b = ball_at(1, 0), gone = ball_at(2, 0);
    BrnJoint hinge = JOIN(.body = a), slider = JOIN(BRN_JOINT_SLIDER, .body = b, .base = a), stale = JOIN(.body = gone);
    assert_true(brn_body_remove(&world, gone));
    assert_false(brn_joint_exists(&world, stale));
    assert_not_joined("brn_joint_add: body is missing", .base = a);
    assert_not_joined("base is stale", .body = a, .base = gone);
    assert_not_joined("the same", .body = a, .base = a);
    assert_not_joined("kind", (BrnJointKind)99, .body = a);
    assert_not_joined("at ", .body = a, .at.x = NAN);
    assert_not_joined("axis", .body = a, .axis.x = INFINITY);
    assert_not_joined("across", .body = a, .across.z = 2);
    assert_not_joined("limit.low", .body = a, .limit = brn_limit(1, -1));
    assert_not_joined("limit.low", .body = a, .limit.high = NAN);
    assert_not_joined("spring.hertz", .body = a, .spring.hertz = -1);
    assert_not_joined("motor.speed", .body = a, .motor.speed = NAN);
    assert_not_joined("BRN_MOTOR_POSITION", .body = a, .motor.position = 1);
    assert_not_joined("a weld", BRN_JOINT_WELD, .body = a, .motor.speed = 1);
    assert_not_joined("axes", BRN_JOINT_SIX_AXIS, .body = a, .friction = 1);
    assert_not_joined("needs a length", BRN_JOINT_ROD, .body = a);
    assert_not_joined("ratio", BRN_JOINT_PULLEY, .body = a, .over.y = 1, .ratio = -1);
    assert_not_joined("points", BRN_JOINT_PATH, .body = a, .point_count = 4);
    assert_not_joined("distinct", BRN_JOINT_PATH, .body = a, .points = (BrnDVec3[2]){{.x = 0}}, .point_count = 2);
    assert_not_joined("point", BRN_JOINT_PATH, .body = a, .points = (BrnDVec3[2]){{.x = NAN}}, .point_count = 2);
    assert_not_joined("follower must be a hinge", BRN_JOINT_GEAR, .driver = hinge, .follower = slider);
    assert_not_joined("same joint", BRN_JOINT_GEAR, .driver = hinge, .follower = hinge);
    assert_not_joined("driver is missing", BRN_JOINT_RACK, .driver = stale, .follower = slider);
    assert_refused(brn_joint_set_motor(&world, stale, (BrnMotor){0}), "brn_joint_set_motor");
    assert_refused(brn_joint_set_length(&world, hinge, 1), "a hinge has no length");
    assert_refused(brn_joint_set_axis(&world, hinge, BRN_ALONG_Y, (BrnJointAxis){.friction = 1}), "a hinge takes no");
    assert_refused(brn_joint_aim(&world, slider, NONE, (BrnMotor){.mode = BRN_MOTOR_POSITION}), "cannot be aimed");
    assert_refused(brn_joint_remove(&world, (BrnJoint){a.slot, a.generation}), "brn_joint_remove");
    assert_refused(brn_joint_add(NULL, (BrnJointDesc){0}).generation, "brn_joint_add");
    BrnJoints joints = {0};
    assert_true(brn_physics_joints(&joints, &world, a));
    assert_true(joints.count == 2 && joints.items[1].generation == slider.generation);
    assert_true(brn_physics_joints(&joints, &world, b) && joints.count == 1);
    brn_joints_free(&joints);

    start((BrnPhysicsDesc){.flat = true});
    a = ball_at(0, 0);
    assert_not_joined("flat world", .body = a, .axis.x = 1);
    assert_not_joined("flat world", BRN_JOINT_SLIDER, .body = a, .axis = {1, 0, 1});
    assert_not_joined("plane", BRN_JOINT_SIX_AXIS, .body = a, .axes[BRN_ALONG_Z].motor.speed = 1);
}

static void joints_that_cannot_be_met_stay_calm(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody torn = ball_at(0, 0), flung = ball_at(0, 5),
            post = add((BrnBodyDesc){.mobility = BRN_BODY_STATIC, .at.y = 9});
    JOIN(BRN_JOINT_ROD, .body = torn, .base_at.x = 2, .length = 1);
    JOIN(BRN_JOINT_ROD, .body = torn, .base_at.x = -2, .length = 1);
    BrnJoint hinge = JOIN(.body = flung, .at.y = 6);
    JOIN(.body = post, .motor.speed = 1);
    assert_true(brn_body_place(&world, flung, brn_xyz(40, 30, 20), brn_xyz(1, 2, 0)));
    for (int frame = 0; frame < 40; frame++) {
        run(0.05);
        assert_near(length_of(body_state(torn).at), 0, 0.5);
        assert_near(length_of(body_state(flung).velocity), 0, 10);
    }
    assert_near(gap_of(hinge), 0, 1e-3);
}

enum { TANGLED_BODIES = 7 };

/* A chain of any joints, with limits, and three more across it. */
static void tangle(uint64_t seed, BrnBody *bodies, BrnDVec3 *places) {
    BrnRandom random = {seed};
    start((BrnPhysicsDesc){.rate = 60});
    assert_true(brn_groups_collide(&world, NULL, NULL, false));
    for (int i = 1; i <= TANGLED_BODIES + 3; i++) {
        double r[8];
        for (int k = 0; k < 8; k++)
            r[k] = 2 * brn_random_unit(&random) - 1;
        int body = i <= TANGLED_BODIES ? i : i - 3, base = i <= TANGLED_BODIES ? i - 1 : i - TANGLED_BODIES - 1;
        if (i <= TANGLED_BODIES) {
            places[i] = brn_xyz(places[base].x + r[0], places[base].y + r[1], places[base].z + r[2]);
            bodies[i] = add((BrnBodyDesc){brn_box_collider(0.6, 0.2, 0.3), .at = places[i], .mass = exp(2 * r[3])});
        }
        BrnJointKind kind = (BrnJointKind)(2 + 2 * r[4]);
        JOIN(kind, .body = bodies[body], .base = bodies[base], .at = places[base], .axis = {r[5], r[6], r[7]},
             .limit = brn_limit(-0.4, 0.6));
    }
}

static void tangled_mechanisms_gain_no_energy(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 48; seed++) {
        BrnBody bodies[TANGLED_BODIES + 1] = {0};
        BrnDVec3 places[TANGLED_BODIES + 1] = {0};
        tangle(seed, bodies, places);
        for (int frame = 0; frame < 12; frame++) {
            run(0.1);
            double energy = 0, weight = 0;
            for (int i = 1; i <= TANGLED_BODIES; i++) {
                BrnBodyState body = body_state(bodies[i]);
                energy += body.mass * (G * (body.at.y - places[i].y) + pow(length_of(body.velocity), 2) / 2);
                weight += body.mass * G;
            }
            if (!(energy / weight < 0.02))
                fail_msg("tangle %d has gained enough energy to rise by %g", (int)seed, energy / weight);
        }
    }
}

RUN_TESTS(JOINT_TEST(tangled_mechanisms_gain_no_energy),
          JOINT_TEST(a_pendulum_has_its_period_on_every_joint_and_at_every_rate),
          JOINT_TEST(a_wide_swing_keeps_its_energy), JOINT_TEST(a_chain_with_a_heavy_end_does_not_stretch),
          JOINT_TEST(a_bridge_that_is_built_straight_sags_a_little_and_bears_a_load),
          JOINT_TEST(a_hub_of_many_joints_still_carries_them),
          JOINT_TEST(a_spring_rings_at_its_frequency_whatever_it_moves),
          JOINT_TEST(a_rod_holds_a_rope_pulls_and_a_spring_sags),
          JOINT_TEST(motors_reach_their_targets_within_their_strength), JOINT_TEST(limits_stop_give_and_bounce),
          JOINT_TEST(friction_slows_a_joint_evenly_and_holds_it), JOINT_TEST(a_cone_stops_what_a_ball_lets_by),
          JOINT_TEST(a_bone_twists_and_aims), JOINT_TEST(a_weld_carries_its_load_bends_and_breaks),
          JOINT_TEST(six_axes_lock_limit_and_drive_each_way), JOINT_TEST(a_cart_sags_on_its_wheels_and_drives),
          JOINT_TEST(a_pulley_is_atwoods_machine), JOINT_TEST(gears_and_racks_keep_their_ratio_without_drift),
          JOINT_TEST(a_rider_keeps_to_its_path_and_its_speed), JOINT_TEST(a_path_has_ends_and_moves_with_its_base),
          JOINT_TEST(joined_bodies_collide_only_if_asked_and_wake_when_changed),
          JOINT_TEST(a_four_bar_linkage_goes_round), JOINT_TEST(a_run_repeats_and_a_snapshot_carries_on_exactly),
          JOINT_TEST(bad_joints_are_refused_by_name), JOINT_TEST(joints_that_cannot_be_met_stay_calm))
