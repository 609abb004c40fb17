#include "lod/block.h"

#include "lod/cluster/split.h"
#include "lod/renumber.h"

#include <string.h>

static BrnRow position_of(const BrnMeshData *mesh, size_t v) {
    return brn_row(brn_v3_load(mesh->positions + 3 * v), 0);
}

BrnPatchSettings brn_patch_settings(BrnWorker *worker, const BrnLodInput *input, float grid) {
    BrnPatchSettings settings = {.options = input->options,
                                 .grid = grid,
                                 .isa = brn_isa(),
                                 .parts_are_objects = input->leaf_count > 0,
                                 .one_of_many = input->one_of_many,
                                 .buried_parts = input->buried_parts,
                                 .rules = input->rules};
    settings.poses = input->motion ? brn_poses_create(worker, &input->mesh, input->motion) : NULL;
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++) {
        settings.layout.offsets[a] = input->mesh.attributes[a] ? (int32_t)settings.layout.channels : -1;
        settings.layout.channels += input->mesh.attributes[a] ? brn_attribute_width(a) : 0;
    }
    return settings;
}

enum { ITEMS_PER_TASK = 1 << 16 };

typedef struct Itemising {
    const BrnMeshData *mesh;
    BrnRow *items;
} Itemising;

static void make_items(BrnWorker *worker, void *context, size_t index) {
    (void)worker;
    const BrnMeshData *mesh = ((const Itemising *)context)->mesh;
    BrnRow *items = ((const Itemising *)context)->items;
    for (size_t t = index * ITEMS_PER_TASK; t < (index + 1) * ITEMS_PER_TASK && t < mesh->triangle_count; t++) {
        const uint32_t *v = mesh->indices + 3 * t;
        items[t] =
            brn_split_triangle(position_of(mesh, v[0]), position_of(mesh, v[1]), position_of(mesh, v[2]), (uint32_t)t);
    }
}

BrnRow *brn_triangle_items(BrnWorker *worker, const BrnMeshData *mesh) {
    Itemising itemising = {mesh, BRN_KEEP(worker, BrnRow, mesh->triangle_count)};
    brn_parallel_for(worker, (mesh->triangle_count - 1) / ITEMS_PER_TASK + 1, make_items, &itemising);
    return itemising.items;
}

void *brn_keep_new(BrnWorker *worker, size_t count, size_t size) { return brn_keep(worker, NULL, count, size); }

BrnWedges brn_wedges_allocate(BrnWorker *worker, BrnAllocator *allocate, const BrnLayout *layout, uint32_t count) {
    return (BrnWedges){count, allocate(worker, count, sizeof(BrnRow)),
                       allocate(worker, (size_t)count * layout->channels, sizeof(float)),
                       allocate(worker, count, sizeof(uint32_t)), allocate(worker, count, sizeof(uint32_t))};
}

void brn_wedges_drop(BrnWorker *worker, const BrnWedges *wedges) {
    brn_drop(worker, wedges->positions);
    brn_drop(worker, wedges->values);
    brn_drop(worker, wedges->points);
    brn_drop(worker, wedges->parts);
}

/* A block's wedge is a mesh's wedge in one part, so that parts meet at seams like any other attribute. Returns their
 * keys, from brn_keep. */
