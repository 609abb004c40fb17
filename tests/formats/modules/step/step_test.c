/* The shapes that come out of a STEP file, and tessellating them again. */
#include "formats/modules/plain_gltf.h"
#include "support/step.h"

#include <math.h>

enum { BLOCK, PLATE, BALL, PIN }; /* The meshes of test_write_step_parts. */

static const char *write_part(TestStep *step, int solid) {
    test_step_product(step, "part", &solid, 1);
    return test_step_finish(step);
}

static BrnScene *read_with(const char *path, BrnReadOptions options) {
    BrnScene *scene = NULL;
    BrnError err;
    if (brn_scene_read(path, &options, &scene, &err) != BRN_OK)
        fail_msg("%s", err.message);
    return scene;
}

static void assert_solid(const BrnSceneMesh *mesh, double volume, double share) {
    assert_int_equal(test_open_edges(mesh->data), 0);
    if (fabs(test_volume(mesh->data) / volume - 1) > share)
        fail_msg("the volume is %g, not %g", test_volume(mesh->data), volume);
}

static uint32_t face_at(const BrnMeshData *data, size_t corner) {
    return (uint32_t)data->attributes[BRN_ROWS][2 * (size_t)data->indices[corner] + 1];
}

/* From the face's plane, axis or centre. */
static BrnDVec3 offset_from(const BrnCadFace *face, BrnDVec3 point) {
    BrnDVec3 offset = brn_d3_sub(point, brn_d3_load(face->origin)), axis = brn_d3_load(face->axis);
    BrnDVec3 along = brn_d3_scale(axis, brn_d3_dot(offset, axis));
    return face->kind == BRN_FACE_PLANE ? along : face->kind == BRN_FACE_CYLINDER ? brn_d3_sub(offset, along) : offset;
}

/* Checks that vertices and normals are exact, and returns how far the middles of the triangles' sides stray. */
static double deviation(const BrnSceneMesh *mesh) {
    const BrnMeshData *data = &mesh->data;
    double farthest = 0;
    for (size_t c = 0; c < 3 * (size_t)data->triangle_count; c++) {
        BrnDVec3 p[3], normal = brn_d3_load(data->attributes[BRN_NORMAL] + 3 * (size_t)data->indices[c]);
        for (size_t k = 0; k < 3; k++)
            p[k] = brn_d3_load(data->positions + 3 * (size_t)data->indices[c - c % 3 + (c + k) % 3]);
        assert_int_equal(face_at(data, c), face_at(data, c - c % 3));
        const BrnCadFace *face = &mesh->cad.faces[face_at(data, c)];
        BrnDVec3 offset = offset_from(face, p[0]);
        assert_true(fabs(brn_d3_length(offset) - face->radius) < 1e-8);
        if (face->kind == BRN_FACE_PLANE)
            assert_true(brn_d3_distance(normal, brn_d3_load(face->axis)) < 1e-6);
        else
            assert_true(brn_d3_length(brn_d3_cross(normal, brn_d3_unit(offset))) < 1e-5);
        assert_true(brn_d3_dot(normal, brn_d3_cross(brn_d3_sub(p[1], p[0]), brn_d3_sub(p[2], p[0]))) > 0);
        farthest = fmax(farthest, fabs(brn_d3_length(offset_from(face, brn_d3_lerp(p[0], p[1], 0.5))) - face->radius));
    }
    return farthest;
}

static void millimetres_and_inches_become_metres(void **state) {
    (void)state;
    for (int inches = 0; inches < 2; inches++) {
        TestStep step = test_step_begin("box.step", inches);
        BrnScene *scene = test_read(write_part(&step, test_step_box(&step, 1, 2, 3)));
        double unit = inches ? 0.0254 : 0.001;
        const BrnSceneMesh *box = &scene->meshes[0];
        assert_true(scene->in_metres && box->data.triangle_count == 12 && box->shape.size == 0);
        assert_solid(box, 6 * unit * unit * unit, 1e-6);
        test_assert_bounds(scene, (BrnDVec3){0}, (BrnDVec3){unit, 2 * unit, 3 * unit}, 1e-8);
        assert_true(box->cad.face_count == 6 && box->cad.edge_count == 12 && deviation(box) < 1e-8);
        assert_true((int)box->cad.faces[0].entity == step.first_face &&
                    (int)box->cad.faces[5].entity == step.last_face);
        assert_null(brn_scene_note_at(scene, 0));
        brn_scene_destroy(scene);
    }
}

