#include "sketch/physics/one_world.h"

#include <math.h>

#define NOWHERE ((BrnDVec3){0, 0, 0})

static BrnWaterId start_with(BrnPhysicsDesc physics, BrnWaterDesc water) {
    assert_true(brn_physics_start(&world, physics));
    BrnWaterId added = brn_water_add(&world, water);
    assert_true(added.generation);
    return added;
}

static BrnWaterId start_space(BrnWaterDesc water) { return start_with((BrnPhysicsDesc){.rate = 60}, water); }

static BrnBody add(BrnCollider collider, double density, double x, double y) {
    BrnBody body = brn_body_add(&world, (BrnBodyDesc){collider, .at = {x, y, 0}, .density = density});
    assert_true(body.generation);
    return body;
}

static BrnBody add_slab(double density, double x, double y) { return add(brn_box_collider(2, 0.5, 2), density, x, y); }

static void the_submerged_share_is_the_density(void **state) {
    (void)state;
    for (int flat = 0; flat < 2; flat++) {
        double m = flat ? 100 : 1;
        start_with((BrnPhysicsDesc){.flat = flat, .rate = 60}, (BrnWaterDesc){.level = 3 * m});
        BrnCollider parts[] = {brn_box_collider(1.2 * m, 0.3 * m, 0.8 * m),
                               brn_placed_collider(brn_sphere_collider(0.25 * m), brn_xy(0.85 * m, 0), NOWHERE)};
        BrnCollider shapes[] = {brn_box_collider(2 * m, 0.5 * m, 2 * m), brn_sphere_collider(0.5 * m),
                                brn_compound_collider(parts, 2)};
        BrnBody bodies[15];
        for (int i = 0; i < 15; i++)
            bodies[i] = add(shapes[i % 3], 0.1 + 0.2 * (i % 5), 4 * m * i, 3 * m);
        run(16);
        for (int i = 0; i < 15; i++) {
            double density = 0.1 + 0.2 * (i % 5), y = (state_of(bodies[i]).at.y - 3 * m) / (flat ? -m : m);
            assert_near(brn_body_submerged(&world, bodies[i]), density, 0.005);
            assert_false(state_of(bodies[i]).awake);
            if (i % 3 == 0)
                assert_near(0.5 - y / 0.5, density, 0.005);
            if (i % 3 == 1 && !flat) /* A ball's cap. */
                assert_near((0.5 - y) * (0.5 - y) * (3 - 2 * (0.5 - y)), density, 0.005);
        }
    }
}

static void a_plank_lies_flat_and_ballast_rights_a_buoy(void **state) {
    (void)state;
    start_space((BrnWaterDesc){0});
    BrnBody plank =
        brn_body_add(&world, (BrnBodyDesc){brn_box_collider(2, 0.1, 0.5), .turn = {1, 0, 0.8}, .density = 0.5});
    BrnBodyDesc spar = {brn_capsule_collider(0.2, 1.5), .at = {5, 0, 0}, .angle = 0.5, .density = 0.6};
    BrnBody plain = brn_body_add(&world, spar);
    spar.at.x = 10, spar.ballast.y = -0.6;
    BrnBody weighted = brn_body_add(&world, spar);
    run(12);
    assert_near(fabs(state_of(plank).transform.y.y), 1, 1e-4);
    assert_near(state_of(plain).transform.y.y, 0, 0.02);
    assert_near(state_of(weighted).transform.y.y, 1, 1e-3);
}

static void it_bobs_at_its_own_period_until_drag_stops_it(void **state) {
    (void)state;
    double period = 2 * M_PI * sqrt(0.25 / 9.8);
    for (int rate = 30; rate <= 240; rate *= 8) {
        BrnWaterId water = start_with((BrnPhysicsDesc){.rate = rate}, (BrnWaterDesc){.drag = -1});
        BrnBody slab = add_slab(0.5, 0, 0.1);
        run(2.5 * period);
        assert_near(state_of(slab).at.y, -0.1, rate == 30 ? 0.025 : 0.002);
        brn_water_set(&world, water, (BrnWaterDesc){0});
        run(6);
        assert_near(state_of(slab).at.y, 0, 1e-3);
    }
}

