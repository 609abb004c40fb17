/* Every body, joint and colour here comes from yard.usda. Drag things about, and press space to start again. */
#include <burin/sketch.h>

static BrnPhysics world;

void brn_setup(BrnSketch *s) {
    (void)s;
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    brn_physics_import(&world, "yard.usda", (BrnPhysicsImportDesc){0});
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0xdfe6e3));
    brn_camera(s, (BrnCamera){.eye = {10, 16, 21}, .target = {0, 1.1, 0}, .field_of_view = 0.47});
    brn_light(s, brn_xyz(-0.6, 1, 0.5), brn_hex(0xf5e6cf), brn_hex(0x9aa6b5));
    brn_shadows(s, (BrnShadows){.softness = 0.35F});
    if (brn_pressed(s, ' '))
        brn_setup(s);
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);
    brn_material(s, 0, 0.6F);
    brn_physics_draw(s, &world);

    /* A body is found by its prim's path. */
    brn_push(s);
    brn_body_transform(s, &world, brn_physics_find(&world, "/Yard/Roundabout"));
    brn_translate3(s, 0, 0.78, 0);
    brn_fill(s, brn_hex(0xf0bf62));
    brn_sphere(s, 0.14F);
    brn_pop(s);
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
