/* bench_physics [WORD]: times the scenes whose names have the word. With none, or "bridge", it also times Bullet alone.
 */
#include "physics/bare.h"
#include "physics/cases.h"

#include <string.h>

void time_frames(BrnPhysics *world, int frames) {
    for (int i = 0; i < frames; i++)
        TIMED(brn_physics_step(world, 1.0 / 60));
    average_over(frames);
}

int main(int argc, char **argv) {
    if (argc == 1 || !strcmp(argv[1], "bridge"))
        compare_with_bullet();
    run_cases(argc > 1 ? argv[1] : NULL);
    return 0;
}
