/* The inside of a water, and what it is like at a point. */
#ifndef BRN_PHYSICS_WATER_WATER_H
#define BRN_PHYSICS_WATER_WATER_H

#include "physics/world/simulation.h"

#include <burin/physics/water.h>

enum { BRN_SWELL_WAVES = 3, BRN_USUAL_WAVELENGTH = 8 /* metres */ };

typedef struct BrnSwellWave {
    BrnDVec3 way;     /* Level, and of unit length. */
    double amplitude; /* Upward. */
    double per_unit;  /* Crests in a unit of length, */
    double pace;      /* and for each of the longest wave's that passes. */
} BrnSwellWave;

typedef struct BrnWater {
    BrnThing thing;
    BrnWaterDesc desc; /* As given. */
    double cycles;     /* The longest wave's phase at time 0, which keeps it from jumping when the period changes. */

    /* brn_water_derive makes the rest. */
    double rise; /* The y of up: 1, or -1 in a flat world. */
    BrnBox3 box; /* Up to its highest crests. It may be endless. */
    double density, drag, spin_drag, frequency;
    BrnSwellWave waves[BRN_SWELL_WAVES];
} BrnWater;

extern const BrnThingKind brn_water_kind;

typedef struct BrnWaterSample {
    double depth;      /* Under the surface. Negative: above it. */
    double density;    /* Kilograms to a cubic unit, or a square one. */
    BrnDVec3 velocity; /* Of the current and the waves. */
    double drag;       /* The force against a velocity through it is this, times that, times the displaced mass. */
} BrnWaterSample;

/* At sim->time. False if the point is in no water, and is more than `reach` above each. */
bool brn_water_sample(const BrnSimulation *sim, BrnDVec3 point, double reach, BrnWaterSample *out);
/* Whether waves pass through the box, so that what is in it should not sleep. A change of a water wakes bodies itself.
 */
bool brn_water_stirs(const BrnSimulation *sim, BrnBox3 box);

void brn_water_derive(const BrnSimulation *sim, BrnWater *water);
void brn_water_float_bodies(BrnSimulation *sim); /* One step's push of all waters on all rigid bodies. */
static inline double brn_water_clock(const BrnSimulation *sim) { return sim->time - sim->lead * sim->h; }

/* Three half sides of a box, over which the waves are averaged. */
typedef struct BrnFootprint {
    BrnDVec3 halves[3];
} BrnFootprint;

typedef struct BrnSwell {
    double height;                   /* The y of the surface over the point. */
    BrnDVec3 normal;                 /* Out of the water. Its y is 1 or -1. */
    BrnDVec3 velocity, acceleration; /* At the point's depth. */
} BrnSwell;

/* The one surface. The footprint may be NULL. */
BrnSwell brn_water_swell(const BrnWater *water, double time, BrnDVec3 point, const BrnFootprint *footprint);

/* Whether the point is over the pool's floor and inside its sides. */
static inline bool brn_water_spans(const BrnWater *water, BrnDVec3 point) {
    const BrnBox3 *box = &water->box;
    return point.x >= box->low.x && point.x <= box->high.x && point.z >= box->low.z && point.z <= box->high.z &&
           (water->rise > 0 ? point.y >= box->low.y : point.y <= box->high.y);
}

/* Whether the box reaches between its crests and its troughs. */
static inline bool brn_water_surface_meets(const BrnWater *water, BrnBox3 box) {
    return box.low.y <= water->desc.level + water->desc.swell && box.high.y >= water->desc.level - water->desc.swell &&
           brn_box3_meets(box, water->box);
}

#endif
