#include "user.h"

#include "host/input.h"
#include "host/offscreen.h"

#include <stdio.h>

BrnStudio *studio;
BrnSketch *sketch;

static BrnOffscreen *offscreen;
static int reports;
static bool drew;

static void setup(BrnSketch *s) {
    brn_size(s, WIDTH, HEIGHT);
    sketch = s;
}

static void draw(BrnSketch *s) {
    const BrnCanvas *canvas = brn_canvas(s);
    uint64_t epoch = canvas->epoch, marks = canvas->recording.marks.count;
    s->user = studio;
    brn_studio_draw(s);
    drew = canvas->epoch != epoch || canvas->recording.marks.count != marks;
    brn_input_end_frame(s);
}

static void report(void *context, const char *message) {
    (void)context;
    print_error("%s\n", message);
    reports++;
}

void step(void) {
    BrnError err;
    if (brn_offscreen_frame(offscreen, NULL, &err))
        fail_msg("%s", err.message);
}

bool last_frame_drew(void) { return drew; }

void settle(void) {
    for (int frame = 0; frame < 400; frame++) {
        step();
        if (brn_studio_at_rest(studio))
            return;
    }
    fail_msg("it does not come to rest");
}

void start(BrnStudioDesc desc) {
    BrnError err;
    if (!offscreen && brn_offscreen_open(&(BrnSketchDesc){setup, draw, .report = report}, &offscreen, &err))
        fail_msg("%s", err.message);
    assert_int_equal(finish(NULL), 0);
    studio = brn_studio_create(&desc);
    assert_non_null(studio);
    settle();
}

int finish(void **state) {
    (void)state;
    if (studio) {
        brn_studio_open(studio, NULL, NULL);
        step();
    }
    brn_studio_destroy(studio);
    studio = NULL;
    int reported = reports;
    reports = 0;
    return reported;
}

int close_sketch(void **state) {
    (void)state;
    brn_offscreen_close(offscreen);
    return 0;
}

void send_event(BrnEvent event) {
    brn_panel_send(brn_studio_panel(studio), &event);
    settle();
}

void press(uint32_t id) { send_event((BrnEvent){.id = id, .kind = BRN_EVENT_PRESS}); }

void key(int key) {
    brn_input_key(sketch, key, true);
    brn_input_key(sketch, key, false);
    settle();
}

void type(const char *text) {
    brn_copy_text(sketch->typed, sizeof sketch->typed, text);
    key((unsigned char)*text);
}

static void move(BrnVec2 to) { brn_input_pointer(sketch, BRN_AFFINE_IDENTITY, to.x, to.y, 0); }

void point_at(BrnVec2 at) {
    move(at);
    settle();
}

/* All within one frame, as where frames are slow. */
void click(BrnVec2 at) {
    for (int i = 0; i < 30; i++) /* So that it is no double click. */
        step();
    move(at);
    brn_input_key(sketch, BRN_MOUSE_LEFT, true);
    brn_input_key(sketch, BRN_MOUSE_LEFT, false);
    settle();
}

void drag(int button, BrnVec2 from, BrnVec2 to) {
    move(from);
    brn_input_key(sketch, button, true);
    step();
    move(to);
    for (int i = 0; i < 30; i++) /* So that it is no flick. */
        step();
    brn_input_key(sketch, button, false);
    settle();
}

void scroll(BrnVec2 at, float notches) {
    sketch->scroll_y = notches;
    point_at(at);
}

BrnVec2 place(double x, double y, double z) {
    BrnVec2 at;
    assert_true(brn_project(sketch, brn_xyz(x, y, z), &at));
    return at;
}

const BrnWidget *widget(uint32_t id) {
    const BrnWidget *found = brn_panel_find(brn_studio_panel(studio), id);
    if (!found)
        fail_msg("there is no widget %u", id);
    return found;
}

const char *value_of(const char *name) {
    const BrnPanel *panel = brn_studio_panel(studio);
    for (const BrnWidget *each = panel->widgets; each < panel->widgets + panel->widget_count; each++)
        if (each->kind == BRN_WIDGET_VALUE && each->region == BRN_REGION_RIGHT && !strcmp(each->text, name))
            return each->detail;
    return "";
}

const char *rows(void) {
    static char texts[4096];
    const BrnPanel *panel = brn_studio_panel(studio);
    *texts = '\0';
    for (uint32_t i = 0; i < panel->widget_count; i++)
        if (panel->widgets[i].kind == BRN_WIDGET_ROW)
            (void)snprintf(texts + strlen(texts), sizeof texts - strlen(texts), "%s|", panel->widgets[i].text);
    return texts;
}

uint32_t color_at(BrnVec2 at) {
    BrnPixels pixels;
    BrnError err;
    if (brn_offscreen_read(offscreen, BRN_PIXELS_SRGB8, &pixels, &err))
        fail_msg("%s", err.message);
    const uint8_t *pixel = (const uint8_t *)pixels.data + 4 * ((int)at.y * WIDTH + (int)at.x);
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

void check_has(const char *text, const char *part, bool wanted, int line) {
    if (!strstr(text, part) == wanted)
        fail_msg("line %d: \"%s\" %s \"%s\"", line, text, wanted ? "lacks" : "has", part);
}
