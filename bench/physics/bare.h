/* A heap in Bullet alone, with the solver's settings that Burin uses. */
#ifndef BRN_BENCH_PHYSICS_BARE_H
#define BRN_BENCH_PHYSICS_BARE_H

#include <burin/vector.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct BareWorld BareWorld;

BareWorld *bare_create(void);                              /* With a floor at y = 0. */
void bare_add(BareWorld *world, BrnDVec3 at, int is_ball); /* A ball or a cube, one across. */
void bare_step(BareWorld *world, double seconds);
int bare_touching_pairs(BareWorld *world);
void bare_free(BareWorld *world);

void compare_with_bullet(void);

#ifdef __cplusplus
}
#endif

#endif
