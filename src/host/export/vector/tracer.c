/* The walk over a recording and its batches. */
#include "host/export/vector/tracer.h"

#include "draw/canvas.h"

enum { MOST_FIGURES = 4 << 20 };

void brn_tracer_add(BrnTracer *tracer, BrnFigure figure, BrnDye dye) {
    BrnDocument *document = &tracer->document;
    const BrnDye *last = document->dyes.count ? &BRN_LAST(document->dyes) : NULL;
    if (!last || last->kind || dye.kind || last->color.r != dye.color.r || last->color.g != dye.color.g ||
        last->color.b != dye.color.b || last->color.a != dye.color.a)
        BRN_PUSH(document->dyes, dye);
    figure.dye = document->dyes.count - 1;
    figure.blend = tracer->state.blend == BRN_BLEND_FADE ? BRN_BLEND_NORMAL : (uint8_t)tracer->state.blend;
    BRN_PUSH(document->figures, figure);
    document->figures.failed |= document->figures.count > MOST_FIGURES;
}

uint32_t brn_tracer_clip(BrnTracer *tracer, const BrnFigure *member, uint32_t parent, bool outside) {
    BrnDocument *document = &tracer->document;
    BRN_PUSH(document->clips, (BrnPageClip){parent, {document->members.count, member != NULL}, outside});
    BRN_PUSH(tracer->unsound_clips, parent && tracer->unsound_clips.items[parent - 1]);
    if (member)
        BRN_PUSH(document->members, *member);
    document->clips.failed |= tracer->unsound_clips.failed;
    return document->clips.failed ? 0 : document->clips.count;
}

BrnFigure brn_tracer_rectangle(BrnTracer *tracer, BrnBox2 box, BrnAffine to_page) {
    BrnPath *segments = &tracer->document.segments;
    uint32_t first = segments->count;
    brn_path_polyline(segments, (BrnVec2[]){box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}, 4,
                      true);
    return (BrnFigure){to_page, {first, segments->count - first}, .clip = tracer->state.clip};
}

static const char *lack_of_state(const BrnTracer *tracer) {
    BrnBlend blend = tracer->state.blend;
    if (blend == BRN_BLEND_ADD || blend == BRN_BLEND_SUBTRACT || blend == BRN_BLEND_SCREEN ||
        blend == BRN_BLEND_EXCLUSION)
        return "a blend of light";
    if (blend == BRN_BLEND_ERASE)
        return "erasing";
    return tracer->state.clip && tracer->unsound_clips.items[tracer->state.clip - 1]
               ? "a clip outside a stroke, or a shape that overlaps itself"
               : NULL;
}

typedef struct Walk {
    BrnTracer *tracer;
    const BrnRecording *recording;
    bool is_frame, in_clip;
    uint32_t outer_clip;
    BRN_ARRAY(uint32_t) clips; /* The document's, for each of the recording's. */
    const char *lack;
} Walk;

static const char *trace_recording(BrnTracer *tracer, const BrnRecording *recording, bool is_frame);

static const char *trace_batch(BrnTracer *tracer, const BrnMark *mark, const BrnRetained *batch) {
    const BrnRecording *recording = tracer->recording;
    BrnAffine to_page = tracer->to_page;
    BrnDrawState state = tracer->state;
    tracer->to_page = brn_affine_compose(to_page, BRN_GET_AFFINE(*mark));
    const char *lack = trace_recording(tracer, &batch->recording, false);
    tracer->recording = recording, tracer->to_page = to_page, tracer->state = state;
    return lack;
}

/* `marks` and `commands` have been passed. */
static void note_lack(Walk *walk, const char *lack, uint32_t marks, uint32_t commands) {
    BrnTracer *tracer = walk->tracer;
    walk->lack = walk->lack ? walk->lack : lack;
    if (walk->is_frame)
        tracer->patch_marks = marks, tracer->patch_commands = commands,
        tracer->patch_figures = tracer->document.figures.count;
}

