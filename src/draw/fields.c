#include "draw/ink.h"
#include "draw/record.h"
#include "geometry/path/flatten.h"

enum { MOST_EDGES = 4096 };

static BrnOpenField *innermost(BrnCanvas *canvas) { return &canvas->fields.open[canvas->fields.depth - 1]; }

static uint32_t begin_step(BrnCanvas *canvas, uint32_t kind) {
    const BrnOpenField *open = innermost(canvas);
    BRN_PUSH(canvas->recording.words, (BrnWord){(float)kind, (float)open->way, open->amount, 0});
    return canvas->recording.words.count - 1;
}

static void end_step(BrnCanvas *canvas, uint32_t step) {
    BrnWords *words = &canvas->recording.words;
    if (!words->failed)
        words->items[step].w = (float)words->count;
}

/* `to_field` leads from the step's coordinates. */
static void add_transform(BrnWords *words, BrnAffine to_field) {
    BrnAffine m = brn_affine_inverse(to_field);
    BRN_PUSH(*words, (BrnWord){m.a, m.b, m.c, m.d});
    BRN_PUSH(*words, (BrnWord){m.tx, m.ty, brn_affine_stretch(to_field).x, 0});
}

/* Melting two shapes adds at most a quarter of the amount. */
static void add_bounds(BrnOpenField *open, BrnBox2 bounds) {
    if (open->way == BRN_FIELD_ADD || open->way == BRN_FIELD_MORPH || !brn_box2_has_area(open->bounds))
        open->bounds = brn_box2_join(open->bounds, bounds);
    if (open->way == BRN_FIELD_ADD && brn_box2_has_area(open->bounds))
        open->bounds = brn_box2_grow(open->bounds, open->amount / 4);
}

static void add_edge(BrnWord *edge, uint32_t count, BrnVec2 from, BrnVec2 to, BrnVec2 control, float weight) {
    edge[0] = (BrnWord){from.x, from.y, to.x, to.y};
    edge[count] = (BrnWord){control.x, control.y, weight, 0};
}

/* As draw/lower/outlines.c has them, without corners. An analytic shape keeps its conics, and a path is flattened. */
static bool add_outline(BrnCanvas *canvas, const BrnCommand *command, BrnAffine to_field, float tolerance) {
    BrnSegments path = {canvas->recording.segments.items + command->path.segments.first, command->path.segments.count};
    BrnPolygons polygons = {0};
    uint32_t count = 0, next = 0;
    if (command->kind == BRN_COMMAND_FILL)
        brn_flatten_fill(path, to_field, tolerance, &polygons);
    count = command->kind == BRN_COMMAND_FILL ? polygons.points.count : path.count;
    BrnWord *header = count <= MOST_EDGES ? BRN_ADD(canvas->recording.words, 1 + 2 * count) : NULL;
    for (uint32_t loop = 0, first = 0; header && loop < polygons.ends.count; first = polygons.ends.items[loop++])
        for (uint32_t i = first, before = polygons.ends.items[loop] - 1; i < polygons.ends.items[loop]; before = i++)
            if (!brn_v2_equal(polygons.points.items[before], polygons.points.items[i]))
                add_edge(header + ++next, count, polygons.points.items[before], polygons.points.items[i], (BrnVec2){0},
                         0);
    for (uint32_t i = 1; header && command->kind == BRN_COMMAND_OUTLINE && i < path.count; i++) {
        const BrnSegment *segment = &path.items[i];
        if (segment->verb != BRN_MOVE && !brn_v2_equal(segment[-1].to, segment->to))
            add_edge(header + ++next, count, brn_affine_apply(to_field, segment[-1].to),
                     brn_affine_apply(to_field, segment->to), brn_affine_apply(to_field, segment->control[0]),
                     segment->verb == BRN_CONIC ? segment->weight : 0);
    }
    if (header) {
        *header = (BrnWord){.x = (float)next};
        memmove(header + 1 + next, header + 1 + count, next * sizeof *header);
        canvas->recording.words.count -= 2 * (count - next);
    }
    brn_polygons_free(&polygons);
    return header;
}

