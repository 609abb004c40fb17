/* Soft bodies in a flat world. A blob is a ring of particles round each outline of a region, holes included. It meets
 * rigid bodies, loose particles and other blobs, and itself. soft.h reads, pins and pushes it. */
#ifndef BURIN_PHYSICS_BLOBS_H
#define BURIN_PHYSICS_BLOBS_H

#include <burin/physics/soft.h>

enum { BRN_MAX_BLOB_PARTICLES = 1 << 14 };

/* Each means the same at any size, weight and spacing. Negative: none of it. */
typedef struct BrnBlobFeel {
    double stiffness; /* Of its skin against stretching, up to 1. It cannot be none. 0: 0.9. */
    double bend;      /* Of its skin against creasing, up to 1. 0: 0.5. */
    double pressure;  /* Its own weight squeezes out about 1 / pressure of its area. 0: 100. */
    double memory;    /* Of its shape, up to 1, where it is rigid. 0: 0.3. */
    double damping;   /* Its wobble falls by a factor of e this many times a second. 0: 3. */
} BrnBlobFeel;

typedef struct BrnBlobDesc {
    const BrnPath *path; /* Required: what it fills. */
    BrnDVec3 at;         /* Where the path's origin goes, */
    double angle;        /* and the turn about that. */
    BrnDVec3 velocity, spin;
    double spacing; /* Of its particles. 0: about 60 go round an island. Corners are kept. */
    double density; /* As a multiple of water's. 0: 1. */
    double mass;    /* Above 0: in place of what the density gives. */
    BrnBlobFeel feel;
    BrnTraits traits;
} BrnBlobDesc;

BrnBody brn_blob_add(BrnPhysics *world, BrnBlobDesc desc);
bool brn_blob_set_feel(BrnPhysics *world, BrnBody blob, BrnBlobFeel feel);
/* As it shows at the world's clock: curves through its particles, with its corners kept. */
bool brn_blob_outline(BrnPath *out, const BrnPhysics *world, BrnBody blob);

#endif
