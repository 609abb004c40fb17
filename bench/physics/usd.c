#include "physics/cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Chains of ten, in which each box hangs from the one before. */
CASE(usd_imported, 500, "jointed boxes", N_LOG_N) {
    char path[] = "/tmp/burin-chains-XXXXXX.usda";
    int descriptor = mkstemps(path, 5);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file)
        return;
    (void)fputs("#usda 1.0\n(metersPerUnit = 1)\n", file);
    for (int i = 0; i < size; i++) {
        (void)fprintf(file,
                      "def Cube \"B%d\" (apiSchemas = [\"PhysicsRigidBodyAPI\", \"PhysicsCollisionAPI\"]) {\n"
                      "double3 xformOp:translate = (%d, %d, 0)\n"
                      "uniform token[] xformOpOrder = [\"xformOp:translate\"]\n}\n",
                      i, 3 * (i / 10), -3 * (i % 10));
        if (i % 10)
            (void)fprintf(file,
                          "def PhysicsSphericalJoint \"J%d\" {\nrel physics:body0 = </B%d>\n"
                          "rel physics:body1 = </B%d>\npoint3f physics:localPos1 = (0, 3, 0)\n}\n",
                          i, i - 1, i);
    }
    (void)fclose(file);
    BrnPhysics world = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    TIMED(brn_physics_import(&world, path, (BrnPhysicsImportDesc){0}).bodies);
    brn_physics_free(&world);
    unlink(path);
}
