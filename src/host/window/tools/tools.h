/* What the window draws beside and over the sketch: the panel, a problem, and the editor. They are a sketch of their
 * own, with their own canvas, so they never reach an export, and are rendered only when they change. */
#ifndef BRN_HOST_WINDOW_TOOLS_TOOLS_H
#define BRN_HOST_WINDOW_TOOLS_TOOLS_H

#include "host/window/session.h"
#include "host/window/tools/controls.h"

enum { BRN_TOOLS_WIDTH = 280 };

typedef enum BrnAction {
    BRN_ACTION_PAUSE,
    BRN_ACTION_RESTART,
    BRN_ACTION_RESEED,
    BRN_ACTION_PICTURE,
    BRN_ACTION_VIDEO,
    BRN_ACTION_TAKE,
    BRN_ACTION_EDITOR,
    BRN_ACTION_SAVE,
    BRN_ACTION_REVERT,
    BRN_ACTION_PANEL,
    BRN_ACTION_FULL_SCREEN,
    BRN_ACTION_COUNT
} BrnAction;

typedef struct BrnEditor {
    bool shown, follows_caret;
    char path[PATH_MAX];
    BrnTyping typing;
    char *saved;    /* The text that the file had, */
    uint64_t stamp; /* when it was like this. */
    float scroll;   /* In lines. */
} BrnEditor;

typedef struct BrnTools {
    BrnStage stage;
    BrnTexture picture;
    BrnScissor part; /* Of the window, which it covers. */
    uint64_t digest;
    bool holds_pointer;

    bool panel_shown, panel_chosen; /* Until the user has chosen, it appears with the first parameter. */
    BrnPanelControls controls;
    float scroll, content_height;
    float hue;
    uint32_t unfolded;                        /* The id of a menu or a colour. */
    bool folded[BRN_MAX_PARAMS], stats_shown; /* By a group's first parameter. */
    BrnStats stats;                           /* As they are shown, */
    int frame;
    double stats_at; /* since then. */
    bool names_checked;
    BrnEditor editor;

    char params_path[PATH_MAX], unsaved_path[PATH_MAX + 16];
    uint32_t edits_kept;
    double kept_at;
} BrnTools;

/* tools.c */
BrnStatus brn_tools_open(BrnSession *session, BrnError *err);
void brn_tools_close(BrnSession *session); /* Ignores a session without any. These two take NULL. */
static inline float brn_tools_width(const BrnTools *tools) { return tools && tools->panel_shown ? BRN_TOOLS_WIDTH : 0; }
BrnOverlay brn_tools_overlay(const BrnTools *tools);
bool brn_tools_take(BrnSession *session, const SDL_Event *event); /* True if it is not for the sketch. */
BrnStatus brn_tools_update(BrnSession *session, double now, BrnError *err);

/* actions.c */
BrnButton brn_action_button(const BrnSession *session, BrnAction action);
BrnAction brn_action_of_key(const SDL_KeyboardEvent *key); /* Or BRN_ACTION_COUNT. */
void brn_act(BrnSession *session, BrnAction action);
void brn_tools_reseed(BrnSession *session, uint64_t seed);
void brn_tools_find_files(BrnSession *session);
/* Writes what has been tuned and not saved to a file of its own, which the next run takes up. */
void brn_tools_keep_unsaved(BrnSession *session);

/* panel.c, and rows.c for its parameters, which returns their height. */
void brn_draw_panel(BrnSession *session, BrnArea area);
float brn_draw_params(BrnSession *session, BrnArea area);

/* editor.c */
void brn_editor_toggle(BrnSession *session);
void brn_editor_save(BrnSession *session);
void brn_draw_editor(BrnSession *session, BrnArea area);
void brn_editor_close(BrnSession *session);

#endif
