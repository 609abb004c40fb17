#include "draw/effects/row.h"

#include "base/text.h"
#include "draw/ink.h"

#include <ctype.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

const char *const brn_effect_kinds[] = {"generator", "pixel", "filter", "combine", "simulation", "kernel"};

const BrnKnobType brn_knob_types[] = {
    [BRN_KNOB_NUMBER] = {"float", "f32", 1, 1},
    [BRN_KNOB_INT] = {"int", "i32", 1, 1},
    [BRN_KNOB_TOGGLE] = {"int", "bool", 1, 1},
    [BRN_KNOB_CHOICE] = {"int", "i32", 1, 1},
    [BRN_KNOB_POINT] = {"BrnVec2", "vec2f", 2, 2},
    [BRN_KNOB_COLOR] = {"BrnColor", "vec4f", 4, 2},
    [BRN_KNOB_PALETTE] = {"BrnColor", "Palette", 4 * BRN_MAX_PALETTE, 1 + 2 * BRN_MAX_PALETTE},
};

static void skip_spaces(const char **at) { *at += strspn(*at, " \t\r"); }

static bool take(const char **at, const char *word) {
    skip_spaces(at);
    size_t length = strlen(word);
    bool found = !strncmp(*at, word, length) && !(isalpha((unsigned char)*word) && strspn(*at + length, LETTERS));
    *at += found ? length : 0;
    return found;
}

/* strtod would take the first dot of "0..1". */
static bool take_number(const char **at, float *number) {
    char text[32], *end = NULL;
    skip_spaces(at);
    brn_copy_text(text, sizeof text, *at);
    char *dots = strstr(text, "..");
    if (dots)
        *dots = '\0';
    text[strcspn(text, "\n")] = '\0';
    *number = (float)brn_parse_double(text, &end);
    *at += end - text;
    return end > text && fabsf(*number) < BRN_MOST_COORDINATE;
}

static const char *read_colors(const char **at, BrnKnob *knob) {
    size_t count = 0;
    for (; take(at, "#"); count++) {
        size_t digits = strspn(*at, "0123456789abcdefABCDEF");
        if ((digits != 6 && digits != 8) || count == BRN_MAX_PALETTE)
            return "a colour is #rrggbb or #rrggbbaa, and a palette has up to 8";
        for (size_t i = 0; i < 4; i++)
            knob->initial.numbers[4 * count + i] =
                2 * i < digits ? (float)strtol((char[]){(*at)[2 * i], (*at)[2 * i + 1], 0}, NULL, 16) / 255 : 1;
        *at += digits;
    }
    knob->kind = count > 1 ? BRN_KNOB_PALETTE : BRN_KNOB_COLOR;
    return NULL;
}

static const char *read_default(const char **at, BrnKnob *knob) {
    float *numbers = knob->initial.numbers;
    bool is_true = take(at, "true");
    if (is_true || take(at, "false")) {
        knob->kind = BRN_KNOB_TOGGLE, *numbers = is_true;
    } else if (**at == '#') {
        return read_colors(at, knob);
    } else if (isalpha((unsigned char)**at)) {
        knob->kind = BRN_KNOB_CHOICE, knob->low = knob->high = 0;
        for (*at += strspn(*at, LETTERS); **at == '|' && isalpha((unsigned char)(*at)[1]);
             *at += 1 + strspn(*at + 1, LETTERS))
            knob->high++;
        return knob->high > 0 ? NULL : "choices are two or more words, as matte|metal";
    } else if (!take_number(at, numbers)) {
        return "a default is a number, x,y, true, false, #rrggbb, several of those, or choices as a|b";
    } else if (**at == ',') {
        ++*at, knob->kind = BRN_KNOB_POINT;
        return take_number(at, numbers + 1) ? NULL : "a point is x,y, and a semicolon goes between parameters";
    }
    return NULL;
}

static const char *read_knob(const char **at, BrnEffect *effect) {
    BrnKnob knob = {.kind = take(at, "int") ? BRN_KNOB_INT : BRN_KNOB_NUMBER, .low = -1e9F, .high = 1e9F};
    skip_spaces(at);
    size_t length = strspn(*at, LETTERS);
    if (!length || length >= sizeof knob.name || isdigit((unsigned char)**at))
        return "a parameter is name=default, and then any limits, as radius=8 0..64";
    memcpy(knob.name, *at, length);
    if (brn_effect_knob(effect, knob.name))
        return "two parameters have that name";
    *at += length;
    if (!take(at, "="))
        return "a parameter needs a default, and has no type but int, as radius=8 or int count=3";
    skip_spaces(at);
    knob.text = *at;
    bool is_whole = knob.kind == BRN_KNOB_INT;
    const char *fault = read_default(at, &knob);
    if (!fault && is_whole && (knob.kind != BRN_KNOB_INT || *knob.initial.numbers != rintf(*knob.initial.numbers)))
        fault = "the default of an int is one whole number";
    for (knob.length = (int)(*at - knob.text); knob.length && isspace((unsigned char)knob.text[knob.length - 1]);)
        knob.length--;
    skip_spaces(at);
    if (!fault && !strchr(";\n", **at) &&
        !((knob.kind <= BRN_KNOB_INT || knob.kind == BRN_KNOB_POINT) && take_number(at, &knob.low) && take(at, "..") &&
          take_number(at, &knob.high) && knob.low <= *knob.initial.numbers && *knob.initial.numbers <= knob.high))
        fault = "a semicolon comes next, or for a number its limits around the default, as 0..64";
    knob.word = effect->word_count;
    effect->word_count += brn_knob_types[knob.kind].words;
    BRN_PUSH(effect->knobs, knob);
    return fault ? fault
           : effect->word_count > BRN_EFFECT_WORDS
               ? "the parameters take more than 52 numbers; a colour takes 2, and a palette 17"
           : effect->knobs.failed ? "memory ran out"
                                  : NULL;
}

