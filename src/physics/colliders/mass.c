/* Exact volumes, centres and inertias. Each piece gives its integrals of 1, p and p p' about a point near the form. */
#include "physics/colliders/pieces.h"

typedef struct Moments {
    double volume;
    BrnDVec3 first;
    double second[3][3];
} Moments;

static void add_square(Moments *sum, BrnDVec3 v, double weight) {
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            sum->second[i][j] += weight * brn_along(v, i) * brn_along(v, j);
}

static void add_point(Moments *sum, BrnDVec3 at, double volume) {
    sum->volume += volume, sum->first = brn_d3_step(sum->first, at, volume);
    add_square(sum, at, volume);
}

/* A triangle or a tetrahedron, whose volume may be negative. */
static void add_simplex(Moments *sum, const BrnDVec3 *corners, int count, double volume) {
    BrnDVec3 middle = {0};
    for (int k = 0; k < count; k++)
        middle = brn_d3_step(middle, corners[k], 1.0 / count);
    add_point(sum, middle, volume);
    for (int k = 0; k < count; k++)
        add_square(sum, brn_d3_sub(corners[k], middle), volume / (count * (count + 1)));
}

static void add_flat(Moments *sum, BrnDVec3 a, BrnDVec3 b, BrnDVec3 c) {
    add_simplex(sum, (BrnDVec3[]){a, b, c}, 3, fabs(brn_d3_face(a, b, c).z) / 2);
}

static void add_spike(Moments *sum, BrnDVec3 apex, BrnDVec3 a, BrnDVec3 b, BrnDVec3 c) {
    add_simplex(sum, (BrnDVec3[]){apex, a, b, c}, 4, brn_d3_dot(brn_d3_face(a, b, c), brn_d3_sub(a, apex)) / 6);
}

/* The discs between two heights along the axis. At height y the squared radius is (r + slope y)^2 - curve y^2, so no
 * integrand is above the fourth degree, and Gauss's three points are exact. */
static void add_discs(Moments *sum, BrnDVec3 origin, BrnDVec3 axis, double from, double to, double radius, double slope,
                      double curve) {
    BrnDVec3 u = brn_d3_across(axis), v = brn_d3_cross(axis, u);
    for (int k = -1; k <= 1; k++) {
        double y = (from + to + k * sqrt(0.6) * (to - from)) / 2;
        double squared = (radius + slope * y) * (radius + slope * y) - curve * y * y;
        double volume = M_PI * squared * (to - from) * (k ? 5 : 8) / 18;
        add_point(sum, brn_d3_step(origin, axis, y), volume);
        add_square(sum, u, volume * squared / 4), add_square(sum, v, volume * squared / 4);
    }
}

/* Only the sum of the two second moments matters in a plane, so a sector's is all put along x. */
static void add_sector(Moments *sum, BrnDVec3 center, BrnDVec3 along, double radius, double cosine) {
    double sine = sqrt(1 - cosine * cosine), half = brn_angle_of(sine, cosine);
    double area = half * radius * radius, offset = 2 * radius * sine / (3 * half);
    add_point(sum, brn_d3_step(center, along, offset), area);
    add_square(sum, brn_xy(1, 0), area * (radius * radius / 2 - offset * offset));
}

static void add_round(Moments *sum, const BrnFormPiece *piece, BrnDVec3 a, BrnDVec3 b, bool flat) {
    bool is_ball = brn_piece_is_ball(piece);
    double length = brn_piece_length(piece), low = piece->radii[0], high = piece->radii[1];
    double sine = is_ball ? 0 : brn_clamped((low - high) / length, -1 + 1e-15, 1 - 1e-15),
           cosine = sqrt(1 - sine * sine);
    BrnDVec3 axis = is_ball ? brn_xy(0, 1) : piece->axis;
    if (!flat) {
        add_discs(sum, a, axis, -low, low * sine, low, 0, 1);
        add_discs(sum, a, axis, low * sine, length + high * sine, low / cosine, -sine / cosine, 0);
        add_discs(sum, b, axis, high * sine, high, high, 0, 1);
        return;
    }
    add_sector(sum, a, brn_d3_negated(axis), low, -sine), add_sector(sum, b, axis, high, sine);
    for (int side = -1; side <= 1; side += 2) {
        BrnDVec3 out = brn_d3_step(brn_d3_scale(axis, sine), brn_xy(-axis.y, axis.x), side * cosine);
        add_flat(sum, a, b, brn_d3_step(b, out, high));
        add_flat(sum, a, brn_d3_step(b, out, high), brn_d3_step(a, out, low));
    }
}

