#include "host/window/tools/controls.h"

#include "base/text.h"
#include "base/vector.h"

#include <string.h>

enum { CORNER = 5, CLICK_REACH = 3, SCRUB_WIDTH = 240, THUMB = 6, PADDING = 6 };

void brn_controls_begin(BrnPanelControls *controls, BrnSketch *s) {
    controls->s = s;
    controls->shown = (BrnArea){0, 0, s->width, s->height};
    controls->tip = NULL;
    controls->was_drawn = false;
    brn_no_stroke(s);
    brn_seamless(s, false);
    brn_font(s, NULL);
    brn_text_size(s, 12);
}

static void leave_field(BrnPanelControls *controls) {
    controls->focused = 0;
    controls->entered = false;
    controls->steps = 0;
}

void brn_controls_end(BrnPanelControls *controls) {
    if (!brn_down(controls->s, BRN_MOUSE_LEFT))
        controls->held = 0;
    if (!controls->was_drawn)
        leave_field(controls);
}

void brn_controls_type(BrnPanelControls *controls, const SDL_Event *event) {
    SDL_Keycode key = event->type == SDL_EVENT_KEY_DOWN ? event->key.key : 0;
    if (key == SDLK_ESCAPE)
        leave_field(controls);
    else if (key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_TAB)
        controls->entered = true;
    else if (key == SDLK_UP || key == SDLK_DOWN)
        controls->steps += (key == SDLK_UP ? 1 : -1) * (event->key.mod & SDL_KMOD_SHIFT ? 10 : 1);
    else if (controls->field.text && !controls->entered)
        brn_typing_take(&controls->field, event);
}

void brn_paint_area(BrnSketch *s, BrnArea area, float corner, BrnShade shade) {
    brn_fill(s, brn_shade(shade));
    brn_rounded_rect(s, area.x, area.y, area.width, area.height, corner);
}

void brn_paint_text(BrnSketch *s, const char *text, BrnArea area, BrnAlignX align, BrnShade shade) {
    BrnTextLayout layout = brn_text_layout(s, text, 0, 0);
    float x = rintf(area.x + brn_maxf(area.width - layout.width, 0) * (float)align / 2),
          y = rintf(area.y + area.height / 2 + 4);
    brn_fill(s, brn_shade(shade));
    for (const BrnGlyph *glyph = layout.glyphs; glyph && glyph < layout.glyphs + layout.glyph_count; glyph++)
        if (glyph->x + glyph->advance <= area.width + 1 && glyph->y < area.height / 2)
            brn_glyph(s, glyph->id, x + glyph->x, y + glyph->y);
}

BrnArea brn_area_column(BrnArea area, int index, int count) {
    float pitch = (area.width + BRN_LINE_GAP) / (float)count, left = rintf(area.x + pitch * (float)index);
    return (BrnArea){left, area.y, rintf(area.x + pitch * (float)(index + 1)) - BRN_LINE_GAP - left, area.height};
}

static bool is_at(const BrnPanelControls *controls, BrnArea area, BrnPointer at) {
    return brn_area_holds(area, at.x, at.y) && brn_area_holds(controls->shown, at.x, at.y);
}

static bool is_lit(const BrnPanelControls *controls, uint32_t id, BrnArea area) {
    return controls->held ? controls->held == id : is_at(controls, area, controls->s->mouse);
}

static BrnPointer pointer_of(const BrnSketch *s) { return brn_down(s, BRN_MOUSE_LEFT) ? s->mouse : s->released_at; }

/* True in the frame of the press. */
static bool takes_press(BrnPanelControls *controls, uint32_t id, BrnArea area) {
    const BrnSketch *s = controls->s;
    bool pressed = brn_pressed(s, BRN_MOUSE_LEFT) && is_at(controls, area, s->pressed_at);
    if (pressed)
        controls->held = id, controls->dragged = false;
    controls->dragged |= controls->held == id && fabsf(pointer_of(s).x - s->pressed_at.x) > CLICK_REACH;
    return pressed;
}

static bool is_let_go(const BrnPanelControls *controls, uint32_t id) {
    return controls->held == id && !brn_down(controls->s, BRN_MOUSE_LEFT);
}

