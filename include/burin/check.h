/* Checking results by a method that shares nothing with the simplifier: how far apart two models are, and whether a
 * package keeps its promises. Results are the same on any thread count. Options and err may be NULL. */
#ifndef BURIN_CHECK_H
#define BURIN_CHECK_H

#include <burin/package.h>

typedef struct BrnCompareOptions {
    const char
        *heatmap; /* A .glb, .gltf or .ply to write: the first model, coloured by its distance from the second. */
    double heatmap_scale;  /* The distance at the top of the ramp. 0: the largest from the first to the second. */
    uint32_t samples;      /* For the means and the normals, in each direction. 0: 200,000. */
    const char *root;      /* A folder, besides its own, in which a model may name files. */
    int threads;           /* 0: one for each core. */
    BrnDistance tolerance; /* As in BrnOpenOptions. */
} BrnCompareOptions;

/* From the points of one model to the nearest points of the other. Means and shares are over the area. */
typedef struct BrnDeviation {
    /* The largest distance lies between these. A real point is as far as `max`; none is beyond `max_bound`, by proof.
     */
    double max, max_bound;
    double farthest[3]; /* That point. */
    double mean, rms;
    /* The angle between shading normals. A model without normals gets them by crease angle. */
    double normal_mean_degrees, normal_p95_degrees, normal_max_degrees;
    double normal_share_over_30; /* 0 to 1. */
} BrnDeviation;

typedef struct BrnComparison {
    BrnDeviation a_to_b, b_to_a;
    BrnDeviation
        both; /* The larger of the maxima, which is the Hausdorff distance; the rest over both sets of samples. */
    uint64_t a_triangles, b_triangles; /* As placed. */
    double diagonal;                   /* Of the box around the first model. */
    double rounding;                   /* How far reading doubles as floats moved the two. Widens each maximum. */
    double heatmap_scale;              /* The distance at the top of the ramp. 0 without a heat map. */
} BrnComparison;

/* Each model is placed in its own coordinates, and gains normals if it has none. */
BrnStatus brn_compare(BrnModel *a, BrnModel *b, const BrnCompareOptions *options, BrnComparison *out, BrnError *err);

/* The same, for files or arrays. A package stands for its finest level. */
BrnStatus brn_compare_files(const char *a, const char *b, const BrnCompareOptions *options, BrnComparison *out,
                            BrnError *err);
BrnStatus brn_compare_meshes(const BrnMeshData *a, const BrnMeshData *b, const BrnCompareOptions *options,
                             BrnComparison *out, BrnError *err);

typedef struct BrnAuditOptions {
    /* What the package was built from, to measure its distances again: a file, several in the order that it was
     * built from them, or a model. At most one of the three. */
    const char *source;
    const char *const *sources;
    uint32_t source_count;
    const BrnModel *source_model;
    const char *root; /* A folder, besides its own, in which a model may name files. */
    int threads;      /* 0: one for each core. */
} BrnAuditOptions;

/* What an audit went through. */
typedef struct BrnAuditReport {
    uint64_t hierarchies, pages, groups, clusters, triangles; /* Over all levels. */
    /* The rest is zero without a source. */
    uint64_t source_triangles;
    uint64_t cuts; /* How many the source was measured against. */
    /* Triangles with no point found beyond their declared error, but on which the proof ran out of work. */
    uint64_t undecided_triangles;
} BrnAuditReport;

/* Checks every digest, directory record and invariant of a package. The first fault gives BRN_CORRUPT, with a message
 * that names the page, group or cluster. report may be NULL. */
BrnStatus brn_audit(BrnPackage *package, const BrnAuditOptions *options, BrnAuditReport *report, BrnError *err);
BrnStatus brn_audit_file(const char *path, const BrnAuditOptions *options, BrnAuditReport *report, BrnError *err);

#endif
