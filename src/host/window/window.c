/* A sketch in a window. The loop never waits for the GPU: while that is behind, refreshes are dropped and events are
 * still taken, so a slow sketch has a low frame rate and a window that answers. */
#include "base/clock.h"
#include "base/status.h"
#include "host/stage.h"
#include "host/window/input.h"

typedef struct Window {
    BrnStage stage;
    SDL_Window *window;
    WGPUSurfaceConfiguration surface;
    BrnAffine to_canvas;
    char *dropped; /* The sketch's, until the next is. */
    bool closing, needs_showing;
    bool out_of_date; /* The window does not have the canvas's picture. */
    double first_frame_at, next_frame_at;
} Window;

static WGPUSurface make_surface(WGPUInstance instance, void *context) {
    SDL_PropertiesID window = SDL_GetWindowProperties(context);
    WGPUSurfaceSourceWaylandSurface wayland = {
        {.sType = WGPUSType_SurfaceSourceWaylandSurface},
        SDL_GetPointerProperty(window, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, NULL),
        SDL_GetPointerProperty(window, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, NULL)};
    WGPUSurfaceSourceXlibWindow x11 = {{.sType = WGPUSType_SurfaceSourceXlibWindow},
                                       SDL_GetPointerProperty(window, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL),
                                       (uint64_t)SDL_GetNumberProperty(window, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0)};
    return wgpuInstanceCreateSurface(
        instance, &(WGPUSurfaceDescriptor){.nextInChain = x11.display ? &x11.chain : &wayland.chain});
}

static BrnStatus open_window(Window *window, BrnError *err) {
    /* The software driver that is bundled can present to X11 alone, which Wayland desktops also offer. */
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11", SDL_HINT_DEFAULT);
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    const char *driver = SDL_InitSubSystem(SDL_INIT_VIDEO) ? SDL_GetCurrentVideoDriver() : "";
    if (SDL_strcmp(driver, "x11") != 0 && SDL_strcmp(driver, "wayland") != 0)
        return brn_fail(err, BRN_IO,
                        "there is no display to open a window on; set DISPLAY, or make a picture with export");
    SDL_Rect screen = {.w = INT16_MAX, .h = INT16_MAX};
    SDL_GetDisplayUsableBounds(SDL_GetPrimaryDisplay(), &screen);
    BrnVec2 size = brn_v2_scale(brn_stage_wanted_size(&window->stage),
                                brn_maxf(SDL_GetDisplayContentScale(SDL_GetPrimaryDisplay()), 1));
    size = brn_v2_scale(size, brn_minf(1, 0.92F * brn_minf((float)screen.w / size.x, (float)screen.h / size.y)));
    const char *title = window->stage.desc.title;
    window->window =
        SDL_CreateWindow(title ? title : "Burin", (int)brn_maxf(rintf(size.x), 1), (int)brn_maxf(rintf(size.y), 1),
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
    if (!window->window)
        return brn_fail(err, BRN_IO, "a window cannot be opened: %s", SDL_GetError());
    SDL_StartTextInput(window->window);
    return brn_stage_open_device(&window->stage, make_surface, window->window, err);
}

/* The present pass encodes and dithers, so the surface must not encode again. */
static BrnStatus choose_format(Window *window, BrnError *err) {
    const BrnDevice *device = &window->stage.device;
    WGPUSurfaceCapabilities offered = {0};
    wgpuSurfaceGetCapabilities(device->surface, device->adapter, &offered);
    window->surface = (WGPUSurfaceConfiguration){
        .device = device->device, .usage = WGPUTextureUsage_RenderAttachment, .presentMode = WGPUPresentMode_Fifo};
    for (size_t i = 0; i < offered.formatCount && !window->surface.format; i++)
        if (offered.formats[i] == WGPUTextureFormat_BGRA8Unorm || offered.formats[i] == WGPUTextureFormat_RGBA8Unorm)
            window->surface.format = offered.formats[i];
    wgpuSurfaceCapabilitiesFreeMembers(offered);
    return window->surface.format
               ? BRN_OK
               : brn_fail(err, BRN_UNSUPPORTED, "%s: cannot show 8-bit colour in this window", device->name);
}

static BrnStatus follow_size(Window *window, BrnError *err) {
    BrnStage *stage = &window->stage;
    int width = 0, height = 0;
    SDL_GetWindowSizeInPixels(window->window, &width, &height);
    if (width < 1 || height < 1 ||
        ((uint32_t)width == window->surface.width && (uint32_t)height == window->surface.height))
        return BRN_OK;
    window->out_of_date = true;
    window->surface.width = (uint32_t)width;
    window->surface.height = (uint32_t)height;
    brn_stage_fit(stage, window->surface.width, window->surface.height, SDL_GetWindowDisplayScale(window->window));
    window->to_canvas = brn_stage_to_canvas(stage, SDL_GetWindowPixelDensity(window->window));
    BrnStatus status = brn_view_check(&stage->renderer.gpu, stage->view, err);
    if (status == BRN_OK)
        wgpuSurfaceConfigure(stage->device.surface, &window->surface);
    return status;
}

static void take_events(Window *window, int wait_ms) {
    SDL_Event event;
    for (bool some = SDL_WaitEventTimeout(&event, wait_ms); some; some = SDL_PollEvent(&event)) {
        window->closing |= event.type == SDL_EVENT_QUIT;
        window->out_of_date |= event.type >= SDL_EVENT_WINDOW_FIRST && event.type <= SDL_EVENT_WINDOW_LAST;
        if (event.type == SDL_EVENT_DROP_FILE && !window->stage.canvas->sketch.dropped) {
            SDL_free(window->dropped);
            window->stage.canvas->sketch.dropped = window->dropped = SDL_strdup(event.drop.data);
        }
        brn_input_take(&window->stage.canvas->sketch, &event, window->to_canvas);
    }
}

/* Renders what has been recorded, if anything has, and shows the canvas unless the window cannot take it now. */
static BrnStatus show(Window *window, BrnError *err) {
    WGPUSurface surface = window->stage.device.surface;
    WGPUSurfaceTexture next = {.status = WGPUSurfaceGetCurrentTextureStatus_Timeout};
    if (!(SDL_GetWindowFlags(window->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED)))
        wgpuSurfaceGetCurrentTexture(surface, &next);
    BrnTexture picture = {.desc = {window->surface.width, window->surface.height, window->surface.format, 1},
                          .texture = next.texture};
    if (next.status == WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal ||
        next.status == WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal)
        picture.view = wgpuTextureCreateView(next.texture, NULL);
    else if (next.status == WGPUSurfaceGetCurrentTextureStatus_Outdated ||
             next.status == WGPUSurfaceGetCurrentTextureStatus_Lost)
        window->surface.width = 0; /* So that it is configured again. */
    BrnStatus status = brn_stage_render(&window->stage,
                                        (BrnFrame){.picture = picture.view ? &picture : NULL, .over_black = true}, err);
    if (status == BRN_OK && picture.view)
        wgpuSurfacePresent(surface);
    window->out_of_date = !picture.view;
    brn_texture_release(&picture);
    window->needs_showing = false;
    return status;
}

static BrnStatus draw_frame(Window *window, double now, BrnError *err) {
    BrnStage *stage = &window->stage;
    BrnStatus status = follow_size(window, err);
    if (status != BRN_OK)
        return status;
    /* Where presenting does not hold the loop to the display's rate, this does. It runs a little fast so as never to be
     * the one that holds it back. */
    const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window->window));
    window->next_frame_at = brn_max(
        window->next_frame_at + 0.98 * (mode && mode->refresh_rate > 0 ? 1 / mode->refresh_rate : BRN_FRAME_SECONDS),
        now);
    if (!stage->frames_begun)
        window->first_frame_at = now;
    BrnToneMap tone_map = stage->canvas->tone_map;
    float exposure = stage->canvas->exposure;
    brn_stage_begin_frame(stage, now - window->first_frame_at);
    brn_canvas_end_frame(stage->canvas);
    brn_input_end_frame(&stage->canvas->sketch);
    if (!window->out_of_date && !brn_stage_has_drawn(stage) && tone_map == stage->canvas->tone_map &&
        exposure == stage->canvas->exposure)
        return brn_stage_status(stage, err);
    /* A software driver's present returns only when the frame is finished, so there it comes after that. */
    window->needs_showing = stage->device.software;
    return window->needs_showing ? brn_stage_render(stage, (BrnFrame){0}, err) : show(window, err);
}

