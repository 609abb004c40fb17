/* What the solver's files share. All of it is worked out afresh in each step, so no snapshot holds any. */
#ifndef BRN_PHYSICS_SOFT_WORK_H
#define BRN_PHYSICS_SOFT_WORK_H

#include "physics/bodies/rigid.h"
#include "physics/bullet/supports.h"
#include "physics/soft/box_grid.h"
#include "physics/soft/facets.h"

/* In metres and seconds. */
#define BRN_TOUCH_GAP 0.002   /* Nearer than this is a touch. */
#define BRN_PARTING_SPEED 1.0 /* The most at which an overlap is undone. */
#define BRN_BOUNCE_SPEED 0.1  /* Slower than this does not bounce. */

/* A substep, one of the parts that a body cuts it into, or the whole step of a coarse body. */
typedef struct BrnTick {
    double dt;
    double since; /* From the start of the substep to this one's end. */
    double left;  /* From this one's start to the end of the step. */
} BrnTick;

/* A rigid body, as it moves through the substeps. */
typedef struct BrnSoftPartner {
    BrnRigid *body;
    BrnMatrix origin; /* This and its centre of mass are at the start of the substep. */
    BrnDVec3 center;
    BrnDVec3 velocity, spin;
    BrnDVec3 shift, turn;            /* Added to what those two give in this substep. */
    BrnDVec3 own_velocity, own_spin; /* What they would be if nothing pushed it. */
    BrnMatrix inverse_inertia;       /* Along the world's axes. */
    BrnDVec3 fall;                   /* The gravity that is spread over the substeps. */
    bool moves, yields, pushed;
    bool grounded;   /* Something that takes whole steps may hold it up, so its gravity is not spread. */
    int ties;        /* From the soft body that is being looked at. */
    int ring;        /* 1 if a soft body is near it, 2 if it touches one of those, and so on. 0: neither. */
    bool loaded;     /* A soft body is tied to it or touches it, or does so to one that presses on it. */
    uint32_t member; /* One more than its place among the mechanisms' bodies, or 0. */
} BrnSoftPartner;

/* A contact between two partners. */
typedef struct BrnSupport {
    uint32_t a, b;
    BrnDVec3 arm_a, arm_b, normal;
    double slack, friction;
    double pressed, rubbed; /* Bullet's impulses, for one substep. */
} BrnSupport;

/* A partner as one soft body sees it. */
typedef struct BrnNeighbor {
    uint32_t partner;
    double sweep; /* How far it may yet go. */
    double friction, bounce;
    bool touched;
    BrnDVec3 point, normal; /* Of the fastest touch. */
    double speed;
    double borne; /* The upward impulse that it has had from the soft body. */
} BrnNeighbor;

/* A neighbour's surface near a particle, as it was last looked up. It is in that body's own frame. */
typedef struct BrnNearness {
    uint32_t neighbor;
    BrnDVec3 asked;
    BrnFormGap gap; /* Without a normal, it is at least that far. */
} BrnNearness;

typedef struct BrnFacetNearness {
    BrnSoftFacet facet;
    BrnNearness near;
} BrnFacetNearness;

/* A particle's nearnesses, which are all that it can meet until it leaves this ball. */
typedef struct BrnLeeway {
    BrnDVec3 center;
    double radius;
    uint32_t first, count;
} BrnLeeway;

/* A pin on a rigid body. */
typedef struct BrnTie {
    uint32_t particle, partner;
    BrnDVec3 local, goal;
    BrnDVec3 left_at; /* Where that point of the body was after the last pull. */
    double mass;      /* The part of that body's which the particle takes on. 0: it does not yield. */
} BrnTie;

typedef struct BrnSoftWork {
    BrnBox3 box; /* The neighbours are those in it. */
    BRN_ARRAY(BrnNeighbor) neighbors;
    BrnBoxGrid grid;
    BRN_ARRAY(BrnLeeway) leeways;
    BRN_ARRAY(BrnNearness) nears;
    BRN_ARRAY(BrnFacetNearness) facets;
    BRN_ARRAY(BrnTie) ties;
    BRN_ARRAY(BrnDVec3) buoyed; /* Water's acceleration of each particle. Empty in a world without any. */
    BrnBox3 reach;              /* For those that sleep to see it coming. */
    bool stirred;               /* Something that moves could meet it. */
    BrnDVec3 gravity;
    double kept; /* The share of a velocity that drag leaves in a tick. */
    double held_mass;
} BrnSoftWork;

/* A loose particle that is to leave another, or a partner, at this speed once velocities are known. */
typedef struct BrnRebound {
    BrnDVec3 *velocity, *other_velocity;
    double give, other_give;
    uint32_t partner;
    BrnDVec3 arm, normal;
    double speed;
} BrnRebound;

