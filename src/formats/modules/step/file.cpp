/* The kernel turns the entities into shapes, and whatever it loses on the way is named. Its document layer is not used:
 * that would open any other file that this one names, wherever it is. */
#include "formats/modules/step/file.h"

#include <HeaderSection_FileSchema.hxx>
#include <Interface_EntityIterator.hxx>
#include <Interface_Graph.hxx>
#include <Message.hxx>
#include <Precision.hxx>
#include <STEPConstruct_ExternRefs.hxx>
#include <STEPControl_Reader.hxx>
#include <StepBasic_Product.hxx>
#include <StepBasic_ProductDefinition.hxx>
#include <StepBasic_ProductDefinitionFormation.hxx>
#include <StepData_Factors.hxx>
#include <StepGeom_CartesianTransformationOperator3d.hxx>
#include <StepGeom_Direction.hxx>
#include <StepRepr_MappedItem.hxx>
#include <StepRepr_NextAssemblyUsageOccurrence.hxx>
#include <StepRepr_RepresentationItem.hxx>
#include <StepRepr_RepresentationRelationshipWithTransformation.hxx>
#include <StepShape_ShapeRepresentation.hxx>
#include <StepToGeom.hxx>
#include <TopExp_Explorer.hxx>
#include <TransferBRep.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>
#include <algorithm>
#include <charconv>
#include <cstring>
#include <deque>
#include <gp_Ax3.hxx>
#include <map>
#include <optional>
#include <set>
#include <sstream>

namespace step {
namespace {

constexpr double BYTES_PER_NODE = 4096; /* Generous, for its JSON on both sides. */

/* What exporters write where the designer gave no name. */
std::string given_name(const Handle(TCollection_HAsciiString) & text) {
    std::string name = text_of(text);
    size_t start = name.compare(0, 4, "NAUO") ? 0 : 4;
    bool made_up = name.find_first_not_of("0123456789", start) == std::string::npos || !name.compare(0, 3, "=>[") ||
                   name == "NONE" || !strcasecmp(name.c_str(), "Next assembly relationship");
    return made_up ? "" : name;
}

bool contains(const std::string &text, const char *part) { return text.find(part) != std::string::npos; }

bool is_face(const Entity &entity) {
    return entity->IsKind("StepShape_Face") || entity->IsKind("StepVisual_TessellatedFace") ||
           entity->IsKind("StepVisual_TessellatedSurfaceSet");
}

bool is_body(const Entity &entity) {
    return entity->IsKind("StepShape_SolidModel") || entity->IsKind("StepShape_ShellBasedSurfaceModel") ||
           entity->IsKind("StepShape_FaceBasedSurfaceModel") || entity->IsKind("StepVisual_TessellatedSolid") ||
           entity->IsKind("StepVisual_TessellatedShell") || is_face(entity);
}

/* Real files often have faults in their annotations and paperwork, which do no harm here. */
bool shapes_depend_on(const Entity &entity) {
    std::string type = entity->DynamicType()->Name();
    return contains(type, "StepGeom_") || contains(type, "SiUnit") || contains(type, "ConversionBasedUnit") ||
           contains(type, "Transformation") || contains(type, "LengthMeasureWithUnit") ||
           contains(type, "CoordinatesList") || is_body(entity) ||
           entity->IsKind("StepShape_TopologicalRepresentationItem") ||
           entity->IsKind("StepShape_ShapeRepresentation") || entity->IsKind("StepRepr_MappedItem") ||
           entity->IsKind("StepShape_ShapeDefinitionRepresentation") ||
           entity->IsKind("StepShape_ContextDependentShapeRepresentation") ||
           entity->IsKind("StepRepr_ShapeRepresentationRelationship") ||
           entity->IsKind("StepRepr_ProductDefinitionShape") || entity->IsKind("StepRepr_NextAssemblyUsageOccurrence");
}

bool is_named_as_step(const std::string &name) {
    const char *extension = name.c_str() + std::min(name.rfind('.'), name.size());
    return !strcasecmp(extension, ".stp") || !strcasecmp(extension, ".step");
}

std::string label(uint32_t entity) { return "#" + std::to_string(entity); }

std::string describe_unreadable(const std::pair<const uint32_t, std::string> &fault) {
    return label(fault.first) + " refers to an entity of a kind that the kernel cannot use there (" + fault.second +
           ")";
}

gp_XYZ vector_of(const Handle(StepGeom_Direction) & axis, const gp_XYZ &otherwise) {
    if (!axis || axis->NbDirectionRatios() != 3)
        return otherwise;
    return {axis->DirectionRatiosValue(1), axis->DirectionRatiosValue(2), axis->DirectionRatiosValue(3)};
}

/* The kernel makes a rotation of any operator. This is the scale and mirror that it leaves out, to be applied first. */
std::optional<gp_Trsf> scale_and_mirror(const Entity &transformation) {
    gp_Trsf taken, meant;
    auto given = as<StepGeom_CartesianTransformationOperator3d>(transformation);
    if (!given || !StepToGeom::MakeTransformation3d(given, taken, StepData_Factors()))
        return {};
    gp_Dir axis3 = vector_of(given->Axis3(), {0, 0, 1});
    gp_XYZ usual_first = axis3.IsParallel(gp::DX(), Precision::Angular()) ? gp_XYZ(0, 1, 0) : gp_XYZ(1, 0, 0);
    gp_Ax3 frame({}, axis3, vector_of(given->Axis1(), usual_first));
    if (frame.YDirection().XYZ().Dot(vector_of(given->Axis2(), {})) < 0)
        frame.YReverse();
    gp_Mat m(frame.XDirection().XYZ(), frame.YDirection().XYZ(), axis3.XYZ());
    m = taken.VectorialPart().Inverted() * m * (given->HasScale() ? given->Scale() : 1);
    if (std::abs(m(1, 1) - 1) + std::abs(m(2, 2) - 1) + std::abs(m(3, 3) - 1) < 1e-12)
        return {};
    meant.SetValues(m(1, 1), m(1, 2), m(1, 3), 0, m(2, 1), m(2, 2), m(2, 3), 0, m(3, 1), m(3, 2), m(3, 3), 0);
    return meant;
}

class Reader {
  public:
    /* A product's shape that is in another file. */
    struct Link {
        Entity product;
        std::string name;
        File *found;
    };

