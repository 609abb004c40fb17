/* The closed shapes. Discs and boxes are marks as they stand, and the rest are outlines of lines and conics. */
#include "draw/shapes.h"

#include "geometry/path/figures.h"

#include <burin/sketch/shapes.h>

/* Past this many segments, tiles cost a pixel less than the whole outline does. */
enum { MOST_ANALYTIC_SEGMENTS = 32 };

static inline BrnAffine at(float x, float y) { return (BrnAffine){1, 0, 0, 1, x, y}; }

static inline BrnPrimitive styled(const BrnPen *pen, uint32_t flags, BrnVec2 half) {
    BrnPrimitive shape = {.half = half, .hollow = pen->hollow, .flags = flags};
    if (brn_pen_strokes(pen)) {
        shape.stroke_width = pen->stroke_width;
        shape.flags |= BRN_MARK_STROKED | (pen->join == BRN_JOIN_ROUND ? BRN_MARK_ROUND_JOIN : 0) |
                       (pen->align == BRN_STROKE_INSIDE    ? BRN_MARK_INSIDE
                        : pen->align == BRN_STROKE_OUTSIDE ? BRN_MARK_OUTSIDE
                                                           : 0);
    }
    if (pen->hollow > 0)
        shape.flags = (shape.flags | BRN_MARK_HOLLOW | (pen->join == BRN_JOIN_ROUND ? BRN_MARK_ROUND_JOIN : 0)) &
                      ~(uint32_t)(BRN_MARK_SEAMLESS | BRN_MARK_INSIDE | BRN_MARK_OUTSIDE);
    return shape;
}

void brn_draw_figure(BrnCanvas *canvas, const char *call, BrnAffine place, uint32_t model) {
    const BrnPen *pen = &canvas->pen;
    BrnRange segments = brn_record_path(canvas, call, &canvas->scratch);
    BrnCommand command = {
        .kind = BRN_COMMAND_OUTLINE,
        .path = {segments, {.width = pen->hollow, .miter_limit = pen->miter_limit, .join = pen->join}}};
    bool hollow = pen->hollow > 0, apart = !hollow && brn_pen_follows_line(pen);
    if (!segments.count)
        return;
    if (canvas->in_clip) {
        command.kind = hollow ? BRN_COMMAND_STROKE : BRN_COMMAND_FILL;
        brn_record_command(canvas, place, BRN_MARK_OUTLINE, &BRN_NO_INK, &command);
        return;
    }
    if (!hollow && segments.count > MOST_ANALYTIC_SEGMENTS && pen->align == BRN_STROKE_CENTER) {
        brn_record_fill(canvas, place, segments, model);
        apart = true;
    } else if (pen->fill.kind != BRN_INK_NONE || (!apart && brn_pen_strokes(pen))) {
        const BrnInk *stroke = apart ? &BRN_NO_INK : &pen->stroke;
        BrnPrimitive shape = {.flags = BRN_MARK_OUTLINE | model};
        BrnMark mark;
        brn_mark_set(&mark, place, apart ? shape : styled(pen, shape.flags, shape.half), &pen->fill, stroke);
        brn_record(canvas, &mark, &pen->fill, stroke, &command);
    }
    if (apart)
        brn_record_stroke(canvas, place, segments, NULL);
}

static inline bool needs_outline(const BrnCanvas *canvas) {
    return canvas->in_clip || (canvas->pen.hollow == 0 && brn_pen_follows_line(&canvas->pen));
}

static inline bool has_ink(const BrnPen *pen) { return pen->fill.kind != BRN_INK_NONE || brn_pen_strokes(pen); }

void brn_circle(BrnSketch *s, float x, float y, float radius) {
    BrnCanvas *canvas = brn_canvas(s);
    const BrnPen *pen = &canvas->pen;
    if (!BRN_CHECK_NUMBERS(canvas, x, y, radius) || !BRN_CHECK(canvas, radius >= 0, "a size is negative"))
        return;
    if (needs_outline(canvas)) {
        brn_figure_ellipse(brn_scratch_path(canvas), radius, radius);
        brn_draw_figure(canvas, __func__, at(x, y), 0);
    } else if (has_ink(pen)) {
        brn_record_primitive(canvas, (BrnVec2){x, y}, NULL, styled(pen, BRN_MARK_DISC, (BrnVec2){radius, radius}),
                             &pen->fill, &pen->stroke);
    }
}

