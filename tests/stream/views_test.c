/* Several views, placements, and hidden objects. */
#include "streaming.h"

#include "base/matrix.h"

enum { OBJECTS = GRID_SIDE * GRID_SIDE };

static void each_view_gets_the_cut_that_it_would_have_alone(void **state) {
    (void)state;
    BrnStreamView views[] = {view_from_above(0, 0, 3), view_from_above(0, 0, 60), view_from_above(9, 0, 3)};
    uint64_t alone[3], together[3] = {0};
    for (int i = 0; i < 3; i++) {
        BrnStream *stream = open_stream((BrnStreamDesc){.location = ball_package()});
        alone[i] = settle_stream(stream, &views[i], NULL).triangles;
        brn_stream_close(stream);
    }
    BrnStream *stream = open_stream((BrnStreamDesc){.location = ball_package()});
    BrnStreamFrame frame = {0};
    while (!frame.settled)
        frame = step_views(stream, views, 3);
    for (const BrnStreamDraw *draw = frame.draws; draw < frame.draws + frame.draw_count; draw++) {
        assert_true(draw == frame.draws || draw[-1].view <= draw->view);
        for (uint32_t k = 0; k < draw->page->cluster_count; k++)
            together[draw->view] += draw->clusters >> k & 1 ? draw->page->clusters[k].triangle_count : 0;
    }
    assert_true(alone[0] > alone[1] && alone[1] > 0 && alone[2] == 0);
    assert_memory_equal(alone, together, sizeof alone);
    BrnRay down = {{0, 0, 5}, {0, 0, -1}};
    assert_true(brn_stream_pick(stream, 0, &down).error < brn_stream_pick(stream, 1, &down).error);
    assert_int_equal(brn_stream_pick(stream, 2, &down).object, BRN_NO_OBJECT);
    assert_int_equal(brn_stream_pick(stream, 3, &down).object, BRN_NO_OBJECT);
    brn_stream_close(stream);
}

/* How far the middle of any triangle is on the screen from the sphere's point above it, from 20 along z. */
static double measured_px(const BrnStreamFrame *frame, const BrnStreamView *view) {
    BrnMeshData mesh = drawn_mesh(frame);
    double worst = 0;
    for (const float *p = mesh.positions; p < mesh.positions + 9 * (size_t)mesh.triangle_count; p += 9) {
        BrnDVec3 sum = brn_d3_add(brn_d3_add(brn_d3_load(p), brn_d3_load(p + 3)), brn_d3_load(p + 6));
        BrnDVec3 a = brn_matrix_direction(view->placement, brn_d3_scale(sum, 1 / 3.0));
        BrnDVec3 b = brn_matrix_direction(view->placement, brn_d3_unit(sum));
        double depth_a = view->ortho_height > 0 ? 20 : 20 - a.z, depth_b = view->ortho_height > 0 ? 20 : 20 - b.z;
        worst = fmax(worst, 500 * hypot(a.x / depth_a - b.x / depth_b, a.y / depth_a - b.y / depth_b));
    }
    return worst;
}

static void a_placement_that_mirrors_and_shears_keeps_the_error_a_bound(void **state) {
    (void)state;
    const BrnMatrix placement = {{-0.1, 0, 0}, {3, 8, 0}, {0, 0, 0.5}, {1e6, 0, 0}};
    BrnStreamView view = {.eye = {1e6, 0, 20},
                          .target = {1e6, 0, 0},
                          .width = 1000,
                          .height = 1000,
                          .field_of_view = M_PI / 2,
                          .admit_px = 3,
                          .placement = &placement};
    BrnStream *stream = open_stream((BrnStreamDesc){.location = ball_package()});
    for (int flat = 0; flat < 2; flat++) {
        view.ortho_height = 40 * flat;
        BrnStreamFrame frame = settle_stream(stream, &view, assert_a_whole_ball);
        double measured = measured_px(&frame, &view);
        assert_true(measured > frame.error_px / (flat ? 4 : 20) && measured <= frame.error_px && frame.error_px <= 4.5);
    }

    BrnStreamHit hit = brn_stream_pick(stream, 0, &(BrnRay){{1e6, 0, 20}, {0, 0, -7}});
    assert_true(hit.object == 0 && fabs(hit.distance - 19.5) <= hit.error && hit.normal.z > 0.5);
    view.placement = &(BrnMatrix){0};
    assert_int_equal(settle_stream(stream, &view, NULL).draw_count, 0);
    brn_stream_close(stream);
}

static void runs_of_objects_are_hidden_before_and_after_opening(void **state) {
    (void)state;
    BrnStream *stream = open_stream((BrnStreamDesc){.location = grid_package()});
    bool wanted[OBJECTS] = {0};
    for (uint32_t step = 0, seed = 1; step < 60; step++) {
        seed = seed * 1664525 + 1013904223;
        uint32_t first = (seed >> 8) % (OBJECTS + 20), count = step % 7 ? seed >> 24 : UINT32_MAX;
        brn_stream_hide(stream, first, count, step % 3);
        for (uint32_t i = 0; i < OBJECTS; i++) {
            wanted[i] = i >= first && i - first < count ? step % 3 : wanted[i];
            assert_int_equal(brn_stream_hidden(stream, i), wanted[i]);
        }
        assert_false(brn_stream_hidden(stream, BRN_NO_OBJECT));
        if (step == 30)
            settle_stream(stream, NULL, NULL);
    }
    brn_stream_close(stream);
}

static void isolated_objects_get_the_budget_and_show_from_any_distance(void **state) {
    (void)state;
    uint32_t counts[OBJECTS];
    BrnStreamView view = view_from_above(GRID_ORIGIN + 35, 35, 75);
    view.admit_px = BRN_FINEST;
    BrnStream *stream = open_stream((BrnStreamDesc){.location = grid_package()});
    size_t budget = settle_stream(stream, &view, NULL).resident_bytes / 3;
    brn_stream_close(stream);

    stream = open_stream((BrnStreamDesc){.location = grid_package(), .budget_bytes = budget});
    brn_stream_hide(stream, 0, UINT32_MAX, true);
    assert_int_equal(settle_stream(stream, &view, NULL).draw_count, 0);
    brn_stream_hide(stream, 301, 1, false);
    BrnStreamFrame frame = settle_stream(stream, &view, NULL);
    assert_true(frame.triangles == SMALL_BALL_TRIANGLES && frame.draws->object == 301 && frame.error_px == 0);

    /* The level that would serve here has dropped most of the small balls, as their neighbours stand in for them. */
    view = view_from_above(GRID_ORIGIN + 35, 35, 8000);
    for (uint32_t object = 1; object < OBJECTS; object += 50) {
        brn_stream_hide(stream, 0, OBJECTS, true);
        brn_stream_hide(stream, object, 1, false);
        frame = settle_stream(stream, &view, NULL);
        count_by_object(&frame, counts);
        assert_true(counts[object] > 0);
    }
    brn_stream_hide(stream, 0, OBJECTS, false);
    frame = settle_stream(stream, &view, NULL);
    assert_true(frame.draw_count && frame.draws[frame.draw_count - 1].object == BRN_NO_OBJECT);
    brn_stream_close(stream);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_view_gets_the_cut_that_it_would_have_alone),
        cmocka_unit_test(a_placement_that_mirrors_and_shears_keeps_the_error_a_bound),
        cmocka_unit_test(runs_of_objects_are_hidden_before_and_after_opening),
        cmocka_unit_test(isolated_objects_get_the_budget_and_show_from_any_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
