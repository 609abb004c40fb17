#include "sketch/support/canvas.h"

#include "formats/usd/layer/assets.h"

#include <burin/physics.h>

#include <math.h>
#include <stdio.h>

#define METERS "metersPerUnit = 1\n"
#define APPLY(schemas) " (prepend apiSchemas = [" schemas "])\n"
#define RIGID "\"PhysicsRigidBodyAPI\""
#define COLLIDES "\"PhysicsCollisionAPI\""
#define MASSIVE "\"PhysicsMassAPI\""
#define SOLID APPLY(RIGID "," COLLIDES)
#define AT(place) "double3 xformOp:translate = (" place ")\nuniform token[] xformOpOrder = [\"xformOp:translate\"]\n"
#define SCALED(by) "float3 xformOp:scale = (" by ")\nuniform token[] xformOpOrder = [\"xformOp:scale\"]\n"
#define BALL(name, place) "def Sphere \"" name "\"" SOLID "{\ndouble radius = 0.1\n" AT(place) "}\n"
#define FLOOR "def Cube \"Floor\"" APPLY(COLLIDES) "{\ndouble size = 20\n" AT("0, -10, 0") "}\n"
#define WEIGHTLESS "def PhysicsScene \"Scene\" {\nfloat physics:gravityMagnitude = 0\n}\n"

static BrnPhysics world;

static const char *file_of(const char *settings, const char *prims) {
    static char text[8192];
    assert_true(snprintf(text, sizeof text, "#usda 1.0\n(\n%s)\n%s", settings, prims) < (int)sizeof text);
    return test_write_text("stage.usda", text);
}

static BrnPhysicsImport import_with(const char *settings, const char *prims) {
    assert_true(brn_physics_start(&world, (BrnPhysicsDesc){0}));
    BrnPhysicsImport result = brn_physics_import(&world, file_of(settings, prims), (BrnPhysicsImportDesc){0});
    if (!result.bodies)
        fail_msg("%s", brn_problem()->message);
    return result;
}

static BrnPhysicsImport import(const char *prims) { return import_with(METERS, prims); }

static BrnBody named(const char *path) {
    BrnBody body = brn_physics_find(&world, path);
    assert_true(brn_body_exists(&world, body));
    return body;
}

static BrnBodyState state_of(const char *path) { return brn_body_state(&world, named(path)); }

static double apart(BrnDVec3 a, double x, double y, double z) { return fabs(a.x - x) + fabs(a.y - y) + fabs(a.z - z); }

static BrnDVec3 size_of(const char *path) {
    BrnBodyState state = state_of(path);
    return brn_xyz(state.high.x - state.low.x, state.high.y - state.low.y, state.high.z - state.low.z);
}

static BrnJointState joint_on(const char *path) {
    BrnJoints joints = {0};
    assert_true(brn_physics_joints(&joints, &world, named(path)) && joints.count > 0);
    BrnJointState state = brn_joint_state(&world, joints.items[0]);
    brn_joints_free(&joints);
    return state;
}

/* clang-format off */
static void solids_have_their_sizes_axes_and_scales(void **state) {
    (void)state;
    BrnPhysicsImport result = import(
        "def Cube \"Cube\"" SOLID "{\n" SCALED("1, 2, 3") "}\n"
        "def Sphere \"Ball\"" SOLID "{}\n"
        "def Sphere \"Egg\"" SOLID "{\n" SCALED("1, -2, 1") "}\n"
        "def Capsule \"Lying\"" SOLID "{}\n"
        "def Capsule \"Standing\"" SOLID "{\nuniform token axis = \"Y\"\n}\n"
        "def Cylinder \"Roller\"" SOLID "{\nuniform token axis = \"X\"\n" SCALED("3, 0.5, 0.5") "}\n"
        "def Cone \"Cone\"" SOLID "{}\n"
        "def Cylinder_1 \"Pot\"" SOLID "{\ndouble radiusTop = 2\n}\n"
        "def Cube \"Scenery\" {}\n");
    assert_int_equal(result.bodies, 8);
    assert_int_equal(result.notes, 0);
    assert_near(apart(size_of("/Cube"), 2, 4, 6), 0, 1e-6);
    assert_near(state_of("/Cube").mass, 48000, 1e-6);
    assert_near(state_of("/Ball").volume, 4 * M_PI / 3, 1e-9);
    assert_near(apart(size_of("/Egg"), 2, 4, 2), 0, 0.01);
    assert_near(state_of("/Egg").volume, 8 * M_PI / 3, 0.3);
    assert_near(apart(size_of("/Lying"), 1, 1, 2), 0, 1e-6);
    assert_near(apart(size_of("/Standing"), 1, 2, 1), 0, 1e-6);
    assert_near(apart(size_of("/Roller"), 6, 1, 1), 0, 1e-6);
    assert_near(apart(state_of("/Cone").center, 0, 0, -0.5), 0, 1e-6);
    assert_near(state_of("/Pot").volume, M_PI * 2 * 7 / 3, 1e-6);
}

