/* How a character moves, once all else has. The plane at the nearest point of a convex piece has the whole piece behind
 * it, so a move that keeps in front of every nearby plane goes through nothing. A step's travel is cut into short hops,
 * and each is fitted to those planes: floors lift it, and walls turn it aside. A hop that is stopped is tried again
 * from a step's height, and kept if it comes down on a ledge that is no higher than that above the last foothold. */
#include "physics/characters/walker.h"

enum { MOST_HOPS = 64, MOST_PASSES = 24, MOST_ADVANCES = 8 };

/* As shares of the radius. Seams between triangles nudge a hop by its square over twice the radius. */
#define HOP 0.25
#define TOUCH 2e-3
#define EXACT 1e-5
/* The least upward part of a normal that is not a wall's: on an edge that it climbs, and on a slope. */
#define LEAST_RISE 0.02
#define LEAST_STEEP_RISE 0.1

typedef struct Mover {
    BrnSimulation *sim;
    BrnWalker *walker;
    BrnDVec3 feet;
    double foothold; /* The height that ledges are measured from. */
    double step, least_floor_rise, touch, exact;
    BrnBrushes near; /* From the latest survey, which was from `surveyed` and as far as `reach`. */
    BrnDVec3 surveyed;
    double reach;
} Mover;

static double rise_of(const Mover *m, BrnDVec3 v) { return brn_d3_dot(v, m->sim->up); }

static void look(Mover *m, double reach) {
    reach += m->touch;
    if (reach <= m->reach && brn_d3_is_zero(brn_d3_sub(m->feet, m->surveyed)))
        return;
    brn_walker_survey(m->sim, m->walker, m->feet, reach, &m->near);
    m->surveyed = m->feet;
    m->reach = reach;
}

/* Whether it is on the edge of a surface that is flatter than the brush's own normal, and if so that surface. The
 * brush's point is below that if the edge is rounded. */
static bool is_edge(const Mover *m, const BrnBrush *brush, BrnBrush *top) {
    if (rise_of(m, brush->normal) > 0.9999)
        return false;
    double inset = m->walker->radius / 12;
    BrnDVec3 inward = brn_d3_negated(brn_d3_unit(brn_level_part(m->sim, brush->normal)));
    BrnDVec3 over = brn_d3_step(brn_d3_step(brush->point, inward, inset), m->sim->up, 1.5 * inset);
    BrnMatrix origin = brn_rigid_origin(brush->body);
    BrnFormGap gap;
    if (!brn_form_nearest(brush->body->form, brn_frame_local(&origin, over), 3 * inset, &gap) || gap.distance <= 0)
        return false;
    BrnDVec3 normal = brn_matrix_direction(&origin, gap.normal);
    if (rise_of(m, normal) <= brn_min(rise_of(m, brush->normal) + 0.1, 0.9999))
        return false;
    double below = (brn_d3_dot(brn_d3_sub(over, brush->point), normal) - gap.distance) / rise_of(m, normal);
    *top = (BrnBrush){brush->body, brn_d3_step(brush->point, m->sim->up, below), normal, brush->gap};
    return true;
}

/* It does not climb another character, or what is giving way to its push. */
static bool is_clutter(const Mover *m, const BrnRigid *body) {
    for (int i = 0; i < m->walker->tie_count; i++) {
        const BrnTieRow *row = m->walker->rows[i];
        if (m->walker->pushed[i] != body)
            continue;
        double yielding = brn_d3_dot(brn_d3_sub(body->now.velocity, m->walker->carried), row->b.shift);
        return row->most - row->impulse > 0.01 * (row->most - row->least) || yielding > m->sim->pull * m->sim->h / 5;
    }
    return body->role.thing && body->role.thing->kind == &brn_walker_kind;
}

