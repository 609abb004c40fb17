#include "compile/audit/levels.h"

#include "base/status.h"
#include "compile/cad.h"
#include "compile/package.h"

typedef struct Verdict {
    BrnError fault;
    BrnAuditReport report;
} Verdict;

typedef struct Audit {
    const BrnPackage *package;
    const BrnModel *source;
    Verdict *verdicts; /* For each mesh. */
    BrnAuditTop *tops;
    Verdict total;
} Audit;

static BrnAuditLevels levels_of(BrnWorker *worker, const Audit *audit, uint32_t mesh, Verdict *verdict) {
    const BrnReader *reader = &audit->package->reader;
    return (BrnAuditLevels){.worker = worker,
                            .package = audit->package,
                            .mesh_index = mesh,
                            .record = mesh == BRN_PACKAGE_NONE ? &reader->root.scene : &reader->directory.meshes[mesh],
                            .tops = audit->tops,
                            .fault = &verdict->fault,
                            .report = &verdict->report};
}

static bool check_invariants(BrnAuditLevels *levels) {
    if (!brn_audit_links(levels) || !brn_audit_pages(levels) || !brn_audit_bounds(levels) ||
        !brn_audit_cracks(levels) || !brn_audit_faces_and_edges(levels))
        return false;
    levels->report->hierarchies += levels->group_count > 0;
    levels->report->groups += levels->group_count;
    for (uint32_t c = 0; c < levels->cluster_count; c++)
        levels->report->clusters += levels->clusters[c].triangle_count > 0;
    levels->report->triangles += levels->mesh.triangle_count;
    return true;
}

static void audit_mesh(BrnWorker *worker, void *context, size_t mesh) {
    const Audit *audit = context;
    BrnAuditLevels levels = levels_of(worker, audit, (uint32_t)mesh, &audit->verdicts[mesh]);
    bool reduced = brn_package_preview_record(audit->package, (uint32_t)mesh);
    if (check_invariants(&levels) && (reduced ? brn_audit_reduced_preview(&levels) : brn_audit_preview(&levels)) &&
        audit->source)
        brn_audit_mesh_source(&levels, &audit->source->scene->meshes[mesh]);
    audit->tops[mesh] = levels.top;
}

static void add_report(BrnAuditReport *total, const BrnAuditReport *part) {
    total->hierarchies += part->hierarchies;
    total->pages += part->pages;
    total->groups += part->groups;
    total->clusters += part->clusters;
    total->triangles += part->triangles;
    total->source_triangles += part->source_triangles;
    total->cuts += part->cuts;
    total->undecided_triangles += part->undecided_triangles;
}

static void audit_package(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Audit *audit = context;
    if (brn_audit_directory(worker, audit->package, audit->source, &audit->total.fault) != BRN_OK ||
        brn_audit_cad_records(audit->package, audit->source, &audit->total.fault) != BRN_OK ||
        brn_audit_contents(worker, audit->package, &audit->total.fault) != BRN_OK)
        return;
    uint32_t meshes = brn_reader_count(&audit->package->reader, BRN_TABLE_MESHES);
    audit->verdicts = BRN_SCRATCH_ZERO(worker, Verdict, meshes);
    audit->tops = BRN_SCRATCH(worker, BrnAuditTop, meshes);
    brn_parallel_for(worker, meshes, audit_mesh, audit);
    for (uint32_t m = 0; m < meshes; m++) {
        audit->total.fault = audit->verdicts[m].fault;
        if (audit->total.fault.status != BRN_OK)
            return;
        add_report(&audit->total.report, &audit->verdicts[m].report);
    }
    BrnAuditLevels scene = levels_of(worker, audit, BRN_PACKAGE_NONE, &audit->total);
    if (check_invariants(&scene) && audit->source)
        brn_audit_scene_source(&scene, audit->source->scene);
}

BrnStatus brn_audit(BrnPackage *package, const BrnAuditOptions *options, BrnAuditReport *report, BrnError *err) {
    BrnAuditOptions given = options ? *options : (BrnAuditOptions){0};
    if (report)
        *report = (BrnAuditReport){0};
    if (!package || (given.source != NULL) + (given.source_count > 0) + (given.source_model != NULL) > 1)
        return brn_fail(err, BRN_BAD_ARGUMENT,
                        "an audit takes one package and at most one of source, sources and source_model");
    BrnModel *opened = NULL;
    BrnStatus status = brn_reader_fetch_all(&package->reader, err);
    if (status == BRN_OK && (given.source || given.source_count > 0))
        status =
            brn_model_open_like(given.source ? &given.source : given.sources, given.source ? 1 : given.source_count,
                                (BrnOpenOptions){.root = given.root, .threads = given.threads}, package, &opened, err);
    if (status != BRN_OK)
        return status;

    Audit audit = {.package = package, .source = opened ? opened : given.source_model};
    if (!brn_job_run(given.threads, audit_package, &audit))
        brn_error_set(&audit.total.fault, BRN_NO_MEMORY,
                      "%s: no memory to audit it; close other programs or use fewer threads",
                      package->reader.source.name);
    brn_model_close(opened);
    if (err && audit.total.fault.status != BRN_OK)
        *err = audit.total.fault;
    if (report && audit.total.fault.status == BRN_OK)
        *report = audit.total.report;
    return audit.total.fault.status;
}

BrnStatus brn_audit_file(const char *path, const BrnAuditOptions *options, BrnAuditReport *report, BrnError *err) {
    BrnAuditOptions given = options ? *options : (BrnAuditOptions){0};
    if (report)
        *report = (BrnAuditReport){0};
    BrnPackage *package = NULL;
    BrnStatus status =
        brn_package_open(path, &(BrnOpenOptions){.root = given.root, .threads = given.threads}, &package, err);
    if (status == BRN_OK)
        status = brn_audit(package, options, report, err);
    brn_package_close(package);
    return status;
}
