/* Snapshots of rigid worlds, their handles and assets, and the container. */
#include "physics/snapshots/container.h"
#include "sketch/support/canvas.h"

#define NO_ASSETS ((BrnAssetResolver){0})
#define assert_refused(call, wanted_status, words)                                                                     \
    do {                                                                                                               \
        assert_false(call);                                                                                            \
        if (!strstr(brn_problem()->message, words))                                                                    \
            fail_msg("\"%s\" lacks \"%s\"", brn_problem()->message, words);                                            \
        assert_int_equal(brn_problem()->status, wanted_status);                                                        \
    } while (0)

static BrnSnapshot captured(const BrnPhysics *world) {
    BrnSnapshot snapshot = {0};
    if (!brn_physics_capture(&snapshot, world))
        fail_msg("%s", brn_problem()->message);
    return snapshot;
}

static bool captures_as(const BrnPhysics *world, BrnSnapshot wanted) {
    BrnSnapshot snapshot = captured(world);
    bool same = snapshot.size == wanted.size && memcmp(snapshot.bytes, wanted.bytes, wanted.size) == 0;
    brn_snapshot_free(&snapshot);
    return same;
}

static BrnPhysics copy_of(const BrnPhysics *world) {
    BrnPhysics copy = {0};
    BrnSnapshot snapshot = captured(world);
    if (!brn_physics_restore(&copy, snapshot, NO_ASSETS))
        fail_msg("%s", brn_problem()->message);
    assert_true(captures_as(&copy, snapshot));
    brn_snapshot_free(&snapshot);
    return copy;
}

static void assert_same_bits(const BrnPhysics *a, const BrnPhysics *b) {
    BrnBodies bodies = {0};
    assert_true(brn_physics_bodies(&bodies, a) && bodies.count > 0);
    for (int i = 0; i < bodies.count; i++) {
        assert_true(brn_body_exists(b, bodies.items[i]));
        BrnBodyState x = brn_body_state(a, bodies.items[i]), y = brn_body_state(b, bodies.items[i]);
        assert_memory_equal(&x.transform, &y.transform, sizeof x.transform);
        assert_memory_equal(&x.velocity, &y.velocity, sizeof x.velocity);
        assert_memory_equal(&x.spin, &y.spin, sizeof x.spin);
        assert_true(x.mass == y.mass && x.awake == y.awake);
    }
    assert_true(a->time == b->time && a->steps == b->steps);
    brn_bodies_free(&bodies);
}

static int awake_in(const BrnPhysics *world) {
    BrnBodies bodies = {0};
    int awake = 0;
    assert_true(brn_physics_bodies(&bodies, world));
    for (int i = 0; i < bodies.count; i++) {
        BrnBodyState state = brn_body_state(world, bodies.items[i]);
        awake += state.awake && state.mobility == BRN_BODY_DYNAMIC;
    }
    brn_bodies_free(&bodies);
    return awake;
}

static BrnPhysics falling_pile(bool flat, int count) {
    BrnPhysics world = {0};
    assert_true(brn_physics_start(&world, (BrnPhysicsDesc){flat, 1, .gravity = {0, -9.8, 0}, .rate = 60}));
    BrnCollider floor = flat ? brn_rect_collider(40, 1) : brn_box_collider(40, 1, 40);
    brn_body_add(&world, (BrnBodyDesc){floor, .mobility = BRN_BODY_STATIC, .at = {0, -0.5, 0}});
    const BrnCollider shapes[] = {brn_box_collider(0.6, 0.3, 0.5), brn_cylinder_collider(0.3, 0.25),
                                  brn_cone_collider(0.35, 0.3)};
    for (int i = 0; i < count; i++) {
        int column = i % 4, row = i / 4 % 5, layer = i / 20;
        BrnDVec3 at = {column + 0.05 * layer, 0.4 + 0.6 * (flat ? row : layer), flat ? 0 : row};
        BrnBodyDesc desc = {shapes[layer % 3], .at = at, .turn = {0, flat ? 0 : i, 0.1}, .spin_drag = 2};
        assert_true(brn_body_add(&world, desc).generation);
    }
    return world;
}

static void a_pile_is_restored_in_mid_fall_with_no_error_and_two_restores_go_on_alike(void **state) {
    (void)state;
    for (int flat = 0; flat < 2; flat++) {
        BrnPhysics world = falling_pile(flat, flat ? 12 : 24);
        assert_true(brn_physics_step(&world, 0.31)); /* Between two steps. */
        BrnPhysics first = copy_of(&world), second = copy_of(&world);
        assert_true(awake_in(&first) > 6);
        assert_same_bits(&world, &first);
        assert_true(brn_physics_step(&first, 0.5) && brn_physics_step(&second, 0.5));
        assert_same_bits(&first, &second);
        brn_physics_free(&world), brn_physics_free(&first), brn_physics_free(&second);
    }
}

