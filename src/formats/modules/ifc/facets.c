/* Items that are nothing but flat facets need no kernel, which would move their points to sew them. */
#include "formats/modules/ifc/model.h"
#include "formats/modules/ifc/polygon.h"

typedef struct Reader {
    BrnWorker *worker;
    const BrnIfcModel *model;
    const BrnIfcEntity *item;
    BrnIfcMesh *mesh;
    BrnIfcFacets *out;
    BrnIfcValue points, detour; /* Of a face set. */
    BrnPolygon polygon;
} Reader;

/* The file counts from 1. */
static BrnIfcValue item_at(BrnIfcValue list, BrnIfcValue index) {
    return index.number >= 1 && index.number <= (double)list.count ? brn_ifc_item(list, (size_t)index.number - 1)
                                                                   : (BrnIfcValue){0};
}

static bool read_point(const Reader *r, BrnIfcValue point, double out[3]) {
    for (size_t k = 0; k < 3; k++)
        out[k] = brn_ifc_item(point, k).number * r->model->metres;
    return point.count == 3 && isfinite(out[0] + out[1] + out[2]);
}

/* Of indices, or of IfcCartesianPoints. */
static bool read_corner(const Reader *r, BrnIfcValue corner, double out[3]) {
    if (corner.entity)
        return read_point(r, brn_ifc_get(corner.entity, "Coordinates"), out);
    return read_point(r, item_at(r->points, r->detour.count ? item_at(r->detour, corner) : corner), out);
}

static bool add_loop(Reader *r, BrnIfcValue corners, bool reversed) {
    double point[3];
    for (size_t i = 0; i < corners.count; i++)
        if (!read_corner(r, brn_ifc_item(corners, reversed ? corners.count - 1 - i : i), point) ||
            !brn_polygon_add_point(&r->polygon, point))
            return false;
    return brn_polygon_end_loop(&r->polygon);
}

static uint32_t add_face(const Reader *r, uint32_t paint) {
    *BRN_LIST_ADD(r->worker, &r->out->faces, BrnKernelFace, 1) =
        (BrnKernelFace){BRN_FACE_PLANE, brn_ifc_number(r->item), .material = paint};
    return (uint32_t)r->out->faces.count - 1;
}

static void add_triangles(Reader *r, uint32_t face) {
    BrnPolygon *p = &r->polygon;
    uint32_t first = (uint32_t)r->out->positions.count;
    memcpy(BRN_LIST_ADD(r->worker, &r->out->positions, BrnDVec3, p->point_count), p->points,
           p->point_count * sizeof *p->points);
    for (uint32_t c = 0; c < 3 * p->triangle_count; c++)
        *BRN_LIST_ADD(r->worker, &r->out->indices, uint32_t, 1) = first + p->indices[c];
    for (uint32_t t = 0; t < p->triangle_count; t++)
        *BRN_LIST_ADD(r->worker, &r->out->triangle_faces, uint32_t, 1) = face;
    p->point_count = p->loop_count = 0;
}

static bool read_triangle(Reader *r, BrnIfcValue corners) {
    r->polygon.point_count = 3;
    r->polygon.triangle_count = 1;
    for (uint32_t k = 0; k < 3; k++) {
        r->polygon.indices[k] = k;
        if (!read_corner(r, brn_ifc_item(corners, k), r->polygon.points[k]))
            return false;
    }
    return true;
}

static bool read_indexed_polygon(Reader *r, const BrnIfcEntity *facet) {
    BrnIfcValue holes = brn_ifc_get(facet, "InnerCoordIndices");
    bool valid = add_loop(r, brn_ifc_get(facet, "CoordIndex"), false);
    for (size_t h = 0; valid && h < holes.count; h++)
        valid = add_loop(r, brn_ifc_item(holes, h), false);
    return valid && brn_polygon_triangulate(&r->polygon);
}

static uint32_t add_mapped_colour(const Reader *r, const BrnIfcEntity *map, BrnIfcValue colour) {
    BrnIfcValue opacity = brn_ifc_get(map, "Opacity");
    *BRN_LIST_ADD(r->worker, &r->mesh->paints, BrnIfcPaint, 1) =
        (BrnIfcPaint){.color = {brn_ifc_item(colour, 0).number, brn_ifc_item(colour, 1).number,
                                brn_ifc_item(colour, 2).number, opacity.kind ? opacity.number : 1}};
    return add_face(r, (uint32_t)r->mesh->paints.count - 1);
}

