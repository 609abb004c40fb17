/* The sketch's calls. The first in a frame for a parameter works out its value, and the rest only find it. */
#include "base/status.h"
#include "base/text.h"
#include "host/stage.h"

#include <float.h>
#include <string.h>

typedef struct Declaration {
    BrnParamKind kind;
    double numbers[4], low[2], high[2]; /* The second limits hold for every number but the first. */
    const char *text;                   /* A text's value, or a choice's choices. */
} Declaration;

#define UNLIMITED .low = {-FLT_MAX, -FLT_MAX}, .high = {FLT_MAX, FLT_MAX}
#define BAD_NAME "the name is NULL, empty or over 95 bytes, or there are more than 1024"

static BrnParam *named(BrnSketch *s, const char *call, const char *name) {
    BrnParam *param = name ? brn_params_find(&brn_stage_of(s)->params, name, true) : NULL;
    if (!param)
        brn_report(brn_canvas(s), call, BAD_NAME);
    return param;
}

/* A window goes on with something else, but a picture that is kept must be the one that was asked for. */
static void refuse(BrnStage *stage, const BrnParam *param, const char *text, const char *problem) {
    char message[sizeof stage->failure.message];
    brn_print_text(message, sizeof message, "the parameter \"%s\" takes %s, not \"%s\"", param->name, problem, text);
    if (stage->canvas->platform.patient)
        brn_stage_fail(stage, text == param->given[BRN_BY_SETTING] ? BRN_BAD_ARGUMENT : BRN_CORRUPT, message);
    else
        brn_report(stage->canvas, "brn_param", message);
}

static bool same_value(const BrnParamValue *a, const BrnParamValue *b) {
    bool same = !strcmp(a->text, b->text);
    for (int i = 0; i < 4; i++)
        same &= a->numbers[i] == b->numbers[i];
    return same;
}

static void find_goal(BrnStage *stage, BrnParam *param) {
    const char *given = brn_param_given(param), *unread = NULL;
    char problem[BRN_MAX_PARAM_TEXT];
    if (given)
        unread = brn_param_parse(param, given, &param->goal) ? NULL : given;
    else if (param->keys.count)
        unread = brn_param_keyed_value(param, stage->canvas->in_setup ? 0 : stage->canvas->sketch.time, &param->goal);
    if (unread) {
        brn_print_text(problem, sizeof problem, "%s%s", brn_param_kinds[param->kind].wanted,
                       param->kind == BRN_PARAM_CHOICE ? param->choices : "");
        refuse(stage, param, unread, problem);
    }
    if (unread || !(given || param->keys.count)) {
        param->goal = param->initial;
        return;
    }
    if (same_value(&param->goal, &param->initial) || (given && given == param->given[BRN_BY_TAKE]) ||
        brn_param_confine(param, &param->goal) || !given)
        return;
    brn_print_text(problem, sizeof problem, "%s from %g to %g",
                   param->kind == BRN_PARAM_RANGE ? "rising numbers" : "numbers", param->low[0], param->high[0]);
    if (given != param->given[BRN_BY_PANEL])
        refuse(stage, param, given, problem);
}

static void follow_goal(BrnParam *param, float seconds, bool smoothly) {
    double share = smoothly ? 1 - exp(-(double)seconds / param->smoothing) : 1;
    BrnParamValue next = param->goal;
    for (int i = 0; i < 4 && share < 1; i++) {
        double number = (float)(param->value.numbers[i] + share * (param->goal.numbers[i] - param->value.numbers[i]));
        next.numbers[i] = number == param->value.numbers[i] ? next.numbers[i] : number;
    }
    param->value = next;
}

