#include "compile/reduced/checks.h"

#include "compile/cad.h"
#include "compile/compare/samples.h"
#include "compile/reduced/faces.h"

#include <stdlib.h>

enum { SAMPLES = 2048 }; /* On each surface. */
#define SEVERAL_PARTS (BRN_SCENE_NONE - 1)

/* A proof may end a few roundings above what it was asked for, so it is asked for this share of the limit. */
static const double PROVEN_SHARE = 1 - 0x1p-12;
static const double REPORTED_PRECISION = 0.02;

static uint32_t part_of(const BrnMeshData *mesh, size_t triangle) { return mesh->parts ? mesh->parts[triangle] : 0; }

static const uint32_t *find_face_parts(BrnWorker *worker, const BrnSceneMesh *source) {
    uint32_t *parts = BRN_SCRATCH_ONES(worker, uint32_t, source->cad.face_count);
    for (size_t t = 0; t < source->data.triangle_count; t++) {
        uint32_t face = brn_triangle_face(&source->cad, &source->data, t), part = part_of(&source->data, t);
        if (face != BRN_SCENE_NONE)
            parts[face] = parts[face] == BRN_SCENE_NONE || parts[face] == part ? part : SEVERAL_PARTS;
    }
    return parts;
}

BrnStandard brn_standard_of(BrnWorker *worker, const BrnSceneMesh *source, double limit) {
    BrnExtent box = brn_extent_with(BRN_NO_EXTENT, &source->data);
    BrnStandard standard = {.source = source, .limit = limit, .topology = brn_topology_of(worker, &source->data)};
    standard.silhouettes = brn_silhouettes_of(worker, &source->data, box, BRN_SQUARE_PIXELS);
    standard.face_parts = find_face_parts(worker, source);
    standard.edges = brn_cad_edge_segments(worker, &source->cad);
    for (int axis = 0; axis < 3; axis++)
        standard.sections[axis] = brn_section_of(worker, &source->data, &box, axis);
    return standard;
}

typedef struct Trial {
    BrnWorker *worker;
    const BrnStandard *standard;
    const BrnMeshData *mesh;
    double certified;
    BrnScrutiny scrutiny;
    BrnTriangles surfaces[2];        /* The source and the candidate, */
    const BrnDistanceTree *trees[2]; /* and their trees, once they are needed. */
    BrnTopology topology;
    BrnFindings findings;
} Trial;

static const BrnDistanceTree *tree_of(Trial *trial, int side) {
    if (!trial->trees[side])
        trial->trees[side] = brn_distance_tree(trial->worker, &trial->surfaces[side]);
    return trial->trees[side];
}

/* A proven bound on how far `from` gets from `to`, which is NULL if it is empty. */
static double farthest(const Trial *trial, const BrnTriangles *from, const BrnDistanceTree *to, double limit) {
    if (from->triangle_count == 0 || !to)
        return from->triangle_count == 0 ? 0 : INFINITY;
    double bound = brn_distance_within(trial->worker, from, to, limit * PROVEN_SHARE).high;
    if (trial->scrutiny == BRN_TO_DECIDE)
        return bound;
    return brn_min(bound, brn_distance_largest(trial->worker, from, to, REPORTED_PRECISION).high);
}

static double measure_silhouettes(Trial *trial) {
    double *views = trial->findings.views;
    brn_silhouette_changes(trial->worker, &trial->standard->source->data, trial->standard->silhouettes, trial->mesh,
                           views);
    return brn_max(views[0], brn_max(views[1], views[2]));
}

static double measure_open_edges(Trial *trial) {
    return (double)llabs(trial->topology.open_edges - trial->standard->topology.open_edges);
}

static double measure_euler(Trial *trial) {
    return (double)llabs(trial->topology.euler - trial->standard->topology.euler);
}

static double measure_identity(Trial *trial) {
    uint32_t conflicts = 0;
    for (size_t t = 0; t < trial->mesh->triangle_count; t++) {
        uint32_t face = brn_triangle_face(&trial->standard->source->cad, trial->mesh, t);
        uint32_t part = face == BRN_SCENE_NONE ? BRN_SCENE_NONE : trial->standard->face_parts[face];
        conflicts += part != SEVERAL_PARTS && part != part_of(trial->mesh, t);
    }
    return conflicts;
}

static double measure_analytic(Trial *trial) {
    double largest = 0;
    for (size_t t = 0; t < trial->mesh->triangle_count; t++)
        largest = brn_max(largest, brn_analytic_distance(&trial->standard->source->cad, trial->mesh, t));
    return largest;
}

static double measure_sections(Trial *trial) {
    const BrnStandard *standard = trial->standard;
    double largest = 0;
    for (int axis = 0; axis < 3; axis++) {
        const BrnCrossSection *source = &standard->sections[axis];
        BrnCrossSection own = brn_section_of(trial->worker, trial->mesh, &standard->silhouettes->frame, axis);
        largest = brn_max(largest, farthest(trial, &own.segments, source->tree, standard->limit));
        largest = brn_max(largest, farthest(trial, &source->segments, own.tree, standard->limit));
    }
    return largest;
}

static double measure_maximum(Trial *trial) {
    if (trial->certified < INFINITY)
        return trial->certified;
    double rounding = trial->standard->source->position_error, limit = trial->standard->limit - rounding, largest = 0;
    for (int side = 0; side < 2 && largest < INFINITY; side++)
        largest = brn_max(largest, farthest(trial, &trial->surfaces[1 - side], tree_of(trial, side), limit));
    return largest + rounding;
}

