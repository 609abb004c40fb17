/* The tree of elements: each under what it is a part of, or else under the place that contains it. */
#include "formats/modules/ifc/model.h"

#include "base/file.h"

#include <stdlib.h>

enum { DEEPEST = 64 }; /* Deeper than this, as in a cycle, an element goes under the project. */

static bool is_in_tree(const BrnIfcEntity *entity) {
    static const char *const classes[] = {"IfcProduct", "IfcProject", "IfcZone", NULL};
    return brn_ifc_is_any(entity, classes) && !brn_ifc_is(entity, "IfcFeatureElementSubtraction");
}

static const BrnIfcEntity *parent_of(const BrnIfcModel *model, const BrnIfcEntity *entity) {
    static const BrnIfcLinkKind kinds[] = {BRN_IFC_WHOLE, BRN_IFC_HOST, BRN_IFC_CONTAINER};
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        const BrnIfcEntity *parent = brn_ifc_linked(model, entity, kinds[k], 0);
        if (is_in_tree(parent))
            return parent;
    }
    return NULL;
}

/* Adds its ancestors first, and returns its index. */
static uint32_t add_element(BrnIfcModel *model, json_t *known, const BrnIfcEntity *entity, uint32_t project,
                            int depth) {
    uint32_t number = brn_ifc_number(entity), index = brn_ifc_recall(known, &number, sizeof number);
    if (index != BRN_CAD_NONE)
        return index;
    const BrnIfcEntity *above = depth < DEEPEST ? parent_of(model, entity) : NULL;
    BrnIfcElement element = {entity, .parent = above ? add_element(model, known, above, project, depth + 1) : project};
    index = brn_ifc_recall(known, &number, sizeof number);
    if (index != BRN_CAD_NONE)
        return index;
    brn_ifc_place_element(model, &element);
    brn_ifc_remember(model, known, &number, sizeof number, model->elements.count);
    *BRN_LIST_ADD(model->job->worker, &model->elements, BrnIfcElement, 1) = element;
    return (uint32_t)model->elements.count - 1;
}

void brn_ifc_find_elements(BrnIfcModel *model) {
    static const char *const classes[] = {"IfcProject", "IfcProduct", "IfcZone"};
    json_t *known = brn_json_hold(model->job, json_object());
    uint32_t project = BRN_CAD_NONE;
    for (size_t c = 0; c < sizeof classes / sizeof *classes; c++) {
        BrnIfcValue all = brn_ifc_all(model->file, classes[c]);
        for (size_t i = 0; i < all.count; i++)
            if (is_in_tree(brn_ifc_item(all, i).entity))
                add_element(model, known, brn_ifc_item(all, i).entity, project, 0);
        project = 0;
    }
    json_object_clear(known);
}

typedef struct Node {
    uint32_t index;
    BrnMatrix matrix; /* To the project's frame. */
} Node;

static Node add_node(BrnIfcModel *model, const Node *parent, BrnMatrix matrix, BrnCadNode node) {
    BrnMatrix relative = brn_matrix_relative(&parent->matrix, matrix);
    memcpy(node.matrix, &relative, sizeof node.matrix);
    node.parent = parent->index;
    return (Node){brn_cad_add_node(model->writer, &node), matrix};
}

static Node write_element(BrnIfcModel *model, const BrnIfcElement *element, const Node *parent) {
    const BrnIfcPiece *pieces = (const BrnIfcPiece *)model->pieces.items + element->first_piece, *drawn = NULL;
    const char *problem = element->problem;
    uint32_t drawn_count = 0;
    for (uint32_t p = 0; p < element->piece_count; p++) {
        problem = problem ? problem : brn_ifc_shape_of(model, &pieces[p])->problem;
        if (brn_ifc_shape_of(model, &pieces[p])->mesh != BRN_CAD_NONE && drawn_count++ == 0)
            drawn = &pieces[p];
    }
    char *properties = brn_ifc_element_properties(model, element->entity);
    BrnCadNode node = {.mesh = drawn_count == 1 ? brn_ifc_shape_of(model, drawn)->mesh : BRN_CAD_NONE,
                       .name = brn_ifc_text(element->entity, "Name"),
                       .class_name = brn_ifc_class(element->entity),
                       .id = brn_ifc_text(element->entity, "GlobalId"),
                       .properties = properties};
    Node own =
        add_node(model, parent, drawn_count == 1 ? brn_ifc_mesh_matrix(model, element, drawn) : element->matrix, node);
    free(properties);
    node.properties = NULL;
    for (uint32_t p = 0; drawn_count > 1 && p < element->piece_count; p++) {
        node.mesh = brn_ifc_shape_of(model, &pieces[p])->mesh;
        if (node.mesh != BRN_CAD_NONE)
            add_node(model, &own, brn_ifc_mesh_matrix(model, element, &pieces[p]), node);
    }
    if (problem)
        brn_cad_add_failure(model->writer,
                            brn_format_string(model->job, "%s is %s: %s", brn_ifc_title(model, element->entity),
                                              drawn_count ? "incomplete" : "missing", problem));
    return own;
}

void brn_ifc_write_nodes(BrnIfcModel *model) {
    char *properties = brn_ifc_file_properties(model);
    BrnCadNode z_to_y = {BRN_CAD_NONE,
                         BRN_CAD_NONE,
                         {1, 0, 0, 0, 0, -1, 0, 1, 0},
                         brn_path_name(model->job->path),
                         .properties = properties};
    Node root = {brn_cad_add_node(model->writer, &z_to_y), BRN_MATRIX_IDENTITY};
    free(properties);
    const BrnIfcElement *elements = model->elements.items;
    Node *nodes = BRN_KEEP(model->job->worker, Node, model->elements.count);
    for (size_t e = 0; e < model->elements.count; e++)
        nodes[e] =
            write_element(model, &elements[e], elements[e].parent == BRN_CAD_NONE ? &root : &nodes[elements[e].parent]);
}