#define IN_CENTIMETERS "def PhysicsScene \"Scene\" {\nfloat physics:gravityMagnitude = 162\n}\n" \
    "def Cube \"Box\"" APPLY(RIGID "," COLLIDES "," MASSIVE) "{\ndouble size = 50\nfloat physics:density = 2\n" \
    "vector3f physics:velocity = (0, 100, 0)\nvector3f physics:angularVelocity = (0, 0, 180)\n" \
    "color3f[] primvars:displayColor = [(1, 0.2140411, 0)]\n" AT("100, 200, 300") "}\n"

static void units_and_the_up_axis_agree_with_the_scene(void **state) {
    (void)state;
    import_with("upAxis = \"Z\"\nkilogramsPerUnit = 0.001\n", IN_CENTIMETERS);
    BrnBodyState box = state_of("/Box");
    BrnScene *scene = NULL;
    assert_int_equal(brn_scene_read(test_path("stage.usda"), NULL, &scene, NULL), BRN_OK);
    BrnDVec3 placed = scene->placements[0].matrix.translation;
    brn_scene_destroy(scene);
    assert_near(apart(box.at, placed.x, placed.y, placed.z) + apart(box.at, 1, 3, -2), 0, 1e-9);
    assert_near(box.mass, 250, 1e-6);
    assert_near(apart(box.velocity, 0, 0, -1) + apart(box.spin, 0, M_PI, 0), 0, 1e-9);
    assert_near(apart(world.desc.gravity, 0, -1.62, 0), 0, 1e-9);
    assert_near(brn_body_traits(&world, named("/Box")).color.g, 0.5, 1e-3);

    BrnBodies bodies = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){.units_per_meter = 10});
    BrnPhysicsImportDesc desc = {.at = {5, 0, 0}, .turn = {0, M_PI, 0}, .keeps_gravity = true, .bodies = &bodies};
    assert_int_equal(brn_physics_import(&world, test_path("stage.usda"), desc).bodies, 1);
    assert_true(bodies.count == 1 && brn_same_body(bodies.items[0], named("/Box")));
    assert_near(apart(state_of("/Box").at, -5, 30, 20), 0, 1e-9);
    assert_near(state_of("/Box").mass, 250, 1e-6);
    assert_true(world.desc.gravity.y == 0 && !world.desc.weightless);
    brn_bodies_free(&bodies);
}

