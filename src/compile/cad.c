#include "compile/cad.h"

#include <string.h>

BrnStatus brn_package_check_blob(const BrnPackage *package, BrnBlob blob, BrnError *err) {
    if (blob.bytes == 0 || brn_digest(package->payload.data + blob.offset, blob.bytes, 0) == blob.digest)
        return BRN_OK;
    return brn_fail(err, BRN_CORRUPT, "%s: the data at byte %llu does not match its digest; copy or build it again",
                    package->model->name, (unsigned long long)blob.offset);
}

static BrnStatus fail_cad(const BrnPackage *package, const char *what, BrnError *err) {
    return brn_fail(err, BRN_CORRUPT, "%s: its %s are not as the format has them; build it again", package->model->name,
                    what);
}

BrnStatus brn_package_text(const BrnPackage *package, BrnBlob blob, const char **out, BrnError *err) {
    const char *text = (const char *)package->payload.data + blob.offset;
    BrnStatus status = brn_package_check_blob(package, blob, err);
    if (status == BRN_OK && blob.bytes && strnlen(text, blob.bytes) != blob.bytes - 1)
        status = fail_cad(package, "labels, properties or extras", err);
    *out = status == BRN_OK && blob.bytes ? text : NULL;
    return status;
}

static BrnStatus restore_mesh(const BrnPackage *package, const BrnCadMeshRecord *record, BrnSceneMesh *mesh,
                              BrnError *err) {
    BrnScene *scene = package->model->scene;
    BrnBlob blob = record->faces_and_edges;
    BrnStatus status = brn_package_check_blob(package, blob, err);
    if (status != BRN_OK || record->face_count == 0)
        return status;
    const uint8_t *bytes = package->payload.data + blob.offset;
    if ((uintptr_t)bytes % _Alignof(BrnCadFace))
        return fail_cad(package, "buffers", err);
    const BrnCadFace *faces = (const void *)bytes;
    const uint32_t *ends = (const void *)(faces + record->face_count);
    const float *points = (const void *)(ends + record->edge_count);
    if (!brn_cad_edges_are_sound(record, bytes))
        return fail_cad(package, "edges", err);
    mesh->cad = (BrnCadMesh){faces, record->face_count, record->edge_count, ends, points, record->tolerance};
    for (uint32_t p = 0; p < mesh->part_count; p++) /* The preview has no faces, but the pages do. */
        scene->parts[mesh->first_part + p].attributes |= 1U << BRN_ROWS;
    return BRN_OK;
}

BrnStatus brn_package_restore_cad(BrnPackage *package, BrnError *err) {
    BrnReader *reader = &package->reader;
    BrnScene *scene = package->model->scene;
    uint32_t count = brn_reader_count(reader, BRN_TABLE_CAD_MESHES), nodes = brn_reader_count(reader, BRN_TABLE_NODES);
    if ((count || nodes) &&
        (count != scene->mesh_count || nodes != json_array_size(json_object_get(scene->document, "nodes"))))
        return brn_fail(err, BRN_CORRUPT, "%s: its meshes or nodes were edited after it was built; build it again",
                        package->model->name);
    BrnStatus status = brn_reader_fetch(reader, BRN_TABLE_CAD_MESHES, 0, count, err);
    for (uint32_t m = 0; m < count && status == BRN_OK; m++)
        status = restore_mesh(package, &reader->directory.cad_meshes[m], &scene->meshes[m], err);
    return status;
}

/* Members of a node in the document, or NULL. */
typedef struct Label {
    json_t *name, *class_name, *id, *source;
} Label;

static Label label_of(const BrnScene *scene, size_t node) {
    const json_t *json = json_array_get(json_object_get(scene->document, "nodes"), node);
    const json_t *extras = json_object_get(json, "extras");
    json_t *source = json_object_get(extras, "source");
    const char *kind = json_string_value(json_object_get(source, "kind"));
    return (Label){json_object_get(json, "name"), json_object_get(extras, "class"), json_object_get(extras, "id"),
                   kind && !strcmp(kind, "source-exact") ? source : NULL};
}

