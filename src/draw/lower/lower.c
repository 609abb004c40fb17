/* The walk over a recording, and the gathering of marks into draws. */
#include "draw/lower/lowerer.h"

#include <string.h>

BrnLowerer *brn_lowerer_create(const BrnOutlines *outlines) {
    BrnLowerer *lowerer = calloc(1, sizeof *lowerer);
    if (lowerer)
        lowerer->outlines = outlines;
    return lowerer;
}

void brn_lowerer_destroy(BrnLowerer *lowerer) {
    if (!lowerer)
        return;
    free(lowerer->clips.items);
    brn_polygons_free(&lowerer->polygons);
    free(lowerer->contour.knots.items);
    brn_stroker_free(&lowerer->stroker);
    brn_tiler_free(&lowerer->tiler);
    free(lowerer->centre_line.items);
    free(lowerer->glyph_levels.items);
    free(lowerer->glyph_tiles.items);
    free(lowerer->glyph_edges.items);
    free(lowerer);
}

void brn_draw_list_free(BrnDrawList *list) {
    free(list->marks.items);
    free(list->words.items);
    free(list->paints.items);
    free(list->draws.items);
    *list = (BrnDrawList){0};
}

/* The GPU's own blending does the first few, and four of those only over an opaque canvas. */
static bool reads_canvas(const BrnLowerer *lowerer) {
    BrnBlend blend = lowerer->state.blend;
    return blend >= BRN_BLEND_DIFFERENCE ||
           (!lowerer->lowering.opaque && (blend == BRN_BLEND_MULTIPLY || blend == BRN_BLEND_DARKEN ||
                                          blend == BRN_BLEND_LIGHTEN || blend == BRN_BLEND_SUBTRACT));
}

static BrnDraw draw_in_state(const BrnLowerer *lowerer) {
    BrnClip clip = lowerer->clips.items[lowerer->state.clip];
    return (BrnDraw){
        .blend = lowerer->state.blend, .clip = clip.word, .bounds = clip.bounds, .picture = lowerer->state.picture};
}

static BrnBox2 bounds_of(const BrnMark *mark) {
    const float *shape = mark->shape;
    float sticks_out = mark->flags & BRN_MARK_OUTLINE ? (float)(mark->flags >> BRN_MARK_EXTRA_SHIFT) / 16 : 1;
    BrnBox2 own = mark->flags & BRN_MARK_TILE ? (BrnBox2){{shape[0], shape[1]}, {shape[2], shape[3]}}
                                              : brn_box2_grow((BrnBox2){{-shape[0], -shape[1]}, {shape[0], shape[1]}},
                                                              (shape[2] + shape[3] / 2) * sticks_out);
    return brn_box2_grow(brn_affine_box(BRN_GET_AFFINE(*mark), own), 1);
}

/* Marks that read the canvas share one copy of it for as long as they stay apart. */
static void gather_apart(BrnLowerer *lowerer, BrnRange marks, uint32_t features) {
    BrnDrawList *list = lowerer->list;
    BrnDraw draw = draw_in_state(lowerer);
    BrnBox2 bounds = BRN_BOX2_EMPTY;
    for (uint32_t i = 0; i < marks.count; i++)
        bounds = brn_box2_join(bounds, bounds_of(&list->marks.items[marks.first + i]));
    bounds = brn_box2_meet(bounds, draw.bounds);
    bool joins = !lowerer->state_changed && lowerer->apart_count < BRN_MOST_APART;
    for (uint32_t i = 0; joins && i < lowerer->apart_count; i++)
        joins = !brn_box2_has_area(brn_box2_meet(bounds, lowerer->apart[i]));
    bool too_many = !joins && lowerer->backdrop_count == BRN_MOST_BACKDROPS;
    if (too_many)
        list->problem = BRN_TOO_MANY_BACKDROPS;
    if (too_many || !brn_box2_has_area(bounds) || !BRN_RESERVE(list->draws, 1)) {
        list->marks.count = marks.first;
        return;
    }
    if (!joins) {
        draw.reads_canvas = true;
        draw.marks.first = marks.first;
        draw.bounds = bounds;
        list->draws.items[list->draws.count++] = draw;
        lowerer->apart_count = 0;
        lowerer->backdrop_count++;
        lowerer->state_changed = false;
    }
    lowerer->apart[lowerer->apart_count++] = bounds;
    BrnDraw *last = &BRN_LAST(list->draws);
    last->bounds = brn_box2_join(last->bounds, bounds);
    last->marks.count += marks.count;
    last->features |= features;
}

