#include "render/renderer.h"

#include "base/status.h"
#include "draw/ink.h"

/* The multisampled canvas takes 32 bytes for each. */
enum { MOST_CANVAS_PIXELS = 1 << 26 };

BrnView brn_view_fitting(float canvas_width, float canvas_height, uint32_t picture_width, uint32_t picture_height,
                         uint32_t render_scale) {
    float scale = brn_minf((float)picture_width / canvas_width, (float)picture_height / canvas_height);
    uint32_t width = (uint32_t)brn_maxf(rintf(canvas_width * scale), 1),
             height = (uint32_t)brn_maxf(rintf(canvas_height * scale), 1);
    /* Rounding the size must not leave the last row or column partly outside the canvas. */
    scale = brn_maxf((float)width / canvas_width, (float)height / canvas_height);
    return (BrnView){
        picture_width, picture_height, (picture_width - width) / 2, (picture_height - height) / 2, width, height,
        scale,         render_scale};
}

static bool can_hold(const BrnGpu *gpu, float width, float height) {
    return brn_maxf(width, height) <= (float)gpu->limits.maxTextureDimension2D &&
           (double)width * height <= MOST_CANVAS_PIXELS;
}

BrnStatus brn_view_check(const BrnGpu *gpu, BrnView view, BrnError *err) {
    uint32_t width = view.picture_width * view.render_scale, height = view.picture_height * view.render_scale;
    if (can_hold(gpu, (float)width, (float)height))
        return BRN_OK;
    return brn_fail(
        err, BRN_UNSUPPORTED,
        "%ux%u pixels are too many: this GPU allows %u a side, and Burin 67 million in all; use a smaller size or render scale",
        width, height, gpu->limits.maxTextureDimension2D);
}

void brn_renderer_open(BrnRenderer *renderer, WGPUDevice device, BrnError *error, const BrnOutlines *outlines) {
    *renderer = (BrnRenderer){0};
    brn_gpu_open(&renderer->gpu, device, error);
    brn_shots_open(&renderer->shots, &renderer->gpu, &renderer->graph, &renderer->uploads);
    brn_painter_open(&renderer->painter, &renderer->gpu, &renderer->graph, &renderer->uploads, &renderer->shots,
                     outlines);
}

void brn_renderer_close(BrnRenderer *renderer) {
    brn_texture_release(&renderer->canvas);
    brn_painter_close(&renderer->painter);
    brn_shots_close(&renderer->shots);
    brn_uploads_free(&renderer->uploads);
    brn_graph_free(&renderer->graph);
    brn_gpu_close(&renderer->gpu);
}

static BrnTarget add_resolve(BrnGraph *graph, BrnPass last) {
    if (last.color) {
        BrnTextureDesc desc = brn_graph_texture(graph, last.color)->desc;
        last.resolve = brn_graph_transient(graph, (BrnTextureDesc){desc.width, desc.height, desc.format, 1});
        brn_graph_add(graph, last);
    }
    return last.resolve;
}

typedef struct CanvasSize {
    float width, height, scale;
} CanvasSize;

/* A canvas that is cleared matches the view. One that keeps its picture never shrinks, so that a window which does
 * loses nothing, and grows in large steps, since each blurs it. */
static CanvasSize size_for(const BrnRenderer *renderer, BrnView view, bool keeps) {
    float times = (float)view.render_scale;
    CanvasSize exact = {(float)view.width * times, (float)view.height * times, view.scale * times};
    if (!keeps)
        return exact;
    float scale =
        exact.scale <= 1.002F * renderer->scale ? renderer->scale : brn_maxf(exact.scale, 1.5F * renderer->scale);
    BrnTextureDesc old = renderer->canvas.desc;
    CanvasSize roomy = {rintf(scale * brn_maxf(exact.width / exact.scale, (float)old.width / renderer->scale)),
                        rintf(scale * brn_maxf(exact.height / exact.scale, (float)old.height / renderer->scale)),
                        scale};
    return can_hold(&renderer->gpu, roomy.width, roomy.height) ? roomy : exact;
}

static WGPUColor clear_color(BrnWord color) { return (WGPUColor){color.x, color.y, color.z, color.w}; }

