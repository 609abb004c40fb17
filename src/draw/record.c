#include "draw/record.h"

#include "draw/images.h"

#include <string.h>

void brn_record_bare(BrnCanvas *canvas, BrnCommand command) {
    command.mark = canvas->recording.marks.count;
    BRN_PUSH(canvas->recording.commands, command);
}

/* `picture` is NULL for a mark that needs none. */
static bool record_state(BrnCanvas *canvas, BrnPicture *picture) {
    BrnRecording *recording = &canvas->recording;
    const BrnPen *pen = &canvas->pen;
    BrnDrawState state = {pen->blend, pen->clip, picture ? picture : recording->state.picture};
    if (state.picture != recording->state.picture && !brn_recording_hold(recording, &state.picture->resource))
        return false;
    if (state.blend != recording->state.blend || state.clip != recording->state.clip ||
        state.picture != recording->state.picture)
        brn_record_bare(canvas, (BrnCommand){.kind = BRN_COMMAND_STATE, .state = state});
    recording->state = state;
    recording->blends |= 1U << state.blend;
    canvas->direct = pen->folds == 1 && !pen->mirror;
    return true;
}

/* Gives the index of a new paint for the ink, as it lies under that transform. */
static uint32_t record_paint(BrnCanvas *canvas, const BrnInk *ink, BrnAffine transform) {
    BrnRecording *recording = &canvas->recording;
    BrnPattern *pattern = ink->pattern;
    if (pattern->paint.stop_count && pattern->recorded_in != canvas->epoch) {
        pattern->paint.stops = recording->words.count;
        pattern->recorded_in = canvas->epoch;
        BrnWord *words = BRN_ADD(recording->words, 2 * pattern->paint.stop_count);
        if (words)
            memcpy(words, pattern->stops, 2 * sizeof *words * pattern->paint.stop_count);
    }
    BrnPaint paint = pattern->paint;
    if (ink->kind == BRN_INK_IMAGE)
        brn_paint_image_style(&canvas->pen, &paint);
    BRN_SET_AFFINE(paint, brn_affine_compose(pattern->from_user, brn_affine_inverse(transform)));
    BrnNode *node = ink->kind == BRN_INK_IMAGE ? recording->state.picture->node : NULL;
    if (node) {
        BrnAffine to_image =
            brn_affine_compose((BrnAffine){.a = node->size.x, .d = node->size.y}, BRN_GET_AFFINE(paint));
        node->is_shrunk |= brn_affine_stretch(to_image).y * node->scale > 1.5F;
    }
    BRN_PUSH(recording->paints, paint);
    return recording->paints.count - 1;
}

static BrnAffine fold_transform(const BrnPen *pen, int fold) {
    if (!fold)
        return pen->transform;
    int turn = pen->mirror ? fold / 2 : fold;
    BrnAffine move = brn_affine_frame((BrnVec2){0}, brn_v2_at_turns((double)turn / pen->folds));
    if (pen->mirror && fold % 2)
        move = brn_affine_compose(move, (BrnAffine){.a = 1, .d = -1});
    BrnAffine about = *pen->symmetry_frame;
    return brn_affine_compose(brn_affine_compose(about, move),
                              brn_affine_compose(brn_affine_inverse(about), pen->transform));
}

void brn_record(BrnCanvas *canvas, const BrnMark *mark, const BrnInk *fill, const BrnInk *stroke,
                const BrnCommand *command) {
    const BrnPen *pen = &canvas->pen;
    if (canvas->fields.depth) {
        for (int fold = 0; fold < pen->folds << pen->mirror; fold++) {
            BrnMark placed = *mark;
            BRN_SET_AFFINE(placed, brn_affine_compose(fold_transform(pen, fold), BRN_GET_AFFINE(*mark)));
            brn_field_take(canvas, &placed, command);
        }
        return;
    }
    if (canvas->in_clip) {
        fill = stroke = &BRN_NO_INK;
    } else {
        BrnPicture *picture = fill->kind == BRN_INK_IMAGE ? brn_find_picture(canvas, fill->pattern->image) : NULL;
        const char *fault = fill->kind != BRN_INK_IMAGE                ? NULL
                            : !picture                                 ? BRN_NO_IMAGE
                            : picture->node && picture->node->of_frame ? BRN_ONLY_FOR_POST
                                                                       : NULL;
        if (fault)
            brn_report(canvas, picture ? "brn_image" : "brn_fill_image", fault);
        if (fault || !record_state(canvas, picture))
            return;
    }
    for (int fold = 0; fold < pen->folds << pen->mirror; fold++) {
        BrnAffine transform = fold_transform(pen, fold);
        BrnMark placed = *mark;
        BRN_SET_AFFINE(placed, brn_affine_compose(transform, BRN_GET_AFFINE(*mark)));
        if (fill->kind > BRN_INK_COLOR) {
            placed.fill[0] = record_paint(canvas, fill, transform);
            placed.flags |= fill->kind == BRN_INK_IMAGE ? BRN_MARK_IMAGE : BRN_MARK_FILL_GRADIENT;
        }
        if (stroke->kind > BRN_INK_COLOR) {
            placed.stroke[0] = record_paint(canvas, stroke, transform);
            placed.flags |= BRN_MARK_STROKE_GRADIENT;
        }
        if (command)
            brn_record_bare(canvas, *command);
        BRN_PUSH(canvas->recording.marks, placed);
    }
}

