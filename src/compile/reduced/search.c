/* The simplifier works under rules that aim at the checks. It keeps the topology and the open borders, and takes back
 * collapses wherever an analytic face or a section is missed. That leaves the silhouettes, which are a budget for the
 * whole mesh. It is best spent on the collapses that take least of it, so each view has a cap on the area by which one
 * collapse may move the outline, and the search is for the highest caps that pass. */
#include "compile/reduced/search.h"

#include "compile/reduced/checks.h"
#include "compile/reduced/faces.h"
#include "scene/arrays.h"

#include <string.h>

typedef struct Plan {
    int attempts;
    double aim;       /* As in BrnLodRules. */
    double first_cap; /* As a share of the area that the view covers. */
    double use;       /* The share of the silhouettes' limit that the next attempt aims at. */
} Plan;

/* A circle loses 0.5% of its area as a 36-gon, whose last collapses each take 1e-4 of it. A first attempt at a preview
 * should pass, so it stays below that. */
static const Plan PLANS[] = {[BRN_REDUCED_THOROUGH] = {8, 1, 2e-4, 0.95}, [BRN_REDUCED_PREVIEW] = {3, 0.6, 5e-5, 0.6}};

/* A search that tries many candidates finds those whose changes fall between the pixels' centres: a ball that passed at
 * 0.49% had lost 0.68% on another grid. So it prefers those that stay within this share of the limit on two grids. */
static const double FIRM_SHARE = 0.8;

/* From one attempt to the next, the share of the silhouettes' limit that is aimed at grows by this at most. */
static const double MOST_RISE = 4;

typedef struct Candidate {
    BrnMeshData mesh;
    BrnMethod method;
    const BrnRemesh *remesh;
    double certified; /* As in brn_check_candidate. */
    BrnFindings findings;
    bool firm;
} Candidate;

typedef struct Search {
    const BrnSearchDesc *desc;
    BrnStandard standard;
    const BrnSilhouettes *second_grid; /* NULL for a preview. */
    Candidate best, rejected; /* The lightest that passed, which starts as the source, and the last that failed. */
} Search;

/* One view's cap, and the highest that passed and the lowest that failed. */
typedef struct Cap {
    double area, passed, failed;
    bool held; /* It refused a collapse in the last attempt. */
} Cap;

typedef struct Rules {
    const BrnStandard *standard;
    Cap caps[3];
    double least_excess; /* Of any collapse in the last attempt, as a multiple of the cap that it passes most. */
} Rules;

static bool within_caps(void *context, const BrnLodFan *fan) {
    Rules *rules = context;
    double areas[3], excess = 0;
    brn_outline_change(fan, areas);
    bool within = true;
    for (int view = 0; view < 3; view++) {
        Cap *cap = &rules->caps[view];
        cap->held |= areas[view] > cap->area;
        within &= areas[view] <= cap->area;
        excess = brn_max(excess, areas[view] / cap->area);
    }
    rules->least_excess = brn_min(rules->least_excess, excess);
    return within;
}

static void find_faults(BrnWorker *worker, void *context, const BrnMeshData *mesh, bool *faulty) {
    brn_find_faults(worker, ((const Rules *)context)->standard, mesh, faulty);
}

/* Around a curve, the area lost in all grows as the 2/3 power of the cap. Returns whether the cap moved enough to be
 * worth an attempt. */
static bool adjust_cap(Cap *cap, double share, double use) {
    bool fails = share > BRN_SILHOUETTE_LIMIT;
    if (!fails && !cap->held)
        return false;
    *(fails ? &cap->failed : &cap->passed) = cap->area;
    if (cap->passed >= cap->failed) /* The other views' caps have changed what this one does. */
        *(fails ? &cap->passed : &cap->failed) = fails ? 0 : INFINITY;
    double ratio = brn_min(brn_max(use * BRN_SILHOUETTE_LIMIT / brn_max(share, 1e-9), 0.1), MOST_RISE);
    double area = cap->area * ratio * sqrt(ratio);
    if (fails)
        area = brn_min(area, 0.7 * cap->area);
    else if (ratio < 1.05)
        return false;
    cap->area = area > cap->passed && area < cap->failed ? area : sqrt(cap->passed * cap->failed);
    return fails || cap->failed > 1.1 * cap->passed;
}

/* Of a cap, over so many attempts. */
static double greatest_rise(int attempts) {
    return attempts ? MOST_RISE * sqrt(MOST_RISE) * greatest_rise(attempts - 1) : 1;
}

static void drop_candidate(BrnWorker *worker, const Candidate *candidate) {
    if (candidate->method == BRN_METHOD_COLLAPSE || candidate->method == BRN_METHOD_BOTH)
        brn_mesh_drop(worker, &candidate->mesh, NULL);
}

