#include "physics/usd/import.h"

#define EARTH_GRAVITY 9.8

static void read_gravity(BrnUsdImport *in, const BrnUsdSite *scene, const BrnMatrix *upright) {
    if (in->has_gravity) {
        brn_usd_site_note(in, scene, "only the first PhysicsScene is read, and it has all the bodies");
        return;
    }
    BrnDVec3 way = brn_matrix_direction(upright, brn_usd_site_vector(in, scene, "physics:gravityDirection", 0));
    double size = brn_usd_site_number(in, scene, "physics:gravityMagnitude", -1);
    in->gravity = brn_d3_scale(brn_d3_is_zero(way) ? (BrnDVec3){0, -1, 0} : brn_d3_unit(way),
                               size < 0 ? EARTH_GRAVITY * in->sim->meter : size * in->length);
    in->has_gravity = true;
    if (!(brn_d3_length(in->gravity) < BRN_MOST_AMOUNT))
        brn_usd_fail(in->reader.usd, scene->path, "its gravity is infinite or beyond 1e15; correct it");
}

static void add_all(BrnUsdImport *in) {
    BrnUsdStage *stage = in->reader.stage;
    BrnMatrix upright = brn_usd_to_metres_and_y_up(&in->reader), placing = brn_frame_at(in->desc.at, in->desc.turn);
    double meter = in->sim->meter;
    BrnMatrix scaling = {.x.x = meter, .y.y = meter, .z.z = meter};
    scaling = brn_matrix_multiply(&scaling, &upright);
    in->length = in->reader.metres * meter;
    in->kilograms = brn_usd_number_or(brn_usd_field_find(stage->settings, "kilogramsPerUnit"), 1);
    if (!(in->kilograms > 1e-30 && in->kilograms < 1e30))
        brn_format_fail(&in->job, BRN_CORRUPT, "kilogramsPerUnit is %g; make it a mass above 0", in->kilograms);
    in->root = (BrnUsdSite){.place = {.prim = stage->root, .world = brn_matrix_multiply(&placing, &scaling)},
                            .path = stage->root->path,
                            .type = ""};
    brn_usd_list_sites(in);
    brn_usd_gather_meshes(in);
    brn_usd_add_groups(in);
    for (size_t i = 0; i < in->sites.count; i++) {
        BrnUsdSite *site = brn_usd_site(&in->sites, i);
        if (site->owner == site)
            brn_usd_add_body(in, site);
        if (!strcmp(site->type, "PhysicsScene"))
            read_gravity(in, site, &upright);
    }
    if (in->result.bodies == 0)
        brn_format_fail(&in->job, BRN_UNSUPPORTED, "no prim has PhysicsRigidBodyAPI or PhysicsCollisionAPI%s%s",
                        in->result.notes ? "; " : "", in->result.note);
    for (size_t i = 0; i < in->sites.count; i++) {
        brn_usd_add_filtered_pairs(in, brn_usd_site(&in->sites, i));
        brn_usd_add_joint(in, brn_usd_site(&in->sites, i));
    }
}

static void list_bodies(BrnUsdImport *in, BrnBodies *out) {
    int earlier = out->count;
    out->count = 0;
    if (!BRN_RESERVE(*out, in->result.bodies)) {
        out->count = earlier;
        brn_job_abandon(in->job.worker);
    }
    out->failed = false;
    for (size_t i = 0; i < in->sites.count; i++)
        if (brn_usd_site(&in->sites, i)->body)
            out->items[out->count++] = brn_body_of(&brn_usd_site(&in->sites, i)->body->matter);
}

static void import_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    BrnUsdImport *in = context;
    BrnFormatJob *job = &in->job;
    job->worker = worker;
    if (brn_format_of(job->path) < BRN_FORMAT_USD)
        brn_format_fail(job, BRN_UNSUPPORTED, "is not named .usd, .usda, .usdc or .usdz");
    brn_format_check(job, brn_file_map(job->path, &job->brief_file, &job->error));
    if (job->brief_file.size == 0)
        brn_format_fail(job, BRN_CORRUPT, "is empty; copy or export it again");
    BrnUsd *usd = BRN_KEEP(worker, BrnUsd, 1);
    BrnUsdStage *stage = BRN_KEEP(worker, BrnUsdStage, 1);
    *usd = brn_usd_begin(job);
    *stage = brn_usd_stage_open(usd, brn_usd_model_asset(usd, job->brief_file));
    in->reader =
        (BrnUsdReader){.out = {.job = job, .document = job->scene->document}, .job = job, .usd = usd, .stage = stage};
    add_all(in);
    if (in->desc.bodies)
        list_bodies(in, in->desc.bodies);
}

static void take_back(BrnSimulation *sim, uint32_t things_before, const BrnGroupTable *groups_before) {
    for (uint32_t i = brn_things(sim)->count; i-- > things_before;)
        if (i < sim->things.count && sim->things.items[i])
            brn_thing_remove(sim, sim->things.items[i]);
    for (int group = groups_before->count; group < sim->groups.count; group++)
        free(sim->groups.names[group]);
    sim->groups = *groups_before;
}

BrnPhysicsImport brn_physics_import(BrnPhysics *world, const char *path, BrnPhysicsImportDesc desc) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    if (!sim || !BRN_NEED(path, "path is NULL") || !BRN_NEED(!sim->flat, "the world is flat, and USD needs a space") ||
        !BRN_NEED_XYZ(__func__, sim, desc.at) || !BRN_NEED_TURN(__func__, sim, desc.turn))
        return (BrnPhysicsImport){0};
    uint32_t things_before = brn_things(sim)->count;
    BrnGroupTable groups_before = sim->groups;
    BrnUsdImport in = {
        .job = {.scene = brn_scene_create(), .path = path, .read.skip_normals = true}, .sim = sim, .desc = desc};
    BrnError error;
    BrnStatus status = brn_format_run(&in.job, import_task, &error);
    brn_file_unmap(in.job.brief_file);
    brn_scene_destroy(in.job.scene);
    if (status != BRN_OK) {
        take_back(sim, things_before, &groups_before);
        if (!in.was_refused)
            brn_problem_set(status, __func__, "%s", error.message);
        return (BrnPhysicsImport){0};
    }
    if (in.has_gravity && !desc.keeps_gravity)
        world->desc.gravity = in.gravity, world->desc.weightless = brn_d3_is_zero(in.gravity);
    return in.result;
}
