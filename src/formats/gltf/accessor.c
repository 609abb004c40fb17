#include "formats/gltf/accessor.h"

/* An accessor with no buffer view costs the file nothing, so its size alone could exhaust memory. */
enum { MOST_ELEMENTS_WITHOUT_A_VIEW = 1 << 24 };

static BrnScalar component_type(BrnFormatJob *job, const json_t *object, const char *where) {
    uint64_t type =
        brn_gltf_integer(job, object, where, "componentType", BRN_GLTF_REQUIRED) - BRN_GLTF_FIRST_COMPONENT_TYPE;
    if (type > BRN_FLOAT32 || type == BRN_INT32)
        brn_gltf_fail(job, where, "componentType", "is not one that glTF has");
    return (BrnScalar)type;
}

static void read_shape(BrnFormatJob *job, const json_t *json, const char *where, BrnAccessor *accessor) {
    static const struct {
        const char *name;
        uint32_t rows, columns;
    } shapes[] = {{"SCALAR", 1, 1}, {"VEC2", 2, 1}, {"VEC3", 3, 1}, {"VEC4", 4, 1},
                  {"MAT2", 2, 2},   {"MAT3", 3, 3}, {"MAT4", 4, 4}};
    const char *name = json_string_value(json_object_get(json, "type"));
    for (size_t i = 0; name && i < sizeof shapes / sizeof *shapes; i++) {
        if (strcmp(name, shapes[i].name) != 0)
            continue;
        size_t column = shapes[i].rows * brn_scalar_size(accessor->type);
        accessor->components = shapes[i].rows * shapes[i].columns;
        accessor->element_bytes = shapes[i].columns > 1 ? (column + 3) / 4 * 4 * shapes[i].columns : column;
        return;
    }
    brn_gltf_fail(job, where, "type", "is not one that glTF has");
}

/* The start of `bytes` bytes at the object's bufferView and byteOffset. */
static const uint8_t *locate(BrnFormatJob *job, const json_t *object, const char *where, uint64_t bytes) {
    uint32_t index = brn_gltf_index(job, json_object_get(object, "bufferView"), where, "bufferView", "bufferViews");
    BrnBytes view = job->scene->views[index];
    uint64_t offset = brn_gltf_integer(job, object, where, "byteOffset", 0);
    if (offset > view.size || bytes > view.size - offset)
        brn_gltf_fail(job, where, "", brn_format_string(job, "reaches past the end of bufferViews[%u]", index));
    return view.data + offset;
}

static void read_sparse(BrnFormatJob *job, const json_t *sparse, BrnAccessor *accessor) {
    BrnJsonPath where = brn_json_path("accessors[%u].sparse", accessor->index);
    uint64_t count = brn_gltf_integer(job, sparse, where.text, "count", BRN_GLTF_REQUIRED);
    if (count == 0 || count > accessor->count)
        brn_gltf_fail(job, where.text, "count", "must be from 1 to the accessor's count");
    accessor->sparse_count = (uint32_t)count;
    where = brn_json_path("accessors[%u].sparse.values", accessor->index);
    accessor->sparse_values =
        locate(job, json_object_get(sparse, "values"), where.text, count * accessor->element_bytes);
    where = brn_json_path("accessors[%u].sparse.indices", accessor->index);
    const json_t *indices = json_object_get(sparse, "indices");
    accessor->sparse_type = component_type(job, indices, where.text);
    size_t size = brn_scalar_size(accessor->sparse_type);
    accessor->sparse_indices = locate(job, indices, where.text, count * size);
    for (size_t i = 0; i < count; i++) {
        double index = brn_scalar_load(accessor->sparse_type, accessor->sparse_indices + i * size);
        if (!(index >= 0 && index < accessor->count))
            brn_gltf_fail(job, where.text, "", "names an element that the accessor does not have");
    }
}

static BrnAccessor read_layout(BrnFormatJob *job, uint32_t index, const json_t *json, const char *where) {
    BrnAccessor accessor = {.index = index,
                            .type = component_type(job, json, where),
                            .normalized = json_is_true(json_object_get(json, "normalized"))};
    read_shape(job, json, where, &accessor);
    return accessor;
}

BrnAccessor brn_accessor_layout(BrnFormatJob *job, uint32_t index) {
    return read_layout(job, index, brn_json_item(job->scene->document, "accessors", index),
                       brn_json_element_path("", "accessors", index).text);
}

static BrnAccessor read_accessor(BrnFormatJob *job, uint32_t index) {
    const json_t *json = brn_json_item(job->scene->document, "accessors", index);
    BrnJsonPath where = brn_json_element_path("", "accessors", index);
    BrnAccessor accessor = read_layout(job, index, json, where.text);
    uint32_t view = brn_gltf_optional_index(job, json, where.text, "bufferView", "bufferViews");
    uint64_t count = brn_gltf_integer(job, json, where.text, "count", BRN_GLTF_REQUIRED);
    uint32_t most = view == BRN_SCENE_NONE ? MOST_ELEMENTS_WITHOUT_A_VIEW : 3U * BRN_MOST_TRIANGLES;
    if (count > most)
        brn_gltf_fail(job, where.text, "count", brn_format_string(job, "is past the limit of %u", most));
    accessor.count = (uint32_t)count;
    accessor.stride = accessor.element_bytes;
    if (view != BRN_SCENE_NONE) {
        BrnJsonPath view_path = brn_json_element_path("", "bufferViews", view);
        uint64_t stride = brn_gltf_integer(job, brn_json_item(job->scene->document, "bufferViews", view),
                                           view_path.text, "byteStride", 0);
        if (stride && (stride < accessor.element_bytes || stride > 252))
            brn_gltf_fail(job, view_path.text, "byteStride",
                          brn_format_string(job, "is over 252, or makes the elements of %s overlap", where.text));
        accessor.stride = stride ? stride : accessor.stride;
        accessor.data =
            locate(job, json, where.text, count ? (count - 1) * accessor.stride + accessor.element_bytes : 0);
    }
    if (json_object_get(json, "sparse"))
        read_sparse(job, json_object_get(json, "sparse"), &accessor);
    return accessor;
}

