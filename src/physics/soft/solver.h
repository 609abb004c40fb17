/* What the world asks of the position-based solver. */
#ifndef BRN_PHYSICS_SOFT_SOLVER_H
#define BRN_PHYSICS_SOFT_SOLVER_H

#include "physics/world/simulation.h"

void brn_softs_plan(BrnSimulation *sim, double seconds); /* Once the clock has moved on by that much. */
/* After Bullet's step, once each rigid body's `previous` and `now` are set, and before contacts are gathered. */
void brn_softs_step(BrnSimulation *sim);
void brn_softs_free(BrnSimulation *sim); /* Once all things are gone. */

#endif
