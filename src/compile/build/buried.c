/* Finds the faces that touching objects press against each other, such as the joints of a brick wall. Nobody sees or
 * picks them, so the scene's levels give them up first. This only orders the collapses; the certificate counts them. */
#include "compile/build/buried.h"

#include "lod/cluster/split.h"

/* Past these, as where thousands of objects share one place, an object's other contacts are not looked for. */
enum { MAX_NEIGHBOURS = 32, MAX_VISITS = 512 };

/* A joint may be this share of the object's diagonal wide. */
static const float JOINT = 0x1p-9F;

typedef struct Object {
    BrnBox box;
    uint32_t first, count; /* Its triangles. */
    bool hides;            /* It is closed, opaque and faces outward. */
} Object;

typedef struct Contacts {
    const BrnMeshData *mesh;
    Object *objects;
    uint32_t count;
    BrnRow *order; /* The objects that hide, as brn_split leaves them. */
    BrnBox *tree;  /* Node n holds 2n and 2n + 1, which have the halves of its run of `order`. */
    uint8_t *buried;
} Contacts;

static BrnRow corner(const BrnMeshData *mesh, size_t t, size_t k) {
    return brn_row(brn_v3_load(mesh->positions + 3 * (size_t)mesh->indices[3 * t + k]), 0);
}

static bool holds(BrnBox box, BrnRow low, BrnRow high) {
    return (brn_row_bits((box.low <= low) & (high <= box.high)) & 7) == 7;
}

static bool overlap(BrnBox a, BrnBox b) { return holds(a, b.high, b.low); }

static Object describe(const BrnMeshData *mesh, const uint8_t *opaque, uint32_t first, uint32_t count) {
    Object object = {brn_box_empty(), first, count, true};
    BrnRow origin = corner(mesh, first, 0), facing = brn_row_all(0);
    float size = 0, volume = 0;
    for (uint32_t t = first; t < first + count; t++) {
        BrnRow a = corner(mesh, t, 0), b = corner(mesh, t, 1), c = corner(mesh, t, 2);
        BrnRow face = brn_row_cross(b - a, c - a);
        object.box = brn_box_add(brn_box_add(brn_box_add(object.box, a), b), c);
        object.hides &= opaque[mesh->parts[t]];
        facing += face;
        size = brn_maxf(size, brn_row_dot(face, face));
        volume += brn_row_dot(face, a - origin);
    }
    object.hides &= volume > 0 && brn_row_dot(facing, facing) < 1e-6F * size;
    return object;
}

static BrnBox build_tree(const Contacts *c, size_t node, uint32_t first, uint32_t end) {
    if (end - first == 1)
        return c->tree[node] = c->objects[brn_split_number(c->order[first])].box;
    BrnBox low = build_tree(c, 2 * node, first, (first + end) / 2);
    BrnBox high = build_tree(c, 2 * node + 1, (first + end) / 2, end);
    return c->tree[node] = brn_box_add(brn_box_add(low, high.low), high.high);
}

/* Four triangles, one to a lane, as seen along the ray. */
typedef struct Four {
    BrnRow x[3], y[3], depth[3];
} Four;

typedef struct Neighbours {
    BrnBox own, reach;
    uint32_t count, visits;
    const Object *objects[MAX_NEIGHBOURS];
    const Four *triangles[MAX_NEIGHBOURS]; /* Or NULL, until they are needed. */
} Neighbours;

/* What surrounds an object is left out: that may be a room, seen from within. */
static void find_neighbours(const Contacts *c, size_t node, uint32_t first, uint32_t end, Neighbours *found) {
    if (found->count == MAX_NEIGHBOURS || ++found->visits > MAX_VISITS || !overlap(c->tree[node], found->reach))
        return;
    if (end - first > 1) {
        find_neighbours(c, 2 * node, first, (first + end) / 2, found);
        find_neighbours(c, 2 * node + 1, (first + end) / 2, end, found);
    } else if (!holds(c->tree[node], found->own.low, found->own.high)) {
        found->objects[found->count++] = &c->objects[brn_split_number(c->order[first])];
    }
}

/* Probes and triangles count from the low corner of the object's box. Far from the origin, one float cannot tell the
 * two sides of a joint apart. */
static BrnRow local_corner(const BrnMeshData *mesh, const Neighbours *neighbours, size_t t, size_t k) {
    return corner(mesh, t, k) - neighbours->own.low;
}

/* Shears space so that the ray runs along z. It is oblique, so that it seldom meets an edge. */
static BrnRow along_ray(BrnRow point) { return point - (BrnRow){0.6888F, 0.4084F, 0, 0} * point[2]; }

