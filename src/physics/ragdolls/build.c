/* From fitted capsules to bodies and joints. */
#include "physics/ragdolls/fit.h"
#include "physics/ragdolls/ragdoll.h"
#include "physics/skins/skins.h"

#include <string.h>

#define MOST_MASS_RATIO 6.0 /* Across a joint. An iterative solver cannot hang much on a light body. */

typedef struct Builder {
    const char *call;
    BrnSimulation *sim;
    const BrnRagdollDesc *desc;
    BrnFit fit;
    double masses[BRN_MAX_LIMBS];
    BrnRagdollLimb limbs[BRN_MAX_LIMBS];
} Builder;

static bool range_is_sound(const char *call, const BrnSimulation *sim, const BrnSkin *skin, const BrnLimbRange *range) {
    bool has_ends = range->low != 0 || range->high != 0, has_axis = !brn_d3_is_zero(range->hinge);
    return BRN_NEED_IN(call, brn_skin_find(skin, range->name) >= 0, "the skin has no joint named \"%.80s\"",
                       range->name ? range->name : "") &&
           BRN_NEED_AMOUNT(call, range->swing, 0, M_PI) && BRN_NEED_AMOUNT(call, range->twist, 0, M_PI) &&
           BRN_NEED_TURN(call, sim, range->hinge) && BRN_NEED_AMOUNT(call, range->low, -M_PI, 0) &&
           BRN_NEED_AMOUNT(call, range->high, 0, M_PI) &&
           BRN_NEED_IN(call, sim->flat || has_axis == has_ends,
                       "the range of \"%.80s\" needs a hinge with its low or high", range->name);
}

static bool is_sound(const char *call, const BrnSimulation *sim, const BrnRagdollDesc *desc) {
    bool sound = brn_skin_is_sound(call, desc->skin) && BRN_NEED_AMOUNT(call, desc->only_count, 0, BRN_MAX_LIMBS) &&
                 BRN_NEED_AMOUNT(call, desc->range_count, 0, BRN_MAX_LIMBS) &&
                 BRN_NEED_IN(call, (desc->only || !desc->only_count) && (desc->ranges || !desc->range_count),
                             "only or ranges is NULL, but has a count") &&
                 BRN_NEED_AMOUNT(call, desc->swing, 0, M_PI) && BRN_NEED_AMOUNT(call, desc->twist, 0, M_PI) &&
                 BRN_NEED_AMOUNT(call, desc->stiffness, -1e6, 1e6) && BRN_NEED_AMOUNT(call, desc->density, 0, 1e6) &&
                 BRN_NEED_AMOUNT(call, desc->mass, 0, BRN_MOST_AMOUNT) && brn_muscles_are_sound(call, desc->muscles);
    for (int i = 0; sound && i < desc->range_count; i++)
        sound = range_is_sound(call, sim, desc->skin, &desc->ranges[i]);
    for (int i = 0; sound && i < desc->skin->joint_count; i++)
        sound = brn_joint_has_size(call, desc->skin, i);
    return sound;
}

/* By volume, with light limbs raised toward their neighbours: first up the tree, and then down it. */
static void share_mass(Builder *builder) {
    const BrnFit *fit = &builder->fit;
    int count = fit->count;
    double *masses = builder->masses, volume = 0, raised = 0;
    for (int i = 0; i < count; i++)
        masses[i] = brn_fitted_volume(builder->sim, &fit->limbs[i]), volume += masses[i];
    for (int i = count; i-- > 1;)
        masses[fit->limbs[i].parent] = brn_max(masses[fit->limbs[i].parent], masses[i] / MOST_MASS_RATIO);
    for (int i = 1; i < count; i++)
        masses[i] = brn_max(masses[i], masses[fit->limbs[i].parent] / MOST_MASS_RATIO);
    for (int i = 0; i < count; i++)
        raised += masses[i];
    const BrnRagdollDesc *desc = builder->desc;
    double mass =
        desc->mass > 0 ? desc->mass : volume * builder->sim->water_density * (desc->density > 0 ? desc->density : 1);
    for (int i = 0; i < count; i++)
        masses[i] *= mass / raised;
}

