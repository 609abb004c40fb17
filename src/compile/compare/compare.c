#include <burin/check.h>

#include "base/status.h"
#include "compile/compare/heatmap.h"
#include "compile/compare/samples.h"
#include "compile/handles.h"
#include "formats/formats.h"
#include "scene/flatten.h"
#include "scene/normals.h"

enum { DEFAULT_SAMPLES = 200000 };
#define PRECISION 1e-4

typedef struct Side {
    BrnModel *model;
    BrnFlatMesh flat;
    BrnTriangles surface; /* Relative to the comparison's origin. */
    const BrnDistanceTree *tree;
} Side;

typedef struct Comparison {
    Side sides[2];
    BrnCompareOptions options;
    BrnDVec3 origin;
    BrnComparison result;
    BrnStatus status;
    BrnError *err;
} Comparison;

static BrnStatus place(BrnWorker *worker, Comparison *comparison, Side *side) {
    BrnFlattenOptions options = {.skipped_attributes = ~(1U << BRN_NORMAL), .exact_positions = true};
    BrnStatus status = brn_scene_flatten(worker, side->model->scene, &options, &side->flat, comparison->err);
    if (status != BRN_OK)
        return status;
    for (uint32_t v = 0; v < side->flat.data.vertex_count; v++)
        side->flat.exact[v] = brn_d3_sub(side->flat.exact[v], comparison->origin);
    side->surface = brn_triangles_of(&side->flat.data);
    side->surface.exact = side->flat.exact;
    side->tree = brn_distance_tree(worker, &side->surface);
    return BRN_OK;
}

static void summarize(double *distances, double *angles, size_t count, BrnDeviation *out) {
    BrnSummary distance = brn_summarize(distances, count, 0), angle = brn_summarize(angles, count, 30);
    out->mean = distance.mean;
    out->rms = distance.rms;
    out->normal_mean_degrees = angle.mean;
    out->normal_p95_degrees = angle.p95;
    out->normal_max_degrees = angle.max;
    out->normal_share_over_30 = angle.share_over;
}

static BrnDeviation measure(BrnWorker *worker, const Comparison *comparison, int side, double *distances,
                            double *angles) {
    const Side *from = &comparison->sides[side], *to = &comparison->sides[1 - side];
    BrnDistanceBounds largest = brn_distance_largest(worker, &from->surface, to->tree, PRECISION);
    BrnDVec3 point = brn_d3_add(largest.point, comparison->origin);
    double rounding = comparison->result.rounding;
    BrnDeviation deviation = {.max = brn_max(largest.low - rounding, 0),
                              .max_bound = largest.high + rounding,
                              .farthest = {point.x, point.y, point.z}};

    size_t count = comparison->options.samples, mark = brn_scratch_mark(worker);
    const BrnSample *samples = brn_sample_pairs(worker, &from->surface, to->tree, count);
    for (size_t i = 0; i < count; i++) {
        distances[i] = deviation.max > 0 ? samples[i].distance : 0; /* Otherwise it is all rounding. */
        angles[i] = brn_degrees_between(brn_attribute_at(&from->flat.data, BRN_NORMAL, samples[i].from),
                                        brn_attribute_at(&to->flat.data, BRN_NORMAL, samples[i].to));
    }
    brn_scratch_release(worker, mark);
    summarize(distances, angles, count, &deviation);
    return deviation;
}

static BrnStatus write_heatmap(BrnWorker *worker, Comparison *comparison) {
    const Side *a = &comparison->sides[0], *b = &comparison->sides[1];
    BrnComparison *result = &comparison->result;
    result->heatmap_scale =
        comparison->options.heatmap_scale > 0 ? comparison->options.heatmap_scale : result->a_to_b.max;
    BrnHeatmap heatmap = {.surface = a->surface,
                          .vertex_count = a->flat.data.vertex_count,
                          .origin = comparison->origin,
                          .diagonal = result->diagonal,
                          .other = b->tree,
                          .scale = result->heatmap_scale,
                          .inputs = {a->model->scene, b->model->scene}};
    return brn_heatmap_write(worker, &heatmap, comparison->options.heatmap, comparison->err);
}

