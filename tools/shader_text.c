/* Prints every shader as the device gets it, each ended by a NUL. An error's line number is a line of this. */
#include "render/core/programs.h"

#include <stdio.h>

int main(void) {
    for (BrnShader shader = 0; shader < BRN_SHADER_COUNT; shader++) {
        char *text = brn_shader_text(shader);
        bool printed = text && printf("%s%c", text, '\0') > 0;
        free(text);
        if (!printed)
            return 1;
    }
    return 0;
}
