/* Row-by-row passes leave a chain with a heavy end as slack as elastic. So in each mechanism the rows that are not at a
 * bound form a block, which is solved at once by a sparse L D L^T factoring, and only the rest go row by row: after
 * Silcowitz, Niebe and Erleben, "Projected Gauss-Seidel subspace minimization method for interactive rigid body
 * dynamics" (2010). In reversed breadth-first order (Cuthill and McKee) the factor keeps to a narrow envelope, so a
 * chain costs time in proportion to its length. A mechanism whose envelope is too wide goes row by row alone.
 *
 * Each change lowers the same convex energy and keeps within the bounds, so it is safe to stop after any of them. */
#include "physics/joints/solver.h"

#include "base/array.h"
#include "physics/joints/levers.h"

#include <string.h>

enum { WIDEST_ENVELOPE = 96, MOST_FACTORINGS = 4, JOINING_PASSES = 3, SHOVING_PASSES = 4, MOST_STIFFENINGS = 3 };
/* Every row is this soft, as a share of how it yields, so that rows which say the same thing share their load. */
static const double least_softness = 1e-8;
static const double most_shoved_turn = 0.25; /* Beyond it, rows no longer tell where the bodies will be. */
static const double taut_play = 1e-3;        /* As a share of a link's length. */

typedef struct Part {
    BrnLever lever, response;
    int mover;
} Part;

typedef struct Row {
    BrnTieRow *source;
    double speed, softness, least, most, impulse;
    double give; /* The speed that a unit of impulse makes, with its softness. */
    double shoved;
    int first_part, part_count;
    bool in_block, barred;
} Row;

/* A row of the block. Its line of L runs from column `first` to just before the diagonal. */
typedef struct Line {
    Row *row;
    double *factor;
    int first;
    double inverse_diagonal;
} Line;

typedef struct Mechanism {
    int first_row, row_count, line_count;
    size_t first_entry;
    double energy; /* The most that one row's impulse has stood for, to measure what is lacking against. */
    double motion; /* About twice its kinetic energy. */
    int factorings;
    bool direct, stale;
} Mechanism;

/* What is added to a mover's mass and inertia for the shove, as multiples of them: so far, and next. */
typedef struct Weighting {
    double mass, inertia, more_mass, more_inertia;
} Weighting;

typedef BRN_ARRAY(int) Ints;

struct BrnTieSolver {
    BrnMover *movers;
    BRN_ARRAY(Part) parts;
    BRN_ARRAY(Row) rows;
    BRN_ARRAY(Line) lines; /* A mechanism's start where its rows do. */
    BRN_ARRAY(Mechanism) mechanisms;
    BRN_ARRAY(double) entries, values;
    BRN_ARRAY(Weighting) weightings; /* Of each mover. */
    Ints marks, heads, nexts, queue, queued;
    int passes;
};

BrnTieSolver *brn_tie_solver_create(void) { return calloc(1, sizeof(BrnTieSolver)); }

void brn_tie_solver_free(BrnTieSolver *solver) {
    if (!solver)
        return;
    void *arrays[] = {solver->parts.items,   solver->rows.items,   solver->lines.items,  solver->mechanisms.items,
                      solver->entries.items, solver->marks.items,  solver->heads.items,  solver->nexts.items,
                      solver->queue.items,   solver->queued.items, solver->values.items, solver->weightings.items};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    free(solver);
}

static double row_speed(const BrnTieSolver *solver, const Row *row, bool shoving) {
    double sum = 0;
    for (const Part *part = solver->parts.items + row->first_part, *end = part + row->part_count; part < end; part++) {
        const BrnMover *mover = &solver->movers[part->mover];
        sum += brn_lever_dot(&part->lever, shoving ? &mover->shove : &mover->speed);
    }
    return sum;
}

static void push(BrnTieSolver *solver, const Row *row, double impulse, bool shoving) {
    for (const Part *part = solver->parts.items + row->first_part, *end = part + row->part_count; part < end; part++) {
        BrnMover *mover = &solver->movers[part->mover];
        brn_lever_step(shoving ? &mover->shove : &mover->speed, &part->response, impulse);
    }
}

static double lack(const BrnTieSolver *solver, const Row *row) {
    return row->speed - row_speed(solver, row, false) - row->softness * row->impulse;
}

