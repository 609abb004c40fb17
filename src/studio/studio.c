/* The Studio's frame: input, then the panels, then the picture if it would differ from the last. */
#include "studio/viewer.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH_FOR_INSPECTOR = 760, WIDTH_FOR_BOTH = 1040, LEAST_FREE_WIDTH = 400, USUAL_ROWS = 24 };
static const float RETRY_SECONDS = 0.5F;

static void forget_model(BrnViewing *viewing) {
    free(viewing->location);
    free(viewing->view.hidden.bounds);
    brn_outline_free(&viewing->outline);
}

static const char *end_of(const char *location, size_t *length) {
    size_t end = strstr(location, "://") ? strcspn(location, "?#") : strlen(location), start = end;
    while (start && location[start - 1] != '/')
        start--;
    *length = end - start;
    return location + start;
}

void brn_studio_open(BrnStudio *studio, const char *location, const char *name) {
    BrnViewing *viewing = &studio->viewing;
    if (viewing->id.generation)
        studio->retired = viewing->id;
    forget_model(viewing);
    *viewing = (BrnViewing){.location = location ? strdup(location) : NULL,
                            .state_waits = true,
                            .tree_scroll.room = viewing->tree_scroll.room,
                            .property_scroll.room = viewing->property_scroll.room};
    studio->out_of_memory = location && !viewing->location;
    studio->desc.read = NULL;
    studio->help_open = false;
    size_t length = SIZE_MAX;
    name = name ? name : end_of(location ? location : "", &length);
    brn_copy_text(viewing->name, length < sizeof viewing->name ? length + 1 : sizeof viewing->name, name);
    brn_studio_redraw(studio);
}

BrnStudio *brn_studio_create(const BrnStudioDesc *desc) {
    BrnStudio *studio = calloc(1, sizeof *studio);
    if (!studio)
        return NULL;
    studio->viewing.tree_scroll.room = studio->viewing.property_scroll.room = USUAL_ROWS;
    brn_studio_open(studio, desc->location, desc->name);
    brn_studio_set_state(studio, desc->state);
    studio->desc = *desc;
    studio->desc.location = studio->desc.name = studio->desc.state = NULL;
    studio->desc.budget_bytes = desc->budget_bytes ? desc->budget_bytes : (size_t)64 << 20;
    studio->desc.pixels = desc->pixels > 0   ? fmin(fmax(desc->pixels, 1.0 / BRN_LEAST_PIXELS_SHARE), BRN_MOST_PIXELS)
                          : desc->pixels < 0 ? BRN_FINEST
                                             : 1;
    studio->hovered_view = -1;
    studio->shared_at = studio->clicked_at = -INFINITY;
    studio->back_end_state = desc->back_end ? calloc(1, desc->back_end->state_bytes) : NULL;
    if (desc->back_end && !studio->back_end_state) {
        brn_studio_destroy(studio);
        return NULL;
    }
    return studio;
}

void brn_studio_destroy(BrnStudio *studio) {
    if (!studio)
        return;
    forget_model(&studio->viewing);
    free(studio->back_end_state);
    free(studio);
}

void brn_studio_redraw(BrnStudio *studio) { studio->redraws = true; }
bool brn_studio_at_rest(const BrnStudio *studio) {
    return studio->at_rest && !studio->redraws && !studio->panel.event_count;
}
BrnPanel *brn_studio_panel(BrnStudio *studio) { return &studio->panel; }

const char *brn_studio_state(BrnStudio *studio) {
    studio->state[0] = '\0';
    if (studio->viewing.ready)
        studio->state_lacks_runs = !brn_view_state_write(&studio->viewing.view, studio->state, sizeof studio->state);
    return studio->state;
}

void brn_studio_set_state(BrnStudio *studio, const char *state) {
    char *kept = studio->viewing.state;
    brn_copy_text(kept, BRN_STUDIO_STATE_BYTES, state ? state : "");
    if (state && state[strlen(kept)]) { /* A part that is cut short would say something else. */
        char *last = strrchr(kept, '~');
        *(last ? last : kept) = '\0';
    }
    studio->viewing.state_waits = true;
    brn_studio_redraw(studio);
}