void brn_field_take(BrnCanvas *canvas, const BrnMark *mark, const BrnCommand *command) {
    BrnOpenField *open = innermost(canvas);
    BrnWords *words = &canvas->recording.words;
    BrnAffine to_field = brn_affine_compose(brn_affine_inverse(open->frame), BRN_GET_AFFINE(*mark));
    const char *fault = command && command->kind > BRN_COMMAND_FILL
                            ? "only filled shapes can be part of it; for text, fill its brn_text_path"
                        : canvas->fields.shape_count++ >= BRN_MAX_FIELD_SHAPES ? "it has more than 256 shapes"
                                                                               : NULL;
    if (fault)
        brn_report(canvas, "brn_begin_field", fault);
    if (fault || !(brn_affine_stretch(to_field).x > 1e-12F))
        return;
    uint32_t step = begin_step(canvas, command                       ? BRN_FIELD_OUTLINE
                                       : mark->flags & BRN_MARK_DISC ? BRN_FIELD_DISC
                                                                     : BRN_FIELD_BOX);
    BrnBox2 bounds = {{-mark->shape[0], -mark->shape[1]}, {mark->shape[0], mark->shape[1]}};
    float corner_radius = 0;
    memcpy(&corner_radius, &mark->data, sizeof corner_radius);
    BRN_PUSH(*words, canvas->pen.fill.kind == BRN_INK_COLOR ? brn_premultiplied(brn_ink_color(canvas->pen.fill.color))
                                                            : (BrnWord){0});
    BRN_PUSH(*words, (BrnWord){mark->shape[0], mark->shape[1],
                               command ? (float)!!(mark->flags & BRN_MARK_EVEN_ODD) : corner_radius, mark->shape[3]});
    if (!command) {
        add_transform(words, to_field);
    } else if (add_outline(canvas, command, to_field,
                           0.05F / (brn_affine_stretch(open->frame).y * canvas->sketch.pixel_scale))) {
        brn_segments_bounds((BrnSegments){canvas->recording.segments.items + command->path.segments.first,
                                          command->path.segments.count},
                            &bounds);
    } else {
        brn_report(canvas, "brn_begin_field", "a path in it has more than 4096 edges");
        words->count = words->failed ? words->count : step;
        return;
    }
    end_step(canvas, step);
    add_bounds(open, brn_box2_grow(brn_affine_box(to_field, bounds),
                                   mark->shape[3] * brn_maxf(brn_affine_stretch(to_field).y, 1)));
}

static const char *fault_of(const BrnField *field) {
    if (!brn_all_sound(BRN_FLOATS(field->grow, field->stretch.x, field->stretch.y, field->spacing.x, field->spacing.y)))
        return BRN_UNSOUND;
    if (field->folds < 0 || field->columns < 0 || field->rows < 0 || field->stretch.x < 0 || field->stretch.y < 0)
        return "a count or a stretch is negative";
    return (field->columns > 1 && field->spacing.x <= 0) || (field->rows > 1 && field->spacing.y <= 0)
               ? "a grid needs a spacing"
               : NULL;
}

void brn_begin_field(BrnSketch *s, BrnField field) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnFields *fields = &canvas->fields;
    BrnWords *words = &canvas->recording.words;
    if (fields->refused || !BRN_CHECK(canvas, !canvas->in_clip, "it cannot be part of a clip") ||
        !BRN_CHECK(canvas, fields->depth < BRN_MAX_FIELD_DEPTH, "more than 16 are open")) {
        fields->refused++;
        return;
    }
    if (!BRN_CHECK(canvas, !fault_of(&field), fault_of(&field)))
        field = (BrnField){0};
    BrnAffine frame = canvas->pen.transform, outer = fields->depth ? innermost(canvas)->frame : frame;
    if (!fields->depth) {
        fields->first_word = words->count, fields->shape_count = 0;
        BRN_PUSH(*words, (BrnWord){0});
    }
    fields->open[fields->depth++] = (BrnOpenField){field, frame, .bounds = BRN_BOX2_EMPTY};
    uint32_t step = begin_step(canvas, BRN_FIELD_BEGIN);
    BRN_PUSH(*words, (BrnWord){(float)field.columns, (float)field.rows, field.spacing.x, field.spacing.y});
    BRN_PUSH(*words, (BrnWord){field.stretch.x / 2, field.stretch.y / 2, (float)field.folds,
                               (float)(field.mirror_x + 2 * field.mirror_y)});
    add_transform(words, brn_affine_compose(brn_affine_inverse(outer), frame));
    end_step(canvas, step);
    brn_canvas_enter(canvas);
    canvas->pen.stroke = (BrnInk){0};
    canvas->pen.folds = 1, canvas->pen.mirror = false;
    if (canvas->pen.fill.kind == BRN_INK_NONE)
        canvas->pen.fill = brn_ink_of((BrnColor){0});
}

