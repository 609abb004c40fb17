/* Cosserat rods, solved directly. Each segment has a frame, which two constraints hold: its y must reach from one
 * particle to the next, and it must be turned from the frame before as it is at rest (Kugelstadt and Schoemer,
 * "Position and Orientation Based Cosserat Rods", 2016). In their order along a strand, bend and reach in turn, the
 * constraints make a system of 3 by 3 blocks with two bands beside the diagonal, which one sweep each way solves (after
 * Deul, Kugelstadt, Weiler and Bender, "Direct Position-Based Solver for Stiff Rods", 2018). So a stiffness does not
 * depend on the count of segments, or on what hangs from them.
 *
 * A loaded segment resists being turned. That is counted as inertia of its frame, without which a heavy load would
 * shake the rope apart (Tournier, Nesme, Gilles and Faure, "Stable Constrained Dynamics", 2015).
 *
 * Each lane is a strand, and no lane affects another. */
#include "physics/ropes/rope.h"

/* A strand that is still FAR_OUT after its passes would be flung about, so it takes more. */
enum { MOST_PASSES = 6, MOST_QUICK_PASSES = 3, LAST_PASS = 128 };
#define FAR_OUT 0.3 /* Of a segment's length. */

#define INLINE static inline __attribute__((always_inline))
#define EACH(i) _Pragma("GCC unroll 3") for (int i = 0; (i) < 3; (i)++) /* NOLINT(bugprone-macro-parentheses) */
/* A frame's own inertia, over its segment's mass times its length squared. It has no momentum, so this is a drag. */
#define FRAME_INERTIA 1e-3
/* How many times more readily than a frame a free end turns. */
#define FREELY 1e18
#define LEAST_STRAIN (-0.5)

typedef double Real __attribute__((vector_size(8 * BRN_ROD_LANES)));
typedef int64_t Mask __attribute__((vector_size(8 * BRN_ROD_LANES)));

typedef struct Vector {
    Real at[3];
} Vector;

typedef struct Block {
    Real at[3][3];
} Block;

typedef struct Rotation {
    Vector v;
    Real w;
} Rotation;

/* A constraint, once those before it are eliminated. Its impulse is `free`, less what the next two take. */
typedef struct Row {
    Block inverse, next;
    Vector free;
    Real far; /* Its block with the next but one is this times the identity. */
} Row;

/* A particle, the bend there, and the segment that follows. The last has the frame of the end's clamp. */
typedef struct Node {
    Vector start, at;
    Rotation frame, rest;
    Real give, length, tension, load;
    Vector lever;
    Real turn_give;
    Real excess; /* Of its tension, past the caps, as this pass took it. */
    Row bend, reach;
} Node;

typedef struct Batch {
    Node *nodes;
    int segments;
    Real dt2;
    bool struggling; /* Loads then only grow, which keeps the frames from swinging to and fro between passes. */
    Real bend_give, twist_give, stretch_give, least_give, unit_mass;
    Real least_tension, most_tension; /* At the caps. */
    Real unevenness;                  /* From 0, if bending and twisting are alike, to 1. */
    Rotation root;
    Real clamp_give[2];
    Mask clamped[2];
    Vector clamp_impulse[2];
} Batch;

/* What the rows so far add to the next two. */
typedef struct Carry {
    Block own[2], next;
    Vector wanted[2];
} Carry;

INLINE Real all(double x) { return x - (Real){0}; }
INLINE Real choose(Mask mask, Real yes, Real no) { return (Real)((mask & (Mask)yes) | (~mask & (Mask)no)); }
INLINE Real larger(Real a, Real b) { return choose(a > b, a, b); }

INLINE Real root_of(Real a) {
    for (int lane = 0; lane < BRN_ROD_LANES; lane++)
        a[lane] = sqrt(a[lane]);
    return a;
}

