/* Where each region and widget goes. */
#include "studio/panel/painter/painter.h"

#include <string.h>

enum { CARD_PADDING = 6, NOTICE_PADDING = 24, NOTICE_WIDTH = 400, LEGEND_WIDTH = 168, SLIDER_WIDTH = 260 };
enum { LEAST_TITLE = 110, LEAST_SLIDER = 150 };

typedef struct Layout {
    BrnPainter *painter;
    BrnSketch *s;
    BrnPanel *panel;
    int members[BRN_MOST_WIDGETS];
    uint16_t count; /* Of the region in hand. */
} Layout;

void brn_painter_use_type(BrnSketch *s, BrnType type) {
    static const float sizes[] = {
        [BRN_TYPE_BODY] = 12, [BRN_TYPE_SMALL] = 11, [BRN_TYPE_STRONG] = 12.5F, [BRN_TYPE_HEADING] = 11};
    brn_font(s, type >= BRN_TYPE_STRONG ? "sans-serif:bold" : NULL);
    brn_text_size(s, sizes[type]);
    brn_text_leading(s, 1.5F);
}

BrnType brn_painter_type_of(const BrnWidget *widget) {
    return widget->kind == BRN_WIDGET_TITLE                                    ? BRN_TYPE_STRONG
           : widget->kind == BRN_WIDGET_HEADING                                ? BRN_TYPE_HEADING
           : widget->region == BRN_REGION_BOTTOM || widget->flags & BRN_JOINED ? BRN_TYPE_SMALL
                                                                               : BRN_TYPE_BODY;
}

float brn_painter_text_width(BrnSketch *s, const char *text) {
    return *text ? ceilf(brn_text_layout(s, text, 0, 0).width) : 0;
}

BrnArea brn_slider_track(const BrnWidget *slider, BrnArea box) {
    return brn_region_is_column(slider->region) ? (BrnArea){box.x + 6, box.y + 33, box.width - 12, 4}
                                                : (BrnArea){box.x + 14, box.y + box.height / 2 - 2, box.width - 104, 4};
}

BrnArea brn_list_thumb(const BrnWidget *list, BrnArea box) {
    uint32_t room = brn_list_room(box);
    if (list->count <= room || !room)
        return (BrnArea){0};
    float height = fmaxf(box.height * (float)room / (float)list->count, BRN_ROW_HEIGHT);
    float share = fminf((float)list->first / (float)(list->count - room), 1);
    return (BrnArea){box.x + box.width - BRN_SCROLL_BAR_WIDTH, box.y + share * (box.height - height),
                     BRN_SCROLL_BAR_WIDTH, height};
}

BrnArea brn_row_arrow(const BrnWidget *row, BrnArea box) {
    return (BrnArea){box.x + fminf((float)row->depth * BRN_ROW_INDENT, box.width / 2), box.y, 18, box.height};
}

BrnArea brn_end_icon(BrnArea box) { return (BrnArea){box.x + box.width - 26, box.y, 26, box.height}; }

static const BrnWidget *member(const Layout *layout, int i) { return &layout->panel->widgets[layout->members[i]]; }
static BrnArea *box_of(const Layout *layout, int i) { return &layout->painter->boxes[layout->members[i]]; }

static bool gather(Layout *layout, BrnRegion region) {
    layout->count = 0;
    for (uint32_t i = 0; i < layout->panel->widget_count; i++)
        if (layout->panel->widgets[i].region == region)
            layout->members[layout->count++] = (int)i;
    return layout->count;
}

static float natural_width(BrnSketch *s, const BrnWidget *widget) {
    brn_painter_use_type(s, brn_painter_type_of(widget));
    float text = brn_painter_text_width(s, widget->text), icon = widget->icon ? BRN_ICON_SIZE + 4 : 0;
    switch (widget->kind) {
    case BRN_WIDGET_BUTTON:
        return fmaxf(text > 0 ? icon + text + 22 : 0, BRN_CONTROL_HEIGHT + 2);
    case BRN_WIDGET_SLIDER:
        return SLIDER_WIDTH;
    case BRN_WIDGET_SEPARATOR:
        return 13;
    case BRN_WIDGET_SPACE:
        return 0;
    default:
        return icon + text + (*widget->detail ? 6 + brn_painter_text_width(s, widget->detail) : 0) + 16;
    }
}

