/* Heaps of rigid bodies, and queries among them. */
#include "physics/bare.h"
#include "physics/cases.h"

#include "base/random.h"
#include "support/thread_time.h"

#include <math.h>
#include <stdio.h>

enum { LAYERS = 8 };

/* Cubes and balls in loose columns, which topple into a heap. `bare` may be NULL. */
static void start_heap(BrnPhysics *world, BareWorld *bare, int count) {
    brn_physics_start(world, (BrnPhysicsDesc){0});
    brn_ground_add(world, 0);
    int side = (int)ceil(sqrt((double)count / LAYERS));
    BrnRandom random = {1};
    for (int i = 0; i < count; i++) {
        int row = i / side % side, layer = i / side / side, is_ball = brn_random_unit(&random) < 0.5;
        BrnDVec3 at = {1.4 * (i % side) + 0.38 * brn_random_unit(&random), 0.6 + 1.1 * layer, 0};
        at.z = 1.4 * row + 0.38 * brn_random_unit(&random);
        brn_body_add(world, (BrnBodyDesc){.collider = is_ball ? brn_sphere_collider(0.5) : brn_box_collider(1, 1, 1),
                                          .at = at,
                                          .never_sleeps = true});
        if (bare)
            bare_add(bare, at, is_ball);
    }
}

/* The two take turns, so that a busy machine slows both. Burin's time includes its contact events and path checks. */
void compare_with_bullet(void) {
    enum { BODIES = 5000, STEPS_IN_A_SECOND = 120, SECONDS = 4 };
    BrnPhysics world = {0};
    BareWorld *bare = bare_create();
    start_heap(&world, bare, BODIES);
    double ours = 0, theirs = 0;
    int touching = 0;
    for (int i = 0; i < SECONDS * STEPS_IN_A_SECOND; i++) {
        double start = thread_ms();
        brn_physics_step(&world, 1.0 / STEPS_IN_A_SECOND);
        double middle = thread_ms();
        bare_step(bare, 1.0 / STEPS_IN_A_SECOND);
        ours += middle - start, theirs += thread_ms() - middle;
        BrnContacts contacts = brn_physics_contacts(&world);
        for (int c = 0; c < contacts.count; c++)
            touching += contacts.items[c].began ? 1 : -1;
    }
    printf(
        "A step of %d bodies, over %d s: Burin %.2f ms, Bullet alone %.2f ms, %+.1f%%. They end with %d and %d pairs.\n\n",
        BODIES, SECONDS, ours / (SECONDS * STEPS_IN_A_SECOND), theirs / (SECONDS * STEPS_IN_A_SECOND),
        100 * (ours / theirs - 1), touching, bare_touching_pairs(bare));
    brn_physics_free(&world);
    bare_free(bare);
}

CASE(heap, 500, "bodies", N_LOG_N) {
    BrnPhysics world = {0};
    start_heap(&world, NULL, size);
    time_frames(&world, 60);
    brn_physics_free(&world);
}

CASE(heap_made_and_freed, 2000, "bodies", N_LOG_N) {
    BrnPhysics world = {0};
    TIMED((start_heap(&world, NULL, size), brn_physics_free(&world), true));
}

CASE(flat_heap, 300, "bodies", N_LOG_N) {
    BrnPhysics world = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true});
    brn_ground_add(&world, 0);
    for (int i = 0; i < size; i++) {
        int column = i / LAYERS;
        brn_body_add(&world, (BrnBodyDesc){.collider = i % 3 ? brn_rect_collider(30, 30) : brn_circle_collider(15),
                                           .at = brn_xy(40 * column + i % 7, -20 - 33 * (i % LAYERS))});
    }
    time_frames(&world, 60);
    brn_physics_free(&world);
}

CASE(rays_and_sweeps, 2000, "bodies", N_LOG_N) {
    BrnPhysics world = {0};
    start_heap(&world, NULL, size);
    double side = 1.4 * sqrt((double)size / LAYERS);
    BrnRandom random = {2};
    for (int i = 0; i < size; i++) {
        BrnQuery query = {.from = {side * brn_random_unit(&random), 20, 0}};
        query.from.z = side * brn_random_unit(&random);
        query.to = brn_xyz(query.from.x + 1, -1, query.from.z);
        query.collider = i % 2 ? brn_sphere_collider(0.2) : query.collider;
        TIMED(brn_physics_cast(&world, query).body.generation);
    }
    brn_physics_free(&world);
}
