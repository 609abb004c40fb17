#include "physics/bullet/inside.h"

#include <BulletCollision/BroadphaseCollision/btBroadphaseInterface.h>
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btConvexShape.h>

namespace {

struct Nearby final : btBroadphaseRayCallback {
    void (*visit)(void *context, void *owner) = nullptr;
    void *context = nullptr;

    bool process(const btBroadphaseProxy *proxy) override {
        visit(context, static_cast<const btCollisionObject *>(proxy->m_clientObject)->getUserPointer());
        return true;
    }
};

struct Sweep final : btCollisionWorld::ClosestConvexResultCallback {
    btVector3 travel;

    explicit Sweep(const btVector3 &along) : ClosestConvexResultCallback({0, 0, 0}, along), travel(along) {}

    btScalar addSingleResult(btCollisionWorld::LocalConvexResult &result, bool in_world) override {
        btVector3 normal = in_world ? result.m_hitNormalLocal
                                    : result.m_hitCollisionObject->getWorldTransform().getBasis() * result.m_hitNormalLocal;
        bool enters = normal.dot(travel) < -1e-6 * travel.length() && result.m_hitFraction < m_closestHitFraction;
        return enters ? ClosestConvexResultCallback::addSingleResult(result, in_world) : m_closestHitFraction;
    }

    // NOLINTNEXTLINE(misc-no-recursion): as deep as compounds nest.
    void carry(const btCollisionShape &shape, const btTransform &from, BrnBulletBody &body) {
        if (shape.isCompound()) {
            const auto &parts = static_cast<const btCompoundShape &>(shape);
            for (int i = 0; i < parts.getNumChildShapes(); i++)
                carry(*parts.getChildShape(i), from * parts.getChildTransform(i), body);
        } else if (shape.isConvex()) {
            btCollisionWorld::objectQuerySingle(static_cast<const btConvexShape *>(&shape), from,
                                                btTransform(from.getBasis(), from.getOrigin() + travel), &body,
                                                body.getCollisionShape(), body.getWorldTransform(), *this, 0);
        }
    }
};

struct Gaps final : btCollisionWorld::ContactResultCallback {
    const btCollisionObject *body = nullptr;
    BrnGapVisitor *visit = nullptr;
    void *context = nullptr;

    btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper *a, int /*part*/, int /*index*/,
                             const btCollisionObjectWrapper * /*b*/, int /*part*/, int /*index*/) override {
        bool is_first = a->getCollisionObject() == body;
        if (point.getDistance() <= m_closestDistanceThreshold)
            visit(context, from_bullet(is_first ? point.m_positionWorldOnA : point.m_positionWorldOnB),
                  from_bullet(is_first ? -point.m_normalWorldOnB : point.m_normalWorldOnB), point.getDistance());
        return 0;
    }
};

} // namespace

void brn_bullet_near(BrnBulletWorld *world, BrnDVec3 low, BrnDVec3 high, BrnDVec3 travel,
                     void (*visit)(void *context, void *owner), void *context) {
    btBroadphaseInterface &broadphase = *brn_bullet_dynamics(world).getBroadphase();
    btVector3 along = to_bullet(travel);
    Nearby nearby;
    nearby.visit = visit, nearby.context = context;
    if (along.isZero()) {
        broadphase.aabbTest(to_bullet(low), to_bullet(high), nearby);
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        nearby.m_rayDirectionInverse[axis] = along[axis] == 0 ? BT_LARGE_FLOAT : 1 / along[axis];
        nearby.m_signs[axis] = along[axis] < 0;
    }
    nearby.m_lambda_max = 1;
    /* Without some breadth, a ray misses a box whose face it runs along. */
    btVector3 from = to_bullet(low), breadth = btVector3(1e-9, 1e-9, 1e-9) * along.length();
    broadphase.rayTest(from, from + along, nearby, -breadth, to_bullet(high) - from + breadth);
}

double brn_bullet_cast(BrnBulletBody *body, const BrnBulletShape *shape, const BrnMatrix *start, BrnDVec3 travel,
                       BrnDVec3 *point, BrnDVec3 *normal) {
    btTransform from = to_bullet(*start);
    if (shape) {
        Sweep sweep(to_bullet(travel));
        sweep.carry(*brn_bullet_collision_shape(shape), from, *body);
        if (!sweep.hasHit())
            return 2;
        *point = from_bullet(sweep.m_hitPointWorld), *normal = from_bullet(sweep.m_hitNormalWorld);
        return sweep.m_closestHitFraction;
    }
    btTransform to(from.getBasis(), from.getOrigin() + to_bullet(travel));
    btCollisionWorld::ClosestRayResultCallback ray(from.getOrigin(), to.getOrigin());
    btCollisionWorld::rayTestSingle(from, to, body, body->getCollisionShape(), body->getWorldTransform(), ray);
    if (!ray.hasHit())
        return 2;
    *point = from_bullet(ray.m_hitPointWorld), *normal = from_bullet(ray.m_hitNormalWorld);
    return ray.m_closestHitFraction;
}

void brn_bullet_gaps(BrnBulletBody *body, BrnBulletShape *shape, const BrnMatrix *frame, double reach,
                     BrnGapVisitor *visit, void *context) {
    btCollisionObject probe;
    probe.setCollisionShape(brn_bullet_collision_shape(shape));
    probe.setWorldTransform(to_bullet(*frame));
    Gaps gaps;
    gaps.m_closestDistanceThreshold = reach;
    gaps.body = body, gaps.visit = visit, gaps.context = context;
    brn_bullet_dynamics(body->world).contactPairTest(&probe, body, gaps);
}
