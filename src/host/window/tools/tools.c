#include "host/window/tools/tools.h"

#include "base/status.h"
#include "base/text.h"
#include "host/window/input.h"

#include <string.h>

enum { BANNER_LINES = 8, BANNER_PADDING = 14 };
static const double STATS_SECONDS = 0.5, KEEP_SECONDS = 0.2;

static void ignore_report(void *context, const char *message) { (void)context, (void)message; }

BrnStatus brn_tools_open(BrnSession *session, BrnError *err) {
    BrnTools *tools = session->tools = calloc(1, sizeof *tools);
    if (!tools)
        return brn_fail(err, BRN_NO_MEMORY, "not enough memory for the panel");
    BrnStatus status =
        brn_stage_open(&tools->stage, &(BrnSketchDesc){.setup = brn_resizable, .report = ignore_report}, false, err);
    if (status == BRN_OK)
        brn_stage_set_up(&tools->stage);
    tools->panel_chosen = session->options.full_screen || session->options.span;
    tools->panel_shown = !tools->panel_chosen && (session->stage.params.declared_count || session->take.text);
    brn_tools_find_files(session);
    return status;
}

void brn_tools_close(BrnSession *session) {
    BrnTools *tools = session->tools;
    if (!tools)
        return;
    brn_editor_close(session);
    brn_tools_keep_unsaved(session);
    if (session->stage.params.unsaved && session->frames_drawn)
        brn_session_say(session, "what was tuned is not saved, so exports lack it; the next run has it, from %s",
                        tools->unsaved_path);
    brn_device_poll(&session->stage.device, true);
    brn_typing_close(&tools->controls.field);
    brn_texture_release(&tools->picture);
    brn_stage_close(&tools->stage);
    free(tools);
}

BrnOverlay brn_tools_overlay(const BrnTools *tools) {
    return tools && tools->part.width ? (BrnOverlay){&tools->picture, tools->part} : (BrnOverlay){0};
}

static bool take_key(BrnSession *session, const SDL_Event *event) {
    BrnTools *tools = session->tools;
    BrnAction action = event->type == SDL_EVENT_KEY_DOWN ? brn_action_of_key(&event->key) : BRN_ACTION_COUNT;
    bool types = tools->controls.focused || tools->editor.shown;
    if (action < BRN_ACTION_COUNT) {
        if (!event->key.repeat)
            brn_act(session, action);
    } else if (tools->controls.focused) {
        brn_controls_type(&tools->controls, event);
    } else if (types && event->type == SDL_EVENT_KEY_DOWN && event->key.key == SDLK_ESCAPE) {
        brn_editor_toggle(session);
    } else if (types) {
        brn_typing_take(&tools->editor.typing, event);
        tools->editor.follows_caret = true;
    }
    return types || (event->type == SDL_EVENT_KEY_DOWN && action < BRN_ACTION_COUNT && action != BRN_ACTION_SAVE);
}

bool brn_tools_take(BrnSession *session, const SDL_Event *event) {
    BrnTools *tools = session->tools;
    if (event->type == SDL_EVENT_KEY_DOWN || event->type == SDL_EVENT_TEXT_INPUT)
        return take_key(session, event);
    bool is_mouse = event->type >= SDL_EVENT_MOUSE_MOTION && event->type <= SDL_EVENT_MOUSE_WHEEL;
    if (!is_mouse && !(event->type >= SDL_EVENT_PEN_PROXIMITY_IN && event->type <= SDL_EVENT_PEN_AXIS))
        return false;
    BrnSketch *s = &tools->stage.canvas->sketch;
    bool was_down = brn_down(s, BRN_MOUSE_LEFT) || brn_down(s, BRN_MOUSE_MIDDLE) || brn_down(s, BRN_MOUSE_RIGHT);
    float units = SDL_GetWindowPixelDensity(session->screen.window) / SDL_GetWindowDisplayScale(session->screen.window);
    brn_input_take(s, event, (BrnAffine){.a = units, .d = units});
    if (!was_down) /* A drag stays with whoever it began on. */
        tools->holds_pointer = tools->editor.shown || (tools->panel_shown && s->mouse.x >= s->width - BRN_TOOLS_WIDTH);
    return tools->holds_pointer;
}

/* Returns its height. */
static float draw_problem(BrnSketch *s, const char *problem, const char *remedy, float width) {
    char text[2048];
    size_t length = 0;
    const char *warning = strstr(problem, ": warning: "); /* Most that follow an error come of it. */
    for (int line = 0; line < BANNER_LINES && problem[length]; line++) {
        size_t end = length + strcspn(problem + length, "\n");
        if (line && warning && warning < problem + end)
            break;
        length = end + (problem[end] != '\0');
    }
    brn_copy_text(text, SDL_min(length + (problem[length - !!length] != '\n'), sizeof text), problem);
    brn_push(s);
    brn_font(s, "monospace");
    brn_text_size(s, 13);
    brn_text_align(s, BRN_LEFT, BRN_TOP);
    brn_text_wrap(s, brn_maxf(width - 2 * BANNER_PADDING, 1));
    float height = ceilf(brn_text_layout(s, text, 0, 0).height) + 2 * BANNER_PADDING + BRN_LINE_HEIGHT,
          top = s->height - height;
    brn_paint_area(s, (BrnArea){0, top, width, height}, 0, BRN_SHADE_WELL);
    brn_paint_area(s, (BrnArea){0, top, width, 2}, 0, BRN_SHADE_WARNING);
    brn_fill(s, brn_shade(BRN_SHADE_TEXT));
    brn_text(s, text, BANNER_PADDING, top + BANNER_PADDING + BRN_LINE_HEIGHT);
    brn_pop(s);
    brn_paint_text(s, remedy,
                   (BrnArea){BANNER_PADDING, top + BANNER_PADDING - 4, width - 2 * BANNER_PADDING, BRN_LINE_HEIGHT},
                   BRN_LEFT, BRN_SHADE_WARNING);
    return height;
}

