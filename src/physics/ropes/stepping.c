/* A rope's part in the soft bodies' step: the air, its clamps, and the solving of its strands. */
#include "physics/ropes/rope.h"

#include "base/tasks.h"
#include "base/trig.h"
#include "physics/bodies/rigid.h"

/* Air's density over water's, times a cylinder's coefficient of drag. */
#define AIR_DRAG (0.0012 * 1.2)
#define GUST_METERS 5.0

static BrnRigid *rigid_at(const BrnSimulation *sim, BrnBody body) {
    BrnThing *thing = body.generation ? brn_thing_at(sim, body.slot, body.generation) : NULL;
    return thing && thing->kind == &brn_rigid_kind ? (BrnRigid *)thing : NULL;
}

BrnQuat brn_clamp_base(const BrnSimulation *sim, BrnBody body, double share) {
    const BrnRigid *rigid = rigid_at(sim, body);
    if (!rigid)
        return BRN_QUAT_IDENTITY;
    BrnMatrix frame = brn_rigid_origin(rigid);
    if (share < 1)
        frame = brn_frame_moved(&frame, (BrnDVec3){0},
                                brn_d3_scale(brn_frame_turn_to(&rigid->now.frame, &rigid->previous), 1 - share));
    return brn_quat_of_frame(&frame);
}

void brn_rope_check_clamps(BrnSimulation *sim, BrnSoft *soft) {
    (void)sim;
    BrnRope *rope = (BrnRope *)soft;
    rope->clamped_to_bodies = false;
    for (uint32_t s = 0; s < rope->strand_count; s++)
        for (int end = 0; end < 2; end++) {
            BrnClamp *clamp = &rope->strands[s].clamps[end];
            uint32_t pin = soft->pin_of[brn_first_particle(rope, s) + (uint32_t)(end * rope->segments)];
            clamp->holds = clamp->holds && pin && brn_same_body(soft->pins.items[pin - 1].body, clamp->body);
            clamp->now = clamp->frame;
            rope->clamped_to_bodies |= clamp->holds && clamp->body.generation;
        }
}

/* Three waves, from -1 to 1 together, whose lengths have no common measure. */
static double gust_at(BrnDVec3 p) {
    return 0.45 * brn_sin_turns(0.83 * p.x + 0.2 * p.y + 0.41 * p.z) +
           0.35 * brn_sin_turns(0.37 * p.x - 0.5 * p.y - 1.13 * p.z + 0.3) +
           0.2 * brn_sin_turns(1.91 * p.x + 0.7 * p.y - 0.87 * p.z + 0.7);
}

/* The drag is on what blows across a strand, and goes as the square of that. It is implicit, so it never overshoots. */
static void blow(BrnSimulation *sim, BrnSoft *soft) {
    BrnRope *rope = (BrnRope *)soft;
    const BrnRopeDials *dials = &rope->dials;
    rope->blown = brn_d3_step(rope->blown, sim->desc.wind, sim->h);
    if (dials->air < 0)
        return;
    uint32_t n = (uint32_t)rope->segments;
    double mean_radius = (soft->radius[0] + soft->radius[n]) / 2;
    double drag = sim->h * dials->air * AIR_DRAG / (M_PI * dials->density * mean_radius);
    for (uint32_t first = 0; first < soft->count; first += n + 1) {
        BrnDVec3 wind = sim->desc.wind;
        for (uint32_t i = first; i <= first + n; i++) {
            if (dials->gusts > 0 && (i - first) % 8 == 0) {
                BrnDVec3 in_air = brn_d3_scale(brn_d3_sub(soft->at[i], rope->blown), 1 / (GUST_METERS * sim->meter));
                wind = brn_d3_scale(sim->desc.wind, 1 + dials->gusts * gust_at(in_air));
            }
            if (soft->pin_of[i])
                continue;
            BrnDVec3 along = brn_d3_sub(soft->at[i + (i < first + n)], soft->at[i - (i > first)]);
            BrnDVec3 past = brn_d3_sub(wind, soft->velocity[i]);
            double squared = brn_d3_dot(along, along);
            past = squared > 0 ? brn_d3_step(past, along, -brn_d3_dot(past, along) / squared) : past;
            double pull = drag * brn_d3_length(past);
            soft->velocity[i] = brn_d3_step(soft->velocity[i], past, pull / (1 + pull));
        }
    }
}

