/* A block: triangles copied out of a mesh with their own numbering, so that work on them reads nothing else. */
#ifndef BRN_LOD_BLOCK_H
#define BRN_LOD_BLOCK_H

#include "lod/certify/certify.h"
#include "lod/collapse/patch.h"
#include "lod/weld.h"

#include <stdatomic.h>
#include <string.h>

typedef struct BrnBlock {
    const BrnPatchSettings *settings;
    BrnWedges wedges;
    uint32_t point_count, triangle_count;
    uint32_t *corners;     /* 3 wedges for each triangle, as loaded. */
    uint32_t *mesh_points; /* For each point, its name in the mesh. */
    uint8_t *pinned;       /* For each point: other blocks have it too, or it is on a locked border. */
} BrnBlock;

/* brn_scratch or brn_keep_new. */
typedef void *BrnAllocator(BrnWorker *worker, size_t count, size_t size);
void *brn_keep_new(BrnWorker *worker, size_t count, size_t size);

/* Parts of it lie in the worker's scratch. */
BrnPatchSettings brn_patch_settings(BrnWorker *worker, const BrnLodInput *input, float grid);

/* Items for brn_split, one for each of the mesh's triangles. From brn_keep. */
BrnRow *brn_triangle_items(BrnWorker *worker, const BrnMeshData *mesh);

/* Finds the points that several blocks have. Between start and finish, any thread may report a block's vertices. */
typedef struct BrnSharing {
    const uint32_t *point_of;
    uint8_t *shared;         /* For each point. In the worker's scratch. */
    _Atomic uint32_t *users; /* For each point, the last block seen to have it. */
    size_t mark;
} BrnSharing;

static inline BrnSharing brn_sharing_start(BrnWorker *worker, const BrnWelded *welded) {
    BrnSharing sharing = {welded->point_of, .shared = BRN_SCRATCH_ZERO(worker, uint8_t, welded->mesh.vertex_count)};
    sharing.mark = brn_scratch_mark(worker);
    sharing.users = BRN_SCRATCH_ONES(worker, _Atomic uint32_t, welded->mesh.vertex_count);
    return sharing;
}

static inline void brn_share_vertex(const BrnSharing *sharing, uint32_t vertex, uint32_t block) {
    uint32_t point = sharing->point_of[vertex];
    if (atomic_load_explicit(&sharing->users[point], memory_order_relaxed) == block)
        return;
    if (atomic_exchange(&sharing->users[point], block) != BRN_LOD_NONE)
        __atomic_store_n(&sharing->shared[point], 1, __ATOMIC_RELAXED);
}

static inline void brn_sharing_finish(BrnWorker *worker, const BrnSharing *sharing) {
    brn_scratch_release(worker, sharing->mark);
}

/* Copies the listed triangles, in that order, to the worker's scratch. `shared` marks the mesh's points that other
 * blocks have, and may be NULL. */
BrnBlock brn_block_load(BrnWorker *worker, const BrnPatchSettings *settings, const BrnWelded *welded,
                        const uint8_t *shared, const uint32_t *triangles, uint32_t count);

/* Triangles of wedges as triangles of points, with only the points that they use. */
BrnFaces brn_point_faces(BrnWorker *worker, BrnAllocator *allocate, const BrnWedges *wedges, uint32_t point_count,
                         const uint32_t *corners, uint32_t count);

/* Pins the block's open borders if the options lock them, and returns its triangles as loaded, to be the reference for
 * what follows. */
BrnFaces brn_block_prepare(BrnWorker *worker, BrnBlock *block);

/* The corners of the claimed triangles, and where those are few beside the `triangle_count` that hold them, the middles
 * of their edges too. In the worker's scratch. */
const BrnSamples *brn_sample_claims(BrnWorker *worker, const BrnReference *reference, const BrnClaims *claims,
                                    uint32_t triangle_count);

/* Vertex arrays in the public form. */
typedef struct BrnVertices {
    float *positions, *attributes[BRN_ATTRIBUTE_COUNT];
} BrnVertices;

BrnVertices brn_vertices_allocate(BrnWorker *worker, BrnAllocator *allocate, const BrnLayout *layout, size_t count);
void brn_vertices_drop(BrnWorker *worker, const BrnVertices *vertices);
BrnMeshData brn_vertices_mesh(const BrnVertices *vertices, uint32_t count);

/* Copies the listed wedges to vertices from `first` on. */
void brn_vertices_write(const BrnVertices *vertices, size_t first, const BrnLayout *layout, const BrnWedges *wedges,
                        const uint32_t *list, uint32_t count);

BrnWedges brn_wedges_allocate(BrnWorker *worker, BrnAllocator *allocate, const BrnLayout *layout, uint32_t count);
void brn_wedges_drop(BrnWorker *worker, const BrnWedges *wedges);

static inline void brn_wedge_copy(const BrnWedges *to, size_t at, const BrnWedges *from, size_t wedge,
                                  size_t channels) {
    to->positions[at] = from->positions[wedge];
    to->points[at] = from->points[wedge];
    to->parts[at] = from->parts[wedge];
    if (channels == 3) /* Normals alone, the usual case for large meshes, copy without a loop. */
        memcpy(to->values + 3 * at, from->values + 3 * wedge, 3 * sizeof(float));
    else
        memcpy(to->values + at * channels, from->values + wedge * channels, channels * sizeof(float));
}

#endif
