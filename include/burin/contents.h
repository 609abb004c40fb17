/* What a streamed package holds besides triangles: materials, images, names and properties.
 *
 * None of these calls waits. One that returns false has asked for what it lacks, which later updates fetch, and the
 * stream is not settled meanwhile. What they point to lasts until the stream is closed, unless a comment says
 * otherwise.
 */
#ifndef BURIN_CONTENTS_H
#define BURIN_CONTENTS_H

#include <burin/stream.h>

/* NOLINTNEXTLINE(cert-int09-c,readability-enum-initial-value): the count is also the next map. */
typedef enum BrnMap {
    BRN_MAP_COLOR,
    BRN_MAP_METAL_ROUGH, /* Blue is metallic, and green is roughness. */
    BRN_MAP_NORMAL,
    BRN_MAP_OCCLUSION, /* In red. */
    BRN_MAP_EMISSIVE,
    BRN_MAP_COUNT, /* Of a BrnMaterial. Those of its lobes follow, with glTF's channels. */
    BRN_MAP_CLEARCOAT = BRN_MAP_COUNT,
    BRN_MAP_CLEARCOAT_ROUGHNESS,
    BRN_MAP_CLEARCOAT_NORMAL,
    BRN_MAP_SHEEN,
    BRN_MAP_SHEEN_ROUGHNESS,
    BRN_MAP_TRANSMISSION,
    BRN_MAP_THICKNESS,
    BRN_MAP_SPECULAR,
    BRN_MAP_SPECULAR_COLOR,
    BRN_MAP_IRIDESCENCE,
    BRN_MAP_FILM,
    BRN_MAP_ANISOTROPY,
    BRN_MAP_TRANSLUCENCY,
    BRN_MAP_TRANSLUCENT_COLOR,
    BRN_MAP_HEIGHT, /* White is the surface, and darker is deeper. */
    BRN_MAP_DETAIL, /* These two are only a sketch's. It multiplies the colour, and 128 changes nothing. */
    BRN_MAP_DETAIL_NORMAL,
    BRN_ALL_MAPS
} BrnMap;

enum { BRN_LOBE_MAPS = BRN_MAP_DETAIL - BRN_MAP_COUNT };

typedef enum BrnWrap { BRN_WRAP_REPEAT, BRN_WRAP_CLAMP, BRN_WRAP_MIRROR } BrnWrap;
typedef enum BrnAlphaMode { BRN_ALPHA_OPAQUE, BRN_ALPHA_MASK, BRN_ALPHA_BLEND } BrnAlphaMode;

typedef struct BrnMapUse {
    uint32_t image;         /* UINT32_MAX: there is no such map. */
    uint8_t uv_set;         /* 0 or 1. */
    uint8_t wrap_u, wrap_v; /* Each a BrnWrap. */
    uint8_t pixelated;      /* 1 if it is enlarged without filtering. */
    float transform[6];     /* u' = [0] u + [2] v + [4], and v' = [1] u + [3] v + [5]. */
} BrnMapUse;

/* glTF's metallic-roughness material. Colours are linear light. */
typedef struct BrnMaterial {
    float color[4], emissive[3];
    float metallic, roughness, normal_scale, occlusion_strength, alpha_cutoff;
    uint8_t alpha_mode; /* A BrnAlphaMode. */
    uint8_t double_sided, unlit, reserved;
    BrnMapUse maps[BRN_MAP_COUNT];
} BrnMaterial;

/* What the KHR_materials extensions and BURIN_materials_height add to a material. */
typedef struct BrnLobes {
    uint8_t present;    /* 0: it has none of them, and the rest are their defaults. */
    uint8_t alpha_mode; /* These two are the material's own. A BrnMaterial's stand in for its transmission. */
    uint16_t reserved;
    float alpha;
    float ior, specular, specular_color[3];
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale;
    float sheen[3], sheen_roughness;
    float anisotropy, anisotropy_rotation;
    float iridescence, film_ior, film_least_nm, film_most_nm;
    float transmission, thickness, dispersion;
    float attenuation[3], attenuation_distance; /* 0: it absorbs nothing. */
    float translucency, translucent_color[3];   /* Diffuse transmission. */
    float depth;                                /* Of black in the height map. */
    BrnMapUse maps[BRN_LOBE_MAPS];              /* From BRN_MAP_CLEARCOAT. */
} BrnLobes;

typedef struct BrnContents {
    uint32_t material_count, image_count;
    uint64_t source_triangles, placed_triangles;
    bool in_metres; /* Otherwise the source did not say what its unit is. */
    bool has_cad;
    bool bare; /* As in BrnPackageInfo: it is plain grey, and its tree is a list of numbered objects. */
    /* Why the tree is such a list all the same, or why a node had no rows, or NULL. Such a fault is not tried again. */
    const char *problem;
} BrnContents;

BrnContents brn_stream_contents(const BrnStream *stream); /* All zero until the package is open. */

/* A number that the package does not have, such as UINT32_MAX, gives a plain grey that shows both sides. So does one
 * that has yet to come. The first 256 come with the head. */
bool brn_stream_material(BrnStream *stream, uint32_t material, BrnMaterial *out);
bool brn_stream_lobes(BrnStream *stream, uint32_t material, BrnLobes *out);

/* An image's file, usually a PNG or a JPEG, once it matches its digest. It is then the caller's to free, and asking
 * again fetches it again. *bytes is NULL if the package has no such image. Images do not count toward the budget. */
bool brn_stream_take_image(BrnStream *stream, uint32_t image, uint8_t **bytes, size_t *size);

/* An assembly, storey, part or element. Each text is UTF-8, and "" if it has none. */
typedef struct BrnTreeNode {
    const char *name, *class_name, *id;
    uint32_t parent, depth;              /* BRN_NO_OBJECT and 0 at a root. */
    uint32_t end;                        /* The nodes after this one, and before that one, are under it. */
    uint32_t first_object, object_count; /* Its own, and those under it. */
} BrnTreeNode;

/* The tree comes whole, depth first. It has every node that has an object or a class, and those above them. */
bool brn_stream_tree(BrnStream *stream, uint32_t *node_count);
/* These two need the tree to have come. Out of range, they give a node that is empty, and BRN_NO_OBJECT. */
BrnTreeNode brn_stream_node(const BrnStream *stream, uint32_t node);
uint32_t brn_stream_node_of(const BrnStream *stream, uint32_t object);

typedef struct BrnProperty {
    const char *set, *name, *value;
} BrnProperty;

/* A node's property sets, or its glTF extras, as rows of text that last until another node's are asked for. A set's
 * rows are together, after those whose set is "". */
bool brn_stream_properties(BrnStream *stream, uint32_t node, const BrnProperty **rows, uint32_t *count);

typedef struct BrnObjectInfo {
    BrnDVec3 center; /* Of a sphere around it, in the source's coordinates. */
    double radius;
    uint32_t triangles;   /* At the finest level. */
    double finest_error;  /* That level's distance from the source. */
    double cad_tolerance; /* What the CAD kernel was asked for, which is no proof. 0 unless it is from CAD. */
} BrnObjectInfo;

/* All zero if the package has no such object. */
bool brn_stream_object(BrnStream *stream, uint32_t object, BrnObjectInfo *out);
/* In the source's coordinates. All zero if the object has no such face. It remembers the faces of 16 meshes. */
bool brn_stream_face(BrnStream *stream, uint32_t object, uint32_t face, BrnCadFace *out);

#endif