static void sixty_settled_primitives_are_small_and_stay_asleep_and_in_place(void **state) {
    (void)state;
    BrnPhysics world = falling_pile(false, 60);
    for (int i = 0; i < 40 && (!i || awake_in(&world)); i++)
        assert_true(brn_physics_step(&world, 0.25));
    assert_int_equal(awake_in(&world), 0);
    BrnSnapshot snapshot = captured(&world);
    assert_uint_in_range(snapshot.size, 1000, 8000);
    BrnPhysics copy = copy_of(&world);
    for (int i = 0; i < 60; i++) {
        assert_true(brn_physics_step(&world, 1.0 / 60) && brn_physics_step(&copy, 1.0 / 60));
        assert_int_equal(brn_physics_contacts(&copy).count, 0); /* What touched does not begin again. */
    }
    assert_int_equal(awake_in(&copy), 0);
    assert_same_bits(&world, &copy);

    BrnBody top = brn_physics_cast(&copy, (BrnQuery){{0.1, 9, 0}, .to = {0.1, -1, 0}}).body;
    BrnBodies touched = {0};
    assert_true(brn_body_touching(&touched, &copy, top) && touched.count > 0);
    assert_true(brn_bodies_touch(&world, top, touched.items[0]));
    brn_bodies_free(&touched);
    assert_true(brn_body_impulse(&copy, top, brn_xyz(0, 1e-3, 0)) && brn_physics_step(&copy, 0.2));
    assert_near(brn_body_state(&copy, top).at.y, brn_body_state(&world, top).at.y, 2e-3); /* What is under it holds. */
    brn_snapshot_free(&snapshot);
    brn_physics_free(&world), brn_physics_free(&copy);
}

static void a_ballistic_body_goes_on_with_the_same_bits(void **state) {
    (void)state;
    BrnPhysics world = {0};
    assert_true(brn_physics_start(&world, (BrnPhysicsDesc){.rate = 90, .units_per_meter = 3}));
    BrnBody body = brn_body_add(&world, (BrnBodyDesc){brn_cone_collider(0.3, 1), .velocity = {3, 9, 1},
                                                      .spin = {1, 5, 2}, .ballast = {0.05, 0, 0.02}, .spin_drag = 0.1,
                                                      .traits = {.drag = 0.2, .lift = 0.1}});
    assert_true(brn_physics_step(&world, 0.437));
    assert_true(brn_body_force(&world, body, brn_xyz(4, 0, 0)) && brn_physics_step(&world, 0.001));
    assert_true(brn_body_torque(&world, body, brn_xyz(0, 0, 1)));
    world.desc.gravity = brn_xyz(1, -20, 0), world.desc.rate = 150; /* No step has had these yet. */
    BrnPhysics copy = copy_of(&world);
    assert_true(copy.desc.rate == 150 && copy.desc.gravity.y == -20 && copy.desc.iterations == 0);
    assert_true(brn_physics_step(&world, 1) && brn_physics_step(&copy, 1));
    assert_same_bits(&world, &copy);
    brn_physics_free(&world), brn_physics_free(&copy);
}

static BrnBody add_ball(BrnPhysics *world, double x, BrnTraits traits) {
    return brn_body_add(world, (BrnBodyDesc){brn_sphere_collider(0.5), .at = {x, 1, 0}, .traits = traits});
}

