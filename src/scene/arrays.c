#include "scene/arrays.h"

#include <float.h>
#include <string.h>

#define VACANT UINT32_MAX
#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE uint32_t record_word(const char *record, uint32_t index) {
    uint32_t word = 0;
    memcpy(&word, record + sizeof word * index, sizeof word);
    return word << 1 ? word : 0;
}

ALWAYS_INLINE size_t record_hash(const char *record, uint32_t words) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < words; i++) {
        hash = (hash ^ record_word(record, i)) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 32;
    }
    return (size_t)hash;
}

ALWAYS_INLINE bool records_equal(const char *a, const char *b, uint32_t words) {
    uint32_t difference = 0;
    for (uint32_t i = 0; i < words; i++)
        difference |= record_word(a, i) ^ record_word(b, i);
    return !difference;
}

typedef struct RecordTable {
    uint32_t *slots; /* The first record of each kind. */
    size_t mask;
} RecordTable;

/* Returns VACANT if the table fills past three quarters. */
ALWAYS_INLINE uint32_t number_in_table(RecordTable table, const char *records, uint32_t count, uint32_t words,
                                       uint32_t *ids, uint32_t *firsts) {
    enum { AHEAD = 32 };
    size_t stride = sizeof(uint32_t) * words;
    size_t upcoming[AHEAD] = {0};
    uint32_t distinct = 0;
    for (size_t ahead = 0; ahead < (size_t)count + AHEAD; ahead++) {
        size_t slot = upcoming[ahead % AHEAD];
        if (ahead < count) {
            upcoming[ahead % AHEAD] = record_hash(records + stride * ahead, words) & table.mask;
            __builtin_prefetch(&table.slots[upcoming[ahead % AHEAD]]);
        }
        if (ahead < AHEAD)
            continue;
        uint32_t rival = table.slots[upcoming[(ahead + AHEAD / 2) % AHEAD]]; /* That slot has arrived by now. */
        rival = rival == VACANT ? 0 : rival;
        __builtin_prefetch(records + stride * rival);
        __builtin_prefetch(ids + rival);
        uint32_t i = (uint32_t)(ahead - AHEAD);
        while (table.slots[slot] != VACANT &&
               !records_equal(records + stride * table.slots[slot], records + stride * i, words))
            slot = (slot + 1) & table.mask;
        if (table.slots[slot] != VACANT) {
            ids[i] = ids[table.slots[slot]];
            continue;
        }
        if (distinct > table.mask / 4 * 3)
            return VACANT;
        if (firsts)
            firsts[distinct] = i;
        table.slots[slot] = i;
        ids[i] = distinct++;
    }
    return distinct;
}

uint32_t brn_number_records(BrnWorker *worker, const void *records, uint32_t count, uint32_t words, uint32_t *ids,
                            uint32_t *firsts) {
    /* Callers that want `firsts` pass corners, of which about one in six is distinct. Where a full table would leave
     * the cache, a small one is tried first. */
    enum { FEW_RECORDS = 4096 };
    size_t wanted = firsts && count > FEW_RECORDS ? count / 2 : (size_t)count * 2;
    uint32_t distinct = VACANT;
    for (; distinct == VACANT; wanted = (size_t)count * 2) {
        size_t capacity = 16;
        while (capacity < wanted)
            capacity *= 2;
        size_t mark = brn_scratch_mark(worker);
        RecordTable table = {BRN_SCRATCH_ONES(worker, uint32_t, capacity), capacity - 1};
        distinct = words == 3 ? number_in_table(table, records, count, 3, ids, firsts)
                              : number_in_table(table, records, count, words, ids, firsts);
        brn_scratch_release(worker, mark);
    }
    return distinct;
}

static const bool *flag_used(BrnWorker *worker, const uint32_t *indices, uint32_t corner_count, uint32_t vertex_count) {
    bool *used = BRN_SCRATCH_ZERO(worker, bool, vertex_count);
    for (uint32_t c = 0; c < corner_count; c++)
        used[indices[c]] = true;
    return used;
}

