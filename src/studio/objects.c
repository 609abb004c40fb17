/* Selecting, hiding and fitting objects. Those under a node of the tree are always one run. */
#include "studio/viewer.h"

/* Of its sphere's radius. An object fills less than the cube around its sphere, and the fit leaves a margin. */
static const double OBJECT_REACH = 0.8;

void brn_studio_select(BrnStudio *studio, BrnSelection selection) {
    BrnViewing *viewing = &studio->viewing;
    viewing->view.selection = selection;
    viewing->property_scroll.first = 0;
    viewing->reveals = true;
    brn_stream_pin(viewing->model.stream, selection.count == 1 ? selection.first : BRN_NO_OBJECT);
    studio->redraws = true;
}

void brn_studio_select_node(BrnStudio *studio, uint32_t node) {
    BrnTreeNode found = brn_stream_node(studio->viewing.model.stream, node);
    brn_studio_select(studio, (BrnSelection){found.first_object, found.object_count, UINT32_MAX, node});
}

void brn_studio_hide(BrnStudio *studio, uint32_t first, uint32_t count, bool hidden) {
    if (brn_runs_set(&studio->viewing.view.hidden, first, first + count, hidden))
        brn_stream_hide(studio->viewing.model.stream, first, count, hidden);
    studio->redraws = true;
}

bool brn_studio_all_hidden(const BrnStudio *studio, uint32_t first, uint32_t count) {
    return brn_runs_hold(&studio->viewing.view.hidden, first, first + count);
}

void brn_studio_fit_all(BrnStudio *studio, const BrnSketch *s) {
    BrnViewing *viewing = &studio->viewing;
    brn_orbit_fit(s, &viewing->view.orbit, viewing->low, viewing->high);
    viewing->fitted = viewing->view.orbit.pose;
    viewing->fitting = (BrnFitting){0};
}

bool brn_studio_is_fitted(const BrnViewing *viewing) {
    BrnOrbitPose a = viewing->view.orbit.pose, b = viewing->fitted;
    return brn_d3_distance(a.target, b.target) == 0 && a.distance == b.distance && a.yaw == b.yaw && a.pitch == b.pitch;
}

void brn_studio_look(BrnStudio *studio, const BrnSketch *s, BrnOrbitView view) {
    bool fitted = brn_studio_is_fitted(&studio->viewing);
    brn_orbit_look(&studio->viewing.view.orbit, view);
    if (fitted)
        brn_studio_fit_all(studio, s);
}

void brn_studio_fit(BrnStudio *studio, const BrnSketch *s) {
    BrnViewing *viewing = &studio->viewing;
    BrnSelection selection = viewing->view.selection;
    if (selection.count && selection.count < viewing->model.frame.object_count)
        viewing->fitting =
            (BrnFitting){selection.first, selection.first + selection.count, viewing->high, viewing->low};
    else
        brn_studio_fit_all(studio, s);
}

/* It goes on past an object that has not come, so that all are fetched together. */
static void gather_box(BrnStudio *studio, const BrnSketch *s) {
    BrnViewing *viewing = &studio->viewing;
    BrnFitting *fitting = &viewing->fitting;
    for (uint32_t i = fitting->next; i < fitting->end; i++) {
        BrnObjectInfo object;
        if (!brn_studio_has(studio, brn_stream_object(viewing->model.stream, i, &object)))
            continue;
        fitting->next += fitting->next == i;
        BrnDVec3 room = brn_d3_min(brn_d3_sub(object.center, viewing->low), brn_d3_sub(viewing->high, object.center));
        BrnDVec3 reach =
            brn_d3_min(brn_d3_scale(brn_xyz(1, 1, 1), OBJECT_REACH * object.radius), brn_d3_max(room, (BrnDVec3){0}));
        fitting->low = brn_d3_min(fitting->low, brn_d3_sub(object.center, reach));
        fitting->high = brn_d3_max(fitting->high, brn_d3_add(object.center, reach));
    }
    if (fitting->next < fitting->end)
        return;
    brn_orbit_fit(s, &viewing->view.orbit, fitting->low, fitting->high);
    *fitting = (BrnFitting){0};
}

/* A pick has no node until now, and one from a link may be anything. */
static void reveal_selection(BrnViewing *viewing) {
    BrnSelection *selection = &viewing->view.selection;
    const BrnStream *stream = viewing->model.stream;
    BrnTreeNode node = {.first_object = UINT32_MAX};
    if (selection->node < viewing->outline.node_count)
        node = brn_stream_node(stream, selection->node);
    if (node.first_object != selection->first || node.object_count != selection->count)
        selection->node = selection->count == 1 ? brn_stream_node_of(stream, selection->first) : UINT32_MAX;
    if (selection->node >= viewing->outline.node_count) {
        selection->node = UINT32_MAX;
        return;
    }
    uint32_t row = brn_outline_reveal(&viewing->outline, selection->node);
    BrnScroll *scroll = &viewing->tree_scroll;
    if (row + 1 == scroll->first || row == scroll->first + scroll->room)
        scroll->first = row < scroll->first ? row : scroll->first + 1;
    else if (row < scroll->first || row > scroll->first + scroll->room)
        scroll->first = row > scroll->room / 2 ? row - scroll->room / 2 : 0;
}

void brn_studio_follow_objects(BrnStudio *studio, const BrnSketch *s) {
    BrnViewing *viewing = &studio->viewing;
    if (viewing->fitting.end)
        gather_box(studio, s);
    uint32_t node_count = 0;
    bool wanted = viewing->shown && (studio->tree_open || viewing->view.selection.count);
    if (!viewing->outline.stream && wanted &&
        brn_studio_has(studio, brn_stream_tree(viewing->model.stream, &node_count)))
        studio->out_of_memory |= !brn_outline_open(&viewing->outline, viewing->model.stream, node_count);
    if (viewing->outline.stream && viewing->reveals) {
        reveal_selection(viewing);
        viewing->reveals = false;
    }
}
