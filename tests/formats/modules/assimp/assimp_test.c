/* rig.fbx and rig.dae hold one scene. A wall, 1 m each way, is a concave polygon of brick and a triangle of glass, and
 * is placed twice. A flag is a triangle with two corners on a pole, which rises 1 m in 2 s, while a morph target waves
 * it. A camera faces the wall from 5 m away, and a spot light shines down from 3 m up.
 */
#include "formats/modules/assimp/binary_fbx.h"
#include "formats/modules/plain_gltf.h"

#include <sys/stat.h>

static const char *const RIGS[] = {"rig.fbx", "rig.dae"};

/* Into a folder of its own, so that "../maps" is a place that the test controls. */
static const char *rig_with(int format, const char *from, const char *to) {
    char source[PATH_MAX], name[32];
    (void)snprintf(source, sizeof source, TEST_FOLDER "/%s", RIGS[format]);
    (void)snprintf(name, sizeof name, "model/%s", RIGS[format]);
    (void)mkdir(test_path("model"), 0700);
    return test_copy_with(source, name, from, to);
}

static void assert_near(BrnDVec3 got, BrnDVec3 expected) {
    if (!(brn_d3_distance(got, expected) < 1e-5))
        fail_msg("%g %g %g is not %g %g %g", got.x, got.y, got.z, expected.x, expected.y, expected.z);
}

static void the_walls_are_instances_in_metres_with_y_up(void **state) {
    (void)state;
    for (int format = 0; format < 2; format++) {
        BrnScene *scene = test_read(rig_with(format, "", ""));
        assert_true(scene->in_metres && scene->placements[0].mesh == scene->placements[1].mesh);
        assert_string_equal(brn_scene_object_name(scene, 0), "left");
        assert_string_equal(brn_scene_object_name(scene, 1), "right");
        scene->placement_count = 1;
        test_assert_bounds(scene, (BrnDVec3){0, 0, -1}, (BrnDVec3){1, 1, 0}, 1e-6);
        scene->placements++;
        test_assert_bounds(scene, (BrnDVec3){2, 0, -1}, (BrnDVec3){3, 1, 0}, 1e-6);
        assert_near(test_placed_corner(scene, 0, 12), (BrnDVec3){3, 0, -1});
        const BrnSceneMesh *wall = &scene->meshes[scene->placements[0].mesh];
        assert_true(wall->part_count == 2 && wall->data.triangle_count == 5 && test_area(wall->data) == 12500);
        assert_true(wall->position_error > 0 && wall->position_error < 1e-4);
        for (size_t n = 0; n < json_array_size(test_json(scene, "nodes")); n++) {
            const char *name = json_string_value(json_object_get(json_array_get(test_json(scene, "nodes"), n), "name"));
            assert_true(!name || !strchr(name, '$'));
        }
        brn_scene_destroy(scene);
    }
}

static void other_units_and_axes_are_converted(void **state) {
    (void)state;
    static const char *const changes[][4] = {{"\"Number\", \"\",1\n", "\"Number\", \"\",100\n",
                                              "\"UpAxisSign\", \"int\", \"Integer\", \"\",1",
                                              "\"UpAxisSign\", \"int\", \"Integer\", \"\",-1"},
                                             {"0.01", "1", "Z_UP", "Y_UP"}};
    const BrnDVec3 corners[] = {{100, -50, 0}, {100, 0, 50}};
    for (int format = 0; format < 2; format++) {
        const char *path = rig_with(format, changes[format][0], changes[format][1]);
        BrnScene *scene = test_read(test_copy_with(path, RIGS[format], changes[format][2], changes[format][3]));
        assert_near(brn_matrix_point(&scene->placements[0].matrix, (BrnDVec3){100, 0, 50}), corners[format]);
        brn_scene_destroy(scene);
    }
}

static json_t *material_of(const BrnScene *scene, int part) {
    return json_array_get(test_json(scene, "materials"), scene->parts[part].material);
}

static BrnBytes image_of(const BrnScene *scene, const char *slot) {
    assert_non_null(test_json_at(material_of(scene, 0), slot));
    json_t *texture = json_array_get(test_json(scene, "textures"),
                                     test_plain_index(test_json_at(material_of(scene, 0), slot), "index"));
    return scene->views[test_plain_index(
        json_array_get(test_json(scene, "images"), test_plain_index(texture, "source")), "bufferView")];
}

