/* From the kernel's shapes to triangles. This header is C++ only. */
#ifndef BRN_FORMATS_MODULES_STEP_TESSELLATE_H
#define BRN_FORMATS_MODULES_STEP_TESSELLATE_H

#include "formats/modules/step/bridge.h"

#include <TopoDS_Shape.hxx>
#include <string>
#include <vector>

namespace step {

/* The kernel's own tolerances suit millimetres, so shapes are in those. Everything else is in metres. */
constexpr double METRES_PER_UNIT = 0.001;

/* Its faces are numbered as TopExp::MapShapes finds them, which storing the shape does not change. */
struct Mesh {
    std::vector<double> positions;
    std::vector<float> normals;
    std::vector<uint32_t> indices, triangle_faces, edge_ends, edge_vertices;
    std::vector<BrnKernelFace> faces;
    std::vector<std::pair<uint32_t, std::string>> failures; /* A face that has no triangles, and why. */
    double deviation = 0; /* The most that was found between the triangles and their surfaces, if past the tolerance. */
};

struct Body {
    TopoDS_Shape shape;
    double tolerance = 0, angle = 0;
    const uint32_t *parts = nullptr; /* For each face, when it is tessellated again. BRN_CAD_NONE: leave it out. */
    Mesh mesh;
    std::string stored; /* The shape as bytes, if another tolerance would give other triangles. */

    BrnTessellation view() const;
};

/* Fills each body's mesh. Fails at once if they would not fit in memory. */
void tessellate(const BrnStepCall &call, std::vector<Body> &bodies);

} // namespace step

#endif
