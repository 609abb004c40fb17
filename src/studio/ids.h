/* The ids of the Studio's widgets. Those that are commands come first, and may also have a key. */
#ifndef BRN_STUDIO_IDS_H
#define BRN_STUDIO_IDS_H

typedef enum BrnStudioId { /* NOLINT(cert-int09-c): the gaps are ranges of ids. */
                           BRN_ID_NONE,
                           BRN_ID_TREE_PANEL,
                           BRN_ID_INSPECTOR_PANEL,
                           BRN_ID_BROWSE,
                           BRN_ID_SHARE,
                           BRN_ID_HELP,
                           BRN_ID_FIND,
                           BRN_ID_SELECT,
                           BRN_ID_MEASURE,
                           BRN_ID_CLEAR_MEASUREMENTS,
                           BRN_ID_SECTION,
                           BRN_ID_SECTION_X, /* Y and Z follow. */
                           BRN_ID_FLIP = BRN_ID_SECTION_X + 3,
                           BRN_ID_FIT,
                           BRN_ID_HIDE,
                           BRN_ID_ISOLATE,
                           BRN_ID_SHOW_ALL,
                           BRN_ID_EDGES,
                           BRN_ID_GRID,
                           BRN_ID_ORTHOGRAPHIC,
                           BRN_ID_Z_UP,
                           BRN_ID_COLORING,                   /* One for each BrnColoring. */
                           BRN_ID_VIEW = BRN_ID_COLORING + 5, /* One for each BrnOrbitView. */
                           BRN_COMMAND_IDS = BRN_ID_VIEW + 7,

                           BRN_ID_TITLE = 64,
                           BRN_ID_SEARCH,
                           BRN_ID_FOUND, /* How many the search found. */
                           BRN_ID_TREE,
                           BRN_ID_PIXELS,
                           BRN_ID_PROPERTIES,
                           BRN_ID_SELECTION, /* Its name. */
                           BRN_ID_SECTION_POSITION,
                           BRN_ID_TOLERANCE,
                           BRN_ID_BOUND,
                           BRN_ID_TRIANGLES,
                           BRN_ID_MEMORY,
                           BRN_ID_FETCHED,
                           BRN_ID_HIDDEN,
                           BRN_ID_NOTICE,
                           BRN_ID_NOTICE_TEXT,
                           BRN_ID_MEASUREMENT = 128, /* The tag of each, from the oldest. */
                           BRN_ID_NODE = 256,        /* The row of each node of the tree. */
} BrnStudioId;

#endif