/* Leaves in its views the shares that the caps are to keep within the limit. */
static void examine(BrnWorker *worker, const Search *search, Candidate *candidate) {
    BrnFindings *findings = &candidate->findings;
    *findings = brn_check_candidate(worker, &search->standard, &candidate->mesh, candidate->certified, BRN_TO_DECIDE);
    candidate->firm = findings->passed;
    if (!search->second_grid)
        return;
    double shares[3];
    brn_silhouette_changes(worker, &search->desc->source->data, search->second_grid, &candidate->mesh, shares);
    for (int view = 0; view < 3; view++) {
        findings->views[view] = brn_max(findings->views[view], shares[view]) / FIRM_SHARE;
        candidate->firm &= findings->views[view] <= BRN_SILHOUETTE_LIMIT;
    }
}

/* Takes the candidate's arrays. What it returns is only for its findings. */
static Candidate consider(BrnWorker *worker, Search *search, Candidate candidate) {
    uint32_t count = candidate.mesh.triangle_count;
    if (count < search->desc->source->data.triangle_count)
        examine(worker, search, &candidate);
    else /* Nothing went, so the caps may rise. */
        candidate.findings.passed = candidate.firm = true;
    Candidate *slot = candidate.findings.passed ? &search->best : &search->rejected;
    bool better = candidate.firm == search->best.firm ? count < search->best.mesh.triangle_count : candidate.firm;
    if (better && count < search->desc->source->data.triangle_count) {
        drop_candidate(worker, slot);
        *slot = candidate;
    } else {
        drop_candidate(worker, &candidate);
    }
    return candidate;
}

/* Simplifies a remesh, or with NULL the source. */
static void collapse(BrnWorker *worker, Search *search, const BrnRemesh *remesh, double limit, BrnEffort effort) {
    const Plan *plan = &PLANS[search->desc->effort];
    const BrnSilhouettes *silhouettes = search->standard.silhouettes;
    Rules rules = {.standard = &search->standard};
    for (int view = 0; view < 3; view++) {
        double covered = brn_max(silhouettes->covered[view], BRN_SILHOUETTE_PIXELS) * silhouettes->pixel_area[view];
        rules.caps[view] = (Cap){plan->first_cap * covered, .failed = INFINITY};
    }
    BrnLodInput input = search->desc->input;
    input.mesh = remesh ? remesh->mesh : input.mesh;
    input.options.effort = effort;
    input.options.lock_border = 1;
    input.rules =
        &(BrnLodRules){within_caps, find_faults, &rules, plan->aim, search->desc->effort == BRN_REDUCED_PREVIEW};
    bool goes_on = true;
    for (int attempt = 0; attempt < plan->attempts && goes_on; attempt++) {
        rules.least_excess = INFINITY;
        BrnLodLevel level = brn_lod_simplify(worker, &input, (BrnLodTarget){.error = limit});
        BrnMethod method = remesh ? BRN_METHOD_BOTH : BRN_METHOD_COLLAPSE;
        Candidate tried = consider(
            worker, search, (Candidate){level.mesh, method, remesh, .certified = remesh ? INFINITY : level.error});
        BrnFindings findings = tried.findings;
        bool reduced = level.mesh.triangle_count < input.mesh.triangle_count;
        if (findings.passed && reduced && search->desc->effort == BRN_REDUCED_PREVIEW)
            return;
        if (!reduced && rules.least_excess > greatest_rise(plan->attempts - 1 - attempt))
            return;
        goes_on = !findings.passed && reduced && findings.checks[BRN_CHECK_SILHOUETTES].verdict == BRN_VERDICT_PASSED;
        if (goes_on) {
            limit *= 0.7;
            continue;
        }
        for (int view = 0; view < 3; view++) {
            /* Caps rise only after a pass, lest one view fail as another is mended. */
            rules.caps[view].held &= tried.firm;
            goes_on |= adjust_cap(&rules.caps[view], findings.views[view], plan->use);
            rules.caps[view].held = false;
        }
    }
}

/* Each remesh as it is, and then collapses on the lightest that passes firmly. */
static void try_remeshes(BrnWorker *worker, Search *search) {
    const BrnSearchDesc *desc = search->desc;
    const BrnRemesh *lightest = NULL;
    for (const BrnRemesh *remesh = desc->remeshes; remesh < desc->remeshes + desc->remesh_count; remesh++) {
        uint32_t count = remesh->mesh.triangle_count;
        if (count > 0 && count < (lightest ? &lightest->mesh : &desc->source->data)->triangle_count &&
            consider(worker, search,
                     (Candidate){remesh->mesh, BRN_METHOD_RETESSELLATION, remesh, .certified = INFINITY})
                .firm)
            lightest = remesh;
    }
    if (lightest)
        collapse(worker, search, lightest, desc->limit - lightest->tolerance / 2, BRN_EFFORT_FAST);
}

typedef struct Glance {
    double limit, areas[3];
} Glance;