static bool bears(const Mover *m, const BrnBrush *brush) {
    double rise = rise_of(m, brush->normal);
    BrnBrush top;
    if (rise < LEAST_RISE)
        return false;
    if (!is_edge(m, brush, &top))
        return rise >= m->least_floor_rise;
    if (rise_of(m, top.point) - m->foothold > m->step + m->touch)
        return false;
    return rise >= m->least_floor_rise ||
           (rise_of(m, top.normal) >= m->least_floor_rise && !is_clutter(m, brush->body));
}

static bool is_floor(const Mover *m, const BrnBrush *brush) {
    return rise_of(m, brush->normal) >= m->least_floor_rise && bears(m, brush);
}

/* The way that a surface pushes back, so that it neither slips down floors nor walks up what is too steep. */
static BrnDVec3 yield_from(const Mover *m, const BrnBrush *brush, bool walking) {
    if (is_floor(m, brush))
        return m->sim->up;
    BrnDVec3 level = brn_level_part(m->sim, brush->normal);
    return walking && brn_d3_length(level) > 0.05 ? brn_d3_unit(level) : brush->normal;
}

/* Projected Gauss-Seidel: the move, changed until it goes no further into each plane than that has room. */
static BrnDVec3 fitted(const Mover *m, BrnDVec3 move, const double *room, bool walking) {
    BrnDVec3 ways[BRN_MOST_BRUSHES] = {0};
    double pushes[BRN_MOST_BRUSHES] = {0}, largest = INFINITY;
    for (int pass = 0; pass < MOST_PASSES && largest > m->exact / 100; pass++) {
        largest = 0;
        for (int i = 0; i < m->near.count; i++) {
            const BrnBrush *brush = &m->near.items[i];
            double excess = -room[i] - brn_d3_dot(move, brush->normal);
            if (excess <= 0 && pushes[i] == 0)
                continue;
            if (brn_d3_is_zero(ways[i]))
                ways[i] = yield_from(m, brush, walking);
            double push = brn_max(excess / brn_d3_dot(ways[i], brush->normal), -pushes[i]);
            pushes[i] += push;
            move = brn_d3_step(move, ways[i], push);
            largest = brn_max(largest, fabs(push));
        }
    }
    return move;
}

static void hop(Mover *m, BrnDVec3 move, bool walking) {
    double length = brn_d3_length(move), room[BRN_MOST_BRUSHES];
    if (length == 0)
        return;
    look(m, 2 * length);
    for (int i = 0; i < m->near.count; i++)
        room[i] = brn_max(m->near.items[i].gap, 0);
    move = fitted(m, move, room, walking);
    /* In a wedge the fit does not settle, and a slope may have lifted it past what was surveyed. */
    double share = 2 * length / brn_max(brn_d3_length(move), 2 * length);
    for (int i = 0; i < m->near.count; i++) {
        double into = -brn_d3_dot(move, m->near.items[i].normal);
        if (into > room[i] + m->exact)
            share = brn_min(share, room[i] / into);
    }
    m->feet = brn_d3_step(m->feet, move, share);
}

/* Cuts the travel down to one hop, and gives their number. */
static int hops_of(const Mover *m, BrnDVec3 *travel) {
    double needed = ceil(brn_d3_length(*travel) / (HOP * m->walker->radius));
    int count = (int)brn_min(needed, MOST_HOPS);
    *travel = brn_d3_scale(*travel, 1.0 / brn_max(count, 1));
    return count;
}

static void slide(Mover *m, BrnDVec3 travel, bool walking) {
    for (int left = hops_of(m, &travel); left > 0; left--)
        hop(m, travel, walking);
}

/* Straight up, or down if negative, by conservative advancement. True if something stopped it. */
static bool shift(Mover *m, double by) {
    BrnDVec3 way = brn_d3_scale(m->sim->up, by < 0 ? -1 : 1);
    double left = fabs(by), stride = HOP * m->walker->radius / 4;
    for (int advance = 0; advance < MOST_HOPS && left > 0; advance++) {
        double clear = brn_min(left, stride);
        look(m, clear);
        for (int i = 0; i < m->near.count; i++) {
            const BrnBrush *brush = &m->near.items[i];
            double closing = -brn_d3_dot(way, brush->normal);
            if (closing > TOUCH / 8 && brush->gap <= m->touch / 8)
                return true;
            if (closing > TOUCH / 8)
                clear = brn_min(clear, brush->gap / closing);
        }
        m->feet = brn_d3_step(m->feet, way, clear);
        left -= clear;
        stride = clear < stride ? stride : brn_min(4 * stride, m->walker->radius);
    }
    return false;
}

