/* Each body is meshed as a copy of its own, so bodies share nothing that the kernel writes to, and the result does not
 * depend on which thread took which. The kernel divides each edge once, for both of its faces. */
#include "formats/modules/step/tessellate.h"

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRepBuilderAPI_Copy.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <BinTools.hxx>
#include <GeomLib.hxx>
#include <OSD_Parallel.hxx>
#include <OSD_ThreadPool.hxx>
#include <TopExp.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <algorithm>
#include <cstring>
#include <numeric>
#include <sstream>

namespace step {
namespace {

TopTools_IndexedMapOfShape list(const TopoDS_Shape &shape, TopAbs_ShapeEnum kind) {
    TopTools_IndexedMapOfShape found;
    TopExp::MapShapes(shape, kind, found);
    return found;
}

bool has_surface(const TopoDS_Face &face) { return BRep_Tool::IsGeometric(face); }

void put(const gp_XYZ &from, double scale, double *to) {
    for (int k = 0; k < 3; k++)
        to[k] = from.Coord(k + 1) * scale;
}

BrnKernelFace describe(const TopoDS_Face &face) {
    BrnKernelFace out = {BRN_FACE_OTHER, 0, BRN_CAD_NONE, {}, {}, 0};
    if (!has_surface(face))
        return out;
    BRepAdaptor_Surface surface(face, false);
    gp_Ax3 frame;
    if (surface.GetType() == GeomAbs_Plane) {
        out.kind = BRN_FACE_PLANE;
        frame = surface.Plane().Position();
        if (frame.Direct() == (face.Orientation() == TopAbs_REVERSED))
            frame.ZReverse();
    } else if (surface.GetType() == GeomAbs_Cylinder) {
        out.kind = BRN_FACE_CYLINDER;
        frame = surface.Cylinder().Position();
        out.radius = surface.Cylinder().Radius() * METRES_PER_UNIT;
    } else if (surface.GetType() == GeomAbs_Sphere) {
        out.kind = BRN_FACE_SPHERE;
        frame = surface.Sphere().Position();
        out.radius = surface.Sphere().Radius() * METRES_PER_UNIT;
    } else {
        return out;
    }
    put(frame.Location().XYZ(), METRES_PER_UNIT, out.origin);
    put(frame.Direction().XYZ(), 1, out.axis);
    return out;
}

/* In the surface's own coordinates and sense. Zero if there is none. */
gp_XYZ normal_at(const GeomAdaptor_Surface &surface, const gp_Pnt2d &uv) {
    gp_Pnt point;
    gp_Vec du, dv;
    surface.D1(uv.X(), uv.Y(), point, du, dv);
    gp_Vec cross = du.Crossed(dv);
    if (cross.Magnitude() > 1e-9 * (du.SquareMagnitude() + dv.SquareMagnitude()))
        return cross.XYZ() / cross.Magnitude();
    gp_Dir limit; /* At a pole or an apex. */
    return GeomLib::NormEstim(surface.Surface(), uv, Precision::Confusion(), limit) <= 1 ? limit.XYZ() : gp_XYZ();
}

/* Gathers the triangulations that the kernel left on a shape. */
class Gatherer {
  public:
    explicit Gatherer(const TopoDS_Shape &shape) : edges(list(shape, TopAbs_EDGE)), listed(edges.Extent() + 1) {}

    /* False if it has no triangles. */
    bool add(const TopoDS_Face &face, uint32_t number) {
        TopLoc_Location location;
        const Handle(Poly_Triangulation) &source = BRep_Tool::Triangulation(face, location);
        if (source.IsNull())
            return false;
        size_t first = mesh.positions.size() / 3;
        if (!add_triangles(*source, (face.Orientation() == TopAbs_REVERSED) != location.Transformation().IsNegative()))
            return false;
        mesh.triangle_faces.resize(mesh.indices.size() / 3, number);
        add_vertices(face, *source, location.Transformation());
        for (TopExp_Explorer at(face, TopAbs_EDGE); at.More(); at.Next()) {
            const TopoDS_Edge &edge = TopoDS::Edge(at.Current());
            if (!BRep_Tool::Degenerated(edge) && !BRep_Tool::IsClosed(edge, source, location))
                add_edge(edge, BRep_Tool::PolygonOnTriangulation(edge, source, location), first);
        }
        return true;
    }

