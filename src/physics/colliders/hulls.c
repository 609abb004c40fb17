/* Convex hulls and boxes. Bullet finds a hull on a grid of about 10,000 steps, which splits a face that is flat only to
 * rounding. So faces that lie in one plane are merged again, and a body rests on the whole of one. */
#include "base/sort.h"
#include "base/temps.h"
#include "geometry/meshes/trimesh.h"
#include "physics/bullet/shapes.h"
#include "physics/colliders/pieces.h"

#include <string.h>

#define FLATNESS 3e-4 /* As a share of the hull's size. */

static void take_triangle(void *context, int a, int b, int c) {
    BrnInts *triangles = context;
    BRN_PUSH(*triangles, a), BRN_PUSH(*triangles, b), BRN_PUSH(*triangles, c);
}

static bool wrap(BrnInts *triangles, const BrnVec3 *points, int count) {
    BRN_EMPTY(*triangles);
    return brn_bullet_hull(&points->x, count, take_triangle, triangles) && !triangles->failed;
}

/* Leaves the points that the triangles use, in their order. */
static bool keep_used(BrnPoints3 *points, const BrnInts *triangles) {
    bool *used = calloc((size_t)points->count + 1, sizeof *used);
    if (!used)
        return false;
    for (int i = 0; i < triangles->count; i++)
        used[triangles->items[i]] = true;
    int count = 0;
    for (int i = 0; i < points->count; i++)
        if (used[i])
            points->items[count++] = points->items[i];
    points->count = count;
    free(used);
    return true;
}

/* The point, of those from `first` on, that is furthest from the origin along the vector. */
static int outermost(const BrnPoints3 *points, int first, BrnVec3 origin, BrnDVec3 along, double *distance) {
    int best = first;
    *distance = -INFINITY;
    for (int i = first; i < points->count; i++) {
        double out = brn_d3_dot(brn_d3_sub(brn_d3_from(points->items[i]), brn_d3_from(origin)), along);
        if (out > *distance)
            *distance = out, best = i;
    }
    return best;
}

static void choose(BrnPoints3 *points, int *chosen, int point) {
    BrnVec3 swapped = points->items[*chosen];
    points->items[(*chosen)++] = points->items[point], points->items[point] = swapped;
}

/* In rounds, each face of the hull so far names the point furthest beyond it, and the furthest of those are taken. */
static bool thin_out(BrnPoints3 *points, BrnInts *triangles) {
    int chosen = 0;
    double distance = 0;
    for (int way = 0; way < 27; way++) {
        int x = way % 3 - 1, y = way / 3 % 3 - 1, z = way / 9 - 1;
        choose(points, &chosen, outermost(points, chosen, points->items[0], (BrnDVec3){x, y, z}, &distance));
    }
    for (int before = 0; chosen > before && chosen < BRN_MAX_HULL_CORNERS;) {
        before = chosen;
        if (!wrap(triangles, points->items, chosen))
            return false;
        int count = triangles->count / 3;
        uint64_t keys[2 * BRN_MAX_HULL_CORNERS];
        BrnDVec3 normals[2 * BRN_MAX_HULL_CORNERS];
        for (int t = 0; t < count; t++) {
            const int *c = triangles->items + 3 * (size_t)t;
            normals[t] = brn_d3_unit(brn_wide_face(points->items[c[0]], points->items[c[1]], points->items[c[2]]));
            outermost(points, chosen, points->items[c[0]], normals[t], &distance);
            float beyond = (float)brn_max(distance, 0);
            uint32_t bits;
            memcpy(&bits, &beyond, sizeof bits);
            keys[t] = (uint64_t)bits << 32 | (uint32_t)t;
        }
        brn_sort_keys_falling(keys, (size_t)count);
        for (int i = 0; i < count / 4 + 1 && i < count && chosen < BRN_MAX_HULL_CORNERS; i++) {
            size_t t = (uint32_t)keys[i];
            int point = outermost(points, before, points->items[triangles->items[3 * t]], normals[t], &distance);
            if (distance > 0 && point >= chosen)
                choose(points, &chosen, point);
        }
    }
    points->count = chosen;
    return true;
}

static bool has_volume(const char *call, bool condition) {
    return BRN_NEED_IN(call, condition, "a hull collider has no volume: its points lie in a plane, or are too few");
}

