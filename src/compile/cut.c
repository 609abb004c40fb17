/* Geometry out of a package: a cut, or every cluster of a mesh. */
#include "compile/gather.h"

#include "base/status.h"
#include "compile/cad.h"
#include "formats/formats.h"

#include <stdlib.h>

typedef struct Cut {
    BrnWork work;
    BrnPackage *package;
    BrnSelectOptions select;
    double error_limit;
    const char *path; /* NULL for arrays. */
    BrnSurface surface;
    BrnCutReport report;
} Cut;

static void cut_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Cut *cut = context;
    BrnScene *scene = cut->package->model->scene;
    BrnResult result = brn_gather_cut(worker, &cut->work, &cut->package->reader, scene, &cut->select);
    result.error_limit = cut->error_limit;
    if (cut->path) {
        cut->report = brn_result_write(worker, &cut->work, scene, &result, cut->path);
    } else {
        cut->surface = brn_result_surface(worker, &cut->work, scene, &result);
        cut->report = (BrnCutReport){.triangles = cut->surface.mesh.triangle_count, .error = cut->surface.error};
    }
}

static BrnStatus prepare_cut(Cut *cut, const BrnCutOptions *options, BrnError *err) {
    const double *camera = options->camera;
    if (options->goal > BRN_CUT_BY_CAMERA)
        return brn_fail(err, BRN_BAD_ARGUMENT, "the cut's goal is not a BrnCutGoal");
    if (options->goal == BRN_CUT_BY_CAMERA && !(options->pixels >= 0 && isfinite(camera[0] + camera[1] + camera[2])))
        return brn_fail(err, BRN_BAD_ARGUMENT, "the camera must be finite, and pixels not below zero");
    BrnFormat format = cut->path ? brn_format_of(cut->path) : BRN_FORMAT_UNKNOWN;
    cut->select = (BrnSelectOptions){.scope = brn_format_has_nodes(format) ? BRN_SELECT_INSTANCED : BRN_SELECT_SCENE,
                                     .goal = options->goal,
                                     .triangles = options->triangles,
                                     .camera = {camera[0], camera[1], camera[2]},
                                     .pixels = options->pixels};
    cut->error_limit = INFINITY;
    const BrnRoot *root = &cut->package->reader.root;
    BrnScale scale = {{root->low[0], root->low[1], root->low[2]},
                      {root->high[0], root->high[1], root->high[2]},
                      root->flags & BRN_ROOT_IN_METRES};
    if (options->goal != BRN_CUT_BY_ERROR)
        return brn_distance_resolve(&cut->work, options->ortho_height, "height of the view", &scale,
                                    &cut->select.ortho_height, err);
    BrnStatus status = brn_distance_resolve(&cut->work, options->error, "error", &scale, &cut->error_limit, err);
    cut->select.error = brn_error_before_rounding(cut->error_limit, cut->package->model->scene, &scale, cut->path);
    return status;
}

static BrnStatus run_cut(Cut *cut, const BrnCutOptions *given, BrnError *err) {
    BrnCutOptions options = given ? *given : (BrnCutOptions){0};
    cut->work = (BrnWork){.name = cut->package->model->name, .listener = &options.listener};
    BrnStatus status = prepare_cut(cut, &options, err);
    if (status == BRN_OK && cut->select.scope == BRN_SELECT_INSTANCED)
        status = brn_package_restore_properties(cut->package, err);
    if (status == BRN_OK)
        status = brn_work_run(&cut->work, options.threads, cut_task, cut, err);
    cut->work.listener = NULL;
    brn_tell_notes(cut->package->model, &options.listener);
    if (status == BRN_OK)
        brn_tell_missed_goal(&options.listener, cut->report,
                             options.goal == BRN_CUT_BY_TRIANGLES ? options.triangles : UINT64_MAX, cut->error_limit);
    if (status == BRN_OK && options.goal == BRN_CUT_BY_TRIANGLES && cut->report.triangles > options.triangles &&
        cut->select.scope == BRN_SELECT_INSTANCED && cut->package->model->scene->placement_count > 1)
        brn_tell(&options.listener,
                 "glTF and USD keep every object; a cut to .ply, .obj or .stl can merge them and be lighter");
    return status;
}

