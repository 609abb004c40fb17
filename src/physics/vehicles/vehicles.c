#include "physics/snapshots/archive.h"
#include "physics/vehicles/machine.h"

#include <string.h>

static bool wheel_is_sound(const char *call, const BrnSimulation *sim, BrnWheel *given) {
    BRN_DEFAULT(given->radius, 0.35 * sim->meter);
    BRN_DEFAULT(given->width, given->radius * 2 / 3);
    BRN_DEFAULT(given->grip, 1.1);
    BRN_DEFAULT(given->travel, 0.3 * sim->meter);
    BRN_DEFAULT(given->hertz, 1.5);
    BRN_DEFAULT(given->damping, 0.5);
    BrnWheel wheel = *given;
    double least = 1e-3 * sim->meter, most = 1e3 * sim->meter;
    return BRN_NEED_XYZ(call, sim, wheel.at) &&
           BRN_NEED_IN(call, brn_d3_length(wheel.at) <= most, "wheel.at is over a kilometre from its body") &&
           BRN_NEED_AMOUNT(call, wheel.radius, least, most) && BRN_NEED_AMOUNT(call, wheel.width, least / 10, most) &&
           BRN_NEED_AMOUNT(call, wheel.steer, -1.4, 1.4) &&
           BRN_NEED_AMOUNT(call, wheel.brake, -BRN_MOST_AMOUNT, BRN_MOST_AMOUNT) &&
           BRN_NEED_AMOUNT(call, wheel.grip, -1, 100) && BRN_NEED_AMOUNT(call, wheel.travel, least / 10, most) &&
           BRN_NEED_AMOUNT(call, wheel.hertz, 0.01, 100) && BRN_NEED_AMOUNT(call, wheel.damping, -1, 100) &&
           BRN_NEED_AMOUNT(call, wheel.rake, -1, 1);
}

static bool handling_is_sound(const char *call, const BrnSimulation *sim, BrnHandling *given) {
    BRN_DEFAULT(given->torque, 500 * sim->meter * sim->meter);
    BRN_DEFAULT(given->top_speed, 30 * sim->meter);
    BRN_DEFAULT(given->gears, 5);
    BRN_DEFAULT(given->anti_roll, 0.5);
    BRN_DEFAULT(given->lean, 40 * M_PI / 180);
    BrnHandling handling = *given;
    return BRN_NEED_AMOUNT(call, handling.torque, 0, BRN_MOST_AMOUNT) &&
           BRN_NEED_AMOUNT(call, handling.top_speed, 0.01 * sim->meter, 1e3 * sim->meter) &&
           BRN_NEED_AMOUNT(call, handling.gears, 1, 12) && BRN_NEED_AMOUNT(call, handling.anti_roll, -1, 10) &&
           BRN_NEED_AMOUNT(call, handling.lean, 0, 1.2);
}

static bool lay_out(const char *call, BrnMachine *machine) {
    return BRN_NEED_IN(call, brn_machine_lay_out(machine), "a tracked vehicle needs wheels on both sides");
}

static void rake_if_front(const BrnMachine *machine, BrnWheelCorner *corner) {
    if (machine->kind == BRN_VEHICLE_TWO_WHEELED && corner->axle == 0 && corner->wheel.steer != 0)
        BRN_DEFAULT(corner->wheel.rake, M_PI / 6);
}

static void placed(BrnSimulation *sim, BrnThing *thing) {
    (void)sim;
    BrnMachine *machine = (BrnMachine *)thing;
    machine->balance = (BrnTieRow){0};
    for (int i = 0; i < machine->count; i++) {
        BrnWheelCorner *corner = &machine->corners[i];
        memset(corner->rows, 0, sizeof corner->rows);
        corner->ground = (BrnBody){0};
        corner->point = corner->normal = (BrnDVec3){0};
        corner->skid = 0;
    }
}

/* Once its wheels are there. */
static bool take_body(const char *call, BrnSimulation *sim, BrnMachine *machine, BrnRigid *body) {
    if (!BRN_HAD_MEMORY_IN(call, brn_thing_need(&machine->thing, &body->matter.thing)))
        return false;
    machine->body = body;
    body->role = (BrnRole){&machine->thing, brn_machine_show, placed};
    for (int i = 0; i < machine->count; i++) {
        BrnWheelCorner *corner = &machine->corners[i];
        corner->tie = brn_bullet_tie(body->bullet, NULL, machine->thing.generation + ((uint64_t)(i + 1) << 32));
        if (!BRN_HAD_MEMORY_IN(call, corner->tie) || !brn_wheel_parts_get(call, sim, &corner->wheel, corner->parts))
            return false;
    }
    machine->balance_tie = brn_bullet_tie(body->bullet, NULL, machine->thing.generation);
    return BRN_HAD_MEMORY_IN(call, machine->balance_tie) && lay_out(call, machine);
}

