#include "cli/site.h"

#include "base/file.h"
#include "base/status.h"
#include "cli/folders.h"
#include "package/format.h"

#include <ctype.h>
#include <dirent.h>
#include <string.h>

#define VIEWER "burin-sketch/studio"
#define BUDGET_TAG "<meta name=\"burin-budget\" content=\""

/* Takes a text from malloc. If memory has run out, it gives "" and the site remembers. */
static const char *keep(CliSite *site, char *text) {
    if (text && BRN_RESERVE(site->texts, 1))
        return site->texts.items[site->texts.count++] = text;
    free(text);
    site->texts.failed = true;
    return "";
}

__attribute__((format(printf, 2, 3))) static const char *text_of(CliSite *site, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return keep(site, length < 0 ? NULL : text);
}

static bool has_extension(const char *name, const char *extension) {
    return !strcasecmp(brn_path_extension(name), extension);
}

static void add_file(CliSite *site, const char *name, const char *path) {
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"}, {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},   {".svg", "image/svg+xml"},
        {".wasm", "application/wasm"},         {".glb", "model/gltf-binary"},
        {".gltf", "model/gltf+json"}};
    const char *type = "application/octet-stream";
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        type = has_extension(name, types[i][0]) ? types[i][1] : type;
    BRN_PUSH(site->files, (BrnServedFile){.name = name, .type = type, .path = path});
}

static void add_viewer(CliSite *site, const CliFolders *folders) {
    add_file(site, "index.html", NULL);
    DIR *folder = opendir(text_of(site, "%s/" VIEWER, folders->lib));
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (*entry->d_name != '.' && strcmp(entry->d_name, "index.html") != 0)
            add_file(site, text_of(site, "%s", entry->d_name),
                     text_of(site, "%s/" VIEWER "/%s", folders->lib, entry->d_name));
    if (folder)
        closedir(folder);
    site->viewer_count = site->files.count;
}

/* Its name has an ending that none of the viewer's has. */
static void add_package(CliSite *site, const CliSource *source, const char *built_ending) {
    const char *path = source->stream.location, *name = brn_path_name(path);
    if (source->needs_building) {
        add_file(site, text_of(site, "%.*s%s", (int)(brn_path_extension(name) - name), name, built_ending), NULL);
    } else if (has_extension(name, ".gltf")) {
        const char *payload = keep(site, brn_payload_location(path));
        add_file(site, name, path);
        add_file(site, brn_path_name(payload), payload);
    } else {
        add_file(site,
                 has_extension(name, ".glb") || has_extension(name, ".bin") ? name : text_of(site, "%s.glb", name),
                 path);
    }
}

/* A relative URL that is also safe in HTML. */
static const char *percent_encoded(CliSite *site, const char *name) {
    char *encoded = calloc(strlen(name) + 1, 3), *end = encoded;
    for (const unsigned char *c = (const unsigned char *)name; encoded && *c; c++)
        end += snprintf(end, 4, isalnum(*c) || strchr("-._~", *c) ? "%c" : "%%%02X", *c);
    return keep(site, encoded);
}

static const char *with_content(CliSite *site, const char *page, const char *tag, const char *content) {
    const char *found = strstr(page, tag);
    int before = found ? (int)((size_t)(found - page) + strlen(tag)) : 0;
    return found ? text_of(site, "%.*s%s%s", before, page, content, page + before) : page;
}

static BrnStatus fill_in_page(CliSite *site, const char *template, size_t budget_bytes, BrnError *err) {
    BrnBytes file;
    BrnStatus status = brn_file_map(template, &file, err);
    if (status != BRN_OK)
        return status;
    const char *page = text_of(site, "%.*s", (int)file.size, (const char *)file.data);
    brn_file_unmap(file);
    page = with_content(site, page, CLI_MODEL_TAG, percent_encoded(site, site->files.items[site->viewer_count].name));
    if (budget_bytes)
        page = with_content(site, page, BUDGET_TAG, text_of(site, "%zu", budget_bytes));
    BrnServedFile *index = site->files.items;
    index->bytes = page;
    index->size = strlen(page);
    index->digest = brn_digest(page, index->size, 0);
    return BRN_OK;
}

BrnStatus cli_site_gather(CliSite *site, const CliSource *source, const char *built_ending, BrnError *err) {
    CliFolders folders;
    if (!cli_find_folders(VIEWER "/index.html", &folders))
        return brn_fail(
            err, BRN_UNSUPPORTED,
            "this Burin was built without the Studio's page, which needs zig and the WebGPU headers; " CLI_BUILD_FULLY);
    add_viewer(site, &folders);
    add_package(site, source, built_ending);
    BrnStatus status =
        site->files.failed ? BRN_OK : fill_in_page(site, folders.found, source->stream.budget_bytes, err);
    return site->files.failed || site->texts.failed
               ? brn_fail(err, BRN_NO_MEMORY, "%s: not enough memory to serve it", source->stream.location)
               : status;
}

void cli_site_free(CliSite *site) {
    for (uint32_t i = 0; i < site->texts.count; i++)
        free(site->texts.items[i]);
    free(site->texts.items);
    free(site->files.items);
}
