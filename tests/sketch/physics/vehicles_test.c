#include "sketch/support/canvas.h"

#include <math.h>

static BrnPhysics world;

static BrnVehicleDesc car(void) { return brn_vehicle_of_size(BRN_VEHICLE_WHEELED, brn_xyz(1.8, 0.6, 4), 0); }
static BrnVehicleDesc tank(void) { return brn_vehicle_of_size(BRN_VEHICLE_TRACKED, brn_xyz(2.2, 0.8, 4.5), 0); }
static BrnVehicleDesc bike(void) { return brn_vehicle_of_size(BRN_VEHICLE_TWO_WHEELED, brn_xyz(0.3, 0.5, 1.6), 0); }

static BrnBody start_in(BrnPhysicsDesc physics, BrnVehicleDesc desc) {
    assert_true(brn_physics_start(&world, physics));
    brn_ground_add(&world, 0);
    BrnBody vehicle = brn_vehicle_add(&world, desc);
    assert_true(brn_body_exists(&world, vehicle));
    return vehicle;
}

static BrnBody start(BrnVehicleDesc desc) { return start_in((BrnPhysicsDesc){.rate = 60}, desc); }

static BrnBodyState drive(BrnBody vehicle, BrnControls controls, double seconds) {
    assert_true(brn_vehicle_drive(&world, vehicle, controls));
    assert_true(brn_physics_step(&world, seconds));
    return brn_body_state(&world, vehicle);
}

static BrnVehicleDesc moving(BrnVehicleDesc desc, double speed) {
    desc.body.velocity.z = speed;
    return desc;
}

static void springs_sag_as_their_hertz_predicts(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        double hertz = i % 2 ? 3 : 1.5;
        BrnVehicleDesc desc = {.body = {.collider = brn_box_collider(1.8, 0.6, 4), .at.y = 0.85}, .wheel_count = 4};
        for (int j = 0; j < 4; j++) /* In no order, and with more weight on the front. */
            desc.wheels[j] = (BrnWheel){.at = {j < 2 ? 1 : -1, -0.5, j % 2 ? 1 : -1.5}, .hertz = i % 2 ? hertz : 0};
        BrnBody vehicle = start_in((BrnPhysicsDesc){.rate = i < 2 ? 30 : 240}, desc);
        double sag = 9.8 / pow(2 * M_PI * hertz, 2);
        assert_near(drive(vehicle, (BrnControls){0}, 1.5).at.y, 0.85 - sag, 0.02 * sag);
        for (int j = 0; j < 4; j++) {
            BrnWheelState wheel = brn_wheel_state(&world, vehicle, j);
            assert_near(wheel.compression, sag, 0.02 * sag);
            assert_near(wheel.load, 1500 * 9.8 * (j % 2 ? 0.3 : 0.2), 50);
            assert_near(wheel.transform.translation.y, 0.35, 2e-3);
            assert_near(wheel.transform.y.x, 1, 1e-6);
            assert_int_equal(wheel.axle, !(j % 2));
            assert_true(wheel.driven == !(j % 2));
        }
    }
}

static void a_bump_stop_ends_the_travel(void **state) {
    (void)state;
    BrnVehicleDesc desc = car();
    desc.body.at.y += 2;
    for (int i = 0; i < 4; i++)
        desc.wheels[i].travel = 0.15;
    BrnBody vehicle = start(desc);
    drive(vehicle, (BrnControls){0}, 0.1);
    assert_int_equal(brn_vehicle_state(&world, vehicle).wheels_down, 0);
    double lowest = INFINITY;
    for (int i = 0; i < 60; i++)
        lowest = fmin(lowest, drive(vehicle, (BrnControls){0}, 1.0 / 60).at.y);
    assert_near(lowest, desc.wheels[0].radius - desc.wheels[0].at.y - 0.15, 0.01);
}

