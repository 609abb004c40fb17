/* What each button and key does, in one table, so that a tooltip cannot name the wrong key. */
#include "studio/viewer.h"

#include <string.h>

typedef struct Command {
    BrnIcon icon;
    char key;
    const char *text, *tip;
} Command;

static const Command commands[BRN_COMMAND_IDS] = {
    [BRN_ID_TREE_PANEL] = {BRN_ICON_LEFT_PANEL, 't', NULL, "Object tree"},
    [BRN_ID_INSPECTOR_PANEL] = {BRN_ICON_RIGHT_PANEL, 'p', NULL, "Display and properties"},
    [BRN_ID_BROWSE] = {BRN_ICON_FOLDER, 0, NULL, "Open a model"},
    [BRN_ID_SHARE] = {BRN_ICON_LINK, 'l', NULL, "Copy a link to this view"},
    [BRN_ID_HELP] = {BRN_ICON_HELP, '?', NULL, "Shortcuts"},
    [BRN_ID_FIND] = {BRN_ICON_SEARCH, '/', NULL, "Search"},
    [BRN_ID_SELECT] = {BRN_ICON_POINTER, 'v', NULL, "Select"},
    [BRN_ID_MEASURE] = {BRN_ICON_RULER, 'm', NULL, "Measure"},
    [BRN_ID_CLEAR_MEASUREMENTS] = {BRN_ICON_NONE, 0, "Clear", "Remove every measurement"},
    [BRN_ID_SECTION] = {BRN_ICON_SECTION, 'c', NULL, "Section"},
    [BRN_ID_SECTION_X] = {BRN_ICON_NONE, 0, "X", "Cut across x"},
    {BRN_ICON_NONE, 0, "Y", "Cut across y"},
    {BRN_ICON_NONE, 0, "Z", "Cut across z"},
    [BRN_ID_FLIP] = {BRN_ICON_FLIP, 'x', NULL, "Keep the other side"},
    [BRN_ID_FIT] = {BRN_ICON_FIT, 'f', NULL, "Fit the selection, or all"},
    [BRN_ID_HIDE] = {BRN_ICON_EYE_SHUT, 'h', NULL, "Hide the selection"},
    [BRN_ID_ISOLATE] = {BRN_ICON_ISOLATE, 'i', NULL, "Isolate the selection"},
    [BRN_ID_SHOW_ALL] = {BRN_ICON_EYE, 'a', NULL, "Show all"},
    [BRN_ID_EDGES] = {BRN_ICON_CUBE, 'e', NULL, "CAD edges"},
    [BRN_ID_GRID] = {BRN_ICON_GRID, 'g', NULL, "Grid"},
    [BRN_ID_ORTHOGRAPHIC] = {BRN_ICON_PARALLEL, 'o', NULL, "Orthographic"},
    [BRN_ID_Z_UP] = {BRN_ICON_UP, 'z', NULL, "Z is up"},
    [BRN_ID_COLORING] = {BRN_ICON_NONE, 0, "Material", "Colour by material"},
    {BRN_ICON_NONE, 0, "Cluster", "Colour by cluster"},
    {BRN_ICON_NONE, 0, "Level", "Colour by level of detail"},
    {BRN_ICON_NONE, 0, "Error", "Colour by error on the screen"},
    {BRN_ICON_NONE, 0, "Object", "Colour by object"},
    [BRN_ID_VIEW] = {.key = '1'},
    {.key = '2'},
    {.key = '3'},
    {.key = '4'},
    {.key = '5'},
    {.key = '6'},
    {.key = '0'},
};

/* NULL unless the command just switches something. */
static bool *switch_of(BrnStudio *studio, BrnStudioId id) {
    BrnViewState *view = &studio->viewing.view;
    bool *const switches[BRN_COMMAND_IDS] = {[BRN_ID_TREE_PANEL] = &studio->tree_open,
                                             [BRN_ID_INSPECTOR_PANEL] = &studio->inspector_open,
                                             [BRN_ID_HELP] = &studio->help_open,
                                             [BRN_ID_MEASURE] = &studio->viewing.measuring,
                                             [BRN_ID_SECTION] = &view->section.on,
                                             [BRN_ID_FLIP] = &view->section.flipped,
                                             [BRN_ID_EDGES] = &view->edges,
                                             [BRN_ID_GRID] = &view->grid,
                                             [BRN_ID_ORTHOGRAPHIC] = &view->orbit.orthographic,
                                             [BRN_ID_Z_UP] = &view->orbit.z_up};
    return switches[id];
}

static bool is_on(BrnStudio *studio, BrnStudioId id) {
    const BrnViewing *viewing = &studio->viewing;
    const bool *on = switch_of(studio, id);
    return on ? *on && id != BRN_ID_FLIP
              : (id == BRN_ID_SELECT && !viewing->measuring) || id == BRN_ID_COLORING + viewing->view.coloring ||
                    (viewing->view.section.on && (int)id == BRN_ID_SECTION_X + viewing->view.section.axis);
}

static bool is_possible(const BrnStudio *studio, BrnStudioId id) {
    const BrnViewing *viewing = &studio->viewing;
    if (id == BRN_ID_BROWSE)
        return studio->desc.browse;
    switch (viewing->ready ? id : BRN_ID_NONE) {
    case BRN_ID_NONE:
        return false;
    case BRN_ID_SHARE:
        return studio->desc.share;
    case BRN_ID_HIDE:
    case BRN_ID_ISOLATE:
        return viewing->view.selection.count;
    case BRN_ID_SHOW_ALL:
        return viewing->view.hidden.count;
    case BRN_ID_EDGES:
        return viewing->contents.has_cad;
    case BRN_ID_FLIP:
        return viewing->view.section.on;
    case BRN_ID_CLEAR_MEASUREMENTS:
        return viewing->ruler.count || viewing->ruler.pending_ends;
    default:
        return true;
    }
}

