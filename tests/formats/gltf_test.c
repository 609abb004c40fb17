#include "formats/gltf_sample.h"

#include <sys/stat.h>
#include <unistd.h>

static void assert_is_sample(const BrnScene *scene) {
    assert_true(scene->mesh_count == 3 && scene->part_count == 4 && scene->placement_count == 3);
    const BrnMeshData *joined = &scene->meshes[0].data;
    assert_int_equal(joined->triangle_count, 6);
    assert_memory_equal(joined->parts, ((uint32_t[]){0, 0, 1, 1, 2, 2}), 6 * sizeof(uint32_t));
    assert_true(test_area(*joined) == 3 && test_area(scene->meshes[1].data) == 2);
    for (size_t c = 0; c < 18; c++) /* The fan alone is wound the other way. */
        assert_true(test_corner(scene, BRN_NORMAL, c)[2] == (c < 12 ? 1 : -1));
    assert_true(test_corner(scene, BRN_COLOR, 1)[1] == 0.2F && test_corner(scene, BRN_COLOR, 6)[1] == 1);
    assert_int_equal(scene->parts[0].attributes, 1 << BRN_NORMAL | 1 << BRN_COLOR | 1 << BRN_ROWS);
    assert_int_equal(scene->parts[1].attributes, 1 << BRN_NORMAL | 1 << BRN_ROWS);
    const BrnColumn *heat = scene->meshes[0].carried.columns; /* It repeats the positions. */
    assert_true(!strcmp(heat->name, "_HEAT") && heat->in_part[0] && !heat->in_part[1]);
    for (size_t c = 0; c < 6; c++)
        assert_memory_equal(heat->values + 3 * (size_t)test_corner(scene, BRN_ROWS, c)[1],
                            joined->positions + 3 * joined->indices[c], 3 * sizeof(float));
    assert_true(scene->parts[0].material == 0 && scene->parts[1].material == BRN_SCENE_NONE);
    assert_non_null(json_object_get(json_object_get(scene->parts[0].json, "extras"), "part"));

    assert_true(test_placed_corner(scene, 0, 1).x == 8 && test_placed_corner(scene, 2, 0).z == 7);
    assert_true(scene->placements[0].animated && !scene->placements[1].animated);
    assert_string_equal(brn_scene_object_name(scene, 0), "child");
    assert_string_equal(brn_scene_object_name(scene, 2), "sparse");

    assert_int_equal(scene->meshes[2].data.triangle_count, 0);
    assert_int_equal(test_notes_with(scene, "pass through"), 2);
    assert_non_null(test_json(scene, "nodes/0/extensions/VENDOR_tag"));
    assert_non_null(test_json(scene, "nodes/0/extras/id"));
    assert_non_null(test_json(scene, "asset/copyright"));
    test_assert_image(scene);
}

static void every_kind_of_accessor_and_primitive_is_read(void **state) {
    (void)state;
    BrnScene *scene = test_read(test_gltf_with("{", "\xef\xbb\xbf{"));
    assert_is_sample(scene);
    assert_int_equal(test_notes_with(scene, "VENDOR_edges"), 1);
    assert_null(scene->parts[1].json);
    brn_scene_destroy(scene);
}

static const uint8_t *accessor_bytes(const BrnScene *scene, const char *user, const char *member) {
    char path[64];
    (void)snprintf(path, sizeof path, "accessors/%d/%s", (int)json_integer_value(test_json(scene, user)), member);
    return scene->views[json_integer_value(test_json(scene, path))].data;
}

static void both_containers_keep_everything(void **state) {
    (void)state;
    BrnScene *scene = test_read(test_gltf_with("", ""));
    const char *names[] = {"copy.glb", "c\xc3\xb6py #1.gltf"};
    for (int i = 0; i < 2; i++) {
        BrnScene *copy = test_rewrite(scene, names[i], NULL);
        assert_is_sample(copy);
        assert_memory_equal(accessor_bytes(copy, "animations/0/samplers/0/input", "bufferView"), SAMPLE_BUFFER.times,
                            8);
        assert_memory_equal(
            accessor_bytes(copy, "meshes/2/primitives/0/targets/0/POSITION", "sparse/values/bufferView"),
            SAMPLE_BUFFER.sparse_value, 12);
        assert_memory_equal(accessor_bytes(copy, "meshes/0/primitives/0/attributes/POSITION", "bufferView") + 36,
                            SAMPLE_BUFFER.square[3].position, 12);
        brn_scene_destroy(copy);
    }
    brn_scene_destroy(scene);
}

static BrnStatus write_payload(void *context, BrnOutput *output, BrnError *err) {
    (void)err;
    brn_output_print(output, "%s", (const char *)context);
    return BRN_OK;
}