static float least_width(const BrnWidget *widget, float natural) {
    return widget->kind == BRN_WIDGET_SLIDER ? LEAST_SLIDER
           : widget->kind == BRN_WIDGET_TITLE || (widget->kind == BRN_WIDGET_LABEL && !(widget->flags & BRN_OPTIONAL))
               ? fminf(natural, LEAST_TITLE)
               : natural;
}

/* Gives each its width, and returns their sum. In too narrow a row some are left out, and then texts are cut. */
static float fit_row(const Layout *layout, float room) {
    float total = 0, slack = 0;
    for (int i = 0; i < layout->count; i++) {
        float width = box_of(layout, i)->width = natural_width(layout->s, member(layout, i));
        total += width;
        slack += member(layout, i)->kind == BRN_WIDGET_LABEL ? 0 : width - least_width(member(layout, i), width);
    }
    for (int i = layout->count - 1; i >= 0 && total - slack > room; i--)
        if (member(layout, i)->flags & BRN_OPTIONAL) {
            total -= box_of(layout, i)->width;
            box_of(layout, i)->width = 0;
        }
    for (int i = 0; i < layout->count && total > room; i++) {
        BrnArea *box = box_of(layout, i);
        float given = fmaxf(fminf(ceilf(total - room), box->width - least_width(member(layout, i), box->width)), 0);
        box->width -= given;
        total -= given;
    }
    return total;
}

/* Of two spaces, the first centres what lies between them. */
static void place_row(const Layout *layout, BrnArea area, float total) {
    float spare = fmaxf(area.width - total, 0), x = area.x, height = fminf(area.height, BRN_CONTROL_HEIGHT);
    for (int i = 0; i < layout->count; i++) {
        BrnArea *box = box_of(layout, i);
        if (member(layout, i)->kind == BRN_WIDGET_SPACE) {
            float middle = 0;
            int next = i + 1;
            for (; next < layout->count && member(layout, next)->kind != BRN_WIDGET_SPACE; next++)
                middle += box_of(layout, next)->width;
            float gap =
                next == layout->count ? spare : brn_clamp(rintf(area.x + (area.width - middle) / 2 - x), 0, spare);
            x += gap;
            spare -= gap;
        }
        *box = (BrnArea){x, area.y + rintf((area.height - height) / 2), box->width, height};
        x += box->width;
    }
}

static float height_in_column(BrnSketch *s, const BrnWidget *widget, float width) {
    switch (widget->kind) {
    case BRN_WIDGET_TITLE:
        return widget->region == BRN_REGION_NOTICE && widget->icon ? 76 : BRN_CONTROL_HEIGHT;
    case BRN_WIDGET_LABEL: {
        brn_painter_use_type(s, BRN_TYPE_BODY);
        brn_text_wrap(s, fmaxf(width - (widget->icon ? BRN_ICON_SIZE + 4.0F : 0.0F), 1));
        int lines = brn_text_layout(s, widget->text, 0, 0).line_count;
        brn_text_wrap(s, 0);
        return 18 * (float)lines + 6;
    }
    case BRN_WIDGET_SLIDER:
        return 46;
    case BRN_WIDGET_SEPARATOR:
        return 17;
    case BRN_WIDGET_BUTTON:
    case BRN_WIDGET_FIELD:
        return BRN_CONTROL_HEIGHT;
    case BRN_WIDGET_SWATCH:
        return 20;
    default:
        return widget->region == BRN_REGION_NOTICE ? 20 : BRN_ROW_HEIGHT;
    }
}

