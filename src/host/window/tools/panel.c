/* The panel: the transport at its top, the statistics and saving at its foot, and the parameters between. */
#include "host/window/tools/tools.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

enum { ID_TIME = BRN_ACTION_COUNT + 1, ID_SEED, ID_TIMELINE, ID_STATS, ID_SCROLL };
enum {
    BUTTON_HEIGHT = 28,
    PITCH = BRN_LINE_HEIGHT + BRN_LINE_GAP,
    GRAPH_HEIGHT = 36,
    FACT_HEIGHT = 18,
    FACTS = 7,
    NEWS_HEIGHT = 48
};

static BrnArea line_at(BrnArea panel, float y, float height) {
    return (BrnArea){panel.x + BRN_PANEL_MARGIN, y, panel.width - 2 * BRN_PANEL_MARGIN, height};
}

static void draw_rule(BrnSketch *s, BrnArea panel, float y) {
    brn_paint_area(s, (BrnArea){panel.x, y, panel.width, 1}, 0, BRN_SHADE_LINE);
}

static void draw_action(BrnSession *session, BrnAction action, BrnArea area) {
    if (brn_control_button(&session->tools->controls, action + 1, area, brn_action_button(session, action)))
        brn_act(session, action);
}

/* Returns where it ends. */
static float draw_transport(BrnSession *session, BrnArea panel) {
    BrnPanelControls *controls = &session->tools->controls;
    const BrnTake *take = &session->take;
    BrnArea line = line_at(panel, panel.y + 8, BUTTON_HEIGHT);
    for (BrnAction action = 0; action <= BRN_ACTION_EDITOR; action++)
        draw_action(session, action, brn_area_column(line, (int)action, BRN_ACTION_EDITOR + 1));
    line = line_at(panel, line.y + BUTTON_HEIGHT + 6, BRN_LINE_HEIGHT);
    BrnStepping clock = {0, take->text ? brn_take_time(take, brn_take_frames(take) - 1) : 1e7, .bounded = take->text};
    /* A running clock shows whole seconds, so that the panel is seldom rendered. */
    double seconds = session->paused ? rint(100 * session->seconds) / 100 : floor(session->seconds);
    double seed = (double)session->stage.canvas->sketch.seed;
    bool moved = brn_control_number(controls, ID_TIME, brn_area_column(line, 0, 2), "time", &seconds, clock);
    if (brn_control_number(controls, ID_SEED, brn_area_column(line, 1, 2), "seed", &seed,
                           (BrnStepping){0, 0x1p53, .step = 1}) &&
        brn_session_can_restart(session))
        brn_tools_reseed(session, (uint64_t)seed);
    if (take->text) {
        double place = moved ? seconds : session->seconds;
        line.y += PITCH;
        moved |= brn_control_track(controls, ID_TIMELINE, line, &place, 1, clock);
        seconds = place;
    }
    if (moved) {
        session->paused = true;
        brn_session_seek(session, seconds);
    }
    draw_rule(controls->s, panel, line.y + line.height + 10);
    return line.y + line.height + 11;
}

static float mean_interval(const BrnStats *stats) {
    float sum = 0;
    uint32_t count = 0;
    for (; count < stats->count && count < BRN_TIMED_FRAMES && sum < 1; count++)
        sum += stats->intervals[(stats->count - 1 - count) % BRN_TIMED_FRAMES];
    return count ? sum / (float)count : 0;
}

static void draw_facts(const BrnSession *session, BrnArea line) {
    const BrnTools *tools = session->tools;
    const BrnStage *stage = &session->stage;
    const BrnStats *stats = &tools->stats;
    BrnSketch *s = tools->controls.s;
    brn_paint_area(s, (BrnArea){line.x, line.y, line.width, GRAPH_HEIGHT}, 3, BRN_SHADE_WELL);
    for (uint32_t age = 0; age < stats->count && age < BRN_TIMED_FRAMES;
         age++) { /* Full height is 20 frames a second. */
        float seconds = stats->intervals[(stats->count - 1 - age) % BRN_TIMED_FRAMES],
              height = GRAPH_HEIGHT * brn_minf(20 * seconds, 1);
        brn_paint_area(s,
                       (BrnArea){line.x + line.width - 10 - 2 * (float)age, line.y + GRAPH_HEIGHT - height, 1, height},
                       0, seconds > 1.5F * mean_interval(stats) ? BRN_SHADE_WARNING : BRN_SHADE_ACCENT);
    }
    static const char *const names[FACTS] = {"Frame",  "brn_draw",     "Marks", "Triangles",
                                             "Canvas", "Last compile", "Device"};
    char facts[FACTS][64];
    brn_print_text(facts[0], sizeof *facts, "%d", tools->frame);
    brn_print_text(facts[1], sizeof *facts, "%.2f ms", 1000 * stats->draw_seconds);
    brn_print_text(facts[2], sizeof *facts, "%u", stats->marks);
    brn_print_text(facts[3], sizeof *facts, "%" PRIu64, stage->canvas->space.drawn_triangles);
    brn_print_text(facts[4], sizeof *facts, "%u × %u px", stage->view.width, stage->view.height);
    brn_print_text(facts[5], sizeof *facts, stats->compile_seconds > 0 ? "%.2f s" : "–", stats->compile_seconds);
    brn_print_text(facts[6], 28, "%.*s", (int)strcspn(stage->device.name, "("), stage->device.name);
    for (int i = 0; i < FACTS; i++) {
        BrnArea row = {line.x, line.y + GRAPH_HEIGHT + 4 + (float)(i * FACT_HEIGHT), line.width, FACT_HEIGHT};
        brn_paint_text(s, names[i], row, BRN_LEFT, BRN_SHADE_MUTED);
        brn_paint_text(s, facts[i], row, BRN_RIGHT, BRN_SHADE_TEXT);
    }
}

