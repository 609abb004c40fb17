/* A technique to time. Each file of this folder holds those of one family. */
#ifndef BRN_BENCH_TOOLBOX_CASES_H
#define BRN_BENCH_TOOLBOX_CASES_H

#include "support/cases.h"

#include <burin/sketch.h>

/* Seeded, and evenly likely anywhere in a square of that side. */
BrnPoints random_points(int count, float side);
/* A closed outline with about that many corners and several lobes, inside a square of 1000. */
BrnPath wavy_outline(int corners);

#endif
