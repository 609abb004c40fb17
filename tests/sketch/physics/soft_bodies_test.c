#include "sketch/physics/one_world.h"

#include <math.h>

#define NOWHERE ((BrnDVec3){0, 0, 0})
#define NONE (-1.0)

static BrnPath path;

static double height_of(BrnBody body) { return state_of(body).high.y - state_of(body).low.y; }
static double length_of(BrnDVec3 v) { return sqrt(v.x * v.x + v.y * v.y + v.z * v.z); }
static BrnParticleState particle(BrnBody body, int i) { return brn_soft_particle(&world, body, i); }

static BrnBody start_floor(int rate) {
    start((BrnPhysicsDesc){.flat = true, .rate = rate});
    return brn_ground_add(&world, 0);
}

static BrnBody added(BrnBody body) {
    assert_true(body.generation);
    return body;
}

static BrnBody add_rigid(BrnBodyDesc desc) { return added(brn_body_add(&world, desc)); }
static BrnBody add_grains(BrnParticlesDesc desc) { return added(brn_particles_add(&world, desc)); }

static BrnBody add_blob(BrnBlobDesc desc) {
    desc.path = &path;
    return added(brn_blob_add(&world, desc));
}

static BrnBody add_disc(BrnBlobDesc desc) {
    brn_path_clear(&path);
    brn_path_circle(&path, 0, 0, 60);
    return add_blob(desc);
}

static BrnBody add_slab(BrnBlobDesc desc) {
    brn_path_clear(&path);
    brn_path_rect(&path, -100, -40, 200, 80);
    return add_blob(desc);
}

static int emit(BrnBody body, BrnParticleDesc desc) {
    int number = brn_particles_emit(&world, body, desc);
    assert_true(number >= 0);
    return number;
}

static double rest_height(int rate, BrnBlobFeel feel, double spacing, double mass) {
    start_floor(rate);
    feel.damping = feel.bend < 0 ? 5 : 30;
    BrnBody blob = add_disc((BrnBlobDesc){.at = {0, -61, 0}, .feel = feel, .spacing = spacing, .mass = mass});
    double before = height_of(blob);
    run(0.7);
    return height_of(blob) / before;
}

static void sag_is_the_same_at_any_rate_and_weight(void **state) {
    (void)state;
    BrnBlobFeel feel = {.memory = 0.05};
    double sag = 1 - rest_height(120, feel, 0, 0);
    assert_true(sag > 0.03);
    const int rates[] = {30, 60, 240};
    for (int i = 0; i < 3; i++)
        assert_near(1 - rest_height(rates[i], feel, 0, 0), sag, 0.02 * sag);
    assert_near(1 - rest_height(120, feel, 0, 500), sag, 0.02 * sag);
    assert_near(1 - rest_height(120, feel, 4, 0), sag, 0.25 * sag);
}

static void memory_sets_how_far_a_landing_squashes(void **state) {
    (void)state;
    const double memories[] = {NONE, 0.3, 0.9}, squashes[] = {1.0 / 3, 0.1, 0.02}, within[] = {0.04, 0.015, 0.02};
    for (int i = 0; i < 3; i++) {
        start_floor(240);
        BrnBody blob = add_disc((BrnBlobDesc){.at = {0, -180, 0}, .feel.memory = memories[i]});
        assert_int_equal(brn_soft_count(&world, blob), 60);
        double before = height_of(blob), least = before;
        for (int step = 0; step < 180; step++) {
            run(1.0 / 240);
            least = fmin(least, height_of(blob));
        }
        assert_near(1 - least / before, squashes[i], within[i]);
    }
}

