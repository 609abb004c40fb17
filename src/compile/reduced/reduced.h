/* The discrete reduced level: for each mesh, the lightest candidate found that passes the nine checks. */
#ifndef BRN_COMPILE_REDUCED_REDUCED_H
#define BRN_COMPILE_REDUCED_REDUCED_H

#include "compile/reduced/records.h"
#include "compile/reduction.h"

/* The checks are the same for both. */
typedef enum BrnReducedEffort {
    BRN_REDUCED_THOROUGH,
    /* The first candidate that passes, from collapses alone. A check's value may be only a bound on what it measures.
     */
    BRN_REDUCED_PREVIEW,
} BrnReducedEffort;

/* The arrays have an entry for each of the scene's meshes, and are from brn_keep. */
typedef struct BrnReduced {
    BrnMeshData *meshes;         /* One that keeps its tessellation has the scene's own arrays. */
    BrnPrototypeReport *records; /* Their names lie in the scene's document. */
    double error;                /* The largest of any that is placed. */
} BrnReduced;

/* Runs inside a job, and abandons it on failure. `error` is a length in the placed scene. The scene's meshes must be
 * the source's, as brn_reduction_prepare left them. */
BrnReduced brn_reduce_checked(BrnWorker *worker, BrnWork *work, const BrnReduction *reduction, double error,
                              BrnReducedEffort effort);

/* What passed at a smaller error passes at `error` too, so a level takes whatever the one before has lighter. */
void brn_reduced_inherit(BrnReduced *level, const BrnReduced *before, const BrnReduction *reduction, double error);

#endif
