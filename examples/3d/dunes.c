/* A mesh of one's own under a low sun, with a line in space and a label that follows a point. */
#include <burin/sketch.h>

enum { SIDE = 200 };

static BrnMesh dunes;

static float height_at(const BrnSketch *s, float x, float z) {
    float ridge = brn_sin(x * 0.9F + z * 0.4F + 2.2F * brn_noise(s, x / 3, z / 3, 0));
    return 0.8F * (1 - sqrtf(ridge * ridge + 0.02F)) + 0.5F * brn_noise(s, x / 5, z / 5, 7);
}

void brn_setup(BrnSketch *s) {
    static float positions[SIDE * SIDE][3];
    static uint32_t indices[(SIDE - 1) * (SIDE - 1)][6];
    for (uint32_t row = 0; row < SIDE; row++)
        for (uint32_t column = 0; column < SIDE; column++) {
            uint32_t i = row * SIDE + column, quad[] = {i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1};
            positions[i][0] = brn_map((float)column, 0, SIDE - 1, -6, 6);
            positions[i][2] = brn_map((float)row, 0, SIDE - 1, -6, 6);
            positions[i][1] = height_at(s, positions[i][0], positions[i][2]);
            for (int k = 0; k < 6 && row + 1 < SIDE && column + 1 < SIDE; k++)
                indices[i - row][k] = quad[k];
        }
    dunes = brn_mesh_create(s, &(BrnMeshData){.vertex_count = SIDE * SIDE,
                                              .triangle_count = 2 * (SIDE - 1) * (SIDE - 1),
                                              .positions = positions[0],
                                              .indices = indices[0]});
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0xf3dfc4));
    float turn = 0.6F + s->time / 10;
    brn_camera(s, (BrnCamera){.eye = {20 * brn_sin(turn), 13, 20 * brn_cos(turn)}, .ortho_height = 18});
    brn_light(s, brn_xyz(-1, 0.55, 0.3), brn_rgb(1.1F, 1, 0.85F), brn_hex(0x6f6f8f));
    brn_fill(s, brn_hex(0xeeb277));
    brn_material(s, 0, 1);
    brn_mesh(s, dunes);

    BrnDVec3 camp = {1, height_at(s, 1, -1), -1}, flag = {camp.x, camp.y + 6, camp.z};
    brn_stroke(s, brn_hex(0x40221a));
    brn_stroke_width(s, 3);
    brn_line3(s, camp, flag);
    BrnVec2 label;
    brn_fill(s, brn_hex(0x40221a));
    if (brn_project(s, flag, &label))
        brn_text(s, "Camp", label.x + 12, label.y + 20);
}