BrnStatus brn_package_node(BrnPackage *package, uint32_t node, BrnNodeInfo *out, BrnError *err) {
    *out = (BrnNodeInfo){0};
    const char *properties = NULL;
    BrnStatus status = brn_reader_fetch(&package->reader, BRN_TABLE_NODES, node, 1, err);
    if (status == BRN_OK)
        status = brn_package_text(package, package->reader.directory.nodes[node].properties, &properties, err);
    if (status != BRN_OK)
        return status;
    Label label = label_of(package->model->scene, node);
    *out = (BrnNodeInfo){package->reader.directory.nodes[node].parent, json_string_value(label.name),
                         json_string_value(label.class_name), json_string_value(label.id), properties};
    return BRN_OK;
}

BrnStatus brn_package_restore_properties(BrnPackage *package, BrnError *err) {
    const json_t *nodes = json_object_get(package->model->scene->document, "nodes");
    BrnStatus status = BRN_OK;
    for (uint32_t n = 0; package->opened && status == BRN_OK && n < brn_reader_count(&package->reader, BRN_TABLE_NODES);
         n++) {
        BrnNodeInfo info;
        status = brn_package_node(package, n, &info, err);
        if (info.properties &&
            json_object_set_new(json_array_get(nodes, n), BRN_SCENE_PROPERTIES, json_string_nocheck(info.properties)))
            status = brn_fail_memory(package->model->name, err);
    }
    return status;
}

BrnTriangles brn_cad_edge_segments(BrnWorker *worker, const BrnCadMesh *cad) {
    uint32_t *indices = BRN_SCRATCH(worker, uint32_t, 3 * brn_cad_edge_point_count(cad)), *next = indices;
    for (uint32_t edge = 0, point = 0; edge < cad->edge_count; point = cad->edge_ends[edge++])
        for (; point + 1 < cad->edge_ends[edge]; point++, next += 3) {
            next[0] = point;
            next[1] = next[2] = point + 1;
        }
    return (BrnTriangles){
        .positions = cad->edge_points, .indices = indices, .triangle_count = (uint32_t)((next - indices) / 3)};
}

BrnCadMesh brn_model_cad(const BrnModel *model, uint32_t mesh) {
    return mesh < model->scene->mesh_count ? model->scene->meshes[mesh].cad : (BrnCadMesh){0};
}

BrnCadMesh brn_package_cad(const BrnPackage *package, uint32_t mesh) { return brn_model_cad(package->model, mesh); }

json_t *brn_package_preview_record(const BrnPackage *package, uint32_t mesh) {
    json_t *record = json_array_get(package->prototypes, mesh);
    return json_is_object(record) ? record : NULL;
}

json_t *brn_node_source(const BrnScene *scene, size_t node) { return label_of(scene, node).source; }

json_t *brn_node_label(const BrnScene *scene, size_t node) {
    Label label = label_of(scene, node);
    return json_pack("{sO*sO*sO*sO*}", "name", label.name, "class", label.class_name, "id", label.id, "source",
                     label.source);
}

BrnDistance brn_package_asked_tolerance(const BrnPackage *package, const char *const *paths, uint32_t index) {
    const char *name = brn_path_name(paths[index]);
    uint32_t namesakes = 0;
    for (uint32_t i = 0; i < index; i++)
        namesakes += !strcmp(brn_path_name(paths[i]), name);
    double least = INFINITY, most = 0;
    for (uint32_t n = 0; n < brn_reader_count(&package->reader, BRN_TABLE_NODES); n++) {
        const json_t *source = brn_node_source(package->model->scene, n);
        const char *file = json_string_value(json_object_get(source, "file"));
        double own = json_number_value(json_object_get(source, "tolerance"));
        if (!file)
            continue;
        if (!strcmp(file, name) && namesakes-- == 0)
            return (BrnDistance){own, BRN_METRES};
        least = brn_min(least, own);
        most = brn_max(most, own);
    }
    return (BrnDistance){least == most ? most : 0, BRN_METRES};
}
