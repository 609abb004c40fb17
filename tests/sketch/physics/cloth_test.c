/* Cloth, bodies full of gas, and garments. */
#include "base/matrix.h"
#include "sketch/support/canvas.h"

#define UPRIGHT ((BrnDVec3){M_PI / 2, 0, 0}) /* A plane's first row is then its top, and it faces +z. */
#define assert_refused(failed, words)                                                                                  \
    do {                                                                                                               \
        assert_true(failed);                                                                                           \
        if (!strstr(brn_problem()->message, words))                                                                    \
            fail_msg("\"%s\" lacks \"%s\"", brn_problem()->message, words);                                            \
    } while (0)

static BrnPhysics world, twin;
static BrnTriMesh mesh, shown;

static int clean_up(void **state) {
    (void)state;
    brn_physics_free(&world), brn_physics_free(&twin), brn_trimesh_free(&mesh), brn_trimesh_free(&shown);
    return expect_no_reports(state);
}
#define CLOTH_TEST(name) cmocka_unit_test_teardown(name, clean_up)

static void start(BrnPhysicsDesc desc) { assert_true(brn_physics_start(&world, desc)); }
static void run(double seconds) { assert_true(brn_physics_step(&world, seconds)); }
static BrnDVec3 place(BrnBody cloth, int particle) { return brn_soft_particle(&world, cloth, particle).at; }

static BrnBody add(BrnClothDesc desc) {
    desc.mesh = desc.mesh ? desc.mesh : &mesh.data;
    BrnBody cloth = brn_cloth_add(&world, desc);
    if (!cloth.generation)
        fail_msg("%s", brn_problem()->message);
    return cloth;
}

static BrnBody add_square(float side, int cells, BrnClothDesc desc) {
    assert_true(brn_plane_mesh(&mesh, side, side, cells, cells));
    return add(desc);
}

static const int FIRST_ROW[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};

static BrnBody hang(float side, int cells, BrnClothDesc desc) {
    desc.turn = UPRIGHT, desc.pins = FIRST_ROW, desc.pin_count = cells + 1;
    return add_square(side, cells, desc);
}

static double mean_stretch(BrnBody cloth) {
    double sum = 0;
    for (int c = 0; c < mesh.indices.count; c++) {
        int a = mesh.indices.items[c], b = mesh.indices.items[c % 3 == 2 ? c - 2 : c + 1];
        sum += brn_d3_distance(place(cloth, a), place(cloth, b)) /
               brn_v3_distance(mesh.positions.items[a], mesh.positions.items[b]);
    }
    return sum / mesh.indices.count;
}

static double hung_stretch(int rate, float side, int cells, double mass, double stiffness) {
    start((BrnPhysicsDesc){.rate = rate});
    BrnBody cloth =
        hang(side, cells, (BrnClothDesc){.mass = mass, .fabric = {stiffness, .air = -1}, .traits.drag = 11});
    run(1.5);
    return mean_stretch(cloth);
}

static void stiffness_means_the_same_at_any_weight_size_and_rate(void **state) {
    (void)state;
    assert_near(hung_stretch(0, 1, 12, 1, 1), 1.0003, 0.0002);
    double light = hung_stretch(0, 1, 4, 0.2, 0.05);
    assert_near(light, 1.22, 0.03);
    assert_near(hung_stretch(0, 1, 4, 20, 0.05), light, 5e-5);
    assert_near(hung_stretch(0, 0.25F, 4, 1, 0.05) - 1, light - 1, 0.02 * (light - 1));
    assert_near(hung_stretch(30, 1, 4, 1, 0.05) - 1, light - 1, 0.02 * (light - 1));
    assert_near(hung_stretch(240, 1, 4, 1, 0.05) - 1, light - 1, 0.02 * (light - 1));
    assert_near(hung_stretch(0, 1, 12, 1, 0.05) - 1, light - 1, 0.05 * (light - 1));
}

static void a_pinned_sheet_hangs_and_a_freed_one_lands(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    brn_ground_add(&world, -1);
    BrnBody cloth = hang(1, 4, (BrnClothDesc){.thickness = 0.04});
    run(0.5);
    assert_near(place(cloth, 0).y, 0.5, 1e-7);
    assert_near(place(cloth, 24).y, -0.5, 0.002);
    assert_near(brn_body_state(&world, cloth).mass, 0.2, 1e-9);
    assert_near(brn_soft_particle(&world, cloth, 12).mass, 0.2 / 16, 1e-9);
    for (int i = 0; i < 5; i++)
        brn_soft_unpin(&world, cloth, i);
    brn_body_set_velocity(&world, cloth, brn_xyz(0, 0, 0), brn_xyz(2, 0, 0));
    run(2.5);
    assert_near(brn_body_state(&world, cloth).at.y, -0.95, 0.035);
}