static bool describe(BrnParams *params, BrnParam *param, const Declaration *declared) {
    BrnParamValue initial = {0};
    memcpy(initial.numbers, declared->numbers, sizeof initial.numbers);
    if (declared->kind == BRN_PARAM_TEXT)
        brn_copy_text(initial.text, sizeof initial.text, declared->text);
    /* Whoever edits a default wants to see it. */
    if (param->known && !param->declared && params->is_new_code &&
        (param->kind != declared->kind || !same_value(&param->initial, &initial))) {
        params->unsaved |= param->given[BRN_BY_FILE] != NULL;
        for (int giver = 0; giver < BRN_GIVER_COUNT; giver++)
            if (giver != BRN_BY_TAKE && param->given[giver]) {
                brn_param_give(param, (BrnGiver)giver, NULL);
                params->edits++; /* So that the file of what is unsaved loses it too. */
            }
    }
    if (declared->kind == BRN_PARAM_CHOICE && (!param->choices || strcmp(param->choices, declared->text) != 0)) {
        char *copy = strdup(declared->text);
        if (!copy)
            return false;
        free(param->choices);
        param->choices = copy;
    }
    param->kind = declared->kind;
    param->initial = initial;
    for (int i = 0; i < 4; i++)
        param->low[i] = declared->low[i > 0], param->high[i] = declared->high[i > 0];
    param->place = param->declared ? param->place : params->declared_count++;
    param->known = param->declared = true;
    return true;
}

static const char *fault_of(const Declaration *declared) {
    for (int i = 0; i < 4; i++)
        if (!(fabs(declared->numbers[i]) <= FLT_MAX))
            return BRN_UNSOUND;
    if (declared->kind == BRN_PARAM_CHOICE && !(declared->numbers[0] >= 0 && declared->numbers[0] <= declared->high[0]))
        return "the default is not one of the choices";
    bool ordered = declared->low[0] <= declared->high[0] && declared->low[1] <= declared->high[1];
    return ordered && isfinite(declared->high[0] - declared->low[0] + declared->high[1] - declared->low[1])
               ? NULL
               : "its limits are not in order, or are not finite";
}

/* NULL for a bad call. */
static const BrnParamValue *declare(BrnSketch *s, const char *call, const char *name, const Declaration *declared) {
    BrnStage *stage = brn_stage_of(s);
    BrnParam *param = named(s, call, name);
    if (!param)
        return NULL;
    if (param->evaluated_in == stage->params.frame && param->kind == declared->kind)
        return &param->value;
    const char *fault = param->declared && param->kind != declared->kind ? "a parameter of another kind has that name"
                                                                         : fault_of(declared);
    bool smoothly = param->declared && param->smoothing > 0 && param->given[BRN_BY_PANEL] && s->dt > 0 &&
                    (declared->kind < BRN_PARAM_INT || declared->kind > BRN_PARAM_CHOICE);
    if (fault || !describe(&stage->params, param, declared)) {
        brn_report(stage->canvas, call, fault ? fault : "memory ran out");
        return NULL;
    }
    param->evaluated_in = stage->params.frame;
    param->in_setup |= stage->canvas->in_setup;
    find_goal(stage, param);
    follow_goal(param, s->dt, smoothly);
    return &param->value;
}

static const double *numbers_of(BrnSketch *s, const char *call, const char *name, const Declaration *declared) {
    const BrnParamValue *value = declare(s, call, name, declared);
    return value ? value->numbers : declared->numbers;
}

#define NUMBERS(...) numbers_of(s, __func__, name, &(Declaration){__VA_ARGS__})

float brn_param(BrnSketch *s, const char *name, float value, float low, float high) {
    return (float)*NUMBERS(BRN_PARAM_SLIDER, {value}, .low = {low}, .high = {high});
}

float brn_param_number(BrnSketch *s, const char *name, float value) {
    return (float)*NUMBERS(BRN_PARAM_NUMBER, {value}, UNLIMITED);
}

int brn_param_int(BrnSketch *s, const char *name, int value, int low, int high) {
    double number = *NUMBERS(BRN_PARAM_INT, {value}, .low = {low}, .high = {high});
    return (int)brn_min(brn_max(number, INT32_MIN), INT32_MAX);
}

bool brn_param_toggle(BrnSketch *s, const char *name, bool value) {
    return *NUMBERS(BRN_PARAM_TOGGLE, {value}, .high = {1}) != 0;
}

