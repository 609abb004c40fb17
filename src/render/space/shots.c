/* Plans one shot's passes. */
#include "render/space/shots.h"

#include "draw/space/space.h"

#include <string.h>

/* With fewer, the pyramid costs more than it could save. */
enum { LEAST_OCCLUDED_INDICES = 3 * 20000 };

typedef struct Plan {
    BrnShots *shots;
    BrnMatrix frame;
    BrnShotUniform uniform;
    BrnTarget canvas, depth;
    BrnScissor area;
    BrnVec2 origin;
    uint32_t pyramid;
    bool depth_cleared;
} Plan;

static uint32_t add_step(Plan *plan, BrnItemBatch batch, uint32_t step, bool opaque_only) {
    BrnShots *shots = plan->shots;
    BrnShotUniform *uniform = &plan->uniform;
    uniform->first_item = batch.items.first, uniform->item_count = batch.items.count;
    uniform->first_call = batch.calls.first, uniform->call_count = batch.calls.count;
    uniform->step = step;
    BRN_PUSH(shots->steps, (BrnShotStep){batch, plan->pyramid,
                                         brn_upload_uniform(shots->uploads, uniform, sizeof *uniform), opaque_only});
    return shots->steps.count - 1;
}

static void add_phase(Plan *plan, uint32_t phase) {
    BrnShots *shots = plan->shots;
    bool opaque_only = phase == BRN_PHASE_BLIND || phase == BRN_PHASE_GUESS;
    for (uint32_t i = 0; i < shots->batches.count; i++) {
        BrnItemBatch batch = shots->batches.items[i];
        if (opaque_only && !batch.has_opaque)
            continue;
        uint32_t step = add_step(plan, batch, phase, opaque_only);
        brn_graph_add(shots->graph,
                      (BrnPass){.label = "culling", .compute = brn_encode_culling, .context = shots, .first = step});
        brn_graph_add(shots->graph, (BrnPass){.label = "solids",
                                              .color = plan->canvas,
                                              .depth = plan->depth,
                                              .clears_depth = !plan->depth_cleared,
                                              .area = plan->area,
                                              .encode = brn_encode_calls,
                                              .context = shots,
                                              .first = step});
        plan->depth_cleared = true;
    }
}

static void add_pyramid(Plan *plan, BrnPyramid *pyramid) {
    BrnShots *shots = plan->shots;
    uint32_t first = shots->steps.count;
    size_t cells = 0;
    for (uint32_t level = 0, cell = BRN_PYRAMID_STEP; level < BRN_PYRAMID_LEVELS; level++, cell *= BRN_PYRAMID_STEP) {
        cells += (size_t)brn_ceiling(plan->uniform.size[0], cell) * brn_ceiling(plan->uniform.size[1], cell);
        add_step(plan, (BrnItemBatch){0}, level, false);
    }
    brn_buffer_fit(shots->gpu, &pyramid->depths, cells * sizeof(float), WGPUBufferUsage_Storage);
    brn_gpu_make_kernel(shots->gpu, BRN_PROGRAM_PYRAMID);
    brn_graph_add(shots->graph, (BrnPass){.label = "depth pyramid",
                                          .inputs = {plan->depth},
                                          .compute = brn_encode_pyramid,
                                          .context = shots,
                                          .first = first});
    pyramid->frame = plan->frame;
    pyramid->shot = plan->uniform;
}

static void add_occluded_phases(Plan *plan) {
    BrnShotUniform *uniform = &plan->uniform;
    BrnPyramid *pyramid = &plan->shots->pyramids[plan->pyramid];
    const BrnMatrix *former = &pyramid->frame;
    BrnDVec3 moved = brn_matrix_along_axes(former, brn_d3_sub(plan->frame.translation, former->translation));
    brn_store4(uniform->former_x, brn_matrix_along_axes(&plan->frame, former->x), moved.x);
    brn_store4(uniform->former_y, brn_matrix_along_axes(&plan->frame, former->y), moved.y);
    brn_store4(uniform->former_z, brn_matrix_along_axes(&plan->frame, former->z), moved.z);
    memcpy(uniform->former_lens, pyramid->shot.lens, sizeof uniform->lens);
    memcpy(uniform->former_depth, pyramid->shot.depth, sizeof uniform->depth);
    bool same_size = !memcmp(pyramid->shot.size, uniform->size, sizeof uniform->size);
    add_phase(plan, same_size ? BRN_PHASE_GUESS : BRN_PHASE_BLIND);
    add_pyramid(plan, pyramid);
    add_phase(plan, BRN_PHASE_REST);
}

