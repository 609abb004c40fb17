/* The panel's row for each kind of parameter, in groups. */
#include "host/window/tools/tools.h"

#include "base/text.h"

#include <float.h>
#include <string.h>

enum { PITCH = BRN_LINE_HEIGHT + BRN_LINE_GAP, BOX_WIDTH = 72, MARK_WIDTH = 20, PAD_HEIGHT = 110, ROW_GAP = 4 };
/* A row's ids. Those of a choice's buttons follow. */
enum { ID_KEY, ID_RESET, ID_GROUP, ID_MAIN, ID_SIDE, ID_HUE };
enum { ID_PARTS = 8, ID_CHOICES = 16, MOST_CHOICES = 1000 };

typedef struct Row {
    BrnTools *tools;
    BrnPanelControls *controls;
    BrnParam *param;
    uint32_t id;
    BrnArea head;  /* What the first line has left, beside its marks. */
    BrnArea below; /* The next free line. */
    BrnParamValue value;
    bool changed;
} Row;

static BrnArea take_right(Row *row, float width) {
    row->head.width -= width + BRN_LINE_GAP;
    return (BrnArea){row->head.x + row->head.width + BRN_LINE_GAP, row->head.y, width, row->head.height};
}

static BrnArea take_line(Row *row, float height) {
    BrnArea line = {row->below.x, row->below.y, row->below.width, height};
    row->below.y += height + BRN_LINE_GAP;
    return line;
}

static BrnStepping stepping_of(const BrnParam *param, int part) {
    if (param->kind == BRN_PARAM_COLOR)
        return (BrnStepping){0, 1, .bounded = true};
    double step = param->kind == BRN_PARAM_INT ? brn_max(rintf(param->step), 1) : brn_shortest_decimal(param->step);
    return (BrnStepping){param->low[part], param->high[part], step, param->high[part] < FLT_MAX};
}

static void draw_number(Row *row, BrnArea area, int part) {
    char label[2] = {brn_param_kinds[row->param->kind].parts[part]};
    row->changed |= brn_control_number(row->controls, row->id + ID_PARTS + (uint32_t)part, area, label,
                                       &row->value.numbers[part], stepping_of(row->param, part));
}

static void draw_parts(Row *row) {
    BrnArea line = take_line(row, BRN_LINE_HEIGHT);
    for (int i = 0, count = brn_param_kinds[row->param->kind].count; i < count; i++)
        draw_number(row, brn_area_column(line, i, count), i);
}

static void draw_slider(Row *row) {
    int count = brn_param_kinds[row->param->kind].count;
    for (int i = count - 1; i >= 0; i--)
        draw_number(row, take_right(row, count > 1 ? 56 : BOX_WIDTH), i);
    row->changed |= brn_control_track(row->controls, row->id + ID_MAIN, take_line(row, 14), row->value.numbers, count,
                                      stepping_of(row->param, 0));
}

static void draw_stepper(Row *row) {
    BrnStepping stepping = stepping_of(row->param, 0);
    double *number = row->value.numbers;
    for (int way = 1; way >= -1; way -= 2) {
        BrnButton button = {.text = way > 0 ? "+" : "−",
                            .disabled = way > 0 ? *number >= stepping.high : *number <= stepping.low};
        if (brn_control_button(row->controls, row->id + (way > 0 ? ID_MAIN : ID_SIDE), take_right(row, MARK_WIDTH),
                               button))
            *number += way * stepping.step, row->changed = true;
        if (way > 0)
            draw_number(row, take_right(row, 56), 0);
    }
}

static void draw_toggle(Row *row) {
    BrnSketch *s = row->controls->s;
    BrnArea area = take_right(row, 36);
    row->changed = brn_control_button(row->controls, row->id + ID_MAIN, area, (BrnButton){0});
    bool on = (row->value.numbers[0] != 0) != row->changed;
    row->value.numbers[0] = on;
    brn_paint_area(s, (BrnArea){area.x + 3, area.y + 3, 30, 16}, 8, on ? BRN_SHADE_ACCENT : BRN_SHADE_LINE);
    brn_fill(s, brn_shade(BRN_SHADE_TEXT));
    brn_circle(s, area.x + (on ? 25.0F : 11.0F), area.y + 11, 6);
}

