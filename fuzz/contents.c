/* The readers of a package's contents. An input is a byte that counts a tree's nodes and then its blob, or a zero byte
 * and then properties. */
#include "package/tree.h"
#include "package/utf8.h"
#include "stream/contents/properties.h"
#include "stream/runtime/driver.h"
#include "support/test.h"
#include "targets.h"

#include <string.h>

static void check_text(const char *text) { assert_true(brn_is_utf8(text, strlen(text))); }

static void check_rows(const BrnProperty *rows, uint32_t count) {
    assert_true(count <= BRN_PROPERTIES_MOST_ROWS + 1);
    for (uint32_t i = 0; i < count; i++) {
        check_text(rows[i].set);
        check_text(rows[i].name);
        check_text(rows[i].value);
    }
}

static bool run_properties(BrnBytes input) {
    char *text = calloc(input.size + 1, 1);
    assert_non_null(text);
    memcpy(text, input.data, input.size);
    BrnProperties properties;
    bool accepted = brn_properties_parse(text, input.size + 1, &properties) == BRN_OK;
    json_t *json = memchr(text, 0, input.size) ? NULL : json_loads(text, 0, NULL);
    assert_true(accepted || !json_is_object(json));
    json_decref(json);
    check_rows(properties.rows, properties.count);
    brn_properties_free(&properties);
    free(text);
    return accepted;
}

static bool run_tree(uint32_t count, BrnBytes blob) {
    BrnRoot root = {
        .tables = {[BRN_TABLE_INSTANCES].count = 4, [BRN_TABLE_NODES].count = 4, [BRN_TABLE_EXTRAS].count = 1}};
    BrnTree tree;
    if (brn_tree_decode(&root, &(BrnTreeRecord){{.bytes = (uint32_t)blob.size}, .node_count = count}, blob.data, &tree,
                        "", NULL))
        return false;
    assert_int_equal(tree.nodes.count, count);
    for (uint32_t i = 0; i < count; i++) {
        const BrnTreeEntry *node = &tree.nodes.items[i];
        assert_true(node->end > i && node->end <= count && node->first_object <= 4);
        assert_true(node->parent == BRN_PACKAGE_NONE
                        ? node->depth == 0
                        : node->parent < i && tree.nodes.items[node->parent].depth + 1 == node->depth &&
                              tree.nodes.items[node->parent].end >= node->end);
        assert_true(node->has_extras ? node->properties == 0
                                     : node->properties < 4 || node->properties == BRN_PACKAGE_NONE);
        check_text(tree.text.items + node->name);
        check_text(tree.text.items + node->class_name);
        check_text(tree.text.items + node->id);
    }
    brn_tree_free(&tree);
    return true;
}

static bool run_contents(BrnBytes input) {
    if (input.size == 0)
        return false;
    BrnBytes rest = {input.data + 1, input.size - 1};
    return input.data[0] ? run_tree(input.data[0], rest) : run_properties(rest);
}

#define TAKE(text) take((BrnBytes){(const uint8_t *)(text), sizeof(text) - 1})

static void seed_contents(FuzzTakeSeed *take) {
    TAKE("\0{\"Set\":{\"Width\":{\"Value\":-2.5e+3,\"Unit\":\"FOOT\"},\"List\":[true,null,\"a\\n\\ud83d\\ude00\"]}}");
    TAKE("\0{\"a\":[{\"b\":[[],{}]},[[[[[[[[[[[[[[[[[[\"]\xc3\xa4\"]]]]]]]]]]]]]]]]]]], \"c\" : false}");
    TAKE("\1\x8c\4\0\0\0");
    TAKE("\3\x9c\0\0\0\2Ab\0\3R\xc3\xa4"
         "\x7f\1\3\3\1\0\1C\0\4wall\0\2id"
         "\x30\4\1s\2\0");
}

const FuzzTarget FUZZ_CONTENTS = {"contents", run_contents, seed_contents};

/* Reads at once, and never pauses before it tries again. */
typedef struct Driver {
    BrnDriver calls;
    BrnPackage *package;
    void *memory;
    BrnFetch *ended[BRN_MOST_FETCHES];
    uint32_t count;
} Driver;

static void start_fetch(BrnDriver *calls, BrnFetch *fetch) {
    Driver *driver = (Driver *)calls;
    if (!fetch->has_bytes)
        brn_package_read(driver->package, fetch->offset, fetch->size, fetch->bytes, &fetch->error);
    brn_fetch_decode(fetch, driver->memory);
    driver->ended[driver->count++] = fetch;
}

static BrnFetch *take_fetch(BrnDriver *calls) {
    Driver *driver = (Driver *)calls;
    return driver->count ? driver->ended[--driver->count] : NULL;
}

static void close_driver(BrnDriver *calls) { free(((Driver *)calls)->memory); }

/* Asks for each kind of thing that has that number. True if it all came. */
static bool ask(BrnStream *stream, uint32_t number) {
    uint32_t count = 0;
    BrnMaterial material;
    BrnObjectInfo object;
    BrnCadFace face;
    const BrnProperty *rows = NULL;
    bool came = brn_stream_material(stream, number, &material) && brn_stream_object(stream, number, &object) &&
                brn_stream_face(stream, number, 0, &face) && brn_stream_properties(stream, number, &rows, &count);
    if (!came)
        return false;
    check_rows(rows, count);
    assert_true(face.kind <= BRN_FACE_SPHERE && face.radius >= 0);
    uint32_t node = brn_stream_node_of(stream, number);
    BrnTreeNode owner = brn_stream_node(stream, node);
    assert_true(node == BRN_NO_OBJECT || number - owner.first_object < owner.object_count);
    uint8_t *image = NULL;
    size_t size = 0;
    came = brn_stream_take_image(stream, number, &image, &size);
    free(image);
    return came;
}

bool fuzz_stream_contents(BrnPackage *package) {
    enum { NUMBERS = 3, UPDATES = 60 };
    Driver driver = {
        {start_fetch, take_fetch, NULL, close_driver}, package, .memory = malloc(brn_page_decoder_bytes())};
    BrnStream *stream = NULL;
    assert_int_equal(brn_stream_create(&driver.calls, "fuzz", 0, &stream, NULL), BRN_OK);
    uint32_t number = 0;
    BrnStreamFrame frame;
    for (int i = 0; i < UPDATES && number < NUMBERS && brn_stream_update(stream, NULL, &frame, NULL) == BRN_OK; i++)
        number += ask(stream, number);
    bool sound = number == NUMBERS && !brn_stream_contents(stream).problem;
    brn_stream_close(stream);
    return sound;
}