static void release_parts(BrnSimulation *sim, BrnForm **parts) {
    for (int i = 0; i < BRN_WHEEL_PARTS; i++)
        brn_form_release(sim, parts[i]);
}

static void destroy(BrnSimulation *sim, BrnThing *thing) {
    BrnMachine *machine = (BrnMachine *)thing;
    for (int i = 0; i < machine->count; i++) {
        brn_bullet_untie(machine->corners[i].tie);
        release_parts(sim, machine->corners[i].parts);
    }
    brn_bullet_untie(machine->balance_tie);
    if (machine->body)
        machine->body->role = (BrnRole){0};
}

static void archive_amounts(BrnArchive *archive, double *const *amounts, size_t count, double most) {
    for (size_t i = 0; i < count; i++) {
        brn_archive_double(archive, amounts[i]);
        brn_archive_check(archive, fabs(*amounts[i]) <= most, "a vehicle has a number that is out of range");
    }
}
#define ARCHIVE_AMOUNTS(archive, most, ...)                                                                            \
    archive_amounts(archive, (double *[]){__VA_ARGS__}, sizeof((double *[]){__VA_ARGS__}) / sizeof(double *), most)

static void archive_corner(BrnArchive *archive, BrnWheelCorner *corner) {
    BrnWheel *wheel = &corner->wheel;
    brn_archive_vector(archive, &wheel->at);
    brn_archive_bool(archive, &wheel->driven);
    brn_archive_bool(archive, &wheel->hand_brake);
    ARCHIVE_AMOUNTS(archive, BRN_MOST_AMOUNT, &wheel->radius, &wheel->width, &wheel->steer, &wheel->brake, &wheel->grip,
                    &wheel->travel, &wheel->hertz, &wheel->damping, &wheel->rake, &corner->now.compression,
                    &corner->now.steer, &corner->now.rolled, &corner->previous.compression, &corner->previous.steer,
                    &corner->previous.rolled, &corner->rim_speed, &corner->skid);
    for (int i = 0; i < BRN_WHEEL_ROWS; i++)
        ARCHIVE_AMOUNTS(archive, 1e30, &corner->rows[i].impulse);
    brn_archive_handle(archive, &corner->ground.slot, &corner->ground.generation);
    brn_archive_vector(archive, &corner->point);
    brn_archive_vector(archive, &corner->normal);
    if (archive->reading && !archive->failed)
        brn_archive_check(archive, wheel_is_sound(archive->call, archive->sim, wheel), "a wheel is out of range");
}

static void archive_machine(BrnArchive *archive, BrnThing *thing) {
    BrnMachine *machine = (BrnMachine *)thing;
    BrnRigid *body = machine->body;
    BrnHandling *handling = &machine->handling;
    BrnControls *controls = &machine->controls;
    brn_archive_thing(archive, (void *)&body, &brn_rigid_kind);
    BRN_ARCHIVE_CHOICE(archive, machine->kind, BRN_VEHICLE_TWO_WHEELED);
    ARCHIVE_AMOUNTS(archive, BRN_MOST_AMOUNT, &handling->torque, &handling->top_speed, &handling->anti_roll,
                    &handling->lean);
    brn_archive_int(archive, &handling->gears, 1, 12);
    brn_archive_bool(archive, &handling->unaided);
    brn_archive_bool(archive, &handling->unbalanced);
    brn_archive_bool(archive, &handling->swept);
    ARCHIVE_AMOUNTS(archive, 1 + 1e-9, &controls->throttle, &controls->steer, &controls->brake, &controls->hand_brake,
                    &machine->steering, &machine->shift_left);
    ARCHIVE_AMOUNTS(archive, 1e30, &machine->balance.impulse);
    brn_archive_int(archive, &machine->gear, -1, handling->gears);
    brn_archive_int(archive, &machine->count, 1, BRN_MAX_WHEELS);
    for (int i = 0; i < machine->count; i++)
        archive_corner(archive, &machine->corners[i]);
    if (!archive->reading || !brn_archive_check(archive, body && !body->role.thing && !archive->sim->flat,
                                                "a vehicle has no body of its own"))
        return;
    bool sound = handling_is_sound(archive->call, archive->sim, handling) && machine->gear != 0 &&
                 controls->brake >= 0 && controls->hand_brake >= 0;
    if (brn_archive_check(archive, sound, "a vehicle's handling is out of range"))
        brn_archive_passed(archive, take_body(archive->call, archive->sim, machine, body));
}

