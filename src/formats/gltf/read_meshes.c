/* Joins each mesh's triangle primitives into one draft. */
#include "formats/common/draft.h"
#include "formats/gltf/carried.h"

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };

typedef struct Builder {
    BrnFormatJob *job;
    BrnList positions, attributes[BRN_ATTRIBUTE_COUNT], indices, parts; /* Counted in vertices and triangles. */
    uint32_t attribute_bits; /* Of any of the mesh's primitives that are joined. */
    BrnList row_sources;
    uint32_t first_part;
} Builder;

static bool samples_third_uv(json_t *value) {
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member) {
        if (strcmp(key, "texCoord") ? samples_third_uv(member) : json_number_value(member) >= 2)
            return true;
    }
    return false;
}

static bool needs_third_uv(BrnFormatJob *job, const json_t *primitive, const char *where) {
    const json_t *variants = brn_gltf_extension(primitive, "KHR_materials_variants");
    for (size_t i = 0; i <= brn_json_count(variants, "mappings"); i++) {
        const json_t *user = i ? brn_json_item(variants, "mappings", i - 1) : primitive;
        uint32_t material = brn_gltf_optional_index(job, user, where, "material", "materials");
        if (samples_third_uv(brn_json_item(job->scene->document, "materials", material)))
            return true;
    }
    return false;
}

const char *brn_gltf_reason_to_pass(BrnFormatJob *job, const json_t *primitive, const char *where) {
    const json_t *attributes = json_object_get(primitive, "attributes");
    uint64_t mode = brn_gltf_integer(job, primitive, where, "mode", MODE_TRIANGLES);
    if (mode > MODE_FAN)
        brn_gltf_fail(job, where, "mode", "is not one that glTF has");
    if (mode < MODE_TRIANGLES)
        return mode ? "lines" : "points";
    if (!json_object_get(attributes, "POSITION"))
        return "primitives without positions";
    if (json_object_get(attributes, "TEXCOORD_2") && needs_third_uv(job, primitive, where))
        return "triangles whose material uses a third set of UVs";
    return NULL;
}

static uint32_t attribute_bits(const json_t *primitive) {
    uint32_t bits = brn_gltf_carries(primitive) ? 1U << BRN_ROWS : 0;
    const json_t *attributes = json_object_get(primitive, "attributes");
    for (int a = 0; a < BRN_ROWS; a++)
        bits |= json_object_get(attributes, BRN_GLTF_ATTRIBUTE_NAMES[a]) ? 1U << a : 0;
    return bits & 1U << BRN_NORMAL ? bits : bits & ~(1U << BRN_TANGENT); /* glTF ignores tangents without normals. */
}

/* In scratch memory. */
static uint32_t *read_indices(BrnFormatJob *job, const json_t *primitive, const char *where, uint32_t vertex_count,
                              uint32_t *count) {
    BrnAccessor accessor = {.count = vertex_count};
    if (json_object_get(primitive, "indices"))
        accessor = brn_accessor_dense(job, primitive, where, "indices", 1, 1);
    if (accessor.data && accessor.type != BRN_UINT8 && accessor.type != BRN_UINT16 && accessor.type != BRN_UINT32)
        brn_gltf_fail(job, where, "indices", "must be unsigned integers");
    uint32_t *indices = BRN_SCRATCH(job->worker, uint32_t, accessor.count);
    for (uint32_t i = 0; i < accessor.count; i++) {
        const uint8_t *at = accessor.data ? accessor.data + i * accessor.stride : NULL;
        if (!at)
            indices[i] = i;
        else if (accessor.type == BRN_UINT32)
            indices[i] = BRN_LOAD(uint32_t, at);
        else
            indices[i] = accessor.type == BRN_UINT16 ? BRN_LOAD(uint16_t, at) : *at;
        if (indices[i] >= vertex_count)
            brn_gltf_fail(
                job, where, "indices",
                brn_format_string(job, "names vertex %u at element %u, but there are %u", indices[i], i, vertex_count));
    }
    *count = accessor.count;
    return indices;
}

static void add_triangles(Builder *b, uint64_t mode, const uint32_t *indices, uint32_t triangle_count) {
    uint32_t base = (uint32_t)b->positions.count;
    uint32_t *out = brn_list_add(b->job->worker, &b->indices, triangle_count, 3 * sizeof(uint32_t));
    for (size_t t = 0; t < triangle_count; t++, out += 3) {
        size_t corners[3] = {3 * t, 3 * t + 1, 3 * t + 2};
        if (mode == MODE_STRIP)
            memcpy(corners, (size_t[]){t, t + 1 + t % 2, t + 2 - t % 2}, sizeof corners);
        else if (mode == MODE_FAN)
            memcpy(corners, (size_t[]){t + 1, t + 2, 0}, sizeof corners);
        for (int k = 0; k < 3; k++)
            out[k] = base + indices[corners[k]];
    }
}