bool brn_hull_corners(const char *call, BrnTriMesh *out, const BrnMeshData *mesh) {
    if (!has_volume(call, mesh->vertex_count >= 4))
        return false;
    BrnPoints3 *points = &out->positions;
    BrnInts triangles = {0};
    for (size_t i = 0; i < mesh->vertex_count; i++)
        BRN_PUSH(*points, brn_mesh_position(mesh, i));
    bool had_memory = !points->failed && wrap(&triangles, points->items, points->count) &&
                      keep_used(points, &triangles) &&
                      (points->count <= BRN_MAX_HULL_CORNERS || thin_out(points, &triangles));
    brn_ints_free(&triangles);
    return brn_trimesh_filled(call, out, had_memory);
}

static BrnDVec3 face_of(const BrnHull *hull, size_t triangle) {
    const int *c = hull->triangles.items + 3 * triangle;
    return brn_d3_face(hull->corners.items[c[0]], hull->corners.items[c[1]], hull->corners.items[c[2]]);
}

/* Adds the ring around the marked corners, by wrapping them as they are seen along the normal. */
static void add_face(BrnHull *hull, const bool *marked, BrnDVec3 normal) {
    const BrnDVec3 *corners = hull->corners.items;
    BrnHullFace face = {normal, -INFINITY, hull->rings.count, 0};
    BrnDVec3 across = brn_d3_across(normal);
    across = brn_d3_step(across, brn_d3_cross(normal, across), 0.3183); /* Not square to any likely side. */
    int start = -1, count = (int)hull->corners.count, marks = 0;
    for (int i = 0; i < count; i++) {
        face.offset = brn_max(face.offset, brn_d3_dot(normal, corners[i]));
        marks += marked[i];
        if (marked[i] && (start < 0 || brn_d3_dot(brn_d3_sub(corners[i], corners[start]), across) > 0))
            start = i;
    }
    for (int at = start; at >= 0 && face.count < marks && (at != start || !face.count); face.count++) {
        BRN_PUSH(hull->rings, at);
        int next = -1;
        for (int i = 0; i < count; i++) {
            if (!marked[i] || i == at)
                continue;
            BrnDVec3 to_next = brn_d3_sub(corners[next < 0 ? i : next], corners[at]);
            BrnDVec3 to_this = brn_d3_sub(corners[i], corners[at]);
            double turn = brn_d3_dot(brn_d3_cross(to_next, to_this), normal), further = brn_d3_dot(to_this, to_this);
            if (next < 0 || turn < -1e-9 * further || (turn < 1e-9 * further && further > brn_d3_dot(to_next, to_next)))
                next = i;
        }
        at = next;
    }
    BRN_PUSH(hull->faces, face);
}

/* The largest triangle that is left gives a plane, and takes all the others that lie in it. */
static void merge_faces(BrnHull *hull, double tolerance) {
    int count = hull->triangles.count / 3;
    BrnDVec3 faces[2 * BRN_MAX_HULL_CORNERS];
    for (int t = 0; t < count; t++)
        faces[t] = face_of(hull, (size_t)t);
    for (;;) {
        int seed = 0;
        for (int t = 1; t < count; t++)
            if (brn_d3_dot(faces[t], faces[t]) > brn_d3_dot(faces[seed], faces[seed]))
                seed = t;
        if (!count || brn_d3_is_zero(faces[seed]))
            return;
        BrnDVec3 normal = brn_d3_unit(faces[seed]), sum = {0};
        BrnDVec3 origin = hull->corners.items[hull->triangles.items[3 * (size_t)seed]];
        bool marked[BRN_MAX_HULL_CORNERS] = {0};
        for (int t = 0; t < count; t++) {
            const int *c = hull->triangles.items + 3 * (size_t)t;
            bool within = brn_d3_dot(faces[t], normal) > 0.9 * brn_d3_length(faces[t]);
            for (int k = 0; within && k < 3; k++)
                within = fabs(brn_d3_dot(brn_d3_sub(hull->corners.items[c[k]], origin), normal)) <= tolerance;
            if (!within && t != seed)
                continue;
            marked[c[0]] = marked[c[1]] = marked[c[2]] = true;
            sum = brn_d3_add(sum, faces[t]), faces[t] = (BrnDVec3){0};
        }
        add_face(hull, marked, brn_d3_unit(sum));
    }
}