/* Returns where it starts. */
static float draw_foot(BrnSession *session, BrnArea panel) {
    BrnTools *tools = session->tools;
    float facts = tools->stats_shown ? GRAPH_HEIGHT + 8 + FACTS * FACT_HEIGHT : 0,
          interval = mean_interval(&tools->stats);
    float top = panel.y + panel.height - NEWS_HEIGHT - facts - PITCH - 8;
    BrnArea line = line_at(panel, top + 8, BRN_LINE_HEIGHT), right = brn_area_column(line, 1, 2);
    char rate[32];
    brn_print_text(rate, sizeof rate, session->paused || !(interval > 0) ? "– fps" : "%.0f fps", 1 / interval);
    draw_rule(tools->controls.s, panel, top);
    if (tools->stats_shown)
        draw_facts(session, line_at(panel, line.y + PITCH + 2, 0));
    tools->stats_shown ^= brn_control_button(&tools->controls, ID_STATS, brn_area_column(line, 0, 3),
                                             (BrnButton){tools->stats_shown ? BRN_ICON_UNFOLDED : BRN_ICON_FOLDED, rate,
                                                         .tip = "Show or hide the statistics."});
    draw_action(session, BRN_ACTION_REVERT, brn_area_column(right, 0, 2));
    draw_action(session, BRN_ACTION_SAVE, brn_area_column(right, 1, 2));
    return top;
}

static void draw_scrolled(BrnSession *session, BrnArea area) {
    BrnTools *tools = session->tools;
    BrnPanelControls *controls = &tools->controls;
    BrnSketch *s = controls->s;
    float beyond = brn_maxf(tools->content_height - area.height, 0),
          thumb = area.height * area.height / (area.height + beyond);
    BrnVec2 share;
    BrnArea bar = {area.x + area.width - 4, area.y + thumb / 2, 2, area.height - thumb};
    if (brn_area_holds(area, s->mouse.x, s->mouse.y))
        tools->scroll -= 3 * PITCH * s->scroll_y;
    if (beyond > 0 && brn_control_drag(controls, ID_SCROLL, (BrnArea){bar.x, area.y, bar.width, area.height}, &share))
        tools->scroll = beyond * (area.y + share.y * area.height - bar.y) / bar.height;
    tools->scroll = rintf(brn_clamp(tools->scroll, 0, beyond));
    if (beyond > 0)
        brn_paint_area(s, (BrnArea){bar.x - 2, area.y + bar.height * tools->scroll / beyond, 4, thumb}, 2,
                       BRN_SHADE_FAINT);
    brn_push(s);
    brn_begin_clip(s);
    brn_rect(s, area.x, area.y, area.width, area.height);
    brn_end_clip(s);
    controls->shown = area;
    tools->content_height = 16 + brn_draw_params(session, line_at(area, area.y + 8 - tools->scroll, 0));
    controls->shown = (BrnArea){0, 0, s->width, s->height};
    brn_pop(s);
}

void brn_draw_panel(BrnSession *session, BrnArea area) {
    BrnPanelControls *controls = &session->tools->controls;
    BrnSketch *s = controls->s;
    brn_paint_area(s, area, 0, BRN_SHADE_PANEL);
    brn_paint_area(s, (BrnArea){area.x, area.y, 1, area.height}, 0, BRN_SHADE_LINE);
    float top = draw_transport(session, area), bottom = draw_foot(session, area);
    if (bottom > top)
        draw_scrolled(session, (BrnArea){area.x, top, area.width, bottom - top});
    const char *words = controls->tip ? controls->tip : session->news;
    if (!*words && !session->stage.params.declared_count)
        words = "Values from brn_param appear above.";
    brn_push(s);
    brn_fill(s, brn_shade(BRN_SHADE_MUTED));
    brn_text_size(s, 11);
    brn_text_wrap(s, area.width - 2 * BRN_PANEL_MARGIN);
    brn_text(s, words, area.x + BRN_PANEL_MARGIN, area.y + area.height - NEWS_HEIGHT + 14);
    brn_pop(s);
}