static void add_vertices(Builder *b, const json_t *attributes, const char *where, const BrnAccessor *positions,
                         const uint32_t *which, uint32_t count, uint32_t bits) {
    BrnFormatJob *job = b->job;
    float *out = brn_list_add(job->worker, &b->positions, count, 3 * sizeof(float));
    brn_accessor_floats(positions, which, count, out, 3);
    for (size_t i = 0; i < 3 * (size_t)count; i++)
        if (!isfinite(out[i]))
            brn_gltf_fail(job, where, "POSITION",
                          brn_format_string(job, "is NaN or infinite at vertex %zu", which ? which[i / 3] : i / 3));
    for (int a = 0; a < BRN_ROWS; a++) {
        uint32_t width = brn_attribute_width(a);
        if (!(b->attribute_bits & 1U << a))
            continue;
        out = brn_list_add(job->worker, &b->attributes[a], count, width * sizeof(float));
        if (a == BRN_NORMAL && !(bits & 1U << a))
            memset(out, 0, (size_t)count * width * sizeof(float));
        else if (a == BRN_COLOR || !(bits & 1U << a)) /* A colour may lack its alpha. */
            brn_attribute_fill_neutral(a, out, count);
        if (!(bits & 1U << a))
            continue;
        const char *name = BRN_GLTF_ATTRIBUTE_NAMES[a];
        BrnAccessor accessor = brn_accessor_dense(job, attributes, where, name, a == BRN_COLOR ? 3 : width, width);
        if (accessor.count != positions->count)
            brn_gltf_fail(job, where, name, "does not have as many elements as POSITION");
        brn_accessor_floats(&accessor, which, count, out, width);
    }
}

static void add_part(BrnFormatJob *job, const json_t *primitive, const char *where, uint32_t bits) {
    BrnScenePart part = {brn_gltf_optional_index(job, primitive, where, "material", "materials"), bits, NULL};
    json_t *extras = json_object_get(primitive, "extras");
    json_t *extensions = json_object_get(primitive, "extensions");
    if (extras || extensions) {
        part.json = json_pack("{sO*sO*}", "extras", extras, "extensions", extensions);
        if (!part.json)
            brn_job_abandon(job->worker);
    }
    job->scene->parts[job->scene->part_count++] = part;
}

/* Returns how many triangles it had. */
static uint32_t add_primitive(Builder *b, json_t *primitive, const char *where, uint32_t bits) {
    BrnFormatJob *job = b->job;
    const json_t *attributes = json_object_get(primitive, "attributes");
    BrnJsonPath attributes_path = brn_json_member_path(where, "attributes");
    BrnAccessor positions = brn_accessor_dense(job, attributes, attributes_path.text, "POSITION", 3, 3);
    uint32_t index_count = 0;
    uint32_t *indices = read_indices(job, primitive, where, positions.count, &index_count);
    uint64_t mode = brn_gltf_integer(job, primitive, where, "mode", MODE_TRIANGLES);
    if (mode == MODE_TRIANGLES && index_count % 3)
        brn_scene_note(job->scene, "%s ends with part of a triangle, which was left out", where);
    if (index_count < 3)
        return 0;
    uint32_t triangle_count = mode == MODE_TRIANGLES ? index_count / 3 : index_count - 2;

    /* Many primitives may share one large vertex array, and each must cost only what it uses. */
    uint32_t vertex_count = positions.count;
    uint32_t *which = NULL;
    if (vertex_count > index_count) {
        which = BRN_SCRATCH(job->worker, uint32_t, index_count);
        uint32_t *renumbered = BRN_SCRATCH(job->worker, uint32_t, index_count);
        vertex_count = brn_number_used_vertices(job->worker, indices, index_count, vertex_count, renumbered, which);
        indices = renumbered;
    }
    if (b->indices.count + triangle_count > BRN_MOST_TRIANGLES || b->positions.count + vertex_count > BRN_MOST_VERTICES)
        brn_format_fail(job, BRN_UNSUPPORTED, "%s takes its mesh past %d triangles or %d vertices; split the mesh",
                        where, BRN_MOST_TRIANGLES, BRN_MOST_VERTICES);
    bits |= b->attribute_bits & 1U << BRN_ROWS;
    if (bits & 1U << BRN_ROWS) {
        const uint32_t *kept =
            which ? memcpy(BRN_KEEP(job->worker, uint32_t, vertex_count), which, vertex_count * sizeof *which) : NULL;
        *BRN_LIST_ADD(job->worker, &b->row_sources, BrnRowSource, 1) =
            (BrnRowSource){primitive,       brn_json_path("%s", where),
                           positions.count, kept,
                           vertex_count,    job->scene->part_count - b->first_part};
    }
    add_triangles(b, mode, indices, triangle_count);
    add_vertices(b, attributes, attributes_path.text, &positions, which, vertex_count, bits);
    add_part(job, primitive, where, bits);
    return triangle_count;
}

