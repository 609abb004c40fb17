/* The hierarchy above the meshes.
 *
 * Each static object whose mesh has one root cluster becomes a leaf: that cluster, placed. The simplifier merges and
 * reduces the leaves as it would a mesh's clusters. A leaf's own triangles are not stored, as a cut that reaches it
 * goes on to the instance. The other objects hang from a tree of spheres. */
#include "compile/build/builder.h"

#include "compile/build/buried.h"
#include "lod/weld.h"
#include "scene/arrays.h"
#include "scene/flatten.h"

#include <stdlib.h>
#include <string.h>

/* Instancing can make the leaves far larger than the source. Past this many triangles, or the source's if that is
 * more, roots are simplified further before they are placed, though never below a box. */
enum { LEAF_TRIANGLE_BUDGET = 1 << 19 };

/* What stands for a mesh in the scene's levels. */
typedef struct Top {
    BrnMeshData *mesh;
    BrnClusterBounds bounds; /* In the mesh's coordinates. */
    bool mergeable, merged;
} Top;

typedef struct Merger {
    BrnBuilder *builder;
    const BrnScene *scene;
    Top *tops;
    uint32_t top_triangles;
    uint32_t *instances, leaf_count;
    uint32_t *objects; /* For each triangle of the leaves. The simplifier's part numbers index these. */
    const uint32_t *parts;
    BrnPageQuality quality;
} Merger;

static Top describe_top(const BrnHierarchyDraft *draft) {
    Top top = {0};
    uint32_t clusters = 0;
    for (uint32_t g = draft->record.group_count; g > 0 && draft->groups[g - 1].bounds.error == INFINITY; g--) {
        const BrnClusterBounds *root = &draft->groups[g - 1].bounds;
        if (clusters == 0)
            top.bounds = *root;
        double reach = brn_d3_distance(brn_d3_load(root->center), brn_d3_load(top.bounds.center)) + root->radius;
        top.bounds.radius = brn_maxf(top.bounds.radius, brn_round_up(reach));
        clusters += draft->groups[g - 1].cluster_count;
    }
    top.mergeable = clusters == 1 && !(draft->record.flags & BRN_HIERARCHY_DEFORMS);
    if (top.mergeable) {
        const BrnClusterRecord *cluster = &draft->clusters[draft->groups[draft->record.group_count - 1].first_cluster];
        BrnClusterBounds own = {.error = draft->record.finest_error};
        if (cluster->kind == BRN_CLUSTER_SIMPLIFIED)
            own = draft->groups[cluster->link].bounds;
        memcpy(own.center, top.bounds.center, sizeof own.center);
        own.radius = top.bounds.radius;
        top.bounds = own;
    }
    return top;
}

static void load_top(BrnWorker *worker, void *context, size_t index) {
    const Merger *merger = context;
    BrnBuilder *builder = merger->builder;
    Top *top = &merger->tops[index];
    if (!top->merged)
        return;
    const BrnHierarchyDraft *draft = &builder->meshes[index];
    const BrnSceneMesh *source = &merger->scene->meshes[index];
    if (draft->record.group_count == 1 && draft->record.finest_error <= brn_round_up(source->position_error) &&
        source->data.triangle_count <= merger->top_triangles && source->data.vertex_count <= BRN_CLUSTER_VERTICES) {
        *top->mesh = source->data; /* Its root is the mesh itself. */
        return;
    }
    BrnSpooled item =
        brn_spool_item(&builder->spool, (uint32_t)draft->groups[draft->record.group_count - 1].page_offset);
    uint8_t *bytes = BRN_SCRATCH(worker, uint8_t, item.bytes);
    BrnError error = {BRN_IO, "a page came back damaged from the temporary file; check the disk"};
    brn_work_require(worker, builder->work, brn_spool_read(&builder->spool, item, 0, item.bytes, bytes, &error),
                     &error);
    BrnPage page;
    if (!brn_page_decode(bytes, item.bytes, brn_scratch(worker, brn_page_decoder_bytes(), 1), &page))
        brn_work_require(worker, builder->work, error.status, &error);

    if (page.mesh.triangle_count <= merger->top_triangles) {
        if (!brn_scene_copy_mesh(builder->reduction->scene, &page.mesh, top->mesh))
            brn_job_abandon(worker);
        return;
    }
    BrnLodInput input = {.mesh = page.mesh,
                         .options = {.lock_border = builder->reduction->options.lock_border},
                         .position_error = top->bounds.error};
    BrnLodLevel level = brn_lod_simplify(
        worker, &input, (BrnLodTarget){.triangles = merger->top_triangles, .error = INFINITY, .cross_uv_seams = true});
    *top->mesh = level.mesh;
    top->bounds.error = level.error;
}

