/* The triangles of a package's cut, a model's file or a posed scene, as one mesh to collide with. */
#include "base/problem.h"
#include "draw/space/scenes/posed.h"
#include "geometry/meshes/trimesh.h"

#include <burin/compile.h>
#include <burin/sketch/scenery.h>

void brn_scenery_free(BrnScenery *scenery) {
    if (!scenery)
        return;
    brn_trimesh_free(&scenery->mesh);
    *scenery = (BrnScenery){0};
}

BrnCollider brn_scenery_collider(const BrnScenery *scenery) {
    return scenery ? brn_placed_collider(brn_mesh_collider(&scenery->mesh.data), scenery->origin, (BrnDVec3){0})
                   : (BrnCollider){0};
}

static bool hand_over(const char *call, BrnScenery *out, BrnScenery *made, bool is_made) {
    made->triangles = (int)made->mesh.data.triangle_count;
    is_made = is_made && BRN_NEED_IN(call, made->triangles, "there are no triangles to collide with");
    brn_scenery_free(is_made ? out : made);
    if (is_made)
        *out = *made;
    return is_made;
}

/* It frees the surface. */
static bool take_surface(const char *call, BrnScenery *out, BrnSurface *surface, BrnStatus status,
                         const BrnError *err) {
    if (status != BRN_OK) {
        brn_problem_set(status, call, "%s", err->message);
        return false;
    }
    const BrnMeshData *cut = &surface->mesh;
    BrnMeshData mesh = {cut->vertex_count, cut->triangle_count, cut->positions, .indices = cut->indices};
    mesh.attributes[BRN_NORMAL] = cut->attributes[BRN_NORMAL];
    BrnScenery made = {.origin = {surface->origin[0], surface->origin[1], surface->origin[2]}, .error = surface->error};
    bool is_made = BRN_NEED_IN(call, mesh.triangle_count <= BRN_MAX_ITEMS && mesh.vertex_count <= BRN_MAX_ITEMS,
                               "that error leaves over 16,777,216 triangles or vertices; allow a larger one") &&
                   brn_trimesh_copy(&made.mesh, &mesh);
    brn_surface_free(surface);
    return hand_over(call, out, &made, is_made);
}

static bool cut_package(const char *call, BrnScenery *out, BrnPackage *package, BrnDistance error) {
    BrnSurface surface;
    BrnError err = {0};
    BrnStatus status = brn_package_cut(package, &(BrnCutOptions){.error = error}, &surface, &err);
    return take_surface(call, out, &surface, status, &err);
}

/* It closes the model. */
static bool take_model(const char *call, BrnScenery *out, BrnModel *model, BrnDistance error, BrnStatus status,
                       BrnError *err) {
    BrnSurface surface;
    if (status == BRN_OK)
        status = error.value > 0
                     ? brn_simplify(model, &(BrnSimplifyOptions){.error = error, .cross_uv_seams = 1}, &surface, err)
                     : brn_model_surface(model, &surface, err);
    brn_model_close(model);
    return take_surface(call, out, &surface, status, err);
}

static bool is_sound(const char *call, const BrnScenery *out, BrnDistance error) {
    return BRN_NEED_IN(call, out, "the scenery is NULL") &&
           BRN_NEED_IN(call, error.value >= 0 && error.value < 1e15, "the error must be from 0 to 1e15") &&
           BRN_NEED_IN(call, (unsigned)error.unit <= BRN_DIAGONALS, "the error's unit is none of its choices");
}

bool brn_package_scenery(BrnScenery *out, BrnPackage *package, BrnDistance error) {
    return is_sound(__func__, out, error) && BRN_NEED(package, "the package is NULL") &&
           cut_package(__func__, out, package, error);
}

