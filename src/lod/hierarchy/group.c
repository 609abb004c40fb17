#include "lod/hierarchy/group.h"

#include "lod/cluster/split.h"
#include "lod/renumber.h"

#include <string.h>

/* Some clusters as one mesh. */
typedef struct Gathered {
    BrnWedges wedges;
    const uint64_t *block_wedges, *block_points; /* For each of its own. */
    uint32_t point_count, vertex_count, triangle_count;
    uint32_t *vertices; /* Each cluster's wedges in turn. */
    uint32_t *corners;
} Gathered;

static Gathered gather(BrnWorker *worker, const BrnBlock *block, const BrnCluster *clusters, const uint32_t *members,
                       uint32_t count) {
    Gathered g = {0};
    for (uint32_t i = 0; i < count; i++) {
        g.vertex_count += clusters[members[i]].record.vertex_count;
        g.triangle_count += clusters[members[i]].record.triangle_count;
    }
    uint32_t *vertices = g.vertices = BRN_SCRATCH(worker, uint32_t, g.vertex_count);
    uint32_t *corners = g.corners = BRN_SCRATCH(worker, uint32_t, 3 * (size_t)g.triangle_count);
    BrnRenumbering wedges = brn_renumbering(worker, g.vertex_count);
    for (uint32_t i = 0; i < count; i++) {
        const BrnCluster *cluster = &clusters[members[i]];
        for (uint32_t v = 0; v < cluster->record.vertex_count; v++) {
            __builtin_prefetch(block->wedges.positions + cluster->wedges[v]);
            __builtin_prefetch(block->wedges.values + (size_t)cluster->wedges[v] * block->settings->layout.channels);
            vertices[v] = brn_renumber(&wedges, cluster->wedges[v]);
        }
        for (uint32_t c = 0, end = 3 * cluster->record.triangle_count; c < end; c++)
            *corners++ = vertices[cluster->corners[c]];
        vertices += cluster->record.vertex_count;
    }
    BrnRenumbering points = brn_renumbering(worker, wedges.count);
    g.wedges = brn_wedges_allocate(worker, brn_scratch, &block->settings->layout, wedges.count);
    for (uint32_t w = 0; w < wedges.count; w++)
        brn_wedge_copy(&g.wedges, w, &block->wedges, wedges.keys[w], block->settings->layout.channels);
    for (uint32_t w = 0; w < wedges.count; w++)
        g.wedges.points[w] = brn_renumber(&points, g.wedges.points[w]);
    g.block_wedges = wedges.keys;
    g.block_points = points.keys;
    g.point_count = points.count;
    return g;
}

/* The caller has its leaves already, so only the other members go to the sink. */
static uint32_t emit(BrnWorker *worker, const BrnLevelWork *work, const BrnGroup *group, const Gathered *all) {
    uint32_t members[BRN_GROUP_CLUSTERS], count = 0;
    for (uint32_t i = 0; i < group->member_count; i++)
        if (work->level->clusters[group->members[i]].record.leaf == BRN_LOD_NONE)
            members[count++] = group->members[i];
    if (count == 0)
        return BRN_LOD_NONE;
    size_t mark = brn_scratch_mark(worker);
    const Gathered g =
        count == group->member_count ? *all : gather(worker, work->block, work->level->clusters, members, count);
    const BrnLayout *layout = &work->block->settings->layout;
    uint32_t vertex_counts[BRN_GROUP_CLUSTERS], triangle_counts[BRN_GROUP_CLUSTERS];
    uint8_t *corners = BRN_SCRATCH(worker, uint8_t, 3 * (size_t)g.triangle_count);
    uint32_t *parts = BRN_SCRATCH(worker, uint32_t, g.triangle_count);
    for (size_t i = 0, first = 0; i < count; first += triangle_counts[i++]) {
        const BrnCluster *cluster = &work->level->clusters[members[i]];
        vertex_counts[i] = cluster->record.vertex_count;
        triangle_counts[i] = cluster->record.triangle_count;
        memcpy(corners + 3 * first, cluster->corners, 3 * (size_t)triangle_counts[i]);
    }
    for (size_t t = 0; t < g.triangle_count; t++)
        parts[t] = g.wedges.parts[g.corners[3 * t]];
    BrnVertices vertices = brn_vertices_allocate(worker, brn_scratch, layout, g.vertex_count);
    brn_vertices_write(&vertices, 0, layout, &g.wedges, g.vertices, g.vertex_count);
    BrnLodGeometry geometry = {.level = work->level->number,
                               .cluster_count = count,
                               .vertex_counts = vertex_counts,
                               .triangle_counts = triangle_counts,
                               .vertex_count = g.vertex_count,
                               .triangle_count = g.triangle_count,
                               .wedges = g.vertices,
                               .positions = vertices.positions,
                               .corners = corners,
                               .parts = parts};
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        geometry.attributes[a] = vertices.attributes[a];
    uint32_t ticket = work->sink(worker, work->sink_context, &geometry);
    brn_scratch_release(worker, mark);
    return ticket;
}

