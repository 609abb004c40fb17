/* Archimedes' principle, for rigid bodies. The waves under a body are taken as one plane, and what lies behind it is
 * pushed at its centroid as the water that it displaces would be: against gravity, and with the waves' acceleration.
 *
 * To a light body the water is a stiff spring and a stiff damper, which a plain step would overshoot. So the push is
 * held to what brings it to its waterline, or to its terminal speed, within the step. Below that limit the push is
 * exact, and so is the waterline of a raft whose load the water cannot know of. */
#include "base/powers.h"
#include "physics/bodies/rigid.h"
#include "physics/water/water.h"

/* What a body displaces of one water. */
typedef struct Immersion {
    const BrnWater *water;
    BrnSwell swell;
    double volume, depth; /* The depth is the centroid's. */
    BrnDVec3 arm;         /* From the centre of mass to the centroid. */
} Immersion;

/* The same of all waters. From `force` on, each is a sum that is weighted by the displaced mass. */
typedef struct Displaced {
    double volume, mass;
    BrnDVec3 force, torque, arm, velocity;
    double drag, spin_drag;
    double stiffness; /* The mass that it would displace for each unit that it sank. */
} Displaced;

static bool may_reach(const BrnWater *water, const BrnRigid *body) {
    BrnDVec3 center = body->now.frame.translation;
    return brn_box3_meets(water->box, brn_box3_grow((BrnBox3){center, center}, body->form->reach));
}

static bool immerse(const BrnSimulation *sim, const BrnWater *water, const BrnRigid *body, Immersion *out) {
    BrnMatrix origin = brn_rigid_origin(body);
    BrnDVec3 center = body->now.frame.translation, centroid = {0},
             half = brn_d3_scale(brn_d3_sub(body->form->box.high, body->form->box.low), 0.5);
    BrnFootprint footprint = {
        {brn_d3_scale(origin.x, half.x), brn_d3_scale(origin.y, half.y), brn_d3_scale(origin.z, half.z)}};
    BrnSwell swell = brn_water_swell(water, sim->time, center, &footprint);
    BrnPlane plane = {brn_frame_local(&origin, (BrnDVec3){center.x, swell.height, center.z}),
                      brn_matrix_along_axes(&origin, brn_d3_unit(swell.normal))};
    double volume = brn_form_volume_behind(body->form, plane, &centroid);
    BrnDVec3 placed = brn_matrix_point(&origin, centroid);
    *out = (Immersion){water, swell, volume, brn_d3_dot(brn_d3_sub(plane.point, centroid), plane.normal),
                       brn_d3_sub(placed, center)};
    return volume > 1e-12 * body->form->volume && brn_water_spans(water, placed);
}

/* Adds what `layer` has beyond `below`, which is of a denser water. */
static void add_layer(const BrnSimulation *sim, Displaced *sum, const Immersion *layer, const Immersion *below) {
    const BrnWater *water = layer->water;
    double mass = water->density * (layer->volume - below->volume);
    BrnDVec3 moment =
        brn_d3_scale(brn_d3_step(brn_d3_scale(layer->arm, layer->volume), below->arm, -below->volume), water->density);
    /* Waves that are set steeper or quicker than real ones could be must not pull downward. */
    double surge = brn_d3_length(layer->swell.acceleration), most = 0.8 * sim->pull;
    BrnDVec3 lift =
        brn_d3_sub(brn_d3_scale(layer->swell.acceleration, surge > most ? most / surge : 1), sim->desc.gravity);
    sum->volume = layer->volume;
    sum->mass += mass;
    sum->force = brn_d3_step(sum->force, lift, mass);
    sum->torque = brn_d3_add(sum->torque, brn_d3_cross(moment, lift));
    sum->arm = brn_d3_add(sum->arm, moment);
    sum->velocity = brn_d3_step(sum->velocity, layer->swell.velocity, mass);
    sum->drag += mass * water->drag, sum->spin_drag += mass * water->spin_drag;
    /* The area at the waterline is this times 1/2 for a prism, 2/3 for a shallow ball and 3/4 for a point. */
    sum->stiffness += 0.7 * mass / brn_max(layer->depth, 1e-9 * sim->meter);
}

static Displaced displace(const BrnSimulation *sim, const BrnRigid *body) {
    Immersion layers[BRN_MAX_WATERS], layer; /* The densest first. */
    int count = 0;
    for (uint32_t i = 0; i < sim->waters.count; i++) {
        if (!may_reach(sim->waters.items[i], body) || !immerse(sim, sim->waters.items[i], body, &layer))
            continue;
        int place = count++;
        for (; place > 0 && layers[place - 1].water->density < layer.water->density; place--)
            layers[place] = layers[place - 1];
        layers[place] = layer;
    }
    Displaced sum = {0};
    const Immersion *below = &(Immersion){0};
    for (int i = 0; i < count; i++)
        if (layers[i].volume > below->volume)
            add_layer(sim, &sum, &layers[i], below), below = &layers[i];
    return sum;
}

