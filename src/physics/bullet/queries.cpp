/* Bullet finds the bodies near a box or a line. Its own sweeps stop up to a thousandth of a unit short, which is a
 * tenth of a 1 cm body, so colliders/cast.c does the rest. */
#include "physics/bullet/inside.h"

#include <BulletCollision/BroadphaseCollision/btBroadphaseInterface.h>

namespace {

struct Nearby final : btBroadphaseRayCallback {
    void (*visit)(void *context, void *owner) = nullptr;
    void *context = nullptr;

    bool process(const btBroadphaseProxy *proxy) override {
        visit(context, static_cast<const btCollisionObject *>(proxy->m_clientObject)->getUserPointer());
        return true;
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
