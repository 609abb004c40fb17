/* What the page encoder and decoder must compute alike.
 *
 * Triangles are coded by growing a region across its border, as in Rossignac's Edgebreaker (1999) and Gumhold and
 * Strasser's cut-border machine (1998). The border's links only propose a third corner, and an explicit number is
 * always possible, so any triangles can be coded, manifold or not. The border outlives each cluster, which is how
 * clusters share vertices. Values are predicted across the edge by which their vertex was reached (Touma and Gotsman,
 * 1998), and normals from the triangles themselves. */
#ifndef BRN_PACKAGE_PAGE_MODEL_H
#define BRN_PACKAGE_PAGE_MODEL_H

#include "package/bits.h"
#include "package/page.h"
#include "package/page_quads.h"

typedef struct BrnPageHeader {
    uint32_t field_bytes;
    uint16_t vertex_count;
    uint8_t cluster_count;
    uint8_t attributes; /* Bit 1 << BrnAttribute. */
    uint8_t flags;
    uint8_t direction_bits, color_bits;
    uint8_t reserved;
} BrnPageHeader;

enum { BRN_PAGE_HAS_OBJECTS = 1, BRN_PAGE_SEAMED = 2 };
enum { BRN_BLOCK_VALUES = 32, BRN_NEAR_BITS = 6 };

/* Where a triangle's third corner comes from. The first two also name the corners that start a region. */
typedef enum BrnCorner { BRN_CORNER_NEW, BRN_CORNER_OLD, BRN_CORNER_RIGHT, BRN_CORNER_LEFT } BrnCorner;

/* A step is 4 * BrnCorner, plus these for each new edge that the region grows across. */
enum { BRN_GROW_RIGHT = 1, BRN_GROW_LEFT = 2, BRN_STEPS = 16, BRN_STEP_ROWS = 5 };

/* By falling frequency on scans and CAD, as a step's rank is coded in unary. The step before chooses the row. */
static const uint8_t brn_step_of_rank[BRN_STEP_ROWS][BRN_STEPS] = {
    {1, 2, 13, 3, 7, 0, 6, 12, 10, 4, 5, 8, 14, 15, 9, 11}, {10, 1, 2, 7, 3, 6, 0, 8, 5, 4, 12, 11, 9, 14, 15, 13},
    {0, 1, 8, 2, 10, 3, 4, 5, 7, 6, 12, 14, 11, 9, 13, 15}, {10, 8, 1, 13, 2, 7, 12, 6, 3, 5, 0, 4, 9, 15, 14, 11},
    {1, 10, 13, 7, 8, 3, 2, 6, 5, 12, 0, 4, 9, 11, 15, 14},
};
static const uint8_t brn_row_after_step[BRN_STEPS] = {0, 1, 0, 2, 3, 3, 3, 3, 3, 3, 4, 3, 3, 3, 3, 3};

/* The vertices that predict one. Vertices count from 1 here; 0 stands for none, and its values are 0. */
typedef struct BrnStencil {
    uint16_t from, to, opposite, twin;
} BrnStencil;

/* An edge that a region may grow across, and the border's node at its start. The node stays apart from the vertices so
 * that one step's links need not wait for the vertex of the step before. */
typedef struct BrnGate {
    uint64_t stencil; /* As BrnStencil lies in memory. */
    uint32_t node;
} BrnGate;

static inline BrnGate brn_gate(uint64_t from, uint64_t to, uint64_t opposite, uint32_t node) {
    return (BrnGate){from | to << 16 | opposite << 32, node};
}

static inline uint32_t brn_gate_from(BrnGate gate) { return (uint16_t)gate.stencil; }
static inline uint32_t brn_gate_to(BrnGate gate) { return (uint32_t)gate.stencil >> 16; }

enum {
    /* Room for one region too many, so that a decoder need not count vertices at every step. */
    BRN_BORDER_VERTICES = BRN_PAGE_VERTICES + BRN_PAGE_CLUSTER_TRIANGLES + 4,
    BRN_BORDER_NODES = 3 * BRN_PAGE_TRIANGLES, /* One for each triangle and two for each region. */
};

/* Loops of nodes around the triangles so far. A vertex has a node for each time that a loop passes it. */
typedef struct BrnBorder {
    uint16_t vertex[BRN_BORDER_NODES];
    uint16_t last_node[BRN_BORDER_VERTICES];
    uint16_t previous[BRN_BORDER_NODES];
    BrnStencil stencils[BRN_BORDER_VERTICES];
    uint16_t next[BRN_BORDER_NODES];
} BrnBorder;