static void a_package_keeps_its_numbering_and_starts_with_its_payload(void **state) {
    (void)state;
    BrnScene *scene = test_read(test_gltf_with("", ""));
    BrnMeshData previews[3] = {scene->meshes[0].data};
    previews[0].triangle_count = 1;
    BrnPackageExtension package = {json_pack("{si}", "version", 1), 5, write_payload, "pages", NULL};
    BrnWriteOptions options = {.geometry.meshes = previews, .package = &package};
    BrnScene *copy = test_rewrite(scene, "package.gltf", &options);
    assert_true(copy->mesh_count == 3 && copy->part_count == 4 && copy->placement_count == 3);
    assert_true(test_area(copy->meshes[0].data) == 0.5 && test_area(copy->meshes[1].data) == 0);
    assert_int_equal(json_integer_value(json_object_get(copy->package, "version")), 1);
    assert_true(copy->payload.size == 5 && !memcmp(copy->payload.data, "pages", 5));
    char *buffer = test_read_file(test_path("package.bin"), NULL);
    assert_memory_equal(buffer, "pages", 5);
    free(buffer);

    BrnScene *plain = test_rewrite(copy, "plain.glb", NULL);
    assert_null(plain->package);
    package.payload_bytes = 6;
    size_t entries = test_folder_entries();
    assert_int_equal(brn_scene_write(scene, test_path("short.gltf"), &options, NULL, NULL), BRN_BAD_ARGUMENT);
    assert_int_equal(test_folder_entries(), entries);
    json_decref(package.json);
    brn_scene_destroy(plain);
    brn_scene_destroy(copy);
    brn_scene_destroy(scene);
}

static void each_instance_can_have_its_own_cut(void **state) {
    (void)state;
    BrnScene *scene = test_read(test_gltf_with("", ""));
    BrnMeshData placed[3] = {{0}, scene->meshes[1].data, scene->meshes[1].data};
    placed[2].triangle_count = 1;
    BrnScene *copy = test_rewrite(scene, "cut.glb", &(BrnWriteOptions){.geometry.placed = placed});
    assert_true(copy->placement_count == 2 && brn_scene_placed_triangles(copy) == 3);
    assert_true(test_placed_corner(copy, 0, 0).z == 5 && test_placed_corner(copy, 1, 0).z == 7);
    assert_int_equal(copy->meshes[copy->placements[1].mesh].data.vertex_count, 3);
    brn_scene_destroy(copy);
    brn_scene_destroy(scene);
}

static void no_input_is_overwritten(void **state) {
    (void)state;
    BrnScene *scene = test_read(test_gltf_with("", ""));
    assert_int_equal(brn_scene_write(scene, test_path("sample.gltf"), NULL, NULL, NULL), BRN_BAD_ARGUMENT);
    assert_int_equal(brn_scene_write(scene, test_path("my d\xc3\xa4ta.gltf"), NULL, NULL, NULL), BRN_BAD_ARGUMENT);
    assert_false(test_file_exists(test_path("my d\xc3\xa4ta.gltf")));
    brn_scene_destroy(scene);
}

static void damage_is_named_by_its_json_path(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"'count':4", "'count':5", "accessors[0] reaches past"},
        {"'count':4", "'count':4000000000000", "accessors[0].count"},
        {"'count':4", "'count':3", "primitives[0].indices names vertex 3"},
        {"'normalized':true,'count':4", "'count':3", "COLOR_0 does not have as many"},
        {"'byteStride':16", "'byteStride':8", "bufferViews[0].byteStride"},
        {"'byteLength':48", "'byteLength':49", "bufferViews[3] reaches past"},
        {"'byteLength':156", "'byteLength':157", "buffers[0] has 156 of"},
        {"{'bufferView':3,'componentType'", "{'bufferView':1,'componentType'", "accessors[4].sparse.indices"},
        {"'byteOffset':40", "'byteOffset':44", "accessors[6] reaches past"},
        {"'material':0", "'material':1", "primitives[0].material is 1"},
        {"'name':'child'", "'children':[0]", "is its own ancestor"},
        {"{'mesh':2}", "{'children':[1]}", "nodes[3].children"},
        {"[0,2,3]", "[0,1]", "reaches node 1 twice"},
        {"[-2,1,1]", "[1e300,1,1]", "nodes[1] has a transform"},
        {"[10,0,0]", "[10,0]", "nodes[0].translation"},
        {"iVBOR", "iV*OR", "images[0].uri"},
        {"'2.0'", "'1.0'", "asset.version"},
        {"'scene':0,", "'scene':0,,", "JSON line 1"},
        {"156}]}", "156}", "the text ends too soon"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        test_refused(test_gltf_with(cases[i][0], cases[i][1]), cases[i][2]);

    const char *path = test_gltf_with("", "");
    uint8_t buffer[sizeof SAMPLE_BUFFER];
    memcpy(buffer, &SAMPLE_BUFFER, sizeof buffer);
    memcpy(buffer + 16, &(float){NAN}, sizeof(float));
    test_write_file("my d\xc3\xa4ta.bin", buffer, sizeof buffer);
    test_refused(path, "POSITION is NaN or infinite at vertex 1");
}

