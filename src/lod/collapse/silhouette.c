#include "lod/collapse/silhouette.h"

#include "base/random.h"

#include <stddef.h>

enum { SIDE = 64 }; /* A row of points is one word. */

static BrnRow random_direction(BrnRandom *random) {
    for (;;) {
        BrnRow point = brn_row_all(0);
        for (int axis = 0; axis < 3; axis++)
            point[axis] = (float)brn_random_range(random, -1, 1);
        if (brn_row_dot(point, point) <= 1)
            return brn_row_unit(point);
    }
}

/* The first grid line at or past a coordinate, from 0 to SIDE. */
static int line_from(float x) { return SIDE - (int)(SIDE - brn_minf(brn_maxf(x, 0), SIDE)); }

static uint64_t bits_below(int count) { return count < SIDE ? ((uint64_t)1 << count) - 1 : UINT64_MAX; }

static void fill(uint64_t rows[SIDE], const float x[3], const float y[3]) {
    int end = line_from(brn_maxf(y[0], brn_maxf(y[1], y[2])));
    for (int row = line_from(brn_minf(y[0], brn_minf(y[1], y[2]))); row < end; row++) {
        float left = SIDE, right = 0, at = (float)row;
        for (int k = 0, next = 2; k < 3; next = k++)
            if ((y[k] <= at) != (y[next] <= at)) {
                float crossing = x[k] + (x[next] - x[k]) * (at - y[k]) / (y[next] - y[k]);
                left = brn_minf(left, crossing);
                right = brn_maxf(right, crossing);
            }
        rows[row] |= bits_below(line_from(right)) & ~bits_below(line_from(left));
    }
}

uint32_t brn_silhouette_points(const BrnRow *corners, uint32_t triangle_count, uint32_t view) {
    /* Views come in threes at right angles, so that no side is left out by chance. */
    BrnRandom random = {view / 3};
    BrnRow axes[3] = {random_direction(&random)};
    axes[1] = brn_row_unit(brn_row_cross(axes[0], random_direction(&random)));
    axes[2] = brn_row_cross(axes[0], axes[1]);
    BrnRow across = axes[view % 3], up = axes[(view + 1) % 3];
    uint64_t rows[SIDE] = {0};
    for (const BrnRow *corner = corners; corner < corners + 3 * (size_t)triangle_count; corner += 3) {
        float x[3], y[3];
        for (int k = 0; k < 3; k++) {
            x[k] = (brn_row_dot(corner[k], across) + 1) * SIDE / 2;
            y[k] = (brn_row_dot(corner[k], up) + 1) * SIDE / 2;
        }
        fill(rows, x, y);
    }
    uint32_t points = 0;
    for (int row = 0; row < SIDE; row++)
        points += (uint32_t)__builtin_popcountll(rows[row]);
    return points;
}
