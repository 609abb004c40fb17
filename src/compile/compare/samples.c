#include "compile/compare/samples.h"

#include "base/random.h"
#include "base/sort.h"

enum { BATCH_SAMPLES = 2048 };

static double size_of(const BrnTriangles *surface, uint32_t triangle) {
    BrnDVec3 c[3];
    brn_triangle_corners(surface, triangle, c);
    return brn_d3_length(brn_d3_face(c[0], c[1], c[2]));
}

/* Lays the triangles' areas end to end, and puts one sample at random in each of `count` equal stretches. A surface
 * with no area at all gives each triangle the same share. */
static void spread(const BrnTriangles *surface, BrnSample *samples, size_t count) {
    double total = 0;
    for (uint32_t t = 0; t < surface->triangle_count; t++)
        total += size_of(surface, t);
    double padding = total > 0 ? 0 : 1;
    total += padding * surface->triangle_count;

    BrnRandom random = {1};
    uint32_t triangle = 0;
    double start = 0, size = size_of(surface, 0) + padding;
    for (size_t i = 0; i < count; i++) {
        double along = total * ((double)i + brn_random_unit(&random)) / (double)count;
        while (along >= start + size && triangle + 1 < surface->triangle_count) {
            start += size;
            size = size_of(surface, ++triangle) + padding;
        }
        double out = along < start + size ? sqrt((along - start) / size) : 1, side = brn_random_unit(&random);
        samples[i].from = (BrnSurfacePoint){triangle, {1 - out, out * (1 - side), out * side}};
    }
}

typedef struct Pairing {
    const BrnTriangles *from;
    const BrnDistanceTree *to;
    BrnSample *samples;
    size_t count;
} Pairing;

static void pair_batch(BrnWorker *worker, void *context, size_t batch) {
    (void)worker;
    const Pairing *pairing = context;
    BrnNearest nearest = {0};
    for (size_t i = batch * BATCH_SAMPLES; i < pairing->count && i < (batch + 1) * BATCH_SAMPLES; i++) {
        BrnSample *sample = &pairing->samples[i];
        BrnDVec3 c[3], point = {0};
        brn_triangle_corners(pairing->from, sample->from.triangle, c);
        for (int k = 0; k < 3; k++)
            point = brn_d3_add(point, brn_d3_scale(c[k], sample->from.weights[k]));
        nearest = brn_distance_nearest(pairing->to, point, brn_d3_unit(brn_d3_face(c[0], c[1], c[2])), nearest.place);
        sample->to = (BrnSurfacePoint){nearest.triangle, {nearest.weights[0], nearest.weights[1], nearest.weights[2]}};
        sample->distance = nearest.distance;
    }
}

const BrnSample *brn_sample_pairs(BrnWorker *worker, const BrnTriangles *from, const BrnDistanceTree *to,
                                  size_t count) {
    Pairing pairing = {from, to, BRN_SCRATCH(worker, BrnSample, count), count};
    spread(from, pairing.samples, count);
    brn_parallel_for(worker, (count + BATCH_SAMPLES - 1) / BATCH_SAMPLES, pair_batch, &pairing);
    return pairing.samples;
}

BrnDVec3 brn_attribute_at(const BrnMeshData *mesh, BrnAttribute attribute, BrnSurfacePoint point) {
    size_t width = brn_attribute_width(attribute);
    BrnDVec3 sum = {0};
    for (size_t k = 0; k < 3; k++) {
        const float *value = mesh->attributes[attribute] + width * mesh->indices[3 * (size_t)point.triangle + k];
        sum = brn_d3_add(sum, brn_d3_scale((BrnDVec3){value[0], value[1], width > 2 ? value[2] : 0}, point.weights[k]));
    }
    return sum;
}

double brn_degrees_between(BrnDVec3 a, BrnDVec3 b) {
    return atan2(brn_d3_length(brn_d3_cross(a, b)), brn_d3_dot(a, b)) * (180 / M_PI);
}

BrnSummary brn_summarize(double *values, size_t count, double threshold) {
    if (count == 0)
        return (BrnSummary){0};
    brn_sort_doubles(values, count);
    double sum = 0, squares = 0, over = 0, n = (double)count;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
        squares += values[i] * values[i];
        over += values[i] > threshold;
    }
    return (BrnSummary){sum / n, sqrt(squares / n), values[count - 1 - count / 20], values[count - 1], over / n};
}
