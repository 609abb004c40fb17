#include "formats/modules/cad/deviation.h"

#include <Precision.hxx>
#include <ShapeAnalysis_Surface.hxx>
#include <algorithm>
#include <vector>

double brn_face_deviation(const GeomAdaptor_Surface &surface, const Poly_Triangulation &source, double tolerance) {
    std::vector<gp_XYZ> points(source.NbNodes() + 1);
    for (int v = 1; v <= source.NbNodes(); v++)
        points[v] = surface.Value(source.UVNode(v).X(), source.UVNode(v).Y()).XYZ();
    Handle(ShapeAnalysis_Surface) projector;
    double farthest = tolerance;
    auto sample = [&](const gp_XYZ &point, const gp_XY &uv) {
        double distance = surface.Value(uv.X(), uv.Y()).Distance(point);
        if (distance <= farthest)
            return;
        if (!projector)
            projector = new ShapeAnalysis_Surface(surface.Surface());
        gp_Pnt nearest = projector->Value(projector->NextValueOfUV(uv, point, Precision::Confusion()));
        farthest = std::max(farthest, std::min(distance, nearest.Distance(point)));
    };
    for (int t = 1; t <= source.NbTriangles(); t++) {
        int c[3];
        source.Triangle(t).Get(c[0], c[1], c[2]);
        const gp_XY uv[] = {source.UVNode(c[0]).XY(), source.UVNode(c[1]).XY(), source.UVNode(c[2]).XY()};
        sample((points[c[0]] + points[c[1]] + points[c[2]]) / 3, (uv[0] + uv[1] + uv[2]) / 3);
        for (int k = 0; k < 3; k++)
            sample((points[c[k]] + points[c[(k + 1) % 3]]) / 2, (uv[k] + uv[(k + 1) % 3]) / 2);
    }
    return farthest > tolerance ? farthest : 0;
}
