/* The tree, properties, objects and faces, from a model through a package to a stream. */
#include "samples.h"

#include "base/vector.h"

/* Out of the document's order, with instances, an empty branch, a node outside the scene and a class without objects.
 */
static const char NODES[] =
    "{'name':'Site','children':[4,3,1,7],'extras':{'id':7,'owner':{'name':'\xc3\x85'}}},"
    "{'name':'Row','mesh':0,'children':[2],'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}},"
    "{'mesh':0,'translation':[10,20,30],'scale':[3,3,3],'extras':[1,2]},"
    "{'name':'Lights','children':[5],'extras':{'on':true}},"
    "{'name':'Door 1','mesh':0,'extras':{'class':'Door','id':'d1'}},"
    "{'name':'Lamp'},{'name':'Unused','mesh':0},"
    "{'children':[8]},{'name':'Door 2','extras':{'class':'Door','id':'d2','fire':30}}";
static const char TREE[] = "Site// 0+5 |id|7 owner|name|\xc3\x85\n"
                           " Door 1/Door/d1 0+1\n"
                           " Row// 1+4\n"
                           "  Triangle// 4+1 |extras|1, 2\n"
                           " // 5+0\n"
                           "  Door 2/Door/d2 5+0 |fire|30\n";

static void the_tree_has_the_nodes_that_matter_depth_first(void **state) {
    (void)state;
    const char *path = build_to_file(sample_file("tree.gltf", NODES, "{}"), "tree.glb", 0);
    BrnStream *stream = stream_file(path);
    assert_int_equal(brn_stream_node_of(stream, 0), BRN_NO_OBJECT);
    assert_tree(stream, TREE);
    static const uint32_t owners[] = {1, 2, 2, 2, 3, BRN_NO_OBJECT};
    static const uint32_t parents[] = {BRN_NO_OBJECT, 0, 0, 2, 0, 4}, ends[] = {6, 2, 4, 4, 6, 6};
    for (uint32_t i = 0; i < 6; i++) {
        assert_int_equal(brn_stream_node_of(stream, i), owners[i]);
        assert_int_equal(brn_stream_node(stream, i).parent, parents[i]);
        assert_int_equal(brn_stream_node(stream, i).end, ends[i]);
    }
    assert_string_equal(brn_stream_node(stream, 6).name, "");
    BrnContents contents = brn_stream_contents(stream);
    assert_true(contents.source_triangles == 1 && contents.placed_triangles == 5 && contents.in_metres);
    assert_true(!contents.has_cad && !contents.bare && !contents.problem);
    brn_stream_close(stream);

    stream = stream_file(build_to_file(path, "again.glb", 0));
    assert_tree(stream, TREE);
    brn_stream_close(stream);
}

static void each_file_of_a_federation_is_one_run_of_objects(void **state) {
    (void)state;
    const char *paths[] = {sample_file("first.gltf", "{'children':[2,1]},{'mesh':0},{'name':'B','mesh':0}", "{}"),
                           sample_file("second.gltf", NODES, "{}")};
    BrnModel *model = NULL;
    assert_int_equal(brn_model_open_files(paths, 2, NULL, &model, NULL), BRN_OK);
    BrnPackage *package = build_in_memory(model);
    BrnStream *stream = stream_package(package);
    assert_tree(stream, "first.gltf// 0+2\n // 0+2\n  B// 0+1\n  Triangle// 1+1\n"
                        "second.gltf// 2+5\n Site// 2+5 |id|7 owner|name|\xc3\x85\n  Door 1/Door/d1 2+1\n  Row// 3+4\n"
                        "   Triangle// 6+1 |extras|1, 2\n  // 7+0\n   Door 2/Door/d2 7+0 |fire|30\n");
    for (uint32_t i = 0; i < 7; i++)
        assert_string_equal(brn_stream_node(stream, brn_stream_node_of(stream, i)).name,
                            brn_package_object_name(package, i));
    assert_int_equal(package->reader.directory.images[4].offset, package->reader.directory.images[1].offset);
    brn_stream_close(stream);
    brn_package_close(package);
}

