/* Operations on vertex arrays that the scene and the formats share. They run inside a job. */
#ifndef BRN_SCENE_ARRAYS_H
#define BRN_SCENE_ARRAYS_H

#include "base/tasks.h"
#include "base/vector.h"

#include <burin/mesh.h>

/* An array that grows, in brn_keep memory. The zero value is empty. */
typedef struct BrnList {
    void *items;
    size_t count, capacity;
} BrnList;

/* Adds `count` items and returns the first of them, for the caller to fill. */
static inline void *brn_list_add(BrnWorker *worker, BrnList *list, size_t count, size_t size) {
    if (count > list->capacity - list->count || !list->items) {
        list->capacity = list->count + (count > list->count ? count : list->count);
        list->items = brn_keep(worker, list->items, list->capacity, size);
    }
    list->count += count;
    return (char *)list->items + (list->count - count) * size;
}

#define BRN_LIST_ADD(worker, list, Type, count) ((Type *)brn_list_add(worker, list, count, sizeof(Type)))

/* Gives equal records the same id, counting in order of first use, and returns how many ids there are. A record is
 * `words` 32-bit words. A word with only its top bit set equals zero, so -0 is +0. `firsts`, if not NULL, receives the
 * first record with each id, and needs room for `count`. */
uint32_t brn_number_records(BrnWorker *worker, const void *records, uint32_t count, uint32_t words, uint32_t *ids,
                            uint32_t *firsts);

/* Numbers the vertices that the corners use, at a cost that depends on the corners alone, and returns how many there
 * are. `renumbered` receives each corner's new index. `sources` receives each new vertex's old one, and needs room for
 * the lesser of the two counts. Unless there are more vertices than corners, they keep their order. */
uint32_t brn_number_used_vertices(BrnWorker *worker, const uint32_t *indices, uint32_t corner_count,
                                  uint32_t vertex_count, uint32_t *renumbered, uint32_t *sources);
/* The mesh itself if it uses every vertex. Otherwise its indices and vertex arrays are new, in brn_keep memory. */
BrnMeshData brn_mesh_without_unused_vertices(BrnWorker *worker, const BrnMeshData *mesh);

/* A mesh whose vertex i is a copy of vertex sources[i], in brn_keep memory. The triangle arrays are the input's. */
BrnMeshData brn_mesh_gather(BrnWorker *worker, const BrnMeshData *mesh, const uint32_t *sources, uint32_t count);
/* Drops each array of `mesh` that `spared` does not share. `spared` may be NULL. */
void brn_mesh_drop(BrnWorker *worker, const BrnMeshData *mesh, const BrnMeshData *spared);

/* Part p has triangles[starts[p]] up to triangles[starts[p + 1]], in the mesh's order. In scratch memory. */
typedef struct BrnPartOrder {
    uint32_t *starts, *triangles;
} BrnPartOrder;

BrnPartOrder brn_mesh_order_by_part(BrnWorker *worker, const BrnMeshData *mesh, uint32_t part_count);

/* Fills in what a vertex holds for an attribute that it lacks. */
void brn_attribute_fill_neutral(int attribute, float *values, size_t count);
/* Makes one vertex's value valid: finite, of unit length, in range. False if nothing was left of it but the neutral. */
bool brn_attribute_repair(int attribute, float *value);
/* The first of the values that a repair would change, or `count`. */
size_t brn_attribute_find_faulty(int attribute, const float *values, size_t count);

/* Rounds points to floats, taking off an origin if they lie far from zero for their spread. Returns the farthest that a
 * point moved, which is infinite past the range of floats. */
double brn_narrow_positions(const BrnDVec3 *points, size_t count, float *out, BrnDVec3 *origin);
/* Its two steps, for points that come in runs: the origin for those in a box, unless they are floats as they are, and
 * the rounding. */
BrnDVec3 brn_narrow_origin(BrnDVec3 low, BrnDVec3 high);
double brn_narrow_from(const BrnDVec3 *points, size_t count, float *out, BrnDVec3 origin);

#endif