static bool add_body(Builder *builder, int index) {
    const BrnFittedLimb *fitted = &builder->fit.limbs[index];
    const BrnSkinJoint *joint = &builder->desc->skin->joints[fitted->skin_joint];
    BrnMatrix frame = brn_limb_frame(builder->sim, joint);
    BrnDVec3 from = brn_frame_local(&frame, fitted->from), to = brn_frame_local(&frame, fitted->to),
             way = brn_d3_unit(brn_d3_scale(brn_d3_sub(to, from), to.y < from.y ? -1 : 1));
    double length = brn_d3_distance(from, to);
    bool is_ball = length < 1e-3 * fitted->radius;
    BrnBodyDesc body = {
        .collider = brn_placed_collider(
            is_ball ? brn_sphere_collider(fitted->radius) : brn_capsule_collider(fitted->radius, length),
            brn_d3_lerp(from, to, 0.5), is_ball ? (BrnDVec3){0} : brn_quat_turn(brn_quat_between(brn_xy(0, 1), way))),
        .mobility = builder->desc->muscles.mode == BRN_RAGDOLL_KINEMATIC ? BRN_BODY_KINEMATIC : BRN_BODY_DYNAMIC,
        .at = frame.translation,
        .turn = brn_quat_turn(brn_quat_of_frame(&frame)),
        .velocity = builder->desc->velocity,
        .mass = builder->masses[index],
        .spin_drag = 0.5,
        .rolling = 0.03, /* Flesh flattens, so a figure does not rock on its back for long. */
        .traits = builder->desc->traits};
    char name[BRN_MAX_PHYSICS_NAME + 1] = "";
    body.traits.name = joint->name ? memcpy(name, joint->name, strnlen(joint->name, BRN_MAX_PHYSICS_NAME)) : NULL;
    body.traits.hidden = !builder->desc->shown;
    BrnRigid *rigid = brn_rigid_add(builder->call, builder->sim, &body);
    if (!rigid)
        return false;
    builder->limbs[index] = (BrnRagdollLimb){
        {brn_body_of(&rigid->matter), {0, 0}, fitted->parent, fitted->skin_joint, from, to, fitted->radius},
        .stretch = brn_matrix_relative(&frame, joint->world),
        .target = frame};
    return true;
}

/* Of a limb with all that hangs from it, about its joint. */
typedef struct Burden {
    double moment, inertia;
} Burden;

static Burden burden_of(const Builder *builder, int index) {
    const BrnFittedLimb *limbs = builder->fit.limbs;
    bool hangs[BRN_MAX_LIMBS] = {false};
    Burden burden = {0, 0};
    for (int i = index; i < builder->fit.count; i++) {
        hangs[i] = i == index || hangs[limbs[i].parent];
        double arm = brn_d3_distance(brn_d3_lerp(limbs[i].from, limbs[i].to, 0.5),
                                     builder->limbs[index].target.translation),
               length = brn_d3_distance(limbs[i].from, limbs[i].to) + limbs[i].radius,
               mass = hangs[i] ? builder->masses[i] : 0;
        burden.moment += mass * brn_max(arm, limbs[i].radius);
        burden.inertia += mass * (arm * arm + length * length / 12 + limbs[i].radius * limbs[i].radius / 3);
    }
    return burden;
}

static BrnLimbRange range_of(const BrnRagdollDesc *desc, const char *name) {
    BrnLimbRange range = {0};
    for (int i = 0; name && i < desc->range_count; i++)
        if (!strcmp(desc->ranges[i].name, name))
            range = desc->ranges[i];
    BRN_DEFAULT(range.swing, desc->swing > 0 ? desc->swing : 0.9);
    BRN_DEFAULT(range.twist, desc->twist > 0 ? desc->twist : 0.4);
    return range;
}

