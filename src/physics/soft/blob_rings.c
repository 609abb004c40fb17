/* From a region to rings of particles, and back to a path. Each outline is cut at its corners, and each stretch between
 * two is cut evenly. */
#include "geometry/lists/lists.h"
#include "physics/soft/blob.h"

#include <burin/geometry/outlines.h>
#include <burin/geometry/regions.h>

enum { USUAL_PARTICLES = 60, FEWEST_PARTICLES = 8 };

#define CORNER_COSINE 0.8 /* A turn of 37 degrees. */
#define SKIN_SHARE 0.1    /* A particle's radius, in spacings. */
#define TOO_MANY "it would have over %d particles; raise spacing, or split the path"

typedef BRN_ARRAY(BrnDVec3) Polygon;

static BrnDVec3 vertex(const Polygon *polygon, uint32_t i) { return polygon->items[i % polygon->count]; }
static double side_length(const Polygon *polygon, uint32_t i) {
    return brn_d3_distance(vertex(polygon, i), vertex(polygon, i + 1));
}

static bool is_corner(const Polygon *polygon, uint32_t i) {
    BrnDVec3 in = brn_d3_sub(vertex(polygon, i), vertex(polygon, i + polygon->count - 1));
    BrnDVec3 out = brn_d3_sub(vertex(polygon, i + 1), vertex(polygon, i));
    return brn_d3_dot(brn_d3_unit(in), brn_d3_unit(out)) < CORNER_COSINE;
}

static void add_stretch(BrnBlobBody *blob, const Polygon *polygon, uint32_t from, double length, double spacing) {
    int pieces = (int)brn_max(round(length / spacing), 1);
    BRN_PUSH(blob->points, (BrnBlobPoint){.rest = vertex(polygon, from), .corner = is_corner(polygon, from)});
    double passed = 0;
    for (int i = 1; i < pieces; i++) {
        double wanted = length * i / pieces;
        while (passed + side_length(polygon, from) <= wanted)
            passed += side_length(polygon, from++);
        double share = (wanted - passed) / side_length(polygon, from);
        BRN_PUSH(blob->points,
                 (BrnBlobPoint){.rest = brn_d3_lerp(vertex(polygon, from), vertex(polygon, from + 1), share)});
    }
}

double brn_blob_rest_area(const BrnBlobBody *blob, const BrnSoftRing *ring) {
    const BrnBlobPoint *points = blob->points.items + ring->first;
    double twice = 0;
    for (uint32_t i = 1; i + 1 < ring->count; i++)
        twice += brn_d3_face(points[0].rest, points[i].rest, points[i + 1].rest).z;
    return twice / 2;
}

/* False if it encloses nothing. */
static bool add_ring(BrnBlobBody *blob, const Polygon *polygon, double spacing, bool hole) {
    double around = 0, length = 0;
    uint32_t start = 0;
    for (uint32_t i = polygon->count; i-- > 0;) {
        around += side_length(polygon, i);
        start = is_corner(polygon, i) ? i : start;
    }
    if (!(around > 0))
        return false;
    spacing = brn_min(spacing, around / FEWEST_PARTICLES);
    BrnSoftRing ring = {.first = blob->points.count, .hole = hole};
    for (uint32_t i = start + 1, from = start, end = start + polygon->count; i <= end; i++) {
        length += side_length(polygon, i - 1);
        if (i < end && (!is_corner(polygon, i) || length < 0.3 * spacing))
            continue;
        if (length >= 0.3 * spacing)
            add_stretch(blob, polygon, from, length, spacing);
        from = i;
        length = 0;
    }
    ring.count = blob->points.count - ring.first;
    double area = ring.count < 3 ? 0 : brn_blob_rest_area(blob, &ring);
    if (!(hole ? area < 0 : area > 0)) {
        blob->points.count = ring.first;
        return false;
    }
    BRN_PUSH(blob->soft.rings, ring);
    return true;
}

/* An island's outline comes first and runs clockwise, and its holes the other way. */
static bool add_island(BrnBlobBody *blob, const BrnPath *island, double spacing, Polygon *polygon) {
    bool hole = false;
    for (uint32_t i = 0; i < island->count; i++) {
        const BrnSegment *segment = &island->items[i];
        if (segment->verb == BRN_MOVE)
            polygon->count = 0;
        if (segment->verb != BRN_CLOSE)
            BRN_PUSH(*polygon, brn_xy(segment->to.x, segment->to.y));
        else if (add_ring(blob, polygon, spacing, hole) || hole)
            hole = true;
        else
            break;
    }
    return !polygon->failed;
}