static void a_deep_tree_is_small_and_fetched_only_when_asked(void **state) {
    (void)state;
    enum { COUNT = 20000 };
    static char nodes[COUNT * 80];
    int length = 0;
    for (int i = 0; i < COUNT; i++)
        length += snprintf(nodes + length, sizeof nodes - (size_t)length,
                           "{'name':'A link of the long chain, number %d','children':[%d]},", i, i + 1);
    (void)snprintf(nodes + length, sizeof nodes - (size_t)length, "{'mesh':0}");
    BrnPackage *package = build_in_memory(open_model(sample_file("deep.gltf", nodes, "{}")));
    uint32_t bytes = package->reader.directory.tree->nodes.bytes, count = 0;
    assert_true(bytes < 8 * COUNT);
    BrnStream *stream = stream_package(package);
    BrnStreamFrame before = {0};
    while (!before.settled)
        before = update(stream);
    AWAIT(stream, brn_stream_tree(stream, &count));
    BrnStreamFrame after = update(stream);
    assert_true(after.requests == before.requests + 1 && after.fetched_bytes == before.fetched_bytes + bytes);
    assert_int_equal(count, COUNT + 1);
    assert_string_equal(brn_stream_node(stream, 12345).name, "A link of the long chain, number 12345");
    assert_int_equal(brn_stream_node(stream, brn_stream_node_of(stream, 0)).depth, COUNT);
    brn_stream_close(stream);
    brn_package_close(package);
}

/* The triangle as a plane of CAD, in a mesh that also has a cylinder and a sphere. */
static BrnPackage *cad_package(void) {
    static const BrnCadFace faces[] = {{BRN_FACE_PLANE, 11, {1, 0, 0}, {0.6F, 0.8F, 0}, 0},
                                       {BRN_FACE_CYLINDER, 12, {1, 0, 0}, {0, 1, 0}, 0.5F},
                                       {BRN_FACE_SPHERE, 13, {1, 0, 0}, {0}, 2}};
    static const float rows[6] = {0};
    BrnModel *model = open_model(sample_file("cad.gltf",
                                             "{'children':[1,2,3],'extras':{'shown':1}},"
                                             "{'mesh':0,'extras':{'hidden':1},'translation':[10,20,30],"
                                             "'scale':[3,3,3],'rotation':[0,0,0.70710678,0.70710678]},"
                                             "{'mesh':0,'scale':[2,1,2]},{'mesh':0,'scale':[2,1,1]}",
                                             "{}"));
    BrnScene *scene = model->scene;
    scene->meshes[0].cad = (BrnCadMesh){faces, 3, .edge_ends = (const uint32_t *)rows, rows, 0.001};
    scene->meshes[0].data.attributes[BRN_ROWS] = rows;
    scene->parts[0].attributes |= 1U << BRN_ROWS;
    json_object_set_new(test_json(scene, "nodes/1"), BRN_SCENE_PROPERTIES, json_string("{\"Set\":{\"Width\":2}}"));
    return build_in_memory(model);
}

static void assert_face(BrnStream *stream, uint32_t object, uint32_t face, BrnCadFace expected) {
    BrnCadFace got;
    AWAIT(stream, brn_stream_face(stream, object, face, &got));
    assert_true(got.kind == expected.kind && got.entity == expected.entity);
    assert_true(brn_v3_distance(brn_v3_load(got.origin), brn_v3_load(expected.origin)) < 1e-5F);
    assert_true(brn_v3_distance(brn_v3_load(got.axis), brn_v3_load(expected.axis)) < 1e-5F);
    assert_true(fabsf(got.radius - expected.radius) < 1e-5F);
}