static void bodies_own_their_subtrees_and_weigh_what_the_file_says(void **state) {
    (void)state;
    BrnPhysicsImport result = import(
        "def Material \"Cork\"" APPLY("\"PhysicsMaterialAPI\"") "{\nfloat physics:density = 200\n"
        "float physics:dynamicFriction = 0.75\nfloat physics:restitution = 0.25\n}\n"
        "def Xform \"Hammer\"" APPLY(RIGID) "{\nrel material:binding:physics = </Cork>\n" SCALED("0.5, 0.5, 0.5")
        "  def Cube \"Grip\"" APPLY(COLLIDES) "{}\n"
        "  def Cube \"Head\"" APPLY(COLLIDES "," MASSIVE) "{\nfloat physics:mass = 600\n" AT("8, 0, 0") "}\n"
        "  def Cube \"Off\"" APPLY(COLLIDES) "{\nbool physics:collisionEnabled = false\n}\n"
        "  def Cube \"Own\"" SOLID "{\nbool physics:kinematicEnabled = true\n}\n}\n"
        "def Cube \"Loaded\"" APPLY(RIGID "," COLLIDES "," MASSIVE) "{\nfloat physics:mass = 7\n"
        "point3f physics:centerOfMass = (0, -0.5, 0)\nuniform bool physics:startsAsleep = true\n" SCALED("1, 2, 1") "}\n"
        "def Cube \"Disabled\"" SOLID "{\nbool physics:rigidBodyEnabled = false\ntoken visibility = \"invisible\"\n" AT("0, 9, 0") "}\n"
        "def Xform \"Bare\"" APPLY(RIGID) "{\n" AT("0, 9, 0") "}\n");
    assert_int_equal(result.bodies, 5);
    assert_near(state_of("/Hammer").mass, 800, 1e-6);
    assert_near(apart(state_of("/Hammer").center, 3, 0, 0), 0, 1e-6);
    BrnTraits traits = brn_body_traits(&world, named("/Hammer"));
    assert_true(traits.friction == 0.75 && traits.bounce == 0.25 && !traits.hidden);
    assert_int_equal(state_of("/Hammer/Own").mobility, BRN_BODY_KINEMATIC);
    assert_near(state_of("/Loaded").mass + apart(state_of("/Loaded").center, 0, -1, 0), 7, 1e-9);
    assert_true(!state_of("/Loaded").awake && state_of("/Hammer").awake);
    assert_int_equal(state_of("/Disabled").mobility, BRN_BODY_STATIC);
    assert_true(brn_body_traits(&world, named("/Disabled")).hidden);
    assert_near(state_of("/Bare").mass, 1, 1e-9);
    brn_physics_step(&world, 0.1);
    assert_near(state_of("/Bare").velocity.y, -0.98, 1e-6);
}

/* A prism on an L, whose hull fills half of the notch. */
#define ELL(name, way) "def Mesh \"" name "\"" APPLY(COLLIDES ",\"PhysicsMeshCollisionAPI\"") "{\n" \
    "uniform token physics:approximation = \"" way "\"\nint[] faceVertexCounts = [6, 6, 4, 4, 4, 4, 4, 4]\n" \
    "int[] faceVertexIndices = [5,4,3,2,1,0, 8,9,10,11,6,7, 0,1,7,6, 1,2,8,7, 2,3,9,8, 3,4,10,9, 4,5,11,10, 5,0,6,11]\n" \
    "point3f[] points = [(0,0,0), (2,0,0), (2,1,0), (1,1,0), (1,2,0), (0,2,0)," \
    " (0,0,1), (2,0,1), (2,1,1), (1,1,1), (1,2,1), (0,2,1)]\n}\n"

static double top_of(const char *prims) {
    import(prims);
    return brn_physics_cast(&world, (BrnQuery){.from = {1.5, 5, 0.5}, .to = {1.5, -5, 0.5}}).point.y;
}

static void meshes_are_approximated_as_asked(void **state) {
    (void)state;
    assert_near(top_of(ELL("L", "none")), 1, 0.01);
    assert_near(top_of(ELL("L", "convexHull")), 1.5, 0.01);
    assert_near(top_of(ELL("L", "boundingCube")), 2, 0.01);
    assert_near(top_of(ELL("L", "boundingSphere")), 1 + sqrt(2), 0.01);
    assert_near(top_of("def Xform \"Body\"" APPLY(RIGID) "{\n" ELL("L", "convexDecomposition") "}\n"), 1, 0.01);
    assert_near(state_of("/Body").mass, 3000, 1);
    assert_near(top_of("def Plane \"Ground\"" APPLY(COLLIDES) "{\nuniform token axis = \"Y\"\n" AT("90, 0.5, 0") "}\n"), 0.5, 1e-3);
}

