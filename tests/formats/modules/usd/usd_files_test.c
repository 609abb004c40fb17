/* Crates and packages, the writer, and sweeps over every encoding. */
#include "formats/usd/stages.h"

#include <zip.h>

static const char *const SAMPLES[] = {"composed", "instanced", "library", "moving", "rigged", "studio"};
static const char *const EXTENSIONS[] = {"usda", "usdc", "usdz", "usd"};

/* Copies a sample into the test's folder. */
static const char *sample(const char *stem, const char *extension) {
    char name[64], path[PATH_MAX];
    (void)snprintf(name, sizeof name, "%s.%s", stem, extension);
    (void)snprintf(path, sizeof path, "%s/%s", TEST_FOLDER, name);
    size_t size = 0;
    char *bytes = test_read_file(path, &size);
    const char *copy = test_write_file(name, bytes, size);
    free(bytes);
    return copy;
}

static int add_what_samples_name(void **state) {
    (void)state;
    sample("library", "usda");
    sample("under", "usda");
    test_write_text("model_0.png", TEST_IMAGE);
    return 0;
}

static const char *converted(const char *path, const char *name) {
    BrnScene *scene = test_read(path);
    assert_int_equal(brn_scene_write(scene, test_path(name), NULL, NULL, NULL), BRN_OK);
    brn_scene_destroy(scene);
    return test_path(name);
}

static void openusds_crates_give_the_same_bytes_as_their_text(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof SAMPLES / sizeof *SAMPLES; i++)
        if (!test_files_equal(converted(sample(SAMPLES[i], "usda"), "text.glb"),
                              converted(sample(SAMPLES[i], "usdc"), "crate.glb")))
            fail_msg("%s differs", SAMPLES[i]);
}

static void assert_same_object(const BrnScene *a, const BrnScene *b, uint32_t placement) {
    const BrnMeshData *x = &a->meshes[a->placements[placement].mesh].data,
                      *y = &b->meshes[b->placements[placement].mesh].data;
    assert_true(x->triangle_count == y->triangle_count && brn_mesh_attribute_bits(x) == brn_mesh_attribute_bits(y));
    for (size_t c = 0; c < 3 * (size_t)x->triangle_count; c++) {
        assert_true(brn_d3_distance(test_placed_corner(a, placement, c), test_placed_corner(b, placement, c)) < 1e-12);
        for (int k = 0; k < BRN_ROWS; k++)
            for (size_t i = 0, width = brn_attribute_width(k); x->attributes[k] && i < width; i++)
                if (k != BRN_COLOR ||
                    a->parts[a->meshes[a->placements[placement].mesh].first_part + x->parts[c / 3]].attributes &
                        1U << k)
                    assert_near(y->attributes[k][y->indices[c] * width + i],
                                x->attributes[k][x->indices[c] * width + i]);
    }
}

static void every_encoding_keeps_the_tree_and_its_instances(void **state) {
    (void)state;
    for (size_t i = 0; i < 8; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "again.%s", EXTENSIONS[i % 4]);
        BrnScene *scene = test_read(sample(i < 4 ? "instanced" : "studio", "usda")),
                 *again = test_rewrite(scene, name, NULL);
        assert_true(again->placement_count == scene->placement_count && again->mesh_count == scene->mesh_count);
        for (uint32_t p = 0; p < scene->placement_count; p++)
            assert_same_object(scene, again, p);
        if (i >= 4) {
            test_assert_image(again);
            assert_int_equal(test_notes_with(scene, "holds no animation, cameras or lights"), 1);
        }
        brn_scene_destroy(again);
        brn_scene_destroy(scene);
    }
}

static void any_name_and_any_depth_can_be_written(void **state) {
    (void)state;
    static const char *const names[] = {"1 \"pump\"\n", "r\xc3\xb6r", "r_r", "r_r", "Materials"};
    BrnScene *scene = read_stage(MESH(""));
    json_t *nodes = test_json(scene, "nodes");
    for (json_int_t i = 0; i < 1000; i++) {
        json_array_append_new(nodes,
                              json_pack("{sssis[iii]}", "name", names[i % 5], "mesh", 0, "translation", 1, 0, 0));
        json_object_set_new(json_array_get(nodes, (size_t)i + 1), "children", json_pack("[I]", i + 2));
    }
    assert_int_equal(brn_scene_write(scene, test_path("deep.glb"), NULL, NULL, NULL), BRN_OK);
    brn_scene_destroy(scene);
    for (size_t e = 0; e < 2; e++) {
        scene = test_read(converted(test_path("deep.glb"), e ? "deep.usdc" : "deep.usda"));
        assert_true(scene->placement_count == 1001 && scene->mesh_count == 1);
        test_assert_bounds(scene, (BrnDVec3){0}, (BrnDVec3){1001, 2, 3}, 0);
        for (uint32_t p = 1; p <= 1000; p++) { /* An instance is the parent of its mesh. */
            json_t *instance = json_array_get(test_json(scene, "nodes"), scene->placements[p].node - 1);
            assert_string_equal(json_string_value(json_object_get(instance, "name")), names[(p - 1) % 5]);
        }
        brn_scene_destroy(scene);
    }
}

static void a_package_is_stored_and_aligned(void **state) {
    (void)state;
    size_t size = 0;
    char *zip = test_read_file(converted(sample("studio", "usda"), "aligned.usdz"), &size);
    const char *crate = memmem(zip, size, "PXR-USDC", 8), *image = memmem(zip, size, TEST_IMAGE, strlen(TEST_IMAGE));
    assert_true(crate == zip + 64 && image && (image - zip) % 64 == 0);
    free(zip);
}

