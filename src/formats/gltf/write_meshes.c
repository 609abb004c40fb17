/* Each part of a mesh becomes a primitive with vertices of its own, ahead of the primitives that pass through. */
#include "formats/gltf/carried.h"

#include <stdio.h>

#define UNWRITTEN (BRN_SCENE_NONE - 1)

void brn_gltf_add_accessor(BrnGltfWriter *writer, json_t *owner, const char *key, const void *data, uint32_t count,
                           BrnScalar type, uint32_t width, const char *more) {
    static const char *const shapes[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4"};
    BrnBytes bytes = {data, (size_t)count * width * brn_scalar_size(type)};
    size_t stride = strcmp(key, "indices") ? width * brn_scalar_size(type) : 0, offset = 0;
    char view[64] = "";
    if (data) {
        uint32_t index = brn_gltf_share_view(writer, bytes, stride, &offset);
        (void)snprintf(view, sizeof view, "\"bufferView\":%u,\"byteOffset\":%zu,", index, offset);
    }
    uint32_t accessor =
        brn_gltf_add_record(writer, &writer->accessors, "{%s\"componentType\":%d,\"count\":%u,\"type\":\"%s\"%s}", view,
                            BRN_GLTF_FIRST_COMPONENT_TYPE + (int)type, count, shapes[width], more);
    brn_json_set(writer->job, owner, key, json_integer(accessor));
}

const char *brn_gltf_box_members(BrnGltfWriter *writer, const float *positions, uint32_t count) {
    BrnVec3 low = brn_v3_load(positions), high = low;
    for (size_t v = 1; v < count; v++) {
        low = brn_v3_min(low, brn_v3_load(positions + 3 * v));
        high = brn_v3_max(high, brn_v3_load(positions + 3 * v));
    }
    enum { SIZE = 128 }; /* Nine digits name a float, and glTF has readers round these to floats. */
    char *box = BRN_SCRATCH(writer->job->worker, char, SIZE);
    (void)snprintf(box, SIZE, ",\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]", low.x, low.y, low.z, high.x, high.y,
                   high.z);
    return box;
}

/* Where a primitive comes from. */
typedef struct Part {
    const BrnSceneMesh *mesh;
    uint32_t number;
} Part;

/* Decoded values are only nearly of unit length. The result is `values` unless one needs repair. */
static const float *repaired(BrnWorker *worker, int attribute, const float *values, size_t count) {
    size_t width = brn_attribute_width(attribute), first = brn_attribute_find_faulty(attribute, values, count);
    if (first == count)
        return values;
    float *copy = memcpy(BRN_KEEP(worker, float, count *width), values, count * width * sizeof *values);
    for (size_t v = first; v < count; v++)
        brn_attribute_repair(attribute, copy + v * width);
    return copy;
}

static json_t *add_primitive(BrnGltfWriter *writer, json_t *mesh, Part part, const BrnMeshData *vertices) {
    BrnFormatJob *job = writer->job;
    const BrnScenePart *source = &job->scene->parts[part.mesh->first_part + part.number];
    json_t *primitive = source->json ? json_deep_copy(source->json) : json_object();
    brn_json_add(job, mesh, "primitives", primitive);
    if (source->material != BRN_SCENE_NONE)
        brn_json_set(job, primitive, "material", json_integer(source->material));
    json_t *attributes = brn_json_set(job, primitive, "attributes", json_object());
    brn_gltf_add_accessor(writer, attributes, "POSITION", vertices->positions, vertices->vertex_count, BRN_FLOAT32, 3,
                          brn_gltf_box_members(writer, vertices->positions, vertices->vertex_count));
    for (int a = 0; a < BRN_ROWS; a++) {
        if (!vertices->attributes[a])
            continue;
        const float *values = repaired(job->worker, a, vertices->attributes[a], vertices->vertex_count);
        brn_gltf_add_accessor(writer, attributes, BRN_GLTF_ATTRIBUTE_NAMES[a], values, vertices->vertex_count,
                              BRN_FLOAT32, brn_attribute_width(a), "");
    }
    brn_gltf_write_carried(writer, primitive, &part.mesh->carried, part.number, vertices);
    brn_gltf_write_faces(writer, primitive, &part.mesh->cad, vertices);
    return primitive;
}

/* Takes the indices, which are from brn_keep. */
static void add_indices(BrnGltfWriter *writer, json_t *primitive, uint32_t *indices, uint32_t count,
                        uint32_t vertex_count) {
    bool narrow = vertex_count <= UINT16_MAX; /* The largest value of each type is reserved. */
    for (size_t i = 0; narrow && i < count; i++)
        memcpy((char *)indices + i * sizeof(uint16_t), &(uint16_t){(uint16_t)indices[i]}, sizeof(uint16_t));
    if (narrow)
        indices = brn_keep(writer->job->worker, indices, count, sizeof(uint16_t));
    brn_gltf_add_accessor(writer, primitive, "indices", indices, count, narrow ? BRN_UINT16 : BRN_UINT32, 1, "");
}

static BrnMeshData with_attributes(BrnMeshData mesh, uint32_t bits) {
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        mesh.attributes[a] = bits & 1U << a ? mesh.attributes[a] : NULL;
    return mesh;
}

/* `renumbered` is BRN_SCENE_NONE for every vertex, before and after. */
static void add_part(BrnGltfWriter *writer, json_t *json, Part part, const BrnMeshData *mesh, const uint32_t *triangles,
                     uint32_t count, uint32_t *renumbered) {
    BrnWorker *worker = writer->job->worker;
    uint32_t *indices = BRN_KEEP(worker, uint32_t, 3 * (size_t)count);
    size_t mark = brn_scratch_mark(worker);
    uint32_t *sources = BRN_SCRATCH(worker, uint32_t, mesh->vertex_count);
    uint32_t vertex_count = 0;
    bool in_order = true; /* As a cut's are, so that they need no copy. */
    for (size_t t = 0; t < count; t++) {
        for (size_t k = 0; k < 3; k++) {
            uint32_t vertex = mesh->indices[3 * (size_t)triangles[t] + k];
            if (renumbered[vertex] == BRN_SCENE_NONE) {
                in_order &= vertex == vertex_count;
                renumbered[vertex] = vertex_count;
                sources[vertex_count++] = vertex;
            }
            indices[3 * t + k] = renumbered[vertex];
        }
    }
    for (uint32_t v = 0; v < vertex_count; v++)
        renumbered[sources[v]] = BRN_SCENE_NONE;
    BrnMeshData vertices = in_order ? *mesh : brn_mesh_gather(worker, mesh, sources, vertex_count);
    vertices.vertex_count = vertex_count;
    brn_scratch_release(worker, mark);
    add_indices(writer, add_primitive(writer, json, part, &vertices), indices, 3 * count, vertex_count);
}

/* One triangle with no area, at a point of the mesh. */
static void add_placeholder(BrnGltfWriter *writer, json_t *json, Part part, const float *position,
                            uint32_t attribute_bits) {
    float neutral[BRN_ATTRIBUTE_COUNT][4];
    BrnMeshData point = {.positions = position};
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++) {
        brn_attribute_fill_neutral(a, neutral[a], 1);
        point.attributes[a] = neutral[a];
    }
    point = with_attributes(point, attribute_bits);
    BrnMeshData vertices = brn_mesh_gather(writer->job->worker, &point, (const uint32_t[3]){0}, 3);
    add_primitive(writer, json, part, &vertices);
}

