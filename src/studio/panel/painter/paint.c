/* How each region and widget looks. */
#include "studio/panel/painter/painter.h"

#include <stdio.h>
#include <string.h>

enum { CORNER = 6, CARD_CORNER = 9, WIDEST_TIP = 340, ELLIPSIS_WIDTH = 12 };

typedef struct Brush {
    BrnPainter *painter;
    BrnSketch *s;
    const BrnWidget *widget;
    BrnArea box;
    int index;
    bool hovered;
} Brush;

static BrnArea inset(BrnArea area, float by) {
    return (BrnArea){area.x + by, area.y + by, fmaxf(area.width - 2 * by, 0), fmaxf(area.height - 2 * by, 0)};
}

static BrnArea from_x(BrnArea area, float x) { return (BrnArea){x, area.y, area.x + area.width - x, area.height}; }
static BrnVec2 middle_of(BrnArea area) { return (BrnVec2){area.x + area.width / 2, area.y + area.height / 2}; }

static void fill_area(BrnSketch *s, BrnArea area, float corner, BrnShade shade) {
    brn_fill(s, brn_shade(shade));
    brn_rounded_rect(s, area.x, area.y, area.width, area.height, corner);
}

static void fill_outlined(BrnSketch *s, BrnArea area, float corner, BrnShade inside, BrnShade outline) {
    fill_area(s, area, corner, outline);
    fill_area(s, inset(area, 1), corner - 1, inside);
}

/* The bytes at the start or the end of the text that are laid out within that width. */
static int bytes_within(BrnTextLayout layout, int length, float width, bool at_end) {
    bool backward = layout.glyph_count && layout.glyphs[0].byte > layout.glyphs[layout.glyph_count - 1].byte;
    int bytes = 0;
    for (int i = 0; i < layout.glyph_count; i++) {
        BrnGlyph glyph = layout.glyphs[backward != at_end ? layout.glyph_count - 1 - i : i];
        bytes = at_end ? bytes : glyph.byte;
        width -= glyph.advance;
        if (width < 0)
            break;
        bytes = at_end ? length - glyph.byte : bytes;
    }
    return bytes;
}

/* On one line, and returns its width. A name that is too long loses its middle, since many differ only at the end. */
static float write_line(const Brush *brush, const char *text, BrnArea area, BrnAlignX align, BrnShade shade) {
    BrnSketch *s = brush->s;
    if (!*text)
        return 0;
    char cut[BRN_LONGEST_TEXT + sizeof "…"];
    BrnTextLayout layout = brn_text_layout(s, text, 0, 0);
    if (layout.width > area.width + 0.5F) {
        float room = area.width - ELLIPSIS_WIDTH, end = brush->widget->kind == BRN_WIDGET_LABEL ? 0 : 0.36F * room;
        int length = (int)strlen(text), head = bytes_within(layout, length, room - end, false);
        brush->painter->cut_short[brush->index] = true;
        if (!head)
            return 0;
        (void)snprintf(cut, sizeof cut, "%.*s…%s", head, text, text + length - bytes_within(layout, length, end, true));
        text = cut;
        layout = brn_text_layout(s, text, 0, 0);
    }
    brn_fill(s, brn_shade(shade));
    brn_text(s, text, rintf(area.x + (area.width - layout.width) * (float)align / 2),
             rintf(area.y + area.height / 2 + 4));
    return ceilf(layout.width);
}

static BrnShade ink_of(const BrnWidget *widget, BrnShade usual) {
    return widget->flags & BRN_DISABLED  ? BRN_SHADE_FAINT
           : widget->flags & BRN_WARNING ? BRN_SHADE_WARNING
           : widget->flags & BRN_DIM     ? widget->kind == BRN_WIDGET_ROW ? BRN_SHADE_FAINT : BRN_SHADE_MUTED
                                         : usual;
}