static void kept_handles_are_good_again_and_later_ones_stay_stale(void **state) {
    (void)state;
    BrnPhysics world = {0};
    assert_true(brn_physics_start(&world, (BrnPhysicsDesc){0}));
    BrnBody gap = add_ball(&world, 0, (BrnTraits){0}), kept = add_ball(&world, 2, (BrnTraits){0});
    BrnBody early = add_ball(&world, 4, (BrnTraits){0});
    assert_true(brn_body_remove(&world, early) && brn_body_remove(&world, gap));
    BrnSnapshot snapshot = captured(&world);
    BrnPhysics copy = copy_of(&world);
    BrnBody later = add_ball(&world, 6, (BrnTraits){0});
    assert_true(brn_body_remove(&world, kept) && brn_hand_hold(&world, later, brn_xyz(6, 1, 0)));
    for (int round = 0; round < 3; round++) {
        if (round == 2)
            brn_physics_free(&world);
        assert_true(brn_physics_restore(&world, snapshot, NO_ASSETS) && brn_physics_step(&world, 0.01));
        assert_true(brn_body_state(&world, kept).at.x == 2);
        BrnBody newest = {0};
        for (int i = 0; i < 4; i++) {
            newest = add_ball(&world, 8 + i, (BrnTraits){0});
            assert_true(newest.generation && add_ball(&copy, 8 + i, (BrnTraits){0}).generation);
        }
        assert_false(brn_body_exists(&world, later) || brn_body_exists(&world, early) || brn_body_exists(&world, gap));
        assert_false(brn_body_exists(&copy, early) || brn_body_exists(&copy, gap));
        later = newest;
    }
    brn_snapshot_free(&snapshot);
    brn_physics_free(&world), brn_physics_free(&copy);
}

static void groups_and_traits_are_the_snapshots_and_not_what_the_world_had(void **state) {
    (void)state;
    BrnPhysics world = {0};
    assert_true(brn_physics_start(&world, (BrnPhysicsDesc){0}) && brn_ground_add(&world, 0).generation);
    BrnBody ghost = add_ball(&world, 0, (BrnTraits){.group = "ghosts", .name = "", .tag = UINT64_MAX, .hidden = true});
    BrnBody solid = add_ball(&world, 2, (BrnTraits){.group = "solids", .name = "b\xc3\xa4ll", .friction = BRN_SLICK});
    assert_true(brn_groups_collide(&world, "ghosts", NULL, false));
    BrnSnapshot snapshot = captured(&world);
    assert_true(brn_groups_collide(&world, "ghosts", NULL, true) && brn_groups_collide(&world, "solids", NULL, false));
    assert_true(brn_groups_collide(&world, "third", "third", false));
    assert_true(brn_physics_restore(&world, snapshot, NO_ASSETS) && brn_physics_step(&world, 1));
    assert_true(brn_body_state(&world, ghost).at.y < -3);
    assert_near(brn_body_state(&world, solid).at.y, 0.5, 0.01);
    assert_string_equal(brn_group_name(&world, 2), "solids");
    assert_null(brn_group_name(&world, 3));
    assert_true(brn_same_body(brn_physics_find(&world, "b\xc3\xa4ll"), solid));
    assert_true(brn_body_traits(&world, ghost).tag == UINT64_MAX && brn_body_traits(&world, ghost).hidden);
    assert_true(brn_body_traits(&world, solid).friction == BRN_SLICK);
    brn_snapshot_free(&snapshot);
    brn_physics_free(&world);
}

typedef struct Scenery {
    BrnRaster land;
    BrnTriMesh ring;
    int asked;
} Scenery;

static BrnPhysicsAsset find_scenery(void *context, const char *name) {
    Scenery *scenery = context;
    scenery->asked++;
    if (strcmp(name, "land") == 0)
        return (BrnPhysicsAsset){.heights = scenery->land.values ? &scenery->land : NULL};
    return (BrnPhysicsAsset){.mesh = strcmp(name, "ring") == 0 ? &scenery->ring.data : NULL};
}

static BrnPhysics world_of(const Scenery *scenery, bool named) {
    BrnPhysics world = {0};
    BrnCollider land = brn_heights_collider(&scenery->land, 20, 1, 20), ring = brn_mesh_collider(&scenery->ring.data);
    land.asset = named ? "land" : NULL, ring.asset = named ? "ring" : NULL;
    assert_true(brn_physics_start(&world, (BrnPhysicsDesc){0}));
    assert_true(brn_body_add(&world, (BrnBodyDesc){land, .mobility = BRN_BODY_STATIC}).generation);
    for (int i = 0; i < 2; i++)
        assert_true(brn_body_add(&world, (BrnBodyDesc){ring, BRN_BODY_STATIC, .at = {0, 3 + i, 0}}).generation);
    for (int i = 0; i < 20; i++)
        brn_body_add(&world, (BrnBodyDesc){brn_box_collider(0.5, 0.5, 0.5), .at = {i - 9.5, 2, 5}});
    return world;
}