static void each_part_of_the_feel_holds_it_up(void **state) {
    (void)state;
    assert_true(rest_height(60, (BrnBlobFeel){.bend = NONE, .pressure = NONE, .memory = NONE}, 12, 0) < 0.3);
    assert_true(rest_height(60, (BrnBlobFeel){.bend = 0.99, .pressure = NONE, .memory = NONE}, 12, 0) > 0.8);
    assert_true(rest_height(60, (BrnBlobFeel){.bend = NONE, .pressure = NONE}, 12, 0) > 0.9);
    double taut = rest_height(60, (BrnBlobFeel){.bend = NONE, .memory = NONE}, 12, 0);
    assert_true(taut > 0.75);
    BrnBlobFeel slack = {.stiffness = 0.1, .bend = NONE, .memory = NONE};
    assert_true(rest_height(60, slack, 12, 0) < taut - 0.1);
    BrnBodies all = {0};
    assert_true(brn_physics_bodies(&all, &world));
    assert_near(state_of(all.items[1]).volume / (BRN_PI * 3600), 0.98, 0.02);
    assert_true(brn_blob_set_feel(&world, all.items[1], (BrnBlobFeel){.memory = 0.9, .damping = 30}));
    run(0.3);
    assert_near(height_of(all.items[1]), 122, 3);
    brn_bodies_free(&all);
}

static void holes_stay_open_and_islands_meet(void **state) {
    (void)state;
    start_floor(60);
    BrnPath hole = {0};
    brn_path_circle(&hole, 0, 0, 30);
    assert_true(brn_reverse(&path, &hole));
    brn_path_circle(&path, 0, 0, 60);
    brn_path_rect(&path, -200, 70, 400, 40);
    BrnBody blob = add_blob((BrnBlobDesc){.at = {0, -112, 0}, .spacing = 14, .feel.damping = 20});
    double area = BRN_PI * (3600 - 900) + 400 * 40;
    assert_near(state_of(blob).mass, area / 1e4, 0.02 * area / 1e4);
    run(0.6);
    assert_true(brn_blob_outline(&path, &world, blob));
    BrnMeasures measures = brn_measure(&path);
    assert_int_equal(measures.contours, 3);
    assert_near(measures.area, area, 0.03 * area);
    assert_near(measures.bounds.y, -162, 5);
    assert_true(!brn_contains(&path, 0, -103) && brn_contains(&path, 45, -103) && brn_contains(&path, 197, -38));

    /* With nothing else to hold it, a hole falls as far as its island's floor. */
    start_floor(60);
    assert_true(brn_reverse(&path, &hole));
    brn_path_circle(&path, 0, 0, 60);
    blob = add_blob((BrnBlobDesc){.at = {0, -62, 0}, .spacing = 14, .feel.memory = NONE, .traits.group = "ghost"});
    brn_groups_collide(&world, "ghost", NULL, false);
    for (int i = 0; particle(blob, i).at.x * particle(blob, i).at.x + pow(particle(blob, i).at.y + 62, 2) > 2500; i++)
        assert_true(brn_soft_pin(&world, blob, i));
    run(0.6);
    assert_near(state_of(blob).high.y, 0, 2);
    brn_path_free(&hole);
}

static void a_heavy_crate_rests_on_a_blob(void **state) {
    (void)state;
    for (int rate = 30; rate <= 120; rate *= 4) {
        start_floor(rate);
        BrnBody blob = add_slab(
            (BrnBlobDesc){.at = {0, -41, 0}, .spacing = 14, .mass = 1, .feel = {.memory = 0.9, .damping = 30}});
        BrnBody crate = add_rigid((BrnBodyDesc){brn_rect_collider(83, 50), .at = {0, -109, 0}, .mass = 20});
        run(1.5);
        assert_near(state_of(crate).at.y, -106, 2);
        assert_true(length_of(state_of(crate).velocity) < 2 && brn_bodies_touch(&world, blob, crate));
        assert_true(brn_body_remove(&world, blob));
        run(1);
        assert_near(state_of(crate).at.y, -25, 0.5);
    }
}