static bool read_face_set(Reader *r, const BrnIfcEntity *style) {
    bool triangles = brn_ifc_is(r->item, "IfcTriangulatedFaceSet");
    BrnIfcValue facets = brn_ifc_get(r->item, triangles ? "CoordIndex" : "Faces"),
                flags = brn_ifc_get(r->item, "Flags");
    r->points = brn_ifc_get(brn_ifc_follow(r->item, "Coordinates"), "CoordList");
    r->detour = brn_ifc_get(r->item, "PnIndex");
    const BrnIfcEntity *map = brn_ifc_linked(r->model, r->item, BRN_IFC_COLOUR_MAP, 0);
    BrnIfcValue colours = brn_ifc_get(brn_ifc_follow(map, "Colours"), "ColourList");
    BrnIfcValue choices = brn_ifc_get(map, "ColourIndex");
    uint32_t *faces = BRN_SCRATCH_ONES(r->worker, uint32_t, colours.count + 1); /* The first is for the style. */
    for (size_t i = 0; i < facets.count; i++) {
        if (brn_ifc_item(flags, i).number < 0) /* A hole in a terrain. */
            continue;
        if (!triangles && !read_indexed_polygon(r, brn_ifc_item(facets, i).entity))
            return false;
        if (triangles && !read_triangle(r, brn_ifc_item(facets, i))) {
            r->out->problem = "a triangle of its IfcTriangulatedFaceSet refers to no valid point";
            continue;
        }
        BrnIfcValue choice = brn_ifc_item(choices, i), colour = item_at(colours, choice);
        uint32_t *face = &faces[colour.count ? (size_t)choice.number : 0];
        if (*face == BRN_CAD_NONE)
            *face = colour.count ? add_mapped_colour(r, map, colour)
                                 : add_face(r, brn_ifc_use_style(r->worker, r->mesh, style));
        add_triangles(r, *face);
    }
    return true;
}

static bool read_shell(Reader *r, const BrnIfcEntity *shell, const BrnIfcEntity *style) {
    const BrnIfcEntity *own = brn_ifc_style(r->model, shell);
    uint32_t face = add_face(r, brn_ifc_use_style(r->worker, r->mesh, own ? own : style));
    BrnIfcValue facets = brn_ifc_get(shell, "CfsFaces");
    for (size_t i = 0; i < facets.count; i++) {
        const BrnIfcEntity *facet = brn_ifc_item(facets, i).entity, *painted = brn_ifc_style(r->model, facet);
        BrnIfcValue bounds = brn_ifc_get(facet, "Bounds");
        for (size_t b = 0; b < bounds.count; b++) {
            const BrnIfcEntity *bound = brn_ifc_item(bounds, b).entity;
            BrnIfcValue forward = brn_ifc_get(bound, "Orientation");
            if (!add_loop(r, brn_ifc_get(brn_ifc_follow(bound, "Bound"), "Polygon"), forward.kind && !forward.number))
                return false;
        }
        if (!brn_polygon_triangulate(&r->polygon))
            return false;
        add_triangles(r, painted ? add_face(r, brn_ifc_use_style(r->worker, r->mesh, painted)) : face);
    }
    return facets.count > 0;
}

bool brn_ifc_read_facets(BrnWorker *worker, const BrnIfcModel *model, size_t item, BrnIfcMesh *mesh,
                         BrnIfcFacets *out) {
    static const char *const shell_lists[] = {"Outer", "SbsmBoundary", "FbsmFaces"};
    const BrnIfcEntity *style = ((const BrnIfcEntity *const *)model->item_styles.items)[item];
    Reader r = {worker, model, ((const BrnIfcPlaced *)model->items.items)[item].item, mesh, .out = out};
    out->positions.count = out->indices.count = out->triangle_faces.count = out->faces.count = 0;
    if (brn_ifc_is(r.item, "IfcTessellatedFaceSet"))
        return read_face_set(&r, style);
    for (size_t l = 0; l < sizeof shell_lists / sizeof *shell_lists; l++) {
        BrnIfcValue shells = brn_ifc_get(r.item, shell_lists[l]);
        for (size_t i = 0; i < shells.count; i++)
            if (!read_shell(&r, brn_ifc_item(shells, i).entity, style))
                return false;
    }
    return out->indices.count > 0 && !brn_ifc_get(r.item, "Voids").count;
}
