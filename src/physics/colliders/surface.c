/* A form as it is drawn, and the share of it that lies behind a plane. */
#include "geometry/meshes/trimesh.h"
#include "geometry/path/plane.h"
#include "physics/colliders/pieces.h"

#include <burin/geometry/mesh_shapes.h>
#include <burin/geometry/regions.h>

enum { SIDES = 48, CAP_RINGS = 12, FLAT_CAP_SIDES = 12 };

/* A ring of a turned surface: its radius and height as x and y, and its normal likewise. */
typedef struct Ring {
    BrnDVec3 at, normal;
} Ring;

static void add_band(BrnTriMesh *mesh, const BrnFormPiece *piece, const Ring *rings, int count) {
    BrnDVec3 axis = piece->frame.y;
    double top = rings[0].at.y, span = top - rings[count - 1].at.y;
    int first = mesh->positions.count;
    for (int row = 0; row < count; row++)
        for (int side = 0; side <= SIDES; side++) {
            double turns = (double)(side % SIDES) / SIDES;
            BrnDVec3 out =
                brn_matrix_direction(&piece->frame, (BrnDVec3){brn_sin_turns(turns), 0, brn_cos_turns(turns)});
            Ring ring = rings[row];
            brn_trimesh_add_vertex(
                mesh, brn_v3_from(brn_d3_step(brn_d3_step(piece->ends[0], axis, ring.at.y), out, ring.at.x)),
                brn_v3_from(brn_d3_step(brn_d3_scale(axis, ring.normal.y), out, ring.normal.x)),
                (BrnVec2){(float)side / SIDES, (float)(span > 0 ? (top - ring.at.y) / span : row)});
        }
    brn_trimesh_add_grid(mesh, first, SIDES, count - 1);
}

/* Where a round piece's straight side meets its ends, in turns from its axis. */
static double tangent_turns(const BrnFormPiece *piece) {
    double sine = brn_piece_is_ball(piece) ? 0 : (piece->radii[0] - piece->radii[1]) / brn_piece_length(piece);
    return brn_atan2_turns(sqrt(brn_max(1 - sine * sine, 0)), sine);
}

static void add_round(BrnTriMesh *mesh, const BrnFormPiece *piece) {
    Ring rings[2 * CAP_RINGS + 2];
    double tangent = tangent_turns(piece);
    int count = 0;
    for (int end = 1; end >= 0; end--)
        for (int i = !end && brn_piece_is_ball(piece); i <= CAP_RINGS; i++) {
            double turns = end ? tangent * i / CAP_RINGS : 0.5 - (0.5 - tangent) * (CAP_RINGS - i) / CAP_RINGS;
            BrnDVec3 normal = {brn_sin_turns(turns), brn_cos_turns(turns), 0};
            rings[count++] =
                (Ring){brn_d3_step(brn_xy(0, end * brn_piece_length(piece)), normal, piece->radii[end]), normal};
        }
    add_band(mesh, piece, rings, count);
}

static void add_drum(BrnTriMesh *mesh, const BrnFormPiece *piece) {
    double height = brn_piece_length(piece);
    BrnDVec3 low = {piece->radii[0], 0, 0}, high = {piece->radii[1], height, 0}, up = {0, 1, 0}, down = {0, -1, 0};
    BrnDVec3 slope = brn_d3_unit(brn_xy(height, low.x - high.x));
    /* Rings crowd toward a tip, where one long triangle for each side would shade in streaks. */
    Ring side[6];
    int count = low.x == high.x ? 2 : 6;
    for (int i = 0; i < count; i++) {
        int from_narrow = high.x < low.x ? i : count - 1 - i;
        double share = (double)(from_narrow * from_narrow) / ((count - 1) * (count - 1));
        BrnDVec3 narrow = high.x < low.x ? high : low, broad = high.x < low.x ? low : high;
        side[i] = (Ring){share < 1 ? brn_d3_lerp(narrow, broad, share) : broad, slope};
    }
    add_band(mesh, piece, side, count);
    add_band(mesh, piece, (Ring[]){{{0, height, 0}, up}, {high, up}}, 2);
    add_band(mesh, piece, (Ring[]){{low, down}, {{0, 0, 0}, down}}, 2);
}

static bool add_piece(BrnTriMesh *surface, const BrnFormPiece *piece) {
    BrnTriMesh mesh = {0};
    bool made = true;
    if (piece->sheet && piece->sheet->mesh.attributes[BRN_NORMAL])
        return brn_trimesh_append(surface, &piece->sheet->mesh, &piece->frame);
    if (piece->sheet) {
        made = brn_trimesh_normals(&mesh, &piece->sheet->mesh, BRN_USUAL_CREASE);
    } else if (brn_piece_is_box(piece)) {
        BrnVec3 size = brn_v3_from(brn_d3_scale(piece->half, 2));
        made = brn_box_mesh(&mesh, size.x, size.y, size.z);
    } else if (piece->hull) {
        for (uint32_t i = 0; i < piece->hull->corners.count; i++)
            BRN_PUSH(mesh.positions, brn_v3_from(piece->hull->corners.items[i]));
        for (int i = 0; i < piece->hull->triangles.count; i++)
            BRN_PUSH(mesh.indices, piece->hull->triangles.items[i]);
        made = brn_trimesh_filled(__func__, &mesh, true) && brn_trimesh_normals(&mesh, &mesh.data, 0.02F);
    } else {
        (piece->kind == BRN_PIECE_ROUND ? add_round : add_drum)(&mesh, piece);
        if (!brn_trimesh_failed(&mesh))
            brn_trimesh_drop_collapsed(&mesh);
        made = brn_trimesh_filled(__func__, &mesh, true);
    }
    made =
        made && brn_trimesh_append(surface, &mesh.data, piece->sheet || brn_piece_is_box(piece) ? &piece->frame : NULL);
    brn_trimesh_free(&mesh);
    return made;
}

