#include "physics/bullet/rows.h"

#include "physics/bullet/inside.h"

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

btConstraintSolver *brn_bullet_new_solver() { return new btSequentialImpulseConstraintSolver; }
