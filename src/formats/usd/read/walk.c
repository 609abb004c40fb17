/* The walk over the prims, and what each inherits. */
#include "base/prefix.h"
#include "formats/usd/read/mesh.h"

static bool is_among(const char *type, const char *const *types) {
    while (*types && strcmp(type, *types) != 0)
        types++;
    return *types != NULL;
}

BrnUsdPrim *brn_usd_bind(BrnUsdReader *r, const BrnUsdPrim *prim, BrnUsdBinding bindings[BRN_USD_PURPOSES]) {
    static const char *const names[BRN_USD_PURPOSES] = {"material:binding:preview", "material:binding",
                                                        "material:binding:full"};
    BrnUsdPrim *chosen = NULL;
    for (int p = 0; p < BRN_USD_PURPOSES; p++) {
        BrnUsdPrim *own = bindings[p].overrides_descendants ? NULL : brn_usd_first_target(r->stage, prim, names[p]);
        if (own) {
            const char *strength = brn_usd_text_or(brn_usd_metadata(r->stage, prim, names[p], "bindMaterialAs"), "");
            bindings[p] = (BrnUsdBinding){own, !strcmp(strength, "strongerThanDescendants")};
        }
        chosen = chosen ? chosen : bindings[p].material;
    }
    return chosen;
}

BrnUsdPrim *brn_usd_inherited_target(BrnUsdReader *r, const BrnUsdPlace *place, const char *name) {
    for (; place->parent; place = place->parent)
        if (brn_usd_metadata(r->stage, place->prim, name, "targetPaths"))
            return brn_usd_first_target(r->stage, place->prim, name);
    return NULL;
}

static void note_what_is_not_read(BrnUsdReader *r, const BrnUsdPrim *prim) {
    if (brn_usd_metadata(r->stage, prim, NULL, "clips"))
        brn_usd_note(r->usd, prim->path, "value clips are not read; flatten the file with usdcat");
    for (size_t i = 0; i < prim->opinion_count; i++)
        for (const BrnUsdSpec *spec = prim->opinions[i].spec->properties.first; spec; spec = spec->next) {
            brn_usd_spend(r->usd, 1, 1);
            if (brn_starts_with(spec->name, "material:binding:collection"))
                brn_usd_note(r->usd, prim->path, "materials that are bound to collections are not read");
        }
}

static void inherit_visibility(BrnUsdReader *r, BrnUsdPlace *place) {
    const BrnUsdPrim *prim = place->prim;
    if (brn_usd_sample_count(brn_usd_attribute(r->stage, prim, "visibility")) > 1)
        brn_usd_note(r->usd, prim->path, "visibility is animated, and was read at the start");
    place->is_invisible |= !strcmp(brn_usd_get_text(r->stage, prim, "visibility", ""), "invisible");
    const char *purpose = brn_usd_get_text(r->stage, prim, "purpose", NULL);
    if (purpose)
        place->is_helper = !strcmp(purpose, "guide") || !strcmp(purpose, "proxy");
}

static void read_prim(BrnUsdReader *r, BrnUsdPlace *place, const char *type) {
    if (is_among(type, (const char *[]){"", "Scope", "Skeleton", NULL}) || brn_usd_read_gprim(r, place, type))
        return;
    if (is_among(type, (const char *[]){"Xform", "SkelRoot", NULL})) {
        if (!place->gathered)
            brn_usd_node(r, place);
    } else if (!strcmp(type, "PointInstancer")) {
        brn_usd_read_instancer(r, place);
    } else if (place->gathered) {
        brn_scene_note(r->job->scene, "USD: prims of the type %.100s are not read in a PointInstancer", type);
    } else if (!strcmp(type, "Camera")) {
        brn_usd_read_camera(r, place);
    } else if (!brn_usd_read_light(r, place, type)) {
        brn_scene_note(r->job->scene, "USD: prims of the type %.100s are not read", type);
    }
}

void brn_usd_visit(BrnUsdReader *r, BrnUsdPlace *parent, BrnUsdPrim *prim) {
    /* These are read by way of what uses them. */
    static const char *const data_types[] = {"Material",   "Shader",     "NodeGraph", "SkelAnimation",
                                             "BlendShape", "GeomSubset", NULL};
    const char *type = brn_usd_type_of(r->stage, prim);
    brn_usd_spend(r->usd, 1, 128);
    if (is_among(type, data_types))
        return;
    BrnUsdPlace place = *parent;
    place.parent = parent;
    place.prim = prim;
    place.node = BRN_SCENE_NONE;
    place.has_transform = *type && strcmp(type, "Scope") != 0;
    if (++place.depth > BRN_USD_DEEPEST)
        brn_usd_fail(r->usd, prim->path, "instances form a cycle, or nest past the limit of %d; remove one",
                     BRN_USD_DEEPEST);
    if (*type)
        inherit_visibility(r, &place);
    if (place.is_invisible && !place.is_in_skeleton_root) /* An unseen skeleton still moves its skin. */
        return;
    note_what_is_not_read(r, prim);
    brn_usd_locate(r, &place);
    brn_usd_bind(r, prim, place.bindings);
    if (!place.is_invisible && !place.is_helper)
        read_prim(r, &place, type);
    if (!strcmp(type, "Skeleton") && !place.gathered)
        brn_usd_read_skeleton(r, &place);
    if (!strcmp(type, "PointInstancer")) /* Its children are its prototypes. */
        return;

    bool is_skeleton_root = !strcmp(type, "SkelRoot");
    size_t first_deformed = r->deformed.count;
    place.is_in_skeleton_root |= is_skeleton_root;
    brn_usd_list_children(r->stage, prim);
    for (size_t i = 0; i < prim->child_count; i++)
        if (brn_usd_is_present(r->stage, prim->children[i]))
            brn_usd_visit(r, &place, prim->children[i]);
    if (is_skeleton_root)
        brn_usd_deform(r, first_deformed, false);
}