static Moments moments_of(const BrnFormPiece *piece, BrnDVec3 origin, bool flat) {
    Moments sum = {0};
    BrnDVec3 center = brn_d3_sub(piece->center, origin), a = brn_d3_sub(piece->ends[0], origin), c[3];
    if (piece->kind == BRN_PIECE_ROUND)
        add_round(&sum, piece, a, brn_d3_sub(piece->ends[1], origin), flat);
    if (piece->kind == BRN_PIECE_DRUM) {
        double height = brn_piece_length(piece);
        add_discs(&sum, a, piece->axis, 0, height, piece->radii[0], (piece->radii[1] - piece->radii[0]) / height, 0);
    }
    for (int i = 0, before = piece->corner_count - 1; i < piece->corner_count; before = i++)
        add_flat(&sum, center, brn_d3_sub(piece->corners[before].at, origin), brn_d3_sub(piece->corners[i].at, origin));
    for (int i = 0; piece->hull && i < piece->hull->triangles.count; i += 3) {
        for (int k = 0; k < 3; k++)
            c[k] = brn_d3_sub(piece->hull->corners.items[piece->hull->triangles.items[i + k]], origin);
        add_spike(&sum, center, c[0], c[1], c[2]);
    }
    for (uint32_t t = 0; piece->sheet && piece->sheet->is_closed && t < piece->sheet->mesh.triangle_count; t++) {
        brn_sheet_triangle(piece->sheet, t, c);
        for (int k = 0; k < 3; k++)
            c[k] = brn_d3_sub(brn_matrix_point(&piece->frame, c[k]), origin);
        add_spike(&sum, center, c[0], c[1], c[2]);
    }
    return sum;
}

static double product(const Moments *moments, BrnDVec3 a, BrnDVec3 b) {
    double sum = 0;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            sum += brn_along(a, i) * moments->second[i][j] * brn_along(b, j);
    return sum;
}

/* Jacobi's rotations, each the smaller of the two that would do. Axes that are already principal stay as they are. */
static void turn_to_principal(BrnMatrix *frame, const Moments *moments) {
    BrnDVec3 *axes[] = {&frame->x, &frame->y, &frame->z};
    for (int turn = 0; turn < 36; turn++) {
        BrnDVec3 *u = axes[turn % 3], *v = axes[(turn + 1) % 3], old = *u;
        double uu = product(moments, *u, *u), vv = product(moments, *v, *v), uv = product(moments, *u, *v);
        if (fabs(uv) <= 1e-9 * (uu + vv))
            continue;
        double ratio = (uu - vv) / (2 * uv), tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(1 + ratio * ratio));
        *u = brn_d3_unit(brn_d3_step(old, *v, tangent)), *v = brn_d3_unit(brn_d3_step(*v, old, -tangent));
    }
}

static void try_core(BrnForm *form, BrnDVec3 point) {
    BrnFormGap gap;
    if (brn_form_nearest(form, point, 0, &gap) && -gap.distance > form->core_radius * 1.01)
        form->core = point, form->core_radius = -gap.distance;
}

static void find_core(BrnForm *form) {
    const BrnFormInside *inside = form->inside;
    form->core = inside->centroid;
    if (form->immovable)
        return;
    try_core(form, inside->centroid);
    for (uint32_t i = 0; i < inside->pieces.count; i += 1 + inside->pieces.count / 64) {
        const BrnFormPiece *piece = &inside->pieces.items[i];
        try_core(form, piece->center);
        uint32_t count = piece->sheet && inside->pieces.count < 8 ? piece->sheet->mesh.triangle_count : 0;
        for (uint32_t t = 0; t < count; t += 1 + count / 8) {
            BrnDVec3 c[3];
            brn_sheet_triangle(piece->sheet, t, c);
            BrnDVec3 middle = brn_d3_lerp(c[0], brn_d3_lerp(c[1], c[2], 0.5), 2.0 / 3);
            BrnDVec3 inward = brn_d3_scale(brn_d3_unit(brn_d3_face(c[0], c[2], c[1])), brn_box3_diagonal(piece->box));
            for (int halvings = 2; halvings < 9; halvings++)
                try_core(form, brn_matrix_point(&piece->frame, brn_d3_step(middle, inward, 1.0 / (1 << halvings))));
        }
    }
}