static bool is_bounded(const Row *row) { return row->least > -INFINITY || row->most < INFINITY; }
static double within_bounds(const Row *row, double impulse) { return brn_clamped(impulse, row->least, row->most); }
static bool matters(const Mechanism *mechanism, const Row *row, double lacking) {
    return lacking * lacking > 1e-20 * mechanism->energy * row->give;
}

/* Setting up */

static void add_part(BrnTieSolver *solver, Row *row, int mover, const BrnLever *lever) {
    Part *parts = solver->parts.items + row->first_part;
    for (int i = 0; i < row->part_count; i++)
        if (parts[i].mover == mover) {
            brn_lever_step(&parts[i].lever, lever, 1);
            return;
        }
    parts[row->part_count].lever = *lever;
    parts[row->part_count++].mover = mover;
}

static void add_row(BrnTieSolver *solver, const BrnTieTask *tie, int index) {
    BrnTieRow *source = &tie->rows[index];
    Row row = {.source = source, .speed = source->speed + source->swerve, .least = source->least, .most = source->most};
    row.first_part = (int)solver->parts.count;
    double start = source->impulse, loose = 0;
    source->impulse = 0;
    if (row.least == 0 && row.most == 0)
        return;
    for (int end = 0; end < (tie->bearings ? BRN_TIE_ENDS : 2); end++) {
        const BrnLever *lever = end == 0 ? &source->a : end == 1 ? &source->b : &tie->bearings[2 * index + end - 2];
        if (tie->movers[end] < 0)
            row.speed -= brn_lever_dot(lever, &tie->speeds[end]);
        else
            add_part(solver, &row, tie->movers[end], lever);
    }
    for (Part *part = solver->parts.items + row.first_part, *end = part + row.part_count; part < end; part++) {
        const BrnMover *mover = &solver->movers[part->mover];
        BrnDVec3 shift = part->lever.shift, turn = part->lever.turn;
        const BrnDVec3 *inertia = mover->inverse_inertia;
        part->response =
            (BrnLever){brn_d3_times(shift, mover->inverse_mass),
                       {brn_d3_dot(inertia[0], turn), brn_d3_dot(inertia[1], turn), brn_d3_dot(inertia[2], turn)}};
        row.give += brn_lever_dot(&part->lever, &part->response);
        loose += mover->loose_mass * brn_d3_dot(shift, shift) + mover->loose_inertia * brn_d3_dot(turn, turn);
    }
    /* Along a lock, all that is left of a row is rounding. */
    if (!(row.give > 1e-14 * loose) || !isfinite(row.give + row.speed + source->softness + source->shove + start))
        return;
    row.softness = source->softness + least_softness * row.give;
    row.give += row.softness;
    row.impulse = within_bounds(&row, start);
    solver->parts.count += (uint32_t)row.part_count;
    solver->rows.items[solver->rows.count++] = row;
}

/* The first of the lines so far that shares a mover with this one, which is the next. */
static int first_shared(BrnTieSolver *solver, const Row *row, int line) {
    int first = line;
    for (int i = 0; i < row->part_count; i++) {
        int *mark = &solver->marks.items[solver->parts.items[row->first_part + i].mover];
        if (*mark < 0)
            *mark = line;
        first = *mark < first ? *mark : first;
    }
    return first;
}

static void clear_marks(BrnTieSolver *solver, const Mechanism *mechanism) {
    const Row *first = solver->rows.items + mechanism->first_row, *last = first + mechanism->row_count - 1;
    for (int i = first->first_part; i < last->first_part + last->part_count; i++)
        solver->marks.items[solver->parts.items[i].mover] = -1;
}

/* Room for the factor, should every row be in the block. */
static void plan(BrnTieSolver *solver, Mechanism *mechanism) {
    double entries = 0, work = 0;
    for (int i = 0; i < mechanism->row_count; i++) {
        double length = i + 1 - first_shared(solver, &solver->rows.items[mechanism->first_row + i], i);
        entries += length, work += length * length;
    }
    clear_marks(solver, mechanism);
    mechanism->first_entry = solver->entries.count;
    mechanism->direct = mechanism->row_count > 1 &&
                        work <= (double)mechanism->row_count * WIDEST_ENVELOPE * WIDEST_ENVELOPE &&
                        BRN_RESERVE(solver->entries, (uint64_t)entries);
    if (mechanism->direct)
        solver->entries.count += (uint32_t)entries;
}

