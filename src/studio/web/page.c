/* The Studio as a page's module. web/studio/studio.js is the other half. */
#include "host/web/page.h"
#include "studio/studio.h"
#include "studio/web/mirror.h"

BRN_FROM_PAGE(browse) void brn_web_browse(void);
BRN_FROM_PAGE(share) void brn_web_share(const char *state);

static BrnStudio *studio;

static void browse(void *context) {
    (void)context;
    brn_web_browse();
}

static void share(void *context, const char *state) {
    (void)context;
    brn_web_share(state);
}

static void draw(BrnSketch *s) {
    BrnPanel *panel = brn_studio_panel(studio);
    uint32_t revision = panel->revision;
    brn_studio_draw(s);
    if (panel->revision != revision)
        brn_mirror_panel(panel);
}

static bool at_rest(void *user) { return brn_studio_at_rest(user); }

BRN_TO_PAGE(start) void brn_web_start(const char *location, const char *name, const char *state, size_t budget_bytes) {
    brn_mirror_theme();
    studio = brn_studio_create(&(BrnStudioDesc){.location = *location ? location : NULL,
                                                .name = name,
                                                .state = state,
                                                .budget_bytes = budget_bytes,
                                                .browse = browse,
                                                .share = share});
    if (!studio)
        brn_web_fail("There is not enough memory to start the Studio.");
    else if (brn_web_open(&(BrnSketchDesc){.setup = brn_studio_setup, .draw = draw, .user = studio}))
        brn_web_run(at_rest);
}

BRN_TO_PAGE(open_model) void brn_web_open_model(const char *location, const char *name) {
    brn_studio_open(studio, location, name);
}
BRN_TO_PAGE(state) const char *brn_web_state(void) { return brn_studio_state(studio); }
BRN_TO_PAGE(set_state) void brn_web_set_state(const char *state) { brn_studio_set_state(studio, state); }

BRN_TO_PAGE(set_free_area) void brn_web_set_free_area(float x, float y, float width, float height) {
    brn_studio_panel(studio)->free_area = (BrnArea){x, y, width, height};
}

BRN_TO_PAGE(send) void brn_web_send(uint32_t id, const char *kind, double value, uint32_t count, const char *text) {
    BrnEvent event = brn_mirror_event(id, kind, value, count, text);
    brn_panel_send(brn_studio_panel(studio), &event);
}
