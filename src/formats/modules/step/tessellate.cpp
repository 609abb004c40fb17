/* Each body is meshed as a copy of its own, so bodies share nothing that the kernel writes to, and the result does not
 * depend on which thread took which. The kernel divides each edge once, for both of its faces.
 *
 * It takes the tolerance as a wish, and does not say where it went wrong. So each result is measured, and a body with a
 * face that is missing or too far out, or with a crack, is meshed again in other ways. */
#include "formats/modules/step/tessellate.h"

#include "formats/modules/cad/deviation.h"

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRepBuilderAPI_Copy.hxx>
#include <BRepMesh_Context.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRepTools.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <BinTools.hxx>
#include <Geom2d_TrimmedCurve.hxx>
#include <GeomLib.hxx>
#include <IMeshData_Face.hxx>
#include <IMeshData_Model.hxx>
#include <OSD_Parallel.hxx>
#include <OSD_ThreadPool.hxx>
#include <TopExp.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <algorithm>
#include <cstring>
#include <map>
#include <numeric>
#include <sstream>

namespace step {
namespace {

constexpr double BYTES_PER_TRIANGLE = 2048; /* In the kernel, while it works: 550 MB for a ball of 250,000. */
/* Time grows with the square of the points on a circle, and for Watson's method with that of a face's triangles. */
constexpr double MOST_CHORDS = 10000, MANY_CHORDS = 500, MANY_TRIANGLES = 5000;

/* Roughly what the tolerance calls for. */
struct Estimate {
    double triangles = 0, largest_face = 0, most_chords = 0;
};

TopTools_IndexedMapOfShape list(const TopoDS_Shape &shape, TopAbs_ShapeEnum kind) {
    TopTools_IndexedMapOfShape found;
    TopExp::MapShapes(shape, kind, found);
    return found;
}

bool has_surface(const TopoDS_Face &face) { return BRep_Tool::IsGeometric(face); }

void put(const gp_XYZ &from, double scale, double *to) { from.Multiplied(scale).Coord(to[0], to[1], to[2]); }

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
    Gatherer(const TopoDS_Shape &shape, double tolerance)
        : tolerance(tolerance), edges(list(shape, TopAbs_EDGE)), listed(edges.Extent() + 1) {}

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
        if (exact && surface.GetType() != GeomAbs_Plane)
            mesh.deviation = std::max(mesh.deviation, brn_face_deviation(surface, source, tolerance / METRES_PER_UNIT) *
                                                          METRES_PER_UNIT);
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
            for (double value : {position.X(), position.Y(), position.Z()})
                mesh.positions.push_back(value + 0.0); /* No negative zero. */
            for (double value : {normal.X(), normal.Y(), normal.Z()})
                mesh.normals.push_back(float(value * sense + 0.0));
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

