#include "sketch/support/canvas.h"

#include "base/vector.h"

#include <burin/physics.h>

#include <math.h>

#define PINNED ((BrnRopeEnd){.pinned = true})
#define CLAMPED ((BrnRopeEnd){.clamped = true})

static BrnPhysics world;

static void start(BrnPhysicsDesc desc) { assert_true(brn_physics_start(&world, desc)); }

static BrnBody rope_between(BrnDVec3 from, BrnDVec3 to, BrnRopeDesc desc) {
    desc.points = (BrnDVec3[]){from, to}, desc.count = 2;
    BrnBody rope = brn_rope_add(&world, desc);
    if (!brn_body_exists(&world, rope))
        fail_msg("%s", brn_problem()->message);
    return rope;
}

static BrnBody rope_to(double x, double y, BrnRopeDesc desc) { return rope_between(brn_xy(0, 0), brn_xy(x, y), desc); }
static BrnDVec3 place_of(BrnBody rope, int particle) { return brn_soft_particle(&world, rope, particle).at; }
static BrnDVec3 tip_of(BrnBody rope) { return place_of(rope, brn_soft_count(&world, rope) - 1); }

static double length_of(BrnBody rope) {
    double length = 0;
    for (int i = 0; i < brn_rope_segment_count(&world, rope); i++)
        length += brn_rope_segment(&world, rope, i).length;
    return length;
}

/* Damping is set near what stops its slowest swing soonest. */
static double droop(BrnPhysicsDesc in, double length, BrnRopeDesc desc) {
    double meter = in.flat ? 100 : 1;
    start(in);
    desc.start = CLAMPED, desc.damping = 12 / sqrt(length);
    BrnBody rope = rope_to(length * meter, 0, desc);
    brn_physics_step(&world, 1.5 * sqrt(length));
    return tip_of(rope).y / length / meter * (in.flat ? 1 : -1);
}

static void a_cantilever_droops_by_its_dial_alone(void **state) {
    (void)state;
    const struct {
        double length, mass;
        int segments, rate;
        bool flat, quick;
    } cases[] = {{0.5, 0.2, 8, 120, false, false},   {6, 0.2, 8, 120, false, false},
                 {0.5, 0.2, 16, 120, false, false},  {0.5, 20, 8, 120, false, false},
                 {0.07, 1e-5, 7, 120, false, false}, {0.5, 0.2, 8, 30, false, false},
                 {0.5, 0.2, 8, 240, false, false},   {0.5, 0.2, 8, 120, true, false},
                 {0.5, 0.2, 8, 120, false, true},    {0.5, 0.2, 50, 120, false, true}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        BrnRopeDesc desc = {.segments = cases[i].segments, .mass = cases[i].mass, .bend = 0.5, .quick = cases[i].quick};
        assert_near(droop((BrnPhysicsDesc){.flat = cases[i].flat, .rate = cases[i].rate}, cases[i].length, desc), 0.295,
                    0.01);
    }
    /* A stiff one droops by W L^3 / 8 EI. */
    assert_near(droop((BrnPhysicsDesc){0}, 0.1, (BrnRopeDesc){.segments = 12, .bend = 0.8}), 2.55 / 16 / 8, 0.0005);
    assert_near(droop((BrnPhysicsDesc){0}, 0.1, (BrnRopeDesc){.segments = 8, .bend = 1}), 0, 1e-4);
    assert_true(droop((BrnPhysicsDesc){0}, 0.1, (BrnRopeDesc){.segments = 8}) > 0.9);
}

static void a_limp_rope_hangs_as_a_catenary(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    double a = 0.1, half = 0.2, length = 2 * a * sinh(half / a);
    BrnBody rope = rope_between(
        brn_xy(-half, 0), brn_xy(half, 0),
        (BrnRopeDesc){.segments = 20, .slack = length / (2 * half) - 1, .start = PINNED, .end = PINNED, .damping = 12});
    assert_true(place_of(rope, 10).y < -a * (cosh(half / a) - 1) - 0.003);
    brn_physics_step(&world, 1);
    assert_near(length_of(rope), length, 1e-4);
    for (int i = 0; i <= 20; i++)
        assert_near(place_of(rope, i).y, a * (cosh(place_of(rope, i).x / a) - cosh(half / a)), 0.001);
    double lowest_tension = a * 9.8 * brn_body_state(&world, rope).mass / length;
    assert_near(brn_rope_segment(&world, rope, 10).tension / lowest_tension, 1, 0.02);
}

