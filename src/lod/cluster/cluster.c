#include "lod/cluster/cluster.h"

void brn_cluster_fill(BrnCluster *cluster, const uint32_t *corners, uint32_t triangle_count, uint16_t *slots) {
    uint32_t vertices = 0, triangles = 0, wedges[BRN_CLUSTER_VERTICES + 4];
    for (; triangles < triangle_count && triangles < BRN_CLUSTER_TRIANGLES; triangles++) {
        uint32_t before = vertices;
        for (uint32_t k = 3 * triangles; k < 3 * triangles + 3; k++) {
            uint32_t wedge = corners[k], known = slots[wedge], slot = known < vertices ? known : vertices;
            wedges[vertices] = wedge;
            vertices += known == UINT16_MAX;
            slots[wedge] = (uint16_t)slot;
            cluster->corners[k] = (uint8_t)slot;
        }
        if (vertices > BRN_CLUSTER_VERTICES) {
            while (vertices > before)
                slots[wedges[--vertices]] = UINT16_MAX;
            break;
        }
    }
    for (uint32_t v = 0; v < vertices; v++)
        slots[cluster->wedges[v] = wedges[v]] = UINT16_MAX;
    cluster->record.vertex_count = vertices;
    cluster->record.triangle_count = triangles;
}

/* Wide enough that a reader who checks containment in floats agrees. */
static float padded(double radius) { return brn_round_up(radius * (1 + 0x1p-20)); }

void brn_cluster_measure(BrnCluster *cluster, const BrnRow *positions) {
    BrnBox box = brn_box_empty();
    for (uint32_t i = 0; i < cluster->record.vertex_count; i++)
        box = brn_box_add(box, positions[cluster->wedges[i]]);
    BrnRow center = brn_box_center(box);
    double farthest = 0;
    for (uint32_t i = 0; i < cluster->record.vertex_count; i++) {
        BrnDVec3 offset = brn_d3_from(brn_row_xyz(positions[cluster->wedges[i]] - center));
        farthest = brn_max(farthest, brn_d3_dot(offset, offset));
    }
    for (int axis = 0; axis < 3; axis++)
        cluster->record.center[axis] = center[axis];
    cluster->record.radius = padded(sqrt(farthest));
}

void brn_bounds_enclose(BrnLodBounds *bounds, const float center[3], float radius) {
    double reach = brn_d3_distance(brn_d3_load(bounds->center), brn_d3_load(center)) + radius;
    bounds->radius = brn_maxf(bounds->radius, padded(reach));
}

BrnLodBounds brn_cluster_merge_bounds(const BrnCluster *clusters, const uint32_t *members, uint32_t count) {
    BrnLodBounds merged = {0};
    BrnBox box = brn_box_empty();
    for (uint32_t i = 0; i < count; i++) {
        const BrnLodBounds *bounds = &clusters[members[i]].bounds;
        BrnRow center = brn_row(brn_v3_load(bounds->center), 0);
        box = brn_box_add(brn_box_add(box, center - bounds->radius), center + bounds->radius);
        merged.error = brn_maxf(merged.error, bounds->error);
        merged.normal_deviation = brn_maxf(merged.normal_deviation, bounds->normal_deviation);
        merged.uv_deviation = brn_maxf(merged.uv_deviation, bounds->uv_deviation);
        merged.color_deviation = brn_maxf(merged.color_deviation, bounds->color_deviation);
        merged.appearance = brn_maxf(merged.appearance, bounds->appearance);
    }
    for (int axis = 0; axis < 3; axis++)
        merged.center[axis] = brn_box_center(box)[axis];
    for (uint32_t i = 0; i < count; i++)
        brn_bounds_enclose(&merged, clusters[members[i]].bounds.center, clusters[members[i]].bounds.radius);
    return merged;
}
