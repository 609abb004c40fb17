/* One step of each simulation. Their state is 32-bit floats, so whole numbers and sums are kept. */
#include "render/effects/work.h"

static bool has_stage(const BrnWork *work, const char *ending) {
    return brn_file_function(work->node->effect->file, work->node->effect->name, ending);
}

static BrnTarget cleared(const BrnWork *work) {
    BrnGraph *graph = work->effects->graph;
    BrnTarget target =
        brn_graph_transient(graph, (BrnTextureDesc){work->grid.width, work->grid.height, BRN_EXACT_FORMAT, 1});
    brn_graph_add(graph, (BrnPass){.label = "empty state", .color = target, .clears = true});
    return target;
}

static void start_and_seed(BrnWork *work) {
    BrnTarget *state = work->state;
    work->exact = true;
    if (!*state)
        *state =
            has_stage(work, "_start") ? BRN_RUN_STAGE(work, "_start", {cleared(work), work->image}) : cleared(work);
    if (work->image && has_stage(work, "_seed"))
        *state = BRN_RUN_STAGE(work, "_seed", {*state, work->image});
}

BrnTarget brn_plan_simulation(BrnWork *work) {
    enum { MOST_STEPS = 1024 };
    start_and_seed(work);
    int steps = has_stage(work, "_step") ? (int)brn_minf(brn_node_number(work->node, "steps", 1), MOST_STEPS) : 0;
    for (int i = 0; i < steps; i++)
        *work->state = BRN_RUN_STAGE(work, "_step", {*work->state, work->image, work->other});
    return BRN_RUN_OWN(work, {*work->state, work->image, work->other});
}

/* Stam's stable fluids. The flow has its velocity and pressure, and then the curl or the divergence. */
BrnTarget brn_plan_fluid(BrnWork *work) {
    start_and_seed(work);
    BrnTarget flow = work->state[0], dye = work->state[1];
    flow = BRN_RUN_STAGE(work, "_curl", {flow});
    flow = BRN_RUN_STAGE(work, "_push", {flow, dye});
    flow = BRN_RUN_STAGE(work, "_divergence", {flow});
    for (int i = 0; i < (int)brn_work_number(work, "iterations"); i++)
        flow = BRN_RUN_STAGE(work, "_pressure", {flow});
    flow = BRN_RUN_STAGE(work, "_project", {flow});
    work->state[1] = BRN_RUN_STAGE(work, "_dye", {flow, work->image, dye});
    work->state[0] = BRN_RUN_STAGE(work, "_carry", {flow});
    return BRN_RUN_OWN(work, {flow, work->state[1]});
}

/* McCabe's rule. Each scale's inhibitor is the next one's activator. */
BrnTarget brn_plan_turing(BrnWork *work) {
    start_and_seed(work);
    BrnTarget field = *work->state, best = 0;
    BrnTarget seen = brn_work_number(work, "folds") > 1 ? BRN_RUN_STAGE(work, "_fold", {field}) : field;
    float radius = brn_work_number(work, "radius");
    BrnTarget activator = brn_blurred(work, seen, radius / 2);
    for (int scale = 0; scale < (int)brn_work_number(work, "scales"); scale++) {
        float smoothing = radius / 2;
        radius *= brn_work_number(work, "ratio");
        BrnTarget inhibitor = brn_blurred(work, seen, radius / 2);
        BrnTarget variation = brn_blurred(work, BRN_RUN_STAGE(work, "_vary", {activator, inhibitor}), smoothing);
        best = BRN_RUN_STAGE(work, "_choose", {best, variation, activator, inhibitor}, .stage = {(float)scale});
        activator = inhibitor;
    }
    field = BRN_RUN_STAGE(work, "_nudge", {field, best});
    *work->state = BRN_RUN_STAGE(work, "_spread", {field, brn_extent(work, field)});
    return BRN_RUN_OWN(work, {*work->state});
}

/* After Curtis and others: water flows over the paper, pigment rides it and settles, and damp creeps within it. */
BrnTarget brn_plan_watercolor(BrnWork *work) {
    enum { SUBSTEPS = 4 };
    work->exact = true;
    BrnTarget water = work->state[0], floating = work->state[1], settled = work->state[2], paper = work->state[3];
    paper = paper ? paper : BRN_RUN_STAGE(work, "_paper", {0});
    if (brn_work_number(work, "dry") != 0) {
        paper = BRN_RUN_STAGE(work, "_glaze", {water, floating, settled, paper});
        water = floating = settled = 0;
    }
    water = BRN_RUN_STAGE(work, "_wet", {water, work->image, 0, paper});
    floating = BRN_RUN_STAGE(work, "_load", {floating, work->image, 0, paper});
    for (int i = 0; i < SUBSTEPS; i++) {
        water = BRN_RUN_STAGE(work, "_accelerate", {water, 0, 0, paper});
        BrnTarget carried = BRN_RUN_STAGE(work, "_carry", {water, floating, settled, paper});
        settled = BRN_RUN_STAGE(work, "_settle", {water, floating, settled, paper});
        floating = carried;
        water = BRN_RUN_STAGE(work, "_flow", {water, 0, 0, paper});
    }
    work->state[0] = water, work->state[1] = floating, work->state[2] = settled;
    work->state[3] = paper;
    return BRN_RUN_OWN(work, {water, floating, settled, paper});
}
