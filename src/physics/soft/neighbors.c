/* Soft bodies against rigid ones. A particle keeps what it last learned of each surface near it: a distance, within
 * which nothing can happen, and a plane, which serves while it stays put. When it moves further, it is marched along
 * its path in strides that are shorter than the distance (Hart's sphere tracing), so no wall is too thin to stop it.
 *
 * Where a surface turns sharply between the corners of a segment or a triangle, that facet has a contact too. */
#include "base/sort.h"
#include "physics/soft/work.h"

enum { MOST_STRIDES = 48, FACET_SEARCHES = 3, CROSSING_ROUNDS = 8 };

#define PLANE_REACH 0.1 /* In radii: how far from where it was found a plane is trusted. */

typedef struct Meeting {
    BrnSoftSolver *solver;
    BrnSoft *soft;
    BrnTick tick;
} Meeting;

static BrnSoftPartner *partner_near(const Meeting *m, const BrnNearness *near) {
    return &m->solver->partners.items[m->soft->work->neighbors.items[near->neighbor].partner];
}

static void ask(const BrnSimulation *sim, const BrnSoftPartner *partner, BrnDVec3 local, double reach,
                BrnNearness *near) {
    near->asked = local;
    if (!brn_form_nearest(partner->body->form, local, reach, &near->gap))
        near->gap = (BrnFormGap){.distance = reach};
    if (sim->flat)
        near->gap.normal.z = 0;
}

/* In the partner's frame, when the tick began. */
static BrnDVec3 local_place(const BrnSoftPartner *partner, BrnDVec3 point, BrnTick tick) {
    if (partner->moves)
        point =
            brn_d3_sub(point, brn_partner_travel(partner, brn_d3_sub(point, partner->center), tick.since - tick.dt));
    return brn_frame_local(&partner->origin, point);
}

static void touch(BrnNeighbor *neighbor, BrnDVec3 point, BrnDVec3 normal, double speed) {
    if (neighbor->touched && speed <= neighbor->speed)
        return;
    neighbor->touched = true;
    neighbor->point = point;
    neighbor->normal = normal;
    neighbor->speed = brn_max(speed, 0);
}

void brn_neighbors_note(BrnSoftSolver *solver, BrnSoft *soft) {
    for (uint32_t i = 0; i < soft->work->neighbors.count; i++) {
        const BrnNeighbor *neighbor = &soft->work->neighbors.items[i];
        if (neighbor->touched)
            brn_note_touch(solver->sim, &solver->partners.items[neighbor->partner].body->matter, &soft->matter,
                           neighbor->point, neighbor->normal, neighbor->speed);
    }
    BRN_EMPTY(soft->work->neighbors);
}

/* Finding what is near */

/* How far any of its points may go in what is left of the step. */
static double partner_sweep(const BrnSoftPartner *partner, const BrnSimulation *sim, double left) {
    double speed = brn_d3_length(partner->velocity) + brn_d3_length(partner->spin) * partner->body->form->reach;
    return partner->moves ? 1.25 * speed * left + 0.005 * sim->meter : 0;
}

static inline double leeway_of(const Meeting *m, uint32_t i) {
    const BrnSimulation *sim = m->solver->sim;
    const BrnSoft *soft = m->soft;
    double travel = brn_d3_squared(brn_d3_sub(soft->at[i], soft->before[i])) / (m->tick.dt * m->tick.dt);
    double speed = sqrt(brn_max(travel, brn_d3_squared(soft->velocity[i])));
    return (1.25 * speed + sim->pull * m->tick.left + 0.5 * sim->meter) * m->tick.left;
}

static void consider(void *context, BrnRigid *body) {
    Meeting *m = context;
    const BrnThing *thing = &body->matter.thing;
    /* Those that yield come first, so that what is squeezed gives way to them and not to a wall. */
    if (brn_may_touch(m->solver->sim, &m->soft->matter, &body->matter))
        BRN_PUSH(m->solver->keys, (uint64_t)(body->mobility != BRN_BODY_DYNAMIC) << 63 |
                                      (uint64_t)thing->generation << 31 | thing->slot);
}