/* A particle of a loose or an outlined body. */
typedef struct BrnGrain {
    BrnSoft *soft;
    uint32_t particle;
    BrnDVec3 *at;
    const BrnDVec3 *before;
    double give, radius;
    BrnDVec3 gathered; /* Where it was when pairs were found, */
    double skin;       /* which hold until it has gone this far. */
} BrnGrain;

typedef struct BrnGrainPair {
    uint32_t a, b;
} BrnGrainPair;

/* Neighbouring edges of a ring. */
typedef struct BrnEdgeRun {
    BrnBox3 box;
    uint32_t first, count, ring;
} BrnEdgeRun;

/* An island of an outlined body. */
typedef struct BrnShore {
    BrnSoft *soft;
    uint32_t first_run, run_count;
    uint32_t first_grain; /* Of its body. */
    double skin;
} BrnShore;

/* A grain and the edge of a ring that is nearest it. */
typedef struct BrnEdgePair {
    uint32_t grain, edge;
    uint32_t first, count; /* The ring's grains. */
    double side;           /* 1 if it is kept out of the body, and -1 if in. */
    double friction;
    uint32_t last,
        next;      /* The grain's neighbours in its own ring, if that is of another island. Else they are equal. */
    BrnDVec3 away; /* Unless it is zero, the two islands are tangled, and the grain leaves this way. */
} BrnEdgePair;

typedef struct BrnSoftSolver {
    BrnSimulation *sim;
    BRN_ARRAY(BrnSoft *) all, softs; /* The second are awake. */
    double dt, share;                /* The substep, and how much of the step was over when it began. */
    int finest;                      /* The most parts that a body cuts a substep into. */
    bool starved;                    /* Memory ran out. */
    BrnNumbers found;
    BRN_ARRAY(uint64_t) keys;
    BRN_ARRAY(BrnRebound) rebounds;

    BRN_ARRAY(BrnSoftPartner) partners;
    BrnNumbers partner_of;         /* By slot: one more than its place. */
    BRN_ARRAY(BrnRigid *) darting; /* Those that went far in this step. */
    BRN_ARRAY(BrnBulletSupport) contacts;
    BRN_ARRAY(BrnSupport) supports;
    struct BrnSoftMechanisms *mechanisms;

    BRN_ARRAY(BrnGrain) grains; /* The loose ones are first. */
    uint32_t loose_count;
    BrnBoxGrid grain_grid, shore_grid;
    BRN_ARRAY(BrnGrainPair) grain_pairs;
    BRN_ARRAY(BrnEdgeRun) runs;
    BRN_ARRAY(BrnShore) shores;
    BRN_ARRAY(BrnEdgePair) edge_pairs;
    const BrnSoft *noted[2]; /* The latest touch between two, */
    double noted_speed;      /* and how fast it was. */
} BrnSoftSolver;

static inline BrnBox3 brn_ball_box(BrnDVec3 center, double radius) {
    return brn_box3_grow((BrnBox3){center, center}, radius);
}
static inline double brn_d3_squared(BrnDVec3 a) { return brn_d3_dot(a, a); }

static inline BrnDVec3 brn_partner_velocity(const BrnSoftPartner *partner, BrnDVec3 arm) {
    return brn_d3_add(partner->velocity, brn_d3_cross(partner->spin, arm));
}
/* How far that point has gone since the substep began. */
static inline BrnDVec3 brn_partner_travel(const BrnSoftPartner *partner, BrnDVec3 arm, double since) {
    return brn_d3_add(brn_d3_step(partner->shift, partner->velocity, since),
                      brn_d3_cross(brn_d3_step(partner->turn, partner->spin, since), arm));
}
static inline double brn_partner_give(const BrnSoftPartner *partner, BrnDVec3 arm, BrnDVec3 along) {
    if (!partner->yields)
        return 0;
    BrnDVec3 lever = brn_d3_cross(arm, along);
    return brn_d3_dot(along, brn_d3_times(along, partner->body->inverse_mass)) +
           brn_d3_dot(lever, brn_matrix_direction(&partner->inverse_inertia, lever));
}
/* An impulse that acts that long after the substep began. */
static inline void brn_partner_push(BrnSoftPartner *partner, BrnDVec3 arm, BrnDVec3 impulse, double since) {
    if (!partner->yields)
        return;
    BrnDVec3 velocity = brn_d3_times(impulse, partner->body->inverse_mass);
    BrnDVec3 spin = brn_matrix_direction(&partner->inverse_inertia, brn_d3_cross(arm, impulse));
    partner->velocity = brn_d3_add(partner->velocity, velocity);
    partner->spin = brn_d3_add(partner->spin, spin);
    partner->shift = brn_d3_step(partner->shift, velocity, -since);
    partner->turn = brn_d3_step(partner->turn, spin, -since);
    partner->pushed = true;
}