/* The change of a velocity, relative to the water's, in a step that would add `push` to it. The damper would take the
 * share `damping` of it, and `stiffness` is the square of the spring's turn in that step. */
static double change_of(double velocity, double push, double damping, double stiffness) {
    double share = damping + stiffness * brn_min(stiffness, 1);
    return share < 1 ? push - share * velocity : push / share - velocity;
}

/* What drifts or sinks too slowly to stay awake by itself would otherwise stop in open water. */
static bool is_under_way(const BrnSimulation *sim, const BrnRigid *body, BrnDVec3 flow, BrnDVec3 pull, double drag) {
    BrnDVec3 terminal = brn_d3_step(flow, pull, 1 / brn_max(drag, 0.5));
    double speed = brn_d3_length(terminal);
    return speed > 0.002 * sim->meter && brn_d3_dot(body->now.velocity, terminal) > 0.3 * speed * speed;
}

static void float_body(BrnSimulation *sim, BrnRigid *body, const Displaced *displaced) {
    double h = sim->h, gravity = brn_d3_length(sim->desc.gravity);
    BrnDVec3 flow = brn_d3_scale(displaced->velocity, 1 / displaced->mass),
             through = brn_d3_sub(body->now.velocity, flow);
    /* Drag grows with speed. At the default, this is a drag coefficient of 1 on a cube of the body's volume. */
    double size = sim->flat ? sqrt(body->form->volume) : brn_exp(brn_log(body->form->volume) / 3),
           drag = displaced->drag / body->mass * (1 + 0.25 * brn_d3_length(through) / size),
           stiffness = displaced->stiffness * gravity * h * h / body->mass;
    BrnDVec3 fall = brn_d3_scale(sim->desc.gravity, 1 - body->matter.traits.lift),
             pull = brn_d3_step(fall, displaced->force, 1 / body->mass), change = {0}, twist = {0};
    BrnDVec3 spin = brn_matrix_along_axes(&body->now.frame, body->now.spin),
             torque = brn_matrix_along_axes(&body->now.frame, displaced->torque);
    for (int axis = 0; axis < 3; axis++) {
        change = brn_with_along(
            change, axis,
            change_of(brn_along(through, axis), h * brn_along(pull, axis), h * drag, axis == 1 ? stiffness : 0));
        double give = brn_along(body->inverse_inertia, axis),
               pendulum = fabs(displaced->arm.y) * gravity * give * h * h;
        if (give > 0)
            twist = brn_with_along(twist, axis,
                                   change_of(brn_along(spin, axis), h * give * brn_along(torque, axis),
                                             h * displaced->spin_drag / body->mass, stiffness + pendulum) /
                                       give);
    }
    if (is_under_way(sim, body, flow, pull, drag))
        brn_rigid_wake(body);
    brn_rigid_push(body, brn_d3_scale(brn_d3_step(change, fall, -h), body->mass), /* Its fall is still to come. */
                   brn_matrix_direction(&body->now.frame, twist));
}

void brn_water_float_bodies(BrnSimulation *sim) {
    bool has_swell = false;
    for (uint32_t i = 0; i < sim->waters.count; i++)
        has_swell |= sim->waters.items[i]->desc.swell > 0;
    for (uint32_t i = 0; i < sim->things.count; i++) {
        BrnRigid *body = (BrnRigid *)sim->things.items[i];
        if (!body || body->matter.thing.kind != &brn_rigid_kind || body->mobility != BRN_BODY_DYNAMIC)
            continue;
        if (has_swell && brn_water_stirs(sim, brn_rigid_box(body)))
            brn_rigid_wake(body);
        if (!body->now.awake)
            continue;
        Displaced displaced = displace(sim, body);
        if (displaced.mass > 0)
            float_body(sim, body, &displaced);
    }
}

double brn_body_submerged(const BrnPhysics *world, BrnBody body) {
    const BrnMatter *matter = brn_matter_find(__func__, world, body);
    if (!matter || !BRN_NEED(matter->thing.kind == &brn_rigid_kind, "the body is not a rigid one"))
        return 0;
    const BrnRigid *rigid = (const BrnRigid *)matter;
    return rigid->form->volume > 0 ? brn_min(displace(world->inside, rigid).volume / rigid->form->volume, 1) : 0;
}