    File file;
    std::vector<Link> links;

    explicit Reader(const BrnStepCall &call) : call(call) {
        file.part_name = call.is_part ? call.name : "";
        parse();
        check_entities();
        find_links();
    }

    void read() {
        file.for_each<StepBasic_ProductDefinition>([&](const auto &definition) { take_product(definition); });
        file.for_each<StepRepr_NextAssemblyUsageOccurrence>([&](const auto &usage) { take_occurrence(usage); });
        file.for_each<StepBasic_ProductDefinition>(
            [&](const auto &definition) { count_nodes(file.number(definition), 0); });
        transfer();
        file.for_each<StepRepr_RepresentationItem>([&](const auto &item) { take_item(item); });
        read_attributes(call, file);
        restore_mirrors();
        follow_links();
        file.for_each<StepShape_ShapeRepresentation>([&](const auto &representation) { name_losses(representation); });
        file.for_each<StepRepr_NextAssemblyUsageOccurrence>([&](const auto &usage) { name_lost_occurrence(usage); });
        for (const auto &fault : unreadable)
            if (!explained.count(fault.first))
                file.failures.push_back("something is missing: " + describe_unreadable(fault));
    }

  private:
    [[noreturn]] void refuse(const std::string &cause) const {
        brn_step_fail(&call, BRN_CORRUPT, ("is damaged: " + cause + "; copy or export it again").c_str());
    }

    void parse() {
        Message::DefaultMessenger()->ChangePrinters().Clear();
        std::istringstream text(std::string(call.text, call.size));
        if (reader.ReadStream("", text) != IFSelect_RetDone)
            refuse("its sections do not follow STEP's syntax");
        file.model = reader.StepModel();
        for (int e = 1; e <= file.model->NbEntities(); e++)
            file.by_type[file.model->Value(e)->DynamicType().get()].push_back(e);
        const Handle(Interface_Check) &whole = file.model->GlobalCheck();
        std::set<uint32_t> lacking;
        for (int i = 1; i <= whole->NbFails(); i++) {
            const char *line = strstr(whole->CFail(i), "Line "), *last = strrchr(whole->CFail(i), '#');
            char *rest = nullptr;
            if (line) {
                long number = strtol(line + strlen("Line "), &rest, 10) - 1; /* It counts from 2. */
                refuse("line " + std::to_string(number) + rest);
            }
            if (last && strstr(whole->CFail(i), "Unresolved"))
                lacking.insert(uint32_t(strtoul(last + 1, nullptr, 10)));
        }
        find_referrers(lacking);
        const auto &type = STANDARD_TYPE(HeaderSection_FileSchema);
        auto schema = file.model->HasHeaderEntity(type) ? file.model->HeaderEntity(type) : nullptr;
        if (auto names = as<HeaderSection_FileSchema>(schema); names && names->NbSchemaIdentifiers() > 0)
            file.schema = text_of(names->SchemaIdentifiersValue(1));
        file.schema.resize(std::min(file.schema.size(), file.schema.find_first_of(" {")));
    }

