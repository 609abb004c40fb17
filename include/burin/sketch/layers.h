/* Images that the GPU makes: layers, and what effects and shaders make of them. Each is a BrnImage, to draw, fill with,
 * map onto solids or pass to another effect. Its pixels cannot be read or changed.
 *
 * One that is made in brn_setup lasts. One that is made in a frame lasts until the next begins, unless it is kept. Each
 * has a size in the canvas's units, and is worked out when it is needed, as finely as the canvas is drawn. */
#ifndef BURIN_SKETCH_LAYERS_H
#define BURIN_SKETCH_LAYERS_H

#include <burin/sketch/image.h>
#include <burin/sketch/path.h>

enum { BRN_MAX_LAYER_DEPTH = 8, BRN_MAX_PALETTE = 8, BRN_MAX_SHADER_VALUES = 32 };

typedef struct BrnLayer {
    float width, height; /* 0: the canvas's. */
    float scale;         /* Its pixels to one of the canvas's, up to 4. 0: 1. */
} BrnLayer;

/* What is drawn between these goes into an image, which starts transparent. It starts with the current style and no
 * transform or clip, s->width and s->height are its own, and the end restores all of those. Layers nest. */
void brn_begin_layer(BrnSketch *s, BrnLayer layer);
BrnImage brn_end_layer(BrnSketch *s);

/* The image that was last remembered under that name, or a transparent one. Both outlast a reload. */
BrnImage brn_recall(BrnSketch *s, const char *name);
/* Returns the image. Drawing what is recalled into a layer, and remembering that, is feedback. */
BrnImage brn_remember(BrnSketch *s, const char *name, BrnImage image);
/* What is remembered, or the simulation, of that name starts again. */
void brn_forget(BrnSketch *s, const char *name);
/* Makes it last until brn_image_free, as it is now. Returns it. */
BrnImage brn_image_keep(BrnSketch *s, BrnImage image);

/* Draws any image at the origin, at its own size. */
void brn_show(BrnSketch *s, BrnImage image);

/* The canvas as this frame will leave it. It is for effects that lead to brn_post, and cannot be drawn or kept. */
BrnImage brn_frame_image(BrnSketch *s);
/* This frame shows the image in place of the canvas, which keeps what was drawn on it. The tone map comes after. */
void brn_post(BrnSketch *s, BrnImage image);

/* A parameter of a shader: a number, a point, a colour, or the place of a choice. A palette is named once a colour. */
typedef struct BrnShaderValue {
    const char *name;
    float value[4];
} BrnShaderValue;

typedef struct BrnShaderCall {
    BrnSketch *s;
    const char *path;           /* Of a WGSL file, which is watched. */
    BrnImage image, other;      /* As many as it reads. */
    const char *function;       /* NULL: "shade". */
    const char *name;           /* Of a simulation's or a kernel's state. NULL: the path, or "PATH:FUNCTION". */
    float width, height, scale; /* Unless it takes the image's. 0: as for a layer, or as its row says. */
    BrnShaderValue values[BRN_MAX_SHADER_VALUES];
} BrnShaderCall;

/* brn_shader(s, "wobble.wgsl", image, .values = {{"amount", {0.3}}}) */
#define brn_shader(...) brn_shader_call(&(BrnShaderCall){.s = __VA_ARGS__})
BrnImage brn_shader_call(const BrnShaderCall *call);

/* What the macros of effects.h call, with the struct of that effect. */
BrnImage brn_effect_call(const char *effect, const void *call);

#endif
