/* The panel's controls. Each call draws one, takes its input, and says whether it changed the value. An id is any
 * number but 0 that is the same in every frame. */
#ifndef BRN_HOST_WINDOW_TOOLS_CONTROLS_H
#define BRN_HOST_WINDOW_TOOLS_CONTROLS_H

#include "host/theme/theme.h"
#include "host/window/tools/typing.h"

#include <burin/sketch.h>

enum { BRN_LINE_HEIGHT = 22, BRN_LINE_GAP = 4, BRN_PANEL_MARGIN = 12 };

typedef struct BrnPanelControls {
    BrnSketch *s;
    BrnArea shown; /* Nothing outside it takes the pointer. */
    uint32_t held; /* By the mouse. */
    bool dragged;
    double grip[2];  /* What the held one had when it was pressed, and how fast it moves. */
    const char *tip; /* Of what is under the pointer. */

    uint32_t focused; /* The one that is being typed in. */
    BrnTyping field;
    bool entered, was_drawn;
    int steps; /* Arrow keys that have not been applied. */
} BrnPanelControls;

void brn_controls_begin(BrnPanelControls *controls, BrnSketch *s);
void brn_controls_end(BrnPanelControls *controls);
void brn_controls_type(BrnPanelControls *controls, const SDL_Event *event); /* While one is focused. */

void brn_paint_area(BrnSketch *s, BrnArea area, float corner, BrnShade shade);
/* On one line, and cut at the area's edge. */
void brn_paint_text(BrnSketch *s, const char *text, BrnArea area, BrnAlignX align, BrnShade shade);
/* The part `index` of `count` across, with gaps between them. */
BrnArea brn_area_column(BrnArea area, int index, int count);

typedef struct BrnButton {
    BrnIcon icon;
    const char *text, *tip;
    bool on, disabled;
    BrnShade ink; /* 0: the usual. */
} BrnButton;

bool brn_control_button(BrnPanelControls *controls, uint32_t id, BrnArea area, BrnButton button);
/* True while it is held. *share is where the pointer is in the area, from 0 to 1 each way. */
bool brn_control_drag(BrnPanelControls *controls, uint32_t id, BrnArea area, BrnVec2 *share);

typedef struct BrnStepping {
    double low, high, step; /* A step of 0 is free. */
    bool bounded;
} BrnStepping;

/* The number nearest to that which the stepping allows, without digits finer than `grain`. */
double brn_stepped(BrnStepping stepping, double value, double grain);
/* Drag to scrub it, with Alt finely and with Shift on round numbers. Click to type, and then the arrows step it. */
bool brn_control_number(BrnPanelControls *controls, uint32_t id, BrnArea area, const char *label, double *value,
                        BrnStepping stepping);
/* Returns the new text once it has been entered, which is valid until the next control. Otherwise NULL. */
const char *brn_control_text(BrnPanelControls *controls, uint32_t id, BrnArea area, const char *text);
/* A track with one thumb, or two. */
bool brn_control_track(BrnPanelControls *controls, uint32_t id, BrnArea area, double *values, int count,
                       BrnStepping stepping);

#endif
