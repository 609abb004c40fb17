#include "draw/text/layout.h"

#include <string.h>

typedef struct Layout {
    BrnTypesetter *typesetter;
    const BrnPlatform *platform;
    const BrnTextStyle *style;
    const char *text;
    float anchor_x, leading, widest;
    int line_count;
    bool lacks_glyphs;
} Layout;

static const BrnSetLine *set(const Layout *layout, uint32_t start, uint32_t end, BrnDirection direction) {
    BrnLineRequest request = {layout->style->face.id, direction, layout->style->tracking == 0, layout->text + start,
                              end - start};
    return brn_typesetter_line(layout->typesetter, layout->platform, &request);
}

static float align_share(const BrnTextStyle *style) { return (float)style->align_x / 2; }

static bool place_line(Layout *layout, uint32_t start, uint32_t end, BrnDirection direction) {
    const BrnSetLine *line = set(layout, start, end, direction);
    BrnGlyph *placed = line ? BRN_ADD(layout->typesetter->placed, line->glyphs.count) : NULL;
    if (!placed)
        return false;
    const BrnTextStyle *style = layout->style;
    const BrnGlyph *glyphs = layout->typesetter->line_glyphs.items + line->glyphs.first;
    float spread = 0, y = (float)layout->line_count++ * layout->leading;
    for (uint32_t i = 0; i < line->glyphs.count; i++) {
        spread += i && glyphs[i].byte != glyphs[i - 1].byte ? style->tracking : 0;
        placed[i] = (BrnGlyph){glyphs[i].id, glyphs[i].byte + (int)start, (glyphs[i].x + spread) * style->size,
                               glyphs[i].y * style->size + y, glyphs[i].advance * style->size};
    }
    float width = (line->width + spread) * style->size, left = layout->anchor_x - width * align_share(style);
    for (uint32_t i = 0; i < line->glyphs.count; i++)
        placed[i].x += left;
    layout->lacks_glyphs |= line->lacks_glyphs;
    layout->widest = brn_maxf(layout->widest, width);
    return true;
}

/* Chinese and Japanese, from U+3040 to U+9FFF, may break before any character. Their punctuation lies below that. */
static bool starts_ideograph(const unsigned char *at) {
    return (at[0] == 0xe3 && at[1] > 0x80) || (at[0] > 0xe3 && at[0] <= 0xe9);
}

static bool may_break_before(const char *text, uint32_t at) {
    return text[at] != ' ' &&
           (text[at - 1] == ' ' || text[at - 1] == '\t' || (text[at - 1] == '-' && at > 1 && text[at - 2] != ' ') ||
            starts_ideograph((const unsigned char *)text + at));
}

/* Measures the paragraph whole, and then shapes each line alone, since its order and joins depend on where it breaks.
 */
static bool place_wrapped(Layout *layout, uint32_t start, uint32_t end) {
    BrnTypesetter *typesetter = layout->typesetter;
    const BrnSetLine *whole = set(layout, start, end, BRN_DIRECTION_AUTO);
    BRN_EMPTY(typesetter->byte_advances);
    float *advances = whole ? BRN_ADD(typesetter->byte_advances, end - start) : NULL;
    if (!advances)
        return false;
    for (uint32_t i = 0; i < end - start; i++)
        advances[i] = -INFINITY; /* No cluster starts here. */
    for (uint32_t i = 0; i < whole->glyphs.count; i++) {
        const BrnGlyph *glyph = &typesetter->line_glyphs.items[whole->glyphs.first + i];
        advances[glyph->byte] = brn_maxf(advances[glyph->byte], layout->style->tracking) + glyph->advance;
    }
    BrnDirection direction = whole->direction;
    float room = layout->style->wrap / layout->style->size * 1.00001F + layout->style->tracking;
    for (uint32_t first = start; first < end;) {
        uint32_t at = first, word = first;
        for (float width = 0; at < end; at++) {
            if (isinf(advances[at - start]))
                continue;
            word = at > first && may_break_before(layout->text, at) ? at : word;
            width += advances[at - start];
            if (width > room && at > first && layout->text[at] != ' ')
                break;
        }
        uint32_t next = at < end && word > first ? word : at, last = next;
        while (last > first && layout->text[last - 1] == ' ')
            last--;
        if (!place_line(layout, first, last, direction))
            return false;
        first = next;
    }
    return true;
}

