/* What floats over the canvas to explain it: the legend, the shortcuts, and what stands in for a model. */
#include "studio/viewer.h"

enum { ERROR_STEPS = 4, MOST_LEVELS = 32 };

static void add_notice(BrnStudio *studio, BrnIcon icon, const char *title, const char *text) {
    brn_panel_add(&studio->panel, (BrnWidget){BRN_ID_NOTICE, BRN_REGION_NOTICE, BRN_WIDGET_TITLE,
                                              icon == BRN_ICON_ALERT ? BRN_WARNING : 0, icon, .text = title});
    if (text)
        brn_panel_add(&studio->panel,
                      (BrnWidget){BRN_ID_NOTICE_TEXT, BRN_REGION_NOTICE, BRN_WIDGET_LABEL, BRN_DIM, .text = text});
}

static void describe_shortcuts(BrnStudio *studio) {
    static const char *const shortcuts[][2] = {
        {"Turn", "Drag"},
        {"Pan", "Right drag, or Shift drag"},
        {"Zoom", "Wheel"},
        {"Fit", "F, or double click"},
        {"Front, back, right, left", "1, 2, 3, 4"},
        {"Top, bottom, isometric", "5, 6, 0"},
        {"Select, measure", "V, M"},
        {"Remove the last measurement", "Backspace"},
        {"Section, flip it", "C, X"},
        {"Hide, isolate, show all", "H, I, A"},
        {"Edges, grid, orthographic, z up", "E, G, O, Z"},
        {"Tree, properties, search", "T, P, /"},
        {"Move through the tree", "Arrows"},
        {"Cancel, or deselect", "Esc"},
    };
    add_notice(studio, BRN_ICON_NONE, "Shortcuts", NULL);
    for (size_t i = 0; i < sizeof shortcuts / sizeof *shortcuts; i++)
        brn_panel_add(&studio->panel, (BrnWidget){0, BRN_REGION_NOTICE, BRN_WIDGET_VALUE, .text = shortcuts[i][0],
                                                  .detail = shortcuts[i][1]});
}

static uint32_t byte_of(float level) { return (uint32_t)rintf(255 * brn_clamp(level, 0, 1)); }

static void add_swatch(BrnStudio *studio, double value, BrnPhrase words) {
    BrnColor color = brn_coloring_color(studio->viewing.view.coloring, value);
    brn_panel_add(&studio->panel,
                  (BrnWidget){0, BRN_REGION_LEGEND, BRN_WIDGET_SWATCH,
                              .color = byte_of(color.r) << 16 | byte_of(color.g) << 8 | byte_of(color.b),
                              .text = words.text});
}

static void describe_legend(BrnStudio *studio) {
    static const char *const headings[] = {NULL, "Clusters", "Levels drawn", "Error on screen", "Objects"};
    const BrnViewing *viewing = &studio->viewing;
    BrnColoring coloring = viewing->view.coloring;
    brn_panel_add(&studio->panel, (BrnWidget){0, BRN_REGION_LEGEND, BRN_WIDGET_HEADING, .text = headings[coloring]});
    if (coloring == BRN_COLOR_BY_LEVEL) {
        uint32_t drawn = 0;
        for (uint32_t i = 0; i < viewing->model.frame.draw_count; i++) {
            const BrnStreamPage *page = viewing->model.frame.draws[i].page;
            drawn |= !page->edges && page->level < MOST_LEVELS ? 1U << page->level : 0;
        }
        for (int level = 0; level < MOST_LEVELS; level++)
            if (drawn >> level & 1)
                add_swatch(studio, level, brn_words(level ? "Level %d" : "Level %d, finest", level));
    } else if (coloring == BRN_COLOR_BY_ERROR) {
        double most = 2 * (viewing->view.pixels > 0 ? viewing->view.pixels : 1);
        for (int step = 0; step <= ERROR_STEPS; step++)
            add_swatch(studio, (double)step / ERROR_STEPS,
                       brn_words("%g px%s", most * step / ERROR_STEPS, step == ERROR_STEPS ? " or more" : ""));
    } else {
        brn_panel_add(&studio->panel,
                      (BrnWidget){0, BRN_REGION_LEGEND, BRN_WIDGET_LABEL, BRN_DIM, .text = "A colour for each"});
    }
}

void brn_studio_describe_cards(BrnStudio *studio) {
    const BrnViewing *viewing = &studio->viewing;
    if (viewing->ready && viewing->view.coloring != BRN_COLOR_BY_MATERIAL)
        describe_legend(studio);
    if (studio->help_open) {
        describe_shortcuts(studio);
    } else if (viewing->model.failure) {
        add_notice(studio, BRN_ICON_ALERT, "This model cannot be shown", viewing->model.failure);
    } else if (!viewing->location) {
        add_notice(studio, BRN_ICON_MARK, "Drop a model here", "It shows at once, and sharpens as detail arrives.");
    } else if (!viewing->ready) {
        add_notice(studio, BRN_ICON_CLOCK, "Opening",
                   viewing->model.frame.problem ? viewing->model.frame.problem : viewing->name);
    } else if (viewing->view.hidden.members && viewing->view.hidden.members == viewing->model.frame.object_count) {
        add_notice(studio, BRN_ICON_EYE_SHUT, "Everything is hidden", "Press A to show all.");
    }
    if (studio->desc.browse && !studio->help_open && (viewing->model.failure || !viewing->location))
        brn_studio_add_button(studio, BRN_REGION_NOTICE, BRN_ID_BROWSE, BRN_ON);
}
