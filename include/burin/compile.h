/* Building a package of certified cluster levels, and simplifying to single certified levels.
 *
 * A model without normals gains them, by crease angle, and one with normal maps gains MikkTSpace tangents if it has
 * none. Files appear whole or not at all, and never replace an input. Options, reports and errors may be NULL unless a
 * comment says otherwise. */
#ifndef BURIN_COMPILE_H
#define BURIN_COMPILE_H

#include <burin/checks.h>
#include <burin/package.h>

/* The zero value works. */
typedef struct BrnBuildOptions {
    BrnEffort effort;
    BrnDistance precision; /* Positions snap to a grid no coarser than this. Part of every bound. 0: exact. */
    BrnDistance weld;      /* Joins vertices this close. Part of every bound. 0: equal positions only. */
    int lock_border;       /* Nonzero: open borders stay as they are, so that neighbouring tiles meet. */
    float attribute_weights[BRN_ATTRIBUTE_COUNT]; /* As in BrnReduceOptions. */
    int threads;                                  /* 0: one for each core. The result does not depend on it. */
    const char *root;                             /* As in BrnOpenOptions, for the calls that read a file. */
    BrnListener listener;
    BrnDistance tolerance; /* As in BrnOpenOptions, for the calls that read a file. */
} BrnBuildOptions;

typedef struct BrnBuildReport {
    BrnPackageInfo package; /* source_triangles, levels, clusters and bytes are here. */
    struct {
        double read;
        double hierarchy; /* From triangles in memory to certified clusters in memory: normals and welding too. */
        double write;     /* Encoding the pages, cutting the preview and writing the file. */
    } seconds;
} BrnBuildReport;

/* Builds in memory. The model may be closed before the package is. On failure *out is NULL. */
BrnStatus brn_build(BrnModel *model, const BrnBuildOptions *options, BrnPackage **out, BrnBuildReport *report,
                    BrnError *err);

/* Builds a .glb or .gltf file. Pages go to disk as they finish. */
BrnStatus brn_build_to_file(BrnModel *model, const char *output, const BrnBuildOptions *options, BrnBuildReport *report,
                            BrnError *err);

/* Opens `input`, and does the same. */
BrnStatus brn_build_file(const char *input, const char *output, const BrnBuildOptions *options, BrnBuildReport *report,
                         BrnError *err);

/* The same for several inputs, which make one package as in brn_model_open_files. */
BrnStatus brn_build_files(const char *const *inputs, uint32_t count, const char *output, const BrnBuildOptions *options,
                          BrnBuildReport *report, BrnError *err);

typedef enum BrnSimplifyGoal {
    BRN_SIMPLIFY_TO_ERROR,     /* As few triangles as `error` allows. */
    BRN_SIMPLIFY_TO_RATIO,     /* At most this share of the placed triangles: above 0, up to 1. */
    BRN_SIMPLIFY_TO_TRIANGLES, /* At most this many placed triangles. */
} BrnSimplifyGoal;

enum { BRN_CHAIN_LEVELS = 16 };

typedef enum BrnChecks {
    BRN_CHECKS_NONE,
    BRN_CHECKS_CAD, /* A mesh is reduced only as far as passes every BrnCheck. Needs BRN_SIMPLIFY_TO_ERROR. */
} BrnChecks;

/* A goal that cannot be met gives the nearest result and a note. */
typedef struct BrnSimplifyOptions {
    BrnSimplifyGoal goal;
    BrnDistance error;
    double ratio;
    uint64_t triangles;
    /* The length of a chain, up to BRN_CHAIN_LEVELS. The first level meets the goal, and each later one has half the
     * triangles or twice the error of the one before. All are certified against the source. 0: one level. */
    uint32_t levels;
    /* By default a mesh stops, with a note, before much of its surface shows another UV island's texture. Nonzero:
     * it goes on. */
    int cross_uv_seams;
    BrnBuildOptions build;
    BrnChecks checks;
} BrnSimplifyOptions;

typedef struct BrnSimplifyReport {
    uint64_t source_triangles; /* Placed. */
    uint32_t level_count;
    BrnCutReport levels[BRN_CHAIN_LEVELS];
    /* With checks: for each level, an entry for each mesh that has triangles. Otherwise 0 and NULL. */
    uint32_t prototype_count;
    BrnPrototypeReport *prototypes[BRN_CHAIN_LEVELS];
} BrnSimplifyReport;

void brn_simplify_report_free(BrnSimplifyReport *report); /* Needed only with checks. */

/* Fills one surface for each level. options is required. On failure they are all zero. */
BrnStatus brn_simplify(BrnModel *model, const BrnSimplifyOptions *options, BrnSurface *levels, BrnError *err);

/* Writes glTF, GLB, USD, PLY, OBJ or STL, one file for each level: all of them, or none. options is required. */
BrnStatus brn_simplify_file(const char *input, const char *output, const BrnSimplifyOptions *options,
                            BrnSimplifyReport *report, BrnError *err);

/* Where a chain's level goes: NAME.EXT for index 0, then NAME_LOD2.EXT, NAME_LOD3.EXT. Returns what snprintf does. */
int brn_simplify_level_path(const char *output, uint32_t index, char *path, size_t size);

#endif
