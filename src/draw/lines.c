/* Points, lines and paths. */
#include "draw/ink.h"
#include "draw/record.h"
#include "geometry/path/figures.h"

#include <burin/sketch/shapes.h>

static void outlined_marker(BrnCanvas *canvas, BrnVec2 at, float width, const BrnInk *ink) {
    BrnPath *path = brn_scratch_path(canvas);
    BrnMarker marker = canvas->pen.marker;
    /* One unit across, so that markers of every size share one outline. */
    if (marker == BRN_MARKER_ROUND)
        brn_figure_ellipse(path, 0.5F, 0.5F);
    else if (marker == BRN_MARKER_DIAMOND)
        brn_figure_rhombus(path, 1, 1, 0);
    else
        brn_figure_cross(path, 1, marker == BRN_MARKER_SQUARE ? 1 : 0.25F, 0);
    BrnVec2 axis =
        brn_v2_scale(marker == BRN_MARKER_X ? (BrnVec2){(float)M_SQRT1_2, (float)M_SQRT1_2} : (BrnVec2){1, 0}, width);
    BrnCommand command = {.kind = canvas->in_clip ? BRN_COMMAND_FILL : BRN_COMMAND_OUTLINE,
                          .path.segments = brn_record_path(canvas, "brn_point", path)};
    if (command.path.segments.count)
        brn_record_command(canvas, brn_affine_frame(at, axis), BRN_MARK_OUTLINE, ink, &command);
}

__attribute__((always_inline)) static inline void marker(BrnCanvas *canvas, BrnVec2 at, float width,
                                                         const BrnInk *ink) {
    if (canvas->in_clip || canvas->pen.marker > BRN_MARKER_SQUARE) {
        outlined_marker(canvas, at, width, ink);
        return;
    }
    BrnPrimitive shape = {.half = {width / 2, width / 2},
                          .flags = canvas->pen.marker == BRN_MARKER_ROUND ? BRN_MARK_DISC : BRN_MARK_BOX};
    brn_record_primitive(canvas, at, NULL, shape, ink, &BRN_NO_INK);
}

void brn_point(BrnSketch *s, float x, float y) {
    BrnCanvas *canvas = brn_canvas(s);
    if (BRN_CHECK_NUMBERS(canvas, x, y) && (brn_pen_strokes(&canvas->pen) || canvas->in_clip))
        marker(canvas, (BrnVec2){x, y}, canvas->pen.stroke_width, &canvas->pen.stroke);
}

#define CHECK_POINTS(canvas, points, count)                                                                            \
    BRN_CHECK(canvas, (count) == 0 || ((count) > 0 && (points)), "the count is negative, or an array is NULL")

void brn_points(BrnSketch *s, const BrnVec2 *points, const BrnColor *colors, const float *widths, int count) {
    BrnCanvas *canvas = brn_canvas(s);
    if (!CHECK_POINTS(canvas, points, count) ||
        (!colors && canvas->pen.stroke.kind == BRN_INK_NONE && !canvas->in_clip))
        return;
    for (int i = 0; i < count; i++) {
        float width = widths ? widths[i] : canvas->pen.stroke_width;
        if (!BRN_CHECK_NUMBERS(canvas, points[i].x, points[i].y) || !BRN_CHECK_SIZES(canvas, width) ||
            !BRN_CHECK(canvas, !colors || brn_color_sound(colors[i]), BRN_UNSOUND))
            continue;
        BrnInk ink = colors ? brn_ink_of(colors[i]) : canvas->pen.stroke;
        marker(canvas, points[i], width, &ink);
    }
}

static void stroke_scratch(BrnCanvas *canvas, const char *call, const float *widths) {
    brn_record_stroke(canvas, BRN_AFFINE_IDENTITY, brn_record_path(canvas, call, &canvas->scratch), widths);
}