static void groups_and_pairs_are_filtered_and_kept_by_snapshots(void **state) {
    (void)state;
    import(FLOOR BALL("Stays", "0, 0.1, 0")
        "def Scope \"Ghosts\" {\n" BALL("Falls", "1, 0.1, 0") BALL("Excluded", "2, 0.1, 0") "}\n"
        BALL("Merged", "3, 0.1, 0") BALL("Aloof", "4, 0.1, 0") BALL("Picky", "5, 0.1, 0")
        "def Sphere \"Paired\"" APPLY(RIGID "," COLLIDES ",\"PhysicsFilteredPairsAPI\"") "{\n" AT("8, 1, 0")
        "rel physics:filteredPairs = </Floor>\n}\n"
        "def PhysicsCollisionGroup \"Ground\" {\nrel collection:colliders:includes = </Floor>\n}\n"
        "def PhysicsCollisionGroup \"A\" {\nrel collection:colliders:includes = </Ghosts>\nstring physics:mergeGroup = \"ghosts\"\n"
        "rel collection:colliders:excludes = </Ghosts/Excluded>\nrel physics:filteredGroups = </Ground>\n}\n"
        "def PhysicsCollisionGroup \"B\" {\nrel collection:colliders:includes = </Merged>\nstring physics:mergeGroup = \"ghosts\"\n}\n"
        "def PhysicsCollisionGroup \"C\" {\nrel collection:colliders:includes = </Aloof>\nbool physics:invertFilteredGroups = 1\n}\n"
        "def PhysicsCollisionGroup \"D\" {\nrel collection:colliders:includes = </Picky>\nbool physics:invertFilteredGroups = 1\n"
        "rel physics:filteredGroups = </Ground>\n}\n");
    assert_true(brn_physics_save(&world, test_path("filtered.snapshot")));
    assert_true(brn_physics_load(&world, test_path("filtered.snapshot"), (BrnAssetResolver){0}));
    brn_physics_step(&world, 0.6);
    const char *held[] = {"/Stays", "/Ghosts/Excluded", "/Picky"}, *fallen[] = {"/Ghosts/Falls", "/Merged", "/Aloof", "/Paired"};
    for (int i = 0; i < 3; i++)
        assert_near(state_of(held[i]).at.y, 0.1, 0.01);
    for (int i = 0; i < 4; i++)
        assert_true(state_of(fallen[i]).at.y < -0.5);
}

#define JOINT(type, name, rest) "def Physics" type "Joint \"" name "Joint\" " rest "}\n"
#define ARM(name, z) BALL(name, "1, 0, " z)
#define PIVOT(name, z) "rel physics:body1 = </" name ">\npoint3f physics:localPos0 = (0, 0, " z ")\npoint3f physics:localPos1 = (-1, 0, 0)\n"
#define ABOUT_Z "uniform token physics:axis = \"Z\"\n"
#define LIMITS(low, high) "float physics:lowerLimit = " low "\nfloat physics:upperLimit = " high "\n"

static void joints_hold_and_stop_at_their_limits(void **state) {
    (void)state;
    BrnPhysicsImport result = import(
        ARM("Hinged", "0") JOINT("Revolute", "Hinged", "{\n" PIVOT("Hinged", "0") ABOUT_Z LIMITS("-30", "60"))
        ARM("Swapped", "1") JOINT("Revolute", "Swapped", "{\nrel physics:body0 = </Swapped>\npoint3f physics:localPos1 = (0, 0, 1)\n"
                                  "point3f physics:localPos0 = (-1, 0, 0)\n" ABOUT_Z LIMITS("-60", "30"))
        ARM("Slid", "2") JOINT("Prismatic", "Slid", "{\n" PIVOT("Slid", "2") LIMITS("-0.25", "inf")
                               "quatf physics:localRot0 = (0.70710678, 0, 0, 0.70710678)\nquatf physics:localRot1 = (0.70710678, 0, 0, 0.70710678)\n")
        ARM("Coned", "3") JOINT("Spherical", "Coned", "{\n" PIVOT("Coned", "3") "float physics:coneAngle0Limit = 30\nfloat physics:coneAngle1Limit = 70\n")
        ARM("Fixed", "4") JOINT("Fixed", "Fixed", "{\n" PIVOT("Fixed", "4") "float physics:breakForce = 60\n")
        ARM("Broken", "5") JOINT("Fixed", "Broken", "{\n" PIVOT("Broken", "5") "float physics:breakForce = 30\n")
        ARM("Tied", "6") JOINT("Distance", "Tied", "{\nrel physics:body1 = </Tied>\npoint3f physics:localPos0 = (1, 0, 6)\nfloat physics:maxDistance = 0.75\n")
        ARM("Six", "7") JOINT("", "Six", APPLY("\"PhysicsLimitAPI:transY\", \"PhysicsLimitAPI:rotZ\"") "{\n" PIVOT("Six", "7")
                              "float limit:transY:physics:low = -0.4\nfloat limit:rotZ:physics:low = 1\nfloat limit:rotZ:physics:high = -1\n")
        ARM("Off", "8") JOINT("Fixed", "Off", "{\n" PIVOT("Off", "8") "bool physics:jointEnabled = false\n"));
    assert_int_equal(result.joints, 8);
    brn_physics_step(&world, 1.5);
    const struct { const char *name; double y; } rests[] = {
        {"/Hinged", -0.5}, {"/Swapped", -0.5}, {"/Slid", -0.25}, {"/Coned", -0.5}, {"/Fixed", 0}, {"/Tied", -0.75}, {"/Six", -0.4}};
    for (int i = 0; i < 7; i++)
        assert_near(state_of(rests[i].name).at.y, rests[i].y, 0.01);
    assert_true(joint_on("/Broken").broken && state_of("/Broken").at.y < -5 && state_of("/Off").at.y < -5);
}