    Mesh mesh;

  private:
    bool add_triangles(const Poly_Triangulation &source, bool reversed) {
        size_t before = mesh.indices.size(), first = mesh.positions.size() / 3;
        for (int t = 1; t <= source.NbTriangles(); t++) {
            int c[3];
            source.Triangle(t).Get(c[0], c[reversed ? 2 : 1], c[reversed ? 1 : 2]);
            bool collapsed = false; /* As along the edge that stands for a pole. */
            for (int k = 0; k < 3; k++)
                collapsed |= source.Node(c[k]).SquareDistance(source.Node(c[(k + 1) % 3])) == 0;
            for (int k = 0; k < 3 && !collapsed; k++)
                mesh.indices.push_back(uint32_t(first + c[k] - 1));
        }
        return mesh.indices.size() > before;
    }

    void add_vertices(const TopoDS_Face &face, const Poly_Triangulation &source, const gp_Trsf &placement) {
        bool exact = has_surface(face) && source.HasUVNodes();
        TopLoc_Location surface_location;
        GeomAdaptor_Surface surface;
        if (exact)
            surface.Load(BRep_Tool::Surface(face, surface_location));
        gp_Trsf turn = exact ? surface_location.Transformation() : placement;
        double sense = (face.Orientation() == TopAbs_REVERSED ? -1 : 1) / std::abs(turn.ScaleFactor());
        for (int v = 1; v <= source.NbNodes(); v++) {
            gp_XYZ position = source.Node(v).Transformed(placement).XYZ() * METRES_PER_UNIT;
            gp_Vec normal;
            if (exact) {
                normal = normal_at(surface, source.UVNode(v));
            } else if (source.HasNormals()) {
                gp_Vec3f given;
                source.Normal(v, given);
                normal = gp_Vec(given.x(), given.y(), given.z());
            }
            normal.Transform(turn);
            for (int k = 1; k <= 3; k++) {
                mesh.positions.push_back(position.Coord(k) + 0.0); /* No negative zero. */
                mesh.normals.push_back(float(normal.Coord(k) * sense + 0.0));
            }
        }
    }

    void add_edge(const TopoDS_Edge &edge, const Handle(Poly_PolygonOnTriangulation) & polygon, size_t first) {
        int number = edges.FindIndex(edge);
        if (polygon.IsNull() || listed[number])
            return;
        listed[number] = true;
        for (int i = 1; i <= polygon->NbNodes(); i++)
            mesh.edge_vertices.push_back(uint32_t(first + polygon->Node(i) - 1));
        mesh.edge_ends.push_back(uint32_t(mesh.edge_vertices.size()));
    }

