/* Corners at one position are one point. Two triangles are neighbours if they alone share a side between two points.
 * A side that has no neighbour in the same face is part of an edge. */
#include "formats/modules/ifc/mesh.h"

#include "base/sets.h"

#include <string.h>

#define NONE UINT32_MAX
#define CREASE_COSINE 0.857 /* 31 degrees, so that rounding does not decide whether a 12-sided column is round. */
#define FLATNESS 1e-5       /* Metres. */

/* A side has the number of the corner that it starts from. */
typedef struct Solid {
    BrnWorker *worker;
    const BrnTessellation *source;
    uint32_t triangle_count, point_count;
    BrnDVec3 *positions;              /* For each of the source's vertices. */
    uint32_t *vertices, *points;      /* For each corner. */
    uint32_t *source_faces, *regions; /* For each triangle. A region is a face of the result. */
    BrnDVec3 *areas;                  /* For each triangle: twice its area, along its normal. */
    uint32_t *twins;                  /* For each side, its neighbour's, or NONE. */
    bool *leads;                      /* For each side: it is the first between its two points. */
    uint32_t *results;                /* For each corner, its vertex in the mesh. */
} Solid;

static uint32_t next_corner(uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

static void unite(uint32_t *sets, uint32_t a, uint32_t b) {
    a = brn_set_root(sets, a);
    b = brn_set_root(sets, b);
    sets[a > b ? a : b] = a > b ? b : a;
}

static uint32_t *new_sets(BrnWorker *worker, uint32_t count) {
    uint32_t *sets = BRN_SCRATCH(worker, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        sets[i] = i;
    return sets;
}

/* A double is cut in three, since brn_number_records would take a half with only its top bit set for zero. */
static const uint32_t *number_points(Solid *s) {
    uint32_t count = s->source->vertex_count, *words = BRN_SCRATCH(s->worker, uint32_t, 9 * (size_t)count);
    for (size_t i = 0; i < 3 * (size_t)count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, (const char *)s->positions + i * sizeof bits, sizeof bits);
        for (int k = 0; k < 3; k++)
            words[3 * i + k] = bits >> 22 * k & 0x3fffff;
    }
    uint32_t *points = BRN_SCRATCH(s->worker, uint32_t, count);
    s->point_count = brn_number_records(s->worker, words, count, 9, points, NULL);
    return points;
}

/* Leaves out triangles with two corners at one point. */
static void take_triangles(Solid *s, const BrnMatrix *matrix) {
    const BrnTessellation *t = s->source;
    size_t corners = 3 * (size_t)t->triangle_count;
    s->positions = BRN_SCRATCH(s->worker, BrnDVec3, t->vertex_count);
    for (uint32_t v = 0; v < t->vertex_count; v++) /* Adding zero turns -0 into 0. */
        s->positions[v] = brn_d3_add(brn_matrix_point(matrix, ((const BrnDVec3 *)t->positions)[v]), (BrnDVec3){0});
    const uint32_t *points = number_points(s);
    s->vertices = BRN_SCRATCH(s->worker, uint32_t, corners);
    s->points = BRN_SCRATCH(s->worker, uint32_t, corners);
    s->source_faces = BRN_SCRATCH(s->worker, uint32_t, t->triangle_count);
    s->areas = BRN_SCRATCH(s->worker, BrnDVec3, t->triangle_count);
    bool mirrored = brn_matrix_determinant(matrix) < 0;
    for (size_t c = 0; c < corners; c += 3) {
        uint32_t v[3] = {t->indices[c], t->indices[c + 1 + mirrored], t->indices[c + 2 - mirrored]};
        if (points[v[0]] == points[v[1]] || points[v[1]] == points[v[2]] || points[v[2]] == points[v[0]])
            continue;
        for (int k = 0; k < 3; k++) {
            s->vertices[3 * s->triangle_count + k] = v[k];
            s->points[3 * s->triangle_count + k] = points[v[k]];
        }
        s->areas[s->triangle_count] = brn_d3_face(s->positions[v[0]], s->positions[v[1]], s->positions[v[2]]);
        s->source_faces[s->triangle_count++] = t->triangle_faces[c / 3];
    }
}

/* Unless `any_winding`, twins must run in opposite directions. */
static void find_twins(Solid *s, bool any_winding) {
    uint32_t sides = 3 * s->triangle_count;
    uint32_t *ends = BRN_SCRATCH(s->worker, uint32_t, 2 * (size_t)sides);
    for (uint32_t c = 0; c < sides; c++) {
        uint32_t a = s->points[c], b = s->points[next_corner(c)];
        ends[2 * (size_t)c] = a < b ? a : b;
        ends[2 * (size_t)c + 1] = a < b ? b : a;
    }
    uint32_t *ids = BRN_SCRATCH(s->worker, uint32_t, sides), *firsts = BRN_SCRATCH(s->worker, uint32_t, sides);
    uint32_t *uses = BRN_SCRATCH_ZERO(s->worker, uint32_t, brn_number_records(s->worker, ends, sides, 2, ids, firsts));
    for (uint32_t c = 0; c < sides; c++)
        uses[ids[c]]++;
    s->twins = BRN_SCRATCH_ONES(s->worker, uint32_t, sides);
    s->leads = BRN_SCRATCH(s->worker, bool, sides);
    for (uint32_t c = 0; c < sides; c++) {
        uint32_t first = firsts[ids[c]];
        s->leads[c] = first == c;
        if (first != c && uses[ids[c]] == 2 && (any_winding || s->points[first] != s->points[c])) {
            s->twins[c] = first;
            s->twins[first] = c;
        }
    }
}

static void flip(Solid *s, size_t t) {
    uint32_t vertex = s->vertices[3 * t], point = s->points[3 * t];
    s->vertices[3 * t] = s->vertices[3 * t + 1];
    s->points[3 * t] = s->points[3 * t + 1];
    s->vertices[3 * t + 1] = vertex;
    s->points[3 * t + 1] = point;
    s->areas[t] = brn_d3_scale(s->areas[t], -1);
}

/* Gives the connected piece that starts at queue[0] the signs that wind it one way. A piece that
 * needs any change faces outward if it is closed, and otherwise as most of its area did. */
static void sign_piece(const Solid *s, uint32_t *queue, int *signs) {
    uint32_t count = 1;
    bool closed = true, mixed = false;
    double volume = 0, area = 0;
    BrnDVec3 apex = s->positions[s->vertices[3 * (size_t)queue[0]]];
    signs[queue[0]] = 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t t = queue[i];
        volume += signs[t] * brn_d3_dot(s->areas[t], brn_d3_sub(s->positions[s->vertices[3 * (size_t)t]], apex));
        area += signs[t] * brn_d3_length(s->areas[t]);
        mixed |= signs[t] < 0;
        for (uint32_t c = 3 * t; c < 3 * t + 3; c++) {
            uint32_t twin = s->twins[c];
            closed &= twin != NONE;
            if (twin != NONE && !signs[twin / 3]) {
                signs[twin / 3] = s->points[twin] == s->points[c] ? -signs[t] : signs[t];
                queue[count++] = twin / 3;
            }
        }
    }
    for (uint32_t i = 0; mixed && (closed ? volume : area) < 0 && i < count; i++)
        signs[queue[i]] *= -1;
}