uint32_t brn_number_used_vertices(BrnWorker *worker, const uint32_t *indices, uint32_t corner_count,
                                  uint32_t vertex_count, uint32_t *renumbered, uint32_t *sources) {
    uint32_t count = 0;
    if (vertex_count > corner_count) {
        count = brn_number_records(worker, indices, corner_count, 1, renumbered, sources);
        for (uint32_t v = 0; v < count; v++)
            sources[v] = indices[sources[v]];
        return count;
    }
    size_t mark = brn_scratch_mark(worker);
    const bool *used = flag_used(worker, indices, corner_count, vertex_count);
    uint32_t *numbers = BRN_SCRATCH(worker, uint32_t, vertex_count);
    for (uint32_t v = 0; v < vertex_count; v++) {
        numbers[v] = count;
        if (used[v])
            sources[count++] = v;
    }
    for (uint32_t c = 0; c < corner_count; c++)
        renumbered[c] = numbers[indices[c]];
    brn_scratch_release(worker, mark);
    return count;
}

BrnMeshData brn_mesh_without_unused_vertices(BrnWorker *worker, const BrnMeshData *mesh) {
    size_t mark = brn_scratch_mark(worker);
    uint32_t corners = 3 * mesh->triangle_count, vertices = mesh->vertex_count;
    BrnMeshData out = *mesh;
    if (vertices > corners || memchr(flag_used(worker, mesh->indices, corners, vertices), false, vertices)) {
        uint32_t *indices = BRN_KEEP(worker, uint32_t, corners);
        uint32_t *sources = BRN_SCRATCH(worker, uint32_t, vertices < corners ? vertices : corners);
        uint32_t count = brn_number_used_vertices(worker, mesh->indices, corners, vertices, indices, sources);
        out = brn_mesh_gather(worker, mesh, sources, count);
        out.indices = indices;
    }
    brn_scratch_release(worker, mark);
    return out;
}

static float *gather_floats(BrnWorker *worker, const float *values, size_t width, const uint32_t *sources,
                            uint32_t count) {
    if (!values)
        return NULL;
    float *out = BRN_KEEP(worker, float, count *width);
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < width; k++)
            out[i * width + k] = values[sources[i] * width + k];
    return out;
}

BrnMeshData brn_mesh_gather(BrnWorker *worker, const BrnMeshData *mesh, const uint32_t *sources, uint32_t count) {
    BrnMeshData out = *mesh;
    out.vertex_count = count;
    out.positions = gather_floats(worker, mesh->positions, 3, sources, count);
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        out.attributes[a] = gather_floats(worker, mesh->attributes[a], brn_attribute_width(a), sources, count);
    return out;
}

static void drop_unless_shared(BrnWorker *worker, const void *array, const void *spared) {
    if (array != spared)
        brn_drop(worker, (void *)array);
}

void brn_mesh_drop(BrnWorker *worker, const BrnMeshData *mesh, const BrnMeshData *spared) {
    const BrnMeshData *other = spared ? spared : &(const BrnMeshData){0};
    drop_unless_shared(worker, mesh->positions, other->positions);
    drop_unless_shared(worker, mesh->indices, other->indices);
    drop_unless_shared(worker, mesh->parts, other->parts);
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        drop_unless_shared(worker, mesh->attributes[a], other->attributes[a]);
}

BrnPartOrder brn_mesh_order_by_part(BrnWorker *worker, const BrnMeshData *mesh, uint32_t part_count) {
    BrnPartOrder order = {BRN_SCRATCH_ZERO(worker, uint32_t, (size_t)part_count + 2),
                          BRN_SCRATCH(worker, uint32_t, mesh->triangle_count)};
    for (uint32_t t = 0; t < mesh->triangle_count; t++)
        order.starts[(mesh->parts ? mesh->parts[t] : 0) + 2]++;
    for (uint32_t p = 0; p < part_count; p++)
        order.starts[p + 2] += order.starts[p + 1];
    for (uint32_t t = 0; t < mesh->triangle_count; t++)
        order.triangles[order.starts[(mesh->parts ? mesh->parts[t] : 0) + 1]++] = t;
    return order;
}

void brn_attribute_fill_neutral(int attribute, float *values, size_t count) {
    static const float neutral[BRN_ATTRIBUTE_COUNT][4] = {
        [BRN_NORMAL] = {0, 0, 1}, [BRN_TANGENT] = {1, 0, 0, 1}, [BRN_COLOR] = {1, 1, 1, 1}};
    size_t width = brn_attribute_width(attribute);
    for (size_t i = 0; i < count; i++)
        memcpy(values + i * width, neutral[attribute], width * sizeof(float));
}

static bool is_unit(double squared_length) { return fabs(squared_length - 1) <= 1e-5; }

