#include "compile/reduced/extent.h"
#include "formats/modules/ifc/sample.h"
#include "scene/merge.h"

static const char *const SCHEMAS[] = {"IFC2X3", "IFC4", "IFC4X3"};
static const double L_SHAPE[] = {0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2}; /* Of area 3. */

#define assert_near(a, b) assert_double_equal(a, b, 1e-5)

static void lengths_become_metres_and_openings_are_cut(void **state) {
    (void)state;
    const int units[] = {METRE, MILLIMETRE, FOOT};
    const double metres[] = {1, 0.001, 0.3048};
    for (int i = 0; i < 9; i++) {
        double u = 1 / metres[i % 3];
        ifc_begin(SCHEMAS[i / 3], units[i % 3]);
        int wall = ifc_wall("wall", ifc_placement(10 * u, 20 * u, 30 * u), ifc_box(AT_ORIGIN, 4 * u, u / 4, 3 * u));
        ifc_opening(wall, ifc_placement(11 * u, 19 * u, 31 * u), ifc_box(AT_ORIGIN, 2 * u, 2 * u, u));
        const double triangle[] = {0, 0, u, 0, 0, u};
        ifc_wall("facets", ifc_placement(0, 0, 0), ifc_faceted_prism(triangle, 3, u, (BrnDVec3){0}));
        BrnScene *scene = test_read(ifc_end("wall.ifc"));
        assert_true(scene->in_metres);
        assert_int_equal(scene->placement_count, 2);
        assert_null(ifc_node(scene, "opening"));
        assert_null(brn_scene_note_at(scene, 0));
        assert_near(ifc_volume(scene, "wall"), 2.5);
        assert_near(ifc_volume(scene, "facets"), 0.5);
        ifc_assert_box(scene, "wall", (BrnDVec3){10, 20, 30}, (BrnDVec3){14, 20.25, 33});
        assert_int_equal(ifc_mesh(scene, "wall")->cad.face_count, 10);
        assert_int_equal(ifc_mesh(scene, "wall")->cad.edge_count, 24);
        const BrnMatrix *m = &ifc_object(scene, "facets")->matrix;
        assert_true(m->y.z == -1 && m->z.y == 1 && m->y.y == 0 && m->z.z == 0);
        brn_scene_destroy(scene);
    }
}

static void repeats_are_stored_once(void **state) {
    (void)state;
    for (int s = 0; s < 3; s++) {
        ifc_begin(SCHEMAS[s], METRE);
        int map = ifc_map(ifc_box(AT_ORIGIN, 1, 2, 3)), back = ifc_add("IFCDIRECTION((-1.,0.,0.))");
        char mirror[64];
        (void)snprintf(mirror, sizeof mirror, "#%d,$,#1,$,$,$,$", back);
        ifc_wall("mapped", ifc_placement(5, 0, 0), ifc_mapped(map, "$,$,#1,$,$,$,$"));
        ifc_wall("shrunk", ifc_placement(0, 5, 0), ifc_mapped(map, "$,$,#1,1.,$,0.5,0.25"));
        ifc_wall("mirrored", ifc_placement(0, 0, 5), ifc_mapped(map, mirror));
        ifc_wall("written again", ifc_placement(0, 0, 0), ifc_box(ifc_axes(7.1, 8, 9), 1, 2, 3));
        ifc_wall("other", ifc_placement(0, 0, 0), ifc_box(AT_ORIGIN, 1, 2, 3.00001));
        ifc_wall("facets", ifc_placement(0, 0, 0), ifc_faceted_prism(L_SHAPE, 6, 1, (BrnDVec3){0}));
        ifc_wall("facets again", ifc_placement(0, 0, 0), ifc_faceted_prism(L_SHAPE, 6, 1, (BrnDVec3){30.1, 0.7, 0}));
        int first = ifc_mapped(map, "$,$,#1,$,$,$,$"), second = ifc_mapped(map, mirror);
        ifc_product("IFCWALL", "pair", ifc_placement(0, 0, 0),
                    ifc_add("IFCSHAPEREPRESENTATION(#%d,'Body',$,(#%d,#%d))", MODEL, first, second));
        BrnScene *scene = test_read(ifc_end("repeats.ifc"));
        assert_int_equal(scene->placement_count, 9);
        assert_int_equal(scene->mesh_count, 3);
        ifc_assert_box(scene, "mapped", (BrnDVec3){5, 0, 0}, (BrnDVec3){6, 2, 3});
        ifc_assert_box(scene, "shrunk", (BrnDVec3){0, 5, 0}, (BrnDVec3){1, 6, 0.75});
        ifc_assert_box(scene, "mirrored", (BrnDVec3){-1, 0, 5}, (BrnDVec3){0, 2, 8});
        ifc_assert_box(scene, "written again", (BrnDVec3){7.1, 8, 9}, (BrnDVec3){8.1, 10, 12});
        ifc_assert_box(scene, "facets again", (BrnDVec3){30.1, 0.7, 0}, (BrnDVec3){32.1, 2.7, 1});
        assert_int_equal(json_array_size(json_object_get(ifc_node(scene, "pair"), "children")), 2);
        brn_scene_destroy(scene);
    }
}

