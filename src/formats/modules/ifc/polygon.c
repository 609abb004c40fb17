/* Ear clipping. Each hole is first joined to the outline by a cut that is walked both ways. Whichever ears are taken,
 * the triangles' windings add up to the polygon's; so if all are positive, they cover it exactly once. */
#include "formats/modules/ifc/polygon.h"

#include "base/vector.h"

#include <string.h>

#define ON_LINE 1e-8 /* Metres. Doubles have a tenth of that on a map. */

typedef struct Corner {
    double x, y;
    uint32_t point;
    bool joined; /* To the outline. */
    struct Corner *previous, *next;
} Corner;

typedef struct Outline {
    Corner corners[2 * BRN_POLYGON_MOST_POINTS];
    uint32_t count;
} Outline;

static BrnDVec3 point_at(const BrnPolygon *p, uint32_t i) {
    return (BrnDVec3){p->points[i][0], p->points[i][1], p->points[i][2]};
}

static uint32_t loop_start(const BrnPolygon *p, uint32_t loop) { return loop ? p->loop_ends[loop - 1] : 0; }

static bool is_at(const double a[3], const double b[3]) { return a[0] == b[0] && a[1] == b[1] && a[2] == b[2]; }

bool brn_polygon_add_point(BrnPolygon *p, const double point[3]) {
    if (p->point_count > loop_start(p, p->loop_count) && is_at(p->points[p->point_count - 1], point))
        return true;
    if (p->point_count == BRN_POLYGON_MOST_POINTS)
        return false;
    memcpy(p->points[p->point_count++], point, sizeof *p->points);
    return true;
}

bool brn_polygon_end_loop(BrnPolygon *p) {
    uint32_t start = loop_start(p, p->loop_count);
    if (p->point_count > start && is_at(p->points[start], p->points[p->point_count - 1]))
        p->point_count--;
    if (p->point_count < start + 3)
        return false;
    p->loop_ends[p->loop_count++] = p->point_count;
    return true;
}

static BrnDVec3 loop_normal(const BrnPolygon *p, uint32_t loop) {
    BrnDVec3 sum = {0};
    for (uint32_t first = loop_start(p, loop), i = first + 2; i < p->loop_ends[loop]; i++)
        sum = brn_d3_add(sum, brn_d3_face(point_at(p, first), point_at(p, i - 1), point_at(p, i)));
    return sum;
}

/* 1 if c is to the left of the line from a to b, -1 to its right, and 0 on it. */
static int side(const Corner *a, const Corner *b, const Corner *c) {
    double x = b->x - a->x, y = b->y - a->y, area = x * (c->y - a->y) - y * (c->x - a->x);
    double least = ON_LINE * (fabs(x) + fabs(y));
    return (area > least) - (area < -least);
}

static double squared_distance(const Corner *a, const Corner *b) {
    return (a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y);
}

static bool coincide(const Corner *a, const Corner *b) { return a->x == b->x && a->y == b->y; }

static void connect_corners(Corner *from, Corner *to) {
    from->next = to;
    to->previous = from;
}

static bool looks_inward(const Corner *from, const Corner *to) {
    bool left_of_next = side(from, from->next, to) > 0, left_of_previous = side(from->previous, from, to) > 0;
    return side(from->previous, from, from->next) >= 0 ? left_of_next && left_of_previous
                                                       : left_of_next || left_of_previous;
}

static bool can_cut(const Outline *o, const Corner *a, const Corner *b) {
    if (!looks_inward(a, b) || !looks_inward(b, a))
        return false;
    for (const Corner *c = o->corners; c < o->corners + o->count; c++) {
        const Corner *d = c->next;
        if (!coincide(c, a) && !coincide(c, b) && !coincide(d, a) && !coincide(d, b) &&
            side(a, b, c) != side(a, b, d) && side(c, d, a) != side(c, d, b))
            return false;
    }
    return true;
}

