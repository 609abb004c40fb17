/* Each mesh's hierarchy, with its pages encoded and spooled as they finish. */
#include "compile/build/builder.h"

#include "base/clock.h"
#include "lod/weld.h"

#include <stdlib.h>

_Static_assert((int)BRN_CLUSTER_TRIANGLES <= (int)BRN_PAGE_CLUSTER_TRIANGLES &&
                   (int)BRN_CLUSTER_VERTICES <= (int)BRN_PAGE_CLUSTER_VERTICES &&
                   (int)BRN_GROUP_CLUSTERS <= (int)BRN_PAGE_CLUSTERS,
               "a group must fit a page");
_Static_assert(BRN_LOD_NONE == BRN_PACKAGE_NONE, "links and tickets carry over as they are");

/* 12 bits keep a direction within 0.06 degrees, and 10, for a user who has traded exactness for size, within 0.24.
 * 10 bits of a colour's square root keep 8-bit sRGB or linear values. */
enum { DIRECTION_BITS = 12, SNAPPED_DIRECTION_BITS = 10, COLOR_BITS = 10, UV_EXPONENT = -15, FINEST_UV_EXPONENT = -40 };

/* UVs that span less than the unit square are often scaled up by their material, so they get finer steps. */
static int8_t uv_exponent(const float *uvs, uint32_t count) {
    float low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; uvs && i < 2 * (size_t)count; i++) {
        low[i % 2] = brn_minf(low[i % 2], uvs[i]);
        high[i % 2] = brn_maxf(high[i % 2], uvs[i]);
    }
    int exponent = UV_EXPONENT;
    float span = brn_maxf(high[0] - low[0], high[1] - low[1]);
    while (span > 0 && span <= ldexpf(0.5F, exponent - UV_EXPONENT) && exponent > FINEST_UV_EXPONENT)
        exponent--;
    return (int8_t)exponent;
}

BrnPageQuality brn_build_quality(const BrnBuilder *builder, const BrnMeshData *mesh, double precision) {
    bool snapped = builder->reduction->options.precision > 0;
    return (BrnPageQuality){.direction_bits = snapped ? SNAPPED_DIRECTION_BITS : DIRECTION_BITS,
                            .color_bits = COLOR_BITS,
                            .uv_exponents = {uv_exponent(mesh->attributes[BRN_UV0], mesh->vertex_count),
                                             uv_exponent(mesh->attributes[BRN_UV1], mesh->vertex_count)},
                            .grid = brn_snap_grid(precision)};
}

uint32_t brn_build_page(BrnWorker *worker, BrnBuilder *builder, const BrnLodGeometry *geometry, const uint32_t *objects,
                        BrnPageQuality quality) {
    double start = brn_clock_seconds();
    BrnPageSource source = {.cluster_count = geometry->cluster_count,
                            .vertex_counts = geometry->vertex_counts,
                            .triangle_counts = geometry->triangle_counts,
                            .wedges = geometry->wedges,
                            .positions = geometry->positions,
                            .corners = geometry->corners,
                            .parts = geometry->parts,
                            .objects = objects,
                            .quality = quality};
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        source.attributes[a] = geometry->attributes[a];
    size_t mark = brn_scratch_mark(worker), size = 0;
    const uint8_t *page = brn_page_encode(&source, brn_scratch(worker, brn_page_encoder_bytes(), 1), &size);
    uint32_t ticket = brn_spool_store(worker, builder->work, &builder->spool, page, size);
    brn_scratch_release(worker, mark);
    builder->encoding_nanoseconds += (uint64_t)((brn_clock_seconds() - start) * 1e9);

    /* All the levels together have about twice the source's triangles. */
    double done =
        (double)(builder->encoded_triangles += geometry->triangle_count) / (2.0 * (double)builder->source_triangles);
    brn_work_progress(builder->work, "build", brn_min(done, 0.99));
    return ticket;
}