/* Returns the part that was drawn on. */
static BrnBox2 draw(BrnSession *session) {
    BrnTools *tools = session->tools;
    BrnSketch *s = &tools->stage.canvas->sketch;
    bool has_panel = tools->panel_shown, stopped = session->stage.failure.status != BRN_OK;
    float left = s->width - brn_tools_width(tools), top = s->height;
    brn_clear(s);
    brn_controls_begin(&tools->controls, s);
    const BrnError *shader = &session->stage.canvas->imagery.problem;
    if (!session->problem && !stopped && shader->status != BRN_OK)
        top -= draw_problem(s, shader->message, "The sketch runs on without this shader.", left);
    if (session->problem || stopped)
        top -= draw_problem(s, session->problem ? session->problem : session->stage.failure.message,
                            session->problem && !stopped ? "The last version runs on until this is mended."
                                                         : "The sketch goes on at the next save.",
                            left);
    if (tools->editor.shown) {
        brn_draw_editor(session, (BrnArea){0, 0, left, top});
        top = 0;
    }
    if (has_panel)
        brn_draw_panel(session, (BrnArea){left, 0, BRN_TOOLS_WIDTH, s->height});
    brn_controls_end(&tools->controls);
    return (BrnBox2){{top < s->height ? 0 : left, has_panel ? 0 : top}, {s->width, s->height}};
}

static BrnStatus render(BrnSession *session, BrnBox2 box, BrnError *err) {
    BrnTools *tools = session->tools;
    BrnStage *stage = &tools->stage;
    BrnView view = stage->view;
    BrnScissor part = {(uint32_t)brn_maxf(rintf(box.low.x * view.scale), 0),
                       .y = (uint32_t)brn_maxf(rintf(box.low.y * view.scale), 0)};
    part.width = view.picture_width - SDL_min(part.x, view.picture_width),
    part.height = view.picture_height - SDL_min(part.y, view.picture_height);
    part = part.width && part.height ? part : (BrnScissor){0};
    uint64_t digest = brn_recording_digest(&stage->canvas->recording);
    if (digest == tools->digest && !memcmp(&part, &tools->part, sizeof part))
        return BRN_OK;
    session->screen.out_of_date = true;
    tools->digest = digest, tools->part = part;
    if (!part.width)
        return BRN_OK;
    if (!stage->renderer.gpu.device)
        brn_renderer_open(&stage->renderer, session->stage.device.device, &session->stage.device.error,
                          &stage->canvas->typesetter.outlines);
    if (tools->picture.desc.width != part.width || tools->picture.desc.height != part.height) {
        brn_texture_release(&tools->picture);
        tools->picture = brn_texture_create(
            &stage->renderer.gpu, (BrnTextureDesc){part.width, part.height, WGPUTextureFormat_RGBA8Unorm, 1}, 1);
    }
    brn_device_poll(&session->stage.device, brn_renderer_in_flight(&stage->renderer) == BRN_UPLOAD_SLOTS);
    return brn_stage_submit(stage, (BrnFrame){.shown = {brn_view_part(view, part), .picture = &tools->picture}}, err);
}

static void follow_sketch(BrnSession *session, double now) {
    BrnTools *tools = session->tools;
    BrnStage *stage = &session->stage;
    if (!tools->panel_chosen && !tools->panel_shown && stage->params.declared_count)
        brn_act(session, BRN_ACTION_PANEL);
    if (now > tools->stats_at + STATS_SECONDS)
        tools->stats = session->stats, tools->frame = stage->canvas->sketch.frame, tools->stats_at = now;
    if (now > tools->kept_at + KEEP_SECONDS && tools->edits_kept != stage->params.edits) {
        tools->kept_at = now;
        brn_tools_keep_unsaved(session);
    }
    BrnError err;
    if (session->frames_drawn && !tools->names_checked && brn_script_check_names(stage, &err) != BRN_OK)
        brn_session_say(session, "%s", err.message);
    tools->names_checked = session->frames_drawn;
}

BrnStatus brn_tools_update(BrnSession *session, double now, BrnError *err) {
    BrnStage *stage = &session->tools->stage;
    follow_sketch(session, now);
    BrnStatus status = brn_screen_follow_size(&session->screen, &session->stage, err);
    if (status != BRN_OK || !session->screen.surface.width)
        return status;
    brn_stage_fit(stage, session->screen.surface.width, session->screen.surface.height,
                  SDL_GetWindowDisplayScale(session->screen.window));
    BrnBox2 drawn = draw(session);
    brn_stage_end_frame(stage);
    return render(session, drawn, err);
}
