/* A terrain tile reduced only as far as passes the checks, and what each of them measured. */
#include "hills.h"

#include <burin/compile.h>

#include <stdio.h>

int main(void) {
    BrnMeshData mesh = hills();
    BrnSimplifyOptions options = {.error = {.value = 0.002, .unit = BRN_DIAGONALS}, .checks = BRN_CHECKS_CAD};
    BrnModel *model = NULL;
    BrnSimplifyReport report = {0};
    BrnError error;
    int failed = brn_model_from_mesh(&mesh, &model, &error) ||
                 brn_build_to_file(model, "hills.lod.glb", NULL, NULL, &error) ||
                 brn_simplify_file("hills.lod.glb", "hills_checked.glb", &options, &report, &error);
    if (failed)
        (void)fprintf(stderr, "%s\n", error.message);
    for (uint32_t i = 0; i < report.prototype_count; i++) {
        const BrnPrototypeReport *prototype = &report.prototypes[0][i];
        printf("mesh %u is %s: %u of %u triangles, within %g\n", prototype->mesh, brn_method_kind(prototype->method),
               prototype->triangles, prototype->source_triangles, prototype->error);
        for (BrnCheck check = 0; check < BRN_CHECK_COUNT; check++)
            printf("  %-12s %-12g %s\n", brn_check_name(check), prototype->checks[check].value,
                   brn_verdict_name(prototype->checks[check].verdict));
    }
    brn_simplify_report_free(&report);
    brn_model_close(model);
    return failed;
}
