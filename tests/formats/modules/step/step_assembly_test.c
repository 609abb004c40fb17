/* A STEP file's tree, names, colours and properties, and what is said of a faulty one. */
#include "formats/models.h"
#include "formats/modules/step/rewrite.h"
#include "support/step.h"

#include <math.h>
#include <sys/stat.h>

static const char *text_at(const BrnScene *scene, const char *path) {
    assert_true(json_is_string(test_json(scene, path)));
    return json_string_value(test_json(scene, path));
}

static void repeats_share_a_mesh_under_the_files_tree(void **state) {
    (void)state;
    TestStep step = test_step_begin("cart.step", true);
    int solids[] = {test_step_box(&step, 1, 2, 3), test_step_box(&step, 1, 1, 4)};
    TestProduct wheel = test_step_product(&step, "\\X2\\8ECA8F2A\\X0\\ \\X\\E9''s", solids, 2);
    TestProduct axle = test_step_product(&step, "axle", NULL, 0), cart = test_step_product(&step, "cart", NULL, 0);
    test_step_place(&step, axle, wheel, "NAUO1", 0, 0);
    test_step_place(&step, axle, wheel, "right", 0, 10);
    test_step_place(&step, cart, axle, "front", 0, 0);
    test_step_place(&step, cart, axle, "rear", M_PI / 2, -5);
    BrnScene *scene = test_read(test_step_finish(&step));
    assert_true(scene->mesh_count == 2 && scene->placement_count == 8);
    test_assert_bounds(scene, (BrnDVec3){-7 * 0.0254, 0, 0}, (BrnDVec3){11 * 0.0254, 11 * 0.0254, 4 * 0.0254}, 1e-8);
    static const char *const nodes[][2] = {{"cart.step", "file"}, {"cart", "assembly"},  {"front", "assembly"},
                                           {"車輪 é's", "part"},  {"車輪 é's", "solid"}, {"車輪 é's", "solid"},
                                           {"right", "part"}};
    for (size_t i = 0; i < sizeof nodes / sizeof *nodes; i++) {
        json_t *node = json_array_get(test_json(scene, "nodes"), i);
        assert_string_equal(json_string_value(test_json_at(node, "name")), nodes[i][0]);
        assert_string_equal(json_string_value(test_json_at(node, "extras/class")), nodes[i][1]);
    }
    assert_string_equal(text_at(scene, "nodes/2/extras/id"), "axle-id");
    assert_string_equal(text_at(scene, "nodes/0/extras/source/schema"), "AUTOMOTIVE_DESIGN");
    brn_scene_destroy(scene);
}

/* A copy of the file, with one entity's text replaced. */
static const char *with_entity(const char *path, int entity, const char *text) {
    char from[32];
    (void)snprintf(from, sizeof from, "\n#%d=", entity);
    char *whole = test_read_file(path, NULL), *changed = NULL, *start = strstr(whole, from);
    assert_non_null(start);
    assert_true(asprintf(&changed, "%.*s%s%s%s", (int)(start - whole), whole, from, text, strchr(start, ';')) > 0);
    const char *copy = test_write_text("changed.step", changed);
    free(changed);
    free(whole);
    return copy;
}

static void a_mirrored_and_scaled_copy_shares_its_mesh(void **state) {
    (void)state;
    TestStep step = test_step_begin("mirror.step", false), *s = &step;
    int box = test_step_box(s, 1, 2, 3);
    TestProduct part = test_step_product(s, "part", &box, 1), pair = test_step_product(s, "pair", NULL, 0);
    test_step_place(s, pair, part, "left", 0, 0);
    int transformation = test_step_place(s, pair, part, "right", 0, 0).relationship - 1;
    int first = test_step_add(s, "DIRECTION('',(-1.,0.,0.))");
    test_step_add(s, "DIRECTION('',(0.,1.,0.))");
    test_step_add(s, "CARTESIAN_POINT('',(-5.,0.,0.))");
    char text[128];
    (void)snprintf(text, sizeof text, "CARTESIAN_TRANSFORMATION_OPERATOR_3D('','','',#%d,#%d,#%d,2.,$)", first,
                   first + 1, first + 2);
    BrnScene *scene = test_read(with_entity(test_step_finish(s), transformation, text));
    assert_true(scene->mesh_count == 1 && scene->placement_count == 2 && test_volume(scene->meshes[0].data) > 0);
    test_assert_bounds(scene, (BrnDVec3){-0.007, 0, 0}, (BrnDVec3){0.001, 0.004, 0.006}, 1e-8);
    assert_true(scene->meshes[0].cad.tolerance == 0.00015 / 2); /* So that the larger copy keeps it. */
    brn_scene_destroy(scene);
}

