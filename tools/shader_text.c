/* Prints every shader as the device gets it, each ended by a NUL. An error's line number is a line of this. */
#include "render/effects/pipelines.h"

#include <stdio.h>

static bool print(char *text) {
    bool printed = text && printf("%s%c", text, '\0') > 0;
    free(text);
    return printed;
}

/* Each has all of its file, so the stages and helpers that the renderer calls by name are compiled too. */
static bool print_effects(const BrnShaderFile *file) {
    bool printed = !file->fault;
    for (uint32_t i = 0; i < file->effects.count; i++) {
        BrnEffectShader shaders[BRN_MOST_OWN_SHADERS];
        for (int k = 0, count = brn_effect_shaders(&file->effects.items[i], shaders); k < count; k++)
            printed &= print(brn_effect_shader_text(&shaders[k]));
    }
    return printed;
}

int main(void) {
    bool printed = true;
    for (BrnShader shader = 0; shader < BRN_SHADER_COUNT; shader++)
        printed &= print(brn_shader_text(shader));
    BrnShaders shaders = {0};
    const BrnShaderFile *file = NULL;
    for (size_t i = 0; (file = brn_own_shader_file(&shaders, i)); i++)
        printed &= print_effects(file);
    brn_shaders_free(&shaders);
    return !printed;
}
