/* Works out the pictures that the GPU makes (draw/effects/node.h), as passes of the frame's graph. */
#ifndef BRN_RENDER_EFFECTS_EFFECTS_H
#define BRN_RENDER_EFFECTS_EFFECTS_H

#include "render/effects/pipelines.h"
#include "render/marks/painter.h"

/* A layer of this many takes 1.3 GB while it is drawn. One that would have more is coarser. */
enum { BRN_MOST_EFFECT_PIXELS = 1 << 25 };

typedef struct BrnEffects {
    BrnGpu *gpu;
    BrnGraph *graph;
    BrnUploads *uploads;
    BrnPainter *painter;
    BrnEffectPipelines pipelines;
    BRN_ARRAY(WGPUBindGroup) groups; /* Until the graph has run. */

    /* Of the run. */
    uint64_t run;
    float density; /* The canvas's pixels to a unit. */
    BrnTarget frame;
    const char *problem; /* With a shader of the sketch's, or NULL. */
} BrnEffects;

void brn_effects_begin(BrnEffects *effects, float density);
/* After this, the picture has its texture, if it needs one. */
void brn_effects_make(BrnEffects *effects, BrnPicture *picture);
void brn_effects_make_held(BrnEffects *effects, const BrnRecording *recording);
/* What is shown in place of `frame`, at its size. */
BrnTarget brn_effects_post(BrnEffects *effects, BrnPicture *picture, BrnTarget frame);
void brn_effects_end(BrnEffects *effects); /* Once the graph has run. */
void brn_effects_close(BrnEffects *effects);

#endif
