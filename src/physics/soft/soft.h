/* What loose particles, blobs, cloth and ropes share. Each starts with a BrnSoft, and its BrnThingKind has
 * `.body = &brn_soft_body_kind`, a `destroy` that calls brn_soft_destroy and an `archive` that calls brn_soft_archive.
 *
 * A step calls `begin`, applies damping, and then takes substeps, each of which is:
 *   gravity, drag and water, before = at, at += velocity dt;  `predict`;  links;  `solve`;  tethers;  the hand;
 *   a pull on the rigid bodies that it is pinned to;  contacts;  another;  velocity = (at - before) / dt;  `derive`.
 * A constraint is visited once in a substep, so it needs no multiplier of its own. */
#ifndef BRN_PHYSICS_SOFT_SOFT_H
#define BRN_PHYSICS_SOFT_SOFT_H

#include "physics/snapshots/archive.h"
#include "physics/water/water.h"
#include "physics/world/matter.h"

/* There are at least this many substeps in a second, and exactly so many at 30, 60, 120 and 240 Hz. */
enum { BRN_SUBSTEP_RATE = 960, BRN_MOST_FINENESS = 32 };

typedef struct BrnSoft BrnSoft;

typedef struct BrnSoftLink {
    uint32_t a, b;
    double rest, compliance; /* The second is a length over a force, and 0 is rigid. */
} BrnSoftLink;

typedef BRN_ARRAY(BrnSoftLink) BrnSoftLinks;

typedef struct BrnSoftPin {
    uint32_t particle;
    BrnBody body; /* A rigid one, or zero for the world. */
    BrnDVec3 at;  /* From that body's origin, along its axes. In the world, where the particle is to go. */
    /* For one in the world: where it was asked to be a frame ago, its speed then, and how far past `at` it is aimed. */
    BrnDVec3 last, beyond;
    double speed;
} BrnSoftPin;

/* Particles in a row that close an outline, with the body on their right as a canvas shows them. */
typedef struct BrnSoftRing {
    uint32_t first, count;
    bool hole; /* In the last ring before it that is none. */
} BrnSoftRing;

typedef struct BrnSoftKind {
    void (*show)(BrnSimulation *sim, BrnSoft *soft, const BrnEasel *easel);
    /* The rest may be NULL. */
    void (*begin)(BrnSimulation *sim, BrnSoft *soft); /* A step of sim->h: wind adds to velocities, and pins move. */
    /* `share` is how much of the step is over when this substep ends. */
    void (*predict)(BrnSoft *soft, double dt, double share);
    void (*solve)(BrnSoft *soft, double dt, double share);
    void (*derive)(BrnSoft *soft, double dt, double share);
    void (*end)(BrnSimulation *sim, BrnSoft *soft);
    /* Before `begin`, if particles have been pinned or freed since the last step. */
    void (*repinned)(BrnSimulation *sim, BrnSoft *soft);
    /* Its particles have all been moved by this frame. */
    void (*placed)(BrnSoft *soft, const BrnMatrix *by);
    void (*spun)(BrnSoft *soft, BrnDVec3 spin); /* By brn_body_set_velocity. */
    /* It blew up, and its particles are back where the step began, at rest. Its own state may hold NaN. */
    void (*recover)(BrnSoft *soft);
    double (*volume)(const BrnSoft *soft); /* NULL: what its mass and its density give. */
    bool loose;                            /* Its particles meet other loose ones and blobs, and bounce. */
    bool outlined;                         /* It has rings, which other such bodies meet. */
} BrnSoftKind;

struct BrnSoft {
    BrnMatter matter;
    const BrnSoftKind *kind;

    uint32_t count, capacity;
    BrnDVec3 *at, *velocity;
    BrnDVec3 *before, *previous; /* Where each was when the substep began, and the step. */
    double *mass, *radius;
    double *inverse_mass; /* As constraints feel it: 0 if pinned fast, and less if a dynamic body is attached. */
    uint32_t *pin_of;     /* One more than its place in `pins`, or 0. */
    BRN_ARRAY(BrnSoftPin) pins;

    /* The kind sets these, and sets them again when it is read from a snapshot. */
    BrnSoftLinks links;                      /* Solved in order: it is quicker if neighbours share no particle. */
    BrnSoftLinks tethers;                    /* These only pull. */
    BRN_ARRAY(uint32_t) segments, triangles; /* Two and three particles each: what is cast at, and touched. */
    bool closed;                             /* They enclose something, so a point can be inside. */
    BRN_ARRAY(BrnSoftRing) rings;
    double spacing; /* Of the particles along those. */
    double cell;    /* The mean side of its triangles, at rest. */
    bool mingles;   /* Its loose particles pass through each other. */
    int fineness;   /* It cuts each substep into this many, up to BRN_MOST_FINENESS. 0: 1. */
    bool coarse;    /* It takes the whole step at once, in the first substep. Not for a loose or an outlined one. */
    double density; /* As a multiple of water's, for floating. 0: 1. */
    double damping; /* All motion but that of the whole, or of its pins, falls by a factor of e this often a second. */

