/* Panels, described afresh in each frame as a flat list of widgets, with events coming back by id.
 *
 * The owner reads the events, and then describes its panels between brn_panel_begin and brn_panel_end. A back end shows
 * them, sends events and says which part of the canvas is left free: brn_panel_painter does so with the 2D API, and a
 * page does with elements. A back end keeps nothing that the owner needs, and shows every text as text. */
#ifndef BRN_STUDIO_PANEL_PANEL_H
#define BRN_STUDIO_PANEL_PANEL_H

#include "base/text.h"
#include "host/theme/theme.h"

#include <burin/sketch/frame.h>

#include <stddef.h>

/* A region without widgets is not shown. The first four are docked, and the rest float over the free part. */
typedef enum BrnRegion {
    BRN_REGION_TOP,    /* A row. */
    BRN_REGION_BOTTOM, /* A row, in small type. */
    BRN_REGION_LEFT,   /* A column. */
    BRN_REGION_RIGHT,  /* A column. */
    BRN_REGION_TOOL,   /* A row on a card, at the middle of the bottom edge. */
    BRN_REGION_LEGEND, /* A column on a card, at the top left. */
    BRN_REGION_NOTICE, /* A centred column, in the middle. */
    BRN_REGION_CANVAS, /* Tags, each at its own place. They change only along with the canvas. */
    BRN_REGION_COUNT
} BrnRegion;

typedef enum BrnWidgetKind {
    BRN_WIDGET_TITLE,   /* An icon and a text in strong type. In a notice the icon is large, and above. */
    BRN_WIDGET_HEADING, /* Of what follows, in small type. */
    BRN_WIDGET_LABEL,   /* An icon and a text, which wraps in a column. */
    BRN_WIDGET_VALUE,   /* A muted text, and its `detail`. */
    BRN_WIDGET_BUTTON,  /* An icon, a text or both. Sends PRESS. */
    BRN_WIDGET_SLIDER,  /* A text, `value` from 0 to 1, and `detail` that spells it. Sends SLIDE. */
    BRN_WIDGET_FIELD,   /* An icon, a text to edit, and `detail` while that is empty. Sends EDIT, and OPEN for Enter. */
    /* Takes the rest of its column, for `count` rows of BRN_ROW_HEIGHT. Only those from `first` on that fit are
     * widgets, which follow it with BRN_IN_LIST. Sends SCROLL when it is scrolled and when its height is new. If
     * `first` is not what it last sent, the owner has scrolled it. */
    BRN_WIDGET_LIST,
    /* An icon, a text and a muted `detail`, indented by `depth`. Sends PRESS, OPEN for a double click, FOLD from its
     * arrow, and ACT from the icon `action` at its end, which shows under the pointer or if the row is DIM. */
    BRN_WIDGET_ROW,
    BRN_WIDGET_SWATCH, /* A patch of `color`, and a text. */
    BRN_WIDGET_TAG,    /* A text and a muted `detail`, centred on `x` and `y` of the canvas. It lets clicks through. */
    BRN_WIDGET_SEPARATOR, /* A line. */
    BRN_WIDGET_SPACE,     /* Takes what is left of a row. */
    BRN_WIDGET_KIND_COUNT
} BrnWidgetKind;

typedef enum BrnWidgetFlag {
    BRN_ON = 1 << 0, /* A button that is switched on, or a row that is selected. */
    BRN_DISABLED = 1 << 1,
    BRN_DIM = 1 << 2,
    BRN_WARNING = 1 << 3,  /* In that colour. */
    BRN_JOINED = 1 << 4,   /* A button that is one of a choice. Neighbours form one control, on one line. */
    BRN_IN_LIST = 1 << 5,  /* A row, a heading or a value. */
    BRN_FOLDED = 1 << 6,   /* A row with others under it, */
    BRN_UNFOLDED = 1 << 7, /* which are shown. */
    BRN_OPTIONAL = 1 << 8, /* Left out of a row that is too narrow, the last first. */
    BRN_FOCUS = 1 << 9,    /* A field that takes the keyboard now. Set for one frame. */
} BrnWidgetFlag;

