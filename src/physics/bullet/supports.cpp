#include "physics/bullet/supports.h"

#include "physics/bullet/inside.h"

void brn_bullet_supports(BrnBulletWorld *world, void (*visit)(void *context, const BrnBulletSupport *support),
                         void *context) {
    btDispatcher &dispatcher = *brn_bullet_dynamics(world).getDispatcher();
    for (int i = 0; i < dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold &manifold = *dispatcher.getManifoldByIndexInternal(i);
        const btCollisionObject &a = *manifold.getBody0(), &b = *manifold.getBody1();
        if (!a.hasContactResponse() || !b.hasContactResponse())
            continue;
        for (int k = 0; k < manifold.getNumContacts(); k++) {
            const btManifoldPoint &point = manifold.getContactPoint(k);
            BrnBulletSupport support = {
                a.getUserPointer(),
                b.getUserPointer(),
                from_bullet(point.m_positionWorldOnB),
                from_bullet(point.m_normalWorldOnB),
                point.getDistance(),
                point.m_combinedFriction,
                point.m_appliedImpulse,
                btVector3(point.m_appliedImpulseLateral1, point.m_appliedImpulseLateral2, 0).length()};
            visit(context, &support);
        }
    }
}
