/* What a package promises of CAD: a face for each triangle, edges that lie on the finest level and so within every
 * level's error, a preview within its bound, and labels and properties that are whole. */
#include "compile/audit/levels.h"

#include "compile/cad.h"

#include <string.h>

#define NOWHERE BRN_PACKAGE_NONE, BRN_PACKAGE_NONE

static float face_at(const BrnMeshData *mesh, size_t corner) {
    const float *rows = mesh->attributes[BRN_ROWS];
    return rows ? rows[2 * (size_t)mesh->indices[corner] + 1] : -1;
}

static bool triangles_have_faces(const BrnAuditLevels *levels) {
    const BrnMeshData *mesh = &levels->mesh;
    const BrnInstanceRecord *instances = levels->package->reader.directory.instances;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        uint32_t owner = levels->objects ? instances[levels->objects[t]].mesh : levels->mesh_index;
        uint32_t count = levels->package->model->scene->meshes[owner].cad.face_count;
        for (size_t k = 0; count && k < 3; k++) {
            float face = face_at(mesh, 3 * t + k);
            if (!(face >= 0 && face < (float)count && face == face_at(mesh, 3 * t)))
                return brn_audit_fault(levels, 0, brn_audit_cluster_of(levels, (uint32_t)t),
                                       "it has a triangle that is not on exactly one of its mesh's %u faces", count);
        }
    }
    return true;
}

static const BrnDistanceTree *tree_of(const BrnAuditLevels *levels, const BrnTriangles *surface) {
    return surface->triangle_count ? brn_distance_tree(levels->worker, surface) : NULL;
}

/* Gathers the finest level when it is first needed, in the worker's scratch. */
static const BrnDistanceTree *finest_tree(BrnAuditLevels *levels) {
    if (levels->finest_tree)
        return levels->finest_tree;
    uint32_t *indices = BRN_SCRATCH(levels->worker, uint32_t, 3 * (size_t)levels->mesh.triangle_count), count = 0;
    for (const BrnAuditCluster *c = levels->clusters; c < levels->clusters + levels->cluster_count; c++)
        if (c->producer == BRN_PACKAGE_NONE) {
            memcpy(indices + 3 * (size_t)count, levels->mesh.indices + 3 * (size_t)c->first_triangle,
                   3 * sizeof *indices * c->triangle_count);
            count += c->triangle_count;
        }
    levels->finest = (BrnTriangles){.positions = levels->mesh.positions, .indices = indices, .triangle_count = count};
    return levels->finest_tree = tree_of(levels, &levels->finest);
}

static bool lies_within(const BrnAuditLevels *levels, const BrnTriangles *from, const BrnDistanceTree *to, double limit,
                        const char *what) {
    if (from->triangle_count == 0 || !to)
        return from->triangle_count == 0 || brn_audit_fault(levels, NOWHERE, "%s has nothing near it", what);
    BrnDistanceBounds found = brn_distance_within(levels->worker, from, to, limit);
    return !found.exceeded || brn_audit_fault(levels, NOWHERE, "%s is off by %.9g at (%.9g, %.9g, %.9g), beyond %.9g",
                                              what, found.low, found.point.x, found.point.y, found.point.z, limit);
}

bool brn_audit_faces_and_edges(BrnAuditLevels *levels) {
    if (brn_reader_count(&levels->package->reader, BRN_TABLE_CAD_MESHES) == 0)
        return true;
    if (!triangles_have_faces(levels))
        return false;
    BrnCadMesh cad = brn_package_cad(levels->package, levels->mesh_index);
    BrnTriangles segments = brn_cad_edge_segments(levels->worker, &cad);
    return segments.triangle_count == 0 ||
           lies_within(levels, &segments, finest_tree(levels), levels->record->finest_error, "one of its edges");
}

bool brn_audit_reduced_preview(BrnAuditLevels *levels) {
    const json_t *record = brn_package_preview_record(levels->package, levels->mesh_index);
    double declared = json_number_value(json_object_get(record, "error"));
    if (levels->record->instance_count > 0 && !(declared <= levels->package->preview_error))
        return brn_audit_fault(levels, NOWHERE, "its preview has an error of %.9g, and the package declares %.9g",
                               declared, levels->package->preview_error);
    BrnTriangles preview = brn_triangles_of(&levels->package->reduced[levels->mesh_index]);
    double limit = declared / levels->record->stretch * (1 + 1e-6) + levels->record->finest_error;
    return lies_within(levels, &preview, finest_tree(levels), limit, "its preview") &&
           lies_within(levels, &levels->finest, tree_of(levels, &preview), limit, "its preview");
}

static bool same_bytes(const void *a, const void *b, size_t size) { return size == 0 || !memcmp(a, b, size); }

static bool same_cad(const BrnCadMesh *a, const BrnCadMesh *b) {
    return a->face_count == b->face_count && a->edge_count == b->edge_count && a->tolerance == b->tolerance &&
           same_bytes(a->faces, b->faces, a->face_count * sizeof *a->faces) &&
           same_bytes(a->edge_ends, b->edge_ends, a->edge_count * sizeof *a->edge_ends) &&
           same_bytes(a->edge_points, b->edge_points, 3 * sizeof(float) * brn_cad_edge_point_count(a));
}

static BrnStatus check_node(const BrnPackage *package, uint32_t node, const BrnModel *source, BrnError *err) {
    const BrnNodeRecord *record = &package->reader.directory.nodes[node];
    const char *label = NULL, *properties = NULL, *name = package->model->name;
    BrnStatus status = brn_package_text(package, record->label, &label, err);
    if (status == BRN_OK)
        status = brn_package_text(package, record->properties, &properties, err);
    if (status != BRN_OK)
        return status;
    json_t *stored = json_loads(label ? label : "", 0, NULL), *own = brn_node_label(package->model->scene, node);
    json_t *sets = json_loads(properties ? properties : "{}", 0, NULL);
    bool sound = json_equal(stored, own) && json_is_object(sets);
    json_decref(stored);
    json_decref(own);
    json_decref(sets);
    if (!sound)
        return brn_fail(err, BRN_CORRUPT,
                        "%s: node %u has another label than in the glTF document, or properties that are not JSON; "
                        "build the package again",
                        name, node);
    const json_t *original = source ? json_array_get(json_object_get(source->scene->document, "nodes"), node) : NULL;
    const char *expected = json_string_value(json_object_get(original, BRN_SCENE_PROPERTIES));
    if (source && strcmp(properties ? properties : "", expected ? expected : "") != 0)
        return brn_fail(err, BRN_CORRUPT, "%s: node %u has other properties in %s; build the package again", name, node,
                        source->name);
    return BRN_OK;
}

BrnStatus brn_audit_cad_records(const BrnPackage *package, const BrnModel *source, BrnError *err) {
    const BrnScene *scene = package->model->scene;
    for (uint32_t m = 0; source && m < scene->mesh_count; m++)
        if (!same_cad(&scene->meshes[m].cad, &source->scene->meshes[m].cad))
            return brn_fail(err, BRN_CORRUPT,
                            "%s: mesh %u has other faces or edges in %s; name the file that the package was built from",
                            package->model->name, m, source->name);
    BrnStatus status = BRN_OK;
    for (uint32_t n = 0; n < brn_reader_count(&package->reader, BRN_TABLE_NODES) && status == BRN_OK; n++)
        status = check_node(package, n, source, err);
    return status;
}
