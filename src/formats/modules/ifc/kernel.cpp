/* IfcOpenShell maps an item to its own description of geometry, and its kernel builds an Open CASCADE shape from that.
 * Its iterator is not used: that keeps every result, in an order that varies, and its triangles have no faces. */
#include "formats/modules/cad/deviation.h"
#include "formats/modules/ifc/bridge.h"
#include "formats/modules/ifc/polygon.h"

#define OCC_CONVERT_SIGNALS
#include <ifcgeom/abstract_mapping.h>
#include <ifcgeom/kernels/opencascade/OpenCascadeKernel.h>

#include <BRepAdaptor_Surface.hxx>
#include <BRepBuilderAPI_GTransform.hxx>
#include <BRepGProp.hxx>
#include <BRepGProp_Face.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRepTools.hxx>
#include <BRepTools_WireExplorer.hxx>
#include <BRep_Tool.hxx>
#include <GProp_GProps.hxx>
#include <GeomAdaptor_Curve.hxx>
#include <OSD.hxx>
#include <Standard_ErrorHandler.hxx>
#include <TopExp.hxx>
#include <TopExp_Explorer.hxx>

#include <deque>
#include <mutex>

namespace {

namespace geometry = ifcopenshell::geometry;
namespace taxonomy = geometry::taxonomy;
using IfcGeom::ConversionResult;
using IfcGeom::ConversionResults;

const IfcUtil::IfcBaseClass *instance_of(const BrnIfcEntity *entity) {
    return reinterpret_cast<const IfcUtil::IfcBaseClass *>(entity);
}

const TopoDS_Shape &shape_of(const ConversionResult &result) {
    return static_cast<const geometry::OpenCascadeShape &>(*result.Shape()).shape();
}

void store(const Eigen::Matrix4d &matrix, double out[12]) {
    for (int i = 0; i < 12; i++)
        out[i] = matrix(i % 3, i / 3);
}

gp_XYZ column(const double *matrix, size_t k) { return {matrix[3 * k], matrix[3 * k + 1], matrix[3 * k + 2]}; }

void log_failure(const char *what, const IfcUtil::IfcBaseInterface *source) {
    const auto *instance = dynamic_cast<const IfcUtil::IfcBaseClass *>(source);
    Logger::Error(instance ? what + (" #" + std::to_string(instance->id())) + ", an " + instance->declaration().name()
                           : what);
}

/* The library follows null references in some damaged items. Open CASCADE turns that signal into an exception. */
template <typename Work> void guarded(const Work &work) {
    try {
        OCC_CATCH_SIGNALS
        work();
    } catch (const Standard_Failure &failure) {
        Logger::Error(std::string("The kernel stopped with ") + failure.DynamicType()->Name());
    } catch (const std::exception &error) {
        Logger::Error(error);
    }
}

/* The library drops what it cannot build, at times without a word, and subtracts as if every scale were uniform. */
struct Kernel : IfcGeom::OpenCascadeKernel {
    using OpenCascadeKernel::OpenCascadeKernel;
    bool subtracting = false;

    /* NOLINTNEXTLINE(performance-unnecessary-value-param): the library's signature. */
    bool convert(const taxonomy::ptr item, ConversionResults &results) override {
        size_t first = results.size();
        bool built = AbstractKernel::convert(item, results); /* NOLINT(bugprone-parent-virtual-call): it is hidden. */
        if (!built)
            log_failure("No shape came of", item->instance);
        for (size_t i = first; subtracting && i < results.size(); i++)
            apply_uneven_scale(results[i]);
        return built;
    }

    static void apply_uneven_scale(ConversionResult &result) {
        double m[12];
        store(result.Placement()->ccomponents(), m);
        gp_XYZ x = column(m, 0), y = column(m, 1), z = column(m, 2);
        if (std::abs(x.SquareModulus() - y.SquareModulus()) + std::abs(x.SquareModulus() - z.SquareModulus()) +
                std::abs(x * y) + std::abs(y * z) + std::abs(z * x) <
            1e-9 * x.SquareModulus())
            return;
        BRepBuilderAPI_GTransform scaled(shape_of(result), gp_GTrsf(gp_Mat(x, y, z), column(m, 3)), true);
        result = ConversionResult(result.ItemId(), new geometry::OpenCascadeShape(scaled.Shape()), result.StylePtr());
    }
};

struct Triangles {
    std::vector<gp_XYZ> positions;
    std::vector<float> normals;
    std::vector<uint32_t> indices, triangle_faces;
    std::vector<BrnKernelFace> faces;
    /* Each face has its own copy of a border's points, which differ in their last bits. These hold the first. */
    NCollection_DataMap<TopoDS_Shape, std::vector<gp_XYZ>, TopTools_ShapeMapHasher> edge_points;

