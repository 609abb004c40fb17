/* The largest distance from one surface to another, by branch and bound.
 *
 * The distance to one triangle is a convex function, so a convex piece of surface is no farther from that triangle than
 * its farthest corner is. Each piece takes a facet near its centre, and what lies beyond that facet's reach is cut off
 * along planes tangent to the reach, to become new pieces. Those planes run along the facet's edges, so slivers and
 * coplanar regions need a few cuts for each facet, where halving would need cuts down to the size of the tolerance.
 *
 * The pieces always cover the triangle, and each ends with a bound from its corners. The choice of facet and plane
 * therefore decides only how tight the upper bound is, never whether it is true. */
#include "geometry/distance_tree.h"

#include <string.h>

enum {
    PIECE_CORNERS = 10, /* A piece with more is halved. A cut can at most double them. */
    STACK_PIECES = 512,
    CUTS_PER_VISIT = 5,
    FIRST_CUTS = 4096,   /* Any triangle may take this many cuts, */
    CUTS_PER_FACET = 64, /* and then this many for each facet near it. */
    SEED_TRIANGLES = 2048,
    BATCH_TRIANGLES = 1024,
    WAVE_BATCHES = 64,
    SMALL_FACETS = 4096,
    SMALL_BATCH_TRIANGLES = 256,
};

typedef struct Piece {
    int count;
    uint32_t place; /* Of a facet nearby. */
    BrnDVec3 corners[2 * PIECE_CORNERS];
} Piece;

typedef struct Measurement {
    const BrnTriangles *from;
    const BrnDistanceTree *to;
    double limit, precision, rounding;
    bool stop_when_exceeded;
    double *highs; /* If not NULL, each triangle is measured by itself. */
    uint32_t *nearest;
    BrnDistanceBounds total;
    size_t batch_triangles, first_batch;
    BrnDistanceBounds batches[WAVE_BATCHES];
} Measurement;

/* One thread's walk over a batch of triangles. */
typedef struct Walk {
    const Measurement *measurement;
    BrnDistanceBounds result;
    double floor;   /* A point beyond this is news. */
    double ceiling; /* A piece within this is settled. Always above the floor, so that every piece has room. */
    uint32_t triangle, place;
    double slack;
    int64_t cuts_left;
    bool has_all_cuts, gave_up;
    int size;
    Piece *stack;
} Walk;

/* A piece, as a facet sees it. */
typedef struct View {
    BrnDVec3 corners[2 * PIECE_CORNERS];
    int farthest;
    double distance;
} View;

typedef struct Plane {
    BrnDVec3 normal;
    double offset;
} Plane;

static void set_floor(Walk *walk) {
    const Measurement *m = walk->measurement;
    walk->floor = brn_max(walk->result.low, m->limit + m->rounding);
    walk->ceiling = walk->floor * (1 + m->precision) + m->rounding;
}

/* Finds a facet within the floor of a point, after raising the floor if there is none. */
static BrnFacetSearch probe(Walk *walk, BrnDVec3 point, uint32_t place) {
    const Measurement *m = walk->measurement;
    BrnFacetSearch search = {.point = point, .enough = walk->floor + walk->slack, .place = place};
    brn_distance_search(m->to, &search);
    if (search.distance - walk->slack > walk->floor) {
        walk->result.low = search.distance - walk->slack;
        walk->result.point = point;
        walk->result.from = walk->triangle;
        walk->result.to = m->to->facets[search.place].triangle;
        walk->result.exceeded = m->stop_when_exceeded;
        set_floor(walk);
    }
    return search;
}

static void look_from(const BrnFacet *facet, const Piece *piece, View *view) {
    double largest = -1;
    view->farthest = 0;
    for (int i = 0; i < piece->count; i++) {
        view->corners[i] = brn_facet_local(facet, piece->corners[i]);
        BrnDVec3 offset = brn_facet_offset(facet, view->corners[i]);
        double squared = brn_d3_dot(offset, offset);
        if (squared > largest) {
            largest = squared;
            view->farthest = i;
        }
    }
    view->distance = sqrt(largest);
}

static double side_of(Plane plane, BrnDVec3 point) { return brn_d3_dot(plane.normal, point) - plane.offset; }

