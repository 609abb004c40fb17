/* An analytic shape's lines and conics, as the words that its pixels measure themselves against.
 *
 * The first word has the count. Then come a word for each segment's ends, one for each one's control point and weight
 * (0 for a line), and one for each one's start: the heading that arrives there, and the BrnJoin to draw. */
#include "draw/lower/lowerer.h"

#include <string.h>

static bool is_conic(const BrnSegment *segment) { return segment->verb == BRN_CONIC && segment->weight > 0; }

/* Whether segment i goes anywhere. */
static bool counts(BrnSegments path, uint32_t i) {
    return path.items[i].verb != BRN_MOVE && !brn_v2_equal(path.items[i - 1].to, path.items[i].to);
}

static BrnVec2 heading(BrnVec2 from, BrnVec2 to, BrnWord chord) {
    return brn_v2_unit(brn_v2_sub(to, from),
                       brn_v2_unit((BrnVec2){chord.z - chord.x, chord.w - chord.y}, (BrnVec2){1, 0}));
}

/* Sets the corners of one contour, and returns how far the longest of its mitres sticks out. */
static float set_corners(const BrnWord *chords, const BrnWord *curves, BrnWord *corners, uint32_t count,
                         const BrnLineStyle *line) {
    float longest = 1;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        BrnVec2 at = {chords[i].x, chords[i].y};
        BrnVec2 in = heading((BrnVec2){curves[before].x, curves[before].y}, at, chords[before]);
        BrnVec2 out = heading(at, (BrnVec2){curves[i].x, curves[i].y}, chords[i]);
        float sum = 1 + brn_v2_dot(in, out);
        BrnJoin join = line->join == BRN_JOIN_MITER && sum * line->miter_limit * line->miter_limit < 2 ? BRN_JOIN_BEVEL
                                                                                                       : line->join;
        if (join == BRN_JOIN_MITER)
            longest = brn_maxf(longest, sqrtf(2 / sum));
        corners[i] = (BrnWord){in.x, in.y, (float)(sum > 1.9999F ? BRN_JOIN_ROUND : join), 0};
    }
    return longest;
}

static bool add_outline(BrnWords *words, BrnSegments path, const BrnLineStyle *line, bool has_band,
                        BrnLoweredOutline *out) {
    uint32_t count = 0;
    for (uint32_t i = 1; i < path.count; i++)
        count += counts(path, i);
    BrnBox2 bounds;
    brn_segments_bounds(path, &bounds);
    out->centre = brn_v2_lerp(bounds.low, bounds.high, 0.5F);
    out->half = brn_v2_sub(bounds.high, out->centre);
    out->word = words->count;
    BrnWord *header = count ? BRN_ADD(*words, 1 + 3 * count) : NULL;
    if (!header)
        return false;
    *header = (BrnWord){.x = (float)count};
    BrnWord *chords = header + 1, *curves = chords + count, *corners = curves + count;
    float longest = 1;
    for (uint32_t i = 1, first = 0, next = 0; i < path.count; i++) {
        const BrnSegment *segment = &path.items[i];
        if (counts(path, i)) {
            BrnVec2 from = brn_v2_sub(segment[-1].to, out->centre), to = brn_v2_sub(segment->to, out->centre);
            BrnVec2 control = is_conic(segment) ? brn_v2_sub(segment->control[0], out->centre) : from;
            out->flags |= is_conic(segment) ? BRN_MARK_CURVED : 0;
            chords[next] = (BrnWord){from.x, from.y, to.x, to.y};
            corners[next] = (BrnWord){0};
            curves[next++] = (BrnWord){control.x, control.y, is_conic(segment) ? segment->weight : 0, 0};
        }
        if (segment->verb == BRN_CLOSE && has_band) {
            longest =
                brn_maxf(longest, set_corners(chords + first, curves + first, corners + first, next - first, line));
            first = next;
        }
    }
    out->flags |= ((uint32_t)(16 * longest) + 1) << BRN_MARK_EXTRA_SHIFT;
    return true;
}

void brn_lower_outline(BrnLowerer *lowerer, const BrnCommand *command, BrnMark mark) {
    const BrnLineStyle *line = &command->path.line;
    bool has_band = mark.flags & (BRN_MARK_STROKED | BRN_MARK_HOLLOW);
    BrnLoweredOutline wanted = {
        .segments = command->path.segments, .join = line->join, .miter_limit = has_band ? line->miter_limit : 0};
    BrnLoweredOutline *outline = &lowerer->last_outline;
    if (wanted.segments.first != outline->segments.first || wanted.segments.count != outline->segments.count ||
        wanted.join != outline->join || wanted.miter_limit != outline->miter_limit) {
        if (!add_outline(&lowerer->list->words, brn_command_segments(lowerer, command), line, has_band, &wanted))
            return;
        *outline = wanted;
    }
    BRN_SET_AFFINE(mark, brn_affine_compose(BRN_GET_AFFINE(mark), brn_affine_frame(outline->centre, (BrnVec2){1, 0})));
    mark.shape[0] = outline->half.x, mark.shape[1] = outline->half.y;
    mark.data = outline->word;
    mark.flags |= outline->flags;
    BRN_PUSH(lowerer->list->marks, mark);
}
