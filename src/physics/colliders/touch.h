/* How the pieces of two forms touch. All is in the world's coordinates, and a normal is from the first to the second.
 */
#ifndef BRN_PHYSICS_COLLIDERS_TOUCH_H
#define BRN_PHYSICS_COLLIDERS_TOUCH_H

#include "physics/bullet/shapes.h"
#include "physics/colliders/pieces.h"

typedef struct BrnMeeting {
    BrnTouchPatches *patches;
    const BrnMovingShape *a, *b;
    double touching; /* A point with this gap or less counts, */
    double reach;    /* and one with up to this, if it is about to close. */
    double same;     /* Points this near are one. */
    bool flat;
    bool exact;   /* No corner is taken to be rounded. It is slow for pieces that overlap. */
    bool swapped; /* The pieces in hand are the other way round from their forms. */
} BrnMeeting;

void brn_meeting_add(const BrnMeeting *meeting, BrnDVec3 at, BrnDVec3 normal, double gap); /* If it is within reach. */
static inline BrnMeeting brn_meeting_swapped(BrnMeeting meeting) {
    meeting.swapped = !meeting.swapped;
    return meeting;
}

typedef struct BrnPlacedPiece {
    const BrnFormPiece *piece;
    const BrnMatrix *frame; /* Of its form's origin. */
} BrnPlacedPiece;

void brn_flat_pieces_touch(const BrnMeeting *meeting, BrnPlacedPiece a, BrnPlacedPiece b);
BrnTouchPoint brn_flat_gap(BrnPlacedPiece a, BrnPlacedPiece b); /* Seams count as sides. */
void brn_convex_pieces_touch(const BrnMeeting *meeting, BrnPlacedPiece a, BrnPlacedPiece b);
void brn_sheet_touch(const BrnMeeting *meeting, BrnPlacedPiece sheet, BrnPlacedPiece convex);
void brn_sheets_touch(const BrnMeeting *meeting, BrnPlacedPiece a, BrnPlacedPiece b);

/* A convex piece in a space, or a triangle. Its core lies within it, the margin from its faces. */
typedef struct BrnConvex {
    const BrnFormPiece *piece; /* NULL: a triangle. */
    const BrnMatrix *frame;
    BrnDVec3 center, corners[3], face;
    BrnDVec3 core_ends[2];
    double core_radii[2];
    double margin, slack; /* The second is the furthest that it lies from its core. */
} BrnConvex;

BrnConvex brn_convex_of(BrnPlacedPiece placed, bool exact);
BrnDVec3 brn_convex_support(const BrnConvex *convex, BrnDVec3 direction);

typedef struct BrnApproach {
    BrnTouchPoint point; /* It takes their corners to be rounded by their margins. */
    bool is_deep;        /* Their cores overlap. */
} BrnApproach;

/* False if they are surely further apart than the reach. */
bool brn_convex_approach(const BrnConvex *a, const BrnConvex *b, double reach, BrnApproach *out);
bool brn_convex_has_face(const BrnConvex *convex, BrnDVec3 normal);
/* Adds where the faces or sides that they turn to each other overlap. With `nearest`, that may stand in for them. */
void brn_convex_clip(const BrnMeeting *meeting, const BrnConvex *a, const BrnConvex *b, BrnDVec3 normal,
                     const BrnTouchPoint *nearest);

#endif
