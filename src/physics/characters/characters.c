#include "physics/characters/walker.h"
#include "physics/snapshots/archive.h"

#include <burin/physics/characters.h>

#define MOST_SPEED 1e4 /* Metres a second. */

static bool gait_is_sound(const char *call, const BrnSimulation *sim, BrnGait *gait) {
    BRN_DEFAULT(gait->step, 0.4 * sim->meter);
    BRN_DEFAULT(gait->slope, 50 * M_PI / 180);
    BRN_DEFAULT(gait->mass, 70);
    BRN_DEFAULT(gait->strength, 100 * sim->meter);
    BRN_DEFAULT(gait->turn_rate, 12);
    return brn_amount_is_sound(call, gait->step, -BRN_MOST_AMOUNT, 1e4 * sim->meter, "gait.step") &&
           brn_amount_is_sound(call, gait->slope, 0, 1.5, "gait.slope") &&
           brn_amount_is_sound(call, gait->mass, 1e-6, 1e9, "gait.mass") &&
           brn_amount_is_sound(call, gait->strength, -BRN_MOST_AMOUNT, BRN_MOST_AMOUNT, "gait.strength") &&
           brn_amount_is_sound(call, gait->acceleration, 0, BRN_MOST_AMOUNT, "gait.acceleration") &&
           brn_amount_is_sound(call, gait->turn_rate, -BRN_MOST_AMOUNT, BRN_MOST_AMOUNT, "gait.turn_rate") &&
           brn_amount_is_sound(call, gait->grace, 0, 3600, "gait.grace");
}

static bool size_is_sound(const char *call, const BrnSimulation *sim, double height, double radius) {
    return BRN_NEED_AMOUNT(call, height, 0.01 * sim->meter, 1000 * sim->meter) &&
           BRN_NEED_AMOUNT(call, radius, height / 50, height / 2);
}

static bool velocity_is_sound(const char *call, const BrnSimulation *sim, BrnDVec3 velocity) {
    return BRN_NEED_XYZ(call, sim, velocity) && BRN_NEED_IN(call, brn_d3_length(velocity) <= MOST_SPEED * sim->meter,
                                                            "velocity is over 10,000 metres a second");
}

static bool facing_is_sound(const char *call, const BrnSimulation *sim, BrnDVec3 *direction, const char *name) {
    if (!brn_vector_is_sound(call, sim, *direction, false, name))
        return false;
    BrnDVec3 level = brn_level_part(sim, brn_d3_unit(*direction));
    *direction = brn_d3_unit(level);
    return BRN_NEED_IN(call, brn_d3_length(level) > 1e-6, "%s is zero, or is along gravity", name);
}

static void stand_at(BrnSimulation *sim, BrnWalker *walker, BrnDVec3 feet) {
    BrnMatrix origin = brn_walker_frame(sim, walker, feet);
    BrnRigid *body = walker->body;
    body->previous = body->now.frame = brn_matrix_multiply(&origin, &body->form->mass_frame);
    body->now.velocity = body->now.spin = (BrnDVec3){0};
    brn_rigid_changed(body);
    walker->flight = walker->carried = walker->velocity = walker->pace = (BrnDVec3){0};
    walker->grace_left = 0;
    brn_walker_find_stance(sim, walker);
}

static void placed(BrnSimulation *sim, BrnThing *thing) {
    BrnWalker *walker = (BrnWalker *)thing;
    BrnMatrix origin = brn_rigid_origin(walker->body);
    if (!sim->flat && brn_d3_length(brn_level_part(sim, origin.z)) > 1e-6)
        walker->facing = brn_d3_unit(brn_level_part(sim, origin.z));
    stand_at(sim, walker, origin.translation);
}

static bool take_body(BrnWalker *walker, BrnRigid *body) {
    if (!brn_thing_need(&walker->thing, &body->matter.thing))
        return false;
    walker->body = body;
    body->role = (BrnRole){.thing = &walker->thing, .placed = placed};
    for (int i = 0; i < BRN_WALKER_TIES; i++) {
        walker->ties[i] = brn_bullet_tie(body->bullet, NULL, walker->thing.generation + ((uint64_t)i << 32));
        if (!walker->ties[i])
            return false;
    }
    return true;
}

static void destroy(BrnSimulation *sim, BrnThing *thing) {
    (void)sim;
    BrnWalker *walker = (BrnWalker *)thing;
    for (int i = 0; i < BRN_WALKER_TIES; i++)
        brn_bullet_untie(walker->ties[i]);
    if (walker->body)
        walker->body->role = (BrnRole){0};
}