static void aim_clamps(BrnRope *rope, double share) {
    BrnBody body = {0};
    BrnQuat base = BRN_QUAT_IDENTITY;
    for (int end = 0; end < 2; end++)
        for (uint32_t s = 0; s < rope->strand_count; s++) {
            BrnClamp *clamp = &rope->strands[s].clamps[end];
            if (!clamp->holds)
                continue;
            if (!brn_same_body(clamp->body, body))
                body = clamp->body, base = brn_clamp_base(rope->sim, body, share);
            clamp->now = brn_quat_multiply(base, clamp->frame);
        }
}

typedef struct Solving {
    BrnRope *rope;
    double dt;
} Solving;

static void solve_shift(BrnWorker *worker, void *context, size_t shift) {
    (void)worker;
    const Solving *solving = context;
    BrnRope *rope = solving->rope;
    brn_rods_solve(rope, (uint32_t)(rope->strand_count * shift / rope->shifts),
                   (uint32_t)(rope->strand_count * (shift + 1) / rope->shifts), solving->dt,
                   rope->room + shift * brn_rods_room(rope->segments));
}

static void solve_shifts(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    brn_parallel_for(worker, ((Solving *)context)->rope->shifts, solve_shift, context);
}

static void solve(BrnSoft *soft, double dt, double share) {
    BrnRope *rope = (BrnRope *)soft;
    if (rope->clamped_to_bodies)
        aim_clamps(rope, share);
    Solving solving = {rope, dt};
    /* The tasks allocate nothing, so a job fails only before it starts. */
    if (rope->shifts == 1 || !brn_job_run(0, solve_shifts, &solving))
        brn_rods_solve(rope, 0, rope->strand_count, dt, rope->room);
}

static void placed(BrnSoft *soft, const BrnMatrix *by) {
    BrnRope *rope = (BrnRope *)soft;
    BrnQuat turn = brn_quat_of_frame(by);
    for (BrnRod *rod = rope->rods; rod < brn_rods_of(rope, rope->strand_count); rod++)
        rod->frame = brn_quat_unit(brn_quat_multiply(turn, rod->frame));
    for (uint32_t s = 0; s < rope->strand_count; s++)
        for (BrnClamp *clamp = rope->strands[s].clamps; clamp < rope->strands[s].clamps + 2; clamp++)
            if (clamp->holds && !clamp->body.generation)
                clamp->now = clamp->frame = brn_quat_unit(brn_quat_multiply(turn, clamp->frame));
}

/* The frames start again from the rest shape, each turned the least that puts it along its segment. */
static void recover(BrnSoft *soft) {
    BrnRope *rope = (BrnRope *)soft;
    for (uint32_t s = 0; s < rope->strand_count; s++) {
        BrnClamp *clamps = rope->strands[s].clamps;
        const BrnDVec3 *at = soft->at + brn_first_particle(rope, s);
        BrnQuat frame = BRN_QUAT_IDENTITY;
        if (clamps[0].holds)
            frame = brn_quat_multiply(brn_clamp_base(rope->sim, clamps[0].body, 1), clamps[0].frame);
        for (int i = 0; i < rope->segments; i++) {
            BrnRod *rod = &brn_rods_of(rope, s)[i];
            frame = brn_rod_along(brn_quat_multiply(frame, rod->rest), brn_d3_sub(at[i + 1], at[i]), rope->sim->flat);
            rod->frame = frame, rod->tension = 0;
        }
    }
}

const BrnSoftKind brn_rope_soft_kind = {.show = brn_rope_show,
                                        .begin = blow,
                                        .solve = solve,
                                        .repinned = brn_rope_check_clamps,
                                        .placed = placed,
                                        .recover = recover};
