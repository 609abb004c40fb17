/* Cameras, solids, light and materials, against what geometry and the lighting model say they must be. */
#include "sketch/support/canvas.h"

#include "host/offscreen.h"

static Light kept;

/* Looks down -z, with 50 pixels to a unit, at white that takes no light. */
static BrnSketch *flat_view(void) {
    BrnSketch *s = fresh(BLACK);
    brn_camera(s, (BrnCamera){.eye = {0, 0, 10}, .ortho_height = 4});
    brn_default_light(s);
    brn_material(s, 0, 1);
    brn_emissive(s, BLACK);
    brn_unlit(s, true);
    for (BrnMap map = 0; map < BRN_MAP_COUNT; map++)
        brn_texture(s, map, (BrnImage){0});
    return s;
}

static void facing_square(BrnSketch *s, float side, double z) {
    brn_push(s);
    brn_translate3(s, 0, 0, z);
    brn_rotate3(s, brn_xyz(1, 0, 0), M_PI / 2);
    brn_plane(s, side, side);
    brn_pop(s);
}

static float middle(int channel) { return read_light()->at[SIDE / 2][SIDE / 2][channel]; }

static void each_primitive_covers_its_outline(void **state) {
    (void)state;
    const double areas[] = {3 * 2, M_PI * 1.5 * 1.5, 2 * 3, 3, M_PI * (1.5 * 1.5 - 0.5 * 0.5), 4};
    for (int which = 0; which < 6; which++) {
        BrnSketch *s = flat_view();
        if (which == 4)
            brn_rotate3(s, brn_xyz(1, 0, 0), M_PI / 2);
        which == 0   ? brn_box(s, 3, 2, 1)
        : which == 1 ? brn_sphere(s, 1.5F)
        : which == 2 ? brn_cylinder(s, 1, 3)
        : which == 3 ? brn_cone(s, 1, 3)
        : which == 4 ? brn_torus(s, 1, 0.5F)
                     : facing_square(s, 2, 0);
        assert_near(total_light() / 2500, areas[which], 0.005 * areas[which]);
    }
}

static void a_stretched_sphere_keeps_its_outline(void **state) {
    (void)state;
    BrnSketch *s = flat_view();
    brn_scale3(s, 0.08, 1.9, 0.08);
    brn_sphere(s, 1);
    assert_near(total_light() / 2500, M_PI * 0.08 * 1.9, 0.01 * M_PI * 0.08 * 1.9);
}

/* A primitive that was inside out would show its far side, which this light does not reach. */
static void primitives_face_outward_even_in_a_mirror(void **state) {
    (void)state;
    for (int i = 0; i < 12; i++) {
        BrnSketch *s = flat_view();
        brn_unlit(s, false);
        brn_light(s, brn_xyz(0, 0, 1), WHITE, BLACK);
        facing_square(s, 0.2F, 0);
        brn_scale3(s, i % 2 ? -1 : 1, 1, 1);
        brn_fill(s, brn_rgb(1, 0, 0));
        if (i >= 10)
            brn_rotate3(s, brn_xyz(1, 0, 0), -M_PI / 2);
        i < 2   ? brn_box(s, 1, 1, 1)
        : i < 4 ? brn_sphere(s, 1)
        : i < 6 ? brn_cylinder(s, 1, 1)
        : i < 8 ? brn_torus(s, 1, 0.5F)
                : brn_cone(s, 1, 1);
        const float *light = read_light()->at[SIDE / 2][SIDE / 2];
        assert_near(light[0], i == 8 || i == 9 ? sqrt(0.5) : 1, 0.03);
        assert_true(light[1] < 0.03);
    }
}

static void a_perspective_view_agrees_with_project_and_ray(void **state) {
    (void)state;
    BrnSketch *s = flat_view();
    brn_camera(s, (BrnCamera){.eye = {1, 2, 6},
                              .target = {1, 2, 0},
                              .field_of_view = M_PI / 2,
                              .x = 100,
                              .y = 40,
                              .width = 100,
                              .height = 120});
    BrnDVec3 point = {3, 5, 0};
    BrnVec2 at;
    assert_true(brn_project(s, point, &at));
    assert_near(at.x, 170, 1e-3);
    assert_near(at.y, 70, 1e-3);
    assert_false(brn_project(s, brn_xyz(1, 2, 7), &(BrnVec2){0}));
    BrnRay ray = brn_ray(s, at.x, at.y);
    assert_near(ray.origin[0] + 7 * ray.direction[0], 3, 1e-6);
    assert_near(ray.origin[1] + 7 * ray.direction[1], 5, 1e-6);
    brn_translate3(s, point.x, point.y, point.z);
    facing_square(s, 1, 0);
    brn_translate3(s, -7, 0, 0); /* Half of this one is beside the camera's part of the canvas. */
    facing_square(s, 1, 0);
    const Light *light = read_light();
    assert_near(light_within(light, 165, 65, 175, 75).least, 1, 1e-3);
    assert_near(total_light(), 150, 0.5);
}