/* Takes the marks from `first` on into the draws. */
static void gather(BrnLowerer *lowerer, uint32_t first, uint32_t features) {
    BrnDrawList *list = lowerer->list;
    BrnRange marks = {first, list->marks.count - first};
    if (!marks.count)
        return;
    if (reads_canvas(lowerer)) {
        gather_apart(lowerer, marks, features);
        return;
    }
    if (lowerer->state_changed) {
        if (!BRN_RESERVE(list->draws, 1))
            return;
        list->draws.items[list->draws.count++] = draw_in_state(lowerer);
        BRN_LAST(list->draws).marks.first = first;
        lowerer->state_changed = false;
    }
    BRN_LAST(list->draws).marks.count += marks.count;
    BRN_LAST(list->draws).features |= features;
}

static inline BrnMark placed(BrnMark mark, float scale, BrnVec2 origin) {
    for (int i = 0; i < 4; i++)
        mark.linear[i] *= scale;
    mark.origin[0] = mark.origin[0] * scale - origin.x, mark.origin[1] = mark.origin[1] * scale - origin.y;
    return mark;
}

static void copy_marks(BrnLowerer *lowerer, uint32_t from, uint32_t to) {
    BrnMarks *marks = &lowerer->list->marks;
    const BrnMark *recorded = lowerer->recording->marks.items;
    if (from == to || !BRN_RESERVE(*marks, to - from))
        return;
    float scale = lowerer->lowering.scale;
    BrnVec2 origin = lowerer->lowering.origin;
    for (uint32_t run = reads_canvas(lowerer) ? 1 : to - from; from < to; from += run) {
        BrnMark *copies = marks->items + marks->count;
        uint32_t features = 0;
        for (uint32_t i = 0; i < run; i++) {
            features |= recorded[from + i].flags;
            copies[i] = placed(recorded[from + i], scale, origin);
        }
        marks->count += run;
        gather(lowerer, marks->count - run, features);
    }
}

static void lower_batch(BrnLowerer *lowerer, BrnRetained *batch, const BrnMark *mark) {
    BrnDraw draw = draw_in_state(lowerer);
    draw.batch = batch;
    draw.transform = BRN_GET_AFFINE(*mark);
    draw.opaque = lowerer->lowering.opaque;
    BRN_PUSH(lowerer->list->draws, draw);
    lowerer->lowering.opaque &= !brn_recording_erases(&batch->recording);
    lowerer->state_changed = true;
}

static void lower_path(BrnLowerer *lowerer, const BrnCommand *command, BrnMark mark) {
    /* A path of the user's may wind both ways, so within a clip it cannot share a grid. */
    bool simple = command->kind == BRN_COMMAND_STROKE || mark.flags & BRN_MARK_OUTLINE;
    if (lowerer->in_clip && !simple)
        brn_lower_clip_grid(lowerer, false);
    uint32_t first_loop = lowerer->polygons.ends.count;
    if (command->kind == BRN_COMMAND_FILL)
        brn_flatten_fill(brn_command_segments(lowerer, command), BRN_GET_AFFINE(mark), brn_flatness(lowerer),
                         &lowerer->polygons);
    else
        brn_flatten_stroke(lowerer, command, &mark);
    if (lowerer->in_clip) {
        if (simple)
            brn_polygons_make_clockwise(&lowerer->polygons, first_loop);
        else
            brn_lower_clip_grid(lowerer, mark.flags & BRN_MARK_EVEN_ODD);
        return;
    }
    if (mark.flags & BRN_MARK_ALONG)
        brn_lower_along(lowerer, &mark, &command->path.line);
    brn_lower_polygons(lowerer, mark);
}

/* Moving a stroke sideways instead would let it through the far side of a sharp corner or a narrow part. */
static void clip_to_own_fill(BrnLowerer *lowerer, const BrnCommand *stroke, const BrnMark *mark) {
    brn_lower_begin_clip(lowerer, lowerer->state.clip, stroke->path.line.align == BRN_STROKE_OUTSIDE);
    brn_flatten_fill(brn_command_segments(lowerer, stroke), BRN_GET_AFFINE(*mark), brn_flatness(lowerer),
                     &lowerer->polygons);
    brn_lower_clip_grid(lowerer, stroke->path.line.rule == BRN_EVEN_ODD);
    brn_lower_end_clip(lowerer);
    lowerer->state.clip = lowerer->clips.count - 1;
    lowerer->state_changed = true;
}

static void lower_drawing(BrnLowerer *lowerer, const BrnCommand *command) {
    BrnMarks *marks = &lowerer->list->marks;
    BrnMark mark =
        placed(lowerer->recording->marks.items[command->mark], lowerer->lowering.scale, lowerer->lowering.origin);
    uint32_t first = marks->count;
    uint32_t clip = lowerer->state.clip;
    bool aligned = command->kind == BRN_COMMAND_STROKE && command->path.line.align != BRN_STROKE_CENTER;
    if (aligned)
        clip_to_own_fill(lowerer, command, &mark);
    if (command->kind == BRN_COMMAND_BATCH)
        lower_batch(lowerer, command->batch, &mark);
    else if (command->kind == BRN_COMMAND_OUTLINE)
        brn_lower_outline(lowerer, command, mark);
    else if (command->kind == BRN_COMMAND_GLYPHS)
        brn_lower_glyphs(lowerer, command, mark);
    else
        lower_path(lowerer, command, mark);
    if (marks->count > first)
        gather(lowerer, first, marks->items[first].flags);
    if (aligned) {
        lowerer->clips.count--;
        lowerer->state.clip = clip;
        lowerer->state_changed = true;
    }
}