/* Places the buttons of a choice across a line, and returns the last. */
static int place_choice(const Layout *layout, int first, BrnArea line) {
    int end = first;
    float total = 0;
    for (; end < layout->count && member(layout, end)->flags & BRN_JOINED; end++)
        total += box_of(layout, end)->width = natural_width(layout->s, member(layout, end));
    float extra = (line.width - total) / (float)(end - first), x = line.x;
    for (int i = first; i < end; i++) {
        float next = x + box_of(layout, i)->width + extra;
        *box_of(layout, i) = (BrnArea){rintf(x), line.y, rintf(next) - rintf(x), line.height};
        x = next;
    }
    return end - 1;
}

/* Places a list and its rows, and returns the last of them. */
static int place_list(const Layout *layout, int list, BrnArea box) {
    *box_of(layout, list) = box;
    int i = list + 1;
    for (uint32_t row = 0; i < layout->count && member(layout, i)->flags & BRN_IN_LIST; i++, row++) {
        float inset = member(layout, i)->kind == BRN_WIDGET_ROW ? 6 : BRN_GUTTER;
        if (row < brn_list_room(box))
            *box_of(layout, i) = (BrnArea){box.x + inset, box.y + (float)row * BRN_ROW_HEIGHT,
                                           box.width - inset - fmaxf(inset, BRN_SCROLL_BAR_WIDTH), BRN_ROW_HEIGHT};
    }
    return i - 1;
}

/* A button on a line of its own, with the line's gap above it. */
static BrnArea centered(BrnArea line, float width) {
    width = fminf(width, line.width);
    return (BrnArea){rintf(line.x + (line.width - width) / 2), line.y + 8, width, line.height};
}

/* Returns the height that it took. What does not fit is left out. */
static float place_column(const Layout *layout, BrnArea area, float padding) {
    float y = area.y + padding, bottom = area.y + area.height;
    for (int i = 0; i < layout->count; i++) {
        const BrnWidget *widget = member(layout, i);
        BrnArea line = {area.x + padding, y, area.width - 2 * padding, 0};
        line.height = widget->kind == BRN_WIDGET_LIST ? bottom - y : height_in_column(layout->s, widget, line.width);
        if (y + line.height > bottom || line.height <= 0)
            break;
        y += line.height + (widget->kind == BRN_WIDGET_BUTTON || widget->kind == BRN_WIDGET_FIELD ? 8.0F : 0.0F);
        if (widget->kind == BRN_WIDGET_LIST)
            i = place_list(layout, i, (BrnArea){area.x, line.y, area.width, line.height});
        else if (widget->flags & BRN_JOINED)
            i = place_choice(layout, i, line);
        else if (widget->kind == BRN_WIDGET_BUTTON)
            *box_of(layout, i) = centered(line, natural_width(layout->s, widget) + 2 * BRN_GUTTER);
        else
            *box_of(layout, i) = line;
    }
    return fminf(y + padding - area.y, area.height);
}

static BrnArea dock(Layout *layout) {
    BrnArea *regions = layout->painter->regions, left = {0, 0, layout->s->width, layout->s->height};
    for (BrnRegion region = BRN_REGION_TOP; region <= BRN_REGION_RIGHT; region++) {
        if (!gather(layout, region))
            continue;
        BrnArea *area = &regions[region];
        *area = left;
        if (brn_region_is_column(region)) {
            left.width -= area->width =
                fminf(BRN_COLUMN_WIDTH + layout->painter->widened[region - BRN_REGION_LEFT], left.width);
            *(region == BRN_REGION_LEFT ? &left.x : &area->x) += region == BRN_REGION_LEFT ? area->width : left.width;
            place_column(layout, *area, BRN_GUTTER);
        } else {
            left.height -= area->height =
                fminf(region == BRN_REGION_TOP ? BRN_TOP_HEIGHT : BRN_BOTTOM_HEIGHT, left.height);
            *(region == BRN_REGION_TOP ? &left.y : &area->y) += region == BRN_REGION_TOP ? area->height : left.height;
            BrnArea inner = {area->x + CARD_PADDING, area->y, area->width - 2 * CARD_PADDING, area->height};
            place_row(layout, inner, fit_row(layout, inner.width));
        }
    }
    return (BrnArea){left.x, left.y, fmaxf(left.width, 1), fmaxf(left.height, 1)};
}

