/* Lays the file's products out as nodes, with a body for each distinct solid, and writes the reply. */
#include "formats/modules/step/file.h"
#include "formats/modules/step/tessellate.h"

#include <BRepBndLib.hxx>
#include <BRep_Builder.hxx>
#include <Bnd_Box.hxx>
#include <TopExp.hxx>
#include <TopoDS_Iterator.hxx>
#include <algorithm>
#include <map>
#include <unordered_set>

namespace step {
namespace {

struct Node {
    uint32_t parent;
    gp_Trsf matrix;
    const char *name, *class_name, *id = nullptr, *properties = nullptr;
    uint32_t look = BRN_CAD_NONE;
};

/* What is known of a body besides its shape. */
struct Prototype {
    std::string name;
    TopTools_IndexedMapOfShape faces;
    double largest_scale = 0;
};

/* A body, its colour, and the overrides of its faces. Each becomes a mesh, since a glTF mesh has its materials. */
using Look = std::tuple<uint32_t, const Color *, std::map<int, const Color *>>;

/* A solid, a shell, or loose faces, placed in a product. */
struct Piece {
    TopoDS_Shape shape;
    const Color *color;
};

class Assembly {
  public:
    explicit Assembly(BrnStepCall &call) : call(call), file(read_file(call)) {}

    void answer() {
        nodes.push_back({BRN_CAD_NONE, {}, call.name, "file"});
        for (const auto &[product, shape] : file.roots)
            place({0, product, "", shape, nullptr}, 0, {});
        call.source.schema = brn_step_keep(&call, file.schema.c_str());
        call.source.tolerance = call.request.tolerance * (call.request.in_diagonals ? diagonal() : 1);
        for (size_t b = 0; b < bodies.size(); b++) {
            bodies[b].tolerance = call.source.tolerance / prototypes[b].largest_scale;
            bodies[b].angle = call.request.angle;
        }
        tessellate(call, bodies);
        write_failures();
        write_nodes();
    }

  private:
    const Item &item_of(ShapeKey shape) const {
        static const Item unknown;
        auto found = file.items.find(shape);
        return found == file.items.end() ? unknown : found->second;
    }

    const Color *own_color(const TopoDS_Shape &shape, const Color *inherited) const {
        auto found = file.colors.find(key_of(shape));
        return found == file.colors.end() ? inherited : &found->second;
    }

    void place(const Occurrence &occurrence, uint32_t parent, const gp_Trsf &parent_to_file) {
        const Product &product = file.products[occurrence.product];
        const TopoDS_Shape &shape = occurrence.shape;
        auto node = uint32_t(nodes.size());
        nodes.push_back({parent, shape.Location(), (occurrence.name.empty() ? product.name : occurrence.name).c_str(),
                         product.occurrences.empty() ? "part" : "assembly", product.id.c_str()});
        gp_Trsf to_file = parent_to_file * nodes[node].matrix;
        std::unordered_set<TopoDS_Shape> children;
        for (const Occurrence &child : product.occurrences)
            children.insert(child.shape);
        std::vector<Piece> pieces;
        find_pieces(shape.Located({}), nullptr, children, pieces);
        for (const Piece &piece : pieces) {
            uint32_t look = look_of(piece, product.name, pieces.size() > 1, to_file);
            if (pieces.size() == 1 && product.occurrences.empty()) {
                nodes[node].matrix *= piece.shape.Location();
            } else {
                const std::string &name = item_of(key_of(piece.shape)).name;
                nodes.push_back({node, piece.shape.Location(), (name.empty() ? product.name : name).c_str(),
                                 piece.shape.ShapeType() == TopAbs_SOLID ? "solid" : "surface"});
            }
            nodes.back().look = look;
        }
        for (const Occurrence &child : product.occurrences)
            place(child, node, to_file);
    }

    void find_pieces(const TopoDS_Shape &shape, const Color *color, const std::unordered_set<TopoDS_Shape> &children,
                     std::vector<Piece> &pieces) {
        if (shape.ShapeType() > TopAbs_FACE || children.count(shape))
            return;
        color = own_color(shape, color);
        if (shape.ShapeType() >= TopAbs_SOLID) {
            pieces.push_back({shape, color});
            return;
        }
        for (TopoDS_Iterator at(shape); at.More(); at.Next())
            find_pieces(at.Value(), color, children, pieces);
    }

