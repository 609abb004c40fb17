/* Prints what is made from the rows of the effects: `catalog header`, or `catalog manual`. `make effects` writes both.
 */
#include "draw/effects/shaders.h"

#include <stdio.h>
#include <string.h>

/* Its lines, less their slashes, as one. */
static void print_about(const BrnEffect *effect) {
    for (const char *line = effect->about; line < effect->about + effect->about_length; line += strcspn(line, "\n") + 1)
        printf("%s%.*s", line > effect->about ? " " : "", (int)strcspn(line + 3, "\n"), line + 3);
}

static void print_numbers(const float *numbers, int count) {
    for (int i = 0; i < count; i++)
        printf(numbers[i] == (float)(int)numbers[i] ? "%s%.0f" : "%s%gF", i ? ", " : count > 1 ? "{" : "", numbers[i]);
    printf(count > 1 ? "}" : "");
}

static void print_default(const BrnKnob *knob) {
    const float *numbers = knob->initial.numbers;
    printf(".%s = ", knob->name);
    for (int i = 0; knob->kind == BRN_KNOB_PALETTE && i < knob->length;
         i += 1 + (int)strcspn(knob->text + i, " ;\n"), numbers += 4) {
        printf(i ? ", " : "{");
        print_numbers(numbers, 4);
    }
    if (knob->kind != BRN_KNOB_PALETTE)
        print_numbers(numbers, (int)brn_knob_types[knob->kind].fields);
    printf(knob->kind == BRN_KNOB_PALETTE ? "}, " : ", ");
}

/* In the order in which draw/effects/calls.c reads the fields. */
static void print_call(const BrnEffect *effect) {
    const BrnKnob *first = effect->knobs.items, *end = first + effect->knobs.count;
    printf("\n/* ");
    print_about(effect);
    printf(" */\ntypedef struct BrnFx%s {\n    BrnSketch *s;\n%s%s", effect->type,
           brn_effect_has_state(effect->kind) ? "    const char *name;\n" : "",
           effect->kind == BRN_EFFECT_COMBINE ? "    BrnImage image, other;\n"
           : effect->kind                     ? "    BrnImage image;\n"
                                              : "");
    for (const BrnKnob *knob = first; knob < end; knob++)
        printf("    %s %s%s;\n", brn_knob_types[knob->kind].c, knob->name,
               knob->kind == BRN_KNOB_PALETTE ? "[BRN_MAX_PALETTE]" : "");
    printf("%s} BrnFx%s;\n", brn_effect_has_size(effect->kind) ? "    float width, height, scale;\n" : "",
           effect->type);
    for (const BrnKnob *knob = first; knob < end; knob++) {
        char name[2 * BRN_EFFECT_NAME_BYTES];
        for (int choice = 0; brn_choice_constant(effect, knob, choice, name); choice++)
            printf("%sBRN_%s%s", choice ? ", " : "enum { ", name, (float)choice == knob->high ? " };\n" : "");
    }
    printf("#define brn_fx_%s(...) brn_effect_call(\"%s\", &(BrnFx%s){", effect->name, effect->name, effect->type);
    for (const BrnKnob *knob = first; knob < end; knob++)
        print_default(knob);
    printf(".s = __VA_ARGS__})\n");
}

static void print_row(const BrnEffect *effect) {
    printf("| `%s` | %s", effect->name, brn_effect_kinds[effect->kind]);
    printf(brn_effect_has_state(effect->kind) ? " at %g | " : " | ", effect->scale);
    print_about(effect);
    for (uint32_t i = 0; i < effect->knobs.count; i++) {
        const BrnKnob *knob = &effect->knobs.items[i];
        printf("%s`%s` ", i ? "; " : " | ", knob->name);
        for (int k = 0; k < knob->length; k++)
            putchar(knob->text[k] == '|' ? '/' : knob->text[k]);
        if (knob->kind != BRN_KNOB_CHOICE && knob->high < 1e9F)
            printf(" (%g to %g)", knob->low, knob->high);
    }
    printf(" |\n");
}

int main(int argc, char **argv) {
    bool header = argc == 2 && !strcmp(argv[1], "header");
    printf(
        header
            ? "/* Burin's filters, generators and simulations. `make effects` writes this from the rows in src/draw/effects/catalog.\n"
              " *\n * Each call takes its struct's first fields in order, and then any others by name. It returns a new image:\n"
              " *     brn_show(s, brn_fx_blur(s, layer, .radius = 12));\n */\n"
              "#ifndef BURIN_SKETCH_EFFECTS_H\n#define BURIN_SKETCH_EFFECTS_H\n\n#include <burin/sketch/layers.h>\n\n"
              "#ifndef __cplusplus\n/* A named argument takes the place of its default. */\n"
              "#pragma GCC diagnostic ignored \"-Woverride-init\"\n#endif\n\n// clang-format off\n"
            : "# The effects\n\n![Each filter and generator](catalog.png)\n\nEach is `brn_fx_NAME`; [Effects](effects.md) says how they are called. `make effects` writes this page from their rows.\n");
    BrnShaders shaders = {0};
    const BrnShaderFile *file = NULL;
    for (size_t index = 0; (file = brn_own_shader_file(&shaders, index)); index++) {
        if (file->fault) {
            (void)fprintf(stderr, "%s\n", file->fault);
            return 1;
        }
        if (!header && file->effects.count)
            printf("\n## %.*s\n\n| Name | Kind | Effect | Parameters and defaults |\n|---|---|---|---|\n",
                   (int)strcspn(file->text + 3, "\n"), file->text + 3);
        for (uint32_t i = 0; i < file->effects.count; i++)
            (header ? print_call : print_row)(&file->effects.items[i]);
    }
    printf(header ? "\n// clang-format on\n\n#endif\n" : "");
    brn_shaders_free(&shaders);
    return 0;
}
