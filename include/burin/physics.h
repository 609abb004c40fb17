/* Physics in 2D and 3D. Only sketch/physics.h, which draws it, needs a sketch. A browser has none of it.
 *
 * - A world is flat, with the canvas's axes, or is a space with y up. The same calls serve both. In a flat one every z
 *   is 0, and what turns does so about z: clockwise on the canvas.
 * - Lengths are in the world's units, masses in kilograms, times in seconds and angles in radians. A `turn` is an axis
 *   times an angle.
 * - In a description, 0 means the default. What a description points to is copied.
 * - A call that fails changes nothing, and returns false or the zero value. A sketch reports why, once, and any program
 *   can ask brn_problem. A handle goes stale when what it names is removed.
 * - The same calls give the same bits on one build. A world belongs to one thread at a time. */
#ifndef BURIN_PHYSICS_H
#define BURIN_PHYSICS_H

#include <burin/physics/blobs.h>
#include <burin/physics/bodies.h>
#include <burin/physics/characters.h>
#include <burin/physics/cloth.h>
#include <burin/physics/colliders.h>
#include <burin/physics/contacts.h>
#include <burin/physics/joints.h>
#include <burin/physics/particles.h>
#include <burin/physics/queries.h>
#include <burin/physics/ragdolls.h>
#include <burin/physics/ropes.h>
#include <burin/physics/skins.h>
#include <burin/physics/snapshots.h>
#include <burin/physics/soft.h>
#include <burin/physics/usd.h>
#include <burin/physics/vehicles.h>
#include <burin/physics/water.h>
#include <burin/physics/world.h>

#endif
