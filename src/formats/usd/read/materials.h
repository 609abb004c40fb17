/* From UsdPreviewSurface to glTF's materials. */
#ifndef BRN_FORMATS_USD_READ_MATERIALS_H
#define BRN_FORMATS_USD_READ_MATERIALS_H

#include "formats/usd/read/reader.h"

/* materials.c. A Material prim, which becomes a material of the document once for each finish that it is used with. */
typedef struct BrnUsdSurface {
    json_t *json;
    const char *uv_names[2];
    uint32_t uv_count;
    const char *color_name, *opacity_name; /* The primvars that give them, or NULL. */
    bool is_fallback;                      /* It stands in where there is no preview surface. */
} BrnUsdSurface;

/* What in USD belongs to the mesh, and in glTF to its material. */
typedef struct BrnUsdFinish {
    double tint[4]; /* From the surface's primvars. Negative where the mesh lacks one. */
    uint32_t is_double_sided, has_varying_opacity;
} BrnUsdFinish;

const BrnUsdSurface *brn_usd_surface(BrnUsdReader *r, const BrnUsdPrim *material); /* Which may be NULL. */
/* BRN_SCENE_NONE if there is nothing to say. */
uint32_t brn_usd_material(BrnUsdReader *r, const BrnUsdSurface *surface, const BrnUsdFinish *finish);

/* shaders.c. How a texture lies on the mesh. */
typedef struct BrnUsdMapping {
    const char *uv_name;
    double degrees, scale[2], translation[2];
    int wrap[2];
} BrnUsdMapping;

/* What feeds one input of a shader. */
typedef struct BrnUsdInput {
    double value[4]; /* Where there is no texture. */
    bool is_given;
    const char *primvar; /* Or NULL. */
    BrnUsdAsset *image;  /* Or NULL. */
    int channel;         /* Of the image, from 0. Negative: red, green and blue. */
    const char *color_space;
    double scale[4], bias[4];
    BrnUsdMapping mapping;
} BrnUsdInput;

const BrnUsdPrim *brn_usd_preview_shader(BrnUsdReader *r, const BrnUsdPrim *material); /* Or NULL. */
BrnUsdInput brn_usd_input(BrnUsdReader *r, const BrnUsdPrim *shader, const char *name, uint32_t width, double usual);

/* maps.c. What one channel of a glTF texture must hold: a channel of an image, times `scale`, plus `bias`. */
typedef struct BrnUsdChannel {
    BrnUsdAsset *image; /* NULL: just the bias, or if that is NaN, anything. */
    double scale, bias;
    int32_t from, is_srgb;
} BrnUsdChannel;

/* Whether it is of a kind that can be used. If not, it gets a note. */
bool brn_usd_image_is_usable(BrnUsdReader *r, BrnUsdAsset *image);
/* False only if its header shows that it has none. */
bool brn_usd_image_may_have_alpha(BrnBytes image);
/* The document's image with those channels: the file's own if that has them. BRN_SCENE_NONE after a note. */
uint32_t brn_usd_map(BrnUsdReader *r, const BrnUsdChannel channels[4], bool is_srgb);

#endif