static void a_cork_settles_at_thirty_steps_a_second(void **state) {
    (void)state;
    start_with((BrnPhysicsDesc){.rate = 30}, (BrnWaterDesc){0});
    BrnBody corks[] = {add(brn_sphere_collider(0.01), 0.1, 0, 0.5), add(brn_sphere_collider(0.2), 0.02, 1, -2),
                       brn_body_add(&world, (BrnBodyDesc){brn_box_collider(1, 0.01, 0.5), .at = {3, 0.3, 0},
                                                          .turn = {0.3, 0, 0.2}, .density = 0.1})};
    run(8);
    for (int i = 0; i < 3; i++) {
        assert_near(brn_body_submerged(&world, corks[i]), i == 1 ? 0.02 : 0.1, 0.005);
        assert_false(state_of(corks[i]).awake);
    }
}

static void a_raft_displaces_its_load(void **state) {
    (void)state;
    start_space((BrnWaterDesc){0});
    BrnBody raft = add_slab(0.1, 0, 0);
    brn_body_add(&world, (BrnBodyDesc){brn_box_collider(1, 0.2, 1), .at = {0, 0.35, 0}, .mass = 800});
    run(8);
    assert_near(brn_body_submerged(&world, raft), 0.5, 0.005);
}

static void pools_end_and_liquids_lie_in_layers(void **state) {
    (void)state;
    start_space((BrnWaterDesc){.level = 1, .low = {-2, -5, -2}, .high = {12, 0, 2}, .density = 0.8});
    brn_water_add(&world, (BrnWaterDesc){.low = {-2, -5, -2}, .high = {12, 0, 2}, .density = 2});
    BrnBody light = add_slab(0.2, 0, 1), between = add_slab(1.1, 5, 1), stone = add_slab(3, 10, 0),
            beside = add_slab(0.2, 15, 1);
    run(10);
    assert_near(state_of(light).at.y, 1.125, 0.003);
    assert_near(state_of(between).at.y, 0.125, 0.003); /* A quarter of it is in the denser. */
    assert_near(brn_body_submerged(&world, between), 1, 1e-9);
    assert_true(state_of(stone).velocity.y < -40); /* It has fallen out of the bottom. */
    assert_near(state_of(beside).velocity.y, -98, 1e-6);
}

static void what_moves_slowly_does_not_stall(void **state) {
    (void)state;
    start_space((BrnWaterDesc){.current = {0.01, 0, 0}});
    BrnBody raft = add_slab(0.5, 0, 0), heavy = add_slab(1.002, 5, -1);
    run(6);
    assert_near(state_of(raft).velocity.x, 0.01, 1e-4);
    assert_near(state_of(heavy).velocity.y, -9.8 * 0.002 / 2, 2e-4);
}

static void changes_wake_what_they_reach(void **state) {
    (void)state;
    BrnWaterId water = start_space((BrnWaterDesc){0});
    brn_ground_add(&world, -3);
    BrnBody slab = add_slab(0.5, 0, 0), stone = add_slab(2, 5, -2.7);
    run(3);
    assert_true(brn_water_set(&world, water, brn_water_desc(&world, water)));
    assert_false(state_of(slab).awake || state_of(stone).awake);
    brn_water_set(&world, water, (BrnWaterDesc){.level = 3});
    assert_true(state_of(slab).awake && !state_of(stone).awake);
    run(12);
    assert_near(state_of(slab).at.y, 3, 0.003);
    brn_water_set(&world, water, (BrnWaterDesc){.level = 3, .swell = 0.001});
    run(3);
    assert_true(state_of(slab).awake && !state_of(stone).awake);
    brn_water_set(&world, water, (BrnWaterDesc){.level = 3, .density = 4});
    run(14);
    assert_near(state_of(stone).at.y, 3, 0.003);
    assert_true(brn_water_remove(&world, water));
    run(2);
    assert_near(state_of(slab).at.y, -2.75, 0.01);
}