static void list_neighbors(Meeting *m) {
    BrnSoftSolver *solver = m->solver;
    BrnSimulation *sim = solver->sim;
    BrnSoftWork *work = m->soft->work;
    BRN_EMPTY(solver->keys);
    BRN_EMPTY(work->grid.boxes);
    if (brn_d3_distance(work->box.low, work->box.high) < BRN_MOST_AMOUNT)
        brn_rigids_in(sim, work->box, consider, m);
    for (uint32_t i = 0; i < solver->darting.count; i++) {
        BrnRigid *body = solver->darting.items[i];
        BrnBox3 path = brn_box3_add(brn_ball_box(body->previous.translation, 0), body->now.frame.translation);
        if (brn_box3_meets(brn_box3_grow(path, body->form->reach), work->box))
            consider(m, body);
    }
    if (solver->keys.count > 1)
        brn_sort_keys(solver->keys.items, solver->keys.count);
    for (uint32_t i = 0; i < solver->keys.count; i++) {
        uint64_t key = solver->keys.items[i];
        if (i && key == solver->keys.items[i - 1])
            continue;
        BrnRigid *body = (BrnRigid *)brn_thing_at(sim, key & INT32_MAX, (uint32_t)(key >> 31));
        uint32_t index = brn_partner_of(solver, body);
        if (index == BRN_NO_PARTNER || !BRN_RESERVE(work->neighbors, 1))
            break;
        const BrnSoftPartner *partner = &solver->partners.items[index];
        const BrnMatter *own = &m->soft->matter;
        double sweep = partner_sweep(partner, sim, m->tick.left);
        BRN_PUSH(work->neighbors,
                 (BrnNeighbor){.partner = index,
                               .sweep = sweep,
                               .friction = sqrt(own->friction * body->matter.friction),
                               .bounce =
                                   m->soft->kind->loose ? brn_max(own->traits.bounce, body->matter.traits.bounce) : 0});
        BRN_PUSH(work->grid.boxes, brn_box3_grow(brn_box3_placed(body->form->box, &partner->origin), sweep));
    }
    solver->starved |= !brn_box_grid_build(&work->grid) || solver->keys.failed || work->neighbors.failed;
}

static bool is_tied_to(const BrnSoft *soft, uint32_t particle, const BrnRigid *body) {
    return soft->pin_of[particle] &&
           brn_same_body(soft->pins.items[soft->pin_of[particle] - 1].body, brn_body_of(&body->matter));
}

/* Notes a touch. False if it is a sensor, or is too far to be met. */
static bool is_worth_keeping(const Meeting *m, const BrnSoftFacet *facet, const BrnNearness *near, double leeway) {
    const BrnSoft *soft = m->soft;
    BrnNeighbor *neighbor = &soft->work->neighbors.items[near->neighbor];
    BrnSoftPartner *partner = partner_near(m, near);
    bool sensor = partner->body->matter.is_sensor;
    double gap = near->gap.distance - soft->radius[facet->corners[0]];
    if (!neighbor->touched && gap < (sensor ? 0 : BRN_TOUCH_GAP * m->solver->sim->meter)) {
        BrnDVec3 normal = brn_matrix_direction(&partner->origin, near->gap.normal);
        BrnDVec3 point = brn_d3_step(brn_facet_blend(facet, soft->before), normal, -near->gap.distance);
        BrnDVec3 closing = brn_d3_sub(brn_partner_velocity(partner, brn_d3_sub(point, partner->center)),
                                      brn_facet_blend(facet, soft->velocity));
        touch(neighbor, point, normal, brn_d3_dot(closing, normal));
    }
    if (sensor || gap >= leeway + neighbor->sweep)
        return false;
    if (partner->yields)
        partner->ring = 1;
    partner->grounded |= soft->coarse;
    soft->work->stirred |= partner->moves;
    return true;
}

/* Lists those within `more` of being met too, for the facets to look at. */
static void find_for_particle(const Meeting *m, uint32_t particle, double leeway, double more) {
    BrnSoft *soft = m->soft;
    BrnSoftWork *work = soft->work;
    BrnNumbers *found = &m->solver->found;
    double reach = soft->radius[particle] + leeway + more + BRN_TOUCH_GAP * m->solver->sim->meter;
    uint32_t first = work->nears.count;
    brn_box_grid_find(&work->grid, brn_ball_box(soft->before[particle], reach), found);
    for (uint32_t i = 0; i < found->count; i++) {
        BrnNearness near = {.neighbor = found->items[i]};
        const BrnSoftPartner *partner = partner_near(m, &near);
        double limit = reach + work->neighbors.items[near.neighbor].sweep;
        if (is_tied_to(soft, particle, partner->body))
            continue;
        ask(m->solver->sim, partner, local_place(partner, soft->before[particle], m->tick), limit, &near);
        if (near.gap.distance >= limit || !BRN_RESERVE(work->nears, 1))
            continue;
        uint32_t place = work->nears.count++;
        for (; place > first && work->nears.items[place - 1].neighbor > near.neighbor; place--)
            work->nears.items[place] = work->nears.items[place - 1];
        work->nears.items[place] = near;
    }
    work->leeways.items[particle] = (BrnLeeway){soft->before[particle], leeway, first, work->nears.count - first};
}

