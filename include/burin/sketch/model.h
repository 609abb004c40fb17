/* Packages in a sketch. In a window, detail streams in over the first frames. An export waits for all that it needs. */
#ifndef BURIN_SKETCH_MODEL_H
#define BURIN_SKETCH_MODEL_H

#include <burin/sketch/space.h>

/* All zero: no model. */
typedef struct BrnModelId {
    uint32_t slot, generation;
} BrnModelId;

/* A package's path or URL, or the path of any other model, which is built in memory first. The same location gives the
 * same model again, so this may be called in every frame. */
BrnModelId brn_model_load(BrnSketch *s, const char *location);
/* A new model, with a budget or a source of its own. */
BrnModelId brn_model_stream(BrnSketch *s, const BrnStreamDesc *desc);
/* Optional: the end of the sketch frees every model. Ignores zero and stale handles. */
void brn_model_free(BrnSketch *s, BrnModelId model);

/* Draws it with its own materials, under the 3D transform and the section, within a pixel of its source. */
void brn_model(BrnSketch *s, BrnModelId model);

typedef enum BrnColoring {
    BRN_COLOR_BY_MATERIAL,
    BRN_COLOR_BY_CLUSTER,
    BRN_COLOR_BY_LEVEL,
    BRN_COLOR_BY_ERROR, /* On the screen, from none to twice `pixels`. */
    BRN_COLOR_BY_OBJECT,
} BrnColoring;

/* The zero value is what brn_model draws. */
typedef struct BrnModelStyle {
    double pixels; /* How wrong it may look. 0: 1. BRN_FINEST: not at all. */
    BrnColoring coloring;
    BrnColor edges;                      /* Of CAD objects. Transparent: none. */
    uint32_t first_marked, marked_count; /* These objects are tinted toward `mark`, by its alpha. */
    BrnColor mark;
    bool marks_face; /* One face of theirs is tinted twice. */
    uint32_t face;
    bool takes_style; /* It has the fill, material, finish and images that a box would, in place of its own. */
} BrnModelStyle;

void brn_model_styled(BrnSketch *s, BrnModelId model, BrnModelStyle style);

/* For a legend: the colour of a cluster's, a level's or an object's number, or of an error from 0 to 1. */
BrnColor brn_coloring_color(BrnColoring coloring, double value);

typedef struct BrnModelState {
    /* To pin, hide, pick, cut and read its contents, but not to update or close. Its views are the times that the model
     * was drawn in the last frame that drew it, in order. NULL if it could not be opened. */
    BrnStream *stream;
    BrnStreamFrame frame; /* From that frame. The box is known once it is `opened`. */
    bool changing;        /* Drawing the same frame again may show more. */
    const char *failure;  /* Why it cannot be drawn, or NULL. */
} BrnModelState;

/* Valid until the frame ends. */
BrnModelState brn_model_state(BrnSketch *s, BrnModelId model);

#endif