/* How far the far side of a level square drops, when the two rows at one side are held. */
static double droop(BrnPhysicsDesc in, float side, int cells, double mass, double bend) {
    start(in);
    BrnFabric fabric = {.bend = bend, .air = -1};
    BrnBody cloth = add_square(side, cells, (BrnClothDesc){.fabric = fabric, .mass = mass, .traits.drag = 14});
    BrnDVec3 high = {side, 0, side * (1.0 / cells - 0.5)};
    assert_int_equal(brn_cloth_pin_box(&world, cloth, brn_xyz(-side, 0, -side), high), 2 * cells + 2);
    run(1);
    return -place(cloth, cells * (cells + 1) + cells / 2).y / side;
}

static void bend_holds_a_sheet_out_as_a_beam(void **state) {
    (void)state;
    /* Beam theory gives l^4 / 8, and the last held row bends too, so l is 0.9. */
    double stiff = droop((BrnPhysicsDesc){0}, 1, 5, 1, 1);
    assert_near(stiff, 0.082, 0.015);
    assert_near(droop((BrnPhysicsDesc){0}, 1, 5, 100, 1), stiff, 1e-6);
    assert_near(droop((BrnPhysicsDesc){.rate = 30}, 1, 5, 1, 1), stiff, 0.02 * stiff);
    assert_near(droop((BrnPhysicsDesc){.units_per_meter = 100}, 100, 5, 1, 1), stiff, 1e-4);
    assert_near(droop((BrnPhysicsDesc){0}, 2, 5, 1, 1), stiff, 0.05 * stiff);
    assert_near(droop((BrnPhysicsDesc){0}, 1, 16, 1, 1), 0.110, 0.015); /* Its l is 31 / 32. */
    assert_true(droop((BrnPhysicsDesc){0}, 1, 5, 1, -1) > 0.5);
}

static void a_crease_comes_back_from_either_side(void **state) {
    (void)state;
    const float corners[] = {0, 0, -1, 0, 0, 1, -1, 0, 0, 0, 1, 0};
    const BrnMeshData book = {4, 2, corners, .indices = (const uint32_t[]){0, 2, 1, 0, 1, 3}};
    for (int side = -1; side <= 1; side++) {
        start((BrnPhysicsDesc){.weightless = true});
        BrnFabric fabric = {.bend = side ? 1 : -1, .damping = 20, .air = -1};
        BrnBody cloth = add((BrnClothDesc){&book, .fabric = fabric, .pins = FIRST_ROW, .pin_count = 3});
        brn_soft_move_pin(&world, cloth, 3, brn_xyz(side < 0 ? -0.8 : 0.8, side < 0 ? 0.6 : -0.6, 0));
        run(0.1), run(0.1);
        brn_soft_unpin(&world, cloth, 3);
        run(1.5);
        assert_near(place(cloth, 3).y, side ? 1 : -0.6, 0.01);
    }
}

static double skew(double shear) {
    start((BrnPhysicsDesc){.gravity = {2, -9.8, 0}});
    BrnBody cloth = hang(1, 4, (BrnClothDesc){.fabric = {.shear = shear}, .traits.drag = 7});
    run(1.5);
    return place(cloth, 22).x;
}

static void shear_keeps_the_weave_square(void **state) {
    (void)state;
    assert_near(skew(1), 0, 0.015);
    assert_near(skew(-1), 0.2, 0.01); /* It hangs along gravity. */
}