INLINE Real dot(Vector a, Vector b) { return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2]; }
INLINE Vector scale(Vector a, Real s) { return (Vector){{a.at[0] * s, a.at[1] * s, a.at[2] * s}}; }
INLINE Vector add(Vector a, Vector b) { return (Vector){{a.at[0] + b.at[0], a.at[1] + b.at[1], a.at[2] + b.at[2]}}; }
INLINE Vector sub(Vector a, Vector b) { return (Vector){{a.at[0] - b.at[0], a.at[1] - b.at[1], a.at[2] - b.at[2]}}; }
INLINE Vector cross(Vector a, Vector b) {
    return (Vector){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                     a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

INLINE Rotation after(Rotation outer, Rotation inner) {
    return (Rotation){add(cross(outer.v, inner.v), add(scale(inner.v, outer.w), scale(outer.v, inner.w))),
                      outer.w * inner.w - dot(outer.v, inner.v)};
}

INLINE Vector y_of(Rotation q) {
    Real x = q.v.at[0], y = q.v.at[1], z = q.v.at[2];
    return (Vector){{2 * (x * y - q.w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + q.w * x)}};
}

INLINE Vector apply(const Block *m, Vector v) {
    Vector out;
    EACH(i) out.at[i] = m->at[i][0] * v.at[0] + m->at[i][1] * v.at[1] + m->at[i][2] * v.at[2];
    return out;
}

/* `every` in all directions, and `more` times the square of its length along the vector. */
INLINE Block spindle(Real every, Real more, Vector along) {
    Block m;
    EACH(i) EACH(j) m.at[i][j] = j < i ? m.at[j][i] : more * along.at[i] * along.at[j];
    EACH(i) m.at[i][i] += every;
    return m;
}

INLINE Block crossing(Vector v) {
    Real zero = {0};
    return (Block){{{zero, -v.at[2], v.at[1]}, {v.at[2], zero, -v.at[0]}, {-v.at[1], v.at[0], zero}}};
}

INLINE Block symmetric_inverse(const Block *m) {
    Real a = m->at[0][0], b = m->at[0][1], c = m->at[0][2], d = m->at[1][1], e = m->at[1][2], f = m->at[2][2];
    Real xx = d * f - e * e, xy = c * e - b * f, xz = b * e - c * d, s = 1 / (a * xx + b * xy + c * xz);
    Real yy = (a * f - c * c) * s, yz = (b * c - a * e) * s, zz = (a * d - b * b) * s;
    return (Block){{{xx * s, xy * s, xz * s}, {xy * s, yy, yz}, {xz * s, yz, zz}}};
}

/* `own`, `next` and `far` are the row's blocks with itself and with the two that follow. Of a symmetric block that is
 * carried, only the upper half is kept. */
INLINE void eliminate(Row *restrict row, Carry *restrict carry, Block own, Block next, Real far, Vector wanted) {
    EACH(i) EACH(j) {
        own.at[i][j] += carry->own[0].at[i][j];
        next.at[i][j] += carry->next.at[i][j];
    }
    Block inverse = symmetric_inverse(&own), lower;
    EACH(i) EACH(j) {
        lower.at[i][j] =
            next.at[i][0] * inverse.at[0][j] + next.at[i][1] * inverse.at[1][j] + next.at[i][2] * inverse.at[2][j];
    }
    Vector free = apply(&inverse, add(wanted, carry->wanted[0]));
    EACH(i) EACH(j) {
        carry->next.at[i][j] = -far * lower.at[j][i];
        if (j < i)
            continue;
        carry->own[0].at[i][j] =
            carry->own[1].at[i][j] -
            (lower.at[i][0] * next.at[j][0] + lower.at[i][1] * next.at[j][1] + lower.at[i][2] * next.at[j][2]);
        carry->own[1].at[i][j] = -far * far * inverse.at[i][j];
    }
    carry->wanted[0] = sub(carry->wanted[1], apply(&next, free));
    carry->wanted[1] = scale(free, -far);
    row->inverse = inverse, row->next = lower, row->free = free, row->far = far;
}

INLINE Vector impulse_of(const Row *row, Vector next, Vector far) {
    Vector out = sub(row->free, scale(apply(&row->inverse, far), row->far));
    EACH(i) {
        out.at[i] -=
            row->next.at[0][i] * next.at[0] + row->next.at[1][i] * next.at[1] + row->next.at[2][i] * next.at[2];
    }
    return out;
}

/* Past the cap, or when it is squeezed far, it is as hard as a rope that does not stretch. */
INLINE Real strain_at(const Batch *b, Real tension, Real *excess) {
    Real within = larger(choose(tension > b->most_tension, b->most_tension, tension), b->least_tension);
    *excess = tension - within;
    return within * b->stretch_give + *excess * b->least_give;
}

/* `span` is the length of rope that this bend stands for, and `frames_give` is that of its two frames. */
INLINE void add_bend(const Batch *b, Node *node, Carry *carry, Rotation before, Vector along, Real span,
                     Real frames_give) {
    Rotation unbent = after(before, node->rest);
    unbent.w = -unbent.w;
    Rotation bent = after(node->frame, unbent);
    Real stiffen = span / b->dt2, twisting = (b->twist_give - b->bend_give) / (dot(along, along) + 1e-12);
    eliminate(&node->bend, carry, spindle(frames_give + b->bend_give * stiffen, twisting * stiffen, along),
              crossing(scale(node->lever, node->turn_give)), -node->turn_give,
              scale(bent.v, choose(bent.w < 0, all(2), all(-2))));
}

static void sweep_forward(Batch *b) {
    Carry carry = {0};
    Rotation before = b->root;
    Vector y_before = y_of(before);
    Real length_before = {0}, give_before = {0};
    for (Node *node = b->nodes; node < b->nodes + b->segments; node++) {
        Vector y = y_of(node->frame);
        Real strain = strain_at(b, node->tension, &node->excess), length = node->length;
        Real give = choose(node->excess == 0, b->stretch_give, b->least_give);
        Real lever = length * (1 + larger(strain, all(LEAST_STRAIN)));
        Real turn_give = 1 / (FRAME_INERTIA * b->unit_mass * length * length * length + b->dt2 * node->load);
        node->lever = scale(y, lever), node->turn_give = turn_give;
        if (node == b->nodes)
            give_before = choose(b->clamped[0], b->clamp_give[0], FREELY * turn_give);
        add_bend(b, node, &carry, before, add(y_before, y), (length_before + length) / 2, give_before + turn_give);

        Real swing = turn_give * lever * lever;
        Vector reach = scale(y, length * (1 + strain - give * node->tension));
        eliminate(&node->reach, &carry, spindle(node->give + node[1].give + swing, length * give / b->dt2 - swing, y),
                  crossing(scale(node->lever, turn_give)), node + 1 < b->nodes + b->segments ? -node[1].give : all(0),
                  sub(reach, sub(node[1].start, node->start)));
        before = node->frame, y_before = y, length_before = length, give_before = turn_give;
    }
    add_bend(b, b->nodes + b->segments, &carry, before, y_before, length_before / 2,
             give_before + choose(b->clamped[1], b->clamp_give[1], FREELY * give_before));
}

/* Particles move from where they started, and frames from where the last pass left them. Gives the most by which a
 * segment is then out, as the square of a share of its length. */
static Real sweep_back(Batch *b) {
    Node *last = b->nodes + b->segments;
    Vector bend_next = last->bend.free, reach_next = {0};
    b->clamp_impulse[1] = bend_next;
    for (Node *node = last; node > b->nodes;) {
        node--;
        Vector reach = impulse_of(&node->reach, bend_next, reach_next),
               bend = impulse_of(&node->bend, reach, bend_next);
        node[1].at = add(node[1].start, scale(sub(reach, reach_next), node[1].give));
        Vector half_turn = scale(add(sub(bend, bend_next), cross(reach, node->lever)), node->turn_give / 2);
        Rotation turned = after((Rotation){half_turn, all(1)}, node->frame);
        Real shrink = 1 / root_of(dot(turned.v, turned.v) + turned.w * turned.w);
        node->tension = -dot(reach, y_of(node->frame)) / b->dt2;
        Real load =
            root_of(dot(reach, reach) * dot(node->lever, node->lever) + b->unevenness * dot(bend, bend)) / b->dt2;
        node->load = b->struggling ? larger(node->load, load) : load;
        node->frame = (Rotation){scale(turned.v, shrink), turned.w * shrink};
        bend_next = bend, reach_next = reach;
    }
    b->nodes->at = sub(b->nodes->start, scale(reach_next, b->nodes->give));
    b->clamp_impulse[0] = scale(bend_next, all(-1));

    Real worst = {0};
    for (Node *node = b->nodes; node < last; node++) {
        Real excess, strain = strain_at(b, node->tension, &excess);
        Vector out = sub(scale(sub(node[1].at, node->at), 1 / node->length), scale(y_of(node->frame), 1 + strain));
        worst = larger(dot(out, out), worst);
        /* One that leaves a cap starts again from there. It could otherwise leap from cap to cap for ever. */
        node->tension = choose((node->excess > 0) & (excess <= 0), b->most_tension, node->tension);
        node->tension = choose((node->excess < 0) & (excess >= 0), b->least_tension, node->tension);
    }
    return worst;
}

INLINE void put(Vector *to, int lane, BrnDVec3 v) {
    to->at[0][lane] = v.x, to->at[1][lane] = v.y, to->at[2][lane] = v.z;
}
INLINE BrnDVec3 take(const Vector *v, int lane) { return (BrnDVec3){v->at[0][lane], v->at[1][lane], v->at[2][lane]}; }

INLINE void put_rotation(Rotation *to, int lane, BrnQuat q) {
    put(&to->v, lane, q.v);
    to->w[lane] = q.w;
}

static void load(Batch *b, int lane, const BrnRope *rope, uint32_t index) {
    const BrnStrand *strand = &rope->strands[index];
    const BrnRod *rods = brn_rods_of(rope, index);
    uint32_t first = brn_first_particle(rope, index);
    b->bend_give[lane] = strand->bend_give, b->twist_give[lane] = strand->twist_give;
    b->stretch_give[lane] = strand->stretch_give, b->least_give[lane] = strand->least_give;
    b->unevenness[lane] = fabs(strand->bend_give - strand->twist_give) / (strand->bend_give + strand->twist_give);
    b->least_tension[lane] = LEAST_STRAIN / strand->stretch_give;
    b->most_tension[lane] =
        rope->dials.max_stretch > 0 ? (rope->dials.max_stretch - 1) / strand->stretch_give : INFINITY;
    b->unit_mass[lane] = strand->unit_mass;
    for (int end = 0; end < 2; end++) {
        b->clamped[end][lane] = strand->clamps[end].holds ? -1 : 0;
        b->clamp_give[end][lane] = strand->clamps[end].give;
    }
    for (int i = 0; i <= b->segments; i++) {
        Node *node = &b->nodes[i];
        put(&node->start, lane, rope->soft.at[first + i]);
        node->give[lane] = rope->soft.inverse_mass[first + i];
        if (i == b->segments)
            break;
        put_rotation(&node->frame, lane, rods[i].frame);
        put_rotation(&node->rest, lane, rods[i].rest);
        node->length[lane] = rods[i].length, node->tension[lane] = rods[i].tension, node->load[lane] = rods[i].load;
    }
    const BrnClamp *clamps = strand->clamps;
    put_rotation(&b->root, lane, clamps[0].holds ? clamps[0].now : rods[0].frame);
    put_rotation(&b->nodes[b->segments].frame, lane, clamps[1].holds ? clamps[1].now : rods[b->segments - 1].frame);
}

/* If a strand blows up, its free particles carry that to the solver, which reports it. The rest is kept sound. */
static void store(const Batch *b, int lane, BrnRope *rope, uint32_t index) {
    BrnRod *rods = brn_rods_of(rope, index);
    BrnDVec3 *at = rope->soft.at + brn_first_particle(rope, index);
    for (int i = 0; i <= b->segments; i++)
        if (b->nodes[i].give[lane] > 0)
            at[i] = take(&b->nodes[i].at, lane);
    for (int i = 0; i < b->segments; i++) {
        const Node *node = &b->nodes[i];
        if (!isfinite(node->load[lane] + node->frame.w[lane]))
            continue;
        rods[i].frame = (BrnQuat){take(&node->frame.v, lane), node->frame.w[lane]};
        rods[i].tension = node->tension[lane], rods[i].load = node->load[lane];
    }
    for (int end = 0; end < 2; end++)
        rope->strands[index].clamps[end].twist = take(&b->clamp_impulse[end], lane);
}

size_t brn_rods_room(int segments) {
    return ((size_t)(segments + 1) * sizeof(Node) / BRN_ROD_ROOM_ALIGNMENT + 1) * BRN_ROD_ROOM_ALIGNMENT;
}

void brn_rods_solve(BrnRope *rope, uint32_t first, uint32_t end, double dt, void *room) {
    double tolerance = rope->dials.quick ? 1e-2 : 1e-3;
    int most_passes = rope->dials.quick ? MOST_QUICK_PASSES : MOST_PASSES;
    Batch b = {room, rope->segments, .dt2 = all(dt * dt)};
    Node *last = &b.nodes[b.segments];
    last->rest = (Rotation){.w = all(1)}, last->lever = (Vector){0}, last->turn_give = all(0);
    for (; first < end; first += BRN_ROD_LANES) {
        unsigned unfinished = 0;
        for (int lane = 0; lane < BRN_ROD_LANES; lane++) {
            load(&b, lane, rope, first + lane < end ? first + lane : first);
            unfinished |= first + lane < end ? 1U << lane : 0;
        }
        for (int pass = 1; unfinished; pass++) {
            b.struggling = pass > most_passes;
            sweep_forward(&b);
            Real out = sweep_back(&b);
            double allowed = pass < most_passes ? tolerance : FAR_OUT;
            for (int lane = 0; lane < BRN_ROD_LANES; lane++)
                if (unfinished >> lane & 1 && (pass == LAST_PASS || !(out[lane] >= allowed * allowed))) {
                    store(&b, lane, rope, first + lane);
                    unfinished &= ~(1U << lane);
                }
        }
    }
}