/* Returns the new mesh's index, or BRN_SCENE_NONE if it would have no primitives. */
static uint32_t add_mesh(BrnGltfWriter *writer, uint32_t index, const BrnMeshData *data) {
    BrnFormatJob *job = writer->job;
    const BrnSceneMesh *source = &job->scene->meshes[index];
    json_t *mesh = brn_json_hold(job, json_deep_copy(brn_json_item(job->scene->document, "meshes", index)));
    json_t *passing = brn_json_count(mesh, "primitives") ? json_object_get(mesh, "primitives") : NULL;
    if (passing) {
        brn_json_hold(job, json_incref(passing));
        brn_json_set(job, mesh, "primitives", json_array());
    }

    size_t mark = brn_scratch_mark(job->worker);
    BrnPartOrder order = brn_mesh_order_by_part(job->worker, data, source->part_count);
    uint32_t *renumbered = BRN_SCRATCH_ONES(job->worker, uint32_t, data->vertex_count);
    for (uint32_t p = 0; p < source->part_count; p++) {
        uint32_t bits = job->scene->parts[source->first_part + p].attributes;
        bits &= source->carried.flat_shaded ? ~(1U << BRN_NORMAL | 1U << BRN_TANGENT) : ~0U;
        BrnMeshData own = with_attributes(*data, bits);
        uint32_t count = order.starts[p + 1] - order.starts[p];
        const float *anywhere = data->vertex_count ? data->positions : source->data.positions;
        if (count)
            add_part(writer, mesh, (Part){source, p}, &own, order.triangles + order.starts[p], count, renumbered);
        else if (job->write.package && anywhere)
            add_placeholder(writer, mesh, (Part){source, p}, anywhere, bits);
    }
    if (job->write.package)
        brn_gltf_write_package_rows(writer, mesh, &source->carried);
    brn_scratch_release(job->worker, mark);
    brn_gltf_write_edges(writer, mesh, &source->cad);

    for (size_t p = 0; p < json_array_size(passing); p++) {
        brn_accessors_of_primitive(job, json_array_get(passing, p), "meshes[]", brn_gltf_copy_accessor, writer);
        brn_json_add(job, mesh, "primitives", json_incref(json_array_get(passing, p)));
    }
    if (brn_json_count(mesh, "primitives") == 0 && !job->write.package)
        return BRN_SCENE_NONE;
    return brn_json_add(job, writer->document, "meshes", json_incref(mesh));
}

