/* Triangles are projected one to a lane, and then each is drawn with a row of the grid to a lane. */
#include "lod/collapse/silhouette.h"

#include "base/lanes.h"
#include "base/random.h"

enum { SIDE = 64, WORD = 32 };

typedef uint32_t Words __attribute__((vector_size(4 * BRN_LANES)));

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
BRN_LANES_INLINE BrnInts line_from(BrnLanes x) {
    return SIDE - __builtin_convertvector(SIDE - lanes_clamp(x, lanes_all(0), lanes_all(SIDE)), BrnInts);
}

/* None for a count below 1, and all for one above WORD. */
BRN_LANES_INLINE Words bits_below(BrnInts count) {
    Words bit = ((Words){0} + 1) << (Words)(count & (WORD - 1));
    return ((bit - 1) | (Words)(count >= WORD)) & (Words)(count > 0);
}

typedef struct Projected {
    BrnLanes x[3], y[3];
    BrnInts first_row, end_row;
} Projected;

BRN_LANES_INLINE void fill(Words grid[][SIDE / WORD], const Projected *p, uint32_t lane) {
    for (int32_t run = p->first_row[lane] / BRN_LANES; run * BRN_LANES < p->end_row[lane]; run++) {
        BrnLanes left = lanes_all(SIDE), right = lanes_all(0);
        BrnLanes at = __builtin_convertvector(run * BRN_LANES + ints_index(), BrnLanes);
        for (int k = 0, next = 2; k < 3; next = k++) {
            float x = p->x[k][lane], y = p->y[k][lane];
            BrnInts crosses = (y <= at) != (p->y[next][lane] <= at);
            BrnLanes crossing = x + (p->x[next][lane] - x) * (at - y) / (p->y[next][lane] - y);
            left = lanes_select(crosses, lanes_min(left, crossing), left);
            right = lanes_select(crosses, lanes_max(right, crossing), right);
        }
        for (int word = 0; word < SIDE / WORD; word++)
            grid[run][word] |= bits_below(line_from(right) - word * WORD) & ~bits_below(line_from(left) - word * WORD);
    }
}

uint32_t BRN_LANES_NAME(brn_silhouette_points)(const BrnRow *corners, uint32_t triangle_count, uint32_t view) {
    /* Views come in threes at right angles, so that no side is left out by chance. */
    BrnRandom random = {view / 3};
    BrnRow axes[3] = {random_direction(&random)};
    axes[1] = brn_row_unit(brn_row_cross(axes[0], random_direction(&random)));
    axes[2] = brn_row_cross(axes[0], axes[1]);
    Words grid[SIDE / BRN_LANES][SIDE / WORD] = {0};
    for (size_t first = 0; first < triangle_count; first += BRN_LANES) {
        const BrnRow *at[BRN_LANES];
        for (size_t lane = 0; lane < BRN_LANES; lane++)
            at[lane] = corners + 3 * (first + lane < triangle_count ? first + lane : first);
        Projected p;
        for (size_t k = 0; k < 3; k++) {
            BrnLanes3 corner = lanes_gather(at, k).xyz;
            p.x[k] = (l3_dot(corner, l3_all(axes[view % 3])) + 1) * SIDE / 2;
            p.y[k] = (l3_dot(corner, l3_all(axes[(view + 1) % 3])) + 1) * SIDE / 2;
        }
        p.first_row = line_from(lanes_min(p.y[0], lanes_min(p.y[1], p.y[2])));
        p.end_row = line_from(lanes_max(p.y[0], lanes_max(p.y[1], p.y[2])));
        for (uint32_t left = mask_bits(p.first_row < p.end_row); left; left &= left - 1)
            fill(grid, &p, (uint32_t)__builtin_ctz(left));
    }
    uint64_t words[SIDE];
    memcpy(words, grid, sizeof words);
    uint32_t points = 0;
    for (int i = 0; i < SIDE; i++)
        points += (uint32_t)__builtin_popcountll(words[i]);
    return points;
}
