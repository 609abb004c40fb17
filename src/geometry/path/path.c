#include "geometry/path/path.h"

/* Makes sure that a contour is open. After a close, the next one starts where that one did. */
static void start_at(BrnPath *path, BrnVec2 first) {
    if (!path->count)
        brn_path_move(path, first.x, first.y);
    else if (BRN_LAST(*path).verb == BRN_CLOSE)
        brn_path_move(path, BRN_LAST(*path).to.x, BRN_LAST(*path).to.y);
}

void brn_path_move(BrnPath *path, float x, float y) { BRN_PUSH(*path, (BrnSegment){.verb = BRN_MOVE, .to = {x, y}}); }

void brn_path_line(BrnPath *path, float x, float y) {
    bool first = !path->count;
    start_at(path, (BrnVec2){x, y});
    if (!first)
        BRN_PUSH(*path, (BrnSegment){.verb = BRN_LINE, .to = {x, y}});
}

void brn_path_conic(BrnPath *path, BrnVec2 control, float weight, BrnVec2 to) {
    start_at(path, control);
    BRN_PUSH(*path, (BrnSegment){BRN_CONIC, weight, {control}, to});
}

void brn_path_quad(BrnPath *path, float cx, float cy, float x, float y) {
    brn_path_conic(path, (BrnVec2){cx, cy}, 1, (BrnVec2){x, y});
}

void brn_path_cubic(BrnPath *path, float c0x, float c0y, float c1x, float c1y, float x, float y) {
    start_at(path, (BrnVec2){c0x, c0y});
    BRN_PUSH(*path, (BrnSegment){BRN_CUBIC, 0, {{c0x, c0y}, {c1x, c1y}}, {x, y}});
}

void brn_path_close(BrnPath *path) {
    if (!path->count || BRN_LAST(*path).verb == BRN_CLOSE)
        return;
    uint32_t start = path->count - 1;
    while (start && path->items[start].verb != BRN_MOVE)
        start--;
    BrnSegment close = {.verb = BRN_CLOSE, .to = path->items[start].to};
    /* An arc that comes back to the start but for rounding must not leave a tiny edge, with two corners. */
    BrnSegment *last = &BRN_LAST(*path);
    if (last->verb == BRN_CONIC &&
        brn_v2_length(brn_v2_sub(last->to, close.to)) < 1e-4F * brn_v2_length(brn_v2_sub(last->to, last->control[0])))
        last->to = close.to;
    BRN_PUSH(*path, close);
}

/* Like brn_path_line, but stays put if the path is there already to within the rounding of a shape of that size. */
static void reach(BrnPath *path, BrnVec2 to, float size) {
    float rounding = 2e-6F * (size + fabsf(to.x) + fabsf(to.y));
    if (!path->count || !(brn_v2_length(brn_v2_sub(BRN_LAST(*path).to, to)) <= rounding))
        brn_path_line_to(path, to);
}

/* Of the unit circle under `ellipse`, between two directions that are at most a quarter turn apart. */
static void short_arc(BrnPath *path, BrnAffine ellipse, BrnVec2 from, BrnVec2 to) {
    float sum = 1 + brn_v2_dot(from, to);
    brn_path_conic(path, brn_affine_apply(ellipse, brn_v2_scale(brn_v2_add(from, to), 1 / sum)), sqrtf(sum / 2),
                   brn_affine_apply(ellipse, to));
}

void brn_path_arc(BrnPath *path, float x, float y, float rx, float ry, float start, float stop) {
    BrnAffine ellipse = {.a = rx, .d = ry, .tx = x, .ty = y};
    double first = brn_turns(start), sweep = brn_turns(stop) - first;
    if (fabs(sweep) > 1 - 1e-6)
        sweep = copysign(1, sweep);
    int pieces = isnan(sweep) ? 1 : (int)ceil(fabs(sweep) * 4);
    BrnVec2 from = brn_v2_at_turns(first);
    reach(path, brn_affine_apply(ellipse, from), fabsf(rx) + fabsf(ry));
    for (int i = 1; i <= pieces; i++) {
        BrnVec2 to = brn_v2_at_turns(first + sweep * i / pieces);
        short_arc(path, ellipse, from, to);
        from = to;
    }
}

