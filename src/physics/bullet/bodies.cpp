#include "physics/bullet/inside.h"

#include <BulletCollision/BroadphaseCollision/btBroadphaseInterface.h>
#include <BulletCollision/BroadphaseCollision/btOverlappingPairCache.h>
#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <cmath>

void brn_bullet_update_box(BrnBulletBody &body) {
    btDiscreteDynamicsWorld &world = brn_bullet_dynamics(body.world);
    btVector3 low, high, margin(body.margin, body.margin, body.margin);
    body.getAabb(low, high);
    /* It takes in the coming step, as far as contacts look ahead. */
    double seconds = world.getSolverInfo().m_timeStep, size = (high - low).length() / 2;
    btVector3 shift = body.getLinearVelocity() * seconds;
    if (shift.length2() > size * size)
        shift *= size / shift.length();
    if (body.getCollisionShape()->getShapeType() != SPHERE_SHAPE_PROXYTYPE)
        margin += btVector3(size, size, size) * btMin(body.getAngularVelocity().length() * seconds, 0.5);
    low.setMin(low + shift), high.setMax(high + shift);
    if (std::isfinite((high - low).length2()))
        world.getBroadphase()->setAabb(body.getBroadphaseHandle(), low - margin, high + margin, world.getDispatcher());
}

static int flags_of(const btRigidBody &body, const BrnBulletTuning &tuning) {
    enum { MOBILITY = btCollisionObject::CF_STATIC_OBJECT | btCollisionObject::CF_KINEMATIC_OBJECT };
    int flags = body.getCollisionFlags() & ~MOBILITY;
    if (tuning.mass == 0)
        flags |= tuning.kinematic ? btCollisionObject::CF_KINEMATIC_OBJECT : btCollisionObject::CF_STATIC_OBJECT;
    return tuning.sensor ? flags | btCollisionObject::CF_NO_CONTACT_RESPONSE : flags;
}

static void set_tuning(BrnBulletBody &body, const BrnBulletTuning &tuning) {
    int flags = flags_of(body, tuning);
    body.setMassProps(tuning.mass, to_bullet(tuning.inertia));
    body.setCollisionFlags(flags);
    body.setLinearFactor(to_bullet(tuning.freedom));
    body.setAngularFactor(to_bullet(tuning.turn_freedom));
    body.updateInertiaTensor();
    /* The gyroscopic term would turn a body about an axis that is locked. */
    bool turns_freely = to_bullet(tuning.turn_freedom) == btVector3(1, 1, 1);
    body.setFlags(BT_DISABLE_WORLD_GRAVITY | (turns_freely ? BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY : 0));
    body.setGravity(to_bullet(tuning.gravity));
    body.setFriction(std::sqrt(tuning.friction)); /* Bullet multiplies the two of a pair. */
    body.bounce = tuning.bounce;
    body.setDamping(1 - tuning.kept_velocity, 1 - tuning.kept_spin);
    body.setSleepingThresholds(tuning.sleep_speed, tuning.sleep_spin);
}

static void set_motion(BrnBulletBody &body, const BrnRigidState &state) {
    body.setLinearVelocity(to_bullet(state.velocity));
    body.setAngularVelocity(to_bullet(state.spin));
    bool stays_drowsy = state.still_seconds > 0 && body.getActivationState() == WANTS_DEACTIVATION;
    body.setDeactivationTime(state.still_seconds);
    if (!state.awake)
        body.forceActivationState(ISLAND_SLEEPING);
    else if (!stays_drowsy)
        body.forceActivationState(body.isKinematicObject() ? DISABLE_DEACTIVATION : ACTIVE_TAG);
}

BrnBulletBody *brn_bullet_add(BrnBulletWorld *world, BrnBulletShape *shape, void *owner, const BrnBulletTuning *tuning,
                              const BrnRigidState *state) {
    btCollisionShape *collision_shape = brn_bullet_collision_shape(shape);
    void *memory = btAlignedAlloc(sizeof(BrnBulletBody), 16);
    if (!memory)
        return nullptr;
    auto *body = new (memory) BrnBulletBody(0, nullptr, collision_shape);
    body->world = world;
    /* As far as Bullet keeps a contact, but a huge floor's box is not to take in all that is above it. */
    btVector3 low, high;
    collision_shape->getAabb(btTransform::getIdentity(), low, high);
    btVector3 size = high - low;
    body->margin = 0.02 * (size.z() > 0 ? size[size.minAxis()] : btMin(size.x(), size.y()));
    body->setUserPointer(owner);
    set_tuning(*body, *tuning);
    body->setCenterOfMassTransform(to_bullet(state->frame));
    brn_bullet_dynamics(world).addRigidBody(body);
    set_motion(*body, *state);
    brn_bullet_update_box(*body);
    return body;
}

void brn_bullet_remove(BrnBulletBody *body) {
    brn_bullet_dynamics(body->world).removeRigidBody(body);
    delete body;
}

void brn_bullet_tune(BrnBulletBody *body, const BrnBulletTuning *tuning) {
    btDiscreteDynamicsWorld &world = brn_bullet_dynamics(body->world);
    bool moves_list = flags_of(*body, *tuning) != body->getCollisionFlags();
    if (moves_list)
        world.removeRigidBody(body);
    set_tuning(*body, *tuning);
    if (moves_list)
        world.addRigidBody(body);
}

void brn_bullet_refilter(BrnBulletBody *body) { brn_bullet_dynamics(body->world).refreshBroadphaseProxy(body); }

void brn_bullet_refilter_pair(BrnBulletBody *a, BrnBulletBody *b) {
    btDiscreteDynamicsWorld &world = brn_bullet_dynamics(a->world);
    btBroadphaseProxy *first = a->getBroadphaseHandle(), *second = b->getBroadphaseHandle();
    world.getPairCache()->removeOverlappingPair(first, second, world.getDispatcher());
    world.getPairCache()->addOverlappingPair(first, second); /* The broad phase drops it if they are far apart. */
}

void brn_bullet_put(BrnBulletBody *body, const BrnRigidState *state) {
    btTransform frame = to_bullet(state->frame);
    if (!(frame == body->getWorldTransform())) {
        body->setCenterOfMassTransform(frame);
        brn_bullet_update_box(*body);
    }
    set_motion(*body, *state);
}

void brn_bullet_get(const BrnBulletBody *body, BrnRigidState *state) {
    *state = {from_bullet(body->getWorldTransform()), from_bullet(body->getLinearVelocity()),
              from_bullet(body->getAngularVelocity()), body->getDeactivationTime(), body->isActive()};
}
