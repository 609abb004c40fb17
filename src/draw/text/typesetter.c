#include "draw/text/typesetter.h"

#include "base/status.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Text that never repeats, such as a clock, fills the cache. It then starts again. */
enum { TABLE_SLOTS = 1 << 17, MOST_LINES = TABLE_SLOTS / 2, MOST_LINE_GLYPHS = 1 << 21 };

BrnStatus brn_typesetter_face(BrnTypesetter *typesetter, const BrnPlatform *platform, const char *name, BrnFace *out,
                              BrnError *err) {
    name = name ? name : "";
    for (uint32_t i = 0; i < typesetter->faces.count; i++) {
        const BrnNamedFace *known = &typesetter->faces.items[i];
        if (strcmp(known->name, name) != 0)
            continue;
        *out = known->face;
        *err->message = '\0';
        return known->opened ? BRN_OK : BRN_IO;
    }
    char *copy = BRN_RESERVE(typesetter->faces, 1) ? strdup(name) : NULL;
    if (!copy)
        return brn_fail(err, BRN_NO_MEMORY, "memory ran out");
    BrnStatus status = platform->open_font(platform->context, *name ? name : NULL, out, err);
    typesetter->faces.items[typesetter->faces.count++] = (BrnNamedFace){copy, *out, status == BRN_OK};
    return status;
}

static bool find_id(BrnTypesetter *typesetter, const BrnPlatform *platform, const BrnShapedGlyph *glyph, uint32_t *id) {
    while (typesetter->ids.count <= glyph->face && !typesetter->ids.failed)
        BRN_PUSH(typesetter->ids, (BrnGlyphIds){0});
    if (typesetter->ids.failed)
        return false;
    BrnGlyphIds *ids = &typesetter->ids.items[glyph->face];
    while (ids->count <= glyph->index && !ids->failed)
        BRN_PUSH(*ids, 0);
    BrnOutlines *outlines = &typesetter->outlines;
    if (ids->failed || !BRN_RESERVE(outlines->glyphs, 1))
        return false;
    if (!ids->items[glyph->index]) {
        uint32_t first = outlines->segments.count;
        platform->outline(platform->context, glyph->face, glyph->index, &outlines->segments);
        outlines->glyphs.items[outlines->glyphs.count++] = (BrnRange){first, outlines->segments.count - first};
        ids->items[glyph->index] = outlines->glyphs.count;
    }
    *id = ids->items[glyph->index] - 1;
    return !outlines->segments.failed;
}

static bool set_line(BrnTypesetter *typesetter, const BrnPlatform *platform, const BrnLineRequest *request,
                     BrnSetLine *line) {
    BrnShapedLine shaped;
    if (!platform->shape(platform->context, request, &shaped) || !BRN_RESERVE(typesetter->line_glyphs, shaped.count))
        return false;
    line->glyphs = (BrnRange){typesetter->line_glyphs.count, shaped.count};
    line->direction = shaped.direction;
    double x = 0;
    for (uint32_t i = 0; i < shaped.count; i++) {
        const BrnShapedGlyph *from = &shaped.glyphs[i];
        BrnGlyph *glyph = &typesetter->line_glyphs.items[line->glyphs.first + i];
        *glyph = (BrnGlyph){0, (int)from->byte, (float)(x + from->x_offset), from->y_offset, from->advance};
        if (!find_id(typesetter, platform, from, &glyph->id))
            return false;
        x += from->advance;
        line->lacks_glyphs |= !from->index;
    }
    line->width = (float)x;
    typesetter->line_glyphs.count += shaped.count;
    return true;
}

static XXH128_hash_t hash_of(const BrnLineRequest *request) {
    uint64_t settings = (uint64_t)request->face << 3 | request->direction << 1 | request->ligatures;
    return XXH3_128bits_withSeed(request->text, request->length, settings);
}

uint64_t brn_line_key(const BrnLineRequest *request) { return hash_of(request).low64; }

const BrnSetLine *brn_typesetter_line(BrnTypesetter *typesetter, const BrnPlatform *platform,
                                      const BrnLineRequest *request) {
    if (!typesetter->table)
        typesetter->table = calloc(TABLE_SLOTS, sizeof *typesetter->table);
    if (!typesetter->table)
        return NULL;
    if (typesetter->lines.count == MOST_LINES || typesetter->line_glyphs.count > MOST_LINE_GLYPHS) {
        memset(typesetter->table, 0, TABLE_SLOTS * sizeof *typesetter->table);
        typesetter->lines.count = typesetter->line_glyphs.count = 0;
    }
    XXH128_hash_t hash = hash_of(request);
    uint32_t slot = hash.low64 % TABLE_SLOTS;
    for (; typesetter->table[slot]; slot = (slot + 1) % TABLE_SLOTS) {
        const BrnSetLine *known = &typesetter->lines.items[typesetter->table[slot] - 1];
        if (known->hash[0] == hash.low64 && known->hash[1] == hash.high64)
            return known;
    }
    BrnSetLine line = {.hash = {hash.low64, hash.high64}};
    if (!BRN_RESERVE(typesetter->lines, 1) || !set_line(typesetter, platform, request, &line))
        return NULL;
    typesetter->lines.items[typesetter->lines.count++] = line;
    typesetter->table[slot] = typesetter->lines.count;
    return &BRN_LAST(typesetter->lines);
}

void brn_typesetter_free(BrnTypesetter *typesetter) {
    for (uint32_t i = 0; i < typesetter->faces.count; i++)
        free(typesetter->faces.items[i].name);
    for (uint32_t i = 0; i < typesetter->ids.count; i++)
        free(typesetter->ids.items[i].items);
    free(typesetter->faces.items);
    free(typesetter->ids.items);
    free(typesetter->outlines.glyphs.items);
    free(typesetter->outlines.segments.items);
    free(typesetter->table);
    free(typesetter->lines.items);
    free(typesetter->line_glyphs.items);
    free(typesetter->placed.items);
    free(typesetter->byte_advances.items);
    free(typesetter->formatted.items);
    free(typesetter->text.items);
    free(typesetter->starts.items);
    free(typesetter->guide.knots.items);
}