bool brn_control_button(BrnPanelControls *controls, uint32_t id, BrnArea area, BrnButton button) {
    BrnSketch *s = controls->s;
    if (!button.disabled)
        takes_press(controls, id, area);
    bool lit = is_lit(controls, id, area);
    if (button.on || (lit && !button.disabled))
        brn_paint_area(s, area, CORNER, button.on ? BRN_SHADE_CHOSEN : BRN_SHADE_RAISED);
    controls->tip = lit && button.tip ? button.tip : controls->tip;
    BrnShade ink = button.disabled ? BRN_SHADE_LINE
                   : button.ink    ? button.ink
                   : button.on     ? BRN_SHADE_ACCENT
                   : lit           ? BRN_SHADE_TEXT
                                   : BRN_SHADE_MUTED;
    bool both = button.icon && button.text;
    brn_paint_icon(s, button.icon, (BrnVec2){area.x + (both ? 9 : area.width / 2), area.y + area.height / 2},
                   brn_minf(area.height / 26, 1), brn_shade(ink));
    if (button.text)
        brn_paint_text(s, button.text, both ? (BrnArea){area.x + 20, area.y, area.width - 20, area.height} : area,
                       both ? BRN_LEFT : BRN_CENTER, button.disabled ? BRN_SHADE_FAINT : ink);
    return is_let_go(controls, id) && is_at(controls, area, s->released_at);
}

bool brn_control_drag(BrnPanelControls *controls, uint32_t id, BrnArea area, BrnVec2 *share) {
    takes_press(controls, id, (BrnArea){area.x - THUMB, area.y, area.width + 2 * THUMB, area.height});
    BrnPointer at = pointer_of(controls->s);
    *share = (BrnVec2){brn_clamp((at.x - area.x) / area.width, 0, 1), brn_clamp((at.y - area.y) / area.height, 0, 1)};
    return controls->held == id;
}

static double power_below(double value) { return value > 0 ? pow(10, floor(log10(value))) : 1; }

double brn_stepped(BrnStepping stepping, double value, double grain) {
    double unit =
        stepping.step > 0 ? stepping.step * brn_max(rint(power_below(grain) / stepping.step), 1) : power_below(grain);
    bool at_end = value <= stepping.low || value >= stepping.high;
    return brn_min(brn_max(at_end ? value : unit * rint(value / unit), stepping.low), stepping.high) + 0.0;
}

static void focus(BrnPanelControls *controls, uint32_t id, const char *text) {
    leave_field(controls);
    brn_typing_open(&controls->field, text, false);
    controls->focused = controls->field.text ? id : 0;
    controls->was_drawn = true;
}

static float width_before(BrnSketch *s, const char *text, uint32_t end) {
    char start[BRN_MAX_PARAM_TEXT];
    brn_copy_text(start, end < sizeof start ? end + 1 : sizeof start, text);
    return brn_text_layout(s, start, 0, 0).width;
}

static BrnArea padded(BrnArea area) {
    return (BrnArea){area.x + PADDING, area.y, area.width - 2 * PADDING, area.height};
}

/* True once it has been entered, which a click elsewhere does too. */
static bool paint_field(BrnPanelControls *controls, BrnArea area) {
    BrnSketch *s = controls->s;
    const BrnTyping *field = &controls->field;
    BrnArea inner = padded(area);
    uint32_t first = 0;
    while (first < field->caret && width_before(s, field->text + first, field->caret - first) > inner.width)
        first += brn_character_bytes(field->text + first);
    float caret = width_before(s, field->text + first, field->caret - first);
    float anchor =
        field->anchor > first ? brn_minf(width_before(s, field->text + first, field->anchor - first), inner.width) : 0;
    brn_paint_area(s, area, CORNER, BRN_SHADE_ACCENT);
    brn_paint_area(s, (BrnArea){area.x + 1, area.y + 1, area.width - 2, area.height - 2}, CORNER - 1, BRN_SHADE_WELL);
    brn_paint_area(s, (BrnArea){inner.x + anchor, area.y + 3, caret - anchor, area.height - 6}, 0, BRN_SHADE_CHOSEN);
    brn_paint_text(s, field->text + first, inner, BRN_LEFT, BRN_SHADE_TEXT);
    brn_paint_area(s, (BrnArea){rintf(inner.x + caret), area.y + 4, 1, area.height - 8}, 0, BRN_SHADE_TEXT);
    controls->was_drawn = true;
    bool entered = controls->entered || (brn_pressed(s, BRN_MOUSE_LEFT) && !is_at(controls, area, s->pressed_at));
    if (entered)
        leave_field(controls);
    return entered;
}

static void paint_box(BrnPanelControls *controls, uint32_t id, BrnArea area, const char *text, BrnAlignX align) {
    brn_paint_area(controls->s, area, CORNER, is_lit(controls, id, area) ? BRN_SHADE_RAISED : BRN_SHADE_WELL);
    brn_paint_text(controls->s, text, padded(area), align, BRN_SHADE_TEXT);
}

const char *brn_control_text(BrnPanelControls *controls, uint32_t id, BrnArea area, const char *text) {
    if (controls->focused == id)
        return paint_field(controls, area) ? controls->field.text : NULL;
    takes_press(controls, id, area);
    paint_box(controls, id, area, text, BRN_LEFT);
    if (is_let_go(controls, id))
        focus(controls, id, text);
    return NULL;
}

