/* Snapshots of a world that has everything in it. */
#include "physics/snapshots/kinds.h"
#include "physics/world/simulation.h"
#include "sketch/physics/whole_world.h"
#include "sketch/support/canvas.h"

#include <stdio.h>

#define NO_ASSETS ((BrnAssetResolver){0})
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
        if (off > 0 && getenv("V")) printf("  x %.1f: %g\n", x.at.x, off);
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
        assert_done(brn_physics_capture(&snapshot, &world) && brn_physics_restore(&first, snapshot, NO_ASSETS));
        assert_done(brn_physics_capture(&again, &first) && brn_physics_restore(&second, again, NO_ASSETS));
        assert_true(pose_error(&world, &first) == 0);
        assert_true(same_bytes(snapshot, again));
        for (int frame = 0; frame < 6; frame++)
            assert_done(brn_physics_step(&world, 0.02) && brn_physics_step(&first, 0.02) &&
                        brn_physics_step(&second, 0.02));
        assert_near(pose_error(&world, &first), 0, 1e-3);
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
        assert_false(brn_physics_restore(&world, (BrnSnapshot){snapshot.bytes, at}, NO_ASSETS));
        assert_non_null(strstr(brn_problem()->message, at ? "truncated" : "not a snapshot"));
        snapshot.bytes[at] ^= (uint8_t)(1 << at % 8);
        assert_false(brn_physics_restore(&world, snapshot, NO_ASSETS));
        if (at < 8 || at >= 16) /* Between are the version and the size. */
            assert_non_null(strstr(brn_problem()->message, at < 8 ? "not a snapshot" : "checksum"));
        snapshot.bytes[at] ^= (uint8_t)(1 << at % 8);
    }
    assert_done(brn_physics_capture(&after, &world));
    assert_true(same_bytes(snapshot, after));
    brn_snapshot_free(&snapshot), brn_snapshot_free(&after);
    brn_physics_free(&world);
}

RUN_TESTS(TEST(everything_comes_back_exactly_and_goes_on_as_it_would_have),
          TEST(every_truncation_and_every_changed_byte_is_refused_and_changes_nothing))
