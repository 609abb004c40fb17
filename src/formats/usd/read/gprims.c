/* Finds what a mesh or a solid is made from, and places it. */
#include "base/prefix.h"
#include "formats/usd/read/materials.h"
#include "formats/usd/read/mesh.h"

#include <stdio.h>

static BrnUsdPrimvar read_primvar(BrnUsdReader *r, const BrnUsdPrim *prim, const char *name, uint32_t width,
                                  const char *usual_interpolation) {
    static const struct {
        const char *name;
        BrnUsdInterpolation interpolation;
    } kinds[] = {{"uniform", BRN_USD_PER_FACE},
                 {"vertex", BRN_USD_PER_POINT},
                 {"varying", BRN_USD_PER_POINT},
                 {"faceVarying", BRN_USD_PER_CORNER}};
    BrnUsdPrimvar primvar = {.values = brn_usd_get_array(r->stage, prim, name, width)};
    if (!primvar.values)
        return primvar;
    char indices[512];
    (void)snprintf(indices, sizeof indices, "%.500s:indices", name);
    primvar.indices = brn_usd_get_array(r->stage, prim, indices, 1);
    const char *kind = brn_usd_text_or(brn_usd_metadata(r->stage, prim, name, "interpolation"), usual_interpolation);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        primvar.interpolation = strcmp(kind, kinds[i].name) ? primvar.interpolation : kinds[i].interpolation;
    double size = brn_usd_number_or(brn_usd_metadata(r->stage, prim, name, "elementSize"), 1);
    primvar.element_size = (uint32_t)brn_min(brn_max(size, 1), UINT32_MAX);
    return primvar;
}

BrnUsdPrimvar brn_usd_primvar(BrnUsdReader *r, const BrnUsdPlace *place, const char *name, uint32_t width) {
    char full[500];
    (void)snprintf(full, sizeof full, "primvars:%s", name);
    for (const BrnUsdPlace *at = place; at->parent; at = at->parent) {
        BrnUsdPrimvar primvar = read_primvar(r, at->prim, full, width, "constant");
        if (primvar.values)
            return at == place || primvar.interpolation == BRN_USD_CONSTANT ? primvar : (BrnUsdPrimvar){0};
    }
    return (BrnUsdPrimvar){0};
}

/* One more than the largest, or all ones if any is negative. Each array is measured once. */
static uint32_t reach_of(BrnUsd *usd, const BrnUsdValue *indices) {
    uint32_t *known = brn_usd_index_slot(usd, &indices->data, "", 0);
    if (*known != BRN_SCENE_NONE)
        return *known;
    brn_usd_spend(usd, indices->count, 1);
    double largest = 0;
    for (size_t i = 0; i < indices->count; i++) {
        double index = brn_usd_number_at(indices, i);
        largest = brn_max(largest, index >= 0 ? index : INFINITY);
    }
    return *known = (uint32_t)brn_min(largest + 1, UINT32_MAX - 1);
}

bool brn_usd_primvar_fits(BrnUsdReader *r, const BrnUsdPrimvar *primvar, const BrnUsdShape *shape) {
    size_t needed =
        (size_t[]){1, shape->counts->count, shape->points->count, shape->corners->count}[primvar->interpolation];
    size_t elements = primvar->values->count / primvar->element_size;
    size_t count = primvar->indices ? primvar->indices->count : elements;
    return (primvar->interpolation == BRN_USD_CONSTANT ? count >= 1 : count == needed) &&
           (!primvar->indices || reach_of(r->usd, primvar->indices) <= elements);
}

static BrnUsdPrimvar if_it_fits(BrnUsdReader *r, const BrnUsdMesh *mesh, BrnUsdPrimvar primvar) {
    if (!primvar.values || brn_usd_primvar_fits(r, &primvar, &mesh->shape))
        return primvar;
    brn_usd_note(r->usd, mesh->prim->path,
                 "normals, UVs or colours do not fit the mesh in count or indices, and were left out");
    return (BrnUsdPrimvar){0};
}