static void tethers_cap_the_stretch_along_the_surface(void **state) {
    (void)state;
    for (int capped = 0; capped < 2; capped++) {
        start((BrnPhysicsDesc){0});
        BrnFabric fabric = {.stiffness = 0.2, .max_stretch = capped, .damping = 14};
        BrnBody cloth = hang(1, 4, (BrnClothDesc){.fabric = fabric, .mass = 6});
        run(1);
        assert_near(0.5 - place(cloth, 22).y, capped ? 1 : 1.1, capped ? 1e-4 : 0.02);
    }
    /* Folded double, and hung by a corner: no way to it runs along edges, or through the air. */
    start((BrnPhysicsDesc){0});
    assert_true(brn_plane_mesh(&mesh, 1, 1, 6, 6));
    BrnVec3 *rest = mesh.positions.items;
    for (int v = 0; v < 49; v++)
        rest[v] = (BrnVec3){rest[v].x, 0.6F * rest[v].z, 0.8F * fabsf(rest[v].z)};
    BrnFabric fabric = {.stiffness = 0.001, .bend = -1, .max_stretch = 1.25, .damping = 5, .air = -1};
    BrnBody cloth = add((BrnClothDesc){.fabric = fabric, .pins = FIRST_ROW, .pin_count = 1});
    run(1.5);
    assert_near(brn_d3_distance(place(cloth, 0), place(cloth, 45)), 1.25 * sqrt(1.25), 0.002);
    assert_near(brn_d3_distance(place(cloth, 0), place(cloth, 48)), 1.25 * sqrt(2), 0.002);
}

static void a_level_sheet_falls_at_its_terminal_speed(void **state) {
    (void)state;
    for (int rate = 30; rate <= 240; rate *= 8) {
        start((BrnPhysicsDesc){.rate = rate, .units_per_meter = rate});
        BrnBody cloth = add_square((float)rate, 2, (BrnClothDesc){0});
        BrnBody unfelt = add((BrnClothDesc){.fabric.air = -1});
        run(1);
        assert_near(brn_body_state(&world, cloth).velocity.y / rate, -sqrt(0.2 * 9.8 / (1.2 * 1.2 / 2)), 0.002);
        assert_near(brn_body_state(&world, unfelt).velocity.y / rate, -9.8, 1e-6);
    }
}

static void a_wind_holds_a_resting_banner_out(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody steady = hang(1, 3, (BrnClothDesc){.fabric = {.damping = 5, .flutter = -1}});
    BrnBody lively = hang(1, 3, (BrnClothDesc){.fabric.damping = 5});
    run(2);
    assert_false(brn_body_state(&world, steady).awake);
    world.desc.wind.z = 2;
    run(4);
    /* Across it, the drag and the weight balance. */
    double sine = place(steady, 13).z, cosine = sqrt(1 - sine * sine);
    assert_near(0.72 * 2 * 2 * cosine, 0.2 * 9.8 * sine, 0.02);
    double moving[2] = {0};
    for (int i = 0; i < 10; i++) {
        run(0.05);
        moving[0] += brn_d3_length(brn_soft_particle(&world, steady, 13).velocity) / 10;
        moving[1] += brn_d3_length(brn_soft_particle(&world, lively, 13).velocity) / 10;
    }
    assert_near(moving[0], 0, 0.02);
    assert_true(moving[1] > 0.1);
    world.desc.wind.z = 8;
    run(1);
    assert_true(place(lively, 13).z > 0.8);
}

static BrnBody add_ball(double pressure, double height) {
    assert_true(brn_icosphere_mesh(&mesh, 0.5F, 1));
    return add((BrnClothDesc){.at = {0, height, 0}, .fabric = {.bend = -1, .pressure = pressure}, .mass = 5});
}

static double fullness(BrnBody ball) {
    return brn_body_state(&world, ball).volume / fabs(brn_trimesh_measure(&mesh.data).volume);
}

static void gas_holds_a_ball_up_and_undoes_a_crushing(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    BrnBody limp = add_ball(0, 0.55), full = add_ball(20, 0.55);
    run(1.5);
    assert_true(fullness(limp) < 0.5);
    assert_near(fullness(full), 1, 0.02);
    brn_body_remove(&world, limp);
    for (int p = 0; p < 42; p++) { /* Flat, and a little inside out. */
        BrnDVec3 at = place(full, p);
        brn_soft_move_pin(&world, full, p, brn_xyz(at.x, 0.2 - 0.1 * at.y, at.z));
    }
    run(0.1), run(0.1);
    assert_true(fullness(full) < 0);
    for (int p = 0; p < 42; p++)
        brn_soft_unpin(&world, full, p);
    run(1.5);
    assert_near(fullness(full), 1, 0.02);
}

static void a_taut_ball_does_not_turn_by_itself(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.weightless = true});
    BrnBody ball = add_ball(1000, 0);
    run(1);
    assert_near(brn_d3_length(brn_body_state(&world, ball).spin), 0, 1e-4);
}