static double hanging_length(BrnRopeDesc desc) {
    start((BrnPhysicsDesc){0});
    desc.start = PINNED, desc.segments = 6, desc.traits.drag = 30;
    BrnBody rope = rope_to(0, -0.1, desc);
    brn_physics_step(&world, 1);
    return -tip_of(rope).y / 0.1;
}

static void it_stretches_by_its_dial_up_to_its_cap(void **state) {
    (void)state;
    assert_near(hanging_length((BrnRopeDesc){0}), 1, 1e-5);
    assert_near(hanging_length((BrnRopeDesc){.stiffness = 0.5}), 1.1, 0.001);
    assert_near(hanging_length((BrnRopeDesc){.stiffness = 0.5, .mass = 50}), 1.1, 0.001);
    assert_near(hanging_length((BrnRopeDesc){.stiffness = 0.2}), 1.4, 0.01);
    assert_near(hanging_length((BrnRopeDesc){.stiffness = 0.2, .max_stretch = 1.05}), 1.05, 0.001);

    /* Elastic that is thrown against its cap gains no speed beyond that of a whip. */
    start((BrnPhysicsDesc){0});
    BrnBody elastic =
        rope_to(1, 1, (BrnRopeDesc){.segments = 11, .stiffness = 0.01, .max_stretch = 1.2, .start = PINNED});
    for (int frame = 0; frame < 90; frame++) {
        brn_physics_step(&world, 1.0 / 60);
        assert_true(length_of(elastic) < 1.21 * sqrt(2));
        assert_true(brn_d3_length(brn_soft_particle(&world, elastic, 11).velocity) < 30);
    }
}

static void a_weight_of_a_hundred_ropes_hangs_and_swings(void **state) {
    (void)state;
    for (int swings = 0; swings < 2; swings++) {
        start((BrnPhysicsDesc){0});
        BrnDVec3 end = brn_xy(sin(swings * 0.2), -cos(swings * 0.2));
        BrnBody weight =
            brn_body_add(&world, (BrnBodyDesc){.collider = brn_sphere_collider(0.05), .at = end, .mass = 50});
        BrnBody rope =
            rope_to(end.x, end.y, (BrnRopeDesc){.segments = 10, .mass = 0.5, .start = PINNED, .end.body = weight});
        for (int frame = 0; frame < 60; frame++) {
            brn_physics_step(&world, 1.0 / 60);
            assert_near(brn_d3_length(brn_body_state(&world, weight).at), 1, 0.002);
        }
        /* Half a period is 1.003 s. */
        assert_near(brn_body_state(&world, weight).at.x, -end.x, 0.008);
        assert_near(brn_d3_length(brn_body_state(&world, weight).velocity), 0, 0.02);
        assert_near(brn_rope_segment(&world, rope, 0).tension, 50.5 * 9.8 * -end.y, 10);
    }
}

static void a_platform_hangs_still_on_four_ropes(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody platform = brn_body_add(&world, (BrnBodyDesc){.collider = brn_box_collider(1, 0.1, 1), .mass = 50});
    BrnBody rope = {0};
    for (int i = 0; i < 4; i++) {
        BrnDVec3 corner = brn_xyz(i & 1 ? 0.1 : -0.1, 0.05, i & 2 ? 0.1 : -0.1);
        rope = rope_between(corner, brn_d3_add(corner, brn_xy(0, 1)),
                            (BrnRopeDesc){.segments = 6, .start.body = platform, .end = PINNED});
    }
    brn_physics_step(&world, 1);
    assert_near(brn_d3_length(brn_body_state(&world, platform).at), 0, 0.001);
    assert_near(brn_d3_length(brn_body_state(&world, platform).velocity), 0, 0.005);
    assert_near(brn_rope_segment(&world, rope, 0).tension, 50 * 9.8 / 4, 3);
}