static double reach_of(const BrnFormPiece *piece, BrnDVec3 from) {
    double reach = 0;
    for (int end = 0; end < 2 && piece->kind <= BRN_PIECE_DRUM; end++) {
        BrnDVec3 offset = brn_d3_sub(piece->ends[end], from);
        double aside = brn_d3_length(brn_d3_cross(offset, piece->axis)) + piece->radii[end];
        reach = brn_max(reach, piece->kind == BRN_PIECE_ROUND
                                   ? brn_d3_length(offset) + piece->radii[end]
                                   : brn_d3_length(brn_xy(aside, brn_d3_dot(offset, piece->axis))));
    }
    for (int i = 0; i < piece->corner_count; i++)
        reach = brn_max(reach, brn_d3_distance(piece->corners[i].at, from));
    for (uint32_t i = 0; piece->hull && i < piece->hull->corners.count; i++)
        reach = brn_max(reach, brn_d3_distance(piece->hull->corners.items[i], from));
    BrnDVec3 local = brn_frame_local(&piece->frame, from);
    for (size_t i = 0; piece->sheet && i < piece->sheet->mesh.vertex_count; i++)
        reach = brn_max(reach, brn_d3_distance(brn_d3_load(piece->sheet->mesh.positions + 3 * i), local));
    return reach;
}

static const char *why_immovable(const BrnFormPiece *piece) {
    if (piece->kind != BRN_PIECE_SHEET || piece->sheet->is_closed)
        return NULL;
    return piece->sheet->columns ? "a height field cannot be dynamic; make it static or kinematic"
                                 : "a mesh that is open or inside out cannot be dynamic; use brn_hull_collider";
}

/* Fills in its volumes and its centroid, and gives the moments of a kilogram of it. */
static Moments sum_pieces(BrnForm *form, BrnDVec3 origin) {
    BrnFormInside *inside = form->inside;
    Moments sum = {0};
    BrnDVec3 first = {0};
    for (const BrnFormPiece *piece = inside->pieces.items; piece < inside->pieces.items + inside->pieces.count;
         piece++) {
        Moments own = moments_of(piece, origin, inside->flat);
        double density = inside->parts.items[piece->part].density;
        form->volume += own.volume, first = brn_d3_add(first, own.first);
        form->weighted += density * own.volume, sum.first = brn_d3_step(sum.first, own.first, density);
        for (int i = 0; i < 9; i++)
            sum.second[i / 3][i % 3] += density * own.second[i / 3][i % 3];
        form->is_scenery |= piece->kind == BRN_PIECE_SHEET;
        form->immovable = form->immovable ? form->immovable : why_immovable(piece);
    }
    inside->centroid = origin;
    if (!(form->volume > 0 && form->weighted > 0)) {
        form->immovable = form->immovable ? form->immovable : "a chain needs a radius above 0 to be dynamic";
        return (Moments){0};
    }
    inside->centroid = brn_d3_step(origin, first, 1 / form->volume);
    sum.first = brn_d3_scale(sum.first, 1 / form->weighted);
    for (int i = 0; i < 9; i++)
        sum.second[i / 3][i % 3] /= form->weighted;
    add_square(&sum, sum.first, -1);
    return sum;
}

static double unless_rounding(double value, double size) { return fabs(value) > 1e-12 * size ? value : 0; }

void brn_form_weigh(BrnForm *form) {
    BrnFormInside *inside = form->inside;
    form->box = inside->tree.nodes.items[0].box;
    BrnDVec3 origin = brn_box3_middle(form->box);
    Moments moments = sum_pieces(form, origin);
    BrnMatrix *frame = &form->mass_frame;
    *frame = inside->pieces.count == 1 && !inside->flat ? inside->pieces.items[0].frame : BRN_MATRIX_IDENTITY;
    BrnDVec3 given = inside->balance.unit_inertia;
    if (!inside->flat && !brn_d3_is_zero(given))
        *frame = brn_frame_at(origin, inside->balance.turn);
    else if (!inside->flat)
        turn_to_principal(frame, &moments);
    double size = brn_box3_diagonal(form->box);
    BrnDVec3 center = brn_d3_add(origin, moments.first);
    center =
        (BrnDVec3){unless_rounding(center.x, size), unless_rounding(center.y, size), unless_rounding(center.z, size)};
    frame->translation = brn_d3_add(center, inside->balance.ballast);
    inside->origin = brn_frame_inverse(frame);

    double x = product(&moments, frame->x, frame->x), y = product(&moments, frame->y, frame->y);
    double z = product(&moments, frame->z, frame->z);
    form->unit_inertia = inside->flat ? (BrnDVec3){x + y, x + y, x + y} : (BrnDVec3){y + z, z + x, x + y};
    if (!brn_d3_is_zero(given))
        form->unit_inertia = inside->flat ? (BrnDVec3){given.z, given.z, given.z} : given;
    for (uint32_t i = 0; i < inside->pieces.count; i++)
        form->reach = brn_max(form->reach, reach_of(&inside->pieces.items[i], frame->translation));
    find_core(form);
}
