/* Measures how far a patch's attributes have moved, by comparing the fields before and after at the centres of its
 * input triangles.
 *
 * For choosing cuts, each difference also becomes a length, like the distance. A change of 1 in a normal or a colour
 * counts as the width that it shows over, and a change of UV as how far the texture slid. Normals and UVs drift
 * smoothly, so a sample's root-mean-square will do. A thin stripe or a small label is lost all at once, so for colours
 * and materials every triangle is looked at and the worst counts. */
#include "lod/collapse/state.h"

enum { SAMPLES = 256 };
/* From bench_likeness: at 1, a bumpy scan lost its bumps while they were still three pixels wide. */
#define SHADING_WEIGHT 1.5

/* An input triangle's centre, found on the output. */
typedef struct Sample {
    float area, width;       /* Twice its own area, and the width of the triangle that it is now on. */
    float squares[BRN_ROWS]; /* Of each attribute's difference. */
    bool changed_part;
} Sample;

static Sample take_sample(const BrnPatch *p, const float *fitted, uint32_t t) {
    const BrnWedges *before = &p->desc.wedges;
    const uint32_t *old = p->desc.corners + 3 * (size_t)t;
    BrnRow at[3], weights;
    for (int k = 0; k < 3; k++)
        at[k] = (before->positions[old[k]] - p->center) * p->scale;
    const uint32_t *now = p->corners + 4 * (size_t)brn_locate(p, t, (at[0] + at[1] + at[2]) / 3, &weights);
    BrnRow first = p->places[p->wedge_points[now[0]]];
    Sample sample = {.area = brn_row_length(brn_row_cross(at[1] - at[0], at[2] - at[0])),
                     .width = sqrtf(brn_row_length(brn_row_cross(p->places[p->wedge_points[now[1]]] - first,
                                                                 p->places[p->wedge_points[now[2]]] - first))),
                     .changed_part = before->parts[now[0]] != before->parts[old[0]] &&
                                     brn_minf(weights[0], brn_minf(weights[1], weights[2])) > 0};
    weights = brn_row_min(brn_row_max(weights, brn_row_all(1e-10F)), brn_row_all(1e10F));
    weights /= weights[0] + weights[1] + weights[2];
    for (int a = 0; a < BRN_ROWS; a++) {
        int32_t offset = p->desc.settings->layout.offsets[a];
        for (size_t i = (size_t)offset; offset >= 0 && i < (size_t)offset + brn_attribute_width(a); i++) {
            float difference = 0;
            for (int k = 0; k < 3; k++)
                difference += weights[k] * fitted[(size_t)now[k] * p->stride + i] -
                              before->values[(size_t)old[k] * p->stride + i] * (1.0F / 3);
            sample.squares[a] += brn_minf(difference * difference, 1e30F);
        }
    }
    return sample;
}

/* A texture cannot look more wrong than over the whole triangle that shows it. */
static float squared_slide(const BrnPatch *p, uint32_t t, const Sample *sample, int attribute) {
    if (!(sample->squares[attribute] > 0))
        return 0;
    const float *uvs[3];
    for (size_t k = 0; k < 3; k++)
        uvs[k] = p->desc.wedges.values + (size_t)p->desc.corners[3 * (size_t)t + k] * p->stride +
                 p->desc.settings->layout.offsets[attribute];
    float area =
        fabsf((uvs[1][0] - uvs[0][0]) * (uvs[2][1] - uvs[0][1]) - (uvs[1][1] - uvs[0][1]) * (uvs[2][0] - uvs[0][0]));
    return brn_minf(sample->squares[attribute] * sample->area / brn_maxf(area, 0x1p-28F),
                    sample->width * sample->width);
}

static float worst_colour_or_material(const BrnPatch *p, const float *fitted) {
    bool coloured = p->desc.settings->layout.offsets[BRN_COLOR] >= 0, one_material = true;
    const uint32_t *parts = p->desc.wedges.parts;
    for (uint32_t w = 1; w < p->desc.wedges.count && !p->desc.settings->parts_are_objects; w++)
        one_material &= parts[w] == parts[0];
    float worst = 0;
    for (size_t t = 0; t < p->desc.triangle_count && (coloured || !one_material); t++) {
        size_t heir = brn_triangle_lives(p, (uint32_t)t) ? t : p->corners[4 * t + 3];
        if (!coloured && parts[p->corners[4 * heir]] == parts[p->desc.corners[3 * t]])
            continue;
        Sample sample = take_sample(p, fitted, (uint32_t)t);
        float squared = !one_material && sample.changed_part ? 1 : brn_minf(sample.squares[BRN_COLOR], 1);
        worst = brn_maxf(worst, squared * sample.area);
    }
    return sqrtf(worst);
}

void brn_measure_deviations(const BrnPatch *p, const float *fitted, BrnPatchResult *result) {
    double sums[BRN_ROWS] = {0}, shading = 0, sliding = 0, total = 1e-300;
    for (uint32_t t = 0; t < p->desc.triangle_count; t += (p->desc.triangle_count / SAMPLES) | 1) {
        Sample sample = take_sample(p, fitted, t);
        total += sample.area;
        for (int a = 0; a < BRN_ROWS; a++)
            sums[a] += (double)sample.area * sample.squares[a];
        shading += (double)sample.area * sample.squares[BRN_NORMAL] * sample.width * sample.width;
        sliding += (double)sample.area *
                   brn_maxf(squared_slide(p, t, &sample, BRN_UV0), squared_slide(p, t, &sample, BRN_UV1));
    }
    result->normal_deviation = (float)sqrt(sums[BRN_NORMAL] / total);
    result->color_deviation = (float)sqrt(sums[BRN_COLOR] / total);
    result->uv_deviation = (float)sqrt(brn_max(sums[BRN_UV0], sums[BRN_UV1]) / total);
    result->appearance = brn_maxf((float)sqrt(brn_max(SHADING_WEIGHT * SHADING_WEIGHT * shading, sliding) / total),
                                  worst_colour_or_material(p, fitted)) /
                         p->scale;
}
