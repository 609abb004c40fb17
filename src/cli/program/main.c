/* Alone in its library, so that it is linked only into a sketch that has no main of its own. */
#include <burin/sketch.h>

#pragma weak brn_setup
#pragma weak brn_cleanup

int main(int argc, char **argv) {
    return brn_sketch_main_with(argc, argv, &(BrnSketchDesc){brn_setup, brn_draw, .cleanup = brn_cleanup});
}
