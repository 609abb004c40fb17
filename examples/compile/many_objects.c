/* Places one mesh 64 times, builds a file, cuts it to fewer triangles than the objects' own roots have, and picks one.
 */
#include "hills.h"

#include <burin/compile.h>

#include <stdio.h>

int main(void) {
    BrnMeshData mesh = hills();
    BrnInstance tiles[64];
    for (int z = 0; z < 8; z++)
        for (int x = 0; x < 8; x++)
            tiles[8 * z + x] = (BrnInstance){.matrix = {1, 0, 0, 0, 1, 0, 0, 0, 1, 70.0 * x, 0, 70.0 * z}};
    BrnModelDesc desc = {.meshes = &mesh, .mesh_count = 1, .instances = tiles, .instance_count = 64};
    BrnCutOptions options = {.goal = BRN_CUT_BY_TRIANGLES, .triangles = 1000};
    BrnModel *model = NULL;
    BrnPackage *package = NULL;
    BrnCutReport report;
    BrnRay down = {.origin = {100, 500, 170}, .direction = {0, -1, 0}};
    BrnHit hit;
    BrnError error;
    int failed = brn_model_create(&desc, &model, &error) ||
                 brn_build_to_file(model, "land.lod.glb", NULL, NULL, &error) ||
                 brn_package_open("land.lod.glb", NULL, &package, &error) ||
                 brn_package_cut_to_file(package, &options, "land.ply", &report, &error) ||
                 brn_package_pick(package, &down, &hit, &error);
    if (failed)
        (void)fprintf(stderr, "%s\n", error.message);
    else
        printf("land.ply: %llu triangles, within %g. The ray meets tile %u at height %g.\n",
               (unsigned long long)report.triangles, report.error, hit.object, hit.position[1]);
    brn_package_close(package);
    brn_model_close(model);
    return failed;
}
