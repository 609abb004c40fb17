/* A joint whose bodies take their step again in substeps, among soft bodies. */
#ifndef BRN_PHYSICS_JOINTS_SUBSTEPS_H
#define BRN_PHYSICS_JOINTS_SUBSTEPS_H

#include "physics/joints/link.h"
#include "physics/joints/solver.h"

typedef struct BrnLinkSubsteps {
    BrnLink *link;
    BrnRigid *bodies[BRN_TIE_ENDS]; /* As its rows have them. Any may be NULL. */
    double borne[BRN_ROW_SLOTS];    /* The impulses of the step so far. */
} BrnLinkSubsteps;

/* False unless the thing is a joint that holds, and is not yet in substeps. */
bool brn_link_enter_substeps(BrnThing *thing, BrnLinkSubsteps *out);
BrnLever brn_link_gave(const BrnLink *link, int end); /* The impulse on one of `bodies` in Bullet's step. */
/* The step is `share` over, and a substep is `part` of it. */
void brn_link_begin_substeps(BrnLinkSubsteps *steps, double share, double part);
/* Writes its rows for the bodies' `now`. The caller names the movers. */
BrnTieTask brn_link_substep(BrnSimulation *sim, BrnLink *link, double dt);
void brn_link_end_substep(BrnLinkSubsteps *steps);
void brn_link_leave_substeps(const BrnLinkSubsteps *steps); /* Its rows then hold the whole step's impulses. */

#endif
