/* Scenes: their trees, animations, skins, morphs, cameras, lamps and materials. */
#include "sketch/support/set.h"

#include <stdio.h>

static Light kept;

/* A square of side 1 about the origin, whose upper corners follow the second joint and move right with its target. */
static const struct {
    float positions[12], weights[16], offsets[12], times[2], places[6], spline[18], turns[8], amounts[2];
    uint16_t joints[16], indices[6];
} data = {{-0.5F, -0.5F, 0, 0.5F, -0.5F, 0, 0.5F, 0.5F, 0, -0.5F, 0.5F, 0},
          {[0] = 1, [4] = 1, [8] = 1, [12] = 1},
          {[6] = 1, [9] = 1},
          {0, 2},
          {[3] = 1},
          {[6] = 2, [12] = 1},
          {0, 0, 0, 1, 0, 0, (float)M_SQRT1_2, (float)M_SQRT1_2},
          {0, 1},
          {[8] = 1, [12] = 1},
          {0, 1, 2, 0, 2, 3}};

#define ACCESSOR(offset, component, count, type, rest)                                                                 \
    "{'bufferView':0,'byteOffset':" #offset ",'componentType':" #component ",'count':" #count ",'type':'" type         \
    "'" rest "}"
#define MOVE(name, output, how, node, path)                                                                            \
    "{'name':'" name "','samplers':[{'input':3,'output':" #output ",'interpolation':'" how                             \
    "'}],'channels':[{'sampler':0,'target':{'node':" #node ",'path':'" path "'}}]}"

/* clang-format off */
static const char *write_scene(const char *name, const char *material, const char *nodes) {
    char text[4096];
    (void)snprintf(text, sizeof text,
        "{'asset':{'version':'2.0'},'buffers':[{'uri':'data.bin','byteLength':348}],'bufferViews':[{'buffer':0,'byteLength':348}],'accessors':["
        ACCESSOR(0, 5126, 4, "VEC3", ",'min':[-0.5,-0.5,0],'max':[0.5,0.5,0]") "," ACCESSOR(48, 5126, 4, "VEC4", "") ","
        ACCESSOR(112, 5126, 4, "VEC3", "") "," ACCESSOR(160, 5126, 2, "SCALAR", "") "," ACCESSOR(168, 5126, 2, "VEC3", "") ","
        ACCESSOR(192, 5126, 6, "VEC3", "") "," ACCESSOR(264, 5126, 2, "VEC4", "") "," ACCESSOR(296, 5126, 2, "SCALAR", "") ","
        ACCESSOR(304, 5123, 4, "VEC4", "") "," ACCESSOR(336, 5123, 6, "SCALAR", "") "],"
        "'materials':[%s],'scenes':[{'nodes':[0]}],'nodes':[%s]}", material, nodes);
    for (char *c = text; (c = strchr(c, '\''));)
        *c = '"';
    test_write_file("data.bin", &data, sizeof data);
    return test_write_text(name, text);
}

#define PLAIN_MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':9,'material':0}]}"

static BrnSceneId rig(BrnSketch *s, bool is_skinned) {
    char nodes[2048];
    (void)snprintf(nodes, sizeof nodes,
        "{'name':'root','children':[1,2,3,4]},{'name':'square','mesh':0%s},{'name':'arm'},{'name':'eye','camera':0,'translation':[0.5,0,10]},"
        "{'translation':[0,0,2],'extensions':{'KHR_lights_punctual':{'light':0}}}],'skins':[{'joints':[0,2]}],"
        "'cameras':[{'type':'orthographic','orthographic':{'xmag':1,'ymag':1,'znear':1,'zfar':20}}],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point','intensity':6.2832}]}},"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':8},'indices':9,'material':0,'targets':[{'POSITION':2}]}]}],"
        "'animations':[" MOVE("slide", 4, "LINEAR", 1, "translation") "," MOVE("jump", 4, "STEP", 1, "translation") ","
        MOVE("glide", 5, "CUBICSPLINE", 1, "translation") "," MOVE("turn", 6, "LINEAR", 1, "rotation") ","
        MOVE("lean", 7, "LINEAR", 1, "weights") "," MOVE("reach", 4, "LINEAR", 2, "translation"), is_skinned ? ",'skin':0" : "");
    brn_ambient(s, WHITE);
    return brn_scene_load(s, write_scene(is_skinned ? "skinned.gltf" : "rigid.gltf",
        "{'pbrMetallicRoughness':{'metallicFactor':0},'extensions':{'KHR_materials_specular':{'specularFactor':0}}}", nodes));
}
/* clang-format on */

