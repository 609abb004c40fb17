#include "formats/modules/cad/reply.h"

#include "formats/modules/convert/convert.h"
#include "formats/modules/program/program.h"
#include "scene/carried.h"

#include <inttypes.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { NAMED_FAILURES = 100 }; /* In the notes. The root node lists them all. */

struct BrnCadWriter {
    BrnConversion conversion;
    json_t *materials, *failures; /* The first goes from a material's text to its index. */
    json_t *part_files;           /* Or NULL. */
    BrnList mesh_origins;         /* What was taken off each mesh's positions. */
    BrnList node_origins;         /* Its mesh's, for each of the document's nodes. */
    BrnList properties;           /* Likewise a text, which may be empty, and its end. */
};

BrnCadWriter *brn_cad_begin(BrnFormatJob *job) {
    BrnCadWriter *writer = BRN_KEEP(job->worker, BrnCadWriter, 1);
    *writer = (BrnCadWriter){brn_convert_begin(job), brn_json_hold(job, json_object()),
                             .failures = brn_json_hold(job, json_array())};
    return writer;
}

uint32_t brn_cad_add_material(BrnCadWriter *writer, const char *name, const double color[4]) {
    BrnFormatJob *job = writer->conversion.job;
    double c[4];
    for (int k = 0; k < 4; k++)
        c[k] = color[k] >= 0 ? brn_min(color[k], 1) : 0;
    char *key = brn_format_string(job, "%a %a %a %a %s", c[0], c[1], c[2], c[3], name ? name : "");
    const json_t *known = json_object_get(writer->materials, key);
    if (known)
        return (uint32_t)json_integer_value(known);
    json_t *material = json_pack("{s{s[ffff]sfsf}}", "pbrMetallicRoughness", "baseColorFactor", c[0], c[1], c[2], c[3],
                                 "metallicFactor", 0.0, "roughnessFactor", 0.6);
    uint32_t index = brn_json_add(job, writer->conversion.document, "materials", material);
    brn_convert_name(&writer->conversion, material, name);
    if (c[3] < 1)
        brn_json_set(job, material, "alphaMode", json_string("BLEND"));
    if (json_object_set_new_nocheck(writer->materials, key, json_integer(index)))
        brn_job_abandon(job->worker);
    return index;
}

static void reply(const void *items, size_t count, size_t size) {
    brn_program_reply(items, count * size);
    brn_program_reply("\0\0\0\0\0\0\0", -(count * size) % 8);
}

/* Returns the farthest that a position moved. */
static double narrow(const BrnTessellation *t, float *positions, BrnDVec3 *origin) {
    const BrnDVec3 *exact = (const BrnDVec3 *)t->positions;
    if (!t->origin)
        return brn_narrow_positions(exact, t->vertex_count, positions, origin);
    *origin = (BrnDVec3){t->origin[0], t->origin[1], t->origin[2]};
    double farthest = 0;
    for (size_t v = 0; v < t->vertex_count; v++) {
        BrnVec3 rounded = brn_v3_from(brn_d3_sub(exact[v], *origin));
        memcpy(positions + 3 * v, &rounded, sizeof rounded);
        farthest = brn_max(farthest, brn_d3_distance(brn_d3_from(rounded), brn_d3_sub(exact[v], *origin)));
    }
    return farthest;
}

/* Lists the materials of the faces that have triangles, in the order of the faces, and returns each face's place. */
static const uint32_t *find_parts(BrnWorker *worker, const BrnTessellation *t, uint32_t *materials, uint32_t *count) {
    uint32_t *keys = BRN_SCRATCH_ZERO(worker, uint32_t, t->face_count);
    bool *used = BRN_SCRATCH_ZERO(worker, bool, t->face_count);
    for (size_t i = 0; i < t->triangle_count; i++)
        used[t->triangle_faces[i]] = true;
    for (uint32_t f = 0; f < t->face_count; f++)
        keys[f] = t->faces[used[f] ? f : t->triangle_faces[0]].material;
    uint32_t *parts = BRN_SCRATCH(worker, uint32_t, t->face_count);
    *count = brn_number_records(worker, keys, t->face_count, 1, parts, materials);
    for (uint32_t p = 0; p < *count; p++)
        materials[p] = keys[materials[p]];
    return parts;
}