/* Exporters wind neighbouring facets against each other, which would split a smooth region and open a solid. */
static void wind_alike(Solid *s) {
    size_t mark = brn_scratch_mark(s->worker);
    find_twins(s, true);
    int *signs = BRN_SCRATCH_ZERO(s->worker, int, s->triangle_count);
    uint32_t *queue = BRN_SCRATCH(s->worker, uint32_t, s->triangle_count);
    for (uint32_t t = 0; t < s->triangle_count; t++) {
        queue[0] = t;
        if (!signs[t])
            sign_piece(s, queue, signs);
    }
    for (uint32_t t = 0; t < s->triangle_count; t++)
        if (signs[t] < 0)
            flip(s, t);
    brn_scratch_release(s->worker, mark);
}

/* Returns the sets of corners that share a vertex: those that are joined round a point without crossing a crease. */
static uint32_t *find_smooth_regions(Solid *s) {
    uint32_t *fans = new_sets(s->worker, 3 * s->triangle_count);
    s->regions = new_sets(s->worker, s->triangle_count);
    const BrnKernelFace *faces = s->source->faces;
    for (uint32_t c = 0; c < 3 * s->triangle_count; c++) {
        uint32_t twin = s->twins[c];
        if (twin == NONE || twin < c)
            continue;
        uint32_t a = s->source_faces[c / 3], b = s->source_faces[twin / 3];
        if (faces[a].material != faces[b].material ||
            brn_d3_dot(brn_d3_unit(s->areas[c / 3]), brn_d3_unit(s->areas[twin / 3])) < CREASE_COSINE)
            continue;
        unite(s->regions, c / 3, twin / 3);
        unite(fans, c, next_corner(twin));
        unite(fans, next_corner(c), twin);
    }
    for (uint32_t t = 0; t < s->triangle_count; t++)
        s->regions[t] = brn_set_root(s->regions, t);
    for (uint32_t c = 0; c < 3 * s->triangle_count; c++)
        fans[c] = brn_set_root(fans, c);
    return fans;
}

