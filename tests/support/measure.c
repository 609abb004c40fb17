#include "support/measure.h"

#include "base/vector.h"
#include "support/test.h"

#include <string.h>

typedef struct Edge {
    const float *low, *high;
    int direction;
} Edge;

static const float *corner(const BrnMeshData *mesh, size_t triangle, size_t k) {
    return mesh->positions + 3 * (size_t)mesh->indices[3 * triangle + k % 3];
}

static int compare_points(const float *a, const float *b) {
    for (int axis = 0; axis < 3; axis++)
        if (a[axis] != b[axis])
            return a[axis] < b[axis] ? -1 : 1;
    return 0;
}

static int compare_edges(const void *left, const void *right) {
    const Edge *a = left, *b = right;
    int order = compare_points(a->low, b->low);
    return order ? order : compare_points(a->high, b->high);
}

size_t test_open_edges(BrnMeshData mesh) {
    size_t count = 3 * (size_t)mesh.triangle_count, open = 0;
    Edge *edges = calloc(count + 1, sizeof *edges);
    assert_non_null(edges);
    for (size_t i = 0; i < count; i++) {
        const float *from = corner(&mesh, i / 3, i), *to = corner(&mesh, i / 3, i + 1);
        int order = compare_points(from, to);
        edges[i] = order < 0 ? (Edge){from, to, order} : (Edge){to, from, order};
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    int balance = 0;
    for (size_t i = 0; i < count; i++) {
        balance += edges[i].direction;
        if (i + 1 == count || compare_edges(&edges[i], &edges[i + 1])) {
            open += (size_t)abs(balance);
            balance = 0;
        }
    }
    free(edges);
    return open;
}

static BrnDVec3 face(const BrnMeshData *mesh, size_t triangle) {
    return brn_d3_face(brn_d3_load(corner(mesh, triangle, 0)), brn_d3_load(corner(mesh, triangle, 1)),
                       brn_d3_load(corner(mesh, triangle, 2)));
}

double test_area(BrnMeshData mesh) {
    double area = 0;
    for (size_t triangle = 0; triangle < mesh.triangle_count; triangle++)
        area += brn_d3_length(face(&mesh, triangle)) / 2;
    return area;
}

double test_volume(BrnMeshData mesh) {
    double volume = 0;
    for (size_t triangle = 0; triangle < mesh.triangle_count; triangle++)
        volume += brn_d3_dot(brn_d3_load(corner(&mesh, triangle, 0)), face(&mesh, triangle)) / 6;
    return volume;
}

enum { SHADOW_SIDE = 400 };

static void shade(bool shadow[SHADOW_SIDE][SHADOW_SIDE], const double x[3], const double y[3]) {
    for (int i = (int)fmax(fmin(x[0], fmin(x[1], x[2])), 0); i < SHADOW_SIDE && i <= fmax(x[0], fmax(x[1], x[2])); i++)
        for (int j = (int)fmax(fmin(y[0], fmin(y[1], y[2])), 0); j < SHADOW_SIDE && j <= fmax(y[0], fmax(y[1], y[2]));
             j++) {
            int turns = 0;
            for (int k = 0, next = 2; k < 3; next = k++)
                turns += (x[next] - x[k]) * (j - y[k]) > (y[next] - y[k]) * (i - x[k]);
            shadow[i][j] |= turns % 3 == 0;
        }
}

double test_cover(BrnMeshData mesh, double reach) {
    static bool shadow[SHADOW_SIDE][SHADOW_SIDE];
    double step = 2 * reach / SHADOW_SIDE, area = 0;
    for (int view = 0; view < 4; view++) {
        memset(shadow, 0, sizeof shadow);
        for (size_t t = 0; t < mesh.triangle_count; t++) {
            double x[3], y[3];
            for (size_t k = 0; k < 3; k++) {
                const float *p = mesh.positions + 3 * (size_t)mesh.indices[3 * t + k];
                double a = view % 2 ? p[0] : -p[0], b = view / 2 ? p[1] : -p[1];
                x[k] = ((a - b) / sqrt(2) + reach) / step;
                y[k] = ((a + b - 2 * p[2]) / sqrt(6) + reach) / step;
            }
            shade(shadow, x, y);
        }
        for (int y = 0; y < SHADOW_SIDE; y++)
            for (int x = 0; x < SHADOW_SIDE; x++)
                area += shadow[y][x] * step * step / 4;
    }
    return area;
}
