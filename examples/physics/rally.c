/* A tank, a car and a bike lap a ring of ramps and crates. The arrows and space drive one, and 1, 2 and 3 choose it. */
#include <burin/sketch.h>

#include <math.h>

static const float LANES[] = {9.6F, 5, 13.4F}, SPEEDS[] = {7.5F, 3.5F, 8.5F};
static BrnPhysics world;
static BrnBody vehicles[3];
static int played = -1;

static BrnDVec3 on_ring(float angle, float radius, double y) {
    return brn_xyz(radius * brn_cos(angle), y, -radius * brn_sin(angle));
}

static void add_vehicle(BrnVehicleKind kind, BrnDVec3 size, float angle, uint32_t color, BrnCollider top, BrnCollider more) {
    BrnVehicleDesc desc = brn_vehicle_of_size(kind, size, 1);
    BrnCollider parts[] = {desc.body.collider, top, more};
    desc.body.collider = brn_compound_collider(parts, 3);
    desc.body.at = on_ring(angle, LANES[kind], desc.body.at.y);
    desc.body.turn.y = angle + BRN_TAU / 2;
    desc.body.traits.color = brn_hex(color);
    vehicles[kind] = brn_vehicle_add(&world, desc);
}

static BrnCollider part(BrnCollider collider, double y, double z, double tilt) {
    return brn_placed_collider(collider, brn_xyz(0, y, z), brn_xyz(tilt, 0, 0));
}

void brn_setup(BrnSketch *s) {
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    add_vehicle(BRN_VEHICLE_WHEELED, brn_xyz(1.8, 0.55, 4), 2.7F, 0xe5402f, part(brn_box_collider(1.5, 0.5, 1.8), 0.5, -0.3, 0),
                part(brn_box_collider(1.9, 0.06, 0.45), 0.6, -1.9, 0.2));
    add_vehicle(BRN_VEHICLE_TRACKED, brn_xyz(2, 0.8, 4), 1.2F, 0x2a9d9a, part(brn_cylinder_collider(0.8, 0.55), 0.65, -0.3, 0),
                part(brn_cylinder_collider(0.11, 2.2), 0.85, 1.3, 1.4));
    add_vehicle(BRN_VEHICLE_TWO_WHEELED, brn_xyz(0.35, 0.45, 1.9), 2.85F, 0x8fd0ff,
                part(brn_capsule_collider(0.22, 0.5), 0.5, -0.1, 0.6), part(brn_sphere_collider(0.2), 1.05, 0.25, 0));
    for (int i = 0; i < 4; i++) {
        float angle = (i % 2 ? 4.3F : 4.45F) + (i < 2 ? 0 : 3.3F);
        brn_body_add(&world, (BrnBodyDesc){part(brn_box_collider(i % 2 ? 3.6 : 2.6, 1.2, 4), -0.2, 0, -0.22), BRN_BODY_STATIC,
                                           on_ring(angle, LANES[i % 2 ? 0 : 2], 0), {0, angle + BRN_TAU / 2, 0},
                                           .traits.color = brn_hex(0xfff3e0)});
    }
    for (int i = 0; i < 60; i++) {
        int wall = i / 20, row = i / 5 % 4;
        float angle = (float[]){5.15F, 3.7F, 0.2F}[wall], across = 0.72F * (float)(i % 5 - 2);
        brn_body_add(&world, (BrnBodyDesc){brn_box_collider(0.68, 0.6, 0.6), .turn = {0, angle, 0}, .mass = 5,
                                           .at = on_ring(angle, LANES[wall == 1] + across, 0.3 + 0.6 * row), .asleep = true,
                                           .traits.color = brn_oklch(brn_random(s, 0.75F, 0.9F), 0.14F, 0.22F)});
    }
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0xd9b48f));
    BrnDVec3 hero = brn_body_state(&world, vehicles[played < 0 ? 0 : played]).at;
    double x = hero.x * (played < 0 ? 0.7 : 1) - 1, z = hero.z * (played < 0 ? 0.7 : 1);
    brn_camera(s, (BrnCamera){.eye = {x + 9, 14, z + 20}, .target = {x, 0, z}, .field_of_view = 0.66});
    int ahead = brn_down(s, BRN_KEY_UP) - brn_down(s, BRN_KEY_DOWN), right = brn_down(s, BRN_KEY_RIGHT) - brn_down(s, BRN_KEY_LEFT);
    for (int i = 0; i < 3; i++) {
        if (brn_pressed(s, '1' + i) || (played < 0 && (ahead || right)))
            played = i;
        BrnDVec3 at = brn_body_state(&world, vehicles[i]).at;
        BrnDVec3 goal = on_ring((float)atan2(-at.z, at.x) + 5 / LANES[i], LANES[i], 0);
        BrnControls itself = {.throttle = fmax(SPEEDS[i] - brn_vehicle_state(&world, vehicles[i]).speed, 0),
                              .steer = brn_vehicle_steer_toward(&world, vehicles[i], goal)};
        brn_vehicle_drive(&world, vehicles[i], i == played ? (BrnControls){ahead, right, 0, brn_down(s, ' ')} : itself);
    }
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);

    brn_light(s, brn_xyz(-0.8, 0.8, 0.5), brn_hex(0xf0dfc4), brn_hex(0x9498b4));
    brn_shadows(s, (BrnShadows){.softness = 0.2F});
    brn_material(s, 0, 0.9F);
    brn_fill(s, brn_hex(0xd9b48f));
    brn_plane(s, 120, 120);
    for (int i = 0; i < 6; i++) {
        brn_fill(s, brn_hex(i == 5 ? 0xd9b48f : i % 2 ? 0x555a6e : 0xf4ead8));
        brn_cylinder(s, (float[]){15.4F, 15.1F, 7.4F, 7.25F, 2.8F, 2.5F}[i], 0.01F * (float)(i + 1));
    }
    brn_material(s, 0, 0.45F);
    brn_physics_draw(s, &world);
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
