/* Gives the area that a crowd has lost to the loose parts that remain. */
#include "lod/collapse/loose.h"
#include "lod/collapse/silhouette.h"
#include "lod/weld.h"

enum {
    SMALL_TRIANGLES = 32, /* A part with more left is still being simplified in the ordinary way. */
    PEER_AREAS = 16,      /* A part this many times larger is a wall or a floor, and takes nothing over. */
};

/* Of the patch's area. Below this, a machine's screws would swell for no gain in cover. */
static const float LEAST_LOSS = 0.03F;
/* Grown parts stick out of their crowd. Past this share of its diagonal, that adds more cover than their area saves. */
static const float LARGEST_RADIUS = 0.1F;

/* Cover is counted in views until it has so many points, or there are so many views. */
enum { ENOUGH_POINTS = 5000, MOST_VIEWS = 9 };

/* What has become of a part. Areas are doubled. */
typedef struct Remains {
    const BrnPart *part;
    BrnRow center; /* Its anchor, or else the centre of its area. */
    float area, gain, radius, error, stretch;
    uint32_t triangles, heir;
    bool has_buried;
} Remains;

static void measure_areas(const BrnPatch *p, Remains *all) {
    for (uint32_t t = 0; t < p->desc.triangle_count; t++) {
        Remains *r = &all[p->crowd->part_of[t]];
        r->part = &p->crowd->parts[p->crowd->part_of[t]];
        r->error = brn_maxf(r->error, p->desc.errors[t] * p->scale);
        r->has_buried |= brn_triangle_is_buried(p, t);
        if (!brn_triangle_lives(p, t)) {
            r->heir = p->crowd->part_of[p->corners[4 * t + 3]];
            continue;
        }
        BrnOpposite o = brn_opposite(p, 4 * t);
        BrnRow a = p->places[brn_corner_point(p, 4 * t)], b = p->places[o.next], c = p->places[o.previous];
        float area = brn_triangle_is_buried(p, t) ? 0 : brn_row_length(brn_row_cross(b - a, c - a));
        r->area += area;
        r->center += ((a + b + c) / 3 - r->center) * (area / brn_maxf(r->area, 1e-30F));
        r->triangles++;
    }
}

/* Returns, for each point, the part that has it to itself, or BRN_LOD_NONE. In the worker's scratch. */
static uint32_t *find_owners(const BrnPatch *p, Remains *all) {
    const uint32_t *part_of = p->crowd->part_of;
    uint32_t *owners = BRN_SCRATCH(p->worker, uint32_t, p->desc.point_count);
    for (uint32_t v = 0; v < p->desc.point_count; v++) {
        const uint32_t *fan = brn_fan(p, v), count = p->points[v].count;
        owners[v] = count && !p->desc.pinned[v] ? part_of[fan[0] / 4] : BRN_LOD_NONE;
        for (uint32_t i = 1; i < count; i++)
            owners[v] = part_of[fan[i] / 4] == owners[v] ? owners[v] : BRN_LOD_NONE;
        for (uint32_t i = 0; i < count && owners[v] == BRN_LOD_NONE; i++)
            all[part_of[fan[i] / 4]].center = p->places[v];
    }
    for (uint32_t v = 0; v < p->desc.point_count; v++)
        if (owners[v] != BRN_LOD_NONE)
            all[owners[v]].radius =
                brn_maxf(all[owners[v]].radius, brn_row_length(p->places[v] - all[owners[v]].center));
    return owners;
}

static bool can_take(const Remains *r, float giver_area) {
    return r->part->loose && r->area > 0 && r->triangles <= SMALL_TRIANGLES &&
           r->part->area_before <= PEER_AREAS * giver_area;
}

/* A part's loss goes to itself, or to the part that stands for it. Failing that, a sheet's goes to the next part in the
 * patch's spatial order, and a solid's is let go: it lay on something larger. Returns whether the losses matter. */
