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

typedef struct Neighbours {
    BrnBox own, reach;
    uint32_t count, visits;
    const Object *objects[MAX_NEIGHBOURS];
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

/* Far from the origin, one float cannot tell the two sides of a joint apart. */
typedef struct Probe {
    BrnRow base, offset;
} Probe;

static BrnRow seen_from(Probe probe, BrnRow point) { return point - probe.base - probe.offset; }

/* Counts the crossings of a ray, which is oblique so that it seldom meets an edge. */
static bool is_inside(const BrnMeshData *mesh, const Object *object, Probe probe) {
    BrnBox box = {seen_from(probe, object->box.low), seen_from(probe, object->box.high)};
    if (!holds(box, brn_row_all(0), brn_row_all(0)))
        return false;
    const BrnRow ray = {0.5377F, 0.3188F, 0.7806F, 0};
    int winding = 0;
    for (uint32_t t = object->first; t < object->first + object->count; t++) {
        BrnRow a = seen_from(probe, corner(mesh, t, 0)), b = seen_from(probe, corner(mesh, t, 1)),
               c = seen_from(probe, corner(mesh, t, 2));
        BrnRow ab = brn_row_cross(a, b);
        BrnRow sides = {brn_row_dot(ab, ray), brn_row_dot(brn_row_cross(b, c), ray),
                        brn_row_dot(brn_row_cross(c, a), ray), brn_row_dot(ab, c)};
        winding += (brn_row_bits(sides > 0) == 15) - (brn_row_bits(sides < 0) == 15);
    }
    return winding > 0;
}

static bool is_covered(const BrnMeshData *mesh, const Neighbours *neighbours, Probe probe) {
    for (uint32_t i = 0; i < neighbours->count; i++)
        if (is_inside(mesh, neighbours->objects[i], probe))
            return true;
    return false;
}

/* Looks just in front of its centre, and of a point near each corner. */
static bool is_buried(const BrnMeshData *mesh, const Neighbours *neighbours, uint32_t t, float joint) {
    BrnRow base = corner(mesh, t, 0), at[4] = {brn_row_all(0), corner(mesh, t, 1) - base, corner(mesh, t, 2) - base};
    BrnRow ahead = brn_row_unit(brn_row_cross(at[1], at[2])) * joint;
    at[3] = (at[1] + at[2]) / 3;
    for (int k = 3; k >= 0; k--)
        if (!is_covered(mesh, neighbours, (Probe){base, at[k] + (at[3] - at[k]) * 0.13F + ahead}))
            return false;
    return true;
}

static void mark_object(BrnWorker *worker, void *context, size_t index) {
    (void)worker;
    const Contacts *c = context;
    const Object *object = &c->objects[index];
    float joint = JOINT * brn_row_length(object->box.high - object->box.low);
    Neighbours neighbours = {.own = object->box, .reach = {object->box.low - joint, object->box.high + joint}};
    find_neighbours(c, 1, 0, c->count, &neighbours);
    for (uint32_t t = object->first; t < object->first + object->count && neighbours.count; t++)
        c->buried[t] = is_buried(c->mesh, &neighbours, t, joint);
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