static void materials_colours_and_both_uv_sets_are_kept(void **state) {
    (void)state;
    for (int format = 0; format < 2; format++) {
        const char *path = rig_with(format, "", "");
        const char *beside = test_write_text("model/old bricks.PNG", TEST_IMAGE);
        BrnScene *scene = test_read(path);
        assert_true(test_corner(scene, BRN_UV0, 0)[1] == 0.75 && test_corner(scene, BRN_UV1, 0)[0] == 3);
        assert_true(fabs(test_corner(scene, BRN_COLOR, 0)[1] - 0.214) < 1e-3);
        assert_string_equal(json_string_value(test_json_at(material_of(scene, 1), "name")), "glass");
        assert_true(json_number_value(test_json_at(material_of(scene, 1), "pbrMetallicRoughness/baseColorFactor/1")) ==
                    0.25);
        assert_true(json_number_value(test_json_at(material_of(scene, 1), "pbrMetallicRoughness/baseColorFactor/3")) ==
                    0.5);
        assert_int_equal(image_of(scene, "pbrMetallicRoughness/baseColorTexture").size, strlen(TEST_IMAGE));
        assert_int_equal(image_of(scene, "emissiveTexture").size, 67);
        assert_int_equal(test_plain_index(material_of(scene, 0), "emissiveTexture/texCoord"), 1);
        assert_null(test_json_at(material_of(scene, 0), "pbrMetallicRoughness/baseColorTexture/texCoord"));
        brn_scene_destroy(scene);
        assert_int_equal(remove(beside), 0);
    }
}

static void an_instance_may_change_one_material_of_several(void **state) {
    (void)state;
    static const char *const changes[][2] = {{"14,11", "13,11"}, {"\"b\" target=\"#glass", "\"b\" target=\"#brick"}};
    for (int format = 0; format < 2; format++) {
        BrnScene *scene = test_read(rig_with(format, changes[format][0], changes[format][1]));
        for (int i = 0; i < 2; i++) {
            const BrnSceneMesh *wall = &scene->meshes[scene->placements[i].mesh];
            assert_true(wall->data.triangle_count == 5 && test_area(wall->data) == 12500);
            assert_string_equal(json_string_value(test_json_at(material_of(scene, (int)wall->first_part + 1), "name")),
                                i ? "glass" : "brick");
        }
        brn_scene_destroy(scene);
    }
}

static void a_texture_outside_the_folder_needs_a_root(void **state) {
    (void)state;
    assert_int_equal(mkdir(test_path("maps"), 0700), 0);
    test_write_text("maps/Old Bricks.png", TEST_IMAGE);
    for (int format = 0; format < 2; format++) {
        const char *path = rig_with(format, "", "");
        BrnScene *scene = test_read(path);
        assert_int_equal(test_notes_with(scene, "Old Bricks.png\" is not in the model's folder"), 1);
        assert_null(test_json_at(material_of(scene, 0), "pbrMetallicRoughness/baseColorTexture"));
        brn_scene_destroy(scene);
        assert_int_equal(brn_scene_read(path, &(BrnReadOptions){.root = test_folder()}, &scene, NULL), BRN_OK);
        assert_int_equal(image_of(scene, "pbrMetallicRoughness/baseColorTexture").size, strlen(TEST_IMAGE));
        brn_scene_destroy(scene);
    }
}

/* Replaces `values` with the last key, which must be at 2 s, of any animation of that property of the node. */
static void take_last_key(const TestPlainGltf *plain, size_t node, const char *path, double *values, size_t width) {
    size_t a = 0, c = 0;
    json_t *animation = NULL, *channel = NULL;
    json_array_foreach(json_object_get(plain->json, "animations"), a, animation) {
        json_array_foreach(json_object_get(animation, "channels"), c, channel) {
            if (test_plain_index(channel, "target/node") != node ||
                strcmp(json_string_value(test_json_at(channel, "target/path")), path) != 0)
                continue;
            json_t *sampler =
                json_array_get(json_object_get(animation, "samplers"), test_plain_index(channel, "sampler"));
            size_t last = test_plain_count(plain, sampler, "input") - 1;
            assert_true(last == 0 || fabs(test_plain_value(plain, sampler, "input", last, 0) - 2) < 1e-6);
            for (size_t k = 0; k < width; k++)
                values[k] = test_plain_value(plain, sampler, "output", last, k);
        }
    }
}