    /* Within a list the kernel does not say whose reference it was, and puts some other entity in its place. */
    void find_referrers(const std::set<uint32_t> &lacking) {
        const char *end = call.text + call.size;
        uint32_t entity = 0, number = 0;
        for (const char *at = call.text; !lacking.empty() && (at = std::find(at, end, '#')) != end;) {
            auto [next, error] = std::from_chars(at + 1, end, number);
            at = std::find_if(next, end, [](char c) { return c > ' '; });
            if (error == std::errc() && at != end && *at == '=')
                entity = number;
            else if (error == std::errc() && lacking.count(number))
                absent.emplace(entity, number);
        }
    }

    /* The kernel would go on with a zero in place of what it could not read. */
    void check_entities() {
        for (int e = 1; e <= file.model->NbEntities(); e++) {
            const Entity &entity = file.model->Value(e);
            const Handle(Interface_Check) &check = file.model->Check(e, true);
            if ((check->HasFailed() || absent.count(file.number(entity))) && shapes_depend_on(entity))
                check_entity(file.number(entity), *check);
        }
    }

    void check_entity(uint32_t entity, const Interface_Check &check) {
        if (absent.count(entity))
            refuse(label(entity) + " refers to " + label(absent[entity]) + ", which is not in the file");
        for (int i = 1; i <= check.NbFails(); i++) {
            std::string fault = check.CFail(i);
            if (contains(fault, "illegal type")) /* Perhaps one of a newer edition. Only what uses it is lost. */
                unreadable.emplace(entity, fault);
            else if (!contains(fault, "String"))
                refuse(label(entity) + " has a bad value (" + fault + ")");
        }
    }

    void take_product(const Handle(StepBasic_ProductDefinition) & definition) {
        Product &product = file.products[file.number(definition)];
        if (!definition->Formation() || !definition->Formation()->OfProduct())
            return;
        Handle(StepBasic_Product) source = definition->Formation()->OfProduct();
        product.id = text_of(source->Id());
        product.name = text_of(source->Name()).empty() ? product.id : text_of(source->Name());
    }

    void take_occurrence(const Handle(StepRepr_NextAssemblyUsageOccurrence) & usage) {
        usages[file.number(usage)] = usage;
        uint32_t child = file.number(usage->RelatedProductDefinition());
        file.products.try_emplace(child);
        file.products[file.number(usage->RelatingProductDefinition())].occurrences.push_back(
            {file.number(usage), child, given_name(usage->Name()), {}});
    }

    /* A few lines can describe a tree without end, or one of any size. */
    double count_nodes(uint32_t number, int depth) {
        if (auto known = node_counts.find(number); known != node_counts.end())
            return known->second;
        const Product &product = file.products.at(number);
        if (depth > DEEPEST_ASSEMBLY)
            refuse("the assembly \"" + product.name + "\" contains itself, or is over 256 levels deep");
        double count = 1;
        for (const Occurrence &child : product.occurrences)
            count += count_nodes(child.product, depth + 1);
        check_node_count(call, count);
        return node_counts[number] = count;
    }

    void transfer() {
        /* Tessellated geometry that repeats a solid is of no use: its tolerance is unknown. */
        file.model->InternalParameters.ReadTessellated = DESTEP_Parameters::RWMode_Tessellated_OnNoBRep;
        reader.SetSystemLengthUnit(1);
        reader.TransferRoots();
        file.transfer = reader.WS()->TransferReader()->TransientProcess();
        if (!file.transfer)
            brn_step_fail(&call, BRN_UNSUPPORTED, "has no product with a shape; export it with its solids or surfaces");
        for (int r = 1, count = reader.NbRootsForTransfer(); r <= count; r++) {
            Entity root = reader.RootForTransfer(r);
            file.roots.push_back(
                {0, as<StepBasic_ProductDefinition>(root) ? file.number(root) : 0, "", file.shape_of(root)});
        }
        for (auto &[number, product] : file.products)
            for (Occurrence &child : product.occurrences)
                child.shape = file.shape_of(usages[child.entity]);
    }