static void set_camera(Plan *plan, const BrnCamera *camera, double scale) {
    const BrnGatherer *gatherer = &plan->shots->gatherer;
    BrnShotUniform *uniform = &plan->uniform;
    bool parallel = camera->ortho_height > 0;
    BrnVec2 centre = brn_camera_centre(camera);
    brn_store4(uniform->lens, brn_xyz(brn_camera_focal(camera) * scale, parallel, centre.x * scale - plan->origin.x),
               centre.y * scale - plan->origin.y);
    /* Lines are drawn a few pixels nearer than they are, and a coarse level may stand a little outside its box. */
    double margin = 0.05 * (gatherer->farthest - gatherer->nearest) + camera->ortho_height;
    double near = gatherer->nearest - margin, far = gatherer->farthest + margin;
    brn_store4(uniform->depth,
               parallel ? brn_xyz(far / (far - near), -1 / (far - near), near) : brn_xyz(camera->near, 0, camera->near),
               0);
    BrnScissor area = plan->area;
    brn_store4(uniform->area, brn_xyz(area.x, area.y, area.x + area.width), area.y + area.height);
}

static void set_lighting(Plan *plan, const BrnShot *shot) {
    const BrnLighting *lighting = &shot->lighting;
    brn_store4(plan->uniform.up, brn_matrix_along_axes(&plan->frame, shot->camera.up), 0);
    brn_store4(plan->uniform.toward_sun, brn_matrix_along_axes(&plan->frame, lighting->toward_sun), lighting->has_sun);
    brn_store4(plan->uniform.sun, brn_d3_from(lighting->sun), 0);
    brn_store4(plan->uniform.ambient, brn_d3_from(lighting->ambient), 0);
}

static uint32_t pixel_within(float at, uint32_t size) {
    return (uint32_t)brn_minf(brn_maxf(rintf(at), 0), (float)size);
}

static BrnScissor area_of(const BrnCamera *camera, float scale, BrnVec2 origin, BrnTextureDesc canvas) {
    uint32_t x = pixel_within(camera->x * scale - origin.x, canvas.width),
             y = pixel_within(camera->y * scale - origin.y, canvas.height);
    return (BrnScissor){x, y, pixel_within((camera->x + camera->width) * scale - origin.x, canvas.width) - x,
                        pixel_within((camera->y + camera->height) * scale - origin.y, canvas.height) - y};
}

/* False if memory ran out. */
static bool add_passes(Plan *plan, const BrnShot *shot, float scale, bool has_pyramid) {
    BrnShots *shots = plan->shots;
    if (brn_gpu_failed(shots->gpu) || !shots->gatherer.runs.count || !plan->area.width || !plan->area.height)
        return true;
    if (!brn_shots_make_batches(shots))
        return false;
    plan->depth = brn_graph_transient(
        shots->graph, (BrnTextureDesc){plan->uniform.size[0], plan->uniform.size[1], BRN_DEPTH_FORMAT, BRN_SAMPLES});
    set_camera(plan, &shot->camera, scale);
    set_lighting(plan, shot);
    for (BrnProgram program = BRN_PROGRAM_CULL; program <= BRN_PROGRAM_WRITE_INDICES; program++)
        brn_gpu_make_kernel(shots->gpu, program);
    const BrnItemBatch *first = &shots->batches.items[0];
    if (has_pyramid && first->has_opaque && (shots->batches.count > 1 || first->index_count >= LEAST_OCCLUDED_INDICES))
        add_occluded_phases(plan);
    else
        add_phase(plan, BRN_PHASE_ALL);
    return !shots->steps.failed;
}

const char *brn_shots_add(BrnShots *shots, const BrnRecording *recording, const BrnShot *shot, BrnTarget canvas,
                          float scale, BrnVec2 origin) {
    BrnTextureDesc desc = brn_graph_texture(shots->graph, canvas)->desc;
    uint32_t number = shots->shot_count++;
    Plan plan = {shots,
                 brn_camera_frame(&shot->camera),
                 {.size = {desc.width, desc.height}},
                 canvas,
                 .area = area_of(&shot->camera, scale, origin, desc),
                 .origin = origin,
                 .pyramid = number < BRN_MOST_PYRAMIDS ? number : 0};
    if (!brn_gather_shot(&shots->gatherer, recording, shot, scale) ||
        !add_passes(&plan, shot, scale, number < BRN_MOST_PYRAMIDS))
        brn_gpu_out_of_memory(shots->gpu);
    return shots->gatherer.problem;
}
