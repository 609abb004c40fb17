/* Pieces walk over the targets in waves. Those that come to rest too far from their target are stuck: either the
 * distance is real and raises what is known, or a search finds them a nearer target and they walk again. */
#include "lod/certify/cover.h"

#include "base/sort.h"

#include <string.h>

enum {
    WAVE = 128,      /* Small enough that the queues stay in the first-level cache. */
    PROBE_EVERY = 8, /* Stuck pieces. */
    MAX_GENERATIONS = 32,
    STEPS_PER_PIECE = 256 /* Far above what any surface but a tangle needs. */
};

/* Where thousands of surfaces or long slivers overlap, no box can be ruled out. A search that stops early only loosens
 * the bound, but it may do so by any amount. So full searches may add up to a few scans of all the targets. */
enum { USUAL_RUNS = 256, FULL_SCANS = 16 };

BrnPiece brn_piece_at(const BrnPieces *pieces, uint32_t index) {
    BrnField fields[BRN_PIECE_NOTE];
    for (int f = 0; f < BRN_PIECE_NOTE; f++)
        fields[f] = brn_field(pieces, f)[index];
    BrnPiece piece;
    _Static_assert(sizeof piece == sizeof fields, "a piece is its first fields");
    memcpy(&piece, fields, sizeof piece);
    return piece;
}

static void reserve(BrnCover *cover, BrnPieces *pieces, size_t more) {
    size_t needed = pieces->count + more + BRN_MAX_LANES;
    if (needed <= pieces->capacity)
        return;
    if (needed > UINT32_MAX / 4)
        brn_job_abandon(cover->worker);
    /* An odd number of cache lines, so that the fields fall in different sets. */
    BrnPieces larger = {.count = pieces->count, .capacity = (uint32_t)((needed + needed / 2) / 16 | 1) * 16 + 32};
    larger.fields = BRN_KEEP(cover->worker, BrnField, (size_t)larger.capacity * BRN_PIECE_FIELDS);
    for (int f = 0; f < BRN_PIECE_FIELDS && pieces->count; f++)
        memcpy(brn_field(&larger, f), brn_field(pieces, f), pieces->count * sizeof(BrnField));
    brn_drop(cover->worker, pieces->fields);
    *pieces = larger;
}

/* A search that gives up beyond this is made again in full. Pieces that tie must be given the same. */
static float doubtful_distance(const BrnCover *cover) {
    return cover->full_runs < (uint64_t)FULL_SCANS * cover->targets->count / BRN_BRANCHES ? 2 * brn_cover_limit(cover)
                                                                                          : INFINITY;
}

/* Finds the target nearest a stuck piece's farthest corner. Its distance is real, so the bound cannot be lower. */
static uint32_t probe(BrnCover *cover, uint32_t index, float doubtful) {
    const BrnPieces *stuck = &cover->stuck;
    int corner = 3 * (int)brn_field(stuck, BRN_PIECE_NOTE)[index].whole;
    BrnRow point = {brn_field(stuck, corner)[index].real, brn_field(stuck, corner + 1)[index].real,
                    brn_field(stuck, corner + 2)[index].real, 0};
    uint32_t own = brn_field(stuck, BRN_PIECE_TARGET)[index].whole;
    float radius = brn_field(stuck, BRN_PIECE_RADIUS)[index].real;
    BrnNearestTarget nearest = {own, brn_field(stuck, BRN_PIECE_BOUND)[index].real - radius, USUAL_RUNS};
    BrnNearestKernel *search = BRN_LANES_PICK(brn_nearest_target, cover->isa);
    search(cover->targets, point, &nearest);
    if (nearest.runs_left == 0 && nearest.distance + radius > doubtful) {
        nearest.runs_left = UINT32_MAX;
        search(cover->targets, point, &nearest);
        cover->full_runs += UINT32_MAX - nearest.runs_left;
    }
    cover->known = brn_maxf(cover->known, nearest.distance + radius);
    return nearest.distance + radius > cover->ceiling ? own : nearest.target;
}

/* Raises what is known early, so that fewer pieces get stuck. Every tie is tried, since their order varies. */
static void probe_farthest(BrnCover *cover) {
    const BrnField *bounds = brn_field(&cover->stuck, BRN_PIECE_BOUND);
    float farthest = 0, doubtful = doubtful_distance(cover);
    for (uint32_t i = cover->probed; i < cover->stuck.count; i++)
        farthest = brn_maxf(farthest, bounds[i].real);
    if (farthest > brn_cover_limit(cover))
        for (uint32_t i = cover->probed; i < cover->stuck.count; i++)
            if (bounds[i].real == farthest)
                probe(cover, i, doubtful);
    cover->probed = cover->stuck.count;
}