    void take_item(const Handle(StepRepr_RepresentationItem) & item) {
        TopoDS_Shape shape = file.shape_of(item);
        if (shape.IsNull() || shape.ShapeType() > TopAbs_FACE || item->IsKind("StepRepr_MappedItem"))
            return;
        Item known = {file.number(item), given_name(item->Name())};
        if (is_face(item)) {
            for (TopExp_Explorer at(shape, TopAbs_FACE); at.More(); at.Next()) /* Mending may have split it. */
                file.items[key_of(at.Current())] = known;
        } else if (is_body(item)) {
            file.items.emplace(key_of(shape), known);
        }
    }

    bool has_faces(const Entity &entity) const {
        TopoDS_Shape shape = file.shape_of(entity);
        return !shape.IsNull() && TopExp_Explorer(shape, TopAbs_FACE).More();
    }

    [[noreturn]] void refuse_mirror(const Entity &entity) const {
        std::string message =
            label(file.number(entity)) +
            " mirrors or scales a copy in a way that the kernel cannot follow; export the copy as a part of its own";
        brn_step_fail(&call, BRN_UNSUPPORTED, message.c_str());
    }

    void restore_mirrors() {
        file.for_each<StepRepr_MappedItem>([&](const auto &item) {
            if (scale_and_mirror(item->MappingTarget()) && has_faces(item))
                refuse_mirror(item);
        });
        file.for_each<StepRepr_RepresentationRelationshipWithTransformation>([&](const auto &link) {
            auto rest = scale_and_mirror(link->TransformationOperator().Value());
            if (!rest)
                return;
            auto usage = as<StepRepr_NextAssemblyUsageOccurrence>(usages[file.owners[file.number(link)]]);
            if (!usage || file.owners[file.number(link->Rep1())] != file.number(usage->RelatedProductDefinition()))
                refuse_mirror(link);
            gp_Trsf own = file.shape_of(usage->RelatedProductDefinition()).Location();
            file.corrections[file.number(usage)] = own.Inverted() * *rest * own;
        });
    }

    void find_links() {
        STEPConstruct_ExternRefs references(reader.WS());
        references.LoadExternRefs();
        for (int i = 1; i <= references.NbExternRefs(); i++)
            if (references.ProdDef(i) && references.FileName(i))
                links.push_back({references.ProdDef(i), references.FileName(i), nullptr});
    }

    /* A product may have drawings too. */
    void follow_links() {
        for (const Link &link : links)
            if (link.found && !has_faces(link.product))
                file.products[file.number(link.product)].elsewhere = link.found;
        for (const Link &link : links)
            if (const Product &product = file.products[file.number(link.product)];
                !product.elsewhere && !has_faces(link.product))
                file.failures.push_back("\"" + product.name + "\" (" + label(file.number(link.product)) +
                                        ") is missing: it is in \"" + link.name +
                                        "\", which is no STEP file in the model's folder");
    }

    /* Of a solid or a shell. */
    void find_faces(const Entity &entity, std::vector<Entity> &faces, int depth = 0) const {
        if (is_face(entity))
            faces.push_back(entity);
        else if (depth < 4)
            for (Interface_EntityIterator at = reader.WS()->Graph().Shareds(entity); at.More(); at.Next())
                find_faces(at.Value(), faces, depth + 1);
    }

    /* Why the entity, or one that it is made of, could not be read. Empty if all could. */
    std::string take_unreadable(const Entity &entity) {
        std::string cause;
        std::vector<Entity> pending = {entity};
        for (std::set<uint32_t> seen; !pending.empty() && !unreadable.empty();) {
            Entity next = pending.back();
            pending.pop_back();
            uint32_t number = file.number(next);
            if (!seen.insert(number).second)
                continue;
            if (auto found = unreadable.find(number); found != unreadable.end()) {
                cause = describe_unreadable(*found);
                explained.insert(number);
            }
            for (Interface_EntityIterator at = reader.WS()->Graph().Shareds(next); at.More(); at.Next())
                pending.push_back(at.Value());
        }
        return cause;
    }

    void name_loss(const char *kind, const Entity &entity, const std::string &part) {
        std::string cause = take_unreadable(entity);
        if (Handle(Interface_Check) check = file.transfer->Check(entity); cause.empty())
            cause = "the kernel could not build it" + (check->HasFailed() ? " (" + text_of(check->Fail(1)) + ")" : "");
        file.failures.push_back(missing(kind, file.number(entity), part, cause));
    }