/* If the canvas is replaced, *old is left with the one to release after this frame is encoded. */
static BrnTarget fit_canvas(BrnRenderer *renderer, const BrnFrame *frame, BrnTexture *old) {
    BrnGpu *gpu = &renderer->gpu;
    BrnGraph *graph = &renderer->graph;
    if (brn_view_check(gpu, frame->view, gpu->error) != BRN_OK)
        return 0;
    bool keeps = renderer->canvas.texture && !(frame->recording && frame->recording->cleared);
    CanvasSize size = size_for(renderer, frame->view, keeps);
    float growth = keeps ? size.scale / renderer->scale : 1;
    renderer->scale = size.scale;
    BrnTextureDesc desc = {(uint32_t)size.width, (uint32_t)size.height, BRN_LIGHT_FORMAT, BRN_SAMPLES};
    if (desc.width == renderer->canvas.desc.width && desc.height == renderer->canvas.desc.height)
        return brn_graph_import(graph, &renderer->canvas);
    *old = renderer->canvas;
    renderer->canvas = brn_texture_create(gpu, desc, 1);
    BrnTarget canvas = brn_graph_import(graph, &renderer->canvas);
    if (keeps) {
        BrnTarget before = add_resolve(graph, (BrnPass){.label = "old canvas", .color = brn_graph_import(graph, old)});
        BrnPass copy = brn_whole_pass(graph, gpu, BRN_PROGRAM_STRETCH, before, canvas);
        copy.clears = true;
        copy.clear_color = clear_color(renderer->background);
        copy.area.width = (uint32_t)brn_minf(ceilf((float)old->desc.width * growth - 0.5F), size.width);
        copy.area.height = (uint32_t)brn_minf(ceilf((float)old->desc.height * growth - 0.5F), size.height);
        brn_graph_add(graph, copy);
    }
    return canvas;
}

static BrnPass paint_canvas(BrnRenderer *renderer, const BrnFrame *frame, BrnTarget canvas) {
    const BrnRecording *recording = frame->recording;
    BrnPass pass = {.label = "canvas", .color = canvas};
    if (!recording)
        return pass;
    if (recording->cleared) {
        BrnWord color = renderer->background = brn_premultiplied(recording->background);
        renderer->opaque = color.w == 1;
        pass.clears = true;
        pass.clear_color = clear_color(color);
    }
    pass = brn_paint(&renderer->painter, recording, pass, renderer->scale, renderer->opaque);
    renderer->opaque &= !brn_recording_erases(recording);
    return pass;
}

static void add_present(BrnRenderer *renderer, const BrnFrame *frame, BrnTarget resolved) {
    BrnWord margin = renderer->background;
    BrnPresentUniform uniform = {.margin = {margin.x, margin.y, margin.z, margin.w},
                                 .corner = {frame->view.x, frame->view.y},
                                 .size = {frame->view.width, frame->view.height},
                                 .shrink = renderer->scale / frame->view.scale,
                                 .curve = frame->tone_map,
                                 .exposure = frame->exposure,
                                 .over_black = frame->over_black};
    BrnProgram program =
        frame->picture->desc.format == BRN_LIGHT_FORMAT ? BRN_PROGRAM_TO_LIGHT : BRN_PROGRAM_TO_DISPLAY;
    BrnPass pass = brn_whole_pass(&renderer->graph, &renderer->gpu, program, resolved,
                                  brn_graph_import(&renderer->graph, frame->picture));
    pass.clears = pass.has_uniform = true;
    pass.uniform_offset = brn_upload_uniform(&renderer->uploads, &uniform, sizeof uniform);
    brn_graph_add(&renderer->graph, pass);
}

static void submit(BrnRenderer *renderer, const BrnFrame *frame) {
    BrnGpu *gpu = &renderer->gpu;
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(gpu->device, NULL);
    renderer->shots.drawn_triangles = frame->drawn_triangles;
    brn_shots_upload(&renderer->shots);
    brn_uploads_encode(&renderer->uploads, gpu, encoder);
    brn_graph_run(&renderer->graph, gpu, renderer->uploads.uniform_group, encoder);
    brn_shots_encode_tally(&renderer->shots, encoder);
    if (frame->readback && frame->picture && !brn_gpu_failed(gpu)) {
        BrnTextureDesc desc = frame->picture->desc;
        wgpuCommandEncoderCopyTextureToBuffer(
            encoder, &(WGPUTexelCopyTextureInfo){.texture = frame->picture->texture},
            &(WGPUTexelCopyBufferInfo){{0, frame->row_bytes, desc.height}, frame->readback},
            &(WGPUExtent3D){desc.width, desc.height, 1});
    }
    if (brn_gpu_submit(gpu, encoder))
        brn_uploads_submitted(&renderer->uploads);
    brn_shots_end_frame(&renderer->shots);
}

const char *brn_render(BrnRenderer *renderer, const BrnFrame *frame) {
    if (brn_gpu_failed(&renderer->gpu))
        return NULL;
    BrnTexture old = {0};
    BrnTarget canvas = fit_canvas(renderer, frame, &old);
    if (canvas) {
        BrnTarget resolved = add_resolve(&renderer->graph, paint_canvas(renderer, frame, canvas));
        if (frame->picture)
            add_present(renderer, frame, resolved);
    }
    submit(renderer, frame);
    brn_texture_release(&old);
    return frame->recording ? renderer->painter.problem : NULL;
}
