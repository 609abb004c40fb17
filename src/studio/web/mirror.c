#include "studio/web/mirror.h"

#include "host/web/script.h"

#include <string.h>

BRN_FROM_PAGE(theme_color) void brn_web_theme_color(const char *name, uint32_t color);
BRN_FROM_PAGE(theme_size) void brn_web_theme_size(const char *name, int pixels);
BRN_FROM_PAGE(theme_icon) void brn_web_theme_icon(const char *name, const char *path);
/* Starts a widget, whose fields and flags follow. */
BRN_FROM_PAGE(widget) void brn_web_widget(uint32_t id, const char *region, const char *kind);
BRN_FROM_PAGE(widget_text) void brn_web_widget_text(const char *field, const char *text);
BRN_FROM_PAGE(widget_number) void brn_web_widget_number(const char *field, double number);
BRN_FROM_PAGE(widget_flag) void brn_web_widget_flag(const char *name);
BRN_FROM_PAGE(show_widgets) void brn_web_show_widgets(void);

static const char *const regions[BRN_REGION_COUNT] = {[BRN_REGION_TOP] = "top",       [BRN_REGION_BOTTOM] = "bottom",
                                                      [BRN_REGION_LEFT] = "left",     [BRN_REGION_RIGHT] = "right",
                                                      [BRN_REGION_TOOL] = "tool",     [BRN_REGION_LEGEND] = "legend",
                                                      [BRN_REGION_NOTICE] = "notice", [BRN_REGION_CANVAS] = "tags"};

static const char *const kinds[BRN_WIDGET_KIND_COUNT] = {
    [BRN_WIDGET_TITLE] = "title",   [BRN_WIDGET_HEADING] = "heading", [BRN_WIDGET_LABEL] = "label",
    [BRN_WIDGET_VALUE] = "value",   [BRN_WIDGET_BUTTON] = "button",   [BRN_WIDGET_SLIDER] = "slider",
    [BRN_WIDGET_FIELD] = "field",   [BRN_WIDGET_LIST] = "list",       [BRN_WIDGET_ROW] = "row",
    [BRN_WIDGET_SWATCH] = "swatch", [BRN_WIDGET_TAG] = "tag",         [BRN_WIDGET_SEPARATOR] = "separator",
    [BRN_WIDGET_SPACE] = "space"};

static const struct {
    BrnWidgetFlag flag;
    const char *name;
} flags[] = {{BRN_ON, "on"},           {BRN_DISABLED, "disabled"}, {BRN_DIM, "dim"},
             {BRN_WARNING, "warning"}, {BRN_JOINED, "joined"},     {BRN_IN_LIST, "in-list"},
             {BRN_FOLDED, "folded"},   {BRN_UNFOLDED, "unfolded"}, {BRN_OPTIONAL, "optional"},
             {BRN_FOCUS, "focus"}};

static const char *const events[] = {
    [BRN_EVENT_PRESS] = "press", [BRN_EVENT_OPEN] = "open", [BRN_EVENT_FOLD] = "fold",    [BRN_EVENT_ACT] = "act",
    [BRN_EVENT_SLIDE] = "slide", [BRN_EVENT_EDIT] = "edit", [BRN_EVENT_SCROLL] = "scroll"};

void brn_mirror_theme(void) {
    for (int shade = 0; shade < BRN_SHADE_COUNT; shade++)
        brn_web_theme_color(brn_shades[shade].name, brn_shades[shade].color);
    brn_web_theme_size("top-height", BRN_TOP_HEIGHT);
    brn_web_theme_size("bottom-height", BRN_BOTTOM_HEIGHT);
    brn_web_theme_size("column-width", BRN_COLUMN_WIDTH);
    brn_web_theme_size("control-height", BRN_CONTROL_HEIGHT);
    brn_web_theme_size("row-height", BRN_ROW_HEIGHT);
    brn_web_theme_size("row-indent", BRN_ROW_INDENT);
    brn_web_theme_size("icon-size", BRN_ICON_SIZE);
    brn_web_theme_icon("mark", brn_icons[BRN_ICON_MARK]);
    brn_web_theme_icon("folded", brn_icons[BRN_ICON_FOLDED]);
    brn_web_theme_icon("unfolded", brn_icons[BRN_ICON_UNFOLDED]);
}

static void mirror_widget(const BrnWidget *widget) {
    brn_web_widget(widget->id, regions[widget->region], kinds[widget->kind]);
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        if (widget->flags & flags[i].flag)
            brn_web_widget_flag(flags[i].name);
    brn_web_widget_text("text", widget->text);
    brn_web_widget_text("detail", widget->detail);
    brn_web_widget_text("tip", widget->tip);
    brn_web_widget_text("key", widget->key);
    brn_web_widget_text("icon", brn_icons[widget->icon]);
    brn_web_widget_text("action", brn_icons[widget->action]);
    brn_web_widget_number("depth", widget->depth);
    brn_web_widget_number("first", widget->first);
    brn_web_widget_number("count", widget->count);
    brn_web_widget_number("color", widget->color);
    brn_web_widget_number("value", widget->value);
    brn_web_widget_number("x", widget->x);
    brn_web_widget_number("y", widget->y);
}

void brn_mirror_panel(const BrnPanel *panel) {
    for (uint32_t i = 0; i < panel->widget_count; i++)
        mirror_widget(&panel->widgets[i]);
    brn_web_show_widgets();
}

BrnEvent brn_mirror_event(uint32_t id, const char *kind, double value, uint32_t count, const char *text) {
    BrnEvent event = {.id = id, .first = (uint32_t)value, .count = count, .value = (float)value};
    for (size_t i = 0; i < sizeof events / sizeof *events; i++)
        if (!strcmp(events[i], kind))
            event.kind = (BrnEventKind)i;
    brn_copy_text(event.text, sizeof event.text, text);
    return event;
}
