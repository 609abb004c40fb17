#include "stream/runtime/facets.h"

#include "base/vector.h"

#include <string.h>

/* Of 0.3 degrees, which is a little more than a page rounds a normal by. */
#define LEAST_COSINE 0.999986F

static bool is_flat(const BrnMeshData *mesh, const uint32_t corners[3]) {
    const float *at = mesh->positions, *rows = mesh->attributes[BRN_ROWS];
    BrnVec3 face = brn_v3_unit(brn_v3_face(brn_v3_load(at + 3 * corners[0]), brn_v3_load(at + 3 * corners[1]),
                                           brn_v3_load(at + 3 * corners[2])));
    bool flat = true;
    for (int k = 0; k < 3; k++)
        flat &= brn_v3_dot(face, brn_v3_load(mesh->attributes[BRN_NORMAL] + 3 * corners[k])) >= LEAST_COSINE &&
                (!rows || rows[2 * corners[k] + 1] == rows[2 * corners[0] + 1]);
    return flat;
}

enum { SLOT_BITS = 11 };
_Static_assert(3 * BRN_MOST_FACETS < 1 << SLOT_BITS, "the table always has a free slot");

/* `table` holds one more than each position's number. */
static uint32_t number_of(const float *position, uint16_t *table, BrnFacets *out) {
    uint32_t bits[3];
    memcpy(bits, position, sizeof bits);
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++)
        hash = (hash + bits[axis]) * 0x9e3779b97f4a7c15U;
    size_t slot = (size_t)(hash >> (64 - SLOT_BITS));
    while (table[slot] && memcmp((const void *)(out->positions + 3 * (table[slot] - 1)), bits, sizeof bits) != 0)
        slot = (slot + 1) % (1 << SLOT_BITS);
    if (!table[slot]) {
        memcpy(out->positions + 3 * out->mesh.vertex_count, bits, sizeof bits);
        table[slot] = (uint16_t)++out->mesh.vertex_count;
    }
    return table[slot] - 1U;
}

bool brn_facets_make(const BrnMeshData *mesh, BrnFacets *out) {
    bool faceted = mesh->triangle_count <= BRN_MOST_FACETS && mesh->attributes[BRN_NORMAL];
    for (int attribute = BRN_NORMAL + 1; attribute < BRN_ROWS; attribute++)
        faceted &= !mesh->attributes[attribute];
    for (uint32_t t = 0; faceted && t < mesh->triangle_count; t++)
        faceted = is_flat(mesh, mesh->indices + 3 * t);
    if (!faceted)
        return false;
    uint16_t table[1 << SLOT_BITS] = {0};
    out->mesh = (BrnMeshData){0, mesh->triangle_count, out->positions, .indices = out->indices, .parts = mesh->parts};
    for (uint32_t corner = 0; corner < 3 * mesh->triangle_count; corner++)
        out->indices[corner] = number_of(mesh->positions + 3 * mesh->indices[corner], table, out);
    for (uint32_t t = 0; mesh->attributes[BRN_ROWS] && t < mesh->triangle_count; t++)
        out->faces[t] = brn_whole_row(mesh->attributes[BRN_ROWS][2 * mesh->indices[3 * t] + 1]);
    return true;
}
