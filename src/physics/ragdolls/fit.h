/* Which joints of a skin get limbs, and the limbs' capsules. */
#ifndef BRN_PHYSICS_RAGDOLLS_FIT_H
#define BRN_PHYSICS_RAGDOLLS_FIT_H

#include "physics/world/simulation.h"

#include <burin/physics/ragdolls.h>

/* All in the world. */
typedef struct BrnFittedLimb {
    int skin_joint, parent;
    BrnDVec3 from, to;
    double radius;
    BrnDVec3 bone; /* Of unit length: the way in which it leaves its joint. */
} BrnFittedLimb;

typedef struct BrnFit {
    BrnFittedLimb limbs[BRN_MAX_LIMBS];
    int count;
} BrnFit;

/* The skin is sound. False with the problem set. */
bool brn_fit_limbs(const char *call, const BrnSimulation *sim, const BrnRagdollDesc *desc, BrnFit *out);

double brn_fitted_volume(const BrnSimulation *sim, const BrnFittedLimb *limb);
double brn_fitted_gap(const BrnFittedLimb *a, const BrnFittedLimb *b); /* Negative: they overlap. */

#endif
