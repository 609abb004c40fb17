/* The camera. */
#include "base/trig.h"
#include "draw/ink.h"

static const char *fault_of(const BrnCamera *camera) {
    if (!brn_point_sound(camera->eye) || !brn_point_sound(camera->target) || !brn_point_sound(camera->up) ||
        !brn_point_sound(brn_xyz(camera->field_of_view, camera->ortho_height, camera->near)) ||
        !brn_all_sound(
            BRN_FLOATS(camera->x, camera->y, camera->width, camera->height, camera->shift.x, camera->shift.y)))
        return BRN_UNSOUND;
    if (!(brn_d3_distance(camera->eye, camera->target) > 1e-30))
        return "the eye is at the target";
    if (camera->field_of_view < 0 || camera->field_of_view >= M_PI)
        return "the field of view is in radians, and must be below half a turn";
    return camera->ortho_height < 0 || camera->near < 0 || camera->width < 0 || camera->height < 0
               ? "a size is negative"
               : NULL;
}

void brn_camera(BrnSketch *s, BrnCamera camera) {
    BrnCanvas *canvas = brn_canvas(s);
    const char *fault = fault_of(&camera);
    if (BRN_CHECK(canvas, !fault, fault))
        brn_change_camera(canvas, camera);
}

BrnCamera brn_camera_filled(const BrnCanvas *canvas) {
    BrnCamera camera = canvas->space.camera;
    if (!(camera.width > 0 && camera.height > 0)) {
        camera.x = camera.y = 0;
        camera.width = canvas->sketch.width, camera.height = canvas->sketch.height;
    }
    camera.up = brn_d3_length(camera.up) > 0 ? brn_d3_unit(camera.up) : brn_xyz(0, 1, 0);
    camera.field_of_view = camera.field_of_view > 0 ? camera.field_of_view : M_PI / 3;
    camera.near = camera.near > 0 ? camera.near : brn_d3_distance(camera.eye, camera.target) / 1000;
    return camera;
}

BrnMatrix brn_camera_frame(const BrnCamera *filled) {
    BrnMatrix frame = brn_matrix_looking(filled->eye, filled->target, filled->up);
    frame.translation = filled->ortho_height > 0 ? filled->target : filled->eye;
    return frame;
}

double brn_camera_focal(const BrnCamera *filled) {
    double half_turns = filled->field_of_view / (4 * M_PI);
    return filled->height / (filled->ortho_height > 0 ? filled->ortho_height
                                                      : 2 * brn_sin_turns(half_turns) / brn_cos_turns(half_turns));
}

bool brn_project(const BrnSketch *s, BrnDVec3 point, BrnVec2 *out) {
    BrnCamera camera = brn_camera_filled((const BrnCanvas *)s);
    BrnMatrix frame = brn_camera_frame(&camera);
    BrnDVec3 seen = brn_matrix_along_axes(&frame, brn_d3_sub(point, frame.translation));
    bool shown = camera.ortho_height > 0 || -seen.z >= camera.near;
    double scale = !shown ? 0 : brn_camera_focal(&camera) / (camera.ortho_height > 0 ? 1 : -seen.z);
    BrnVec2 centre = brn_camera_centre(&camera);
    *out = (BrnVec2){(float)(centre.x + scale * seen.x), (float)(centre.y - scale * seen.y)};
    return shown;
}

BrnRay brn_ray(const BrnSketch *s, float x, float y) {
    BrnCamera camera = brn_camera_filled((const BrnCanvas *)s);
    BrnMatrix frame = brn_camera_frame(&camera);
    double focal = brn_camera_focal(&camera);
    BrnVec2 centre = brn_camera_centre(&camera);
    BrnDVec3 aside = brn_matrix_direction(&frame, brn_xyz((x - centre.x) / focal, (centre.y - y) / focal, 0));
    bool parallel = camera.ortho_height > 0;
    BrnDVec3 origin = parallel ? brn_d3_add(camera.eye, aside) : camera.eye;
    BrnDVec3 direction = brn_d3_unit(brn_d3_sub(parallel ? (BrnDVec3){0} : aside, frame.z));
    return (BrnRay){{origin.x, origin.y, origin.z}, {direction.x, direction.y, direction.z}};
}
