/* A world of physics.h in a sketch. */
#ifndef BURIN_SKETCH_PHYSICS_H
#define BURIN_SKETCH_PHYSICS_H

#include <burin/physics.h>
#include <burin/sketch/frame.h>
#include <burin/sketch/scenery.h>
#include <burin/sketch/skins.h>

/* Steps it by the frame's time. A live frame counts for a fifteenth of a second at most, so a stall slows the world. */
bool brn_physics_update(BrnSketch *s, BrnPhysics *world);
/* Lets the left button drag bodies: through the 2D transform, or the camera. Gives the one that it holds. */
BrnBody brn_physics_grab(BrnSketch *s, BrnPhysics *world);

/* With the sketch's style and transform, and with the body's colour as the fill if it has one. */
void brn_body_draw(BrnSketch *s, const BrnPhysics *world, BrnBody body);
void brn_physics_draw(BrnSketch *s, const BrnPhysics *world); /* All but hidden bodies and sensors, oldest first. */
/* Moves the 2D or the 3D transform to the body, to draw something else in its place. */
void brn_body_transform(BrnSketch *s, const BrnPhysics *world, BrnBody body);

#endif
