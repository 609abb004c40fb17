#include "host/live/units.h"

#include "base/file.h"
#include "base/process.h"
#include "base/status.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool is_source(const char *name) { return !strcasecmp(brn_path_extension(name), ".c"); }
static int is_listed(const struct dirent *entry) { return *entry->d_name != '.' && is_source(entry->d_name); }

static BrnArguments list_files(const BrnSources *sources) {
    BrnArguments files = {0};
    for (uint32_t i = 0; i < sources->count; i++) {
        const char *path = sources->paths[i];
        struct dirent **entries = NULL;
        int count = scandir(path, &entries, is_listed, alphasort);
        if (count < 0)
            brn_argument(&files, "%s", path);
        for (int k = 0; k < count; k++) {
            brn_argument(&files, "%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/", entries[k]->d_name);
            free(entries[k]);
        }
        free(entries);
    }
    return files;
}

static BrnStatus check_source(const char *path, BrnError *err) {
    if (!is_source(path))
        return brn_fail(
            err, BRN_BAD_ARGUMENT,
            "%s: a sketch is .c files or their folder, such as the DIR/sketch.c that \"burin new DIR\" writes", path);
    BrnBytes source;
    BrnStatus status = brn_file_map(path, &source, err);
    if (status != BRN_OK)
        return status;
    bool wide = source.size && memchr(source.data, 0, source.size < 64 ? source.size : 64);
    brn_file_unmap(source);
    return wide ? brn_fail(err, BRN_CORRUPT, "%s: is UTF-16, or is not text; save it as UTF-8", path) : BRN_OK;
}

static void free_unit(BrnCompiled *unit) {
    free(unit->path);
    free(unit->object);
    brn_watch_free(&unit->inputs);
}

static BrnCompiled renewed(BrnBuilder *builder, char *path) {
    BrnCompiled unit = {.path = path};
    for (BrnCompiled *old = builder->units.items; old && old < builder->units.items + builder->units.count; old++)
        if (old->path && !strcmp(old->path, path)) {
            free(old->path);
            unit = *old, unit.path = path;
            *old = (BrnCompiled){0};
            break;
        }
    if (brn_watch_change(&unit.inputs)) {
        free(unit.object);
        unit.object = NULL;
        for (uint32_t i = 0; i < unit.inputs.count; i++)
            unit.inputs.items[i].stamp = brn_file_stamp(unit.inputs.items[i].path);
    }
    brn_watch_add(&unit.inputs, path);
    return unit;
}

BrnStatus brn_units_gather(BrnBuilder *builder, BrnError *err) {
    BrnArguments files = list_files(&builder->sources);
    BrnCompiled *units = files.failed ? NULL : calloc(files.count + 1, sizeof *units);
    if (!units) {
        brn_arguments_free(&files);
        return brn_fail(err, BRN_NO_MEMORY, "not enough memory to compile the sketch");
    }
    BrnStatus status =
        files.count ? BRN_OK
                    : brn_fail(err, BRN_IO, "%s: has no .c files; \"burin new\" writes one", builder->sources.paths[0]);
    for (uint32_t i = 0; i < files.count; i++) {
        units[i] = renewed(builder, files.items[i]);
        status = status == BRN_OK ? check_source(units[i].path, err) : status;
    }
    for (uint32_t i = 0; i < builder->units.count; i++)
        free_unit(&builder->units.items[i]);
    free(builder->units.items);
    builder->units.items = units;
    builder->units.count = builder->units.capacity = files.count;
    free(files.items);
    return status;
}

/* Takes the next name out of the rule, in place, without its escapes. NULL at the end. */
static const char *next_name(char **rule) {
    char *in = *rule;
    while (*in == ' ' || *in == '\n' || (in[0] == '\\' && in[1] == '\n'))
        in++;
    char *name = in, *out = in;
    for (; *in && *in != ' ' && *in != '\n'; in++) {
        in += (in[0] == '\\' && (in[1] == ' ' || in[1] == '#')) || (in[0] == '$' && in[1] == '$');
        *out++ = *in;
    }
    *rule = in + (*in != '\0');
    *out = '\0';
    return *name ? name : NULL;
}

static double seconds_of(struct timespec time) { return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec; }

void brn_unit_follow(BrnCompiled *unit, char *rule, bool compiled, struct timespec began) {
    BrnWatch before = unit->inputs;
    if (compiled)
        unit->inputs = (BrnWatch){0};
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    uint32_t known = unit->inputs.count;
    brn_watch_add(&unit->inputs, unit->path);
    for (const char *name = rule ? next_name(&rule) : NULL; name && (name = next_name(&rule));)
        brn_watch_add(&unit->inputs, name);
    for (uint32_t i = known; i < unit->inputs.count; i++) { /* One that was saved meanwhile counts as changed. */
        struct stat info;
        if (!stat(unit->inputs.items[i].path, &info) && seconds_of(info.st_ctim) > seconds_of(began) &&
            seconds_of(info.st_ctim) <= seconds_of(now))
            unit->inputs.items[i].stamp = 0;
    }
    if (compiled && before.count && unit->inputs.count)
        unit->inputs.items[0].stamp = before.items[0].stamp;
    if (compiled) {
        brn_watch_free(&before);
        return;
    }
    char folder[PATH_MAX]; /* Where a header that is missing may appear. */
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(brn_path_name(unit->path) - unit->path), unit->path);
    brn_watch_add(&unit->inputs, folder);
}

uint64_t brn_builder_change(const BrnBuilder *builder) {
    BrnArguments files = list_files(&builder->sources);
    uint64_t change = files.count != builder->units.count;
    for (uint32_t i = 0; i < files.count; i++)
        if (i >= builder->units.count || strcmp(files.items[i], builder->units.items[i].path) != 0)
            change += brn_file_stamp(files.items[i]);
    brn_arguments_free(&files);
    for (uint32_t i = 0; i < builder->units.count; i++)
        change = 3 * change + brn_watch_change(&builder->units.items[i].inputs);
    return change;
}

bool brn_builder_is_optimised(const BrnBuilder *builder) {
    bool all = true;
    for (uint32_t i = 0; i < builder->units.count; i++)
        all &= builder->units.items[i].kind != BRN_BUILD_PLAIN;
    return all;
}

void brn_builder_free(BrnBuilder *builder) {
    for (uint32_t i = 0; i < builder->units.count; i++)
        free_unit(&builder->units.items[i]);
    free(builder->units.items);
    free(builder->messages);
}