static void the_nearer_solid_shows_and_2d_keeps_its_order(void **state) {
    (void)state;
    BrnSketch *s = flat_view();
    brn_fill(s, brn_rgb(0, 0, 1));
    brn_rect(s, 0, 0, SIDE, SIDE);
    brn_fill(s, brn_rgb(1, 0, 0));
    facing_square(s, 1, 1);
    brn_fill(s, WHITE);
    brn_rect(s, 110, 0, 5, SIDE);
    brn_fill(s, brn_rgb(0, 1, 0));
    facing_square(s, 2, 0);
    brn_camera(s, (BrnCamera){.eye = {0, 0, 10}, .ortho_height = 4});
    brn_fill(s, BLACK);
    facing_square(s, 0.1F, -5);
    const Levels *levels = read_levels();
    assert_memory_equal(levels->at[100][100], ((uint8_t[]){0, 0, 0}), 3);
    assert_memory_equal(levels->at[100][105], ((uint8_t[]){255, 0, 0}), 3);
    assert_memory_equal(levels->at[100][112], ((uint8_t[]){255, 255, 255}), 3);
    assert_memory_equal(levels->at[100][140], ((uint8_t[]){0, 255, 0}), 3);
    assert_memory_equal(levels->at[100][160], ((uint8_t[]){0, 0, 255}), 3);
}

static void what_is_translucent_is_blended_from_the_back(void **state) {
    (void)state;
    BrnSketch *s = flat_view();
    brn_fill(s, brn_rgba(1, 0, 0, 0.5F));
    facing_square(s, 1, 2);
    brn_fill(s, brn_rgba(0, 1, 0, 0.5F));
    facing_square(s, 1, 1);
    brn_fill(s, brn_rgba(1, 1, 1, 0.5F));
    facing_square(s, 1, -1);
    brn_fill(s, brn_rgb(0, 0, 1));
    facing_square(s, 1, 0);
    const float *light = read_light()->at[100][100];
    assert_near(light[0], 0.5, 2e-3);
    assert_near(light[1], 0.25, 2e-3);
    assert_near(light[2], 0.25, 2e-3);
}

static void white_vanishes_in_a_furnace_and_a_sun_follows_the_cosine(void **state) {
    (void)state;
    for (int roughness = 0; roughness < 3; roughness++) {
        BrnSketch *s = flat_view();
        brn_unlit(s, false);
        brn_material(s, 0, (float)roughness / 2);
        brn_sphere(s, 1.9F);
        brn_light(s, brn_xyz(0, 1, 0), BLACK, WHITE);
        Span span = light_within(read_light(), 40, 40, 160, 160);
        assert_near(span.least, 1, 0.005);
        assert_near(span.most, 1, 0.005);
    }
    BrnSketch *s = flat_view();
    brn_unlit(s, false);
    brn_light(s, brn_xyz(sqrt(3), 0, 1), WHITE, BLACK);
    brn_emissive(s, brn_linear_rgb(0, 0, 0.25F));
    facing_square(s, 1, 0);
    assert_near(middle(0), 0.5, 0.01);
    assert_near(middle(2), 0.75, 0.01);
}

/* The share of light along the normal that white GGX facets send out after one bounce. */
static double albedo_head_on(double alpha) {
    double sum = 0;
    for (int i = 0; i < 4096; i++) {
        double share = (i + 0.5) / 4096, tangent2 = alpha * alpha * share / (1 - share);
        double leaving = (1 - tangent2) / (1 + tangent2);
        if (leaving > 0)
            sum += 2 * leaving / (leaving + sqrt(alpha * alpha + (1 - alpha * alpha) * leaving * leaving));
    }
    return sum / 4096;
}