static void objects_and_faces_are_placed(void **state) {
    (void)state;
    BrnPackage *package = cad_package();
    BrnStream *stream = stream_package(package);
    assert_tree(stream, "// 0+3 |shown|1\n Triangle// 0+1 Set|Width|2\n Triangle// 1+1\n Triangle// 2+1\n");
    assert_true(brn_stream_contents(stream).has_cad);

    BrnObjectInfo info;
    AWAIT(stream, brn_stream_object(stream, 0, &info));
    static const BrnDVec3 corners[] = {{10, 20, 30}, {10, 26, 30}, {4, 20, 30}};
    for (int i = 0; i < 3; i++)
        assert_true(brn_d3_distance(corners[i], info.center) <= info.radius);
    assert_true(info.radius < 5.5 && info.triangles == 1 && info.finest_error == 0);
    assert_true(fabs(info.cad_tolerance - 0.003) < 1e-5);
    assert_true(brn_stream_object(stream, 3, &info) && info.radius == 0);

    assert_face(stream, 0, 0, (BrnCadFace){BRN_FACE_PLANE, 11, {10, 23, 30}, {-0.8F, 0.6F, 0}, 0});
    assert_face(stream, 0, 1, (BrnCadFace){BRN_FACE_CYLINDER, 12, {10, 23, 30}, {-1, 0, 0}, 1.5F});
    assert_face(stream, 0, 2, (BrnCadFace){BRN_FACE_SPHERE, 13, {10, 23, 30}, {0}, 6});
    assert_face(stream, 1, 0, (BrnCadFace){BRN_FACE_PLANE, 11, {2, 0, 0}, {3 / sqrtf(73), 8 / sqrtf(73), 0}, 0});
    assert_face(stream, 1, 1, (BrnCadFace){BRN_FACE_CYLINDER, 12, {2, 0, 0}, {0, 1, 0}, 1});
    assert_face(stream, 1, 2, (BrnCadFace){BRN_FACE_OTHER, .entity = 13});
    assert_face(stream, 2, 1, (BrnCadFace){BRN_FACE_OTHER, .entity = 12});
    assert_face(stream, 0, 3, (BrnCadFace){0});
    assert_face(stream, UINT32_MAX, 0, (BrnCadFace){0});
    brn_stream_close(stream);
    brn_package_close(package);
}

static const char *released(const char *name) {
    static char path[4096];
    (void)snprintf(path, sizeof path, "%.*s/../../package/released/%s", (int)(strrchr(__FILE__, '/') - __FILE__),
                   __FILE__, name);
    return path;
}

static bool is_bare(const char *path) {
    BrnPackage *package = NULL;
    BrnPackageInfo info;
    assert_int_equal(brn_package_open(path, NULL, &package, NULL), BRN_OK);
    assert_int_equal(brn_package_info(package, &info, NULL), BRN_OK);
    assert_int_equal(brn_package_save(package, test_path("copy.glb"), NULL), BRN_OK);
    assert_int_equal(brn_audit_file(test_path("copy.glb"), NULL, NULL, NULL), BRN_OK);
    brn_package_close(package);
    return info.bare;
}

static void a_bare_package_is_a_grey_list_until_it_is_built_again(void **state) {
    (void)state;
    assert_true(is_bare(released("painted.glb")));
    BrnStream *stream = stream_file(released("painted.glb"));
    assert_tree(stream, "Object 0// 0+1\nObject 1// 1+1\n");
    assert_int_equal(brn_stream_node_of(stream, 1), 1);
    BrnMaterial material;
    assert_true(brn_stream_material(stream, 0, &material) && material.color[0] == 0.5F);
    assert_true(brn_stream_contents(stream).bare && brn_stream_contents(stream).image_count == 0);
    brn_stream_close(stream);

    const char *rebuilt = build_to_file(released("painted.glb"), "painted.glb", 0);
    assert_false(is_bare(rebuilt));
    stream = stream_file(rebuilt);
    assert_tree(stream, "Pair// 0+2\n Other// 1+1\n");
    assert_true(brn_stream_material(stream, 0, &material) && material.color[0] == 0.25F);
    assert_int_equal(material.maps[BRN_MAP_COLOR].image, 0);
    brn_stream_close(stream);

    assert_true(is_bare(released("wall.glb")));
    stream = stream_file(released("wall.glb"));
    assert_tree(stream, "Object 0// 0+1 Pset_WallCommon|FireRating|REI 60\n");
    brn_stream_close(stream);
}

