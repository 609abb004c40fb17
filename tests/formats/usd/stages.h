/* Small stages, written as text. */
#ifndef BRN_TEST_FORMATS_USD_STAGES_H
#define BRN_TEST_FORMATS_USD_STAGES_H

#include "formats/modules/plain_gltf.h"

#define HEADER "#usda 1.0\n(metersPerUnit = 1)\n"
#define FACES                                                                                                          \
    "int[] faceVertexCounts = [3]\nint[] faceVertexIndices = [0, 1, 2]\nuniform token subdivisionScheme = 'none'\n"
/* It reaches 1 along x, 2 along y and 3 along z. */
#define TRIANGLE FACES "point3f[] points = [(1, 0, 0), (0, 2, 0), (0, 0, 3)]\n"
#define MESH(body) "def Mesh 'M' {\n" TRIANGLE body "\n}\n"
/* A mesh, and its material with a preview surface that has those inputs, and then those shaders. */
#define SHADED(inputs, shaders)                                                                                        \
    MESH("rel material:binding = </Look>")                                                                             \
    "def Material 'Look' { token outputs:surface.connect = <S.outputs:surface>\n"                                      \
    "def Shader 'S' { uniform token info:id = 'UsdPreviewSurface'\n" inputs "}\n" shaders "}\n"
#define TEXTURE(name, file, inputs)                                                                                    \
    "def Shader '" name "' { uniform token info:id = 'UsdUVTexture'\nasset inputs:file = @" file "@\n" inputs "}\n"

static inline const char *write_stage(const char *body) { return test_write_json("model.usda", HEADER "%s", body); }
static inline BrnScene *read_stage(const char *body) { return test_read(write_stage(body)); }

static inline void assert_near(double actual, double expected) {
    if (!(fabs(actual - expected) <= 1e-6 * (1 + fabs(expected))))
        fail_msg("expected %.9g, but found %.9g", expected, actual);
}

static inline void assert_point(BrnDVec3 actual, double x, double y, double z) {
    if (!(brn_d3_distance(actual, (BrnDVec3){x, y, z}) < 1e-5))
        fail_msg("expected %g %g %g, but found %g %g %g", x, y, z, actual.x, actual.y, actual.z);
}

static inline const char *text_at(const BrnScene *scene, const char *path) {
    const char *text = json_string_value(test_json(scene, path));
    return text ? text : "(none)";
}

#endif