/* From the last step's impulses. Those of a jammed mechanism are great and cancel, until it moves a little, so they are
 * scaled back if they would be a worse start than none. */
static void warm_up(BrnTieSolver *solver, const Mechanism *mechanism) {
    Row *first = solver->rows.items + mechanism->first_row, *end = first + mechanism->row_count;
    double before = 0, after = 0;
    for (const Row *row = first; row < end; row++)
        if (row->impulse != 0)
            before += row->impulse * (row->speed - row_speed(solver, row, false));
    for (const Row *row = first; row < end; row++)
        if (row->impulse != 0)
            push(solver, row, row->impulse, false);
    for (const Row *row = first; row < end; row++)
        if (row->impulse != 0)
            after += row->impulse * lack(solver, row);
    if (before + after >= 0)
        return;
    double share = before > 0 ? before / (before - after) : 0;
    for (Row *row = first; row < end; row++) {
        double impulse = within_bounds(row, share * row->impulse);
        push(solver, row, impulse - row->impulse, false);
        row->impulse = impulse;
    }
}

static double motion_of(const BrnMover *mover) {
    double spin = brn_d3_dot(mover->speed.turn, mover->speed.turn);
    return brn_d3_dot(mover->speed.shift, mover->speed.shift) / mover->loose_mass +
           (mover->loose_inertia > 0 ? spin / mover->loose_inertia : 0);
}

static void add_mechanism(BrnTieSolver *solver, const BrnTieTask *ties, int seed) {
    Mechanism mechanism = {.first_row = (int)solver->rows.count};
    int *queue = solver->queue.items, count = 0;
    queue[count++] = seed, solver->queued.items[seed] = 1;
    for (int i = 0; i < count; i++)
        for (int end = 0; end < BRN_TIE_ENDS; end++) {
            int mover = ties[queue[i]].movers[end];
            if (mover < 0 || solver->heads.items[mover] < 0)
                continue;
            mechanism.motion += motion_of(&solver->movers[mover]);
            for (int at = solver->heads.items[mover]; at >= 0; at = solver->nexts.items[at])
                if (solver->queued.items[at / BRN_TIE_ENDS] < 0)
                    queue[count++] = at / BRN_TIE_ENDS, solver->queued.items[at / BRN_TIE_ENDS] = 1;
            solver->heads.items[mover] = -1;
        }

    while (count-- > 0)
        for (int i = 0; i < ties[queue[count]].count; i++)
            add_row(solver, &ties[queue[count]], i);
    mechanism.row_count = (int)solver->rows.count - mechanism.first_row;
    if (mechanism.row_count == 0)
        return;
    warm_up(solver, &mechanism);
    plan(solver, &mechanism);
    solver->mechanisms.items[solver->mechanisms.count++] = mechanism;
}

static bool fill_with_none(Ints *ints, int count) {
    if (!BRN_RESERVE(*ints, count + 1))
        return false;
    memset(ints->items, 0xff, (size_t)count * sizeof(int));
    return true;
}

bool brn_tie_solver_begin(BrnTieSolver *solver, BrnMover *movers, int mover_count, const BrnTieTask *ties,
                          int tie_count) {
    solver->movers = movers;
    solver->passes = 0;
    BRN_EMPTY(solver->parts), BRN_EMPTY(solver->rows), BRN_EMPTY(solver->mechanisms), BRN_EMPTY(solver->entries);
    uint64_t rows = 1, parts = 1;
    for (int i = 0; i < tie_count; i++)
        rows += (uint64_t)ties[i].count, parts += (uint64_t)ties[i].count * (ties[i].bearings ? BRN_TIE_ENDS : 2);
    if (!BRN_RESERVE(solver->parts, parts) || !BRN_RESERVE(solver->rows, rows) || !BRN_RESERVE(solver->lines, rows) ||
        !BRN_RESERVE(solver->values, rows) || !BRN_RESERVE(solver->weightings, mover_count + 1) ||
        !BRN_RESERVE(solver->mechanisms, tie_count + 1) || !fill_with_none(&solver->marks, mover_count) ||
        !fill_with_none(&solver->heads, mover_count) || !fill_with_none(&solver->nexts, tie_count * BRN_TIE_ENDS) ||
        !fill_with_none(&solver->queue, tie_count) || !fill_with_none(&solver->queued, tie_count))
        return false;
    memset(solver->weightings.items, 0, (size_t)mover_count * sizeof(Weighting));
    for (int at = tie_count * BRN_TIE_ENDS - 1; at >= 0; at--) {
        int mover = ties[at / BRN_TIE_ENDS].movers[at % BRN_TIE_ENDS];
        if (mover >= 0)
            solver->nexts.items[at] = solver->heads.items[mover], solver->heads.items[mover] = at;
    }
    for (int i = 0; i < tie_count; i++)
        if (solver->queued.items[i] < 0)
            add_mechanism(solver, ties, i);
    return true;
}