static void openings_cut_parts_and_stretched_items(void **state) {
    (void)state;
    ifc_begin("IFC4", METRE);
    int cube = ifc_map(ifc_box(AT_ORIGIN, 1, 1, 1));
    int wall = ifc_wall("stretched", ifc_placement(0, 0, 0), ifc_mapped(cube, "$,$,#1,4.,$,1.,3."));
    ifc_opening(wall, ifc_placement(1, -1, 1), ifc_mapped(cube, "$,$,#1,2.,$,3.,1."));
    int whole = ifc_add("IFCWALL(@,'whole',$,$,$,$,$,$)");
    int part = ifc_product("IFCBUILDINGELEMENTPART", "part", ifc_placement(0, 0, 0),
                           ifc_body(ifc_faceted_prism(L_SHAPE, 6, 1, (BrnDVec3){0})));
    ifc_add("IFCRELAGGREGATES(@,$,$,#%d,(#%d))", whole, part);
    ifc_opening(whole, ifc_placement(0.25, 0.25, -1), ifc_box(AT_ORIGIN, 0.5, 0.5, 3));
    BrnScene *scene = test_read(ifc_end("cut.ifc"));
    assert_near(ifc_volume(scene, "stretched"), 10);
    assert_near(ifc_volume(scene, "part"), 2.75);
    brn_scene_destroy(scene);
}

/* Each triangle is in one face, faces outward as its normals do, and is within `tolerance` of that face's surface. */
static void assert_on_faces(const BrnSceneMesh *mesh, double tolerance) {
    const BrnMeshData *data = &mesh->data;
    for (size_t c = 0; c < 3 * (size_t)data->triangle_count; c++) {
        const uint32_t *corners = data->indices + c / 3 * 3;
        size_t v = corners[c % 3], next = corners[(c + 1) % 3], last = corners[(c + 2) % 3];
        const float *rows = data->attributes[BRN_ROWS], *p = data->positions;
        assert_true(rows[2 * v + 1] == rows[2 * next + 1]);
        BrnDVec3 normal =
            brn_d3_unit(brn_d3_face(brn_d3_load(p + 3 * v), brn_d3_load(p + 3 * next), brn_d3_load(p + 3 * last)));
        assert_true(brn_d3_dot(normal, brn_d3_load(data->attributes[BRN_NORMAL] + 3 * v)) > 0.9);
        const BrnCadFace *face = &mesh->cad.faces[(size_t)rows[2 * v + 1]];
        BrnDVec3 axis = brn_d3_load(face->axis);
        BrnDVec3 middle = brn_d3_lerp(brn_d3_load(p + 3 * v), brn_d3_load(p + 3 * next), 0.5);
        BrnDVec3 offset = brn_d3_sub(middle, brn_d3_load(face->origin));
        if (face->kind == BRN_FACE_PLANE)
            assert_true(fabs(brn_d3_dot(offset, axis)) < 1e-6 && brn_d3_dot(normal, axis) > 0.999);
        if (face->kind == BRN_FACE_CYLINDER)
            assert_true(fabs(brn_d3_length(brn_d3_cross(offset, axis)) - face->radius) <= tolerance);
        if (face->kind == BRN_FACE_SPHERE)
            assert_true(fabs(brn_d3_length(offset) - face->radius) <= tolerance);
    }
}

