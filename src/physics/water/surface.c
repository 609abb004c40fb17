/* A water's surface, for drawing. */
#include "geometry/meshes/trimesh.h"
#include "physics/water/water.h"

enum { MOST_CELLS = 2048, MOST_USUAL_CELLS = 256 };

typedef struct Sheet {
    const BrnWater *water;
    double time;
    BrnDVec3 low, high;
    int columns, rows;
} Sheet;

static bool lay_out(const char *call, const BrnSimulation *sim, const BrnWater *water, BrnWaterPatch patch,
                    Sheet *out) {
    if (!BRN_NEED_XYZ(call, sim, patch.low) || !BRN_NEED_XYZ(call, sim, patch.high) ||
        !BRN_NEED_AMOUNT(call, patch.cells, 0, MOST_CELLS))
        return false;
    BrnDVec3 low = patch.low, high = patch.high;
    for (int axis = 0; axis < (sim->flat ? 2 : 3); axis++) {
        if (brn_along(low, axis) == brn_along(high, axis)) {
            low = brn_with_along(low, axis, brn_along(water->desc.low, axis));
            high = brn_with_along(high, axis, brn_along(water->desc.high, axis));
        }
        if (!BRN_NEED_IN(call,
                         brn_along(low, axis) < brn_along(high, axis) || (axis == 1 && !sim->flat && !patch.solid),
                         "the patch, or else the pool, needs a low that is less than its high along %c", "xyz"[axis]))
            return false;
    }
    double width = high.x - low.x, depth = high.z - low.z, longer = brn_max(width, depth),
           usual =
               water->desc.swell > 0 ? (sim->flat ? 16 : 8) * longer * water->waves[BRN_SWELL_WAVES - 1].per_unit : 1,
           cells = patch.cells ? patch.cells : brn_min(ceil(usual), MOST_USUAL_CELLS);
    *out = (Sheet){water,
                   brn_water_clock(sim),
                   low,
                   high,
                   (int)brn_max(ceil(cells * (width / longer)), 1),
                   (int)brn_max(ceil(cells * (depth / longer)), 1)};
    return true;
}

double brn_water_height(const BrnPhysics *world, BrnWaterId water, double x, double z) {
    const BrnWater *found = BRN_FIND(world, water, &brn_water_kind);
    if (!found || !BRN_NEED_NUMBER(x) || !BRN_NEED_NUMBER(z))
        return 0;
    return brn_water_swell(found, brn_water_clock(world->inside), (BrnDVec3){x, found->desc.level, z}, NULL).height;
}

static void add_surface_vertex(BrnTriMesh *mesh, const Sheet *sheet, int column, int row) {
    double u = (double)column / sheet->columns, v = (double)row / sheet->rows;
    BrnDVec3 at = {(float)(sheet->low.x + u * (sheet->high.x - sheet->low.x)), sheet->water->desc.level,
                   (float)(sheet->low.z + v * (sheet->high.z - sheet->low.z))};
    BrnSwell swell = brn_water_swell(sheet->water, sheet->time, at, NULL);
    at.y = swell.height;
    brn_trimesh_add_vertex(mesh, brn_v3_from(at), brn_normal_along(swell.normal), (BrnVec2){(float)u, (float)v});
}

/* Hangs from `cells` + 1 vertices of the surface, which run to the right as seen from outside. */
static void add_side(BrnTriMesh *mesh, int first, int stride, int cells, BrnVec3 normal, float floor) {
    brn_trimesh_add_grid(mesh, mesh->positions.count, cells, 1);
    for (int row = 0; row < 2; row++)
        for (int i = 0; i <= cells; i++) {
            BrnVec3 at = mesh->positions.items[first + i * stride];
            at.y = row ? floor : at.y;
            brn_trimesh_add_vertex(mesh, at, normal, (BrnVec2){(float)i / (float)cells, (float)row});
        }
}

