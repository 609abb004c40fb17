/* The sketch's mouse and keys, as events of the widgets that were last laid out. */
#include "studio/panel/painter/painter.h"

#include <string.h>

static const float TIP_SECONDS = 0.5F, DOUBLE_CLICK_SECONDS = 0.4F, REPEAT_DELAY = 0.4F, REPEAT_SECONDS = 0.04F;
enum { ROWS_PER_NOTCH = 3 };

static bool holds(BrnArea area, BrnPointer at) { return brn_area_holds(area, at.x, at.y); }

static BrnRegion region_at(const BrnPainter *painter, BrnPointer at) {
    for (int region = BRN_REGION_NOTICE; region >= 0; region--)
        if (holds(painter->regions[region], at))
            return (BrnRegion)region;
    return BRN_REGION_CANVAS;
}

/* A row comes before its list. */
int brn_painter_widget_at(const BrnPainter *painter, const BrnPanel *panel, BrnPointer at) {
    BrnRegion region = region_at(painter, at);
    for (int i = (int)panel->widget_count - 1; i >= 0 && region != BRN_REGION_CANVAS; i--)
        if (panel->widgets[i].region == region && holds(painter->boxes[i], at))
            return i;
    return BRN_NO_WIDGET;
}

static void scroll_to(BrnPanel *panel, const BrnWidget *list, BrnArea box, double first) {
    uint32_t room = brn_list_room(box), last = list->count > room ? list->count - room : 0;
    brn_panel_send(panel, &(BrnEvent){list->id, BRN_EVENT_SCROLL, (uint32_t)fmax(fmin(first, last), 0), .count = room});
}

static void scroll_lists(BrnPainter *painter, const BrnSketch *s, BrnPanel *panel) {
    for (uint32_t i = 0; i < panel->widget_count; i++) {
        const BrnWidget *list = &panel->widgets[i];
        BrnArea box = painter->boxes[i];
        if (list->kind != BRN_WIDGET_LIST)
            continue;
        uint32_t rows = 0, room = brn_list_room(box), left = list->count - list->first;
        while (i + 1 + rows < panel->widget_count && list[1 + rows].flags & BRN_IN_LIST)
            rows++;
        float turned = 0;
        if (holds(box, s->mouse))
            painter->notches = modff(painter->notches - ROWS_PER_NOTCH * s->scroll_y, &turned);
        if (turned != 0 || rows != (room < left ? room : left))
            scroll_to(panel, list, box, (double)list->first + turned);
    }
}

static BrnEventKind row_event(BrnPainter *painter, const BrnSketch *s, const BrnWidget *row, BrnArea box) {
    if (row->flags & (BRN_FOLDED | BRN_UNFOLDED) && holds(brn_row_arrow(row, box), s->pressed_at))
        return BRN_EVENT_FOLD;
    if (row->action && holds(brn_end_icon(box), s->pressed_at))
        return BRN_EVENT_ACT;
    bool again = painter->clicked == row->id && s->time - painter->clicked_at < DOUBLE_CLICK_SECONDS + s->dt;
    painter->clicked = again ? 0 : row->id;
    painter->clicked_at = s->time;
    return again ? BRN_EVENT_OPEN : BRN_EVENT_PRESS;
}

static void press(BrnPainter *painter, const BrnSketch *s, BrnPanel *panel, int index) {
    const BrnWidget *widget = &panel->widgets[index];
    BrnArea box = painter->boxes[index];
    if (widget->flags & BRN_DISABLED || !widget->id)
        return;
    if (widget->kind == BRN_WIDGET_ROW) {
        brn_panel_send(panel, &(BrnEvent){.id = widget->id, .kind = row_event(painter, s, widget, box)});
    } else if (widget->kind == BRN_WIDGET_FIELD) {
        painter->focused = widget->id;
        if (*widget->text && holds(brn_end_icon(box), s->pressed_at))
            brn_panel_send(panel, &(BrnEvent){.id = widget->id, .kind = BRN_EVENT_EDIT});
    } else if (widget->kind == BRN_WIDGET_LIST) {
        BrnArea thumb = brn_list_thumb(widget, box);
        painter->dragged = thumb.height > 0 && s->pressed_at.x >= thumb.x ? widget->id : 0;
        painter->grip = holds(thumb, s->pressed_at) ? s->pressed_at.y - thumb.y : thumb.height / 2;
    } else if (widget->kind == BRN_WIDGET_SLIDER) {
        BrnArea track = brn_slider_track(widget, box);
        painter->dragged =
            holds((BrnArea){track.x - 12, track.y - 12, track.width + 24, 28}, s->pressed_at) ? widget->id : 0;
    } else {
        painter->dragged = widget->id;
    }
}

static void drag(BrnPainter *painter, const BrnSketch *s, BrnPanel *panel) {
    const BrnWidget *widget = brn_panel_find(panel, painter->dragged);
    bool held = brn_down(s, BRN_MOUSE_LEFT);
    painter->dragged = held ? painter->dragged : 0;
    if (!widget)
        return;
    BrnArea box = painter->boxes[widget - panel->widgets];
    BrnPointer at = held ? s->mouse : s->released_at;
    if (widget->kind == BRN_WIDGET_SLIDER) {
        BrnArea track = brn_slider_track(widget, box);
        brn_panel_send(panel, &(BrnEvent){widget->id, BRN_EVENT_SLIDE, .value = (at.x - track.x) / track.width});
    } else if (widget->kind == BRN_WIDGET_LIST) {
        double share = (at.y - painter->grip - box.y) / (box.height - brn_list_thumb(widget, box).height);
        scroll_to(panel, widget, box, rint(share * ((double)widget->count - brn_list_room(box))));
    } else if (widget->kind == BRN_WIDGET_BUTTON && !held && holds(box, at)) {
        brn_panel_send(panel, &(BrnEvent){.id = widget->id, .kind = BRN_EVENT_PRESS});
    }
}

