/* One motor works gears, a rack and a pulley, while a train coasts round them for ever. Drag any part. */
#include <burin/sketch.h>

enum { GEARS = 4, CARS = 7, TRACK = 96 };
static const int teeth[GEARS] = {9, 26, 11, 16};
static const float bearings[GEARS] = {0, 1.35F, 0.35F, -1.05F}, tooth = 0.032F; /* The radius for each tooth. */
static const BrnDVec3 none;
static BrnPhysics world;
static BrnBody gears[GEARS], rack;
static BrnJoint motor, pulley;
static BrnMesh wheels[GEARS], track;

static BrnMesh cut_wheel(BrnSketch *s, BrnTriMesh *mesh, int count) {
    BrnPath *path = brn_begin_path(s);
    float radius = tooth * (float)count;
    for (int i = 0; i < 12 * count; i++) {
        float a = BRN_TAU * (float)i / (float)(12 * count),
              r = radius + 0.05F * brn_clamp(1.4F * brn_cos(a * (float)count), -1, 1);
        brn_path_line(path, r * brn_cos(a), r * brn_sin(a));
    }
    brn_path_close(path);
    for (int i = 0; i < 6 && count > 12; i++) {
        float a = BRN_TAU * (float)i / 6;
        brn_path_move(path, 0.22F * radius * brn_cos(a), 0.22F * radius * brn_sin(a));
        brn_path_arc(path, 0, 0, radius - 0.14F, radius - 0.14F, a + 0.42F, a - 0.42F);
    }
    brn_extrude_mesh(mesh, path, 0.16F);
    return brn_mesh_create(s, &mesh->data);
}

void brn_setup(BrnSketch *s) {
    BrnTriMesh mesh = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    brn_groups_collide(&world, NULL, NULL, false);
    BrnDVec3 at = {-1.1, 0.8, 0};
    BrnJoint before = {0};
    double angle = 0, radius = 0;
    for (int i = 0; i < GEARS; i++) {
        double way = bearings[i], reach = i ? radius + tooth * (double)teeth[i] : 0;
        at = brn_xy(at.x + reach * cos(way), at.y + reach * sin(way)), radius = tooth * (double)teeth[i];
        angle = i ? way + BRN_PI - (BRN_PI - (way - angle) * teeth[i - 1]) / teeth[i] : 0; /* A gap meets a tooth. */
        BrnCollider disc = brn_placed_collider(brn_cylinder_collider(radius, 0.16), none, brn_xy(BRN_PI / 2, 0));
        gears[i] = brn_body_add(&world, (BrnBodyDesc){disc, .at = at, .angle = angle, .traits.hidden = true});
        BrnJoint axle = brn_joint_add(&world, (BrnJointDesc){.body = gears[i], .at = at});
        if (i > 0)
            brn_joint_add(&world, (BrnJointDesc){BRN_JOINT_GEAR, .driver = before, .follower = axle,
                                                 .ratio = (double)teeth[i - 1] / teeth[i]});
        motor = i ? motor : axle, before = axle;
        wheels[i] = cut_wheel(s, &mesh, teeth[i]);
    }
    BrnCollider parts[11] = {brn_placed_collider(brn_box_collider(0.12, 2.1, 0.16), brn_xy(0.11, 0), none)};
    for (int i = 1; i < 11; i++)
        parts[i] =
            brn_placed_collider(brn_box_collider(0.1, 0.085, 0.16), brn_xy(0, (i - 5.5) * BRN_TAU * tooth), none);
    at = brn_xy(at.x + radius, at.y + remainder(radius * angle, BRN_TAU * tooth));
    rack = brn_body_add(&world,
                        (BrnBodyDesc){brn_compound_collider(parts, 11), .at = at, .traits.color = brn_hex(0xe9e2d0)});
    BrnJoint slide = brn_joint_add(&world, (BrnJointDesc){BRN_JOINT_SLIDER, rack, .axis.y = 1});
    brn_joint_add(&world, (BrnJointDesc){BRN_JOINT_RACK, .driver = before, .follower = slide, .ratio = radius});
    BrnDVec3 hook = brn_xy(at.x + 0.67, 1.7);
    BrnBody weight =
        brn_body_add(&world, (BrnBodyDesc){brn_sphere_collider(0.24), .at = hook, .traits.color = brn_hex(0xd8452f)});
    pulley = brn_joint_add(&world, (BrnJointDesc){BRN_JOINT_PULLEY, weight, rack, hook,
                                                  .base_at = brn_xy(at.x + 0.11, at.y + 1), .over = brn_xy(hook.x, 3.5),
                                                  .base_over = brn_xy(at.x + 0.11, 3.5)});
    BrnDVec3 points[TRACK];
    BrnVec3 line[TRACK];
    for (int i = 0; i < TRACK; i++) {
        float a = 2 * BRN_TAU * (float)i / TRACK, out = 2.45F + 0.3F * brn_sin(1.5F * a);
        line[i] = (BrnVec3){out * brn_sin(a), 0.6F + 0.4F * brn_cos(1.5F * a), -0.8F * out * brn_cos(a)};
        points[i] = brn_xyz(line[i].x, line[i].y, line[i].z);
    }
    BrnBody ahead = {0};
    for (int i = 0; i < CARS; i++) {
        BrnBody car = brn_body_add(&world, (BrnBodyDesc){brn_sphere_collider(0.13), .at = points[i], .velocity.x = 5.2,
                                                         .traits.color = brn_hex(i % 2 ? 0xfff3dc : 0xd8452f)});
        brn_joint_add(&world,
                      (BrnJointDesc){BRN_JOINT_PATH, car, .points = points, .point_count = TRACK, .closed = true});
        if (i > 0)
            brn_joint_add(&world, (BrnJointDesc){BRN_JOINT_ROD, car, ahead, points[i], .base_at = points[i - 1]});
        ahead = car;
    }
    brn_tube_mesh(&mesh, line, TRACK, (BrnTubeDesc){.radius = 0.025F, .closed = true});
    track = brn_mesh_create(s, &mesh.data);
    brn_trimesh_free(&mesh);
}

