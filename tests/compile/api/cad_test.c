/* What packages and glTF keep of CAD. The model is made here, so that no kernel is needed. */
#include "compile/api/fixtures.h"

#include "compile/package.h"

#include <burin/check.h>

enum { SIDES = 96, RINGS = 8, VERTICES = SIDES * (RINGS + 1) + 2 * (SIDES + 1), OBJECTS = 40 };

static float positions[VERTICES][3], rows[VERTICES][2], edge_points[2][SIDES + 1][3];
static uint32_t indices[3 * SIDES * (2 * RINGS + 2)];
static const uint32_t edge_ends[] = {SIDES + 1, 2 * (SIDES + 1)};
static const BrnCadFace faces[] = {{BRN_FACE_CYLINDER, 11, {0}, {0, 0, 1}, 0.25F},
                                   {BRN_FACE_PLANE, 12, {0}, {0, 0, -1}, 0},
                                   {BRN_FACE_PLANE, 13, {0, 0, 1}, {0, 0, 1}, 0}};

static void place(float *position, uint32_t side, float z) {
    double angle = 2 * M_PI * (side % SIDES) / SIDES;
    memcpy(position, (float[]){(float)cos(angle) / 4, (float)sin(angle) / 4, z}, 3 * sizeof(float));
}

static BrnMeshData can(void) {
    uint32_t *next = indices;
    for (uint32_t v = 0; v < SIDES * (RINGS + 1); v++) {
        uint32_t ring = v / SIDES, after = ring * SIDES + (v + 1) % SIDES;
        place(positions[v], v, (float)ring / RINGS);
        if (ring < RINGS)
            next = (uint32_t *)memcpy(next, (uint32_t[]){v, after, after + SIDES, v, after + SIDES, v + SIDES}, 24) + 6;
    }
    for (uint32_t top = 0; top < 2; top++) {
        uint32_t first = SIDES * (RINGS + 1) + top * (SIDES + 1), center = first + SIDES;
        for (uint32_t side = 0; side <= SIDES; side++) {
            place(positions[first + side], side, (float)top);
            place(edge_points[top][side], side, (float)top);
            rows[first + side][1] = (float)(1 + top);
        }
        positions[center][0] = positions[center][1] = 0;
        for (uint32_t side = 0; side < SIDES; side++, next += 3)
            memcpy(next, (uint32_t[]){center, first + (side + !top) % SIDES, first + (side + top) % SIDES}, 12);
    }
    return (BrnMeshData){VERTICES, sizeof indices / 12, positions[0], {[BRN_ROWS] = rows[0]}, .indices = indices};
}

/* A row of cans, the last twice as large. Even and odd ones have the same properties. */
static BrnModel *shelf(void) {
    static BrnInstance instances[OBJECTS];
    for (int i = 0; i < OBJECTS; i++) {
        double scale = i == OBJECTS - 1 ? 2 : 1;
        instances[i] = (BrnInstance){0, {scale, 0, 0, 0, scale, 0, 0, 0, scale, i, 0, 0}};
    }
    BrnMeshData mesh = can();
    BrnModel *model = NULL;
    test_ok(brn_model_create(&(BrnModelDesc){&mesh, 1, instances, OBJECTS, NULL}, &model, &test_error));
    model->scene->meshes[0].cad = (BrnCadMesh){faces, 3, 2, edge_ends, edge_points[0][0], 0.0002};
    for (int i = 0; i < OBJECTS; i++)
        json_object_update_new(json_array_get(json_object_get(model->scene->document, "nodes"), (size_t)i),
                               json_pack("{sos{ssso}ss}", "name", json_sprintf("Can %d", i), "extras", "class",
                                         "IfcTank", "id", json_sprintf("id%d", i), BRN_SCENE_PROPERTIES,
                                         i % 2 ? "{\"Pset\":{\"Odd\":true}}" : "{\"Pset\":{\"Größe\":2}}"));
    return model;
}

static BrnPackage *built(const char *name) {
    BrnModel *model = shelf();
    BrnPackage *package = NULL;
    test_ok(brn_build_to_file(model, test_path(name), NULL, NULL, &test_error));
    test_ok(brn_package_open(test_path(name), NULL, &package, &test_error));
    test_ok(brn_audit(package, &(BrnAuditOptions){.source_model = model}, NULL, &test_error));
    brn_model_close(model);
    return package;
}

static void every_triangle_of_every_level_is_near_its_one_face(void **state) {
    (void)state;
    BrnPackage *package = built("faces.glb");
    for (uint64_t limit = 1 << 17; limit >= 1024; limit /= 2) {
        BrnSurface cut = test_cut(package, (BrnCutOptions){.goal = BRN_CUT_BY_TRIANGLES, .triangles = limit});
        const float *own = cut.mesh.attributes[BRN_ROWS];
        assert_true(own && cut.mesh.triangle_count <= limit);
        for (size_t c = 0; c < 3 * (size_t)cut.mesh.triangle_count; c++) {
            const float *p = cut.mesh.positions + 3 * (size_t)cut.mesh.indices[c];
            float face = own[2 * (size_t)cut.mesh.indices[c] + 1];
            uint32_t number = cut.objects[c / 3];
            double object = number, scale = object == OBJECTS - 1 ? 2 : 1;
            double off = face == 0 ? hypot(p[0] - object, p[1]) - scale / 4 : p[2] - scale * (face - 1);
            assert_true(face == own[2 * (size_t)cut.mesh.indices[c - c % 3] + 1] && fabs(off) <= cut.error + 1e-5);
        }
        brn_surface_free(&cut);
    }
    BrnHit hit;
    test_ok(brn_package_pick(package, &(BrnRay){{7.1, 0, 9}, {0, 0, -1}}, &hit, &test_error));
    assert_true(hit.node == 7 && brn_package_cad(package, hit.mesh).faces[hit.face].entity == 13);
    brn_package_close(package);
}

