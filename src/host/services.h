/* What a stage takes from the system that it runs on. host/native and host/web each define these. */
#ifndef BRN_HOST_SERVICES_H
#define BRN_HOST_SERVICES_H

#include "draw/platform.h"

typedef struct BrnServices BrnServices;

/* Fills in the platform's functions, other than `report`. Their context is the BrnStage. NULL if memory ran out. */
BrnServices *brn_services_open(BrnPlatform *platform);
void brn_services_close(BrnServices *services); /* After the canvas is destroyed. Ignores NULL. */

#endif
