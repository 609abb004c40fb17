/* Meshes and height fields: triangles in a tree, which know their neighbours. */
#include "geometry/meshes/topology.h"
#include "physics/colliders/pieces.h"

#include <burin/geometry/terrain.h>

#include <string.h>

static BrnBox3 box_of_triangle(const void *sheet, uint32_t triangle) {
    BrnDVec3 c[3];
    brn_sheet_triangle(sheet, triangle, c);
    return brn_box3_add(brn_box3_add((BrnBox3){c[0], c[0]}, c[1]), c[2]);
}

/* On a grid, each triangle's neighbours are in its own cell or one of the four beside it. */
static void pair_cells(BrnFormSheet *sheet, int a, int b) {
    const uint32_t *indices = sheet->mesh.indices;
    for (int i = 6 * a; i < 6 * a + 6; i++)
        for (int j = 6 * b; j < 6 * b + 6; j++)
            if (indices[i] == indices[brn_corner_after(j)] && indices[j] == indices[brn_corner_after(i)])
                sheet->twins[i] = j, sheet->twins[j] = i;
}

static void pair_land(BrnFormSheet *sheet) {
    int columns = sheet->columns - 1, cells = (int)sheet->mesh.triangle_count / 2;
    memset(sheet->twins, -1, sizeof(int[6]) * (size_t)cells);
    for (int cell = 0; cell < cells; cell++) {
        pair_cells(sheet, cell, cell);
        if (cell % columns)
            pair_cells(sheet, cell, cell - 1);
        if (cell >= columns)
            pair_cells(sheet, cell, cell - columns);
    }
}

static bool pair_mesh(BrnFormSheet *sheet) {
    BrnTemps temps = {0};
    BrnMeshTopology topology;
    bool made = brn_mesh_topology(&topology, &sheet->mesh, &temps);
    sheet->is_closed = made && brn_mesh_volume(&sheet->mesh) > 0;
    for (int i = 0; made && i < topology.corner_count; i++) {
        sheet->twins[i] = topology.twins[i];
        sheet->is_closed &= topology.twins[i] >= 0 || brn_corner_is_collapsed(&topology, i);
    }
    brn_temps_free(&temps);
    return made;
}

bool brn_sheet_add(const char *call, BrnFormInside *inside, uint32_t part) {
    const BrnFormPart *source = &inside->parts.items[part];
    BrnFormPiece *piece = brn_piece_add(call, inside, part, BRN_PIECE_SHEET);
    if (!piece)
        return false;
    BrnFormSheet *sheet = piece->sheet = calloc(1, sizeof *sheet);
    if (!BRN_HAD_MEMORY_IN(call, sheet))
        return false;
    sheet->mesh = source->mesh.data;
    if (source->kind == BRN_COLLIDER_HEIGHTS) {
        BrnVec3 size = brn_v3_from(source->size);
        BrnTerrainMeshDesc desc = {.width = size.x, .height = size.y, .depth = size.z};
        if (!brn_terrain_mesh(&sheet->land, &source->heights, desc) || !brn_mesh_is_sound(call, &sheet->land.data))
            return false;
        sheet->mesh = sheet->land.data, sheet->columns = source->heights.width;
    }
    uint32_t count = sheet->mesh.triangle_count;
    sheet->twins = malloc(sizeof(int[3]) * count);
    if (!BRN_HAD_MEMORY_IN(call,
                           sheet->twins && (sheet->columns || pair_mesh(sheet)) &&
                               brn_box_tree_build(&sheet->tree, count, count > 100000 ? 8 : 4, box_of_triangle, sheet)))
        return false;
    if (sheet->columns)
        pair_land(sheet);
    piece->center = brn_matrix_point(&piece->frame, brn_box3_middle(sheet->tree.nodes.items[0].box));
    bool has_area = false;
    for (uint32_t t = 0; t < count && !has_area; t++)
        has_area = brn_d3_length(brn_mesh_face(&sheet->mesh, t)) > 1e-18;
    return BRN_NEED_IN(call, has_area, "no triangle of a mesh collider has any area");
}

void brn_sheet_free(BrnFormSheet *sheet) {
    if (!sheet)
        return;
    brn_trimesh_free(&sheet->land);
    brn_box_tree_free(&sheet->tree);
    free(sheet->twins), free(sheet);
}

BrnDVec3 brn_triangle_nearest(const BrnDVec3 corners[3], BrnDVec3 point) {
    BrnDVec3 face = brn_d3_face(corners[0], corners[1], corners[2]), best = corners[0];
    double least = INFINITY;
    for (int k = 0; k < 3; k++) {
        if (brn_d3_dot(brn_d3_face(corners[k], corners[(k + 1) % 3], point), face) > 0)
            continue;
        BrnDVec3 near = brn_segment_nearest(corners[k], corners[(k + 1) % 3], point), gap = brn_d3_sub(point, near);
        if (brn_d3_dot(gap, gap) < least)
            least = brn_d3_dot(gap, gap), best = near;
    }
    if (least < INFINITY)
        return best;
    return brn_d3_step(point, face, brn_d3_dot(brn_d3_sub(corners[0], point), face) / brn_d3_dot(face, face));
}

