#include "base/vector.h"
#include "cli/info_cad.h"

#include <burin/package.h>

typedef struct LevelTable {
    const char *key, *heading;
    const BrnLevelInfo *levels;
    uint32_t count;
} LevelTable;

static void report_levels(CliReport *report, LevelTable table, double diagonal) {
    json_t *rows = cli_set_array(report->fields, table.key);
    if (table.count == 0)
        return;
    cli_say(report, "%s", "");
    cli_say(report, "%7s %14s %11s %11s %12s", table.heading, "triangles", "clusters", "max error", "of diagonal");
    for (uint32_t index = 0; index < table.count && index < BRN_INFO_LEVELS; index++) {
        const BrnLevelInfo *level = &table.levels[index];
        json_t *row = cli_append_object(rows);
        cli_set_count(row, "triangles", level->triangles);
        cli_set_count(row, "clusters", level->clusters);
        cli_set_number(row, "min_error", level->min_error);
        cli_set_number(row, "max_error", level->max_error);
        cli_say(report, "%7u %14s %11s %11s %11s%%", index, cli_count(level->triangles).text,
                cli_count(level->clusters).text, cli_bound(level->max_error).text,
                cli_bound(diagonal > 0 ? 100 * level->max_error / diagonal : 0).text);
    }
}

static void set_summary(json_t *fields, const BrnPackageInfo *info) {
    cli_set_count(fields, "format_version", info->version);
    cli_set_count(fields, "source_triangles", info->source_triangles);
    cli_set_count(fields, "placed_triangles", info->placed_triangles);
    cli_set_count(fields, "meshes", info->meshes);
    cli_set_count(fields, "objects", info->objects);
    cli_set_count(fields, "levels", info->levels);
    cli_set_count(fields, "clusters", info->clusters);
    cli_set_count(fields, "pages", info->pages);
    cli_set_count(fields, "bytes", info->bytes);
    cli_set_count(fields, "cluster_bytes", info->cluster_bytes);
    cli_set_count(fields, "first_frame_bytes", info->first_frame_bytes);
    cli_set_point(fields, "low", info->low);
    cli_set_point(fields, "high", info->high);
    json_t *preview = cli_set_object(fields, "preview");
    cli_set_count(preview, "triangles", info->preview_triangles);
    cli_set_number(preview, "error", info->preview_error);
}

static void say_summary(CliReport *report, const char *path, const BrnPackageInfo *info, BrnDVec3 size) {
    cli_say(report, "%s: %s, format version %u", path, cli_bytes(info->bytes).text, info->version);
    cli_say(report, "  source    %s in %s", cli_counted(info->source_triangles, "triangle").text,
            cli_counted(info->meshes, "mesh").text);
    cli_say(report, "  placed    %s in %s, %.4g x %.4g x %.4g", cli_counted(info->placed_triangles, "triangle").text,
            cli_counted(info->objects, "object").text, size.x, size.y, size.z);
    cli_say(report, "  clusters  %s in %s, %s", cli_count(info->clusters).text, cli_counted(info->pages, "page").text,
            cli_bytes(info->cluster_bytes).text);
    cli_say(report, "  preview   %s, within %s of the source", cli_counted(info->preview_triangles, "triangle").text,
            cli_bound(info->preview_error).text);
}

static void report_package(CliReport *report, const char *path, const BrnPackageInfo *info) {
    BrnDVec3 size = {info->high[0] - info->low[0], info->high[1] - info->low[1], info->high[2] - info->low[2]};
    set_summary(report->fields, info);
    say_summary(report, path, info, size);
    report_levels(report, (LevelTable){"level_table", "level", info->level, info->levels}, brn_d3_length(size));
    report_levels(report, (LevelTable){"scene_level_table", "scene", info->scene_level, info->scene_levels},
                  brn_d3_length(size));
}

BrnStatus cli_info(const CliCall *call, CliReport *report, BrnError *err) {
    BrnOpenOptions open = {.root = call->root, .listener = cli_report_listener(report)};
    BrnPackage *package = NULL;
    BrnPackageInfo info;
    BrnStatus status = brn_package_open(call->operands[0], &open, &package, err);
    if (status == BRN_OK)
        status = brn_package_info(package, &info, err);
    if (status == BRN_OK) {
        report_package(report, call->operands[0], &info);
        status = cli_report_cad(call, report, package, &info, err);
    }
    brn_package_close(package);
    return status;
}