void brn_ellipse(BrnSketch *s, float x, float y, float rx, float ry) {
    BrnCanvas *canvas = brn_canvas(s);
    const BrnPen *pen = &canvas->pen;
    if (!BRN_CHECK_NUMBERS(canvas, x, y) || !BRN_CHECK_SIZES(canvas, rx, ry))
        return;
    if (rx == ry) {
        brn_circle(s, x, y, rx);
    } else if (canvas->in_clip || pen->hollow > 0 || brn_pen_strokes(pen)) {
        brn_figure_ellipse(brn_scratch_path(canvas), rx, ry);
        brn_draw_figure(canvas, __func__, at(x, y), 0);
    } else if (has_ink(pen)) { /* A stretched disc. */
        brn_record_primitive(canvas, (BrnVec2){x, y}, &(BrnAffine){.a = rx, .d = ry},
                             (BrnPrimitive){.half = {1, 1}, .flags = BRN_MARK_DISC}, &pen->fill, &BRN_NO_INK);
    }
}

void brn_ring(BrnSketch *s, float x, float y, float outer_radius, float inner_radius) {
    BrnCanvas *canvas = brn_canvas(s);
    if (!BRN_CHECK_NUMBERS(canvas, x, y) || !BRN_CHECK_SIZES(canvas, outer_radius, inner_radius))
        return;
    float hollow = canvas->pen.hollow, band = fabsf(outer_radius - inner_radius);
    if (band > 0 && brn_pen_strokes(&canvas->pen) &&
        (canvas->pen.align != BRN_STROKE_CENTER || brn_pen_follows_line(&canvas->pen))) {
        canvas->pen.hollow = 0;
        brn_figure_moon(brn_scratch_path(canvas), brn_maxf(outer_radius, inner_radius),
                        brn_minf(outer_radius, inner_radius), 0, 0);
        brn_draw_figure(canvas, __func__, at(x, y), 0);
    } else if (band > 0) {
        canvas->pen.hollow = band;
        brn_circle(s, x, y, (outer_radius + inner_radius) / 2);
    }
    canvas->pen.hollow = hollow;
}

/* `axis` is NULL for one that is not turned. */
__attribute__((always_inline)) static inline void box(BrnCanvas *canvas, const char *call, BrnVec2 centre,
                                                      const BrnVec2 *axis, BrnVec2 half, float corner_radius) {
    const BrnPen *pen = &canvas->pen;
    BrnAffine place = brn_affine_frame(centre, axis ? *axis : (BrnVec2){1, 0});
    bool bevelled = pen->join == BRN_JOIN_BEVEL || (pen->join == BRN_JOIN_MITER && pen->miter_limit < (float)M_SQRT2);
    if (needs_outline(canvas) || bevelled) {
        brn_figure_box(brn_scratch_path(canvas), 2 * half.x, 2 * half.y, corner_radius);
        brn_draw_figure(canvas, call, place, brn_pen_seams(pen));
    } else if (has_ink(pen)) {
        BrnPrimitive shape = styled(pen, BRN_MARK_BOX | brn_pen_seams(pen), half);
        shape.corner_radius = brn_minf(corner_radius, brn_minf(half.x, half.y));
        brn_record_primitive(canvas, centre, axis ? &place : NULL, shape, &pen->fill, &pen->stroke);
    }
}

void brn_rect(BrnSketch *s, float x, float y, float width, float height) {
    if (BRN_CHECK_NUMBERS(brn_canvas(s), x, y, width, height))
        box(brn_canvas(s), __func__, (BrnVec2){x + width / 2, y + height / 2}, NULL,
            (BrnVec2){fabsf(width) / 2, fabsf(height) / 2}, 0);
}

void brn_rounded_rect(BrnSketch *s, float x, float y, float width, float height, float corner_radius) {
    if (BRN_CHECK_NUMBERS(brn_canvas(s), x, y, width, height) && BRN_CHECK_SIZES(brn_canvas(s), corner_radius))
        box(brn_canvas(s), __func__, (BrnVec2){x + width / 2, y + height / 2}, NULL,
            (BrnVec2){fabsf(width) / 2, fabsf(height) / 2}, corner_radius);
}

void brn_oriented_box(BrnSketch *s, float x0, float y0, float x1, float y1, float thickness) {
    if (!BRN_CHECK_NUMBERS(brn_canvas(s), x0, y0, x1, y1) || !BRN_CHECK_SIZES(brn_canvas(s), thickness))
        return;
    BrnVec2 half = {(x1 - x0) / 2, (y1 - y0) / 2}, axis = brn_v2_unit(half, (BrnVec2){1, 0});
    box(brn_canvas(s), __func__, (BrnVec2){x0 + half.x, y0 + half.y}, &axis,
        (BrnVec2){brn_v2_length(half), thickness / 2}, 0);
}

