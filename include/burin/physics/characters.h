/* A character is an upright capsule that goes where it is told as far as the world lets it: up steps, along walls and
 * with platforms. It is a kinematic body, so the calls of bodies.h read, place and remove it. Its origin is its feet.
 */
#ifndef BURIN_PHYSICS_CHARACTERS_H
#define BURIN_PHYSICS_CHARACTERS_H

#include <burin/physics/bodies.h>

/* All of this may be changed later. */
typedef struct BrnGait {
    double step;     /* The tallest ledge that it walks up, and stays on the ground down. 0: 0.4 m. Negative: none. */
    double slope;    /* The steepest that it stands on, up to 1.5. It slides down the rest. 0: 50 degrees. */
    double mass;     /* What it weighs on things, and how hard it is to knock. 0: 70. */
    double strength; /* The force that it pushes with. 0: 100 newtons. Negative: none. */
    double acceleration; /* Toward the velocity that it is told. 0: it has that at once. */
    double turn_rate;    /* Toward the way that it walks, in a space. 0: 12 radians a second. Negative: none. */
    double grace;        /* For how long after leaving a ledge it may still jump. */
} BrnGait;

typedef struct BrnCharacterDesc {
    BrnDVec3 at;
    BrnDVec3 facing; /* Zero: +z, or +x if flat. */
    double height;   /* 0: 1.8 m. */
    double radius;   /* From a fiftieth to a half of its height. 0: a sixth. */
    BrnGait gait;
    BrnTraits traits;
} BrnCharacterDesc;

BrnBody brn_character_add(BrnPhysics *world, BrnCharacterDesc desc);
bool brn_character_set_gait(BrnPhysics *world, BrnBody character, BrnGait gait);

/* Over its ground, and in the air too, until it is told another. Any part along gravity is dropped. */
bool brn_character_walk(BrnPhysics *world, BrnBody character, BrnDVec3 velocity);
/* To rise that high. Off the ground it gives false, which is no problem. */
bool brn_character_jump(BrnPhysics *world, BrnBody character, double height);
/* Adds to its velocity wherever it is, as a spring or a blow would. On the ground that soon dies away. */
bool brn_character_launch(BrnPhysics *world, BrnBody character, BrnDVec3 velocity);
bool brn_character_face(BrnPhysics *world, BrnBody character, BrnDVec3 direction);

typedef enum BrnFooting {
    BRN_FOOTING_AIR,
    BRN_FOOTING_GROUND,
    BRN_FOOTING_STEEP, /* It is sliding down a slope past its limit. */
} BrnFooting;

typedef struct BrnCharacterState {
    BrnDVec3 at; /* Where its feet show at the world's clock. */
    BrnDVec3 facing;
    BrnDVec3 walk;     /* What it was told, */
    BrnDVec3 velocity; /* what came of that, */
    BrnDVec3 stride;   /* and the same less its ground's: the one to animate legs by. */
    BrnFooting footing;
    BrnBody ground; /* These three are zero in the air. */
    BrnDVec3 ground_normal, ground_velocity;
    BrnGait gait; /* With its defaults. */
} BrnCharacterState;

BrnCharacterState brn_character_state(const BrnPhysics *world, BrnBody character);

#endif
