#include "physics/bullet/inside.h"

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletDynamics/ConstraintSolver/btConstraintSolver.h>

#include <memory>
#include <new>

namespace {

/* Bullet's defaults set aside 4 MB for these, however small the world. */
btDefaultCollisionConstructionInfo modest_pools() {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize = 1024;
    return info;
}

struct Parts {
    btDefaultCollisionConfiguration configuration{modest_pools()};
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    std::unique_ptr<btConstraintSolver> solver{brn_bullet_new_solver()};
};

const BrnBulletBody &body_of(const void *object) {
    return *static_cast<const BrnBulletBody *>(static_cast<const btCollisionObject *>(object));
}

double closing_speed(const BrnBulletBody &a, const BrnBulletBody &b, const btManifoldPoint &point) {
    return point.m_normalWorldOnB.dot(
        b.getVelocityInLocalPoint(point.m_positionWorldOnB - b.getCenterOfMassPosition()) -
        a.getVelocityInLocalPoint(point.m_positionWorldOnA - a.getCenterOfMassPosition()));
}

} // namespace

struct BrnBulletWorld final : private Parts, btDiscreteDynamicsWorld, private btOverlapFilterCallback {
    BrnBulletListener listener;
    int added = 0; /* Since the last step, or the last rebuilding of the tree. */

    BrnBulletWorld(BrnBulletListener told, bool flat, double meter)
        : btDiscreteDynamicsWorld(&dispatcher, &broadphase, solver.get(), &configuration), listener(told) {
        brn_bullet_teach(dispatcher);
        broadphase.getOverlappingPairCache()->setOverlapFilterCallback(this);
        btContactSolverInfo &info = getSolverInfo();
        info.m_solverMode |= flat ? 0 : SOLVER_USE_2_FRICTION_DIRECTIONS;
        info.m_splitImpulsePenetrationThreshold = 0; /* Undoing an overlap never gives speed. */
        info.m_restitutionVelocityThreshold = 0.3 * meter;
        /* With Bullet's 0.85 and 0.1, a tower of ten boxes of 30 cm sways until it falls. */
        info.m_warmstartingFactor = info.m_splitImpulseTurnErp = 1;
    }

    bool needBroadphaseCollision(btBroadphaseProxy *a, btBroadphaseProxy *b) const override {
        return listener.may_touch(listener.context, body_of(a->m_clientObject).getUserPointer(),
                                  body_of(b->m_clientObject).getUserPointer());
    }

    /* Bodies that come in rows make the broad phase's tree like a list, and Bullet mends it only as it steps. */
    void addRigidBody(btRigidBody *body) override {
        btDiscreteDynamicsWorld::addRigidBody(body);
        if (++added > 256 + broadphase.m_sets[0].m_leaves / 4) {
            broadphase.m_sets[0].optimizeTopDown(2);
            added = 0;
        }
    }
    using btDiscreteDynamicsWorld::addRigidBody;

    /* The caller moves kinematic bodies, and checks the paths of fast ones. */
    void saveKinematicState(btScalar /*seconds*/) override {}
    void createPredictiveContacts(btScalar /*seconds*/) override {}
    /* Boxes follow their bodies at the end of a step, so that queries find them without changing anything. */
    void updateAabbs() override {}

    void integrateTransforms(btScalar seconds) override {
        btDiscreteDynamicsWorld::integrateTransforms(seconds);
        for (int i = 0; i < m_nonStaticRigidBodies.size(); i++)
            if (m_nonStaticRigidBodies[i]->isActive() && !m_nonStaticRigidBodies[i]->isKinematicObject())
                brn_bullet_update_box(static_cast<BrnBulletBody &>(*m_nonStaticRigidBodies[i]));
    }

    void solveConstraints(btContactSolverInfo &info) override {
        btPersistentManifold **manifolds = dispatcher.getInternalManifoldPointer();
        for (int i = 0, count = dispatcher.getNumManifolds(); i < count; i++)
            if (manifolds[i]->getNumContacts())
                meet(*manifolds[i], info.m_timeStep);
        btDiscreteDynamicsWorld::solveConstraints(info);
    }

    void meet(btPersistentManifold &manifold, double seconds) const {
        const BrnBulletBody &a = body_of(manifold.getBody0()), &b = body_of(manifold.getBody1());
        if (!a.isActive() && !b.isActive())
            return;
        bool sensed = !a.hasContactResponse() || !b.hasContactResponse();
        double bounce = btMax(a.bounce, b.bounce), fastest = -1;
        /* A slight overlap is left alone, which lets stacks settle: a six-hundredth of the thinner one that moves. */
        double slack = btMin(a.getInvMass() > 0 ? a.margin : b.margin, b.getInvMass() > 0 ? b.margin : a.margin) / 12;
        const btManifoldPoint *reported = nullptr;
        for (int i = 0; i < manifold.getNumContacts(); i++) {
            btManifoldPoint &point = manifold.getContactPoint(i);
            point.m_distance1 += sensed ? 0 : slack;
            double gap = btMax(point.getDistance(), 0.0), speed = btMax(closing_speed(a, b, point), 0.0);
            /* Bullet takes the speed that would close a gap off the rebound, so that is added here. */
            if (bounce > 0)
                point.m_combinedRestitution = speed * seconds > gap ? bounce + gap / (speed * seconds) : 0;
            if (speed > fastest && !(sensed && gap > 0))
                fastest = speed, reported = &point;
        }
        if (reported) {
            BrnDVec3 point = from_bullet(reported->m_positionWorldOnB),
                     normal = from_bullet(reported->m_normalWorldOnB);
            listener.touch(listener.context, b.getUserPointer(), a.getUserPointer(), &point, &normal, fastest);
        }
    }
};

btDiscreteDynamicsWorld &brn_bullet_dynamics(BrnBulletWorld *world) { return *world; }

BrnBulletWorld *brn_bullet_create(BrnBulletListener listener, bool flat, double meter) try {
    return new BrnBulletWorld(listener, flat, meter);
} catch (const std::bad_alloc &) {
    return nullptr;
}

void brn_bullet_free(BrnBulletWorld *world) { delete world; }

/* Removing a body searches both of these lists. */
void brn_bullet_empty(BrnBulletWorld *world) {
    btBroadphasePairArray &pairs = world->getPairCache()->getOverlappingPairArray();
    while (pairs.size()) {
        const btBroadphasePair &last = pairs[pairs.size() - 1];
        world->getPairCache()->removeOverlappingPair(last.m_pProxy0, last.m_pProxy1, world->getDispatcher());
    }
    world->getNonStaticRigidBodies().clear();
}

bool brn_bullet_step(BrnBulletWorld *world, double seconds, int iterations) try {
    world->getSolverInfo().m_numIterations = iterations;
    world->added = 0;
    world->stepSimulation(seconds, 0);
    return true;
} catch (const std::bad_alloc &) {
    return false;
}
