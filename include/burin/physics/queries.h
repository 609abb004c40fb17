/* Questions about the world as its latest step left it. They change nothing. */
#ifndef BURIN_PHYSICS_QUERIES_H
#define BURIN_PHYSICS_QUERIES_H

#include <burin/physics/colliders.h>
#include <burin/physics/world.h>

typedef struct BrnQuery {
    BrnDVec3 from, to;    /* An overlap uses the first alone. */
    BrnCollider collider; /* What is carried along, or placed. It cannot be a mesh or heights. None: a point. */
    const char *group;    /* It sees what a body of this group would touch. */
    const BrnBody *ignored;
    int ignored_count;
    bool sees_all_groups, sees_sensors, skips_soft;
} BrnQuery;

typedef struct BrnBodyHit {
    BrnBody body;           /* Zero: nothing was met. */
    BrnDVec3 point, normal; /* On its surface, and outward. */
    double distance;        /* Travelled from the start. */
} BrnBodyHit;

typedef struct BrnBodyHits {
    BRN_LIST_OF(BrnBodyHit);
} BrnBodyHits;

/* The first body that a ray, or a swept collider, goes into. */
BrnBodyHit brn_physics_cast(const BrnPhysics *world, BrnQuery query);
bool brn_physics_cast_all(BrnBodyHits *out, const BrnPhysics *world, BrnQuery query); /* Each once, nearest first. */
/* The bodies that contain the point, or overlap the collider, oldest first. */
bool brn_physics_overlaps(BrnBodies *out, const BrnPhysics *world, BrnQuery query);
void brn_body_hits_free(BrnBodyHits *hits);

#endif
