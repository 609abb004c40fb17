/* The WGSL that the device gets, and the way back from a line of it to the sketch's own files. */
#include "render/effects/pipelines.h"

#include "base/status.h"
#include "base/text.h"
#include "wgsl_files.h" /* Made by cmake/embed.cmake. */

#include <stdio.h>
#include <string.h>

/* Every part of the text starts with one, and then the name and line that follow it. */
#define PLACE_MARK "\n//@ "

typedef struct Text {
    FILE *out;
    BRN_ARRAY(const BrnShaderFile *) files;
    bool has_kernel;
} Text;

#define put(text, ...) ((void)fprintf((text)->out, __VA_ARGS__))

static void put_row(Text *text, const BrnEffect *effect) {
    text->has_kernel |= effect->kind == BRN_EFFECT_KERNEL;
    put(text, PLACE_MARK "0 %u %s\n", effect->row_line, effect->file->name);
    for (uint32_t i = 0; i < effect->knobs.count; i++) {
        const BrnKnob *knob = &effect->knobs.items[i];
        char name[2 * BRN_EFFECT_NAME_BYTES];
        for (int choice = 0; brn_choice_constant(effect, knob, choice, name); choice++)
            put(text, "const %s = %d; ", name, choice);
    }
    if (effect->knobs.count)
        put(text, "struct %s {", effect->type);
    for (uint32_t i = 0; i < effect->knobs.count; i++)
        put(text, " %s: %s,", effect->knobs.items[i].name, brn_knob_types[effect->knobs.items[i].kind].wgsl);
    put(text, effect->knobs.count ? " }" : " ");
}

static void put_file(Text *text, const BrnShaderFile *file) {
    for (uint32_t i = 0; i < text->files.count; i++)
        if (text->files.items[i] == file)
            return;
    BRN_PUSH(text->files, file);
    for (uint32_t i = 0; i < file->includes.count; i++)
        put_file(text, file->includes.items[i]);
    put(text, PLACE_MARK "1 1 %s\n%s", file->name, file->text);
    for (uint32_t i = 0; i < file->effects.count; i++)
        put_row(text, &file->effects.items[i]);
}

static void put_parameters(Text *text, const BrnEffect *effect, uint32_t first_word) {
    static const char *const forms[][2] = {
        [BRN_KNOB_NUMBER] = {"number_at(", ")"},        [BRN_KNOB_INT] = {"i32(number_at(", "))"},
        [BRN_KNOB_TOGGLE] = {"number_at(", ") != 0.0"}, [BRN_KNOB_CHOICE] = {"i32(number_at(", "))"},
        [BRN_KNOB_POINT] = {"point_at(", ")"},          [BRN_KNOB_COLOR] = {"color_at(", ")"},
        [BRN_KNOB_PALETTE] = {"Palette(", ")"}};
    if (effect->knobs.count)
        put(text, ", %s(", effect->type);
    for (uint32_t i = 0; i < effect->knobs.count; i++) {
        const BrnKnob *knob = &effect->knobs.items[i];
        put(text, "%s%uu%s, ", forms[knob->kind][0], first_word + knob->word, forms[knob->kind][1]);
    }
    put(text, effect->knobs.count ? "))" : ")");
}

/* Colours are converted only between effects that take them differently. */
static void put_chain(Text *text, const BrnEffectShader *shader) {
    bool linear = true;
    uint32_t first_word = 0;
    for (uint32_t i = 0; i < shader->count; first_word += shader->effects[i++]->word_count) {
        const BrnEffect *effect = shader->effects[i];
        const char *color = effect->kind != BRN_EFFECT_PIXEL ? ""
                            : effect->linear == linear       ? "burin_color, "
                            : linear                         ? "to_srgb(burin_color), "
                                                             : "to_light(burin_color), ";
        if (!i && effect->kind == BRN_EFFECT_PIXEL)
            put(text, "burin_color = texel(input0, here); ");
        put(text, "burin_color = sound(%s(%sburin_in.uv", effect->name, color);
        put_parameters(text, effect, first_word);
        put(text, "); ");
        linear = effect->linear;
    }
    put(text, linear ? "return burin_color;" : "return sound(to_light(burin_color));");
}

