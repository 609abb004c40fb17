/* A rope as it shows: its segments' frames, and its tubes. */
#include "physics/ropes/rope.h"

#include "base/trig.h"
#include "geometry/meshes/trimesh.h"

/* Only the twist is taken from the rod, so a frame follows the particles between steps. */
static BrnDVec3 across(const BrnRod *rod, BrnDVec3 along) {
    BrnDVec3 x = brn_quat_apply(rod->frame, (BrnDVec3){1, 0, 0});
    x = brn_d3_step(x, along, -brn_d3_dot(x, along));
    return brn_d3_dot(x, x) > 1e-12 ? brn_d3_unit(x) : brn_d3_across(along);
}

static BrnDVec3 way_of(const BrnRod *rod, BrnDVec3 span) {
    return brn_d3_dot(span, span) > 1e-12 * rod->length * rod->length ? brn_d3_unit(span)
                                                                      : brn_quat_apply(rod->frame, (BrnDVec3){0, 1, 0});
}

int brn_rope_segment_count(const BrnPhysics *world, BrnBody rope) {
    const BrnRope *found = brn_soft_find(__func__, world, rope, &brn_rope_soft_kind);
    return found ? (int)found->strand_count * found->segments : 0;
}

BrnRopeSegment brn_rope_segment(const BrnPhysics *world, BrnBody rope, int segment) {
    const BrnRope *found = brn_soft_find(__func__, world, rope, &brn_rope_soft_kind);
    if (!found || !BRN_NEED_COUNT(segment, 0, (int)found->strand_count * found->segments - 1))
        return (BrnRopeSegment){0};
    const BrnRod *rod = &found->rods[segment];
    uint32_t first = (uint32_t)(segment + segment / found->segments);
    BrnDVec3 from = brn_soft_shown(found->sim, &found->soft, first);
    BrnDVec3 to = brn_soft_shown(found->sim, &found->soft, first + 1);
    BrnDVec3 y = way_of(rod, brn_d3_sub(to, from)), x = across(rod, y);
    return (BrnRopeSegment){
        {x, y, brn_d3_cross(x, y), brn_d3_lerp(from, to, 0.5)}, brn_d3_distance(from, to), rod->tension};
}

typedef struct Tubes {
    BrnTriMesh *mesh;
    int sides;
    int columns; /* Vertices in a ring: a tube has two at its seam. */
    bool capped;
    BrnVec2 round[BRN_MOST_ROPE_SIDES + 1];
} Tubes;

/* `lean` turns the normals toward y, for a cap. */
static void add_ring(const Tubes *t, const BrnMatrix *frame, double radius, double lean, float v) {
    BrnTriMesh *mesh = t->mesh;
    double outward = sqrt(1 - lean * lean);
    BrnDVec3 middle = brn_d3_step(frame->translation, frame->y, radius * lean);
    for (int k = 0; k < t->columns; k++) {
        BrnDVec3 out = brn_d3_step(brn_d3_scale(frame->x, t->round[k].x * outward), frame->z, t->round[k].y * outward);
        mesh->positions.items[mesh->positions.count++] = brn_v3_from(brn_d3_step(middle, out, radius));
        mesh->normals.items[mesh->normals.count++] =
            brn_v3_from(t->sides == 2 ? frame->z : brn_d3_step(out, frame->y, lean));
        mesh->uvs.items[mesh->uvs.count++] = (BrnVec2){(float)k / (float)(t->columns - 1), v};
    }
}

