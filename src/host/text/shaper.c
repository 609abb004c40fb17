#include "host/text/shaper.h"

enum { SPACES_IN_TAB = 4, ZERO_WIDTH_SPACE = 0x200b };

#define EACH_BY_CHARACTER(DO) DO(codes) DO(types) DO(brackets) DO(levels) DO(characters)

static bool is_borrowed(hb_script_t script) {
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
}

/* Marks and joiners stay in the font of what they follow. */
static uint32_t face_for(BrnShaper *shaper, uint32_t wanted, uint32_t index) {
    uint32_t code = shaper->codes.items[index], before = index ? shaper->characters.items[index - 1].face : wanted;
    hb_unicode_general_category_t category = hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
    bool is_selector = (code >= 0xfe00 && code <= 0xfe0f) || code >= 0xe0100;
    bool is_mark = category >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK &&
                   category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
    if (category == HB_UNICODE_GENERAL_CATEGORY_FORMAT || is_selector ||
        (is_mark && brn_fonts_has(&shaper->fonts, before, code)))
        return before;
    return brn_fonts_covering(&shaper->fonts, wanted, code);
}

static bool decode(BrnShaper *shaper, const BrnLineRequest *request) {
    hb_buffer_clear_contents(shaper->buffer);
    hb_buffer_add_utf8(shaper->buffer, request->text, (int)request->length, 0, -1);
    unsigned count = 0;
    const hb_glyph_info_t *decoded = hb_buffer_get_glyph_infos(shaper->buffer, &count);
#define RESIZE(array) (BRN_EMPTY(shaper->array), BRN_ADD(shaper->array, count)) &&
    bool has_room = EACH_BY_CHARACTER(RESIZE) hb_buffer_allocation_successful(shaper->buffer);
    if (!has_room)
        return false;
    BrnCharacter *characters = shaper->characters.items;
    bool has_ascii = shaper->fonts.files.items[request->face].has_ascii;
    for (uint32_t i = 0, scriptless = 0; i < count; i++) {
        uint32_t code = decoded[i].codepoint;
        bool plain = has_ascii && code >= ' ' && code <= '~'; /* Looking these up would take a third of the time. */
        shaper->codes.items[i] = code == '\t'                                  ? ' '
                                 : code < ' ' || (code >= 0x7f && code < 0xa0) ? ZERO_WIDTH_SPACE
                                                                               : code;
        hb_script_t script = !plain                    ? hb_unicode_script(hb_unicode_funcs_get_default(), code)
                             : (code | ' ') - 'a' < 26 ? HB_SCRIPT_LATIN
                                                       : HB_SCRIPT_COMMON;
        /* Spaces, digits and punctuation take the script before them, or at the start, the first that follows. */
        characters[i] = (BrnCharacter){decoded[i].cluster, plain ? request->face : face_for(shaper, request->face, i),
                                       is_borrowed(script) && i ? characters[i - 1].script : script};
        for (; !is_borrowed(script) && scriptless < i && is_borrowed(characters[scriptless].script); scriptless++)
            characters[scriptless].script = script;
    }
    return true;
}

static bool find_levels(BrnShaper *shaper, BrnDirection *direction) {
    FriBidiStrIndex count = (FriBidiStrIndex)shaper->codes.count;
    FriBidiParType paragraph = *direction == BRN_RIGHT_TO_LEFT   ? FRIBIDI_PAR_RTL
                               : *direction == BRN_LEFT_TO_RIGHT ? FRIBIDI_PAR_LTR
                                                                 : FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(shaper->codes.items, count, shaper->types.items);
    bool mixed = paragraph == FRIBIDI_PAR_RTL;
    for (FriBidiStrIndex i = 0; i < count; i++) {
        mixed |= (shaper->types.items[i] & (FRIBIDI_MASK_RTL | FRIBIDI_MASK_ARABIC)) != 0;
        shaper->levels.items[i] = 0;
    }
    if (mixed) { /* Otherwise FriBidi would allocate, only to say that every level is 0. */
        fribidi_get_bracket_types(shaper->codes.items, count, shaper->types.items, shaper->brackets.items);
        if (!fribidi_get_par_embedding_levels_ex(shaper->types.items, shaper->brackets.items, count, &paragraph,
                                                 shaper->levels.items))
            return false;
    }
    *direction = FRIBIDI_IS_RTL(paragraph) ? BRN_RIGHT_TO_LEFT : BRN_LEFT_TO_RIGHT;
    return true;
}