static uint32_t fill_clusters(uint32_t target) {
    if (target < 4 * BRN_CLUSTER_TRIANGLES)
        return target > 0 ? target : 1;
    return (target + BRN_CLUSTER_TRIANGLES / 2) / BRN_CLUSTER_TRIANGLES * BRN_CLUSTER_TRIANGLES;
}

/* Half, unless so much is pinned that the rest would have to be stripped bare. */
static uint32_t half_of(uint32_t triangles, uint32_t points, uint32_t pinned) {
    float removed = brn_minf(0.5F, 0.8F * (float)(points - pinned) / (float)points);
    return fill_clusters((uint32_t)((float)triangles * (1 - removed)));
}

/* Objects share their meshes, but a level above them is stored for each one placed. So the first such level keeps only
 * a quarter, though no less than a box for each object. */
static uint32_t leave_leaves(const BrnLevel *level, const BrnGroup *group, uint32_t target) {
    uint32_t lower = 0;
    for (uint32_t i = 0; i < group->member_count; i++) {
        const BrnLodCluster *member = &level->clusters[group->members[i]].record;
        if (member->leaf == BRN_LOD_NONE)
            return target;
        lower += member->triangle_count > 4 * BRN_BOX_TRIANGLES ? member->triangle_count / 4 : BRN_BOX_TRIANGLES;
    }
    return lower < target ? fill_clusters(lower) : target;
}

/* Exposed triangles need about as many again to close their objects. If keeping that many still makes a fair step, the
 * step stops there, and what shows stays as it is. */
static uint32_t spare_exposed(const BrnPatchSettings *settings, const Gathered *g, uint32_t target) {
    uint32_t needed = 0;
    for (size_t t = 0; t < g->triangle_count && settings->buried_parts; t++)
        needed += settings->buried_parts[g->wedges.parts[g->corners[3 * t]]] ? 0 : 2;
    return needed > target && 6 * needed <= 5 * g->triangle_count ? needed : target;
}

/* The members' claims, aimed at their triangles as gathered, or at those triangles' `heirs` if that is not NULL. */
static BrnClaims gather_claims(BrnWorker *worker, const BrnLevel *level, const BrnGroup *group, const uint32_t *heirs) {
    size_t whole = 0, fragments = 0;
    for (uint32_t i = 0; i < group->member_count; i++) {
        whole += level->accounts[group->members[i]].claims.whole_count;
        fragments += level->accounts[group->members[i]].claims.fragment_count;
    }
    BrnClaims claims = {BRN_SCRATCH(worker, BrnClaim, whole), BRN_SCRATCH(worker, BrnPiece, fragments), 0, 0};
    for (uint32_t i = 0, first = 0; i < group->member_count; i++) {
        BrnClaims old = level->accounts[group->members[i]].claims;
        for (uint32_t k = 0; k < old.whole_count; k++) {
            uint32_t target = first + old.whole[k].target;
            claims.whole[claims.whole_count++] = (BrnClaim){old.whole[k].owner, heirs ? heirs[target] : target};
        }
        for (uint32_t k = 0; k < old.fragment_count; k++) {
            uint32_t target = first + old.fragments[k].target;
            claims.fragments[claims.fragment_count] = old.fragments[k];
            claims.fragments[claims.fragment_count++].target = heirs ? heirs[target] : target;
        }
        first += level->clusters[group->members[i]].record.triangle_count;
    }
    return claims;
}

static BrnPatchResult halve(BrnWorker *worker, const BrnLevelWork *work, const BrnGroup *group, const Gathered *g) {
    uint8_t *pinned = BRN_SCRATCH(worker, uint8_t, g->point_count);
    float *errors = BRN_SCRATCH(worker, float, g->triangle_count);
    uint32_t pinned_count = 0;
    for (uint32_t v = 0; v < g->point_count; v++)
        pinned_count += pinned[v] = work->pinned[g->block_points[v]];
    for (uint32_t i = 0, at = 0; i < group->member_count; i++)
        for (uint32_t t = 0; t < work->level->clusters[group->members[i]].record.triangle_count; t++)
            errors[at++] = brn_maxf(work->level->accounts[group->members[i]].radii[t].reach,
                                    work->level->accounts[group->members[i]].radii[t].stray);
    BrnPatchDesc desc = {
        work->block->settings, g->wedges, g->point_count, g->triangle_count, g->corners, pinned, errors};
    BrnPatch *patch = brn_patch_create(worker, &desc);
    uint32_t target = leave_leaves(work->level, group, half_of(g->triangle_count, g->point_count, pinned_count));
    brn_patch_reduce(patch, spare_exposed(desc.settings, g, target));
    if (desc.settings->options.effort != BRN_EFFORT_HIGH)
        return brn_patch_finish(patch, NULL);
    BrnClaims claims = gather_claims(worker, work->level, group, NULL);
    return brn_patch_finish(patch, brn_sample_claims(worker, work->reference, &claims, g->triangle_count));
}