static void a_closed_body_floats_as_deep_as_its_density(void **state) {
    (void)state;
    assert_true(brn_icosphere_mesh(&mesh, 0.5F, 2));
    for (int quarters = 1; quarters <= 3; quarters += 2) {
        start((BrnPhysicsDesc){0});
        brn_water_add(&world, (BrnWaterDesc){0});
        double mass = 250 * quarters * brn_trimesh_measure(&mesh.data).volume;
        BrnBody ball = add((BrnClothDesc){.fabric.pressure = 20, .mass = mass, .traits.drag = 6});
        run(2);
        double under = 0.5 - brn_body_state(&world, ball).at.y;
        assert_near(under * under * (3 - 2 * under), quarters / 4.0, 0.03);
    }
}

static void pressure_is_in_gravities_whichever_way_the_mesh_is_wound(void **state) {
    (void)state;
    for (int turned = 0; turned < 2; turned++) {
        start((BrnPhysicsDesc){.weightless = true});
        assert_true(brn_icosphere_mesh(&mesh, turned ? 3 : 0.5F, 2));
        for (int v = 0; turned && v < mesh.positions.count; v++)
            mesh.positions.items[v].x *= -1;
        BrnFabric fabric = {.stiffness = 0.001, .bend = -1, .pressure = 2, .damping = -1, .air = -1};
        BrnBody ball = add((BrnClothDesc){.fabric = fabric, .mass = turned ? 50 : 1});
        run(1.0 / 120);
        BrnParticleState skin = brn_soft_particle(&world, ball, 0);
        assert_near(brn_d3_dot(skin.velocity, brn_d3_unit(skin.at)) * 120, 2 * 9.8, 0.5);
    }
}

static void cloth_drapes_over_a_ball_and_the_corners_of_a_box(void **state) {
    (void)state;
    for (int is_box = 0; is_box < 2; is_box++) {
        start((BrnPhysicsDesc){0});
        BrnCollider collider = is_box ? brn_box_collider(0.5, 0.5, 0.5) : brn_sphere_collider(0.25);
        BrnBody solid = brn_body_add(&world, (BrnBodyDesc){collider, BRN_BODY_STATIC, .turn = {0, 0.3, 0}});
        BrnBody cloth = add_square(1.2F, 10, (BrnClothDesc){.at = {0, 0.28, 0}, .fabric.damping = 4, .mass = 2});
        run(1);
        assert_true(brn_bodies_touch(&world, solid, cloth));
        assert_near(place(cloth, 60).y, 0.265, 0.02);
        assert_true(place(cloth, 0).y < -0.15);
        /* Seen from above, it hides each corner. */
        for (int i = 0; i < 4; i++) {
            BrnMatrix frame = brn_body_state(&world, solid).transform;
            double reach = is_box ? 0.249 : 0.15;
            BrnDVec3 over = brn_matrix_point(&frame, brn_xyz(i & 1 ? reach : -reach, 1, i & 2 ? reach : -reach));
            BrnBodyHit hit = brn_physics_cast(&world, (BrnQuery){over, .to = {over.x, -1, over.z}});
            assert_true(brn_same_body(hit.body, cloth));
        }
    }
}

static void a_net_catches_what_is_smaller_than_its_mesh(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody net = add_square(2, 4, (BrnClothDesc){.fabric = {0.5, .damping = 4}, .mass = 2});
    for (int p = 0; p < 25; p++)
        if (p % 5 % 4 == 0 || p / 5 % 4 == 0)
            brn_soft_pin(&world, net, p);
    BrnBody bead = brn_body_add(&world, (BrnBodyDesc){brn_sphere_collider(0.05), .at = {0.17, 0.5, 0.17}});
    BrnBody die = brn_body_add(&world, (BrnBodyDesc){brn_box_collider(0.1, 0.1, 0.1), .at = {-0.3, 0.5, -0.15}});
    run(1.5);
    assert_true(brn_body_state(&world, bead).at.y > -0.5 && brn_body_state(&world, die).at.y > -0.5);
    BrnQuery down = {{0.9, 1, 0.6}, {0.9, -1, 0.6}, .collider = brn_sphere_collider(0.05)};
    assert_true(brn_same_body(brn_physics_cast(&world, down).body, net));
}