static void add_tube(const Tubes *t, const BrnRope *rope, uint32_t strand) {
    static const double cap[] = {0.7, 1};
    const BrnSoft *soft = &rope->soft;
    const BrnRod *rods = brn_rods_of(rope, strand);
    uint32_t first = brn_first_particle(rope, strand), n = (uint32_t)rope->segments;
    int first_vertex = t->mesh->positions.count;
    BrnDVec3 at = brn_soft_shown(rope->sim, soft, first), way_before = {0};
    for (uint32_t i = 0; i <= n; i++) {
        const BrnRod *rod = &rods[i < n ? i : n - 1];
        BrnDVec3 next = i < n ? brn_soft_shown(rope->sim, soft, first + i + 1) : at;
        BrnDVec3 way = i < n ? way_of(rod, brn_d3_sub(next, at)) : way_before, y = brn_d3_add(way, way_before);
        y = brn_d3_dot(y, y) > 1e-6 ? brn_d3_unit(y) : way;
        BrnDVec3 x = across(rod, y);
        BrnMatrix frame = {x, y, brn_d3_cross(x, y), at};
        for (int k = 1; t->capped && i == 0 && k >= 0; k--)
            add_ring(t, &frame, soft->radius[first], -cap[k], 0);
        add_ring(t, &frame, soft->radius[first + i], 0, (float)i / (float)n);
        for (int k = 0; t->capped && i == n && k < 2; k++)
            add_ring(t, &frame, soft->radius[first + n], cap[k], 1);
        at = next, way_before = way;
    }
    brn_trimesh_add_grid(t->mesh, first_vertex, t->columns - 1, (int)n + (t->capped ? 4 : 0));
}

static bool make_tubes(const char *call, BrnTriMesh *out, const BrnRope *rope) {
    int sides = rope->dials.sides;
    Tubes t = {out, sides, sides == 2 ? 2 : sides + 1, .capped = sides > 3};
    size_t bands = (size_t)rope->segments + (t.capped ? 4 : 0);
    size_t vertices = rope->strand_count * (bands + 1) * (size_t)t.columns;
    if (!BRN_NEED_IN(call, vertices <= BRN_MAX_ITEMS, "its tubes would have over 16,777,216 vertices; use fewer sides"))
        return false;
    brn_trimesh_clear(out);
    if (!BRN_HAD_MEMORY_IN(call, BRN_RESERVE(out->positions, vertices) && BRN_RESERVE(out->normals, vertices) &&
                                     BRN_RESERVE(out->uvs, vertices) && BRN_RESERVE(out->indices, 6 * vertices)))
        return false;
    for (int k = 0; k < t.columns; k++)
        t.round[k] = (BrnVec2){(float)brn_cos_turns((double)k / sides), (float)brn_sin_turns((double)k / sides)};
    for (uint32_t s = 0; s < rope->strand_count; s++)
        add_tube(&t, rope, s);
    return brn_trimesh_filled(call, out, true);
}

bool brn_rope_mesh(BrnTriMesh *out, const BrnPhysics *world, BrnBody rope) {
    const BrnRope *found = brn_soft_find(__func__, world, rope, &brn_rope_soft_kind);
    return found && BRN_NEED(out, "out is NULL") && make_tubes(__func__, out, found);
}

/* One that narrows is a line for each place along its strands, since a line has one width. */
static void show_lines(BrnRope *rope, const BrnEasel *easel) {
    const BrnSoft *soft = &rope->soft;
    uint32_t n = (uint32_t)rope->segments, run = soft->radius[0] == soft->radius[n] ? n : 1;
    for (uint32_t from = 0; from < n; from += run) {
        brn_path_clear(&rope->lines);
        for (uint32_t s = 0; s < rope->strand_count; s++)
            for (uint32_t i = from; i <= from + run; i++) {
                BrnDVec3 at = brn_soft_shown(rope->sim, soft, brn_first_particle(rope, s) + i);
                (i == from ? brn_path_move : brn_path_line)(&rope->lines, (float)at.x, (float)at.y);
            }
        easel->lines(easel->context, &rope->lines, soft->radius[from] + soft->radius[from + run]);
    }
}

void brn_rope_show(BrnSimulation *sim, BrnSoft *soft, const BrnEasel *easel) {
    BrnRope *rope = (BrnRope *)soft;
    if (sim->flat)
        show_lines(rope, easel);
    else if (make_tubes("brn_body_draw", &rope->tubes, rope))
        easel->mesh(easel->context, &rope->tubes.data);
}