static void a_light_plank_is_not_pressed_into_the_floor(void **state) {
    (void)state;
    start_floor(60);
    BrnBody plank = add_rigid((BrnBodyDesc){brn_rect_collider(200, 10), .at = {0, -5, 0}, .mass = 0.05});
    BrnBody blob = add_disc((BrnBlobDesc){.at = {20, -90, 0}, .spacing = 12, .mass = 1, .feel.damping = 30});
    run(1);
    assert_near(state_of(plank).at.y, -5, 0.3);
    assert_near(state_of(plank).at.x, 0, 0.5);
    assert_near(state_of(blob).high.y, -10, 0.5);
}

static void momentum_is_kept(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.flat = true, .weightless = true});
    BrnBody bodies[] = {
        add_disc((BrnBlobDesc){.velocity = {400, 0, 0}, .spacing = 12, .mass = 2}),
        add_disc((BrnBlobDesc){.at = {130, 20, 0}, .spacing = 12, .mass = 1}),
        add_rigid((BrnBodyDesc){brn_rect_collider(50, 200), .at = {230, 40, 0}, .mass = 3, .asleep = true}),
        add_grains((BrnParticlesDesc){0})};
    emit(bodies[3], (BrnParticleDesc){.at = {80, -50, 0}, .mass = 0.2});
    run(0.6);
    BrnDVec3 sum = {0};
    for (int i = 0; i < 4; i++) {
        BrnBodyState body = state_of(bodies[i]);
        assert_true(length_of(body.velocity) > 20);
        sum = brn_xy(sum.x + body.mass * body.velocity.x, sum.y + body.mass * body.velocity.y);
    }
    assert_near(sum.x, 800, 1e-6);
    assert_near(sum.y, 0, 1e-6);
}

static void a_spike_does_not_pass_between_particles(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.flat = true});
    for (int side = -1; side < 2; side += 2)
        add_rigid((BrnBodyDesc){brn_circle_collider(3), BRN_BODY_STATIC, .at = {side * 75, 0, 0}});
    BrnBody blob = add_slab((BrnBlobDesc){.at = {0, -60, 0}, .spacing = 50, .feel.damping = 30});
    run(1);
    assert_near(state_of(blob).high.y, -3, 1.5);
}

static void a_pellet_stays_out_and_blobs_born_together_part(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        start((BrnPhysicsDesc){.flat = true, .weightless = true});
        BrnBody blob = add_slab((BrnBlobDesc){0});
        BrnBody pellet = add_rigid(
            (BrnBodyDesc){brn_circle_collider(2), .at = {-300, i * 2.6, 0}, .velocity = {2700, 0, 0}, .density = 8});
        run(0.2);
        assert_true(state_of(pellet).at.x < state_of(blob).at.x - 98);
    }
    start((BrnPhysicsDesc){.flat = true, .weightless = true});
    BrnBody left = add_disc((BrnBlobDesc){0}), right = add_disc((BrnBlobDesc){.at = {40, 0, 0}});
    run(1);
    assert_true(state_of(right).at.x - state_of(left).at.x > 120);
}

