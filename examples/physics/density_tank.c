/* Shapes sort themselves by density in a tank of oil on water on syrup. Drag one, or hold space to drain the oil. */
#include <burin/sketch.h>

enum { LIQUIDS = 3, SHAPES = 48, FRAMES_APART = 5 };

static const BrnRect TANK = {90, 90, 900, 900};
static const struct {
    double level, density;
    uint32_t color, shapes; /* Its own, and that of the shapes which float on it. */
} LAYERS[LIQUIDS] = {{330, 0.7, 0xf6cf7a, 0xe2492f}, {560, 1.2, 0x58b4b8, 0xfffaf0}, {790, 2.2, 0x1e3a5c, 0xf5a623}};
static BrnPhysics world;
static BrnWaterId liquids[LIQUIDS];
static BrnPath path;

void brn_setup(BrnSketch *s) {
    (void)s;
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true, .units_per_meter = 160});
    brn_walls_add(&world, (BrnRect){TANK.x, -1000, TANK.width, TANK.y + TANK.height + 1000}, true);
    for (int i = 0; i < LIQUIDS; i++)
        liquids[i] =
            brn_water_add(&world, (BrnWaterDesc){LAYERS[i].level, brn_xy(TANK.x, TANK.y),
                                                 brn_xy(TANK.x + TANK.width, TANK.y + TANK.height), LAYERS[i].density,
                                                 .drag = 1.2, .swell = 26 - 5 * i, .wavelength = 560 - 70 * i,
                                                 .period = 2.2 + 0.7 * i, .heading = i % 2 ? BRN_PI : 0});
}

static void drop_shape(BrnSketch *s, int i) {
    int layer = LIQUIDS - 1 - i * LIQUIDS / SHAPES;
    float size = brn_random(s, 19, 30);
    brn_path_clear(&path);
    brn_path_ngon(&path, 0, 0, 1.2F * size, i % 8 < 4 ? 3 : 6);
    BrnCollider shapes[] = {brn_circle_collider(size), brn_rect_collider(2.4 * size, 1.1 * size),
                            brn_region_collider(&path), brn_capsule_collider(0.6 * size, 1.2 * size)};
    double above = layer ? LAYERS[layer - 1].density : 0;
    brn_body_add(&world,
                 (BrnBodyDesc){shapes[i % 4], .at = brn_xy(140 + i * 7 % 16 * 53, -60), .angle = brn_random(s, 0, 6),
                               .density = above + (LAYERS[layer].density - above) * brn_random(s, 0.4F, 0.6F),
                               .traits = {.friction = 0.1, .color = brn_hex(LAYERS[layer].shapes)}});
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0xf7f0e2));
    if (s->frame % FRAMES_APART == 0 && s->frame < SHAPES * FRAMES_APART)
        drop_shape(s, s->frame / FRAMES_APART);
    BrnWaterDesc oil = brn_water_desc(&world, liquids[0]);
    oil.level += (LAYERS[brn_down(s, ' ')].level - oil.level) * 0.02;
    brn_water_set(&world, liquids[0], oil);
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);

    brn_no_stroke(s);
    for (int i = 0; i < LIQUIDS; i++) {
        brn_water_region(&path, &world, liquids[i], (BrnWaterPatch){.cells = 150});
        brn_fill(s, brn_hex(LAYERS[i].color));
        brn_path(s, &path);
    }
    brn_stroke(s, brn_hex(0x17263c));
    brn_stroke_width(s, 3);
    brn_stroke_join(s, BRN_JOIN_ROUND);
    brn_physics_draw(s, &world);
    float left = TANK.x - 5, right = TANK.x + TANK.width + 5, floor = TANK.y + TANK.height + 5;
    brn_stroke_width(s, 10);
    brn_polyline(s, (BrnVec2[]){{left, 200}, {left, floor}, {right, floor}, {right, 200}}, 4);
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
    brn_path_free(&path);
}
