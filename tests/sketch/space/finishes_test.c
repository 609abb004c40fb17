/* Finishes and maps, against the optics that they stand for. */
#include "sketch/support/set.h"

static Light kept;

typedef struct Lobe {
    float metallic, roughness;
    BrnFinish finish;
} Lobe;

#define WHITE_SHEEN .sheen = {1, 1, 1, 1}
static const Lobe lobes[] = {{0, .roughness = 0},
                             {0, .roughness = 1},
                             {1, .roughness = 0.1F},
                             {1, .roughness = 1},
                             {0, 0.7F, {.ior = 2.4F}},
                             {0, 0.7F, {.clearcoat = 1, .clearcoat_roughness = 0.6F}},
                             {0, 0.7F, {WHITE_SHEEN, .sheen_roughness = 0.6F}},
                             {1, 0.7F, {.anisotropy = 0.5F}},
                             {0, 0.7F, {.iridescence = 1}},
                             {0, 0.7F, {.translucency = 0.5F}},
                             {0, 0.7F, {.scatter_radius = 0.2F}},
                             {0, 0.05F, {.transmission = 1}},
                             {0, 0.4F, {.transmission = 1, .thickness = 3, .dispersion = 1}}};

static void lobed_ball(BrnSketch *s, const Lobe *lobe) {
    brn_material(s, lobe->metallic, lobe->roughness);
    brn_finish(s, lobe->finish);
    brn_sphere(s, 1.8F);
}

static void white_vanishes_in_a_furnace(void **state) {
    (void)state;
    double furnace_levels = 0;
    for (const Lobe *lobe = lobes; lobe < lobes + sizeof lobes / sizeof *lobes; lobe++) {
        BrnSketch *s = bare_set(BLACK);
        brn_environment(s, (BrnEnvironment){.image = one_color(s, 200, 200, 200)});
        lobed_ball(s, lobe);
        const Light *light = read_light();
        for (int i = 0; i < SIDE * SIDE * 3; i++)
            furnace_levels = fmax(furnace_levels, fabs(level_of(light->at[i / 3 / SIDE][i / 3 % SIDE][i % 3]) - 200));
    }
    assert_at_most(furnace_levels, 3);
}

/* An environment's light comes from tables. This tries the lobes themselves, which only rough ones can bear. */
static void a_furnace_of_suns_agrees(void **state) {
    (void)state;
    double suns_levels = 0;
    for (const Lobe *lobe = lobes; lobe < lobes + sizeof lobes / sizeof *lobes; lobe++) {
        if (lobe->roughness < 0.7F || lobe->finish.scatter_radius > 0)
            continue;
        BrnSketch *s = bare_set(linear(0.5F));
        for (int i = 0; i < BRN_MAX_LAMPS; i++) {
            double z = 1 - (2 * i + 1.0) / BRN_MAX_LAMPS, across = sqrt(1 - z * z);
            brn_lamp(s, (BrnLamp){BRN_SUN_LAMP,
                                  {across * cos(2.39996 * i), across * sin(2.39996 * i), z},
                                  .color = linear(2.0F / BRN_MAX_LAMPS)});
        }
        lobed_ball(s, lobe);
        double mean = 0.5 + (total_light() - 0.5 * SIDE * SIDE) / (M_PI * 90 * 90);
        suns_levels = fmax(suns_levels, fabs(level_of(mean) - level_of(0.5)));
    }
    assert_at_most(suns_levels, 3);
}

static const float *black_mirror(BrnFinish finish) {
    BrnSketch *s = bare_set(BLACK);
    brn_ambient(s, WHITE);
    brn_fill(s, BLACK);
    brn_material(s, 0, 0);
    brn_finish(s, finish);
    wall(s);
    return light_at(read_light(), 0, 0);
}

