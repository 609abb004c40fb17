#include "formats/usd/stages.h"

#include <sys/stat.h>

static double cube_size(BrnScene *scene) {
    BrnDVec3 low, high;
    assert_true(brn_scene_bounds(scene, &low, &high));
    brn_scene_destroy(scene);
    return high.x - low.x;
}

/* Each opinion in turn is taken away, and the next strongest shows. */
static void opinions_count_in_the_order_of_their_arcs(void **state) {
    (void)state;
    for (int first = 1; first <= 7; first++) {
        char says[8][32] = {""};
        for (int i = first; i <= 7; i++)
            (void)snprintf(says[i], sizeof says[i], "double size = %d", i);
        test_write_json("sub.usda", HEADER "over 'C' { %s }", says[2]);
        test_write_json(
            "far.usda",
            "#usda 1.0\n(defaultPrim = 'R') def Cube 'R' (specializes = </S>) { %s } def 'P' { %s } class 'S' { %s }",
            says[5], says[6], says[7]);
        const char *path = test_write_json(
            "model.usda",
            "#usda 1.0\n(metersPerUnit = 1; subLayers = [@sub.usda@]) class 'I' { %s }\n"
            "def 'C' (payload = @far.usda@</P>; references = @far.usda@; inherits = </I>; variantSets = 'v'\n"
            "variants = { string v = 'b' }) { %s variantSet 'v' = { 'a' { double size = 99 } 'b' { %s } } }",
            says[3], says[1], says[4]);
        assert_near(cube_size(test_read(path)), first);
    }
}

static void lists_are_edited_by_stronger_layers(void **state) {
    (void)state;
    static const struct {
        const char *edit;
        double size;
    } cases[] = {{"", 3},
                 {"prepend references = </Five>", 5},
                 {"append references = </Five>", 3},
                 {"append references = </Three>", 4},
                 {"delete references = </Three>", 4},
                 {"references = </Five>", 5},
                 {"references = None", 2}};
    test_write_json(
        "sub.usda",
        HEADER "def Cube 'C' (references = [</Three>, </Four>]) {}\n"
               "class 'Three' { double size = 3 } class 'Four' { double size = 4 } class 'Five' { double size = 5 }");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_near(cube_size(test_read(test_write_json(
                        "model.usda", "#usda 1.0\n(metersPerUnit = 1 subLayers = [@sub.usda@]) over 'C' (%s) {}",
                        cases[i].edit))),
                    cases[i].size);
}

static void a_referrer_may_choose_variants_override_classes_and_block_values(void **state) {
    (void)state;
    test_write_json(
        "asset.usda", HEADER
        "class 'K' {} def 'A' (variantSets = 'v'; variants = { string v = 'a' }) { def Cube 'C' (inherits = </K>) {}\n"
        "variantSet 'v' = { 'a' { over 'C' { double size = 3 } } 'b' { over 'C' { double size = 4 } } } }");
    assert_near(cube_size(read_stage("def 'X' (references = @asset.usda@</A>) {}")), 3);
    assert_near(cube_size(read_stage("def 'X' (references = @asset.usda@</A/C>) {}")), 3);
    assert_near(cube_size(read_stage("def 'X' (references = @asset.usda@</A>; variants = { string v = 'b' }) {}")), 4);
    assert_near(cube_size(read_stage("def 'X' (references = @asset.usda@</A>) {} class 'K' { double size = 6 }")), 6);
    assert_near(cube_size(read_stage("def 'X' (references = @asset.usda@</A>) { over 'C' { double size = None } }")),
                2);
}

static void a_referrer_overrides_a_specialized_class_but_not_what_specializes_it(void **state) {
    (void)state;
    test_write_json("asset.usda", HEADER "class 'S' { double size = 3 } def Cube 'A' (specializes = </S>) {}\n"
                                         "def Cube 'B' (specializes = </S>) { double size = 4 }");
    assert_near(cube_size(read_stage("def 'X' (references = @asset.usda@</A>) {} class 'S' { double size = 6 }")), 6);
    assert_near(cube_size(read_stage("def 'X' (references = @asset.usda@</B>) {} class 'S' { double size = 6 }")), 4);
}