static void a_trampoline_works_harder_for_a_heavy_crate(void **state) {
    (void)state;
    double lowest[2] = {0};
    for (int fineness = 0; fineness < 2; fineness++) {
        start((BrnPhysicsDesc){0});
        BrnBody net = add_square(2, 8, (BrnClothDesc){.fabric = {.max_stretch = -1, .fineness = fineness}});
        for (int p = 0; p < 81; p++)
            if (p % 9 % 8 == 0 || p / 9 % 8 == 0)
                brn_soft_pin(&world, net, p);
        BrnBody crate = brn_body_add(&world, (BrnBodyDesc){brn_box_collider(0.7, 0.7, 0.7), .at.y = 0.6});
        for (int i = 0; i < 12; i++)
            run(0.05), lowest[fineness] = brn_min(lowest[fineness], brn_body_state(&world, crate).low.y);
    }
    assert_true(lowest[0] > -0.5 && lowest[1] < 1.5 * lowest[0]);
}

static void the_mesh_comes_back_index_for_index(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.weightless = true});
    assert_true(brn_box_mesh(&mesh, 1, 2, 3) && brn_trimesh_set_color(&mesh, 5, brn_rgb(1, 0, 0)));
    BrnBody box = add((BrnClothDesc){.turn = UPRIGHT, .velocity = {1, 0, 0}, .fabric.air = -1, .density = 0.5});
    assert_int_equal(brn_soft_count(&world, box), 8);
    assert_near(brn_body_state(&world, box).mass, 3000, 1e-6);
    run(0.1 + 0.004); /* Between two steps. */
    assert_true(brn_cloth_mesh(&shown, &world, box));
    assert_int_equal(shown.data.vertex_count, 24);
    assert_memory_equal(shown.indices.items, mesh.indices.items, 36 * sizeof(int));
    assert_memory_equal(shown.uvs.items, mesh.uvs.items, 24 * sizeof(BrnVec2));
    assert_memory_equal(shown.colors.items, mesh.colors.items, 24 * sizeof(BrnVertexColor));
    for (int v = 0; v < 24; v++) {
        BrnVec3 at = mesh.positions.items[v], normal = mesh.normals.items[v];
        assert_near(brn_v3_distance(shown.positions.items[v], (BrnVec3){at.x + 0.104F, -at.z, at.y}), 0, 1e-5);
        assert_near(brn_v3_distance(shown.normals.items[v], (BrnVec3){normal.x, -normal.z, normal.y}), 0, 1e-5);
        assert_near(place(box, brn_cloth_particle(&world, box, v)).x, at.x + 0.104, 1e-5);
    }
}

static void flawed_meshes_stay_finite(void **state) {
    (void)state;
    /* A fin, a triangle without area, one that is collapsed, one that is doubled, and a vertex that is unused. */
    const float corners[] = {9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1, 0, 2, 0, 0, 1, 0, 1e-8F};
    const uint32_t indices[] = {1, 3, 2, 1, 2, 4, 1, 2, 5, 1, 2, 6, 2, 7, 3, 1, 2, 3};
    const BrnMeshData flawed = {8, 6, corners, .indices = indices};
    start((BrnPhysicsDesc){.wind = {300, 0, 0}});
    BrnBody cloth = add((BrnClothDesc){&flawed, .mass = 1e-4, .pins = FIRST_ROW + 1, .pin_count = 1});
    assert_int_equal(brn_soft_count(&world, cloth), 6);
    assert_int_equal(brn_cloth_particle(&world, cloth, 0), -1);
    run(0.5);
    assert_true(brn_cloth_mesh(&shown, &world, cloth));
    for (int v = 0; v < 8; v++) {
        assert_true(brn_v3_length(shown.positions.items[v]) < 2.1F);
        assert_near(brn_v3_length(shown.normals.items[v]), 1, 1e-5);
    }
}

/* Two joints on the y axis, and a cape that hangs behind them. */
static BrnSkinJoint joints[2];
static BrnSkin skin = {.joints = joints, .joint_count = 2};

static void stand_at(double x) {
    for (int j = 0; j < 2; j++) {
        joints[j] = (BrnSkinJoint){NULL, j - 1, BRN_MATRIX_IDENTITY, BRN_MATRIX_IDENTITY};
        joints[j].world.translation = brn_xyz(x, j * 0.5 - 0.25, 0);
    }
}

