/* One level of a block, which is usually the whole mesh, as one patch, certified against the source.
 *
 * Estimates drift over many collapses, so a deep reduction goes in a few steps, each starting from what the last one's
 * certificate measured. To meet an error, a step collapses while its estimates allow, and then takes back the last
 * collapses wherever the certificate finds the error exceeded, until it is exceeded nowhere. */
#include "geometry/distance.h"
#include "lod/level/level.h"
#include "scene/arrays.h"

#include <float.h>
#include <string.h>

enum { GENTLE_REPAIRS = 3, MAX_REPAIRS = 32 };

/* An error below this share of the model's radius is too near the certificate's own rounding in floats. */
static const double FINEST_IN_FLOATS = 0x1p-16;
/* The share of the surface that may come to show another UV island's texture: the first, and the second times the share
 * of triangles that went cleanly. A scan's ragged atlas then goes a long way, and a mosaic, in which nothing goes
 * cleanly, stops before it is scrambled. */
static const double FREE_TRESPASS = 0.02, EARNED_TRESPASS = 0.35;

/* The source, or a certified simplification of it. Its wedges and points are numbered afresh. */
typedef struct Surface {
    BrnWedges wedges;
    uint32_t point_count, triangle_count;
    const uint32_t *corners;
    const uint8_t *pinned;
    float *errors; /* For each triangle. */
    float error, appearance;
    BrnClaim *claims;       /* For each of the source's triangles. */
    uint32_t *last_changes; /* For each point: brn_patch_last_change. The source has none, and lies in scratch; any
                               other is from brn_keep. */
} Surface;

typedef struct Simplifier {
    const BrnPatchSettings *settings;
    BrnFaces faces;         /* The source's. */
    BrnReference reference; /* Made from them when first needed, so that it can have the first patch's memory. */
    BrnLodTarget target;
    float cost_limit, source_error, *prices;
    BrnTriangles source; /* With `tree`, only for errors that need doubles. */
    const BrnDistanceTree *tree;
    BrnUvAllowance allowance;
    const BrnSamples *samples; /* At high effort. */
    Surface surface;
    BrnLodStall stall;
    BrnCollapse *history; /* What the next attempt replays. From brn_keep. */
    uint32_t history_count;
} Simplifier;

static void drop_surface(BrnWorker *worker, const Surface *surface) {
    if (!surface->last_changes)
        return;
    brn_wedges_drop(worker, &surface->wedges);
    const void *arrays[] = {surface->corners, surface->pinned, surface->errors, surface->claims, surface->last_changes};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        brn_drop(worker, (void *)arrays[i]);
}

/* A patch changes its wedges, so it gets a copy if it may have to be taken back. */
static BrnPatch *fresh_patch(BrnWorker *worker, const Simplifier *s, BrnWedges *wedges) {
    const Surface *from = &s->surface;
    *wedges = from->wedges;
    if (s->target.error < INFINITY) {
        *wedges = brn_wedges_allocate(worker, brn_scratch, &s->settings->layout, from->wedges.count);
        for (uint32_t w = 0; w < wedges->count; w++)
            brn_wedge_copy(wedges, w, &from->wedges, w, s->settings->layout.channels);
    }
    BrnPatchDesc desc = {s->settings,   *wedges,      from->point_count, from->triangle_count,
                         from->corners, from->pinned, from->errors};
    return brn_patch_create(worker, &desc);
}

/* The result without the wedges and points that it no longer uses. */
static Surface compact(BrnWorker *worker, const Simplifier *s, const BrnPatch *patch, const BrnWedges *wedges,
                       const BrnPatchResult *result) {
    size_t corner_count = 3 * (size_t)result->triangle_count;
    uint32_t *numbers = BRN_SCRATCH_ONES(worker, uint32_t, wedges->count), count = 0;
    uint32_t *used = BRN_SCRATCH(worker, uint32_t, wedges->count), *corners = BRN_KEEP(worker, uint32_t, corner_count);
    for (size_t c = 0; c < corner_count; c++) {
        uint32_t *number = &numbers[result->corners[c]], fresh = *number == BRN_LOD_NONE;
        corners[c] = *number = *number < count ? *number : count;
        used[*number] = result->corners[c];
        count += fresh;
    }
    uint8_t *pinned = BRN_KEEP(worker, uint8_t, count);
    Surface surface = {.wedges = brn_wedges_allocate(worker, brn_keep_new, &s->settings->layout, count),
                       .triangle_count = result->triangle_count,
                       .corners = corners,
                       .pinned = pinned,
                       .appearance = s->surface.appearance + brn_maxf(result->appearance, result->posed_distance),
                       .errors = BRN_KEEP(worker, float, result->triangle_count),
                       .claims = BRN_KEEP(worker, BrnClaim, s->faces.count),
                       .last_changes = BRN_KEEP(worker, uint32_t, count)};
    memset(numbers, 0xff, s->surface.point_count * sizeof *numbers);
    for (uint32_t w = 0; w < count; w++) {
        brn_wedge_copy(&surface.wedges, w, wedges, used[w], s->settings->layout.channels);
        uint32_t old = surface.wedges.points[w];
        if (numbers[old] == BRN_LOD_NONE) {
            pinned[surface.point_count] = s->surface.pinned[old];
            surface.last_changes[surface.point_count] = s->history ? brn_patch_last_change(patch, old) : BRN_LOD_NONE;
            numbers[old] = surface.point_count++;
        }
        surface.wedges.points[w] = numbers[old];
    }
    for (uint32_t t = 0; t < s->faces.count; t++)
        surface.claims[t] = (BrnClaim){t, result->heirs[s->surface.claims[t].target]};
    return surface;
}

