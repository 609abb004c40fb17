/* A tower is knocked down, and rewound through a ring of snapshots. Hold R to rewind, or drag a block. */
#include <burin/sketch.h>

enum { LEVELS = 14, AROUND = 7, KEPT = 192 };

static BrnPhysics world;
static BrnSnapshot ring[KEPT];
static int next, kept;
static bool rewinding, by_hand;

void brn_setup(BrnSketch *s) {
    (void)s;
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    for (int level = 0; level < LEVELS; level++)
        for (int i = 0; i < AROUND; i++) {
            float turn = BRN_TAU * ((float)i + 0.5F * (float)level) / AROUND, rise = (float)level / (LEVELS - 1);
            BrnColor color = brn_oklch(0.55F + 0.36F * rise, 0.18F - 0.06F * rise, 0.05F + 0.2F * rise);
            brn_body_add(&world, (BrnBodyDesc){brn_box_collider(0.72, 0.4, 0.34), .turn = {0, turn, 0}, .asleep = true,
                                               .at = {brn_sin(turn), 0.2 + 0.4 * level, brn_cos(turn)}, .density = 0.6,
                                               .traits.color = color});
        }
    brn_body_add(&world, (BrnBodyDesc){brn_sphere_collider(0.62), .at = {-9, 1.6, 0.4}, .velocity = {9, 4.4, -0.3},
                                       .density = 4, .rolling = 0.1, .traits.color = brn_hex(0x35c6d0)});
}

static void move_through_time(BrnSketch *s) {
    by_hand |= brn_down(s, 'r') || brn_down(s, BRN_MOUSE_LEFT);
    rewinding = by_hand ? brn_down(s, 'r') : kept == KEPT || (rewinding && kept > 0);
    if (!rewinding) {
        brn_physics_capture(&ring[next], &world); /* Once the ring is full, this replaces the oldest. */
        kept += kept < KEPT, next = (next + 1) % KEPT;
        brn_physics_grab(s, &world);
        brn_physics_update(s, &world);
    } else if (kept > 0) {
        int frames = kept > 1 ? 2 : 1;
        kept -= frames, next = (next + KEPT - frames) % KEPT;
        brn_physics_restore(&world, ring[next], (BrnAssetResolver){0});
    }
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x141b2b));
    brn_camera(s, (BrnCamera){.eye = {4, 5.2, 14}, .target = {0.9, 2.15, 0}, .field_of_view = 0.6});
    move_through_time(s);
    brn_light(s, brn_xyz(-0.5, 0.75, 0.7), brn_brighten(brn_hex(0xfff0dc), 1.15F), brn_hex(0x9088a4));
    brn_shadows(s, (BrnShadows){.softness = 0.3F});
    brn_occlusion(s, 0.6F, 1);
    brn_air(s, (BrnAir){.fog = 0.012F});
    brn_no_stroke(s);
    brn_material(s, 0, 0.8F);
    brn_fill(s, brn_hex(0x222c46));
    brn_plane(s, 600, 600);
    brn_material(s, 0, 0.4F);
    brn_physics_draw(s, &world);

    for (int i = 0; i < KEPT; i += 2) {
        brn_fill(s, brn_hex(i >= kept ? 0x46526e : rewinding ? 0x35c6d0 : 0xf6d9a8));
        brn_rect(s, 158 + 4 * (float)i, 1000, 4, 22);
    }
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
    for (int i = 0; i < KEPT; i++)
        brn_snapshot_free(&ring[i]);
}
