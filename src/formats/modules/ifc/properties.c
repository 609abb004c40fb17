/* Property sets as JSON. Values keep the file's units, which the root lists. */
#include "formats/modules/ifc/model.h"

#include <strings.h>

enum { DEEPEST = 8 }; /* Complex properties nest, and a damaged file may have a cycle. */

static json_t *text_json(const char *text) { return brn_scene_text(text, strlen(text)); }

/* Takes the reference to `value`. Names come from the file, and may be missing or not UTF-8. */
static json_t *set_named(BrnFormatJob *job, json_t *object, const char *name, json_t *value) {
    json_t *key = text_json(name ? name : "");
    if (!key)
        brn_job_abandon(job->worker);
    brn_json_set(job, object, json_string_value(key), value);
    json_decref(key);
    return value;
}

static json_t *set_of(BrnFormatJob *job, json_t *sets, const char *name) {
    json_t *set = json_object_get(sets, name ? name : "");
    return set ? set : set_named(job, sets, name, json_object());
}

static json_t *value_json(BrnFormatJob *job, BrnIfcValue value) {
    switch (value.kind) {
    case BRN_IFC_BOOLEAN:
        return json_boolean(value.number != 0);
    case BRN_IFC_INTEGER:
        return json_integer((json_int_t)value.number);
    case BRN_IFC_REAL: /* The large integers come as reals. */
        if (fabs(value.number) > INT32_MAX && fabs(value.number) < 0x1p53 && value.number == trunc(value.number))
            return json_integer((json_int_t)value.number);
        return isfinite(value.number) ? json_real(value.number) : json_null();
    case BRN_IFC_TEXT:
        return text_json(value.text);
    case BRN_IFC_LIST: {
        json_t *array = json_array();
        for (size_t i = 0; i < value.count; i++)
            brn_json_append(job, array, value_json(job, brn_ifc_item(value, i)));
        return array;
    }
    case BRN_IFC_ENTITY:
        if (!brn_ifc_number(value.entity))
            return value_json(job, brn_ifc_attribute(value.entity, 0));
        if (brn_ifc_get(value.entity, "UnitType").kind || brn_ifc_is(value.entity, "IfcMonetaryUnit"))
            return brn_ifc_unit_name(value.entity);
        const char *name = brn_ifc_text(value.entity, "Name");
        return text_json(name ? name : brn_ifc_class(value.entity));
    default:
        return json_null();
    }
}

/* Those that are set, from the one at `first` on. */
static json_t *add_attributes(BrnFormatJob *job, json_t *object, const BrnIfcEntity *entity, size_t first) {
    const char *name = NULL;
    for (size_t i = first; (name = brn_ifc_attribute_name(entity, i)); i++)
        if (brn_ifc_attribute(entity, i).kind)
            brn_json_set(job, object, name, value_json(job, brn_ifc_attribute(entity, i)));
    return object;
}

static void add_properties(BrnFormatJob *job, json_t *set, const BrnIfcEntity *owner, int depth);

static json_t *property_json(BrnFormatJob *job, const BrnIfcEntity *property, int depth) {
    enum { AFTER_DESCRIPTION = 2, QUANTITY_VALUE = 3 };
    if (brn_ifc_is(property, "IfcComplexProperty") || brn_ifc_is(property, "IfcPhysicalComplexQuantity")) {
        json_t *parts = json_object();
        add_properties(job, parts, property, depth + 1);
        return parts;
    }
    if (brn_ifc_is(property, "IfcPropertyBoundedValue") || brn_ifc_is(property, "IfcPropertyTableValue"))
        return add_attributes(job, json_object(), property, AFTER_DESCRIPTION);
    size_t place =
        brn_ifc_is(property, "IfcPhysicalSimpleQuantity") || brn_ifc_is(property, "IfcPropertyReferenceValue")
            ? QUANTITY_VALUE
            : AFTER_DESCRIPTION;
    json_t *value = value_json(job, brn_ifc_attribute(property, place));
    const BrnIfcEntity *unit = brn_ifc_follow(property, "Unit");
    return unit ? json_pack("{soso}", "Value", value, "Unit", brn_ifc_unit_name(unit)) : value;
}

static void add_properties(BrnFormatJob *job, json_t *set, const BrnIfcEntity *owner, int depth) {
    static const char *const lists[] = {"HasProperties", "Quantities", "HasQuantities"};
    for (size_t l = 0; depth < DEEPEST && l < sizeof lists / sizeof *lists; l++) {
        BrnIfcValue list = brn_ifc_get(owner, lists[l]);
        for (size_t i = 0; i < list.count; i++) {
            const BrnIfcEntity *property = brn_ifc_item(list, i).entity;
            set_named(job, set, brn_ifc_text(property, "Name"), property_json(job, property, depth));
        }
    }
}

