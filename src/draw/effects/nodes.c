/* How long the pictures that the GPU makes last: a frame, until they are freed, or until a name has another. */
#include "base/text.h"
#include "draw/images.h"

#include <string.h>

enum { MOST_NAMES = 1024 };

void brn_node_drop_recipe(BrnNode *node) {
    brn_recording_free(&node->recording);
    for (int i = 0; i < BRN_NODE_INPUTS; i++) {
        if (node->inputs[i])
            brn_resource_release(&node->inputs[i]->resource);
        node->inputs[i] = NULL;
    }
    if (node->effect)
        brn_resource_release(&node->effect->file->resource);
    node->effect = NULL;
    node->has_recipe = false;
}

static void destroy_node(BrnResource *resource) {
    BrnNode *node = (BrnNode *)resource;
    brn_node_drop_recipe(node);
    if (node->store)
        brn_resource_release(node->store);
    free(node);
}

/* One that is pending is worked out before its readers, so it adds nothing to how deep the renderer goes. */
static void note_source(BrnNode *node, BrnPicture *source) {
    BrnNode *from = source ? source->node : NULL;
    if (!from)
        return;
    from->readers++;
    source->resource.is_drawn |= from->of_setup && !node->of_setup; /* Or every frame would work it out again. */
    node->of_frame |= from->of_frame;
    if (from->has_recipe && !from->is_pending && from->depth >= node->depth)
        node->depth = from->depth + 1;
}

BrnImage brn_add_node(BrnCanvas *canvas, const char *call, BrnNode node) {
    node.resource = (BrnResource){.holders = 1, .destroy = destroy_node};
    node.has_recipe = true;
    node.of_setup = canvas->in_setup;
    for (int i = 0; i < BRN_NODE_INPUTS; i++)
        note_source(&node, node.inputs[i]);
    for (uint32_t i = 0; i < node.recording.held.count; i++)
        note_source(&node, brn_resource_picture(node.recording.held.items[i]));
    BrnPicture *picture = node.depth <= BRN_MOST_NODE_DEPTH && BRN_RESERVE(canvas->imagery.of_this_frame, 1)
                              ? brn_picture_of_node(&node, canvas->sketch.pixel_scale)
                              : NULL;
    if (!picture) {
        brn_recording_free(&node.recording);
        brn_report(canvas, call,
                   node.depth > BRN_MOST_NODE_DEPTH ? "it is made through more than 256 other images"
                                                    : "memory ran out");
        return (BrnImage){0};
    }
    for (int i = 0; i < BRN_NODE_INPUTS; i++)
        brn_picture_hold(node.inputs[i]);
    if (node.effect)
        node.effect->file->resource.holders++;
    if (node.store)
        node.store->holders++;
    BrnImage image = brn_add_image(canvas, call, picture);
    if (!canvas->in_setup)
        BRN_PUSH(canvas->imagery.of_this_frame, image);
    return image;
}

BrnPicture *brn_needed_picture(BrnCanvas *canvas, const char *call, BrnImage image) {
    BrnPicture *picture = brn_find_picture(canvas, image);
    if (!picture)
        brn_report(canvas, call, BRN_NO_IMAGE);
    return picture;
}

static bool is_of_frame(BrnCanvas *canvas, const char *call, const BrnPicture *picture) {
    if (picture->node && picture->node->of_frame)
        brn_report(canvas, call, BRN_ONLY_FOR_POST);
    return picture->node && picture->node->of_frame;
}

void brn_keep_picture(BrnCanvas *canvas, const char *call, BrnPicture *picture) {
    BrnPictures *pending = &canvas->imagery.pending;
    BrnNode *node = picture->node;
    if (!node || is_of_frame(canvas, call, picture))
        return;
    node->is_kept = true;
    if (node->has_recipe && !node->is_pending && BRN_RESERVE(*pending, 1)) {
        node->is_pending = true;
        picture->resource.holders++;
        pending->items[pending->count++] = picture;
    }
}

BrnImage brn_image_keep(BrnSketch *s, BrnImage image) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnPicture *picture = brn_needed_picture(canvas, __func__, image);
    if (!picture || is_of_frame(canvas, __func__, picture))
        return (BrnImage){0};
    brn_keep_picture(canvas, __func__, picture);
    picture->resource.is_drawn = true;
    for (uint32_t i = 0; i < canvas->imagery.of_this_frame.count; i++)
        if (canvas->imagery.of_this_frame.items[i].slot == image.slot)
            canvas->imagery.of_this_frame.items[i] = (BrnImage){0};
    return image;
}

BrnRemembered *brn_find_remembered(BrnCanvas *canvas, const char *name) {
    for (uint32_t i = 0; name && i < canvas->imagery.remembered.count; i++)
        if (!strcmp(canvas->imagery.remembered.items[i].name, name))
            return &canvas->imagery.remembered.items[i];
    return NULL;
}

