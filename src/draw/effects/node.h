/* How a picture that the GPU makes is made. A node never changes, and holds what it is made from, so the nodes of a
 * frame are a graph that the renderer works out as far as it is needed. A step of a simulation holds the step before.
 */
#ifndef BRN_DRAW_EFFECTS_NODE_H
#define BRN_DRAW_EFFECTS_NODE_H

#include "draw/effects/shaders.h"
#include "draw/recording.h"
#include "draw/space/light/lighting.h"

enum { BRN_MOST_NODE_DEPTH = 256, BRN_MOST_PENDING = 4096, BRN_MOST_KERNEL_ITEMS = 1 << 22 };
enum { BRN_MOST_KERNEL_WORDS = 1 << 23 }; /* Of items, and of pixels: the 128 MiB that every GPU can bind. */

typedef enum BrnNodeKind { BRN_NODE_LAYER, BRN_NODE_EFFECT, BRN_NODE_FRAME } BrnNodeKind;
enum { BRN_INPUT_IMAGE, BRN_INPUT_OTHER, BRN_INPUT_PREVIOUS, BRN_NODE_INPUTS };

struct BrnNode {
    BrnResource resource;
    BrnNodeKind kind;
    BrnVec2 size;
    float scale;
    uint32_t depth, readers;
    bool of_frame, of_setup;
    bool is_shrunk;  /* It is drawn so small that it needs mip levels. */
    bool is_pending; /* It is worked out in its turn, needed or not, */
    bool is_kept;    /* and then stays as it is, without its recipe. */
    bool has_recipe;

    BrnRecording recording; /* A layer's. */

    const BrnEffect *effect;
    BrnPicture *inputs[BRN_NODE_INPUTS]; /* Each may be NULL. */
    BrnResource *store;                  /* What all the steps of a kernel share. */
    uint32_t item_count, stride;         /* A kernel's. */
    uint32_t words[BRN_EFFECT_WORDS];
    float time;
    uint32_t seed, step; /* The second counts a simulation's, and is otherwise the frame. */
    bool is_patient;
};

static inline float brn_node_number(const BrnNode *node, const char *name, float otherwise) {
    const BrnKnob *knob = brn_effect_knob(node->effect, name);
    return knob && knob->kind <= BRN_KNOB_CHOICE ? ((union {
                                                       uint32_t bits;
                                                       float value;
                                                   }){node->words[knob->word]})
                                                       .value
                                                 : otherwise;
}

static inline BrnVec2 brn_picture_size(const BrnPicture *picture) {
    return picture->node ? picture->node->size : (BrnVec2){(float)picture->width, (float)picture->height};
}

void brn_node_drop_recipe(BrnNode *node);

typedef struct BrnRemembered {
    char *name;
    BrnPicture *picture;
    char effect[BRN_EFFECT_NAME_BYTES]; /* Whose state it is, or empty. */
    bool is_new, is_stepped;            /* Since this frame began, it was set, and by a simulation or a kernel. */
} BrnRemembered;

typedef struct BrnOpenLayer {
    BrnRecording outer;
    BrnVec2 outer_size, size;
    float scale;
    bool shot_was_open;
    BrnCamera outer_camera;
    BrnLighting outer_lighting;
} BrnOpenLayer;

typedef BRN_ARRAY(BrnPicture *) BrnPictures;

/* The canvas's. The zero value has none. */
typedef struct BrnImagery {
    BrnShaders shaders;
    BRN_ARRAY(BrnImage) of_this_frame;
    BRN_ARRAY(BrnRemembered) remembered;
    BrnPictures pending;
    BrnPicture *post;
    bool shows_models; /* A layer that has not been rendered does. */
    bool holds_steps;  /* The frame is being drawn again, for motion blur, and simulations have had their turn. */
    BrnOpenLayer layers[BRN_MAX_LAYER_DEPTH];
    uint32_t layer_count, refused_layers;
    BrnError problem; /* With a shader of the sketch's. */
} BrnImagery;

typedef struct BrnCanvas BrnCanvas;

#define BRN_SHARED_NAME "something else has that name in this frame, so the simulation starts again; give each its own"

/* nodes.c */
/* Takes over the node's recording, and holds the rest of what it names. Zero, and reported, on failure. */
BrnImage brn_add_node(BrnCanvas *canvas, const char *call, BrnNode node);
/* NULL, and reported, if there is no such image. */
BrnPicture *brn_needed_picture(BrnCanvas *canvas, const char *call, BrnImage image);
BrnRemembered *brn_find_remembered(BrnCanvas *canvas, const char *name);
void brn_remember_picture(BrnCanvas *canvas, const char *call, const char *name, BrnPicture *picture, bool is_step);
void brn_keep_picture(BrnCanvas *canvas, const char *call, BrnPicture *picture);
/* Fills in the zeros. False, and reported, if it is not sound. */
bool brn_layer_filled(BrnCanvas *canvas, const char *call, BrnLayer *layer, float usual_scale);

void brn_imagery_begin_frame(BrnCanvas *canvas);
void brn_imagery_rendered(BrnCanvas *canvas); /* Those that were pending have been. */
void brn_imagery_forget(BrnCanvas *canvas);   /* All that is remembered or pending. */
void brn_imagery_free(BrnCanvas *canvas);

#endif