static double measure_cad_edges(Trial *trial) {
    const BrnStandard *standard = trial->standard;
    /* No point of the source is beyond the maximum. That has passed, or for the source itself is only rounding. */
    if ((trial->scrutiny == BRN_TO_DECIDE || trial->mesh == &standard->source->data) &&
        brn_segments_are_sides(trial->worker, &standard->source->data, &standard->edges,
                               (uint32_t)brn_cad_edge_point_count(&standard->source->cad)))
        return trial->findings.checks[BRN_CHECK_MAXIMUM].value;
    return farthest(trial, &standard->edges, tree_of(trial, 1), standard->limit);
}

static double measure_p95(Trial *trial) {
    if (trial->scrutiny == BRN_TO_DECIDE) /* No sample is beyond the maximum, which has passed. */
        return trial->findings.checks[BRN_CHECK_MAXIMUM].value;
    double *distances = BRN_SCRATCH(trial->worker, double, 2 * SAMPLES);
    for (int side = 0; side < 2; side++) {
        const BrnSample *samples =
            brn_sample_pairs(trial->worker, &trial->surfaces[side], tree_of(trial, 1 - side), SAMPLES);
        for (int i = 0; i < SAMPLES; i++)
            distances[side * SAMPLES + i] = samples[i].distance;
    }
    return brn_summarize(distances, 2 * SAMPLES, 0).p95;
}

static bool applies(const BrnStandard *standard, BrnCheck check) {
    const BrnCadMesh *cad = &standard->source->cad;
    for (uint32_t f = 0; check == BRN_CHECK_ANALYTIC && f < cad->face_count; f++)
        if (cad->faces[f].kind != BRN_FACE_OTHER)
            return true;
    if (check == BRN_CHECK_CAD_EDGES)
        return standard->edges.triangle_count > 0;
    return check == BRN_CHECK_IDENTITY ? cad->face_count > 0 : check != BRN_CHECK_ANALYTIC;
}

BrnFindings brn_check_candidate(BrnWorker *worker, const BrnStandard *standard, const BrnMeshData *candidate,
                                double certified, BrnScrutiny scrutiny) {
    /* The one that fails most, then the cheapest first. */
    static const struct {
        double (*measure)(Trial *trial);
        BrnCheck check;
        bool only_compares; /* The two meshes, so that the source itself has a value of 0. */
    } steps[BRN_CHECK_COUNT] = {{measure_silhouettes, BRN_CHECK_SILHOUETTES, true},
                                {measure_open_edges, BRN_CHECK_OPEN_EDGES, true},
                                {measure_euler, BRN_CHECK_EULER, true},
                                {measure_identity, BRN_CHECK_IDENTITY, false},
                                {measure_analytic, BRN_CHECK_ANALYTIC, false},
                                {measure_sections, BRN_CHECK_SECTIONS, true},
                                {measure_maximum, BRN_CHECK_MAXIMUM, false},
                                {measure_cad_edges, BRN_CHECK_CAD_EDGES, false},
                                {measure_p95, BRN_CHECK_P95, true}};
    bool is_source = candidate == &standard->source->data;
    size_t mark = brn_scratch_mark(worker);
    Trial trial = {worker,           standard,
                   candidate,        certified,
                   scrutiny,         {brn_triangles_of(&standard->source->data), brn_triangles_of(candidate)},
                   {standard->tree}, is_source ? standard->topology : brn_topology_of(worker, candidate),
                   {.passed = true}};
    for (int i = 0; i < BRN_CHECK_COUNT && (trial.findings.passed || scrutiny == BRN_TO_REPORT); i++) {
        BrnCheck check = steps[i].check;
        BrnCheckResult result = {.verdict = BRN_VERDICT_NOT_APPLICABLE};
        if (brn_check_is_length(check))
            result.limit = standard->limit;
        else if (check == BRN_CHECK_SILHOUETTES)
            result.limit = BRN_SILHOUETTE_LIMIT;
        if (applies(standard, check)) {
            result.value = is_source && steps[i].only_compares ? 0 : steps[i].measure(&trial);
            result.verdict = result.value <= result.limit ? BRN_VERDICT_PASSED : BRN_VERDICT_FAILED;
        }
        trial.findings.checks[check] = result;
        trial.findings.passed &= result.verdict != BRN_VERDICT_FAILED;
    }
    brn_scratch_release(worker, mark);
    return trial.findings;
}

BrnFindings brn_check_source(BrnWorker *worker, const BrnSceneMesh *source, double limit) {
    size_t mark = brn_scratch_mark(worker);
    BrnStandard standard = {source, limit, .face_parts = find_face_parts(worker, source),
                            .edges = brn_cad_edge_segments(worker, &source->cad)};
    BrnFindings findings = brn_check_candidate(worker, &standard, &source->data, source->position_error, BRN_TO_REPORT);
    brn_scratch_release(worker, mark);
    return findings;
}

void brn_find_faults(BrnWorker *worker, const BrnStandard *standard, const BrnMeshData *candidate, bool *faulty) {
    for (size_t t = 0; t < candidate->triangle_count; t++)
        faulty[t] |= brn_analytic_distance(&standard->source->cad, candidate, t) > standard->limit;
    for (int axis = 0; axis < 3; axis++) {
        size_t mark = brn_scratch_mark(worker);
        BrnCrossSection own = brn_section_of(worker, candidate, &standard->silhouettes->frame, axis);
        brn_blame_section(worker, &standard->sections[axis], &own, candidate, standard->limit * PROVEN_SHARE, faulty);
        brn_scratch_release(worker, mark);
    }
}
