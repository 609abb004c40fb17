/* What a character and dynamic bodies do to each other. To Bullet it is immovable, so it keeps a gap, and acts through
 * rows of the solver: on its ground they are as soft as its mass, and on the rest limited to its strength. */
#include "physics/characters/walker.h"

static BrnTieRow *tie_to(BrnWalker *walker, const BrnRigid *body, int row_count) {
    int i = walker->tie_count++;
    walker->pushed[i] = NULL;
    brn_bullet_retie(walker->ties[i], body->bullet);
    brn_bullet_tie_rows(walker->ties[i], walker->rows[i], row_count);
    return walker->rows[i];
}

/* On the body alone: it asks that point to move along the unit vector as the velocity does. */
static BrnTieRow row_for(const BrnRigid *body, BrnDVec3 point, BrnDVec3 along, BrnDVec3 velocity) {
    return (BrnTieRow){.b = {along, brn_d3_cross(brn_rigid_arm(body, point), along)},
                       .speed = brn_d3_dot(velocity, along)};
}

void brn_walker_let_go(BrnWalker *walker) {
    for (int i = 0; i < walker->tie_count; i++) {
        brn_bullet_tie_rows(walker->ties[i], NULL, 0);
        brn_bullet_retie(walker->ties[i], NULL);
    }
    walker->tie_count = 0;
}

static void weigh_on(const BrnSimulation *sim, BrnWalker *walker, BrnRigid *ground) {
    if (!brn_d3_is_zero(walker->pace) || brn_d3_length(walker->velocity) > 0.05 * sim->meter)
        brn_rigid_wake(ground);
    BrnDVec3 falling = brn_d3_step(walker->carried, sim->up, -brn_walker_gravity(sim, walker) * sim->h);
    BrnMatrix frame = brn_walker_frame(sim, walker, walker->stance.point);
    const BrnDVec3 ways[] = {brn_d3_negated(sim->up), frame.x, frame.z};
    int count = sim->flat ? 2 : 3;
    /* Contacts cannot hold still a thing that is far lighter than its load, though joints can. */
    bool is_joined = ground->matter.thing.needed_by.count > 0;
    double mass = is_joined ? walker->gait.mass : brn_min(walker->gait.mass, 8 * ground->mass);
    double grip = BRN_BRACING * mass * sim->pull * sim->h;
    /* For the same reason its knees take most of a landing. */
    double most = is_joined ? INFINITY : 2 * grip + 0.5 * ground->mass * brn_d3_length(falling);
    BrnTieRow *rows = tie_to(walker, ground, count);
    for (int i = 0; i < count; i++) {
        rows[i] = row_for(ground, walker->stance.point, ways[i], falling);
        rows[i].softness = 1 / mass;
        rows[i].least = i ? -grip : 0;
        rows[i].most = i ? grip : most;
    }
}

/* A body that is about to strike it shares its momentum, as two lumps of clay would. */
static void take_blow(const BrnSimulation *sim, BrnWalker *walker, const BrnBrush *brush) {
    BrnDVec3 own = brn_d3_add(walker->flight, walker->carried), way = brush->normal;
    if (walker->stance.footing == BRN_FOOTING_GROUND)
        way = brn_level_part(sim, way);
    double closing = brn_d3_dot(brn_d3_sub(brn_rigid_velocity_at(brush->body, brush->point), own), brush->normal);
    closing -= brn_max(brn_d3_dot(walker->pace, brush->normal), 0);
    if (closing * sim->h <= brn_max(brush->gap, 0) || closing < 0.2 * sim->meter)
        return;
    double give = brn_rigid_give(brush->body, brush->point, brush->normal) + brn_d3_dot(way, way) / walker->gait.mass;
    if (give <= 0)
        return;
    brn_rigid_wake(brush->body);
    brn_rigid_push_at(brush->body, brn_d3_scale(brush->normal, -closing / give), brush->point);
    walker->flight = brn_d3_step(walker->flight, way, closing / give / walker->gait.mass);
}

