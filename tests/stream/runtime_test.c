#include "streaming.h"

#include "stream/runtime/stream.h"
#include "support/measure.h"

#include <math.h>
#include <string.h>

static BrnStreamView from_distance(double distance) {
    return (BrnStreamView){.eye = {0, 0, distance}, .width = 1000, .height = 1000};
}

static BrnStreamView flat_view(double height) {
    BrnStreamView view = from_distance(10);
    view.ortho_height = height;
    return view;
}

static void every_cut_on_the_way_is_closed_and_the_last_meets_its_target(void **state) {
    (void)state;
    BrnStream *stream = open_stream((BrnStreamDesc){.location = ball_package()});
    BrnStreamFrame frame = {0};
    while (!frame.whole)
        frame = step_stream(stream, NULL);
    assert_true(frame.requests == 3 && frame.high[0] == 1 && frame.draw_count == 0);
    uint64_t triangles = 0;
    for (int step = 0; step < 4; step++) {
        BrnStreamView view = from_distance(160.0 / (1 << 2 * step));
        frame = settle_stream(stream, &view, assert_a_whole_ball);
        assert_true(frame.triangles >= triangles && frame.error_px <= 1.5);
        triangles = frame.triangles;
    }
    assert_true(triangles > 1000 && triangles < BALL_TRIANGLES / 3);
    BrnStreamView finest = from_distance(3);
    finest.admit_px = BRN_FINEST;
    frame = settle_stream(stream, &finest, assert_a_whole_ball);
    assert_true(frame.triangles == BALL_TRIANGLES && frame.error_px == 0 && !frame.over_budget);
    brn_stream_close(stream);
}

/* How far the middle of any triangle in view is on the screen from the sphere's point above it. */
static double measured_px(const BrnStreamFrame *frame, double distance, double tangent) {
    BrnMeshData mesh = drawn_mesh(frame);
    double worst = 0;
    for (const float *p = mesh.positions; p < mesh.positions + 9 * mesh.triangle_count; p += 9) {
        double x = (p[0] + p[3] + p[6]) / 3, y = (p[1] + p[4] + p[7]) / 3, z = (p[2] + p[5] + p[8]) / 3;
        double out = (1 - 1e-4) / sqrt(x * x + y * y + z * z); /* The source's own facets sink that far. */
        if (fmax(fabs(x), fabs(y)) < tangent * (distance - z) && out > 1)
            worst = fmax(worst, 500 / tangent * hypot(x, y) * (out / (distance - z * out) - 1 / (distance - z)));
    }
    return worst;
}

static void the_error_that_is_reported_bounds_what_is_on_the_screen(void **state) {
    (void)state;
    for (int i = 0; i < 6; i++) {
        BrnStream *stream =
            open_stream((BrnStreamDesc){.location = ball_package(), .budget_bytes = i % 2 ? 100000 : 0});
        BrnStreamView view = from_distance((double[]){1.2, 2, 6}[i / 2]);
        view.field_of_view = 2;
        view.admit_px = i % 2 ? 0.1 : 4;
        BrnStreamFrame frame = settle_stream(stream, &view, NULL);
        double measured = measured_px(&frame, view.eye[2], tan(1));
        assert_true(measured > 0 && measured <= frame.error_px);
        assert_true(i % 2 ? frame.error_px > 0.15 : frame.error_px <= 4);
        brn_stream_close(stream);
    }
}

static bool is_coarsest(BrnStream *stream, BrnStreamView view, double height) {
    view.ortho_height = height;
    BrnStreamFrame frame = settle_stream(stream, &view, NULL);
    return frame.draw_count == 1 && frame.triangles <= 128;
}

static void a_level_is_admitted_at_one_threshold_and_replaced_at_the_other(void **state) {
    (void)state;
    BrnStream *stream = open_stream((BrnStreamDesc){.location = ball_package()});
    BrnStreamView view = flat_view(1e6);
    /* The height at which the coarsest level is one pixel wrong, by the directory's own figures. */
    size_t size = 0;
    char *file = test_read_file(ball_package(), &size);
    const char *payload = memmem(file, size, BRN_PACKAGE_MAGIC, 8);
    BrnRoot root;
    BrnGroupRecord group = {.bounds.error = INFINITY};
    memcpy(&root, payload, sizeof root);
    for (size_t i = 0; isinf(group.bounds.error); i++)
        memcpy(&group, payload + root.tables[BRN_TABLE_GROUPS].first_offset + i * sizeof group, sizeof group);
    double one_pixel = 1000 * fmaxf(group.bounds.error, group.bounds.appearance);
    for (int i = 0; i < 2; i++) {
        double admit = i ? 2 : 1, replace = i ? 8 : 1.5;
        view.admit_px = i ? admit : 0;
        view.replace_px = i ? replace : 0;
        assert_true(is_coarsest(stream, view, 1e6));
        assert_true(is_coarsest(stream, view, one_pixel / (0.99 * replace)));
        assert_false(is_coarsest(stream, view, one_pixel / (1.01 * replace)));
        assert_false(is_coarsest(stream, view, one_pixel / (1.01 * admit)));
        assert_true(is_coarsest(stream, view, one_pixel / (0.99 * admit)));
    }
    free(file);
    brn_stream_close(stream);
}

