/* A snapshot's content, under a checksum that holds, and the life of the world that it gives. */
#include "../targets.h"
#include "physics/snapshots/container.h"
#include "physics/world/matter.h"
#include "sketch/physics/whole_world.h"

static void look_at_form(void *context, BrnForm *form, const BrnMatrix *origin, float shade) {
    (void)context, (void)origin, (void)shade;
    assert_non_null(form);
}

static void look_at_mesh(void *context, const BrnMeshData *mesh) {
    (void)context;
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        assert_true(mesh->indices[i] < mesh->vertex_count);
}

static void look_at_region(void *context, const BrnPath *path) { (void)context, (void)path; }
static void look_at_lines(void *context, const BrnPath *path, double width) { (void)context, (void)path, (void)width; }
static void look_at_balls(void *context, const BrnDVec3 *centers, const double *radii, int count) {
    (void)context, (void)centers, (void)radii, (void)count;
}

/* These may be refused, but must come back. */
static void use_bodies(BrnPhysics *world, const BrnBodies *bodies) {
    const BrnEasel easel = {NULL, look_at_form, look_at_mesh, look_at_region, look_at_lines, look_at_balls};
    BrnJoints joints = {0};
    for (int i = 0; i < bodies->count; i++) {
        BrnMatter *body = brn_matter_find(__func__, world, bodies->items[i]);
        BrnDVec3 at = brn_body_state(world, bodies->items[i]).at;
        brn_physics_cast(world, (BrnQuery){brn_xyz(at.x, at.y + 2, at.z), .to = at});
        body->thing.kind->body->show(world->inside, body, &easel);
    }
    brn_physics_joints(&joints, world, (BrnBody){0});
    for (int i = 0; i < joints.count; i++)
        brn_joint_state(world, joints.items[i]);
    brn_joints_free(&joints);
}

static bool run(BrnBytes input) {
    BrnPhysics world = {0};
    BrnSnapshot snapshot = {0};
    BrnBodies bodies = {0};
    assert_true(brn_snapshot_pack(__func__, input, &snapshot));
    bool restored = brn_physics_restore(&world, snapshot, WHOLE_ASSETS);
    assert_true(restored ? brn_physics_bodies(&bodies, &world) : !world.inside && *brn_problem()->message);
    for (int round = 0; restored && round < 2; round++) {
        use_bodies(&world, &bodies);
        brn_physics_step(&world, 2 * world.inside->h);
    }
    if (bodies.count) {
        brn_body_remove(&world, bodies.items[bodies.count / 2]);
        brn_physics_step(&world, world.inside->h);
        brn_physics_capture(&snapshot, &world);
    }
    brn_bodies_free(&bodies);
    brn_snapshot_free(&snapshot);
    brn_physics_free(&world);
    return restored;
}

static void make_seeds(FuzzTakeSeed *take) {
    for (int i = 0; i < 2 * SCENE_COUNT; i++) {
        BrnPhysics world = world_with(i % 2, i / 2);
        BrnSnapshot snapshot = {0};
        BrnBytes content = {0};
        assert_true(brn_physics_capture(&snapshot, &world));
        assert_true(brn_snapshot_unpack(__func__, (BrnBytes){snapshot.bytes, snapshot.size}, &content, &(uint32_t){0}));
        take(content);
        free((void *)content.data);
        brn_snapshot_free(&snapshot);
        brn_physics_free(&world);
    }
}

const FuzzTarget FUZZ_SNAPSHOT = {"snapshot", run, make_seeds};
