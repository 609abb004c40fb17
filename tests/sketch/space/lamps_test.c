/* Lamps, surroundings and air, against their integrals. */
#include "sketch/support/set.h"

#include "base/vector.h"
#include "host/offscreen.h"

#include <stdio.h>

/* Without gloss, a white wall shows its irradiance over pi. */
static const Light *wall_under(BrnSketch *s, BrnLamp lamp) {
    brn_lamp(s, lamp);
    brn_finish(s, (BrnFinish){.ior = 1});
    wall(s);
    return read_light();
}

static void a_point_falls_with_the_square_and_a_spot_ends_at_its_cone(void **state) {
    (void)state;
    const Light *light = wall_under(bare_set(BLACK), (BrnLamp){.place = {0, 0, 2}});
    assert_near(light_at(light, 0, 0)[0], 0.25, 0.002);
    assert_near(light_at(light, 1.5, 0)[0], 2 / pow(2.5, 3), 0.002);
    assert_near(light_at(wall_under(bare_set(BLACK), (BrnLamp){.place = {0, 0, 2}, .steady = true}), 1.5, 0)[0], 0.8,
                0.005);
    assert_true(light_at(wall_under(bare_set(BLACK), (BrnLamp){.place = {0, 0, 2}, .range = 2.4F}), 1.5, 0)[0] == 0);
    light = wall_under(bare_set(BLACK),
                       (BrnLamp){BRN_SPOT_LAMP, {0, 0, 2}, .cone = atanf(0.75F), .inner_cone = atanf(0.5F)});
    assert_near(light_at(light, 0.9, 0)[0], 2 / pow(4 + 0.91 * 0.91, 1.5), 0.002);
    assert_true(light_at(light, 1.3, 0)[0] > 0 && light_at(light, 1.52, 0)[0] == 0);
}

static void a_cookie_is_upright_until_it_is_rolled(void **state) {
    (void)state;
    for (int rolled = 0; rolled < 2; rolled++) {
        BrnSketch *s = bare_set(BLACK);
        BrnImage corner = patch(s, BLACK, WHITE, (BrnRect){100, 0, 100, 100});
        BrnVec2 lit = centroid_of(
            wall_under(s, (BrnLamp){BRN_SPOT_LAMP, {0, 0, 2}, .roll = (float)rolled * BRN_PI / 2, .cookie = corner}));
        assert_true(lit.y < 95 && (rolled ? lit.x < 95 : lit.x > 105));
    }
}

static void a_profile_shapes_the_light(void **state) {
    (void)state;
    test_write_text("lamp.ies",
                    "IESNA:LM-63-2002\nTILT=NONE\n1 -1 1 3 2 1 2 0 0 0\n1 1 5\n0 45 90\n0 90\n800 400 0\n800 200 0\n");
    const Light *light =
        wall_under(bare_set(BLACK), (BrnLamp){.place = {0, 0, 1}, .steady = true, .profile = "lamp.ies"});
    assert_near(light_at(light, 0, 0)[0], 1, 0.02);
    assert_near(light_at(light, -1, 0)[0], 0.5 * M_SQRT1_2, 0.015);
    assert_near(light_at(light, 0, 1)[0], 0.25 * M_SQRT1_2, 0.015);
    wall_under(bare_set(BLACK), (BrnLamp){.place = {0, 0, 1}, .profile = "none.ies"});
    assert_reported("none.ies");
}

/* Times the cosine, for white metal that is seen from +z. */
static double gloss_toward(BrnDVec3 way, double roughness) {
    double square = pow(roughness, 4), half = (way.z + 1) / sqrt(2 + 2 * way.z),
           spread = half * half * (square - 1) + 1;
    return square / (M_PI * spread * spread) * 0.5 * way.z / (way.z + sqrt(square + (1 - square) * way.z * way.z));
}

/* The lamp is over the origin, and faces it. (u, v) runs over a square of side 1. */
static void lamp_sample(const BrnLamp *lamp, double u, double v, BrnDVec3 *place, BrnDVec3 *area) {
    double turn = 2 * M_PI * u, radius = lamp->radius, z = 1 - 2 * v, across = sqrt(1 - z * z);
    BrnDVec3 normal = lamp->kind == BRN_TUBE_LAMP   ? brn_xyz(0, cos(turn), sin(turn))
                      : lamp->kind == BRN_BALL_LAMP ? brn_xyz(across * cos(turn), across * sin(turn), z)
                                                    : brn_xyz(0, 0, -1);
    *place = lamp->kind == BRN_RECT_LAMP ? brn_xyz((u - 0.5) * lamp->width, (v - 0.5) * lamp->height, 0)
             : lamp->kind == BRN_DISK_LAMP
                 ? brn_d3_scale(brn_xyz(cos(turn), sin(turn), 0), radius * sqrt(v))
                 : brn_d3_add(brn_d3_scale(normal, radius), brn_xyz((v - 0.5) * lamp->width, 0, 0));
    *place = brn_d3_add(*place, lamp->place);
    const double areas[] = {lamp->width * lamp->height, M_PI * radius * radius, 2 * M_PI * radius * lamp->width,
                            4 * M_PI * radius * radius};
    *area = brn_d3_scale(normal, areas[(lamp->kind - BRN_RECT_LAMP) % 4U]);
}

