/* What is built up over frames, against what the frames between would show. */
#include "sketch/support/set.h"

static Light before, kept, wanted;

/* 24 pixels wide, with its middle at that many from the picture's. */
static void sliding_card(BrnSketch *s, double pixels) {
    brn_unlit(s, true);
    brn_track(s, 1);
    card(s, brn_xyz(pixels / 50, 0, 0), 0.48F, 1);
}

static void motion_is_the_same_from_a_transform_the_vertices_or_the_camera(void **state) {
    (void)state;
    for (int way = 0; way < 3; way++)
        for (int frame = 0; frame < 2; frame++) {
            BrnSketch *s = bare_set(BLACK);
            float x = 0.15F * (float)frame, own = way == 1 ? x : 0;
            const float positions[] = {own - 1, -1, 0, own + 1, -1, 0, own, 1, 0};
            BrnCamera camera = perspective();
            camera.eye.x = camera.target.x = way == 2 ? -x : 0;
            brn_camera(s, camera);
            brn_show_buffer(s, BRN_SHOW_MOTION);
            brn_track(s, 7);
            brn_translate3(s, way == 0 ? x : 0, 0, 0);
            brn_mesh(s, brn_mesh_create(s, &(BrnMeshData){3, 1, positions, .indices = (uint32_t[]){0, 1, 2}}));
            if (frame)
                assert_near(red_at(0, 0), 7.5, 0.05);
        }
}

static void a_streak_keeps_its_light_and_matches_the_moments_between(void **state) {
    (void)state;
    for (int halves = 1; halves <= 2; halves++) {
        for (int frame = -1; frame <= 0; frame++) {
            BrnSketch *s = bare_set(BLACK);
            brn_temporal(s, (BrnTemporal){.shutter = 0.5F * (float)halves});
            sliding_card(s, 20 * frame);
        }
        assert_at_most(total_light() / (24 * 50) - 1, 0.01);
        const Light *light = read_light();
        double length = 10 * halves, worst_region = 0;
        for (int first = 70; first < 130; first += 5) {
            double off = 0;
            for (int x = first; x < first + 5; x++)
                off += (light->at[100][x][0] - fmin(fmax((12 - fabs(x - 99.5)) / length + 0.5, 0), 1)) / 5;
            worst_region = fmax(worst_region, fabs(off));
        }
        assert_at_most(worst_region, 0.02);
    }
}

static void trellis(BrnSketch *s) {
    brn_camera(s, perspective());
    brn_light(s, brn_xyz(-1, 2, 2), linear(0.6F), linear(0.2F));
    brn_sphere(s, 0.8F);
    for (int i = 0; i < 4; i++) {
        brn_rotate3(s, brn_xyz(0, 0, 1), 0.7);
        brn_box(s, 3.6F, 0.03F, 0.03F);
    }
}

static void a_still_scene_settles_near_an_export(void **state) {
    (void)state;
    BrnSketch *s = bare_set(linear(0.1F));
    brn_temporal(s, (BrnTemporal){.antialias = true});
    trellis(s);
    wanted = *read_light();
    const float shares[] = {1, 0.75F, 2.0F / 3, 0.5F};
    for (int i = 0; i < 4; i++) {
        for (int frame = 0; frame < 48; frame++) {
            kept = *read_light();
            s = live_set(linear(0.1F));
            brn_temporal(s, (BrnTemporal){.antialias = true, .upscale = shares[i]});
            trellis(s);
        }
        assert_at_most(mean_difference(read_light(), &kept), i ? 0.11 : 0.19);
        assert_at_most(mean_difference(read_light(), &wanted), 1);
    }
}

/* The median by which a column's light differs from the mean of its neighbours'. */
static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}
static double jaggedness(const Light *light) {
    double sums[102] = {0}, steps[100];
    for (int x = 0; x < 102; x++)
        for (int y = 0; y < SIDE; y++)
            sums[x] += light->at[y][x + 49][0];
    for (int x = 0; x < 100; x++)
        steps[x] = fabs(sums[x + 1] - (sums[x] + sums[x + 2]) / 2);
    qsort(steps, 100, sizeof *steps, by_size);
    return steps[50];
}

static void a_moving_edge_is_smooth_and_leaves_no_ghost(void **state) {
    (void)state;
    double jagged[2];
    for (int smooths = 0; smooths < 2; smooths++) {
        for (int frame = -24; frame <= 0; frame++) {
            BrnSketch *s = live_set(BLACK);
            brn_temporal(s, (BrnTemporal){.antialias = smooths});
            brn_unlit(s, true);
            brn_track(s, 1);
            brn_translate3(s, 0, 0.046 * frame, 0);
            brn_rotate3(s, brn_xyz(0, 0, 1), 0.31);
            card(s, brn_xyz(0, 0, 0), 3, 0.061F);
            read_light();
        }
        jagged[smooths] = jaggedness(read_light());
        assert_near(centroid_of(read_light()).y, 100, 0.5);
        assert_true(light_within(read_light(), 99, 106, 101, SIDE).most < 0.004);
    }
    assert_at_most(jagged[1] / jagged[0], 0.006 / 0.048);
}

/* How much the light of each tiny ball changes as it crosses a pixel, over its mean. */
static double crawl(float strength) {
    double change = 0, total = 0;
    for (int frame = 0; frame < 8; frame++) {
        BrnSketch *s = bare_set(BLACK);
        brn_temporal(s, (BrnTemporal){.specular = strength});
        brn_light(s, brn_xyz(1, 1, 2), linear(0.05F), BLACK);
        brn_material(s, 1, 0.2F);
        ball(s, brn_xyz(0.0025 * frame, 0.0017 * frame, 0), 0.12F);
        double light = total_light();
        change += light * light / 8, total += light / 8;
    }
    return sqrt(fmax(change - total * total, 0)) / total;
}

static void widened_highlights_crawl_less(void **state) {
    (void)state;
    double plain = crawl(0);
    assert_at_most(crawl(1) / plain, 0.112 / 0.148);
    assert_at_most(crawl(2) / plain, 0.087 / 0.148);
}

static void a_made_frame_is_where_a_shaded_one_would_be(void **state) {
    (void)state;
    for (int frame = 0; frame < 6; frame++) {
        BrnSketch *s = bare_set(BLACK);
        brn_temporal(s, (BrnTemporal){.made_frames = frame < 4});
        brn_fill(s, frame == 3 ? BLACK : WHITE); /* A made frame cannot know. */
        sliding_card(s, 8.3 * (frame < 4 ? frame : 3));
        *(frame == 2 ? &before : frame == 3 ? &kept : &wanted) = *read_light();
    }
    assert_at_most(centroid_of(&kept).x - centroid_of(&wanted).x, 1.5);
    assert_at_most(mean_difference(&kept, &wanted) / mean_difference(&before, &wanted), 0.13 / 0.67);
}

RUN_TESTS(TEST(motion_is_the_same_from_a_transform_the_vertices_or_the_camera),
          TEST(a_streak_keeps_its_light_and_matches_the_moments_between), TEST(a_still_scene_settles_near_an_export),
          TEST(a_moving_edge_is_smooth_and_leaves_no_ghost), TEST(widened_highlights_crawl_less),
          TEST(a_made_frame_is_where_a_shaded_one_would_be))