const BrnThingKind brn_machine_kind = {
    .name = "vehicle",
    .size = sizeof(BrnMachine),
    .destroy = destroy,
    .archive = archive_machine,
    .phases = {[BRN_PHASE_JOIN] = brn_machine_join, [BRN_PHASE_SETTLE] = brn_machine_settle},
};

static bool desc_is_sound(const char *call, const BrnSimulation *sim, BrnVehicleDesc *desc) {
    bool sound = BRN_NEED_IN(call, !sim->flat, "a vehicle needs a space; in a flat world, join wheels to a body") &&
                 BRN_NEED_IN(call, (unsigned)desc->kind <= BRN_VEHICLE_TWO_WHEELED, "kind is none of its choices") &&
                 BRN_NEED_AMOUNT(call, desc->wheel_count, 1, BRN_MAX_WHEELS) &&
                 BRN_NEED_IN(call, desc->kind != BRN_VEHICLE_TWO_WHEELED || desc->wheel_count == 2,
                             "wheel_count must be 2 for a two-wheeler") &&
                 BRN_NEED_IN(call, desc->body.mobility == BRN_BODY_DYNAMIC && !desc->body.sensor,
                             "body must be dynamic, and not a sensor") &&
                 handling_is_sound(call, sim, &desc->handling);
    for (int i = 0; sound && i < desc->wheel_count; i++)
        sound = wheel_is_sound(call, sim, &desc->wheels[i]);
    return sound;
}

/* A shape's own centre is as high as its roof is, and would roll it over in the first corner. */
static bool lower_center(const char *call, BrnSimulation *sim, BrnVehicleDesc *desc) {
    BrnForm *form = brn_form_get(call, sim, &desc->body.collider, (BrnBalance){0});
    if (!form)
        return false;
    double level = 0;
    for (int i = 0; i < desc->wheel_count; i++)
        level += (desc->wheels[i].at.y + desc->wheels[i].travel / 2) / desc->wheel_count;
    desc->body.ballast.y = brn_min(level - form->mass_frame.translation.y, 0);
    brn_form_release(sim, form);
    return true;
}

BrnBody brn_vehicle_add(BrnPhysics *world, BrnVehicleDesc desc) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    if (!sim || !desc_is_sound(__func__, sim, &desc) ||
        (brn_d3_is_zero(desc.body.ballast) && !lower_center(__func__, sim, &desc)))
        return (BrnBody){0};
    if (desc.body.density == 0)
        BRN_DEFAULT(desc.body.mass, 1500);
    BrnRigid *body = brn_rigid_add(__func__, sim, &desc.body);
    if (!body)
        return (BrnBody){0};
    BrnMachine *machine = brn_thing_add(__func__, sim, &brn_machine_kind);
    if (machine) {
        machine->kind = desc.kind;
        machine->handling = desc.handling;
        machine->gear = 1;
        machine->count = desc.wheel_count;
        for (int i = 0; i < machine->count; i++)
            machine->corners[i].wheel = desc.wheels[i];
    }
    if (!machine || !take_body(__func__, sim, machine, body)) {
        if (machine)
            brn_thing_remove(sim, &machine->thing);
        brn_thing_remove(sim, &body->matter.thing);
        return (BrnBody){0};
    }
    for (int i = 0; i < machine->count; i++) {
        rake_if_front(machine, &machine->corners[i]);
        machine->corners[i].rim_speed = brn_machine_speed(sim, machine);
    }
    return brn_body_of(&body->matter);
}

static BrnMachine *find(const char *call, const BrnPhysics *world, BrnBody vehicle) {
    const BrnMatter *body = brn_matter_find(call, world, vehicle);
    if (!body)
        return NULL;
    BrnThing *role = body->thing.kind == &brn_rigid_kind ? ((const BrnRigid *)body)->role.thing : NULL;
    return BRN_NEED_IN(call, role && role->kind == &brn_machine_kind, "the body is not a vehicle") ? (BrnMachine *)role
                                                                                                   : NULL;
}

bool brn_vehicle_set_handling(BrnPhysics *world, BrnBody vehicle, BrnHandling handling) {
    BrnMachine *machine = find(__func__, world, vehicle);
    if (!machine || !handling_is_sound(__func__, world->inside, &handling))
        return false;
    machine->handling = handling;
    machine->gear = machine->gear < handling.gears ? machine->gear : handling.gears;
    brn_rigid_wake(machine->body);
    return true;
}

