/* Icons, from their SVG path data. */
#include "base/text.h"
#include "host/theme/theme.h"

#include <burin/sketch.h>

/* The numbers are an SVG arc's: two equal radii, a rotation, the large-arc and sweep flags, and the end. */
static void add_arc(BrnPath *path, BrnVec2 from, const float *numbers) {
    BrnVec2 half = {(numbers[5] - from.x) / 2, (numbers[6] - from.y) / 2};
    float reach = hypotf(half.x, half.y), radius = fmaxf(numbers[0], reach);
    float aside = sqrtf(radius * radius - reach * reach) / reach * (numbers[3] == numbers[4] ? -1.0F : 1.0F);
    BrnVec2 center = {from.x + half.x - aside * half.y, from.y + half.y + aside * half.x};
    float start = atan2f(from.y - center.y, from.x - center.x), sweep = 2 * asinf(reach / radius);
    sweep = numbers[3] != 0 ? BRN_TAU - sweep : sweep;
    brn_path_arc(path, center.x, center.y, radius, radius, start, start + (numbers[4] != 0 ? sweep : -sweep));
}

static void trace(BrnPath *path, const char *data) {
    BrnVec2 at = {0};
    while (*data) {
        char verb = *data++;
        float numbers[7] = {0};
        int count = 0;
        for (char *end = NULL; count < 7 && *data && *data < 'A'; data = end)
            numbers[count++] = (float)brn_parse_double(data, &end);
        BrnVec2 to = count > 1     ? (BrnVec2){numbers[count - 2], numbers[count - 1]}
                     : verb == 'H' ? (BrnVec2){numbers[0], at.y}
                                   : (BrnVec2){at.x, numbers[0]};
        if (verb == 'M')
            brn_path_move(path, to.x, to.y);
        else if (verb == 'Q')
            brn_path_quad(path, numbers[0], numbers[1], to.x, to.y);
        else if (verb == 'A')
            add_arc(path, at, numbers);
        else if (verb == 'Z')
            brn_path_close(path);
        else
            brn_path_line(path, to.x, to.y);
        at = to;
    }
}

void brn_paint_icon(BrnSketch *s, BrnIcon icon, BrnVec2 center, float scale, BrnColor color) {
    if (!icon)
        return;
    BrnPath *path = brn_begin_path(s);
    trace(path, brn_icons[icon]);
    brn_push(s);
    brn_translate(s, center.x - scale * BRN_ICON_SIZE / 2, center.y - scale * BRN_ICON_SIZE / 2);
    brn_scale(s, scale, scale);
    brn_no_fill(s);
    brn_stroke(s, color);
    brn_stroke_width(s, 1.2F); /* In linear light, this is as heavy as a page's 1.4. */
    brn_stroke_cap(s, BRN_CAP_ROUND);
    brn_stroke_join(s, BRN_JOIN_ROUND);
    brn_path(s, path);
    brn_pop(s);
}
