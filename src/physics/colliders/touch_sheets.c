/* Contacts with meshes and height fields. A triangle's edge or corner pushes only where the whole sheet comes nearest,
 * which its neighbours tell. So the edges within a surface are no bumps. */
#include "geometry/meshes/topology.h"
#include "physics/colliders/touch.h"

#define LEVEL 0.005 /* The sine below which a direction is square to a normal. */
#define NOISE 5e-4  /* How far off the normal of a round piece may be found. */

typedef struct Visit {
    const BrnMeeting *meeting;
    const BrnFormSheet *sheet;
    BrnMatrix frame; /* Of the sheet. */
    BrnBox3 box;     /* Within that. */
    BrnConvex convex;
    int is_sunk; /* Whether its centre is inside the sheet. -1 until that is needed. */
} Visit;

static double rise(const BrnFormSheet *sheet, int from, int to, BrnDVec3 normal) {
    return brn_d3_dot(brn_d3_unit(brn_d3_sub(brn_sheet_corner(sheet, to), brn_sheet_corner(sheet, from))), normal);
}

static bool is_peak(const BrnFormSheet *sheet, int corner, BrnDVec3 normal) {
    for (int way = 0; way < 2; way++)
        for (int at = corner, turns = 0; turns < 64; turns++) {
            int twin = sheet->twins[way ? at : brn_corner_before(at)];
            if (twin < 0)
                break;
            at = way ? brn_corner_after(twin) : twin;
            if (at == corner)
                return true;
            if (rise(sheet, corner, brn_corner_before(twin), normal) > LEVEL)
                return false;
        }
    return true;
}

/* Does no neighbour reach further that way than the edge or the corner of this triangle that reaches furthest? */
static bool is_outermost(const BrnFormSheet *sheet, uint32_t triangle, BrnDVec3 normal) {
    int top = 3 * (int)triangle;
    for (int corner = top + 1; corner < 3 * (int)triangle + 3; corner++)
        top = brn_d3_dot(brn_d3_sub(brn_sheet_corner(sheet, corner), brn_sheet_corner(sheet, top)), normal) > 0 ? corner
                                                                                                                : top;
    double after = rise(sheet, top, brn_corner_after(top), normal),
           before = rise(sheet, top, brn_corner_before(top), normal);
    if (brn_max(after, before) < -LEVEL)
        return is_peak(sheet, top, normal);
    int edge = after > before ? top : brn_corner_before(top), twin = sheet->twins[edge];
    if (twin < 0)
        return true;
    BrnDVec3 from = brn_sheet_corner(sheet, edge),
             run = brn_d3_sub(brn_sheet_corner(sheet, brn_corner_after(edge)), from);
    BrnDVec3 apex = brn_d3_sub(brn_sheet_corner(sheet, brn_corner_before(twin)), from);
    return brn_d3_dot(brn_d3_unit(brn_d3_cross(brn_d3_cross(run, apex), run)), normal) <= NOISE;
}

static bool is_sunk(Visit *visit) {
    if (visit->is_sunk < 0)
        visit->is_sunk = brn_sheet_contains(visit->sheet, brn_frame_local(&visit->frame, visit->convex.center));
    return visit->is_sunk;
}

static bool approach_of(const Visit *visit, const BrnConvex *triangle, BrnApproach *out) {
    const BrnConvex *convex = &visit->convex;
    if (!brn_piece_is_ball(convex->piece))
        return brn_convex_approach(triangle, convex, visit->meeting->reach, out);
    BrnDVec3 near = brn_triangle_nearest(triangle->corners, convex->center), offset = brn_d3_sub(convex->center, near);
    double distance = brn_d3_length(offset);
    BrnDVec3 normal = distance > 1e-9 * convex->margin ? brn_d3_scale(offset, 1 / distance) : triangle->face;
    *out = (BrnApproach){{near, normal, distance - convex->margin}, false};
    return out->point.gap <= visit->meeting->reach;
}

static double depth_behind(const BrnConvex *triangle, const BrnConvex *convex, BrnDVec3 normal) {
    return brn_d3_dot(brn_d3_sub(triangle->corners[0], brn_convex_support(convex, brn_d3_negated(normal))), normal);
}