/* Bounds as the placement makes them, relative to the origin. `moved` is how far rounding has taken the vertices. */
static BrnLodBounds placed_bounds(const BrnClusterBounds *own, const BrnMatrix *matrix, BrnDVec3 origin, double moved) {
    double stretch = brn_round_up(brn_matrix_stretch(matrix));
    BrnDVec3 world = brn_matrix_point(matrix, brn_d3_load(own->center)), exact = brn_d3_sub(world, origin);
    BrnVec3 center = brn_v3_from(exact);
    double slack = brn_d3_distance(exact, brn_d3_from(center)) + brn_d3_length(world) * 0x1p-48;
    return (BrnLodBounds){{center.x, center.y, center.z},
                          brn_round_up(own->radius * stretch + slack + moved),
                          brn_round_up(own->error * stretch + moved),
                          own->normal_deviation,
                          own->uv_deviation,
                          own->color_deviation,
                          brn_round_up(own->appearance * stretch)};
}

/* Returns the farthest that a vertex moved. */
static double snap(float *positions, size_t count, double precision) {
    float grid = brn_snap_grid(precision);
    double farthest = 0;
    for (size_t v = 0; v < count; v++) {
        BrnDVec3 before = brn_d3_load(positions + 3 * v);
        for (size_t k = 3 * v; k < 3 * v + 3; k++)
            positions[k] = brn_snap_value(positions[k], grid);
        farthest = brn_max(farthest, brn_d3_distance(before, brn_d3_load(positions + 3 * v)));
    }
    return farthest;
}

static uint8_t *find_opaque_parts(BrnWorker *worker, const BrnScene *scene) {
    const json_t *materials = json_object_get(scene->document, "materials");
    uint8_t *opaque = BRN_SCRATCH(worker, uint8_t, scene->part_count);
    for (uint32_t p = 0; p < scene->part_count; p++) {
        const json_t *material = json_array_get(materials, scene->parts[p].material);
        const char *mode = json_string_value(json_object_get(material, "alphaMode"));
        opaque[p] = (!mode || strcmp(mode, "OPAQUE") == 0) &&
                    !json_object_get(json_object_get(material, "extensions"), "KHR_materials_transmission");
    }
    return opaque;
}

/* A vertex of both buried and exposed triangles becomes two, for which the leaf's cluster must have room. */
static bool has_room_to_divide(const BrnMeshData *mesh, const uint8_t *buried, uint32_t first, uint32_t count,
                               uint8_t *sides) {
    uint32_t vertices = 0;
    for (size_t c = 3 * (size_t)first; c < 3 * ((size_t)first + count); c++) {
        vertices += !(sides[mesh->indices[c]] >> buried[c / 3] & 1);
        sides[mesh->indices[c]] |= 1 << buried[c / 3];
    }
    return vertices <= BRN_CLUSTER_VERTICES;
}

/* The simplifier keeps one number for each triangle. It gets the first triangle of the same object and part that is
 * buried or exposed as it is. */
static void label_triangles(BrnWorker *worker, Merger *merger, BrnLodInput *input) {
    const BrnMeshData *mesh = &input->mesh;
    uint8_t *buried =
        brn_find_buried(worker, mesh, input->leaves, input->leaf_count, find_opaque_parts(worker, merger->scene));
    uint8_t *sides = BRN_SCRATCH_ZERO(worker, uint8_t, mesh->vertex_count);
    uint32_t *labels = BRN_SCRATCH(worker, uint32_t, mesh->triangle_count);
    merger->objects = BRN_SCRATCH(worker, uint32_t, mesh->triangle_count);
    merger->parts = mesh->parts;
    for (uint32_t i = 0, first = 0; i < input->leaf_count; first += input->leaves[i++].triangle_count) {
        uint32_t count = input->leaves[i].triangle_count;
        if (memchr(buried + first, 1, count) && !has_room_to_divide(mesh, buried, first, count, sides))
            memset(buried + first, 0, count);
        for (uint32_t t = first; t < first + count; t++) {
            merger->objects[t] = merger->instances[i];
            for (labels[t] = first; mesh->parts[labels[t]] != mesh->parts[t] || buried[labels[t]] != buried[t];)
                labels[t]++;
        }
    }
    input->buried_parts = memchr(buried, 1, mesh->triangle_count) ? buried : NULL;
    input->mesh.parts = labels;
}

static BrnLodInput place_leaves(BrnWorker *worker, Merger *merger, const BrnMeshData *meshes) {
    BrnBuilder *builder = merger->builder;
    BrnFlattenOptions options = {
        .geometry = {.meshes = meshes}, .placements = merger->instances, .placement_count = merger->leaf_count};
    BrnFlatMesh flat;
    BrnError error;
    brn_work_require(worker, builder->work, brn_scene_flatten(worker, merger->scene, &options, &flat, &error), &error);
    builder->origin = flat.origin;
    BrnLodInput input = {.mesh = flat.data, .options = builder->reduction->options, .leaf_count = merger->leaf_count};
    if (input.options.precision > 0)
        flat.rounding += snap((float *)flat.data.positions, flat.data.vertex_count, input.options.precision);
    input.options.precision = input.options.weld = 0;

    BrnLodLeaf *leaves = BRN_SCRATCH(worker, BrnLodLeaf, merger->leaf_count);
    for (uint32_t i = 0; i < merger->leaf_count; i++) {
        const BrnPlacement *placement = &merger->scene->placements[merger->instances[i]];
        const Top *top = &merger->tops[placement->mesh];
        leaves[i] = (BrnLodLeaf){top->mesh->triangle_count,
                                 placed_bounds(&top->bounds, &placement->matrix, flat.origin, flat.rounding)};
    }
    input.leaves = leaves;
    label_triangles(worker, merger, &input);
    return input;
}