static uint32_t count_faces(const BrnSceneMesh *mesh, BrnFaceKind kind) {
    uint32_t count = 0;
    for (uint32_t f = 0; f < mesh->cad.face_count; f++)
        count += mesh->cad.faces[f].kind == kind;
    return count;
}

static BrnScene *read_to(const char *path, BrnDistance tolerance) {
    BrnScene *scene = NULL;
    assert_int_equal(brn_scene_read(path, &(BrnReadOptions){.tolerance = tolerance}, &scene, NULL), BRN_OK);
    return scene;
}

static void curved_faces_keep_their_surface_and_tolerance(void **state) {
    (void)state;
    ifc_begin("IFC4", METRE);
    int column = ifc_extrusion(ifc_add("IFCCIRCLEPROFILEDEF(.AREA.,$,$,1.)"), ifc_axes(1, 2, 3), 2);
    ifc_wall("column", ifc_placement(0, 0, 0), column);
    ifc_wall("enlarged", ifc_placement(0, 0, 0), ifc_mapped(ifc_map(column), "$,$,#1,10.,$,10.,10."));
    ifc_wall("ball", ifc_placement(0, 0, 0),
             ifc_add("IFCCSGSOLID(#%d)", ifc_add("IFCSPHERE(#%d,0.5)", ifc_axes(1, 1, 1))));
    const char *path = ifc_end("round.ifc");
    BrnScene *scene = test_read(path), *coarse = read_to(path, (BrnDistance){0.02, BRN_METRES});
    const BrnSceneMesh *mesh = ifc_mesh(scene, "column");
    assert_int_equal(count_faces(mesh, BRN_FACE_CYLINDER), 1);
    assert_int_equal(count_faces(mesh, BRN_FACE_PLANE), 2);
    assert_int_equal(mesh->cad.faces[0].entity, column);
    assert_int_equal(mesh->cad.edge_count, 2);
    assert_memory_equal(mesh->cad.edge_points, mesh->cad.edge_points + 3 * (mesh->cad.edge_ends[0] - 1), 12);
    assert_on_faces(mesh, 0.001);
    assert_on_faces(ifc_mesh(scene, "enlarged"), 0.0001);
    assert_double_equal(ifc_volume(scene, "column"), 2 * M_PI, 0.01);
    assert_int_equal(count_faces(ifc_mesh(scene, "ball"), BRN_FACE_SPHERE), 1);
    assert_on_faces(ifc_mesh(scene, "ball"), 0.001);
    assert_double_equal(ifc_volume(scene, "ball"), M_PI / 6, 0.004);
    assert_true(ifc_mesh(coarse, "column")->data.triangle_count < mesh->data.triangle_count / 2);
    BrnScene *relative = read_to(path, (BrnDistance){0.001, BRN_DIAGONALS});
    BrnDVec3 low, high;
    assert_true(brn_scene_bounds(scene, &low, &high));
    assert_double_equal(ifc_mesh(relative, "column")->cad.tolerance, brn_d3_distance(low, high) / 1000, 0.001);
    brn_scene_destroy(relative);
    brn_scene_destroy(coarse);
    brn_scene_destroy(scene);
}

static void a_ball_keeps_the_tolerance_that_it_declares(void **state) {
    (void)state;
    ifc_begin("IFC4", METRE);
    ifc_wall("ball", ifc_placement(0, 0, 0), ifc_add("IFCCSGSOLID(#%d)", ifc_add("IFCSPHERE(#%d,1.)", AT_ORIGIN)));
    BrnScene *scene = test_read(ifc_end("ball.ifc"));
    const BrnSceneMesh *ball = ifc_mesh(scene, "ball");
    assert_true(ball->cad.tolerance == 0.001);
    for (size_t c = 0; c < 3 * (size_t)ball->data.triangle_count; c++) {
        BrnDVec3 a = brn_d3_load(brn_corner_position(&ball->data, c));
        BrnDVec3 b = brn_d3_load(brn_corner_position(&ball->data, c - c % 3 + (c + 1) % 3));
        double half = brn_d3_distance(a, b) / 2;
        assert_true(1 - sqrt(1 - half * half) <= 0.001);
    }
    brn_scene_destroy(scene);
}

