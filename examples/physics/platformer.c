/* Runners leap gaps, ride a ferry and are thrown back up by a spring. The arrows and space take the white one. */
#include <burin/sketch.h>

#include <math.h>

enum { RUNNERS = 6, TRAIL = 70, INK = 0x16122b, MINT = 0x3fd6c0 };

static const BrnRect LEDGES[] = {{170, 290, 260, 26}, {560, 250, 200, 26}, {740, 480, 340, 26},
                                 {170, 540, 200, 26}, {330, 760, 150, 26}, {620, 740, 260, 26}};
static BrnPhysics world;
static BrnBody runners[RUNNERS], ferry;
static BrnDVec3 trails[RUNNERS][TRAIL];
static bool playing;

static BrnBody add(BrnCollider shape, BrnMobility mobility, double x, double y, uint32_t color) {
    return brn_body_add(&world, (BrnBodyDesc){shape, mobility, {x, y, 0}, .traits.color = brn_hex(color)});
}

void brn_setup(BrnSketch *s) {
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true, .gravity.y = 2000});
    brn_walls_add(&world, (BrnRect){0, 0, 1080, 1080}, true);
    BrnPath *land = brn_begin_path(s);
    brn_path_circle(land, 470, 1420, 500), brn_path_rect(land, 0, 1000, 1080, 80);
    for (int i = 0; i < 6; i++) {
        brn_path_rect(land, LEDGES[i].x, LEDGES[i].y, LEDGES[i].width, LEDGES[i].height);
        brn_path_rect(land, 800 + 50 * (float)i, 980 - 20 * (float)i, 300, 200);
    }
    add(brn_region_collider(land), BRN_BODY_STATIC, 0, 0, INK);
    add(brn_rect_collider(100, 20), BRN_BODY_STATIC, 50, 995, MINT);
    ferry = add(brn_rect_collider(150, 26), BRN_BODY_KINEMATIC, 555, 520, MINT);
    brn_groups_collide(&world, "runners", "runners", false);
    for (int i = 0; i < 2 * RUNNERS; i++)
        add(brn_rect_collider(34, 34), BRN_BODY_DYNAMIC, LEDGES[i / 2].x + 110, LEDGES[i / 2].y - (i % 2 ? 51.0 : 17.0),
            i % 2 ? 0xffc35e : 0xf2793d);
    for (int i = 0; i < RUNNERS; i++) {
        BrnCharacterDesc desc = {
            brn_xy(LEDGES[i].x + 30, LEDGES[i].y), brn_xy(i % 3 == 2 ? -1 : 1, 0), .height = 64, .radius = 19,
            .gait = {.step = 24, .grace = 0.1},    .traits.group = "runners"};
        desc.traits.color = i ? brn_oklch(0.88F, 0.14F, 0.1F + 0.09F * (float)i) : brn_gray(1);
        runners[i] = brn_character_add(&world, desc);
    }
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(INK));
    brn_no_stroke(s);
    brn_fill_gradient(s, brn_linear_gradient(0, 0, 0, 1080, brn_hex(0x2b2159), brn_hex(0xc9506a)));
    brn_rect(s, 0, 0, 1080, 1080);
    brn_fill(s, brn_alpha(brn_hex(0xff9d6e), 0.4F));
    brn_circle(s, 640, 900, 300);
    int keys = brn_down(s, BRN_KEY_RIGHT) - brn_down(s, BRN_KEY_LEFT);
    playing |= keys != 0;
    for (int i = 0; i < RUNNERS; i++) {
        BrnCharacterState now = brn_character_state(&world, runners[i]);
        double way = now.at.x > 1020 ? -1 : now.velocity.y < -700 ? 0.1 : now.facing.x, x = now.at.x + 14 * way;
        BrnQuery ahead = {brn_xy(x, now.at.y - 30), brn_xy(x, now.at.y + 60), .group = "runners"};
        bool yours = playing && i == 0, gap = !brn_physics_cast(&world, ahead).body.generation;
        brn_character_walk(&world, runners[i], brn_xy((270 + 12 * i) * (yours ? keys : way), 0));
        if (now.at.x < 90 && now.at.y > 940 && now.footing == BRN_FOOTING_GROUND)
            brn_character_launch(&world, runners[i], brn_xy(0, -1850));
        else if (yours ? brn_pressed(s, ' ') : gap || (s->frame > 20 && fabs(now.stride.x) < 60))
            brn_character_jump(&world, runners[i], yours ? 240 : 110);
        trails[i][s->frame % TRAIL] = now.at;
        brn_fill(s, brn_body_traits(&world, runners[i]).color);
        for (int age = s->frame % 2; age < TRAIL && age <= s->frame; age += 2) {
            BrnDVec3 at = trails[i][(s->frame - age) % TRAIL];
            brn_circle(s, (float)at.x, (float)at.y - 32, 4.5F * (1 - (float)age / TRAIL));
        }
    }
    brn_body_move_to(&world, ferry, brn_xy(555 + 90 * brn_sin(s->time), 520), brn_xy(0, 0));
    brn_physics_update(s, &world);
    brn_physics_draw(s, &world);
    brn_fill(s, brn_hex(INK));
    for (int eye = 0; eye < 2 * RUNNERS; eye++) {
        BrnCharacterState now = brn_character_state(&world, runners[eye / 2]);
        brn_ellipse(s, (float)(now.at.x + now.facing.x * (eye % 2 ? 11 : 0)), (float)now.at.y - 45, 3, 5);
    }
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