static void set_mesh(BrnGltfWriter *writer, size_t index, uint32_t mesh) {
    const json_t *before = json_object_get(brn_json_item(writer->document, "nodes", index), "mesh");
    if (json_is_integer(before) && json_integer_value(before) == mesh)
        return;
    json_t *node = brn_gltf_own_node(writer, index);
    if (mesh != BRN_SCENE_NONE) {
        brn_json_set(writer->job, node, "mesh", json_integer(mesh));
        return;
    }
    json_object_del(node, "mesh");
    json_object_del(node, "skin");
    json_object_del(node, "weights");
    brn_gltf_remove_extension(node, BRN_GLTF_INSTANCING);
}

/* Instances that may each have other triangles become children of their node, ahead of those that it has. */
static void expand_instances(BrnGltfWriter *writer, uint32_t index, const uint32_t *meshes) {
    BrnFormatJob *job = writer->job;
    size_t mark = brn_scratch_mark(job->worker);
    uint32_t count = 0;
    const BrnGltfPose *poses = brn_gltf_instances(job, index, &count);
    json_t *node = brn_gltf_own_node(writer, index);
    json_t *children = brn_json_hold(job, json_array());
    for (uint32_t i = 0; i < count; i++) {
        const double *t = poses[i].translation;
        const double *r = poses[i].rotation;
        const double *s = poses[i].scale;
        double length = sqrt(r[0] * r[0] + r[1] * r[1] + r[2] * r[2] + r[3] * r[3]);
        double unit = length > 0 ? 1 / length : 0;
        json_t *child = json_pack("{sO*s[fff]s[ffff]s[fff]}", "name", json_object_get(node, "name"), "translation",
                                  t[0], t[1], t[2], "rotation", r[0] * unit, r[1] * unit, r[2] * unit,
                                  length > 0 ? r[3] * unit : 1.0, "scale", s[0], s[1], s[2]);
        uint32_t number = brn_json_add(job, writer->document, "nodes", child);
        brn_json_append(job, children, json_integer(number));
        set_mesh(writer, number, meshes[i]);
    }
    for (size_t c = 0; c < brn_json_count(node, "children"); c++)
        brn_json_append(job, children, json_incref(brn_json_item(node, "children", c)));
    brn_json_set(job, node, "children", json_incref(children));
    set_mesh(writer, index, BRN_SCENE_NONE);
    brn_scratch_release(job->worker, mark);
}

