/* Colliders against known volumes and inertias, at rest, in stacks, on seams, and under rays and sweeps. */
#include "sketch/physics/one_world.h"

#include "base/random.h"
#include "physics/bodies/rigid.h"

#include <math.h>

#define NONE ((BrnDVec3){0})
#define TURN(z) ((BrnDVec3){0, 0, z})

static BrnRandom dice;
static BrnTriMesh meshes[3];
static BrnPath paths[3];
static BrnRaster heights;

static void start_in_meters(bool flat) { start((BrnPhysicsDesc){.flat = flat, .units_per_meter = 1}); }
static BrnForm *form_of(BrnBody body) { return ((BrnRigid *)brn_matter_find("", &world, body))->form; }
static double between(double low, double high) { return brn_random_range(&dice, low, high); }

static BrnDVec3 any_vector(double size) {
    double x = between(-size, size), y = between(-size, size), z = between(-size, size);
    return (BrnDVec3){x, y, world.desc.flat ? 0 : z};
}

static BrnBody add(BrnBodyDesc desc) {
    BrnBody body = brn_body_add(&world, desc);
    if (!brn_body_exists(&world, body))
        fail_msg("%s", brn_problem()->message);
    return body;
}

static BrnBody fix(BrnCollider collider) {
    return add((BrnBodyDesc){.collider = collider, .mobility = BRN_BODY_STATIC});
}
static bool takes(BrnCollider collider) {
    return brn_body_exists(&world, brn_body_add(&world, (BrnBodyDesc){.collider = collider}));
}

static bool comes_to_rest(BrnBody body, int seconds) {
    for (int i = 0; i < 4 * seconds && state_of(body).awake; i++)
        run(0.25);
    return !state_of(body).awake;
}

static int free_all(void **state) {
    brn_physics_free(&world);
    for (int i = 0; i < 3; i++)
        brn_trimesh_free(&meshes[i]), brn_path_free(&paths[i]);
    brn_raster_free(&heights);
    dice = (BrnRandom){0};
    return expect_no_reports(state);
}
#define PHYSICS_TEST(name) cmocka_unit_test_teardown(name, free_all)

enum { SAMPLES = 11 };

/* One of each kind that can move, about `size` across. */
static BrnCollider sample(int which, double size) {
    static BrnCollider parts[2];
    float half = (float)size / 2;
    bool flat = world.desc.flat;
    brn_path_clear(&paths[0]);
    brn_path_star(&paths[0], 0, 0, half, 0.45F * half, 5);
    switch (which) {
    case 0:
        return brn_box_collider(size, 0.6 * size, 0.8 * size);
    case 1:
        return brn_sphere_collider(half);
    case 2:
        return brn_capsule_collider(0.25 * size, 0.5 * size);
    case 3:
        return brn_cylinder_collider(0.3 * size, size);
    case 4:
        return brn_cone_collider(half, size);
    case 5:
        return brn_tapered_capsule_collider(0.3 * size, 0.1 * size, 0.6 * size);
    case 6:
        return brn_tapered_cylinder_collider(0.2 * size, half, 0.6 * size);
    case 7:
        assert_true(brn_icosphere_mesh(&meshes[0], half, 0));
        return flat ? brn_region_collider(&paths[0]) : brn_hull_collider(&meshes[0].data);
    case 8:
        assert_true(brn_torus_mesh(&meshes[0], 0.7F * half, 0.3F * half, 10));
        return flat ? brn_chain_collider(&paths[0], 0.06 * size) : brn_mesh_collider(&meshes[0].data);
    case 9:
        parts[0] = brn_placed_collider(brn_box_collider(size, 0.2 * size, 0.7 * size), brn_xy(0, -0.3 * size), NONE);
        parts[1] = brn_placed_collider(brn_cone_collider(0.2 * size, 0.4 * size), brn_xy(0, 0.2 * size), TURN(0.7));
        return brn_compound_collider(parts, 2);
    default:
        return brn_placed_collider(brn_box_collider(0.5 * size, 0.7 * size, 0.4 * size), brn_xy(0.1 * size, 0),
                                   TURN(1));
    }
}

