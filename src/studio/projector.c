/* Sutherland and Hodgman's re-entrant clipping (1974), a point at a time. A point is x and y from the area's centre,
 * each times its depth, and that depth, so that every side is a plane. */
#include "studio/projector.h"

#include "base/vector.h"

enum { MARGIN = 8 }; /* Wider than any stroke, so that none is seen to run along a side. */

BrnProjector brn_projector(BrnCamera camera) {
    BrnDVec3 back = brn_d3_unit(brn_d3_sub(camera.eye, camera.target));
    bool parallel = camera.ortho_height > 0;
    return (BrnProjector){camera,
                          brn_d3_cross(camera.up, back),
                          camera.up,
                          back,
                          camera.height / (parallel ? camera.ortho_height : 2 * tan(camera.field_of_view / 2)),
                          .near = parallel ? 0 : brn_d3_distance(camera.eye, camera.target) / 1000};
}

static double depth_within(const BrnProjector *projector, int side, BrnDVec3 point) {
    if (side == 0)
        return point.z - projector->near;
    double reach = (side < 3 ? projector->camera.width : projector->camera.height) / 2 + MARGIN;
    return reach * point.z + (side % 2 ? 1 : -1) * (side < 3 ? point.x : point.y);
}

static void pass(BrnProjector *projector, int side, BrnDVec3 point);

static void pass_crossing(BrnProjector *projector, int side, BrnDVec3 to) {
    double before = depth_within(projector, side, projector->last[side]), after = depth_within(projector, side, to);
    if ((before < 0) != (after < 0))
        pass(projector, side + 1, brn_d3_lerp(projector->last[side], to, before / (before - after)));
}

static void pass(BrnProjector *projector, int side, BrnDVec3 point) {
    bool begun = projector->begun[side];
    projector->begun[side] = true;
    if (side == BRN_PROJECTOR_SIDES) {
        const BrnCamera *camera = &projector->camera;
        (begun ? brn_path_line : brn_path_move)(projector->path,
                                                (float)(camera->x + camera->width / 2 + point.x / point.z),
                                                (float)(camera->y + camera->height / 2 - point.y / point.z));
        return;
    }
    if (begun)
        pass_crossing(projector, side, point);
    else
        projector->first[side] = point;
    projector->last[side] = point;
    if (depth_within(projector, side, point) >= 0)
        pass(projector, side + 1, point);
}

void brn_projector_begin(BrnProjector *projector, BrnPath *path) {
    projector->path = path;
    for (int side = 0; side <= BRN_PROJECTOR_SIDES; side++)
        projector->begun[side] = false;
}

void brn_projector_add(BrnProjector *projector, BrnDVec3 point) {
    BrnDVec3 seen = brn_d3_sub(point, projector->camera.eye);
    pass(projector, 0,
         (BrnDVec3){projector->focal * brn_d3_dot(seen, projector->right),
                    projector->focal * brn_d3_dot(seen, projector->up),
                    projector->camera.ortho_height > 0 ? 1 : -brn_d3_dot(seen, projector->back)});
}

void brn_projector_close(BrnProjector *projector) {
    for (int side = 0; side < BRN_PROJECTOR_SIDES && projector->begun[side]; side++)
        pass_crossing(projector, side, projector->first[side]);
    if (projector->begun[BRN_PROJECTOR_SIDES])
        brn_path_close(projector->path);
}
