/* Sets a patch up: local positions, weighted values, fans and quadrics. */
#include "lod/collapse/loose.h"

#include <string.h>

/* A change of 1 in an attribute, over a fan, costs as much as a move of this many times the fan's width. The sweep
 * in bench/weights.c shows what each buys. */
static const float DEFAULT_WEIGHTS[BRN_ATTRIBUTE_COUNT] = {0.14F, 0.1F, 0.25F, 0.25F, 0.25F};

/* Wedges whose every channel differs by less than this are one. */
static const float AGREEMENT[BRN_ATTRIBUTE_COUNT] = {0.02F, 0.05F, 1.0F / 255, 1.0F / 8192, 1.0F / 8192};

static const float TYPICAL_ERROR = 0.7F; /* As a share of a triangle's bound. */

enum { SPARE_CORNERS = 3 }; /* Room in each fan to grow without moving. */

static void choose_frame(BrnPatch *p) {
    BrnBox box = brn_box_empty();
    for (uint32_t w = 0; w < p->desc.wedges.count; w++)
        box = brn_box_add(box, p->desc.wedges.positions[w]);
    p->center = brn_box_center(box);
    BrnRow half = box.high - p->center;
    p->scale = ldexpf(1, 4 - ilogbf(brn_maxf(brn_maxf(half[0], half[1]), brn_maxf(half[2], 1e-30F))));
    for (uint32_t w = 0; w < p->desc.wedges.count; w++)
        p->places[p->wedge_points[w]] = (p->desc.wedges.positions[w] - p->center) * p->scale;
}

/* Texture coordinates have no natural unit, so they are counted in typical edges of the patch. */
static float typical_uv_step(const BrnPatch *p, uint32_t offset) {
    const float *uv = p->desc.wedges.values + offset;
    double sum = 0;
    for (size_t t = 0; t < p->desc.triangle_count; t++) {
        const float *a = uv + (size_t)p->desc.corners[3 * t] * p->stride;
        const float *b = uv + (size_t)p->desc.corners[3 * t + 1] * p->stride;
        sum += fabs((double)a[0] - b[0]) + fabs((double)a[1] - b[1]);
    }
    return (float)brn_max(sum / p->desc.triangle_count, 1e-9);
}

static void weigh_channels(BrnPatch *p) {
    const BrnPatchSettings *settings = p->desc.settings;
    for (int a = 0; a < BRN_ROWS; a++) {
        if (settings->layout.offsets[a] < 0)
            continue;
        uint32_t offset = (uint32_t)settings->layout.offsets[a];
        float asked = settings->options.attribute_weights[a];
        float weight = DEFAULT_WEIGHTS[a] * (asked == 0 ? 1 : brn_minf(brn_maxf(asked, 1e-4F), 1e4F));
        if (a == BRN_UV0 || a == BRN_UV1)
            weight /= typical_uv_step(p, offset);
        for (uint32_t i = offset; i < offset + brn_attribute_width(a); i++) {
            p->weights[i] = weight;
            p->agreement[i] = weight * AGREEMENT[a];
        }
        if (a == BRN_TANGENT)
            p->weights[offset + 3] = 0; /* Handedness is a flag, and is never blended. */
    }
    for (uint32_t w = 0; w < p->desc.wedges.count; w++) {
        BrnRow *record = brn_record(p, w);
        record[p->record_rows - 1] = brn_row_all(0);
        record[0] = p->places[p->wedge_points[w]];
        for (uint32_t i = 0; i < p->channels; i++)
            brn_values(p, w)[i] = p->desc.wedges.values[(size_t)w * p->stride + i] * p->weights[i];
    }
}

static bool spans_three_points(const BrnPatch *p, uint32_t t) {
    uint32_t a = brn_corner_point(p, 4 * t), b = brn_corner_point(p, 4 * t + 1), c = brn_corner_point(p, 4 * t + 2);
    return a != b && b != c && c != a;
}

/* Triangles with a repeated point go at once, with the last whole triangle as their heir; if all are such, one stays,
 * outside every fan. */
static void build_fans(BrnPatch *p) {
    uint32_t triangles = p->desc.triangle_count, heir = 0;
    for (uint32_t t = 0; t < triangles; t++) {
        memcpy(&p->corners[4 * (size_t)t], &p->desc.corners[3 * (size_t)t], 3 * sizeof(uint32_t));
        p->corners[4 * t + 3] = BRN_LOD_NONE;
    }
    while (heir + 1 < triangles && !spans_three_points(p, heir))
        heir++;
    for (uint32_t t = 0; t < triangles; t++) {
        if (spans_three_points(p, t)) {
            heir = t;
            for (uint32_t c = 4 * t; c < 4 * t + 3; c++)
                p->slots[c] = p->points[brn_corner_point(p, c)].count++;
        } else if (t != heir) {
            brn_retire_triangle(p, t, heir);
        }
    }
    for (uint32_t v = 0; v < p->desc.point_count; v++) {
        p->points[v].first = p->fans_used;
        p->points[v].capacity = p->points[v].count + SPARE_CORNERS;
        p->fans_used += p->points[v].capacity;
    }
    p->fans_capacity = p->fans_used + p->fans_used / 2;
    p->fans = BRN_SCRATCH(p->worker, uint32_t, p->fans_capacity);
    if (!spans_three_points(p, heir))
        return;
    for (uint32_t t = 0; t < triangles; t++)
        for (uint32_t c = 4 * t; c < 4 * t + 3 && brn_triangle_lives(p, t); c++) {
            BrnPoint *point = &p->points[brn_corner_point(p, c)];
            p->fans[point->first + p->slots[c]] = c;
            point->error = brn_maxf(point->error, TYPICAL_ERROR * p->desc.errors[t] * p->scale);
        }
}