/* Of a kilogram, about an axis through its centre of mass that is principal: by the spin that a twist gives it. */
static double inertia_about(BrnBody body, BrnDVec3 axis) {
    BrnDVec3 arm = brn_d3_across(axis), push = brn_d3_cross(axis, arm);
    assert_true(brn_body_set_velocity(&world, body, NONE, NONE));
    assert_true(brn_body_impulse_at(&world, body, push, brn_d3_add(state_of(body).center, arm)));
    BrnBodyState state = state_of(body);
    assert_near(brn_d3_length(brn_d3_cross(brn_d3_unit(state.spin), axis)), 0, 1e-5);
    return 1 / (brn_d3_dot(state.spin, axis) * state.mass);
}

static void check_mass(BrnCollider collider, double volume, double center_y, double across, double about_y) {
    BrnBody body = add((BrnBodyDesc){.collider = collider});
    assert_near(state_of(body).volume, volume, 1e-6 * volume);
    assert_near(state_of(body).center.y, center_y, 1e-6);
    assert_near(inertia_about(body, TURN(1)), across, 1e-6 * across);
    if (!world.desc.flat)
        assert_near(inertia_about(body, brn_xy(0, 1)), about_y, 1e-6 * about_y);
}

static void solids_have_the_masses_of_the_textbook(void **state) {
    (void)state;
    start_in_meters(false);
    check_mass(brn_box_collider(1, 2, 3), 6, 0, 5.0 / 12, 10.0 / 12);
    check_mass(brn_sphere_collider(2), 32 * M_PI / 3, 0, 1.6, 1.6);
    check_mass(brn_cylinder_collider(1, 3), 3 * M_PI, 0, 1, 0.5);
    check_mass(brn_cone_collider(1, 4), 4 * M_PI / 3, -1, 0.15 + 0.6, 0.3);
    check_mass(brn_tapered_cylinder_collider(0, 1, 4), 4 * M_PI / 3, 1, 0.15 + 0.6, 0.3);
    check_mass(brn_capsule_collider(1, 2), 10 * M_PI / 3, 0, 0.6 * 7 / 12 + 0.4 * 2.15, 0.6 * 0.5 + 0.4 * 0.4);
    check_mass(brn_tapered_capsule_collider(2, 0.5, 1), 32 * M_PI / 3, -0.5, 1.6, 1.6); /* One end holds the other. */
    assert_true(brn_box_mesh(&meshes[0], 1, 2, 3));
    check_mass(brn_hull_collider(&meshes[0].data), 6, 0, 5.0 / 12, 10.0 / 12);
    check_mass(brn_mesh_collider(&meshes[0].data), 6, 0, 5.0 / 12, 10.0 / 12);

    start_in_meters(true);
    check_mass(brn_rect_collider(1, 2), 2, 0, 5.0 / 12, 0);
    check_mass(brn_circle_collider(2), 4 * M_PI, 0, 2, 0);
    check_mass(brn_cone_collider(1, 3), 3, 0.5, 1.0 / 6 + 0.5, 0); /* Its tip is up on the canvas. */
    check_mass(brn_capsule_collider(1, 2), 4 + M_PI, 0, (8.0 / 3 + 1.5 * M_PI + 8.0 / 3) / (4 + M_PI), 0);
    brn_path_rect(&paths[0], -2, -1, 4, 4), brn_path_rect(&paths[1], -1, 0, 2, 2);
    assert_true(brn_difference(&paths[2], &paths[0], &paths[1]));
    check_mass(brn_region_collider(&paths[2]), 12, 1, (256.0 - 16) / 6 / 12, 0);
}

