/* For what searches one view's cut. */
#ifndef BRN_STREAM_RUNTIME_CUT_H
#define BRN_STREAM_RUNTIME_CUT_H

#include "stream/runtime/stream.h"

/* Triangles of one object that is not hidden. */
typedef struct BrnCutRun {
    const BrnStreamPage *page;
    BrnStreamRun run;        /* With its object. */
    const BrnMatrix *matrix; /* To the view's coordinates, less the search's origin. */
    double error;            /* In those. */
} BrnCutRun;

/* Put it first in a struct of the caller's own. */
typedef struct BrnCutSearch BrnCutSearch;
struct BrnCutSearch {
    BrnDVec3 origin;
    bool with_unseen;
    bool (*touches)(const BrnCutSearch *search, BrnSphere sphere);
    void (*take)(BrnCutSearch *search, const BrnCutRun *run);
};

/* NULL if the last update chose no cut for such a view. */
const BrnViewLens *brn_lens_of_cut(const BrnRuntime *runtime, uint32_t view);
/* Takes every run whose spheres are all touched. */
void brn_search_cut(const BrnRuntime *runtime, uint32_t view, BrnCutSearch *search);

static inline BrnDVec3 brn_cut_corner(const BrnCutRun *run, uint32_t triangle, uint32_t corner) {
    BrnVec3 at = brn_page_position(run->page, run->page->indices[3 * triangle + corner]);
    return brn_matrix_point(run->matrix, brn_d3_from(at));
}

#endif
