/* All that a world holds is a thing: it has a handle and a kind, and may need other things. */
#ifndef BRN_PHYSICS_WORLD_THINGS_H
#define BRN_PHYSICS_WORLD_THINGS_H

#include "base/array.h"

#include <burin/physics/world.h>

typedef struct BrnSimulation BrnSimulation;
typedef struct BrnArchive BrnArchive;
typedef struct BrnThing BrnThing;

/* A step calls each phase on all things, oldest first, before the next phase. */
typedef enum BrnStepPhase {
    BRN_PHASE_DRIVE,  /* Forces and impulses: water, characters, wheels, muscles. */
    BRN_PHASE_JOIN,   /* Joints write their rows. Bullet's step follows, and then the soft bodies'. */
    BRN_PHASE_SETTLE, /* All has moved. */
    BRN_PHASES
} BrnStepPhase;

typedef struct BrnThingKind {
    const char *name; /* In messages, and in snapshots: never change one. */
    size_t size;
    /* Frees what it owns, but not itself. It must cope with a thing that is zeroed or half made. */
    void (*destroy)(BrnSimulation *sim, BrnThing *thing);
    /* Writes it, or reads a zeroed one back to life. All older things are there by then. */
    void (*archive)(BrnArchive *archive, BrnThing *thing);
    /* Each may be NULL. None may add or remove things. */
    void (*phases[BRN_PHASES])(BrnSimulation *sim, BrnThing *thing);
    const struct BrnBodyKind *body; /* Not NULL: it starts with a BrnMatter, and its handle is a BrnBody. */
} BrnThingKind;

typedef BRN_ARRAY(BrnThing *) BrnThingList;

struct BrnThing {
    const BrnThingKind *kind;
    uint32_t slot, generation; /* No two of a world ever share a generation, and the older has the lower. */
    uint32_t place;            /* In the world's `things`. */
    bool is_going;
    BrnThingList needs, needed_by;
};

/* Zeroed, or NULL with the problem set. */
void *brn_thing_add(const char *call, BrnSimulation *sim, const BrnThingKind *kind);
/* The same for a snapshot, with the handle that it had. NULL if that is taken, or is not the youngest. */
void *brn_thing_revive(BrnSimulation *sim, const BrnThingKind *kind, uint32_t slot, uint32_t generation);
/* The first goes before the second does, so it may keep a pointer to it. False if memory ran out. */
bool brn_thing_need(BrnThing *thing, BrnThing *needed);
void brn_thing_remove(BrnSimulation *sim, BrnThing *thing);
void brn_things_free(BrnSimulation *sim);

BrnThing *brn_thing_at(const BrnSimulation *sim, uint32_t slot, uint32_t generation); /* Or NULL. */
/* Sets the problem if the world is not started, or the handle is zero, stale or of another kind. NULL: any body. */
void *brn_thing_find(const char *call, const BrnPhysics *world, uint32_t slot, uint32_t generation,
                     const BrnThingKind *kind);
#define BRN_FIND(world, handle, kind) brn_thing_find(__func__, world, (handle).slot, (handle).generation, kind)

/* Closes the gaps that removals have left in the world's `things`. */
const BrnThingList *brn_things(BrnSimulation *sim);
/* The soft bodies and the things that have a phase, oldest first. Most of a large world is neither. */
const BrnThingList *brn_busy_things(BrnSimulation *sim);
void brn_things_run(BrnSimulation *sim, BrnStepPhase phase);

#endif
