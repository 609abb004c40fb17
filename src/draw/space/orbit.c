/* The orbit rig. Input moves the pose, and what is shown closes on it exponentially, so that the path is the same at
 * any frame rate. The target and the distance close at one rate, which keeps a zoom's point under the cursor
 * throughout.
 */
#include "base/trig.h"
#include "base/vector.h"

#include <burin/sketch/orbit.h>

#define TURN 6.28318530717958647692

/* The seconds in which what is left of each falls to 1/e. */
static const double FOLLOW_SECONDS = 0.045, GLIDE_SECONDS = 0.09, FLICK_SECONDS = 0.25;
/* A flick has the speed of about this much of the drag's end. A longer frame cannot tell one from a drag that stopped.
 */
static const double RATE_SECONDS = 0.04, LONGEST_FLICK_FRAME = 0.1;
static const double LEAST_FLICK_RATE = 1, LEAST_RATE = 0.01; /* Radians a second. */
static const double NEAR_ENOUGH = 2e-4;                      /* In radians, or of the distance: a fifth of a pixel. */
static const double FARTHEST = 1e14;                         /* Drawing refuses numbers from 1e15. */
static const double ZOOM_PER_NOTCH = 0.16, TURNS_PER_HEIGHT = 0.6, FIT_SHARE = 0.92;

typedef struct Axes {
    BrnDVec3 right, up, back;
} Axes;

static Axes axes_of(const BrnOrbit *orbit, BrnOrbitPose pose) {
    double sin_yaw = brn_sin_turns(pose.yaw / TURN), cos_yaw = brn_cos_turns(pose.yaw / TURN);
    double sin_pitch = brn_sin_turns(pose.pitch / TURN), cos_pitch = brn_cos_turns(pose.pitch / TURN);
    BrnDVec3 right = {cos_yaw, 0, -sin_yaw}, back = {sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch};
    if (orbit->z_up) {
        right = (BrnDVec3){right.x, -right.z, 0};
        back = (BrnDVec3){back.x, -back.z, back.y};
    }
    return (Axes){right, brn_d3_cross(back, right), back};
}

/* Half of the view's height, at a distance of one. */
static double half_height(const BrnOrbit *orbit) {
    double turns = orbit->field_of_view > 0 && orbit->field_of_view < TURN / 2 ? orbit->field_of_view / TURN : 1.0 / 6;
    return brn_sin_turns(turns / 2) / brn_cos_turns(turns / 2);
}

static BrnCamera viewport(const BrnSketch *s, const BrnOrbit *orbit) {
    return orbit->width > 0 && orbit->height > 0
               ? (BrnCamera){.x = orbit->x, .y = orbit->y, .width = orbit->width, .height = orbit->height}
               : (BrnCamera){.width = s->width, .height = s->height};
}

static BrnOrbitPose sound_pose(BrnOrbitPose pose) {
    const BrnDVec3 farthest = {FARTHEST, FARTHEST, FARTHEST};
    if (!isfinite(brn_d3_length(pose.target) + pose.distance + pose.yaw + pose.pitch))
        pose = (BrnOrbitPose){0};
    pose.target = brn_d3_max(brn_d3_min(pose.target, farthest), brn_d3_scale(farthest, -1));
    if (pose.distance <= 0) /* From (2, 1.5, 3). */
        pose = (BrnOrbitPose){pose.target, 3.905124837953327, 0.5880026035475675, 0.3942443750647855};
    /* Any nearer, and doubles could not tell the eye from the target. */
    pose.distance = brn_min(brn_max(pose.distance, brn_max(brn_d3_length(pose.target) * 1e-11, 1e-12)), FARTHEST);
    pose.pitch = brn_min(brn_max(pose.pitch, -TURN / 4), TURN / 4);
    return pose;
}

static BrnOrbitPose shown_pose(const BrnOrbit *orbit) {
    return orbit->motion.shown.distance > 0 ? orbit->motion.shown : sound_pose(orbit->pose);
}

static void start_glide(BrnOrbit *orbit) {
    orbit->pose = sound_pose(orbit->pose);
    orbit->motion.gliding = true;
    orbit->motion.yaw_rate = orbit->motion.pitch_rate = 0;
}

/* Moves the target by that much of the canvas, at its own depth. */
static void shift_target(BrnOrbit *orbit, BrnCamera view, double right, double down) {
    Axes axes = axes_of(orbit, orbit->pose);
    double unit = 2 * half_height(orbit) * orbit->pose.distance / view.height;
    orbit->pose.target = brn_d3_add(
        orbit->pose.target, brn_d3_sub(brn_d3_scale(axes.right, right * unit), brn_d3_scale(axes.up, down * unit)));
}

