/* Bad calls, limits, memory, and the numbers and colours that need no picture. */
#include "sketch/support/canvas.h"
#include "sketch/support/sampler.h"

#include "host/offscreen.h"

/* The linker sends the allocations of Burin's own code here. */
static long allocations, fails_at = -1;
static bool allowed(void) { return allocations++ != fails_at; }
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size), *__real_realloc(void *old, size_t size);
void *__wrap_malloc(size_t size) { return allowed() ? __real_malloc(size) : NULL; }
void *__wrap_calloc(size_t count, size_t size) { return allowed() ? __real_calloc(count, size) : NULL; }
void *__wrap_realloc(void *old, size_t size) { return allowed() ? __real_realloc(old, size) : NULL; }
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void a_steady_frame_allocates_nothing(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    BrnImage image = sampler_image(s), changing = sampler_image(s);
    brn_begin_batch(s);
    draw_sampler(s, image);
    BrnBatch batch = brn_end_batch(s);
    long before = 0;
    for (int frame = 0; frame < 10; frame++) {
        before = frame == 3 ? allocations : before;
        s = fresh(BLACK);
        brn_translate(s, 0.1F * (float)frame, 0);
        brn_image_set(s, changing, 0, 0, brn_gray((float)frame / 10));
        draw_sampler(s, changing);
        brn_rotate(s, 0.01F * (float)frame);
        brn_batch(s, batch);
        read_levels();
    }
    assert_true(before > 20);
    assert_int_equal(allocations, before);
}

static void draw_both_ways(BrnSketch *s) {
    BrnImage image = sampler_image(s);
    draw_sampler(s, image);
    brn_begin_batch(s);
    brn_bezier(s, 0, 0, 50, 0, 0, 50, 50, 50);
    brn_batch(s, brn_end_batch(s));
}

static void ignore_report(void *context, const char *message) { (void)context, (void)message; }

/* The recorder and the lowering, which hold nearly all of the allocations, and need no device. */
static void any_allocation_may_fail(void **state) {
    (void)state;
    BrnStage *stage = test_calloc(1, sizeof *stage);
    bool reached = true;
    for (long nth = 0; reached; nth++) {
        fails_at = allocations + nth;
        if (brn_stage_open(stage, &(BrnSketchDesc){.setup = draw_both_ways, .report = ignore_report}, true, NULL) ==
            BRN_OK) {
            brn_stage_set_up(stage);
            BrnLowerer *lowerer = brn_lowerer_create(&stage->canvas->typesetter.outlines);
            BrnDrawList list = {0};
            if (lowerer)
                brn_lower(lowerer, &stage->canvas->recording,
                          &(BrnLowering){1, 1, 16, {{0, 0}, {200, 200}}, true, {0, 0}}, &list);
            for (uint32_t i = 0; i < list.draws.count; i++)
                assert_true(list.draws.items[i].marks.first + list.draws.items[i].marks.count <= list.marks.count);
            brn_draw_list_free(&list);
            brn_lowerer_destroy(lowerer);
        }
        brn_stage_close(stage);
        reached = allocations > fails_at;
        assert_true(reached || nth > 50);
    }
    fails_at = -1;
    test_free(stage);
}