/* The upright plane through the edge that the point is farthest outside. */
static Plane outermost_edge(const BrnFacet *facet, BrnDVec3 point) {
    Plane best = {{0, -1, 0}, 0};
    BrnDVec3 left = brn_d3_unit((BrnDVec3){-facet->apex_y, facet->apex_x, 0});
    BrnDVec3 right = brn_d3_unit((BrnDVec3){facet->apex_y, facet->base - facet->apex_x, 0});
    Plane others[2] = {{left, 0}, {right, right.x * facet->base}};
    for (int i = 0; i < 2; i++)
        if (side_of(others[i], point) > side_of(best, point))
            best = others[i];
    return best;
}

/* A plane that parts `outer` from all that is within `radius` of the facet, as `inner` is. Where the line between them
 * leaves across an edge, the plane touches there and runs along that edge. */
static Plane tangent_plane(const BrnFacet *facet, BrnDVec3 inner, BrnDVec3 outer, double radius, double reach) {
    Plane edge = outermost_edge(facet, outer);
    BrnDVec3 end = {side_of(edge, outer), outer.z, 0}; /* Seen along the edge. */
    if (end.x > 0 && brn_d3_dot(end, end) > reach * reach) {
        BrnDVec3 start = {side_of(edge, inner), inner.z, 0}, way = brn_d3_unit(brn_d3_sub(end, start));
        double miss = start.y * way.x - start.x * way.y, squared = (radius - miss) * (radius + miss);
        double run = sqrt(brn_max(squared, 0)), out = run * way.x - miss * way.y, up = run * way.y + miss * way.x;
        if (squared > 0 && out > 0) {
            out /= radius;
            return (Plane){{edge.normal.x * out, edge.normal.y * out, up / radius}, edge.offset * out + radius};
        }
    }
    BrnDVec3 offset = brn_facet_offset(facet, outer), normal = brn_d3_unit(offset);
    return (Plane){normal, brn_d3_dot(normal, brn_d3_sub(outer, offset)) + radius};
}

/* Moves what lies beyond the plane to `beyond`. Either part may end with no corners. */
static void cut(Piece *piece, const View *view, Plane plane, Piece *beyond) {
    BrnDVec3 kept[2 * PIECE_CORNERS];
    int count = 0;
    beyond->count = 0;
    double before = side_of(plane, view->corners[piece->count - 1]);
    for (int i = 0, previous = piece->count - 1; i < piece->count; previous = i++) {
        double side = side_of(plane, view->corners[i]);
        if ((side > 0) != (before > 0)) {
            BrnDVec3 crossing = brn_d3_lerp(piece->corners[previous], piece->corners[i], before / (before - side));
            kept[count++] = beyond->corners[beyond->count++] = crossing;
        }
        if (side > 0)
            beyond->corners[beyond->count++] = piece->corners[i];
        else
            kept[count++] = piece->corners[i];
        before = side;
    }
    memcpy(piece->corners, kept, (size_t)count * sizeof *kept);
    piece->count = count;
}

static void halve(Piece *piece, Piece *other) {
    int middle = piece->count / 2;
    other->count = piece->count - middle + 1;
    memcpy(other->corners, piece->corners + middle, (size_t)(other->count - 1) * sizeof *other->corners);
    other->corners[other->count - 1] = piece->corners[0];
    piece->count = middle + 1;
}

/* Counting the facets near a triangle costs more than settling most triangles does, so it waits until it matters. */
static bool may_cut(Walk *walk) {
    if (walk->cuts_left == 0 && !walk->has_all_cuts) {
        BrnDVec3 c[3];
        brn_triangle_corners(walk->measurement->from, walk->triangle, c);
        BrnDVec3 low = brn_d3_min(c[0], brn_d3_min(c[1], c[2])), high = brn_d3_max(c[0], brn_d3_max(c[1], c[2]));
        uint32_t near = brn_distance_count_near(walk->measurement->to, low, high, walk->ceiling + walk->slack);
        walk->cuts_left = (int64_t)CUTS_PER_FACET * near;
        walk->has_all_cuts = true;
    }
    if (walk->cuts_left == 0 || walk->size == STACK_PIECES)
        return false;
    walk->cuts_left--;
    return true;
}