static void each_part_has_its_own_unit(void **state) {
    (void)state;
    TestStep step = test_step_begin("mixed.step", true);
    int box = test_step_box(&step, 1, 1, 1);
    TestProduct part = test_step_product(&step, "inch", &box, 1);
    step.context = test_step_add(&step, "(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT((#6,#4,#5))"
                                        "REPRESENTATION_CONTEXT('',''))");
    test_step_place(&step, test_step_product(&step, "metric", NULL, 0), part, "", 0, 100);
    BrnScene *scene = test_read(test_step_finish(&step));
    test_assert_bounds(scene, (BrnDVec3){0.1, 0, 0}, (BrnDVec3){0.1254, 0.0254, 0.0254}, 1e-8);
    brn_scene_destroy(scene);
}

static void curved_solids_are_closed_and_on_their_surfaces(void **state) {
    (void)state;
    BrnScene *scene = test_read(test_write_step_parts("parts.step"));
    const double volumes[] = {6000, 2 * (3200 - 100 - 2 * M_PI * 25), M_PI * 4000 / 3, M_PI * 400};
    const uint32_t faces[] = {6, 13, 1, 3}, edges[] = {12, 30, 0, 2}; /* No seams, and no poles. */
    for (int m = BLOCK; m <= PIN; m++) {
        const BrnSceneMesh *mesh = &scene->meshes[m];
        assert_solid(mesh, volumes[m] * 1e-9, 0.01);
        assert_true(mesh->cad.face_count == faces[m] && mesh->cad.edge_count == edges[m]);
        assert_true(mesh->cad.tolerance == 0.00015 && deviation(mesh) <= 0.00015);
    }
    const BrnCadMesh *pin = &scene->meshes[PIN].cad;
    assert_true(pin->faces[0].kind == BRN_FACE_CYLINDER && scene->meshes[BALL].cad.faces[0].kind == BRN_FACE_SPHERE);
    double length = 0;
    for (size_t i = 1; i < pin->edge_ends[0]; i++)
        length += brn_d3_distance(brn_d3_load(pin->edge_points + 3 * i), brn_d3_load(pin->edge_points + 3 * i - 3));
    assert_true(fabs(length / (2 * M_PI * 0.004) - 1) < 0.001);
    brn_scene_destroy(scene);
}

static void the_tolerance_is_absolute_or_a_share_of_the_diagonal(void **state) {
    (void)state;
    TestStep step = test_step_begin("tank.step", false);
    const char *path = write_part(&step, test_step_cylinder(&step, 2000, 2000)); /* Its diagonal is 6 m. */
    const BrnDistance asked[] = {{.value = 0.001}, {.value = 0.0001}, {0.0001, BRN_DIAGONALS}};
    const double metres[] = {0.001, 0.0001, 0.0006};
    for (size_t i = 0; i < 3; i++) {
        BrnScene *scene = read_with(path, (BrnReadOptions){.tolerance = asked[i]});
        assert_true(fabs(scene->meshes[0].cad.tolerance / metres[i] - 1) < 1e-6);
        const BrnCadMesh *cad = &scene->meshes[0].cad;
        BrnDVec3 middle = brn_d3_lerp(brn_d3_load(cad->edge_points), brn_d3_load(cad->edge_points + 3), 0.5);
        double sag = 2 - hypot(middle.x, middle.y);
        assert_true(sag <= metres[i] && sag > metres[i] / 4);
        brn_scene_destroy(scene);
    }
}

/* The kernel's first answer for a sphere strays by twice the tolerance. */
static void a_result_that_strays_is_made_again(void **state) {
    (void)state;
    TestStep step = test_step_begin("ball.step", false);
    const char *path = write_part(&step, test_step_sphere(&step, 10));
    for (int micrometres = 10; micrometres <= 30; micrometres += 20) {
        BrnScene *scene = read_with(path, (BrnReadOptions){.tolerance.value = micrometres * 1e-6});
        assert_true(scene->meshes[0].cad.tolerance == micrometres * 1e-6);
        assert_true(deviation(&scene->meshes[0]) <= micrometres * 1e-6 && !test_open_edges(scene->meshes[0].data));
        brn_scene_destroy(scene);
    }
}

/* A countersink, whose seam has a rounding error in its direction. */
static void a_cone_with_a_seam_is_whole(void **state) {
    (void)state;
    for (int i = 0; i < 8; i++) {
        TestStep step = test_step_begin("cone.step", false);
        BrnScene *scene = test_read(write_part(&step, test_step_cone(&step, 1.9 + 0.1 * i, 0.9, 1)));
        double r = 1.9 + 0.1 * i;
        assert_solid(&scene->meshes[0], M_PI / 3 * (r * r + r * 0.9 + 0.81) * 1e-9, 0.01);
        assert_true(scene->meshes[0].cad.tolerance == 0.00015 && !brn_scene_note_at(scene, 0));
        brn_scene_destroy(scene);
    }
}

