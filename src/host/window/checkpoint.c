#include "host/window/checkpoint.h"

#include "base/status.h"
#include "base/text.h"
#include "host/offscreen.h"
#include "host/script/recipe.h"
#include "package/format.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { VERSION = 1, DIGEST_BYTES = sizeof(uint64_t) }; /* The digest of the rest ends the file. */

static json_int_t integer_in(const json_t *facts, const char *name) {
    return json_integer_value(json_object_get(facts, name));
}

static bool restore_states(BrnCheckpoint *checkpoint, BrnStage *stage, BrnBytes rest) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(checkpoint->facts, "states"), name, value) {
        size_t size = (size_t)json_integer_value(value);
        BrnState *state = size && size <= rest.size ? brn_states_find(&stage->states, name, size) : NULL;
        if (!state)
            return false;
        memcpy(state->bytes, rest.data, size);
        rest.data += size, rest.size -= size;
    }
    json_object_foreach(json_object_get(checkpoint->facts, "tuned"), name, value) {
        BrnParam *param = brn_params_find(&stage->params, name, true);
        if (param)
            brn_param_give(param, BRN_BY_PANEL, json_string_value(value));
    }
    checkpoint->canvas = rest;
    return true;
}

bool brn_checkpoint_set_aside(const char *path) {
    char aside[PATH_MAX + 8];
    brn_print_text(aside, sizeof aside, "%s.failed", path);
    return !rename(path, aside);
}

BrnStatus brn_checkpoint_open(BrnCheckpoint *checkpoint, BrnStage *stage, const char *path, BrnError *err) {
    if (access(path, F_OK) != 0)
        return BRN_OK;
    BrnStatus status = brn_file_map(path, &checkpoint->file, err);
    if (status != BRN_OK)
        return status;
    const uint8_t *data = checkpoint->file.data;
    size_t size = checkpoint->file.size > DIGEST_BYTES ? checkpoint->file.size - DIGEST_BYTES : 0;
    const uint8_t *end = size ? memchr(data, '\n', size) : NULL;
    checkpoint->facts = end ? json_loadb((const char *)data, (size_t)(end - data), 0, NULL) : NULL;
    if (!end || integer_in(checkpoint->facts, "burin_checkpoint") != VERSION)
        return brn_fail(err, BRN_CORRUPT, "%s: is not a checkpoint of this Burin; move it, or choose another name",
                        path);
    uint64_t digest = brn_digest(data, size, 0);
    if (memcmp(&digest, data + size, DIGEST_BYTES) != 0 ||
        !restore_states(checkpoint, stage, (BrnBytes){end + 1, size - (size_t)(end + 1 - data)})) {
        brn_stage_note(stage, "%s: is damaged, so the sketch starts afresh%s", path,
                       brn_checkpoint_set_aside(path) ? "; its name now ends in .failed" : "");
        brn_states_free(&stage->states);
        brn_checkpoint_close(checkpoint);
        return BRN_OK;
    }
    stage->canvas->random.state = stage->canvas->sketch.seed = (uint64_t)integer_in(checkpoint->facts, "seed");
    return BRN_OK;
}

void brn_checkpoint_resume(BrnCheckpoint *checkpoint, BrnStage *stage) {
    json_t *facts = checkpoint->facts;
    if (!facts)
        return;
    stage->canvas->random.state = (uint64_t)integer_in(facts, "random");
    stage->frames_begun = (int)integer_in(facts, "frames");
    stage->last_seconds = json_number_value(json_object_get(facts, "seconds"));
    int width = 0, height = 0, opaque = 0;
    double scale = 0, ground[4] = {0};
    if ((uint64_t)integer_in(facts, "setup") == stage->setup_digest &&
        !json_unpack(json_object_get(facts, "canvas"), "[iiFbFFFF]", &width, &height, &scale, &opaque, ground,
                     ground + 1, ground + 2, ground + 3) &&
        width > 0 && scale > 0 && checkpoint->canvas.size == 8 * (size_t)width * (size_t)height &&
        brn_view_check(&stage->renderer.gpu, (BrnView){(uint32_t)width, (uint32_t)height, .render_scale = 1}, NULL) ==
            BRN_OK) {
        BrnSheet sheet = {.canvas.desc = {.width = (uint32_t)width, .height = (uint32_t)height},
                          .scale = (float)scale,
                          .background = {(float)ground[0], (float)ground[1], (float)ground[2], (float)ground[3]},
                          .opaque = opaque};
        brn_renderer_restore(&stage->renderer, sheet, checkpoint->canvas.data);
        brn_canvas_taken(stage->canvas);
    }
    brn_checkpoint_close(checkpoint);
}

