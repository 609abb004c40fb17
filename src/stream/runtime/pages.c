/* A decoded page, made as small as a renderer can still use directly. */
#include "stream/runtime/runtime.h"

#include <string.h>

static void *take(char **next, const void *from, size_t bytes) {
    void *start = *next;
    if (from)
        memcpy(start, from, bytes);
    *next += bytes;
    return start;
}

/* Returns how many there are. `runs` may be NULL. */
static uint32_t find_runs(const BrnPage *page, uint32_t first_part, BrnStreamRun *runs) {
    const uint32_t *part = page->mesh.parts, *object = page->objects;
    uint32_t count = 0;
    for (uint32_t cluster = 0; cluster < page->cluster_count; cluster++)
        for (uint32_t first = page->first_triangle[cluster], end = first; first < page->first_triangle[cluster + 1];
             first = end, count++) {
            while (end < page->first_triangle[cluster + 1] && part[end] == part[first] &&
                   (!object || object[end] == object[first]))
                end++;
            if (runs)
                runs[count] = (BrnStreamRun){(uint16_t)first, (uint16_t)(end - first), first_part + part[first],
                                             object ? object[first] : BRN_NO_OBJECT};
        }
    return count;
}

static BrnStreamCluster measure_cluster(const BrnPage *page, uint32_t cluster) {
    const uint32_t first = page->first_triangle[cluster], end = page->first_triangle[cluster + 1];
    BrnVec3 low = {INFINITY, INFINITY, INFINITY}, high = brn_v3_scale(low, -1);
    for (uint32_t i = 3 * first; i < 3 * end; i++) {
        BrnVec3 at = brn_v3_load(page->mesh.positions + 3 * page->mesh.indices[i]);
        low = brn_v3_min(low, at), high = brn_v3_max(high, at);
    }
    BrnVec3 centre = brn_v3_add(brn_v3_scale(low, 0.5F), brn_v3_scale(high, 0.5F));
    BrnVec3 reach = brn_v3_max(brn_v3_sub(high, centre), brn_v3_sub(centre, low));
    return (BrnStreamCluster){{centre.x, centre.y, centre.z}, 1.000001F * brn_v3_length(reach), first, end - first};
}

BrnStreamPage *brn_stream_page_make(const BrnPage *decoded, uint32_t first_part, uint32_t id) {
    const BrnMeshData *mesh = &decoded->mesh;
    BrnStreamPage page = {id,
                          mesh->vertex_count,
                          mesh->triangle_count,
                          decoded->cluster_count,
                          find_runs(decoded, first_part, NULL),
                          .bytes = sizeof page};
    size_t column = mesh->vertex_count * sizeof(float), index_count = 3 * (size_t)mesh->triangle_count;
    page.bytes += 3 * column + page.cluster_count * sizeof *page.clusters + page.run_count * sizeof *page.runs +
                  index_count * sizeof *page.indices;
    for (int attribute = 0; attribute < BRN_ATTRIBUTE_COUNT; attribute++)
        page.bytes += mesh->attributes[attribute] ? brn_attribute_width(attribute) * column : 0;
    BrnStreamPage *out = malloc(page.bytes);
    if (!out)
        return NULL;
    char *next = (char *)(out + 1);
    page.positions = take(&next, mesh->positions, 3 * column);
    for (int attribute = 0; attribute < BRN_ATTRIBUTE_COUNT; attribute++)
        if (mesh->attributes[attribute])
            page.attributes[attribute] =
                take(&next, mesh->attributes[attribute], brn_attribute_width(attribute) * column);
    BrnStreamCluster *clusters = take(&next, NULL, page.cluster_count * sizeof *clusters);
    BrnStreamRun *runs = take(&next, NULL, page.run_count * sizeof *runs);
    uint16_t *indices = take(&next, NULL, index_count * sizeof *indices);
    for (uint32_t i = 0; i < page.cluster_count; i++)
        clusters[i] = measure_cluster(decoded, i);
    find_runs(decoded, first_part, runs);
    for (size_t i = 0; i < index_count; i++)
        indices[i] = (uint16_t)mesh->indices[i];
    page.clusters = clusters, page.runs = runs, page.indices = indices;
    *out = page;
    return out;
}