static void a_swell_carries_a_cork_and_hardly_moves_a_barge(void **state) {
    (void)state;
    for (int flat = 0; flat < 2; flat++) {
        double m = flat ? 100 : 1, most_off = 0, cork_heave = 0, barge_heave = 0;
        BrnWaterId water = start_with((BrnPhysicsDesc){.flat = flat}, (BrnWaterDesc){.swell = 0.3 * m});
        BrnBody cork = add(brn_sphere_collider(0.1 * m), 0.5, 0, 0),
                barge = add(brn_box_collider(24 * m, 2 * m, 24 * m), 0.5, 40 * m, 0);
        run(3);
        for (int i = 0; i < 100; i++) {
            run(0.043);
            BrnDVec3 at = state_of(cork).at;
            most_off = fmax(most_off, fabs(at.y - brn_water_height(&world, water, at.x, at.z)));
            cork_heave = fmax(cork_heave, fabs(at.y)), barge_heave = fmax(barge_heave, fabs(state_of(barge).at.y));
        }
        assert_near(most_off / m, 0, 0.025);
        assert_near(cork_heave / m, 0.25, 0.07);
        assert_near(barge_heave / m, 0, 0.03);
    }
}

static void light_cloth_lies_on_the_waves_and_heavy_cloth_sinks(void **state) {
    (void)state;
    BrnWaterId water = start_space((BrnWaterDesc){.swell = 0.3});
    BrnTriMesh sheet = {0};
    brn_plane_mesh(&sheet, 4, 4, 6, 6);
    BrnBody light = brn_cloth_add(&world, (BrnClothDesc){&sheet.data, .at = {0, 0.3, 0}, .density = 0.5, .mass = 100}),
            heavy = brn_cloth_add(&world, (BrnClothDesc){&sheet.data, .at = {9, 0.3, 0}, .density = 2, .mass = 100});
    run(4);
    assert_true(brn_cloth_mesh(&sheet, &world, light));
    float low = 0, high = 0;
    for (const BrnVec3 *at = sheet.positions.items; at < sheet.positions.items + sheet.positions.count; at++) {
        assert_near(at->y, brn_water_height(&world, water, at->x, at->z), 0.03);
        low = fminf(low, at->y), high = fmaxf(high, at->y);
    }
    assert_true(high - low > 0.2 && state_of(heavy).at.y < -3);
    brn_trimesh_free(&sheet);
}

static void waves_keep_their_period_and_heading(void **state) {
    (void)state;
    BrnWaterDesc desc = {.swell = 0.5, .period = 2};
    BrnWaterId water = start_space(desc);
    desc.heading = M_PI / 2, desc.period = 4;
    BrnWaterId turned = brn_water_add(&world, desc);
    run(1.3);
    double height = brn_water_height(&world, water, 1, 2);
    run(1.3);
    assert_near(brn_water_height(&world, turned, 2, -1), height, 1e-9);
    desc.period = 0.7;
    brn_water_set(&world, turned, desc);
    assert_near(brn_water_height(&world, turned, 2, -1), height, 1e-9);
    assert_true(fabs(brn_water_height(&world, water, 1, 2) - height) > 0.05);
}

static void the_drawn_surface_is_the_one_that_bodies_float_on(void **state) {
    (void)state;
    BrnWaterId water = start_space((BrnWaterDesc){.level = 1, .low = {-8, -2, -4}, .high = {8, 2, 4}, .swell = 0.4});
    run(0.37);
    BrnTriMesh mesh = {0};
    assert_true(brn_water_mesh(&mesh, &world, water, (BrnWaterPatch){.cells = 32}));
    assert_int_equal(mesh.positions.count, 33 * 17);
    for (int i = 0; i < mesh.positions.count; i++) {
        BrnVec3 at = mesh.positions.items[i], normal = mesh.normals.items[i];
        double y = brn_water_height(&world, water, at.x, at.z);
        assert_near(at.y, y, 1e-6);
        assert_near(-normal.x / normal.y, (brn_water_height(&world, water, at.x + 1e-6, at.z) - y) / 1e-6, 1e-4);
        assert_near(-normal.z / normal.y, (brn_water_height(&world, water, at.x, at.z + 1e-6) - y) / 1e-6, 1e-4);
    }
    assert_true(brn_water_mesh(&mesh, &world, water, (BrnWaterPatch){.solid = true}));
    assert_int_equal(brn_trimesh_measure(&mesh.data).open_edges, 0);
    assert_near(brn_trimesh_measure(&mesh.data).volume, 16 * 8 * 3, 2);
    brn_trimesh_free(&mesh);

    water = start_with((BrnPhysicsDesc){.flat = true}, (BrnWaterDesc){.level = 500, .swell = 30});
    BrnPath path = {0};
    assert_true(brn_water_region(&path, &world, water, (BrnWaterPatch){{0, 0, 0}, {1000, 900, 0}, .cells = 50}));
    assert_int_equal(path.count, 54);
    for (int i = 0; i <= 50; i++)
        assert_near(path.items[i].to.y, brn_water_height(&world, water, 20 * i, 0), 1e-4);
    assert_near(path.items[51].to.y, 900, 0);
    brn_path_free(&path);
}

