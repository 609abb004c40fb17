/* A camera that turns about a point, driven by the mouse. The left button turns it, and may flick it. The right or the
 * middle button, or the left with shift, pans. The wheel zooms toward the cursor. */
#ifndef BURIN_SKETCH_ORBIT_H
#define BURIN_SKETCH_ORBIT_H

#include <burin/sketch/space.h>

/* At a yaw and a pitch of 0 the eye is in front: toward +z, or toward -y when z is up. */
typedef struct BrnOrbitPose {
    BrnDVec3 target;
    double distance; /* From the eye. 0: the pose of a sketch's first camera. */
    double yaw;      /* Radians to the right around the target. */
    double pitch;    /* Radians above it, a quarter of a turn at most. */
} BrnOrbitPose;

/* The zero value works. The fields down to `ignores_input` may be changed at any time. */
typedef struct BrnOrbit {
    BrnOrbitPose pose; /* Where it is going. It starts there, and glides there after a change. */
    bool z_up;
    bool orthographic;         /* What is at the target keeps its size. */
    double field_of_view;      /* Vertical, in radians. 0: 60 degrees. */
    float x, y, width, height; /* As in BrnCamera. It takes input only there. */
    bool ignores_input;        /* For while the pointer is on a panel. A drag that has begun goes on. */

    struct { /* The rig's own. */
        BrnOrbitPose shown;
        double yaw_rate, pitch_rate;
        int button;
        bool pans, gliding;
        BrnPointer pointer;
    } motion;
} BrnOrbit;

/* Takes the frame's input, and moves on by s->dt. */
void brn_orbit_update(const BrnSketch *s, BrnOrbit *orbit);
BrnCamera brn_orbit_camera(const BrnOrbit *orbit);
/* All that most sketches need. */
static inline void brn_orbit(BrnSketch *s, BrnOrbit *orbit) {
    brn_orbit_update(s, orbit);
    brn_camera(s, brn_orbit_camera(orbit));
}

/* Glides to where the box fills the view, from the direction that the pose has. A box that is not finite is ignored. */
void brn_orbit_fit(const BrnSketch *s, BrnOrbit *orbit, BrnDVec3 low, BrnDVec3 high);

typedef enum BrnOrbitView {
    BRN_VIEW_FRONT,
    BRN_VIEW_BACK,
    BRN_VIEW_RIGHT,
    BRN_VIEW_LEFT,
    BRN_VIEW_TOP,
    BRN_VIEW_BOTTOM,
    BRN_VIEW_ISOMETRIC,
} BrnOrbitView;

/* Glides there by the shorter way round. */
void brn_orbit_look(BrnOrbit *orbit, BrnOrbitView view);
/* Moves the target along the line of sight until it is as deep as the point, which does not change the picture. What is
 * that deep then follows the cursor in a pan, and a zoom slows as it comes near. */
void brn_orbit_focus(BrnOrbit *orbit, BrnDVec3 point);
/* Ends a glide or a flick at once, at the pose. */
void brn_orbit_jump(BrnOrbit *orbit);
/* True if the camera will stay as it is until there is input. */
bool brn_orbit_at_rest(const BrnOrbit *orbit);

#endif
