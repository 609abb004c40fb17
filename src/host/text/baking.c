#include "host/text/baking.h"

#include "base/text.h"
#include "draw/text/typesetter.h"

#include <string.h>

enum { MOST_GLYPHS = 200000 }; /* Text that never repeats would fill any case. */

static void add_line(BrnBaking *baking, const BrnLineRequest *request, const BrnShapedLine *line) {
    BRN_PUSH(baking->lines,
             (BrnCaseLine){brn_line_key(request), baking->glyphs.count, line->count, .direction = line->direction});
    for (uint32_t i = 0; i < line->count; i++)
        BRN_PUSH(baking->glyphs, line->glyphs[i]);
}

void brn_baking_add_line(BrnBaking *baking, const BrnLineRequest *request, const BrnShapedLine *line) {
    if (baking->glyphs.count < MOST_GLYPHS)
        add_line(baking, request, line);
}

/* Returns the first glyph's advance. The line is added unless that is `plain_advance`. */
static float add_shaped(BrnBaking *baking, BrnShaper *shaper, BrnLineRequest request, float plain_advance) {
    BrnShapedLine line;
    if (!brn_shape_line(shaper, &request, &line) || !line.count)
        return 0;
    if (line.glyphs[0].advance != plain_advance)
        add_line(baking, &request, &line);
    return line.glyphs[0].advance;
}

void brn_baking_add_font(BrnBaking *baking, BrnShaper *shaper, const char *name, BrnFace face) {
    bool has_face = false;
    for (uint32_t i = 0; i < baking->fonts.count; i++) {
        if (!strcmp(baking->fonts.items[i].name, name))
            return;
        has_face |= baking->fonts.items[i].face.id == face.id;
    }
    BrnCaseFont font = {.face = face};
    brn_copy_text(font.name, sizeof font.name, name);
    BRN_PUSH(baking->fonts, font);
    for (unsigned code = ' '; !has_face && code <= 0xff; code = code == '~' ? 0xa0 : code + 1) {
        char text[2] = {(char)(code < 0x80 ? code : 0xc0 | code >> 6), (char)(0x80 | (code & 0x3f))};
        float advance =
            add_shaped(baking, shaper, (BrnLineRequest){face.id, .text = text, .length = code < 0x80 ? 1 : 2}, NAN);
        for (text[1] = ' '; code < 0x80 && text[1] <= '~'; text[1]++)
            add_shaped(baking, shaper, (BrnLineRequest){face.id, .text = text, .length = 2}, advance);
    }
}

void brn_baking_add_text(BrnBaking *baking, BrnShaper *shaper, const char *text) {
    for (uint32_t i = 0; i < baking->fonts.count; i++) {
        uint32_t face = baking->fonts.items[i].face.id;
        add_shaped(baking, shaper,
                   (BrnLineRequest){face, .ligatures = true, .text = text, .length = (uint32_t)strlen(text)}, NAN);
        for (const char *at = text; *at;) {
            uint32_t length = brn_character_bytes(at);
            if (length > 1)
                add_shaped(baking, shaper, (BrnLineRequest){face, .text = at, .length = length}, NAN);
            at += length;
        }
    }
}

static char *append(char *at, const void *items, size_t size) { return size ? mempcpy(at, items, size) : at; }

#define BYTES(array) ((array).count * sizeof *(array).items)

void *brn_baking_finish(BrnBaking *baking, BrnFonts *fonts, size_t *size) {
    BRN_ARRAY(BrnCaseOutline) outlines = {0};
    BrnPath segments = {0};
    for (uint32_t i = 0; i < baking->glyphs.count; i++)
        BRN_PUSH(outlines,
                 (BrnCaseOutline){.key = brn_outline_key(baking->glyphs.items[i].face, baking->glyphs.items[i].index)});
    for (uint32_t i = 0; i < baking->fonts.count; i++) /* The box that stands for any other character. */
        BRN_PUSH(outlines, (BrnCaseOutline){.key = brn_outline_key(baking->fonts.items[i].face.id, 0)});
    if (outlines.count && baking->lines.count) {
        qsort(outlines.items, outlines.count, sizeof *outlines.items, brn_compare_keys);
        qsort(baking->lines.items, baking->lines.count, sizeof *baking->lines.items, brn_compare_keys);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < outlines.count; i++) {
        uint64_t key = outlines.items[i].key;
        uint32_t first = segments.count;
        if (kept && key == outlines.items[kept - 1].key)
            continue;
        brn_fonts_outline(fonts, (uint32_t)(key >> 32), (uint32_t)key, &segments);
        outlines.items[kept++] = (BrnCaseOutline){key, first, segments.count - first};
    }
    outlines.count = kept;
    BrnTypeCase header = {baking->lines.count, outlines.count, baking->fonts.count, baking->glyphs.count,
                          .segment_count = segments.count};
    *size = sizeof header + BYTES(baking->lines) + BYTES(outlines) + BYTES(baking->fonts) + BYTES(baking->glyphs) +
            BYTES(segments);
    bool failed =
        baking->lines.failed || baking->fonts.failed || baking->glyphs.failed || outlines.failed || segments.failed;
    char *block = failed ? NULL : malloc(*size), *at = block;
    if (block) {
        at = append(at, &header, sizeof header);
        at = append(at, baking->lines.items, BYTES(baking->lines));
        at = append(at, outlines.items, BYTES(outlines));
        at = append(at, baking->fonts.items, BYTES(baking->fonts));
        at = append(at, baking->glyphs.items, BYTES(baking->glyphs));
        append(at, segments.items, BYTES(segments));
    }
    free(outlines.items);
    brn_path_free(&segments);
    return block;
}

void brn_baking_free(BrnBaking *baking) {
    free(baking->lines.items);
    free(baking->fonts.items);
    free(baking->glyphs.items);
}
