/* Has the STEP module tessellate a scene's meshes again, from the shapes that it gave them. */
#include "formats/cad/cad.h"

#include <string.h>

typedef struct Asked {
    BrnFormatJob job; /* First, since the task is given its address. */
    const BrnRetessellation *asks;
    uint32_t count;
    BrnSceneMesh *out;
} Asked;

/* Each face's part, or BRN_SCENE_NONE if it has no triangles. */
static BrnBytes face_parts(BrnWorker *worker, const BrnSceneMesh *mesh) {
    const BrnMeshData *data = &mesh->data;
    uint32_t *parts = brn_scratch_filled(worker, mesh->cad.face_count, sizeof *parts, 0xff);
    for (size_t t = 0; t < data->triangle_count; t++)
        parts[(uint32_t)data->attributes[BRN_ROWS][2 * (size_t)data->indices[3 * t] + 1]] =
            data->parts ? data->parts[t] : 0;
    return (BrnBytes){(const uint8_t *)parts, mesh->cad.face_count * sizeof *parts};
}

static BrnBytes run_module(BrnFormatJob *job, const BrnRetessellation *asks, uint32_t count) {
    const BrnCadRequest request = {.threads = (uint32_t)job->read.threads, .ask_count = count};
    BrnCadAsk *sent = BRN_SCRATCH(job->worker, BrnCadAsk, count);
    uint64_t *offsets = BRN_SCRATCH_ZERO(job->worker, uint64_t, job->scene->mesh_count), size = count * sizeof *sent;
    BrnBytes *pieces = BRN_SCRATCH(job->worker, BrnBytes, 2 + 3 * (size_t)count), *next = pieces;
    *next++ = (BrnBytes){(const uint8_t *)&request, sizeof request};
    *next++ = (BrnBytes){(const uint8_t *)sent, size};
    for (uint32_t i = 0; i < count; i++) {
        BrnRetessellation ask = asks[i];
        const BrnSceneMesh *mesh = ask.mesh < job->scene->mesh_count ? &job->scene->meshes[ask.mesh] : NULL;
        if (!mesh || !mesh->shape.size || !(ask.tolerance > 0 && ask.angle > 0))
            brn_format_fail(job, BRN_BAD_ARGUMENT, "mesh %u has no CAD shape, or its tolerance or angle is not above 0",
                            ask.mesh);
        if (!offsets[ask.mesh]) {
            offsets[ask.mesh] = size;
            next[0] = face_parts(job->worker, mesh);
            next[1] = mesh->shape;
            next[2] = (BrnBytes){(const uint8_t *)"\0\0\0", -mesh->shape.size % 4};
            for (int k = 0; k < 3; k++)
                size += next++->size;
        }
        BrnDVec3 origin = mesh->shape_origin;
        sent[i] = (BrnCadAsk){ask.tolerance,        ask.angle,       {origin.x, origin.y, origin.z}, offsets[ask.mesh],
                              mesh->cad.face_count, mesh->shape.size};
    }
    return brn_module_run(job, brn_cad_step_module(), pieces, (size_t)(next - pieces), brn_cad_memory_bytes(size));
}

static void retessellate_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Asked *asked = context;
    asked->job.worker = worker;
    const uint8_t *at = run_module(&asked->job, asked->asks, asked->count).data;
    for (uint32_t i = 0; i < asked->count; i++) {
        BrnCadReply reply = brn_cad_next_mesh(&at);
        uint32_t *parts = (uint32_t *)reply.mesh.data.parts; /* The reply is the scene's memory. */
        for (size_t t = 0; t < reply.mesh.data.triangle_count; t++)
            parts[t] = reply.materials[parts[t]];
        BrnSceneMesh *out = &asked->out[i];
        *out = asked->job.scene->meshes[asked->asks[i].mesh];
        reply.mesh.cad.faces = out->cad.faces;
        reply.mesh.cad.face_count = out->cad.face_count;
        out->data = reply.mesh.data;
        out->cad = reply.mesh.cad;
        out->position_error = reply.mesh.position_error;
    }
}

BrnStatus brn_scene_retessellate(BrnScene *scene, const char *name, const BrnRetessellation *asks, uint32_t count,
                                 int threads, BrnSceneMesh *out, BrnError *err) {
    Asked asked = {{.scene = scene, .path = name, .read.threads = threads}, asks, count, out};
    return count ? brn_format_run(&asked.job, retessellate_task, err) : BRN_OK;
}
