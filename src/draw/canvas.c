/* The canvas's life, its frames and its state stack. */
#include "draw/canvas.h"

#include "draw/images.h"

#include <burin/sketch/style.h>

#include <stdio.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static void start(BrnCanvas *canvas) {
    BrnSketch *s = &canvas->sketch;
    s->width = s->height = 1080;
    s->pixel_scale = 1;
    canvas->random.state = s->seed;
    canvas->color_output = canvas->given_output ? canvas->given_output : BRN_OUTPUT_STANDARD;
    canvas->tone_map = BRN_TONE_CLIP;
    canvas->exposure = 1;
    canvas->in_setup = true;
    canvas->resizable = canvas->quitting = false;
    canvas->report_count = 0;
    canvas->pen = (BrnPen){.transform = BRN_AFFINE_IDENTITY,
                           .stroke_width = 1,
                           .miter_limit = 4,
                           .seamless = true,
                           .folds = 1,
                           .tint = {1, 1, 1, 1},
                           .text = {.size = 32}};
    brn_space_start(canvas);
    brn_background(s, brn_gray(0.8F));
    brn_fill(s, brn_gray(1));
    brn_stroke(s, brn_gray(0));
}

BrnCanvas *brn_canvas_create(const BrnPlatform *platform, uint64_t seed) {
    BrnCanvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas)
        return NULL;
    canvas->sketch.seed = seed;
    canvas->platform = *platform;
    start(canvas);
    brn_canvas_hear_toolbox(canvas);
    return canvas;
}

static void report_problem(void *canvas, const char *call, const char *problem) { brn_report(canvas, call, problem); }

void brn_canvas_hear_toolbox(BrnCanvas *canvas) { brn_problem_listen(report_problem, canvas); }

static bool is_as_loaded(BrnCanvas *canvas, BrnHandle handle) {
    for (uint32_t i = 0; i < canvas->named_images.count; i++) {
        BrnImage image = canvas->named_images.items[i].image;
        if (image.slot == handle.slot && image.generation == handle.generation)
            return !brn_find_picture(canvas, image)->edited;
    }
    for (uint32_t i = 0; i < canvas->space.named_models.count; i++) {
        BrnModelId model = canvas->space.named_models.items[i].model;
        if (model.slot == handle.slot && model.generation == handle.generation)
            return true;
    }
    for (uint32_t i = 0; i < canvas->space.files.count; i++)
        if (!memcmp(&canvas->space.files.items[i].handle, &handle, sizeof handle))
            return true;
    return false;
}

void brn_canvas_forget_files(BrnCanvas *canvas) {
    brn_shaders_free(&canvas->imagery.shaders);
    brn_baked_files_forget(&canvas->space);
    while (canvas->named_images.count)
        free(canvas->named_images.items[--canvas->named_images.count].path);
    for (uint32_t i = 0; i < canvas->space.named_models.count; i++)
        canvas->space.named_models.items[i].model = (BrnModelId){0};
}

void brn_canvas_rewind(BrnCanvas *canvas, BrnHandleTest *is_held, const void *context) {
    brn_canvas_end_frame(canvas);
    brn_canvas_taken(canvas);
    brn_imagery_begin_frame(canvas);
    canvas->imagery.problem = (BrnError){0};
    for (uint32_t i = 0; i < canvas->handles.slots.count; i++) {
        BrnSlot *slot = &canvas->handles.slots.items[i];
        BrnHandle handle = {i, slot->generation};
        if (slot->resource && !is_held(context, handle) && !is_as_loaded(canvas, handle))
            brn_handle_remove(&canvas->handles, slot);
    }
    start(canvas);
}

void brn_canvas_destroy(BrnCanvas *canvas) {
    if (!canvas)
        return;
    brn_problem_stop_listening(canvas);
    brn_recording_free(&canvas->recording);
    brn_recording_free(&canvas->set_aside);
    brn_canvas_forget_files(canvas);
    brn_imagery_free(canvas);
    brn_space_free(&canvas->space);
    brn_kept_meshes_free(&canvas->kept_meshes);
    brn_handles_free(&canvas->handles);
    free(canvas->named_images.items);
    brn_typesetter_free(&canvas->typesetter);
    brn_path_free(&canvas->scratch);
    brn_path_free(&canvas->user_path);
    free(canvas);
}

void brn_report(BrnCanvas *canvas, const char *call, const char *problem) {
    uint64_t hash = XXH3_64bits_withSeed(problem, strlen(problem), XXH3_64bits(call, strlen(call)));
    for (uint32_t i = 0; i < canvas->report_count; i++)
        if (canvas->reported[i] == hash)
            return;
    if (canvas->report_count == BRN_MOST_REPORTS)
        return;
    canvas->reported[canvas->report_count++] = hash;
    char message[sizeof(BrnError) + 128];
    if (canvas->in_setup)
        (void)snprintf(message, sizeof message, "%s, in the set-up: %s", call, problem);
    else
        (void)snprintf(message, sizeof message, "%s, in frame %d: %s", call, canvas->sketch.frame, problem);
    canvas->platform.report(canvas->platform.context, message);
}