static bool draw_unfolder(Row *row, BrnArea area, const char *text) {
    uint32_t *unfolded = &row->tools->unfolded;
    bool is_open = *unfolded == row->id;
    brn_paint_area(row->controls->s, area, 5, BRN_SHADE_WELL);
    if (brn_control_button(row->controls, row->id + ID_MAIN, area,
                           (BrnButton){!text     ? 0
                                       : is_open ? BRN_ICON_UNFOLDED
                                                 : BRN_ICON_FOLDED,
                                       text, .ink = BRN_SHADE_TEXT}))
        *unfolded = is_open ? 0 : row->id;
    return *unfolded == row->id;
}

static void draw_choice(Row *row) {
    const BrnParam *param = row->param;
    int count = SDL_min(brn_choice_count(param->choices), MOST_CHOICES);
    char name[BRN_MAX_PARAM_TEXT];
    bool is_menu = param->menu;
    for (int i = 0; i < count && !is_menu; i++) {
        brn_choice_name(param->choices, i, name);
        is_menu = brn_text_layout(row->controls->s, name, 0, 0).width + 8 > brn_area_column(row->below, 0, count).width;
    }
    brn_param_print(param, &row->value, name);
    if (is_menu && !draw_unfolder(row, take_right(row, 130), name))
        return;
    BrnArea well = take_line(row, (float)(BRN_LINE_HEIGHT * (is_menu ? count : 1)));
    brn_paint_area(row->controls->s, well, 5, BRN_SHADE_WELL);
    for (int i = 0; i < count; i++) {
        BrnArea area = is_menu ? (BrnArea){well.x, well.y + (float)(i * BRN_LINE_HEIGHT), well.width, BRN_LINE_HEIGHT}
                               : brn_area_column(well, i, count);
        brn_choice_name(param->choices, i, name);
        if (brn_control_button(row->controls, row->id + ID_CHOICES + (uint32_t)i, area,
                               (BrnButton){.text = name, .on = i == row->value.numbers[0]}))
            row->value.numbers[0] = i, row->changed = true, row->tools->unfolded = 0;
    }
}

static void draw_ring(BrnSketch *s, BrnArea area, BrnVec2 share) {
    for (int i = 0; i < 2; i++) {
        brn_fill(s, brn_shade(i ? BRN_SHADE_TEXT : BRN_SHADE_WELL));
        brn_ring(s, area.x + share.x * area.width, area.y + share.y * area.height, i ? 6 : 7, i ? 4 : 3);
    }
}

static void draw_pad(Row *row) {
    const BrnParam *param = row->param;
    BrnSketch *s = row->controls->s;
    BrnArea pad = take_line(row, PAD_HEIGHT);
    BrnVec2 at;
    bool held = brn_control_drag(row->controls, row->id + ID_MAIN, pad, &at);
    for (int i = 0; i < 2; i++) {
        double span = param->high[i] - param->low[i], *number = &row->value.numbers[i], before = *number;
        float *share = i ? &at.y : &at.x;
        *number = held ? brn_stepped(stepping_of(param, i), param->low[i] + span * *share, span / pad.width) : before;
        *share = span > 0 ? brn_clamp((float)((*number - param->low[i]) / span), 0, 1) : 0;
        row->changed |= (float)*number != (float)before;
    }
    brn_paint_area(s, pad, 5, BRN_SHADE_WELL);
    brn_paint_area(s, (BrnArea){pad.x, pad.y + pad.height / 2, pad.width, 1}, 0, BRN_SHADE_LINE);
    brn_paint_area(s, (BrnArea){pad.x + pad.width / 2, pad.y, 1, pad.height}, 0, BRN_SHADE_LINE);
    draw_ring(s, pad, at);
    draw_parts(row);
}

/* A grey has no hue of its own, so the one that was last seen stays. */
static BrnVec2 saturation_and_brightness(const double *rgb, float *hue) {
    double most = brn_max(rgb[0], brn_max(rgb[1], rgb[2])), spread = most - brn_min(rgb[0], brn_min(rgb[1], rgb[2]));
    int top = rgb[0] == most ? 0 : rgb[1] == most ? 1 : 2;
    if (hue && spread > 0)
        *hue = (float)fmod((6 + 2 * top + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / spread) / 6, 1);
    return (BrnVec2){most > 0 ? (float)(spread / most) : 0, (float)brn_min(most, 1)};
}

static void fill_across(BrnSketch *s, BrnArea area, BrnGradient gradient) {
    gradient.space = BRN_MIX_SRGB;
    brn_fill_gradient(s, gradient);
    brn_rect(s, area.x, area.y, area.width, area.height);
}