static void put_entry(Text *text, const BrnEffectShader *shader) {
    const BrnEffect *effect = shader->effects[0];
    const char *stage =
        shader->entry == BRN_ENTRY_STAGE ? brn_file_function(effect->file, effect->name, shader->function) : NULL;
    put(text, PLACE_MARK "2 %u %s\n", stage ? brn_line_of(effect->file->text, stage) : effect->line,
        effect->file->name);
    if (brn_shader_computes(shader)) {
        put(text,
            "@compute @workgroup_size(%d) fn burin_entry(@builtin(global_invocation_id) burin_in: vec3u) { "
            "let burin_id = burin_in.x + 65536u * burin_in.y; if burin_id < info.count { %s(burin_id",
            BRN_KERNEL_GROUP, effect->name);
        put_parameters(text, effect, 0);
        put(text, "; } }\n");
        return;
    }
    put(text,
        "@fragment fn burin_entry(burin_in: Whole) -> @location(0) vec4f { here = vec2i(burin_in.position.xy); var burin_color: vec4f; ");
    if (shader->entry == BRN_ENTRY_EFFECT) {
        put_chain(text, shader);
    } else if (shader->entry == BRN_ENTRY_STAGE) {
        put(text, "return %s%s(burin_in.uv", effect->name, shader->function);
        put_parameters(text, effect, 0);
        put(text, ";");
    } else {
        put(text, "return %s(burin_in.uv);", shader->entry == BRN_ENTRY_HELPER ? shader->function : "take_deposits");
    }
    put(text, " }\n");
}

#define MEMBER(type, name) " " #name ": " #type ","

char *brn_effect_shader_text(const BrnEffectShader *shader) {
    char *whole = NULL;
    size_t size = 0;
    Text text = {.out = open_memstream(&whole, &size)};
    if (!text.out)
        return NULL;
    put(&text,
        "diagnostic(off, derivative_uniformity);\nstruct Info {" BRN_INFO_FIELDS(
            MEMBER) " words: array<vec4u, %d> }\n%s%s%s",
        BRN_EFFECT_WORDS / 4, common_wgsl, prelude_wgsl, shader->reads_exact ? exact_wgsl : filtered_wgsl);
    for (uint32_t i = 0; i < shader->count; i++)
        put_file(&text, shader->effects[i]->file);
    put_entry(&text, shader);
    put(&text, "%s", text.has_kernel ? kernel_wgsl : "");
    bool sound = !ferror(text.out) && !text.files.failed;
    free(text.files.items);
    if (fclose(text.out) == 0 && sound)
        return whole;
    free(whole);
    return NULL;
}

int brn_effect_shaders(const BrnEffect *effect, BrnEffectShader shaders[BRN_MOST_OWN_SHADERS]) {
    static const char *const stages[] = {"_start", "_seed", "_step"};
    bool simulates = effect->kind == BRN_EFFECT_SIMULATION;
    int count = 0;
    shaders[count++] = (BrnEffectShader){{effect}, 1, .reads_exact = simulates};
    for (int i = 0; simulates && i < 3; i++)
        if (brn_file_function(effect->file, effect->name, stages[i]))
            shaders[count++] = (BrnEffectShader){{effect}, 1, BRN_ENTRY_STAGE, stages[i], true, true};
    if (effect->kind == BRN_EFFECT_KERNEL)
        shaders[count++] = (BrnEffectShader){{effect}, 1, .entry = BRN_ENTRY_DEPOSITS};
    return count;
}

typedef struct Place {
    unsigned long part, line; /* The part is 0 for a row, 1 for a file and 2 for the entry point. */
    const char *name;
} Place;

static Place place_of(const char *text, unsigned long line) {
    Place place = {0};
    for (; line > 1 && (text = strchr(text, '\n')); line--, text++) {
        place.line += place.part == 1;
        if (!strncmp(text, PLACE_MARK, strlen(PLACE_MARK))) {
            char *end = NULL;
            place.part = strtoul(text + strlen(PLACE_MARK), &end, 10);
            place.line = strtoul(end, &end, 10) - (place.part == 1);
            place.name = end + 1;
        }
    }
    return place;
}