static void nothing_fast_passes_a_thin_wall(void **state) {
    (void)state;
    const float corners[] = {0, -5, -5, 0, 5, -5, 0, 0, 5};
    BrnMeshData sheet = {
        .vertex_count = 3, .triangle_count = 1, .positions = corners, .indices = (uint32_t[]){0, 1, 2}};
    BrnCollider walls[] = {brn_box_collider(0.002, 5, 5), brn_mesh_collider(&sheet)};
    for (int i = 0; i < 4; i++) {
        start((BrnPhysicsDesc){.weightless = true, .rate = i < 2 ? 30 : 240});
        BrnBody wall = add_rigid((BrnBodyDesc){walls[i % 2], .mobility = BRN_BODY_STATIC});
        BrnBody pellets = add_grains((BrnParticlesDesc){.radius = 0.005});
        emit(pellets, (BrnParticleDesc){.at = {-3, 0, 0}, .velocity = {300, 0, 0}});
        emit(pellets, (BrnParticleDesc){.at = {3, 1, 0}, .velocity = {-170, 0, 0}});
        run(0.1);
        assert_near(particle(pellets, 0).at.x, -0.0055, 0.001);
        assert_near(particle(pellets, 1).at.x, 0.0055, 0.001);
        BrnContacts contacts = brn_physics_contacts(&world);
        assert_true(contacts.count >= 1 && brn_same_body(contacts.items[0].a, wall));
        assert_near(contacts.items[0].speed, 300, 1);
        assert_near(contacts.items[0].normal.x, -1, 1e-6);
    }
    /* Nor does a fast wall pass a particle. */
    start((BrnPhysicsDesc){.weightless = true, .rate = 30});
    BrnBody bat = add_rigid((BrnBodyDesc){walls[0], .at = {-1, 0, 0}, .velocity = {60, 0, 0}, .mass = 100});
    BrnBody ball = add_grains((BrnParticlesDesc){.radius = 0.01});
    emit(ball, (BrnParticleDesc){0});
    run(0.1);
    assert_true(particle(ball, 0).at.x > state_of(bat).at.x);
}

static void particles_fall_slide_and_bounce_by_the_book(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    BrnBody slider = add_grains((BrnParticlesDesc){0}), bouncer = add_grains((BrnParticlesDesc){.traits.bounce = 0.6});
    BrnBody drifter = add_grains((BrnParticlesDesc){.traits = {.lift = 1, .drag = 2}});
    BrnBody boxed = add_grains((BrnParticlesDesc){.low = {0, 2, 0}, .high = {0, 9, 0}, .traits.bounce = 0.6});
    emit(slider, (BrnParticleDesc){.at = {0, 0.05, 0}, .velocity = {3, 0, 0}});
    emit(bouncer, (BrnParticleDesc){.at = {0, 1.05, 2}});
    emit(boxed, (BrnParticleDesc){.at = {0, 3.05, 6}});
    emit(drifter, (BrnParticleDesc){.at = {0, 1, 4}, .velocity = {1, 0, 0}});
    assert_near(particle(slider, 0).mass, 1000 * 4 * BRN_PI * 0.05 * 0.05 * 0.05 / 3, 1e-6);
    run(0.304);
    assert_near(particle(bouncer, 0).at.y, 1.05 - 4.9 * 0.304 * 0.304, 0.003);
    run(1.6 * sqrt(1 / 4.9) - 0.304);
    assert_near(particle(bouncer, 0).at.y, 0.05 + 0.36, 0.01);
    assert_near(particle(boxed, 0).at.y, 2.05 + 0.36, 0.01);
    assert_near(particle(slider, 0).at.x, 9 / (2 * 0.5 * 9.8), 0.01);
    assert_near(particle(drifter, 0).velocity.x, exp(-2 * world.time), 1e-6);
    assert_near(particle(drifter, 0).at.y, 1, 1e-9);
}

static void particles_of_any_sizes_meet_unless_told_not_to(void **state) {
    (void)state;
    for (int way = 0; way < 4; way++) {
        start((BrnPhysicsDesc){.weightless = true});
        BrnBody first = add_grains((BrnParticlesDesc){.mingle = way == 1, .traits = {.bounce = 1, .group = "red"}});
        BrnBody second = way < 2 ? first : add_grains((BrnParticlesDesc){0});
        brn_groups_collide(&world, "red", NULL, way != 3);
        emit(first, (BrnParticleDesc){.velocity = {4, 0, 0}, .radius = 0.02, .mass = 1});
        int big = emit(second, (BrnParticleDesc){.at = {1.5, 0, 0}, .radius = 1, .mass = 3});
        run(0.2);
        assert_near(particle(first, 0).velocity.x, way % 2 ? 4 : -2, 1e-6);
        assert_near(particle(second, big).velocity.x, way % 2 ? 0 : 2, 1e-6);
        assert_int_equal(brn_physics_contacts(&world).count > 0, way == 2);
    }
}