static BrnFoothold stance_on(const BrnBrush *brush, BrnFooting footing, BrnDVec3 normal) {
    return (BrnFoothold){footing, brn_body_of(&brush->body->matter), brush->point, normal};
}

/* Slopes that are each too steep hold it if the way down between them is not. */
static bool is_wedged(const Mover *m) {
    if (m->near.count < 2 || m->near.items[1].gap > m->touch)
        return false;
    double room[BRN_MOST_BRUSHES], drop = m->walker->radius;
    for (int i = 0; i < m->near.count; i++)
        room[i] = m->near.items[i].gap <= m->touch ? 0 : INFINITY;
    double fallen = -rise_of(m, fitted(m, brn_d3_scale(m->sim->up, -drop), room, false));
    return fallen < 0.9 * drop * (1 - m->least_floor_rise * m->least_floor_rise);
}

/* The highest foothold that it touches. */
static BrnFoothold stance_here(Mover *m) {
    look(m, 0);
    const BrnBrush *best = NULL, *steep = NULL;
    for (int i = 0; i < m->near.count && m->near.items[i].gap <= m->touch; i++) {
        const BrnBrush *brush = &m->near.items[i];
        if (bears(m, brush)) {
            if (!best || rise_of(m, brn_d3_sub(brush->point, best->point)) > m->touch)
                best = brush;
        } else if (!steep && rise_of(m, brush->normal) > LEAST_STEEP_RISE) {
            steep = brush;
        }
    }
    if (best) {
        BrnBrush top;
        best = is_edge(m, best, &top) ? &top : best;
        return stance_on(best, BRN_FOOTING_GROUND, best->normal);
    }
    if (!steep)
        return (BrnFoothold){0};
    return is_wedged(m) ? stance_on(steep, BRN_FOOTING_GROUND, m->sim->up)
                        : stance_on(steep, BRN_FOOTING_STEEP, steep->normal);
}

static bool accepts(void *context, const BrnRigid *body) {
    const Mover *m = context;
    return brn_rigid_is_stopped_by(m->sim, m->walker->body, body);
}

/* Whether it is rolling off an edge that has no stair below. */
static bool is_over_a_drop(Mover *m, const BrnFoothold *stance, BrnDVec3 move) {
    BrnDVec3 out = brn_level_part(m->sim, brn_d3_sub(m->feet, stance->point));
    double radius = m->walker->radius;
    if (brn_d3_dot(out, move) <= 0 || brn_d3_length(out) < m->touch)
        return false;
    BrnProbe probe = {.start = BRN_MATRIX_IDENTITY};
    probe.start.translation = brn_d3_step(brn_d3_step(stance->point, brn_d3_unit(out), radius / 4), m->sim->up, radius);
    probe.travel = brn_d3_scale(m->sim->up, -(radius + brn_max(m->step, radius) + m->touch));
    BrnStrike strike;
    return !brn_rigids_cast(m->sim, &probe, accepts, m, &strike);
}

/* Brings it back down to the ground after a hop, unless that has fallen away. */
static BrnFoothold stick(Mover *m, BrnDVec3 move) {
    BrnDVec3 before = m->feet;
    double steepest = sqrt(1 / (m->least_floor_rise * m->least_floor_rise) - 1);
    if (shift(m, -(brn_max(m->step, brn_d3_length(move) * steepest) + m->touch))) {
        BrnFoothold stance = stance_here(m);
        double h = m->sim->h, dropped = rise_of(m, brn_d3_sub(before, m->feet));
        double falling = brn_max(-rise_of(m, brn_d3_sub(m->walker->velocity, m->walker->carried)), 0);
        bool keeps_up = dropped <= (falling + m->sim->pull * h) * h + m->touch;
        if (stance.footing == BRN_FOOTING_GROUND && (keeps_up || !is_over_a_drop(m, &stance, move)))
            return stance;
    }
    m->feet = before;
    return stance_here(m);
}

