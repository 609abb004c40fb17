/* A tie is a constraint to Bullet, so that it makes islands, and its rows go to joints/solver.c. */
#include "physics/bullet/rows.h"

#include "physics/bullet/inside.h"
#include "physics/joints/solver.h"

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include <algorithm>
#include <memory>
#include <new>
#include <vector>

struct BrnBulletTie final : btTypedConstraint {
    BrnBulletTie(BrnBulletBody &a, BrnBulletBody *b, uint64_t order)
        : btTypedConstraint(D6_CONSTRAINT_TYPE, a, b ? *b : a), ends{&a, b, nullptr, nullptr}, order(order) {
        setEnabled(false);
    }
    void getInfo1(btConstraintInfo1 *info) override { *info = {}; }
    void getInfo2(btConstraintInfo2 *) override {}
    void setParam(int, btScalar, int) override {}
    btScalar getParam(int, int) const override { return 0; }

    BrnBulletBody *ends[BRN_TIE_ENDS];
    uint64_t order;
    BrnTieRow *rows = nullptr;
    const BrnLever *bearings = nullptr;
    int count = 0, place = 0;
};

/* Bullet's own removal searches this list, which would make clearing a world quadratic. */
struct TieList : btDiscreteDynamicsWorld {
    static btAlignedObjectArray<btTypedConstraint *> &of(BrnBulletWorld *world) {
        return brn_bullet_dynamics(world).*&TieList::m_constraints;
    }
};

BrnBulletTie *brn_bullet_tie(BrnBulletBody *a, BrnBulletBody *b, uint64_t order) try {
    void *room = btAlignedAlloc(sizeof(BrnBulletTie), 16);
    if (!room)
        return nullptr;
    std::unique_ptr<BrnBulletTie> tie(new (room) BrnBulletTie(*a, b, order));
    auto &listed = TieList::of(a->world);
    tie->place = listed.size();
    listed.push_back(tie.get());
    return tie.release();
} catch (const std::bad_alloc &) {
    return nullptr;
}

void brn_bullet_untie(BrnBulletTie *tie) {
    if (!tie)
        return;
    auto &listed = TieList::of(tie->ends[0]->world);
    auto *last = static_cast<BrnBulletTie *>(listed[listed.size() - 1]);
    listed[last->place = tie->place] = last;
    listed.pop_back();
    delete tie;
}

/* Bullet keeps its bodies as references, so the tie is made anew where it lies. */
void brn_bullet_retie(BrnBulletTie *tie, BrnBulletBody *b) {
    if (b == tie->ends[1])
        return;
    BrnBulletBody *a = tie->ends[0];
    BrnTieRow *rows = tie->rows;
    int count = tie->count, place = tie->place;
    uint64_t order = tie->order;
    tie->~BrnBulletTie();
    tie = new (tie) BrnBulletTie(*a, b, order);
    tie->place = place;
    brn_bullet_tie_rows(tie, rows, count);
}

void brn_bullet_tie_rows(BrnBulletTie *tie, BrnTieRow *rows, int count) {
    tie->rows = rows;
    tie->count = count;
    tie->setEnabled(count > 0);
}

void brn_bullet_tie_bearers(BrnBulletTie *tie, BrnBulletBody *const bodies[2], const BrnLever *levers) {
    std::copy_n(bodies, 2, tie->ends + 2);
    tie->bearings = levers;
}

namespace {

class Solver final : public btSequentialImpulseConstraintSolver {
    using Base = btSequentialImpulseConstraintSolver;

    std::unique_ptr<BrnTieSolver, void (*)(BrnTieSolver *)> rows{brn_tie_solver_create(), brn_tie_solver_free};
    std::vector<const BrnBulletTie *> ties;
    std::vector<BrnTieTask> tasks;
    std::vector<BrnMover> movers;
    std::vector<int> body_of_mover, mover_of_body;

    int mover_of(const BrnBulletBody &body) {
        int index = body.getCompanionId();
        if (body.getInvMass() == 0 || index < 0)
            return -1;
        if (mover_of_body[index] < 0) {
            const btVector3 &freedom = body.getAngularFactor(), &inertia = body.getInvInertiaDiagLocal();
            btMatrix3x3 yield = body.getInvInertiaTensorWorld().scaled(freedom);
            BrnMover mover{};
            mover.inverse_mass = from_bullet(body.getLinearFactor() * body.getInvMass());
            for (int i = 0; i < 3; i++)
                mover.inverse_inertia[i] = from_bullet(yield[i] * freedom[i]);
            mover.loose_mass = body.getInvMass();
            mover.loose_inertia = inertia[inertia.maxAxis()];
            mover_of_body[index] = static_cast<int>(movers.size());
            movers.push_back(mover);
            body_of_mover.push_back(index);
        }
        return mover_of_body[index];
    }

    BrnTieTask task_of(const BrnBulletTie &tie) {
        BrnTieTask task{tie.rows, tie.bearings, tie.count, {}, {}};
        for (int i = 0; i < BRN_TIE_ENDS; i++) {
            const BrnBulletBody *body = tie.ends[i];
            task.movers[i] = body ? mover_of(*body) : -1;
            if (body && task.movers[i] < 0)
                task.speeds[i] = {from_bullet(body->getLinearVelocity()), from_bullet(body->getAngularVelocity())};
        }
        return task;
    }