static void a_clamp_turns_with_its_body_and_holds_it_up(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.weightless = true});
    BrnBody hand =
        brn_body_add(&world, (BrnBodyDesc){.collider = brn_sphere_collider(0.01), .mobility = BRN_BODY_KINEMATIC});
    BrnBody wand = rope_to(0.5, 0, (BrnRopeDesc){.segments = 4, .bend = 1, .start = {.clamped = true, .body = hand}});
    brn_body_move_to(&world, hand, brn_xy(0, 0), brn_xyz(0, M_PI / 2, 0));
    brn_physics_step(&world, 0.2);
    brn_physics_step(&world, 0.2);
    assert_near(brn_d3_distance(tip_of(wand), brn_xyz(0, 0, -0.5)), 0, 0.005);
    brn_body_remove(&world, hand);
    assert_true(brn_physics_step(&world, 0.05) && !brn_soft_particle(&world, wand, 0).pinned);

    /* A weight W at a past the tip drops by W (L^3 / 3 + a L^2 + a^2 L) / EI, and the rod's own adds its share. */
    for (int clamped = 0; clamped < 2; clamped++) {
        start((BrnPhysicsDesc){0});
        BrnBody bar = brn_body_add(&world, (BrnBodyDesc){.collider = brn_box_collider(0.1, 0.02, 0.02),
                                                         .at = {0.25, 0, 0},
                                                         .mass = 1,
                                                         .traits.drag = 20});
        rope_to(0.2, 0,
                (BrnRopeDesc){.segments = 8,
                              .mass = 1,
                              .bend = 0.8,
                              .damping = 40,
                              .start = CLAMPED,
                              .end = {.clamped = clamped, .body = bar}});
        brn_physics_step(&world, 1.5);
        double drop = 0.2 * 2.55 / 16 * (1.0 / 3 + 0.25 + 0.0625 + 1.0 / 8 + 0.25 / 6);
        if (clamped)
            assert_near(brn_body_state(&world, bar).at.y, -drop, 0.002);
        else
            assert_true(brn_body_state(&world, bar).center.y < -2 * drop);
    }
}

static void a_helix_stays_a_spring(void **state) {
    (void)state;
    BrnDVec3 coil[25];
    for (int i = 0; i < 25; i++)
        coil[i] = brn_xyz(0.05 * cos(i * M_PI / 4), -0.005 * i, 0.05 * sin(i * M_PI / 4));
    start((BrnPhysicsDesc){.weightless = true});
    BrnBody spring =
        brn_rope_add(&world, (BrnRopeDesc){.points = coil, .count = 25, .bend = 0.5, .damping = 40, .start = CLAMPED});
    brn_soft_move_pin(&world, spring, 24, brn_xyz(0.05, -0.4, 0));
    brn_physics_step(&world, 0.1);
    assert_near(tip_of(spring).y, -0.4, 1e-6);
    brn_soft_unpin(&world, spring, 24);
    brn_physics_step(&world, 0.6);
    for (int i = 0; i < 25; i++)
        assert_near(brn_d3_distance(place_of(spring, i), coil[i]), 0, 0.003);
}

static void frames_carry_a_twist_evenly(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.weightless = true});
    BrnBody rod =
        rope_to(0, 1, (BrnRopeDesc){.segments = 8, .bend = 0.9, .twist = 0.5, .start = CLAMPED, .end = CLAMPED});
    for (int i = 0; i < 10; i++)
        assert_true(brn_rope_clamp(&world, rod, 8, brn_xyz(0, 0.8, 0)) && brn_physics_step(&world, 0.02));
    brn_physics_step(&world, 0.1);
    for (int i = 0; i < 8; i++) {
        BrnMatrix frame = brn_rope_segment(&world, rod, i).frame;
        assert_near(brn_d3_distance(frame.x, brn_xyz(cos(i + 0.5), 0, -sin(i + 0.5))), 0, 0.03);
        assert_near(brn_d3_distance(frame.y, brn_xy(0, 1)) + brn_d3_distance(frame.z, brn_d3_cross(frame.x, frame.y)),
                    0, 1e-6);
        assert_near(frame.translation.y, (i + 0.5) / 8, 1e-6);
    }
    BrnTriMesh tube = {0};
    assert_true(brn_rope_mesh(&tube, &world, rope_to(1, 1, (BrnRopeDesc){.radius = 0.02, .sides = 32})));
    BrnMeshMeasures measures = brn_trimesh_measure(&tube.data);
    assert_near(measures.volume / (M_PI * 0.0004 * (sqrt(2) + 0.08 / 3)), 1, 0.02);
    assert_int_equal(measures.open_edges, 0);
    brn_trimesh_free(&tube);
}

