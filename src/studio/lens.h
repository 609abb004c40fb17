/* Lines in space as paths on the canvas, for what is drawn over the model. */
#ifndef BRN_STUDIO_LENS_H
#define BRN_STUDIO_LENS_H

#include <burin/sketch.h>

enum { BRN_LENS_SIDES = 5 };

typedef struct BrnLens {
    BrnCamera camera;
    BrnDVec3 right, up, back;
    double focal, near;

    BrnPath *path; /* The contour in hand. Each side passes on to the next what lies within it. */
    BrnDVec3 first[BRN_LENS_SIDES], last[BRN_LENS_SIDES];
    bool begun[BRN_LENS_SIDES + 1];
} BrnLens;

/* Of an orbit rig's camera that has a field of view and an area. */
BrnLens brn_lens(BrnCamera camera);

/* Adds a contour, clipped at the near distance and a little outside the camera's area. */
void brn_lens_begin(BrnLens *lens, BrnPath *path);
void brn_lens_add(BrnLens *lens, BrnDVec3 point);
void brn_lens_close(BrnLens *lens); /* Only for one that is closed. */

#endif
