/* Gives Bullet the contacts between two forms: a manifold for each patch, made anew in each step. Bullet's own
 * algorithms find one point a step for most pairs, and catch on the seams between triangles and between polygons. */
#include "physics/bullet/inside.h"
#include "physics/bullet/shapes.h"

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btCollisionCreateFunc.h>
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionDispatch/btManifoldResult.h>
#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <new>

namespace {

BrnMovingShape moving(const btCollisionObjectWrapper &wrapper, double seconds) {
    BrnMovingShape shape{};
    shape.form = static_cast<const BrnForm *>(wrapper.getCollisionShape()->getUserPointer());
    shape.frame = from_bullet(wrapper.getWorldTransform());
    if (const btRigidBody *body = btRigidBody::upcast(wrapper.getCollisionObject())) {
        shape.shift = from_bullet(body->getLinearVelocity() * seconds);
        shape.turn = from_bullet(body->getAngularVelocity() * seconds);
    }
    return shape;
}

struct Contacts final : btCollisionAlgorithm {
    btPersistentManifold *first = nullptr;
    btManifoldArray others; /* Most pairs never need it. */

    using btCollisionAlgorithm::btCollisionAlgorithm;
    ~Contacts() override {
        for (int i = 0; i < count(); i++)
            m_dispatcher->releaseManifold(manifold(i));
    }

    int count() const { return first ? 1 + others.size() : 0; }
    btPersistentManifold *manifold(int i) const { return i ? others[i - 1] : first; }

    /* Each old point's impulse goes to the nearest new one that faces the same way, for the solver to start from. */
    void inherit(const BrnTouchPatches &patches, const btTransform &b, double impulses[][BRN_PATCH_POINTS]) const {
        for (int m = 0; m < count(); m++)
            for (int p = 0; p < manifold(m)->getNumContacts(); p++) {
                const btManifoldPoint &old = manifold(m)->getContactPoint(p);
                btVector3 at = b(old.m_localPointB);
                double least = BT_LARGE_FLOAT, *heir = nullptr;
                for (int i = 0; old.m_appliedImpulse > 0 && i < patches.count; i++)
                    for (int k = 0; k < patches.items[i].count; k++) {
                        const BrnTouchPoint &point = patches.items[i].points[k];
                        double squared = at.distance2(to_bullet(point.at));
                        if (squared < least && old.m_normalWorldOnB.dot(to_bullet(point.normal)) > 0.95)
                            least = squared, heir = &impulses[i][k];
                    }
                if (heir)
                    *heir += old.m_appliedImpulse;
            }
    }

    void processCollision(const btCollisionObjectWrapper *a, const btCollisionObjectWrapper *b,
                          const btDispatcherInfo &info, btManifoldResult *result) override {
        BrnTouchPatches patches;
        /* Bullet's points and normals are on its second body. */
        BrnMovingShape from = moving(*b, info.m_timeStep), to = moving(*a, info.m_timeStep);
        brn_shapes_touch(&from, &to, -1, &patches);
        double impulses[BRN_MAX_PATCHES][BRN_PATCH_POINTS];
        for (int i = 0; i < patches.count; i++)
            for (double &impulse : impulses[i])
                impulse = 0;
        inherit(patches, b->getWorldTransform(), impulses);
        while (count() < patches.count) {
            btPersistentManifold *made = m_dispatcher->getNewManifold(a->getCollisionObject(), b->getCollisionObject());
            if (first)
                others.push_back(made);
            else
                first = made;
        }
        for (int i = 0; i < count(); i++) {
            manifold(i)->clearManifold();
            if (i < patches.count)
                fill(*manifold(i), patches.items[i], impulses[i], *result);
        }
    }

    /* Through the result, so that Bullet combines the materials. With no threshold it merges no points. */
    static void fill(btPersistentManifold &manifold, const BrnTouchPatch &patch, const double *impulses,
                     btManifoldResult &result) {
        result.setPersistentManifold(&manifold);
        manifold.setContactBreakingThreshold(0);
        for (int k = 0; k < patch.count; k++) {
            const BrnTouchPoint &point = patch.points[k];
            result.addContactPoint(to_bullet(point.normal), to_bullet(point.at), btMin(point.gap, 0.0));
            btManifoldPoint &added = manifold.getContactPoint(manifold.getNumContacts() - 1);
            added.m_distance1 = point.gap, added.m_appliedImpulse = impulses[k];
        }
    }

    btScalar calculateTimeOfImpact(btCollisionObject * /*a*/, btCollisionObject * /*b*/,
                                   const btDispatcherInfo & /*info*/, btManifoldResult * /*result*/) override {
        return 1;
    }

    void getAllContactManifolds(btManifoldArray &all) override {
        for (int i = 0; i < count(); i++)
            all.push_back(manifold(i));
    }
};

struct Maker final : btCollisionAlgorithmCreateFunc {
    btCollisionAlgorithm *CreateCollisionAlgorithm(btCollisionAlgorithmConstructionInfo &info,
                                                   const btCollisionObjectWrapper * /*a*/,
                                                   const btCollisionObjectWrapper * /*b*/) override {
        return new (info.m_dispatcher1->allocateCollisionAlgorithm(sizeof(Contacts))) Contacts(info);
    }
};

} // namespace

void brn_bullet_teach(btCollisionDispatcher &dispatcher) {
    static Maker maker;
    const int types[] = {BOX_SHAPE_PROXYTYPE, SPHERE_SHAPE_PROXYTYPE, CUSTOM_CONCAVE_SHAPE_TYPE};
    for (int a : types)
        for (int b : types)
            if (a != b || a == CUSTOM_CONCAVE_SHAPE_TYPE)
                dispatcher.registerCollisionCreateFunc(a, b, &maker);
}
