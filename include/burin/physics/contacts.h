/* What touches what. Two bodies make one contact, however many of their parts meet. */
#ifndef BURIN_PHYSICS_CONTACTS_H
#define BURIN_PHYSICS_CONTACTS_H

#include <burin/physics/world.h>

typedef struct BrnContact {
    bool began;   /* Otherwise it ended, which it also does when a body is removed. */
    bool sensed;  /* One of them is a sensor. */
    BrnBody a, b; /* The older is first. */
    double time;
    /* These are for one that began. */
    BrnDVec3 point, normal; /* The normal points from a to b. */
    double speed;           /* At which they were closing. */
} BrnContact;

typedef struct BrnContacts {
    const BrnContact *items;
    int count;
} BrnContacts;

/* Those of the latest brn_physics_step, valid until the next: by time, and then by the ages of a and of b. */
BrnContacts brn_physics_contacts(const BrnPhysics *world);
/* What it touches now, or what is in a sensor, oldest first. Sleep does not end a touch. */
bool brn_body_touching(BrnBodies *out, const BrnPhysics *world, BrnBody body);
bool brn_bodies_touch(const BrnPhysics *world, BrnBody a, BrnBody b);

#endif
