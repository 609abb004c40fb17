#include "host/script/script.h"

#include "base/status.h"
#include "base/text.h"
#include "host/script/recipe.h"

#include <string.h>

BrnStatus brn_script_open(BrnStage *stage, BrnTake *take, const BrnSketchDesc *desc, bool patient, BrnError *err) {
    BrnStatus status = brn_stage_open(stage, desc, patient, err);
    uint64_t seed = 0;
    if (status == BRN_OK && desc->params)
        status = brn_recipe_load(&stage->params, desc->params, &seed, err);
    if (status == BRN_OK && desc->replay)
        status = brn_take_open(take, desc->replay, err);
    for (size_t i = 0; status == BRN_OK && desc->settings && desc->settings[i]; i++)
        status = brn_params_set(&stage->params, desc->settings[i], err);
    if (status == BRN_OK && !desc->seed && !desc->overrides_seed)
        stage->canvas->random.state = stage->canvas->sketch.seed = desc->replay ? take->seed : seed;
    return status;
}

void brn_script_restart(BrnStage *stage, BrnTake *take, uint64_t seed) {
    brn_stage_strike(stage);
    stage->desc.reset(stage->desc.user);
    brn_stage_rewind(stage, seed, false);
    brn_take_set_up(take, stage);
}

BrnStatus brn_script_status(const BrnStage *stage, BrnError *err) {
    return stage->failure.status == BRN_OK ? BRN_OK
                                           : brn_fail(err, stage->failure.status, "%s", stage->failure.message);
}

BrnStatus brn_script_check_names(BrnStage *stage, BrnError *err) {
    const BrnParams *params = &stage->params;
    const BrnParam *from_file = brn_params_unclaimed(params, BRN_BY_FILE),
                   *set = brn_params_unclaimed(params, BRN_BY_SETTING);
    if (from_file && stage->desc.params)
        brn_stage_note(stage, "%s: has \"%s\", which the sketch has not asked for", stage->desc.params,
                       from_file->name);
    if (!set)
        return BRN_OK;
    char names[256] = "";
    for (uint32_t i = 0; i < params->all.count; i++)
        if (params->all.items[i]->known)
            brn_print_text(names + strlen(names), sizeof names - strlen(names), "%s%s", *names ? ", " : "",
                           params->all.items[i]->name);
    return brn_fail(err, BRN_BAD_ARGUMENT, "the sketch has not asked for a parameter \"%s\"; it has %s", set->name,
                    *names ? names : "none");
}
