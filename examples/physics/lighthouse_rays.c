/* Rays from a lamp stop at the blocks that a force keeps in orbit. A sensor around it lights those that come near. Drag
 * any of them. */
#include <burin/sketch.h>

enum { RAYS = 2000, BLOCKS = 34 };

static BrnPhysics world;
static BrnBody lamp, halo, blocks[BLOCKS];
static BrnBodies near;

void brn_setup(BrnSketch *s) {
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true, .weightless = true});
    brn_walls_add(&world, (BrnRect){0, 0, s->width, s->height}, false);
    BrnDVec3 middle = brn_xy(540, 540);
    lamp = brn_body_add(&world,
                        (BrnBodyDesc){.collider = brn_circle_collider(34), .mobility = BRN_BODY_STATIC, .at = middle});
    halo = brn_body_add(&world, (BrnBodyDesc){.collider = brn_circle_collider(250), .sensor = true, .at = middle});
    for (int i = 0; i < BLOCKS; i++) {
        float angle = 2.4F * (float)i, radius = 130 + 11 * (float)i, size = brn_random(s, 26, 64);
        BrnCollider shapes[] = {brn_rect_collider(1.4 * size, 22), brn_circle_collider(size / 2.4),
                                brn_cone_collider(size / 2, size)};
        blocks[i] = brn_body_add(
            &world, (BrnBodyDesc){.collider = shapes[i % 3],
                                  .at = brn_xy(540 + radius * brn_cos(angle), 540 + radius * brn_sin(angle)),
                                  .velocity = brn_xy(-90 * brn_sin(angle), 90 * brn_cos(angle)),
                                  .spin.z = brn_random(s, -1, 1),
                                  .traits = {.bounce = 1, .friction = BRN_SLICK}});
    }
}

void brn_draw(BrnSketch *s) {
    for (int i = 0; i < BLOCKS; i++) {
        BrnBodyState block = brn_body_state(&world, blocks[i]);
        double x = 540 - block.at.x, y = 540 - block.at.y, pull = block.mass * 90 * 90 / (x * x + y * y);
        brn_body_force(&world, blocks[i], brn_xy(x * pull, y * pull));
    }
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);
    brn_background(s, brn_hex(0x10131f));

    BrnPath *lit = brn_begin_path(s);
    for (int i = 0; i < RAYS; i++) {
        float angle = BRN_TAU * (float)i / RAYS;
        BrnQuery ray = {.from = brn_xy(540, 540),
                        .to = brn_xy(540 + 900 * brn_cos(angle), 540 + 900 * brn_sin(angle)),
                        .ignored = &lamp,
                        .ignored_count = 1};
        BrnBodyHit hit = brn_physics_cast(&world, ray);
        brn_path_line(lit, (float)hit.point.x, (float)hit.point.y);
    }
    brn_no_stroke(s);
    brn_fill_gradient(s, brn_radial_gradient(540, 540, 720, brn_hex(0xffc45c), brn_hex(0x6b1f3a)));
    brn_path(s, lit);

    brn_fill(s, brn_hex(0x3c5a7a));
    brn_physics_draw(s, &world);
    brn_fill(s, brn_hex(0xfff4dc));
    brn_body_draw(s, &world, lamp);
    brn_body_touching(&near, &world, halo);
    for (int i = 0; i < near.count; i++)
        brn_body_draw(s, &world, near.items[i]);
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_bodies_free(&near);
    brn_physics_free(&world);
}
