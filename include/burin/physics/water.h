/* Water, in which bodies float or sink by their densities. It lies level, and bodies do not disturb it. */
#ifndef BURIN_PHYSICS_WATER_H
#define BURIN_PHYSICS_WATER_H

#include <burin/geometry/meshes.h>
#include <burin/physics/world.h>

/* All zero: none. */
typedef struct BrnWaterId {
    uint32_t slot, generation;
} BrnWaterId;

enum { BRN_MAX_WATERS = 256 };

typedef struct BrnWaterDesc {
    double level; /* The y of its surface at rest. */
    /* A pool's box, whose top does not count. Along an axis on which the two are equal, the water has no end. */
    BrnDVec3 low, high;
    double density;   /* As a multiple of fresh water's. 0: 1. Where two overlap, the denser is there. */
    BrnDVec3 current; /* Its velocity. */
    /* What floats slows, and stops turning, by a factor of e this many times a second. 0: 2. Negative: not at all. */
    double drag, spin_drag;

    double swell;      /* How far above the level the highest crests reach. At most a quarter of the wavelength. */
    double wavelength; /* Of the longest of its three waves. 0: 8 metres. */
    double period;     /* The same. 0: that of deep water. */
    double heading;    /* The waves' way, as a turn about y from x. In a flat world, pi sends them to the left. */
} BrnWaterDesc;

BrnWaterId brn_water_add(BrnPhysics *world, BrnWaterDesc desc);
bool brn_water_remove(BrnPhysics *world, BrnWaterId water);
BrnWaterDesc brn_water_desc(const BrnPhysics *world, BrnWaterId water); /* As it was given. */
/* It wakes the bodies to which the change makes a difference, so it may be called in every frame. */
bool brn_water_set(BrnPhysics *world, BrnWaterId water, BrnWaterDesc desc);

/* The y of the surface there, at the world's clock. */
double brn_water_height(const BrnPhysics *world, BrnWaterId water, double x, double z);
/* The share of a rigid body's volume that is in any water. */
double brn_body_submerged(const BrnPhysics *world, BrnBody body);

typedef struct BrnWaterPatch {
    BrnDVec3 low,
        high;   /* The part to give. Along an axis on which the two are equal: the pool's, which it then needs. */
    int cells;  /* Along its longer side, up to 2,048. 0: enough for the shortest wave, and 256 at most. */
    bool solid; /* For a mesh: with sides and a bottom. */
} BrnWaterPatch;

/* The surface that bodies float on, at the world's clock: with normals and UVs, or in a flat world as a region. */
bool brn_water_mesh(BrnTriMesh *out, const BrnPhysics *world, BrnWaterId water, BrnWaterPatch patch);
bool brn_water_region(BrnPath *out, const BrnPhysics *world, BrnWaterId water, BrnWaterPatch patch);

#endif