static void need_reference(BrnWorker *worker, Simplifier *s) {
    if (s->reference.triangles.count)
        return;
    BrnRadii *radii = BRN_KEEP(worker, BrnRadii, s->faces.count);
    for (uint32_t t = 0; t < s->faces.count; t++)
        radii[t] = (BrnRadii){s->source_error, s->source_error};
    s->reference = brn_reference_build(worker, s->settings->isa, &s->faces, radii);
    brn_drop(worker, radii);
}

/* In the worker's scratch. */
static BrnTriangles triangles_of(BrnWorker *worker, const Surface *surface) {
    float *positions = BRN_SCRATCH(worker, float, 3 * (size_t)surface->wedges.count);
    for (size_t w = 0; w < surface->wedges.count; w++)
        memcpy(positions + 3 * w, &surface->wedges.positions[w], 3 * sizeof *positions);
    return (BrnTriangles){
        .positions = positions, .indices = surface->corners, .triangle_count = surface->triangle_count};
}

static void certify_in_doubles(BrnWorker *worker, const Simplifier *s, Surface *surface) {
    size_t mark = brn_scratch_mark(worker);
    BrnTriangles own = triangles_of(worker, surface);
    double *highs = BRN_SCRATCH(worker, double, s->source.triangle_count);
    uint32_t *nearest = BRN_SCRATCH(worker, uint32_t, s->source.triangle_count);
    double limit = (s->target.error - s->source_error) * 0.99;
    brn_distance_each_within(worker, &own, s->tree, limit, highs, nearest);
    for (uint32_t t = 0; t < own.triangle_count; t++)
        surface->errors[t] = brn_round_up(highs[t] + s->source_error);
    brn_distance_each_within(worker, &s->source, brn_distance_tree(worker, &own), limit, highs, nearest);
    for (uint32_t t = 0; t < s->source.triangle_count; t++)
        surface->errors[nearest[t]] = brn_maxf(surface->errors[nearest[t]], brn_round_up(highs[t] + s->source_error));
    for (uint32_t t = 0; t < own.triangle_count; t++)
        surface->error = brn_maxf(surface->error, surface->errors[t]);
    brn_scratch_release(worker, mark);
}

static void certify(BrnWorker *worker, const Simplifier *s, Surface *surface, bool last) {
    size_t mark = brn_scratch_mark(worker);
    BrnCertifyDesc desc = {.surface = brn_point_faces(worker, brn_scratch, &surface->wedges, surface->point_count,
                                                      surface->corners, surface->triangle_count),
                           .claims = {.whole = surface->claims, .whole_count = s->reference.triangles.count},
                           .floor = s->source_error,
                           .tolerance = 0.01F,
                           .ceiling = (float)brn_min(s->target.error * 0.999, FLT_MAX),
                           .tight = !last};
    if (!last && s->target.error == INFINITY && s->settings->options.effort == BRN_EFFORT_FAST) {
        /* This only guides the next step, so a few claims to a triangle will do. */
        uint32_t stride = desc.claims.whole_count / surface->triangle_count / 3 | 1;
        desc.claims = (BrnClaims){.whole = BRN_SCRATCH(worker, BrnClaim, desc.claims.whole_count / stride + 1)};
        for (uint32_t t = 0; t < s->reference.triangles.count; t += stride)
            desc.claims.whole[desc.claims.whole_count++] = surface->claims[t];
        desc.one_sided = true;
    }
    BrnCertificate certificate = brn_certify(worker, &s->reference, &desc);
    surface->error = certificate.error;
    for (uint32_t t = 0; t < surface->triangle_count; t++)
        surface->errors[t] = brn_maxf(certificate.radii[t].reach, certificate.radii[t].stray);
    brn_scratch_release(worker, mark);
}

