/* On a closed surface as many segments leave each point as reach it, so however they are paired there, all chains
 * close. The simplifier keeps a closed surface closed, in the levels that merge objects too. */
#include "stream/runtime/contours.h"

static int by_object_and_start(const void *a, const void *b) {
    const BrnSegment *x = a, *y = b;
    int order = x->object != y->object ? (x->object > y->object ? 1 : -1) : brn_compare_points(x->from, y->from);
    return order ? order : brn_compare_points(x->to, y->to);
}

static void link_segments(BrnSegment *segments, uint32_t count) {
    for (BrnSegment *segment = segments; segment < segments + count; segment++) {
        uint32_t low = 0, high = count;
        while (low < high) {
            uint32_t middle = low + (high - low) / 2;
            if (brn_compare_points(segments[middle].from, segment->to) < 0)
                low = middle + 1;
            else
                high = middle;
        }
        uint32_t next = low < count ? low + segments[low].taken : count;
        if (next == count || brn_compare_points(segments[next].from, segment->to))
            continue;
        segments[low].taken++;
        segments[next].follows = true;
        segment->next = next;
    }
}

/* Sources have faces that are wound the wrong way, and cracks where a vertex lies on another triangle's edge. So open
 * chains are joined, either way round, wherever they make a loop with next to nothing missing. */
enum { MOST_MENDED_CHAINS = 128, LENGTH_PER_GAP = 100 };

typedef struct Chain {
    uint32_t first, last;
    double length;
} Chain;

/* Chain i has the ends 2 i, where it starts, and 2 i + 1. */
typedef struct Mender {
    BrnSegment *segments;
    Chain chains[MOST_MENDED_CHAINS];
    BrnDVec3 ends[2 * MOST_MENDED_CHAINS];
    uint32_t partners[2 * MOST_MENDED_CHAINS], end_count;
} Mender;

static int longest_first(const void *a, const void *b) {
    const Chain *x = a, *y = b;
    return x->length != y->length ? (x->length < y->length ? 1 : -1) : (x->first > y->first) - (x->first < y->first);
}

/* Finds none if there are too many. */
static void find_open_chains(Mender *mender, uint32_t count) {
    const BrnSegment *segments = mender->segments;
    uint32_t found = mender->end_count = 0;
    for (uint32_t first = 0; first < count; first++) {
        if (segments[first].follows)
            continue;
        if (found == MOST_MENDED_CHAINS)
            return;
        Chain chain = {.first = first};
        for (uint32_t i = first; i != BRN_PACKAGE_NONE; chain.last = i, i = segments[i].next)
            chain.length += brn_d3_distance(segments[i].from, segments[i].to);
        mender->chains[found++] = chain;
    }
    qsort(mender->chains, found, sizeof *mender->chains, longest_first);
    for (uint32_t end = 0; end < 2 * found; end++) {
        const Chain *chain = &mender->chains[end / 2];
        mender->ends[end] = end % 2 ? segments[chain->last].to : segments[chain->first].from;
        mender->partners[end] = BRN_PACKAGE_NONE;
    }
    mender->end_count = 2 * found;
}

static uint32_t nearest_free_end(const Mender *mender, uint32_t end) {
    uint32_t nearest = end;
    double least = INFINITY;
    for (uint32_t other = 0; other < mender->end_count; other++) {
        double gap = other != end && mender->partners[other] == BRN_PACKAGE_NONE
                         ? brn_d3_distance(mender->ends[end], mender->ends[other])
                         : INFINITY;
        nearest = gap < least ? other : nearest;
        least = brn_min(gap, least);
    }
    return nearest;
}

/* Two ends pair up when each is the other's nearest. Going from nearest to nearest always comes to two such. */
static void pair_ends(Mender *mender) {
    for (uint32_t end = 0; end < mender->end_count; end++)
        while (mender->partners[end] == BRN_PACKAGE_NONE) {
            uint32_t a = end, b = nearest_free_end(mender, a);
            for (uint32_t c = nearest_free_end(mender, b); c != a; c = nearest_free_end(mender, b))
                a = b, b = c;
            mender->partners[a] = b;
            mender->partners[b] = a;
        }
}

static void reverse(BrnSegment *segments, Chain *chain) {
    for (uint32_t i = chain->first, before = BRN_PACKAGE_NONE; i != BRN_PACKAGE_NONE;) {
        BrnSegment old = segments[i];
        segments[i].from = old.to, segments[i].to = old.from, segments[i].next = before;
        before = i, i = old.next;
    }
    *chain = (Chain){chain->last, chain->first, chain->length};
}

/* The loop runs the way that this chain does. */
static void close_loop(Mender *mender, uint32_t start) {
    double length = 0, gaps = 0;
    uint32_t end = 2 * start;
    do {
        length += mender->chains[end / 2].length;
        gaps += brn_d3_distance(mender->ends[end ^ 1], mender->ends[mender->partners[end ^ 1]]);
        end = mender->partners[end ^ 1];
    } while (end != 2 * start);
    if (gaps * LENGTH_PER_GAP > length)
        return;
    do {
        const Chain *chain = &mender->chains[end / 2];
        end = mender->partners[end ^ 1];
        Chain *next = &mender->chains[end / 2];
        mender->segments[next->first].follows = true;
        if (end % 2)
            reverse(mender->segments, next);
        mender->segments[chain->last].next = next->first;
    } while (end != 2 * start);
}

static void mend(BrnSegment *segments, uint32_t count) {
    Mender mender;
    mender.segments = segments;
    find_open_chains(&mender, count);
    pair_ends(&mender);
    for (uint32_t i = 0; i < mender.end_count / 2; i++)
        if (!segments[mender.chains[i].first].follows)
            close_loop(&mender, i);
}

static void add_contour(BrnSectionCache *out, BrnDVec3 origin, BrnSegment *segments, uint32_t first, bool closed) {
    BrnContour contour = {segments[first].object, segments[first].part, out->points.count, .closed = closed};
    float error = 0;
    for (uint32_t i = first; i != BRN_PACKAGE_NONE && !segments[i].used; i = segments[i].next) {
        BrnSegment *segment = &segments[i];
        segment->used = true;
        error = brn_maxf(error, segment->error);
        BRN_PUSH(out->points, brn_d3_add(segment->from, origin));
        if (segment->next == BRN_PACKAGE_NONE || brn_compare_points(segment->to, segments[segment->next].from))
            BRN_PUSH(out->points, brn_d3_add(segment->to, origin));
    }
    contour.point_count = out->points.count - contour.first_point;
    out->error = brn_max(out->error, error);
    BRN_PUSH(out->contours, contour);
    BRN_PUSH(out->errors, error);
}

/* One object's. Its open contours come first. */
static void chain(BrnSectionCache *out, BrnDVec3 origin, BrnSegment *segments, uint32_t count) {
    link_segments(segments, count);
    mend(segments, count);
    for (uint32_t i = 0; i < count; i++)
        if (!segments[i].follows)
            add_contour(out, origin, segments, i, false);
    for (uint32_t i = 0; i < count; i++)
        if (!segments[i].used)
            add_contour(out, origin, segments, i, true);
}

void brn_chain_contours(BrnSegment *segments, uint32_t count, BrnDVec3 origin, BrnSectionCache *out) {
    if (count)
        qsort(segments, count, sizeof *segments, by_object_and_start);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && segments[end].object == segments[first].object)
            end++;
        chain(out, origin, segments + first, end - first);
    }
}
