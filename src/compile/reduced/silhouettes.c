/* A pixel is covered if its centre is in or on a triangle. An edge is always followed from its lower end, so its two
 * triangles agree on where it crosses a row, and no pixel falls between them. */
#include "compile/reduced/silhouettes.h"

enum { WORDS = BRN_SILHOUETTE_PIXELS / 64 };

typedef struct Spot {
    double x, y; /* Pixel centres are at whole numbers. */
} Spot;

/* Spots lie above -1, where truncation after a shift is a floor, and needs no call. */
static int pixel_below(double x) { return (int)(x + 1) - 1; }
static int pixel_above(double x) { return BRN_SILHOUETTE_PIXELS - (int)(BRN_SILHOUETTE_PIXELS - x); }

typedef struct Canvas {
    uint64_t (*rows)[WORDS];
    uint64_t before[BRN_SILHOUETTE_PIXELS + 1][WORDS]; /* A row with the pixels before each. */
} Canvas;

static void start_canvas(Canvas *canvas) {
    for (int word = 0; word < WORDS; word++)
        for (int x = 0; x <= BRN_SILHOUETTE_PIXELS; x++)
            canvas->before[x][word] = x <= 64 * word ? 0 : x >= 64 * word + 64 ? UINT64_MAX : (1ULL << x % 64) - 1;
}

static void fill_span(const Canvas *restrict canvas, uint64_t *restrict row, double from, double to) {
    int first = pixel_above(brn_min(from, to)), end = pixel_below(brn_max(from, to)) + 1;
    for (int word = 0; word < WORDS; word++)
        row[word] |= canvas->before[end][word] & ~canvas->before[first][word];
}

/* Most triangles lie behind others, which this finds out for less than drawing them costs. */
static bool is_filled(const Canvas *canvas, int left, int right, int bottom, int top) {
    uint64_t missing = 0;
    for (int y = bottom; y <= top && !missing; y++)
        for (int word = 0; word < WORDS; word++)
            missing |= canvas->before[right + 1][word] & ~canvas->before[left][word] & ~canvas->rows[y][word];
    return !missing;
}

static void order(Spot *a, Spot *b) {
    Spot lower = a->y <= b->y ? *a : *b;
    *b = a->y <= b->y ? *b : *a;
    *a = lower;
}

static double slope(Spot low, Spot high) { return high.y > low.y ? (high.x - low.x) / (high.y - low.y) : 0; }

static void fill_triangle(const Canvas *canvas, Spot a, Spot b, Spot c) {
    if ((b.x - a.x) * (c.y - a.y) == (c.x - a.x) * (b.y - a.y))
        return;
    int y = pixel_above(brn_min(a.y, brn_min(b.y, c.y))), last = pixel_below(brn_max(a.y, brn_max(b.y, c.y)));
    int left = pixel_above(brn_min(a.x, brn_min(b.x, c.x))), right = pixel_below(brn_max(a.x, brn_max(b.x, c.x)));
    if (left > right || is_filled(canvas, left, right, y, last))
        return;
    order(&a, &b);
    order(&b, &c);
    order(&a, &b);
    double across = slope(a, c), lower = slope(a, b), upper = slope(b, c);
    for (; y <= last; y++)
        fill_span(canvas, canvas->rows[y], a.x + (y - a.y) * across,
                  y < b.y ? a.x + (y - a.y) * lower : b.x + (y - b.y) * upper);
}

static uint32_t differing(const uint64_t (*a)[WORDS], const uint64_t (*b)[WORDS]) {
    uint32_t count = 0;
    for (int y = 0; y < BRN_SILHOUETTE_PIXELS; y++)
        for (int word = 0; word < WORDS; word++) {
            uint64_t bits = a[y][word] ^ (b ? b[y][word] : 0);
            count += bits == UINT64_MAX ? 64 : bits ? (uint32_t)__builtin_popcountll(bits) : 0;
        }
    return count;
}

const BrnSilhouettes *brn_silhouettes_of(BrnWorker *worker, const BrnMeshData *mesh, BrnExtent frame,
                                         BrnPixels pixels) {
    BrnSilhouettes *out = BRN_SCRATCH_ZERO(worker, BrnSilhouettes, 1);
    out->frame = frame;
    out->pixels = pixels;
    Canvas canvas;
    start_canvas(&canvas);
    for (int view = 0; view < 3; view++) {
        int u = (view + 1) % 3, v = (view + 2) % 3;
        double width = brn_extent_side(&frame, u), height = brn_extent_side(&frame, v);
        if (pixels == BRN_SQUARE_PIXELS)
            width = height = brn_max(width, height);
        Spot scale = {width > 0 ? BRN_SILHOUETTE_PIXELS / width : 1, height > 0 ? BRN_SILHOUETTE_PIXELS / height : 1};
        canvas.rows = out->rows[view];
        for (size_t t = 0; t < mesh->triangle_count; t++) {
            Spot spots[3];
            for (size_t k = 0; k < 3; k++) {
                const float *p = brn_corner_position(mesh, 3 * t + k);
                spots[k] = (Spot){(p[u] - frame.low[u]) * scale.x - 0.5, (p[v] - frame.low[v]) * scale.y - 0.5};
            }
            fill_triangle(&canvas, spots[0], spots[1], spots[2]);
        }
        out->covered[view] = differing(((const BrnSilhouettes *)out)->rows[view], NULL);
        out->pixel_area[view] = 1 / (scale.x * scale.y);
    }
    return out;
}

void brn_silhouette_changes(BrnWorker *worker, const BrnMeshData *source, const BrnSilhouettes *drawn,
                            const BrnMeshData *candidate, double shares[3]) {
    size_t mark = brn_scratch_mark(worker);
    BrnExtent frame = brn_extent_with(drawn->frame, candidate);
    for (int axis = 0; axis < 3; axis++)
        if (frame.low[axis] < drawn->frame.low[axis] || frame.high[axis] > drawn->frame.high[axis])
            drawn = brn_silhouettes_of(worker, source, frame, drawn->pixels);
    const BrnSilhouettes *own = brn_silhouettes_of(worker, candidate, frame, drawn->pixels);
    for (int view = 0; view < 3; view++)
        shares[view] = differing(drawn->rows[view], own->rows[view]) / brn_max(drawn->covered[view], 1);
    brn_scratch_release(worker, mark);
}

static BrnDVec3 shadows(BrnDVec3 face) { return (BrnDVec3){fabs(face.x), fabs(face.y), fabs(face.z)}; }

void brn_outline_change(const BrnLodFan *fan, double areas[3]) {
    BrnDVec3 sum = {0}, move = brn_d3_from(fan->move);
    for (size_t i = 0; i < fan->count; i++) {
        BrnDVec3 a = brn_d3_from(fan->spokes[2 * i]), b = brn_d3_from(fan->spokes[2 * i + 1]);
        sum = brn_d3_add(sum, brn_d3_sub(shadows(brn_d3_face(move, a, b)), shadows(brn_d3_cross(a, b))));
    }
    /* A face is twice its triangle's area, and a solid covers its shadow twice. */
    areas[0] = fabs(sum.x) / 4;
    areas[1] = fabs(sum.y) / 4;
    areas[2] = fabs(sum.z) / 4;
}
