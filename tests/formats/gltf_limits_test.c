#include "formats/gltf_sample.h"

enum { BUFFER_BYTES = 900000 };

#define EXPANDS "expands the model past the limit"

/* `count` items of a JSON array. Each is the format, given its number twice. The text lasts until the fourth next call.
 */
static const char *items(const char *format, int count) {
    static char texts[4][1 << 20];
    static size_t turn;
    char *text = texts[turn++ % 4];
    for (size_t size = 0, i = 0; i < (size_t)count; i++) {
        text[size] = ',';
        size += i > 0;
        size += (size_t)snprintf(text + size, sizeof *texts - size, format, (int)i, (int)i);
        assert_true(size < sizeof *texts);
    }
    return text;
}

/* A model with a buffer of zeros as view 0, and these accessors and other members. */
static const char *model_with(const char *accessors, const char *opening, const char *list, const char *closing) {
    static const char zeros[BUFFER_BYTES];
    test_write_file("zeros.bin", zeros, sizeof zeros);
    return test_write_json("model.gltf",
                           "{'asset':{'version':'2.0'},'buffers':[{'uri':'zeros.bin','byteLength':%d}],"
                           "'bufferViews':[{'buffer':0,'byteLength':%d}],'accessors':[%s],%s%s%s}",
                           BUFFER_BYTES, BUFFER_BYTES, accessors, opening, list, closing);
}

#define WHOLE "{'bufferView':0,'componentType':5126,'type':'VEC3','count':75000}"
#define VIEWLESS "{'componentType':5126,'type':'VEC3','count':16000000}"

static void sharing_one_accessor_cannot_multiply_the_work(void **state) {
    (void)state;
    const char *primitives = items("{'attributes':{'POSITION':0}}", 3000);
    test_refused_quickly(model_with(WHOLE, "'meshes':[{'primitives':[", primitives, "]}]"), EXPANDS);
    const char *meshes = items("{'primitives':[{'attributes':{'POSITION':0},'mode':5}]}", 3000);
    test_refused_quickly(model_with(WHOLE, "'meshes':[", meshes, "]"), EXPANDS);
    const char *opening = "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[";
    test_refused_quickly(model_with(WHOLE, opening, items("{'POSITION':0}", 3000), "]}]}]"), EXPANDS);
    test_refused_quickly(model_with(WHOLE, opening, items("{}", 3000), "]}]}]"), EXPANDS);
    /* The vertices of a primitive that carries nothing have rows too. */
    opening = "'meshes':[{'primitives':[{'attributes':{'POSITION':0}},{'attributes':{'POSITION':1},'targets':[";
    test_refused_quickly(model_with(WHOLE ",{'bufferView':0,'componentType':5126,'type':'VEC3','count':3}", opening,
                                    items("{}", 1000), "]}]}]"),
                         EXPANDS);
}

static void primitives_that_use_little_of_a_shared_array_cost_little(void **state) {
    (void)state;
    BrnScene *scene = test_read(model_with(WHOLE ",{'bufferView':0,'componentType':5125,'type':'SCALAR','count':3}",
                                           "'meshes':[{'primitives':[",
                                           items("{'attributes':{'POSITION':0},'indices':1}", 3000), "]}]"));
    assert_int_equal(brn_scene_placed_triangles(scene), 3000);
    brn_scene_destroy(scene);
}

static void accessors_without_data_and_instances_are_counted(void **state) {
    (void)state;
    test_refused_quickly(model_with(VIEWLESS, "'meshes':[{'primitives':[", "{'attributes':{'POSITION':0}}", "]}]"),
                         EXPANDS);
    const char *opening = "'meshes':[{'primitives':[{'attributes':{'POSITION':1}}]}],'nodes':[";
    const char *node = "{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}}";
    test_refused_quickly(model_with(VIEWLESS "," WHOLE, opening, node, "]"),
                         "nodes[0].extensions.EXT_mesh_gpu_instancing expands");
    test_refused_quickly(model_with(WHOLE "," WHOLE, opening, items(node, 200), "]"), EXPANDS);
}

