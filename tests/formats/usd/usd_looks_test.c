/* Materials, cameras and lights, and what the writer makes of materials. */
#include "formats/usd/stages.h"

#define PBR "materials/0/pbrMetallicRoughness/"
#define EXTENSION "materials/0/extensions/KHR_materials_"
#define PLACEMENT PBR "baseColorTexture/extensions/KHR_texture_transform/"

static const char DRESSED[] = SHADED(
    "color3f inputs:diffuseColor.connect = <../C.outputs:rgb> float inputs:opacity.connect = <../C.outputs:a> float inputs:opacityThreshold = 0.25\n"
    "float inputs:roughness.connect = <../D.outputs:g> float inputs:metallic.connect = <../D.outputs:b>\n"
    "float inputs:occlusion.connect = <../O.outputs:r> normal3f inputs:normal.connect = <../N.outputs:rgb>\n"
    "color3f inputs:emissiveColor = (4, 2, 0) float inputs:clearcoat = 0.5 float inputs:ior = 9 float inputs:ior.connect = </Look.inputs:glass>",
    "float inputs:glass = 1.25\n" TEXTURE(
        "C", "a.png",
        "float4 inputs:scale = (0.5, 1, 1, 0.75) token inputs:wrapT = 'mirror' float2 inputs:st.connect = <../T.outputs:result>")
        TEXTURE("D", "a.png", "float4 inputs:scale = (1, 0.25, 0.125, 1)")
            TEXTURE("O", "a.png", "float4 inputs:scale = (0.75, 1, 1, 1) float4 inputs:bias = (0.25, 0, 0, 0)") TEXTURE(
                "N", "a.png",
                "float4 inputs:scale = (3, 3, 2, 1) float4 inputs:bias = (-1.5, -1.5, -1, 0)") "def Shader 'T' { token info:id = 'UsdTransform2d' float inputs:rotation = 90 float2 inputs:scale = (2, 3)\n"
                                                                                               "float2 inputs:translation = (0.5, 0.25) float2 inputs:in.connect = <../R.outputs:result> }\n"
                                                                                               "def Shader 'R' { token info:id = 'UsdPrimvarReader_float2' string inputs:varname = 'second' }");

static void assert_dressed(const BrnScene *scene) {
    static const struct {
        const char *path;
        double number;
    } expected[] = {{PBR "baseColorFactor/0", 0.5},
                    {PBR "baseColorFactor/3", 0.75},
                    {"materials/0/alphaCutoff", 0.25},
                    {PBR "roughnessFactor", 0.25},
                    {PBR "metallicFactor", 0.125},
                    {PBR "metallicRoughnessTexture/texCoord", 1},
                    {"materials/0/occlusionTexture/strength", 0.75},
                    {"materials/0/normalTexture/scale", 1.5},
                    {"materials/0/emissiveFactor/1", 0.5},
                    {EXTENSION "emissive_strength/emissiveStrength", 4},
                    {EXTENSION "clearcoat/clearcoatFactor", 0.5},
                    {EXTENSION "clearcoat/clearcoatRoughnessFactor", 0.01},
                    {EXTENSION "ior/ior", 1.25},
                    {"samplers/0/wrapT", 33648},
                    /* USD takes the image's top left corner, (0, 1), to (-2.5, 0.25). */
                    {PLACEMENT "offset/0", -2.5},
                    {PLACEMENT "offset/1", 0.75},
                    {PLACEMENT "rotation", M_PI / 2},
                    {PLACEMENT "scale/1", 3}};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        assert_near(test_number(scene, expected[i].path), expected[i].number);
    assert_string_equal(text_at(scene, "materials/0/alphaMode"), "MASK");
    test_assert_image(scene);
    assert_true(!test_json(scene, "images/1") && !brn_scene_note_at(scene, 0) &&
                scene->meshes[0].data.attributes[BRN_UV1]);
}

static void a_preview_surface_is_read_and_written(void **state) {
    (void)state;
    test_write_text("a.png", TEST_IMAGE);
    BrnScene *scene = read_stage(DRESSED);
    assert_dressed(scene);
    BrnScene *again = test_rewrite(scene, "again.usda", NULL);
    assert_dressed(again);
    assert_true(test_file_exists(test_path("again_0.png")));
    brn_scene_destroy(again);
    brn_scene_destroy(scene);
}

