/* The shapes of marks. */
#include "host/export/vector/tracer.h"

#include "draw/ink.h"

#include "color/spaces.h"
#include "draw/canvas.h"
#include "geometry/path/figures.h"

#include <string.h>

#define FLATNESS 0.02F /* In the page's units. */
#define FARTHEST 4e6F  /* Cairo's numbers end at twice this. */

enum { MOST_CHECKED_EDGES = 4096 };

static BrnTracedInk ink_of(const BrnTracer *tracer, const uint32_t packed[2], uint32_t painted) {
    if (painted)
        return (BrnTracedInk){.paint = &tracer->recording->paints.items[packed[0]],
                              .is_image = painted & BRN_MARK_IMAGE};
    return (BrnTracedInk){.color = brn_ink_color(packed)};
}

static BrnTracedInk fill_of(const BrnTracer *tracer, const BrnMark *mark) {
    return ink_of(tracer, mark->fill, mark->flags & (BRN_MARK_FILL_GRADIENT | BRN_MARK_IMAGE));
}

static BrnTracedInk stroke_of(const BrnTracer *tracer, const BrnMark *mark) {
    return ink_of(tracer, mark->stroke, mark->flags & BRN_MARK_STROKE_GRADIENT);
}

BrnBox2 brn_figure_bounds(const BrnDocument *document, const BrnFigure *figure) {
    BrnBox2 own = {{-figure->size, -figure->size}, {figure->size, figure->size}};
    if (figure->kind == BRN_FIGURE_PATH)
        brn_segments_bounds((BrnSegments){document->segments.items + figure->parts.first, figure->parts.count}, &own);
    if (figure->kind == BRN_FIGURE_TEXT)
        own = BRN_BOX2_EMPTY;
    for (uint32_t i = 0; figure->kind == BRN_FIGURE_TEXT && i < figure->parts.count; i++) {
        BrnVec2 at = {document->glyphs.items[figure->parts.first + i].x,
                      document->glyphs.items[figure->parts.first + i].y};
        own = brn_box2_join(own, brn_box2_grow((BrnBox2){at, at}, 4 * figure->size));
    }
    float reach = figure->width / 2 * (figure->join == BRN_JOIN_MITER ? brn_maxf(figure->miter_limit, 1.5F) : 1.5F);
    return brn_affine_box(figure->to_page, brn_box2_grow(own, reach));
}

static bool has_extent(const BrnFigure *figure) {
    BrnVec2 stretch = brn_affine_stretch(figure->to_page);
    return stretch.x > 1e-9F && stretch.x > 1e-6F * stretch.y &&
           (figure->kind == BRN_FIGURE_PATH ? figure->parts.count > 1 : figure->size > 0);
}

static const char *paint(BrnTracer *tracer, BrnFigure figure, BrnTracedInk ink, const BrnFigure *line) {
    const BrnDocument *document = &tracer->document;
    if ((!ink.paint && !(ink.color.a > 0)) || brn_document_failed(document) || !has_extent(&figure))
        return NULL;
    BrnBox2 bounds = brn_figure_bounds(document, &figure);
    if (!brn_box2_has_area(brn_box2_meet(bounds, (BrnBox2){{0, 0}, {document->width, document->height}})))
        return NULL;
    if (brn_minf(bounds.low.x, bounds.low.y) < -FARTHEST || brn_maxf(bounds.high.x, bounds.high.y) > FARTHEST)
        return "a shape that reaches millions of units off the page";
    return brn_trace_inked(tracer, figure, ink, line);
}

static BrnFigure placed(const BrnTracer *tracer, const BrnMark *mark) {
    return (BrnFigure){brn_affine_compose(tracer->to_page, BRN_GET_AFFINE(*mark)), .clip = tracer->state.clip,
                       .even_odd = mark->flags & BRN_MARK_EVEN_ODD};
}

static BrnFigure stroked(BrnFigure figure, float width, BrnJoin join, float miter_limit) {
    figure.width = width, figure.join = (uint8_t)join, figure.miter_limit = miter_limit;
    figure.kind = width > 0 ? figure.kind : BRN_FIGURE_CIRCLE, figure.size = width > 0 ? figure.size : 0;
    return figure;
}