#define DRIVE(way, name, value) "float drive:" way ":physics:" name " = " value "\n"
#define TEN_KILOS(name, x) "def Sphere \"" name "\"" APPLY(RIGID "," COLLIDES "," MASSIVE) "{\ndouble radius = 10\nfloat physics:mass = 10\n" AT(x ", 0, 0") "}\n"
#define DRIVEN(type, way, name, x, rest) TEN_KILOS(name, x) JOINT(type, name, APPLY("\"PhysicsDriveAPI:" way "\"") \
    "{\nrel physics:body1 = </" name ">\npoint3f physics:localPos0 = (" x ", 0, 0)\nuniform token physics:axis = \"Y\"\n" rest)

static void drives_have_the_files_units(void **state) {
    (void)state;
    import_with("",
        DRIVEN("Prismatic", "linear", "Sprung", "0", DRIVE("linear", "stiffness", "980") DRIVE("linear", "damping", "200") DRIVE("linear", "targetPosition", "50"))
        DRIVEN("Prismatic", "linear", "Eager", "100", "uniform token drive:linear:physics:type = \"acceleration\"\n"
               DRIVE("linear", "stiffness", "49") DRIVE("linear", "damping", "14"))
        DRIVEN("Revolute", "angular", "Spun", "200", DRIVE("angular", "damping", "3.49066") DRIVE("angular", "targetVelocity", "90"))
        DRIVEN("Revolute", "angular", "Weak", "300", DRIVE("angular", "damping", "1e6") DRIVE("angular", "targetVelocity", "900") DRIVE("angular", "maxForce", "400")));
    brn_physics_step(&world, 2);
    assert_near(state_of("/Sprung").at.y, 0.5 - 0.1, 0.002);
    assert_near(state_of("/Eager").at.y, -0.2, 0.002);
    /* Each ball's inertia is 400 kg cm^2. The damping is 200 for a radian, so 2 s is its time constant. */
    assert_near(state_of("/Spun").spin.y, M_PI / 2 * (1 - exp(-1)), 0.01);
    assert_near(state_of("/Weak").spin.y, 2, 0.02);
}

static void an_inertia_is_along_its_principal_axes(void **state) {
    (void)state;
    import(WEIGHTLESS "def Cube \"Top\"" APPLY(RIGID "," COLLIDES "," MASSIVE) "{\nfloat3 physics:diagonalInertia = (2, 4, 5)\n"
           "quatf physics:principalAxes = (0.70710678, 0, 0, 0.70710678)\n}\n");
    assert_true(brn_body_torque(&world, named("/Top"), brn_xyz(0, 6, 0)) && brn_physics_step(&world, 1));
    assert_near(state_of("/Top").spin.y, 3, 1e-4);
    assert_near(state_of("/Top").mass, 8000, 1e-6);
}

#define INSTANCE(name, place) "def Xform \"" name "\" (instanceable = true\nreferences = @part.usda@</Part>) {\n" AT(place) "}\n"

