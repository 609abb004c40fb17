/* Solves the rows of ties, a pass at a time, so that Bullet's passes over the contacts can come between. */
#ifndef BRN_PHYSICS_JOINTS_SOLVER_H
#define BRN_PHYSICS_JOINTS_SOLVER_H

#include "physics/bullet/rows.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A dynamic body. */
typedef struct BrnMover {
    BrnLever speed, shove;            /* Its velocity and spin, and how far it is to be moved besides. */
    BrnDVec3 inverse_mass;            /* These two are 0 where it is locked. */
    BrnDVec3 inverse_inertia[3];      /* Along the world's axes. */
    double loose_mass, loose_inertia; /* The sizes of the two, were it not locked. */
} BrnMover;

enum { BRN_TIE_ENDS = 4 };

typedef struct BrnTieTask {
    BrnTieRow *rows;
    const BrnLever *bearings; /* Two for each row, or NULL. */
    int count;
    int movers[BRN_TIE_ENDS];      /* -1: that end does not yield. */
    BrnLever speeds[BRN_TIE_ENDS]; /* Of those that do not. */
} BrnTieTask;

typedef struct BrnTieSolver BrnTieSolver;

BrnTieSolver *brn_tie_solver_create(void); /* Or NULL. */
void brn_tie_solver_free(BrnTieSolver *solver);
/* Applies the rows' impulses. The movers and the rows are used until the end. False if memory ran out. */
bool brn_tie_solver_begin(BrnTieSolver *solver, BrnMover *movers, int mover_count, const BrnTieTask *ties,
                          int tie_count);
bool brn_tie_solver_pass(BrnTieSolver *solver); /* False if it found nothing to change. */
void brn_tie_solver_end(BrnTieSolver *solver);  /* Adds to the shoves, and gives the rows their impulses. */

#ifdef __cplusplus
}
#endif

#endif