/* A direction that is already of unit length, as far as floats go, keeps its bits. */
static bool repair_direction(float *value) {
    BrnDVec3 direction = brn_d3_load(value);
    double squared = brn_d3_dot(direction, direction);
    for (int k = 0; k < 3 && squared > 0 && !is_unit(squared); k++)
        value[k] = (float)(value[k] / sqrt(squared));
    return squared > 0;
}

bool brn_attribute_repair(int attribute, float *value) {
    bool usable = true;
    for (uint32_t k = 0; k < brn_attribute_width(attribute); k++)
        usable = usable && isfinite(value[k]);
    if (usable && (attribute == BRN_NORMAL || attribute == BRN_TANGENT))
        usable = repair_direction(value);
    if (!usable)
        brn_attribute_fill_neutral(attribute, value, 1);
    if (attribute == BRN_TANGENT)
        value[3] = value[3] < 0 ? -1 : 1;
    for (int k = 0; k < 4 && attribute == BRN_COLOR; k++)
        value[k] = brn_minf(brn_maxf(value[k], 0), 1);
    return usable;
}

size_t brn_attribute_find_faulty(int attribute, const float *values, size_t count) {
    size_t width = brn_attribute_width(attribute), v = 0;
    while (attribute == BRN_NORMAL && v < count &&
           is_unit(brn_d3_dot(brn_d3_load(values + 3 * v), brn_d3_load(values + 3 * v))))
        v++;
    for (; v < count; v++) {
        float value[4];
        for (size_t k = 0; k < width; k++)
            value[k] = values[v * width + k];
        bool same = brn_attribute_repair(attribute, value);
        for (size_t k = 0; k < width; k++)
            same &= value[k] == values[v * width + k];
        if (!same)
            break;
    }
    return v;
}

double brn_narrow_from(const BrnDVec3 *points, size_t count, float *out, BrnDVec3 origin) {
    double farthest = 0;
    for (size_t i = 0; i < count; i++) {
        BrnDVec3 local = brn_d3_sub(points[i], origin);
        if (!(fabs(local.x) <= FLT_MAX && fabs(local.y) <= FLT_MAX && fabs(local.z) <= FLT_MAX))
            return INFINITY;
        BrnVec3 rounded = brn_v3_from(local);
        memcpy(out + 3 * i, &rounded, sizeof rounded);
        /* Adding the origin back rounds again, and either reading must be within the bound. */
        BrnDVec3 near = brn_d3_sub(brn_d3_from(rounded), local);
        BrnDVec3 far = brn_d3_sub(brn_d3_add(brn_d3_from(rounded), origin), points[i]);
        farthest = brn_max(farthest, brn_max(brn_d3_dot(near, near), brn_d3_dot(far, far)));
    }
    return sqrt(farthest);
}

BrnDVec3 brn_narrow_origin(BrnDVec3 low, BrnDVec3 high) {
    enum { FAR_IN_DIAGONALS = 8 }; /* From here on, floats would spend four of their bits on the offset. */
    BrnDVec3 centre = brn_d3_lerp(low, high, 0.5);
    double diagonal = brn_d3_distance(low, high);
    if (brn_d3_length(centre) <= FAR_IN_DIAGONALS * diagonal)
        return (BrnDVec3){0};
    /* A round origin is exact in few digits. It is a float too, for viewers that have nothing better, unless that would
     * cost the positions eight of their bits. */
    double step = diagonal > 0 ? ldexp(1, ilogb(diagonal) - 1) : 1;
    BrnDVec3 origin =
        brn_d3_scale((BrnDVec3){round(centre.x / step), round(centre.y / step), round(centre.z / step)}, step);
    BrnDVec3 as_float = brn_d3_from(brn_v3_from(origin));
    return brn_d3_distance(as_float, origin) <= 256 * diagonal ? as_float : origin;
}

double brn_narrow_positions(const BrnDVec3 *points, size_t count, float *out, BrnDVec3 *origin) {
    *origin = (BrnDVec3){0};
    double rounding = brn_narrow_from(points, count, out, *origin);
    if (rounding == 0 || isinf(rounding))
        return rounding;
    BrnDVec3 low = points[0];
    BrnDVec3 high = points[0];
    for (size_t i = 1; i < count; i++) {
        low = brn_d3_min(low, points[i]);
        high = brn_d3_max(high, points[i]);
    }
    *origin = brn_narrow_origin(low, high);
    return brn_d3_length(*origin) > 0 ? brn_narrow_from(points, count, out, *origin) : rounding;
}