static BrnMeshData export_surface(BrnWorker *worker, const Simplifier *s, const Surface *surface) {
    size_t count = surface->triangle_count;
    uint32_t *all = BRN_SCRATCH(worker, uint32_t, surface->wedges.count);
    for (uint32_t w = 0; w < surface->wedges.count; w++)
        all[w] = w;
    BrnVertices vertices = brn_vertices_allocate(worker, brn_keep_new, &s->settings->layout, surface->wedges.count);
    brn_vertices_write(&vertices, 0, &s->settings->layout, &surface->wedges, all, surface->wedges.count);
    uint32_t *parts = BRN_KEEP(worker, uint32_t, count);
    for (size_t t = 0; t < count; t++)
        parts[t] = surface->wedges.parts[surface->corners[3 * t]];
    BrnMeshData mesh = brn_vertices_mesh(&vertices, surface->wedges.count);
    mesh.triangle_count = surface->triangle_count;
    mesh.indices = memcpy(BRN_KEEP(worker, uint32_t, 3 * count), surface->corners, 3 * count * sizeof(uint32_t));
    mesh.parts = parts;
    return mesh;
}

/* A triangle that the rules find fault with counts as too far. */
static void apply_rules(BrnWorker *worker, const Simplifier *s, Surface *surface) {
    size_t mark = brn_scratch_mark(worker);
    BrnMeshData mesh = export_surface(worker, s, surface);
    bool *faulty = BRN_SCRATCH_ZERO(worker, bool, mesh.triangle_count);
    s->settings->rules->find_faults(worker, s->settings->rules->context, &mesh, faulty);
    for (uint32_t t = 0; t < mesh.triangle_count; t++)
        if (faulty[t])
            surface->errors[t] = surface->error = INFINITY;
    brn_mesh_drop(worker, &mesh, NULL);
    brn_scratch_release(worker, mark);
}

/* Strikes from the history the last change to each triangle that is too far; after a few tries, the last change at
 * each of its corners. Returns whether it struck any. */
static bool take_back(Simplifier *s, const Surface *surface, bool gently) {
    bool struck = false;
    for (size_t t = 0; t < surface->triangle_count && s->history; t++) {
        if (surface->errors[t] <= s->target.error)
            continue;
        /* A change to the triangle changed all three corners, so the earliest of their last changes is the best guess.
         */
        uint32_t earliest = BRN_LOD_NONE;
        for (size_t k = 0; k < 3; k++) {
            uint32_t change = surface->last_changes[surface->wedges.points[surface->corners[3 * t + k]]];
            earliest = change < earliest ? change : earliest;
            if (!gently && change != BRN_LOD_NONE)
                s->history[change].to = BRN_LOD_NONE;
        }
        if (earliest != BRN_LOD_NONE) {
            s->history[earliest].to = BRN_LOD_NONE;
            struck = true;
        }
    }
    return struck;
}

static bool is_held(const Simplifier *s) { return s->stall == BRN_LOD_HELD_BY_UVS && s->target.error == INFINITY; }

/* Reduces the surface afresh, or replays the history. Leaves in *allowance the area that is then left. */
static Surface attempt(BrnWorker *worker, Simplifier *s, uint32_t short_by, bool replay, double *allowance) {
    size_t mark = brn_scratch_mark(worker);
    BrnWedges wedges;
    BrnPatch *patch = fresh_patch(worker, s, &wedges);
    double aim = s->settings->rules ? s->settings->rules->aim : 1;
    brn_patch_limit(patch, aim * (s->target.error - s->source_error) / short_by, s->cost_limit, s->allowance);
    if (s->prices)
        brn_patch_record_prices(patch, s->prices);
    if (replay)
        brn_patch_replay(patch, s->history, s->history_count);
    else
        s->stall = brn_patch_reduce(patch, s->target.triangles * short_by);
    BrnPatchResult result = brn_patch_finish(patch, s->samples);
    *allowance = result.uv_allowance;
    if (s->target.error < INFINITY) {
        const BrnCollapse *history = brn_patch_history(patch, &s->history_count);
        s->history = brn_keep(worker, s->history, s->history_count, sizeof *history);
        memcpy(s->history, history, s->history_count * sizeof *history);
    }
    Surface surface = compact(worker, s, patch, &wedges, &result);
    brn_scratch_release(worker, mark);
    return surface;
}

/* Goes to within `short_by` times the target. Where repairs fail, the dearer collapses are all taken back, a quarter at
 * a time. */
