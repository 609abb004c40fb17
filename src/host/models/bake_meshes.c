#include "host/models/bakery.h"

#include <string.h>

enum { MODE_POINTS, MODE_LINES, MODE_LOOP, MODE_STRIP, MODE_TRIANGLES };

/* From the table's rows, `tables` times over, to the mesh's vertices. */
static BrnBakedArray add_rows(BrnBakery *bakery, const BrnMeshData *mesh, int which, const void *const *tables,
                              size_t table_count, size_t row_bytes) {
    const float *rows = mesh->attributes[BRN_ROWS];
    size_t mark = brn_scratch_mark(bakery->job.worker);
    uint8_t *all = BRN_SCRATCH_ZERO(bakery->job.worker, uint8_t, table_count * mesh->vertex_count * row_bytes);
    for (size_t table = 0; table < table_count; table++)
        for (size_t v = 0; tables[table] && v < mesh->vertex_count; v++)
            memcpy(all + (table * mesh->vertex_count + v) * row_bytes,
                   (const uint8_t *)tables[table] + (size_t)rows[2 * v + (size_t)which] * row_bytes, row_bytes);
    BrnBakedArray array = brn_bakery_add(bakery, all, table_count * mesh->vertex_count, row_bytes);
    brn_scratch_release(bakery->job.worker, mark);
    return array;
}

static void add_motion(BrnBakery *bakery, const BrnSceneMesh *mesh, BrnBakedMesh *baked) {
    const BrnMotion *motion = &mesh->carried.motion;
    baked->influences = motion->influences, baked->target_count = motion->target_count;
    if (motion->influences) {
        baked->joints = add_rows(bakery, &mesh->data, 0, (const void *[]){motion->joints}, 1,
                                 motion->influences * sizeof(uint16_t));
        baked->weights =
            add_rows(bakery, &mesh->data, 0, (const void *[]){motion->weights}, 1, motion->influences * sizeof(float));
    }
    if (!motion->target_count)
        return;
    const void **tables = BRN_SCRATCH(bakery->job.worker, const void *, motion->target_count);
    for (size_t target = 0; target < motion->target_count; target++)
        tables[target] = motion->offsets + 3 * target * motion->row_count;
    baked->offsets = add_rows(bakery, &mesh->data, 0, tables, motion->target_count, 3 * sizeof(float));
    memset((void *)tables, 0, motion->target_count * sizeof *tables);
    bool turns_normals = false;
    for (const BrnColumn *column = mesh->carried.columns;
         column && column < mesh->carried.columns + mesh->carried.column_count; column++)
        if (column->target < motion->target_count && column->width == 3 && !strcmp(column->name, "NORMAL"))
            tables[column->target] = column->values, turns_normals = true;
    if (turns_normals)
        baked->normal_offsets = add_rows(bakery, &mesh->data, 1, tables, motion->target_count, 3 * sizeof(float));
}

static BrnBakedArray add_parts(BrnBakery *bakery, const BrnSceneMesh *mesh) {
    BrnWorker *worker = bakery->job.worker;
    const BrnMeshData *data = &mesh->data;
    BrnBakedPart *parts = BRN_SCRATCH_ZERO(worker, BrnBakedPart, mesh->part_count);
    size_t *ends = BRN_SCRATCH_ZERO(worker, size_t, mesh->part_count + 1);
    uint32_t *sorted = BRN_SCRATCH(worker, uint32_t, 3 * (size_t)data->triangle_count);
    for (size_t t = 0; t < data->triangle_count; t++)
        ends[(data->parts ? data->parts[t] : 0) + 1] += 3;
    for (uint32_t p = 0; p < mesh->part_count; p++)
        ends[p + 1] += ends[p];
    for (size_t i = 0; i < 3 * (size_t)data->triangle_count; i++)
        sorted[ends[data->parts ? data->parts[i / 3] : 0]++] = data->indices[i];
    for (size_t p = 0, first = 0; p < mesh->part_count; first = ends[p++]) {
        const BrnScenePart *part = &bakery->job.scene->parts[mesh->first_part + p];
        parts[p] = (BrnBakedPart){brn_bakery_add(bakery, sorted + first, ends[p] - first, sizeof *sorted),
                                  part->material, part->attributes};
    }
    return brn_bakery_add(bakery, parts, mesh->part_count, sizeof *parts);
}

