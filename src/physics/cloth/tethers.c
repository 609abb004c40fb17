/* Ties each particle to its nearest pin, by the length of the way there along the surface (Kim, Chentanez and Müller,
 * "Long Range Attachments", 2012). The ways spread from the pins in order of length. One that crosses a triangle is
 * laid flat with it (Novotni and Klein, "Computing Geodesic Distances on Triangular Meshes", 2002), so that it does not
 * zigzag along edges. */
#include "physics/bodies/rigid.h"
#include "physics/cloth/cloth.h"

bool brn_cloth_prepare_tethers(BrnCloth *cloth) {
    uint32_t count = cloth->particle_count, corners = cloth->soft.triangles.count;
    cloth->ways.first_corners = BRN_TEMP(&cloth->memory, uint32_t, count);
    cloth->ways.next_corners = BRN_TEMP(&cloth->memory, uint32_t, corners);
    cloth->ways.anchors = BRN_TEMP(&cloth->memory, uint32_t, count);
    cloth->ways.distances = BRN_TEMP(&cloth->memory, double, count);
    cloth->ways.settled = BRN_TEMP(&cloth->memory, bool, count);
    if (cloth->memory.failed)
        return false;
    for (uint32_t c = 0; c < corners; c++) {
        uint32_t *first = &cloth->ways.first_corners[cloth->soft.triangles.items[c]];
        cloth->ways.next_corners[c] = *first, *first = c + 1;
    }
    /* A triangle offers a way three times at most. */
    return BRN_RESERVE(cloth->ways.queue, count + corners) && BRN_RESERVE(cloth->soft.tethers, count);
}

/* The length of the straight way that passes between the first two to the third, or INFINITY. */
static double way_between(const BrnCloth *cloth, uint32_t left, uint32_t right, uint32_t to) {
    BrnDVec3 edge = brn_d3_sub(cloth->rest[right], cloth->rest[left]);
    BrnDVec3 tip = brn_d3_sub(cloth->rest[to], cloth->rest[left]);
    double width = brn_d3_length(edge), near = cloth->ways.distances[left], far = cloth->ways.distances[right];
    double tip_x = brn_d3_dot(tip, edge) / width, tip_y = brn_d3_length(brn_d3_cross(tip, edge)) / width;
    double source_x = (near * near - far * far + width * width) / (2 * width);
    double depth_squared = near * near - source_x * source_x;
    if (!(depth_squared > 0))
        return INFINITY;
    double depth = sqrt(depth_squared), crossing = source_x + (tip_x - source_x) * depth / (depth + tip_y);
    return crossing >= 0 && crossing <= width ? brn_d3_length((BrnDVec3){tip_x - source_x, depth + tip_y, 0})
                                              : INFINITY;
}

static void offer_way(BrnCloth *cloth, uint32_t from, uint32_t beside, uint32_t to) {
    if (cloth->ways.settled[to])
        return;
    uint32_t anchor = cloth->ways.anchors[from];
    double distance = cloth->ways.distances[from] + brn_d3_distance(cloth->rest[from], cloth->rest[to]);
    if (cloth->ways.settled[beside] && cloth->ways.anchors[beside] == anchor)
        distance = brn_min(way_between(cloth, from, beside, to), distance);
    distance = brn_max(distance, brn_d3_distance(cloth->rest[anchor], cloth->rest[to]));
    if (distance < cloth->ways.distances[to]) {
        cloth->ways.distances[to] = distance, cloth->ways.anchors[to] = anchor;
        brn_queue_push(&cloth->ways.queue, distance, to);
    }
}

static void spread(BrnCloth *cloth) {
    while (cloth->ways.queue.count) {
        uint32_t p = brn_queue_pop(&cloth->ways.queue).item;
        if (cloth->ways.settled[p])
            continue;
        cloth->ways.settled[p] = true;
        if (cloth->ways.anchors[p] != p)
            BRN_PUSH(cloth->soft.tethers,
                     (BrnSoftLink){cloth->ways.anchors[p], p, cloth->ways.distances[p] * cloth->max_stretch, 0});
        for (uint32_t c = cloth->ways.first_corners[p]; c; c = cloth->ways.next_corners[c - 1]) {
            const uint32_t *corners = cloth->soft.triangles.items + (c - 1) / 3 * 3;
            uint32_t one = corners[c % 3], other = corners[(c + 1) % 3];
            offer_way(cloth, p, one, other), offer_way(cloth, p, other, one);
        }
    }
}

static bool is_fast(const BrnSimulation *sim, const BrnSoftPin *pin) {
    const BrnThing *holder = brn_thing_at(sim, pin->body.slot, pin->body.generation);
    return !holder || ((const BrnRigid *)holder)->mobility != BRN_BODY_DYNAMIC;
}

void brn_cloth_tether(const BrnSimulation *sim, BrnCloth *cloth) {
    BrnSoft *soft = &cloth->soft;
    BRN_EMPTY(soft->tethers);
    if (cloth->max_stretch == 0)
        return;
    /* A body that hangs from the cloth is a load, and is an anchor only if there is no better. */
    bool some_are_fast = false;
    for (uint32_t i = 0; i < soft->pins.count; i++)
        some_are_fast |= is_fast(sim, &soft->pins.items[i]);
    for (uint32_t p = 0; p < soft->count; p++) {
        bool is_anchor = soft->pin_of[p] && (!some_are_fast || is_fast(sim, &soft->pins.items[soft->pin_of[p] - 1]));
        cloth->ways.distances[p] = is_anchor ? 0 : INFINITY;
        cloth->ways.anchors[p] = p, cloth->ways.settled[p] = false;
        if (is_anchor)
            brn_queue_push(&cloth->ways.queue, 0, p);
    }
    spread(cloth);
}