/* Returns the surface style of a grey, given in sRGB. */
static int add_grey(TestStep *s, double grey) {
    test_step_add(s, "COLOUR_RGB('',%f,%f,%f)", grey, grey, grey);
    test_step_add(s, "FILL_AREA_STYLE_COLOUR('',#%d)", s->last);
    test_step_add(s, "FILL_AREA_STYLE('',(#%d))", s->last);
    test_step_add(s, "SURFACE_STYLE_FILL_AREA(#%d)", s->last);
    test_step_add(s, "SURFACE_SIDE_STYLE('',(#%d))", s->last);
    return test_step_add(s, "SURFACE_STYLE_USAGE(.BOTH.,#%d)", s->last);
}

static int assign_grey(TestStep *s, double grey) {
    return test_step_add(s, "PRESENTATION_STYLE_ASSIGNMENT((#%d))", add_grey(s, grey));
}

static void assert_grey(const BrnScene *scene, const BrnSceneMesh *mesh, bool last_face, double srgb) {
    uint32_t part = mesh->data.parts[last_face ? mesh->data.triangle_count - 1 : 0];
    json_t *material = json_array_get(test_json(scene, "materials"), scene->parts[mesh->first_part + part].material);
    double found = json_number_value(test_json_at(material, "pbrMetallicRoughness/baseColorFactor/1"));
    if (fabs(found - pow((srgb + 0.055) / 1.055, 2.4)) > 1e-5)
        fail_msg("%g is not the linear value of %g", found, srgb);
}

static void faces_solids_and_occurrences_have_colours(void **state) {
    (void)state;
    TestStep step = test_step_begin("paint.step", false), *s = &step;
    int pin = test_step_cylinder(s, 1, 2);
    TestProduct part = test_step_product(s, "pin", &pin, 1), whole = test_step_product(s, "whole", NULL, 0);
    TestOccurrence placed[4];
    for (int i = 0; i < 4; i++)
        placed[i] = test_step_place(s, whole, part, "", 0, 5 * i);
    int base = test_step_add(s, "STYLED_ITEM('',(#%d),#%d)", assign_grey(s, 0.5), pin);
    test_step_add(s, "OVER_RIDING_STYLED_ITEM('',(#%d),#%d,#%d)", assign_grey(s, 0.2), s->last_face, base);
    /* The two ways in which exporters colour one occurrence. */
    test_step_add(s, "CONTEXT_DEPENDENT_OVER_RIDING_STYLED_ITEM('',(#%d),#%d,#%d,(#%d))", assign_grey(s, 0.7), pin,
                  base, placed[1].relationship);
    int context = test_step_add(s, "SHAPE_REPRESENTATION('',(#%d),#%d)", whole.origin, s->context);
    test_step_add(s, "SHAPE_DEFINITION_REPRESENTATION(#%d,#%d)", placed[2].shape, context);
    test_step_add(s, "PRESENTATION_STYLE_BY_CONTEXT((#%d),#%d)", add_grey(s, 0.9), context);
    test_step_add(s, "STYLED_ITEM('',(#%d),#%d)", s->last, part.representation);
    BrnScene *scene = test_read(test_step_finish(s));
    assert_true(scene->placement_count == 4 && scene->mesh_count == 3);
    const double greys[] = {0.5, 0.7, 0.9, 0.5};
    for (int i = 0; i < 4; i++) {
        assert_grey(scene, &scene->meshes[scene->placements[i].mesh], false, greys[i]);
        assert_grey(scene, &scene->meshes[scene->placements[i].mesh], true, 0.2);
    }
    BrnSceneMesh again;
    assert_int_equal(brn_scene_retessellate(scene, "", &(BrnRetessellation){1, 0.001, 1}, 1, 0, &again, NULL), BRN_OK);
    assert_grey(scene, &again, false, 0.7);
    assert_grey(scene, &again, true, 0.2);
    brn_scene_destroy(scene);
}

