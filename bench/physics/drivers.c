/* Characters and vehicles, on rolling ground. */
#include "cases.h"

#include <math.h>

enum { SAMPLES = 257, SPACING = 1 };

static void start_on_hills(BrnPhysics *world) {
    static float values[SAMPLES * SAMPLES];
    for (int row = 0; row < SAMPLES; row++)
        for (int column = 0; column < SAMPLES; column++)
            values[row * SAMPLES + column] = 0.5F + 0.5F * brn_sin((float)row / 5) * brn_sin((float)column / 6);
    BrnRaster heights = {SAMPLES, SAMPLES, values};
    double side = (SAMPLES - 1) * SPACING;
    brn_physics_start(world, (BrnPhysicsDesc){0});
    brn_body_add(world,
                 (BrnBodyDesc){.collider = brn_heights_collider(&heights, side, 1, side), .mobility = BRN_BODY_STATIC});
}

static BrnDVec3 place_of(int index, int count, double y) {
    int across = (int)ceil(sqrt(count)), row = index / across;
    return brn_xyz(10.0 * (index % across) - 5.0 * across, y, 10.0 * row - 5.0 * across);
}

CASE(characters_on_hills, 20, "characters", LINEAR) {
    BrnPhysics world = {0};
    start_on_hills(&world);
    for (int i = 0; i < size; i++) {
        BrnBody walker = brn_character_add(&world, (BrnCharacterDesc){.at = place_of(i, size, 1.1)});
        brn_character_walk(&world, walker, brn_xyz(3 * brn_cos((float)i), 0, 3 * brn_sin((float)i)));
    }
    brn_physics_step(&world, 0.6);
    time_frames(&world, 30);
    brn_physics_free(&world);
}

static void drive_on_hills(BrnVehicleKind kind, int count) {
    BrnPhysics world = {0};
    start_on_hills(&world);
    for (int i = 0; i < count; i++) {
        BrnVehicleDesc desc = brn_vehicle_of_size(kind, brn_xyz(1.8, 0.6, 4), 1);
        desc.body.at = place_of(i, count, desc.body.at.y + 1);
        brn_vehicle_drive(&world, brn_vehicle_add(&world, desc), (BrnControls){.throttle = 0.5, .steer = 0.3});
    }
    brn_physics_step(&world, 0.8);
    time_frames(&world, 30);
    brn_physics_free(&world);
}

CASE(cars_on_hills, 20, "cars", LINEAR) { drive_on_hills(BRN_VEHICLE_WHEELED, size); }
CASE(tanks_on_hills, 5, "tanks", LINEAR) { drive_on_hills(BRN_VEHICLE_TRACKED, size); }
