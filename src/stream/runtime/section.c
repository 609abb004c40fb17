/* Where a view's section meets its cut.
 *
 * A vertex on the plane counts as cut away, so a triangle crosses it along one segment or not at all. A segment's end
 * depends only on the two vertices of its edge, so the triangle beyond starts at the very same point. On a closed
 * surface as many segments then leave each point as reach it, and however they are paired there, all chains close. */
#include "stream/runtime/cut.h"

typedef struct Segment {
    BrnDVec3 from, to; /* Less the plane's point. The inside is to the left, as seen from the side that is cut away. */
    uint32_t object, part;
    float error;
    bool merged;
    bool follows, used;
    uint32_t next;  /* Or BRN_PACKAGE_NONE. */
    uint32_t taken; /* How many of those from this one's point, of which it is the first, follow another. */
} Segment;

typedef struct Slicer {
    BrnCutSearch search;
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
    bool mirrored = brn_matrix_determinant(run->matrix) < 0;
    for (uint32_t t = run->run.first_triangle; t < run->run.first_triangle + run->run.triangle_count; t++) {
        BrnDVec3 at[3], ends[2] = {0};
        double heights[3];
        for (uint32_t k = 0; k < 3; k++) {
            at[k] = brn_cut_corner(run, t, k);
            heights[k] = brn_d3_dot(at[k], slicer->normal);
        }
        for (int k = 0; k < 3; k++) {
            int next = (k + 1) % 3, rises = heights[k] < 0, away = rises ? next : k, kept = rises ? k : next;
            if (rises != (heights[next] < 0))
                ends[rises != mirrored] =
                    brn_d3_lerp(at[away], at[kept], heights[away] / (heights[away] - heights[kept]));
        }
        if (compare_points(ends[0], ends[1]))
            BRN_PUSH(slicer->segments,
                     (Segment){ends[0], ends[1], run->run.object, run->run.part, brn_round_up(run->error),
                               run->page->runs->object != BRN_NO_OBJECT, .next = BRN_PACKAGE_NONE});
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
    for (uint32_t i = 0; i < count; i++)
        if (!segments[i].follows)
            add_contour(slicer, segments, i, false);
    for (uint32_t i = 0; i < count; i++)
        if (!segments[i].used)
            add_contour(slicer, segments, i, true);
}

static void compute(BrnRuntime *runtime, uint32_t view, BrnSectionCache *out) {
    const BrnPlane *plane = &runtime->lenses.items[view].section;
    Slicer slicer = {{plane->point, true, is_crossed, slice_run}, plane->normal, .out = out};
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
        compute(&stream->runtime, view, cache);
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