static void spell(char text[32], double value, int digits) {
    brn_print_text(text, 32, "%.*g", value == rint(value) ? 16 : digits, value);
}

static double rate_of(BrnStepping stepping, double value) {
    double rate = stepping.bounded ? (stepping.high - stepping.low) / SCRUB_WIDTH : brn_max(fabs(value), 1) / 100;
    return stepping.step > 0 ? brn_max(rate, stepping.step / 24) : rate;
}

static bool type_number(BrnPanelControls *controls, uint32_t id, BrnArea area, double *value, BrnStepping stepping) {
    char *end = NULL, text[32];
    for (char *comma = strchr(controls->field.text, ','); comma; comma = strchr(comma, ','))
        *comma = '.';
    double typed = brn_parse_double(controls->field.text, &end);
    bool is_number = end > controls->field.text && !end[strspn(end, " ")] && isfinite(typed), steps = controls->steps;
    if (steps) {
        double unit = stepping.step > 0 ? stepping.step : power_below(4 * rate_of(stepping, *value));
        typed = brn_stepped(stepping, (is_number ? typed : *value) + controls->steps * unit, unit);
        spell(text, typed, 7);
        focus(controls, id, text);
    }
    if (!(paint_field(controls, area) && is_number) && !steps)
        return false;
    *value = brn_min(brn_max(typed, stepping.low), stepping.high);
    return true;
}

bool brn_control_number(BrnPanelControls *controls, uint32_t id, BrnArea area, const char *label, double *value,
                        BrnStepping stepping) {
    BrnSketch *s = controls->s;
    if (controls->focused == id)
        return type_number(controls, id, area, value, stepping);
    if (takes_press(controls, id, area))
        controls->grip[0] = *value, controls->grip[1] = s->pressed_at.x;
    double before = *value;
    if (controls->held == id && controls->dragged) {
        SDL_Keymod keys = SDL_GetModState();
        double rate = rate_of(stepping, controls->grip[0]) * (keys & SDL_KMOD_ALT ? 0.1 : 1);
        controls->grip[0] = brn_min(
            brn_max(controls->grip[0] + rate * (pointer_of(s).x - controls->grip[1]), stepping.low), stepping.high);
        controls->grip[1] = pointer_of(s).x;
        *value = brn_stepped(stepping, controls->grip[0], keys & SDL_KMOD_SHIFT ? 50 * rate : rate);
    }
    char text[32];
    spell(text, *value, area.width < 70 ? 3 : 5);
    paint_box(controls, id, area, text, BRN_RIGHT);
    brn_paint_text(s, label, padded(area), BRN_LEFT, BRN_SHADE_FAINT);
    if (is_lit(controls, id, area))
        controls->tip = "Drag to change it, or click to type. Alt is finer, and Shift rounder.";
    if (is_let_go(controls, id) && !controls->dragged) {
        spell(text, *value, 7);
        focus(controls, id, text);
    }
    return *value != before;
}

/* Of two, the thumb that is taken stays in hand, and pushes the other along. */
bool brn_control_track(BrnPanelControls *controls, uint32_t id, BrnArea area, double *values, int count,
                       BrnStepping stepping) {
    BrnSketch *s = controls->s;
    BrnArea track = {area.x + THUMB, area.y, area.width - 2 * THUMB, area.height};
    double span = stepping.high - stepping.low, before[2] = {values[0], values[count - 1]};
    BrnVec2 share;
    if (brn_control_drag(controls, id, track, &share)) {
        double value =
            brn_stepped(stepping, share.x < 1 ? stepping.low + span * share.x : stepping.high, span / track.width);
        if (brn_pressed(s, BRN_MOUSE_LEFT))
            controls->grip[0] =
                stepping.low + span * (s->pressed_at.x - track.x) / track.width > (before[0] + before[1]) / 2;
        values[controls->grip[0] > 0 ? count - 1 : 0] = value;
        values[0] = brn_min(values[0], value), values[count - 1] = brn_max(values[count - 1], value);
    }
    float y = rintf(area.y + area.height / 2), ends[2] = {track.x, track.x};
    for (int i = 0; i < count && span > 0; i++)
        ends[2 - count + i] += track.width * (float)brn_min(brn_max((values[i] - stepping.low) / span, 0), 1);
    brn_paint_area(s, (BrnArea){track.x, y - 2, track.width, 4}, 2, BRN_SHADE_LINE);
    brn_paint_area(s, (BrnArea){ends[0], y - 2, ends[1] - ends[0], 4}, 2, BRN_SHADE_ACCENT);
    brn_fill(s, brn_shade(BRN_SHADE_TEXT));
    for (int i = 2 - count; i < 2; i++)
        brn_circle(s, ends[i], y, is_lit(controls, id, area) ? THUMB : THUMB - 1);
    return values[0] != before[0] || values[count - 1] != before[1];
}
