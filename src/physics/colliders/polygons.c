/* The pieces of a flat world. A region is cut to triangles, and each seam whose two sides together are still convex is
 * then removed, the longest first (Hertel and Mehlhorn, "Fast triangulation of simple polygons", 1983). */
#include "base/sort.h"
#include "geometry/meshes/topology.h"
#include "geometry/outlines/lines.h"
#include "physics/colliders/pieces.h"

#include <burin/geometry/regions.h>

#include <string.h>

static BrnDVec3 wide(BrnVec2 point) { return brn_xy(point.x, point.y); }
static BrnDVec3 heading(BrnDVec3 from, BrnDVec3 to) { return brn_d3_unit(brn_d3_sub(to, from)); }

bool brn_polygon_add(const char *call, BrnFormInside *inside, uint32_t part, const BrnDVec3 *corners, int count) {
    BrnFormPiece *piece = brn_piece_add(call, inside, part, BRN_PIECE_POLYGON);
    if (!piece)
        return false;
    piece->corners = calloc((size_t)count, sizeof *piece->corners), piece->corner_count = count;
    if (!BRN_HAD_MEMORY_IN(call, piece->corners))
        return false;
    for (int i = 0; i < count; i++) {
        BrnDVec3 along = brn_matrix_direction(&piece->frame, heading(corners[i], corners[(i + 1) % count]));
        piece->corners[i].at = brn_matrix_point(&piece->frame, corners[i]);
        piece->corners[i].normal = brn_xy(along.y, -along.x);
        piece->center = brn_d3_step(piece->center, piece->corners[i].at, 1.0 / count);
    }
    return true;
}

/* Each corner of a triangle names the side from it to the next. Removing a seam splices two rings into one. */
typedef struct Rings {
    const BrnVec2 *points;
    const int *corners, *twins;
    int *next, *previous; /* -1 once a side is gone. */
} Rings;

static BrnDVec3 point_at(const Rings *rings, int side) { return wide(rings->points[rings->corners[side]]); }

static bool is_convex(const Rings *rings, int from, int at, int to) {
    BrnDVec3 in = heading(point_at(rings, from), point_at(rings, at));
    BrnDVec3 out = heading(point_at(rings, at), point_at(rings, to));
    double turn = brn_d3_cross(in, out).z;
    return turn > 0 || (turn > -1e-6 && brn_d3_dot(in, out) > 0);
}

static int ring_length(const Rings *rings, int first) {
    int count = 1;
    for (int side = rings->next[first]; side != first; side = rings->next[side])
        count++;
    return count;
}

static void remove_seam(const Rings *rings, int a) {
    int b = rings->twins[a], *next = rings->next, *previous = rings->previous;
    if (!is_convex(rings, previous[a], a, next[next[b]]) || !is_convex(rings, previous[b], b, next[next[a]]) ||
        ring_length(rings, a) + ring_length(rings, b) - 2 > BRN_MAX_POLYGON_CORNERS)
        return;
    next[previous[a]] = next[b], previous[next[b]] = previous[a];
    next[previous[b]] = next[a], previous[next[a]] = previous[b];
    next[a] = next[b] = -1;
}

/* The way that the region's outline leaves this side's first point, found by turning about it across the seams. */
static BrnDVec3 outline_from(const Rings *rings, int side, bool forward) {
    int at = side;
    for (int turns = 0; turns < 1024; turns++) {
        int twin = rings->twins[forward ? at : brn_corner_before(at)];
        if (twin < 0)
            return heading(point_at(rings, at),
                           point_at(rings, forward ? brn_corner_after(at) : brn_corner_before(at)));
        at = forward ? brn_corner_after(twin) : twin;
    }
    return (BrnDVec3){0};
}

static bool add_ring(const char *call, BrnFormInside *inside, uint32_t part, const Rings *rings, int first) {
    BrnDVec3 corners[BRN_MAX_POLYGON_CORNERS];
    int sides[BRN_MAX_POLYGON_CORNERS], count = 0;
    for (int side = first; rings->next[side] >= 0; count++) {
        sides[count] = side, corners[count] = point_at(rings, side);
        side = rings->next[side], rings->next[sides[count]] = -1;
    }
    double area = 0;
    for (int i = 2; i < count; i++)
        area += brn_d3_face(corners[0], corners[i - 1], corners[i]).z;
    if (!(area > 0))
        return true;
    if (!brn_polygon_add(call, inside, part, corners, count))
        return false;
    BrnFormPiece *piece = &BRN_LAST(inside->pieces);
    for (int i = 0; i < count; i++) {
        piece->corners[i].is_seam = rings->twins[sides[i]] >= 0;
        for (int way = 0; way < 2; way++)
            piece->corners[i].onward[way] = brn_matrix_direction(&piece->frame, outline_from(rings, sides[i], way));
    }
    return true;
}