static void archive_walker(BrnArchive *archive, BrnThing *thing) {
    BrnWalker *walker = (BrnWalker *)thing;
    BrnRigid *body = walker->body;
    BrnGait *gait = &walker->gait;
    brn_archive_thing(archive, (void *)&body, &brn_rigid_kind);
    double *numbers[] = {&walker->height, &walker->radius,     &gait->step,      &gait->slope, &gait->mass,
                         &gait->strength, &gait->acceleration, &gait->turn_rate, &gait->grace, &walker->grace_left};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        brn_archive_double(archive, numbers[i]);
    BrnDVec3 *vectors[] = {&walker->facing,  &walker->walk,     &walker->pace,         &walker->flight,
                           &walker->carried, &walker->velocity, &walker->stance.point, &walker->stance.normal};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) {
        brn_archive_vector(archive, vectors[i]);
        if (archive->reading)
            brn_archive_check(
                archive, brn_d3_length(*vectors[i]) < BRN_MOST_AMOUNT && (!archive->sim->flat || vectors[i]->z == 0),
                "a character's motion is out of range");
    }
    BRN_ARCHIVE_CHOICE(archive, walker->stance.footing, BRN_FOOTING_STEEP);
    brn_archive_handle(archive, &walker->stance.ground.slot, &walker->stance.ground.generation);
    if (!archive->reading || !brn_archive_check(archive, body && !body->role.thing && !body->form->is_scenery,
                                                "a character has no body of its own"))
        return;
    bool sound = size_is_sound(archive->call, archive->sim, walker->height, walker->radius) &&
                 gait_is_sound(archive->call, archive->sim, gait);
    if (brn_archive_check(archive, sound, "a character's size or gait is out of range"))
        brn_archive_passed(archive, BRN_HAD_MEMORY_IN(archive->call, take_body(walker, body)));
}

const BrnThingKind brn_walker_kind = {
    .name = "character",
    .size = sizeof(BrnWalker),
    .destroy = destroy,
    .archive = archive_walker,
    .phases = {[BRN_PHASE_JOIN] = brn_walker_press, [BRN_PHASE_SETTLE] = brn_walker_move},
};

BrnBody brn_character_add(BrnPhysics *world, BrnCharacterDesc desc) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    if (!sim)
        return (BrnBody){0};
    BRN_DEFAULT(desc.height, 1.8 * sim->meter);
    BRN_DEFAULT(desc.radius, desc.height / 6);
    BrnWalker made = {.height = desc.height, .radius = desc.radius, .facing = {0, 0, 1}};
    if (brn_d3_is_zero(desc.facing)) {
        BrnMatrix upright = brn_walker_frame(sim, &made, desc.at);
        desc.facing = sim->flat ? upright.x : upright.z;
    }
    if (!size_is_sound(__func__, sim, desc.height, desc.radius) || !gait_is_sound(__func__, sim, &desc.gait) ||
        !facing_is_sound(__func__, sim, &desc.facing, "facing"))
        return (BrnBody){0};

    double inner = desc.radius - brn_walker_skin(&made), length = desc.height - 2 * desc.radius;
    BrnCollider capsule = length > 1e-3 * inner ? brn_capsule_collider(inner, length) : brn_sphere_collider(inner);
    capsule.at.y = (sim->flat ? -0.5 : 0.5) * desc.height;
    BrnRigid *body = brn_rigid_add(__func__, sim,
                                   &(BrnBodyDesc){.collider = capsule,
                                                  .mobility = BRN_BODY_KINEMATIC,
                                                  .at = desc.at,
                                                  .mass = desc.gait.mass,
                                                  .never_sleeps = true,
                                                  .traits = desc.traits});
    if (!body)
        return (BrnBody){0};
    BrnWalker *walker = brn_thing_add(__func__, sim, &brn_walker_kind);
    if (!walker || !BRN_HAD_MEMORY(take_body(walker, body))) {
        if (walker)
            brn_thing_remove(sim, &walker->thing);
        brn_thing_remove(sim, &body->matter.thing);
        return (BrnBody){0};
    }
    walker->height = desc.height;
    walker->radius = desc.radius;
    walker->gait = desc.gait;
    walker->facing = desc.facing;
    stand_at(sim, walker, desc.at);
    return brn_body_of(&body->matter);
}

static BrnWalker *find(const char *call, const BrnPhysics *world, BrnBody character) {
    const BrnMatter *body = brn_matter_find(call, world, character);
    if (!body)
        return NULL;
    BrnThing *role = body->thing.kind == &brn_rigid_kind ? ((const BrnRigid *)body)->role.thing : NULL;
    return BRN_NEED_IN(call, role && role->kind == &brn_walker_kind, "the body is not a character") ? (BrnWalker *)role
                                                                                                    : NULL;
}

