/* Lays the file's products out as nodes, with a body for each distinct solid, and writes the reply. */
#include "formats/modules/step/file.h"
#include "formats/modules/step/tessellate.h"

#include <BRepBndLib.hxx>
#include <Bnd_Box.hxx>
#include <TopExp.hxx>
#include <TopExp_Explorer.hxx>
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
    File *file;
    std::string name;
    TopTools_IndexedMapOfShape faces;
    double largest_scale = 0;
};

/* A body and its faces' materials. Each becomes a mesh, since a glTF mesh has its materials. */
using Look = std::pair<uint32_t, std::vector<uint32_t>>;

/* A solid, a shell, or loose faces, placed in a product. */
struct Piece {
    TopoDS_Shape shape;
    const Color *color;
};

/* What a product takes over from those above it. */
struct Context {
    File *file;
    int depth;
    uint32_t node;
    gp_Trsf to_file;
    const Color *color;
    const Color *forced; /* An occurrence's, in place of its solids' own. */
    std::vector<uint32_t> path;
    std::map<ShapeKey, const Color *> overridden;
};

bool is_loose_faces(const TopoDS_Shape &compound) {
    for (TopoDS_Iterator at(compound); at.More(); at.Next())
        if (at.Value().ShapeType() != TopAbs_FACE)
            return false;
    return compound.NbChildren() > 1;
}

class Assembly {
  public:
    explicit Assembly(BrnStepCall &call) : call(call), files(read_files(call)) {}