static void smooth_regions_of_facets_are_faces(void **state) {
    (void)state;
    const int counts[] = {8, 24, 280}; /* The last has more points in a facet than the module cuts by itself. */
    for (int i = 0; i < 3; i++) {
        double outline[2 * 280];
        for (int k = 0; k < counts[i]; k++) {
            outline[2 * k] = cos(2 * M_PI * k / counts[i]);
            outline[2 * k + 1] = sin(2 * M_PI * k / counts[i]);
        }
        ifc_begin(SCHEMAS[i], METRE);
        ifc_wall("prism", ifc_placement(0, 0, 0), ifc_faceted_prism(outline, counts[i], 1, (BrnDVec3){0}));
        BrnScene *scene = test_read(ifc_end("prism.ifc"));
        const BrnSceneMesh *mesh = ifc_mesh(scene, "prism");
        assert_int_equal(count_faces(mesh, BRN_FACE_PLANE), i ? 2 : 10);
        assert_int_equal(count_faces(mesh, BRN_FACE_OTHER), i ? 1 : 0);
        assert_int_equal(mesh->cad.edge_count, i ? 2 : 24);
        assert_int_equal(mesh->data.vertex_count, (i ? 4 : 6) * counts[i]);
        assert_near(ifc_volume(scene, "prism"), counts[i] * sin(2 * M_PI / counts[i]) / 2);
        assert_on_faces(mesh, 0);
        brn_scene_destroy(scene);
    }
}

static void face_sets_keep_holes_and_colours(void **state) {
    (void)state;
    ifc_begin("IFC4", METRE);
    int points = ifc_add("IFCCARTESIANPOINTLIST3D(((0.,0.,0.),(9.,0.,0.),(9.,3.,0.),(0.,3.,0.),(1.,1.,0.),(2.,1.,0.),"
                         "(2.,2.,0.),(1.,2.,0.),(4.,1.,0.),(5.,1.,0.),(5.,2.,0.),(4.,2.,0.),(4.5,0.,0.),(0.,0.,2.)))");
    int plate = ifc_add("IFCINDEXEDPOLYGONALFACEWITHVOIDS((1,13,2,3,4),((5,6,7,8),(12,11,10,9)))");
    ifc_wall("plate", ifc_placement(0, 0, 0), ifc_add("IFCPOLYGONALFACESET(#%d,$,(#%d),$)", points, plate));
    /* Three of its four triangles face inward. */
    int solid = ifc_add("IFCTRIANGULATEDFACESET(#%d,$,.T.,((1,2,3),(1,2,4),(2,4,3),(1,3,4)),(1,2,4,14))", points);
    ifc_add("IFCINDEXEDCOLOURMAP(#%d,$,#%d,(2,2,1,2))", solid, ifc_add("IFCCOLOURRGBLIST(((1.,0.,0.),(0.,0.,1.)))"));
    ifc_wall("tetrahedron", ifc_placement(0, 0, 0), solid);
    BrnScene *scene = test_read(ifc_end("sets.ifc"));
    const BrnSceneMesh *mesh = ifc_mesh(scene, "plate");
    assert_near(test_area(mesh->data), 25);
    assert_int_equal(mesh->data.triangle_count, 15);
    assert_int_equal(mesh->cad.face_count, 1);
    assert_int_equal(mesh->cad.edge_count, 3);
    assert_on_faces(mesh, 0);
    assert_near(ifc_volume(scene, "tetrahedron"), 9);
    assert_int_equal(ifc_mesh(scene, "tetrahedron")->part_count, 2);
    assert_near(test_number(scene, "materials/1/pbrMetallicRoughness/baseColorFactor/2"), 1);
    brn_scene_destroy(scene);
}