static bool add_rings(const char *call, BrnBlobBody *blob, const BrnShapes *islands, double *spacing) {
    double length = 0, squares = 0;
    for (int i = 0; i < islands->count; i++) {
        double own = brn_measure(&islands->items[i].path).length;
        length += own;
        squares += own * own;
    }
    if (!BRN_NEED_IN(call, length > 0, "the path fills nothing"))
        return false;
    BRN_DEFAULT(*spacing, squares / length / USUAL_PARTICLES);
    if (!BRN_NEED_IN(call, length / *spacing <= BRN_MAX_BLOB_PARTICLES, TOO_MANY, BRN_MAX_BLOB_PARTICLES))
        return false;
    Polygon polygon = {0};
    bool had_memory = true;
    for (int i = 0; i < islands->count; i++)
        had_memory &= add_island(blob, &islands->items[i].path, *spacing, &polygon);
    free(polygon.items);
    *spacing = brn_min(*spacing, length / brn_max(blob->points.count, 1));
    return BRN_HAD_MEMORY_IN(call, had_memory && !blob->points.failed && !blob->soft.rings.failed) &&
           BRN_NEED_IN(call, blob->points.count <= BRN_MAX_BLOB_PARTICLES, TOO_MANY, BRN_MAX_BLOB_PARTICLES) &&
           BRN_NEED_IN(call, blob->soft.rings.count, "the path fills nothing");
}

/* Of the island that starts at that ring. Coarse rings may leave a thin one less than nothing. */
static double island_area(const BrnBlobBody *blob, uint32_t first, uint32_t *end) {
    const BrnSoftRing *rings = blob->soft.rings.items;
    double whole = brn_blob_rest_area(blob, &rings[first]), area = whole;
    for (*end = first + 1; *end < blob->soft.rings.count && rings[*end].hole; ++*end)
        area += brn_blob_rest_area(blob, &rings[*end]);
    return brn_max(area, 1e-3 * whole);
}

static void add_particles(const BrnSimulation *sim, BrnBlobBody *blob, const BrnBlobDesc *desc, double spacing) {
    BrnSoft *soft = &blob->soft;
    const BrnSoftRing *rings = soft->rings.items;
    double total = 0;
    for (uint32_t first = 0, end = 0; first < soft->rings.count; first = end)
        total += island_area(blob, first, &end);
    soft->density = desc->mass > 0 ? desc->mass / (total * sim->water_density) : desc->density;
    BrnMatrix frame = brn_frame_at(desc->at, (BrnDVec3){0, 0, desc->angle});
    for (uint32_t first = 0, end = 0; first < soft->rings.count; first = end) {
        double mass = island_area(blob, first, &end) * soft->density * sim->water_density;
        uint32_t count = rings[end - 1].first + rings[end - 1].count - rings[first].first;
        for (uint32_t i = rings[first].first; i < rings[first].first + count; i++)
            brn_soft_append(soft, brn_matrix_point(&frame, blob->points.items[i].rest), (BrnDVec3){0}, mass / count,
                            SKIN_SHARE * spacing);
    }
}

bool brn_blob_trace(const char *call, const BrnSimulation *sim, BrnBlobBody *blob, const BrnBlobDesc *desc) {
    BrnBox2 box;
    if (!BRN_NEED_IN(call, desc->path && desc->path->count, "path is NULL or empty") ||
        !BRN_NEED_IN(call, brn_segments_bounds(brn_path_segments(desc->path), &box),
                     "the path has a point that is not finite"))
        return false;
    BrnShapes islands = {0};
    double spacing = desc->spacing;
    bool traced = brn_islands(&islands, desc->path) && add_rings(call, blob, &islands, &spacing) &&
                  brn_soft_reserve(call, &blob->soft, blob->points.count);
    brn_shapes_free(&islands);
    if (traced)
        add_particles(sim, blob, desc, spacing);
    return traced;
}

/* The way that the outline leaves one particle for the next, or comes to it, as a third of that edge. */
static BrnDVec3 handle_at(const BrnSimulation *sim, const BrnBlobBody *blob, const BrnSoftRing *ring, uint32_t i,
                          BrnDVec3 edge) {
    if (blob->points.items[i].corner)
        return brn_d3_scale(edge, 1.0 / 3);
    BrnDVec3 chord = brn_d3_sub(brn_soft_shown(sim, &blob->soft, brn_ring_next(ring, i, 1)),
                                brn_soft_shown(sim, &blob->soft, brn_ring_next(ring, i, ring->count - 1)));
    return brn_d3_scale(brn_d3_unit(chord), brn_d3_length(edge) / 3);
}

void brn_blob_path(const BrnSimulation *sim, const BrnBlobBody *blob, BrnPath *out) {
    const BrnSoft *soft = &blob->soft;
    brn_path_clear(out);
    for (const BrnSoftRing *ring = soft->rings.items; ring < soft->rings.items + soft->rings.count; ring++) {
        BrnDVec3 from = brn_soft_shown(sim, soft, ring->first);
        brn_path_move(out, (float)from.x, (float)from.y);
        for (uint32_t i = ring->first; i < ring->first + ring->count; i++) {
            uint32_t next = brn_ring_next(ring, i, 1);
            BrnDVec3 to = brn_soft_shown(sim, soft, next), edge = brn_d3_sub(to, from);
            BrnVec3 first = brn_v3_from(brn_d3_add(from, handle_at(sim, blob, ring, i, edge)));
            BrnVec3 second = brn_v3_from(brn_d3_sub(to, handle_at(sim, blob, ring, next, edge)));
            brn_path_cubic(out, first.x, first.y, second.x, second.y, (float)to.x, (float)to.y);
            from = to;
        }
        brn_path_close(out);
    }
}
