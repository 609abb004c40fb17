/* A call of an effect, ours or the sketch's, becomes a node. */
#include "base/status.h"
#include "base/text.h"
#include "draw/images.h"

#include <burin/sketch/numbers.h>

#include <string.h>

enum { USUAL_ITEMS = 65536, MOST_STRIDE = 64, MOST_STATE_NAME_BYTES = 1100 };

typedef struct Call {
    BrnCanvas *canvas;
    char label[BRN_EFFECT_NAME_BYTES + 8];
    const char *name;
    BrnImage image, other;
    BrnLayer layer;
    BrnNode node;
} Call;

static bool refuse(const Call *call, const char *format, const char *name) {
    BrnError error;
    brn_error_set(&error, BRN_BAD_ARGUMENT, format, name);
    brn_report(call->canvas, call->label, error.message);
    return false;
}

static bool store(Call *call, const BrnKnob *knob, const BrnKnobValue *value) {
    return brn_knob_store(knob, value, call->node.words) ||
           refuse(call, knob->kind == BRN_KNOB_CHOICE ? "%s has no such choice" : "%s is NaN, infinite or beyond 1e15",
                  knob->name);
}

static bool find_input(Call *call, int input, BrnImage image, bool needed) {
    if (!image.generation)
        return !needed ||
               refuse(call, "it needs %s, and has none", input == BRN_INPUT_IMAGE ? "an image" : "a second image");
    call->node.inputs[input] = brn_needed_picture(call->canvas, call->label, image);
    return call->node.inputs[input];
}

static void destroy_store(BrnResource *store) { free(store); }

static bool size_kernel(Call *call) {
    BrnNode *node = &call->node;
    node->item_count = (uint32_t)brn_clamp(brn_node_number(node, "count", USUAL_ITEMS), 1, BRN_MOST_KERNEL_ITEMS);
    node->stride = (uint32_t)brn_clamp(brn_node_number(node, "stride", 1), 1, MOST_STRIDE);
    if (node->item_count * node->stride > BRN_MOST_KERNEL_WORDS)
        return refuse(call, "%s", "a kernel's count times its stride is over 8 million");
    return (double)ceilf(node->size.x * node->scale) * ceilf(node->size.y * node->scale) <= BRN_MOST_KERNEL_WORDS ||
           refuse(call, "%s", "a kernel's image has over 8 million pixels; lower its scale");
}

/* It goes on from the last step of that name, if that was of the same effect with the same grid and items. */
static BrnImage add_step(Call *call) {
    BrnCanvas *canvas = call->canvas;
    BrnNode *node = &call->node;
    bool is_kernel = node->effect->kind == BRN_EFFECT_KERNEL;
    if (is_kernel && !size_kernel(call))
        return (BrnImage){0};
    const BrnRemembered *remembered = brn_find_remembered(canvas, call->name);
    const BrnNode *last =
        remembered && !strcmp(remembered->effect, node->effect->name) ? remembered->picture->node : NULL;
    bool goes_on = last && last->scale == node->scale && brn_v2_equal(last->size, node->size) &&
                   last->item_count == node->item_count && last->stride == node->stride;
    if (goes_on && canvas->imagery.holds_steps && !remembered->is_new)
        return brn_recall(&canvas->sketch, call->name);
    if (!goes_on && remembered && remembered->is_new)
        brn_report(canvas, call->label, BRN_SHARED_NAME);
    node->inputs[BRN_INPUT_PREVIOUS] = goes_on ? remembered->picture : NULL;
    node->step = goes_on ? last->step + 1 : 0;
    for (int i = 0; i < BRN_INPUT_PREVIOUS; i++)
        if (node->inputs[i] && node->inputs[i]->node && node->inputs[i]->node->of_frame &&
            !refuse(call, "%s", BRN_ONLY_FOR_POST))
            return (BrnImage){0};
    if (canvas->imagery.pending.count >= BRN_MOST_PENDING &&
        !refuse(call, "%s", "more than 4096 steps are in one frame"))
        return (BrnImage){0};
    BrnResource *fresh = is_kernel && !(goes_on && last->store) ? malloc(sizeof *fresh) : NULL;
    if (fresh)
        *fresh = (BrnResource){.holders = 1, .destroy = destroy_store};
    node->store = fresh ? fresh : goes_on ? last->store : NULL;
    BrnImage image = brn_add_node(canvas, call->label, *node);
    if (fresh)
        brn_resource_release(fresh);
    if (image.generation)
        brn_remember_picture(canvas, call->label, call->name, brn_find_picture(canvas, image), true);
    return image;
}