    void add_surface(const TopoDS_Face &face) {
        BRepAdaptor_Surface surface(face, false);
        BrnKernelFace &out = faces.emplace_back();
        gp_Ax1 axis;
        if (surface.GetType() == GeomAbs_Plane) {
            out.kind = BRN_FACE_PLANE;
        } else if (surface.GetType() == GeomAbs_Cylinder) {
            out.kind = BRN_FACE_CYLINDER;
            out.radius = surface.Cylinder().Radius();
            axis = surface.Cylinder().Axis();
        } else if (surface.GetType() == GeomAbs_Sphere) {
            out.kind = BRN_FACE_SPHERE;
            out.radius = surface.Sphere().Radius();
            axis = surface.Sphere().Position().Axis();
        }
        axis.Location().Coord(out.origin[0], out.origin[1], out.origin[2]);
        axis.Direction().Coord(out.axis[0], out.axis[1], out.axis[2]);
    }

    void add_normals(const TopoDS_Face &face, const Poly_Triangulation &mesh, size_t first) {
        BRepGProp_Face surface(face);
        for (int i = 1; i <= mesh.NbNodes(); i++) {
            gp_Pnt point;
            gp_Vec normal;
            surface.Normal(mesh.UVNode(i).X(), mesh.UVNode(i).Y(), point, normal);
            const double parts[] = {normal.X(), normal.Y(), normal.Z()}, length = normal.Magnitude();
            for (int k = 0; k < 3 && length > 1e-12; k++)
                normals[3 * (first + i - 1) + k] = static_cast<float>(parts[k] / length);
        }
    }

    void join_border(const TopoDS_Face &face, const Handle(Poly_Triangulation) & mesh, const TopLoc_Location &location,
                     size_t first) {
        for (TopExp_Explorer edges(face, TopAbs_EDGE); edges.More(); edges.Next()) {
            const TopoDS_Edge &edge = TopoDS::Edge(edges.Current());
            const auto &line = BRep_Tool::PolygonOnTriangulation(edge, mesh, location);
            TopoDS_Vertex start, end;
            TopExp::Vertices(edge, start, end);
            if (line.IsNull() || start.IsNull() || end.IsNull())
                continue;
            size_t count = line->NbNodes();
            auto point = [&](size_t i) -> gp_XYZ & {
                return positions[first + line->Node(static_cast<int>(i) + 1) - 1];
            };
            point(0) = BRep_Tool::Pnt(start).XYZ();
            point(count - 1) = BRep_Tool::Pnt(end).XYZ();
            if (count <= 2)
                continue;
            std::vector<gp_XYZ> *known = edge_points.ChangeSeek(edge);
            if (!known)
                for (known = edge_points.Bound(edge, {}); known->size() < count;)
                    known->push_back(BRep_Tool::Degenerated(edge) ? point(0) : point(known->size()));
            for (size_t i = 1; known->size() == count && i + 1 < count; i++)
                point(i) = (*known)[i];
        }
    }

    bool add_face(const TopoDS_Face &face) {
        TopLoc_Location location;
        const auto &mesh = BRep_Tool::Triangulation(face, location);
        if (mesh.IsNull() || mesh->NbTriangles() == 0)
            return false;
        size_t first = positions.size();
        for (int i = 1; i <= mesh->NbNodes(); i++)
            positions.push_back(mesh->Node(i).Transformed(location).XYZ());
        join_border(face, mesh, location, first);
        add_surface(face);
        normals.resize(3 * positions.size());
        if (faces.back().kind != BRN_FACE_PLANE)
            add_normals(face, *mesh, first);
        bool reversed = face.Orientation() == TopAbs_REVERSED;
        for (int t = 1; t <= mesh->NbTriangles(); t++) {
            for (int corner : {1, reversed ? 3 : 2, reversed ? 2 : 3})
                indices.push_back(static_cast<uint32_t>(first + mesh->Triangle(t).Value(corner) - 1));
            triangle_faces.push_back(static_cast<uint32_t>(faces.size() - 1));
        }
        return true;
    }

    static bool add_straight_loop(const TopoDS_Wire &wire, const TopoDS_Face &face, BrnPolygon &polygon) {
        int count = 0;
        for (BRepTools_WireExplorer edges(wire, face); edges.More(); edges.Next(), count++) {
            TopLoc_Location location;
            double first = 0, last = 0;
            const auto &curve = BRep_Tool::Curve(edges.Current(), location, first, last);
            if (curve.IsNull() || GeomAdaptor_Curve(curve).GetType() != GeomAbs_Line ||
                !brn_polygon_add_point(&polygon, BRep_Tool::Pnt(edges.CurrentVertex()).XYZ().GetData()))
                return false;
        }
        return count == wire.NbChildren() && brn_polygon_end_loop(&polygon);
    }