static void a_compound_has_its_principal_axes_its_densities_and_its_ballast(void **state) {
    (void)state;
    start_in_meters(false);
    BrnDVec3 axis = {2.0 / 7, 3.0 / 7, 6.0 / 7};
    BrnCollider balls[] = {brn_sphere_collider(1),
                           brn_placed_collider(brn_sphere_collider(1), brn_d3_scale(axis, 4), NONE)};
    balls[1].density = 3;
    BrnCollider inner = brn_compound_collider(balls, 2);
    BrnBody body = add((BrnBodyDesc){.collider = brn_compound_collider(&inner, 1)});
    assert_near(state_of(body).mass, 4000 * 4 * M_PI / 3, 1e-6);
    assert_near(brn_d3_distance(state_of(body).center, brn_d3_scale(axis, 3)), 0, 1e-9);
    assert_near(inertia_about(body, axis), 0.4, 1e-9);
    assert_near(inertia_about(body, brn_d3_across(axis)), 0.4 + 3, 1e-9);

    /* A ball that is weighted rights itself. */
    start_in_meters(false);
    brn_ground_add(&world, -1);
    body = add((BrnBodyDesc){.collider = balls[0], .ballast.y = -0.6, .turn.z = 2, .spin_drag = 6});
    run(5);
    assert_near(state_of(body).center.y, -0.6, 0.01);
    assert_near(state_of(body).at.y, 0, 0.005);
}

static void equal_colliders_share_one_form(void **state) {
    (void)state;
    start_in_meters(false);
    BrnBody bodies[40];
    for (int i = 0; i < 40; i++)
        bodies[i] = fix(brn_sphere_collider(1 + i % 20));
    for (int i = 0; i < 20; i++) {
        assert_ptr_equal(form_of(bodies[i]), form_of(bodies[i + 20]));
        assert_true(brn_body_remove(&world, bodies[i]));
        assert_near(state_of(bodies[i + 20]).volume, 4 * M_PI * pow(1 + i, 3) / 3, 1e-6);
    }
    assert_true(brn_box_mesh(&meshes[0], 1, 1, 1));
    BrnBody first = fix(brn_mesh_collider(&meshes[0].data));
    meshes[0].positions.items[0].x *= 2; /* The same arrays, with other content. */
    assert_ptr_not_equal(form_of(first), form_of(fix(brn_mesh_collider(&meshes[0].data))));
}

/* How far the lowest point that is drawn lies above the plane y = 0. */
static double drawn_height(BrnBody body) {
    BrnMatrix frame = state_of(body).transform;
    const BrnMeshData *surface = brn_form_surface(form_of(body));
    BrnPoints points = {0};
    if (world.desc.flat)
        assert_true(brn_path_points(&points, brn_form_outline(form_of(body)), 0));
    double least = INFINITY;
    for (int i = 0; i < points.count; i++)
        least = fmin(least, -brn_matrix_point(&frame, brn_xy(points.items[i].x, points.items[i].y)).y);
    for (size_t i = 0; i < surface->vertex_count; i++)
        least = fmin(least, brn_matrix_point(&frame, brn_d3_load(surface->positions + 3 * i)).y);
    brn_points_free(&points);
    return least;
}

static void each_rests_where_it_is_drawn_at_any_size(void **state) {
    (void)state;
    const double sizes[] = {0.01, 1, 100};
    for (int trial = 0; trial < 9; trial++) {
        double size = sizes[trial % 3];
        bool flat = trial >= 6;
        start_in_meters(flat);
        assert_true(brn_plane_mesh(&meshes[1], (float)(30 * size), (float)(4 * size), 23, 3));
        if (trial / 3 == 1)
            fix(brn_mesh_collider(&meshes[1].data));
        else
            brn_ground_add(&world, 0);
        BrnBody bodies[SAMPLES];
        for (int i = 0; i < SAMPLES; i++) {
            BrnDVec3 at = brn_xy(1.7 * size * (i - 5), (flat ? -0.56 : 0.56) * size);
            bodies[i] = add((BrnBodyDesc){.collider = sample(i, size), .at = at, .spin_drag = 2});
        }
        run(size > 1 ? 4 : 0.75);
        for (int i = 0; i < SAMPLES; i++)
            assert_near(drawn_height(bodies[i]) / size, 0, 0.005);
    }
}

static void check_tower(BrnCollider collider, int count, double height, double twist) {
    BrnBody top = {0};
    BrnDVec3 at = {0};
    brn_ground_add(&world, 0);
    for (int i = 0; i < count; i++) {
        at = brn_xy(between(-0.02, 0.02) * height, (i + 0.5) * height);
        top = add((BrnBodyDesc){.collider = collider, .at = at, .turn.y = twist * i});
    }
    assert_true(comes_to_rest(top, 5));
    assert_near(brn_d3_distance(state_of(top).at, at) / fabs(height), 0, 0.05);
}

