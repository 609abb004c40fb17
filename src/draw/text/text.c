/* The public calls for text. */
#include "draw/record.h"
#include "draw/text/layout.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void brn_font(BrnSketch *s, const char *name) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnTextStyle *style = &canvas->pen.text;
    BrnError err;
    style->has_face = brn_typesetter_face(&canvas->typesetter, &canvas->platform, name, &style->face, &err) == BRN_OK;
    if (!style->has_face && *err.message)
        brn_report(canvas, __func__, err.message);
}

void brn_text_size(BrnSketch *s, float size) {
    if (BRN_CHECK_SIZES(brn_canvas(s), size))
        brn_canvas(s)->pen.text.size = size;
}

void brn_text_leading(BrnSketch *s, float ems) {
    if (BRN_CHECK_SIZES(brn_canvas(s), ems))
        brn_canvas(s)->pen.text.leading = ems;
}

void brn_text_tracking(BrnSketch *s, float ems) {
    if (BRN_CHECK_NUMBERS(brn_canvas(s), ems))
        brn_canvas(s)->pen.text.tracking = ems;
}

void brn_text_wrap(BrnSketch *s, float width) {
    if (BRN_CHECK_SIZES(brn_canvas(s), width))
        brn_canvas(s)->pen.text.wrap = width;
}

void brn_text_align(BrnSketch *s, BrnAlignX x, BrnAlignY y) {
    if (BRN_CHECK_CHOICE(brn_canvas(s), x, BRN_RIGHT) && BRN_CHECK_CHOICE(brn_canvas(s), y, BRN_BOTTOM)) {
        brn_canvas(s)->pen.text.align_x = (uint8_t)x;
        brn_canvas(s)->pen.text.align_y = (uint8_t)y;
    }
}

/* A glyph whose byte is negative is not from the last layout, and has none. */
static BrnRange record_letters(BrnCanvas *canvas, BrnGlyph *glyphs, int count) {
    const BrnTypesetter *typesetter = &canvas->typesetter;
    int first = glyphs[0].byte, end = first;
    for (int i = 1; i < count; i++) {
        first = glyphs[i].byte < first ? glyphs[i].byte : first;
        end = glyphs[i].byte > end ? glyphs[i].byte : end;
    }
    while (first >= 0 && !typesetter->starts.items[++end]) {
    }
    for (int i = 0; i < count; i++)
        glyphs[i].byte -= first;
    uint32_t length = (uint32_t)(end - first);
    char *letters = length ? BRN_ADD(canvas->recording.letters, length) : NULL;
    if (!letters)
        return (BrnRange){0};
    memcpy(letters, typesetter->text.items + first, length);
    return (BrnRange){canvas->recording.letters.count - length, length};
}

/* Glyphs are usually drawn in order, so the search starts after the last. */
static BrnGlyph glyph_of_layout(BrnCanvas *canvas, uint32_t id) {
    BrnTypesetter *typesetter = &canvas->typesetter;
    for (uint32_t tried = 0; canvas->keeps_letters && tried < typesetter->placed.count; tried++) {
        BrnGlyph glyph = typesetter->placed.items[typesetter->next_glyph++ % typesetter->placed.count];
        if (glyph.id == id)
            return glyph;
    }
    return (BrnGlyph){.id = id, .byte = -1};
}

static void record_glyphs(BrnCanvas *canvas, BrnAffine place, const BrnGlyph *glyphs, int count) {
    if (!count || (canvas->pen.fill.kind == BRN_INK_NONE && !canvas->in_clip))
        return;
    BrnCommand command = {.kind = BRN_COMMAND_GLYPHS,
                          .text = {{canvas->recording.glyphs.count, (uint32_t)count}, .size = canvas->pen.text.size}};
    BrnGlyph *copy = BRN_ADD(canvas->recording.glyphs, count);
    if (!copy)
        return;
    memcpy(copy, glyphs, (size_t)count * sizeof *copy);
    if (canvas->keeps_letters)
        command.text.letters = record_letters(canvas, copy, count);
    brn_record_command(canvas, place, 0, &canvas->pen.fill, &command);
}

static void draw_text(BrnCanvas *canvas, const char *call, const char *text, float x, float y) {
    BrnTextLayout layout = brn_lay_out_text(canvas, call, text, (BrnVec2){x, y});
    record_glyphs(canvas, BRN_AFFINE_IDENTITY, layout.glyphs, layout.glyph_count);
}

void brn_text(BrnSketch *s, const char *text, float x, float y) { draw_text(brn_canvas(s), __func__, text, x, y); }

BrnTextLayout brn_text_layout(BrnSketch *s, const char *text, float x, float y) {
    return brn_lay_out_text(brn_canvas(s), __func__, text, (BrnVec2){x, y});
}