    void name_losses(const Handle(StepShape_ShapeRepresentation) & representation) {
        const std::string &part = file.products[file.owners[file.number(representation)]].name;
        bool used = file.transfer->IsBound(representation); /* The others mostly point out features for annotations. */
        for (int i = 1; i <= representation->NbItems(); i++) {
            Entity body = representation->ItemsValue(i);
            if (!body || !(used ? is_body(body) : body->IsKind("StepShape_SolidModel")) ||
                !checked_bodies.insert(file.number(body)).second)
                continue;
            if (has_faces(body))
                name_lost_faces(body, part);
            else if (used)
                name_loss("body", body, part);
            else
                file.failures.push_back("body " + label(file.number(body)) +
                                        " is missing: no product's shape holds it");
        }
    }

    void name_lost_occurrence(const Handle(StepRepr_NextAssemblyUsageOccurrence) & usage) {
        Entity child = usage->RelatedProductDefinition();
        if (has_faces(child) ? !has_faces(usage)
                             : file.products[file.number(child)].elsewhere && file.shape_of(usage).IsNull())
            file.failures.push_back(missing("occurrence", file.number(usage), file.products[file.number(child)].name,
                                            "the file does not say where it is"));
    }

    void name_lost_faces(const Entity &body, const std::string &part) {
        std::vector<Entity> faces;
        find_faces(body, faces);
        std::set<uint32_t> kept;
        for (TopExp_Explorer at(file.shape_of(body), TopAbs_FACE); at.More(); at.Next())
            kept.insert(file.items[key_of(at.Current())].entity);
        for (const Entity &face :
             faces) /* With a face of unknown origin, only one that was never built is surely lost. */
            if (!face->IsKind("StepVisual_TessellatedItem") &&
                (kept.count(0) ? !has_faces(face) : !kept.count(file.number(face))))
                name_loss("face", face, part);
    }

    const BrnStepCall call;
    STEPControl_Reader reader;
    std::unordered_map<uint32_t, Entity> usages;
    std::unordered_map<uint32_t, double> node_counts;
    std::unordered_map<uint32_t, uint32_t> absent; /* From an entity to one that it names and the file lacks. */
    std::map<uint32_t, std::string> unreadable;
    std::set<uint32_t> checked_bodies, explained;
};

} // namespace

std::string text_of(const Handle(TCollection_HAsciiString) & text) {
    std::string whole = text.IsNull() ? "" : text->ToCString();
    size_t first = whole.find_first_not_of(' ');
    return first == std::string::npos ? "" : whole.substr(first, whole.find_last_not_of(' ') + 1 - first);
}

std::string missing(const char *kind, uint32_t entity, const std::string &part, const std::string &cause) {
    return kind + (" " + label(entity)) + " of \"" + part + "\" is missing: " + cause;
}

void check_node_count(const BrnStepCall &call, double count) {
    auto most = uint64_t(double(call.memory_bytes) / BYTES_PER_NODE);
    if (count > double(most))
        brn_step_fail(&call, BRN_UNSUPPORTED,
                      ("places over " + std::to_string(most) + " parts; export its assemblies one by one").c_str());
}

std::vector<int> File::entities_of(const Handle(Standard_Type) & kind) const {
    std::vector<int> all;
    for (const auto &[type, entities] : by_type)
        if (type->SubType(kind)) {
            auto added = all.insert(all.end(), entities.begin(), entities.end());
            std::inplace_merge(all.begin(), added, all.end());
        }
    return all;
}

TopoDS_Shape File::shape_of(const Entity &entity) const {
    return entity ? TransferBRep::ShapeResult(transfer->Find(entity)) : TopoDS_Shape();
}

std::vector<File *> read_files(const BrnStepCall &call) {
    static std::deque<Reader> readers; /* Taking them apart is slow, and the process ends without doing so. */
    readers.emplace_back(call);
    size_t asked = 0;
    for (size_t r = 0; r < readers.size(); r++)
        for (Reader::Link &link : readers[r].links) {
            if (!is_named_as_step(link.name))
                continue;
            uint64_t number = asked < call.request.link_count ? call.links[asked] : BRN_CAD_NO_FILE;
            if (asked++ >= call.request.link_count)
                brn_step_want(&call, r, link.name.c_str());
            if (number == readers.size())
                readers.emplace_back(brn_step_open_part(&call, number, link.name.c_str()));
            link.found = number < readers.size() ? &readers[number].file : nullptr;
        }
    std::vector<File *> files;
    for (size_t r = 0; r < readers.size() && asked == call.request.link_count; r++) {
        readers[r].read();
        files.push_back(&readers[r].file);
    }
    return files;
}

} // namespace step