static void draw_picker(Row *row) {
    enum { STRIPS = 22 };
    BrnSketch *s = row->controls->s;
    BrnArea square = take_line(row, 4 * STRIPS), hues = take_line(row, 14);
    float *hue = &row->tools->hue;
    BrnVec2 at, along;
    bool in_square = brn_control_drag(row->controls, row->id + ID_SIDE, square, &at);
    bool in_hues = brn_control_drag(row->controls, row->id + ID_HUE, hues, &along);
    BrnVec2 shade = saturation_and_brightness(row->value.numbers, in_square || in_hues ? NULL : hue);
    shade = in_square ? (BrnVec2){at.x, 1 - at.y} : shade;
    *hue = in_hues ? along.x : *hue;
    BrnColor color = brn_hsb(*hue, shade.x, shade.y);
    for (int i = 0; (in_square || in_hues) && i < 3; i++) {
        double level = rintf(255 * (i == 0 ? color.r : i == 1 ? color.g : color.b)) / 255;
        row->changed |= level != row->value.numbers[i];
        row->value.numbers[i] = level;
    }
    for (int i = 0; i < 2 * STRIPS; i++) {
        float brightness = 1 - (float)i / (2 * STRIPS - 1);
        fill_across(s, (BrnArea){square.x, square.y + 2 * (float)i, square.width, 2},
                    brn_linear_gradient(square.x, 0, square.x + square.width, 0, brn_gray(brightness),
                                        brn_hsb(*hue, 1, brightness)));
    }
    BrnGradient rainbow = brn_linear_gradient(hues.x, 0, hues.x + hues.width, 0, brn_hsb(0, 1, 1), brn_hsb(0, 1, 1));
    for (int i = 1; i < 6; i++)
        brn_add_stop(&rainbow, (float)i / 6, brn_hsb((float)i / 6, 1, 1));
    fill_across(s, hues, rainbow);
    draw_ring(s, square, (BrnVec2){shade.x, 1 - shade.y});
    draw_ring(s, hues, (BrnVec2){*hue, 0.5F});
    draw_parts(row);
}

static void draw_typed(Row *row, BrnArea area) {
    char text[BRN_MAX_PARAM_TEXT];
    BrnParamValue typed;
    brn_param_print(row->param, &row->value, text);
    const char *entered = brn_control_text(row->controls, row->id + ID_CHOICES, area, text);
    if (entered && strcmp(entered, text) != 0 && brn_param_parse(row->param, entered, &typed))
        row->value = typed, row->changed = true;
}

static void draw_color(Row *row) {
    BrnArea swatch = take_right(row, 36);
    draw_typed(row, take_right(row, 90));
    if (draw_unfolder(row, swatch, NULL))
        draw_picker(row);
    const double *n = row->value.numbers;
    brn_fill(row->controls->s, brn_rgba((float)n[0], (float)n[1], (float)n[2], (float)n[3]));
    brn_rounded_rect(row->controls->s, swatch.x + 2, swatch.y + 2, swatch.width - 4, swatch.height - 4, 3);
}

static void draw_control(Row *row) {
    BrnParamKind kind = row->param->kind;
    if (kind == BRN_PARAM_NUMBER)
        draw_number(row, take_right(row, BOX_WIDTH), 0);
    else if (kind == BRN_PARAM_TEXT)
        draw_typed(row, take_line(row, BRN_LINE_HEIGHT));
    else
        (kind == BRN_PARAM_SLIDER || kind == BRN_PARAM_RANGE ? draw_slider
         : kind == BRN_PARAM_INT                             ? draw_stepper
         : kind == BRN_PARAM_TOGGLE                          ? draw_toggle
         : kind == BRN_PARAM_CHOICE                          ? draw_choice
         : kind == BRN_PARAM_COLOR                           ? draw_color
         : kind == BRN_PARAM_PAD                             ? draw_pad
                                                             : draw_parts)(row);
}