static BrnFoothold stride(Mover *m, BrnDVec3 move) {
    BrnDVec3 start = m->feet;
    hop(m, move, true);
    BrnDVec3 plain = m->feet;
    double wanted = brn_d3_dot(move, move), made = brn_d3_dot(brn_d3_sub(plain, start), move);
    if (m->step > 0 && made < 0.98 * wanted) {
        m->feet = start;
        shift(m, m->step + m->touch);
        double lifted = rise_of(m, brn_d3_sub(m->feet, start));
        hop(m, move, true);
        if (brn_d3_dot(brn_d3_sub(m->feet, start), move) > made + 0.01 * wanted && shift(m, -lifted - m->touch)) {
            BrnFoothold stance = stance_here(m);
            if (stance.footing == BRN_FOOTING_GROUND && rise_of(m, stance.point) - m->foothold <= m->step + m->touch)
                return stance;
        }
        m->feet = plain;
    }
    return stick(m, move);
}

/* Out of what has moved into it. What is dynamic has been stopped by the body, so it may stay within the skin. */
static void make_room(Mover *m) {
    double room[BRN_MOST_BRUSHES], skin = brn_walker_skin(m->walker), most = HOP * m->walker->radius;
    for (int advance = 0; advance < MOST_ADVANCES; advance++) {
        look(m, advance ? most : 0);
        double deepest = 0;
        for (int i = 0; i < m->near.count; i++) {
            const BrnBrush *brush = &m->near.items[i];
            bool loose = brush->body->mobility == BRN_BODY_DYNAMIC && rise_of(m, brush->normal) < m->least_floor_rise;
            room[i] = loose && brush->gap < 0 ? brn_min(brush->gap + 2 * skin, 0) : brush->gap;
            /* What lies on its head does not press it into the floor. */
            if (loose && rise_of(m, brush->normal) < -0.5)
                room[i] = brn_max(room[i], 0);
            deepest = brn_max(deepest, -room[i]);
        }
        if (deepest <= m->touch / 8)
            return;
        if (advance == 0)
            continue;
        BrnDVec3 move = fitted(m, (BrnDVec3){0}, room, false);
        m->feet = brn_d3_step(m->feet, move, most / brn_max(brn_d3_length(move), most));
    }
}

static Mover mover_at(BrnSimulation *sim, BrnWalker *walker, BrnDVec3 feet) {
    return (Mover){.sim = sim,
                   .walker = walker,
                   .feet = feet,
                   .foothold = brn_d3_dot(feet, sim->up),
                   .step = brn_max(walker->gait.step, 0),
                   .least_floor_rise = brn_cosine_of(walker->gait.slope) - 1e-6,
                   .touch = TOUCH * walker->radius,
                   .exact = EXACT * walker->radius};
}

void brn_walker_find_stance(BrnSimulation *sim, BrnWalker *walker) {
    Mover m = mover_at(sim, walker, brn_rigid_origin(walker->body).translation);
    walker->stance = stance_here(&m);
}

static BrnDVec3 toward(BrnDVec3 from, BrnDVec3 to, double most) {
    double distance = brn_d3_distance(from, to);
    return distance <= most ? to : brn_d3_lerp(from, to, most / distance);
}

