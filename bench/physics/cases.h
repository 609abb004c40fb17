/* A scene to time. Each file of this folder holds those of one part. */
#ifndef BRN_BENCH_PHYSICS_CASES_H
#define BRN_BENCH_PHYSICS_CASES_H

/* CASE(name, usual size, unit, growth) { build a world of `size`, let it get going, time_frames, and free it. } */
#include "support/cases.h"

#include <burin/sketch.h>

/* Counts the mean time of a sixtieth of a second, over that many. TIMED counts anything else. */
void time_frames(BrnPhysics *world, int frames);

#endif
