/* From the stage to the scene. Nodes keep the stage's units and axes, under one root that converts them. */
#ifndef BRN_FORMATS_USD_READ_READER_H
#define BRN_FORMATS_USD_READ_READER_H

#include "formats/import/conversion.h"
#include "formats/usd/stage/stage.h"

/* What an object of the document counts as. */
enum { BRN_USD_JSON_BYTES = 640 };

typedef struct BrnUsdReader {
    BrnConversion out; /* First, since its callback is given this. */
    BrnFormatJob *job;
    BrnUsd *usd;
    BrnUsdStage *stage;
    double metres; /* In the stage's unit. */
    json_t *animation;
    BrnList deformed; /* Placed meshes that wait for their skeletons. */
} BrnUsdReader;

typedef struct BrnUsdBinding {
    BrnUsdPrim *material;
    bool overrides_descendants;
} BrnUsdBinding;

enum { BRN_USD_PURPOSES = 3 };

/* One appearance of a prim. The prims below an instance have one for each instance. */
typedef struct BrnUsdPlace {
    struct BrnUsdPlace *parent;
    BrnUsdPrim *prim;
    BrnMatrix world; /* At the start: to metres, or among prototypes to their instancer. */
    uint32_t node;   /* BRN_SCENE_NONE until brn_usd_node is asked. */
    int depth;
    BrnUsdBinding bindings[BRN_USD_PURPOSES];
    bool is_invisible, is_helper, is_in_skeleton_root, has_transform;
    BrnList *gathered; /* Among prototypes: takes a BrnUsdGathered for each mesh, and no node is made. */
} BrnUsdPlace;

typedef struct BrnUsdGathered {
    BrnMatrix matrix;
    uint32_t mesh;
} BrnUsdGathered;

/* read.c. It also sets the reader's `metres`. */
BrnMatrix brn_usd_to_metres_and_y_up(BrnUsdReader *r);

/* walk.c */
void brn_usd_visit(BrnUsdReader *r, BrnUsdPlace *parent, BrnUsdPrim *prim);
/* Updates the bindings with those that the prim has itself, and returns the material that results, or NULL. */
BrnUsdPrim *brn_usd_bind(BrnUsdReader *r, const BrnUsdPrim *prim, BrnUsdBinding bindings[BRN_USD_PURPOSES]);
/* The first target of a relationship that the prim has or inherits, or NULL. */
BrnUsdPrim *brn_usd_inherited_target(BrnUsdReader *r, const BrnUsdPlace *place, const char *name);

/* transforms.c. Sets the place's `world`. */
void brn_usd_locate(BrnUsdReader *r, BrnUsdPlace *place);
/* The place's node, which is made, with its ancestors' and their animation, when something first needs it. It may end
 * the job, so call it before making JSON that nothing owns yet. */
uint32_t brn_usd_node(BrnUsdReader *r, BrnUsdPlace *place);
uint32_t brn_usd_add_node(BrnUsdReader *r, uint32_t parent, const char *name, const BrnMatrix *matrix);
static inline json_t *brn_usd_node_json(const BrnUsdReader *r, uint32_t node) {
    return brn_json_item(r->out.document, "nodes", node);
}
/* An element of an attribute of matrices. `out` stays without one. */
bool brn_usd_matrix_at(BrnUsdAttribute attribute, double time, size_t element, BrnMatrix *out);

/* keys.c. Something that changes with time, and the attributes that make it. */
typedef struct BrnUsdCurve {
    void (*evaluate)(void *context, double time, double *out);
    void *context;
    size_t width;
    const BrnUsdAttribute *attributes;
    size_t attribute_count;
    bool is_pose;     /* Its numbers are a BrnGltfPose. */
    bool is_straight; /* Between samples it runs as glTF's keys do. */
} BrnUsdCurve;

enum { BRN_USD_POSE_WIDTH = sizeof(BrnGltfPose) / sizeof(double) };

typedef struct BrnUsdKeys {
    BrnList times, values; /* Doubles. The first key is at the start. */
    size_t width;
} BrnUsdKeys;

BrnUsdKeys brn_usd_sample(BrnUsdReader *r, const BrnUsdCurve *curve);
void brn_usd_drop_keys(BrnUsdReader *r, BrnUsdKeys *keys);
/* These leave out what never differs from the node's own values, and drop the keys. */
void brn_usd_animate_pose(BrnUsdReader *r, uint32_t node, BrnUsdKeys *keys, const BrnMatrix *rest);
void brn_usd_animate_weights(BrnUsdReader *r, uint32_t node, BrnUsdKeys *keys);

/* instancer.c, optics.c */
void brn_usd_read_instancer(BrnUsdReader *r, BrnUsdPlace *place);
void brn_usd_read_camera(BrnUsdReader *r, BrnUsdPlace *place);
/* False if the type is of no light that Burin knows. */
bool brn_usd_read_light(BrnUsdReader *r, BrnUsdPlace *place, const char *type);

#endif
