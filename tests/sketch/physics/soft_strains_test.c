/* Soft bodies of every kind where the solver is hardest pressed: shared loads, extremes of speed and mass, and rest. */
#include "physics/world/matter.h"
#include "sketch/physics/one_world.h"

#include <math.h>

static BrnTriMesh mesh;
static BrnPath path;

static int clean_up(void **state) {
    brn_physics_free(&world), brn_trimesh_free(&mesh), brn_path_free(&path);
    return expect_no_reports(state);
}
#define SOFT_TEST(name) cmocka_unit_test_teardown(name, clean_up)

static double speed_of(BrnBody body) { return brn_d3_length(state_of(body).velocity); }

static BrnBody added(BrnBody body) {
    if (!body.generation)
        fail_msg("%s", brn_problem()->message);
    return body;
}

static BrnBody add_rigid(BrnBodyDesc desc) { return added(brn_body_add(&world, desc)); }

static BrnBody add_disc(BrnBlobDesc desc) {
    brn_path_clear(&path);
    brn_path_circle(&path, 0, 0, 60);
    desc.path = &path;
    return added(brn_blob_add(&world, desc));
}

static BrnBody add_slab(BrnBlobDesc desc) {
    brn_path_clear(&path);
    brn_path_rect(&path, -100, -40, 200, 80);
    desc.path = &path;
    return added(brn_blob_add(&world, desc));
}

/* A metre high, of three rows of three, and pinned by the top one. */
static BrnBody hang_sheet(float width, BrnClothDesc desc) {
    assert_true(brn_plane_mesh(&mesh, width, 1, 2, 2));
    desc.mesh = &mesh.data, desc.turn.x = M_PI / 2, desc.pins = (const int[]){0, 1, 2}, desc.pin_count = 3;
    return added(brn_cloth_add(&world, desc));
}

static void a_platform_hangs_still_on_four_sheets(void **state) {
    (void)state;
    const int finenesses[][4] = {{1, 1, 1, 1}, {4, 4, 4, 4}, {1, 2, 3, 8}};
    for (int way = 0; way < 3; way++) {
        start((BrnPhysicsDesc){0});
        BrnBody platform = add_rigid((BrnBodyDesc){brn_box_collider(1, 0.1, 1), .mass = 20});
        for (int i = 0; i < 4; i++) {
            BrnBody sheet =
                hang_sheet(0.1F, (BrnClothDesc){.at = {i & 1 ? 0.1 : -0.1, 0.55, i & 2 ? 0.1 : -0.1},
                                                .fabric = {.fineness = finenesses[way][i], .max_stretch = 1}});
            for (int k = 6; k < 9; k++)
                assert_true(brn_soft_attach(&world, sheet, k, platform));
        }
        run(1);
        assert_near(brn_d3_length(state_of(platform).at), 0, 0.002);
        assert_near(speed_of(platform), 0, 0.01);
    }
}

/* Its feet are particles of four bodies, which all meet the floor at once. */
static void a_table_lands_on_feet_of_four_bodies(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    BrnBody top = add_rigid((BrnBodyDesc){brn_box_collider(1, 0.1, 1), .at = {0, 0.5, 0}, .mass = 20});
    for (int i = 0; i < 4; i++) {
        BrnBody foot = added(brn_particles_add(&world, (BrnParticlesDesc){0}));
        brn_particles_emit(&world, foot,
                           (BrnParticleDesc){{i & 1 ? 0.1 : -0.1, 0.35, i & 2 ? 0.1 : -0.1}, .mass = 0.01});
        assert_true(brn_soft_attach(&world, foot, 0, top));
    }
    run(0.3);
    for (int frame = 0; frame < 20; frame++) {
        run(1.0 / 60);
        assert_near(state_of(top).at.y, 0.2, 0.01);
    }
}

static void what_floats_at_rest_has_no_speed(void **state) {
    (void)state;
    for (int rate = 30; rate <= 120; rate *= 4) {
        start((BrnPhysicsDesc){.flat = true, .rate = rate});
        brn_water_add(&world, (BrnWaterDesc){.drag = 12});
        BrnBody cork = add_disc((BrnBlobDesc){.spacing = 30, .density = 0.5});
        BrnBody bead = added(brn_particles_add(&world, (BrnParticlesDesc){.density = 0.3}));
        brn_particles_emit(&world, bead, (BrnParticleDesc){.at = {200, 0, 0}});
        run(4);
        assert_near(state_of(cork).velocity.y, 0, 0.1);
        assert_near(speed_of(bead), 0, 0.1);
    }
}