/* Its floor is a fan, so that it shares every vertex of the sides and the mesh is closed. */
static void add_sides(BrnTriMesh *mesh, const Sheet *sheet) {
    int across = sheet->columns + 1, last = across * (sheet->rows + 1) - 1;
    const struct {
        int first, stride, cells;
        BrnVec3 normal;
    } sides[] = {{last - sheet->columns, 1, sheet->columns, {0, 0, 1}},
                 {last, -across, sheet->rows, {1, 0, 0}},
                 {sheet->columns, -1, sheet->columns, {0, 0, -1}},
                 {0, across, sheet->rows, {-1, 0, 0}}};
    BrnVec3 middle = brn_v3_from(brn_d3_lerp(sheet->low, sheet->high, 0.5)), down = {0, -1, 0};
    middle.y = (float)brn_min(sheet->low.y, sheet->water->desc.level - sheet->water->desc.swell);
    for (int side = 0; side < 4; side++)
        add_side(mesh, sides[side].first, sides[side].stride, sides[side].cells, sides[side].normal, middle.y);
    int hub = mesh->positions.count, rim = 2 * (sheet->columns + sheet->rows);
    brn_trimesh_add_vertex(mesh, middle, down, (BrnVec2){0.5F, 0.5F});
    for (int side = 0; side < 4; side++)
        for (int i = 0; i < sides[side].cells && !brn_trimesh_failed(mesh); i++) {
            int top = sides[side].first + i * sides[side].stride;
            BrnVec3 at = {mesh->positions.items[top].x, middle.y, mesh->positions.items[top].z};
            brn_trimesh_add_vertex(mesh, at, down, mesh->uvs.items[top]);
        }
    for (int i = 0; i < rim; i++)
        brn_trimesh_add_triangle(mesh, hub, hub + 1 + (i + 1) % rim, hub + 1 + i);
}

bool brn_water_mesh(BrnTriMesh *out, const BrnPhysics *world, BrnWaterId water, BrnWaterPatch patch) {
    if (!BRN_NEED(out, "out is NULL"))
        return false;
    const BrnWater *found = BRN_FIND(world, water, &brn_water_kind);
    Sheet sheet;
    if (!found || !BRN_NEED(!world->inside->flat, "the world is flat; use brn_water_region") ||
        !lay_out(__func__, world->inside, found, patch, &sheet))
        return brn_trimesh_refused(out);
    brn_trimesh_clear(out);
    brn_trimesh_add_grid(out, 0, sheet.columns, sheet.rows);
    for (int row = 0; row <= sheet.rows; row++)
        for (int column = 0; column <= sheet.columns; column++)
            add_surface_vertex(out, &sheet, column, row);
    if (patch.solid && !brn_trimesh_failed(out))
        add_sides(out, &sheet);
    return brn_trimesh_filled(__func__, out, true);
}

bool brn_water_region(BrnPath *out, const BrnPhysics *world, BrnWaterId water, BrnWaterPatch patch) {
    if (!BRN_NEED(out, "out is NULL"))
        return false;
    const BrnWater *found = BRN_FIND(world, water, &brn_water_kind);
    Sheet sheet;
    if (!found || !BRN_NEED(world->inside->flat, "the world is not flat; use brn_water_mesh") ||
        !lay_out(__func__, world->inside, found, patch, &sheet))
        return BRN_REFUSED(*out);
    brn_path_clear(out);
    for (int i = 0; i <= sheet.columns; i++) {
        float x = (float)(sheet.low.x + (sheet.high.x - sheet.low.x) * i / sheet.columns);
        double y = brn_water_swell(found, sheet.time, brn_xy(x, found->desc.level), NULL).height;
        (i ? brn_path_line : brn_path_move)(out, x, (float)brn_min(y, sheet.high.y));
    }
    brn_path_line(out, (float)sheet.high.x, (float)sheet.high.y);
    brn_path_line(out, (float)sheet.low.x, (float)sheet.high.y);
    brn_path_close(out);
    return BRN_FILLED(*out, true);
}
