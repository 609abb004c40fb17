/* What the tests of the formats share. */
#ifndef BRN_TEST_FORMATS_MODELS_H
#define BRN_TEST_FORMATS_MODELS_H

#include "formats/formats.h"
#include "support/folder.h"
#include "support/measure.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

/* Enough of a PNG to be known as one. */
#define TEST_IMAGE "\x89PNG\r\n\x1a\npixels"

/* Formats the text, with ' standing for ". */
__attribute__((format(printf, 2, 3))) static inline const char *test_write_json(const char *name, const char *format,
                                                                                ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    assert_true(length >= 0);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    const char *path = test_write_text(name, text);
    free(text);
    return path;
}

/* A copy of a text file in the test's folder, with the first `from` replaced by `to`. */
static inline const char *test_copy_with(const char *path, const char *name, const char *from, const char *to) {
    char *text = test_read_file(path, NULL), *changed = NULL;
    const char *at = strstr(text, from);
    assert_non_null(at);
    assert_true(asprintf(&changed, "%.*s%s%s", (int)(at - text), text, to, at + strlen(from)) >= 0);
    const char *copy = test_write_text(name, changed);
    free(changed);
    free(text);
    return copy;
}

static inline BrnScene *test_read(const char *path) {
    BrnScene *scene = NULL;
    BrnError err;
    if (brn_scene_read(path, NULL, &scene, &err) != BRN_OK)
        fail_msg("%s", err.message);
    return scene;
}

/* Writes the scene, and reads what was written. */
static inline BrnScene *test_rewrite(BrnScene *scene, const char *name, const BrnWriteOptions *options) {
    BrnError err;
    if (brn_scene_write(scene, test_path(name), options, NULL, &err) != BRN_OK)
        fail_msg("%s", err.message);
    return test_read(test_path(name));
}

static inline void test_refused(const char *path, const char *expected) {
    BrnScene *scene = NULL;
    BrnError err = {0};
    assert_true(brn_scene_read(path, NULL, &scene, &err) != BRN_OK);
    assert_null(scene);
    if (!strstr(err.message, path) || !strstr(err.message, expected))
        fail_msg("expected \"%s\" in: %s", expected, err.message);
}

/* Of this process and of the modules that it has run. */
static inline double test_processor_seconds(void) {
    double seconds = 0;
    for (int children = 0; children < 2; children++) {
        struct rusage usage;
        assert_int_equal(getrusage(children ? RUSAGE_CHILDREN : RUSAGE_SELF, &usage), 0);
        seconds += (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                   (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    }
    return seconds;
}

static inline void test_refused_quickly(const char *path, const char *expected) {
    double start = test_processor_seconds();
    test_refused(path, expected);
    assert_true(test_processor_seconds() - start < 1);
}

/* Each of `cases` copies has one byte changed, or is cut short. Returns how many were refused, each with a message. */
static inline size_t test_damaged_copies(const char *model, const char *damaged_name, size_t cases) {
    size_t size = 0, refused = 0;
    char *bytes = test_read_file(test_path(damaged_name), &size);
    for (size_t i = 0; i < cases; i++) {
        size_t at = i * size / cases;
        char kept = bytes[at];
        bytes[at] = (char)(kept ^ (1 << i % 7));
        test_write_file(damaged_name, bytes, i % 5 == 4 ? at : size);
        bytes[at] = kept;
        BrnScene *scene = NULL;
        BrnError err = {0};
        if (brn_scene_read(model, NULL, &scene, &err) != BRN_OK) {
            assert_non_null(strstr(err.message, model));
            refused++;
        }
        brn_scene_destroy(scene);
    }
    test_write_file(damaged_name, bytes, size);
    free(bytes);
    return refused;
}

/* Reads and writes a model with each allocation failing in turn, which must leave no file. Returns how many there were.
 */
static inline long test_failing_allocations(const char *model, const char *out) {
    size_t entries = test_folder_entries();
    long countdown = 0;
    for (BrnStatus status = BRN_NO_MEMORY; status != BRN_OK; countdown++) {
        BrnScene *scene = NULL;
        brn_job_fail_allocation(countdown);
        status = brn_scene_read(model, NULL, &scene, NULL);
        status = status == BRN_OK ? brn_scene_write(scene, out, NULL, NULL, NULL) : status;
        brn_job_fail_allocation(-1);
        assert_true(status == BRN_OK || (status == BRN_NO_MEMORY && test_folder_entries() == entries));
        brn_scene_destroy(scene);
    }
    return countdown;
}

static inline size_t test_notes_with(const BrnScene *scene, const char *text) {
    size_t count = 0;
    for (size_t i = 0; brn_scene_note_at(scene, i); i++)
        count += strstr(brn_scene_note_at(scene, i), text) != NULL;
    return count;
}

/* The first mesh's attribute at a corner. */
static inline const float *test_corner(const BrnScene *scene, int attribute, size_t corner) {
    const BrnMeshData *mesh = &scene->meshes[0].data;
    assert_non_null(mesh->attributes[attribute]);
    return mesh->attributes[attribute] + (size_t)mesh->indices[corner] * brn_attribute_width(attribute);
}

/* Where a corner of a placement lies in the source's coordinates. */
static inline BrnDVec3 test_placed_corner(const BrnScene *scene, uint32_t placement, size_t corner) {
    const BrnMeshData *mesh = &scene->meshes[scene->placements[placement].mesh].data;
    return brn_matrix_point(&scene->placements[placement].matrix,
                            brn_d3_load(mesh->positions + 3 * (size_t)mesh->indices[corner]));
}

/* The value at a path such as "materials/0/name", or NULL. */
static inline json_t *test_json_at(json_t *value, const char *path) {
    for (size_t length = 0; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        char key[64];
        (void)snprintf(key, sizeof key, "%.*s", (int)length, path);
        value = json_is_array(value) ? json_array_get(value, strtoul(key, NULL, 10)) : json_object_get(value, key);
    }
    return value;
}

static inline json_t *test_json(const BrnScene *scene, const char *path) { return test_json_at(scene->document, path); }

static inline double test_number(const BrnScene *scene, const char *path) {
    if (!json_is_number(test_json(scene, path)))
        fail_msg("%s is no number", path);
    return json_number_value(test_json(scene, path));
}

/* The bytes of the view whose index is at the path. */
static inline BrnBytes test_view(const BrnScene *scene, const char *path) {
    return scene->views[(size_t)test_number(scene, path)];
}

static inline void test_assert_bounds(const BrnScene *scene, BrnDVec3 low, BrnDVec3 high, double tolerance) {
    BrnDVec3 a, b;
    assert_true(brn_scene_bounds(scene, &a, &b));
    if (brn_d3_distance(a, low) > tolerance || brn_d3_distance(b, high) > tolerance)
        fail_msg("the bounds are %g %g %g to %g %g %g", a.x, a.y, a.z, b.x, b.y, b.z);
}

static inline void test_assert_image(const BrnScene *scene) {
    BrnBytes image = scene->views[json_integer_value(test_json(scene, "images/0/bufferView"))];
    assert_int_equal(image.size, strlen(TEST_IMAGE));
    assert_memory_equal(image.data, TEST_IMAGE, image.size);
}

#endif