/* Adds to the set of the same name, if there is one. */
static void add_set(BrnFormatJob *job, json_t *sets, const BrnIfcEntity *definition) {
    enum { AFTER_ROOT = 4 };
    if (!brn_ifc_is(definition, "IfcPropertySetDefinition"))
        return;
    const char *name = brn_ifc_text(definition, "Name");
    json_t *set = set_of(job, sets, name && *name ? name : brn_ifc_class(definition));
    if (brn_ifc_is(definition, "IfcPropertySet") || brn_ifc_is(definition, "IfcElementQuantity"))
        add_properties(job, set, definition, 0);
    else /* The schema fixes its properties, as for a door's lining. */
        add_attributes(job, set, definition, AFTER_ROOT);
}

static void add_sets(BrnFormatJob *job, json_t *sets, BrnIfcValue definitions) {
    for (size_t i = 0; i < definitions.count; i++)
        add_set(job, sets, brn_ifc_item(definitions, i).entity);
}

static void add_own_sets(BrnIfcModel *model, json_t *sets, const BrnIfcEntity *element) {
    const BrnIfcEntity *definition = NULL;
    for (size_t i = 0; (definition = brn_ifc_linked(model, element, BRN_IFC_PROPERTY_SET, i)); i++) {
        if (brn_ifc_number(definition))
            add_set(model->job, sets, definition);
        else /* IFC4 lets one relationship give several. */
            add_sets(model->job, sets, brn_ifc_attribute(definition, 0));
    }
}

static void add_name(BrnFormatJob *job, json_t *sets, const char *list, const BrnIfcEntity *entity) {
    const char *name = brn_ifc_text(entity, "Name");
    if (name)
        brn_json_add(job, set_of(job, sets, "Attributes"), list, text_json(name));
}

static void add_description(BrnIfcModel *model, json_t *sets, const BrnIfcEntity *element, const BrnIfcEntity *type) {
    static const char *const attributes[] = {"Description",  "ObjectType",    "LongName",      "Tag",
                                             "Elevation",    "RefLatitude",   "RefLongitude",  "RefElevation",
                                             "OverallWidth", "OverallHeight", "PredefinedType"};
    BrnFormatJob *job = model->job;
    for (size_t i = 0; i < sizeof attributes / sizeof *attributes; i++) {
        BrnIfcValue value = brn_ifc_get(element, attributes[i]);
        if (!value.kind && !strcmp(attributes[i], "PredefinedType"))
            value = brn_ifc_get(type, attributes[i]);
        if (value.kind && (!value.text || *value.text))
            brn_json_set(job, set_of(job, sets, "Attributes"), attributes[i], value_json(job, value));
    }
    if (brn_ifc_text(type, "Name"))
        brn_json_set(job, set_of(job, sets, "Attributes"), "Type", text_json(brn_ifc_text(type, "Name")));
    const BrnIfcEntity *materials[BRN_IFC_MOST_MATERIALS], *group = NULL;
    for (size_t i = 0, count = brn_ifc_materials(model, element, materials); i < count; i++)
        add_name(job, sets, "Materials", materials[i]);
    for (size_t i = 0; (group = brn_ifc_linked(model, element, BRN_IFC_GROUP, i)); i++)
        add_name(job, sets, "Groups", group);
}

static char *finish(BrnFormatJob *job, json_t *sets) {
    char *text = json_object_size(sets) ? json_dumps(sets, JSON_COMPACT) : NULL;
    if (!text && json_object_size(sets))
        brn_job_abandon(job->worker);
    json_decref(sets);
    return text;
}

char *brn_ifc_element_properties(BrnIfcModel *model, const BrnIfcEntity *element) {
    const BrnIfcEntity *type = brn_ifc_linked(model, element, BRN_IFC_TYPE, 0);
    json_t *sets = json_object();
    add_description(model, sets, element, type);
    add_sets(model->job, sets, brn_ifc_get(type, "HasPropertySets"));
    add_own_sets(model, sets, element);
    return finish(model->job, sets);
}