static void keep_for_particle(const Meeting *m, uint32_t particle) {
    BrnLeeway *leeway = &m->soft->work->leeways.items[particle];
    BrnSoftFacet facet = brn_particle_facet(particle);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < leeway->count; i++) {
        BrnNearness *nears = m->soft->work->nears.items + leeway->first;
        if (is_worth_keeping(m, &facet, &nears[i], leeway->radius))
            nears[kept++] = nears[i];
    }
    leeway->count = kept;
}

/* Toward the surface, or if it is inside, deeper. */
static void slide_facet(const Meeting *m, BrnSoftFacet *facet, BrnNearness *near, double reach) {
    const BrnSoftPartner *partner = partner_near(m, near);
    const BrnDVec3 *places = m->soft->before;
    BrnDVec3 normal = brn_matrix_direction(&partner->origin, near->gap.normal);
    brn_facet_approach(facet, places, brn_d3_step(brn_facet_blend(facet, places), normal, -fabs(near->gap.distance)));
    ask(m->solver->sim, partner, local_place(partner, brn_facet_blend(facet, places), m->tick), reach, near);
}

static const BrnNearness *near_to(const BrnSoftWork *work, uint32_t particle, uint32_t neighbor) {
    const BrnLeeway *leeway = &work->leeways.items[particle];
    for (uint32_t i = leeway->first; i < leeway->first + leeway->count; i++)
        if (work->nears.items[i].neighbor == neighbor)
            return &work->nears.items[i];
    return NULL;
}

static bool turns_sharply(const BrnSoftWork *work, const BrnSoftFacet *facet, const BrnNearness *first) {
    double least = 1;
    for (int i = 1; i < facet->count; i++) {
        const BrnNearness *other = near_to(work, facet->corners[i], first->neighbor);
        if (!other)
            return false;
        least = brn_min(least, brn_d3_dot(first->gap.normal, other->gap.normal));
    }
    return least < 0.9;
}

static void find_for_facets(const Meeting *m, double span) {
    BrnSoftWork *work = m->soft->work;
    for (uint32_t i = 0; i < brn_soft_facet_count(m->soft); i++) {
        BrnSoftFacet facet = brn_soft_facet(m->soft, i);
        const BrnLeeway *leeway = &work->leeways.items[facet.corners[0]];
        for (uint32_t k = leeway->first; k < leeway->first + leeway->count; k++) {
            const BrnSoftPartner *partner = partner_near(m, &work->nears.items[k]);
            /* From afar, a small body's normals are all alike. */
            if (partner->body->form->reach > span && !turns_sharply(work, &facet, &work->nears.items[k]))
                continue;
            BrnFacetNearness found = {facet, work->nears.items[k]};
            double reach = fabs(found.near.gap.distance) + 2 * span;
            ask(m->solver->sim, partner, local_place(partner, brn_facet_blend(&facet, m->soft->before), m->tick), reach,
                &found.near);
            for (int round = 0; round < FACET_SEARCHES; round++)
                slide_facet(m, &found.facet, &found.near, reach);
            if (is_worth_keeping(m, &found.facet, &found.near, leeway->radius))
                BRN_PUSH(work->facets, found);
        }
    }
}

static double longest_side(const BrnSoft *soft) {
    double squared = 0;
    for (uint32_t i = 0; i < brn_soft_facet_count(soft); i++) {
        BrnSoftFacet facet = brn_soft_facet(soft, i);
        for (int k = 1; k < facet.count; k++)
            squared =
                brn_max(brn_d3_squared(brn_d3_sub(soft->at[facet.corners[0]], soft->at[facet.corners[k]])), squared);
    }
    return sqrt(squared);
}

