#include "compile/preview.h"

#include "scene/arrays.h"

#include <string.h>

/* On CAD parts with this many vertices to a position, flat shading added 1 to 3 degrees to the mean normal error. */
enum { FACETED_VERTICES_TO_A_POINT = 2 };

void brn_preview_drop_facet_normals(BrnWorker *worker, const BrnReader *reader, uint32_t index, BrnMeshData *mesh) {
    /* A reader from before seamed pages would take the pages to have no normals either. */
    if (!(reader->root.required & BRN_REQUIRES_SEAMED_PAGES) || brn_mesh_attribute_bits(mesh) != 1U << BRN_NORMAL ||
        mesh->triangle_count == reader->directory.meshes[index].triangle_count)
        return;
    size_t mark = brn_scratch_mark(worker);
    uint32_t *points = BRN_SCRATCH(worker, uint32_t, mesh->vertex_count);
    uint32_t *firsts = BRN_SCRATCH(worker, uint32_t, mesh->vertex_count);
    uint32_t point_count = brn_number_records(worker, mesh->positions, mesh->vertex_count, 3, points, firsts);
    if (mesh->vertex_count / FACETED_VERTICES_TO_A_POINT >= point_count) {
        const uint32_t (*bits)[3] = (const void *)mesh->positions; /* -0 stays apart from +0. */
        uint32_t *indices = BRN_KEEP(worker, uint32_t, 3 * (size_t)mesh->triangle_count);
        for (size_t c = 0; c < 3 * (size_t)mesh->triangle_count; c++) {
            uint32_t own = mesh->indices[c], first = firsts[points[own]];
            indices[c] = memcmp(bits[own], bits[first], sizeof *bits) ? own : first;
        }
        mesh->indices = indices;
        mesh->attributes[BRN_NORMAL] = NULL;
    }
    brn_scratch_release(worker, mark);
}

BrnStatus brn_preview_restore_normals(BrnReader *reader, BrnScene *scene, BrnError *err) {
    if (!(reader->root.required & BRN_REQUIRES_SEAMED_PAGES) ||
        brn_reader_count(reader, BRN_TABLE_PARTS) != scene->part_count)
        return BRN_OK;
    BrnStatus status = brn_reader_fetch(reader, BRN_TABLE_PARTS, 0, scene->part_count, err);
    for (uint32_t p = 0; status == BRN_OK && p < scene->part_count; p++)
        scene->parts[p].attributes |= reader->directory.parts[p].attributes & 1U << BRN_NORMAL;
    return status;
}
