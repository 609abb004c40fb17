/* The inside of a form. A collider is flattened to a list of parts, which is what a snapshot holds. Each part is then
 * cut to pieces, which are convex or else are sheets of triangles. */
#ifndef BRN_PHYSICS_COLLIDERS_PIECES_H
#define BRN_PHYSICS_COLLIDERS_PIECES_H

#include "physics/colliders/box_tree.h"
#include "physics/colliders/form.h"

enum { BRN_MAX_FORM_PIECES = 1 << 18, BRN_MAX_REGION_CORNERS = 1 << 14 };
enum { BRN_MAX_POLYGON_CORNERS = 32 }; /* Two polygons cost the product of theirs. */

/* A collider that is no compound. Its mesh, heights and path are borrowed until brn_part_keep has copied them. */
typedef struct BrnFormPart {
    BrnColliderKind kind;
    BrnMatrix frame;
    double density, radius, top_radius;
    BrnDVec3 size;
    const BrnCollider *source; /* NULL once it is kept. */
    char *asset;
    BrnTriMesh mesh; /* A hull has only its corners. */
    BrnRaster heights;
    BrnPath path;
} BrnFormPart;

typedef BRN_ARRAY(BrnFormPart) BrnFormParts;

typedef enum BrnPieceKind {
    BRN_PIECE_ROUND,   /* The hull of two balls or discs: a sphere, a capsule or a link of a chain. */
    BRN_PIECE_DRUM,    /* The hull of two parallel circles: a cylinder or a cone. */
    BRN_PIECE_HULL,    /* Or a box. */
    BRN_PIECE_POLYGON, /* In a flat world. */
    BRN_PIECE_SHEET,
} BrnPieceKind;

typedef struct BrnHullFace {
    BrnDVec3 normal;
    double offset;
    int first, count; /* Of `rings`, counter-clockwise from outside. */
} BrnHullFace;

typedef struct BrnHull {
    BRN_ARRAY(BrnDVec3) corners, cores; /* The second are moved in by the piece's margin. */
    BRN_ARRAY(BrnHullFace) faces;
    BrnInts rings, triangles;
} BrnHull;

/* A polygon's corner, with the side from it to the next. They run from +x toward +y. */
typedef struct BrnPolygonCorner {
    BrnDVec3 at, normal;
    BrnDVec3 onward[2]; /* Unit vectors along the whole outline, both ways from here. */
    bool is_seam;       /* The side is shared with another piece. */
} BrnPolygonCorner;

typedef struct BrnFormSheet {
    BrnTriMesh land;
    BrnMeshData mesh; /* The part's, or the land. */
    int *twins;       /* As in a BrnMeshTopology. */
    BrnBoxTree tree;
    int columns;    /* Of a height field's points, or 0. All that lies under one is inside it. */
    bool is_closed; /* And faces outward, so that it is solid. */
} BrnFormSheet;

/* In the form's own coordinates, except that a sheet's triangles are within its frame. */
typedef struct BrnFormPiece {
    BrnPieceKind kind;
    int corner_count; /* Of a polygon. */
    BrnBox3 box;
    BrnDVec3 center; /* Well inside it. */
    double margin;   /* A drum's or a hull's core lies this far within its surface. */
    BrnDVec3 ends[2], axis;
    double radii[2];
    BrnDVec3 onward[2]; /* Toward the next links of a chain, or zero. */
    BrnPolygonCorner *corners;
    BrnHull *hull;
    BrnFormSheet *sheet;
    BrnDVec3 half; /* Of a box, along its frame. Otherwise zero. */
    uint32_t part;
    BrnMatrix frame; /* Its part's. */
} BrnFormPiece;

typedef struct BrnFormInside {
    bool flat;
    double meter;
    BrnFormParts parts;
    BrnBalance balance;
    BrnDVec3 centroid; /* Of its volume. */
    BRN_ARRAY(BrnFormPiece) pieces;
    BrnBoxTree tree;
    BrnMatrix origin; /* Within the mass frame. */

    BrnTriMesh surface;
    BrnPath outline;
    uint32_t holds;
    BrnForm *next; /* In its bucket of the table. */
} BrnFormInside;