/* Names and contents alternate, up to a NULL. */
static const char *write_zip(const char *name, const char *const *entries) {
    zip_t *zip = zip_open(test_path(name), ZIP_CREATE | ZIP_TRUNCATE, NULL);
    assert_non_null(zip);
    for (; *entries; entries += 2) {
        zip_source_t *source = zip_source_buffer(zip, entries[1], strlen(entries[1]), 0);
        assert_true(source && zip_file_add(zip, entries[0], source, 0) >= 0);
    }
    assert_int_equal(zip_close(zip), 0);
    return test_path(name);
}

static void names_are_found_inside_packages(void **state) {
    (void)state;
    static const char *const entries[] = {
        "notes.txt",   "",
        "a/main.usda", "#usda 1.0\n(defaultPrim = 'A') def 'A' (references = @../b/./part.usda@</M>) {}",
        "b/part.usda", HEADER MESH(""),
        "c/part.usda", HEADER "def Cube 'M' {}",
        NULL};
    BrnScene *scene = test_read(write_zip("parts.usdz", entries));
    assert_int_equal(brn_scene_placed_triangles(scene), 1);
    brn_scene_destroy(scene);
    scene =
        read_stage("def 'X' (references = @parts.usdz@) {} def 'Y' (references = @parts.usdz[c/part.usda]@</M>) {}");
    assert_int_equal(brn_scene_placed_triangles(scene), 1 + 12);
    brn_scene_destroy(scene);
    test_refused(write_zip("empty.usdz", (const char *[]){"notes.txt", "", NULL}), "holds no USD file");
}

static const char *with_bytes(const char *path, size_t offset, const void *bytes, size_t count) {
    size_t size = 0;
    char *file = test_read_file(path, &size);
    memcpy(file + offset, bytes, count);
    path = test_write_file("changed.usd", file, size);
    free(file);
    return path;
}

static void false_sizes_are_refused_before_they_take_memory(void **state) {
    (void)state;
    const char *path = sample("rigged", "usdc");
    test_refused(with_bytes(path, 9, "\x63", 1), "a crate of version 0.99");
    char *crate = test_read_file(path, NULL);
    const char *contents = crate + BRN_LOAD(uint64_t, crate + 16) + 8;
    for (size_t section = 0; section < 6; section++) /* Each begins with a count. */
        test_refused_quickly(
            with_bytes(path, BRN_LOAD(uint64_t, contents + 32 * section + 16), &(uint64_t){1ULL << 40}, 8), "byte ");
    free(crate);

    size_t size = 0;
    path = write_zip("bomb.usdz", (const char *[]){"a.usda", HEADER MESH(""), NULL});
    char *zip = test_read_file(path, &size), *central = memmem(zip, size, "PK\1\2", 4);
    assert_non_null(central);
    size_t declared = (size_t)(central - zip) + 24;
    test_refused_quickly(with_bytes(path, declared, &(uint32_t){1U << 30}, 4), "expands past the limit of 256 MiB");
    test_refused_quickly(with_bytes(path, declared, &(uint32_t){20}, 4), "is damaged");
    test_refused_quickly(with_bytes(path, declared - 8, "crc?", 4), "CRC");
    free(zip);
}

static const char *in_encoding(const char *stem, size_t encoding) {
    return encoding < 2 ? sample(stem, EXTENSIONS[encoding]) : converted(sample(stem, "usda"), "packed.usdz");
}

static void every_truncation_is_refused_and_changes_are_survived(void **state) {
    (void)state;
    for (size_t encoding = 0; encoding < 3; encoding++) {
        size_t size = 0, accepted = 0;
        char *bytes = test_read_file(in_encoding("rigged", encoding), &size);
        for (size_t cut = 0; cut < size; cut += encoding == 2 ? 7 : 1) {
            BrnScene *scene = NULL;
            BrnError err;
            if (brn_scene_read(test_write_file("cut.usd", bytes, cut), NULL, &scene, &err) != BRN_OK)
                assert_true(err.status != BRN_NO_MEMORY && strstr(err.message, "cut.usd"));
            accepted += scene != NULL;
            brn_scene_destroy(scene);
        }
        assert_true(accepted <= (encoding ? 0 : 4)); /* Text may end after any root prim. */
        assert_true(test_damaged_copies(test_write_file("cut.usd", bytes, size), "cut.usd", 300) > 60);
        free(bytes);
    }
}

static void running_out_of_memory_leaves_nothing_behind(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof SAMPLES / sizeof *SAMPLES; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "out%zu.%s", i, EXTENSIONS[i % 3]);
        const char *path = in_encoding(SAMPLES[i], (size_t[]){0, 1, 2, 1, 0, 1}[i]);
        assert_true(test_failing_allocations(path, test_path(name)) > 50);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(openusds_crates_give_the_same_bytes_as_their_text),
        cmocka_unit_test(every_encoding_keeps_the_tree_and_its_instances),
        cmocka_unit_test(any_name_and_any_depth_can_be_written),
        cmocka_unit_test(a_package_is_stored_and_aligned),
        cmocka_unit_test(names_are_found_inside_packages),
        cmocka_unit_test(false_sizes_are_refused_before_they_take_memory),
        cmocka_unit_test(every_truncation_is_refused_and_changes_are_survived),
        cmocka_unit_test(running_out_of_memory_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, add_what_samples_name, NULL);
}