static double swing_left(double damping) {
    start((BrnPhysicsDesc){0});
    BrnBody sheet = hang_sheet(1, (BrnClothDesc){.fabric = {.damping = damping, .air = -1}});
    for (int k = 3; k < 9; k++)
        brn_soft_impulse(&world, sheet, k,
                         brn_xyz(0, 0, brn_soft_particle(&world, sheet, k).mass * (k < 6 ? 0.2 : 0.4)));
    run(2);
    double most = 0;
    for (int frame = 0; frame < 30; frame++) {
        run(1.0 / 30);
        most = fmax(most, fabs(state_of(sheet).at.z));
    }
    return most;
}

static void damping_calms_a_swing_but_not_a_ride(void **state) {
    (void)state;
    assert_near(swing_left(2) / swing_left(-1), 0.1, 0.04); /* Its reach falls at half the rate of its speed. */

    start((BrnPhysicsDesc){0});
    BrnDVec3 velocity = {3, 0, 0};
    BrnBody cart = add_rigid((BrnBodyDesc){brn_sphere_collider(0.01), BRN_BODY_KINEMATIC, .velocity = velocity});
    BrnBody rope = added(brn_rope_add(&world, (BrnRopeDesc){.points = (BrnDVec3[]){{0, 0, 0}, {0, -1, 0}},
                                                            .count = 2,
                                                            .segments = 4,
                                                            .start.body = cart,
                                                            .damping = 5,
                                                            .air = -1}));
    brn_body_set_velocity(&world, rope, velocity, brn_xy(0, 0));
    run(0.5);
    assert_near(state_of(rope).at.x, 1.5, 0.002);
}

static void a_quick_rope_bears_a_weight(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody weight = add_rigid((BrnBodyDesc){brn_sphere_collider(0.05), .at = {0, -1, 0}, .mass = 50});
    BrnBody rope = added(brn_rope_add(&world, (BrnRopeDesc){.points = (BrnDVec3[]){{0, 0, 0}, {0, -1, 0}},
                                                            .count = 2,
                                                            .segments = 8,
                                                            .mass = 0.5,
                                                            .start.pinned = true,
                                                            .end.body = weight,
                                                            .quick = true}));
    run(1);
    assert_near(state_of(weight).at.y, -1, 0.001);
    assert_near(speed_of(weight), 0, 0.002);
    assert_near(brn_rope_segment(&world, rope, 0).tension, 50.5 * 9.8, 2);
}

static void no_pellet_gets_into_a_blob(void **state) {
    (void)state;
    const double speeds[] = {2700, 8100, 20000};
    for (int i = 0; i < 48; i++) {
        start((BrnPhysicsDesc){.flat = true, .weightless = true});
        BrnBody blob = add_slab((BrnBlobDesc){0});
        BrnDVec3 way = brn_xy(cos(i * 2.4), sin(i * 2.4));
        BrnBody pellet = add_rigid((BrnBodyDesc){i % 4 ? brn_circle_collider(2) : brn_rect_collider(3, 3),
                                                 .at = brn_d3_step(brn_xy(0, i % 7 * 3), way, -130 - i),
                                                 .velocity = brn_d3_scale(way, speeds[i % 3]), .density = 8});
        run(0.15);
        assert_true(brn_blob_outline(&path, &world, blob));
        BrnBodyState shot = state_of(pellet);
        bool passed = brn_d3_dot(shot.velocity, way) > 0.97 * speeds[i % 3];
        if (passed || brn_contains(&path, (float)shot.at.x, (float)shot.at.y))
            fail_msg("pellet %d is at %g, %g", i, shot.at.x, shot.at.y);
    }
}

static void blobs_born_at_one_place_part(void **state) {
    (void)state;
    const BrnDVec3 offsets[] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0.6, 0.3, 0}, {-0.02, 0.01, 0}, {13, -4, 0}};
    for (int i = 0; i < 6; i++) {
        start((BrnPhysicsDesc){.flat = true, .weightless = i < 2});
        brn_ground_add(&world, 130);
        BrnBody (*add)(BrnBlobDesc) = i == 0 || i == 2 ? add_disc : add_slab;
        BrnBody blobs[2];
        for (int k = 0; k < 2; k++)
            blobs[k] = add((BrnBlobDesc){.at = brn_d3_scale(offsets[i], k), .spacing = i < 3 ? 14 : 0});
        run(2.5);
        assert_true(brn_blob_outline(&path, &world, blobs[0]));
        for (int k = 0; k < brn_soft_count(&world, blobs[1]); k++) {
            BrnDVec3 at = brn_soft_particle(&world, blobs[1], k).at;
            assert_false(brn_contains(&path, (float)at.x, (float)at.y));
        }
    }
}

