/* What BRN_CHECKS_CAD found for each prototype: a mesh, however often it is placed. docs/cad-checks.md explains it. */
#ifndef BURIN_CHECKS_H
#define BURIN_CHECKS_H

#include <stdint.h>

typedef enum BrnCheck {
    BRN_CHECK_P95,         /* The 95th percentile of sampled distances, both ways. */
    BRN_CHECK_MAXIMUM,     /* The proven largest distance, both ways. */
    BRN_CHECK_ANALYTIC,    /* The largest distance of a triangle from its face's plane, cylinder or sphere. */
    BRN_CHECK_OPEN_EDGES,  /* The change in their number. */
    BRN_CHECK_CAD_EDGES,   /* The largest distance from one to the surface. */
    BRN_CHECK_SECTIONS,    /* The largest distance between central sections, both ways. */
    BRN_CHECK_SILHOUETTES, /* The share of covered pixels that differ, in the worst of three views. */
    BRN_CHECK_EULER,       /* The change in the Euler characteristic. */
    BRN_CHECK_IDENTITY,    /* The number of triangles that do not belong to exactly one source face. */
    BRN_CHECK_COUNT
} BrnCheck;

typedef enum BrnVerdict {
    BRN_VERDICT_NONE, /* There was no candidate to measure. */
    BRN_VERDICT_PASSED,
    BRN_VERDICT_FAILED,
    BRN_VERDICT_NOT_APPLICABLE, /* The mesh has no such CAD data. */
} BrnVerdict;

typedef struct BrnCheckResult {
    double value, limit; /* The value is infinite where a section vanished or appeared. */
    BrnVerdict verdict;
} BrnCheckResult;

typedef enum BrnMethod {
    BRN_METHOD_NONE, /* The prototype keeps its tessellation, and is of the kind "tessellated". Others: "simplified". */
    BRN_METHOD_COLLAPSE,
    BRN_METHOD_RETESSELLATION,
    BRN_METHOD_BOTH, /* Retessellation, then collapses. */
} BrnMethod;

typedef enum BrnKeptReason {
    BRN_NOT_KEPT,
    BRN_KEPT_NO_REDUCTION,  /* No lighter candidate was found. */
    BRN_KEPT_CHECKS_FAILED, /* Every lighter candidate failed. */
} BrnKeptReason;

/* Lengths are those of the placed scene, where the prototype is scaled most. */
typedef struct BrnPrototypeReport {
    const char *name; /* "" if it has none. */
    uint32_t mesh;
    uint32_t triangles, source_triangles;
    BrnMethod method;
    BrnKeptReason reason;
    double error;                           /* The certified distance from its tessellation. */
    double error_to_cad;                    /* That plus the tessellation's tolerance. 0 if it is not from CAD. */
    double tolerance, angle;                /* Of a retessellation, in its own units and in radians. Otherwise 0. */
    BrnCheckResult checks[BRN_CHECK_COUNT]; /* Of the result, or with BRN_KEPT_CHECKS_FAILED of the last one tried. */
} BrnPrototypeReport;

/* The words that JSON uses. */
const char *brn_check_name(BrnCheck check);
const char *brn_verdict_name(BrnVerdict verdict);
const char *brn_method_name(BrnMethod method);
const char *brn_method_kind(BrnMethod method);
const char *brn_kept_reason_name(BrnKeptReason reason);

#endif