/* Seen and lit along its normal, GGX reflects its colour over 4 r^4, and further bounces add a geometric series. The
 * sun's own size adds 0.005 to r^2. */
static double highlight_of(double color, double roughness) {
    double alpha = roughness * roughness, mean_fresnel = color + (1 - color) / 21;
    return color / (4 * pow(alpha + 0.005, 2)) / (1 - mean_fresnel * (1 - albedo_head_on(alpha)));
}

static void metal_has_the_highlight_of_its_roughness(void **state) {
    (void)state;
    BrnSketch *s = flat_view();
    brn_unlit(s, false);
    brn_light(s, brn_xyz(0, 0, 1), WHITE, BLACK);
    brn_material(s, 1, 0.5F);
    brn_fill(s, brn_linear_rgb(1, 0.5F, 0));
    facing_square(s, 1, 0);
    assert_near(middle(0), highlight_of(1, 0.5), 0.02);
    assert_near(middle(1), highlight_of(0.5, 0.5), 0.02);
    assert_near(middle(2), 0, 1e-3);
}

static BrnImage one_pixel(BrnSketch *s, uint8_t r, uint8_t g, uint8_t b, uint8_t a) {
    return brn_image_create(s, 1, 1, (uint8_t[]){r, g, b, a});
}

static void a_color_map_lies_upright_and_is_averaged_in_linear_light(void **state) {
    (void)state;
    BrnSketch *s = flat_view();
    brn_pixelated(s, true);
    brn_texture(
        s, BRN_MAP_COLOR,
        brn_image_create(s, 2, 2, (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 0}));
    facing_square(s, 2, 0);
    const Levels *levels = read_levels();
    assert_memory_equal(levels->at[75][75], ((uint8_t[]){255, 0, 0}), 3);
    assert_memory_equal(levels->at[75][125], ((uint8_t[]){0, 255, 0}), 3);
    assert_memory_equal(levels->at[125][75], ((uint8_t[]){0, 0, 255}), 3);
    assert_memory_equal(levels->at[125][125], ((uint8_t[]){0, 0, 0}), 3);

    s = flat_view();
    BrnImage checks = brn_image_create(s, 256, 256, NULL);
    for (int i = 0; i < 256 * 256; i++)
        brn_image_set(s, checks, i % 256, i / 256, (i + i / 256) % 2 ? WHITE : BLACK);
    brn_texture(s, BRN_MAP_COLOR, checks);
    facing_square(s, 0.77F, 0);
    Span span = light_within(read_light(), 85, 85, 115, 115);
    assert_near(span.least, 0.5, 0.01);
    assert_near(span.most, 0.5, 0.01);
}

static void a_map_wider_than_the_device_allows_is_halved(void **state) {
    (void)state;
    BrnSketch *s = flat_view();
    uint32_t *most = &shared_offscreen()->stage.renderer.gpu.limits.maxTextureDimension2D, usual = *most;
    BrnImage wide = brn_image_create(s, 301, 2, NULL);
    for (int i = 0; i < 602; i++)
        brn_image_set(s, wide, i / 2, i % 2, brn_rgb(i < 300 ? 1 : 0, (float)(i % 2), 1));
    brn_pixelated(s, true);
    brn_texture(s, BRN_MAP_COLOR, wide);
    facing_square(s, 4, 0);
    *most = SIDE;
    const Levels *levels = read_levels();
    *most = usual;
    assert_memory_equal(levels->at[50][95], ((uint8_t[]){255, 0, 255}), 3);
    assert_memory_equal(levels->at[150][105], ((uint8_t[]){0, 255, 255}), 3);
}

static void the_other_maps_do_what_gltf_says(void **state) {
    (void)state;
    for (int up = 0; up < 2; up++) { /* The normal leans 45 degrees, to the right and then upward. */
        BrnSketch *s = flat_view();
        brn_unlit(s, false);
        brn_light(s, brn_xyz(!up, up, 0.01), WHITE, BLACK);
        brn_texture(s, BRN_MAP_NORMAL, one_pixel(s, up ? 128 : 218, up ? 218 : 128, 218, 255));
        facing_square(s, 1, 0);
        assert_near(middle(0), sqrt(0.5), 0.02);
    }
    BrnSketch *s = flat_view();
    brn_unlit(s, false);
    brn_light(s, brn_xyz(0, 0, 1), BLACK, WHITE);
    brn_texture(s, BRN_MAP_OCCLUSION, one_pixel(s, 51, 255, 255, 255));
    brn_emissive(s, WHITE);
    brn_texture(s, BRN_MAP_EMISSIVE, one_pixel(s, 0, 188, 0, 255));
    facing_square(s, 1, 0);
    assert_near(middle(0), 0.2, 0.005);
    assert_near(middle(1), 0.7, 0.01);

    s = flat_view();
    brn_unlit(s, false);
    brn_light(s, brn_xyz(0, 0, 1), WHITE, BLACK);
    brn_material(s, 1, 1);
    brn_texture(s, BRN_MAP_METAL_ROUGH, one_pixel(s, 0, 153, 255, 255));
    facing_square(s, 1, 0);
    assert_near(middle(0), highlight_of(1, 0.6), 0.02);
}