static uint64_t *number_wedges(BrnWorker *worker, const BrnWelded *welded, const uint32_t *triangles, BrnBlock *block) {
    const BrnMeshData *mesh = &welded->mesh;
    size_t mark = brn_scratch_mark(worker), corners = 3 * (size_t)block->triangle_count;
    BrnRenumbering wedges =
        brn_renumbering(worker, mesh->parts || corners < mesh->vertex_count ? corners : mesh->vertex_count);
    enum { AHEAD = 12 }; /* Triangles between a prefetch and its use. */
    for (size_t t = 0; t < block->triangle_count; t++) {
        if (t + AHEAD < block->triangle_count)
            __builtin_prefetch(mesh->indices + 3 * (size_t)triangles[t + AHEAD]);
        for (size_t k = 0; k < 3; k++)
            block->corners[3 * t + k] = welded->wedge_of[mesh->indices[3 * (size_t)triangles[t] + k]];
    }
    for (size_t t = 0; t < block->triangle_count; t++) {
        uint64_t part = mesh->parts ? (uint64_t)mesh->parts[triangles[t]] << 32 : 0;
        for (size_t c = 3 * t; c < 3 * t + 3; c++) {
            if (t + AHEAD < block->triangle_count)
                __builtin_prefetch(wedges.table +
                                   brn_renumber_slot(&wedges, part | block->corners[c + 3 * (size_t)AHEAD]));
            block->corners[c] = brn_renumber(&wedges, part | block->corners[c]);
        }
    }
    block->wedges.count = wedges.count;
    uint64_t *keys = memcpy(BRN_KEEP(worker, uint64_t, wedges.count), wedges.keys, wedges.count * sizeof *keys);
    brn_scratch_release(worker, mark);
    return keys;
}

BrnBlock brn_block_load(BrnWorker *worker, const BrnPatchSettings *settings, const BrnWelded *welded,
                        const uint8_t *shared, const uint32_t *triangles, uint32_t count) {
    const BrnLayout *layout = &settings->layout;
    BrnBlock block = {
        .settings = settings, .triangle_count = count, .corners = BRN_SCRATCH(worker, uint32_t, 3 * (size_t)count)};
    uint64_t *keys = number_wedges(worker, welded, triangles, &block);
    BrnWedges *wedges = &block.wedges;
    *wedges = brn_wedges_allocate(worker, brn_scratch, layout, wedges->count);
    block.mesh_points = BRN_SCRATCH(worker, uint32_t, wedges->count);
    block.pinned = BRN_SCRATCH(worker, uint8_t, wedges->count);
    size_t mark = brn_scratch_mark(worker);
    BrnRenumbering points = brn_renumbering(worker, wedges->count);
    for (size_t w = 0; w < wedges->count; w++) {
        wedges->positions[w] = position_of(&welded->mesh, (uint32_t)keys[w]);
        wedges->parts[w] = (uint32_t)(keys[w] >> 32);
        wedges->points[w] = welded->point_of[(uint32_t)keys[w]];
    }
    for (size_t w = 0; w < wedges->count; w++) {
        if (w + 32 < wedges->count)
            __builtin_prefetch(points.table + brn_renumber_slot(&points, wedges->points[w + 32]));
        wedges->points[w] = brn_renumber(&points, wedges->points[w]);
    }
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++) {
        size_t width = brn_attribute_width(a);
        for (size_t w = 0; w < wedges->count && layout->offsets[a] >= 0; w++)
            for (size_t i = 0; i < width; i++)
                wedges->values[w * layout->channels + (size_t)layout->offsets[a] + i] =
                    welded->mesh.attributes[a][(uint32_t)keys[w] * width + i];
    }
    block.point_count = points.count;
    for (uint32_t v = 0; v < points.count; v++) {
        block.mesh_points[v] = (uint32_t)points.keys[v];
        block.pinned[v] = shared && shared[block.mesh_points[v]];
    }
    brn_scratch_release(worker, mark);
    brn_drop(worker, keys);
    return block;
}

BrnFaces brn_point_faces(BrnWorker *worker, BrnAllocator *allocate, const BrnWedges *wedges, uint32_t point_count,
                         const uint32_t *corners, uint32_t count) {
    BrnRow *points = allocate(worker, point_count, sizeof *points);
    uint32_t *point_corners = allocate(worker, 3 * (size_t)count, sizeof *point_corners);
    uint32_t *numbers = BRN_SCRATCH_ONES(worker, uint32_t, point_count), used = 0;
    for (size_t c = 0; c < 3 * (size_t)count; c++) {
        uint32_t *number = &numbers[wedges->points[corners[c]]], fresh = *number == BRN_LOD_NONE;
        point_corners[c] = *number = *number < used ? *number : used;
        points[*number] = wedges->positions[corners[c]];
        used += fresh;
    }
    return (BrnFaces){points, point_corners, used, count};
}