static bool add_joint(Builder *builder, int index) {
    BrnRagdollLimb *limb = &builder->limbs[index];
    const BrnSkinJoint *skin_joint = &builder->desc->skin->joints[limb->shown.skin_joint];
    BrnLimbRange range = range_of(builder->desc, skin_joint->name);
    Burden burden = burden_of(builder, index);
    double stiffness = builder->desc->stiffness == 0 ? 0.1 : brn_max(builder->desc->stiffness, 0);
    BrnJointDesc joint = {.kind = BRN_JOINT_SWING_TWIST,
                          .body = limb->shown.body,
                          .base = builder->limbs[limb->shown.parent].shown.body,
                          .at = limb->target.translation,
                          .axis = builder->fit.limbs[index].bone,
                          .limit = {.low = -range.twist, .high = range.twist},
                          .friction = stiffness * burden.moment * builder->sim->pull,
                          .swing = range.swing};
    bool has_ends = range.low != 0 || range.high != 0;
    limb->is_hinged = has_ends || builder->sim->flat;
    if (limb->is_hinged) { /* A mirror reverses a turn. */
        BrnMatrix bound = brn_skin_matrix(skin_joint);
        double side = brn_matrix_determinant(&bound) < 0 ? -1 : 1;
        joint.kind = BRN_JOINT_HINGE, joint.swing = 0;
        joint.axis = builder->sim->flat ? (BrnDVec3){0, 0, bound.x.x * bound.y.y < bound.x.y * bound.y.x ? -1 : 1}
                                        : brn_d3_scale(brn_d3_unit(brn_matrix_direction(&bound, range.hinge)), side);
        joint.limit =
            (BrnLimit){.low = has_ends ? range.low : -range.swing, .high = has_ends ? range.high : range.swing};
    }
    BrnLink *link = brn_link_add(builder->call, builder->sim, &joint, NULL);
    if (link)
        limb->shown.joint = brn_joint_of(link), limb->load = burden.inertia;
    return link;
}

static bool keep_overlaps_apart(const Builder *builder, BrnRagdoll *ragdoll) {
    const BrnFittedLimb *limbs = builder->fit.limbs;
    for (int b = 0; b < builder->fit.count; b++)
        for (int a = 0; a < b; a++) {
            if (limbs[b].parent == a ||
                brn_fitted_gap(&limbs[a], &limbs[b]) > brn_min(limbs[a].radius, limbs[b].radius) / 4)
                continue;
            BRN_PUSH(ragdoll->apart, (BrnLimbPair){a, b});
            if (!brn_keep_apart(builder->sim, &brn_limb_body(builder->sim, &builder->limbs[a])->matter,
                                &brn_limb_body(builder->sim, &builder->limbs[b])->matter, true))
                return false;
        }
    return !ragdoll->apart.failed;
}

/* It is added last, so that a snapshot has its limbs back before it. */
static BrnRagdoll *assemble(Builder *builder) {
    const char *call = builder->call;
    int count = builder->fit.count;
    share_mass(builder);
    for (int i = 0; i < count; i++)
        if (!add_body(builder, i))
            return NULL;
    for (int i = 1; i < count; i++)
        if (!add_joint(builder, i))
            return NULL;
    BrnRagdoll *ragdoll = brn_thing_add(call, builder->sim, &brn_ragdoll_kind);
    if (!ragdoll)
        return NULL;
    ragdoll->muscles = builder->desc->muscles, ragdoll->joint_count = builder->desc->skin->joint_count;
    for (int i = 0; i < count; i++)
        BRN_PUSH(ragdoll->limbs, builder->limbs[i]);
    if (BRN_HAD_MEMORY_IN(call, !ragdoll->limbs.failed && keep_overlaps_apart(builder, ragdoll)) &&
        brn_ragdoll_flex(call, builder->sim, ragdoll))
        return ragdoll;
    brn_thing_remove(builder->sim, &ragdoll->thing);
    return NULL;
}

BrnRagdollId brn_ragdoll_add_in(const char *call, BrnPhysics *world, BrnRagdollDesc desc) {
    BrnSimulation *sim = brn_simulation(call, world);
    if (!sim || !is_sound(call, sim, &desc))
        return (BrnRagdollId){0};
    Builder *builder = calloc(1, sizeof *builder);
    if (!BRN_HAD_MEMORY_IN(call, builder))
        return (BrnRagdollId){0};
    builder->call = call, builder->sim = sim, builder->desc = &desc;
    BrnRagdoll *ragdoll = brn_fit_limbs(call, sim, &desc, &builder->fit) ? assemble(builder) : NULL;
    for (int i = 0; !ragdoll && i < builder->fit.count; i++) {
        BrnRigid *body = brn_limb_body(sim, &builder->limbs[i]);
        if (body)
            brn_thing_remove(sim, &body->matter.thing);
    }
    free(builder);
    return ragdoll ? (BrnRagdollId){ragdoll->thing.slot, ragdoll->thing.generation} : (BrnRagdollId){0};
}

BrnRagdollId brn_ragdoll_add(BrnPhysics *world, BrnRagdollDesc desc) {
    return brn_ragdoll_add_in(__func__, world, desc);
}