static bool hand_on_losses(Remains *all, uint32_t count) {
    float adrift = 0, adrift_area = 0, all_lost = 0, all_area = 0;
    for (Remains *r = all; r < all + count; r++) {
        float before = r->part->area_before, lost = r->triangles <= SMALL_TRIANGLES ? before - r->area : 0;
        Remains *heir = r->triangles ? r : &all[r->heir];
        all_lost += lost;
        all_area += before;
        if (can_take(heir, before)) {
            heir->gain += lost;
        } else if (2 * brn_row_length(r->part->facing) > before && lost > 0) {
            adrift += lost;
            adrift_area = before;
        }
        if (can_take(r, adrift_area)) {
            r->gain += adrift;
            adrift = 0;
        }
    }
    return all_lost > LEAST_LOSS * all_area;
}

/* A part grows no farther than the patch is estimated to be off already, or than the limit has room for. What it cannot
 * take goes on to the next. */
static void choose_stretches(const BrnPatch *p, Remains *all, uint32_t count) {
    BrnBox box = brn_box_empty();
    float error = 0, surplus = 0, surplus_area = 0;
    for (uint32_t v = 0; v < p->desc.point_count; v++) {
        box = brn_box_add(box, p->places[v]);
        error = brn_maxf(error, p->points[v].error);
    }
    float largest = p->desc.settings->one_of_many ? INFINITY : LARGEST_RADIUS * brn_row_length(box.high - box.low);
    for (Remains *r = all; r < all + count; r++) {
        if (can_take(r, surplus_area)) {
            r->gain += surplus;
            surplus = 0;
        }
        if (!(r->gain > 0.01F * r->area))
            continue;
        float room = p->distance_limit < INFINITY ? 0.98F * p->distance_limit - r->error : error;
        room = brn_maxf(brn_minf(room, largest - r->radius), 0);
        float scale = brn_minf(sqrtf(1 + r->gain / r->area), 1 + room / brn_maxf(r->radius, 1e-30F));
        r->stretch = scale - 1;
        surplus = brn_maxf(r->gain - (scale * scale - 1) * r->area, 0);
        surplus_area = r->part->area_before;
    }
}

/* Solids cannot pass through each other, and do not need this care. */
static bool is_leaf(const Remains *r) {
    return r->part->loose && r->part->volume == 0 && r->triangles <= SMALL_TRIANGLES && !r->has_buried;
}

/* The leaves' triangles, in a frame that fits them to the unit ball with room to grow. */
typedef struct Cover {
    BrnRow *before, *after, *growths; /* 3 for each triangle. */
    uint32_t before_count, after_count, views;
    BrnSilhouetteKernel *points;
} Cover;

static Cover gather_cover(const BrnPatch *p, const Remains *all, const uint32_t *owners) {
    size_t before = 0, after = 0;
    Cover cover = {BRN_SCRATCH(p->worker, BrnRow, 3 * (size_t)p->desc.triangle_count),
                   BRN_SCRATCH(p->worker, BrnRow, 3 * (size_t)p->live_triangles),
                   .growths = BRN_SCRATCH(p->worker, BrnRow, 3 * (size_t)p->live_triangles),
                   .points = BRN_LANES_PICK(brn_silhouette_points, p->desc.settings->isa)};
    BrnBox box = brn_box_empty();
    for (uint32_t t = 0; t < p->desc.triangle_count; t++) {
        const Remains *r = &all[p->crowd->part_of[t]];
        for (uint32_t k = 0; k < 3 && is_leaf(r); k++) {
            cover.before[before] = (p->desc.wedges.positions[p->desc.corners[3 * t + k]] - p->center) * p->scale;
            box = brn_box_add(box, cover.before[before++]);
            if (!brn_triangle_lives(p, t))
                continue;
            uint32_t v = brn_corner_point(p, 4 * t + k);
            cover.after[after] = p->places[v];
            cover.growths[after++] = (p->places[v] - r->center) * (owners[v] == BRN_LOD_NONE ? 0 : r->stretch);
        }
    }
    BrnRow center = brn_box_center(box);
    float radius = 1e-20F;
    for (size_t i = 0; i < before; i++)
        radius = brn_maxf(radius, brn_row_length(cover.before[i] - center));
    for (size_t i = 0; i < after; i++)
        radius = brn_maxf(radius, brn_row_length(cover.after[i] + cover.growths[i] - center));
    for (size_t i = 0; i < before; i++)
        cover.before[i] = (cover.before[i] - center) / radius;
    for (size_t i = 0; i < after; i++) {
        cover.after[i] = (cover.after[i] - center) / radius;
        cover.growths[i] /= radius;
    }
    cover.before_count = (uint32_t)(before / 3);
    cover.after_count = (uint32_t)(after / 3);
    return cover;
}