static BrnBox2 whole_bounds(const BrnOpenField *open) {
    const BrnField *field = &open->field;
    BrnBox2 box = brn_box2_grow(open->bounds, brn_maxf(field->grow, 0));
    BrnVec2 far = {brn_maxf(-box.low.x, box.high.x), brn_maxf(-box.low.y, box.high.y)};
    if (!field->mirror_x && !field->mirror_y && field->folds < 2 && field->columns < 2 && field->rows < 2 &&
        brn_v2_equal(field->stretch, (BrnVec2){0}))
        return box;
    far = brn_v2_step(far, field->stretch, 0.5F);
    if (field->folds > 1)
        far.x = far.y = brn_v2_length(far);
    far.x += field->spacing.x * brn_maxf((float)field->columns - 1, 0) / 2;
    far.y += field->spacing.y * brn_maxf((float)field->rows - 1, 0) / 2;
    return (BrnBox2){{-far.x, -far.y}, far};
}

static void draw_field(BrnCanvas *canvas, BrnBox2 bounds) {
    const BrnPen *pen = &canvas->pen;
    BrnVec2 centre = brn_v2_lerp(bounds.low, bounds.high, 0.5F);
    bool stroked = brn_pen_strokes(pen);
    canvas->recording.words.items[canvas->fields.first_word] =
        (BrnWord){(float)canvas->recording.words.count, centre.x, centre.y, 0};
    BrnMark mark;
    uint32_t side = pen->align == BRN_STROKE_CENTER    ? 0
                    : pen->align == BRN_STROKE_OUTSIDE ? BRN_MARK_OUTSIDE
                                                       : BRN_MARK_INSIDE;
    BrnPrimitive shape = {brn_v2_sub(bounds.high, centre), stroked ? pen->stroke_width : 0,
                          .flags = BRN_MARK_FIELD | (stroked ? BRN_MARK_STROKED | side : 0)};
    brn_mark_set(&mark, brn_affine_frame(centre, (BrnVec2){1, 0}), shape, &pen->fill, &pen->stroke);
    mark.data = canvas->fields.first_word;
    brn_record(canvas, &mark, &pen->fill, stroked ? &pen->stroke : &BRN_NO_INK, NULL);
}

void brn_end_field(BrnSketch *s) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnFields *fields = &canvas->fields;
    if (fields->refused) {
        fields->refused--;
        return;
    }
    if (!BRN_CHECK(canvas, fields->depth, "it has no brn_begin_field"))
        return;
    brn_canvas_leave(canvas, __func__);
    BrnOpenField ended = *innermost(canvas);
    BrnBox2 bounds = brn_box2_has_area(ended.bounds) ? whole_bounds(&ended) : BRN_BOX2_EMPTY;
    BrnOpenField *outer = fields->depth > 1 ? innermost(canvas) - 1 : NULL;
    BrnAffine to_outer =
        outer ? brn_affine_compose(brn_affine_inverse(outer->frame), ended.frame) : BRN_AFFINE_IDENTITY;
    BrnWords *words = &canvas->recording.words;
    BRN_PUSH(*words, (BrnWord){BRN_FIELD_END, outer ? (float)outer->way : 0, outer ? outer->amount : 0,
                               (float)words->count + 2});
    BRN_PUSH(*words, (BrnWord){ended.field.grow, brn_affine_stretch(to_outer).x, 0, 0});
    fields->depth--;
    if (!brn_box2_has_area(bounds) || words->failed)
        return;
    if (outer)
        add_bounds(outer, brn_affine_box(to_outer, bounds));
    else
        draw_field(canvas, bounds);
}

static void set_way(BrnSketch *s, const char *call, uint32_t way, float amount) {
    BrnCanvas *canvas = brn_canvas(s);
    if (canvas->fields.depth && amount >= 0 && amount < BRN_MOST_COORDINATE)
        innermost(canvas)->way = way, innermost(canvas)->amount = amount;
    else
        brn_report(canvas, call,
                   canvas->fields.depth ? "the amount is negative or not a number" : "it belongs in a field");
}

void brn_field_add(BrnSketch *s, float melt) { set_way(s, __func__, BRN_FIELD_ADD, melt); }
void brn_field_carve(BrnSketch *s, float melt) { set_way(s, __func__, BRN_FIELD_CARVE, melt); }
void brn_field_intersect(BrnSketch *s, float melt) { set_way(s, __func__, BRN_FIELD_INTERSECT, melt); }
void brn_field_morph(BrnSketch *s, float share) { set_way(s, __func__, BRN_FIELD_MORPH, share > 1 ? 1 : share); }

void brn_canvas_end_fields(BrnCanvas *canvas) {
    while (canvas->fields.depth || canvas->fields.refused) {
        brn_report(canvas, "brn_begin_field", "it has no brn_end_field");
        brn_end_field(&canvas->sketch);
    }
}