/* soft.c */
bool brn_soft_start(const char *call, BrnSimulation *sim, BrnSoft *soft, const BrnSoftKind *kind);

/* partners.c */
#define BRN_NO_PARTNER UINT32_MAX
enum { BRN_SUPPORT_RINGS = 3 }; /* A push is followed through this many bodies. Bullet carries it further next step. */
BrnMatrix brn_partner_inverse_inertia(const BrnRigid *body);
uint32_t brn_partner_of(BrnSoftSolver *solver, BrnRigid *body); /* It is added if it is new. */
void brn_partners_begin(BrnSoftSolver *solver);                 /* Once the soft bodies have found theirs. */
void brn_partners_fall(BrnSoftSolver *solver);                  /* At the start of a substep, */
void brn_partners_move(BrnSoftSolver *solver);                  /* and at its end. */
void brn_partners_end(BrnSoftSolver *solver);

/* ties.c */
void brn_pins_check(const BrnSimulation *sim, BrnSoft *soft); /* Frees those whose bodies are gone. */
void brn_ties_begin(BrnSoftSolver *solver, BrnSoft *soft);
void brn_ties_predict(BrnSoftSolver *solver, BrnSoft *soft, BrnTick tick);
void brn_ties_pull(BrnSoftSolver *solver, const BrnSoft *soft, BrnTick tick);
void brn_ties_follow(BrnSoftSolver *solver, BrnSoft *soft, BrnTick tick); /* What others have done since its pull. */

/* neighbors.c */
void brn_neighbors_find(BrnSoftSolver *solver, BrnSoft *soft, BrnTick tick);
void brn_neighbors_solve(BrnSoftSolver *solver, BrnSoft *soft, BrnTick tick);
void brn_neighbors_note(BrnSoftSolver *solver, BrnSoft *soft); /* Their touches so far. */

/* overloads.c. `push` is a mass times a length, on the triangle, and the two were `closing` by that much in a tick. */
BrnDVec3 brn_triangle_push_allowed(const BrnSoft *soft, const BrnSoftFacet *facet, const BrnSoftPartner *partner,
                                   BrnDVec3 arm, BrnDVec3 push, double closing);

/* sleep.c */
void brn_softs_survey(BrnSoftSolver *solver);               /* Before any is asked the next. */
bool brn_soft_sleeps(BrnSoftSolver *solver, BrnSoft *soft); /* Through this step. */
void brn_soft_tire(BrnSoftSolver *solver, BrnSoft *soft);   /* After a step. */

/* pairs.c */
void brn_pairs_begin(BrnSoftSolver *solver);
void brn_pairs_solve(BrnSoftSolver *solver);
/* shores.c */
void brn_shores_find(BrnSoftSolver *solver);
void brn_shores_solve(BrnSoftSolver *solver);

/* The normal is from a. */
static inline void brn_softs_touch(BrnSoftSolver *solver, const BrnSoft *a, const BrnSoft *b, BrnDVec3 point,
                                   BrnDVec3 normal, double speed) {
    bool again = (solver->noted[0] == a && solver->noted[1] == b) || (solver->noted[0] == b && solver->noted[1] == a);
    if (a == b || (again && speed <= solver->noted_speed))
        return;
    solver->noted[0] = a;
    solver->noted[1] = b;
    solver->noted_speed = brn_max(speed, 0);
    brn_note_touch(solver->sim, &a->matter, &b->matter, point, normal, solver->noted_speed);
}

/* Of an overlap that a closing of `approach` in this tick has left: all that is new, and a little of what was there. */
static inline double brn_overlap_undone(const BrnSimulation *sim, double depth, double approach, double dt) {
    return brn_min(depth, approach + BRN_PARTING_SPEED * sim->meter * dt);
}

/* Coulomb's law: the part of a slide that friction takes back, given the overlap that was undone. */
static inline BrnDVec3 brn_slide_undone(BrnDVec3 travel, BrnDVec3 normal, double most) {
    BrnDVec3 back = brn_d3_sub(brn_d3_scale(normal, brn_d3_dot(travel, normal)), travel);
    double squared = brn_d3_squared(back);
    return brn_d3_scale(back, brn_min(most / sqrt(squared), 1)); /* 0 / 0 gives 1. */
}

/* motion.c */
typedef struct BrnBulk {
    double mass;
    BrnDVec3 center, velocity;
    BrnDVec3 spin;
    BrnMatrix inverse_inertia;
} BrnBulk;

BrnBulk brn_soft_bulk(const BrnSoft *soft);
void brn_soft_damp(BrnSoft *soft, double seconds);
void brn_soft_damp_loads(BrnSoftSolver *solver, const BrnSoft *soft); /* After a step, before its touches are noted. */
bool brn_soft_soak(const BrnSimulation *sim, BrnSoft *soft);          /* Fills `buoyed`. False if memory ran out. */

#endif