static void far_sites_keep_a_hundredth_of_a_millimetre(void **state) {
    (void)state;
    /* In a double near 2^22, two metres is the top bit of the low half. */
    const BrnDVec3 far = {4194304, 9063992.68471, 1300.00002}, end = {far.x + 2, far.y + 2, far.z + 1};
    for (int s = 0; s < 3; s++) {
        ifc_begin(SCHEMAS[s], METRE);
        int wall = ifc_wall("placed", ifc_placement(far.x, far.y, far.z), ifc_box(AT_ORIGIN, 2, 2, 1));
        ifc_opening(wall, ifc_placement(far.x + 0.5, far.y + 0.5, far.z - 1), ifc_box(AT_ORIGIN, 1, 1, 3));
        ifc_wall("points", ifc_placement(0, 0, 0), ifc_faceted_prism(L_SHAPE, 6, 1, far));
        wall = ifc_wall("cut points", ifc_placement(0, 0, 0), ifc_faceted_prism(L_SHAPE, 6, 1, far));
        ifc_opening(wall, ifc_placement(0, 0, 0),
                    ifc_box(ifc_axes(far.x + 0.25, far.y + 0.25, far.z - 1), 0.5, 0.5, 3));
        int centre = ifc_add("IFCAXIS2PLACEMENT2D(#%d,$)", ifc_add("IFCCARTESIANPOINT((%f,%f))", far.x + 1, far.y + 1));
        int profile = ifc_add("IFCRECTANGLEPROFILEDEF(.AREA.,$,#%d,2.,2.)", centre);
        ifc_wall("profile", ifc_placement(0, 0, far.z), ifc_extrusion(profile, AT_ORIGIN, 1));
        BrnScene *scene = test_read(ifc_end("far.ifc")), *again = test_rewrite(scene, "far.glb", NULL);
        const char *names[] = {"placed", "points", "cut points", "profile"};
        const double volumes[] = {3, 3, 2.75, 4};
        for (int i = 0; i < 4; i++) {
            ifc_assert_box(scene, names[i], far, end);
            ifc_assert_box(again, names[i], far, end);
            assert_near(ifc_volume(scene, names[i]), volumes[i]);
        }
        brn_scene_destroy(again);
        brn_scene_destroy(scene);
    }
}

static const char *write_on_map(const char *name, int unit, const char *system, const char *conversion) {
    ifc_begin("IFC4", unit);
    int map = ifc_add("IFCPROJECTEDCRS('%s',$,$,$,$,$,#%d)", system, METRE);
    ifc_add("IFCMAPCONVERSION(#%d,#%d,%s)", MODEL, map, conversion);
    double u = unit == METRE ? 1 : 1000;
    ifc_wall(*name == 'a' ? "a" : "later", ifc_placement(0, 0, 0), ifc_box(AT_ORIGIN, u, 2 * u, 3 * u));
    return ifc_end(name);
}

static BrnStatus federate(const char *first, const char *second, BrnScene *scenes[3], BrnError *err) {
    scenes[0] = test_read(first);
    scenes[1] = test_read(second);
    scenes[2] = NULL;
    const char *paths[] = {first, second};
    BrnStatus status = brn_scenes_align(scenes, paths, 2, err);
    return status == BRN_OK ? brn_scene_merge(scenes, paths, 2, &scenes[2], err) : status;
}

static void destroy_all(BrnScene *scenes[3]) {
    for (int i = 2; i >= 0; i--)
        brn_scene_destroy(scenes[i]);
}

