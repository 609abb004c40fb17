/* The simulations, against runs on the CPU and what their equations conserve. One cell is one pixel. */
#include "sketch/support/images.h"

#include "base/random.h"

static BrnSketch *s;
static int cells[SIDE][SIDE];
#define NOTHING ((BrnImage){0})

static BrnImage image_of_cells(void) {
    BrnImage image = brn_image_create(s, SIDE, SIDE, NULL);
    for (int i = 0; i < SIDE * SIDE; i++)
        brn_image_set(s, image, i % SIDE, i / SIDE, brn_gray((float)(cells[i / SIDE][i % SIDE] > 0)));
    return image;
}

static void expect_cells(const Light *light, int levels) {
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_int_equal(lrint(levels * level_at(light, i % SIDE, i / SIDE, 0)), cells[i / SIDE][i % SIDE]);
}

static void live_once(void) {
    static int next[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            int near = 0;
            for (int i = 0; i < 9; i++)
                near += cells[(y + SIDE + i / 3 - 1) % SIDE][(x + SIDE + i % 3 - 1) % SIDE];
            next[y][x] = near == 3 || (near == 4 && cells[y][x]);
        }
    memcpy(cells, next, sizeof cells);
}

/* Frames that are never rendered still step it. */
static void life_is_that_of_the_cpu(void **state) {
    (void)state;
    BrnRandom random = {1};
    for (int i = 0; i < SIDE * SIDE; i++)
        cells[i / SIDE][i % SIDE] = brn_random_below(&random, 3) == 0;
    BrnImage life = NOTHING;
    for (int frame = 0; frame < 50; frame++) {
        s = clear_frame();
        brn_fx_life(s, "life", frame ? NOTHING : image_of_cells(), .scale = 1);
        life = brn_fx_life(s, "life", .scale = 1, .steps = 2);
        live_once(), live_once(), live_once();
    }
    expect_cells(light_of(s, life), 1);
    brn_forget(s, "life");
    assert_near(mean_light(MADE(brn_fx_life(s, "life", .scale = 1)), 0), 0, 0);
}

static bool topple_each(void) {
    bool any = false;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            for (; cells[y][x] >= 4; cells[y][x] -= 4, any = true)
                for (int side = 0; side < 4; side++) {
                    int to_x = x + (side == 0) - (side == 1), to_y = y + (side == 2) - (side == 3);
                    if (to_x >= 0 && to_y >= 0 && to_x < SIDE && to_y < SIDE)
                        cells[to_y][to_x]++;
                }
    return any;
}

static void the_sandpile_is_that_of_the_cpu(void **state) {
    (void)state;
    memset(cells, 0, sizeof cells);
    cells[100][100] = cells[101][107] = cells[1][3] = cells[199][150] = 2 * 1024;
    BrnImage sand = NOTHING;
    for (int frame = 0; frame < 10; frame++) {
        s = clear_frame();
        sand =
            brn_fx_sandpile(s, "sand", frame < 2 ? image_of_cells() : NOTHING, .pour = 1024, .steps = 128, .scale = 1);
    }
    while (topple_each()) {
    }
    expect_cells(light_of(s, sand), 4);
}

static void one_step_of_reaction_and_of_lenia_is_their_formula(void **state) {
    (void)state;
    const Light *light =
        MADE(brn_fx_reaction_diffusion(s, "even", flat(s, brn_gray(0.4F)), .feed = 0.05F, .kill = 0.06F, .steps = 1));
    assert_near(level_at(light, 100, 100, 0) / 2.5, 0.2 + 0.8 * 0.04 - 0.11 * 0.2, 0.001);
    light = MADE(brn_fx_lenia(s, "smooth", flat(s, brn_gray(0.16F)), .tolerance = 0.02F));
    assert_near(level_at(light, 100, 100, 0), 0.16 + 0.1 * (2 * exp(-0.125) - 1), 0.002);
}

static void ripples_move_half_a_cell_a_step(void **state) {
    (void)state;
    s = clear_frame();
    BrnImage line = brn_fx_blur(s, patch(s, BLACK, WHITE, (BrnRect){0, 0, 4, SIDE}), .radius = 2);
    brn_fx_ripples(s, "pond", line, .scale = 1, .steps = 60);
    const Light *light = light_of(s, brn_fx_ripples(s, "pond", .scale = 1, .steps = 60));
    int lowest = 0;
    for (int x = 0; x < SIDE; x++)
        lowest = light->at[100][x][0] < light->at[100][lowest][0] ? x : lowest;
    assert_near(lowest, 60, 2.5);
}