/* The block */

static double coupling(const BrnTieSolver *solver, const Row *a, const Row *b) {
    const Part *of_a = solver->parts.items + a->first_part, *of_b = solver->parts.items + b->first_part;
    double sum = 0;
    for (int i = 0; i < a->part_count; i++)
        for (int j = 0; j < b->part_count; j++)
            if (of_a[i].mover == of_b[j].mover)
                sum += brn_lever_dot(&of_a[i].lever, &of_b[j].response);
    return sum;
}

static double line_dot(const Line *line, const Line *earlier, int end) {
    int first = line->first > earlier->first ? line->first : earlier->first;
    const double *a = line->factor + first - line->first, *b = earlier->factor + first - earlier->first;
    double even = 0, odd = 0;
    int k = 0, count = end - first;
    for (; k + 1 < count; k += 2)
        even += a[k] * b[k], odd += a[k + 1] * b[k + 1];
    return even + odd + (k < count ? a[k] * b[k] : 0);
}

static void factor(BrnTieSolver *solver, Mechanism *mechanism) {
    Line *lines = solver->lines.items + mechanism->first_row;
    double *entries = solver->entries.items + mechanism->first_entry;
    bool is_last = ++mechanism->factorings > MOST_FACTORINGS;
    int count = 0;
    for (Row *row = solver->rows.items + mechanism->first_row, *end = row + mechanism->row_count; row < end; row++) {
        if (is_last && is_bounded(row))
            row->in_block = false, row->barred = true;
        if (!row->in_block)
            continue;
        Line *line = &lines[count];
        *line = (Line){.row = row, .factor = entries, .first = first_shared(solver, row, count)};
        for (int j = line->first; j < count; j++)
            entries[j - line->first] = coupling(solver, row, lines[j].row) - line_dot(line, &lines[j], j);
        double diagonal = row->give;
        for (int j = line->first; j < count; j++, entries++) {
            double share = *entries * lines[j].inverse_diagonal;
            diagonal -= share * *entries;
            *entries = share;
        }
        line->inverse_diagonal = 1 / brn_max(diagonal, row->softness);
        count++;
    }
    clear_marks(solver, mechanism);
    mechanism->line_count = count;
    mechanism->stale = false;
}

/* Turns what each line lacks into the impulse that makes it up. */
static void substitute(const Line *lines, double *values, int count) {
    for (int i = 0; i < count; i++) {
        double sum = values[i];
        for (int j = lines[i].first; j < i; j++)
            sum -= lines[i].factor[j - lines[i].first] * values[j];
        values[i] = sum;
    }
    for (int i = 0; i < count; i++)
        values[i] *= lines[i].inverse_diagonal;
    for (int i = count - 1; i > 0; i--) {
        double value = values[i];
        for (int j = lines[i].first; j < i; j++)
            values[j] -= lines[i].factor[j - lines[i].first] * value;
    }
}

/* A swerve should only turn the motion a little. Near a dead centre it would be levered up into a kick. */
static void restrain_swerves(BrnTieSolver *solver, const Mechanism *mechanism) {
    const Line *lines = solver->lines.items + mechanism->first_row;
    double *values = solver->values.items, needed = 0, allowed = 0.1 * mechanism->motion;
    for (int i = 0; i < mechanism->line_count; i++)
        values[i] = lines[i].row->source->swerve;
    substitute(lines, values, mechanism->line_count);
    for (int i = 0; i < mechanism->line_count; i++)
        needed += values[i] * lines[i].row->source->swerve;
    for (int i = 0; i < mechanism->line_count && needed > allowed; i++)
        lines[i].row->speed -= (1 - allowed / needed) * lines[i].row->source->swerve;
}

