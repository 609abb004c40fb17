/* A car, a tank and a bike lap a ring of ramps and crates. The arrows and space drive one, and tab takes the next. */
#include <burin/sketch.h>

#include <math.h>

static const float LANES[] = {9.6F, 5, 13.4F}, SPEEDS[] = {7.5F, 3.5F, 8.5F}, STARTS[] = {2.7F, 1.8F, 2.85F};
static BrnPhysics world;
static BrnBody vehicles[3];
static int played = -1;

static BrnDVec3 ring(float angle, float r, double y) { return brn_xyz(r * brn_cos(angle), y, -r * brn_sin(angle)); }

static void add_vehicle(BrnVehicleKind kind, BrnDVec3 size, uint32_t color, BrnCollider top, BrnCollider gear) {
    BrnVehicleDesc desc = brn_vehicle_of_size(kind, size, 1);
    top.at = brn_xyz(0, 0.55, -0.2), top.turn.x = kind == BRN_VEHICLE_TWO_WHEELED ? 0.6 : 0;
    gear.at = (BrnDVec3[]){{0, 0.6, -1.9}, {0, 0.8, 1.3}, {0, 1.1, 0.15}}[kind], gear.turn.x = 1.4;
    BrnCollider parts[] = {desc.body.collider, top, gear};
    desc.body.collider = brn_compound_collider(parts, 3), desc.body.traits.color = brn_hex(color);
    desc.body.at = ring(STARTS[kind], LANES[kind], desc.body.at.y), desc.body.turn.y = STARTS[kind] + BRN_TAU / 2;
    vehicles[kind] = brn_vehicle_add(&world, desc);
}

void brn_setup(BrnSketch *s) {
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    add_vehicle(BRN_VEHICLE_WHEELED, brn_xyz(1.8, 0.55, 4), 0xe5402f, brn_box_collider(1.5, 0.55, 1.8),
                brn_box_collider(1.9, 0.45, 0.06));
    add_vehicle(BRN_VEHICLE_TRACKED, brn_xyz(2, 0.8, 4), 0x2a9d9a, brn_cylinder_collider(0.8, 0.7),
                brn_cylinder_collider(0.11, 2.2));
    add_vehicle(BRN_VEHICLE_TWO_WHEELED, brn_xyz(0.35, 0.45, 1.9), 0x8fd0ff, brn_capsule_collider(0.22, 0.5),
                brn_sphere_collider(0.2));
    for (int i = 0; i < 4; i++) {
        float angle = (i % 2 ? 4.3F : 4.45F) + (i < 2 ? 0 : 3.3F);
        BrnBodyDesc ramp = {brn_box_collider(3.2, 1.2, 4), BRN_BODY_STATIC, .turn.y = angle + BRN_TAU / 2};
        ramp.collider.turn.x = -0.22, ramp.at = ring(angle, LANES[i % 2 ? 0 : 2], -0.2);
        brn_body_add(&world, ramp);
    }
    for (int i = 0; i < 60; i++) {
        int wall = i / 20, row = i / 5 % 4;
        float angle = (float[]){5.15F, 5.5F, 0.2F}[wall];
        BrnBodyDesc crate = {brn_box_collider(0.68, 0.6, 0.6), .turn.y = angle, .mass = 5, .asleep = true};
        crate.at = ring(angle, LANES[wall == 1] + 0.72F * (float)(i % 5 - 2), 0.3 + 0.6 * row);
        crate.traits.color = brn_oklch(brn_random(s, 0.8F, 0.92F), 0.15F, 0.23F);
        brn_body_add(&world, crate);
    }
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0xd9b48f));
    BrnControls keys = {brn_down(s, BRN_KEY_UP) - brn_down(s, BRN_KEY_DOWN),
                        brn_down(s, BRN_KEY_RIGHT) - brn_down(s, BRN_KEY_LEFT), 0, brn_down(s, ' ')};
    played = (played + (brn_pressed(s, BRN_KEY_TAB) || (played < 0 && (keys.throttle != 0 || keys.steer != 0)))) % 3;
    for (int i = 0; i < 3; i++) {
        BrnDVec3 at = brn_body_state(&world, vehicles[i]).at;
        BrnDVec3 goal = ring((float)atan2(-at.z, at.x) + 5 / LANES[i], LANES[i], 0);
        BrnControls itself = {.throttle = fmax(SPEEDS[i] - brn_vehicle_state(&world, vehicles[i]).speed, 0),
                              .steer = brn_vehicle_steer_toward(&world, vehicles[i], goal)};
        brn_vehicle_drive(&world, vehicles[i], i == played ? keys : itself);
    }
    brn_physics_update(s, &world);
    BrnDVec3 hero = brn_body_state(&world, vehicles[played < 0 ? 0 : played]).at;
    double x = hero.x * (played < 0 ? 0.6 : 1) - 1, z = hero.z * (played < 0 ? 0.6 : 1);
    brn_camera(s, (BrnCamera){.eye = {x + 7, 16, z + 20}, .target = {x, 0, z}, .field_of_view = 0.66});
    brn_light(s, brn_xyz(-0.6, 0.9, 0.7), brn_hex(0xf0dfc4), brn_hex(0x9498b4));
    brn_shadows(s, (BrnShadows){.softness = 0.2F});
    brn_material(s, 0, 0.8F);
    for (int i = 0; i < 7; i++) {
        brn_fill(s, brn_hex(i % 6 == 0 ? 0xd9b48f : i % 2 ? 0xf4ead8 : 0x555a6e));
        brn_cylinder(s, (float[]){90, 15.4F, 15.1F, 7.4F, 7.25F, 2.8F, 2.5F}[i], 0.01F * (float)(i + 1));
    }
    brn_fill(s, brn_hex(0xfff3e0));
    brn_physics_draw(s, &world);
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