static void a_heap_settles_without_overlaps(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.flat = true});
    BrnBody sand = add_grains((BrnParticlesDesc){.radius = 4, .low = {-40, -900, 0}, .high = {40, 0, 0}});
    for (int i = 0; i < 80; i++)
        emit(sand, (BrnParticleDesc){.at = brn_xy(i % 2 * (i % 7 - 3) * 10, i % 2 ? -i : -20)});
    run(1.5);
    for (int i = 0; i < 80; i++) {
        BrnDVec3 a = particle(sand, i).at;
        assert_true(fabs(a.x) < 36.01 && a.y < -3.99 && a.y > -110);
        for (int k = 0; k < i; k++)
            assert_true(hypot(a.x - particle(sand, k).at.x, a.y - particle(sand, k).at.y) > 7.7);
    }
}

static void links_are_springs_rods_and_strings(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody beads = add_grains((BrnParticlesDesc){.mingle = true, .traits.drag = 12});
    emit(beads, (BrnParticleDesc){0});
    assert_true(brn_soft_pin(&world, beads, 0));
    BrnLinkDesc links[] = {
        {.stiffness = 98}, {.length = 1.2}, {.length = 1.2, .slack = true}, {.length = 9, .slack = true}};
    for (int i = 0; i < 4; i++) {
        links[i].b = emit(beads, (BrnParticleDesc){.at = {0, -1, 0}, .mass = 2, .tag = 10 + (uint64_t)i});
        assert_true(brn_particles_link(&world, beads, links[i]));
    }
    run(2);
    for (int i = 1; i < 4; i++)
        assert_near(particle(beads, i).at.y, -1.2, 1e-3);
    assert_near(particle(beads, 4).velocity.y, -9.8 / 12, 0.01);

    assert_true(brn_particles_remove(&world, beads, 1) && brn_particles_unlink(&world, beads, 2, 0));
    assert_int_equal(brn_particles_tag(&world, beads, 1), 13);
    BrnInts ends = {0};
    assert_true(brn_particles_links(&ends, &world, beads));
    assert_true(ends.count == 4 && ends.items[1] == 3 && ends.items[3] == 1);
    brn_ints_free(&ends);
    emit(beads, (BrnParticleDesc){.life = 0.1});
    run(0.09);
    assert_int_equal(brn_soft_count(&world, beads), 5);
    run(0.01);
    assert_int_equal(brn_soft_count(&world, beads), 4);
}

static void a_weight_hangs_on_a_pin_until_it_goes(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody beads = add_grains((BrnParticlesDesc){0});
    BrnBody weight =
        add_rigid((BrnBodyDesc){brn_sphere_collider(0.1), .at = {0, -1.1, 0}, .mass = 50, .traits.drag = 8});
    emit(beads, (BrnParticleDesc){0});
    emit(beads, (BrnParticleDesc){.at = {0, -1, 0}, .mass = 0.01});
    assert_true(brn_particles_link(&world, beads, (BrnLinkDesc){0, 1, .stiffness = 4900}));
    assert_true(brn_soft_pin(&world, beads, 0) && brn_soft_attach(&world, beads, 1, weight));
    run(2);
    assert_near(state_of(weight).at.y, -1.2, 0.003);
    assert_near(state_of(weight).velocity.y, 0, 0.005);

    assert_true(brn_soft_move_pin(&world, beads, 0, brn_xy(0, 1)));
    run(2);
    assert_true(particle(beads, 0).at.y == 1 && particle(beads, 1).pinned);
    assert_near(particle(beads, 0).velocity.y, 0.5, 1e-9);
    assert_near(state_of(weight).velocity.y, 0.5, 0.02);
    assert_true(brn_body_remove(&world, weight));
    assert_false(particle(beads, 1).pinned);
    assert_true(brn_soft_unpin(&world, beads, 0) && brn_soft_impulse(&world, beads, 0, brn_xy(1, 0)));
    run(0.5);
    assert_near(state_of(beads).velocity.x, 1 / state_of(beads).mass, 1e-6);
    assert_true(state_of(beads).velocity.y < -4);
}