/* A generous test of a first collapse: it moves no outline by the whole budget, and stays near the fan's planes. */
static bool may_pass(void *context, const BrnLodFan *fan) {
    const Glance *glance = context;
    static const double NOISE = 0x1p-19; /* What the simplifier's floats cannot tell from flat. */
    BrnDVec3 move = brn_d3_from(fan->move);
    double areas[3], weight = 0, squares = 0;
    brn_outline_change(fan, areas);
    if (areas[0] > glance->areas[0] || areas[1] > glance->areas[1] || areas[2] > glance->areas[2])
        return false;
    for (size_t i = 0; i < fan->count; i++) {
        BrnDVec3 face = brn_d3_cross(brn_d3_from(fan->spokes[2 * i]), brn_d3_from(fan->spokes[2 * i + 1]));
        double area = brn_d3_length(face), volume = brn_d3_dot(face, move);
        weight += area;
        squares += area > 0 ? volume * volume / area : 0;
    }
    return squares <= (glance->limit * glance->limit + NOISE * brn_d3_dot(move, move)) * weight;
}

/* Most of a building is boxes, which this sees through in microseconds. */
static bool may_collapse(BrnWorker *worker, const BrnSearchDesc *desc) {
    BrnExtent box = brn_extent_with(BRN_NO_EXTENT, &desc->source->data);
    Glance glance = {.limit = PLANS[desc->effort].aim * desc->limit};
    for (int view = 0; view < 3; view++)
        glance.areas[view] = BRN_SILHOUETTE_LIMIT * brn_extent_side(&box, view + 1) * brn_extent_side(&box, view + 2);
    return desc->input.options.weld > 0 || brn_any_collapse(worker, &desc->source->data, may_pass, &glance);
}

static bool has_lighter_remesh(const BrnSearchDesc *desc) {
    for (uint32_t i = 0; i < desc->remesh_count; i++)
        if (desc->remeshes[i].mesh.triangle_count < desc->source->data.triangle_count)
            return true;
    return false;
}

/* Whether the tessellation is itself too far from a face, which taking collapses back cannot mend. */
static bool misses_its_faces(const BrnSearchDesc *desc) {
    for (size_t t = 0; t < desc->source->data.triangle_count; t++)
        if (brn_analytic_distance(&desc->source->cad, &desc->source->data, t) > desc->limit)
            return true;
    return false;
}

/* The checks in its record are the tessellation's own. A preview's records keep none. */
static BrnMeshData keep_source(BrnWorker *worker, const BrnSearchDesc *desc, BrnKeptReason reason,
                               BrnPrototypeReport *record) {
    record->reason = reason;
    if (desc->effort == BRN_REDUCED_THOROUGH)
        memcpy(record->checks, brn_check_source(worker, desc->source, desc->limit).checks, sizeof record->checks);
    return desc->source->data;
}

static void fill_record(BrnWorker *worker, const Search *search, BrnPrototypeReport *record) {
    bool kept = search->best.method == BRN_METHOD_NONE;
    const Candidate *shown = kept ? &search->rejected : &search->best;
    if (shown->mesh.triangle_count == 0) {
        keep_source(worker, search->desc, BRN_KEPT_NO_REDUCTION, record);
        return;
    }
    BrnFindings findings = shown->findings;
    if (search->desc->effort == BRN_REDUCED_THOROUGH)
        findings = brn_check_candidate(worker, &search->standard, &shown->mesh, shown->certified, BRN_TO_REPORT);
    memcpy(record->checks, findings.checks, sizeof record->checks);
    record->reason = kept ? BRN_KEPT_CHECKS_FAILED : BRN_NOT_KEPT;
    if (kept)
        return;
    record->method = shown->method;
    record->error = findings.checks[BRN_CHECK_MAXIMUM].value;
    record->tolerance = shown->remesh ? shown->remesh->tolerance : 0;
    record->angle = shown->remesh ? shown->remesh->angle : 0;
}

BrnMeshData brn_search_prototype(BrnWorker *worker, const BrnSearchDesc *desc, BrnPrototypeReport *record) {
    const BrnSceneMesh *source = desc->source;
    record->error = source->position_error;
    if (desc->limit <= source->position_error || !(has_lighter_remesh(desc) || may_collapse(worker, desc)))
        return keep_source(worker, desc, BRN_KEPT_NO_REDUCTION, record);
    if (misses_its_faces(desc))
        return keep_source(worker, desc, BRN_KEPT_CHECKS_FAILED, record);

    size_t mark = brn_scratch_mark(worker);
    Search search = {desc, brn_standard_of(worker, source, desc->limit), .best = {.mesh = source->data}};
    BrnTriangles triangles = brn_triangles_of(&source->data);
    if (desc->effort == BRN_REDUCED_THOROUGH) {
        search.standard.tree = brn_distance_tree(worker, &triangles);
        search.second_grid =
            brn_silhouettes_of(worker, &source->data, search.standard.silhouettes->frame, BRN_FITTED_PIXELS);
    }
    collapse(worker, &search, NULL, desc->limit, BRN_EFFORT_FAST);
    if (desc->input.options.effort == BRN_EFFORT_HIGH && desc->effort == BRN_REDUCED_THOROUGH)
        collapse(worker, &search, NULL, desc->limit, BRN_EFFORT_HIGH);
    try_remeshes(worker, &search);
    fill_record(worker, &search, record);
    drop_candidate(worker, &search.rejected);
    brn_scratch_release(worker, mark);
    return search.best.mesh;
}