/* IFC2x3 has no entities for a map, and uses property sets of these names on the project or the site. */
static void add_map_properties(BrnIfcModel *model, json_t *sets) {
    static const char *const names[][2] = {{"ePSet_MapConversion", "IfcMapConversion"},
                                           {"ePSet_ProjectedCRS", "IfcProjectedCRS"}};
    const BrnIfcElement *elements = model->elements.items;
    for (const BrnIfcElement *e = elements; e < elements + model->elements.count; e++) {
        const BrnIfcEntity *set = NULL;
        if (!brn_ifc_is(e->entity, "IfcProject") && !brn_ifc_is(e->entity, "IfcSite"))
            continue;
        for (size_t i = 0; (set = brn_ifc_linked(model, e->entity, BRN_IFC_PROPERTY_SET, i)); i++)
            for (int k = 0; k < 2 && brn_ifc_text(set, "Name"); k++)
                if (!strcasecmp(brn_ifc_text(set, "Name"), names[k][0]) && !json_object_get(sets, names[k][1]))
                    add_properties(model->job, set_of(model->job, sets, names[k][1]), set, 0);
    }
}

static double number_or(const json_t *object, const char *key, double otherwise) {
    const json_t *value = json_object_get(object, key);
    value = json_is_object(value) ? json_object_get(value, "Value") : value;
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

/* The matrix from the project's metres to the map's, which formats/cad/align.c reads. */
static void add_map_matrix(BrnIfcModel *model, json_t *conversion, const BrnIfcEntity *map_unit) {
    double project = model->metres;
    double map = map_unit ? brn_ifc_metres_in(map_unit) : project;
    /* The standard has Scale convert the units too. Many files leave that out, and no real map is off by a tenth. */
    double stated = number_or(conversion, "Scale", 1), scale = stated * map / project;
    if (!(fabs(scale - 1) < 0.1))
        scale = fabs(stated - 1) < 0.1 ? stated : 1;
    if (!map_unit && fabs(stated / project - 1) < 0.1) { /* Then Scale is all that tells of a map in metres. */
        scale = stated / project;
        map = 1;
    }
    BrnDVec3 east = brn_d3_unit(
        (BrnDVec3){number_or(conversion, "XAxisAbscissa", 1), number_or(conversion, "XAxisOrdinate", 0), 0});
    if (east.x == 0 && east.y == 0)
        east.x = 1;
    double x = scale * number_or(conversion, "FactorX", 1), y = scale * number_or(conversion, "FactorY", 1);
    json_t *matrix =
        json_pack("[ffffffffffff]", x * east.x, x * east.y, 0.0, -y * east.y, y * east.x, 0.0, 0.0, 0.0,
                  scale * number_or(conversion, "FactorZ", 1), map * number_or(conversion, "Eastings", 0),
                  map * number_or(conversion, "Northings", 0), map * number_or(conversion, "OrthogonalHeight", 0));
    if (!matrix)
        brn_format_fail(model->job, BRN_CORRUPT, "its IfcMapConversion has a number out of range; correct it");
    brn_json_set(model->job, conversion, "MatrixInMetres", matrix);
}

/* A file may have another for its plans. */
static const BrnIfcEntity *model_conversion(BrnIfcModel *model) {
    BrnIfcValue all = brn_ifc_all(model->file, "IfcMapConversion");
    for (size_t i = 0; i < all.count; i++) {
        const char *type = brn_ifc_text(brn_ifc_follow(brn_ifc_item(all, i).entity, "SourceCRS"), "ContextType");
        if (type && !strcasecmp(type, "Model"))
            return brn_ifc_item(all, i).entity;
    }
    return brn_ifc_item(all, 0).entity;
}

char *brn_ifc_file_properties(BrnIfcModel *model) {
    static const char *const unit_types[] = {"LENGTHUNIT", "AREAUNIT", "VOLUMEUNIT", "PLANEANGLEUNIT", "MASSUNIT"};
    enum { AFTER_SYSTEMS = 2 };
    BrnFormatJob *job = model->job;
    json_t *sets = json_object();
    for (size_t i = 0; i < sizeof unit_types / sizeof *unit_types; i++)
        if (brn_ifc_project_unit(model, unit_types[i]))
            brn_json_set(job, set_of(job, sets, "Units"), unit_types[i],
                         brn_ifc_unit_name(brn_ifc_project_unit(model, unit_types[i])));
    const BrnIfcEntity *conversion = model_conversion(model), *system = brn_ifc_follow(conversion, "TargetCRS");
    if (conversion)
        add_attributes(job, set_of(job, sets, "IfcMapConversion"), conversion, AFTER_SYSTEMS);
    if (system)
        add_attributes(job, set_of(job, sets, "IfcProjectedCRS"), system, 0);
    add_map_properties(model, sets);
    if (json_object_get(sets, "IfcMapConversion"))
        add_map_matrix(model, json_object_get(sets, "IfcMapConversion"), brn_ifc_follow(system, "MapUnit"));
    return finish(job, sets);
}