static void hulls_cylinders_and_meshes_stack_and_sleep(void **state) {
    (void)state;
    assert_true(brn_cylinder_mesh(&meshes[0], 0.5F, 0.5F, 6));
    assert_true(brn_box_mesh(&meshes[1], 1, 0.5F, 1));
    assert_true(
        brn_trimesh_append(&meshes[2], &meshes[1].data, (BrnMatrix[]){brn_frame_at(NONE, brn_xyz(0.3, 0.5, 0.7))}));
    const BrnCollider colliders[] = {
        brn_cylinder_collider(0.5, 0.5), brn_hull_collider(&meshes[0].data),
        /* Its faces are flat only to rounding. */
        brn_placed_collider(brn_hull_collider(&meshes[2].data), NONE, brn_xyz(-0.3, -0.5, -0.7))};
    for (int i = 0; i < 3; i++) {
        start_in_meters(false);
        check_tower(colliders[i], 6, 0.5, 0.4);
    }
    start_in_meters(false);
    check_tower(brn_mesh_collider(&meshes[1].data), 2, 0.5, 0.4);
}

static void polygons_stack_and_sleep(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.flat = true});
    brn_path_ngon(&paths[0], 0, 0, 30, 6);
    double angle = atan2f(paths[0].items[0].to.y, paths[0].items[0].to.x);
    check_tower(brn_placed_collider(brn_region_collider(&paths[0]), NONE, TURN(-angle)), 10, -30 * sqrt(3), 0);

    start((BrnPhysicsDesc){.flat = true});
    brn_ground_add(&world, 0);
    BrnBody top = {0};
    for (int row = 0; row < 10; row++)
        for (int i = 0; i < 10 - row; i++)
            top = add(
                (BrnBodyDesc){.collider = brn_rect_collider(40, 40), .at = brn_xy(42 * i + 21 * row, -20 - 40 * row)});
    assert_true(comes_to_rest(top, 5));
    assert_near(brn_d3_distance(state_of(top).at, brn_xy(189, -380)), 0, 1);
}

static void a_heap_of_stars_stays_apart_and_in_the_plane(void **state) {
    (void)state;
    enum { STARS = 20 };
    start((BrnPhysicsDesc){.flat = true});
    brn_walls_add(&world, (BrnRect){0, -1000, 270, 1000}, true);
    BrnBody stars[STARS];
    for (int i = 0; i < STARS; i++) {
        int row = i / 4;
        BrnDVec3 at = brn_xy(36 + 64 * (i % 4), -32 - 200 * row);
        stars[i] = add((BrnBodyDesc){.collider = sample(7, 60), .at = at, .angle = between(0, 6)});
    }
    assert_true(comes_to_rest(stars[0], 12));
    for (int i = 0; i < STARS * STARS; i++) {
        BrnBodyState a = state_of(stars[i / STARS]), b = state_of(stars[i % STARS]);
        assert_true(a.at.z == 0 && a.turn.x == 0 && a.turn.y == 0);
        for (int k = 0; k < 10 && i / STARS != i % STARS; k++) {
            BrnDVec3 corner = brn_matrix_point(&a.transform, brn_xy(paths[0].items[k].to.x, paths[0].items[k].to.y));
            BrnFormGap gap;
            assert_false(brn_form_nearest(form_of(stars[0]), brn_frame_local(&b.transform, corner), -0.3, &gap));
        }
    }
}

static void check_slide(BrnCollider collider, double height) {
    BrnDVec3 velocity = {4, 0, world.desc.flat ? 0 : 0.7};
    BrnBody body = add((BrnBodyDesc){
        .collider = collider, .at = brn_xy(-2, height), .velocity = velocity, .traits.friction = BRN_SLICK});
    for (int i = 0; i < 10; i++) {
        run(0.1);
        assert_near(state_of(body).at.y, height, 0.002);
    }
    assert_near(brn_d3_distance(state_of(body).velocity, velocity), 0, 0.004);
    assert_near(brn_d3_length(state_of(body).spin), 0, 0.01);
    assert_true(brn_body_remove(&world, body));
}

