/* A known answer or a defining property for each generator. */
#include "sketch/support/images.h"

static BrnSketch *s;
#define GREYS .colors = {BLACK, WHITE}
#define INKS .ink = BLACK, .paper = WHITE

static void patterns_have_their_periods(void **state) {
    (void)state;
    const Light *light = MADE(brn_fx_checkers(s, .size = 20, .first = BLACK, .second = WHITE));
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_near(light->at[i / SIDE][i % SIDE][0], (i / SIDE / 20 + i % SIDE / 20) % 2, 0.001);
    assert_near(mean_light(MADE(brn_fx_grid_lines(s, .size = 20, .thickness = 2, INKS)), 0), 0.81, 0.002);
    light = MADE(
        brn_fx_bars(s, .size = 50, .phase = 1, .colors = {brn_hex(0xff0000), brn_hex(0x00ff00), brn_hex(0x0000ff)}));
    assert_color(light, 25, 9, 0x0000ff);
    assert_color(light, 75, 9, 0xff0000);
    light = MADE(brn_fx_waves(s, .size = 50, .amount = 20, .wavelength = 200, GREYS));
    assert_true(light->at[68][50][0] == 0 && light->at[72][50][0] == 1 && light->at[32][150][0] == 1);
    light = MADE(brn_fx_dithered_ramp(s, .size = 1, .angle = 0, GREYS));
    for (int left = 0; left < SIDE; left += 8) { /* Each tile of the dither has its share of white. */
        double white = 0;
        for (int i = 0; i < 64; i++)
            white += light->at[i / 8][left + i % 8][0] > 0.99F;
        assert_near(white / 64, (left + 4.0) / SIDE, 0.03);
    }
    light = MADE(brn_fx_spiral(s, .size = 20, .arms = 2, .fill = 0.5F, INKS));
    assert_near(mean_light(light, 0), 0.48, 0.03);
    assert_true(light->at[100][160][0] < 0.01F && light->at[100][170][0] > 0.99F);
    assert_true(light->at[160][100][0] > 0.99F && light->at[170][100][0] < 0.01F); /* A quarter turn on. */
    light = MADE(brn_fx_moire(s, .size = 20, .offset = 20, INKS));
    assert_true(light->at[100][170][0] < 0.01F && light->at[100][160][0] > 0.99F);
    assert_near(level_at(MADE(brn_fx_gyroid(s, .size = 202, .phase = 0, GREYS)), 50, 0, 0), 0.5 + 1.0 / 3, 0.01);
    assert_near(level_at(MADE(brn_fx_quasicrystal(s, .size = 400, .waves = 2, GREYS)), 100, 100, 0),
                0.45 + 0.36 * sqrt(2), 0.01);
}

static void dots_cover_their_share(void **state) {
    (void)state;
    assert_near(mean_light(MADE(brn_fx_phyllotaxis(s, .size = 9, .fill = 0.7F, .colors = {WHITE}, .paper = BLACK)), 0),
                0.47, 0.03);
    assert_near(mean_light(MADE(brn_fx_hex_pulse(s, .size = 40, .wavelength = 65536, .phase = 0.5F, .colors = {WHITE},
                                                 .paper = BLACK)),
                           0),
                0.12, 0.02);
    static Light first;
    first = *MADE(brn_fx_dot_orbit(s, .size = 25, .fill = 1, .colors = {WHITE}, .paper = BLACK));
    assert_near(mean_light(&first, 0), M_PI * 7 / 48, 0.05);
    assert_near(largest_difference(&first, MADE(brn_fx_dot_orbit(s, .size = 25, .fill = 1, .colors = {WHITE},
                                                                 .paper = BLACK, .phase = 1))),
                0, 0.01);
}

static void fractals_have_their_areas(void **state) {
    (void)state;
    assert_near(9 * mean_light(MADE(brn_fx_mandelbrot(s, .iterations = 1000, .inside = WHITE, .colors = {BLACK})), 0),
                1.5066, 0.02);
    assert_near(9 * mean_light(MADE(brn_fx_julia(s, .constant = {0, 0}, .inside = WHITE, .colors = {BLACK})), 0), M_PI,
                0.02);
}

/* The mean square of the change from one pixel to the next. */
static double roughness(const Light *light) {
    double sum = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 1; x < SIDE; x++)
            sum += pow(level_at(light, x, y, 0) - level_at(light, x - 1, y, 0), 2);
    return sum / (SIDE * (SIDE - 1));
}

static void noise_has_its_size(void **state) {
    (void)state;
    const Light *light = MADE(brn_fx_noise(s, .size = 10, .octaves = 1));
    assert_near(mean_level(light, 0), 0.5, 0.02);
    assert_true(level_spread(light) > 0.1);
    double fine = roughness(light);
    assert_near(sqrt(fine / roughness(MADE(brn_fx_noise(s, .size = 20, .octaves = 1)))), 2, 0.25);
    /* Grains are 1.5 wide, and each is half of the sum of two even randoms. */
    assert_near(roughness(MADE(brn_fx_grain_gradient(s, .grain = 0.1F, GREYS))), 2 / 1.5 * 0.05 * 0.05 / 6, 0.00008);
}

static void backdrops_lie_where_they_say(void **state) {
    (void)state;
    const Light *light = MADE(brn_fx_mesh_gradient(s, .swirl = 0, GREYS));
    assert_true(level_at(light, 180, 100, 0) < 0.01 && level_at(light, 51, 64, 0) > 0.98);
    light = MADE(brn_fx_smoke_ring(s, .turbulence = 0, .radius = 0.3F, .colors = {WHITE}, .paper = BLACK));
    assert_true(light->at[100][160][0] > 0.99F && light->at[100][100][0] < 0.001F);
    light = MADE(brn_fx_pulsing_border(s, .inset = 20, .corner = 0, .glow = 1, .colors = {WHITE}, .paper = BLACK));
    assert_true(light->at[100][20][0] > 0.99F && light->at[100][40][0] < 0.001F);
    light = MADE(brn_fx_god_rays(s, .center = {0.5F, 0.5F}, .reach = 0.1F, GREYS));
    assert_true(light->at[100][100][0] > 0.9F && light->at[0][0][0] < 0.001F);
    light = MADE(brn_fx_color_panels(s, .colors = {WHITE}, .paper = BLACK));
    assert_true(light->at[100][150][0] > 0.3F && light->at[2][150][0] == 0 &&
                fabsf(light->at[100][150][0] - light->at[100][49][0]) < 0.01F);
    light = MADE(brn_fx_grain_gradient(s, .grain = 0, .angle = 0, GREYS));
    assert_near(level_at(light, 190, 100, 0) - level_at(light, 10, 100, 0), 0.72, 0.3);
    double soft = mean_light(MADE(brn_fx_filaments(s, .size = 50, .sharpness = 5, GREYS)), 0);
    assert_true(mean_light(MADE(brn_fx_filaments(s, .size = 50, .sharpness = 100, GREYS)), 0) < soft / 10);
}

RUN_TESTS(TEST(patterns_have_their_periods), TEST(dots_cover_their_share), TEST(fractals_have_their_areas),
          TEST(noise_has_its_size), TEST(backdrops_lie_where_they_say))
