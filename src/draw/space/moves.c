#include "draw/canvas.h"
#include "geometry/noise.h"

#include <burin/sketch/moves.h>

#define TURN (2 * M_PI)

static const double HOME_GLIDE_RATE = 8; /* A second: within a hundredth after 0.6. */

static double tangent_of_half(double field_of_view) {
    double turns = (field_of_view > 0 ? field_of_view : TURN / 6) / (2 * TURN);
    return brn_sin_turns(turns) / brn_cos_turns(turns);
}

static BrnDVec3 up_of(BrnCamera camera) {
    return brn_d3_length(camera.up) > 0 ? brn_d3_unit(camera.up) : brn_xyz(0, 1, 0);
}

/* Rodrigues's formula, about an axis of unit length. */
static BrnDVec3 turned(BrnDVec3 v, BrnDVec3 axis, double radians) {
    BrnDVec3 along = brn_d3_scale(axis, brn_d3_dot(v, axis));
    return brn_d3_add(along, brn_d3_add(brn_d3_scale(brn_d3_sub(v, along), brn_cos_turns(radians / TURN)),
                                        brn_d3_scale(brn_d3_cross(axis, v), brn_sin_turns(radians / TURN))));
}

static BrnCamera zoomed(BrnCamera camera, double times) {
    camera.field_of_view = 2 * atan(tangent_of_half(camera.field_of_view) / times);
    camera.ortho_height /= times;
    return camera;
}

static BrnCamera swayed(BrnCamera camera, const BrnMatrix *frame, double reach, float phase) {
    BrnDVec3 sway[2];
    for (uint32_t i = 0; i < 2; i++)
        sway[i] = brn_matrix_direction(frame, brn_xyz(reach * brn_gradient_noise(2 * i, phase, 0.3F, 0.7F),
                                                      reach * brn_gradient_noise(2 * i + 1, phase, 0.3F, 0.7F), 0));
    camera.target = brn_d3_add(camera.target, brn_d3_scale(sway[0], 2));
    camera.eye = brn_d3_add(camera.eye, sway[1]);
    return camera;
}

BrnCamera brn_camera_moved(BrnCamera camera, BrnCameraMove move, double time) {
    static const double usual[] = {TURN, TURN / 4, 0.6, 0.5, 0.5, 2, 0.5, 0.5, 0.01};
    if ((unsigned)move.kind > BRN_CAMERA_HANDHELD || !(brn_d3_distance(camera.eye, camera.target) > 0))
        return camera;
    double amount = move.amount != 0 ? move.amount : usual[move.kind];
    double seconds = move.seconds > 0 ? move.seconds : move.kind == BRN_CAMERA_TURNTABLE ? 20 : 4;
    double elapsed = brn_max(time - move.start, 0) / seconds;
    double share = move.kind == BRN_CAMERA_TURNTABLE ? elapsed : brn_ease(move.ease, (float)elapsed);
    BrnDVec3 up = up_of(camera), back = brn_d3_sub(camera.eye, camera.target);
    BrnMatrix frame = brn_matrix_looking(camera.eye, camera.target, up);
    double times = pow(fabs(amount), share); /* In equal ratios, which the eye takes for an even speed. */
    switch (move.kind) {
    case BRN_CAMERA_HANDHELD:
        return swayed(camera, &frame, amount * brn_d3_length(back) * brn_min(8 * elapsed, 1), (float)(3 * elapsed));
    case BRN_CAMERA_ZOOM:
        return zoomed(camera, times);
    case BRN_CAMERA_PAN:
        camera.target = brn_d3_sub(camera.eye, turned(back, up, -amount * share));
        return camera;
    case BRN_CAMERA_TRUCK:
        camera.target = brn_d3_add(camera.target, brn_d3_scale(frame.x, amount * share * brn_d3_length(back)));
        break;
    case BRN_CAMERA_CRANE: {
        double pitch = asin(brn_min(brn_max(brn_d3_dot(frame.z, up), -1), 1)), most = TURN / 4 - 1e-3;
        back = turned(back, frame.x, pitch - brn_min(brn_max(pitch + amount * share, -most), most));
        break;
    }
    case BRN_CAMERA_DOLLY:
    case BRN_CAMERA_DOLLY_ZOOM:
        back = brn_d3_scale(back, times);
        camera.ortho_height *= times;
        camera = move.kind == BRN_CAMERA_DOLLY ? camera : zoomed(camera, times);
        break;
    default:
        back = turned(back, up, amount * share);
    }
    camera.eye = brn_d3_add(camera.target, back);
    return camera;
}

/* A weighted sum, in which the part of the canvas and the near distance are the second's. */
static BrnCamera blended(const BrnCamera *const cameras[], const double *weights, int count) {
    BrnCamera sum = *cameras[1];
    sum.eye = sum.target = sum.up = (BrnDVec3){0};
    sum.field_of_view = sum.ortho_height = 0;
    for (int i = 0; i < count; i++) {
        const BrnCamera *camera = cameras[i];
        sum.eye = brn_d3_add(sum.eye, brn_d3_scale(camera->eye, weights[i]));
        sum.target = brn_d3_add(sum.target, brn_d3_scale(camera->target, weights[i]));
        sum.up = brn_d3_add(sum.up, brn_d3_scale(up_of(*camera), weights[i]));
        sum.field_of_view += weights[i] * (camera->field_of_view > 0 ? camera->field_of_view : TURN / 6);
        sum.ortho_height += weights[i] * camera->ortho_height;
    }
    sum.ortho_height = cameras[1]->ortho_height > 0 ? brn_max(sum.ortho_height, cameras[1]->ortho_height / 100) : 0;
    return sum;
}

