/* Packages, models and scenes as colliders. */
#include "sketch/physics/one_world.h"

#include "base/random.h"
#include "base/vector.h"

#include <burin/compile.h>

static BrnScenery scenery;

static int free_all(void **state) {
    brn_physics_free(&world), brn_scenery_free(&scenery);
    return expect_no_reports(state);
}

static void start_with_scenery(void) {
    assert_true(brn_physics_start(&world, (BrnPhysicsDesc){0}));
    BrnBodyDesc desc = {.collider = brn_scenery_collider(&scenery), .mobility = BRN_BODY_STATIC};
    assert_true(brn_body_exists(&world, brn_body_add(&world, desc)));
}

/* The source is a ball of radius 1, whose own facets lie up to 0.0046 within it. Gives the largest miss. */
static double largest_miss(BrnDVec3 center) {
    BrnRandom random = {1};
    double largest = 0;
    start_with_scenery();
    for (int i = 0; i < 300; i++) {
        double x = brn_random_normal(&random), y = brn_random_normal(&random), z = brn_random_normal(&random);
        BrnQuery ray = {.from = brn_d3_add(center, brn_d3_scale(brn_d3_unit(brn_xyz(x, y, z)), 3)), .to = center};
        BrnBodyHit hit = brn_physics_cast(&world, ray);
        assert_true(brn_body_exists(&world, hit.body));
        largest = fmax(largest, fabs(hit.distance - 2));
    }
    assert_true(largest <= scenery.error + 0.0046);
    return largest;
}

static BrnModel *ball_at(BrnTriMesh *mesh, BrnDVec3 center) {
    BrnModel *model = NULL;
    BrnInstance place = {.matrix = {1, 0, 0, 0, 1, 0, 0, 0, 1, center.x, center.y, center.z}};
    assert_true(brn_icosphere_mesh(mesh, 1, 3));
    assert_int_equal(brn_model_create(&(BrnModelDesc){&mesh->data, 1, &place, 1, NULL}, &model, NULL), BRN_OK);
    return model;
}

static void a_package_collides_within_its_certified_error(void **state) {
    (void)state;
    BrnDVec3 center = {4e6, 2, -3e6};
    BrnTriMesh mesh = {0};
    BrnModel *model = ball_at(&mesh, center);
    BrnPackage *package = NULL;
    assert_int_equal(brn_build(model, &(BrnBuildOptions){.threads = 1}, &package, NULL, NULL), BRN_OK);

    assert_true(brn_package_scenery(&scenery, package, (BrnDistance){0}));
    assert_int_equal(scenery.triangles, 1280);
    assert_true(scenery.error < 1e-5);
    largest_miss(center);

    assert_true(brn_package_scenery(&scenery, package, (BrnDistance){.value = 0.1}));
    int triangles = scenery.triangles;
    assert_true(triangles < 400 && scenery.error <= 0.1);
    assert_true(largest_miss(center) > 0.01); /* It is the cut that is met, and not the source. */
    BrnBodyDesc desc = {
        .collider = brn_box_collider(0.4, 0.2, 0.4), .at = {center.x, 3.3, center.z}, .traits.friction = 2};
    BrnBody box = brn_body_add(&world, desc);
    assert_true(brn_physics_step(&world, 0.5));
    assert_near(brn_body_state(&world, box).at.y, 3.1, scenery.error);

    assert_int_equal(brn_package_save(package, test_path("ball.lod.glb"), NULL), BRN_OK);
    assert_true(brn_model_scenery(&scenery, test_path("ball.lod.glb"), (BrnDistance){.value = 0.1}));
    assert_int_equal(scenery.triangles, triangles);

    assert_refused(brn_package_scenery(&scenery, NULL, (BrnDistance){0}), "the package is NULL");
    assert_refused(brn_package_scenery(&scenery, package, (BrnDistance){.value = NAN}), "the error must be");
    assert_refused(brn_model_scenery(&scenery, test_path("absent.glb"), (BrnDistance){0}), "absent.glb");
    assert_int_equal(scenery.triangles, triangles);
    brn_package_close(package), brn_model_close(model), brn_trimesh_free(&mesh);
}

static void any_model_is_simplified_to_the_error(void **state) {
    (void)state;
    BrnTriMesh mesh = {0};
    BrnModel *model = ball_at(&mesh, brn_xyz(0, 0, 0));
    assert_int_equal(brn_model_save(model, test_path("ball.ply"), NULL), BRN_OK);
    assert_true(brn_model_scenery(&scenery, test_path("ball.ply"), (BrnDistance){0}));
    assert_int_equal(scenery.triangles, 1280);
    assert_true(brn_model_scenery(&scenery, test_path("ball.ply"), (BrnDistance){0.01, BRN_DIAGONALS}));
    assert_true(scenery.triangles < 640 && scenery.error <= 0.01 * sqrt(12));
    largest_miss(brn_xyz(0, 0, 0));
    assert_true(brn_mesh_scenery(&scenery, &mesh.data, (BrnDistance){.value = 0.1}));
    assert_true(scenery.triangles < 300 && scenery.error <= 0.1 && largest_miss(brn_xyz(0, 0, 0)) > 0.01);
    brn_model_close(model), brn_trimesh_free(&mesh);
}

static double top_at(double x) {
    BrnBodyHit hit = brn_physics_cast(&world, (BrnQuery){.from = {x, 20, 0.1}, .to = {x, -20, 0.1}});
    return brn_body_exists(&world, hit.body) ? hit.point.y : -99;
}

static void a_scene_collides_as_it_is_posed(void **state) {
    (void)state;
    const char *path = test_write_text("steps.usda", "#usda 1.0\n(metersPerUnit = 1)\ndef Cube \"Low\" {}\n"
                                                     "def Cube \"High\" {\n double3 xformOp:translate = (4, 2, 0)\n"
                                                     " uniform token[] xformOpOrder = [\"xformOp:translate\"]\n}\n");
    BrnSketch *s = fresh(BLACK);
    BrnSceneId scene = brn_scene_load(s, path);
    int low = brn_scene_find(s, scene, "Low"), high = brn_scene_find(s, scene, "High");
    assert_true(brn_scene_scenery(&scenery, s, scene, -1));
    assert_int_equal(scenery.triangles, 24);
    start_with_scenery();
    assert_near(top_at(0), 1, 1e-6);
    assert_near(top_at(4), 3, 1e-6);

    brn_translate3(s, 0, 5, 0);
    brn_scene_turn(s, scene, low, brn_xyz(0, 0, 1), M_PI / 4);
    assert_true(brn_scene_scenery(&scenery, s, scene, low));
    start_with_scenery();
    assert_near(top_at(0), 5 + sqrt(2), 1e-6);
    assert_near(top_at(4), -99, 0);

    brn_scene_hide(s, scene, high, true);
    assert_refused(brn_scene_scenery(&scenery, s, scene, high), "no triangles");
    assert_refused(brn_scene_scenery(&scenery, s, scene, 99), "no such node");
    take_reports();
}

#define SCENERY_TEST(name) cmocka_unit_test_teardown(name, free_all)
RUN_TESTS(SCENERY_TEST(a_package_collides_within_its_certified_error),
          SCENERY_TEST(any_model_is_simplified_to_the_error), SCENERY_TEST(a_scene_collides_as_it_is_posed))
