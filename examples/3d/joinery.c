/* The ways that two shapes meet, what is done to a whole sculpture, and the other shapes. */
#include <burin/sketch.h>

static void joint(BrnSketch *s, int which) {
    static const BrnSculpt ways[] = {{BRN_SCULPT_ADD, .size = 0.3F},
                                     {BRN_SCULPT_ADD, 0.15F, .seam = BRN_SEAM_CHAMFER},
                                     {BRN_SCULPT_ADD, 0.2F, .seam = BRN_SEAM_STAIRS},
                                     {BRN_SCULPT_ADD, 0.2F, BRN_SEAM_COLUMNS, 3},
                                     {BRN_SCULPT_CARVE, .size = 0.06F},
                                     {BRN_SCULPT_INTERSECT, .size = 0.06F},
                                     {BRN_SCULPT_MORPH, .size = 0.5F},
                                     {BRN_SCULPT_ENGRAVE, .size = 0.08F},
                                     {BRN_SCULPT_GROOVE, .size = 0.06F},
                                     {BRN_SCULPT_TONGUE, .size = 0.06F},
                                     {BRN_SCULPT_PIPE, .size = 0.07F}};
    brn_begin_sculpture(s, (BrnSculpture){0});
    brn_box(s, 1.1F, which < 4 ? 0.5F : 1.1F, 1.1F);
    brn_sculpt(s, ways[which]);
    brn_fill(s, brn_hex(0xf4e3c1));
    brn_translate3(s, 0, which < 4 ? 0.3 : 0, 0);
    which < 4 ? brn_cylinder(s, 0.25F, 0.9F) : brn_sphere(s, 0.68F);
    brn_end_sculpture(s);
}

static void warp(BrnSketch *s, int which) {
    static const BrnSculpture warps[] = {{.twist = 1.6F},
                                         {.bend = 1.2F},
                                         {.ripple = 0.05F, .ripple_size = 0.4F},
                                         {.noise = 0.1F, .noise_size = 0.25F},
                                         {.folds = 9},
                                         {.repeats = {3, 3, 3}, .spacing = {0.45F, 0.45F, 0.45F}}};
    brn_begin_sculpture(s, warps[which]);
    if (which == 4)
        brn_rod(s, brn_xyz(0.6, -0.5, 0), brn_xyz(0.25, 0.5, 0), 0.07F);
    else if (which == 5)
        brn_octahedron(s, 0.22F);
    else if (which < 2)
        brn_rounded_box(s, which ? 1.5F : 0.8F, which ? 0.25F : 1.2F, 0.7F, 0.06F);
    else
        brn_sphere(s, 0.62F);
    brn_end_sculpture(s);
}

static void shape(BrnSketch *s, int which) {
    switch (which) {
    case 0:
        brn_hex_prism(s, 0.55F, 0.8F);
        break;
    case 1:
        brn_pyramid(s, 1.1F, 1.2F);
        break;
    case 2:
        brn_torus_arc(s, 0.5F, 0.18F, 4.6F);
        break;
    case 3:
        brn_link(s, 0.3F, 0.13F, 0.6F);
        break;
    case 4:
        brn_capsule(s, 0.35F, 0.7F);
        break;
    case 5:
        brn_ellipsoid(s, 0.75F, 0.35F, 0.5F);
        break;
    case 6:
        brn_octahedron(s, 0.75F);
        break;
    default:
        brn_rounded_box(s, 1, 1, 1, 0.2F);
    }
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x20242e));
    brn_camera(s, (BrnCamera){.eye = {0, 0, 10}, .ortho_height = 10.6});
    for (int i = 0; i < 25; i++) {
        int row = i / 5;
        brn_push(s);
        brn_translate3(s, 2 * (i % 5 - 2), 2 * (2 - row), 0);
        brn_rotate3(s, brn_xyz(1, 0, 0), 0.5);
        brn_rotate3(s, brn_xyz(0, 1, 0), 0.5 + 0.3 * brn_sin(s->time));
        brn_fill(s, brn_hex(i < 11 ? 0xe0704a : i < 17 ? 0x58b0a0 : 0xe8c060));
        i < 11 ? joint(s, i) : i < 17 ? warp(s, i - 11) : shape(s, i - 17);
        brn_pop(s);
    }
}