/* The vertices have the last rows, in order. */
static void add_rows(const Builder *b, BrnSceneMesh *mesh) {
    mesh->carried = brn_gltf_read_carried(b->job, b->row_sources.items, b->row_sources.count, mesh->part_count);
    uint32_t count = mesh->data.vertex_count;
    float *rows = BRN_KEEP(b->job->worker, float, 2 * (size_t)count);
    for (size_t v = 0; v < count; v++) {
        rows[2 * v] = (float)(mesh->carried.motion.row_count - count + v);
        rows[2 * v + 1] = mesh->carried.column_count ? rows[2 * v] : 0;
    }
    brn_carried_share_rows(b->job->worker, &mesh->carried, mesh->data.positions, rows, count);
    mesh->data.attributes[BRN_ROWS] = rows;
}

/* A scene may have thousands of such meshes, so only the first few are named. */
static void note_passing(BrnScene *scene, size_t index, const char *reason, size_t earlier) {
    enum { MOST_NAMED = 8 };
    const char *name = json_string_value(json_object_get(brn_json_item(scene->document, "meshes", index), "name"));
    if (earlier >= MOST_NAMED)
        brn_scene_note(scene, "more meshes: %s pass through unsimplified", reason);
    else if (name)
        brn_scene_note(scene, "mesh \"%.200s\": %s pass through unsimplified", name, reason);
    else
        brn_scene_note(scene, "mesh %zu: %s pass through unsimplified", index, reason);
}

static void read_mesh(BrnFormatJob *job, size_t index, size_t *passing_meshes) {
    enum { PASSES = 1 << BRN_ATTRIBUTE_COUNT };
    json_t *mesh = brn_json_item(job->scene->document, "meshes", index);
    BrnJsonPath where = brn_json_element_path("", "meshes", index);
    json_t *primitives = brn_gltf_objects(job, mesh, where.text, "primitives"), *passing = NULL;
    size_t primitive_count = json_array_size(primitives), joined = 0, outer_mark = brn_scratch_mark(job->worker);
    uint32_t *bits = BRN_SCRATCH(job->worker, uint32_t, primitive_count);
    Builder b = {.job = job, .first_part = job->scene->part_count};
    BrnRowSource package_rows = brn_gltf_package_rows(job, index);
    if (package_rows.row_count)
        *BRN_LIST_ADD(job->worker, &b.row_sources, BrnRowSource, 1) = package_rows;
    for (size_t p = 0; p < primitive_count; p++) {
        json_t *primitive = json_array_get(primitives, p);
        const char *reason =
            brn_gltf_reason_to_pass(job, primitive, brn_json_element_path(where.text, "primitives", p).text);
        bits[p] = reason ? PASSES : attribute_bits(primitive);
        if (reason) {
            passing = passing ? passing : brn_json_hold(job, json_array());
            brn_json_append(job, passing, json_incref(primitive));
            note_passing(job->scene, index, reason, *passing_meshes);
        } else {
            b.attribute_bits |= bits[p];
            joined++;
        }
    }
    BrnSceneMesh *out = &brn_draft_add(job)->mesh;
    for (size_t p = 0; p < primitive_count; p++) {
        if (bits[p] == PASSES)
            continue;
        size_t mark = brn_scratch_mark(job->worker);
        uint32_t count = add_primitive(&b, json_array_get(primitives, p),
                                       brn_json_element_path(where.text, "primitives", p).text, bits[p]);
        brn_scratch_release(job->worker, mark);
        uint32_t *parts = joined > 1 ? BRN_LIST_ADD(job->worker, &b.parts, uint32_t, count) : NULL;
        for (uint32_t t = 0; parts && t < count; t++)
            parts[t] = out->part_count;
        out->part_count += count > 0;
    }
    out->data = (BrnMeshData){(uint32_t)b.positions.count, (uint32_t)b.indices.count, b.positions.items,
                              .indices = b.indices.items, .parts = b.parts.items};
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        out->data.attributes[a] = b.attributes[a].items;
    if (b.attribute_bits & 1U << BRN_ROWS && out->part_count)
        add_rows(&b, out);
    brn_scratch_release(job->worker, outer_mark);
    brn_gltf_remove_extension(mesh, BRN_GLTF_PACKAGE);
    if (passing || !primitives)
        brn_json_set(job, mesh, "primitives", passing ? json_incref(passing) : json_array());
    else
        json_array_clear(primitives);
    *passing_meshes += passing != NULL;
}

void brn_gltf_read_meshes(BrnFormatJob *job) {
    const json_t *document = job->scene->document;
    size_t primitive_count = 0;
    for (size_t m = 0; m < brn_json_count(document, "meshes"); m++)
        primitive_count += brn_json_count(brn_json_item(document, "meshes", m), "primitives");
    job->scene->parts = brn_format_scene_alloc(job, primitive_count, sizeof(BrnScenePart));
    size_t passing_meshes = 0;
    for (size_t m = 0; m < brn_json_count(document, "meshes"); m++)
        read_mesh(job, m, &passing_meshes);
}
