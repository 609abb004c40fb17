/* Each vertex belongs to the limbs that carry much of its weight, and a capsule is laid through a limb's vertices:
 * along its bone if that is long, and else along their widest spread. Its radius and ends are percentiles, so that a
 * stray vertex decides nothing. */
#include "physics/ragdolls/fit.h"

#include "base/temps.h"
#include "physics/skins/skins.h"

#include <string.h>

#define SHARED_WEIGHT 0.4 /* A ring at a knee counts for both sides, since a coarse mesh may have no other. */
#define LEAST_VOLUME 1e-3 /* Of the whole. A hand has about 7 times this, and a finger's bone a tenth. */
#define LEAST_RADIUS 0.01 /* Of the figure's size. */
enum { LEAST_VERTICES = 4 };

typedef struct Fitter {
    const BrnSimulation *sim;
    const BrnSkin *skin;
    const BrnVec3 *points; /* The vertices, posed. */
    double size, least_radius;
    BrnFittedLimb *limbs;
    int count;
    int *limb_of; /* By joint: the limb that it is, or goes with. */
    int *starts;  /* By limb, and one more: where its vertices are in `members`. */
    int *members; /* A vertex is there twice at most. */
    double *values;
    BrnDVec3 *child_sums; /* By limb: of the places of the limbs that hang from it, */
    int *child_counts;    /* and how many they are. */
} Fitter;

static BrnDVec3 in_world(const Fitter *fitter, BrnDVec3 point) {
    return fitter->sim->flat ? brn_xy(point.x, point.y) : point;
}
static BrnDVec3 joint_place(const Fitter *fitter, int joint) {
    return in_world(fitter, fitter->skin->joints[joint].world.translation);
}
static BrnDVec3 member_place(const Fitter *fitter, int member) {
    return in_world(fitter, brn_d3_from(fitter->points[fitter->members[member]]));
}

/* What has no chosen joint above it goes with the first limb, or hangs from it. */
static void make_tree(Fitter *fitter, const bool *chosen) {
    fitter->count = 0;
    for (int joint = 0; joint < fitter->skin->joint_count; joint++) {
        int parent = fitter->skin->joints[joint].parent, above = parent < 0 ? 0 : fitter->limb_of[parent];
        fitter->limb_of[joint] = chosen[joint] ? fitter->count : above;
        if (!chosen[joint])
            continue;
        int limb = fitter->count++;
        fitter->limbs[limb] = (BrnFittedLimb){.skin_joint = joint, .parent = limb ? above : -1};
        fitter->child_sums[limb] = (BrnDVec3){0}, fitter->child_counts[limb] = 0;
        if (limb) {
            fitter->child_sums[above] = brn_d3_add(fitter->child_sums[above], joint_place(fitter, joint));
            fitter->child_counts[above]++;
        }
    }
}

/* The limb with most of the vertex's weight, and the next if it has enough. -1: none. */
static void find_owners(const Fitter *fitter, int vertex, int owners[2]) {
    size_t influences = (size_t)fitter->skin->influences;
    const uint16_t *joints = fitter->skin->vertex_joints + (size_t)vertex * influences;
    const float *weights = fitter->skin->weights + (size_t)vertex * influences;
    double total = 0, best[2] = {0, 0};
    owners[0] = owners[1] = -1;
    for (size_t i = 0; i < influences; i++) {
        total += weights[i];
        int limb = weights[i] > 0 ? fitter->limb_of[joints[i]] : -1;
        if (limb < 0 || limb == owners[0] || limb == owners[1])
            continue;
        double sum = 0;
        for (size_t k = 0; k < influences; k++)
            sum += weights[k] > 0 && fitter->limb_of[joints[k]] == limb ? weights[k] : 0;
        if (sum > best[0])
            best[1] = best[0], owners[1] = owners[0], best[0] = sum, owners[0] = limb;
        else if (sum > best[1])
            best[1] = sum, owners[1] = limb;
    }
    if (best[1] < SHARED_WEIGHT * total)
        owners[1] = -1;
}