    double tolerance;
    TopTools_IndexedMapOfShape edges;
    std::vector<bool> listed;
};

/* Open CASCADE 7.9 tells the two sides of a cone's seam apart by where their curves start, which for a whole line is at
 * infinity. If it errs, the face is lost or folded across the cone. */
void bound_cone_seams(const TopoDS_Face &face) {
    if (!has_surface(face) || BRepAdaptor_Surface(face, false).GetType() != GeomAbs_Cone)
        return;
    for (TopExp_Explorer at(face, TopAbs_EDGE); at.More(); at.Next()) {
        const TopoDS_Edge &edge = TopoDS::Edge(at.Current());
        if (edge.Orientation() != TopAbs_FORWARD || !BRep_Tool::IsClosed(edge, face))
            continue;
        double first = 0, last = 0;
        Handle(Geom2d_Curve) sides[] = {BRep_Tool::CurveOnSurface(edge, face, first, last),
                                        BRep_Tool::CurveOnSurface(TopoDS::Edge(edge.Reversed()), face, first, last)};
        if (!sides[0] || !sides[1] || !(first < last) || !Precision::IsInfinite(sides[0]->FirstParameter()))
            continue;
        for (Handle(Geom2d_Curve) &side : sides)
            side = new Geom2d_TrimmedCurve(side, first, last);
        BRep_Builder().UpdateEdge(edge, sides[0], sides[1], face, 0);
    }
}

const char *cause_of(int status) {
    if (status & IMeshData_OpenWire)
        return "its boundary is not closed";
    if (status & IMeshData_SelfIntersectingWire)
        return "its boundary crosses itself";
    return status & IMeshData_TooFewPoints ? "its boundary encloses no area" : "the kernel could not triangulate it";
}

/* The kernel's own mesher forgets each face's status when it ends. */
std::map<const TopoDS_TShape *, int> run_mesher(const TopoDS_Shape &shape, IMeshTools_Parameters parameters) {
    Handle(BRepMesh_Context) context = new BRepMesh_Context(parameters.MeshAlgo);
    BRepMesh_IncrementalMesh mesher;
    mesher.SetShape(shape);
    mesher.ChangeParameters() = parameters;
    mesher.Perform(context);
    std::map<const TopoDS_TShape *, int> statuses;
    for (int f = 0; context->GetModel() && f < context->GetModel()->FacesNb(); f++)
        if (const auto &face = context->GetModel()->GetFace(f); face->GetStatusMask())
            statuses[face->GetFace().TShape().get()] = face->GetStatusMask();
    return statuses;
}

Mesh attempt(const Body &body, const IMeshTools_Parameters &parameters) {
    TopoDS_Shape shape = BRepBuilderAPI_Copy(body.shape, false).Shape();
    TopTools_IndexedMapOfShape faces = list(shape, TopAbs_FACE);
    for (int f = 1; f <= faces.Extent(); f++)
        bound_cone_seams(TopoDS::Face(faces(f).Oriented(TopAbs_FORWARD)));
    auto statuses = run_mesher(shape, parameters);
    Gatherer gatherer(shape, body.tolerance);
    for (uint32_t f = 0; f < uint32_t(faces.Extent()); f++) {
        const TopoDS_Face &face = TopoDS::Face(faces(int(f) + 1));
        gatherer.mesh.faces.push_back(describe(face));
        if (body.parts)
            gatherer.mesh.faces.back().material = body.parts[f];
        if ((!body.parts || body.parts[f] != BRN_CAD_NONE) && !gatherer.add(face, f))
            gatherer.mesh.failures.emplace_back(f, cause_of(statuses[face.TShape().get()]));
    }
    return std::move(gatherer.mesh);
}

Mesh attempt_guarded(const Body &body, const IMeshTools_Parameters &parameters) {
    try {
        return attempt(body, parameters);
    } catch (const Standard_Failure &failure) {
        Mesh nothing;
        for (int f = 0, count = list(body.shape, TopAbs_FACE).Extent(); f < count; f++)
            nothing.failures.emplace_back(f, std::string("the kernel stopped (") + failure.GetMessageString() + ")");
        return nothing;
    }
}

/* Each side of a triangle adds a number that its reverse takes away. */
bool is_closed(const Mesh &mesh) {
    std::vector<uint64_t> hashes(mesh.positions.size() / 3);
    for (size_t v = 0; v < hashes.size(); v++)
        hashes[v] =
            std::hash<std::string_view>()({reinterpret_cast<const char *>(&mesh.positions[3 * v]), 3 * sizeof(double)});
    uint64_t sum = 0;
    for (size_t c = 0; c < mesh.indices.size(); c++) {
        uint64_t from = hashes[mesh.indices[c]], to = hashes[mesh.indices[c - c % 3 + (c + 1) % 3]];
        sum += from * (to >> 32) - to * (from >> 32);
    }
    return sum == 0;
}

bool is_flat(const TopoDS_Face &face) { return BRepAdaptor_Surface(face, false).GetType() == GeomAbs_Plane; }

bool is_curved(const TopoDS_Shape &shape) {
    for (TopExp_Explorer at(shape, TopAbs_FACE); at.More(); at.Next())
        if (!has_surface(TopoDS::Face(at.Current())))
            return false;
    for (TopExp_Explorer at(shape, TopAbs_FACE); at.More(); at.Next())
        if (!is_flat(TopoDS::Face(at.Current())))
            return true;
    for (TopExp_Explorer at(shape, TopAbs_EDGE); at.More(); at.Next())
        if (BRep_Tool::IsGeometric(TopoDS::Edge(at.Current())) &&
            BRepAdaptor_Curve(TopoDS::Edge(at.Current())).GetType() != GeomAbs_Line)
            return true;
    return false;
}

bool should_be_closed(const TopoDS_Shape &shape) {
    bool closed = shape.ShapeType() == TopAbs_SOLID && TopExp_Explorer(shape, TopAbs_EDGE).More();
    for (TopExp_Explorer at(shape, TopAbs_SHELL); closed && at.More(); at.Next())
        closed = BRep_Tool::IsClosed(at.Current());
    return closed;
}

void tessellate_body(Body &body, const Estimate &size, bool in_parallel) {
    constexpr auto WATSON = IMeshTools_MeshAlgoType_Watson, DELABELLA = IMeshTools_MeshAlgoType_Delabella;
    bool dense = size.largest_face > MANY_TRIANGLES || size.most_chords > MANY_CHORDS;
    const struct {
        double share; /* Of the tolerance. */
        IMeshTools_MeshAlgoType algorithm;
    } ways[] = {{1, WATSON}, {0.75, DELABELLA}, {0.45, WATSON}};
    using Faults = std::tuple<size_t, bool, double>; /* The worst kind first. */
    Faults least = {SIZE_MAX, true, 0};
    bool closed = should_be_closed(body.shape);
    for (const auto &way : ways) {
        IMeshTools_Parameters parameters;
        parameters.Deflection = std::max(way.share * body.tolerance / METRES_PER_UNIT, Precision::Confusion());
        parameters.Angle = body.angle;
        parameters.MeshAlgo = dense && body.mesh.failures.empty() ? DELABELLA : way.algorithm;
        parameters.InParallel = in_parallel;
        if (way.share < 1) { /* A smaller angle moves the points where it, and not the tolerance, placed them. */
            parameters.Angle *= std::sqrt(way.share);
            parameters.EnableControlSurfaceDeflectionAllSurfaces = true;
        }
        Mesh mesh = attempt_guarded(body, parameters);
        Faults faults = {mesh.failures.size(), closed && !is_closed(mesh), mesh.deviation};
        if (faults < least) {
            least = faults;
            body.mesh = std::move(mesh);
        }
        if (least == Faults())
            break;
    }
    if (!body.parts && is_curved(body.shape)) {
        std::ostringstream bytes;
        BinTools::Write(body.shape, bytes, false, false, BinTools_FormatVersion_CURRENT);
        body.stored = bytes.str();
    }
}

/* How many chords keep within the tolerance of a stretch of curve, for which `bend` is the second derivative's part
 * across it. A chord of parameter length h lies h h bend / 8 from the curve. */
double chords(double length, double bend, double tolerance) {
    return length * std::sqrt(std::abs(bend) / (8 * tolerance));
}

double estimate_face(const TopoDS_Face &face, double tolerance) {
    constexpr int SAMPLES = 3;
    BRepAdaptor_Surface surface(face);
    double du = (surface.LastUParameter() - surface.FirstUParameter()) / SAMPLES;
    double dv = (surface.LastVParameter() - surface.FirstVParameter()) / SAMPLES, triangles = 0;
    for (int i = 0; i < SAMPLES; i++) {
        for (int j = 0; j < SAMPLES; j++) {
            gp_Pnt point;
            gp_Vec u, v, uu, vv, uv;
            surface.D2(surface.FirstUParameter() + (i + 0.5) * du, surface.FirstVParameter() + (j + 0.5) * dv, point, u,
                       v, uu, vv, uv);
            if (gp_Vec normal = u.Crossed(v); normal.Magnitude() > gp::Resolution())
                triangles += 8 * chords(du, uu.Dot(normal.Normalized()), tolerance) *
                             chords(dv, vv.Dot(normal.Normalized()), tolerance);
        }
    }
    return triangles;
}

double count_chords(const TopoDS_Edge &edge, double tolerance) {
    constexpr int SAMPLES = 3;
    BRepAdaptor_Curve curve(edge);
    double step = (curve.LastParameter() - curve.FirstParameter()) / SAMPLES, count = 1;
    for (int i = 0; i < SAMPLES && curve.GetType() != GeomAbs_Line; i++) {
        gp_Pnt point;
        gp_Vec along, bend;
        curve.D2(curve.FirstParameter() + (i + 0.5) * step, point, along, bend);
        if (along.Magnitude() > gp::Resolution())
            count += chords(step, bend.CrossMagnitude(along.Normalized()), tolerance);
    }
    return count;
}

Estimate estimate(const Body &body) {
    Estimate size;
    double tolerance = body.tolerance / METRES_PER_UNIT;
    auto add = [&](double count, double &largest) {
        size.triangles += std::isnan(count) ? 0 : count;
        largest = std::fmax(largest, count);
    };
    try {
        for (TopExp_Explorer at(body.shape, TopAbs_FACE); at.More(); at.Next())
            if (const TopoDS_Face &face = TopoDS::Face(at.Current()); has_surface(face) && !is_flat(face))
                add(estimate_face(face, tolerance), size.largest_face);
        for (TopExp_Explorer at(body.shape, TopAbs_EDGE); at.More(); at.Next()) /* Once for each of its faces. */
            if (const TopoDS_Edge &edge = TopoDS::Edge(at.Current()); BRep_Tool::IsGeometric(edge))
                add(count_chords(edge, tolerance), size.most_chords);
    } catch (const Standard_Failure &) {
        return size; /* Meshing will name the face. */
    }
    return size;
}

void check_limit(const BrnStepCall &call, double count, double limit, const char *what) {
    if (count <= limit)
        return;
    std::ostringstream message;
    message.precision(0);
    message << std::fixed << "a tolerance this fine would give about " << count << what << ", past the limit of "
            << limit << "; raise the tolerance";
    brn_step_fail(&call, BRN_UNSUPPORTED, message.str().c_str());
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
            std::max(tolerance, mesh.deviation),
            stored.data(),
            stored.size(),
            nullptr};
}

void tessellate(const BrnStepCall &call, std::vector<Body> &bodies) {
    OSD_Parallel::SetUseOcctThreads(true);
    OSD_ThreadPool::DefaultPool(int(call.request.threads));
    int count = int(bodies.size());
    std::vector<Estimate> sizes(count);
    OSD_Parallel::For(0, count, [&](int b) { sizes[b] = estimate(bodies[b]); });
    double total = 0;
    for (const Estimate &size : sizes) {
        total += size.triangles;
        check_limit(call, size.most_chords, MOST_CHORDS, " points on one edge");
    }
    check_limit(call, total, double(call.memory_bytes) / BYTES_PER_TRIANGLE, " triangles");
    /* The threads share the faces of each large body in turn, and then take the small bodies whole, largest first. */
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](int a, int b) { return sizes[a].triangles > sizes[b].triangles; });
    int small = 0;
    for (; small < count && sizes[order[small]].triangles > total / (2 * call.request.threads); small++)
        tessellate_body(bodies[order[small]], sizes[order[small]], true);
    OSD_Parallel::For(
        small, count, [&](int i) { tessellate_body(bodies[order[i]], sizes[order[i]], false); }, small == count);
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