/* What a flat face is about to come down on bears it, though something else is nearer. Else it would rock. */
static bool is_under_face(const Visit *visit, const BrnApproach *approach) {
    return !approach->is_deep && !visit->meeting->exact &&
           brn_convex_has_face(&visit->convex, brn_d3_negated(approach->point.normal));
}

static void touch_triangle(void *context, uint32_t number) {
    Visit *visit = context;
    const BrnConvex *convex = &visit->convex;
    BrnDVec3 c[3];
    brn_sheet_triangle(visit->sheet, number, c);
    if (!brn_box3_meets(visit->box, brn_box3_add(brn_box3_add((BrnBox3){c[0], c[0]}, c[1]), c[2])))
        return;
    BrnConvex triangle = {.face = brn_matrix_direction(&visit->frame, brn_d3_unit(brn_d3_face(c[0], c[1], c[2])))};
    for (int k = 0; k < 3; k++)
        triangle.corners[k] = brn_matrix_point(&visit->frame, c[k]);
    triangle.center = triangle.corners[0];
    BrnApproach approach;
    if (brn_d3_is_zero(triangle.face) || !approach_of(visit, &triangle, &approach))
        return;
    BrnDVec3 normal = approach.point.normal, face = triangle.face;
    bool is_solid = brn_sheet_is_solid(visit->sheet);
    if (!is_solid && brn_d3_dot(approach.is_deep ? brn_d3_sub(convex->center, triangle.center) : normal, face) < 0)
        face = brn_d3_negated(face);
    double facing = brn_d3_dot(normal, face);
    if (facing > 1 - 1e-9) {
        brn_convex_clip(visit->meeting, &triangle, convex, face, &approach.point);
    } else if (facing > -1 + 1e-6 && !(is_solid && facing < -LEVEL && is_sunk(visit)) &&
               (is_outermost(visit->sheet, number, brn_matrix_along_axes(&visit->frame, normal)) ||
                is_under_face(visit, &approach))) {
        brn_convex_clip(visit->meeting, &triangle, convex, normal, &approach.point);
    } else if (facing > 0.9 || (is_solid && facing < -0.9 && is_sunk(visit)) ||
               (approach.is_deep && depth_behind(&triangle, convex, face) < -4 * approach.point.gap)) {
        brn_convex_clip(visit->meeting, &triangle, convex, face, NULL);
    }
}

void brn_sheet_touch(const BrnMeeting *meeting, BrnPlacedPiece sheet, BrnPlacedPiece convex) {
    Visit visit = {meeting,
                   sheet.piece->sheet,
                   brn_matrix_multiply(sheet.frame, &sheet.piece->frame),
                   BRN_BOX3_EMPTY,
                   brn_convex_of(convex, meeting->exact),
                   -1};
    const BrnDVec3 axes[] = {visit.frame.x, visit.frame.y, visit.frame.z};
    for (int side = 0; side < 6; side++) {
        BrnDVec3 point = brn_convex_support(&visit.convex, brn_d3_scale(axes[side / 2], side % 2 ? -1 : 1));
        visit.box = brn_box3_add(visit.box, brn_frame_local(&visit.frame, point));
    }
    visit.box = brn_box3_grow(visit.box, meeting->reach);
    brn_box_tree_in(&visit.sheet->tree, visit.box, touch_triangle, &visit);
}

/* Two sheets have no cores to keep apart. So the points of each are tried against the other's distance, and a triangle
 * is halved until it is either small or clear of the other. */
typedef struct Probing {
    BrnMeeting meeting;
    const BrnFormSheet *target, *probe;
    BrnMatrix frame, probe_frame; /* The target's in the world, and the probe's within the target's. */
    BrnBox3 box;                  /* The target's, with the reach. */
    double spacing;
    BrnDVec3 center, face; /* The probe's, and that of its triangle in hand. */
} Probing;