static void overlapping_ranges_cannot_multiply_the_output(void **state) {
    (void)state;
    const char *accessors = items(WHOLE, 1000);
    test_refused_quickly(model_with(accessors, "'meshes':[{'primitives':[",
                                    items("{'attributes':{'POSITION':%d},'mode':0}", 1000), "]}]"),
                         "overlapping ranges");
    test_refused_quickly(
        model_with(accessors, "'animations':[{'samplers':[", items("{'input':%d,'output':%d}", 1000), "]}]"),
        "overlapping ranges");
    test_refused_quickly(
        test_write_json("views.gltf",
                        "{'asset':{'version':'2.0'},'buffers':[{'uri':'zeros.bin','byteLength':900000}],"
                        "'bufferViews':[%s],'extensions':{'VENDOR_x':{'list':[%s]}}}",
                        items("{'buffer':0,'byteOffset':%d,'byteLength':800000}", 1000),
                        items("{'bufferView':%d}", 1000)),
        "overlapping ranges");
    BrnScene *scene = test_read(test_gltf_with("'byteOffset':64,'byteLength':12", "'byteOffset':64,'byteLength':48"));
    assert_int_equal(test_notes_with(scene, "bufferViews[1] and bufferViews[3] overlap"), 1);
    brn_scene_destroy(scene);
}

static void a_file_named_many_times_is_read_and_written_once(void **state) {
    (void)state;
    static char image[BUFFER_BYTES] = "\x89PNG\r\n\x1a\n";
    test_write_file("big.png", image, sizeof image);
    BrnScene *scene = test_read(model_with(WHOLE, "'images':[", items("{'uri':'folder%d/big.png'}", 1000), "]"));
    BrnWriteResult result;
    assert_int_equal(brn_scene_write(scene, test_path("once.glb"), NULL, &result, NULL), BRN_OK);
    assert_true(result.bytes > BUFFER_BYTES && result.bytes < 2 * BUFFER_BYTES);
    assert_int_equal(json_array_size(scene->sources), 3);
    brn_scene_destroy(scene);
}

static const char *repeated(const char *unit, size_t count) {
    size_t length = strlen(unit);
    char *text = calloc(length * count + 1, 1);
    assert_non_null(text);
    for (size_t i = 0; i < length * count; i++)
        text[i] = unit[i % length];
    const char *path = test_write_json("long.gltf", "{'asset':{'version':'2.0'},'extras':[%s0]}", text);
    free(text);
    return path;
}

static void json_is_limited_in_size_and_depth(void **state) {
    (void)state;
    test_refused_quickly(repeated("[", 3000), "nesting is past the limit of 2048");
    test_refused_quickly(repeated("[],", 1 << 24), "16777216 objects and arrays");
}

#define BYTES(text) {(const uint8_t *)(text), sizeof(text) - 1}

/* Each header declares 40,000 by 30,000 pixels. */
static void an_image_of_too_many_pixels_is_refused_from_its_header(void **state) {
    (void)state;
    static const BrnBytes headers[] = {
        BYTES("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x9c\x40\0\0\x75\x30"),
        BYTES("\xff\xd8\xff\xe1\0\x0b\xff\xc0\0\x11\x08\0\1\0\1\xff\xff\xc2\0\x11\x08\x75\x30\x9c\x40"),
        BYTES("RIFF\0\0\0\0WEBPVP8X\n\0\0\0\0\0\0\0\x3f\x9c\0\x2f\x75\0"),
        BYTES("\xabKTX 20\xbb\r\n\x1a\n\0\0\0\0\1\0\0\0\x40\x9c\0\0\x30\x75\0\0"),
        BYTES("DDS \x7c\0\0\0\0\0\0\0\x30\x75\0\0\x40\x9c\0\0"),
        BYTES(
            "\0\0\0\14ftypavif\0\0\0\60meta\0\0\0\0\0\0\0\44iprp\0\0\0\34ipco\0\0\0\24ispe\0\0\0\0\0\0\x9c\x40\0\0\x75\x30"),
    };
    const char *path = test_gltf_with("data:image/png;base64,iVBORw0KGgpwaXhlbHM=", "image");
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++) {
        test_write_file("image", headers[i].data, headers[i].size);
        test_refused(path, "images[0] is 40000 by 30000 pixels");
    }
    test_write_file("image", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x80\0\0\0\x80\0", 24);
    brn_scene_destroy(test_read(path));

    test_write_file("image", headers[0].data, headers[0].size);
    test_write_text("wide.mtl", "newmtl a\nmap_Kd image\n");
    test_refused(test_write_text("wide.obj", "mtllib wide.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n"),
                 "40000 by 30000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sharing_one_accessor_cannot_multiply_the_work),
        cmocka_unit_test(primitives_that_use_little_of_a_shared_array_cost_little),
        cmocka_unit_test(accessors_without_data_and_instances_are_counted),
        cmocka_unit_test(overlapping_ranges_cannot_multiply_the_output),
        cmocka_unit_test(a_file_named_many_times_is_read_and_written_once),
        cmocka_unit_test(json_is_limited_in_size_and_depth),
        cmocka_unit_test(an_image_of_too_many_pixels_is_refused_from_its_header),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
