/* Colours and gradients. A viewer blends sRGB's numbers where the canvas blends light, so a translucent colour is
 * changed into the one that gives the same result over the background. */
#include "host/export/vector/tracer.h"

#include "color/spaces.h"

enum { STEPS_BETWEEN_STOPS = 12, MOST_PIECES = 256 };

static BrnVec3 clamped(BrnVec3 v) { return brn_v3_min(brn_v3_max(v, (BrnVec3){0}), (BrnVec3){1, 1, 1}); }
static BrnVec3 levels_of(BrnColor color) { return clamped((BrnVec3){color.r, color.g, color.b}); }
static BrnVec3 levels_of_light(BrnVec3 light) { return levels_of(brn_linear_rgb(light.x, light.y, light.z)); }

/* The alpha moves as far toward the colour as the canvas does, so that many coats still end at it, unless the colour
 * then needed would be out of range. */
static BrnColor for_srgb(const BrnTracer *tracer, BrnColor color) {
    BrnColor ground = tracer->document.background;
    BrnBlend blend = tracer->state.blend;
    if (color.a >= 1 || ground.a < 1 ||
        (blend != BRN_BLEND_NORMAL && blend != BRN_BLEND_FADE && blend != BRN_BLEND_MULTIPLY))
        return color;
    BrnVec3 ink = levels_of(color);
    if (blend == BRN_BLEND_MULTIPLY)
        ground = brn_gray(1);
    else if (brn_v3_distance(ink, levels_of(ground)) < 0.1F) /* It can only show over something else. */
        ground = brn_gray(ink.y > 0.5F ? ink.y - 0.5F : ink.y + 0.5F);
    BrnVec3 under = levels_of(ground), way = brn_v3_sub(ink, under);
    BrnVec3 moved =
        brn_v3_sub(levels_of_light(brn_v3_lerp(brn_color_light(ground), brn_color_light(color), color.a)), under);
    if (!(color.a > 0) || brn_v3_length(way) < 1e-3F)
        return color;
    float alpha = brn_v3_dot(moved, way) / brn_v3_dot(way, way);
    const float moves[] = {moved.x, moved.y, moved.z}, unders[] = {under.x, under.y, under.z};
    for (int i = 0; i < 3; i++)
        if (fabsf(moves[i]) > 1e-5F)
            alpha = brn_maxf(alpha, moves[i] / (moves[i] > 0 ? 1 - unders[i] : -unders[i]));
    alpha = brn_minf(brn_maxf(alpha, 1e-4F), 1);
    ink = clamped(brn_v3_add(under, brn_v3_scale(moved, 1 / alpha)));
    return brn_rgba(ink.x, ink.y, ink.z, alpha);
}

static BrnColor color_between(const BrnWord *stop, const BrnWord *next, float share, BrnMixSpace space) {
    float alpha = stop->w + (next->w - stop->w) * share;
    /* Where nothing shows, the colour is its neighbour's. */
    float lean = alpha > 0 ? share : next->w > 0 ? 1.0F : 0.0F, weight = stop->w + (next->w - stop->w) * lean;
    BrnVec3 mixed =
        brn_v3_scale(brn_v3_lerp((BrnVec3){stop->x, stop->y, stop->z}, (BrnVec3){next->x, next->y, next->z}, lean),
                     weight > 0 ? 1 / weight : 0);
    mixed = space == BRN_MIX_SRGB ? clamped(mixed)
                                  : levels_of_light(space == BRN_MIX_OKLAB ? brn_cones_light(mixed) : mixed);
    return brn_rgba(mixed.x, mixed.y, mixed.z, alpha);
}

static BrnColor color_at(const BrnTracer *tracer, const BrnPaint *paint, float place) {
    const BrnWord *stop = tracer->recording->words.items + paint->stops,
                  *last = stop + 2 * (size_t)(paint->stop_count - 1);
    while (stop < last && stop[3].x <= place)
        stop += 2;
    bool between = stop < last && place > stop[1].x;
    return color_between(stop, between ? stop + 2 : stop, between ? (place - stop[1].x) / (stop[3].x - stop[1].x) : 0,
                         paint->space);
}

static BrnSlice add_stops(BrnTracer *tracer, const BrnPaint *paint) {
    BrnDocument *document = &tracer->document;
    uint32_t first = document->stops.count;
    const BrnWord *stop = tracer->recording->words.items + paint->stops;
    for (uint32_t i = 0; i == 0 || i + 1 < paint->stop_count; i++, stop += 2) {
        const BrnWord *next = paint->stop_count > 1 ? stop + 2 : stop;
        bool straight = next[1].x == stop[1].x || (paint->space == BRN_MIX_SRGB && stop->w == 1 && next->w == 1);
        for (int k = 0, steps = straight ? 1 : STEPS_BETWEEN_STOPS; k <= steps; k++) {
            float share = (float)k / (float)steps;
            if (k || !i || stop->w == 0)
                BRN_PUSH(document->stops, (BrnStop){stop[1].x + (next[1].x - stop[1].x) * share,
                                                    for_srgb(tracer, color_between(stop, next, share, paint->space))});
        }
    }
    return (BrnSlice){first, document->stops.count - first};
}

/* Enough flat pieces that neighbours differ by about two levels. 0 if they would show through each other. */
static int count_pieces(const BrnTracer *tracer, const BrnPaint *paint) {
    float change = 0;
    const BrnWord *stop = tracer->recording->words.items + paint->stops;
    for (uint32_t i = 0; i < paint->stop_count; i++, stop += 2) {
        if (stop->w < 1 || tracer->state.blend != BRN_BLEND_NORMAL)
            return 0;
        if (i)
            change += brn_v3_distance(levels_of(color_between(stop, stop, 0, paint->space)),
                                      levels_of(color_between(stop - 2, stop, 0, paint->space)));
    }
    return (int)brn_minf(brn_maxf(96 * change, 8), MOST_PIECES);
}

