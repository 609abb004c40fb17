/* Known answers about a mesh, found without the code under test. Only positions and indices are read. */
#ifndef BRN_TEST_SUPPORT_MEASURE_H
#define BRN_TEST_SUPPORT_MEASURE_H

#include <burin/mesh.h>

/* Directed edges with no opposite to cancel them, matched by position (-0 equals +0). 0: closed, and wound one way. */
size_t test_open_edges(BrnMeshData mesh);
double test_area(BrnMeshData mesh);
/* The mean area of its shadows along the four diagonals of a cube, within `reach` of the origin. */
double test_cover(BrnMeshData mesh, double reach);
double test_volume(BrnMeshData mesh); /* Of a closed mesh. Positive when it faces outward. */

#endif