static void step(BrnWorker *worker, Simplifier *s, uint32_t short_by) {
    if (s->settings->options.effort == BRN_EFFORT_HIGH) {
        need_reference(worker, s);
        BrnClaims claims = {.whole = s->surface.claims, .whole_count = s->faces.count};
        s->samples = brn_sample_claims(worker, &s->reference, &claims, s->surface.triangle_count);
    }
    for (int repairs = 0; repairs == 0 || s->history_count > 0; repairs++) {
        double allowance = 0;
        Surface surface = attempt(worker, s, short_by, repairs > 0, &allowance);
        need_reference(worker, s);
        if (s->tree)
            certify_in_doubles(worker, s, &surface);
        else
            certify(worker, s, &surface, short_by == 1 || is_held(s));
        if (s->settings->rules && s->history_count > 0)
            apply_rules(worker, s, &surface);
        if (surface.error <= s->target.error) {
            drop_surface(worker, &s->surface);
            s->surface = surface;
            s->allowance.area = allowance;
            return;
        }
        if (repairs >= MAX_REPAIRS || !take_back(s, &surface, repairs < GENTLE_REPAIRS))
            s->history_count = (uint32_t)(3 * (uint64_t)s->history_count / 4);
        drop_surface(worker, &surface);
    }
}

static double area_of(const Surface *surface) {
    double twice = 0;
    for (size_t c = 0; c < 3 * (size_t)surface->triangle_count; c += 3) {
        BrnDVec3 at[3];
        for (size_t k = 0; k < 3; k++)
            at[k] = brn_d3_from(brn_row_xyz(surface->wedges.positions[surface->corners[c + k]]));
        twice += brn_d3_length(brn_d3_face(at[0], at[1], at[2]));
    }
    return twice / 2;
}

BrnLodLevel brn_block_simplify(BrnWorker *worker, BrnBlock *block, BrnLevelGoal goal) {
    size_t mark = brn_scratch_mark(worker);
    const BrnPatchSettings *settings = block->settings;
    const BrnLodTarget target = goal.target;
    uint32_t count = block->triangle_count;
    Simplifier s = {.settings = settings,
                    .target = target,
                    .cost_limit = goal.cost_limit,
                    .prices = goal.prices,
                    .source_error = goal.source_error};
    s.surface = (Surface){block->wedges,
                          block->point_count,
                          count,
                          block->corners,
                          block->pinned,
                          BRN_SCRATCH_ZERO(worker, float, count),
                          s.source_error,
                          0,
                          BRN_SCRATCH(worker, BrnClaim, count),
                          NULL};
    if (count > target.triangles && target.error > s.source_error) {
        for (uint32_t t = 0; t < count; t++)
            s.surface.claims[t] = (BrnClaim){t, t};
        s.faces = brn_block_prepare(worker, block);
        if (target.error < INFINITY)
            need_reference(worker, &s);
        if (target.error < INFINITY && target.error * s.reference.scale < FINEST_IN_FLOATS) {
            s.source = triangles_of(worker, &s.surface);
            s.tree = brn_distance_tree(worker, &s.source);
        }
        bool textured = settings->layout.offsets[BRN_UV0] >= 0 || settings->layout.offsets[BRN_UV1] >= 0;
        double area = textured && !target.cross_uv_seams ? area_of(&s.surface) : INFINITY;
        s.allowance = (BrnUvAllowance){FREE_TRESPASS * area, EARNED_TRESPASS * area / count};
        uint32_t ratio = settings->options.effort == BRN_EFFORT_HIGH ? 2 : 3;
        uint32_t first = settings->rules && settings->rules->one_step ? 1 : ratio == 2 ? 16 : 9;
        for (uint32_t short_by = first; short_by > 0; short_by /= ratio)
            if ((short_by == 1 || ((uint64_t)target.triangles * short_by * 4 < count && goal.cost_limit == INFINITY)) &&
                !is_held(&s))
                step(worker, &s, short_by);
    }
    /* Seams count as distance, so a mesh that is all seams stays as it is, far inside its limit. */
    if (target.error < INFINITY && s.stall == BRN_LOD_REACHED && s.surface.error < target.error / 16 && count >= 256 &&
        s.surface.triangle_count > count - count / 8 && s.surface.wedges.count > 2 * s.surface.point_count)
        s.stall = BRN_LOD_HELD_BY_SEAMS;
    BrnLodLevel level = {export_surface(worker, &s, &s.surface), s.surface.error, s.surface.appearance, s.stall};
    brn_drop(worker, s.history);
    drop_surface(worker, &s.surface);
    brn_scratch_release(worker, mark);
    return level;
}