static BrnImage add_call(Call *call) {
    BrnCanvas *canvas = call->canvas;
    BrnNode *node = &call->node;
    BrnEffectKind kind = node->effect->kind;
    if (!find_input(call, BRN_INPUT_IMAGE, call->image, !brn_effect_has_size(kind)) ||
        !find_input(call, BRN_INPUT_OTHER, call->other, kind == BRN_EFFECT_COMBINE) ||
        !brn_layer_filled(canvas, call->label, &call->layer, node->effect->scale))
        return (BrnImage){0};
    const BrnPicture *image = brn_effect_has_state(kind) ? NULL : node->inputs[BRN_INPUT_IMAGE];
    node->kind = BRN_NODE_EFFECT;
    node->size = image ? brn_picture_size(image) : (BrnVec2){call->layer.width, call->layer.height};
    node->scale = image && image->node ? image->node->scale : call->layer.scale;
    node->time = canvas->sketch.time;
    node->step = (uint32_t)canvas->sketch.frame;
    node->seed = (uint32_t)(canvas->sketch.seed ^ canvas->sketch.seed >> 32);
    node->is_patient = canvas->platform.patient;
    return brn_effect_has_state(kind) ? add_step(call) : brn_add_node(canvas, call->label, *node);
}

static void take(const char **fields, void *to, size_t size) {
    memcpy(to, *fields, size);
    *fields += size;
}

/* The fields are in the order in which tools/catalog.c declares them. */
BrnImage brn_effect_call(const char *effect_name, const void *call) {
    const char *fields = call;
    Call own = {0};
    take(&fields, (void *)&own.canvas, sizeof(BrnSketch *));
    brn_print_text(own.label, sizeof own.label, "brn_fx_%s", effect_name);
    const BrnEffect *effect = own.node.effect = brn_own_effect(&own.canvas->imagery.shaders, effect_name);
    if (!effect && !refuse(&own, "%s", "there is no such effect, or memory ran out"))
        return (BrnImage){0};
    if (brn_effect_has_state(effect->kind))
        take(&fields, (void *)&own.name, sizeof own.name);
    if (effect->kind != BRN_EFFECT_GENERATOR)
        take(&fields, &own.image, sizeof own.image);
    if (effect->kind == BRN_EFFECT_COMBINE)
        take(&fields, &own.other, sizeof own.other);
    for (const BrnKnob *knob = effect->knobs.items; knob && knob < effect->knobs.items + effect->knobs.count; knob++) {
        BrnKnobValue value = {0};
        int whole = 0;
        memcpy(&whole, fields, sizeof whole);
        take(&fields, &value, brn_knob_types[knob->kind].fields * sizeof(float));
        if (knob->kind >= BRN_KNOB_INT && knob->kind <= BRN_KNOB_CHOICE)
            *value.numbers = (float)whole;
        if (!store(&own, knob, &value))
            return own.image;
    }
    if (brn_effect_has_size(effect->kind))
        take(&fields, &own.layer, sizeof own.layer);
    return add_call(&own);
}

static bool store_values(Call *call, const BrnShaderValue *values) {
    const BrnEffect *effect = call->node.effect;
    for (int i = 0; i < BRN_MAX_SHADER_VALUES && values[i].name; i++)
        if (!brn_effect_knob(effect, values[i].name))
            return refuse(call, "the shader's row has no parameter \"%s\"", values[i].name);
    for (uint32_t k = 0; k < effect->knobs.count; k++) {
        const BrnKnob *knob = &effect->knobs.items[k];
        BrnKnobValue value = {0};
        size_t count = 0;
        for (int i = 0; i < BRN_MAX_SHADER_VALUES && values[i].name && count < BRN_MAX_PALETTE; i++)
            if (!strcmp(values[i].name, knob->name))
                memcpy(value.numbers + 4 * count++, values[i].value, sizeof values[i].value);
        if (!store(call, knob, count ? &value : &knob->initial))
            return false;
    }
    return true;
}

/* A shader that cannot be used leaves the image as it is. */
BrnImage brn_shader_call(const BrnShaderCall *call) {
    BrnCanvas *canvas = brn_canvas(call->s);
    const char *function = call->function ? call->function : "shade";
    char usual_name[MOST_STATE_NAME_BYTES];
    brn_print_text(usual_name, sizeof usual_name, "%s%s%s", call->path ? call->path : "", call->function ? ":" : "",
                   call->function ? function : "");
    Call own = {canvas,      "brn_shader", call->name ? call->name : usual_name,
                call->image, call->other,  .layer = {call->width, call->height, call->scale}};
    const BrnShaderFile *file =
        call->path ? brn_shader_file(&canvas->imagery.shaders, &canvas->platform, call->path) : NULL;
    own.node.effect = file ? brn_file_effect(file, function) : NULL;
    if (own.node.effect && store_values(&own, call->values))
        return add_call(&own);
    BrnError *problem = &canvas->imagery.problem;
    if (!file)
        refuse(&own, "%s", call->path ? "memory ran out" : "the path is NULL");
    else if (file->fault)
        brn_error_set(problem, BRN_CORRUPT, "%s", file->fault);
    else if (!own.node.effect)
        brn_error_set(problem, BRN_CORRUPT, "%s: has no fn %s%s", file->name, function,
                      call->function ? " under a row" : "");
    return call->image.generation ? call->image : brn_recall(call->s, NULL);
}
