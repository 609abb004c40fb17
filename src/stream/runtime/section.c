/* Where a view's section meets its cut.
 *
 * A vertex on the plane counts as cut away, so a triangle crosses it along one segment or not at all. A segment's end
 * depends only on the two vertices of its edge, so the triangle beyond starts at the very same point. On a closed
 * surface as many segments then leave each point as reach it, and however they are paired there, all chains close.
 * The simplifier keeps a closed surface closed, so that holds on every level. */
#include "stream/runtime/cut.h"

typedef struct Segment {
    BrnDVec3 from, to; /* Less the plane's point. The inside is to the left, as seen from the side that is cut away. */
    uint32_t object, part;
    float error;
    bool from_cad, follows, used;
    uint32_t next;  /* Or BRN_PACKAGE_NONE. */
    uint32_t taken; /* How many of those from this one's point, of which it is the first, follow another. */
} Segment;

typedef struct Slicer {
    BrnCutSearch search;
    const BrnStream *stream;
    BrnDVec3 normal;
    BRN_ARRAY(Segment) segments;
    BrnSectionCache *out;
} Slicer;

static bool is_crossed(const BrnCutSearch *search, BrnSphere sphere) {
    return fabs(brn_d3_dot(sphere.centre, ((const Slicer *)search)->normal)) <= 1.000001 * sphere.radius;
}

static int compare_points(BrnDVec3 a, BrnDVec3 b) {
    double difference = a.x != b.x ? a.x - b.x : a.y != b.y ? a.y - b.y : a.z - b.z;
    return (difference > 0) - (difference < 0);
}

static void slice_run(BrnCutSearch *search, const BrnCutRun *run) {
    Slicer *slicer = (Slicer *)search;
    const BrnMatrix *m = run->matrix;
    const BrnStreamPage *page = run->page;
    BrnDVec3 normal = slicer->normal,
             up = {brn_d3_dot(m->x, normal), brn_d3_dot(m->y, normal), brn_d3_dot(m->z, normal)};
    double base = brn_d3_dot(m->translation, normal);
    for (uint32_t t = run->run.first_triangle; t < run->run.first_triangle + run->run.triangle_count; t++) {
        double heights[3];
        for (uint32_t k = 0; k < 3; k++)
            heights[k] = brn_d3_dot(brn_d3_from(brn_page_position(page, page->indices[3 * t + k])), up) + base;
        if ((heights[0] < 0) == (heights[1] < 0) && (heights[1] < 0) == (heights[2] < 0))
            continue;
        BrnDVec3 ends[2] = {0};
        bool mirrored = brn_matrix_determinant(m) < 0;
        for (uint32_t k = 0; k < 3; k++) {
            bool rises = heights[k] < 0;
            uint32_t next = (k + 1) % 3, away = rises ? next : k, kept = rises ? k : next;
            if (rises != (heights[next] < 0))
                ends[rises != mirrored] = brn_d3_lerp(brn_cut_corner(run, t, away), brn_cut_corner(run, t, kept),
                                                      heights[away] / (heights[away] - heights[kept]));
        }
        if (compare_points(ends[0], ends[1]))
            BRN_PUSH(slicer->segments,
                     (Segment){ends[0], ends[1], run->run.object, run->run.part, brn_round_up(run->error),
                               brn_has_faces(slicer->stream, run), .next = BRN_PACKAGE_NONE});
    }
}

static int by_object_and_start(const void *a, const void *b) {
    const Segment *x = a, *y = b;
    int order = x->object != y->object ? (x->object > y->object ? 1 : -1) : compare_points(x->from, y->from);
    return order ? order : compare_points(x->to, y->to);
}

static void link_segments(Segment *segments, uint32_t count) {
    for (Segment *segment = segments; segment < segments + count; segment++) {
        uint32_t low = 0, high = count;
        while (low < high) {
            uint32_t middle = low + (high - low) / 2;
            if (compare_points(segments[middle].from, segment->to) < 0)
                low = middle + 1;
            else
                high = middle;
        }
        uint32_t next = low < count ? low + segments[low].taken : count;
        if (next == count || compare_points(segments[next].from, segment->to))
            continue;
        segments[low].taken++;
        segments[next].follows = true;
        segment->next = next;
    }
}

typedef struct Chain {
    uint32_t first, last, nearest; /* The last is the chain that starts nearest to its end. */
    double length, gap;
} Chain;

enum { MOST_BRIDGED_CHAINS = 64, LENGTH_PER_GAP = 8 };

/* Returns 0 if there are too many. */
static uint32_t find_open_chains(const Segment *segments, uint32_t count, Chain *chains) {
    uint32_t found = 0;
    for (uint32_t first = 0; first < count; first++) {
        if (segments[first].follows)
            continue;
        if (found == MOST_BRIDGED_CHAINS)
            return 0;
        Chain chain = {first, .gap = INFINITY};
        for (uint32_t i = first; i != BRN_PACKAGE_NONE; chain.last = i, i = segments[i].next)
            chain.length += brn_d3_distance(segments[i].from, segments[i].to);
        chains[found++] = chain;
    }
    return found;
}

