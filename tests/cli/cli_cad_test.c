/* What the commands print of CAD. */
#include "cli/run.h"
#include "support/step.h"

#include <math.h>
#include <string.h>

static const json_t *with_name(const json_t *list, const char *name) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *own = json_string_value(json_object_get(json_array_get(list, i), "name"));
        if (own && !strcmp(own, name))
            return json_array_get(list, i);
    }
    fail_msg("nothing is named %s", name);
    return NULL;
}

static void build_parts(void) {
    test_require_step();
    test_write_step_parts("parts.step");
    run_expecting(0, "build parts.step --tolerance 0.05mm");
}

static void info_has_the_source_the_prototypes_and_the_tree(void **state) {
    (void)state;
    build_parts();
    const json_t *info = run_json(0, "info parts.lod.glb"),
                 *source = json_array_get(json_object_get(info, "sources"), 0);
    assert_string_equal(json_string_value(json_object_get(source, "kind")), "source-exact");
    assert_string_equal(json_string_value(json_object_get(source, "file")), "parts.step");
    assert_true(fabs(json_field(source, "tolerance") - 0.00005) < 1e-12 && json_field(info, "objects") == 5);
    const json_t *prototypes = json_object_get(info, "prototypes"), *block = with_name(prototypes, "block");
    assert_true(json_array_size(prototypes) == 4 && json_field(with_name(prototypes, "pin"), "occurrences") == 2);
    assert_true(json_field(block, "faces") == 6 && json_field(block, "edges") == 12);
    assert_true(json_field(json_object_get(block, "finest"), "triangles") == 12);
    assert_true(json_field(with_name(json_object_get(info, "tree"), "plate"), "parent") >= 1);

    assert_contains(run_expecting(0, "info parts.lod.glb --tree").out, "    plate  part");
    assert_int_equal(json_array_size(json_object_get(run_json(0, "info parts.lod.glb --object ball"), "tree")), 1);
    assert_contains(run_expecting(1, "info parts.lod.glb --object wheel").err, "no object has the id or name");
}

static void the_preview_is_the_reduced_level_and_says_so(void **state) {
    (void)state;
    build_parts();
    const json_t *prototypes = json_object_get(run_json(0, "info parts.lod.glb"), "prototypes");
    const json_t *plate = json_object_get(with_name(prototypes, "plate"), "preview");
    assert_string_equal(json_string_value(json_object_get(plate, "kind")), "simplified");
    assert_true(json_is_string(json_object_get(plate, "method")) && json_field(plate, "error") <= 0.001);
    assert_true(json_field(plate, "triangles") < json_field(plate, "source_triangles"));
    const json_t *block = json_object_get(with_name(prototypes, "block"), "preview");
    assert_string_equal(json_string_value(json_object_get(block, "kind")), "tessellated");
}

static void a_cut_adds_the_tolerance_and_an_audit_uses_it_again(void **state) {
    (void)state;
    build_parts();
    const json_t *cut = run_json(0, "cut parts.lod.glb --error 0.3mm -o cut.glb");
    assert_true(fabs(json_field(cut, "error_to_cad") - json_field(cut, "error") - 0.00005) < 1e-9);
    run_expecting(0, "audit parts.lod.glb --source parts.step");
    const json_t *both = json_object_get(run_json(0, "compare parts.lod.glb parts.step --tolerance 0.05mm"), "both");
    assert_true(json_field(both, "max") < 1e-8);
}

static void plain_gltf_hands_on_its_error_to_cad(void **state) {
    (void)state;
    build_parts();
    run_expecting(0, "build parts.step -o whole.glb");
    double first = json_field(run_json(0, "cut whole.glb --error 0.5mm -o first.glb"), "error_to_cad");
    const json_t *second = run_json(0, "simplify first.glb --error 2mm -o second.gltf");
    double both = json_field(second, "error_to_cad");
    assert_true(first > 0.0002 && both > first && fabs(both - first - json_field(second, "error")) < 1e-12);
    run_expecting(0, "build first.glb second.gltf -o joined.glb");
    assert_true(fabs(json_field(run_json(0, "cut joined.glb --error 0 -o last.glb"), "error_to_cad") - both) < 1e-12);
}

static void an_audit_gives_each_source_its_own_tolerance(void **state) {
    (void)state;
    test_require_step();
    test_write_step_parts("parts.step");
    TestStep step = test_step_begin("ball.step", false);
    test_step_product(&step, "ball", (int[]){test_step_sphere(&step, 300)}, 1);
    test_step_finish(&step);
    run_expecting(0, "build parts.step ball.step --tolerance 0.1% -o both.glb");
    run_expecting(0, "audit both.glb --source parts.step --source ball.step");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_has_the_source_the_prototypes_and_the_tree),
        cmocka_unit_test(the_preview_is_the_reduced_level_and_says_so),
        cmocka_unit_test(a_cut_adds_the_tolerance_and_an_audit_uses_it_again),
        cmocka_unit_test(plain_gltf_hands_on_its_error_to_cad),
        cmocka_unit_test(an_audit_gives_each_source_its_own_tolerance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