static void reflectance_follows_the_index_the_coat_and_the_film(void **state) {
    (void)state;
    assert_near(black_mirror((BrnFinish){0})[0], 0.04, 0.001);
    assert_near(black_mirror((BrnFinish){.ior = 2})[0], 1.0 / 9, 0.001);
    assert_near(black_mirror((BrnFinish){.clearcoat = 1})[0], 0.04 + 0.96 * 0.04, 0.002);
    /* A quarter of a wave of 1.3 on 1.69 reflects no green, and a half is as if it were not there. */
    assert_near(black_mirror((BrnFinish){.ior = 1.69F, .iridescence = 1, .film_nm = 540 / 1.3F / 4})[1], 0, 0.002);
    assert_near(black_mirror((BrnFinish){.ior = 1.69F, .iridescence = 1, .film_nm = 540 / 1.3F / 2})[1],
                pow(0.69 / 2.69, 2), 0.004);
}

static void brushing_stretches_a_highlight_along_its_angle(void **state) {
    (void)state;
    for (int turned = 0; turned < 2; turned++) {
        BrnSketch *s = bare_set(BLACK);
        brn_lamp(s, (BrnLamp){.place = {0, 0, 2}, .steady = true});
        brn_material(s, 1, 0.2F);
        brn_finish(s, (BrnFinish){.anisotropy = 0.7F, .anisotropy_angle = (float)turned * BRN_PI / 2});
        wall(s);
        const Light *light = read_light();
        assert_true(light_at(light, !turned, turned)[0] > 20 * light_at(light, turned, !turned)[0]);
    }
}

static void glass_absorbs_by_its_thickness_and_a_ball_turns_the_view_over(void **state) {
    (void)state;
    BrnSketch *s = bare_set(WHITE);
    brn_material(s, 0, 0);
    brn_finish(s, (BrnFinish){.transmission = 1, .thickness = 2, .absorbed = linear(0.5F), .absorption_distance = 1});
    brn_box(s, 3, 3, 2);
    assert_near(red_at(1, 1), 0.96 * 0.25, 0.005);

    s = bare_set(BLACK);
    brn_rect(s, 100, 0, 100, SIDE);
    brn_preset(s, BRN_GLASS, 2);
    brn_sphere(s, 1);
    assert_true(red_at(-0.4, 0) > 0.9 && red_at(0.4, 0) < 0.05 && red_at(1.5, 0) == 1);
}

static void frost_blurs_what_is_behind_and_keeps_its_light(void **state) {
    (void)state;
    for (int frosted = 0; frosted < 2; frosted++) {
        BrnSketch *s = bare_set(BLACK);
        brn_rect(s, 100, 0, 100, SIDE);
        brn_preset(s, frosted ? BRN_FROSTED_GLASS : BRN_GLASS, 0);
        wall(s);
        assert_near(total_light() / (SIDE * SIDE), 0.48, 0.01);
        assert_int_equal(red_at(-0.05, 0) > 0.1, frosted);
    }
}

/* The sun is at +x, so the cosine is x over the radius. */
static const Light *side_lit(BrnFinish finish) {
    BrnSketch *s = bare_set(BLACK);
    brn_light(s, brn_xyz(1, 0, 0), WHITE, BLACK);
    finish.ior = 1;
    brn_finish(s, finish);
    brn_sphere(s, 2);
    return read_light();
}

static void each_style_follows_its_rule(void **state) {
    (void)state;
    assert_near(light_at(side_lit((BrnFinish){BRN_SHADING_PHONG, .bands = 0}), 1, 0)[0], 0.5, 0.01);
    const Light *light = side_lit((BrnFinish){BRN_SHADING_TOON, .bands = 3});
    assert_true(light_at(light, -0.5, 0)[0] == 0 && light_at(light, 0.3, 0)[0] == 0.5 &&
                light_at(light, 0.9, 0)[0] == 0.5 && light_at(light, 1.3, 0)[0] == 1);
    light = side_lit((BrnFinish){BRN_SHADING_GOOCH, .cool = brn_rgb(0, 0, 1), .warm = brn_rgb(1, 0, 0)});
    assert_near(light_at(light, 1, 0)[0] - light_at(light, 1, 0)[2], 0.5, 0.02);
    assert_near(light_at(side_lit((BrnFinish){.wrap = 0.5F}), 0, 0)[0], 0.5 / 2.25, 0.01);
    assert_near(light_at(side_lit((BrnFinish){.translucency = 0.4F}), -1, 0)[0], 0.4 * 0.5, 0.01);
    assert_near(light_at(side_lit((BrnFinish){.glow = 0.3F}), -1, 0)[0], 0.3, 0.001);
    assert_near(light_at(side_lit((BrnFinish){.rim = WHITE, .rim_power = 2}), -1.6, 0)[0], 0.4 * 0.4, 0.01);
    assert_true(light_within(side_lit((BrnFinish){.sparkle = 1, .sparkle_size = 0.05F}), 110, 60, 190, 140).most > 3);
}