static void push(const BrnSimulation *sim, BrnWalker *walker, const BrnBrush *brush) {
    BrnDVec3 level = brn_level_part(sim, brush->normal), along = brn_d3_negated(brn_d3_unit(level));
    double speed = brn_d3_dot(walker->pace, along) - brn_max(brush->gap, 0) / sim->h;
    if (brn_d3_length(level) < 0.5 || speed <= 0 || walker->tie_count == BRN_WALKER_TIES)
        return;
    brn_rigid_wake(brush->body);
    /* Level with its centre, since a capsule meets a face anywhere along a line. */
    BrnDVec3 point =
        brn_d3_add(brush->body->now.frame.translation, brn_level_part(sim, brn_rigid_arm(brush->body, brush->point)));
    *tie_to(walker, brush->body, 1) = row_for(brush->body, point, along, brn_d3_step(walker->carried, along, speed));
    walker->pushed[walker->tie_count - 1] = brush->body;
}

typedef struct Company {
    const BrnSimulation *sim;
    const BrnWalker *walker;
    double fastest; /* Negative: nothing near is dynamic. */
} Company;

static void time_body(void *context, BrnRigid *body) {
    Company *company = context;
    if (body->mobility == BRN_BODY_DYNAMIC && brn_rigid_is_stopped_by(company->sim, company->walker->body, body))
        company->fastest = brn_max(company->fastest, brn_d3_length(body->now.velocity) +
                                                         brn_d3_length(body->now.spin) * body->form->reach);
}

static void meet_neighbors(BrnSimulation *sim, BrnWalker *walker, const BrnRigid *ground) {
    double own = brn_d3_length(walker->pace) + brn_d3_length(walker->flight) + brn_d3_length(walker->carried);
    Company company = {sim, walker, -1};
    brn_rigids_in(sim, brn_box3_grow(brn_rigid_box(walker->body), walker->radius + own * sim->h), time_body, &company);
    if (company.fastest < 0)
        return;
    BrnBrushes near;
    brn_walker_survey(sim, walker, brn_rigid_origin(walker->body).translation,
                      brn_min((company.fastest + own) * sim->h, walker->height), &near);
    int first = walker->tie_count;
    for (int i = 0; i < near.count; i++) {
        const BrnBrush *brush = &near.items[i];
        bool skipped = brush->body->mobility != BRN_BODY_DYNAMIC || brush->body == ground;
        for (int j = 0; j < i && !skipped; j++)
            skipped = near.items[j].body == brush->body;
        if (skipped)
            continue;
        /* It lands on a floor with its weight, in the step after it has arrived. */
        if (brn_d3_dot(brush->normal, sim->up) < 0.7)
            take_blow(sim, walker, brush);
        if (walker->gait.strength > 0)
            push(sim, walker, brush);
    }
    for (int i = first; i < walker->tie_count; i++)
        walker->rows[i]->most = walker->gait.strength * sim->h / (walker->tie_count - first);
}

void brn_walker_press(BrnSimulation *sim, BrnThing *thing) {
    BrnWalker *walker = (BrnWalker *)thing;
    BrnRigid *body = walker->body, *ground = brn_walker_ground(sim, walker);
    if (body->mobility != BRN_BODY_KINEMATIC)
        return;
    ground = walker->stance.footing == BRN_FOOTING_GROUND ? ground : NULL;
    if (ground && ground->mobility == BRN_BODY_DYNAMIC)
        weigh_on(sim, walker, ground);
    meet_neighbors(sim, walker, ground);
    /* Bullet is not told of its walking, which would have no limit to its force. */
    body->now.velocity = brn_d3_add(walker->carried, ground ? walker->flight : brn_level_part(sim, walker->flight));
    body->now.spin = (BrnDVec3){0};
    brn_rigid_changed(body);
}
