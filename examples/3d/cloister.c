/* A white cloister with no lamp and no shadow. Occlusion gives it depth, except on the left. */
#include <burin/sketch.h>

static void block(BrnSketch *s, BrnDVec3 place, BrnVec3 size) {
    brn_push(s);
    brn_translate3(s, place.x, place.y, place.z);
    brn_box(s, size.x, size.y, size.z);
    brn_pop(s);
}

static void cloister(BrnSketch *s) {
    brn_plane(s, 40, 40);
    for (int side = 0; side < 4; side++) {
        brn_rotate3(s, brn_xyz(0, 1, 0), BRN_TAU / 4);
        for (int step = 0; step < 4; step++)
            block(s, brn_xyz(0, 0.08 + 0.16 * step, 4.3 + 0.15 * step), (BrnVec3){10, 0.16F, 3 - 0.3F * (float)step});
        block(s, brn_xyz(0, 2.85, 4), (BrnVec3){8.6F, 0.3F, 0.6F});
        block(s, brn_xyz(0, 1.5, 5.6), (BrnVec3){11.5F, 3, 0.3F});
        for (int column = 0; column < 8; column++) {
            block(s, brn_xyz(column - 4, 0.7, 4), (BrnVec3){0.46F, 0.14F, 0.46F});
            block(s, brn_xyz(column - 4, 2.64, 4), (BrnVec3){0.46F, 0.14F, 0.46F});
            brn_push(s);
            brn_translate3(s, column - 4, 1.7, 4);
            brn_cylinder(s, 0.15F, 2);
            brn_pop(s);
        }
    }
    brn_push(s);
    brn_translate3(s, 0, 0.2, 0);
    brn_torus(s, 1.3F, 0.25F);
    brn_translate3(s, 0, 0.5, 0);
    brn_sphere(s, 0.75F);
    brn_pop(s);
}

void brn_draw(BrnSketch *s) {
    float turn = 0.5F + s->time / 20, split = s->width * brn_param(s, "split", 0.25F, 0.01F, 0.99F);
    brn_background(s, brn_gray(1));
    brn_fill(s, brn_hex(0xf0e8dc));
    brn_material(s, 0, 1);
    for (int part = 0; part < 2; part++) {
        float x = part ? split : 0, width = part ? s->width - split : split;
        brn_camera(s, (BrnCamera){{13 * brn_sin(turn), 14, 13 * brn_cos(turn)},
                                  {0, 0.8, 0},
                                  .field_of_view = 0.58,
                                  .x = x,
                                  .width = width,
                                  .height = s->height,
                                  .shift = {(s->width - width) / 2 - x, 0}});
        brn_environment(s, (BrnEnvironment){.stops = 0.45F});
        brn_occlusion(s, 1.2F, 1.6F * (float)part);
        cloister(s);
    }
}
