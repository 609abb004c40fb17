/* What a collapse costs once the mesh deforms. A point's places in the trial poses are channels of one more attribute
 * quadric. Where the surface moves rigidly that gives the plane quadric's distance again, and elsewhere more. */
#include "lod/collapse/state.h"

#include <string.h>

enum { CHANNELS = 3 * BRN_POSES, QUADRIC_ROWS = BRN_QUADRIC_HEADER + CHANNELS, RECORD_ROWS = 1 + (CHANNELS + 3) / 4 };
_Static_assert((int)CHANNELS <= (int)BRN_MAX_CHANNELS, "the summing kernel must hold them");

static BrnRow *motion_quadric(const BrnPatch *p, uint32_t point) {
    return p->motion_quadrics + (size_t)point * QUADRIC_ROWS;
}

/* Each pose is taken about its first point, and scaled so that the sum over the poses is their mean. */
static void pose_points(BrnPatch *p) {
    const BrnWedges *wedges = &p->desc.wedges;
    const float *rows = wedges->values + p->desc.settings->layout.offsets[BRN_ROWS];
    for (int pose = 0; pose < BRN_POSES; pose++) {
        BrnDVec3 first = {0};
        for (size_t w = 0; w < wedges->count; w++) {
            BrnDVec3 place = brn_pose_position(p->desc.settings->poses, pose, (uint32_t)rows[w * p->stride],
                                               brn_d3_from(brn_row_xyz(wedges->positions[w])));
            first = w ? first : place;
            place = brn_d3_scale(brn_d3_sub(place, first), p->scale / sqrt(BRN_POSES));
            BrnVec3 narrow = brn_d3_length(place) < 1e6 ? brn_v3_from(place) : (BrnVec3){0}; /* Squares must fit. */
            memcpy(p->posed + (size_t)wedges->points[w] * CHANNELS + 3 * (size_t)pose, &narrow, sizeof narrow);
        }
    }
}

void brn_start_motion(BrnPatch *p) {
    size_t points = p->desc.point_count, wedges = p->desc.wedges.count;
    p->posed = BRN_SCRATCH(p->worker, float, points *CHANNELS);
    p->motion_quadrics = BRN_SCRATCH_ZERO(p->worker, BrnRow, points * QUADRIC_ROWS);
    pose_points(p);

    size_t mark = brn_scratch_mark(p->worker);
    BrnPatch posed = *p;
    posed.channels = CHANNELS;
    posed.record_rows = RECORD_ROWS;
    posed.quadric_rows = QUADRIC_ROWS;
    posed.records = BRN_SCRATCH_ZERO(p->worker, BrnRow, wedges * RECORD_ROWS);
    posed.attribute_quadrics = BRN_SCRATCH_ZERO(p->worker, BrnRow, wedges * QUADRIC_ROWS);
    posed.shape_quadrics = BRN_SCRATCH_ZERO(p->worker, BrnRow, points * BRN_QUADRIC_HEADER);
    for (uint32_t w = 0; w < wedges; w++) {
        *brn_record(&posed, w) = *brn_record(p, w);
        memcpy(brn_values(&posed, w), p->posed + (size_t)p->wedge_points[w] * CHANNELS, CHANNELS * sizeof(float));
    }
    BRN_LANES_PICK(brn_sum_quadrics, p->desc.settings->isa)(&posed);
    for (uint32_t w = 0; w < wedges; w++)
        brn_quadric_add(motion_quadric(p, p->wedge_points[w]), brn_attribute_quadric(&posed, w), CHANNELS);
    brn_scratch_release(p->worker, mark);
}

static BrnRow move_of(const BrnPatch *p, BrnCollapse collapse, float change[CHANNELS]) {
    for (size_t i = 0; i < CHANNELS; i++)
        change[i] = p->posed[(size_t)collapse.to * CHANNELS + i] - p->posed[(size_t)collapse.from * CHANNELS + i];
    return p->places[collapse.to] - p->places[collapse.from];
}

float brn_motion_distance(const BrnPatch *p, BrnCollapse collapse) {
    float change[CHANNELS];
    BrnRow move = move_of(p, collapse, change);
    const BrnRow *quadric = motion_quadric(p, collapse.from);
    return sqrtf(brn_quadric_error(quadric, CHANNELS, move, change) / brn_maxf(brn_quadric_weight(quadric), 1e-30F));
}

void brn_merge_motion(BrnPatch *p, BrnCollapse collapse) {
    float change[CHANNELS];
    BrnRow move = move_of(p, collapse, change);
    brn_quadric_shift(motion_quadric(p, collapse.from), CHANNELS, move, change);
    brn_quadric_add(motion_quadric(p, collapse.to), motion_quadric(p, collapse.from), CHANNELS);
}