    uint32_t look_of(const Piece &piece, const std::string &product, bool one_of_several, const gp_Trsf &to_file) {
        auto [known, is_new] =
            body_numbers.emplace(std::pair(key_of(piece.shape), piece.shape.Orientation()), uint32_t(bodies.size()));
        if (is_new) {
            const std::string &name = item_of(key_of(piece.shape)).name;
            bodies.emplace_back().shape = piece.shape.Located({});
            prototypes.emplace_back().name = one_of_several && !name.empty() ? product + "/" + name : product;
            TopExp::MapShapes(bodies.back().shape, TopAbs_FACE, prototypes.back().faces);
        }
        Prototype &prototype = prototypes[known->second];
        placements.emplace_back(known->second, to_file * piece.shape.Location());
        prototype.largest_scale = std::max(prototype.largest_scale, std::abs(placements.back().second.ScaleFactor()));
        Look look = {known->second, piece.color, {}};
        auto [number, is_new_look] = look_numbers.emplace(look, uint32_t(looks.size()));
        if (is_new_look)
            looks.push_back(look);
        return number->second;
    }

    double diagonal() const {
        std::vector<Bnd_Box> boxes(bodies.size());
        for (size_t b = 0; b < bodies.size(); b++)
            BRepBndLib::AddOptimal(bodies[b].shape, boxes[b]);
        Bnd_Box whole;
        for (const auto &[body, to_file] : placements)
            whole.Add(boxes[body].Transformed(to_file));
        return std::sqrt(whole.SquareExtent()) * METRES_PER_UNIT;
    }

    void write_failures() {
        for (size_t b = 0; b < bodies.size(); b++)
            for (const auto &[face, cause] : bodies[b].mesh.failures)
                file.failures.push_back("face #" +
                                        std::to_string(item_of(key_of(prototypes[b].faces(int(face) + 1))).entity) +
                                        " of \"" + prototypes[b].name + "\" is missing: " + cause);
        for (const std::string &failure : file.failures)
            brn_cad_add_failure(call.writer, failure.c_str());
    }

    uint32_t write_mesh(const Look &look) {
        const auto &[number, color, overridden] = look;
        Body &body = bodies[number];
        const Prototype &prototype = prototypes[number];
        if (body.mesh.indices.empty())
            return BRN_CAD_NONE;
        std::map<const Color *, uint32_t> materials = {{nullptr, BRN_CAD_NONE}};
        for (int f = 1; f <= prototype.faces.Extent(); f++) {
            const Color *shown = own_color(prototype.faces(f), color);
            if (!materials.count(shown))
                materials[shown] = brn_cad_add_material(call.writer, nullptr, shown->data());
            body.mesh.faces[f - 1].material = materials[shown];
            body.mesh.faces[f - 1].entity = item_of(key_of(prototype.faces(f))).entity;
        }
        BrnTessellation view = body.view();
        return brn_cad_add_mesh(call.writer, prototype.name.c_str(), &view);
    }

    void write_nodes() {
        std::vector<uint32_t> meshes(looks.size()), written;
        std::transform(looks.begin(), looks.end(), meshes.begin(), [&](const Look &look) { return write_mesh(look); });
        for (const Node &node : nodes) {
            BrnCadNode out = {node.parent == BRN_CAD_NONE ? BRN_CAD_NONE : written[node.parent],
                              node.look == BRN_CAD_NONE ? BRN_CAD_NONE : meshes[node.look],
                              {},
                              node.name,
                              node.class_name,
                              node.id,
                              node.properties};
            for (int k = 0; k < 12; k++)
                out.matrix[k] = node.matrix.Value(k % 3 + 1, k / 3 + 1) * (k < 9 ? 1 : METRES_PER_UNIT);
            written.push_back(brn_cad_add_node(call.writer, &out));
        }
    }

    BrnStepCall &call;
    File file;
    std::vector<Node> nodes;
    std::vector<Body> bodies;
    std::vector<Prototype> prototypes; /* One for each body. */
    std::vector<std::pair<uint32_t, gp_Trsf>> placements;
    std::vector<Look> looks;
    std::map<std::pair<ShapeKey, TopAbs_Orientation>, uint32_t> body_numbers;
    std::map<Look, uint32_t> look_numbers;
};

} // namespace
} // namespace step

void brn_step_read(BrnStepCall *call) {
    try {
        step::Assembly(*call).answer();
    } catch (const Standard_Failure &failure) {
        brn_step_fail(call, BRN_CORRUPT,
                      ("is damaged in a way that stopped the STEP reader (" + std::string(failure.GetMessageString()) +
                       "); copy or export it again")
                          .c_str());
    }
}
