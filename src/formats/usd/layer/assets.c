#include "formats/usd/layer/assets.h"

#include "formats/common/resources.h"
#include "formats/usd/layer/crate.h"

#include <strings.h>

enum { ALLOWANCE_PER_INPUT_BYTE = 256, DEEPEST_PACKAGE = 8 };

static void set_bytes(BrnUsd *usd, BrnUsdAsset *asset, BrnBytes bytes) {
    asset->bytes = (BrnBytes){bytes.size ? bytes.data : (const uint8_t *)"", bytes.size};
    usd->allowance_bytes += (uint64_t)ALLOWANCE_PER_INPUT_BYTE * bytes.size;
}

static BrnUsdAsset *file_asset(BrnUsd *usd, const char *path) {
    void **slot = brn_usd_slot(usd, &usd->job, path, strlen(path));
    if (!*slot) {
        BrnUsdAsset *asset = *slot = BRN_USD_NEW(usd, BrnUsdAsset, 1);
        asset->name = path;
    }
    return *slot;
}

BrnUsdAsset *brn_usd_model_asset(BrnUsd *usd, BrnBytes file) {
    BrnUsdAsset *asset = file_asset(usd, usd->job->path);
    set_bytes(usd, asset, file);
    return asset;
}

BrnBytes brn_usd_asset_bytes(BrnUsd *usd, BrnUsdAsset *asset) {
    if (!asset->bytes.data)
        set_bytes(usd, asset, brn_resource_map(usd->job, asset->name));
    return asset->bytes;
}

/* Joins a name to the first `length` bytes of a folder, without "." and "..", and with forward slashes. */
static const char *entry_name(BrnUsd *usd, const char *folder, size_t length, const char *name) {
    char *joined = brn_usd_format(usd, "%.*s%s", (int)length, folder, name), *out = joined;
    for (const char *part = joined; *part;) {
        size_t size = strcspn(part, "/\\");
        const char *next = part + size + (part[size] != 0);
        if (size == 2 && !strncmp(part, "..", 2)) {
            char *slash = memrchr(joined, '/', (size_t)(out - joined));
            out = slash ? slash : joined;
        } else if (size > 1 || (size == 1 && *part != '.')) {
            if (out > joined)
                *out++ = '/';
            out = (char *)memmove(out, part, size) + size;
        }
        part = next;
    }
    *out = 0;
    return joined;
}

static void unzip(BrnUsd *usd, const BrnUsdAsset *package, BrnZipEntry *entries, int64_t *count) {
    char problem[BRN_ZIP_PROBLEM_BYTES] = "";
    *count =
        brn_usd_load_codecs(usd)->unzip(package->bytes.data, package->bytes.size, entries, (uint64_t)*count, problem);
    if (*count < 0)
        brn_format_fail(usd->job, BRN_CORRUPT,
                        "the package %.200s is damaged or cut short (%s); copy or export it again",
                        brn_path_name(package->name), problem);
}

static bool open_package(BrnUsd *usd, BrnUsdAsset *package) {
    if (package->entries || !brn_bytes_match(brn_usd_asset_bytes(usd, package), 0, "PK"))
        return package->entries != NULL;
    int depth = 0;
    for (const BrnUsdAsset *outer = package; outer; outer = outer->package)
        if (++depth > DEEPEST_PACKAGE)
            brn_format_fail(usd->job, BRN_UNSUPPORTED, "packages lie in each other over %d deep; unpack them",
                            DEEPEST_PACKAGE);
    int64_t count = 0;
    unzip(usd, package, NULL, &count);
    BrnZipEntry *entries = BRN_USD_NEW(usd, BrnZipEntry, (uint64_t)count);
    unzip(usd, package, entries, &count);
    for (int64_t i = 0; i < count; i++) {
        entries[i].name = brn_usd_alloc(usd, entries[i].name_bytes, 1);
        entries[i].data = brn_usd_alloc(usd, entries[i].size, 1);
    }
    unzip(usd, package, entries, &count);
    package->entries = BRN_USD_NEW(usd, BrnUsdAsset, (uint64_t)count);
    package->entry_count = (size_t)count;
    for (int64_t i = 0; i < count; i++) {
        BrnUsdAsset *entry = &package->entries[i];
        *entry = (BrnUsdAsset){entry_name(usd, "", 0, entries[i].name), package,
                               .bytes = {entries[i].data, entries[i].size}};
        const char *last = brn_path_name(entry->name);
        *brn_usd_slot(usd, package, entry->name, strlen(entry->name)) = entry;
        *brn_usd_slot(usd, &package->entries, last, strlen(last)) = entry;
    }
    return true;
}

