/* A tie holds two bodies by rows of a Jacobian, which are solved together with Bullet's contacts. */
#ifndef BRN_PHYSICS_BULLET_ROWS_H
#define BRN_PHYSICS_BULLET_ROWS_H

#include "physics/bullet/bodies.h"

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A body's part in a row: it adds shift . velocity + turn . spin to the row's speed. For a push along n at an arm r
 * from the centre of mass, these are n and r x n. */
typedef struct BrnLever {
    BrnDVec3 shift, turn;
} BrnLever;

/* The solver seeks the impulse, from `least` to `most`, after which: the row's speed + softness * impulse = speed.
 * So a spring k with a damper c, stretched by x, has softness 1 / (h (c + h k)) and speed -k x / (c + h k). */
typedef struct BrnTieRow {
    BrnLever a, b;
    double speed, softness;
    double least, most; /* They may be infinite. With both at 0 the row is skipped. */
    double shove;       /* How far to move it along the row besides, without giving it speed. Only if it is not soft. */
    double swerve;      /* More speed, for the curve of its way. It is left out where it would take much energy. */
    double reach, bend; /* Its longer arm, and its way's curvature, which tell how far a shove can be trusted. */
    double span;        /* The length that it holds, if any, of which a thousandth may be left as play. */
    double impulse;     /* The solver starts from this, and leaves its answer here unless the bodies are asleep. */
} BrnTieRow;

typedef struct BrnBulletTie BrnBulletTie;

/* NULL if memory ran out. With no `b` it is to the world. Ties are solved by their `order`: give the owner's
 * generation. A tie must be freed, or given another body, before one of its bodies is removed. */
BrnBulletTie *brn_bullet_tie(BrnBulletBody *a, BrnBulletBody *b, uint64_t order);
void brn_bullet_untie(BrnBulletTie *tie); /* Ignores NULL. */
void brn_bullet_retie(BrnBulletTie *tie, BrnBulletBody *b);
/* The rows stay their owner's, who rewrites them before each step. With none, the two may sleep apart. */
void brn_bullet_tie_rows(BrnBulletTie *tie, BrnTieRow *rows, int count);
/* Gives each row a part in two more bodies, which other ties must join to the first two. Either may be NULL. */
void brn_bullet_tie_bearers(BrnBulletTie *tie, BrnBulletBody *const bodies[2], const BrnLever *levers);

#ifdef __cplusplus
}
#endif

#endif
