/* IFC keeps a relationship in an entity of its own. One sorted table finds them from either party. */
#include "formats/modules/ifc/model.h"

#include <stdlib.h>

typedef struct Link {
    uint64_t key;
    size_t order;
    const BrnIfcEntity *to;
} Link;

/* Without `to`, a link leads to the relationship itself. */
static const struct Relation {
    const char *class_name, *from, *to;
    BrnIfcLinkKind kind;
} RELATIONS[] = {
    {"IfcRelAggregates", "RelatedObjects", "RelatingObject", BRN_IFC_WHOLE},
    {"IfcRelNests", "RelatedObjects", "RelatingObject", BRN_IFC_HOST},
    {"IfcRelAdheresToElement", "RelatedSurfaceFeatures", "RelatingElement", BRN_IFC_HOST},
    {"IfcRelProjectsElement", "RelatedFeatureElement", "RelatingElement", BRN_IFC_HOST},
    {"IfcRelContainedInSpatialStructure", "RelatedElements", "RelatingStructure", BRN_IFC_CONTAINER},
    {"IfcRelVoidsElement", "RelatingBuildingElement", "RelatedOpeningElement", BRN_IFC_OPENING},
    {"IfcRelDefinesByType", "RelatedObjects", "RelatingType", BRN_IFC_TYPE},
    {"IfcRelDefinesByProperties", "RelatedObjects", "RelatingPropertyDefinition", BRN_IFC_PROPERTY_SET},
    {"IfcRelAssociatesMaterial", "RelatedObjects", "RelatingMaterial", BRN_IFC_MATERIAL},
    {"IfcRelAssignsToGroup", "RelatedObjects", "RelatingGroup", BRN_IFC_GROUP},
    {"IfcStyledItem", "Item", NULL, BRN_IFC_STYLE},
    {"IfcMaterialDefinitionRepresentation", "RepresentedMaterial", NULL, BRN_IFC_STYLE},
    {"IfcIndexedColourMap", "MappedTo", NULL, BRN_IFC_COLOUR_MAP},
};

static uint64_t key_of(const BrnIfcEntity *from, BrnIfcLinkKind kind) {
    return (uint64_t)brn_ifc_number(from) << 8 | kind;
}

static int compare_links(const void *left, const void *right) {
    const Link *a = left, *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : (a->order > b->order) - (a->order < b->order);
}

static void add_links(BrnIfcModel *model, const struct Relation *relation, const BrnIfcEntity *entity) {
    BrnIfcValue from = brn_ifc_get(entity, relation->from);
    const BrnIfcEntity *to = relation->to ? brn_ifc_follow(entity, relation->to) : entity;
    for (size_t i = 0; to && i < from.count; i++) {
        Link link = {key_of(brn_ifc_item(from, i).entity, relation->kind), model->links.count, to};
        *BRN_LIST_ADD(model->job->worker, &model->links, Link, 1) = link;
    }
}

void brn_ifc_find_links(BrnIfcModel *model) {
    for (size_t r = 0; r < sizeof RELATIONS / sizeof *RELATIONS; r++) {
        BrnIfcValue all = brn_ifc_all(model->file, RELATIONS[r].class_name);
        for (size_t i = 0; i < all.count; i++)
            add_links(model, &RELATIONS[r], brn_ifc_item(all, i).entity);
    }
    if (model->links.count)
        qsort(model->links.items, model->links.count, sizeof(Link), compare_links);
}

const BrnIfcEntity *brn_ifc_linked(const BrnIfcModel *model, const BrnIfcEntity *from, BrnIfcLinkKind kind,
                                   size_t index) {
    const Link *links = model->links.items;
    uint64_t key = key_of(from, kind);
    size_t low = 0;
    for (size_t high = model->links.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (links[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return from && low + index < model->links.count && links[low + index].key == key ? links[low + index].to : NULL;
}
