#include "draw/effects/shaders.h"

#include "base/status.h"
#include "base/text.h"
#include "effect_files.h" /* Made by cmake/embed.cmake. */

#include <ctype.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { OWN_COUNT = sizeof effect_files / sizeof *effect_files, MOST_NAME_BYTES = 1024 };

typedef struct Loading {
    BrnShaders *shaders;
    const BrnPlatform *platform;
    int depth;
} Loading;

static BrnShaderFile *load(Loading *loading, const char *name, const char *own_text);

static void destroy_file(BrnResource *resource) {
    BrnShaderFile *file = (BrnShaderFile *)resource;
    for (uint32_t i = 0; i < file->includes.count; i++)
        brn_resource_release(&file->includes.items[i]->resource);
    for (uint32_t i = 0; i < file->effects.count; i++)
        free(file->effects.items[i].knobs.items);
    free(file->includes.items);
    free(file->effects.items);
    if (file->fault != file->name)
        free(file->fault);
    free(file->name);
    free(file->text);
    free(file);
}

uint32_t brn_line_of(const char *text, const char *place) {
    uint32_t line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

static void set_fault(BrnShaderFile *file, const char *message) {
    file->fault = strdup(message);
    file->fault = file->fault ? file->fault : file->name;
}

static void refuse(BrnShaderFile *file, const char *place, const char *why) {
    BrnError error;
    brn_error_set(&error, BRN_CORRUPT, "%s:%u: %s", file->name, brn_line_of(file->text, place), why);
    set_fault(file, error.message);
}

/* Without "." and "..", so that a file has one name however it is reached. */
static void join(char *to, const char *from_file, const char *name) {
    const char *slash = *name == '/' ? NULL : strrchr(from_file, '/');
    brn_print_text(to, MOST_NAME_BYTES, "%.*s%s", slash ? (int)(slash + 1 - from_file) : 0, from_file, name);
    for (char *part = to, *end = NULL; (end = strchr(part, '/'));) {
        size_t passed = !strncmp(part, "./", 2) ? 2 : 0;
        if (!passed && end > part && strncmp(part, "../", 3) != 0 && !strncmp(end, "/../", 4))
            passed = (size_t)(end - part) + 4;
        memmove(part, part + passed, strlen(part + passed) + 1);
        part = passed ? to : end + 1;
    }
}

static const char *own_text_of(const char *name) {
    for (size_t i = 0; i < OWN_COUNT; i++)
        if (!strcmp(effect_files[i].name, name))
            return effect_files[i].text;
    return NULL;
}

static void include(Loading *loading, BrnShaderFile *file, char *line) {
    const char *start = line + strlen("#include");
    start += strspn(start, " \t");
    size_t length = *start ? strcspn(start + 1, "\">\n") : 0;
    bool is_ours = *start == '<';
    char written[MOST_NAME_BYTES], name[MOST_NAME_BYTES];
    if ((!is_ours && *start != '"') || !length || length >= sizeof written ||
        start[1 + length] != (is_ours ? '>' : '"')) {
        refuse(file, line, "an include is #include \"file.wgsl\", or #include <noise> for the library");
        return;
    }
    brn_copy_text(written, length + 1, start + 1);
    join(name, is_ours ? "" : file->name, written);
    const char *own_text = is_ours ? own_text_of(name) : NULL;
    if ((is_ours && !own_text) || loading->depth == BRN_MOST_INCLUDE_DEPTH) {
        refuse(file, line,
               own_text || !is_ours ? "includes are more than 32 deep"
                                    : "the library has <color>, <hash>, <noise>, <sdf> and <domain>");
        return;
    }
    BrnShaderFile *included = BRN_RESERVE(file->includes, 1) ? load(loading, name, own_text) : NULL;
    if (!included) {
        refuse(file, line, "memory ran out");
    } else if (included->is_loading) {
        brn_print_text(written, sizeof written, "the includes go round in a circle, back to %s", included->name);
        refuse(file, line, written);
    } else if (included->fault && !included->text) {
        refuse(file, line, included->fault);
    } else if (included->fault) {
        set_fault(file, included->fault);
    } else {
        included->resource.holders++;
        file->includes.items[file->includes.count++] = included;
        file->digest = XXH64(&included->digest, sizeof included->digest, file->digest);
        line[0] = line[1] = '/';
    }
}

/* Returns where its function is. */
static char *add_effect(BrnShaderFile *file, char *row, const char *about) {
    BrnEffect effect = {file, .about = about, .about_length = (int)(row - about)};
    const char *end = row, *fault = brn_row_read(&end, &effect);
    effect.row_line = brn_line_of(file->text, row), effect.line = brn_line_of(file->text, end);
    if (fault || !BRN_RESERVE(file->effects, 1)) {
        refuse(file, end, fault ? fault : "memory ran out");
        free(effect.knobs.items);
    } else {
        file->effects.items[file->effects.count++] = effect;
    }
    return row + (end - row);
}

static void blank(char *from, const char *to) {
    for (; from < to; from++)
        *from = *from == '\n' ? '\n' : ' ';
}

/* NULL if it has none. They nest. */
static char *end_of_block_comment(char *at) {
    int depth = 0;
    do {
        int change = !strncmp(at, "/*", 2) - !strncmp(at, "*/", 2);
        depth += change;
        at += change ? 2 : 1;
    } while (depth && *at);
    return depth ? NULL : at;
}

/* Blanks the comments that would be mistaken for rows, includes and parameters. What a file leaves open would swallow
 * the text that follows it in the shader, and the device would name a fault there. */
static void prepare(BrnShaderFile *file) {
    const char *outermost = NULL;
    int depth = 0;
    for (char *at = file->text, *end = NULL; *at; at = end) {
        end = at + 1;
        if (!strncmp(at, "//", 2)) {
            end = at + strcspn(at, "\n");
            for (char *within = at + 2; at[2] == ':' && within < end; within++)
                if (!strncmp(within, "//", 2))
                    blank(within, end);
        } else if (!strncmp(at, "/*", 2)) {
            end = end_of_block_comment(at);
            if (!end) {
                refuse(file, at, "this comment has no */");
                return;
            }
            blank(at, end);
        }
        outermost = depth ? outermost : at;
        depth += (*at == '{') - (*at == '}' && depth);
    }
    if (depth)
        refuse(file, outermost, "a } is missing from the block that begins here");
}

static void read_lines(Loading *loading, BrnShaderFile *file) {
    const char *comment = NULL;
    for (char *line = file->text; *line && !file->fault; line += strcspn(line, "\n"), line += *line == '\n') {
        line += strspn(line, " \t");
        if (!strncmp(line, "#include", strlen("#include")))
            include(loading, file, line);
        else if (!strncmp(line, "//:", 3))
            line = add_effect(file, line, comment ? comment : line);
        comment = strncmp(line, "// ", 3) != 0 ? NULL : comment ? comment : line;
    }
    const char *bare = file->fault || brn_file_effect(file, "shade") ? NULL : brn_file_function(file, "shade", "");
    if (bare) { /* Without a row, it is a filter if it is given an image. */
        BrnEffect effect = {file, .line = brn_line_of(file->text, bare), .scale = 1};
        brn_effect_name(&effect, "shade", strlen("shade"));
        BRN_PUSH(file->effects, effect);
    }
}

static BrnShaderFile *load(Loading *loading, const char *name, const char *own_text) {
    BrnShaders *shaders = loading->shaders;
    for (uint32_t i = 0; i < shaders->files.count; i++)
        if (shaders->files.items[i]->is_ours == !!own_text && !strcmp(shaders->files.items[i]->name, name))
            return shaders->files.items[i];
    char *copy = BRN_RESERVE(shaders->files, 1) ? strdup(name) : NULL;
    BrnShaderFile *file = copy ? malloc(sizeof *file) : NULL;
    if (!file) {
        free(copy);
        return NULL;
    }
    *file = (BrnShaderFile){{.holders = 1, .destroy = destroy_file}, copy, .is_ours = own_text};
    shaders->files.items[shaders->files.count++] = file;
    BrnError error = {.message = "memory ran out"};
    if (own_text)
        file->text = strdup(own_text);
    else if (loading->platform) /* Ours include none of the sketch's. */
        loading->platform->load_text(loading->platform->context, name, &file->text, &error);
    if (!file->text) {
        set_fault(file, error.message);
        return file;
    }
    file->digest = XXH64(file->text, strlen(file->text), XXH64(name, strlen(name), 0));
    file->is_loading = true, loading->depth++;
    prepare(file);
    read_lines(loading, file);
    file->is_loading = false, loading->depth--;
    return file;
}

BrnShaderFile *brn_shader_file(BrnShaders *shaders, const BrnPlatform *platform, const char *path) {
    char name[MOST_NAME_BYTES];
    join(name, "", path);
    return load(&(Loading){shaders, platform, 0}, name, NULL);
}

BrnShaderFile *brn_own_shader_file(BrnShaders *shaders, size_t index) {
    return index < OWN_COUNT ? load(&(Loading){.shaders = shaders}, effect_files[index].name, effect_files[index].text)
                             : NULL;
}

void brn_shaders_free(BrnShaders *shaders) {
    for (uint32_t i = 0; i < shaders->files.count; i++)
        brn_resource_release(&shaders->files.items[i]->resource);
    free(shaders->files.items);
    *shaders = (BrnShaders){0};
}

const BrnEffect *brn_file_effect(const BrnShaderFile *file, const char *name) {
    for (uint32_t i = 0; !file->fault && i < file->effects.count; i++)
        if (!strcmp(file->effects.items[i].name, name))
            return &file->effects.items[i];
    return NULL;
}

const BrnEffect *brn_own_effect(BrnShaders *shaders, const char *name) {
    const BrnEffect *effect = NULL;
    const BrnShaderFile *file = NULL;
    for (size_t i = 0; !effect && (file = brn_own_shader_file(shaders, i)); i++)
        effect = brn_file_effect(file, name);
    return effect;
}

static const char *find_function(const char *text, const char *wanted) {
    for (const char *found = text; (found = strstr(found, wanted)); found++) {
        const char *start = found, *end = found + strlen(wanted);
        while (start > text && start[-1] != '\n')
            start--;
        start += strspn(start, " \t");
        if (!strncmp(start, "fn ", 3) && start + 2 + strspn(start + 2, " \t") == found &&
            end[strspn(end, " \t")] == '(')
            return found;
    }
    return NULL;
}

const char *brn_file_function(const BrnShaderFile *file, const char *name, const char *ending) {
    char wanted[2 * BRN_EFFECT_NAME_BYTES];
    brn_print_text(wanted, sizeof wanted, "%s%s", name, ending);
    return find_function(file->text, wanted);
}

const char *brn_library_with(const char *function) {
    static const char *const names[] = {"color", "hash", "noise", "sdf", "domain"};
    for (size_t i = 0; *function && i < sizeof names / sizeof *names; i++)
        if (find_function(own_text_of(names[i]), function))
            return names[i];
    return NULL;
}