/* Bounds as much of the piece as one facet reaches, and stacks the rest. */
static void settle(Walk *walk, Piece *piece) {
    BrnDVec3 center = {0};
    for (int i = 0; i < piece->count; i++)
        center = brn_d3_add(center, piece->corners[i]);
    center = brn_d3_scale(center, 1.0 / piece->count);
    BrnFacetSearch found = probe(walk, center, piece->place);
    const BrnFacet *facet = &walk->measurement->to->facets[found.place];
    double slack = walk->slack + facet->slack, inner = found.distance + facet->slack;
    bool stuck = found.place == piece->place;
    walk->place = found.place;

    for (int cuts = 0, first = walk->size; piece->count > 0 && !walk->result.exceeded; cuts++) {
        View view;
        look_from(facet, piece, &view);
        /* A piece that returns to the facet it was cut from may be climbing toward a corner. */
        if (stuck && cuts == 0 && view.distance > walk->ceiling + slack)
            probe(walk, piece->corners[view.farthest], found.place);
        double reach = walk->ceiling + slack;
        if (view.distance <= reach || !may_cut(walk)) {
            walk->gave_up |= view.distance > reach;
            walk->result.high = brn_max(walk->result.high, view.distance - slack);
            return;
        }
        Piece *rest = &walk->stack[walk->size];
        if (cuts == CUTS_PER_VISIT) {
            /* It is tracing a round edge of the reach. That can wait for what was cut off, which may raise the floor.
             */
            *rest = walk->stack[first];
            piece->place = found.place;
            walk->stack[first] = *piece;
            walk->size++;
            return;
        }
        rest->place = found.place;
        if (piece->count > PIECE_CORNERS) {
            halve(piece, rest);
        } else {
            double radius = (inner + reach) / 2;
            BrnDVec3 outer = view.corners[view.farthest];
            cut(piece, &view, tangent_plane(facet, brn_facet_local(facet, center), outer, radius, reach), rest);
        }
        walk->size += rest->count > 0;
    }
}

static void start_triangle(Walk *walk, size_t triangle, Piece *piece) {
    const BrnTriangles *from = walk->measurement->from;
    walk->triangle = (uint32_t)triangle;
    walk->slack = from->slack ? from->slack[triangle] : 0;
    walk->cuts_left = FIRST_CUTS;
    walk->has_all_cuts = walk->gave_up = false;
    piece->count = 3;
    piece->place = walk->place;
    brn_triangle_corners(from, walk->triangle, piece->corners);
}

static void walk_triangle(Walk *walk, size_t triangle) {
    Piece piece;
    start_triangle(walk, triangle, &piece);

    /* Against a coarser surface, the last triangle's facet usually serves. */
    const BrnFacet *last = &walk->measurement->to->facets[walk->place];
    View view;
    look_from(last, &piece, &view);
    double distance = view.distance - walk->slack - last->slack;
    if (distance <= walk->floor) {
        walk->result.high = brn_max(walk->result.high, distance);
        return;
    }

    settle(walk, &piece);
    while (walk->size > 0 && !walk->result.exceeded) {
        const Piece *top = &walk->stack[--walk->size];
        piece.count = top->count;
        piece.place = top->place;
        memcpy(piece.corners, top->corners, (size_t)top->count * sizeof *top->corners);
        settle(walk, &piece);
    }
    walk->result.undecided += walk->gave_up;
}

static void walk_batch(BrnWorker *worker, void *context, size_t index) {
    Measurement *m = context;
    Walk walk = {.measurement = m, .result = {.low = m->total.low}, .stack = BRN_SCRATCH(worker, Piece, STACK_PIECES)};
    set_floor(&walk);
    size_t first = (m->first_batch + index) * m->batch_triangles;
    for (size_t t = first; t < first + m->batch_triangles && t < m->from->triangle_count && !walk.result.exceeded;
         t++) {
        walk_triangle(&walk, t);
        if (m->highs) {
            m->highs[t] = walk.result.exceeded ? INFINITY : walk.result.high + m->rounding;
            m->nearest[t] = walk.result.exceeded ? walk.result.to : m->to->facets[walk.place].triangle;
            walk.result = (BrnDistanceBounds){0};
            walk.size = 0;
            set_floor(&walk);
        }
    }
    m->batches[index] = walk.result;
}

/* A floor near the answer from the start saves proving bounds that a later point makes needless. */
static void seed_floor(Measurement *m) {
    Walk walk = {.measurement = m, .result = m->total};
    set_floor(&walk);
    for (size_t t = 0; t < m->from->triangle_count; t += 1 + m->from->triangle_count / SEED_TRIANGLES) {
        Piece piece;
        start_triangle(&walk, t, &piece);
        for (int k = 0; k < 3; k++)
            walk.place = probe(&walk, piece.corners[k], walk.place).place;
    }
    m->total = walk.result;
}