/* Splits the result into the group's output clusters, whose wedges are still the gathered ones. */
static void make_outputs(BrnWorker *worker, BrnGroup *group, const Gathered *g, const BrnPatchResult *result) {
    uint32_t count = result->triangle_count, pieces = (count + BRN_CLUSTER_TRIANGLES - 1) / BRN_CLUSTER_TRIANGLES;
    BrnRow *items = BRN_SCRATCH(worker, BrnRow, count);
    const BrnRow *positions = g->wedges.positions;
    for (uint32_t t = 0; t < count; t++) {
        const uint32_t *wedges = result->corners + 3 * (size_t)t;
        items[t] = brn_split_triangle(positions[wedges[0]], positions[wedges[1]], positions[wedges[2]], t);
    }
    brn_split(worker, items, count, pieces);
    uint32_t *corners = BRN_SCRATCH(worker, uint32_t, 3 * (size_t)count),
             *places = BRN_SCRATCH(worker, uint32_t, count);
    for (uint32_t t = 0; t < count; t++) {
        memcpy(corners + 3 * (size_t)t, result->corners + 3 * (size_t)brn_split_number(items[t]), 3 * sizeof *corners);
        places[brn_split_number(items[t])] = t;
    }
    group->faces = brn_point_faces(worker, brn_keep_new, &g->wedges, g->point_count, corners, count);
    group->heirs = BRN_KEEP(worker, uint32_t, g->triangle_count);
    for (uint32_t t = 0; t < g->triangle_count; t++)
        group->heirs[t] = places[result->heirs[t]];

    uint16_t *slots = BRN_SCRATCH_ONES(worker, uint16_t, g->wedges.count);
    group->outputs = BRN_KEEP(worker, BrnCluster, 2 * (size_t)pieces);
    for (uint32_t piece = 0, t = 0; piece < pieces; piece++)
        for (uint32_t end = (uint32_t)brn_split_start(count, pieces, piece + 1); t < end;) {
            BrnCluster *cluster = &group->outputs[group->output_count++];
            brn_cluster_fill(cluster, corners + 3 * (size_t)t, end - t, slots);
            brn_cluster_measure(cluster, positions);
            t += cluster->record.triangle_count;
        }
}

/* A wedge that began away from the pinned points is this group's alone, so it is updated where it lies. */
static void write_back(const BrnLevelWork *work, BrnGroup *group, const Gathered *g) {
    BrnWedges *wedges = &work->block->wedges;
    for (BrnCluster *cluster = group->outputs; cluster < group->outputs + group->output_count; cluster++) {
        double farthest = 0;
        for (uint32_t v = 0; v < cluster->record.vertex_count; v++) {
            uint32_t own = cluster->wedges[v], wedge = cluster->wedges[v] = (uint32_t)g->block_wedges[own];
            BrnDVec3 offset =
                brn_d3_sub(brn_d3_from(brn_row_xyz(g->wedges.positions[own])), brn_d3_load(group->bounds.center));
            farthest = brn_max(farthest, brn_d3_dot(offset, offset));
            if (work->pinned[wedges->points[wedge]])
                continue;
            brn_wedge_copy(wedges, wedge, &g->wedges, own, work->block->settings->layout.channels);
            wedges->points[wedge] = (uint32_t)g->block_points[g->wedges.points[own]];
        }
        brn_bounds_enclose(&group->bounds, group->bounds.center, (float)sqrt(farthest));
    }
}

static float accumulate(float before, float step) {
    return brn_maxf(before, (float)sqrt((double)before * before + (double)step * step));
}

