#include "physics/bare.h"

#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <deque>

struct BareWorld {
    btBoxShape floor{{1000, 5, 1000}}, cube{{0.5, 0.5, 0.5}};
    btSphereShape ball{0.5};
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};

    void add(btCollisionShape &shape, double mass, const btVector3 &at) {
        btVector3 inertia;
        shape.calculateLocalInertia(mass, inertia);
        btRigidBody &body = bodies.emplace_back(mass, nullptr, &shape, inertia);
        body.setCenterOfMassTransform(btTransform(btMatrix3x3::getIdentity(), at));
        body.setFriction(std::sqrt(0.5));
        body.setSleepingThresholds(0, 0);
        world.addRigidBody(&body);
    }
};

BareWorld *bare_create(void) {
    auto *bare = new BareWorld;
    bare->world.setGravity({0, -9.8, 0});
    bare->world.setForceUpdateAllAabbs(false);
    bare->world.getDispatchInfo().m_useContinuous = false;
    btContactSolverInfo &info = bare->world.getSolverInfo();
    info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    info.m_linearSlop = 1.0 / 600;
    info.m_splitImpulsePenetrationThreshold = 0;
    info.m_warmstartingFactor = info.m_splitImpulseTurnErp = 1;
    bare->add(bare->floor, 0, {0, -5, 0});
    return bare;
}

void bare_add(BareWorld *world, BrnDVec3 at, int is_ball) {
    if (is_ball)
        world->add(world->ball, 1000 * M_PI / 6, {at.x, at.y, at.z});
    else
        world->add(world->cube, 1000, {at.x, at.y, at.z});
}

void bare_step(BareWorld *world, double seconds) { world->world.stepSimulation(seconds, 0); }

int bare_touching_pairs(BareWorld *world) {
    int count = 0;
    for (int i = 0; i < world->dispatcher.getNumManifolds(); i++)
        count += world->dispatcher.getManifoldByIndexInternal(i)->getNumContacts() > 0;
    return count;
}

void bare_free(BareWorld *world) { delete world; }
