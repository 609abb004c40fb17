#include "formats/formats.h"

#include "base/status.h"
#include "formats/cad/cad.h"
#include "formats/common/draft.h"
#include "formats/common/resources.h"
#include "formats/gltf/gltf.h"
#include "formats/import/import.h"
#include "formats/obj/obj.h"
#include "formats/ply/ply.h"
#include "formats/stl/stl.h"
#include "formats/usd/usd.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *extension;
    void (*read)(BrnFormatJob *job, BrnBytes file);
    void (*write)(BrnFormatJob *job);
} FORMATS[] = {
    [BRN_FORMAT_GLB] = {".glb", brn_gltf_read, brn_gltf_write},
    [BRN_FORMAT_GLTF] = {".gltf", brn_gltf_read, brn_gltf_write},
    [BRN_FORMAT_PLY] = {".ply", brn_ply_read, brn_ply_write},
    [BRN_FORMAT_OBJ] = {".obj", brn_obj_read, brn_obj_write},
    [BRN_FORMAT_STL] = {".stl", brn_stl_read, brn_stl_write},
    [BRN_FORMAT_USD] = {".usd", brn_usd_read, brn_usd_write},
    [BRN_FORMAT_USDA] = {".usda", brn_usd_read, brn_usd_write},
    [BRN_FORMAT_USDC] = {".usdc", brn_usd_read, brn_usd_write},
    [BRN_FORMAT_USDZ] = {".usdz", brn_usd_read, brn_usd_write},
};

BrnFormat brn_format_of(const char *path) {
    const char *extension = brn_path_extension(path);
    for (BrnFormat format = BRN_FORMAT_GLB; format <= BRN_FORMAT_USDZ; format++)
        if (brn_word_is((BrnWord){extension, (int)strnlen(extension, 8)}, FORMATS[format].extension))
            return format;
    return BRN_FORMAT_UNKNOWN;
}

bool brn_format_has_nodes(BrnFormat format) {
    return format == BRN_FORMAT_GLB || format == BRN_FORMAT_GLTF || format >= BRN_FORMAT_USD;
}

static bool is_gltf(BrnFormat format) { return format == BRN_FORMAT_GLB || format == BRN_FORMAT_GLTF; }

/* On one thread: parsing is serial, and a team that spins beside it halves its speed on a busy machine. */
BrnStatus brn_format_run(BrnFormatJob *job, BrnTask *task, BrnError *err) {
    job->held = json_array();
    /* For this thread alone, so that numbers have points and letter case is English, whatever the caller's locale. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), callers = uselocale(plain);
    bool done = plain && job->scene && job->held && brn_job_run(1, task, job);
    uselocale(callers);
    if (plain)
        freelocale(plain);
    json_decref(job->held);
    if (done)
        return BRN_OK;
    if (job->error.status == BRN_OK)
        return brn_fail(err, BRN_NO_MEMORY, "%s: not enough memory; close other programs or split the model",
                        job->path);
    for (char *c = job->error.message; *c; c++) /* It may quote the model, and it goes to a terminal. */
        if ((unsigned char)*c < ' ')
            *c = '?';
    if (err)
        *err = job->error;
    return job->error.status;
}

static void read_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    BrnFormatJob *job = context;
    job->worker = worker;
    BrnFormat format = brn_format_of(job->path);
    BrnBytes file = {0};
    bool is_cad = brn_cad_reads(job->path), imported = is_cad || brn_import_reads(job->path);
    if (format == BRN_FORMAT_UNKNOWN && !imported)
        brn_format_fail(
            job, BRN_UNSUPPORTED,
            "is not named .glb, .gltf, .usd, .usda, .usdc, .usdz, .fbx, .dae, .3mf, .step, .stp, .ifc, .ifczip, .ply, .obj or .stl; convert it to one of those");
    if (is_gltf(format)) { /* The scene points into a GLB. The others are let go once they are parsed. */
        file = brn_resource_map(job, job->path);
    } else {
        brn_json_append(job, job->scene->sources, json_string_nocheck(job->path));
        brn_format_check(job, brn_file_map(job->path, &job->brief_file, &job->error));
        file = job->brief_file;
    }
    if (file.size == 0)
        brn_format_fail(job, BRN_CORRUPT, "is empty; copy or export it again");
    (is_cad ? brn_cad_read : imported ? brn_import_read : FORMATS[format].read)(job, file);
    brn_file_unmap(job->brief_file);
    job->brief_file = (BrnBytes){0};
    brn_gltf_release_records(job);
    brn_drafts_finish(job);
    brn_gltf_place(job);
    if (!brn_format_has_nodes(format) && !imported && job->scene->placement_count == 0)
        brn_format_fail(job, BRN_UNSUPPORTED, "has no faces; if it is a point cloud, make a mesh of it first");
}

BrnStatus brn_scene_read(const char *path, const BrnReadOptions *options, BrnScene **out, BrnError *err) {
    BrnFormatJob job = {.scene = brn_scene_create(), .path = path, .read = options ? *options : (BrnReadOptions){0}};
    BrnStatus status = brn_format_run(&job, read_task, err);
    brn_file_unmap(job.brief_file);
    if (status != BRN_OK)
        brn_scene_destroy(job.scene);
    *out = status == BRN_OK ? job.scene : NULL;
    return status;
}

static void write_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    BrnFormatJob *job = context;
    job->worker = worker;
    job->is_writing = true;
    BrnFormat format = brn_format_of(job->path);
    if (format == BRN_FORMAT_UNKNOWN)
        brn_format_fail(job, BRN_BAD_ARGUMENT,
                        "end the name in .glb, .gltf, .usdz, .usdc, .usda, .usd, .ply, .obj or .stl");
    if (job->write.package && (!is_gltf(format) || job->write.geometry.placed))
        brn_format_fail(job, BRN_BAD_ARGUMENT, "a package is a .glb or .gltf file, with one preview for each mesh");
    FORMATS[format].write(job);
    for (uint32_t i = 0; i < job->scene->placement_count; i++)
        job->result.triangles += brn_scene_placed_mesh(job->scene, job->write.geometry, i)->triangle_count;
    for (size_t i = 0; i < job->output_count; i++)
        job->result.bytes += brn_output_size(job->outputs[i]);
}

BrnStatus brn_scene_write(BrnScene *scene, const char *path, const BrnWriteOptions *options, BrnWriteResult *result,
                          BrnError *err) {
    BrnFormatJob job = {.scene = scene, .path = path, .write = options ? *options : (BrnWriteOptions){.tolerance = 0}};
    BrnStatus status = brn_format_run(&job, write_task, err);

    BrnOutputSet own = {0}, *set = job.write.pending ? job.write.pending : &own;
    for (size_t i = job.output_count; i-- > 0;) { /* The model goes last. */
        if (status == BRN_OK)
            status = brn_output_set_add(set, job.outputs[i], err);
        else
            brn_output_discard(job.outputs[i]);
    }
    status = brn_output_set_finish(&own, status, err);
    free(job.outputs);
    if (result)
        *result = status == BRN_OK ? job.result : (BrnWriteResult){0};
    return status;
}
