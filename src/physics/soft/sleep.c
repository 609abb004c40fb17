/* A soft body sleeps once it has been still for a second, on its own and among things that cannot move. It then only
 * looks at what is around it, which keeps its touches and tells it when to wake. */
#include "physics/soft/work.h"

#include <string.h>

#define STILL_SPEED 0.004 /* Metres a second. */
#define SECONDS_TO_SLEEP 1.0

static bool is_sociable(const BrnSoft *soft) { return soft->kind->loose || soft->kind->outlined; }

/* With all that it could reach in a step. */
static BrnBox3 reach_of(const BrnSimulation *sim, const BrnSoft *soft) {
    BrnBox3 box = BRN_BOX3_EMPTY;
    for (uint32_t i = 0; i < soft->count; i++) {
        box = brn_box3_join(box, brn_ball_box(soft->at[i], soft->radius[i]));
        box = brn_box3_add(box, brn_d3_step(soft->at[i], soft->velocity[i], 2 * sim->h));
    }
    return box;
}

static bool is_left_alone(const BrnSoftSolver *solver, const BrnSoft *soft) {
    const BrnSimulation *sim = solver->sim;
    const BrnSoftWork *work = soft->work;
    if (work->stirred || work->ties.count || soft->held || sim->waters.count || brn_d3_is_zero(sim->desc.gravity) ||
        (!is_sociable(soft) && !brn_d3_is_zero(sim->desc.wind)))
        return false;
    for (uint32_t i = 0; is_sociable(soft) && i < solver->all.count; i++) {
        const BrnSoft *other = solver->all.items[i];
        if (other != soft && is_sociable(other) && brn_box3_meets(work->box, other->work->reach))
            return false;
    }
    return true;
}

/* Notes its touches, and gives their digest. */
static uint32_t look_around(BrnSoftSolver *solver, BrnSoft *soft) {
    memcpy(soft->before, soft->at, soft->count * sizeof *soft->at);
    brn_neighbors_find(solver, soft, (BrnTick){solver->dt, solver->dt, solver->sim->h});
    uint32_t digest = 0;
    for (uint32_t i = 0; i < soft->work->neighbors.count; i++) {
        const BrnNeighbor *neighbor = &soft->work->neighbors.items[i];
        const BrnRigid *body = solver->partners.items[neighbor->partner].body;
        uint32_t words[sizeof body->now.frame / sizeof digest];
        memcpy(words, &body->now.frame, sizeof words);
        for (size_t k = 0; neighbor->touched && k < sizeof words / sizeof *words; k++)
            digest = (digest << 5 ^ digest >> 27 ^ words[k]) * 0x9E3779B1U + body->matter.thing.generation;
    }
    brn_neighbors_note(solver, soft);
    return digest | 1;
}

void brn_softs_survey(BrnSoftSolver *solver) {
    bool any = false;
    for (uint32_t i = 0; i < solver->all.count; i++)
        any |= is_sociable(solver->all.items[i]) && solver->all.items[i]->rests_on;
    for (uint32_t i = 0; any && i < solver->all.count; i++)
        if (is_sociable(solver->all.items[i]))
            solver->all.items[i]->work->reach = reach_of(solver->sim, solver->all.items[i]);
}

bool brn_soft_sleeps(BrnSoftSolver *solver, BrnSoft *soft) {
    soft->asleep = false;
    if (!soft->rests_on)
        return false;
    if (look_around(solver, soft) != soft->rests_on || !is_left_alone(solver, soft)) {
        brn_soft_wake(soft);
        return false;
    }
    memset(soft->velocity, 0, soft->count * sizeof *soft->velocity);
    memcpy(soft->previous, soft->at, soft->count * sizeof *soft->at);
    soft->asleep = true;
    return true;
}

void brn_soft_tire(BrnSoftSolver *solver, BrnSoft *soft) {
    const BrnSimulation *sim = solver->sim;
    double limit = STILL_SPEED * sim->meter * sim->h;
    bool still = soft->count && !soft->work->stirred && !soft->work->ties.count;
    for (uint32_t i = 0; still && i < soft->count; i++)
        still = brn_d3_squared(brn_d3_sub(soft->at[i], soft->previous[i])) < limit * limit;
    soft->still_seconds = still ? soft->still_seconds + sim->h : 0;
    if (soft->still_seconds >= SECONDS_TO_SLEEP)
        soft->rests_on = look_around(solver, soft);
}