/* Some of the device's sentences name types by number, and others leave out what Burin adds to a shader. */
static void reword(const char *why, BrnError *out) {
    static const struct {
        const char *start, *sentence;
        bool follows;
    } wordings[] = {
        {"Argument ", "an argument or a result has the wrong type", false},
        {"The `return` expression", "a return is missing, or has the wrong type", false},
        {"Operation ", "an operator's two sides do not go together, as with f32 and i32, or vec2f and vec3f", false},
        {"Uses operations forbidden", "it does what its kind cannot, such as a derivative in a kernel", false},
        {"redefinition of", "; each name is used once in a shader, its includes, its choices and Burin's own", true}};
    brn_error_set(out, BRN_CORRUPT, "%.*s", (int)strcspn(why, "\n"), why);
    const BrnError said = *out;
    for (size_t i = 0; i < sizeof wordings / sizeof *wordings; i++)
        if (!strncmp(why, wordings[i].start, strlen(wordings[i].start)))
            brn_error_set(out, BRN_CORRUPT, "%s%s", wordings[i].follows ? said.message : "", wordings[i].sentence);
}

static void find_hint(const BrnEffectShader *shader, const char *why, bool is_in_entry, BrnError *out) {
    static const char *const forms[BRN_EFFECT_KIND_COUNT] = {[BRN_EFFECT_PIXEL] = "(color: vec4f, uv: vec2f",
                                                             [BRN_EFFECT_KERNEL] = "(id: u32"};
    const BrnEffect *effect = shader->effects[0];
    const char *quote = strchr(why, '`');
    char name[BRN_EFFECT_NAME_BYTES] = "";
    if (quote)
        brn_print_text(name, sizeof name, "%.*s", (int)strcspn(quote + 1, "`"), quote + 1);
    const char *library = strstr(why, "no definition") ? brn_library_with(name) : NULL;
    if (library)
        brn_error_set(out, BRN_CORRUPT, "; #include <%s> has it", library);
    else if (!effect->knobs.count && strstr(why, "unknown type") && !strcmp(name, effect->type))
        brn_error_set(out, BRN_CORRUPT, "; it needs a row with parameters above the function, as //: filter; radius=8");
    else if (is_in_entry)
        brn_error_set(out, BRN_CORRUPT, "; it should be fn %s%s%s%s%s)%s", effect->name,
                      shader->entry == BRN_ENTRY_STAGE ? shader->function : "",
                      forms[effect->kind] ? forms[effect->kind] : "(uv: vec2f", effect->knobs.count ? ", p: " : "",
                      effect->knobs.count ? effect->type : "", effect->kind == BRN_EFFECT_KERNEL ? "" : " -> vec4f");
}

/* The device quotes lines as "  12 │ text", and under each marks a part with "^^^ why". Its first line that says
 * "error" has the fault, and those that start with "=" its causes. */
void brn_effect_shader_explain(const BrnEffectShader *shader, const char *text, const char *said, BrnError *out) {
    const BrnEffect *effect = shader->effects[0];
    const char *fault = strstr(said, "error: "), *why = fault ? fault + strlen("error: ") : said;
    Place place = {2, effect->line, effect->file->name};
    unsigned long quoted = 0;
    bool is_own_line = false;
    for (const char *line = said; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        char *end = NULL;
        line += strspn(line, " ");
        unsigned long number = *line >= '0' && *line <= '9' ? strtoul(line, &end, 10) : 0;
        quoted = number ? number : quoted;
        if (!strncmp(line, "= ", 2) && !strstr(said, "parsing error"))
            why = line + 2;
        Place found = !number && memchr(line, '^', strcspn(line, "\n")) ? place_of(text, quoted) : (Place){0};
        if (found.name && (found.part == 1 || !is_own_line))
            place = found, is_own_line = found.part == 1;
    }
    BrnError reason, hint = {0};
    reword(why, &reason);
    find_hint(shader, reason.message, place.part == 2 && !strstr(why, "forbidden"), &hint);
    brn_error_set(out, BRN_CORRUPT, "%.*s:%lu: %s%s", (int)strcspn(place.name, "\n"), place.name, place.line,
                  reason.message, hint.message);
}