static void it_changes_up_to_its_top_speed_and_no_further(void **state) {
    (void)state;
    for (int slow = 0; slow < 2; slow++) {
        BrnVehicleDesc desc = car();
        desc.handling = (BrnHandling){.top_speed = slow ? 12 : 0};
        BrnBody vehicle = start_in((BrnPhysicsDesc){.rate = 30}, desc);
        double top = slow ? 12 : 30, fastest = 0;
        for (int i = 0; i < 28; i++)
            fastest = fmax(fastest, drive(vehicle, (BrnControls){.throttle = 1}, 0.5).velocity.z);
        assert_near(fastest, 0.99 * top, 0.01 * top);
        BrnVehicleState now = brn_vehicle_state(&world, vehicle);
        assert_int_equal(now.gear, 5);
        assert_near(now.rpm, 6000, 120);
        assert_near(brn_wheel_state(&world, vehicle, 0).spin * desc.wheels[0].radius, now.speed, 0.1);
    }
}

static void torque_and_gears_give_the_thrust(void **state) {
    (void)state;
    BrnVehicleDesc desc = moving(car(), 19.5);
    desc.handling = (BrnHandling){.torque = 100, .gears = 1};
    double gained = drive(start(desc), (BrnControls){.throttle = 1}, 1).velocity.z - 19.5;
    assert_near(gained, (100 * 200 * M_PI / 30 / desc.body.mass - 0.012 * 9.8) / 1.04, 0.06);
}

static void the_driven_axle_decides_on_slick_front_tires(void **state) {
    (void)state;
    double gone[2];
    for (int front = 0; front < 2; front++) {
        BrnBody vehicle = start(car());
        for (int i = 0; i < 4; i++) {
            BrnWheel wheel = brn_wheel_state(&world, vehicle, i).wheel;
            wheel.driven = (wheel.at.z > 0) == front;
            wheel.grip = wheel.at.z > 0 ? 0.2 : 0;
            assert_true(brn_vehicle_set_wheel(&world, vehicle, i, wheel));
        }
        gone[front] = drive(vehicle, (BrnControls){.throttle = 1}, 2).at.z;
    }
    assert_true(gone[1] > 0.5 && gone[0] > 4 * gone[1]);
}

static void brakes_stop_it_and_reverse_goes_through_a_stop(void **state) {
    (void)state;
    assert_true(drive(start(moving(car(), 20)), (BrnControls){0}, 3).at.z > 50);
    for (int unaided = 0; unaided < 2; unaided++) {
        BrnBody vehicle = start(moving(car(), 20));
        assert_true(brn_vehicle_set_handling(&world, vehicle, (BrnHandling){.unaided = unaided}));
        drive(vehicle, (BrnControls){.brake = 1}, 1);
        assert_true((brn_wheel_state(&world, vehicle, 0).spin == 0) == unaided);
        assert_near(drive(vehicle, (BrnControls){.brake = 1}, 2).at.z, 400 / (2 * 9.8 * 1.1 * (unaided ? 0.8 : 0.85)),
                    1.5);
    }
    BrnBody vehicle = start(moving(car(), 10));
    drive(vehicle, (BrnControls){.hand_brake = 1}, 0.5);
    assert_true(brn_wheel_state(&world, vehicle, 0).spin > 10 && brn_wheel_state(&world, vehicle, 0).skid < 1);
    assert_true(brn_wheel_state(&world, vehicle, 3).spin == 0 && brn_wheel_state(&world, vehicle, 3).skid > 1);
    assert_true(drive(vehicle, (BrnControls){.throttle = -1}, 2.5).velocity.z < -3);
    assert_int_equal(brn_vehicle_state(&world, vehicle).gear, -1);
}

static void parked_on_a_slope_it_does_not_creep(void **state) {
    (void)state;
    for (int i = 0; i < 3; i++) {
        BrnVehicleDesc desc = i == 2 ? tank() : car();
        desc.body.never_sleeps = true;
        BrnBody vehicle = start_in((BrnPhysicsDesc){.rate = 60, .gravity = {1.5, -9.4, 2.4}}, desc);
        BrnControls held = {.brake = i == 0, .hand_brake = i > 0};
        BrnDVec3 before = drive(vehicle, held, 2).at, now = drive(vehicle, held, 2).at;
        assert_near(hypot(now.x - before.x, now.z - before.z), 0, 1e-3);
        assert_true(drive(vehicle, (BrnControls){0}, 1).at.z > now.z + 0.4);
    }
}

