/* One import of UsdPhysics. It runs in a reader's job (formats/common/job.h), so a failure ends it at once, and what it
 * has added to the world is then taken out. */
#ifndef BRN_PHYSICS_USD_IMPORT_H
#define BRN_PHYSICS_USD_IMPORT_H

#include "formats/usd/read/mesh.h"
#include "physics/bodies/rigid.h"

#define BRN_RADIANS_PER_DEGREE (M_PI / 180)

/* A prim where it appears: those below an instance have one for each instance. */
typedef struct BrnUsdSite {
    BrnUsdPlace place; /* Its `world` leads to the physics world. */
    struct BrnUsdSite *parent;
    const BrnUsdPath *path;
    const char *type;
    size_t index, end; /* In the list of all sites, it and what is below it. */
    BrnUsdBinding physics_binding;
    struct BrnUsdSite *owner; /* The rigid body that it is or is below, or else a static collider itself. Or NULL. */
    bool is_rigid, is_collider;
    uint32_t mesh;                  /* Of a collider that needs its points or faces. */
    uint64_t joins, leaves, groups; /* The collision groups that include it, that exclude it, and that it is in. */

    /* Of an owner. */
    BrnList parts; /* Its colliders' sites. */
    BrnColor color;
    const char *group;
    BrnRigid *body;
} BrnUsdSite;

typedef struct BrnUsdImport {
    BrnFormatJob job; /* First, since its task is given this. */
    BrnUsdReader reader;
    BrnSimulation *sim;
    BrnPhysicsImportDesc desc;
    BrnPhysicsImport result;
    BrnUsdSite root;
    BrnList sites;            /* Pointers, parents first. */
    double length, kilograms; /* The stage's units, in the world's. */
    bool has_gravity;
    BrnDVec3 gravity;
    bool was_refused; /* By the world, which has set the problem. */
} BrnUsdImport;

static inline BrnUsdSite *brn_usd_site(const BrnList *sites, size_t index) {
    return ((BrnUsdSite **)sites->items)[index];
}

/* For a call to the world, which has set the problem if it refused. */
static inline void brn_usd_import_check(BrnUsdImport *in, bool accepted) {
    in->was_refused = !accepted;
    if (!accepted)
        brn_job_abandon(in->job.worker);
}

/* sites.c */
void brn_usd_list_sites(BrnUsdImport *in);
/* Each of a relationship's targets, as a list of sites. One that is not there is noted and left out. */
BrnList brn_usd_site_targets(BrnUsdImport *in, const BrnUsdSite *site, const char *name);
bool brn_usd_site_has(const BrnUsdImport *in, const BrnUsdSite *site, const char *schema);
/* These refuse NaN, and an amount also refuses what is negative or infinite. */
double brn_usd_site_number(const BrnUsdImport *in, const BrnUsdSite *site, const char *name, double otherwise);
double brn_usd_site_amount(const BrnUsdImport *in, const BrnUsdSite *site, const char *name);
BrnDVec3 brn_usd_site_vector(const BrnUsdImport *in, const BrnUsdSite *site, const char *name, double otherwise);
/* Where it is and how it is turned, without its scale. */
BrnQuat brn_usd_site_rotation(const BrnUsdImport *in, const BrnUsdSite *site, const char *name, bool may_be_zero);
BrnMatrix brn_usd_site_frame(const BrnUsdImport *in, const BrnUsdSite *site);
void brn_usd_site_note(BrnUsdImport *in, const BrnUsdSite *site, const char *note);
/* For the world's calls, so that their problems name the prim. */
const char *brn_usd_site_call(const BrnUsdImport *in, const BrnUsdSite *site);

/* shapes.c. The first is for all colliders before the second is for any. The second is relative to `frame`. */
void brn_usd_gather_meshes(BrnUsdImport *in);
BrnCollider brn_usd_collider(BrnUsdImport *in, const BrnUsdSite *part, const BrnMatrix *frame, bool moves);

typedef struct BrnUsdBulk {
    double volume, mass;
    BrnDVec3 center;
    bool can_move;
} BrnUsdBulk;

BrnUsdBulk brn_usd_bulk(BrnUsdImport *in, const BrnUsdSite *site, const BrnCollider *collider);

/* bodies.c, filters.c and joints.c, in the order of their use. */
void brn_usd_add_groups(BrnUsdImport *in);
void brn_usd_add_body(BrnUsdImport *in, BrnUsdSite *site);
void brn_usd_add_filtered_pairs(BrnUsdImport *in, const BrnUsdSite *site);
void brn_usd_add_joint(BrnUsdImport *in, const BrnUsdSite *site); /* If it is one. */

#endif
