/* Casts and overlaps, over rigid and soft bodies alike. */
#include "physics/bodies/rigid.h"

typedef struct Search {
    BrnSimulation *sim;
    BrnQuery query;
    BrnProbe probe;
    int group; /* -1: one that nothing is kept from. */
    BrnBodyHit first;
    BrnBodyHits *hits; /* With neither of these, only the first is wanted. */
    BrnBodies *overlaps;
} Search;

static bool sees(const Search *search, const BrnMatter *body) {
    for (int i = 0; i < search->query.ignored_count; i++)
        if (brn_same_body(search->query.ignored[i], brn_body_of(body)))
            return false;
    return (!body->is_sensor || search->query.sees_sensors) &&
           (search->group < 0 || brn_groups_meet(search->sim, search->group, body->group));
}

static int body_order(const void *first, const void *second) {
    const BrnBody *a = first, *b = second;
    return (a->generation > b->generation) - (a->generation < b->generation);
}

static int hit_order(const void *first, const void *second) {
    const BrnBodyHit *a = first, *b = second;
    return a->distance != b->distance ? (a->distance > b->distance ? 1 : -1) : body_order(&a->body, &b->body);
}

static void try_body(Search *search, const BrnMatter *body) {
    const BrnBodyKind *kind = body->thing.kind->body;
    BrnStrike strike;
    if (!sees(search, body))
        return;
    if (search->overlaps) {
        if (kind->overlaps(search->sim, body, &search->probe))
            BRN_PUSH(*search->overlaps, brn_body_of(body));
    } else if (kind->cast(search->sim, body, &search->probe, &strike)) {
        BrnBodyHit hit = {brn_body_of(body), strike.point, strike.normal,
                          strike.share * brn_d3_length(search->probe.travel)};
        if (search->hits)
            BRN_PUSH(*search->hits, hit);
        else if (!search->first.body.generation || hit_order(&hit, &search->first) < 0)
            search->first = hit;
    }
}

static void try_rigid(void *context, BrnRigid *body) {
    Search *search = context;
    const BrnForm *form = search->probe.form;
    BrnDVec3 from = form ? brn_matrix_point(&search->probe.start, form->mass_frame.translation) : search->query.from;
    double nearest = brn_d3_length(brn_rigid_arm(body, from)) - body->form->reach - (form ? form->reach : 0);
    if (!search->first.body.generation || nearest <= search->first.distance)
        try_body(search, &body->matter);
}

static bool run(const char *call, const BrnPhysics *world, Search *search) {
    BrnSimulation *sim = search->sim = brn_simulation(call, world);
    const BrnQuery query = search->query;
    if (!sim || !BRN_NEED_XYZ(call, sim, query.from) || !BRN_NEED_XYZ(call, sim, query.to) ||
        !BRN_NEED_IN(call, query.ignored_count == 0 || (query.ignored_count > 0 && query.ignored),
                     "ignored is NULL, or its count is negative"))
        return false;
    search->group = query.sees_all_groups ? -1 : brn_group_known(sim, query.group);
    search->probe = (BrnProbe){.start = brn_frame_at(query.from, (BrnDVec3){0}),
                               .travel = search->overlaps ? (BrnDVec3){0} : brn_d3_sub(query.to, query.from)};
    if (query.collider.kind != BRN_COLLIDER_NONE) {
        search->probe.form = brn_form_get(call, sim, &query.collider, (BrnBalance){0});
        if (!search->probe.form)
            return false;
    }
    bool sound = BRN_NEED_IN(call, !search->probe.form || !search->probe.form->is_scenery,
                             "a mesh or heights cannot be a query's collider; use its hull");
    if (sound && (search->overlaps || !brn_d3_is_zero(search->probe.travel))) {
        brn_rigids_along(sim, &search->probe, try_rigid, search);
        const BrnThingList *busy = brn_busy_things(sim);
        for (uint32_t i = 0; !query.skips_soft && i < busy->count; i++)
            if (brn_kind_is_soft(busy->items[i]->kind))
                try_body(search, (BrnMatter *)busy->items[i]);
    }
    brn_form_release(sim, search->probe.form);
    return sound;
}

BrnBodyHit brn_physics_cast(const BrnPhysics *world, BrnQuery query) {
    Search search = {.query = query};
    return run(__func__, world, &search) ? search.first : (BrnBodyHit){0};
}

bool brn_physics_cast_all(BrnBodyHits *out, const BrnPhysics *world, BrnQuery query) {
    if (!BRN_NEED(out, "the result is NULL"))
        return false;
    BRN_EMPTY(*out);
    if (!run(__func__, world, &(Search){.query = query, .hits = out}))
        return false;
    if (out->count)
        qsort(out->items, (size_t)out->count, sizeof *out->items, hit_order);
    return BRN_HAD_MEMORY(!out->failed);
}

bool brn_physics_overlaps(BrnBodies *out, const BrnPhysics *world, BrnQuery query) {
    if (!BRN_NEED(out, "the result is NULL"))
        return false;
    BRN_EMPTY(*out);
    if (!run(__func__, world, &(Search){.query = query, .overlaps = out}))
        return false;
    if (out->count)
        qsort(out->items, (size_t)out->count, sizeof *out->items, body_order);
    return BRN_HAD_MEMORY(!out->failed);
}

void brn_body_hits_free(BrnBodyHits *hits) {
    if (hits) {
        free(hits->items);
        *hits = (BrnBodyHits){0};
    }
}
