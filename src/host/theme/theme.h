/* The colours, sizes and icons of panels, as data for every back end. */
#ifndef BRN_HOST_THEME_THEME_H
#define BRN_HOST_THEME_THEME_H

#include <burin/sketch/frame.h>
#include <burin/sketch/path.h>

typedef enum BrnShade {
    BRN_SHADE_PANEL,
    BRN_SHADE_WELL,   /* Under a field or a choice. */
    BRN_SHADE_RAISED, /* Under the pointer. */
    BRN_SHADE_LINE,
    BRN_SHADE_TEXT,
    BRN_SHADE_MUTED,
    BRN_SHADE_FAINT, /* Disabled or dim. */
    BRN_SHADE_ACCENT,
    BRN_SHADE_CHOSEN, /* Under what is on. */
    BRN_SHADE_WARNING,
    BRN_SHADE_BACKDROP, /* Of the canvas. */
    BRN_SHADE_COUNT
} BrnShade;

typedef struct BrnNamedShade {
    const char *name;
    uint32_t color; /* 0xRRGGBB. */
} BrnNamedShade;

extern const BrnNamedShade brn_shades[BRN_SHADE_COUNT];
static inline BrnColor brn_shade(BrnShade shade) { return brn_hex(brn_shades[shade].color); }

/* In the canvas's units, which are a page's pixels. */
enum {
    BRN_TOP_HEIGHT = 46,
    BRN_BOTTOM_HEIGHT = 28,
    BRN_COLUMN_WIDTH = 272,
    BRN_CONTROL_HEIGHT = 30,
    BRN_ROW_HEIGHT = 24,
    BRN_ROW_INDENT = 12,
    BRN_ICON_SIZE = 20,
};

typedef struct BrnArea {
    float x, y, width, height;
} BrnArea;

static inline bool brn_area_holds(BrnArea area, float x, float y) {
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}
static inline bool brn_areas_equal(BrnArea a, BrnArea b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

typedef enum BrnIcon {
    BRN_ICON_NONE,
    BRN_ICON_MARK,
    BRN_ICON_FOLDER,
    BRN_ICON_LINK,
    BRN_ICON_LEFT_PANEL,
    BRN_ICON_RIGHT_PANEL,
    BRN_ICON_POINTER,
    BRN_ICON_RULER,
    BRN_ICON_SECTION,
    BRN_ICON_FIT,
    BRN_ICON_EYE,
    BRN_ICON_EYE_SHUT,
    BRN_ICON_ISOLATE,
    BRN_ICON_CUBE,
    BRN_ICON_GRID,
    BRN_ICON_PARALLEL,
    BRN_ICON_UP,
    BRN_ICON_FLIP,
    BRN_ICON_LAYERS,
    BRN_ICON_SEARCH,
    BRN_ICON_CLOSE,
    BRN_ICON_CHECK,
    BRN_ICON_CLOCK,
    BRN_ICON_ALERT,
    BRN_ICON_HELP,
    BRN_ICON_PLAY,
    BRN_ICON_PAUSE,
    BRN_ICON_RESTART,
    BRN_ICON_DIE,
    BRN_ICON_CAMERA,
    BRN_ICON_FILM,
    BRN_ICON_TAKE,
    BRN_ICON_CODE,
    BRN_ICON_KEY,
    BRN_ICON_UNDO,
    BRN_ICON_FOLDED,
    BRN_ICON_UNFOLDED,
    BRN_ICON_COUNT
} BrnIcon;

/* SVG path data in a square of BRN_ICON_SIZE, to be stroked 1.4 wide with round caps and joins, and not filled. Only
 * M, L, H, V, Q, Z and circular A are used, each with its letter. */
extern const char *const brn_icons[BRN_ICON_COUNT];

/* Strokes it around that centre, `scale` times its size. */
void brn_paint_icon(BrnSketch *s, BrnIcon icon, BrnVec2 center, float scale, BrnColor color);

#endif