static void store(double out[3], BrnDVec3 v) { memcpy(out, &v, sizeof v); }

static BrnKernelFace place_face(BrnKernelFace face, const BrnMatrix *m) {
    double scale = brn_d3_length(m->x);
    bool keeps_angles = fabs(brn_matrix_stretch(m) / cbrt(fabs(brn_matrix_determinant(m))) - 1) < 1e-6;
    if (!keeps_angles || face.kind == BRN_FACE_OTHER)
        return (BrnKernelFace){.entity = face.entity, .material = face.material};
    store(face.origin, brn_matrix_point(m, (BrnDVec3){face.origin[0], face.origin[1], face.origin[2]}));
    store(face.axis, brn_d3_unit(brn_matrix_direction(m, (BrnDVec3){face.axis[0], face.axis[1], face.axis[2]})));
    face.radius *= scale;
    return face;
}

/* Renumbers the regions as faces of the mesh. A plane is fitted to its triangles, and must hold them all. */
static void add_faces(Solid *s, BrnIfcMesh *mesh, const BrnMatrix *matrix) {
    uint32_t *ids = BRN_SCRATCH(s->worker, uint32_t, s->triangle_count);
    uint32_t *firsts = BRN_SCRATCH(s->worker, uint32_t, s->triangle_count);
    uint32_t count = brn_number_records(s->worker, s->regions, s->triangle_count, 1, ids, firsts);
    uint32_t first_face = (uint32_t)mesh->faces.count;
    BrnKernelFace *faces = BRN_LIST_ADD(s->worker, &mesh->faces, BrnKernelFace, count);
    BrnDVec3 *normals = BRN_SCRATCH_ZERO(s->worker, BrnDVec3, count);
    for (uint32_t t = 0; t < s->triangle_count; t++)
        normals[ids[t]] = brn_d3_add(normals[ids[t]], s->areas[t]);
    bool *bent = BRN_SCRATCH_ZERO(s->worker, bool, count);
    for (uint32_t c = 0; c < 3 * s->triangle_count; c++) {
        uint32_t f = ids[c / 3];
        BrnDVec3 offset = brn_d3_sub(s->positions[s->vertices[c]], s->positions[s->vertices[3 * firsts[f]]]);
        bent[f] |= !(fabs(brn_d3_dot(offset, normals[f])) < FLATNESS * brn_d3_length(normals[f]));
    }
    for (uint32_t f = 0; f < count; f++) {
        BrnKernelFace face = s->source->faces[s->source_faces[firsts[f]]];
        if (face.kind != BRN_FACE_PLANE) {
            faces[f] = place_face(face, matrix);
            continue;
        }
        faces[f] = (BrnKernelFace){bent[f] ? BRN_FACE_OTHER : BRN_FACE_PLANE, face.entity, .material = face.material};
        if (!bent[f]) {
            store(faces[f].origin, s->positions[s->vertices[3 * firsts[f]]]);
            store(faces[f].axis, brn_d3_unit(normals[f]));
        }
    }
    s->regions = ids;
    uint32_t *triangle_faces = BRN_LIST_ADD(s->worker, &mesh->triangle_faces, uint32_t, s->triangle_count);
    for (uint32_t t = 0; t < s->triangle_count; t++)
        triangle_faces[t] = s->regions[t] += first_face;
}

/* Corners with equal keys share a vertex. Where the kernel gave no normal, triangles count by their area, so that a
 * large flat one is not shaded as if it were part of a small fillet. */
