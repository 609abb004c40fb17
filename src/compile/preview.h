/* A package's preview: a light cut, or for CAD the reduced level. */
#ifndef BRN_COMPILE_PREVIEW_H
#define BRN_COMPILE_PREVIEW_H

#include "compile/reduction.h"
#include "compile/result.h"

/* These two run inside a job, and abandon it on failure. The first gives a package that is being built from CAD its
 * `reduced` and `prototypes`. */
void brn_preview_reduce_cad(BrnWorker *worker, BrnWork *work, const BrnReduction *reduction, BrnPackage *package);
BrnResult brn_preview_choose(BrnWorker *worker, BrnWork *work, BrnPackage *package);

/* Gives a package that was read the same two. */
BrnStatus brn_preview_restore_reduced(BrnPackage *package, BrnError *err);

/* Tells the scene of a package that was read which parts have normals in their pages. */
BrnStatus brn_preview_restore_normals(BrnReader *reader, BrnScene *scene, BrnError *err);

#endif
