/* A rigid body with the colliders below it, or a static collider on its own. */
#include "physics/usd/import.h"

#define BARE_RADIUS 0.1 /* Metres. */

/* What has PhysicsMaterialAPI, of those bound for physics and for all purposes. Its prim is NULL without one. */
static BrnUsdSite material_of(const BrnUsdImport *in, const BrnUsdSite *part) {
    BrnUsdPrim *bound[] = {part->physics_binding.material, part->place.bindings[1].material};
    for (int i = 0; i < 2; i++)
        if (bound[i] && brn_usd_has_schema(in->reader.stage, bound[i], "PhysicsMaterialAPI"))
            return (BrnUsdSite){.place.prim = bound[i], .path = bound[i]->path};
    return (BrnUsdSite){0};
}

static double mass_amount(const BrnUsdImport *in, const BrnUsdSite *site, const char *name) {
    return brn_usd_site_has(in, site, "PhysicsMassAPI") ? brn_usd_site_amount(in, site, name) : 0;
}

/* As a multiple of water's. Its own mass comes first, and then the density of itself, its body and its material. */
static double density_of(BrnUsdImport *in, const BrnUsdSite *part, const BrnCollider *collider) {
    double mass = part == part->owner ? 0 : mass_amount(in, part, "physics:mass") * in->kilograms;
    if (mass > 0)
        return mass / (brn_usd_bulk(in, part, collider).volume * in->sim->water_density);
    BrnUsdSite material = material_of(in, part);
    double density = mass_amount(in, part, "physics:density");
    BRN_DEFAULT(density, mass_amount(in, part->owner, "physics:density"));
    BRN_DEFAULT(density, material.place.prim ? brn_usd_site_amount(in, &material, "physics:density") : 0);
    return density * in->kilograms / (in->length * in->length * in->length * in->sim->water_density);
}

/* A body has one surface, which is that of its first collider with a material. */
static void read_surface(BrnUsdImport *in, const BrnUsdSite *site, BrnTraits *traits) {
    for (size_t i = 0; i < site->parts.count; i++) {
        const BrnUsdSite *part = brn_usd_site(&site->parts, i);
        BrnUsdSite material = material_of(in, part);
        if (!material.place.prim)
            continue;
        double friction = brn_usd_site_amount(in, &material, "physics:dynamicFriction");
        BRN_DEFAULT(friction, brn_usd_site_amount(in, &material, "physics:staticFriction"));
        BRN_DEFAULT(friction, BRN_SLICK);
        double bounce = brn_min(brn_usd_site_amount(in, &material, "physics:restitution"), 1);
        if (traits->friction == 0)
            traits->friction = friction, traits->bounce = bounce;
        else if (traits->friction != friction || traits->bounce != bounce)
            brn_usd_site_note(in, part, "it has the friction and restitution of its body's first material");
    }
}

static BrnCollider fused(BrnUsdImport *in, const BrnUsdSite *site, const BrnMatrix *frame, BrnBodyDesc *desc) {
    bool moves = desc->mobility == BRN_BODY_DYNAMIC;
    BrnCollider *parts = BRN_USD_NEW(in->reader.usd, BrnCollider, site->parts.count);
    for (size_t i = 0; i < site->parts.count; i++) {
        const BrnUsdSite *part = brn_usd_site(&site->parts, i);
        parts[i] = brn_usd_collider(in, part, frame, moves);
        parts[i].density = moves ? density_of(in, part, &parts[i]) : 0;
        desc->traits.hidden |= !strcmp(part->type, "Plane");
    }
    return site->parts.count == 1 ? *parts : brn_compound_collider(parts, (int)site->parts.count);
}

/* A body without colliders is a ball that touches nothing. */
static BrnCollider bare(const BrnUsdImport *in, BrnBodyDesc *desc) {
    BRN_DEFAULT(desc->mass, in->kilograms);
    desc->traits.hidden = true;
    return brn_sphere_collider(BARE_RADIUS * in->sim->meter);
}

static void read_balance(BrnUsdImport *in, const BrnUsdSite *site, const BrnMatrix *frame, BrnBodyDesc *desc) {
    if (!brn_usd_site_has(in, site, "PhysicsMassAPI"))
        return;
    BrnDVec3 center = brn_usd_site_vector(in, site, "physics:centerOfMass", -INFINITY);
    if (isfinite(center.x + center.y + center.z))
        desc->ballast = brn_d3_sub(brn_frame_local(frame, brn_matrix_point(&site->place.world, center)),
                                   brn_usd_bulk(in, site, &desc->collider).center);
    desc->inertia = brn_d3_scale(brn_usd_site_vector(in, site, "physics:diagonalInertia", 0),
                                 in->kilograms * in->length * in->length);
    if (brn_d3_is_zero(desc->inertia))
        return;
    desc->inertia_turn = brn_quat_turn(brn_usd_site_rotation(in, site, "physics:principalAxes", true));
    BRN_DEFAULT(desc->mass, brn_usd_bulk(in, site, &desc->collider).mass);
}

/* Velocities are in the space that the prim's own transform is in, which is its parent's. */
static void read_motion(const BrnUsdImport *in, const BrnUsdSite *site, BrnBodyDesc *desc) {
    BrnMatrix around = brn_usd_site_frame(in, site->parent);
    BrnDVec3 degrees = brn_usd_site_vector(in, site, "physics:angularVelocity", 0);
    desc->velocity =
        brn_matrix_direction(&site->parent->place.world, brn_usd_site_vector(in, site, "physics:velocity", 0));
    desc->spin = brn_matrix_direction(&around, brn_d3_scale(degrees, BRN_RADIANS_PER_DEGREE));
    desc->asleep = brn_usd_site_number(in, site, "physics:startsAsleep", 0) != 0;
}

void brn_usd_add_body(BrnUsdImport *in, BrnUsdSite *site) {
    BrnMatrix frame = brn_usd_site_frame(in, site);
    const char *path = brn_usd_path_text(in->reader.usd, site->path);
    size_t excess = strlen(path) > BRN_MAX_PHYSICS_NAME ? strlen(path) - BRN_MAX_PHYSICS_NAME : 0;
    BrnBodyDesc desc = {
        .at = frame.translation,
        .turn = brn_quat_turn(brn_quat_of_frame(&frame)),
        .traits = {
            .name = path + excess, .group = site->group, .color = site->color, .hidden = site->place.is_invisible}};
    if (!site->is_rigid || brn_usd_site_number(in, site, "physics:rigidBodyEnabled", 1) == 0)
        desc.mobility = BRN_BODY_STATIC;
    else if (brn_usd_site_number(in, site, "physics:kinematicEnabled", 0) != 0)
        desc.mobility = BRN_BODY_KINEMATIC;
    if (desc.mobility != BRN_BODY_STATIC)
        read_motion(in, site, &desc);
    desc.mass = mass_amount(in, site, "physics:mass") * in->kilograms;
    desc.collider = site->parts.count ? fused(in, site, &frame, &desc) : bare(in, &desc);
    read_surface(in, site, &desc.traits);
    if (desc.mobility == BRN_BODY_DYNAMIC)
        read_balance(in, site, &frame, &desc);
    site->body = brn_rigid_add(brn_usd_site_call(in, site), in->sim, &desc);
    brn_usd_import_check(in, site->body != NULL);
    in->result.bodies++;
}
