/* A cut or a simplified level, on its way to a file or to the caller's arrays. */
#ifndef BRN_COMPILE_RESULT_H
#define BRN_COMPILE_RESULT_H

#include "compile/work.h"

typedef struct BrnResult {
    BrnSceneGeometry geometry;
    BrnPlacement *placements; /* In place of the scene's, or NULL. */
    double error;             /* In the source's units, before any rounding by the output. */
    double error_limit;       /* What was asked for, or INFINITY. */
    BrnOutputSet *pending;    /* Where its files wait for others, or NULL. */
} BrnResult;

uint64_t brn_result_triangles(const BrnScene *scene, const BrnResult *result);

/* A bound on how far placed vertices move where they must be rounded to floats, and what is then left of an error limit
 * for the geometry. `path` is the output's, or NULL for arrays. */
double brn_float_rounding(double limit, const BrnScene *scene, const BrnScale *scale, const char *path);
double brn_error_before_rounding(double limit, const BrnScene *scene, const BrnScale *scale, const char *path);

BrnCutReport brn_cut_report(const BrnScene *scene, uint64_t triangles, double error, uint64_t bytes);

/* These run inside a job, and abandon it on failure. */
BrnCutReport brn_result_write(BrnWorker *worker, BrnWork *work, BrnScene *scene, const BrnResult *result,
                              const char *path);
BrnSurface brn_result_surface(BrnWorker *worker, BrnWork *work, const BrnScene *scene, const BrnResult *result);

/* Moves a mesh's arrays into one block from malloc that starts with `head`. Abandons the job without memory. */
void *brn_export_mesh(BrnWorker *worker, BrnMeshData *mesh, const void *head, size_t head_bytes);

/* Tells the listener if a result is past the limit that was set on its triangles or its error. */
void brn_tell_missed_goal(const BrnListener *listener, BrnCutReport got, uint64_t triangle_limit, double error_limit);

#endif
