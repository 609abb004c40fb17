/* A rope is strands of equally many segments. */
#ifndef BRN_PHYSICS_ROPES_ROPE_H
#define BRN_PHYSICS_ROPES_ROPE_H

#include "physics/soft/soft.h"

enum { BRN_ROD_LANES = 2, BRN_ROD_ROOM_ALIGNMENT = 64, BRN_MOST_ROPE_SIDES = 64 };

/* A segment. Its frame's y runs along it. */
typedef struct BrnRod {
    BrnQuat frame;
    BrnQuat rest; /* Within the frame before it. The identity for a strand's first. */
    double length, tension;
    double load; /* The torque with which the forces on it answer a radian of turning, at most. */
} BrnRod;

typedef struct BrnClamp {
    bool holds;
    BrnBody body;     /* That of its particle's pin. */
    BrnQuat frame;    /* Within that body. */
    uint32_t partner; /* That body, in one step. */
    /* In one solve: its frame in the world, its body's inverse inertia, and what that is given, times the time. */
    BrnQuat now;
    double give;
    BrnDVec3 twist;
} BrnClamp;

typedef struct BrnStrand {
    BrnClamp clamps[2];
    /* From the dials: curvature over torque, strain over force, and mass over length. */
    double bend_give, twist_give, stretch_give, least_give, unit_mass;
} BrnStrand;

/* As in the description, with their defaults. */
typedef struct BrnRopeDials {
    double stiffness, bend, twist, max_stretch, damping, air, gusts, density;
    double pull; /* The gravity that they were set against. */
    bool quick;
    int sides;
} BrnRopeDials;

typedef struct BrnRope {
    BrnSoft soft;
    BrnSimulation *sim;
    BrnRopeDials dials;
    int segments; /* In each strand. */
    uint32_t strand_count;
    BrnStrand *strands;
    BrnRod *rods;
    BrnDVec3 blown; /* How far the wind has carried its gusts. */

    uint32_t shifts; /* The strands are solved in this many parts, each with its own piece of `room`. */
    char *room;
    uint32_t clamps_on_bodies;
    BrnTriMesh tubes;
    BrnPath lines;
} BrnRope;

extern const BrnThingKind brn_rope_kind;
extern const BrnSoftKind brn_rope_soft_kind;

static inline uint32_t brn_first_particle(const BrnRope *rope, uint32_t strand) {
    return strand * (uint32_t)(rope->segments + 1);
}
static inline uint32_t brn_end_particle(const BrnRope *rope, uint32_t strand, int end) {
    return brn_first_particle(rope, strand) + (uint32_t)(end * rope->segments);
}
static inline BrnRod *brn_rods_of(const BrnRope *rope, uint32_t strand) {
    return rope->rods + (size_t)strand * (size_t)rope->segments;
}

/* laying.c. Fills `segments + 1` places from one of the description's lines. False, with the problem set. */
bool brn_strand_lay(const char *call, const BrnSimulation *sim, const BrnRopeDesc *desc, int strand, BrnDVec3 *out);
/* At rest on those places, twisting as little as they can. */
void brn_rods_lay(BrnRod *rods, const BrnDVec3 *at, int segments, bool flat);
BrnQuat brn_rod_along(BrnQuat frame, BrnDVec3 span, bool flat); /* Turned the least that puts its y that way. */

/* rods.c. Solves the strands from `first` to before `end`. */
size_t brn_rods_room(int segments);
void brn_rods_solve(BrnRope *rope, uint32_t first, uint32_t end, double dt, void *room);

/* clamps.c. That end is pinned. */
void brn_strand_clamp(BrnRope *rope, uint32_t strand, int end, BrnDVec3 turn);
BrnQuat brn_clamp_base(const BrnSimulation *sim, BrnBody body); /* How it is turned between steps. */
/* Before a step. True if every strand has one. */
bool brn_clamps_begin(BrnSimulation *sim, BrnRope *rope);
struct BrnSoftPartner *brn_clamp_partner(const BrnSimulation *sim, const BrnClamp *clamp); /* NULL: the world. */
/* Before and after each solve. */
void brn_clamps_aim(BrnRope *rope, double dt);
void brn_clamps_react(const BrnRope *rope, double dt);

/* showing.c */
void brn_rope_show(BrnSimulation *sim, BrnSoft *soft, const BrnEasel *easel);

#endif