/* Each corner steps back behind each plane in turn. A sharp one would go far, so its move is held short. */
static void add_cores(BrnHull *hull, double margin) {
    for (uint32_t i = 0; i < hull->corners.count; i++) {
        BrnDVec3 corner = hull->corners.items[i], core = corner;
        for (int round = 0; round < 4; round++)
            for (const BrnHullFace *face = hull->faces.items; face < hull->faces.items + hull->faces.count; face++)
                core =
                    brn_d3_step(core, face->normal, brn_min(face->offset - margin - brn_d3_dot(face->normal, core), 0));
        double moved = brn_d3_distance(corner, core);
        BRN_PUSH(hull->cores, moved > 2 * margin ? brn_d3_lerp(corner, core, 2 * margin / moved) : core);
    }
}

static void add_box(BrnFormPiece *piece, BrnDVec3 size) {
    static const int sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    BrnHull *hull = piece->hull;
    piece->half = brn_d3_scale(size, 0.5);
    for (int i = 0; i < 8; i++) {
        BrnDVec3 signs = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        BRN_PUSH(hull->corners, brn_matrix_point(&piece->frame, brn_d3_times(signs, piece->half)));
    }
    for (int side = 0; side < 6; side++) {
        const int *ring = sides[side];
        BrnDVec3 normal =
            brn_matrix_direction(&piece->frame, brn_with_along((BrnDVec3){0}, side / 2, side % 2 ? 1 : -1));
        double offset = brn_d3_dot(normal, piece->frame.translation) + brn_along(piece->half, side / 2);
        BRN_PUSH(hull->faces, (BrnHullFace){normal, offset, 4 * side, 4});
        for (int k = 0; k < 4; k++)
            BRN_PUSH(hull->rings, ring[k]);
        take_triangle(&hull->triangles, ring[0], ring[1], ring[2]);
        take_triangle(&hull->triangles, ring[0], ring[2], ring[3]);
    }
}

static bool add_wrapped(const char *call, BrnFormPiece *piece, const BrnPoints3 *points) {
    BrnHull *hull = piece->hull;
    BrnBox3 box = BRN_BOX3_EMPTY;
    for (int i = 0; i < points->count; i++) {
        BRN_PUSH(hull->corners, brn_matrix_point(&piece->frame, brn_d3_from(points->items[i])));
        box = brn_box3_add(box, brn_d3_from(points->items[i]));
    }
    if (!has_volume(call, points->count >= 4) ||
        !BRN_HAD_MEMORY_IN(call, !hull->corners.failed && wrap(&hull->triangles, points->items, points->count)))
        return false;
    double volume = 0, area = 0, size = brn_box3_diagonal(box);
    for (size_t t = 0; t < (size_t)hull->triangles.count / 3; t++) {
        BrnDVec3 face = face_of(hull, t), corner = hull->corners.items[hull->triangles.items[3 * t]];
        volume += brn_d3_dot(face, brn_d3_sub(corner, hull->corners.items[0])) / 6, area += brn_d3_length(face) / 2;
    }
    if (!has_volume(call, size > 1e-9 && volume > 1e-5 * size * area))
        return false;
    merge_faces(hull, brn_min(FLATNESS * size, 0.05 * volume / area));
    return true;
}

bool brn_hull_add(const char *call, BrnFormInside *inside, uint32_t part) {
    const BrnFormPart *source = &inside->parts.items[part];
    BrnFormPiece *piece = brn_piece_add(call, inside, part, BRN_PIECE_HULL);
    if (!piece)
        return false;
    BrnHull *hull = piece->hull = calloc(1, sizeof *hull);
    if (!BRN_HAD_MEMORY_IN(call, hull))
        return false;
    if (source->kind == BRN_COLLIDER_BOX)
        add_box(piece, source->size);
    else if (!add_wrapped(call, piece, &source->mesh.positions))
        return false;
    if (!BRN_HAD_MEMORY_IN(call,
                           !(hull->corners.failed | hull->faces.failed | hull->rings.failed | hull->triangles.failed)))
        return false;
    for (uint32_t i = 0; i < hull->corners.count; i++)
        piece->center = brn_d3_step(piece->center, hull->corners.items[i], 1.0 / hull->corners.count);
    piece->margin = brn_piece_margin(inside, brn_max(-brn_piece_gap(piece, piece->center, 0).distance, 0));
    add_cores(hull, piece->margin);
    return BRN_HAD_MEMORY_IN(call, !hull->cores.failed);
}

void brn_hull_free(BrnHull *hull) {
    if (!hull)
        return;
    free(hull->corners.items), free(hull->cores.items), free(hull->faces.items);
    brn_ints_free(&hull->rings), brn_ints_free(&hull->triangles);
    free(hull);
}