const BrnMeshData *brn_form_surface(BrnForm *form) {
    BrnFormInside *inside = form->inside;
    if (inside->flat || inside->surface.indices.count)
        return &inside->surface.data;
    for (uint32_t i = 0; i < inside->pieces.count; i++)
        if (!add_piece(&inside->surface, &inside->pieces.items[i])) {
            brn_trimesh_free(&inside->surface);
            return NULL;
        }
    return &inside->surface.data;
}

static double axis_turns(const BrnFormPiece *piece) { return brn_atan2_turns(piece->axis.y, piece->axis.x); }

static void trace_piece(BrnPath *path, const BrnFormPiece *piece) {
    for (int i = 0; i < piece->corner_count; i++)
        (i ? brn_path_line : brn_path_move)(path, (float)piece->corners[i].at.x, (float)piece->corners[i].at.y);
    if (brn_piece_is_ball(piece)) {
        brn_path_circle(path, (float)piece->center.x, (float)piece->center.y, (float)piece->radii[0]);
        return;
    }
    if (piece->kind == BRN_PIECE_ROUND) {
        BrnPath arcs = {0};
        double axis = axis_turns(piece), tangent = tangent_turns(piece);
        for (int end = 0; end < 2; end++) {
            double from = end ? axis - tangent : axis + tangent, sweep = end ? 2 * tangent : 1 - 2 * tangent;
            float radius = (float)piece->radii[end];
            brn_path_arc(&arcs, (float)piece->ends[end].x, (float)piece->ends[end].y, radius, radius,
                         (float)(2 * M_PI * from), (float)(2 * M_PI * (from + sweep)));
        }
        brn_path_append(path, &arcs, BRN_AFFINE_IDENTITY);
        path->failed |= arcs.failed;
        brn_path_free(&arcs);
    }
    brn_path_close(path);
}

/* A region keeps its curves. A chain without a radius is drawn a centimetre thick. */
static bool trace_path(BrnFormInside *inside, const BrnFormPart *part) {
    const BrnMatrix *frame = &part->frame;
    BrnVec3 x = brn_v3_from(frame->x), origin = brn_v3_from(frame->translation);
    BrnPath made = {0};
    bool is_alone = inside->parts.count == 1, traced = true;
    if (part->kind == BRN_COLLIDER_CHAIN)
        traced =
            brn_stroke_region(&made, &part->path, (float)(part->radius > 0 ? 2 * part->radius : inside->meter / 100),
                              BRN_JOIN_ROUND, BRN_CAP_ROUND);
    else if (!is_alone) /* Parts that overlap must all run the same way round. */
        traced = brn_region(&made, &part->path, BRN_NON_ZERO);
    brn_path_append(&inside->outline, part->kind == BRN_COLLIDER_REGION && is_alone ? &part->path : &made,
                    brn_affine_frame((BrnVec2){origin.x, origin.y}, (BrnVec2){x.x, x.y}));
    brn_path_free(&made);
    return traced;
}

const BrnPath *brn_form_outline(BrnForm *form) {
    BrnFormInside *inside = form->inside;
    if (!inside->flat || inside->outline.count)
        return &inside->outline;
    bool traced = true;
    for (const BrnFormPiece *piece = inside->pieces.items; piece < inside->pieces.items + inside->pieces.count;
         piece++) {
        const BrnFormPart *part = &inside->parts.items[piece->part];
        if (!part->path.count)
            trace_piece(&inside->outline, piece);
        else if (piece == inside->pieces.items || piece[-1].part != piece->part)
            traced = traced && trace_path(inside, part);
    }
    if (traced && !inside->outline.failed)
        return &inside->outline;
    brn_path_free(&inside->outline);
    return NULL;
}

/* The sum of spikes from a point of the plane to what is left of each facet. The cut itself then adds nothing. */
typedef struct Cut {
    BrnDVec3 apex, normal;
    double behind, whole;
    BrnDVec3 moment; /* About the apex. */
} Cut;