static void it_is_placed_pushed_held_and_found(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.flat = true, .weightless = true});
    BrnBody blob = add_slab((BrnBlobDesc){.spacing = 20, .mass = 2});
    BrnBody sensor = add_rigid((BrnBodyDesc){brn_circle_collider(20), .at = {400, 0, 0}, .sensor = true});
    assert_true(brn_body_place(&world, blob, brn_xy(300, 0), (BrnDVec3){0, 0, BRN_PI / 2}));
    assert_near(height_of(blob), 204, 0.01);
    BrnBodyHit hit = brn_physics_cast(&world, (BrnQuery){brn_xy(0, 10), .to = brn_xy(900, 10)});
    assert_true(brn_same_body(hit.body, blob));
    assert_near(hit.distance, 258, 0.01);
    assert_near(hit.normal.x, -1, 1e-3);
    assert_near(
        brn_physics_cast(&world, (BrnQuery){brn_xy(0, 10), .to = brn_xy(900, 10), .collider = brn_circle_collider(5)})
            .distance,
        253, 0.01);
    BrnBodies found = {0};
    assert_true(brn_physics_overlaps(&found, &world, (BrnQuery){.from = brn_xy(300, 0)}) && found.count == 1);
    assert_true(brn_physics_overlaps(&found, &world, (BrnQuery){.from = brn_xy(250, 0)}) && found.count == 0);
    assert_true(
        brn_physics_overlaps(&found, &world, (BrnQuery){.from = brn_xy(250, 0), .collider = brn_circle_collider(9)}) &&
        found.count == 1);
    brn_bodies_free(&found);
    BrnPoints3 points = {0};
    assert_true(brn_soft_points(&points, &world, blob));
    assert_near(points.items[brn_soft_nearest(&world, blob, brn_xy(900, 900))].y, 100, 1e-3);
    brn_points3_free(&points);

    assert_true(brn_body_impulse(&world, blob, brn_xy(400, 0)));
    run(0.3);
    assert_near(state_of(blob).at.x, 360, 1e-6);
    assert_true(brn_bodies_touch(&world, blob, sensor) && brn_physics_contacts(&world).items[0].sensed);
    assert_true(brn_hand_hold(&world, blob, brn_xy(400, 0)) && brn_hand_move(&world, brn_xy(700, 0)));
    run(1.2);
    assert_near(state_of(blob).at.x, 660, 3);
}

static void it_floats_by_its_density(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.flat = true, .rate = 60});
    brn_water_add(&world, (BrnWaterDesc){.drag = 8});
    BrnBody cork = add_disc((BrnBlobDesc){.spacing = 12, .density = 0.25});
    BrnBody beads = add_grains((BrnParticlesDesc){.radius = 10, .density = 0.3}),
            shot = add_grains((BrnParticlesDesc){.density = 3});
    emit(beads, (BrnParticleDesc){.at = {200, 0, 0}});
    emit(shot, (BrnParticleDesc){.at = {300, 0, 0}});
    run(2);
    double depths[] = {state_of(cork).at.y / 60, particle(beads, 0).at.y / 10}, densities[] = {0.25, 0.3};
    for (int i = 0; i < 2; i++) {
        double d = depths[i];
        assert_near((acos(-d) + d * sqrt(1 - d * d)) / BRN_PI, densities[i], 0.08);
    }
    assert_true(particle(shot, 0).at.y > 100);
}

