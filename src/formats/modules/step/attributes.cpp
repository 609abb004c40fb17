/* Colours and properties, and the product or occurrence to which each belongs. */
#include "formats/modules/step/file.h"

#include <Interface_ReportEntity.hxx>
#include <Interface_UndefinedContent.hxx>
#include <Quantity_Color.hxx>
#include <STEPConstruct_Styles.hxx>
#include <StepBasic_MeasureValueMember.hxx>
#include <StepBasic_MeasureWithUnit.hxx>
#include <StepBasic_Product.hxx>
#include <StepBasic_ProductDefinition.hxx>
#include <StepBasic_ProductDefinitionFormation.hxx>
#include <StepData_UndefinedEntity.hxx>
#include <StepRepr_BooleanRepresentationItem.hxx>
#include <StepRepr_DescriptiveRepresentationItem.hxx>
#include <StepRepr_IntegerRepresentationItem.hxx>
#include <StepRepr_MeasureRepresentationItem.hxx>
#include <StepRepr_ProductDefinitionShape.hxx>
#include <StepRepr_RealRepresentationItem.hxx>
#include <StepRepr_ReprItemAndMeasureWithUnit.hxx>
#include <StepRepr_Representation.hxx>
#include <StepRepr_ShapeRepresentationRelationship.hxx>
#include <StepRepr_ValueRepresentationItem.hxx>
#include <StepShape_ContextDependentShapeRepresentation.hxx>
#include <StepShape_ShapeDefinitionRepresentation.hxx>
#include <StepVisual_Colour.hxx>
#include <StepVisual_ContextDependentOverRidingStyledItem.hxx>
#include <StepVisual_PresentationStyleByContext.hxx>
#include <TopExp_Explorer.hxx>
#include <cstring>
#include <set>

namespace step {
namespace {

json_t *measure_value(const Handle(StepBasic_MeasureValueMember) & member) {
    return member ? json_real(member->Real()) : nullptr;
}

/* NULL unless it is text, a number or a truth. */
json_t *value_of(const Entity &item) {
    if (auto text = as<StepRepr_DescriptiveRepresentationItem>(item))
        return brn_step_text(text_of(text->Description()).c_str());
    if (auto integer = as<StepRepr_IntegerRepresentationItem>(item))
        return json_integer(integer->Value());
    if (auto real = as<StepRepr_RealRepresentationItem>(item))
        return json_real(real->Value());
    if (auto truth = as<StepRepr_BooleanRepresentationItem>(item))
        return json_boolean(truth->Value());
    if (auto value = as<StepRepr_ValueRepresentationItem>(item))
        return measure_value(value->ValueComponentMember());
    if (auto measure = as<StepRepr_MeasureRepresentationItem>(item))
        return measure_value(measure->Measure()->ValueComponentMember());
    if (auto measure = as<StepRepr_ReprItemAndMeasureWithUnit>(item))
        return measure_value(measure->GetMeasureWithUnit()->ValueComponentMember());
    return nullptr;
}

class Attributes {
  public:
    Attributes(const BrnStepCall &call, File &file) : call(call), file(file) {}

    void read() {
        for (const auto &[number, product] : file.products)
            for (const Occurrence &child : product.occurrences)
                occurrences.insert(child.entity);
        file.for_each<StepShape_ShapeDefinitionRepresentation>([&](const auto &link) {
            if (uint32_t owner = owner_of(link->Definition().PropertyDefinition()))
                file.owners.emplace(file.number(link->UsedRepresentation()), owner);
        });
        file.for_each<StepShape_ContextDependentShapeRepresentation>([&](const auto &link) {
            file.owners[file.number(link->RepresentationRelation())] = owner_of(link->RepresentedProductRelation());
        });
        file.for_each<StepRepr_ShapeRepresentationRelationship>([&](const auto &link) { share_owner(link); });
        file.for_each<StepBasic_ProductDefinition>([&](const auto &definition) { take_product(definition); });
        file.for_each<StepRepr_PropertyDefinitionRepresentation>([&](const auto &link) { take_property(link); });
        for (bool overriding : {false, true})
            file.for_each<StepVisual_StyledItem>([&](const auto &styled) {
                if (styled->IsKind(STANDARD_TYPE(StepVisual_OverRidingStyledItem)) == overriding)
                    take_style(styled);
            });
    }

  private:
    /* The product or occurrence, or 0. */
    uint32_t owner_of(const Handle(StepRepr_PropertyDefinition) & property) const {
        Entity subject = property ? property->Definition().Value() : nullptr;
        if (auto shape = as<StepRepr_ProductDefinitionShape>(subject))
            subject = shape->Definition().Value();
        uint32_t number = file.number(subject);
        return occurrences.count(number) || file.products.count(number) ? number : 0;
    }

    /* A part's solids are often in a second representation, tied to the product's own. */
    void share_owner(const Handle(StepRepr_ShapeRepresentationRelationship) & link) {
        uint32_t first = file.number(link->Rep1()), second = file.number(link->Rep2());
        if (file.owners.count(file.number(link)))
            return;
        if (file.owners.count(first))
            file.owners.emplace(second, file.owners[first]);
        else if (file.owners.count(second))
            file.owners.emplace(first, file.owners[second]);
    }

    void set(uint32_t owner, const std::string &group, const std::string &name, json_t *value) {
        if (value)
            brn_step_set_property(&call, &file.properties[owner], group.c_str(), name.c_str(), value);
    }

