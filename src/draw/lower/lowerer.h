/* What the files of the lowering share. A mark handed to any of these is already in the list's coordinates. */
#ifndef BRN_DRAW_LOWER_LOWERER_H
#define BRN_DRAW_LOWER_LOWERER_H

#include "draw/lower/lower.h"
#include "draw/lower/tiles.h"
#include "geometry/path/stroke.h"

/* In pixels. A straight piece then covers no pixel by more than 3% less than its curve, on average. */
#define BRN_FLATNESS 0.05F
#define BRN_TOO_INTRICATE "a path has too many edges for one frame, or memory ran out"

enum { BRN_GLYPH_LEVELS = 12, BRN_MOST_APART = 64 };

typedef struct BrnClip {
    uint32_t word;
    BrnBox2 bounds;
} BrnClip;

/* One glyph at one size. */
typedef struct BrnGlyphTiles {
    bool made;
    BrnRange tiles, edges;
    uint64_t listed_in; /* The lowering whose list has its edges, */
    uint32_t listed_at; /* and where. */
} BrnGlyphTiles;

typedef struct BrnLoweredOutline {
    BrnRange segments;
    BrnJoin join;
    float miter_limit;
    uint32_t word, flags;
    BrnVec2 centre, half;
} BrnLoweredOutline;

struct BrnLowerer {
    const BrnRecording *recording;
    BrnLowering lowering;
    BrnDrawList *list;
    uint64_t serial; /* Counts lowerings, from 1. */

    BrnDrawState state;
    bool state_changed;
    BrnBox2 apart[BRN_MOST_APART]; /* The marks of the last draw, if it reads the canvas. */
    uint32_t apart_count, backdrop_count;

    BRN_ARRAY(BrnClip) clips;
    bool in_clip, clip_outside;
    uint32_t clip_grid_count;
    BrnClip open_clip, clip_parent;

    BrnPolygons polygons;
    BrnFlatContour contour;
    BrnStroker stroker;
    BrnTiler tiler;
    BrnWords centre_line;
    BrnLoweredOutline last_outline;

    const BrnOutlines *outlines;
    BRN_ARRAY(BrnGlyphTiles) glyph_levels; /* By glyph, then level. */
    BRN_ARRAY(BrnTile) glyph_tiles;
    BrnWords glyph_edges;
};

static inline BrnSegments brn_command_segments(const BrnLowerer *lowerer, const BrnCommand *command) {
    return (BrnSegments){lowerer->recording->segments.items + command->path.segments.first,
                         command->path.segments.count};
}

static inline float brn_flatness(const BrnLowerer *lowerer) { return BRN_FLATNESS / lowerer->lowering.zoom; }

/* paths.c. Adds the loops of the stroke to the polygons, and sets the centre line if the mark is painted along it. */
void brn_flatten_stroke(BrnLowerer *lowerer, const BrnCommand *command, const BrnMark *mark);
/* What the view and the current clip leave. */
BrnBox2 brn_visible_box(const BrnLowerer *lowerer);
/* Tiles the polygons within that, and empties them. */
bool brn_tile_pending(BrnLowerer *lowerer, bool even_odd, bool needs_grid);
/* The same, and adds a mark for each tile, with the given one's paint. */
void brn_lower_polygons(BrnLowerer *lowerer, BrnMark mark);

static inline BrnMark brn_tile_mark(BrnMark mark, const BrnTile *tile, uint32_t first_edge) {
    /* Beyond this, the tile's own edges could not bring a winding back to 0. Its parity is kept. */
    int32_t winding =
        abs(tile->winding) < 32000 ? tile->winding : (tile->winding < 0 ? -32000 : 32000) + (tile->winding & 1);
    mark.shape[0] = tile->bounds.low.x, mark.shape[1] = tile->bounds.low.y;
    mark.shape[2] = tile->bounds.high.x, mark.shape[3] = tile->bounds.high.y;
    mark.stroke[0] = brn_float_bits(tile->left), mark.stroke[1] = tile->edge_count;
    mark.data = first_edge;
    mark.flags |= BRN_MARK_TILE | (uint32_t)winding << BRN_MARK_EXTRA_SHIFT;
    return mark;
}

/* grids.c. A grid is two words, (left, top, size, next) and (columns, rows, first cell, GRID_ bits), and a word for
 * each cell: (first item, count, winding). A clip is a chain of them. */
void brn_lower_begin_clip(BrnLowerer *lowerer, uint32_t parent, bool outside);
/* Gives what has been taken so far a grid of its own. */
void brn_lower_clip_grid(BrnLowerer *lowerer, bool even_odd);
void brn_lower_end_clip(BrnLowerer *lowerer);
/* Gives a mark a copy of its paint, with a grid of the stroke's centre line. */
void brn_lower_along(BrnLowerer *lowerer, BrnMark *mark, const BrnLineStyle *line);

void brn_lower_outline(BrnLowerer *lowerer, const BrnCommand *command, BrnMark mark); /* outlines.c */
void brn_lower_glyphs(BrnLowerer *lowerer, const BrnCommand *command, BrnMark mark);  /* glyphs.c */

#endif
