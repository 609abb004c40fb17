/* What the parts of the Studio share. */
#ifndef BRN_STUDIO_VIEWER_H
#define BRN_STUDIO_VIEWER_H

#include "base/vector.h"
#include "studio/ids.h"
#include "studio/outline.h"
#include "studio/state.h"
#include "studio/studio.h"
#include "studio/wording.h"

enum { BRN_MOST_MEASUREMENTS = 16, BRN_SHARED_SECONDS = 2 };
#define BRN_MARK_COLOR brn_hex(0x2b87ff)

/* Each end has the error of the level that was drawn when it was taken. */
typedef struct BrnMeasurement {
    BrnStreamHit ends[2];
} BrnMeasurement;

typedef struct BrnRuler {
    BrnMeasurement taken[BRN_MOST_MEASUREMENTS], pending;
    int count;
    int pending_ends; /* 2 while the second follows the pointer. */
} BrnRuler;

typedef struct BrnScroll {
    uint32_t first, room;
} BrnScroll;

/* The box of the selection, gathered over as many frames as its objects take to come. */
typedef struct BrnFitting {
    uint32_t next, end;
    BrnDVec3 low, high;
} BrnFitting;

/* All that starts afresh with each model. */
typedef struct BrnViewing {
    char *location;
    char name[256];
    BrnModelId id;
    BrnModelState model; /* For this frame. */
    BrnContents contents;
    BrnDVec3 low, high;
    bool ready; /* It is open, and the view is set. */
    bool drawn; /* So there is a cut to pick from. */
    bool shown; /* All of it has been drawn. */
    bool state_waits;
    char state[BRN_STUDIO_STATE_BYTES];

    BrnViewState view;
    BrnOrbitPose fitted; /* While the pose is this one, the model is fitted again whenever the free area changes. */
    BrnFitting fitting;
    bool measuring;
    BrnRuler ruler;
    BrnOutline outline;
    bool reveals; /* The selection's row is to be scrolled into sight. */
    BrnScroll tree_scroll, property_scroll;
} BrnViewing;

struct BrnStudio {
    BrnStudioDesc desc; /* Without its texts. */
    BrnViewing viewing;
    BrnModelId retired;
    bool out_of_memory;

    bool tree_open, inspector_open, tree_opened_last, help_open, search_wanted;
    float shared_at;  /* When the link was last copied. */
    int hovered_view; /* On the axis widget: a BrnOrbitView, or -1. */
    bool clicking;    /* The left button went down on the model's part of the canvas, and has not been dragged. */
    BrnPointer clicked;
    float clicked_at;

    BrnCamera camera; /* As last drawn. */
    float width, height, pixel_scale, drawn_at;
    bool redraws, waits, caps_lag, at_rest;

    char state[BRN_STUDIO_STATE_BYTES];
    bool state_lacks_runs;
    void *back_end_state;
    BrnPanel panel;
};

static inline int brn_up_axis(const BrnViewState *view) { return view->orbit.z_up ? 2 : 1; }

/* Passes on the result of a call of burin/contents.h. What has not come needs frames to fetch it. */
static inline bool brn_studio_has(BrnStudio *studio, bool come) {
    studio->waits |= !come;
    return come;
}

/* objects.c: what is selected and hidden. */
void brn_studio_select(BrnStudio *studio, BrnSelection selection);
void brn_studio_select_node(BrnStudio *studio, uint32_t node);
void brn_studio_hide(BrnStudio *studio, uint32_t first, uint32_t count, bool hidden);
bool brn_studio_all_hidden(const BrnStudio *studio, uint32_t first, uint32_t count);
void brn_studio_fit_all(BrnStudio *studio, const BrnSketch *s);
void brn_studio_fit(BrnStudio *studio, const BrnSketch *s); /* The selection, if there is one. */
bool brn_studio_is_fitted(const BrnViewing *viewing);
void brn_studio_look(BrnStudio *studio, const BrnSketch *s, BrnOrbitView view);
/* Takes in the tree and the selection's box, as they come. */
void brn_studio_follow_objects(BrnStudio *studio, const BrnSketch *s);

/* commands.c: what buttons and keys do. */
void brn_studio_command(BrnStudio *studio, const BrnSketch *s, BrnStudioId id);
void brn_studio_take_keys(BrnStudio *studio, const BrnSketch *s);
void brn_studio_add_button(BrnStudio *studio, BrnRegion region, BrnStudioId id, uint32_t flags);

/* pointer.c: picking, and the orbit rig's input. The sketch's camera is the one last drawn. */
void brn_studio_take_pointer(BrnStudio *studio, const BrnSketch *s);

/* These each describe some panels, and take their events. */
void brn_studio_describe_bars(BrnStudio *studio, const BrnSketch *s);
void brn_studio_describe_cards(BrnStudio *studio);
void brn_studio_describe_tree(BrnStudio *studio);
void brn_studio_take_tree_event(BrnStudio *studio, const BrnSketch *s, const BrnEvent *event);
void brn_studio_take_tree_keys(BrnStudio *studio, const BrnSketch *s);
void brn_studio_describe_inspector(BrnStudio *studio);
void brn_studio_take_inspector_event(BrnStudio *studio, const BrnEvent *event);
/* Its name, or else its class, or else its number. */
const char *brn_studio_node_name(BrnTreeNode node, uint32_t index, BrnPhrase *spare);
/* Keeps it within that many rows. */
void brn_scroll_limit(BrnScroll *scroll, uint32_t rows);

/* section.c */
BrnPlane brn_studio_section_plane(const BrnViewing *viewing);
/* Cuts across the middle, and takes away the half that is toward the eye. */
void brn_studio_section_across(BrnViewing *viewing, int axis);
void brn_studio_slide_section(BrnViewing *viewing, float share);
void brn_studio_describe_section(BrnStudio *studio);
void brn_studio_draw_section(const BrnViewing *viewing, BrnSketch *s); /* The plane's outline. */
void brn_studio_draw_caps(BrnStudio *studio, BrnSketch *s);

/* ruler.c */
void brn_ruler_touch(BrnRuler *ruler, BrnStreamHit hit);
void brn_studio_describe_ruler(BrnStudio *studio, const BrnSketch *s);
void brn_studio_describe_measurement(BrnStudio *studio); /* The latest, in the inspector. */
void brn_studio_draw_ruler(const BrnStudio *studio, BrnSketch *s);

/* Of the ground grid. */
static inline double brn_studio_grid_radius(const BrnViewing *viewing) {
    BrnDVec3 size = brn_d3_sub(viewing->high, viewing->low);
    return fmax(1.1 * brn_d3_length(brn_with_along(size, brn_up_axis(&viewing->view), 0)), 0.8 * brn_d3_length(size));
}

#endif
