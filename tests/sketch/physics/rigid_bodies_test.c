/* Rigid bodies against the laws that they follow, and the world's clock, contacts, groups and queries. */
#include "sketch/physics/one_world.h"

#include <math.h>

#define G 9.8
#define NONE ((BrnDVec3){0})

static BrnBody add(BrnBodyDesc desc) {
    if (!desc.collider.kind)
        desc.collider = brn_box_collider(1, 1, 1);
    BrnBody body = brn_body_add(&world, desc);
    assert_true(brn_body_exists(&world, body));
    return body;
}

static int free_world(void **state) {
    brn_physics_free(&world);
    return expect_no_reports(state);
}
#define PHYSICS_TEST(name) cmocka_unit_test_teardown(name, free_world)

static void a_body_falls_by_gravity_lift_and_drag(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody stone = add((BrnBodyDesc){0}), balloon = add((BrnBodyDesc){.at.x = 5, .traits.lift = 2});
    BrnBody feather = add((BrnBodyDesc){.at.x = 10, .traits.drag = 7});
    run(2);
    assert_near(state_of(stone).velocity.y, -2 * G, 1e-9);
    assert_near(state_of(stone).at.y, -2 * G, 0.005 * 2 * G);
    assert_near(state_of(balloon).velocity.y, 2 * G, 1e-9);
    assert_near(state_of(feather).velocity.y, -G / 7, 0.05);
    assert_near(state_of(stone).mass, 1000, 1e-6);

    start((BrnPhysicsDesc){.flat = true});
    stone = add((BrnBodyDesc){.collider = brn_rect_collider(100, 200)});
    run(1);
    assert_near(state_of(stone).velocity.y, 980, 1e-6);
    assert_near(state_of(stone).mass, 2, 1e-9);
}

static BrnBodyState tumble(double frame, int frames) {
    start((BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    BrnBody last = {0};
    for (int i = 0; i < 8; i++)
        last = add((BrnBodyDesc){.at = {0.3 * i, 1 + 1.5 * i, 0.1 * i}, .turn = {0.1 * i, 0.3, 0.2}});
    for (int i = 0; i < frames; i++) {
        run(frame);
        if (frames > 200)
            brn_physics_cast(&world, (BrnQuery){.from.y = 20, .collider = brn_sphere_collider(2)});
    }
    assert_int_equal(world.steps, 360);
    return state_of(last);
}

static void the_result_does_not_depend_on_frames_or_queries(void **state) {
    (void)state;
    BrnBodyState once = tumble(3, 1), usual = tumble(1.0F / 60, 180), fast = tumble(1.0F / 144, 432);
    assert_memory_equal(&once.transform, &usual.transform, sizeof once.transform);
    assert_memory_equal(&once.transform, &fast.transform, sizeof once.transform);
    assert_true(once.at.y < 5);
}

static void poses_between_steps_are_blended(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.weightless = true, .rate = 10});
    BrnBody body = add((BrnBodyDesc){.velocity.x = 2, .spin.z = 1});
    for (int i = 1; i <= 40; i++) {
        run(0.013);
        assert_near(state_of(body).at.x, 0.026 * i, 1e-9);
        assert_near(state_of(body).angle, 0.013 * i, 1e-6);
    }
}

static void forces_give_the_same_speed_at_any_frame_rate(void **state) {
    (void)state;
    for (int frames = 30; frames <= 480; frames *= 4) {
        start((BrnPhysicsDesc){.weightless = true});
        BrnBody body = add((BrnBodyDesc){.mass = 6}), lever = add((BrnBodyDesc){.mass = 6, .at.y = 9});
        for (int i = 0; i < frames; i++) {
            assert_true(brn_body_force(&world, body, brn_xyz(12, 0, 0)));
            assert_true(brn_body_torque(&world, body, brn_xyz(0, 3, 0)));
            run(1.0 / frames);
        }
        assert_true(brn_body_force_at(&world, lever, brn_xyz(0, 0, 60), brn_xyz(0.5, 9, 0)));
        run(0.1);
        assert_near(state_of(body).velocity.x, 2, 1e-9);
        assert_near(state_of(body).spin.y, 3, 1e-6); /* Its inertia is m / 6. */
        assert_near(state_of(lever).spin.y, -3, 1e-6);
        assert_true(brn_body_impulse_at(&world, lever, brn_xyz(0, 0, -6), state_of(lever).center));
        assert_true(brn_body_set_mass(&world, lever, 2) && brn_body_impulse(&world, lever, brn_xyz(0, 0, 1)));
        assert_near(state_of(lever).velocity.z, 0.5, 1e-9);
    }
}

