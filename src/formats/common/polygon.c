/* Ear clipping in the polygon's mean plane. Only a reflex corner can lie inside an ear, and clipping makes no new
 * ones, so they go once into a tree of boxes. Clipping an ear changes only whether its two neighbours are ears, so only
 * those are tried again. */
#include "formats/common/polygon.h"

#include "base/sort.h"
#include "base/vector.h"

/* A longer fan would give the simplifier a vertex with that many neighbours. */
enum { LONGEST_FAN = 256 };
/* Boxes that the search may visit: enough for a comb or spiral of a million corners, or 100,000 random spikes. */
enum { WORK_PER_CORNER = 200, SPARE_WORK = 1 << 26 };
/* An outline needs about one search for each corner, so each search releases that share of the work. One that gets this
 * far ahead of its share, which takes a tenth of a second, is given up unless the rest of it looks easier. */
enum { WORK_IN_ADVANCE = 1 << 24 };

typedef struct Corner {
    double x, y;
    uint32_t vertex, previous, next;
    uint32_t leaf; /* In the tree, or 0. */
    bool clipped;
} Corner;

typedef struct Box {
    float left, bottom, right, top;
} Box;

static const Box EMPTY = {INFINITY, INFINITY, -INFINITY, -INFINITY};

/* A corner that joins again loses its earlier place. */
typedef struct Queue {
    uint32_t *corners, *places_held;
    size_t head, tail;
} Queue;

typedef struct Outline {
    Corner *corners;
    uint32_t count, cursor; /* The corners that are left, and one of them. */
    Box *tree;              /* Box i holds boxes 2i and 2i + 1. The leaves are points. */
    uint32_t first_leaf;
    Queue untried, straight; /* The second has corners that turned out to have no area. */
    int64_t work_left, work_withheld, work_per_search;
    uint32_t *triangles;
} Outline;

static double side(const Corner *a, const Corner *b, double x, double y) {
    return (b->x - a->x) * (y - a->y) - (b->y - a->y) * (x - a->x);
}

static double turn_at(const Outline *outline, uint32_t index) {
    const Corner *corner = &outline->corners[index], *next = &outline->corners[corner->next];
    return side(&outline->corners[corner->previous], corner, next->x, next->y);
}

static Box box_around(Box a, Box b) {
    return (Box){brn_minf(a.left, b.left), brn_minf(a.bottom, b.bottom), brn_maxf(a.right, b.right),
                 brn_maxf(a.top, b.top)};
}

static Box box_of(const Corner *corner) {
    return (Box){(float)corner->x, (float)corner->y, (float)corner->x, (float)corner->y};
}

/* Where the value lies between the two, in 20 bits with a zero after each. */
static uint64_t spread_bits(double value, double low, double high) {
    uint64_t bits = high > low ? (uint64_t)((value - low) / (high - low) * 0xfffff) : 0, spread = 0;
    for (int i = 0; i < 20; i++)
        spread |= (bits >> i & 1) << 2 * i;
    return spread;
}

/* The leaves are the corners that are not convex, in Morton order. */
static void build_tree(BrnWorker *worker, Outline *outline) {
    uint64_t *keys = BRN_SCRATCH(worker, uint64_t, outline->count);
    uint32_t count = 0;
    Box all = EMPTY;
    for (uint32_t i = 0; i < outline->count; i++)
        all = box_around(all, box_of(&outline->corners[i]));
    for (uint32_t i = 0; i < outline->count; i++) {
        const Corner *c = &outline->corners[i];
        if (turn_at(outline, i) <= 0)
            keys[count++] = (spread_bits(c->x, all.left, all.right) | spread_bits(c->y, all.bottom, all.top) << 1) *
                                BRN_MOST_CORNERS +
                            i;
    }
    brn_sort_keys(keys, count);
    for (outline->first_leaf = 1; outline->first_leaf < count;)
        outline->first_leaf *= 2;
    Box *tree = outline->tree = BRN_SCRATCH(worker, Box, 2 * outline->first_leaf);
    for (uint32_t i = 0; i < outline->first_leaf; i++)
        tree[outline->first_leaf + i] = EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        Corner *corner = &outline->corners[keys[i] % BRN_MOST_CORNERS];
        corner->leaf = outline->first_leaf + i;
        tree[corner->leaf] = box_of(corner);
    }
    for (size_t i = outline->first_leaf - 1; i > 0; i--)
        tree[i] = box_around(tree[2 * i], tree[2 * i + 1]);
}