/* A roughness of 0 stands for a matt wall. */
static double integrated(const BrnLamp *lamp, BrnDVec3 at, double roughness) {
    enum { STEPS = 96 };
    double sum = 0;
    for (int u = 0; u < STEPS; u++)
        for (int v = 0; v < STEPS; v++) {
            BrnDVec3 place, area;
            lamp_sample(lamp, (u + 0.5) / STEPS, (v + 0.5) / STEPS, &place, &area);
            BrnDVec3 way = brn_d3_unit(brn_d3_sub(place, at));
            sum += fmax(-brn_d3_dot(way, area), 0) / pow(brn_d3_distance(place, at), 2) *
                   (roughness > 0 ? gloss_toward(way, roughness) : way.z / M_PI);
        }
    return sum / (STEPS * STEPS);
}

static const BrnLamp areas[] = {{BRN_RECT_LAMP, {0, 0, 1.5}, .width = 2, .height = 1},
                                {BRN_DISK_LAMP, {0, 0, 1.5}, .radius = 0.8F},
                                {BRN_TUBE_LAMP, {0, 0, 1.5}, .width = 2, .radius = 0.1F},
                                {BRN_BALL_LAMP, {0, 0, 1.5}, .radius = 0.5F}};

static void area_lamps_agree_with_their_integrals(void **state) {
    (void)state;
    double matt_share = 0, gloss_share = 0;
    for (const BrnLamp *lamp = areas; lamp < areas + 4; lamp++)
        for (int step = 0; step < 4; step++) {
            BrnSketch *s = bare_set(BLACK);
            float roughness = step ? 0.25F * (float)step : 0;
            brn_material(s, step ? 1 : 0, step ? roughness : 1);
            const Light *light = wall_under(s, *lamp);
            /* The shader gives back what bounces again between facets, in proportion. */
            double once = !step;
            for (int i = 0; step && i < 4000; i++)
                once += 2 * M_PI * gloss_toward(brn_xyz(0, 0, cos(M_PI / 2 * (i + 0.5) / 4000)), roughness) *
                        sin(M_PI / 2 * (i + 0.5) / 4000) * M_PI / 2 / 4000;
            double peak = integrated(lamp, brn_xyz(0, 0, 0), roughness) / once;
            for (int row = 10; row <= 100; row += 18)
                for (int column = 100; column < SIDE; column += 18) {
                    double wanted = integrated(lamp, brn_xyz(x_of(column), y_of(row), 0), roughness) / once,
                           off = fabs(light->at[row][column][0] - wanted);
                    *(step ? &gloss_share : &matt_share) =
                        fmax(step ? gloss_share : matt_share, off / (step ? peak : wanted));
                }
        }
    assert_at_most(matt_share, 0.05);
    assert_at_most(gloss_share, 0.05); /* Of the highlight's peak. */
}

static void a_panel_lights_only_its_front_unless_it_is_two_sided(void **state) {
    (void)state;
    BrnLamp lamp = areas[0];
    lamp.target.z = 9;
    assert_true(light_at(wall_under(bare_set(BLACK), lamp), 0, 0)[0] == 0);
    lamp.two_sided = true;
    assert_near(light_at(wall_under(bare_set(BLACK), lamp), 0, 0)[0], integrated(areas, brn_xyz(0, 0, 0), 0), 0.002);
}