void brn_remember_picture(BrnCanvas *canvas, const char *call, const char *name, BrnPicture *picture, bool is_step) {
    BrnImagery *imagery = &canvas->imagery;
    BrnRemembered *remembered = brn_find_remembered(canvas, name);
    char *copy = !remembered && name && imagery->remembered.count < MOST_NAMES && BRN_RESERVE(imagery->remembered, 1)
                     ? strdup(name)
                     : NULL;
    if (copy)
        *(remembered = &imagery->remembered.items[imagery->remembered.count++]) = (BrnRemembered){.name = copy};
    if (!remembered) {
        brn_report(canvas, call, "the name is NULL, or there are more than 1024");
        return;
    }
    if (remembered->is_stepped && !is_step && picture != remembered->picture)
        brn_report(canvas, call, BRN_SHARED_NAME);
    remembered->is_new = true, remembered->is_stepped = is_step;
    picture->resource.holders++;
    if (remembered->picture) {
        BrnNode *before = remembered->picture->node;
        if (before && before->has_recipe && *remembered->effect) /* Only the next step needs it. */
            before->is_kept = false;
        brn_resource_release(&remembered->picture->resource);
    }
    remembered->picture = picture;
    const BrnEffect *effect = picture->node ? picture->node->effect : NULL;
    brn_copy_text(remembered->effect, sizeof remembered->effect,
                  effect && brn_effect_has_state(effect->kind) ? effect->name : "");
    brn_keep_picture(canvas, call, picture);
}

BrnImage brn_remember(BrnSketch *s, const char *name, BrnImage image) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnPicture *picture = brn_needed_picture(canvas, __func__, image);
    if (picture && !is_of_frame(canvas, __func__, picture) &&
        BRN_CHECK(canvas, canvas->imagery.pending.count < BRN_MOST_PENDING, "more than 4096 wait to be rendered")) {
        picture->resource.is_drawn = true;
        brn_remember_picture(canvas, __func__, name, picture, false);
    }
    return image;
}

BrnImage brn_recall(BrnSketch *s, const char *name) {
    BrnCanvas *canvas = brn_canvas(s);
    const BrnRemembered *remembered = brn_find_remembered(canvas, name);
    if (!remembered)
        return brn_add_node(canvas, __func__, (BrnNode){.size = {s->width, s->height}, .scale = 1});
    remembered->picture->resource.holders++;
    BrnImage image = brn_add_image(canvas, __func__, remembered->picture);
    if (!canvas->in_setup)
        BRN_PUSH(canvas->imagery.of_this_frame, image);
    return image;
}

static void forget(BrnImagery *imagery, BrnRemembered *remembered) {
    brn_resource_release(&remembered->picture->resource);
    free(remembered->name);
    *remembered = imagery->remembered.items[--imagery->remembered.count];
}

void brn_forget(BrnSketch *s, const char *name) {
    BrnRemembered *remembered = brn_find_remembered(brn_canvas(s), name);
    if (remembered)
        forget(&brn_canvas(s)->imagery, remembered);
}

BrnImage brn_frame_image(BrnSketch *s) {
    const BrnImagery *imagery = &brn_canvas(s)->imagery;
    BrnVec2 size = imagery->layer_count ? imagery->layers[0].outer_size : (BrnVec2){s->width, s->height};
    return brn_add_node(brn_canvas(s), __func__,
                        (BrnNode){.kind = BRN_NODE_FRAME, .size = size, .scale = 1, .of_frame = true});
}

static void set_post(BrnImagery *imagery, BrnPicture *picture) {
    brn_picture_hold(picture);
    brn_picture_release(imagery->post);
    imagery->post = picture;
}

void brn_post(BrnSketch *s, BrnImage image) {
    if (BRN_CHECK(brn_canvas(s), !brn_canvas(s)->in_setup, "it belongs in brn_draw"))
        set_post(&brn_canvas(s)->imagery, brn_needed_picture(brn_canvas(s), __func__, image));
}

void brn_imagery_begin_frame(BrnCanvas *canvas) {
    BrnImagery *imagery = &canvas->imagery;
    set_post(imagery, NULL);
    for (uint32_t i = 0; i < imagery->of_this_frame.count; i++)
        brn_image_free(&canvas->sketch, imagery->of_this_frame.items[i]);
    BRN_EMPTY(imagery->of_this_frame);
    for (uint32_t i = 0; i < imagery->remembered.count; i++)
        imagery->remembered.items[i].is_new = imagery->remembered.items[i].is_stepped = false;
}

/* From the first, so that freeing one never has to free a long line of earlier ones. */
static void end_pending(BrnImagery *imagery, bool were_rendered) {
    for (uint32_t i = 0; i < imagery->pending.count; i++) {
        BrnPicture *picture = imagery->pending.items[i];
        picture->node->is_pending = false;
        if (were_rendered && (picture->node->is_kept || picture->resource.is_drawn))
            brn_node_drop_recipe(picture->node);
        brn_resource_release(&picture->resource);
    }
    BRN_EMPTY(imagery->pending);
}

void brn_imagery_rendered(BrnCanvas *canvas) { end_pending(&canvas->imagery, true); }

void brn_imagery_forget(BrnCanvas *canvas) {
    BrnImagery *imagery = &canvas->imagery;
    imagery->holds_steps = false;
    end_pending(imagery, false);
    while (imagery->remembered.count)
        forget(imagery, imagery->remembered.items);
}

void brn_imagery_free(BrnCanvas *canvas) {
    BrnImagery *imagery = &canvas->imagery;
    brn_imagery_begin_frame(canvas);
    brn_imagery_forget(canvas);
    while (imagery->layer_count) {
        BrnOpenLayer *open = &imagery->layers[--imagery->layer_count];
        brn_recording_free(&open->outer);
        brn_lighting_free(&open->outer_lighting);
    }
    brn_shaders_free(&imagery->shaders);
    free(imagery->of_this_frame.items);
    free(imagery->remembered.items);
    free(imagery->pending.items);
}
