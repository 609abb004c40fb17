#include "formats/common/job.h"

#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void brn_format_fail(BrnFormatJob *job, BrnStatus status, const char *format, ...) {
    char message[sizeof job->error.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    brn_error_set(&job->error, status, "%s: %s", job->path, message);
    brn_job_abandon(job->worker);
}

void brn_format_check(BrnFormatJob *job, BrnStatus status) {
    if (status == BRN_OK)
        return;
    job->error.status = status;
    brn_job_abandon(job->worker);
}

void *brn_format_scene_alloc(BrnFormatJob *job, size_t count, size_t size) {
    void *memory = brn_scene_alloc(job->scene, count, size);
    if (!memory)
        brn_job_abandon(job->worker);
    return memory;
}

char *brn_format_string(BrnFormatJob *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = BRN_KEEP(job->worker, char, size);
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

json_t *brn_json_hold(BrnFormatJob *job, json_t *value) { return brn_json_append(job, job->held, value); }

json_t *brn_json_set(BrnFormatJob *job, json_t *object, const char *key, json_t *value) {
    if (json_object_set_new_nocheck(object, key, value))
        brn_job_abandon(job->worker);
    return value;
}

json_t *brn_json_append(BrnFormatJob *job, json_t *array, json_t *value) {
    if (json_array_append_new(array, value))
        brn_job_abandon(job->worker);
    return value;
}

uint32_t brn_json_add(BrnFormatJob *job, json_t *object, const char *key, json_t *value) {
    if (!json_is_array(json_object_get(object, key)))
        (void)json_object_set_new(object, key, json_array()); /* If this fails, so does the append. */
    brn_json_append(job, json_object_get(object, key), value);
    return (uint32_t)brn_json_count(object, key) - 1;
}

json_t *brn_json_item(const json_t *object, const char *key, size_t index) {
    return json_array_get(json_object_get(object, key), index);
}

size_t brn_json_count(const json_t *object, const char *key) { return json_array_size(json_object_get(object, key)); }

const json_t *brn_json_referenced(const json_t *object, const char *key, const json_t *index) {
    return json_is_integer(index) ? brn_json_item(object, key, (size_t)json_integer_value(index)) : NULL;
}

double brn_json_number_or(const json_t *value, double otherwise) {
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

BrnOutput *brn_format_output(BrnFormatJob *job, const char *path) {
    for (size_t i = 0; i < json_array_size(job->scene->sources); i++) {
        const char *source = json_string_value(json_array_get(job->scene->sources, i));
        if (brn_file_same(path, source))
            brn_format_fail(job, BRN_BAD_ARGUMENT, "writing it would overwrite the input %s; choose another name",
                            source);
    }
    BrnOutput **outputs = realloc(job->outputs, (job->output_count + 1) * sizeof(BrnOutput *));
    if (!outputs)
        brn_job_abandon(job->worker);
    job->outputs = outputs;
    brn_format_check(job, brn_output_open(path, &outputs[job->output_count], &job->error));
    return outputs[job->output_count++];
}

char *brn_format_sibling(BrnFormatJob *job, const char *suffix) {
    return brn_format_string(job, "%.*s%s", (int)(brn_path_extension(job->path) - job->path), job->path, suffix);
}
