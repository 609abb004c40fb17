/* The world that a test program works in. */
#ifndef BRN_TEST_SKETCH_PHYSICS_ONE_WORLD_H
#define BRN_TEST_SKETCH_PHYSICS_ONE_WORLD_H

#include "sketch/support/canvas.h"

#define assert_refused(call, words) assert_true(!(call) && strstr(brn_problem()->message, words))

static BrnPhysics world;

static inline void start(BrnPhysicsDesc desc) { assert_true(brn_physics_start(&world, desc)); }
static inline void run(double seconds) { assert_true(brn_physics_step(&world, seconds)); }
static inline BrnBodyState state_of(BrnBody body) { return brn_body_state(&world, body); }

#endif