static BrnFigure with_scratch(BrnTracer *tracer, BrnFigure figure) {
    figure.parts = brn_document_add_path(&tracer->document, brn_path_segments(&tracer->scratch));
    tracer->document.segments.failed |= tracer->scratch.failed;
    brn_path_clear(&tracer->scratch);
    return figure;
}

static float corner_radius_of(const BrnMark *mark) {
    float radius = 0;
    memcpy(&radius, &mark->data, sizeof radius);
    return radius;
}

/* A disc or a box, with its edge moved out by that much. */
static BrnFigure primitive(BrnTracer *tracer, const BrnMark *mark, float grown) {
    BrnFigure figure = placed(tracer, mark);
    float x = mark->shape[0] + grown, y = mark->shape[1] + grown, radius = corner_radius_of(mark);
    if (mark->flags & BRN_MARK_DISC || !(x > 0 && y > 0)) {
        figure.kind = BRN_FIGURE_CIRCLE, figure.size = brn_minf(x, y);
        return figure;
    }
    bool rounds = radius > 0 || mark->flags & BRN_MARK_ROUND_JOIN;
    brn_figure_box(&tracer->scratch, 2 * x, 2 * y, rounds ? brn_maxf(radius + grown, 0) : 0);
    return with_scratch(tracer, figure);
}

/* Between two levels of a disc or a box. */
static const char *paint_band(BrnTracer *tracer, const BrnMark *mark, float middle, float width, BrnTracedInk ink) {
    if (brn_minf(mark->shape[0], mark->shape[1]) + middle - width / 2 <= 0)
        return paint(tracer, primitive(tracer, mark, middle + width / 2), ink, NULL);
    return paint(tracer,
                 stroked(primitive(tracer, mark, middle), width,
                         mark->flags & BRN_MARK_ROUND_JOIN ? BRN_JOIN_ROUND : BRN_JOIN_MITER, 4),
                 ink, NULL);
}

/* brn_line records a box, and a plotter wants the line. */
static bool is_line(const BrnMark *mark) {
    float radius = corner_radius_of(mark);
    return (mark->flags & ~(uint32_t)BRN_MARK_FILL_GRADIENT) == BRN_MARK_BOX && mark->shape[0] > mark->shape[1] &&
           (radius == 0 || radius == mark->shape[1]);
}

static const char *trace_primitive(BrnTracer *tracer, const BrnMark *mark) {
    BrnTracedInk fill = fill_of(tracer, mark);
    float width = mark->shape[2], hollow = mark->shape[3];
    if (brn_minf(mark->shape[0], mark->shape[1]) == 2 * BRN_MOST_CANVAS_SIDE) /* A background. */
        return paint(tracer,
                     brn_tracer_rectangle(tracer, (BrnBox2){{0, 0}, {tracer->document.width, tracer->document.height}},
                                          BRN_AFFINE_IDENTITY),
                     fill, NULL);
    if (is_line(mark)) {
        float reach = mark->shape[0] - corner_radius_of(mark);
        brn_path_polyline(&tracer->scratch, (BrnVec2[]){{-reach, 0}, {reach, 0}}, 2, false);
        BrnFigure line = stroked(with_scratch(tracer, placed(tracer, mark)), 2 * mark->shape[1], BRN_JOIN_MITER, 4);
        line.cap = mark->data ? BRN_CAP_ROUND : BRN_CAP_BUTT;
        return paint(tracer, line, fill, NULL);
    }
    const char *lack =
        hollow > 0 ? paint_band(tracer, mark, 0, hollow, fill) : paint(tracer, primitive(tracer, mark, 0), fill, NULL);
    if (lack || !(mark->flags & BRN_MARK_STROKED))
        return lack;
    if (hollow > 0 && hollow <= width)
        return paint_band(tracer, mark, 0, hollow + width, stroke_of(tracer, mark));
    if (hollow > 0 && brn_minf(mark->shape[0], mark->shape[1]) > hollow / 2)
        paint_band(tracer, mark, -hollow / 2, width, stroke_of(tracer, mark));
    float moved = mark->flags & BRN_MARK_INSIDE ? -width / 2 : mark->flags & BRN_MARK_OUTSIDE ? width / 2 : hollow / 2;
    return paint_band(tracer, mark, moved, width, stroke_of(tracer, mark));
}