static void friction_stops_a_box_where_theory_says(void **state) {
    (void)state;
    for (int flat = 0; flat < 2; flat++) {
        start((BrnPhysicsDesc){.flat = flat, .units_per_meter = 1});
        brn_ground_add(&world, 0);
        double y = flat ? -0.5 : 0.5;
        BrnBody box = add((BrnBodyDesc){.at.y = y, .velocity.x = 5, .traits.friction = 0.18});
        BrnBody ice = add((BrnBodyDesc){.at = {10, y, 0}, .velocity.x = 5, .traits.friction = BRN_SLICK});
        run(5);
        assert_near(state_of(box).at.x, 25 / (2 * 0.3 * G), 0.09); /* 2% */
        assert_near(state_of(box).at.z, 0, 0.01);
        assert_false(state_of(box).awake);
        assert_near(state_of(ice).velocity.x, 5, 1e-6);
    }
}

static void a_ladder_that_friction_holds_does_not_creep(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    add((BrnBodyDesc){
        .collider = brn_box_collider(9, 9, 1), .at.z = 1.5, .mobility = BRN_BODY_STATIC, .traits.friction = BRN_SLICK});
    BrnBody ladder = add((BrnBodyDesc){
        .collider = brn_box_collider(0.5, 4, 0.1), .at = {0, 1.87, 0.17}, .turn.x = 0.4, .never_sleeps = true});
    run(2);
    double before = state_of(ladder).at.z;
    run(5);
    assert_near(state_of(ladder).at.z, before, 1e-3);
    assert_near(state_of(ladder).turn.x, 0.4, 0.02);
}

static void a_ball_comes_back_at_its_bounce(void **state) {
    (void)state;
    for (int i = 0; i < 12; i++) {
        start((BrnPhysicsDesc){.weightless = true});
        brn_ground_add(&world, 0);
        double speed = i < 6 ? 2 : 300;
        BrnBody ball = add((BrnBodyDesc){
            .collider = brn_sphere_collider(0.5), .at.y = 1 + 0.003 * i, .velocity.y = -speed, .traits.bounce = 0.8});
        run(1);
        assert_near(state_of(ball).velocity.y, 0.8 * speed, 0.01 * speed);
    }
}

static void a_tower_stands_sleeps_and_falls_when_its_foot_goes(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    BrnBody boxes[10];
    for (int i = 0; i < 10; i++)
        boxes[i] = add((BrnBodyDesc){.at = {0.02 * (i % 3), 0.5 + i, 0}});
    run(8);
    assert_near(state_of(boxes[9]).at.y, 9.5, 0.02);
    assert_near(state_of(boxes[9]).at.x, 0, 0.03);
    assert_false(state_of(boxes[9]).awake);
    assert_true(brn_bodies_touch(&world, boxes[8], boxes[9]));
    assert_true(brn_body_remove(&world, boxes[0]));
    run(0.6);
    assert_true(state_of(boxes[9]).at.y < 8.7);
}

static double pellet_reaches(BrnCollider pellet, double speed, bool discrete, bool flat, BrnMobility wall) {
    start((BrnPhysicsDesc){.weightless = true, .flat = flat, .units_per_meter = 1});
    BrnBody plate = add((BrnBodyDesc){.collider = brn_box_collider(0.04, 4, 4), .mobility = wall});
    BrnBody body = add((BrnBodyDesc){.collider = pellet, .at.x = -3.2, .velocity.x = speed, .discrete = discrete});
    run(0.3);
    return state_of(body).at.x - state_of(plate).at.x;
}

