/* The commands that make files: build, cut and simplify. */
#include "base/clock.h"
#include "base/file.h"
#include "base/status.h"
#include "cli/prototypes.h"
#include "cli/source.h"

#include <burin/compile.h>

#include <limits.h>
#include <string.h>
#include <unistd.h>

static BrnOpenOptions open_options(const CliCall *call, CliReport *report) {
    return (BrnOpenOptions){.root = call->root,
                            .threads = (int)call->threads,
                            .listener = cli_report_listener(report),
                            .tolerance = call->tolerance};
}

BrnStatus cli_build(const CliCall *call, CliReport *report, BrnError *err) {
    const char *input = call->operands[0], *last = call->operands[call->operand_count - 1];
    if (!call->output && call->operand_count > 1 && access(last, F_OK) != 0)
        return brn_fail(err, BRN_IO, "%s: there is no such input; an output goes after -o", last);
    char beside_input[PATH_MAX];
    int stem = (int)(strlen(input) - strlen(brn_path_extension(input)));
    if (snprintf(beside_input, sizeof beside_input, "%.*s.lod.glb", stem, input) >= PATH_MAX && !call->output)
        return brn_fail(err, BRN_BAD_ARGUMENT, "the input's path is too long to name the package after; give -o");
    const char *output = call->output ? call->output : beside_input;

    BrnBuildOptions options = cli_build_options(call, report);
    BrnBuildReport built;
    BrnOpenOptions open = open_options(call, report);
    /* It ends with the process. Taking apart a scene of many objects would add a twentieth to its build. */
    static BrnModel *model;
    double start = brn_clock_seconds();
    BrnStatus status = brn_model_open_files(call->operands, call->operand_count, &open, &model, err);
    double read = brn_clock_seconds() - start;
    if (status == BRN_OK)
        status = brn_build_to_file(model, output, &options, &built, err);
    if (status != BRN_OK)
        return status;
    built.seconds.read = read;

    const BrnPackageInfo *info = &built.package;
    cli_set_text(report->fields, "output", output);
    cli_set_count(report->fields, "source_triangles", info->source_triangles);
    cli_set_count(report->fields, "levels", info->levels);
    cli_set_count(report->fields, "clusters", info->clusters);
    cli_set_count(report->fields, "bytes", info->bytes);
    json_t *seconds = cli_set_object(report->fields, "seconds");
    cli_set_number(seconds, "read", built.seconds.read);
    cli_set_number(seconds, "hierarchy", built.seconds.hierarchy);
    cli_set_number(seconds, "write", built.seconds.write);

    cli_say(report, "%s: %s in %s, %s, %s", output, cli_counted(info->source_triangles, "triangle").text,
            cli_counted(info->levels, "level").text, cli_counted(info->clusters, "cluster").text,
            cli_bytes(info->bytes).text);
    cli_say(report, "  read %.2f s, hierarchy %.2f s, write %.2f s", built.seconds.read, built.seconds.hierarchy,
            built.seconds.write);
    return BRN_OK;
}

static void set_written(json_t *object, const char *path, const BrnCutReport *written) {
    cli_set_text(object, "output", path);
    cli_set_count(object, "triangles", written->triangles);
    cli_set_number(object, "error", written->error);
    if (written->error_to_cad > 0)
        cli_set_number(object, "error_to_cad", written->error_to_cad);
    cli_set_count(object, "bytes", written->bytes);
}

static void say_written(CliReport *report, const char *path, const BrnCutReport *written) {
    cli_say(report, "%s: %s, within %s of the source, %s", path, cli_counted(written->triangles, "triangle").text,
            cli_bound(written->error).text, cli_bytes(written->bytes).text);
    if (written->error_to_cad > 0)
        cli_say(report, "  within %s of the CAD surface, if its tessellation kept to the tolerance",
                cli_bound(written->error_to_cad).text);
}

BrnStatus cli_cut(const CliCall *call, CliReport *report, BrnError *err) {
    BrnOpenOptions open = open_options(call, report);
    BrnCutOptions options = {.goal = (BrnCutGoal)call->goal,
                             .error = call->error,
                             .triangles = call->triangles,
                             .camera = {call->camera[0], call->camera[1], call->camera[2]},
                             .pixels = call->pixels,
                             .ortho_height = call->ortho_height,
                             .threads = open.threads,
                             .listener = open.listener};
    BrnPackage *package = NULL;
    BrnCutReport written;
    BrnStatus status = brn_package_open(call->operands[0], &open, &package, err);
    if (status == BRN_OK)
        status = brn_package_cut_to_file(package, &options, call->output, &written, err);
    brn_package_close(package);
    if (status != BRN_OK)
        return status;
    set_written(report->fields, call->output, &written);
    say_written(report, call->output, &written);
    return BRN_OK;
}

BrnStatus cli_simplify(const CliCall *call, CliReport *report, BrnError *err) {
    BrnSimplifyOptions options = {.goal = (BrnSimplifyGoal)call->goal,
                                  .error = call->error,
                                  .ratio = call->ratio,
                                  .triangles = call->triangles,
                                  .levels = (uint32_t)call->levels,
                                  .cross_uv_seams = call->cross_uv_seams,
                                  .build = cli_build_options(call, report),
                                  .checks = call->checks};
    BrnSimplifyReport simplified;
    BrnStatus status = brn_simplify_file(call->operands[0], call->output, &options, &simplified, err);
    if (status != BRN_OK)
        return status;

    set_written(report->fields, call->output, &simplified.levels[0]);
    cli_set_count(report->fields, "source_triangles", simplified.source_triangles);
    json_t *chain = cli_set_array(report->fields, "chain");
    for (uint32_t level = 0; level < simplified.level_count; level++) {
        char path[PATH_MAX];
        (void)brn_simplify_level_path(call->output, level, path, sizeof path);
        json_t *entry = cli_append_object(chain);
        set_written(entry, path, &simplified.levels[level]);
        say_written(report, path, &simplified.levels[level]);
        if (call->checks)
            cli_report_prototypes(report, entry, simplified.prototypes[level], simplified.prototype_count);
    }
    if (call->checks)
        json_object_set(report->fields, "prototypes", json_object_get(json_array_get(chain, 0), "prototypes"));
    brn_simplify_report_free(&simplified);
    return BRN_OK;
}