static bool add_triangles(const char *call, BrnFormInside *inside, uint32_t part, const BrnPoints *points,
                          const BrnInts *triangles, BrnTemps *temps) {
    int count = triangles->count, seams = 0;
    BrnVec3 *places = BRN_TEMP(temps, BrnVec3, points->count);
    uint64_t *keys = BRN_TEMP(temps, uint64_t, count);
    Rings rings = {points->items, triangles->items, NULL, BRN_TEMP(temps, int, count), BRN_TEMP(temps, int, count)};
    if (!BRN_HAD_MEMORY_IN(call, places && keys && rings.next && rings.previous))
        return false;
    for (int i = 0; i < points->count; i++)
        places[i] = (BrnVec3){points->items[i].x, points->items[i].y, 0};
    BrnMeshData mesh = {.vertex_count = (uint32_t)points->count, .triangle_count = (uint32_t)count / 3};
    mesh.positions = &places->x, mesh.indices = (const uint32_t *)triangles->items;
    BrnMeshTopology topology;
    if (!BRN_HAD_MEMORY_IN(call, brn_mesh_topology(&topology, &mesh, temps)))
        return false;
    rings.twins = topology.twins;
    for (int side = 0; side < count; side++) {
        rings.next[side] = brn_corner_after(side), rings.previous[side] = brn_corner_before(side);
        float length = (float)brn_d3_distance(point_at(&rings, side), point_at(&rings, rings.next[side]));
        uint32_t bits;
        memcpy(&bits, &length, sizeof bits);
        if (rings.twins[side] > side)
            keys[seams++] = (uint64_t)bits << 32 | (uint32_t)side;
    }
    brn_sort_keys_falling(keys, (size_t)seams);
    for (int i = 0; i < seams; i++)
        remove_seam(&rings, (int)(uint32_t)keys[i]);
    for (int side = 0; side < count; side++)
        if (rings.next[side] >= 0 && !add_ring(call, inside, part, &rings, side))
            return false;
    return true;
}

/* The toolbox has named itself in the problem. */
static bool passed_on(const char *call) {
    BrnError problem = *brn_problem();
    const char *colon = strstr(problem.message, ": ");
    brn_problem_set(problem.status, call, "%s", colon ? colon + 2 : problem.message);
    return false;
}

bool brn_region_add(const char *call, BrnFormInside *inside, uint32_t part) {
    const BrnPath *path = &inside->parts.items[part].path;
    BrnLines lines;
    if (!brn_lines_read(call, &lines, path))
        return false;
    bool is_few = lines.points.count <= BRN_MAX_REGION_CORNERS;
    brn_lines_free(&lines);
    BrnPoints points = {0};
    BrnInts triangles = {0};
    BrnTemps temps = {0};
    uint32_t before = inside->pieces.count;
    bool made = BRN_NEED_IN(call, is_few, "a region collider has over 16,384 corners; simplify it, or use a chain") &&
                (brn_triangulate(&points, &triangles, path) || passed_on(call)) &&
                (!triangles.count || add_triangles(call, inside, part, &points, &triangles, &temps)) &&
                BRN_NEED_IN(call, inside->pieces.count > before, "a region collider fills no area");
    brn_temps_free(&temps);
    brn_points_free(&points), brn_ints_free(&triangles);
    return made;
}

static bool add_links(const char *call, BrnFormInside *inside, uint32_t part, BrnRun run) {
    double radius = inside->parts.items[part].radius;
    uint32_t first = inside->pieces.count;
    int count = run.count > 1 ? brn_run_edges(run) : 0;
    for (int i = 0; i < count; i++)
        if (!brn_round_add(call, inside, part, (BrnDVec3[]){wide(run.points[i]), wide(brn_run_next(run, i))},
                           (double[]){radius, radius}))
            return false;
    for (int i = 0; i < count - !run.closed; i++) {
        BrnFormPiece *link = inside->pieces.items + first + i, *next = inside->pieces.items + first + (i + 1) % count;
        link->onward[1] = next->axis, next->onward[0] = brn_d3_negated(link->axis);
    }
    return true;
}

bool brn_chain_add(const char *call, BrnFormInside *inside, uint32_t part) {
    BrnLines lines;
    if (!brn_lines_read(call, &lines, &inside->parts.items[part].path))
        return false;
    uint32_t before = inside->pieces.count;
    bool made = true;
    for (uint32_t i = 0; made && i < lines.runs.count; i++)
        made = add_links(call, inside, part, lines.runs.items[i]);
    brn_lines_free(&lines);
    return made && BRN_NEED_IN(call, inside->pieces.count > before, "a chain collider has no length");
}
