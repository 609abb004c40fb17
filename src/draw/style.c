/* The calls that set the pen, other than its inks and its text. */
#include "draw/canvas.h"

#include <string.h>

static inline void apply(BrnSketch *s, const char *call, BrnAffine inner) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnAffine m = brn_affine_compose(canvas->pen.transform, inner);
    if (brn_all_sound(BRN_FLOATS(m.a, m.b, m.c, m.d, m.tx, m.ty)))
        canvas->pen.transform = m;
    else
        brn_report(canvas, call, BRN_UNSOUND);
}

void brn_transform(BrnSketch *s, BrnAffine transform) { apply(s, __func__, transform); }
void brn_translate(BrnSketch *s, float x, float y) { apply(s, __func__, (BrnAffine){1, 0, 0, 1, x, y}); }
void brn_scale(BrnSketch *s, float x, float y) { apply(s, __func__, (BrnAffine){.a = x, .d = y}); }
void brn_rotate(BrnSketch *s, float radians) {
    apply(s, __func__, brn_affine_frame((BrnVec2){0}, brn_v2_at_turns(brn_turns(radians))));
}

void brn_reset_transform(BrnSketch *s) {
    brn_canvas(s)->pen.transform = BRN_AFFINE_IDENTITY;
    brn_space_pen(brn_canvas(s))->transform = BRN_MATRIX_IDENTITY;
}

BrnAffine brn_current_transform(const BrnSketch *s) { return ((const BrnCanvas *)s)->pen.transform; }

void brn_symmetry(BrnSketch *s, int folds, bool mirror) {
    BrnCanvas *canvas = brn_canvas(s);
    if (!BRN_CHECK(canvas, folds >= 1 && folds <= 1024, "the folds must be from 1 to 1024"))
        return;
    canvas->tables[canvas->depth].symmetry_frame = canvas->pen.transform;
    canvas->pen.symmetry_frame = &canvas->tables[canvas->depth].symmetry_frame;
    canvas->pen.folds = (uint16_t)folds;
    canvas->pen.mirror = mirror;
    canvas->direct = false;
}

void brn_stroke_width(BrnSketch *s, float width) {
    if (BRN_CHECK_SIZES(brn_canvas(s), width))
        brn_canvas(s)->pen.stroke_width = width;
}

void brn_hollow(BrnSketch *s, float width) {
    if (BRN_CHECK_SIZES(brn_canvas(s), width))
        brn_canvas(s)->pen.hollow = width;
}

void brn_miter_limit(BrnSketch *s, float limit) {
    if (BRN_CHECK(brn_canvas(s), limit >= 1 && limit <= 64, "the limit must be from 1 to 64"))
        brn_canvas(s)->pen.miter_limit = limit;
}

void brn_stroke_join(BrnSketch *s, BrnJoin join) {
    if (BRN_CHECK_CHOICE(brn_canvas(s), join, BRN_JOIN_ROUND))
        brn_canvas(s)->pen.join = (uint8_t)join;
}

void brn_stroke_cap(BrnSketch *s, BrnCap cap) {
    if (BRN_CHECK_CHOICE(brn_canvas(s), cap, BRN_CAP_SQUARE))
        brn_canvas(s)->pen.cap = (uint8_t)cap;
}

void brn_stroke_align(BrnSketch *s, BrnStrokeAlign align) {
    if (BRN_CHECK_CHOICE(brn_canvas(s), align, BRN_STROKE_OUTSIDE))
        brn_canvas(s)->pen.align = (uint8_t)align;
}

void brn_fill_rule(BrnSketch *s, BrnFillRule rule) {
    if (BRN_CHECK_CHOICE(brn_canvas(s), rule, BRN_EVEN_ODD))
        brn_canvas(s)->pen.rule = (uint8_t)rule;
}

void brn_marker(BrnSketch *s, BrnMarker marker) {
    if (BRN_CHECK_CHOICE(brn_canvas(s), marker, BRN_MARKER_X))
        brn_canvas(s)->pen.marker = (uint8_t)marker;
}

void brn_blend(BrnSketch *s, BrnBlend blend) {
    if (!BRN_CHECK_CHOICE(brn_canvas(s), blend, BRN_BLEND_BURN))
        return;
    brn_canvas(s)->pen.blend = (uint8_t)blend;
    brn_canvas(s)->direct = false;
}

void brn_seamless(BrnSketch *s, bool seamless) { brn_canvas(s)->pen.seamless = seamless; }

static bool are_sizes(const float *numbers, int count, int most) {
    return count >= 0 && count <= most && (numbers || !count) && brn_all_sound(numbers, (size_t)count) &&
           brn_none_negative(numbers, (size_t)count);
}

void brn_dash(BrnSketch *s, const float *lengths, int count, float offset) {
    BrnCanvas *canvas = brn_canvas(s);
    if (!BRN_CHECK(canvas, are_sizes(lengths, count, BRN_MAX_DASHES), "it takes up to 16 lengths, none negative") ||
        !BRN_CHECK_NUMBERS(canvas, offset))
        return;
    int even = count % 2 ? 2 * count : count; /* An odd pattern swaps ink and gap each time round. */
    float *dashes = canvas->tables[canvas->depth].dashes, period = 0;
    for (int i = 0; i < even; i++)
        period += dashes[i] = lengths[i % count];
    canvas->pen.dashes = dashes;
    canvas->pen.dash_count = (uint8_t)(period > 0 ? even : 0);
    canvas->pen.dash_offset = offset;
}

void brn_stroke_profile(BrnSketch *s, const float *multiples, int count) {
    BrnCanvas *canvas = brn_canvas(s);
    if (!BRN_CHECK(canvas, are_sizes(multiples, count, BRN_MAX_PROFILE), "it takes up to 64 multiples, none negative"))
        return;
    float *profile = canvas->tables[canvas->depth].profile;
    canvas->pen.profile = profile;
    canvas->pen.profile_count = (uint8_t)(count == 1 ? 2 : count);
    for (int i = 0; count && i < canvas->pen.profile_count; i++)
        profile[i] = multiples[i % count];
}