static void a_fast_pellet_does_not_tunnel(void **state) {
    (void)state;
    BrnCollider ball = brn_sphere_collider(0.05), ends[] = {ball, ball};
    ends[0].at.y = 0.1, ends[1].at.y = -0.1;
    BrnCollider pellets[] = {ball, brn_box_collider(0.05, 0.1, 0.1), brn_compound_collider(ends, 2)};
    double speeds[] = {20, 40, 97, 400, 3000};
    for (int i = 0; i < 60; i++)
        assert_true(pellet_reaches(pellets[i % 3], speeds[i / 3 % 5], false, i / 15 % 2,
                                   i / 30 ? BRN_BODY_DYNAMIC : BRN_BODY_STATIC) < 0);
    assert_true(pellet_reaches(ball, 40, true, false, BRN_BODY_STATIC) > 5);
}

static void speed_along_a_floor_or_in_a_flock_is_not_checked(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    BrnBody pucks[3];
    for (int i = 0; i < 3; i++)
        pucks[i] = add((BrnBodyDesc){.collider = brn_box_collider(0.1, 0.1, 0.1),
                                     .at = {0.15 * i, 0.05, 0},
                                     .velocity.x = 100,
                                     .traits.friction = BRN_SLICK});
    run(1);
    for (int i = 0; i < 3; i++)
        assert_near(state_of(pucks[i]).at.x, 100 + 0.15 * i, 1e-3);
}

static void a_kinematic_body_arrives_carries_and_stops(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody lift = add((BrnBodyDesc){.collider = brn_box_collider(9, 1, 9), .mobility = BRN_BODY_KINEMATIC});
    BrnBody load = add((BrnBodyDesc){.at.y = 1});
    run(3);
    assert_false(state_of(load).awake);
    assert_true(brn_body_move_to(&world, lift, brn_xyz(0, 2, 0), brn_xyz(0, 0.5, 0)));
    run(2);
    assert_near(state_of(load).at.y, 3, 0.02);
    run(1);
    assert_near(state_of(lift).at.y, 2, 1e-12);
    assert_near(state_of(lift).turn.y, 0.5, 1e-12);
    assert_true(brn_body_set_velocity(&world, lift, brn_xyz(1, 0, 0), NONE));
    run(2);
    assert_near(state_of(load).velocity.x, 1, 0.01);
    assert_true(brn_body_set_mobility(&world, lift, BRN_BODY_DYNAMIC));
    run(1);
    assert_near(state_of(load).velocity.y, -G, 0.2);
    assert_true(brn_body_set_mobility(&world, load, BRN_BODY_STATIC));
    assert_true(brn_body_place(&world, load, brn_xyz(7, 7, 7), NONE));
    run(1);
    assert_near(state_of(load).at.y, 7, 1e-12);
}

static void a_led_cart_keeps_its_load_at_any_frame_rate(void **state) {
    (void)state;
    for (int frames = 50; frames < 400; frames += 94) {
        start((BrnPhysicsDesc){0});
        BrnBody cart = add((BrnBodyDesc){.collider = brn_box_collider(9, 1, 9), .mobility = BRN_BODY_KINEMATIC});
        BrnBody load = add((BrnBodyDesc){.at.y = 1});
        double x = 0;
        for (int i = 1; i <= 2 * frames + 1; i++) {
            x = pow((double)i / frames, 2) / 2;
            assert_true(brn_body_move_to(&world, cart, brn_xyz(x, 0, 0), NONE));
            run(1.0 / frames);
            assert_near(state_of(cart).at.x, x, 1e-3);
        }
        assert_near(state_of(load).at.x, x, 0.002);
        run(0.1), run(0.1);
        assert_near(state_of(cart).at.x, x, 1e-12);
    }
}

static void a_paddle_does_not_pass_through_a_ball(void **state) {
    (void)state;
    for (int i = 0; i < 40; i++) {
        start((BrnPhysicsDesc){.flat = true, .weightless = true});
        BrnCollider blade = brn_rect_collider(800, 6);
        add((BrnBodyDesc){.collider = blade, .mobility = BRN_BODY_KINEMATIC, .angle = -1 - 0.01 * i, .spin.z = 40});
        BrnBody ball = add((BrnBodyDesc){.collider = brn_circle_collider(5), .at.x = 300});
        run(0.06);
        assert_true(state_of(ball).velocity.y > 5000);
    }
}