static void a_restored_sea_goes_on_as_the_first_did(void **state) {
    (void)state;
    BrnWaterDesc desc = {1, {-9, -9, -9}, {9, 9, 9}, 1.2, {0.3, 0, 0.1}, 3, 1, 0.4, 6, 2, 1};
    BrnWaterId water = start_space(desc);
    BrnBody slab = add_slab(0.5, 0, 1);
    run(1);
    desc.period = 3;
    brn_water_set(&world, water, desc);
    BrnSnapshot snapshot = {0};
    assert_true(brn_physics_capture(&snapshot, &world));
    run(1);
    BrnMatrix first = state_of(slab).transform;
    assert_true(brn_physics_restore(&world, snapshot, (BrnAssetResolver){0}));
    run(1);
    BrnMatrix second = state_of(slab).transform;
    BrnWaterDesc restored = brn_water_desc(&world, water);
    assert_memory_equal(&first, &second, sizeof first);
    assert_memory_equal(&restored, &desc, sizeof desc);
    brn_snapshot_free(&snapshot);
}

static void bad_arguments_are_named(void **state) {
    (void)state;
    BrnWaterId water = start_space((BrnWaterDesc){.level = 2});
    BrnTriMesh mesh = {0};
    BrnPath path = {0};
    assert_refused(brn_water_add(&world, (BrnWaterDesc){.level = NAN}).generation, "brn_water_add: level");
    assert_refused(brn_water_set(&world, water, (BrnWaterDesc){.density = -1}), "brn_water_set: density");
    assert_refused(brn_water_set(&world, water, (BrnWaterDesc){.swell = 3}), "quarter");
    assert_refused(brn_water_set(&world, water, (BrnWaterDesc){.period = 1e-300}), "period");
    assert_refused(brn_water_set(&world, water, (BrnWaterDesc){.low.x = 1}), "low");
    assert_refused(brn_water_set(&world, water, (BrnWaterDesc){.current.z = INFINITY}), "current");
    assert_near(brn_water_height(&world, water, 0, 0), 2, 0);
    assert_refused(brn_water_height(&world, water, NAN, 0) != 0, "x is NaN");
    assert_refused(brn_water_mesh(&mesh, &world, water, (BrnWaterPatch){0}), "along x");
    assert_refused(brn_water_mesh(&mesh, &world, water, (BrnWaterPatch){.high = {1, 0, 1}, .cells = 5000}), "cells");
    assert_refused(brn_water_region(&path, &world, water, (BrnWaterPatch){0}), "not flat");
    assert_refused(brn_body_submerged(&world, (BrnBody){0}) != 0, "brn_body_submerged");
    for (int i = 1; i < BRN_MAX_WATERS; i++)
        brn_water_add(&world, (BrnWaterDesc){0});
    assert_refused(brn_water_add(&world, (BrnWaterDesc){0}).generation, "at most");
    assert_true(brn_water_remove(&world, water));
    assert_refused(brn_water_remove(&world, water), "brn_water_remove");
    brn_physics_free(&world);
    assert_refused(brn_water_add(&world, (BrnWaterDesc){0}).generation, "brn_water_add");
}

RUN_TESTS(TEST(the_submerged_share_is_the_density), TEST(a_plank_lies_flat_and_ballast_rights_a_buoy),
          TEST(it_bobs_at_its_own_period_until_drag_stops_it), TEST(a_cork_settles_at_thirty_steps_a_second),
          TEST(a_raft_displaces_its_load), TEST(pools_end_and_liquids_lie_in_layers),
          TEST(what_moves_slowly_does_not_stall), TEST(changes_wake_what_they_reach),
          TEST(a_swell_carries_a_cork_and_hardly_moves_a_barge),
          TEST(light_cloth_lies_on_the_waves_and_heavy_cloth_sinks), TEST(waves_keep_their_period_and_heading),
          TEST(the_drawn_surface_is_the_one_that_bodies_float_on), TEST(a_restored_sea_goes_on_as_the_first_did),
          TEST(bad_arguments_are_named))