void brn_textf(BrnSketch *s, float x, float y, const char *format, ...) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnTypesetter *typesetter = &canvas->typesetter;
    /* One byte past the limit, so that the layout refuses it. Pages that are not written cost nothing. */
    if (!BRN_CHECK(canvas, format && BRN_RESERVE(typesetter->formatted, BRN_MAX_TEXT_BYTES + 2),
                   "the format is NULL, or memory ran out"))
        return;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(typesetter->formatted.items, BRN_MAX_TEXT_BYTES + 2, format, arguments);
    va_end(arguments);
    if (BRN_CHECK(canvas, length >= 0, "the text cannot be formatted"))
        draw_text(canvas, __func__, typesetter->formatted.items, x, y);
}

void brn_glyph(BrnSketch *s, uint32_t id, float x, float y) {
    BrnCanvas *canvas = brn_canvas(s);
    if (!BRN_CHECK(canvas, id < canvas->typesetter.outlines.glyphs.count, "the id is not from a layout") ||
        !BRN_CHECK_NUMBERS(canvas, x, y))
        return;
    BrnGlyph glyph = glyph_of_layout(canvas, id);
    glyph.x = x, glyph.y = y;
    record_glyphs(canvas, BRN_AFFINE_IDENTITY, &glyph, 1);
}

void brn_text_path(BrnSketch *s, BrnPath *path, const char *text, float x, float y) {
    BrnCanvas *canvas = brn_canvas(s);
    if (!BRN_CHECK(canvas, path, "the path is NULL"))
        return;
    BrnTextLayout layout = brn_lay_out_text(canvas, __func__, text, (BrnVec2){x, y});
    for (int i = 0; i < layout.glyph_count; i++) {
        const BrnGlyph *glyph = &layout.glyphs[i];
        BrnSegments outline = brn_glyph_segments(&canvas->typesetter.outlines, glyph->id);
        brn_path_append(path, &(BrnPath){.items = (BrnSegment *)outline.items, .count = outline.count},
                        brn_affine_frame((BrnVec2){glyph->x, glyph->y}, (BrnVec2){canvas->pen.text.size, 0}));
    }
}

static BrnKnot knot_at(const BrnFlatContour *guide, float distance) {
    uint32_t low = 0, high = guide->knots.count - 1;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(guide->knots.items[middle].distance <= distance ? &low : &high) = middle;
    }
    return brn_knot_between(&guide->knots.items[low], distance);
}

/* The glyphs of one cluster stay together, so that an accent stays on its letter. */
static void record_cluster_on(BrnCanvas *canvas, const BrnFlatContour *guide, const BrnGlyph *glyphs, int count) {
    const BrnGlyph *base = glyphs;
    for (int i = 1; i < count; i++)
        base = glyphs[i].advance > base->advance ? &glyphs[i] : base;
    float length = BRN_LAST(guide->knots).distance, middle = base->x + base->advance / 2;
    BrnKnot knots[3];
    if (!guide->closed && (middle < 0 || middle > length))
        return;
    for (int i = 0; i < 3; i++) {
        float distance = middle + (float)(i - 1) * base->advance / 2;
        knots[i] = knot_at(guide, guide->closed ? distance - length * floorf(distance / length)
                                                : brn_minf(brn_maxf(distance, 0), length));
    }
    /* The chord under the glyph turns smoothly where the path has corners. */
    BrnAffine frame = brn_affine_frame(knots[1].at, brn_v2_unit(brn_v2_sub(knots[2].at, knots[0].at), knots[1].out));
    record_glyphs(canvas, brn_affine_compose(frame, (BrnAffine){1, 0, 0, 1, -middle, 0}), glyphs, count);
}

void brn_text_on_path(BrnSketch *s, const char *text, const BrnPath *path, float distance) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnFlatContour *guide = &canvas->typesetter.guide;
    BrnBox2 bounds;
    if (!BRN_CHECK(canvas, path, "the path is NULL") ||
        !BRN_CHECK(canvas, brn_segments_bounds(brn_path_segments(path), &bounds), BRN_UNSOUND) || !path->count)
        return;
    BrnTextLayout layout = brn_lay_out_text(canvas, __func__, text, (BrnVec2){distance, 0});
    brn_flatten_contour(brn_path_segments(path), 0, NULL, canvas->pen.text.size / 1000, guide);
    for (int first = 0, end = 0; guide->knots.count > 1 && first < layout.glyph_count; first = end) {
        while (end < layout.glyph_count && layout.glyphs[end].byte == layout.glyphs[first].byte)
            end++;
        record_cluster_on(canvas, guide, layout.glyphs + first, end - first);
    }
}
