/* The CAD in a package: its faces, edges, tree and properties. */
#ifndef BRN_COMPILE_CAD_H
#define BRN_COMPILE_CAD_H

#include "compile/work.h"
#include "geometry/distance.h"

/* These give an opened package's scene what its source's had. The first leaves the arrays in the payload. */
BrnStatus brn_package_restore_cad(BrnPackage *package, BrnError *err);
BrnStatus brn_package_restore_properties(BrnPackage *package, BrnError *err);

BrnStatus brn_package_check_blob(const BrnPackage *package, BrnBlob blob, BrnError *err);
/* Checks the blob's digest, and that it ends in a zero. *out is NULL if it is empty. */
BrnStatus brn_package_text(const BrnPackage *package, BrnBlob blob, const char **out, BrnError *err);

/* How a CAD mesh of the package's preview was made, or NULL. */
json_t *brn_package_preview_record(const BrnPackage *package, uint32_t mesh);

/* The reference to the file that a node is the root of, or NULL. */
json_t *brn_node_source(const BrnScene *scene, size_t node);
/* A new object, with the node's name, class, id and source. NULL without memory. */
json_t *brn_node_label(const BrnScene *scene, size_t node);

/* What `paths[index]` is to be tessellated to again: as the source of its name was, or else as all were. Zero, for the
 * format's default, if they differ. */
BrnDistance brn_package_asked_tolerance(const BrnPackage *package, const char *const *paths, uint32_t index);

/* As triangles without area, in the worker's scratch. There may be none. */
BrnTriangles brn_cad_edge_segments(BrnWorker *worker, const BrnCadMesh *cad);

#endif
