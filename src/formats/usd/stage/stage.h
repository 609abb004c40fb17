/* The stage: one tree of prims, each composed from the specs of many layers. Prims are composed when first asked for.
 */
#ifndef BRN_FORMATS_USD_STAGE_STAGE_H
#define BRN_FORMATS_USD_STAGE_STAGE_H

#include "formats/usd/layer/assets.h"

/* Takes a layer's time codes to those of what includes it. */
typedef struct BrnUsdClock {
    double offset, scale;
} BrnUsdClock;

typedef struct BrnUsdOpinion {
    const BrnUsdSpec *spec;
    const BrnUsdAsset *layer;
    BrnUsdClock clock; /* To the stage's. */
    const struct BrnUsdNode *node;
} BrnUsdOpinion;

typedef struct BrnUsdPrim {
    const BrnUsdPath *path;
    struct BrnUsdPrim *parent;
    const BrnUsdOpinion *opinions; /* Strongest first. */
    size_t opinion_count;

    struct BrnUsdNode *node;      /* The arcs that bring them. NULL while they are being followed. */
    struct BrnUsdPrim *prototype; /* For an instance, the first that is like it, whose children it shares. */
    struct BrnUsdPrim **children;
    size_t child_count;
    bool is_staged; /* Not just the target of an arc. */
    bool is_listed; /* Among its parent's children. */
} BrnUsdPrim;

typedef struct BrnUsdStage {
    BrnUsd *usd;
    const BrnUsdSpec *settings; /* The root layer's. */
    BrnUsdPrim *root;
    double codes_per_second;
    double start, end; /* In time codes. What is not animated is read at the start. */
    int depth;         /* Of arcs that are being followed. */
} BrnUsdStage;

/* compose.c */
BrnUsdStage brn_usd_stage_open(BrnUsd *usd, BrnUsdAsset *model);
/* Fills the prim's `children`, in their authored order. */
void brn_usd_list_children(BrnUsdStage *stage, BrnUsdPrim *prim);
/* The prim that a path names, or whose property it names. NULL if the path is, or if there is no such prim. */
BrnUsdPrim *brn_usd_prim_at(BrnUsdStage *stage, const BrnUsdPath *path);
/* Where a path in an opinion's layer lies on the stage. NULL if it is outside what was referenced. */
const BrnUsdPath *brn_usd_path_on_stage(BrnUsd *usd, const BrnUsdOpinion *opinion, const BrnUsdPath *path);
/* By an inherit of the prim's own, and not of an ancestor's. */
bool brn_usd_is_inherited(const BrnUsdOpinion *opinion);

/* lists.c. A list after the edits of every opinion, which are strongest first. */
typedef struct BrnUsdListed {
    BrnUsdItem item;
    const BrnUsdOpinion *opinion;
} BrnUsdListed;

typedef struct BrnUsdList {
    BrnUsdListed *entries;
    size_t count;
} BrnUsdList;

/* With a property, the field is that property's, and the paths are those on the stage. */
BrnUsdList brn_usd_compose_list(BrnUsd *usd, const BrnUsdOpinion *opinions, size_t count, const char *property,
                                const char *field);

/* values.c. The strongest opinion on a field of the prim, or if `property` is not NULL, of that. Or NULL. */
BrnUsdValue *brn_usd_metadata(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *property,
                              const char *field);
const char *brn_usd_type_of(const BrnUsdStage *stage, const BrnUsdPrim *prim); /* "" without one. */
/* Active, and neither a class nor just an override. */
bool brn_usd_is_present(const BrnUsdStage *stage, const BrnUsdPrim *prim);
bool brn_usd_has_schema(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name);
/* A relationship's targets, or an attribute's connections. */
BrnUsdList brn_usd_targets(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name);
BrnUsdList brn_usd_connections(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name);
BrnUsdPrim *brn_usd_first_target(BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name); /* Or NULL. */

typedef struct BrnUsdAttribute {
    BrnUsdValue *value; /* Which may be time samples. NULL if none is authored, or it is blocked. */
    const BrnUsdOpinion *opinion;
} BrnUsdAttribute;

BrnUsdAttribute brn_usd_attribute(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name);
static inline size_t brn_usd_sample_count(BrnUsdAttribute attribute) {
    return attribute.value && attribute.value->kind == BRN_USD_SAMPLES ? attribute.value->count : 0;
}
double brn_usd_sample_time(BrnUsdAttribute attribute, size_t index); /* The stage's. */
/* The last value that it took by that time, or NULL. */
BrnUsdValue *brn_usd_held_at(BrnUsdAttribute attribute, double time);
/* One element, between samples as USD has it. False, and `out` stays, unless it has such an element of that width. */
bool brn_usd_element_at(BrnUsdAttribute attribute, double time, size_t element, uint32_t width, double *out);
/* The shorter way round, by a share from 0 to 1. */
void brn_usd_slerp(const double from[4], const double to[4], double share, double out[4]);

/* These read an attribute at the start. An array that is absent, empty or of another width is NULL. */
const BrnUsdValue *brn_usd_get_array(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name,
                                     uint32_t width);
const BrnUsdValue *brn_usd_get_texts(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name);
const char *brn_usd_get_text(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name, const char *otherwise);
double brn_usd_get_number(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name, double otherwise);

/* The message follows the prim's path. */
__attribute__((format(printf, 3, 4))) _Noreturn void brn_usd_fail(BrnUsd *usd, const BrnUsdPath *path,
                                                                  const char *format, ...);
/* Only the first few prims that get one note are named. */
void brn_usd_note(BrnUsd *usd, const BrnUsdPath *path, const char *note);

#endif
