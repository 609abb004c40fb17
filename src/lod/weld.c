#include "lod/weld.h"

#include "base/vector.h"

#include <string.h>

enum { AHEAD = 16 }; /* Vertices between a slot's prefetch and its use. */

static uint64_t mix(uint64_t hash, uint32_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 29);
}

static uint64_t mix_floats(uint64_t hash, const float *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        float unsigned_zero = values[i] + 0.0F;
        uint32_t bits = 0;
        memcpy(&bits, &unsigned_zero, sizeof bits);
        hash = mix(hash, bits);
    }
    return hash;
}

static size_t table_mask(size_t entries) {
    size_t size = 16;
    while (size < entries + entries / 2)
        size *= 2;
    return size - 1;
}

static bool equal_floats(const float *values, uint32_t width, size_t a, size_t b) {
    for (uint32_t i = 0; i < width; i++)
        if (values[a * width + i] != values[b * width + i])
            return false;
    return true;
}

static size_t point_slot(const BrnMeshData *mesh, const uint32_t *families, size_t v, size_t mask) {
    return mix_floats(mix(0, families ? families[v] : 0), mesh->positions + 3 * v, 3) & mask;
}

static void find_points(BrnWorker *worker, const BrnMeshData *mesh, const uint32_t *families, uint32_t *point_of) {
    size_t mask = table_mask(mesh->vertex_count), slots[AHEAD] = {0};
    uint32_t *table = BRN_SCRATCH_ONES(worker, uint32_t, mask + 1);
    for (size_t next = 0; next < (size_t)mesh->vertex_count + AHEAD; next++) {
        if (next >= AHEAD) {
            size_t v = next - AHEAD, slot = slots[next % AHEAD];
            while (table[slot] != BRN_LOD_NONE && !(equal_floats(mesh->positions, 3, v, table[slot]) &&
                                                    (!families || families[v] == families[table[slot]])))
                slot = (slot + 1) & mask;
            if (table[slot] == BRN_LOD_NONE)
                table[slot] = (uint32_t)v;
            point_of[v] = table[slot];
        }
        if (next < mesh->vertex_count) {
            slots[next % AHEAD] = point_slot(mesh, families, next, mask);
            __builtin_prefetch(&table[slots[next % AHEAD]]);
        }
    }
}

/* For two vertices of one point. A zero's sign counts here, so that positions come back bit for bit. */
static bool same_wedge(const BrnMeshData *mesh, size_t a, size_t b) {
    for (size_t i = 0; i < 3; i++)
        if (!signbit(mesh->positions[3 * a + i]) != !signbit(mesh->positions[3 * b + i]))
            return false;
    for (int i = 0; i < BRN_ATTRIBUTE_COUNT; i++)
        if (mesh->attributes[i] && !equal_floats(mesh->attributes[i], brn_attribute_width(i), a, b))
            return false;
    return true;
}

/* Only vertices that differ from their point's first one need the table. A wedge is first looked for near a place that
 * follows its point's number, which the cache still holds, and then in strides, so that no one point can crowd it. */
static void find_wedges(BrnWorker *worker, const BrnMeshData *mesh, const uint32_t *point_of, uint32_t *wedge_of) {
    size_t others = 0;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        wedge_of[v] = point_of[v] == v || same_wedge(mesh, v, point_of[v]) ? point_of[v] : BRN_LOD_NONE;
        others += wedge_of[v] == BRN_LOD_NONE;
    }
    enum { NEAR_SLOTS = 64 };
    size_t mask = table_mask(2 * others);
    double spread = (double)mask / mesh->vertex_count;
    uint32_t *table = BRN_SCRATCH_ONES(worker, uint32_t, mask + 1);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        if (wedge_of[v] != BRN_LOD_NONE)
            continue;
        uint64_t hash = mix(0, point_of[v]);
        for (int i = 0; i < BRN_ATTRIBUTE_COUNT; i++)
            if (mesh->attributes[i])
                hash =
                    mix_floats(hash, mesh->attributes[i] + (size_t)v * brn_attribute_width(i), brn_attribute_width(i));
        size_t slot = ((size_t)(point_of[v] * spread) + hash % NEAR_SLOTS) & mask;
        for (int tries = 0;
             table[slot] != BRN_LOD_NONE && !(point_of[table[slot]] == point_of[v] && same_wedge(mesh, v, table[slot]));
             tries++)
            slot = (slot + (tries < 2 ? 1 : hash >> 8 | 1)) & mask;
        if (table[slot] == BRN_LOD_NONE)
            table[slot] = v;
        wedge_of[v] = table[slot];
    }
}