static void add_attribute(TestStep *s, int owner, const char *name, const char *item) {
    int property = test_step_add(s, "PROPERTY_DEFINITION('%s','user defined attribute',#%d)", name, owner);
    test_step_add(s, "REPRESENTATION('',(#%d),#%d)", test_step_add(s, "%s", item), s->context);
    test_step_add(s, "PROPERTY_DEFINITION_REPRESENTATION(#%d,#%d)", property, s->last);
}

static void attributes_of_products_and_occurrences_are_properties(void **state) {
    (void)state;
    TestStep step = test_step_begin("attributes.step", false), *s = &step;
    int box = test_step_box(s, 1, 1, 1);
    TestProduct part = test_step_product(s, "key", &box, 1), whole = test_step_product(s, "whole", NULL, 0);
    add_attribute(s, test_step_place(s, whole, part, "", 0, 0).usage, "slot", "INTEGER_REPRESENTATION_ITEM('',7)");
    test_step_place(s, whole, part, "", 0, 2);
    add_attribute(s, part.definition, "finish", "DESCRIPTIVE_REPRESENTATION_ITEM('','\"black\"')");
    add_attribute(s, part.definition, "depth", "MEASURE_REPRESENTATION_ITEM('',LENGTH_MEASURE(0.1),#6)");
    BrnScene *scene = test_read(test_step_finish(s));
#define SHARED "{\"product\":{\"name\":\"key\"},\"attributes\":{\"finish\":\"\\\"black\\\"\",\"depth\":0.1"
    assert_string_equal(text_at(scene, "nodes/2/" BRN_SCENE_PROPERTIES), SHARED ",\"slot\":7}}");
    assert_string_equal(text_at(scene, "nodes/3/" BRN_SCENE_PROPERTIES), SHARED "}}");
    brn_scene_destroy(scene);
}

static void assert_one_note(BrnScene *scene, const char *kind, int entity, const char *rest) {
    char expected[256];
    (void)snprintf(expected, sizeof expected, "%s #%d of %s", kind, entity, rest);
    if (test_notes_with(scene, expected) != 1)
        fail_msg("expected \"%s\" in: %s", expected, brn_scene_note_at(scene, 0));
    assert_int_equal(json_array_size(test_json(scene, "nodes/0/extras/source/failures")), 1);
}

static void what_cannot_be_tessellated_is_named(void **state) {
    (void)state;
    TestStep step = test_step_begin("broken.step", false), *s = &step;
    int solids[] = {test_step_box(s, 1, 2, 3), test_step_cylinder(s, 1, 2)};
    test_step_product(s, "latch", solids, 2);
    const char *path = test_step_finish(s);

    BrnScene *scene = test_read(with_entity(path, s->last_face - 1, "SURFACE_OF_THE_FUTURE('')"));
    assert_one_note(scene, "face", s->last_face, "\"latch\" is missing: ");
    assert_true(scene->placement_count == 2 && fabs(test_area(scene->meshes[1].data) / (5e-6 * M_PI) - 1) < 0.01);
    brn_scene_destroy(scene);

    char text[128]; /* A plane with no boundary. */
    (void)snprintf(text, sizeof text, "ADVANCED_FACE('',(),#%d,.T.)", s->last_face - 1);
    scene = test_read(with_entity(path, s->last_face, text));
    assert_one_note(scene, "face", s->last_face, "\"latch\" is missing: ");
    BrnSceneMesh again; /* The same face fails again, which is no loss. */
    assert_int_equal(brn_scene_retessellate(scene, "", &(BrnRetessellation){1, 0.001, 1}, 1, 0, &again, NULL), BRN_OK);
    assert_true(again.data.triangle_count > 0);
    brn_scene_destroy(scene);

    scene = test_read(with_entity(path, solids[1], "SOLID_REPLICA('',#1,#1)"));
    assert_one_note(scene, "body", solids[1], "\"latch\" is missing: ");
    assert_int_equal(scene->placement_count, 1);
    brn_scene_destroy(scene);
}