static void a_model_reads_nothing_outside_its_folder(void **state) {
    (void)state;
    const char *outside = test_write_file("outside.bin", &SAMPLE_BUFFER, sizeof SAMPLE_BUFFER);
    const char *path = test_path("inner/sample.gltf");
    assert_int_equal(mkdir(test_path("inner"), 0700), 0);
    assert_int_equal(symlink(outside, test_path("inner/link.bin")), 0);
    const char *names[] = {"../outside.bin", "%2E%2E%2Foutside.bin", outside, "link.bin"};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(rename(test_gltf_with("my%20d%C3%A4ta.bin", names[i]), path), 0);
        test_refused(path, "is not in the model's folder");
        BrnScene *scene = NULL;
        assert_int_equal(brn_scene_read(path, &(BrnReadOptions){.root = test_folder()}, &scene, NULL), BRN_OK);
        brn_scene_destroy(scene);
    }
}

static void a_lost_texture_is_a_note_and_leaves_its_material(void **state) {
    (void)state;
    BrnScene *scene = test_read(test_gltf_with("data:image/png;base64,iVBORw0KGgpwaXhlbHM=", "bumps.png"));
    assert_int_equal(test_notes_with(scene, "bumps.png"), 1);
    assert_null(test_json(scene, "materials/0/normalTexture"));
    brn_scene_destroy(scene);
}

static void a_chain_of_many_nodes_needs_no_deep_stack(void **state) {
    (void)state;
    enum { DEPTH = 50000 };
    BrnScene *scene = test_read(test_write_text("one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    for (int n = 0; n < DEPTH; n++)
        json_array_append_new(test_json(scene, "nodes"),
                              json_pack("{s[i]s[iii]}", "children", n, "translation", 1, 0, 0));
    json_array_set_new(test_json(scene, "scenes/0/nodes"), 0, json_integer(DEPTH));
    BrnScene *copy = test_rewrite(scene, "deep.glb", NULL);
    assert_true(test_placed_corner(copy, 0, 0).x == DEPTH);
    brn_scene_destroy(copy);
    brn_scene_destroy(scene);
}

static void many_meshes_share_views_and_writing_leaves_the_scene_as_it_was(void **state) {
    (void)state;
    enum { MESHES = 50 };
    BrnScene *scene = test_read(test_gltf_with("", ""));
    json_t *before = json_deep_copy(scene->document);
    BrnMeshData placed[3] = {scene->meshes[0].data}; /* The other nodes lose their meshes. */
    brn_scene_destroy(test_rewrite(scene, "one.glb", &(BrnWriteOptions){.geometry.placed = placed}));
    assert_true(json_equal(before, scene->document));
    json_decref(before);
    brn_scene_destroy(scene);

    FILE *file = fopen(test_path("many.obj"), "w");
    assert_non_null(file);
    for (int i = 0; i < MESHES; i++) /* Three indices are six bytes, so each mesh's are padded. */
        (void)fprintf(file, "o part%d\nv 0 0 0\nv %d 0 0\nv 0 1 0\nf -3 -2 -1\n", i, i + 1);
    assert_int_equal(fclose(file), 0);
    scene = test_read(test_path("many.obj"));
    before = json_deep_copy(scene->document);
    BrnMeshData meshes[MESHES] = {0}; /* Without the first, each node's mesh has another number. */
    for (int i = 1; i < MESHES; i++)
        meshes[i] = scene->meshes[i].data;
    BrnScene *copy = test_rewrite(scene, "many.glb", &(BrnWriteOptions){.geometry.meshes = meshes});
    assert_true(json_equal(before, scene->document));
    assert_true(copy->view_count == 2 && copy->placement_count == MESHES - 1);
    for (uint32_t i = 0; i < MESHES - 1; i++)
        assert_true(test_placed_corner(copy, i, 1).x == i + 2 && test_placed_corner(copy, i, 2).y == 1);
    json_decref(before);
    brn_scene_destroy(copy);
    brn_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_accessor_and_primitive_is_read),
        cmocka_unit_test(both_containers_keep_everything),
        cmocka_unit_test(a_package_keeps_its_numbering_and_starts_with_its_payload),
        cmocka_unit_test(each_instance_can_have_its_own_cut),
        cmocka_unit_test(no_input_is_overwritten),
        cmocka_unit_test(damage_is_named_by_its_json_path),
        cmocka_unit_test(a_model_reads_nothing_outside_its_folder),
        cmocka_unit_test(a_lost_texture_is_a_note_and_leaves_its_material),
        cmocka_unit_test(a_chain_of_many_nodes_needs_no_deep_stack),
        cmocka_unit_test(many_meshes_share_views_and_writing_leaves_the_scene_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