static void federated_files_land_in_the_first_ones_frame(void **state) {
    (void)state;
    /* The first has its x axis to the north, and the others lie 10 m east of it, 20 m north and 5 m up. */
    const char *first = write_on_map("a.ifc", METRE, "EPSG:25832", "500000.,5600000.,100.,0.,1.,$");
    ifc_begin("IFC2X3", METRE);
    int east = ifc_add("IFCPROPERTYSINGLEVALUE('Eastings',$,IFCLENGTHMEASURE(500010.),$)");
    ifc_add("IFCPROPERTYSINGLEVALUE('Northings',$,IFCLENGTHMEASURE(5600020.),$)");
    ifc_add("IFCPROPERTYSINGLEVALUE('OrthogonalHeight',$,IFCLENGTHMEASURE(105.),$)");
    int set = ifc_add("IFCPROPERTYSET(@,'ePSet_MapConversion',$,(#%d,#%d,#%d))", east, east + 1, east + 2);
    ifc_add("IFCRELDEFINESBYPROPERTIES(@,$,$,(#%d),#%d)", PROJECT, set);
    ifc_wall("later", ifc_placement(0, 0, 0), ifc_box(AT_ORIGIN, 1, 2, 3));
    const char *last = ifc_end("d.ifc");
    const char *others[] = {write_on_map("b.ifc", MILLIMETRE, "EPSG:25832", "500010.,5600020.,105.,1.,0.,0.001"),
                            write_on_map("c.ifc", MILLIMETRE, "UTM 32", "500010.,5600020.,105.,$,$,$"), last};
    BrnScene *scenes[3];
    for (int i = 0; i < 3; i++) {
        assert_int_equal(federate(first, others[i], scenes, NULL), BRN_OK);
        BrnScene *again = test_rewrite(scenes[2], "both.glb", NULL);
        ifc_assert_box(scenes[2], "a", (BrnDVec3){0}, (BrnDVec3){1, 2, 3});
        ifc_assert_box(scenes[2], "later", (BrnDVec3){20, -11, 5}, (BrnDVec3){22, -10, 8});
        ifc_assert_box(again, "later", (BrnDVec3){20, -11, 5}, (BrnDVec3){22, -10, 8});
        assert_memory_equal(&again->placements[1].matrix, &scenes[2]->placements[1].matrix, sizeof(BrnMatrix));
        ifc_assert_property(scenes[2], "a.ifc", "IfcMapConversion/Northings", "5600000.0");
        ifc_assert_property(scenes[2], "a.ifc", "IfcProjectedCRS/Name", "'EPSG:25832'");
        brn_scene_destroy(again);
        destroy_all(scenes);
    }
    BrnError err;
    assert_int_equal(federate(first, write_on_map("e.ifc", METRE, "EPSG:25833", "1.,2.,3.,$,$,$"), scenes, &err),
                     BRN_UNSUPPORTED);
    assert_non_null(strstr(err.message, "EPSG:25833"));
    destroy_all(scenes);
}

static void any_number_of_threads_gives_the_same_bytes(void **state) {
    (void)state;
    ifc_begin("IFC4", METRE);
    for (int i = 0; i < 300; i++) { /* More than one thread's batch. */
        int wall = ifc_wall("wall", ifc_placement(0, i, 0), ifc_box(AT_ORIGIN, 4 + i % 100 * 0.01, 0.25, 3));
        if (i % 30 == 0)
            ifc_opening(wall, ifc_placement(2, i, 1),
                        ifc_extrusion(ifc_add("IFCCIRCLEPROFILEDEF(.AREA.,$,$,0.1)"), AT_ORIGIN, 1));
    }
    const char *path = ifc_end("many.ifc"), *names[] = {"one.glb", "three.glb"};
    for (int i = 0; i < 2; i++) {
        BrnScene *scene = NULL;
        assert_int_equal(brn_scene_read(path, &(BrnReadOptions){.threads = 1 + 2 * i}, &scene, NULL), BRN_OK);
        assert_int_equal(scene->mesh_count, 110);
        assert_int_equal(brn_scene_write(scene, test_path(names[i]), NULL, NULL, NULL), BRN_OK);
        brn_scene_destroy(scene);
    }
    assert_true(test_files_equal(test_path(names[0]), test_path(names[1])));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_become_metres_and_openings_are_cut),
        cmocka_unit_test(repeats_are_stored_once),
        cmocka_unit_test(openings_cut_parts_and_stretched_items),
        cmocka_unit_test(curved_faces_keep_their_surface_and_tolerance),
        cmocka_unit_test(a_ball_keeps_the_tolerance_that_it_declares),
        cmocka_unit_test(smooth_regions_of_facets_are_faces),
        cmocka_unit_test(face_sets_keep_holes_and_colours),
        cmocka_unit_test(far_sites_keep_a_hundredth_of_a_millimetre),
        cmocka_unit_test(federated_files_land_in_the_first_ones_frame),
        cmocka_unit_test(any_number_of_threads_gives_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