/* Returns what is left of the area after it. */
static BrnArea lead_with_icon(const Brush *brush, BrnArea area, float scale, BrnShade shade) {
    if (!brush->widget->icon)
        return area;
    float size = rintf(scale * BRN_ICON_SIZE);
    brn_paint_icon(brush->s, brush->widget->icon, (BrnVec2){area.x + size / 2, area.y + area.height / 2}, scale,
                   brn_shade(shade));
    return from_x(area, area.x + size + 4);
}

static BrnArea text_area(const Brush *brush) {
    BrnArea box = brush->box;
    bool padded = !brn_region_is_column(brush->widget->region) || brush->widget->kind == BRN_WIDGET_TAG;
    return padded ? (BrnArea){box.x + 8, box.y, box.width - 16, box.height} : box;
}

static void paint_title(const Brush *brush) {
    const BrnWidget *title = brush->widget;
    BrnArea area = text_area(brush);
    BrnShade icon = ink_of(title, BRN_SHADE_ACCENT);
    if (title->region != BRN_REGION_NOTICE) {
        write_line(brush, title->text, lead_with_icon(brush, area, 1, icon), BRN_LEFT, BRN_SHADE_TEXT);
        return;
    }
    brn_paint_icon(brush->s, title->icon, (BrnVec2){middle_of(area).x, area.y + 18}, 1.8F, brn_shade(icon));
    brn_text_size(brush->s, 14);
    write_line(brush, title->text, (BrnArea){area.x, area.y + area.height - 32, area.width, 26}, BRN_CENTER,
               BRN_SHADE_TEXT);
}

static void paint_heading(const Brush *brush) {
    write_line(brush, brush->widget->text, text_area(brush), BRN_LEFT, BRN_SHADE_TEXT);
}

static void paint_label(const Brush *brush) {
    const BrnWidget *label = brush->widget;
    BrnSketch *s = brush->s;
    BrnArea area = text_area(brush);
    bool wraps = brn_region_is_column(label->region), centred = label->region == BRN_REGION_NOTICE;
    area.height = wraps ? BRN_ROW_HEIGHT : area.height;
    area = lead_with_icon(brush, area, 0.8F, ink_of(label, BRN_SHADE_ACCENT));
    if (!wraps) {
        write_line(brush, label->text, area, BRN_LEFT, ink_of(label, BRN_SHADE_TEXT));
        return;
    }
    brn_push(s);
    brn_fill(s, brn_shade(ink_of(label, BRN_SHADE_TEXT)));
    brn_text_wrap(s, fmaxf(area.width, 1));
    brn_text_align(s, centred ? BRN_CENTER : BRN_LEFT, BRN_BASELINE);
    brn_text(s, label->text, centred ? middle_of(area).x : area.x, area.y + 16);
    brn_pop(s);
}

/* In a column the detail is at the right, and has what the text leaves or else over half. */
static void paint_value(const Brush *brush) {
    const BrnWidget *value = brush->widget;
    BrnArea area = text_area(brush), name = area;
    bool spread = brn_region_is_column(value->region);
    if (spread)
        name.width = fmaxf(area.width - brn_painter_text_width(brush->s, value->detail) - 10, 0.45F * area.width);
    float used = write_line(brush, value->text, name, BRN_LEFT, BRN_SHADE_MUTED);
    write_line(brush, value->detail, from_x(area, area.x + used + (spread ? 10.0F : 6.0F)),
               spread ? BRN_RIGHT : BRN_LEFT, ink_of(value, BRN_SHADE_TEXT));
}

static void paint_button(const Brush *brush) {
    const BrnWidget *button = brush->widget;
    BrnArea box = brush->box;
    bool on = button->flags & BRN_ON, lit = brush->hovered && !(button->flags & BRN_DISABLED);
    BrnArea face = button->flags & BRN_JOINED ? inset(box, 2) : (BrnArea){box.x + 1, box.y, box.width - 2, box.height};
    if (on || lit)
        fill_area(brush->s, face, CORNER - 1,
                  on                                      ? BRN_SHADE_CHOSEN
                  : brush->painter->dragged == button->id ? BRN_SHADE_LINE
                                                          : BRN_SHADE_RAISED);
    BrnShade ink = ink_of(button, on ? BRN_SHADE_ACCENT : lit ? BRN_SHADE_TEXT : BRN_SHADE_MUTED);
    float text = brn_painter_text_width(brush->s, button->text);
    float width = fminf(text + (!button->icon ? 0.0F : text > 0 ? BRN_ICON_SIZE + 4.0F : BRN_ICON_SIZE), box.width);
    BrnArea content = {rintf(box.x + (box.width - width) / 2), box.y, width, box.height};
    write_line(brush, button->text, lead_with_icon(brush, content, 1, ink), BRN_LEFT, ink);
}