/* An L, clamped at one end, hangs by twisting its first leg. */
static void twist_has_its_own_dial(void **state) {
    (void)state;
    BrnDVec3 ell[] = {{0, 0, 0}, {0.05, 0, 0}, {0.1, 0, 0}, {0.1, 0, 0.05}, {0.1, 0, 0.1}};
    start((BrnPhysicsDesc){0});
    BrnRopeDesc desc = {.points = ell, .count = 5, .bend = 0.95, .damping = 30, .start = CLAMPED};
    BrnBody firm = brn_rope_add(&world, desc);
    desc.twist = 0.1;
    BrnBody loose = brn_rope_add(&world, desc);
    brn_physics_step(&world, 0.6);
    assert_true(tip_of(firm).y > -0.001 && tip_of(loose).y < -0.06);
}

static void the_wind_leans_a_rope_as_its_drag_says(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.wind = {10, 0, 0}});
    BrnRopeDesc desc = {.segments = 4, .start = PINNED, .traits.drag = 15};
    BrnBody blown = rope_to(0, -0.1, desc);
    desc.air = -1;
    BrnBody sheltered = rope_to(0, -0.1, desc);
    brn_physics_step(&world, 1);
    /* Across it, its weight g sin a balances the drag k (v cos a)^2. */
    double lean = atan2(tip_of(blown).x, -tip_of(blown).y), k = 0.0012 * 1.2 / (M_PI * 0.01);
    assert_near(9.8 * sin(lean) / (k * 100 * cos(lean) * cos(lean)), 1, 0.05);
    assert_near(tip_of(sheltered).x, 0, 1e-6);
}

static void it_lies_on_what_it_falls_on(void **state) {
    (void)state;
    for (int quick = 0; quick < 2; quick++) {
        start((BrnPhysicsDesc){0});
        brn_ground_add(&world, -0.1);
        BrnBody rope = rope_to(0.3, 0.1, (BrnRopeDesc){.segments = 8, .bend = 0.4, .quick = quick});
        brn_physics_step(&world, 0.8);
        for (int i = 0; i <= 8; i++)
            assert_near(place_of(rope, i).y, -0.09, 0.002);
        assert_near(length_of(rope), sqrt(0.1), 0.001);
    }
    BrnBody upright = rope_to(0, 0.3, (BrnRopeDesc){.segments = 8});
    brn_physics_step(&world, 1);
    assert_true(tip_of(upright).y < -0.05);
}

static void it_floats_by_its_density_and_follows_the_hand(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    brn_water_add(&world, (BrnWaterDesc){0});
    BrnBody light = rope_to(0.3, 0, (BrnRopeDesc){.segments = 4, .density = 0.5});
    BrnBody heavy = rope_to(0.3, 0, (BrnRopeDesc){.segments = 4, .mass = 0.2});
    brn_physics_step(&world, 1);
    assert_near(tip_of(light).y, 0, 0.005);
    assert_true(tip_of(heavy).y < -1);
    assert_true(brn_hand_hold(&world, light, tip_of(light)) && brn_hand_move(&world, brn_xy(0.3, 1)));
    brn_physics_step(&world, 1);
    assert_near(brn_d3_distance(tip_of(light), brn_xy(0.3, 1)), 0, 0.05);
    assert_near(length_of(light), 0.3, 0.002);
}

