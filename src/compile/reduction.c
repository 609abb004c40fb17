#include "compile/reduction.h"

#include "base/status.h"
#include "compile/reduced/records.h"
#include "lod/weld.h"
#include "scene/arrays.h"
#include "scene/normals.h"
#include "scene/tangents.h"

#include <stdlib.h>
#include <string.h>

enum { NAMED_STALLS = 8 };
/* So many objects are a crowd, and its members are the meshes no larger than a leaf or a pebble. */
enum { CROWD_OBJECTS = 64, CROWD_TRIANGLES = 128 };

static BrnStatus check_options(const BrnBuildOptions *options, BrnError *err) {
    if (options->effort > BRN_EFFORT_HIGH || options->threads < 0)
        return brn_fail(err, BRN_BAD_ARGUMENT, "the effort must be a BrnEffort, and threads not below zero");
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        if (!isfinite(options->attribute_weights[a]))
            return brn_fail(err, BRN_BAD_ARGUMENT, "attribute weight %d is not finite", a);
    return BRN_OK;
}

static BrnStatus count_uses(BrnReduction *reduction, const char *name, BrnError *err) {
    const BrnScene *scene = reduction->scene;
    reduction->uses = calloc(scene->mesh_count, sizeof *reduction->uses);
    if (!reduction->uses)
        return brn_fail_memory(name, err);
    for (uint32_t i = 0; i < scene->placement_count; i++) {
        BrnMeshUse *use = &reduction->uses[scene->placements[i].mesh];
        use->instance_count++;
        use->stretch = brn_maxf(use->stretch, brn_round_up(brn_matrix_stretch(&scene->placements[i].matrix)));
        if (!isfinite(use->stretch))
            return brn_fail(err, BRN_UNSUPPORTED, "%s: object %u is scaled past 3e38; check its node", name, i);
    }
    for (uint32_t m = 0; m < scene->mesh_count; m++)
        if (reduction->uses[m].instance_count == 0)
            reduction->uses[m].stretch = 1;
    return BRN_OK;
}

/* Normals made across an open gap would leave a crease where welding closes it. The positions stay as they are. */
static void shade_as_welded(BrnWorker *worker, void *context, size_t index) {
    const BrnReduction *reduction = context;
    BrnSceneMesh *mesh = &reduction->scene->meshes[index];
    BrnLodInput input = brn_reduction_input(reduction, (uint32_t)index);
    if (input.mesh.attributes[BRN_NORMAL] || input.mesh.triangle_count == 0)
        return;
    input.options.precision = 0;
    BrnMeshData welded = brn_snap(worker, &input).mesh, shaded = brn_mesh_with_normals(worker, &welded, 0);
    BrnMeshData restored = shaded;
    float *positions = BRN_SCRATCH(worker, float, 3 * (size_t)shaded.vertex_count);
    restored.positions = memcpy(positions, input.mesh.positions, 3 * sizeof(float) * input.mesh.vertex_count);
    for (size_t c = 0; c < 3 * (size_t)shaded.triangle_count; c++)
        memcpy(positions + 3 * (size_t)shaded.indices[c], input.mesh.positions + 3 * (size_t)input.mesh.indices[c],
               3 * sizeof(float));
    if (!brn_scene_copy_mesh(reduction->scene, &restored, &mesh->data))
        brn_job_abandon(worker);
    brn_mesh_drop(worker, &shaded, &welded);
    for (uint32_t p = 0; p < mesh->part_count; p++)
        reduction->scene->parts[mesh->first_part + p].attributes |= 1U << BRN_NORMAL;
}

static void shade_welded_meshes(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    brn_parallel_for(worker, ((const BrnReduction *)context)->scene->mesh_count, shade_as_welded, context);
}