static void any_number_of_threads_gives_the_same_bytes(void **state) {
    (void)state;
    const char *path = test_write_step_parts("parts.step"), *outputs[] = {"one.glb", "many.glb"};
    for (int i = 0; i < 2; i++) {
        BrnScene *scene = read_with(path, (BrnReadOptions){.threads = i ? 5 : 1});
        assert_int_equal(brn_scene_write(scene, test_path(outputs[i]), NULL, NULL, NULL), BRN_OK);
        brn_scene_destroy(scene);
    }
    assert_true(test_files_equal(test_path(outputs[0]), test_path(outputs[1])));
}

static void tessellated_geometry_is_read_as_it_is(void **state) {
    (void)state;
    TestStep step = test_step_begin("spike.stp", true);
    int points = test_step_add(&step, "COORDINATES_LIST('',4,((0.,0.,0.),(1.,0.,0.),(0.,2.,0.),(0.,0.,3.)))");
    int face =
        test_step_add(&step, "TRIANGULATED_FACE('',#%d,4,(),$,(1,2,3,4),((1,3,2),(1,2,4),(2,3,4),(3,1,4)))", points);
    const char *path = write_part(&step, test_step_add(&step, "TESSELLATED_SOLID('',(#%d),$)", face));
    BrnScene *scene =
        test_read(test_copy_with(path, "spike.stp", "=SHAPE_REPRESENTATION", "=TESSELLATED_SHAPE_REPRESENTATION"));
    assert_true(scene->placement_count == 1 && scene->meshes[0].data.triangle_count == 4);
    assert_solid(&scene->meshes[0], pow(0.0254, 3), 1e-6);
    assert_true(scene->meshes[0].shape.size == 0 && !brn_scene_note_at(scene, 0));
    assert_int_equal(scene->meshes[0].cad.faces[0].entity, face);
    brn_scene_destroy(scene);
}

static void shapes_are_tessellated_again(void **state) {
    (void)state;
    BrnScene *scene = test_read(test_write_step_parts("parts.step"));
    const BrnRetessellation asks[] = {{PLATE, 0.001, 1}, {BALL, 0.001, 1}, {PLATE, 0.00015, 0.15}, {PIN, 1e-6, 1}};
    BrnSceneMesh out[4];
    BrnError err;
    assert_int_equal(brn_scene_retessellate(scene, "parts", asks, 4, 0, out, &err), BRN_OK);
    for (size_t i = 0; i < 4; i++) {
        const BrnSceneMesh *first = &scene->meshes[asks[i].mesh];
        assert_solid(&out[i], test_volume(first->data), 0.2);
        assert_true(deviation(&out[i]) <= out[i].cad.tolerance && out[i].cad.tolerance == asks[i].tolerance);
        assert_true(out[i].cad.edge_count == first->cad.edge_count && out[i].cad.faces == first->cad.faces);
        double ratio = (double)out[i].data.triangle_count / first->data.triangle_count;
        assert_true(i < 2 ? ratio < 0.25 : i == 2 ? ratio == 1 : ratio > 1);
    }
    assert_int_equal(brn_scene_retessellate(scene, "parts", &(BrnRetessellation){BLOCK, 1, 1}, 1, 0, out, &err),
                     BRN_BAD_ARGUMENT);
    brn_scene_destroy(scene);
}

static void a_tolerance_that_would_exhaust_memory_is_refused_quickly(void **state) {
    (void)state;
    const char *path = test_write_step_parts("parts.step");
    BrnScene *scene = NULL;
    BrnError err;
    double start = test_processor_seconds();
    assert_int_equal(brn_scene_read(path, &(BrnReadOptions){.tolerance.value = 1e-9}, &scene, &err), BRN_UNSUPPORTED);
    assert_true(strstr(err.message, "raise the tolerance") && test_processor_seconds() - start < 2);
}

/* Given a folder, it only writes a sample there. */
int main(int argc, char **argv) {
    if (argc == 2) {
        test_write_step_parts("parts.step");
        test_export(argv[1], (const char *[]){"parts.step", NULL});
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(millimetres_and_inches_become_metres),
        cmocka_unit_test(each_part_has_its_own_unit),
        cmocka_unit_test(curved_solids_are_closed_and_on_their_surfaces),
        cmocka_unit_test(the_tolerance_is_absolute_or_a_share_of_the_diagonal),
        cmocka_unit_test(a_result_that_strays_is_made_again),
        cmocka_unit_test(a_cone_with_a_seam_is_whole),
        cmocka_unit_test(any_number_of_threads_gives_the_same_bytes),
        cmocka_unit_test(tessellated_geometry_is_read_as_it_is),
        cmocka_unit_test(shapes_are_tessellated_again),
        cmocka_unit_test(a_tolerance_that_would_exhaust_memory_is_refused_quickly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
