/* Packages to stream, and a renderer's view of a stream. */
#ifndef BRN_TEST_STREAM_STREAMING_H
#define BRN_TEST_STREAM_STREAMING_H

#include "support/folder.h"
#include "support/test.h"

#include <burin/stream.h>

enum { BALL_TRIANGLES = 12 * 128 * 128, GRID_SIDE = 24, SMALL_BALL_TRIANGLES = 12 * 8 * 8 };

/* Each is built on first use. A closed sphere of radius 1; and a grid of small ones 3 apart in x and y, of which every
 * other is half the size, ten million units from the origin. */
const char *ball_package(void);
const char *grid_package(void);
#define GRID_ORIGIN 1e7
/* Builds the mesh, placed once if there are no instances. `cad` may be NULL. */
const char *package_of(const char *name, BrnMeshData mesh, const BrnInstance *instances, uint32_t count,
                       const BrnCadMesh *cad);
/* Flat, along -z, with that point in the middle. */
BrnStreamView view_from_above(double x, double y, double height);

BrnStream *open_stream(BrnStreamDesc desc);
/* Updates once. Checks that the arrivals and evictions describe the pages that are drawn. */
BrnStreamFrame step_stream(BrnStream *stream, const BrnStreamView *view);
BrnStreamFrame step_views(BrnStream *stream, const BrnStreamView *views, uint32_t count);
/* Updates until nothing is being fetched. `each` is called on every frame, unless it is NULL. */
BrnStreamFrame settle_stream(BrnStream *stream, const BrnStreamView *view, void (*each)(const BrnStreamFrame *frame));

/* The frame's triangles, placed, as three corners each. Valid until the next call. */
BrnMeshData drawn_mesh(const BrnStreamFrame *frame);
/* The triangles that are drawn of each of the grid's objects, hidden or not. */
void count_by_object(const BrnStreamFrame *frame, uint32_t counts[GRID_SIDE * GRID_SIDE]);
/* For a view that holds all of the ball: once the cut is whole, it is closed and on the sphere. */
void assert_a_whole_ball(const BrnStreamFrame *frame);

#endif
