/* Kinds of model that simplifiers are known to ruin, each with its right result. */
#include "compile/api/sketchpad.h"

#include "base/random.h"

static const BrnVec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

static BrnSimplifyOptions to_ratio(double ratio) {
    return (BrnSimplifyOptions){.goal = BRN_SIMPLIFY_TO_RATIO, .ratio = ratio};
}

static BrnSimplifyOptions to_error(double error) { return (BrnSimplifyOptions){.error = {.value = error}}; }

static BrnVec3 face_of(const BrnMeshData *mesh, size_t t) {
    const uint32_t *v = mesh->indices + 3 * t;
    return brn_v3_face(brn_v3_load(mesh->positions + 3 * v[0]), brn_v3_load(mesh->positions + 3 * v[1]),
                       brn_v3_load(mesh->positions + 3 * v[2]));
}

/* A cell of the unit square, in 32 by 32. */
static uint32_t add_cell(int x, int y, uint32_t part) {
    return pad_rectangle((BrnVec3){(float)x / 32, (float)y / 32, 0}, brn_v3_scale(X, 1.0F / 32),
                         brn_v3_scale(Y, 1.0F / 32), part);
}

static void a_cube_at_any_angle_becomes_twelve_hard_triangles(void **state) {
    (void)state;
    const BrnVec3 frames[2][3] = {{X, Y, Z}, {{0.36F, 0.48F, -0.8F}, {-0.8F, 0.6F, 0}, {0.48F, 0.64F, 0.6F}}};
    for (int i = 0; i < 2; i++) {
        pad_start(0);
        pad_box((BrnVec3){0}, frames[i], 10);
        BrnSurface level = pad_simplify(to_error(1e-6));
        assert_true(level.mesh.triangle_count == 12 && level.error <= 1e-6 && test_open_edges(level.mesh) == 0);
        for (size_t c = 0; c < 36; c++)
            assert_true(brn_v3_dot(brn_v3_unit(face_of(&level.mesh, c / 3)),
                                   brn_v3_load(level.mesh.attributes[BRN_NORMAL] + 3 * level.mesh.indices[c])) >
                        0.9999F);
        brn_surface_free(&level);
    }
}

static void a_flat_concave_sheet_never_folds(void **state) {
    (void)state;
    pad_start(0);
    for (int cell = 0; cell < 32 * 32; cell++)
        if (cell % 32 < 16 || cell / 32 < 16)
            add_cell(cell % 32, cell / 32, 0);
    for (int i = 0; i < 2; i++) {
        BrnSurface level = pad_simplify(i ? to_error(1e-6) : to_ratio(0.6));
        assert_true(fabs(test_area(level.mesh) - 0.75) < 1e-6 && level.mesh.triangle_count <= (i ? 8 : 921));
        for (size_t t = 0; t < level.mesh.triangle_count; t++)
            assert_true(face_of(&level.mesh, t).z > 0);
        brn_surface_free(&level);
    }
}

static void a_table_keeps_its_legs_and_a_rod_its_volume(void **state) {
    (void)state;
    pad_start(0);
    pad_box((BrnVec3){0, 1, 0}, (BrnVec3[]){X, {0, 0.05F, 0}, Z}, 13);
    for (int leg = 0; leg < 4; leg++)
        pad_box((BrnVec3){leg % 2 ? 0.1F : 0.9F, 0, leg < 2 ? 0.1F : 0.9F},
                (BrnVec3[]){{0.01F, 0, 0}, Y, {0, 0, 0.01F}}, 2);
    BrnSurface level = pad_simplify(to_ratio(0.03));
    assert_true(level.error < 1e-4 && level.mesh.triangle_count <= 66);
    brn_surface_free(&level);

    pad_start(0);
    pad_box((BrnVec3){0}, (BrnVec3[]){{0.004F, 0, 0}, Y, {0, 0, 0.004F}}, 8);
    level = pad_simplify(to_error(0.1));
    assert_true(level.mesh.triangle_count == 4 && test_open_edges(level.mesh) == 0);
    brn_surface_free(&level);
}