BrnHierarchyDraft brn_build_draft(BrnWorker *worker, const BrnLodHierarchy *hierarchy, const uint32_t *leaf_instances) {
    BrnHierarchyDraft draft = {.record = {.group_count = hierarchy->group_count,
                                          .level_count = hierarchy->level_count,
                                          .finest_error = hierarchy->finest_error},
                               .groups = BRN_KEEP(worker, BrnGroupRecord, hierarchy->group_count),
                               .clusters = BRN_KEEP(worker, BrnClusterRecord, hierarchy->cluster_count),
                               .cluster_count = hierarchy->cluster_count};
    for (uint32_t g = 0; g < hierarchy->group_count; g++) {
        const BrnLodGroup *group = &hierarchy->groups[g];
        BrnLodBounds b = group->bounds;
        draft.groups[g] = (BrnGroupRecord){.bounds = {{b.center[0], b.center[1], b.center[2]},
                                                      b.radius,
                                                      b.error,
                                                      b.normal_deviation,
                                                      b.uv_deviation,
                                                      b.color_deviation,
                                                      b.appearance},
                                           .page_offset = group->ticket,
                                           .first_cluster = group->first_cluster,
                                           .cluster_count = (uint16_t)group->cluster_count,
                                           .level = (uint16_t)group->level};
    }
    for (uint32_t c = 0; c < hierarchy->cluster_count; c++) {
        const BrnLodCluster *cluster = &hierarchy->clusters[c];
        if (leaf_instances && cluster->leaf != BRN_LOD_NONE)
            draft.clusters[c] = (BrnClusterRecord){.link = leaf_instances[cluster->leaf], .kind = BRN_CLUSTER_INSTANCE};
        else
            draft.clusters[c] = (BrnClusterRecord){.link = cluster->producer,
                                                   .kind = cluster->producer == BRN_LOD_NONE ? BRN_CLUSTER_FINEST
                                                                                             : BRN_CLUSTER_SIMPLIFIED,
                                                   .triangle_count = (uint8_t)cluster->triangle_count,
                                                   .vertex_count = (uint8_t)cluster->vertex_count};
    }
    return draft;
}

typedef struct MeshSink {
    BrnBuilder *builder;
    BrnPageQuality quality;
} MeshSink;

static uint32_t store_page(BrnWorker *worker, void *context, const BrnLodGeometry *geometry) {
    const MeshSink *sink = context;
    return brn_build_page(worker, sink->builder, geometry, NULL, sink->quality);
}

static void build_mesh(BrnWorker *worker, void *context, size_t index) {
    BrnBuilder *builder = context;
    const BrnSceneMesh *mesh = &builder->reduction->scene->meshes[index];
    BrnHierarchyDraft *draft = &builder->meshes[index];
    *draft = (BrnHierarchyDraft){0};
    if (mesh->data.triangle_count > 0) {
        BrnLodInput input = brn_reduction_input(builder->reduction, (uint32_t)index);
        MeshSink sink = {builder, brn_build_quality(builder, &mesh->data, input.options.precision)};
        BrnLodHierarchy hierarchy = brn_lod_build_hierarchy(worker, &input, store_page, &sink);
        *draft = brn_build_draft(worker, &hierarchy, NULL);
        builder->stalls[index] = hierarchy.stall;
    }
    draft->record.first_part = mesh->part_count ? mesh->first_part : 0;
    draft->record.part_count = mesh->part_count;
    draft->record.triangle_count = mesh->data.triangle_count;
    draft->record.representation = BRN_REPRESENTATION_TESSELLATED;
    draft->record.flags = brn_motion_deforms(&mesh->carried.motion) ? BRN_HIERARCHY_DEFORMS : 0;
    draft->record.instance_count = builder->reduction->uses[index].instance_count;
    draft->record.stretch = builder->reduction->uses[index].stretch;
}

void brn_build_meshes(BrnWorker *worker, BrnBuilder *builder) {
    const BrnScene *scene = builder->reduction->scene;
    for (uint32_t m = 0; m < scene->mesh_count; m++)
        builder->source_triangles += scene->meshes[m].data.triangle_count;
    builder->meshes = BRN_KEEP(worker, BrnHierarchyDraft, scene->mesh_count);
    builder->stalls = BRN_SCRATCH_ZERO(worker, BrnLodStall, scene->mesh_count);
    brn_parallel_for(worker, scene->mesh_count, build_mesh, builder);
    brn_reduction_note_stalls(builder->reduction, builder->stalls, "one root cluster");
}