/* Two triangles work out the same number for the edge that they share, but for its sign, so no ray slips between. */
double brn_triangle_ray(const BrnDVec3 corners[3], BrnDVec3 from, BrnDVec3 travel) {
    BrnDVec3 a = brn_d3_sub(corners[0], from), b = brn_d3_sub(corners[1], from), c = brn_d3_sub(corners[2], from);
    double u = brn_d3_dot(travel, brn_d3_cross(a, b)), v = brn_d3_dot(travel, brn_d3_cross(b, c));
    double w = brn_d3_dot(travel, brn_d3_cross(c, a));
    if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0))
        return INFINITY;
    BrnDVec3 face = brn_d3_face(corners[0], corners[1], corners[2]);
    double rate = brn_d3_dot(face, travel), share = rate != 0 ? brn_d3_dot(face, a) / rate : -1;
    return share >= 0 ? share : INFINITY;
}

typedef struct Search {
    const BrnFormSheet *sheet;
    BrnDVec3 point, travel, near, face;
    double reach;
    int found;
} Search;

static void count_crossing(void *context, uint32_t triangle) {
    Search *search = context;
    BrnDVec3 c[3];
    brn_sheet_triangle(search->sheet, triangle, c);
    if (brn_triangle_ray(c, search->point, search->travel) < INFINITY)
        search->found += brn_d3_dot(brn_d3_face(c[0], c[1], c[2]), search->travel) > 0 ? 1 : -1;
}

static bool is_under_land(const BrnFormSheet *sheet, BrnBox3 box, BrnDVec3 point) {
    int columns = sheet->columns - 1, rows = (int)sheet->mesh.triangle_count / 2 / columns;
    double u = (point.x - box.low.x) / (box.high.x - box.low.x), v = (point.z - box.low.z) / (box.high.z - box.low.z);
    if (!(u >= 0 && u <= 1 && v >= 0 && v <= 1))
        return false;
    int cell = (int)brn_min(v * rows, rows - 1) * columns + (int)brn_min(u * columns, columns - 1);
    BrnDVec3 c[3];
    brn_sheet_triangle(sheet, 2 * (uint32_t)cell, c);
    for (int k = 0; k < 3; k++)
        if (sheet->twins[6 * cell + k] / 6 == cell && sheet->twins[6 * cell + k] >= 0 &&
            brn_d3_face(c[k], c[(k + 1) % 3], point).y < 0) {
            brn_sheet_triangle(sheet, 2 * (uint32_t)cell + 1, c);
            break;
        }
    return brn_d3_dot(brn_d3_face(c[0], c[1], c[2]), brn_d3_sub(point, c[0])) < 0;
}

bool brn_sheet_contains(const BrnFormSheet *sheet, BrnDVec3 point) {
    BrnBox3 box = sheet->tree.nodes.items[0].box;
    if (sheet->columns)
        return is_under_land(sheet, box, point);
    if (!sheet->is_closed || brn_box3_squared_gap(&box, point) > 0)
        return false;
    /* A ray from inside leaves more often than it enters. Its slant keeps it off the edges of a regular mesh. */
    Search search = {.sheet = sheet, .point = point};
    search.travel = brn_d3_scale((BrnDVec3){0.0318309886, 1, 0.0271828183}, brn_box3_diagonal(box));
    brn_box_tree_along(&sheet->tree, (BrnBox3){point, point}, search.travel, &(double){1}, count_crossing, &search);
    return search.found > 0;
}

static void try_triangle(void *context, uint32_t triangle) {
    Search *search = context;
    BrnDVec3 c[3];
    brn_sheet_triangle(search->sheet, triangle, c);
    BrnBox3 box = brn_box3_add(brn_box3_add((BrnBox3){c[0], c[0]}, c[1]), c[2]);
    if (brn_box3_squared_gap(&box, search->point) > search->reach * search->reach)
        return;
    BrnDVec3 near = brn_triangle_nearest(c, search->point), face = brn_d3_face(c[0], c[1], c[2]);
    double distance = brn_d3_distance(near, search->point);
    if (distance <= search->reach && !brn_d3_is_zero(face))
        search->reach = distance, search->near = near, search->face = face, search->found = 1;
}

bool brn_sheet_nearest(const BrnFormSheet *sheet, BrnDVec3 point, double reach, BrnFormGap *out) {
    bool is_inside = brn_sheet_contains(sheet, point);
    Search search = {.sheet = sheet, .point = point, .reach = is_inside ? INFINITY : reach};
    brn_box_tree_near(&sheet->tree, point, &search.reach, try_triangle, &search);
    if (!search.found)
        return false;
    out->distance = is_inside ? -search.reach : search.reach;
    bool is_on = search.reach <= 1e-12 * brn_d3_length(point);
    out->normal = is_on ? brn_d3_unit(search.face) : brn_d3_scale(brn_d3_sub(point, search.near), 1 / out->distance);
    return true;
}
