/* Letters of jelly pile up among hard marbles. Drag anything, or hold space to make them forget their shapes. */
#include <burin/sketch.h>

enum { KEPT = 19, FRAMES_APART = 13 };

static const char WORDS[] = "SOFTBODY&WOBBLE";
static const uint32_t FLAVORS[] = {0xff5a47, 0xffb52e, 0x35c4a0, 0xff8fb1, 0x5b9bff};
static BrnPhysics world;
static BrnBody letters[KEPT], marbles[KEPT];
static BrnPath path, inner;

void brn_setup(BrnSketch *s) {
    (void)s;
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true, .units_per_meter = 170});
    brn_walls_add(&world, (BrnRect){0, -2000, 1080, 3080}, true);
}

static void drop(BrnSketch *s, int turn) {
    int slot = turn % KEPT;
    if (turn >= KEPT) { /* The oldest make room from below. */
        brn_body_remove(&world, letters[slot]);
        brn_body_remove(&world, marbles[slot]);
    }
    brn_path_clear(&path);
    brn_text_size(s, 270);
    brn_text_path(s, &path, (char[]){WORDS[turn % (int)(sizeof WORDS - 1)], 0}, -85, 95);
    brn_offset(&path, &path, 17, BRN_JOIN_ROUND);
    double x = 170 + turn % 4 * 246;
    letters[slot] =
        brn_blob_add(&world, (BrnBlobDesc){&path, .at = brn_xy(x, -150), .angle = brn_random(s, -0.4F, 0.4F),
                                           .velocity = brn_xy(0, 300), .spacing = 13,
                                           .traits = {.friction = 0.3, .color = brn_hex(FLAVORS[turn % 5])}});
    marbles[slot] =
        brn_body_add(&world, (BrnBodyDesc){brn_circle_collider(brn_random(s, 18, 32)), .density = 3,
                                           .at = brn_xy(1080 - x, -420), .traits.color = brn_hex(0xfff4e0)});
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x231a3a));
    if (s->frame % FRAMES_APART == 0)
        drop(s, s->frame / FRAMES_APART);
    for (int i = 0; i < KEPT && letters[i].generation; i++)
        brn_blob_set_feel(&world, letters[i],
                          (BrnBlobFeel){.stiffness = 0.4, .bend = 0.8, .memory = brn_down(s, ' ') ? -1 : 0.17});
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);

    brn_no_stroke(s);
    brn_physics_draw(s, &world);
    brn_fill(s, brn_rgba(1, 1, 1, 0.22F));
    for (int i = 0; i < KEPT && letters[i].generation; i++) {
        brn_blob_outline(&path, &world, letters[i]);
        brn_offset(&inner, &path, -17, BRN_JOIN_ROUND);
        brn_push(s);
        brn_translate(s, -5, -7);
        brn_path(s, &inner);
        brn_pop(s);
    }
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
    brn_path_free(&path);
    brn_path_free(&inner);
}
