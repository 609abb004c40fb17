/* The inside of a blob. */
#ifndef BRN_PHYSICS_SOFT_BLOB_H
#define BRN_PHYSICS_SOFT_BLOB_H

#include "physics/soft/soft.h"

typedef struct BrnBlobPoint {
    BrnDVec3 rest;
    bool corner;
    BrnDVec3 arm; /* At rest, from its island's middle. */
} BrnBlobPoint;

typedef struct BrnBlobRing {
    double area, compliance; /* A hole's area is negative. */
} BrnBlobRing;

/* At rest, the middle is that far along the chord from a to b, and to its side, in chords. */
typedef struct BrnBlobBend {
    uint32_t a, middle, b;
    double along, aside, compliance;
} BrnBlobBend;

/* An edge, and the particle that faces it across the body. Their triangle keeps at least this doubled area. */
typedef struct BrnBlobProp {
    uint32_t a, b, across;
    double least;
} BrnBlobProp;

/* Its particles are all of one mass. */
typedef struct BrnBlobIsland {
    uint32_t first, count;
    double compliance;
} BrnBlobIsland;

typedef struct BrnBlobBody {
    BrnSoft soft;
    BrnBlobFeel feel; /* With its defaults. */
    double pull;      /* The gravity that the feel is measured against: the world's when it was made. */
    BRN_ARRAY(BrnBlobPoint) points;
    /* brn_blob_derive makes the rest, with the links and the segments. */
    BRN_ARRAY(BrnBlobRing) areas;
    BRN_ARRAY(BrnBlobBend) bends;
    BRN_ARRAY(BrnBlobProp) props;
    BRN_ARRAY(BrnBlobIsland) islands;
    BrnPath shown;
} BrnBlobBody;

extern const BrnThingKind brn_blob_kind;

static inline uint32_t brn_ring_next(const BrnSoftRing *ring, uint32_t particle, uint32_t steps) {
    return particle + steps < ring->first + ring->count ? particle + steps : particle + steps - ring->count;
}

/* blob_rings.c. Makes its rings, its points and its particles. False with the problem set. */
bool brn_blob_trace(const char *call, const BrnSimulation *sim, BrnBlobBody *blob, const BrnBlobDesc *desc);
double brn_blob_rest_area(const BrnBlobBody *blob, const BrnSoftRing *ring);
void brn_blob_path(const BrnSimulation *sim, const BrnBlobBody *blob, BrnPath *out);

/* blob_forces.c */
bool brn_blob_derive(BrnBlobBody *blob); /* False if memory ran out, which it cannot a second time. */
void brn_blob_solve(BrnSoft *soft, double dt, double share);
double brn_blob_area(const BrnSoft *soft);

#endif