/* The area of the front of the ball, as seen along z, of the triangles that lie within 0.1 of x. */
static double shadow_near(const BrnStreamFrame *frame, double x) {
    BrnMeshData mesh = drawn_mesh(frame);
    double area = 0;
    for (const float *p = mesh.positions; p < mesh.positions + 9 * mesh.triangle_count; p += 9)
        if (p[2] > 0 && fabs((p[0] + p[3] + p[6]) / 3 - x) < 0.1 && fabs((p[1] + p[4] + p[7]) / 3.0) < 0.1)
            area += ((p[3] - p[0]) * (p[7] - p[1]) - (p[4] - p[1]) * (p[6] - p[0])) / 2;
    return area;
}

static BrnStreamView close_up(double x) {
    BrnStreamView view = flat_view(0.2);
    view.eye[0] = view.target[0] = x;
    view.admit_px = BRN_FINEST;
    return view;
}

static void what_is_out_of_view_is_neither_fetched_nor_drawn(void **state) {
    (void)state;
    BrnStream *stream = open_stream((BrnStreamDesc){.location = ball_package()});
    BrnStreamView view = from_distance(3);
    view.target[2] = 9;
    BrnStreamFrame frame = settle_stream(stream, &view, NULL);
    assert_true(frame.whole && frame.draw_count == 0 && frame.requests == 3);
    view = close_up(0.8);
    frame = settle_stream(stream, &view, NULL);
    assert_true(frame.triangles < BALL_TRIANGLES / 3 && frame.error_px == 0);
    assert_true(fabs(shadow_near(&frame, 0.8) - 0.04) < 0.001);
    brn_stream_close(stream);
}

enum { TIGHT_BUDGET = 2 << 20 };

static void assert_whole_and_within_budget(const BrnStreamFrame *frame) {
    assert_a_whole_ball(frame);
    assert_true(frame->resident_bytes <= TIGHT_BUDGET);
}

static void a_small_budget_holds_and_goes_to_what_is_nearest(void **state) {
    (void)state;
    BrnStream *stream = open_stream((BrnStreamDesc){.location = ball_package(), .budget_bytes = TIGHT_BUDGET});
    for (int i = 0; i < 4; i++) {
        BrnStreamView view = from_distance(i % 2 ? 1.3 : -1.3);
        view.field_of_view = 2;
        view.admit_px = 0.001;
        BrnStreamFrame frame = settle_stream(stream, &view, assert_whole_and_within_budget);
        assert_true(frame.resident_bytes > TIGHT_BUDGET * 3 / 4 && frame.error_px > 0.001 && frame.over_budget);
        BrnMeshData mesh = drawn_mesh(&frame);
        uint32_t near = 0;
        for (uint32_t k = 0; k < mesh.triangle_count; k++)
            near += mesh.positions[9 * k + 2] * view.eye[2] > 0;
        assert_true(near > mesh.triangle_count * 0.55);
    }
    brn_stream_close(stream);

    stream = open_stream((BrnStreamDesc){.location = ball_package(), .budget_bytes = 1});
    BrnStreamView view = from_distance(3);
    BrnStreamFrame frame = settle_stream(stream, &view, assert_a_whole_ball);
    assert_true(frame.whole && frame.triangles <= 128);
    brn_stream_close(stream);
}

static void the_coarsest_cut_stays_while_it_is_unused_and_over_the_budget(void **state) {
    (void)state;
    BrnStream *stream = open_stream((BrnStreamDesc){.location = ball_package(), .budget_bytes = 1});
    BrnStreamView away = from_distance(3), toward = away;
    away.target[2] = 9;
    assert_int_equal(settle_stream(stream, &away, NULL).draw_count, 0);
    away.eye[2] = 4;
    assert_int_equal(step_stream(stream, &away).evicted_count, 0);
    BrnStreamFrame frame = step_stream(stream, &toward);
    assert_true(frame.whole && frame.triangles > 0 && frame.requests == 3);
    assert_a_whole_ball(&frame);
    brn_stream_close(stream);
}