static void a_matcap_on_a_ball_is_its_own_picture_and_wires_are_edges(void **state) {
    (void)state;
    BrnSketch *s = bare_set(BLACK);
    brn_texture(s, BRN_MAP_COLOR, patch(s, BLACK, WHITE, (BrnRect){100, 0, 100, 100}));
    brn_finish(s, (BrnFinish){.shading = BRN_SHADING_MATCAP});
    brn_rotate3(s, brn_xyz(1, 2, 3), 1);
    brn_sphere(s, 2);
    assert_true(red_at(1, 1) == 1);
    assert_near(total_light(), M_PI * 100 * 100 / 4, 100);

    s = bare_set(BLACK);
    brn_stroke_width(s, 2);
    brn_finish(s, (BrnFinish){.shading = BRN_SHADING_WIRES});
    card(s, brn_xyz(0, 0, 0), 2, 2);
    assert_near(total_light(), 2 * (400 + 141), 80);
}

static void scattering_crosses_the_terminator_and_touches_nothing_else(void **state) {
    (void)state;
    for (int scatters = 0; scatters < 2; scatters++) {
        BrnSketch *s = bare_set(linear(0.1F));
        brn_light(s, brn_xyz(1, 0, 0), WHITE, BLACK);
        ball(s, brn_xyz(0, 1.4, -1), 0.6F);
        brn_finish(s, (BrnFinish){.scatter = brn_rgb(1, 0.3F, 0.1F), .scatter_radius = scatters ? 0.3F : 0});
        ball(s, brn_xyz(0, -0.6, 0), 1.3F);
        if (!scatters)
            kept = *read_light();
    }
    const Light *light = read_light();
    const float *dusk = light_at(light, -0.06, -0.6);
    assert_true(light_at(&kept, -0.06, -0.6)[0] == 0 && dusk[0] > 0.01 && dusk[0] > 4 * dusk[2]);
    assert_memory_equal(light->at, kept.at, 63 * sizeof *kept.at);
    assert_near(mean_light(light, 0), mean_light(&kept, 0), 0.02 * mean_light(&kept, 0));
}

static void a_lobe_takes_its_map_and_a_neutral_detail_changes_nothing(void **state) {
    (void)state;
    BrnSketch *s = bare_set(BLACK);
    brn_ambient(s, WHITE);
    brn_fill(s, BLACK);
    brn_material(s, 0, 0);
    brn_finish(s, (BrnFinish){.clearcoat = 1});
    brn_texture(s, BRN_MAP_CLEARCOAT, one_color(s, 128, 0, 0));
    brn_texture(s, BRN_MAP_SPECULAR_COLOR, one_color(s, 0, 0, 0));
    wall(s);
    assert_near(red_at(0, 0), 0.02, 0.001);
    for (int level = 64; level <= 128; level += 64) {
        s = bare_set(BLACK);
        brn_unlit(s, true);
        brn_texture(s, BRN_MAP_DETAIL, one_color(s, (uint8_t)level, 0, 0));
        brn_texture(s, BRN_MAP_DETAIL_NORMAL, one_color(s, 128, 128, 255));
        wall(s);
        assert_near(red_at(0, 0), level / 128.0, 0.002);
    }
}