static void nothing_catches_on_a_seam(void **state) {
    (void)state;
    assert_true(brn_plane_mesh(&meshes[1], 8, 8, 19, 23));
    assert_true(brn_raster_create(&heights, 17, 17));
    const BrnCollider floors[] = {brn_mesh_collider(&meshes[1].data), brn_heights_collider(&heights, 8, 1, 8)};
    for (int i = 0; i < 2; i++) {
        start_in_meters(false);
        fix(floors[i]);
        check_slide(brn_box_collider(0.6, 0.4, 0.6), 0.1995);
        check_slide(brn_sphere_collider(0.3), 0.2995);
        check_slide(brn_cylinder_collider(0.3, 0.4), 0.1995);
        check_slide(brn_placed_collider(brn_capsule_collider(0.2, 0.5), NONE, TURN(M_PI / 2)), 0.1995);
    }
    /* A level top over teeth, which cut it to many pieces. */
    for (int i = 0; i <= 40; i++)
        brn_path_line(&paths[0], 0.2F * (float)i - 4, 0), brn_path_line(&paths[1], 0.2F * (float)i - 4, 0);
    for (int i = 40; i >= 0; i--)
        brn_path_line(&paths[0], 0.2F * (float)i - 4, i % 2 ? 0.3F : 0.6F);
    for (int i = 0; i < 2; i++) {
        start_in_meters(true);
        fix(i ? brn_chain_collider(&paths[1], 0) : brn_region_collider(&paths[0]));
        check_slide(brn_rect_collider(0.6, 0.4), -0.1995);
        check_slide(brn_circle_collider(0.3), -0.2995);
    }
}

static BrnFormGap gap_at(BrnBody body, BrnDVec3 point) {
    BrnMatrix frame = state_of(body).transform;
    BrnFormGap gap = {0};
    assert_true(brn_form_nearest(form_of(body), brn_frame_local(&frame, point), INFINITY, &gap));
    return (BrnFormGap){gap.distance, brn_matrix_direction(&frame, gap.normal)};
}

static int overlaps(BrnDVec3 at, BrnCollider collider) {
    BrnBodies found = {0};
    assert_true(brn_physics_overlaps(&found, &world, (BrnQuery){.from = at, .collider = collider}));
    int count = found.count;
    brn_bodies_free(&found);
    return count;
}

static BrnStrike cast_at(BrnBody body, BrnDVec3 from, BrnDVec3 travel, BrnCollider collider) {
    BrnMatrix origin = state_of(body).transform;
    BrnProbe probe = {collider.kind ? brn_form_get("", world.inside, &collider, (BrnBalance){0}) : NULL,
                      brn_frame_at(from, NONE), travel};
    BrnStrike strike = {0};
    assert_true(brn_form_cast(form_of(body), &origin, &probe, &strike));
    brn_form_release(world.inside, probe.form);
    return strike;
}

static void check_casts(BrnBody body, BrnDVec3 from, BrnDVec3 way, double size, BrnCollider swept) {
    BrnDVec3 travel = brn_d3_scale(way, 6 * size);
    BrnStrike hit = cast_at(body, from, travel, (BrnCollider){0});
    assert_near(gap_at(body, hit.point).distance, 0, 1e-9 * size);
    assert_near(brn_d3_dot(gap_at(body, brn_d3_step(hit.point, hit.normal, 1e-6 * size)).normal, hit.normal), 1, 1e-6);
    assert_int_equal(overlaps(brn_d3_step(hit.point, way, -1e-6 * size), (BrnCollider){0}), 0);
    assert_int_equal(overlaps(brn_d3_step(hit.point, hit.normal, -1e-6 * size), (BrnCollider){0}), 1);
    BrnBodyHit ray = brn_physics_cast(&world, (BrnQuery){.from = from, .to = brn_d3_add(from, travel)});
    assert_near(gap_at(body, ray.point).distance, 0, 0.001);

    hit = cast_at(body, from, travel, brn_sphere_collider(0.2 * size));
    assert_near(gap_at(body, brn_d3_step(from, travel, hit.share)).distance, 0.2 * size, 1e-4 * size);

    hit = cast_at(body, from, travel, swept);
    double slack = 0.001 / -brn_d3_dot(way, hit.normal) / 6;
    assert_near(gap_at(body, hit.point).distance, 0, 0.002 * size);
    assert_int_equal(overlaps(brn_d3_step(from, travel, hit.share - slack), swept), 0);
    assert_int_equal(overlaps(brn_d3_step(from, travel, hit.share + 3 * slack), swept), 1);
}