static bool reaches_left_of(const Corner *a, const Corner *b, Box box) {
    return side(a, b, b->y > a->y ? box.left : box.right, b->x > a->x ? box.top : box.bottom) >= 0;
}

static bool lies_at(Box point, const Corner *corner) { return point.left == corner->x && point.top == corner->y; }

static void release_work(Outline *outline, int64_t work) {
    work = work < outline->work_withheld ? work : outline->work_withheld;
    outline->work_withheld -= work;
    outline->work_left += work;
}

/* Corners that coincide with the ear's own do not block it: an outline doubles back like that to reach a hole. */
static bool is_blocked(Outline *outline, uint32_t index) {
    const Corner *b = &outline->corners[index], *a = &outline->corners[b->previous], *c = &outline->corners[b->next];
    Box ear = box_around(box_of(a), box_around(box_of(b), box_of(c)));
    release_work(outline, outline->work_per_search);
    for (uint32_t node = 1;; outline->work_left--) {
        Box box = outline->tree[node];
        bool touches = box.left <= ear.right && box.right >= ear.left && box.bottom <= ear.top &&
                       box.top >= ear.bottom && reaches_left_of(c, a, box) && reaches_left_of(a, b, box) &&
                       reaches_left_of(b, c, box);
        if (touches && node < outline->first_leaf) {
            node *= 2;
            continue;
        }
        if (touches && !lies_at(box, a) && !lies_at(box, b) && !lies_at(box, c))
            return true;
        node = (node + 1) >> __builtin_ctz(node + 1); /* The next box that is not inside this one. */
        if (node == 1)
            return false;
    }
}

/* With room for one lap of the outline, and two corners for each clip. */
static Queue make_queue(BrnWorker *worker, uint32_t count) {
    return (Queue){.corners = BRN_SCRATCH(worker, uint32_t, 3 * count),
                   .places_held = BRN_SCRATCH_ZERO(worker, uint32_t, count)};
}

static void enqueue(Queue *queue, uint32_t index) {
    queue->places_held[index]++;
    queue->corners[queue->tail++] = index;
}

static void enqueue_all(Outline *outline) {
    outline->untried.head = outline->untried.tail = outline->straight.head = outline->straight.tail = 0;
    for (uint32_t i = 0, index = outline->cursor; i < outline->count; i++, index = outline->corners[index].next)
        enqueue(&outline->untried, index);
    outline->work_left -= outline->count;
}

/* Its neighbours go to the back of the queue, which avoids a fan of slivers. */
static void clip(Outline *outline, uint32_t index) {
    Corner *corner = &outline->corners[index];
    Corner *previous = &outline->corners[corner->previous], *next = &outline->corners[corner->next];
    *outline->triangles++ = previous->vertex;
    *outline->triangles++ = corner->vertex;
    *outline->triangles++ = next->vertex;
    previous->next = corner->next;
    next->previous = corner->previous;
    corner->clipped = true;
    outline->count--;
    outline->cursor = next->next;
    enqueue(&outline->untried, corner->previous);
    enqueue(&outline->untried, corner->next);
    outline->tree[corner->leaf] = EMPTY;
    for (size_t i = corner->leaf / 2; i > 0; i /= 2)
        outline->tree[i] = box_around(outline->tree[2 * i], outline->tree[2 * i + 1]);
}

/* Tries the next corner as an ear or, when none is left, takes one with no area. False if there is neither. */
static bool try_next_corner(Outline *outline) {
    bool as_ear = outline->untried.head < outline->untried.tail;
    Queue *queue = as_ear ? &outline->untried : &outline->straight;
    if (queue->head == queue->tail)
        return false;
    uint32_t index = queue->corners[queue->head++];
    if (--queue->places_held[index] > 0 || outline->corners[index].clipped)
        return true;
    double turn = turn_at(outline, index);
    if (as_ear ? turn > 0 && !is_blocked(outline, index) : turn == 0)
        clip(outline, index);
    else if (turn == 0)
        enqueue(&outline->straight, index);
    return true;
}

