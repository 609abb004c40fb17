#include "formats/vector/document.h"

#include <string.h>
#include <utf8proc.h>

#define EACH_ARRAY(DO)                                                                                                 \
    DO(figures)                                                                                                        \
    DO(members) DO(clips) DO(dyes) DO(stops) DO(images) DO(glyphs) DO(outlines) DO(letters) DO(dashes) DO(segments)

/* A cubic is within 0.03% of a quarter of a circle, and exact for a parabola. Any other conic is halved first. */
static void add_conic(BrnPath *path, BrnVec2 from, BrnVec2 control, float weight, BrnVec2 to, int depth) {
    if ((weight > 0.7F && weight <= 1.001F) || depth == 4) {
        float share = 4 * weight / (3 * (1 + weight));
        BRN_PUSH(*path,
                 (BrnSegment){BRN_CUBIC, 0, {brn_v2_lerp(from, control, share), brn_v2_lerp(to, control, share)}, to});
        return;
    }
    BrnVec2 first = brn_v2_lerp(from, control, weight / (1 + weight));
    BrnVec2 second = brn_v2_lerp(to, control, weight / (1 + weight)), middle = brn_v2_lerp(first, second, 0.5F);
    add_conic(path, from, first, sqrtf((1 + weight) / 2), middle, depth + 1);
    add_conic(path, middle, second, sqrtf((1 + weight) / 2), to, depth + 1);
}

BrnSlice brn_document_add_path(BrnDocument *document, BrnSegments path) {
    uint32_t first = document->segments.count;
    for (uint32_t i = 0; i < path.count; i++) {
        const BrnSegment *segment = &path.items[i];
        if (segment->verb == BRN_CONIC)
            add_conic(&document->segments, segment[-1].to, segment->control[0], segment->weight, segment->to, 0);
        else
            BRN_PUSH(document->segments, *segment);
    }
    return (BrnSlice){first, document->segments.count - first};
}

bool brn_document_failed(const BrnDocument *document) {
#define FAILED(array) document->array.failed ||
    return EACH_ARRAY(FAILED) false;
}

void brn_document_free(BrnDocument *document) {
    for (uint32_t i = 0; i < document->images.count; i++)
        free(document->images.items[i].rgba);
#define FREE(array) free(document->array.items);
    EACH_ARRAY(FREE)
}

bool brn_clip_is_plain(const BrnDocument *document, const BrnPageClip *clip) {
    return !clip->outside && clip->members.count == 1 && document->members.items[clip->members.first].width == 0;
}

char *brn_printable_text(const char *text, size_t length) {
    utf8proc_uint8_t *printable = malloc(3 * length + 1), *end = printable;
    for (size_t at = 0; printable && at < length;) {
        utf8proc_int32_t code = 0;
        utf8proc_ssize_t taken =
            utf8proc_iterate((const utf8proc_uint8_t *)text + at, (utf8proc_ssize_t)(length - at), &code);
        at += taken > 0 ? (size_t)taken : 1;
        bool is_character = taken > 0 && (code & 0xfffe) != 0xfffe && (code < 0xfdd0 || code > 0xfdef);
        end += utf8proc_encode_char(!is_character ? 0xfffd : code < ' ' ? ' ' : code, end);
    }
    if (printable)
        *end = '\0';
    return (char *)printable;
}

void brn_write_escaped(BrnOutput *output, const char *text, size_t length) {
    char *printable = brn_printable_text(text, length);
    for (const char *c = printable; c && *c; c++) {
        if (strchr("<>&\"'", *c))
            brn_output_print(output, "&#%d;", *c);
        else
            brn_output_write(output, c, 1);
    }
    free(printable);
}