void brn_neighbors_find(BrnSoftSolver *solver, BrnSoft *soft, BrnTick tick) {
    Meeting m = {solver, soft, tick};
    BrnSoftWork *work = soft->work;
    brn_neighbors_note(solver, soft);
    BRN_EMPTY(work->leeways);
    BRN_EMPTY(work->nears);
    BRN_EMPTY(work->facets);
    work->stirred = false;
    BrnLeeway *leeways = BRN_ADD(work->leeways, soft->count);
    solver->starved |= !leeways;
    if (!leeways)
        return;
    work->box = BRN_BOX3_EMPTY;
    for (uint32_t i = 0; i < soft->count; i++) {
        leeways[i] = (BrnLeeway){.center = soft->before[i], .radius = leeway_of(&m, i)};
        work->box = brn_box3_join(brn_ball_box(soft->before[i], soft->radius[i] + leeways[i].radius), work->box);
    }
    work->box = brn_box3_grow(work->box, 0.1 * solver->sim->meter);
    list_neighbors(&m);
    if (!work->neighbors.count)
        return;
    double span = longest_side(soft);
    for (uint32_t i = 0; i < soft->count; i++)
        find_for_particle(&m, i, leeways[i].radius, span);
    if (work->nears.count)
        find_for_facets(&m, span);
    for (uint32_t i = 0; i < soft->count; i++)
        keep_for_particle(&m, i);
    solver->starved |= work->nears.failed || work->facets.failed || solver->found.failed;
}

/* Keeping them out */

static inline void move_facet(BrnSoft *soft, const BrnSoftFacet *facet, BrnDVec3 *places, BrnDVec3 by) {
    for (int i = 0; i < facet->count; i++) {
        uint32_t corner = facet->corners[i];
        places[corner] = brn_d3_step(places[corner], by, facet->weights[i] * soft->inverse_mass[corner]);
    }
}

/* Through this tick, as the partner sees it. */
static inline BrnDVec3 travel_of(const Meeting *m, const BrnSoftFacet *facet, const BrnSoftPartner *partner,
                                 BrnDVec3 before) {
    BrnDVec3 travel = brn_d3_sub(brn_facet_blend(facet, m->soft->at), before);
    return partner->moves
               ? brn_d3_step(travel, brn_partner_velocity(partner, brn_d3_sub(before, partner->center)), -m->tick.dt)
               : travel;
}

/* The tick began `gap` clear of the plane. False if it ends clear of it too. */
static inline bool keep_behind_plane(const Meeting *m, const BrnSoftFacet *facet, const BrnNearness *near, double gap,
                                     BrnDVec3 travel) {
    BrnSoft *soft = m->soft;
    const BrnSimulation *sim = m->solver->sim;
    BrnNeighbor *neighbor = &soft->work->neighbors.items[near->neighbor];
    BrnSoftPartner *partner = &m->solver->partners.items[neighbor->partner];
    BrnDVec3 normal = brn_matrix_direction(&partner->origin, near->gap.normal);
    double dt = m->tick.dt, approach = -brn_d3_dot(travel, normal), own_give = 0;
    if (approach <= gap)
        return false;
    for (int i = 0; i < facet->count; i++)
        own_give += facet->weights[i] * facet->weights[i] * soft->inverse_mass[facet->corners[i]];
    BrnDVec3 point = brn_d3_step(brn_facet_blend(facet, soft->before), normal, -gap - soft->radius[facet->corners[0]]);
    BrnDVec3 arm = brn_d3_sub(point, partner->center);
    double give = own_give + brn_partner_give(partner, arm, normal);
    double depth = brn_overlap_undone(sim, approach - gap, approach, dt);
    if (!(give > 0 && depth > 0))
        return false;
    double speed =
        brn_d3_dot(brn_d3_sub(brn_partner_velocity(partner, arm), brn_facet_blend(facet, soft->velocity)), normal);
    touch(neighbor, point, normal, speed);
    if (gap < 0 && !partner->yields) { /* What was inside a wall comes out without gaining speed. */
        double old = brn_min(-gap, depth);
        move_facet(soft, facet, soft->before, brn_d3_scale(normal, old / give));
        move_facet(soft, facet, soft->at, brn_d3_scale(normal, old / give));
        depth -= old;
    }
    BrnDVec3 push = brn_d3_scale(normal, depth / give);
    BrnDVec3 back = brn_slide_undone(travel, normal, INFINITY);
    double slide = brn_d3_length(back);
    if (slide > 0) {
        BrnDVec3 along = brn_d3_scale(back, 1 / slide);
        double across = own_give + brn_partner_give(partner, arm, along), most = neighbor->friction * depth / give;
        push = brn_d3_step(push, along, slide < most * across ? slide / across : most);
    }
    if (facet->count == 3 && partner->yields)
        push = brn_triangle_push_allowed(soft, facet, partner, arm, push, speed * dt);
    move_facet(soft, facet, soft->at, push);
    brn_partner_push(partner, arm, brn_d3_scale(push, -1 / dt), m->tick.since - dt);
    neighbor->borne -= brn_d3_dot(push, sim->up) / dt;
    if (neighbor->bounce > 0 && speed > BRN_BOUNCE_SPEED * sim->meter)
        BRN_PUSH(m->solver->rebounds, (BrnRebound){.velocity = &soft->velocity[facet->corners[0]],
                                                   .give = own_give,
                                                   .other_give = give - own_give,
                                                   .partner = neighbor->partner,
                                                   .arm = arm,
                                                   .normal = normal,
                                                   .speed = neighbor->bounce * speed});
    return true;
}