static void a_capsule_does_not_sink_into_an_edge(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    add((BrnBodyDesc){.collider = brn_cylinder_collider(0.5, 1), .mobility = BRN_BODY_STATIC, .turn.x = M_PI / 4});
    BrnBody capsule = add((BrnBodyDesc){
        .collider = brn_capsule_collider(0.1, 1), .at.y = 2, .turn.x = M_PI / 2, .locks = BRN_LOCK_TURNS});
    double lowest = INFINITY;
    for (int i = 0; i < 120; i++) {
        run(1.0 / 120);
        lowest = fmin(lowest, state_of(capsule).at.y);
    }
    assert_near(lowest, sqrt(0.5) + 0.1, 0.002);
}

static void locks_ballast_and_rolling_resistance_act(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    BrnBody locked = add((BrnBodyDesc){.at.y = 2, .angle = 0.5, .locks = BRN_LOCK_TURNS | BRN_LOCK_X});
    BrnCollider ball = brn_sphere_collider(0.5);
    BrnBody toy =
        add((BrnBodyDesc){.collider = ball, .at = {0, 0.5, 5}, .angle = 1, .ballast.y = -0.3, .spin_drag = 4});
    BrnBody free = add((BrnBodyDesc){.collider = ball, .at = {0, 0.5, 10}, .velocity.x = 2.8});
    BrnBody slowed = add((BrnBodyDesc){.collider = ball, .at = {0, 0.5, 15}, .velocity.x = 2.8, .rolling = 0.1});
    assert_true(brn_body_impulse(&world, locked, brn_xyz(9000, 0, 0)));
    run(6);
    assert_near(state_of(locked).angle, 0.5, 1e-9);
    assert_near(state_of(locked).at.x, 0, 1e-9);
    assert_near(state_of(toy).angle, 0, 0.1);
    assert_near(state_of(free).velocity.x, 2, 0.01); /* Five sevenths, once it rolls. */
    assert_near(state_of(slowed).velocity.x, 0, 0.05);
    assert_true(brn_body_set_locks(&world, locked, 0));
    run(2);
    assert_near(state_of(locked).at.y, 0.5, 0.01);
}

static void contacts_come_once_in_order_with_their_speed(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody ground = brn_ground_add(&world, 0);
    BrnCollider feet[] = {brn_box_collider(1, 1, 1), brn_box_collider(1, 1, 1)};
    feet[1].at.x = 2;
    BrnBody late = add((BrnBodyDesc){.at = {0, 5.5, 9}});
    BrnBody table = add((BrnBodyDesc){.collider = brn_compound_collider(feet, 2), .at.y = 2.5});
    BrnBody twin = add((BrnBodyDesc){.at = {0, 2.5, -9}});
    run(5);
    BrnContacts contacts = brn_physics_contacts(&world);
    assert_int_equal(contacts.count, 3);
    BrnBody order[] = {table, twin, late};
    for (int i = 0; i < 3; i++) {
        BrnContact contact = contacts.items[i];
        double fall = i < 2 ? 2 : 5;
        assert_true(contact.began && brn_same_body(contact.a, ground) && brn_same_body(contact.b, order[i]));
        assert_near(contact.speed, sqrt(2 * G * fall), 0.1);
        assert_near(contact.time, sqrt(2 * fall / G), 0.02);
        assert_near(contact.normal.y, 1, 1e-6);
    }
    BrnBodies on = {0};
    assert_true(brn_body_remove(&world, table) && brn_body_touching(&on, &world, ground));
    assert_true(on.count == 2 && brn_same_body(on.items[0], late) && brn_same_body(on.items[1], twin));
    run(0.1);
    contacts = brn_physics_contacts(&world);
    assert_true(contacts.count == 1 && !contacts.items[0].began && brn_same_body(contacts.items[0].b, table));
    assert_true(brn_physics_bodies(&on, &world) && on.count == 3);
    brn_bodies_free(&on);
}