int brn_param_choice(BrnSketch *s, const char *name, int value, const char *choices) {
    return (int)*NUMBERS(BRN_PARAM_CHOICE, {value}, .high = {choices ? brn_choice_count(choices) - 1 : -1},
                         .text = choices);
}

BrnColor brn_param_color(BrnSketch *s, const char *name, BrnColor value) {
    const double *n = NUMBERS(BRN_PARAM_COLOR, {value.r, value.g, value.b, value.a}, .high = {100, 100});
    return brn_rgba((float)n[0], (float)n[1], (float)n[2], (float)n[3]);
}

BrnVec2 brn_param_vec2(BrnSketch *s, const char *name, BrnVec2 value) {
    const double *n = NUMBERS(BRN_PARAM_VEC2, {value.x, value.y}, UNLIMITED);
    return (BrnVec2){(float)n[0], (float)n[1]};
}

BrnVec2 brn_param_pad(BrnSketch *s, const char *name, BrnVec2 value, BrnVec2 low, BrnVec2 high) {
    const double *n = NUMBERS(BRN_PARAM_PAD, {value.x, value.y}, .low = {low.x, low.y}, .high = {high.x, high.y});
    return (BrnVec2){(float)n[0], (float)n[1]};
}

BrnDVec3 brn_param_vec3(BrnSketch *s, const char *name, BrnDVec3 value) {
    const double *n = NUMBERS(BRN_PARAM_VEC3, {(float)value.x, (float)value.y, (float)value.z}, UNLIMITED);
    return (BrnDVec3){n[0], n[1], n[2]};
}

BrnRect brn_param_rect(BrnSketch *s, const char *name, BrnRect value) {
    const double *n = NUMBERS(BRN_PARAM_RECT, {value.x, value.y, value.width, value.height}, UNLIMITED);
    return (BrnRect){(float)n[0], (float)n[1], (float)n[2], (float)n[3]};
}

BrnInsets brn_param_insets(BrnSketch *s, const char *name, BrnInsets value) {
    const double *n = NUMBERS(BRN_PARAM_INSETS, {value.top, value.right, value.bottom, value.left}, UNLIMITED);
    return (BrnInsets){(float)n[0], (float)n[1], (float)n[2], (float)n[3]};
}

BrnInterval brn_param_range(BrnSketch *s, const char *name, BrnInterval value, float low, float high) {
    const double *n = NUMBERS(BRN_PARAM_RANGE, {value.from, value.to}, .low = {low, low}, .high = {high, high});
    return (BrnInterval){(float)n[0], (float)n[1]};
}

const char *brn_param_text(BrnSketch *s, const char *name, const char *value) {
    value = value ? value : "";
    const BrnParamValue *now = declare(s, __func__, name, &(Declaration){BRN_PARAM_TEXT, .text = value});
    return now ? now->text : value;
}

void brn_param_style(BrnSketch *s, const char *name, BrnParamStyle style) {
    BrnParam *param = named(s, __func__, name);
    if (param && BRN_CHECK_SIZES(brn_canvas(s), style.step, style.smoothing)) {
        param->step = style.step, param->smoothing = style.smoothing, param->menu = style.menu;
        brn_copy_text(param->icon, sizeof param->icon, style.icon ? style.icon : "");
    }
}

void brn_keyframe(BrnSketch *s, const char *name, float seconds, const char *value, BrnEase ease) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnParam *param = named(s, __func__, name);
    if (!param || !BRN_CHECK_NUMBERS(canvas, seconds) || !BRN_CHECK_CHOICE(canvas, ease, BRN_EASE_HOLD) ||
        !BRN_CHECK(canvas, value, "the value is NULL") || (param->keys.count && !param->keys_from_code))
        return;
    param->keys_from_code = true;
    if (!brn_param_add_key(param, (BrnKeyframe){seconds, (char *)value, .ease = ease}))
        brn_report(canvas, __func__, "a parameter has more than 65536 keys, or memory ran out");
}
