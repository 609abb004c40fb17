/* Planks on a rope carry boulders across a gorge, and lanterns hang below on ropes of their own. Drag any of them. */
#include <burin/sketch.h>

enum { PLANKS = 17, BOULDERS = 3 };

static BrnPhysics world;
static BrnBody lanterns[PLANKS / 2], boulders[BOULDERS];

static BrnBody rope(BrnDVec3 from, BrnDVec3 to, BrnRopeDesc desc) {
    desc.points = (BrnDVec3[]){from, to}, desc.count = 2;
    desc.traits = (BrnTraits){.group = "ropes", .color = brn_hex(0x2a1a2e)};
    return brn_rope_add(&world, desc);
}

void brn_setup(BrnSketch *s) {
    BrnTraits dark = {.color = brn_hex(0x2a1a2e)};
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true, .wind = {300, 0, 0}});
    brn_groups_collide(&world, "ropes", NULL, false);
    for (int side = 0; side < 2; side++)
        brn_body_add(&world, (BrnBodyDesc){.collider = brn_rect_collider(400, 900), .mobility = BRN_BODY_STATIC,
                                           .at = brn_xy(side ? 1215 : -135, side ? 930 : 720), .angle = 0.09, .traits = dark});
    BrnBody deck = rope(brn_xy(104, 296), brn_xy(1055, 470), (BrnRopeDesc){.segments = 3 * PLANKS, .slack = 0.015, .mass = 1,
                                                               .stiffness = 0.97, .start.pinned = true, .end.pinned = true});
    for (int i = 0; i < PLANKS; i++) {
        BrnMatrix on = brn_rope_segment(&world, deck, 3 * i + 1).frame;
        BrnBody plank = brn_body_add(&world, (BrnBodyDesc){.collider = brn_rect_collider(48, 13), .at = on.translation,
                                                           .angle = brn_atan2((float)on.y.y, (float)on.y.x), .mass = 0.3, .traits = dark});
        brn_soft_attach(&world, deck, 3 * i + 1, plank);
        brn_soft_attach(&world, deck, 3 * i + 2, plank);
        if (i % 2 == 0)
            continue;
        BrnDVec3 top = brn_xy(on.translation.x + brn_random(s, -50, 50), on.translation.y + brn_random(s, 130, 380));
        lanterns[i / 2] = brn_body_add(&world, (BrnBodyDesc){.collider = brn_capsule_collider(19, 14), .at = brn_xy(top.x, top.y + 26),
                                                             .mass = 0.1, .spin_drag = 2, .traits.color = brn_hex(0xffd98a)});
        rope(on.translation, top, (BrnRopeDesc){.segments = 12, .radius = 1.5, .start.body = plank, .end.body = lanterns[i / 2]});
    }
    for (int i = 0; i < BOULDERS; i++)
        boulders[i] = brn_body_add(&world, (BrnBodyDesc){.collider = brn_circle_collider(58 - 11 * i), .density = 2,
                                                         .at = brn_xy(130, 60 - 3000 * i * i), .velocity = brn_xy(i ? 0 : 200, 0), .traits = dark});
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0xd8604c));
    brn_no_stroke(s);
    brn_fill(s, brn_hex(0xf4a261));
    brn_circle(s, 640, 330, 230);
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);
    brn_physics_draw(s, &world);
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