static void instances_of_other_layers_get_their_own_bodies_and_joints(void **state) {
    (void)state;
    test_write_text("part.usda", "#usda 1.0\ndef Xform \"Part\" {\n" BALL("Bob", "0, -1, 0")
        JOINT("Spherical", "Bob", "{\nrel physics:body0 = </Part>\nrel physics:body1 = </Part/Bob>\npoint3f physics:localPos1 = (0, 1, 0)\n") "}\n");
    BrnPhysicsImport result = import(INSTANCE("A", "1, 0, 0") INSTANCE("B", "2, 0, 0") "def \"C\" (references = @lost.usda@) {}\n");
    assert_true(result.bodies == 2 && result.joints == 2 && result.notes == 1);
    assert_non_null(strstr(result.note, "lost.usda"));
    brn_physics_step(&world, 0.3);
    assert_near(apart(state_of("/A/Bob").at, 1, -1, 0) + apart(state_of("/B/Bob").at, 2, -1, 0), 0, 0.002);
    assert_near(apart(joint_on("/B/Bob").base_at, 2, 0, 0), 0, 1e-9);
}

#define PENDULUM ARM("Bob", "0") JOINT("Revolute", "Bob", "{\n" PIVOT("Bob", "0") ABOUT_Z LIMITS("-30", "60")) ELL("L", "convexHull")

/* Text leaves these without the types that a crate gives them. */
static void give_types(BrnUsdSpec *first) {
    for (BrnUsdSpec *spec = first; spec; spec = spec->next) {
        for (BrnUsdField *field = spec->fields; field; field = field->next)
            field->value->type = !strcmp(field->name, "apiSchemas")    ? BRN_USD_TOKEN_LIST
                                 : !strcmp(field->name, "targetPaths") ? BRN_USD_PATH_LIST
                                 : !strcmp(field->name, "specifier")   ? BRN_USD_SPECIFIER
                                                                       : field->value->type;
        give_types(spec->children.first);
        give_types(spec->properties.first);
    }
}

/* Writes the text layer in `brief_file` as a crate, or as a package of one. */
static void convert(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    BrnFormatJob *job = context;
    job->worker = worker;
    BrnUsd usd = brn_usd_begin(job);
    BrnUsdSpec root = {.name = "/"};
    brn_usd_parse_text(&usd, "text", job->brief_file, &root);
    give_types(&root);
    BrnList pieces = brn_usd_pack_crate(&usd, &root);
    BrnOutput *output = brn_format_output(job, job->path);
    if (brn_format_of(job->path) == BRN_FORMAT_USDZ)
        brn_usd_package_write(&usd, &(BrnUsdPackageEntry){"model.usdc", pieces.items, pieces.count}, 1, output);
    for (size_t i = 0; brn_format_of(job->path) == BRN_FORMAT_USDC && i < pieces.count; i++)
        brn_output_write(output, ((const BrnBytes *)pieces.items)[i].data, ((const BrnBytes *)pieces.items)[i].size);
}

static void crates_and_packages_give_what_text_does(void **state) {
    (void)state;
    static const char text[] = "#usda 1.0\n(\n" METERS ")\n" PENDULUM;
    import(PENDULUM);
    brn_physics_step(&world, 0.2);
    BrnDVec3 wanted = state_of("/Bob").at;
    for (int i = 0; i < 2; i++) {
        BrnFormatJob job = {.scene = brn_scene_create(), .path = test_path(i ? "packed.usdz" : "packed.usdc"),
                            .brief_file = {(const uint8_t *)text, sizeof text - 1}, .is_writing = true};
        BrnStatus status = brn_format_run(&job, convert, NULL);
        brn_scene_destroy(job.scene);
        if (status != BRN_OK && strstr(job.error.message, "needs the module"))
            skip();
        assert_int_equal(status, BRN_OK);
        assert_int_equal(brn_output_commit(job.outputs, 1, NULL), BRN_OK);
        free((void *)job.outputs);
        brn_physics_start(&world, (BrnPhysicsDesc){0});
        if (brn_physics_import(&world, job.path, (BrnPhysicsImportDesc){0}).joints != 1)
            fail_msg("%s", brn_problem()->message);
        brn_physics_step(&world, 0.2);
        assert_true(apart(state_of("/Bob").at, wanted.x, wanted.y, wanted.z) == 0 && wanted.y < -0.01);
    }
}

static void running_out_of_memory_adds_nothing(void **state) {
    (void)state;
    const char *path = file_of(METERS, PENDULUM);
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    BrnBodies bodies = {0};
    long allowed = 0;
    for (int added = 0; !added; allowed++) {
        brn_job_fail_allocation(allowed);
        added = brn_physics_import(&world, path, (BrnPhysicsImportDesc){0}).bodies;
        brn_job_fail_allocation(-1);
        assert_true(brn_physics_bodies(&bodies, &world) && bodies.count == added);
    }
    assert_true(allowed > 10 && bodies.count == 2);
    brn_bodies_free(&bodies);
}

