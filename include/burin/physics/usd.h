/* Bodies and joints from the UsdPhysics schemas in a .usda, .usdc, .usd or .usdz file. */
#ifndef BURIN_PHYSICS_USD_H
#define BURIN_PHYSICS_USD_H

#include <burin/physics/world.h>

typedef struct BrnPhysicsImportDesc {
    BrnDVec3 at, turn;  /* Of the file's origin. It comes in with y up, in the world's units. */
    bool keeps_gravity; /* Otherwise the world takes that of the file's first PhysicsScene, if it has one. */
    BrnBodies *bodies;  /* Unless NULL, it is filled with them, in the file's order. */
} BrnPhysicsImportDesc;

typedef struct BrnPhysicsImport {
    int bodies, joints; /* No bodies: it failed, and nothing was added. */
    int notes;          /* How many things were left out or approximated, */
    char note[256];     /* and the first of them. */
} BrnPhysicsImport;

/* For a space. Each body has its prim's path as its name, and its colour. */
BrnPhysicsImport brn_physics_import(BrnPhysics *world, const char *path, BrnPhysicsImportDesc desc);

#endif
