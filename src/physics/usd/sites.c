/* The walk over the stage, which finds what belongs to which body, and the reading of a site's properties. */
#include "physics/usd/import.h"

#include "formats/usd/read/materials.h"

#include <stdio.h>

bool brn_usd_site_has(const BrnUsdImport *in, const BrnUsdSite *site, const char *schema) {
    return brn_usd_has_schema(in->reader.stage, site->place.prim, schema);
}

double brn_usd_site_number(const BrnUsdImport *in, const BrnUsdSite *site, const char *name, double otherwise) {
    double number = brn_usd_get_number(in->reader.stage, site->place.prim, name, otherwise);
    if (isnan(number))
        brn_usd_fail(in->reader.usd, site->path, "%s is NaN; correct it", name);
    return number;
}

double brn_usd_site_amount(const BrnUsdImport *in, const BrnUsdSite *site, const char *name) {
    double amount = brn_usd_site_number(in, site, name, 0);
    if (amount < 0 || isinf(amount))
        brn_usd_fail(in->reader.usd, site->path, "%s is %g; make it finite, and 0 or more", name, amount);
    return amount;
}

BrnDVec3 brn_usd_site_vector(const BrnUsdImport *in, const BrnUsdSite *site, const char *name, double otherwise) {
    const BrnUsdStage *stage = in->reader.stage;
    double v[3] = {otherwise, otherwise, otherwise};
    brn_usd_element_at(brn_usd_attribute(stage, site->place.prim, name), stage->start, 0, 3, v);
    if (isnan(v[0]) || isnan(v[1]) || isnan(v[2]))
        brn_usd_fail(in->reader.usd, site->path, "%s is NaN; correct it", name);
    return (BrnDVec3){v[0], v[1], v[2]};
}

BrnQuat brn_usd_site_rotation(const BrnUsdImport *in, const BrnUsdSite *site, const char *name, bool may_be_zero) {
    const BrnUsdStage *stage = in->reader.stage;
    double q[4] = {0, 0, 0, 1};
    brn_usd_element_at(brn_usd_attribute(stage, site->place.prim, name), stage->start, 0, 4, q);
    double squared = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
    if (!isnormal(squared) && !(may_be_zero && squared == 0))
        brn_usd_fail(in->reader.usd, site->path, "%s is NaN, infinite or zero; correct it", name);
    return isnormal(squared) ? brn_quat_unit((BrnQuat){{q[0], q[1], q[2]}, q[3]}) : BRN_QUAT_IDENTITY;
}

/* As USD factors a matrix, a mirror is a turn and a scale that is negative along every axis. */
BrnMatrix brn_usd_site_frame(const BrnUsdImport *in, const BrnUsdSite *site) {
    const BrnMatrix *m = &site->place.world;
    double determinant = brn_matrix_determinant(m), sign = determinant < 0 ? -1 : 1;
    if (!isnormal(determinant) || !isfinite(brn_d3_length(m->translation)))
        brn_usd_fail(in->reader.usd, site->path, "its transform is NaN, infinite or flat; correct it");
    BrnDVec3 x = brn_d3_unit(brn_d3_scale(m->x, sign)), z = brn_d3_unit(brn_d3_cross(m->x, m->y));
    return (BrnMatrix){x, brn_d3_cross(z, x), z, m->translation};
}

void brn_usd_site_note(BrnUsdImport *in, const BrnUsdSite *site, const char *note) {
    if (in->result.notes++ == 0)
        (void)snprintf(in->result.note, sizeof in->result.note, "%.120s: %.130s",
                       brn_usd_path_text(in->reader.usd, site->path), note);
}

const char *brn_usd_site_call(const BrnUsdImport *in, const BrnUsdSite *site) {
    return brn_usd_format(in->reader.usd, "brn_physics_import: %.120s", brn_usd_path_text(in->reader.usd, site->path));
}

static const BrnUsdPath *child_path(BrnUsd *usd, const BrnUsdPath *parent, const char *name) {
    return brn_usd_path_child(usd, parent, name, strlen(name), false);
}

static const BrnUsdPath *rebased(BrnUsd *usd, const BrnUsdPath *path, const BrnUsdPath *from, const BrnUsdPath *to) {
    return path == from ? to : child_path(usd, rebased(usd, path->parent, from, to), path->name);
}

/* Instances share their first's prims, whose relationships name that one's. */
static BrnUsdSite *site_named(BrnUsdImport *in, const BrnUsdSite *by, const BrnUsdPath *path) {
    BrnUsd *usd = in->reader.usd;
    for (; by->parent; by = by->parent) {
        const BrnUsdPath *shared = by->place.prim->parent->path;
        brn_usd_spend(usd, path->depth, 1);
        if (shared != by->parent->path && brn_usd_path_within(path, shared)) {
            path = rebased(usd, path, shared, by->parent->path);
            break;
        }
    }
    return brn_usd_find(usd, &in->sites, (const void *)&path, sizeof(const BrnUsdPath *));
}

BrnList brn_usd_site_targets(BrnUsdImport *in, const BrnUsdSite *site, const char *name) {
    BrnUsdList targets = brn_usd_targets(in->reader.stage, site->place.prim, name);
    BrnList found = {BRN_USD_NEW(in->reader.usd, BrnUsdSite *, targets.count + 1), 0, targets.count};
    for (size_t i = 0; i < targets.count; i++) {
        const BrnUsdPath *path = targets.entries[i].item.path;
        BrnUsdSite *target = path && !path->is_property ? site_named(in, site, path) : NULL;
        if (target)
            ((BrnUsdSite **)found.items)[found.count++] = target;
        else
            brn_usd_site_note(in, site, brn_usd_format(in->reader.usd, "%s names what is no active prim", name));
    }
    return found;
}

