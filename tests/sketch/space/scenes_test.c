/* Scenes: their trees, animations, skins, morphs, cameras, lamps and materials. */
#include "sketch/support/set.h"

#include "formats/image/image.h"

#include <stdio.h>
#include <stdlib.h>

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

/* The panorama's quarters are 1, 2, 3 and 4 eighths. In USD the first two lie toward +x, and the outer two toward -z.
 */
static void a_usd_dome_shows_its_texture_tinted_and_turned(void **state) {
    (void)state;
    static char file[64 + 4 * 64 * 32];
    int head = snprintf(file, sizeof file, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n");
    for (size_t i = 0; i < (size_t)64 * 32; i++) {
        uint8_t level = (uint8_t)(32 * (i % 64 / 16 + 1));
        memcpy(file + head + 4 * i, (uint8_t[]){level, level, level, 128}, 4);
    }
    test_write_file("quarters.hdr", file, (size_t)head + (size_t)4 * 64 * 32);
    for (int turned = 0; turned < 2; turned++) {
        char text[512];
        (void)snprintf(
            text, sizeof text,
            "#usda 1.0\ndef Cube \"Speck\" {}\ndef DomeLight \"Sky\" {\n asset inputs:texture:file = @quarters.hdr@\n"
            " float inputs:intensity = 2\n color3f inputs:color = (1, 0.5, 1)\n float xformOp:rotateY = %d\n"
            " uniform token[] xformOpOrder = [\"xformOp:rotateY\"]\n}\n",
            90 * turned);
        const char *name = turned ? "turned.usda" : "dome.usda";
        test_write_text(name, text);
        BrnSketch *s = bare_set(BLACK);
        BrnSceneId scene = brn_scene_load(s, name);
        brn_camera(s, (BrnCamera){.eye = {0, 0, 10}, .field_of_view = 2});
        brn_scene_lamps(s, scene, 1);
        brn_scene(s, scene);
        assert_near(red_at(1.3, 0), turned ? 0.5 : 0.25, 0.01);
        assert_near(red_at(-1.3, 0), turned ? 0.25 : 1, 0.01);
        assert_near(light_at(read_light(), 1.3, 0)[1], turned ? 0.25 : 0.125, 0.01);
    }
}

/* Grey 128 is half of the depth of 0.5, and the mesh is drawn twice as large. */
static void a_usd_displacement_sinks_the_colour_in_a_scene_and_in_a_package(void **state) {
    (void)state;
    uint8_t pixels[9 * 9][4] = {0};
    for (int i = 0; i < 9 * 9; i++)
        pixels[i][0] = i == 40 ? 255 : 0, pixels[i][1] = 128, pixels[i][3] = 255;
    size_t size = 0;
    uint8_t *png = brn_png_encode(9, 9, pixels[0], &size);
    test_write_file("spot.png", png, size);
    free(png);
    test_write_text(
        "relief.usda",
        "#usda 1.0\n(metersPerUnit = 1)\ndef Mesh \"Card\" {\n int[] faceVertexCounts = [4]\n"
        " int[] faceVertexIndices = [0, 1, 2, 3]\n uniform token subdivisionScheme = \"none\"\n"
        " point3f[] points = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]\n"
        " texCoord2f[] primvars:st = [(0, 0), (1, 0), (1, 1), (0, 1)] (interpolation = \"vertex\")\n"
        " rel material:binding = </Look>\n}\ndef Material \"Look\" {\n token outputs:surface.connect = </Look/S.outputs:surface>\n"
        " def Shader \"S\" {\n uniform token info:id = \"UsdPreviewSurface\"\n"
        " color3f inputs:emissiveColor.connect = </Look/C.outputs:rgb>\n"
        " float inputs:displacement.connect = </Look/H.outputs:g>\n}\n"
        " def Shader \"C\" {\n uniform token info:id = \"UsdUVTexture\"\n asset inputs:file = @spot.png@\n}\n"
        " def Shader \"H\" {\n uniform token info:id = \"UsdUVTexture\"\n asset inputs:file = @spot.png@\n"
        " float4 inputs:scale = (1, 0.5, 1, 1)\n float4 inputs:bias = (0, -0.5, 0, 0)\n}\n}\n");
    for (int is_package = 0; is_package < 2; is_package++) {
        BrnSketch *s = bare_set(BLACK);
        brn_rotate3(s, brn_xyz(0, 1, 0), 0.6);
        brn_scale3(s, 2, 2, 2);
        is_package ? brn_model(s, brn_model_load(s, "relief.usda")) : brn_scene(s, brn_scene_load(s, "relief.usda"));
        assert_near(centroid_of(read_light()).x, 100 - 50 * 0.5 * sin(0.6), 0.5);
    }
}

RUN_TESTS(TEST(a_usd_displacement_sinks_the_colour_in_a_scene_and_in_a_package),
          TEST(a_usd_dome_shows_its_texture_tinted_and_turned), TEST(nodes_are_found_posed_and_hidden_for_one_frame),
          TEST(keys_are_stepped_blended_or_splined), TEST(skins_and_morphs_move_the_vertices),
          TEST(its_camera_and_lamps_are_the_files), TEST(each_extension_is_its_finish_in_a_scene_and_in_a_package),
          TEST(a_usd_panel_lights_as_a_lamp_does))
