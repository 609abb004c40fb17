/* A ring of stones under each camera move. The mouse takes the camera over, and it returns when left alone. */
#include <burin/sketch.h>

static BrnShowcase showcase;

void brn_draw(BrnSketch *s) {
    const char *moves = "turntable|arc|crane|dolly|dolly zoom|zoom|truck|pan|handheld";
    showcase.move.kind = (BrnCameraMoveKind)brn_param_choice(s, "move", BRN_CAMERA_TURNTABLE, moves);
    brn_background(s, brn_hex(0x1b2230));
    brn_showcase(s, &showcase, (BrnCamera){.eye = {9, 5, 12}, .target = {0, 1, 0}});

    brn_fill(s, brn_hex(0x49604a));
    brn_translate3(s, 0, -0.15, 0);
    brn_cylinder(s, 6.5F, 0.3F);
    brn_fill(s, brn_hex(0xcfc6b4));
    for (int i = 0; i < 12; i++) {
        float height = 2.4F + 0.8F * brn_noise(s, (float)i + 0.5F, 0.5F, 0.5F);
        brn_reset_transform(s);
        brn_rotate3(s, brn_xyz(0, 1, 0), BRN_TAU * (float)i / 12);
        brn_translate3(s, 0, height / 2, 5);
        brn_box(s, 1.2F, height, 0.6F);
    }
    brn_reset_transform(s);
    brn_translate3(s, 0, 1, 0);
    brn_fill(s, brn_hex(0xe0a030));
    brn_material(s, 1, 0.3F);
    brn_sphere(s, 1);
    brn_guides(s, &showcase.orbit);
}