/* Some resist bending and hardly twisting. The rest are quick elastic, thrown against its cap between two pins. */
static void ropes_at_the_ends_of_their_dials_stay_calm(void **state) {
    (void)state;
    for (int i = 0; i < 120; i++) {
        start((BrnPhysicsDesc){.rate = 30});
        double length = 0.02 + 0.013 * (i % 23);
        BrnDVec3 ends[] = {{0, 0, 0}, brn_d3_scale(brn_xyz(cos(i), sin(i), 0.3), length)};
        BrnRopeDesc desc = {ends,
                            2,
                            .segments = 3 + i % 5,
                            .stiffness = 1e-4 * (1 + i % 7),
                            .bend = 0.98,
                            .twist = 1e-4,
                            .damping = -1,
                            .air = -1,
                            .start.clamped = true};
        if (i % 6) {
            desc.segments = 7 + i % 29, desc.bend = desc.twist = 0.85, desc.max_stretch = 1.02 + 0.05 * (i % 3);
            desc.start = desc.end = (BrnRopeEnd){.pinned = true};
            desc.quick = true;
        }
        BrnBody rope = added(brn_rope_add(&world, desc));
        for (int frame = 0; frame < 15; frame++) {
            run(1.0 / 30);
            for (int k = 0; k <= desc.segments; k++)
                if (!(brn_d3_length(brn_soft_particle(&world, rope, k).velocity) < 25))
                    fail_msg("rope %d runs wild", i);
        }
    }
}

static void a_very_heavy_crate_comes_to_rest_on_a_blob(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.flat = true});
    brn_ground_add(&world, 0);
    add_slab((BrnBlobDesc){.at = {0, -41, 0}, .spacing = 14, .mass = 1, .feel.memory = 0.9});
    BrnBody crate = add_rigid((BrnBodyDesc){brn_rect_collider(83, 50), .at = {10, -109, 0}, .mass = 125});
    run(3);
    for (int frame = 0; frame < 30; frame++) {
        run(1.0 / 30);
        assert_near(speed_of(crate), 0, 2);
        assert_near(state_of(crate).spin.z, 0, 0.05);
    }
    assert_true(state_of(crate).at.y < -80);
}

static void measure_mesh(void *context, const BrnMeshData *data) {
    *(BrnMeshMeasures *)context = brn_trimesh_measure(data);
}
static void skip_balls(void *context, const BrnDVec3 *centers, const double *radii, int count) {
    (void)context, (void)centers, (void)radii, (void)count;
}

static void links_show_in_a_space(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody beads = added(brn_particles_add(&world, (BrnParticlesDesc){.radius = 0.2}));
    const BrnDVec3 places[] = {{0, 0, 0}, {1, 2, 2}, {0, 4, 0}, {0, 0, 0}};
    for (int i = 0; i < 4; i++) {
        brn_particles_emit(&world, beads, (BrnParticleDesc){.at = places[i]});
        assert_true(!i || brn_particles_link(&world, beads, (BrnLinkDesc){0, i, .slack = i == 2}));
    }
    BrnMeshMeasures measures = {0};
    BrnMatter *body = brn_matter_find(__func__, &world, beads);
    body->thing.kind->body->show(world.inside, body, &(BrnEasel){&measures, .mesh = measure_mesh, .balls = skip_balls});
    assert_near(measures.area / (2 * M_PI * 0.05 * 7), 1, 0.03);
    assert_true(measures.volume > 0); /* They face outward. */
}

static void a_led_pin_keeps_an_even_speed_between_steps(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody rope = brn_rope_add(&world, (BrnRopeDesc){.points = (BrnDVec3[]){{0, 0, 0}, {0, -1, 0}}, .count = 2});
    for (int i = 1; i <= 100; i++) {
        assert_true(brn_soft_move_pin(&world, rope, 0, brn_xyz(2.0 * i / 144, 0, 0)));
        run(1.0 / 144);
        if (i > 5)
            assert_near(brn_soft_particle(&world, rope, 0).at.x, 2.0 * i / 144, 1e-9);
    }
    run(0.1), run(0.1);
    assert_near(brn_soft_particle(&world, rope, 0).at.x, 200.0 / 144, 1e-12);
}

RUN_TESTS(SOFT_TEST(a_led_pin_keeps_an_even_speed_between_steps), SOFT_TEST(a_platform_hangs_still_on_four_sheets),
          SOFT_TEST(a_table_lands_on_feet_of_four_bodies), SOFT_TEST(what_floats_at_rest_has_no_speed),
          SOFT_TEST(damping_calms_a_swing_but_not_a_ride), SOFT_TEST(a_quick_rope_bears_a_weight),
          SOFT_TEST(no_pellet_gets_into_a_blob), SOFT_TEST(blobs_born_at_one_place_part),
          SOFT_TEST(a_very_heavy_crate_comes_to_rest_on_a_blob), SOFT_TEST(ropes_at_the_ends_of_their_dials_stay_calm),
          SOFT_TEST(links_show_in_a_space))
