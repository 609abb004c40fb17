/* Ropes, wires, springs, grass and hair: rods that stretch, bend and twist. A rope is a soft body, so soft.h works on
 * it. Its particles are numbered along one strand after another, and so are its segments. */
#ifndef BURIN_PHYSICS_ROPES_H
#define BURIN_PHYSICS_ROPES_H

#include <burin/physics/soft.h>

enum { BRN_MAX_ROPE_SEGMENTS = 2048 }; /* In one strand. */

/* The zero value is free. */
typedef struct BrnRopeEnd {
    bool pinned;  /* It stays where it is, and may turn. */
    bool clamped; /* It does not turn either. */
    BrnBody body; /* It is pinned or clamped to this rigid body, and each pulls on the other. */
} BrnRopeEnd;

typedef struct BrnRopeDesc {
    const BrnDVec3 *points; /* Required: the line that it starts on, and springs back to. */
    int count;              /* In each strand. At least 2. */
    int strands;            /* There are this many lines in `points`, one after another. 0: 1. */
    int segments;           /* Each line is divided evenly into this many. 0: as it is, or 24 if it has two points. */
    double slack;           /* It is longer than its line by this share, and starts with a sag. */
    BrnRopeEnd start, end;  /* Of every strand. */

    double radius;     /* 0: a centimetre, or three in a flat world. */
    double tip_radius; /* It narrows to this, but is as heavy and as stiff all along. 0: the same. */
    double density;    /* As a multiple of water's. 0: 1. */
    double mass;       /* Above 0: of all strands, in place of what the density gives. */

    /* These dials, up to 1, are set against a strand's own length and weight. */
    double stiffness;   /* Hung by an end, it lengthens by a tenth at 0.5. 0: 1, at which it does not. */
    double bend;        /* Held out level, it droops by 0.3 of its length at 0.5. 0: it is limp. */
    double twist;       /* 0: as `bend`. */
    double max_stretch; /* No part of it grows to more than this many times its length. 0: any. */
    double damping;     /* Its shaking falls by a factor of e this many times a second. 0: 1. Negative: it does not. */

    double air;   /* How much it feels the air and the wind, as a multiple of a smooth rod. 0: 1. Negative: none. */
    double gusts; /* Up to 1: the share by which the wind varies, in patches some metres wide that travel with it. */

    bool quick; /* It is solved once in a step. That suits many short strands, but not loads or knocks. */
    int sides;  /* Of its tubes, from 2, for a ribbon, to 64. 0: 10, or 3 for over 100 strands. */
    BrnTraits traits;
} BrnRopeDesc;

BrnBody brn_rope_add(BrnPhysics *world, BrnRopeDesc desc);

/* Clamps the first or last particle of a strand, to what it is pinned to or else to the world, and turns the clamp by
 * that much more. Small turns add up, so a rope can be wound. brn_soft_unpin undoes it. */
bool brn_rope_clamp(BrnPhysics *world, BrnBody rope, int particle, BrnDVec3 turn);

typedef struct BrnRopeSegment {
    BrnMatrix frame; /* For brn_transform3. It is at the middle, with y along the rope. x carries the twist. */
    double length;
    double tension; /* A force, which is negative if it is squeezed. */
} BrnRopeSegment;

int brn_rope_segment_count(const BrnPhysics *world, BrnBody rope); /* In all strands. */
BrnRopeSegment brn_rope_segment(const BrnPhysics *world, BrnBody rope, int segment);
/* Its tubes as they show. u runs around each and turns with it, and v runs from 0 to 1 along it. */
bool brn_rope_mesh(BrnTriMesh *out, const BrnPhysics *world, BrnBody rope);

#endif
