/* What is done to a file before assimp, which is not linked, sees it. An input that begins with '<' is Collada, and
 * any other FBX. */
#include "../targets.h"
#include "formats/modules/assimp/binary_fbx.h"
#include "formats/modules/assimp/collada.h"
#include "formats/modules/assimp/fbx.h"
#include "formats/modules/assimp/optics.h"
#include "program.h"

XML_Parser create_parser(const char *encoding) FUZZ_WRAPS(XML_ParserCreate);
XML_Parser create_parser(const char *encoding) { return fuzz_program_parser(encoding, NULL); }

static size_t count_records(const BrnFbxFile *file, const BrnFbxRecord *parent) {
    size_t count = 1;
    for (BrnFbxRecord child = {0}; brn_fbx_next(file, parent, &child);)
        count += count_records(file, &child);
    return count;
}

/* With one node, which has the names that the seeds' cameras and lights look for. */
static BrnImporter start_importer(BrnFormatJob *job) {
    BrnImporter importer = {brn_convert_begin(job),
                            job,
                            .names = brn_json_hold(job, json_object()),
                            .originals = brn_json_hold(job, json_object()),
                            .images = brn_json_hold(job, json_object()),
                            .nodes = brn_json_hold(job, json_object())};
    uint32_t node = brn_convert_node(&importer.out, BRN_SCENE_NONE, NULL, &BRN_MATRIX_IDENTITY);
    for (const char *const *name = (const char *[]){"eye", "lamp", "sun", NULL}; *name; name++)
        brn_import_list(&importer, importer.nodes, *name, node);
    for (int i = 0; i < 16; i++)
        brn_import_list(&importer, importer.nodes, brn_json_path("$node%d", i).text, node);
    return importer;
}

/* One wrong offset in a binary file would hide the records after it. */
static void rewrite_fbx(BrnFormatJob *job, BrnBytes input) {
    BrnFbxFile before = brn_fbx_open(input), after = brn_fbx_open(brn_fbx_prepare(job, input));
    assert_int_equal(after.offset_bytes, before.offset_bytes);
    if (after.offset_bytes && after.bytes.data != input.data)
        assert_true(count_records(&after, &after.root) > count_records(&before, &before.root));
    BrnImporter importer = start_importer(job);
    brn_fbx_import_optics(&importer, input, 1);
}

static void rewrite_collada(BrnFormatJob *job, BrnBytes input) {
    BrnImporter importer = start_importer(job);
    BrnCollada collada = {0};
    BrnBytes output = brn_collada_prepare(&importer, &collada, input);
    XML_Parser parser = fuzz_program_parser(NULL, NULL);
    assert_int_equal(XML_Parse(parser, (const char *)output.data, (int)output.size, true), XML_STATUS_OK);
    brn_collada_import_optics(&importer, collada.root, 1);
}

static bool run_rewrite(BrnBytes input) {
    if (input.size == 0) /* The library refuses it before any module runs. */
        return false;
    return fuzz_program_run(*input.data == '<' ? rewrite_collada : rewrite_fbx, "model", input, NULL).status == BRN_OK;
}

static void take_file(FuzzTakeSeed *take, const char *path) {
    size_t size = 0;
    char *bytes = test_read_file(path, &size);
    take((BrnBytes){(const uint8_t *)bytes, size});
    free(bytes);
}

static void take_text(FuzzTakeSeed *take, const char *text) { take((BrnBytes){(const uint8_t *)text, strlen(text)}); }

/* The tests' files, also with an instance that changes a material. Then small ones, where more changes count. */
static void seed_rewrite(FuzzTakeSeed *take) {
    take_file(take, RIG_FOLDER "/rig.fbx");
    take_file(take, RIG_FOLDER "/rig.dae");
    take_file(take, test_copy_with(RIG_FOLDER "/rig.fbx", "rig.fbx", "14,11", "13,11"));
    take_file(take, test_copy_with(RIG_FOLDER "/rig.dae", "rig.dae", "\"b\" target=\"#glass", "\"b\" target=\"#brick"));
    take_file(take, write_binary_fbx(9));
    take_text(take,
              "Objects: {\nGeometry: 1, \"\" {\n}\nMaterial: 4 {\n}\n}\nConnections: {\nC: 1,2\nC: 1,3\nC: 4,3\n}\n");
    take_text(take,
              "<?xml version='1.0' encoding='x'?><COLLADA><image id='i'><init_from><hex>89 50</hex></init_from></image>"
              "<image><ref>a&amp;b]]&gt;</ref></image><instance_image url='#i'/><geometry id='g'/>"
              "<node id='a' name='n'><instance_geometry url='#g'/></node><node><instance_node url='#n'/>"
              "<instance_geometry url='#g'><instance_material symbol='s' target='#m'/></instance_geometry></node>"
              "<library_animations><animation><animation><channel target='a/t.X'/></animation><channel target='b'/>"
              "</animation></library_animations></COLLADA>");
}

const FuzzTarget FUZZ_REWRITE = {"rewrite", run_rewrite, seed_rewrite};