    TopTools_IndexedMapOfShape edges;
    std::vector<bool> listed;
};

Mesh attempt(const Body &body, IMeshTools_Parameters parameters) {
    TopoDS_Shape shape = BRepBuilderAPI_Copy(body.shape, false, true).Shape();
    BRepMesh_IncrementalMesh mesher(shape, parameters);
    Gatherer gatherer(shape);
    TopTools_IndexedMapOfShape faces = list(shape, TopAbs_FACE);
    for (uint32_t f = 0; f < uint32_t(faces.Extent()); f++) {
        const TopoDS_Face &face = TopoDS::Face(faces(int(f) + 1));
        gatherer.mesh.faces.push_back(describe(face));
        if (body.parts)
            gatherer.mesh.faces.back().material = body.parts[f];
        if ((!body.parts || body.parts[f] != BRN_CAD_NONE) && !gatherer.add(face, f))
            gatherer.mesh.failures.emplace_back(f, "the kernel made no triangles for it");
    }
    return std::move(gatherer.mesh);
}

bool is_curved(const TopoDS_Shape &shape) {
    for (TopExp_Explorer at(shape, TopAbs_FACE); at.More(); at.Next())
        if (!has_surface(TopoDS::Face(at.Current())))
            return false;
    for (TopExp_Explorer at(shape, TopAbs_FACE); at.More(); at.Next())
        if (BRepAdaptor_Surface(TopoDS::Face(at.Current()), false).GetType() != GeomAbs_Plane)
            return true;
    for (TopExp_Explorer at(shape, TopAbs_EDGE); at.More(); at.Next())
        if (BRep_Tool::IsGeometric(TopoDS::Edge(at.Current())) &&
            BRepAdaptor_Curve(TopoDS::Edge(at.Current())).GetType() != GeomAbs_Line)
            return true;
    return false;
}

void tessellate_body(Body &body, bool in_parallel) {
    IMeshTools_Parameters parameters;
    parameters.Deflection = body.tolerance / METRES_PER_UNIT;
    parameters.Angle = body.angle;
    parameters.InParallel = in_parallel;
    try {
        body.mesh = attempt(body, parameters);
        if (!body.parts && is_curved(body.shape)) {
            std::ostringstream bytes;
            BinTools::Write(body.shape, bytes, false, false, BinTools_FormatVersion_CURRENT);
            body.stored = bytes.str();
        }
    } catch (const Standard_Failure &failure) {
        body.mesh = {};
        for (int f = 0, count = list(body.shape, TopAbs_FACE).Extent(); f < count; f++)
            body.mesh.failures.emplace_back(f, std::string("the kernel stopped at ") + failure.GetMessageString());
    }
}

} // namespace

BrnTessellation Body::view() const {
    return {uint32_t(mesh.positions.size() / 3),
            uint32_t(mesh.triangle_faces.size()),
            uint32_t(mesh.faces.size()),
            uint32_t(mesh.edge_ends.size()),
            mesh.positions.data(),
            mesh.normals.data(),
            mesh.indices.data(),
            mesh.triangle_faces.data(),
            mesh.faces.data(),
            mesh.edge_ends.data(),
            mesh.edge_vertices.data(),
            tolerance,
            stored.data(),
            stored.size(),
            nullptr};
}

void tessellate(const BrnStepCall &call, std::vector<Body> &bodies) {
    OSD_Parallel::SetUseOcctThreads(true);
    OSD_ThreadPool::DefaultPool(int(call.request.threads));
    OSD_Parallel::For(0, int(bodies.size()), [&](int b) { tessellate_body(bodies[b], true); });
}

} // namespace step

void brn_step_retessellate(const BrnStepCall *call) {
    std::vector<step::Body> bodies(call->request.ask_count);
    const auto *asks = reinterpret_cast<const BrnCadAsk *>(call->text);
    for (size_t i = 0; i < bodies.size(); i++) {
        const char *data = call->text + asks[i].offset;
        bodies[i].parts = reinterpret_cast<const uint32_t *>(data);
        bodies[i].tolerance = asks[i].tolerance;
        bodies[i].angle = asks[i].angle;
        if (i > 0 && asks[i].offset == asks[i - 1].offset) {
            bodies[i].shape = bodies[i - 1].shape;
            continue;
        }
        std::istringstream bytes(std::string(data + asks[i].face_count * sizeof(uint32_t), asks[i].shape_bytes));
        BinTools::Read(bodies[i].shape, bytes);
    }
    step::tessellate(*call, bodies);
    for (size_t i = 0; i < bodies.size(); i++) {
        if (!bodies[i].mesh.failures.empty())
            bodies[i].mesh = {};
        BrnTessellation view = bodies[i].view();
        view.origin = asks[i].origin;
        brn_cad_add_mesh(call->writer, nullptr, &view);
    }
}