void brn_arc(BrnSketch *s, float x, float y, float rx, float ry, float start, float stop, BrnArcMode mode) {
    BrnCanvas *canvas = brn_canvas(s);
    if (!BRN_CHECK_NUMBERS(canvas, x, y, start, stop) || !BRN_CHECK_SIZES(canvas, rx, ry) ||
        !BRN_CHECK_CHOICE(canvas, mode, BRN_ARC_PIE) || start == stop)
        return;
    bool whole = fabs(brn_turns(stop) - brn_turns(start)) > 1 - 1e-6;
    BrnPath *path = brn_scratch_path(canvas);
    brn_path_arc(path, 0, 0, rx, ry, start, stop);
    if (mode == BRN_ARC_PIE && !whole)
        brn_path_line(path, 0, 0);
    brn_path_close(path);
    if (mode != BRN_ARC_OPEN || whole) {
        brn_draw_figure(canvas, __func__, at(x, y), brn_pen_seams(&canvas->pen));
        return;
    }
    BrnRange segments = brn_record_path(canvas, __func__, path);
    if (!canvas->in_clip || canvas->pen.fill.kind != BRN_INK_NONE)
        brn_record_fill(canvas, at(x, y), segments, brn_pen_seams(&canvas->pen));
    segments.count -= segments.count > 0; /* Less its close. */
    brn_record_stroke(canvas, at(x, y), segments, NULL);
}

static void finish(BrnSketch *s, const char *call, BrnAffine place) {
    brn_draw_figure(brn_canvas(s), call, place, brn_pen_seams(&brn_canvas(s)->pen));
}

/* The body of a shape at x, y whose other arguments are all sizes. */
#define FIGURE(outline, ...)                                                                                           \
    if (BRN_CHECK_NUMBERS(brn_canvas(s), x, y) && BRN_CHECK_SIZES(brn_canvas(s), __VA_ARGS__)) {                       \
        outline(brn_scratch_path(brn_canvas(s)), __VA_ARGS__);                                                         \
        finish(s, __func__, at(x, y));                                                                                 \
    }

void brn_triangle(BrnSketch *s, float x0, float y0, float x1, float y1, float x2, float y2) {
    brn_path_polyline(brn_scratch_path(brn_canvas(s)), (BrnVec2[]){{x0, y0}, {x1, y1}, {x2, y2}}, 3, true);
    finish(s, __func__, BRN_AFFINE_IDENTITY);
}

static void isosceles(BrnPath *path, float width, float height) { brn_figure_trapezoid(path, 0, width, height, 0); }
static void trapezoid(BrnPath *path, float top, float bottom, float height) {
    brn_figure_trapezoid(path, top, bottom, height, 0);
}

void brn_isosceles(BrnSketch *s, float x, float y, float width, float height) { FIGURE(isosceles, width, height) }
void brn_trapezoid(BrnSketch *s, float x, float y, float top_width, float bottom_width, float height) {
    FIGURE(trapezoid, top_width, bottom_width, height)
}
void brn_cool_s(BrnSketch *s, float x, float y, float height) { FIGURE(brn_figure_cool_s, height) }
void brn_rhombus(BrnSketch *s, float x, float y, float width, float height, float corner_radius) {
    FIGURE(brn_figure_rhombus, width, height, corner_radius)
}
void brn_vesica(BrnSketch *s, float x, float y, float width, float height, float corner_radius) {
    FIGURE(brn_figure_vesica, width, height, corner_radius)
}
void brn_cross(BrnSketch *s, float x, float y, float size, float thickness, float corner_radius) {
    FIGURE(brn_figure_cross, size, thickness, corner_radius)
}
void brn_egg(BrnSketch *s, float x, float y, float width, float height) { FIGURE(brn_figure_egg, width, height) }
void brn_heart(BrnSketch *s, float x, float y, float width) { FIGURE(brn_figure_heart, width) }
void brn_horseshoe(BrnSketch *s, float x, float y, float radius, float thickness, float opening, float arm_length) {
    FIGURE(brn_figure_horseshoe, radius, thickness, opening, arm_length)
}
void brn_parabola(BrnSketch *s, float x, float y, float width, float height) {
    FIGURE(brn_figure_parabola, width, height)
}
void brn_rounded_x(BrnSketch *s, float x, float y, float size, float thickness) {
    FIGURE(brn_figure_rounded_x, size, thickness)
}
void brn_blobby_cross(BrnSketch *s, float x, float y, float size, float tip_radius) {
    FIGURE(brn_figure_blobby_cross, size, tip_radius)
}
void brn_tunnel(BrnSketch *s, float x, float y, float width, float height) { FIGURE(brn_figure_tunnel, width, height) }