static void named_assets_are_left_out_and_must_come_back_unchanged(void **state) {
    (void)state;
    Scenery scenery = {0};
    BrnAssetResolver assets = {find_scenery, &scenery};
    assert_true(brn_diamond_square(&scenery.land, (BrnDiamondSquareDesc){.width = 65, .seed = 1}));
    assert_true(brn_torus_mesh(&scenery.ring, 2, 0.4F, 32));
    BrnPhysics held = world_of(&scenery, false), world = world_of(&scenery, true), copy = copy_of(&held);
    BrnSnapshot large = captured(&held), small = captured(&world);
    assert_true(small.size < 1100 && large.size > 10 * small.size);

    assert_true(brn_physics_restore(&world, small, assets) && captures_as(&world, small));
    assert_int_equal(scenery.asked, 2);
    for (int i = 0; i < 9; i++) {
        BrnQuery ray = {{0.5 * i, 9, 0.1}, .to = {0.5 * i, -1, 0.1}};
        double distance = brn_physics_cast(&held, ray).distance;
        assert_true(distance > 0 && brn_physics_cast(&world, ray).distance == distance);
        assert_true(brn_physics_cast(&copy, ray).distance == distance);
    }

    assert_refused(brn_physics_restore(&copy, small, NO_ASSETS), BRN_BAD_ARGUMENT, "\"land\" is missing");
    scenery.ring.positions.items[7].x += 1e-5F;
    assert_refused(brn_physics_restore(&copy, small, assets), BRN_BAD_ARGUMENT, "\"ring\" has changed");
    /* It has the same counts, and the same bounds. */
    assert_true(brn_diamond_square(&scenery.land, (BrnDiamondSquareDesc){.width = 65, .seed = 2}));
    assert_refused(brn_physics_restore(&copy, small, assets), BRN_BAD_ARGUMENT, "\"land\" has changed");
    brn_raster_free(&scenery.land);
    assert_refused(brn_physics_restore(&copy, small, assets), BRN_BAD_ARGUMENT, "\"land\" is missing");
    assert_true(captures_as(&copy, large));
    brn_trimesh_free(&scenery.ring);
    brn_snapshot_free(&large), brn_snapshot_free(&small);
    brn_physics_free(&held), brn_physics_free(&world), brn_physics_free(&copy);
}

static void a_file_holds_the_same_bytes_and_appears_whole_or_not_at_all(void **state) {
    (void)state;
    BrnPhysics world = falling_pile(false, 3), loaded = {0};
    BrnSnapshot file = {0};
    const char *path = test_path("pile.world");
    assert_true(brn_physics_save(&world, path) && brn_physics_load(&loaded, path, NO_ASSETS));
    file.bytes = (uint8_t *)test_read_file(path, &file.size);
    assert_true(captures_as(&world, file) && captures_as(&loaded, file));

    world.desc.wind.x = NAN;
    assert_refused(brn_physics_save(&world, path), BRN_UNSUPPORTED, "brn_physics_save: the world cannot be captured");
    assert_refused(brn_physics_capture(&file, &world), BRN_UNSUPPORTED, "NaN");
    assert_refused(brn_physics_save(&loaded, test_path("no/folder")), BRN_IO, "no/folder");
    assert_refused(brn_physics_load(&loaded, test_path("absent"), NO_ASSETS), BRN_IO, "absent");
    assert_int_equal(test_folder_entries(), 1);
    assert_true(brn_physics_load(&world, path, NO_ASSETS) && captures_as(&world, file));
    assert_refused(brn_physics_load(&world, test_write_text("notes", "hello"), NO_ASSETS), BRN_CORRUPT,
                   "notes: it is not a snapshot");
    assert_false(brn_physics_load(&world, test_write_text("empty", ""), NO_ASSETS));

    assert_false(brn_physics_capture(NULL, &world) || brn_physics_capture(&file, NULL) ||
                 brn_physics_capture(&file, &(BrnPhysics){0}) || brn_physics_restore(NULL, file, NO_ASSETS) ||
                 brn_physics_restore(&world, (BrnSnapshot){NULL, 99}, NO_ASSETS) || brn_physics_save(&world, NULL) ||
                 brn_physics_save(NULL, path) || brn_physics_load(&world, NULL, NO_ASSETS) ||
                 brn_physics_load(NULL, path, NO_ASSETS));
    assert_true(captures_as(&world, file));
    brn_snapshot_free(&file), brn_snapshot_free(&file), brn_snapshot_free(NULL);
    brn_physics_free(&world), brn_physics_free(&loaded);
}

