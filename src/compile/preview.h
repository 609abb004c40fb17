/* What a package's preview leaves out to stay light. */
#ifndef BRN_COMPILE_PREVIEW_H
#define BRN_COMPILE_PREVIEW_H

#include "compile/work.h"
#include "stream/reader.h"

/* Drops the normals of a simplified mesh that has no other attribute and is mostly hard edges, and joins its vertices.
 * glTF readers then shade it by its faces, which looks much the same in a third of the bytes. */
void brn_preview_drop_facet_normals(BrnWorker *worker, const BrnReader *reader, uint32_t index, BrnMeshData *mesh);

/* Tells the scene of a package that was read which parts have normals in their pages. */
BrnStatus brn_preview_restore_normals(BrnReader *reader, BrnScene *scene, BrnError *err);

#endif