static void replaced_levels_sleep_to_make_room_and_wake_without_a_request(void **state) {
    (void)state;
    BrnStreamView finest = from_distance(3), far = from_distance(20);
    finest.admit_px = BRN_FINEST;
    BrnStream *stream = open_stream((BrnStreamDesc){.location = ball_package()});
    uint64_t far_triangles = settle_stream(stream, &far, NULL).triangles;
    size_t budget = settle_stream(stream, &finest, NULL).resident_bytes * 3 / 4;
    brn_stream_close(stream);
    stream = open_stream((BrnStreamDesc){.location = ball_package(), .budget_bytes = budget});
    BrnStreamFrame frame = settle_stream(stream, &finest, NULL);
    assert_true(frame.triangles == BALL_TRIANGLES && frame.resident_bytes <= budget);
    uint32_t woken = 0;
    for (int step = 0; step < 12; step++) {
        far.admit_px = ldexp(1, step - 11);
        BrnStreamFrame next = step_stream(stream, &far);
        assert_true(next.resident_bytes <= budget && (step < 11 || next.triangles == far_triangles));
        assert_a_whole_ball(&next);
        woken += next.requests == frame.requests ? next.arrived_count : 0;
    }
    assert_true(woken > 0);
    brn_stream_close(stream);
}

static uint32_t arrivals;
static void count_arrivals(const BrnStreamFrame *frame) { arrivals += frame->arrived_count; }

/* How many pages had to come for a close look at one side of the ball. */
static uint32_t look_at(BrnStream *stream, int side, size_t *resident) {
    BrnStreamView view = {.width = 1000, .height = 1000, .field_of_view = 0.1, .admit_px = BRN_FINEST};
    view.eye[side / 2] = side % 2 ? -0.95 : 0.95; /* From just inside, looking out, so that the far side is behind. */
    view.target[side / 2] = 2 * view.eye[side / 2];
    arrivals = 0;
    *resident = settle_stream(stream, &view, count_arrivals).resident_bytes;
    return arrivals;
}

static void the_longest_unused_pages_go_first(void **state) {
    (void)state;
    size_t two = 0, three = 0, resident = 0;
    BrnStream *stream = open_stream((BrnStreamDesc){.location = ball_package()});
    look_at(stream, 0, &two), look_at(stream, 1, &two), look_at(stream, 2, &three);
    size_t head = stream->runtime.head_bytes, budget = (two + 3 * three) / 4;
    budget -= head > budget / 8 ? head : 0; /* It is then dropped. */
    brn_stream_close(stream);
    stream = open_stream((BrnStreamDesc){.location = ball_package(), .budget_bytes = budget});
    look_at(stream, 0, &resident), look_at(stream, 1, &resident);
    assert_int_equal(look_at(stream, 0, &resident), 0);
    assert_true(look_at(stream, 2, &resident) > 0);
    assert_int_equal(look_at(stream, 0, &resident), 0);
    assert_true(look_at(stream, 1, &resident) > 0);
    brn_stream_close(stream);
}

static void assert_no_object_vanishes(const BrnStreamFrame *frame) {
    static uint32_t before[GRID_SIDE * GRID_SIDE];
    uint32_t counts[GRID_SIDE * GRID_SIDE];
    count_by_object(frame, counts);
    for (int i = 0; i < GRID_SIDE * GRID_SIDE; i++)
        assert_true(counts[i] || !before[i]);
    memcpy(before, counts, sizeof counts);
}

static void a_scene_merges_from_afar_and_follows_each_scale_up_close(void **state) {
    (void)state;
    uint32_t counts[GRID_SIDE * GRID_SIDE];
    BrnStream *stream = open_stream((BrnStreamDesc){.location = grid_package()});
    BrnStreamView view = {.eye = {GRID_ORIGIN + 35, 35, 10},
                          .target = {GRID_ORIGIN + 35, 35, 0},
                          .width = 4000,
                          .height = 4000,
                          .ortho_height = 20000};
    BrnStreamFrame frame = settle_stream(stream, &view, NULL);
    assert_true(frame.object_count == GRID_SIDE * GRID_SIDE && frame.draw_count < 10 &&
                frame.draws[0].object == BRN_NO_OBJECT);
    BrnStreamPart part;
    assert_true(brn_stream_part(stream, frame.draws[0].page->runs->part, &part) && part.attributes >> BRN_NORMAL & 1);
    assert_false(brn_stream_part(stream, 7, &part));
    view.ortho_height = 75;
    frame = settle_stream(stream, &view, assert_no_object_vanishes);
    count_by_object(&frame, counts);
    for (int i = 0; i < GRID_SIDE * GRID_SIDE; i += 2)
        assert_true(counts[i] > counts[i + 1] && counts[i + 1] > 0);
    brn_stream_close(stream);
}