    bool add_polygon(const TopoDS_Face &face) {
        BRepAdaptor_Surface surface(face, false);
        if (surface.GetType() != GeomAbs_Plane)
            return false;
        BrnPolygon polygon;
        polygon.point_count = polygon.loop_count = 0;
        for (TopExp_Explorer wires(face, TopAbs_WIRE); wires.More(); wires.Next())
            if (!add_straight_loop(TopoDS::Wire(wires.Current()), face, polygon))
                return false;
        gp_Ax3 plane = surface.Plane().Position();
        gp_XYZ outward = plane.XDirection().XYZ() ^ plane.YDirection().XYZ();
        if (!brn_polygon_triangulate(&polygon) ||
            (outward * column(polygon.normal, 0) < 0) != (face.Orientation() == TopAbs_REVERSED))
            return false;
        for (uint32_t c = 0; c < 3 * polygon.triangle_count; c++)
            indices.push_back(static_cast<uint32_t>(positions.size()) + polygon.indices[c]);
        for (uint32_t i = 0; i < polygon.point_count; i++)
            positions.push_back(column(polygon.points[i], 0));
        normals.resize(3 * positions.size());
        triangle_faces.resize(indices.size() / 3, static_cast<uint32_t>(faces.size()));
        faces.emplace_back().kind = BRN_FACE_PLANE;
        return true;
    }

    /* False, with nothing added, unless every face is a polygon. */
    bool add_polyhedron(const TopoDS_Shape &shape) {
        for (TopExp_Explorer all(shape, TopAbs_FACE); all.More(); all.Next()) {
            if (!add_polygon(TopoDS::Face(all.Current()))) {
                *this = {};
                return false;
            }
        }
        return true;
    }

    BrnTessellation view() const {
        BrnTessellation t{};
        t.vertex_count = static_cast<uint32_t>(positions.size());
        t.triangle_count = static_cast<uint32_t>(triangle_faces.size());
        t.face_count = static_cast<uint32_t>(faces.size());
        t.positions = positions.front().GetData();
        t.normals = normals.data();
        t.indices = indices.data();
        t.triangle_faces = triangle_faces.data();
        t.faces = faces.data();
        return t;
    }
};

bool has_area(const TopoDS_Shape &face) {
    GProp_GProps properties;
    BRepGProp::SurfaceProperties(face, properties);
    return std::abs(properties.Mass()) > 1e-10;
}

/* Leaves triangles on the shape, finer ones if the first stray. Returns how far they still do, or 0. */
double mesh_within(const TopoDS_Shape &shape, double tolerance, double angle) {
    double deviation = 0;
    for (double share : {1.0, 0.45, 0.2}) {
        if (share < 1)
            BRepTools::Clean(shape);
        BRepMesh_IncrementalMesh mesher(shape, share * tolerance, false, angle);
        deviation = 0;
        for (TopExp_Explorer faces(shape, TopAbs_FACE); faces.More(); faces.Next()) {
            TopLoc_Location location;
            const auto &mesh = BRep_Tool::Triangulation(TopoDS::Face(faces.Current()), location);
            GeomAdaptor_Surface surface(BRep_Tool::Surface(TopoDS::Face(faces.Current()), location));
            if (!mesh.IsNull() && surface.GetType() != GeomAbs_Plane)
                deviation = std::max(deviation, brn_face_deviation(surface, *mesh, tolerance));
        }
        if (deviation == 0)
            break;
    }
    return deviation;
}

struct Thread {
    std::unique_ptr<geometry::abstract_mapping> mapping;
    std::unique_ptr<Kernel> kernel;
    std::deque<Triangles> triangles;
    std::vector<BrnIfcSolid> solids;

    explicit Thread(BrnIfcFile *file) {
        static std::mutex mutex;
        std::lock_guard<std::mutex> lock(mutex);
        OSD::SetSignal(false);
        geometry::Settings settings;
        mapping.reset(
            geometry::impl::mapping_implementations().construct(reinterpret_cast<IfcParse::IfcFile *>(file), settings));
        /* The kernel edits what it is given, so a cache would make a result depend on what the thread did before. */
        mapping->use_caching() = false;
        kernel = std::make_unique<Kernel>(mapping->settings());
        brn_ifc_take_log(); /* About the file, not about an element. */
    }