void brn_ngon(BrnSketch *s, float x, float y, float radius, int sides) {
    BrnCanvas *canvas = brn_canvas(s);
    if (BRN_CHECK_NUMBERS(canvas, x, y) && BRN_CHECK_SIZES(canvas, radius) &&
        BRN_CHECK(canvas, sides >= 3 && sides <= BRN_MAX_SIDES, "it takes from 3 to 4096 sides")) {
        brn_figure_star(brn_scratch_path(canvas), radius, -1, sides);
        finish(s, __func__, at(x, y));
    }
}

void brn_star(BrnSketch *s, float x, float y, float outer_radius, float inner_radius, int points) {
    BrnCanvas *canvas = brn_canvas(s);
    if (BRN_CHECK_NUMBERS(canvas, x, y) && BRN_CHECK_SIZES(canvas, outer_radius, inner_radius) &&
        BRN_CHECK(canvas, points >= 2 && points <= BRN_MAX_SIDES, "it takes from 2 to 4096 points")) {
        brn_figure_star(brn_scratch_path(canvas), outer_radius, inner_radius, points);
        finish(s, __func__, at(x, y));
    }
}

void brn_stairs(BrnSketch *s, float x, float y, float width, float height, int steps) {
    BrnCanvas *canvas = brn_canvas(s);
    if (BRN_CHECK_NUMBERS(canvas, x, y) && BRN_CHECK_SIZES(canvas, width, height) &&
        BRN_CHECK(canvas, steps >= 1 && steps <= BRN_MAX_SIDES, "it takes from 1 to 4096 steps")) {
        brn_figure_stairs(brn_scratch_path(canvas), width, height, steps);
        finish(s, __func__, at(x, y));
    }
}

void brn_parallelogram(BrnSketch *s, float x, float y, float width, float height, float skew) {
    if (BRN_CHECK_NUMBERS(brn_canvas(s), x, y, skew) && BRN_CHECK_SIZES(brn_canvas(s), width, height)) {
        brn_figure_trapezoid(brn_scratch_path(brn_canvas(s)), width, width, height, skew);
        finish(s, __func__, at(x, y));
    }
}

void brn_moon(BrnSketch *s, float x, float y, float radius, float bite_radius, float offset, float corner_radius) {
    if (BRN_CHECK_NUMBERS(brn_canvas(s), x, y, offset) &&
        BRN_CHECK_SIZES(brn_canvas(s), radius, bite_radius, corner_radius)) {
        brn_figure_moon(brn_scratch_path(brn_canvas(s)), radius, bite_radius, offset, corner_radius);
        finish(s, __func__, at(x, y));
    }
}

void brn_cut_disk(BrnSketch *s, float x, float y, float radius, float cut) {
    if (BRN_CHECK_NUMBERS(brn_canvas(s), x, y, cut) && BRN_CHECK_SIZES(brn_canvas(s), radius)) {
        brn_figure_cut_disk(brn_scratch_path(brn_canvas(s)), radius, cut);
        finish(s, __func__, at(x, y));
    }
}

void brn_oriented_vesica(BrnSketch *s, float x0, float y0, float x1, float y1, float width) {
    BrnVec2 between = {x1 - x0, y1 - y0};
    if (BRN_CHECK_NUMBERS(brn_canvas(s), x0, y0, x1, y1) && BRN_CHECK_SIZES(brn_canvas(s), width)) {
        brn_figure_vesica(brn_scratch_path(brn_canvas(s)), brn_v2_length(between), width, 0);
        finish(s, __func__,
               brn_affine_frame((BrnVec2){(x0 + x1) / 2, (y0 + y1) / 2}, brn_v2_unit(between, (BrnVec2){1, 0})));
    }
}

void brn_uneven_capsule(BrnSketch *s, float x0, float y0, float radius0, float x1, float y1, float radius1) {
    BrnVec2 between = {x1 - x0, y1 - y0};
    if (BRN_CHECK_NUMBERS(brn_canvas(s), x0, y0, x1, y1) && BRN_CHECK_SIZES(brn_canvas(s), radius0, radius1)) {
        brn_figure_capsule(brn_scratch_path(brn_canvas(s)), radius0, radius1, brn_v2_length(between));
        finish(s, __func__, brn_affine_frame((BrnVec2){x0, y0}, brn_v2_unit(between, (BrnVec2){1, 0})));
    }
}
