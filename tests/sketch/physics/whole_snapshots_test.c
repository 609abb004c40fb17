/* Snapshots of a world that has everything in it. */
#include "physics/bodies/rigid.h"
#include "physics/snapshots/kinds.h"
#include "sketch/physics/whole_world.h"
#include "sketch/support/canvas.h"

#include <limits.h>
#include <stdio.h>

#define assert_done(call) ((call) ? (void)0 : fail_made(__LINE__))

static bool same_bytes(BrnSnapshot a, BrnSnapshot b) { return a.size == b.size && !memcmp(a.bytes, b.bytes, a.size); }

static double apart(BrnDVec3 a, BrnDVec3 b) { return fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z); }

/* The furthest that any body or particle is from its twin. */
static double pose_error(const BrnPhysics *a, const BrnPhysics *b) {
    BrnBodies bodies = {0};
    double error = 0;
    assert_done(brn_physics_bodies(&bodies, a));
    for (int i = 0; i < bodies.count; i++) {
        BrnBody body = bodies.items[i];
        assert_true(brn_body_exists(b, body));
        BrnBodyState x = brn_body_state(a, body), y = brn_body_state(b, body);
        double off = apart(x.at, y.at) + apart(x.transform.x, y.transform.x) + apart(x.transform.y, y.transform.y);
        for (int k = 0; x.soft && k < brn_soft_count(a, body); k++)
            off = fmax(off, apart(brn_soft_particle(a, body, k).at, brn_soft_particle(b, body, k).at));
        assert_true(isfinite(off));
        error = fmax(error, off);
    }
    brn_bodies_free(&bodies);
    return error;
}

static void everything_comes_back_exactly_and_goes_on_as_it_would_have(void **state) {
    (void)state;
    for (int flat = 0; flat < 2; flat++) {
        BrnPhysics world = world_with(flat, EVERY_SCENE), first = {0}, second = {0};
        BrnSnapshot snapshot = {0}, again = {0};
        assert_done(brn_physics_capture(&snapshot, &world) && brn_physics_restore(&first, snapshot, WHOLE_ASSETS));
        assert_done(brn_physics_capture(&again, &first) && brn_physics_restore(&second, again, WHOLE_ASSETS));
        assert_true(pose_error(&world, &first) == 0);
        assert_true(same_bytes(snapshot, again));
        for (int frame = 0; frame < 6; frame++)
            assert_done(brn_physics_step(&world, 0.02) && brn_physics_step(&first, 0.02) &&
                        brn_physics_step(&second, 0.02));
        assert_near(pose_error(&world, &first), 0, 1e-9);
        assert_done(brn_physics_step(&first, 0.5) && brn_physics_step(&second, 0.5)); /* Now things collide. */
        assert_done(brn_physics_capture(&snapshot, &first) && brn_physics_capture(&again, &second));
        assert_true(same_bytes(snapshot, again));
        brn_snapshot_free(&snapshot), brn_snapshot_free(&again);
        brn_physics_free(&world), brn_physics_free(&first), brn_physics_free(&second);
    }
}

static void every_truncation_and_every_changed_byte_is_refused_and_changes_nothing(void **state) {
    (void)state;
    BrnPhysics world = world_with(false, EVERY_SCENE);
    BrnSnapshot snapshot = {0}, after = {0};
    assert_done(brn_physics_capture(&snapshot, &world));
    for (size_t at = 0; at < snapshot.size; at++) {
        assert_false(brn_physics_restore(&world, (BrnSnapshot){snapshot.bytes, at}, WHOLE_ASSETS));
        assert_non_null(strstr(brn_problem()->message, at ? "truncated" : "not a snapshot"));
        snapshot.bytes[at] ^= (uint8_t)(1 << at % 8);
        assert_false(brn_physics_restore(&world, snapshot, WHOLE_ASSETS));
        if (at < 8 || at >= 16) /* Between are the version and the size. */
            assert_non_null(strstr(brn_problem()->message, at < 8 ? "not a snapshot" : "checksum"));
        snapshot.bytes[at] ^= (uint8_t)(1 << at % 8);
    }
    assert_done(brn_physics_capture(&after, &world));
    assert_true(same_bytes(snapshot, after));
    brn_snapshot_free(&snapshot), brn_snapshot_free(&after);
    brn_physics_free(&world);
}