/* As a faulty compiler would have written it: with every digest right. */
static void seal(BrnPackage *package) {
    BrnRoot *root = &package->reader.root;
    const BrnDirectory *directory = &package->reader.directory;
    uint8_t *payload = package->owned_payload;
    BrnBlob *blobs[] = {&directory->tree->nodes, &directory->extras[0], &directory->images[1]};
    for (size_t i = 0; i < 3; i++)
        blobs[i]->digest = brn_digest(payload + blobs[i]->offset, blobs[i]->bytes, 0);
    root->contents_identity = brn_contents_identity(root, directory);
    root->digest = brn_digest(root, offsetof(BrnRoot, digest), 0);
    memcpy(payload, root, sizeof *root);
    for (BrnTableKind kind = BRN_TABLE_MATERIALS; kind < BRN_TABLE_KINDS; kind++) {
        BrnSlice slice = brn_table_slice(&root->tables[kind], 0);
        if (slice.record_count)
            brn_slice_encode(root, kind, slice, brn_directory_table(directory, kind), payload + slice.offset);
    }
}

static void assert_fault(BrnPackage *package, const char *words) {
    BrnError err = {0};
    if (brn_audit(package, NULL, NULL, &err) != BRN_CORRUPT || !strstr(err.message, words))
        fail_msg("\"%s\" is not in: %s", words, err.message);
}

/* The package's payload, with the first byte of `text` changed. */
static BrnPackage *package_with(const char *text, char byte) {
    BrnPackage *package = build_in_memory(open_model(sample_file("faulty.gltf", NODES, "{}")));
    char *at = memmem(package->owned_payload, package->payload.size, text, strlen(text));
    assert_non_null(at);
    *at = byte;
    seal(package);
    return package;
}

static void the_audit_finds_contents_that_differ_from_the_document(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"Row", "tree's node 2"}, {"owner", "extras for node 0"}, {"VP8", "image 1"}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        BrnPackage *package = package_with(faults[i][0], 'X');
        assert_fault(package, faults[i][1]);
        brn_package_close(package);
    }
    BrnPackage *package = package_with("Row", 'R');
    package->reader.directory.materials[0].material.roughness = 0;
    assert_fault(package, "contents do not match");
    seal(package);
    assert_fault(package, "material 0");
    json_array_clear(test_json(package->model->scene, "materials"));
    assert_fault(package, "material table has 1 records in place of 0");
    brn_package_close(package);
}

static void a_faulty_tree_or_row_costs_only_itself(void **state) {
    (void)state;
    BrnPackage *package = package_with("Row", '\xff');
    BrnStream *stream = stream_package(package);
    assert_tree(stream, "Object 0// 0+1\nObject 1// 1+1\nObject 2// 2+1\nObject 3// 3+1\nObject 4// 4+1\n");
    assert_non_null(strstr(brn_stream_contents(stream).problem, "its tree is not as the format has it"));
    brn_stream_close(stream);
    brn_package_close(package);

    package = package_with("owner", '"');
    stream = stream_package(package);
    const BrnProperty *rows = NULL;
    uint32_t count = 0;
    AWAIT(stream, brn_stream_properties(stream, 0, &rows, &count));
    assert_int_equal(count, 0);
    assert_non_null(strstr(brn_stream_contents(stream).problem, "node 0 are not JSON"));
    assert_false(brn_stream_properties(stream, 3, &rows, &count)); /* It is given up for the next. */
    AWAIT(stream, brn_stream_properties(stream, 5, &rows, &count));
    assert_true(count == 1 && !strcmp(rows[0].name, "fire"));
    brn_stream_close(stream);
    brn_package_close(package);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_has_the_nodes_that_matter_depth_first),
        cmocka_unit_test(each_file_of_a_federation_is_one_run_of_objects),
        cmocka_unit_test(a_deep_tree_is_small_and_fetched_only_when_asked),
        cmocka_unit_test(objects_and_faces_are_placed),
        cmocka_unit_test(a_bare_package_is_a_grey_list_until_it_is_built_again),
        cmocka_unit_test(the_audit_finds_contents_that_differ_from_the_document),
        cmocka_unit_test(a_faulty_tree_or_row_costs_only_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