static void limbs_do_not_pass_through_themselves_or_each_other(void **state) {
    (void)state;
    start_floor(60);
    const BrnVec2 corners[] = {{0, 0}, {0, -110}, {200, -110}, {200, -70}, {40, -70}, {40, -40}, {200, -40}, {200, 0}};
    brn_path_clear(&path);
    brn_path_polyline(&path, corners, 8, true);
    BrnBody blob = add_blob((BrnBlobDesc){.at = {0, -2, 0}, .spacing = 12, .feel = {.bend = 0.05, .memory = NONE}});
    int upper = brn_soft_nearest(&world, blob, brn_xy(140, -72)),
        lower = brn_soft_nearest(&world, blob, brn_xy(140, -42));
    run(1);
    assert_near(particle(blob, lower).at.y - particle(blob, upper).at.y, 2.4, 4);
    assert_true(particle(blob, lower).at.y < -15);
}

static void it_sleeps_until_something_changes(void **state) {
    (void)state;
    for (int change = 0; change < 4; change++) {
        BrnBody floor = start_floor(30), bead = add_grains((BrnParticlesDesc){0});
        emit(bead, (BrnParticleDesc){.at = {0, -5, 0}});
        run(1.2);
        assert_true(!state_of(bead).awake && brn_bodies_touch(&world, bead, floor));
        if (change == 0)
            brn_body_remove(&world, floor);
        else if (change == 1)
            add_rigid((BrnBodyDesc){brn_rect_collider(20, 20), .at = {-40, -10, 0}, .velocity = {400, 0, 0}});
        else if (change == 2)
            add_disc((BrnBlobDesc){.at = {-50, -130, 0}, .velocity = {600, 300, 0}});
        else
            brn_soft_impulse(&world, bead, 0, brn_xy(2, 0));
        run(0.3);
        assert_true(state_of(bead).awake);
        assert_true(change == 2 || hypot(state_of(bead).at.x, state_of(bead).at.y) > 20);
    }
}

static void start_pile(BrnBody *bodies) {
    start((BrnPhysicsDesc){.flat = true});
    brn_walls_add(&world, (BrnRect){-90, -900, 180, 900}, true);
    for (int i = 0; i < 2; i++)
        bodies[i] = add_disc((BrnBlobDesc){.at = {i * 30, -62 - 125 * i, 0}, .spacing = 16});
    bodies[2] = add_grains((BrnParticlesDesc){0});
    for (int i = 0; i < 10; i++)
        emit(bodies[2], (BrnParticleDesc){.at = {i * 11 - 50, -260, 0}, .life = 0.3 + i * 0.1, .tag = (uint64_t)i});
    assert_true(brn_particles_link(&world, bodies[2], (BrnLinkDesc){8, 9, .stiffness = 3}) &&
                brn_soft_pin(&world, bodies[2], 9));
}

static void a_pile_repeats_and_is_restored_exactly(void **state) {
    (void)state;
    BrnBody bodies[3];
    BrnDVec3 ends[3][3];
    BrnSnapshot snapshot = {0};
    for (int take = 0; take < 3; take++) {
        if (take < 2) {
            start_pile(bodies);
            for (int part = 0; part <= 3 * take; part++)
                run(take ? 0.1 : 0.4);
            assert_true(brn_physics_capture(&snapshot, &world));
        } else {
            assert_true(brn_physics_restore(&world, snapshot, (BrnAssetResolver){0}));
        }
        run(0.2);
        for (int i = 0; i < 3; i++)
            ends[take][i] = state_of(bodies[i]).at;
        assert_memory_equal(ends[take], ends[0], sizeof ends[0]);
        assert_true(brn_bodies_touch(&world, bodies[0], bodies[1]) || state_of(bodies[1]).at.y < -170);
    }
    assert_true(ends[0][1].y < -150 && brn_soft_count(&world, bodies[2]) == 6);
    brn_snapshot_free(&snapshot);
}

