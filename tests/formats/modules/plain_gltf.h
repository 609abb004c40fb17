/* Looks into a .gltf that Burin wrote without going through Burin's reader. */
#ifndef BRN_TEST_FORMATS_MODULES_PLAIN_GLTF_H
#define BRN_TEST_FORMATS_MODULES_PLAIN_GLTF_H

#include "formats/common/bytes.h"
#include "formats/models.h"

#include <limits.h>

typedef struct TestPlainGltf {
    json_t *json;
    char *buffer;
} TestPlainGltf;

/* Reads a model, and writes it as plain glTF. */
static inline TestPlainGltf test_plain_open(const char *model) {
    BrnScene *scene = test_read(model);
    assert_int_equal(brn_scene_write(scene, test_path("plain.gltf"), NULL, NULL, NULL), BRN_OK);
    brn_scene_destroy(scene);
    return (TestPlainGltf){json_load_file(test_path("plain.gltf"), 0, NULL),
                           test_read_file(test_path("plain.bin"), NULL)};
}

static inline void test_plain_close(TestPlainGltf plain) {
    json_decref(plain.json);
    free(plain.buffer);
}

static inline size_t test_plain_index(json_t *value, const char *path) {
    return (size_t)json_integer_value(test_json_at(value, path));
}

/* The element of the document's array whose index is at the path. */
static inline json_t *test_plain_item(const TestPlainGltf *plain, const char *array, json_t *value, const char *path) {
    if (!json_is_integer(test_json_at(value, path)))
        fail_msg("%s is no index", path);
    return json_array_get(json_object_get(plain->json, array), test_plain_index(value, path));
}

/* These take the accessor whose index is at the path from `value`. */
static inline size_t test_plain_count(const TestPlainGltf *plain, json_t *value, const char *path) {
    return test_plain_index(test_plain_item(plain, "accessors", value, path), "count");
}

static inline double test_plain_value(const TestPlainGltf *plain, json_t *value, const char *path, size_t element,
                                      size_t component) {
    json_t *accessor = test_plain_item(plain, "accessors", value, path);
    json_t *view = test_plain_item(plain, "bufferViews", accessor, "bufferView");
    const char *shape = json_string_value(json_object_get(accessor, "type"));
    size_t width = *shape == 'S' ? 1 : *shape == 'M' ? 16 : (size_t)(shape[3] - '0');
    BrnScalar type = (BrnScalar)(test_plain_index(accessor, "componentType") - 5120);
    size_t stride =
        json_object_get(view, "byteStride") ? test_plain_index(view, "byteStride") : width * brn_scalar_size(type);
    assert_true(element < test_plain_index(accessor, "count") && component < width);
    size_t offset = test_plain_index(view, "byteOffset") + test_plain_index(accessor, "byteOffset") + element * stride +
                    component * brn_scalar_size(type);
    return brn_scalar_load(type, (const uint8_t *)plain->buffer + offset) /
           (json_is_true(json_object_get(accessor, "normalized")) ? brn_scalar_unit(type) : 1);
}

/* Copies files out of the test's folder. The list ends with NULL. */
static inline void test_export(const char *folder, const char *const *names) {
    for (; *names; names++) {
        char path[PATH_MAX];
        (void)snprintf(path, sizeof path, "%s/%s", folder, *names);
        size_t size = 0;
        char *bytes = test_read_file(test_path(*names), &size);
        FILE *file = fopen(path, "wb");
        assert_non_null(file);
        bool wrote = fwrite(bytes, 1, size, file) == size;
        assert_true(!fclose(file) && wrote);
        free(bytes);
    }
}

#endif