    /* The solver's own. */
    bool repinned, asleep;
    double still_seconds;
    uint32_t rests_on; /* Once it may sleep, a digest of what it touches. Otherwise 0. */
    uint32_t held;     /* One more than the particle that the hand holds, or 0. */
    BrnDVec3 grip;     /* From the hand's point to that particle. */
    struct BrnSoftWork *work;
};

extern const BrnBodyKind brn_soft_body_kind;

/* One without particles, or NULL with the problem set. If making it then fails, call brn_thing_remove. */
void *brn_soft_add(const char *call, BrnSimulation *sim, const BrnThingKind *thing_kind, const BrnSoftKind *kind,
                   BrnTraits traits);
void brn_soft_destroy(BrnSimulation *sim, BrnSoft *soft);
/* Its particles (places, velocities, masses and radii), pins and sleep. Reading starts a zeroed one. False on failure.
 */
bool brn_soft_archive(BrnArchive *archive, BrnSoft *soft, const BrnSoftKind *kind);
void brn_soft_archive_links(BrnArchive *archive, const BrnSoft *soft, BrnSoftLinks *links);
/* With `kind` NULL, any soft body. NULL, with the problem set, if it is none. */
void *brn_soft_find(const char *call, const BrnPhysics *world, BrnBody body, const BrnSoftKind *kind);

bool brn_soft_has(const char *call, const BrnSoft *soft, int particle); /* It may be NULL, with the problem set. */

/* Room for that many more particles, up to BRN_MAX_PARTICLES in all. False with the problem set. */
bool brn_soft_reserve(const char *call, BrnSoft *soft, size_t more);
/* There must be room, and the mass must be above 0. Gives its number. */
uint32_t brn_soft_append(BrnSoft *soft, BrnDVec3 at, BrnDVec3 velocity, double mass, double radius);
void brn_soft_drop(BrnSoft *soft, uint32_t particle); /* With its pin and its links. The last takes its number. */
void brn_soft_wake(BrnSoft *soft);

/* To the world: it is at `to` once this brn_physics_step ends, or else the next. It is quick, so `begin` may move many.
 * False if memory ran out. */
bool brn_soft_pin_to(BrnSoft *soft, uint32_t particle, BrnDVec3 to);
bool brn_soft_tie(BrnSoft *soft, BrnSoftPin pin); /* The same, for any pin. */
void brn_soft_free_pin(BrnSoft *soft, uint32_t particle);

static inline BrnDVec3 brn_soft_shown(const BrnSimulation *sim, const BrnSoft *soft, uint32_t particle) {
    return brn_d3_lerp(soft->at[particle], soft->previous[particle], sim->lead);
}
uint32_t brn_soft_closest(const BrnSimulation *sim, const BrnSoft *soft, BrnDVec3 point); /* As shown. It has some. */
double brn_soft_mass(const BrnSoft *soft);
/* The share of a particle that water lifts, from 0 to 1. The sample holds only if that is above 0. */
double brn_soft_wetness(const BrnSimulation *sim, const BrnSoft *soft, uint32_t particle, BrnWaterSample *water);

/* The ring after the holes of the island that starts at this one. */
static inline uint32_t brn_island_end(const BrnSoft *soft, uint32_t ring) {
    do
        ring++;
    while (ring < soft->rings.count && soft->rings.items[ring].hole);
    return ring;
}

/* A dial from just above 0 to 1, as the share of its length by which a thing gives under its own weight: a tenth at
 * 0.5, and none at 1. So a compliance is this, times a length, over mass times sim->pull. */
static inline double brn_softness(double dial) { return (1 / dial - 1) / 10; }

/* Two parabolas that look like a sine, in a tenth of its time. */
static inline double brn_gust_wave(double turns) {
    double rest = turns - (turns + 0x1.8p52 - 0x1.8p52);
    return rest * (8 - 16 * fabs(rest));
}

/* `stiffen` is 1 / dt^2. */
static inline void brn_soft_solve_link(BrnSoft *soft, const BrnSoftLink *link, double stiffen, bool only_pulls) {
    BrnDVec3 *a = &soft->at[link->a], *b = &soft->at[link->b], span = brn_d3_sub(*b, *a);
    double squared = brn_d3_dot(span, span);
    if (only_pulls && squared <= link->rest * link->rest)
        return;
    double give_a = soft->inverse_mass[link->a], give_b = soft->inverse_mass[link->b], length = sqrt(squared);
    double divisor = (give_a + give_b + link->compliance * stiffen) * length;
    if (!(divisor > 0))
        return;
    double pull = (length - link->rest) / divisor;
    *a = brn_d3_step(*a, span, pull * give_a);
    *b = brn_d3_step(*b, span, -pull * give_b);
}

#endif
