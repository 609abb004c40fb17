#include "physics/cases.h"

#include <stdlib.h>

/* A weight of a hundred ropes, let go from level. */
CASE(rope_with_weight, 40, "segments", LINEAR) {
    BrnPhysics world = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    BrnBody weight =
        brn_body_add(&world, (BrnBodyDesc){.collider = brn_sphere_collider(0.2), .at = {4, 0, 0}, .mass = 100});
    brn_rope_add(&world, (BrnRopeDesc){.points = (BrnDVec3[]){{0, 0, 0}, {3.8, 0, 0}},
                                       .count = 2,
                                       .segments = size,
                                       .mass = 1,
                                       .start.pinned = true,
                                       .end.body = weight});
    time_frames(&world, 120);
    brn_physics_free(&world);
}

static BrnBody sow(BrnPhysics *world, int strands) {
    BrnDVec3 *points = malloc(2 * (size_t)strands * sizeof *points);
    for (int i = 0; points && i < 2 * strands; i++) {
        int row = i / 400, column = i % 400 / 2;
        points[i] = brn_xyz(0.03 * column + 0.04 * (i % 2), 0.4 * (i % 2), 0.03 * row);
    }
    BrnBody field = brn_rope_add(world, (BrnRopeDesc){.points = points,
                                                      .count = 2,
                                                      .strands = strands,
                                                      .segments = 7,
                                                      .start.clamped = true,
                                                      .radius = 0.003,
                                                      .bend = 0.55,
                                                      .gusts = 0.8,
                                                      .quick = true});
    free(points);
    return field;
}

CASE(strands_built, 2000, "strands of 8", LINEAR) {
    BrnPhysics world = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    TIMED(sow(&world, size).generation);
    brn_physics_free(&world);
}

/* Other threads take a share of the solving, which is not counted. OMP_NUM_THREADS=1 gives the whole. */
CASE(strands_in_gusts, 2000, "strands of 8", LINEAR) {
    BrnPhysics world = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){.wind = {6, 0, 2}});
    sow(&world, size);
    brn_physics_step(&world, 0.1);
    time_frames(&world, 20);
    brn_physics_free(&world);
}

CASE(strands_as_tubes, 2000, "strands of 8", LINEAR) {
    BrnPhysics world = {0};
    BrnTriMesh tubes = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    BrnBody field = sow(&world, size);
    brn_rope_mesh(&tubes, &world, field);
    TIMED(brn_rope_mesh(&tubes, &world, field));
    brn_trimesh_free(&tubes);
    brn_physics_free(&world);
}
