/* A rope's part in the soft bodies' step: the air, damping, and the solving of its strands. */
#include "physics/ropes/rope.h"

#include "base/powers.h"
#include "base/tasks.h"

#include "physics/soft/work.h"

/* Air's density over water's, times a cylinder's coefficient of drag. */
#define AIR_DRAG (0.0012 * 1.2)
#define GUST_METERS 5.0

enum { PARTICLES_IN_GUST = 8 }; /* That many in a row feel the same wind. */

/* Three waves, from -1 to 1 together, whose lengths have no common measure. */
static double gust_at(BrnDVec3 p) {
    return 0.45 * brn_gust_wave(0.83 * p.x + 0.2 * p.y + 0.41 * p.z) +
           0.35 * brn_gust_wave(0.37 * p.x - 0.5 * p.y - 1.13 * p.z + 0.3) +
           0.2 * brn_gust_wave(1.91 * p.x + 0.7 * p.y - 0.87 * p.z + 0.7);
}

/* The drag is on what blows across a strand, and goes as the square of that. It is implicit, so it never overshoots. */
static void blow(const BrnSimulation *sim, BrnRope *rope, uint32_t strand) {
    const BrnRopeDials *dials = &rope->dials;
    BrnSoft *soft = &rope->soft;
    uint32_t first = brn_first_particle(rope, strand), last = first + (uint32_t)rope->segments;
    double mean_radius = (soft->radius[first] + soft->radius[last]) / 2;
    double drag = sim->h * dials->air * AIR_DRAG / (M_PI * dials->density * mean_radius);
    BrnDVec3 wind = sim->desc.wind;
    for (uint32_t i = first; i <= last; i++) {
        if (dials->gusts > 0 && (i - first) % PARTICLES_IN_GUST == 0) {
            BrnDVec3 in_air = brn_d3_scale(brn_d3_sub(soft->at[i], rope->blown), 1 / (GUST_METERS * sim->meter));
            wind = brn_d3_scale(sim->desc.wind, 1 + dials->gusts * gust_at(in_air));
        }
        if (soft->pin_of[i])
            continue;
        BrnDVec3 along = brn_d3_sub(soft->at[i + (i < last)], soft->at[i - (i > first)]);
        BrnDVec3 past = brn_d3_sub(wind, soft->velocity[i]);
        double squared = brn_d3_dot(along, along);
        past = squared > 0 ? brn_d3_step(past, along, -brn_d3_dot(past, along) / squared) : past;
        double pull = drag * brn_d3_length(past);
        soft->velocity[i] = brn_d3_step(soft->velocity[i], past, pull / (1 + pull));
    }
}

/* A clamped strand's own motion is any but that of its clamp. The solver's damping would not let that turn. */
static void damp(const BrnSimulation *sim, BrnRope *rope, uint32_t strand, double kept) {
    BrnSoft *soft = &rope->soft;
    int end = !rope->strands[strand].clamps[0].holds;
    const BrnSoftPartner *base = brn_clamp_partner(sim, &rope->strands[strand].clamps[end]);
    uint32_t first = brn_first_particle(rope, strand), root = brn_end_particle(rope, strand, end);
    for (uint32_t i = first; i <= first + (uint32_t)rope->segments; i++) {
        BrnDVec3 carried =
            base ? brn_partner_velocity(base, brn_d3_sub(soft->at[i], base->center)) : soft->velocity[root];
        soft->velocity[i] = brn_d3_lerp(carried, soft->velocity[i], kept);
    }
}

typedef struct Work Work;
typedef void Chore(const Work *work, uint32_t first, uint32_t end, uint32_t shift);

/* A chore for all strands, in shifts that threads share. */
struct Work {
    BrnRope *rope;
    Chore *chore;
    double dt;
    double kept; /* The share of its own motion that a clamped strand keeps. */
};