    static btVector3 velocity_before(const btSolverBody &body) {
        return body.m_linearVelocity + body.m_externalForceImpulse;
    }
    static btVector3 spin_before(const btSolverBody &body) {
        return body.m_angularVelocity + body.m_externalTorqueImpulse;
    }

    void fetch_speeds() {
        for (size_t i = 0; i < movers.size(); i++) {
            const btSolverBody &body = m_tmpSolverBodyPool[body_of_mover[i]];
            movers[i].speed = {from_bullet(velocity_before(body) + body.m_deltaLinearVelocity),
                               from_bullet(spin_before(body) + body.m_deltaAngularVelocity)};
        }
    }

    void return_speeds() {
        for (size_t i = 0; i < movers.size(); i++) {
            btSolverBody &body = m_tmpSolverBodyPool[body_of_mover[i]];
            body.m_deltaLinearVelocity = to_bullet(movers[i].speed.shift) - velocity_before(body);
            body.m_deltaAngularVelocity = to_bullet(movers[i].speed.turn) - spin_before(body);
        }
    }

    bool pass() {
        fetch_speeds();
        bool changed = brn_tie_solver_pass(rows.get());
        return_speeds();
        return changed;
    }

    /* A point that sticks needs friction both ways. One that slides has it along the slide alone, or a box veers. */
    void convertContacts(btPersistentManifold **manifolds, int count, const btContactSolverInfo &info) override {
        Base::convertContacts(manifolds, count, info);
        btConstraintArray &friction = m_tmpSolverContactFrictionConstraintPool;
        for (int i = 0; (info.m_solverMode & SOLVER_USE_2_FRICTION_DIRECTIONS) != 0 && i < friction.size(); i += 2)
            if (btFabs(friction[i].m_rhs) > info.m_restitutionVelocityThreshold * friction[i].m_jacDiagABInv)
                friction[i + 1].m_friction = 0;
    }

    btScalar solveGroupCacheFriendlySetup(btCollisionObject **bodies, int body_count, btPersistentManifold **manifolds,
                                          int manifold_count, btTypedConstraint **constraints, int constraint_count,
                                          const btContactSolverInfo &info, btIDebugDraw *drawer) override {
        Base::solveGroupCacheFriendlySetup(bodies, body_count, manifolds, manifold_count, nullptr, 0, info, drawer);
        ties.clear(), tasks.clear(), movers.clear(), body_of_mover.clear();
        for (int i = 0; i < constraint_count; i++)
            if (constraints[i]->isEnabled())
                ties.push_back(static_cast<const BrnBulletTie *>(constraints[i]));
        if (ties.empty())
            return 0;
        std::sort(ties.begin(), ties.end(), [](auto *a, auto *b) { return a->order < b->order; });
        mover_of_body.assign(m_tmpSolverBodyPool.size(), -1);
        for (const BrnBulletTie *tie : ties)
            tasks.push_back(task_of(*tie));
        fetch_speeds();
        if (!rows || !brn_tie_solver_begin(rows.get(), movers.data(), static_cast<int>(movers.size()), tasks.data(),
                                           static_cast<int>(tasks.size())))
            throw std::bad_alloc();
        return_speeds();
        pass();
        return 0;
    }

    /* The ties have the last word, as a gap in a joint shows more than a contact that is a little deep. */
    btScalar solveSingleIteration(int iteration, btCollisionObject **bodies, int body_count,
                                  btPersistentManifold **manifolds, int manifold_count, btTypedConstraint **, int,
                                  const btContactSolverInfo &info, btIDebugDraw *drawer) override {
        btScalar residual = Base::solveSingleIteration(iteration, bodies, body_count, manifolds, manifold_count,
                                                       nullptr, 0, info, drawer);
        return !ties.empty() && pass() ? BT_LARGE_FLOAT : residual;
    }

    btScalar solveGroupCacheFriendlyFinish(btCollisionObject **bodies, int body_count,
                                           const btContactSolverInfo &info) override {
        btScalar seconds = info.m_timeStep, turning = seconds * info.m_splitImpulseTurnErp;
        for (size_t i = 0; i < movers.size(); i++) {
            const btSolverBody &body = m_tmpSolverBodyPool[body_of_mover[i]];
            movers[i].shove = {from_bullet(body.m_pushVelocity * seconds), from_bullet(body.m_turnVelocity * turning)};
        }
        if (!ties.empty())
            brn_tie_solver_end(rows.get());
        for (size_t i = 0; i < movers.size(); i++) {
            btSolverBody &body = m_tmpSolverBodyPool[body_of_mover[i]];
            body.m_pushVelocity = to_bullet(movers[i].shove.shift) / seconds;
            body.m_turnVelocity = to_bullet(movers[i].shove.turn) / turning;
        }
        return Base::solveGroupCacheFriendlyFinish(bodies, body_count, info);
    }
};

} // namespace

btConstraintSolver *brn_bullet_new_solver() { return new Solver; }