bool brn_usd_read_shape(BrnUsdReader *r, const BrnUsdPlace *place, BrnUsdMesh *mesh) {
    const BrnUsdPrim *prim = mesh->prim;
    BrnUsdShape *shape = &mesh->shape;
    shape->points = brn_usd_get_array(r->stage, prim, "points", 3);
    shape->counts = brn_usd_get_array(r->stage, prim, "faceVertexCounts", 1);
    shape->corners = brn_usd_get_array(r->stage, prim, "faceVertexIndices", 1);
    if (!shape->points || !shape->counts || !shape->corners) {
        brn_usd_note(r->usd, prim->path, "a mesh has no points or no faces, and was left out");
        return false;
    }
    shape->holes = brn_usd_get_array(r->stage, prim, "holeIndices", 1);
    shape->is_left_handed = !strcmp(brn_usd_get_text(r->stage, prim, "orientation", ""), "leftHanded");
    BrnUsdPrimvar normals = brn_usd_primvar(r, place, "normals", 3);
    shape->normals = if_it_fits(r, mesh, normals.values ? normals : read_primvar(r, prim, "normals", 3, "vertex"));
    const char *scheme = brn_usd_get_text(r->stage, prim, "subdivisionScheme", "catmullClark");
    if (strcmp(scheme, "none") != 0 && strcmp(scheme, "bilinear") != 0)
        brn_scene_note(r->job->scene, "USD: subdivision surfaces are read as their control meshes");
    return true;
}

/* "st", or else the first primvar that is declared as UVs. */
static BrnUsdPrimvar usual_uvs(BrnUsdReader *r, const BrnUsdPlace *place) {
    BrnUsdPrimvar uvs = brn_usd_primvar(r, place, "st", 2);
    const BrnUsdPrim *prim = place->prim;
    for (size_t i = 0; i < prim->opinion_count; i++)
        for (const BrnUsdSpec *spec = prim->opinions[i].spec->properties.first; spec && !uvs.values;
             spec = spec->next) {
            brn_usd_spend(r->usd, 1, 1);
            if (brn_starts_with(spec->name, "primvars:") &&
                brn_starts_with(brn_usd_text_or(brn_usd_field_find(spec, "typeName"), ""), "texCoord2"))
                uvs = read_primvar(r, prim, spec->name, 2, "constant");
        }
    return uvs;
}

/* A constant one tints the material, and leaves the vertices without it. */
static BrnUsdPrimvar varying_color(BrnUsdReader *r, const BrnUsdPlace *place, const BrnUsdMesh *mesh, const char *name,
                                   uint32_t width, double *tint) {
    BrnUsdPrimvar primvar = name ? brn_usd_primvar(r, place, name, width) : (BrnUsdPrimvar){0};
    if (name && !primvar.values && width == 3)
        primvar = brn_usd_primvar(r, place, name, 4);
    primvar = if_it_fits(r, mesh, primvar);
    bool is_constant = primvar.interpolation == BRN_USD_CONSTANT;
    for (uint32_t k = 0; primvar.values && k < width; k++)
        tint[k] = is_constant
                      ? brn_max(brn_usd_number_at(primvar.values,
                                                  brn_usd_primvar_element(&primvar, 0) * primvar.values->width + k),
                                0)
                      : 1;
    return is_constant ? (BrnUsdPrimvar){0} : primvar;
}

static void add_look(BrnUsdReader *r, const BrnUsdPlace *place, BrnUsdMesh *mesh, const BrnUsdPrim *material,
                     const BrnUsdValue *faces) {
    const BrnUsdSurface *surface = brn_usd_surface(r, material);
    BrnUsdLook look = {faces, .sampled_uvs = surface->uv_count};
    for (uint32_t set = 0; set < 2; set++) {
        const char *name = set < surface->uv_count ? surface->uv_names[set] : set ? "st1" : "st";
        BrnUsdPrimvar uvs = brn_usd_primvar(r, place, name, 2);
        uvs = uvs.values || set ? uvs : usual_uvs(r, place);
        look.uvs[set] = if_it_fits(r, mesh, uvs);
    }
    if (look.sampled_uvs < 2 && look.uvs[1].values == look.uvs[0].values)
        look.uvs[1] = (BrnUsdPrimvar){0};
    BrnUsdFinish finish = {.tint = {-1, -1, -1, -1},
                           .is_double_sided =
                               brn_usd_get_number(r->stage, mesh->prim, "doubleSided", mesh->is_sheet) != 0};
    look.color = varying_color(r, place, mesh, surface->color_name, 3, finish.tint);
    look.opacity = varying_color(r, place, mesh, surface->opacity_name, 1, finish.tint + 3);
    finish.has_varying_opacity = look.opacity.values != NULL;
    look.material = brn_usd_material(r, surface, &finish);
    *BRN_LIST_ADD(r->job->worker, &mesh->looks, BrnUsdLook, 1) = look;
}

