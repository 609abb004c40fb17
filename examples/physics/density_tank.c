/* Shapes change density, and find their level in oil on water on syrup. Drag one, or hold space to drain the oil. */
#include <burin/sketch.h>

enum { LIQUIDS = 3, SHAPES = 24, FRAMES_APART = 9, METER = 160 };

static const BrnRect TANK = {90, 90, 900, 900};
static const struct {
    double level, density;
    uint32_t color, shapes; /* Its own, and that of the shapes which float on it. */
} LAYERS[LIQUIDS] = {{290, 0.7, 0xf9dc96, 0xe2492f}, {540, 1.2, 0x58b4b8, 0xfffaf0}, {790, 2.2, 0x1e3a5c, 0xf5a623}};
static BrnPhysics world;
static BrnWaterId liquids[LIQUIDS];
static BrnBody shapes[SHAPES];
static BrnPath path;

void brn_setup(BrnSketch *s) {
    (void)s;
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true, .units_per_meter = METER});
    brn_walls_add(&world, (BrnRect){TANK.x, -1000, TANK.width, TANK.y + TANK.height + 1000}, true);
    for (int i = 0; i < LIQUIDS; i++)
        liquids[i] =
            brn_water_add(&world, (BrnWaterDesc){LAYERS[i].level, brn_xy(TANK.x, TANK.y),
                                                 brn_xy(TANK.x + TANK.width, TANK.y + TANK.height), LAYERS[i].density,
                                                 .drag = 1.6, .swell = 26 - 5 * i, .wavelength = 560 - 70 * i,
                                                 .period = 2.2 + 0.7 * i, .heading = i % 2 ? BRN_PI : 0});
}

static BrnBody drop_shape(BrnSketch *s, int i) {
    float size = brn_random(s, 24, 38);
    brn_path_clear(&path);
    brn_path_ngon(&path, 0, 0, 1.2F * size, i % 8 < 4 ? 3 : 6);
    BrnCollider kinds[] = {brn_circle_collider(size), brn_rect_collider(2.4 * size, 1.1 * size),
                           brn_region_collider(&path), brn_capsule_collider(0.6 * size, 1.2 * size)};
    return brn_body_add(&world, (BrnBodyDesc){kinds[i % 4], .at = brn_xy(150 + i * 7 % 16 * 52, -60), .angle = i});
}

/* Halfway between the densities of a liquid and of the one above. */
static void send_to_layer(BrnBody shape, int layer) {
    double density = (LAYERS[layer].density + (layer ? LAYERS[layer - 1].density : 0)) / 2;
    brn_body_set_mass(&world, shape, density * brn_body_state(&world, shape).volume / (METER * METER));
    brn_body_set_traits(&world, shape, (BrnTraits){.friction = 0.05, .color = brn_hex(LAYERS[layer].shapes)});
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0xf7f0e2));
    int turn = s->frame / FRAMES_APART, i = turn % SHAPES;
    if (s->frame % FRAMES_APART == 0) {
        shapes[i] = turn < SHAPES ? drop_shape(s, i) : shapes[i];
        send_to_layer(shapes[i], (i + turn / SHAPES * (1 + i % 2)) % LIQUIDS);
    }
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
    brn_polyline(s, (BrnVec2[]){{left, 150}, {left, floor}, {right, floor}, {right, 150}}, 4);
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
    brn_path_free(&path);
}
