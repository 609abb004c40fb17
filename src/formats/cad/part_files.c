/* Hands a module the files that an assembly names, a level of them at a time. */
#include "formats/cad/cad.h"

#include "formats/common/resources.h"
#include "formats/import/import.h"

enum { DEEPEST = 16 }; /* Each level parses those above it again. */

typedef struct PartFiles {
    BrnList paths;        /* The model's, and then the part files'. */
    BrnList texts, sizes; /* Of the part files. */
    BrnList links;
    json_t *numbers; /* From a path. */
    uint64_t bytes;
} PartFiles;

static uint64_t add_file(BrnFormatJob *job, PartFiles *files, const char *path) {
    if (!path)
        return BRN_CAD_NO_FILE;
    if (brn_file_same(path, job->path))
        return 0;
    const json_t *known = json_object_get(files->numbers, path);
    if (known)
        return (uint64_t)json_integer_value(known);
    BrnBytes text = brn_resource_map(job, path);
    *BRN_LIST_ADD(job->worker, &files->texts, BrnBytes, 1) = text;
    *BRN_LIST_ADD(job->worker, &files->sizes, uint64_t, 1) = text.size;
    *BRN_LIST_ADD(job->worker, &files->paths, const char *, 1) = path;
    files->bytes += text.size;
    brn_json_set(job, files->numbers, path, json_integer((json_int_t)files->texts.count));
    return files->texts.count;
}

static BrnBytes run_module(BrnFormatJob *job, const BrnModule *module, BrnCadRequest request, const PartFiles *files,
                           BrnBytes model) {
    request.part_count = (uint32_t)files->texts.count;
    request.link_count = (uint32_t)files->links.count;
    BrnBytes *pieces = BRN_SCRATCH(job->worker, BrnBytes, 4 + files->texts.count), *next = pieces;
    *next++ = (BrnBytes){(const uint8_t *)&request, sizeof request};
    *next++ = (BrnBytes){files->sizes.items, files->sizes.count * sizeof(uint64_t)};
    *next++ = (BrnBytes){files->links.items, files->links.count * sizeof(uint64_t)};
    for (size_t i = 0; i < files->texts.count; i++)
        *next++ = ((const BrnBytes *)files->texts.items)[i];
    *next++ = model;
    return brn_module_run(job, module, pieces, (size_t)(next - pieces),
                          brn_cad_memory_bytes(model.size + files->bytes));
}

const json_t *brn_cad_ask(BrnFormatJob *job, const BrnModule *module, BrnCadRequest request, BrnBytes model,
                          BrnBytes *buffer) {
    PartFiles files = {.numbers = brn_json_hold(job, json_object())};
    *BRN_LIST_ADD(job->worker, &files.paths, const char *, 1) = job->path;
    for (int depth = 0; depth <= DEEPEST; depth++) {
        const json_t *result = brn_import_take_reply(job, run_module(job, module, request, &files, model), buffer);
        if (!brn_json_count(result, "wanted"))
            return result;
        for (size_t i = 0; i < brn_json_count(result, "wanted"); i++) {
            const json_t *wanted = brn_json_item(result, "wanted", i);
            const char *referrer = ((const char **)files.paths.items)[json_integer_value(json_array_get(wanted, 0))];
            uint64_t number =
                add_file(job, &files, brn_resource_find(job, referrer, json_string_value(json_array_get(wanted, 1))));
            *BRN_LIST_ADD(job->worker, &files.links, uint64_t, 1) = number;
        }
    }
    brn_format_fail(job, BRN_UNSUPPORTED, "its part files name each other over %d levels deep; export it as one file",
                    DEEPEST);
}
