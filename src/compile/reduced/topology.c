#include "compile/reduced/topology.h"

#include "scene/arrays.h"

#include <string.h>

enum { LARGEST_FAN = 64 };

/* Point p's triangles are firsts[p] up to firsts[p + 1], each given by its next and previous points. */
typedef struct Fans {
    uint32_t point_count, *points, *vertices, *firsts, *others;
} Fans;

static bool spans_three_points(const uint32_t *points, const uint32_t *corners) {
    uint32_t a = points[corners[0]], b = points[corners[1]], c = points[corners[2]];
    return a != b && b != c && c != a;
}

static Fans fans_of(BrnWorker *worker, const BrnMeshData *mesh) {
    const uint32_t *end = mesh->indices + 3 * (size_t)mesh->triangle_count;
    uint32_t *points = BRN_SCRATCH(worker, uint32_t, mesh->vertex_count);
    Fans fans = {.point_count = brn_number_records(worker, mesh->positions, mesh->vertex_count, 3, points, NULL),
                 .points = points,
                 .others = BRN_SCRATCH(worker, uint32_t, 6 * (size_t)mesh->triangle_count)};
    fans.vertices = BRN_SCRATCH(worker, uint32_t, fans.point_count);
    fans.firsts = BRN_SCRATCH_ZERO(worker, uint32_t, (size_t)fans.point_count + 2);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        fans.vertices[points[v]] = v;
    for (const uint32_t *corners = mesh->indices; corners < end; corners += 3)
        for (int k = spans_three_points(points, corners) ? 0 : 3; k < 3; k++)
            fans.firsts[points[corners[k]] + 2]++;
    for (size_t p = 0; p < fans.point_count; p++)
        fans.firsts[p + 2] += fans.firsts[p + 1];
    for (const uint32_t *corners = mesh->indices; corners < end; corners += 3)
        for (int k = spans_three_points(points, corners) ? 0 : 3; k < 3; k++) {
            uint32_t *others = fans.others + 2 * (size_t)fans.firsts[points[corners[k]] + 1]++;
            others[0] = points[corners[(k + 1) % 3]];
            others[1] = points[corners[(k + 2) % 3]];
        }
    return fans;
}

typedef struct Spokes {
    uint32_t all, open;
} Spokes;

/* `uses` has a zero for each point, before and after. */
static Spokes count_spokes(const Fans *fans, uint32_t point, uint32_t *uses) {
    size_t first = 2 * (size_t)fans->firsts[point], end = 2 * (size_t)fans->firsts[point + 1];
    Spokes spokes = {0};
    for (size_t i = first; i < end; i++)
        spokes.all += uses[fans->others[i]]++ == 0;
    for (size_t i = first; i < end; i++) {
        spokes.open += uses[fans->others[i]] == 1;
        uses[fans->others[i]] = 0;
    }
    return spokes;
}

BrnTopology brn_topology_of(BrnWorker *worker, const BrnMeshData *mesh) {
    size_t mark = brn_scratch_mark(worker);
    Fans fans = fans_of(worker, mesh);
    uint32_t *uses = BRN_SCRATCH_ZERO(worker, uint32_t, fans.point_count);
    int64_t points = 0, edge_ends = 0, open_ends = 0, triangles = fans.firsts[fans.point_count] / 3;
    for (uint32_t p = 0; p < fans.point_count; p++) {
        Spokes spokes = count_spokes(&fans, p, uses);
        points += spokes.all > 0;
        edge_ends += spokes.all;
        open_ends += spokes.open;
    }
    brn_scratch_release(worker, mark);
    return (BrnTopology){open_ends / 2, points - edge_ends / 2 + triangles};
}

static bool are_neighbours(const Fans *fans, uint32_t a, uint32_t b) {
    if (fans->firsts[a + 1] - fans->firsts[a] > fans->firsts[b + 1] - fans->firsts[b])
        return are_neighbours(fans, b, a);
    for (size_t i = 2 * (size_t)fans->firsts[a]; i < 2 * (size_t)fans->firsts[a + 1]; i++)
        if (fans->others[i] == b)
            return true;
    return false;
}

bool brn_segments_are_sides(BrnWorker *worker, const BrnMeshData *mesh, const BrnTriangles *segments,
                            uint32_t point_count) {
    size_t mark = brn_scratch_mark(worker), own = 3 * (size_t)mesh->vertex_count, more = 3 * (size_t)point_count;
    float *positions = memcpy(BRN_SCRATCH(worker, float, own + more), mesh->positions, own * sizeof(float));
    memcpy(positions + own, segments->positions, more * sizeof(float));
    Fans fans = fans_of(worker, &(BrnMeshData){mesh->vertex_count + point_count, mesh->triangle_count, positions,
                                               .indices = mesh->indices});
    const uint32_t *points = fans.points + mesh->vertex_count;
    bool all = true;
    for (size_t s = 0; s < segments->triangle_count && all; s++)
        all = are_neighbours(&fans, points[segments->indices[3 * s]], points[segments->indices[3 * s + 1]]);
    brn_scratch_release(worker, mark);
    return all;
}

bool brn_any_collapse(BrnWorker *worker, const BrnMeshData *mesh, bool (*allows)(void *, const BrnLodFan *),
                      void *context) {
    size_t mark = brn_scratch_mark(worker);
    Fans fans = fans_of(worker, mesh);
    uint32_t *uses = BRN_SCRATCH_ZERO(worker, uint32_t, fans.point_count);
    bool found = false;
    for (uint32_t p = 0; p < fans.point_count && !found; p++) {
        if (count_spokes(&fans, p, uses).open > 0)
            continue;
        BrnVec3 spokes[2 * LARGEST_FAN], at = brn_v3_load(mesh->positions + 3 * (size_t)fans.vertices[p]);
        BrnLodFan fan = {.count = fans.firsts[p + 1] - fans.firsts[p], .spokes = spokes};
        found = fan.count > LARGEST_FAN;
        for (size_t i = 0; i < 2 * (size_t)fan.count && !found; i++) {
            size_t vertex = fans.vertices[fans.others[2 * (size_t)fans.firsts[p] + i]];
            spokes[i] = brn_v3_sub(brn_v3_load(mesh->positions + 3 * vertex), at);
        }
        for (size_t i = 0; i < fan.count && !found; i++) {
            fan.move = spokes[2 * i];
            found = allows(context, &fan);
        }
    }
    brn_scratch_release(worker, mark);
    return found;
}
