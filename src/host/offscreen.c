/* Drawing into memory. Frames add up in the recording, and are rendered only when it is large or a picture is asked
 * for. An opaque background empties it, so reaching a late frame of most sketches renders that frame alone. */
#include "host/offscreen.h"

#include "base/status.h"

#include <string.h>

enum { MOST_WAITING_BYTES = 4 << 20, MOST_WAITING_COMMANDS = 256, ROW_ALIGNMENT = 256, MOST_SIDE = 1 << 24 };

BrnStatus brn_offscreen_open(const BrnSketchDesc *desc, BrnOffscreen **out, BrnError *err) {
    BrnOffscreen *offscreen = *out = calloc(1, sizeof *offscreen);
    if (!offscreen)
        return brn_fail(err, BRN_NO_MEMORY, "not enough memory to start the sketch");
    BrnStage *stage = &offscreen->stage;
    BrnStatus status = brn_stage_open(stage, desc, true, err);
    if (status == BRN_OK)
        status = brn_stage_open_device(stage, NULL, NULL, err);
    if (status == BRN_OK) {
        const BrnSketch *s = &stage->canvas->sketch;
        BrnVec2 size = brn_stage_wanted_size(stage);
        brn_stage_fit(stage, (uint32_t)brn_minf(size.x, MOST_SIDE), (uint32_t)brn_minf(size.y, MOST_SIDE),
                      brn_minf(size.x / s->width, size.y / s->height));
        status = brn_view_check(&stage->renderer.gpu, stage->view, err);
    }
    if (status != BRN_OK) {
        brn_offscreen_close(offscreen);
        *out = NULL;
    }
    return status;
}

void brn_offscreen_close(BrnOffscreen *offscreen) {
    if (!offscreen)
        return;
    brn_texture_release(&offscreen->picture);
    BRN_GPU_RELEASE(Buffer, offscreen->readback.buffer);
    brn_stage_close(&offscreen->stage);
    free(offscreen->pixels);
    free(offscreen);
}

static BrnStatus render(BrnStage *stage, BrnFrame frame, BrnError *err) {
    brn_canvas_end_frame(stage->canvas);
    brn_device_poll(&stage->device, brn_renderer_in_flight(&stage->renderer) == BRN_UPLOAD_SLOTS);
    return brn_stage_render(stage, frame, err);
}

BrnStatus brn_offscreen_flush(BrnOffscreen *offscreen, BrnError *err) {
    return render(&offscreen->stage, (BrnFrame){0}, err);
}

BrnStatus brn_offscreen_frame(BrnOffscreen *offscreen, BrnSketch **s, BrnError *err) {
    BrnStage *stage = &offscreen->stage;
    const BrnRecording *recording = &stage->canvas->recording;
    brn_canvas_end_frame(stage->canvas);
    /* A frame that began with a background says that the next will too. Otherwise they must not pile up past the
     * limits that each keeps to alone. */
    bool covered = stage->canvas->epoch != offscreen->epoch_at_start && recording->cleared;
    bool large = brn_recording_bytes(recording) > MOST_WAITING_BYTES ||
                 recording->commands.count > MOST_WAITING_COMMANDS || recording->shots.count ||
                 recording->blends & ~(1U << BRN_BLEND_NORMAL | 1U << BRN_BLEND_ADD);
    BrnStatus status = large && !(covered && offscreen->was_covered) ? brn_offscreen_flush(offscreen, err) : BRN_OK;
    offscreen->was_covered = covered;
    offscreen->epoch_at_start = stage->canvas->epoch;
    if (status == BRN_OK)
        brn_stage_begin_frame(stage, stage->frames_begun * BRN_FRAME_SECONDS);
    if (s)
        *s = &stage->canvas->sketch;
    return status;
}

static float float_of_half(uint16_t half) {
    uint32_t bits = (uint32_t)(half & 0x7fff) << 13; /* The canvas is finite, and not negative. */
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value * 0x1p112F;
}

static void note_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *mapped, void *unused) {
    (void)message, (void)unused;
    *(bool *)mapped = status == WGPUMapAsyncStatus_Success;
}

static BrnStatus take_pixels(BrnOffscreen *offscreen, bool linear, size_t row_bytes, BrnError *err) {
    BrnTextureDesc desc = offscreen->picture.desc;
    size_t size = row_bytes * desc.height, values = 4 * (size_t)desc.width,
           needed = values * desc.height * (linear ? sizeof(float) : 1);
    if (needed > offscreen->pixel_bytes) {
        free(offscreen->pixels);
        offscreen->pixels = malloc(needed);
        offscreen->pixel_bytes = offscreen->pixels ? needed : 0;
    }
    if (!offscreen->pixels)
        return brn_fail(err, BRN_NO_MEMORY, "not enough memory for a picture of %ux%u", desc.width, desc.height);
    bool mapped = false;
    wgpuBufferMapAsync(offscreen->readback.buffer, WGPUMapMode_Read, 0, size,
                       (WGPUBufferMapCallbackInfo){
                           .mode = WGPUCallbackMode_AllowProcessEvents, .callback = note_mapped, .userdata1 = &mapped});
    brn_device_poll(&offscreen->stage.device, true);
    if (!mapped)
        return brn_fail(err, BRN_IO, "%s: did not hand the picture back", offscreen->stage.device.name);
    const uint8_t *rows = wgpuBufferGetConstMappedRange(offscreen->readback.buffer, 0, size);
    for (size_t y = 0; y < desc.height; y++) {
        const void *row = rows + y * row_bytes;
        if (!linear)
            memcpy((uint8_t *)offscreen->pixels + y * values, row, values);
        for (size_t i = 0; linear && i < values; i++)
            ((float *)offscreen->pixels)[y * values + i] = float_of_half(((const uint16_t *)row)[i]);
    }
    wgpuBufferUnmap(offscreen->readback.buffer);
    return BRN_OK;
}

BrnStatus brn_offscreen_read(BrnOffscreen *offscreen, BrnPixelFormat format, BrnPixels *out, BrnError *err) {
    BrnStage *stage = &offscreen->stage;
    BrnGpu *gpu = &stage->renderer.gpu;
    bool linear = format == BRN_PIXELS_LINEAR;
    BrnTextureDesc desc = {stage->view.picture_width, stage->view.picture_height,
                           linear ? BRN_LIGHT_FORMAT : WGPUTextureFormat_RGBA8Unorm, 1};
    if (offscreen->picture.desc.format != desc.format) {
        brn_texture_release(&offscreen->picture);
        offscreen->picture = brn_texture_create(gpu, desc, 1);
    }
    uint32_t row_bytes = (desc.width * (linear ? 8 : 4) + ROW_ALIGNMENT - 1) / ROW_ALIGNMENT * ROW_ALIGNMENT;
    brn_buffer_fit(gpu, &offscreen->readback, (size_t)row_bytes * desc.height,
                   WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
    BrnStatus status = render(
        stage,
        (BrnFrame){.picture = &offscreen->picture, .readback = offscreen->readback.buffer, .row_bytes = row_bytes},
        err);
    if (status == BRN_OK)
        status = take_pixels(offscreen, linear, row_bytes, err);
    *out = status == BRN_OK ? (BrnPixels){(int)desc.width, (int)desc.height, offscreen->pixels} : (BrnPixels){0};
    return status;
}
