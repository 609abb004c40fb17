/* A spiral of dominoes, each of which takes its colour when it is struck. Drag one, or drag the floor to look around.
 */
#include <burin/sketch.h>

enum { COUNT = 150 };

static BrnPhysics world;
static BrnOrbit orbit = {.pose = {.target = {0, -0.3, 0}, .distance = 9.5, .pitch = 0.8}, .field_of_view = 0.7};

static void stand_them_up(void) {
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    float angle = 0;
    for (int i = 0; i < COUNT; i++) {
        float radius = 2.9F - 0.085F * angle;
        brn_body_add(&world, (BrnBodyDesc){.collider = brn_box_collider(0.28, 0.6, 0.06),
                                           .at = brn_xyz(radius * brn_cos(angle), 0.3, radius * brn_sin(angle)),
                                           .turn.y = -angle,
                                           .spin.x = i ? 0 : 7,
                                           .traits = {.friction = 0.3, .tag = (uint64_t)i + 1}});
        angle += 0.32F / radius;
    }
}

void brn_setup(BrnSketch *s) {
    stand_them_up();
    brn_light(s, brn_xyz(-2, 3, 1), brn_gray(0.85F), brn_hex(0x8a909c));
    brn_shadows(s, (BrnShadows){0});
}

void brn_draw(BrnSketch *s) {
    if (world.time > 22 || brn_pressed(s, ' '))
        stand_them_up();
    brn_background(s, brn_hex(0x2a3040));
    brn_camera(s, brn_orbit_camera(&orbit));
    orbit.ignores_input = brn_physics_grab(s, &world).generation != 0;
    brn_orbit(s, &orbit);
    brn_physics_update(s, &world);

    BrnContacts contacts = brn_physics_contacts(&world);
    for (int i = 0; i < contacts.count; i++) {
        BrnContact contact = contacts.items[i];
        if (contact.began && brn_body_traits(&world, contact.a).tag) {
            BrnTraits traits = brn_body_traits(&world, contact.b);
            traits.color = brn_oklch(0.72F, 0.17F, (float)traits.tag / COUNT);
            brn_body_set_traits(&world, contact.b, traits);
        }
    }
    brn_fill(s, brn_hex(0x39415a));
    brn_plane(s, 60, 60);
    brn_fill(s, brn_hex(0xf2ede4));
    brn_physics_draw(s, &world);
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