static void restore_view(BrnStudio *studio, const BrnSketch *s) {
    BrnViewing *viewing = &studio->viewing;
    BrnViewState *view = &viewing->view;
    BrnOrbit orbit = {.field_of_view = 40 * BRN_DEGREE,
                      .x = view->orbit.x,
                      .y = view->orbit.y,
                      .width = view->orbit.width,
                      .height = view->orbit.height};
    free(view->hidden.bounds);
    *view = (BrnViewState){
        orbit,        .section.axis = -1,           .selection = BRN_NO_SELECTION, .edges = viewing->contents.has_cad,
        .grid = true, .pixels = studio->desc.pixels};
    brn_view_state_read(view, viewing->state, viewing->model.frame.object_count);
    if (view->orbit.pose.distance == 0) {
        view->orbit.pose = (BrnOrbitPose){.distance = 1, .yaw = 35 * BRN_DEGREE, .pitch = 24 * BRN_DEGREE};
        brn_studio_fit_all(studio, s);
    }
    brn_orbit_jump(&view->orbit);
    brn_stream_hide(viewing->model.stream, 0, viewing->model.frame.object_count, false);
    for (uint32_t i = 0; i < view->hidden.count; i += 2)
        brn_stream_hide(viewing->model.stream, view->hidden.bounds[i],
                        view->hidden.bounds[i + 1] - view->hidden.bounds[i], true);
    brn_studio_select(studio, view->selection);
    viewing->state_waits = false;
    viewing->ready = true;
}

static void follow_model(BrnStudio *studio, BrnSketch *s) {
    BrnViewing *viewing = &studio->viewing;
    brn_model_free(s, studio->retired);
    studio->retired = (BrnModelId){0};
    if (viewing->location && !viewing->id.generation)
        viewing->id =
            brn_model_stream(s, &(BrnStreamDesc){viewing->location, studio->desc.read, studio->desc.read_context,
                                                 .budget_bytes = studio->desc.budget_bytes});
    if (viewing->location)
        viewing->model = brn_model_state(s, viewing->id);
    if (studio->out_of_memory)
        viewing->model.failure = "There is not enough memory to show it.";
    const BrnStreamFrame *frame = &viewing->model.frame;
    if (viewing->model.failure) {
        studio->redraws |= viewing->ready;
        viewing->ready = false;
        return;
    }
    studio->waits = viewing->location && (!frame->opened || viewing->model.changing);
    viewing->shown |= viewing->drawn && frame->whole;
    if (!frame->opened || !viewing->state_waits)
        return;
    viewing->contents = brn_stream_contents(viewing->model.stream);
    viewing->low = brn_xyz(frame->low[0], frame->low[1], frame->low[2]);
    viewing->high = brn_xyz(frame->high[0], frame->high[1], frame->high[2]);
    if (!(brn_d3_distance(viewing->low, viewing->high) < INFINITY))
        viewing->low = viewing->high = (BrnDVec3){0};
    if (!viewing->ready) {
        studio->inspector_open = s->width >= WIDTH_FOR_INSPECTOR;
        studio->tree_open = s->width >= WIDTH_FOR_BOTH && frame->object_count > 1;
    }
    restore_view(studio, s);
}

/* Gives the camera what the panels leave. True if that is new. */
static bool follow_free_area(BrnStudio *studio, const BrnSketch *s) {
    BrnViewing *viewing = &studio->viewing;
    BrnOrbit *orbit = &viewing->view.orbit;
    BrnArea area = studio->panel.free_area;
    if (!(area.width > 0 && area.height > 0))
        area = (BrnArea){0, 0, s->width, s->height};
    if (brn_areas_equal(area, (BrnArea){orbit->x, orbit->y, orbit->width, orbit->height}))
        return false;
    orbit->x = area.x, orbit->y = area.y, orbit->width = area.width, orbit->height = area.height;
    if (viewing->ready && brn_studio_is_fitted(viewing)) {
        brn_studio_fit_all(studio, s);
        brn_orbit_jump(orbit);
    }
    if (studio->tree_open && studio->inspector_open && area.width < LEAST_FREE_WIDTH)
        *(studio->tree_opened_last ? &studio->inspector_open : &studio->tree_open) = false;
    studio->redraws = true;
    return true;
}

static void take_event(BrnStudio *studio, const BrnSketch *s, const BrnEvent *event) {
    if (event->id < BRN_COMMAND_IDS) {
        if (event->kind == BRN_EVENT_PRESS)
            brn_studio_command(studio, s, (BrnStudioId)event->id);
    } else if (!studio->viewing.ready) {
        return;
    } else if (event->id == BRN_ID_SECTION_POSITION && event->kind == BRN_EVENT_SLIDE &&
               studio->viewing.view.section.on) {
        brn_studio_slide_section(&studio->viewing, event->value);
        studio->redraws = true;
    } else {
        brn_studio_take_tree_event(studio, s, event);
        brn_studio_take_inspector_event(studio, event);
    }
}

static void take_input(BrnStudio *studio, BrnSketch *s) {
    if (studio->desc.back_end)
        studio->desc.back_end->take_input(studio->back_end_state, s, &studio->panel);
    for (uint32_t i = 0; i < studio->panel.event_count; i++)
        take_event(studio, s, &studio->panel.events[i]);
    if (!studio->panel.takes_keyboard)
        brn_studio_take_keys(studio, s);
    if (studio->viewing.ready) {
        brn_studio_take_pointer(studio, s);
        brn_studio_follow_objects(studio, s);
    }
}