static void a_pinned_object_stays_at_its_finest_level(void **state) {
    (void)state;
    uint32_t counts[GRID_SIDE * GRID_SIDE];
    BrnStream *stream = open_stream((BrnStreamDesc){.location = grid_package()});
    BrnStreamView view = {
        .eye = {GRID_ORIGIN + 35, 35, 3000}, .target = {GRID_ORIGIN + 35, 35, 0}, .width = 500, .height = 500};
    uint64_t unpinned = settle_stream(stream, &view, NULL).triangles;
    for (uint32_t object = 0; object < GRID_SIDE * GRID_SIDE; object += 41) {
        brn_stream_pin(stream, object);
        BrnStreamFrame frame = settle_stream(stream, &view, NULL);
        count_by_object(&frame, counts);
        assert_int_equal(counts[object], SMALL_BALL_TRIANGLES);
        assert_true(frame.triangles < GRID_SIDE * GRID_SIDE * 64);
    }
    brn_stream_pin(stream, BRN_NO_OBJECT);
    assert_int_equal(settle_stream(stream, &view, NULL).triangles, unpinned);
    brn_stream_close(stream);
}

static void assert_refused(const char *location, BrnStatus wanted, const char *words) {
    BrnStream *stream = NULL;
    BrnStreamFrame frame = {0};
    BrnError err;
    BrnStatus status = brn_stream_open(&(BrnStreamDesc){.location = location}, &stream, &err);
    while (status == BRN_OK && !frame.opened) {
        brn_stream_wait(stream, 30);
        status = brn_stream_update(stream, NULL, &frame, &err);
    }
    brn_stream_close(stream);
    assert_int_equal(status, wanted);
    assert_non_null(strstr(err.message, words));
}

static void what_is_no_package_or_is_past_a_limit_is_refused(void **state) {
    (void)state;
    assert_refused(test_path("absent.glb"), BRN_IO, "absent.glb: cannot be opened");
    assert_refused(test_write_text("words.glb", "twenty bytes of plain words"), BRN_UNSUPPORTED, "is not a package");
    size_t size = 0;
    char *file = test_read_file(ball_package(), &size), *payload = memmem(file, size, BRN_PACKAGE_MAGIC, 8);
    assert_refused(test_write_file("short.glb", file, (size_t)(payload - file) + 600), BRN_UNSUPPORTED, "cut short");
    BrnRoot root;
    memcpy(&root, payload, sizeof root);
    root.payload_bytes = root.head_bytes = 1ULL << 40;
    root.digest = brn_digest(&root, offsetof(BrnRoot, digest), 0);
    assert_refused(test_write_file("huge.bin", &root, sizeof root), BRN_UNSUPPORTED, "past 16 MiB");
    free(file);

    BrnStream *stream = open_stream((BrnStreamDesc){.location = ball_package()});
    const BrnStreamView views[] = {{.eye = {0, 0, 3}},
                                   {.width = 9, .height = 9},
                                   {.eye = {NAN}, .width = 9, .height = 9},
                                   {.eye = {3}, .width = 9, .height = 9, .admit_px = 2, .replace_px = 1},
                                   {.eye = {3}, .width = 9, .height = 9, .section.normal.x = INFINITY},
                                   {.eye = {3}, .width = 9, .height = 9, .placement = &(BrnMatrix){.y.z = NAN}}};
    for (size_t i = 0; i < sizeof views / sizeof *views; i++)
        assert_int_equal(brn_stream_update(stream, &views[i], &(BrnStreamFrame){0}, NULL), BRN_BAD_ARGUMENT);
    assert_true(settle_stream(stream, NULL, NULL).whole);
    brn_stream_close(stream);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cut_on_the_way_is_closed_and_the_last_meets_its_target),
        cmocka_unit_test(the_error_that_is_reported_bounds_what_is_on_the_screen),
        cmocka_unit_test(a_level_is_admitted_at_one_threshold_and_replaced_at_the_other),
        cmocka_unit_test(what_is_out_of_view_is_neither_fetched_nor_drawn),
        cmocka_unit_test(a_small_budget_holds_and_goes_to_what_is_nearest),
        cmocka_unit_test(the_coarsest_cut_stays_while_it_is_unused_and_over_the_budget),
        cmocka_unit_test(replaced_levels_sleep_to_make_room_and_wake_without_a_request),
        cmocka_unit_test(the_longest_unused_pages_go_first),
        cmocka_unit_test(a_scene_merges_from_afar_and_follows_each_scale_up_close),
        cmocka_unit_test(a_pinned_object_stays_at_its_finest_level),
        cmocka_unit_test(what_is_no_package_or_is_past_a_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
