/* The back end that paints panels with the 2D API. What is docked or on a card is opaque, so that it can be painted
 * again without the canvas under it. */
#ifndef BRN_STUDIO_PANEL_PAINTER_PAINTER_H
#define BRN_STUDIO_PANEL_PAINTER_PAINTER_H

#include "studio/panel/panel.h"

#include <burin/sketch.h>

enum { BRN_NO_WIDGET = -1, BRN_GUTTER = 12, BRN_SCROLL_BAR_WIDTH = 10 };

typedef struct BrnPainter {
    /* The layout. A widget that is not shown has no width. */
    BrnArea regions[BRN_REGION_COUNT], boxes[BRN_MOST_WIDGETS];
    bool cut_short[BRN_MOST_WIDGETS]; /* Its text did not fit, so it has that for a tooltip. */
    uint32_t revision;
    float width, height;

    float widened[2]; /* How much wider the left and the right column have been dragged. */
    BrnRegion sized;  /* The column whose edge is under the pointer or held. Otherwise BRN_REGION_TOP. */

    int hovered;
    bool on_action; /* On the icon at the end of that row. */
    float hovered_since;
    uint32_t dragged, focused; /* Ids. */
    float grip;                /* Where a scroll bar's thumb is held. */
    float notches;             /* What is left of the wheel's turning, short of a row. */
    uint32_t clicked;
    float clicked_at, erase_at;
    bool holds_pointer, tip_wanted, stale;
    BrnArea tip; /* As it was painted. */
} BrnPainter;

typedef enum BrnType { BRN_TYPE_BODY, BRN_TYPE_SMALL, BRN_TYPE_STRONG, BRN_TYPE_HEADING } BrnType;

void brn_painter_use_type(BrnSketch *s, BrnType type);
BrnType brn_painter_type_of(const BrnWidget *widget);
float brn_painter_text_width(BrnSketch *s, const char *text);

int brn_painter_widget_at(const BrnPainter *painter, const BrnPanel *panel, BrnPointer at);

void brn_painter_take_input(void *state, const BrnSketch *s, BrnPanel *panel);
BrnRepaint brn_painter_lay_out(void *state, BrnSketch *s, BrnPanel *panel);
void brn_painter_paint(void *state, BrnSketch *s, const BrnPanel *panel, bool fresh);

/* The parts of widgets that both take input and are painted. */
BrnArea brn_slider_track(const BrnWidget *slider, BrnArea box);
BrnArea brn_list_thumb(const BrnWidget *list, BrnArea box); /* Without a height if every row fits. */
BrnArea brn_row_arrow(const BrnWidget *row, BrnArea box);
BrnArea brn_end_icon(BrnArea box); /* A row's action, or what empties a field. */
static inline uint32_t brn_list_room(BrnArea box) { return (uint32_t)(box.height / BRN_ROW_HEIGHT); }
static inline bool brn_region_is_column(BrnRegion region) {
    return region != BRN_REGION_TOP && region != BRN_REGION_BOTTOM && region != BRN_REGION_TOOL;
}

#endif