static void paint_slider(const Brush *brush) {
    const BrnWidget *slider = brush->widget;
    BrnArea track = brn_slider_track(slider, brush->box), done = track, line = text_area(brush);
    done.width *= slider->value;
    fill_area(brush->s, track, 2, BRN_SHADE_LINE);
    fill_area(brush->s, done, 2, BRN_SHADE_ACCENT);
    brn_fill(brush->s, brn_shade(BRN_SHADE_TEXT));
    brn_circle(brush->s, done.x + done.width, track.y + 2,
               brush->hovered || brush->painter->dragged == slider->id ? 7 : 6);
    if (brn_region_is_column(slider->region)) {
        line.height = BRN_ROW_HEIGHT;
        write_line(brush, slider->text, line, BRN_LEFT, BRN_SHADE_MUTED);
    } else {
        line = from_x(line, track.x + track.width + 10);
    }
    write_line(brush, slider->detail, line, BRN_RIGHT, BRN_SHADE_TEXT);
}

static void paint_field(const Brush *brush) {
    const BrnWidget *field = brush->widget;
    BrnSketch *s = brush->s;
    bool focused = brush->painter->focused == field->id;
    fill_outlined(s, brush->box, CORNER, BRN_SHADE_WELL, focused ? BRN_SHADE_ACCENT : BRN_SHADE_LINE);
    BrnArea area = lead_with_icon(brush, from_x(brush->box, brush->box.x + 8), 0.8F, BRN_SHADE_MUTED);
    area.width -= brn_end_icon(brush->box).width;
    const char *shown = field->text; /* The end, which is where the typing is. */
    while (*shown && ((*shown & 0xc0) == 0x80 || brn_painter_text_width(s, shown) > area.width))
        shown++;
    float used = write_line(brush, shown, area, BRN_LEFT, BRN_SHADE_TEXT);
    if (*field->text)
        brn_paint_icon(s, BRN_ICON_CLOSE, middle_of(brn_end_icon(brush->box)), 0.75F, brn_shade(BRN_SHADE_MUTED));
    else
        write_line(brush, field->detail, from_x(area, area.x + 2), BRN_LEFT, BRN_SHADE_FAINT);
    if (focused)
        fill_area(s, (BrnArea){area.x + used, area.y + 8, 1, area.height - 16}, 0, BRN_SHADE_TEXT);
}

static void paint_list(const Brush *brush) {
    BrnArea thumb = brn_list_thumb(brush->widget, brush->box);
    bool lit = brush->hovered || brush->painter->dragged == brush->widget->id;
    if (thumb.height > 0)
        fill_area(brush->s, inset(thumb, 3), 2, lit ? BRN_SHADE_MUTED : BRN_SHADE_FAINT);
}

