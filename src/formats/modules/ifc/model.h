/* The IFC module. It lists the file's elements and the distinct shapes that they place, tessellates the shapes in
 * parallel, and then writes a node for each element. docs/ifc.md says what comes out. */
#ifndef BRN_FORMATS_MODULES_IFC_MODEL_H
#define BRN_FORMATS_MODULES_IFC_MODEL_H

#include "formats/common/job.h"
#include "formats/modules/ifc/bridge.h"
#include "formats/modules/ifc/mesh.h"

#include <string.h>

/* One or more items that are tessellated together, in a frame of their own. */
typedef struct BrnIfcShape {
    uint32_t first_item, item_count, opening_count; /* The openings are the last of its items. */
    double enlargement;                             /* At least 1, and at least the scale at which it is placed. */
    const char *name;
    /* Once it is tessellated: */
    uint32_t mesh;       /* Or BRN_CAD_NONE. */
    BrnMatrix from_mesh; /* To the shape's frame. */
    const char *problem; /* Why some or all of it is missing, or NULL. */
} BrnIfcShape;

typedef struct BrnIfcPiece {
    uint32_t shape;
    BrnMatrix matrix; /* To its element's frame. */
} BrnIfcPiece;

typedef struct BrnIfcElement {
    const BrnIfcEntity *entity;
    uint32_t parent; /* An earlier element, or BRN_CAD_NONE. */
    uint32_t first_piece, piece_count;
    BrnMatrix matrix;    /* To the project's frame. */
    const char *problem; /* As in a shape. */
} BrnIfcElement;

typedef struct BrnIfcModel {
    BrnFormatJob *job;
    BrnIfcFile *file;
    const char *schema;
    double metres; /* In the file's unit. */
    BrnCadWriter *writer;
    BrnList links;
    BrnList elements, pieces, shapes;
    BrnList items, item_styles; /* For each BrnIfcPlaced, the IfcSurfaceStyle that it has unless it has its own. */
    BrnList frames;             /* The BrnMatrix of each placement that others are relative to. */
    json_t *known_frames, *known_shapes;
} BrnIfcModel;

static inline const BrnIfcShape *brn_ifc_shape_of(const BrnIfcModel *model, const BrnIfcPiece *piece) {
    return (const BrnIfcShape *)model->shapes.items + piece->shape;
}

static inline BrnMatrix brn_ifc_mesh_matrix(const BrnIfcModel *model, const BrnIfcElement *element,
                                            const BrnIfcPiece *piece) {
    BrnMatrix within = brn_matrix_multiply(&piece->matrix, &brn_ifc_shape_of(model, piece)->from_mesh);
    return brn_matrix_multiply(&element->matrix, &within);
}

static inline BrnIfcValue brn_ifc_item(BrnIfcValue list, size_t index) {
    return index < list.count ? list.item(list.items, index) : (BrnIfcValue){0};
}

static inline const BrnIfcEntity *brn_ifc_follow(const BrnIfcEntity *entity, const char *attribute) {
    return brn_ifc_get(entity, attribute).entity;
}

static inline const char *brn_ifc_text(const BrnIfcEntity *entity, const char *attribute) {
    return brn_ifc_get(entity, attribute).text;
}

/* The list ends with NULL. */
static inline bool brn_ifc_is_any(const BrnIfcEntity *entity, const char *const *classes) {
    while (*classes && !brn_ifc_is(entity, *classes))
        classes++;
    return *classes != NULL;
}

static inline BrnMatrix brn_ifc_load_matrix(const double numbers[12]) {
    BrnMatrix matrix;
    memcpy(&matrix, numbers, sizeof matrix);
    return matrix;
}

/* A JSON object serves as a table from a few bytes to an index. BRN_CAD_NONE: the key is not in it. */
static inline uint32_t brn_ifc_recall(const json_t *table, const void *key, size_t size) {
    const json_t *index = json_object_getn(table, key, size);
    return index ? (uint32_t)json_integer_value(index) : BRN_CAD_NONE;
}

static inline void brn_ifc_remember(BrnIfcModel *model, json_t *table, const void *key, size_t size, size_t index) {
    if (json_object_setn_new_nocheck(table, key, size, json_integer((json_int_t)index)))
        brn_job_abandon(model->job->worker);
}

