/* The jointed bodies that soft ones load. Like the partners, they are found afresh in each step. */
#ifndef BRN_PHYSICS_SOFT_MECHANISMS_H
#define BRN_PHYSICS_SOFT_MECHANISMS_H

#include "physics/soft/work.h"

/* Takes in all that is jointed to a partner that is `loaded` or `pushed`. False if none of that is new. */
bool brn_mechanisms_gather(BrnSoftSolver *solver);
/* In a substep, once the soft bodies have pushed, and then again after the supports. */
void brn_mechanisms_solve(BrnSoftSolver *solver);
void brn_mechanisms_settle(BrnSoftSolver *solver);
void brn_mechanisms_end(BrnSoftSolver *solver); /* Of the step. */
void brn_mechanisms_free(BrnSoftSolver *solver);

#endif