/* It adds a key at this time with the value that is shown, or takes away one that is there and has not been tuned. */
static void draw_key(BrnSession *session, Row *row) {
    BrnParam *param = row->param;
    float seconds = rintf(100 * session->stage.canvas->sketch.time) / 100;
    int last = brn_param_key_at(param, seconds);
    bool is_here = last >= 0 && param->keys.items[last].seconds == seconds,
         removes = is_here && !brn_param_given(param);
    BrnButton button = {BRN_ICON_KEY, .tip = removes ? "Remove this keyframe." : "Add a keyframe at this time.",
                        .on = is_here && session->paused,
                        .ink = !param->keys.count       ? BRN_SHADE_FAINT
                               : brn_param_given(param) ? BRN_SHADE_WARNING
                                                        : BRN_SHADE_ACCENT};
    if (!brn_control_button(row->controls, row->id + ID_KEY, take_right(row, MARK_WIDTH), button))
        return;
    char text[BRN_MAX_PARAM_TEXT];
    brn_param_print(param, &param->goal, text);
    param->keys_from_code = false;
    if (removes)
        brn_param_remove_key(param, (uint32_t)last);
    else
        brn_param_add_key(param, (BrnKeyframe){seconds, .value = text});
    brn_param_give(param, BRN_BY_PANEL, NULL);
    brn_param_give(param, BRN_BY_SETTING, NULL);
    brn_params_edited(&session->stage.params, param);
}

static void draw_label(BrnSession *session, Row *row) {
    BrnParam *param = row->param;
    const char *slash = strchr(param->name, '/'), *given = brn_param_given(param);
    char label[BRN_MAX_PARAM_NAME + sizeof param->icon + 2];
    brn_print_text(label, sizeof label, "%s%s%s", param->icon, *param->icon ? " " : "",
                   slash ? slash + 1 : param->name);
    if (given && given != param->given[BRN_BY_TAKE] &&
        brn_control_button(row->controls, row->id + ID_RESET, take_right(row, MARK_WIDTH),
                           (BrnButton){BRN_ICON_UNDO, .tip = "Go back to the code's value, or to the keyframes.",
                                       .ink = BRN_SHADE_FAINT})) {
        for (BrnGiver giver = 0; giver < BRN_GIVER_COUNT; giver++)
            if (giver != BRN_BY_TAKE)
                brn_param_give(param, giver, NULL);
        brn_params_edited(&session->stage.params, param);
    }
    brn_paint_text(row->controls->s, label, row->head, BRN_LEFT, BRN_SHADE_TEXT);
}

static float draw_row(BrnSession *session, uint32_t index, BrnArea line) {
    BrnTools *tools = session->tools;
    BrnParam *param = session->stage.params.all.items[index];
    Row row = {tools, &tools->controls, param, (index + 1) << 10, line, line, .value = param->goal};
    row.below.y += PITCH;
    draw_key(session, &row);
    draw_control(&row);
    if (row.changed) {
        char text[BRN_MAX_PARAM_TEXT];
        if (param->kind != BRN_PARAM_COLOR)
            brn_param_confine(param, &row.value);
        brn_param_print(param, &row.value, text);
        brn_param_give(param, BRN_BY_PANEL, text);
        param->goal = row.value;
        brn_params_edited(&session->stage.params, param);
    }
    draw_label(session, &row);
    return row.below.y + ROW_GAP;
}

static size_t group_length(const BrnParam *param) {
    const char *slash = strchr(param->name, '/');
    return slash ? (size_t)(slash - param->name) + 1 : 0;
}

float brn_draw_params(BrnSession *session, BrnArea area) {
    BrnTools *tools = session->tools;
    const BrnParams *params = &session->stage.params;
    uint32_t order[BRN_MAX_PARAMS] = {0}, count = params->declared_count;
    bool drawn[BRN_MAX_PARAMS] = {0};
    brn_params_order(params, order);
    BrnArea line = {area.x, area.y, area.width, BRN_LINE_HEIGHT};
    for (uint32_t i = 0; i < count; i++)
        if (!group_length(params->all.items[order[i]]))
            line.y = draw_row(session, order[i], line);
    for (uint32_t first = 0; first < count; first++) {
        const BrnParam *leader = params->all.items[order[first]];
        size_t length = group_length(leader);
        if (!length || drawn[first])
            continue;
        char title[BRN_MAX_PARAM_NAME];
        bool *folded = &tools->folded[order[first]];
        brn_copy_text(title, length, leader->name);
        brn_paint_area(tools->controls.s, line, 5, BRN_SHADE_BACKDROP);
        *folded ^= brn_control_button(
            &tools->controls, ((order[first] + 1) << 10) + ID_GROUP, line,
            (BrnButton){*folded ? BRN_ICON_FOLDED : BRN_ICON_UNFOLDED, title, .ink = BRN_SHADE_TEXT});
        line.y += PITCH + 2;
        for (uint32_t i = first; i < count; i++)
            if (!strncmp(params->all.items[order[i]]->name, leader->name, length)) {
                drawn[i] = true;
                line.y = *folded ? line.y : draw_row(session, order[i], line);
            }
    }
    return line.y - area.y;
}