static void assert_is_the_shelf(BrnPackage *package) {
    BrnCadMesh cad = brn_package_cad(package, 0);
    assert_true(cad.face_count == 3 && cad.edge_count == 2 && cad.tolerance == 0.0002);
    assert_memory_equal(cad.faces, faces, sizeof faces);
    assert_memory_equal(cad.edge_points, edge_points, sizeof edge_points);
    BrnNodeInfo node, alike;
    test_ok(brn_package_node(package, 4, &node, &test_error));
    test_ok(brn_package_node(package, 6, &alike, &test_error));
    assert_string_equal(node.name, "Can 4");
    assert_string_equal(node.class_name, "IfcTank");
    assert_string_equal(node.id, "id4");
    assert_string_equal(node.properties, "{\"Pset\":{\"Größe\":2}}");
    assert_ptr_equal(node.properties, alike.properties);
    assert_int_equal(brn_package_node(package, OBJECTS, &node, &test_error), BRN_BAD_ARGUMENT);
}

static void edges_and_properties_survive_saving_and_building_again(void **state) {
    (void)state;
    BrnPackage *package = built("first.glb"), *other = NULL;
    assert_is_the_shelf(package);
    test_ok(brn_package_save(package, test_path("saved.gltf"), &test_error));
    test_ok(brn_build_file(test_path("saved.gltf"), test_path("again.glb"), NULL, NULL, &test_error));
    for (int i = 0; i < 2; i++) {
        test_ok(brn_package_open(test_path(i ? "again.glb" : "saved.gltf"), NULL, &other, &test_error));
        assert_is_the_shelf(other);
        test_ok(brn_audit(other, NULL, NULL, &test_error));
        brn_package_close(other);
    }
    brn_package_close(package);
}

static void a_cut_to_gltf_has_faces_edges_properties_and_the_error_to_cad(void **state) {
    (void)state;
    BrnPackage *package = built("source.glb");
    BrnCutReport report;
    test_ok(brn_package_cut_to_file(package, &(BrnCutOptions){.error = {.value = 0.01}}, test_path("cut.gltf"), &report,
                                    &test_error));
    assert_true(report.error > 0 && fabs(report.error_to_cad - report.error - 0.0004) < 1e-9);
    json_t *gltf = json_load_file(test_path("cut.gltf"), 0, NULL), *accessors = json_object_get(gltf, "accessors");
    json_int_t faces_accessor = 0, mode = 0, lines = 0;
    int odd = 0;
    assert_int_equal(json_unpack(gltf, "{s[{s[{s{sI}}{sIsI}]}]s[{}{s{s{s{sb}}}}]}", "meshes", "primitives",
                                 "attributes", "_FEATURE_ID_0", &faces_accessor, "mode", &mode, "indices", &lines,
                                 "nodes", "extras", "properties", "Pset", "Odd", &odd),
                     0);
    assert_true(mode == 1 && odd);
    assert_int_equal(json_integer_value(json_object_get(json_array_get(accessors, (size_t)lines), "count")), 4 * SIDES);
    assert_null(json_object_get(json_array_get(json_object_get(gltf, "nodes"), 1), BRN_SCENE_PROPERTIES));
    json_decref(gltf);
    brn_package_close(package);
}

static void an_audit_finds_an_edge_off_the_surface_and_a_triangle_on_two_faces(void **state) {
    (void)state;
    for (int fault = 0; fault < 2; fault++) {
        BrnModel *model = shelf();
        edge_points[1][5][2] += fault == 0 ? 0.001F : 0;
        rows[100][1] = (float)fault;
        BrnPackage *package = test_package(model);
        assert_int_equal(brn_audit(package, NULL, NULL, &test_error), BRN_CORRUPT);
        assert_non_null(strstr(test_error.message, fault ? "exactly one" : "edges"));
        brn_package_close(package);
    }
    rows[100][1] = 0;
}

static void damaged_properties_are_refused_and_the_rest_still_reads(void **state) {
    (void)state;
    BrnPackage *package = test_package(shelf());
    BrnNodeInfo node;
    test_ok(brn_package_node(package, 1, &node, &test_error));
    ((char *)node.properties)[3] ^= 1;
    assert_int_equal(brn_package_node(package, 1, &node, &test_error), BRN_CORRUPT);
    assert_int_equal(brn_audit(package, NULL, NULL, &test_error), BRN_CORRUPT);
    test_ok(brn_package_node(package, 2, &node, &test_error));
    brn_package_close(package);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_triangle_of_every_level_is_near_its_one_face),
        cmocka_unit_test(edges_and_properties_survive_saving_and_building_again),
        cmocka_unit_test(a_cut_to_gltf_has_faces_edges_properties_and_the_error_to_cad),
        cmocka_unit_test(an_audit_finds_an_edge_off_the_surface_and_a_triangle_on_two_faces),
        cmocka_unit_test(damaged_properties_are_refused_and_the_rest_still_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