static BrnMatrix world_matrix(const TestPlainGltf *plain, size_t node, bool at_end) {
    static const char *const paths[] = {"translation", "rotation", "scale"};
    double pose[3][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    json_t *nodes = json_object_get(plain->json, "nodes");
    for (size_t p = 0; p < 3; p++) {
        json_t *values = json_object_get(json_array_get(nodes, node), paths[p]);
        for (size_t k = 0; k < json_array_size(values); k++)
            pose[p][k] = json_number_value(json_array_get(values, k));
        if (at_end)
            take_last_key(plain, node, paths[p], pose[p], p == 1 ? 4 : 3);
    }
    BrnMatrix local = brn_matrix_compose(pose[0], pose[1], pose[2]), parent = BRN_MATRIX_IDENTITY;
    for (size_t n = 0; n < json_array_size(nodes); n++) {
        json_t *children = json_object_get(json_array_get(nodes, n), "children");
        for (size_t c = 0; c < json_array_size(children); c++)
            if ((size_t)json_integer_value(json_array_get(children, c)) == node)
                parent = world_matrix(plain, n, at_end);
    }
    return brn_matrix_multiply(&parent, &local);
}

static BrnDVec3 vector_at(const TestPlainGltf *plain, json_t *value, const char *path, size_t element, size_t first) {
    return (BrnDVec3){test_plain_value(plain, value, path, element, first),
                      test_plain_value(plain, value, path, element, first + 1),
                      test_plain_value(plain, value, path, element, first + 2)};
}

/* Morphs and skins a corner of the flag, as a viewer would. */
static BrnDVec3 flag_corner(const TestPlainGltf *plain, size_t corner, bool at_end) {
    size_t index = 0;
    json_t *node = NULL;
    while (!json_object_get(node = json_array_get(json_object_get(plain->json, "nodes"), index), "skin"))
        assert_true(node && ++index);
    json_t *skin = test_plain_item(plain, "skins", node, "skin"),
           *mesh = test_plain_item(plain, "meshes", node, "mesh");
    json_t *primitive = test_json_at(mesh, "primitives/0");
    size_t v = (size_t)test_plain_value(plain, primitive, "indices", corner, 0);
    double wave = json_number_value(test_json_at(mesh, "weights/0"));
    if (at_end)
        take_last_key(plain, index, "weights", &wave, 1);
    BrnDVec3 point = brn_d3_add(vector_at(plain, primitive, "attributes/POSITION", v, 0),
                                brn_d3_scale(vector_at(plain, primitive, "targets/0/POSITION", v, 0), wave));
    BrnDVec3 sum = {0};
    for (size_t k = 0; k < 4; k++) {
        size_t j = (size_t)test_plain_value(plain, primitive, "attributes/JOINTS_0", v, k);
        const char *binds = "inverseBindMatrices";
        BrnMatrix bind = {vector_at(plain, skin, binds, j, 0), vector_at(plain, skin, binds, j, 4),
                          vector_at(plain, skin, binds, j, 8), vector_at(plain, skin, binds, j, 12)};
        BrnMatrix joint =
            world_matrix(plain, (size_t)json_integer_value(json_array_get(json_object_get(skin, "joints"), j)), at_end);
        sum = brn_d3_add(sum, brn_d3_scale(brn_matrix_point(&joint, brn_matrix_point(&bind, point)),
                                           test_plain_value(plain, primitive, "attributes/WEIGHTS_0", v, k)));
    }
    return sum;
}

static void the_flag_rises_and_waves(void **state) {
    (void)state;
    const BrnDVec3 corners[2][3] = {{{1, 0, 0}, {2, 0, 0}, {1, 1, 0}}, {{1, 0, 0}, {2, 1, -0.1}, {1, 2, 0}}};
    for (int format = 0; format < 2; format++) {
        TestPlainGltf plain = test_plain_open(rig_with(format, "", ""));
        assert_int_equal(json_array_size(json_object_get(plain.json, "animations")), 1);
        for (size_t i = 0; i < 6; i++)
            assert_near(flag_corner(&plain, i % 3, i >= 3), corners[i / 3][i % 3]);
        test_plain_close(plain);
    }
}

static void arrays_and_instances_cannot_grow_past_the_limit(void **state) {
    (void)state;
    BrnScene *scene = test_read(write_binary_fbx(9));
    test_assert_bounds(scene, (BrnDVec3){0}, (BrnDVec3){0.01, 0.01, 0}, 1e-9);
    assert_true(scene->placement_count == 2 && scene->placements[0].mesh != scene->placements[1].mesh);
    brn_scene_destroy(scene);
    test_refused_quickly(write_binary_fbx(300000000), "expands past the limit of 256 MiB");
    test_refused_quickly(rig_with(1, "count=\"21\"", "count=\"2000000000\""), "expands past the limit");
    char nodes[8192] = "<library_nodes><node id='n0'/>";
    for (int n = 1; n <= 40; n++)
        (void)snprintf(nodes + strlen(nodes), sizeof nodes - strlen(nodes),
                       "<node id='n%d'><instance_node url='#n%d'/><instance_node url='#n%d'/></node>%s", n, n - 1,
                       n - 1, n == 40 ? "</library_nodes><library_images>" : "");
    test_refused_quickly(rig_with(1, "<library_images>", nodes), "expands past the limit");
}

/* Where the one node with that member is, found by placing a mesh on it. */
static BrnMatrix matrix_of_holder(BrnScene *scene, const char *member) {
    json_t *nodes = test_json(scene, "nodes");
    for (size_t n = 0; n < json_array_size(nodes); n++) {
        json_t *node = json_array_get(nodes, n);
        json_object_del(node, "mesh");
        json_object_del(node, "skin");
        if (test_json_at(node, member))
            json_object_set_new(node, "mesh", json_integer(scene->placements[0].mesh));
    }
    BrnScene *copy = test_rewrite(scene, "held.glb", NULL);
    assert_int_equal(copy->placement_count, 1);
    BrnMatrix matrix = copy->placements[0].matrix;
    brn_scene_destroy(copy);
    return matrix;
}

#define LAMP "extensions/KHR_lights_punctual/lights/0/"
#define LENS "cameras/0/perspective/"

static void the_camera_faces_the_wall_and_the_lamp_shines_down(void **state) {
    (void)state;
    for (int format = 0; format < 2; format++) {
        BrnScene *scene = test_read(rig_with(format, "", ""));
        assert_near((BrnDVec3){tan(test_number(scene, LENS "yfov") / 2), test_number(scene, LENS "znear"),
                               test_number(scene, LENS "zfar")},
                    (BrnDVec3){0.5, 0.25, 20});
        assert_true(test_number(scene, LENS "aspectRatio") == 2);
        assert_near((BrnDVec3){test_number(scene, LAMP "color/1"), test_number(scene, LAMP "intensity"),
                               test_number(scene, LAMP "spot/outerConeAngle")},
                    (BrnDVec3){0.5, 2, M_PI / 6});
        assert_string_equal(json_string_value(test_json(scene, LAMP "name")), "lamp");
        BrnMatrix eye = matrix_of_holder(scene, "camera");
        assert_near(eye.translation, (BrnDVec3){0, 1, 5});
        assert_near(brn_d3_unit(eye.z), (BrnDVec3){0, 0, 1});
        assert_near(brn_d3_unit(eye.y), (BrnDVec3){0, 1, 0});
        BrnMatrix lamp = matrix_of_holder(scene, "extensions/KHR_lights_punctual/light");
        assert_near(lamp.translation, (BrnDVec3){0, 3, 0});
        assert_near(brn_d3_unit(lamp.z), (BrnDVec3){0, 1, 0});
        brn_scene_destroy(scene);
    }
}

static void other_cameras_and_lights_are_converted_or_noted(void **state) {
    (void)state;
    static const struct {
        int format;
        const char *from, *to, *path_or_note;
        double value; /* 0: a note. */
    } cases[] = {
        {0, "\"ApertureMode\", \"enum\", \"\", \"\",1", "\"ApertureMode\", \"enum\", \"\", \"\",2", LENS "yfov",
         M_PI / 2},
        {0, "\"FieldOfView\", \"FieldOfView\", \"\", \"A\",90", "\"FocalLength\", \"Number\", \"\", \"A\",5.1816",
         LENS "yfov", M_PI / 2},
        {0, "\"ApertureMode\"", "\"CameraProjectionType\"", "orthographic", 0},
        {0, "Model::lamp", "Model::eye", "a name of its own", 0},
        {0, "\"LightType\", \"enum\", \"\", \"\",2", "\"LightType\", \"enum\", \"\", \"\",3", "area", 0},
        {1, "<xfov>90</xfov>", "<yfov>90</yfov>", LENS "yfov", M_PI / 2},
        {1,
         "<perspective><xfov>90</xfov><aspect_ratio>2</aspect_ratio><znear>25</znear><zfar>2000</zfar></perspective>",
         "<orthographic><xmag>300</xmag><aspect_ratio>2</aspect_ratio><zfar>9</zfar></orthographic>",
         "cameras/0/orthographic/ymag", 1.5},
        {1, "<zfar>2000", "<zfar>1", "no usable field or range", 0},
        {1, "<color>2 1 0", "<color>2 -1 0", "no usable colour", 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        BrnScene *scene = test_read(rig_with(cases[i].format, cases[i].from, cases[i].to));
        if (cases[i].value > 0)
            assert_true(fabs(test_number(scene, cases[i].path_or_note) - cases[i].value) < 1e-5);
        else
            assert_int_equal(test_notes_with(scene, cases[i].path_or_note), 1);
        brn_scene_destroy(scene);
    }
    BrnScene *scene = test_read(write_binary_fbx(9));
    assert_true(test_number(scene, LAMP "intensity") == 0.5);
    assert_string_equal(json_string_value(test_json(scene, LAMP "type")), "directional");
    brn_scene_destroy(scene);
}

static void damage_is_a_message(void **state) {
    (void)state;
    test_refused(test_write_text("other.fbx", "solid a\nendsolid\n"), "cannot be read as FBX");
    test_refused(test_write_text("other.dae", "ply\nformat ascii 1.0\nend_header\n"), "line 1: the XML is damaged");
    test_refused(rig_with(1, "url=\"#wall\"", "url=\"other.dae#wall\""),
                 "names \"other.dae#wall\", which is not in this file");
    test_refused(rig_with(0, "0,1,2,3,4,-6", "0,1,2,3,40,-6"), "index out of range");
    test_refused(rig_with(1, "name=\"left\">", "name=\"left\"><instance_node url=\"#left-node\"/>"),
                 "an instance within itself");
    static char nested[1 << 21]; /* assimp follows these until it has no stack left. */
    for (size_t i = 0; i + 1 < sizeof nested; i++)
        nested[i] = "a:{\n"[i % 4];
    test_refused(test_write_text("nested.fbx", nested), "stopped the FBX reader");
    assert_true(test_damaged_copies(rig_with(0, "", ""), "model/rig.fbx", 25) >= 5);
    assert_true(test_damaged_copies(rig_with(1, "", ""), "model/rig.dae", 25) >= 5);
    assert_true(test_damaged_copies(write_binary_fbx(9), "binary.fbx", 25) >= 5);
}

/* Each file places a geometry with a material and without, which calls for a copy. Neither has a header, so assimp
 * refuses it if the copying gets that far. */
static void odd_geometry_records_are_copied_safely(void **state) {
    (void)state;
    test_refused(test_write_text("no_id.fbx", "Objects: {\nGeometry: {\n}\nMaterial: 4 {\n}\n}\n"
                                              "Connections: {\nC: 0,2\nC: 0,3\nC: 4,3\n}\n"),
                 "cannot be read as FBX");

    enum { LEVELS = 40 };
    BinaryFbx fbx = BINARY_FBX_HEADER;
    uint32_t section = BEGIN("Objects", 0, ""), nested[LEVELS];
    for (int i = 0; i < LEVELS; i++)
        nested[i] = BEGIN("Geometry", 1, ID("\1"));
    for (int i = 0; i < LEVELS; i++)
        end_record(&fbx, nested[i], false);
    LEAF("Material", 1, ID("\4"));
    end_record(&fbx, section, true);
    section = BEGIN("Connections", 0, "");
    LINK("\1", "\2");
    LINK("\1", "\3");
    LINK("\4", "\3");
    end_record(&fbx, section, true);
    test_refused_quickly(test_write_file("nested.fbx", fbx.bytes, fbx.size + 13), "cannot be read as FBX");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_walls_are_instances_in_metres_with_y_up),
        cmocka_unit_test(other_units_and_axes_are_converted),
        cmocka_unit_test(materials_colours_and_both_uv_sets_are_kept),
        cmocka_unit_test(an_instance_may_change_one_material_of_several),
        cmocka_unit_test(a_texture_outside_the_folder_needs_a_root),
        cmocka_unit_test(the_flag_rises_and_waves),
        cmocka_unit_test(the_camera_faces_the_wall_and_the_lamp_shines_down),
        cmocka_unit_test(other_cameras_and_lights_are_converted_or_noted),
        cmocka_unit_test(arrays_and_instances_cannot_grow_past_the_limit),
        cmocka_unit_test(damage_is_a_message),
        cmocka_unit_test(odd_geometry_records_are_copied_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