static BrnVec3 on_torus(int ring, int side) {
    float around = (float)(ring % 36) * 6.2831853F / 36, across = (float)(side % 24) * 6.2831853F / 24;
    return (BrnVec3){(1 + 0.4F * cosf(across)) * cosf(around), 0.4F * sinf(across),
                     (1 + 0.4F * cosf(across)) * sinf(around)};
}

static void flat_shading_and_two_materials_reach_the_ratio_closed(void **state) {
    (void)state;
    pad_start(BRN_WITH_NORMAL);
    for (int ring = 0; ring < 36; ring++)
        for (int side = 0; side < 24; side++)
            pad_quad((BrnVec3[]){on_torus(ring, side), on_torus(ring, side + 1), on_torus(ring + 1, side + 1),
                                 on_torus(ring + 1, side)},
                     ring < 18);
    for (int i = 0; i < 2; i++) {
        double ratio = i ? 0.1 : 0.33;
        BrnSurface level = pad_simplify(to_ratio(ratio));
        uint32_t count = level.mesh.triangle_count, second = 0;
        for (uint32_t t = 0; t < count; t++)
            second += level.mesh.parts[t];
        assert_true(count <= 1728 * ratio && count > 1728 * ratio - 4 && test_open_edges(level.mesh) == 0);
        assert_true(3 * second > count && 3 * second < 2 * count);
        brn_surface_free(&level);
    }
}

/* The area that is red, and how far it reaches from x = 0.5. */
static double red_area(const BrnMeshData *mesh, double *reach) {
    double area = 0;
    for (size_t c = 0; c < 3 * (size_t)mesh->triangle_count; c++) {
        size_t v = mesh->indices[c];
        double red = 1 - mesh->attributes[BRN_COLOR][4 * v + 1];
        area += red * face_of(mesh, c / 3).z / 6;
        *reach = red > 0.5 ? fmax(*reach, fabs(mesh->positions[3 * v] - 0.5)) : *reach;
    }
    return area;
}

static void a_stripe_keeps_its_place_and_width(void **state) {
    (void)state;
    pad_start(BRN_WITH_COLOR);
    for (int cell = 0; cell < 32 * 32; cell++)
        for (uint32_t first = add_cell(cell % 32, cell / 32, 0), v = first; v < first + 4; v++) {
            float white = fabsf(pad_mesh().positions[3 * v] - 0.5F) > 0.04F ? 1.0F : 0.0F;
            memcpy(pad_attribute(BRN_COLOR, v), (float[]){1, white, white, 1}, 4 * sizeof(float));
        }
    BrnSurface level = pad_simplify(to_ratio(0.05));
    double reach = 0;
    assert_true(fabs(red_area(&level.mesh, &reach) - 3.0 / 32) < 1e-3 && reach < 0.04);
    brn_surface_free(&level);
    level = pad_simplify(to_error(0.001));
    assert_non_null(strstr(test_notes, "colours changed"));
    brn_surface_free(&level);
}

