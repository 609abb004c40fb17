/* All that a run needs to go on after its process has ended: a line of JSON, the sketch's declared state, and the
 * canvas if that is more than the last frame. */
#ifndef BRN_HOST_WINDOW_CHECKPOINT_H
#define BRN_HOST_WINDOW_CHECKPOINT_H

#include "base/file.h"
#include "host/courier.h"
#include "host/stage.h"

#include <jansson.h>

/* The zero value is none. */
typedef struct BrnCheckpoint {
    BrnBytes file, canvas;
    json_t *facts;
} BrnCheckpoint;

/* Before the set-up: gives the stage its seed, state and tuned parameters. A file that is not there is no failure. */
BrnStatus brn_checkpoint_open(BrnCheckpoint *checkpoint, BrnStage *stage, const char *path, BrnError *err);
/* After it, with the device open: the clock, the random numbers and the canvas. Closes the checkpoint. */
void brn_checkpoint_resume(BrnCheckpoint *checkpoint, BrnStage *stage);
void brn_checkpoint_close(BrnCheckpoint *checkpoint);
/* Adds ".failed" to its name, so that it is neither used nor replaced. False if it is not there to rename. */
bool brn_checkpoint_set_aside(const char *path);

/* Between frames. The courier's delivery is the function below, and its context the path. */
BrnStatus brn_checkpoint_send(BrnStage *stage, bool with_canvas, BrnCourier *courier, BrnError *err);
BrnDelivery brn_checkpoint_write;

#endif