/* A counting sort: the first pass sizes each limb's run, and the second fills it from its end. */
static void gather_members(Fitter *fitter) {
    memset(fitter->starts, 0, ((size_t)fitter->count + 1) * sizeof *fitter->starts);
    for (int pass = 0; pass < 2; pass++) {
        for (int vertex = 0; vertex < fitter->skin->vertex_count; vertex++) {
            int owners[2];
            find_owners(fitter, vertex, owners);
            for (int i = 0; i < 2 && owners[i] >= 0; i++)
                if (pass)
                    fitter->members[--fitter->starts[owners[i]]] = vertex;
                else
                    fitter->starts[owners[i]]++;
        }
        for (int limb = 0; !pass && limb < fitter->count; limb++)
            fitter->starts[limb + 1] += fitter->starts[limb];
    }
}

/* Squaring their covariance again and again leaves only its largest eigenvector. */
static BrnDVec3 widest_way(const Fitter *fitter, int first, int end, BrnDVec3 middle) {
    BrnMatrix spread = {0};
    for (int i = first; i < end; i++) {
        BrnDVec3 p = brn_d3_sub(member_place(fitter, i), middle);
        spread.x = brn_d3_step(spread.x, p, p.x), spread.y = brn_d3_step(spread.y, p, p.y);
        spread.z = brn_d3_step(spread.z, p, p.z);
    }
    for (int i = 0; i < 10; i++) {
        double trace = spread.x.x + spread.y.y + spread.z.z;
        if (!(trace > 1e-100))
            return (BrnDVec3){0, 1, 0};
        BrnMatrix unit = {brn_d3_scale(spread.x, 1 / trace),
                          brn_d3_scale(spread.y, 1 / trace),
                          brn_d3_scale(spread.z, 1 / trace),
                          {0, 0, 0}};
        spread = brn_matrix_multiply(&unit, &unit);
    }
    return brn_d3_unit(spread.x.x >= brn_max(spread.y.y, spread.z.z) ? spread.x
                       : spread.y.y >= spread.z.z                    ? spread.y
                                                                     : spread.z);
}