static BrnSegments segments_of(const BrnTracer *tracer, const BrnCommand *command) {
    return (BrnSegments){tracer->recording->segments.items + command->path.segments.first,
                         command->path.segments.count};
}

/* Marks in a row often share one. */
static BrnFigure path_of(BrnTracer *tracer, const BrnMark *mark, const BrnCommand *command) {
    BrnFigure figure = placed(tracer, mark);
    BrnSegments segments = segments_of(tracer, command);
    if (segments.items != tracer->last_source.items || segments.count != tracer->last_source.count)
        tracer->last_path = brn_document_add_path(&tracer->document, segments);
    tracer->last_source = segments;
    figure.parts = tracer->last_path;
    return figure;
}

static const char *trace_outline(BrnTracer *tracer, const BrnMark *mark, const BrnCommand *command) {
    BrnFigure shape = path_of(tracer, mark, command);
    const BrnLineStyle *line = &command->path.line;
    BrnTracedInk fill = fill_of(tracer, mark);
    float width = mark->shape[2], hollow = mark->shape[3];
    if (!(mark->flags & BRN_MARK_STROKED))
        return paint(tracer, hollow > 0 ? stroked(shape, hollow, line->join, line->miter_limit) : shape, fill, NULL);
    if (hollow > 0 && (fill.paint || fill.color.a < 1 || tracer->state.blend != BRN_BLEND_NORMAL ||
                       stroke_of(tracer, mark).color.a < 1))
        return "a hollow shape that shows through";
    if (hollow > 0) {
        paint(tracer, stroked(shape, hollow + width, line->join, line->miter_limit), stroke_of(tracer, mark), NULL);
        return paint(tracer, stroked(shape, hollow - width, line->join, line->miter_limit), fill, NULL);
    }
    const char *lack = paint(tracer, shape, fill, NULL);
    bool aligned = mark->flags & (BRN_MARK_INSIDE | BRN_MARK_OUTSIDE) && has_extent(&shape);
    BrnFigure edge = stroked(shape, aligned ? 2 * width : width, line->join, line->miter_limit);
    if (aligned)
        edge.clip = brn_tracer_clip(tracer, &shape, shape.clip, mark->flags & BRN_MARK_OUTSIDE);
    return lack ? lack : paint(tracer, edge, stroke_of(tracer, mark), NULL);
}

/* The outline of its ink, for a stroke whose width changes. */
static BrnFigure expanded(BrnTracer *tracer, BrnFigure figure, const BrnCommand *command) {
    BrnStroke stroke =
        brn_recorded_stroke(tracer->recording, &command->path.line, FLATNESS / brn_affine_stretch(figure.to_page).y);
    BrnSegments path = segments_of(tracer, command);
    BrnPolygons *polygons = &tracer->polygons;
    brn_polygons_clear(polygons);
    for (uint32_t next = 0; next < path.count;) {
        next = brn_flatten_contour(path, next, brn_recorded_numbers(tracer->recording, command->path.line.widths),
                                   stroke.tolerance, &tracer->contour);
        tracer->document.segments.failed |= !brn_stroke_contour(&tracer->stroker, &tracer->contour, &stroke, polygons);
    }
    for (uint32_t i = 0, first = 0; i < polygons->ends.count; first = polygons->ends.items[i++])
        brn_path_polyline(&tracer->scratch, polygons->points.items + first, (int)(polygons->ends.items[i] - first),
                          true);
    return with_scratch(tracer, (BrnFigure){figure.to_page, .clip = figure.clip});
}

