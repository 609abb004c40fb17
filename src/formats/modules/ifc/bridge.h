/* IfcOpenShell, for C. This header is also C++. Nothing here jumps or throws, and lengths are in metres. */
#ifndef BRN_FORMATS_MODULES_IFC_BRIDGE_H
#define BRN_FORMATS_MODULES_IFC_BRIDGE_H

#include "formats/modules/cad/reply.h"

#ifdef __cplusplus
extern "C" {
#endif

/* file.cpp: the file's entities, by the names of the schema. They last as long as the process, and any thread may read
 * them. Every call takes NULL for an entity, and an attribute that is unset or not in the schema is BRN_IFC_NOTHING. */

typedef struct BrnIfcFile BrnIfcFile;
typedef struct BrnIfcEntity BrnIfcEntity; /* Or a value with the name of its type, such as IFCLABEL('a'). */

typedef enum BrnIfcKind {
    BRN_IFC_NOTHING,
    BRN_IFC_BOOLEAN,
    BRN_IFC_INTEGER,
    BRN_IFC_REAL,
    BRN_IFC_TEXT, /* Or an enumeration. */
    BRN_IFC_ENTITY,
    BRN_IFC_LIST
} BrnIfcKind;

/* The members that do not belong to its kind are zero. */
typedef struct BrnIfcValue {
    BrnIfcKind kind;
    double number;
    const char *text;
    const BrnIfcEntity *entity;
    size_t count; /* An entity counts as a list of itself. */
    const void *items;
    struct BrnIfcValue (*item)(const void *items, size_t index);
} BrnIfcValue;

/* Room for the text of a file, which brn_ifc_parse takes over. Frees `old`, which may be NULL. */
char *brn_ifc_text_buffer(const char *old, size_t size);
/* NULL if the text cannot be read. */
BrnIfcFile *brn_ifc_parse(char *text, int size);
/* What the library has logged on this thread since the last call. It lasts until the next. */
const char *brn_ifc_take_log(void);
size_t brn_ifc_count_in_log(const char *text);

/* The instances of a class and its subclasses, in the order of their numbers. */
BrnIfcValue brn_ifc_all(BrnIfcFile *file, const char *class_name);
uint32_t brn_ifc_number(const BrnIfcEntity *entity); /* 0 for a typed value. */
const char *brn_ifc_class(const BrnIfcEntity *entity);
bool brn_ifc_is(const BrnIfcEntity *entity, const char *class_name);
BrnIfcValue brn_ifc_get(const BrnIfcEntity *entity, const char *attribute);
/* By position. A typed value has what it holds at 0. */
BrnIfcValue brn_ifc_attribute(const BrnIfcEntity *entity, size_t index);
const char *brn_ifc_attribute_name(const BrnIfcEntity *entity, size_t index); /* NULL past the last. */

/* kernel.cpp: geometry. Each thread has a kernel of its own, and a result lasts until that thread's next call. */

/* A representation item. Matrices are laid out as in BrnCadNode. */
typedef struct BrnIfcPlaced {
    const BrnIfcEntity *item;
    double matrix[12];
} BrnIfcPlaced;

/* Triangles of one item. No vertex is in two faces, and faces that meet have equal positions there. */
typedef struct BrnIfcSolid {
    uint32_t item;             /* Which of those that were given. */
    const BrnIfcEntity *style; /* NULL if the item has none. */
    double matrix[12];
    double deviation;     /* From its surfaces once it is placed, if that is beyond the tolerance. Otherwise 0. */
    BrnTessellation mesh; /* Without edges. A plane has only its kind, and no normals. */
} BrnIfcSolid;

typedef struct BrnIfcSolids {
    const BrnIfcSolid *solids;
    size_t count;
} BrnIfcSolids;

/* Both log what goes wrong. The first takes a placement or a transformation operator. */
bool brn_ifc_matrix(BrnIfcFile *file, const BrnIfcEntity *placement, double matrix[12]);
/* The last `opening_count` items are subtracted from the others. */
BrnIfcSolids brn_ifc_tessellate(BrnIfcFile *file, const BrnIfcPlaced *items, size_t count, size_t opening_count,
                                double tolerance, double angle);

#ifdef __cplusplus
}
#endif

#endif
