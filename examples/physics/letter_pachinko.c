/* Letters tumble down chutes and through pegs, each colliding by its own outline, holes and all. Drag one. */
#include <burin/sketch.h>

enum { LETTERS = 64 };

static BrnPhysics world;
static BrnBody letters[LETTERS];
static int dropped;

static void fix(BrnCollider collider, double x, double y) {
    brn_body_add(&world, (BrnBodyDesc){.collider = collider,
                                       .at = brn_xy(x, y),
                                       .mobility = BRN_BODY_STATIC,
                                       .traits = {.friction = 0.05, .bounce = 0.3, .color = brn_hex(0x23303f)}});
}

/* It takes the place of the oldest. */
static void drop(BrnSketch *s, double x, double y) {
    static const uint32_t inks[] = {0xd8432e, 0x1f6f8b, 0xeaa221, 0x3f8a5c, 0xe08a86};
    BrnPath outline = {0};
    brn_text_path(s, &outline, (char[]){"GRAVITY&BOUNCES"[dropped % 15], 0}, 0, 0);
    BrnBody *letter = &letters[dropped % LETTERS];
    if (dropped >= LETTERS)
        brn_body_remove(&world, *letter);
    *letter = brn_body_add(&world, (BrnBodyDesc){.collider = brn_region_collider(&outline),
                                                 .at = brn_xy(x, y),
                                                 .spin.z = brn_random(s, -3, 3),
                                                 .traits = {.friction = 0.3, .color = brn_hex(inks[dropped % 5])}});
    dropped++;
    brn_path_free(&outline);
}

void brn_setup(BrnSketch *s) {
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true});
    brn_font(s, "sans:bold");
    brn_text_size(s, 96);
    brn_text_align(s, BRN_CENTER, BRN_MIDDLE);
    BrnPath lines = {0};
    brn_path_curve(&lines, (BrnVec2[]){{60, 70}, {170, 190}, {370, 250}}, 3, false);
    brn_path_curve(&lines, (BrnVec2[]){{1020, 70}, {910, 190}, {710, 250}}, 3, false);
    brn_path_move(&lines, 60, 700);
    brn_path_cubic(&lines, 90, 1130, 990, 1130, 1020, 700);
    fix(brn_chain_collider(&lines, 6), 0, 0);
    for (int row = 0; row < 3; row++)
        for (int peg = 0; peg < 5 - row % 2; peg++)
            fix(brn_circle_collider(12), 540 + 190 * (peg - 2 + 0.5 * (row % 2)), 400 + 130 * row);
    for (int i = 0; i < 15; i++)
        drop(s, 190 + 50 * i, 750 + 95 * (i % 2));
    brn_path_free(&lines);
}

void brn_draw(BrnSketch *s) {
    if (s->time * 7 + 15 > (float)dropped)
        drop(s, 130.0 + 205 * (dropped * 3 % 5) + brn_random(s, -25, 25), -60);
    brn_background(s, brn_hex(0xf3ecdc));
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);
    brn_no_stroke(s);
    brn_physics_draw(s, &world);
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