static void dye_goes_where_it_is_pushed(void **state) {
    (void)state;
    s = clear_frame();
    BrnImage dye = NOTHING;
    for (int i = 0; i < 30; i++)
        dye = brn_fx_fluid(s, "jet", i ? NOTHING : disc(s, WHITE, 60, 100, 20), .push = {120, 0}, .fade = 0,
                           .vorticity = 0, .scale = 0.5F);
    const Light *light = light_of(s, dye);
    double total = mean_light(light, 3) * SIDE * SIDE, x = 0, y = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            x += light->at[row][column][3] * (column + 0.5) / total,
                y += light->at[row][column][3] * (row + 0.5) / total;
    assert_near(total / (M_PI * 400), 1, 0.15);
    assert_true(x > 70 && x < 100 && fabs(y - 100) < 0.5);
}

/* The mean of cos 4θ over the gradient's directions, weighted by its energy. */
static void turing_patterns_do_not_follow_the_lattice(void **state) {
    (void)state;
    s = clear_frame();
    BrnImage field = NOTHING;
    for (int i = 0; i < 60; i++)
        field = brn_fx_turing(s, "spots", .scales = 1, .radius = 6, .ratio = 2, .rate = 0.05F, .scale = 1);
    const Light *light = light_of(s, brn_fx_blur(s, field, .radius = 1.5F));
    double energy = 0, bias = 0;
    for (int y = 10; y < SIDE - 10; y++)
        for (int x = 10; x < SIDE - 10; x++) {
            double across = light->at[y][x + 1][0] - light->at[y][x - 1][0],
                   down = light->at[y + 1][x][0] - light->at[y - 1][x][0];
            energy += across * across + down * down,
                bias += (across * across + down * down) * cos(4 * atan2(down, across));
        }
    print_message("lattice bias %.3f\n", fabs(bias / energy));
    Span span = light_within(light, 0, 0, SIDE, SIDE);
    assert_true(fabs(bias / energy) <= 0.11 && span.most > 0.7F && span.least < 0.05F);
}

static const Light *wash(const char *name, int frames, BrnFxWatercolor last) {
    BrnImage sheet = NOTHING;
    for (int i = 1; i <= frames; i++)
        sheet = brn_fx_watercolor(s, name, i == 1 ? last.image : NOTHING, .wetness = last.wetness, .view = last.view,
                                  .dry = i == 1 && last.dry, .blot = i == 1 && last.blot, .drying = last.drying,
                                  .granulation = 0, .scale = 0.5F);
    return light_of(s, sheet);
}

#define WASH(name, frames, ...)                                                                                        \
    (s = clear_frame(),                                                                                                \
     wash(name, frames, (BrnFxWatercolor){.wetness = 1, .drying = 2, .view = BRN_WATERCOLOR_PIGMENT, __VA_ARGS__}))
#define BLUE_DISC disc(s, brn_hex(0x4060c0), 100, 100, 40)

static void pigment_is_conserved_and_darkens_the_edge(void **state) {
    (void)state;
    double poured = mean_light(WASH("wash", 1, .image = BLUE_DISC), 0);
    assert_near(poured, M_PI * 1600 / (SIDE * SIDE), 0.003);
    const Light *light = WASH("wash", 80, .dry = false);
    print_message("pigment %.5f of what was poured\n", mean_light(light, 0) / poured);
    assert_near(mean_light(light, 0) / poured, 1, 0.002);
    assert_true(light_within(light, 130, 98, 144, 102).most > 1.5F * light->at[100][100][0]);

    static Light glazed;
    glazed = *WASH("wash", 1, .view = BRN_WATERCOLOR_PICTURE);
    assert_near(largest_difference(&glazed, WASH("wash", 9, .view = BRN_WATERCOLOR_PICTURE, .dry = true,
                                                 .image = disc(s, WHITE, 130, 100, 30))),
                0, 0.02);
}

static void a_dry_brush_skips_and_water_blooms_in_damp_paint(void **state) {
    (void)state;
    Span skipped = light_within(WASH("scumble", 2, .image = BLUE_DISC, .wetness = 0.3F), 80, 80, 120, 120);
    assert_true(skipped.least < 0.05F && skipped.most > 0.6F);

    WASH("bloom", 2, .image = BLUE_DISC);
    WASH("bloom", 1, .blot = true);
    for (int i = 0; i < 12; i++)
        WASH("bloom", 1, .image = disc(s, WHITE, 100, 100, 8));
    const Light *light = WASH("bloom", 10, .dry = false);
    assert_true(light->at[100][100][0] < 0.5F && light_within(light, 66, 66, 134, 134).most > 1.15F);
}

RUN_TESTS(TEST(life_is_that_of_the_cpu), TEST(the_sandpile_is_that_of_the_cpu),
          TEST(one_step_of_reaction_and_of_lenia_is_their_formula), TEST(ripples_move_half_a_cell_a_step),
          TEST(dye_goes_where_it_is_pushed), TEST(turing_patterns_do_not_follow_the_lattice),
          TEST(pigment_is_conserved_and_darkens_the_edge), TEST(a_dry_brush_skips_and_water_blooms_in_damp_paint))