/* The kind of a step is all but random, so the steps choose with masks and do not branch. */
static inline uint32_t brn_mask(bool condition) { return -(uint32_t)condition; }
static inline uint32_t brn_pick(uint32_t mask, uint32_t yes, uint32_t no) { return no ^ ((yes ^ no) & mask); }

static inline void brn_border_link(BrnBorder *border, uint32_t first, uint32_t second) {
    border->next[first] = (uint16_t)second;
    border->previous[second] = (uint16_t)first;
}

/* Vertex `vertex` starts a region, and so has only the one before it to go by. */
static inline void brn_border_add_start(BrnBorder *border, uint32_t vertex) {
    uint16_t before = (uint16_t)(vertex - 1);
    border->stencils[vertex] = (BrnStencil){before, before, before, 0};
}

static inline void brn_border_add_across(BrnBorder *border, uint32_t vertex, BrnGate gate) {
    memcpy(&border->stencils[vertex], &gate.stencil, sizeof gate.stencil);
}

/* The gate from a to b that a region starts from: on the border, if `known` says that a has a node and it leads to b.
 * Makes a loop of the nodes `fresh` and `fresh + 1` otherwise. */
static inline BrnGate brn_border_start(BrnBorder *border, uint32_t fresh, uint32_t a, uint32_t b, bool known) {
    if (!known || border->vertex[border->next[border->last_node[a]]] != b) {
        border->vertex[fresh] = (uint16_t)a;
        border->vertex[fresh + 1] = (uint16_t)b;
        brn_border_link(border, fresh, fresh + 1);
        brn_border_link(border, fresh + 1, fresh);
        border->last_node[b] = (uint16_t)(fresh + 1);
        border->last_node[a] = (uint16_t)fresh;
    }
    return brn_gate(a, b, a, border->last_node[a]);
}

static inline uint32_t brn_border_right_node(const BrnBorder *border, BrnGate gate) {
    return border->next[border->next[gate.node]];
}

static inline uint32_t brn_border_left_node(const BrnBorder *border, BrnGate gate) {
    return border->previous[gate.node];
}

/* A triangle's third corner, as masks. With neither set, it is a node of its own. */
typedef struct BrnSide {
    uint32_t left, right;
} BrnSide;

typedef struct BrnGrowth {
    uint32_t corner;
    BrnGate left, right;
} BrnGrowth;

/* Adds the triangle of the gate and a neighbouring node, or else of the gate and `vertex`, at the node `fresh`. */
static inline BrnGrowth brn_border_grow(BrnBorder *border, uint32_t fresh, BrnGate gate, BrnSide side,
                                        uint32_t vertex) {
    uint32_t from = brn_gate_from(gate), to = brn_gate_to(gate), node = gate.node, next = border->next[node];
    uint32_t before = brn_pick(side.left, border->previous[node], node);
    uint32_t after = brn_pick(side.right, border->next[next], next);
    uint32_t second = brn_pick(side.left | side.right, after, fresh),
             third = brn_pick(side.left | side.right, before, fresh);
    uint32_t apex = brn_pick(side.right, after, third);
    border->vertex[fresh] = (uint16_t)vertex;
    border->previous[fresh] = (uint16_t)before;
    border->next[fresh] = (uint16_t)after;
    border->next[before] = (uint16_t)second;
    border->previous[after] = (uint16_t)third;
    uint32_t c = border->vertex[apex];
    border->last_node[c] = (uint16_t)apex;
    return (BrnGrowth){c, brn_gate(from, c, to, before), brn_gate(c, to, from, third)};
}

/* The same for a vertex that has a node already. This splits the gate's loop there, or joins it to another. */
static inline BrnGrowth brn_border_grow_to_old(BrnBorder *border, uint32_t fresh, BrnGate gate, uint32_t vertex) {
    uint32_t onward = border->last_node[vertex];
    BrnGrowth growth = brn_border_grow(border, fresh, gate, (BrnSide){0}, vertex);
    brn_border_link(border, border->previous[onward], fresh);
    brn_border_link(border, gate.node, onward);
    return growth;
}

