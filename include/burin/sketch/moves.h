/* Cameras that move by themselves. A move is a function of time, so it is the same at any frame rate. */
#ifndef BURIN_SKETCH_MOVES_H
#define BURIN_SKETCH_MOVES_H

#include <burin/sketch/numbers.h>
#include <burin/sketch/orbit.h>

/* Each says what its amount is, and what an amount of 0 stands for. */
typedef enum BrnCameraMoveKind {
    BRN_CAMERA_TURNTABLE,  /* Radians around the target, for ever and at an even rate. A turn. */
    BRN_CAMERA_ARC,        /* Radians around the target. A quarter of a turn. */
    BRN_CAMERA_CRANE,      /* Radians up over the target. 0.6. */
    BRN_CAMERA_DOLLY,      /* The multiple of its distance that it ends at. A half. */
    BRN_CAMERA_DOLLY_ZOOM, /* The same, while the lens keeps the target's size. A half. */
    BRN_CAMERA_ZOOM,       /* How many times larger the lens makes things. 2. */
    BRN_CAMERA_TRUCK,      /* To the right, with the target, as a share of the distance. A half. */
    BRN_CAMERA_PAN,        /* Radians to the right, from where it stands. 0.5. */
    BRN_CAMERA_HANDHELD,   /* Radians of sway, for ever. 0.01. */
} BrnCameraMoveKind;

typedef struct BrnCameraMove {
    BrnCameraMoveKind kind;
    float start, seconds; /* When it begins, and how long it takes. 0 seconds: 20 for a turntable, and otherwise 4. */
    double amount;
    BrnEase ease; /* The zero value is smooth at both ends. */
} BrnCameraMove;

/* Where the move has taken the camera by that time. Moves combine, one on the result of another. */
BrnCamera brn_camera_moved(BrnCamera camera, BrnCameraMove move, double time);
/* A flight on a smooth curve through the stops, from the first at a share of 0 to the last at 1. */
BrnCamera brn_camera_along(const BrnCamera *stops, int count, double share);
/* The same camera with a calibrated lens: its focal length and principal point, in the units of the canvas. */
BrnCamera brn_camera_calibrated(const BrnSketch *s, BrnCamera camera, double focal_length, BrnVec2 principal_point);

/* Puts the rig where the camera is, with its lens. A roll is lost. */
void brn_orbit_from(BrnOrbit *orbit, BrnCamera camera);

/* The zero value works. */
typedef struct BrnShowcase {
    BrnCameraMove move;
    float idle_seconds, return_seconds; /* 0: 10 and 4. */

    BrnOrbit orbit; /* The rest is its own. */
    BrnCamera home;
    BrnOrbitPose left_at;
    double clock, idle;
    bool begun, taken_over;
} BrnShowcase;

/* Sets the camera to the move, from `home`. The mouse takes it over, and when that is left alone, it eases back. If
 * `home` changes, it glides there. */
void brn_showcase(BrnSketch *s, BrnShowcase *showcase, BrnCamera home);

#endif