static void inputs_without_a_usable_source_keep_their_values(void **state) {
    (void)state;
    BrnScene *scene = read_stage(SHADED(
        "float inputs:metallic = 1 int inputs:useSpecularWorkflow = 1 color3f inputs:specularColor = (0.08, 0, 0)\n"
        "color3f inputs:diffuseColor.connect = <../C.outputs:rgb> float inputs:opacity = 0.5\n"
        "float inputs:roughness.connect = <../X.outputs:out>",
        TEXTURE("C", "lost.png", "") "def Shader 'X' { token info:id = 'Noise' }"));
    assert_near(test_number(scene, PBR "baseColorFactor/0"), 0.18);
    assert_near(test_number(scene, EXTENSION "specular/specularColorFactor/0"), 2);
    assert_true(test_number(scene, PBR "roughnessFactor") == 0.5 && test_number(scene, PBR "metallicFactor") == 0);
    assert_string_equal(text_at(scene, "materials/0/alphaMode"), "BLEND");
    assert_true(test_notes_with(scene, "\"lost.png\"") == 1 && test_notes_with(scene, "\"Noise\"") == 1);
    brn_scene_destroy(scene);
}

static void bindings_are_inherited_and_subsets_divide_a_mesh(void **state) {
    (void)state;
    static const char *const cases[][3] = {{"weakerThanDescendants", "Outer", "Inner"},
                                           {"strongerThanDescendants", "Outer", "Outer"}};
    for (size_t i = 0; i < 2; i++) {
        BrnScene *scene = test_read(test_write_json(
            "model.usda",
            HEADER
            "def Material 'Outer' {} def Material 'Inner' {}\n"
            "def Xform 'P' { rel material:binding = </Outer> (bindMaterialAs = '%s')\n" MESH(
                "int[] faceVertexCounts = [3, 3] int[] faceVertexIndices = [0, 1, 2, 2, 1, 0] bool doubleSided = 1\n"
                "def GeomSubset 'S' { token familyName = 'materialBind' int[] indices = [1] rel material:binding = </Inner> }") "}",
            cases[i][0]));
        const uint32_t *parts = scene->meshes[0].data.parts;
        for (size_t t = 0; t < 2; t++) {
            json_t *material =
                json_array_get(test_json(scene, "materials"), scene->parts[parts ? parts[t] : 0].material);
            assert_string_equal(json_string_value(json_object_get(material, "name")), cases[i][1 + t]);
            assert_true(json_is_true(json_object_get(material, "doubleSided")));
        }
        brn_scene_destroy(scene);
    }
}

static BrnScene *read_in_centimetres(const char *prim) {
    return test_read(test_write_json("model.usda", "#usda 1.0\n%s" MESH(""), prim));
}

static void cameras_keep_their_field_and_range(void **state) {
    (void)state;
    BrnScene *scene = read_in_centimetres(
        "def Camera 'A' { float focalLength = 12 float verticalAperture = 24 float horizontalAperture = 36 float2 clippingRange = (10, 500) }\n"
        "def Camera 'B' { token projection = 'orthographic' float verticalAperture = 4000 }");
    assert_near(test_number(scene, "cameras/0/perspective/yfov"), M_PI / 2);
    assert_near(test_number(scene, "cameras/0/perspective/aspectRatio"), 1.5);
    assert_near(test_number(scene, "cameras/0/perspective/zfar"), 5);
    assert_near(test_number(scene, "cameras/1/orthographic/ymag"), 2);
    assert_true(test_number(scene, "nodes/2/camera") == 1);
    brn_scene_destroy(scene);
}

#define LIGHT "extensions/KHR_lights_punctual/lights/0/"

