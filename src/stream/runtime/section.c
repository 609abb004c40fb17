/* Where a view's section meets its cut.
 *
 * A vertex on the plane counts as cut away, so a triangle crosses it along one segment or not at all. A segment's end
 * depends only on the two vertices of its edge, so the triangle beyond starts at the very same point. */
#include "stream/runtime/contours.h"
#include "stream/runtime/cut.h"

typedef struct Slicer {
    BrnCutSearch search;
    BrnDVec3 normal;
    BRN_ARRAY(BrnSegment) segments;
} Slicer;

static bool is_crossed(const BrnCutSearch *search, BrnSphere sphere) {
    return fabs(brn_d3_dot(sphere.centre, ((const Slicer *)search)->normal)) <= 1.000001 * sphere.radius;
}

static void slice_run(BrnCutSearch *search, const BrnCutRun *run) {
    Slicer *slicer = (Slicer *)search;
    const BrnMatrix *m = run->matrix;
    const BrnStreamPage *page = run->page;
    BrnDVec3 normal = slicer->normal, up = brn_matrix_along_axes(m, normal);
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
        bool measurable = brn_d3_length(ends[0]) + brn_d3_length(ends[1]) < 1e150;
        if (measurable && brn_compare_points(ends[0], ends[1]))
            BRN_PUSH(slicer->segments, (BrnSegment){ends[0], ends[1], run->run.object, run->run.part,
                                                    brn_round_up(run->error), .next = BRN_PACKAGE_NONE});
    }
}

static void compute(BrnRuntime *runtime, uint32_t view, BrnSectionCache *out) {
    const BrnPlane *plane = &runtime->lenses.items[view].section;
    Slicer slicer = {{plane->point, true, is_crossed, slice_run}, .normal = plane->normal};
    BRN_EMPTY(out->contours);
    BRN_EMPTY(out->errors);
    BRN_EMPTY(out->points);
    out->error = 0;
    out->walk = runtime->walk;
    brn_search_cut(runtime, view, &slicer.search);
    brn_chain_contours(slicer.segments.items, slicer.segments.count, plane->point, out);
    if (slicer.segments.failed || out->contours.failed || out->errors.failed || out->points.failed) {
        BRN_EMPTY(out->contours);
        brn_runtime_out_of_memory(runtime);
    }
    free(slicer.segments.items);
}

BrnSection brn_stream_section(BrnStream *stream, uint32_t view) {
    const BrnViewLens *lens = brn_lens_of_cut(&stream->runtime, view);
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
