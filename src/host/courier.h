/* Hands frames to threads that encode or write them, so that drawing goes on meanwhile. */
#ifndef BRN_HOST_COURIER_H
#define BRN_HOST_COURIER_H

#include <burin/status.h>

#include <stdbool.h>
#include <stddef.h>

/* A parcel is any one allocation, which is freed once it has been delivered. */
typedef BrnStatus BrnDelivery(void *context, void *parcel, BrnError *err);
typedef struct BrnCourier BrnCourier;

/* With one thread, parcels arrive in order. SIGPIPE does not reach the threads. NULL on failure. */
BrnCourier *brn_courier_open(int threads, int most_waiting, BrnDelivery *deliver, void *context);
bool brn_courier_has_room(BrnCourier *courier);
/* Waits for room, and takes the parcel, which is NULL if memory ran out. Gives the first failure so far. */
BrnStatus brn_courier_send(BrnCourier *courier, void *parcel, BrnError *err);
/* Waits for what has been sent. Gives the first failure. Ignores NULL. */
BrnStatus brn_courier_close(BrnCourier *courier, BrnError *err);

#endif