static void mark_buried_points(BrnPatch *p) {
    for (uint32_t v = 0; v < p->desc.point_count; v++)
        p->points[v].flags |= BRN_POINT_BURIED;
    for (uint32_t w = 0; w < p->desc.wedges.count; w++)
        if (!brn_wedge_is_buried(p, w))
            p->points[p->wedge_points[w]].flags &= ~(uint32_t)BRN_POINT_BURIED;
}

BrnPatch *brn_patch_create(BrnWorker *worker, const BrnPatchDesc *desc) {
    size_t wedges = desc->wedges.count, points = desc->point_count, triangles = desc->triangle_count;
    const int32_t *offsets = desc->settings->layout.offsets;
    uint32_t stride = desc->settings->layout.channels;
    uint32_t channels = offsets[BRN_ROWS] < 0 ? stride : (uint32_t)offsets[BRN_ROWS];
    BrnPatch *p = BRN_SCRATCH(worker, BrnPatch, 1);
    *p = (BrnPatch){.worker = worker,
                    .desc = *desc,
                    .stride = stride,
                    .channels = channels,
                    .record_rows = 1 + (channels + 3) / 4,
                    .quadric_rows = BRN_QUADRIC_HEADER + channels,
                    .live_triangles = desc->triangle_count,
                    .distance_limit = INFINITY,
                    .cost_limit = INFINITY,
                    .allowance = {.area = INFINITY},
                    .has_uvs = offsets[BRN_UV0] >= 0 || offsets[BRN_UV1] >= 0,
                    .least_cosine = 0.25F};
    p->records = BRN_SCRATCH(worker, BrnRow, wedges * p->record_rows);
    p->attribute_quadrics = BRN_SCRATCH_ZERO(worker, BrnRow, wedges * p->quadric_rows);
    p->wedge_points = memcpy(BRN_SCRATCH(worker, uint32_t, wedges), desc->wedges.points, wedges * sizeof(uint32_t));
    p->wedge_notes = BRN_SCRATCH_ZERO(worker, uint32_t, wedges);
    p->wedge_flags = BRN_SCRATCH_ZERO(worker, uint8_t, wedges);
    p->points = BRN_SCRATCH(worker, BrnPoint, points);
    p->places = BRN_SCRATCH(worker, BrnRow, points);
    p->shape_quadrics = BRN_SCRATCH_ZERO(worker, BrnRow, points * BRN_QUADRIC_HEADER);
    p->costs = BRN_SCRATCH_ZERO(worker, float, points);
    p->gaps = BRN_SCRATCH_ZERO(worker, float, points);
    p->point_notes = BRN_SCRATCH_ZERO(worker, uint32_t, points);
    p->corners = BRN_SCRATCH(worker, uint32_t, 4 * triangles);
    p->deaths = BRN_SCRATCH(worker, uint32_t, triangles);
    p->slots = BRN_SCRATCH(worker, uint32_t, 4 * triangles);
    p->batches = BRN_SCRATCH_ZERO(worker, BrnFanBatch, 2);
    p->history = BRN_SCRATCH(worker, BrnCollapse, points + 1);

    for (size_t v = 0; v < points; v++)
        p->points[v] = (BrnPoint){.flags = BRN_POINT_STALE | (desc->pinned[v] ? BRN_POINT_PINNED : 0),
                                  .last_change = BRN_LOD_NONE};
    for (size_t w = 0; w < wedges; w++)
        p->points[p->wedge_points[w]].flags |= p->point_notes[p->wedge_points[w]]++ ? BRN_POINT_SEAM : 0;
    if (desc->settings->buried_parts)
        mark_buried_points(p);
    choose_frame(p);
    weigh_channels(p);
    build_fans(p);
    BRN_LANES_PICK(brn_sum_quadrics, desc->settings->isa)(p);
    if (desc->settings->poses)
        brn_start_motion(p);
    p->crowd = desc->settings->rules ? NULL : brn_find_crowd(p);
    return p;
}

void brn_patch_limit(BrnPatch *patch, double distance, float cost, BrnUvAllowance allowance) {
    patch->distance_limit = (float)(distance * patch->scale);
    patch->cost_limit = cost * patch->scale;
    double unit = 2.0 * patch->scale * patch->scale;
    patch->allowance = (BrnUvAllowance){allowance.area * unit, allowance.earned * unit};
}

void brn_patch_record_prices(BrnPatch *patch, float *prices) {
    patch->prices = memset(prices, 0, patch->desc.triangle_count * sizeof *prices);
}

const BrnCollapse *brn_patch_history(const BrnPatch *patch, uint32_t *count) {
    *count = patch->history_count;
    return patch->history;
}

uint32_t brn_patch_last_change(const BrnPatch *patch, uint32_t point) { return patch->points[point].last_change; }