static TestProduct product_in(TestStep *s, const char *name, const char *file) {
    TestProduct product = test_step_product(s, name, NULL, 0);
    test_step_add(s, "DOCUMENT_FILE('%s','','',#%d,'','')", file, test_step_add(s, "DOCUMENT_TYPE('')"));
    test_step_add(s, "APPLIED_DOCUMENT_REFERENCE(#%d,'',(#%d))", s->last, product.definition);
    return product;
}

/* A box, and a "motor" from the other file at 100 and at 200 mm. */
static const char *write_user_of(const char *name, const char *other) {
    TestStep step = test_step_begin(name, false), *s = &step;
    int box = test_step_box(s, 1, 1, 1);
    TestProduct whole = test_step_product(s, "whole", NULL, 0), motor = product_in(s, "motor", other);
    test_step_place(s, whole, test_step_product(s, "base", &box, 1), "", 0, 0);
    test_step_place(s, whole, motor, "", 0, 100);
    test_step_place(s, whole, motor, "", 0, 200);
    return test_step_finish(s);
}

static void part_files_are_placed_and_shared(void **state) {
    (void)state;
    assert_int_equal(mkdir(test_path("parts"), 0700), 0);
    TestStep step = test_step_begin("parts/inch.stp", true);
    test_step_product(&step, "inch", (const int[]){test_step_box(&step, 1, 1, 1)}, 1);
    test_step_finish(&step);
    write_user_of("parts/pair.step", "inch.stp");
    BrnScene *scene = test_read(write_user_of("top.step", "parts/pair.step"));
    assert_true(scene->mesh_count == 3 && scene->placement_count == 7 && !brn_scene_note_at(scene, 0));
    const BrnPlacement *last = &scene->placements[6];
    const BrnMeshData *inch = &scene->meshes[last->mesh].data;
    double farthest = 0;
    for (size_t v = 0; v < inch->vertex_count; v++)
        farthest = fmax(farthest, brn_matrix_point(&last->matrix, brn_d3_load(inch->positions + 3 * v)).x);
    assert_true(fabs(farthest - 0.4254) < 1e-7);
    assert_string_equal(brn_scene_object_name(scene, 6), "motor");
    assert_string_equal(text_at(scene, "nodes/0/extras/source/part_files/1/file"), "inch.stp");
    assert_int_equal(json_array_size(scene->sources), 3);
    brn_scene_destroy(scene);
}

static void a_part_file_that_is_absent_or_outside_the_folder_is_named(void **state) {
    (void)state;
    assert_int_equal(mkdir(test_path("inner"), 0700), 0);
    const char *names[] = {"absent.step", "../outside.step", test_write_step_parts("outside.step"), "motor.pdf"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        BrnScene *scene = test_read(write_user_of("inner/top.step", names[i]));
        assert_true(scene->placement_count == 1 && test_notes_with(scene, names[i]) == 1 &&
                    test_notes_with(scene, "motor"));
        brn_scene_destroy(scene);
    }
}

static void damaged_and_circular_part_files_are_refused(void **state) {
    (void)state;
    test_write_text("half.step", "ISO-10303-21;");
    test_refused(write_user_of("top.step", "half.step"), "its part file \"half.step\" is cut short");
    write_user_of("back.step", "top.step");
    test_refused_quickly(write_user_of("top.step", "back.step"), "contains itself");
}

static void ap203_gives_the_same_solids(void **state) {
    (void)state;
    const char *path = test_write_step_parts("parts.step");
    assert_true(test_step_rewrite_as_ap203(path, test_path("203.step")));
    BrnScene *source = test_read(path), *scene = test_read(test_path("203.step"));
    assert_string_equal(text_at(scene, "nodes/0/extras/source/schema"), "CONFIG_CONTROL_DESIGN");
    assert_true(scene->mesh_count == 4 && scene->placement_count == 5 && !brn_scene_note_at(scene, 0));
    for (uint32_t i = 0; i < 5; i++) {
        const BrnPlacement *got = &scene->placements[i], *wanted = &source->placements[i];
        const BrnSceneMesh *mesh = &scene->meshes[got->mesh], *original = &source->meshes[wanted->mesh];
        assert_true(mesh->cad.face_count == original->cad.face_count && test_open_edges(mesh->data) == 0);
        assert_true(fabs(test_volume(mesh->data) / test_volume(original->data) - 1) < 1e-3);
        assert_true(brn_d3_distance(got->matrix.translation, wanted->matrix.translation) < 1e-9);
    }
    brn_scene_destroy(source);
    brn_scene_destroy(scene);
}

