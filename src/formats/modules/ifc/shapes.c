/* Tessellates the shapes a batch at a time. Threads fill separate slots, which go to the reply in order. A mesh is
 * moved to a frame that depends on its content alone, so that equal ones are found by their digest. */
#include "formats/modules/ifc/model.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { BATCH_PER_THREAD = 256 };
#define SAME_WITHIN 1e-6 /* Metres. */

typedef struct Result {
    BrnIfcMesh mesh;
    BrnDVec3 half_size;
    XXH128_hash_t digest;
} Result;

typedef struct Batch {
    BrnIfcModel *model;
    double tolerance, angle;
    BrnIfcShape *shapes;
    Result *results;
} Batch;

static void centre(BrnIfcShape *shape, Result *result) {
    BrnDVec3 *positions = result->mesh.positions.items, low = positions[0], high = low;
    for (size_t v = 0; v < result->mesh.positions.count; v++) {
        low = brn_d3_min(low, positions[v]);
        high = brn_d3_max(high, positions[v]);
    }
    BrnDVec3 middle = brn_d3_lerp(low, high, 0.5);
    for (size_t v = 0; v < result->mesh.positions.count; v++)
        positions[v] = brn_d3_sub(positions[v], middle);
    BrnKernelFace *faces = result->mesh.faces.items;
    for (BrnKernelFace *face = faces; face < faces + result->mesh.faces.count; face++) {
        if (face->kind != BRN_FACE_OTHER) {
            face->origin[0] -= middle.x;
            face->origin[1] -= middle.y;
            face->origin[2] -= middle.z;
        }
    }
    result->half_size = brn_d3_sub(high, middle);
    shape->from_mesh.translation = brn_matrix_point(&shape->from_mesh, middle);
}

/* Positions count from the first, since the centre would put round numbers halfway between two steps. */
static XXH128_hash_t digest(BrnWorker *worker, const BrnIfcShape *shape, const Result *result) {
    const BrnIfcMesh *mesh = &result->mesh;
    const double *positions = mesh->positions.items;
    double *steps = BRN_SCRATCH(worker, double, 3 * mesh->positions.count);
    for (size_t i = 0; i < 3 * mesh->positions.count; i++)
        steps[i] = rint((positions[i] - positions[i % 3]) * shape->enlargement / SAME_WITHIN) + 0.0;
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_128bits_reset(&state);
    XXH3_128bits_update(&state, &shape->enlargement, sizeof shape->enlargement);
    XXH3_128bits_update(&state, steps, 3 * mesh->positions.count * sizeof *steps);
    XXH3_128bits_update(&state, mesh->indices.items, mesh->indices.count * sizeof(uint32_t));
    XXH3_128bits_update(&state, mesh->triangle_faces.items, mesh->triangle_faces.count * sizeof(uint32_t));
    const BrnKernelFace *faces = mesh->faces.items;
    for (size_t f = 0; f < mesh->faces.count; f++)
        XXH3_128bits_update(&state, (uint32_t[]){faces[f].kind, faces[f].material}, 2 * sizeof(uint32_t));
    const BrnIfcPaint *paints = result->mesh.paints.items;
    for (const BrnIfcPaint *paint = paints; paint < paints + result->mesh.paints.count; paint++) {
        XXH3_128bits_update(&state, paint->color, sizeof paint->color);
        if (paint->name)
            XXH3_128bits_update(&state, paint->name, strlen(paint->name));
    }
    return XXH3_128bits_digest(&state);
}

static void tessellate_task(BrnWorker *worker, void *context, size_t index) {
    const Batch *batch = context;
    BrnIfcShape *shape = &batch->shapes[index];
    Result *result = &batch->results[index];
    *result = (Result){0};
    brn_ifc_build_shape(worker, batch->model, shape, batch->tolerance / shape->enlargement, batch->angle,
                        &result->mesh);
    if (result->mesh.faces.count) {
        centre(shape, result);
        result->digest = digest(worker, shape, result);
    } else if (!shape->problem) {
        shape->problem = shape->opening_count ? "its openings leave nothing of it" : "its body has no surfaces";
    }
}

static void drop_result(BrnWorker *worker, Result *result) {
    BrnIfcMesh *m = &result->mesh;
    BrnList *lists[] = {&m->positions, &m->normals,   &m->indices,       &m->triangle_faces,
                        &m->faces,     &m->edge_ends, &m->edge_vertices, &m->paints};
    for (size_t i = 0; i < sizeof lists / sizeof(BrnList *); i++)
        brn_drop(worker, lists[i]->items);
}

typedef void Consumer(const Batch *batch, BrnIfcShape *shape, const Result *result, void *context);