BrnStatus brn_reduction_prepare(BrnWork *work, BrnScene *scene, const BrnBuildOptions *options, BrnReduction *out,
                                BrnError *err) {
    *out = (BrnReduction){.scene = scene,
                          .scale = {.in_metres = scene->in_metres},
                          .options = {.effort = options->effort, .lock_border = options->lock_border}};
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        out->options.attribute_weights[a] = options->attribute_weights[a];
    /* A model may hold nothing but meshes that pass through. */
    bool has_triangles = brn_scene_bounds(scene, &out->scale.low, &out->scale.high);
    if (!has_triangles && scene->mesh_count == 0)
        return brn_fail(err, BRN_CORRUPT, "%s: it has no triangles; export it again with its faces", work->name);
    if (!has_triangles)
        out->scale.low = out->scale.high = (BrnDVec3){0};
    if (!(brn_d3_length(out->scale.low) + brn_d3_length(out->scale.high) < 0x1p126))
        return brn_fail(err, BRN_UNSUPPORTED, "%s: it reaches past 8e37; check its positions and scales", work->name);

    for (const BrnSceneMesh *mesh = scene->meshes; mesh < scene->meshes + scene->mesh_count; mesh++) {
        if (!brn_carried_has_rows(&mesh->carried, &mesh->data))
            return brn_fail(err, BRN_CORRUPT, "%s: a vertex of mesh %td names a row that the mesh lacks", work->name,
                            mesh - scene->meshes);
        if (brn_motion_deforms(&mesh->carried.motion))
            brn_scene_note(scene, "errors of skinned and morphed meshes hold in the bind pose, with no morph applied");
    }

    BrnStatus status =
        brn_retire_representations(scene) ? check_options(options, err) : brn_fail_memory(work->name, err);
    if (status == BRN_OK)
        status = brn_distance_resolve(work, options->precision, "precision", &out->scale, &out->options.precision, err);
    if (status == BRN_OK)
        status = brn_distance_resolve(work, options->weld, "weld distance", &out->scale, &out->options.weld, err);
    if (status == BRN_OK)
        status = count_uses(out, work->name, err);
    if (status == BRN_OK && out->options.weld > 0)
        status = brn_work_run(work, options->threads, shade_welded_meshes, out, err);
    if (status == BRN_OK)
        status = brn_scene_add_normals(scene, 0, options->threads, err);
    return status == BRN_OK ? brn_scene_add_tangents(scene, options->threads, err) : status;
}

void brn_reduction_free(BrnReduction *reduction) {
    free(reduction->uses);
    reduction->uses = NULL;
}

double brn_reduction_length(const BrnReduction *reduction, uint32_t mesh, double length) {
    double stretch = reduction->uses[mesh].stretch;
    return stretch > 0 && stretch != 1 ? nextafter(length / stretch, 0) : length;
}

BrnLodInput brn_reduction_input(const BrnReduction *reduction, uint32_t mesh) {
    const BrnSceneMesh *source = &reduction->scene->meshes[mesh];
    BrnLodInput input = {.mesh = source->data, .options = reduction->options, .position_error = source->position_error};
    input.one_of_many =
        reduction->scene->placement_count >= CROWD_OBJECTS && source->data.triangle_count <= CROWD_TRIANGLES;
    input.motion = brn_motion_deforms(&source->carried.motion) ? &source->carried.motion : NULL;
    input.options.precision = brn_reduction_length(reduction, mesh, input.options.precision);
    input.options.weld = brn_reduction_length(reduction, mesh, input.options.weld);
    return input;
}

void brn_reduction_note_stalls(const BrnReduction *reduction, const BrnLodStall *stalls, const char *goal) {
    static const char *const reasons[] = {
        [BRN_LOD_HELD_BY_BORDER] = "its locked border held it",
        [BRN_LOD_HELD_BY_SHAPE] = "any further collapse would flip a face or leave nothing",
        [BRN_LOD_HELD_BY_UVS] = "its UV seams held it, as more would scramble its texture; --cross-uv-seams goes on",
        [BRN_LOD_HELD_BY_SEAMS] = "nearly every edge is a seam, which --error keeps in place; --ratio does not"};
    BrnScene *scene = reduction->scene;
    const json_t *meshes = json_object_get(scene->document, "meshes");
    uint32_t count = 0;
    for (uint32_t m = 0; m < scene->mesh_count; m++) {
        if (stalls[m] == BRN_LOD_REACHED || ++count > NAMED_STALLS)
            continue;
        const char *name = json_string_value(json_object_get(json_array_get(meshes, m), "name"));
        brn_scene_note(scene, "mesh %u%s%s%s stopped short of %s: %s", m, name ? " (" : "", name ? name : "",
                       name ? ")" : "", goal, reasons[stalls[m]]);
    }
    if (count > NAMED_STALLS)
        brn_scene_note(scene, "%u more meshes stopped short of %s", count - NAMED_STALLS, goal);
}