static void the_scenes_have_every_kind(void **state) {
    (void)state;
    BrnPhysics worlds[] = {world_with(false, EVERY_SCENE), world_with(true, EVERY_SCENE)};
    for (size_t k = 0; brn_kind_at(k); k++) {
        bool found = false;
        for (int flat = 0; flat < 2; flat++) {
            const BrnThingList *things = brn_things(worlds[flat].inside);
            for (uint32_t i = 0; i < things->count; i++)
                found |= things->items[i]->kind == brn_kind_at(k);
        }
        if (!found)
            fail_msg("whole_world.h has no %s", brn_kind_at(k)->name);
        assert_true(brn_kind_named(brn_kind_at(k)->name) == brn_kind_at(k));
    }
    brn_physics_free(&worlds[0]), brn_physics_free(&worlds[1]);
}

static void what_the_hand_held_is_let_go(void **state) {
    (void)state;
    static const char *const names[] = {"loose", "grains", "flag", "rope"};
    BrnPhysics world = world_with(false, EVERY_SCENE);
    BrnSnapshot free_world = {0}, held = {0};
    assert_done(brn_physics_capture(&free_world, &world));
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        BrnBody body = brn_physics_find(&world, names[i]);
        BrnPhysics copy = {0};
        assert_done(brn_physics_restore(&world, free_world, WHOLE_ASSETS));
        assert_done(brn_hand_hold(&world, body, brn_body_state(&world, body).at) && brn_physics_capture(&held, &world));
        assert_done(brn_physics_restore(&copy, held, WHOLE_ASSETS) && brn_hand_release(&world));
        assert_done(brn_physics_step(&world, 0.05) && brn_physics_step(&copy, 0.05));
        assert_near(pose_error(&world, &copy), 0, 1e-9);
        brn_physics_free(&copy);
    }
    brn_snapshot_free(&free_world), brn_snapshot_free(&held);
    brn_physics_free(&world);
}

static void a_pose_survives_a_release_that_chooses_other_principal_axes(void **state) {
    (void)state;
    BrnPhysics world = world_with(false, 1), copy = {0};
    BrnSnapshot snapshot = {0};
    BrnRigid *body = (BrnRigid *)brn_matter_find(__func__, &world, brn_physics_find(&world, "loose"));
    BrnMatrix other = brn_frame_at(brn_xyz(0.01, 0, 0), brn_xyz(0, 1, 0));
    BrnMatrix *frames[] = {&body->form->mass_frame, &body->now.frame, &body->previous};
    for (int i = 0; i < 3; i++)
        *frames[i] = brn_matrix_multiply(frames[i], &other);
    assert_done(brn_physics_capture(&snapshot, &world) && brn_physics_restore(&copy, snapshot, WHOLE_ASSETS));
    assert_near(pose_error(&world, &copy), 0, 1e-12);
    brn_snapshot_free(&snapshot);
    brn_physics_free(&world), brn_physics_free(&copy);
}

static BrnBodyState state_of(const BrnPhysics *world, const char *name) {
    BrnBody body = brn_physics_find(world, name);
    if (!body.generation)
        fail_msg("there is no %s", name);
    return brn_body_state(world, body);
}

static int particles_of(const BrnPhysics *world, const char *name) {
    return brn_soft_count(world, brn_physics_find(world, name));
}

static double height_at(const BrnPhysics *world, double x, double z) {
    return brn_physics_cast(world, (BrnQuery){{x, 9, z}, .to = {x, -1, z}}).point.y;
}