static void cut_side(Cut *cut, BrnDVec3 a, BrnDVec3 b) {
    a = brn_d3_sub(a, cut->apex), b = brn_d3_sub(b, cut->apex);
    cut->whole += brn_d3_cross(a, b).z / 2;
    double from = brn_d3_dot(a, cut->normal), to = brn_d3_dot(b, cut->normal);
    if (from >= 0 && to >= 0)
        return;
    if (from > 0 || to > 0)
        *(from > 0 ? &a : &b) = brn_d3_lerp(a, b, from / (from - to));
    double area = brn_d3_cross(a, b).z / 2;
    cut->behind += area, cut->moment = brn_d3_step(cut->moment, brn_d3_add(a, b), area / 3);
}

static void cut_flat_piece(Cut *cut, const BrnFormPiece *piece) {
    for (int i = 0, before = piece->corner_count - 1; i < piece->corner_count; before = i++)
        cut_side(cut, piece->corners[before].at, piece->corners[i].at);
    if (piece->kind != BRN_PIECE_ROUND)
        return;
    BrnDVec3 ring[2 * FLAT_CAP_SIDES + 2];
    double axis = axis_turns(piece), tangent = tangent_turns(piece);
    int count = 0;
    for (int end = 0; end < 2; end++)
        for (int i = 0; i <= FLAT_CAP_SIDES; i++) {
            double share = (double)i / FLAT_CAP_SIDES;
            double turns = axis + (end ? tangent * (2 * share - 1) : tangent + (1 - 2 * tangent) * share);
            ring[count++] =
                brn_d3_step(piece->ends[end], brn_xy(brn_cos_turns(turns), brn_sin_turns(turns)), piece->radii[end]);
        }
    for (int i = 0, before = count - 1; i < count; before = i++)
        cut_side(cut, ring[before], ring[i]);
}

static void cut_triangle(Cut *cut, const BrnMeshData *mesh, size_t triangle) {
    BrnDVec3 c[3], kept[4];
    double heights[3];
    for (size_t k = 0; k < 3; k++) {
        c[k] = brn_d3_sub(brn_d3_from(brn_mesh_position(mesh, mesh->indices[3 * triangle + k])), cut->apex);
        heights[k] = brn_d3_dot(c[k], cut->normal);
    }
    cut->whole += brn_d3_dot(c[0], brn_d3_cross(c[1], c[2])) / 6;
    int count = 0;
    for (int k = 0, before = 2; k < 3; before = k++) {
        if ((heights[before] < 0) != (heights[k] < 0))
            kept[count++] = brn_d3_lerp(c[before], c[k], heights[before] / (heights[before] - heights[k]));
        if (heights[k] < 0)
            kept[count++] = c[k];
    }
    for (int k = 2; k < count; k++) {
        double volume = brn_d3_dot(kept[0], brn_d3_cross(kept[k - 1], kept[k])) / 6;
        cut->behind += volume;
        cut->moment = brn_d3_step(cut->moment, brn_d3_add(kept[0], brn_d3_add(kept[k - 1], kept[k])), volume / 4);
    }
}

static double ball_behind(const BrnForm *form, BrnDVec3 normal, double depth, BrnDVec3 *centroid) {
    double radius = form->inside->pieces.items[0].radii[0], level = brn_clamped(depth - radius, -radius, radius);
    double squared = radius * radius - level * level, volume = M_PI * depth * depth * (radius - depth / 3);
    double moment = M_PI * squared * squared / 4;
    if (form->inside->flat) {
        volume = brn_angle_of(sqrt(squared), -level) * radius * radius + level * sqrt(squared);
        moment = 2 * squared * sqrt(squared) / 3;
    }
    if (volume > 0)
        *centroid = brn_d3_step(*centroid, normal, -brn_min(moment / volume, radius));
    return brn_max(volume, 0);
}

double brn_form_volume_behind(BrnForm *form, BrnPlane plane, BrnDVec3 *centroid) {
    const BrnFormInside *inside = form->inside;
    const BrnFormPiece *pieces = inside->pieces.items;
    BrnDVec3 normal = brn_d3_unit(plane.normal), center = form->mass_frame.translation;
    double height = brn_d3_dot(brn_d3_sub(center, plane.point), normal);
    *centroid = inside->centroid;
    if (form->immovable || height >= form->reach)
        return 0;
    if (height <= -form->reach)
        return form->volume;
    if (inside->pieces.count == 1 && brn_piece_is_ball(pieces)) {
        double depth = pieces->radii[0] - brn_d3_dot(brn_d3_sub(pieces->center, plane.point), normal);
        return ball_behind(form, normal, brn_clamped(depth, 0, 2 * pieces->radii[0]), centroid);
    }
    Cut cut = {.apex = brn_d3_step(center, normal, -height), .normal = normal};
    for (uint32_t i = 0; inside->flat && i < inside->pieces.count; i++)
        cut_flat_piece(&cut, &pieces[i]);
    const BrnMeshData *mesh = brn_form_surface(form);
    for (size_t t = 0; mesh && t < mesh->triangle_count; t++)
        cut_triangle(&cut, mesh, t);
    if (!(cut.behind > 1e-12 * form->volume && cut.whole > 0))
        return 0;
    *centroid = brn_d3_step(cut.apex, cut.moment, 1 / cut.behind);
    return form->volume * brn_min(cut.behind / cut.whole, 1); /* Facets lie a little within what is round. */
}
