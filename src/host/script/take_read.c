#include "host/script/take.h"

#include "base/status.h"
#include "base/text.h"
#include "formats/formats.h"
#include "host/input.h"

#include <string.h>

/* These are true for a value that is not there, and leave what they would set. */

static bool read_floats(const json_t *list, float *out, size_t count) {
    for (size_t i = 0; list && i < count; i++) {
        const json_t *number = json_array_get(list, i);
        if (!json_is_number(number) || !(fabs(json_number_value(number)) < BRN_MOST_COORDINATE))
            return false;
        out[i] = (float)json_number_value(number);
    }
    return !list || json_array_size(list) == count;
}

static bool read_pointer(const json_t *list, BrnPointer *pointer) {
    float numbers[3] = {pointer->x, pointer->y, pointer->pressure};
    bool read = read_floats(list, numbers, 3);
    *pointer = (BrnPointer){numbers[0], numbers[1], numbers[2]};
    return read;
}

static bool read_keys(json_t *keys, BrnSketch *s) {
    for (size_t i = 0; i < json_array_size(keys); i++) {
        json_int_t key = 0, bits = 0;
        if (json_unpack(json_array_get(keys, i), "[II!]", &key, &bits) || key < 0 || key >= BRN_KEY_COUNT || bits < 0 ||
            bits > 7)
            return false;
        s->keys[key] = (uint8_t)bits;
    }
    return !keys || json_is_array(keys);
}

static bool read_trail(const json_t *trail, BrnSketch *s) {
    if (trail && (!json_is_array(trail) || json_array_size(trail) > BRN_MAX_TRAIL))
        return false;
    for (s->trail_count = 0; (size_t)s->trail_count < json_array_size(trail); s->trail_count++) {
        if (!read_pointer(json_array_get(trail, (size_t)s->trail_count), &s->mouse))
            return false;
        s->trail[s->trail_count] = s->mouse;
    }
    return true;
}

/* `params` is NULL to check them only. */
static bool read_params(const json_t *line, BrnParams *params) {
    json_t *values = json_object_get(line, "params"), *value = NULL;
    const char *name = NULL;
    json_object_foreach(values, name, value) {
        BrnParam *param = params ? brn_params_find(params, name, true) : NULL;
        if (!json_is_string(value))
            return false;
        if (param)
            brn_param_give(param, BRN_BY_TAKE, json_string_value(value));
    }
    return !values || json_is_object(values);
}

static bool read_frame(const json_t *line, BrnSketch *s, float size[2], BrnParams *params) {
    float clock[2] = {0}, scroll[2] = {0};
    const char *typed = json_string_value(json_object_get(line, "typed"));
    brn_input_end_frame(s);
    brn_copy_text(s->typed, sizeof s->typed, typed ? typed : "");
    s->dropped = json_string_value(json_object_get(line, "dropped"));
    bool read = json_object_get(line, "clock") && read_floats(json_object_get(line, "clock"), clock, 2) &&
                read_floats(json_object_get(line, "size"), size, 2) &&
                read_floats(json_object_get(line, "scroll"), scroll, 2) &&
                read_trail(json_object_get(line, "trail"), s) &&
                read_pointer(json_object_get(line, "mouse"), &s->mouse) &&
                read_pointer(json_object_get(line, "pressed"), &s->pressed_at) &&
                read_pointer(json_object_get(line, "released"), &s->released_at) &&
                read_keys(json_object_get(line, "keys"), s) && read_params(line, params);
    s->time = clock[0], s->dt = clock[1], s->scroll_x = scroll[0], s->scroll_y = scroll[1];
    return read && clock[1] >= 0 && brn_minf(size[0], size[1]) > 0 &&
           brn_maxf(size[0], size[1]) <= BRN_MOST_CANVAS_SIDE;
}

static json_t *parse_line(const BrnTake *take, BrnTakeLine line) {
    return json_loadb(take->text + line.start, line.size, 0, NULL);
}