static void rays_sweeps_and_overlaps_agree(void **state) {
    (void)state;
    for (int trial = 0; trial < 2 * SAMPLES; trial++) {
        start_in_meters(trial >= SAMPLES);
        double size = pow(100, trial % 3 - 1);
        BrnDVec3 at = any_vector(5 * size), turn = world.desc.flat ? TURN(between(0, 6)) : any_vector(2);
        BrnBody body = add((BrnBodyDesc){.collider = sample(trial % SAMPLES, size), .at = at, .turn = turn});
        BrnDVec3 core = brn_matrix_point((BrnMatrix[]){state_of(body).transform}, form_of(body)->core);
        assert_near(gap_at(body, core).distance, -form_of(body)->core_radius, 1e-9);
        assert_true(form_of(body)->core_radius > 0.05 * size);
        for (int i = 0; i < 7; i++) {
            BrnDVec3 way = brn_d3_unit(any_vector(1));
            check_casts(body, brn_d3_step(core, way, -3 * size), way, size, sample(i, 0.6 * size));
        }
    }
}

static void surfaces_are_closed_and_volumes_divide(void **state) {
    (void)state;
    for (int trial = 0; trial < 2 * SAMPLES; trial++) {
        start_in_meters(trial >= SAMPLES);
        BrnBody body = add((BrnBodyDesc){.collider = sample(trial % SAMPLES, 1)});
        BrnForm *form = form_of(body);
        const BrnMeshData *surface = brn_form_surface(form);
        if (!world.desc.flat) {
            assert_int_equal(brn_trimesh_measure(surface).open_edges, 0);
            assert_near(brn_trimesh_measure(surface).volume / form->volume, 1, 0.01);
        } else if (trial % SAMPLES != 8) { /* The links of a chain overlap. */
            assert_near(brn_measure(brn_form_outline(form)).area / form->volume, 1, 0.01);
        }
        for (size_t i = 0; i < surface->vertex_count; i += 7) {
            BrnDVec3 at = brn_d3_load(surface->positions + 3 * i);
            assert_near(gap_at(body, at).distance, 0, 1e-6);
            assert_near(
                gap_at(body, brn_d3_step(at, brn_d3_load(surface->attributes[BRN_NORMAL] + 3 * i), 0.01)).distance,
                0.01, 0.002);
        }
        /* Against a count of random points. */
        BrnPlane plane = {any_vector(0.1), any_vector(1)};
        BrnDVec3 centroid, sum = {0};
        double behind = brn_form_volume_behind(form, plane, &centroid), inside = 0, under = 0;
        for (int i = 0; i < 6000; i++) {
            BrnDVec3 point = any_vector(0.6);
            bool is_in = brn_form_contains(form, point),
                 is_under = brn_d3_dot(brn_d3_sub(point, plane.point), plane.normal) < 0;
            inside += is_in, under += is_in && is_under, sum = brn_d3_step(sum, point, is_in && is_under);
        }
        assert_near(behind / form->volume, under / inside, 0.06);
        assert_near(brn_d3_distance(centroid, brn_d3_scale(sum, 1 / under)), 0, 0.05);
    }
}