void brn_group_simplify(BrnWorker *worker, void *context, size_t index) {
    const BrnLevelWork *work = context;
    BrnGroup *group = &work->level->groups[index];
    Gathered g = gather(worker, work->block, work->level->clusters, group->members, group->member_count);
    group->ticket = emit(worker, work, group, &g);
    BrnLodBounds *bounds = &group->bounds;
    *bounds = brn_cluster_merge_bounds(work->level->clusters, group->members, group->member_count);
    if (!work->pinned) {
        bounds->error = INFINITY;
        return;
    }
    BrnPatchResult result = halve(worker, work, group, &g);
    bounds->normal_deviation = accumulate(bounds->normal_deviation, result.normal_deviation);
    bounds->uv_deviation = accumulate(bounds->uv_deviation, result.uv_deviation);
    bounds->color_deviation = accumulate(bounds->color_deviation, result.color_deviation);
    bounds->appearance = accumulate(bounds->appearance, result.appearance);
    /* An object's triangles stay within the error of that object, and not only of the scene, so that picking is right.
     */
    if (work->block->settings->parts_are_objects && result.growth > 0)
        bounds->error = brn_round_up((double)bounds->error + result.growth);
    make_outputs(worker, group, &g, &result);
    write_back(work, group, &g);
}

/* Sorts the claims into the outputs' accounts. `homes` holds each triangle's cluster and its place there. */
static void bequeath_claims(BrnWorker *worker, BrnGroup *group, BrnAccount *accounts, const uint32_t *homes,
                            const BrnClaims *claims) {
    enum { SIZE = BRN_CLUSTER_TRIANGLES };
    for (uint32_t k = 0; k < claims->whole_count; k++)
        accounts[homes[claims->whole[k].target] / SIZE].claims.whole_count++;
    for (uint32_t k = 0; k < claims->fragment_count; k++)
        accounts[homes[claims->fragments[k].target] / SIZE].claims.fragment_count++;
    BrnClaims rest = group->claims = (BrnClaims){BRN_KEEP(worker, BrnClaim, claims->whole_count),
                                                 BRN_KEEP(worker, BrnPiece, claims->fragment_count), 0, 0};
    for (uint32_t i = 0; i < group->output_count; i++) {
        BrnClaims counted = accounts[i].claims;
        accounts[i].claims = rest;
        rest.whole += counted.whole_count;
        rest.fragments += counted.fragment_count;
    }
    for (uint32_t k = 0; k < claims->whole_count; k++) {
        uint32_t home = homes[claims->whole[k].target];
        BrnClaims *to = &accounts[home / SIZE].claims;
        to->whole[to->whole_count++] = (BrnClaim){claims->whole[k].owner, home % SIZE};
    }
    for (uint32_t k = 0; k < claims->fragment_count; k++) {
        uint32_t home = homes[claims->fragments[k].target];
        BrnClaims *to = &accounts[home / SIZE].claims;
        to->fragments[to->fragment_count] = claims->fragments[k];
        to->fragments[to->fragment_count++].target = home % SIZE;
    }
}

void brn_group_certify(BrnWorker *worker, void *context, size_t index) {
    const BrnLevelWork *work = context;
    BrnGroup *group = &work->level->groups[index];
    BrnCluster *outputs = work->next->clusters + group->first_output;
    BrnAccount *accounts = work->next->accounts + group->first_output;
    const uint32_t *next_groups = work->next->grouping.group_of;
    uint32_t *homes = BRN_SCRATCH(worker, uint32_t, group->faces.count);
    uint32_t *successors = BRN_SCRATCH(worker, uint32_t, group->faces.count);
    for (uint32_t i = 0, t = 0; i < group->output_count; i++)
        for (uint32_t k = 0; k < outputs[i].record.triangle_count; k++, t++) {
            homes[t] = i * BRN_CLUSTER_TRIANGLES + k;
            successors[t] = next_groups ? next_groups[group->first_output + i] : 0;
        }
    BrnCertifyDesc desc = {.surface = group->faces,
                           .claims = gather_claims(worker, work->level, group, group->heirs),
                           .floor = group->bounds.error,
                           .tolerance = work->block->settings->options.effort == BRN_EFFORT_HIGH ? 0.01F : 0.05F,
                           .successors = next_groups ? successors : NULL,
                           .tight = !next_groups};
    BrnCertificate certificate = brn_certify(worker, work->reference, &desc);
    group->bounds.error = certificate.error;
    for (uint32_t i = 0, t = 0; i < group->output_count; t += outputs[i++].record.triangle_count) {
        outputs[i].bounds = group->bounds;
        accounts[i].claims = (BrnClaims){0};
        memcpy(accounts[i].radii, certificate.radii + t, outputs[i].record.triangle_count * sizeof(BrnRadii));
    }
    bequeath_claims(worker, group, accounts, homes, &certificate.claims);
    brn_drop(worker, group->heirs);
    brn_drop(worker, (void *)group->faces.points);
    brn_drop(worker, (void *)group->faces.corners);
}