/* `centre` gets the same with an even width. */
static BrnFigure line_of(BrnTracer *tracer, const BrnMark *mark, const BrnCommand *command, BrnFigure *centre) {
    const BrnLineStyle *line = &command->path.line;
    BrnFigure figure = stroked(path_of(tracer, mark, command), line->width, line->join, line->miter_limit);
    figure.cap = line->cap, figure.dash_offset = line->dash_offset;
    *centre = figure;
    if (has_extent(&figure) && (line->profile.count || line->widths.count || mark->flags & BRN_MARK_ALONG)) {
        BrnRange multiples = line->widths.count ? line->widths : line->profile;
        for (uint32_t i = 0; i < multiples.count; i++)
            centre->width =
                brn_maxf(centre->width, line->width * tracer->recording->numbers.items[multiples.first + i]);
        return expanded(tracer, figure, command);
    }
    figure.dashes = (BrnSlice){tracer->document.dashes.count, line->dashes.count};
    for (uint32_t i = 0; i < line->dashes.count; i++)
        BRN_PUSH(tracer->document.dashes, tracer->recording->numbers.items[line->dashes.first + i]);
    return figure;
}

static bool edges_cross(BrnVec2 a, BrnVec2 b, BrnVec2 c, BrnVec2 d) {
    BrnVec2 ab = brn_v2_sub(b, a), cd = brn_v2_sub(d, c);
    return brn_v2_cross(ab, brn_v2_sub(c, a)) * brn_v2_cross(ab, brn_v2_sub(d, a)) < 0 &&
           brn_v2_cross(cd, brn_v2_sub(a, c)) * brn_v2_cross(cd, brn_v2_sub(b, c)) < 0;
}

#define EACH_EDGE(polygons, from, to)                                                                                  \
    for (uint32_t loop = 0, first = 0; loop < (polygons)->ends.count; first = (polygons)->ends.items[loop++])          \
        for (const BrnVec2 *end = (polygons)->points.items + (polygons)->ends.items[loop],                             \
                           *(to) = (polygons)->points.items + first, *(from) = end - 1;                                \
             (to) < end; (from) = (to)++)

static bool winds_twice_beside(const BrnPolygons *polygons, BrnVec2 a, BrnVec2 b) {
    BrnVec2 aside = brn_v2_scale(brn_v2_right(brn_v2_unit(brn_v2_sub(b, a), (BrnVec2){0})), FLATNESS),
            middle = brn_v2_lerp(a, b, 0.5F);
    const BrnVec2 sides[] = {brn_v2_add(middle, aside), brn_v2_sub(middle, aside)};
    int windings[2] = {0};
    EACH_EDGE(polygons, from, to) {
        if (edges_cross(a, b, *from, *to))
            return true;
        for (int i = 0; i < 2; i++)
            if ((from->y <= sides[i].y) != (to->y <= sides[i].y) &&
                (brn_v2_cross(brn_v2_sub(*to, *from), brn_v2_sub(sides[i], *from)) > 0) == (to->y > from->y))
                windings[i] += to->y > from->y ? 1 : -1;
    }
    return abs(windings[0]) > 1 || abs(windings[1]) > 1;
}

static bool is_even_odd(BrnTracer *tracer, BrnSlice slice, BrnAffine to_page) {
    BrnPolygons *polygons = &tracer->polygons;
    brn_polygons_clear(polygons);
    brn_flatten_fill((BrnSegments){tracer->document.segments.items + slice.first, slice.count}, to_page, 10 * FLATNESS,
                     polygons);
    if (polygons->points.count > MOST_CHECKED_EDGES)
        return false;
    EACH_EDGE(polygons, from, to)
    if (winds_twice_beside(polygons, *from, *to))
        return false;
    return true;
}

static const char *trace_stroke(BrnTracer *tracer, const BrnMark *mark, const BrnCommand *command) {
    const BrnLineStyle *line = &command->path.line;
    BrnFigure centre, figure = line_of(tracer, mark, command, &centre), shape = path_of(tracer, mark, command);
    shape.even_odd = line->rule == BRN_EVEN_ODD;
    if (line->align == BRN_STROKE_OUTSIDE && !shape.even_odd && !is_even_odd(tracer, shape.parts, shape.to_page))
        return "a stroke outside a shape that overlaps itself";
    if (line->align != BRN_STROKE_CENTER && has_extent(&shape))
        figure.clip = brn_tracer_clip(tracer, &shape, shape.clip, line->align == BRN_STROKE_OUTSIDE);
    return paint(tracer, figure, fill_of(tracer, mark), &centre);
}