static BrnStatus check_header(BrnTake *take, const json_t *line, const char *path, BrnError *err) {
    json_int_t version = json_integer_value(json_object_get(line, "burin_take"));
    if (version > 1)
        return brn_fail(err, BRN_UNSUPPORTED, "%s: is a take of version %lld, and this Burin reads version 1", path,
                        (long long)version);
    take->seed = (uint64_t)json_integer_value(json_object_get(line, "seed"));
    return version == 1 && json_is_integer(json_object_get(line, "seed")) && read_params(line, NULL)
               ? BRN_OK
               : brn_fail(err, BRN_CORRUPT, "%s: is not a take; record one with burin run --take", path);
}

/* Every line is checked now, so that no long export fails near its end. */
BrnStatus brn_take_open(BrnTake *take, const char *path, BrnError *err) {
    size_t size = 0;
    BrnSketch input = {0};
    float canvas[2] = {0};
    double latest = 0;
    BrnStatus status = brn_text_load(path, &take->text, &size, err);
    for (size_t at = 0, number = 1; status == BRN_OK && at < size; number++) {
        BrnTakeLine line = {at, .size = strcspn(take->text + at, "\r\n")};
        at += line.size + 1 + !strncmp(take->text + at + line.size, "\r\n", 2);
        if (strspn(take->text + line.start, " \t") >= line.size)
            continue;
        json_t *value = parse_line(take, line);
        if (!value && at > size && take->lines.count) /* The run died while it wrote this. */
            break;
        if (!take->lines.count)
            status = check_header(take, value, path, err);
        else if (!read_frame(value, &input, canvas, NULL))
            status = brn_fail(err, BRN_CORRUPT,
                              "%s: line %zu: is not a frame of a take; a copy of the lines before it will replay", path,
                              number);
        json_decref(value);
        if (take->lines.count == 1)
            take->first_size = (BrnVec2){canvas[0], canvas[1]};
        line.time = latest += take->lines.count > 1 ? input.dt : 0; /* The clock itself may have been scrubbed. */
        BRN_PUSH(take->lines, line);
    }
    if (status == BRN_OK && (take->lines.failed || take->lines.count < 2))
        status =
            brn_fail(err, BRN_CORRUPT, "%s: has no frames, or too many; record a take with burin run --take", path);
    return status;
}

void brn_take_set_up(BrnTake *take, BrnStage *stage) {
    take->played = 0;
    for (uint32_t i = 0; i < stage->params.all.count; i++)
        brn_param_give(stage->params.all.items[i], BRN_BY_TAKE, NULL);
    json_t *header = take->text ? parse_line(take, take->lines.items[0]) : NULL;
    read_params(header, &stage->params);
    json_decref(header);
    brn_stage_set_up(stage);
    BrnCanvas *canvas = stage->canvas;
    take->sets_size = take->text && canvas->resizable;
    if (take->sets_size) {
        canvas->resizable = false;
        canvas->sketch.width = take->first_size.x, canvas->sketch.height = take->first_size.y;
    }
}

BrnMoment brn_take_next(BrnTake *take, BrnStage *stage) {
    BrnSketch *s = &stage->canvas->sketch;
    float size[2] = {s->width, s->height};
    json_decref(take->last_line);
    take->last_line = parse_line(take, take->lines.items[++take->played]);
    read_frame(take->last_line, s, size, &stage->params);
    if (take->sets_size && (size[0] != s->width || size[1] != s->height)) {
        s->width = size[0], s->height = size[1];
        brn_stage_fit(stage, stage->view.picture_width, stage->view.picture_height, 1);
    }
    return (BrnMoment){(int)take->played - 1, s->time, .dt = s->dt};
}

void brn_take_close(BrnTake *take) {
    free(take->text);
    free(take->lines.items);
    json_decref(take->last_line);
    *take = (BrnTake){0};
}
