/* 240,000 blades and flowers, which stay on the GPU and are culled there. */
#include <burin/sketch.h>

enum { BLADES = 236000, FLOWERS = 4000 };

static BrnMesh blade;
static BrnCrowd grass, flowers;

static BrnCrowd sow(BrnSketch *s, int count, bool blooms) {
    static BrnCopy copies[BLADES];
    for (int i = 0; i < count; i++) {
        float turn = brn_random(s, 0, BRN_TAU), far = 30 * powf(brn_random(s, 0, 1), 0.8F);
        float x = far * brn_cos(turn), z = far * brn_sin(turn), patch = brn_noise(s, x / 2, z / 2, 0);
        float height = brn_random(s, 0.4F, 0.7F) + 0.25F * patch;
        copies[i] = (BrnCopy){{x, blooms ? height + 0.05F : 0, z},
                              {brn_gaussian(s, 0, 0.15F), brn_random(s, -3, 3), brn_gaussian(s, 0, 0.15F)},
                              {1, blooms ? 0.5F : height, 1},
                              blooms ? brn_hex(patch > 0 ? 0xf03818 : 0xfff4d8)
                                     : brn_oklch(brn_random(s, 0.6F, 0.8F), 0.14F, 0.34F + 0.07F * patch)};
    }
    return brn_crowd_create(s, copies, count);
}

void brn_setup(BrnSketch *s) {
    const float positions[] = {-0.014F, 0, 0, 0.014F, 0, 0, -0.012F, 0.6F, 0.04F, 0.012F, 0.6F, 0.04F, 0, 1, 0.16F};
    const uint32_t indices[] = {0, 1, 2, 2, 1, 3, 2, 3, 4};
    blade = brn_mesh_create(s, &(BrnMeshData){5, 3, positions, .indices = indices});
    grass = sow(s, BLADES, false);
    flowers = sow(s, FLOWERS, true);
}

void brn_draw(BrnSketch *s) {
    float turn = s->time / 20;
    brn_camera(
        s,
        (BrnCamera){.eye = {0, 1.3, 0}, .target = {6 * brn_sin(turn), 0.9, -6 * brn_cos(turn)}, .field_of_view = 0.8});
    brn_tone_map(s, BRN_TONE_FILMIC, 1.2F);
    brn_sky(s, (BrnSky){{-1, 0.6, -0.4}, .haze = 0.1F, .clouds = 0.35F, .ground = brn_hex(0x5a7050)});
    brn_air(s, (BrnAir){.aerial = 0.003F});
    brn_shadows(s, (BrnShadows){0});
    brn_material(s, 0, 0.7F);
    brn_fill(s, brn_hex(0x5a7030));
    brn_finish(s, (BrnFinish){0});
    brn_plane(s, 200, 200);
    brn_fill(s, brn_gray(1));
    brn_finish(s, (BrnFinish){.translucency = 0.4F});
    brn_push(s);
    brn_repeat_crowd(s, grass);
    brn_mesh(s, blade);
    brn_pop(s);
    brn_repeat_crowd(s, flowers);
    brn_sphere(s, 0.04F);
}