static BrnCadFace narrow_face(const BrnKernelFace *face, BrnDVec3 origin) {
    return (BrnCadFace){
        face->kind,
        face->entity,
        {(float)(face->origin[0] - origin.x), (float)(face->origin[1] - origin.y), (float)(face->origin[2] - origin.z)},
        {(float)face->axis[0], (float)face->axis[1], (float)face->axis[2]},
        (float)face->radius};
}

uint32_t brn_cad_add_mesh(BrnCadWriter *writer, const char *name, const BrnTessellation *t) {
    BrnFormatJob *job = writer->conversion.job;
    BrnWorker *worker = job->worker;
    size_t mark = brn_scratch_mark(worker), edge_points = t->edge_count ? t->edge_ends[t->edge_count - 1] : 0;
    float *positions = BRN_SCRATCH(worker, float, 3 * (size_t)t->vertex_count);
    BrnDVec3 *origin = BRN_LIST_ADD(worker, &writer->mesh_origins, BrnDVec3, 1);
    BrnCadRecord record = {t->vertex_count,
                           t->triangle_count,
                           t->face_count,
                           t->edge_count,
                           .shape_bytes = t->shape_bytes,
                           .tolerance = t->tolerance,
                           .rounding = narrow(t, positions, origin)};
    memcpy(record.origin, origin, sizeof record.origin);
    if (!isfinite(record.rounding) || t->face_count > BRN_MOST_ROWS)
        brn_format_fail(job, BRN_UNSUPPORTED, "\"%.200s\" reaches past 3e38, or has over %d faces; correct or split it",
                        name ? name : "", BRN_MOST_ROWS);

    uint32_t *materials = BRN_SCRATCH(worker, uint32_t, t->face_count);
    const uint32_t *face_parts = find_parts(worker, t, materials, &record.part_count);
    uint32_t *parts = BRN_SCRATCH(worker, uint32_t, t->triangle_count);
    float *rows = BRN_SCRATCH_ZERO(worker, float, 2 * (size_t)t->vertex_count);
    for (size_t c = 0; c < 3 * (size_t)t->triangle_count; c++) {
        uint32_t face = t->triangle_faces[c / 3];
        rows[2 * (size_t)t->indices[c] + 1] = (float)face;
        parts[c / 3] = face_parts[face];
    }
    reply(&record, 1, sizeof record);
    reply(materials, record.part_count, sizeof *materials);
    reply(positions, t->vertex_count, 3 * sizeof *positions);
    reply(t->normals, t->vertex_count, 3 * sizeof *t->normals);
    reply(rows, t->vertex_count, 2 * sizeof *rows);
    reply(t->indices, t->triangle_count, 3 * sizeof *t->indices);
    reply(parts, t->triangle_count, sizeof *parts);
    BrnCadFace *faces = BRN_SCRATCH(worker, BrnCadFace, t->face_count);
    for (uint32_t f = 0; f < t->face_count; f++)
        faces[f] = narrow_face(&t->faces[f], *origin);
    reply(faces, t->face_count, sizeof *faces);
    reply(t->edge_ends, t->edge_count, sizeof *t->edge_ends);
    float *points = BRN_SCRATCH(worker, float, 3 * edge_points);
    for (size_t i = 0; i < edge_points; i++)
        memcpy(points + 3 * i, positions + 3 * (size_t)t->edge_vertices[i], 3 * sizeof *points);
    reply(points, edge_points, 3 * sizeof *points);
    reply(t->shape, t->shape_bytes, 1);
    brn_scratch_release(worker, mark);

    json_t *mesh = json_pack("{s[]}", "primitives");
    uint32_t index = brn_json_add(job, writer->conversion.document, "meshes", mesh);
    brn_convert_name(&writer->conversion, mesh, name);
    return index;
}

static void set_text(BrnFormatJob *job, json_t *object, const char *key, const char *text) {
    if (text && *text)
        brn_json_set(job, object, key, brn_scene_text(text, strlen(text)));
}

