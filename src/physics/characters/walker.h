/* The inside of a character. */
#ifndef BRN_PHYSICS_CHARACTERS_WALKER_H
#define BRN_PHYSICS_CHARACTERS_WALKER_H

#include "physics/bodies/rigid.h"
#include "physics/bullet/rows.h"

enum { BRN_MOST_BRUSHES = 48, BRN_WALKER_TIES = 4 };

#define BRN_BRACING 2.0 /* How hard its feet grip, in gravities. */

/* Where the capsule is near a surface. The normal leaves the surface, and the gap is beyond the skin. */
typedef struct BrnBrush {
    BrnRigid *body;
    BrnDVec3 point, normal;
    double gap;
} BrnBrush;

typedef struct BrnBrushes {
    BrnBrush items[BRN_MOST_BRUSHES];
    int count;
} BrnBrushes;

typedef struct BrnFoothold {
    BrnFooting footing;
    BrnBody ground;
    BrnDVec3 point, normal;
} BrnFoothold;

typedef struct BrnWalker {
    BrnThing thing;
    BrnRigid *body;
    double height, radius;
    BrnGait gait;
    BrnDVec3 facing;
    BrnDVec3 walk, pace; /* As told, and as far as its acceleration has got. */
    BrnDVec3 flight;     /* From gravity, jumps and blows. On the ground it is relative to that. */
    BrnDVec3 carried;    /* Its ground's velocity. */
    BrnDVec3 velocity;
    BrnFoothold stance;
    double grace_left;

    BrnBulletTie *ties[BRN_WALKER_TIES]; /* They hold bodies only within a step. */
    BrnRigid *pushed[BRN_WALKER_TIES];
    BrnTieRow rows[BRN_WALKER_TIES][3];
    int tie_count;
} BrnWalker;

extern const BrnThingKind brn_walker_kind;

/* The body is this much smaller all round than the character, so Bullet, to which it is immovable, seldom meets it. */
static inline double brn_walker_skin(const BrnWalker *walker) { return walker->radius / 25; }
static inline BrnDVec3 brn_level_part(const BrnSimulation *sim, BrnDVec3 v) {
    return brn_d3_step(v, sim->up, -brn_d3_dot(v, sim->up));
}
static inline double brn_walker_gravity(const BrnSimulation *sim, const BrnWalker *walker) {
    return brn_d3_length(sim->desc.gravity) * (1 - walker->body->matter.traits.lift);
}
static inline BrnRigid *brn_walker_ground(const BrnSimulation *sim, const BrnWalker *walker) {
    BrnThing *thing = brn_thing_at(sim, walker->stance.ground.slot, walker->stance.ground.generation);
    return thing && thing->kind == &brn_rigid_kind ? (BrnRigid *)thing : NULL;
}

/* survey.c */
BrnMatrix brn_walker_frame(const BrnSimulation *sim, const BrnWalker *walker, BrnDVec3 feet);
void brn_walker_survey(BrnSimulation *sim, const BrnWalker *walker, BrnDVec3 feet, double reach, BrnBrushes *out);

/* sliding.c */
void brn_walker_find_stance(BrnSimulation *sim, BrnWalker *walker);
void brn_walker_move(BrnSimulation *sim, BrnThing *thing);

/* pressing.c */
void brn_walker_press(BrnSimulation *sim, BrnThing *thing);
void brn_walker_let_go(BrnWalker *walker);

#endif
