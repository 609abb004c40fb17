/* USD measures a joint as the motion of body1's frame in body0's, so body0 is the base. Where body1 is the world the
 * two change places, and positions change sign. */
#include "physics/usd/import.h"

#include "physics/joints/joint.h"

#define NEXT_TO_NOTHING 1e-9 /* Where 0 would mean the default. */
#define NARROWEST_CONE 1e-3

typedef struct Reading {
    BrnUsdImport *in;
    const BrnUsdSite *site;
    BrnRigid *bodies[2]; /* The base and the body. */
    BrnMatrix frames[2]; /* In the world. */
    double sign;
} Reading;

static double number(const Reading *r, const char *name, double otherwise) {
    double value = brn_usd_site_number(r->in, r->site, name, otherwise);
    return fabs(value) < BRN_MOST_AMOUNT ? value : copysign(INFINITY, value);
}

/* `axis` is the one that becomes x. False if it names a prim that is not there. */
static bool read_side(Reading *r, int side, int axis) {
    BrnUsdImport *in = r->in;
    const BrnUsdStage *stage = in->reader.stage;
    const char *body = side ? "physics:body1" : "physics:body0",
               *turn = side ? "physics:localRot1" : "physics:localRot0";
    BrnList targets = brn_usd_site_targets(in, r->site, body);
    if (targets.count < brn_usd_targets(stage, r->site->place.prim, body).count)
        return false;
    const BrnUsdSite *on = targets.count ? brn_usd_site(&targets, 0) : &in->root;
    BrnMatrix local = brn_frame_of_quat((BrnDVec3){0}, brn_usd_site_rotation(in, r->site, turn, false));
    BrnMatrix around = brn_usd_site_frame(in, on);
    BrnMatrix m = brn_matrix_multiply(&around, &local);
    const BrnDVec3 axes[] = {m.x, m.y, m.z};
    BrnDVec3 at = brn_usd_site_vector(in, r->site, side ? "physics:localPos1" : "physics:localPos0", 0);
    at = brn_matrix_point(&on->place.world, at);
    if (!(brn_d3_length(at) < BRN_MOST_AMOUNT))
        brn_usd_fail(in->reader.usd, r->site->path, "physics:localPos%d is beyond 1e15; correct it", side);
    r->frames[side] = (BrnMatrix){axes[axis], axes[(axis + 1) % 3], axes[(axis + 2) % 3], at};
    r->bodies[side] = on->owner ? on->owner->body : NULL;
    return true;
}

static double unit_of(const Reading *r, BrnJointWay way) {
    return way >= BRN_ABOUT_X ? BRN_RADIANS_PER_DEGREE : r->in->length;
}

static double force_unit(const Reading *r, bool is_torque) {
    return r->in->kilograms * r->in->length * (is_torque ? r->in->length : 1);
}

/* One that is backward holds the joint at 0. */
static BrnLimit limit_between(const Reading *r, BrnJointWay way, double low, double high) {
    if (low == -INFINITY && high == INFINITY)
        return (BrnLimit){0};
    if (low > high || (low == 0 && high == 0))
        return (BrnLimit){.high = NEXT_TO_NOTHING};
    double unit = unit_of(r, way) * r->sign;
    return (BrnLimit){.low = brn_min(low * unit, high * unit), .high = brn_max(low * unit, high * unit)};
}

/* The mass, or the inertia, that the two bodies have against each other that way. */
static double inertia_of(const Reading *r, BrnJointWay way) {
    const BrnDVec3 axes[] = {r->frames[0].x, r->frames[0].y, r->frames[0].z}, axis = axes[way % 3];
    double give = 0;
    for (int side = 0; side < 2; side++)
        if (r->bodies[side])
            give += way >= BRN_ABOUT_X ? brn_d3_dot(axis, brn_rigid_spin_from(r->bodies[side], axis))
                                       : brn_rigid_give(r->bodies[side], r->frames[1].translation, axis);
    return give > 0 ? 1 / give : 0;
}

static const char *property(const Reading *r, const char *family, const char *instance, const char *name) {
    return brn_usd_format(r->in->reader.usd, "%s:%s:physics:%s", family, instance, name);
}