BrnFaces brn_block_prepare(BrnWorker *worker, BrnBlock *block) {
    BrnFaces triangles =
        brn_point_faces(worker, brn_scratch, &block->wedges, block->point_count, block->corners, block->triangle_count);
    if (block->settings->options.lock_border) {
        size_t mark = brn_scratch_mark(worker);
        const BrnAcross *across = brn_pair_edges(worker, &triangles);
        for (size_t h = 0; h < 3 * (size_t)triangles.count; h++) {
            uint32_t a = block->wedges.points[block->corners[h]];
            uint32_t b = block->wedges.points[block->corners[h % 3 == 2 ? h - 2 : h + 1]];
            if (across[h].triangle == BRN_LOD_NONE && a != b)
                block->pinned[a] = block->pinned[b] = 1;
        }
        brn_scratch_release(worker, mark);
    }
    return triangles;
}

const BrnSamples *brn_sample_claims(BrnWorker *worker, const BrnReference *reference, const BrnClaims *claims,
                                    uint32_t triangle_count) {
    bool sparse = claims->whole_count < 32 * (size_t)triangle_count;
    size_t most = (sparse ? 6 : 3) * (size_t)claims->whole_count;
    BrnSamples *samples = BRN_SCRATCH(worker, BrnSamples, 1);
    *samples = (BrnSamples){0, BRN_SCRATCH(worker, BrnRow, most), BRN_SCRATCH(worker, uint32_t, most)};
    size_t mark = brn_scratch_mark(worker);
    BrnRenumbering seen = brn_renumbering(worker, 3 * (size_t)claims->whole_count);
    const BrnRow *points = reference->triangles.points;
    for (const BrnClaim *claim = claims->whole; claim < claims->whole + claims->whole_count; claim++)
        for (size_t k = 0; k < 3; k++) {
            const uint32_t *corners = reference->triangles.corners + 3 * (size_t)claim->owner;
            uint32_t a = corners[k], b = corners[(k + 1) % 3], known = seen.count;
            const bool wanted[2] = {brn_renumber(&seen, a) == known, sparse && a < b};
            for (int middle = 0; middle < 2; middle++)
                if (wanted[middle]) {
                    samples->points[samples->count] =
                        (points[a] + points[middle ? b : a]) / (2 * reference->scale) + reference->center;
                    samples->triangles[samples->count++] = claim->target;
                }
        }
    brn_scratch_release(worker, mark);
    return samples;
}

BrnVertices brn_vertices_allocate(BrnWorker *worker, BrnAllocator *allocate, const BrnLayout *layout, size_t count) {
    BrnVertices vertices = {.positions = allocate(worker, 3 * count, sizeof(float))};
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        if (layout->offsets[a] >= 0)
            vertices.attributes[a] = allocate(worker, brn_attribute_width(a) * count, sizeof(float));
    return vertices;
}

void brn_vertices_drop(BrnWorker *worker, const BrnVertices *vertices) {
    brn_drop(worker, vertices->positions);
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        brn_drop(worker, vertices->attributes[a]);
}

BrnMeshData brn_vertices_mesh(const BrnVertices *vertices, uint32_t count) {
    BrnMeshData mesh = {.vertex_count = count, .positions = vertices->positions};
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        mesh.attributes[a] = vertices->attributes[a];
    return mesh;
}

void brn_vertices_write(const BrnVertices *vertices, size_t first, const BrnLayout *layout, const BrnWedges *wedges,
                        const uint32_t *list, uint32_t count) {
    for (size_t v = 0; v < count; v++)
        memcpy(vertices->positions + 3 * (first + v), &wedges->positions[list[v]], 3 * sizeof(float));
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++) {
        size_t width = brn_attribute_width(a);
        for (size_t v = 0; v < count && layout->offsets[a] >= 0; v++)
            for (size_t i = 0; i < width; i++)
                vertices->attributes[a][(first + v) * width + i] =
                    wedges->values[(size_t)list[v] * layout->channels + (size_t)layout->offsets[a] + i];
    }
}