static void a_rope_at_rest_answers_its_clamp_and_the_wind(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody hub =
        brn_body_add(&world, (BrnBodyDesc){.collider = brn_sphere_collider(0.001), .mobility = BRN_BODY_KINEMATIC});
    BrnBody carried = rope_to(1, 0, (BrnRopeDesc){.segments = 2, .bend = 1, .start = {.clamped = true, .body = hub}});
    BrnBody turned =
        rope_between(brn_xy(0, 5), brn_xy(1, 5), (BrnRopeDesc){.segments = 2, .bend = 1, .start = CLAMPED});
    BrnBody blown = rope_between(brn_xy(0, 9), brn_xy(0, 8), (BrnRopeDesc){.segments = 2, .start = PINNED});
    brn_physics_step(&world, 2);
    brn_body_set_velocity(&world, hub, brn_xy(0, 0), brn_xyz(0, 0, 1));
    brn_rope_clamp(&world, turned, 0, brn_xyz(0, 0, 0.01));
    brn_physics_step(&world, 0.5);
    assert_near(tip_of(carried).y, sin(0.5), 0.005);
    assert_near(tip_of(turned).y, 5.01, 0.002);
    world.desc.wind = brn_xy(10, 0);
    brn_physics_step(&world, 0.3);
    assert_true(tip_of(blown).x > 0.1);
}

static void strands_move_as_they_would_alone(void **state) {
    (void)state;
    enum { STRANDS = 601 }; /* Enough to be shared among threads. */
    static BrnDVec3 points[STRANDS][2];
    for (int i = 0; i < STRANDS; i++)
        points[i][0] = brn_xy(0.01 * i, 0), points[i][1] = brn_xyz(0.01 * i, 0.25, 0.0005 * i);
    start((BrnPhysicsDesc){.wind = {9, 0, 0}});
    BrnRopeDesc desc = {.points = *points,
                        .count = 2,
                        .strands = STRANDS,
                        .segments = 7,
                        .start = CLAMPED,
                        .bend = 0.4,
                        .damping = -1,
                        .gusts = 1,
                        .quick = true};
    BrnBody field = brn_rope_add(&world, desc), alone[3];
    desc.strands = 1;
    for (int i = 0; i < 3; i++)
        desc.points = points[300 * i], alone[i] = brn_rope_add(&world, desc);
    desc.gusts = 0;
    BrnBody steady = brn_rope_add(&world, desc);
    brn_physics_step(&world, 0.05);
    assert_int_equal(brn_rope_segment_count(&world, field), 7 * STRANDS);
    for (int i = 0; i < 3; i++) {
        assert_true(brn_d3_distance(place_of(field, 8 * 300 * i + 7), tip_of(alone[i])) == 0);
        assert_true(brn_rope_segment(&world, field, 7 * 300 * i + 6).frame.x.y ==
                    brn_rope_segment(&world, alone[i], 6).frame.x.y);
    }
    assert_true(brn_d3_distance(tip_of(steady), tip_of(alone[2])) > 1e-4);
}

static void a_restored_rope_goes_on_exactly(void **state) {
    (void)state;
    for (int flat = 0; flat < 2; flat++) {
        start((BrnPhysicsDesc){.flat = flat, .units_per_meter = 1, .wind = {3, 0, 0}});
        BrnBody post = brn_body_add(
            &world,
            (BrnBodyDesc){.collider = brn_sphere_collider(0.01), .spin = {0, 0, 2}, .mobility = BRN_BODY_KINEMATIC});
        BrnBody rope = rope_to(0.5, 0,
                               (BrnRopeDesc){.segments = 8,
                                             .bend = 0.4,
                                             .stiffness = 0.8,
                                             .gusts = 1,
                                             .start = {.clamped = true, .body = post},
                                             .quick = flat});
        brn_physics_step(&world, 0.2);
        BrnSnapshot snapshot = {0};
        assert_true(brn_physics_capture(&snapshot, &world));
        brn_physics_step(&world, 0.1);
        BrnDVec3 tip = tip_of(rope);
        assert_true(brn_physics_restore(&world, snapshot, (BrnAssetResolver){0}));
        assert_true(brn_d3_distance(tip, tip_of(rope)) > 0.01);
        brn_physics_step(&world, 0.1);
        assert_true(brn_d3_distance(tip, tip_of(rope)) == 0 && (tip.z == 0 || !flat));
        brn_snapshot_free(&snapshot);
    }
}

static void a_placed_rope_takes_its_frames_along(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.weightless = true});
    BrnBody rope = rope_to(1, 0, (BrnRopeDesc){.segments = 4, .bend = 0.7, .start = CLAMPED});
    brn_body_place(&world, rope, brn_xy(5, 0), brn_xyz(0, 0, M_PI / 2));
    brn_physics_step(&world, 0.05);
    assert_near(brn_d3_distance(tip_of(rope), brn_xy(5, 0.5)), 0, 1e-6);
}