/* Goes toward the block's answer as far as the first bound. Rows that the answer would take past theirs leave it. */
static bool solve_block(BrnTieSolver *solver, Mechanism *mechanism) {
    const Line *lines = solver->lines.items + mechanism->first_row;
    double *values = solver->values.items, share = 1;
    bool changed = false;
    for (int i = 0; i < mechanism->line_count; i++) {
        values[i] = lack(solver, lines[i].row);
        changed |= matters(mechanism, lines[i].row, values[i]);
    }
    if (!changed)
        return false;
    substitute(lines, values, mechanism->line_count);
    for (int i = 0; i < mechanism->line_count; i++) {
        Row *row = lines[i].row;
        double wanted = row->impulse + values[i], allowed = within_bounds(row, wanted);
        if (allowed != wanted) {
            share = brn_min(share, (allowed - row->impulse) / values[i]);
            row->in_block = false, row->barred = true;
            mechanism->stale = true;
        }
    }
    for (int i = 0; i < mechanism->line_count; i++) {
        Row *row = lines[i].row;
        row->impulse += share * values[i];
        push(solver, row, share * values[i], false);
        mechanism->energy = brn_max(mechanism->energy, row->impulse * row->impulse * (row->give - row->softness));
    }
    return true;
}

/* Passes */

static bool solve_singly(BrnTieSolver *solver, Mechanism *mechanism) {
    bool changed = false, may_join = mechanism->direct && solver->passes < JOINING_PASSES;
    for (Row *row = solver->rows.items + mechanism->first_row, *end = row + mechanism->row_count; row < end; row++) {
        if (row->in_block)
            continue;
        bool joins = may_join && !row->barred;
        if (!(joins && row->impulse > row->least && row->impulse < row->most)) {
            double impulse = within_bounds(row, row->impulse + lack(solver, row) / row->give);
            if (impulse == row->impulse)
                continue;
            changed |= matters(mechanism, row, (impulse - row->impulse) * row->give);
            push(solver, row, impulse - row->impulse, false);
            row->impulse = impulse;
        }
        if (joins && row->impulse > row->least && row->impulse < row->most)
            row->in_block = mechanism->stale = true;
    }
    return changed;
}

bool brn_tie_solver_pass(BrnTieSolver *solver) {
    bool changed = false;
    for (uint32_t i = 0; i < solver->mechanisms.count; i++) {
        Mechanism *mechanism = &solver->mechanisms.items[i];
        changed |= solve_singly(solver, mechanism);
        do {
            if (mechanism->stale) {
                factor(solver, mechanism);
                if (mechanism->factorings == 1)
                    restrain_swerves(solver, mechanism);
            }
            changed |= solve_block(solver, mechanism);
        } while (mechanism->stale);
    }
    solver->passes++;
    return changed;
}

static void shove_singly(BrnTieSolver *solver, const Mechanism *mechanism) {
    for (Row *row = solver->rows.items + mechanism->first_row, *end = row + mechanism->row_count; row < end; row++) {
        if (row->in_block || row->source->softness > 0 || (is_bounded(row) && row->source->shove == 0))
            continue;
        double total = row->shoved + (row->source->shove - row_speed(solver, row, true)) / row->give;
        if ((total < 0 && row->least >= 0) || (total > 0 && row->most <= 0))
            total = 0;
        push(solver, row, total - row->shoved, true);
        row->shoved = total;
    }
}

/* Near a dead centre, closing a small gap seems to take a great move, which would open a wider one. Newton's method
 * says by how much: each body is as much heavier as the shove's tension holds it in line. This finds those weights, and
 * gives the most that one has grown, as a factor. */
static double weigh(BrnTieSolver *solver, const Mechanism *mechanism) {
    const Line *lines = solver->lines.items + mechanism->first_row;
    double growth = 1;
    for (int i = 0; i < mechanism->line_count; i++) {
        const BrnTieRow *source = lines[i].row->source;
        double tension = brn_d3_is_zero(source->a.shift) ? 0 : fabs(solver->values.items[i]);
        for (int k = 0; k < lines[i].row->part_count; k++) {
            int mover = solver->parts.items[lines[i].row->first_part + k].mover;
            Weighting *w = &solver->weightings.items[mover];
            w->more_mass += tension * source->bend * solver->movers[mover].loose_mass;
            w->more_inertia += tension * source->reach * solver->movers[mover].loose_inertia;
            growth =
                brn_max(growth, brn_max((1 + w->more_mass) / (1 + w->mass), (1 + w->more_inertia) / (1 + w->inertia)));
        }
    }
    return growth;
}

