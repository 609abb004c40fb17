/* The nearest points of two convex pieces (Gilbert, Johnson and Keerthi, "A fast procedure for computing the distance
 * between complex objects in three-dimensional space", 1988). It runs on their cores, which stay apart while the pieces
 * rest on each other. Where even those overlap, Bullet's expanding polytope gives the way out. */
#include "physics/colliders/touch.h"

static void shrink_drum(BrnConvex *convex) {
    const BrnFormPiece *piece = convex->piece;
    double height = brn_piece_length(piece), margin = convex->margin;
    for (int end = 0; end < 2; end++) {
        double slope = (piece->radii[!end] - piece->radii[end]) / height, depth = margin;
        double radius = piece->radii[end] - margin * sqrt(1 + slope * slope);
        if (radius + slope * depth < 0 && slope > 0)
            depth = -radius / slope;
        convex->core_radii[end] = brn_max(radius + slope * depth, 0);
        convex->core_ends[end] = brn_d3_step(piece->ends[end], piece->axis, end ? -depth : depth);
        convex->slack = brn_max(convex->slack, depth + fabs(piece->radii[end] - convex->core_radii[end]));
    }
}

BrnConvex brn_convex_of(BrnPlacedPiece placed, bool exact) {
    const BrnFormPiece *piece = placed.piece;
    BrnConvex convex = {.piece = piece, .frame = placed.frame, .margin = exact ? 0 : piece->margin};
    convex.slack = 2 * convex.margin;
    convex.center = brn_matrix_point(placed.frame, piece->center);
    if (piece->kind == BRN_PIECE_DRUM)
        shrink_drum(&convex);
    if (piece->kind == BRN_PIECE_ROUND) {
        convex.margin = convex.slack = brn_min(piece->radii[0], piece->radii[1]);
        for (int end = 0; end < 2; end++)
            convex.core_ends[end] = piece->ends[end], convex.core_radii[end] = piece->radii[end] - convex.margin;
    }
    return convex;
}

BrnDVec3 brn_convex_support(const BrnConvex *convex, BrnDVec3 direction) {
    if (!convex->piece)
        return brn_furthest_point(convex->corners, 3, direction);
    return brn_matrix_point(convex->frame,
                            brn_piece_support(convex->piece, brn_matrix_along_axes(convex->frame, direction)));
}

static BrnDVec3 core_support(const BrnConvex *convex, BrnDVec3 direction) {
    const BrnFormPiece *piece = convex->piece;
    if (!piece)
        return brn_furthest_point(convex->corners, 3, direction);
    BrnDVec3 way = brn_matrix_along_axes(convex->frame, direction);
    const BrnHull *hull = piece->hull;
    if (!hull)
        return brn_matrix_point(convex->frame, brn_ends_support(piece, convex->core_ends, convex->core_radii, way));
    const BrnDVec3 *corners = convex->margin > 0 ? hull->cores.items : hull->corners.items;
    return brn_matrix_point(convex->frame, brn_furthest_point(corners, hull->corners.count, way));
}

/* Points of b less points of a, and those of a. */
typedef struct Simplex {
    BrnDVec3 points[4], on_a[4];
    int count;
} Simplex;

typedef struct Nearest {
    double weights[4], squared;
    BrnDVec3 at;
} Nearest;

static void try_edge(const BrnDVec3 *p, int i, int j, Nearest *best) {
    BrnDVec3 run = brn_d3_sub(p[j], p[i]);
    double squared = brn_d3_dot(run, run), t = squared > 0 ? brn_clamped(-brn_d3_dot(p[i], run) / squared, 0, 1) : 0;
    BrnDVec3 at = t < 1 ? brn_d3_step(p[i], run, t) : p[j];
    if (t > 0 && t < 1) /* A long edge leaves rounding along itself, which would tilt the normal. */
        at = brn_d3_step(at, run, -brn_d3_dot(at, run) / squared);
    if (brn_d3_dot(at, at) < best->squared) {
        *best = (Nearest){.squared = brn_d3_dot(at, at), .at = at};
        best->weights[i] = 1 - t, best->weights[j] = t;
    }
}

static void try_triangle(const BrnDVec3 *p, int i, int j, int k, Nearest *best) {
    BrnDVec3 face = brn_d3_face(p[i], p[j], p[k]);
    double squared = brn_d3_dot(face, face), u = brn_d3_dot(face, brn_d3_cross(p[j], p[k]));
    double v = brn_d3_dot(face, brn_d3_cross(p[k], p[i])), w = brn_d3_dot(face, brn_d3_cross(p[i], p[j]));
    if (u <= 0)
        try_edge(p, j, k, best);
    if (v <= 0)
        try_edge(p, k, i, best);
    if (w <= 0)
        try_edge(p, i, j, best);
    if (!(u > 0 && v > 0 && w > 0))
        return;
    BrnDVec3 at = brn_d3_scale(face, brn_d3_dot(face, p[i]) / squared);
    if (brn_d3_dot(at, at) < best->squared) {
        *best = (Nearest){.squared = brn_d3_dot(at, at), .at = at};
        best->weights[i] = u / (u + v + w), best->weights[j] = v / (u + v + w), best->weights[k] = w / (u + v + w);
    }
}