void brn_accessors_remember(BrnFormatJob *job) {
    size_t count = brn_json_count(job->scene->document, "accessors");
    job->opened = memset(BRN_KEEP(job->worker, BrnAccessor, count), 0, count * sizeof(BrnAccessor));
}

BrnAccessor brn_accessor_open(BrnFormatJob *job, uint32_t index) {
    if (!job->opened)
        return read_accessor(job, index);
    if (!job->opened[index].element_bytes)
        job->opened[index] = read_accessor(job, index);
    return job->opened[index];
}

BrnAccessor brn_accessor_dense(BrnFormatJob *job, const json_t *object, const char *where, const char *key,
                               uint32_t fewest, uint32_t most) {
    BrnAccessor a = brn_accessor_open(job, brn_gltf_index(job, json_object_get(object, key), where, key, "accessors"));
    if (a.components < fewest || a.components > most || a.element_bytes != a.components * brn_scalar_size(a.type))
        brn_gltf_fail(job, where, key,
                      brn_format_string(job, "needs an accessor of %u components, not %u", most, a.components));
    if (a.data && !a.sparse_count)
        return a;
    uint8_t *dense = brn_scratch_filled(job->worker, a.count, a.element_bytes, 0);
    for (size_t i = 0; a.data && i < a.count; i++)
        memcpy(dense + i * a.element_bytes, a.data + i * a.stride, a.element_bytes);
    for (size_t i = 0; i < a.sparse_count; i++) {
        size_t index = (size_t)brn_scalar_load(a.sparse_type, a.sparse_indices + i * brn_scalar_size(a.sparse_type));
        memcpy(dense + index * a.element_bytes, a.sparse_values + i * a.element_bytes, a.element_bytes);
    }
    a.data = dense;
    a.stride = a.element_bytes;
    a.sparse_count = 0;
    return a;
}

void brn_accessor_floats(const BrnAccessor *dense, const uint32_t *which, size_t count, float *out, size_t width) {
    if (dense->type == BRN_FLOAT32 && !which && dense->stride == dense->element_bytes && dense->components == width) {
        memcpy(out, dense->data, count * dense->stride);
        return;
    }
    size_t size = brn_scalar_size(dense->type);
    bool fraction = dense->normalized && dense->type != BRN_FLOAT32;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *element = dense->data + (which ? which[i] : i) * dense->stride;
        for (size_t k = 0; k < dense->components; k++) {
            double value = brn_scalar_load(dense->type, element + k * size);
            out[i * width + k] = (float)(fraction ? brn_max(value / brn_scalar_unit(dense->type), -1) : value);
        }
    }
}

typedef struct Visitor {
    BrnFormatJob *job;
    BrnAccessorVisit *visit;
    void *context;
} Visitor;

static void visit_member(const Visitor *v, json_t *object, const char *where, const char *key, BrnAccessorUse use) {
    uint32_t index = brn_gltf_optional_index(v->job, object, where, key, "accessors");
    if (index != BRN_SCENE_NONE)
        brn_gltf_set_index(v->job, object, key, v->visit(v->context, index, use));
}

static void visit_members(const Visitor *v, json_t *object, const char *where, BrnAccessorUse use) {
    for (void *member = json_object_iter(object); member; member = json_object_iter_next(object, member))
        visit_member(v, object, where, json_object_iter_key(member), use);
}

void brn_accessors_of_primitive(BrnFormatJob *job, json_t *primitive, const char *where, BrnAccessorVisit *visit,
                                void *context) {
    Visitor v = {job, visit, context};
    visit_members(&v, json_object_get(primitive, "attributes"), where, BRN_ACCESSOR_VERTICES);
    visit_member(&v, primitive, where, "indices", BRN_ACCESSOR_INDICES);
    for (size_t t = 0; t < brn_json_count(primitive, "targets"); t++)
        visit_members(&v, brn_json_item(primitive, "targets", t), where, BRN_ACCESSOR_VERTICES);
}

void brn_accessors_outside_meshes(BrnFormatJob *job, json_t *document, BrnAccessorVisit *visit, void *context) {
    Visitor v = {job, visit, context};
    for (size_t i = 0; i < brn_json_count(document, "skins"); i++)
        visit_member(&v, brn_json_item(document, "skins", i), brn_json_element_path("", "skins", i).text,
                     "inverseBindMatrices", BRN_ACCESSOR_OTHER);
    for (size_t i = 0; i < brn_json_count(document, "animations"); i++) {
        const json_t *animation = brn_json_item(document, "animations", i);
        for (size_t s = 0; s < brn_json_count(animation, "samplers"); s++) {
            BrnJsonPath where = brn_json_path("animations[%zu].samplers[%zu]", i, s);
            visit_member(&v, brn_json_item(animation, "samplers", s), where.text, "input", BRN_ACCESSOR_OTHER);
            visit_member(&v, brn_json_item(animation, "samplers", s), where.text, "output", BRN_ACCESSOR_OTHER);
        }
    }
    for (size_t i = 0; i < brn_json_count(document, "nodes"); i++) {
        json_t *instancing = brn_gltf_node_extension(job, document, i, BRN_GLTF_INSTANCING);
        if (instancing)
            visit_members(&v, json_object_get(instancing, "attributes"),
                          brn_json_path("nodes[%zu].extensions." BRN_GLTF_INSTANCING, i).text, BRN_ACCESSOR_OTHER);
    }
}