/* In WebAssembly every field is four bytes. */
typedef struct BrnWidget {
    uint32_t id; /* The same from frame to frame, and no other's. 0 for a widget that sends nothing. */
    BrnRegion region;
    BrnWidgetKind kind;
    uint32_t flags;
    BrnIcon icon, action;
    uint32_t depth, first, count;
    uint32_t color; /* 0xRRGGBB. */
    float value, x, y;
    /* UTF-8, and never NULL in a panel. `tip` is the tooltip, and names a button without a text. `key` is its shortcut.
     */
    const char *text, *detail, *tip, *key;
} BrnWidget;

typedef enum BrnEventKind {
    BRN_EVENT_PRESS,
    BRN_EVENT_OPEN,
    BRN_EVENT_FOLD,
    BRN_EVENT_ACT,
    BRN_EVENT_SLIDE,  /* To `value`. */
    BRN_EVENT_EDIT,   /* To `text`. */
    BRN_EVENT_SCROLL, /* To the row `first`, with room for `count` whole rows. */
} BrnEventKind;

enum { BRN_MOST_WIDGETS = 512, BRN_MOST_EVENTS = 64, BRN_FIELD_BYTES = 128, BRN_PANEL_TEXT_BYTES = 1 << 16 };

enum { BRN_LONGEST_TEXT = 640 }; /* In bytes. An error's message fits. */

typedef struct BrnEvent {
    uint32_t id;
    BrnEventKind kind;
    uint32_t first, count;
    float value;
    char text[BRN_FIELD_BYTES];
} BrnEvent;

/* The zero value is empty. It must not move. */
typedef struct BrnPanel {
    /* The back end's to set, before a frame. */
    BrnArea free_area;   /* Of the canvas, between the docked regions. Without a width and a height: all of it. */
    bool takes_pointer;  /* The sketch's mouse is on a panel, or is dragging one of its controls. */
    bool takes_keyboard; /* The sketch's keys are going to a field. */

    uint32_t revision; /* Changes when the widgets do. */
    uint32_t widget_count, event_count, text_bytes;
    uint64_t digest;
    BrnWidget widgets[BRN_MOST_WIDGETS]; /* Those of a region are in order, but need not be together. */
    BrnEvent events[BRN_MOST_EVENTS];
    char texts[BRN_PANEL_TEXT_BYTES];
} BrnPanel;

/* Forgets the widgets and the events. */
void brn_panel_begin(BrnPanel *panel);
/* Copies the texts, which may be NULL, and cuts any that is very long. A panel that is full leaves the widget out. */
void brn_panel_add(BrnPanel *panel, BrnWidget widget);
void brn_panel_end(BrnPanel *panel);

/* For the owner's next frame. It replaces the last event if both are the same SLIDE, EDIT or SCROLL. */
void brn_panel_send(BrnPanel *panel, const BrnEvent *event);
const BrnWidget *brn_panel_find(const BrnPanel *panel, uint32_t id); /* Or NULL. */

typedef enum BrnRepaint { BRN_REPAINT_NOTHING, BRN_REPAINT_PANELS, BRN_REPAINT_CANVAS } BrnRepaint;

/* One that shows the panels on the sketch's own canvas. Its owner calls these in order, with memory that starts as
 * zero.
 */
typedef struct BrnPanelBackEnd {
    size_t state_bytes;
    /* Before the events are read: turns the sketch's input into them. */
    void (*take_input)(void *state, const BrnSketch *s, BrnPanel *panel);
    /* After brn_panel_end: places the widgets. The canvas is to be redrawn if something that floated over it is gone.
     */
    BrnRepaint (*lay_out)(void *state, BrnSketch *s, BrnPanel *panel);
    /* Over a canvas that is fresh, or else over what it painted last. */
    void (*paint)(void *state, BrnSketch *s, const BrnPanel *panel, bool fresh);
} BrnPanelBackEnd;

extern const BrnPanelBackEnd brn_panel_painter; /* In painter/, which nothing else needs. */

#endif
