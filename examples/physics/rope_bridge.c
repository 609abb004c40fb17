/* Planks on a rope carry boulders across a gorge, and lanterns hang below on ropes of their own. Drag any of them. */
#include <burin/sketch.h>

#include <math.h>

enum { PLANKS = 17, LANTERNS = PLANKS / 2 };

static BrnPhysics world;
static BrnBody lanterns[LANTERNS], boulder;
static BrnTraits dark;

static BrnBody rope(BrnDVec3 from, BrnDVec3 to, BrnRopeDesc desc) {
    desc.points = (BrnDVec3[]){from, to}, desc.count = 2;
    desc.traits = dark, desc.traits.group = "ropes";
    return brn_rope_add(&world, desc);
}

void brn_setup(BrnSketch *s) {
    dark = (BrnTraits){.color = brn_hex(0x1c1229)};
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true, .wind = {400, 0, 0}});
    brn_groups_collide(&world, "ropes", NULL, false);
    BrnBodyDesc cliff = {.collider = brn_rect_collider(400, 900), .mobility = BRN_BODY_STATIC, .traits = dark};
    for (int side = 0; side < 2; side++) {
        cliff.at = brn_xy(side ? 1205 : -165, side ? 990 : 760), cliff.angle = side ? 0.04 : 0.09;
        brn_body_add(&world, cliff);
    }
    BrnRopeDesc span = {.segments = 3 * PLANKS, .slack = 0.012, .mass = 1, .start.pinned = true, .end.pinned = true};
    BrnBody deck = rope(brn_xy(74, 340), brn_xy(1023, 536), span);
    for (int i = 0; i < PLANKS; i++) {
        BrnMatrix on = brn_rope_segment(&world, deck, 3 * i + 1).frame;
        BrnBody plank = brn_body_add(&world, (BrnBodyDesc){.collider = brn_rect_collider(46, 13),
                                                           .at = on.translation,
                                                           .angle = atan2(on.y.y, on.y.x),
                                                           .mass = 0.3,
                                                           .traits = dark});
        brn_soft_attach(&world, deck, 3 * i + 1, plank);
        brn_soft_attach(&world, deck, 3 * i + 2, plank);
        if (i % 2 == 0)
            continue;
        BrnDVec3 top = brn_xy(on.translation.x, on.translation.y + brn_random(s, 110, 360));
        lanterns[i / 2] = brn_body_add(&world, (BrnBodyDesc){.collider = brn_capsule_collider(18, 14),
                                                             .at = brn_xy(top.x, top.y + 25),
                                                             .mass = 0.06,
                                                             .traits = {.color = brn_hex(0xffe3a3), .drag = 0.5}});
        rope(on.translation, top,
             (BrnRopeDesc){.radius = 1.5, .bend = 0.05, .gusts = 1, .start.body = plank, .end.body = lanterns[i / 2]});
    }
    boulder = brn_body_add(&world, (BrnBodyDesc){.collider = brn_circle_collider(56),
                                                 .at = brn_xy(170, 318),
                                                 .velocity = brn_xy(500, 200),
                                                 .mass = 1.5,
                                                 .traits = dark});
}

void brn_draw(BrnSketch *s) {
    if (brn_body_state(&world, boulder).at.x > 1140 || brn_body_state(&world, boulder).at.y > 1140) {
        brn_body_place(&world, boulder, brn_xy(-60, 260), brn_xy(0, 0));
        brn_body_set_velocity(&world, boulder, brn_xy(220, 20), brn_xyz(0, 0, 4));
    }
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);
    brn_background(s, brn_hex(0x2d1b45));
    brn_no_stroke(s);
    brn_fill_gradient(s, brn_linear_gradient(0, 0, 0, 900, brn_hex(0xef8354), brn_hex(0x3a1f52)));
    brn_rect(s, 0, 0, 1080, 1080);
    brn_fill(s, brn_hex(0xffc98a));
    brn_circle(s, 640, 350, 220);
    for (int i = 0; i < LANTERNS; i++) {
        BrnDVec3 at = brn_body_state(&world, lanterns[i]).at;
        brn_fill_gradient(s, brn_radial_gradient((float)at.x, (float)at.y, 70, brn_rgba(1, 0.6F, 0.3F, 0.3F),
                                                 brn_rgba(1, 0.6F, 0.3F, 0)));
        brn_circle(s, (float)at.x, (float)at.y, 70);
    }
    brn_physics_draw(s, &world);
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