static void float_cards(Layout *layout, BrnArea free_area) {
    BrnArea *regions = layout->painter->regions;
    BrnArea room = {free_area.x + BRN_GUTTER, free_area.y + BRN_GUTTER, fmaxf(free_area.width - 2 * BRN_GUTTER, 64),
                    fmaxf(free_area.height - 2 * BRN_GUTTER, 64)};
    if (gather(layout, BRN_REGION_TOOL)) {
        float total = fit_row(layout, room.width - 2 * CARD_PADDING), height = BRN_CONTROL_HEIGHT + 2 * CARD_PADDING;
        BrnArea row = {rintf(room.x + (room.width - total) / 2), room.y + room.height - height, total, height};
        regions[BRN_REGION_TOOL] = (BrnArea){row.x - CARD_PADDING, row.y, total + 2 * CARD_PADDING, height};
        place_row(layout, row, total);
    }
    if (gather(layout, BRN_REGION_LEGEND)) {
        BrnArea *card = &regions[BRN_REGION_LEGEND];
        *card = (BrnArea){room.x, room.y, LEGEND_WIDTH, room.height};
        card->height = place_column(layout, *card, 10);
    }
    if (gather(layout, BRN_REGION_NOTICE)) {
        BrnArea *card = &regions[BRN_REGION_NOTICE];
        *card = (BrnArea){0, 0, fminf(room.width, NOTICE_WIDTH), room.height};
        card->height = place_column(layout, *card, NOTICE_PADDING);
        card->x = rintf(room.x + (room.width - card->width) / 2);
        card->y = rintf(room.y + (room.height - card->height) / 2);
        for (int i = 0; i < layout->count; i++)
            box_of(layout, i)->x += card->x, box_of(layout, i)->y += card->y;
    }
}

static void place_tags(Layout *layout, BrnArea free_area) {
    gather(layout, BRN_REGION_CANVAS);
    for (int i = 0; i < layout->count; i++) {
        const BrnWidget *tag = member(layout, i);
        float width = natural_width(layout->s, tag);
        if (brn_area_holds(free_area, tag->x, tag->y))
            *box_of(layout, i) =
                (BrnArea){rintf(tag->x - width / 2), rintf(tag->y - BRN_ROW_HEIGHT / 2.0F), width, BRN_ROW_HEIGHT};
    }
}

BrnRepaint brn_painter_lay_out(void *state, BrnSketch *s, BrnPanel *panel) {
    BrnPainter *painter = state;
    BrnRepaint repaint = painter->stale ? BRN_REPAINT_PANELS : BRN_REPAINT_NOTHING;
    if (painter->revision != panel->revision || painter->width != s->width || painter->height != s->height) {
        BrnArea before[BRN_REGION_COUNT];
        memcpy(before, painter->regions, sizeof before);
        memset(painter->regions, 0, sizeof painter->regions);
        memset(painter->boxes, 0, sizeof painter->boxes);
        Layout layout = {.painter = painter, .s = s, .panel = panel};
        brn_push(s);
        panel->free_area = dock(&layout);
        float_cards(&layout, panel->free_area);
        place_tags(&layout, panel->free_area);
        brn_pop(s);
        if (painter->hovered != BRN_NO_WIDGET)
            painter->hovered = brn_painter_widget_at(painter, panel, s->mouse);
        painter->tip_wanted &= painter->hovered != BRN_NO_WIDGET;
        repaint = BRN_REPAINT_PANELS;
        for (int region = 0; region < BRN_REGION_COUNT; region++)
            if (!brn_areas_equal(before[region], painter->regions[region]))
                repaint = BRN_REPAINT_CANVAS;
        painter->revision = panel->revision, painter->width = s->width, painter->height = s->height;
    }
    for (uint32_t i = 0; i < panel->widget_count; i++)
        if (panel->widgets[i].flags & BRN_FOCUS)
            painter->focused = panel->widgets[i].id;
    /* A tooltip may reach over the canvas. */
    return painter->tip.width > 0 && repaint ? BRN_REPAINT_CANVAS : repaint;
}
