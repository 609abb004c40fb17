/* The pairs of bodies that touch. Each step notes them afresh, and the differences are the contacts. */
#ifndef BRN_PHYSICS_WORLD_TOUCHES_H
#define BRN_PHYSICS_WORLD_TOUCHES_H

#include "physics/world/matter.h"

typedef struct BrnTouches BrnTouches;

BrnTouches *brn_touches_create(void); /* Or NULL. */
void brn_touches_free(BrnTouches *touches);
void brn_touches_begin_frame(BrnSimulation *sim);
/* Before Bullet's step, which does not look at two bodies that both rest. */
void brn_touches_keep_resting(BrnSimulation *sim);
bool brn_touches_end_step(BrnSimulation *sim); /* False if memory ran out. */
void brn_touches_archive(BrnArchive *archive); /* After all things. */

#endif
