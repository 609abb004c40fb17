/* What a stage takes from the system that it runs on. host/native and host/web each define these. */
#ifndef BRN_HOST_SERVICES_H
#define BRN_HOST_SERVICES_H

#include "draw/platform.h"

typedef struct BrnServices BrnServices;
typedef struct BrnStage BrnStage;

/* Fills in the platform's functions, other than `report`. Their context is the BrnStage. NULL if memory ran out. */
BrnServices *brn_services_open(BrnPlatform *platform);
void brn_services_close(BrnServices *services); /* After the canvas is destroyed. Ignores NULL. */

/* A WAV file, as BrnSound has its samples. They are the caller's to free. */
BrnStatus brn_services_load_sound(BrnStage *stage, const char *name, float **samples, uint32_t *count, BrnError *err);
/* One UDP datagram, where the system has them. */
BrnStatus brn_services_send(BrnStage *stage, const char *address, int port, const void *bytes, size_t size,
                            BrnError *err);

#endif