void brn_checkpoint_close(BrnCheckpoint *checkpoint) {
    brn_file_unmap(checkpoint->file);
    json_decref(checkpoint->facts);
    *checkpoint = (BrnCheckpoint){0};
}

static char *describe(const BrnStage *stage, BrnGrabbed canvas) {
    json_t *states = json_object(), *tuned = json_object();
    for (uint32_t i = 0; i < stage->states.count; i++)
        if (stage->states.items[i].size)
            json_object_set_new_nocheck(states, stage->states.items[i].name,
                                        json_integer((json_int_t)stage->states.items[i].size));
    for (uint32_t i = 0; i < stage->params.all.count; i++)
        if (stage->params.all.items[i]->given[BRN_BY_PANEL])
            json_object_set_new(tuned, stage->params.all.items[i]->name,
                                brn_json_text(stage->params.all.items[i]->given[BRN_BY_PANEL]));
    const BrnSheet *sheet = stage->renderer.sheets;
    json_t *facts = json_pack("{s:i s:I s:I s:i s:f s:I s:o s:o s:[iifbffff]}", "burin_checkpoint", VERSION, "seed",
                              (json_int_t)stage->canvas->sketch.seed, "random", (json_int_t)stage->canvas->random.state,
                              "frames", stage->frames_begun, "seconds", stage->last_seconds, "setup",
                              (json_int_t)stage->setup_digest, "states", states, "tuned", tuned, "canvas",
                              canvas.pixels.width, canvas.pixels.height, canvas.view.scale, sheet->opaque,
                              sheet->background.x, sheet->background.y, sheet->background.z, sheet->background.w);
    char *line = json_dumps(facts, JSON_COMPACT);
    json_decref(facts);
    return line;
}

typedef struct Parcel {
    size_t size;
    uint8_t bytes[];
} Parcel;

BrnStatus brn_checkpoint_send(BrnStage *stage, bool with_canvas, BrnCourier *courier, BrnError *err) {
    BrnGrab grab = {0};
    BrnView view = stage->view;
    view = brn_view_part(view, (BrnScissor){view.x, view.y, view.width, view.height});
    BrnStatus status =
        with_canvas && view.width && view.height
            ? brn_stage_read(stage, &grab, (BrnFrame){0}, (BrnGrabbed){view, .format = BRN_GRAB_HALVES}, err)
            : BRN_OK;
    char *line = describe(stage, grab.last);
    size_t canvas_bytes = 8 * (size_t)grab.last.pixels.width * (size_t)grab.last.pixels.height,
           size = line ? strlen(line) + 1 + canvas_bytes : 0;
    for (uint32_t i = 0; i < stage->states.count; i++)
        size += stage->states.items[i].size;
    Parcel *parcel = status == BRN_OK && line ? malloc(sizeof *parcel + size) : NULL;
    if (parcel) {
        uint8_t *at = mempcpy(mempcpy(parcel->bytes, line, strlen(line)), "\n", 1);
        for (uint32_t i = 0; i < stage->states.count; i++)
            at = stage->states.items[i].size ? mempcpy(at, stage->states.items[i].bytes, stage->states.items[i].size)
                                             : at;
        if (canvas_bytes)
            memcpy(at, grab.last.pixels.data, canvas_bytes);
        parcel->size = size;
    }
    free(line);
    brn_grab_free(&grab);
    return status == BRN_OK ? brn_courier_send(courier, parcel, err) : status;
}

BrnStatus brn_checkpoint_write(void *path, void *sent, BrnError *err) {
    const Parcel *parcel = sent;
    BrnOutput *output = NULL;
    BrnStatus status = brn_output_open(path, &output, err);
    if (status != BRN_OK)
        return status;
    uint64_t digest = brn_digest(parcel->bytes, parcel->size, 0);
    brn_output_write(output, parcel->bytes, parcel->size);
    brn_output_write(output, &digest, DIGEST_BYTES);
    return brn_output_commit(&output, 1, err);
}