static bool hears(const BrnOrbit *orbit, BrnCamera view, BrnPointer at) {
    return !orbit->ignores_input && at.x >= view.x && at.x < view.x + view.width && at.y >= view.y &&
           at.y < view.y + view.height;
}

static void begin_drag(const BrnSketch *s, BrnOrbit *orbit, BrnCamera view) {
    for (int button = BRN_MOUSE_LEFT; button <= BRN_MOUSE_RIGHT && !orbit->motion.button; button++) {
        if (!brn_pressed(s, button) || !hears(orbit, view, s->pressed_at))
            continue;
        orbit->motion.button = button;
        orbit->motion.pans = button != BRN_MOUSE_LEFT || brn_down(s, BRN_KEY_SHIFT) || brn_released(s, BRN_KEY_SHIFT);
        orbit->motion.pointer = s->pressed_at;
        orbit->motion.yaw_rate = orbit->motion.pitch_rate = 0;
    }
}

static void drag(const BrnSketch *s, BrnOrbit *orbit, BrnCamera view) {
    bool held = brn_down(s, orbit->motion.button);
    BrnPointer to = brn_released(s, orbit->motion.button) && !held ? s->released_at : s->mouse;
    double right = to.x - orbit->motion.pointer.x, down = to.y - orbit->motion.pointer.y;
    orbit->motion.pointer = to;
    orbit->motion.gliding &= right == 0 && down == 0;
    if (orbit->motion.pans) {
        shift_target(orbit, view, -right, -down);
    } else {
        double yaw = -right * TURNS_PER_HEIGHT * TURN / view.height,
               pitch = down * TURNS_PER_HEIGHT * TURN / view.height;
        orbit->pose.yaw += yaw;
        orbit->pose.pitch += pitch;
        if (s->dt > 0) {
            double share = 1 - exp(-s->dt / RATE_SECONDS);
            orbit->motion.yaw_rate += (yaw / s->dt - orbit->motion.yaw_rate) * share;
            orbit->motion.pitch_rate += (pitch / s->dt - orbit->motion.pitch_rate) * share;
        }
    }
    if (held)
        return;
    orbit->motion.button = 0;
    if (s->dt > LONGEST_FLICK_FRAME || hypot(orbit->motion.yaw_rate, orbit->motion.pitch_rate) < LEAST_FLICK_RATE)
        orbit->motion.yaw_rate = orbit->motion.pitch_rate = 0;
}

static void coast(BrnOrbit *orbit, double seconds) {
    double left = exp(-seconds / FLICK_SECONDS);
    if (hypot(orbit->motion.yaw_rate, orbit->motion.pitch_rate) * left < LEAST_RATE)
        left = 0;
    orbit->pose.yaw += orbit->motion.yaw_rate * FLICK_SECONDS * (1 - left);
    orbit->pose.pitch += orbit->motion.pitch_rate * FLICK_SECONDS * (1 - left);
    orbit->motion.yaw_rate *= left;
    orbit->motion.pitch_rate *= left;
}

static void zoom(const BrnSketch *s, BrnOrbit *orbit, BrnCamera view) {
    BrnOrbitPose nearer = orbit->pose;
    nearer.distance *= exp(-ZOOM_PER_NOTCH * brn_min(brn_max(s->scroll_y, -50), 50));
    double distance = sound_pose(nearer).distance, share = 1 - distance / orbit->pose.distance;
    shift_target(orbit, view, share * (s->mouse.x - view.x - view.width / 2),
                 share * (s->mouse.y - view.y - view.height / 2));
    orbit->pose.distance = distance;
    orbit->motion.gliding = false;
}

/* In radians, or as a share of the distance. */
static double gap_between(BrnOrbitPose a, BrnOrbitPose b) {
    return (brn_d3_distance(a.target, b.target) + fabs(a.distance - b.distance)) / b.distance + fabs(a.yaw - b.yaw) +
           fabs(a.pitch - b.pitch);
}

static void follow(BrnOrbit *orbit, double seconds) {
    BrnOrbitPose from = shown_pose(orbit), to = orbit->pose;
    double share = 1 - exp(-seconds / (orbit->motion.gliding ? GLIDE_SECONDS : FOLLOW_SECONDS));
    BrnOrbitPose next = {brn_d3_lerp(from.target, to.target, share),
                         from.distance + (to.distance - from.distance) * share, from.yaw + (to.yaw - from.yaw) * share,
                         from.pitch + (to.pitch - from.pitch) * share};
    bool there = gap_between(next, to) < NEAR_ENOUGH;
    orbit->motion.shown = there ? to : next;
    orbit->motion.gliding &= !there;
}

