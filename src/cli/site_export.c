/* `serve --export`. The folder may hold other things, and only what an earlier export wrote is replaced. */
#include "cli/site.h"

#include "base/file.h"
#include "base/status.h"
#include "cli/folders.h"

#include <string.h>
#include <sys/stat.h>

typedef struct Export {
    const CliSite *site;
    const char *folder;
    char path[PATH_MAX];
} Export;

/* Lasts until the next call. "" if it is too long. */
static char *path_of(Export *export, uint32_t file) {
    const char *slash = export->folder[strlen(export->folder) - 1] == '/' ? "" : "/";
    if (snprintf(export->path, PATH_MAX, "%s%s%s", export->folder, slash, export->site->files.items[file].name) >=
        PATH_MAX)
        *export->path = '\0';
    return export->path;
}

static bool is_in_place(Export *export, uint32_t file) {
    const char *source = export->site->files.items[file].path;
    return source && brn_file_same(source, path_of(export, file));
}

static bool is_studio_page(const char *path) {
    BrnBytes page = {0};
    bool has_tag = brn_file_map(path, &page, NULL) == BRN_OK && page.size &&
                   memmem(page.data, page.size, CLI_MODEL_TAG, strlen(CLI_MODEL_TAG));
    brn_file_unmap(page);
    return has_tag;
}

static BrnStatus check_places(Export *export, BrnError *err) {
    bool exported_before = is_studio_page(path_of(export, 0));
    for (uint32_t file = 0; file < export->site->files.count; file++) {
        const char *path = path_of(export, file);
        if (!*path)
            return brn_fail(err, BRN_BAD_ARGUMENT, "the folder's path is too long; choose another");
        if (lstat(path, &(struct stat){0}) != 0 || is_in_place(export, file))
            continue;
        if (!exported_before || (file >= export->site->viewer_count && brn_readiness(path) == BRN_UNBUILT))
            return brn_fail(err, BRN_IO,
                            "%s: is there already, and not from an export; move it, or choose another folder", path);
    }
    return BRN_OK;
}

static BrnStatus copy_file(const BrnServedFile *file, const char *path, BrnOutputSet *outputs, BrnError *err) {
    BrnBytes mapped = {0};
    BrnOutput *output = NULL;
    BrnStatus status = file->path ? brn_file_map(file->path, &mapped, err) : BRN_OK;
    if (status == BRN_OK)
        status = brn_output_open(path, &output, err);
    if (status == BRN_OK) {
        brn_output_write(output, file->path ? mapped.data : file->bytes, file->path ? mapped.size : file->size);
        status = brn_output_set_add(outputs, output, err);
    }
    brn_file_unmap(mapped);
    return status;
}

/* A build puts its own file in place. It comes last, when only renaming is left to do for the rest. */
static BrnStatus write_files(Export *export, const CliCall *call, CliReport *report, BrnError *err) {
    BrnOutputSet outputs = {0};
    BrnBuildOptions options = cli_build_options(call, report);
    BrnStatus status = BRN_OK;
    for (uint32_t i = 0; status == BRN_OK && i < export->site->files.count; i++) {
        const BrnServedFile *file = &export->site->files.items[i];
        if (!file->path && !file->bytes)
            status = brn_build_file(call->operands[0], path_of(export, i), &options, NULL, err);
        else if (!is_in_place(export, i))
            status = copy_file(file, path_of(export, i), &outputs, err);
    }
    return brn_output_set_finish(&outputs, status, err);
}

BrnStatus cli_site_export(const CliSite *site, const CliCall *call, CliReport *report, BrnError *err) {
    Export export = {.site = site, .folder = call->export_folder};
    BrnStatus status = check_places(&export, err);
    if (status != BRN_OK)
        return status;
    int made = cli_make_folders(path_of(&export, 0));
    status = write_files(&export, call, report, err);
    if (status != BRN_OK) {
        cli_unmake_folders(path_of(&export, 0), made);
        return status;
    }
    const char *package = site->files.items[site->viewer_count].name;
    cli_set_text(report->fields, "output", export.folder);
    cli_set_text(report->fields, "package", package);
    cli_say(report, "%s: the Studio and %s, for any web server that honours Range requests", export.folder, package);
    return BRN_OK;
}
