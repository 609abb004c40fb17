/* Chains the segments of a section into contours. */
#ifndef BRN_STREAM_RUNTIME_CONTOURS_H
#define BRN_STREAM_RUNTIME_CONTOURS_H

#include "stream/runtime/stream.h"

typedef struct BrnSegment {
    BrnDVec3 from, to; /* Less the plane's point. The inside is to the left, as seen from the side that is cut away. */
    uint32_t object, part;
    float error;
    bool follows, used;
    uint32_t next;  /* Or BRN_PACKAGE_NONE. */
    uint32_t taken; /* How many of those from this one's point, of which it is the first, follow another. */
} BrnSegment;

static inline int brn_compare_points(BrnDVec3 a, BrnDVec3 b) {
    double difference = a.x != b.x ? a.x - b.x : a.y != b.y ? a.y - b.y : a.z - b.z;
    return (difference > 0) - (difference < 0);
}

/* Adds the contours, with `origin` added to their points. It changes the segments. */
void brn_chain_contours(BrnSegment *segments, uint32_t count, BrnDVec3 origin, BrnSectionCache *out);

#endif
