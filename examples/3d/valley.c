/* Fog lies in the valleys, and the far ridges turn blue. */
#include <burin/sketch.h>

enum { SIDE = 360 };

static BrnMesh land;

static float height_at(const BrnSketch *s, float x, float z) {
    float height = 0;
    for (int octave = 0; octave < 5; octave++) {
        float scale = (float)(1 << octave),
              ridge = 1 - fabsf(1.6F * brn_noise(s, x * scale / 22, z * scale / 22, scale));
        height += 3.6F * ridge * ridge / scale * (octave ? height / 7 : 1);
    }
    return height;
}

void brn_setup(BrnSketch *s) {
    static float positions[SIDE * SIDE][3];
    static uint32_t indices[(SIDE - 1) * (SIDE - 1)][6];
    for (uint32_t row = 0; row < SIDE; row++)
        for (uint32_t column = 0; column < SIDE; column++) {
            uint32_t i = row * SIDE + column, quad[] = {i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1};
            float far = 140 * powf(0.05F, (float)row / SIDE); /* The grid is finer near the eye. */
            positions[i][0] = far * brn_map((float)column, 0, SIDE - 1, -0.6F, 0.6F);
            positions[i][2] = -far;
            positions[i][1] = height_at(s, positions[i][0], -far);
            for (int k = 0; k < 6 && row + 1 < SIDE && column + 1 < SIDE; k++)
                indices[i - row][k] = quad[k];
        }
    land = brn_mesh_create(
        s, &(BrnMeshData){SIDE * SIDE, 2 * (SIDE - 1) * (SIDE - 1), positions[0], .indices = indices[0]});
}

void brn_draw(BrnSketch *s) {
    brn_camera(s, (BrnCamera){.eye = {0, 9, 0}, .target = {0, 4.5, -30}, .field_of_view = 0.7});
    brn_tone_map(s, BRN_TONE_FILMIC, 1);
    brn_sky(s, (BrnSky){{1, 0.3, -0.1}, .haze = 0.25F, .clouds = 0.3F});
    brn_shadows(s, (BrnShadows){.softness = 0.2F});
    brn_air(s, (BrnAir){.fog = 0.12F,
                        .fog_color = brn_hex(0xe8dcd8),
                        .aerial = 0.03F,
                        .level = 0.9F + 0.2F * brn_sin(s->time / 3),
                        .height = 0.9F});
    brn_fill(s, brn_hex(0x6d8050));
    brn_material(s, 0, 1);
    brn_mesh(s, land);
}
