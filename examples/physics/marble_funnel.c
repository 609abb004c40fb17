/* Marbles run down the groove of a model, colliding with a certified cut of it. Hold space to see that cut. */
#include <burin/sketch.h>

#include <stdio.h>

enum { MARBLES = 110 };

static BrnPhysics world;
static BrnBody funnel, marbles[MARBLES];
static BrnMesh source;
static char caption[96];
static BrnOrbit orbit = {.pose = {.target = {0, 0.2, 0}, .distance = 11.6, .pitch = 0.95}, .field_of_view = 0.62};

static BrnVec3 surface(void *context, float u, float v) {
    (void)context;
    float radius = 0.3F + 2.8F * v, angle = BRN_TAU * u, groove = brn_cos(BRN_TAU * 5 * v - 3 * angle);
    float height = 1.5F * v - 0.6F * v * v + 0.5F * v * (1 - v) * groove + 0.35F * v * v * v * v * v * v;
    return (BrnVec3){radius * brn_sin(angle), height, radius * brn_cos(angle)};
}

static void launch(BrnBody marble, float u, float v) {
    BrnVec3 at = surface(NULL, u, v);
    brn_body_place(&world, marble, brn_xyz(at.x, at.y + 0.2F, at.z), brn_xyz(0, 0, 0));
    brn_body_set_velocity(&world, marble, brn_xyz(-0.7 * at.z, 0, 0.7 * at.x), brn_xyz(0, 0, 0));
}

void brn_setup(BrnSketch *s) {
    BrnTriMesh mesh = {0};
    BrnScenery cut = {0};
    brn_parametric_mesh(&mesh, (BrnParametricDesc){.position = surface, .columns = 120, .rows = 64});
    /* brn_model_scenery does the same with a package's file. */
    brn_mesh_scenery(&cut, &mesh.data, (BrnDistance){.value = 0.02});
    (void)snprintf(caption, sizeof caption, "%d of %u triangles, certified within %.0f mm", cut.triangles,
                   mesh.data.triangle_count, 1000 * cut.error);
    source = brn_mesh_create(s, &mesh.data);

    brn_physics_start(&world, (BrnPhysicsDesc){0});
    funnel = brn_body_add(&world, (BrnBodyDesc){.collider = brn_scenery_collider(&cut), .mobility = BRN_BODY_STATIC});
    for (int i = 0; i < MARBLES; i++) {
        BrnColor color = brn_hex((uint32_t[]){0xd8372a, 0xf2b02c, 0x18768c, 0x1d2a4a}[i % 4]);
        marbles[i] = brn_body_add(&world, (BrnBodyDesc){.collider = brn_sphere_collider(0.1), .traits.color = color});
        launch(marbles[i], 0.382F * (float)i, 0.35F + 0.55F * (float)i / MARBLES);
    }
    brn_scenery_free(&cut), brn_trimesh_free(&mesh);
    brn_light(s, brn_xyz(-3, 2.6, -1.5), brn_hex(0xfff0dc), brn_hex(0x7d8398));
    brn_shadows(s, (BrnShadows){.softness = 0.3F});
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x1b202b));
    brn_orbit(s, &orbit);
    brn_physics_update(s, &world);
    brn_material(s, 0, 0.15F);
    for (int i = 0; i < MARBLES; i++) {
        if (brn_body_state(&world, marbles[i]).at.y < -0.6)
            launch(marbles[i], brn_random(s, 0, 1), 0.9F);
        brn_body_draw(s, &world, marbles[i]);
    }
    brn_material(s, 0, 0.6F);
    brn_fill(s, brn_hex(0xefe4d2));
    if (brn_down(s, ' '))
        brn_body_draw(s, &world, funnel);
    else
        brn_mesh(s, source);
    brn_text_size(s, 24);
    brn_text(s, caption, 40, s->height - 36);
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