static void a_height_field_is_the_surface_of_its_mesh(void **state) {
    (void)state;
    for (int side = 4; side < 100; side *= 4) {
        start_in_meters(false);
        assert_true(
            brn_diamond_square(&heights, (BrnDiamondSquareDesc){.width = side, .height = side + 1, .roughness = 0.9F}));
        assert_true(brn_terrain_mesh(&meshes[0], &heights, (BrnTerrainMeshDesc){.width = 10, .height = 2, .depth = 6}));
        fix(brn_heights_collider(&heights, 10, 2, 6));
        for (int i = 0; i < 40; i++) {
            const int *corners = meshes[0].indices.items + 3 * (size_t)between(0, meshes[0].data.triangle_count);
            BrnDVec3 middle = {0};
            for (int k = 0; k < 3; k++)
                middle = brn_d3_step(middle, brn_d3_from(meshes[0].positions.items[corners[k]]), 1.0 / 3);
            BrnQuery down = {.from = {middle.x, 9, middle.z}, .to = {middle.x, -9, middle.z}};
            assert_near(brn_physics_cast(&world, down).point.y, middle.y, 1e-9);
            assert_int_equal(overlaps(brn_d3_add(middle, brn_xy(0, 1e-4)), (BrnCollider){0}), 0);
            assert_int_equal(overlaps(brn_d3_add(middle, brn_xy(0, -1e-4)), (BrnCollider){0}), 1);
        }
    }
    /* What starts with its centre under the ground comes up. */
    start_in_meters(false);
    assert_true(brn_raster_create(&heights, 9, 9));
    fix(brn_heights_collider(&heights, 8, 1, 8));
    BrnBody ball = add((BrnBodyDesc){.collider = brn_sphere_collider(0.5), .at = {2.2, -0.3, 0.3}});
    BrnBody box = add((BrnBodyDesc){.collider = brn_box_collider(1, 1, 1), .at = {-2.2, -0.3, 0.3}});
    run(1);
    assert_near(state_of(ball).at.y, 0.5, 0.005);
    assert_near(state_of(box).at.y, 0.5, 0.005);
}

static void a_hull_of_many_points_keeps_its_shape(void **state) {
    (void)state;
    start_in_meters(false);
    assert_true(brn_icosphere_mesh(&meshes[0], 1, 3));
    BrnMeshData cloud = {.vertex_count = meshes[0].data.vertex_count, .positions = meshes[0].data.positions};
    BrnBody body = add((BrnBodyDesc){.collider = brn_hull_collider(&cloud)});
    assert_near(state_of(body).volume / (4 * M_PI / 3), 0.98, 0.02);
    for (size_t i = 0; i < cloud.vertex_count; i += 5)
        assert_near(gap_at(body, brn_d3_load(cloud.positions + 3 * i)).distance, 0.01, 0.015);
}

static void every_kind_survives_a_snapshot(void **state) {
    (void)state;
    for (int flat = 0; flat < 2; flat++) {
        start_in_meters(flat);
        assert_true(brn_diamond_square(&heights, (BrnDiamondSquareDesc){.width = 9}));
        if (flat)
            brn_ground_add(&world, 0);
        else
            fix(brn_heights_collider(&heights, 40, 0.2, 40));
        BrnBody bodies[SAMPLES];
        for (int i = 0; i < SAMPLES; i++)
            bodies[i] = add((BrnBodyDesc){.collider = sample(i, 1),
                                          .at = brn_xy(2 * i - 10, flat ? -1 : 1),
                                          .angle = 0.4,
                                          .ballast.x = 0.01 * (i % 2)});
        BrnSnapshot snapshot = {0};
        BrnPhysics copy = {0};
        assert_true(brn_physics_capture(&snapshot, &world));
        assert_true(brn_physics_restore(&copy, snapshot, (BrnAssetResolver){0}));
        run(0.6);
        assert_true(brn_physics_step(&copy, 0.6));
        for (int i = 0; i < SAMPLES; i++) {
            assert_true(fabs(state_of(bodies[i]).at.y) < 0.9 && fabs(state_of(bodies[i]).velocity.y) < 4);
            assert_near(brn_d3_distance(state_of(bodies[i]).at, brn_body_state(&copy, bodies[i]).at), 0, 0);
        }
        brn_physics_free(&copy), brn_snapshot_free(&snapshot);
    }
}