static void files_as_people_save_them_read_the_same(void **state) {
    (void)state;
    size_t size = 0;
    char *text = test_read_file(test_write_step_parts("parts.step"), &size);
    const char *path = test_path("모델 (copy) é.STP");
    FILE *out = fopen(path, "we");
    assert_non_null(out);
    assert_true(fputs("\xef\xbb\xbf", out) >= 0);
    for (size_t i = 0; i < size; i++)
        assert_true((text[i] == '\n' ? fputs("\r\n", out) : fputc(text[i], out)) >= 0);
    assert_int_equal(fclose(out), 0);
    free(text);
    BrnScene *plain = test_read(test_path("parts.step")), *saved = test_read(path);
    assert_int_equal(brn_scene_placed_triangles(saved), brn_scene_placed_triangles(plain));
    assert_string_equal(text_at(saved, "nodes/0/name"), "모델 (copy) é.STP");
    assert_null(brn_scene_note_at(saved, 0));
    brn_scene_destroy(plain);
    brn_scene_destroy(saved);
}

static void damage_is_refused_with_its_cause(void **state) {
    (void)state;
    const char *path = test_write_step_parts("parts.step");
    test_refused(test_write_text("text.step", "solid cube\n"), "is not STEP");
    test_refused(test_copy_with(path, "cut.step", "END-ISO-10303-21;", ""), "is cut short");
    test_refused(with_entity(path, 9, "CARTESIAN_POINT('',(0.,0.,0.)"), "line 16");
    test_refused(with_entity(path, 9, "CARTESIAN_POINT('',(0.,'far',0.))"), "#9 has a bad value");
    test_refused(with_entity(path, 10, "VERTEX_POINT('',#99999)"), "#10 refers to #99999");
    test_refused(test_copy_with(path, "list.step", "CLOSED_SHELL('',(", "CLOSED_SHELL('',(#99999,"),
                 "refers to #99999");
    TestStep step = test_step_begin("empty.step", false);
    test_refused(test_step_finish(&step), "has no");
}

static void endless_and_huge_assemblies_are_refused_quickly(void **state) {
    (void)state;
    for (int endless = 0; endless < 2; endless++) {
        TestStep step = test_step_begin("nest.step", false), *s = &step;
        int box = test_step_box(s, 1, 1, 1);
        TestProduct first = test_step_product(s, "level", &box, 1), inner = first;
        for (int level = 0; level < (endless ? 2 : 40); level++) {
            TestProduct outer = test_step_product(s, "level", NULL, 0);
            test_step_place(s, outer, inner, "", 0, 0);
            test_step_place(s, outer, inner, "", 0, 1);
            inner = outer;
        }
        if (endless)
            test_step_place(s, first, inner, "", 0, 0);
        test_refused_quickly(test_step_finish(s), endless ? "contains itself" : "places over");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repeats_share_a_mesh_under_the_files_tree),
        cmocka_unit_test(a_mirrored_and_scaled_copy_shares_its_mesh),
        cmocka_unit_test(faces_solids_and_occurrences_have_colours),
        cmocka_unit_test(attributes_of_products_and_occurrences_are_properties),
        cmocka_unit_test(what_cannot_be_tessellated_is_named),
        cmocka_unit_test(part_files_are_placed_and_shared),
        cmocka_unit_test(a_part_file_that_is_absent_or_outside_the_folder_is_named),
        cmocka_unit_test(damaged_and_circular_part_files_are_refused),
        cmocka_unit_test(ap203_gives_the_same_solids),
        cmocka_unit_test(files_as_people_save_them_read_the_same),
        cmocka_unit_test(damage_is_refused_with_its_cause),
        cmocka_unit_test(endless_and_huge_assemblies_are_refused_quickly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