static double middle_x(void) { return centroid_of(read_light()).x / 50 - 2; }

static void nodes_are_found_posed_and_hidden_for_one_frame(void **state) {
    (void)state;
    BrnSketch *s = bare_set(BLACK);
    BrnSceneId scene = rig(s, false);
    BrnSceneInfo info = brn_scene_info(s, scene);
    assert_true(info.nodes == 5 && info.cameras == 1 && info.lamps == 1 && info.animations == 6 && info.high.y == 0.5);
    assert_true(brn_scene_find(s, scene, "arm") == 2 && brn_scene_find(s, scene, "leg") == -1);
    BrnPose pose = brn_scene_node(s, scene, 1).pose;
    pose.place.y = 1;
    brn_scene_pose(s, scene, 1, pose);
    brn_scene_turn(s, scene, 0, brn_xyz(0, 0, 1), M_PI / 2);
    assert_near(brn_scene_node(s, scene, 1).world.translation.x, -1, 1e-9);
    brn_scene(s, scene);
    assert_near(middle_x(), -1, 0.005);
    for (int hidden = 1; hidden >= 0; hidden--) {
        rig(s = bare_set(BLACK), false);
        if (hidden)
            brn_scene_hide(s, scene, 0, true);
        brn_scene(s, scene);
        assert_near(total_light(), hidden ? 0 : 2500, 5);
    }
    assert_near(middle_x(), 0, 0.005);
    brn_scene_hide(bare_set(BLACK), scene, 5, true);
    assert_reported("no such node");
    brn_scene_play(bare_set(BLACK), scene, -1, 0, 1);
    assert_reported("it has \"slide\", ");
}

static BrnPose played(const char *name, double seconds, float share) {
    BrnSketch *s = bare_set(BLACK);
    BrnSceneId scene = rig(s, false);
    int animation = brn_scene_find_animation(s, scene, name);
    assert_true(brn_scene_animation(s, scene, animation).seconds == 2);
    brn_scene_play(s, scene, animation, seconds, share);
    return brn_scene_node(s, scene, 1).pose;
}

static void keys_are_stepped_blended_or_splined(void **state) {
    (void)state;
    assert_near(played("slide", 0.5, 1).place.x, 0.25, 1e-6);
    assert_near(played("slide", 4.5, 0.5F).place.x, 0.125, 1e-6);
    assert_true(played("jump", 1.9, 1).place.x == 0);
    assert_near(played("glide", 1, 1).place.x, 0.5 + 2 * 2 * 0.125, 1e-6);
    assert_near(played("turn", 0.5, 1).turn[2], sin(M_PI / 16), 1e-6);
}

static void skins_and_morphs_move_the_vertices(void **state) {
    (void)state;
    for (int way = 0; way < 3; way++) {
        BrnSketch *s = bare_set(BLACK);
        BrnSceneId scene = rig(s, way == 2);
        way ? brn_scene_play(s, scene, 3 + way, 1.6, 1) : brn_scene_morph(s, scene, 1, 0, 0.8F);
        brn_scene(s, scene);
        assert_near(middle_x(), 0.4, 0.005);
        assert_true(red_at(1.1, 0.45) > 0.9 && red_at(0.7, -0.45) == 0);
    }
}

static void its_camera_and_lamps_are_the_files(void **state) {
    (void)state;
    BrnSketch *s = bare_set(BLACK);
    BrnSceneId scene = rig(s, false);
    brn_ambient(s, BLACK);
    brn_camera(s, brn_scene_camera(s, scene, 0));
    brn_scene_lamps(s, scene, 1);
    brn_scene(s, scene);
    assert_near(middle_x(), -1, 0.005);
    assert_near(red_at(-1, 0), 0.5, 0.003);
    rig(s = bare_set(BLACK), false);
    brn_fill(s, brn_rgb(0, 1, 0));
    brn_unlit(s, true);
    brn_scene_styled(s, scene);
    assert_true(red_at(0, 0) == 0 && light_at(read_light(), 0, 0)[1] == 1);
    brn_scene_load(bare_set(BLACK), "none.glb");
    assert_reported("none.glb");
}

