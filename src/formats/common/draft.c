#include "formats/common/draft.h"

#include "formats/common/polygon.h"
#include "scene/normals.h"

BrnDraft *brn_draft_add(BrnFormatJob *job) {
    BrnDraft *draft = BRN_LIST_ADD(job->worker, &job->drafts, BrnDraft, 1);
    *draft = (BrnDraft){.mesh.first_part = job->scene->part_count};
    return draft;
}

static void replace_arrays(BrnWorker *worker, BrnMeshData *mesh, BrnMeshData replacement) {
    brn_mesh_drop(worker, mesh, &replacement);
    *mesh = replacement;
}

void brn_draft_gather(BrnFormatJob *job, BrnDraft *draft, const uint32_t *sources, uint32_t count) {
    replace_arrays(job->worker, &draft->mesh.data, brn_mesh_gather(job->worker, &draft->mesh.data, sources, count));
    if (!draft->exact)
        return;
    BrnDVec3 *points = BRN_KEEP(job->worker, BrnDVec3, count);
    for (uint32_t v = 0; v < count; v++)
        points[v] = draft->exact[sources[v]];
    brn_drop(job->worker, draft->exact);
    draft->exact = points;
}

/* Flags the vertices that are left without a normal, and says whether there are any. */
static bool repair_attributes(BrnDraft *draft, bool *unshaded) {
    const BrnMeshData *mesh = &draft->mesh.data;
    bool any = !mesh->attributes[BRN_NORMAL];
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++) {
        size_t count = mesh->attributes[a] ? mesh->vertex_count : 0;
        for (size_t v = brn_attribute_find_faulty(a, mesh->attributes[a], count); v < count; v++) {
            if (brn_attribute_repair(a, (float *)mesh->attributes[a] + v * brn_attribute_width(a)))
                continue;
            if (a == BRN_NORMAL)
                any = unshaded[v] = true;
            else
                draft->had_bad_values = true;
        }
    }
    return any;
}

static void finish_draft(BrnWorker *worker, void *context, size_t index) {
    BrnFormatJob *job = context;
    BrnDraft *draft = (BrnDraft *)job->drafts.items + index;
    BrnMeshData *mesh = &draft->mesh.data;
    BrnSceneMesh *out = &job->scene->meshes[index];
    *out = draft->mesh;
    if (draft->finished)
        return;
    out->data = (BrnMeshData){0};
    if (mesh->triangle_count == 0)
        return;
    for (const BrnPolygon *p = draft->polygons; draft->polygon_count > 0; p++, draft->polygon_count--) {
        BrnPolygonResult result = brn_polygon_unfold(
            worker, mesh->positions, (uint32_t *)mesh->indices + 3 * (size_t)p->first_triangle, p->triangle_count);
        if (result == BRN_POLYGON_INTRICATE)
            brn_format_fail(job, BRN_UNSUPPORTED,
                            "a face of %u corners is too intricate to divide; export the model as triangles",
                            p->triangle_count + 2);
        draft->had_tangled_polygon |= result == BRN_POLYGON_TANGLED;
    }
    replace_arrays(worker, mesh, brn_mesh_without_unused_vertices(worker, mesh));
    bool *unshaded = BRN_SCRATCH_ZERO(worker, bool, mesh->vertex_count);
    if (repair_attributes(draft, unshaded) && (mesh->attributes[BRN_NORMAL] || !job->read.skip_normals)) {
        replace_arrays(worker, mesh, brn_mesh_fill_normals(worker, mesh, unshaded, 0));
        for (uint32_t p = 0; p < out->part_count; p++)
            job->scene->parts[out->first_part + p].attributes |= 1U << BRN_NORMAL;
    }
    out->data = brn_scene_take_mesh(worker, job->scene, mesh);
}

void brn_drafts_finish(BrnFormatJob *job) {
    BrnScene *scene = job->scene;
    scene->meshes = brn_format_scene_alloc(job, job->drafts.count, sizeof *scene->meshes);
    brn_parallel_for(job->worker, job->drafts.count, finish_draft, job);
    scene->mesh_count = (uint32_t)job->drafts.count;
    for (size_t i = 0; i < job->drafts.count; i++) {
        const BrnDraft *draft = (const BrnDraft *)job->drafts.items + i;
        if (draft->had_bad_values)
            brn_scene_note(scene, "some UVs, colours or tangents were NaN, infinite or of no length, and were reset");
        if (draft->had_tangled_polygon)
            brn_scene_note(scene, "some polygons cross themselves, so their triangles overlap");
    }
}