static void probe_point(const Probing *probing, BrnDVec3 point) {
    bool is_open = !brn_sheet_is_solid(probing->target);
    BrnFormGap gap;
    if (!brn_sheet_nearest(probing->target, point, probing->meeting.reach + (is_open ? probing->spacing : 0), &gap))
        return;
    BrnDVec3 near = brn_d3_step(point, gap.normal, -gap.distance);
    if (is_open && brn_d3_dot(gap.normal, probing->face) > 0 &&
        brn_d3_dot(gap.normal, brn_d3_sub(probing->center, near)) < 0 &&
        brn_sheet_contains(probing->probe, brn_frame_local(&probing->probe_frame, near)))
        gap = (BrnFormGap){-gap.distance, brn_d3_negated(gap.normal)};
    if (brn_d3_dot(gap.normal, probing->face) < -0.2)
        brn_meeting_add(&probing->meeting, brn_matrix_point(&probing->frame, near),
                        brn_matrix_direction(&probing->frame, gap.normal), gap.distance);
}

static void probe_part(const Probing *probing, BrnDVec3 a, BrnDVec3 b, BrnDVec3 c, int depth) {
    BrnBox3 box = brn_box3_add(brn_box3_add((BrnBox3){a, a}, b), c);
    double size = brn_box3_diagonal(box);
    BrnFormGap gap;
    if (!brn_box3_meets(box, probing->box) ||
        !brn_sheet_nearest(probing->target, brn_box3_middle(box), size / 2 + probing->meeting.reach, &gap))
        return;
    if (size <= probing->spacing || depth == 0 || gap.distance < -size) {
        probe_point(probing, a), probe_point(probing, b), probe_point(probing, c);
        return;
    }
    double ab = brn_d3_distance(a, b), bc = brn_d3_distance(b, c), ca = brn_d3_distance(c, a);
    int longest = ab >= bc && ab >= ca ? 0 : bc >= ca ? 1 : 2;
    const BrnDVec3 ring[] = {a, b, c, a, b}, *p = ring + longest;
    BrnDVec3 middle = brn_d3_lerp(p[0], p[1], 0.5);
    probe_part(probing, p[0], middle, p[2], depth - 1), probe_part(probing, middle, p[1], p[2], depth - 1);
}

static void probe_triangle(void *context, uint32_t triangle) {
    Probing *probing = context;
    BrnDVec3 c[3];
    brn_sheet_triangle(probing->probe, triangle, c);
    for (int k = 0; k < 3; k++)
        c[k] = brn_matrix_point(&probing->probe_frame, c[k]);
    probing->face = brn_d3_unit(brn_d3_face(c[0], c[1], c[2]));
    probe_part(probing, c[0], c[1], c[2], 16);
}

static void probe_with(BrnMeeting meeting, BrnPlacedPiece target, BrnPlacedPiece probe) {
    Probing probing = {.meeting = meeting, .target = target.piece->sheet, .probe = probe.piece->sheet};
    probing.frame = brn_matrix_multiply(target.frame, &target.piece->frame);
    BrnMatrix back = brn_frame_inverse(&probing.frame), frame = brn_matrix_multiply(probe.frame, &probe.piece->frame);
    probing.center = brn_matrix_point(&back, brn_matrix_point(probe.frame, probe.piece->center));
    probing.probe_frame = brn_matrix_multiply(&back, &frame), back = brn_frame_inverse(&probing.probe_frame);
    probing.spacing = brn_min(brn_box3_diagonal(target.piece->box), brn_box3_diagonal(probe.piece->box)) / 8;
    probing.box = brn_box3_grow(probing.target->tree.nodes.items[0].box,
                                meeting.reach + (probing.target->is_closed ? 0 : probing.spacing));
    brn_box_tree_in(&probing.probe->tree, brn_box3_placed(probing.box, &back), probe_triangle, &probing);
}

void brn_sheets_touch(const BrnMeeting *meeting, BrnPlacedPiece a, BrnPlacedPiece b) {
    if (b.piece->sheet->is_closed)
        probe_with(*meeting, a, b);
    if (a.piece->sheet->is_closed)
        probe_with(brn_meeting_swapped(*meeting), b, a);
}