/* Whether the work that is withheld would pay for a search at each corner that is left, going by a sample. */
static bool rest_looks_affordable(const Outline *outline, uint32_t first_count) {
    enum { SAMPLES = 1024 };
    Outline trial = *outline;
    trial.work_left = trial.work_withheld = 0;
    int64_t share = outline->work_withheld / outline->count, searches = 0;
    for (uint32_t i = 0; i < SAMPLES && -trial.work_left <= share * SAMPLES; i++) {
        uint32_t index = (uint32_t)((uint64_t)(i * 0x9e3779b9U) * first_count >> 32); /* Even, but with no period. */
        if (!trial.corners[index].clipped && turn_at(&trial, index) > 0) {
            (void)is_blocked(&trial, index);
            searches++;
        }
    }
    return -trial.work_left <= share * searches;
}

static BrnPolygonResult clip_ears(Outline *outline) {
    bool tangled = false;
    for (uint32_t first_count = outline->count, count_at_lap = 0; outline->count > 3;) {
        if (outline->work_left < 0 && outline->work_withheld &&
            (tangled || rest_looks_affordable(outline, first_count)))
            release_work(outline, outline->work_withheld);
        if (outline->work_left < 0 && !tangled)
            return BRN_POLYGON_INTRICATE;
        if (outline->work_left >= 0 && try_next_corner(outline))
            continue;
        /* Where the outline touches itself, a far corner can have become an ear. If none has, there is no right answer.
         */
        tangled = tangled || count_at_lap == outline->count;
        count_at_lap = outline->count;
        if (tangled)
            clip(outline, outline->cursor);
        else
            enqueue_all(outline);
    }
    tangled = tangled || turn_at(outline, outline->cursor) < 0;
    clip(outline, outline->cursor);
    return tangled ? BRN_POLYGON_TANGLED : BRN_POLYGON_CLEAN;
}

static BrnDVec3 fan_face(const float *positions, const uint32_t *triangle) {
    return brn_d3_face(brn_d3_load(positions + 3 * (size_t)triangle[0]),
                       brn_d3_load(positions + 3 * (size_t)triangle[1]),
                       brn_d3_load(positions + 3 * (size_t)triangle[2]));
}

/* Drops the normal's largest axis, which is exact, and leaves the outline counter-clockwise. */
static void project(Corner *corner, const float *position, BrnDVec3 normal) {
    double along[3] = {normal.x, normal.y, normal.z};
    int axis = fabs(along[0]) > fabs(along[1]) ? 0 : 1;
    axis = fabs(along[axis]) > fabs(along[2]) ? axis : 2;
    corner->x = position[(axis + 1) % 3];
    corner->y = along[axis] > 0 ? position[(axis + 2) % 3] : -position[(axis + 2) % 3];
}

BrnPolygonResult brn_polygon_unfold(BrnWorker *worker, const float *positions, uint32_t *triangles,
                                    uint32_t triangle_count) {
    BrnDVec3 normal = {0};
    for (size_t t = 0; t < triangle_count; t++)
        normal = brn_d3_add(normal, fan_face(positions, triangles + 3 * t));
    bool replace = triangle_count > LONGEST_FAN, has_area = brn_d3_dot(normal, normal) > 0;
    for (size_t t = 0; t < triangle_count && has_area && !replace; t++)
        replace = brn_d3_dot(normal, fan_face(positions, triangles + 3 * t)) <= 0;
    if (!replace)
        return BRN_POLYGON_CLEAN;

    size_t mark = brn_scratch_mark(worker);
    uint32_t count = triangle_count + 2;
    int64_t work = (int64_t)count * WORK_PER_CORNER + SPARE_WORK;
    Outline outline = {.corners = BRN_SCRATCH(worker, Corner, count),
                       .count = count,
                       .cursor = 1,
                       .untried = make_queue(worker, count),
                       .straight = make_queue(worker, count),
                       .work_left = WORK_IN_ADVANCE,
                       .work_withheld = work - WORK_IN_ADVANCE,
                       .work_per_search = work / count,
                       .triangles = triangles};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t vertex = i < 2 ? triangles[i] : triangles[3 * (size_t)(i - 2) + 2];
        outline.corners[i] = (Corner){.vertex = vertex, .previous = (i + count - 1) % count, .next = (i + 1) % count};
        project(&outline.corners[i], positions + 3 * (size_t)vertex, normal);
    }
    build_tree(worker, &outline);
    BrnPolygonResult result = clip_ears(&outline);
    brn_scratch_release(worker, mark);
    return result;
}