static bool has_instance(const Reading *r, const char *schema, const char *instance) {
    return brn_usd_site_has(r->in, r->site, brn_usd_format(r->in->reader.usd, "%s:%s", schema, instance));
}

static BrnMotor read_drive(const Reading *r, const char *instance, BrnJointWay way) {
    if (!has_instance(r, "PhysicsDriveAPI", instance))
        return (BrnMotor){0};
    bool turns = way >= BRN_ABOUT_X;
    const char *type =
        brn_usd_get_text(r->in->reader.stage, r->site->place.prim, property(r, "drive", instance, "type"), "force");
    double unit = unit_of(r, way), force = force_unit(r, turns);
    double gain = strcmp(type, "acceleration") ? force / unit : inertia_of(r, way) / (turns ? unit : 1);
    double most = number(r, property(r, "drive", instance, "maxForce"), INFINITY);
    BrnMotor motor = {
        .speed = number(r, property(r, "drive", instance, "targetVelocity"), 0) * unit * r->sign,
        .position = number(r, property(r, "drive", instance, "targetPosition"), 0) * unit * r->sign,
        .strength = most == INFINITY ? 0 : most * force,
        .stiffness = brn_usd_site_amount(r->in, r->site, property(r, "drive", instance, "stiffness")) * gain,
        .viscosity = brn_usd_site_amount(r->in, r->site, property(r, "drive", instance, "damping")) * gain};
    /* Files ask for a rigid drive with the largest float. */
    motor.stiffness = brn_min(motor.stiffness, BRN_MOST_AMOUNT / 2);
    motor.viscosity = brn_min(motor.viscosity, BRN_MOST_AMOUNT / 2);
    motor.mode = motor.stiffness > 0 ? BRN_MOTOR_POSITION : BRN_MOTOR_SPEED;
    return most == 0 || motor.stiffness + motor.viscosity == 0 ? (BrnMotor){0} : motor;
}

static void read_one_way(const Reading *r, BrnJointDesc *desc, BrnJointWay way) {
    desc->kind = way == BRN_ABOUT_X ? BRN_JOINT_HINGE : BRN_JOINT_SLIDER;
    desc->limit =
        limit_between(r, way, number(r, "physics:lowerLimit", -INFINITY), number(r, "physics:upperLimit", INFINITY));
    desc->motor = read_drive(r, way == BRN_ABOUT_X ? "angular" : "linear", way);
}

static double cone_angle(double degrees) {
    return degrees < 0 ? M_PI : brn_clamped(degrees * BRN_RADIANS_PER_DEGREE, NARROWEST_CONE, M_PI);
}

static void read_spherical(const Reading *r, BrnJointDesc *desc) {
    double toward_next = number(r, "physics:coneAngle0Limit", -1), other = number(r, "physics:coneAngle1Limit", -1);
    desc->kind = toward_next < 0 && other < 0 ? BRN_JOINT_BALL : BRN_JOINT_SWING_TWIST;
    if (desc->kind == BRN_JOINT_SWING_TWIST)
        desc->swing_across = cone_angle(toward_next), desc->swing = cone_angle(other);
}

static void read_distance(const Reading *r, BrnJointDesc *desc, double least, double most) {
    desc->kind = BRN_JOINT_ROD;
    desc->limit.low = brn_max(least, 0) * r->in->length;
    desc->limit.high = most < 0 ? INFINITY : brn_max(most * r->in->length, brn_max(desc->limit.low, NEXT_TO_NOTHING));
    desc->length = most < 0 ? brn_max(desc->limit.low, NEXT_TO_NOTHING) : desc->limit.high;
}

static void read_six_ways(const Reading *r, BrnJointDesc *desc) {
    static const char *const names[BRN_JOINT_WAYS] = {"transX", "transY", "transZ", "rotX", "rotY", "rotZ"};
    desc->kind = BRN_JOINT_SIX_AXIS;
    for (BrnJointWay way = 0; way < BRN_JOINT_WAYS; way++) {
        bool is_limited = has_instance(r, "PhysicsLimitAPI", names[way]);
        double low = is_limited ? number(r, property(r, "limit", names[way], "low"), -INFINITY) : -INFINITY;
        double high = is_limited ? number(r, property(r, "limit", names[way], "high"), INFINITY) : INFINITY;
        if (low <= high && (low != 0 || high != 0))
            desc->axes[way] = (BrnJointAxis){
                .free = true, .limit = limit_between(r, way, low, high), .motor = read_drive(r, names[way], way)};
    }
}

