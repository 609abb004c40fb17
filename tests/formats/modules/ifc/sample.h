/* Writes small IFC files, one at a time, in any of the schemas. The functions return the number of an entity. */
#ifndef BRN_TEST_FORMATS_MODULES_IFC_SAMPLE_H
#define BRN_TEST_FORMATS_MODULES_IFC_SAMPLE_H

#include "formats/models.h"

/* What every file starts with. */
enum { ORIGIN = 1, AT_ORIGIN, UP, MODEL, METRE, MILLIMETRE };
enum { FOOT = 9 };
enum { PROJECT = 11, SITE, BUILDING, STOREY };

/* In a format, @ stands for a new GlobalId and an owner, and text in braces is left out of IFC2X3. */
__attribute__((format(printf, 1, 2))) int ifc_add(const char *format, ...);

void ifc_begin(const char *schema, int length_unit);
/* Returns the file's path. */
const char *ifc_end(const char *name);

int ifc_axes(double x, double y, double z);
int ifc_placement(double x, double y, double z);
int ifc_extrusion(int profile, int axes, double depth);
/* From the origin of the axes. */
int ifc_box(int axes, double x, double y, double z);
/* Of `count` points, with three numbers each. */
int ifc_loop(const double *points, int count);
/* An IfcFacetedBrep: a prism along z over a polygon of (x, y), which is moved by `offset`. */
int ifc_faceted_prism(const double *outline, int count, double height, BrnDVec3 offset);
int ifc_style(const char *name, const char *rgb, double transparency);

int ifc_body(int item);
int ifc_map(int item);
/* `target` has the attributes of an IfcCartesianTransformationOperator3DnonUniform. */
int ifc_mapped(int map, const char *target);
/* For a class with the attributes of IfcWall. It is in no container. */
int ifc_product(const char *class_name, const char *name, int placement, int body);
/* An IfcWall in the storey. */
int ifc_wall(const char *name, int placement, int item);
int ifc_opening(int host, int placement, int item);

/* What was read: */

json_t *ifc_node(const BrnScene *scene, const char *name); /* The first of that name. */
const BrnPlacement *ifc_object(const BrnScene *scene, const char *name);
const BrnSceneMesh *ifc_mesh(const BrnScene *scene, const char *name);
/* Fails unless the object is closed. */
double ifc_volume(const BrnScene *scene, const char *name);
/* With Z up, as in the file. */
void ifc_assert_box(const BrnScene *scene, const char *name, BrnDVec3 low, BrnDVec3 high);
/* In `expected`, ' stands for ". */
void ifc_assert_property(const BrnScene *scene, const char *name, const char *path, const char *expected);

#endif