static void merge(BrnDistanceBounds *total, const BrnDistanceBounds *part) {
    double high = brn_max(total->high, part->high);
    uint32_t undecided = total->undecided + part->undecided;
    if (part->low > total->low)
        *total = *part;
    total->high = high;
    total->undecided = undecided;
}

static double rounding_between(const BrnTriangles *from, const BrnDistanceTree *to) {
    BrnDVec3 low = to->nodes[1].low, high = to->nodes[1].high;
    for (uint32_t t = 0; t < from->triangle_count; t++) {
        BrnDVec3 corners[3];
        brn_triangle_corners(from, t, corners);
        for (int k = 0; k < 3; k++) {
            low = brn_d3_min(low, corners[k]);
            high = brn_d3_max(high, corners[k]);
        }
    }
    return brn_distance_rounding(low, high);
}

/* Batches learn each other's floors only between waves, which keeps the result independent of their timing. */
static BrnDistanceBounds measure(BrnWorker *worker, Measurement *m) {
    size_t triangles = m->from->triangle_count;
    m->rounding = rounding_between(m->from, m->to);
    m->batch_triangles = triangles < (size_t)BATCH_TRIANGLES * 256 ? 1 + triangles / 256 : BATCH_TRIANGLES;
    /* Each batch starts its search afresh, which is most of the work on a small surface. */
    if (m->to->count <= SMALL_FACETS && m->batch_triangles < SMALL_BATCH_TRIANGLES)
        m->batch_triangles = SMALL_BATCH_TRIANGLES;
    BrnDVec3 first[3];
    brn_triangle_corners(m->from, 0, first);
    m->total.point = first[0];
    if (!m->stop_when_exceeded)
        seed_floor(m);
    size_t batches = (triangles + m->batch_triangles - 1) / m->batch_triangles;
    for (; m->first_batch < batches && !m->total.exceeded; m->first_batch += WAVE_BATCHES) {
        size_t count = batches - m->first_batch < WAVE_BATCHES ? batches - m->first_batch : WAVE_BATCHES;
        brn_parallel_for(worker, count, walk_batch, m);
        for (size_t i = 0; i < count; i++)
            merge(&m->total, &m->batches[i]);
    }
    m->total.high = m->total.exceeded ? INFINITY : brn_max(m->total.high, m->total.low) + m->rounding;
    return m->total;
}

BrnDistanceBounds brn_distance_largest(BrnWorker *worker, const BrnTriangles *from, const BrnDistanceTree *to,
                                       double precision) {
    return measure(worker, &(Measurement){.from = from, .to = to, .precision = precision});
}

BrnDistanceBounds brn_distance_within(BrnWorker *worker, const BrnTriangles *from, const BrnDistanceTree *to,
                                      double limit) {
    return measure(worker, &(Measurement){.from = from, .to = to, .limit = limit, .stop_when_exceeded = true});
}

void brn_distance_each_within(BrnWorker *worker, const BrnTriangles *from, const BrnDistanceTree *to, double limit,
                              double *highs, uint32_t *nearest) {
    measure(
        worker,
        &(Measurement){
            .from = from, .to = to, .limit = limit, .stop_when_exceeded = true, .highs = highs, .nearest = nearest});
}

typedef struct BothWays {
    const BrnTriangles *surfaces[2];
    Measurement kind;
    BrnDistanceBounds result;
} BothWays;

static void measure_both_ways(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    BothWays *both = context;
    for (int i = 0; i < 2 && !both->result.exceeded; i++) {
        Measurement m = both->kind;
        m.from = both->surfaces[i];
        m.to = brn_distance_tree(worker, both->surfaces[1 - i]);
        BrnDistanceBounds one_way = measure(worker, &m);
        if (i == 0)
            both->result = one_way;
        else
            merge(&both->result, &one_way);
    }
}

static bool run_both_ways(const BrnTriangles *a, const BrnTriangles *b, const Measurement *kind,
                          BrnDistanceBounds *out) {
    BothWays both = {.surfaces = {a, b}, .kind = *kind};
    bool finished = brn_job_run(0, measure_both_ways, &both);
    *out = both.result;
    return finished;
}

bool brn_hausdorff(const BrnTriangles *a, const BrnTriangles *b, double precision, BrnDistanceBounds *out) {
    return run_both_ways(a, b, &(Measurement){.precision = precision}, out);
}

bool brn_hausdorff_within(const BrnTriangles *a, const BrnTriangles *b, double limit, BrnDistanceBounds *out) {
    return run_both_ways(a, b, &(Measurement){.limit = limit, .stop_when_exceeded = true}, out);
}