static void a_variant_cannot_change_its_own_sets_selection(void **state) {
    (void)state;
    assert_near(cube_size(read_stage("class 'A' (variantSets = 'v'; variants = { string v = 'a' }) {\n"
                                     "variantSet 'v' = { 'a' { double size = 3 } 'b' { double size = 4 } } }\n"
                                     "def Cube 'X' (references = </A>; variantSets = 'v') {\n"
                                     "variantSet 'v' = { 'a' (variants = { string v = 'b' }) {} } }")),
                3);
}

static void instances_share_their_meshes_and_materials(void **state) {
    (void)state;
    test_write_json("asset.usda",
                    HEADER "def Xform 'A' { def Mesh 'M' {" TRIANGLE "rel material:binding = </A/L> }\n"
                           "def Material 'L' { token outputs:surface.connect = </A/L/S.outputs:surface>\n"
                           "def Shader 'S' { token info:id = 'UsdPreviewSurface' float inputs:metallic = 1 } } }");
    BrnScene *scene = read_stage(
        "def 'I' (references = @asset.usda@</A>; instanceable = true) { over 'M' (active = false) {} }\n"
        "def 'J' (references = @asset.usda@</A>; instanceable = true) {} def 'K' (references = @asset.usda@</A>) {}\n"
        "def PointInstancer 'P' { rel prototypes = [</P/Kind>] int[] protoIndices = [0, 0, 0] int64[] invisibleIds = [0]\n"
        "point3f[] positions = [(0, 0, 0), (0, 0, 0), (10, 0, 0)] quath[] orientations = [(1, 0, 0, 0), (1, 0, 0, 0), (0, 0, 0, 1)]\n"
        "def 'Kind' (references = @asset.usda@</A>) { float xformOp:scaleX = 2 token[] xformOpOrder = ['xformOp:scaleX'] } }");
    assert_true(scene->placement_count == 5 && scene->mesh_count == 1 && scene->placements[4].instance == 1);
    assert_true(!test_json(scene, "materials/1") &&
                test_number(scene, "materials/0/pbrMetallicRoughness/metallicFactor") == 1);
    assert_point(test_placed_corner(scene, 4, 0), 8, 0, 0);
    brn_scene_destroy(scene);
}

static void layers_stay_in_the_models_folder(void **state) {
    (void)state;
    assert_int_equal(mkdir(test_path("in"), 0700), 0);
    test_write_json("outside.usda", HEADER MESH(""));
    const char *path = test_write_json("in/model.usda",
                                       HEADER "def Cube 'C' {} def 'A' (references = @../outside.usda@</M>) {}\n"
                                              "def 'B' (payload = @%s@</M>) {}",
                                       test_path("outside.usda"));
    BrnScene *scene = test_read(path);
    assert_true(scene->placement_count == 1 && test_notes_with(scene, "allow its folder with --root") == 2);
    brn_scene_destroy(scene);
    assert_int_equal(brn_scene_read(path, &(BrnReadOptions){.root = test_folder()}, &scene, NULL), BRN_OK);
    assert_int_equal(scene->placement_count, 3);
    assert_int_equal(brn_scene_write(scene, test_path("outside.usda"), NULL, NULL, NULL), BRN_BAD_ARGUMENT);
    brn_scene_destroy(scene);
}

static void what_is_not_composed_is_named(void **state) {
    (void)state;
    test_write_text("cache.abc", "Ogawa");
    BrnScene *scene =
        read_stage("def Cube 'C' (variantSets = 'v'; references = [</Nowhere>, @cache.abc@]; clips = {}) {\n"
                   "double size.spline = { 1: 5; post held } rel material:binding:collection:all }");
    static const char *const notes[] = {"has no selection", "names no prim", "\"cache.abc\" is not USD",
                                        "value clips",      "splines",       "collections"};
    for (size_t i = 0; i < sizeof notes / sizeof *notes; i++)
        assert_int_equal(test_notes_with(scene, notes[i]), 1);
    brn_scene_destroy(scene);
}