static void restore(BrnCanvas *canvas, uint32_t depth) {
    canvas->pen = canvas->saved[depth];
    canvas->depth = depth;
    canvas->direct = false;
}

void brn_push(BrnSketch *s) {
    BrnCanvas *canvas = brn_canvas(s);
    if (BRN_CHECK(canvas, canvas->depth < BRN_MAX_PUSHES, "more than 1024 are open; is a brn_pop missing?"))
        canvas->saved[canvas->depth++] = canvas->pen;
    else
        canvas->refused_pushes++;
}

void brn_pop(BrnSketch *s) {
    BrnCanvas *canvas = brn_canvas(s);
    if (canvas->refused_pushes)
        canvas->refused_pushes--;
    else if (BRN_CHECK(canvas, canvas->depth > canvas->floor, "it has no brn_push"))
        restore(canvas, canvas->depth - 1);
}

void brn_canvas_enter(BrnCanvas *canvas) {
    canvas->outer_floors[canvas->depth] = canvas->floor;
    canvas->saved[canvas->depth++] = canvas->pen;
    canvas->floor = canvas->depth;
    canvas->direct = false;
}

void brn_canvas_leave(BrnCanvas *canvas, const char *call) {
    if (canvas->depth > canvas->floor)
        brn_report(canvas, call, "a brn_push has no brn_pop");
    canvas->refused_pushes = 0;
    restore(canvas, canvas->floor - 1);
    canvas->floor = canvas->outer_floors[canvas->depth];
}

void brn_canvas_end_gathering(BrnCanvas *canvas) {
    BrnSketch *s = &canvas->sketch;
    brn_canvas_end_fields(canvas);
    if (canvas->in_clip) {
        brn_report(canvas, "brn_begin_clip", "it has no brn_end_clip");
        brn_end_clip(s);
    }
    if (canvas->in_batch) {
        brn_report(canvas, "brn_begin_batch", "it has no brn_end_batch");
        brn_batch_free(s, brn_end_batch(s));
    }
    brn_canvas_end_sculptures(canvas);
}

void brn_canvas_end_frame(BrnCanvas *canvas) {
    brn_canvas_end_gathering(canvas);
    while (canvas->imagery.layer_count || canvas->imagery.refused_layers) {
        brn_report(canvas, "brn_begin_layer", "it has no brn_end_layer");
        brn_end_layer(&canvas->sketch);
    }
    if (canvas->depth) {
        brn_report(canvas, "brn_push", "it has no brn_pop");
        restore(canvas, 0);
    }
    canvas->refused_pushes = 0;
    brn_pen_start_afresh(&canvas->pen);
    canvas->direct = canvas->in_setup = false;
    brn_space_end_frame(canvas);
}

void brn_canvas_taken(BrnCanvas *canvas) {
    brn_recording_empty(&canvas->recording);
    canvas->epoch++;
    canvas->taken_count += !canvas->imagery.layer_count && !canvas->imagery.shows_models;
    canvas->direct = canvas->space.shot_open = false;
}

void brn_size(BrnSketch *s, float width, float height) {
    BrnCanvas *canvas = brn_canvas(s);
    if (BRN_CHECK(canvas, canvas->in_setup && !canvas->imagery.layer_count,
                  "it belongs in brn_setup, outside any layer") &&
        BRN_CHECK(canvas, width >= 1 && height >= 1 && brn_maxf(width, height) <= BRN_MOST_CANVAS_SIDE,
                  "each side must be from 1 to 1048576")) {
        s->width = width;
        s->height = height;
    }
}

void brn_resizable(BrnSketch *s) {
    if (BRN_CHECK(brn_canvas(s), brn_canvas(s)->in_setup, "it belongs in brn_setup"))
        brn_canvas(s)->resizable = true;
}

void brn_color_output(BrnSketch *s, BrnColorOutput output) {
    BrnCanvas *canvas = brn_canvas(s);
    if (BRN_CHECK(canvas, canvas->in_setup, "it belongs in brn_setup") &&
        BRN_CHECK_CHOICE(canvas, output, BRN_OUTPUT_EXTENDED) && !canvas->given_output)
        canvas->color_output = output ? output : BRN_OUTPUT_STANDARD;
}

void brn_quit(BrnSketch *s) { brn_canvas(s)->quitting = true; }

void brn_tone_map(BrnSketch *s, BrnToneMap curve, float exposure) {
    BrnCanvas *canvas = brn_canvas(s);
    if (BRN_CHECK_CHOICE(canvas, curve, BRN_TONE_FILMIC) && BRN_CHECK_SIZES(canvas, exposure)) {
        canvas->tone_map = curve;
        canvas->exposure = exposure;
    }
}

static bool key_has(const BrnSketch *s, int key, int bit) {
    if (key >= 'A' && key <= 'Z')
        key += 'a' - 'A';
    return key >= 0 && key < BRN_KEY_COUNT && s->keys[key] & bit;
}

bool brn_down(const BrnSketch *s, int key) { return key_has(s, key, BRN_KEY_IS_DOWN); }
bool brn_pressed(const BrnSketch *s, int key) { return key_has(s, key, BRN_KEY_WENT_DOWN); }
bool brn_released(const BrnSketch *s, int key) { return key_has(s, key, BRN_KEY_WENT_UP); }