static void add_vertices(Solid *s, BrnIfcMesh *mesh, const uint32_t *keys, const BrnMatrix *matrix) {
    uint32_t corners = 3 * s->triangle_count, first_vertex = (uint32_t)mesh->positions.count;
    uint32_t *firsts = BRN_SCRATCH(s->worker, uint32_t, corners);
    s->results = BRN_LIST_ADD(s->worker, &mesh->indices, uint32_t, corners);
    uint32_t count = brn_number_records(s->worker, keys, corners, 1, s->results, firsts);
    BrnDVec3 *sums = BRN_SCRATCH_ZERO(s->worker, BrnDVec3, count);
    for (uint32_t c = 0; c < corners; c++) {
        sums[s->results[c]] = brn_d3_add(sums[s->results[c]], s->areas[c / 3]);
        s->results[c] += first_vertex;
    }
    BrnDVec3 *positions = BRN_LIST_ADD(s->worker, &mesh->positions, BrnDVec3, count);
    BrnVec3 *normals = BRN_LIST_ADD(s->worker, &mesh->normals, BrnVec3, count);
    BrnMatrix for_normals = brn_matrix_for_normals(matrix);
    for (uint32_t v = 0; v < count; v++) {
        uint32_t source = s->vertices[firsts[v]];
        const BrnKernelFace *face = (const BrnKernelFace *)mesh->faces.items + s->regions[firsts[v] / 3];
        BrnDVec3 normal = {0};
        if (face->kind == BRN_FACE_PLANE)
            normal = (BrnDVec3){face->axis[0], face->axis[1], face->axis[2]};
        else if (s->source->normals)
            normal = brn_matrix_direction(&for_normals, brn_d3_load(s->source->normals + 3 * (size_t)source));
        positions[v] = s->positions[source];
        normals[v] = brn_v3_from(brn_d3_unit(brn_d3_length(normal) > 0 ? normal : sums[v]));
    }
}

static uint32_t face_beyond(const Solid *s, uint32_t side) {
    return s->twins[side] == NONE ? NONE : s->regions[s->twins[side] / 3];
}

/* An edge runs on, along the lower-numbered of its two faces, through each point that no other edge meets. */
static void add_edges(const Solid *s, BrnIfcMesh *mesh) {
    uint32_t sides = 3 * s->triangle_count;
    uint32_t *degrees = BRN_SCRATCH_ZERO(s->worker, uint32_t, s->point_count);
    uint32_t *leaving = BRN_SCRATCH_ONES(s->worker, uint32_t, s->point_count);
    bool *waiting = BRN_SCRATCH(s->worker, bool, sides), *continued = BRN_SCRATCH_ZERO(s->worker, bool, sides);
    for (uint32_t c = 0; c < sides; c++) {
        waiting[c] = s->twins[c] == NONE ? s->leads[c] : s->regions[c / 3] < face_beyond(s, c);
        if (waiting[c]) {
            degrees[s->points[c]]++;
            degrees[s->points[next_corner(c)]]++;
            leaving[s->points[c]] = c;
        }
    }
    uint32_t *next = BRN_SCRATCH_ONES(s->worker, uint32_t, sides);
    for (uint32_t c = 0; c < sides; c++) {
        uint32_t point = s->points[next_corner(c)], after = leaving[point];
        if (waiting[c] && degrees[point] == 2 && after != NONE && s->regions[after / 3] == s->regions[c / 3] &&
            face_beyond(s, after) == face_beyond(s, c)) {
            next[c] = after;
            continued[after] = true;
        }
    }
    for (int loops = 0; loops < 2; loops++) {
        for (uint32_t c = 0; c < sides; c++) {
            if (!waiting[c] || (continued[c] && !loops))
                continue;
            *BRN_LIST_ADD(s->worker, &mesh->edge_vertices, uint32_t, 1) = s->results[c];
            for (uint32_t side = c; side != NONE && waiting[side]; side = next[side]) {
                waiting[side] = false;
                *BRN_LIST_ADD(s->worker, &mesh->edge_vertices, uint32_t, 1) = s->results[next_corner(side)];
            }
            *BRN_LIST_ADD(s->worker, &mesh->edge_ends, uint32_t, 1) = (uint32_t)mesh->edge_vertices.count;
        }
    }
}

void brn_ifc_mesh_add(BrnWorker *worker, BrnIfcMesh *mesh, const BrnTessellation *solid, const BrnMatrix *matrix,
                      bool faceted) {
    size_t mark = brn_scratch_mark(worker);
    Solid s = {worker, .source = solid};
    take_triangles(&s, matrix);
    if (s.triangle_count) {
        if (faceted)
            wind_alike(&s);
        find_twins(&s, false);
        s.regions = s.source_faces;
        const uint32_t *vertex_keys = faceted ? find_smooth_regions(&s) : s.vertices;
        add_faces(&s, mesh, matrix);
        add_vertices(&s, mesh, vertex_keys, matrix);
        add_edges(&s, mesh);
    }
    brn_scratch_release(worker, mark);
}
