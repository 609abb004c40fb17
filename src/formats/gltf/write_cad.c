/* CAD in ordinary glTF: faces as feature ids, edges as lines, and property sets as extras. */
#include "formats/gltf/writer.h"

enum { MODE_LINES = 1 };

static void declare(BrnGltfWriter *writer, const char *extension) {
    for (size_t i = 0; i < brn_json_count(writer->document, "extensionsUsed"); i++) {
        const char *name = json_string_value(brn_json_item(writer->document, "extensionsUsed", i));
        if (name && !strcmp(name, extension))
            return;
    }
    brn_json_add(writer->job, writer->document, "extensionsUsed", json_string(extension));
}

void brn_gltf_write_faces(BrnGltfWriter *writer, json_t *primitive, const BrnCadMesh *cad,
                          const BrnMeshData *vertices) {
    BrnFormatJob *job = writer->job;
    const float *rows = vertices->attributes[BRN_ROWS];
    if (cad->face_count == 0 || job->write.package || !rows)
        return;
    float *faces = BRN_KEEP(job->worker, float, vertices->vertex_count);
    for (size_t v = 0; v < vertices->vertex_count; v++)
        faces[v] = rows[2 * v + 1];
    size_t mark = brn_scratch_mark(job->worker);
    json_int_t distinct = brn_number_records(job->worker, faces, vertices->vertex_count, 1,
                                             BRN_SCRATCH(job->worker, uint32_t, vertices->vertex_count), NULL);
    brn_scratch_release(job->worker, mark);
    brn_gltf_add_accessor(writer, json_object_get(primitive, "attributes"), "_FEATURE_ID_0", faces,
                          vertices->vertex_count, BRN_FLOAT32, 1, "");
    brn_json_set(job, primitive, "extensions",
                 json_pack("{s{s[{sIsiss}]}}", "EXT_mesh_features", "featureIds", "featureCount", distinct, "attribute",
                           0, "label", "face"));
    declare(writer, "EXT_mesh_features");
}

void brn_gltf_write_edges(BrnGltfWriter *writer, json_t *mesh, const BrnCadMesh *cad) {
    BrnFormatJob *job = writer->job;
    uint32_t points = (uint32_t)brn_cad_edge_point_count(cad), count = 0;
    if (points <= cad->edge_count || job->write.package)
        return;
    uint32_t *indices = BRN_KEEP(job->worker, uint32_t, 2 * (size_t)points);
    for (uint32_t edge = 0, first = 0; edge < cad->edge_count; first = cad->edge_ends[edge++])
        for (uint32_t point = first; point + 1 < cad->edge_ends[edge]; point++) {
            indices[count++] = point;
            indices[count++] = point + 1;
        }
    if (!writer->edge_material) {
        json_t *ink = json_pack("{sss{s[fffi]si}}", "name", "CAD edges", "pbrMetallicRoughness", "baseColorFactor",
                                0.01, 0.01, 0.01, 1, "metallicFactor", 0);
        writer->edge_material = brn_json_hold(job, json_integer(brn_json_add(job, writer->document, "materials", ink)));
    }
    json_t *lines = json_pack("{sisOs{}}", "mode", MODE_LINES, "material", writer->edge_material, "attributes");
    brn_json_add(job, mesh, "primitives", lines);
    size_t mark = brn_scratch_mark(job->worker);
    brn_gltf_add_accessor(writer, json_object_get(lines, "attributes"), "POSITION", cad->edge_points, points,
                          BRN_FLOAT32, 3, brn_gltf_box_members(writer, cad->edge_points, points));
    brn_gltf_add_accessor(writer, lines, "indices", indices, count, BRN_UINT32, 1, "");
    brn_scratch_release(job->worker, mark);
}

void brn_gltf_write_properties(BrnGltfWriter *writer) {
    BrnFormatJob *job = writer->job;
    json_t *nodes = json_object_get(writer->document, "nodes");
    for (size_t n = 0; n < json_array_size(nodes); n++) {
        const json_t *text = json_object_get(json_array_get(nodes, n), BRN_SCENE_PROPERTIES);
        if (!text)
            continue;
        /* Shallow copies, since the node and its extras may be the scene's. */
        json_t *node = brn_json_hold(job, json_copy(json_array_get(nodes, n)));
        json_t *extras = json_object_get(node, "extras");
        if (!job->write.package && json_is_string(text) && (!extras || json_is_object(extras))) {
            extras = brn_json_set(job, node, "extras", extras ? json_copy(extras) : json_object());
            json_t *sets = json_loadb(json_string_value(text), json_string_length(text), 0, NULL);
            if (!sets)
                brn_format_fail(job, BRN_CORRUPT, "the properties of node %zu are not JSON; build the package again",
                                n);
            brn_json_set(job, extras, "properties", sets);
        }
        json_object_del(node, BRN_SCENE_PROPERTIES);
        if (json_array_set(nodes, n, node))
            brn_job_abandon(job->worker);
    }
}