static void paint_row(const Brush *brush) {
    const BrnWidget *row = brush->widget;
    BrnSketch *s = brush->s;
    bool on = row->flags & BRN_ON;
    if (on || brush->hovered)
        fill_area(s, brush->box, CORNER - 1, on ? BRN_SHADE_CHOSEN : BRN_SHADE_RAISED);
    BrnArea arrow = brn_row_arrow(row, brush->box);
    if (row->flags & (BRN_FOLDED | BRN_UNFOLDED))
        brn_paint_icon(s, row->flags & BRN_FOLDED ? BRN_ICON_FOLDED : BRN_ICON_UNFOLDED, middle_of(arrow), 0.8F,
                       brn_shade(BRN_SHADE_MUTED));
    BrnArea area = lead_with_icon(brush, from_x(brush->box, arrow.x + arrow.width), 0.7F,
                                  on ? BRN_SHADE_ACCENT : ink_of(row, BRN_SHADE_MUTED));
    area.width -= 6;
    if (row->action && (brush->hovered || row->flags & BRN_DIM)) {
        BrnArea action = brn_end_icon(brush->box);
        brn_paint_icon(s, row->action, middle_of(action), 0.8F,
                       brn_shade(brush->hovered && brush->painter->on_action ? BRN_SHADE_TEXT : BRN_SHADE_MUTED));
        area.width = action.x - area.x;
    }
    area = from_x(area, area.x + write_line(brush, row->text, area, BRN_LEFT, ink_of(row, BRN_SHADE_TEXT)) + 8);
    brn_painter_use_type(s, BRN_TYPE_SMALL);
    if (brn_painter_text_width(s, row->detail) <= area.width)
        write_line(brush, row->detail, area, BRN_RIGHT, on ? BRN_SHADE_MUTED : BRN_SHADE_FAINT);
}

static void paint_swatch(const Brush *brush) {
    BrnArea area = text_area(brush);
    brn_fill(brush->s, brn_hex(brush->widget->color));
    brn_rounded_rect(brush->s, area.x, area.y + area.height / 2 - 6, 12, 12, 3);
    write_line(brush, brush->widget->text, from_x(area, area.x + 20), BRN_LEFT, BRN_SHADE_MUTED);
}

static void paint_tag(const Brush *brush) {
    fill_outlined(brush->s, brush->box, CORNER, BRN_SHADE_WELL, BRN_SHADE_LINE);
    BrnArea area = text_area(brush);
    float used = write_line(brush, brush->widget->text, area, BRN_LEFT, BRN_SHADE_TEXT);
    write_line(brush, brush->widget->detail, from_x(area, area.x + used + 6), BRN_LEFT, BRN_SHADE_MUTED);
}

static void paint_separator(const Brush *brush) {
    BrnArea box = brush->box;
    fill_area(brush->s,
              brn_region_is_column(brush->widget->region)
                  ? (BrnArea){box.x, box.y + 8, box.width, 1}
                  : (BrnArea){box.x + 6, box.y + 6, 1, fmaxf(box.height - 12, 0)},
              0, BRN_SHADE_LINE);
}

static void paint_widgets(BrnPainter *painter, BrnSketch *s, const BrnPanel *panel, BrnRegion region) {
    static void (*const painters[BRN_WIDGET_KIND_COUNT])(const Brush *) = {
        [BRN_WIDGET_TITLE] = paint_title,   [BRN_WIDGET_HEADING] = paint_heading,
        [BRN_WIDGET_LABEL] = paint_label,   [BRN_WIDGET_VALUE] = paint_value,
        [BRN_WIDGET_BUTTON] = paint_button, [BRN_WIDGET_SLIDER] = paint_slider,
        [BRN_WIDGET_FIELD] = paint_field,   [BRN_WIDGET_LIST] = paint_list,
        [BRN_WIDGET_ROW] = paint_row,       [BRN_WIDGET_SWATCH] = paint_swatch,
        [BRN_WIDGET_TAG] = paint_tag,       [BRN_WIDGET_SEPARATOR] = paint_separator};
    const BrnWidget *widgets = panel->widgets;
    for (int i = 0; i < (int)panel->widget_count; i++) {
        BrnArea box = painter->boxes[i];
        if (widgets[i].region != region || box.width <= 0 || !painters[widgets[i].kind])
            continue;
        if (widgets[i].flags & BRN_JOINED && !(i && widgets[i - 1].flags & BRN_JOINED)) {
            BrnArea well = box;
            for (int next = i + 1; next < (int)panel->widget_count && widgets[next].flags & BRN_JOINED; next++)
                well.width += painter->boxes[next].width;
            fill_area(s, well, CORNER + 1, BRN_SHADE_WELL);
        }
        painter->cut_short[i] = false;
        brn_painter_use_type(s, brn_painter_type_of(&widgets[i]));
        painters[widgets[i].kind](&(Brush){painter, s, &widgets[i], box, i, i == painter->hovered});
    }
}