/* An axle along z, on a post behind it. */
static void stand(BrnSketch *s, BrnDVec3 at, float radius) {
    brn_push(s);
    brn_translate3(s, at.x, at.y / 2, -0.24);
    brn_cylinder(s, 0.035F, (float)at.y);
    brn_translate3(s, 0, at.y / 2, 0.16);
    brn_rotate3(s, brn_xy(1, 0), BRN_PI / 2);
    brn_cylinder(s, 0.07F, 0.44F);
    brn_translate3(s, 0, 0.08, 0);
    brn_torus(s, radius, 0.035F);
    brn_cylinder(s, radius, 0.02F);
    brn_pop(s);
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x14333b));
    brn_camera(s, (BrnCamera){.eye = {-2.4, 5, 10}, .target = {0, 1.4, 0}, .field_of_view = 0.55});
    brn_joint_set_motor(&world, motor,
                        (BrnMotor){BRN_MOTOR_POSITION, .position = 1.2 * brn_sin(1.6F * s->time), .hertz = 30});
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);

    brn_tone_map(s, BRN_TONE_FILMIC, 1);
    brn_environment(s, (BrnEnvironment){.hidden = true});
    brn_lamp(s, (BrnLamp){BRN_SPOT_LAMP, .place = {-4, 9, 6}, .target.y = 0.5,
                          .color = brn_brighten(brn_hex(0xffeedd), 300), .cone = 0.42F, .inner_cone = 0.15F,
                          .radius = 0.2F});
    brn_shadows(s, (BrnShadows){0});
    brn_no_stroke(s);
    brn_fill(s, brn_hex(0x1d4a52));
    brn_material(s, 0, 0.9F);
    brn_plane(s, 200, 200);
    brn_material(s, 0, 0.25F);
    brn_physics_draw(s, &world);
    brn_material(s, 0.6F, 0.3F);
    for (int i = 0; i < GEARS; i++) {
        brn_fill(s, brn_hex(0xc9d2d6));
        stand(s, brn_body_state(&world, gears[i]).at, 0.08F);
        brn_push(s);
        brn_body_transform(s, &world, gears[i]);
        brn_fill(s, brn_hex(i % 2 ? 0xe8b95c : 0xd9824e));
        brn_mesh(s, wheels[i]);
        brn_pop(s);
    }
    brn_mesh(s, track);
    BrnJointState rope = brn_joint_state(&world, pulley);
    stand(s, brn_xy((rope.over.x + rope.base_over.x) / 2, rope.over.y), 0.26F);
    brn_stroke(s, brn_hex(0xfff3dc));
    brn_stroke_width(s, 3);
    brn_line3(s, rope.at, rope.over);
    brn_line3(s, rope.base_at, rope.base_over);
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
