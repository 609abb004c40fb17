/* The fuzz targets. Each fails a cmocka assertion when a promise is broken, so libFuzzer and the tests share them. */
#ifndef BRN_FUZZ_TARGETS_H
#define BRN_FUZZ_TARGETS_H

#include "compile/handles.h"

/* The bytes last until it returns. */
typedef void FuzzTakeSeed(BrnBytes seed);

typedef struct FuzzTarget {
    const char *name;
    bool (*run)(BrnBytes input); /* True if the input was accepted, as every seed is. */
    void (*make_seeds)(FuzzTakeSeed *take);
} FuzzTarget;

extern const FuzzTarget FUZZ_GLTF, FUZZ_PLY, FUZZ_OBJ, FUZZ_STL, FUZZ_PACKAGE, FUZZ_PAGE, FUZZ_CONTENTS, FUZZ_3MF,
    FUZZ_REWRITE, FUZZ_USDA, FUZZ_USDC, FUZZ_HDR, FUZZ_IES, FUZZ_SVG, FUZZ_PALETTE, FUZZ_SNAPSHOT;
static const FuzzTarget *const FUZZ_TARGETS[] = {
    &FUZZ_GLTF,    &FUZZ_PLY,      &FUZZ_OBJ,      &FUZZ_STL, &FUZZ_PACKAGE,
    &FUZZ_PAGE,    &FUZZ_CONTENTS, &FUZZ_USDA,     &FUZZ_HDR, &FUZZ_IES,
#ifdef FUZZ_HAS_USDC
    &FUZZ_USDC,
#endif
#ifdef FUZZ_HAS_SKETCH
    &FUZZ_SVG,     &FUZZ_PALETTE,  &FUZZ_SNAPSHOT,
#endif
#ifdef FUZZ_HAS_3MF
    &FUZZ_3MF,
#endif
#ifdef FUZZ_HAS_REWRITE
    &FUZZ_REWRITE,
#endif
};
enum { FUZZ_TARGET_COUNT = sizeof FUZZ_TARGETS / sizeof *FUZZ_TARGETS };

/* Stands between the files of an input that has several. */
#define SEPARATOR "\n--beside--\n"

/* Reads a model in the test's folder, checks it, and writes it as GLB and in a format that `choice` picks. True if it
 * was read. */
bool fuzz_use_model(const char *path, size_t choice);

/* Writes an input as in/model with that extension, and what follows SEPARATOR beside it, and uses the model. */
bool fuzz_run_model(BrnBytes input, const char *extension, const char *beside_extension);
/* Takes a file as a seed, with one more after SEPARATOR unless `beside` is NULL. */
void fuzz_take_files(FuzzTakeSeed *take, const char *model, const char *beside);

/* Indices are in range and values finite. */
void fuzz_check_mesh(const BrnMeshData *mesh);

/* Opens the package in a model, and describes, cuts, streams and audits it. True if it passes the audit. */
bool fuzz_use_package(BrnModel *model);

/* Streams the package's first few materials, images, nodes and objects. True if they all came without a problem. */
bool fuzz_stream_contents(BrnPackage *package);

/* The paths of small packages, which are built on first use. */
enum { FUZZ_PACKAGE_COUNT = 4 };
const char *fuzz_package_path(size_t index);

#endif