/* Beside the referrer, or else from the package's top, or else anywhere in it: exporters flatten their folders. */
static BrnUsdAsset *find_entry(BrnUsd *usd, const BrnUsdAsset *package, const char *referrer, const char *name) {
    const char *beside = entry_name(usd, referrer, (size_t)(brn_path_name(referrer) - referrer), name);
    const char *from_top = entry_name(usd, "", 0, name), *last = brn_path_name(from_top);
    BrnUsdAsset *found = brn_usd_find(usd, package, beside, strlen(beside));
    found = found ? found : brn_usd_find(usd, package, from_top, strlen(from_top));
    return found ? found : brn_usd_find(usd, &package->entries, last, strlen(last));
}

static BrnUsdAsset *find_file(BrnUsd *usd, const BrnUsdAsset *referrer, const char *name) {
    enum { SEARCH_BYTES = 1 << 12 };
    BrnUsdAsset *entry = referrer->package ? find_entry(usd, referrer->package, referrer->name, name) : NULL;
    if (entry)
        return entry;
    while (referrer->package)
        referrer = referrer->package;
    brn_usd_spend(usd, 1, SEARCH_BYTES);
    const char *path = brn_resource_find(usd->job, referrer->name, name);
    return path ? file_asset(usd, brn_file_same(path, usd->job->path) ? usd->job->path : path) : NULL;
}

/* "a.usdz[b.usdz[c.png]]" names an entry of an entry. */
static BrnUsdAsset *find_nested(BrnUsd *usd, const BrnUsdAsset *referrer, const char *name) {
    size_t length = strcspn(name, "[");
    if (!name[length] || name[strlen(name) - 1] != ']')
        return find_file(usd, referrer, name);
    BrnUsdAsset *asset = find_file(usd, referrer, brn_usd_copy(usd, name, length));
    for (name += length; asset && *name == '['; name += length) {
        length = strcspn(++name, "[]");
        asset = open_package(usd, asset) ? find_entry(usd, asset, "", brn_usd_copy(usd, name, length)) : NULL;
    }
    return asset;
}

BrnUsdAsset *brn_usd_asset_find(BrnUsd *usd, const BrnUsdAsset *referrer, const char *name) {
    static const char missing = 0;
    void **slot = brn_usd_slot(usd, &referrer->bytes, name, strlen(name));
    if (!*slot) {
        BrnUsdAsset *asset = *name ? find_nested(usd, referrer, name) : NULL;
        *slot = asset ? (void *)asset : (void *)&missing;
    }
    return *slot == &missing ? NULL : *slot;
}

BrnUsdAsset *brn_usd_layer_open(BrnUsd *usd, BrnUsdAsset *asset) {
    if (asset->root)
        return asset;
    if (open_package(usd, asset)) {
        for (size_t i = 0; i < asset->entry_count; i++)
            if (!strncasecmp(brn_path_extension(asset->entries[i].name), ".usd", 4))
                return brn_usd_layer_open(usd, &asset->entries[i]);
        brn_format_fail(usd->job, BRN_CORRUPT, "the package %.200s holds no USD file; export it again",
                        brn_path_name(asset->name));
    }
    asset->root = BRN_USD_NEW(usd, BrnUsdSpec, 1);
    asset->root->name = "/";
    const char *label = asset->name;
    bool is_crate = brn_bytes_match(asset->bytes, 0, BRN_CRATE_MAGIC);
    if (!is_crate && label != usd->job->path)
        label = brn_usd_format(usd, "%s: %.200s", usd->job->path, label);
    (is_crate ? brn_usd_parse_crate : brn_usd_parse_text)(usd, label, asset->bytes, asset->root);
    return asset;
}
