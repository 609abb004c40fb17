#include "physics/cases.h"

#include <math.h>

/* Three deep, and timed while they still jostle. */
CASE(piled_blobs, 9, "blobs", LINEAR) {
    BrnPhysics world = {0};
    BrnPath disc = {0};
    int columns = size / 3;
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true});
    brn_walls_add(&world, (BrnRect){0, -1000, (float)columns * 122 + 14, 1000}, true);
    brn_path_circle(&disc, 0, 0, 60);
    for (int i = 0; i < size; i++) {
        int row = i / columns, column = i % columns;
        brn_blob_add(&world, (BrnBlobDesc){&disc, .at = brn_xy(65 + 122 * column + row % 2 * 5,
                                                               -70 - 130 * row - column % 3 * 20)});
    }
    brn_physics_step(&world, 1);
    time_frames(&world, 60);
    brn_path_free(&disc);
    brn_physics_free(&world);
}

static void time_grains(int size, bool flat) {
    enum { LAYERS = 20 };
    BrnPhysics world = {0};
    int layer = size / LAYERS, across = flat ? layer : (int)ceil(sqrt(layer));
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = flat, .units_per_meter = 100});
    brn_ground_add(&world, 0);
    BrnBody sand =
        brn_particles_add(&world, (BrnParticlesDesc){.high = {9 * across + 3, 0, flat ? 0 : 9 * across + 3}});
    for (int i = 0; i < size; i++) {
        int height = 5 + i / layer * 9, row = i % layer / across;
        BrnDVec3 at = {5 + 9 * (i % layer % across) + i % 7 * 0.2, flat ? -height : height,
                       flat ? 0 : 5 + 9 * row + i % 3 * 0.4};
        brn_particles_emit(&world, sand, (BrnParticleDesc){at, .radius = 3.6 + i * 13 % 11 * 0.06});
    }
    brn_physics_step(&world, 0.6);
    time_frames(&world, 15);
    brn_physics_free(&world);
}

CASE(flat_heap_of_particles, 2000, "particles", LINEAR) { time_grains(size, true); }
CASE(heap_of_particles, 2000, "particles", LINEAR) { time_grains(size, false); }

CASE(particles_through_pegs, 2000, "particles", LINEAR) {
    BrnPhysics world = {0};
    int columns = size / 100;
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true});
    for (int row = 0; row < 12; row++)
        for (int i = 0; i < columns; i++)
            brn_body_add(&world, (BrnBodyDesc){brn_circle_collider(6), BRN_BODY_STATIC,
                                               .at = brn_xy(40 * i + row % 2 * 20, 30 + 36 * row)});
    BrnBody shot = brn_particles_add(&world, (BrnParticlesDesc){.radius = 3, .traits.bounce = 0.3});
    for (int row = 0; row < 25; row++)
        for (int i = 0; i < 4 * columns; i++)
            brn_particles_emit(&world, shot, (BrnParticleDesc){.at = brn_xy(10 * i + row % 7, -10 * row)});
    brn_physics_step(&world, 0.7);
    time_frames(&world, 15);
    brn_physics_free(&world);
}
