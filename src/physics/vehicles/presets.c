/* Vehicles that drive well at any size. */
#include "physics/vehicles/machine.h"

static void fit_car(BrnVehicleDesc *desc, BrnDVec3 size) {
    double radius = 0.09 * size.z;
    for (int i = 0; i < 4; i++)
        desc->wheels[desc->wheel_count++] = (BrnWheel){
            .at = {(i % 2 ? -0.5 : 0.5) * size.x, 0, (i < 2 ? 0.32 : -0.32) * size.z},
            .radius = radius,
            .steer = i < 2 ? 0.55 : 0,
            .driven = i >= 2,
        };
}

static void fit_tracks(BrnVehicleDesc *desc, BrnDVec3 size) {
    double radius = 0.085 * size.z;
    for (int i = 0; i < 10; i++) {
        int axle = i / 2;
        desc->wheels[desc->wheel_count++] = (BrnWheel){
            .at = {(i % 2 ? -1 : 1) * (size.x / 2 + 0.6 * radius), 0, 0.22 * (2 - axle) * size.z},
            .radius = radius,
            .width = radius,
        };
    }
    desc->handling.swept = true;
}

static void fit_bike(BrnVehicleDesc *desc, BrnDVec3 size) {
    double radius = 0.2 * size.z;
    desc->wheels[0] = (BrnWheel){.at.z = 0.55 * size.z, .radius = radius, .width = 0.4 * radius, .steer = 0.5};
    desc->wheels[1] = (BrnWheel){.at.z = -0.45 * size.z, .radius = radius, .width = 0.5 * radius, .driven = true};
    desc->wheel_count = 2;
}

BrnVehicleDesc brn_vehicle_of_size(BrnVehicleKind kind, BrnDVec3 size, double units_per_meter) {
    double meter = units_per_meter == 0 ? 1 : units_per_meter;
    if (!BRN_NEED_CHOICE(kind, BRN_VEHICLE_TWO_WHEELED) || !BRN_NEED_POSITIVE(size.x) || !BRN_NEED_POSITIVE(size.y) ||
        !BRN_NEED_POSITIVE(size.z) || !BRN_NEED(meter > 0 && meter < 1e15, "units_per_meter is negative or not finite"))
        return (BrnVehicleDesc){0};
    /* The density is in kilograms to a cubic metre of the box, and the thrust in top gear is in gravities. */
    static const struct {
        void (*fit)(BrnVehicleDesc *desc, BrnDVec3 size);
        double length, density, top_speed, thrust, clearance;
    } KINDS[] = {
        [BRN_VEHICLE_WHEELED] = {fit_car, 4, 350, 30, 0.5, 0.9},
        [BRN_VEHICLE_TRACKED] = {fit_tracks, 4.5, 600, 14, 0.5, 1.1},
        [BRN_VEHICLE_TWO_WHEELED] = {fit_bike, 1.6, 1000, 30, 0.35, 1.3},
    };
    BrnVehicleDesc desc = {.kind = kind};
    KINDS[kind].fit(&desc, size);
    /* At another size it moves alike if speeds go as the root of the scale, and rates as its inverse. */
    double scale = size.z / (KINDS[kind].length * meter), pace = sqrt(scale), gravity = 9.8 * meter;
    double hertz = brn_min(1.5 / pace, 30), sag = gravity / (4 * M_PI * M_PI * hertz * hertz);
    double radius = desc.wheels[0].radius, height = KINDS[kind].clearance * radius + size.y / 2;
    for (int i = 0; i < desc.wheel_count; i++) {
        desc.wheels[i].at.y = radius - sag - height;
        desc.wheels[i].travel = 0.3 * meter * scale;
        desc.wheels[i].hertz = hertz;
    }
    desc.body.collider = brn_box_collider(size.x, size.y, size.z);
    desc.body.at.y = height;
    desc.body.mass = KINDS[kind].density * size.x * size.y * size.z / (meter * meter * meter);
    desc.handling.top_speed = KINDS[kind].top_speed * meter * pace;
    desc.handling.torque = KINDS[kind].thrust * desc.body.mass * gravity * desc.handling.top_speed / (200 * M_PI);
    return desc;
}