void brn_orbit_update(const BrnSketch *s, BrnOrbit *orbit) {
    BrnCamera view = viewport(s, orbit);
    orbit->pose = sound_pose(orbit->pose);
    orbit->motion.shown = shown_pose(orbit);
    begin_drag(s, orbit, view);
    if (orbit->motion.button)
        drag(s, orbit, view);
    else
        coast(orbit, s->dt);
    if (s->scroll_y != 0 && hears(orbit, view, s->mouse))
        zoom(s, orbit, view);
    orbit->pose = sound_pose(orbit->pose);
    follow(orbit, s->dt);
}

BrnCamera brn_orbit_camera(const BrnOrbit *orbit) {
    BrnOrbitPose pose = shown_pose(orbit);
    Axes axes = axes_of(orbit, pose);
    return (BrnCamera){.eye = brn_d3_add(pose.target, brn_d3_scale(axes.back, pose.distance)),
                       .target = pose.target,
                       .up = axes.up,
                       .field_of_view = orbit->field_of_view,
                       .ortho_height = orbit->orthographic ? 2 * half_height(orbit) * pose.distance : 0,
                       .x = orbit->x,
                       .y = orbit->y,
                       .width = orbit->width,
                       .height = orbit->height};
}

void brn_orbit_fit(const BrnSketch *s, BrnOrbit *orbit, BrnDVec3 low, BrnDVec3 high) {
    BrnDVec3 half = brn_d3_scale(brn_d3_sub(high, low), 0.5);
    if (!isfinite(brn_d3_length(half)))
        return;
    start_glide(orbit);
    BrnCamera view = viewport(s, orbit);
    Axes axes = axes_of(orbit, orbit->pose);
    double rise = FIT_SHARE * half_height(orbit), spread = rise * view.width / view.height, distance = 0;
    for (int i = 0; i < 8; i++) {
        BrnDVec3 corner = {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z};
        double needed =
            brn_max(fabs(brn_d3_dot(corner, axes.right)) / spread, fabs(brn_d3_dot(corner, axes.up)) / rise);
        distance = brn_max(distance, needed + (orbit->orthographic ? 0 : brn_d3_dot(corner, axes.back)));
    }
    orbit->pose.target = brn_d3_add(low, half);
    if (distance > 0)
        orbit->pose.distance = distance;
}

void brn_orbit_look(BrnOrbit *orbit, BrnOrbitView view) {
    static const struct {
        double yaw, pitch;
    } views[] = {{0, 0},
                 {TURN / 2, 0},
                 {TURN / 4, 0},
                 {-TURN / 4, 0},
                 {0, TURN / 4},
                 {0, -TURN / 4},
                 {TURN / 8, 0.6154797086703873}};
    if ((unsigned)view > BRN_VIEW_ISOMETRIC)
        return;
    start_glide(orbit);
    orbit->pose.yaw = views[view].yaw + TURN * rint((shown_pose(orbit).yaw - views[view].yaw) / TURN);
    orbit->pose.pitch = views[view].pitch;
}

static BrnOrbitPose focused(const BrnOrbit *orbit, BrnOrbitPose pose, BrnDVec3 point) {
    BrnDVec3 back = axes_of(orbit, pose).back;
    double nearer = brn_d3_dot(brn_d3_sub(point, pose.target), back);
    if (!isfinite(nearer) || (!orbit->orthographic && nearer >= pose.distance))
        return pose;
    pose.target = brn_d3_add(pose.target, brn_d3_scale(back, nearer));
    pose.distance -= orbit->orthographic ? 0 : nearer;
    return sound_pose(pose);
}

void brn_orbit_focus(BrnOrbit *orbit, BrnDVec3 point) {
    if (orbit->motion.shown.distance > 0)
        orbit->motion.shown = focused(orbit, orbit->motion.shown, point);
    orbit->pose = focused(orbit, sound_pose(orbit->pose), point);
}

void brn_orbit_jump(BrnOrbit *orbit) {
    start_glide(orbit);
    orbit->motion.shown = orbit->pose;
    orbit->motion.gliding = false;
}

bool brn_orbit_at_rest(const BrnOrbit *orbit) {
    bool coasting = !orbit->motion.button && (orbit->motion.yaw_rate != 0 || orbit->motion.pitch_rate != 0);
    return !coasting && gap_between(shown_pose(orbit), sound_pose(orbit->pose)) == 0;
}