/* `grown` is room for the corners. */
static float points_after(const Cover *cover, float share, BrnRow *grown) {
    for (size_t i = 0; i < 3 * (size_t)cover->after_count; i++)
        grown[i] = cover->after[i] + cover->growths[i] * share;
    uint32_t points = 0;
    for (uint32_t view = 0; view < cover->views; view++)
        points += cover->points(grown, cover->after_count, view);
    return (float)points;
}

/* Leaves that hid each other, as crossed cards and clumps do, cover more once their area is spread out. Returns the
 * share of the growth that covers as much as before. */
static float fitting_share(const BrnPatch *p, const Remains *all, const uint32_t *owners) {
    Cover cover = gather_cover(p, all, owners);
    float wanted = 0, low = 0, high = 1;
    while (cover.after_count && (cover.views % 3 || (wanted < ENOUGH_POINTS && cover.views < MOST_VIEWS)))
        wanted += (float)cover.points(cover.before, cover.before_count, cover.views++);
    float over = points_after(&cover, high, cover.before) - wanted;
    if (!(over > 2 * sqrtf(wanted))) /* Chance explains that much. */
        return 1;
    float under = wanted - points_after(&cover, low, cover.before);
    for (int i = 0; i < 2 && under > 0; i++) {
        float share = low + (high - low) * under / (under + over),
              excess = points_after(&cover, share, cover.before) - wanted;
        *(excess > 0 ? &high : &low) = share;
        *(excess > 0 ? &over : &under) = fabsf(excess);
    }
    return under > 0 ? low + (high - low) * under / (under + over) : low;
}

float brn_grow_loose_parts(const BrnPatch *p, BrnRow *positions, uint8_t *grown) {
    Remains *all = BRN_SCRATCH_ZERO(p->worker, Remains, p->crowd->count);
    measure_areas(p, all);
    if (!hand_on_losses(all, p->crowd->count))
        return 0;
    const uint32_t *owners = find_owners(p, all);
    choose_stretches(p, all, p->crowd->count);
    float share = fitting_share(p, all, owners);
    for (Remains *r = all; r < all + p->crowd->count; r++)
        r->stretch *= is_leaf(r) ? share : 1;
    double farthest = 0;
    for (uint32_t v = 0; v < p->desc.point_count; v++) {
        grown[v] = owners[v] != BRN_LOD_NONE && all[owners[v]].stretch > 0;
        if (!grown[v])
            continue;
        BrnDVec3 old = brn_d3_from(brn_row_xyz(positions[v]));
        positions[v] += (p->places[v] - all[owners[v]].center) * (all[owners[v]].stretch / p->scale);
        for (int axis = 0; axis < 3 && p->desc.settings->grid > 0; axis++)
            positions[v][axis] = brn_snap_value(positions[v][axis], p->desc.settings->grid);
        farthest = brn_max(farthest, brn_d3_distance(old, brn_d3_from(brn_row_xyz(positions[v]))));
    }
    return brn_round_up(farthest);
}