static inline void meet(const Meeting *m, BrnSoftFacet *facet, BrnNearness *near) {
    const BrnSoftPartner *partner = partner_near(m, near);
    double radius = m->soft->radius[facet->corners[0]], trusted = PLANE_REACH * radius;
    BrnDVec3 before = brn_facet_blend(facet, m->soft->before), start = local_place(partner, before, m->tick);
    BrnDVec3 travel = travel_of(m, facet, partner, before), place = start;
    double clear = near->gap.distance - radius, strayed = brn_d3_squared(brn_d3_sub(start, near->asked));
    double squared = brn_d3_squared(travel);
    if (clear > 0 && 2 * (strayed + squared) < clear * clear)
        return;
    if (!(squared + strayed < BRN_MOST_AMOUNT * BRN_MOST_AMOUNT))
        return;
    if (facet->count > 1 && strayed > trusted * trusted) {
        slide_facet(m, facet, near, fabs(clear) + 2 * (radius + sqrt(strayed)) + 8 * sqrt(squared));
        before = brn_facet_blend(facet, m->soft->before);
        place = start = near->asked;
        travel = travel_of(m, facet, partner, before);
    }
    double left = brn_d3_length(travel);
    for (int stride = 0; stride < MOST_STRIDES; stride++) {
        bool planeless = brn_d3_is_zero(near->gap.normal);
        if (planeless || brn_d3_squared(brn_d3_sub(place, near->asked)) > trusted * trusted)
            ask(m->solver->sim, partner, place, 2 * radius + 8 * left, near);
        double distance = near->gap.distance + brn_d3_dot(brn_d3_sub(place, near->asked), near->gap.normal);
        double safe = 0.9 * brn_max(distance, 0.5 * radius);
        if (distance - radius >= left)
            return;
        if (distance < 1.5 * radius || left <= safe || stride == MOST_STRIDES - 1) {
            double gap = distance - radius + brn_d3_dot(brn_d3_sub(start, place), near->gap.normal);
            bool moved = keep_behind_plane(m, facet, near, gap, travel);
            if (left <= safe)
                return;
            if (moved) {
                before = brn_facet_blend(facet, m->soft->before);
                start = local_place(partner, before, m->tick);
                travel = travel_of(m, facet, partner, before);
            }
        } else {
            safe = distance - radius;
        }
        BrnDVec3 rest = brn_d3_sub(brn_d3_add(start, brn_matrix_along_axes(&partner->origin, travel)), place);
        left = brn_d3_length(rest);
        if (left <= safe)
            return;
        place = brn_d3_step(place, rest, safe / left);
        left -= safe;
    }
}

/* A small body can slip past the one point of an edge that was watched, or lodge on the edge's line, where its normals
 * lead nowhere. In a flat world its centre is therefore kept on its side of each edge, and a little off it, once all
 * else has moved the two. True if it had crossed. */
