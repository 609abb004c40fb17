/* An effect's shader: the prelude, its files, the structs of their rows, and an entry point that calls its function. */
#ifndef BRN_RENDER_EFFECTS_PIPELINES_H
#define BRN_RENDER_EFFECTS_PIPELINES_H

#include "draw/effects/shaders.h"
#include "render/core/gpu.h"

/* size, pixels  Of the image that is being made, in units, and of this pass's target.
 * stage         Whatever one pass of several needs to be told. */
// clang-format off
#define BRN_INFO_FIELDS(F) \
    F(vec2f, size) F(vec2f, pixels) F(vec4f, stage) F(f32, time) F(u32, frame) F(u32, seed) F(u32, count)
// clang-format on

typedef struct BrnInfoUniform {
    BRN_INFO_FIELDS(BRN_SHARED_FIELD)
    uint32_t words[BRN_EFFECT_WORDS];
} BrnInfoUniform;

enum { BRN_MOST_FUSED = 16, BRN_KERNEL_GROUP = 64 };

typedef enum BrnEntry {
    BRN_ENTRY_EFFECT, /* Each effect's own function, one on the result of another. */
    BRN_ENTRY_STAGE,  /* The effect's name with an ending. It gets the parameters, and its result is stored as it is. */
    BRN_ENTRY_HELPER, /* A function of <passes>, which gets none. */
    BRN_ENTRY_DEPOSITS, /* What a kernel has left, as light. */
} BrnEntry;

typedef struct BrnEffectShader {
    const BrnEffect *effects[BRN_MOST_FUSED];
    uint32_t count;
    BrnEntry entry;
    const char *function;
    bool reads_exact, writes_exact; /* 32-bit floats, which the GPU does not filter. */
} BrnEffectShader;

static inline bool brn_shader_computes(const BrnEffectShader *shader) {
    return shader->entry == BRN_ENTRY_EFFECT && shader->effects[0]->kind == BRN_EFFECT_KERNEL;
}

/* The caller's to free. NULL if memory ran out. */
char *brn_effect_shader_text(const BrnEffectShader *shader);
/* Turns what the device said of that text into "FILE:LINE: why". */
void brn_effect_shader_explain(const BrnEffectShader *shader, const char *text, const char *said, BrnError *out);
/* Every shader that the effect needs for itself. Returns how many. */
enum { BRN_MOST_OWN_SHADERS = 4 };
int brn_effect_shaders(const BrnEffect *effect, BrnEffectShader shaders[BRN_MOST_OWN_SHADERS]);

typedef struct BrnEffectPipeline {
    uint64_t key, used_in;
    WGPURenderPipeline render;
    WGPUComputePipeline compute;
    char *problem; /* If it has neither. */
} BrnEffectPipeline;

typedef BRN_ARRAY(BrnEffectPipeline) BrnEffectPipelines;

/* Made on first use. `run` counts the runs of the graph. */
BrnEffectPipeline brn_effect_pipeline(BrnEffectPipelines *pipelines, BrnGpu *gpu, const BrnEffectShader *shader,
                                      uint64_t run);
/* Frees those that were last used before that run. */
void brn_effect_pipelines_trim(BrnEffectPipelines *pipelines, uint64_t run);

#endif
