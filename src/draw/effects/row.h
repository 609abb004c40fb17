/* An effect is a WGSL function and the row above it, which says what kind it is and what parameters it has:
 *
 *     // Cuts each channel to a few levels.
 *     //: pixel; int levels=4 2..64
 *     fn posterize(color: vec4f, uv: vec2f, p: Posterize) -> vec4f
 *
 * docs/shaders.md has the grammar. The C calls, the manual's tables and `burin check` all come from what is read here.
 */
#ifndef BRN_DRAW_EFFECTS_ROW_H
#define BRN_DRAW_EFFECTS_ROW_H

#include "base/array.h"

#include <burin/sketch/layers.h>

enum { BRN_EFFECT_NAME_BYTES = 40, BRN_EFFECT_WORDS = 52 }; /* The second is what a uniform has room for. */

typedef enum BrnEffectKind {
    BRN_EFFECT_GENERATOR,
    BRN_EFFECT_PIXEL, /* A filter that reads only the pixel that it writes, so several can share a pass. */
    BRN_EFFECT_FILTER,
    BRN_EFFECT_COMBINE,
    BRN_EFFECT_SIMULATION,
    BRN_EFFECT_KERNEL,
    BRN_EFFECT_KIND_COUNT
} BrnEffectKind;

extern const char *const brn_effect_kinds[BRN_EFFECT_KIND_COUNT];

static inline bool brn_effect_has_state(BrnEffectKind kind) { return kind >= BRN_EFFECT_SIMULATION; }
/* Otherwise it has its image's. */
static inline bool brn_effect_has_size(BrnEffectKind kind) { return !kind || brn_effect_has_state(kind); }

typedef enum BrnKnobKind {
    BRN_KNOB_NUMBER,
    BRN_KNOB_INT,
    BRN_KNOB_TOGGLE,
    BRN_KNOB_CHOICE,
    BRN_KNOB_POINT,
    BRN_KNOB_COLOR,
    BRN_KNOB_PALETTE
} BrnKnobKind;

typedef struct BrnKnobValue {
    float numbers[4 * BRN_MAX_PALETTE];
} BrnKnobValue;

typedef struct BrnKnobType {
    const char *c, *wgsl;
    uint32_t fields, words; /* Of four bytes each: in the C call, and in the uniform. */
} BrnKnobType;

extern const BrnKnobType brn_knob_types[];

/* A parameter of an effect. */
typedef struct BrnKnob {
    char name[BRN_EFFECT_NAME_BYTES];
    BrnKnobKind kind;
    BrnKnobValue initial;
    float low, high;
    uint32_t word;
    const char *text; /* Its default or its choices, as the file has them. */
    int length;
} BrnKnob;

typedef struct BrnShaderFile BrnShaderFile;

typedef struct BrnEffect {
    BrnShaderFile *file;
    char name[BRN_EFFECT_NAME_BYTES], type[BRN_EFFECT_NAME_BYTES]; /* Of its function, and of its parameters' struct. */
    uint32_t row_line, line;                                       /* The second is its function's. */
    BrnEffectKind kind;
    bool linear; /* Its colours are premultiplied light, and not straight sRGB. */
    float scale; /* A simulation's or a kernel's cells to a unit. */
    BRN_ARRAY(BrnKnob) knobs;
    uint32_t word_count;
    const char *about; /* The comment above its row. */
    int about_length;
} BrnEffect;

/* `row` is its first "//:". Returns what is wrong, or NULL, and leaves *row at that place or at the function. */
const char *brn_row_read(const char **row, BrnEffect *effect);
void brn_effect_name(BrnEffect *effect, const char *name, size_t length);
const BrnKnob *brn_effect_knob(const BrnEffect *effect, const char *name); /* Or NULL. */
/* Writes "BRN_RELIGHT_METAL", say, without the first four letters. False if there is no such choice. */
bool brn_choice_constant(const BrnEffect *effect, const BrnKnob *knob, int choice,
                         char name[2 * BRN_EFFECT_NAME_BYTES]);
/* Brings the value within its limits, and puts it in the effect's words. False if it is not a number, or no choice. */
bool brn_knob_store(const BrnKnob *knob, const BrnKnobValue *value, uint32_t *words);

#endif
