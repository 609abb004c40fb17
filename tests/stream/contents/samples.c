#include "samples.h"

#define REQUIRE(call)                                                                                                  \
    do {                                                                                                               \
        BrnError err;                                                                                                  \
        if ((call) != BRN_OK)                                                                                          \
            fail_msg("%s", err.message);                                                                               \
    } while (0)

const char *sample_file(const char *name, const char *nodes, const char *materials) {
    static const float corners[] = {0, 0, 0, 2, 0, 0, 0, 2, 0};
    test_write_file("corners.bin", corners, sizeof corners);
    test_write_text("a.png", TEST_IMAGE);
    test_write_text("b.webp", WEBP_IMAGE);
    test_write_text("c.png", TEST_IMAGE);
    return test_write_json(
        name,
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[%s],'materials':[%s],"
        "'meshes':[{'name':'Triangle','primitives':[{'attributes':{'POSITION':0}}]}],"
        "'textures':[{'source':0},{'sampler':0,'extensions':{'EXT_texture_webp':{'source':1}}},"
        "{'source':2,'extensions':{'EXT_texture_webp':{'source':1}}}],"
        "'samplers':[{'magFilter':9728,'wrapS':33071,'wrapT':33648}],"
        "'images':[{'uri':'a.png'},{'uri':'b.webp'},{'uri':'c.png'}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}],"
        "'bufferViews':[{'buffer':0,'byteLength':36}],'buffers':[{'uri':'corners.bin','byteLength':36}]}",
        nodes, materials);
}

BrnModel *open_model(const char *path) {
    BrnModel *model = NULL;
    REQUIRE(brn_model_open(path, NULL, &model, &err));
    return model;
}

BrnPackage *build_in_memory(BrnModel *model) {
    BrnPackage *package = NULL;
    REQUIRE(brn_build(model, NULL, &package, NULL, &err));
    brn_model_close(model);
    REQUIRE(brn_audit(package, NULL, NULL, &err));
    return package;
}

const char *build_to_file(const char *input, const char *name, int threads) {
    const char *path = test_path(name);
    REQUIRE(brn_build_file(input, path, &(BrnBuildOptions){.threads = threads}, NULL, &err));
    REQUIRE(brn_audit_file(path, NULL, NULL, &err));
    return path;
}

BrnStream *stream_file(const char *path) {
    BrnStream *stream = NULL;
    REQUIRE(brn_stream_open(&(BrnStreamDesc){.location = path}, &stream, &err));
    return stream;
}

BrnStream *stream_package(BrnPackage *package) {
    BrnStream *stream = NULL;
    BrnStreamDesc desc = {.location = "memory", .read = brn_package_read, .context = package};
    REQUIRE(brn_stream_open(&desc, &stream, &err));
    return stream;
}

BrnStreamFrame update(BrnStream *stream) {
    BrnStreamFrame frame;
    brn_stream_wait(stream, 30);
    REQUIRE(brn_stream_update(stream, NULL, &frame, &err));
    return frame;
}

void assert_tree(BrnStream *stream, const char *expected) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    uint32_t count = 0, row_count = 0;
    AWAIT(stream, brn_stream_tree(stream, &count));
    for (uint32_t i = 0; i < count; i++) {
        BrnTreeNode node = brn_stream_node(stream, i);
        (void)fprintf(out, "%*s%s/%s/%s %u+%u", (int)node.depth, "", node.name, node.class_name, node.id,
                      node.first_object, node.object_count);
        const BrnProperty *rows = NULL;
        AWAIT(stream, brn_stream_properties(stream, i, &rows, &row_count));
        for (uint32_t r = 0; r < row_count; r++)
            (void)fprintf(out, " %s|%s|%s", rows[r].set, rows[r].name, rows[r].value);
        (void)fputc('\n', out);
    }
    assert_int_equal(fclose(out), 0);
    assert_string_equal(text, expected);
    free(text);
}
