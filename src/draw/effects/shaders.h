/* WGSL files, ours and the sketch's, with the effects in them and the files that they include. WGSL's declarations may
 * come in any order, so an include is not spliced: a shader is its files one after another, each once. */
#ifndef BRN_DRAW_EFFECTS_SHADERS_H
#define BRN_DRAW_EFFECTS_SHADERS_H

#include "draw/effects/row.h"
#include "draw/platform.h"
#include "draw/resource.h"

enum { BRN_MOST_SHADER_BYTES = 1 << 20, BRN_MOST_INCLUDE_DEPTH = 32 };

struct BrnShaderFile {
    BrnResource resource;
    char *name, *text; /* Its includes are comments there, and its block comments are blank. */
    bool is_ours, is_loading;
    char *fault;     /* "NAME:LINE: why" if it cannot be used, or NULL. */
    uint64_t digest; /* Of its includes too. */
    BRN_ARRAY(BrnShaderFile *) includes;
    BRN_ARRAY(BrnEffect) effects;
};

typedef struct BrnShaders {
    BRN_ARRAY(BrnShaderFile *) files;
} BrnShaders;

/* Each is read once, sound or not. NULL if memory ran out. */
BrnShaderFile *brn_shader_file(BrnShaders *shaders, const BrnPlatform *platform, const char *path);
/* Ours, in the order of the manual, and NULL past the last. Those of the library have no effects. */
BrnShaderFile *brn_own_shader_file(BrnShaders *shaders, size_t index);
void brn_shaders_free(BrnShaders *shaders); /* Leaves the zero value. */

const BrnEffect *brn_file_effect(const BrnShaderFile *file, const char *name); /* Or NULL. */
const BrnEffect *brn_own_effect(BrnShaders *shaders, const char *name);
/* Where the file defines the function whose name is the two together, or NULL. */
const char *brn_file_function(const BrnShaderFile *file, const char *name, const char *ending);
const char *brn_library_with(const char *function); /* The name to include for it, or NULL. */
uint32_t brn_line_of(const char *text, const char *place);

#endif
