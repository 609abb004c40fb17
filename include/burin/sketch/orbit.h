/* A camera that turns about a point, driven by the mouse. */
#ifndef BURIN_SKETCH_ORBIT_H
#define BURIN_SKETCH_ORBIT_H

#include <burin/sketch/space.h>

#endif
