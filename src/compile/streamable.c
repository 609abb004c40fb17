#include "compile/streamable.h"

#include "base/file.h"
#include "compile/package.h"
#include "formats/formats.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool brn_is_url(const char *location) {
    return !strncasecmp(location, "http://", 7) || !strncasecmp(location, "https://", 8);
}

char *brn_payload_location(const char *location) {
    size_t end = brn_is_url(location) ? strcspn(location, "?#") : strlen(location);
    bool apart = end > 5 && !strncasecmp(location + end - 5, ".gltf", 5);
    char *copy = NULL;
    return asprintf(&copy, "%.*s%s%s", (int)(apart ? end - 5 : end), location, apart ? ".bin" : "", location + end) < 0
               ? NULL
               : copy;
}

/* All zero where the file has no such bytes. */
static BrnRoot root_of(int file, bool *cut_short) {
    enum { CHUNK_HEADER_BYTES = 8 };
    struct {
        char magic[4];
        uint32_t version, length, json_length, json_type;
    } glb = {0};
    BrnRoot root = {0};
    (void)brn_file_read_at(file, &glb, sizeof glb, 0);
    bool is_glb = !memcmp(glb.magic, "glTF", 4);
    uint64_t at = is_glb ? sizeof glb + (uint64_t)glb.json_length + CHUNK_HEADER_BYTES : 0;
    (void)brn_file_read_at(file, &root, sizeof root, at);
    *cut_short = (uint64_t)lseek(file, 0, SEEK_END) < (is_glb ? glb.length : root.payload_bytes);
    return root;
}

BrnReadiness brn_readiness(const char *location) {
    if (brn_is_url(location))
        return BRN_READY;
    char *payload = brn_payload_location(location);
    int file = payload ? open(payload, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    free(payload);
    if (file < 0)
        return access(location, R_OK) ? BRN_READY : BRN_UNBUILT;
    bool cut_short = false;
    BrnRoot root = root_of(file, &cut_short);
    close(file);
    if (memcmp(root.magic, BRN_PACKAGE_MAGIC, sizeof root.magic) != 0)
        return BRN_UNBUILT;
    if (brn_root_check(&root, UINT64_MAX, location, NULL) != BRN_OK || brn_format_of(location) == BRN_FORMAT_UNKNOWN)
        return BRN_READY;
    if (cut_short)
        return BRN_UNBUILT;
    return brn_root_is_bare(&root) ? BRN_BARE : BRN_READY;
}

BrnStatus brn_built_make(const char *path, const BrnBuildOptions *options, BrnBuilt *out, BrnError *err) {
    *out = (BrnBuilt){.name = path};
    BrnModel *model = NULL;
    BrnPackage *package = NULL;
    BrnStatus status = brn_model_open_to_reduce(&path, 1, options, &model, err);
    if (status == BRN_OK) {
        out->sources = json_incref(model->scene->sources);
        status = brn_build(model, options, &package, NULL, err);
    }
    brn_model_close(model);
    if (status == BRN_OK) {
        out->bytes = package->owned_payload;
        out->size = package->payload.size;
        package->owned_payload = NULL;
    }
    brn_package_close(package);
    return status;
}

void brn_built_free(BrnBuilt *built) {
    free(built->bytes);
    json_decref(built->sources);
    *built = (BrnBuilt){0};
}

BrnStatus brn_built_read(void *context, uint64_t offset, size_t size, void *out, BrnError *err) {
    const BrnBuilt *built = context;
    if (offset > built->size || size > built->size - offset)
        return brn_fail(err, BRN_UNSUPPORTED, "%s: its package has no bytes at %llu", built->name,
                        (unsigned long long)offset);
    memcpy(out, built->bytes + offset, size);
    return BRN_OK;
}

bool brn_sources_include(const json_t *sources, const char *path) {
    for (size_t i = 0; i < json_array_size(sources); i++)
        if (brn_file_same(path, json_string_value(json_array_get(sources, i))))
            return true;
    return false;
}