void brn_line(BrnSketch *s, float x0, float y0, float x1, float y1) {
    BrnCanvas *canvas = brn_canvas(s);
    const BrnPen *pen = &canvas->pen;
    if (!BRN_CHECK_NUMBERS(canvas, x0, y0, x1, y1))
        return;
    BrnVec2 half = {(x1 - x0) / 2, (y1 - y0) / 2};
    float length = brn_v2_length(half), radius = pen->stroke_width / 2;
    /* A box is placed by its middle, which floats hold too coarsely when that is far away. */
    if (canvas->in_clip || brn_pen_follows_line(pen) || length > 0x1p16F) {
        brn_path_polyline(brn_scratch_path(canvas), (BrnVec2[]){{x0, y0}, {x1, y1}}, 2, false);
        stroke_scratch(canvas, __func__, NULL);
    } else if (brn_pen_strokes(pen)) {
        BrnAffine axes = brn_affine_frame((BrnVec2){0}, brn_v2_unit(half, (BrnVec2){1, 0}));
        BrnPrimitive shape = {.half = {pen->cap == BRN_CAP_BUTT ? length : length + radius, radius},
                              .corner_radius = pen->cap == BRN_CAP_ROUND ? radius : 0,
                              .flags = BRN_MARK_BOX};
        brn_record_primitive(canvas, (BrnVec2){x0 + half.x, y0 + half.y}, &axes, shape, &pen->stroke, &BRN_NO_INK);
    }
}

void brn_bezier(BrnSketch *s, float x0, float y0, float c0x, float c0y, float c1x, float c1y, float x1, float y1) {
    BrnPath *path = brn_scratch_path(brn_canvas(s));
    brn_path_move(path, x0, y0);
    brn_path_cubic(path, c0x, c0y, c1x, c1y, x1, y1);
    stroke_scratch(brn_canvas(s), __func__, NULL);
}

void brn_polyline(BrnSketch *s, const BrnVec2 *points, int count) {
    if (!CHECK_POINTS(brn_canvas(s), points, count))
        return;
    brn_path_polyline(brn_scratch_path(brn_canvas(s)), points, count, false);
    stroke_scratch(brn_canvas(s), __func__, NULL);
}

void brn_ribbon(BrnSketch *s, const BrnVec2 *points, const float *multiples, int count) {
    BrnCanvas *canvas = brn_canvas(s);
    if (!CHECK_POINTS(canvas, points && multiples, count) ||
        !BRN_CHECK(canvas, brn_all_sound(multiples, (size_t)count) && brn_none_negative(multiples, (size_t)count),
                   "a multiple is negative, NaN or infinite"))
        return;
    brn_path_polyline(brn_scratch_path(canvas), points, count, false);
    stroke_scratch(canvas, __func__, multiples);
}

static void fill_and_stroke(BrnCanvas *canvas, const char *call, const BrnPath *path) {
    const BrnPen *pen = &canvas->pen;
    BrnRange segments = brn_record_path(canvas, call, path);
    brn_record_fill(canvas, BRN_AFFINE_IDENTITY, segments,
                    brn_pen_seams(pen) | (pen->rule == BRN_EVEN_ODD ? BRN_MARK_EVEN_ODD : 0));
    if (!canvas->in_clip)
        brn_record_stroke(canvas, BRN_AFFINE_IDENTITY, segments, NULL);
}

void brn_polygon(BrnSketch *s, const BrnVec2 *points, int count) {
    if (!CHECK_POINTS(brn_canvas(s), points, count))
        return;
    brn_path_polyline(brn_scratch_path(brn_canvas(s)), points, count, true);
    fill_and_stroke(brn_canvas(s), __func__, &brn_canvas(s)->scratch);
}

void brn_curve(BrnSketch *s, const BrnVec2 *points, int count, bool closed) {
    BrnCanvas *canvas = brn_canvas(s);
    if (!CHECK_POINTS(canvas, points, count))
        return;
    brn_path_curve(brn_scratch_path(canvas), points, count, closed);
    if (closed)
        fill_and_stroke(canvas, __func__, &canvas->scratch);
    else
        stroke_scratch(canvas, __func__, NULL);
}

void brn_path(BrnSketch *s, const BrnPath *path) {
    if (BRN_CHECK(brn_canvas(s), path, "the path is NULL"))
        fill_and_stroke(brn_canvas(s), __func__, path);
}

BrnPath *brn_begin_path(BrnSketch *s) {
    brn_path_clear(&brn_canvas(s)->user_path);
    return &brn_canvas(s)->user_path;
}
