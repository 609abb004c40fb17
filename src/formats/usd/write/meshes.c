#include "formats/usd/write/writer.h"

typedef struct Mesh {
    BrnUsdWriter *w;
    BrnUsdNewPrim prim;
    const BrnMeshData *data;
    const BrnScenePart *parts;
    uint32_t part_count;
    bool has_opacity;
} Mesh;

static void set_primvar(const Mesh *m, const char *type, const char *name, const float *values, bool per_corner) {
    size_t count = per_corner ? 3 * (size_t)m->data->triangle_count : m->data->vertex_count;
    brn_usd_set_field(m->w->usd, brn_usd_set_array(m->w->usd, m->prim, type, name, values, count), "interpolation",
                      brn_usd_text(m->w->usd, BRN_USD_TOKEN, per_corner ? "faceVarying" : "vertex"));
}

static void write_faces(const Mesh *m) {
    BrnUsd *usd = m->w->usd;
    const BrnMeshData *data = m->data;
    BrnVec3 *extent = BRN_USD_NEW(usd, BrnVec3, 2);
    extent[0] = extent[1] = brn_v3_load(data->positions);
    for (size_t v = 0; v < data->vertex_count; v++) {
        extent[0] = brn_v3_min(extent[0], brn_v3_load(data->positions + 3 * v));
        extent[1] = brn_v3_max(extent[1], brn_v3_load(data->positions + 3 * v));
    }
    int32_t *counts = BRN_USD_NEW(usd, int32_t, data->triangle_count);
    for (size_t t = 0; t < data->triangle_count; t++)
        counts[t] = 3;
    brn_usd_set_array(usd, m->prim, "float3[]", "extent", extent, 2);
    brn_usd_set_array(usd, m->prim, "int[]", "faceVertexCounts", counts, data->triangle_count);
    brn_usd_set_array(usd, m->prim, "int[]", "faceVertexIndices", data->indices, 3 * (size_t)data->triangle_count);
    brn_usd_set_array(usd, m->prim, "point3f[]", "points", data->positions, data->vertex_count);
    brn_usd_set_text(usd, m->prim, "uniform token", "subdivisionScheme", "none");
}

static void write_uvs(const Mesh *m, const char *name, const float *uvs) {
    float *flipped = BRN_USD_NEW(m->w->usd, float, 2 * (size_t)m->data->vertex_count);
    for (size_t i = 0; i < 2 * (size_t)m->data->vertex_count; i++)
        flipped[i] = i % 2 ? 1 - uvs[i] : uvs[i];
    set_primvar(m, "texCoord2f[]", name, flipped, false);
}

/* Parts may share a vertex and tint it differently, so with several, each corner has its own colour. */
static void write_colors(Mesh *m) {
    BrnUsd *usd = m->w->usd;
    const BrnMeshData *data = m->data;
    bool per_corner = m->part_count > 1 && data->parts;
    size_t count = per_corner ? 3 * (size_t)data->triangle_count : data->vertex_count;
    BrnUsdTint *tints = BRN_USD_NEW(usd, BrnUsdTint, m->part_count);
    for (uint32_t p = 0; p < m->part_count; p++)
        tints[p] = brn_usd_tint_of(m->w->job->scene, m->parts[p].material);
    float *colors = BRN_USD_NEW(usd, float, 3 * count), *opacities = BRN_USD_NEW(usd, float, count);
    for (size_t i = 0; i < count; i++) {
        const float *color = data->attributes[BRN_COLOR] + 4 * (per_corner ? data->indices[i] : i);
        const BrnUsdTint *tint = &tints[per_corner ? data->parts[i / 3] : 0];
        for (size_t k = 0; k < 3; k++)
            colors[3 * i + k] = (float)(color[k] * tint->factor[k]);
        opacities[i] = tint->has_alpha ? (float)(color[3] * tint->factor[3]) : 1;
        m->has_opacity |= tint->has_alpha && color[3] < 1;
    }
    set_primvar(m, "color3f[]", "primvars:displayColor", colors, per_corner);
    if (m->has_opacity)
        set_primvar(m, "float[]", "primvars:displayOpacity", opacities, per_corner);
}

static void bind(const Mesh *m, BrnUsdNewPrim prim, const BrnScenePart *part) {
    bool has_colors = part->attributes & brn_mesh_attribute_bits(m->data) & 1U << BRN_COLOR;
    brn_usd_bind_material(m->w->usd, prim,
                          brn_usd_write_material(m->w, part->material, has_colors, has_colors && m->has_opacity));
}

static void write_parts(const Mesh *m) {
    BrnUsd *usd = m->w->usd;
    size_t mark = brn_scratch_mark(m->w->job->worker);
    BrnPartOrder order = brn_mesh_order_by_part(m->w->job->worker, m->data, m->part_count);
    for (uint32_t p = 0; p < m->part_count; p++) {
        size_t count = order.starts[p + 1] - order.starts[p];
        const json_t *material = brn_json_item(m->w->job->scene->document, "materials", m->parts[p].material);
        if (count == 0 || !material)
            continue;
        if (json_is_true(json_object_get(material, "doubleSided")))
            brn_usd_set_numbers(usd, m->prim, "uniform bool", "doubleSided", &(double){1});
        if (count == m->data->triangle_count) {
            bind(m, m->prim, &m->parts[p]);
            continue;
        }
        BrnUsdNewPrim subset =
            brn_usd_define(usd, m->prim, "GeomSubset", json_string_value(json_object_get(material, "name")));
        brn_usd_set_text(usd, m->prim, "uniform token", "subsetFamily:materialBind:familyType", "nonOverlapping");
        brn_usd_set_text(usd, subset, "uniform token", "elementType", "face");
        brn_usd_set_text(usd, subset, "uniform token", "familyName", "materialBind");
        brn_usd_set_array(usd, subset, "int[]", "indices",
                          brn_usd_copy(usd, order.triangles + order.starts[p], count * sizeof(uint32_t)), count);
        bind(m, subset, &m->parts[p]);
    }
    brn_scratch_release(m->w->job->worker, mark);
}

void brn_usd_write_mesh(BrnUsdWriter *w, BrnUsdNewPrim prim, const BrnSceneMesh *source, const BrnMeshData *data) {
    Mesh m = {w, prim, data, w->job->scene->parts + source->first_part, .part_count = source->part_count};
    uint32_t bits = 0;
    for (uint32_t p = 0; p < m.part_count; p++)
        bits |= m.parts[p].attributes & brn_mesh_attribute_bits(data);
    write_faces(&m);
    if (bits & 1U << BRN_NORMAL)
        set_primvar(&m, "normal3f[]", "normals", data->attributes[BRN_NORMAL], false);
    if (bits & 1U << BRN_UV0)
        write_uvs(&m, "primvars:st", data->attributes[BRN_UV0]);
    if (bits & 1U << BRN_UV1)
        write_uvs(&m, "primvars:st1", data->attributes[BRN_UV1]);
    if (bits & 1U << BRN_COLOR)
        write_colors(&m);
    if (bits & 1U << BRN_ROWS)
        brn_scene_note(
            w->job->scene,
            "Burin's USD holds no skins, morph targets, CAD faces or custom attributes; write .glb to keep them");
    write_parts(&m);
}
