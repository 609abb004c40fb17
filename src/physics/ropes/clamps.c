/* A clamp holds the frame at a strand's end to what its particle is pinned to, and lasts as long as that pin. */
#include "physics/ropes/rope.h"

#include "physics/soft/work.h"

static BrnRigid *rigid_at(const BrnSimulation *sim, BrnBody body) {
    BrnThing *thing = body.generation ? brn_thing_at(sim, body.slot, body.generation) : NULL;
    return thing && thing->kind == &brn_rigid_kind ? (BrnRigid *)thing : NULL;
}

BrnQuat brn_clamp_base(const BrnSimulation *sim, BrnBody body) {
    const BrnRigid *rigid = rigid_at(sim, body);
    BrnMatrix frame = rigid ? brn_rigid_origin(rigid) : BRN_MATRIX_IDENTITY;
    return brn_quat_of_frame(&frame);
}

BrnSoftPartner *brn_clamp_partner(const BrnSimulation *sim, const BrnClamp *clamp) {
    return clamp->partner == BRN_NO_PARTNER ? NULL : &sim->softs->partners.items[clamp->partner];
}

bool brn_clamps_begin(BrnSimulation *sim, BrnRope *rope) {
    const BrnSoft *soft = &rope->soft;
    bool all_clamped = true;
    rope->clamps_on_bodies = 0;
    for (uint32_t s = 0; s < rope->strand_count; s++) {
        BrnClamp *clamps = rope->strands[s].clamps;
        for (int end = 0; end < 2; end++) {
            BrnClamp *clamp = &clamps[end];
            uint32_t pin = soft->pin_of[brn_end_particle(rope, s, end)];
            clamp->holds = clamp->holds && pin && brn_same_body(soft->pins.items[pin - 1].body, clamp->body);
            BrnRigid *body = clamp->holds ? rigid_at(sim, clamp->body) : NULL;
            clamp->partner = body ? brn_partner_of(sim->softs, body) : BRN_NO_PARTNER;
            clamp->now = clamp->frame, clamp->give = 0;
            rope->clamps_on_bodies += body != NULL;
        }
        all_clamped &= clamps[0].holds || clamps[1].holds;
    }
    return all_clamped;
}

/* Clamps and pins all act on a body at once, so each takes it to be as light as if it had only its share of it. */
void brn_clamps_aim(BrnRope *rope, double dt) {
    const BrnSoftPartner *latest = NULL;
    BrnQuat base = BRN_QUAT_IDENTITY;
    for (int end = 0; end < 2 && rope->clamps_on_bodies; end++)
        for (uint32_t s = 0; s < rope->strand_count; s++) {
            BrnClamp *clamp = &rope->strands[s].clamps[end];
            const BrnSoftPartner *partner = brn_clamp_partner(rope->sim, clamp);
            if (!partner)
                continue;
            if (partner != latest)
                base = brn_quat_multiply(brn_quat_of_turn(brn_d3_step(partner->turn, partner->spin, dt)),
                                         brn_quat_of_frame(&partner->origin));
            const BrnMatrix *gives = &partner->inverse_inertia;
            clamp->now = brn_quat_multiply(base, clamp->frame);
            clamp->give = 2.0 * rope->clamps_on_bodies * (gives->x.x + gives->y.y + gives->z.z);
            latest = partner;
        }
}

void brn_clamps_react(const BrnRope *rope, double dt) {
    for (int end = 0; end < 2 && rope->clamps_on_bodies; end++)
        for (uint32_t s = 0; s < rope->strand_count; s++) {
            const BrnClamp *clamp = &rope->strands[s].clamps[end];
            BrnSoftPartner *partner = brn_clamp_partner(rope->sim, clamp);
            if (!partner || !partner->yields || !(brn_d3_length(clamp->twist) < BRN_MOST_AMOUNT))
                continue;
            partner->spin =
                brn_d3_step(partner->spin, brn_matrix_direction(&partner->inverse_inertia, clamp->twist), 1 / dt);
            partner->pushed = true;
        }
}

void brn_strand_clamp(BrnRope *rope, uint32_t strand, int end, BrnDVec3 turn) {
    const BrnSoft *soft = &rope->soft;
    BrnClamp *clamp = &rope->strands[strand].clamps[end];
    BrnBody body = soft->pins.items[soft->pin_of[brn_end_particle(rope, strand, end)] - 1].body;
    BrnQuat base = brn_clamp_base(rope->sim, body);
    BrnQuat now = clamp->holds && brn_same_body(body, clamp->body)
                      ? brn_quat_multiply(base, clamp->frame)
                      : brn_rods_of(rope, strand)[end ? rope->segments - 1 : 0].frame;
    now = brn_quat_multiply(brn_quat_of_turn(turn), now);
    *clamp =
        (BrnClamp){.holds = true, .body = body, .frame = brn_quat_unit(brn_quat_multiply(brn_quat_inverse(base), now))};
}

bool brn_rope_clamp(BrnPhysics *world, BrnBody rope, int particle, BrnDVec3 turn) {
    BrnRope *found = brn_soft_find(__func__, world, rope, &brn_rope_soft_kind);
    if (!found || !BRN_NEED_COUNT(particle, 0, (int)found->soft.count - 1) ||
        !BRN_NEED_TURN(__func__, found->sim, turn))
        return false;
    BrnSoft *soft = &found->soft;
    int strand = particle / (found->segments + 1), along = particle % (found->segments + 1);
    if (!BRN_NEED(along == 0 || along == found->segments, "particle %d is not at an end of its strand", particle))
        return false;
    if (!soft->pin_of[particle]) {
        if (!BRN_HAD_MEMORY(brn_soft_pin_to(soft, (uint32_t)particle, soft->at[particle])))
            return false;
        found->strands[strand].clamps[along != 0].holds = false;
    }
    brn_strand_clamp(found, (uint32_t)strand, along != 0, turn);
    brn_soft_wake(soft);
    return true;
}
