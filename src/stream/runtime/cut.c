/* The spheres of the scene's groups, of the pages and of their clusters make a tree of bounds over the draws. */
#include "stream/runtime/cut.h"

typedef struct Searcher {
    const BrnRuntime *runtime;
    BrnCutSearch *search;
    const BrnViewLens *lens;
    BrnMatrix placement; /* Less the search's origin. */
} Searcher;

const BrnViewLens *brn_lens_of_cut(const BrnRuntime *runtime, uint32_t view) {
    return runtime->walk && runtime->failure.status == BRN_OK && view < runtime->lenses.count
               ? &runtime->lenses.items[view]
               : NULL;
}

static bool touches(const Searcher *searcher, const BrnMatrix *matrix, const float center[3], double radius) {
    return searcher->search->touches(searcher->search,
                                     (BrnSphere){brn_matrix_point(matrix, brn_d3_load(center)), radius});
}

static bool touches_group(const Searcher *searcher, const BrnMatrix *matrix, double stretch, uint32_t group) {
    BrnClusterBounds bounds = searcher->runtime->reader.directory.groups[group].bounds;
    return touches(searcher, matrix, bounds.center, bounds.radius * stretch);
}

static void search_draw(const Searcher *searcher, const BrnStreamDraw *draw) {
    const BrnStreamPage *page = draw->page;
    if (page->edges)
        return;
    const BrnDirectory *directory = &searcher->runtime->reader.directory;
    BrnMatrix own = brn_matrix_of(draw->matrix), matrix = brn_matrix_multiply(&searcher->placement, &own);
    double stretch =
        searcher->lens->stretch * (draw->object == BRN_NO_OBJECT ? 1 : directory->instances[draw->object].stretch);
    if (!touches_group(searcher, &matrix, stretch, page->id))
        return;
    const BrnStreamRun *run = page->runs, *end = run + page->run_count;
    for (uint32_t i = 0; i < page->cluster_count; i++) {
        const BrnStreamCluster *cluster = &page->clusters[i];
        if (!(draw->clusters >> i & 1) || !touches(searcher, &matrix, cluster->center, cluster->radius * stretch))
            continue;
        for (; run < end && run->first_triangle < cluster->first_triangle + cluster->triangle_count; run++) {
            BrnCutRun found = {page, *run, &matrix, cluster->error * stretch};
            found.run.object = draw->object == BRN_NO_OBJECT ? run->object : draw->object;
            if (run->first_triangle >= cluster->first_triangle &&
                !brn_is_hidden(&searcher->runtime->hidden, found.run.object))
                searcher->search->take(searcher->search, &found);
        }
    }
}

void brn_search_cut(const BrnRuntime *runtime, uint32_t view, BrnCutSearch *search) {
    const BrnViewLens *lens = &runtime->lenses.items[view];
    Searcher searcher = {runtime, search, lens, lens->placement};
    searcher.placement.translation = brn_d3_sub(lens->placement.translation, search->origin);
    BrnMatrix own = brn_matrix_of(runtime->scene_matrix), scene = brn_matrix_multiply(&searcher.placement, &own);
    for (uint32_t b = 0; b < runtime->batches.count; b++) {
        BrnDrawRun batch = runtime->batches.items[b];
        if (batch.group != BRN_PACKAGE_NONE && !touches_group(&searcher, &scene, lens->stretch, batch.group))
            continue;
        for (uint32_t i = batch.first_draw; i < batch.end_draw && runtime->draws.items[i].view == view; i++)
            search_draw(&searcher, &runtime->draws.items[i]);
    }
    for (uint32_t i = 0; search->with_unseen && i < runtime->unseen.count; i++)
        if (runtime->unseen.items[i].view == view)
            search_draw(&searcher, &runtime->unseen.items[i]);
}