static void work_shift(BrnWorker *worker, void *context, size_t shift) {
    (void)worker;
    const Work *work = context;
    const BrnRope *rope = work->rope;
    work->chore(work, (uint32_t)(rope->strand_count * shift / rope->shifts),
                (uint32_t)(rope->strand_count * (shift + 1) / rope->shifts), (uint32_t)shift);
}

static void work_shifts(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    brn_parallel_for(worker, ((Work *)context)->rope->shifts, work_shift, context);
}

static void share_out(Work work) {
    /* The tasks allocate nothing, so a job fails only before it starts. */
    if (work.rope->shifts == 1 || !brn_job_run(0, work_shifts, &work))
        work.chore(&work, 0, work.rope->strand_count, 0);
}

static void slow_strands(const Work *work, uint32_t first, uint32_t end, uint32_t shift) {
    (void)shift;
    BrnRope *rope = work->rope;
    for (uint32_t s = first; s < end; s++) {
        if (work->kept < 1)
            damp(rope->sim, rope, s, work->kept);
        if (rope->dials.air > 0)
            blow(rope->sim, rope, s);
    }
}

static void begin(BrnSimulation *sim, BrnSoft *soft) {
    BrnRope *rope = (BrnRope *)soft;
    bool all_clamped = brn_clamps_begin(sim, rope);
    double damping = brn_max(rope->dials.damping, 0);
    soft->damping = all_clamped ? 0 : damping;
    rope->blown = brn_d3_step(rope->blown, sim->desc.wind, sim->h);
    share_out((Work){rope, slow_strands, .kept = all_clamped ? brn_exp(-damping * sim->h) : 1});
}

static void solve_strands(const Work *work, uint32_t first, uint32_t end, uint32_t shift) {
    BrnRope *rope = work->rope;
    brn_rods_solve(rope, first, end, work->dt, rope->room + shift * brn_rods_room(rope->segments));
}

static void solve(BrnSoft *soft, double dt, double share) {
    (void)share;
    BrnRope *rope = (BrnRope *)soft;
    brn_clamps_aim(rope, dt);
    share_out((Work){rope, solve_strands, .dt = dt});
    brn_clamps_react(rope, dt);
}

static void placed(BrnSoft *soft, const BrnMatrix *by) {
    BrnRope *rope = (BrnRope *)soft;
    BrnQuat turn = brn_quat_of_frame(by);
    for (BrnRod *rod = rope->rods; rod < brn_rods_of(rope, rope->strand_count); rod++)
        rod->frame = brn_quat_unit(brn_quat_multiply(turn, rod->frame));
    for (uint32_t s = 0; s < rope->strand_count; s++)
        for (BrnClamp *clamp = rope->strands[s].clamps; clamp < rope->strands[s].clamps + 2; clamp++)
            if (clamp->holds && !clamp->body.generation)
                clamp->frame = brn_quat_unit(brn_quat_multiply(turn, clamp->frame));
}

/* The frames start again from the rest shape, each turned the least that puts it along its segment. */
static void recover(BrnSoft *soft) {
    BrnRope *rope = (BrnRope *)soft;
    for (uint32_t s = 0; s < rope->strand_count; s++) {
        BrnClamp *clamps = rope->strands[s].clamps;
        const BrnDVec3 *at = soft->at + brn_first_particle(rope, s);
        BrnQuat frame = BRN_QUAT_IDENTITY;
        if (clamps[0].holds)
            frame = brn_quat_multiply(brn_clamp_base(rope->sim, clamps[0].body), clamps[0].frame);
        for (int i = 0; i < rope->segments; i++) {
            BrnRod *rod = &brn_rods_of(rope, s)[i];
            frame = brn_rod_along(brn_quat_multiply(frame, rod->rest), brn_d3_sub(at[i + 1], at[i]), rope->sim->flat);
            rod->frame = frame, rod->tension = rod->load = 0;
        }
    }
}

const BrnSoftKind brn_rope_soft_kind = {
    .show = brn_rope_show, .begin = begin, .solve = solve, .placed = placed, .recover = recover};