/* Moves it as its ground has just moved. The ground's new place is clear, unless something else is there. */
static void ride(Mover *m, const BrnRigid *ground) {
    BrnWalker *walker = m->walker;
    const BrnMatrix *was = &ground->previous, *now = &ground->now.frame;
    BrnDVec3 point = brn_matrix_point(now, brn_frame_local(was, walker->stance.point));
    BrnDVec3 travel = brn_d3_sub(point, walker->stance.point);
    bool is_slight = ground->mobility == BRN_BODY_DYNAMIC && ground->mass < walker->gait.mass;
    double turned = m->sim->flat || is_slight ? 0 : rise_of(m, brn_frame_turn_to(was, now));
    walker->facing = brn_quat_apply(brn_quat_of_turn(brn_d3_scale(m->sim->up, turned)), walker->facing);
    /* A dynamic one is also moved out of overlaps, which gives it no speed. */
    walker->carried = ground->mobility == BRN_BODY_DYNAMIC ? brn_rigid_velocity_at(ground, point)
                                                           : brn_d3_scale(travel, 1 / m->sim->h);
    m->foothold = rise_of(m, point);
    if (brn_d3_length(travel) > m->exact / 100)
        slide(m, travel, false);
}

static void turn_to_walk(const BrnSimulation *sim, BrnWalker *walker) {
    BrnDVec3 way = brn_d3_unit(brn_level_part(sim, walker->walk));
    if (walker->gait.turn_rate < 0 || brn_d3_length(way) < 0.5)
        return;
    if (sim->flat) {
        walker->facing = way;
        return;
    }
    BrnMatrix frame = brn_walker_frame(sim, walker, (BrnDVec3){0});
    double angle = brn_angle_of(brn_d3_dot(way, frame.x), brn_d3_dot(way, frame.z));
    double most = walker->gait.turn_rate * sim->h;
    angle = brn_max(-most, brn_min(angle, most));
    walker->facing = brn_quat_apply(brn_quat_of_turn(brn_d3_scale(sim->up, angle)), frame.z);
}

static void walk_on_ground(Mover *m) {
    BrnWalker *walker = m->walker;
    const BrnSimulation *sim = m->sim;
    walker->flight = toward(brn_level_part(sim, walker->flight), (BrnDVec3){0}, BRN_BRACING * sim->pull * sim->h);
    BrnDVec3 move = brn_d3_scale(brn_d3_add(walker->pace, walker->flight), sim->h);
    int left = hops_of(m, &move);
    if (left == 0)
        walker->stance = stick(m, move);
    for (; left > 0 && walker->stance.footing == BRN_FOOTING_GROUND; left--) {
        walker->stance = stride(m, move);
        if (walker->stance.footing == BRN_FOOTING_GROUND)
            m->foothold = rise_of(m, walker->stance.point);
    }
    if (walker->stance.footing == BRN_FOOTING_GROUND)
        return;
    slide(m, brn_d3_scale(move, left), true);
    double sinking = brn_min(rise_of(m, brn_d3_sub(walker->velocity, walker->carried)), 0);
    walker->flight = brn_d3_step(brn_d3_add(walker->flight, walker->carried), sim->up, sinking);
}

static void land(const BrnSimulation *sim, BrnWalker *walker, const BrnRigid *ground, BrnDVec3 under) {
    BrnDVec3 own = brn_level_part(sim, walker->flight);
    walker->carried = under;
    if (ground && ground->mobility == BRN_BODY_DYNAMIC) {
        /* The two go on together, and the next step brings the speed of its fall to bear. */
        double share = walker->gait.mass / (walker->gait.mass + ground->mass);
        walker->carried = brn_d3_step(brn_d3_lerp(brn_level_part(sim, under), own, share), sim->up,
                                      brn_d3_dot(walker->flight, sim->up));
    }
    /* Its feet take up the ground's speed at once, and what it brought dies away. */
    BrnDVec3 relative = brn_level_part(sim, brn_d3_sub(own, walker->carried));
    walker->flight = brn_d3_length(relative) < brn_d3_length(own) ? relative : own;
}

