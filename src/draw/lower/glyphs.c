/* A glyph is tiled once for each power of two of its size, and those tiles are placed wherever it appears. Its pixels
 * still find their exact area, so it is sharp at any size, angle and offset without an atlas. Very large ones are
 * paths. */
#include "draw/lower/lowerer.h"

#include <string.h>

enum { LEAST_LEVEL = -4 };

static BrnGlyphTiles *find_tiles(BrnLowerer *lowerer, uint32_t id, int level) {
    uint32_t needed = lowerer->outlines->glyphs.count * BRN_GLYPH_LEVELS;
    while (lowerer->glyph_levels.count < needed && !lowerer->glyph_levels.failed)
        BRN_PUSH(lowerer->glyph_levels, (BrnGlyphTiles){0});
    if (lowerer->glyph_levels.failed)
        return NULL;
    BrnGlyphTiles *glyph = &lowerer->glyph_levels.items[id * BRN_GLYPH_LEVELS + (uint32_t)(level - LEAST_LEVEL)];
    if (glyph->made)
        return glyph;
    float em = ldexpf(1, level);
    BrnTiler *tiler = &lowerer->tiler;
    uint32_t first_edge = lowerer->glyph_edges.count;
    brn_flatten_fill(brn_glyph_segments(lowerer->outlines, id), (BrnAffine){.a = em, .d = em}, BRN_FLATNESS / 1.5F,
                     &lowerer->polygons);
    bool tiled = brn_tile_polygons(tiler, &lowerer->polygons, &(BrnTiling){.view = BRN_TILE_PLANE, .size = 8},
                                   &lowerer->glyph_edges, UINT32_MAX);
    brn_polygons_clear(&lowerer->polygons);
    BrnTile *tiles = tiled ? BRN_ADD(lowerer->glyph_tiles, tiler->tiles.count) : NULL;
    if (!tiles)
        return NULL;
    for (uint32_t i = 0; i < tiler->tiles.count; i++) {
        tiles[i] = tiler->tiles.items[i];
        tiles[i].first_edge -= first_edge;
    }
    *glyph = (BrnGlyphTiles){.made = true,
                             .tiles = {lowerer->glyph_tiles.count - tiler->tiles.count, tiler->tiles.count},
                             .edges = {first_edge, lowerer->glyph_edges.count - first_edge}};
    return glyph;
}

static bool place_tiles(BrnLowerer *lowerer, uint32_t id, int level, const BrnMark *mark) {
    BrnDrawList *list = lowerer->list;
    BrnGlyphTiles *glyph = find_tiles(lowerer, id, level);
    if (!glyph)
        return false;
    if (glyph->listed_in != lowerer->serial && glyph->edges.count) {
        BrnWord *edges = BRN_ADD(list->words, glyph->edges.count);
        if (!edges)
            return false;
        memcpy(edges, lowerer->glyph_edges.items + glyph->edges.first, glyph->edges.count * sizeof *edges);
        glyph->listed_in = lowerer->serial;
        glyph->listed_at = list->words.count - glyph->edges.count;
    }
    BrnMark *marks = BRN_ADD(list->marks, glyph->tiles.count);
    for (uint32_t i = 0; marks && i < glyph->tiles.count; i++) {
        const BrnTile *tile = &lowerer->glyph_tiles.items[glyph->tiles.first + i];
        marks[i] = brn_tile_mark(*mark, tile, glyph->listed_at + tile->first_edge);
    }
    return marks;
}

static void lower_as_paths(BrnLowerer *lowerer, const BrnGlyph *glyphs, uint32_t count, float size, BrnMark mark) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first_loop = lowerer->polygons.ends.count;
        BrnAffine place = brn_affine_frame((BrnVec2){glyphs[i].x, glyphs[i].y}, (BrnVec2){size, 0});
        brn_flatten_fill(brn_glyph_segments(lowerer->outlines, glyphs[i].id),
                         brn_affine_compose(BRN_GET_AFFINE(mark), place), brn_flatness(lowerer), &lowerer->polygons);
        brn_polygons_make_clockwise(&lowerer->polygons, first_loop);
    }
    if (!lowerer->in_clip)
        brn_lower_polygons(lowerer, mark);
}

void brn_lower_glyphs(BrnLowerer *lowerer, const BrnCommand *command, BrnMark mark) {
    const BrnGlyph *glyphs = lowerer->recording->glyphs.items + command->text.glyphs.first;
    uint32_t count = command->text.glyphs.count;
    BrnAffine transform = BRN_GET_AFFINE(mark);
    BrnVec2 em = brn_v2_scale(brn_affine_stretch(transform), command->text.size);
    int level = em.x > 0 && em.x < 0x1p20F ? ilogbf(em.x * 1.001F) : INT16_MIN;
    if (lowerer->in_clip || level < LEAST_LEVEL || level >= LEAST_LEVEL + BRN_GLYPH_LEVELS ||
        em.y * lowerer->lowering.zoom > 2.01F * em.x) {
        lower_as_paths(lowerer, glyphs, count, command->text.size, mark);
        return;
    }
    BRN_SET_AFFINE(mark, brn_affine_scaled(transform, ldexpf(command->text.size, -level)));
    BrnBox2 visible = brn_box2_grow(lowerer->clips.items[lowerer->state.clip].bounds,
                                    16 * em.y); /* The widest glyphs are about ten ems. */
    for (uint32_t i = 0; i < count; i++) {
        BrnVec2 origin = brn_affine_apply(transform, (BrnVec2){glyphs[i].x, glyphs[i].y});
        mark.origin[0] = origin.x, mark.origin[1] = origin.y;
        bool seen = origin.x > visible.low.x && origin.x < visible.high.x && origin.y > visible.low.y &&
                    origin.y < visible.high.y;
        if (seen && !place_tiles(lowerer, glyphs[i].id, level, &mark))
            lowerer->list->problem = BRN_TOO_INTRICATE;
    }
}