/* From far ahead, a surface of radiance L and visible area A has the intensity L A. */
static void lights_give_the_same_light_from_afar(void **state) {
    (void)state;
    static const struct {
        const char *prim, *type, *shape, *size;
        double intensity, metres, radiance;
    } cases[] = {
        {"def RectLight 'L' { float inputs:width = 200 float inputs:height = 50 float inputs:intensity = 3 float inputs:exposure = 1\n"
         "float xformOp:scaleX = 2 token[] xformOpOrder = ['xformOp:scaleX'] }",
         "spot", "rect", "width", 12, 4, 6},
        {"def DiskLight 'L' { float radius = 100 color3f color = (2, 1, 0) }", "spot", "disk", "radius", 2 * M_PI, 1,
         2},
        {"def CylinderLight 'L' { float inputs:radius = 10 float inputs:length = 300 }", "point", "tube", "length", 0.6,
         3, 1},
        {"def SphereLight 'L' { float inputs:radius = 50 bool inputs:normalize = 1 float inputs:intensity = 40000 }",
         "point", "sphere", "radius", 1, 0.5, 4 / M_PI},
        {"def SphereLight 'L' { float inputs:radius = 100 bool treatAsPoint = 1 float inputs:shaping:cone:angle = 20 }",
         "spot", "(none)", NULL, M_PI, 0, 0},
        {"def DistantLight 'L' { float inputs:angle = 60 float inputs:intensity = 4 }", "directional", "(none)", NULL,
         M_PI, 0, 0},
        {"def DistantLight 'L' { bool inputs:normalize = 1 float inputs:intensity = 4 }", "directional", "(none)", NULL,
         4, 0, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        BrnScene *scene = read_in_centimetres(cases[i].prim);
        assert_string_equal(text_at(scene, LIGHT "type"), cases[i].type);
        assert_string_equal(text_at(scene, LIGHT "extras/burin_area/shape"), cases[i].shape);
        assert_near(test_number(scene, LIGHT "intensity"), cases[i].intensity);
        assert_true(test_number(scene, "nodes/1/extensions/KHR_lights_punctual/light") == 0);
        if (cases[i].size) {
            assert_near(json_number_value(json_object_get(test_json(scene, LIGHT "extras/burin_area"), cases[i].size)),
                        cases[i].metres);
            assert_near(test_number(scene, LIGHT "extras/burin_area/radiance"), cases[i].radiance);
        }
        brn_scene_destroy(scene);
    }
}

static void displacement_is_a_height_map_both_ways(void **state) {
    (void)state;
    test_write_text("a.png", TEST_IMAGE);
    BrnScene *scene = read_stage(
        SHADED("float inputs:displacement.connect = <../H.outputs:r>",
               TEXTURE("H", "a.png", "float4 inputs:scale = (0.25, 1, 1, 1) float4 inputs:bias = (-0.25, 0, 0, 0)")));
    BrnScene *all[] = {scene, test_rewrite(scene, "relief.usda", NULL), test_rewrite(scene, "relief.glb", NULL)};
    for (int i = 0; i < 3; i++) {
        assert_near(test_number(all[i], "materials/0/extensions/BURIN_materials_height/depth"), 0.25);
        assert_non_null(test_json(all[i], "materials/0/extensions/BURIN_materials_height/heightTexture/index"));
        test_assert_image(all[i]);
        assert_null(brn_scene_note_at(all[i], 0));
        brn_scene_destroy(all[i]);
    }
}

static void a_dome_is_in_the_extras(void **state) {
    (void)state;
    test_write_text("sky.hdr", "#?RADIANCE");
    BrnScene *scene =
        read_in_centimetres("def DomeLight 'D' { asset inputs:texture:file = @./sky.hdr@ float inputs:intensity = 2\n"
                            "bool inputs:enableColorTemperature = 1 float inputs:colorTemperature = 2856 }");
    assert_string_equal(text_at(scene, "extras/burin_dome/file"), "sky.hdr");
    /* CIE illuminant A at luminance 1 is (1.845, 0.826, 0.233) in linear sRGB. */
    assert_true(fabs(test_number(scene, "extras/burin_dome/radiance") - 2 * 1.845) < 0.01);
    assert_true(fabs(test_number(scene, "extras/burin_dome/color/2") - 0.233 / 1.845) < 0.003);
    assert_int_equal(test_notes_with(scene, "rotation of a dome"), 0);
    brn_scene_destroy(scene);
    scene = read_in_centimetres("def DomeLight 'D' { asset inputs:texture:file = @./sky.hdr@\n"
                                "float xformOp:rotateY = 30 token[] xformOpOrder = ['xformOp:rotateY'] }");
    assert_near(test_number(scene, "extras/burin_dome/turn"), M_PI / 6);
    brn_scene_destroy(scene);
    scene = read_in_centimetres("def DomeLight 'D' { asset inputs:texture:file = @./sky.hdr@\n"
                                "float xformOp:rotateX = 30 token[] xformOpOrder = ['xformOp:rotateX'] }");
    assert_int_equal(test_notes_with(scene, "rotation of a dome"), 1);
    assert_int_equal(brn_scene_write(scene, test_path("unlit.usda"), NULL, NULL, NULL), BRN_OK);
    assert_int_equal(test_notes_with(scene, "holds no animation, cameras or lights"), 1);
    brn_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preview_surface_is_read_and_written),
        cmocka_unit_test(inputs_without_a_usable_source_keep_their_values),
        cmocka_unit_test(bindings_are_inherited_and_subsets_divide_a_mesh),
        cmocka_unit_test(cameras_keep_their_field_and_range),
        cmocka_unit_test(lights_give_the_same_light_from_afar),
        cmocka_unit_test(displacement_is_a_height_map_both_ways),
        cmocka_unit_test(a_dome_is_in_the_extras),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