/* A flat surface has no distance error, so only its appearance can keep a camera from taking the root. */
static void a_pattern_on_a_flat_sheet_forces_a_finer_cut(void **state) {
    (void)state;
    static const unsigned kinds[] = {BRN_WITH_COLOR, 0, BRN_WITH_UV0, BRN_WITH_NORMAL};
    for (size_t i = 0; i < 4; i++) {
        pad_start(kinds[i]);
        for (int cell = 0; cell < 32 * 32; cell++)
            for (uint32_t first = add_cell(cell % 32, cell / 32, !kinds[i] && cell % 4 == 2 && cell / 32 % 4 == 2),
                          v = first;
                 v < first + 4; v++) {
                const float *p = pad_mesh().positions + 3 * v;
                float wave = sinf(50 * p[0]) * sinf(50 * p[1]);
                memcpy(pad_attribute(BRN_COLOR, v), (float[]){1, wave * wave, 1, 1}, 4 * sizeof(float));
                memcpy(pad_attribute(BRN_UV0, v), (float[]){p[0] + wave / 100, p[1]}, 2 * sizeof(float));
                memcpy(pad_attribute(BRN_NORMAL, v), (float[]){sinf(wave / 2), 0, cosf(wave / 2)}, 3 * sizeof(float));
            }
        BrnPackage *package = pad_build();
        BrnSurface flat = test_cut(package, (BrnCutOptions){.error = {.value = 1e-4}});
        BrnSurface near =
            test_cut(package, (BrnCutOptions){.goal = BRN_CUT_BY_CAMERA, .camera = {0, 0, 1}, .pixels = 1});
        BrnSurface far =
            test_cut(package, (BrnCutOptions){.goal = BRN_CUT_BY_CAMERA, .camera = {0, 0, 500}, .pixels = 1});
        if (flat.mesh.triangle_count > 128 || near.mesh.triangle_count < 512 || far.mesh.triangle_count > 128)
            fail_msg("kind %zu: %u, %u and %u triangles", i, flat.mesh.triangle_count, near.mesh.triangle_count,
                     far.mesh.triangle_count);
        brn_surface_free(&flat);
        brn_surface_free(&near);
        brn_surface_free(&far);
        brn_package_close(package);
    }
}

static void a_mosaic_of_uv_islands_stops_with_a_reason_and_is_never_scrambled(void **state) {
    (void)state;
    pad_start(BRN_WITH_UV0);
    for (int cell = 0; cell < 32 * 32; cell++) {
        int island = cell * 389 % 1024, row = island / 32;
        uint32_t first = add_cell(cell % 32, cell / 32, 0);
        for (uint32_t k = 0; k < 4; k++) {
            pad_attribute(BRN_UV0, first + k)[0] = ((float)(island % 32) + (k == 1 || k == 2 ? 0.9F : 0.1F)) / 32;
            pad_attribute(BRN_UV0, first + k)[1] = ((float)row + (k > 1 ? 0.9F : 0.1F)) / 32;
        }
    }
    BrnSurface held = pad_simplify(to_error(0.001));
    assert_non_null(strstr(test_notes, "seam"));
    brn_surface_free(&held);
    for (int cross = 0; cross < 2; cross++) {
        BrnSimplifyOptions options = to_ratio(0.1);
        options.cross_uv_seams = cross;
        BrnSurface level = pad_simplify(options);
        assert_true(cross ? level.mesh.triangle_count <= 204 : level.mesh.triangle_count > 1700);
        assert_int_equal(strstr(test_notes, "its UV seams held it") == NULL, cross);
        const float *uvs = level.mesh.attributes[BRN_UV0];
        uint32_t strays = 0; /* Corners in another island than their triangle's first. */
        for (size_t c = 0; c < 3 * (size_t)level.mesh.triangle_count; c++)
            for (size_t k = 0; k < 2; k++)
                strays += floorf(32 * uvs[2 * level.mesh.indices[c] + k]) !=
                          floorf(32 * uvs[2 * level.mesh.indices[c / 3 * 3] + k]);
        assert_int_equal(strays, 0);
        brn_surface_free(&level);
    }
}

static BrnVec3 random_vector(BrnRandom *random) {
    float v[3];
    for (int k = 0; k < 3; k++)
        v[k] = (float)brn_random_range(random, -1, 1);
    return brn_v3_load(v);
}