static bool place_paragraphs(Layout *layout, uint32_t length) {
    for (uint32_t start = 0;;) {
        uint32_t end = start + (uint32_t)strcspn(layout->text + start, "\r\n");
        bool wraps = layout->style->wrap > 0 && layout->style->size > 0 && end > start;
        if (!(wraps ? place_wrapped(layout, start, end) : place_line(layout, start, end, BRN_DIRECTION_AUTO)))
            return false;
        if (end == length)
            return true;
        start = end + 1 + (layout->text[end] == '\r' && layout->text[end + 1] == '\n');
    }
}

static const char *fault_of(BrnCanvas *canvas, const char *text, BrnVec2 anchor, BrnError *err) {
    BrnTextStyle *style = &canvas->pen.text;
    if (!text)
        return "the text is NULL";
    if (strnlen(text, BRN_MAX_TEXT_BYTES + 1) > BRN_MAX_TEXT_BYTES)
        return "the text is longer than 1 MiB";
    if (!brn_all_sound(BRN_FLOATS(anchor.x, anchor.y)))
        return BRN_UNSOUND;
    if (!style->has_face)
        style->has_face =
            brn_typesetter_face(&canvas->typesetter, &canvas->platform, NULL, &style->face, err) == BRN_OK;
    return style->has_face ? NULL : err->message;
}

static bool keep_letters(BrnTypesetter *typesetter, const char *text) {
    size_t size = strlen(text) + 1;
    BRN_EMPTY(typesetter->text);
    BRN_EMPTY(typesetter->starts);
    bool has_room = BRN_ADD(typesetter->text, size) && BRN_ADD(typesetter->starts, size);
    if (!has_room)
        return false;
    memcpy(typesetter->text.items, text, size);
    for (size_t i = 0; i < size; i++)
        typesetter->starts.items[i] = strchr(" \r\n", text[i]);
    for (uint32_t i = 0; i < typesetter->placed.count; i++)
        typesetter->starts.items[typesetter->placed.items[i].byte] = true;
    return true;
}

BrnTextLayout brn_lay_out_text(BrnCanvas *canvas, const char *call, const char *text, BrnVec2 anchor) {
    BrnError err;
    const char *fault = fault_of(canvas, text, anchor, &err);
    const BrnTextStyle *style = &canvas->pen.text;
    BrnTypesetter *typesetter = &canvas->typesetter;
    Layout layout = {typesetter, &canvas->platform,
                     style,      text,
                     anchor.x,   .leading = (style->leading > 0 ? style->leading : style->face.leading) * style->size};
    BRN_EMPTY(typesetter->placed);
    if (!fault && (!place_paragraphs(&layout, (uint32_t)strlen(text)) ||
                   (canvas->keeps_letters && !keep_letters(typesetter, text))))
        fault = "memory ran out";
    if (fault) {
        BRN_EMPTY(typesetter->placed);
        if (*fault)
            brn_report(canvas, call, fault);
        return (BrnTextLayout){0};
    }
    if (layout.lacks_glyphs)
        brn_report(canvas, call, "a character is in no installed font, and shows as a box");
    float ascent = style->face.ascent * style->size;
    float height = ascent + (float)(layout.line_count - 1) * layout.leading + style->face.descent * style->size;
    float top = anchor.y - (style->align_y == BRN_BASELINE ? ascent : height * (float)(style->align_y - BRN_TOP) / 2);
    float baseline = style->align_y == BRN_BASELINE ? anchor.y : top + ascent;
    for (uint32_t i = 0; i < typesetter->placed.count; i++)
        typesetter->placed.items[i].y += baseline;
    return (BrnTextLayout){typesetter->placed.items,
                           (int)typesetter->placed.count,
                           layout.line_count,
                           anchor.x - layout.widest * align_share(style),
                           top,
                           layout.widest,
                           height};
}