bool brn_character_set_gait(BrnPhysics *world, BrnBody character, BrnGait gait) {
    BrnWalker *walker = find(__func__, world, character);
    if (!walker || !gait_is_sound(__func__, world->inside, &gait))
        return false;
    walker->gait = gait;
    walker->body->mass = gait.mass;
    brn_rigid_retune(world->inside, walker->body);
    return true;
}

bool brn_character_walk(BrnPhysics *world, BrnBody character, BrnDVec3 velocity) {
    BrnWalker *walker = find(__func__, world, character);
    if (!walker || !velocity_is_sound(__func__, world->inside, velocity))
        return false;
    walker->walk = velocity;
    return true;
}

static void leave_ground(BrnWalker *walker) {
    if (walker->stance.footing == BRN_FOOTING_GROUND)
        walker->flight = brn_d3_add(walker->flight, walker->carried);
    walker->carried = (BrnDVec3){0};
    walker->stance = (BrnFoothold){0};
    walker->grace_left = 0;
}

bool brn_character_jump(BrnPhysics *world, BrnBody character, double height) {
    BrnWalker *walker = find(__func__, world, character);
    const BrnSimulation *sim = walker ? world->inside : NULL;
    if (!sim || !BRN_NEED_AMOUNT(__func__, height, 0, 1e6 * sim->meter))
        return false;
    /* A crevice that it has stopped sliding into is no trap. */
    bool is_caught = walker->stance.footing == BRN_FOOTING_STEEP && brn_d3_length(walker->flight) > 0 &&
                     fabs(brn_d3_dot(walker->velocity, sim->up)) < 0.01 * sim->pull * sim->h;
    BrnRigid *ground =
        walker->stance.footing == BRN_FOOTING_GROUND || is_caught ? brn_walker_ground(sim, walker) : NULL;
    if (!ground && walker->grace_left <= 0)
        return false;
    double gravity = brn_walker_gravity(sim, walker), speed = sqrt(2 * (gravity > 0 ? gravity : sim->pull) * height);
    if (ground && ground->mobility == BRN_BODY_DYNAMIC) {
        double give = 1 / walker->gait.mass + brn_rigid_give(ground, walker->stance.point, sim->up);
        brn_rigid_wake(ground);
        brn_rigid_push_at(ground, brn_d3_scale(sim->up, -speed / give), walker->stance.point);
        /* It may have only just landed. */
        walker->carried = brn_d3_step(brn_level_part(sim, walker->carried), sim->up,
                                      brn_max(brn_d3_dot(walker->carried, sim->up), 0));
    }
    walker->flight = brn_d3_step(brn_level_part(sim, walker->flight), sim->up, speed);
    leave_ground(walker);
    return true;
}

bool brn_character_launch(BrnPhysics *world, BrnBody character, BrnDVec3 velocity) {
    BrnWalker *walker = find(__func__, world, character);
    if (!walker || !velocity_is_sound(__func__, world->inside, velocity))
        return false;
    walker->flight = brn_d3_add(walker->flight, velocity);
    if (brn_d3_dot(velocity, world->inside->up) > 1e-6 * world->inside->meter)
        leave_ground(walker);
    return true;
}

bool brn_character_face(BrnPhysics *world, BrnBody character, BrnDVec3 direction) {
    BrnWalker *walker = find(__func__, world, character);
    if (!walker || !facing_is_sound(__func__, world->inside, &direction, "direction"))
        return false;
    walker->facing = direction;
    return true;
}

BrnCharacterState brn_character_state(const BrnPhysics *world, BrnBody character) {
    const BrnWalker *walker = find(__func__, world, character);
    if (!walker)
        return (BrnCharacterState){0};
    const BrnSimulation *sim = world->inside;
    const BrnRigid *ground = brn_walker_ground(sim, walker);
    BrnCharacterState state = {.at = brn_rigid_shown(sim, walker->body).translation,
                               .facing = walker->facing,
                               .walk = walker->walk,
                               .velocity = walker->velocity,
                               .stride = walker->velocity,
                               .gait = walker->gait};
    if (ground) {
        state.footing = walker->stance.footing;
        state.ground = walker->stance.ground;
        state.ground_normal = walker->stance.normal;
        state.ground_velocity = brn_rigid_velocity_at(ground, walker->stance.point);
        state.stride = brn_d3_sub(state.velocity, state.ground_velocity);
    }
    return state;
}
