/* From a shape's items to its mesh. Facets that nothing cuts are taken as they are, and the rest goes to the kernel.
 */
#include "formats/modules/ifc/model.h"

typedef struct Builder {
    BrnWorker *worker;
    const BrnIfcModel *model;
    BrnIfcShape *shape;
    BrnIfcMesh *mesh;
    const BrnIfcPlaced *items;
    const BrnIfcEntity *const *styles;
    double tolerance, angle;
} Builder;

static bool has_only_facets(const BrnIfcEntity *item, const BrnTessellation *solid) {
    static const char *const classes[] = {"IfcFacetedBrep",           "IfcFacetedBrepWithVoids",   "IfcTessellatedItem",
                                          "IfcFaceBasedSurfaceModel", "IfcShellBasedSurfaceModel", NULL};
    enum { MOST_OPERATIONS = 1000 };
    for (int i = 0; i < MOST_OPERATIONS && brn_ifc_is(item, "IfcBooleanResult"); i++)
        item = brn_ifc_follow(item, "FirstOperand");
    for (uint32_t f = 0; f < solid->face_count; f++)
        if (solid->faces[f].kind != BRN_FACE_PLANE)
            return false;
    return brn_ifc_is_any(item, classes);
}

static bool is_rigid(const BrnMatrix *m) {
    return fabs(brn_matrix_determinant(m) - 1) < 1e-9 && brn_matrix_stretch(m) < 1 + 1e-6;
}

/* The mesh has the frame of its first solid, so that one profile extruded in two directions is one mesh. */
static void add_solid(const Builder *b, const BrnTessellation *solid, BrnMatrix matrix, bool faceted) {
    if (b->mesh->faces.count == 0 && is_rigid(&matrix)) {
        b->shape->from_mesh = matrix;
        matrix = BRN_MATRIX_IDENTITY;
    } else {
        matrix = brn_matrix_relative(&b->shape->from_mesh, matrix);
    }
    brn_ifc_mesh_add(b->worker, b->mesh, solid, &matrix, faceted);
}

static void add_by_kernel(const Builder *b, size_t first, size_t count) {
    BrnIfcSolids built =
        brn_ifc_tessellate(b->model->file, b->items + first, count, b->shape->opening_count, b->tolerance, b->angle);
    for (size_t i = 0; i < built.count; i++) {
        const BrnIfcSolid *solid = &built.solids[i];
        const BrnIfcEntity *item = b->items[first + solid->item].item, *style = brn_ifc_style(b->model, solid->style);
        uint32_t paint = brn_ifc_use_style(b->worker, b->mesh, style ? style : b->styles[first + solid->item]);
        BrnTessellation painted = solid->mesh;
        BrnKernelFace *faces = BRN_SCRATCH(b->worker, BrnKernelFace, painted.face_count);
        for (uint32_t f = 0; f < painted.face_count; f++) {
            faces[f] = painted.faces[f];
            faces[f].entity = brn_ifc_number(item);
            faces[f].material = paint;
        }
        painted.faces = faces;
        b->mesh->deviation = brn_max(b->mesh->deviation, solid->deviation);
        add_solid(b, &painted, brn_ifc_load_matrix(solid->matrix), has_only_facets(item, &painted));
    }
}

static bool add_facets(const Builder *b, size_t index, BrnIfcFacets *f) {
    if (!brn_ifc_read_facets(b->worker, b->model, b->shape->first_item + index, b->mesh, f))
        return false;
    BrnTessellation solid = {(uint32_t)f->positions.count, (uint32_t)f->triangle_faces.count,
                             (uint32_t)f->faces.count,     .positions = f->positions.items,
                             .indices = f->indices.items,  .triangle_faces = f->triangle_faces.items,
                             .faces = f->faces.items};
    add_solid(b, &solid, brn_ifc_load_matrix(b->items[index].matrix), true);
    return true;
}

void brn_ifc_build_shape(BrnWorker *worker, const BrnIfcModel *model, BrnIfcShape *shape, double tolerance,
                         double angle, BrnIfcMesh *mesh) {
    Builder b = {worker,
                 model,
                 shape,
                 mesh,
                 (const BrnIfcPlaced *)model->items.items + shape->first_item,
                 (const BrnIfcEntity *const *)model->item_styles.items + shape->first_item,
                 tolerance,
                 angle};
    shape->from_mesh = BRN_MATRIX_IDENTITY;
    BrnIfcFacets facets = {0};
    brn_ifc_take_log();
    if (shape->opening_count)
        add_by_kernel(&b, 0, shape->item_count);
    for (size_t i = 0; !shape->opening_count && i < shape->item_count; i++) {
        size_t mark = brn_scratch_mark(worker);
        if (!add_facets(&b, i, &facets))
            add_by_kernel(&b, i, 1);
        brn_scratch_release(worker, mark);
    }
    shape->problem = facets.problem ? facets.problem : brn_ifc_take_problem(worker);
    brn_drop(worker, facets.positions.items);
    brn_drop(worker, facets.indices.items);
    brn_drop(worker, facets.triangle_faces.items);
    brn_drop(worker, facets.faces.items);
}