static bool same_arrays(const BrnMeshData *a, const BrnMeshData *b) {
    return a->triangle_count == b->triangle_count && a->positions == b->positions && a->indices == b->indices &&
           a->parts == b->parts && !memcmp(a->attributes, b->attributes, sizeof a->attributes);
}

/* Gives each placement a mesh of its own, and flags the nodes that this settles. */
static void add_placed_meshes(BrnGltfWriter *writer, bool *settled) {
    BrnFormatJob *job = writer->job;
    const BrnScene *scene = job->scene;
    const BrnMeshData *placed = job->write.geometry.placed;
    uint32_t *written = BRN_SCRATCH(job->worker, uint32_t, scene->placement_count);
    uint32_t *latest = BRN_SCRATCH_ONES(job->worker, uint32_t, scene->mesh_count);
    for (uint32_t i = 0; i < scene->placement_count; i++) {
        uint32_t mesh = scene->placements[i].mesh;
        bool repeats = latest[mesh] != BRN_SCENE_NONE && same_arrays(&placed[i], &placed[latest[mesh]]);
        written[i] = repeats ? written[latest[mesh]] : add_mesh(writer, mesh, &placed[i]);
        latest[mesh] = i;
    }
    for (uint32_t i = 0; i < scene->placement_count; i++) {
        const BrnPlacement *placement = &scene->placements[i];
        settled[placement->node] = true;
        if (placement->instance == BRN_SCENE_NONE)
            set_mesh(writer, placement->node, written[i]);
        else if (placement->instance == 0)
            expand_instances(writer, placement->node, written + i);
    }
}

/* Our own primitives are floats, so an extension for compact ones is needed only by those that pass through. */
static void undeclare_unused_extensions(BrnGltfWriter *writer) {
    const json_t *source = writer->job->scene->document;
    bool passes = false;
    bool instanced = false;
    for (size_t m = 0; m < brn_json_count(source, "meshes"); m++)
        passes |= brn_json_count(brn_json_item(source, "meshes", m), "primitives") > 0;
    for (size_t n = 0; n < brn_json_count(writer->document, "nodes"); n++)
        instanced |= brn_gltf_node_extension(writer->job, writer->document, n, BRN_GLTF_INSTANCING) != NULL;
    if (!passes)
        brn_gltf_undeclare_extension(writer->document, "KHR_mesh_quantization");
    if (!instanced)
        brn_gltf_undeclare_extension(writer->document, BRN_GLTF_INSTANCING);
}

void brn_gltf_write_meshes(BrnGltfWriter *writer) {
    BrnFormatJob *job = writer->job;
    const BrnScene *scene = job->scene;
    BrnSceneGeometry geometry = job->write.geometry;
    size_t node_count = brn_json_count(writer->document, "nodes");
    bool *settled = BRN_SCRATCH_ZERO(job->worker, bool, node_count);
    uint32_t *written = BRN_SCRATCH(job->worker, uint32_t, scene->mesh_count);
    const BrnMeshData **data = BRN_SCRATCH(job->worker, const BrnMeshData *, scene->mesh_count);
    for (uint32_t m = 0; m < scene->mesh_count; m++) {
        data[m] = geometry.meshes ? &geometry.meshes[m] : &scene->meshes[m].data;
        written[m] = geometry.placed ? UNWRITTEN : add_mesh(writer, m, data[m]);
    }
    if (geometry.placed)
        add_placed_meshes(writer, settled);
    for (size_t n = 0; n < node_count; n++) {
        json_t *node = brn_json_item(writer->document, "nodes", n);
        uint32_t m = settled[n] ? BRN_SCENE_NONE : brn_gltf_optional_index(job, node, "nodes[]", "mesh", "meshes");
        if (m == BRN_SCENE_NONE)
            continue;
        if (written[m] == UNWRITTEN)
            written[m] = add_mesh(writer, m, data[m]);
        set_mesh(writer, n, written[m]);
    }
    undeclare_unused_extensions(writer);
}