/* The snapshot's packed bytes under that header, with a checksum that holds. */
static bool restores_under(BrnSnapshotHeader header, BrnSnapshot snapshot) {
    BrnPhysics world = {0};
    memcpy(snapshot.bytes, &header, sizeof header);
    header.checksum = brn_snapshot_checksum((BrnBytes){snapshot.bytes, snapshot.size});
    memcpy(snapshot.bytes, &header, sizeof header);
    bool restored = brn_physics_restore(&world, snapshot, NO_ASSETS);
    brn_physics_free(&world);
    return restored;
}

static bool restores_content(BrnBytes content) {
    BrnPhysics world = {0};
    BrnSnapshot snapshot = {0};
    assert_true(brn_snapshot_pack("test", content, &snapshot));
    bool restored = brn_physics_restore(&world, snapshot, NO_ASSETS);
    brn_snapshot_free(&snapshot);
    brn_physics_free(&world);
    return restored;
}

static void each_sort_of_damage_is_refused_by_name(void **state) {
    (void)state;
    BrnPhysics world = falling_pile(false, 2);
    BrnSnapshot snapshot = captured(&world);
    BrnBytes content = {0};
    BrnSnapshotHeader good, header;
    memcpy(&good, snapshot.bytes, sizeof good);
    assert_true(brn_snapshot_unpack("test", (BrnBytes){snapshot.bytes, snapshot.size}, &content, &(uint32_t){0}));

    header = good, header.version++;
    assert_refused(restores_under(header, snapshot), BRN_UNSUPPORTED, "newer version");
    header = good, header.version = 0;
    assert_refused(restores_under(header, snapshot), BRN_CORRUPT, "no version");
    header = good, header.content_size = BRN_MAX_SNAPSHOT_BYTES + 1;
    assert_refused(restores_under(header, snapshot), BRN_UNSUPPORTED, "limit of 1 GiB");
    header = good, header.content_size = BRN_MAX_SNAPSHOT_BYTES;
    assert_refused(restores_under(header, snapshot), BRN_CORRUPT, "limit of 1024 times");
    for (int more = -1; more <= 1; more += 2) {
        header = good, header.content_size += (uint64_t)more;
        assert_refused(restores_under(header, snapshot), BRN_CORRUPT, "does not decompress");
    }
    assert_true(restores_under(good, snapshot) && restores_content(content));
    uint8_t longer[1024] = {0};
    assert_true(snapshot.size < sizeof longer);
    memcpy(longer, snapshot.bytes, snapshot.size);
    assert_refused(brn_physics_restore(&world, (BrnSnapshot){longer, snapshot.size + 1}, NO_ASSETS), BRN_CORRUPT,
                   "goes on past");

    for (size_t size = 1; size < content.size; size += 5)
        assert_refused(restores_content((BrnBytes){content.data, size}), BRN_CORRUPT, "damaged");
    uint8_t *kind = memmem(content.data, content.size, "rigid body", 10);
    assert_non_null(kind);
    *kind = 'R';
    assert_refused(restores_content(content), BRN_UNSUPPORTED, "unknown kind of thing, \"Rigid body\"");
    free((void *)content.data);
    brn_snapshot_free(&snapshot);
    brn_physics_free(&world);
}

static void content_that_packs_beyond_the_ratio_is_padded_and_still_opens(void **state) {
    (void)state;
    enum { SIZE = 1 << 20 };
    static const uint8_t zeros[SIZE];
    BrnSnapshot snapshot = {0};
    BrnBytes content = {0};
    assert_true(brn_snapshot_pack("test", (BrnBytes){zeros, SIZE}, &snapshot));
    assert_uint_in_range(snapshot.size, 1024, 1100);
    assert_true(brn_snapshot_unpack("test", (BrnBytes){snapshot.bytes, snapshot.size}, &content, &(uint32_t){0}));
    assert_true(content.size == SIZE && memcmp(content.data, zeros, SIZE) == 0);
    free((void *)content.data);
    brn_snapshot_free(&snapshot);
}

RUN_TESTS(TEST(a_pile_is_restored_in_mid_fall_with_no_error_and_two_restores_go_on_alike),
          TEST(sixty_settled_primitives_are_small_and_stay_asleep_and_in_place),
          TEST(a_ballistic_body_goes_on_with_the_same_bits),
          TEST(kept_handles_are_good_again_and_later_ones_stay_stale),
          TEST(groups_and_traits_are_the_snapshots_and_not_what_the_world_had),
          TEST(named_assets_are_left_out_and_must_come_back_unchanged),
          TEST(a_file_holds_the_same_bytes_and_appears_whole_or_not_at_all),
          TEST(each_sort_of_damage_is_refused_by_name),
          TEST(content_that_packs_beyond_the_ratio_is_padded_and_still_opens))