static BrnFigure text_of(BrnTracer *tracer, const BrnMark *mark, const BrnCommand *command) {
    BrnDocument *document = &tracer->document;
    const BrnGlyph *glyphs = tracer->recording->glyphs.items + command->text.glyphs.first;
    BrnRange letters = command->text.letters;
    BrnFigure figure = placed(tracer, mark);
    figure.kind = BRN_FIGURE_TEXT, figure.size = command->text.size;
    figure.parts = (BrnSlice){document->glyphs.count, command->text.glyphs.count};
    uint32_t first_letter = document->letters.count;
    char *copy = BRN_ADD(document->letters, letters.count);
    bool *starts = calloc(letters.count + 1, sizeof *starts);
    document->letters.failed |= !starts;
    if (copy && starts && letters.count)
        memcpy(copy, tracer->recording->letters.items + letters.first, letters.count);
    for (uint32_t i = 0; copy && starts && i < figure.parts.count; i++)
        starts[glyphs[i].byte] = true;
    for (uint32_t i = 0; copy && starts && i < figure.parts.count; i++) {
        uint32_t first = (uint32_t)glyphs[i].byte, end = first + (first < letters.count);
        while (end < letters.count && !starts[end] && !strchr(" \r\n", copy[end]))
            end++;
        BRN_PUSH(document->glyphs, (BrnPageGlyph){glyphs[i].id,
                                                  glyphs[i].x,
                                                  glyphs[i].y,
                                                  glyphs[i].advance / figure.size,
                                                  {first_letter + first, end - first}});
    }
    free(starts);
    return figure;
}

const char *brn_trace_mark(BrnTracer *tracer, const BrnMark *mark, const BrnCommand *command) {
    if (mark->flags & BRN_MARK_FIELD)
        return "a distance field";
    if (!command)
        return trace_primitive(tracer, mark);
    if (command->kind == BRN_COMMAND_OUTLINE)
        return trace_outline(tracer, mark, command);
    if (command->kind == BRN_COMMAND_STROKE)
        return trace_stroke(tracer, mark, command);
    return paint(tracer, (command->kind == BRN_COMMAND_GLYPHS ? text_of : path_of)(tracer, mark, command),
                 fill_of(tracer, mark), NULL);
}

bool brn_trace_member(BrnTracer *tracer, const BrnMark *mark, const BrnCommand *command) {
    BrnDocument *document = &tracer->document;
    BrnFigure centre, member = command->kind == BRN_COMMAND_STROKE
                                   ? line_of(tracer, mark, command, &centre)
                                   : (command->kind == BRN_COMMAND_GLYPHS ? text_of : path_of)(tracer, mark, command);
    if (brn_document_failed(document) || !has_extent(&member))
        return true;
    bool outside = BRN_LAST(document->clips).outside, sound = !outside || command->kind != BRN_COMMAND_STROKE;
    if (outside && sound && member.kind == BRN_FIGURE_PATH && !member.even_odd && !(mark->flags & BRN_MARK_OUTLINE))
        sound = is_even_odd(tracer, member.parts, member.to_page);
    /* Glyphs may overlap each other, so outside them each is a member. */
    for (uint32_t i = 0; i < (outside && member.kind == BRN_FIGURE_TEXT ? member.parts.count : 1); i++) {
        BrnFigure part = member;
        if (outside && member.kind == BRN_FIGURE_TEXT) {
            part.parts = (BrnSlice){member.parts.first + i, 1};
            sound &= is_even_odd(tracer, document->outlines.items[document->glyphs.items[part.parts.first].outline],
                                 (BrnAffine){.a = 256, .d = 256});
        }
        BRN_PUSH(document->members, part);
        BRN_LAST(document->clips).members.count++;
    }
    return sound;
}
