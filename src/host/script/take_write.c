#include "host/script/take.h"

#include "base/file.h"
#include "base/process.h"
#include "base/status.h"
#include "host/input.h"
#include "host/script/recipe.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static json_t *json_of_pointer(BrnPointer pointer) {
    return json_pack("[fff]", pointer.x, pointer.y, pointer.pressure);
}

static void add_pointer(json_t *line, const char *name, BrnPointer pointer, BrnPointer expected) {
    if (pointer.x != expected.x || pointer.y != expected.y || pointer.pressure != expected.pressure)
        json_object_set_new(line, name, json_of_pointer(pointer));
}

static void add_unless_empty(json_t *line, const char *name, json_t *value) {
    if (json_array_size(value) || json_object_size(value) || json_string_length(value))
        json_object_set(line, name, value);
    json_decref(value);
}

static void add_params(BrnTakeWriter *writer, json_t *line, const BrnParams *params) {
    json_t *changed = json_object();
    for (uint32_t i = 0; i < params->all.count; i++) {
        const BrnParam *param = params->all.items[i];
        if (param->evaluated_in != params->frame)
            continue;
        char text[BRN_MAX_PARAM_TEXT];
        brn_param_print(param, &param->value, text);
        const char *last = json_string_value(json_object_get(writer->params, param->name));
        if (!last || strcmp(last, text) != 0)
            json_object_set_new(changed, param->name, brn_json_text(text));
    }
    json_object_update(writer->params, changed);
    add_unless_empty(line, "params", changed);
}

/* Nine digits give every float back. Takes the line. */
static BrnStatus append(const BrnTakeWriter *writer, json_t *line, BrnError *err) {
    char *text = json_dumps(line, JSON_COMPACT | JSON_REAL_PRECISION(9));
    json_decref(line);
    size_t size = text ? strlen(text) + 1 : 0;
    if (text)
        text[size - 1] = '\n';
    bool written = text && brn_write_all(writer->descriptor, text, size);
    int failure = errno;
    free(text);
    return written ? BRN_OK : brn_fail(err, BRN_IO, "%s: could not be written (%s)", writer->path, strerror(failure));
}

BrnStatus brn_take_begin(BrnTakeWriter *writer, const BrnStage *stage, const char *path, BrnError *err) {
    *writer = (BrnTakeWriter){0};
    BrnStatus status = brn_file_create_new(path, writer->path, &writer->descriptor, err);
    if (status != BRN_OK) {
        writer->descriptor = 0;
        return status;
    }
    writer->params = json_object();
    json_t *line = json_pack("{s:i s:I}", "burin_take", 1, "seed", (json_int_t)stage->canvas->sketch.seed);
    add_params(writer, line, &stage->params);
    return append(writer, line, err);
}

BrnStatus brn_take_add(BrnTakeWriter *writer, const BrnStage *stage, BrnError *err) {
    const BrnSketch *s = &stage->canvas->sketch, *expected = &writer->expected;
    json_t *line = json_pack("{s:[ff]}", "clock", s->time, s->dt), *trail = json_array(), *keys = json_array();
    if (s->width != expected->width || s->height != expected->height)
        json_object_set_new(line, "size", json_pack("[ff]", s->width, s->height));
    if (s->scroll_x != 0 || s->scroll_y != 0)
        json_object_set_new(line, "scroll", json_pack("[ff]", s->scroll_x, s->scroll_y));
    for (int i = 0; i < s->trail_count; i++)
        json_array_append_new(trail, json_of_pointer(s->trail[i]));
    for (int key = 0; key < BRN_KEY_COUNT; key++)
        if (s->keys[key] != expected->keys[key])
            json_array_append_new(keys, json_pack("[ii]", key, s->keys[key]));
    add_unless_empty(line, "trail", trail);
    add_unless_empty(line, "keys", keys);
    add_unless_empty(line, "typed", brn_json_text(s->typed));
    add_unless_empty(line, "dropped", brn_json_text(s->dropped ? s->dropped : ""));
    add_pointer(line, "mouse", s->mouse, s->trail_count ? s->trail[s->trail_count - 1] : expected->mouse);
    add_pointer(line, "pressed", s->pressed_at, expected->pressed_at);
    add_pointer(line, "released", s->released_at, expected->released_at);
    add_params(writer, line, &stage->params);
    writer->expected = *s;
    brn_input_end_frame(&writer->expected);
    writer->frames++;
    return append(writer, line, err);
}

void brn_take_end(BrnTakeWriter *writer) {
    if (!writer->descriptor)
        return;
    close(writer->descriptor);
    if (!writer->frames)
        unlink(writer->path);
    json_decref(writer->params);
    writer->descriptor = 0;
}
