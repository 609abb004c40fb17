/* The Studio: a viewer for packages, written as a sketch against the public API alone. docs/studio.md describes it. */
#ifndef BRN_STUDIO_STUDIO_H
#define BRN_STUDIO_STUDIO_H

#include "studio/panel/panel.h"

#include <burin/sketch.h>

typedef struct BrnStudio BrnStudio;

/* The zero value is an empty Studio. The texts are copied. */
typedef struct BrnStudioDesc {
    const char *location; /* As for brn_model_stream. */
    /* Optional, for that location alone: as in BrnStreamDesc. */
    BrnStatus (*read)(void *context, uint64_t offset, size_t size, void *out, BrnError *err);
    void *read_context;
    const char *name;    /* To show. NULL: the end of the location. */
    const char *state;   /* From brn_studio_state. */
    size_t budget_bytes; /* As in BrnStreamDesc. */
    double pixels;       /* As in BrnModelStyle. */
    /* &brn_panel_painter. NULL: the caller shows brn_studio_panel, and no text is drawn on the canvas. */
    const BrnPanelBackEnd *back_end;

    /* Each that is not NULL has a button, and is called from within a frame. */
    void (*browse)(void *context);                   /* To let the user choose a file for brn_studio_open. */
    void (*share)(void *context, const char *state); /* To put a link or a command on the clipboard. */
    void *context;
} BrnStudioDesc;

/* NULL if memory ran out. */
BrnStudio *brn_studio_create(const BrnStudioDesc *desc);
/* Once its sketch has ended. Ignores NULL. */
void brn_studio_destroy(BrnStudio *studio);

/* For a BrnSketchDesc whose `user` is the Studio. The canvas is resizable. A frame in which nothing has changed draws
 * nothing, so a host that loses the canvas's picture must change its size or call brn_studio_redraw. */
void brn_studio_setup(BrnSketch *s);
void brn_studio_draw(BrnSketch *s);
void brn_studio_redraw(BrnStudio *studio);

/* Shows another model, with a fresh view, from the next frame on. A NULL location: none. `name` may be NULL. */
void brn_studio_open(BrnStudio *studio, const char *location, const char *name);

enum { BRN_STUDIO_STATE_BYTES = 2048 };

/* The camera, section, selection, hidden objects and modes, in letters, digits and "-._~". It is "" until a model is
 * open, and lasts until the next call. */
const char *brn_studio_state(BrnStudio *studio);
/* Takes effect once the model is open. Any text is safe: a part that is not understood is left out. */
void brn_studio_set_state(BrnStudio *studio, const char *state);

/* True if the last frame drew nothing and waited for nothing, so that none is needed until there is input or an event.
 */
bool brn_studio_at_rest(const BrnStudio *studio);

BrnPanel *brn_studio_panel(BrnStudio *studio);

#endif