void brn_record_command(BrnCanvas *canvas, BrnAffine place, uint32_t flags, const BrnInk *ink,
                        const BrnCommand *command) {
    BrnMark mark;
    brn_mark_set(&mark, place, (BrnPrimitive){.flags = flags}, ink, &BRN_NO_INK);
    brn_record(canvas, &mark, ink, &BRN_NO_INK, command);
}

BrnRange brn_record_path(BrnCanvas *canvas, const char *call, const BrnPath *path) {
    BrnRecording *recording = &canvas->recording;
    BrnRange last = recording->last_path;
    size_t bytes = path->count * sizeof *path->items;
    BrnBox2 bounds;
    if (path->failed) {
        brn_report(canvas, call, "memory ran out while the path was built");
        return (BrnRange){0};
    }
    if (!bytes)
        return (BrnRange){0};
    if (path->count == last.count && !memcmp(recording->segments.items + last.first, path->items, bytes))
        return last;
    if (!brn_segments_bounds(brn_path_segments(path), &bounds)) {
        brn_report(canvas, call, BRN_UNSOUND);
        return (BrnRange){0};
    }
    BrnSegment *copy = BRN_ADD(recording->segments, path->count);
    if (!copy)
        return (BrnRange){0};
    memcpy(copy, path->items, bytes);
    return recording->last_path = (BrnRange){recording->segments.count - path->count, path->count};
}

void brn_record_fill(BrnCanvas *canvas, BrnAffine place, BrnRange segments, uint32_t flags) {
    if (segments.count && (canvas->pen.fill.kind != BRN_INK_NONE || canvas->in_clip))
        brn_record_command(canvas, place, flags, &canvas->pen.fill,
                           &(BrnCommand){.kind = BRN_COMMAND_FILL, .path.segments = segments});
}

static BrnRange record_numbers(BrnRecording *recording, const float *numbers, uint32_t count) {
    float *copy = count ? BRN_ADD(recording->numbers, count) : NULL;
    if (!copy)
        return (BrnRange){0};
    memcpy(copy, numbers, count * sizeof *copy);
    return (BrnRange){recording->numbers.count - count, count};
}

static bool all_closed(const BrnRecording *recording, BrnRange path) {
    const BrnSegment *segments = recording->segments.items + path.first;
    for (uint32_t i = 0; i < path.count; i++)
        if ((i + 1 == path.count || segments[i + 1].verb == BRN_MOVE) && segments[i].verb != BRN_CLOSE &&
            segments[i].verb != BRN_MOVE)
            return false;
    return true;
}

void brn_record_stroke(BrnCanvas *canvas, BrnAffine place, BrnRange segments, const float *widths) {
    const BrnPen *pen = &canvas->pen;
    if (!segments.count || !(brn_pen_strokes(pen) || canvas->in_clip))
        return;
    bool aligned = pen->align != BRN_STROKE_CENTER && !canvas->in_clip && all_closed(&canvas->recording, segments);
    BrnCommand command = {.kind = BRN_COMMAND_STROKE,
                          .path = {segments,
                                   {pen->stroke_width * (aligned ? 2.0F : 1.0F), pen->miter_limit, pen->dash_offset,
                                    pen->join, pen->cap, aligned ? pen->align : BRN_STROKE_CENTER, pen->rule,
                                    record_numbers(&canvas->recording, pen->dashes, pen->dash_count),
                                    record_numbers(&canvas->recording, pen->profile, pen->profile_count),
                                    record_numbers(&canvas->recording, widths, widths ? segments.count : 0)}}};
    bool along = pen->stroke.kind == BRN_INK_ALONG && !canvas->in_clip;
    brn_record_command(canvas, place, along ? BRN_MARK_ALONG : 0, &pen->stroke, &command);
}