/* archive.c: the text in an ifcZIP, from brn_keep, or any other file as it is. */
BrnBytes brn_ifc_unpack(BrnFormatJob *job, BrnBytes file);

/* open.c */
void brn_ifc_open(BrnIfcModel *model, BrnBytes text);
/* How a note names it: its class, GlobalId and name. */
const char *brn_ifc_title(BrnIfcModel *model, const BrnIfcEntity *product);
/* The first failure that the library has logged on this thread since the last call, in kept memory, or NULL. */
const char *brn_ifc_take_problem(BrnWorker *worker);

/* links.c: relationships, from the entity that they describe. */
typedef enum BrnIfcLinkKind {
    BRN_IFC_WHOLE,
    BRN_IFC_HOST,
    BRN_IFC_CONTAINER,
    BRN_IFC_OPENING,
    BRN_IFC_TYPE,
    BRN_IFC_PROPERTY_SET,
    BRN_IFC_MATERIAL,
    BRN_IFC_GROUP,
    BRN_IFC_STYLE,
    BRN_IFC_COLOUR_MAP
} BrnIfcLinkKind;

void brn_ifc_find_links(BrnIfcModel *model);
/* In the file's order. NULL past the last. */
const BrnIfcEntity *brn_ifc_linked(const BrnIfcModel *model, const BrnIfcEntity *from, BrnIfcLinkKind kind,
                                   size_t index);

/* materials.c */
/* The IfcMaterials of an element, or else of its type, each once. Returns how many. */
enum { BRN_IFC_MOST_MATERIALS = 256 };
size_t brn_ifc_materials(const BrnIfcModel *model, const BrnIfcEntity *element,
                         const BrnIfcEntity *out[BRN_IFC_MOST_MATERIALS]);
/* The IfcSurfaceStyle that an item, a material or anything that holds styles leads to, or NULL. */
const BrnIfcEntity *brn_ifc_style(const BrnIfcModel *model, const BrnIfcEntity *entity);

typedef struct BrnIfcPaint {
    const char *name;
    double color[4]; /* In sRGB, with alpha. */
} BrnIfcPaint;

/* Returns its place among the mesh's paints. NULL gives the default. */
uint32_t brn_ifc_use_style(BrnWorker *worker, BrnIfcMesh *mesh, const BrnIfcEntity *style);
uint32_t brn_ifc_add_paint(BrnIfcModel *model, BrnIfcPaint paint);

/* units.c */
const BrnIfcEntity *brn_ifc_project_unit(const BrnIfcModel *model, const char *type);
double brn_ifc_metres_in(const BrnIfcEntity *unit); /* 1 for NULL, and 0 for a damaged one. */
json_t *brn_ifc_unit_name(const BrnIfcEntity *unit);

/* properties.c. The texts are from malloc, or NULL. */
char *brn_ifc_element_properties(BrnIfcModel *model, const BrnIfcEntity *element);
char *brn_ifc_file_properties(BrnIfcModel *model);

/* tree.c */
void brn_ifc_find_elements(BrnIfcModel *model);
void brn_ifc_write_nodes(BrnIfcModel *model);

/* bodies.c: gives an element its matrix and pieces. */
void brn_ifc_place_element(BrnIfcModel *model, BrnIfcElement *element);

/* facets.c */
typedef struct BrnIfcFacets {
    BrnList positions, indices, triangle_faces, faces; /* As in a mesh. The faces only tell paints apart. */
    const char *problem;                               /* Set if a facet is left out. */
} BrnIfcFacets;

/* Refills the lists from one of the model's items, and adds paints to the mesh. False if it takes the kernel. */
bool brn_ifc_read_facets(BrnWorker *worker, const BrnIfcModel *model, size_t item, BrnIfcMesh *mesh, BrnIfcFacets *out);

/* solids.c: fills an empty mesh, and the shape's frame and problem. On any thread. */
void brn_ifc_build_shape(BrnWorker *worker, const BrnIfcModel *model, BrnIfcShape *shape, double tolerance,
                         double angle, BrnIfcMesh *mesh);

/* shapes.c */
double brn_ifc_measure_diagonal(BrnIfcModel *model);
void brn_ifc_write_meshes(BrnIfcModel *model, double tolerance, double angle);

#endif