static void a_sensor_sees_what_passes_and_what_sleeps(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    BrnBody gate = add((BrnBodyDesc){.at.y = 4, .sensor = true});
    BrnBody ball = add((BrnBodyDesc){.collider = brn_sphere_collider(0.2), .at.y = 6});
    BrnBody pellet = add((BrnBodyDesc){.collider = brn_sphere_collider(0.02), .at = {-4, 4, 0}, .velocity.x = 300});
    run(0.1);
    BrnContacts contacts = brn_physics_contacts(&world);
    assert_true(contacts.count == 2 && brn_same_body(contacts.items[0].b, pellet) && brn_body_remove(&world, pellet));
    run(0.9);
    contacts = brn_physics_contacts(&world);
    assert_true(contacts.count == 2 && contacts.items[0].began && !contacts.items[1].began && contacts.items[1].sensed);
    assert_near(state_of(ball).velocity.y, -G, 1e-9);
    run(4);
    assert_false(state_of(ball).awake);
    assert_true(brn_body_place(&world, gate, NONE, NONE));
    run(4);
    assert_true(!state_of(ball).awake && brn_bodies_touch(&world, gate, ball));
}

static void groups_that_are_kept_apart_pass_through(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    add((BrnBodyDesc){.collider = brn_box_collider(20, 1, 20), .mobility = BRN_BODY_STATIC, .traits.group = "sieve"});
    BrnBody sand = add((BrnBodyDesc){.at.y = 1, .traits = {.group = "sand", .name = "grain"}});
    BrnBody rock = add((BrnBodyDesc){.at = {3, 1, 0}});
    run(3);
    assert_true(brn_groups_collide(&world, "sand", "sieve", false));
    run(1);
    assert_true(state_of(sand).at.y < -3 && state_of(rock).at.y > 0.99);
    assert_false(
        brn_physics_cast(&world, (BrnQuery){.from = {9, 5, 0}, .to = {9, -5, 0}, .group = "sand"}).body.generation);
    assert_true(brn_body_set_traits(&world, rock, brn_body_traits(&world, sand)));
    run(1);
    assert_true(state_of(rock).at.y < -3 && brn_same_body(brn_physics_find(&world, "grain"), sand));
    assert_string_equal(brn_group_name(&world, 2), "sand");
    for (char name[] = "0"; !brn_group_name(&world, BRN_MAX_GROUPS - 1); name[0]++)
        assert_true(brn_groups_collide(&world, name, NULL, false));
    assert_refused(brn_groups_collide(&world, "one more", NULL, false), "64 groups");
}

static void queries_find_what_is_there(void **state) {
    (void)state;
    for (int flat = 0; flat < 2; flat++) {
        start((BrnPhysicsDesc){.flat = flat, .units_per_meter = 1});
        BrnBody far = add((BrnBodyDesc){.at.x = 8}), gate = add((BrnBodyDesc){.at.x = 2, .sensor = true});
        BrnBody near = add((BrnBodyDesc){.collider = brn_sphere_collider(1), .at.x = 5});
        BrnQuery ray = {.to.x = 20}, sweep = {.to.x = 20, .collider = brn_sphere_collider(0.25)};
        BrnBodyHit hit = brn_physics_cast(&world, ray);
        assert_true(brn_same_body(hit.body, near));
        assert_near(hit.distance, 4, 1e-6);
        assert_near(hit.normal.x, -1, 1e-6);
        assert_near(brn_physics_cast(&world, sweep).distance, 3.75, 2e-3);
        assert_near(brn_physics_cast(&world, sweep).point.x, 4, 2e-3);
        sweep.from.y = sweep.to.y = ray.from.y = ray.to.y = 1.1;
        assert_true(brn_physics_cast(&world, sweep).body.generation && !brn_physics_cast(&world, ray).body.generation);

        BrnBodyHits hits = {0};
        assert_true(brn_physics_cast_all(
            &hits, &world, (BrnQuery){.to.x = 20, .ignored = &near, .ignored_count = 1, .sees_sensors = true}));
        assert_true(hits.count == 2 && brn_same_body(hits.items[0].body, gate));
        assert_near(hits.items[1].point.x, 7.5, 1e-6);
        brn_body_hits_free(&hits);

        BrnBodies found = {0};
        assert_true(brn_physics_overlaps(&found, &world, (BrnQuery){.from = {5.6, 0.6, 0}}) && found.count == 1);
        assert_true(brn_physics_overlaps(&found, &world, (BrnQuery){.from = {5.8, 0.8, 0}}) && found.count == 0);
        BrnQuery bar = {.from.x = 6.75, .collider = brn_box_collider(1.6, 0.1, 0.1)};
        assert_true(brn_physics_overlaps(&found, &world, bar) && found.count == 2 &&
                    brn_same_body(found.items[0], far));
        bar.collider.turn.z = M_PI / 2;
        assert_true(brn_physics_overlaps(&found, &world, bar) && found.count == 0);
        brn_bodies_free(&found);
    }
}