static json_t *extras_of(BrnFormatJob *job, json_t *node) {
    json_t *extras = json_object_get(node, "extras");
    return extras ? extras : brn_json_set(job, node, "extras", json_object());
}

uint32_t brn_cad_add_node(BrnCadWriter *writer, const BrnCadNode *node) {
    BrnFormatJob *job = writer->conversion.job;
    BrnMatrix matrix;
    memcpy(&matrix, node->matrix, sizeof matrix);
    BrnDVec3 own = node->mesh == BRN_CAD_NONE ? (BrnDVec3){0} : ((BrnDVec3 *)writer->mesh_origins.items)[node->mesh];
    matrix.translation = brn_matrix_point(&matrix, own);
    if (node->parent != BRN_CAD_NONE)
        matrix.translation = brn_d3_sub(matrix.translation, ((BrnDVec3 *)writer->node_origins.items)[node->parent]);
    uint32_t index = brn_convert_node(&writer->conversion, node->parent, node->name, &matrix);
    while (writer->node_origins.count <= index) {
        const char *text = writer->node_origins.count == index && node->properties ? node->properties : "";
        memcpy(BRN_LIST_ADD(job->worker, &writer->properties, char, strlen(text) + 1), text, strlen(text) + 1);
        *BRN_LIST_ADD(job->worker, &writer->node_origins, BrnDVec3, 1) = own;
    }
    json_t *json = brn_json_item(writer->conversion.document, "nodes", index);
    if (node->mesh != BRN_CAD_NONE)
        brn_json_set(job, json, "mesh", json_integer(node->mesh));
    if (node->class_name || node->id) {
        set_text(job, extras_of(job, json), "class", node->class_name);
        set_text(job, extras_of(job, json), "id", node->id);
    }
    return index;
}

void brn_cad_add_failure(BrnCadWriter *writer, const char *sentence) {
    BrnFormatJob *job = writer->conversion.job;
    const json_t *text = brn_json_append(job, writer->failures, brn_scene_text(sentence, strlen(sentence)));
    if (json_array_size(writer->failures) <= NAMED_FAILURES)
        brn_scene_note(job->scene, "%s", json_string_value(text));
}

static const char *digest_of(BrnFormatJob *job, const void *bytes, size_t size) {
    return brn_format_string(job, "%016" PRIx64, XXH3_64bits(bytes, size));
}

void brn_cad_add_part_file(BrnCadWriter *writer, const char *name, const void *bytes, size_t size) {
    BrnFormatJob *job = writer->conversion.job;
    if (!writer->part_files)
        writer->part_files = brn_json_hold(job, json_array());
    brn_json_append(job, writer->part_files,
                    json_pack("{sssIss}", "file", brn_path_name(name), "bytes", (json_int_t)size, "digest",
                              digest_of(job, bytes, size)));
}

void brn_cad_finish(BrnCadWriter *writer, const BrnCadSource *source) {
    BrnFormatJob *job = writer->conversion.job;
    size_t failures = json_array_size(writer->failures);
    if (failures > NAMED_FAILURES)
        brn_scene_note(job->scene, "%zu more failed to tessellate; info on the package lists them",
                       failures - NAMED_FAILURES);
    if (writer->mesh_origins.count == 0)
        brn_format_fail(job, BRN_UNSUPPORTED, "has no surfaces that could be tessellated%s%s", failures ? ": " : "",
                        failures ? json_string_value(json_array_get(writer->failures, 0)) : "");
    json_t *record =
        brn_json_set(job, extras_of(job, brn_json_item(writer->conversion.document, "nodes", 0)), "source",
                     json_pack("{sssIsssfsfsOsO*}", "kind", "source-exact", "bytes", (json_int_t)source->size, "digest",
                               digest_of(job, source->bytes, source->size), "tolerance", source->tolerance, "angle",
                               source->angle, "failures", writer->failures, "part_files", writer->part_files));
    set_text(job, record, "file", brn_path_name(job->path));
    set_text(job, record, "schema", source->schema);
    brn_program_reply(writer->properties.items, writer->properties.count);
    brn_convert_finish(&writer->conversion);
}