static BrnBody wear(int cells, BrnGarmentDesc garment, const char *asset) {
    stand_at(0);
    garment.skin = &skin;
    return hang(1, cells, (BrnClothDesc){.at = {0, 0, -0.2}, .garment = garment, .asset = asset});
}

static double furthest_from_seat(BrnBody cape, double x) {
    double most = 0;
    for (int v = 0; v < mesh.positions.count; v++) {
        BrnVec3 rest = mesh.positions.items[v];
        most = brn_max(most, brn_d3_distance(place(cape, v), brn_xyz(rest.x + x, -rest.z, -0.2)));
    }
    return most;
}

static void a_garment_keeps_to_its_leash_and_its_back_stop(void **state) {
    (void)state;
    static const double sways[] = {0.02, 0.1, 0};
    for (int i = 0; i < 3; i++) {
        start((BrnPhysicsDesc){.wind = {0, 0, -8}});
        BrnBody cape = wear(4, (BrnGarmentDesc){.sway = sways[i]}, NULL);
        double most = 0;
        for (int frame = 1; frame <= 40; frame++) {
            stand_at(0.02 * frame);
            assert_true(brn_cloth_follow(&world, cape, &skin));
            run(1.0 / 60);
            most = brn_max(most, furthest_from_seat(cape, 0.02 * frame));
        }
        if (sways[i] > 0)
            assert_near(most, sways[i], 0.01 * sways[i]);
        else
            assert_true(most > 0.5);
        assert_near(place(cape, 2).x, 0.8, 1e-6);
    }
    for (int behind = 0; behind < 2; behind++)
        for (int toward = 0; toward < 2; toward++) {
            double outward = behind ? -1 : 1;
            start((BrnPhysicsDesc){.wind = {0, 0, outward * (toward ? -8 : 8)}});
            stand_at(0);
            BrnBody cape = hang(1, 3, (BrnClothDesc){.at.z = 0.2 * outward, .garment = {&skin, .back_stop = 0.1}});
            run(0.5);
            double out = outward * place(cape, 13).z - 0.2;
            assert_true(toward ? fabs(out + 0.1) < 0.001 : out > 0.5);
        }
}

static void a_settled_garment_follows_snaps_and_comes_off(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody cape = wear(3, (BrnGarmentDesc){.sway = 0.1}, NULL);
    for (int i = 0; i < 20; i++)
        brn_cloth_follow(&world, cape, &skin), run(0.1);
    assert_false(brn_body_state(&world, cape).awake);
    stand_at(1);
    brn_cloth_follow(&world, cape, &skin);
    assert_near(place(cape, 0).x, -0.5, 1e-6);
    run(0.25);
    assert_near(place(cape, 0).x, 0.5, 1e-6);
    assert_near(brn_soft_particle(&world, cape, 0).velocity.x, 4, 1e-6);
    assert_true(furthest_from_seat(cape, 1) < 0.101);

    stand_at(50);
    assert_true(brn_cloth_snap(&world, cape, &skin));
    assert_near(furthest_from_seat(cape, 50), 0, 1e-6);
    assert_true(brn_same_body(brn_physics_cast(&world, (BrnQuery){{50, 0, 1}, .to = {50, 0, -1}}).body, cape));
    run(0.1);
    assert_near(furthest_from_seat(cape, 50), 0, 1e-3);
    assert_true(brn_cloth_take_off(&world, cape));
    run(0.5);
    assert_true(place(cape, 0).y < -0.3);
    assert_refused(!brn_cloth_follow(&world, cape, &skin), "brn_cloth_follow: no skeleton");
}