static void stiffen(BrnTieSolver *solver, Mechanism *mechanism, double margin) {
    Weighting *weightings = solver->weightings.items;
    Row *first = solver->rows.items + mechanism->first_row, *end = first + mechanism->row_count;
    for (Row *row = first; row < end; row++) {
        row->in_block &= row->source->softness == 0;
        row->give = 0;
        for (Part *part = solver->parts.items + row->first_part, *last = part + row->part_count; part < last; part++) {
            const Weighting *w = &weightings[part->mover];
            part->response.shift = brn_d3_scale(part->response.shift, (1 + w->mass) / (1 + margin * w->more_mass));
            part->response.turn = brn_d3_scale(part->response.turn, (1 + w->inertia) / (1 + margin * w->more_inertia));
            row->give += brn_lever_dot(&part->lever, &part->response);
        }
        row->give += row->softness;
    }
    for (int i = first->first_part; i < end[-1].first_part + end[-1].part_count; i++) {
        Weighting *w = &weightings[solver->parts.items[i].mover];
        w->mass = margin * w->more_mass, w->inertia = margin * w->more_inertia;
    }
    mechanism->factorings = 0;
    factor(solver, mechanism);
}

/* A taut line can only bear a load by sagging, so one that is near its dead centre is left a little play. */
static double gap_to_close(const BrnTieRow *row, bool is_taut) {
    double play = is_taut && !brn_d3_is_zero(row->a.shift) ? taut_play * row->span : 0;
    return copysign(brn_max(fabs(row->shove) - play, 0), row->shove);
}

static void shove_block(BrnTieSolver *solver, Mechanism *mechanism) {
    const Line *lines = solver->lines.items + mechanism->first_row;
    double *values = solver->values.items, growth = 1, margin = 1;
    for (int round = 0;; round++) {
        for (int i = 0; i < mechanism->line_count; i++) {
            const Row *row = lines[i].row;
            values[i] =
                row->source->softness > 0 ? 0 : gap_to_close(row->source, round > 0) - row_speed(solver, row, true);
        }
        substitute(lines, values, mechanism->line_count);
        growth = weigh(solver, mechanism);
        if (growth <= 3 || round == MOST_STIFFENINGS)
            break;
        stiffen(solver, mechanism, margin);
        margin *= 30; /* Stiffer links bear more tension, so this runs ahead of it. */
    }
    for (int i = 0; i < mechanism->line_count; i++)
        push(solver, lines[i].row, values[i] * brn_min(1, 3 / growth), true);
}

static void restrain_shoves(BrnTieSolver *solver, const Mechanism *mechanism) {
    const Row *first = solver->rows.items + mechanism->first_row, *last = first + mechanism->row_count - 1;
    const Part *parts = solver->parts.items;
    int end = last->first_part + last->part_count;
    double most = 0;
    for (int i = first->first_part; i < end; i++) {
        BrnDVec3 turn = solver->movers[parts[i].mover].shove.turn;
        most = brn_max(most, brn_d3_dot(turn, turn));
    }
    if (most <= most_shoved_turn * most_shoved_turn)
        return;
    for (int i = first->first_part; i < end; i++)
        if (solver->marks.items[parts[i].mover] < 0) {
            BrnLever *shove = &solver->movers[parts[i].mover].shove;
            *shove = brn_lever_scale(shove, most_shoved_turn / sqrt(most));
            solver->marks.items[parts[i].mover] = 0;
        }
    clear_marks(solver, mechanism);
}

void brn_tie_solver_end(BrnTieSolver *solver) {
    for (uint32_t i = 0; i < solver->mechanisms.count; i++) {
        Mechanism *mechanism = &solver->mechanisms.items[i];
        for (int pass = 0; pass < (mechanism->direct ? 1 : SHOVING_PASSES); pass++)
            shove_singly(solver, mechanism);
        shove_block(solver, mechanism);
        restrain_shoves(solver, mechanism);
    }
    for (uint32_t i = 0; i < solver->rows.count; i++)
        solver->rows.items[i].source->impulse = solver->rows.items[i].impulse;
}
