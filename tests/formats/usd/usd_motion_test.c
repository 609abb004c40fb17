#include "formats/usd/stages.h"

/* The sampler of the first channel with that path. */
static json_t *sampler_for(const TestPlainGltf *plain, const char *path) {
    json_t *animation = test_json_at(plain->json, "animations/0"), *channel = NULL;
    size_t i = 0;
    json_array_foreach(json_object_get(animation, "channels"), i, channel) {
        if (!strcmp(json_string_value(test_json_at(channel, "target/path")), path))
            return json_array_get(json_object_get(animation, "samplers"), test_plain_index(channel, "sampler"));
    }
    return NULL;
}

static void time_codes_become_seconds_from_the_start(void **state) {
    (void)state;
    test_write_json("slow.usda",
                    "#usda 1.0\n(framesPerSecond = 5)" MESH("float xformOp:translateY.timeSamples = { 10: 8, 0: 0 }\n"
                                                            "token[] xformOpOrder = ['xformOp:translateY']"));
    TestPlainGltf plain = test_plain_open(test_write_json(
        "model.usda",
        "#usda 1.0\n(timeCodesPerSecond = 10 startTimeCode = 110) def 'A' (references = @slow.usda@</M> (offset = 100; scale = 2)) {}"));
    json_t *sampler = sampler_for(&plain, "translation");
    assert_true(test_plain_count(&plain, sampler, "input") == 2 && !sampler_for(&plain, "rotation"));
    assert_near(test_plain_value(&plain, sampler, "input", 1, 0), 3); /* The samples are at 100 and 140. */
    assert_near(test_plain_value(&plain, sampler, "output", 0, 1), 2);
    assert_near(json_number_value(test_json_at(plain.json, "nodes/1/translation/1")), 2);
    test_plain_close(plain);
}

static void two_samples_can_turn_a_wheel_twice(void **state) {
    (void)state;
    TestPlainGltf plain = test_plain_open(write_stage(
        MESH("float xformOp:rotateZ.timeSamples = { 0: 0, 48: 720 } token[] xformOpOrder = ['xformOp:rotateZ']")));
    json_t *sampler = sampler_for(&plain, "rotation");
    size_t count = test_plain_count(&plain, sampler, "input");
    assert_true(count >= 7 && count <= 12);
    for (size_t k = 0; k < count; k++) {
        double half_angle = M_PI * test_plain_value(&plain, sampler, "input", k, 0);
        assert_near(test_plain_value(&plain, sampler, "output", k, 2), sin(half_angle));
        assert_near(test_plain_value(&plain, sampler, "output", k, 3), cos(half_angle));
    }
    test_plain_close(plain);
}

#define RAISED(y) "((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, " #y ", 0, 1))"
#define RIG(mesh, animation)                                                                                                                                \
    "def SkelRoot 'R' { rel skel:skeleton = </R/S> rel skel:animationSource = </R/A>\n" MESH(                                                               \
        mesh) "def Skeleton 'S' { token[] joints = ['a', 'a/b'] matrix4d[] bindTransforms = [" RAISED(1) ", " RAISED(3) "] }\n"                             \
                                                                                                                        "def SkelAnimation 'A' {" animation \
                                                                                                                        "} }"

static void joints_follow_the_skeletons_order(void **state) {
    (void)state;
    const char *path = write_stage(RIG(
        "token[] skel:joints = ['a/b', 'a'] matrix4d primvars:skel:geomBindTransform = " RAISED(
            10) "\n"
                "int[] primvars:skel:jointIndices = [0, 1, 1, 0, 0, 0] (elementSize = 2; interpolation = 'vertex')\n"
                "float[] primvars:skel:jointWeights = [0.75, 0.25, 1, 0, 1, 0] (elementSize = 2; interpolation = 'vertex')",
        "token[] joints = ['a/b'] quatf[] rotations.timeSamples = { 0: [(1, 0, 0, 0)], 12: [(0.6, 0.8, 0, 0)] }"));
    BrnScene *scene = test_read(path);
    const BrnMotion *motion = &scene->meshes[0].carried.motion;
    assert_true(motion->influences == 4 && motion->joints[0] == 1 && motion->weights[0] == 0.75 &&
                motion->joints[4] == 0);
    assert_point(test_placed_corner(scene, 0, 0), 1, 10, 0);
    brn_scene_destroy(scene);
    TestPlainGltf plain = test_plain_open(path);
    json_t *skin = test_json_at(plain.json, "skins/0"), *joint = test_plain_item(&plain, "nodes", skin, "joints/1");
    assert_string_equal(json_string_value(json_object_get(joint, "name")), "b");
    assert_near(json_number_value(test_json_at(joint, "translation/1")), 2);
    assert_near(test_plain_value(&plain, skin, "inverseBindMatrices", 1, 13), 7);
    assert_near(test_plain_value(&plain, sampler_for(&plain, "rotation"), "output", 1, 0), 0.8);
    test_plain_close(plain);
    test_refused(
        write_stage(RIG("int[] primvars:skel:jointIndices = [2] float[] primvars:skel:jointWeights = [1]", "")),
        "a joint that its skeleton lacks");
}

static void blend_shapes_pass_through_their_inbetweens(void **state) {
    (void)state;
    const char *path = write_stage(RIG(
        "token[] skel:blendShapes = ['up'] rel skel:blendShapeTargets = <B>\n"
        "def BlendShape 'B' { int[] pointIndices = [2] vector3f[] offsets = [(0, 4, 0)] point3f[] inbetweens:i = [(5, 0, 0)] (weight = 0.5) }",
        "token[] blendShapes = ['other', 'up'] float[] blendShapeWeights.timeSamples = { 0: [1, 0], 24: [1, 1] }"));
    BrnScene *scene = test_read(path);
    const BrnMotion *motion = &scene->meshes[0].carried.motion;
    assert_true(motion->target_count == 2 && motion->offsets[6] == 5 && motion->offsets[9 + 7] == 4 &&
                motion->offsets[0] == 0);
    brn_scene_destroy(scene);
    TestPlainGltf plain = test_plain_open(path);
    static const double weights[] = {0, 0, 1, 0, 0, 1};
    assert_int_equal(test_plain_count(&plain, sampler_for(&plain, "weights"), "output"), 6);
    for (size_t i = 0; i < 6; i++)
        assert_near(test_plain_value(&plain, sampler_for(&plain, "weights"), "output", i, 0), weights[i]);
    test_plain_close(plain);
}

static void animated_points_become_morph_targets(void **state) {
    (void)state;
    BrnScene *scene = read_stage(MESH(
        "point3f[] points.timeSamples = { 0: [(0, 0, 0), (1, 0, 0), (0, 1, 0)], 6: [(0, 0, 2), (1, 0, 0), (0, 1, 0)] }"));
    const BrnMotion *motion = &scene->meshes[0].carried.motion;
    assert_true(motion->target_count == 2 && motion->offsets[2] == 0 && motion->offsets[9 + 2] == 2);
    assert_string_equal(text_at(scene, "animations/0/channels/0/target/path"), "weights");
    test_assert_bounds(scene, (BrnDVec3){0}, (BrnDVec3){1, 1, 0}, 0);
    brn_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_codes_become_seconds_from_the_start),
        cmocka_unit_test(two_samples_can_turn_a_wheel_twice),
        cmocka_unit_test(joints_follow_the_skeletons_order),
        cmocka_unit_test(blend_shapes_pass_through_their_inbetweens),
        cmocka_unit_test(animated_points_become_morph_targets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
