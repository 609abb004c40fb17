/* The walk over a shot, and the placing of its pages. Places are doubles until they are relative to the camera. */
#include "render/space/gather/gather.h"

#include "draw/space/space.h"

#include <string.h>

#define EACH_FRAME_ARRAY(DO) DO(items) DO(placements) DO(surfaces) DO(map_uses)
#define EACH_SHOT_ARRAY(DO) DO(bins) DO(runs) DO(loose) DO(ranked) DO(starts) DO(dressed)
#define EMPTY(array) BRN_EMPTY(gatherer->array);
#define FAILED(array) gatherer->array.failed ||
#define FREE(array) free(gatherer->array.items);

void brn_gather_begin_frame(BrnGatherer *gatherer) {
    gatherer->problem = NULL;
    EACH_FRAME_ARRAY(EMPTY)
}

void brn_gatherer_free(BrnGatherer *gatherer) {
    EACH_FRAME_ARRAY(FREE)
    EACH_SHOT_ARRAY(FREE)
}

static bool has_failed(const BrnGatherer *gatherer) { return EACH_FRAME_ARRAY(FAILED) EACH_SHOT_ARRAY(FAILED) false; }

/* Where the camera is, in the matrix's own coordinates. Any point would give the same picture but for rounding. */
static BrnDVec3 camera_within(const BrnMatrix *seen, double determinant) {
    BrnDVec3 back = brn_d3_scale(seen->translation, determinant != 0 ? -1 / determinant : 0);
    BrnDVec3 at = {brn_d3_dot(brn_d3_cross(seen->y, seen->z), back), brn_d3_dot(brn_d3_cross(seen->z, seen->x), back),
                   brn_d3_dot(brn_d3_cross(seen->x, seen->y), back)};
    return brn_point_sound(at) ? brn_d3_from(brn_v3_from(at)) : (BrnDVec3){0};
}

void brn_gather_pose(BrnGathering *g, const BrnMatrix *seen) {
    double determinant = brn_matrix_determinant(seen);
    BrnDVec3 anchor = camera_within(seen, determinant), at = brn_matrix_point(seen, anchor);
    brn_store4(g->placement.x, brn_xyz(seen->x.x, seen->y.x, seen->z.x), at.x);
    brn_store4(g->placement.y, brn_xyz(seen->x.y, seen->y.y, seen->z.y), at.y);
    brn_store4(g->placement.z, brn_xyz(seen->x.z, seen->y.z, seen->z.z), at.z);
    brn_store4(g->placement.anchor, anchor, g->placement.anchor[3]);
    g->flags = determinant < 0 ? BRN_ITEM_MIRRORED : 0;
}

void brn_gather_box(BrnGathering *g, BrnDVec3 low, BrnDVec3 high) {
    BrnDVec3 half = brn_d3_scale(brn_d3_sub(high, low), 0.5);
    double depth = -brn_matrix_point(&g->seen, brn_d3_add(low, half)).z;
    double reach = fabs(g->seen.x.z * half.x) + fabs(g->seen.y.z * half.y) + fabs(g->seen.z.z * half.z);
    g->gatherer->nearest = brn_min(g->gatherer->nearest, depth - reach);
    g->gatherer->farthest = brn_max(g->gatherer->farthest, depth + reach);
}

uint32_t brn_gather_page(BrnGathering *g, BrnPooled *pooled, const BrnStreamPage *page) {
    BrnPoolSpan span = brn_pooled_page(pooled, page);
    g->placement.vertices = span.words.first;
    g->placement.indices = span.words.first + (uint32_t)page->vertex_count * page->stride;
    g->placement.offsets = page->stride;
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        g->placement.offsets |= (uint32_t)page->offsets[a] << 4 * (a + 1);
    BRN_PUSH(g->gatherer->placements, g->placement);
    return span.bank;
}

static void begin_solid(BrnGathering *g, const BrnSolid *solid) {
    const BrnMatrix *frame = &g->frame, *m = &solid->matrix;
    g->seen = (BrnMatrix){brn_matrix_along_axes(frame, m->x), brn_matrix_along_axes(frame, m->y),
                          brn_matrix_along_axes(frame, m->z),
                          brn_matrix_along_axes(frame, brn_d3_sub(m->translation, frame->translation))};
    BrnPlane section = g->finish->section;
    g->cut = brn_d3_dot(section.normal, section.normal) > 0;
    brn_store4(g->placement.section, brn_matrix_along_axes(frame, section.normal),
               brn_d3_dot(section.normal, brn_d3_sub(frame->translation, section.point)));
}

bool brn_gather_shot(BrnGatherer *gatherer, const BrnRecording *recording, const BrnShot *shot, float scale) {
    EACH_SHOT_ARRAY(EMPTY)
    memset(gatherer->latest_bins, 0, sizeof gatherer->latest_bins);
    gatherer->nearest = INFINITY, gatherer->farthest = -INFINITY;
    BrnGathering g = {gatherer, &shot->camera, brn_camera_frame(&shot->camera), .scale = scale};
    while (g.solid < shot->solid_count) {
        const BrnSolid *solid = &recording->solids.items[shot->first_solid + g.solid++];
        g.finish = &recording->finishes.items[solid->finish];
        begin_solid(&g, solid);
        if (solid->mesh)
            brn_gather_mesh(&g, solid);
        else
            brn_gather_model(&g, solid);
    }
    if (!has_failed(gatherer))
        brn_gather_order(gatherer);
    return !has_failed(gatherer);
}