/* Calls `consume`, in order, for each shape that has triangles. */
static void tessellate_all(BrnIfcModel *model, double tolerance, double angle, Consumer *consume, void *context) {
    BrnWorker *worker = model->job->worker;
    size_t most = BATCH_PER_THREAD * (size_t)brn_job_threads(worker);
    Batch batch = {model, tolerance, angle, .results = BRN_KEEP(worker, Result, most)};
    for (size_t first = 0; first < model->shapes.count; first += most) {
        size_t count = model->shapes.count - first < most ? model->shapes.count - first : most;
        batch.shapes = (BrnIfcShape *)model->shapes.items + first;
        brn_parallel_for(worker, count, tessellate_task, &batch);
        for (size_t i = 0; i < count; i++) {
            batch.shapes[i].mesh = BRN_CAD_NONE;
            if (batch.results[i].mesh.faces.count)
                consume(&batch, &batch.shapes[i], &batch.results[i], context);
            drop_result(worker, &batch.results[i]);
        }
    }
}

static void write_mesh(const Batch *batch, BrnIfcShape *shape, const Result *result, void *known) {
    BrnIfcModel *model = batch->model;
    shape->mesh = brn_ifc_recall(known, &result->digest, sizeof result->digest);
    if (shape->mesh != BRN_CAD_NONE)
        return;
    const BrnIfcMesh *mesh = &result->mesh;
    size_t mark = brn_scratch_mark(model->job->worker);
    uint32_t *materials = BRN_SCRATCH(model->job->worker, uint32_t, result->mesh.paints.count);
    for (size_t i = 0; i < result->mesh.paints.count; i++)
        materials[i] = brn_ifc_add_paint(model, ((const BrnIfcPaint *)result->mesh.paints.items)[i]);
    BrnKernelFace *faces = mesh->faces.items;
    for (size_t f = 0; f < mesh->faces.count; f++)
        faces[f].material = materials[faces[f].material];
    BrnTessellation tessellation = {(uint32_t)mesh->positions.count,
                                    (uint32_t)mesh->triangle_faces.count,
                                    (uint32_t)mesh->faces.count,
                                    (uint32_t)mesh->edge_ends.count,
                                    mesh->positions.items,
                                    mesh->normals.items,
                                    mesh->indices.items,
                                    mesh->triangle_faces.items,
                                    faces,
                                    mesh->edge_ends.items,
                                    mesh->edge_vertices.items,
                                    .tolerance = brn_max(batch->tolerance / shape->enlargement, mesh->deviation),
                                    .origin = (const double[3]){0}};
    shape->mesh = brn_cad_add_mesh(model->writer, shape->name, &tessellation);
    brn_ifc_remember(model, known, &result->digest, sizeof result->digest, shape->mesh);
    brn_scratch_release(model->job->worker, mark);
}

void brn_ifc_write_meshes(BrnIfcModel *model, double tolerance, double angle) {
    json_t *known = brn_json_hold(model->job, json_object());
    tessellate_all(model, tolerance, angle, write_mesh, known);
    json_object_clear(known);
}

static void note_size(const Batch *batch, BrnIfcShape *shape, const Result *result, void *sizes) {
    shape->mesh = 0;
    ((BrnDVec3 *)sizes)[shape - (BrnIfcShape *)batch->model->shapes.items] = result->half_size;
}

/* From the boxes of a rough tessellation. */
double brn_ifc_measure_diagonal(BrnIfcModel *model) {
    BrnDVec3 *sizes = BRN_KEEP(model->job->worker, BrnDVec3, model->shapes.count);
    tessellate_all(model, 0.1, 0.5, note_size, sizes);
    BrnDVec3 low = {INFINITY, INFINITY, INFINITY}, high = brn_d3_scale(low, -1);
    const BrnIfcElement *elements = model->elements.items;
    for (const BrnIfcElement *e = elements; e < elements + model->elements.count; e++) {
        for (uint32_t p = 0; p < e->piece_count; p++) {
            const BrnIfcPiece *piece = (const BrnIfcPiece *)model->pieces.items + e->first_piece + p;
            if (brn_ifc_shape_of(model, piece)->mesh == BRN_CAD_NONE)
                continue;
            BrnMatrix matrix = brn_ifc_mesh_matrix(model, e, piece);
            BrnDVec3 half = sizes[piece->shape];
            for (int k = 0; k < 8; k++) {
                BrnDVec3 corner = {k & 1 ? half.x : -half.x, k & 2 ? half.y : -half.y, k & 4 ? half.z : -half.z};
                low = brn_d3_min(low, brn_matrix_point(&matrix, corner));
                high = brn_d3_max(high, brn_matrix_point(&matrix, corner));
            }
        }
    }
    return low.x <= high.x ? brn_d3_distance(low, high) : 1;
}