static void a_line_has_its_width_and_is_hidden_by_what_is_before_it(void **state) {
    (void)state;
    BrnSketch *s = flat_view();
    brn_stroke(s, WHITE);
    brn_stroke_width(s, 1.5F);
    brn_line3(s, brn_xyz(-1.2, -0.9, 0), brn_xyz(1.2, 0.9, 0));
    assert_near(total_light(), 1.5 * 150, 3);

    s = flat_view();
    brn_camera(s, (BrnCamera){.eye = {0, 1, 0}, .target = {0, 1, -1}});
    brn_stroke(s, WHITE);
    brn_stroke_width(s, 2);
    brn_line3(s, brn_xyz(0, 0, 1000), brn_xyz(0, 0, -1000)); /* From behind the eye to the horizon. */
    brn_fill(s, BLACK);
    brn_plane(s, 3000, 3000);
    brn_translate3(s, 0, 1, 0);
    facing_square(s, (float)tan(M_PI / 6), -1);
    assert_near(total_light(), 2 * 50, 2);
}

static void a_section_cuts_solids_and_lines_until_the_pop(void **state) {
    (void)state;
    BrnSketch *s = flat_view();
    brn_push(s);
    brn_section(s, (BrnPlane){{0.5, 0, 0}, {3, 0, 0}});
    brn_box(s, 2, 1, 1);
    brn_stroke(s, WHITE);
    brn_line3(s, brn_xyz(-1, -1, 0), brn_xyz(1, -1, 0));
    brn_pop(s);
    brn_translate3(s, 1, 1.5, 0);
    brn_box(s, 1, 0.2F, 1);
    assert_near(total_light(), 2500 * 1.7 + 75, 2);
}

static void draw_ramp(BrnSketch *s, float x) {
    const float positions[] = {x - 1, -1, 0, x + 1, -1, 0, x, 1, -1}, colors[] = {1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1};
    BrnMesh mesh = brn_mesh_create(
        s, &(BrnMeshData){3, 1, positions, {[BRN_COLOR] = colors}, .indices = (const uint32_t[]){0, 2, 1}});
    brn_mesh(s, mesh);
    brn_mesh_free(s, mesh);
}

static void a_mesh_without_normals_is_flat_and_shows_its_back(void **state) {
    (void)state;
    BrnSketch *s = flat_view();
    brn_unlit(s, false);
    brn_light(s, brn_xyz(0, 1, 2), WHITE, BLACK);
    draw_ramp(s, 0);
    assert_near(total_light() / 2500, 2.0 / 3, 0.015);
    assert_near(middle(2), 0.5, 0.02);
}

static void nothing_jitters_far_from_the_origin(void **state) {
    (void)state;
    for (int far = 0; far < 3; far++) { /* Near; placed far away; and with far vertices, which are whole numbers. */
        BrnSketch *s = flat_view();
        double x = far ? 8e6 : 0;
        brn_unlit(s, false);
        brn_camera(s, (BrnCamera){.eye = {x + 1.2345, 0.7, 2.1}, .target = {x + 0.01, 0, 0}});
        brn_translate3(s, far == 1 ? x : 0, 0, 0);
        draw_ramp(s, far == 2 ? (float)x : 0);
        const Light *light = read_light();
        if (!far)
            kept = *light;
        assert_true(light_within(light, 0, 0, SIDE, SIDE).most > 0.3);
        assert_true(largest_difference(light, &kept) < 0.005);
    }
}

enum { CROWD = 60 };

