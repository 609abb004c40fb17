/* Loose particles: grains, beads and drops, and the springs between them. One body holds thousands. They meet each
 * other, rigid bodies and blobs, and slide where a rigid ball would roll. soft.h reads, pins and pushes them. */
#ifndef BURIN_PHYSICS_PARTICLES_H
#define BURIN_PHYSICS_PARTICLES_H

#include <burin/physics/soft.h>

typedef struct BrnParticlesDesc {
    double radius;      /* Of those that give none. 0: 5 centimetres. */
    double density;     /* As a multiple of water's. 0: 1. */
    BrnDVec3 low, high; /* A box that keeps them in. An axis on which the two are equal is open. */
    bool mingle;        /* They pass through each other. */
    BrnTraits traits;
} BrnParticlesDesc;

BrnBody brn_particles_add(BrnPhysics *world, BrnParticlesDesc desc); /* It has none at first. */

typedef struct BrnParticleDesc {
    BrnDVec3 at, velocity;
    double radius; /* 0: the body's. */
    double mass;   /* 0: what the density gives. */
    double life;   /* It is removed after this many seconds. 0: never. */
    uint64_t tag;  /* The sketch's own. */
} BrnParticleDesc;

int brn_particles_emit(BrnPhysics *world, BrnBody particles, BrnParticleDesc desc); /* Its number, or -1. */
/* With its links. The last particle takes its number, as it does when a life ends. */
bool brn_particles_remove(BrnPhysics *world, BrnBody particles, int particle);
uint64_t brn_particles_tag(const BrnPhysics *world, BrnBody particles, int particle);

typedef struct BrnLinkDesc {
    int a, b;
    double length;    /* 0: as far apart as they are. */
    double stiffness; /* The force for each unit of stretch. 0: it does not stretch. */
    bool slack;       /* It only pulls, as a string does. */
} BrnLinkDesc;

bool brn_particles_link(BrnPhysics *world, BrnBody particles, BrnLinkDesc desc);
bool brn_particles_unlink(BrnPhysics *world, BrnBody particles, int a, int b);      /* Having no link is no problem. */
bool brn_particles_links(BrnInts *out, const BrnPhysics *world, BrnBody particles); /* Two numbers for each. */

#endif
