/* Runners leap gaps, ride ferries and are thrown back up by a spring. The arrows and space take the white one. */
#include <burin/sketch.h>

enum { RUNNERS = 6, TRAIL = 70 };

static const BrnRect LEDGES[] = {{170, 290, 260, 26}, {560, 250, 200, 26}, {740, 480, 340, 26}, {170, 540, 200, 26},
                                 {330, 760, 150, 26}, {620, 740, 260, 26}};
static BrnPhysics world;
static BrnBody runners[RUNNERS], ferry, spring;
static BrnVec2 trails[RUNNERS][TRAIL];
static bool playing;

void brn_setup(BrnSketch *s) {
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true, .gravity.y = 2000});
    brn_walls_add(&world, (BrnRect){0, 0, 1080, 1080}, true);
    BrnPath *hills = brn_begin_path(s);
    brn_path_move(hills, 0, 1080), brn_path_line(hills, 0, 1000), brn_path_line(hills, 160, 1000);
    brn_path_cubic(hills, 300, 1000, 330, 920, 470, 920), brn_path_cubic(hills, 600, 920, 620, 1000, 760, 1000);
    for (int i = 0; i < 4; i++)
        brn_path_line(hills, 840 + 60 * (float)i, 1000 - 20 * (float)i), brn_path_line(hills, 840 + 60 * (float)i, 980 - 20 * (float)i);
    brn_path_line(hills, 1080, 920), brn_path_line(hills, 1080, 1080), brn_path_close(hills);
    for (int i = 0; i < 6; i++)
        brn_path_rect(hills, LEDGES[i].x, LEDGES[i].y, LEDGES[i].width, LEDGES[i].height);
    brn_body_add(&world, (BrnBodyDesc){brn_region_collider(hills), BRN_BODY_STATIC, .traits.color = brn_hex(0x16122b)});
    ferry = brn_body_add(&world, (BrnBodyDesc){brn_rect_collider(150, 26), BRN_BODY_KINEMATIC, .at = {555, 520},
                                               .traits.color = brn_hex(0x3fd6c0)});
    spring = brn_body_add(&world, (BrnBodyDesc){brn_rect_collider(80, 20), .at = {60, 990}, .sensor = true,
                                                .traits.color = brn_hex(0x3fd6c0)});
    for (int i = 0; i < 9; i++) {
        BrnRect ledge = LEDGES[1 + i / 3 * 2];
        brn_body_add(&world, (BrnBodyDesc){brn_rect_collider(34, 34), .at = {ledge.x + 110, ledge.y - 17 - 34 * (float)(i % 3)},
                                           .traits.color = brn_hex(i % 2 ? 0xffc35e : 0xf2793d)});
    }
    brn_groups_collide(&world, "runners", "runners", false);
    for (int i = 0; i < RUNNERS; i++) {
        BrnTraits traits = {.group = "runners", .color = i ? brn_oklch(0.88F, 0.14F, 0.1F + 0.09F * (float)i) : brn_gray(1)};
        runners[i] = brn_character_add(&world, (BrnCharacterDesc){.at = brn_xy(LEDGES[i].x + 30, LEDGES[i].y), .facing.x = i % 3 == 2 ? -1 : 1,
 .height = 64, .radius = 19, .gait = {.step = 24, .grace = 0.1}, .traits = traits});
    }
}

static void run(const BrnSketch *s, int i) {
    BrnCharacterState now = brn_character_state(&world, runners[i]);
    double way = now.at.x > 1020 ? -1 : now.at.x < 60 || now.velocity.y < -1000 ? 1 : now.facing.x;
    BrnQuery ahead = {brn_xy(now.at.x + 14 * way, now.at.y - 30), brn_xy(now.at.x + 14 * way, now.at.y + 60), .group = "runners"};
    bool jumps = !brn_physics_cast(&world, ahead).body.generation || fabs(now.stride.x) < 60;
    if (playing && i == 0)
        way = brn_down(s, BRN_KEY_RIGHT) - brn_down(s, BRN_KEY_LEFT), jumps = brn_pressed(s, ' ');
    else if (now.velocity.y < -700) /* The spring's throw must clear the ledges. */
        way *= 0.1;
    brn_character_walk(&world, runners[i], brn_xy((270 + 12 * i) * way, 0));
    if (jumps)
        brn_character_jump(&world, runners[i], playing && i == 0 ? 240 : 110);
    if (now.velocity.y > -500 && brn_bodies_touch(&world, runners[i], spring))
        brn_character_launch(&world, runners[i], brn_xy(0, -1850 - now.velocity.y));
    trails[i][s->frame % TRAIL] = (BrnVec2){(float)now.at.x, (float)now.at.y - 32};
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x2b2159));
    playing |= brn_down(s, BRN_KEY_LEFT) || brn_down(s, BRN_KEY_RIGHT);
    for (int i = 0; i < RUNNERS; i++)
        run(s, i);
    brn_body_move_to(&world, ferry, brn_xy(555 + 90 * brn_sin(s->time), 520), brn_xy(0, 0));
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);

    brn_no_stroke(s);
    brn_fill_gradient(s, brn_linear_gradient(0, 0, 0, 1080, brn_hex(0x2b2159), brn_hex(0xc9506a)));
    brn_rect(s, 0, 0, 1080, 1080);
    brn_fill(s, brn_alpha(brn_hex(0xff9d6e), 0.4F));
    brn_circle(s, 640, 900, 300);
    for (int i = 0; i < RUNNERS; i++)
        for (int age = 0; age < TRAIL && age <= s->frame; age++) {
            BrnVec2 at = trails[i][(s->frame - age) % TRAIL];
            brn_fill(s, brn_body_traits(&world, runners[i]).color);
            brn_circle(s, at.x, at.y, (s->frame - age) % 2 ? 0 : 4.5F * (1 - (float)age / TRAIL));
        }
    brn_physics_draw(s, &world);
    brn_body_draw(s, &world, spring);
    brn_fill(s, brn_hex(0x16122b));
    for (int i = 0; i < 2 * RUNNERS; i++) {
        BrnCharacterState now = brn_character_state(&world, runners[i / 2]);
        brn_ellipse(s, (float)(now.at.x + now.facing.x * (i % 2 ? 11 : 0)), (float)now.at.y - 45, 3, 5);
    }
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