/* The triangle of the gate and vertex c, as indices from 0. */
static inline void brn_gate_triangle(BrnGate gate, uint32_t c, uint32_t *indices) {
    indices[0] = brn_gate_from(gate) - 1;
    indices[1] = brn_gate_to(gate) - 1;
    indices[2] = c - 1;
}

/* A twin is a vertex at the position of an earlier one, as on a crease or a seam. The border of the other side runs
 * along the same line, so the twin of a neighbour usually leads to it. */
typedef enum BrnTwinCode { BRN_TWIN_NONE, BRN_TWIN_AFTER_TO, BRN_TWIN_BEFORE_FROM, BRN_TWIN_NAMED } BrnTwinCode;

/* The vertex that one of the two middle codes proposes, or 0. */
static inline uint32_t brn_border_twin(const BrnBorder *border, uint32_t vertex, uint32_t code) {
    bool after = code == BRN_TWIN_AFTER_TO;
    const BrnStencil *stencil = &border->stencils[vertex];
    uint32_t other = border->stencils[brn_pick(brn_mask(after), stencil->to, stencil->from)].twin;
    uint32_t node = border->last_node[other ? other : vertex];
    uint32_t twin = border->vertex[brn_pick(brn_mask(after), border->next[node], border->previous[node])];
    return twin & brn_mask(other != 0) & brn_mask(twin < vertex);
}

/* Signed to unsigned, small magnitudes first, and back. */
static inline BrnQuad brn_fold(BrnQuad value) { return value << 1 ^ (BrnQuad)((BrnSignedQuad)value >> 31); }
static inline BrnQuad brn_unfold(BrnQuad code) { return code >> 1 ^ -(code & 1); }

/* A block's level is 0 if its residuals are all zero, and otherwise one more than the order of their code. */
enum { BRN_LEVEL_BITS = 5, BRN_LEVELS = 1 << BRN_LEVEL_BITS };

/* Damping 0 completes the parallelogram, which suits smooth values, and 3 gives the edge's midpoint, for noisy ones. */
enum { BRN_DAMPINGS = 4 };

static inline BrnQuad brn_predict(const BrnQuad *values, BrnStencil stencil, uint32_t damping) {
    BrnQuad opposite = values[stencil.opposite], reach = values[stencil.from] + values[stencil.to] - opposite;
    if (!damping)
        return reach;
    return reach - (BrnQuad)((BrnSignedQuad)(reach - opposite) >> (int)(BRN_DAMPINGS - damping));
}

/* The normals that a page's own triangles suggest: in page_normals.c. Arrays count vertices from 0. */
typedef struct BrnNormalGuide {
    const float *positions; /* 3 for each vertex, and one more that can be read. */
    const uint32_t *indices;
    uint32_t triangle_count, vertex_count;
    uint32_t exponent; /* Biased as a float's, from 1: the power of two that makes positions integers. */
    uint32_t direction_bits;
} BrnNormalGuide;

enum { BRN_GUIDE_EXPONENT_MOST = 253 }; /* A subnormal position then counts as 0, flushed or not. */

/* A position as whole numbers. One that would take more than `bits` is 0. Scaling by a power of two is exact. */
static inline BrnSignedQuad brn_guide_point(const BrnNormalGuide *guide, size_t vertex, int bits) {
    BrnFloatQuad position, scale = (BrnFloatQuad)((BrnQuad){0} + (guide->exponent << 23));
    memcpy(&position, guide->positions + 3 * vertex, sizeof position);
    BrnSignedQuad scaled = (BrnSignedQuad)(position * scale), fits = (scaled & INT32_MAX) < (127 + bits) << 23;
    return __builtin_convertvector((BrnFloatQuad)(scaled & fits), BrnSignedQuad);
}

/* A vertex's coordinates modulo 2^16, in the two orders that a cross product pairs. */
typedef uint16_t BrnShorts __attribute__((vector_size(16)));
typedef struct BrnGuidePoint {
    BrnShorts first, second;
} BrnGuidePoint;

/* `points` is room for each vertex. */
void brn_page_predict_normals(const BrnNormalGuide *guide, BrnGuidePoint *points, BrnQuad *normals);

/* Integers for each vertex: a direction is two, and a tangent adds its handedness. */
static inline uint32_t brn_channel_width(int attribute) {
    return brn_attribute_width(attribute) - (attribute == BRN_NORMAL || attribute == BRN_TANGENT);
}

#endif
