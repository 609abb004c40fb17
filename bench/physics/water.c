#include "physics/cases.h"

#include <math.h>

static void time_floaters(int size, BrnCollider collider, bool flat, double swell) {
    BrnPhysics world = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = flat, .units_per_meter = 1});
    brn_water_add(&world, (BrnWaterDesc){.swell = swell});
    for (int i = 0; i < size; i++) {
        int row = flat ? 0 : i / 40;
        brn_body_add(&world, (BrnBodyDesc){collider, .at = {3 * (i - 40 * row), 0, 3 * row}, .density = 0.4});
    }
    brn_physics_step(&world, 1);
    time_frames(&world, 30);
    brn_physics_free(&world);
}

CASE(crates_on_a_swell, 200, "crates", LINEAR) { time_floaters(size, brn_box_collider(1, 0.5, 1), false, 0.3); }
CASE(logs_on_a_swell, 200, "logs", LINEAR) { time_floaters(size, brn_capsule_collider(0.3, 1), false, 0.3); }
CASE(discs_on_a_flat_swell, 200, "discs", LINEAR) { time_floaters(size, brn_circle_collider(0.4), true, 0.3); }
CASE(crates_asleep_on_water, 200, "crates", LINEAR) { time_floaters(size, brn_box_collider(1, 0.5, 1), false, 0); }

CASE(water_surface, 16000, "cells", LINEAR) {
    BrnPhysics world = {0};
    BrnTriMesh mesh = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    BrnWaterId water = brn_water_add(&world, (BrnWaterDesc){.swell = 0.3});
    TIMED(brn_water_mesh(&mesh, &world, water, (BrnWaterPatch){.high = {40, 0, 40}, .cells = (int)sqrt(size)}));
    brn_trimesh_free(&mesh);
    brn_physics_free(&world);
}