static void edit(BrnPainter *painter, const BrnSketch *s, BrnPanel *panel, const BrnWidget *field) {
    BrnEvent event = {.id = field->id, .kind = BRN_EVENT_EDIT};
    brn_copy_text(event.text, sizeof event.text, field->text);
    size_t length = strlen(event.text);
    bool pressed = brn_pressed(s, BRN_KEY_BACKSPACE);
    if (pressed || (brn_down(s, BRN_KEY_BACKSPACE) && s->time > painter->erase_at)) {
        brn_copy_text(event.text, length && !brn_down(s, BRN_KEY_CONTROL) ? length : 1, field->text);
        length = strlen(event.text);
        painter->erase_at = s->time + (pressed ? REPEAT_DELAY : REPEAT_SECONDS);
    }
    brn_copy_text(event.text + length, sizeof event.text - length, s->typed);
    if (brn_pressed(s, BRN_KEY_ESCAPE))
        event.text[0] = '\0';
    if (strcmp(event.text, field->text) != 0)
        brn_panel_send(panel, &event);
    if (brn_pressed(s, BRN_KEY_ENTER))
        brn_panel_send(panel, &(BrnEvent){.id = field->id, .kind = BRN_EVENT_OPEN});
    if (brn_pressed(s, BRN_KEY_ENTER) || brn_pressed(s, BRN_KEY_ESCAPE))
        painter->focused = 0;
}

/* A column's inner edge sets its width. True while it is held. */
static bool size_columns(BrnPainter *painter, const BrnSketch *s) {
    bool pressed = brn_pressed(s, BRN_MOUSE_LEFT),
         held = brn_down(s, BRN_MOUSE_LEFT) || brn_released(s, BRN_MOUSE_LEFT);
    BrnRegion before = painter->sized;
    if (pressed || !held) {
        BrnArea left = painter->regions[BRN_REGION_LEFT], right = painter->regions[BRN_REGION_RIGHT];
        BrnPointer at = pressed ? s->pressed_at : s->mouse;
        painter->sized = holds((BrnArea){left.width - 2, left.y, 6, left.height}, at)  ? BRN_REGION_LEFT
                         : holds((BrnArea){right.x - 3, right.y, 7, right.height}, at) ? BRN_REGION_RIGHT
                                                                                       : BRN_REGION_TOP;
    }
    painter->stale |= painter->sized != before;
    if (!held || painter->sized == BRN_REGION_TOP)
        return false;
    float x = brn_down(s, BRN_MOUSE_LEFT) ? s->mouse.x : s->released_at.x;
    float width = fminf(painter->sized == BRN_REGION_LEFT ? x : s->width - x, 0.4F * s->width);
    painter->widened[painter->sized - BRN_REGION_LEFT] = rintf(fmaxf(width - BRN_COLUMN_WIDTH, 0));
    painter->width = 0; /* So that it is laid out again. */
    return true;
}

static void hover(BrnPainter *painter, const BrnSketch *s, const BrnPanel *panel, bool pressed, bool held) {
    int hovered = held && !painter->holds_pointer ? BRN_NO_WIDGET : brn_painter_widget_at(painter, panel, s->mouse);
    bool on_action = hovered != BRN_NO_WIDGET && holds(brn_end_icon(painter->boxes[hovered]), s->mouse);
    if (hovered != painter->hovered || s->scroll_y != 0)
        painter->hovered_since = s->time;
    if (pressed)
        painter->hovered_since = INFINITY; /* No tooltip for what has just been used. */
    bool tip_wanted = hovered != BRN_NO_WIDGET && !held && s->time - painter->hovered_since > TIP_SECONDS &&
                      (*panel->widgets[hovered].tip || painter->cut_short[hovered]);
    painter->stale |= hovered != painter->hovered || tip_wanted != painter->tip_wanted ||
                      (hovered != BRN_NO_WIDGET && on_action != painter->on_action && panel->widgets[hovered].action);
    painter->hovered = hovered, painter->on_action = on_action, painter->tip_wanted = tip_wanted;
}

void brn_painter_take_input(void *state, const BrnSketch *s, BrnPanel *panel) {
    BrnPainter *painter = state;
    uint32_t focused = painter->focused, dragged = painter->dragged;
    bool pressed = false, held = false;
    for (int button = BRN_MOUSE_LEFT; button <= BRN_MOUSE_RIGHT; button++)
        pressed |= brn_pressed(s, button), held |= brn_down(s, button);
    if (size_columns(painter, s)) {
        painter->holds_pointer = true;
    } else if (pressed) {
        int index = brn_painter_widget_at(painter, panel, s->pressed_at);
        painter->holds_pointer = region_at(painter, s->pressed_at) != BRN_REGION_CANVAS;
        painter->focused = 0;
        if (index != BRN_NO_WIDGET && brn_pressed(s, BRN_MOUSE_LEFT))
            press(painter, s, panel, index);
    }
    panel->takes_pointer = pressed || held ? painter->holds_pointer : region_at(painter, s->mouse) != BRN_REGION_CANVAS;
    drag(painter, s, panel);
    scroll_lists(painter, s, panel);
    const BrnWidget *field = brn_panel_find(panel, painter->focused);
    panel->takes_keyboard = field;
    if (field)
        edit(painter, s, panel, field);
    else
        painter->focused = 0;
    hover(painter, s, panel, pressed, held);
    painter->stale |= focused != painter->focused || dragged != painter->dragged;
}