/* Its `squared` stays infinite if a tetrahedron holds zero. The last point is the newest, and must be part of it. */
static Nearest nearest_in(const Simplex *simplex) {
    const BrnDVec3 *p = simplex->points;
    Nearest best = {.squared = INFINITY};
    if (simplex->count == 1)
        best = (Nearest){{1}, brn_d3_dot(p[0], p[0]), p[0]};
    if (simplex->count == 2)
        try_edge(p, 0, 1, &best);
    if (simplex->count == 3)
        try_triangle(p, 0, 1, 2, &best);
    for (int i = 0; simplex->count == 4 && i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        BrnDVec3 face = brn_d3_face(p[i], p[j], p[3]), to_fourth = brn_d3_sub(p[k], p[3]);
        double fourth = brn_d3_dot(face, to_fourth);
        if (fourth * brn_d3_dot(face, p[3]) >= 0 ||
            fourth * fourth < 1e-24 * brn_d3_dot(face, face) * brn_d3_dot(to_fourth, to_fourth))
            try_triangle(p, i, j, 3, &best);
    }
    return best;
}

static BrnDVec3 keep_weighted(Simplex *simplex, const Nearest *nearest) {
    BrnDVec3 on_a = {0};
    int count = 0;
    for (int i = 0; i < simplex->count; i++)
        if (nearest->weights[i] > 0) {
            on_a = brn_d3_step(on_a, simplex->on_a[i], nearest->weights[i]);
            simplex->points[count] = simplex->points[i], simplex->on_a[count++] = simplex->on_a[i];
        }
    simplex->count = count;
    return on_a;
}

static BrnDVec3 whole_support(const void *convex, BrnDVec3 direction) { return brn_convex_support(convex, direction); }

static void find_way_out(const BrnConvex *a, const BrnConvex *b, BrnApproach *out) {
    double size = brn_box3_diagonal(b->piece->box);
    const BrnConvex *small = a->piece && brn_box3_diagonal(a->piece->box) < size ? a : b;
    BrnDVec3 normal, at = small->center;
    if (!brn_bullet_way_out(whole_support, a, b, small->center, brn_box3_diagonal(small->piece->box), &normal, &at)) {
        normal = a->piece ? brn_d3_unit(brn_d3_sub(b->center, a->center)) : a->face;
        normal = brn_d3_is_zero(normal) ? (BrnDVec3){0, 1, 0} : normal;
    }
    BrnDVec3 across = brn_d3_sub(brn_convex_support(b, brn_d3_negated(normal)), brn_convex_support(a, normal));
    *out = (BrnApproach){{at, normal, brn_d3_dot(across, normal)}, true};
}

bool brn_convex_approach(const BrnConvex *a, const BrnConvex *b, double reach, BrnApproach *out) {
    double limit = reach + a->slack + b->slack, squared = INFINITY;
    double touching =
        1e-7 * brn_min(brn_box3_diagonal(b->piece->box), a->piece ? brn_box3_diagonal(a->piece->box) : INFINITY);
    Simplex simplex;
    simplex.count = 0;
    BrnDVec3 way = a->piece ? brn_d3_sub(b->center, a->center) : a->face, on_a = a->center;
    if (brn_d3_is_zero(way))
        way.y = 1;
    for (int round = 0; round < 48; round++) {
        BrnDVec3 from = core_support(a, way), point = brn_d3_sub(core_support(b, brn_d3_negated(way)), from);
        double along = brn_d3_dot(point, way);
        if (along > 0 && along * along > limit * limit * brn_d3_dot(way, way))
            return false;
        if (round && squared - along <= 1e-7 * squared)
            break;
        simplex.points[simplex.count] = point, simplex.on_a[simplex.count++] = from;
        Nearest nearest = nearest_in(&simplex);
        if (nearest.squared == INFINITY || nearest.squared <= touching * touching) {
            find_way_out(a, b, out);
            return true;
        }
        if (!(nearest.squared < squared))
            break;
        on_a = keep_weighted(&simplex, &nearest), way = nearest.at, squared = nearest.squared;
    }
    double distance = sqrt(squared);
    BrnDVec3 normal = brn_d3_scale(way, 1 / distance);
    *out = (BrnApproach){{brn_d3_step(on_a, normal, a->margin), normal, distance - a->margin - b->margin}, false};
    return true;
}
