/* Turns a reduced patch back into a mesh: places vertices, and reads their attributes out of the quadrics. */
#include "lod/collapse/loose.h"

#include <string.h>

/* Keeps the old direction when the fit has none. */
static void renormalise(float *fitted, const float *old) {
    BrnVec3 direction = brn_v3_load(fitted);
    direction = brn_v3_length(direction) > 1e-3F ? brn_v3_unit(direction) : brn_v3_load(old);
    memcpy(fitted, &direction, sizeof direction);
}

static void fit(const BrnPatch *p, uint32_t wedge, float *fitted) {
    const int32_t *offsets = p->desc.settings->layout.offsets;
    const float *old = p->desc.wedges.values + (size_t)wedge * p->stride;
    float change[BRN_MAX_CHANNELS];
    BrnRow move = p->places[p->wedge_points[wedge]] - *brn_record(p, wedge);
    brn_quadric_fit(brn_attribute_quadric(p, wedge), p->channels, move, change);
    for (uint32_t i = 0; i < p->channels; i++) {
        float value = old[i] + (brn_values(p, wedge)[i] - old[i] * p->weights[i] + change[i]) / p->weights[i];
        fitted[i] = isfinite(value) ? value : old[i]; /* So what has no weight stays the survivor's. */
    }
    for (int a = BRN_UV0; a <= BRN_UV1 && p->wedge_flags[wedge] & BRN_WEDGE_STRETCHED; a++)
        for (int32_t i = offsets[a]; i >= 0 && i < offsets[a] + 2; i++)
            fitted[i] = old[i] + (brn_values(p, wedge)[i] - old[i] * p->weights[i]) / p->weights[i];
    if (offsets[BRN_NORMAL] >= 0)
        renormalise(fitted + offsets[BRN_NORMAL], old + offsets[BRN_NORMAL]);
    if (offsets[BRN_TANGENT] >= 0) {
        float *tangent = fitted + offsets[BRN_TANGENT];
        if (offsets[BRN_NORMAL] >= 0) {
            const float *normal = fitted + offsets[BRN_NORMAL];
            float along = brn_v3_dot(brn_v3_load(tangent), brn_v3_load(normal));
            for (int axis = 0; axis < 3; axis++)
                tangent[axis] -= along * normal[axis];
        }
        renormalise(tangent, old + offsets[BRN_TANGENT]);
    }
    for (int32_t i = offsets[BRN_COLOR]; i >= 0 && i < offsets[BRN_COLOR] + 4; i++)
        fitted[i] = brn_minf(brn_maxf(fitted[i], 0), 1);
}

/* A wedge that came along to another point must move as that point does, or the surface would tear when it deforms. */
static void adopt_motions(const BrnPatch *p, const uint32_t *changed, uint32_t count, float *fitted) {
    const BrnWedges *before = &p->desc.wedges;
    size_t offset = (size_t)p->desc.settings->layout.offsets[BRN_ROWS];
    float *rows = BRN_SCRATCH(p->worker, float, p->desc.point_count);
    for (size_t w = 0; w < before->count; w++)
        rows[before->points[w]] = before->values[w * p->stride + offset];
    for (size_t i = 0; i < count; i++)
        fitted[(size_t)changed[i] * p->stride + offset] = rows[p->wedge_points[changed[i]]];
}

/* Lists the live triangles, and points each dead one straight at a live heir. */
static BrnPatchResult list_triangles(BrnPatch *p) {
    BrnPatchResult result = {.corners = BRN_SCRATCH(p->worker, uint32_t, 3 * ((size_t)p->live_triangles + 1)),
                             .heirs = BRN_SCRATCH(p->worker, uint32_t, p->desc.triangle_count)};
    for (uint32_t t = 0; t < p->desc.triangle_count; t++) {
        memcpy(result.corners + 3 * (size_t)result.triangle_count, p->corners + 4 * (size_t)t, 3 * sizeof(uint32_t));
        result.heirs[t] = result.triangle_count;
        result.triangle_count += brn_triangle_lives(p, t);
    }
    /* An heir outlives its triangle, so going backward finds each heir settled. */
    for (uint32_t i = p->desc.triangle_count - p->live_triangles; i-- > 0;) {
        uint32_t t = p->deaths[i], *heir = &p->corners[4 * t + 3];
        *heir = brn_pick(brn_triangle_lives(p, *heir), *heir, p->corners[4 * *heir + 3]);
        result.heirs[t] = result.heirs[*heir];
    }
    return result;
}

BrnPatchResult brn_patch_finish(BrnPatch *p, const BrnSamples *samples) {
    BrnPatchResult result = list_triangles(p);
    BrnWedges *wedges = &p->desc.wedges;
    size_t mark = brn_scratch_mark(p->worker), floats = (size_t)wedges->count * p->stride;
    BrnRow *positions = BRN_SCRATCH(p->worker, BrnRow, p->desc.point_count);
    float *fitted = memcpy(BRN_SCRATCH(p->worker, float, floats), wedges->values, floats * sizeof(float));
    uint8_t *moved = BRN_SCRATCH_ZERO(p->worker, uint8_t, p->desc.point_count);
    for (uint32_t w = 0; w < wedges->count; w++)
        positions[wedges->points[w]] = wedges->positions[w];
    if (samples)
        brn_place_points(p, samples, positions, moved);
    /* A wedge that began at a pinned point may be in other groups' clusters too, and keeps every byte. */
    uint32_t *changed = BRN_SCRATCH(p->worker, uint32_t, wedges->count + 1), changed_count = 0;
    for (uint32_t w = 0; w < wedges->count; w++) {
        changed[changed_count] = w;
        changed_count += (p->wedge_flags[w] | moved[p->wedge_points[w]]) & !p->desc.pinned[wedges->points[w]] &
                         (p->points[p->wedge_points[w]].count > 0);
    }
    for (uint32_t i = 0; i < changed_count; i++)
        fit(p, changed[i], fitted + (size_t)changed[i] * p->stride);
    if (p->desc.settings->layout.offsets[BRN_ROWS] >= 0)
        adopt_motions(p, changed, changed_count, fitted);
    brn_measure_deviations(p, fitted, &result);
    result.uv_allowance = brn_max(p->allowance.area, 0) / 2 / p->scale / p->scale;
    result.growth = p->crowd ? brn_grow_loose_parts(p, positions, moved) : 0;
    for (uint32_t v = 0; v < p->desc.point_count && p->posed; v++)
        result.posed_distance = brn_maxf(result.posed_distance, p->points[v].error / p->scale);
    for (uint32_t w = 0; w < wedges->count && result.growth > 0; w++)
        wedges->positions[w] = moved[wedges->points[w]] ? positions[wedges->points[w]] : wedges->positions[w];
    memcpy(wedges->values, fitted, floats * sizeof(float));
    for (uint32_t i = 0; i < changed_count; i++) {
        wedges->points[changed[i]] = p->wedge_points[changed[i]];
        wedges->positions[changed[i]] = positions[p->wedge_points[changed[i]]];
    }
    brn_scratch_release(p->worker, mark);
    return result;
}