static BrnRepaint describe_panels(BrnStudio *studio, BrnSketch *s) {
    brn_panel_begin(&studio->panel);
    brn_studio_describe_bars(studio, s);
    brn_studio_describe_cards(studio);
    if (studio->viewing.ready) {
        BrnCamera camera = brn_orbit_camera(&studio->viewing.view.orbit);
        studio->redraws |= brn_d3_distance(camera.eye, studio->camera.eye) > 0 ||
                           brn_d3_distance(camera.target, studio->camera.target) > 0 ||
                           brn_d3_distance(camera.up, studio->camera.up) > 0;
        brn_camera(s, studio->camera = camera);
        if (studio->tree_open)
            brn_studio_describe_tree(studio);
        if (studio->inspector_open)
            brn_studio_describe_inspector(studio);
        brn_studio_describe_section(studio);
        brn_studio_describe_ruler(studio, s);
    }
    brn_panel_end(&studio->panel);
    return studio->desc.back_end ? studio->desc.back_end->lay_out(studio->back_end_state, s, &studio->panel)
                                 : BRN_REPAINT_NOTHING;
}

static void draw_canvas(BrnStudio *studio, BrnSketch *s) {
    BrnViewing *viewing = &studio->viewing;
    const BrnViewState *view = &viewing->view;
    brn_background(s, brn_shade(BRN_SHADE_BACKDROP));
    studio->drawn_at = s->time;
    if (!viewing->ready)
        return;
    brn_push(s);
    int up = brn_up_axis(view);
    double radius = brn_studio_grid_radius(viewing), ground = brn_along(viewing->low, up) - radius / 500;
    if (view->grid)
        brn_grid(s, brn_with_along(brn_d3_lerp(viewing->low, viewing->high, 0.5), up, ground), radius,
                 view->orbit.z_up);
    brn_studio_draw_section(viewing, s);
    brn_section(s, brn_studio_section_plane(viewing));
    brn_model_styled(s, viewing->id,
                     (BrnModelStyle){view->pixels, view->coloring, brn_rgba(0.06F, 0.07F, 0.09F, view->edges),
                                     view->selection.first, view->selection.count,
                                     brn_alpha(BRN_MARK_COLOR, view->selection.face == UINT32_MAX ? 0.7F : 0.55F),
                                     view->selection.face != UINT32_MAX, .face = view->selection.face});
    brn_pop(s);
    brn_studio_draw_caps(studio, s);
    brn_studio_draw_ruler(studio, s);
    brn_axes(s, studio->camera, studio->viewing.view.orbit.z_up, studio->hovered_view);
    viewing->drawn = true;
}

void brn_studio_setup(BrnSketch *s) {
    brn_size(s, 1280, 800);
    brn_resizable(s);
}

static void follow_size(BrnStudio *studio, const BrnSketch *s) {
    studio->redraws |=
        s->width != studio->width || s->height != studio->height || s->pixel_scale != studio->pixel_scale;
    studio->width = s->width, studio->height = s->height, studio->pixel_scale = s->pixel_scale;
}

void brn_studio_draw(BrnSketch *s) {
    BrnStudio *studio = s->user;
    const BrnViewing *viewing = &studio->viewing;
    if (s->dropped)
        brn_studio_open(studio, s->dropped, NULL);
    studio->waits = false;
    follow_size(studio, s);
    follow_free_area(studio, s);
    follow_model(studio, s);
    take_input(studio, s);
    BrnRepaint repaint = describe_panels(studio, s);
    while (follow_free_area(studio, s))
        describe_panels(studio, s);
    studio->search_wanted = false;

    /* The stream moves on only when the model is drawn. Caps are those of the cut that was drawn before. */
    bool streams =
        viewing->ready && studio->waits &&
        (!viewing->model.frame.problem || !viewing->model.frame.settled || s->time - studio->drawn_at > RETRY_SECONDS);
    bool changes = studio->redraws || streams, fresh = changes || studio->caps_lag || repaint == BRN_REPAINT_CANVAS;
    studio->caps_lag = changes && viewing->view.section.on;
    studio->redraws = false;
    if (fresh)
        draw_canvas(studio, s);
    if (studio->desc.back_end && (fresh || repaint))
        studio->desc.back_end->paint(studio->back_end_state, s, &studio->panel, fresh);
    studio->at_rest = !fresh && !repaint && !studio->waits && s->time - studio->shared_at > BRN_SHARED_SECONDS &&
                      (!viewing->ready || brn_orbit_at_rest(&viewing->view.orbit));
}