/* In the worker's scratch. Spare lanes have no area. */
static const Four *project(BrnWorker *worker, const BrnMeshData *mesh, const Neighbours *neighbours,
                           const Object *object) {
    Four *fours = BRN_SCRATCH(worker, Four, (object->count + 3) / 4);
    fours[(object->count - 1) / 4] = (Four){0};
    for (uint32_t i = 0; i < object->count; i++)
        for (size_t k = 0; k < 3; k++) {
            BrnRow seen = along_ray(local_corner(mesh, neighbours, object->first + i, k));
            fours[i / 4].x[k][i % 4] = seen[0];
            fours[i / 4].y[k][i % 4] = seen[1];
            fours[i / 4].depth[k][i % 4] = seen[2];
        }
    return fours;
}

/* Counts the ray's crossings. */
static bool is_inside(const Four *fours, uint32_t triangle_count, BrnRow probe) {
    BrnRowInts winding = {0};
    for (const Four *four = fours; four < fours + (triangle_count + 3) / 4; four++) {
        BrnRowInts leaves = ~(BrnRowInts){0}, enters = leaves;
        BrnRow volume = brn_row_all(0);
        for (int k = 0; k < 3; k++) {
            int a = (k + 1) % 3, b = (k + 2) % 3;
            BrnRow side =
                (four->x[a] - probe[0]) * (four->y[b] - probe[1]) - (four->y[a] - probe[1]) * (four->x[b] - probe[0]);
            volume += side * (four->depth[k] - probe[2]);
            leaves &= side > 0;
            enters &= side < 0;
        }
        winding += (enters & (volume < 0)) - (leaves & (volume > 0));
    }
    return winding[0] + winding[1] + winding[2] + winding[3] > 0;
}

static bool is_covered(BrnWorker *worker, const BrnMeshData *mesh, Neighbours *neighbours, BrnRow probe) {
    for (uint32_t i = 0; i < neighbours->count; i++) {
        const Object *object = neighbours->objects[i];
        if (!holds((BrnBox){object->box.low - neighbours->own.low, object->box.high - neighbours->own.low}, probe,
                   probe))
            continue;
        if (!neighbours->triangles[i])
            neighbours->triangles[i] = project(worker, mesh, neighbours, object);
        if (is_inside(neighbours->triangles[i], object->count, along_ray(probe)))
            return true;
    }
    return false;
}

/* Looks just in front of its centre, and of a point near each corner. */
static bool is_buried(BrnWorker *worker, const BrnMeshData *mesh, Neighbours *neighbours, uint32_t t, float joint) {
    BrnRow at[4];
    for (size_t k = 0; k < 3; k++)
        at[k] = local_corner(mesh, neighbours, t, k);
    BrnRow ahead = brn_row_unit(brn_row_cross(at[1] - at[0], at[2] - at[0])) * joint;
    at[3] = (at[0] + at[1] + at[2]) / 3;
    for (int k = 3; k >= 0; k--)
        if (!is_covered(worker, mesh, neighbours, at[k] + (at[3] - at[k]) * 0.13F + ahead))
            return false;
    return true;
}

static void mark_object(BrnWorker *worker, void *context, size_t index) {
    const Contacts *c = context;
    const Object *object = &c->objects[index];
    float joint = JOINT * brn_row_length(object->box.high - object->box.low);
    Neighbours neighbours = {.own = object->box, .reach = {object->box.low - joint, object->box.high + joint}};
    find_neighbours(c, 1, 0, c->count, &neighbours);
    for (uint32_t t = object->first; t < object->first + object->count && neighbours.count; t++)
        c->buried[t] = is_buried(worker, c->mesh, &neighbours, t, joint);
}

uint8_t *brn_find_buried(BrnWorker *worker, const BrnMeshData *mesh, const BrnLodLeaf *leaves, uint32_t leaf_count,
                         const uint8_t *opaque) {
    Contacts c = {.mesh = mesh, .buried = BRN_SCRATCH_ZERO(worker, uint8_t, mesh->triangle_count)};
    size_t mark = brn_scratch_mark(worker);
    c.objects = BRN_SCRATCH(worker, Object, leaf_count);
    c.order = BRN_SCRATCH(worker, BrnRow, leaf_count);
    for (uint32_t i = 0, first = 0; i < leaf_count; first += leaves[i++].triangle_count) {
        c.objects[i] = describe(mesh, opaque, first, leaves[i].triangle_count);
        if (c.objects[i].hides)
            c.order[c.count++] = brn_split_item(brn_box_center(c.objects[i].box), i);
    }
    if (c.count > 0) {
        brn_split(worker, c.order, c.count, c.count);
        c.tree = BRN_SCRATCH(worker, BrnBox, 4 * (size_t)c.count);
        build_tree(&c, 1, 0, c.count);
        brn_parallel_for(worker, leaf_count, mark_object, &c);
    }
    brn_scratch_release(worker, mark);
    return c.buried;
}
