#include "stream/runtime/pages.h"

#include "base/vector.h"
#include "stream/runtime/facets.h"

#include <stdlib.h>
#include <string.h>

/* Sets where each of the mesh's attributes starts in a vertex, and returns the stride. */
static uint8_t vertex_layout(const BrnMeshData *mesh, bool deforms, uint8_t offsets[BRN_ATTRIBUTE_COUNT]) {
    uint8_t stride = 3;
    for (int attribute = 0; attribute < BRN_ATTRIBUTE_COUNT; attribute++) {
        bool pair = attribute == BRN_UV0 || attribute == BRN_UV1 || (attribute == BRN_ROWS && deforms);
        offsets[attribute] = mesh->attributes[attribute] ? stride : 0;
        stride += mesh->attributes[attribute] ? 1 + pair : 0;
    }
    return stride;
}

static float clamp(float x, float low, float high) { return brn_minf(brn_maxf(x, low), high); }

static uint32_t share_of_32767(float x) { return (uint16_t)(int32_t)(32767 * clamp(x, -1, 1) + copysignf(0.5F, x)); }

static uint32_t pack_direction(const float *direction) {
    float scale = 1 / brn_maxf(fabsf(direction[0]) + fabsf(direction[1]) + fabsf(direction[2]), 1e-30F);
    float x = direction[0] * scale, y = direction[1] * scale, fold = brn_maxf(-direction[2] * scale, 0);
    return share_of_32767(x + copysignf(fold, x)) | share_of_32767(y + copysignf(fold, y)) << 16;
}

static uint32_t pack_color(const float *color) {
    uint32_t word = 0;
    for (int channel = 0; channel < 4; channel++)
        word |= (uint32_t)(255 * sqrtf(clamp(color[channel], 0, 1)) + 0.5F) << 8 * channel;
    return word;
}

static void pack_attribute(int attribute, const float *value, bool deforms, uint32_t *out) {
    if (attribute == BRN_NORMAL) {
        *out = pack_direction(value);
    } else if (attribute == BRN_TANGENT) {
        *out = (pack_direction(value) & ~1U) | (value[3] < 0);
    } else if (attribute == BRN_COLOR) {
        *out = pack_color(value);
    } else if (attribute == BRN_ROWS) {
        for (int i = 0; i <= deforms; i++)
            out[i] = brn_whole_row(value[1 - i]);
    } else {
        memcpy(out, value, 2 * sizeof *value);
    }
}

static void pack_vertices(const BrnMeshData *mesh, bool deforms, uint32_t *out) {
    uint8_t offsets[BRN_ATTRIBUTE_COUNT];
    size_t stride = vertex_layout(mesh, deforms, offsets);
    for (size_t v = 0; v < mesh->vertex_count; v++)
        memcpy(out + stride * v, mesh->positions + 3 * v, 3 * sizeof(float));
    for (int attribute = 0; attribute < BRN_ATTRIBUTE_COUNT; attribute++)
        for (size_t v = 0; offsets[attribute] && v < mesh->vertex_count; v++)
            pack_attribute(attribute, mesh->attributes[attribute] + brn_attribute_width(attribute) * v, deforms,
                           out + stride * v + offsets[attribute]);
}

BrnVec3 brn_stream_position(const BrnStreamPage *page, uint32_t vertex) { return brn_page_position(page, vertex); }

BrnVec3 brn_stream_normal(const BrnStreamPage *page, uint32_t vertex) {
    if (!page->offsets[BRN_NORMAL])
        return (BrnVec3){0};
    uint32_t word = page->vertices[(size_t)page->stride * vertex + page->offsets[BRN_NORMAL]];
    float x = (float)(int16_t)word / 32767, y = (float)(int16_t)(word >> 16) / 32767;
    float z = 1 - fabsf(x) - fabsf(y), fold = brn_maxf(-z, 0);
    return brn_v3_unit((BrnVec3){x - copysignf(fold, x), y - copysignf(fold, y), z});
}

/* Returns how many there are. `runs` may be NULL. */
static uint32_t find_runs(const BrnPage *page, uint32_t first_part, BrnStreamRun *runs) {
    const uint32_t *part = page->mesh.parts, *object = page->objects;
    uint32_t count = 0;
    for (uint32_t cluster = 0; cluster < page->cluster_count; cluster++)
        for (uint32_t first = page->first_triangle[cluster], end = first; first < page->first_triangle[cluster + 1];
             first = end, count++) {
            while (end < page->first_triangle[cluster + 1] && (!part || part[end] == part[first]) &&
                   (!object || object[end] == object[first]))
                end++;
            if (runs)
                runs[count] =
                    (BrnStreamRun){(uint16_t)first, (uint16_t)(end - first), first_part + (part ? part[first] : 0),
                                   object ? object[first] : BRN_NO_OBJECT};
        }
    return count;
}