static void add_loose_parts(int count, bool solid) {
    BrnRandom random = {7};
    pad_start(0);
    for (int i = 0; i < count; i++) {
        BrnVec3 place = random_vector(&random), axes[3] = {brn_v3_unit(random_vector(&random))};
        axes[1] = brn_v3_unit(brn_v3_cross(axes[0], random_vector(&random)));
        axes[2] = brn_v3_cross(axes[0], axes[1]);
        for (int k = 0; k < 3; k++)
            axes[k] = brn_v3_scale(axes[k], solid ? 0.02F : 0.04F);
        if (solid)
            pad_box(place, axes, 1);
        else
            pad_rectangle(place, axes[0], axes[1], 0);
    }
}

static void crowds_of_loose_parts_reach_a_root_and_keep_their_cover(void **state) {
    (void)state;
    for (int solid = 0; solid < 2; solid++) {
        add_loose_parts(solid ? 1500 : 4000, solid);
        double area = test_area(pad_mesh());
        BrnPackage *package = pad_build();
        for (uint64_t limit = 8192; limit >= 128; limit /= 4) {
            BrnSurface cut = test_cut(package, (BrnCutOptions){.goal = BRN_CUT_BY_TRIANGLES, .triangles = limit});
            assert_true(cut.mesh.triangle_count <= limit && fabs(test_area(cut.mesh) / area - 1) < 0.1);
            brn_surface_free(&cut);
        }
        brn_package_close(package);
        for (int i = 0; i < 2; i++) {
            BrnSurface level = pad_simplify(i ? to_error(0.25) : to_ratio(0.25));
            assert_true(fabs(test_area(level.mesh) / area - 1) < 0.1 && level.error <= (i ? 0.25 : 0.4));
            assert_true(2 * level.mesh.triangle_count < pad_mesh().triangle_count);
            assert_true(solid || level.mesh.vertex_count == 2 * level.mesh.triangle_count); /* Whole cards. */
            brn_surface_free(&level);
        }
    }
}

static void leaves_that_share_a_vertex_with_their_branch_keep_their_cover(void **state) {
    (void)state;
    BrnRandom random = {3};
    pad_start(0);
    for (int i = 0; i < 3000; i++) {
        int branch = i / 100;
        BrnVec3 stalk = {(float)(i % 100) / 64, (float)(branch % 6) / 4, (float)branch / 32};
        BrnVec3 along = brn_v3_scale(brn_v3_unit(random_vector(&random)), 0.04F);
        pad_rectangle(stalk, brn_v3_scale(X, 1.0F / 64), brn_v3_scale(Y, 1.0F / 1024), 0);
        pad_rectangle(stalk, along, brn_v3_cross(along, brn_v3_unit(random_vector(&random))), 0);
    }
    brn_package_close(pad_build());
    BrnSurface level = pad_simplify(to_ratio(0.15));
    assert_true(fabs(test_cover(level.mesh, 2.5) / test_cover(pad_mesh(), 2.5) - 1) < 0.1);
    brn_surface_free(&level);
}

static void crossed_cards_cover_no_more_once_they_are_parted(void **state) {
    (void)state;
    BrnRandom random = {11};
    pad_start(0);
    for (int i = 0; i < 2000; i++) {
        BrnVec3 place = random_vector(&random), stem = brn_v3_scale(brn_v3_unit(random_vector(&random)), 0.08F);
        BrnVec3 across = brn_v3_unit(brn_v3_cross(stem, random_vector(&random)));
        for (int card = 0; card < 2; card++, across = brn_v3_unit(brn_v3_cross(stem, across)))
            pad_rectangle(brn_v3_sub(place, brn_v3_scale(across, 0.03F)), stem, brn_v3_scale(across, 0.06F), 0);
    }
    double cover = test_cover(pad_mesh(), 2);
    BrnPackage *package = pad_build();
    BrnSurface levels[] = {pad_simplify(to_ratio(0.25)),
                           test_cut(package, (BrnCutOptions){.goal = BRN_CUT_BY_TRIANGLES, .triangles = 600})};
    for (int i = 0; i < 2; i++) {
        assert_true(fabs(test_cover(levels[i].mesh, 2) / cover - 1) < 0.06);
        brn_surface_free(&levels[i]);
    }
    brn_package_close(package);
}