static void a_garment_takes_weights_as_given_or_from_what_is_nearest(void **state) {
    (void)state;
    /* The skin's two vertices are by the cape's top and its hem, and are on the joints that are far from those. */
    const BrnVec3 flesh[] = {{0, 0.5F, -0.2F}, {0, -0.5F, -0.2F}};
    uint16_t given_joints[18];
    float given_weights[18];
    const float fast[9] = {0};
    for (int i = 0; i < 18; i++)
        given_joints[i] = (uint16_t)(i % 2), given_weights[i] = i % 2 ? 1 : 3;
    const double top[] = {1, 0, 0.25}, hem[] = {0, 1, 0.25};
    for (int way = 0; way < 3; way++) {
        start((BrnPhysicsDesc){0});
        stand_at(0);
        joints[1].parent = -1;
        BrnSkin figure = skin;
        if (way == 1) {
            figure = (BrnSkin){joints, 2, flesh, 2, 1, given_joints, .weights = given_weights};
            assert_true(brn_skin_bind(&figure));
        }
        BrnGarmentDesc garment = {&figure, .sways = fast};
        if (way == 2)
            garment.influences = 2, garment.joints = given_joints, garment.weights = given_weights;
        BrnBody cape = add_square(1, 2, (BrnClothDesc){.at = {0, 0, -0.2}, .turn = UPRIGHT, .garment = garment});
        joints[1].world.translation.x = 1;
        brn_cloth_follow(&world, cape, &figure);
        run(0.05);
        assert_near(place(cape, 1).x, top[way], way ? 1e-6 : 0.15);
        assert_near(place(cape, 7).x, hem[way], way ? 1e-6 : 0.15);
    }
}

static BrnPhysicsAsset find_mesh(void *context, const char *name) {
    return (BrnPhysicsAsset){.mesh = strcmp(name, "cape") == 0 ? context : NULL};
}

static void assert_same_as_twin(BrnBody cloth) {
    for (int p = 0; p < brn_soft_count(&world, cloth); p++)
        assert_near(brn_d3_distance(place(cloth, p), brn_soft_particle(&twin, cloth, p).at), 0, 0);
}

static void a_snapshot_goes_on_exactly(void **state) {
    (void)state;
    start((BrnPhysicsDesc){.wind = {3, 0, -4}});
    BrnBody ball = add_ball(10, 3);
    BrnBody cape = wear(12, (BrnGarmentDesc){.sway = 0.3, .back_stop = 0.05}, "cape");
    brn_skin_turn(&skin, 1, brn_xyz(0, 0.3, 0));
    brn_cloth_follow(&world, cape, &skin);
    run(0.1);
    stand_at(0.1);
    brn_cloth_follow(&world, cape, &skin); /* Still to be carried out. */
    BrnSnapshot snapshot = {0};
    assert_true(brn_physics_capture(&snapshot, &world));
    assert_refused(!brn_physics_restore(&twin, snapshot, (BrnAssetResolver){0}), "cape");
    assert_true(brn_physics_restore(&twin, snapshot, (BrnAssetResolver){find_mesh, &mesh.data}));
    for (int round = 0; round < 3; round++) {
        assert_same_as_twin(cape), assert_same_as_twin(ball);
        run(0.05), brn_physics_step(&twin, 0.05);
        stand_at(0.2);
        assert_true(brn_cloth_follow(&world, cape, &skin) && brn_cloth_follow(&twin, cape, &skin));
    }
    brn_body_remove(&world, ball);
    assert_true(brn_physics_capture(&snapshot, &world));
    assert_true(snapshot.size < 14000);
    brn_snapshot_free(&snapshot);
}

static void the_fabric_can_be_changed(void **state) {
    (void)state;
    start((BrnPhysicsDesc){0});
    BrnBody cloth = hang(1, 3, (BrnClothDesc){0});
    run(2);
    assert_near(place(cloth, 13).y, -0.5, 0.001);
    assert_true(brn_cloth_set_fabric(&world, cloth, (BrnFabric){0}));
    assert_false(brn_body_state(&world, cloth).awake);
    assert_true(brn_cloth_set_fabric(&world, cloth, (BrnFabric){.stiffness = 0.2, .damping = 14}));
    assert_refused(!brn_cloth_set_fabric(&world, cloth, (BrnFabric){.pressure = 1}), "12 open edges");
    assert_near(brn_cloth_fabric(&world, cloth).stiffness, 0.2, 0);
    run(1);
    assert_near(place(cloth, 13).y, -0.6, 0.02);
}