static void skip_blank_lines_and_comments(const char **at) {
    for (*at += strspn(*at, " \t\r\n"); !strncmp(*at, "//", 2) && (*at)[2] != ':'; *at += strspn(*at, " \t\r\n"))
        *at += strcspn(*at, "\n");
}

const char *brn_row_read(const char **row, BrnEffect *effect) {
    take(row, "//:");
    while (effect->kind < BRN_EFFECT_KIND_COUNT && !take(row, brn_effect_kinds[effect->kind]))
        effect->kind++;
    if (effect->kind == BRN_EFFECT_KIND_COUNT)
        return "a row starts with generator, pixel, filter, combine, simulation or kernel";
    effect->linear = take(row, "linear");
    effect->scale = 1;
    if (take(row, "at") && !(brn_effect_has_state(effect->kind) && take_number(row, &effect->scale) &&
                             effect->scale > 0 && effect->scale <= 4))
        return "\"at\" gives a simulation's or a kernel's cells to a unit, above 0 and at most 4";
    while (take(row, ";") || (take(row, "\n") && take(row, "//:"))) {
        skip_spaces(row);
        const char *fault = strchr(";\n", **row) ? NULL : read_knob(row, effect);
        if (fault)
            return fault;
    }
    skip_blank_lines_and_comments(row);
    bool has_function = take(row, "fn");
    skip_spaces(row);
    size_t length = strspn(*row, LETTERS);
    if (!has_function || !length || length >= sizeof effect->name)
        return "a semicolon comes next, or below the row its function";
    brn_effect_name(effect, *row, length);
    return NULL;
}

void brn_effect_name(BrnEffect *effect, const char *name, size_t length) {
    memcpy(effect->name, name, length);
    for (size_t i = 0, kept = 0; i < length; i++)
        if (name[i] != '_')
            effect->type[kept++] = (char)(i && name[i - 1] != '_' ? name[i] : toupper((unsigned char)name[i]));
}

const BrnKnob *brn_effect_knob(const BrnEffect *effect, const char *name) {
    for (uint32_t i = 0; i < effect->knobs.count; i++)
        if (!strcmp(effect->knobs.items[i].name, name))
            return &effect->knobs.items[i];
    return NULL;
}

bool brn_choice_constant(const BrnEffect *effect, const BrnKnob *knob, int choice,
                         char name[2 * BRN_EFFECT_NAME_BYTES]) {
    if (knob->kind != BRN_KNOB_CHOICE || (float)choice > knob->high)
        return false;
    const char *word = knob->text;
    while (choice--)
        word += strspn(word, LETTERS) + 1;
    brn_print_text(name, 2 * (size_t)BRN_EFFECT_NAME_BYTES, "%s_%.*s", effect->name, (int)strspn(word, LETTERS), word);
    for (; *name; name++)
        *name = (char)toupper((unsigned char)*name);
    return true;
}

static void store_color(const float *channels, uint32_t *words) {
    memcpy(words, brn_ink_of(brn_rgba(channels[0], channels[1], channels[2], channels[3])).color, 2 * sizeof *words);
}

bool brn_knob_store(const BrnKnob *knob, const BrnKnobValue *value, uint32_t *words) {
    const float *numbers = value->numbers;
    uint32_t fields = brn_knob_types[knob->kind].fields;
    words += knob->word;
    if (!brn_all_sound(numbers, fields) || (knob->kind == BRN_KNOB_CHOICE && (*numbers < 0 || *numbers > knob->high)))
        return false;
    if (knob->kind == BRN_KNOB_COLOR) {
        store_color(numbers, words);
    } else if (knob->kind == BRN_KNOB_PALETTE) { /* It ends with the last colour that is not all zero. */
        while (fields > 1 && numbers[fields - 1] == 0)
            fields--;
        *words = (fields + 3) / 4;
        for (size_t i = 0; i < *words; i++)
            store_color(numbers + 4 * i, words + 1 + 2 * i);
    } else {
        for (uint32_t i = 0; i < fields; i++)
            words[i] = brn_float_bits(brn_minf(brn_maxf(numbers[i], knob->low), knob->high));
    }
    return true;
}