static double breaking(const Reading *r, const char *name, bool is_torque) {
    double most = number(r, name, INFINITY) * force_unit(r, is_torque);
    return most >= BRN_MOST_AMOUNT ? 0 : most == 0 ? NEXT_TO_NOTHING : most;
}

static void add(const Reading *r, BrnJointDesc desc) {
    BrnMatrix frames[2];
    for (int side = 0; side < 2; side++) {
        BrnMatrix origin = r->bodies[side] ? brn_rigid_origin(r->bodies[side]) : BRN_MATRIX_IDENTITY;
        frames[side] = brn_matrix_relative(&origin, r->frames[side]);
    }
    desc.base = brn_body_of(r->bodies[0] ? &r->bodies[0]->matter : NULL);
    desc.body = brn_body_of(&r->bodies[1]->matter);
    desc.collide = number(r, "physics:collisionEnabled", 0) != 0;
    desc.break_force = breaking(r, "physics:breakForce", false);
    desc.break_torque = breaking(r, "physics:breakTorque", true);
    brn_usd_import_check(r->in, brn_link_add(brn_usd_site_call(r->in, r->site), r->in->sim, &desc, frames) != NULL);
    r->in->result.joints++;
}

void brn_usd_add_joint(BrnUsdImport *in, const BrnUsdSite *site) {
    enum { REVOLUTE, PRISMATIC, SPHERICAL, DISTANCE, FIXED, GENERIC, TYPES };
    static const char *const types[TYPES] = {"PhysicsRevoluteJoint", "PhysicsPrismaticJoint", "PhysicsSphericalJoint",
                                             "PhysicsDistanceJoint", "PhysicsFixedJoint",     "PhysicsJoint"};
    int type = 0;
    while (type < TYPES && strcmp(site->type, types[type]) != 0)
        type++;
    Reading r = {in, site, .sign = 1};
    if (type == TYPES && strstr(site->type, "Joint"))
        brn_usd_site_note(in, site, "this type of joint is not one of UsdPhysics, so it was left out");
    if (type == TYPES || number(&r, "physics:jointEnabled", 1) == 0)
        return;
    char letter =
        *(type <= SPHERICAL ? brn_usd_get_text(in->reader.stage, site->place.prim, "physics:axis", "X") : "X");
    int axis = letter == 'Y' || letter == 'Z' ? letter - 'X' : 0;
    if (!read_side(&r, 0, axis) || !read_side(&r, 1, axis))
        return;
    if (r.bodies[0] == r.bodies[1]) {
        brn_usd_site_note(in, site, "it does not join two different bodies, so it was left out");
        return;
    }
    if (!r.bodies[1])
        r = (Reading){in, site, {NULL, r.bodies[0]}, {r.frames[1], r.frames[0]}, -1};

    BrnJointDesc desc = {.kind = BRN_JOINT_WELD};
    if (type == REVOLUTE || type == PRISMATIC)
        read_one_way(&r, &desc, type == REVOLUTE ? BRN_ABOUT_X : BRN_ALONG_X);
    else if (type == SPHERICAL)
        read_spherical(&r, &desc);
    else if (type == DISTANCE)
        read_distance(&r, &desc, number(&r, "physics:minDistance", -1), number(&r, "physics:maxDistance", -1));
    else if (type == GENERIC)
        read_six_ways(&r, &desc);
    add(&r, desc);
    if (type == GENERIC && has_instance(&r, "PhysicsLimitAPI", "distance")) {
        desc = (BrnJointDesc){0};
        read_distance(&r, &desc, number(&r, "limit:distance:physics:low", -1),
                      number(&r, "limit:distance:physics:high", -1));
        add(&r, desc);
    }
}