static void bad_numbers_and_stale_handles_are_refused(void **state) {
    (void)state;
    assert_refused(brn_physics_step(&world, 1), "brn_physics_step: the world is not started");
    assert_refused(brn_physics_start(&world, (BrnPhysicsDesc){.gravity.x = NAN}), "gravity is NaN");
    assert_refused(brn_physics_start(&world, (BrnPhysicsDesc){.rate = -1}), "rate must be");
    start((BrnPhysicsDesc){.flat = true});
    BrnCollider ball = brn_circle_collider(10);
    assert_refused(brn_body_add(&world, (BrnBodyDesc){.collider = ball, .at.y = NAN}).generation,
                   "brn_body_add: at is NaN");
    assert_refused(brn_body_add(&world, (BrnBodyDesc){.collider = ball, .at.z = 1}).generation, "a z of 0");
    assert_refused(brn_body_add(&world, (BrnBodyDesc){.collider = ball, .mass = -1}).generation, "mass must be");
    assert_refused(brn_body_add(&world, (BrnBodyDesc){.collider = ball, .density = 1e-300}).generation, "the mass is");
    assert_refused(brn_body_add(&world, (BrnBodyDesc){.collider = brn_circle_collider(0)}).generation, "radius");
    assert_refused(brn_body_add(&world, (BrnBodyDesc){.collider = ball, .traits.bounce = NAN}).generation, "bounce");
    BrnBody body = add((BrnBodyDesc){.collider = ball, .mass = 1e-12});
    assert_refused(brn_body_set_mass(&world, body, 0), "the mass is 0 kg");
    assert_refused(brn_body_force(&world, body, brn_xy(INFINITY, 0)), "force is NaN");
    assert_refused(brn_body_move_to(&world, body, NONE, NONE), "not kinematic");
    assert_refused(brn_physics_step(&world, NAN), "seconds must be");
    assert_true(brn_body_impulse(&world, body, brn_xy(1e14, 0)));
    assert_refused(brn_physics_step(&world, 0.1), "overflowed");
    assert_near(state_of(body).at.x, 0, 0);

    assert_true(brn_hand_hold(&world, body, NONE) && brn_body_remove(&world, body));
    BrnBody heir = add((BrnBodyDesc){.collider = ball});
    assert_int_equal(heir.slot, body.slot);
    run(0.1);
    assert_refused(brn_body_wake(&world, body), "stale");
    assert_refused(brn_body_remove(&world, (BrnBody){0}), "zero");
    assert_refused(brn_body_wake(&world, (BrnBody){UINT32_MAX, 7}), "stale");
    brn_physics_free(&world);
    start((BrnPhysicsDesc){0});
    for (int i = 0; i < 20; i++) {
        assert_false(brn_body_exists(&world, heir));
        assert_true(brn_body_remove(&world, add((BrnBodyDesc){0})));
    }
    world.desc.flat = true;
    assert_refused(brn_physics_step(&world, 1), "cannot change");
}

static void hold_button(BrnSketch *s, int bits, float x, float y) {
    s->keys[BRN_MOUSE_LEFT] = (uint8_t)bits;
    s->mouse = s->pressed_at = (BrnPointer){x, y, 1};
}

enum { UP = 0, DOWN = 1, PRESSED = 3 };