static void cycles_are_refused(void **state) {
    (void)state;
    static const char *const cycles[] = {
        "def 'A' (references = </A>) {}",
        "def 'A' (inherits = </B>) {} def 'B' (specializes = </A>) {}",
        "def 'A' { def 'B' (references = </A>) {} }",
        "def 'A' (references = </C/D>) {} def 'C' (references = </A/B>) {}",
        "def 'A' (payload = @./model.usda@</A>) {}",
        "def PointInstancer 'P' { rel prototypes = </P> int[] protoIndices = [0] }",
        SHADED("float inputs:ior.connect = <.inputs:ior>", ""),
    };
    for (size_t i = 0; i < sizeof cycles / sizeof *cycles; i++)
        test_refused_quickly(write_stage(cycles[i]), "a cycle");
    test_write_text("sub.usda", "#usda 1.0\n(subLayers = [@model.usda@])");
    test_refused_quickly(test_write_text("model.usda", "#usda 1.0\n(subLayers = [@sub.usda@])"), "is in a cycle");
}

/* The format is given each number from 1 to the count, and then the number before it, twice. */
static const char *write_chain(const char *start, const char *format, int count) {
    FILE *file = fopen(write_stage(start), "a");
    assert_non_null(file);
    for (int i = 1; i <= count; i++)
        (void)fprintf(file, format, i, i - 1, i - 1);
    assert_int_equal(fclose(file), 0);
    return test_path("model.usda");
}

static void nesting_and_multiplying_have_limits(void **state) {
    (void)state;
    test_refused_quickly(write_chain("", "def 'P%d' {", 100000), "past the limit of 256");
    test_refused_quickly(write_chain("def 'P' {", "variantSet 'v' = { 'v%d' {", 100000), "more than 256");
    test_refused_quickly(write_chain("def 'P' (a = ", "[", 100000), "a closing bracket");
    test_refused_quickly(write_chain("def 'P' (", "a%d = 1 ", 1000), "more than 256 items of metadata");
    test_refused_quickly(write_chain("def Cube 'P0' {} def 'X' (references = </P1000>) {}",
                                     "class 'P%d' (references = </P%d>) {}", 1000),
                         "nest past the limit of 256");
    static const char *const bombs[] = {
        "class 'P%d' (references = </P%d>; payload = </P%d>) {}",
        "class 'P%d' { def 'A' (references = </P%d>) {} def 'B' (references = </P%d>) {} }",
        "class 'P%d' { def 'A' (references = </P%d>; instanceable = 1) {} def 'B' (references = </P%d>; instanceable = 1) {} }"};
    for (size_t i = 0; i < sizeof bombs / sizeof *bombs; i++)
        test_refused(write_chain("class 'P0' {} def 'X' (references = </P60>) {}", bombs[i], 60),
                     "expands past the limit of 25");
    test_refused(
        write_stage(MESH(
            "double xformOp:rotateX.timeSamples = { 0: 0, 1e10: 1e12 } token[] xformOpOrder = ['xformOp:rotateX']")),
        "expands past the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opinions_count_in_the_order_of_their_arcs),
        cmocka_unit_test(lists_are_edited_by_stronger_layers),
        cmocka_unit_test(a_referrer_may_choose_variants_override_classes_and_block_values),
        cmocka_unit_test(a_referrer_overrides_a_specialized_class_but_not_what_specializes_it),
        cmocka_unit_test(a_variant_cannot_change_its_own_sets_selection),
        cmocka_unit_test(instances_share_their_meshes_and_materials),
        cmocka_unit_test(layers_stay_in_the_models_folder),
        cmocka_unit_test(what_is_not_composed_is_named),
        cmocka_unit_test(cycles_are_refused),
        cmocka_unit_test(nesting_and_multiplying_have_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
