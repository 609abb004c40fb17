#include "sketch/support/canvas.h"
#include "sketch/support/sampler.h"

#include "host/offscreen.h"

static Light immediate;

static BrnBatch sampler_batch(BrnImage *image) {
    BrnSketch *s = fresh(BLACK);
    *image = sampler_image(s);
    brn_translate(s, 30, 30); /* Which the batch must not take. */
    brn_begin_batch(s);
    draw_sampler(s, *image);
    return brn_end_batch(s);
}

static void a_batch_equals_its_immediate_form(void **state) {
    (void)state;
    BrnImage image;
    BrnBatch batch = sampler_batch(&image);
    assert_near(total_light(), 0, 0);
    draw_sampler(fresh(BLACK), image);
    assert_true(total_light() > 3000);
    immediate = *read_light();
    BrnSketch *s = fresh(BLACK);
    brn_image_free(s, image);
    brn_batch(s, batch);
    brn_batch_free(s, batch); /* What has been drawn stays drawn. */
    assert_memory_equal(read_light(), &immediate, sizeof immediate);
}

static void place(BrnSketch *s, BrnVec2 scale) {
    brn_begin_clip(s);
    brn_circle(s, 100, 100, 90);
    brn_end_clip(s);
    brn_translate(s, 100.3F, 100);
    brn_rotate(s, 0.5F);
    brn_scale(s, scale.x, scale.y);
    brn_translate(s, -110, -97);
}

static void a_batch_stays_sharp_under_any_transform_and_clip(void **state) {
    (void)state;
    BrnImage image;
    BrnBatch batch = sampler_batch(&image);
    const BrnVec2 scales[] = {{1, 1}, {0.3F, 0.3F}, {1.9F, -1.9F}, {13, 13}, {60, 60}, {0.6F, 2.5F}, {1, 1}};
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        BrnSketch *s = fresh(BLACK);
        place(s, scales[i]);
        draw_sampler(s, image);
        immediate = *read_light();
        s = fresh(BLACK);
        place(s, scales[i]);
        brn_batch(s, batch);
        float difference = largest_difference(read_light(), &immediate);
        if (difference >
            (scales[i].x == fabsf(scales[i].y) ? 0.2F : 0.4F)) /* A crack, or a facet, would be nearly 1. */
            fail_msg("scale %g: out by %g", scales[i].x, difference);
    }
}

static void a_turned_batch_has_no_cracks_between_its_tiles(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    BrnVec2 points[60];
    for (int i = 0; i < 60; i++)
        points[i] = brn_v2_scale(brn_v2_at_turns(i / 60.0), i % 2 ? 170 : 180);
    brn_fill(s, brn_rgba(1, 1, 1, 0.5F));
    brn_begin_batch(s);
    brn_polygon(s, points, 60);
    BrnBatch batch = brn_end_batch(s);
    for (int i = 0; i < 8; i++) {
        s = fresh(BLACK);
        brn_translate(s, 100.5F, 100.5F);
        brn_rotate(s, BRN_TAU * (float)i / 16);
        brn_batch(s, batch);
        Span span = light_within(read_light(), 0, 0, SIDE, SIDE);
        assert_near(span.least, 0.5, 0.001);
        assert_near(span.most, 0.5, 0.001);
    }
}

static void many_sizes_of_a_batch_in_one_frame_are_all_drawn(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_seamless(s, false);
    brn_begin_batch(s);
    brn_polygon(s, (BrnVec2[]){{1, 1}, {2, 1}, {2, 2}, {1, 2}}, 4);
    BrnBatch batch = brn_end_batch(s);
    for (int i = 0; i < 7; i++) {
        brn_batch(s, batch);
        brn_scale(s, 2, 2);
    }
    assert_near(total_light(), (16384 - 1) / 3.0, 1);
}

static void a_replay_records_and_uploads_none_of_the_marks(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_begin_batch(s);
    for (int i = 0; i < 1000; i++)
        brn_circle(s, 5, 5, 1);
    brn_batch(s, brn_end_batch(s));
    assert_true(brn_canvas(s)->recording.marks.count <= 1);
    assert_near(read_light()->at[5][5][0], 1, 0.01);
    assert_int_equal(shared_offscreen()->stage.renderer.painter.lists.items[0]->list.marks.count, 0);
}

static void a_batch_keeps_paths_that_lie_far_from_its_origin(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_begin_batch(s);
    brn_polygon(s, (BrnVec2[]){{5000, 0}, {5000.25F, 0}, {5000.25F, 0.25F}, {5000, 0.25F}}, 4);
    BrnBatch batch = brn_end_batch(s);
    brn_scale(s, 512, 512);
    brn_translate(s, -5000, 0);
    brn_batch(s, batch);
    assert_near(total_light(), 128 * 128, 130);
}

RUN_TESTS(TEST(a_batch_keeps_paths_that_lie_far_from_its_origin), TEST(a_batch_equals_its_immediate_form),
          TEST(a_batch_stays_sharp_under_any_transform_and_clip), TEST(a_turned_batch_has_no_cracks_between_its_tiles),
          TEST(many_sizes_of_a_batch_in_one_frame_are_all_drawn), TEST(a_replay_records_and_uploads_none_of_the_marks))