static void parallax_shows_the_colour_that_lies_at_that_depth(void **state) {
    (void)state;
    BrnSketch *s = bare_set(BLACK);
    brn_texture(s, BRN_MAP_COLOR, patch(s, BLACK, WHITE, (BrnRect){90, 90, 20, 20}));
    brn_texture(s, BRN_MAP_HEIGHT, one_color(s, 128, 128, 128));
    brn_unlit(s, true);
    brn_finish(s, (BrnFinish){.depth = 1});
    brn_rotate3(s, brn_xyz(0, 1, 0), 0.6);
    card(s, brn_xyz(0, 0, 0), 4, 4);
    assert_near(centroid_of(read_light()).x, 100 - 50 * 0.5 * sin(0.6), 0.5);
}

static void triplanar_maps_repeat_by_length_on_every_side(void **state) {
    (void)state;
    for (int side = 0; side < 4; side++) {
        BrnSketch *s = bare_set(BLACK);
        brn_texture(s, BRN_MAP_COLOR, edge(s));
        brn_unlit(s, true);
        brn_finish(s, (BrnFinish){.triplanar = 1});
        brn_rotate3(s, side < 3 ? brn_xyz(0, 1, 0) : brn_xyz(1, 0, 0), (side < 3 ? side : 1) * M_PI / 2);
        brn_box(s, 4, 5, 6);
        assert_true(red_at(0.25, 1) < 0.01 && red_at(0.75, 1) > 0.99 && red_at(1.25, 1) < 0.01);
    }
}

static void a_decal_paints_only_within_its_box(void **state) {
    (void)state;
    BrnSketch *s = bare_set(BLACK);
    BrnImage half_white = edge(s);
    brn_unlit(s, true);
    brn_fill(s, BLACK);
    card(s, brn_xyz(0, 1, 0), 4, 2);
    card(s, brn_xyz(0, -1, -1), 4, 2);
    brn_decal(s, half_white, 2, 3, 1);
    assert_near(total_light(), 50 * 75, 100);
    assert_true(red_at(0.5, 0.5) > 0.99);
}

static void displacement_moves_vertices_inward(void **state) {
    (void)state;
    BrnSketch *s = bare_set(BLACK);
    const float positions[] = {1, -1, 1, 1, -1, -1, 1, 1, 0}, uvs[6] = {0};
    BrnMesh mesh = brn_mesh_displaced(
        s, &(BrnMeshData){3, 1, positions, .attributes[BRN_UV0] = uvs, .indices = (uint32_t[]){0, 1, 2}},
        one_color(s, 51, 0, 0), 0.5F);
    brn_camera(s, (BrnCamera){.eye = {0, 10, 0}, .up = {0, 0, -1}, .ortho_height = 4});
    brn_unlit(s, true);
    brn_rotate3(s, brn_xyz(0, 0, 1), 0.5);
    brn_mesh(s, mesh);
    assert_near(centroid_of(read_light()).x, 100 + 50 * (0.6 * cos(0.5) + sin(0.5) / 3), 0.3);
}

static void bad_finishes_are_named(void **state) {
    (void)state;
    BrnSketch *s = bare_set(BLACK);
    brn_finish(s, (BrnFinish){.ior = 0.5F});
    assert_reported("index of refraction");
    brn_finish(s, (BrnFinish){.thickness = -1});
    assert_reported("negative");
    brn_decal(s, (BrnImage){0}, 1, 1, 1);
    assert_reported("brn_decal");
}

RUN_TESTS(TEST(white_vanishes_in_a_furnace), TEST(a_furnace_of_suns_agrees),
          TEST(reflectance_follows_the_index_the_coat_and_the_film),
          TEST(brushing_stretches_a_highlight_along_its_angle),
          TEST(glass_absorbs_by_its_thickness_and_a_ball_turns_the_view_over),
          TEST(frost_blurs_what_is_behind_and_keeps_its_light), TEST(each_style_follows_its_rule),
          TEST(a_matcap_on_a_ball_is_its_own_picture_and_wires_are_edges),
          TEST(scattering_crosses_the_terminator_and_touches_nothing_else),
          TEST(a_lobe_takes_its_map_and_a_neutral_detail_changes_nothing),
          TEST(parallax_shows_the_colour_that_lies_at_that_depth), TEST(triplanar_maps_repeat_by_length_on_every_side),
          TEST(a_decal_paints_only_within_its_box), TEST(displacement_moves_vertices_inward),
          TEST(bad_finishes_are_named))
