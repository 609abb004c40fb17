/* `burin check`: compiles every effect of a shader as a sketch would, and says what its rows declare. */
#include "cli/player/check.h"

#include "base/status.h"
#include "host/offscreen.h"

static BrnStatus compile(BrnRenderer *renderer, const BrnEffect *effect, BrnError *err) {
    BrnEffectShader shaders[BRN_MOST_OWN_SHADERS];
    for (int i = 0, count = brn_effect_shaders(effect, shaders); i < count; i++) {
        const char *problem = brn_effect_pipeline(&renderer->effects.pipelines, &renderer->gpu, &shaders[i], 0).problem;
        if (problem)
            return brn_fail(err, BRN_CORRUPT, "%s", problem);
    }
    return BRN_OK;
}

static json_t *describe(const BrnEffect *effect, CliReport *report) {
    json_t *knobs = json_array();
    cli_say(report, "%s:%u: %s, a sound %s", effect->file->name, effect->line, effect->name,
            effect->kind == BRN_EFFECT_PIXEL ? "filter of single pixels"
            : effect->about                  ? brn_effect_kinds[effect->kind]
                                             : "shader");
    for (const BrnKnob *knob = effect->knobs.items; knob && knob < effect->knobs.items + effect->knobs.count; knob++) {
        const char *type = brn_knob_types[knob->kind].wgsl;
        cli_say(report, "  %s: %s = %.*s", knob->name, type, knob->length, knob->text);
        json_array_append_new(
            knobs, json_pack("{s:s s:s s:s#}", "name", knob->name, "type", type, "default", knob->text, knob->length));
    }
    return json_pack("{s:s s:s s:i s:o}", "name", effect->name, "kind", brn_effect_kinds[effect->kind], "line",
                     (int)effect->line, "parameters", knobs);
}

static BrnStatus check_file(BrnStage *stage, const char *path, CliReport *report, BrnError *err) {
    const BrnShaderFile *file = brn_shader_file(&stage->canvas->imagery.shaders, &stage->canvas->platform, path);
    if (!file || file->fault)
        return brn_fail(err, file ? BRN_CORRUPT : BRN_NO_MEMORY, "%s",
                        file ? file->fault : "not enough memory to read it");
    if (!file->effects.count)
        return brn_fail(err, BRN_CORRUPT, "%s: has no fn shade, and no row; check a shader that includes it", path);
    BrnStatus status = BRN_OK;
    for (uint32_t i = 0; status == BRN_OK && i < file->effects.count; i++)
        status = compile(&stage->renderer, &file->effects.items[i], err);
    json_t *effects = json_array();
    for (uint32_t i = 0; status == BRN_OK && i < file->effects.count; i++)
        json_array_append_new(effects, describe(&file->effects.items[i], report));
    json_object_set_new(report->fields, "effects", effects);
    return status == BRN_OK ? brn_stage_status(stage, err) : status;
}

BrnStatus cli_check(const CliCall *call, CliReport *report, BrnError *err) {
    BrnOffscreen *offscreen = NULL;
    BrnStatus status = brn_offscreen_open(&(BrnSketchDesc){0}, &offscreen, err);
    if (status == BRN_OK)
        status = check_file(&offscreen->stage, call->operands[0], report, err);
    brn_offscreen_close(offscreen);
    return status;
}
