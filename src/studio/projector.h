/* Lines in space as paths on the canvas, for what is drawn over the model. */
#ifndef BRN_STUDIO_PROJECTOR_H
#define BRN_STUDIO_PROJECTOR_H

#include <burin/sketch.h>

enum { BRN_PROJECTOR_SIDES = 5 };

typedef struct BrnProjector {
    BrnCamera camera;
    BrnDVec3 right, up, back;
    double focal, near;

    BrnPath *path; /* The contour in hand. Each side passes on to the next what lies within it. */
    BrnDVec3 first[BRN_PROJECTOR_SIDES], last[BRN_PROJECTOR_SIDES];
    bool begun[BRN_PROJECTOR_SIDES + 1];
} BrnProjector;

/* Of an orbit rig's camera that has a field of view and an area. */
BrnProjector brn_projector(BrnCamera camera);

/* Adds a contour, clipped at the near distance and a little outside the camera's area. */
void brn_projector_begin(BrnProjector *projector, BrnPath *path);
void brn_projector_add(BrnProjector *projector, BrnDVec3 point);
void brn_projector_close(BrnProjector *projector); /* Only for one that is closed. */

#endif
