/* Casts a ray at a package's finest level. It fetches only the groups and pages whose spheres the ray enters. */
#ifndef BRN_STREAM_PICK_H
#define BRN_STREAM_PICK_H

#include "base/tasks.h"
#include "stream/reader.h"

/* Runs inside a job. The ray's numbers are finite, and its direction is not zero. */
BrnStatus brn_pick_ray(BrnWorker *worker, BrnReader *reader, const BrnRay *ray, BrnHit *out, BrnError *err);

#endif