BrnWelded brn_weld(BrnWorker *worker, const BrnMeshData *mesh, const uint32_t *families) {
    BrnWelded welded = {*mesh, BRN_KEEP(worker, uint32_t, mesh->vertex_count),
                        BRN_KEEP(worker, uint32_t, mesh->vertex_count)};
    size_t mark = brn_scratch_mark(worker);
    if (!families && mesh->attributes[BRN_ROWS]) {
        uint32_t *motions = BRN_SCRATCH(worker, uint32_t, mesh->vertex_count);
        for (size_t v = 0; v < mesh->vertex_count; v++)
            motions[v] = (uint32_t)mesh->attributes[BRN_ROWS][2 * v];
        families = motions;
    }
    find_points(worker, mesh, families, welded.point_of);
    brn_scratch_release(worker, mark);
    find_wedges(worker, mesh, welded.point_of, welded.wedge_of);
    brn_scratch_release(worker, mark);
    return welded;
}

/* Of the eight cells, each twice the distance wide, that a ball of that distance can reach; 0 holds its centre. */
static size_t cell_slot(const float *p, double distance, unsigned which, size_t mask) {
    uint64_t hash = 0;
    for (unsigned axis = 0; axis < 3; axis++) {
        double place = p[axis] / (2 * distance), cell = floor(place);
        if (which >> axis & 1)
            cell += place - cell < 0.5 ? -1 : 1;
        cell += 0.0;
        uint32_t words[2];
        memcpy(words, &cell, sizeof words);
        hash = mix(mix(hash, words[0]), words[1]);
    }
    return hash & mask;
}

/* Moves each vertex to the first one within the distance that stayed, a choice on which equal positions agree. Those
 * that stay are farther apart than the distance, so a cell holds few of them and moves never chain. */
static void weld_near(BrnWorker *worker, float *positions, uint32_t count, double distance) {
    size_t mark = brn_scratch_mark(worker), mask = table_mask(count);
    uint32_t *first = BRN_SCRATCH_ONES(worker, uint32_t, mask + 1), *next = BRN_SCRATCH(worker, uint32_t, count);
    for (uint32_t v = 0; v < count; v++) {
        float *p = positions + 3 * (size_t)v;
        uint32_t target = BRN_LOD_NONE;
        for (unsigned which = 0; which < 8; which++)
            for (uint32_t u = first[cell_slot(p, distance, which, mask)]; u != BRN_LOD_NONE; u = next[u])
                if (u < target && brn_d3_distance(brn_d3_load(p), brn_d3_load(positions + 3 * (size_t)u)) <= distance)
                    target = u;
        if (target != BRN_LOD_NONE) {
            memcpy(p, positions + 3 * (size_t)target, 3 * sizeof *p);
        } else {
            size_t slot = cell_slot(p, distance, 0, mask);
            next[v] = first[slot];
            first[slot] = v;
        }
    }
    brn_scratch_release(worker, mark);
}

float brn_snap_grid(double precision) {
    float grid = (float)brn_min(brn_max(precision, 0x1p-126), 0x1p100);
    return !(precision > 0) ? 0 : grid > precision && grid > 0x1p-126F ? nextafterf(grid, 0) : grid;
}

float brn_snap_value(float value, float grid) { return (float)(nearbyint((double)value / grid) * grid) + 0.0F; }

BrnSnapped brn_snap(BrnWorker *worker, const BrnLodInput *input) {
    BrnSnapped snapped = {.mesh = input->mesh, .error = input->position_error};
    const BrnReduceOptions *options = &input->options;
    if (!(options->weld > 0 || options->precision > 0))
        return snapped;
    size_t floats = 3 * (size_t)input->mesh.vertex_count;
    float *positions = memcpy(BRN_SCRATCH(worker, float, floats), input->mesh.positions, floats * sizeof(float));
    if (options->weld > 0)
        weld_near(worker, positions, input->mesh.vertex_count, brn_max(options->weld, 1e-60));
    if (options->precision > 0) {
        snapped.grid = brn_snap_grid(options->precision);
        for (size_t i = 0; i < floats; i++)
            positions[i] = brn_snap_value(positions[i], snapped.grid);
    }
    double farthest = 0;
    for (size_t i = 0; i < floats; i += 3)
        farthest =
            brn_max(farthest, brn_d3_distance(brn_d3_load(positions + i), brn_d3_load(input->mesh.positions + i)));
    snapped.mesh.positions = positions;
    snapped.error += farthest * (1 + 0x1p-40);
    return snapped;
}
