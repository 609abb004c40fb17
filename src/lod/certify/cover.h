/* Proves that triangles lie within some distance of a set of targets, whatever the topology of either.
 *
 * Distance to one triangle is convex, so over a convex piece it peaks at a corner. Each input is cut into convex pieces
 * until each has one target close to all its corners. Where to cut and which target to try are guesses, and a poor
 * guess costs time or tightness, never truth. Only the largest distance matters, so a piece is accepted as soon as it
 * is within the largest that some point is known to have. docs/certificate.md has the whole argument. */
#ifndef BRN_LOD_COVER_H
#define BRN_LOD_COVER_H

#include "lod/certify/targets.h"

/* A convex quadrilateral. A triangle repeats a corner. */
typedef struct BrnPiece {
    BrnVec3 corners[4];
    float radius; /* Added to its distance: what it stands for lies this near it. */
    uint32_t owner, target;
} BrnPiece;

typedef struct BrnClaim {
    uint32_t owner;  /* A triangle to be covered. */
    uint32_t target; /* A target near it. */
} BrnClaim;

/* Pieces by field, so that kernels load whole vectors. The fields begin as BrnPiece's do. */
enum {
    BRN_PIECE_RADIUS = 12,
    BRN_PIECE_OWNER = 13,
    BRN_PIECE_TARGET = 14,
    BRN_PIECE_NOTE =
        15, /* Walking: the steps it has left. Stuck: its farthest corner, and then the target nearest that. */
    BRN_PIECE_BOUND = 16, /* Accepted or stuck: its bound. To be cut: the target of the part that leaves. */
    BRN_PIECE_SIDES = 17, /* To be cut: for each corner, a number that is negative if it leaves. */
    BRN_PIECE_FIELDS = BRN_PIECE_SIDES + 4
};

typedef union BrnField {
    float real;
    uint32_t whole;
} BrnField;

typedef struct BrnPieces {
    BrnField *fields;
    uint32_t count, capacity;
} BrnPieces;

static inline BrnField *brn_field(const BrnPieces *pieces, int field) {
    return pieces->fields + (size_t)field * pieces->capacity;
}

BrnPiece brn_piece_at(const BrnPieces *pieces, uint32_t index);

/* The order in which pieces arrive depends on the instruction set. What is made of them must not. */
typedef void BrnCollector(void *context, const BrnPieces *accepted);

typedef struct BrnCover {
    /* The caller sets these. */
    BrnWorker *worker;
    BrnIsa isa;
    const BrnTargets *targets;
    float known;        /* A distance that need not be undercut. Rises as farther points are found. */
    float tolerance;    /* Bounds up to (1 + tolerance) * known are accepted. */
    float ceiling;      /* The limit rises no higher, though pieces that cannot get within it are accepted. */
    float eagerness;    /* Below 1: pieces are cut further while they can be, for tighter bounds on each. */
    float cut_rounding; /* The most that rounding moves a new corner. */
    bool keep_corners;  /* Otherwise accepted pieces have no corners and no radius. */
    BrnCollector *collect;
    void *context;

    BrnPieces walking, cutting, next, accepted, stuck;
    uint32_t probed;    /* Stuck pieces that `known` has been tried against. */
    int64_t allowance;  /* Steps left before the tolerance is widened. */
    uint64_t full_runs; /* That searches without a limit have looked at. */
    uint32_t generation;
} BrnCover;

/* The piece's target is a guess at a nearby one. */
void brn_cover_add(BrnCover *cover, const BrnPiece *piece);

/* Adds whole triangles, with owners that count up from `first_owner`. `radii` has an entry for each of the faces. */
void brn_cover_add_faces(BrnCover *cover, const BrnFaces *faces, const float *radii, const BrnClaim *claims,
                         uint32_t count, uint32_t first_owner);

/* Returns once every part of every piece has been collected. The cover can then take more. */
void brn_cover_finish(BrnCover *cover);
void brn_cover_drop(BrnCover *cover);

static inline float brn_cover_limit(const BrnCover *cover) {
    return brn_minf(cover->known * (1 + cover->tolerance), cover->ceiling);
}

enum { BRN_MAX_STEPS = 64 };

/* Each takes its queue's pieces, and appends to the other queues, which must have room. */
typedef void BrnCoverKernel(BrnCover *cover);
BRN_LANES_DECLARE(BrnCoverKernel, brn_step_walking);
BRN_LANES_DECLARE(BrnCoverKernel, brn_step_stuck);
typedef void BrnLoadKernel(BrnPieces *pieces, const BrnFaces *faces, const float *radii, const BrnClaim *claims,
                           uint32_t count, uint32_t first_owner);
BRN_LANES_DECLARE(BrnLoadKernel, brn_load_faces);

#endif