static bool bar_crossing(const Meeting *m, const BrnFacetNearness *found) {
    BrnSoft *soft = m->soft;
    BrnSoftPartner *partner = partner_near(m, &found->near);
    uint32_t a = found->facet.corners[0], b = found->facet.corners[1];
    BrnDVec3 span = brn_d3_sub(soft->at[b], soft->at[a]), middle = {0};
    double reach = partner->body->form->reach, dt = m->tick.dt, since = m->tick.since - dt;
    if (!partner->moves || (reach > soft->spacing && reach * reach > brn_d3_squared(span)))
        return false;
    BrnDVec3 start = brn_d3_add(partner->center, brn_partner_travel(partner, middle, since));
    BrnDVec3 end = brn_d3_step(start, partner->velocity, dt);
    double was = brn_d3_face(soft->before[a], soft->before[b], start).z,
           is = brn_d3_face(soft->at[a], soft->at[b], end).z;
    if (soft->kind->outlined && was > 0)
        return false;
    bool crossed = was * is < 0;
    double when = crossed ? was / (was - is) : 1;
    BrnDVec3 from = brn_d3_lerp(soft->before[a], soft->at[a], when),
             to = brn_d3_lerp(soft->before[b], soft->at[b], when);
    BrnDVec3 point = brn_d3_lerp(start, end, when);
    double share = brn_share_nearest(from, to, point), stray = brn_d3_distance(brn_d3_lerp(from, to, share), point);
    if (stray > reach / 2 || (!crossed && (share == 0 || share == 1)))
        return false;

    BrnSoftFacet facet = {{a, b, b}, 2, {1 - share, share, 0}};
    BrnDVec3 normal = brn_d3_unit(was > 0 ? (BrnDVec3){span.y, -span.x, 0} : (BrnDVec3){-span.y, span.x, 0});
    double clear = fabs(brn_d3_dot(brn_d3_sub(brn_facet_blend(&facet, soft->before), start), normal));
    double lacking = brn_min(clear + BRN_PARTING_SPEED * m->solver->sim->meter * dt, reach / 2) -
                     brn_d3_dot(brn_d3_sub(soft->at[a], end), normal);
    double give = brn_partner_give(partner, middle, normal) + (1 - share) * (1 - share) * soft->inverse_mass[a] +
                  share * share * soft->inverse_mass[b];
    if (!(give > 0 && lacking > 0))
        return false;
    touch(&soft->work->neighbors.items[found->near.neighbor], point, normal,
          brn_d3_dot(brn_d3_sub(partner->velocity, brn_facet_blend(&facet, soft->velocity)), normal));
    move_facet(soft, &facet, soft->at, brn_d3_scale(normal, lacking / give));
    brn_partner_push(partner, middle, brn_d3_scale(normal, -lacking / (give * dt)), since);
    return crossed;
}

/* False if it has left the box in which the neighbours were sought. */
static bool find_again(const Meeting *m, uint32_t particle) {
    const BrnSoft *soft = m->soft;
    double leeway = leeway_of(m, particle);
    BrnBox3 inner = brn_box3_grow(soft->work->box, -leeway - soft->radius[particle]);
    if (!brn_box3_meets(inner, brn_ball_box(soft->before[particle], 0)))
        return false;
    find_for_particle(m, particle, leeway, 0);
    keep_for_particle(m, particle);
    return true;
}

void brn_neighbors_solve(BrnSoftSolver *solver, BrnSoft *soft, BrnTick tick) {
    Meeting m = {solver, soft, tick};
    BrnSoftWork *work = soft->work;
    for (uint32_t i = 0; i < work->leeways.count; i++) {
        const BrnLeeway *leeway = &work->leeways.items[i];
        if (brn_d3_squared(brn_d3_sub(soft->at[i], leeway->center)) > leeway->radius * leeway->radius &&
            !find_again(&m, i)) {
            brn_neighbors_find(solver, soft, tick);
            break;
        }
    }
    if (!work->nears.count)
        return;
    for (uint32_t i = 0; i < work->facets.count; i++)
        meet(&m, &work->facets.items[i].facet, &work->facets.items[i].near);
    for (uint32_t i = 0; i < work->leeways.count; i++) {
        const BrnLeeway *leeway = &work->leeways.items[i];
        for (uint32_t k = leeway->first; k < leeway->first + leeway->count; k++) {
            BrnSoftFacet facet = brn_particle_facet(i);
            meet(&m, &facet, &work->nears.items[k]);
        }
    }
    bool crossed = solver->sim->flat;
    for (int round = 0; crossed && round < CROSSING_ROUNDS; round++) { /* One edge may turn it across the next. */
        crossed = false;
        for (uint32_t i = 0; i < work->facets.count; i++)
            crossed |= bar_crossing(&m, &work->facets.items[i]);
    }
}