static void check_stored_bodies(const BrnPhysics *world) {
    BrnTraits lift = brn_body_traits(world, brn_physics_find(world, "lift"));
    assert_true(world->steps == 15 && world->desc.rate == 60 && world->desc.wind.x == 2 && lift.color.g == 0.5F);
    assert_string_equal(brn_group_name(world, 2), "ghosts");
    assert_near(state_of(world, "lift").at.y, 1.24, 1e-9);
    assert_near(state_of(world, "twin").velocity.y, -9.8 / 4, 1e-9);
    assert_near(state_of(world, "twin").mass, world->desc.flat ? 0.08 : 24, 1e-9);
    assert_true(!state_of(world, "sleeper").awake && state_of(world, "sensor").sensor);
    assert_near(brn_character_state(world, brn_physics_find(world, "walker")).velocity.x, 1, 0.1);
    assert_true(state_of(world, "head").at.y > 2.5 && particles_of(world, "rope") == 5);
    assert_true(particles_of(world, "grains") == 4 &&
                brn_particles_tag(world, brn_physics_find(world, "grains"), 2) == 72);
    if (world->desc.flat) {
        assert_near(state_of(world, "blob").volume, 0.92, 0.05);
        return;
    }
    assert_true(particles_of(world, "flag") == 9 && particles_of(world, "cape") == 9);
    BrnVehicleState car = brn_vehicle_state(world, brn_physics_find(world, "car"));
    assert_true(car.wheel_count == 4 && car.controls.steer == 0.2 && car.speed > 0.1);
    assert_near(height_at(world, 7.5, -0.99), 0.05, 0.01);
    assert_near(height_at(world, 8, 5), 1, 1e-6);
    assert_near(height_at(world, 7, 10), 1.5, 1e-6);
}

static void check_stored_joints(const BrnPhysics *world) {
    BrnJoints joints = {0};
    unsigned kinds = 0, broken = 0;
    assert_done(brn_physics_joints(&joints, world, (BrnBody){0}));
    for (int i = 0; i < joints.count; i++) {
        BrnJointState joint = brn_joint_state(world, joints.items[i]);
        kinds |= 1U << joint.kind, broken += joint.broken;
        if (joint.kind == BRN_JOINT_ROPE)
            assert_true(joint.length == 1.1);
    }
    assert_int_equal(kinds, (2U << BRN_JOINT_RACK) - 1);
    assert_int_equal(broken, 1);
    assert_done(brn_physics_joints(&joints, world, brn_physics_find(world, "door")) && joints.count == 1);
    assert_near(brn_joint_state(world, joints.items[0]).position, -0.15, 0.17); /* Within its limit. */
    brn_joints_free(&joints);
}

/* Once a version is released, its files must never change. Until then, BURIN_WRITE_SNAPSHOTS=1 writes them again. */
static void stored_snapshots_of_version_1_still_open(void **state) {
    (void)state;
    for (int flat = 0; flat < 2; flat++) {
        char path[PATH_MAX];
        int folder = (int)(strrchr(__FILE__, '/') - __FILE__);
        assert_true(snprintf(path, sizeof path, "%.*s/%s_v1.world", folder, __FILE__, flat ? "flat" : "space") > 0);
        BrnPhysics world = {0};
        if (getenv("BURIN_WRITE_SNAPSHOTS")) {
            world = world_with(flat, EVERY_SCENE);
            assert_done(brn_physics_save(&world, path));
        }
        assert_done(brn_physics_load(&world, path, WHOLE_ASSETS));
        check_stored_bodies(&world);
        check_stored_joints(&world);
        assert_done(brn_physics_step(&world, 1));
        assert_near(state_of(&world, "lift").at.y, 2.24, 1e-9);
        assert_near(state_of(&world, "twin").at.x, 4, 1e-3); /* Its twin has not pushed it away. */
        assert_near(brn_body_submerged(&world, brn_physics_find(&world, "raft")), flat ? 1 : 0.5, 0.15);
        assert_int_equal(particles_of(&world, "grains"), 3);
        brn_physics_free(&world);
    }
}

RUN_TESTS(TEST(everything_comes_back_exactly_and_goes_on_as_it_would_have),
          TEST(every_truncation_and_every_changed_byte_is_refused_and_changes_nothing),
          TEST(the_scenes_have_every_kind), TEST(what_the_hand_held_is_let_go),
          TEST(a_pose_survives_a_release_that_chooses_other_principal_axes),
          TEST(stored_snapshots_of_version_1_still_open))