    /* Two levels, so that Kernel::convert sees the placed shape even where the library calls its own. */
    taxonomy::ptr map(const BrnIfcPlaced &placed) const {
        auto inner = taxonomy::make<taxonomy::collection>(), outer = taxonomy::make<taxonomy::collection>();
        auto item = std::dynamic_pointer_cast<taxonomy::geom_item>(mapping->map(instance_of(placed.item)));
        if (!item) {
            log_failure("No shape came of", instance_of(placed.item));
            return nullptr;
        }
        inner->instance = outer->instance = instance_of(placed.item);
        inner->children.push_back(item);
        inner->matrix = taxonomy::make<taxonomy::matrix4>();
        for (int i = 0; i < 12; i++)
            inner->matrix->components()(i % 3, i / 3) = placed.matrix[i];
        inner->matrix->tag = taxonomy::matrix4::OTHER;
        outer->children.push_back(inner);
        return outer;
    }

    void build(const BrnIfcPlaced &placed, size_t index, ConversionResults &shapes) const {
        ConversionResults built;
        if (auto item = map(placed))
            kernel->convert(item, built);
        for (const ConversionResult &part : built)
            shapes.emplace_back(static_cast<int>(index), part.Placement(),
                                new geometry::OpenCascadeShape(shape_of(part)), part.StylePtr());
    }

    void subtract(const BrnIfcPlaced *openings, size_t count, ConversionResults &shapes) const {
        std::vector<std::pair<taxonomy::ptr, taxonomy::matrix4>> tools;
        for (size_t i = 0; i < count; i++)
            if (auto item = map(openings[i]))
                tools.emplace_back(item, taxonomy::matrix4());
        if (tools.empty())
            return;
        /* The library's shortcut for extrusions gives this notice, and cuts nothing, even if the opening surrounds the
         * element. */
        const char *doubt = "Subtraction operand outside of outer bound";
        size_t earlier = brn_ifc_count_in_log(doubt);
        ConversionResults cut;
        kernel->convert_openings(nullptr, tools, shapes, taxonomy::matrix4(), cut);
        if (brn_ifc_count_in_log(doubt) > earlier) {
            geometry::Settings settings = mapping->settings();
            settings.get<geometry::settings::BooleanAttempt2d>().value = false;
            Kernel thorough(settings);
            thorough.subtracting = true;
            cut.clear();
            thorough.convert_openings(nullptr, tools, shapes, taxonomy::matrix4(), cut);
        }
        shapes.swap(cut);
    }

    void mesh(const ConversionResult &result, const BrnIfcEntity *item, double tolerance, double angle) {
        BrnIfcSolid solid{};
        solid.item = static_cast<uint32_t>(result.ItemId());
        if (result.hasStyle())
            solid.style = reinterpret_cast<const BrnIfcEntity *>(
                dynamic_cast<const IfcUtil::IfcBaseClass *>(result.Style().instance));
        store(result.Placement()->ccomponents(), solid.matrix);
        double stretch = 0;
        for (size_t k = 0; k < 3; k++)
            stretch = std::max(stretch, column(solid.matrix, k).Modulus());
        Triangles &out = triangles.emplace_back();
        if (!out.add_polyhedron(shape_of(result))) {
            solid.deviation = stretch * mesh_within(shape_of(result), tolerance / stretch, angle);
            for (TopExp_Explorer faces(shape_of(result), TopAbs_FACE); faces.More(); faces.Next())
                if (!out.add_face(TopoDS::Face(faces.Current())) && has_area(faces.Current()))
                    log_failure("No triangles came of a face of", instance_of(item));
        }
        if (out.indices.empty())
            return;
        solid.mesh = out.view();
        solids.push_back(solid);
    }
};

Thread &this_thread(BrnIfcFile *file) {
    thread_local Thread thread(file);
    return thread;
}

} // namespace

bool brn_ifc_matrix(BrnIfcFile *file, const BrnIfcEntity *placement, double matrix[12]) {
    taxonomy::matrix4::ptr mapped;
    guarded([&] {
        mapped = std::dynamic_pointer_cast<taxonomy::matrix4>(this_thread(file).mapping->map(instance_of(placement)));
    });
    if (mapped)
        store(mapped->ccomponents(), matrix);
    return mapped != nullptr;
}

BrnIfcSolids brn_ifc_tessellate(BrnIfcFile *file, const BrnIfcPlaced *items, size_t count, size_t opening_count,
                                double tolerance, double angle) {
    BrnIfcSolids result{};
    guarded([&] {
        Thread &thread = this_thread(file);
        thread.triangles.clear();
        thread.solids.clear();
        thread.kernel->subtracting = opening_count > 0;
        ConversionResults shapes;
        size_t first_opening = count - opening_count;
        for (size_t i = 0; i < first_opening; i++)
            guarded([&] { thread.build(items[i], i, shapes); });
        if (opening_count)
            guarded([&] { thread.subtract(items + first_opening, opening_count, shapes); });
        for (const ConversionResult &shape : shapes)
            guarded([&] { thread.mesh(shape, items[shape.ItemId()].item, tolerance, angle); });
        result = {thread.solids.data(), thread.solids.size()};
    });
    return result;
}