static void a_larger_error_never_leaves_foliage_untouched(void **state) {
    (void)state;
    add_loose_parts(1500, false);
    for (int step = 0; step < 12; step++) {
        BrnSurface level = pad_simplify(to_error(0.18 + step / 200.0));
        assert_true(level.mesh.triangle_count < 2400);
        brn_surface_free(&level);
    }
}

static void leaves_that_are_objects_keep_their_area(void **state) {
    (void)state;
    pad_start(0);
    pad_rectangle((BrnVec3){0}, X, Y, 0);
    static BrnInstance leaves[100];
    for (int i = 0; i < 100; i++)
        leaves[i] = (BrnInstance){0, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, i}};
    BrnMeshData card = pad_mesh();
    BrnModel *model = NULL;
    BrnSurface level;
    BrnSimplifyOptions half = to_ratio(0.5);
    test_ok(brn_model_create(&(BrnModelDesc){&card, 1, leaves, 100, NULL}, &model, &test_error));
    test_ok(brn_simplify(model, &half, &level, &test_error));
    assert_true(level.mesh.triangle_count == 100 && fabs(test_area(level.mesh) - 100) < 10);
    brn_surface_free(&level);
    brn_model_close(model);
}

static void solids_that_touch_lose_their_inner_walls_and_keep_their_bulk(void **state) {
    (void)state;
    pad_start(0);
    for (int i = 0; i < 512; i++) {
        int y = i / 8 % 8, z = i / 64;
        pad_box((BrnVec3){(float)(i % 8), (float)y, (float)z}, (BrnVec3[]){X, Y, Z}, 1);
    }
    brn_package_close(pad_build());
    BrnSurface level = pad_simplify(to_ratio(0.1));
    assert_true(test_open_edges(level.mesh) == 0 && test_volume(level.mesh) > 0.65 * 512 && level.error < 3.5);
    brn_surface_free(&level);
}

static void a_hub_of_huge_valence_reduces(void **state) {
    (void)state;
    enum { SPOKES = 30000 };
    pad_start(0);
    for (int i = 0; i < SPOKES; i += 2) {
        BrnVec3 corners[4] = {{0, 0, 0.3F}};
        for (int k = 0; k < 3; k++) {
            float angle = (float)((i + k) % SPOKES) * 6.2831853F / SPOKES;
            corners[k + 1] = (BrnVec3){cosf(angle), sinf(angle), 0};
        }
        pad_quad(corners, 0);
    }
    BrnSurface level = pad_simplify(to_error(0.01));
    assert_true(level.mesh.triangle_count < 64);
    brn_surface_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_at_any_angle_becomes_twelve_hard_triangles),
        cmocka_unit_test(a_flat_concave_sheet_never_folds),
        cmocka_unit_test(a_table_keeps_its_legs_and_a_rod_its_volume),
        cmocka_unit_test(flat_shading_and_two_materials_reach_the_ratio_closed),
        cmocka_unit_test(a_stripe_keeps_its_place_and_width),
        cmocka_unit_test(a_pattern_on_a_flat_sheet_forces_a_finer_cut),
        cmocka_unit_test(a_mosaic_of_uv_islands_stops_with_a_reason_and_is_never_scrambled),
        cmocka_unit_test(crowds_of_loose_parts_reach_a_root_and_keep_their_cover),
        cmocka_unit_test(leaves_that_share_a_vertex_with_their_branch_keep_their_cover),
        cmocka_unit_test(crossed_cards_cover_no_more_once_they_are_parted),
        cmocka_unit_test(a_larger_error_never_leaves_foliage_untouched),
        cmocka_unit_test(leaves_that_are_objects_keep_their_area),
        cmocka_unit_test(solids_that_touch_lose_their_inner_walls_and_keep_their_bulk),
        cmocka_unit_test(a_hub_of_huge_valence_reduces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