/* A Catmull-Rom spline. */
BrnCamera brn_camera_along(const BrnCamera *stops, int count, double share) {
    if (!stops || count < 1)
        return (BrnCamera){0};
    double place = (share > 0 ? brn_min(share, 1) : 0) * (count - 1), t = place - floor(place);
    const BrnCamera *near[4];
    for (int i = 0; i < 4; i++)
        near[i] = &stops[(int)brn_min(brn_max(floor(place) + i - 1, 0), count - 1)];
    return blended(near,
                   (double[]){-t * (1 - t) * (1 - t) / 2, 1 + t * t * (3 * t - 5) / 2, t * (1 + t * (4 - 3 * t)) / 2,
                              t * t * (t - 1) / 2},
                   4);
}

BrnCamera brn_camera_calibrated(const BrnSketch *s, BrnCamera camera, double focal_length, BrnVec2 principal_point) {
    if (!(camera.width > 0 && camera.height > 0))
        camera.x = camera.y = 0, camera.width = s->width, camera.height = s->height;
    camera.ortho_height = 0;
    camera.field_of_view = 2 * atan(camera.height / (2 * focal_length));
    camera.shift =
        (BrnVec2){principal_point.x - camera.x - camera.width / 2, principal_point.y - camera.y - camera.height / 2};
    return camera;
}

void brn_orbit_from(BrnOrbit *orbit, BrnCamera camera) {
    BrnDVec3 back = brn_d3_sub(camera.eye, camera.target), up = up_of(camera);
    double distance = brn_d3_length(back);
    orbit->z_up |= up.z > 0.999;
    if (orbit->z_up)
        back = brn_xyz(back.x, back.z, -back.y);
    orbit->pose = (BrnOrbitPose){camera.target, distance, atan2(back.x, back.z), atan2(back.y, hypot(back.x, back.z))};
    orbit->orthographic = camera.ortho_height > 0;
    orbit->field_of_view = orbit->orthographic ? 2 * atan(camera.ortho_height / (2 * distance)) : camera.field_of_view;
    orbit->x = camera.x, orbit->y = camera.y, orbit->width = camera.width, orbit->height = camera.height;
    brn_orbit_jump(orbit);
}

static BrnOrbitPose pose_between(BrnOrbitPose from, BrnOrbitPose to, double share) {
    return (BrnOrbitPose){
        brn_d3_lerp(from.target, to.target, share), from.distance + (to.distance - from.distance) * share,
        from.yaw + remainder(to.yaw - from.yaw, TURN) * share, from.pitch + (to.pitch - from.pitch) * share};
}

static void follow_home(BrnShowcase *showcase, BrnCamera home, double seconds) {
    double share = 1 - exp(-HOME_GLIDE_RATE * seconds);
    BrnCamera next = blended((const BrnCamera *[]){&showcase->home, &home}, (double[]){1 - share, share}, 2);
    double gap = brn_d3_distance(next.eye, home.eye) + brn_d3_distance(next.target, home.target) +
                 fabs(next.ortho_height - home.ortho_height);
    gap = gap / brn_d3_distance(home.eye, home.target) +
          fabs(tangent_of_half(next.field_of_view) - tangent_of_half(home.field_of_view));
    showcase->home = showcase->begun && gap > 1e-6 ? next : home;
}

/* A move that is taken over starts again once the mouse has been idle, and the camera eases onto it. */
void brn_showcase(BrnSketch *s, BrnShowcase *showcase, BrnCamera home) {
    BrnOrbit *orbit = &showcase->orbit;
    double idle = showcase->idle_seconds > 0 ? showcase->idle_seconds : 10;
    double returning = showcase->return_seconds > 0 ? showcase->return_seconds : 4;
    follow_home(showcase, home, s->dt);
    if (!showcase->begun)
        brn_orbit_from(orbit, home);
    showcase->clock += showcase->begun ? s->dt : 0;
    showcase->begun = true;
    brn_orbit_update(s, orbit);
    bool touched = orbit->motion.button || !brn_orbit_at_rest(orbit);
    showcase->idle = touched ? 0 : showcase->idle + s->dt;
    showcase->taken_over = touched || (showcase->taken_over && showcase->idle < idle + returning);
    if (showcase->taken_over && showcase->idle <= idle) {
        showcase->left_at = orbit->pose;
        showcase->clock = 0;
        brn_camera(s, brn_orbit_camera(orbit));
        return;
    }
    BrnCamera camera = brn_camera_moved(showcase->home, showcase->move, showcase->clock);
    brn_orbit_from(orbit, camera);
    if (showcase->taken_over) {
        orbit->pose = pose_between(showcase->left_at, orbit->pose,
                                   brn_smoothstep(0, 1, (float)((showcase->idle - idle) / returning)));
        brn_orbit_jump(orbit);
        camera = brn_orbit_camera(orbit);
    }
    brn_camera(s, camera);
}
