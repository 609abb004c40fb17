/* What the bridge's C++ files share. */
#ifndef BRN_PHYSICS_BULLET_INSIDE_H
#define BRN_PHYSICS_BULLET_INSIDE_H

#include "physics/bullet/bodies.h"

#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

inline btVector3 to_bullet(BrnDVec3 v) { return {v.x, v.y, v.z}; }
inline BrnDVec3 from_bullet(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }

inline btTransform to_bullet(const BrnMatrix &m) {
    return btTransform({m.x.x, m.y.x, m.z.x, m.x.y, m.y.y, m.z.y, m.x.z, m.y.z, m.z.z}, to_bullet(m.translation));
}
inline BrnMatrix from_bullet(const btTransform &t) {
    const btMatrix3x3 &basis = t.getBasis();
    return {from_bullet(basis.getColumn(0)), from_bullet(basis.getColumn(1)), from_bullet(basis.getColumn(2)),
            from_bullet(t.getOrigin())};
}

struct BrnBulletBody final : btRigidBody {
    using btRigidBody::btRigidBody;
    BrnBulletWorld *world = nullptr;
    double bounce = 0, margin = 0;
};

/* bodies.cpp */
void brn_bullet_update_box(BrnBulletBody &body);

/* world.cpp */
btDiscreteDynamicsWorld &brn_bullet_dynamics(BrnBulletWorld *world);
/* shapes.cpp */
btCollisionShape *brn_bullet_collision_shape(const BrnBulletShape *shape);
/* Registers the algorithms that the shapes need. */
void brn_bullet_teach(btCollisionDispatcher &dispatcher);
/* rows.cpp. It is the caller's to delete. */
btConstraintSolver *brn_bullet_new_solver();

#endif