static void it_turns_about_the_center_that_its_wheels_point_at(void **state) {
    (void)state;
    BrnVehicleDesc desc = car();
    desc.handling.top_speed = 2;
    desc.handling.gears = 1;
    BrnBody vehicle = start(desc);
    BrnBodyState now = drive(vehicle, (BrnControls){.throttle = 1, .steer = 1}, 2);
    double radius = 2.56 / tan(0.55);
    assert_near(brn_vehicle_state(&world, vehicle).speed / -now.spin.y, radius, 0.03 * radius);
    assert_near(tan(brn_wheel_state(&world, vehicle, 0).steer), 2.56 / (radius + 0.9), 1e-6);
    assert_near(tan(brn_wheel_state(&world, vehicle, 1).steer), 2.56 / (radius - 0.9), 1e-6);
}

static void bars_lessen_its_roll(void **state) {
    (void)state;
    double leans[2];
    for (int i = 0; i < 2; i++) {
        BrnVehicleDesc desc = car();
        desc.handling.anti_roll = i ? 1 : -1;
        leans[i] =
            drive(start_in((BrnPhysicsDesc){.rate = 60, .gravity = {2, -9.8, 0}}, desc), (BrnControls){0}, 2).angle;
    }
    assert_near(leans[0] / leans[1], 3, 0.25);
}

static void it_presses_and_kicks_a_ground_that_can_move(void **state) {
    (void)state;
    BrnVehicleDesc desc = car();
    desc.body.at.y += 10;
    BrnBody vehicle = start(desc);
    BrnBody raft = brn_body_add(&world, (BrnBodyDesc){.collider = brn_box_collider(6, 1, 30),
                                                      .at.y = 9.5,
                                                      .mass = desc.body.mass,
                                                      .locks = BRN_LOCK_TURNS,
                                                      .traits.lift = 2});
    BrnBodyState now = drive(vehicle, (BrnControls){.throttle = 1}, 1), under = brn_body_state(&world, raft);
    assert_true(now.velocity.z > 2);
    assert_near(under.velocity.z, -now.velocity.z, 1e-6);
    assert_near(under.velocity.y, 0, 0.05);
    brn_body_remove(&world, raft);
    assert_true(drive(vehicle, (BrnControls){0}, 0.5).velocity.y < -4);
}

static void it_sleeps_until_its_ground_moves(void **state) {
    (void)state;
    BrnVehicleDesc desc = car();
    desc.body.at.y += 1;
    BrnBody vehicle = start(desc);
    BrnBody deck = brn_body_add(
        &world, (BrnBodyDesc){.collider = brn_box_collider(6, 1, 9), .mobility = BRN_BODY_KINEMATIC, .at.y = 0.5});
    assert_false(drive(vehicle, (BrnControls){.brake = 1}, 4).awake);
    brn_body_place(&world, deck, brn_xyz(0, 0.4, 0), brn_xyz(0, 0, 0));
    assert_near(drive(vehicle, (BrnControls){.brake = 1}, 4).at.y, desc.body.at.y - 0.1, 5e-3);
    brn_body_set_velocity(&world, deck, brn_xyz(1, 0, 2), brn_xyz(0, 0, 0));
    assert_near(drive(vehicle, (BrnControls){.brake = 1}, 2).velocity.z, 2, 0.01);
    assert_near(brn_vehicle_state(&world, vehicle).speed, 0, 0.01);
}

static void swept_wheels_bridge_a_gap_that_rays_fall_into(void **state) {
    (void)state;
    for (int swept = 0; swept < 2; swept++) {
        BrnVehicleDesc desc = car();
        desc.body.at.y += 1;
        desc.handling.swept = swept;
        BrnBody vehicle = start(desc);
        for (int side = -1; side <= 1; side += 2)
            brn_body_add(&world, (BrnBodyDesc){.collider = brn_box_collider(6, 1, 6),
                                               .mobility = BRN_BODY_STATIC,
                                               .at = {0, 0.5, 1.28 + side * 3.05}});
        drive(vehicle, (BrnControls){.brake = 1}, 0.05);
        assert_int_equal(brn_vehicle_state(&world, vehicle).wheels_down, swept ? 4 : 2);
    }
}