static void a_failure_adds_nothing_and_names_the_prim(void **state) {
    (void)state;
    static const struct { const char *prims, *problem; } faults[] = {
        {"def Cube \"Bad\"" APPLY(RIGID "," COLLIDES "," MASSIVE) "{\nfloat physics:mass = -1\n}\n", "/Bad: physics:mass is -1"},
        {"def Cube \"Bad\"" SOLID "{\nvector3f physics:velocity = (nan, 0, 0)\n}\n", "/Bad: physics:velocity is NaN"},
        {"def Cube \"Bad\"" SOLID "{\n" SCALED("1, 0, 1") "}\n", "/Bad: its transform"},
        {"def Sphere \"Bad\"" SOLID "{\ndouble radius = 0\n}\n", "brn_physics_import: /Bad: "},
        {"def Mesh \"Bad\"" SOLID "{}\n", "/Bad: it is a collider, but has no faces"},
        {"def Plane \"Bad\"" SOLID "{}\n", "/Bad: a plane has no end"},
        {JOINT("Fixed", "Bad", "{\nrel physics:body0 = </Good>\nfloat physics:breakForce = -1\n"), "brn_physics_import: /BadJoint: "},
        {JOINT("Fixed", "Bad", "{\nrel physics:body0 = </Good>\nquatf physics:localRot0 = (0, 0, 0, 0)\n"), "/BadJoint: physics:localRot0"},
        {"def Cube {", "stage.usda"}};
    import(BALL("Earlier", "0, 0, 0"));
    BrnBodies bodies = {0};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        char prims[2048];
        assert_true(snprintf(prims, sizeof prims, "%s%s", WEIGHTLESS BALL("Good", "1, 0, 0") JOINT("Fixed", "Good", "{\nrel physics:body1 = </Good>\n")
            "def PhysicsCollisionGroup \"Group\" {\nrel collection:colliders:includes = </Good>\n}\n", faults[i].prims) > 0);
        assert_int_equal(brn_physics_import(&world, file_of(METERS, prims), (BrnPhysicsImportDesc){0}).bodies, 0);
        if (!strstr(brn_problem()->message, faults[i].problem))
            fail_msg("%s", brn_problem()->message);
        assert_true(brn_physics_bodies(&bodies, &world) && bodies.count == 1);
        assert_true(!brn_group_name(&world, 1) && !world.desc.weightless);
    }
    brn_bodies_free(&bodies);
    const char *paths[] = {NULL, test_path("absent.usda"), test_write_text("model.obj", "v"), test_write_text("empty.usd", ""),
                           file_of(METERS, "def Cube \"Plain\" {}\n")};
    for (int i = 0; i < 5; i++)
        assert_int_equal(brn_physics_import(&world, paths[i], (BrnPhysicsImportDesc){0}).bodies, 0);
    assert_non_null(strstr(brn_problem()->message, "no prim has PhysicsRigidBodyAPI"));
    assert_true(brn_physics_step(&world, 0.1));
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true});
    assert_int_equal(brn_physics_import(&world, file_of(METERS, FLOOR), (BrnPhysicsImportDesc){0}).bodies, 0);
    assert_non_null(strstr(brn_problem()->message, "flat"));
    brn_physics_free(&world);
}
/* clang-format on */

RUN_TESTS(TEST(solids_have_their_sizes_axes_and_scales), TEST(units_and_the_up_axis_agree_with_the_scene),
          TEST(bodies_own_their_subtrees_and_weigh_what_the_file_says), TEST(meshes_are_approximated_as_asked),
          TEST(groups_and_pairs_are_filtered_and_kept_by_snapshots), TEST(joints_hold_and_stop_at_their_limits),
          TEST(drives_have_the_files_units), TEST(an_inertia_is_along_its_principal_axes),
          TEST(instances_of_other_layers_get_their_own_bodies_and_joints),
          TEST(crates_and_packages_give_what_text_does), TEST(running_out_of_memory_adds_nothing),
          TEST(a_failure_adds_nothing_and_names_the_prim))