/* The first look is for the faces that no subset takes. */
static void add_looks(BrnUsdReader *r, BrnUsdPlace *place, BrnUsdMesh *mesh) {
    BrnUsdPrim *prim = place->prim, *own = brn_usd_bind(r, prim, place->bindings);
    add_look(r, place, mesh, own, NULL);
    brn_usd_list_children(r->stage, prim);
    for (size_t i = 0; i < prim->child_count; i++) {
        const BrnUsdPrim *subset = prim->children[i];
        if (strcmp(brn_usd_type_of(r->stage, subset), "GeomSubset") != 0 || !brn_usd_is_present(r->stage, subset) ||
            strcmp(brn_usd_get_text(r->stage, subset, "elementType", "face"), "face") != 0)
            continue;
        BrnUsdBinding bindings[BRN_USD_PURPOSES];
        const BrnUsdPrim *material = brn_usd_bind(r, subset, memcpy(bindings, place->bindings, sizeof bindings));
        const char *family = brn_usd_get_text(r->stage, subset, "familyName", "");
        const BrnUsdValue *faces = brn_usd_get_array(r->stage, subset, "indices", 1);
        if (faces && material != own && (!*family || !strcmp(family, "materialBind")))
            add_look(r, place, mesh, material, faces);
    }
}

static uint32_t shared_mesh(BrnUsdReader *r, const BrnUsdMesh *mesh) {
    static const uint32_t meshes = 0;
    const BrnBytes pieces[] = {
        {(const uint8_t *)&mesh->shape, sizeof mesh->shape},
        {(const uint8_t *)&mesh->skin, sizeof mesh->skin},
        {mesh->looks.items, mesh->looks.count * sizeof(BrnUsdLook)},
        {mesh->targets.count ? mesh->targets.items : "", mesh->targets.count * sizeof(BrnUsdTarget)}};
    uint32_t *slot = (uint32_t *)&meshes; /* Each piece is looked up among those that followed the ones before. */
    for (size_t i = 0; i < sizeof pieces / sizeof *pieces; i++) {
        brn_usd_spend(r->usd, pieces[i].size, 1);
        slot = brn_usd_index_slot(r->usd, slot, pieces[i].data, pieces[i].size);
    }
    if (*slot == BRN_SCENE_NONE)
        *slot = brn_usd_add_mesh(r, mesh);
    return *slot;
}

bool brn_usd_read_gprim(BrnUsdReader *r, BrnUsdPlace *place, const char *type) {
    BrnUsdMesh mesh = {.prim = place->prim, .is_sheet = !strcmp(type, "Plane")};
    const BrnUsdShape *solid = brn_usd_solid(r, place->prim, type);
    if (solid)
        mesh.shape = *solid;
    else if (strcmp(type, "Mesh") != 0)
        return false;
    else if (!brn_usd_read_shape(r, place, &mesh))
        return true;
    add_looks(r, place, &mesh);
    BrnUsdPrim *skeleton = brn_usd_find_deformation(r, place, &mesh);
    uint32_t index = shared_mesh(r, &mesh);
    if (index != BRN_SCENE_NONE && place->gathered) {
        brn_usd_spend(r->usd, 1, sizeof(BrnUsdGathered));
        *BRN_LIST_ADD(r->job->worker, place->gathered, BrnUsdGathered, 1) = (BrnUsdGathered){place->world, index};
    } else if (index != BRN_SCENE_NONE) {
        json_t *node = brn_usd_node_json(r, brn_usd_node(r, place));
        brn_json_set(r->job, node, "mesh", json_integer(index));
        if (mesh.skin.names || mesh.targets.count)
            brn_usd_await_skeleton(r, place, &mesh, skeleton);
    }
    brn_drop(r->job->worker, mesh.looks.items);
    brn_drop(r->job->worker, mesh.targets.items);
    return true;
}