bool brn_vehicle_set_wheel(BrnPhysics *world, BrnBody vehicle, int index, BrnWheel wheel) {
    BrnMachine *machine = find(__func__, world, vehicle);
    BrnForm *parts[BRN_WHEEL_PARTS];
    if (!machine || !BRN_NEED_COUNT(index, 0, machine->count - 1) || !wheel_is_sound(__func__, world->inside, &wheel) ||
        !brn_wheel_parts_get(__func__, world->inside, &wheel, parts))
        return false;
    BrnWheelCorner *corner = &machine->corners[index];
    BrnWheel old = corner->wheel;
    corner->wheel = wheel;
    if (!lay_out(__func__, machine)) {
        corner->wheel = old;
        brn_machine_lay_out(machine);
        release_parts(world->inside, parts);
        return false;
    }
    rake_if_front(machine, corner);
    release_parts(world->inside, corner->parts);
    memcpy((void *)corner->parts, (const void *)parts, sizeof parts);
    brn_rigid_wake(machine->body);
    return true;
}

bool brn_vehicle_drive(BrnPhysics *world, BrnBody vehicle, BrnControls controls) {
    BrnMachine *machine = find(__func__, world, vehicle);
    if (!machine || !BRN_NEED_NUMBER(controls.throttle) || !BRN_NEED_NUMBER(controls.steer) ||
        !BRN_NEED_NUMBER(controls.brake) || !BRN_NEED_NUMBER(controls.hand_brake))
        return false;
    controls = (BrnControls){brn_within(controls.throttle, 1), brn_within(controls.steer, 1),
                             brn_max(brn_min(controls.brake, 1), 0), brn_max(brn_min(controls.hand_brake, 1), 0)};
    if (controls.brake < machine->controls.brake || controls.hand_brake < machine->controls.hand_brake)
        brn_rigid_wake(machine->body);
    machine->controls = controls;
    return true;
}

/* Pure pursuit (Coulter, 1992): the arc that leaves along its heading and passes through the point. */
double brn_vehicle_steer_toward(const BrnPhysics *world, BrnBody vehicle, BrnDVec3 point) {
    const BrnMachine *machine = find(__func__, world, vehicle);
    if (!machine || !BRN_NEED_XYZ(__func__, world->inside, point))
        return 0;
    const BrnSimulation *sim = world->inside;
    BrnMatrix origin = brn_rigid_origin(machine->body);
    BrnDVec3 way = brn_d3_sub(point, origin.translation), right = brn_d3_unit(brn_d3_cross(origin.z, sim->up));
    double aside = brn_d3_dot(way, right), ahead = brn_d3_dot(way, brn_d3_cross(sim->up, right));
    if (machine->kind == BRN_VEHICLE_TRACKED)
        return brn_within(0.8 * brn_angle_of(aside, ahead), 1);
    if (ahead <= 0)
        return aside < 0 ? -1 : 1;
    /* It aims no further off than it will go in a second or so, or it would turn too lazily for a far point. */
    double speed = brn_machine_speed(sim, machine), distance = sqrt(aside * aside + ahead * ahead);
    double sight = brn_min(distance, 2 * machine->wheelbase + fabs(speed));
    double tightest = brn_machine_tightest(sim, machine, speed);
    return tightest > 0 ? brn_within(2 * aside / (distance * sight * tightest), 1) : 0;
}

BrnVehicleState brn_vehicle_state(const BrnPhysics *world, BrnBody vehicle) {
    const BrnMachine *machine = find(__func__, world, vehicle);
    if (!machine)
        return (BrnVehicleState){0};
    BrnVehicleState state = {.speed = brn_machine_speed(world->inside, machine),
                             .rpm = brn_machine_rpm(machine),
                             .gear = machine->gear,
                             .lean = brn_machine_lean(world->inside, machine),
                             .wheel_count = machine->count,
                             .controls = machine->controls,
                             .handling = machine->handling};
    for (int i = 0; i < machine->count; i++)
        state.wheels_down += machine->corners[i].ground.generation != 0;
    return state;
}

BrnWheelState brn_wheel_state(const BrnPhysics *world, BrnBody vehicle, int index) {
    const BrnMachine *machine = find(__func__, world, vehicle);
    if (!machine || !BRN_NEED_COUNT(index, 0, machine->count - 1))
        return (BrnWheelState){0};
    const BrnWheelCorner *corner = &machine->corners[index];
    return (BrnWheelState){
        .wheel = corner->wheel,
        .transform = brn_wheel_shown(world->inside, machine, corner),
        .compression = corner->now.compression,
        .steer = corner->now.steer,
        .spin = corner->rim_speed / corner->wheel.radius,
        .axle = corner->axle,
        .driven = corner->driven,
        .ground = corner->ground,
        .point = corner->point,
        .normal = corner->normal,
        .load = (corner->rows[BRN_ROW_SPRING].impulse + corner->rows[BRN_ROW_STOP].impulse) / world->inside->h,
        .skid = corner->skid,
    };
}