bool brn_model_scenery(BrnScenery *out, const char *path, BrnDistance error) {
    if (!is_sound(__func__, out, error) || !BRN_NEED(path, "the path is NULL"))
        return false;
    BrnPackage *package = NULL;
    BrnError err = {0};
    if (brn_package_open(path, NULL, &package, &err) == BRN_OK) {
        bool is_cut = cut_package(__func__, out, package, error);
        brn_package_close(package);
        return is_cut;
    }
    BrnModel *model = NULL;
    BrnStatus status = brn_model_open(path, NULL, &model, &err);
    return take_model(__func__, out, model, error, status, &err);
}

bool brn_mesh_scenery(BrnScenery *out, const BrnMeshData *mesh, BrnDistance error) {
    if (!is_sound(__func__, out, error) || !BRN_NEED(mesh, "the mesh is NULL"))
        return false;
    BrnModel *model = NULL;
    BrnError err = {0};
    BrnStatus status = brn_model_from_mesh(mesh, &model, &err);
    return take_model(__func__, out, model, error, status, &err);
}

static bool add_mesh(BrnScenery *made, BrnPosed *posed, uint32_t node, const BrnBakedMesh *mesh,
                     const BrnMatrix *outer) {
    BrnMeshData data = {mesh->vertex_count, .positions = BRN_BAKED(posed->baked, float, mesh->positions)};
    BrnMatrix matrix = posed->placed[node].world;
    bool deforms = mesh->target_count || (mesh->influences && posed->nodes[node].skin != BRN_BAKED_NONE);
    if (deforms && !brn_posed_deform(posed, node, mesh, &data, &matrix))
        return false;
    matrix = brn_matrix_multiply(outer, &matrix);
    if (!made->mesh.positions.count && brn_d3_length(matrix.translation) > 1000 * brn_matrix_stretch(&matrix))
        made->origin = matrix.translation; /* Floats would be coarse out there. */
    matrix.translation = brn_d3_sub(matrix.translation, made->origin);
    BrnInts indices = {0};
    for (uint32_t p = 0; p < mesh->parts.count; p++) {
        BrnBakedArray own = BRN_BAKED_AT(posed->baked, BrnBakedPart, mesh->parts, p)->indices;
        for (uint32_t i = 0; i < own.count; i++)
            BRN_PUSH(indices, (int)*BRN_BAKED_AT(posed->baked, uint32_t, own, i));
    }
    data.indices = (const uint32_t *)indices.items, data.triangle_count = (uint32_t)indices.count / 3;
    bool is_added = !indices.failed && brn_trimesh_append(&made->mesh, &data, &matrix);
    brn_ints_free(&indices);
    return is_added;
}

bool brn_scene_scenery(BrnScenery *out, BrnSketch *s, BrnSceneId scene, int node) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnPosed *posed = brn_find_posed(canvas, __func__, scene);
    if (!posed || !BRN_NEED(out, "the scenery is NULL") ||
        !BRN_NEED(node == -1 || (uint32_t)node < posed->node_count, "the scene has no such node"))
        return false;
    brn_posed_place(posed);
    const BrnBakedMesh *meshes = BRN_BAKED(posed->baked, BrnBakedMesh, posed->baked->meshes);
    BrnScenery made = {0};
    bool is_made = true;
    /* Nodes are numbered depth first, so those under one follow it. */
    for (uint32_t first = node < 0 ? 0 : (uint32_t)node, at = first; meshes && at < posed->node_count; at++) {
        uint32_t parent = posed->nodes[at].parent;
        if (node >= 0 && at > first && (parent == BRN_BAKED_NONE || parent < first))
            break;
        for (uint32_t mesh = posed->nodes[at].mesh; is_made && mesh != BRN_BAKED_NONE; mesh = meshes[mesh].next)
            is_made = posed->placed[at].hidden || meshes[mesh].is_wire ||
                      add_mesh(&made, posed, at, &meshes[mesh], &canvas->pen.space->transform);
    }
    return hand_over(__func__, out, &made, BRN_NEED(is_made, "the scene is too large, or its pose is not finite"));
}
