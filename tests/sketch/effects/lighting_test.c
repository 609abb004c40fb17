/* Light in the plane, against what the geometry allows. */
#include "sketch/support/images.h"

enum { ROOM = 512 };

static BrnOffscreen *room;
static BrnSketch *s;
static const float *pixels;

static void size_room(BrnSketch *sketch) {
    brn_size(sketch, ROOM, ROOM);
    brn_no_stroke(sketch);
}

static void enter(void) {
    if (!room)
        assert_int_equal(brn_offscreen_open(&(BrnSketchDesc){.setup = size_room}, &room, NULL), BRN_OK);
    assert_int_equal(brn_offscreen_frame(room, &s, NULL), BRN_OK);
}

static void look_at(BrnImage image) {
    BrnPixels read;
    brn_show(s, image);
    assert_int_equal(brn_offscreen_read(room, BRN_PIXELS_LINEAR, &read, NULL), BRN_OK);
    pixels = read.data;
}

static double at(double x, double y, size_t channel) { return pixels[4 * ((size_t)y * ROOM + (size_t)x) + channel]; }
static BrnImage wall(BrnColor color, BrnRect area) { return patch(s, (BrnColor){0}, color, area); }

static void a_disc_gives_the_share_of_the_circle_that_it_covers(void **state) {
    (void)state;
    enter();
    look_at(brn_fx_lighting(s, wall(BLACK, (BrnRect){0}), disc(s, WHITE, 100.5F, 256.5F, 24), .bounces = 0));
    double least = 9, most = 0;
    for (int r = 80; r <= 370; r += 5)
        for (int turn = -3; turn <= 3; turn++) {
            double x = floor(100.5 + r * cos(0.2 * turn)), y = floor(256.5 + r * sin(0.2 * turn));
            double share = at(x, y, 0) / (asin(24 / hypot(x - 100, y - 256)) / M_PI);
            least = fmin(least, share), most = fmax(most, share);
        }
    print_message("disc %.3f to %.3f\n", least, most);
    assert_true(least >= 0.95 && most <= 1.05);
}

static void a_small_lamp_gives_an_even_ring_and_a_smooth_shadow(void **state) {
    (void)state;
    enter();
    look_at(brn_fx_lighting(s, wall(BLACK, (BrnRect){0}), disc(s, WHITE, 256, 256, 4), .brightness = 50, .bounces = 0));
    double sum = 0, squares = 0, dip = 0, highest = 0;
    for (int i = 0; i < 360; i++) {
        double light = at(256 + 200 * cos(i * M_PI / 180), 256 + 200 * sin(i * M_PI / 180), 0);
        sum += light, squares += light * light;
    }
    double unevenness = sqrt(squares * 360 / (sum * sum) - 1);

    enter();
    look_at(brn_fx_lighting(s, wall(BLACK, (BrnRect){0, 160, 256, 12}), disc(s, WHITE, 256, 40, 4), .brightness = 50,
                            .bounces = 0));
    for (int x = 200; x < 310; x++)
        highest = fmax(highest, at(x, 450, 0)), dip = fmax(dip, highest - at(x, 450, 0));
    print_message("ring %.3f, dip %.3f\n", unevenness, dip / highest);
    assert_true(unevenness <= 0.072 && dip / highest <= 0.018 && at(150, 450, 0) < 0.01 * highest);
}

static void a_thin_wall_seals_and_reach_ends(void **state) {
    (void)state;
    enter();
    brn_begin_layer(s, (BrnLayer){0});
    brn_fill(s, BLACK);
    brn_ring(s, 350, 256, 101, 99);
    BrnImage shell = brn_end_layer(s);
    look_at(brn_fx_lighting(s, shell, disc(s, WHITE, 120, 256, 40), .quality = BRN_LIGHTING_USUAL, .bounces = 0,
                            .sky = brn_hex(0x0000ff)));
    print_message("leak %.4f\n", at(350, 256, 0) / at(350, 120, 0));
    assert_true(at(350, 256, 0) < 0.03 * at(350, 120, 0) && at(20, 20, 2) > 0.8);
    enter();
    look_at(brn_fx_lighting(s, wall(BLACK, (BrnRect){0}), disc(s, WHITE, 100, 256, 20), .quality = BRN_LIGHTING_FAST,
                            .reach = 90));
    assert_near(at(170, 256, 0), asin(20.0 / 70) / M_PI, 0.01);
    assert_near(at(250, 256, 0), 0, 0.001);
}

static void a_bounce_has_the_colour_of_its_wall(void **state) {
    (void)state;
    double seen[2][2];
    for (int bounces = 0; bounces < 2; bounces++) {
        enter();
        look_at(brn_fx_lighting(s, wall(brn_hex(0xff0000), (BrnRect){400, 0, 40, ROOM}), disc(s, WHITE, 300, 256, 30),
                                .quality = BRN_LIGHTING_FAST, .bounces = bounces));
        seen[bounces][0] = at(380, 256, 0), seen[bounces][1] = at(380, 256, 1);
    }
    assert_true(seen[1][0] > 1.2 * seen[0][0] && seen[1][0] < 1.6 * seen[0][0] && seen[1][1] == seen[0][1]);
    brn_offscreen_close(room);
}

RUN_TESTS(TEST(a_disc_gives_the_share_of_the_circle_that_it_covers),
          TEST(a_small_lamp_gives_an_even_ring_and_a_smooth_shadow), TEST(a_thin_wall_seals_and_reach_ends),
          TEST(a_bounce_has_the_colour_of_its_wall))