static int count_lines(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

static void make_bad_calls(BrnSketch *s) {
    brn_circle(s, NAN, 0, 10);
    brn_circle(s, 50, 50, -10);
    brn_polygon(s, (BrnVec2[]){{0, 0}, {INFINITY, 0}, {0, 90}}, 3);
    brn_polyline(s, NULL, 3);
    brn_ngon(s, 50, 50, 40, 2);
    brn_scale(s, NAN, 1);
    brn_fill(s, brn_gray(NAN));
    brn_fill_gradient(s, brn_linear_gradient(5, 5, 5, 5, BLACK, WHITE));
    brn_blend(s, 99);
    brn_dash(s, (float[]){-1}, 1, 0);
    brn_text(s, NULL, 0, 0);
    brn_glyph(s, 1 << 30, 0, 0);
    brn_image(s, (BrnImage){7, 7, 7, 7}, 0, 0, 50, 50);
    brn_image_load(s, "absent.png");
    brn_batch(s, (BrnBatch){0});
    brn_size(s, 10, 10);
    brn_pop(s);
    brn_end_clip(s);
    brn_end_batch(s);
}

static void a_bad_call_is_skipped_and_reported_once(void **state) {
    (void)state;
    for (int frame = 0; frame < 2; frame++) {
        BrnSketch *s = fresh(BLACK);
        make_bad_calls(s);
        make_bad_calls(s);
        brn_rect(s, 0, 0, 10, 10);
        assert_near(total_light(), 100, 0.1);
        const char *reports = take_reports();
        assert_int_equal(count_lines(reports), frame ? 0 : 19);
        assert_true(frame || (strstr(reports, "brn_circle, in frame ") && strstr(reports, ": a size is negative") &&
                              strstr(reports, "absent.png")));
    }
}

static void what_a_frame_leaves_open_does_not_reach_the_next(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_translate(s, 500, 0);
    for (int i = 0; i < BRN_MAX_PUSHES + 5; i++)
        brn_push(s);
    brn_begin_batch(s);
    brn_begin_clip(s);
    brn_rect(s, 0, 0, 50, 50);
    s = next_frame();
    assert_int_equal(count_lines(take_reports()), 4);
    brn_rect(s, 0, 0, 10, 10);
    assert_near(total_light(), 100, 0.1);
}

static void a_handle_goes_stale_when_its_slot_is_used_again(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    BrnImage old = sampler_image(s);
    brn_image_free(s, old);
    BrnImage new = sampler_image(s);
    assert_int_equal(new.slot, old.slot);
    brn_image_free(s, old);
    brn_batch_free(s, (BrnBatch){new.slot, new.generation});
    assert_non_null(brn_image_pixels(s, new));
    assert_null(brn_image_pixels(s, old));
    assert_non_null(strstr(take_reports(), "has been freed"));
}

static void a_frame_past_a_limit_is_refused_and_the_next_is_drawn(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_stroke(s, WHITE);
    brn_dash(s, (float[]){1e-6F}, 1, 0);
    brn_line(s, 0, 0, 200, 200);
    BrnError err;
    assert_int_equal(brn_offscreen_read(shared_offscreen(), BRN_PIXELS_SRGB8, &(BrnPixels){0}, &err), BRN_UNSUPPORTED);
    assert_non_null(strstr(err.message, "a million dashes"));
    brn_rect(fresh(BLACK), 0, 0, 10, 10);
    assert_near(total_light(), 100, 0.1);
}

static void transforms_compose_and_pop(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_translate(s, 10, 20);
    brn_push(s);
    brn_rotate(s, BRN_PI / 2);
    brn_scale(s, 2, 3);
    brn_transform(s, (BrnAffine){1, 0, 0, 1, 1, 1});
    BrnAffine m = brn_current_transform(s);
    assert_true(m.a == 0 && m.b == 2 && m.c == -3 && m.d == 0 && m.tx == 7 && m.ty == 22);
    brn_pop(s);
    assert_true(brn_current_transform(s).tx == 10);
}

static void random_numbers_repeat_and_have_their_distributions(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_seed(s, 0);
    assert_true(brn_random(s, 0, 1) == (float)0xe220a8397b1dcdafU * 0x1p-64F); /* SplitMix64's first from 0. */
    double sum = 0, squares = 0, within_one = 0, threes = 0;
    for (int i = 0; i < 100000; i++) {
        double value = brn_gaussian(s, 5, 2) - 5;
        sum += value, squares += value * value, within_one += fabs(value) < 2;
        threes += brn_random_int(s, 4) == 3;
    }
    assert_near(sum / 1e5, 0, 0.02);
    assert_near(squares / 1e5, 4, 0.06);
    assert_near(within_one / 1e5, 0.6827, 0.005);
    assert_near(threes / 1e5, 0.25, 0.005);
    assert_near(brn_sin(1), sin(1), 1e-7);
    assert_near(brn_cos(-20), cos(20), 1e-6);
}

static void noise_is_smooth_bounded_and_seeded(void **state) {
    (void)state;
    BrnSketch one = {.seed = 1}, two = {.seed = 2};
    double sum = 0, squares = 0, product = 0;
    for (int i = 0; i < 40000; i++) { /* On whole coordinates, where plain gradient noise is 0. */
        int row = i / 200;
        float x = (float)(i % 200 - 100), y = (float)row, value = brn_noise(&one, x, y, 0);
        assert_true(fabsf(value) <= 1 && fabsf(brn_fractal_noise(&one, x, y, 0, 5)) <= 1);
        assert_near(brn_noise(&one, x + 0.01F, y, 0), value, 0.06);
        sum += value, squares += value * value, product += value * brn_noise(&two, x, y, 0);
    }
    assert_near(sum / 4e4, 0, 0.01);
    assert_near(sqrt(squares / 4e4), 0.35, 0.05);
    assert_near(product / squares, 0, 0.03);
    assert_true(brn_fractal_noise(&one, 0.3F, 0.4F, 0.5F, 1) == brn_noise(&one, 0.3F, 0.4F, 0.5F));
}

static void ranges_are_mapped_and_clamped(void **state) {
    (void)state;
    assert_near(brn_lerp(2, 10, 0.25F), 4, 0);
    assert_near(brn_clamp(-3, -1, 2), -1, 0);
    assert_near(brn_clamp(0.5F, -1, 2), 0.5, 0);
    assert_near(brn_clamp(3, -1, 2), 2, 0);
    assert_near(brn_map(30, 10, 20, 100, 0), -100, 0);
    assert_near(brn_smoothstep(2, 6, 3), 5.0 / 32, 0);
    assert_near(brn_smoothstep(2, 6, 9), 1, 0);
}

static void a_transform_can_be_reset(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    BrnAffine first = brn_current_transform(s);
    brn_translate(s, 3, 4);
    brn_rotate(s, 1);
    brn_reset_transform(s);
    BrnAffine last = brn_current_transform(s);
    assert_memory_equal(&last, &first, sizeof first);
}

static void a_cleared_path_is_built_again_in_the_same_memory(void **state) {
    (void)state;
    const BrnVec2 points[] = {{0, 0}, {5, 0}, {5, 5}};
    BrnPath path = {0};
    brn_path_polyline(&path, points, 3, true);
    long before = allocations;
    for (int i = 0; i < 1000; i++) {
        brn_path_clear(&path);
        brn_path_polyline(&path, points, 3, true);
    }
    assert_int_equal(allocations, before);
    brn_path_free(&path);
}

static void assert_color(BrnColor color, uint32_t hex) {
    BrnColor wanted = brn_hex(hex);
    assert_near(fabsf(color.r - wanted.r) + fabsf(color.g - wanted.g) + fabsf(color.b - wanted.b), 0, 0.008);
}

static void colour_constructors_give_known_colours(void **state) {
    (void)state;
    assert_color(brn_hsb(1.0F / 12, 1, 1), 0xff8000);
    assert_color(brn_hsb(-1.0F / 3, 0.5F, 0.8F), 0x6666cc);
    assert_color(brn_oklch(0.62796F, 0.25768F, 29.234F / 360), 0xff0000);
    assert_color(brn_oklch(1, 0.3F, 0.5F), 0xffffff);
    assert_color(brn_mix(BLACK, WHITE, 0.5F), 0x636363); /* An eighth of the light. */
    assert_color(brn_linear_rgb(0.5F, 0, 1), 0xbc00ff);
    assert_color(brn_brighten(brn_hex(0xbcbcbc), 0.25F), 0x636363);
    BrnColor vivid = brn_oklch(0.7F, 0.4F, 0.4F); /* Outside sRGB, so it comes to rest on a face of the cube. */
    assert_near(fminf(vivid.r, vivid.b), 0, 0.01);
}

RUN_TESTS(TEST(a_steady_frame_allocates_nothing), TEST(any_allocation_may_fail),
          TEST(a_bad_call_is_skipped_and_reported_once), TEST(what_a_frame_leaves_open_does_not_reach_the_next),
          TEST(a_handle_goes_stale_when_its_slot_is_used_again),
          TEST(a_frame_past_a_limit_is_refused_and_the_next_is_drawn), TEST(transforms_compose_and_pop),
          TEST(random_numbers_repeat_and_have_their_distributions), TEST(noise_is_smooth_bounded_and_seeded),
          TEST(ranges_are_mapped_and_clamped), TEST(a_transform_can_be_reset),
          TEST(a_cleared_path_is_built_again_in_the_same_memory), TEST(colour_constructors_give_known_colours))