static BrnBakedMesh bake_triangles(BrnBakery *bakery, const BrnSceneMesh *mesh) {
    const BrnMeshData *data = &mesh->data;
    if (!data->triangle_count)
        return (BrnBakedMesh){.next = BRN_BAKED_NONE};
    BrnBakedMesh baked = {add_parts(bakery, mesh), .vertex_count = data->vertex_count, .next = BRN_BAKED_NONE};
    baked.positions = brn_bakery_add(bakery, data->positions, data->vertex_count, 3 * sizeof(float));
    for (int a = 0; a < BRN_ROWS; a++)
        baked.attributes[a] =
            brn_bakery_add(bakery, data->attributes[a], data->vertex_count, brn_attribute_width(a) * sizeof(float));
    if (data->attributes[BRN_ROWS])
        add_motion(bakery, mesh, &baked);
    return baked;
}

static BrnBakedMesh bake_wires(BrnBakery *bakery, const json_t *primitive, const char *where, uint64_t mode) {
    BrnFormatJob *job = &bakery->job;
    size_t vertices = 0, count = 0;
    const float *positions =
        brn_bakery_floats(bakery, json_object_get(primitive, "attributes"), where, "POSITION", 3, &vertices);
    const float *order = json_object_get(primitive, "indices")
                             ? brn_bakery_floats(bakery, primitive, where, "indices", 1, &count)
                             : NULL;
    count = order ? count : vertices;
    uint32_t *indices = BRN_SCRATCH(job->worker, uint32_t, 3 * count), *next = indices;
    for (size_t i = 0; i + (mode == MODE_LINES || mode == MODE_STRIP) < count; i += mode == MODE_LINES ? 2 : 1)
        for (size_t corner = 0; corner < 3; corner++) {
            size_t at = corner && mode != MODE_POINTS ? (i + 1) % count : i;
            if (order && !(order[at] >= 0 && order[at] < (float)vertices))
                brn_gltf_fail(job, where, "indices", "names a vertex that it does not have");
            *next++ = (uint32_t)(order ? (size_t)order[at] : at);
        }
    BrnBakedPart part = {brn_bakery_add(bakery, indices, (size_t)(next - indices), sizeof *indices),
                         .material = brn_gltf_optional_index(job, primitive, where, "material", "materials")};
    BrnBakedMesh baked = {brn_bakery_add(bakery, &part, 1, sizeof part), .vertex_count = (uint32_t)vertices,
                          .is_wire = true};
    baked.positions = brn_bakery_add(bakery, positions, vertices, 3 * sizeof(float));
    return baked;
}

void brn_bake_meshes(BrnBakery *bakery) {
    BrnFormatJob *job = &bakery->job;
    BRN_LIST_ADD(job->worker, &bakery->meshes, BrnBakedMesh, job->scene->mesh_count);
    for (uint32_t m = 0; m < job->scene->mesh_count; m++) {
        size_t mark = brn_scratch_mark(job->worker);
        BrnBakedMesh first = bake_triangles(bakery, &job->scene->meshes[m]);
        const json_t *mesh = brn_json_item(job->scene->document, "meshes", m);
        for (size_t p = 0; p < brn_json_count(mesh, "primitives"); p++) {
            const json_t *primitive = brn_json_item(mesh, "primitives", p);
            BrnJsonPath where = brn_json_path("meshes[%u].primitives[]", m);
            uint64_t mode = brn_gltf_integer(job, primitive, where.text, "mode", MODE_TRIANGLES);
            if (mode >= MODE_TRIANGLES || !json_object_get(json_object_get(primitive, "attributes"), "POSITION"))
                continue;
            BrnBakedMesh wires = bake_wires(bakery, primitive, where.text, mode);
            wires.next = first.next, first.next = (uint32_t)bakery->meshes.count;
            *BRN_LIST_ADD(job->worker, &bakery->meshes, BrnBakedMesh, 1) = wires;
        }
        ((BrnBakedMesh *)bakery->meshes.items)[m] = first;
        brn_scratch_release(job->worker, mark);
    }
    bakery->scene.meshes = brn_bakery_add(bakery, bakery->meshes.items, bakery->meshes.count, sizeof(BrnBakedMesh));
}