/* By the shortest cut there is. */
static bool join_a_hole(Outline *o) {
    Corner *from = NULL, *to = NULL, *end = o->corners + o->count;
    for (Corner *a = o->corners; a < end; a++)
        for (Corner *b = o->corners; a->joined && b < end; b++)
            if (!b->joined && (!from || squared_distance(a, b) < squared_distance(from, to)) && can_cut(o, a, b)) {
                from = a;
                to = b;
            }
    if (!from)
        return false;
    for (Corner *c = to; !c->joined; c = c->next)
        c->joined = true;
    Corner *back_from = end, *back_to = end + 1;
    *back_from = *to;
    *back_to = *from;
    o->count += 2;
    connect_corners(to->previous, back_from);
    connect_corners(back_from, back_to);
    connect_corners(back_to, from->next);
    connect_corners(from, to);
    return true;
}

static bool is_ear(const Corner *b) {
    const Corner *a = b->previous, *c = b->next;
    if (side(c, a, b) <= 0)
        return false;
    for (const Corner *p = c->next; p != a; p = p->next)
        if (side(c, a, p) >= 0 && side(a, b, p) >= 0 && side(b, c, p) >= 0 && !coincide(p, a) && !coincide(p, b) &&
            !coincide(p, c))
            return false;
    return true;
}

/* The shortest diagonal first, which avoids most slivers. */
static bool clip_ears(BrnPolygon *p, Corner *start, uint32_t count) {
    for (p->triangle_count = 0; count >= 3; count--) {
        Corner *ear = NULL, *c = start;
        for (uint32_t i = 0; i < count; i++, c = c->next)
            if ((!ear || squared_distance(c->previous, c->next) <
                             squared_distance(ear->previous, ear->next) * (1 - 1e-6)) && /* Equal copies cut alike. */
                is_ear(c))
                ear = c;
        if (!ear)
            return false;
        uint32_t *out = p->indices + 3 * (size_t)p->triangle_count++;
        out[0] = ear->previous->point;
        out[1] = ear->point;
        out[2] = ear->next->point;
        connect_corners(ear->previous, ear->next);
        start = ear->next;
    }
    return true;
}

bool brn_polygon_triangulate(BrnPolygon *p) {
    uint32_t outer = 0;
    BrnDVec3 normal = {0};
    for (uint32_t loop = 0; loop < p->loop_count; loop++) {
        BrnDVec3 own = loop_normal(p, loop);
        if (brn_d3_dot(own, own) > brn_d3_dot(normal, normal)) {
            normal = own;
            outer = loop;
        }
    }
    memcpy(p->normal, &normal, sizeof normal);
    if (!isnormal(brn_d3_length(normal)))
        return false;
    BrnDVec3 z = brn_d3_unit(normal);
    BrnDVec3 x = brn_d3_unit(brn_d3_cross(z, fabs(z.x) < 0.6 ? (BrnDVec3){1, 0, 0} : (BrnDVec3){0, 1, 0}));
    BrnDVec3 y = brn_d3_cross(z, x);
    Outline o;
    o.count = p->point_count;
    memset(o.corners, 0, o.count * sizeof *o.corners);
    for (uint32_t loop = 0; loop < p->loop_count; loop++) {
        uint32_t first = loop_start(p, loop), count = p->loop_ends[loop] - first;
        uint32_t step = loop != outer && brn_d3_dot(loop_normal(p, loop), z) > 0 ? count - 1 : 1;
        for (uint32_t i = 0; i < count; i++) {
            BrnDVec3 offset = brn_d3_sub(point_at(p, first + i), point_at(p, 0));
            o.corners[first + i] = (Corner){brn_d3_dot(offset, x),
                                            brn_d3_dot(offset, y),
                                            first + i,
                                            loop == outer,
                                            &o.corners[first + (i + count - step) % count],
                                            &o.corners[first + (i + step) % count]};
        }
    }
    for (uint32_t hole = 1; hole < p->loop_count; hole++)
        if (!join_a_hole(&o))
            return false;
    return clip_ears(p, &o.corners[loop_start(p, outer)], o.count);
}