static void the_mouse_drags_a_body_that_draws_itself(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.flat = true, .weightless = true});
    brn_walls_add(&world, (BrnRect){0, 0, 100, 100}, false);
    BrnBody body = add((BrnBodyDesc){.collider = brn_rect_collider(20, 10), .at = {20, 20, 0}, .angle = 0.5});
    BrnSketch *s = fresh(BLACK);
    brn_scale(s, 2, 2);
    hold_button(s, PRESSED, 40, 40);
    assert_true(brn_same_body(brn_physics_grab(s, &world), body));
    hold_button(s, DOWN, 140, 100);
    brn_physics_grab(s, &world);
    run(2);
    s->dt = 10, s->time = 0;
    assert_true(brn_physics_update(s, &world) && world.steps == 240);
    s->time = 10;
    assert_true(brn_physics_update(s, &world));
    assert_int_equal(world.steps, 240 + 8);
    assert_near(state_of(body).at.x, 70, 0.01);
    hold_button(s, UP, 0, 0);
    assert_false(brn_physics_grab(s, &world).generation);
    brn_seamless(s, false);
    brn_physics_draw(s, &world);
    assert_near(total_light(), 800, 4);
    assert_near(read_light()->at[108][155][0], 1, 0.01); /* It is turned clockwise. */

    start((BrnPhysicsDesc){.weightless = true});
    body = add((BrnBodyDesc){.at.x = -3, .traits.color = brn_rgba(1, 0, 0, 1)});
    s = fresh(BLACK);
    brn_camera(s, (BrnCamera){.eye.z = 10, .ortho_height = 10});
    hold_button(s, PRESSED, 40, 100);
    assert_true(brn_same_body(brn_physics_grab(s, &world), body));
    hold_button(s, DOWN, 140, 60);
    brn_physics_grab(s, &world);
    hold_button(s, UP, 0, 0);
    run(3);
    brn_unlit(s, true);
    brn_body_draw(s, &world, body);
    brn_body_transform(s, &world, body);
    brn_translate3(s, 0, 0, 2);
    brn_sphere(s, 0.1F);
    const Light *light = read_light();
    BrnDVec3 held = state_of(body).at, facing = state_of(body).transform.z;
    assert_near(held.x + facing.x / 2, 2, 1e-3);
    assert_near(held.y + facing.y / 2, 2, 1e-3);
    const float *pixel = light->at[(int)(100 - 20 * held.y)][(int)(100 + 20 * held.x)];
    assert_true(pixel[0] > 0.99F && light->at[100][40][0] == 0);
    assert_true(light->at[(int)(100 - 20 * (held.y + 2 * facing.y))][(int)(100 + 20 * (held.x + 2 * facing.x))][1] >
                0.5F);
}

RUN_TESTS(
    PHYSICS_TEST(a_body_falls_by_gravity_lift_and_drag), PHYSICS_TEST(the_result_does_not_depend_on_frames_or_queries),
    PHYSICS_TEST(poses_between_steps_are_blended), PHYSICS_TEST(forces_give_the_same_speed_at_any_frame_rate),
    PHYSICS_TEST(friction_stops_a_box_where_theory_says), PHYSICS_TEST(a_ladder_that_friction_holds_does_not_creep),
    PHYSICS_TEST(a_ball_comes_back_at_its_bounce), PHYSICS_TEST(a_tower_stands_sleeps_and_falls_when_its_foot_goes),
    PHYSICS_TEST(a_fast_pellet_does_not_tunnel), PHYSICS_TEST(speed_along_a_floor_or_in_a_flock_is_not_checked),
    PHYSICS_TEST(a_kinematic_body_arrives_carries_and_stops), PHYSICS_TEST(a_led_cart_keeps_its_load_at_any_frame_rate),
    PHYSICS_TEST(a_paddle_does_not_pass_through_a_ball), PHYSICS_TEST(a_capsule_does_not_sink_into_an_edge),
    PHYSICS_TEST(locks_ballast_and_rolling_resistance_act), PHYSICS_TEST(contacts_come_once_in_order_with_their_speed),
    PHYSICS_TEST(a_sensor_sees_what_passes_and_what_sleeps), PHYSICS_TEST(groups_that_are_kept_apart_pass_through),
    PHYSICS_TEST(queries_find_what_is_there), PHYSICS_TEST(bad_numbers_and_stale_handles_are_refused),
    PHYSICS_TEST(the_mouse_drags_a_body_that_draws_itself))