static void paint_ground(const BrnPainter *painter, BrnSketch *s, BrnRegion region, bool fresh) {
    BrnArea area = painter->regions[region];
    if (region > BRN_REGION_RIGHT) {
        /* Its soft rim is painted once, or else it would harden. */
        if (fresh)
            fill_outlined(s, area, CARD_CORNER, BRN_SHADE_PANEL, BRN_SHADE_LINE);
        else
            fill_area(s, inset(area, 3), CARD_CORNER - 3, BRN_SHADE_PANEL);
        return;
    }
    fill_area(s, area, 0, BRN_SHADE_PANEL);
    const BrnArea edges[] = {[BRN_REGION_TOP] = {area.x, area.y + area.height - 1, area.width, 1},
                             [BRN_REGION_BOTTOM] = {area.x, area.y, area.width, 1},
                             [BRN_REGION_LEFT] = {area.x + area.width - 1, area.y, 1, area.height},
                             [BRN_REGION_RIGHT] = {area.x, area.y, 1, area.height}};
    fill_area(s, edges[region], 0,
              region != BRN_REGION_TOP && region == painter->sized ? BRN_SHADE_ACCENT : BRN_SHADE_LINE);
}

static BrnArea paint_tip(BrnSketch *s, const BrnWidget *widget, BrnArea box) {
    char whole[2 * BRN_LONGEST_TEXT + 2];
    (void)snprintf(whole, sizeof whole, "%s%s%s", widget->text, *widget->detail ? ": " : "", widget->detail);
    const char *text = *widget->tip ? widget->tip : whole;
    brn_painter_use_type(s, BRN_TYPE_BODY);
    float key = *widget->key ? brn_painter_text_width(s, widget->key) + 12 : 0;
    brn_text_wrap(s, brn_clamp(s->width - 28 - key, 1, WIDEST_TIP));
    BrnTextLayout layout = brn_text_layout(s, text, 0, 0);
    BrnArea tip = {.width = ceilf(layout.width) + key + 20, .height = 18 * (float)layout.line_count + 10};
    tip.x = rintf(fmaxf(fminf(middle_of(box).x - tip.width / 2, s->width - tip.width - 4), 4));
    tip.y = box.y + box.height + 10 + tip.height < s->height - BRN_BOTTOM_HEIGHT ? box.y + box.height + 10
                                                                                 : box.y - tip.height - 10;
    fill_outlined(s, tip, CORNER, BRN_SHADE_WELL, BRN_SHADE_LINE);
    brn_fill(s, brn_shade(BRN_SHADE_TEXT));
    brn_text(s, text, tip.x + 10, tip.y + 18);
    brn_fill(s, brn_shade(BRN_SHADE_ACCENT));
    brn_text(s, widget->key, tip.x + tip.width - key + 2, tip.y + 18);
    return tip;
}

void brn_painter_paint(void *state, BrnSketch *s, const BrnPanel *panel, bool fresh) {
    BrnPainter *painter = state;
    brn_push(s);
    brn_no_stroke(s);
    brn_seamless(s, false);
    if (fresh)
        paint_widgets(painter, s, panel, BRN_REGION_CANVAS);
    for (BrnRegion region = 0; region < BRN_REGION_CANVAS; region++)
        if (painter->regions[region].width > 0) {
            paint_ground(painter, s, region, fresh);
            paint_widgets(painter, s, panel, region);
        }
    painter->tip = (BrnArea){0};
    if (painter->tip_wanted && painter->hovered < (int)panel->widget_count)
        painter->tip = paint_tip(s, &panel->widgets[painter->hovered], painter->boxes[painter->hovered]);
    painter->stale = false;
    brn_pop(s);
}

const BrnPanelBackEnd brn_panel_painter = {sizeof(BrnPainter), brn_painter_take_input, brn_painter_lay_out,
                                           brn_painter_paint};
