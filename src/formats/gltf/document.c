#include "formats/gltf/document.h"

#include <stdarg.h>
#include <stdio.h>

const char *const BRN_GLTF_ATTRIBUTE_NAMES[BRN_ATTRIBUTE_COUNT] = {"NORMAL", "TANGENT", "COLOR_0", "TEXCOORD_0",
                                                                   "TEXCOORD_1"};

BrnJsonPath brn_json_path(const char *format, ...) {
    BrnJsonPath path;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

static BrnJsonPath join_path(const char *parent, const char *key, const char *subscript) {
    BrnJsonPath path;
    char *at = path.text;
    const char *parts[] = {parent, *parent ? "." : "", key, subscript};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        for (const char *c = parts[i]; *c && at < path.text + sizeof path.text - 1; c++)
            *at++ = *c;
    *at = 0;
    return path;
}

BrnJsonPath brn_json_member_path(const char *parent, const char *key) { return join_path(parent, key, ""); }

BrnJsonPath brn_json_element_path(const char *parent, const char *key, size_t index) {
    char subscript[24] = "", *first = subscript + sizeof subscript - 1;
    *--first = ']';
    do
        *--first = (char)('0' + index % 10);
    while (index /= 10);
    *--first = '[';
    return join_path(parent, key, first);
}

void brn_gltf_fail(BrnFormatJob *job, const char *where, const char *key, const char *problem) {
    brn_format_fail(job, BRN_CORRUPT, "%s%s%s %s; correct it or export the file again", where,
                    *where && *key ? "." : "", key, problem);
}

/* JSON has one kind of number, so 3.0 is as good as 3. */
static uint64_t whole_number(BrnFormatJob *job, const json_t *value, const char *where, const char *key) {
    double number = json_is_number(value) ? json_number_value(value) : -1;
    if (number < 0 || number > 0x1p53 || number != floor(number))
        brn_gltf_fail(job, where, key, value ? "must be a whole number that is not negative" : "is missing");
    return (uint64_t)number;
}

uint64_t brn_gltf_integer(BrnFormatJob *job, const json_t *object, const char *where, const char *key,
                          uint64_t fallback) {
    const json_t *value = json_object_get(object, key);
    return value || fallback == BRN_GLTF_REQUIRED ? whole_number(job, value, where, key) : fallback;
}

uint32_t brn_gltf_index(BrnFormatJob *job, const json_t *value, const char *where, const char *key, const char *array) {
    uint64_t index = whole_number(job, value, where, key);
    size_t count = brn_json_count(job->scene->document, array);
    if (index >= count)
        brn_gltf_fail(
            job, where, key,
            brn_format_string(job, "is %llu, but \"%s\" has %zu entries", (unsigned long long)index, array, count));
    return (uint32_t)index;
}

uint32_t brn_gltf_optional_index(BrnFormatJob *job, const json_t *object, const char *where, const char *key,
                                 const char *array) {
    const json_t *value = json_object_get(object, key);
    return value ? brn_gltf_index(job, value, where, key, array) : BRN_SCENE_NONE;
}

void brn_gltf_set_index(BrnFormatJob *job, json_t *object, const char *key, uint32_t index) {
    const json_t *value = json_object_get(object, key);
    if (!json_is_integer(value) || json_integer_value(value) != index)
        brn_json_set(job, object, key, json_integer(index));
}

bool brn_gltf_numbers(BrnFormatJob *job, const json_t *object, const char *where, const char *key, double *out,
                      size_t count) {
    const json_t *array = json_object_get(object, key);
    for (size_t i = 0; array && i < count; i++) {
        if (json_array_size(array) != count || !json_is_number(json_array_get(array, i)))
            brn_gltf_fail(job, where, key, brn_format_string(job, "must be %zu numbers", count));
        out[i] = json_number_value(json_array_get(array, i));
    }
    return array != NULL;
}

json_t *brn_gltf_objects(BrnFormatJob *job, const json_t *object, const char *where, const char *key) {
    json_t *array = json_object_get(object, key);
    bool valid = !array || json_is_array(array);
    for (size_t i = 0; i < json_array_size(array); i++)
        valid = valid && json_is_object(json_array_get(array, i));
    if (!valid)
        brn_gltf_fail(job, where, key, "must be an array of objects");
    return array;
}

json_t *brn_gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

json_t *brn_gltf_node_extension(const BrnFormatJob *job, const json_t *document, size_t node, const char *name) {
    return job->plain_nodes ? NULL : brn_gltf_extension(brn_json_item(document, "nodes", node), name);
}

void brn_gltf_remove_extension(json_t *object, const char *name) {
    json_t *extensions = json_object_get(object, "extensions");
    if (!json_object_del(extensions, name) && json_object_size(extensions) == 0)
        json_object_del(object, "extensions");
}