    void answer() {
        if (files.empty())
            return;
        nodes.push_back({BRN_CAD_NONE, {}, call.name, "file"});
        Context top{};
        top.file = files[0];
        for (const Occurrence &root : files[0]->roots)
            place(root, top);
        call.source.schema = brn_step_keep(&call, files[0]->schema.c_str());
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
    static const Item &item_of(const File &file, ShapeKey shape) {
        static const Item unknown;
        auto found = file.items.find(shape);
        return found == file.items.end() ? unknown : found->second;
    }

    static const Color *color_of(const TopoDS_Shape &shape, const Color *inherited, const Context &context) {
        const File &file = *context.file;
        if (auto found = context.overridden.find(key_of(shape)); found != context.overridden.end())
            return found->second;
        auto found = file.colors.find(key_of(shape));
        return found == file.colors.end() || (context.forced && shape.ShapeType() != TopAbs_FACE) ? inherited
                                                                                                  : &found->second;
    }

    /* An outer assembly has the last word. */
    static void enter(uint32_t occurrence, Context &context) {
        const File &file = *context.file;
        context.path.push_back(occurrence);
        auto found = file.overrides.find(occurrence);
        if (found == file.overrides.end())
            return;
        for (const Override &style : found->second) {
            if (!std::all_of(style.occurrences.begin(), style.occurrences.end(),
                             [&](uint32_t o) { return std::count(context.path.begin(), context.path.end(), o); }))
                continue;
            bool from_above = style.occurrences.size() > 1;
            if (!style.shape && (from_above || !context.forced))
                context.color = context.forced = &style.color;
            else if (style.shape && (from_above || !context.overridden.count(style.shape)))
                context.overridden[style.shape] = &style.color;
        }
    }

    const char *properties_of(File &file, const Occurrence &occurrence) {
        json_t *shared = file.properties[occurrence.product], *own = file.properties[occurrence.entity];
        const char *&text = property_texts[{&file, own ? occurrence.entity : occurrence.product}];
        return text ? text : text = brn_step_properties(&call, shared, own);
    }

    void place(const Occurrence &occurrence, Context context) {
        File &file = *context.file;
        const Product &product = file.products[occurrence.product];
        if (occurrence.shape.IsNull())
            return;
        check_node_count(call, double(nodes.size()));
        nodes.push_back({context.node, occurrence.shape.Location(),
                         (occurrence.name.empty() ? product.name : occurrence.name).c_str(), "assembly",
                         product.id.c_str(), properties_of(file, occurrence)});
        if (auto correction = file.corrections.find(occurrence.entity); correction != file.corrections.end())
            nodes.back().matrix *= correction->second;
        context.node = uint32_t(nodes.size() - 1);
        context.to_file *= nodes.back().matrix;
        enter(occurrence.entity, context);
        fill(product, occurrence.shape.Located({}), std::move(context));
    }

    /* A file of one product is that product. Its entities' numbers mean nothing to the files above. */
    void fill_from(File &file, Context context) {
        context.file = &file;
        context.path.clear();
        if (file.roots.size() != 1 || file.roots[0].shape.IsNull()) {
            for (const Occurrence &root : file.roots)
                place(root, context);
            return;
        }
        const Occurrence &root = file.roots[0];
        nodes.back().matrix *= root.shape.Location();
        context.to_file *= root.shape.Location();
        if (!nodes.back().properties)
            nodes.back().properties = properties_of(file, root);
        fill(file.products[root.product], root.shape.Located({}), std::move(context));
    }

    /* Gives the newest node its product's bodies and occurrences. */
    void fill(const Product &product, const TopoDS_Shape &shape, Context context) {
        if (context.depth++ > DEEPEST_ASSEMBLY)
            brn_step_fail(
                &call, BRN_CORRUPT,
                ("is damaged: through its part files, \"" + product.name + "\" contains itself; export it again")
                    .c_str());
        context.color = color_of(shape, context.color, context);
        if (product.elsewhere) {
            fill_from(*product.elsewhere, std::move(context));
            return;
        }
        if (product.occurrences.empty())
            nodes.back().class_name = "part";
        std::unordered_set<TopoDS_Shape> taken;
        for (const Occurrence &child : product.occurrences)
            taken.insert(child.shape);
        std::vector<Piece> pieces;
        find_pieces({shape, context.color}, context, taken, pieces);
        for (const Piece &piece : pieces) {
            if (pieces.size() == 1 && product.occurrences.empty()) {
                nodes.back().matrix *= piece.shape.Location();
            } else {
                const std::string &name = item_of(*context.file, key_of(piece.shape)).name;
                nodes.push_back({context.node, piece.shape.Location(), (name.empty() ? product.name : name).c_str(),
                                 piece.shape.ShapeType() == TopAbs_SOLID ? "solid" : "surface"});
            }
            nodes.back().look =
                look_of(body_of(piece.shape, product.name, pieces.size() > 1, context), piece.color, context);
        }
        for (const Occurrence &child : product.occurrences)
            place(child, context);
    }

    /* `taken` has the occurrences, and what was found already: a file may list a solid twice. */
    void find_pieces(Piece piece, const Context &context, std::unordered_set<TopoDS_Shape> &taken,
                     std::vector<Piece> &pieces) const {
        const TopoDS_Shape &shape = piece.shape;
        if (!TopExp_Explorer(shape, TopAbs_FACE).More() || !taken.insert(shape).second)
            return;
        check_node_count(call, double(nodes.size() + taken.size()));
        const File &file = *context.file;
        auto mapped = file.placed_colors.find(shape);
        piece.color = mapped == file.placed_colors.end() ? color_of(shape, piece.color, context) : &mapped->second;
        if (shape.ShapeType() >= TopAbs_SOLID || is_loose_faces(shape))
            pieces.push_back(piece);
        else
            for (TopoDS_Iterator at(shape); at.More(); at.Next())
                find_pieces({at.Value(), piece.color}, context, taken, pieces);
    }

    uint32_t body_of(const TopoDS_Shape &shape, const std::string &product, bool one_of_several,
                     const Context &context) {
        auto [known, is_new] =
            body_numbers.emplace(std::pair(key_of(shape), shape.Orientation()), uint32_t(bodies.size()));
        if (is_new) {
            const std::string &name = item_of(*context.file, key_of(shape)).name;
            bodies.emplace_back().shape = shape.Located({});
            prototypes.emplace_back().file = context.file;
            prototypes.back().name = one_of_several && !name.empty() ? product + "/" + name : product;
            TopExp::MapShapes(bodies.back().shape, TopAbs_FACE, prototypes.back().faces);
        }
        const gp_Trsf &to_file = placements.emplace_back(known->second, context.to_file * shape.Location()).second;
        double &scale = prototypes[known->second].largest_scale;
        scale = std::max(scale, std::abs(to_file.ScaleFactor()));
        return known->second;
    }

    void paint(const TopoDS_Shape &shape, const Color *color, const Context &context, Look &look) {
        if (shape.ShapeType() == TopAbs_FACE && color) {
            auto [material, is_new] = materials.try_emplace(*color);
            if (is_new)
                material->second = brn_cad_add_material(call.writer, nullptr, color->data());
            look.second[prototypes[look.first].faces.FindIndex(shape) - 1] = material->second;
        }
        for (TopoDS_Iterator at(shape); shape.ShapeType() < TopAbs_FACE && at.More(); at.Next())
            paint(at.Value(), color_of(at.Value(), color, context), context, look);
    }

    uint32_t look_of(uint32_t body, const Color *color, const Context &context) {
        auto [known, is_new] = painted.try_emplace({body, color, context.forced, context.overridden});
        if (is_new) {
            Look look = {body, std::vector(prototypes[body].faces.Extent(), BRN_CAD_NONE)};
            paint(bodies[body].shape, color, context, look);
            auto [same, differs] = look_numbers.emplace(std::move(look), uint32_t(looks.size()));
            if (differs)
                looks.push_back(&same->first);
            known->second = same->second;
        }
        return known->second;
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

    uint32_t entity_of(size_t body, size_t face) const {
        return item_of(*prototypes[body].file, key_of(prototypes[body].faces(int(face) + 1))).entity;
    }

    void write_failures() {
        for (size_t b = 0; b < bodies.size(); b++)
            for (const auto &[face, cause] : bodies[b].mesh.failures)
                prototypes[b].file->failures.push_back(missing("face", entity_of(b, face), prototypes[b].name, cause));
        for (const File *file : files)
            for (const std::string &failure : file->failures)
                brn_cad_add_failure(
                    call.writer,
                    (file->part_name.empty() ? failure : "in \"" + file->part_name + "\", " + failure).c_str());
    }

    uint32_t write_mesh(const Look &look) {
        const auto &[number, face_materials] = look;
        Body &body = bodies[number];
        if (body.mesh.indices.empty())
            return BRN_CAD_NONE;
        for (size_t f = 0; f < face_materials.size(); f++) {
            body.mesh.faces[f].material = face_materials[f];
            body.mesh.faces[f].entity = entity_of(number, f);
        }
        BrnTessellation view = body.view();
        return brn_cad_add_mesh(call.writer, prototypes[number].name.c_str(), &view);
    }

    void write_nodes() {
        std::vector<uint32_t> meshes(looks.size()), written;
        std::transform(looks.begin(), looks.end(), meshes.begin(), [&](const Look *look) { return write_mesh(*look); });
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
    std::vector<File *> files;
    std::vector<Node> nodes;
    std::vector<Body> bodies;
    std::vector<Prototype> prototypes; /* One for each body. */
    std::vector<std::pair<uint32_t, gp_Trsf>> placements;
    std::vector<const Look *> looks;
    std::map<std::pair<ShapeKey, TopAbs_Orientation>, uint32_t> body_numbers;
    std::map<Look, uint32_t> look_numbers;
    std::map<std::tuple<uint32_t, const Color *, const Color *, decltype(Context::overridden)>, uint32_t> painted;
    std::map<Color, uint32_t> materials;
    std::map<std::pair<const File *, uint32_t>, const char *> property_texts;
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
