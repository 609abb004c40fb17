/* Three thousand grains run through an hourglass, which turns itself over. The arrow keys tip it. */
#include <burin/sketch.h>

#include <math.h>

enum { GRAINS = 3000, HALF = 450, PERIOD = 480, TURNING = 110 };

static const uint32_t SANDS[] = {0xf9e4b7, 0xf2a541, 0xe4572e, 0xf9e4b7, 0x4fb0a5, 0x2a7f8e};
static BrnPhysics world;
static BrnBody glass, sand;
static BrnPath outline;
static double angle;

static float half_width(float y) {
    float t = fabsf(y) / HALF;
    return 27 + 225 * brn_sin(t * 1.95F) * brn_sin(t * 1.95F);
}

void brn_setup(BrnSketch *s) {
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true});
    for (int side = -1; side < 2; side += 2)
        for (int y = -HALF; y <= HALF; y += 15)
            brn_path_line(&outline, (float)side * half_width((float)y), (float)(side * y));
    brn_path_close(&outline);
    glass = brn_body_add(&world, (BrnBodyDesc){brn_chain_collider(&outline, 3), BRN_BODY_KINEMATIC,
                                               .at = brn_xy(540, 540), .traits = {.friction = 0.1, .hidden = true}});
    sand = brn_particles_add(&world, (BrnParticlesDesc){.traits.friction = 0.9});
    for (int row = 0, count = 0; count < GRAINS; row++) {
        float y = -20 - 6.1F * (float)row;
        int across = (int)((half_width(y) - 14) / 7);
        for (int i = -across; i <= across; i++, count++)
            brn_particles_emit(&world, sand,
                               (BrnParticleDesc){brn_xy(538 + 7 * i + row % 2 * 3.5, 540 + y),
                                                 .radius = brn_random(s, 2.9F, 3.7F), .tag = (uint64_t)row / 6 % 6});
    }
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x141b2b));
    int late = s->frame % PERIOD - (PERIOD - TURNING);
    if (late >= 0)
        angle += BRN_PI / TURNING * (1 - brn_cos(BRN_TAU * (float)late / TURNING));
    angle += 0.02 * (brn_down(s, BRN_KEY_RIGHT) - brn_down(s, BRN_KEY_LEFT));
    brn_body_move_to(&world, glass, brn_xy(540, 540), (BrnDVec3){0, 0, angle});
    brn_physics_update(s, &world);

    brn_push(s);
    brn_body_transform(s, &world, glass);
    brn_fill(s, brn_hex(0x1e2a42));
    brn_stroke(s, brn_hex(0x8fa9c9));
    brn_stroke_width(s, 5);
    brn_path(s, &outline);
    brn_stroke(s, brn_hex(0xc08a4b));
    brn_stroke_cap(s, BRN_CAP_ROUND);
    for (int side = -1; side < 2; side += 2) {
        brn_stroke_width(s, 30);
        brn_line(s, -300, (float)side * (HALF + 13), 300, (float)side * (HALF + 13));
        brn_stroke_width(s, 9);
        brn_line(s, (float)side * 282, -HALF, (float)side * 282, HALF);
    }
    brn_pop(s);

    brn_no_stroke(s);
    for (int i = 0; i < brn_soft_count(&world, sand); i++) {
        BrnParticleState grain = brn_soft_particle(&world, sand, i);
        brn_fill(s, brn_hex(SANDS[brn_particles_tag(&world, sand, i)]));
        brn_circle(s, (float)grain.at.x, (float)grain.at.y, (float)grain.radius);
    }
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
    brn_path_free(&outline);
}
