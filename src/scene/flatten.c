#include "scene/flatten.h"

#include "base/status.h"
#include "scene/arrays.h"

#include <string.h>

typedef struct Flat {
    float *attributes[BRN_ATTRIBUTE_COUNT];
    uint32_t *indices, *parts;
    size_t vertex_count, triangle_count; /* So far. */
} Flat;

static void transform_directions(int attribute, float *values, size_t count, const BrnMatrix *matrix) {
    BrnMatrix transform = attribute == BRN_NORMAL ? brn_matrix_for_normals(matrix) : *matrix;
    bool flips_handedness = attribute == BRN_TANGENT && brn_matrix_determinant(matrix) < 0;
    for (size_t i = 0; i < count; i++) {
        float *value = values + i * brn_attribute_width(attribute);
        BrnVec3 direction = brn_v3_from(brn_d3_unit(brn_matrix_direction(&transform, brn_d3_load(value))));
        memcpy(value, &direction, sizeof direction);
        if (flips_handedness)
            value[3] = -value[3];
        brn_attribute_repair(attribute, value); /* A scale of zero leaves no direction. */
    }
}

static bool only_translates(const BrnMatrix *m) {
    return m->x.x == 1 && m->y.y == 1 && m->z.z == 1 && m->x.y == 0 && m->x.z == 0 && m->y.x == 0 && m->y.z == 0 &&
           m->z.x == 0 && m->z.y == 0;
}

static void add_attributes(Flat *flat, const BrnMeshData *mesh, const BrnMatrix *matrix) {
    bool turns = !only_translates(matrix);
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++) {
        if (!flat->attributes[a])
            continue;
        size_t width = brn_attribute_width(a);
        float *values = flat->attributes[a] + flat->vertex_count * width;
        if (!mesh->attributes[a]) {
            brn_attribute_fill_neutral(a, values, mesh->vertex_count);
            continue;
        }
        memcpy(values, mesh->attributes[a], mesh->vertex_count * width * sizeof(float));
        if (turns && (a == BRN_NORMAL || a == BRN_TANGENT))
            transform_directions(a, values, mesh->vertex_count, matrix);
    }
    flat->vertex_count += mesh->vertex_count;
}

static void add_triangles(Flat *flat, const BrnMeshData *mesh, uint32_t first_part, bool mirrored) {
    uint32_t base = (uint32_t)flat->vertex_count;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        uint32_t *corners = flat->indices + 3 * flat->triangle_count;
        corners[0] = base + mesh->indices[3 * t];
        corners[1] = base + mesh->indices[3 * t + (mirrored ? 2 : 1)];
        corners[2] = base + mesh->indices[3 * t + (mirrored ? 1 : 2)];
        flat->parts[flat->triangle_count++] = first_part + (mesh->parts ? mesh->parts[t] : 0);
    }
}

/* Fills the positions about the result's origin, and returns the origin that would suit them. The doubles would be the
 * largest array of all, so unless the caller wants them they are made a run at a time. */
static BrnDVec3 place_positions(const BrnScene *scene, const BrnFlattenOptions *options, uint32_t count,
                                BrnFlatMesh *out) {
    enum { RUN = 256 };
    BrnDVec3 run[RUN], low = {INFINITY, INFINITY, INFINITY}, high = brn_d3_scale(low, -1);
    out->rounding = 0;
    for (size_t i = 0, done = 0; i < count; i++) {
        uint32_t index = options->placements ? options->placements[i] : (uint32_t)i;
        const BrnMatrix *matrix = &scene->placements[index].matrix;
        const BrnMeshData *mesh = brn_scene_placed_mesh(scene, options->geometry, index);
        bool moves = !only_translates(matrix) || brn_d3_length(matrix->translation) > 0;
        for (size_t first = 0, size = 0; first < mesh->vertex_count; first += size, done += size) {
            BrnDVec3 *points = out->exact ? (BrnDVec3 *)out->exact + done : run;
            size = mesh->vertex_count - first < RUN ? mesh->vertex_count - first : RUN;
            for (size_t v = 0; v < size; v++) {
                BrnDVec3 point = brn_d3_load(mesh->positions + 3 * (first + v));
                points[v] = moves ? brn_matrix_point(matrix, point) : point; /* Keeps -0. */
                low = brn_d3_min(low, points[v]);
                high = brn_d3_max(high, points[v]);
            }
            float *positions = (float *)out->data.positions + 3 * done;
            out->rounding = brn_max(out->rounding, brn_narrow_from(points, size, positions, out->origin));
        }
    }
    return out->rounding == 0 || isinf(out->rounding) ? (BrnDVec3){0} : brn_narrow_origin(low, high);
}

BrnStatus brn_scene_flatten(BrnWorker *worker, const BrnScene *scene, const BrnFlattenOptions *options,
                            BrnFlatMesh *out, BrnError *err) {
    *out = (BrnFlatMesh){0};
    uint32_t count = options->placements ? options->placement_count : scene->placement_count;
    uint64_t vertices = 0;
    uint64_t triangles = 0;
    uint32_t attributes = 0;
    for (uint32_t i = 0; i < count; i++) {
        const BrnMeshData *mesh =
            brn_scene_placed_mesh(scene, options->geometry, options->placements ? options->placements[i] : i);
        vertices += mesh->vertex_count;
        triangles += mesh->triangle_count;
        attributes |= brn_mesh_attribute_bits(mesh) & ~options->skipped_attributes;
    }
    if (vertices >= UINT32_MAX || triangles > UINT32_MAX / 3)
        return brn_fail(
            err, BRN_UNSUPPORTED,
            "the placed scene has %llu triangles and %llu vertices, too many for one mesh; use a coarser level",
            (unsigned long long)triangles, (unsigned long long)vertices);

    Flat flat = {.indices = BRN_KEEP(worker, uint32_t, triangles * 3), .parts = BRN_KEEP(worker, uint32_t, triangles)};
    float *positions = BRN_KEEP(worker, float, vertices * 3);
    out->data = (BrnMeshData){(uint32_t)vertices, (uint32_t)triangles, positions, {0}, flat.indices, flat.parts};
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        if (attributes & 1U << a)
            out->data.attributes[a] = flat.attributes[a] = BRN_KEEP(worker, float, vertices *brn_attribute_width(a));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = options->placements ? options->placements[i] : i;
        const BrnPlacement *placement = &scene->placements[index];
        const BrnMeshData *mesh = brn_scene_placed_mesh(scene, options->geometry, index);
        add_triangles(&flat, mesh, scene->meshes[placement->mesh].first_part,
                      brn_matrix_determinant(&placement->matrix) < 0);
        add_attributes(&flat, mesh, &placement->matrix);
    }
    out->exact = options->exact_positions ? BRN_KEEP(worker, BrnDVec3, vertices) : NULL;
    out->origin = place_positions(scene, options, count, out);
    if (brn_d3_length(out->origin) > 0)
        place_positions(scene, options, count, out);
    if (isinf(out->rounding))
        return brn_fail(err, BRN_UNSUPPORTED, "the placed scene reaches past 3e38; check the scales of its nodes");
    return BRN_OK;
}