void brn_path_circle_arc(BrnPath *path, BrnVec2 centre, float radius, BrnVec2 from, BrnVec2 to) {
    float way = radius < 0 ? -1 : 1, size = fabsf(radius);
    BrnAffine circle = brn_affine_frame(centre, (BrnVec2){size, 0});
    reach(path, brn_affine_apply(circle, from), size);
    if (size == 0 || brn_v2_length(brn_v2_sub(from, to)) < 1e-5F)
        return;
    for (int quarter = 0; quarter < 3 && (way * brn_v2_cross(from, to) < 0 || brn_v2_dot(from, to) < -0.01F);
         quarter++) {
        BrnVec2 next = brn_v2_scale(brn_v2_right(from), way);
        short_arc(path, circle, from, next);
        from = next;
    }
    short_arc(path, circle, from, to);
}

void brn_path_polyline(BrnPath *path, const BrnVec2 *points, int count, bool closed) {
    BrnSegment *segments = points && count > 0 ? BRN_ADD(*path, count) : NULL;
    if (!segments)
        return;
    for (int i = 0; i < count; i++)
        segments[i] = (BrnSegment){.verb = i ? BRN_LINE : BRN_MOVE, .to = points[i]};
    if (closed)
        brn_path_close(path);
}

/* The Bezier control point beside `at`, on the way from `before` to `after` (Yuksel, Schaefer and Keyser, 2011). */
static BrnVec2 spline_control(BrnVec2 before, BrnVec2 at, BrnVec2 after) {
    BrnVec2 in = brn_v2_sub(at, before), out = brn_v2_sub(after, at);
    float in_span = sqrtf(brn_v2_length(in)), out_span = sqrtf(brn_v2_length(out));
    if (in_span == 0 || out_span == 0)
        return brn_v2_step(at, out, 1.0F / 3);
    BrnVec2 slope = brn_v2_step(brn_v2_scale(in, out_span * out_span / in_span), out, in_span);
    return brn_v2_step(at, slope, 1 / (3 * (in_span + out_span)));
}

void brn_path_curve(BrnPath *path, const BrnVec2 *points, int count, bool closed) {
    if (!points || count < 1)
        return;
    if (closed && count > 1 && brn_v2_equal(points[0], points[count - 1]))
        count--;
    brn_path_move(path, points[0].x, points[0].y);
    for (int i = 0; i < count - !closed; i++) {
        BrnVec2 from = points[i], to = points[(i + 1) % count];
        BrnVec2 before = i ? points[i - 1] : closed ? points[count - 1] : from;
        BrnVec2 after = closed || i + 2 < count ? points[(i + 2) % count] : to;
        BRN_PUSH(*path,
                 (BrnSegment){BRN_CUBIC, 0, {spline_control(before, from, to), spline_control(after, to, from)}, to});
    }
    if (closed)
        brn_path_close(path);
}

static int control_count(BrnVerb verb) { return verb == BRN_CUBIC ? 2 : verb == BRN_CONIC; }

void brn_path_transform(BrnPath *path, uint32_t first, BrnAffine transform) {
    for (uint32_t i = first; i < path->count; i++) {
        BrnSegment *segment = &path->items[i];
        for (int k = 0; k < control_count(segment->verb); k++)
            segment->control[k] = brn_affine_apply(transform, segment->control[k]);
        segment->to = brn_affine_apply(transform, segment->to);
    }
}

void brn_path_append(BrnPath *path, const BrnPath *other, BrnAffine transform) {
    uint32_t first = path->count, count = other->count; /* They may be one path. */
    path->failed |= other->failed;
    if (!BRN_RESERVE(*path, count))
        return;
    for (uint32_t i = 0; i < count; i++)
        path->items[path->count++] = other->items[i];
    brn_path_transform(path, first, transform);
}

bool brn_segments_bounds(BrnSegments segments, BrnBox2 *out) {
    BrnBox2 box = BRN_BOX2_EMPTY;
    bool sound = true;
    for (uint32_t i = 0; i < segments.count; i++) {
        const BrnSegment *segment = &segments.items[i];
        float size = fabsf(segment->to.x) + fabsf(segment->to.y);
        box = brn_box2_add(box, segment->to);
        for (int k = 0; k < control_count(segment->verb); k++) {
            size += fabsf(segment->control[k].x) + fabsf(segment->control[k].y) + fabsf(segment->weight);
            box = brn_box2_add(box, segment->control[k]);
        }
        sound &= size < BRN_MOST_COORDINATE;
    }
    *out = box;
    return sound;
}

void brn_path_clear(BrnPath *path) { BRN_EMPTY(*path); }

void brn_path_free(BrnPath *path) {
    free(path->items);
    *path = (BrnPath){0};
}