static bool start(BrnLowerer *lowerer, const BrnRecording *recording, const BrnLowering *lowering, BrnDrawList *list) {
    lowerer->recording = recording;
    lowerer->lowering = *lowering;
    lowerer->list = list;
    lowerer->serial++;
    lowerer->state = (BrnDrawState){0};
    lowerer->state_changed = true;
    lowerer->in_clip = false;
    lowerer->backdrop_count = 0;
    lowerer->last_outline = (BrnLoweredOutline){0};
    brn_polygons_clear(&lowerer->polygons);
    BRN_EMPTY(lowerer->clips);
    BRN_EMPTY(list->marks);
    BRN_EMPTY(list->words);
    BRN_EMPTY(list->paints);
    BRN_EMPTY(list->draws);
    list->problem = NULL;
    list->scale = lowering->scale;
    lowerer->tiler.farthest = 0;
    /* One word more than the recording's, so that no clip is at 0. */
    BrnWord *words = BRN_ADD(list->words, recording->words.count + 1);
    BrnPaint *paints = BRN_ADD(list->paints, recording->paints.count);
    if (!words || !paints || !BRN_RESERVE(lowerer->clips, recording->clip_count + 2) || brn_recording_failed(recording))
        return false;
    if (recording->words.count)
        memcpy(words, recording->words.items, recording->words.count * sizeof *words);
    words[recording->words.count] = (BrnWord){0};
    for (uint32_t i = 0; i < recording->paints.count; i++) {
        paints[i] = recording->paints.items[i];
        for (int k = 0; k < 4; k++)
            paints[i].linear[k] /= lowering->scale;
        BrnVec2 origin = brn_affine_apply(BRN_GET_AFFINE(paints[i]), lowering->origin);
        paints[i].origin[0] = origin.x, paints[i].origin[1] = origin.y;
    }
    BRN_PUSH(lowerer->clips, (BrnClip){0, lowering->view});
    return true;
}

static void lower_once(BrnLowerer *lowerer, const BrnRecording *recording, const BrnLowering *lowering,
                       BrnDrawList *list) {
    bool started = start(lowerer, recording, lowering, list);
    uint32_t next_mark = 0;
    for (uint32_t i = 0; started && i < recording->commands.count; i++) {
        const BrnCommand *command = &recording->commands.items[i];
        copy_marks(lowerer, next_mark, command->mark);
        next_mark = command->mark;
        if (command->kind == BRN_COMMAND_STATE) {
            lowerer->state = command->state;
            lowerer->state_changed = true;
            lowerer->lowering.opaque &= command->state.blend != BRN_BLEND_ERASE;
        } else if (command->kind == BRN_COMMAND_BEGIN_CLIP) {
            brn_lower_begin_clip(lowerer, command->clip.parent, command->clip.outside);
        } else if (command->kind == BRN_COMMAND_END_CLIP) {
            brn_lower_end_clip(lowerer);
        } else if (command->kind == BRN_COMMAND_SHOT) {
            BRN_PUSH(list->draws, (BrnDraw){.shot = &recording->shots.items[command->shot]});
            lowerer->state_changed = true;
        } else {
            lower_drawing(lowerer, command);
            next_mark++;
        }
    }
    if (started)
        copy_marks(lowerer, next_mark, recording->marks.count);
    if (!started || list->marks.failed || list->words.failed || list->paints.failed || list->draws.failed ||
        list->words.count > BRN_MOST_WORDS + 65536 || list->paints.count > BRN_MOST_PAINTS) {
        list->problem = "too much was drawn for one frame, or memory ran out";
        list->marks.count = list->words.count = list->paints.count = list->draws.count = 0;
    }
}

void brn_lower(BrnLowerer *lowerer, const BrnRecording *recording, const BrnLowering *lowering, BrnDrawList *list) {
    lower_once(lowerer, recording, lowering, list);
    float excess = (lowerer->tiler.farthest + 1) / BRN_TILE_PLANE.high.x;
    if (isfinite(lowering->view.high.x) || excess < 1 || !isfinite(excess))
        return;
    /* Larger units bring them within the plane that can be tiled. */
    float shrink = ldexpf(1, ilogbf(excess) + 1);
    BrnLowering coarser = *lowering;
    coarser.scale /= shrink;
    coarser.zoom *= shrink;
    coarser.tile_size = brn_maxf(coarser.tile_size / shrink, 4);
    lower_once(lowerer, recording, &coarser, list);
}