static void step(BrnCover *cover, BrnCoverKernel *kernel, BrnPieces *queue) {
    reserve(cover, &cover->next, 3 * (size_t)queue->count + WAVE);
    reserve(cover, &cover->accepted, queue->count);
    reserve(cover, &cover->cutting, queue->count);
    cover->allowance -= queue->count;
    kernel(cover);
    queue->count = 0;
    BrnPieces spent = cover->walking;
    cover->walking = cover->next;
    cover->next = spent;
    cover->collect(cover->context, &cover->accepted);
    cover->accepted.count = 0;
    if (cover->allowance < 0) {
        cover->tolerance = 2 * cover->tolerance + 0.05F;
        cover->eagerness = 1;
        cover->ceiling *= 1 + cover->tolerance;
        cover->allowance = cover->walking.count + STEPS_PER_PIECE * WAVE;
    }
}

static void walk(BrnCover *cover) {
    reserve(cover, &cover->stuck, cover->walking.count);

    step(cover, BRN_LANES_PICK(brn_step_walking, cover->isa), &cover->walking);
    if (cover->stuck.count >= cover->probed + PROBE_EVERY)
        probe_farthest(cover);
}

/* Walks until the wave has room, and returns for how many of `wanted` more pieces. */
static uint32_t make_room(BrnCover *cover, uint32_t wanted) {
    if (!cover->walking.capacity) {
        reserve(cover, &cover->walking, (size_t)4 * WAVE);
        cover->allowance = 16 * (int64_t)cover->targets->count + (int64_t)STEPS_PER_PIECE * WAVE;
    }
    while (cover->walking.count >= WAVE)
        walk(cover);
    uint32_t room = WAVE - cover->walking.count < wanted ? WAVE - cover->walking.count : wanted;
    cover->allowance += (int64_t)STEPS_PER_PIECE * room;

    return room;
}

void brn_cover_add(BrnCover *cover, const BrnPiece *piece) {
    make_room(cover, 1);
    BrnField *to = cover->walking.fields + cover->walking.count++;
    size_t stride = cover->walking.capacity;
    for (size_t f = 0; f < BRN_PIECE_NOTE; f++)
        memcpy(to + f * stride, (const char *)piece + f * sizeof *to, sizeof *to);
    to[BRN_PIECE_NOTE * stride].whole = BRN_MAX_STEPS;
}

void brn_cover_add_faces(BrnCover *cover, const BrnFaces *faces, const float *radii, const BrnClaim *claims,
                         uint32_t count, uint32_t first_owner) {
    for (uint32_t done = 0, room = 0; done < count; done += room) {
        room = make_room(cover, count - done);
        for (uint32_t i = done + room; i < done + 2 * room && i < count; i++)
            __builtin_prefetch(faces->corners + 3 * (size_t)claims[i].owner);
        BRN_LANES_PICK(brn_load_faces, cover->isa)(&cover->walking, faces, radii, claims + done, room,
                                                   first_owner + done);
    }
}

/* Gives each stuck piece a rival, farthest first, since each search may raise the limit above the rest. A piece that
 * is within the limit, or out of tries, is its own rival. */
static void find_rivals(BrnCover *cover) {
    const BrnPieces *stuck = &cover->stuck;
    const BrnField *bounds = brn_field(stuck, BRN_PIECE_BOUND);
    size_t mark = brn_scratch_mark(cover->worker), count = 0;
    uint64_t *order = BRN_SCRATCH(cover->worker, uint64_t, stuck->count);
    BrnField *rivals = memcpy(BRN_SCRATCH(cover->worker, BrnField, stuck->count), brn_field(stuck, BRN_PIECE_TARGET),
                              stuck->count * sizeof(BrnField));
    float limit = brn_cover_limit(cover), doubtful = doubtful_distance(cover);
    for (uint32_t i = 0; i < stuck->count && cover->generation < MAX_GENERATIONS; i++) {
        order[count] = (uint64_t)bounds[i].whole << 32 | i;
        count += bounds[i].real > limit;
    }
    brn_sort_keys_falling(order, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t piece = (uint32_t)order[i];
        if (i > 0 && order[i] >> 32 != order[i - 1] >> 32) { /* Not between ties, whose order varies. */
            limit = brn_cover_limit(cover);
            doubtful = doubtful_distance(cover);
        }
        if (bounds[piece].real <= limit)
            break;
        rivals[piece].whole = probe(cover, piece, doubtful);
    }

    memcpy(brn_field(stuck, BRN_PIECE_NOTE), rivals, stuck->count * sizeof(BrnField));
    brn_scratch_release(cover->worker, mark);
}

void brn_cover_finish(BrnCover *cover) {
    for (cover->generation = 0;; cover->generation++) {
        while (cover->walking.count)
            walk(cover);
        cover->probed = 0;
        if (!cover->stuck.count)
            return;
        find_rivals(cover);
        step(cover, BRN_LANES_PICK(brn_step_stuck, cover->isa), &cover->stuck);
    }
}

void brn_cover_drop(BrnCover *cover) {
    brn_drop(cover->worker, cover->walking.fields);
    brn_drop(cover->worker, cover->cutting.fields);
    brn_drop(cover->worker, cover->next.fields);
    brn_drop(cover->worker, cover->accepted.fields);
    brn_drop(cover->worker, cover->stuck.fields);
}