static void fly(Mover *m) {
    BrnWalker *walker = m->walker;
    const BrnSimulation *sim = m->sim;
    BrnDVec3 gained = brn_d3_scale(sim->up, -brn_walker_gravity(sim, walker) * sim->h);
    slide(m, brn_d3_scale(walker->pace, sim->h), true);
    slide(m, brn_d3_scale(brn_d3_step(walker->flight, gained, 0.5), sim->h), false);
    walker->flight =
        brn_d3_scale(brn_d3_add(walker->flight, gained), 1 / (1 + walker->body->matter.traits.drag * sim->h));
    walker->stance = stance_here(m);
    walker->carried = (BrnDVec3){0};

    const BrnRigid *ground = brn_walker_ground(sim, walker);
    BrnDVec3 under = ground ? brn_rigid_velocity_at(ground, walker->stance.point) : (BrnDVec3){0};
    if (walker->stance.footing == BRN_FOOTING_GROUND && rise_of(m, brn_d3_sub(walker->flight, under)) <= 0) {
        land(sim, walker, ground, under);
        return;
    }
    if (walker->stance.footing == BRN_FOOTING_GROUND)
        walker->stance = (BrnFoothold){0};
    else if (ground)
        walker->carried = under;
}

/* It loses the speed that it has into what it touches. */
static void feel(Mover *m, BrnDVec3 arriving) {
    BrnWalker *walker = m->walker;
    look(m, 0);
    for (int i = 0; i < m->near.count && m->near.items[i].gap <= m->touch; i++) {
        const BrnBrush *brush = &m->near.items[i];
        BrnDVec3 theirs = brn_rigid_velocity_at(brush->body, brush->point);
        brn_note_touch(m->sim, &brush->body->matter, &walker->body->matter, brush->point, brush->normal,
                       brn_max(brn_d3_dot(brn_d3_sub(theirs, arriving), brush->normal), 0));
        double into = brn_d3_dot(walker->flight, brush->normal) - brn_min(brn_d3_dot(theirs, brush->normal), 0);
        if (into < 0 && !bears(m, brush))
            walker->flight = brn_d3_step(walker->flight, brush->normal, -into);
    }
    if (walker->stance.footing == BRN_FOOTING_GROUND)
        walker->flight = brn_level_part(m->sim, walker->flight);
}

void brn_walker_move(BrnSimulation *sim, BrnThing *thing) {
    BrnWalker *walker = (BrnWalker *)thing;
    BrnRigid *body = walker->body;
    if (body->mobility != BRN_BODY_KINEMATIC) {
        walker->stance = (BrnFoothold){0};
        walker->flight = walker->velocity = body->now.velocity;
        return;
    }
    /* The world has moved the body as it would any kinematic one, which is undone here. */
    body->now.frame = body->previous;
    BrnDVec3 start = brn_rigid_origin(body).translation, walk = brn_level_part(sim, walker->walk);
    Mover m = mover_at(sim, walker, start);
    walker->pace =
        walker->gait.acceleration > 0 ? toward(walker->pace, walk, walker->gait.acceleration * sim->h) : walk;
    BrnDVec3 arriving = brn_d3_add(walker->pace, walker->flight);

    const BrnRigid *ground = brn_walker_ground(sim, walker);
    bool standing = walker->stance.footing == BRN_FOOTING_GROUND && ground && brn_walker_gravity(sim, walker) >= 0;
    if (standing) {
        ride(&m, ground);
        arriving = brn_d3_add(arriving, walker->carried);
    }
    make_room(&m);
    if (standing)
        walk_on_ground(&m);
    else
        fly(&m);
    feel(&m, arriving);
    turn_to_walk(sim, walker);
    brn_walker_let_go(walker);

    if (walker->stance.footing == BRN_FOOTING_AIR)
        walker->carried = (BrnDVec3){0};
    walker->grace_left =
        walker->stance.footing == BRN_FOOTING_GROUND ? walker->gait.grace : brn_max(walker->grace_left - sim->h, 0);
    walker->velocity = brn_d3_scale(brn_d3_sub(m.feet, start), 1 / sim->h);
    BrnMatrix origin = brn_walker_frame(sim, walker, m.feet);
    body->now.frame = brn_matrix_multiply(&origin, &body->form->mass_frame);
    body->now.velocity = walker->velocity;
    body->now.spin = (BrnDVec3){0};
    brn_rigid_changed(body);
}
