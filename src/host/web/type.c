#include "host/web/type.h"

#include "base/text.h"
#include "draw/text/typesetter.h"

#include <string.h>

void brn_web_type_open(BrnWebType *type, BrnTypeCase *block) {
    if (!block)
        return;
    type->block = block;
    type->lines = (const void *)(block + 1);
    type->outlines = (const void *)(type->lines + block->line_count);
    type->fonts = (const void *)(type->outlines + block->outline_count);
    type->glyphs = (const void *)(type->fonts + block->font_count);
    type->segments = (const void *)(type->glyphs + block->glyph_count);
}

const BrnFace *brn_web_type_face(const BrnWebType *type, const char *name) {
    for (uint32_t i = 0; type->block && i < type->block->font_count; i++)
        if (!strcmp(type->fonts[i].name, name))
            return &type->fonts[i].face;
    return NULL;
}

static const BrnCaseLine *find_line(const BrnWebType *type, BrnLineRequest request) {
    uint64_t key = brn_line_key(&request);
    return bsearch(&key, type->lines, type->block->line_count, sizeof *type->lines, brn_compare_keys);
}

static void add_character(BrnWebType *type, const BrnLineRequest *request, uint32_t at, uint32_t length) {
    const char *text = request->text[at] == '\t' ? " " : request->text + at;
    const BrnCaseLine *alone = find_line(type, (BrnLineRequest){request->face, .text = text, .length = length});
    const BrnCaseLine *pair =
        length == 1 && at + 1 < request->length
            ? find_line(type, (BrnLineRequest){request->face, .text = request->text + at, .length = 2})
            : NULL;
    if (!alone)
        BRN_PUSH(type->line, (BrnShapedGlyph){request->face, 0, at, .advance = 0.6F});
    for (uint32_t i = 0; alone && i < alone->glyph_count; i++) {
        BrnShapedGlyph glyph = type->glyphs[alone->first_glyph + i];
        glyph.byte = at;
        glyph.advance = pair && pair->glyph_count == 2 ? type->glyphs[pair->first_glyph].advance : glyph.advance;
        BRN_PUSH(type->line, glyph);
    }
}

bool brn_web_type_shape(BrnWebType *type, const BrnLineRequest *request, BrnShapedLine *out) {
    const BrnCaseLine *line = find_line(type, *request);
    if (line) {
        *out = (BrnShapedLine){type->glyphs + line->first_glyph, line->glyph_count, line->direction};
        return true;
    }
    BRN_EMPTY(type->line);
    for (uint32_t at = 0, length = 0; at < request->length; at += length) {
        length = brn_character_bytes(request->text + at);
        add_character(type, request, at, length);
    }
    *out = (BrnShapedLine){type->line.items, type->line.count, BRN_LEFT_TO_RIGHT};
    return !type->line.failed;
}

void brn_web_type_outline(const BrnWebType *type, uint32_t face, uint32_t index, BrnPath *path) {
    uint64_t key = brn_outline_key(face, index);
    const BrnCaseOutline *outline =
        bsearch(&key, type->outlines, type->block->outline_count, sizeof *outline, brn_compare_keys);
    for (uint32_t i = 0; outline && i < outline->segment_count; i++)
        BRN_PUSH(*path, type->segments[outline->first_segment + i]);
}
