/* Makes a sketch a page's module. web/sketch/page.js is the other half. */
#include "host/web/page.h"

#include <burin/sketch.h>

#include <string.h>

#pragma weak brn_setup

/* It answers with brn_web_give and brn_web_keyframe. */
BRN_FROM_PAGE(give_params) void brn_web_give_params(void);
BRN_FROM_PAGE(show_param)
void brn_web_show_param(const char *name, const char *kind, const char *parts, const char *value, const char *choices,
                        const char *icon, const double *low, const double *high, double step, bool in_setup);
BRN_FROM_PAGE(show_size) void brn_web_show_size(float width, float height, bool resizable);

static BrnStage *stage;
static BrnParamValue *shown[BRN_MAX_PARAMS];

BRN_TO_PAGE(give) void brn_web_give(const char *name, const char *text, bool by_panel) {
    BrnParam *param = brn_params_find(&stage->params, name, true);
    if (param)
        brn_param_give(param, by_panel ? BRN_BY_PANEL : BRN_BY_SETTING, text);
}

/* An ease below 0 stands for the handles. */
BRN_TO_PAGE(keyframe)
void brn_web_keyframe(const char *name, float seconds, char *value, int ease, float x1, float y1, float x2, float y2) {
    BrnParam *param = brn_params_find(&stage->params, name, true);
    if (param)
        brn_param_add_key(param,
                          (BrnKeyframe){seconds, value, ease < 0 ? 0 : (BrnEase)ease, ease < 0, {x1, y1, x2, y2}});
}

static void show_param(const BrnParam *param, BrnParamValue **last) {
    if (*last && !memcmp(*last, &param->goal, sizeof **last)) /* NOLINT: equal bits are what is meant. */
        return;
    *last = *last ? *last : malloc(sizeof **last);
    if (*last)
        **last = param->goal;
    char text[BRN_MAX_PARAM_TEXT];
    const BrnKindInfo *kind = &brn_param_kinds[param->kind];
    brn_param_print(param, &param->goal, text);
    brn_web_show_param(param->name, kind->name, kind->parts, text, param->choices, param->icon, param->low, param->high,
                       brn_shortest_decimal(param->step), param->in_setup);
}

static void draw(BrnSketch *s) {
    brn_draw(s);
    uint32_t order[BRN_MAX_PARAMS];
    brn_params_order(&stage->params, order);
    for (uint32_t i = 0; i < stage->params.declared_count; i++)
        show_param(stage->params.all.items[order[i]], &shown[order[i]]);
}

BRN_TO_PAGE(start) void brn_web_start(const char *seed, int render_scale) {
    stage =
        brn_web_open(&(BrnSketchDesc){brn_setup, draw, .seed = strtoull(seed, NULL, 10), .render_scale = render_scale});
    if (!stage)
        return;
    brn_web_give_params();
    brn_web_run(NULL);
    brn_web_show_size(stage->canvas->sketch.width, stage->canvas->sketch.height, stage->canvas->resizable);
}
