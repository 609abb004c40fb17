/* Eight of Jansen's legs, on one motor, pace a bridge of hinged planks. The arrow keys steer, and the mouse drags. */
#include <burin/sketch.h>

enum { PLANKS = 22, CRANKS = 4 };
static const double size = 2.6, deck = 690;
static BrnPhysics world;
static BrnBody frame;
static BrnJoint motor;
static BrnJoints joints;
static double heading = 1;

/* The point that is so far from each of two others, on that side of them. */
static BrnDVec3 meet(BrnDVec3 a, double from_a, BrnDVec3 b, double from_b, double side) {
    double x = b.x - a.x, y = b.y - a.y, scale = size * size / (x * x + y * y);
    double along = 0.5 + (from_a * from_a - from_b * from_b) * scale / 2;
    double out = side * sqrt(from_a * from_a * scale - along * along);
    return brn_xy(a.x + along * x - out * y, a.y + along * y + out * x);
}

static BrnBody sail(BrnDVec3 a, BrnDVec3 b, BrnDVec3 c, BrnColor color) {
    BrnPath path = {0};
    BrnVec2 corners[] = {{(float)a.x, (float)a.y}, {(float)b.x, (float)b.y}, {(float)c.x, (float)c.y}};
    brn_path_polyline(&path, corners, 3, true);
    BrnBody body = brn_body_add(&world, (BrnBodyDesc){brn_region_collider(&path), .mass = 0.1,
                                                      .traits = {.friction = 1.5, .group = "walker", .color = color}});
    brn_path_free(&path);
    return body;
}

static void add_leg(BrnBody crank, BrnDVec3 hub, BrnDVec3 pin, double side, BrnColor color) {
    BrnDVec3 pivot = brn_xy(hub.x + side * 38 * size, hub.y + 7.8 * size);
    BrnDVec3 top = meet(pin, 50, pivot, 41.5, -side), knee = meet(pin, 61.9, pivot, 39.3, side);
    BrnDVec3 hip = meet(top, 55.8, pivot, 40.1, -side), hock = meet(hip, 39.4, knee, 36.7, -side);
    BrnBody thigh = sail(pivot, top, hip, color), shin = sail(knee, hock, meet(hock, 65.7, knee, 49, -side), color);
    brn_joint_add(&world, (BrnJointDesc){.body = thigh, .base = frame, .at = pivot});
    brn_joint_add(&world, (BrnJointDesc){BRN_JOINT_ROD, thigh, crank, top, .base_at = pin});
    brn_joint_add(&world, (BrnJointDesc){BRN_JOINT_ROD, shin, crank, knee, .base_at = pin});
    brn_joint_add(&world, (BrnJointDesc){BRN_JOINT_ROD, shin, frame, knee, .base_at = pivot});
    brn_joint_add(&world, (BrnJointDesc){BRN_JOINT_ROD, shin, thigh, hock, .base_at = hip});
}

void brn_setup(BrnSketch *s) {
    (void)s;
    BrnTraits dark = {.color = brn_hex(0x2b1d2e)}, walker = {.group = "walker", .color = dark.color};
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true, .iterations = 20});
    brn_groups_collide(&world, "walker", "walker", false);
    BrnBody last = {0};
    for (int i = 0; i <= PLANKS; i++) {
        BrnDVec3 at = brn_xy(45 + 45 * i, deck + 0.3 * i * (PLANKS - i));
        double rise = 0.3 * (PLANKS - 2 * i - 1);
        BrnBody plank = brn_body_add(
            &world,
            (BrnBodyDesc){brn_rect_collider(i < PLANKS ? 44 : 400, 16), i < PLANKS ? BRN_BODY_DYNAMIC : BRN_BODY_STATIC,
                          brn_xy(at.x + (i < PLANKS ? 22.5 : 200), at.y + (i < PLANKS) * rise / 2),
                          .angle = (i < PLANKS) * rise / 45, .mass = 0.5, .spin_drag = 20, .traits = dark});
        brn_joint_add(&world, (BrnJointDesc){.body = plank, .base = last, .at = at});
        last = plank;
    }
    BrnDVec3 hub = brn_xy(340, deck - 92 * size + 10);
    frame = brn_body_add(&world, (BrnBodyDesc){brn_rect_collider(82 * size, 12),
                                               .at = brn_xy(hub.x, hub.y + 7.8 * size), .mass = 1, .traits = walker});
    BrnBody crank = brn_body_add(&world, (BrnBodyDesc){brn_circle_collider(17 * size), .at = hub, .traits = walker});
    motor = brn_joint_add(&world, (BrnJointDesc){.body = crank, .base = frame, .at = hub});
    for (int i = 0; i < 2 * CRANKS; i++) {
        double phase = BRN_TAU * (float)(i >> 1) / CRANKS;
        add_leg(crank, hub, brn_xy(hub.x + 15 * size * cos(phase), hub.y + 15 * size * sin(phase)), i % 2 ? 1 : -1,
                brn_alpha(brn_mix(brn_hex(0x8f2440), brn_hex(0xfff4dc), (float)(i >> 1) / (CRANKS - 1)), 0.85F));
    }
    brn_physics_joints(&joints, &world, (BrnBody){0});
}

void brn_draw(BrnSketch *s) {
    double x = brn_body_state(&world, frame).at.x;
    heading = x > 700 || brn_down(s, BRN_KEY_LEFT) ? -1 : x < 380 || brn_down(s, BRN_KEY_RIGHT) ? 1 : heading;
    brn_joint_set_motor(&world, motor, (BrnMotor){.speed = 1.3 * heading, .strength = 3e5});
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);

    brn_background(s, brn_hex(0xf6c98f));
    brn_no_stroke(s);
    brn_fill_gradient(s, brn_linear_gradient(0, 0, 0, 800, brn_hex(0x31606e), brn_hex(0xfbd29a)));
    brn_rect(s, 0, 0, 1080, 1080);
    brn_fill(s, brn_hex(0xee7b4a));
    brn_circle(s, 560, 460, 340);
    for (int ridge = 0; ridge < 4; ridge++) {
        BrnVec2 points[92] = {{1080, 1080}, {0, 1080}};
        for (int i = 0; i < 90; i++) {
            float across = (float)i / 44.5F - 1, depth = (float)ridge;
            points[i + 2] = (BrnVec2){540 + 540 * across, 790 + 95 * depth - (90 + 40 * depth) * across * across +
                                                              14 * brn_sin(9 * across + 5 * depth) +
                                                              6 * brn_sin(31 * across + depth)};
        }
        brn_fill(s, brn_mix(brn_hex(0xd98a6c), brn_hex(0x43304a), (float)ridge / 3));
        brn_polygon(s, points, 92);
    }
    brn_fill(s, brn_hex(0x2b1d2e));
    brn_trapezoid(s, 0, 882, 96, 300, 400);
    brn_trapezoid(s, 1080, 882, 96, 300, 400);
    brn_stroke(s, brn_hex(0x2b1d2e));
    brn_stroke_width(s, 2.5F);
    brn_stroke_join(s, BRN_JOIN_ROUND);
    brn_physics_draw(s, &world);
    brn_fill(s, brn_hex(0xfff4dc));
    for (int i = 0; i < joints.count; i++) {
        BrnJointState joint = brn_joint_state(&world, joints.items[i]);
        brn_line(s, (float)joint.at.x, (float)joint.at.y, (float)joint.base_at.x, (float)joint.base_at.y);
        brn_circle(s, (float)joint.base_at.x, (float)joint.base_at.y, 4.5F);
    }
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_joints_free(&joints);
    brn_physics_free(&world);
}