static void pins_pulled_too_far_apart_do_no_harm(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody rope = rope_to(1, 0, (BrnRopeDesc){.segments = 10, .slack = 0.1, .start = PINNED, .end = PINNED});
    brn_soft_move_pin(&world, rope, 10, brn_xyz(3, 1, 1));
    brn_physics_step(&world, 0.1);
    assert_near(length_of(rope), sqrt(11), 0.01);
    brn_soft_move_pin(&world, rope, 10, brn_xy(0.8, 0));
    brn_physics_step(&world, 0.4);
    assert_near(length_of(rope), 1.1, 0.01);
}

static void bad_ropes_are_refused_by_name(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    const BrnDVec3 line[] = {{0, 0, 0}, {1, 0, 0}, {1, 0, 0}}, lost[] = {{0, 0, 0}, {NAN, 0, 0}};
    BrnBody good = rope_to(1, 0, (BrnRopeDesc){0});
    const struct {
        BrnRopeDesc desc;
        const char *problem;
    } faults[] = {{{.count = 2}, "points is NULL"},
                  {{.points = line, .count = 1}, "count"},
                  {{.points = line, .count = 3}, "segment 1 of strand 0 has no length"},
                  {{.points = line + 1, .count = 2}, "has no length"},
                  {{.points = lost, .count = 2}, "points"},
                  {{.points = line, .count = 2, .strands = 1 << 20}, "particles"},
                  {{.points = line, .count = 2, .segments = -1}, "segments"},
                  {{.points = line, .count = 2, .radius = -1}, "radius"},
                  {{.points = line, .count = 2, .mass = NAN}, "mass"},
                  {{.points = line, .count = 2, .bend = 2}, "bend"},
                  {{.points = line, .count = 2, .max_stretch = 0.5}, "max_stretch"},
                  {{.points = line, .count = 2, .sides = 1}, "sides"},
                  {{.points = line, .count = 2, .end.body = {99, 99}}, ""},
                  {{.points = line, .count = 2, .end.body = good}, ""}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        assert_false(brn_body_exists(&world, brn_rope_add(&world, faults[i].desc)));
        if (!strstr(brn_problem()->message, faults[i].problem) || !strstr(brn_problem()->message, "brn_rope_add"))
            fail_msg("%s", brn_problem()->message);
    }
    BrnBodies bodies = {0};
    assert_true(brn_physics_bodies(&bodies, &world) && bodies.count == 1);
    brn_bodies_free(&bodies);
    assert_false(brn_rope_clamp(&world, good, 3, brn_xy(0, 0)) || brn_rope_clamp(&world, good, 25, brn_xy(0, 0)) ||
                 brn_rope_clamp(&world, good, 0, brn_xy(NAN, 0)) || brn_rope_mesh(NULL, &world, good));
    assert_true(brn_rope_segment(&world, good, 24).length == 0 && brn_body_remove(&world, good));
    assert_int_equal(brn_rope_segment_count(&world, good), 0);
    brn_physics_free(&world);
}

RUN_TESTS(TEST(a_cantilever_droops_by_its_dial_alone), TEST(a_limp_rope_hangs_as_a_catenary),
          TEST(it_stretches_by_its_dial_up_to_its_cap), TEST(a_weight_of_a_hundred_ropes_hangs_and_swings),
          TEST(a_platform_hangs_still_on_four_ropes), TEST(a_clamp_turns_with_its_body_and_holds_it_up),
          TEST(a_helix_stays_a_spring), TEST(frames_carry_a_twist_evenly), TEST(twist_has_its_own_dial),
          TEST(the_wind_leans_a_rope_as_its_drag_says), TEST(it_lies_on_what_it_falls_on),
          TEST(it_floats_by_its_density_and_follows_the_hand), TEST(a_rope_at_rest_answers_its_clamp_and_the_wind),
          TEST(strands_move_as_they_would_alone), TEST(a_restored_rope_goes_on_exactly),
          TEST(a_placed_rope_takes_its_frames_along), TEST(pins_pulled_too_far_apart_do_no_harm),
          TEST(bad_ropes_are_refused_by_name))
