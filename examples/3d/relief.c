/* One image of heights as normals and parallax on the floor, and cast along three axes on the ball. A decal lies over
 * both. */
#include <burin/sketch.h>

static BrnImage heights, normals, colors, sign;

void brn_setup(BrnSketch *s) {
    brn_no_stroke(s);
    brn_begin_layer(s, (BrnLayer){1024, 1024, .scale = 2});
    brn_background(s, brn_gray(0));
    for (int row = 0; row < 16; row++)
        for (int column = -1; column < 12; column++) {
            brn_fill(s, brn_gray(0.85F + 0.15F * brn_sin((float)(row * 7 + (column + 12) % 12 * 13))));
            brn_rect(s, ((float)column + (float)(row % 2) / 2) * 1024 / 12 + 5, (float)row * 64 + 5, 75, 54);
        }
    heights = brn_image_keep(s, brn_fx_blur(s, brn_end_layer(s), .radius = 4));
    normals = brn_image_keep(s, brn_fx_normal_map(s, heights, .depth = 16));
    brn_begin_layer(s, (BrnLayer){1024, 1024, .scale = 2});
    brn_background(s, brn_hex(0x4a4038));
    brn_tint(s, brn_hex(0xb86a48));
    brn_blend(s, BRN_BLEND_ADD);
    brn_show(s, heights);
    colors = brn_image_keep(s, brn_end_layer(s));
    brn_begin_layer(s, (BrnLayer){.width = 512, .height = 512});
    brn_no_fill(s);
    brn_stroke(s, brn_hex(0xfff0c0));
    brn_stroke_width(s, 26);
    brn_circle(s, 256, 256, 230);
    brn_circle(s, 256, 256, 100);
    brn_line(s, 30, 256, 482, 256);
    sign = brn_image_keep(s, brn_end_layer(s));
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_gray(0));
    brn_camera(s,
               (BrnCamera){.eye = {2 * brn_sin(s->time / 5), 4.2, 3.4}, .target = {0, 0.3, 0}, .field_of_view = 0.7});
    brn_light(s, brn_xyz(-1, 0.55, 0.2), brn_brighten(brn_hex(0xfff0d8), 1.7F), brn_hex(0x788098));
    brn_shadows(s, (BrnShadows){.softness = 0.4F});
    brn_fill(s, brn_gray(1));
    brn_material(s, 0, 0.7F);
    brn_texture(s, BRN_MAP_COLOR, colors);
    brn_texture(s, BRN_MAP_NORMAL, normals);
    brn_push(s);
    brn_texture(s, BRN_MAP_HEIGHT, heights);
    brn_finish(s, (BrnFinish){.depth = 0.14F});
    brn_translate3(s, 0, 0, -1.5);
    brn_plane(s, 11, 11);
    brn_pop(s);
    brn_translate3(s, 0, 0.8, 0);
    brn_finish(s, (BrnFinish){.triplanar = 3});
    brn_sphere(s, 0.8F);
    brn_rotate3(s, brn_xyz(1, 0, 0), -BRN_TAU / 4);
    brn_rotate3(s, brn_xyz(0, 0, 1), 0.5);
    brn_decal(s, sign, 3.2F, 3.2F, 2);
}
