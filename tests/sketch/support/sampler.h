#ifndef BRN_TEST_SKETCH_SAMPLER_H
#define BRN_TEST_SKETCH_SAMPLER_H

#include <burin/sketch.h>

/* One of nearly everything that can be recorded, within 200 units. It leaves the state as it found it. */
void draw_sampler(BrnSketch *s, BrnImage image);
BrnImage sampler_image(BrnSketch *s);

#endif