static void add_piece(BrnTracer *tracer, BrnFigure piece, uint32_t first_segment, BrnColor color) {
    piece.parts = (BrnSlice){first_segment, tracer->document.segments.count - first_segment};
    brn_tracer_add(tracer, piece, (BrnDye){.color = color});
}

/* Wedges within the figure. Each runs on under the next, so that nothing shows between them. */
static void add_wedges(BrnTracer *tracer, const BrnFigure *figure, const BrnPaint *paint, BrnAffine to_page,
                       int count) {
    BrnPath *segments = &tracer->document.segments;
    BrnBox2 box = brn_affine_box(brn_affine_inverse(to_page), brn_figure_bounds(&tracer->document, figure));
    float radius = 1.5F * brn_v2_length((BrnVec2){brn_maxf(-box.low.x, box.high.x), brn_maxf(-box.low.y, box.high.y)});
    BrnFigure wedge = {to_page, .clip = brn_tracer_clip(tracer, figure, figure->clip, false)};
    const BrnWord *stop = tracer->recording->words.items + paint->stops;
    uint32_t passed = 0;
    float to = 0;
    while (to < 1) { /* A wedge also ends at a stop. */
        float from = to;
        while (passed < paint->stop_count && stop[2 * passed + 1].x <= from)
            passed++;
        to = brn_minf(from + 1 / (float)count, passed < paint->stop_count ? stop[2 * passed + 1].x : 1);
        BrnVec2 corners[] = {{0},
                             brn_v2_scale(brn_v2_at_turns(from > 0 ? from : -0.05F), radius),
                             brn_v2_scale(brn_v2_at_turns(brn_minf(to + 0.05F, 1)), radius)};
        uint32_t first = segments->count;
        brn_path_polyline(segments, corners, 3, true);
        add_piece(tracer, wedge, first, color_at(tracer, paint, (from + to) / 2));
    }
}

static void add_stretch(BrnPath *segments, const BrnFlatContour *contour, uint32_t *knot, float from, float to) {
    const BrnKnot *knots = contour->knots.items;
    while (*knot + 2 < contour->knots.count && knots[*knot + 1].distance <= from)
        ++*knot;
    BrnVec2 start = brn_knot_between(&knots[*knot], from).at;
    brn_path_move(segments, start.x, start.y);
    uint32_t i = *knot;
    for (; i + 2 < contour->knots.count && knots[i + 1].distance < to; i++)
        brn_path_line_to(segments, knots[i + 1].at);
    brn_path_line_to(segments, brn_knot_between(&knots[i], to).at);
}

/* Stretches of the line within the figure, each running on under the next, over a patch for each cap. */
static void add_stretches(BrnTracer *tracer, const BrnFigure *figure, const BrnPaint *paint, BrnFigure line,
                          int count) {
    BrnPath *segments = &tracer->document.segments;
    BrnFlatContour *contour = &tracer->contour;
    float unit = 1 / brn_affine_stretch(line.to_page).y;
    BrnSlice path = line.parts;
    line.clip = brn_tracer_clip(tracer, figure, figure->clip, false);
    line.width += unit;
    for (uint32_t next = 0; next < path.count && !segments->failed;) {
        next = brn_flatten_contour((BrnSegments){segments->items + path.first, path.count}, next, NULL, 0.05F * unit,
                                   contour);
        float length = contour->knots.count > 1 ? BRN_LAST(contour->knots).distance : 0;
        int pieces = (int)brn_minf((float)count, ceilf(length / unit));
        for (int i = pieces ? -2 : 0; i < pieces; i++) {
            float share = i == -1 ? 1 - 1 / (float)pieces : brn_maxf((float)i, 0) / (float)pieces;
            uint32_t first = segments->count, knot = 0;
            add_stretch(segments, contour, &knot, length * share,
                        brn_minf(length * (share + 1 / (float)pieces) + unit, length));
            line.cap = i < 0 ? BRN_CAP_SQUARE : BRN_CAP_BUTT;
            add_piece(tracer, line, first, color_at(tracer, paint, share + 0.5F / (float)pieces));
        }
    }
}

const char *brn_trace_inked(BrnTracer *tracer, BrnFigure figure, BrnTracedInk ink, const BrnFigure *line) {
    const BrnPaint *paint = ink.paint;
    if (ink.is_image)
        return brn_trace_image(tracer, figure, paint);
    if (!paint || (paint->kind == BRN_ALONG && !line)) {
        brn_tracer_add(tracer, figure,
                       (BrnDye){.color = for_srgb(tracer, paint ? color_at(tracer, paint, 0) : ink.color)});
        return NULL;
    }
    BrnAffine to_page = brn_affine_compose(tracer->to_page, brn_affine_inverse(BRN_GET_AFFINE(*paint)));
    if (paint->kind == BRN_LINEAR || paint->kind == BRN_RADIAL) {
        brn_tracer_add(tracer, figure,
                       (BrnDye){paint->kind == BRN_LINEAR ? BRN_DYE_LINEAR : BRN_DYE_RADIAL, .to_page = to_page,
                                .spread = paint->options, .stops = add_stops(tracer, paint)});
        return NULL;
    }
    int count = count_pieces(tracer, paint);
    if (!count)
        return "a conic gradient, or one along a line, that shows through";
    if (paint->kind == BRN_CONIC_SWEEP)
        add_wedges(tracer, &figure, paint, to_page, count);
    else if (line)
        add_stretches(tracer, &figure, paint, *line, count);
    return NULL;
}