    void take_product(const Handle(StepBasic_ProductDefinition) & definition) {
        Handle(StepBasic_ProductDefinitionFormation) version = definition->Formation();
        if (!version || !version->OfProduct())
            return;
        const std::pair<const char *, std::string> facts[] = {
            {"name", text_of(version->OfProduct()->Name())},
            {"description", text_of(version->OfProduct()->Description())},
            {"version", text_of(version->Id())}};
        for (const auto &[name, text] : facts)
            if (!text.empty())
                set(file.number(definition), "product", name, brn_step_text(text.c_str()));
    }

    void take_property(const Handle(StepRepr_PropertyDefinitionRepresentation) & link) {
        Handle(StepRepr_PropertyDefinition) property = link->Definition().PropertyDefinition();
        Handle(StepRepr_Representation) values = link->UsedRepresentation();
        uint32_t owner = owner_of(property);
        if (!owner || !values || as<StepShape_ShapeDefinitionRepresentation>(link))
            return;
        std::string title = text_of(property->Name()), description = text_of(property->Description());
        if (title.find("validation property") != std::string::npos)
            return;
        bool by_user = title.empty() || !strcasecmp(description.c_str(), "user defined attribute");
        for (int i = 1; i <= values->NbItems(); i++) {
            if (!values->ItemsValue(i))
                continue;
            std::string name = values->NbItems() > 1 ? "" : by_user ? title : text_of(values->Name());
            name = name.empty() ? text_of(values->ItemsValue(i)->Name()) : name;
            set(owner, by_user ? "attributes" : title, name.empty() ? title : name, value_of(values->ItemsValue(i)));
        }
    }

    /* The kernel does not expect a relationship as a context, but keeps the parameters of an entity that it rejects. */
    std::vector<Entity> unread_context(const Entity &styled) const {
        auto listed = [](const Entity &entity) {
            std::vector<Entity> entities;
            auto raw = as<StepData_UndefinedEntity>(entity);
            for (int i = 1; raw && i <= raw->UndefinedContent()->NbParams(); i++)
                if (raw->UndefinedContent()->IsParamEntity(i))
                    entities.push_back(raw->UndefinedContent()->ParamEntity(i));
            return entities;
        };
        Handle(Interface_ReportEntity) report = file.model->ReportEntity(file.model->Number(styled));
        std::vector<Entity> parameters = listed(report ? report->Content() : nullptr);
        return parameters.empty() ? parameters : listed(parameters.back());
    }

    /* The occurrences below which alone a style holds. False if it is for something else, such as a view. */
    bool find_context(const Handle(StepVisual_StyledItem) & styled, std::vector<uint32_t> &path) const {
        auto add = [&](const Entity &context) {
            auto owner = file.owners.find(file.number(context));
            if (owner != file.owners.end() && occurrences.count(owner->second))
                path.push_back(owner->second);
        };
        for (int i = 1; i <= styled->NbStyles(); i++)
            if (auto style = as<StepVisual_PresentationStyleByContext>(styled->StylesValue(i)))
                add(style->StyleContext().Value());
        auto dependent = as<StepVisual_ContextDependentOverRidingStyledItem>(styled);
        for (int i = 1; dependent && dependent->StyleContext() && i <= dependent->NbStyleContext(); i++)
            add(dependent->StyleContextValue(i).Value());
        if (dependent)
            for (const Entity &context : unread_context(styled))
                add(context);
        return !dependent || !path.empty();
    }

    void take_style(const Handle(StepVisual_StyledItem) & styled) {
        Handle(StepVisual_Colour) surface, boundary, curve, rendering;
        double transparency = 0;
        bool of_component = false;
        Quantity_Color rgb; /* Linear. */
        std::vector<uint32_t> path;
        if (!styled->Styles() || !find_context(styled, path))
            return;
        styles.GetColors(styled, surface, boundary, curve, rendering, transparency, of_component);
        if (!(surface || rendering) || !STEPConstruct_Styles::DecodeColor(surface ? surface : rendering, rgb))
            return;
        Color color = {rgb.Red(), rgb.Green(), rgb.Blue(), 1 - transparency};
        Entity item = styled->ItemAP242().Value();
        TopoDS_Shape shape = file.shape_of(item);
        for (uint32_t occurrence : path)
            file.overrides[occurrence].push_back(
                {path, as<StepRepr_Representation>(item) ? nullptr : key_of(shape), color});
        if (!path.empty() || shape.IsNull())
            return;
        if (item->IsKind("StepRepr_MappedItem"))
            file.placed_colors[shape] = color;
        else if (as<StepRepr_Representation>(item)) /* Its shape may be its one solid, whose own colour counts more. */
            file.colors.emplace(key_of(shape), color);
        else
            file.colors[key_of(shape)] = color;
        if (item->IsKind("StepShape_Face")) /* Mending may have split it. */
            for (TopExp_Explorer at(shape, TopAbs_FACE); at.More(); at.Next())
                file.colors[key_of(at.Current())] = color;
    }

    const BrnStepCall &call;
    File &file;
    STEPConstruct_Styles styles;
    std::set<uint32_t> occurrences;
};

} // namespace

void read_attributes(const BrnStepCall &call, File &file) { Attributes(call, file).read(); }

} // namespace step
