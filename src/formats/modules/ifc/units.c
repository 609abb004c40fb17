#include "formats/modules/ifc/model.h"

#include <stdio.h>

const BrnIfcEntity *brn_ifc_project_unit(const BrnIfcModel *model, const char *type) {
    const BrnIfcEntity *project = brn_ifc_item(brn_ifc_all(model->file, "IfcProject"), 0).entity;
    BrnIfcValue units = brn_ifc_get(brn_ifc_follow(project, "UnitsInContext"), "Units");
    for (size_t i = 0; i < units.count; i++) {
        const char *found = brn_ifc_text(brn_ifc_item(units, i).entity, "UnitType");
        if (found && !strcmp(found, type))
            return brn_ifc_item(units, i).entity;
    }
    return NULL;
}

double brn_ifc_metres_in(const BrnIfcEntity *unit) {
    static const struct {
        const char *name;
        double factor;
    } prefixes[] = {{"KILO", 1e3},   {"HECTO", 1e2},  {"DECA", 10},    {"DECI", 0.1},
                    {"CENTI", 1e-2}, {"MILLI", 1e-3}, {"MICRO", 1e-6}, {"NANO", 1e-9}};
    enum { LONGEST_CHAIN = 8 };
    double metres = 1;
    for (int step = 0; step < LONGEST_CHAIN && brn_ifc_is(unit, "IfcConversionBasedUnit"); step++) {
        const BrnIfcEntity *measure = brn_ifc_follow(unit, "ConversionFactor");
        metres *= brn_ifc_attribute(brn_ifc_follow(measure, "ValueComponent"), 0).number;
        unit = brn_ifc_follow(measure, "UnitComponent");
        metres = unit ? metres : 0;
    }
    const char *prefix = brn_ifc_text(unit, "Prefix");
    for (size_t i = 0; prefix && i < sizeof prefixes / sizeof *prefixes; i++)
        if (!strcmp(prefix, prefixes[i].name))
            metres *= prefixes[i].factor;
    return metres;
}

static const char *or_empty(const char *text) { return text ? text : ""; }

/* A derived unit is a product of powers: "WATT METRE^-2 KELVIN^-1". */
json_t *brn_ifc_unit_name(const BrnIfcEntity *unit) {
    char name[256] = "";
    BrnIfcValue factors = brn_ifc_get(unit, "Elements");
    for (size_t i = 0; i == 0 || i < factors.count; i++) {
        const BrnIfcEntity *factor = brn_ifc_item(factors, i).entity;
        const BrnIfcEntity *base = factor ? brn_ifc_follow(factor, "Unit") : unit;
        double power = factor ? brn_ifc_get(factor, "Exponent").number : 1;
        size_t length = strlen(name);
        (void)snprintf(name + length, sizeof name - length, power == 1 ? "%s%s%s%s" : "%s%s%s%s^%g", i ? " " : "",
                       or_empty(brn_ifc_text(base, "Prefix")), or_empty(brn_ifc_text(base, "Name")),
                       or_empty(brn_ifc_text(base, "Currency")), power);
    }
    return brn_scene_text(name, strlen(name));
}