static bool has_surface(BrnUsdImport *in, const BrnUsdSite *site) {
    BrnUsdSolid solid;
    return !strcmp(site->type, "Mesh") || brn_usd_measure_solid(&in->reader, site->place.prim, site->type, &solid);
}

static float channel(double value) { return (float)brn_clamped(value, 0, 1); }

/* A preview surface's plain colour, or else the display colour. Transparent without either. */
static BrnColor color_of(BrnUsdImport *in, BrnUsdSite *site) {
    BrnUsdReader *r = &in->reader;
    const BrnUsdPrim *material = brn_usd_bind(r, site->place.prim, site->place.bindings);
    const BrnUsdPrim *shader = material ? brn_usd_preview_shader(r, material) : NULL;
    BrnUsdInput input = shader ? brn_usd_input(r, shader, "inputs:diffuseColor", 3, 0) : (BrnUsdInput){0};
    if (!input.is_given || input.image || input.primvar) {
        const BrnUsdValue *shown = brn_usd_primvar(r, &site->place, "displayColor", 3).values;
        if (!shown)
            return (BrnColor){0};
        for (size_t k = 0; k < 3; k++)
            input.value[k] = brn_usd_number_at(shown, k);
    }
    return brn_linear_rgb(channel(input.value[0]), channel(input.value[1]), channel(input.value[2]));
}

static void inherit(BrnUsdImport *in, BrnUsdSite *site) {
    BrnUsdStage *stage = in->reader.stage;
    BrnUsdPlace *place = &site->place;
    const char *binding = "material:binding:physics";
    place->has_transform = *site->type && strcmp(site->type, "Scope") != 0;
    place->is_invisible |= !strcmp(brn_usd_get_text(stage, place->prim, "visibility", ""), "invisible");
    brn_usd_locate(&in->reader, place);
    brn_usd_bind(&in->reader, place->prim, place->bindings);
    BrnUsdPrim *own = brn_usd_first_target(stage, place->prim, binding);
    if (own && !site->physics_binding.overrides_descendants) {
        const char *strength = brn_usd_text_or(brn_usd_metadata(stage, place->prim, binding, "bindMaterialAs"), "");
        site->physics_binding = (BrnUsdBinding){own, !strcmp(strength, "strongerThanDescendants")};
    }
}

static void find_owner(BrnUsdImport *in, BrnUsdSite *site) {
    site->is_rigid = brn_usd_site_has(in, site, "PhysicsRigidBodyAPI");
    site->is_collider = brn_usd_site_has(in, site, "PhysicsCollisionAPI") &&
                        brn_usd_site_number(in, site, "physics:collisionEnabled", 1) != 0;
    if (site->is_collider && !has_surface(in, site)) {
        brn_usd_site_note(in, site, "a collider must be a mesh or a solid, so it was left out");
        site->is_collider = false;
    }
    BrnUsdSite *above = site->parent->owner && site->parent->owner->is_rigid ? site->parent->owner : NULL;
    site->owner = site->is_rigid || (site->is_collider && !above) ? site : above;
    if (site->is_collider)
        *BRN_LIST_ADD(in->job.worker, &site->owner->parts, BrnUsdSite *, 1) = site;
}

static void visit_children(BrnUsdImport *in, BrnUsdSite *parent) {
    BrnUsd *usd = in->reader.usd;
    BrnUsdStage *stage = in->reader.stage;
    *brn_usd_slot(usd, &in->sites, (const void *)&parent->path, sizeof(const BrnUsdPath *)) = parent;
    brn_usd_list_children(stage, parent->place.prim);
    for (size_t i = 0; i < parent->place.prim->child_count; i++) {
        BrnUsdPrim *prim = parent->place.prim->children[i];
        if (!brn_usd_is_present(stage, prim))
            continue;
        BrnUsdSite *site = BRN_USD_NEW(usd, BrnUsdSite, 1);
        *site = (BrnUsdSite){parent->place,
                             parent,
                             child_path(usd, parent->path, prim->path->name),
                             brn_usd_type_of(stage, prim),
                             in->sites.count,
                             .physics_binding = parent->physics_binding};
        site->place.parent = &parent->place, site->place.prim = prim;
        if (++site->place.depth > BRN_USD_DEEPEST)
            brn_usd_fail(usd, prim->path, "instances form a cycle, or nest past the limit of %d; remove one",
                         BRN_USD_DEEPEST);
        *BRN_LIST_ADD(in->job.worker, &in->sites, BrnUsdSite *, 1) = site;
        site->end = in->sites.count;
        inherit(in, site);
        find_owner(in, site);
        if (strcmp(site->type, "PointInstancer") != 0)
            visit_children(in, site);
        else
            brn_usd_site_note(in, site, "a PointInstancer's instances get no bodies");
    }
    parent->end = in->sites.count;
}

void brn_usd_list_sites(BrnUsdImport *in) {
    visit_children(in, &in->root);
    /* Notes so far are of layers that were not found, and such. Later ones are about looks. */
    for (size_t i = 0; brn_scene_note_at(in->job.scene, i); i++, in->result.notes++)
        if (i == 0)
            (void)snprintf(in->result.note, sizeof in->result.note, "%s", brn_scene_note_at(in->job.scene, 0));
    for (size_t i = 0; i < in->sites.count; i++) {
        BrnUsdSite *site = brn_usd_site(&in->sites, i);
        if (site->owner && site->owner->color.a == 0 && has_surface(in, site))
            site->owner->color = color_of(in, site);
    }
}