static void bad_arguments_are_refused_by_name(void **state) {
    (void)state;
    assert_true(brn_plane_mesh(&mesh, 1, 1, 1, 1));
    const BrnMeshData *square = &mesh.data,
                      line = {3, 1, (const float[]){0, 0, 0, 1, 0, 0, 2, 0, 0}, .indices = (const uint32_t[]){0, 1, 2}};
    stand_at(0);
    const struct {
        BrnClothDesc desc;
        const char *words;
    } cases[] = {
        {{0}, "brn_cloth_add: a mesh needs"},
        {{.mesh = &(BrnMeshData){0}}, "no triangles"},
        {{.mesh = &line}, "no area"},
        {{square, .at.x = NAN}, "at"},
        {{square, .mass = -1}, "mass"},
        {{square, .density = NAN}, "density"},
        {{square, .thickness = INFINITY}, "thickness"},
        {{square, .fabric.stiffness = 2}, "stiffness"},
        {{square, .fabric.shear = NAN}, "shear"},
        {{square, .fabric.bend = 1.5}, "bend"},
        {{square, .fabric.max_stretch = 0.5}, "max_stretch"},
        {{square, .fabric.pressure = 1}, "closed mesh"},
        {{square, .fabric.flutter = NAN}, "flutter"},
        {{square, .fabric.fineness = 33}, "fineness"},
        {{square, .pin_count = 1}, "pins"},
        {{square, .pins = FIRST_ROW, .pin_count = 5}, "vertex 4"},
        {{square, .garment.sway = 1}, "needs a skin"},
        {{square, .garment = {&skin, .sway = -1}}, "sway"},
        {{square, .garment = {&skin, .sways = (const float[]){0, 0, NAN, 0}}}, "vertex 2"},
        {{square, .garment = {&skin, .influences = 1}}, "together"},
        {{square, .garment = {&skin, 1, (const uint16_t[]){0, 0, 0, 2}, .weights = (const float[]){1, 1, 1, 1}}},
         "joint"},
        {{square, .garment = {&skin, 1, (const uint16_t[4]){0}, .weights = (const float[]){1, 0, 1, 1}}}, "no weight"},
    };
    start((BrnPhysicsDesc){0});
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(!brn_cloth_add(&world, cases[i].desc).generation, cases[i].words);
    BrnBodies bodies = {0};
    assert_true(brn_physics_bodies(&bodies, &world) && bodies.count == 0);
    brn_bodies_free(&bodies);

    BrnBody cape = add((BrnClothDesc){.garment.skin = &skin});
    assert_refused(brn_cloth_particle(&world, cape, 4) < 0, "vertex");
    assert_refused(!brn_cloth_follow(&world, cape, &(BrnSkin){joints, .joint_count = 1}), "made for 2");
    assert_false(brn_cloth_snap(&world, cape, NULL));
    brn_body_remove(&world, cape);
    assert_refused(!brn_cloth_mesh(&shown, &world, cape), "brn_cloth_mesh");
    start((BrnPhysicsDesc){.flat = true});
    assert_refused(!brn_cloth_add(&world, (BrnClothDesc){.mesh = square}).generation, "needs a space");
}

RUN_TESTS(CLOTH_TEST(stiffness_means_the_same_at_any_weight_size_and_rate),
          CLOTH_TEST(a_pinned_sheet_hangs_and_a_freed_one_lands), CLOTH_TEST(bend_holds_a_sheet_out_as_a_beam),
          CLOTH_TEST(a_crease_comes_back_from_either_side), CLOTH_TEST(shear_keeps_the_weave_square),
          CLOTH_TEST(tethers_cap_the_stretch_along_the_surface), CLOTH_TEST(a_level_sheet_falls_at_its_terminal_speed),
          CLOTH_TEST(a_wind_holds_a_resting_banner_out), CLOTH_TEST(gas_holds_a_ball_up_and_undoes_a_crushing),
          CLOTH_TEST(a_taut_ball_does_not_turn_by_itself), CLOTH_TEST(a_closed_body_floats_as_deep_as_its_density),
          CLOTH_TEST(pressure_is_in_gravities_whichever_way_the_mesh_is_wound),
          CLOTH_TEST(cloth_drapes_over_a_ball_and_the_corners_of_a_box),
          CLOTH_TEST(a_net_catches_what_is_smaller_than_its_mesh),
          CLOTH_TEST(a_trampoline_works_harder_for_a_heavy_crate), CLOTH_TEST(the_mesh_comes_back_index_for_index),
          CLOTH_TEST(flawed_meshes_stay_finite), CLOTH_TEST(a_garment_keeps_to_its_leash_and_its_back_stop),
          CLOTH_TEST(a_settled_garment_follows_snaps_and_comes_off),
          CLOTH_TEST(a_garment_takes_weights_as_given_or_from_what_is_nearest), CLOTH_TEST(a_snapshot_goes_on_exactly),
          CLOTH_TEST(the_fabric_can_be_changed), CLOTH_TEST(bad_arguments_are_refused_by_name))