static void trace_one(Walk *walk, uint32_t index, const BrnCommand *command, uint32_t commands_passed) {
    BrnTracer *tracer = walk->tracer;
    const BrnMark *mark = &walk->recording->marks.items[index];
    if (walk->in_clip) {
        BRN_LAST(tracer->unsound_clips) |= !brn_trace_member(tracer, mark, command);
        return;
    }
    bool is_batch = command && command->kind == BRN_COMMAND_BATCH;
    const char *lack = is_batch ? trace_batch(tracer, mark, command->batch) : lack_of_state(tracer);
    lack = lack || is_batch ? lack : brn_trace_mark(tracer, mark, command);
    if (lack)
        note_lack(walk, lack, index + 1, commands_passed);
    if (lack && walk->is_frame)
        BRN_PUSH(tracer->lacking, index);
}

static uint32_t clip_of(const Walk *walk, uint32_t recorded) {
    return recorded && recorded <= walk->clips.count ? walk->clips.items[recorded - 1] : walk->outer_clip;
}

static void follow_command(Walk *walk, const BrnCommand *command, uint32_t commands_passed) {
    BrnTracer *tracer = walk->tracer;
    if (command->kind == BRN_COMMAND_STATE) {
        tracer->state = command->state;
        tracer->state.clip = clip_of(walk, command->state.clip);
    } else if (command->kind == BRN_COMMAND_BEGIN_CLIP) {
        uint32_t clip = brn_tracer_clip(tracer, NULL, clip_of(walk, command->clip.parent), command->clip.outside);
        BRN_PUSH(walk->clips, clip);
        tracer->document.clips.failed |= walk->clips.failed;
    } else if (command->kind == BRN_COMMAND_SHOT) {
        note_lack(walk, "3D", command->mark, commands_passed);
    }
    walk->in_clip = command->kind == BRN_COMMAND_BEGIN_CLIP;
}

static const char *trace_recording(BrnTracer *tracer, const BrnRecording *recording, bool is_frame) {
    Walk walk = {tracer, recording, is_frame, .outer_clip = tracer->state.clip};
    tracer->recording = recording;
    tracer->state = (BrnDrawState){.clip = walk.outer_clip};
    for (uint32_t passed = 0, mark = 0; !brn_document_failed(&tracer->document);) {
        const BrnCommand *next = passed < recording->commands.count ? &recording->commands.items[passed] : NULL;
        if (mark < (next ? next->mark : recording->marks.count))
            trace_one(&walk, mark++, NULL, passed);
        else if (!next)
            break;
        else if (next->kind >= BRN_COMMAND_OUTLINE)
            trace_one(&walk, mark++, next, ++passed);
        else
            follow_command(&walk, next, ++passed);
    }
    free(walk.clips.items);
    return walk.lack;
}

void brn_trace(BrnTracer *tracer, const BrnRecording *recording, BrnAffine to_page, BrnBox2 canvas) {
    BrnDocument *document = &tracer->document;
    document->background = recording->background;
    tracer->to_page = to_page;
    if (canvas.high.x - canvas.low.x < document->width || canvas.high.y - canvas.low.y < document->height) {
        BrnFigure within_margins = brn_tracer_rectangle(tracer, canvas, BRN_AFFINE_IDENTITY);
        tracer->state.clip = brn_tracer_clip(tracer, &within_margins, 0, false);
    }
    for (uint32_t i = 0; i < tracer->outlines->glyphs.count; i++) {
        BrnSlice outline = brn_document_add_path(document, brn_glyph_segments(tracer->outlines, i));
        BRN_PUSH(document->outlines, outline);
    }
    tracer->lack = trace_recording(tracer, recording, true);
    document->figures.failed |= tracer->lacking.failed || brn_recording_failed(recording);
}

void brn_tracer_free(BrnTracer *tracer) {
    brn_document_free(&tracer->document);
    free(tracer->image_uses.items);
    free(tracer->unsound_clips.items);
    free(tracer->lacking.items);
    brn_path_free(&tracer->scratch);
    brn_polygons_free(&tracer->polygons);
    free(tracer->contour.knots.items);
    brn_stroker_free(&tracer->stroker);
}
