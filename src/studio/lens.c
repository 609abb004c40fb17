/* Sutherland and Hodgman's re-entrant clipping (1974), a point at a time. A point is x and y from the area's centre,
 * each times its depth, and that depth, so that every side is a plane. */
#include "studio/lens.h"

#include "base/vector.h"

enum { MARGIN = 8 }; /* Wider than any stroke, so that none is seen to run along a side. */

BrnLens brn_lens(BrnCamera camera) {
    BrnDVec3 back = brn_d3_unit(brn_d3_sub(camera.eye, camera.target));
    bool parallel = camera.ortho_height > 0;
    return (BrnLens){camera,
                     brn_d3_cross(camera.up, back),
                     camera.up,
                     back,
                     camera.height / (parallel ? camera.ortho_height : 2 * tan(camera.field_of_view / 2)),
                     .near = parallel ? 0 : brn_d3_distance(camera.eye, camera.target) / 1000};
}

static double depth_within(const BrnLens *lens, int side, BrnDVec3 point) {
    if (side == 0)
        return point.z - lens->near;
    double reach = (side < 3 ? lens->camera.width : lens->camera.height) / 2 + MARGIN;
    return reach * point.z + (side % 2 ? 1 : -1) * (side < 3 ? point.x : point.y);
}

static void pass(BrnLens *lens, int side, BrnDVec3 point);

static void pass_crossing(BrnLens *lens, int side, BrnDVec3 to) {
    double before = depth_within(lens, side, lens->last[side]), after = depth_within(lens, side, to);
    if ((before < 0) != (after < 0))
        pass(lens, side + 1, brn_d3_lerp(lens->last[side], to, before / (before - after)));
}

static void pass(BrnLens *lens, int side, BrnDVec3 point) {
    bool begun = lens->begun[side];
    lens->begun[side] = true;
    if (side == BRN_LENS_SIDES) {
        const BrnCamera *camera = &lens->camera;
        (begun ? brn_path_line : brn_path_move)(lens->path, (float)(camera->x + camera->width / 2 + point.x / point.z),
                                                (float)(camera->y + camera->height / 2 - point.y / point.z));
        return;
    }
    if (begun)
        pass_crossing(lens, side, point);
    else
        lens->first[side] = point;
    lens->last[side] = point;
    if (depth_within(lens, side, point) >= 0)
        pass(lens, side + 1, point);
}

void brn_lens_begin(BrnLens *lens, BrnPath *path) {
    lens->path = path;
    for (int side = 0; side <= BRN_LENS_SIDES; side++)
        lens->begun[side] = false;
}

void brn_lens_add(BrnLens *lens, BrnDVec3 point) {
    BrnDVec3 seen = brn_d3_sub(point, lens->camera.eye);
    pass(lens, 0,
         (BrnDVec3){lens->focal * brn_d3_dot(seen, lens->right), lens->focal * brn_d3_dot(seen, lens->up),
                    lens->camera.ortho_height > 0 ? 1 : -brn_d3_dot(seen, lens->back)});
}

void brn_lens_close(BrnLens *lens) {
    for (int side = 0; side < BRN_LENS_SIDES && lens->begun[side]; side++)
        pass_crossing(lens, side, lens->first[side]);
    if (lens->begun[BRN_LENS_SIDES])
        brn_path_close(lens->path);
}
