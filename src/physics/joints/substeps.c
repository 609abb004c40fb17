#include "physics/joints/substeps.h"

bool brn_link_enter_substeps(BrnThing *thing, BrnLinkSubsteps *out) {
    BrnLink *link = (BrnLink *)thing;
    if (thing->kind != &brn_joint_kind || link->broken || link->in_substeps)
        return false;
    link->in_substeps = true;
    *out = (BrnLinkSubsteps){
        .link = link,
        .bodies = {link->ends[BRN_BODY_END], link->ends[BRN_BASE_END], link->bearers[0], link->bearers[1]}};
    return true;
}

BrnLever brn_link_gave(const BrnLink *link, int end) {
    BrnLever sum = {0};
    for (int i = 0; i < link->row_count; i++) {
        const BrnTieRow *row = &link->rows[i];
        brn_lever_step(&sum, end == 0 ? &row->a : end == 1 ? &row->b : &link->bearings[end - 2], row->impulse);
    }
    return sum;
}

void brn_link_begin_substeps(BrnLinkSubsteps *steps, double share, double part) {
    BrnLink *link = steps->link;
    for (int i = 0; i < link->row_count; i++) {
        steps->borne[link->slots[i]] = share * link->rows[i].impulse;
        link->rows[i].impulse *= part;
    }
}

BrnTieTask brn_link_substep(BrnSimulation *sim, BrnLink *link, double dt) {
    brn_link_write_rows(sim, link, dt);
    return (BrnTieTask){
        .rows = link->rows, .bearings = brn_link_is_geared(link) ? link->bearings : NULL, .count = link->row_count};
}

void brn_link_end_substep(BrnLinkSubsteps *steps) {
    const BrnLink *link = steps->link;
    for (int i = 0; i < link->row_count; i++)
        steps->borne[link->slots[i]] += link->rows[i].impulse;
}

void brn_link_leave_substeps(const BrnLinkSubsteps *steps) {
    BrnLink *link = steps->link;
    for (int i = 0; i < link->row_count; i++)
        link->rows[i].impulse = steps->borne[link->slots[i]];
    link->in_substeps = link->rows_at_rest = false;
}
