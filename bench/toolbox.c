/* bench_toolbox [WORD]: times every technique whose name has the word, at a usual size and at ten times that. */
#include "toolbox/cases.h"

#include "base/random.h"

BrnPoints random_points(int count, float side) {
    BrnPoints points = {0};
    BrnRandom random = {1};
    for (int i = 0; i < count; i++) {
        float x = side * (float)brn_random_unit(&random);
        brn_points_add(&points, x, side * (float)brn_random_unit(&random));
    }
    return points;
}

BrnPath wavy_outline(int corners) {
    BrnPath path = {0};
    for (int i = 0; i < corners; i++) {
        float angle = BRN_TAU * (float)i / (float)corners;
        float radius = 360 + 90 * brn_sin(5 * angle) + 30 * brn_sin(13 * angle + 1);
        brn_path_line(&path, 500 + radius * brn_cos(angle), 500 + radius * brn_sin(angle));
    }
    brn_path_close(&path);
    return path;
}

int main(int argc, char **argv) {
    run_cases(argc > 1 ? argv[1] : NULL);
    return 0;
}
