/* Drawing into an image. */
#include "draw/images.h"

bool brn_layer_filled(BrnCanvas *canvas, const char *call, BrnLayer *layer, float usual_scale) {
    layer->width = layer->width == 0 ? canvas->sketch.width : layer->width;
    layer->height = layer->height == 0 ? canvas->sketch.height : layer->height;
    layer->scale = layer->scale == 0 ? usual_scale : layer->scale;
    bool sound = layer->width >= 1 && layer->height >= 1 &&
                 brn_maxf(layer->width, layer->height) <= BRN_MOST_CANVAS_SIDE && layer->scale > 0 && layer->scale <= 4;
    if (!sound)
        brn_report(canvas, call, "each side must be from 1 to 1048576, and the scale above 0 and at most 4");
    return sound;
}

void brn_begin_layer(BrnSketch *s, BrnLayer layer) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnImagery *imagery = &canvas->imagery;
    if (imagery->refused_layers || !BRN_CHECK(canvas, !brn_canvas_gathers(canvas), BRN_GATHERING) ||
        !BRN_CHECK(canvas, !canvas->space.sculptor.depth, "it cannot be part of a sculpture") ||
        !BRN_CHECK(canvas, imagery->layer_count < BRN_MAX_LAYER_DEPTH, "more than 8 are open")) {
        imagery->refused_layers++;
        return;
    }
    if (!brn_layer_filled(canvas, __func__, &layer, 1))
        layer = (BrnLayer){s->width, s->height, 1};
    imagery->layers[imagery->layer_count++] = (BrnOpenLayer){canvas->recording,
                                                             {s->width, s->height},
                                                             {layer.width, layer.height},
                                                             layer.scale,
                                                             canvas->space.shot_open,
                                                             canvas->space.camera,
                                                             brn_lighting_copy(&canvas->space.lighting)};
    brn_canvas_enter(canvas);
    brn_pen_start_afresh(&canvas->pen);
    canvas->recording = (BrnRecording){.cleared = true};
    canvas->epoch++;
    canvas->space.shot_open = false;
    s->width = layer.width, s->height = layer.height;
}

BrnImage brn_end_layer(BrnSketch *s) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnImagery *imagery = &canvas->imagery;
    if (imagery->refused_layers) {
        imagery->refused_layers--;
        return (BrnImage){0};
    }
    if (!BRN_CHECK(canvas, imagery->layer_count, "it has no brn_begin_layer"))
        return (BrnImage){0};
    brn_canvas_end_gathering(canvas);
    brn_close_shot(canvas);
    brn_canvas_leave(canvas, __func__);
    const BrnOpenLayer *open = &imagery->layers[--imagery->layer_count];
    BrnNode node = {.size = open->size, .scale = open->scale, .recording = canvas->recording};
    canvas->recording = open->outer;
    canvas->epoch++;
    canvas->space.shot_open = open->shot_was_open;
    brn_lighting_free(&canvas->space.lighting);
    canvas->space.camera = open->outer_camera, canvas->space.lighting = open->outer_lighting;
    s->width = open->outer_size.x, s->height = open->outer_size.y;

    /* A model remembers where it appears only until the next render. */
    bool shows_models = false;
    for (uint32_t i = 0; i < node.recording.solids.count; i++)
        shows_models |= node.recording.solids.items[i].model != NULL;
    if (node.recording.shots.count && canvas->space.view_margin > 0)
        brn_report(canvas, __func__, "both eyes see the same layer; for depth, draw 3D on the canvas and use brn_post");
    imagery->shows_models |= shows_models;
    BrnImage image = brn_add_node(canvas, __func__, node);
    if (shows_models && image.generation)
        brn_keep_picture(canvas, __func__, brn_find_picture(canvas, image));
    return image;
}

void brn_show(BrnSketch *s, BrnImage image) {
    const BrnPicture *picture = brn_needed_picture(brn_canvas(s), __func__, image);
    if (picture)
        brn_image(s, image, 0, 0, brn_picture_size(picture).x, brn_picture_size(picture).y);
}
