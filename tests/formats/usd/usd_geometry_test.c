#include "formats/usd/stages.h"

static void units_and_the_up_axis_become_metres_and_y(void **state) {
    (void)state;
    BrnScene *scene = test_read(test_write_json("bare.USD", "#usda 1.0\n" MESH("")));
    test_assert_bounds(scene, (BrnDVec3){0}, (BrnDVec3){0.01, 0.02, 0.03}, 1e-15);
    assert_true(scene->in_metres && scene->meshes[0].position_error == 0 && !brn_scene_note_at(scene, 0));
    brn_scene_destroy(scene);
    scene = test_read(test_write_json("model.usda", "#usda 1.0\n(upAxis = 'Z'; metersPerUnit = 2)" MESH("")));
    test_assert_bounds(scene, (BrnDVec3){0, 0, -4}, (BrnDVec3){2, 6, 0}, 1e-12);
    brn_scene_destroy(scene);
}

static void the_first_operation_is_the_outermost(void **state) {
    (void)state;
    static const struct {
        const char *operations, *order;
        BrnDVec3 corner; /* Where (1, 0, 0) goes, below a parent that adds 100 to z. */
    } cases[] = {
        {"float xformOp:rotateZ = 90 double3 xformOp:translate = (5, 0, 0)",
         "'xformOp:translate', 'xformOp:rotateZ'",
         {5, 1, 100}},
        {"float xformOp:rotateZ = 90 double3 xformOp:translate = (5, 0, 0)",
         "'xformOp:rotateZ', 'xformOp:translate'",
         {0, 6, 100}},
        {"float3 xformOp:rotateXYZ = (90, 0, 90)", "'xformOp:rotateXYZ'", {0, 1, 100}},
        {"float3 xformOp:rotateZYX = (90, 0, 90)", "'xformOp:rotateZYX'", {0, 0, 101}},
        {"quatf xformOp:orient = (0.70710677, 0, 0.70710677, 0)", "'xformOp:orient'", {0, 0, 99}},
        {"float3 xformOp:translate:p = (2, 0, 0) float xformOp:scaleX = 3",
         "'xformOp:translate:p', 'xformOp:scaleX', '!invert!xformOp:translate:p'",
         {-1, 0, 100}},
        {"matrix4d xformOp:transform = ((1, 2, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 7, 1))",
         "'!resetXformStack!', 'xformOp:transform'",
         {1, 2, 7}},
        {"double3 xformOp:translate = (5, 0, 0)", "", {1, 0, 100}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        BrnScene *scene = test_read(test_write_json(
            "model.usda",
            HEADER
            "def Xform 'P' { double xformOp:translateZ = 100 token[] xformOpOrder = ['xformOp:translateZ']\n" MESH(
                "%s token[] xformOpOrder = [%s]") "}",
            cases[i].operations, cases[i].order));
        assert_point(test_placed_corner(scene, 0, 0), cases[i].corner.x, cases[i].corner.y, cases[i].corner.z);
        brn_scene_destroy(scene);
    }
}

#define TWO_SQUARES(body)                                                                                              \
    "def Mesh 'M' { int[] faceVertexCounts = [4, 4] int[] faceVertexIndices = [0, 1, 4, 3, 1, 2, 5, 4]\n"              \
    "point3f[] points = [(0, 0, 0), (1, 0, 0), (2, 0, 0), (0, 1, 0), (1, 1, 0), (2, 1, 0)]\n" body "}\n"

static void primvars_of_every_interpolation_reach_their_corners(void **state) {
    (void)state;
    static const struct {
        const char *interpolation, *indices;
        uint32_t vertices;
        float red; /* At point 1 of the second face. */
    } cases[] = {{"uniform", "0, 2", 8, 0.5F},
                 {"vertex", "0, 1, 0, 0, 0, 0", 6, 0.25F},
                 {"varying", "0, 2, 0, 0, 0, 0", 6, 0.5F},
                 {"faceVarying", "0, 0, 0, 0, 1, 0, 0, 0", 7, 0.25F}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        BrnScene *scene = test_read(test_write_json(
            "model.usda",
            HEADER TWO_SQUARES(
                "color3f[] primvars:displayColor = [(0, 0, 0), (0.25, 0, 0), (0.5, 0, 0)] (interpolation = '%s')\n"
                "int[] primvars:displayColor:indices = [%s]"),
            cases[i].interpolation, cases[i].indices));
        assert_int_equal(scene->meshes[0].data.vertex_count, cases[i].vertices);
        assert_true(test_corner(scene, BRN_COLOR, 6)[0] == cases[i].red && test_corner(scene, BRN_COLOR, 0)[0] == 0);
        brn_scene_destroy(scene);
    }
    BrnScene *scene = read_stage(
        "def Scope 'S' { color3f[] primvars:displayColor = [(0, 0.5, 0)] float[] primvars:displayOpacity = [0.25]\n" MESH(
            "texCoord2f[] primvars:map = [(0, 0.25), (1, 0), (1, 1)] (interpolation = 'vertex')\n"
            "normal3f[] normals = [(0, 0, 1), (0, 0, 1), (0, 0, 1)] normal3f[] primvars:normals = [(0, 2, 0)]") "}");
    assert_true(test_number(scene, "materials/0/pbrMetallicRoughness/baseColorFactor/1") == 0.5);
    assert_string_equal(text_at(scene, "materials/0/alphaMode"), "BLEND");
    assert_true(test_corner(scene, BRN_UV0, 0)[1] == 0.75 && test_corner(scene, BRN_NORMAL, 0)[1] == 1);
    brn_scene_destroy(scene);

    scene = read_stage(
        MESH("float2[] primvars:st = [(0, 0)] (interpolation = 'vertex') int[] primvars:st:indices = [0, 0, 1]"));
    assert_true(!scene->meshes[0].data.attributes[BRN_UV0] &&
                test_notes_with(scene, "/M: normals, UVs or colours do not fit"));
    brn_scene_destroy(scene);
}

static void holes_hands_and_concave_faces(void **state) {
    (void)state;
    BrnScene *scene = read_stage(TWO_SQUARES("int[] holeIndices = [0] token orientation = 'leftHanded'"));
    test_assert_bounds(scene, (BrnDVec3){1, 0, 0}, (BrnDVec3){2, 1, 0}, 0);
    assert_true(test_corner(scene, BRN_NORMAL, 0)[2] == -1 && test_notes_with(scene, "control meshes"));
    brn_scene_destroy(scene);
    scene =
        read_stage("def Mesh 'Dart' { int[] faceVertexCounts = [2, 4] int[] faceVertexIndices = [0, 1, 0, 1, 2, 3]\n"
                   "point3f[] points = [(0, 0, 0), (2, 1, 0), (4, 0, 0), (2, 3, 0)] }");
    assert_int_equal(brn_scene_placed_triangles(scene), 2);
    for (size_t corner = 0; corner < 6; corner++)
        assert_true(test_corner(scene, BRN_NORMAL, corner)[2] == 1);
    brn_scene_destroy(scene);
}

static void solids_are_closed_and_of_the_right_volume(void **state) {
    (void)state;
    static const struct {
        const char *prim;
        double volume, reach_y;
    } cases[] = {{"def Cube 'S' { double size = 3 }", 27, 1.5},
                 {"def Sphere 'S' { double radius = 2 }", 32 * M_PI / 3, 2},
                 {"def Cylinder 'S' { token axis = 'Y' double height = 5 }", 5 * M_PI, 2.5},
                 {"def Cone 'S' { token axis = 'X' double radius = 3 }", 6 * M_PI, 3},
                 {"def Cylinder_1 'S' { double radiusTop = 2 }", 14 * M_PI / 3, 2},
                 {"def Capsule 'S' { token axis = 'Y' }", M_PI / 4 + M_PI / 6, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        BrnScene *scene = read_stage(cases[i].prim);
        double volume = 0, reach = 0;
        BrnDVec3 area = {0};
        for (size_t c = 0; c < 3 * brn_scene_placed_triangles(scene); c += 3) {
            BrnDVec3 a = test_placed_corner(scene, 0, c);
            BrnDVec3 face = brn_d3_face(a, test_placed_corner(scene, 0, c + 1), test_placed_corner(scene, 0, c + 2));
            assert_true(brn_d3_dot(brn_d3_unit(face), brn_d3_load(test_corner(scene, BRN_NORMAL, c))) > 0.99);
            volume += brn_d3_dot(a, face) / 6;
            area = brn_d3_add(area, face);
            reach = brn_max(reach, fabs(a.y));
        }
        assert_true(fabs(volume / cases[i].volume - 1) < 0.005 && brn_d3_length(area) < 1e-9);
        assert_near(reach, cases[i].reach_y);
        brn_scene_destroy(scene);
    }
}

static void only_what_would_be_rendered_is_placed(void **state) {
    (void)state;
    BrnScene *scene = read_stage("def Xform 'A' { token visibility = 'invisible' " MESH(
        "token visibility = 'inherited'") "}\n"
                                          "def Xform 'B' { token purpose = 'proxy' " MESH(
                                              "") "def Cube 'Shown' { token purpose = 'render' } }\n"
                                                  "def Xform 'C' (active = false) {" MESH("") "} over 'D' {" MESH("") "} class 'E' {" MESH(
                                                      "") "}\n"
                                                          "def BasisCurves 'Hair' {} def Cube 'G' { token purpose = 'guide' }");
    assert_int_equal(scene->placement_count, 1);
    assert_string_equal(brn_scene_object_name(scene, 0), "Shown");
    assert_int_equal(test_notes_with(scene, "the type BasisCurves are not read"), 1);
    brn_scene_destroy(scene);
}

static void text_may_be_spelled_in_many_ways(void **state) {
    (void)state;
    BrnScene *scene = test_read(test_write_text(
        "model.usda",
        "\xef\xbb\xbf#usda 1.0\r\n( '''a ) in\r\na comment''' metersPerUnit=1e0 customLayerData={dictionary d={asset a=@x}y@}} )\r\n"
        "/* def Cube 'No' {} */ def Mesh 'M' (displayName='caf\\xc3\\251 \\'1\\'') { // }\r\n"
        "reorder properties=['a'];custom uniform opaque o;custom rel r=None;custom widget w=(1,[2,\"]\"]) # }\r"
        "int[]faceVertexCounts=[3,];int[] faceVertexIndices=[0,1,2];point3f[] points=[(1.,0,-0),(+0,2e+0,0),(0,0,.3E1)]}"));
    test_assert_bounds(scene, (BrnDVec3){0}, (BrnDVec3){1, 2, 3}, 0);
    assert_string_equal(brn_scene_object_name(scene, 0), "caf\xc3\xa9 '1'");
    brn_scene_destroy(scene);
}

static void damage_is_named_by_its_line_or_its_prim(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"def Mesh 'M' {\n point3f[] points = [(0, 0)] }", "line 4: expected \",\""},
        {"def Mesh 'M' { point3f[] points = [(0,5, 0, 0)] }", "line 3: expected \")\""},
        {"def Mesh 'M' { int[] faceVertexCounts = [3 3] }", "expected \",\" or \"]\""},
        {"def Mesh 'M' { int[] faceVertexCounts = [3.5] }", "a whole number"},
        {"def Mesh 'M' {", "the file ends"},
        {"def Mesh 'M", "is not closed"},
        {"mesh 'M' {}", "def, over or class"},
        {MESH("") MESH(""), "\"M\" is here twice"},
        {MESH("int[] faceVertexIndices = [0, 1, 3]"), "/M: faceVertexIndices[2] is 3, but there are 3"},
        {MESH("int[] faceVertexCounts = [4]"), "add up to 4, but there are 3"},
        {MESH("int[] faceVertexCounts = [-1, 4]"), "faceVertexCounts[0] is -1"},
        {MESH("point3f[] points = [(0, 0, 0), (nan, 0, 0), (0, 1, 0)]"), "points[1] is NaN"},
        {MESH("float xformOp:rotateX = inf token[] xformOpOrder = ['xformOp:rotateX']"), "the transform of \"M\""},
        {"def Sphere 'S' { double radius = inf }", "/S: its radius"},
        {"def Xform 'X' {}", "places no meshes"},
        {MESH("token purpose = 'proxy'"), "neither guides nor proxies"},
        {"def 'X' (references = @lost.usda@) {}", "places no meshes: layer \"lost.usda\" is not in the model's folder"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        test_refused(write_stage(cases[i][0]), cases[i][1]);
    test_refused(test_write_text("model.usd", "solid"), "so it is not USD");
    test_refused(test_write_json("model.usda", "#usda 1.0\n(upAxis = 'X')"), "upAxis is \"X\"");
    test_refused(test_write_json("model.usda", "#usda 1.0\n(metersPerUnit = 0)"), "metersPerUnit is 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_and_the_up_axis_become_metres_and_y),
        cmocka_unit_test(the_first_operation_is_the_outermost),
        cmocka_unit_test(primvars_of_every_interpolation_reach_their_corners),
        cmocka_unit_test(holes_hands_and_concave_faces),
        cmocka_unit_test(solids_are_closed_and_of_the_right_volume),
        cmocka_unit_test(only_what_would_be_rendered_is_placed),
        cmocka_unit_test(text_may_be_spelled_in_many_ways),
        cmocka_unit_test(damage_is_named_by_its_line_or_its_prim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
