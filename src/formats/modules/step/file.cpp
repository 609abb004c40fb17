/* The kernel turns the entities into shapes. Names, colours and properties are then read from the entities in one pass,
 * without its document layer, which would open whatever other files this one names. */
#include "formats/modules/step/file.h"

#include <StepData_StepModel.hxx> /* STEPConstruct_Styles.hxx needs it first. */

#include <HeaderSection_FileSchema.hxx>
#include <Interface_Graph.hxx>
#include <Interface_ReportEntity.hxx>
#include <Message.hxx>
#include <Quantity_Color.hxx>
#include <STEPConstruct_ExternRefs.hxx>
#include <STEPConstruct_Styles.hxx>
#include <STEPControl_Reader.hxx>
#include <StepBasic_Product.hxx>
#include <StepBasic_ProductDefinition.hxx>
#include <StepBasic_ProductDefinitionFormation.hxx>
#include <StepRepr_NextAssemblyUsageOccurrence.hxx>
#include <StepRepr_ProductDefinitionShape.hxx>
#include <StepRepr_Representation.hxx>
#include <StepShape_ContextDependentShapeRepresentation.hxx>
#include <StepShape_ShapeDefinitionRepresentation.hxx>
#include <StepVisual_Colour.hxx>
#include <StepVisual_ContextDependentOverRidingStyledItem.hxx>
#include <StepVisual_PresentationStyleByContext.hxx>
#include <TopExp_Explorer.hxx>
#include <TransferBRep.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>
#include <algorithm>
#include <sstream>

namespace step {
namespace {

using Entity = Handle(Standard_Transient);

template <typename Type> Handle(Type) as(const Entity &entity) { return Handle(Type)::DownCast(entity); }

std::string text_of(const Handle(TCollection_HAsciiString) & text) {
    std::string whole = text.IsNull() ? "" : text->ToCString();
    size_t first = whole.find_first_not_of(' ');
    return first == std::string::npos ? "" : whole.substr(first, whole.find_last_not_of(' ') + 1 - first);
}

/* What exporters write where the designer gave no name. */
bool is_made_up(const std::string &name) {
    size_t start = name.compare(0, 4, "NAUO") ? 0 : 4;
    return name.find_first_not_of("0123456789", start) == std::string::npos || !name.compare(0, 3, "=>[") ||
           name == "NONE" || !strcasecmp(name.c_str(), "Next assembly relationship");
}

class Reader {
  public:
    explicit Reader(const BrnStepCall &call) : call(call) {}

    File read() {
        parse();
        reader.SetSystemLengthUnit(1);
        reader.TransferRoots();
        process = reader.WS()->TransferReader()->TransientProcess();
        for (int r = 1, count = reader.NbRootsForTransfer(); r <= count; r++)
            if (Entity root = reader.RootForTransfer(r); !shape_of(root).IsNull())
                file.roots.emplace_back(as<StepBasic_ProductDefinition>(root) ? number(root) : 0, shape_of(root));
        for (int e = 1; e <= model->NbEntities(); e++)
            take(model->Value(e));
        return std::move(file);
    }

  private:
    void parse() {
        Message::DefaultMessenger()->ChangePrinters().Clear();
        std::istringstream text(std::string(call.text, call.size));
        if (reader.ReadStream("", text) != IFSelect_RetDone)
            brn_step_fail(&call, BRN_CORRUPT, "is damaged; copy or export it again");
        model = reader.StepModel();
        if (auto schema = as<HeaderSection_FileSchema>(model->HeaderEntity(STANDARD_TYPE(HeaderSection_FileSchema))))
            if (schema->NbSchemaIdentifiers() > 0)
                file.schema = text_of(schema->SchemaIdentifiersValue(1));
        file.schema.resize(std::min(file.schema.size(), file.schema.find_first_of(" {")));
    }

    uint32_t number(const Entity &entity) const { return entity ? model->IdentLabel(entity) : 0; }
    TopoDS_Shape shape_of(const Entity &entity) const {
        return entity ? TransferBRep::ShapeResult(process->Find(entity)) : TopoDS_Shape();
    }

    void take(const Entity &entity) {
        if (auto definition = as<StepBasic_ProductDefinition>(entity))
            take_product(definition);
        else if (auto usage = as<StepRepr_NextAssemblyUsageOccurrence>(entity))
            take_occurrence(usage);
        else if (auto styled = as<StepVisual_StyledItem>(entity))
            take_style(styled);
        else if (auto item = as<StepRepr_RepresentationItem>(entity))
            take_item(item);
    }

    void take_product(const Handle(StepBasic_ProductDefinition) & definition) {
        Product &product = file.products[number(definition)];
        if (!definition->Formation() || !definition->Formation()->OfProduct())
            return;
        Handle(StepBasic_Product) source = definition->Formation()->OfProduct();
        product.id = text_of(source->Id());
        product.name = text_of(source->Name()).empty() ? product.id : text_of(source->Name());
    }

    void take_occurrence(const Handle(StepRepr_NextAssemblyUsageOccurrence) & usage) {
        std::string name = text_of(usage->Name());
        if (TopoDS_Shape shape = shape_of(usage); !shape.IsNull())
            file.products[number(usage->RelatingProductDefinition())].occurrences.push_back(
                {number(usage), number(usage->RelatedProductDefinition()), is_made_up(name) ? "" : name, shape,
                 nullptr});
    }

    void take_item(const Handle(StepRepr_RepresentationItem) & item) {
        TopoDS_Shape shape = shape_of(item);
        if (shape.IsNull() || shape.ShapeType() > TopAbs_FACE)
            return;
        std::string name = text_of(item->Name());
        Item known = {number(item), is_made_up(name) ? "" : name};
        if (item->IsKind("StepShape_Face") || item->IsKind("StepVisual_TessellatedFace")) {
            for (TopExp_Explorer at(shape, TopAbs_FACE); at.More(); at.Next()) /* Mending may have split it. */
                file.items[key_of(at.Current())] = known;
        } else {
            file.items.emplace(key_of(shape), known);
        }
    }

    void take_style(const Handle(StepVisual_StyledItem) & styled) {
        Handle(StepVisual_Colour) surface, boundary, curve, rendering;
        double transparency = 0;
        bool of_component = false;
        Quantity_Color rgb;
        if (!styled->Styles())
            return;
        STEPConstruct_Styles().GetColors(styled, surface, boundary, curve, rendering, transparency, of_component);
        if (!(surface || rendering) || !STEPConstruct_Styles::DecodeColor(surface ? surface : rendering, rgb))
            return;
        file.colors[key_of(shape_of(styled->ItemAP242().Value()))] = {rgb.Red(), rgb.Green(), rgb.Blue(),
                                                                      1 - transparency};
    }

    const BrnStepCall &call;
    STEPControl_Reader reader;
    Handle(StepData_StepModel) model;
    Handle(Transfer_TransientProcess) process;
    File file;
};

} // namespace

File read_file(const BrnStepCall &call) {
    static Reader reader(call); /* Taking it apart is slow, and the process ends without doing so. */
    return reader.read();
}

} // namespace step
