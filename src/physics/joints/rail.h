/* A smooth path through points, measured by the distance along it. */
#ifndef BRN_PHYSICS_JOINTS_RAIL_H
#define BRN_PHYSICS_JOINTS_RAIL_H

#include "base/array.h"
#include "physics/world/frames.h"

typedef struct BrnRail {
    BRN_ARRAY(BrnDVec3) points;
    bool closed;

    struct BrnRailMark *marks;
    int mark_count;
    double length;
    double roll; /* For each unit of length, so that a loop comes back as it set out. */
    bool flat;
} BrnRail;

typedef struct BrnRailPlace {
    BrnMatrix frame;  /* x is along the rail. */
    BrnDVec3 turning; /* Of that frame, for each unit of length. */
} BrnRailPlace;

/* From `points` and `closed`. No point may equal the next. False if memory ran out. */
bool brn_rail_lay(BrnRail *rail, bool flat);
void brn_rail_free(BrnRail *rail);
BrnRailPlace brn_rail_at(const BrnRail *rail, double distance); /* An open one runs straight on past its ends. */
/* Moves the distance to the nearest place that is close by. */
BrnRailPlace brn_rail_follow(const BrnRail *rail, BrnDVec3 point, double *distance);
double brn_rail_nearest(const BrnRail *rail, BrnDVec3 point); /* Of all. */

#endif
