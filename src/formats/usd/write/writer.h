/* From the scene to one layer: /Model holds the tree of nodes, its materials, and the meshes that are placed more than
 * once. */
#ifndef BRN_FORMATS_USD_WRITE_WRITER_H
#define BRN_FORMATS_USD_WRITE_WRITER_H

#include "formats/usd/layer/assets.h"

typedef struct BrnUsdNewPrim {
    BrnUsdSpec *spec;
    const BrnUsdPath *path;
} BrnUsdNewPrim;

typedef struct BrnUsdWriter {
    BrnFormatJob *job;
    BrnUsd *usd;
    BrnUsdNewPrim model, materials; /* The second is zero until it is needed. */
    BrnList *entries;               /* Of a package, as BrnUsdPackageEntry. NULL: images go beside the file. */
} BrnUsdWriter;

/* prims.c. The type may begin with "class ". The name, which may be NULL, is made an identifier that no sibling has; if
 * that changes it, it is kept as the display name. */
BrnUsdNewPrim brn_usd_define(BrnUsd *usd, BrnUsdNewPrim parent, const char *type, const char *name);
void brn_usd_set_field(BrnUsd *usd, BrnUsdSpec *spec, const char *name, BrnUsdValue value);
/* A type may begin with "uniform ". Each returns the attribute, which the first leaves without a value. */
BrnUsdSpec *brn_usd_declare(BrnUsd *usd, BrnUsdNewPrim prim, const char *type, const char *name);
BrnUsdSpec *brn_usd_set_numbers(BrnUsd *usd, BrnUsdNewPrim prim, const char *type, const char *name,
                                const double *numbers);
BrnUsdSpec *brn_usd_set_text(BrnUsd *usd, BrnUsdNewPrim prim, const char *type, const char *name, const char *text);
/* The data is borrowed. */
BrnUsdSpec *brn_usd_set_array(BrnUsd *usd, BrnUsdNewPrim prim, const char *type, const char *name, const void *data,
                              size_t count);
/* Declares the shader's output too. */
void brn_usd_connect(BrnUsd *usd, BrnUsdSpec *attribute, BrnUsdNewPrim shader, const char *type, const char *output);
void brn_usd_bind_material(BrnUsd *usd, BrnUsdNewPrim prim, const BrnUsdPath *material);
void brn_usd_make_instance(BrnUsd *usd, BrnUsdNewPrim prim, const BrnUsdPath *prototype);

/* meshes.c. Gives a Mesh prim that geometry, which stands for the scene's mesh. */
void brn_usd_write_mesh(BrnUsdWriter *w, BrnUsdNewPrim prim, const BrnSceneMesh *source, const BrnMeshData *data);

/* materials.c. A preview surface cannot multiply, so vertex colours take their material's factor with them. */
typedef struct BrnUsdTint {
    double factor[4];
    bool has_alpha;
} BrnUsdTint;

BrnUsdTint brn_usd_tint_of(const BrnScene *scene, uint32_t material);
/* It takes colour and opacity from the mesh's primvars if those are set. */
const BrnUsdPath *brn_usd_write_material(BrnUsdWriter *w, uint32_t material, bool reads_color, bool reads_opacity);

#endif
