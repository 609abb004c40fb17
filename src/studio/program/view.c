/* `burin view`: the Studio in a window, with the desktop's file chooser and clipboard. */
#include "studio/program/program.h"

#include "base/status.h"
#include "studio/studio.h"

#include <SDL3/SDL.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* The chooser may answer on any thread, even after the window has closed. */
static _Atomic(char *) chosen;

static void take_choice(void *context, const char *const *paths, int filter) {
    (void)context, (void)filter;
    if (!paths)
        (void)fprintf(stderr, "note: there is no file chooser (%s); drop a model on the window\n", SDL_GetError());
    else if (*paths)
        free(atomic_exchange(&chosen, strdup(*paths)));
}

static void browse(void *context) {
    static const SDL_DialogFileFilter kinds[] = {
        {"Models", "glb;gltf;usd;usda;usdc;usdz;fbx;dae;3mf;step;stp;ifc;ifczip;ply;obj;stl"}, {"All files", "*"}};
    SDL_ShowOpenFileDialog(take_choice, context, SDL_GetKeyboardFocus(), kinds, SDL_arraysize(kinds), NULL, false);
}

/* A state needs no quotes in a shell. */
static void share(void *context, const char *state) {
    (void)context;
    char option[BRN_STUDIO_STATE_BYTES + 16];
    (void)snprintf(option, sizeof option, "--state=%s", state);
    SDL_SetClipboardText(option);
}

static void draw(BrnSketch *s) {
    char *path = atomic_exchange(&chosen, NULL);
    if (path)
        brn_studio_open(s->user, path, NULL);
    free(path);
    brn_studio_draw(s);
}

static BrnStatus show(const CliSource *source, const CliCall *call, CliReport *report, BrnError *err) {
    BrnStudio *studio = brn_studio_create(&(BrnStudioDesc){.location = source->stream.location,
                                                           .read = source->stream.read,
                                                           .read_context = source->stream.context,
                                                           .state = call->state,
                                                           .budget_bytes = call->budget_bytes,
                                                           .pixels = cli_style_pixels(call),
                                                           .back_end = &brn_panel_painter,
                                                           .browse = browse,
                                                           .share = share});
    if (!studio)
        return brn_fail(err, BRN_NO_MEMORY, "not enough memory to start the Studio");
    BrnStatus status = brn_run(&(BrnSketchDesc){brn_studio_setup, draw, studio, .width = call->size[0],
                                                .height = call->size[1], .title = "Burin Studio",
                                                .report = cli_report_listener(report).note, .report_context = report},
                               (int)call->frames, err);
    brn_studio_destroy(studio);
    return status;
}

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

BrnStatus cli_view(const CliCall *call, CliReport *report, BrnError *err) {
    CliSource source = cli_source(call, report);
    BrnStatus status = cli_source_check(&source, err);
    if (status == BRN_OK && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) /* Said before a long build. */
        status = brn_fail(err, BRN_IO,
                          "%s: there is no display to show it on; set DISPLAY, or use burin serve or burin render",
                          source.stream.location);
    if (status == BRN_OK)
        status = cli_source_build(&source, call, report, err);
    if (status == BRN_OK)
        status = show(&source, call, report, err);
    brn_built_free(&source.built);
    return status;
}