/* A wall, and behind it 3,600 boxes of which a third stand to each side of it. */
static const Light *draw_crowd(double wall_x) {
    BrnSketch *s = flat_view();
    for (int row = 0; row < CROWD; row++)
        for (int column = 0; column < CROWD; column++) {
            brn_push(s);
            brn_translate3(s, 0.06 * (column - 29.5), 0.06 * (row - 29.5), -1);
            brn_fill(s, brn_rgb((float)row / CROWD, 1, (float)column / CROWD));
            brn_box(s, 0.04F, 0.04F, 0.04F);
            brn_pop(s);
        }
    brn_translate3(s, wall_x, 0, 0);
    brn_box(s, 1.2F, 4, 0.1F);
    return read_light();
}

static void hidden_solids_are_culled_and_show_as_soon_as_they_can(void **state) {
    (void)state;
    draw_crowd(9);
    kept = *draw_crowd(9);
    assert_int_equal(brn_drawn_triangles(next_frame()), 12 * CROWD * CROWD);
    draw_crowd(0);
    draw_crowd(0);
    assert_uint_in_range(brn_drawn_triangles(next_frame()), 12 * CROWD * 40, 12 * CROWD * 45);
    assert_true(largest_difference(draw_crowd(9), &kept) == 0);
}

static void many_batches_draw_what_one_does(void **state) {
    (void)state;
    draw_crowd(0.3);
    kept = *draw_crowd(0.3);
    uint64_t triangles = brn_drawn_triangles(next_frame());
    BrnShots *shots = &shared_offscreen()->stage.renderer.shots;
    uint32_t usual = shots->most_batch_indices;
    shots->most_batch_indices = 36 * 500 + 7;
    assert_true(largest_difference(draw_crowd(0.3), &kept) == 0);
    assert_int_equal(shots->batches.count, 8);
    assert_int_equal(brn_drawn_triangles(next_frame()), triangles);
    shots->most_batch_indices = usual;
}

static void bad_calls_draw_nothing_and_say_why(void **state) {
    (void)state;
    BrnSketch *s = flat_view();
    brn_camera(s, (BrnCamera){0});
    brn_camera(s, (BrnCamera){.eye.z = 1, .field_of_view = 60});
    brn_sphere(s, -1);
    brn_box(s, NAN, 1, 1);
    brn_translate3(s, INFINITY, 0, 0);
    brn_rotate3(s, brn_xyz(0, 0, 0), 1);
    brn_mesh(s, (BrnMesh){0});
    brn_mesh_create(s, &(BrnMeshData){1, 1, (const float[]){0, 0, 0}, .indices = (const uint32_t[]){0, 0, 1}});
    brn_model(s, (BrnModelId){0});
    brn_begin_batch(s);
    brn_cone(s, 1, 1);
    brn_batch(s, brn_end_batch(s));
    assert_near(total_light(), 0, 0);
    const char *said = take_reports();
    const char *causes[] = {"the eye is at the target",
                            "in radians",
                            "a size is negative",
                            "brn_box",
                            "brn_translate3",
                            "axis is zero",
                            "no such mesh",
                            "past the last vertex",
                            "no such model",
                            "part of a batch"};
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++)
        assert_non_null(strstr(said, causes[i]));
}

RUN_TESTS(TEST(each_primitive_covers_its_outline), TEST(a_stretched_sphere_keeps_its_outline),
          TEST(primitives_face_outward_even_in_a_mirror), TEST(a_perspective_view_agrees_with_project_and_ray),
          TEST(the_nearer_solid_shows_and_2d_keeps_its_order), TEST(what_is_translucent_is_blended_from_the_back),
          TEST(white_vanishes_in_a_furnace_and_a_sun_follows_the_cosine),
          TEST(metal_has_the_highlight_of_its_roughness),
          TEST(a_color_map_lies_upright_and_is_averaged_in_linear_light),
          TEST(a_map_wider_than_the_device_allows_is_halved), TEST(the_other_maps_do_what_gltf_says),
          TEST(a_line_has_its_width_and_is_hidden_by_what_is_before_it),
          TEST(a_section_cuts_solids_and_lines_until_the_pop), TEST(a_mesh_without_normals_is_flat_and_shows_its_back),
          TEST(nothing_jitters_far_from_the_origin), TEST(hidden_solids_are_culled_and_show_as_soon_as_they_can),
          TEST(many_batches_draw_what_one_does), TEST(bad_calls_draw_nothing_and_say_why))