static void bad_colliders_are_refused_by_name(void **state) {
    (void)state;
    start_in_meters(false);
    assert_true(brn_plane_mesh(&meshes[0], 1, 1, 3, 3));
    assert_true(brn_raster_create(&heights, 4, 4));
    brn_path_rect(&paths[0], 0, 0, 1, 1);
    BrnCollider loop = {0};
    loop = brn_compound_collider(&loop, 1);
    const float line[] = {0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3}, same[12] = {0};
    const uint32_t indices[] = {0, 1, 2, 0, 1, 9};
    assert_refused(takes((BrnCollider){0}), "collider");
    assert_refused(takes((BrnCollider){.kind = (BrnColliderKind)99}), "no known kind");
    assert_refused(takes(brn_rect_collider(1, 1)), "brn_body_add: the depth of a box collider");
    assert_refused(takes(brn_sphere_collider(NAN)), "radius of a sphere");
    assert_refused(takes(brn_tapered_capsule_collider(0, 0, 1)), "radius of a capsule");
    assert_refused(takes(brn_cone_collider(1, -1)), "height of a cone");
    assert_refused(takes(brn_placed_collider(brn_sphere_collider(1), brn_xy(NAN, 0), NONE)), "collider.at");
    assert_refused(takes(brn_hull_collider(NULL)), "needs a mesh");
    assert_refused(takes(brn_hull_collider(&meshes[0].data)), "no volume");
    assert_refused(takes(brn_hull_collider(&(BrnMeshData){.vertex_count = 4, .positions = line})), "no volume");
    assert_refused(takes(brn_hull_collider(&(BrnMeshData){.vertex_count = 4, .positions = same})), "no volume");
    assert_refused(takes(brn_mesh_collider(&(BrnMeshData){4, 1, line, .indices = indices})), "any area");
    assert_refused(takes(brn_mesh_collider(&(BrnMeshData){4, 2, line, .indices = indices})), "past the last vertex");
    assert_refused(takes(brn_mesh_collider(&meshes[0].data)), "use brn_hull_collider");
    assert_refused(takes(brn_heights_collider(&heights, 1, 1, 1)), "height field cannot be dynamic");
    assert_refused(takes(brn_heights_collider(NULL, 1, 1, 1)), "2 by 2");
    assert_refused(takes(brn_region_collider(&paths[0])), "region collider is for a flat world");
    assert_refused(takes(brn_compound_collider(NULL, 2)), "at least one part");
    assert_refused(takes(loop), "holds itself");

    start_in_meters(true);
    brn_path_line(&paths[1], 0, 0), brn_path_line(&paths[1], 1, 1);
    brn_path_line(&paths[2], 0, 0), brn_path_line(&paths[2], NAN, 1);
    assert_refused(takes(brn_mesh_collider(&meshes[0].data)), "mesh collider is for a space");
    assert_refused(takes(brn_region_collider(NULL)), "needs a path");
    assert_refused(takes(brn_region_collider(&paths[1])), "fills no area");
    assert_refused(takes(brn_chain_collider(&paths[1], 0)), "radius above 0");
    assert_refused(takes(brn_chain_collider(&paths[2], 1)), "brn_body_add: a point of a path is NaN");
}

RUN_TESTS(PHYSICS_TEST(solids_have_the_masses_of_the_textbook),
          PHYSICS_TEST(a_compound_has_its_principal_axes_its_densities_and_its_ballast),
          PHYSICS_TEST(equal_colliders_share_one_form), PHYSICS_TEST(each_rests_where_it_is_drawn_at_any_size),
          PHYSICS_TEST(hulls_cylinders_and_meshes_stack_and_sleep), PHYSICS_TEST(polygons_stack_and_sleep),
          PHYSICS_TEST(a_heap_of_stars_stays_apart_and_in_the_plane), PHYSICS_TEST(nothing_catches_on_a_seam),
          PHYSICS_TEST(rays_sweeps_and_overlaps_agree), PHYSICS_TEST(surfaces_are_closed_and_volumes_divide),
          PHYSICS_TEST(a_height_field_is_the_surface_of_its_mesh), PHYSICS_TEST(a_hull_of_many_points_keeps_its_shape),
          PHYSICS_TEST(every_kind_survives_a_snapshot), PHYSICS_TEST(bad_colliders_are_refused_by_name))