void brn_studio_add_button(BrnStudio *studio, BrnRegion region, BrnStudioId id, uint32_t flags) {
    Command command = commands[id];
    char key[] = {(char)(command.key >= 'a' ? command.key - 'a' + 'A' : command.key), '\0'};
    flags |= !is_possible(studio, id) ? BRN_DISABLED : is_on(studio, id) ? BRN_ON : 0;
    const char *text = region == BRN_REGION_NOTICE ? command.tip : command.text;
    brn_panel_add(&studio->panel, (BrnWidget){id, region, BRN_WIDGET_BUTTON, flags, command.icon, .text = text,
                                              .tip = text == command.tip ? NULL : command.tip, .key = key});
}

static void change_what_is_hidden(BrnStudio *studio, BrnStudioId id) {
    BrnSelection selection = studio->viewing.view.selection;
    if (id != BRN_ID_HIDE)
        brn_studio_hide(studio, 0, studio->viewing.model.frame.object_count, id == BRN_ID_ISOLATE);
    if (id != BRN_ID_SHOW_ALL)
        brn_studio_hide(studio, selection.first, selection.count, id == BRN_ID_HIDE);
    if (id == BRN_ID_HIDE)
        brn_studio_select(studio, BRN_NO_SELECTION);
}

void brn_studio_command(BrnStudio *studio, const BrnSketch *s, BrnStudioId id) {
    BrnViewing *viewing = &studio->viewing;
    if (!is_possible(studio, id))
        return;
    bool *on = switch_of(studio, id);
    if (on)
        *on = !*on;
    studio->redraws = true;
    switch (id) {
    case BRN_ID_FIND:
        studio->search_wanted = studio->tree_open = studio->tree_opened_last = true;
        break;
    case BRN_ID_TREE_PANEL:
    case BRN_ID_INSPECTOR_PANEL:
        studio->tree_opened_last = id == BRN_ID_TREE_PANEL;
        break;
    case BRN_ID_BROWSE:
        studio->desc.browse(studio->desc.context);
        break;
    case BRN_ID_SHARE:
        studio->desc.share(studio->desc.context, brn_studio_state(studio));
        studio->shared_at = s->time;
        break;
    case BRN_ID_SELECT:
    case BRN_ID_MEASURE:
        viewing->measuring &= id == BRN_ID_MEASURE;
        viewing->ruler.pending_ends = 0;
        break;
    case BRN_ID_CLEAR_MEASUREMENTS:
        viewing->ruler.count = viewing->ruler.pending_ends = 0;
        break;
    case BRN_ID_SECTION:
        if (viewing->view.section.axis < 0)
            brn_studio_section_across(viewing, brn_up_axis(&viewing->view));
        break;
    case BRN_ID_FIT:
        brn_studio_fit(studio, s);
        break;
    case BRN_ID_HIDE:
    case BRN_ID_ISOLATE:
    case BRN_ID_SHOW_ALL:
        change_what_is_hidden(studio, id);
        break;
    case BRN_ID_Z_UP:
        brn_studio_fit_all(studio, s);
        brn_orbit_jump(&viewing->view.orbit);
        break;
    default:
        if (id >= BRN_ID_VIEW)
            brn_studio_look(studio, s, (BrnOrbitView)(id - BRN_ID_VIEW));
        else if (id >= BRN_ID_COLORING)
            viewing->view.coloring = (BrnColoring)(id - BRN_ID_COLORING);
        else if (id >= BRN_ID_SECTION_X && id < BRN_ID_FLIP)
            brn_studio_section_across(viewing, (int)id - BRN_ID_SECTION_X);
    }
}

static bool was_held(const BrnSketch *s, int key) { return brn_down(s, key) || brn_released(s, key); }

/* Each press undoes one thing, the most passing first. */
static void escape(BrnStudio *studio) {
    BrnViewing *viewing = &studio->viewing;
    if (studio->help_open)
        studio->help_open = false;
    else if (viewing->ruler.pending_ends)
        viewing->ruler.pending_ends = 0;
    else if (viewing->measuring)
        viewing->measuring = false;
    else if (viewing->ready)
        brn_studio_select(studio, BRN_NO_SELECTION);
    studio->redraws = true;
}

void brn_studio_take_keys(BrnStudio *studio, const BrnSketch *s) {
    BrnViewing *viewing = &studio->viewing;
    if (was_held(s, BRN_KEY_CONTROL) || was_held(s, BRN_KEY_COMMAND) || was_held(s, BRN_KEY_ALT))
        return;
    /* On many keyboards a digit or a sign is a shifted key, which only the typed text shows. */
    for (int id = 0; id < BRN_COMMAND_IDS; id++) {
        char key = commands[id].key;
        bool shifted = was_held(s, BRN_KEY_SHIFT) && *s->typed;
        if (key && (key < 'a' && shifted ? strchr(s->typed, key) != NULL : brn_pressed(s, key)))
            brn_studio_command(studio, s, (BrnStudioId)id);
    }
    if (brn_pressed(s, BRN_KEY_ESCAPE))
        escape(studio);
    if ((brn_pressed(s, BRN_KEY_BACKSPACE) || brn_pressed(s, BRN_KEY_DELETE)) && viewing->ruler.count) {
        viewing->ruler.count--;
        studio->redraws = true;
    }
    if (viewing->ready && studio->tree_open)
        brn_studio_take_tree_keys(studio, s);
}