static int by_value(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

typedef struct Extent {
    double low, high, radius;
} Extent;

static Extent measure(const Fitter *fitter, int first, int end, BrnDVec3 middle, BrnDVec3 way) {
    size_t count = (size_t)(end - first);
    double *values = fitter->values;
    for (int i = first; i < end; i++)
        values[i - first] = brn_d3_dot(brn_d3_sub(member_place(fitter, i), middle), way);
    qsort(values, count, sizeof *values, by_value);
    Extent extent = {values[count / 50], values[count - 1 - count / 50], 0};
    for (int i = first; i < end; i++)
        values[i - first] = brn_d3_length(brn_d3_cross(brn_d3_sub(member_place(fitter, i), middle), way));
    qsort(values, count, sizeof *values, by_value);
    extent.radius = brn_max(values[count * 85 / 100], fitter->least_radius);
    return extent;
}

static void fit_to_vertices(const Fitter *fitter, int index, BrnDVec3 joint, BrnDVec3 bone) {
    int first = fitter->starts[index], end = fitter->starts[index + 1];
    BrnDVec3 middle = {0}, way = brn_d3_unit(bone);
    for (int i = first; i < end; i++)
        middle = brn_d3_step(middle, member_place(fitter, i), 1.0 / (end - first));
    double length = fitter->child_counts[index] == 1 ? brn_d3_length(bone) : 0;
    Extent extent = length > 0 ? measure(fitter, first, end, middle, way) : (Extent){0};
    if (length > 2 * extent.radius) { /* It reaches both joints, so that a bent knee has no gap. */
        double start = brn_d3_dot(brn_d3_sub(joint, middle), way);
        bool is_on_bone = brn_d3_distance(joint, brn_d3_step(middle, way, start)) < extent.radius;
        extent.low = is_on_bone ? brn_min(extent.low, start - extent.radius / 2) : extent.low;
        extent.high = is_on_bone ? brn_max(extent.high, start + length + extent.radius / 2) : extent.high;
    } else {
        way = widest_way(fitter, first, end, middle);
        extent = measure(fitter, first, end, middle, way);
    }
    double center = (extent.low + extent.high) / 2, half = brn_max((extent.high - extent.low) / 2 - extent.radius, 0);
    BrnFittedLimb *limb = &fitter->limbs[index];
    limb->from = brn_d3_step(middle, way, center - half), limb->to = brn_d3_step(middle, way, center + half);
    limb->radius = extent.radius;
}

static bool has_vertices(const Fitter *fitter, int limb) {
    return fitter->starts[limb + 1] - fitter->starts[limb] >= LEAST_VERTICES;
}

static void fit_limb(const Fitter *fitter, int index) {
    BrnFittedLimb *limb = &fitter->limbs[index];
    int children = fitter->child_counts[index];
    BrnDVec3 joint = joint_place(fitter, limb->skin_joint),
             bone =
                 children ? brn_d3_sub(brn_d3_scale(fitter->child_sums[index], 1.0 / children), joint) : (BrnDVec3){0};
    if (has_vertices(fitter, index)) {
        fit_to_vertices(fitter, index, joint, bone);
    } else {
        limb->radius = brn_max(brn_d3_length(bone) / 6, 3 * LEAST_RADIUS * fitter->size);
        limb->from = brn_d3_step(joint, bone, 0.1), limb->to = brn_d3_step(joint, bone, 0.9);
    }
    BrnDVec3 ways[] = {children == 1 ? bone : (BrnDVec3){0}, brn_d3_sub(brn_d3_lerp(limb->from, limb->to, 0.5), joint),
                       index ? brn_d3_sub(joint, joint_place(fitter, fitter->limbs[limb->parent].skin_joint))
                             : (BrnDVec3){0}};
    limb->bone = (BrnDVec3){0, 1, 0};
    for (int i = 2; i >= 0; i--) /* The first of them that is long enough to mean something. */
        if (brn_d3_length(ways[i]) > limb->radius / 4)
            limb->bone = brn_d3_unit(ways[i]);
}

static void fit_chosen(Fitter *fitter, const bool *chosen) {
    make_tree(fitter, chosen);
    gather_members(fitter);
    for (int i = 0; i < fitter->count; i++)
        fit_limb(fitter, i);
}

double brn_fitted_volume(const BrnSimulation *sim, const BrnFittedLimb *limb) {
    double r = limb->radius, length = brn_d3_distance(limb->from, limb->to);
    return sim->flat ? r * (M_PI * r + 2 * length) : M_PI * r * r * (length + 4 * r / 3);
}

/* Tries a limb at every joint, and keeps those that come out large enough. */
static void choose_by_volume(Fitter *fitter, bool *chosen) {
    int joints = fitter->skin->joint_count;
    for (int i = 0; i < joints; i++)
        chosen[i] = true;
    fit_chosen(fitter, chosen);
    double total = 0;
    for (int i = 0; i < joints; i++)
        total += has_vertices(fitter, i) ? brn_fitted_volume(fitter->sim, &fitter->limbs[i]) : 0;
    for (int i = 0; total > 0 && i < joints; i++)
        chosen[i] =
            has_vertices(fitter, i) && brn_fitted_volume(fitter->sim, &fitter->limbs[i]) >= LEAST_VOLUME * total;
}

static bool choose_by_name(const char *call, const BrnRagdollDesc *desc, bool *chosen) {
    for (int i = 0; i < desc->only_count; i++) {
        int joint = brn_skin_find(desc->skin, desc->only[i]);
        if (!BRN_NEED_IN(call, joint >= 0, "the skin has no joint named \"%.80s\"", desc->only[i] ? desc->only[i] : ""))
            return false;
        chosen[joint] = true;
    }
    return true;
}

/* Of its vertices, or without any of its joints. */
static double size_of(const Fitter *fitter) {
    BrnBox3 box = BRN_BOX3_EMPTY;
    for (int i = 0; i < fitter->skin->vertex_count; i++)
        box = brn_box3_add(box, in_world(fitter, brn_d3_from(fitter->points[i])));
    for (int i = 0; fitter->skin->vertex_count < LEAST_VERTICES && i < fitter->skin->joint_count; i++)
        box = brn_box3_add(box, joint_place(fitter, i));
    return brn_d3_distance(box.low, box.high);
}

static bool choose_and_fit(const char *call, Fitter *fitter, const BrnRagdollDesc *desc, bool *chosen, BrnFit *out) {
    fitter->size = size_of(fitter);
    if (!BRN_NEED_IN(call, fitter->size > 0 && fitter->size < BRN_MOST_AMOUNT, "the skin has no size, or is huge") ||
        !choose_by_name(call, desc, chosen))
        return false;
    if (!desc->only_count)
        choose_by_volume(fitter, chosen);
    int count = 0;
    for (int i = 0; i < desc->skin->joint_count; i++)
        count += chosen[i];
    if (!BRN_NEED_IN(call, count > 0 && count <= BRN_MAX_LIMBS, "it would have %d limbs; name from 1 to %d in `only`",
                     count, BRN_MAX_LIMBS))
        return false;
    fitter->least_radius = LEAST_RADIUS * fitter->size; /* Only now, or it would make fingers large enough. */
    fit_chosen(fitter, chosen);
    out->count = count;
    memcpy(out->limbs, fitter->limbs, (size_t)count * sizeof *out->limbs);
    return true;
}

bool brn_fit_limbs(const char *call, const BrnSimulation *sim, const BrnRagdollDesc *desc, BrnFit *out) {
    BrnPoints3 points = {0};
    BrnTemps temps = {0};
    int joints = desc->skin->joint_count, vertices = desc->skin->vertex_count;
    bool posed = brn_skin_points(&points, desc->skin);
    Fitter fitter = {.sim = sim,
                     .skin = desc->skin,
                     .points = points.items,
                     .limbs = BRN_TEMP(&temps, BrnFittedLimb, joints),
                     .limb_of = BRN_TEMP(&temps, int, joints),
                     .starts = BRN_TEMP(&temps, int, joints + 1),
                     .members = BRN_TEMP(&temps, int, 2 * vertices + 1),
                     .values = BRN_TEMP(&temps, double, vertices + 1),
                     .child_sums = BRN_TEMP(&temps, BrnDVec3, joints),
                     .child_counts = BRN_TEMP(&temps, int, joints)};
    bool *chosen = BRN_TEMP(&temps, bool, joints);
    bool fitted = BRN_HAD_MEMORY_IN(call, posed && !temps.failed) && choose_and_fit(call, &fitter, desc, chosen, out);
    brn_points3_free(&points);
    brn_temps_free(&temps);
    return fitted;
}

static BrnDVec3 nearest_on(const BrnFittedLimb *limb, BrnDVec3 point) {
    BrnDVec3 along = brn_d3_sub(limb->to, limb->from);
    double square = brn_d3_dot(along, along), reach = brn_d3_dot(brn_d3_sub(point, limb->from), along);
    return reach <= 0 ? limb->from : reach >= square ? limb->to : brn_d3_step(limb->from, along, reach / square);
}

/* From where the two lines are nearest, going to each segment in turn ends where the segments are. */
double brn_fitted_gap(const BrnFittedLimb *a, const BrnFittedLimb *b) {
    BrnDVec3 along = brn_d3_sub(a->to, a->from), other = brn_d3_sub(b->to, b->from),
             across = brn_d3_cross(along, other);
    double square = brn_d3_dot(across, across),
           reach = brn_d3_dot(brn_d3_cross(brn_d3_sub(b->from, a->from), other), across);
    BrnDVec3 on_b = nearest_on(b, reach <= 0        ? a->from
                                  : reach >= square ? a->to
                                                    : brn_d3_step(a->from, along, reach / square));
    return brn_d3_distance(nearest_on(a, on_b), on_b) - a->radius - b->radius;
}