BrnStatus brn_package_cut(BrnPackage *package, const BrnCutOptions *options, BrnSurface *out, BrnError *err) {
    Cut cut = {.package = package};
    BrnStatus status = run_cut(&cut, options, err);
    *out = cut.surface;
    return status;
}

BrnStatus brn_package_cut_to_file(BrnPackage *package, const BrnCutOptions *options, const char *path,
                                  BrnCutReport *report, BrnError *err) {
    Cut cut = {.package = package, .path = path};
    BrnStatus status = brn_check_output(package->model->scene, path, false, err);
    if (status == BRN_OK)
        status = run_cut(&cut, options, err);
    if (report)
        *report = cut.report;
    return status;
}

typedef struct Listing {
    BrnWork work;
    const BrnReader *reader;
    const BrnHierarchyRecord *mesh;
    BrnClusters out;
} Listing;

static BrnCluster describe_cluster(const Listing *listing, uint32_t group, const BrnClusterRecord *record) {
    const BrnGroupRecord *groups = listing->reader->directory.groups;
    BrnCluster cluster = {.triangle_count = record->triangle_count,
                          .level = groups[group].level,
                          .group = group - listing->mesh->first_group,
                          .producer = UINT32_MAX,
                          .parent = groups[group].bounds};
    if (record->kind == BRN_CLUSTER_SIMPLIFIED) {
        cluster.producer = record->link - listing->mesh->first_group;
        cluster.own = groups[record->link].bounds;
    } else {
        const float *center = cluster.parent.center;
        cluster.own = (BrnClusterBounds){
            {center[0], center[1], center[2]}, cluster.parent.radius, .error = listing->mesh->finest_error};
    }
    return cluster;
}

static void list_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Listing *listing = context;
    const BrnDirectory *directory = &listing->reader->directory;
    const BrnHierarchyRecord *mesh = listing->mesh;
    BrnDrawn *drawn = BRN_SCRATCH(worker, BrnDrawn, mesh->group_count);
    BrnCluster *clusters = BRN_SCRATCH(worker, BrnCluster, (size_t)mesh->group_count * BRN_PAGE_CLUSTERS);
    uint32_t count = 0, triangles = 0;
    for (uint32_t i = 0; i < mesh->group_count; i++) {
        const BrnGroupRecord *group = &directory->groups[mesh->first_group + i];
        drawn[i] = (BrnDrawn){.group = mesh->first_group + i, .members = UINT64_MAX};
        for (uint32_t k = 0; k < group->cluster_count; k++, count++) {
            clusters[count] = describe_cluster(listing, drawn[i].group, &directory->clusters[group->first_cluster + k]);
            clusters[count].first_triangle = triangles;
            triangles += clusters[count].triangle_count;
        }
    }
    BrnMeshData data =
        brn_gather_clusters(worker, &listing->work, listing->reader, mesh, drawn, mesh->group_count, NULL);
    void *memory = brn_export_mesh(worker, &data, clusters, count * sizeof *clusters);
    listing->out = (BrnClusters){data, memory, count, memory};
}

BrnStatus brn_package_clusters(BrnPackage *package, uint32_t mesh, BrnClusters *out, BrnError *err) {
    Listing listing = {.work = {.name = package->model->name}, .reader = &package->reader};
    BrnStatus status = brn_reader_fetch(&package->reader, BRN_TABLE_MESHES, mesh, 1, err);
    if (status == BRN_OK)
        status = brn_reader_fetch_all(&package->reader, err);
    if (status == BRN_OK) {
        listing.mesh = &package->reader.directory.meshes[mesh];
        status = brn_work_run(&listing.work, 0, list_task, &listing, err);
    }
    *out = listing.out;
    return status;
}

void brn_clusters_free(BrnClusters *clusters) {
    free(clusters->memory);
    *clusters = (BrnClusters){0};
}