static void compare(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Comparison *comparison = context;
    BrnComparison *result = &comparison->result;
    BrnDVec3 low, high;
    brn_scene_bounds(comparison->sides[0].model->scene, &low, &high);
    result->diagonal = brn_d3_distance(low, high);
    /* The proof's allowance for rounding grows with the coordinates, as does the rounding of the heat map's floats. */
    if (brn_d3_length(low) > 16 * result->diagonal)
        comparison->origin = low;
    for (int side = 0; side < 2; side++) {
        comparison->status = place(worker, comparison, &comparison->sides[side]);
        if (comparison->status != BRN_OK)
            return;
        const BrnScene *scene = comparison->sides[side].model->scene;
        result->rounding += scene->package ? 0 : brn_model_position_error(scene); /* A package is read exactly. */
    }
    result->a_triangles = comparison->sides[0].surface.triangle_count;
    result->b_triangles = comparison->sides[1].surface.triangle_count;

    size_t count = comparison->options.samples;
    double *distances = BRN_SCRATCH(worker, double, 2 * count), *angles = BRN_SCRATCH(worker, double, 2 * count);
    result->a_to_b = measure(worker, comparison, 0, distances, angles);
    result->b_to_a = measure(worker, comparison, 1, distances + count, angles + count);
    result->both = result->a_to_b.max >= result->b_to_a.max ? result->a_to_b : result->b_to_a;
    result->both.max_bound = brn_max(result->a_to_b.max_bound, result->b_to_a.max_bound);
    summarize(distances, angles, 2 * count, &result->both);
    if (comparison->options.heatmap)
        comparison->status = write_heatmap(worker, comparison);
}

static BrnStatus check_options(const BrnCompareOptions *options, BrnError *err) {
    if (!isfinite(options->heatmap_scale) || options->heatmap_scale < 0)
        return brn_fail(err, BRN_BAD_ARGUMENT, "the heat map's scale must be a finite distance, not below 0");
    BrnFormat format = options->heatmap ? brn_format_of(options->heatmap) : BRN_FORMAT_GLB;
    if (format != BRN_FORMAT_GLB && format != BRN_FORMAT_GLTF && format != BRN_FORMAT_PLY)
        return brn_fail(err, BRN_BAD_ARGUMENT, "%s: a heat map needs vertex colours; name a .glb, .gltf or .ply file",
                        options->heatmap);
    return BRN_OK;
}

static BrnStatus prepare(BrnModel *model, int threads, BrnError *err) {
    if (brn_scene_placed_triangles(model->scene) == 0)
        return brn_fail(err, BRN_UNSUPPORTED, "%s: its scene has no static triangles to compare", model->name);
    return brn_scene_add_normals(model->scene, 0, threads, err);
}

BrnStatus brn_compare(BrnModel *a, BrnModel *b, const BrnCompareOptions *options, BrnComparison *out, BrnError *err) {
    if (!a || !b || !out)
        return brn_fail(err, BRN_BAD_ARGUMENT, "a comparison needs two models and a place for its result");
    *out = (BrnComparison){0};
    Comparison comparison = {.sides = {{.model = a}, {.model = b}}, .err = err};
    if (options)
        comparison.options = *options;
    if (comparison.options.samples == 0)
        comparison.options.samples = DEFAULT_SAMPLES;
    BrnStatus status = check_options(&comparison.options, err);
    for (int side = 0; side < 2 && status == BRN_OK; side++)
        status = prepare(comparison.sides[side].model, comparison.options.threads, err);
    if (status != BRN_OK)
        return status;
    if (!brn_job_run(comparison.options.threads, compare, &comparison))
        return brn_fail(err, BRN_NO_MEMORY, "%s: no memory to compare it with %s; compare lighter cuts", a->name,
                        b->name);
    if (comparison.status == BRN_OK)
        *out = comparison.result;
    return comparison.status;
}

static BrnStatus compare_and_close(BrnStatus opened, BrnModel *const models[2], const BrnCompareOptions *options,
                                   BrnComparison *out, BrnError *err) {
    BrnStatus status = opened == BRN_OK ? brn_compare(models[0], models[1], options, out, err) : opened;
    brn_model_close(models[0]);
    brn_model_close(models[1]);
    return status;
}

BrnStatus brn_compare_files(const char *a, const char *b, const BrnCompareOptions *options, BrnComparison *out,
                            BrnError *err) {
    BrnCompareOptions given = options ? *options : (BrnCompareOptions){0};
    BrnOpenOptions open = {.root = given.root, .threads = given.threads, .tolerance = given.tolerance};
    BrnModel *models[2] = {0};
    BrnStatus status = check_options(&given, err);
    if (status == BRN_OK)
        status = brn_model_open(a, &open, &models[0], err);
    if (status == BRN_OK)
        status = brn_model_open(b, &open, &models[1], err);
    return compare_and_close(status, models, options, out, err);
}

BrnStatus brn_compare_meshes(const BrnMeshData *a, const BrnMeshData *b, const BrnCompareOptions *options,
                             BrnComparison *out, BrnError *err) {
    BrnModel *models[2] = {0};
    BrnStatus status = brn_model_from_mesh(a, &models[0], err);
    if (status == BRN_OK)
        status = brn_model_from_mesh(b, &models[1], err);
    return compare_and_close(status, models, options, out, err);
}