/* Its upper half is 4 to the right of -z and 2 to the left, and the rest is black. */
static const char *write_panorama(void) {
    static char file[64 + 4 * 64 * 32];
    int head = snprintf(file, sizeof file, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n");
    for (size_t i = 0; i < (size_t)64 * 16; i++)
        memcpy(file + head + 4 * i, (uint8_t[]){128, 128, 128, i % 64 < 32 ? 130 : 131}, 4);
    return test_write_file("half.hdr", file, (size_t)head + (size_t)4 * 64 * 32);
}

static void a_panorama_lights_shows_turns_and_is_exposed(void **state) {
    (void)state;
    const char *file = write_panorama();
    for (int turned = 0; turned < 2; turned++) {
        BrnSketch *s = bare_set(BLACK);
        brn_camera(s, (BrnCamera){.eye = {0, 0, 2.5}, .field_of_view = 1.6});
        brn_environment(s, (BrnEnvironment){file, .turn = (float)turned * BRN_PI, .as_stored = !turned});
        brn_finish(s, (BrnFinish){.ior = 1});
        card(s, brn_xyz(0, 0, 0), 1, 1);
        double exposure = turned ? 0.5 / 1.5 : 1;
        assert_near(red_at(1.5, 1.5), (turned ? 2 : 4) * exposure, 0.03);
        assert_near(red_at(1.5, -1.5), 0, 0.001);
        assert_near(red_at(0, 0), 1.5 * exposure, 0.03 * exposure);
    }
    BrnSketch *s = bare_set(brn_rgb(1, 0, 0));
    brn_environment(s, (BrnEnvironment){file, .hidden = true});
    brn_sphere(s, 1);
    assert_true(red_at(1.9, -1.9) == 1 && red_at(0, 0.9) > 0.5);
}

static void draw_bright_top(BrnSketch *s) {
    brn_background(s, BLACK);
    brn_no_stroke(s);
    brn_fill(s, linear(8));
    brn_rect(s, 0, 0, s->width, s->height / 2);
}

static void an_exported_exr_is_a_panorama(void **state) {
    (void)state;
    assert_int_equal(brn_export(&(BrnSketchDesc){.draw = draw_bright_top, .width = 64, .height = 64}, 0,
                                test_path("top.exr"), NULL, NULL),
                     BRN_OK);
    BrnSketch *s = bare_set(BLACK);
    brn_environment(s, (BrnEnvironment){"top.exr", .as_stored = true});
    brn_finish(s, (BrnFinish){.ior = 1});
    brn_sphere(s, 2);
    assert_near(red_at(0, 1), 8 * 0.75, 0.1);
    brn_environment(bare_set(BLACK), (BrnEnvironment){.file = test_write_text("bad.exr", "v/1\1 and no more")});
    assert_reported("bad.exr");
}

static const float *sky_toward(BrnSky sky, BrnDVec3 way, double field) {
    BrnSketch *s = bare_set(BLACK);
    brn_camera(s, (BrnCamera){.target = way, .field_of_view = field});
    brn_sky(s, sky);
    ball(s, brn_d3_scale(way, -5), 1);
    return light_at(read_light(), 0, 0);
}

static void the_sky_is_blue_and_its_sun_is_half_a_degree_and_reddens(void **state) {
    (void)state;
    BrnSky noon = {.toward_sun = {0, 1, 1}}, dusk = {.toward_sun = {0, 0.03, 1}};
    const float *light = sky_toward(noon, brn_xyz(0, 1, -1), 1);
    assert_true(light[2] > 1.5 * light[1] && light[1] > 1.5 * light[0]);
    light = sky_toward(dusk, dusk.toward_sun, 0.02);
    assert_true(light[0] > 20 * light[2]);
    light = sky_toward(noon, noon.toward_sun, 0.02);
    assert_true(light[0] < 1.5 * light[2]);
    assert_near(2 * sqrt(total_light() / light[0] / M_PI) * 0.02 / SIDE * 180 / M_PI, 0.51, 0.02);
    noon.clouds = 1;
    light = sky_toward(noon, brn_xyz(0, 1, -1), 1);
    assert_true(light[2] < 1.7 * light[0]);
}

static const Light *wall_through(BrnAir air, BrnColor color) {
    BrnSketch *s = bare_set(BLACK);
    brn_air(s, air);
    brn_unlit(s, true);
    brn_fill(s, color);
    wall(s);
    return read_light();
}

static void fog_and_distance_take_their_shares(void **state) {
    (void)state;
    assert_near(light_at(wall_through((BrnAir){.fog = 0.1F, .fog_color = WHITE}, BLACK), 0, 0)[0], 1 - exp(-1), 0.002);
    const Light *light = wall_through((BrnAir){.fog = 0.1F, .level = -1, .height = 2}, WHITE);
    assert_near(light->at[50][100][0], exp(-exp(-(y_of(50) + 1) / 2)), 0.002);
    light = wall_through((BrnAir){.aerial = 0.05F}, WHITE);
    assert_near(light->at[50][100][0], exp(-0.5 * 0.428), 0.002);
    assert_near(light->at[50][100][2], exp(-0.5 * 2.442), 0.002);
}

static void fog_with_no_colour_takes_the_background_and_leaves_the_drawing(void **state) {
    (void)state;
    BrnSketch *s = bare_set(linear(0.5F));
    brn_rect(s, 0, 0, 50, 50);
    brn_air(s, (BrnAir){.fog = 0.1F});
    brn_finish(s, (BrnFinish){.ior = 1});
    card(s, brn_xyz(0, 0, 0), 1, 1);
    assert_near(red_at(0, 0), 0.5 * (1 - exp(-1)), 0.002);
    assert_true(red_at(-1.5, 1.5) == 1);
    assert_near(red_at(1.5, 1.5), 0.5, 0.002);
}

static void surroundings_show_alone_and_only_once(void **state) {
    (void)state;
    for (int solids = 0; solids <= 2; solids++) {
        BrnSketch *s = bare_set(BLACK);
        brn_environment(s, (BrnEnvironment){.image = one_color(s, 200, 200, 200)});
        brn_rect(s, 0, 0, 50, 50);
        brn_unlit(s, true);
        for (int i = 0; i < solids; i++) {
            brn_camera(s, perspective());
            ball(s, brn_xyz(i, 0, 0), 0.3F);
        }
        assert_near(level_of(red_at(1.5, -1.5)), 200, 1);
        assert_true(red_at(-1.5, 1.5) == 1);
        for (int i = 0; i < solids; i++)
            assert_near(red_at(i, 0), 1, 0.002);
    }
}

static void a_layer_keeps_its_camera_and_light_to_itself(void **state) {
    (void)state;
    static Light plain;
    const BrnPicture *skies[2];
    for (int frame = 0; frame < 3; frame++) {
        BrnSketch *s = bare_set(BLACK);
        brn_lamp(s, (BrnLamp){.place = {0, 1, 2}, .cookie = one_color(s, 255, 255, 255)});
        if (frame) {
            brn_begin_layer(s, (BrnLayer){0});
            brn_camera(s, (BrnCamera){.eye = {5, 5, 5}});
            brn_no_lamps(s);
            brn_sky(s, (BrnSky){0});
            brn_show_buffer(s, BRN_SHOW_DEPTH);
            brn_end_layer(s);
            skies[frame - 1] = brn_canvas(s)->space.panoramas[0].picture;
        }
        brn_sphere(s, 1);
        if (frame)
            assert_true(largest_difference(read_light(), &plain) == 0);
        plain = *read_light();
    }
    assert_true(skies[0] && skies[0] == skies[1]);
}

static void a_beam_gathers_light_along_the_view_and_shows_shadows(void **state) {
    (void)state;
    BrnSketch *s = bare_set(BLACK);
    brn_air(s, (BrnAir){.beams = 1e-3F});
    brn_lamp(s, (BrnLamp){.place = {0, 0, 5}, .color = linear(1000)});
    brn_shadows(s, (BrnShadows){0});
    brn_fill(s, BLACK);
    brn_unlit(s, true);
    wall(s);
    brn_translate3(s, -0.1, 0, 5);
    brn_box(s, 0.02F, 3, 3);
    assert_near(red_at(1, 0), 2 * atan(5 / 1.01) / 1.01 / 4, 0.015);
    assert_true(red_at(-1, 0) < 0.01);
}

static void rigs_light_and_bad_lamps_are_named(void **state) {
    (void)state;
    for (BrnRig rig = 0; rig <= BRN_MOONLIGHT; rig++) {
        BrnSketch *s = bare_set(BLACK);
        brn_rig(s, rig);
        brn_sphere(s, 2);
        const Light *light = read_light();
        assert_int_equal(mean_light(light, 2) > mean_light(light, 0), rig == BRN_MOONLIGHT);
    }
    BrnSketch *s = bare_set(BLACK);
    brn_lamp(s, (BrnLamp){BRN_RECT_LAMP, .place = {0, 0, 1}});
    assert_reported("needs a width");
    brn_lamp(s, (BrnLamp){BRN_SPOT_LAMP, {0, 0, 1}, .cone = 30});
    assert_reported("radians");
    for (int i = 0; i <= BRN_MAX_LAMPS; i++)
        brn_lamp(s, (BrnLamp){.place = {0, 0, 1}});
    assert_reported("at most 32");
    brn_no_lamps(s);
    wall(s);
    assert_true(total_light() == 0);
}

RUN_TESTS(TEST(a_point_falls_with_the_square_and_a_spot_ends_at_its_cone), TEST(a_cookie_is_upright_until_it_is_rolled),
          TEST(a_profile_shapes_the_light), TEST(area_lamps_agree_with_their_integrals),
          TEST(a_panel_lights_only_its_front_unless_it_is_two_sided),
          TEST(a_panorama_lights_shows_turns_and_is_exposed), TEST(an_exported_exr_is_a_panorama),
          TEST(the_sky_is_blue_and_its_sun_is_half_a_degree_and_reddens), TEST(fog_and_distance_take_their_shares),
          TEST(fog_with_no_colour_takes_the_background_and_leaves_the_drawing),
          TEST(surroundings_show_alone_and_only_once), TEST(a_layer_keeps_its_camera_and_light_to_itself),
          TEST(a_beam_gathers_light_along_the_view_and_shows_shadows), TEST(rigs_light_and_bad_lamps_are_named))