static void each_extension_is_its_finish_in_a_scene_and_in_a_package(void **state) {
    (void)state;
    const struct {
        const char *extensions;
        BrnFinish finish;
    } cases[] = {
        {"'KHR_materials_clearcoat':{'clearcoatFactor':1,'clearcoatRoughnessFactor':0.3},'KHR_materials_ior':{'ior':2}",
         {.ior = 2, .clearcoat = 1, .clearcoat_roughness = 0.3F}},
        {"'KHR_materials_sheen':{'sheenColorFactor':[1,0,0],'sheenRoughnessFactor':0.8}",
         {.sheen = {1, 0, 0, 1}, .sheen_roughness = 0.8F}},
        {"'KHR_materials_iridescence':{'iridescenceFactor':1,'iridescenceThicknessMaximum':300}",
         {.iridescence = 1, .film_nm = 300}},
        {"'KHR_materials_diffuse_transmission':{'diffuseTransmissionFactor':0.6}", {.translucency = 0.6F}},
        {"'KHR_materials_transmission':{'transmissionFactor':0.8},'KHR_materials_volume':{'thicknessFactor':0.5,'attenuationDistance':1,'attenuationColor':[0.5,0.5,0.5]}",
         {.transmission = 0.8F, .thickness = 0.5F, .absorbed = linear(0.5F), .absorption_distance = 1}}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char material[512], name[32];
        (void)snprintf(material, sizeof material,
                       "{'pbrMetallicRoughness':{'metallicFactor':0,'roughnessFactor':0.5},'extensions':{%s}}",
                       cases[i].extensions);
        (void)snprintf(name, sizeof name, "lobe%zu.gltf", i);
        write_scene(name, material, "{'mesh':0}]," PLAIN_MESH);
        for (int way = 0; way < 4; way++) {
            BrnSketch *s = bare_set(linear(0.3F));
            brn_lamp(s, (BrnLamp){.place = {0.3, 0, 0.4}, .color = linear(0.5F), .steady = true});
            brn_material(s, 0, 0.5F);
            brn_finish(s, way ? cases[i].finish : (BrnFinish){0});
            way < 2    ? card(s, brn_xyz(0, 0, 0), 1, 1)
            : way == 2 ? brn_scene(s, brn_scene_load(s, name))
                       : brn_model(s, brn_model_load(s, name));
            if (way)
                assert_int_equal(largest_difference(read_light(), &kept) < 0.005, way > 1);
            kept = *read_light();
        }
    }
}

static void a_usd_panel_lights_as_a_lamp_does(void **state) {
    (void)state;
    test_write_text(
        "room.usda",
        "#usda 1.0\n(metersPerUnit = 1)\ndef Plane \"Wall\" {\n double width = 6\n double length = 6\n}\n"
        "def RectLight \"Lamp\" {\n float inputs:width = 2\n float inputs:intensity = 3\n"
        " double3 xformOp:translate = (0.5, 0, 1)\n uniform token[] xformOpOrder = [\"xformOp:translate\"]\n}\n");
    BrnSketch *s = bare_set(BLACK);
    brn_lamp(s, (BrnLamp){BRN_RECT_LAMP, {0.5, 0, 1}, {0.5, 0, 0}, linear(3), .width = 2, .height = 1});
    wall(s);
    kept = *read_light();
    BrnSceneId scene = brn_scene_load(s = bare_set(BLACK), "room.usda");
    brn_scene_lamps(s, scene, 1);
    brn_scene_styled(s, scene);
    assert_near(largest_difference(read_light(), &kept), 0, 0.005);
}

RUN_TESTS(TEST(nodes_are_found_posed_and_hidden_for_one_frame), TEST(keys_are_stepped_blended_or_splined),
          TEST(skins_and_morphs_move_the_vertices), TEST(its_camera_and_lamps_are_the_files),
          TEST(each_extension_is_its_finish_in_a_scene_and_in_a_package), TEST(a_usd_panel_lights_as_a_lamp_does))