static uint32_t store_page(BrnWorker *worker, void *context, const BrnLodGeometry *labelled) {
    const Merger *merger = context;
    BrnLodGeometry geometry = *labelled;
    uint32_t *objects = BRN_SCRATCH(worker, uint32_t, geometry.triangle_count);
    uint32_t *parts = BRN_SCRATCH(worker, uint32_t, geometry.triangle_count);
    for (uint32_t t = 0; t < geometry.triangle_count; t++) {
        objects[t] = merger->objects[geometry.parts[t]];
        parts[t] = merger->parts[geometry.parts[t]];
    }
    geometry.parts = parts;
    return brn_build_page(worker, merger->builder, &geometry, objects, merger->quality);
}

static void merge_leaves(BrnWorker *worker, Merger *merger) {
    BrnBuilder *builder = merger->builder;
    uint32_t mesh_count = merger->scene->mesh_count;
    BrnMeshData *meshes = BRN_SCRATCH_ZERO(worker, BrnMeshData, mesh_count);
    for (uint32_t m = 0; m < mesh_count; m++)
        merger->tops[m].mesh = &meshes[m];
    uint64_t total = 0, budget = builder->source_triangles;
    budget = budget > LEAF_TRIANGLE_BUDGET ? budget : LEAF_TRIANGLE_BUDGET;
    for (uint32_t i = 0; i < merger->leaf_count; i++) {
        uint32_t mesh = merger->scene->placements[merger->instances[i]].mesh;
        const BrnHierarchyDraft *draft = &builder->meshes[mesh];
        total += draft->clusters[draft->groups[draft->record.group_count - 1].first_cluster].triangle_count;
        merger->tops[mesh].merged = true;
    }
    uint64_t share = total <= budget ? BRN_CLUSTER_TRIANGLES : budget / merger->leaf_count;
    merger->top_triangles = share > BRN_BOX_TRIANGLES ? (uint32_t)share : BRN_BOX_TRIANGLES;
    brn_parallel_for(worker, mesh_count, load_top, merger);

    BrnLodInput input = place_leaves(worker, merger, meshes);
    merger->quality = brn_build_quality(builder, &input.mesh, builder->reduction->options.precision);
    BrnLodHierarchy hierarchy = brn_lod_build_hierarchy(worker, &input, store_page, merger);
    builder->scene = brn_build_draft(worker, &hierarchy, merger->instances);
}

void brn_build_scene_levels(BrnWorker *worker, BrnBuilder *builder) {
    const BrnScene *scene = builder->reduction->scene;
    Merger merger = {.builder = builder,
                     .scene = scene,
                     .tops = BRN_SCRATCH(worker, Top, scene->mesh_count),
                     .instances = BRN_SCRATCH(worker, uint32_t, scene->placement_count)};
    for (uint32_t m = 0; m < scene->mesh_count; m++)
        merger.tops[m] = describe_top(&builder->meshes[m]);
    for (uint32_t i = 0; i < scene->placement_count; i++)
        if (!scene->placements[i].animated && merger.tops[scene->placements[i].mesh].mergeable)
            merger.instances[merger.leaf_count++] = i;
    if (merger.leaf_count > 1)
        merge_leaves(worker, &merger);
    else
        merger.leaf_count = 0;

    BrnTreeItem *items = BRN_SCRATCH(worker, BrnTreeItem, scene->placement_count - merger.leaf_count);
    uint32_t count = 0;
    for (uint32_t i = 0, leaf = 0; i < scene->placement_count; i++) {
        if (leaf < merger.leaf_count && merger.instances[leaf] == i) {
            leaf++;
            continue;
        }
        const BrnPlacement *placement = &scene->placements[i];
        BrnLodBounds bounds =
            placed_bounds(&merger.tops[placement->mesh].bounds, &placement->matrix, builder->origin, 0);
        items[count++] = (BrnTreeItem){.center = {bounds.center[0], bounds.center[1], bounds.center[2]},
                                       .radius = bounds.radius,
                                       .link = {.link = i, .kind = BRN_CLUSTER_INSTANCE}};
    }
    if (count > 0)
        brn_build_instance_tree(worker, &builder->scene, items, count);
    builder->scene.record.part_count = scene->part_count;
    builder->scene.record.representation = BRN_REPRESENTATION_SIMPLIFIED;
    builder->scene.record.stretch = 1;
}
