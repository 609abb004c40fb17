/* The left column: the search field and the tree. */
#include "studio/viewer.h"

#include <string.h>

void brn_scroll_limit(BrnScroll *scroll, uint32_t rows) {
    enum { MOST_ROWS = BRN_MOST_WIDGETS / 3 };
    scroll->room = scroll->room < MOST_ROWS ? scroll->room : MOST_ROWS;
    uint32_t last = rows > scroll->room ? rows - scroll->room : 0;
    scroll->first = scroll->first < last ? scroll->first : last;
}

const char *brn_studio_node_name(BrnTreeNode node, uint32_t index, BrnPhrase *spare) {
    *spare = node.object_count == 1 ? brn_words("Object %u", node.first_object) : brn_words("Group %u", index);
    return *node.name ? node.name : *node.class_name ? node.class_name : spare->text;
}

static void describe_row(BrnStudio *studio, uint32_t index) {
    const BrnViewing *viewing = &studio->viewing;
    BrnTreeNode node = brn_stream_node(viewing->model.stream, index);
    bool hidden = brn_studio_all_hidden(studio, node.first_object, node.object_count);
    uint32_t folding = brn_outline_folding(&viewing->outline, index);
    BrnPhrase spare;
    brn_panel_add(&studio->panel,
                  (BrnWidget){BRN_ID_NODE + index, BRN_REGION_LEFT, BRN_WIDGET_ROW,
                              BRN_IN_LIST | folding | (hidden ? BRN_DIM : 0) |
                                  (index == viewing->view.selection.node ? BRN_ON : 0),
                              folding || !node.object_count ? BRN_ICON_LAYERS : BRN_ICON_CUBE,
                              !node.object_count ? BRN_ICON_NONE
                              : hidden           ? BRN_ICON_EYE_SHUT
                                                 : BRN_ICON_EYE,
                              node.depth, .text = brn_studio_node_name(node, index, &spare),
                              .detail = node.object_count > 1 ? brn_count_words(node.object_count).text : NULL});
}

void brn_studio_describe_tree(BrnStudio *studio) {
    BrnViewing *viewing = &studio->viewing;
    const BrnOutline *outline = &viewing->outline;
    brn_panel_add(&studio->panel,
                  (BrnWidget){BRN_ID_SEARCH, BRN_REGION_LEFT, BRN_WIDGET_FIELD, studio->search_wanted ? BRN_FOCUS : 0,
                              BRN_ICON_SEARCH, .text = outline->search, .detail = "Search names, classes, ids",
                              .tip = "Search", .key = "/"});
    BrnPhrase note = !outline->stream       ? brn_words("Loading the tree…")
                     : !outline->searching  ? brn_words("This model has no tree")
                     : outline->match_count ? brn_words("%s found", brn_count_words(outline->match_count).text)
                                            : brn_words("Nothing found");
    if (!outline->row_count || outline->searching)
        brn_panel_add(&studio->panel,
                      (BrnWidget){BRN_ID_FOUND, BRN_REGION_LEFT, BRN_WIDGET_LABEL, BRN_DIM, .text = note.text});
    const char *problem = brn_stream_contents(viewing->model.stream).problem;
    if (problem || viewing->contents.bare)
        brn_panel_add(
            &studio->panel,
            (BrnWidget){0, BRN_REGION_LEFT, BRN_WIDGET_LABEL, BRN_WARNING,
                        .text = problem ? problem : "Build this package again to see its names and materials."});
    BrnScroll *scroll = &viewing->tree_scroll;
    brn_scroll_limit(scroll, outline->row_count);
    brn_panel_add(&studio->panel, (BrnWidget){BRN_ID_TREE, BRN_REGION_LEFT, BRN_WIDGET_LIST, .first = scroll->first,
                                              .count = outline->row_count});
    for (uint32_t row = scroll->first; row < outline->row_count && row - scroll->first < scroll->room; row++)
        describe_row(studio, outline->rows[row]);
}

static void take_row_event(BrnStudio *studio, const BrnSketch *s, uint32_t index, BrnEventKind kind) {
    BrnTreeNode node = brn_stream_node(studio->viewing.model.stream, index);
    if (kind == BRN_EVENT_FOLD)
        brn_outline_fold(&studio->viewing.outline, index);
    if (kind == BRN_EVENT_ACT)
        brn_studio_hide(studio, node.first_object, node.object_count,
                        !brn_studio_all_hidden(studio, node.first_object, node.object_count));
    if (kind == BRN_EVENT_PRESS || kind == BRN_EVENT_OPEN)
        brn_studio_select_node(studio, index);
    if (kind == BRN_EVENT_OPEN)
        brn_studio_fit(studio, s);
}

void brn_studio_take_tree_event(BrnStudio *studio, const BrnSketch *s, const BrnEvent *event) {
    BrnViewing *viewing = &studio->viewing;
    BrnOutline *outline = &viewing->outline;
    if (event->id >= BRN_ID_NODE && event->id - BRN_ID_NODE < outline->node_count) {
        take_row_event(studio, s, event->id - BRN_ID_NODE, event->kind);
    } else if (event->id == BRN_ID_TREE && event->kind == BRN_EVENT_SCROLL) {
        viewing->tree_scroll = (BrnScroll){event->first, event->count};
    } else if (event->id == BRN_ID_SEARCH && event->kind == BRN_EVENT_EDIT) {
        brn_outline_search(outline, event->text);
        viewing->tree_scroll.first = 0;
        viewing->reveals = !outline->searching;
    } else if (event->id == BRN_ID_SEARCH && event->kind == BRN_EVENT_OPEN && outline->match_count) {
        brn_studio_select_node(studio, outline->first_match);
    }
}

void brn_studio_take_tree_keys(BrnStudio *studio, const BrnSketch *s) {
    BrnOutline *outline = &studio->viewing.outline;
    uint32_t node = studio->viewing.view.selection.node;
    bool down = brn_pressed(s, BRN_KEY_DOWN), left = brn_pressed(s, BRN_KEY_LEFT);
    if (!outline->row_count || node >= outline->node_count) {
        if (outline->row_count && down)
            brn_studio_select_node(studio, outline->rows[0]);
        return;
    }
    uint32_t row = brn_outline_row_of(outline, node), next = brn_outline_row_of(outline, node + 1);
    uint32_t folding = brn_outline_folding(outline, node), parent = brn_stream_node(outline->stream, node).parent;
    if (down && next < outline->row_count)
        brn_studio_select_node(studio, outline->rows[next]);
    else if (brn_pressed(s, BRN_KEY_UP) && row)
        brn_studio_select_node(studio, outline->rows[row - 1]);
    else if (folding == BRN_UNFOLDED ? left : folding && brn_pressed(s, BRN_KEY_RIGHT))
        brn_outline_fold(outline, node);
    else if (left && parent != BRN_NO_OBJECT)
        brn_studio_select_node(studio, parent);
}