static BrnStreamCluster measure_cluster(const BrnPage *page, uint32_t cluster, uint32_t corners) {
    const uint32_t first = page->first_triangle[cluster], end = page->first_triangle[cluster + 1];
    BrnVec3 low = {INFINITY, INFINITY, INFINITY}, high = brn_v3_scale(low, -1);
    for (uint32_t i = corners * first; i < corners * end; i++) {
        BrnVec3 at = brn_v3_load(page->mesh.positions + 3 * page->mesh.indices[i]);
        low = brn_v3_min(low, at), high = brn_v3_max(high, at);
    }
    BrnVec3 centre = brn_v3_add(brn_v3_scale(low, 0.5F), brn_v3_scale(high, 0.5F));
    BrnVec3 reach = brn_v3_max(brn_v3_sub(high, centre), brn_v3_sub(centre, low));
    return (BrnStreamCluster){{centre.x, centre.y, centre.z},
                              1.000001F * brn_v3_length(reach),
                              .first_triangle = (uint16_t)first,
                              .triangle_count = (uint16_t)(end - first)};
}

/* `faces` is NULL, or has one for each triangle. */
static BrnStreamPage *make_page(const BrnPage *decoded, uint32_t first_part, uint32_t id, bool deforms, bool edges,
                                const uint32_t *faces) {
    const BrnMeshData *mesh = &decoded->mesh;
    BrnStreamPage page = {id,
                          (uint16_t)mesh->vertex_count,
                          (uint16_t)mesh->triangle_count,
                          (uint16_t)decoded->cluster_count,
                          (uint16_t)find_runs(decoded, first_part, NULL),
                          .edges = edges};
    page.stride = vertex_layout(mesh, deforms, page.offsets);
    uint32_t corners = edges ? 2 : 3, index_count = corners * mesh->triangle_count;
    uint32_t vertex_words = page.stride * mesh->vertex_count, words = vertex_words + (index_count + 1) / 2;
    size_t face_bytes = faces ? mesh->triangle_count * sizeof *faces : 0;
    page.bytes = (uint32_t)(sizeof page + face_bytes + page.cluster_count * sizeof *page.clusters +
                            page.run_count * sizeof *page.runs + words * sizeof *page.vertices);
    BrnStreamPage *out = malloc(page.bytes);
    if (!out)
        return NULL;
    BrnStreamCluster *clusters = (BrnStreamCluster *)(out + 1);
    BrnStreamRun *runs = (BrnStreamRun *)(clusters + page.cluster_count);
    uint32_t *vertices = (uint32_t *)(runs + page.run_count);
    uint16_t *indices = (uint16_t *)(vertices + vertex_words);
    for (uint32_t i = 0; i < page.cluster_count; i++)
        clusters[i] = measure_cluster(decoded, i, corners);
    find_runs(decoded, first_part, runs);
    pack_vertices(mesh, deforms, vertices);
    for (uint32_t i = 0; i < index_count; i++)
        indices[i] = (uint16_t)mesh->indices[i];
    if (index_count % 2)
        indices[index_count] = 0;
    page.clusters = clusters, page.runs = runs, page.vertices = vertices, page.indices = indices;
    page.faces = faces ? memcpy(vertices + words, faces, face_bytes) : NULL;
    *out = page;
    return out;
}

BrnStreamPage *brn_stream_page_make(const BrnPage *decoded, uint32_t first_part, uint32_t id, bool deforms) {
    BrnFacets facets;
    if (deforms || !brn_facets_make(&decoded->mesh, &facets))
        return make_page(decoded, first_part, id, deforms, false, NULL);
    BrnPage flat = *decoded;
    flat.mesh = facets.mesh;
    return make_page(&flat, first_part, id, false, false, decoded->mesh.attributes[BRN_ROWS] ? facets.faces : NULL);
}

BrnStreamPage *brn_edge_page_make(const BrnPage *decoded, uint32_t id) {
    return make_page(decoded, UINT32_MAX, id, false, true, NULL);
}