static BrnStatus run_loop(Window *window, int frames, BrnError *err) {
    BrnStage *stage = &window->stage;
    BrnStatus status = follow_size(window, err);
    for (int wait_ms = 0; status == BRN_OK;) {
        take_events(window, wait_ms);
        brn_device_poll(&stage->device, false);
        double now = brn_clock_seconds();
        bool busy = brn_stage_busy(stage);
        double early = window->needs_showing ? 0 : window->next_frame_at - now;
        wait_ms = early > 0.002 ? (int)(1000 * early) : busy || early > 0;
        if (window->closing ||
            (!window->needs_showing && (stage->canvas->quitting || (frames && stage->frames_begun >= frames))))
            break;
        if (wait_ms && brn_space_keep_streaming(stage->canvas))
            wait_ms = 1;
        if (wait_ms)
            status = brn_stage_status(stage, err);
        else
            status = window->needs_showing ? show(window, err) : draw_frame(window, now, err);
    }
    return status;
}

BrnStatus brn_run(const BrnSketchDesc *desc, int frames, BrnError *err) {
    Window *window = calloc(1, sizeof *window);
    if (!window)
        return brn_fail(err, BRN_NO_MEMORY, "not enough memory to start the sketch");
    BrnStatus status = brn_stage_open(&window->stage, desc, false, err);
    if (status == BRN_OK)
        status = open_window(window, err);
    if (status == BRN_OK)
        status = choose_format(window, err);
    if (status == BRN_OK)
        status = run_loop(window, frames, err);
    if (window->window)
        SDL_HideWindow(window->window); /* At once, though the GPU may have a long frame to finish. */
    brn_stage_close(&window->stage);
    if (window->window)
        SDL_DestroyWindow(window->window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    SDL_free(window->dropped);
    free(window);
    return status;
}
