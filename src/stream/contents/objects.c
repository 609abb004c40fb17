/* An object's figures and CAD faces, in the source's coordinates. */
#include "stream/contents/contents.h"

#include "base/matrix.h"

#include <string.h>

/* Leaves *cad as it is unless the package has CAD. */
static bool want_object(BrnRuntime *runtime, uint32_t object, BrnCadMeshRecord *cad) {
    if (!brn_want_records(runtime, BRN_TABLE_INSTANCES, object, 1))
        return false;
    uint32_t mesh = runtime->reader.directory.instances[object].mesh;
    bool has_mesh = brn_want_records(runtime, BRN_TABLE_MESHES, mesh, 1);
    if (mesh >= brn_reader_count(&runtime->reader, BRN_TABLE_CAD_MESHES))
        return has_mesh;
    if (!brn_want_records(runtime, BRN_TABLE_CAD_MESHES, mesh, 1))
        return false;
    *cad = runtime->reader.directory.cad_meshes[mesh];
    return has_mesh;
}

/* Around the spheres of the roots, in the mesh's coordinates. */
static void enclose(const BrnGroupRecord *roots, uint32_t count, BrnObjectInfo *out) {
    for (uint32_t i = 0; i < count; i++) {
        BrnDVec3 center = brn_d3_load(roots[i].bounds.center);
        double radius = roots[i].bounds.radius, apart = brn_d3_distance(center, out->center);
        if (i == 0 || radius >= apart + out->radius) {
            out->center = center;
            out->radius = radius;
        } else if (out->radius < apart + radius) {
            double growth = (apart + radius - out->radius) / 2;
            out->center = brn_d3_lerp(out->center, center, growth / apart);
            out->radius += growth;
        }
    }
}

bool brn_stream_object(BrnStream *stream, uint32_t object, BrnObjectInfo *out) {
    BrnRuntime *runtime = &stream->runtime;
    const BrnDirectory *directory = &runtime->reader.directory;
    *out = (BrnObjectInfo){0};
    if (runtime->opening != BRN_OPENED || object >= brn_reader_count(&runtime->reader, BRN_TABLE_INSTANCES))
        return runtime->opening == BRN_OPENED;
    BrnCadMeshRecord cad = {0};
    if (!want_object(runtime, object, &cad))
        return false;
    const BrnInstanceRecord *instance = &directory->instances[object];
    const BrnHierarchyRecord *mesh = &directory->meshes[instance->mesh];
    if (!brn_want_records(runtime, BRN_TABLE_GROUPS, mesh->first_group, mesh->root_count))
        return false;
    enclose(directory->groups + mesh->first_group, mesh->root_count, out);
    BrnMatrix matrix = brn_matrix_of(instance->matrix);
    double stretch = instance->stretch;
    *out = (BrnObjectInfo){brn_matrix_point(&matrix, out->center), out->radius * stretch, mesh->triangle_count,
                           mesh->finest_error * stretch, cad.tolerance * stretch};
    return true;
}

/* NULL until they have come. */
static const uint8_t *want_faces(BrnRuntime *runtime, BrnContentsState *state, const BrnBlob *blob) {
    size_t at = 0;
    while (at < BRN_KEPT_FACE_LISTS - 1 && !brn_same_blob(&state->faces[at].blob, blob))
        at++;
    BrnFaceList list = state->faces[at];
    if (!brn_same_blob(&list.blob, blob)) {
        if (!list.bytes)
            brn_forget_blob(runtime, &list.blob);
        free(list.bytes);
        list = (BrnFaceList){.blob = *blob};
    }
    if (!list.bytes)
        brn_want_blob(runtime, blob, &list.bytes);
    memmove(state->faces + 1, state->faces, at * sizeof *state->faces);
    state->faces[0] = list;
    return list.bytes;
}

/* By how much the matrix lengthens both of two unit vectors at right angles, or 0 if it takes their circle to an
 * ellipse as seen along `axis`, which may be zero. */
static double scale_of_circle(const BrnMatrix *matrix, BrnDVec3 u, BrnDVec3 v, BrnDVec3 axis) {
    u = brn_matrix_direction(matrix, u);
    v = brn_matrix_direction(matrix, v);
    u = brn_d3_sub(u, brn_d3_scale(axis, brn_d3_dot(u, axis)));
    v = brn_d3_sub(v, brn_d3_scale(axis, brn_d3_dot(v, axis)));
    double square = brn_d3_dot(u, u);
    return fabs(square - brn_d3_dot(v, v)) + fabs(brn_d3_dot(u, v)) <= 1e-5 * square ? sqrt(square) : 0;
}

static bool store(BrnDVec3 vector, float out[3]) {
    out[0] = (float)vector.x, out[1] = (float)vector.y, out[2] = (float)vector.z;
    return isfinite(out[0]) && isfinite(out[1]) && isfinite(out[2]);
}

/* A cylinder or a sphere that is stretched unevenly is neither. */
static BrnCadFace place_face(BrnCadFace face, const BrnMatrix *matrix) {
    const BrnDVec3 x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1}, zero = {0};
    BrnMatrix for_normals = brn_matrix_for_normals(matrix);
    BrnDVec3 own = brn_d3_load(face.axis);
    BrnDVec3 axis = brn_d3_unit(brn_matrix_direction(face.kind == BRN_FACE_PLANE ? &for_normals : matrix, own));
    double scale = face.kind == BRN_FACE_PLANE;
    if (face.kind == BRN_FACE_CYLINDER) {
        BrnDVec3 across = brn_d3_unit(brn_d3_cross(own, fabs(own.x) < 0.5 ? x : y));
        scale = scale_of_circle(matrix, across, brn_d3_cross(own, across), axis);
    } else if (face.kind == BRN_FACE_SPHERE && scale_of_circle(matrix, x, z, zero) &&
               scale_of_circle(matrix, y, z, zero)) {
        scale = scale_of_circle(matrix, x, y, zero);
    }
    BrnCadFace placed = {face.kind, face.entity, .radius = (float)(face.radius * scale)};
    bool sound = scale > 0 && placed.radius >= 0 && placed.radius < INFINITY && store(axis, placed.axis) &&
                 store(brn_matrix_point(matrix, brn_d3_load(face.origin)), placed.origin);
    return sound ? placed : (BrnCadFace){BRN_FACE_OTHER, .entity = face.entity};
}

bool brn_stream_face(BrnStream *stream, uint32_t object, uint32_t face, BrnCadFace *out) {
    BrnRuntime *runtime = &stream->runtime;
    BrnContentsState *state = brn_contents_state(stream);
    *out = (BrnCadFace){0};
    if (!state || object >= brn_reader_count(&runtime->reader, BRN_TABLE_INSTANCES))
        return state;
    BrnCadMeshRecord cad = {0};
    if (!want_object(runtime, object, &cad))
        return false;
    if (face >= cad.face_count)
        return true;
    const uint8_t *faces = want_faces(runtime, state, &cad.faces_and_edges);
    if (!faces)
        return false;
    memcpy(out, faces + face * sizeof *out, sizeof *out);
    BrnMatrix matrix = brn_matrix_of(runtime->reader.directory.instances[object].matrix);
    *out = place_face(*out, &matrix);
    return true;
}
