#include "formats/import/import.h"

#include "formats/common/bytes.h"
#include "formats/common/draft.h"
#include "formats/common/text.h"
#include "formats/gltf/gltf.h"
#include "formats/modules/module.h"

/* Deflate reaches 1,032 to 1, so a large bomb is refused before it is inflated. */
enum { BASE_MEMORY_BYTES = 256 << 20, MEMORY_PER_INPUT_BYTE = 256 };

static const BrnModule *module_for(const char *path) {
    static const struct {
        const char *extension;
        BrnModule module;
    } formats[] = {
        {".fbx", {"burin_assimp", "FBX", .packages = "libassimp-dev and libexpat1-dev"}},
        {".dae", {"burin_assimp", "Collada", .packages = "libassimp-dev and libexpat1-dev"}},
        {".3mf", {"burin_3mf", "3MF", .packages = "libzip-dev and libexpat1-dev"}},
    };
    const char *extension = brn_path_extension(path);
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (brn_word_is((BrnWord){extension, (int)strnlen(extension, 8)}, formats[i].extension))
            return &formats[i].module;
    return NULL;
}

bool brn_import_reads(const char *path) { return module_for(path) != NULL; }

const json_t *brn_import_take_reply(BrnFormatJob *job, BrnBytes reply, BrnBytes *buffer) {
    size_t text_end = reply.size - sizeof(uint64_t);
    *buffer = (BrnBytes){reply.data, BRN_LOAD(uint64_t, reply.data + text_end)};
    const json_t *result =
        brn_json_hold(job, json_loadb((const char *)reply.data + buffer->size, text_end - buffer->size, 0, NULL));
    for (size_t i = 0; i < brn_json_count(result, "notes"); i++)
        brn_scene_note(job->scene, "%s", json_string_value(brn_json_item(result, "notes", i)));
    return result;
}

void brn_import_read(BrnFormatJob *job, BrnBytes file) {
    BrnBytes reply = brn_module_run(job, module_for(job->path), &file, 1,
                                    BASE_MEMORY_BYTES + (uint64_t)MEMORY_PER_INPUT_BYTE * file.size);
    BrnBytes buffer = {0};
    const json_t *result = brn_import_take_reply(job, reply, &buffer);
    brn_gltf_read_converted(job, json_object_get(result, "document"), buffer);
    BrnDraft *drafts = job->drafts.items;
    for (size_t m = 0; m < job->drafts.count; m++)
        drafts[m].mesh.position_error = json_number_value(brn_json_item(result, "rounding", m));
}