static void bad_arguments_are_named(void **state) {
    (void)state;
    BrnBody floor = start_floor(0), blob = add_disc((BrnBlobDesc){.at = {0, -90, 0}}),
            sand = add_grains((BrnParticlesDesc){0});
    assert_refused(brn_blob_add(&world, (BrnBlobDesc){0}).generation, "path");
    assert_refused(brn_blob_add(&world, (BrnBlobDesc){&path, .spacing = 1e-9}).generation, "spacing");
    assert_refused(brn_blob_add(&world, (BrnBlobDesc){&path, .mass = -1}).generation, "mass");
    assert_refused(brn_blob_add(&world, (BrnBlobDesc){&path, .at = {NAN, 0, 0}}).generation, "at");
    assert_refused(brn_blob_set_feel(&world, blob, (BrnBlobFeel){.memory = NAN}), "memory");
    assert_refused(brn_blob_set_feel(&world, sand, (BrnBlobFeel){0}), "another kind");
    assert_refused(brn_particles_add(&world, (BrnParticlesDesc){.radius = -1}).generation, "radius");
    assert_refused(brn_particles_add(&world, (BrnParticlesDesc){.low = {1, 0, 0}}).generation, "low");
    assert_refused(brn_particles_emit(&world, sand, (BrnParticleDesc){.velocity = {0, 0, 1}}) + 1, "velocity");
    assert_refused(brn_particles_remove(&world, sand, 0), "no particle 0");
    assert_refused(brn_soft_pin(&world, blob, -1), "no particle -1");
    assert_refused(brn_soft_count(&world, floor), "not soft");
    assert_refused(brn_soft_attach(&world, blob, 0, sand), "brn_soft_attach");
    assert_true(brn_soft_nearest(&world, sand, NOWHERE) == -1 && state_of(sand).mass == 0);
    assert_true(brn_body_impulse(&world, sand, brn_xy(1, 0)));

    assert_true(brn_soft_impulse(&world, blob, 0, brn_xy(1e14, 1e14)));
    brn_physics_step(&world, 0.1);
    assert_non_null(strstr(brn_problem()->message, "was stopped"));
    assert_near(state_of(blob).at.y, -86, 2);

    assert_true(brn_body_remove(&world, blob));
    assert_refused(brn_blob_outline(&path, &world, blob), "brn_blob_outline");
    brn_path_move(&path, 0, 0);
    brn_path_line(&path, 9, 9);
    assert_refused(brn_blob_add(&world, (BrnBlobDesc){.path = &path}).generation, "fills nothing");
    start((BrnPhysicsDesc){0});
    assert_refused(brn_blob_add(&world, (BrnBlobDesc){.path = &path}).generation, "flat");
    brn_physics_free(&world);
    brn_path_free(&path);
}

RUN_TESTS(TEST(sag_is_the_same_at_any_rate_and_weight), TEST(memory_sets_how_far_a_landing_squashes),
          TEST(each_part_of_the_feel_holds_it_up), TEST(holes_stay_open_and_islands_meet),
          TEST(a_heavy_crate_rests_on_a_blob), TEST(a_light_plank_is_not_pressed_into_the_floor),
          TEST(momentum_is_kept), TEST(a_spike_does_not_pass_between_particles), TEST(nothing_fast_passes_a_thin_wall),
          TEST(a_pellet_stays_out_and_blobs_born_together_part), TEST(particles_fall_slide_and_bounce_by_the_book),
          TEST(particles_of_any_sizes_meet_unless_told_not_to), TEST(a_heap_settles_without_overlaps),
          TEST(links_are_springs_rods_and_strings), TEST(a_weight_hangs_on_a_pin_until_it_goes),
          TEST(it_is_placed_pushed_held_and_found), TEST(it_floats_by_its_density),
          TEST(limbs_do_not_pass_through_themselves_or_each_other), TEST(it_sleeps_until_something_changes),
          TEST(a_pile_repeats_and_is_restored_exactly), TEST(bad_arguments_are_named))
