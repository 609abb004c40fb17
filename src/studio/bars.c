/* The tool bar, and the status bar with the bound on the screen. */
#include "studio/viewer.h"

static const double REPLACED_ABOVE = 1.5; /* Times the target: the stream keeps a level until it is that wrong. */

static void add_mark(BrnStudio *studio, BrnRegion region, BrnWidgetKind kind, uint32_t flags) {
    brn_panel_add(&studio->panel, (BrnWidget){0, region, kind, .flags = flags});
}

static void add_buttons(BrnStudio *studio, BrnStudioId first, BrnStudioId last, uint32_t flags) {
    for (BrnStudioId id = first; id <= last; id++)
        brn_studio_add_button(studio, BRN_REGION_TOP, id, flags);
}

static void describe_tools(BrnStudio *studio) {
    const BrnViewing *viewing = &studio->viewing;
    if (viewing->ready)
        add_buttons(studio, BRN_ID_TREE_PANEL, BRN_ID_TREE_PANEL, 0);
    brn_panel_add(&studio->panel, (BrnWidget){BRN_ID_TITLE, BRN_REGION_TOP, BRN_WIDGET_TITLE, .icon = BRN_ICON_MARK,
                                              .text = *viewing->name ? viewing->name : "Burin Studio"});
    if (!viewing->ready)
        return;
    add_mark(studio, BRN_REGION_TOP, BRN_WIDGET_SPACE, 0);
    add_buttons(studio, BRN_ID_SELECT, BRN_ID_MEASURE, BRN_JOINED);
    add_mark(studio, BRN_REGION_TOP, BRN_WIDGET_SEPARATOR, BRN_OPTIONAL);
    add_buttons(studio, BRN_ID_SECTION, BRN_ID_SECTION, 0);
    add_buttons(studio, BRN_ID_FIT, BRN_ID_FIT, 0);
    add_mark(studio, BRN_REGION_TOP, BRN_WIDGET_SEPARATOR, BRN_OPTIONAL);
    add_buttons(studio, BRN_ID_HIDE, BRN_ID_SHOW_ALL, BRN_OPTIONAL);
    add_mark(studio, BRN_REGION_TOP, BRN_WIDGET_SEPARATOR, BRN_OPTIONAL);
    add_buttons(studio, BRN_ID_EDGES, BRN_ID_Z_UP, BRN_OPTIONAL);
    add_mark(studio, BRN_REGION_TOP, BRN_WIDGET_SPACE, 0);
    if (studio->desc.browse)
        add_buttons(studio, BRN_ID_BROWSE, BRN_ID_BROWSE, BRN_OPTIONAL);
    if (studio->desc.share)
        add_buttons(studio, BRN_ID_SHARE, BRN_ID_SHARE, BRN_OPTIONAL);
    add_buttons(studio, BRN_ID_HELP, BRN_ID_HELP, 0);
    add_buttons(studio, BRN_ID_INSPECTOR_PANEL, BRN_ID_INSPECTOR_PANEL, 0);
}

static void describe_bound(BrnStudio *studio) {
    const BrnViewing *viewing = &studio->viewing;
    const BrnStreamFrame *frame = &viewing->model.frame;
    double target = fmax(viewing->view.pixels, 0);
    bool bounded = viewing->drawn && isfinite(frame->error_px),
         above = !bounded || frame->error_px > REPLACED_ABOVE * target;
    BrnPhrase bound = bounded
                          ? brn_words("within %s px of the source",
                                      brn_length_words(brn_rounded_bound(fmax(frame->error_px, 0.01)), false, 2).text)
                          : brn_words("no bound yet");
    BrnWidget label = {
        BRN_ID_BOUND, BRN_REGION_BOTTOM, BRN_WIDGET_LABEL, .icon = BRN_ICON_CHECK,
        .tip =
            "Certified: no drawn point is further than this on the screen from the source's surface, nor the reverse"};
    BrnPhrase words = bound;
    words.text[0] = 'W';
    if (frame->problem) {
        words = brn_words("%s: %s", above ? "Above target, as detail cannot be fetched" : "Some data cannot be fetched",
                          bound.text);
        label.icon = BRN_ICON_ALERT, label.flags = BRN_WARNING, label.tip = frame->problem;
    } else if (above && (!frame->settled || !viewing->drawn)) {
        words = brn_words("Loading detail: %s", bound.text);
        label.icon = BRN_ICON_CLOCK, label.flags = BRN_DIM;
    } else if (above && frame->over_budget) {
        words = brn_words("Above target, as the %s budget is full: %s", brn_bytes_words(studio->desc.budget_bytes).text,
                          bound.text);
        label.icon = BRN_ICON_ALERT, label.flags = BRN_WARNING;
    } else if (frame->error_px == 0) {
        words = brn_words("Exact: the source's own triangles");
    } else if (above) {
        words = brn_words("Finest level: %s", bound.text);
    }
    label.text = words.text;
    brn_panel_add(&studio->panel, label);
}

static void add_figure(BrnStudio *studio, BrnStudioId id, const char *name, BrnPhrase figure, BrnPhrase tip) {
    brn_panel_add(&studio->panel, (BrnWidget){id, BRN_REGION_BOTTOM, BRN_WIDGET_VALUE, BRN_OPTIONAL, .text = name,
                                              .detail = figure.text, .tip = tip.text});
}

static void describe_status(BrnStudio *studio, const BrnSketch *s) {
    const BrnViewing *viewing = &studio->viewing;
    const BrnStreamFrame *frame = &viewing->model.frame;
    describe_bound(studio);
    if (s->time - studio->shared_at <= BRN_SHARED_SECONDS)
        brn_panel_add(&studio->panel,
                      (BrnWidget){0, BRN_REGION_BOTTOM, BRN_WIDGET_LABEL, .icon = BRN_ICON_LINK,
                                  .text = studio->state_lacks_runs ? "Copied, but too much is hidden to record it all"
                                                                   : "Copied"});
    add_mark(studio, BRN_REGION_BOTTOM, BRN_WIDGET_SPACE, 0);
    if (viewing->view.hidden.members)
        add_figure(studio, BRN_ID_HIDDEN, "Hidden", brn_count_words(viewing->view.hidden.members),
                   brn_words("Of %s objects", brn_count_words(frame->object_count).text));
    add_figure(studio, BRN_ID_TRIANGLES, "Triangles", brn_count_words(frame->triangles),
               brn_words("Chosen for this view, of %s in the placed source",
                         brn_count_words(viewing->contents.placed_triangles).text));
    add_figure(studio, BRN_ID_MEMORY, "Memory",
               brn_words("%s of %s", brn_bytes_words(frame->resident_bytes).text,
                         brn_bytes_words(studio->desc.budget_bytes).text),
               brn_words("Decoded pages, and the budget for them"));
    add_figure(studio, BRN_ID_FETCHED, "Fetched", brn_bytes_words(frame->fetched_bytes),
               brn_words("In %s requests", brn_count_words(frame->requests).text));
}

void brn_studio_describe_bars(BrnStudio *studio, const BrnSketch *s) {
    describe_tools(studio);
    if (studio->viewing.ready)
        describe_status(studio, s);
}