static void a_tank_pivots_within_its_length(void **state) {
    (void)state;
    BrnBody vehicle = start(tank());
    double turned = 0;
    for (int i = 0; i < 20; i++) {
        BrnBodyState now = drive(vehicle, (BrnControls){.throttle = 1, .steer = 1}, 0.25);
        turned -= now.spin.y / 4;
        assert_true(hypot(now.at.x, now.at.z) < 1);
    }
    assert_true(turned > 2 * M_PI);
    assert_near(brn_wheel_state(&world, vehicle, 0).spin, -brn_wheel_state(&world, vehicle, 1).spin, 1e-9);
    drive(vehicle, (BrnControls){.throttle = 1, .steer = 0.5}, 0.5);
    assert_true(brn_wheel_state(&world, vehicle, 0).spin > 1 && brn_wheel_state(&world, vehicle, 1).spin == 0);
    BrnBodyState straight = drive(start(tank()), (BrnControls){.throttle = 1}, 5);
    assert_near(straight.velocity.z, 13.8, 0.2);
    assert_near(straight.at.x, 0, 0.5);
}

static void a_rider_rights_a_bike_and_leans_it_into_turns(void **state) {
    (void)state;
    BrnVehicleDesc desc = bike();
    desc.body.angle = 0.3;
    desc.handling.unbalanced = true;
    BrnBody vehicle = start(desc);
    drive(vehicle, (BrnControls){.throttle = 0.2}, 1.5);
    assert_true(brn_vehicle_state(&world, vehicle).lean > 1);

    desc.handling.unbalanced = false;
    desc.handling.top_speed = 12;
    vehicle = start(desc);
    assert_near(brn_wheel_state(&world, vehicle, 0).wheel.rake, M_PI / 6, 1e-9);
    drive(vehicle, (BrnControls){.throttle = 1}, 2);
    assert_near(brn_vehicle_state(&world, vehicle).lean, 0, 0.01);
    BrnBodyState now = drive(vehicle, (BrnControls){.throttle = 1, .steer = 0.7}, 4);
    BrnVehicleState ride = brn_vehicle_state(&world, vehicle);
    assert_true(ride.lean > 0.4);
    assert_near(ride.lean, atan(-now.spin.y * ride.speed / 9.8), 0.08);
}

static void each_kind_finds_its_way_at_any_size_and_in_any_units(void **state) {
    (void)state;
    const BrnDVec3 sizes[] = {{1.8, 0.6, 4}, {2.2, 0.8, 4.5}, {0.3, 0.5, 1.6}};
    for (int i = 0; i < 6; i++) {
        double meter = i < 3 ? 1 : 100, scale = i < 3 ? 1 : 20, nearest = INFINITY;
        BrnDVec3 size = sizes[i % 3], goal = {15 * scale, 0, 8 * scale};
        BrnBody vehicle = start_in((BrnPhysicsDesc){.rate = 60, .units_per_meter = meter},
                                   brn_vehicle_of_size((BrnVehicleKind)(i % 3),
                                                       brn_xyz(size.x * scale, size.y * scale, size.z * scale), meter));
        for (int j = 0; j < 300 && nearest > scale; j++) {
            BrnControls controls = {.throttle = 0.4, .steer = brn_vehicle_steer_toward(&world, vehicle, goal)};
            BrnDVec3 at = drive(vehicle, controls, 1.0 / 30).at;
            nearest = fmin(nearest, hypot(at.x - goal.x, at.z - goal.z));
        }
        assert_near(nearest / scale, 0, 1);
    }
}