static void reverse(BrnTextRun *runs, uint32_t first, uint32_t end) {
    for (; first + 1 < end; first++, end--) {
        BrnTextRun kept = runs[first];
        runs[first] = runs[end - 1];
        runs[end - 1] = kept;
    }
}

/* From left to right, by rule L2 of Unicode's bidirectional algorithm. */
static void find_runs(BrnShaper *shaper) {
    const BrnCharacter *characters = shaper->characters.items;
    FriBidiLevel highest = 0;
    BRN_EMPTY(shaper->runs);
    for (uint32_t first = 0, end = 1; first < shaper->codes.count; first = end++) {
        FriBidiLevel level = shaper->levels.items[first];
        while (end < shaper->codes.count && shaper->levels.items[end] == level &&
               characters[end].face == characters[first].face && characters[end].script == characters[first].script)
            end++;
        BRN_PUSH(shaper->runs, (BrnTextRun){first, end, level});
        if (level > highest)
            highest = level;
    }
    for (FriBidiLevel level = highest; level > 0; level--)
        for (uint32_t first = 0, end = 0; first < shaper->runs.count; first = ++end) {
            while (end < shaper->runs.count && shaper->runs.items[end].level >= level)
                end++;
            reverse(shaper->runs.items, first, end);
        }
}

static bool shape_run(BrnShaper *shaper, const BrnLineRequest *request, BrnTextRun run) {
    static const hb_feature_t no_ligatures[] = {
        {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
        {HB_TAG('c', 'l', 'i', 'g'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END}};
    const BrnCharacter *first = &shaper->characters.items[run.first];
    const BrnFontFile *font = &shaper->fonts.files.items[first->face];
    hb_buffer_t *buffer = shaper->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, shaper->codes.items, (int)shaper->codes.count, run.first,
                             (int)(run.end - run.first));
    hb_buffer_set_direction(buffer, run.level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, first->script);
    hb_shape(font->shaper, buffer, no_ligatures, request->ligatures ? 0 : 2);
    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    float em = font->face->units_per_EM;
    for (unsigned i = 0; i < count; i++) {
        uint32_t byte = shaper->characters.items[infos[i].cluster].byte;
        float advance = (float)places[i].x_advance * (float)(request->text[byte] == '\t' ? SPACES_IN_TAB : 1);
        BRN_PUSH(shaper->glyphs, (BrnShapedGlyph){first->face, infos[i].codepoint, byte, (float)places[i].x_offset / em,
                                                  (float)-places[i].y_offset / em, advance / em});
    }
    return hb_buffer_allocation_successful(buffer) && !shaper->glyphs.failed;
}

bool brn_shape_line(BrnShaper *shaper, const BrnLineRequest *request, BrnShapedLine *out) {
    if (!shaper->buffer)
        shaper->buffer = hb_buffer_create();
    BrnDirection direction = request->direction;
    if (!decode(shaper, request) || !find_levels(shaper, &direction))
        return false;
    find_runs(shaper);
    BRN_EMPTY(shaper->glyphs);
    bool shaped = !shaper->runs.failed;
    for (uint32_t i = 0; shaped && i < shaper->runs.count; i++)
        shaped = shape_run(shaper, request, shaper->runs.items[i]);
    *out = (BrnShapedLine){shaper->glyphs.items, shaper->glyphs.count, direction};
    return shaped;
}

void brn_shaper_free(BrnShaper *shaper) {
    hb_buffer_destroy(shaper->buffer);
#define FREE(array) free(shaper->array.items);
    EACH_BY_CHARACTER(FREE)
    free(shaper->runs.items);
    free(shaper->glyphs.items);
    brn_fonts_free(&shaper->fonts);
}
