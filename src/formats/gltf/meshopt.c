/* EXT_meshopt_compression and KHR_meshopt_compression, which compress whole buffer views. The second adds a filter for
 * colours and a newer stream of attributes; either name is read with both. */
#include "formats/gltf/reader.h"
#include "formats/modules/module.h"

enum { ATTRIBUTES, TRIANGLES, INDICES };
enum { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL, COLOR };

static const char *const NAMES[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};
static const BrnModule MODULE = {"burin_meshopt.so", "meshopt compression", .packages = "libmeshoptimizer-dev"};

const json_t *brn_gltf_meshopt_extension(BrnFormatJob *job, const json_t *view) {
    for (int i = 0; i < 2; i++) {
        const json_t *extension = brn_gltf_extension(view, NAMES[i]);
        if (extension && (brn_gltf_requires(job->scene->document, NAMES[i]) || brn_module_exists(job, &MODULE)))
            return extension;
    }
    return NULL;
}

void brn_gltf_meshopt_undeclare(json_t *document) {
    for (int i = 0; i < 2; i++)
        brn_gltf_undeclare_extension(document, NAMES[i]);
}

typedef struct Layout {
    uint64_t count, stride;
    int mode, filter;
} Layout;

/* The place of a member's text in a list that ends with NULL. */
static int choice(BrnFormatJob *job, const json_t *extension, const char *where, const char *key,
                  const char *const *names) {
    const char *name = json_string_value(json_object_get(extension, key));
    for (int i = 0; name && names[i]; i++)
        if (!strcmp(name, names[i]))
            return i;
    brn_gltf_fail(job, where, key, "is not one that the extension has");
}

/* The decoders assert these rules, so a file that breaks one must not reach them. */
static Layout read_layout(BrnFormatJob *job, const json_t *extension, const char *where) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR", NULL};
    Layout layout = {brn_gltf_integer(job, extension, where, "count", BRN_GLTF_REQUIRED),
                     brn_gltf_integer(job, extension, where, "byteStride", BRN_GLTF_REQUIRED),
                     choice(job, extension, where, "mode", modes),
                     json_object_get(extension, "filter") ? choice(job, extension, where, "filter", filters)
                                                          : NO_FILTER};
    uint64_t stride = layout.stride;
    if (layout.mode == ATTRIBUTES ? stride == 0 || stride % 4 || stride > 256 : stride != 2 && stride != 4)
        brn_gltf_fail(job, where, "byteStride", "does not suit the mode");
    if (layout.mode == TRIANGLES && layout.count % 3)
        brn_gltf_fail(job, where, "count", "is not a whole number of triangles");
    bool suits[] = {[NO_FILTER] = true,
                    [OCTAHEDRAL] = stride <= 8,
                    [QUATERNION] = stride == 8,
                    [EXPONENTIAL] = true,
                    [COLOR] = stride <= 8};
    if (!suits[layout.filter] || (layout.filter != NO_FILTER && layout.mode != ATTRIBUTES))
        brn_gltf_fail(job, where, "filter", "does not suit the mode or the stride");
    return layout;
}

uint64_t brn_gltf_meshopt_size(BrnFormatJob *job, const json_t *extension, const char *where) {
    Layout layout = read_layout(job, extension, where);
    return layout.count * layout.stride;
}

BrnBytes brn_gltf_meshopt_decode(BrnFormatJob *job, const json_t *extension, const char *where, BrnBytes stream) {
    Layout layout = read_layout(job, extension, where);
    const BrnMeshoptCodecs *codecs = brn_module_load(job, &MODULE, BRN_MESHOPT_SYMBOL);
    if ((layout.filter != NO_FILTER && !codecs->filters[layout.filter - 1]) ||
        (layout.mode == ATTRIBUTES && brn_bytes_match(stream, 0, "\xa1") && codecs->newest_attribute_version < 1))
        brn_format_fail(job, BRN_UNSUPPORTED,
                        "%s needs meshoptimizer 1.0; install it, or put micromamba on PATH, and run make again", where);
    uint8_t *values = brn_format_scene_alloc(job, layout.count, layout.stride);
    if (codecs->modes[layout.mode](values, layout.count, layout.stride, stream.data, stream.size))
        brn_format_fail(job, BRN_CORRUPT, "%s is damaged or cut short; copy or export it again", where);
    if (layout.filter != NO_FILTER)
        codecs->filters[layout.filter - 1](values, layout.count, layout.stride);
    return (BrnBytes){values, layout.count * layout.stride};
}