static void it_repeats_and_is_restored_under_full_throttle(void **state) {
    (void)state;
    BrnVehicleDesc descs[] = {car(), tank(), bike()};
    BrnControls controls = {.throttle = 1, .steer = 0.2};
    BrnSnapshot snapshot = {0};
    for (int i = 0; i < 3; i++) {
        BrnBody vehicle = start(descs[i]);
        drive(vehicle, controls, 1);
        assert_true(brn_physics_capture(&snapshot, &world));
        BrnDVec3 first = drive(vehicle, controls, 2).at;
        assert_true(brn_physics_restore(&world, snapshot, (BrnAssetResolver){0}));
        assert_true(brn_physics_step(&world, 2));
        BrnDVec3 restored = brn_body_state(&world, vehicle).at;
        assert_true(hypot(first.x, first.z) > 5);
        assert_near(hypot(restored.x - first.x, restored.z - first.z), 0, 1e-6);
        BrnDVec3 again = drive(start(descs[i]), controls, 3).at;
        assert_memory_equal(&again, &first, sizeof first);
    }
    brn_snapshot_free(&snapshot);
}

static void refused(bool passed, const char *words) {
    assert_false(passed);
    assert_non_null(strstr(brn_problem()->message, words));
}

#define REFUSED_WITH(made, change, words)                                                                              \
    do {                                                                                                               \
        BrnVehicleDesc desc = (made);                                                                                  \
        (change);                                                                                                      \
        refused(brn_vehicle_add(&world, desc).generation, words);                                                      \
    } while (0)

static void bad_arguments_are_named(void **state) {
    (void)state;
    BrnBody vehicle = start(car());
    REFUSED_WITH(car(), desc.wheel_count = 17, "brn_vehicle_add: wheel_count");
    REFUSED_WITH(car(), desc.wheels[2].hertz = NAN, "wheel.hertz");
    REFUSED_WITH(car(), desc.handling.top_speed = -1, "handling.top_speed");
    REFUSED_WITH(car(), desc.body.mobility = BRN_BODY_STATIC, "dynamic");
    REFUSED_WITH(car(), desc.kind = BRN_VEHICLE_TWO_WHEELED, "must be 2");
    REFUSED_WITH(bike(), desc.kind = BRN_VEHICLE_TRACKED, "both sides");
    BrnBodies bodies = {0};
    assert_true(brn_physics_bodies(&bodies, &world));
    assert_int_equal(bodies.count, 2);
    refused(brn_vehicle_state(&world, bodies.items[0]).gear, "not a vehicle");
    brn_bodies_free(&bodies);
    refused(brn_vehicle_of_size(BRN_VEHICLE_WHEELED, brn_xyz(1, 0, 1), 0).wheel_count, "size.y");
    refused(brn_vehicle_drive(&world, vehicle, (BrnControls){.steer = NAN}), "controls.steer");
    refused(brn_vehicle_set_wheel(&world, vehicle, 4, (BrnWheel){0}), "index");
    refused(brn_vehicle_set_handling(&world, vehicle, (BrnHandling){.gears = 13}), "gears");
    brn_body_remove(&world, vehicle);
    refused(brn_vehicle_drive(&world, vehicle, (BrnControls){0}), "stale");
    assert_true(brn_physics_start(&world, (BrnPhysicsDesc){.flat = true}));
    refused(brn_vehicle_add(&world, car()).generation, "needs a space");
    brn_physics_free(&world);
}

RUN_TESTS(TEST(springs_sag_as_their_hertz_predicts), TEST(a_bump_stop_ends_the_travel),
          TEST(it_changes_up_to_its_top_speed_and_no_further), TEST(torque_and_gears_give_the_thrust),
          TEST(the_driven_axle_decides_on_slick_front_tires), TEST(brakes_stop_it_and_reverse_goes_through_a_stop),
          TEST(parked_on_a_slope_it_does_not_creep), TEST(it_turns_about_the_center_that_its_wheels_point_at),
          TEST(bars_lessen_its_roll), TEST(it_presses_and_kicks_a_ground_that_can_move),
          TEST(it_sleeps_until_its_ground_moves), TEST(swept_wheels_bridge_a_gap_that_rays_fall_into),
          TEST(a_tank_pivots_within_its_length), TEST(a_rider_rights_a_bike_and_leans_it_into_turns),
          TEST(each_kind_finds_its_way_at_any_size_and_in_any_units),
          TEST(it_repeats_and_is_restored_under_full_throttle), TEST(bad_arguments_are_named))