/* CAD solids often come with a small face missing. Chains that make a loop with little of it lacking are closed. */
static void bridge_gaps(Segment *segments, uint32_t count) {
    Chain chains[MOST_BRIDGED_CHAINS];
    uint32_t found = find_open_chains(segments, count, chains);
    for (Chain *chain = chains; chain < chains + found; chain++)
        for (uint32_t i = 0; i < found; i++) {
            double gap = brn_d3_distance(segments[chain->last].to, segments[chains[i].first].from);
            chain->nearest = gap < chain->gap ? i : chain->nearest;
            chain->gap = brn_min(gap, chain->gap);
        }
    for (uint32_t i = 0; i < found; i++) {
        double length = chains[i].length, gaps = chains[i].gap;
        uint32_t at = chains[i].nearest;
        for (uint32_t steps = 0; at != i && steps < found; at = chains[at].nearest, steps++)
            length += chains[at].length, gaps += chains[at].gap;
        if (at != i || gaps * LENGTH_PER_GAP > length)
            continue;
        segments[chains[i].last].next = chains[chains[i].nearest].first;
        segments[chains[i].first].follows = true;
    }
}

static void add_contour(Slicer *slicer, Segment *segments, uint32_t first, bool closed) {
    BrnSectionCache *out = slicer->out;
    BrnContour contour = {segments[first].object, segments[first].part, out->points.count, .closed = closed};
    float error = 0;
    for (uint32_t i = first; i != BRN_PACKAGE_NONE && !segments[i].used; i = segments[i].next) {
        Segment *segment = &segments[i];
        segment->used = true;
        error = brn_maxf(error, segment->error);
        BRN_PUSH(out->points, brn_d3_add(segment->from, slicer->search.origin));
        if (segment->next == BRN_PACKAGE_NONE || compare_points(segment->to, segments[segment->next].from))
            BRN_PUSH(out->points, brn_d3_add(segment->to, slicer->search.origin));
    }
    contour.point_count = out->points.count - contour.first_point;
    out->error = brn_max(out->error, error);
    BRN_PUSH(out->contours, contour);
    BRN_PUSH(out->errors, error);
}

/* One object's. Its open contours come first. */
static void chain(Slicer *slicer, Segment *segments, uint32_t count) {
    link_segments(segments, count);
    if (segments->from_cad)
        bridge_gaps(segments, count);
    for (uint32_t i = 0; i < count; i++)
        if (!segments[i].follows)
            add_contour(slicer, segments, i, false);
    for (uint32_t i = 0; i < count; i++)
        if (!segments[i].used)
            add_contour(slicer, segments, i, true);
}

static void compute(BrnStream *stream, uint32_t view, BrnSectionCache *out) {
    BrnRuntime *runtime = &stream->runtime;
    const BrnPlane *plane = &runtime->lenses.items[view].section;
    Slicer slicer = {{plane->point, true, is_crossed, slice_run}, stream, plane->normal, .out = out};
    BRN_EMPTY(out->contours);
    BRN_EMPTY(out->errors);
    BRN_EMPTY(out->points);
    out->error = 0;
    out->walk = runtime->walk;
    brn_search_cut(runtime, view, &slicer.search);
    Segment *segments = slicer.segments.items;
    uint32_t count = slicer.segments.count;
    if (count)
        qsort(segments, count, sizeof *segments, by_object_and_start);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && segments[end].object == segments[first].object)
            end++;
        chain(&slicer, segments + first, end - first);
    }
    if (slicer.segments.failed || out->contours.failed || out->errors.failed || out->points.failed) {
        BRN_EMPTY(out->contours);
        brn_runtime_out_of_memory(runtime);
    }
    free(segments);
}

BrnSection brn_stream_section(BrnStream *stream, uint32_t view) {
    const BrnLens *lens = brn_lens_of_cut(&stream->runtime, view);
    if (!lens || !lens->has_section)
        return (BrnSection){0};
    while (stream->sections.count <= view && !stream->sections.failed)
        BRN_PUSH(stream->sections, (BrnSectionCache){0});
    if (stream->sections.failed) {
        brn_runtime_out_of_memory(&stream->runtime);
        return (BrnSection){0};
    }
    BrnSectionCache *cache = &stream->sections.items[view];
    if (cache->walk != stream->runtime.walk)
        compute(stream, view, cache);
    return (BrnSection){cache->contours.items, cache->points.items, cache->contours.count, cache->error};
}

void brn_free_sections(BrnStream *stream) {
    for (uint32_t i = 0; i < stream->sections.count; i++) {
        free(stream->sections.items[i].contours.items);
        free(stream->sections.items[i].errors.items);
        free(stream->sections.items[i].points.items);
    }
    free(stream->sections.items);
}