static inline bool brn_piece_is_box(const BrnFormPiece *piece) { return piece->half.x > 0; }
static inline bool brn_piece_is_ball(const BrnFormPiece *piece) {
    return piece->kind == BRN_PIECE_ROUND && brn_d3_is_zero(piece->axis);
}
static inline double brn_piece_length(const BrnFormPiece *piece) {
    return brn_d3_distance(piece->ends[0], piece->ends[1]);
}
static inline bool brn_sheet_is_solid(const BrnFormSheet *sheet) { return sheet->is_closed || sheet->columns; }
static inline BrnDVec3 brn_sheet_corner(const BrnFormSheet *sheet, int corner) {
    return brn_d3_load(sheet->mesh.positions + 3 * (size_t)sheet->mesh.indices[corner]);
}
static inline void brn_sheet_triangle(const BrnFormSheet *sheet, uint32_t triangle, BrnDVec3 corners[3]) {
    for (int k = 0; k < 3; k++)
        corners[k] = brn_sheet_corner(sheet, 3 * (int)triangle + k);
}
/* For a piece that holds a ball of that radius. An overlap within two margins takes the quick way. */
static inline double brn_piece_margin(const BrnFormInside *inside, double radius) {
    return brn_min(0.1 * radius, 0.05 * inside->meter);
}

static inline BrnDVec3 brn_furthest_point(const BrnDVec3 *points, uint32_t count, BrnDVec3 direction) {
    uint32_t best = 0;
    double most = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        double along = brn_d3_dot(points[i], direction);
        if (along > most)
            most = along, best = i;
    }
    return points[best];
}

/* The furthest point of a round piece or a drum, were these its ends. */
static inline BrnDVec3 brn_ends_support(const BrnFormPiece *piece, const BrnDVec3 ends[2], const double radii[2],
                                        BrnDVec3 direction) {
    /* Unlike a subtraction, two crosses stay square to the axis however little is left. */
    BrnDVec3 out = brn_d3_unit(
        piece->kind == BRN_PIECE_DRUM ? brn_d3_cross(brn_d3_cross(piece->axis, direction), piece->axis) : direction);
    BrnDVec3 rims[] = {brn_d3_step(ends[0], out, radii[0]), brn_d3_step(ends[1], out, radii[1])};
    return brn_furthest_point(rims, 2, direction);
}

/* parts.c. Those that take `call` set the problem when they fail. */
bool brn_parts_list(const char *call, const BrnSimulation *sim, const BrnCollider *collider, BrnFormParts *out);
uint64_t brn_parts_digest(const BrnFormParts *parts, BrnBalance balance);
bool brn_part_keep(const char *call, BrnFormPart *part);
void brn_parts_archive(BrnArchive *archive, BrnFormParts *parts);
void brn_parts_free(BrnFormParts *parts);

/* pieces.c */
bool brn_form_pieces_cut(const char *call, BrnFormInside *inside);
BrnFormPiece *brn_piece_add(const char *call, BrnFormInside *inside, uint32_t part, BrnPieceKind kind); /* Or NULL. */
bool brn_round_add(const char *call, BrnFormInside *inside, uint32_t part, const BrnDVec3 ends[2],
                   const double radii[2]);
void brn_form_pieces_free(BrnFormInside *inside);
BrnDVec3 brn_piece_support(const BrnFormPiece *piece, BrnDVec3 direction); /* Its furthest point that way. */

/* hulls.c */
bool brn_hull_corners(const char *call, BrnTriMesh *out, const BrnMeshData *mesh);
bool brn_hull_add(const char *call, BrnFormInside *inside, uint32_t part);
void brn_hull_free(BrnHull *hull);

/* polygons.c */
bool brn_polygon_add(const char *call, BrnFormInside *inside, uint32_t part, const BrnDVec3 *corners, int count);
bool brn_region_add(const char *call, BrnFormInside *inside, uint32_t part);
bool brn_chain_add(const char *call, BrnFormInside *inside, uint32_t part);

/* sheets.c. Points are within the sheet's frame. */
bool brn_sheet_add(const char *call, BrnFormInside *inside, uint32_t part);
void brn_sheet_free(BrnFormSheet *sheet);
bool brn_sheet_contains(const BrnFormSheet *sheet, BrnDVec3 point);
bool brn_sheet_nearest(const BrnFormSheet *sheet, BrnDVec3 point, double reach, BrnFormGap *out);
BrnDVec3 brn_triangle_nearest(const BrnDVec3 corners[3], BrnDVec3 point);
/* The share of the travel at which a ray meets it from either side, or INFINITY. */
double brn_triangle_ray(const BrnDVec3 corners[3], BrnDVec3 from, BrnDVec3 travel);

/* nearest.c. Of a convex piece. Beyond `reach`, the distance may be too low, though still beyond it. */
BrnFormGap brn_piece_gap(const BrnFormPiece *piece, BrnDVec3 point, double reach);
static inline BrnDVec3 brn_segment_nearest(BrnDVec3 a, BrnDVec3 b, BrnDVec3 point) {
    BrnDVec3 run = brn_d3_sub(b, a);
    double along = brn_d3_dot(brn_d3_sub(point, a), run), squared = brn_d3_dot(run, run);
    return along <= 0 ? a : along >= squared ? b : brn_d3_step(a, run, along / squared);
}

/* mass.c. It fills the form's measures from its pieces. */
void brn_form_weigh(BrnForm *form);

#endif
