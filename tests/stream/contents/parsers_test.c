/* The tree's blob and the properties' JSON, written out by hand. */
#include "package/tree.h"
#include "stream/contents/properties.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

#define ELLIPSIS "\xe2\x80\xa6"

/* In memory of its exact size, so that a sanitizer sees any read past it. ' stands for ". */
static BrnStatus parse(const char *json, size_t length, BrnProperties *out) {
    char *text = calloc(length + 1, 1);
    assert_non_null(text);
    for (size_t i = 0; i < length; i++)
        text[i] = (char)(json[i] == '\'' ? '"' : json[i]);
    BrnStatus status = brn_properties_parse(text, length + 1, out);
    free(text);
    return status;
}

static void assert_rows(const char *json, const char *expected) {
    BrnProperties properties;
    assert_int_equal(parse(json, strlen(json), &properties), BRN_OK);
    char text[1024] = "";
    for (const BrnProperty *row = properties.rows; row < properties.rows + properties.count; row++)
        (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%s|%s|%s;", row->set, row->name, row->value);
    assert_string_equal(text, expected);
    brn_properties_free(&properties);
}

static void sets_and_nested_values_become_rows(void **state) {
    (void)state;
    assert_rows("{}", "");
    assert_rows("{'Wall':{'Width':0.25,'Outer':true,'Note':null},'mass':-1.5E+3,'Pset':{'n':12345678901234567890}}",
                "|mass|-1.5E+3;Wall|Width|0.25;Wall|Outer|true;Wall|Note|;Pset|n|12345678901234567890;");
    assert_rows(" { 'S' : { 'a' : { 'b' : { 'c' : 1 } , 'd' : [ ] } , 'e' : { } } }\n", "S|a.b.c|1;S|a.d|;S|e|;");
    assert_rows("{'tags':['x',2,false],'rows':[1,{'k':[3,4]},[[5]]]}",
                "|tags|x, 2, false;|rows[0]|1;|rows[1].k|3, 4;|rows[2][0]|5;");
    assert_rows("{'S':{'Span':{'Value':2.5,'Unit':'FOOT'},'Other':{'Value':1,'Unit':'m','Note':0}}}",
                "S|Span|2.5 FOOT;S|Other.Value|1;S|Other.Unit|m;S|Other.Note|0;");
}

static void escapes_become_utf8(void **state) {
    (void)state;
    assert_rows("{'\\u0041\\t':'\\'\\\\\\/\\b\\f\\n\\r \\u00e4\\u20AC\\ud83d\\uDE00 \xc3\xb6'}",
                "|A\t|\"\\/\b\f\n\r \xc3\xa4\xe2\x82\xac\xf0\x9f\x98\x80 \xc3\xb6;");
    assert_rows("{'a':'\\u0000.\\ud83d\\u0041\\ude00'}", "|a|\xef\xbf\xbd.\xef\xbf\xbd"
                                                         "A\xef\xbf\xbd;");
}

static void what_is_not_a_json_object_gives_no_rows(void **state) {
    (void)state;
    static const char *const texts[] = {"[1]",          "{'a':1,}",
                                        "{'a':1}x",     "{'a':1.}",
                                        "{'a':-}",      "{'a':tru}",
                                        "{'a':'\\x'}",  "{'a':'\\u12g4'}",
                                        "{'a':'\n'}",   "{'a':[1 2]}",
                                        "{'a':'\xff'}", "{'a':'\xc0\x80'}",
                                        "{'a':'\xc3'}", "{'a':'\xed\xa0\x80'}",
                                        "{a:1}",        "{'a':'\xf4\x90\x80\x80'}"};
    static const char whole[] = "{'S':{'a':[1e5,'\\ud83d\\ude00',{'Value':null,'Unit':'\xc3\xa4'}]},'b':true}";
    BrnProperties properties;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_int_equal(parse(texts[i], strlen(texts[i]), &properties), BRN_CORRUPT);
    for (size_t length = 0; length < strlen(whole); length++) {
        assert_int_equal(parse(whole, length, &properties), BRN_CORRUPT);
        assert_int_equal(properties.count, 0);
    }
    assert_int_equal(parse("{}\0{}", 5, &properties), BRN_CORRUPT);
    assert_int_equal(brn_properties_parse("{} ", 3, &properties), BRN_CORRUPT);
}

static char *repeat(char *end, const char *text, size_t count) {
    while (count--)
        end = stpcpy(end, text);
    return end;
}

static void nesting_and_size_are_limited(void **state) {
    (void)state;
    enum { MANY = 200000 };
    static char text[8 * MANY];
    stpcpy(repeat(stpcpy(repeat(stpcpy(text, "{'a':"), "[", MANY), "']'"), "]", MANY), ",'b':1}");
    assert_rows(text, "|a[0][0][0][0][0][0][0][0][0][0][0][0][0][0][0]|" ELLIPSIS ";|b|1;");

    BrnProperties properties;
    stpcpy(repeat(stpcpy(text, "{'a':["), "[1],", MANY), "[]]}");
    assert_int_equal(parse(text, strlen(text), &properties), BRN_OK);
    assert_int_equal(properties.count, 10001);
    assert_string_equal(properties.rows[9999].name, "a[9999]");
    assert_string_equal(properties.rows[10000].name, ELLIPSIS);
    brn_properties_free(&properties);

    /* Each row repeats a name of a million bytes. */
    stpcpy(repeat(stpcpy(repeat(stpcpy(text, "{'"), "aaaaa", MANY), "':["), "[],", 5000), "[]]}");
    assert_int_equal(parse(text, strlen(text), &properties), BRN_OK);
    assert_int_equal(properties.count, 16 + 1);
    brn_properties_free(&properties);

    assert_int_equal(brn_properties_parse(NULL, BRN_PROPERTIES_MOST_BYTES + 1, &properties), BRN_OK);
    assert_int_equal(properties.count, 1);
    brn_properties_free(&properties);
}

static const BrnRoot ROOT = {
    .tables = {[BRN_TABLE_INSTANCES].count = 4, [BRN_TABLE_NODES].count = 9, [BRN_TABLE_EXTRAS].count = 1}};

/* A floor with extras, two walls under it, and a nameless root of two objects. */
static const char BLOB[] = "\x9c\0\0\0\1F\0\5Floor"
                           "\x7b\1\7\1\0\1W\0\6Wall \x41\0\2id"
                           "\x30\5\2\xc3\xa4\2\0"
                           "\x0d\0\2\0";
enum { BLOB_BYTES = sizeof BLOB - 1 };

static BrnStatus decode(const char *blob, uint32_t size, uint32_t count, BrnTree *out) {
    uint8_t *bytes = malloc(size ? size : 1);
    assert_non_null(bytes);
    BrnStatus status = brn_tree_decode(&ROOT, &(BrnTreeRecord){{.bytes = size}, .node_count = count},
                                       memcpy(bytes, blob, size), out, "tree", NULL);
    free(bytes);
    return status;
}

static void a_tree_decodes_as_specified(void **state) {
    (void)state;
    BrnTree tree;
    assert_int_equal(decode(BLOB, BLOB_BYTES, 4, &tree), BRN_OK);
    char text[256] = "";
    for (const BrnTreeEntry *node = tree.nodes.items; node < tree.nodes.items + tree.nodes.count; node++)
        (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%s/%s/%s %d %u %u %u %u %d;",
                       tree.text.items + node->name, tree.text.items + node->class_name, tree.text.items + node->id,
                       (int)node->parent, node->depth, node->end, node->first_object, node->gltf_node,
                       (int)node->properties);
    assert_string_equal(text, "Floor/F/ -1 0 3 0 0 0;Wall A/W/id 0 1 2 0 7 7;Wall \xc3\xa4/W/id 0 1 3 1 8 -1;"
                              "/F/ -1 0 4 2 9 -1;");
    brn_tree_free(&tree);
}

static void a_faulty_tree_is_refused_whole(void **state) {
    (void)state;
    static const struct {
        size_t at;
        char byte;
    } faults[] = {{0, '\x1c'},  /* No node has the record of extras. */
                  {0, '\x94'},  /* The first has no class. */
                  {0, '\xdc'},  /* Both kinds of properties. */
                  {1, 1},       /* An object too many. */
                  {2, 1},       /* A class that is not the next. */
                  {6, 1},       /* More shared than there was. */
                  {7, 99},      /* A text past the end. */
                  {8, 0},       /* A zero in a text. */
                  {14, 2},      /* Two levels down at once. */
                  {15, 9},      /* Past the node table. */
                  {35, '\xff'}, /* Not UTF-8. */
                  {41, 1}};     /* An object too few. */
    BrnTree tree;
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        char blob[sizeof BLOB];
        memcpy(blob, BLOB, sizeof BLOB);
        blob[faults[i].at] = faults[i].byte;
        assert_int_equal(decode(blob, BLOB_BYTES, 4, &tree), BRN_CORRUPT);
        assert_int_equal(tree.nodes.count, 0);
    }
    for (uint32_t size = 0; size <= BLOB_BYTES + 1; size++)
        for (uint32_t count = 0; count <= 5; count++)
            if (size != BLOB_BYTES || count != 4)
                assert_int_equal(decode(BLOB, size, count, &tree), BRN_CORRUPT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sets_and_nested_values_become_rows),
        cmocka_unit_test(escapes_become_utf8),
        cmocka_unit_test(what_is_not_a_json_object_gives_no_rows),
        cmocka_unit_test(nesting_and_size_are_limited),
        cmocka_unit_test(a_tree_decodes_as_specified),
        cmocka_unit_test(a_faulty_tree_is_refused_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
