/* Fills and strokes, as tiles. */
#include "draw/lower/lowerer.h"

/* Each step is two words: its ends, and then its share of the way at each end and its reach at each. */
static void add_centre_line(BrnWords *line, const BrnFlatContour *contour, const BrnStroke *stroke) {
    const BrnKnot *knots = contour->knots.items;
    float reach = stroke->width / 2;
    for (uint32_t i = 1; i < contour->knots.count; i++) {
        float length = BRN_LAST(contour->knots).distance;
        BRN_PUSH(*line, (BrnWord){knots[i - 1].at.x, knots[i - 1].at.y, knots[i].at.x, knots[i].at.y});
        BRN_PUSH(*line, (BrnWord){knots[i - 1].distance / length, knots[i].distance / length,
                                  knots[i - 1].width * reach, knots[i].width * reach});
    }
}

void brn_flatten_stroke(BrnLowerer *lowerer, const BrnCommand *command, const BrnMark *mark) {
    const BrnLineStyle *line = &command->path.line;
    BrnSegments path = brn_command_segments(lowerer, command);
    BrnPolygons *polygons = &lowerer->polygons;
    BrnAffine transform = BRN_GET_AFFINE(*mark);
    float tolerance = brn_flatness(lowerer) / brn_affine_stretch(transform).y;
    BrnStroke stroke = brn_recorded_stroke(lowerer->recording, line, tolerance);
    uint32_t first_point = polygons->points.count;
    BRN_EMPTY(lowerer->centre_line);
    for (uint32_t next = 0; next < path.count && !polygons->points.failed;) {
        next = brn_flatten_contour(path, next, brn_recorded_numbers(lowerer->recording, line->widths), tolerance,
                                   &lowerer->contour);
        if (!brn_stroke_contour(&lowerer->stroker, &lowerer->contour, &stroke, polygons))
            lowerer->list->problem = "a line has more than a million dashes, or memory ran out";
        else if (mark->flags & BRN_MARK_ALONG)
            add_centre_line(&lowerer->centre_line, &lowerer->contour, &stroke);
    }
    for (uint32_t i = first_point; i < polygons->points.count; i++)
        polygons->points.items[i] = brn_affine_apply(transform, polygons->points.items[i]);
}

BrnBox2 brn_visible_box(const BrnLowerer *lowerer) {
    return brn_box2_meet(BRN_TILE_PLANE, lowerer->in_clip ? lowerer->clip_parent.bounds
                                                          : lowerer->clips.items[lowerer->state.clip].bounds);
}

bool brn_tile_pending(BrnLowerer *lowerer, bool even_odd, bool needs_grid) {
    BrnTiling tiling = {brn_visible_box(lowerer), lowerer->lowering.tile_size, even_odd, needs_grid};
    bool tiled = brn_tile_polygons(&lowerer->tiler, &lowerer->polygons, &tiling, &lowerer->list->words, BRN_MOST_WORDS);
    brn_polygons_clear(&lowerer->polygons);
    if (!tiled)
        lowerer->list->problem = BRN_TOO_INTRICATE;
    return tiled;
}

void brn_lower_polygons(BrnLowerer *lowerer, BrnMark mark) {
    if (!brn_tile_pending(lowerer, mark.flags & BRN_MARK_EVEN_ODD, false))
        return;
    const BrnTile *tiles = lowerer->tiler.tiles.items;
    uint32_t count = lowerer->tiler.tiles.count;
    BrnMark *marks = BRN_ADD(lowerer->list->marks, count);
    BRN_SET_AFFINE(mark, BRN_AFFINE_IDENTITY);
    for (uint32_t i = 0; marks && i < count; i++)
        marks[i] = brn_tile_mark(mark, &tiles[i], tiles[i].first_edge);
}
