/* The one header of a sketch. A sketch defines brn_draw, and brn_setup if it wants one.
 *
 * Units are the canvas's, with the origin at the top left and y down. Angles are radians, clockwise from +x.
 * A call with a bad argument draws nothing and is reported once. All calls belong to one thread. */
#ifndef BURIN_SKETCH_H
#define BURIN_SKETCH_H

#include <burin/geometry.h>
#include <burin/sketch/color.h>
#include <burin/sketch/copies.h>
#include <burin/sketch/dither.h>
#include <burin/sketch/effects.h>
#include <burin/sketch/fields.h>
#include <burin/sketch/finish.h>
#include <burin/sketch/frame.h>
#include <burin/sketch/guides.h>
#include <burin/sketch/host.h>
#include <burin/sketch/image.h>
#include <burin/sketch/layers.h>
#include <burin/sketch/leds.h>
#include <burin/sketch/lights.h>
#include <burin/sketch/model.h>
#include <burin/sketch/moves.h>
#include <burin/sketch/numbers.h>
#include <burin/sketch/optics.h>
#include <burin/sketch/orbit.h>
#include <burin/sketch/palette.h>
#include <burin/sketch/params.h>
#include <burin/sketch/path.h>
#include <burin/sketch/physics.h>
#include <burin/sketch/press.h>
#include <burin/sketch/print.h>
#include <burin/sketch/scene.h>
#include <burin/sketch/sculpture.h>
#include <burin/sketch/shapes.h>
#include <burin/sketch/sound.h>
#include <burin/sketch/space.h>
#include <burin/sketch/style.h>
#include <burin/sketch/svg.h>
#include <burin/sketch/text.h>
#include <burin/sketch/timeline.h>
#include <burin/sketch/traced.h>
#include <burin/sketch/vision.h>

/* Before the first frame, and again after a reload. The style that it sets and what it draws both stay. */
void brn_setup(BrnSketch *s);
void brn_draw(BrnSketch *s);
/* Optional. Before a reload and at the end, to free what the sketch has allocated. */
void brn_cleanup(BrnSketch *s);

#endif
